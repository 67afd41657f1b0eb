"""Where one pattern is in another."""

from collections.abc import Iterator
from typing import NamedTuple, Unpack

from . import _core
from ._making import PatternLike, as_document
from ._options import Limits, Style, Turn
from ._pattern import Pattern, wrap
from ._pictures import Picture

FIRST_BATCH = 256


class Match(NamedTuple):
    """The cells of `needle.run(phase).turned(turn).at(x, y)`."""

    x: int
    y: int
    turn: Turn
    phase: int


class Matches:
    """What `find` found. It gives each `Match` in reading order, and only as they are asked for."""

    def __init__(
        self, needle: Pattern, haystack: Pattern, generations: int = 0, **limits: Unpack[Limits]
    ) -> None:
        self._core = _core.Matches(
            needle._core, haystack._core, generations, _core.Limits(**limits)
        )
        self._patterns = (needle, wrap(self._core.haystack()))

    def __reduce__(self) -> tuple[object, tuple[Pattern, Pattern]]:
        return find, self._patterns

    @property
    def count(self) -> int:
        """How many there are. Unlike `len`, it works at any size."""
        return self._core.count()

    @property
    def generation(self) -> int | None:
        """The generation in which they were found, if there are any."""
        return self._patterns[1].generation if self else None

    @property
    def cells(self) -> Pattern:
        """The live cells of them all."""
        return wrap(self._core.cells())

    def render(self, **style: Unpack[Style]) -> Picture:
        """The pattern that was searched, with its matches picked out. See `Style`."""
        return Picture(self._core.draw(_core.Style(**style)))

    def __iter__(self) -> Iterator[Match]:
        # Each batch is listed from the start, so they double.
        start, stop = 0, FIRST_BATCH
        while start < self.count:
            yield from (Match(*match) for match in self._core.listed(start, stop))
            start, stop = stop, 2 * stop

    def __len__(self) -> int:
        return self.count

    def __bool__(self) -> bool:
        return self.count > 0

    def __repr__(self) -> str:
        return f"<Matches: count={self.count}>"

    def _repr_png_(self) -> bytes:
        return self.render().png()


def find(
    needle: PatternLike, haystack: PatternLike, generations: int = 0, **limits: Unpack[Limits]
) -> Matches:
    """Finds every copy of an object, in any orientation and phase. See `Limits` too.

    A match has the needle's live cells live, and the dead cells that touch them dead. The haystack
    is run for up to `generations`, until there is a match.

    >>> list(find("block", "gosper-glider-gun"))
    [Match(x=34, y=2, turn='none', phase=0), Match(x=0, y=4, turn='none', phase=0)]
    """
    needle, haystack = (wrap(as_document(given).pattern()) for given in (needle, haystack))
    return Matches(needle, haystack, generations, **limits)
