class Solution:
    def gameOfLife(self, board):
        for row in board:
            row.insert(0, 0)
            row.append(0)
        board.insert(0, [0] * len(board[0]))
        board.append([0] * len(board[0]))
        old = [row[:] for row in board]
        for i in range(1, len(board) - 1):
            for j in range(1, len(board[0]) - 1):
                total = sum(sum(row[j - 1 : j + 2]) for row in old[i - 1 : i + 2])
                board[i][j] = int(total == 3 or (total == 4 and old[i][j] == 1))
