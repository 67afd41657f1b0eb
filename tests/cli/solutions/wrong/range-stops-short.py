class Solution:
    def gameOfLife(self, board):
        alive = {(i, j) for i, row in enumerate(board) for j, cell in enumerate(row) if cell}
        for i, row in enumerate(board):
            for j in range(len(row)):
                live = 0
                for a in range(-1, 1):
                    for b in range(-1, 1):
                        if (a or b) and (i + a, j + b) in alive:
                            live += 1
                row[j] = int(live == 3 or (live == 2 and (i, j) in alive))
