"""The pattern."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from operator import index
from typing import TYPE_CHECKING, Any, Self, Unpack

from . import _arrays, _core, _pictures
from ._core import Pattern as CorePattern
from ._errors import Error, heeded
from ._options import Bounds, Format, Limits, Path, Rectangle, StyleAndLimits, Turn, extension
from ._pictures import Animation, Picture

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray

    from ._frames import Frames

# The characters that `str` draws in.
TEXT_COLUMNS, TEXT_LINES = 80, 24
MOST_BOARD_CELLS = 2**27


class Pattern:
    """Cells, with their rule, grid, generation and credit. It is immutable, and it pickles.

    It acts as a set of (x, y): `|`, `&`, `^`, `-`, `<=`, `in`, `len` and iteration all work. Two
    patterns are equal if they have the same cells in the same places, and the same rule and grid.
    Under a rule with more states, the set is of the cells that are not in state 0, and states count
    towards equality.

    >>> blinker = Pattern([(0, 0), (1, 0), (2, 0)])
    >>> list(blinker.run(1)), blinker.run(2) == blinker
    ([(1, -1), (1, 0), (1, 1)], True)
    """

    __slots__ = ("_core",)
    _core: CorePattern

    def __new__(cls, cells: Iterable[tuple[int, int]] = (), *, rule: str = "B3/S23") -> Self:
        if isinstance(cells, str | bytes):
            raise Error("Pattern takes pairs of (x, y); `load` reads names, files and text")
        pattern = object.__new__(cls)
        pattern._core = wrap(CorePattern([(x, y) for x, y in cells])).with_rule(rule)._core
        return pattern

    @property
    def population(self) -> int:
        """The number of live cells. Unlike `len`, it works at any size."""
        return self._core.population()

    @property
    def states(self) -> dict[int, int]:
        """The number of cells in each state that occurs, other than 0."""
        return dict(self._core.state_counts())

    @property
    def generation(self) -> int:
        """The generation that the cells show."""
        return self._core.generation()

    @property
    def bounds(self) -> Bounds | None:
        """The smallest rectangle round the live cells, if there are any."""
        bounds = self._core.bounds()
        return Bounds(*bounds) if bounds else None

    @property
    def rule(self) -> str:
        """The rule, such as "B3/S23"."""
        return self._core.rule()

    @property
    def grid(self) -> str | None:
        """The grid in Golly's notation, such as "T30,20"; None on the infinite plane."""
        return self._core.grid()

    @property
    def name(self) -> str | None:
        """Its name, if its file gave one."""
        return self._core.credit()[0]

    @property
    def author(self) -> str | None:
        """Who found or built it."""
        return self._core.credit()[1]

    @property
    def comments(self) -> tuple[str, ...]:
        """Its file's comments, a line each."""
        return tuple(self._core.credit()[2])

    # Running

    def run(self, generations: int = 1, **limits: Unpack[Limits]) -> Pattern:
        """The pattern so many generations later. See `Limits` for the keywords."""
        return wrap(self._core.run(generations, _core.Limits(**limits)))

    def frames(self, generations: int, every: int = 1, **limits: Unpack[Limits]) -> Frames:
        """The pattern now, after `every` so many generations, and after them all. See `Frames`."""
        from ._frames import Frames

        return Frames(self, generations, every, **limits)

    # Making others. A torus wraps. A pattern that is larger than its new grid is clipped, with a
    # warning. Any other loss of cells past an edge is an error.

    def turned(self, turn: Turn) -> Pattern:
        """Rotated clockwise or reflected, with its grid; or on the plane, within its top left."""
        return _warned(self._core.turned(turn))

    def moved(self, dx: int, dy: int) -> Pattern:
        """Moved right and down."""
        return _warned(self._core.moved(dx, dy))

    def at(self, x: int, y: int) -> Pattern:
        """Moved so that the top left corner of its bounds is at (x, y)."""
        bounds = self.bounds
        return self.moved(index(x) - bounds.x, index(y) - bounds.y) if bounds else self

    def cropped(self, x: int, y: int, width: int, height: int) -> Pattern:
        """Only the cells in a rectangle."""
        return _warned(self._core.cropped((x, y, width, height)))

    def with_rule(self, rule: str, *, rules: Path | None = None) -> Pattern:
        """Under another rule, such as "B36/S23"; or rule and grid, such as "B3/S23:T30,20".

        `rules` is a folder of .rule files.
        """
        return _warned(self._core.with_rule(rule, rules))

    def with_grid(self, grid: str | None) -> Pattern:
        """On a grid in Golly's notation, whose top left is (0, 0); or, for None, on the plane."""
        return _warned(self._core.with_grid(grid))

    def bounded(self, rows: int, columns: int, *, wrap: bool = False) -> Pattern:
        """On a board whose top left is (0, 0): within walls, or with `wrap` on a torus.

        A pattern that is larger than the board is clipped. One that would fit but lies off the
        board is refused: move it there first, with `at`.
        """
        return _warned(self._core.with_edges(rows, columns, wrap))

    def with_credit(
        self, name: str | None = None, author: str | None = None, comments: Iterable[str] = ()
    ) -> Pattern:
        """With this name, author and comments in place of its own."""
        lines = comments.splitlines() if isinstance(comments, str) else list(comments)
        return wrap(self._core.with_credit((name, author, lines)))

    # Arrays, files and pictures

    def to_numpy(self, viewport: Rectangle | None = None) -> _arrays.Cells:
        """A new array of the cells' states, rows first. In Life they are 0s and 1s.

        `viewport` is (x, y, width, height). By default it is the grid, or else the bounds.
        """
        window = self._window(viewport)
        shape = _arrays.shape_of(window)
        return _arrays.from_bytes(self._core.to_bitmap(window), shape)

    def to_board(self, viewport: Rectangle | None = None) -> list[list[int]]:
        """As `to_numpy`, but a list of lists."""
        window = self._window(viewport)
        if max(window.width, 1) * window.height > MOST_BOARD_CELLS:
            raise Error("too large for a list of lists: the limit is 2^27 cells")
        cells, width = self._core.to_bitmap(window), window.width
        return [list(cells[row * width : (row + 1) * width]) for row in range(window.height)]

    def _window(self, viewport: Rectangle | None) -> Bounds:
        if viewport is None:
            viewport = self._core.grid_bounds() or self._core.bounds() or (0, 0, 0, 0)
        # NumPy's own integers would wrap round in arithmetic.
        return Bounds(*map(index, viewport))

    def dumps(self, format: Format = "rle") -> str:
        """The text of a file. It warns if the format has no place for the rule or the grid."""
        return heeded(_core.write(self._core, format))

    def save(self, path: Path, format: Format | None = None) -> None:
        """Writes a file, whole or not at all.

        Unless `format` is given, the extension says what: .rle, .cells, .life, .lif, .mc or .json,
        each with optional .gz; or a .png, .svg or .gif picture. It refuses a format that would
        change the pattern's future, and never replaces a file that was loaded with less than that
        holds.
        """
        if chosen := format or _core.format_of(path):
            _core.save(self._core, path, chosen)
        elif extension(path) in ("png", "svg"):
            self.render().save(path)
        elif extension(path) == "gif":
            self.animate().save(path)
        else:
            raise Error(f"{path}: no format has this extension; try .rle or .mc, or give format=")

    def render(
        self,
        generations: int = 0,
        *,
        trails: bool = False,
        ring: Pattern | None = None,
        **keywords: Unpack[StyleAndLimits],
    ) -> Picture:
        """A picture of it so many generations later. See `Style` and `Limits` for the keywords.

        `trails` marks where cells have been on the way. `ring` rings every copy of an object.
        """
        settings = _pictures.split(keywords, None if ring is None else ring._core)
        image = _core.draw(self._core, generations, trails, *settings)
        return Picture(image, self.name or "Life")

    def animate(
        self,
        generations: int | None = None,
        every: int | None = None,
        *,
        fps: float = 10,
        trails: bool = False,
        start: int | None = None,
        until_settled: bool = False,
        ring: Pattern | None = None,
        follow: Pattern | None = None,
        **keywords: Unpack[StyleAndLimits],
    ) -> Animation:
        """A GIF of its evolution. See `Style` and `Limits` for the keywords.

        By default it is one loop of an oscillator, spaceship or gun, or else 120 generations; and
        `every` is enough to keep to 200 frames. `start` passes over some generations first. `ring`
        rings every copy of an object. `follow` does too, and shows the first lasting one forming.
        """
        timing = (generations, every, fps)
        story = (start, until_settled, follow is not None)
        ringed = ring if follow is None else follow
        settings = _pictures.split(keywords, None if ringed is None else ringed._core)
        return Animation(*_core.animate(self._core, timing, story, trails, *settings))

    # As a set

    def __or__(self, other: Pattern) -> Pattern:
        return self._combined(other, "|") if isinstance(other, Pattern) else NotImplemented

    def __and__(self, other: Pattern) -> Pattern:
        return self._combined(other, "&") if isinstance(other, Pattern) else NotImplemented

    def __xor__(self, other: Pattern) -> Pattern:
        return self._combined(other, "^") if isinstance(other, Pattern) else NotImplemented

    def __sub__(self, other: Pattern) -> Pattern:
        return self._combined(other, "-") if isinstance(other, Pattern) else NotImplemented

    def _combined(self, other: Pattern, operator: str) -> Pattern:
        return _warned(self._core.combined(other._core, operator))

    def __le__(self, other: Pattern) -> bool:
        return not self - other if isinstance(other, Pattern) else NotImplemented

    def __lt__(self, other: Pattern) -> bool:
        if not isinstance(other, Pattern):
            return NotImplemented
        return self <= other and self.population < other.population

    def __contains__(self, cell: object) -> bool:
        if not isinstance(cell, Iterable):
            return False
        try:
            return self._core.contains(*cell)
        except (TypeError, Error):
            return False

    def __iter__(self) -> Iterator[tuple[int, int]]:
        """The live cells in reading order."""
        return iter(self._core.cells())

    def __len__(self) -> int:
        return self.population

    def __bool__(self) -> bool:
        return self.population > 0

    # As a value

    def __eq__(self, other: object) -> bool:
        return self._core.equals(other._core) if isinstance(other, Pattern) else NotImplemented

    def __hash__(self) -> int:
        return self._core.digest()

    def __getstate__(self) -> dict[str, Any]:
        # Pickles are kept, so these keys are a format: add to them, and change none.
        return {
            "cells": self._core.portable_text(),
            "rule": self.rule,
            "grid": self.grid,
            "board": None if self.grid else self._core.grid_bounds(),
            "generation": self.generation,
            "credit": self._core.credit(),
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        core = heeded(_core.read(state["cells"].encode(), "mc", None)).pattern()
        if core.rule() != state["rule"]:
            core = heeded(core.with_rule(state["rule"], None))
        core = heeded(core.with_grid(state["grid"]))
        if state["board"]:
            # The notation has no name for a board with no cells.
            core = heeded(core.with_edges(state["board"][3], state["board"][2], False))
        self._core = core.with_generation(state["generation"]).with_credit(state["credit"])

    def __reduce__(self) -> tuple[type[Pattern], tuple[()], dict[str, Any]]:
        return type(self), (), self.__getstate__()

    def __copy__(self) -> Pattern:
        return self

    def __deepcopy__(self, memo: object) -> Pattern:
        return self

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise Error("a pattern holds no array, so one must be made")
        if dtype is not None and _arrays.is_for_objects(dtype):
            return _arrays.holding(self)
        return self.to_numpy() if dtype is None else self.to_numpy().astype(dtype)

    def __repr__(self) -> str:
        name = f" {self.name!r}" if self.name else ""
        cells = f"{self.population} cell{'s' * (self.population != 1)}"
        box = " in {2}x{3} at ({0}, {1})".format(*self.bounds) if self.bounds else ""
        rule = f"{self.rule}:{self.grid}" if self.grid else self.rule
        return f"<Pattern{name}: {cells}{box}, generation {self.generation}, {rule}>"

    def __str__(self) -> str:
        return _core.text_picture(self._core, TEXT_COLUMNS, TEXT_LINES).rstrip("\n")

    def _repr_png_(self) -> bytes:
        return self.render().png()


def wrap(core: CorePattern) -> Pattern:
    pattern = object.__new__(Pattern)
    pattern._core = core
    return pattern


def _warned(outcome: tuple[CorePattern, list[str]]) -> Pattern:
    return wrap(heeded(outcome))
