"""Sets of goals that last from one query to the next."""

from __future__ import annotations

from collections.abc import Iterable

from . import _api as api
from ._resource import MapResource
from ._spaces import map_handle
from .map import Map
from .types import PlaceLike


class GoalSet(MapResource):
    """Places such as where the items lie, for `find_match(start, among=goals)`."""

    def __init__(self, map: Map, places: Iterable[PlaceLike] = ()) -> None:
        self._handle = api.goal_set_create(map_handle(map), {})
        self.map = map
        for place in places:
            self.add(place)

    def _summary(self) -> str:
        return f"of {len(self)} places"

    def add(self, place: PlaceLike) -> None:
        """A place that is added twice has to be removed twice."""
        api.goal_set_add(self._handle, place)

    def remove(self, place: PlaceLike) -> None:
        """Raises NotFoundError if the place is not in the set."""
        api.goal_set_remove(self._handle, place)

    def clear(self) -> None:
        """Empties the set."""
        api.goal_set_clear(self._handle)

    def count(self, place: PlaceLike) -> int:
        """How often a place is in the set."""
        return api.goal_set_count_at(self._handle, place)

    def __contains__(self, place: PlaceLike) -> bool:
        return self.count(place) > 0

    def __len__(self) -> int:
        return api.goal_set_size(self._handle)
