"""The arguments that many calls share."""

import os
from collections.abc import Callable
from typing import Literal, NamedTuple, TypeAlias, TypedDict

Path: TypeAlias = str | os.PathLike[str]
Rectangle: TypeAlias = tuple[int, int, int, int]
Format: TypeAlias = Literal["rle", "cells", "snapshot", "life105", "life106", "mc", "board"]
Turn: TypeAlias = Literal[
    "none", "r90", "r180", "r270", "flip-x", "flip-y", "transpose", "anti-transpose"
]


def extension(path: Path) -> str:
    """In lower case, and without its dot."""
    return os.path.splitext(path)[1].lower().removeprefix(".")


class Bounds(NamedTuple):
    """A rectangle of cells, from its top left."""

    x: int
    y: int
    width: int
    height: int


class Limits(TypedDict, total=False):
    """The keywords that every long call takes. Ctrl-C stops it too, and it releases the GIL.

    progress: called about 20 times a second, and at the end, with the generation reached; or in a
        search, with the soups done. If it raises, the call stops and the exception is passed on.
    timeout: the seconds after which TimeoutError is raised.
    memory: the bytes that the engine may hold, past which MemoryError is raised. The default is
        half of the machine's.
    threads: the most to use. The default is one for each core.
    """

    progress: Callable[[int], object] | None
    timeout: float | None
    memory: int | None
    threads: int | None


class Style(TypedDict, total=False):
    """The keywords that say how a picture looks.

    viewport: the cells to show, as (x, y, width, height).
    cell_size: the side of a cell, in pixels.
    grid_lines: whether to rule lines between cells.
    theme: "light" or "dark".
    whole: whether to show spaceships that have escaped.
    counter: whether to write the generation under the cells.
    """

    viewport: Rectangle | None
    cell_size: int | None
    grid_lines: bool | None
    theme: Literal["light", "dark"]
    whole: bool
    counter: bool


class StyleAndLimits(Style, Limits, total=False):
    """For a picture that takes a run to make."""
