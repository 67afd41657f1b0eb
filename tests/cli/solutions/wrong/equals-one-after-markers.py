class Solution:
    def gameOfLife(self, board):
        m, n = len(board), len(board[0])
        for i in range(m):
            for j in range(n):
                live = 0
                for r in range(max(i - 1, 0), min(i + 2, m)):
                    for c in range(max(j - 1, 0), min(j + 2, n)):
                        if (r, c) != (i, j) and board[r][c] == 1:
                            live += 1
                if board[i][j] == 1 and (live < 2 or live > 3):
                    board[i][j] = -1
                elif board[i][j] == 0 and live == 3:
                    board[i][j] = 2
        for row in board:
            row[:] = [1 if cell > 0 else 0 for cell in row]
