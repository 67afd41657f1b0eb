void gameOfLife(int** board, int boardSize, int* boardColSize) {
    int m = boardSize, n = boardColSize[0];
    int old[25][25];
    for (int i = 0; i < m; i++) memcpy(old[i], board[i], n * sizeof(int));
    printf("%d", n);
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
