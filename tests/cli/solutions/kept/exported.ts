import { check } from "./helpers";

export namespace Problem289 {
  export const gameOfLife = (board: number[][]): void => {
    const old = board.map((row) => [...row]);
    old.forEach((row, i) => row.forEach((cell, j) => {
      let total = 0;
      for (const a of [-1, 0, 1]) for (const b of [-1, 0, 1]) total += old[i + a]?.[j + b] ?? 0;
      board[i][j] = total === 3 || (total === 4 && cell === 1) ? 1 : 0;
    }));
  };
}

test("example", () => check(Problem289.gameOfLife));
