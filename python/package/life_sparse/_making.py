"""Where patterns come from: files, names, text, arrays and chance."""

from __future__ import annotations

import difflib
import os
from typing import TYPE_CHECKING, Literal, TypeAlias

from . import _arrays, _core
from ._errors import Error, NotFoundError, heeded
from ._options import Format, Path
from ._pattern import Pattern, wrap

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

PatternLike: TypeAlias = Pattern | Path


def load(
    source: Path,
    format: Format | Literal["coordinates"] | None = None,
    *,
    rules: Path | None = None,
) -> Pattern:
    """Reads a pattern in any format, compressed or not.

    A string is the first of these that fits: "-" for standard input, a file, one of `names()`, or
    the pattern itself. A pathlib.Path is always a file. Content decides the format, and `format`
    settles it where there is doubt. A .rule file is looked for beside the pattern, and then in the
    folder `rules`.

    >>> load("glider") == load("bo$2bo$3o!")
    True
    """
    return wrap(_document(source, format, rules, only_one=False).pattern())


def _document(
    source: Path, format: str | None, rules: Path | None, *, only_one: bool
) -> _core.Document:
    try:
        return heeded(_core.load(source, not isinstance(source, str), format, rules, only_one))
    except FileNotFoundError:
        name = os.fspath(source)
        near = difflib.get_close_matches(name, names(), n=1, cutoff=0.8)
        hint = f"; did you mean {near[0]!r}?" if near else ""
        raise NotFoundError(f"{name}: no such file or pattern{hint}") from None
    except OSError as error:
        if isinstance(source, str) and not os.path.lexists(source):
            raise NotFoundError(f"{source[:80]!r}: no such file or pattern") from error
        raise


def loads(
    text: str | bytes | bytearray | memoryview,
    format: Format | Literal["coordinates"] | None = None,
    *,
    rules: Path | None = None,
) -> Pattern:
    """Reads the content of a file. Unlike `load`, it never takes the text for a path or a name."""
    content = (
        text.encode(errors="surrogateescape") if isinstance(text, str) else bytes(memoryview(text))
    )
    return wrap(heeded(_core.read(content, format, rules)).pattern())


def names() -> list[str]:
    """The well-known patterns that `load` takes by name."""
    return list(dict.fromkeys(_core.names()))


def as_core(pattern: PatternLike) -> _core.Pattern:
    return (pattern if isinstance(pattern, Pattern) else load(pattern))._core


def as_document(pattern: PatternLike) -> _core.Document:
    """For a verdict on a whole file, which must hold just one pattern."""
    if isinstance(pattern, Pattern):
        return _core.Document(pattern._core)
    return _document(pattern, None, None, only_one=True)


def from_numpy(
    cells: ArrayLike,
    *,
    rule: str = "B3/S23",
    rules: Path | None = None,
    edges: Literal["walls", "torus"] | None = None,
) -> Pattern:
    """The pattern in a 2-D array of any integer or Boolean type. Any value but 0 is live.

    `cells[y, x]` is the cell (x, y). It lies on the infinite plane, unless `edges` makes the array
    its grid. Under a rule with more states, the values are those states. `rules` is a folder of
    .rule files.
    """
    if edges not in (None, "walls", "torus"):
        raise Error("edges must be 'walls', 'torus' or None")
    empty = Pattern().with_rule(rule, rules=rules)
    content, rows, columns = _arrays.to_bytes(cells, empty._core.rule_states())
    pattern = wrap(empty._core.with_bitmap(content, columns)).with_grid(empty.grid)
    if edges and pattern.grid:
        raise Error("the grid is given twice: by edges, and after the rule's colon")
    return pattern.bounded(rows, columns, wrap=edges == "torus") if edges else pattern


def soup(rows: int = 16, columns: int = 16, density: float = 0.5, *, seed: int) -> Pattern:
    """A random field. A seed names the same soup on every machine and in every release."""
    return wrap(_core.soup(rows, columns, density, seed))
