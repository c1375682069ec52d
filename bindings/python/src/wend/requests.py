"""Many queries at once: a queue that shares a budget for each frame, and batches that run on threads."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple, TypeAlias, Unpack

from . import _api as api
from . import _convert as convert
from ._claims import Handle, handle_of
from ._convert import PathCopy
from ._options import Options
from ._resource import MapResource
from ._spaces import map_handle
from .errors import ArgumentError, ClosedError, WendError, failure
from .map import Map
from .path import Path
from .types import PlaceLike, Query


class AnyOf(NamedTuple):
    """In place of a request's goal: the cheapest of several."""

    goals: Iterable[PlaceLike]


#: A start, a goal, and perhaps options of its own.
BatchRequest: TypeAlias = tuple[PlaceLike, PlaceLike | AnyOf] | tuple[PlaceLike, PlaceLike | AnyOf, Query]


class Answer(NamedTuple):
    """A request's id, the tag that it was given, and its result."""

    id: int
    tag: Any
    path: Path


def _request(start: PlaceLike, goal: PlaceLike | AnyOf, query: Options) -> dict[str, Any]:
    if start is None or goal is None:
        raise TypeError("a request needs a start and a goal")
    if not isinstance(goal, AnyOf):
        return {"start": start, "goal": goal, "query": query or None}
    if not (goals := list(goal.goals)):
        raise ArgumentError("a request needs at least one goal")
    return {"start": start, "goals": goals, "query": query or None}


def _batch_request(request: Any, shared: Options) -> dict[str, Any]:
    parts: Any = tuple(request) if convert.is_ordered(request) else ()
    if len(parts) == 2:
        return _request(parts[0], parts[1], shared)
    if len(parts) == 3 and isinstance(parts[2], Mapping):
        return _request(parts[0], parts[1], {**shared, **parts[2]})
    raise TypeError(f"a request must be (start, goal) or (start, goal, options), not {request!r}")


def _answer(map: Map, request: Options, copy: PathCopy, number: int) -> Path:
    if copy[0].status < 0:
        raise _explained(map, request, failure(copy[0].status, request=number), number)
    return Path(map, request["query"] or {}, copy)


def _explained(map: Map, request: Options, error: WendError, number: int) -> WendError:
    """C gives only a status for a request that is a mistake. A search that begins the same query has the message."""
    with map._search() as search:
        try:
            api.search_begin(search, request["start"], request.get("goals") or [request["goal"]], request["query"])
            api.search_cancel(search)
        except WendError as again:
            if isinstance(again, type(error)):
                return type(again)(f"{again} (request={number})")
        except Exception as again:
            return type(error)(f"one of the map's functions failed: {again!r} (request={number})")
    return error


class Queue(MapResource):
    """Requests that are answered a little in each frame. `len(queue)` counts those not yet answered."""

    def __init__(self, map: Map, *, preallocate: bool = False) -> None:
        self._handle = api.queue_create(map_handle(map), {"preallocate": preallocate})
        self.map = map
        #: The members, the tag and the overlay of each request that has not been taken. C's tag is the key, which
        #: exists before the request does, so that no moment leaves C with an overlay that may be collected.
        self._requests: dict[int, tuple[Options, Any, Handle | None]] = {}
        self._keys: dict[int, int] = {}
        self._counter = itertools.count()
        self._handle.kept = self._requests

    def _summary(self) -> str:
        return f"of {len(self)} requests"

    def __len__(self) -> int:
        return api.queue_pending(self._handle)

    def add(
        self, start: PlaceLike, goal: PlaceLike | AnyOf, *, priority: int = 0, tag: Any = None, **query: Unpack[Query]
    ) -> int:
        """Adds a request, and returns its id. Higher priorities run first, and `tag` comes back with the answer."""
        overlay = None if query.get("overlay") is None else handle_of(query["overlay"], "overlay")
        key, members = next(self._counter), _request(start, goal, query)
        self._requests[key] = members, tag, overlay
        if overlay:
            overlay.borrowers.add(id(self._handle))
            overlay.pins.append(None)
        try:
            request = api.queue_add(self._handle, members | {"priority": priority, "tag": key})
        except (WendError, TypeError):
            self._forget(key)
            raise
        self._keys[request] = key
        return request

    def _forget(self, key: int) -> tuple[Options, Any]:
        members, tag, overlay = self._requests.pop(key)
        if overlay:
            overlay.pins.pop()
        return members, tag

    def cancel(self, request: int) -> None:
        """Drops a request, or its answer."""
        api.queue_cancel(self._handle, request)
        self._forget(self._keys.pop(request))

    def update(self, max_nodes: int) -> int:
        """Works on the requests until `max_nodes` are spent, and returns how many were."""
        # Only a finalizer that revives a collected queue can find an overlay that has been freed.
        if any(overlay and not overlay.destroy for _, _, overlay in list(self._requests.values())):
            raise ClosedError("the overlay of a request has been collected")
        return api.queue_update(self._handle, max_nodes)

    def take(self) -> Answer | None:
        """The oldest answer, if there is one. For a request that was a mistake it raises, and the others remain."""
        is_taken, copy, request, key = api.queue_take(self._handle)
        if not is_taken:
            return None
        self._keys.pop(request, None)
        members, tag = self._forget(key)
        return Answer(request, tag, _answer(self.map, members, copy, request))

    def answers(self) -> Iterator[Answer]:
        """Takes each answer that is ready."""
        return iter(self.take, None)


class Batch(MapResource):
    """Answers many queries in one call, on `threads` that need no GIL.

    On a callback map it uses the calling thread alone, as the callbacks could not run in parallel.
    """

    def __init__(self, map: Map, threads: int = 1, *, preallocate: bool = False) -> None:
        space = map_handle(map)
        count = min(threads, 1) if space.map_type == "callback" else threads
        self._handle = api.batch_create(space, count, {"preallocate": preallocate})
        self.map = map

    def find(self, requests: Iterable[BatchRequest], **query: Unpack[Query]) -> list[Path]:
        """The path for each (start, goal), or (start, goal, options). If one is a mistake, it raises with its index."""
        listed = [_batch_request(each, query) for each in requests]
        copies = api.batch_find(self._handle, listed)
        return [_answer(self.map, listed[index], copy, index) for index, copy in enumerate(copies)]
