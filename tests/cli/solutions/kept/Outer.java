package com.example.medium;

import com.example.Util;
import org.junit.Test;

public class Outer {
    public static void main(String[] arguments) {
        Util.print(new Outer().new Solution());
    }

    @Test
    public void example() {
        Util.check("}");
    }

    class Solution {
        public void gameOfLife(int[][] board) {
            int m = board.length, n = board[0].length;
            for (int i = 0; i < m; i++) {
                for (int j = 0; j < n; j++) {
                    int live = 0;
                    for (int r = i - 1; r <= i + 1; r++) {
                        for (int c = j - 1; c <= j + 1; c++) {
                            if (r == i && c == j) continue;
                            if (r >= 0 && c >= 0 && r < m && c < n) live += board[r][c] & 1;
                        }
                    }
                    if (live == 3 || (live == 2 && board[i][j] == 1)) board[i][j] |= 2;
                }
            }
            for (int[] row : board) for (int j = 0; j < n; j++) row[j] >>= 1;
        }
    }
}
