void gameOfLife(int** board, int boardSize, int* boardColSize) {
    int n = *boardColSize, cells = boardSize * n;
    int* old = malloc(cells * sizeof(int));
    for (int k = 0; k < cells; k++) old[k] = board[k / n][k % n];
    int steps[] = {-n - 1, -n, -n + 1, -1, 1, n - 1, n, n + 1};
    for (int k = 0; k < cells; k++) {
        int live = 0;
        for (int s = 0; s < 8; s++) {
            if (k + steps[s] >= 0 && k + steps[s] < cells) live += old[k + steps[s]];
        }
        board[k / n][k % n] = live == 3 || (live == 2 && old[k]);
    }
    free(old);
}
