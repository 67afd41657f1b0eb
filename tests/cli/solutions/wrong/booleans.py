class Solution:
    def gameOfLife(self, board):
        old = [row[:] for row in board]
        for i, row in enumerate(board):
            for j in range(len(row)):
                total = sum(sum(line[max(j - 1, 0) : j + 2]) for line in old[max(i - 1, 0) : i + 2])
                row[j] = total == 3 or (total == 4 and old[i][j] == 1)
