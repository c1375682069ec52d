"""Waypoint graphs."""

from __future__ import annotations

from typing import Any, Unpack

from numpy.typing import NDArray

from . import _api as api
from .errors import NotFoundError
from .map import Map
from .types import BY_LENGTH, GraphOptions, LinkOptions, Place, PlaceLike, VecLike


class Graph(Map, types=("graph",)):
    """Nodes joined by edges. A node is a pair of numbers, and its name may stand for it in any call."""

    def __init__(self, **options: Unpack[GraphOptions]) -> None:
        self._adopt(api.graph_create(options))

    def _summary(self) -> str:
        return f"of {len(self.nodes())} nodes"

    def __contains__(self, place: PlaceLike) -> bool:
        try:
            return super().__contains__(place)
        except NotFoundError:
            return False

    def add_node(self, name: str | None = None, position: VecLike | None = None) -> Place:
        """Adds a node. Searches are faster while every node has a position."""
        return api.graph_add_node(self._handle, name, position)

    def remove_node(self, node: PlaceLike) -> None:
        """Removes a node with its edges and links."""
        api.graph_remove_node(self._handle, node)

    def set_node_enabled(self, node: PlaceLike, enabled: bool) -> None:
        """Blocks a node for every mover, or opens it again."""
        api.graph_set_node_enabled(self._handle, node, enabled)

    def add_edge(
        self, source: PlaceLike, target: PlaceLike, cost: float | None = None, **options: Unpack[LinkOptions]
    ) -> int:
        """Adds an edge, both ways unless `one_way`, and returns its id. The methods for links change it.

        With no cost, its length is used.
        """
        return api.graph_add_edge(self._handle, source, target, BY_LENGTH if cost is None else cost, options)

    def node(self, name: str) -> Place:
        """The node with a name."""
        return api.graph_find_node(self._handle, name)

    def name(self, node: PlaceLike) -> str | None:
        """The name of a node, if it has one."""
        return api.graph_node_name(self._handle, node)

    def nodes(self) -> NDArray[Any]:
        """The nodes, one in each row."""
        return api.graph_nodes(self._handle)
