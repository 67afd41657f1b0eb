class Solution:
    def gameOfLife(self, board):
        m, n = len(board), len(board[0])
        result = [[0] * n] * m
        for i in range(m):
            for j in range(n):
                block = [row[max(j - 1, 0) : j + 2] for row in board[max(i - 1, 0) : i + 2]]
                live = sum(map(sum, block)) - board[i][j]
                if live == 3 or (live == 2 and board[i][j]):
                    result[i][j] = 1
        board[:] = result
