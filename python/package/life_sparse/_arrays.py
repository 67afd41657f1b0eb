"""Bytes to NumPy arrays and back. Nothing else in the package needs NumPy."""

from __future__ import annotations

from types import ModuleType
from typing import TYPE_CHECKING, Any, TypeAlias

from ._errors import Error
from ._options import Rectangle

if TYPE_CHECKING:
    import numpy
    from numpy.typing import ArrayLike, DTypeLike, NDArray

    Cells: TypeAlias = NDArray[numpy.uint8]

MOST_CELLS = 2**30


def _numpy() -> ModuleType:
    try:
        import numpy
    except ImportError as error:
        raise ImportError("this call needs NumPy: pip install numpy", name="numpy") from error
    return numpy


def shape_of(window: Rectangle, frames: int = 1) -> tuple[int, int]:
    """The rows and columns of a window, if so many frames of it can be made."""
    _numpy()
    _, _, width, height = (int(number) for number in window)
    if width < 0 or height < 0:
        raise Error("the viewport's width and height must not be negative")
    if max(width, 1) * max(height, 1) * frames > MOST_CELLS:
        size = f"{height} rows by {width} columns" + (f" by {frames} frames" if frames > 1 else "")
        raise Error(
            f"an array of {size} is too large: the limit is 2^30 cells; "
            "pick a part with viewport=(x, y, width, height)"
        )
    return height, width


def from_bytes(cells: bytearray, shape: tuple[int, ...]) -> Cells:
    """The array shares the bytes."""
    array: Cells = _numpy().ndarray(shape, "uint8", cells)
    return array


def is_for_objects(dtype: DTypeLike) -> bool:
    return bool(_numpy().dtype(dtype) == object)


def holding(item: object) -> NDArray[Any]:
    """An array of no dimensions, which NumPy takes for the item itself."""
    array: NDArray[Any] = _numpy().empty((), object)
    array[()] = item
    return array


def to_bytes(cells: ArrayLike, states: int) -> tuple[bytes, int, int]:
    """A byte for each cell, and the rows and columns. With two states, any value but 0 is 1."""
    try:
        array = _numpy().asanyarray(cells)
    except ValueError as error:
        raise Error(f"not an array of cells: {error}") from None
    if _numpy().ma.is_masked(array):
        raise Error("some cells are masked; say what they are, as with `array.filled(0)`")
    if array.ndim != 2:
        raise Error(f"an array of cells has 2 dimensions, and this has {array.ndim}")
    if array.dtype.kind not in "biu":
        raise Error(f"cells are integers or Booleans, not {array.dtype}; try `array > 0.5`")
    if array.size > MOST_CELLS:
        raise Error("the array is too large: the limit is 2^30 cells")
    rows, columns = array.shape
    if states == 2:
        return (array != 0).tobytes(), rows, columns
    if array.size and not 0 <= int(array.min()) <= int(array.max()) < states:
        raise Error(f"this rule's states are from 0 to {states - 1}")
    return array.astype("uint8").tobytes(), rows, columns
