"""Costs and next steps for many places at once: ranges, flow fields and flee fields."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _api as api
from ._options import Options
from ._resource import MapResource
from ._spaces import map_handle
from .canvas import Canvas, drawing
from .map import Map
from .mover import Mover
from .path import Path
from .picture import notebook_png
from .types import BoxLike, CanvasOptions, FieldQuery, Place, PlaceLike, Status, Step, Vec, VecLike


class NextStep(NamedTuple):
    """The status is "ok" with a step, "found" where the flow ends, "unreachable" or "stale"."""

    status: Status
    #: Without a step, it is the place that was asked about.
    place: Place
    step: Step | None


class Field(MapResource):
    """An empty field. `range`, `flow` and `flee` each replace what it holds, and return "ok" or why it is empty."""

    def __init__(self, map: Map) -> None:
        self._handle = api.field_create(map_handle(map), {})
        self.map = map
        self._mover: Mover | None = None

    def _filled(self, status: Status, query: Options) -> Status:
        self._mover = query.get("mover")
        return status

    def range(self, start: PlaceLike, budget: float, **query: Unpack[FieldQuery]) -> Status:
        """Fills it with every place that can be reached from `start` for at most `budget`."""
        return self._filled(api.field_range(self._handle, start, budget, query), query)

    def flow(self, goals: Iterable[Any], costs: ArrayLike | None = None, **query: Unpack[FieldQuery]) -> Status:
        """Fills it with every place's cost to the cheapest goal. `costs` adds one for each goal."""
        return self._filled(api.field_flow(self._handle, goals, costs, query), query)

    def flee(self, threats: Iterable[Any], **query: Unpack[FieldQuery]) -> Status:
        """Fills it with a flow away from threats. A place's cost is its danger."""
        return self._filled(api.field_flee(self._handle, threats, query), query)

    @property
    def is_stale(self) -> bool:
        """Whether the map has been edited since it was filled."""
        return api.field_is_stale(self._handle)

    def update(self) -> Status:
        """Brings it up to date with the map. A flow repairs only the places whose costs have changed."""
        return api.field_update(self._handle)

    @property
    def expanded(self) -> int:
        """How many nodes the last fill or update worked on."""
        return api.field_expanded(self._handle)

    @property
    def nbytes(self) -> int:
        """The memory that it holds."""
        return api.field_bytes(self._handle)

    def cost(self, place: PlaceLike) -> float:
        """A place's cost, or infinity if the field does not hold it."""
        return api.field_cost(self._handle, place)

    def __contains__(self, place: PlaceLike) -> bool:
        return self.cost(place) < np.inf

    def costs(self, box: BoxLike | None = None) -> NDArray[np.float64]:
        """The cost of each cell of a box, or of the whole map."""
        return api.field_copy_costs(self._handle, box)

    def directions(self, box: BoxLike | None = None) -> NDArray[np.uint8]:
        """The direction of each cell's next step, as an index into DIRECTIONS: 0 is north, and 8 is none."""
        return api.field_copy_directions(self._handle, box)

    def places(self) -> tuple[NDArray[Any], NDArray[np.float64]]:
        """The places that it holds, one in each row, and their costs."""
        return api.field_places(self._handle)

    def next(self, place: PlaceLike) -> NextStep:
        """The step that a flow takes from a place."""
        status, target, step = api.field_next(self._handle, place)
        if status == "ok":
            return NextStep(status, target, step)
        space = self.map._handle
        return NextStep(status, space.read_place(space.place(place)), None)

    def direction(self, position: VecLike) -> Vec:
        """The way that a flow leads at a world position: a vector of length 1, or of zeros where it has no step."""
        return api.field_direction(self._handle, position)[1]

    def path(self, place: PlaceLike, *, every_cell: bool = False, smooth: bool = False) -> Path:
        """The path from a range's start to a place, or from a place to where a flow ends."""
        query = {"every_cell": every_cell, "smooth": smooth}
        with self.map._search() as search:
            return Path(self.map, {**query, "mover": self._mover}, api.field_path(self._handle, search, place, query))

    def draw(self, canvas: Canvas, **options: Unpack[CanvasOptions]) -> None:
        """Draws its costs as shades, and a flow's arrows."""
        with drawing(self._handle.owner, canvas, options) as filled:
            api.draw_field(self._handle, filled)

    def _repr_png_(self) -> bytes | None:
        return notebook_png(self.map.picture(field=self, mover=self._mover))
