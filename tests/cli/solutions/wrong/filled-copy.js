var gameOfLife = function (board) {
  const m = board.length, n = board[0].length;
  const copy = Array(m).fill(Array(n).fill(0));
  for (let i = 0; i < m; i++) for (let j = 0; j < n; j++) copy[i][j] = board[i][j];
  for (let i = 0; i < m; i++) {
    for (let j = 0; j < n; j++) {
      let live = -copy[i][j];
      for (const a of [-1, 0, 1]) for (const b of [-1, 0, 1]) live += copy[i + a]?.[j + b] ?? 0;
      if (copy[i][j] === 1 && (live < 2 || live > 3)) board[i][j] = 0;
      if (copy[i][j] === 0 && live === 3) board[i][j] = 1;
    }
  }
};
