var gameOfLife = function (board) {
  const directions = [[-1, -1], [-1, 0], [-1, 1], [0, -1], [0, 1], [1, -1], [1, 0], [1, 2]];
  const old = board.map((row) => row.slice());
  old.forEach((row, i) => row.forEach((cell, j) => {
    const live = directions.filter(([a, b]) => old[i + a]?.[j + b] === 1).length;
    board[i][j] = live === 3 || (live === 2 && cell === 1) ? 1 : 0;
  }));
};
