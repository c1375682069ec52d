"""Maps that the game keeps in its own memory, or generates on demand with no bounds."""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Iterable
from typing import Any, Literal, TypeAlias, Unpack

from . import _api as api
from . import _c as c
from . import _convert as convert
from ._callbacks import callback
from ._options import Checked, required
from ._spaces import Space
from .errors import ArgumentError, LimitError
from .map import Map
from .types import CALLBACK_MAX_STEPS, WALL, BoxLike, CallbackOptions, Place, PlaceLike

#: Where a step leads, its cost, and perhaps its kind.
Neighbor: TypeAlias = tuple[PlaceLike, float] | tuple[PlaceLike, float, int]


class CallbackMap(Map, types=("callback",)):
    """A map that asks the game about each place that a search reaches.

    `neighbors(place)` gives the steps from a place, each as (place, cost) or (place, cost, kind). `heuristic(a, b)`
    is a lower bound on the cost between two places. The functions must give the same answers until
    `report_change`. What one of them raises is raised by the call that was running.
    """

    def __init__(
        self,
        neighbors: Callable[[Place], Iterable[Neighbor]],
        *,
        terrain: Callable[[Place], int] | None = None,
        heuristic: Callable[[Place, Place], float] | None = None,
        dimensions: Literal[2, 3] = 2,
        **options: Unpack[CallbackOptions],
    ) -> None:
        required(neighbors, "neighbors")
        for name, function in {"neighbors": neighbors, "terrain": terrain, "heuristic": heuristic}.items():
            convert.function(function, name)
        # The callbacks have a space of their own: with the map's they would make a cycle.
        space = Space()
        space.dimensions = convert.integer(dimensions, "dimensions", 2, 3)
        functions = _callbacks(space, neighbors, terrain, heuristic)
        self._adopt(api.callback_map_create({**options, **functions}))
        self._handle.dimensions = space.dimensions
        self._handle.world_dimensions = max(self._handle.world_dimensions, space.dimensions)

    def _summary(self) -> str:
        return f"in {self._handle.dimensions} dimensions"

    def report_change(self, box: BoxLike) -> None:
        """Says that the functions now answer differently within a box, so that paths through it become stale."""
        api.map_report_change(self._handle, box)


def _callbacks(space: Space, neighbors: Any, terrain: Any, heuristic: Any) -> dict[str, Checked]:
    def write_neighbors(place: c.wend_place, address: int) -> int:
        answer = neighbors(space.read_place(place))
        if not isinstance(answer, Iterable):
            raise TypeError(f"neighbors must return a list of steps, not {answer!r}")
        steps = list(answer)
        if len(steps) > CALLBACK_MAX_STEPS:
            raise LimitError(f"a place may have at most {CALLBACK_MAX_STEPS} steps, not {len(steps)}")
        slots: Any = ctypes.cast(address, ctypes.POINTER(c.wend_neighbor))
        for index, step in enumerate(steps):
            if not hasattr(step, "__len__") or len(step) not in (2, 3) or not isinstance(step[0], Iterable):
                raise ArgumentError(f"a step must be (place, cost) or (place, cost, kind), not {step!r}")
            slot = slots[index]
            slot.place, slot.cost = space.place(step[0]), convert.real(step[1], "a step's cost")
            slot.kind = convert.integer(step[2], "a step's kind", 0, 255) if len(step) == 3 else 0
        return len(steps)

    def read_terrain(place: c.wend_place) -> int:
        return convert.integer(terrain(space.read_place(place)), "a terrain", 0, 255)

    def estimate(source: c.wend_place, target: c.wend_place) -> float:
        return convert.real(heuristic(space.read_place(source), space.read_place(target)), "a heuristic")

    return {
        "neighbors": Checked(callback(c.wend_callback_neighbors_callback, write_neighbors, -1)),
        "terrain": Checked(terrain and callback(c.wend_callback_terrain_callback, read_terrain, WALL)),
        "heuristic": Checked(heuristic and callback(c.wend_callback_heuristic_callback, estimate, 0.0)),
        "has_failed": Checked(callback(c.wend_callback_has_failed_callback, lambda: False, True)),
    }
