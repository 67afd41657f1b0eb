// A LeetCode board's step, cell by cell.
import type { Explanation } from "../generated/engine";
import { create, dialog, element, input, select, textarea } from "./dom";
import { call } from "./engine";
import { clearError, on } from "./messages";

const METHODS = {
  markers:
    "The first pass writes -1 for a cell that dies and 2 for one that is born. The second turns those into 0 and 1.",
  "two-bit": "The first pass adds 2 to each cell that will be live. The second shifts every value down a bit.",
  copy: "Neighbours are read from a copy, so each cell can be given its next value at once.",
};

let step: Explanation | undefined;

const method = (): keyof typeof METHODS => select("method").value as keyof typeof METHODS;

function fill(id: string, board: number[][], cell: (value: number, index: number) => HTMLElement): void {
  const columns = board[0]?.length ?? 1;
  const place = (index: number): [number, number] => [Math.floor(index / columns), index % columns];
  const [row, column] = place(input("cell").valueAsNumber);
  const cells = board.flat().map((value, index) => {
    const distance = Math.max(Math.abs(place(index)[0] - row), Math.abs(place(index)[1] - column));
    const made = cell(value, index);
    made.className = ["current", id === "before" ? "neighbour" : ""][distance] ?? "";
    made.dataset.value = made.textContent = String(value);
    return made;
  });
  element(id).style.gridTemplateColumns = `repeat(${columns}, auto)`;
  element(id).replaceChildren(...cells);
}

function show(): void {
  if (!step) return;
  const { before, between, after, verdicts } = step;
  const [current, columns] = [input("cell").valueAsNumber, before[0]?.length ?? 1];
  const name = (index: number): string => `Row ${Math.floor(index / columns)}, column ${index % columns}`;
  const [old, written] = [before.flat(), (between ?? after).flat()];
  const soFar = before.map((row, y) =>
    row.map((value, x) => (y * columns + x <= current ? (written[y * columns + x] ?? value) : value)),
  );

  fill("before", before, (value, index) => {
    const flip = create("button", { ariaLabel: `${name(index)}: ${value}`, title: "Flip this cell" });
    on(flip, "click", () => toggle(before, index));
    return flip;
  });
  fill("between", soFar, () => create("span"));
  fill("after", after, () => create("span"));
  element("between-heading").textContent = between ? "First pass" : "So far";
  const { neighbours, fate } = verdicts[current] ?? { neighbours: 0, fate: "" };
  const count = `${neighbours} live neighbour${neighbours === 1 ? "" : "s"}`;
  element("verdict").textContent =
    `${name(current)} is ${old[current] ? "live" : "dead"}, with ${count}: ${fate}. It is written as ${written[current]}.`;
}

async function toggle(board: number[][], index: number): Promise<void> {
  let passed = 0;
  textarea("board").value = JSON.stringify(
    board.map((row) => row.map((value) => (passed++ === index ? 1 - value : value))),
  );
  input("cell").valueAsNumber = index;
  await explain();
  element("before").querySelectorAll("button")[index]?.focus();
}

async function explain(): Promise<void> {
  element("method-note").textContent = METHODS[method()];
  step = await call((engine) => engine.explain(textarea("board").value, method()));
  clearError();
  input("cell").max = String(step.verdicts.length - 1);
  show();
}

export function setUpBoard(): void {
  on("leetcode", "click", () => {
    dialog("leetcode").showModal();
    return explain();
  });
  on("board", "input", explain);
  on("method", "change", explain);
  on("cell", "input", show);
}
