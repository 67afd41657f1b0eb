class Solution:
    def gameOfLife(self, board):
        cells = {f"{i},{j}" for i in range(len(board)) for j in range(len(board[0]))}
        for name in cells:
            i, j = map(int, name.split(","))
            total = sum(sum(row[max(j - 1, 0) : j + 2]) for row in board[max(i - 1, 0) : i + 2])
            board[i][j] = int(total == 3 or (total == 4 and board[i][j] == 1))
