"""Navigation meshes: ground of any shape, from outlines or, with floors above floors, from triangles."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Self, Unpack

from numpy.typing import ArrayLike

from . import _api as api
from . import _c as c
from . import _convert as convert
from . import _meshes
from ._options import Options, refuse_zero_radius, required
from .bake import Progress, reporter
from .grid import Grid
from .map import Map
from .types import NavmeshOptions, ObjectOptions, Shape, VecLike


class NavMesh(Map, types=("navmesh",)):
    """A navigation mesh with no ground yet. Its places are world positions, rounded to its `precision`.

    Each shape gets an id for `move_object` and `remove_object`. Add many of them inside `with mesh.edit():`.
    With `floors`, `progress(done)` is called while tiles are built, and may return False to cancel.
    """

    def __init__(self, *, progress: Progress | None = None, **options: Unpack[NavmeshOptions]) -> None:
        self._adopt(api.navmesh_create(_with_progress(options, progress)))

    @classmethod
    def from_mesh(
        cls,
        vertices: ArrayLike,
        triangles: ArrayLike | None = None,
        terrains: ArrayLike | None = None,
        *,
        one_sided: bool = False,
        progress: Progress | None = None,
        **options: Unpack[NavmeshOptions],
    ) -> Self:
        """A mesh with floors, from a level's triangles. Each row of `triangles` has three indices into `vertices`."""
        mesh = _meshes.mesh(vertices, triangles, terrains, one_sided)
        return cls._of(api.navmesh_from_mesh(mesh, _with_progress({**options, "floors": True}, progress)))

    def _summary(self) -> str:
        return "from {} to {}".format(*self.bounds)

    def add_outline(self, points: Iterable[Any]) -> int:
        """Adds ground within three or more world positions."""
        return api.navmesh_add_outline(self._handle, points)

    def add_obstacle(self, points: Iterable[Any]) -> int:
        """Adds an obstacle within three or more world positions, or a thin wall between two."""
        return api.navmesh_add_obstacle(self._handle, points)

    def add_area(self, shape: Shape, terrain: int, *, priority: int = 0, **options: Unpack[ObjectOptions]) -> int:
        """Gives a terrain to the ground under a shape. Where areas overlap, the highest priority wins."""
        return api.navmesh_add_area(self._handle, {**options, "shape": required(shape, "shape")}, terrain, priority)

    def add_polygons(
        self, vertices: ArrayLike, polygons: Iterable[Iterable[int]], terrains: ArrayLike | None = None
    ) -> int:
        """Adds the game's own polygons as ground. Each is a list of indices into `vertices`."""
        corners = [list(each) for each in polygons]
        return api.navmesh_add_polygons(self._handle, _meshes.polygons(self._handle, vertices, corners, terrains))

    def add_grid(self, grid: Grid) -> int:
        """Adds the cells of a square grid as ground, with their terrains, costs and objects."""
        if not isinstance(grid, Grid):
            raise TypeError(f"expected a wend.Grid, not {type(grid).__name__}")
        return api.navmesh_add_grid(self._handle, grid)

    # Floors

    @property
    def has_floors(self) -> bool:
        """Whether its ground comes from triangles."""
        return api.navmesh_has_floors(self._handle)

    def add_mesh(
        self,
        vertices: ArrayLike,
        triangles: ArrayLike | None = None,
        terrains: ArrayLike | None = None,
        *,
        one_sided: bool = False,
    ) -> int:
        """Adds triangles to a mesh with floors. With `one_sided`, only those that face up are ground."""
        return api.navmesh_add_mesh(self._handle, _meshes.mesh(vertices, triangles, terrains, one_sided))

    def set_threads(self, threads: int) -> None:
        """Sets how many threads build tiles. The mesh is the same for any number."""
        api.navmesh_set_threads(self._handle, threads)

    @property
    def tile_size(self) -> float:
        """The side of a tile in world units, or 0 without floors."""
        return api.navmesh_tile_size(self._handle)

    def tile_at(self, position: VecLike) -> tuple[int, int]:
        """The key of the tile that holds a world position."""
        return api.navmesh_tile_at(self._handle, position)

    def tiles(self) -> list[tuple[int, int]]:
        """The keys of the tiles that have triangles or have been loaded."""
        return api.navmesh_tiles(self._handle)

    def save_tile(self, key: tuple[int, int]) -> bytes:
        """One tile's floors, for `add_tile` on a mesh with the same options."""
        return api.navmesh_save_tile(self._handle, key)

    def add_tile(self, data: convert.Bytes) -> tuple[int, int]:
        """Adds a saved tile, and returns its key."""
        return api.navmesh_add_tile(self._handle, data)

    def remove_tile(self, key: tuple[int, int]) -> None:
        """Removes a tile that was loaded."""
        api.navmesh_remove_tile(self._handle, key)


def _with_progress(options: Options, progress: Progress | None) -> Options:
    if options.get("floors"):
        refuse_zero_radius(options)
    return {**options, "progress": reporter(c.wend_navmesh_progress_callback, progress)}
