type Board = number[][];

function neighbours(board: Board, i: number, j: number): number {
  let live = -board[i][j];
  for (let r = i - 1; r <= i + 1; r++) {
    for (let c = j - 1; c <= j + 1; c++) live += board[r][c] ?? 0;
  }
  return live;
}

function gameOfLife(board: Board): void {
  const counts = board.map((row, i) => row.map((_, j) => neighbours(board, i, j)));
  counts.forEach((row, i) => row.forEach((live, j) => {
    if (live !== 2) board[i][j] = live === 3 ? 1 : 0;
  }));
}
