"""Baking a mover's index over several frames, or on another thread."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias, Unpack

from . import _api as api
from . import _c as c
from . import _convert as convert
from ._callbacks import callback
from ._claims import handle_of
from ._options import Checked, Options
from ._resource import MapResource
from .errors import ArgumentError
from .types import BakeOptions

if TYPE_CHECKING:
    from .mover import Mover

#: Gets the fraction that is done. It cancels by returning False; None goes on.
Progress: TypeAlias = Callable[[float], object]


def reporter(kind: Any, progress: Progress | None) -> Checked:
    convert.function(progress, "progress")

    def report(done: float) -> bool:
        answer = progress(done) if progress else None
        return answer is None or bool(answer)

    return Checked(None if progress is None else callback(kind, report, False))


def bake_options(options: Options, progress: Progress | None) -> Options:
    return {**options, "progress": reporter(c.wend_bake_progress_callback, progress)}


class Baker(MapResource):
    """A bake in progress. It has its own copy of the mover's steps, so edits and searches need not wait for it."""

    def __init__(self, mover: Mover, **options: Unpack[BakeOptions]) -> None:
        self._handle = api.baker_create(handle_of(mover, "mover"), options)
        self.map, self.mover = mover.map, mover

    def _summary(self) -> str:
        return f"{self.progress:.0%} done"

    def step(self, max_nodes: int) -> bool:
        """Does about as much work as expanding `max_nodes` nodes, and returns whether the index is ready."""
        return api.baker_step(self._handle, max_nodes) == "ok"

    @property
    def progress(self) -> float:
        """The fraction that is done."""
        return api.baker_progress(self._handle)

    def install(self, mover: Mover | None = None) -> None:
        """Gives the finished index to the mover that it was begun for, or to another of the same map."""
        mover = self.mover if mover is None else mover
        if handle_of(mover, "mover").owner is not self.map._handle:
            raise ArgumentError("the mover belongs to another map")
        api.baker_install(self._handle, mover)
