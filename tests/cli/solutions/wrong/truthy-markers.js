var gameOfLife = function (board) {
  board.forEach((row, i) => row.forEach((cell, j) => {
    let live = 0;
    for (const a of [-1, 0, 1]) for (const b of [-1, 0, 1]) if ((a || b) && board[i + a]?.[j + b]) live++;
    if (cell === 1 && (live < 2 || live > 3)) row[j] = 2;
    if (cell === 0 && live === 3) row[j] = 3;
  }));
  board.forEach((row) => row.forEach((cell, j) => (row[j] = cell % 2)));
};
