"""Debug drawing with the game's own calls."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _api as api
from . import _c as c
from ._callbacks import callback
from ._claims import Claim, drop
from ._options import Checked, Options
from ._spaces import Space
from .errors import ArgumentError
from .types import Ink, Vec


class Canvas:
    """Override the shapes that the game can draw, and pass it to the `draw` of a map, a path, a field or a crowd.

    They come in world positions, from back to front. `ink.color` is 0xRRGGBBAA.
    """

    #: On a graph, where to draw the node of each slot in place of its own position.
    node_positions: ArrayLike | None = None

    def polygon(self, points: NDArray[np.float64], ink: Ink) -> None:
        """Fills a flat, convex shape of 3 to 6 points."""

    def line(self, source: Vec, target: Vec, ink: Ink) -> None:
        """Draws a line that is `ink.size` wide."""

    def circle(self, center: Vec, ink: Ink) -> None:
        """Fills a horizontal disc with a radius of `ink.size`."""

    def text(self, at: Vec, text: str, ink: Ink) -> None:
        """Writes one line that is `ink.size` high, centred on `at`."""


def _callbacks(space: Space, canvas: Canvas) -> dict[str, Checked]:
    def ink(pointer: Any) -> Ink:
        return api.read_ink(pointer.contents, space)

    def vec(pointer: Any) -> Vec:
        return space.read_vec(pointer.contents)

    shapes: dict[str, Any] = {
        "polygon": lambda points, count, pen: canvas.polygon(space.read_vecs_at(points, count), ink(pen)),
        "line": lambda source, target, pen: canvas.line(vec(source), vec(target), ink(pen)),
        "circle": lambda center, pen: canvas.circle(vec(center), ink(pen)),
        "text": lambda at, text, pen: canvas.text(vec(at), text.decode(errors="replace"), ink(pen)),
    }
    return {
        name: Checked(callback(getattr(c, f"wend_canvas_{name}_callback"), function))
        for name, function in shapes.items()
        if getattr(getattr(canvas, name), "__func__", None) is not getattr(Canvas, name)
    }


@contextlib.contextmanager
def drawing(space: Space, canvas: Canvas, options: Options) -> Iterator[Options]:
    """The members of C's canvas. With `node_positions`, the graph cannot grow until the block ends."""
    if not isinstance(canvas, Canvas):
        raise TypeError(f"expected a wend.Canvas, not {type(canvas).__name__}")
    filled = {**options, **_callbacks(space, canvas)}
    if canvas.node_positions is None or space.map_type != "graph":
        yield filled
        return
    positions = space.vecs(canvas.node_positions)
    claim = Claim(space, (), ())
    try:
        claim.enter()
        slots = space.box(None).max.x + 1
        if len(positions) < slots:
            raise ArgumentError(f"the graph has {slots} slots, but node_positions has {len(positions)} rows")
        yield {**filled, "node_positions": Checked(positions)}
    finally:
        drop(claim, None)
        claim.left()
