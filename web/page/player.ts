// The loop that runs the engine in short turns, and fetches a frame whenever one is due.
import type { Frame } from "../generated/engine";
import { addMove, movesPending, showPicture, type Move } from "./canvas";
import { input } from "./dom";
import { call, type Job } from "./engine";
import { attempt, showError } from "./messages";
import { isDark } from "./theme";

/** Speed n is 2^n generations a second. Up to this, each is drawn; above it, steps get longer. */
const FRAME_SPEED = 6;
/** How many milliseconds the engine runs before it looks at what else is asked of it. */
const TURN = 30;
/** On the way to a far generation, frames are at least this many milliseconds apart. */
const PROGRESS_INTERVAL = 250;

export interface Moment {
  frame: Frame;
  isPlaying: boolean;
  hasArrived: boolean;
}

const listeners: ((moment: Moment) => void)[] = [];
let isPlaying = false;
let hasArrived = true;
let isStale = true;
let nextStep = 0;
let nextProgress = 0;
let wake = (): void => undefined;

export const speed = (): number => input("speed").valueAsNumber;
export const isRunning = (): boolean => isPlaying || !hasArrived;

export function onFrame(listener: (moment: Moment) => void): void {
  listeners.push(listener);
}

export function redraw(): void {
  isStale = true;
  wake();
}

/** Does a job that changes what is shown. */
export function act<T>(job: Job<T>): Promise<T> {
  return call(job).finally(redraw);
}

export function moveView(move: Partial<Move>): void {
  const { about, factor, by } = addMove({ about: [0, 0], factor: 1, by: [0, 0], ...move });
  attempt(() => act((engine) => engine.moveView(...about, factor, ...by)));
}

export function play(): void {
  isPlaying = true;
  redraw();
}

export function pause(): void {
  if (isRunning()) attempt(() => act((engine) => engine.stay()));
  isPlaying = false;
}

/** Pauses if it is playing, and heads for another generation. Nothing is drawn on a short way there. */
export function travel(job: Job<void>): Promise<void> {
  if (isPlaying) pause();
  return call(job).finally(() => {
    hasArrived = false;
    nextProgress = performance.now() + PROGRESS_INTERVAL;
    wake();
  });
}

async function draw(): Promise<void> {
  const [start, moves] = [performance.now(), movesPending()];
  const frame = await call((engine) => engine.frame(isDark()));
  nextProgress = performance.now() + Math.max(PROGRESS_INTERVAL, 20 * (performance.now() - start));
  showPicture(frame.picture, moves);
  hasArrived = frame.place.generation === frame.target;
  for (const listener of listeners) listener({ frame, isPlaying, hasArrived });
}

async function takeTurn(): Promise<void> {
  if (!isStale && !isRunning()) await new Promise<void>((resolve) => (wake = resolve));
  if (hasArrived) await new Promise(requestAnimationFrame);
  const now = performance.now();
  if (isPlaying && hasArrived && now >= nextStep) {
    const interval = 1000 / 2 ** Math.min(speed(), FRAME_SPEED);
    nextStep = Math.max(nextStep, now - interval) + interval;
    await act((engine) => engine.step(Math.max(speed() - FRAME_SPEED, 0), false));
  }
  if (!isStale && hasArrived) return;
  const wasStale = isStale;
  isStale = false;
  hasArrived = await call((engine) => engine.catchUp(TURN));
  if (wasStale || hasArrived || performance.now() >= nextProgress) await draw();
}

export async function runPlayer(): Promise<never> {
  let failures = 0;
  for (;;) {
    try {
      await takeTurn();
      failures = 0;
    } catch (error) {
      showError(error);
      // One more frame shows where it stopped, unless frames are what fails.
      [isPlaying, hasArrived, isStale] = [false, true, ++failures < 3];
    }
  }
}
