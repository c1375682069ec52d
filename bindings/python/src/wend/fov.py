"""Field of view on a grid, by symmetric shadowcasting."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from . import _api as api
from . import _convert as convert
from ._options import Options, required
from ._resource import MapResource
from ._spaces import map_handle
from .map import Map
from .types import IMPASSABLE, BoxLike, PlaceLike, Viewer


class Fov(MapResource):
    """The last view that it was asked for, as the map was then. `place in fov` says whether a cell is in view."""

    def __init__(self, map: Map) -> None:
        self._handle = api.fov_create(map_handle(map), {})
        self.map = map

    def look(self, place: PlaceLike, **viewer: Unpack[Viewer]) -> None:
        """Finds what is seen from a cell: by default at any distance, and all around."""
        api.fov_look(self._handle, _viewer(place, viewer))

    def count(self, viewers: Iterable[tuple[PlaceLike, Viewer]]) -> NDArray[np.uint8]:
        """How many viewers see each cell, up to 255, as for fog of war. Each is a place and its options."""
        counts = np.zeros(self._handle.owner.shape(None), np.uint8)
        return api.fov_add(self._handle, [_listed_viewer(each) for each in viewers], counts)

    def __contains__(self, place: PlaceLike) -> bool:
        return api.fov_sees(self._handle, place)

    def places(self) -> NDArray[Any]:
        """The cells that are in view, one in each row."""
        return api.fov_places(self._handle)

    def mask(self, box: BoxLike | None = None) -> NDArray[np.bool_]:
        """Whether each cell of a box, or of the whole map, is in view."""
        return api.fov_copy(self._handle, box).view(np.bool_)


def _listed_viewer(viewer: object) -> Options:
    place, options = convert.exactly(viewer, 2, "a viewer")
    if not isinstance(options, Mapping):
        raise TypeError(f"a viewer must be a place and its options, such as ((3, 4), {{'radius': 8}}), not {viewer!r}")
    return _viewer(place, options)


def _viewer(place: PlaceLike, options: Options) -> Options:
    radius = options.get("radius")
    return {**options, "radius": IMPASSABLE if radius is None else radius, "place": required(place, "place")}
