// Calls to the engine's worker, which is replaced if it is stopped or runs out of memory.
import { wrap, type Remote } from "comlink";
import type { Session } from "../generated/engine";
import { element } from "./dom";
import type { Start } from "./engine.worker";
import { on, raiseAlerts } from "./messages";

export type Engine = Remote<Session>;
export type Job<T> = (engine: Engine) => Promise<T>;

/** A call that takes longer than this many milliseconds can be stopped. */
const PATIENCE = 600;

let worker: Worker | undefined;
let ready: Promise<{ engine: Engine }>;
let recover: Job<void>;
let isRecovering = false;
/** How to fail each call that is waiting. */
const waiting = new Map<(error: Error) => void, { isSlow: boolean }>();

/** Starts the engine. `recovery` puts the user's work into a new one. */
export function startEngine(recovery: Job<void>): void {
  recover = recovery;
  spawn(() => Promise.resolve());
  on("stop", "click", () => replace("Stopped. The pattern is as it was."));
}

function spawn(prepare: Job<void>): void {
  const spawned = (worker = new Worker(new URL("./engine.worker.ts", import.meta.url), { type: "module" }));
  // The proxy is boxed so that `await` does not take it for a promise.
  ready = (async () => {
    const engine = await wrap<Start>(spawned)();
    await prepare(engine);
    return { engine };
  })();
}

function replace(reason: string): void {
  worker?.terminate();
  const failures = [...waiting.keys()];
  // Work that is itself too much to open is left in the browser's store.
  const isRetry = isRecovering;
  isRecovering = !isRetry;
  spawn(async (engine) => {
    if (!isRetry) await recover(engine);
    isRecovering = false;
  });
  if (isRetry) dispatchEvent(new Event("engine-emptied"));
  for (const fail of failures) fail(new Error(reason));
}

function showBusy(): void {
  element("busy").hidden = ![...waiting.values()].some(({ isSlow }) => isSlow);
  raiseAlerts();
}

/** Does a job in the engine, after those that were asked for before it. */
export function call<T>(job: Job<T>): Promise<T> {
  const state = { isSlow: false };
  let fail: (error: Error) => void;
  const timer = setTimeout(() => {
    state.isSlow = true;
    showBusy();
  }, PATIENCE);
  return new Promise<T>((resolve, reject) => {
    waiting.set((fail = reject), state);
    const failed = (error: Error): void => {
      // These are how WebAssembly ends when its memory or its stack runs out.
      const isFatal = error.name === "RuntimeError" || error.name === "RangeError";
      if (isFatal && waiting.has(fail)) replace("That needs more memory than this page has. The pattern is as it was.");
      else reject(error);
    };
    ready.then(({ engine }) => job(engine)).then(resolve, failed);
  }).finally(() => {
    clearTimeout(timer);
    waiting.delete(fail);
    if (state.isSlow) showBusy();
  });
}
