"""What every object with memory in the C library shares."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Self

from ._claims import Handle

if TYPE_CHECKING:
    from .map import Map


class Resource:
    """It is freed when it is collected, closed, or at the end of a `with` block, in any order."""

    _handle: Handle

    def close(self) -> None:
        """Frees it now, once other threads have finished with it. Any later use raises ClosedError."""
        self._handle.close()

    @property
    def closed(self) -> bool:
        """Whether it or its map has been closed."""
        handle = self._handle
        return not handle.is_open or (handle.kind != "map" and not handle.owner.is_open)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        # Otherwise copy.copy would give a second name for the same C object.
        raise TypeError(f"a wend.{type(self).__name__} cannot be pickled or copied")

    def _summary(self) -> str:
        return ""

    def __repr__(self) -> str:
        return f"<wend.{type(self).__name__} {'closed' if self.closed else self._summary()}".rstrip() + ">"


class MapResource(Resource):
    """An object that was made for one map, and keeps it alive."""

    map: Map

    def _summary(self) -> str:
        return f"of {self.map!r}"
