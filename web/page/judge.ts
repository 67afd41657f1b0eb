// Judging a pasted solution, in a worker of its own. Only a press of the button ever runs one.
import { button, dialog, element, textarea } from "./dom";
import type { Progress } from "./judge.worker";
import { on } from "./messages";

/** The milliseconds that a solution may take over one board. */
const TIME_LIMIT = 2000;
const DRAFT = "life-sparse:solution";

let worker: Worker | undefined;
let timer: number | undefined;

function show(text: string): void {
  button("judge").textContent = worker ? "Stop" : "Judge";
  element("outcome").textContent = text;
  element("outcome").hidden = false;
  element("outcome").scrollIntoView({ block: "nearest" });
}

function finish(outcome: string): void {
  clearTimeout(timer);
  if (worker) worker.onmessage = null;
  worker?.terminate();
  worker = undefined;
  show(outcome);
}

function start(): void {
  worker = new Worker(new URL("./judge.worker.ts", import.meta.url), { type: "module" });
  worker.onerror = () => finish("the judge could not be started");
  worker.onmessage = ({ data }: MessageEvent<Progress>) => {
    if ("outcome" in data) return finish(data.outcome);
    const where = data.board ? `on this board: ${data.board}` : "while the code was being loaded";
    clearTimeout(timer);
    timer = setTimeout(() => finish(`hang: no answer within ${TIME_LIMIT / 1000} s ${where}`), TIME_LIMIT);
  };
  worker.postMessage(textarea("solution").value);
  show("Judging…");
}

export function setUpJudge(): void {
  on("judge", "click", () => (worker ? finish("Stopped.") : start()));
  on(dialog("leetcode"), "close", () => worker && finish("Stopped."));
  on("solution", "input", () => localStorage.setItem(DRAFT, textarea("solution").value));
  textarea("solution").value = localStorage.getItem(DRAFT) ?? "";
}
