"""One unit that walks along one path."""

from __future__ import annotations

from . import _api as api
from ._claims import Handle, handle_of
from ._resource import MapResource
from .errors import StateError
from .map import Map
from .mover import Mover
from .path import Path, struct_of
from .types import EventType, PlaceLike, Pose


class Follower(MapResource):
    """A unit that stands at `place`, with a mover or a map's default one. For units that plan, see Crowd."""

    def __init__(self, mover: Mover | Map, place: PlaceLike) -> None:
        self.mover = mover.mover if isinstance(mover, Map) else mover
        self._handle = api.follower_create(handle_of(self.mover, "mover"), place, {})
        self.map = self.mover.map

    def _summary(self) -> str:
        pose = self.pose
        return f"{pose.activity} at {pose.position}"

    def _with_mover(self) -> Handle:
        """C refuses a follower whose mover is gone, but leaves no message."""
        if not self.mover._handle.is_open and not self.closed:
            raise StateError("the follower's mover has been closed")
        return self._handle

    def set_path(self, path: Path, arrival_radius: float = 0) -> None:
        """Has it walk a path. It arrives when `arrival_radius` of the path is left, in world units."""
        api.follower_set_path(self._with_mover(), struct_of(path, self.map), arrival_radius)

    def update(self, speed: float, seconds: float) -> frozenset[EventType]:
        """Walks for a time, and returns what happened, such as "waypoint" or "arrived"."""
        return api.follower_update(self._with_mover(), speed, seconds)

    @property
    def pose(self) -> Pose:
        """Where it is, and which way it faces."""
        return api.follower_pose(self._handle)

    @property
    def point(self) -> int:
        """The index of the last point that it has reached, or -1: the `first` for Path.is_valid."""
        return api.follower_point(self._handle)
