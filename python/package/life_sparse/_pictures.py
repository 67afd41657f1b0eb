"""Pictures, which a notebook shows and which can be saved."""

import base64
from typing import cast

from . import _core
from ._errors import Error
from ._options import Limits, Path, Style, StyleAndLimits, extension


def split(
    keywords: StyleAndLimits, ringed: _core.Pattern | None
) -> tuple[_core.Style, _core.Limits]:
    limits = {key: value for key, value in keywords.items() if key in Limits.__annotations__}
    style = {key: value for key, value in keywords.items() if key not in limits}
    look = _core.Style(**cast(Style, style))
    return look if ringed is None else look.ringing(ringed), _core.Limits(**cast(Limits, limits))


def _left_out(ships: int) -> str:
    return f", without {ships} escaped spaceship{'s' * (ships > 1)}" if ships else ""


class _Drawn:
    """An image as its files, which is how a picture is pickled."""

    def __init__(self, png: bytes, svg: str, left_out: int) -> None:
        self._png, self._svg, self._left_out = png, svg, left_out

    def png(self) -> bytes:
        return self._png

    def svg(self, _title: str) -> str:
        return self._svg

    def left_out(self) -> int:
        return self._left_out


class Picture:
    """A still picture, such as `Pattern.render` makes."""

    def __init__(self, image: _core.Image | _Drawn, title: str = "Life") -> None:
        self._image = image
        self._title = title

    @property
    def left_out(self) -> int:
        """How many spaceships have escaped, and are not in it. `whole=True` keeps them."""
        return self._image.left_out()

    def png(self) -> bytes:
        """The bytes of a PNG file."""
        return self._image.png()

    def svg(self) -> str:
        """The text of an SVG file."""
        return self._image.svg(self._title)

    def save(self, path: Path) -> None:
        """Writes a .png or .svg file."""
        kind = extension(path)
        if kind not in ("png", "svg"):
            raise Error(f"{path}: end the name of a picture in .png or .svg")
        _core.save_bytes(self.png() if kind == "png" else self.svg().encode(), path)

    def __getstate__(self) -> tuple[bytes, str, int]:
        return self.png(), self.svg(), self.left_out

    def __setstate__(self, state: tuple[bytes, str, int]) -> None:
        self._image, self._title = _Drawn(*state), ""

    def __repr__(self) -> str:
        return f"<Picture{_left_out(self.left_out)}>"

    def _repr_png_(self) -> bytes:
        return self.png()


class Animation:
    """An animated GIF, such as `Pattern.animate` makes."""

    def __init__(self, gif: bytes, left_out: int) -> None:
        self._gif = gif
        self._left_out = left_out

    @property
    def left_out(self) -> int:
        """How many spaceships have escaped from it by its last frame. `whole=True` keeps them."""
        return self._left_out

    def gif(self) -> bytes:
        """The bytes of a GIF file."""
        return self._gif

    def save(self, path: Path) -> None:
        """Writes a .gif file."""
        if extension(path) != "gif":
            raise Error(f"{path}: end the name of an animation in .gif")
        _core.save_bytes(self._gif, path)

    def __repr__(self) -> str:
        return f"<Animation{_left_out(self._left_out)}>"

    def _repr_html_(self) -> str:
        # Every notebook shows HTML, but not all of them show image/gif.
        source = f"data:image/gif;base64,{base64.b64encode(self._gif).decode()}"
        return f'<img alt="An animation of Life" src="{source}">'
