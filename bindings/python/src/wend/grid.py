"""Flat grids of squares or hexes."""

from __future__ import annotations

from typing import Self, Unpack

import numpy as np
from numpy.typing import ArrayLike

from . import _api as api
from . import _convert as convert
from ._options import Checked
from .map import CellMap
from .types import BoxLike, Direction, GridOptions, Place, PlaceLike, Side, Tiling


class Grid(CellMap, types=("grid", "hex")):
    """A grid of `width` columns and `height` rows, all FLOOR at first.

    The options give its tiling, where it lies in the world, and the rules of its default mover:
    `Grid(40, 30, moves=4, cell_size=32)`.
    """

    def __init__(self, width: int, height: int, **options: Unpack[GridOptions]) -> None:
        self._adopt(api.grid_create(width, height, options))

    @classmethod
    def from_costs(cls, costs: ArrayLike, **options: Unpack[GridOptions]) -> Self:
        """A grid from what each cell costs to enter, indexed [y, x]: MIN_COST to MAX_COST, or infinity for a wall."""
        cells = convert.array(costs, np.float64, "costs", (None, None))
        return cls._of(api.grid_from_costs(cells.shape[1], cells.shape[0], cells, options))

    @classmethod
    def from_terrains(cls, terrains: ArrayLike, **options: Unpack[GridOptions]) -> Self:
        """A grid from each cell's terrain, indexed [y, x]. In an array of booleans, True is WALL."""
        cells = convert.array(terrains, np.uint8, "terrains", (None, None))
        return cls._of(api.grid_create(cells.shape[1], cells.shape[0], {**options, "terrains": Checked(cells)}))

    def side(self, place: PlaceLike, direction: Direction) -> Side:
        """What the side of a cell lets through."""
        return api.grid_side(self._handle, place, direction)

    def set_side(self, place: PlaceLike, direction: Direction, side: Side) -> None:
        """Makes the side of a cell a thin wall or a ledge, or opens it."""
        api.grid_set_side(self._handle, place, direction, side)

    def height_at(self, place: PlaceLike) -> float:
        """The height of a cell's ground. A mover's rules say what climbing costs, and how far one step may go."""
        return api.grid_height(self._handle, place)

    def set_height(self, place: PlaceLike, height: float) -> None:
        """A height is at most MAX_HEIGHT from 0."""
        api.grid_set_height(self._handle, place, height)

    def fill_height(self, box: BoxLike, height: float) -> None:
        """Sets the height of a box."""
        api.grid_fill_height(self._handle, box, height)

    def paste_heights(self, heights: ArrayLike, box: BoxLike | None = None) -> None:
        """Sets the heights of a box, or of the whole map."""
        api.grid_paste_heights(self._handle, box, heights)


def hex_to_axial(tiling: Tiling, place: PlaceLike) -> Place:
    """A hex's axial coordinates (q, r), in which its six neighbours lie at the same offsets everywhere."""
    return api.hex_to_axial(tiling, place)


def hex_from_axial(tiling: Tiling, axial: PlaceLike) -> Place:
    """The column and the row of a hex."""
    return api.hex_from_axial(tiling, axial)
