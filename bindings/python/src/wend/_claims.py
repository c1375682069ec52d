"""Who may use a C object, and when: handles, and a readers-writer lock over any set of them.

Each call claims the objects that it reads and those that it changes, and waits for the earlier claims that
conflict. One that could never go on, such as a callback's edit of the map being searched, raises instead.
"""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable
from threading import get_ident
from typing import TYPE_CHECKING, Any, NoReturn

from .errors import ArgumentError, ClosedError, StateError

if TYPE_CHECKING:
    from ._spaces import Space


class Handle:
    """A C object. Its address never changes, and may be used only under a claim."""

    __slots__ = ("address", "borrowers", "destroy", "is_open", "kept", "kind", "owner", "pins")

    def __init__(self, kind: str, address: int, owner: Space, destroy: Callable[[int], None] | None) -> None:
        self.kind, self.address, self.owner = kind, address, owner
        #: None once it has been freed, or if something else frees it.
        self.destroy = destroy
        self.is_open = True
        #: What C points to, such as callbacks.
        self.kept: object = None
        #: The ids of the handles that read this one in calls that do not name it, as a crowd does a field.
        self.borrowers: set[int] = set()
        #: One item for each queued request that needs its memory, even after it is closed.
        self.pins: list[object] = []

    def close(self) -> None:
        """Frees it, once the calls that use it on other threads have returned."""
        claim = Claim(self, (), self.changed_by_closing())
        try:
            claim.acquire()
            self.is_open = False
            if not self.pins and (self.kind != "mover" or self.owner.is_open):
                self.free()
        finally:
            drop(claim, None)
            claim.left()

    def changed_by_closing(self) -> tuple[Handle, ...]:
        return (self, self.owner) if self.kind == "mover" else (self,)

    def free(self) -> None:
        destroy, self.destroy, self.is_open = self.destroy, None, False
        if destroy:
            destroy(self.address)

    def __del__(self, is_finalizing: Callable[[], bool] = sys.is_finalizing) -> None:
        # No call can be using an unreachable handle, except that of a daemon thread at exit.
        # A mover is part of its map, and lasts until one of them is closed. Ctrl-C may have cut __init__ short.
        if hasattr(self, "pins") and self.kind != "mover" and not is_finalizing():
            self.free()

    def __reduce__(self) -> NoReturn:
        raise TypeError(f"a {self.kind.replace('_', ' ')} cannot be pickled or copied")


def handle_of(value: object, kind: str) -> Handle:
    """The handle of an object that the user gave."""
    found = getattr(value, "_handle", value)
    if not isinstance(found, Handle) or found.kind != kind:
        raise TypeError(f"expected a wend.{kind.title().replace('_', '')}, not {type(value).__name__}")
    return found


#: The claims that are running or waiting, oldest first. Each operation on a dict is atomic, so a call that is
#: alone takes no lock.
_claims: dict[Claim, None] = {}
#: Taken directly, as Ctrl-C could come between a Condition and its lock.
_lock = threading.RLock()
_changed = threading.Condition(_lock)

#: Ends a claim; `left` follows. No Python code runs in it, so in a `finally` even Ctrl-C cannot skip it.
drop = _claims.pop


class Claim:
    """One call's right to read a map and some of its objects, and to change others."""

    #: What the call's structs point to.
    kept: tuple[object, ...] = ()
    #: What a callback raised.
    failure: BaseException | None = None
    #: It lasts for a group of edits, and lets its own thread's calls through.
    is_group = False
    #: Its thread has another claim, which others may be waiting for. So it does not wait behind them.
    is_nested = False
    waits_for: Claim | None = None

    def __init__(self, space: Any, reads: tuple[Handle, ...], writes: tuple[Handle, ...]) -> None:
        self.space: Space = space
        self.reads = reads
        self.writes = writes
        self.thread = get_ident()

    def acquire(self) -> None:
        _claims[self] = None
        if len(_claims) > 1:
            self._wait()

    def enter(self) -> None:
        """Acquires it, and checks that its objects are open and of one map."""
        _claims[self] = None
        if len(_claims) > 1:
            self._wait()
        space = self.space
        if not space.is_open:
            raise ClosedError("the map has been closed")
        for each in self.reads + self.writes:
            if not each.is_open:
                raise ClosedError(f"the {each.kind.replace('_', ' ')} has been closed")
            if each.owner is not space and each is not space:
                raise ArgumentError(f"the {each.kind.replace('_', ' ')} belongs to another map")

    def left(self) -> None:
        if _claims:
            with _lock:
                _changed.notify_all()
        if self.failure is not None:
            try:
                raise self.failure from self.failure.__cause__
            finally:
                self.failure = None

    def call(self, function: Callable[..., Any], *arguments: object) -> Any:
        """Holds it for one call. It is no context manager, as Ctrl-C can skip an `__exit__` written in Python."""
        try:
            self.enter()
            return function(*arguments)
        finally:
            drop(self, None)
            self.left()

    def _disturbs(self, other: Claim) -> bool:
        used = (other.space, *other.reads, *other.writes)
        return any(each is mine or id(each) in mine.borrowers for mine in self.writes for each in used)

    def _blocker(self) -> Claim | None:
        """A claim that has to end before this one can begin."""
        found, is_earlier = None, True
        for other in list(_claims):
            if other is self:
                is_earlier = False
            elif not (self._disturbs(other) or other._disturbs(self)):
                continue
            elif other.thread == self.thread:
                if not other.is_group:
                    raise StateError("a callback cannot change, close or reuse what the running call is using")
            elif (is_earlier and not self.is_nested) or ((is_earlier or other.is_nested) and not other.waits_for):
                found = found or other
        return found

    def _would_deadlock(self) -> bool:
        waits = {each.thread: each.waits_for for each in list(_claims) if each.waits_for in _claims}
        thread = self.thread
        while blocker := waits.pop(thread, None):
            thread = blocker.thread
            if thread == self.thread:
                return True
        return False

    def _wait(self) -> None:
        with _lock:
            self.is_nested = any(each.thread == self.thread and each is not self for each in list(_claims))
            while blocker := self._blocker():
                if not self.waits_for:
                    _changed.notify_all()
                self.waits_for = blocker
                if self.is_nested and self._would_deadlock():
                    raise StateError("this thread and another would wait for each other for ever")
                # The timeout covers a thread that was interrupted between `drop` and `left`.
                _changed.wait(0.1)
            self.waits_for = None


def innermost() -> Claim | None:
    """The claim of the call that this thread is in."""
    thread = get_ident()
    for claim in reversed(list(_claims)):
        if claim.thread == thread:
            return claim
    return None
