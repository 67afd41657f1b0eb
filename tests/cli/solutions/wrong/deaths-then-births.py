def neighbours(board, i, j):
    return sum(sum(row[max(j - 1, 0) : j + 2]) for row in board[max(i - 1, 0) : i + 2]) - board[i][j]


class Solution:
    def gameOfLife(self, board):
        cells = [(i, j) for i in range(len(board)) for j in range(len(board[0]))]
        dead = [(i, j) for i, j in cells if not board[i][j]]
        for i, j in [(i, j) for i, j in cells if neighbours(board, i, j) not in (2, 3)]:
            board[i][j] = 0
        for i, j in [(i, j) for i, j in dead if neighbours(board, i, j) == 3]:
            board[i][j] = 1
