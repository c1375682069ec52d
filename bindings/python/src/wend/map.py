"""What all kinds of map share: geometry, edits, links, objects, movers and saving."""

from __future__ import annotations

import contextlib
import ctypes
from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, Self, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _api as api
from . import _c as c
from . import _convert as convert
from . import _native
from ._claims import Claim, Handle, drop
from ._options import Checked, required
from ._resource import Resource
from ._spaces import Space
from .canvas import Canvas, drawing
from .errors import FormatError, OffMapError, failure, take_message
from .mover import Mover
from .path import Path, struct_of
from .picture import Picture, Pin, notebook_png
from .search import Finder
from .types import (
    BY_LENGTH,
    Box,
    BoxLike,
    CanvasOptions,
    LinkInfo,
    LinkOptions,
    MapType,
    Metric,
    ObjectOptions,
    PictureOptions,
    Place,
    PlaceLike,
    Rules,
    Shape,
    Vec,
    VecLike,
)


class Map(Resource, Finder):
    """A world to find paths in. Make a Grid, a Volume, a Graph, a NavMesh or a CallbackMap.

    Places are (x, y) or (x, y, z), and arrays of cells are indexed [y, x] or [z, y, x]. A box is its lowest and
    its highest place, both included. Any number of threads may search a map at once, and an edit waits for them.
    """

    _handle: Space
    _classes: ClassVar[dict[str, type[Map]]] = {}

    #: The game's own bytes, which are saved and loaded with the map.
    attachment: bytes = b""

    def __init__(self) -> None:
        raise TypeError("make a Grid, a Volume, a Graph, a NavMesh or a CallbackMap")

    def __init_subclass__(cls, types: Iterable[MapType] = (), **options: Any) -> None:
        super().__init_subclass__(**options)
        Map._classes.update(dict.fromkeys(types, cls))

    def _adopt(self, space: Space) -> Self:
        self._handle = space
        self._searches: list[Handle] = []
        kind, layout = api.map_type_of(space), api.map_layout(space)
        is_solid = kind == "volume" or api.navmesh_has_floors(space)
        space.map_type, space.dimensions = kind, 3 if kind == "volume" else 2
        space.needs_height = is_solid or layout["axes"] == "y_up"
        if space.needs_height or kind == "graph" or c.wend_map_to_world(space.address, c.wend_place()).z:
            space.world_dimensions = 3
        self._movers = [Handle("mover", api.map_default_mover(space), space, None)]
        while address := api.map_mover(space, len(self._movers)):
            self._movers.append(Handle("mover", address, space, c.wend_mover_destroy))
        return self

    @classmethod
    def _of(cls, space: Space) -> Self:
        """Wraps a new map, in the class that suits it."""
        found = Map._classes[api.map_type_of(space)]
        if not issubclass(found, cls) and not issubclass(cls, found):
            raise FormatError(f"this is a {found.__name__}, not a {cls.__name__}")
        chosen = found if issubclass(found, cls) else cls
        return chosen.__new__(chosen)._adopt(space)

    def close(self) -> None:
        """Frees the map and its movers. Whatever was made for it raises ClosedError from then on."""
        super().close()
        self._searches.clear()

    @property
    def _map(self) -> Map:
        return self

    def _borrow_search(self) -> Handle:
        try:
            return self._searches.pop()
        except IndexError:
            return api.search_create(self._handle, {})

    def _return_search(self, search: Handle) -> None:
        self._searches.append(search)

    def _summary(self) -> str:
        return " x ".join(str(side) for side in reversed(self._handle.shape(None)))

    # Geometry

    @property
    def type(self) -> MapType:
        """The kind of map, which also tells hexes from squares."""
        return api.map_type_of(self._handle)

    @property
    def bounds(self) -> Box:
        """The lowest and the highest place."""
        return api.map_bounds(self._handle)

    @property
    def layout(self) -> dict[str, Any]:
        """The first cell, tiling, wrapping and frame, as options for Grid."""
        options = api.map_layout(self._handle)
        return {name: value for name, value in options.items() if name not in api.RULES.members}

    @property
    def revision(self) -> int:
        """A number that changes with every edit that could affect a path."""
        return api.map_revision(self._handle)

    @property
    def nbytes(self) -> int:
        """The memory that the map and its movers hold."""
        return api.map_bytes(self._handle)

    def __contains__(self, place: PlaceLike) -> bool:
        return api.map_contains(self._handle, place)

    def to_world(self, place: PlaceLike) -> Vec:
        """The world position of the middle of a cell, or of a node."""
        return api.map_to_world(self._handle, place)

    def from_world(self, position: VecLike, *, clamp: bool = False) -> Place:
        """The cell that holds a world position. Off the map it raises, or with `clamp` gives one on the edge."""
        is_on_map, place = api.map_from_world(self._handle, position)
        if not is_on_map and not clamp:
            raise OffMapError(f"the position {position!r} lies outside the map")
        return place

    def distance(self, a: PlaceLike, b: PlaceLike, metric: Metric = "euclidean") -> float:
        """The distance between two places, ignoring walls."""
        return api.map_distance(self._handle, a, b, metric)

    def within(self, center: PlaceLike, radius: float, metric: Metric = "euclidean") -> NDArray[Any]:
        """The places, walls included, that are at most `radius` from `center`: one in each row."""
        return api.map_within(self._handle, center, radius, metric)

    # Movers

    @property
    def mover(self) -> Mover:
        """The kind of unit that queries are for unless they name another."""
        return Mover._of(self, self._movers[0])

    @property
    def movers(self) -> list[Mover]:
        """The default mover, and the others in the order of their creation. Loading keeps that order."""
        return [Mover._of(self, each) for each in self._movers if each.is_open]

    def add_mover(self, **rules: Unpack[Rules]) -> Mover:
        """Adds a kind of unit, with the default mover's present costs. It lasts until it or the map is closed."""
        return Mover(self, **rules)

    # Edits

    @contextlib.contextmanager
    def edit(self) -> Iterator[Self]:
        """Groups the edits of a `with` block, which is faster for many. Other threads wait for its end.

        Queries inside it raise StateError. An exception does not undo the edits that came before it.
        """
        space = self._handle
        claim = Claim(space, (), (space,))
        claim.is_group = True
        try:
            claim.enter()
            # C is called directly, so that Ctrl-C has no moment in which to leave the group open.
            try:
                c.wend_map_begin_edit(space.address)
                yield self
            finally:
                claim.is_group = False
                if space.is_open and (status := c.wend_map_end_edit(space.address)) < 0:
                    raise failure(status, take_message(c.wend_map_error(space.address)))
        finally:
            drop(claim, None)
            claim.left()

    def clear(self) -> None:
        """Makes every cell plain floor, and removes every object, link and node. Movers keep their rules."""
        api.map_clear(self._handle)

    def terrain(self, place: PlaceLike) -> int:
        """A cell's terrain, from 0 to 255. Beyond the edge it is WALL."""
        return api.map_terrain(self._handle, place)

    def data(self, place: PlaceLike) -> int:
        """The 32 bits of user data of a cell or a node."""
        return api.map_data(self._handle, place)

    def set_data(self, place: PlaceLike, data: int) -> None:
        """Sets the user data of a cell or a node."""
        api.map_set_data(self._handle, place, data)

    # Links

    def add_link(
        self, source: PlaceLike, target: PlaceLike, cost: float | None = None, **options: Unpack[LinkOptions]
    ) -> int:
        """Joins any two places, as a door or a teleporter does, and returns the link's id.

        With no cost, its length is used.
        """
        return api.link_add(self._handle, source, target, BY_LENGTH if cost is None else cost, options)

    def links(self, at: PlaceLike | None = None) -> list[LinkInfo]:
        """The links and edges, or those with an end at one place."""
        return api.map_links(self._handle, at)

    def remove_link(self, link: int) -> None:
        """Removes a link or an edge."""
        api.link_remove(self._handle, link)

    def set_link_enabled(self, link: int, enabled: bool) -> None:
        """Disables a link or an edge for every mover, or enables it again."""
        api.link_set_enabled(self._handle, link, enabled)

    def set_link_cost(self, link: int, cost: float) -> None:
        """Changes the cost of a link or an edge."""
        api.link_set_cost(self._handle, link, cost)

    # Objects

    def add_object(self, shape: Shape, **options: Unpack[ObjectOptions]) -> int:
        """Adds a shape in world units to a grid or a navigation mesh, and returns its id.

        It is solid unless it has a `cost`.
        """
        return api.object_add(
            self._handle, {"solid": options.get("cost") is None, **options, "shape": required(shape, "shape")}
        )

    def move_object(self, object_id: int, position: VecLike, angle: float = 0) -> None:
        """Gives an object, or any shape of a navigation mesh, a new position and an angle in degrees."""
        api.object_move(self._handle, object_id, position, angle)

    def remove_object(self, object_id: int) -> None:
        """Removes an object, or any shape of a navigation mesh."""
        api.object_remove(self._handle, object_id)

    # Saving

    def save(self) -> bytes:
        """The map, its movers, their indexes and `attachment`, as bytes that are the same on every platform."""
        attachment = convert.as_bytes(self.attachment)
        return api.map_save(self._handle, {"bytes": Checked(attachment or None), "size": Checked(len(attachment))})

    @classmethod
    def load(cls, data: convert.Bytes) -> Self:
        """A map from what `save` gave. `Map.load` takes any kind, and `Grid.load` only a grid."""
        data, attachment = convert.as_bytes(data), c.wend_attachment()
        loaded = cls._of(api.map_load(data, {"attachment": Checked(attachment)}))
        loaded.attachment = ctypes.string_at(attachment.bytes, attachment.size)
        return loaded

    def __reduce__(self) -> tuple[Any, ...]:
        ours = ("_handle", "_searches", "_movers", "attachment")
        return type(self).load, (self.save(),), {name: value for name, value in vars(self).items() if name not in ours}

    # Drawing

    def draw(self, canvas: Canvas, **options: Unpack[CanvasOptions]) -> None:
        """Draws the map as its default mover sees it."""
        self.mover.draw(canvas, **options)

    def draw_places(self, canvas: Canvas, places: Iterable[Any], color: int, **options: Unpack[CanvasOptions]) -> None:
        """Highlights places in a colour, which is 0xRRGGBBAA."""
        with drawing(self._handle, canvas, options) as filled:
            api.draw_places(self._handle, places, color, filled)

    def picture(
        self,
        path: Path | None = None,
        *,
        pins: Iterable[Pin] = (),
        trails: ArrayLike = (),
        **options: Unpack[PictureOptions],
    ) -> Picture:
        """The map with a path, a field, a search or a crowd, to save or to show in a notebook.

        `trails` holds two world positions for each line segment.
        """
        if path is not None:
            struct_of(path, self)
        return Picture(self, path, pins, trails, options)

    def _repr_png_(self) -> bytes | None:
        return notebook_png(self.picture())


class CellMap(Map):
    """A grid or a volume. `set` changes one cell and `fill` a box, and `paste` copies an array into a box."""

    @property
    def shape(self) -> tuple[int, ...]:
        """The shape of an array with an item for each cell: (rows, columns), or (layers, rows, columns)."""
        return self._handle.shape(None)

    def terrains(self, box: BoxLike | None = None) -> NDArray[np.uint8]:
        """The terrains of a box, or of the whole map."""
        space = self._handle
        cells = space.box(box)
        terrains = np.empty(space.shape(cells), np.uint8)
        Claim(space, (), ()).call(_native.copy_terrains, space.address, cells, terrains.ctypes.data)
        return terrains

    def set_terrain(self, place: PlaceLike, terrain: int) -> None:
        """Until a mover says otherwise, WALL is impassable and other terrains cost 1."""
        api.map_set_terrain(self._handle, place, terrain)

    def fill_terrain(self, box: BoxLike, terrain: int) -> None:
        """Sets the terrain of a box."""
        api.map_fill_terrain(self._handle, box, terrain)

    def paste_terrain(self, terrains: ArrayLike, box: BoxLike | None = None) -> None:
        """Sets the terrains of a box, or of the whole map."""
        api.map_paste_terrain(self._handle, box, terrains)

    def set_open_cells(self, places: Iterable[Any]) -> None:
        """Makes the listed cells FLOOR, and all others WALL."""
        api.map_set_open_cells(self._handle, places)

    def extra_cost(self, place: PlaceLike) -> float:
        """What a cell costs every mover on top of its terrain and objects."""
        return api.map_extra_cost(self._handle, place)

    def set_extra_cost(self, place: PlaceLike, cost: float) -> None:
        """An extra cost is from 0 to MAX_COST."""
        api.map_set_extra_cost(self._handle, place, cost)

    def fill_extra_cost(self, box: BoxLike, cost: float) -> None:
        """Sets the extra cost of a box."""
        api.map_fill_extra_cost(self._handle, box, cost)

    def paste_extra_cost(self, costs: ArrayLike, box: BoxLike | None = None) -> None:
        """Sets the extra costs of a box, or of the whole map."""
        api.map_paste_extra_cost(self._handle, box, costs)

    def fill_data(self, box: BoxLike, data: int) -> None:
        """Sets the user data of a box."""
        api.map_fill_data(self._handle, box, data)

    def paste_data(self, data: ArrayLike, box: BoxLike | None = None) -> None:
        """Sets the user data of a box, or of the whole map."""
        api.map_paste_data(self._handle, box, data)
