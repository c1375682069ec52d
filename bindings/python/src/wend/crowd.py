"""Many units that find their own paths, follow orders, and keep out of each other's way."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Sequence
from typing import Any, SupportsIndex, TypeAlias, Unpack, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _api as api
from . import _c as c
from . import _convert as convert
from ._claims import Claim, Handle, handle_of
from ._options import Checked, Options
from ._resource import MapResource
from ._spaces import NOWHERE, map_handle
from .canvas import Canvas, drawing
from .errors import ArgumentError, NotFoundError
from .field import Field
from .map import Map
from .mover import Mover
from .overlay import Overlay
from .picture import notebook_png
from .poses import Poses
from .types import (
    CanvasOptions,
    CrowdOptions,
    CrowdStats,
    Event,
    Order,
    PlaceLike,
    Plan,
    Pose,
    UnitFilter,
    UnitOptions,
    VecLike,
)

#: A unit's id: what `add` gave, or an item of an array of ids.
Unit: TypeAlias = Any

#: The options that say what an order is aimed at, each with the kind of order that it makes.
_AIMS = {"place": "place", "position": "position", "unit": "unit", "points": "path"}


class Crowd(MapResource):
    """Add units, give orders, call `update` once a frame, and read poses and events. A unit is its id.

    The mode is "paths" (units pass through each other), "tiles" (one in each place), "free" (discs that steer)
    or "swarm". The same calls give the same positions, bit for bit, for any number of `threads`.
    """

    def __init__(self, map: Map, *, threads: int = 1, **options: Unpack[CrowdOptions]) -> None:
        self._handle = api.crowd_create(map_handle(map), options)
        self.map = map
        #: The fields and overlays that each unit's orders name, which must not be collected.
        self._in_use: dict[int, set[Handle]] = {}
        self.set_threads(threads)

    def _summary(self) -> str:
        return f"of {len(self)} units"

    def __len__(self) -> int:
        crowd = self._handle
        return int(Claim(crowd.owner, (crowd,), ()).call(c.wend_crowd_units, crowd.address, None, None, 0))

    def __contains__(self, unit: Unit) -> bool:
        try:
            self.pose(unit)
        except NotFoundError:
            return False
        return True

    def set_threads(self, threads: int) -> None:
        """Sets how many threads move the units of a free crowd."""
        api.crowd_set_threads(self._handle, threads)

    def _borrow(self, kind: str, *parts: object) -> set[Handle]:
        """From now on, a change to one of these waits for the crowd's calls."""
        handles = {handle_of(each, kind) for each in parts if each is not None}
        for each in handles:
            each.borrowers.add(id(self._handle))
        return handles

    def _ordered(self, units: Iterable[SupportsIndex], parts: set[Handle] | None = None, queue: bool = False) -> None:
        for unit in map(operator.index, units) if parts or self._in_use else ():
            kept = self._in_use.pop(unit, set())
            if in_use := (kept if queue else set()) | (parts or set()):
                self._in_use[unit] = in_use

    # Units

    def add(self, place: PlaceLike, **options: Unpack[UnitOptions]) -> int:
        """Adds an idle unit, and returns its id. It raises BlockedError if the unit cannot stand there."""
        return api.unit_add(self._handle, place, options)

    def remove(self, unit: Unit) -> None:
        """Removes a unit. Those that chase it stop."""
        api.unit_remove(self._handle, unit)
        self._ordered([unit])

    def options(self, unit: Unit) -> UnitOptions:
        """The options that a unit has now."""
        options = api.unit_get_options(self._handle, unit)
        movers = {each._handle.address: each for each in self.map.movers}
        del options["offset"]
        return cast(UnitOptions, options | {"mover": movers.get(options["mover"], self.map.mover)})

    def set_options(self, unit: Unit, **changes: Unpack[UnitOptions]) -> None:
        """Changes some of a unit's options, and keeps the others. None restores a default."""
        api.unit_set_options(self._handle, unit, {**self.options(unit), **changes})

    def set_speed(self, unit: Unit, speed: float) -> None:
        """A speed is in world units a second, and above 0. To keep a unit still, see `hold`."""
        api.unit_set_speed(self._handle, unit, speed)

    def set_immovable(self, unit: Unit, immovable: bool) -> None:
        """Other units never push an immovable one aside."""
        api.unit_set_immovable(self._handle, unit, immovable)

    def teleport(self, unit: Unit, position: VecLike) -> None:
        """Puts a unit at a world position. It keeps its orders."""
        api.unit_teleport(self._handle, unit, position)

    def drive(self, unit: Unit, velocity: VecLike) -> None:
        """Moves a unit at a velocity, as a player's character, until it is given a velocity of zero."""
        api.unit_drive(self._handle, unit, velocity)

    def knock_back(self, unit: Unit, way: VecLike, seconds: float) -> None:
        """Shoves a unit by a world vector over some time. Walls and ledges stop it."""
        api.unit_knock_back(self._handle, unit, way, seconds)

    # Orders

    def go(self, unit: Unit, goal: PlaceLike) -> None:
        """Sends a unit to a place. It finds a new path by itself when an edit blocks the one that it has."""
        api.unit_go(self._handle, unit, goal)
        self._ordered([unit])

    def chase(self, unit: Unit, quarry: Unit) -> None:
        """Sends a unit after another, for as long as that one lasts."""
        api.unit_chase(self._handle, unit, quarry)
        self._ordered([unit])

    def flow(self, unit: Unit, field: Field) -> None:
        """Has a unit follow a flow or a flee field until its next order. The game keeps the field up to date."""
        parts = self._borrow("field", field)
        api.unit_flow(self._handle, unit, field)
        self._ordered([unit], parts)

    def stop(self, unit: Unit) -> None:
        """Drops a unit's order. It comes to rest at the next place on its way."""
        api.unit_stop(self._handle, unit)
        self._ordered([unit])

    def hold(self, unit: Unit, held: bool = True) -> None:
        """A held unit keeps its order, but stands still."""
        api.unit_hold(self._handle, unit, held)

    def order(self, units: Unit | Iterable[Unit], *, offsets: ArrayLike | None = None, **order: Unpack[Order]) -> None:
        """Gives one order to one or more units: `crowd.order(units, place=(40, 20), formation="box")`.

        It is aimed at one of `place`, `position`, `unit` or `points`; with none of them the units stop. `offsets`
        makes a formation of the game's own, with a slot (to the right, ahead) for each unit.
        """
        ids = convert.array(units if isinstance(units, Iterable) else [units], np.uint64, "units", (None,))
        kinds = [kind for name, kind in _AIMS.items() if order.get(name) is not None]
        if len(kinds) > 1:
            raise ArgumentError(f"an order is aimed at only one of {', '.join(_AIMS)}")
        options: dict[str, Any] = {**order, "kind": Checked(kinds[0] if kinds else "stop")}
        if offsets is not None:
            slots = NOWHERE.vecs(offsets)
            if len(slots) != len(ids):
                raise ArgumentError(f"there are {len(ids)} units, but {len(slots)} offsets")
            options = {"formation": "offsets", **options, "offsets": Checked(slots)}
        parts = self._borrow("overlay", order.get("overlay"))
        api.crowd_order(self._handle, ids, options)
        self._ordered(ids, parts, bool(order.get("queue")))

    # Time

    def update(self, seconds: float) -> None:
        """Takes in the map's edits, finds paths within the budget, and moves every unit."""
        api.crowd_update(self._handle, seconds)

    def events(self) -> list[Event]:
        """What happened in the last update."""
        return api.crowd_events(self._handle)

    @property
    def stats(self) -> CrowdStats:
        """How the last update used its budget."""
        return api.crowd_get_stats(self._handle)

    # Reading

    def pose(self, unit: Unit) -> Pose:
        """Where one unit is."""
        return api.unit_pose(self._handle, unit)

    def poses(self) -> Poses:
        """Where every unit is, as arrays."""
        return Poses(self._handle.owner, *api.crowd_units(self._handle))

    def plan(self, unit: Unit) -> Plan:
        """What a unit is doing."""
        return api.unit_plan(self._handle, unit)

    def route(self, unit: Unit) -> NDArray[np.float64]:
        """The way that a unit has left for the order in hand, as world positions that begin with its own."""
        return api.unit_route(self._handle, unit)

    def find_units(self, count: int | None = None, **filter: Unpack[UnitFilter]) -> NDArray[np.uint64]:
        """The ids of the units that pass a filter, nearest to its `center` first; at most `count` of them."""
        return api.crowd_find_units(self._handle, filter, len(self) if count is None else count)

    def draw(self, canvas: Canvas, **options: Unpack[CanvasOptions]) -> None:
        """Draws each unit as a disc."""
        with drawing(self._handle.owner, canvas, options) as filled:
            api.draw_crowd(self._handle, filled)

    def _repr_png_(self) -> bytes | None:
        return notebook_png(self.map.picture(crowd=self))

    # Saving

    def save(
        self, *, movers: Sequence[Mover] | None = None, fields: Sequence[Field] = (), overlays: Sequence[Overlay] = ()
    ) -> bytes:
        """The crowd's state, with indices into these lists of what its units use. The default is all the movers."""
        return api.crowd_save(self._handle, self._parts(movers, fields, overlays))

    def restore(
        self,
        data: convert.Bytes,
        *,
        movers: Sequence[Mover] | None = None,
        fields: Sequence[Field] = (),
        overlays: Sequence[Overlay] = (),
    ) -> None:
        """Replaces its units and options by saved ones. With the same map and lists, it goes on exactly as they did."""
        parts = self._borrow("field", *fields) | self._borrow("overlay", *overlays)
        api.crowd_restore(self._handle, self._parts(movers, fields, overlays), data)
        self._in_use = dict.fromkeys(self.poses().ids.tolist(), parts) if parts else {}

    def _parts(self, movers: Sequence[Mover] | None, fields: Sequence[Field], overlays: Sequence[Overlay]) -> Options:
        return {"movers": self.map.movers[1:] if movers is None else movers, "fields": fields, "overlays": overlays}
