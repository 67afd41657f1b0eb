"""Conway's Game of Life on the infinite plane.

>>> import life_sparse
>>> gun = life_sparse.load("gosper-glider-gun")
>>> gun.run(10**18).population
166666666666666713
>>> life_sparse.step_board([[1, 1], [1, 0]])
[[1, 1], [1, 1]]

x grows rightwards and y downwards. Patterns are immutable, and numbers are exact at any size.
"""

from . import _core
from ._boards import from_board, step_board
from ._building import Collision, Collisions, Predecessor, collide, predecessor
from ._diff import Alignment, Diff, diff
from ._errors import Error, NotFoundError, PatternWarning
from ._find import Match, Matches, find
from ._frames import Frames
from ._identify import Emission, Identity, Place, identify
from ._making import from_numpy, load, loads, names, soup
from ._options import Bounds, Limits, Style
from ._pattern import Pattern
from ._pictures import Animation, Picture
from ._search import SearchResults, search, tally

__version__: str = _core.VERSION

__all__ = [
    "Alignment",
    "Animation",
    "Bounds",
    "Collision",
    "Collisions",
    "Diff",
    "Emission",
    "Error",
    "Frames",
    "Identity",
    "Limits",
    "Match",
    "Matches",
    "NotFoundError",
    "Pattern",
    "PatternWarning",
    "Picture",
    "Place",
    "Predecessor",
    "SearchResults",
    "Style",
    "collide",
    "diff",
    "find",
    "from_board",
    "from_numpy",
    "identify",
    "load",
    "loads",
    "names",
    "predecessor",
    "search",
    "soup",
    "step_board",
    "tally",
]

# Pickles and tracebacks then name no private module, so those are free to change.
for _name in __all__:
    globals()[_name].__module__ = __name__
