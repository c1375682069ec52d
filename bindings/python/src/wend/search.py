"""Queries. A map answers them itself; a Search adds slices, tracing and drawing."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple, Unpack

import numpy as np
from numpy.typing import NDArray

from . import _api as api
from . import _c as c
from . import _convert as convert
from ._callbacks import callback
from ._claims import Handle
from ._options import Checked, Options
from ._resource import MapResource
from ._spaces import Space, map_handle
from .canvas import Canvas, drawing
from .errors import ArgumentError, LimitError
from .path import Path, struct_of
from .types import CanvasOptions, Place, PlaceLike, Query, Status, TraceStep

if TYPE_CHECKING:
    from .goals import GoalSet
    from .map import Map


class Matches(NamedTuple):
    """The nearest places that match, in order of cost. With "gave_up" they are those found so far."""

    status: Status
    places: NDArray[Any]
    costs: NDArray[np.float64]


class Finder:
    """The queries of a map and of a Search. `wend.types.Query` lists their options."""

    @property
    def _map(self) -> Map:
        raise NotImplementedError

    def _borrow_search(self) -> Handle:
        raise NotImplementedError

    def _return_search(self, search: Handle) -> None:
        pass

    @contextlib.contextmanager
    def _search(self) -> Iterator[Handle]:
        search = self._borrow_search()
        try:
            yield search
        finally:
            self._return_search(search)

    def find(self, start: PlaceLike, goal: PlaceLike, **query: Unpack[Query]) -> Path:
        """The cheapest path from `start` to `goal`. If there is none, the result is false and its status says why."""
        # This is `_search` written out, which saves a microsecond.
        search = self._borrow_search()
        try:
            return Path(self._map, query, api.find(search, start, goal, query))
        finally:
            self._return_search(search)

    def find_any(self, start: PlaceLike, goals: Iterable[Any], **query: Unpack[Query]) -> Path:
        """The path to the cheapest of several goals, in one search."""
        with self._search() as search:
            return Path(self._map, query, api.find_any(search, start, goals, query))

    def find_costs(self, starts: Iterable[Any], goals: Iterable[Any], **query: Unpack[Query]) -> NDArray[np.float64]:
        """The cost from each start to each goal, indexed [start, goal]; infinity where there is no path."""
        with self._search() as search:
            status, costs = api.find_costs(search, starts, goals, query)
        if status != "ok":
            raise LimitError("the search reached the map's node limit before it had every cost")
        return costs

    def find_match(
        self,
        start: PlaceLike,
        test: Callable[[Place], object] | None = None,
        *,
        among: GoalSet | None = None,
        data: int | None = None,
        data_mask: int = 0xFFFFFFFF,
        **query: Unpack[Query],
    ) -> Path:
        """The path to the nearest place that is in `among`, has `data` in the bits of `data_mask`, and passes `test`.

        Any of the three may be left out.
        """
        match = _match(self._map._handle, test, among, data, data_mask)
        with self._search() as search:
            return Path(self._map, query, api.find_match(search, start, match, query))

    def find_matches(
        self,
        start: PlaceLike,
        count: int,
        test: Callable[[Place], object] | None = None,
        *,
        among: GoalSet | None = None,
        data: int | None = None,
        data_mask: int = 0xFFFFFFFF,
        **query: Unpack[Query],
    ) -> Matches:
        """The same for the nearest `count` places, with no paths."""
        match = _match(self._map._handle, test, among, data, data_mask)
        with self._search() as search:
            return Matches(*api.find_matches(search, start, match, query, count))

    def find_random(self, start: PlaceLike, seed: int, **query: Unpack[Query]) -> Place | None:
        """A place that can be reached from `start`, or None. The same seed on the same map gives the same place."""
        with self._search() as search:
            status, place = api.find_random(search, start, seed, query)
        return place if status == "found" else None

    def would_block(self, walls: Iterable[Any], start: PlaceLike, goal: PlaceLike, **query: Unpack[Query]) -> bool:
        """Whether, with walls on these places, there would be no path. It raises LimitError past `max_nodes`."""
        with self._search() as search:
            status, blocks = api.would_block(search, walls, start, goal, query)
        if status != "ok":
            raise LimitError("the search reached its node limit before it knew the answer")
        return blocks

    def repair(self, path: Path, here: PlaceLike, **query: Unpack[Query]) -> Path:
        """The cheapest path from `here` to the goal of an old one, with that one's options and any given here."""
        old = struct_of(path, self._map)
        options = {**path._query, **query}
        with self._search() as search:
            return Path(self._map, options, api.path_repair(search, old, here, options))


def _match(space: Space, test: Any, among: GoalSet | None, data: int | None, data_mask: int) -> Options:
    if test is not None and not callable(test):
        raise TypeError(f"test must be a function, not {type(test).__name__}; give a GoalSet as `among`")
    if data is None and data_mask != 0xFFFFFFFF:
        raise ArgumentError("data_mask needs data")
    # After an exception every place passes, which ends the search.
    passes = test and callback(c.wend_place_test, lambda place: bool(test(space.read_place(place))), True)
    return {"set": among, "data": data, "data_mask": None if data is None else data_mask, "test": Checked(passes)}


class Search(MapResource, Finder):
    """The memory for one query at a time, which may run in slices. `preallocate` makes its largest table now."""

    def __init__(self, map: Map, *, preallocate: bool = False) -> None:
        self._handle = api.search_create(map_handle(map), {"preallocate": preallocate})
        self.map = map
        self._query: Options = {}
        self._tracer = _Tracer(self._handle)

    @property
    def _map(self) -> Map:
        return self.map

    def _borrow_search(self) -> Handle:
        return self._handle

    @property
    def nbytes(self) -> int:
        """The memory that it holds."""
        return api.search_bytes(self._handle)

    def begin(self, start: PlaceLike, goal: PlaceLike, **query: Unpack[Query]) -> None:
        """Begins a query that `step` continues. The map may be edited between steps."""
        self.begin_any(start, [goal], **query)

    def begin_any(self, start: PlaceLike, goals: Iterable[Any], **query: Unpack[Query]) -> None:
        """The same for the cheapest of several goals."""
        api.search_begin(self._handle, start, goals, query)
        self._query = query

    def step(self, max_nodes: int) -> Path:
        """Continues for at most `max_nodes`. The status is "running" until the query ends."""
        return Path(self.map, self._query, api.search_step(self._handle, max_nodes))

    def cancel(self) -> None:
        """Ends the query that was begun, if it is still running."""
        api.search_cancel(self._handle)

    def trace(self, function: Callable[[TraceStep], object] | None) -> None:
        """Has its queries call a function for each node that they expand, or with None no longer.

        The function may draw the search, but not otherwise use it.
        """
        convert.function(function, "a trace")
        tracer = self._tracer
        self._handle.kept = self._handle.kept or callback(c.wend_trace, tracer.report)
        api.search_trace(self._handle, None if function is None else self._handle.kept)
        tracer.function = function

    def draw(self, canvas: Canvas, **options: Unpack[CanvasOptions]) -> None:
        """Draws the open and closed nodes of its last query, or of the one in progress."""
        tracer = self._tracer
        with drawing(self._handle.owner, canvas, options) as filled:
            api.draw_search(tracer.view if tracer.thread == threading.get_ident() else self._handle, filled)


class _Tracer:
    """A search's one C callback, which outlives any function that it passes steps to."""

    def __init__(self, search: Handle) -> None:
        self.function: Callable[[TraceStep], object] | None = None
        #: The thread that is inside the function. It draws through `view`, as the query has claimed the search.
        self.thread = 0
        self.view = Handle("search", search.address, search.owner, None)

    def report(self, step: Any) -> None:
        self.thread = threading.get_ident()
        try:
            if function := self.function:
                function(api.read_trace_step(step.contents, self.view.owner))
        finally:
            self.thread = 0
