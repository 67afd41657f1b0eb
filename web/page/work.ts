// The work that is open: starting it, keeping each edit, and bringing it back.
import { size } from "./canvas";
import { input } from "./dom";
import { call, type Engine, type Job } from "./engine";
import { clearError, closeReport, showError } from "./messages";
import { act, onFrame, pause, play } from "./player";
import { keyframesOf, positionOf, savePosition, saveWork, setTabsWork, tabsWork, type Work } from "./store";
import { wantsLessMotion } from "./theme";

const listeners: ((isNew: boolean) => unknown)[] = [];
let current: Work | undefined;
/** What is stored for it, from which a new engine starts. */
let keyframes: string[] = [];
let unfinishedSaves = 0;
let hasFailedToSave = false;

export const title = (): string => current?.title ?? "Untitled";

/** Listens for another pattern, or an edit of this one. */
export function onChange(listener: (isNew: boolean) => unknown): void {
  listeners.push(listener);
}

const announce = (isNew: boolean): Promise<unknown> => Promise.all(listeners.map((listener) => listener(isNew)));

function newWork(name: string): Work {
  return {
    id: crypto.getRandomValues(new Uint32Array(2)).join("-"),
    title: name,
    isEdited: false,
    savedAt: Date.now(),
  };
}

async function keep(work: Work): Promise<void> {
  unfinishedSaves++;
  setTabsWork("shown", work);
  setTabsWork("written", work);
  try {
    const texts = await call((engine) => engine.keyframes());
    if (work === current) keyframes = texts;
    await saveWork(Object.assign(work, { savedAt: Date.now() }), texts);
    hasFailedToSave = false;
  } catch (error) {
    hasFailedToSave = work.isEdited;
    showError(`This pattern could not be kept in the browser, so save it from Share: ${String(error)}`);
  } finally {
    unfinishedSaves--;
  }
}

/** Opens a pattern as a new work. If that fails, the open one stays. */
export async function open<T>(name: string, job: Job<T>): Promise<T> {
  pause();
  const result = await act(job);
  const work = (current = newWork(name));
  clearError();
  closeReport();
  work.title = (await call((engine) => engine.about())).name ?? name;
  await announce(true);
  await keep(work);
  return result;
}

export async function reopen(work: Work): Promise<void> {
  pause();
  const [texts, position] = [await keyframesOf(work), positionOf(work)];
  await act((engine) => engine.restore(texts, position?.place));
  [current, keyframes] = [work, texts];
  setTabsWork("shown", work);
  closeReport();
  await announce(true);
  if (position?.isPlaying && !wantsLessMotion()) play();
}

/** Pauses, changes the cells, and keeps the result. */
export async function edit<T>(job: Job<T>): Promise<T> {
  pause();
  const result = await act(job);
  await keepEdit();
  return result;
}

/** Keeps the cells after they have been changed. */
export async function keepEdit(): Promise<void> {
  // Another tab may have this work open too, so only the tab that made it writes over it.
  if (current?.id !== tabsWork("written")) current = newWork(title());
  current.isEdited = true;
  closeReport();
  await Promise.all([keep(current), announce(false)]);
}

export async function recover(engine: Engine): Promise<void> {
  await engine.resize(...size());
  await engine.showTrail(input("has-trail").checked);
  await engine.restore(keyframes, current && positionOf(current)?.place);
}

export function watchWork(): void {
  onFrame(({ frame, isPlaying, hasArrived }) => {
    if (current && hasArrived) savePosition(current, { place: frame.place, isPlaying });
  });
  addEventListener("engine-emptied", () => {
    [current, keyframes] = [undefined, []];
    void announce(true);
  });
  addEventListener("beforeunload", (event) => {
    if ((unfinishedSaves > 0 && current?.isEdited) || hasFailedToSave) event.preventDefault();
  });
}
