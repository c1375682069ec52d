"""3D volumes of cells, for flyers and walkers."""

from __future__ import annotations

from typing import Self, Unpack

import numpy as np
from numpy.typing import ArrayLike

from . import _api as api
from . import _convert as convert
from . import _meshes
from .map import CellMap
from .types import WALL, VolumeOptions


class Volume(CellMap, types=("volume",)):
    """A volume with these counts of cells along x, y and z, which is up. With `walks=True` its mover walks."""

    def __init__(self, size_x: int, size_y: int, size_z: int, **options: Unpack[VolumeOptions]) -> None:
        self._adopt(api.volume_create(size_x, size_y, size_z, options))

    @classmethod
    def from_terrains(cls, terrains: ArrayLike, **options: Unpack[VolumeOptions]) -> Self:
        """A volume from each cell's terrain, indexed [z, y, x]. In an array of booleans, True is WALL."""
        cells = convert.array(terrains, np.uint8, "terrains", (None, None, None))
        volume = cls._of(api.volume_create(cells.shape[2], cells.shape[1], cells.shape[0], options))
        volume.paste_terrain(cells)
        return volume

    @classmethod
    def from_mesh(
        cls, vertices: ArrayLike, triangles: ArrayLike | None = None, **options: Unpack[VolumeOptions]
    ) -> Self:
        """A volume in which triangles are walls. Each row of `triangles` has three indices into `vertices`."""
        return cls._of(api.volume_from_mesh(_meshes.mesh(vertices, triangles), options))

    def add_mesh(self, vertices: ArrayLike, triangles: ArrayLike | None = None, terrain: int = WALL) -> int:
        """Gives a terrain to the cells that triangles pass through, and returns how many changed."""
        return api.volume_add_mesh(self._handle, _meshes.mesh(vertices, triangles), terrain)
