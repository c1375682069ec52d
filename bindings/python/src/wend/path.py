"""The result of a query."""

from __future__ import annotations

import math
import struct
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Unpack, overload

import numpy as np
from numpy.typing import NDArray

from . import _api as api
from . import _c as c
from . import _native
from ._claims import Claim, handle_of
from ._convert import FLT_MAX, PathCopy
from ._options import Options, address_of
from .canvas import Canvas, drawing
from .errors import ArgumentError
from .picture import notebook_png
from .types import CanvasOptions, Method, Place, PlaceLike, Query, Status, Step

if TYPE_CHECKING:
    from .map import Map
    from .mover import Mover
    from .overlay import Overlay

_read_xy = struct.Struct("2i4x").unpack_from


class Path:
    """A status, a cost and the points of a path. It is true only if the path reaches its goal.

    As a sequence it holds the start, each place where the path turns, and the goal; or with `every_cell`, every
    cell. It is a copy, so later queries and edits leave it as it is.
    """

    __slots__ = ("_points", "_positions", "_query", "_raw", "_steps", "map")

    def __init__(self, map: Map, query: Options, copy: PathCopy) -> None:
        self.map = map
        self._query = query
        self._raw, self._points, self._steps = copy
        #: On a navigation mesh: the points and then the goal. Reading them needs the map, which may be closed later.
        self._positions: NDArray[Any] | None = None
        if map._handle.map_type == "navmesh":
            places = np.frombuffer(self._points + bytes(self._raw.goal), np.int32).reshape(-1, 3)
            self._positions = map._handle.read_places(places)
            self._positions.flags.writeable = False

    def _struct(self, map: Map) -> c.wend_path:
        """The path as C takes it, which is valid for as long as this object."""
        if map._handle is not self.map._handle:
            raise ArgumentError("the path belongs to another map; Path.on() takes it to this one")
        raw = c.wend_path.from_buffer_copy(self._raw)
        if raw.count:
            raw.points, raw.steps = address_of(self._points), address_of(self._steps)
        else:
            raw.points = raw.steps = None
        return raw

    @property
    def status(self) -> Status:
        """Why the query ended, such as "found", "partial", "unreachable", "blocked_goal" or "gave_up"."""
        return api.STATUS.names[self._raw.status]

    @property
    def cost(self) -> float:
        """Infinity if there is no complete or partial path."""
        cost: float = self._raw.cost
        return math.inf if cost >= FLT_MAX else cost

    @property
    def points(self) -> NDArray[Any]:
        """The points as a read-only array, one in each row: `x, y = path.points.T`."""
        if self._positions is not None:
            return self._positions[:-1]
        return self.map._handle.read_places(np.frombuffer(self._points, np.int32).reshape(-1, 3))

    @property
    def positions(self) -> NDArray[np.float64]:
        """The world position of the unit at each point."""
        mover, positions = handle_of(self.mover, "mover"), np.empty((len(self), 3))
        Claim(mover.owner, (mover,), ()).call(
            _native.to_world, mover.address, self._points, len(positions), positions.ctypes.data
        )
        return mover.owner.read_vecs(positions)

    @property
    def steps(self) -> list[Step]:
        """The step that leaves each point: its direction, its cost, and the link that it takes."""
        steps = (c.wend_step * len(self)).from_buffer_copy(self._steps)
        return [api.read_step(each, self.map._handle) for each in steps]

    @property
    def goal(self) -> Place:
        """The goal that it reaches or heads for."""
        if self._positions is not None:
            return tuple(self._positions[-1].tolist())
        return self.map._handle.read_place(self._raw.goal)

    @property
    def goal_index(self) -> int:
        """Which of the query's goals that is."""
        return int(self._raw.goal_index)

    @property
    def mover(self) -> Mover:
        """The mover that it was found for."""
        mover: Mover | None = self._query.get("mover")
        return self.map.mover if mover is None else mover

    @property
    def method(self) -> Method:
        """The method that ran, or "auto" if the answer needed no search."""
        return api.METHOD.names[self._raw.method]

    @property
    def expanded(self) -> int:
        """How many nodes the search expanded."""
        return int(self._raw.expanded)

    @property
    def revision(self) -> int:
        """The map's revision when the query ran."""
        return int(self._raw.revision)

    @property
    def approximate(self) -> bool:
        """Whether a cheaper path may exist."""
        return bool(self._raw.approximate)

    def __bool__(self) -> bool:
        return bool(self._raw.status == c.WEND_FOUND)

    def __len__(self) -> int:
        return len(self._points) // 12

    def __iter__(self) -> Iterator[Place]:
        return map(tuple, self.points.tolist())

    @overload
    def __getitem__(self, index: int) -> Place: ...
    @overload
    def __getitem__(self, index: slice) -> list[Place]: ...
    def __getitem__(self, index: int | slice) -> Place | list[Place]:
        if isinstance(index, slice):
            return list(self)[index]
        if not -len(self._points) <= 12 * index < len(self._points):
            raise IndexError(f"the path has {len(self)} points, and its status is {self.status!r}")
        if self._positions is None and self.map._handle.dimensions == 2:
            return _read_xy(self._points, 12 * index)
        return tuple(self.points[index].tolist())

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.points, dtype)

    def __repr__(self) -> str:
        ends = f", {len(self)} points from {self[0]} to {self[-1]}" if len(self) else ""
        return f"<wend.Path {self.status}, cost {self.cost:g}{ends}>"

    def __reduce__(self) -> tuple[Any, ...]:
        query = {name: value for name, value in self._query.items() if name != "overlay"}
        raw = c.wend_path.from_buffer_copy(self._raw)
        raw.points = raw.steps = None
        return _unpickle, (self.map, query, bytes(raw), self._points, self._steps)

    def first_invalid(self, first: int = 0, overlay: Overlay | None = None) -> int | None:
        """The index of the first step from point `first` on that edits have blocked or made more expensive."""
        query = {"mover": self.mover, "overlay": overlay}
        status, index = api.path_check(self.map._handle, self._struct(self.map), first, query)
        return None if status == "ok" else index

    def is_valid(self, first: int = 0, overlay: Overlay | None = None) -> bool:
        """Whether it can still be followed from its point `first`, at no higher cost."""
        return self.first_invalid(first, overlay) is None

    def repair(self, here: PlaceLike, **query: Unpack[Query]) -> Path:
        """The cheapest path from `here` to its goal, which often needs no search. It keeps its query's options."""
        return self.map.repair(self, here, **query)

    def on(self, map: Map, mover: Mover | None = None) -> Path:
        """The same points on another map of the same kind, where `is_valid` then checks every step."""
        if map.type != self.map._handle.map_type:
            raise ArgumentError(f"a path of a {self.map._handle.map_type} cannot be taken to a {map.type}")
        raw = c.wend_path.from_buffer_copy(self._raw)
        raw.stamp = 0
        query = {name: value for name, value in self._query.items() if name not in ("overlay", "sight")}
        return Path(map, query | {"mover": mover}, (raw, self._points, self._steps))

    def draw(self, canvas: Canvas, **options: Unpack[CanvasOptions]) -> None:
        """Draws an arrow for each step, its waypoints and its ends."""
        with drawing(self.map._handle, canvas, options) as filled:
            api.draw_path(handle_of(self.mover, "mover"), self._struct(self.map), filled)

    def _repr_png_(self) -> bytes | None:
        caption = f"{self.status}, cost {self.cost:g}" if len(self) else self.status
        return notebook_png(self.map.picture(self, caption=caption))


def _unpickle(map: Map, query: Options, raw: bytes, points: bytes, steps: bytes) -> Path:
    return Path(map, query, (c.wend_path.from_buffer_copy(raw), points, steps))


def struct_of(path: Path, map: Map) -> c.wend_path:
    if not isinstance(path, Path):
        raise TypeError(f"expected a wend.Path, not {type(path).__name__}")
    return path._struct(map)
