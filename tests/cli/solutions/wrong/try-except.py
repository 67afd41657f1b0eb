def neighbour(board, r, c):
    try:
        return board[r][c]
    except IndexError:
        return 0


class Solution:
    def gameOfLife(self, board):
        old = [row[:] for row in board]
        for i, row in enumerate(old):
            for j, cell in enumerate(row):
                live = sum(neighbour(old, i + a, j + b) for a in (-1, 0, 1) for b in (-1, 0, 1)) - cell
                board[i][j] = int(live == 3 or (live == 2 and cell == 1))
