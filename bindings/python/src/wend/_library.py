"""Loads the shared library that is installed with the package. ctypes releases the GIL in each call."""

from __future__ import annotations

import ctypes
import os
import sys
from pathlib import Path
from typing import Any

from .errors import UnsupportedError


def _load() -> ctypes.CDLL:
    if chosen := os.environ.get("WEND_PYTHON_LIBRARY"):
        return ctypes.CDLL(chosen)
    for folder in sys.modules[__name__.rpartition(".")[0]].__path__:
        for path in Path(folder).glob("libwend-python.*"):
            return ctypes.CDLL(str(path))
    raise ImportError("wend's shared library is missing: install the package with pip, which builds it")


_library = _load()

#: Whether the level readers and pictures were built.
HAS_IO = hasattr(_library, "wend_level_load")


def _refuse(*arguments: object) -> None:
    raise UnsupportedError(
        "wend was built without level readers and pictures. Install pkg-config and the development packages of "
        "Jansson, Expat, libpng, zlib and zstd (on Debian: libjansson-dev libexpat1-dev libpng-dev zlib1g-dev "
        "libzstd-dev), and then install wend again with pip's --force-reinstall and --no-cache-dir"
    )


def declare(name: str, result: Any, *parameters: Any) -> Any:
    """A function of the library, with its types."""
    if not HAS_IO and name.startswith(("wend_level_", "wend_picture_")):
        return _refuse
    function = getattr(_library, name)
    function.restype, function.argtypes = result, parameters
    return function
