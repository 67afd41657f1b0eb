public class Solution {
    public void GameOfLife(int[][] board) {
        int m = board.Length, n = board[0].Length;
        var next = new int[m, n];
        for (int i = 0; i < m; i++) {
            for (int j = 0; j < n; j++) {
                int live = -board[i][j];
                for (int r = Math.Max(i - 1, 0); r <= Math.Min(i + 1, m - 1); r++)
                    for (int c = Math.Max(j - 1, 0); c <= Math.Min(j + 1, n - 1); c++)
                        live += board[r][c];
                if (board[i][j] == 1) next[i, j] = live < 2 || live > 3 ? 0 : 1;
                else next[i, j] = live >= 3 ? 1 : 0;
            }
        }
        for (int i = 0; i < m; i++) for (int j = 0; j < n; j++) board[i][j] = next[i, j];
    }
}
