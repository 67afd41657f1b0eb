var gameOfLife = function (board) {
  const m = board.length, n = board[0].length;
  const old = board.map((row) => [...row]);
  console.log(board);
  for (let i = 0; i < m; i++) {
    for (let j = 0; j < n; j++) {
      let count = 0;
      for (let di = -1; di <= 1; di++) {
        for (let dj = -1; dj <= 1; dj++) {
          const r = i + di, c = j + dj;
          if ((di != 0 || dj != 0) && r >= 0 && r < m && c >= 0 && c < n) count += old[r][c];
        }
      }
      board[i][j] = count == 3 || (count == 2 && old[i][j] == 1) ? 1 : 0;
    }
  }
};
