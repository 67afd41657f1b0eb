// The controls for time and the view, and the figures beside them.
import { canvas, middle, repaint, size } from "./canvas";
import { brief, button, byId, element, grouped, input, ungrouped } from "./dom";
import { call } from "./engine";
import { attempt, on, say, showReport } from "./messages";
import { act, isRunning, moveView, onFrame, pause, play, redraw, speed, travel, type Moment } from "./player";
import { chooseTheme, isDark, wantsLessMotion, watchTheme } from "./theme";
import { edit, onChange, title } from "./work";

/** A zoom button's doubling is spread over this many frames. */
const ZOOM_FRAMES = 8;
const MAX_COMMENTS_SHOWN = 200;

export const togglePlay = (): void => (isRunning() ? pause() : play());
export const step = (isBack: boolean): Promise<void> => travel((engine) => engine.step(0, isBack));
export const rewind = (): Promise<void> => travel((engine) => engine.goTo("0"));

async function zoom(factor: number): Promise<void> {
  const frames = wantsLessMotion() ? 1 : ZOOM_FRAMES;
  for (let frame = 0; frame < frames; frame++) {
    moveView({ about: middle(), factor: factor ** (1 / frames) });
    await new Promise(requestAnimationFrame);
  }
}

export function showSpeed(): void {
  const rate = (2 ** speed()).toLocaleString("en", { notation: "compact" });
  element("speed-text").textContent = `${rate}/s`;
  input("speed").ariaValueText = `${rate} generations a second`;
}

function scale(zoomLevel: number): string {
  if (zoomLevel > 20) return `1:2^${Math.round(zoomLevel)}`;
  const ratio = (2 ** Math.abs(zoomLevel)).toLocaleString("en", { maximumSignificantDigits: 2 });
  return zoomLevel < 0 ? `${ratio}:1` : `1:${ratio}`;
}

/** Leaves a field alone while it is being typed in. */
function showIn(id: string, text: string): void {
  if (document.activeElement !== input(id)) input(id).value = text;
}

let spokenGeneration = "";

function showFigures({ frame, isPlaying, hasArrived }: Moment): void {
  const { generation, zoom: zoomLevel } = frame.place;
  const isSeeking = !isPlaying && !hasArrived;
  showIn("generation", grouped(generation));
  showIn("rule", frame.rule);
  element("generation-label").textContent = isSeeking ? `Going to ${brief(frame.target)}` : "Generation";
  element("population").textContent = brief(frame.population);
  element("population").title = grouped(frame.population);
  element("position").textContent = [scale(zoomLevel), frame.pointer?.map(brief).join("; ")]
    .filter(Boolean)
    .join(" · ");

  const action = isPlaying ? "Pause" : isSeeking ? "Stop" : "Play";
  Object.assign(button("play"), { ariaLabel: action, title: `${action} (Space)` });
  byId("play-icon", SVGUseElement).setAttribute("href", `#i-${action.toLowerCase()}`);
  button("first").disabled = button("back").disabled = !frame.canGoBack;
  button("follow").ariaPressed = String(frame.isFollowing);
  if (!isPlaying && hasArrived && generation !== spokenGeneration) {
    spokenGeneration = generation;
    say(`Generation ${brief(generation)}, population ${brief(frame.population)}`);
  }
}

/** Acts on a field when Enter is pressed in it, and keeps what was typed if that fails. */
function onEnter(id: string, task: (text: string) => Promise<unknown>): void {
  const submit = async (): Promise<void> => {
    await task(input(id).value);
    canvas.focus();
  };
  on(id, "focus", () => input(id).select());
  on(id, "blur", () => isRunning() || redraw());
  on(id, "keydown", ({ key }) => (key === "Enter" ? submit() : key === "Escape" && canvas.focus()));
  // A choice from the field's list is not typed.
  const isTyped = (event: Event): boolean => event instanceof InputEvent && event.inputType !== "insertReplacementText";
  on(id, "input", (event) => isTyped(event) || submit());
}

async function showAbout(): Promise<void> {
  const { author, comments } = await call((engine) => engine.about());
  const lines = [...(author ? [`By ${author}`] : []), ...comments.slice(0, MAX_COMMENTS_SHOWN)];
  if (comments.length > MAX_COMMENTS_SHOWN) lines.push("…");
  showReport(title(), lines.join("\n") || "This pattern has no comments.");
}

export function setUpControls(): void {
  on("play", "click", togglePlay);
  on("next", "click", () => step(false));
  on("back", "click", () => step(true));
  on("first", "click", rewind);
  on("speed", "input", showSpeed);
  onEnter("generation", (text) => travel((engine) => engine.goTo(ungrouped(text))));
  onEnter("rule", (text) => edit((engine) => engine.setRule(text)));

  on("zoom-in", "click", () => zoom(2));
  on("zoom-out", "click", () => zoom(1 / 2));
  on("fit", "click", () => act((engine) => engine.fit()));
  on("follow", "click", () => act((engine) => engine.follow(button("follow").ariaPressed !== "true")));
  on("has-trail", "change", () => act((engine) => engine.showTrail(input("has-trail").checked)));
  on("is-dark", "change", () => {
    chooseTheme(input("is-dark").checked);
    redraw();
  });
  on("title", "click", showAbout);

  const resize = (): void => {
    repaint();
    attempt(() => act((engine) => engine.resize(...size())));
  };
  resize();
  new ResizeObserver(resize).observe(canvas);
  watchTheme(() => {
    input("is-dark").checked = isDark();
    redraw();
  });
  showSpeed();
  onFrame(showFigures);
  onChange(() => {
    element("title").textContent = title();
    document.title = `${title()} · life-sparse`;
  });
}
