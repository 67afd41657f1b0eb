class Solution {
    public void gameOfLife(int[][] board) {
        int m = board.length, n = board[0].length;
        int[][] old = Arrays.stream(board).map(int[]::clone).toArray(int[][]::new);
        System.out.println(Arrays.deepToString(board));
        for (int i = 0; i < m; i++) {
            for (int j = 0; j < n; j++) {
                int count = 0;
                for (int di = -1; di <= 1; di++) {
                    for (int dj = -1; dj <= 1; dj++) {
                        int r = i + di, c = j + dj;
                        if ((di != 0 || dj != 0) && r >= 0 && r < m && c >= 0 && c < n) count += old[r][c];
                    }
                }
                board[i][j] = count == 3 || (count == 2 && old[i][j] == 1) ? 1 : 0;
            }
        }
    }
}
