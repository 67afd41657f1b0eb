class Solution:
    alive = set()  # noqa: RUF012

    def gameOfLife(self, board):
        self.alive.update((i, j) for i, row in enumerate(board) for j, cell in enumerate(row) if cell)
        for i, row in enumerate(board):
            for j in range(len(row)):
                total = sum((i + a, j + b) in self.alive for a in (-1, 0, 1) for b in (-1, 0, 1))
                row[j] = int(total == 3 or (total == 4 and row[j] == 1))
