// Runs a user's solution for the library's judge. The page ends this worker if it hangs.
import init, { judge } from "../generated/engine";

/** The board that the solution is about to be given, or the judge's last word. */
export type Progress = { board: string } | { outcome: string };

const tell = (progress: Progress): void => postMessage(progress);

/** Ways of naming the solution: as LeetCode does, as a method, or as an export. */
const NAMES = [
  "gameOfLife",
  "game_of_life",
  "Solution.prototype.gameOfLife.bind(new Solution())",
  "module.exports.gameOfLife",
  "module.exports",
];

function load(source: string): (board: unknown) => void {
  const script = source.replace(/^export (default )?(?=function|const|let|var|class)/gm, "");
  const tries = NAMES.map((name) => `try { if (typeof ${name} === "function") return ${name}; } catch {}`);
  // eslint-disable-next-line @typescript-eslint/no-implied-eval -- Running the user's code is the purpose.
  const run = new Function("module", `${script}\n;${tries.join("")}`) as (module: object) => unknown;
  const solution = run({ exports: {} });
  if (typeof solution !== "function") throw new Error("found no function gameOfLife(board)");
  return solution as (board: unknown) => void;
}

function outcomeOf(source: string): string {
  tell({ board: "" });
  const solution = load(source);
  const asArray = (_: string, value: unknown): unknown =>
    ArrayBuffer.isView(value) ? Array.from(value as Uint8Array) : value;
  return judge((text) => {
    tell({ board: text });
    try {
      const board: unknown = JSON.parse(text);
      solution(board);
      return JSON.stringify(board, asArray);
    } catch (error) {
      throw new Error(String(error), { cause: error });
    }
  });
}

onmessage = async ({ data }: MessageEvent<string>): Promise<void> => {
  try {
    await init();
    tell({ outcome: outcomeOf(data) });
  } catch (error) {
    tell({ outcome: `the solution could not be loaded: ${String(error)}` });
  }
};
