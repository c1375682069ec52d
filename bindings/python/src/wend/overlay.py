"""Temporary obstacles and costs."""

from __future__ import annotations

from collections.abc import Iterable

from numpy.typing import ArrayLike

from . import _api as api
from ._resource import MapResource
from ._spaces import map_handle
from .map import Map
from .types import BoxLike, Mark, PlaceLike


class Overlay(MapResource):
    """Marks and extra costs for the queries that name it, such as where the other units stand."""

    def __init__(self, map: Map) -> None:
        self._handle = api.overlay_create(map_handle(map), {})
        self.map = map

    def set(self, place: PlaceLike, marks: Mark | Iterable[Mark] = (), extra_cost: float = 0) -> None:
        """Replaces a place's marks and extra cost."""
        api.overlay_set(self._handle, place, marks, extra_cost)

    def add(self, place: PlaceLike, marks: Mark | Iterable[Mark] = (), extra_cost: float = 0) -> None:
        """Adds to a place's marks and extra cost."""
        api.overlay_add(self._handle, place, marks, extra_cost)

    def paste_costs(self, costs: ArrayLike, box: BoxLike | None = None) -> None:
        """Replaces the extra costs of a box, or of the whole map, as with a map of danger."""
        api.overlay_paste_costs(self._handle, box, costs)

    def ignore(self, object_id: int | None) -> None:
        """Makes queries see the map without one object, such as the unit's own."""
        api.overlay_ignore(self._handle, 0 if object_id is None else object_id)

    def clear(self) -> None:
        """Empties the overlay."""
        api.overlay_clear(self._handle)
