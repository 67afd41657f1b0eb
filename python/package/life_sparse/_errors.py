"""Exceptions and warnings."""

import inspect
import warnings
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


class Error(ValueError):
    """Bad input. If it is at some place in a text, `line` and `column` say where, from 1."""

    def __init__(self, message: str, line: int | None = None, column: int | None = None) -> None:
        super().__init__(message)
        self.line = line
        self.column = column


class NotFoundError(Error, FileNotFoundError):
    """What was to be loaded is no file, no known name and no pattern."""


class PatternWarning(UserWarning):
    """Something was dropped, or may not have been meant."""


def warn(message: str) -> None:
    """Warns at the nearest line outside this package."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, PatternWarning, stacklevel=level)


def heeded(outcome: tuple[T, Sequence[str]]) -> T:
    """A result, once the warnings that came with it have been given."""
    result, messages = outcome
    for message in messages:
        warn(message)
    return result
