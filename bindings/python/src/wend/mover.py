"""Kinds of unit: their rules and costs, their regions, their lines of sight, and their navigation meshes."""

from __future__ import annotations

import ctypes
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple, Unpack, cast

import numpy as np
from numpy.typing import NDArray

from . import _api as api
from . import _c as c
from . import _convert as convert
from . import _native
from ._callbacks import callback
from ._claims import Claim, Handle
from ._options import Options, refuse_zero_radius
from ._resource import MapResource
from ._spaces import map_handle
from .bake import Progress, bake_options
from .canvas import Canvas, drawing
from .errors import ArgumentError, ClosedError
from .types import (
    IMPASSABLE,
    BakeOptions,
    BoxLike,
    CanvasOptions,
    Footing,
    IndexInfo,
    Move,
    NavmeshHit,
    Place,
    PlaceLike,
    RegionInfo,
    Rules,
    Vec,
    VecLike,
)

if TYPE_CHECKING:
    from .map import Map
    from .overlay import Overlay


class Polygon(NamedTuple):
    """One convex polygon of a navigation mesh."""

    points: NDArray[np.float64]
    #: The index of the polygon beyond the side from each point to the next, or -1 at a wall.
    neighbors: NDArray[np.int32]
    #: For each unit of length.
    cost: float
    terrain: int


class Mover(MapResource):
    """One kind of unit on a map. A step costs its length times the cost of the cell that it enters.

    A mover is part of its map, and is saved with it. It lasts until it or the map is closed.
    """

    def __init__(self, map: Map, **rules: Unpack[Rules]) -> None:
        self.map = map
        self._handle = api.mover_create(map_handle(map), self._checked(rules))
        map._movers.append(self._handle)

    @classmethod
    def _of(cls, map: Map, handle: Handle) -> Mover:
        mover = cls.__new__(cls)
        mover.map, mover._handle = map, handle
        return mover

    def _checked(self, rules: Options) -> Options:
        if api.navmesh_has_floors(self.map._handle):
            refuse_zero_radius(rules)
        return rules

    def close(self) -> None:
        """Removes it from its map, and units that have it get the default mover. That one cannot be closed."""
        if self._handle is not self.map._movers[0]:
            super().close()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Mover) and other._handle is self._handle

    def __hash__(self) -> int:
        return hash(self._handle)

    def __reduce__(self) -> tuple[Any, ...]:
        if self.closed:
            raise ClosedError("the mover has been closed")
        return _numbered, (self.map, self.map.movers.index(self))

    def _summary(self) -> str:
        return f"{self.map.movers.index(self)} of {self.map!r}"

    # Rules and costs

    @property
    def rules(self) -> Rules:
        """Its rules, with the defaults filled in."""
        return cast(Rules, api.mover_rules(self._handle))

    def set_rules(self, **rules: Unpack[Rules]) -> None:
        """Replaces all its rules: those that are left out get their defaults."""
        api.mover_set_rules(self._handle, self._checked(rules))

    def set_pattern(self, moves: Iterable[Move | PlaceLike]) -> None:
        """Replaces its moves, as with a knight's leaps. Each is an offset or a Move; none restores the normal ones."""
        api.mover_set_pattern(self._handle, [each if isinstance(each, dict) else {"offset": each} for each in moves])

    def set_footing(self, terrain: int, footing: Footing) -> None:
        """Says how a terrain of a volume supports a walker."""
        api.mover_set_footing(self._handle, terrain, footing)

    def terrain_cost(self, terrain: int) -> float:
        """What a terrain costs it, or infinity."""
        return api.mover_terrain_cost(self._handle, terrain)

    def set_terrain_cost(self, terrain: int, cost: float) -> None:
        """A cost is from MIN_COST to MAX_COST, or infinity."""
        api.mover_set_terrain_cost(self._handle, terrain, cost)

    def transition_cost(self, source: int, target: int) -> float:
        """What a step from one terrain onto another costs on top."""
        return api.mover_transition_cost(self._handle, source, target)

    def set_transition_cost(self, source: int, target: int, cost: float) -> None:
        """Sets that cost on a grid, in one direction. Infinity forbids the step."""
        api.mover_set_transition_cost(self._handle, source, target, cost)

    def kind_cost(self, kind: int) -> float:
        """What multiplies the costs of links, edges and moves of a kind."""
        return api.mover_kind_cost(self._handle, kind)

    def set_kind_cost(self, kind: int, factor: float) -> None:
        """Sets that factor, which is 1 at first. Infinity forbids the kind."""
        api.mover_set_kind_cost(self._handle, kind, factor)

    def terrain_speed(self, terrain: int) -> float:
        """What multiplies a unit's speed on a terrain. Until it is set, it is the inverse of the cost."""
        return api.mover_terrain_speed(self._handle, terrain)

    def set_terrain_speed(self, terrain: int, factor: float | None) -> None:
        """Sets that factor, from 0.0001 to 1000, or with None makes it follow the cost again."""
        if factor == 0:
            raise ArgumentError("a terrain's speed cannot be 0; give None to make it follow the cost")
        api.mover_set_terrain_speed(self._handle, terrain, 0 if factor is None else factor)

    # Places

    def cost(self, place: PlaceLike) -> float:
        """What a cell costs it, with extra costs and objects; infinity if it cannot be there."""
        return api.mover_cell_cost(self._handle, place)

    def costs(self, box: BoxLike | None = None) -> NDArray[np.float64]:
        """The same for each cell of a box, or of the whole map."""
        space = self._handle.owner
        cells = space.box(box)
        costs = np.empty(space.shape(cells))
        Claim(space, (self._handle,), ()).call(_native.copy_costs, self._handle.address, cells, costs.ctypes.data)
        return convert.read_reals(costs)

    @property
    def open_count(self) -> int:
        """How many places it can be in."""
        return api.mover_open_count(self._handle)

    def to_world(self, place: PlaceLike) -> Vec:
        """The world position of a unit at a place: the middle of the cells that it covers."""
        return api.mover_to_world(self._handle, place)

    def snap(self, position: VecLike, reach: float = IMPASSABLE) -> Place | None:
        """The nearest place where it can be, if that is within `reach` of a world position."""
        status, place = api.mover_snap(self._handle, position, min(reach, convert.FLT_MAX))
        return place if status == "ok" else None

    def neighbors(self, place: PlaceLike) -> tuple[NDArray[Any], NDArray[np.float64]]:
        """The places that it can step to, and what each step costs."""
        return api.mover_neighbors(self._handle, place)

    def line_of_sight(self, source: PlaceLike, target: PlaceLike, overlay: Overlay | None = None) -> bool:
        """Whether everything between two places is passable for it."""
        return api.line_of_sight(self._handle, source, target, overlay)

    def line_cost(self, source: PlaceLike, target: PlaceLike, overlay: Overlay | None = None) -> float:
        """What it costs to go straight from one place to another; infinity if it cannot."""
        return api.line_cost(self._handle, source, target, overlay)

    # Regions

    def may_reach(self, start: PlaceLike, goal: PlaceLike) -> bool:
        """Answers in constant time. False proves that there is no path; True ignores that moves may be one-way."""
        return api.mover_may_reach(self._handle, start, goal)

    @property
    def region_count(self) -> int:
        """How many separate regions its places form."""
        return api.mover_region_count(self._handle)

    def region_id(self, place: PlaceLike) -> int:
        """The number of a place's region, or 0 if it cannot be there."""
        return api.mover_region_id(self._handle, place)

    def region_ids(self, box: BoxLike | None = None) -> NDArray[np.uint32]:
        """The same for each cell of a box, or of the whole map."""
        return api.mover_copy_region_ids(self._handle, box)

    def region(self, place: PlaceLike) -> RegionInfo | None:
        """The size and bounds of a place's region, or None if it cannot be there."""
        status, info = api.mover_region_info(self._handle, place)
        return info if status == "ok" else None

    def region_places(self, place: PlaceLike) -> NDArray[Any]:
        """The places of a place's region, one in each row."""
        return api.mover_region_places(self._handle, place)

    # Navigation meshes

    def raycast(self, source: VecLike, target: VecLike) -> NavmeshHit | None:
        """Follows a straight line on a navigation mesh up to the first wall; None if `source` is off the mesh."""
        status, hit = api.navmesh_raycast(self._handle, source, target)
        return hit if status == "ok" else None

    def slide(self, source: VecLike, target: VecLike) -> Vec | None:
        """Moves toward `target`, sliding along walls, and gives the end; None if `source` is off the mesh."""
        status, end = api.navmesh_slide(self._handle, source, target)
        return end if status == "ok" else None

    def nearest_wall(self, position: VecLike, reach: float = IMPASSABLE) -> NavmeshHit | None:
        """Looks for a wall of a navigation mesh within `reach`; None if `position` is off the mesh."""
        status, hit = api.navmesh_nearest_wall(self._handle, position, min(reach, convert.FLT_MAX))
        return hit if status == "ok" else None

    def polygons(self) -> list[Polygon]:
        """The convex polygons of its navigation mesh."""
        found, space = [], self._handle.owner

        def visit(pointer: Any) -> None:
            each = pointer.contents
            neighbors = np.frombuffer(ctypes.string_at(each.neighbors, each.count * 4), np.int32)
            found.append(Polygon(space.read_vecs_at(each.points, each.count), neighbors, each.cost, each.terrain))

        api.navmesh_each_polygon(self._handle, callback(c.wend_polygon_visitor, visit))
        return found

    # Baking

    def bake(self, *, progress: Progress | None = None, **options: Unpack[BakeOptions]) -> bool:
        """Builds an index that makes its queries many times faster. No edit can make their answers wrong.

        `progress(done)` may return False to cancel, and then so does this. See Baker for baking over several frames.
        """
        return api.mover_bake(self._handle, bake_options(options, progress)) == "ok"

    def unbake(self) -> None:
        """Frees its index."""
        api.mover_unbake(self._handle)

    @property
    def index(self) -> IndexInfo:
        """The type, state and size of its index."""
        return api.mover_index(self._handle)

    def draw(self, canvas: Canvas, **options: Unpack[CanvasOptions]) -> None:
        """Draws the map as this mover sees it."""
        with drawing(self._handle.owner, canvas, options) as filled:
            api.draw_map(self._handle, filled)


def _numbered(map: Map, number: int) -> Mover:
    return map.movers[number]
