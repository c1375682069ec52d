"""The poses of a whole crowd, as arrays."""

from __future__ import annotations

import operator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _api as api
from . import _c as c
from ._convert import POSE
from ._spaces import Space
from .types import Pose


class Poses:
    """A copy of every unit's pose. Each array has a row for each unit, and `poses[row]` is a Pose."""

    def __init__(self, space: Space, ids: NDArray[np.uint64], records: NDArray[Any]) -> None:
        self._fill(space.world_dimensions, ids, records, space.read_places(records["place"]))

    def _fill(self, world_dimensions: int, ids: NDArray[np.uint64], records: NDArray[Any], place: NDArray[Any]) -> None:
        # A space with no map, so that the poses outlast theirs.
        self._space = space = Space()
        space.world_dimensions = world_dimensions
        self._records = records
        #: The place that each counts as being at.
        self.place = place
        #: The id of the unit in each row.
        self.ids = ids
        self.position: NDArray[np.float64] = space.read_vecs(records["position"])
        self.velocity: NDArray[np.float64] = space.read_vecs(records["velocity"])
        #: The way that each looks, of length 1.
        self.heading: NDArray[np.float64] = space.read_vecs(records["heading"])
        #: Indices into DIRECTIONS.
        self.facing8: NDArray[np.uint8] = records["facing8"]
        self.facing4: NDArray[np.uint8] = records["facing4"]
        self.moving: NDArray[np.bool_] = records["moving"]
        self.partial: NDArray[np.bool_] = records["partial"]
        self.on_link: NDArray[np.bool_] = records["on_link"]
        self.tag: NDArray[np.uint64] = records["tag"]

    @property
    def activity(self) -> NDArray[np.str_]:
        """What each is doing, by name: `poses.activity == "arrived"`."""
        return np.array(list(api.ACTIVITY.numbers)).take(self._records["activity"])

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, row: int) -> Pose:
        record = self._records[operator.index(row)]
        pose = api.read_pose(c.wend_pose.from_buffer_copy(record.tobytes()), self._space)
        return pose._replace(place=tuple(self.place[row].tolist()))

    def __getstate__(self) -> tuple[Any, ...]:
        return self._space.world_dimensions, self.ids, self._records.tobytes(), self.place

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        world_dimensions, ids, records, place = state
        self._fill(world_dimensions, ids, np.frombuffer(bytearray(records), POSE), place)

    def __repr__(self) -> str:
        return f"<wend.Poses of {len(self)} units>"
