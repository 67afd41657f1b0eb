"""The census of many random soups."""

from __future__ import annotations

import functools
import json
import time
from collections.abc import Iterable
from contextlib import closing, nullcontext
from typing import Any, Unpack

from . import _core
from ._errors import Error, warn
from ._options import Limits, Path
from ._pattern import Pattern, wrap

CHECKPOINT_SECONDS = 5


class SearchResults:
    """The census of some soups. `str` gives the report that `life-sparse search` prints.

    Results pickle, and `+` or `tally` adds up those of different soups.
    """

    def __init__(self, core: _core.Results) -> None:
        self._core = core

    @classmethod
    def load(cls, path: Path) -> SearchResults:
        """Reads a file that `save` or the `life-sparse` program wrote."""
        return cls(_core.Results.load(path))

    def save(self, path: Path) -> None:
        """Writes a file of JSON. It refuses to replace one that holds anything that these lack."""
        with closing(_core.Checkpoint(path)) as file:
            file.save(self._core)

    def to_json(self) -> str:
        """All of it, as `life-sparse search --json` prints it."""
        return self._core.to_json()

    @functools.cached_property
    def _facts(self) -> Any:
        return json.loads(self.to_json())

    @property
    def rule(self) -> str:
        """The rule."""
        return str(self._facts["rule"])

    @property
    def symmetry(self) -> str:
        """The soups' symmetry, such as "C1"."""
        return str(self._facts["symmetry"])

    @property
    def root(self) -> str | None:
        """The root of the seeds, if there is just one."""
        root: str | None = self._facts["root"]
        return root

    @property
    def soups(self) -> int:
        """How many soups have been counted."""
        return self._core.soups()

    @property
    def census(self) -> dict[str, int]:
        """The count of each object, by apgcode, the commonest first."""
        return dict(self._facts["census"])

    @property
    def samples(self) -> dict[str, list[str]]:
        """For each object, the seeds of the first ten soups that have it."""
        return {code: list(seeds) for code, seeds in self._facts["samples"].items()}

    @property
    def notable(self) -> dict[str, dict[str, int]]:
        """Seeds with their lifespans ("long_lived", "vanishing") or populations ("huge")."""
        return {
            kind: {soup["seed"]: soup.get("lifespan", soup.get("population")) for soup in soups}
            for kind, soups in self._facts["notable"].items()
        }

    @property
    def unfinished(self) -> list[str]:
        """The seeds of soups that outran the budget of work, and count as "PATHOLOGICAL"."""
        return list(self._facts["unfinished"])

    @property
    def missing(self) -> list[tuple[str, range]]:
        """The roots and numbers of the soups that were asked for, in any shard, and are not here."""
        return [
            (soups["root"], range(first, last + 1))
            for soups in self._facts["ranges"]
            for first, last in soups["missing"]
        ]

    def soup(self, seed: str) -> Pattern:
        """The soup that a seed names, with this symmetry and rule."""
        return wrap(self._core.soup(seed))

    def __add__(self, other: SearchResults) -> SearchResults:
        if not isinstance(other, SearchResults):
            return NotImplemented
        return SearchResults(self._core.merged([other._core]))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, SearchResults):
            return NotImplemented
        return self.to_json() == other.to_json()

    def __hash__(self) -> int:
        return hash(self.to_json())

    def __getstate__(self) -> str:
        return self.to_json()

    def __setstate__(self, state: str) -> None:
        self._core = _core.Results(state.encode())

    def __repr__(self) -> str:
        return (
            f"<SearchResults: {self.soups} soups of {self.rule} {self.symmetry}, "
            f"root={self.root!r}, {len(self.census)} kinds of object>"
        )

    def __str__(self) -> str:
        return self._core.report().rstrip("\n")


def search(
    soups: int = 100_000,
    root: str | None = None,
    *,
    first: int = 0,
    symmetry: str = "C1",
    rule: str = "B3/S23",
    shard: tuple[int, int] | None = None,
    checkpoint: Path | None = None,
    **limits: Unpack[Limits],
) -> SearchResults:
    """Takes an exact census of random soups, with Catagolue's seeds and codes. See `Limits` too.

    A soup's seed is `root` and then its number, counted from `first`. With no root, one is picked.
    `shard=(i, n)` does share i, from 0, of n. A `checkpoint` file gets the results every few
    seconds and whatever ends the search, and the same call goes on from it.

    >>> search(100, "k_test") == tally(search(100, "k_test", shard=(i, 3)) for i in range(3))
    True
    """
    if shard is not None and root is None:
        raise Error("shards must share a root, so give one")
    with nullcontext() if checkpoint is None else closing(_core.Checkpoint(checkpoint)) as file:
        earlier = file.results() if file else None
        if root is None:
            known = SearchResults(earlier).root if earlier else None
            root = _core.random_root() if known is None else known
        job = _core.Search(root, (first, soups, *(shard or (0, 1))), rule, symmetry, earlier)
        _finish(job, file, limits)
    return SearchResults(job.results())


def _finish(job: _core.Search, file: _core.Checkpoint | None, limits: Limits) -> None:
    progress, saved_at = limits.get("progress"), time.monotonic()

    def save() -> None:
        if file:
            file.save(job.results())

    def tick(_generation: int) -> None:
        nonlocal saved_at
        if time.monotonic() - saved_at > CHECKPOINT_SECONDS:
            save()
            saved_at = time.monotonic()
        if progress:
            progress(job.results().soups())

    limits["progress"] = tick
    watched = _core.Limits(**limits)
    # A file that cannot be written is better found before the work.
    save()
    try:
        job.finish(watched)
    finally:
        save()


def tally(results: Iterable[SearchResults | Path]) -> SearchResults:
    """Adds up results, or their files. It refuses a soup counted twice, and warns of any missing."""
    parts = [
        part if isinstance(part, SearchResults) else SearchResults.load(part) for part in results
    ]
    if not parts:
        raise Error("there are no results to add up")
    total = SearchResults(parts[0]._core.merged([part._core for part in parts[1:]]))
    for root, numbers in total.missing:
        warn(f"soups {numbers.start} to {numbers.stop - 1} of the root {root} are missing")
    return total
