"""Level files: Tiled, LDtk, images, text, CSV, JSON, Moving AI, MagicaVoxel, OBJ, glTF, Quake 2 and .wend."""

from __future__ import annotations

import ctypes
import itertools
import os
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple, Self, TypeAlias, TypeVar, Unpack

from . import _api as api
from . import _c as c
from . import _convert as convert
from ._callbacks import callback
from ._claims import Handle
from ._options import Checked, Options, address_of, refuse_zero_radius
from ._resource import MapResource
from ._spaces import Space
from .map import Map
from .types import Box, DoorInfo, LevelOptions, Place, PlaceLike, Tiling

#: Gives the contents of a file, or None if there is none, as from a game's archive.
Reader: TypeAlias = Callable[[str], convert.Bytes | None]
Item = TypeVar("Item")


class Note(NamedTuple):
    """A sentence on how a file was understood, and whether a person should look at it."""

    text: str
    warns: bool


class Level(MapResource):
    """A map as it was read from a file, with the names that the file gives to terrains and places.

    `costs` says what letters, numbers or names in the file cost, and `files` replaces the disk. Closing a level
    closes its map.
    """

    def __init__(
        self,
        file: convert.FileName,
        *,
        costs: Mapping[str, float] | None = None,
        files: Reader | None = None,
        **options: Unpack[LevelOptions],
    ) -> None:
        self._adopt(api.level_load(file, _options(options, costs, files)), options)

    @classmethod
    def parse(
        cls,
        contents: str | convert.Bytes,
        *,
        costs: Mapping[str, float] | None = None,
        files: Reader | None = None,
        **options: Unpack[LevelOptions],
    ) -> Self:
        """Reads a level from memory, in whichever format it is."""
        data = contents.encode() if isinstance(contents, str) else contents
        return cls.__new__(cls)._adopt(api.level_parse(data, _options(options, costs, files)), options)

    def _adopt(self, space: Space, options: Options) -> Self:
        self.map = Map._of(space)
        self._handle = Handle("level", space.level, space, None)
        if api.navmesh_has_floors(space):
            refuse_zero_radius(options)
        return self

    def close(self) -> None:
        """Frees the level and its map."""
        self.map.close()

    def _summary(self) -> str:
        return f"{self.format} of {self.map!r}"

    def _repr_png_(self) -> bytes | None:
        return self.map._repr_png_()

    def save(self, file: convert.FileName) -> int:
        """Writes a .wend file, with the map, its movers and the level's names, and returns its size."""
        return api.level_save(self._handle, file)

    @property
    def format(self) -> str:
        """The format that was read, such as "tiled" or "png"."""
        return api.level_format(self._handle)

    @property
    def notes(self) -> list[Note]:
        """How the file was understood, such as what was taken as walls."""
        return [Note(*each) for each in self._listed(api.level_note)]

    @property
    def layers(self) -> list[tuple[str, int]]:
        """Each tile layer, IntGrid layer or material, with how many cells or triangles it fills."""
        return list(self._listed(api.level_layer))

    def _listed(self, read: Callable[[Handle, int], tuple[str | None, Item]]) -> Iterator[tuple[str, Item]]:
        for index in itertools.count():
            name, item = read(self._handle, index)
            if name is None:
                return
            yield name, item

    # Places

    def place(self, name: str) -> Place:
        """A named place or a node. In a text grid, "start" is its S and "goal" its E."""
        return api.level_place(self._handle, name)

    @property
    def place_names(self) -> list[str]:
        """The names of its places, but not of nodes."""
        return [name for name, _ in self._listed(lambda level, index: (api.level_place_name(level, index), None))]

    @property
    def cells(self) -> tuple[Box, Tiling]:
        """The cells as its editor numbers them, and which lines are shifted in a staggered Tiled map."""
        return api.level_cells(self._handle)

    def from_cell(self, cell: PlaceLike) -> Place:
        """The map's place for an editor's cell. They differ only in a staggered Tiled map."""
        return api.level_from_cell(self._handle, cell)

    def to_cell(self, place: PlaceLike) -> Place:
        """The editor's cell for a place of the map."""
        return api.level_to_cell(self._handle, place)

    # Terrains and kinds

    def set(self, place: PlaceLike, terrain: str) -> None:
        """Sets a cell as if the file had this letter or number there."""
        api.level_set(self._handle, place, terrain)

    def terrain_name(self, terrain: int) -> str | None:
        """The file's letter or number for a terrain."""
        return api.level_terrain_name(self._handle, terrain)

    def terrain_count(self, terrain: int) -> int:
        """How many cells or triangles the file gave a terrain."""
        return api.level_terrain_count(self._handle, terrain)

    def kind_name(self, kind: int) -> str | None:
        """The file's name or number for a kind of edge or link."""
        return api.level_kind_name(self._handle, kind)

    def kind_count(self, kind: int) -> int:
        """How many edges and links the file gave a kind other than 0."""
        return api.level_kind_count(self._handle, kind)

    # Doors

    @property
    def doors(self) -> dict[str, DoorInfo]:
        """The doors of a Quake 2 level that was read as a navigation mesh, by name. They start open."""
        return dict(self._listed(api.level_door))

    def set_door(self, name: str, *, shut: bool) -> None:
        """Shuts or opens a door."""
        api.level_set_door(self._handle, name, shut)


def _options(options: Options, costs: Mapping[str, float] | None, files: Reader | None) -> Options:
    convert.function(files, "files")
    if costs is not None and not isinstance(costs, Mapping):
        raise TypeError(f"costs must be a dict such as {{'~': 3}}, not {type(costs).__name__}")
    contents: list[bytes] = []

    def read(path: bytes, address: int, size: Any) -> bool:
        found = files(os.fsdecode(path)) if files else None
        if found is None:
            return False
        contents.append(convert.as_bytes(found))
        ctypes.c_void_p.from_address(address).value, size[0] = address_of(contents[-1]), len(contents[-1])
        return True

    named = [{"terrain": name, "cost": convert.real(cost, "a cost")} for name, cost in (costs or {}).items()]
    reader = None if files is None else callback(c.wend_files_read_callback, read, False)
    return {**options, "costs": Checked(named), "read": Checked(reader)}
