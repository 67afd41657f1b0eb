// Includes solution.c as LeetCode would, and gives it one board for each line of input.
#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "harness.h"

static void harness_call(int** board, int rows, int* columns);

// Each row is a block of just its own size, so that the sanitizer sees an index past either end.
static void harness_answer(const char* line) {
    int rows = -1, cells = 0;
    for (const char* at = line; *at; at++) {
        rows += *at == '[';
        cells += *at == '0' || *at == '1';
    }
    int columns = cells / rows;
    int** board = malloc(rows * sizeof *board);
    int* lengths = malloc(rows * sizeof *lengths);
    for (int row = 0; row < rows; row++) {
        board[row] = malloc(columns * sizeof **board);
        lengths[row] = columns;
        for (int column = 0; column < columns; column++) {
            line += strcspn(line, "01");
            board[row][column] = *line++ - '0';
        }
    }
    harness_call(board, rows, lengths);
    printf("\n@life-sparse [");
    for (int row = 0; row < rows; row++) {
        printf(row ? ",[" : "[");
        for (int column = 0; column < columns; column++) {
            printf(column ? ",%d" : "%d", board[row][column]);
        }
        printf("]");
    }
    printf("]\n");
    fflush(stdout);
}

// This comes first, out of reach of the solution's macros.
int main(void) {
    static char line[1 << 16];
    printf("\n@life-sparse ready\n");
    fflush(stdout);
    while (fgets(line, sizeof line, stdin)) harness_answer(line);
}

#include "solution.c"

static void harness_call(int** board, int rows, int* columns) { (SOLUTION)(board, rows, columns); }
