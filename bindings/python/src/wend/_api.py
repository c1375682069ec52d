# Generated from the C headers by bindings/generate/python.py. Do not edit.
# mypy: no-warn-return-any
"""A checked function for each function of the C library."""

from __future__ import annotations

import ctypes
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _c as c
from . import _convert as convert
from ._claims import Claim, Handle, drop, handle_of
from ._convert import Choices, PathCopy
from ._options import Member, Options, Table, address_of, handle, handles, pack, pack_all, unpack
from ._spaces import NOWHERE, Space
from .errors import failure, take_message
from .types import *

STATUS: Choices[Status] = Choices("status", {'ok': 0, 'found': 1, 'unreachable': 2, 'blocked_start': 3, 'blocked_goal': 4, 'gave_up': 5, 'partial': 6, 'running': 7, 'stale': 8}, False)
DIRECTION: Choices[Direction] = Choices("direction", {'north': 0, 'northeast': 1, 'east': 2, 'southeast': 3, 'south': 4, 'southwest': 5, 'west': 6, 'northwest': 7, 'none': 8}, False)
MAP_TYPE: Choices[MapType] = Choices("map type", {'grid': 0, 'hex': 1, 'volume': 2, 'graph': 3, 'callback': 4, 'navmesh': 5}, False)
AXES: Choices[Axes] = Choices("axes", {'z_up': 0, 'y_up': 1}, False)
METRIC: Choices[Metric] = Choices("metric", {'euclidean': 0, 'manhattan': 1, 'chebyshev': 2, 'octile': 3}, False)
CORNERS: Choices[Corners] = Choices("corners", {'avoid': 0, 'cut': 1, 'squeeze': 2}, False)
MARKS: Choices[Mark] = Choices("marks", {'blocked': 1, 'no_stop': 2, 'ends_move': 4, 'occupied': 6}, True)
METHOD: Choices[Method] = Choices("method", {'auto': 0, 'astar': 1, 'jump': 2, 'labels': 3, 'landmarks': 4, 'polyanya': 5}, False)
HEURISTIC: Choices[Heuristic] = Choices("heuristic", {'auto': 0, 'octile': 1, 'manhattan': 2, 'euclidean': 3, 'mean': 4, 'none': 5}, False)
INDEX_TYPE: Choices[IndexType] = Choices("index type", {'none': 0, 'labels': 1, 'landmarks': 2}, False)
INDEX_STATE: Choices[IndexState] = Choices("index state", {'fresh': 0, 'worn': 1, 'stale': 2}, False)
ACTIVITY: Choices[Activity] = Choices("activity", {'idle': 0, 'waiting': 1, 'walking': 2, 'arrived': 3, 'stuck': 4, 'no_path': 5}, False)
EVENTS: Choices[EventType] = Choices("events", {'waypoint': 1, 'facing': 2, 'link': 4, 'arrived': 8, 'replanned': 16, 'stuck': 32, 'no_path': 64, 'escaped': 128, 'all': 2147483647}, True)
CROWD_MODE: Choices[CrowdMode] = Choices("crowd mode", {'paths': 0, 'tiles': 1, 'free': 2, 'swarm': 3}, False)
ROLE: Choices[Role] = Choices("role", {'ground': 0, 'wall': 1, 'side': 2, 'region': 3, 'node': 4, 'edge': 5, 'link': 6, 'open': 7, 'closed': 8, 'path': 9, 'waypoint': 10, 'start': 11, 'goal': 12, 'field': 13, 'flow': 14, 'unit': 15, 'highlight': 16, 'slot': 17, 'range': 18, 'team': 19, 'layer': 20, 'margin': 21, 'mesh': 22}, False)
DETAILS: Choices[Detail] = Choices("details", {'regions': 1, 'numbers': 2, 'names': 4, 'solids': 8, 'routes': 16, 'plain': 32, 'orders': 64}, True)
FOOTING: Choices[Footing] = Choices("footing", {'plain': 0, 'liquid': 1, 'ladder': 2}, False)
SHAPE: Choices[Shape] = Choices("shape", {'rectangle': 0, 'circle': 1, 'polygon': 2, 'polyline': 3}, False)
TILING: Choices[Tiling] = Choices("tiling", {'squares': 0, 'hex_odd_r': 1, 'hex_even_r': 2, 'hex_odd_q': 3, 'hex_even_q': 4}, False)
SIDE: Choices[Side] = Choices("side", {'open': 0, 'no_exit': 1, 'no_entry': 2, 'wall': 3}, False)
ORDER_KIND: Choices[OrderKind] = Choices("order kind", {'place': 0, 'position': 1, 'unit': 2, 'path': 3, 'flow': 4, 'stop': 5}, False)
FORMATION: Choices[Formation] = Choices("formation", {'none': 0, 'keep': 1, 'line': 2, 'column': 3, 'box': 4, 'wedge': 5, 'offsets': 6}, False)
UP: Choices[Up] = Choices("up", {'usual': 0, 'y': 1, 'z': 2}, False)

CREATE_OPTIONS: Table = Table(c.wend_create_options, {
    "preallocate": Member(lambda value, claim: convert.boolean(value, "preallocate")),
})

RULES: Table = Table(c.wend_rules, {
    "moves": Member(lambda value, claim: convert.integer(value, "moves", -2147483648, 2147483647), zero=None, read=lambda value, space: value),
    "corners": Member(lambda value, claim: CORNERS.number(value), read=lambda value, space: CORNERS.names[value]),
    "diagonal": Member(lambda value, claim: convert.real(value, "diagonal"), zero=None, read=lambda value, space: convert.read_real(value)),
    "walks": Member(lambda value, claim: convert.boolean(value, "walks"), read=lambda value, space: value),
    "overhangs": Member(lambda value, claim: convert.boolean(value, "overhangs"), read=lambda value, space: value),
    "height": Member(lambda value, claim: convert.integer(value, "height", -2147483648, 2147483647), zero=None, read=lambda value, space: value),
    "step": Member(lambda value, claim: convert.integer(value, "step", -2147483648, 2147483647), zero=-1, read=lambda value, space: value),
    "drop": Member(lambda value, claim: convert.integer(value, "drop", -2147483648, 2147483647), zero=-1, read=lambda value, space: value),
    "size": Member(lambda value, claim: convert.integer(value, "size", -2147483648, 2147483647), zero=None, read=lambda value, space: value),
    "climb_cost": Member(lambda value, claim: convert.real(value, "climb_cost"), read=lambda value, space: convert.read_real(value)),
    "descent_cost": Member(lambda value, claim: convert.real(value, "descent_cost"), read=lambda value, space: convert.read_real(value)),
    "max_climb": Member(lambda value, claim: convert.real(value, "max_climb"), zero=-1, read=lambda value, space: convert.read_real(value)),
    "max_descent": Member(lambda value, claim: convert.real(value, "max_descent"), zero=-1, read=lambda value, space: convert.read_real(value)),
    "slope": Member(lambda value, claim: convert.real(value, "slope"), zero=None, read=lambda value, space: convert.read_real(value)),
    "radius": Member(lambda value, claim: convert.real(value, "radius"), zero=0, read=lambda value, space: convert.read_real(value)),
    "body_height": Member(lambda value, claim: convert.real(value, "body_height"), zero=None, read=lambda value, space: convert.read_real(value)),
    "jump_length": Member(lambda value, claim: convert.real(value, "jump_length"), read=lambda value, space: value),
    "jump_height": Member(lambda value, claim: convert.real(value, "jump_height"), read=lambda value, space: value),
})

QUERY: Table = Table(c.wend_query, {
    "mover": Member(lambda value, claim: handle(value, "mover", claim, False), pointer=True),
    "weight": Member(lambda value, claim: convert.real(value, "weight"), zero=None),
    "method": Member(lambda value, claim: METHOD.number(value)),
    "heuristic": Member(lambda value, claim: HEURISTIC.number(value)),
    "every_cell": Member(lambda value, claim: convert.boolean(value, "every_cell")),
    "smooth": Member(lambda value, claim: convert.boolean(value, "smooth")),
    "nearest": Member(lambda value, claim: convert.boolean(value, "nearest")),
    "best_so_far": Member(lambda value, claim: convert.boolean(value, "best_so_far")),
    "next_to": Member(lambda value, claim: convert.boolean(value, "next_to")),
    "escape": Member(lambda value, claim: convert.boolean(value, "escape")),
    "cost_only": Member(lambda value, claim: convert.boolean(value, "cost_only")),
    "max_nodes": Member(lambda value, claim: convert.integer(value, "max_nodes", -9223372036854775808, 9223372036854775807), zero=None),
    "cost_limit": Member(lambda value, claim: convert.real(value, "cost_limit"), switch="has_cost_limit"),
    "within": Member(lambda value, claim: convert.real(value, "within")),
    "sight": Member(lambda value, claim: handle(value, "mover", claim, False), pointer=True),
    "overlay": Member(lambda value, claim: handle(value, "overlay", claim, False), pointer=True),
    "corners_only": Member(lambda value, claim: convert.boolean(value, "corners_only")),
})

REQUEST: Table = Table(c.wend_request, {
    "start": Member(lambda value, claim: claim.space.place(value)),
    "goal": Member(lambda value, claim: claim.space.place(value)),
    "goals": Member(lambda value, claim: claim.space.places(value), pointer=True, count="goal_count"),
    "priority": Member(lambda value, claim: convert.integer(value, "priority", -2147483648, 2147483647)),
    "query": Member(lambda value, claim: pack(QUERY, value, claim), pointer=True),
    "tag": Member(lambda value, claim: convert.integer(value, "tag", 0, 18446744073709551615)),
})

BAKE_OPTIONS: Table = Table(c.wend_bake_options, {
    "max_bytes": Member(lambda value, claim: convert.integer(value, "max_bytes", 0, 18446744073709551615), zero=None),
    "threads": Member(lambda value, claim: convert.threads(value), zero=None),
    "progress": Member(lambda value, claim: value, hidden=True, pointer=True),
})

CALLBACK_OPTIONS: Table = Table(c.wend_callback_options, {
    "neighbors": Member(lambda value, claim: value, hidden=True, pointer=True),
    "terrain": Member(lambda value, claim: value, hidden=True, pointer=True),
    "heuristic": Member(lambda value, claim: value, hidden=True, pointer=True),
    "max_nodes": Member(lambda value, claim: convert.integer(value, "max_nodes", -9223372036854775808, 9223372036854775807), zero=None),
    "origin": Member(lambda value, claim: claim.space.vec(value), inner="frame"),
    "cell_size": Member(lambda value, claim: convert.cell_size(value), inner="frame"),
    "axes": Member(lambda value, claim: AXES.number(value), inner="frame"),
    "centered": Member(lambda value, claim: convert.boolean(value, "centered"), inner="frame"),
    "flip_rows": Member(lambda value, claim: convert.boolean(value, "flip_rows"), inner="frame"),
    "hex_side": Member(lambda value, claim: convert.real(value, "hex_side"), inner="frame", zero=-1),
    "projection": Member(lambda value, claim: tuple(convert.real(value, "projection") for value in convert.exactly(value, 4, "projection")), inner="frame"),
    "has_failed": Member(lambda value, claim: value, hidden=True, pointer=True),
})

FIELD_QUERY: Table = Table(c.wend_field_query, {
    "mover": Member(lambda value, claim: handle(value, "mover", claim, False), pointer=True),
    "overlay": Member(lambda value, claim: handle(value, "overlay", claim, False), pointer=True),
    "cost_limit": Member(lambda value, claim: convert.real(value, "cost_limit"), switch="has_cost_limit"),
    "daring": Member(lambda value, claim: convert.real(value, "daring"), zero=None),
    "max_nodes": Member(lambda value, claim: convert.integer(value, "max_nodes", -9223372036854775808, 9223372036854775807), zero=None),
})

CROWD_OPTIONS: Table = Table(c.wend_crowd_options, {
    "mode": Member(lambda value, claim: CROWD_MODE.number(value)),
    "muted": Member(lambda value, claim: EVENTS.number(value)),
    "search_budget": Member(lambda value, claim: convert.integer(value, "search_budget", -9223372036854775808, 9223372036854775807), zero=None),
    "patience": Member(lambda value, claim: convert.real(value, "patience"), zero=None),
    "whole_steps": Member(lambda value, claim: convert.boolean(value, "whole_steps")),
})

UNIT_OPTIONS: Table = Table(c.wend_unit_options, {
    "mover": Member(lambda value, claim: handle(value, "mover", claim, False), pointer=True),
    "speed": Member(lambda value, claim: convert.real(value, "speed"), zero=None, read=lambda value, space: convert.read_real(value)),
    "radius": Member(lambda value, claim: convert.real(value, "radius"), zero=None, read=lambda value, space: convert.read_real(value)),
    "arrival_radius": Member(lambda value, claim: convert.real(value, "arrival_radius"), read=lambda value, space: convert.read_real(value)),
    "offset": Member(lambda value, claim: claim.space.vec(value), read=lambda value, space: space.read_vec(value)),
    "tag": Member(lambda value, claim: convert.integer(value, "tag", 0, 18446744073709551615), read=lambda value, space: value),
    "smooth": Member(lambda value, claim: convert.boolean(value, "smooth"), read=lambda value, space: value),
    "nearest": Member(lambda value, claim: convert.boolean(value, "nearest"), read=lambda value, space: value),
    "immovable": Member(lambda value, claim: convert.boolean(value, "immovable"), read=lambda value, space: value),
    "team": Member(lambda value, claim: convert.integer(value, "team", 0, 255), read=lambda value, space: value),
    "layer": Member(lambda value, claim: convert.integer(value, "layer", 0, 255), read=lambda value, space: value),
    "priority": Member(lambda value, claim: convert.integer(value, "priority", -128, 127), read=lambda value, space: value),
    "acceleration": Member(lambda value, claim: convert.real(value, "acceleration"), zero=None, read=lambda value, space: convert.read_real(value)),
    "turn_rate": Member(lambda value, claim: convert.real(value, "turn_rate"), zero=None, read=lambda value, space: convert.read_real(value)),
})

CROWD_PARTS: Table = Table(c.wend_crowd_parts, {
    "movers": Member(lambda value, claim: handles(value, "mover", claim), pointer=True, count="mover_count"),
    "fields": Member(lambda value, claim: handles(value, "field", claim), pointer=True, count="field_count"),
    "overlays": Member(lambda value, claim: handles(value, "overlay", claim), pointer=True, count="overlay_count"),
})

CANVAS: Table = Table(c.wend_canvas, {
    "polygon": Member(lambda value, claim: value, hidden=True, pointer=True),
    "line": Member(lambda value, claim: value, hidden=True, pointer=True),
    "circle": Member(lambda value, claim: value, hidden=True, pointer=True),
    "text": Member(lambda value, claim: value, hidden=True, pointer=True),
    "view_min": Member(lambda value, claim: claim.space.vec(value)),
    "view_max": Member(lambda value, claim: claim.space.vec(value)),
    "node_size": Member(lambda value, claim: convert.real(value, "node_size"), zero=None),
    "details": Member(lambda value, claim: DETAILS.number(value)),
    "arrow_stride": Member(lambda value, claim: convert.integer(value, "arrow_stride", 0, 4294967295), zero=None),
    "node_positions": Member(lambda value, claim: value, hidden=True, pointer=True),
})

VOLUME_OPTIONS: Table = Table(c.wend_volume_options, {
    "first": Member(lambda value, claim: claim.space.place(value)),
    "terrain": Member(lambda value, claim: convert.integer(value, "terrain", 0, 255)),
    "origin": Member(lambda value, claim: claim.space.vec(value), inner="frame"),
    "cell_size": Member(lambda value, claim: convert.cell_size(value), inner="frame"),
    "axes": Member(lambda value, claim: AXES.number(value), inner="frame"),
    "centered": Member(lambda value, claim: convert.boolean(value, "centered"), inner="frame"),
    "flip_rows": Member(lambda value, claim: convert.boolean(value, "flip_rows"), inner="frame"),
    "hex_side": Member(lambda value, claim: convert.real(value, "hex_side"), inner="frame", zero=-1),
    "projection": Member(lambda value, claim: tuple(convert.real(value, "projection") for value in convert.exactly(value, 4, "projection")), inner="frame"),
    "moves": Member(lambda value, claim: convert.integer(value, "moves", -2147483648, 2147483647), inner="rules", zero=None),
    "corners": Member(lambda value, claim: CORNERS.number(value), inner="rules"),
    "diagonal": Member(lambda value, claim: convert.real(value, "diagonal"), inner="rules", zero=None),
    "walks": Member(lambda value, claim: convert.boolean(value, "walks"), inner="rules"),
    "overhangs": Member(lambda value, claim: convert.boolean(value, "overhangs"), inner="rules"),
    "height": Member(lambda value, claim: convert.integer(value, "height", -2147483648, 2147483647), inner="rules", zero=None),
    "step": Member(lambda value, claim: convert.integer(value, "step", -2147483648, 2147483647), inner="rules", zero=-1),
    "drop": Member(lambda value, claim: convert.integer(value, "drop", -2147483648, 2147483647), inner="rules", zero=-1),
    "size": Member(lambda value, claim: convert.integer(value, "size", -2147483648, 2147483647), inner="rules", zero=None),
    "climb_cost": Member(lambda value, claim: convert.real(value, "climb_cost"), inner="rules"),
    "descent_cost": Member(lambda value, claim: convert.real(value, "descent_cost"), inner="rules"),
    "max_climb": Member(lambda value, claim: convert.real(value, "max_climb"), inner="rules", zero=-1),
    "max_descent": Member(lambda value, claim: convert.real(value, "max_descent"), inner="rules", zero=-1),
    "slope": Member(lambda value, claim: convert.real(value, "slope"), inner="rules", zero=None),
    "radius": Member(lambda value, claim: convert.real(value, "radius"), inner="rules", zero=0),
    "body_height": Member(lambda value, claim: convert.real(value, "body_height"), inner="rules", zero=None),
    "jump_length": Member(lambda value, claim: convert.real(value, "jump_length"), inner="rules"),
    "jump_height": Member(lambda value, claim: convert.real(value, "jump_height"), inner="rules"),
})

MESH: Table = Table(c.wend_mesh, {
    "vertices": Member(lambda value, claim: value, hidden=True, pointer=True),
    "indices": Member(lambda value, claim: value, hidden=True, pointer=True),
    "vertex_count": Member(lambda value, claim: convert.integer(value, "vertex_count", -2147483648, 2147483647), hidden=True),
    "triangle_count": Member(lambda value, claim: convert.integer(value, "triangle_count", -2147483648, 2147483647), hidden=True),
    "stride": Member(lambda value, claim: convert.integer(value, "stride", -2147483648, 2147483647), hidden=True),
    "doubles": Member(lambda value, claim: convert.boolean(value, "doubles"), hidden=True),
    "short_indices": Member(lambda value, claim: convert.boolean(value, "short_indices"), hidden=True),
    "one_sided": Member(lambda value, claim: convert.boolean(value, "one_sided"), hidden=True),
    "terrains": Member(lambda value, claim: value, hidden=True, pointer=True),
})

OBJECT: Table = Table(c.wend_object, {
    "shape": Member(lambda value, claim: SHAPE.number(value), hidden=True),
    "solid": Member(lambda value, claim: convert.boolean(value, "solid")),
    "cost": Member(lambda value, claim: convert.real(value, "cost")),
    "position": Member(lambda value, claim: claim.space.vec(value)),
    "angle": Member(lambda value, claim: convert.real(value, "angle")),
    "size": Member(lambda value, claim: NOWHERE.vec(value)),
    "radius": Member(lambda value, claim: convert.real(value, "radius")),
    "points": Member(lambda value, claim: NOWHERE.vecs(value), pointer=True, count="point_count"),
    "margin": Member(lambda value, claim: convert.real(value, "margin")),
})

NAVMESH_OPTIONS: Table = Table(c.wend_navmesh_options, {
    "precision": Member(lambda value, claim: convert.real(value, "precision"), zero=None),
    "origin": Member(lambda value, claim: claim.space.vec(value)),
    "axes": Member(lambda value, claim: AXES.number(value)),
    "flip_rows": Member(lambda value, claim: convert.boolean(value, "flip_rows")),
    "floors": Member(lambda value, claim: convert.boolean(value, "floors")),
    "moves": Member(lambda value, claim: convert.integer(value, "moves", -2147483648, 2147483647), inner="rules", zero=None),
    "corners": Member(lambda value, claim: CORNERS.number(value), inner="rules"),
    "diagonal": Member(lambda value, claim: convert.real(value, "diagonal"), inner="rules", zero=None),
    "walks": Member(lambda value, claim: convert.boolean(value, "walks"), inner="rules"),
    "overhangs": Member(lambda value, claim: convert.boolean(value, "overhangs"), inner="rules"),
    "height": Member(lambda value, claim: convert.integer(value, "height", -2147483648, 2147483647), inner="rules", zero=None),
    "step": Member(lambda value, claim: convert.integer(value, "step", -2147483648, 2147483647), inner="rules", zero=-1),
    "drop": Member(lambda value, claim: convert.integer(value, "drop", -2147483648, 2147483647), inner="rules", zero=-1),
    "size": Member(lambda value, claim: convert.integer(value, "size", -2147483648, 2147483647), inner="rules", zero=None),
    "climb_cost": Member(lambda value, claim: convert.real(value, "climb_cost"), inner="rules"),
    "descent_cost": Member(lambda value, claim: convert.real(value, "descent_cost"), inner="rules"),
    "max_climb": Member(lambda value, claim: convert.real(value, "max_climb"), inner="rules", zero=-1),
    "max_descent": Member(lambda value, claim: convert.real(value, "max_descent"), inner="rules", zero=-1),
    "slope": Member(lambda value, claim: convert.real(value, "slope"), inner="rules", zero=None),
    "radius": Member(lambda value, claim: convert.real(value, "radius"), inner="rules", zero=0),
    "body_height": Member(lambda value, claim: convert.real(value, "body_height"), inner="rules", zero=None),
    "jump_length": Member(lambda value, claim: convert.real(value, "jump_length"), inner="rules"),
    "jump_height": Member(lambda value, claim: convert.real(value, "jump_height"), inner="rules"),
    "tile_size": Member(lambda value, claim: convert.real(value, "tile_size"), zero=None),
    "detail": Member(lambda value, claim: convert.real(value, "detail"), zero=None),
    "threads": Member(lambda value, claim: convert.threads(value), zero=None),
    "progress": Member(lambda value, claim: value, hidden=True, pointer=True),
})

POLYGONS: Table = Table(c.wend_polygons, {
    "vertices": Member(lambda value, claim: claim.space.vecs(value), hidden=True, pointer=True, count="vertex_count"),
    "indices": Member(lambda value, claim: value, hidden=True, pointer=True),
    "sizes": Member(lambda value, claim: value, hidden=True, pointer=True),
    "terrains": Member(lambda value, claim: value, hidden=True, pointer=True),
    "polygon_count": Member(lambda value, claim: convert.integer(value, "polygon_count", -2147483648, 2147483647), hidden=True),
})

VIEWER: Table = Table(c.wend_viewer, {
    "place": Member(lambda value, claim: claim.space.place(value), hidden=True),
    "metric": Member(lambda value, claim: METRIC.number(value)),
    "radius": Member(lambda value, claim: convert.real(value, "radius")),
    "cone": Member(lambda value, claim: convert.real(value, "cone"), zero=None),
    "facing": Member(lambda value, claim: claim.space.vec(value)),
    "mover": Member(lambda value, claim: handle(value, "mover", claim, False), pointer=True),
    "overlay": Member(lambda value, claim: handle(value, "overlay", claim, False), pointer=True),
})

LINK_OPTIONS: Table = Table(c.wend_link_options, {
    "one_way": Member(lambda value, claim: convert.boolean(value, "one_way")),
    "kind": Member(lambda value, claim: convert.integer(value, "kind", 0, 255)),
    "width": Member(lambda value, claim: convert.integer(value, "width", 0, 255), zero=None),
})

GRAPH_OPTIONS: Table = Table(c.wend_graph_options, {
    "origin": Member(lambda value, claim: claim.space.vec(value), inner="frame"),
    "cell_size": Member(lambda value, claim: convert.cell_size(value), inner="frame"),
    "axes": Member(lambda value, claim: AXES.number(value), inner="frame"),
    "centered": Member(lambda value, claim: convert.boolean(value, "centered"), inner="frame"),
    "flip_rows": Member(lambda value, claim: convert.boolean(value, "flip_rows"), inner="frame"),
    "hex_side": Member(lambda value, claim: convert.real(value, "hex_side"), inner="frame", zero=-1),
    "projection": Member(lambda value, claim: tuple(convert.real(value, "projection") for value in convert.exactly(value, 4, "projection")), inner="frame"),
})

GRID_OPTIONS: Table = Table(c.wend_grid_options, {
    "first": Member(lambda value, claim: claim.space.place(value), read=lambda value, space: space.read_place(value)),
    "tiling": Member(lambda value, claim: TILING.number(value), read=lambda value, space: TILING.names[value]),
    "wrap_x": Member(lambda value, claim: convert.boolean(value, "wrap_x"), read=lambda value, space: value),
    "wrap_y": Member(lambda value, claim: convert.boolean(value, "wrap_y"), read=lambda value, space: value),
    "origin": Member(lambda value, claim: claim.space.vec(value), inner="frame", read=lambda value, space: space.read_vec(value)),
    "cell_size": Member(lambda value, claim: convert.cell_size(value), inner="frame", read=lambda value, space: (value.x, value.y, value.z)),
    "axes": Member(lambda value, claim: AXES.number(value), inner="frame", read=lambda value, space: AXES.names[value]),
    "centered": Member(lambda value, claim: convert.boolean(value, "centered"), inner="frame", read=lambda value, space: value),
    "flip_rows": Member(lambda value, claim: convert.boolean(value, "flip_rows"), inner="frame", read=lambda value, space: value),
    "hex_side": Member(lambda value, claim: convert.real(value, "hex_side"), inner="frame", zero=-1, read=lambda value, space: convert.read_real(value)),
    "projection": Member(lambda value, claim: tuple(convert.real(value, "projection") for value in convert.exactly(value, 4, "projection")), inner="frame", read=lambda value, space: tuple(value)),
    "moves": Member(lambda value, claim: convert.integer(value, "moves", -2147483648, 2147483647), inner="rules", zero=None, read=lambda value, space: value),
    "corners": Member(lambda value, claim: CORNERS.number(value), inner="rules", read=lambda value, space: CORNERS.names[value]),
    "diagonal": Member(lambda value, claim: convert.real(value, "diagonal"), inner="rules", zero=None, read=lambda value, space: convert.read_real(value)),
    "walks": Member(lambda value, claim: convert.boolean(value, "walks"), inner="rules", read=lambda value, space: value),
    "overhangs": Member(lambda value, claim: convert.boolean(value, "overhangs"), inner="rules", read=lambda value, space: value),
    "height": Member(lambda value, claim: convert.integer(value, "height", -2147483648, 2147483647), inner="rules", hidden=True, read=lambda value, space: value),
    "step": Member(lambda value, claim: convert.integer(value, "step", -2147483648, 2147483647), inner="rules", zero=-1, read=lambda value, space: value),
    "drop": Member(lambda value, claim: convert.integer(value, "drop", -2147483648, 2147483647), inner="rules", zero=-1, read=lambda value, space: value),
    "size": Member(lambda value, claim: convert.integer(value, "size", -2147483648, 2147483647), inner="rules", zero=None, read=lambda value, space: value),
    "climb_cost": Member(lambda value, claim: convert.real(value, "climb_cost"), inner="rules", read=lambda value, space: convert.read_real(value)),
    "descent_cost": Member(lambda value, claim: convert.real(value, "descent_cost"), inner="rules", read=lambda value, space: convert.read_real(value)),
    "max_climb": Member(lambda value, claim: convert.real(value, "max_climb"), inner="rules", zero=-1, read=lambda value, space: convert.read_real(value)),
    "max_descent": Member(lambda value, claim: convert.real(value, "max_descent"), inner="rules", zero=-1, read=lambda value, space: convert.read_real(value)),
    "slope": Member(lambda value, claim: convert.real(value, "slope"), inner="rules", zero=None, read=lambda value, space: convert.read_real(value)),
    "radius": Member(lambda value, claim: convert.real(value, "radius"), inner="rules", zero=0, read=lambda value, space: convert.read_real(value)),
    "body_height": Member(lambda value, claim: convert.real(value, "body_height"), inner="rules", zero=None, read=lambda value, space: convert.read_real(value)),
    "jump_length": Member(lambda value, claim: convert.real(value, "jump_length"), inner="rules", read=lambda value, space: value),
    "jump_height": Member(lambda value, claim: convert.real(value, "jump_height"), inner="rules", read=lambda value, space: value),
    "terrains": Member(lambda value, claim: value, hidden=True, pointer=True),
})

MATCH: Table = Table(c.wend_match, {
    "set": Member(lambda value, claim: handle(value, "goal_set", claim, False), pointer=True),
    "data_mask": Member(lambda value, claim: convert.integer(value, "data_mask", 0, 4294967295)),
    "data": Member(lambda value, claim: convert.integer(value, "data", 0, 4294967295)),
    "test": Member(lambda value, claim: value, hidden=True, pointer=True),
})

ORDER: Table = Table(c.wend_order, {
    "kind": Member(lambda value, claim: ORDER_KIND.number(value), hidden=True),
    "place": Member(lambda value, claim: claim.space.place(value)),
    "position": Member(lambda value, claim: claim.space.vec(value)),
    "unit": Member(lambda value, claim: convert.integer(value, "unit", 0, 18446744073709551615), zero=None),
    "points": Member(lambda value, claim: claim.space.places(value), pointer=True, count="point_count"),
    "next_to": Member(lambda value, claim: convert.boolean(value, "next_to")),
    "nearest": Member(lambda value, claim: convert.boolean(value, "nearest")),
    "queue": Member(lambda value, claim: convert.boolean(value, "queue")),
    "patrol": Member(lambda value, claim: convert.boolean(value, "patrol")),
    "within": Member(lambda value, claim: convert.real(value, "within")),
    "sight": Member(lambda value, claim: handle(value, "mover", claim, False), pointer=True),
    "overlay": Member(lambda value, claim: handle(value, "overlay", claim, False), pointer=True),
    "facing": Member(lambda value, claim: claim.space.vec(value)),
    "formation": Member(lambda value, claim: FORMATION.number(value)),
    "abreast": Member(lambda value, claim: convert.integer(value, "abreast", -2147483648, 2147483647), zero=None),
    "spacing": Member(lambda value, claim: convert.real(value, "spacing"), zero=None),
    "offsets": Member(lambda value, claim: value, hidden=True, pointer=True),
    "fixed_slots": Member(lambda value, claim: convert.boolean(value, "fixed_slots")),
    "keep_pace": Member(lambda value, claim: convert.boolean(value, "keep_pace")),
    "stand_ground": Member(lambda value, claim: convert.boolean(value, "stand_ground")),
})

UNIT_FILTER: Table = Table(c.wend_unit_filter, {
    "center": Member(lambda value, claim: claim.space.vec(value)),
    "radius": Member(lambda value, claim: convert.real(value, "radius"), zero=5e-324),
    "corners": Member(lambda value, claim: tuple(claim.space.vec(value) for value in convert.exactly(value, 2, "corners")), switch="has_box"),
    "teams": Member(lambda value, claim: convert.integer(value, "teams", 0, 18446744073709551615), zero=None),
    "layers": Member(lambda value, claim: convert.integer(value, "layers", 0, 4294967295), zero=None),
    "exclude": Member(lambda value, claim: convert.integer(value, "exclude", 0, 18446744073709551615)),
})

MOVE: Table = Table(c.wend_move, {
    "offset": Member(lambda value, claim: claim.space.place(value)),
    "kind": Member(lambda value, claim: convert.integer(value, "kind", 0, 255)),
    "cost": Member(lambda value, claim: convert.real(value, "cost"), zero=None),
    "open": Member(lambda value, claim: claim.space.places(value), pointer=True, count="open_count"),
    "solid": Member(lambda value, claim: claim.space.places(value), pointer=True, count="solid_count"),
})

SAVE_OPTIONS: Table = Table(c.wend_save_options, {
    "bytes": Member(lambda value, claim: value, inner="attachment", hidden=True, pointer=True),
    "size": Member(lambda value, claim: convert.integer(value, "size", 0, 18446744073709551615), inner="attachment", hidden=True),
})

LOAD_OPTIONS: Table = Table(c.wend_load_options, {
    "attachment": Member(lambda value, claim: value, hidden=True, pointer=True),
})

NAMED_COST: Table = Table(c.wend_named_cost, {
    "terrain": Member(lambda value, claim: convert.text(value, "terrain"), pointer=True),
    "cost": Member(lambda value, claim: convert.real(value, "cost")),
})

LEVEL_OPTIONS: Table = Table(c.wend_level_options, {
    "costs": Member(lambda value, claim: pack_all(NAMED_COST, value, claim), hidden=True, pointer=True, count="cost_count"),
    "name": Member(lambda value, claim: convert.text(value, "name"), pointer=True),
    "origin": Member(lambda value, claim: claim.space.vec(value), inner="frame"),
    "cell_size": Member(lambda value, claim: convert.cell_size(value), inner="frame"),
    "axes": Member(lambda value, claim: AXES.number(value), inner="frame"),
    "centered": Member(lambda value, claim: convert.boolean(value, "centered"), inner="frame"),
    "flip_rows": Member(lambda value, claim: convert.boolean(value, "flip_rows"), inner="frame"),
    "hex_side": Member(lambda value, claim: convert.real(value, "hex_side"), inner="frame", zero=-1),
    "projection": Member(lambda value, claim: tuple(convert.real(value, "projection") for value in convert.exactly(value, 4, "projection")), inner="frame"),
    "moves": Member(lambda value, claim: convert.integer(value, "moves", -2147483648, 2147483647), inner="rules", zero=None),
    "corners": Member(lambda value, claim: CORNERS.number(value), inner="rules"),
    "diagonal": Member(lambda value, claim: convert.real(value, "diagonal"), inner="rules", zero=None),
    "walks": Member(lambda value, claim: convert.boolean(value, "walks"), inner="rules"),
    "overhangs": Member(lambda value, claim: convert.boolean(value, "overhangs"), inner="rules"),
    "height": Member(lambda value, claim: convert.integer(value, "height", -2147483648, 2147483647), inner="rules", zero=None),
    "step": Member(lambda value, claim: convert.integer(value, "step", -2147483648, 2147483647), inner="rules", zero=-1),
    "drop": Member(lambda value, claim: convert.integer(value, "drop", -2147483648, 2147483647), inner="rules", zero=-1),
    "size": Member(lambda value, claim: convert.integer(value, "size", -2147483648, 2147483647), inner="rules", zero=None),
    "climb_cost": Member(lambda value, claim: convert.real(value, "climb_cost"), inner="rules"),
    "descent_cost": Member(lambda value, claim: convert.real(value, "descent_cost"), inner="rules"),
    "max_climb": Member(lambda value, claim: convert.real(value, "max_climb"), inner="rules", zero=-1),
    "max_descent": Member(lambda value, claim: convert.real(value, "max_descent"), inner="rules", zero=-1),
    "slope": Member(lambda value, claim: convert.real(value, "slope"), inner="rules", zero=None),
    "radius": Member(lambda value, claim: convert.real(value, "radius"), inner="rules", zero=0),
    "body_height": Member(lambda value, claim: convert.real(value, "body_height"), inner="rules", zero=None),
    "jump_length": Member(lambda value, claim: convert.real(value, "jump_length"), inner="rules", zero=-1),
    "jump_height": Member(lambda value, claim: convert.real(value, "jump_height"), inner="rules", zero=-1),
    "tiling": Member(lambda value, claim: TILING.number(value)),
    "wrap_x": Member(lambda value, claim: convert.boolean(value, "wrap_x")),
    "wrap_y": Member(lambda value, claim: convert.boolean(value, "wrap_y")),
    "gray_costs": Member(lambda value, claim: convert.boolean(value, "gray_costs")),
    "flies": Member(lambda value, claim: convert.boolean(value, "flies")),
    "survey": Member(lambda value, claim: convert.boolean(value, "survey")),
    "navmesh": Member(lambda value, claim: convert.boolean(value, "navmesh")),
    "one_sided": Member(lambda value, claim: convert.boolean(value, "one_sided")),
    "layer": Member(lambda value, claim: convert.text(value, "layer"), pointer=True),
    "level": Member(lambda value, claim: convert.text(value, "level"), pointer=True),
    "read": Member(lambda value, claim: value, inner="files", hidden=True, pointer=True),
    "release": Member(lambda value, claim: value, inner="files", hidden=True, pointer=True),
    "scale": Member(lambda value, claim: convert.real(value, "scale"), zero=None),
    "up": Member(lambda value, claim: UP.number(value)),
    "tile_size": Member(lambda value, claim: convert.real(value, "tile_size"), zero=None),
    "detail": Member(lambda value, claim: convert.real(value, "detail"), zero=None),
    "threads": Member(lambda value, claim: convert.threads(value), zero=None),
    "walls": Member(lambda value, claim: convert.text(value, "walls"), pointer=True),
    "floors": Member(lambda value, claim: convert.text(value, "floors"), pointer=True),
    "encoding": Member(lambda value, claim: convert.text(value, "encoding"), pointer=True),
})

PICTURE_PIN: Table = Table(c.wend_picture_pin, {
    "place": Member(lambda value, claim: claim.space.place(value)),
    "role": Member(lambda value, claim: ROLE.number(value)),
    "name": Member(lambda value, claim: convert.text(value, "name"), pointer=True),
})

PICTURE: Table = Table(c.wend_picture, {
    "title": Member(lambda value, claim: convert.text(value, "title"), pointer=True),
    "caption": Member(lambda value, claim: convert.text(value, "caption"), pointer=True),
    "mover": Member(lambda value, claim: handle(value, "mover", claim, False), pointer=True),
    "field": Member(lambda value, claim: handle(value, "field", claim, False), pointer=True),
    "search": Member(lambda value, claim: handle(value, "search", claim, True), pointer=True),
    "path": Member(lambda value, claim: value, hidden=True, pointer=True),
    "crowd": Member(lambda value, claim: handle(value, "crowd", claim, False), pointer=True),
    "pins": Member(lambda value, claim: pack_all(PICTURE_PIN, value, claim), hidden=True, pointer=True, count="pin_count"),
    "trails": Member(lambda value, claim: value, hidden=True, pointer=True),
    "trail_count": Member(lambda value, claim: convert.integer(value, "trail_count", -2147483648, 2147483647), hidden=True),
    "view_min": Member(lambda value, claim: claim.space.vec(value)),
    "view_max": Member(lambda value, claim: claim.space.vec(value)),
    "details": Member(lambda value, claim: DETAILS.number(value)),
    "straight_lines": Member(lambda value, claim: convert.boolean(value, "straight_lines")),
})


def read_step(raw: c.wend_step, space: Space) -> Step:
    return Step(DIRECTION.names[raw.direction8], DIRECTION.names[raw.direction4], raw.rise, raw.kind, raw.is_link, raw.wraps, raw.is_line, raw.escapes, raw.id, convert.read_real(raw.cost))


def read_index_info(raw: c.wend_index_info, space: Space) -> IndexInfo:
    return IndexInfo(INDEX_TYPE.names[raw.type], INDEX_STATE.names[raw.state], raw.bytes, raw.worn_places, raw.eased_places)


def read_pose(raw: c.wend_pose, space: Space) -> Pose:
    return Pose(space.read_vec(raw.position), space.read_vec(raw.velocity), space.read_vec(raw.heading), space.read_place(raw.place), ACTIVITY.names[raw.activity], DIRECTION.names[raw.facing8], DIRECTION.names[raw.facing4], raw.moving, raw.partial, raw.on_link, raw.tag)


def read_event(raw: c.wend_event, space: Space) -> Event:
    return Event(raw.unit, raw.tag, EVENTS.names[raw.type], space.read_place(raw.place), raw.link, raw.kind, raw.partial)


def read_crowd_stats(raw: c.wend_crowd_stats, space: Space) -> CrowdStats:
    return CrowdStats(raw.budget, raw.spent, raw.waiting, raw.searches, raw.shared)


def read_ink(raw: c.wend_ink, space: Space) -> Ink:
    return Ink(raw.color, ROLE.names[raw.role], convert.read_real(raw.size), convert.read_real(raw.value), space.read_place(raw.place))


def read_trace_step(raw: c.wend_trace_step, space: Space) -> TraceStep:
    return TraceStep(space.read_place(raw.place), METHOD.names[raw.method], convert.read_real(raw.g), convert.read_real(raw.h), raw.number)


def read_navmesh_hit(raw: c.wend_navmesh_hit, space: Space) -> NavmeshHit:
    return NavmeshHit(raw.is_wall, space.read_vec(raw.position), space.read_vec(raw.normal), convert.read_real(raw.distance))


def read_link_info(raw: c.wend_link_info, space: Space) -> LinkInfo:
    return LinkInfo(raw.id, space.read_place(raw.source), space.read_place(raw.target), convert.read_real(raw.cost), raw.kind, raw.width, raw.one_way, raw.enabled, raw.is_edge)


def read_plan(raw: c.wend_plan, space: Space) -> Plan:
    return Plan(ORDER_KIND.names[raw.kind], space.read_place(raw.place), space.read_vec(raw.position), raw.unit, space.read_vec(raw.slot), convert.read_real(raw.distance), raw.queued)


def read_region_info(raw: c.wend_region_info, space: Space) -> RegionInfo:
    return RegionInfo(raw.id, raw.size, space.read_box(raw.bounds))


def read_door_info(raw: c.wend_door_info, space: Space) -> DoorInfo:
    return DoorInfo(space.read_vec(raw.min), space.read_vec(raw.max), raw.is_shut)


def version() -> str:
    space = NOWHERE
    claim = Claim(space, (), ())
    try:
        claim.enter()
        result = c.wend_version()
    finally:
        drop(claim, None)
        claim.left()
    return convert.read_text(result)


def map_type_of(map: Space) -> MapType:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), ())
    try:
        claim.enter()
        result = c.wend_map_type_of(map.address)
    finally:
        drop(claim, None)
        claim.left()
    return MAP_TYPE.names[result]


def map_bytes(map: Space) -> int:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), ())
    try:
        claim.enter()
        result = c.wend_map_bytes(map.address)
    finally:
        drop(claim, None)
        claim.left()
    return result


def map_revision(map: Space) -> int:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), ())
    try:
        claim.enter()
        result = c.wend_map_revision(map.address)
    finally:
        drop(claim, None)
        claim.left()
    return result


def map_bounds(map: Space) -> Box:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), ())
    try:
        claim.enter()
        result = c.wend_map_bounds(map.address)
    finally:
        drop(claim, None)
        claim.left()
    return space.read_box(result)


def map_contains(map: Space, place: PlaceLike) -> bool:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), ())
    place_ = space.place(place)
    try:
        claim.enter()
        result = c.wend_map_contains(map.address, place_)
    finally:
        drop(claim, None)
        claim.left()
    return result


def map_to_world(map: Space, place: PlaceLike) -> Vec:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), ())
    place_ = space.place(place)
    try:
        claim.enter()
        result = c.wend_map_to_world(map.address, place_)
    finally:
        drop(claim, None)
        claim.left()
    return space.read_vec(result)


def map_from_world(map: Space, position: VecLike) -> tuple[bool, Place]:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), ())
    position_ = space.vec(position)
    place_ = c.wend_place()
    try:
        claim.enter()
        result = c.wend_map_from_world(map.address, position_, place_)
        if result < 0 and result != c.WEND_ERROR_OFF_MAP:
            raise failure(result, b"", position=position)
    finally:
        drop(claim, None)
        claim.left()
    return result >= 0, space.read_place(place_)


def map_distance(map: Space, a: PlaceLike, b: PlaceLike, metric: Metric) -> float:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), ())
    a_ = space.place(a)
    b_ = space.place(b)
    metric_ = METRIC.number(metric)
    try:
        claim.enter()
        result = c.wend_map_distance(map.address, a_, b_, metric_)
    finally:
        drop(claim, None)
        claim.left()
    return convert.read_real(result)


def map_within(map: Space, center: PlaceLike, radius: float, metric: Metric) -> NDArray[Any]:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), ())
    center_ = space.place(center)
    radius_ = convert.real(radius, "radius")
    metric_ = METRIC.number(metric)
    try:
        claim.enter()
        result = c.wend_map_within(map.address, center_, radius_, metric_, None, 0)
        if result < 0:
            raise failure(result, b"", center=center, radius=radius, metric=metric)
        capacity_ = result
        places_ = np.empty((capacity_, 3), np.int32)
        result = c.wend_map_within(map.address, center_, radius_, metric_, address_of(places_), capacity_)
        if result < 0:
            raise failure(result, b"", center=center, radius=radius, metric=metric)
    finally:
        drop(claim, None)
        claim.left()
    return space.read_places(places_[:result])


def map_terrain(map: Space, place: PlaceLike) -> int:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), ())
    place_ = space.place(place)
    try:
        claim.enter()
        result = c.wend_map_terrain(map.address, place_)
    finally:
        drop(claim, None)
        claim.left()
    return result


def map_extra_cost(map: Space, place: PlaceLike) -> float:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), ())
    place_ = space.place(place)
    try:
        claim.enter()
        result = c.wend_map_extra_cost(map.address, place_)
    finally:
        drop(claim, None)
        claim.left()
    return convert.read_real(result)


def map_data(map: Space, place: PlaceLike) -> int:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), ())
    place_ = space.place(place)
    try:
        claim.enter()
        result = c.wend_map_data(map.address, place_)
    finally:
        drop(claim, None)
        claim.left()
    return result


def map_set_terrain(map: Space, place: PlaceLike, terrain: int) -> None:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), (space,))
    place_ = space.place(place)
    terrain_ = convert.integer(terrain, "terrain", 0, 255)
    try:
        claim.enter()
        result = c.wend_map_set_terrain(map.address, place_, terrain_)
        if result < 0:
            raise failure(result, take_message(c.wend_map_error(map.address)), place=place, terrain=terrain)
    finally:
        drop(claim, None)
        claim.left()


def map_fill_terrain(map: Space, box: BoxLike | None, terrain: int) -> None:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), (space,))
    box_ = space.box(box)
    terrain_ = convert.integer(terrain, "terrain", 0, 255)
    try:
        claim.enter()
        result = c.wend_map_fill_terrain(map.address, box_, terrain_)
        if result < 0:
            raise failure(result, take_message(c.wend_map_error(map.address)), box=box, terrain=terrain)
    finally:
        drop(claim, None)
        claim.left()


def map_paste_terrain(map: Space, box: BoxLike | None, terrains: ArrayLike) -> None:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), (space,))
    box_ = space.box(box)
    terrains_ = convert.array(terrains, np.uint8, "terrains", space.shape(box_))
    try:
        claim.enter()
        result = c.wend_map_paste_terrain(map.address, box_, address_of(terrains_))
        if result < 0:
            raise failure(result, take_message(c.wend_map_error(map.address)), box=box)
    finally:
        drop(claim, None)
        claim.left()


def map_set_extra_cost(map: Space, place: PlaceLike, cost: float) -> None:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), (space,))
    place_ = space.place(place)
    cost_ = convert.real(cost, "cost")
    try:
        claim.enter()
        result = c.wend_map_set_extra_cost(map.address, place_, cost_)
        if result < 0:
            raise failure(result, take_message(c.wend_map_error(map.address)), place=place, cost=cost)
    finally:
        drop(claim, None)
        claim.left()


def map_fill_extra_cost(map: Space, box: BoxLike | None, cost: float) -> None:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), (space,))
    box_ = space.box(box)
    cost_ = convert.real(cost, "cost")
    try:
        claim.enter()
        result = c.wend_map_fill_extra_cost(map.address, box_, cost_)
        if result < 0:
            raise failure(result, take_message(c.wend_map_error(map.address)), box=box, cost=cost)
    finally:
        drop(claim, None)
        claim.left()


def map_paste_extra_cost(map: Space, box: BoxLike | None, costs: ArrayLike) -> None:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), (space,))
    box_ = space.box(box)
    costs_ = convert.array(costs, np.float64, "costs", space.shape(box_))
    try:
        claim.enter()
        result = c.wend_map_paste_extra_cost(map.address, box_, address_of(costs_))
        if result < 0:
            raise failure(result, take_message(c.wend_map_error(map.address)), box=box)
    finally:
        drop(claim, None)
        claim.left()


def map_set_data(map: Space, place: PlaceLike, data: int) -> None:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), (space,))
    place_ = space.place(place)
    data_ = convert.integer(data, "data", 0, 4294967295)
    try:
        claim.enter()
        result = c.wend_map_set_data(map.address, place_, data_)
        if result < 0:
            raise failure(result, take_message(c.wend_map_error(map.address)), place=place, data=data)
    finally:
        drop(claim, None)
        claim.left()


def map_fill_data(map: Space, box: BoxLike | None, data: int) -> None:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), (space,))
    box_ = space.box(box)
    data_ = convert.integer(data, "data", 0, 4294967295)
    try:
        claim.enter()
        result = c.wend_map_fill_data(map.address, box_, data_)
        if result < 0:
            raise failure(result, take_message(c.wend_map_error(map.address)), box=box, data=data)
    finally:
        drop(claim, None)
        claim.left()


def map_paste_data(map: Space, box: BoxLike | None, data: ArrayLike) -> None:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), (space,))
    box_ = space.box(box)
    data_ = convert.array(data, np.uint32, "data", space.shape(box_))
    try:
        claim.enter()
        result = c.wend_map_paste_data(map.address, box_, address_of(data_))
        if result < 0:
            raise failure(result, take_message(c.wend_map_error(map.address)), box=box)
    finally:
        drop(claim, None)
        claim.left()


def map_set_open_cells(map: Space, places: Iterable[Any]) -> None:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), (space,))
    places_ = space.places(places)
    try:
        claim.enter()
        result = c.wend_map_set_open_cells(map.address, address_of(places_), convert.length(places_))
        if result < 0:
            raise failure(result, take_message(c.wend_map_error(map.address)))
    finally:
        drop(claim, None)
        claim.left()


def map_clear(map: Space) -> None:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), (space,))
    try:
        claim.enter()
        c.wend_map_clear(map.address)
    finally:
        drop(claim, None)
        claim.left()


def map_begin_edit(map: Space) -> None:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), (space,))
    try:
        claim.enter()
        c.wend_map_begin_edit(map.address)
    finally:
        drop(claim, None)
        claim.left()


def map_end_edit(map: Space) -> None:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), (space,))
    try:
        claim.enter()
        result = c.wend_map_end_edit(map.address)
        if result < 0:
            raise failure(result, take_message(c.wend_map_error(map.address)))
    finally:
        drop(claim, None)
        claim.left()


def map_default_mover(map: Space) -> int:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), ())
    try:
        claim.enter()
        result = c.wend_map_default_mover(map.address)
    finally:
        drop(claim, None)
        claim.left()
    return result or 0


def map_mover(map: Space, number: int) -> int:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), ())
    number_ = convert.integer(number, "number", -2147483648, 2147483647)
    try:
        claim.enter()
        result = c.wend_map_mover(map.address, number_)
    finally:
        drop(claim, None)
        claim.left()
    return result or 0


def mover_create(map: Space, rules: Options) -> Handle:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), (space,))
    rules_ = pack(RULES, rules, claim) if rules else None
    try:
        claim.enter()
        result = c.wend_mover_create(map.address, rules_)
        if not result:
            raise failure(None, take_message(c.wend_map_error(map.address)))
        made = Handle("mover", result, space, c.wend_mover_destroy)
    finally:
        drop(claim, None)
        claim.left()
    return made


def mover_rules(mover: Handle) -> dict[str, Any]:
    if mover.kind != "mover":
        handle_of(mover, "mover")
    space = mover.owner
    claim = Claim(space, (mover,), ())
    rules_ = c.wend_rules()
    try:
        claim.enter()
        c.wend_mover_rules(mover.address, rules_)
    finally:
        drop(claim, None)
        claim.left()
    return unpack(RULES, rules_, space)


def mover_set_rules(mover: Handle, rules: Options) -> None:
    if mover.kind != "mover":
        handle_of(mover, "mover")
    space = mover.owner
    claim = Claim(space, (mover,), (space,))
    rules_ = pack(RULES, rules, claim)
    try:
        claim.enter()
        result = c.wend_mover_set_rules(mover.address, rules_)
        if result < 0:
            raise failure(result, take_message(c.wend_map_error(mover.owner.address)))
    finally:
        drop(claim, None)
        claim.left()


def mover_terrain_cost(mover: Handle, terrain: int) -> float:
    if mover.kind != "mover":
        handle_of(mover, "mover")
    space = mover.owner
    claim = Claim(space, (mover,), ())
    terrain_ = convert.integer(terrain, "terrain", 0, 255)
    try:
        claim.enter()
        result = c.wend_mover_terrain_cost(mover.address, terrain_)
    finally:
        drop(claim, None)
        claim.left()
    return convert.read_real(result)


def mover_set_terrain_cost(mover: Handle, terrain: int, cost: float) -> None:
    if mover.kind != "mover":
        handle_of(mover, "mover")
    space = mover.owner
    claim = Claim(space, (mover,), (space,))
    terrain_ = convert.integer(terrain, "terrain", 0, 255)
    cost_ = convert.real(cost, "cost")
    try:
        claim.enter()
        result = c.wend_mover_set_terrain_cost(mover.address, terrain_, cost_)
        if result < 0:
            raise failure(result, take_message(c.wend_map_error(mover.owner.address)), terrain=terrain, cost=cost)
    finally:
        drop(claim, None)
        claim.left()


def mover_transition_cost(mover: Handle, source: int, target: int) -> float:
    if mover.kind != "mover":
        handle_of(mover, "mover")
    space = mover.owner
    claim = Claim(space, (mover,), ())
    source_ = convert.integer(source, "source", 0, 255)
    target_ = convert.integer(target, "target", 0, 255)
    try:
        claim.enter()
        result = c.wend_mover_transition_cost(mover.address, source_, target_)
    finally:
        drop(claim, None)
        claim.left()
    return convert.read_real(result)


def mover_set_transition_cost(mover: Handle, source: int, target: int, cost: float) -> None:
    if mover.kind != "mover":
        handle_of(mover, "mover")
    space = mover.owner
    claim = Claim(space, (mover,), (space,))
    source_ = convert.integer(source, "source", 0, 255)
    target_ = convert.integer(target, "target", 0, 255)
    cost_ = convert.real(cost, "cost")
    try:
        claim.enter()
        result = c.wend_mover_set_transition_cost(mover.address, source_, target_, cost_)
        if result < 0:
            raise failure(result, take_message(c.wend_map_error(mover.owner.address)), source=source, target=target, cost=cost)
    finally:
        drop(claim, None)
        claim.left()


def mover_kind_cost(mover: Handle, kind: int) -> float:
    if mover.kind != "mover":
        handle_of(mover, "mover")
    space = mover.owner
    claim = Claim(space, (mover,), ())
    kind_ = convert.integer(kind, "kind", 0, 255)
    try:
        claim.enter()
        result = c.wend_mover_kind_cost(mover.address, kind_)
    finally:
        drop(claim, None)
        claim.left()
    return convert.read_real(result)


def mover_set_kind_cost(mover: Handle, kind: int, factor: float) -> None:
    if mover.kind != "mover":
        handle_of(mover, "mover")
    space = mover.owner
    claim = Claim(space, (mover,), (space,))
    kind_ = convert.integer(kind, "kind", 0, 255)
    factor_ = convert.real(factor, "factor")
    try:
        claim.enter()
        result = c.wend_mover_set_kind_cost(mover.address, kind_, factor_)
        if result < 0:
            raise failure(result, take_message(c.wend_map_error(mover.owner.address)), kind=kind, factor=factor)
    finally:
        drop(claim, None)
        claim.left()


def mover_cell_cost(mover: Handle, place: PlaceLike) -> float:
    if mover.kind != "mover":
        handle_of(mover, "mover")
    space = mover.owner
    claim = Claim(space, (mover,), ())
    place_ = space.place(place)
    try:
        claim.enter()
        result = c.wend_mover_cell_cost(mover.address, place_)
    finally:
        drop(claim, None)
        claim.left()
    return convert.read_real(result)


def mover_open_count(mover: Handle) -> int:
    if mover.kind != "mover":
        handle_of(mover, "mover")
    space = mover.owner
    claim = Claim(space, (mover,), ())
    try:
        claim.enter()
        result = c.wend_mover_open_count(mover.address)
        if result < 0:
            raise failure(result, b"")
    finally:
        drop(claim, None)
        claim.left()
    return result


def mover_to_world(mover: Handle, place: PlaceLike) -> Vec:
    if mover.kind != "mover":
        handle_of(mover, "mover")
    space = mover.owner
    claim = Claim(space, (mover,), ())
    place_ = space.place(place)
    try:
        claim.enter()
        result = c.wend_mover_to_world(mover.address, place_)
    finally:
        drop(claim, None)
        claim.left()
    return space.read_vec(result)


def mover_snap(mover: Handle, position: VecLike, reach: float) -> tuple[Status, Place]:
    if mover.kind != "mover":
        handle_of(mover, "mover")
    space = mover.owner
    claim = Claim(space, (mover,), ())
    position_ = space.vec(position)
    reach_ = convert.real(reach, "reach")
    place_ = c.wend_place()
    try:
        claim.enter()
        result = c.wend_mover_snap(mover.address, position_, reach_, place_)
        if result < 0:
            raise failure(result, b"", position=position, reach=reach)
    finally:
        drop(claim, None)
        claim.left()
    return STATUS.names[result], space.read_place(place_)


def mover_neighbors(mover: Handle, place: PlaceLike) -> tuple[NDArray[Any], NDArray[np.float64]]:
    if mover.kind != "mover":
        handle_of(mover, "mover")
    space = mover.owner
    claim = Claim(space, (mover,), ())
    place_ = space.place(place)
    try:
        claim.enter()
        result = c.wend_mover_neighbors(mover.address, place_, None, None, 0)
        if result < 0:
            raise failure(result, b"", place=place)
        capacity_ = result
        places_ = np.empty((capacity_, 3), np.int32)
        costs_ = np.empty(capacity_, np.float64)
        result = c.wend_mover_neighbors(mover.address, place_, address_of(places_), address_of(costs_), capacity_)
        if result < 0:
            raise failure(result, b"", place=place)
    finally:
        drop(claim, None)
        claim.left()
    return space.read_places(places_[:result]), convert.read_reals(costs_[:result])


def mover_may_reach(mover: Handle, start: PlaceLike, goal: PlaceLike) -> bool:
    if mover.kind != "mover":
        handle_of(mover, "mover")
    space = mover.owner
    claim = Claim(space, (mover,), ())
    start_ = space.place(start)
    goal_ = space.place(goal)
    try:
        claim.enter()
        result = c.wend_mover_may_reach(mover.address, start_, goal_)
    finally:
        drop(claim, None)
        claim.left()
    return result


def mover_region_count(mover: Handle) -> int:
    if mover.kind != "mover":
        handle_of(mover, "mover")
    space = mover.owner
    claim = Claim(space, (mover,), ())
    try:
        claim.enter()
        result = c.wend_mover_region_count(mover.address)
        if result < 0:
            raise failure(result, b"")
    finally:
        drop(claim, None)
        claim.left()
    return result


def overlay_create(map: Space, options: Options) -> Handle:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), ())
    error_ = c.wend_error()
    options_ = pack(CREATE_OPTIONS, options, claim)
    options_.error = ctypes.addressof(error_)
    try:
        claim.enter()
        result = c.wend_overlay_create(map.address, options_)
        if not result:
            raise failure(error_.status, error_.message)
        made = Handle("overlay", result, space, c.wend_overlay_destroy)
    finally:
        drop(claim, None)
        claim.left()
    return made


def overlay_set(overlay: Handle, place: PlaceLike, marks: Mark | Iterable[Mark], extra_cost: float) -> None:
    if overlay.kind != "overlay":
        handle_of(overlay, "overlay")
    space = overlay.owner
    claim = Claim(space, (), (overlay,))
    place_ = space.place(place)
    marks_ = MARKS.number(marks)
    extra_cost_ = convert.real(extra_cost, "extra_cost")
    try:
        claim.enter()
        result = c.wend_overlay_set(overlay.address, place_, marks_, extra_cost_)
        if result < 0:
            raise failure(result, b"", place=place, marks=marks, extra_cost=extra_cost)
    finally:
        drop(claim, None)
        claim.left()


def overlay_add(overlay: Handle, place: PlaceLike, marks: Mark | Iterable[Mark], extra_cost: float) -> None:
    if overlay.kind != "overlay":
        handle_of(overlay, "overlay")
    space = overlay.owner
    claim = Claim(space, (), (overlay,))
    place_ = space.place(place)
    marks_ = MARKS.number(marks)
    extra_cost_ = convert.real(extra_cost, "extra_cost")
    try:
        claim.enter()
        result = c.wend_overlay_add(overlay.address, place_, marks_, extra_cost_)
        if result < 0:
            raise failure(result, b"", place=place, marks=marks, extra_cost=extra_cost)
    finally:
        drop(claim, None)
        claim.left()


def overlay_paste_costs(overlay: Handle, box: BoxLike | None, costs: ArrayLike) -> None:
    if overlay.kind != "overlay":
        handle_of(overlay, "overlay")
    space = overlay.owner
    claim = Claim(space, (), (overlay,))
    box_ = space.box(box)
    costs_ = convert.array(costs, np.float64, "costs", space.shape(box_))
    try:
        claim.enter()
        result = c.wend_overlay_paste_costs(overlay.address, box_, address_of(costs_))
        if result < 0:
            raise failure(result, b"", box=box)
    finally:
        drop(claim, None)
        claim.left()


def overlay_ignore(overlay: Handle, object: int) -> None:
    if overlay.kind != "overlay":
        handle_of(overlay, "overlay")
    space = overlay.owner
    claim = Claim(space, (), (overlay,))
    object_ = convert.integer(object, "object", 0, 18446744073709551615)
    try:
        claim.enter()
        c.wend_overlay_ignore(overlay.address, object_)
    finally:
        drop(claim, None)
        claim.left()


def overlay_clear(overlay: Handle) -> None:
    if overlay.kind != "overlay":
        handle_of(overlay, "overlay")
    space = overlay.owner
    claim = Claim(space, (), (overlay,))
    try:
        claim.enter()
        c.wend_overlay_clear(overlay.address)
    finally:
        drop(claim, None)
        claim.left()


def search_create(map: Space, options: Options) -> Handle:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), ())
    error_ = c.wend_error()
    options_ = pack(CREATE_OPTIONS, options, claim)
    options_.error = ctypes.addressof(error_)
    try:
        claim.enter()
        result = c.wend_search_create(map.address, options_)
        if not result:
            raise failure(error_.status, error_.message)
        made = Handle("search", result, space, c.wend_search_destroy)
    finally:
        drop(claim, None)
        claim.left()
    return made


def find(search: Handle, start: PlaceLike, goal: PlaceLike, query: Options) -> PathCopy:
    if search.kind != "search":
        handle_of(search, "search")
    space = search.owner
    claim = Claim(space, (), (search,))
    start_ = space.place(start)
    goal_ = space.place(goal)
    query_ = pack(QUERY, query, claim) if query else None
    path_ = c.wend_path()
    try:
        claim.enter()
        result = c.wend_find(search.address, start_, goal_, query_, path_)
        if result < 0:
            raise failure(result, take_message(c.wend_search_error(search.address)), start=start, goal=goal)
        copied = convert.copy_path(path_)
    finally:
        drop(claim, None)
        claim.left()
    return copied


def find_any(search: Handle, start: PlaceLike, goals: Iterable[Any], query: Options) -> PathCopy:
    if search.kind != "search":
        handle_of(search, "search")
    space = search.owner
    claim = Claim(space, (), (search,))
    start_ = space.place(start)
    goals_ = space.places(goals)
    query_ = pack(QUERY, query, claim) if query else None
    path_ = c.wend_path()
    try:
        claim.enter()
        result = c.wend_find_any(search.address, start_, address_of(goals_), convert.length(goals_), query_, path_)
        if result < 0:
            raise failure(result, take_message(c.wend_search_error(search.address)), start=start)
        copied = convert.copy_path(path_)
    finally:
        drop(claim, None)
        claim.left()
    return copied


def find_costs(search: Handle, starts: Iterable[Any], goals: Iterable[Any], query: Options) -> tuple[Status, NDArray[np.float64]]:
    if search.kind != "search":
        handle_of(search, "search")
    space = search.owner
    claim = Claim(space, (), (search,))
    starts_ = space.places(starts)
    goals_ = space.places(goals)
    query_ = pack(QUERY, query, claim) if query else None
    costs_ = np.empty((convert.length(starts_), convert.length(goals_)), np.float64)
    try:
        claim.enter()
        result = c.wend_find_costs(search.address, address_of(starts_), convert.length(starts_), address_of(goals_), convert.length(goals_), query_, address_of(costs_))
        if result < 0:
            raise failure(result, take_message(c.wend_search_error(search.address)))
    finally:
        drop(claim, None)
        claim.left()
    return STATUS.names[result], convert.read_reals(costs_)


def search_begin(search: Handle, start: PlaceLike, goals: Iterable[Any], query: Options) -> None:
    if search.kind != "search":
        handle_of(search, "search")
    space = search.owner
    claim = Claim(space, (), (search,))
    start_ = space.place(start)
    goals_ = space.places(goals)
    query_ = pack(QUERY, query, claim) if query else None
    try:
        claim.enter()
        result = c.wend_search_begin(search.address, start_, address_of(goals_), convert.length(goals_), query_)
        if result < 0:
            raise failure(result, take_message(c.wend_search_error(search.address)), start=start)
    finally:
        drop(claim, None)
        claim.left()


def search_step(search: Handle, max_nodes: int) -> PathCopy:
    if search.kind != "search":
        handle_of(search, "search")
    space = search.owner
    claim = Claim(space, (), (search,))
    max_nodes_ = convert.integer(max_nodes, "max_nodes", -9223372036854775808, 9223372036854775807)
    path_ = c.wend_path()
    try:
        claim.enter()
        result = c.wend_search_step(search.address, max_nodes_, path_)
        if result < 0:
            raise failure(result, take_message(c.wend_search_error(search.address)), max_nodes=max_nodes)
        copied = convert.copy_path(path_)
    finally:
        drop(claim, None)
        claim.left()
    return copied


def search_cancel(search: Handle) -> None:
    if search.kind != "search":
        handle_of(search, "search")
    space = search.owner
    claim = Claim(space, (), (search,))
    try:
        claim.enter()
        c.wend_search_cancel(search.address)
    finally:
        drop(claim, None)
        claim.left()


def path_check(map: Space, path: Any, first: int, query: Options) -> tuple[Status, int]:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), ())
    path_ = path
    first_ = convert.integer(first, "first", -2147483648, 2147483647)
    query_ = pack(QUERY, query, claim) if query else None
    invalid_ = ctypes.c_int32()
    try:
        claim.enter()
        result = c.wend_path_check(map.address, path_, first_, query_, invalid_)
        if result < 0:
            raise failure(result, b"", first=first)
    finally:
        drop(claim, None)
        claim.left()
    return STATUS.names[result], invalid_.value


def path_repair(search: Handle, old: Any, here: PlaceLike, query: Options) -> PathCopy:
    if search.kind != "search":
        handle_of(search, "search")
    space = search.owner
    claim = Claim(space, (), (search,))
    old_ = old
    here_ = space.place(here)
    query_ = pack(QUERY, query, claim) if query else None
    path_ = c.wend_path()
    try:
        claim.enter()
        result = c.wend_path_repair(search.address, old_, here_, query_, path_)
        if result < 0:
            raise failure(result, take_message(c.wend_search_error(search.address)), here=here)
        copied = convert.copy_path(path_)
    finally:
        drop(claim, None)
        claim.left()
    return copied


def would_block(search: Handle, walls: Iterable[Any], start: PlaceLike, goal: PlaceLike, query: Options) -> tuple[Status, bool]:
    if search.kind != "search":
        handle_of(search, "search")
    space = search.owner
    claim = Claim(space, (), (search,))
    walls_ = space.places(walls)
    start_ = space.place(start)
    goal_ = space.place(goal)
    query_ = pack(QUERY, query, claim) if query else None
    blocks_ = ctypes.c_bool()
    try:
        claim.enter()
        result = c.wend_would_block(search.address, address_of(walls_), convert.length(walls_), start_, goal_, query_, blocks_)
        if result < 0:
            raise failure(result, take_message(c.wend_search_error(search.address)), start=start, goal=goal)
    finally:
        drop(claim, None)
        claim.left()
    return STATUS.names[result], blocks_.value


def search_bytes(search: Handle) -> int:
    if search.kind != "search":
        handle_of(search, "search")
    space = search.owner
    claim = Claim(space, (search,), ())
    try:
        claim.enter()
        result = c.wend_search_bytes(search.address)
    finally:
        drop(claim, None)
        claim.left()
    return result


def queue_create(map: Space, options: Options) -> Handle:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), ())
    error_ = c.wend_error()
    options_ = pack(CREATE_OPTIONS, options, claim)
    options_.error = ctypes.addressof(error_)
    try:
        claim.enter()
        result = c.wend_queue_create(map.address, options_)
        if not result:
            raise failure(error_.status, error_.message)
        made = Handle("queue", result, space, c.wend_queue_destroy)
    finally:
        drop(claim, None)
        claim.left()
    return made


def queue_add(queue: Handle, request: Options) -> int:
    if queue.kind != "queue":
        handle_of(queue, "queue")
    space = queue.owner
    claim = Claim(space, (), (queue,))
    request_ = pack(REQUEST, request, claim)
    id_ = ctypes.c_uint64()
    try:
        claim.enter()
        result = c.wend_queue_add(queue.address, request_, id_)
        if result < 0:
            raise failure(result, b"")
    finally:
        drop(claim, None)
        claim.left()
    return id_.value


def queue_cancel(queue: Handle, id: int) -> None:
    if queue.kind != "queue":
        handle_of(queue, "queue")
    space = queue.owner
    claim = Claim(space, (), (queue,))
    id_ = convert.integer(id, "id", 0, 18446744073709551615)
    try:
        claim.enter()
        result = c.wend_queue_cancel(queue.address, id_)
        if result < 0:
            raise failure(result, b"", id=id)
    finally:
        drop(claim, None)
        claim.left()


def queue_update(queue: Handle, max_nodes: int) -> int:
    if queue.kind != "queue":
        handle_of(queue, "queue")
    space = queue.owner
    claim = Claim(space, (), (queue,))
    max_nodes_ = convert.integer(max_nodes, "max_nodes", -9223372036854775808, 9223372036854775807)
    try:
        claim.enter()
        result = c.wend_queue_update(queue.address, max_nodes_)
        if result < 0:
            raise failure(result, b"", max_nodes=max_nodes)
    finally:
        drop(claim, None)
        claim.left()
    return result


def queue_take(queue: Handle) -> tuple[bool, PathCopy, int, int]:
    if queue.kind != "queue":
        handle_of(queue, "queue")
    space = queue.owner
    claim = Claim(space, (), (queue,))
    path_ = c.wend_path()
    id_ = ctypes.c_uint64()
    tag_ = ctypes.c_uint64()
    try:
        claim.enter()
        result = c.wend_queue_take(queue.address, path_, id_, tag_)
        copied = convert.copy_path(path_)
    finally:
        drop(claim, None)
        claim.left()
    return result, copied, id_.value, tag_.value


def queue_pending(queue: Handle) -> int:
    if queue.kind != "queue":
        handle_of(queue, "queue")
    space = queue.owner
    claim = Claim(space, (queue,), ())
    try:
        claim.enter()
        result = c.wend_queue_pending(queue.address)
    finally:
        drop(claim, None)
        claim.left()
    return result


def batch_create(map: Space, threads: int | None, options: Options) -> Handle:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), ())
    error_ = c.wend_error()
    threads_ = None if threads is None else convert.threads(threads)
    options_ = pack(CREATE_OPTIONS, options, claim)
    options_.error = ctypes.addressof(error_)
    try:
        claim.enter()
        result = c.wend_batch_create(map.address, threads_, options_)
        if not result:
            raise failure(error_.status, error_.message, threads=threads)
        made = Handle("batch", result, space, c.wend_batch_destroy)
    finally:
        drop(claim, None)
        claim.left()
    return made


def batch_find(batch: Handle, requests: Iterable[Options]) -> list[PathCopy]:
    if batch.kind != "batch":
        handle_of(batch, "batch")
    space = batch.owner
    claim = Claim(space, (), (batch,))
    requests_ = pack_all(REQUEST, requests, claim)
    paths_ = (c.wend_path * convert.length(requests_))()
    try:
        claim.enter()
        result = c.wend_batch_find(batch.address, address_of(requests_), convert.length(requests_), address_of(paths_))
        if result < 0:
            raise failure(result, b"")
        copied = [convert.copy_path(each) for each in paths_]
    finally:
        drop(claim, None)
        claim.left()
    return copied


def mover_bake(mover: Handle, options: Options) -> Status:
    if mover.kind != "mover":
        handle_of(mover, "mover")
    space = mover.owner
    claim = Claim(space, (mover,), (space,))
    options_ = pack(BAKE_OPTIONS, options, claim) if options else None
    try:
        claim.enter()
        result = c.wend_mover_bake(mover.address, options_)
        if result < 0:
            raise failure(result, take_message(c.wend_map_error(mover.owner.address)))
    finally:
        drop(claim, None)
        claim.left()
    return STATUS.names[result]


def mover_unbake(mover: Handle) -> None:
    if mover.kind != "mover":
        handle_of(mover, "mover")
    space = mover.owner
    claim = Claim(space, (mover,), (space,))
    try:
        claim.enter()
        c.wend_mover_unbake(mover.address)
    finally:
        drop(claim, None)
        claim.left()


def mover_index(mover: Handle) -> IndexInfo:
    if mover.kind != "mover":
        handle_of(mover, "mover")
    space = mover.owner
    claim = Claim(space, (mover,), ())
    info_ = c.wend_index_info()
    try:
        claim.enter()
        c.wend_mover_index(mover.address, info_)
    finally:
        drop(claim, None)
        claim.left()
    return read_index_info(info_, space)


def baker_create(mover: Handle, options: Options) -> Handle:
    if mover.kind != "mover":
        handle_of(mover, "mover")
    space = mover.owner
    claim = Claim(space, (mover,), (space,))
    options_ = pack(BAKE_OPTIONS, options, claim) if options else None
    try:
        claim.enter()
        result = c.wend_baker_create(mover.address, options_)
        if not result:
            raise failure(None, take_message(c.wend_map_error(mover.owner.address)))
        made = Handle("baker", result, space.life, c.wend_baker_destroy)
    finally:
        drop(claim, None)
        claim.left()
    return made


def baker_step(baker: Handle, max_nodes: int) -> Status:
    if baker.kind != "baker":
        handle_of(baker, "baker")
    space = baker.owner
    claim = Claim(space, (), (baker,))
    max_nodes_ = convert.integer(max_nodes, "max_nodes", -9223372036854775808, 9223372036854775807)
    try:
        claim.enter()
        result = c.wend_baker_step(baker.address, max_nodes_)
        if result < 0:
            raise failure(result, b"", max_nodes=max_nodes)
    finally:
        drop(claim, None)
        claim.left()
    return STATUS.names[result]


def baker_progress(baker: Handle) -> float:
    if baker.kind != "baker":
        handle_of(baker, "baker")
    space = baker.owner
    claim = Claim(space, (baker,), ())
    try:
        claim.enter()
        result = c.wend_baker_progress(baker.address)
    finally:
        drop(claim, None)
        claim.left()
    return convert.read_real(result)


def baker_install(baker: Handle, mover: object) -> None:
    if baker.kind != "baker":
        handle_of(baker, "baker")
    space = baker.owner
    claim = Claim(space, (), (baker,))
    mover_: Any = handle_of(mover, "mover")
    second = Claim(mover_.owner, (mover_,), (mover_.owner,))
    try:
        claim.enter()
        second.enter()
        result = c.wend_baker_install(baker.address, mover_.address)
        if result < 0:
            raise failure(result, take_message(c.wend_map_error(mover_.owner.address)))
    finally:
        drop(claim, None)
        drop(second, None)
        claim.left()
        second.left()


def callback_map_create(options: Options) -> Space:
    space = NOWHERE
    claim = Claim(space, (), ())
    error_ = c.wend_error()
    options_ = pack(CALLBACK_OPTIONS, options, claim)
    options_.error = ctypes.addressof(error_)
    try:
        claim.enter()
        result = c.wend_callback_map_create(options_)
        if not result:
            raise failure(error_.status, error_.message)
        made = Space.adopt(result, c.wend_map_destroy, claim.kept)
    finally:
        drop(claim, None)
        claim.left()
    return made


def map_report_change(map: Space, box: BoxLike | None) -> None:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), (space,))
    box_ = space.box(box)
    try:
        claim.enter()
        result = c.wend_map_report_change(map.address, box_)
        if result < 0:
            raise failure(result, take_message(c.wend_map_error(map.address)), box=box)
    finally:
        drop(claim, None)
        claim.left()


def field_create(map: Space, options: Options) -> Handle:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), ())
    error_ = c.wend_error()
    options_ = pack(CREATE_OPTIONS, options, claim)
    options_.error = ctypes.addressof(error_)
    try:
        claim.enter()
        result = c.wend_field_create(map.address, options_)
        if not result:
            raise failure(error_.status, error_.message)
        made = Handle("field", result, space, c.wend_field_destroy)
    finally:
        drop(claim, None)
        claim.left()
    return made


def field_bytes(field: Handle) -> int:
    if field.kind != "field":
        handle_of(field, "field")
    space = field.owner
    claim = Claim(space, (field,), ())
    try:
        claim.enter()
        result = c.wend_field_bytes(field.address)
    finally:
        drop(claim, None)
        claim.left()
    return result


def field_range(field: Handle, start: PlaceLike, budget: float, query: Options) -> Status:
    if field.kind != "field":
        handle_of(field, "field")
    space = field.owner
    claim = Claim(space, (), (field,))
    start_ = space.place(start)
    budget_ = convert.real(budget, "budget")
    query_ = pack(FIELD_QUERY, query, claim) if query else None
    try:
        claim.enter()
        result = c.wend_field_range(field.address, start_, budget_, query_)
        if result < 0:
            raise failure(result, take_message(c.wend_field_error(field.address)), start=start, budget=budget)
    finally:
        drop(claim, None)
        claim.left()
    return STATUS.names[result]


def field_flow(field: Handle, goals: Iterable[Any], costs: ArrayLike | None, query: Options) -> Status:
    if field.kind != "field":
        handle_of(field, "field")
    space = field.owner
    claim = Claim(space, (), (field,))
    goals_ = space.places(goals)
    costs_ = None if costs is None else convert.array(costs, np.float64, "costs", (convert.length(goals_),))
    query_ = pack(FIELD_QUERY, query, claim) if query else None
    try:
        claim.enter()
        result = c.wend_field_flow(field.address, address_of(goals_), address_of(costs_), convert.length(goals_), query_)
        if result < 0:
            raise failure(result, take_message(c.wend_field_error(field.address)))
    finally:
        drop(claim, None)
        claim.left()
    return STATUS.names[result]


def field_flee(field: Handle, threats: Iterable[Any], query: Options) -> Status:
    if field.kind != "field":
        handle_of(field, "field")
    space = field.owner
    claim = Claim(space, (), (field,))
    threats_ = space.places(threats)
    query_ = pack(FIELD_QUERY, query, claim) if query else None
    try:
        claim.enter()
        result = c.wend_field_flee(field.address, address_of(threats_), convert.length(threats_), query_)
        if result < 0:
            raise failure(result, take_message(c.wend_field_error(field.address)))
    finally:
        drop(claim, None)
        claim.left()
    return STATUS.names[result]


def field_is_stale(field: Handle) -> bool:
    if field.kind != "field":
        handle_of(field, "field")
    space = field.owner
    claim = Claim(space, (field,), ())
    try:
        claim.enter()
        result = c.wend_field_is_stale(field.address)
    finally:
        drop(claim, None)
        claim.left()
    return result


def field_update(field: Handle) -> Status:
    if field.kind != "field":
        handle_of(field, "field")
    space = field.owner
    claim = Claim(space, (), (field,))
    try:
        claim.enter()
        result = c.wend_field_update(field.address)
        if result < 0:
            raise failure(result, take_message(c.wend_field_error(field.address)))
    finally:
        drop(claim, None)
        claim.left()
    return STATUS.names[result]


def field_expanded(field: Handle) -> int:
    if field.kind != "field":
        handle_of(field, "field")
    space = field.owner
    claim = Claim(space, (field,), ())
    try:
        claim.enter()
        result = c.wend_field_expanded(field.address)
    finally:
        drop(claim, None)
        claim.left()
    return result


def field_cost(field: Handle, place: PlaceLike) -> float:
    if field.kind != "field":
        handle_of(field, "field")
    space = field.owner
    claim = Claim(space, (field,), ())
    place_ = space.place(place)
    try:
        claim.enter()
        result = c.wend_field_cost(field.address, place_)
    finally:
        drop(claim, None)
        claim.left()
    return convert.read_real(result)


def field_places(field: Handle) -> tuple[NDArray[Any], NDArray[np.float64]]:
    if field.kind != "field":
        handle_of(field, "field")
    space = field.owner
    claim = Claim(space, (field,), ())
    try:
        claim.enter()
        result = c.wend_field_places(field.address, None, None, 0)
        capacity_ = result
        places_ = np.empty((capacity_, 3), np.int32)
        costs_ = np.empty(capacity_, np.float64)
        result = c.wend_field_places(field.address, address_of(places_), address_of(costs_), capacity_)
    finally:
        drop(claim, None)
        claim.left()
    return space.read_places(places_[:result]), convert.read_reals(costs_[:result])


def field_copy_costs(field: Handle, box: BoxLike | None) -> NDArray[np.float64]:
    if field.kind != "field":
        handle_of(field, "field")
    space = field.owner
    claim = Claim(space, (field,), ())
    box_ = space.box(box)
    costs_ = np.empty(space.shape(box_), np.float64)
    try:
        claim.enter()
        result = c.wend_field_copy_costs(field.address, box_, address_of(costs_))
        if result < 0:
            raise failure(result, b"", box=box)
    finally:
        drop(claim, None)
        claim.left()
    return convert.read_reals(costs_)


def field_copy_directions(field: Handle, box: BoxLike | None) -> NDArray[np.uint8]:
    if field.kind != "field":
        handle_of(field, "field")
    space = field.owner
    claim = Claim(space, (field,), ())
    box_ = space.box(box)
    directions_ = np.empty(space.shape(box_), np.uint8)
    try:
        claim.enter()
        result = c.wend_field_copy_directions(field.address, box_, address_of(directions_))
        if result < 0:
            raise failure(result, b"", box=box)
    finally:
        drop(claim, None)
        claim.left()
    return directions_


def field_next(field: Handle, place: PlaceLike) -> tuple[Status, Place, Step]:
    if field.kind != "field":
        handle_of(field, "field")
    space = field.owner
    claim = Claim(space, (field,), ())
    place_ = space.place(place)
    next_ = c.wend_place()
    step_ = c.wend_step()
    try:
        claim.enter()
        result = c.wend_field_next(field.address, place_, next_, step_)
        if result < 0:
            raise failure(result, b"", place=place)
    finally:
        drop(claim, None)
        claim.left()
    return STATUS.names[result], space.read_place(next_), read_step(step_, space)


def field_direction(field: Handle, position: VecLike) -> tuple[Status, Vec]:
    if field.kind != "field":
        handle_of(field, "field")
    space = field.owner
    claim = Claim(space, (field,), ())
    position_ = space.vec(position)
    direction_ = c.wend_vec()
    try:
        claim.enter()
        result = c.wend_field_direction(field.address, position_, direction_)
        if result < 0:
            raise failure(result, b"", position=position)
    finally:
        drop(claim, None)
        claim.left()
    return STATUS.names[result], space.read_vec(direction_)


def field_path(field: Handle, search: object, place: PlaceLike, query: Options) -> PathCopy:
    if field.kind != "field":
        handle_of(field, "field")
    space = field.owner
    claim = Claim(space, (field,), ())
    search_ = handle(search, "search", claim, True)
    place_ = space.place(place)
    query_ = pack(QUERY, query, claim) if query else None
    path_ = c.wend_path()
    try:
        claim.enter()
        result = c.wend_field_path(field.address, search_, place_, query_, path_)
        if result < 0:
            raise failure(result, take_message(c.wend_search_error(search_)), place=place)
        copied = convert.copy_path(path_)
    finally:
        drop(claim, None)
        claim.left()
    return copied


def mover_terrain_speed(mover: Handle, terrain: int) -> float:
    if mover.kind != "mover":
        handle_of(mover, "mover")
    space = mover.owner
    claim = Claim(space, (mover,), ())
    terrain_ = convert.integer(terrain, "terrain", 0, 255)
    try:
        claim.enter()
        result = c.wend_mover_terrain_speed(mover.address, terrain_)
    finally:
        drop(claim, None)
        claim.left()
    return convert.read_real(result)


def mover_set_terrain_speed(mover: Handle, terrain: int, factor: float) -> None:
    if mover.kind != "mover":
        handle_of(mover, "mover")
    space = mover.owner
    claim = Claim(space, (mover,), (space,))
    terrain_ = convert.integer(terrain, "terrain", 0, 255)
    factor_ = convert.real(factor, "factor")
    try:
        claim.enter()
        result = c.wend_mover_set_terrain_speed(mover.address, terrain_, factor_)
        if result < 0:
            raise failure(result, take_message(c.wend_map_error(mover.owner.address)), terrain=terrain, factor=factor)
    finally:
        drop(claim, None)
        claim.left()


def follower_create(mover: Handle, place: PlaceLike, options: Options) -> Handle:
    if mover.kind != "mover":
        handle_of(mover, "mover")
    space = mover.owner
    claim = Claim(space, (mover,), ())
    error_ = c.wend_error()
    place_ = space.place(place)
    options_ = pack(CREATE_OPTIONS, options, claim)
    options_.error = ctypes.addressof(error_)
    try:
        claim.enter()
        result = c.wend_follower_create(mover.address, place_, options_)
        if not result:
            raise failure(error_.status, error_.message, place=place)
        made = Handle("follower", result, space, c.wend_follower_destroy)
    finally:
        drop(claim, None)
        claim.left()
    return made


def follower_set_path(follower: Handle, path: Any, arrival_radius: float) -> None:
    if follower.kind != "follower":
        handle_of(follower, "follower")
    space = follower.owner
    claim = Claim(space, (), (follower,))
    path_ = path
    arrival_radius_ = convert.real(arrival_radius, "arrival_radius")
    try:
        claim.enter()
        result = c.wend_follower_set_path(follower.address, path_, arrival_radius_)
        if result < 0:
            raise failure(result, b"", arrival_radius=arrival_radius)
    finally:
        drop(claim, None)
        claim.left()


def follower_update(follower: Handle, speed: float, seconds: float) -> frozenset[EventType]:
    if follower.kind != "follower":
        handle_of(follower, "follower")
    space = follower.owner
    claim = Claim(space, (), (follower,))
    speed_ = convert.real(speed, "speed")
    seconds_ = convert.real(seconds, "seconds")
    events_ = ctypes.c_uint32()
    try:
        claim.enter()
        result = c.wend_follower_update(follower.address, speed_, seconds_, events_)
        if result < 0:
            raise failure(result, b"", speed=speed, seconds=seconds)
    finally:
        drop(claim, None)
        claim.left()
    return EVENTS.members(events_.value)


def follower_pose(follower: Handle) -> Pose:
    if follower.kind != "follower":
        handle_of(follower, "follower")
    space = follower.owner
    claim = Claim(space, (follower,), ())
    pose_ = c.wend_pose()
    try:
        claim.enter()
        c.wend_follower_pose(follower.address, pose_)
    finally:
        drop(claim, None)
        claim.left()
    return read_pose(pose_, space)


def follower_point(follower: Handle) -> int:
    if follower.kind != "follower":
        handle_of(follower, "follower")
    space = follower.owner
    claim = Claim(space, (follower,), ())
    try:
        claim.enter()
        result = c.wend_follower_point(follower.address)
    finally:
        drop(claim, None)
        claim.left()
    return result


def crowd_create(map: Space, options: Options) -> Handle:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), ())
    error_ = c.wend_error()
    options_ = pack(CROWD_OPTIONS, options, claim)
    options_.error = ctypes.addressof(error_)
    try:
        claim.enter()
        result = c.wend_crowd_create(map.address, options_)
        if not result:
            raise failure(error_.status, error_.message)
        made = Handle("crowd", result, space, c.wend_crowd_destroy)
    finally:
        drop(claim, None)
        claim.left()
    return made


def crowd_set_threads(crowd: Handle, threads: int | None) -> None:
    if crowd.kind != "crowd":
        handle_of(crowd, "crowd")
    space = crowd.owner
    claim = Claim(space, (), (crowd,))
    threads_ = None if threads is None else convert.threads(threads)
    try:
        claim.enter()
        result = c.wend_crowd_set_threads(crowd.address, threads_)
        if result < 0:
            raise failure(result, take_message(c.wend_crowd_error(crowd.address)), threads=threads)
    finally:
        drop(claim, None)
        claim.left()


def unit_add(crowd: Handle, place: PlaceLike, options: Options) -> int:
    if crowd.kind != "crowd":
        handle_of(crowd, "crowd")
    space = crowd.owner
    claim = Claim(space, (), (crowd,))
    place_ = space.place(place)
    options_ = pack(UNIT_OPTIONS, options, claim) if options else None
    id_ = ctypes.c_uint64()
    try:
        claim.enter()
        result = c.wend_unit_add(crowd.address, place_, options_, id_)
        if result < 0:
            raise failure(result, take_message(c.wend_crowd_error(crowd.address)), place=place)
    finally:
        drop(claim, None)
        claim.left()
    return id_.value


def unit_remove(crowd: Handle, unit: int) -> None:
    if crowd.kind != "crowd":
        handle_of(crowd, "crowd")
    space = crowd.owner
    claim = Claim(space, (), (crowd,))
    unit_ = convert.integer(unit, "unit", 0, 18446744073709551615)
    try:
        claim.enter()
        result = c.wend_unit_remove(crowd.address, unit_)
        if result < 0:
            raise failure(result, take_message(c.wend_crowd_error(crowd.address)), unit=unit)
    finally:
        drop(claim, None)
        claim.left()


def unit_go(crowd: Handle, unit: int, goal: PlaceLike) -> None:
    if crowd.kind != "crowd":
        handle_of(crowd, "crowd")
    space = crowd.owner
    claim = Claim(space, (), (crowd,))
    unit_ = convert.integer(unit, "unit", 0, 18446744073709551615)
    goal_ = space.place(goal)
    try:
        claim.enter()
        result = c.wend_unit_go(crowd.address, unit_, goal_)
        if result < 0:
            raise failure(result, take_message(c.wend_crowd_error(crowd.address)), unit=unit, goal=goal)
    finally:
        drop(claim, None)
        claim.left()


def unit_chase(crowd: Handle, unit: int, quarry: int) -> None:
    if crowd.kind != "crowd":
        handle_of(crowd, "crowd")
    space = crowd.owner
    claim = Claim(space, (), (crowd,))
    unit_ = convert.integer(unit, "unit", 0, 18446744073709551615)
    quarry_ = convert.integer(quarry, "quarry", 0, 18446744073709551615)
    try:
        claim.enter()
        result = c.wend_unit_chase(crowd.address, unit_, quarry_)
        if result < 0:
            raise failure(result, take_message(c.wend_crowd_error(crowd.address)), unit=unit, quarry=quarry)
    finally:
        drop(claim, None)
        claim.left()


def unit_flow(crowd: Handle, unit: int, field: object) -> None:
    if crowd.kind != "crowd":
        handle_of(crowd, "crowd")
    space = crowd.owner
    claim = Claim(space, (), (crowd,))
    unit_ = convert.integer(unit, "unit", 0, 18446744073709551615)
    field_ = handle(field, "field", claim, False)
    try:
        claim.enter()
        result = c.wend_unit_flow(crowd.address, unit_, field_)
        if result < 0:
            raise failure(result, take_message(c.wend_crowd_error(crowd.address)), unit=unit)
    finally:
        drop(claim, None)
        claim.left()


def unit_stop(crowd: Handle, unit: int) -> None:
    if crowd.kind != "crowd":
        handle_of(crowd, "crowd")
    space = crowd.owner
    claim = Claim(space, (), (crowd,))
    unit_ = convert.integer(unit, "unit", 0, 18446744073709551615)
    try:
        claim.enter()
        result = c.wend_unit_stop(crowd.address, unit_)
        if result < 0:
            raise failure(result, take_message(c.wend_crowd_error(crowd.address)), unit=unit)
    finally:
        drop(claim, None)
        claim.left()


def unit_hold(crowd: Handle, unit: int, held: bool) -> None:
    if crowd.kind != "crowd":
        handle_of(crowd, "crowd")
    space = crowd.owner
    claim = Claim(space, (), (crowd,))
    unit_ = convert.integer(unit, "unit", 0, 18446744073709551615)
    held_ = convert.boolean(held, "held")
    try:
        claim.enter()
        result = c.wend_unit_hold(crowd.address, unit_, held_)
        if result < 0:
            raise failure(result, take_message(c.wend_crowd_error(crowd.address)), unit=unit, held=held)
    finally:
        drop(claim, None)
        claim.left()


def unit_set_speed(crowd: Handle, unit: int, speed: float) -> None:
    if crowd.kind != "crowd":
        handle_of(crowd, "crowd")
    space = crowd.owner
    claim = Claim(space, (), (crowd,))
    unit_ = convert.integer(unit, "unit", 0, 18446744073709551615)
    speed_ = convert.real(speed, "speed")
    try:
        claim.enter()
        result = c.wend_unit_set_speed(crowd.address, unit_, speed_)
        if result < 0:
            raise failure(result, take_message(c.wend_crowd_error(crowd.address)), unit=unit, speed=speed)
    finally:
        drop(claim, None)
        claim.left()


def unit_set_immovable(crowd: Handle, unit: int, immovable: bool) -> None:
    if crowd.kind != "crowd":
        handle_of(crowd, "crowd")
    space = crowd.owner
    claim = Claim(space, (), (crowd,))
    unit_ = convert.integer(unit, "unit", 0, 18446744073709551615)
    immovable_ = convert.boolean(immovable, "immovable")
    try:
        claim.enter()
        result = c.wend_unit_set_immovable(crowd.address, unit_, immovable_)
        if result < 0:
            raise failure(result, take_message(c.wend_crowd_error(crowd.address)), unit=unit, immovable=immovable)
    finally:
        drop(claim, None)
        claim.left()


def unit_get_options(crowd: Handle, unit: int) -> dict[str, Any]:
    if crowd.kind != "crowd":
        handle_of(crowd, "crowd")
    space = crowd.owner
    claim = Claim(space, (crowd,), ())
    unit_ = convert.integer(unit, "unit", 0, 18446744073709551615)
    options_ = c.wend_unit_options()
    try:
        claim.enter()
        result = c.wend_unit_get_options(crowd.address, unit_, options_)
        if result < 0:
            raise failure(result, b"", unit=unit)
    finally:
        drop(claim, None)
        claim.left()
    return unpack(UNIT_OPTIONS, options_, space)


def unit_set_options(crowd: Handle, unit: int, options: Options) -> None:
    if crowd.kind != "crowd":
        handle_of(crowd, "crowd")
    space = crowd.owner
    claim = Claim(space, (), (crowd,))
    unit_ = convert.integer(unit, "unit", 0, 18446744073709551615)
    options_ = pack(UNIT_OPTIONS, options, claim) if options else None
    try:
        claim.enter()
        result = c.wend_unit_set_options(crowd.address, unit_, options_)
        if result < 0:
            raise failure(result, take_message(c.wend_crowd_error(crowd.address)), unit=unit)
    finally:
        drop(claim, None)
        claim.left()


def unit_teleport(crowd: Handle, unit: int, position: VecLike) -> None:
    if crowd.kind != "crowd":
        handle_of(crowd, "crowd")
    space = crowd.owner
    claim = Claim(space, (), (crowd,))
    unit_ = convert.integer(unit, "unit", 0, 18446744073709551615)
    position_ = space.vec(position)
    try:
        claim.enter()
        result = c.wend_unit_teleport(crowd.address, unit_, position_)
        if result < 0:
            raise failure(result, take_message(c.wend_crowd_error(crowd.address)), unit=unit, position=position)
    finally:
        drop(claim, None)
        claim.left()


def unit_drive(crowd: Handle, unit: int, velocity: VecLike) -> None:
    if crowd.kind != "crowd":
        handle_of(crowd, "crowd")
    space = crowd.owner
    claim = Claim(space, (), (crowd,))
    unit_ = convert.integer(unit, "unit", 0, 18446744073709551615)
    velocity_ = space.vec(velocity)
    try:
        claim.enter()
        result = c.wend_unit_drive(crowd.address, unit_, velocity_)
        if result < 0:
            raise failure(result, take_message(c.wend_crowd_error(crowd.address)), unit=unit, velocity=velocity)
    finally:
        drop(claim, None)
        claim.left()


def unit_knock_back(crowd: Handle, unit: int, way: VecLike, seconds: float) -> None:
    if crowd.kind != "crowd":
        handle_of(crowd, "crowd")
    space = crowd.owner
    claim = Claim(space, (), (crowd,))
    unit_ = convert.integer(unit, "unit", 0, 18446744073709551615)
    way_ = space.vec(way)
    seconds_ = convert.real(seconds, "seconds")
    try:
        claim.enter()
        result = c.wend_unit_knock_back(crowd.address, unit_, way_, seconds_)
        if result < 0:
            raise failure(result, take_message(c.wend_crowd_error(crowd.address)), unit=unit, way=way, seconds=seconds)
    finally:
        drop(claim, None)
        claim.left()


def unit_pose(crowd: Handle, unit: int) -> Pose:
    if crowd.kind != "crowd":
        handle_of(crowd, "crowd")
    space = crowd.owner
    claim = Claim(space, (crowd,), ())
    unit_ = convert.integer(unit, "unit", 0, 18446744073709551615)
    pose_ = c.wend_pose()
    try:
        claim.enter()
        result = c.wend_unit_pose(crowd.address, unit_, pose_)
        if result < 0:
            raise failure(result, b"", unit=unit)
    finally:
        drop(claim, None)
        claim.left()
    return read_pose(pose_, space)


def crowd_units(crowd: Handle) -> tuple[NDArray[np.uint64], NDArray[Any]]:
    if crowd.kind != "crowd":
        handle_of(crowd, "crowd")
    space = crowd.owner
    claim = Claim(space, (crowd,), ())
    try:
        claim.enter()
        result = c.wend_crowd_units(crowd.address, None, None, 0)
        capacity_ = result
        ids_ = np.empty(capacity_, np.uint64)
        poses_ = np.empty(capacity_, convert.POSE)
        result = c.wend_crowd_units(crowd.address, address_of(ids_), address_of(poses_), capacity_)
    finally:
        drop(claim, None)
        claim.left()
    return ids_[:result], poses_[:result]


def crowd_update(crowd: Handle, seconds: float) -> None:
    if crowd.kind != "crowd":
        handle_of(crowd, "crowd")
    space = crowd.owner
    claim = Claim(space, (), (crowd,))
    seconds_ = convert.real(seconds, "seconds")
    try:
        claim.enter()
        result = c.wend_crowd_update(crowd.address, seconds_)
        if result < 0:
            raise failure(result, take_message(c.wend_crowd_error(crowd.address)), seconds=seconds)
    finally:
        drop(claim, None)
        claim.left()


def crowd_events(crowd: Handle) -> list[Event]:
    if crowd.kind != "crowd":
        handle_of(crowd, "crowd")
    space = crowd.owner
    claim = Claim(space, (crowd,), ())
    count_ = ctypes.c_int32()
    try:
        claim.enter()
        result = c.wend_crowd_events(crowd.address, count_)
        items = convert.copy_items(c.wend_event, result, count_.value)
    finally:
        drop(claim, None)
        claim.left()
    return [read_event(each, space) for each in items]


def crowd_get_stats(crowd: Handle) -> CrowdStats:
    if crowd.kind != "crowd":
        handle_of(crowd, "crowd")
    space = crowd.owner
    claim = Claim(space, (crowd,), ())
    stats_ = c.wend_crowd_stats()
    try:
        claim.enter()
        c.wend_crowd_get_stats(crowd.address, stats_)
    finally:
        drop(claim, None)
        claim.left()
    return read_crowd_stats(stats_, space)


def crowd_save(crowd: Handle, parts: Options) -> bytes:
    if crowd.kind != "crowd":
        handle_of(crowd, "crowd")
    space = crowd.owner
    claim = Claim(space, (crowd,), ())
    parts_ = pack(CROWD_PARTS, parts, claim) if parts else None
    size_ = ctypes.c_size_t()
    try:
        claim.enter()
        result = c.wend_crowd_save(crowd.address, parts_, None, 0, size_)
        if result < 0:
            raise failure(result, b"")
        capacity_ = size_.value
        bytes_ = np.empty(capacity_, np.uint8)
        result = c.wend_crowd_save(crowd.address, parts_, address_of(bytes_), capacity_, size_)
        if result < 0:
            raise failure(result, b"")
    finally:
        drop(claim, None)
        claim.left()
    return bytes_.tobytes()


def crowd_restore(crowd: Handle, parts: Options, bytes: convert.Bytes) -> None:
    if crowd.kind != "crowd":
        handle_of(crowd, "crowd")
    space = crowd.owner
    claim = Claim(space, (), (crowd,))
    parts_ = pack(CROWD_PARTS, parts, claim) if parts else None
    bytes_ = convert.as_bytes(bytes)
    try:
        claim.enter()
        result = c.wend_crowd_restore(crowd.address, parts_, address_of(bytes_), convert.length(bytes_))
        if result < 0:
            raise failure(result, take_message(c.wend_crowd_error(crowd.address)))
    finally:
        drop(claim, None)
        claim.left()


def draw_map(mover: Handle, canvas: Options) -> None:
    if mover.kind != "mover":
        handle_of(mover, "mover")
    space = mover.owner
    claim = Claim(space, (mover,), ())
    canvas_ = pack(CANVAS, canvas, claim)
    try:
        claim.enter()
        result = c.wend_draw_map(mover.address, canvas_)
        if result < 0:
            raise failure(result, b"")
    finally:
        drop(claim, None)
        claim.left()


def draw_search(search: Handle, canvas: Options) -> None:
    if search.kind != "search":
        handle_of(search, "search")
    space = search.owner
    claim = Claim(space, (), (search,))
    canvas_ = pack(CANVAS, canvas, claim)
    try:
        claim.enter()
        result = c.wend_draw_search(search.address, canvas_)
        if result < 0:
            raise failure(result, take_message(c.wend_search_error(search.address)))
    finally:
        drop(claim, None)
        claim.left()


def draw_path(mover: Handle, path: Any, canvas: Options) -> None:
    if mover.kind != "mover":
        handle_of(mover, "mover")
    space = mover.owner
    claim = Claim(space, (mover,), ())
    path_ = path
    canvas_ = pack(CANVAS, canvas, claim)
    try:
        claim.enter()
        result = c.wend_draw_path(mover.address, path_, canvas_)
        if result < 0:
            raise failure(result, b"")
    finally:
        drop(claim, None)
        claim.left()


def draw_field(field: Handle, canvas: Options) -> None:
    if field.kind != "field":
        handle_of(field, "field")
    space = field.owner
    claim = Claim(space, (field,), ())
    canvas_ = pack(CANVAS, canvas, claim)
    try:
        claim.enter()
        result = c.wend_draw_field(field.address, canvas_)
        if result < 0:
            raise failure(result, b"")
    finally:
        drop(claim, None)
        claim.left()


def draw_crowd(crowd: Handle, canvas: Options) -> None:
    if crowd.kind != "crowd":
        handle_of(crowd, "crowd")
    space = crowd.owner
    claim = Claim(space, (crowd,), ())
    canvas_ = pack(CANVAS, canvas, claim)
    try:
        claim.enter()
        result = c.wend_draw_crowd(crowd.address, canvas_)
        if result < 0:
            raise failure(result, b"")
    finally:
        drop(claim, None)
        claim.left()


def draw_places(map: Space, places: Iterable[Any], color: int, canvas: Options) -> None:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), ())
    places_ = space.places(places)
    color_ = convert.integer(color, "color", 0, 4294967295)
    canvas_ = pack(CANVAS, canvas, claim)
    try:
        claim.enter()
        result = c.wend_draw_places(map.address, address_of(places_), convert.length(places_), color_, canvas_)
        if result < 0:
            raise failure(result, b"", color=color)
    finally:
        drop(claim, None)
        claim.left()


def search_trace(search: Handle, trace: Any) -> None:
    if search.kind != "search":
        handle_of(search, "search")
    space = search.owner
    claim = Claim(space, (), (search,))
    trace_ = trace
    try:
        claim.enter()
        c.wend_search_trace(search.address, trace_, None)
    finally:
        drop(claim, None)
        claim.left()


def volume_create(size_x: int, size_y: int, size_z: int, options: Options) -> Space:
    space = NOWHERE
    claim = Claim(space, (), ())
    error_ = c.wend_error()
    size_x_ = convert.integer(size_x, "size_x", -2147483648, 2147483647)
    size_y_ = convert.integer(size_y, "size_y", -2147483648, 2147483647)
    size_z_ = convert.integer(size_z, "size_z", -2147483648, 2147483647)
    options_ = pack(VOLUME_OPTIONS, options, claim)
    options_.error = ctypes.addressof(error_)
    try:
        claim.enter()
        result = c.wend_volume_create(size_x_, size_y_, size_z_, options_)
        if not result:
            raise failure(error_.status, error_.message, size_x=size_x, size_y=size_y, size_z=size_z)
        made = Space.adopt(result, c.wend_map_destroy, None)
    finally:
        drop(claim, None)
        claim.left()
    return made


def mover_set_footing(mover: Handle, terrain: int, footing: Footing) -> None:
    if mover.kind != "mover":
        handle_of(mover, "mover")
    space = mover.owner
    claim = Claim(space, (mover,), (space,))
    terrain_ = convert.integer(terrain, "terrain", 0, 255)
    footing_ = FOOTING.number(footing)
    try:
        claim.enter()
        result = c.wend_mover_set_footing(mover.address, terrain_, footing_)
        if result < 0:
            raise failure(result, take_message(c.wend_map_error(mover.owner.address)), terrain=terrain, footing=footing)
    finally:
        drop(claim, None)
        claim.left()


def volume_add_mesh(map: Space, mesh: Options, terrain: int) -> int:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), (space,))
    mesh_ = pack(MESH, mesh, claim)
    terrain_ = convert.integer(terrain, "terrain", 0, 255)
    changed_ = ctypes.c_int64()
    try:
        claim.enter()
        result = c.wend_volume_add_mesh(map.address, mesh_, terrain_, changed_)
        if result < 0:
            raise failure(result, take_message(c.wend_map_error(map.address)), terrain=terrain)
    finally:
        drop(claim, None)
        claim.left()
    return changed_.value


def volume_from_mesh(mesh: Options, options: Options) -> Space:
    space = NOWHERE
    claim = Claim(space, (), ())
    error_ = c.wend_error()
    mesh_ = pack(MESH, mesh, claim)
    options_ = pack(VOLUME_OPTIONS, options, claim)
    options_.error = ctypes.addressof(error_)
    try:
        claim.enter()
        result = c.wend_volume_from_mesh(mesh_, options_)
        if not result:
            raise failure(error_.status, error_.message)
        made = Space.adopt(result, c.wend_map_destroy, None)
    finally:
        drop(claim, None)
        claim.left()
    return made


def object_add(map: Space, object: Options) -> int:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), (space,))
    object_ = pack(OBJECT, object, claim)
    id_ = ctypes.c_uint64()
    try:
        claim.enter()
        result = c.wend_object_add(map.address, object_, id_)
        if result < 0:
            raise failure(result, take_message(c.wend_map_error(map.address)))
    finally:
        drop(claim, None)
        claim.left()
    return id_.value


def object_move(map: Space, object: int, position: VecLike, angle: float) -> None:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), (space,))
    object_ = convert.integer(object, "object", 0, 18446744073709551615)
    position_ = space.vec(position)
    angle_ = convert.real(angle, "angle")
    try:
        claim.enter()
        result = c.wend_object_move(map.address, object_, position_, angle_)
        if result < 0:
            raise failure(result, take_message(c.wend_map_error(map.address)), object=object, position=position, angle=angle)
    finally:
        drop(claim, None)
        claim.left()


def object_remove(map: Space, object: int) -> None:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), (space,))
    object_ = convert.integer(object, "object", 0, 18446744073709551615)
    try:
        claim.enter()
        result = c.wend_object_remove(map.address, object_)
        if result < 0:
            raise failure(result, take_message(c.wend_map_error(map.address)), object=object)
    finally:
        drop(claim, None)
        claim.left()


def navmesh_create(options: Options) -> Space:
    space = NOWHERE
    claim = Claim(space, (), ())
    error_ = c.wend_error()
    options_ = pack(NAVMESH_OPTIONS, options, claim)
    options_.error = ctypes.addressof(error_)
    try:
        claim.enter()
        result = c.wend_navmesh_create(options_)
        if not result:
            raise failure(error_.status, error_.message)
        made = Space.adopt(result, c.wend_map_destroy, claim.kept)
    finally:
        drop(claim, None)
        claim.left()
    return made


def navmesh_place(map: Space, position: VecLike) -> Place:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), ())
    position_ = space.vec(position)
    try:
        claim.enter()
        result = c.wend_navmesh_place(map.address, position_)
    finally:
        drop(claim, None)
        claim.left()
    return space.read_place(result)


def navmesh_add_outline(map: Space, points: Iterable[Any]) -> int:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), (space,))
    points_ = space.vecs(points)
    id_ = ctypes.c_uint64()
    try:
        claim.enter()
        result = c.wend_navmesh_add_outline(map.address, address_of(points_), convert.length(points_), id_)
        if result < 0:
            raise failure(result, take_message(c.wend_map_error(map.address)))
    finally:
        drop(claim, None)
        claim.left()
    return id_.value


def navmesh_add_obstacle(map: Space, points: Iterable[Any]) -> int:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), (space,))
    points_ = space.vecs(points)
    id_ = ctypes.c_uint64()
    try:
        claim.enter()
        result = c.wend_navmesh_add_obstacle(map.address, address_of(points_), convert.length(points_), id_)
        if result < 0:
            raise failure(result, take_message(c.wend_map_error(map.address)))
    finally:
        drop(claim, None)
        claim.left()
    return id_.value


def navmesh_add_area(map: Space, shape: Options, terrain: int, priority: int) -> int:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), (space,))
    shape_ = pack(OBJECT, shape, claim)
    terrain_ = convert.integer(terrain, "terrain", 0, 255)
    priority_ = convert.integer(priority, "priority", -2147483648, 2147483647)
    id_ = ctypes.c_uint64()
    try:
        claim.enter()
        result = c.wend_navmesh_add_area(map.address, shape_, terrain_, priority_, id_)
        if result < 0:
            raise failure(result, take_message(c.wend_map_error(map.address)), terrain=terrain, priority=priority)
    finally:
        drop(claim, None)
        claim.left()
    return id_.value


def navmesh_add_polygons(map: Space, polygons: Options) -> int:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), (space,))
    polygons_ = pack(POLYGONS, polygons, claim)
    id_ = ctypes.c_uint64()
    try:
        claim.enter()
        result = c.wend_navmesh_add_polygons(map.address, polygons_, id_)
        if result < 0:
            raise failure(result, take_message(c.wend_map_error(map.address)))
    finally:
        drop(claim, None)
        claim.left()
    return id_.value


def navmesh_add_grid(map: Space, grid: object) -> int:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), (space,))
    grid_: Any = handle_of(grid, "map")
    second = Claim(grid_, (), ())
    id_ = ctypes.c_uint64()
    try:
        claim.enter()
        second.enter()
        result = c.wend_navmesh_add_grid(map.address, grid_.address, id_)
        if result < 0:
            raise failure(result, take_message(c.wend_map_error(map.address)))
    finally:
        drop(claim, None)
        drop(second, None)
        claim.left()
        second.left()
    return id_.value


def navmesh_raycast(mover: Handle, source: VecLike, target: VecLike) -> tuple[Status, NavmeshHit]:
    if mover.kind != "mover":
        handle_of(mover, "mover")
    space = mover.owner
    claim = Claim(space, (mover,), ())
    source_ = space.vec(source)
    target_ = space.vec(target)
    hit_ = c.wend_navmesh_hit()
    try:
        claim.enter()
        result = c.wend_navmesh_raycast(mover.address, source_, target_, hit_)
        if result < 0:
            raise failure(result, b"", source=source, target=target)
    finally:
        drop(claim, None)
        claim.left()
    return STATUS.names[result], read_navmesh_hit(hit_, space)


def navmesh_slide(mover: Handle, source: VecLike, target: VecLike) -> tuple[Status, Vec]:
    if mover.kind != "mover":
        handle_of(mover, "mover")
    space = mover.owner
    claim = Claim(space, (mover,), ())
    source_ = space.vec(source)
    target_ = space.vec(target)
    end_ = c.wend_vec()
    try:
        claim.enter()
        result = c.wend_navmesh_slide(mover.address, source_, target_, end_)
        if result < 0:
            raise failure(result, b"", source=source, target=target)
    finally:
        drop(claim, None)
        claim.left()
    return STATUS.names[result], space.read_vec(end_)


def navmesh_nearest_wall(mover: Handle, position: VecLike, reach: float) -> tuple[Status, NavmeshHit]:
    if mover.kind != "mover":
        handle_of(mover, "mover")
    space = mover.owner
    claim = Claim(space, (mover,), ())
    position_ = space.vec(position)
    reach_ = convert.real(reach, "reach")
    hit_ = c.wend_navmesh_hit()
    try:
        claim.enter()
        result = c.wend_navmesh_nearest_wall(mover.address, position_, reach_, hit_)
        if result < 0:
            raise failure(result, b"", position=position, reach=reach)
    finally:
        drop(claim, None)
        claim.left()
    return STATUS.names[result], read_navmesh_hit(hit_, space)


def navmesh_each_polygon(mover: Handle, visit: Any) -> int:
    if mover.kind != "mover":
        handle_of(mover, "mover")
    space = mover.owner
    claim = Claim(space, (mover,), ())
    visit_ = visit
    try:
        claim.enter()
        result = c.wend_navmesh_each_polygon(mover.address, visit_, None)
        if result < 0:
            raise failure(result, b"")
    finally:
        drop(claim, None)
        claim.left()
    return result


def navmesh_from_mesh(mesh: Options, options: Options) -> Space:
    space = NOWHERE
    claim = Claim(space, (), ())
    error_ = c.wend_error()
    mesh_ = pack(MESH, mesh, claim)
    options_ = pack(NAVMESH_OPTIONS, options, claim)
    options_.error = ctypes.addressof(error_)
    try:
        claim.enter()
        result = c.wend_navmesh_from_mesh(mesh_, options_)
        if not result:
            raise failure(error_.status, error_.message)
        made = Space.adopt(result, c.wend_map_destroy, claim.kept)
    finally:
        drop(claim, None)
        claim.left()
    return made


def navmesh_has_floors(map: Space) -> bool:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), ())
    try:
        claim.enter()
        result = c.wend_navmesh_has_floors(map.address)
    finally:
        drop(claim, None)
        claim.left()
    return result


def navmesh_add_mesh(map: Space, mesh: Options) -> int:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), (space,))
    mesh_ = pack(MESH, mesh, claim)
    id_ = ctypes.c_uint64()
    try:
        claim.enter()
        result = c.wend_navmesh_add_mesh(map.address, mesh_, id_)
        if result < 0:
            raise failure(result, take_message(c.wend_map_error(map.address)))
    finally:
        drop(claim, None)
        claim.left()
    return id_.value


def navmesh_set_threads(map: Space, threads: int | None) -> None:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), (space,))
    threads_ = None if threads is None else convert.threads(threads)
    try:
        claim.enter()
        result = c.wend_navmesh_set_threads(map.address, threads_)
        if result < 0:
            raise failure(result, take_message(c.wend_map_error(map.address)), threads=threads)
    finally:
        drop(claim, None)
        claim.left()


def navmesh_tile_size(map: Space) -> float:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), ())
    try:
        claim.enter()
        result = c.wend_navmesh_tile_size(map.address)
    finally:
        drop(claim, None)
        claim.left()
    return convert.read_real(result)


def navmesh_tile_at(map: Space, position: VecLike) -> tuple[int, int]:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), ())
    position_ = space.vec(position)
    try:
        claim.enter()
        result = c.wend_navmesh_tile_at(map.address, position_)
    finally:
        drop(claim, None)
        claim.left()
    return (result.x, result.y)


def navmesh_tiles(map: Space) -> list[tuple[int, int]]:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), ())
    try:
        claim.enter()
        result = c.wend_navmesh_tiles(map.address, None, 0)
        capacity_ = result
        keys_ = (c.wend_tile_key * capacity_)()
        result = c.wend_navmesh_tiles(map.address, address_of(keys_), capacity_)
    finally:
        drop(claim, None)
        claim.left()
    return [(each.x, each.y) for each in keys_[:result]]


def navmesh_save_tile(map: Space, key: tuple[int, int]) -> bytes:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), ())
    key_ = convert.tile_key(key)
    size_ = ctypes.c_size_t()
    try:
        claim.enter()
        result = c.wend_navmesh_save_tile(map.address, key_, None, 0, size_)
        if result < 0:
            raise failure(result, b"", key=key)
        capacity_ = size_.value
        bytes_ = np.empty(capacity_, np.uint8)
        result = c.wend_navmesh_save_tile(map.address, key_, address_of(bytes_), capacity_, size_)
        if result < 0:
            raise failure(result, b"", key=key)
    finally:
        drop(claim, None)
        claim.left()
    return bytes_.tobytes()


def navmesh_add_tile(map: Space, bytes: convert.Bytes) -> tuple[int, int]:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), (space,))
    bytes_ = convert.as_bytes(bytes)
    key_ = c.wend_tile_key()
    try:
        claim.enter()
        result = c.wend_navmesh_add_tile(map.address, address_of(bytes_), convert.length(bytes_), key_)
        if result < 0:
            raise failure(result, take_message(c.wend_map_error(map.address)))
    finally:
        drop(claim, None)
        claim.left()
    return (key_.x, key_.y)


def navmesh_remove_tile(map: Space, key: tuple[int, int]) -> None:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), (space,))
    key_ = convert.tile_key(key)
    try:
        claim.enter()
        result = c.wend_navmesh_remove_tile(map.address, key_)
        if result < 0:
            raise failure(result, take_message(c.wend_map_error(map.address)), key=key)
    finally:
        drop(claim, None)
        claim.left()


def fov_create(map: Space, options: Options) -> Handle:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), ())
    error_ = c.wend_error()
    options_ = pack(CREATE_OPTIONS, options, claim)
    options_.error = ctypes.addressof(error_)
    try:
        claim.enter()
        result = c.wend_fov_create(map.address, options_)
        if not result:
            raise failure(error_.status, error_.message)
        made = Handle("fov", result, space, c.wend_fov_destroy)
    finally:
        drop(claim, None)
        claim.left()
    return made


def fov_look(fov: Handle, viewer: Options) -> None:
    if fov.kind != "fov":
        handle_of(fov, "fov")
    space = fov.owner
    claim = Claim(space, (), (fov,))
    viewer_ = pack(VIEWER, viewer, claim)
    try:
        claim.enter()
        result = c.wend_fov_look(fov.address, viewer_)
        if result < 0:
            raise failure(result, take_message(c.wend_fov_error(fov.address)))
    finally:
        drop(claim, None)
        claim.left()


def fov_add(fov: Handle, viewers: Iterable[Options], counts: ArrayLike) -> NDArray[np.uint8]:
    if fov.kind != "fov":
        handle_of(fov, "fov")
    space = fov.owner
    claim = Claim(space, (), (fov,))
    viewers_ = pack_all(VIEWER, viewers, claim)
    counts_ = convert.array(counts, np.uint8, "counts", space.shape(None))
    try:
        claim.enter()
        result = c.wend_fov_add(fov.address, address_of(viewers_), convert.length(viewers_), address_of(counts_))
        if result < 0:
            raise failure(result, take_message(c.wend_fov_error(fov.address)))
    finally:
        drop(claim, None)
        claim.left()
    return counts_


def fov_sees(fov: Handle, place: PlaceLike) -> bool:
    if fov.kind != "fov":
        handle_of(fov, "fov")
    space = fov.owner
    claim = Claim(space, (fov,), ())
    place_ = space.place(place)
    try:
        claim.enter()
        result = c.wend_fov_sees(fov.address, place_)
    finally:
        drop(claim, None)
        claim.left()
    return result


def fov_places(fov: Handle) -> NDArray[Any]:
    if fov.kind != "fov":
        handle_of(fov, "fov")
    space = fov.owner
    claim = Claim(space, (fov,), ())
    try:
        claim.enter()
        result = c.wend_fov_places(fov.address, None, 0)
        capacity_ = result
        places_ = np.empty((capacity_, 3), np.int32)
        result = c.wend_fov_places(fov.address, address_of(places_), capacity_)
    finally:
        drop(claim, None)
        claim.left()
    return space.read_places(places_[:result])


def fov_copy(fov: Handle, box: BoxLike | None) -> NDArray[np.uint8]:
    if fov.kind != "fov":
        handle_of(fov, "fov")
    space = fov.owner
    claim = Claim(space, (fov,), ())
    box_ = space.box(box)
    seen_ = np.empty(space.shape(box_), np.uint8)
    try:
        claim.enter()
        result = c.wend_fov_copy(fov.address, box_, address_of(seen_))
        if result < 0:
            raise failure(result, b"", box=box)
    finally:
        drop(claim, None)
        claim.left()
    return seen_


def link_add(map: Space, source: PlaceLike, target: PlaceLike, cost: float, options: Options) -> int:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), (space,))
    source_ = space.place(source)
    target_ = space.place(target)
    cost_ = convert.real(cost, "cost")
    options_ = pack(LINK_OPTIONS, options, claim) if options else None
    id_ = ctypes.c_uint64()
    try:
        claim.enter()
        result = c.wend_link_add(map.address, source_, target_, cost_, options_, id_)
        if result < 0:
            raise failure(result, take_message(c.wend_map_error(map.address)), source=source, target=target, cost=cost)
    finally:
        drop(claim, None)
        claim.left()
    return id_.value


def map_links(map: Space, at: PlaceLike | None) -> list[LinkInfo]:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), ())
    at_ = None if at is None else space.place(at)
    try:
        claim.enter()
        result = c.wend_map_links(map.address, at_, None, 0)
        capacity_ = result
        links_ = (c.wend_link_info * capacity_)()
        result = c.wend_map_links(map.address, at_, address_of(links_), capacity_)
    finally:
        drop(claim, None)
        claim.left()
    return [read_link_info(each, space) for each in links_[:result]]


def link_remove(map: Space, link: int) -> None:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), (space,))
    link_ = convert.integer(link, "link", 0, 18446744073709551615)
    try:
        claim.enter()
        result = c.wend_link_remove(map.address, link_)
        if result < 0:
            raise failure(result, take_message(c.wend_map_error(map.address)), link=link)
    finally:
        drop(claim, None)
        claim.left()


def link_set_enabled(map: Space, link: int, enabled: bool) -> None:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), (space,))
    link_ = convert.integer(link, "link", 0, 18446744073709551615)
    enabled_ = convert.boolean(enabled, "enabled")
    try:
        claim.enter()
        result = c.wend_link_set_enabled(map.address, link_, enabled_)
        if result < 0:
            raise failure(result, take_message(c.wend_map_error(map.address)), link=link, enabled=enabled)
    finally:
        drop(claim, None)
        claim.left()


def link_set_cost(map: Space, link: int, cost: float) -> None:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), (space,))
    link_ = convert.integer(link, "link", 0, 18446744073709551615)
    cost_ = convert.real(cost, "cost")
    try:
        claim.enter()
        result = c.wend_link_set_cost(map.address, link_, cost_)
        if result < 0:
            raise failure(result, take_message(c.wend_map_error(map.address)), link=link, cost=cost)
    finally:
        drop(claim, None)
        claim.left()


def graph_create(options: Options) -> Space:
    space = NOWHERE
    claim = Claim(space, (), ())
    error_ = c.wend_error()
    options_ = pack(GRAPH_OPTIONS, options, claim)
    options_.error = ctypes.addressof(error_)
    try:
        claim.enter()
        result = c.wend_graph_create(options_)
        if not result:
            raise failure(error_.status, error_.message)
        made = Space.adopt(result, c.wend_map_destroy, None)
    finally:
        drop(claim, None)
        claim.left()
    return made


def graph_add_node(map: Space, name: str | None, position: VecLike | None) -> Place:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), (space,))
    name_ = None if name is None else convert.text(name, "name")
    position_ = None if position is None else space.vec(position)
    node_ = c.wend_place()
    try:
        claim.enter()
        result = c.wend_graph_add_node(map.address, name_, position_, node_)
        if result < 0:
            raise failure(result, take_message(c.wend_map_error(map.address)), name=name, position=position)
    finally:
        drop(claim, None)
        claim.left()
    return space.read_place(node_)


def graph_remove_node(map: Space, node: PlaceLike) -> None:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), (space,))
    node_ = space.place(node)
    try:
        claim.enter()
        result = c.wend_graph_remove_node(map.address, node_)
        if result < 0:
            raise failure(result, take_message(c.wend_map_error(map.address)), node=node)
    finally:
        drop(claim, None)
        claim.left()


def graph_set_node_enabled(map: Space, node: PlaceLike, enabled: bool) -> None:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), (space,))
    node_ = space.place(node)
    enabled_ = convert.boolean(enabled, "enabled")
    try:
        claim.enter()
        result = c.wend_graph_set_node_enabled(map.address, node_, enabled_)
        if result < 0:
            raise failure(result, take_message(c.wend_map_error(map.address)), node=node, enabled=enabled)
    finally:
        drop(claim, None)
        claim.left()


def graph_add_edge(map: Space, source: PlaceLike, target: PlaceLike, cost: float, options: Options) -> int:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), (space,))
    source_ = space.place(source)
    target_ = space.place(target)
    cost_ = convert.real(cost, "cost")
    options_ = pack(LINK_OPTIONS, options, claim) if options else None
    id_ = ctypes.c_uint64()
    try:
        claim.enter()
        result = c.wend_graph_add_edge(map.address, source_, target_, cost_, options_, id_)
        if result < 0:
            raise failure(result, take_message(c.wend_map_error(map.address)), source=source, target=target, cost=cost)
    finally:
        drop(claim, None)
        claim.left()
    return id_.value


def graph_find_node(map: Space, name: str) -> Place:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), ())
    name_ = convert.text(name, "name")
    node_ = c.wend_place()
    try:
        claim.enter()
        result = c.wend_graph_find_node(map.address, name_, node_)
        if result < 0:
            raise failure(result, b"", name=name)
    finally:
        drop(claim, None)
        claim.left()
    return space.read_place(node_)


def graph_node_name(map: Space, node: PlaceLike) -> str | None:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), ())
    node_ = space.place(node)
    try:
        claim.enter()
        result = c.wend_graph_node_name(map.address, node_)
    finally:
        drop(claim, None)
        claim.left()
    return None if result is None else convert.read_text(result)


def graph_nodes(map: Space) -> NDArray[Any]:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), ())
    try:
        claim.enter()
        result = c.wend_graph_nodes(map.address, None, 0)
        capacity_ = result
        nodes_ = np.empty((capacity_, 3), np.int32)
        result = c.wend_graph_nodes(map.address, address_of(nodes_), capacity_)
    finally:
        drop(claim, None)
        claim.left()
    return space.read_places(nodes_[:result])


def grid_create(width: int, height: int, options: Options) -> Space:
    space = NOWHERE
    claim = Claim(space, (), ())
    error_ = c.wend_error()
    width_ = convert.integer(width, "width", -2147483648, 2147483647)
    height_ = convert.integer(height, "height", -2147483648, 2147483647)
    options_ = pack(GRID_OPTIONS, options, claim)
    options_.error = ctypes.addressof(error_)
    try:
        claim.enter()
        result = c.wend_grid_create(width_, height_, options_)
        if not result:
            raise failure(error_.status, error_.message, width=width, height=height)
        made = Space.adopt(result, c.wend_map_destroy, None)
    finally:
        drop(claim, None)
        claim.left()
    return made


def grid_from_costs(width: int, height: int, costs: ArrayLike, options: Options) -> Space:
    space = NOWHERE
    claim = Claim(space, (), ())
    error_ = c.wend_error()
    width_ = convert.integer(width, "width", -2147483648, 2147483647)
    height_ = convert.integer(height, "height", -2147483648, 2147483647)
    costs_ = convert.array(costs, np.float64, "costs", (height_, width_))
    options_ = pack(GRID_OPTIONS, options, claim)
    options_.error = ctypes.addressof(error_)
    try:
        claim.enter()
        result = c.wend_grid_from_costs(width_, height_, address_of(costs_), options_)
        if not result:
            raise failure(error_.status, error_.message, width=width, height=height)
        made = Space.adopt(result, c.wend_map_destroy, None)
    finally:
        drop(claim, None)
        claim.left()
    return made


def map_layout(map: Space) -> dict[str, Any]:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), ())
    layout_ = c.wend_grid_options()
    try:
        claim.enter()
        c.wend_map_layout(map.address, layout_)
    finally:
        drop(claim, None)
        claim.left()
    return unpack(GRID_OPTIONS, layout_, space)


def hex_to_axial(tiling: Tiling, place: PlaceLike) -> Place:
    space = NOWHERE
    claim = Claim(space, (), ())
    tiling_ = TILING.number(tiling)
    place_ = space.place(place)
    try:
        claim.enter()
        result = c.wend_hex_to_axial(tiling_, place_)
    finally:
        drop(claim, None)
        claim.left()
    return space.read_place(result)


def hex_from_axial(tiling: Tiling, axial: PlaceLike) -> Place:
    space = NOWHERE
    claim = Claim(space, (), ())
    tiling_ = TILING.number(tiling)
    axial_ = space.place(axial)
    try:
        claim.enter()
        result = c.wend_hex_from_axial(tiling_, axial_)
    finally:
        drop(claim, None)
        claim.left()
    return space.read_place(result)


def grid_set_side(map: Space, place: PlaceLike, direction: Direction, side: Side) -> None:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), (space,))
    place_ = space.place(place)
    direction_ = DIRECTION.number(direction)
    side_ = SIDE.number(side)
    try:
        claim.enter()
        result = c.wend_grid_set_side(map.address, place_, direction_, side_)
        if result < 0:
            raise failure(result, take_message(c.wend_map_error(map.address)), place=place, direction=direction, side=side)
    finally:
        drop(claim, None)
        claim.left()


def grid_side(map: Space, place: PlaceLike, direction: Direction) -> Side:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), ())
    place_ = space.place(place)
    direction_ = DIRECTION.number(direction)
    try:
        claim.enter()
        result = c.wend_grid_side(map.address, place_, direction_)
    finally:
        drop(claim, None)
        claim.left()
    return SIDE.names[result]


def grid_height(map: Space, place: PlaceLike) -> float:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), ())
    place_ = space.place(place)
    try:
        claim.enter()
        result = c.wend_grid_height(map.address, place_)
    finally:
        drop(claim, None)
        claim.left()
    return convert.read_real(result)


def grid_set_height(map: Space, place: PlaceLike, height: float) -> None:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), (space,))
    place_ = space.place(place)
    height_ = convert.real(height, "height")
    try:
        claim.enter()
        result = c.wend_grid_set_height(map.address, place_, height_)
        if result < 0:
            raise failure(result, take_message(c.wend_map_error(map.address)), place=place, height=height)
    finally:
        drop(claim, None)
        claim.left()


def grid_fill_height(map: Space, box: BoxLike | None, height: float) -> None:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), (space,))
    box_ = space.box(box)
    height_ = convert.real(height, "height")
    try:
        claim.enter()
        result = c.wend_grid_fill_height(map.address, box_, height_)
        if result < 0:
            raise failure(result, take_message(c.wend_map_error(map.address)), box=box, height=height)
    finally:
        drop(claim, None)
        claim.left()


def grid_paste_heights(map: Space, box: BoxLike | None, heights: ArrayLike) -> None:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), (space,))
    box_ = space.box(box)
    heights_ = convert.array(heights, np.float64, "heights", space.shape(box_))
    try:
        claim.enter()
        result = c.wend_grid_paste_heights(map.address, box_, address_of(heights_))
        if result < 0:
            raise failure(result, take_message(c.wend_map_error(map.address)), box=box)
    finally:
        drop(claim, None)
        claim.left()


def goal_set_create(map: Space, options: Options) -> Handle:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), ())
    error_ = c.wend_error()
    options_ = pack(CREATE_OPTIONS, options, claim)
    options_.error = ctypes.addressof(error_)
    try:
        claim.enter()
        result = c.wend_goal_set_create(map.address, options_)
        if not result:
            raise failure(error_.status, error_.message)
        made = Handle("goal_set", result, space, c.wend_goal_set_destroy)
    finally:
        drop(claim, None)
        claim.left()
    return made


def goal_set_add(set: Handle, place: PlaceLike) -> None:
    if set.kind != "goal_set":
        handle_of(set, "goal_set")
    space = set.owner
    claim = Claim(space, (), (set,))
    place_ = space.place(place)
    try:
        claim.enter()
        result = c.wend_goal_set_add(set.address, place_)
        if result < 0:
            raise failure(result, b"", place=place)
    finally:
        drop(claim, None)
        claim.left()


def goal_set_remove(set: Handle, place: PlaceLike) -> None:
    if set.kind != "goal_set":
        handle_of(set, "goal_set")
    space = set.owner
    claim = Claim(space, (), (set,))
    place_ = space.place(place)
    try:
        claim.enter()
        result = c.wend_goal_set_remove(set.address, place_)
        if result < 0:
            raise failure(result, b"", place=place)
    finally:
        drop(claim, None)
        claim.left()


def goal_set_clear(set: Handle) -> None:
    if set.kind != "goal_set":
        handle_of(set, "goal_set")
    space = set.owner
    claim = Claim(space, (), (set,))
    try:
        claim.enter()
        c.wend_goal_set_clear(set.address)
    finally:
        drop(claim, None)
        claim.left()


def goal_set_count_at(set: Handle, place: PlaceLike) -> int:
    if set.kind != "goal_set":
        handle_of(set, "goal_set")
    space = set.owner
    claim = Claim(space, (set,), ())
    place_ = space.place(place)
    try:
        claim.enter()
        result = c.wend_goal_set_count_at(set.address, place_)
    finally:
        drop(claim, None)
        claim.left()
    return result


def goal_set_size(set: Handle) -> int:
    if set.kind != "goal_set":
        handle_of(set, "goal_set")
    space = set.owner
    claim = Claim(space, (set,), ())
    try:
        claim.enter()
        result = c.wend_goal_set_size(set.address)
    finally:
        drop(claim, None)
        claim.left()
    return result


def find_match(search: Handle, start: PlaceLike, match: Options, query: Options) -> PathCopy:
    if search.kind != "search":
        handle_of(search, "search")
    space = search.owner
    claim = Claim(space, (), (search,))
    start_ = space.place(start)
    match_ = pack(MATCH, match, claim)
    query_ = pack(QUERY, query, claim) if query else None
    path_ = c.wend_path()
    try:
        claim.enter()
        result = c.wend_find_match(search.address, start_, match_, query_, path_)
        if result < 0:
            raise failure(result, take_message(c.wend_search_error(search.address)), start=start)
        copied = convert.copy_path(path_)
    finally:
        drop(claim, None)
        claim.left()
    return copied


def find_matches(search: Handle, start: PlaceLike, match: Options, query: Options, capacity: int) -> tuple[Status, NDArray[Any], NDArray[np.float64]]:
    if search.kind != "search":
        handle_of(search, "search")
    space = search.owner
    claim = Claim(space, (), (search,))
    start_ = space.place(start)
    match_ = pack(MATCH, match, claim)
    query_ = pack(QUERY, query, claim) if query else None
    capacity_ = convert.integer(capacity, "count", 0, 2147483647)
    places_ = np.empty((capacity_, 3), np.int32)
    costs_ = np.empty(capacity_, np.float64)
    count_ = ctypes.c_int32()
    try:
        claim.enter()
        result = c.wend_find_matches(search.address, start_, match_, query_, address_of(places_), address_of(costs_), capacity_, count_)
        if result < 0:
            raise failure(result, take_message(c.wend_search_error(search.address)), start=start)
    finally:
        drop(claim, None)
        claim.left()
    return STATUS.names[result], space.read_places(places_[: count_.value]), convert.read_reals(costs_[: count_.value])


def find_random(search: Handle, start: PlaceLike, seed: int, query: Options) -> tuple[Status, Place]:
    if search.kind != "search":
        handle_of(search, "search")
    space = search.owner
    claim = Claim(space, (), (search,))
    start_ = space.place(start)
    seed_ = convert.integer(seed, "seed", 0, 18446744073709551615)
    query_ = pack(QUERY, query, claim) if query else None
    place_ = c.wend_place()
    try:
        claim.enter()
        result = c.wend_find_random(search.address, start_, seed_, query_, place_)
        if result < 0:
            raise failure(result, take_message(c.wend_search_error(search.address)), start=start, seed=seed)
    finally:
        drop(claim, None)
        claim.left()
    return STATUS.names[result], space.read_place(place_)


def crowd_order(crowd: Handle, units: ArrayLike, order: Options) -> None:
    if crowd.kind != "crowd":
        handle_of(crowd, "crowd")
    space = crowd.owner
    claim = Claim(space, (), (crowd,))
    units_ = convert.array(units, np.uint64, "units", (None,))
    order_ = pack(ORDER, order, claim)
    try:
        claim.enter()
        result = c.wend_crowd_order(crowd.address, address_of(units_), convert.length(units_), order_)
        if result < 0:
            raise failure(result, take_message(c.wend_crowd_error(crowd.address)))
    finally:
        drop(claim, None)
        claim.left()


def unit_plan(crowd: Handle, unit: int) -> Plan:
    if crowd.kind != "crowd":
        handle_of(crowd, "crowd")
    space = crowd.owner
    claim = Claim(space, (crowd,), ())
    unit_ = convert.integer(unit, "unit", 0, 18446744073709551615)
    plan_ = c.wend_plan()
    try:
        claim.enter()
        result = c.wend_unit_plan(crowd.address, unit_, plan_)
        if result < 0:
            raise failure(result, b"", unit=unit)
    finally:
        drop(claim, None)
        claim.left()
    return read_plan(plan_, space)


def unit_route(crowd: Handle, unit: int) -> NDArray[Any]:
    if crowd.kind != "crowd":
        handle_of(crowd, "crowd")
    space = crowd.owner
    claim = Claim(space, (crowd,), ())
    unit_ = convert.integer(unit, "unit", 0, 18446744073709551615)
    try:
        claim.enter()
        result = c.wend_unit_route(crowd.address, unit_, None, 0)
        if result < 0:
            raise failure(result, b"", unit=unit)
        capacity_ = result
        points_ = np.empty((capacity_, 3), np.float64)
        result = c.wend_unit_route(crowd.address, unit_, address_of(points_), capacity_)
        if result < 0:
            raise failure(result, b"", unit=unit)
    finally:
        drop(claim, None)
        claim.left()
    return space.read_vecs(points_[:result])


def crowd_find_units(crowd: Handle, filter: Options, capacity: int) -> NDArray[np.uint64]:
    if crowd.kind != "crowd":
        handle_of(crowd, "crowd")
    space = crowd.owner
    claim = Claim(space, (), (crowd,))
    filter_ = pack(UNIT_FILTER, filter, claim)
    capacity_ = convert.integer(capacity, "count", 0, 2147483647)
    ids_ = np.empty(capacity_, np.uint64)
    try:
        claim.enter()
        result = c.wend_crowd_find_units(crowd.address, filter_, address_of(ids_), capacity_)
        if result < 0:
            raise failure(result, take_message(c.wend_crowd_error(crowd.address)))
    finally:
        drop(claim, None)
        claim.left()
    return ids_[:result]


def mover_set_pattern(mover: Handle, moves: Iterable[Options]) -> None:
    if mover.kind != "mover":
        handle_of(mover, "mover")
    space = mover.owner
    claim = Claim(space, (mover,), (space,))
    moves_ = pack_all(MOVE, moves, claim)
    try:
        claim.enter()
        result = c.wend_mover_set_pattern(mover.address, address_of(moves_), convert.length(moves_))
        if result < 0:
            raise failure(result, take_message(c.wend_map_error(mover.owner.address)))
    finally:
        drop(claim, None)
        claim.left()


def mover_region_id(mover: Handle, place: PlaceLike) -> int:
    if mover.kind != "mover":
        handle_of(mover, "mover")
    space = mover.owner
    claim = Claim(space, (mover,), ())
    place_ = space.place(place)
    try:
        claim.enter()
        result = c.wend_mover_region_id(mover.address, place_)
        if result < 0:
            raise failure(result, b"", place=place)
    finally:
        drop(claim, None)
        claim.left()
    return result


def mover_copy_region_ids(mover: Handle, box: BoxLike | None) -> NDArray[np.uint32]:
    if mover.kind != "mover":
        handle_of(mover, "mover")
    space = mover.owner
    claim = Claim(space, (mover,), ())
    box_ = space.box(box)
    ids_ = np.empty(space.shape(box_), np.uint32)
    try:
        claim.enter()
        result = c.wend_mover_copy_region_ids(mover.address, box_, address_of(ids_))
        if result < 0:
            raise failure(result, b"", box=box)
    finally:
        drop(claim, None)
        claim.left()
    return ids_


def mover_region_info(mover: Handle, place: PlaceLike) -> tuple[Status, RegionInfo]:
    if mover.kind != "mover":
        handle_of(mover, "mover")
    space = mover.owner
    claim = Claim(space, (mover,), ())
    place_ = space.place(place)
    info_ = c.wend_region_info()
    try:
        claim.enter()
        result = c.wend_mover_region_info(mover.address, place_, info_)
        if result < 0:
            raise failure(result, b"", place=place)
    finally:
        drop(claim, None)
        claim.left()
    return STATUS.names[result], read_region_info(info_, space)


def mover_region_places(mover: Handle, place: PlaceLike) -> NDArray[Any]:
    if mover.kind != "mover":
        handle_of(mover, "mover")
    space = mover.owner
    claim = Claim(space, (mover,), ())
    place_ = space.place(place)
    try:
        claim.enter()
        result = c.wend_mover_region_places(mover.address, place_, None, 0)
        if result < 0:
            raise failure(result, b"", place=place)
        capacity_ = result
        places_ = np.empty((capacity_, 3), np.int32)
        result = c.wend_mover_region_places(mover.address, place_, address_of(places_), capacity_)
        if result < 0:
            raise failure(result, b"", place=place)
    finally:
        drop(claim, None)
        claim.left()
    return space.read_places(places_[:result])


def map_save(map: Space, options: Options) -> bytes:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), ())
    error_ = c.wend_error()
    options_ = pack(SAVE_OPTIONS, options, claim)
    options_.error = ctypes.addressof(error_)
    size_ = ctypes.c_size_t()
    try:
        claim.enter()
        result = c.wend_map_save(map.address, options_, None, 0, size_)
        if result < 0:
            raise failure(result, error_.message)
        capacity_ = size_.value
        bytes_ = np.empty(capacity_, np.uint8)
        result = c.wend_map_save(map.address, options_, address_of(bytes_), capacity_, size_)
        if result < 0:
            raise failure(result, error_.message)
    finally:
        drop(claim, None)
        claim.left()
    return bytes_.tobytes()


def map_load(bytes: convert.Bytes, options: Options) -> Space:
    space = NOWHERE
    claim = Claim(space, (), ())
    error_ = c.wend_error()
    bytes_ = convert.as_bytes(bytes)
    options_ = pack(LOAD_OPTIONS, options, claim)
    options_.error = ctypes.addressof(error_)
    try:
        claim.enter()
        result = c.wend_map_load(address_of(bytes_), convert.length(bytes_), options_)
        if not result:
            raise failure(error_.status, error_.message)
        made = Space.adopt(result, c.wend_map_destroy, None)
    finally:
        drop(claim, None)
        claim.left()
    return made


def line_of_sight(mover: Handle, source: PlaceLike, target: PlaceLike, overlay: object) -> bool:
    if mover.kind != "mover":
        handle_of(mover, "mover")
    space = mover.owner
    claim = Claim(space, (mover,), ())
    source_ = space.place(source)
    target_ = space.place(target)
    overlay_ = None if overlay is None else handle(overlay, "overlay", claim, False)
    visible_ = ctypes.c_bool()
    try:
        claim.enter()
        result = c.wend_line_of_sight(mover.address, source_, target_, overlay_, visible_)
        if result < 0:
            raise failure(result, b"", source=source, target=target)
    finally:
        drop(claim, None)
        claim.left()
    return visible_.value


def line_cost(mover: Handle, source: PlaceLike, target: PlaceLike, overlay: object) -> float:
    if mover.kind != "mover":
        handle_of(mover, "mover")
    space = mover.owner
    claim = Claim(space, (mover,), ())
    source_ = space.place(source)
    target_ = space.place(target)
    overlay_ = None if overlay is None else handle(overlay, "overlay", claim, False)
    cost_ = ctypes.c_double()
    try:
        claim.enter()
        result = c.wend_line_cost(mover.address, source_, target_, overlay_, cost_)
        if result < 0:
            raise failure(result, b"", source=source, target=target)
    finally:
        drop(claim, None)
        claim.left()
    return convert.read_real(cost_.value)


def level_load(path: convert.FileName, options: Options) -> Space:
    space = NOWHERE
    claim = Claim(space, (), ())
    error_ = c.wend_error()
    path_ = convert.file_name(path)
    options_ = pack(LEVEL_OPTIONS, options, claim)
    options_.error = ctypes.addressof(error_)
    try:
        claim.enter()
        result = c.wend_level_load(path_, options_)
        if not result:
            raise failure(error_.status, error_.message)
        made = Space.adopt(result, c.wend_level_destroy, None)
    finally:
        drop(claim, None)
        claim.left()
    return made


def level_parse(bytes: convert.Bytes, options: Options) -> Space:
    space = NOWHERE
    claim = Claim(space, (), ())
    error_ = c.wend_error()
    bytes_ = convert.as_bytes(bytes)
    options_ = pack(LEVEL_OPTIONS, options, claim)
    options_.error = ctypes.addressof(error_)
    try:
        claim.enter()
        result = c.wend_level_parse(address_of(bytes_), convert.length(bytes_), options_)
        if not result:
            raise failure(error_.status, error_.message)
        made = Space.adopt(result, c.wend_level_destroy, None)
    finally:
        drop(claim, None)
        claim.left()
    return made


def level_save(level: Handle, path: convert.FileName) -> int:
    if level.kind != "level":
        handle_of(level, "level")
    space = level.owner
    claim = Claim(space, (level,), ())
    error_ = c.wend_error()
    path_ = convert.file_name(path)
    size_ = ctypes.c_size_t()
    try:
        claim.enter()
        result = c.wend_level_save(level.address, path_, size_, error_)
        if result < 0:
            raise failure(result, error_.message)
    finally:
        drop(claim, None)
        claim.left()
    return size_.value


def level_map(level: Handle) -> int:
    if level.kind != "level":
        handle_of(level, "level")
    space = level.owner
    claim = Claim(space, (level,), ())
    try:
        claim.enter()
        result = c.wend_level_map(level.address)
    finally:
        drop(claim, None)
        claim.left()
    return result or 0


def level_format(level: Handle) -> str:
    if level.kind != "level":
        handle_of(level, "level")
    space = level.owner
    claim = Claim(space, (level,), ())
    try:
        claim.enter()
        result = c.wend_level_format(level.address)
    finally:
        drop(claim, None)
        claim.left()
    return convert.read_text(result)


def level_cells(level: Handle) -> tuple[Box, Tiling]:
    if level.kind != "level":
        handle_of(level, "level")
    space = level.owner
    claim = Claim(space, (level,), ())
    stagger_ = ctypes.c_uint8()
    try:
        claim.enter()
        result = c.wend_level_cells(level.address, stagger_)
    finally:
        drop(claim, None)
        claim.left()
    return space.read_box(result), TILING.names[stagger_.value]


def level_from_cell(level: Handle, cell: PlaceLike) -> Place:
    if level.kind != "level":
        handle_of(level, "level")
    space = level.owner
    claim = Claim(space, (level,), ())
    cell_ = space.place(cell)
    try:
        claim.enter()
        result = c.wend_level_from_cell(level.address, cell_)
    finally:
        drop(claim, None)
        claim.left()
    return space.read_place(result)


def level_to_cell(level: Handle, place: PlaceLike) -> Place:
    if level.kind != "level":
        handle_of(level, "level")
    space = level.owner
    claim = Claim(space, (level,), ())
    place_ = space.place(place)
    try:
        claim.enter()
        result = c.wend_level_to_cell(level.address, place_)
    finally:
        drop(claim, None)
        claim.left()
    return space.read_place(result)


def level_terrain_name(level: Handle, terrain: int) -> str | None:
    if level.kind != "level":
        handle_of(level, "level")
    space = level.owner
    claim = Claim(space, (level,), ())
    terrain_ = convert.integer(terrain, "terrain", 0, 255)
    try:
        claim.enter()
        result = c.wend_level_terrain_name(level.address, terrain_)
    finally:
        drop(claim, None)
        claim.left()
    return None if result is None else convert.read_text(result)


def level_kind_name(level: Handle, kind: int) -> str | None:
    if level.kind != "level":
        handle_of(level, "level")
    space = level.owner
    claim = Claim(space, (level,), ())
    kind_ = convert.integer(kind, "kind", 0, 255)
    try:
        claim.enter()
        result = c.wend_level_kind_name(level.address, kind_)
    finally:
        drop(claim, None)
        claim.left()
    return None if result is None else convert.read_text(result)


def level_terrain_count(level: Handle, terrain: int) -> int:
    if level.kind != "level":
        handle_of(level, "level")
    space = level.owner
    claim = Claim(space, (level,), ())
    terrain_ = convert.integer(terrain, "terrain", 0, 255)
    try:
        claim.enter()
        result = c.wend_level_terrain_count(level.address, terrain_)
    finally:
        drop(claim, None)
        claim.left()
    return result


def level_kind_count(level: Handle, kind: int) -> int:
    if level.kind != "level":
        handle_of(level, "level")
    space = level.owner
    claim = Claim(space, (level,), ())
    kind_ = convert.integer(kind, "kind", 0, 255)
    try:
        claim.enter()
        result = c.wend_level_kind_count(level.address, kind_)
    finally:
        drop(claim, None)
        claim.left()
    return result


def level_layer(level: Handle, index: int) -> tuple[str | None, int]:
    if level.kind != "level":
        handle_of(level, "level")
    space = level.owner
    claim = Claim(space, (level,), ())
    index_ = convert.integer(index, "index", -2147483648, 2147483647)
    filled_ = ctypes.c_int64()
    try:
        claim.enter()
        result = c.wend_level_layer(level.address, index_, filled_)
    finally:
        drop(claim, None)
        claim.left()
    return None if result is None else convert.read_text(result), filled_.value


def level_note(level: Handle, index: int) -> tuple[str | None, bool]:
    if level.kind != "level":
        handle_of(level, "level")
    space = level.owner
    claim = Claim(space, (level,), ())
    index_ = convert.integer(index, "index", -2147483648, 2147483647)
    warns_ = ctypes.c_bool()
    try:
        claim.enter()
        result = c.wend_level_note(level.address, index_, warns_)
    finally:
        drop(claim, None)
        claim.left()
    return None if result is None else convert.read_text(result), warns_.value


def level_set(level: Handle, place: PlaceLike, terrain: str) -> None:
    if level.kind != "level":
        handle_of(level, "level")
    space = level.owner
    claim = Claim(space, (level,), (space,))
    error_ = c.wend_error()
    place_ = space.place(place)
    terrain_ = convert.text(terrain, "terrain")
    try:
        claim.enter()
        result = c.wend_level_set(level.address, place_, terrain_, error_)
        if result < 0:
            raise failure(result, error_.message, place=place, terrain=terrain)
    finally:
        drop(claim, None)
        claim.left()


def level_place(level: Handle, name: str) -> Place:
    if level.kind != "level":
        handle_of(level, "level")
    space = level.owner
    claim = Claim(space, (level,), ())
    error_ = c.wend_error()
    name_ = convert.text(name, "name")
    place_ = c.wend_place()
    try:
        claim.enter()
        result = c.wend_level_place(level.address, name_, place_, error_)
        if result < 0:
            raise failure(result, error_.message, name=name)
    finally:
        drop(claim, None)
        claim.left()
    return space.read_place(place_)


def level_place_name(level: Handle, index: int) -> str | None:
    if level.kind != "level":
        handle_of(level, "level")
    space = level.owner
    claim = Claim(space, (level,), ())
    index_ = convert.integer(index, "index", -2147483648, 2147483647)
    try:
        claim.enter()
        result = c.wend_level_place_name(level.address, index_)
    finally:
        drop(claim, None)
        claim.left()
    return None if result is None else convert.read_text(result)


def level_door(level: Handle, index: int) -> tuple[str | None, DoorInfo]:
    if level.kind != "level":
        handle_of(level, "level")
    space = level.owner
    claim = Claim(space, (level,), ())
    index_ = convert.integer(index, "index", -2147483648, 2147483647)
    info_ = c.wend_door_info()
    try:
        claim.enter()
        result = c.wend_level_door(level.address, index_, info_)
    finally:
        drop(claim, None)
        claim.left()
    return None if result is None else convert.read_text(result), read_door_info(info_, space)


def level_set_door(level: Handle, name: str, shut: bool) -> None:
    if level.kind != "level":
        handle_of(level, "level")
    space = level.owner
    claim = Claim(space, (level,), (space,))
    error_ = c.wend_error()
    name_ = convert.text(name, "name")
    shut_ = convert.boolean(shut, "shut")
    try:
        claim.enter()
        result = c.wend_level_set_door(level.address, name_, shut_, error_)
        if result < 0:
            raise failure(result, error_.message, name=name, shut=shut)
    finally:
        drop(claim, None)
        claim.left()


def picture_save(map: Space, picture: Options, path: convert.FileName) -> None:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), ())
    error_ = c.wend_error()
    picture_ = pack(PICTURE, picture, claim) if picture else None
    path_ = convert.file_name(path)
    try:
        claim.enter()
        result = c.wend_picture_save(map.address, picture_, path_, error_)
        if result < 0:
            raise failure(result, error_.message)
    finally:
        drop(claim, None)
        claim.left()


def picture_export(map: Space, picture: Options, path: convert.FileName) -> None:
    if map.kind != "map":
        handle_of(map, "map")
    space = map
    claim = Claim(space, (), ())
    error_ = c.wend_error()
    picture_ = pack(PICTURE, picture, claim) if picture else None
    path_ = convert.file_name(path)
    try:
        claim.enter()
        result = c.wend_picture_export(map.address, picture_, path_, error_)
        if result < 0:
            raise failure(result, error_.message)
    finally:
        drop(claim, None)
        claim.left()
