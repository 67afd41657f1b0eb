"""LeetCode 289's boards: m rows of n cells, with walls all round."""

from collections.abc import Iterable

from . import _core
from ._errors import Error
from ._pattern import Pattern, wrap


def from_board(board: Iterable[Iterable[int]]) -> Pattern:
    """Rows of 0s and 1s as a pattern with walls. `Pattern.to_board` turns it back."""
    rows = [_checked(row, index) for index, row in enumerate(board)]
    return wrap(_core.Pattern.from_board(rows))


def step_board(board: Iterable[Iterable[int]], generations: int = 1) -> list[list[int]]:
    """A new board, one or more generations on.

    >>> step_board([[0, 1, 0], [0, 0, 1], [1, 1, 1], [0, 0, 0]])
    [[0, 0, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]]
    """
    return from_board(board).run(generations).to_board()


def _checked(row: Iterable[int], index: int) -> list[int]:
    if not isinstance(row, Iterable):
        raise Error(f"row {index} is {row!r}, but must be a list of 0s and 1s")
    values = list(row)
    for column, value in enumerate(values):
        if value not in (0, 1):
            raise Error(
                f"the value at row {index}, column {column} is {value!r}, but must be 0 or 1"
            )
    return [int(value) for value in values]
