// Identifying, finding and comparing.
import { dialog, element, grouped, input, select, textarea, ungrouped } from "./dom";
import { call, type Job } from "./engine";
import { closeReport, on, showReport } from "./messages";
import { bytesOf } from "./open";
import { act, onFrame, pause } from "./player";

async function identify(): Promise<void> {
  pause();
  const heading = element("selection-bar").hidden ? "The pattern" : "The selection";
  showReport(heading, await call((engine) => engine.identify()));
}

async function find(): Promise<void> {
  pause();
  const count = await act((engine) => engine.findCopies());
  showReport("Copies", `${grouped(count)} in any phase or turn, shown in blue.`);
}

async function compare(job: Job<string>): Promise<void> {
  const summary = await act(job);
  dialog("compare").close();
  element("legend-changed").hidden = select("pen").length < 2;
  showReport("What changed", summary, { hasLegend: true });
}

async function compareWithFile(): Promise<void> {
  const file = input("compare-file").files?.[0];
  if (!file) return;
  const bytes = await bytesOf(file).finally(() => (input("compare-file").value = ""));
  await compare((engine) => engine.compareWithFile(file.name, bytes));
}

export function setUpAnalysis(): void {
  on("identify", "click", identify);
  on("identify-selection", "click", identify);
  on("find", "click", find);
  on("compare", "click", () => {
    pause();
    dialog("compare").showModal();
  });
  on("compare-generation-form", "submit", () =>
    compare((engine) => engine.compareWithGeneration(ungrouped(input("compare-generation").value))),
  );
  on("compare-text-form", "submit", () => {
    const bytes = new TextEncoder().encode(textarea("compare-text").value);
    return compare((engine) => engine.compareWithFile("the other pattern", bytes));
  });
  on("compare-choose", "click", () => input("compare-file").click());
  on("compare-file", "change", compareWithFile);

  // A finding is drawn only until the cells change, and its report goes with it.
  let hadFinding = false;
  onFrame(({ frame }) => {
    if (hadFinding && !frame.hasFinding) closeReport();
    hadFinding = frame.hasFinding;
  });
}
