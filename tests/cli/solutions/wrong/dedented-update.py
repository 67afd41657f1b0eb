class Solution:
    def gameOfLife(self, board):
        old = [row[:] for row in board]
        for i in range(len(board)):
            for j in range(len(board[0])):
                total = sum(sum(row[max(j - 1, 0) : j + 2]) for row in old[max(i - 1, 0) : i + 2])
            board[i][j] = int(total == 3 or (total == 4 and old[i][j] == 1))
