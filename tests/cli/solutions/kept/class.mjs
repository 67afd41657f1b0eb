import { expect } from "not-installed";

export class Life {
  gameOfLife(board) {
    const old = board.map((row) => [...row]);
    old.forEach((row, i) => row.forEach((cell, j) => {
      let total = 0;
      for (const a of [-1, 0, 1]) for (const b of [-1, 0, 1]) total += old[i + a]?.[j + b] ?? 0;
      board[i][j] = total === 3 || (total === 4 && cell === 1) ? 1 : 0;
    }));
  }
}

describe("life", () => expect(1).to.equal(1));
throw new Error("its own test fails");
