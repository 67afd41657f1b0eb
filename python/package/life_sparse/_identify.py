"""What a pattern is, and what becomes of it."""

import json
from dataclasses import dataclass, field
from typing import NamedTuple, Unpack

from . import _core
from ._making import PatternLike, as_core
from ._options import Limits

# What `repr` shows, where it is known.
HEADLINES = ("kind", "name", "period", "speed", "order", "growth", "lifespan", "final_population")


class Place(NamedTuple):
    """An object of a census: its code, its top left corner, and the way that it moves."""

    apgcode: str
    x: int
    y: int
    direction: str | None


class Emission(NamedTuple):
    """How many of an object a gun or puffer sends one way in each period."""

    apgcode: str
    direction: str | None
    number: int


@dataclass(frozen=True, repr=False)
class Identity:
    """What `identify` found. `str` gives the report that `life-sparse identify` prints.

    `kind` is "still life", "oscillator", "spaceship", "gun", "puffer", "grows", "dies", "settles"
    or "unknown". The other attributes are the keys of that command's JSON, and are None where they
    do not apply.
    """

    kind: str
    # Still lifes, oscillators and spaceships. The first four are for guns and puffers too.
    period: int | None = None
    displacement: tuple[int, int] | None = None
    speed: str | None = None
    apgcode: str | None = None
    name: str | None = None
    heat: float | None = None
    volatility: float | None = None
    strict_volatility: float | None = None
    min_population: int | None = None
    max_population: int | None = None
    mod: int | None = None
    symmetry: str | None = None
    bounding_box: tuple[int, int] | None = None
    rotor: int | None = None
    stator: int | None = None
    min_rule: str | None = None
    max_rule: str | None = None
    # What grows.
    growth: int | None = None
    emits: dict[str, int] | None = field(default=None, hash=False)
    output: tuple[Emission, ...] | None = None
    rake: bool | None = None
    proved: bool | None = None
    order: str | None = None
    population: int | None = None
    # What dies or settles.
    lifespan: int | None = None
    final_population: int | None = None
    peak_population: int | None = None
    peak_generation: int | None = None
    census: dict[str, int] | None = field(default=None, hash=False)
    objects: tuple[Place, ...] | None = None
    # How far it was followed.
    generations: int | None = None
    sampled_generations: int | None = None
    reason: str | None = None
    _report: str = field(default="", compare=False)

    def __repr__(self) -> str:
        known = [(name, getattr(self, name)) for name in HEADLINES]
        facts = ", ".join(f"{name}={value!r}" for name, value in known if value is not None)
        return f"<Identity: {facts}>"

    def __str__(self) -> str:
        return self._report.rstrip("\n")


def identify(
    pattern: PatternLike, max_generations: int | None = None, **limits: Unpack[Limits]
) -> Identity:
    """Says what a pattern is, following it for up to `max_generations`. See `Limits` too.

    >>> identify("glider")
    <Identity: kind='spaceship', name='glider', period=4, speed='c/4 diagonal'>
    >>> identify("r-pentomino").lifespan
    1103
    """
    summary, report = _core.identify(as_core(pattern), max_generations, _core.Limits(**limits))
    facts = json.loads(summary)
    del facts["input"]
    for pair in ("displacement", "bounding_box"):
        if facts.get(pair):
            facts[pair] = tuple(facts[pair])
    if "objects" in facts:
        facts["objects"] = tuple(Place(**place) for place in facts["objects"])
    if "output" in facts:
        facts["output"] = tuple(
            Emission(sent["apgcode"], sent["direction"], sent["count"]) for sent in facts["output"]
        )
    return Identity(**facts, _report=report)
