"""Pictures of a map and what was found on it, as PNG, SVG or OBJ."""

from __future__ import annotations

import os
import pathlib
import tempfile
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from numpy.typing import ArrayLike

from . import _api as api
from ._claims import Claim
from ._convert import FileName
from ._options import Checked, Options, pack
from .errors import ArgumentError, WendError
from .types import PlaceLike, Role

if TYPE_CHECKING:
    from .map import Map
    from .path import Path


class Pin(NamedTuple):
    """A place to mark. The role is "start" or "goal", and any other is a plain dot."""

    place: PlaceLike
    name: str | None = None
    role: Role = "waypoint"


class Picture:
    """What `Map.picture` gives. It shows its parts as they are when it is saved or displayed."""

    def __init__(self, map: Map, path: Path | None, pins: Iterable[Pin], trails: ArrayLike, options: Options) -> None:
        ends = map._handle.vecs(trails)
        if len(ends) % 2:
            raise ArgumentError(f"trails must have two positions for each line, not {len(ends)} in all")
        pins = list(pins)
        if strays := [each for each in pins if not isinstance(each, Pin)]:
            raise TypeError(f"each pin must be a wend.Pin(place), not {strays[0]!r}")
        self._map, self._path = map, path
        self._options = {
            "mover": None if path is None else path.mover,
            **options,
            "path": Checked(None if path is None else path._struct(map)),
            "pins": Checked([each._asdict() for each in pins]),
            "trails": Checked(ends),
            "trail_count": Checked(len(ends) // 2),
        }
        # A mistake is raised here, and not later by a notebook's display.
        pack(api.PICTURE, self._options, Claim(map._handle, (), ()))

    def save(self, file: FileName) -> None:
        """Writes a .png or an .svg file, or for a navigation mesh also an .obj file for a 3D viewer."""
        if os.fsdecode(file).lower().endswith(".obj"):
            api.picture_export(self._map._handle, self._options, file)
        else:
            api.picture_save(self._map._handle, self._options, file)

    def _contents(self, name: str) -> bytes:
        with tempfile.TemporaryDirectory() as folder:
            self.save(file := pathlib.Path(folder, name))
            return file.read_bytes()

    def png(self) -> bytes:
        """The contents of a PNG file."""
        return self._contents("picture.png")

    def svg(self) -> str:
        """The text of an SVG file."""
        return self._contents("picture.svg").decode()

    def _repr_png_(self) -> bytes:
        return self.png()

    def __repr__(self) -> str:
        return f"<wend.Picture of {self._map!r}>"


def notebook_png(picture: Picture) -> bytes | None:
    """None, so that a notebook shows text, for what has no picture: a closed map, or any without wend-io."""
    try:
        return picture.png()
    except WendError:
        return None
