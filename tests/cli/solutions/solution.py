class Solution:
    def gameOfLife(self, board: List[List[int]]) -> None:  # noqa: F821
        m, n = len(board), len(board[0])
        old = deepcopy(board)  # noqa: F821
        print("debugging", board, end="")
        for i in range(m):
            for j in range(n):
                count = 0
                for di in (-1, 0, 1):
                    for dj in (-1, 0, 1):
                        r, c = i + di, j + dj
                        if (di != 0 or dj != 0) and 0 <= r < m and 0 <= c < n:
                            count += old[r][c]
                lives = count == 3 or (count == 2 and old[i][j] == 1)
                board[i][j] = 1 if lives else 0
