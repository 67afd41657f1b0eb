"""Searching for collisions and for predecessors."""

import json
from collections.abc import Iterator
from typing import Literal, NamedTuple, Unpack

from . import _core
from ._making import PatternLike, as_document
from ._options import Limits, Style
from ._pattern import Pattern, wrap
from ._pictures import Picture


class Collision(NamedTuple):
    """One way in which two objects meet.

    `pattern` is both, before they have touched. `census` counts what they leave by apgcode, after
    `lifespan` generations. Those two are None unless it settles.
    """

    pattern: Pattern
    kind: Literal["settles", "grows", "unsettled"]
    census: dict[str, int] | None
    lifespan: int | None


class Collisions:
    """What `collide` found, with the rarest and smallest outcomes first.

    `tried` counts them with those that were not asked for, and `unsettled` how many of all those
    do not settle. A list of them can be pickled.
    """

    def __init__(self, core: _core.Collisions) -> None:
        self._core = core
        summary = json.loads(core.json())
        self.tried: int = summary["tried"]
        self.unsettled: int = summary["unsettled"]
        self._list = [
            Collision(wrap(pattern), entry["kind"], entry["census"], entry["lifespan"])
            for pattern, entry in zip(core.patterns(), summary["collisions"], strict=True)
        ]

    def sheet(self) -> Pattern:
        """One pattern of them all, numbered from 1."""
        return wrap(self._core.sheet())

    def render(self, **style: Unpack[Style]) -> Picture:
        """A picture of them all, numbered from 1. See `Style`."""
        return Picture(self._core.draw(_core.Style(**style)))

    def __getitem__(self, index: int) -> Collision:
        return self._list[index]

    def __iter__(self) -> Iterator[Collision]:
        return iter(self._list)

    def __len__(self) -> int:
        return len(self._list)

    def __repr__(self) -> str:
        return f"<Collisions: {len(self)} of {self.tried}>"

    def _repr_png_(self) -> bytes:
        return self.render().png()


class Predecessor(NamedTuple):
    """What `predecessor` found, if anything. `orphan` says that there is proved to be no parent."""

    pattern: Pattern | None
    orphan: bool


def collide(
    first: PatternLike,
    second: PatternLike,
    *,
    makes: PatternLike | None = None,
    survives: bool = False,
    **limits: Unpack[Limits],
) -> Collisions:
    """Lists every distinct way in which two periodic patterns meet. See `Limits` too.

    The second stays as it is. `makes` keeps those that leave an object, and `survives` those that
    leave the second as and where it was.

    >>> collide("glider", "glider", makes="boat")[0].census
    {'xs5_253': 1}
    """
    one, other = (as_document(piece).pattern() for piece in (first, second))
    product = None if makes is None else as_document(makes).pattern()
    return Collisions(_core.Collisions(one, other, product, survives, _core.Limits(**limits)))


def predecessor(
    pattern: PatternLike,
    generations: int = 1,
    *,
    margin: int | None = None,
    **limits: Unpack[Limits],
) -> Predecessor:
    """Finds a pattern of few cells that becomes this one after so many generations.

    On the plane it looks within `margin` cells of the bounding box, 4 by default. On a board or a
    finite grid it looks everywhere. See `Limits` too.

    >>> predecessor("block").pattern.population
    3
    """
    core = as_document(pattern).pattern()
    found, orphan = _core.predecessor(core, generations, margin, _core.Limits(**limits))
    return Predecessor(None if found is None else wrap(found), orphan)
