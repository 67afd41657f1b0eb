import unittest

import not_installed_test_helpers


class Problems:
    class Life:
        def game_of_life(self, board):
            old = [row[:] for row in board]
            for i, row in enumerate(board):
                for j in range(len(row)):
                    total = sum(sum(line[max(j - 1, 0) : j + 2]) for line in old[max(i - 1, 0) : i + 2])
                    row[j] = int(total == 3 or (total == 4 and old[i][j] == 1))


class Tests(unittest.TestCase):
    def test_example(self):
        not_installed_test_helpers.check(Problems.Life().game_of_life)


size = int(input())
unittest.main()
