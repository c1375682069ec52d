"""Pathfinding for games.

    >>> wend.Grid.from_costs([[1, 5, 1], [1, 1, 1]]).find((0, 0), (2, 0)).cost

Places are (x, y), and arrays are indexed [y, x]. `wend.types` lists every option, choice and limit.
"""

from typing import Final

from . import _api, types
from ._library import HAS_IO
from .bake import Baker
from .callback import CallbackMap
from .canvas import Canvas
from .crowd import Crowd
from .errors import (
    ArgumentError,
    BlockedError,
    ClosedError,
    FileError,
    FormatError,
    LimitError,
    NotFoundError,
    OffMapError,
    OutOfMemoryError,
    StateError,
    UnsupportedError,
    WendError,
)
from .field import Field, NextStep
from .follower import Follower
from .fov import Fov
from .goals import GoalSet
from .graph import Graph
from .grid import Grid, hex_from_axial, hex_to_axial
from .level import Level, Note
from .map import CellMap, Map
from .mover import Mover, Polygon
from .navmesh import NavMesh
from .overlay import Overlay
from .path import Path
from .picture import Picture, Pin
from .poses import Poses
from .requests import Answer, AnyOf, Batch, Queue
from .search import Matches, Search
from .types import (
    FLOOR,
    IMPASSABLE,
    KIND_DROP,
    KIND_JUMP,
    LADDER,
    LAVA,
    MAX_COST,
    MAX_HEIGHT,
    MIN_COST,
    SLIME,
    WALL,
    WATER,
    Event,
    Ink,
    Place,
    Pose,
    Step,
    Vec,
)
from .volume import Volume

__version__: Final = _api.version()

#: The names of the numbers in arrays of directions, clockwise from north, which is toward lower y.
DIRECTIONS: Final = tuple(_api.DIRECTION.numbers)

__all__ = [
    "DIRECTIONS",
    "FLOOR",
    "HAS_IO",
    "IMPASSABLE",
    "KIND_DROP",
    "KIND_JUMP",
    "LADDER",
    "LAVA",
    "MAX_COST",
    "MAX_HEIGHT",
    "MIN_COST",
    "SLIME",
    "WALL",
    "WATER",
    "Answer",
    "AnyOf",
    "ArgumentError",
    "Baker",
    "Batch",
    "BlockedError",
    "CallbackMap",
    "Canvas",
    "CellMap",
    "ClosedError",
    "Crowd",
    "Event",
    "Field",
    "FileError",
    "Follower",
    "FormatError",
    "Fov",
    "GoalSet",
    "Graph",
    "Grid",
    "Ink",
    "Level",
    "LimitError",
    "Map",
    "Matches",
    "Mover",
    "NavMesh",
    "NextStep",
    "NotFoundError",
    "Note",
    "OffMapError",
    "OutOfMemoryError",
    "Overlay",
    "Path",
    "Picture",
    "Pin",
    "Place",
    "Polygon",
    "Pose",
    "Poses",
    "Queue",
    "Search",
    "StateError",
    "Step",
    "UnsupportedError",
    "Vec",
    "Volume",
    "WendError",
    "hex_from_axial",
    "hex_to_axial",
    "types",
]
