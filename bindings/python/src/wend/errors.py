"""The exceptions. A query that finds no path is not one: its status says why."""

from __future__ import annotations

import ctypes
import re
import reprlib


class WendError(Exception):
    """A call was refused, and left its objects as they were."""


class ArgumentError(WendError, ValueError):
    """A value is out of range, or is not a number."""


class OffMapError(WendError, ValueError):
    """A place lies outside the map."""


class OutOfMemoryError(WendError, MemoryError):
    """There is not enough memory."""


class LimitError(WendError, ValueError):
    """A size or a total is past a documented limit."""


class StateError(WendError, RuntimeError):
    """The call is out of order, such as a query inside an edit."""


class ClosedError(StateError, ValueError):
    """The object, or its map, has been closed."""


class FileError(WendError, OSError):
    """A file could not be read or written."""


class FormatError(WendError, ValueError):
    """The contents of a file or of saved bytes are invalid."""


class UnsupportedError(WendError):
    """The call has no meaning on this kind of map or object."""


class NotFoundError(WendError, KeyError):
    """An id or a name is unknown, or has been removed."""

    def __str__(self) -> str:
        return Exception.__str__(self)


class BlockedError(WendError, ValueError):
    """A unit cannot be put where a wall or another unit is."""


_BY_STATUS: dict[int, type[WendError]] = {
    -1: ArgumentError,
    -2: OffMapError,
    -3: OutOfMemoryError,
    -4: LimitError,
    -5: StateError,
    -6: FileError,
    -7: FormatError,
    -8: UnsupportedError,
    -9: NotFoundError,
    -10: BlockedError,
}


#: How Python says what C's messages name.
_PYTHON_NAMES = {
    "call wend_map_end_edit on it": "leave its `with grid.edit()` block",
    "call wend_map_end_edit": "leave its `with map.edit()` block",
    "wend_find_any": "find_any",
    "wend_search_begin": "Search.begin",
    "wend_unit_flow": "Crowd.flow",
    "WEND_CORNERS_AVOID": 'corners="avoid"',
    "WEND_CROWD_FREE": 'mode="free"',
    "WEND_CROWD_PATHS": 'mode="paths"',
    "WEND_FORMATION_OFFSETS": 'formation="offsets"',
    "WEND_IMPASSABLE": "math.inf",
    "WEND_NEVER": "0",
    "WEND_WALL": "wend.WALL",
}
_C_NAME = re.compile(rf"\b({'|'.join(_PYTHON_NAMES)})\b")


def _guess(message: bytes) -> type[WendError]:
    """Adding a mover or a baker fails with a message alone."""
    causes = {b"memory": OutOfMemoryError, b"being edited": StateError, b"callback map": UnsupportedError}
    return next((kind for words, kind in causes.items() if words in message), ArgumentError)


def failure(status: int | None, message: bytes = b"", /, **arguments: object) -> WendError:
    """The exception for a status of the C library, or for a NULL that came with no status.

    Where C leaves no message, it says what the status means and shows the arguments.
    """
    kind = _BY_STATUS.get(status or 0, WendError)
    if status is None:
        kind = _guess(message)
    if message:
        return kind(_C_NAME.sub(lambda found: _PYTHON_NAMES[found[0]], message.decode(errors="replace")))
    meaning = (kind.__doc__ or kind.__name__).removesuffix(".")
    shown = ", ".join(f"{name}={reprlib.repr(value)}" for name, value in arguments.items())
    return kind(meaning[0].lower() + meaning[1:] + (f" ({shown})" if shown else ""))


def take_message(address: int) -> bytes:
    """Reads an object's message and empties it, so that a later failure with none cannot show it again."""
    message = ctypes.string_at(address)
    if message:
        ctypes.memset(address, 0, 1)
    return message
