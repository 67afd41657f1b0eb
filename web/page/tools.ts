// What a press on the canvas does, and the bars for the selection, the stamp and the pen.
import { canvas, type Pixel } from "./canvas";
import { button, create, element, isTyping, select } from "./dom";
import { call } from "./engine";
import { attempt, closeReport, on, showReport } from "./messages";
import { act, onFrame, pause } from "./player";
import { edit, keepEdit, onChange } from "./work";

export type Tool = "move" | "draw" | "select";

/** A press, a drag and a release. One with no `drag` lets the pointer pan. */
export interface Gesture {
  start?: (at: Pixel) => Promise<unknown>;
  drag?: (to: Pixel) => Promise<unknown>;
  end?: () => Promise<unknown>;
  /** In place of all three, if the pointer hardly moved. */
  tap?: (at: Pixel) => Promise<unknown>;
}

let tool: Tool = "move";
let hasStamp = false;
let hasSelection = false;
let colours: [number, number, number][] = [];

const GESTURES: Record<Tool | "stamp", Gesture> = {
  move: {
    async tap(at) {
      const report = await act((engine) => engine.identifyAt(...at));
      if (report === undefined) return dismiss();
      pause();
      showReport("This object", report);
    },
  },
  draw: {
    start(at) {
      pause();
      return act((engine) => engine.startStroke(...at, Number(select("pen").value || 1)));
    },
    drag: (to) => act((engine) => engine.continueStroke(...to)),
    end: keepEdit,
  },
  select: {
    start(at) {
      pause();
      return act((engine) => engine.select(...at, true));
    },
    drag: (to) => act((engine) => engine.select(...to, false)),
  },
  stamp: {
    tap: (at) => edit((engine) => engine.stamp(...at, select("stamp-mode").value as "or" | "xor" | "minus")),
  },
};

export const gesture = (): Gesture => GESTURES[hasStamp ? "stamp" : tool];
export const isSelecting = (): boolean => gesture() === GESTURES.select;

export function dismiss(): Promise<void> {
  closeReport();
  return act((engine) => engine.dismiss());
}

export function chooseTool(chosen: Tool): Promise<void> {
  tool = chosen;
  for (const radio of element("tools").querySelectorAll("input")) radio.checked = radio.value === tool;
  return dismiss();
}

export async function takeStamp(text: string): Promise<void> {
  await act((engine) => engine.takeStamp(text));
  canvas.focus();
}

export async function undo(isRedo: boolean): Promise<void> {
  pause();
  if (await act((engine) => engine.undo(isRedo))) await keepEdit();
}

export async function turn(name: string): Promise<void> {
  if (hasStamp) await act((engine) => engine.turn(name));
  else if (hasSelection) await edit((engine) => engine.turn(name));
}

/** Takes up the selection as the stamp. It goes to the clipboard too, where the browser allows that. */
async function copy(isCut: boolean): Promise<void> {
  const text = await (isCut ? edit((engine) => engine.cut()) : act((engine) => engine.copy()));
  canvas.focus();
  await navigator.clipboard?.writeText(text).catch(() => undefined);
}

function showPen(): void {
  const colour = colours[Number(select("pen").value)] ?? [];
  element("pen-colour").style.background = `rgb(${colour.join()})`;
}

async function listStates(): Promise<void> {
  const before = colours.length;
  ({ colours } = await call((engine) => engine.about()));
  if (colours.length !== before) {
    select("pen").replaceChildren(...colours.slice(1).map((_, index) => create("option", {}, String(index + 1))));
  }
  showPen();
}

export function setUpTools(): void {
  on("tools", "change", ({ target }) => chooseTool((target as HTMLInputElement).value as Tool));
  on("undo", "click", () => undo(false));
  on("redo", "click", () => undo(true));
  on("copy", "click", () => copy(false));
  on("cut", "click", () => copy(true));
  on("erase", "click", () => hasSelection && edit((engine) => engine.erase()));
  on("pen", "change", showPen);
  for (const control of document.querySelectorAll<HTMLElement>("[data-turn]")) {
    on(control, "click", () => turn(control.dataset.turn ?? ""));
  }
  for (const control of document.querySelectorAll<HTMLElement>("[data-dismiss]")) {
    on(control, "click", () => dismiss().then(() => canvas.focus()));
  }
  for (const type of ["copy", "cut"]) {
    document.addEventListener(type, () => {
      if (hasSelection && !isTyping() && !getSelection()?.toString()) attempt(() => copy(type === "cut"));
    });
  }
  onChange(listStates);
  onFrame(({ frame }) => {
    [hasStamp, hasSelection] = [frame.hasStamp, frame.picture.selection !== undefined];
    canvas.dataset.tool = hasStamp ? "stamp" : tool;
    element("selection-bar").hidden = !hasSelection;
    element("stamp-bar").hidden = !hasStamp;
    element("pen-bar").hidden = gesture() !== GESTURES.draw || colours.length <= 2;
    button("undo").disabled = !frame.canUndo;
    button("redo").disabled = !frame.canRedo;
  });
}
