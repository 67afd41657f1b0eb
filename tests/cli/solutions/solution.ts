function gameOfLife(board: number[][]): void {
  interface Offset {
    di: number;
    dj: number;
  }
  const m = board.length, n = board[0].length;
  const old: number[][] = board.map((row) => [...row]);
  const offsets: Offset[] = [-1, 0, 1].flatMap((di) => [-1, 0, 1].map((dj) => ({ di, dj })));
  console.log(board);
  for (let i = 0; i < m; i++) {
    for (let j = 0; j < n; j++) {
      let count = 0;
      for (const { di, dj } of offsets) {
        const r = i + di, c = j + dj;
        if ((di != 0 || dj != 0) && r >= 0 && r < m && c >= 0 && c < n) count += old[r][c];
      }
      board[i][j] = count == 3 || (count == 2 && old[i][j] == 1) ? 1 : 0;
    }
  }
}
