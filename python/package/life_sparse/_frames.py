"""A pattern's evolution, a frame at a time."""

from __future__ import annotations

import operator
from collections.abc import Iterator
from operator import index
from typing import Unpack

from . import _arrays, _core
from ._errors import Error
from ._options import Bounds, Limits, Rectangle
from ._pattern import Pattern, wrap

# A notebook shows a longer evolution in longer steps.
MOST_FRAMES_SHOWN = 500


class Frames:
    """An iterator of a pattern at regular generations, from its own to the last.

    One simulation makes all the frames, as they are asked for. `arrays`, `to_numpy` and a notebook's
    GIF each run it afresh from the start. A `timeout` is for each frame.

    >>> from life_sparse import load
    >>> [frame.population for frame in load("r-pentomino").frames(5, every=2)]
    [5, 7, 8, 9]
    """

    def __init__(
        self, start: Pattern, generations: int, every: int = 1, **limits: Unpack[Limits]
    ) -> None:
        self._start, self._limits = start, limits
        self._generations, self._every = operator.index(generations), operator.index(every)
        if self._every < 1:
            raise Error("every must be 1 or more")
        self._patterns = self._restarted()

    def _restarted(self) -> _core.Frames:
        limits = _core.Limits(**self._limits)
        return _core.Frames(self._start._core, self._generations, self._every, limits)

    def _count(self) -> int:
        return (self._generations + self._every - 1) // self._every + 1

    def __iter__(self) -> Frames:
        return self

    def __next__(self) -> Pattern:
        core = self._patterns.next_pattern()
        if core is None:
            raise StopIteration
        return wrap(core)

    def arrays(self, viewport: Rectangle | None = None) -> Iterator[_arrays.Cells]:
        """Each frame as a new array of states, all of one window.

        `viewport` is (x, y, width, height). By default it is the grid; or else the rectangle that
        holds every frame, which takes a first run to find.
        """
        window = self._window(viewport)
        shape = _arrays.shape_of(window)
        return (_arrays.from_bytes(cells, shape) for cells in self._bitmaps(window))

    def to_numpy(self, viewport: Rectangle | None = None) -> _arrays.Cells:
        """All of `arrays` as one, indexed by frame, row and column."""
        _arrays.shape_of((0, 0, 1, 1), self._count())
        window = self._window(viewport)
        shape = _arrays.shape_of(window, self._count())
        cells = bytearray()
        for frame in self._bitmaps(window):
            cells += frame
        return _arrays.from_bytes(cells, (self._count(), *shape))

    def _window(self, viewport: Rectangle | None) -> Rectangle:
        if viewport is not None:
            return Bounds(*map(index, viewport))
        return self._start._core.grid_bounds() or self._restarted().hull() or (0, 0, 0, 0)

    def _bitmaps(self, window: Rectangle) -> Iterator[bytearray]:
        frames = self._restarted()
        return iter(lambda: frames.next_bitmap(window), None)

    def __repr__(self) -> str:
        return f"<Frames: {self._generations} generations of {self._start!r}, every {self._every}>"

    def _repr_html_(self) -> str:
        every = self._every if self._count() <= MOST_FRAMES_SHOWN else None
        return self._start.animate(self._generations, every, **self._limits)._repr_html_()
