"""How two patterns differ."""

import json
from dataclasses import dataclass, field
from typing import NamedTuple, Unpack

from . import _core
from ._making import PatternLike, as_document
from ._options import Style, Turn
from ._pattern import Pattern, wrap
from ._pictures import Picture


class Alignment(NamedTuple):
    """A move of the old pattern that leaves far fewer changes, and how many it leaves."""

    offset: tuple[int, int]
    born: int
    died: int


@dataclass(frozen=True, repr=False)
class Diff:
    """What `diff` found. `str` gives the report that `life-sparse diff` prints.

    equal: whether cells, rule and grid are all the same.
    born, died: the cells that are live only in the new pattern, and only in the old.
    moved: how far right and down the shape moved, if it is the same shape.
    turned: how it was rotated or reflected, if that and a move are all.
    aligned: an `Alignment`, if there is one.
    """

    old: Pattern
    new: Pattern
    equal: bool
    born: Pattern
    died: Pattern
    moved: tuple[int, int] | None
    turned: Turn | None
    aligned: Alignment | None
    _ignores_position: bool
    _report: str = field(compare=False)

    def render(self, **style: Unpack[Style]) -> Picture:
        """A picture of the births and deaths. See `Style` for the keywords."""
        old, new = as_document(self.old), as_document(self.new)
        return Picture(
            _core.draw_comparison(old, new, self._ignores_position, _core.Style(**style))
        )

    def __repr__(self) -> str:
        facts = [f"equal={self.equal}", f"{self.born.population} born"]
        facts.append(f"{self.died.population} died")
        shown = {"moved": self.moved, "turned": self.turned}
        facts.extend(f"{name}={value!r}" for name, value in shown.items() if value)
        return f"<Diff: {', '.join(facts)}>"

    def __str__(self) -> str:
        return self._report.rstrip("\n")

    def _repr_png_(self) -> bytes:
        return self.render().png()


def diff(old: PatternLike, new: PatternLike, *, ignore_position: bool = False) -> Diff:
    """Compares two patterns, or whatever `load` takes. `ignore_position` lines up their bounds.

    >>> diff("2o$o!", "2o$2o!")
    <Diff: equal=False, 1 born, 0 died>
    """
    before, after = as_document(old), as_document(new)
    summary, report, born, died = _core.compare(before, after, ignore_position)
    facts = json.loads(summary)
    moved, aligned = facts["moved"], facts["aligned"]
    return Diff(
        old=wrap(before.pattern()),
        new=wrap(after.pattern()),
        equal=facts["equal"],
        born=wrap(born),
        died=wrap(died),
        moved=moved and tuple(moved),
        turned=facts["turned"],
        aligned=aligned and Alignment(tuple(aligned["offset"]), aligned["born"], aligned["died"]),
        _ignores_position=ignore_position,
        _report=report,
    )
