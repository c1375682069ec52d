"""Python functions that C calls. An exception cannot pass through C, so the running call's claim carries it."""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable
from typing import Any

from ._claims import innermost


def callback(kind: Any, function: Callable[..., Any], fallback: object = None) -> Any:
    """A C callback that drops its context. If it raises, C gets `fallback` until the call returns and re-raises."""
    _catch_early_exceptions()
    return kind(functools.partial(_guarded, function, fallback))


def _guarded(function: Callable[..., Any], fallback: object, context: object, *arguments: object) -> object:
    claim = innermost()
    if claim and claim.failure is None:
        try:
            return function(*arguments)
        except BaseException as error:
            claim.failure = error
    return fallback


@functools.cache
def _catch_early_exceptions() -> None:
    """A Ctrl-C that comes while C runs is raised ahead of any `try` in a callback, and ctypes would only print it."""
    previous = sys.unraisablehook

    def hook(details: Any) -> None:
        trace, claim = details.exc_traceback, innermost()
        if claim and trace and trace.tb_frame.f_code is _guarded.__code__:
            claim.failure = details.exc_value
        else:
            previous(details)

    sys.unraisablehook = hook
