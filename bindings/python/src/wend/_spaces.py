"""The handle of a map, which also knows how places and world positions are written on that kind of map."""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Iterable
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from . import _c as c
from . import _convert as convert
from . import _native
from ._c import wend_place
from ._claims import Claim, Handle, handle_of
from .errors import ArgumentError, NotFoundError, UnsupportedError
from .types import Box, Place, Vec

_SEQUENCES = (tuple, list, np.ndarray)


class Space(Handle):
    """A map. It refers to none of the objects that refer to it, so it is freed as soon as they are."""

    __slots__ = ("dimensions", "level", "life", "map_type", "needs_height", "world_dimensions")

    def __init__(self, address: int = 0, destroy: Callable[[int], None] | None = None) -> None:
        nothing: Any = None
        self.map_type = ""
        #: How many numbers a place has, and a world position that Wend gives.
        self.dimensions = self.world_dimensions = 2
        #: A world position with two numbers is a mistake.
        self.needs_height = False
        #: What a baker claims: it need not wait for edits, but the map must not be freed under it.
        self.life: Space = nothing
        #: The address of the level that owns the map, or 0.
        self.level = 0
        super().__init__("map", address, nothing, destroy)

    @staticmethod
    def adopt(address: int, destroy: Callable[[int], None], kept: object) -> Space:
        """Takes over a new map, or a new level with its map."""
        if destroy is c.wend_level_destroy:
            space = Space(c.wend_level_map(address), lambda _: destroy(address))
            space.level = address
        else:
            space = Space(address, destroy)
        space.kept, space.life = kept, Space()
        return space

    def changed_by_closing(self) -> tuple[Handle, ...]:
        return (self, self.life)

    def free(self) -> None:
        super().free()
        if self.life:
            self.life.is_open = False

    def place(self, value: Any) -> wend_place:
        if type(value) in _SEQUENCES and self.dimensions == 2 and self.map_type != "navmesh":
            try:
                x, y = value
                if -2147483648 <= x <= 2147483647 and -2147483648 <= y <= 2147483647:
                    return wend_place(x, y)
            except (TypeError, ValueError):
                pass
        return self._any_place(value)

    def _any_place(self, value: Any) -> wend_place:
        place: wend_place = wend_place()
        if self.map_type == "navmesh":
            place = Claim(self, (), ()).call(c.wend_navmesh_place, self.address, self.vec(value))
            return place
        if self.map_type == "graph" and isinstance(value, str):
            name = convert.text(value, "a node's name")
            if Claim(self, (), ()).call(c.wend_graph_find_node, self.address, name, place) < 0:
                raise NotFoundError(f"the graph has no node named {value!r}")
            return place
        numbers = _numbers(value, self.dimensions, "a place")
        return wend_place(*[convert.integer(each, "each number of a place", *convert.INT32) for each in numbers])

    def places(self, values: Any) -> NDArray[np.int32]:
        if isinstance(values, str) or not isinstance(values, Iterable):
            raise TypeError(f"expected a list of places, not {values!r}")
        if self.map_type == "navmesh":
            positions = self.vecs(values)
            places = np.empty(positions.shape, np.int32)
            Claim(self, (), ()).call(
                _native.make_places, self.address, positions.ctypes.data, len(places), places.ctypes.data
            )
            return places
        if isinstance(values, np.ndarray) and values.dtype.kind in "iu":
            return _rows(values, np.int32, self.dimensions, "places")
        packed = b"".join([bytes(self.place(each)) for each in values])
        return np.frombuffer(packed, np.int32).reshape(-1, 3)

    def vec(self, value: Any) -> c.wend_vec:
        numbers = _numbers(value, 2 + self.needs_height, "a position on this map")
        return c.wend_vec(*[convert.real(each, "each number of a position") for each in numbers])

    def vecs(self, values: Any) -> NDArray[np.float64]:
        return _rows(values, np.float64, 2 + self.needs_height, "positions")

    def box(self, value: Any) -> c.wend_box:
        """None is the whole map."""
        if value is None:
            bounds: c.wend_box = Claim(self, (), ()).call(c.wend_map_bounds, self.address)
            return bounds
        low, high = convert.exactly(value, 2, "a box, such as ((0, 0), (9, 9)),")
        return c.wend_box(self.place(low), self.place(high))

    def shape(self, box: c.wend_box | None) -> tuple[int, ...]:
        """The shape of an array with an item for each cell of a box, or of the map."""
        if self.map_type == "navmesh":
            raise UnsupportedError("a navigation mesh has no cells")
        box = box or self.box(None)
        low, high = box.min, box.max
        sides = (high.z - low.z + 1, high.y - low.y + 1, high.x - low.x + 1)
        if min(sides) < 1:
            raise ArgumentError(f"the box {self.read_box(box)} has its corners the wrong way round")
        return sides[1:] if self.dimensions == 2 and sides[0] == 1 else sides

    def read_place(self, place: wend_place) -> Place:
        if self.map_type == "navmesh":
            return self.read_vec(Claim(self, (), ()).call(c.wend_map_to_world, self.address, place))
        return (place.x, place.y) if self.dimensions == 2 else (place.x, place.y, place.z)

    def read_places(self, places: NDArray[Any]) -> NDArray[Any]:
        if self.map_type != "navmesh":
            return places[:, : self.dimensions]
        packed, positions = np.ascontiguousarray(places), np.empty(places.shape)
        Claim(self, (), ()).call(
            _native.read_places, self.address, packed.ctypes.data, len(packed), positions.ctypes.data
        )
        return self.read_vecs(positions)

    def read_vec(self, vec: c.wend_vec) -> Vec:
        return (vec.x, vec.y) if self.world_dimensions == 2 else (vec.x, vec.y, vec.z)

    def read_vecs(self, vecs: NDArray[Any]) -> NDArray[Any]:
        return vecs[:, : self.world_dimensions]

    def read_vecs_at(self, address: int, count: int) -> NDArray[Any]:
        return self.read_vecs(np.frombuffer(ctypes.string_at(address, count * 24)).reshape(-1, 3))

    def read_box(self, box: c.wend_box) -> Box:
        return self.read_place(box.min), self.read_place(box.max)


def _numbers(value: Any, least: int, name: str) -> tuple[Any, ...]:
    wanted = f"{name} must be {'(x, y)' if least == 2 else '(x, y, z)'}"
    if not convert.is_ordered(value):
        raise TypeError(f"{wanted}, not {value!r}")
    numbers = tuple(value)
    if not least <= len(numbers) <= 3:
        raise ArgumentError(f"{wanted}, not {value!r}")
    return numbers


def _rows(values: Any, dtype: Any, least: int, name: str) -> NDArray[Any]:
    """Rows of three numbers, from rows of two or three."""
    given = convert.array(values, dtype, name, (None, None))
    if len(given) and not least <= given.shape[1] <= 3:
        raise ArgumentError(f"{name} must have the shape (n, {least}), not {given.shape}")
    rows = np.zeros((len(given), 3), dtype)
    rows[:, : given.shape[1]] = given[:, :3]
    return rows


#: For calls that have no map yet, and for vectors that are not world positions.
NOWHERE = Space()


def map_handle(value: object) -> Space:
    """The handle of a map that the user gave."""
    return cast(Space, handle_of(value, "map"))
