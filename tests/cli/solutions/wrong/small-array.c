void gameOfLife(int** board, int boardSize, int* boardColSize) {
    int padded[22][27] = {0};
    for (int i = 0; i < boardSize; i++) {
        for (int j = 0; j < *boardColSize; j++) padded[i + 1][j + 1] = board[i][j];
    }
    for (int i = 0; i < boardSize; i++) {
        for (int j = 0; j < *boardColSize; j++) {
            int total = 0;
            for (int k = 0; k < 9; k++) total += padded[i + k / 3][j + k % 3];
            if (total != 4) board[i][j] = total == 3;
        }
    }
}
