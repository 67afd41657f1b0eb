function gameOfLife(board: number[][]): void {
  const old: number[][] = [...board];
  const at = (r: number, c: number): number => old[r]?.[c] ?? 0;
  for (let i = 0; i < board.length; i++) {
    for (let j = 0; j < board[i].length; j++) {
      let live = -at(i, j);
      for (let r = i - 1; r <= i + 1; r++) for (let c = j - 1; c <= j + 1; c++) live += at(r, c);
      board[i][j] = live === 3 || (live === 2 && at(i, j) === 1) ? 1 : 0;
    }
  }
}
