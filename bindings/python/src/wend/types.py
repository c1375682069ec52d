# Generated from the C headers by bindings/generate/python.py. Do not edit.
"""The names of choices, the keywords of options, and the records that calls return.

An option that is None or left out has its default. The comments are those of the C headers.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Final, Literal, NamedTuple, TypeAlias, TypedDict

from numpy.typing import ArrayLike, NDArray

if TYPE_CHECKING:
    from . import Crowd, Field, GoalSet, Mover, Overlay, Search

#: Whole numbers for a cell or a node, and a world position on a navigation mesh.
Place: TypeAlias = tuple[Any, ...]
#: A graph also takes the name of a node.
PlaceLike: TypeAlias = Sequence[Any] | NDArray[Any]
#: A world position or direction.
Vec: TypeAlias = tuple[float, ...]
VecLike: TypeAlias = Sequence[float] | NDArray[Any]
#: The lowest and the highest place, both included.
Box: TypeAlias = tuple[Place, Place]
BoxLike: TypeAlias = Sequence[PlaceLike] | NDArray[Any]

MIN_COST: Final = 0.001
MAX_COST: Final = 10000.0
IMPASSABLE: Final = float("inf")
MAX_PATH_COST: Final = 4000000000.0
FLOOR: Final = 0
WALL: Final = 1
MAX_SIZE: Final = 32
MAX_THREADS: Final = 1024
CALLBACK_MAX_STEPS: Final = 256
CALLBACK_MAX_NODES: Final = 100000
VOLUME_MAX_SIDE: Final = 32768
VOLUME_MAX_CELLS: Final = 1073741824
WATER: Final = 2
SLIME: Final = 3
LAVA: Final = 4
LADDER: Final = 5
MESH_MAX_WORK: Final = 268435456
OBJECT_MAX_POINTS: Final = 65536
NAVMESH_RANGE: Final = 268435456
NAVMESH_MAX_TILES: Final = 262144
KIND_DROP: Final = 254
KIND_JUMP: Final = 255
MAX_LINK_COST: Final = 1000000000.0
BY_LENGTH: Final = -3.4028234663852886e+38
GRAPH_MAX_NODES: Final = 268435456
GRID_MAX_SIDE: Final = 32768
GRID_MAX_CELLS: Final = 268435456
MAX_HEIGHT: Final = 10000.0
MAX_QUEUED: Final = 4096
PATTERN_MAX_MOVES: Final = 256
PATTERN_MAX_REACH: Final = 64
SAVE_MAX_MOVERS: Final = 256

#: The outcome of a call. Errors are negative, and only WEND_FOUND means that a path reaches the goal.
#: "gave_up": A limit was reached before the answer was known.
#: "partial": The goal is unreachable; the path ends as near to it as possible.
#: "running": A sliced search needs more steps.
#: "stale": An edit has invalidated a path or a field.
Status: TypeAlias = Literal["ok", "found", "unreachable", "blocked_start", "blocked_goal", "gave_up", "partial", "running", "stale"]

#: A compass direction, clockwise from north. North is toward lower y, east toward higher x.
Direction: TypeAlias = Literal["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest", "none"]

MapType: TypeAlias = Literal["grid", "hex", "volume", "graph", "callback", "navmesh"]

#: Which of the game's axes points up.
#: "z_up": Columns run along world x and rows along world y, as in 2D games and Quake.
#: "y_up": Columns run along world x and rows along world z, as in Unity and Godot.
Axes: TypeAlias = Literal["z_up", "y_up"]

#: How a distance is measured: in cells, ignoring walls, and across the seam of a map that wraps. On hexes every metric
#: except Euclidean counts steps. In a volume, Euclidean and octile take the shape of the cells into account. A graph or
#: a navigation mesh has only Euclidean, in world units.
#: "euclidean": In a straight line.
#: "manhattan": With 4-way movement.
#: "chebyshev": With 8-way movement; a diagonal counts as 1.
#: "octile": With 8-way movement; a diagonal counts as the square root of 2.
Metric: TypeAlias = Literal["euclidean", "manhattan", "chebyshev", "octile"]

#: When a diagonal step may pass the cells beside it: two, or six for a step along all three axes.
#: "avoid": All must be open.
#: "cut": One may be blocked.
#: "squeeze": All may be blocked.
Corners: TypeAlias = Literal["avoid", "cut", "squeeze"]

#: The flags that an overlay sets on a place. They combine with `|`, and apply to a big unit if it covers the place at
#: all.
#: "blocked": Like a wall, but a walker or a pattern cannot use it as ground.
#: "no_stop": A path may cross it but not end on it, as with an ally's cell.
#: "ends_move": Only a move that starts on it can leave it: a zone of control.
#: "occupied": A unit of size 1 stands here. No path passes it or ends on it, but one may start on it, so one overlay
#: serves all units.
Mark: TypeAlias = Literal["blocked", "no_stop", "ends_move", "occupied"]

#: How a path is searched for. All methods agree on status and cost.
#: "auto": The fastest method that is exact for this map and mover.
#: "astar": Plain A*, cell by cell.
#: "jump": Jump point search on a square grid, else A*.
#: "labels": These two only show in results: WEND_METHOD_AUTO picks them for a mover that is baked. Looked up, with no
#: node expanded.
#: "landmarks": A* or jump point search, with the landmark heuristic (ALT).
#: "polyanya": The search on a navigation mesh. It too only shows in results.
Method: TypeAlias = Literal["auto", "astar", "jump", "labels", "landmarks", "polyanya"]

#: A search's estimate of the remaining cost. Each accounts for the mover's cheapest terrain and for links, so costs
#: below 1 and teleporters are safe. AUTO and NONE work on every map. The others need a square grid with its normal
#: moves, and otherwise give WEND_ERROR_UNSUPPORTED. "Shortest" below means that the path is optimal.
#: "auto": The best for the map and the moves. Shortest.
#: "octile": Shortest.
#: "manhattan": Shortest with 4 moves; with 8, at most 2 / diagonal times it.
#: "euclidean": Shortest.
#: "mean": The mean of octile and Manhattan. Its cost bound is the mean of theirs.
#: "none": Dijkstra's algorithm. Shortest.
Heuristic: TypeAlias = Literal["auto", "octile", "manhattan", "euclidean", "mean", "none"]

#: "none": Not baked, or no index would help: the mover is a flyer in a volume, or `max_bytes` is too small.
#: "labels": Precomputed shortest paths between wall corners, which answer a query with no search. They need a
#: navigation mesh, or plain square cells that all cost the same, without many small scattered walls.
#: "landmarks": Costs to and from a few distant places, which give the search a better heuristic (ALT).
IndexType: TypeAlias = Literal["none", "labels", "landmarks"]

#: The state depends only on the map's current contents, so undoing an edit restores it.
#: "fresh": Nothing that it depends on has changed.
#: "worn": Steps have changed, but it is still used.
#: "stale": The index is not used, because steps are new or cheaper. One such step makes labels stale; landmarks become
#: stale only after many.
IndexState: TypeAlias = Literal["fresh", "worn", "stale"]

#: "waiting": For its first path since the order.
#: "stuck": It has come no nearer for a long time, and goes on trying.
#: "no_path": It tries again when an edit opens something.
Activity: TypeAlias = Literal["idle", "waiting", "walking", "arrived", "stuck", "no_path"]

#: Things that happen to a unit. Each is a bit, so that they make sets.
#: "waypoint": It has reached a point of its path, except for the first and the last; or the goal of an order that
#: others wait behind.
#: "link": It stands at the near end of a link, and takes it in the next update unless it is held. A link takes as long
#: as walking its cost in cells would.
#: "arrived": Once for each path or order.
#: "escaped": A new wall has covered it, and it is stepping out.
#: "all": Those of later releases too.
EventType: TypeAlias = Literal["waypoint", "facing", "link", "arrived", "replanned", "stuck", "no_path", "escaped", "all"]

#: "paths": Units follow their paths, and pass through each other. On every kind of map.
#: "tiles": No two units share a place or pass through each other. For movers of up to 64 cells, on any map but a
#: callback one or a navigation mesh.
#: "free": Units are discs that steer around each other. On square grids that do not wrap, for movers that do not cut
#: corners; and on navigation meshes, for movers with a radius. Where there are floors, they meet only those on their
#: own.
#: "swarm": Units do not search: each steps to the unvisited cell that is nearest to its goal, and they pass through
#: each other. On square grids; it takes no links and crosses no seams.
CrowdMode: TypeAlias = Literal["paths", "tiles", "free", "swarm"]

#: What a shape stands for. Later releases may add more.
#: "ground": An open cell or polygon; the value is its cost.
#: "wall": A blocked cell, a face of one, or the edge of a navigation mesh.
#: "side": A thin wall or a ledge.
#: "edge": For edges and links the value is the cost, or WEND_IMPASSABLE if disabled.
#: "open": For open and closed nodes the value is g, the cost from the start.
#: "field": A place of a field; the value is its cost.
#: "flow": The arrow of its next step.
#: "unit": The value is its wend_activity.
#: "slot": Where a unit belongs in its formation.
#: "range": The ground within an order's range of its goal; the value is that range.
#: "team": The rim of a unit whose team is not 0; the value is its team.
#: "layer": The shadow of a unit whose layer is not 0; the value is its layer.
#: "margin": On a navigation mesh: the ground that a mover may touch, drawn under where its middle may be.
#: "mesh": A side of one of the mover's polygons.
Role: TypeAlias = Literal["ground", "wall", "side", "region", "node", "edge", "link", "open", "closed", "path", "waypoint", "start", "goal", "field", "flow", "unit", "highlight", "slot", "range", "team", "layer", "margin", "mesh"]

#: What to draw beyond the plain picture. Other bits are ignored.
#: "regions": Each region in a colour of its own, in place of costs.
#: "numbers": Costs other than 1, a search's g, h and f, and a field's costs.
#: "names": The names of a graph's nodes.
#: "solids": In a volume, every visible face of a solid cell, and not only floors.
#: "routes": The rest of each unit's path.
#: "plain": No checkerboard or sides of polygons, which flicker when they are small.
#: "orders": Each unit's goal or slot, its range, the orders that wait, and the way that it is driven.
Detail: TypeAlias = Literal["regions", "numbers", "names", "solids", "routes", "plain", "orders"]

#: How a terrain supports a walker.
#: "plain": Nothing, if the terrain is passable. If it is impassable, it is ground to stand on top of.
#: "liquid": The walker swims in it, up and down too. It is never ground.
#: "ladder": The walker climbs it up and down, and can stand on top of any of its cells.
Footing: TypeAlias = Literal["plain", "liquid", "ladder"]

#: "rectangle": `size.x` by `size.y`, centred on the object's position.
#: "circle": Of `radius`, centred on the object's position.
#: "polygon": Within 3 or more `points`, which may be concave.
#: "polyline": Within `radius` of a line through 2 or more `points`.
Shape: TypeAlias = Literal["rectangle", "circle", "polygon", "polyline"]

#: The shape of the cells. With hexes, every other row is shifted right by half a cell (and the hexes have a corner at
#: the top), or every other column is shifted down (and they have a flat top). Odd and even refer to a cell's own y or
#: x, not to its distance from the grid's first cell. A hex has six moves of length 1, and no corner rule or pattern.
Tiling: TypeAlias = Literal["squares", "hex_odd_r", "hex_even_r", "hex_odd_q", "hex_even_q"]

#: What the side between two cells lets through, as seen from the first.
#: "no_exit": It can be crossed only into the cell: the bottom of a ledge.
#: "no_entry": It can be crossed only out of the cell: the top of a ledge.
#: "wall": A thin wall.
Side: TypeAlias = Literal["open", "no_exit", "no_entry", "wall"]

#: What an order is aimed at.
#: "position": A world position. A tile unit goes to the place that holds it, and among floors a unit goes to the one
#: under it.
#: "unit": Another unit, for as long as that one lasts.
#: "path": The game's own path. The unit passes its points in turn, by the shortest way between them.
#: "flow": Only wend_unit_flow() gives this one.
#: "stop": With `stand_ground` or `facing`, the unit arrives where it is, and does not become idle.
OrderKind: TypeAlias = Literal["place", "position", "unit", "path", "flow", "stop"]

#: "none": They pack around the goal.
#: "keep": They keep the places that they have now, relative to each other.
#: "line": One rank of up to 24, and more ranks for more units.
#: "column": About nine times as deep as it is wide.
Formation: TypeAlias = Literal["none", "keep", "line", "column", "box", "wedge", "offsets"]

#: The axis that points up in a 3D file.
Up: TypeAlias = Literal["usual", "y", "z"]


class CreateOptions(TypedDict, total=False):
    #: For a search, a queue or a batch: allocates the A* cost table now, at 8 bytes a cell and 32 MiB at most, rather
    #: than in the first query that needs it. That query may come late: on square grids, jump point search does not need
    #: the table.
    preallocate: bool | None


class Rules(TypedDict, total=False):
    #: On squares, and for a walker, 4 or 8 (the default). For a flyer 6, 18 or 26 (the default). Hexes have 6.
    moves: int | None
    #: Ignored with 4 or 6 moves.
    corners: Corners | None
    #: The length of a diagonal step on squares, from 1 to 2. The default is the square root of 2.
    diagonal: float | None
    #: In a volume: stand on the ground, climb and swim, rather than fly. A walker's place is the cell of its feet.
    #: Beyond the edge is solid, so it can stand on the volume's bottom.
    walks: bool | None
    #: On a navigation mesh with floors: its middle may come almost to a ledge, as that of a box can. By default it
    #: keeps its radius from ledges too.
    overhangs: bool | None
    #: In a volume, the mover's height in cells, from 1 to 64. The default is 2 for a walker, and for a flyer its size.
    height: int | None
    #: How many cells it can step up onto ground, if it has that much free space above its head: at most 64, or
    #: WEND_NEVER. The default is 1.
    step: int | None
    #: How many cells it will drop: at most 1024, or WEND_NEVER. The default is 3.
    drop: int | None
    #: It covers this many cells along x and along y, from 1 (the default) to WEND_MAX_SIZE, and its place is the one
    #: with the lowest x and y. It pays for the most expensive cell that it fills, and takes only links and edges that
    #: are wide enough. It may straddle a ledge but not a thin wall, and cannot step where any of its cells has a
    #: blocked side in that direction. A walker is supported if there is ground under any part of it. Hexes and callback
    #: maps have only size 1.
    size: int | None
    #: On a grid with heights (see <wend/grid.h>): what a step costs on top, for each unit of height that it goes up, or
    #: down. From 0 (the default) to WEND_MAX_COST, to three decimals.
    climb_cost: float | None
    #: On a grid with heights (see <wend/grid.h>): what a step costs on top, for each unit of height that it goes up, or
    #: down. From 0 (the default) to WEND_MAX_COST, to three decimals.
    descent_cost: float | None
    #: The most height that one step may go up, or down; or WEND_NEVER. The default is any.  On a navigation mesh with
    #: floors, it walks up and down steps of `max_climb`: at most half its height, and 2/9 by default. It gets links
    #: that drop up to `max_descent`, by default none.
    max_climb: float | None
    #: The most height that one step may go up, or down; or WEND_NEVER. The default is any.  On a navigation mesh with
    #: floors, it walks up and down steps of `max_climb`: at most half its height, and 2/9 by default. It gets links
    #: that drop up to `max_descent`, by default none.
    max_descent: float | None
    #: For a walker, the steepest ground that it goes up, in degrees above 0 and at most 90, which is the default. It
    #: takes a steeper step only where the next six cells in that direction rise no faster than this, to within a cell.
    #: So it climbs a kerb or stairs, but not a steep ramp. On a navigation mesh with floors it is at most 85, and 45 by
    #: default.
    slope: float | None
    #: On a navigation mesh: how far its middle keeps from walls and from terrain that it cannot enter, in world units.
    #: Round a corner it keeps up to 3.6% further. With floors the default is a sixth of `body_height`.
    radius: float | None
    #: On a navigation mesh with floors, in world units. The default is 1.8, as for a person in metres, or three times
    #: the radius if that is more.
    body_height: float | None
    #: There it gets links that jump across gaps this wide, and up onto ledges this high. Each is 0 by default. The
    #: higher a jump goes the shorter it is, down to half, and a long one needs headroom.
    jump_length: float | None
    #: There it gets links that jump across gaps this wide, and up onto ledges this high. Each is 0 by default. The
    #: higher a jump goes the shorter it is, down to half, and a long one needs headroom.
    jump_height: float | None


class Query(TypedDict, total=False):
    #: A mover of the search's map. NULL is the map's default one.
    mover: Mover | None
    #: Multiplies the heuristic: from 1 (the default) to 1000. Above 1 the search usually expands fewer nodes, and the
    #: path may cost up to this many times the optimal cost.
    weight: float | None
    method: Method | None
    #: With any heuristic except the default, or any weight above 1, the query runs as A*.
    heuristic: Heuristic | None
    #: List every cell of the path rather than its turning points.
    every_cell: bool | None
    #: Smooth the path into straight lines at any angle (string pulling). Its cost is then what wend_line_cost() gives
    #: for those lines, which is no more than it gives for the original steps. Links, steps across a seam, a pattern's
    #: moves and a walker's falls and climbs stay as they are. It overrides `every_cell`, and needs a grid or a volume.
    smooth: bool | None
    #: If no goal can be reached, give WEND_PARTIAL: the path to the place that is nearest to one in a straight line, or
    #: to the cheapest such place if there is a tie. A big unit is measured from its place. On a graph the goals need
    #: positions.
    nearest: bool | None
    #: With WEND_GAVE_UP, give the path to the place nearest to a goal among those found so far. It runs as A*.
    best_so_far: bool | None
    #: Stop next to the goal, which may be blocked: touching it in a direction that the mover's rules give (never its
    #: pattern), with a line of sight to it. On a graph it is where an edge or a link into it begins, and on a callback
    #: map any of the 26 places around it. It cannot be combined with `within`.
    next_to: bool | None
    #: If the start is blocked, first step straight to the nearest open place where a path may end. That step costs its
    #: length.
    escape: bool | None
    #: Give the status and the cost, but no points. With labels that is about twice as fast.
    cost_only: bool | None
    #: End in WEND_GAVE_UP rather than expand more nodes than this. The default is no limit, except for a callback map's
    #: own.
    max_nodes: int | None
    #: With `has_cost_limit`: end in WEND_GAVE_UP rather than give a path that costs more than this, before any
    #: smoothing. Zero allows only a path that costs nothing, and WEND_IMPASSABLE or infinity allows any. Without
    #: `has_cost_limit`, anything except zero is WEND_ERROR_ARGUMENT. On a callback map, a limit of zero allows up to 65
    #: steps that cost 0.
    cost_limit: float | None
    #: Stop once the nearest cell of the unit is this near to the goal, which may be blocked. It is a straight distance,
    #: as from wend_map_distance(). On a graph it is in world units, and the goals need positions.
    within: float | None
    #: With `within`: also have a line of sight to the goal, by this mover's rules. The overlay applies to that line
    #: too.
    sight: Mover | None
    #: May be NULL.
    overlay: Overlay | None
    #: On a navigation mesh with floors: leave out the points where only the ground bends.
    corners_only: bool | None


class Request(TypedDict, total=False):
    start: PlaceLike | None
    goal: PlaceLike | None
    #: If `goal_count` is not 0, these replace `goal`, as in wend_find_any().
    goals: ArrayLike | None
    #: In a queue, higher priorities run first, and equal ones in the order that they were added.
    priority: int | None
    #: May be NULL.
    query: Query | None
    #: User data, which a queue returns with the answer.
    tag: int | None


class BakeOptions(TypedDict, total=False):
    #: The maximum size of the index. The default is 120 bytes a cell on a grid (200 if some step costs more than its
    #: reverse), 8,000 a polygon on a navigation mesh, and 400 a place elsewhere; at least 4 MiB and at most 1 GiB. It
    #: does not cap the bake's own memory, which is usually two or three times the index's, and more with many threads.
    #: Below what labels need, a cluttered grid gets landmarks and any other map none. Landmarks shrink to fit, down to
    #: 16 bytes a place.
    max_bytes: int | None
    #: These threads call the map's allocator. The index is the same for any number of threads.
    threads: int | None


class CallbackOptions(TypedDict, total=False):
    #: The node limit for a query that does not set one. The default is WEND_CALLBACK_MAX_NODES.
    max_nodes: int | None
    #: The world position of the corner of cell (0, 0), before its row or column of hexes is shifted; or of the map's
    #: middle if `centered`.
    origin: VecLike | None
    #: The world size of a cell: x across a column, y across a row, z upward. A zero x means 1, and a zero y or z means
    #: the same as x. A hex fills a box of this size, and a zero y makes it regular. Each is from 1e-30 to 1e30.
    cell_size: float | VecLike | None
    axes: Axes | None
    centered: bool | None
    #: Rows run against their world axis, so that north is world +y (or +z with WEND_Y_UP).
    flip_rows: bool | None
    #: The world length of a hex's two sides that are perpendicular to its row (or to its column, if columns are
    #: shifted). It is above 0 and at most the cell size in that direction, or -1 for a length of zero. Zero means half
    #: the cell size. The rows (or columns) are (cell size + hex_side) / 2 apart.
    hex_side: float | None
    #: Rotates or skews a flat grid about the origin, after all other settings: with {a, b, c, d}, the point x, y of the
    #: two horizontal axes appears at ax + by, cx + dy. Zeros mean {1, 0, 0, 1}, and the usual isometric view is {1, -1,
    #: 0.5, 0.5}. Positions, offsets and velocities are projected. Lengths, such as a radius, a reach or a speed, and
    #: facings are measured on the ground, before the projection.
    projection: Sequence[float] | None


class FieldQuery(TypedDict, total=False):
    #: NULL is the map's default mover. It must stay alive while the field's contents are in use.
    mover: Mover | None
    #: It is copied.
    overlay: Overlay | None
    #: For a flow, with `has_cost_limit`: leave out the places that cost more than this, which may be zero or infinity.
    #: Without `has_cost_limit`, anything except zero is WEND_ERROR_ARGUMENT.
    cost_limit: float | None
    #: For a flee field: how far a unit looks for a safer place, from 1 to 10. At 1 it only backs away; higher, it runs
    #: past a threat to get out of a corner. The default is 1.2.
    daring: float | None
    #: End in WEND_GAVE_UP, with an empty field, rather than expand more nodes than this. The default is no limit,
    #: except for a callback map's own.
    max_nodes: int | None


class CrowdOptions(TypedDict, total=False):
    mode: CrowdMode | None
    #: The events that the game has no use for. Bits that name none are ignored.
    muted: EventType | Iterable[EventType] | None
    #: The nodes that one update may spend on searches. The default is 20,000, and 8 for each unit.
    search_budget: int | None
    #: After this many seconds of coming no nearer, a unit is stuck. The default is the time that it takes to walk 40
    #: cells.
    patience: float | None
    #: For tiles and swarms: every step takes as long as a straight one on plain ground, as in a game of turns.
    whole_steps: bool | None


class UnitOptions(TypedDict, total=False):
    #: NULL is the map's default mover. While its rules do not suit the crowd's mode, the unit stands still.
    mover: Mover | None
    #: From 1e-30 to 1e30. The default is one cell's width a second, or 1 on a navigation mesh.
    speed: float | None
    #: In a free crowd: at most half the mover's width, or on a navigation mesh its radius. That is the default. If the
    #: mover's rules are made narrower, give its units a radius again.
    radius: float | None
    #: It arrives when it is this near to its goal. It is not for tiles or swarms.
    arrival_radius: float | None
    #: In a free crowd: where it starts, from the middle of its place. It is not for navigation meshes.
    offset: VecLike | None
    #: The game's own, which poses and events hand back.
    tag: int | None
    #: As in wend_query. A free crowd always smooths, and tiles never do.
    smooth: bool | None
    #: As in wend_query. A free crowd always smooths, and tiles never do.
    nearest: bool | None
    #: Other units never push it aside, and while it has no order their paths go around it.
    immovable: bool | None
    #: From 0 to 63. A unit that is not walking to a place makes way only for its own team.
    team: int | None
    #: From 0 to 7. Units on different layers pass through each other, as aircraft do over tanks.
    layer: int | None
    #: From -100 to 100. The higher one has the right of way, and at rest does not make way for a lower one.
    priority: int | None
    #: Limits its change of speed, in world units a second for each second. It brakes harder only so as not to hit
    #: something. The default is no limit.
    acceleration: float | None
    #: Limits its turning, in radians a second. It then goes the way that it faces, unless it is pushed. The default is
    #: no limit. Among tiles, both limits only add the time that starting and turning would take. In WEND_CROWD_PATHS
    #: only this one makes a unit slow down for bends.
    turn_rate: float | None


class CrowdParts(TypedDict, total=False):
    movers: Sequence[Mover] | None
    fields: Sequence[Field] | None
    #: Those that orders plan with. An order's `sight` is one of the movers.
    overlays: Sequence[Overlay] | None


class CanvasOptions(TypedDict, total=False):
    #: The view, as a box in world space. Shapes outside it are culled, but shapes that cross its border are not
    #: clipped. There is no limit along an axis where min equals max. Drawing cells takes time only for those in view.
    #: To see one floor of a 3D map, limit the height.
    view_min: VecLike | None
    #: The view, as a box in world space. Shapes outside it are culled, but shapes that cross its border are not
    #: clipped. There is no limit along an axis where min equals max. Drawing cells takes time only for those in view.
    #: To see one floor of a 3D map, limit the height.
    view_max: VecLike | None
    #: On a graph or a navigation mesh, the size to use in place of a cell size. The default is computed from the edges,
    #: or from the bounds.
    node_size: float | None
    details: Detail | Iterable[Detail] | None
    #: On a map of cells, a flow field gets one arrow for every N cells along each axis, drawn N times as large. 0 means
    #: 1.
    arrow_stride: int | None


class VolumeOptions(TypedDict, total=False):
    #: The cell with the lowest x, y and z. It may be negative.
    first: PlaceLike | None
    #: The initial terrain of every cell.
    terrain: int | None
    #: The world position of the corner of cell (0, 0), before its row or column of hexes is shifted; or of the map's
    #: middle if `centered`.
    origin: VecLike | None
    #: The world size of a cell: x across a column, y across a row, z upward. A zero x means 1, and a zero y or z means
    #: the same as x. A hex fills a box of this size, and a zero y makes it regular. Each is from 1e-30 to 1e30.
    cell_size: float | VecLike | None
    axes: Axes | None
    centered: bool | None
    #: Rows run against their world axis, so that north is world +y (or +z with WEND_Y_UP).
    flip_rows: bool | None
    #: The world length of a hex's two sides that are perpendicular to its row (or to its column, if columns are
    #: shifted). It is above 0 and at most the cell size in that direction, or -1 for a length of zero. Zero means half
    #: the cell size. The rows (or columns) are (cell size + hex_side) / 2 apart.
    hex_side: float | None
    #: Rotates or skews a flat grid about the origin, after all other settings: with {a, b, c, d}, the point x, y of the
    #: two horizontal axes appears at ax + by, cx + dy. Zeros mean {1, 0, 0, 1}, and the usual isometric view is {1, -1,
    #: 0.5, 0.5}. Positions, offsets and velocities are projected. Lengths, such as a radius, a reach or a speed, and
    #: facings are measured on the ground, before the projection.
    projection: Sequence[float] | None
    #: On squares, and for a walker, 4 or 8 (the default). For a flyer 6, 18 or 26 (the default). Hexes have 6.
    moves: int | None
    #: Ignored with 4 or 6 moves.
    corners: Corners | None
    #: The length of a diagonal step on squares, from 1 to 2. The default is the square root of 2.
    diagonal: float | None
    #: In a volume: stand on the ground, climb and swim, rather than fly. A walker's place is the cell of its feet.
    #: Beyond the edge is solid, so it can stand on the volume's bottom.
    walks: bool | None
    #: On a navigation mesh with floors: its middle may come almost to a ledge, as that of a box can. By default it
    #: keeps its radius from ledges too.
    overhangs: bool | None
    #: In a volume, the mover's height in cells, from 1 to 64. The default is 2 for a walker, and for a flyer its size.
    height: int | None
    #: How many cells it can step up onto ground, if it has that much free space above its head: at most 64, or
    #: WEND_NEVER. The default is 1.
    step: int | None
    #: How many cells it will drop: at most 1024, or WEND_NEVER. The default is 3.
    drop: int | None
    #: It covers this many cells along x and along y, from 1 (the default) to WEND_MAX_SIZE, and its place is the one
    #: with the lowest x and y. It pays for the most expensive cell that it fills, and takes only links and edges that
    #: are wide enough. It may straddle a ledge but not a thin wall, and cannot step where any of its cells has a
    #: blocked side in that direction. A walker is supported if there is ground under any part of it. Hexes and callback
    #: maps have only size 1.
    size: int | None
    #: On a grid with heights (see <wend/grid.h>): what a step costs on top, for each unit of height that it goes up, or
    #: down. From 0 (the default) to WEND_MAX_COST, to three decimals.
    climb_cost: float | None
    #: On a grid with heights (see <wend/grid.h>): what a step costs on top, for each unit of height that it goes up, or
    #: down. From 0 (the default) to WEND_MAX_COST, to three decimals.
    descent_cost: float | None
    #: The most height that one step may go up, or down; or WEND_NEVER. The default is any.  On a navigation mesh with
    #: floors, it walks up and down steps of `max_climb`: at most half its height, and 2/9 by default. It gets links
    #: that drop up to `max_descent`, by default none.
    max_climb: float | None
    #: The most height that one step may go up, or down; or WEND_NEVER. The default is any.  On a navigation mesh with
    #: floors, it walks up and down steps of `max_climb`: at most half its height, and 2/9 by default. It gets links
    #: that drop up to `max_descent`, by default none.
    max_descent: float | None
    #: For a walker, the steepest ground that it goes up, in degrees above 0 and at most 90, which is the default. It
    #: takes a steeper step only where the next six cells in that direction rise no faster than this, to within a cell.
    #: So it climbs a kerb or stairs, but not a steep ramp. On a navigation mesh with floors it is at most 85, and 45 by
    #: default.
    slope: float | None
    #: On a navigation mesh: how far its middle keeps from walls and from terrain that it cannot enter, in world units.
    #: Round a corner it keeps up to 3.6% further. With floors the default is a sixth of `body_height`.
    radius: float | None
    #: On a navigation mesh with floors, in world units. The default is 1.8, as for a person in metres, or three times
    #: the radius if that is more.
    body_height: float | None
    #: There it gets links that jump across gaps this wide, and up onto ledges this high. Each is 0 by default. The
    #: higher a jump goes the shorter it is, down to half, and a long one needs headroom.
    jump_length: float | None
    #: There it gets links that jump across gaps this wide, and up onto ledges this high. Each is 0 by default. The
    #: higher a jump goes the shorter it is, down to half, and a long one needs headroom.
    jump_height: float | None


class ObjectOptions(TypedDict, total=False):
    #: Blocks every mover.
    solid: bool | None
    #: From 0 to WEND_MAX_COST. It adds to each cell's cost, and to that of other objects there.
    cost: float | None
    position: VecLike | None
    #: The rotation in degrees around `position`, from the first horizontal axis toward the second.
    angle: float | None
    size: VecLike | None
    radius: float | None
    #: Offsets from `position`, before rotation. They are copied.
    points: ArrayLike | None
    #: Grows the shape by this distance on all sides, such as by a unit's radius.
    margin: float | None


class NavmeshOptions(TypedDict, total=False):
    #: Positions are rounded to multiples of this, from 1e-9 to 1000. The default is 1/1024, which gives a range of
    #: 262,144 units each way. Cracks and slivers of about this width close up.
    precision: float | None
    #: The middle of the range, and the height of the ground.
    origin: VecLike | None
    axes: Axes | None
    #: North is world +y (or +z with WEND_Y_UP), for compass directions.
    flip_rows: bool | None
    #: Its ground comes from triangles, and may lie above other ground: see <wend/floors.h>.
    floors: bool | None
    #: On squares, and for a walker, 4 or 8 (the default). For a flyer 6, 18 or 26 (the default). Hexes have 6.
    moves: int | None
    #: Ignored with 4 or 6 moves.
    corners: Corners | None
    #: The length of a diagonal step on squares, from 1 to 2. The default is the square root of 2.
    diagonal: float | None
    #: In a volume: stand on the ground, climb and swim, rather than fly. A walker's place is the cell of its feet.
    #: Beyond the edge is solid, so it can stand on the volume's bottom.
    walks: bool | None
    #: On a navigation mesh with floors: its middle may come almost to a ledge, as that of a box can. By default it
    #: keeps its radius from ledges too.
    overhangs: bool | None
    #: In a volume, the mover's height in cells, from 1 to 64. The default is 2 for a walker, and for a flyer its size.
    height: int | None
    #: How many cells it can step up onto ground, if it has that much free space above its head: at most 64, or
    #: WEND_NEVER. The default is 1.
    step: int | None
    #: How many cells it will drop: at most 1024, or WEND_NEVER. The default is 3.
    drop: int | None
    #: It covers this many cells along x and along y, from 1 (the default) to WEND_MAX_SIZE, and its place is the one
    #: with the lowest x and y. It pays for the most expensive cell that it fills, and takes only links and edges that
    #: are wide enough. It may straddle a ledge but not a thin wall, and cannot step where any of its cells has a
    #: blocked side in that direction. A walker is supported if there is ground under any part of it. Hexes and callback
    #: maps have only size 1.
    size: int | None
    #: On a grid with heights (see <wend/grid.h>): what a step costs on top, for each unit of height that it goes up, or
    #: down. From 0 (the default) to WEND_MAX_COST, to three decimals.
    climb_cost: float | None
    #: On a grid with heights (see <wend/grid.h>): what a step costs on top, for each unit of height that it goes up, or
    #: down. From 0 (the default) to WEND_MAX_COST, to three decimals.
    descent_cost: float | None
    #: The most height that one step may go up, or down; or WEND_NEVER. The default is any.  On a navigation mesh with
    #: floors, it walks up and down steps of `max_climb`: at most half its height, and 2/9 by default. It gets links
    #: that drop up to `max_descent`, by default none.
    max_climb: float | None
    #: The most height that one step may go up, or down; or WEND_NEVER. The default is any.  On a navigation mesh with
    #: floors, it walks up and down steps of `max_climb`: at most half its height, and 2/9 by default. It gets links
    #: that drop up to `max_descent`, by default none.
    max_descent: float | None
    #: For a walker, the steepest ground that it goes up, in degrees above 0 and at most 90, which is the default. It
    #: takes a steeper step only where the next six cells in that direction rise no faster than this, to within a cell.
    #: So it climbs a kerb or stairs, but not a steep ramp. On a navigation mesh with floors it is at most 85, and 45 by
    #: default.
    slope: float | None
    #: On a navigation mesh: how far its middle keeps from walls and from terrain that it cannot enter, in world units.
    #: Round a corner it keeps up to 3.6% further. With floors the default is a sixth of `body_height`.
    radius: float | None
    #: On a navigation mesh with floors, in world units. The default is 1.8, as for a person in metres, or three times
    #: the radius if that is more.
    body_height: float | None
    #: There it gets links that jump across gaps this wide, and up onto ledges this high. Each is 0 by default. The
    #: higher a jump goes the shorter it is, down to half, and a long one needs headroom.
    jump_length: float | None
    #: There it gets links that jump across gaps this wide, and up onto ledges this high. Each is 0 by default. The
    #: higher a jump goes the shorter it is, down to half, and a long one needs headroom.
    jump_height: float | None
    #: The side of a tile in world units, which is rounded to the precision times a power of two. The default is about
    #: 32 times the default mover's radius.
    tile_size: float | None
    #: How many times the triangles are sampled in the length of a mover's radius, from 2 (the default) to 8. More opens
    #: tighter gaps, and the time to build grows with its square.
    detail: float | None
    #: They build tiles, now and after each edit, and call the allocator. The mesh is the same for any number of
    #: threads.
    threads: int | None


class Viewer(TypedDict, total=False):
    #: How `radius` is measured.
    metric: Metric | None
    #: It sees the cells whose middles are at most this far. WEND_IMPASSABLE or infinity is any distance.
    radius: float | None
    #: It sees the cells whose middles lie within a cone of this many degrees, up to 360, around the world vector
    #: `facing`. The default is all around.
    cone: float | None
    facing: VecLike | None
    #: What is impassable for this mover blocks sight. NULL is the map's default one.
    mover: Mover | None
    #: Cells that it marks as blocked block sight too. May be NULL.
    overlay: Overlay | None


class LinkOptions(TypedDict, total=False):
    #: It leads from `from` to `to` only. The default is both ways.
    one_way: bool | None
    #: A category that the game defines. Paths report it, and wend_mover_set_kind_cost() sets its cost factor.
    kind: int | None
    #: The largest size of mover that may take it. The default is any.
    width: int | None


class GraphOptions(TypedDict, total=False):
    #: The world position of the corner of cell (0, 0), before its row or column of hexes is shifted; or of the map's
    #: middle if `centered`.
    origin: VecLike | None
    #: The world size of a cell: x across a column, y across a row, z upward. A zero x means 1, and a zero y or z means
    #: the same as x. A hex fills a box of this size, and a zero y makes it regular. Each is from 1e-30 to 1e30.
    cell_size: float | VecLike | None
    axes: Axes | None
    centered: bool | None
    #: Rows run against their world axis, so that north is world +y (or +z with WEND_Y_UP).
    flip_rows: bool | None
    #: The world length of a hex's two sides that are perpendicular to its row (or to its column, if columns are
    #: shifted). It is above 0 and at most the cell size in that direction, or -1 for a length of zero. Zero means half
    #: the cell size. The rows (or columns) are (cell size + hex_side) / 2 apart.
    hex_side: float | None
    #: Rotates or skews a flat grid about the origin, after all other settings: with {a, b, c, d}, the point x, y of the
    #: two horizontal axes appears at ax + by, cx + dy. Zeros mean {1, 0, 0, 1}, and the usual isometric view is {1, -1,
    #: 0.5, 0.5}. Positions, offsets and velocities are projected. Lengths, such as a radius, a reach or a speed, and
    #: facings are measured on the ground, before the projection.
    projection: Sequence[float] | None


class GridOptions(TypedDict, total=False):
    #: The cell with the lowest x and y. It may be negative.
    first: PlaceLike | None
    tiling: Tiling | None
    #: Makes the last column (`wrap_x`) or row (`wrap_y`) adjacent to the first. This needs at least 3 columns or rows,
    #: and an even number if every other one is shifted. Steps, objects and distances cross the seam, but a place past
    #: the last column is off the map.
    wrap_x: bool | None
    #: Makes the last column (`wrap_x`) or row (`wrap_y`) adjacent to the first. This needs at least 3 columns or rows,
    #: and an even number if every other one is shifted. Steps, objects and distances cross the seam, but a place past
    #: the last column is off the map.
    wrap_y: bool | None
    #: The world position of the corner of cell (0, 0), before its row or column of hexes is shifted; or of the map's
    #: middle if `centered`.
    origin: VecLike | None
    #: The world size of a cell: x across a column, y across a row, z upward. A zero x means 1, and a zero y or z means
    #: the same as x. A hex fills a box of this size, and a zero y makes it regular. Each is from 1e-30 to 1e30.
    cell_size: float | VecLike | None
    axes: Axes | None
    centered: bool | None
    #: Rows run against their world axis, so that north is world +y (or +z with WEND_Y_UP).
    flip_rows: bool | None
    #: The world length of a hex's two sides that are perpendicular to its row (or to its column, if columns are
    #: shifted). It is above 0 and at most the cell size in that direction, or -1 for a length of zero. Zero means half
    #: the cell size. The rows (or columns) are (cell size + hex_side) / 2 apart.
    hex_side: float | None
    #: Rotates or skews a flat grid about the origin, after all other settings: with {a, b, c, d}, the point x, y of the
    #: two horizontal axes appears at ax + by, cx + dy. Zeros mean {1, 0, 0, 1}, and the usual isometric view is {1, -1,
    #: 0.5, 0.5}. Positions, offsets and velocities are projected. Lengths, such as a radius, a reach or a speed, and
    #: facings are measured on the ground, before the projection.
    projection: Sequence[float] | None
    #: On squares, and for a walker, 4 or 8 (the default). For a flyer 6, 18 or 26 (the default). Hexes have 6.
    moves: int | None
    #: Ignored with 4 or 6 moves.
    corners: Corners | None
    #: The length of a diagonal step on squares, from 1 to 2. The default is the square root of 2.
    diagonal: float | None
    #: In a volume: stand on the ground, climb and swim, rather than fly. A walker's place is the cell of its feet.
    #: Beyond the edge is solid, so it can stand on the volume's bottom.
    walks: bool | None
    #: On a navigation mesh with floors: its middle may come almost to a ledge, as that of a box can. By default it
    #: keeps its radius from ledges too.
    overhangs: bool | None
    #: How many cells it can step up onto ground, if it has that much free space above its head: at most 64, or
    #: WEND_NEVER. The default is 1.
    step: int | None
    #: How many cells it will drop: at most 1024, or WEND_NEVER. The default is 3.
    drop: int | None
    #: It covers this many cells along x and along y, from 1 (the default) to WEND_MAX_SIZE, and its place is the one
    #: with the lowest x and y. It pays for the most expensive cell that it fills, and takes only links and edges that
    #: are wide enough. It may straddle a ledge but not a thin wall, and cannot step where any of its cells has a
    #: blocked side in that direction. A walker is supported if there is ground under any part of it. Hexes and callback
    #: maps have only size 1.
    size: int | None
    #: On a grid with heights (see <wend/grid.h>): what a step costs on top, for each unit of height that it goes up, or
    #: down. From 0 (the default) to WEND_MAX_COST, to three decimals.
    climb_cost: float | None
    #: On a grid with heights (see <wend/grid.h>): what a step costs on top, for each unit of height that it goes up, or
    #: down. From 0 (the default) to WEND_MAX_COST, to three decimals.
    descent_cost: float | None
    #: The most height that one step may go up, or down; or WEND_NEVER. The default is any.  On a navigation mesh with
    #: floors, it walks up and down steps of `max_climb`: at most half its height, and 2/9 by default. It gets links
    #: that drop up to `max_descent`, by default none.
    max_climb: float | None
    #: The most height that one step may go up, or down; or WEND_NEVER. The default is any.  On a navigation mesh with
    #: floors, it walks up and down steps of `max_climb`: at most half its height, and 2/9 by default. It gets links
    #: that drop up to `max_descent`, by default none.
    max_descent: float | None
    #: For a walker, the steepest ground that it goes up, in degrees above 0 and at most 90, which is the default. It
    #: takes a steeper step only where the next six cells in that direction rise no faster than this, to within a cell.
    #: So it climbs a kerb or stairs, but not a steep ramp. On a navigation mesh with floors it is at most 85, and 45 by
    #: default.
    slope: float | None
    #: On a navigation mesh: how far its middle keeps from walls and from terrain that it cannot enter, in world units.
    #: Round a corner it keeps up to 3.6% further. With floors the default is a sixth of `body_height`.
    radius: float | None
    #: On a navigation mesh with floors, in world units. The default is 1.8, as for a person in metres, or three times
    #: the radius if that is more.
    body_height: float | None
    #: There it gets links that jump across gaps this wide, and up onto ledges this high. Each is 0 by default. The
    #: higher a jump goes the shorter it is, down to half, and a long one needs headroom.
    jump_length: float | None
    #: There it gets links that jump across gaps this wide, and up onto ledges this high. Each is 0 by default. The
    #: higher a jump goes the shorter it is, down to half, and a long one needs headroom.
    jump_height: float | None


class MatchOptions(TypedDict, total=False):
    #: It is in this set.
    set: GoalSet | None
    #: Its user data has the bits of `data`, in those that `data_mask` has set.
    data_mask: int | None
    #: Its user data has the bits of `data`, in those that `data_mask` has set.
    data: int | None


class Order(TypedDict, total=False):
    #: Each kind reads one of these four.
    place: PlaceLike | None
    position: VecLike | None
    unit: int | None
    #: Such as those of a wend_path. They are copied.
    points: ArrayLike | None
    #: Stop on touching the goal, which may be blocked. Units spread out around it.
    next_to: bool | None
    #: As in wend_query, even for units that do not have that option.
    nearest: bool | None
    #: Carry it out after the orders that the units have already, rather than instead of them.
    queue: bool | None
    #: Repeat it for ever, in turn with the unit's other patrol orders. A place or a position that is not queued makes a
    #: patrol between that and where the unit is now.
    patrol: bool | None
    #: Stop once the gap between the unit's body and the goal's is no wider than this. The body of a place is its cell.
    #: That of a free unit is its disc, and that of any other unit its mover's cells. On a navigation mesh they are a
    #: point and a disc of the mover's radius. A unit in range of another goes again when that one moves away. One that
    #: finds no room in range arrives as `partial`, and goes again when there is some.
    within: float | None
    #: With `within`: also have a line of sight to the goal, by this mover's rules.
    sight: Mover | None
    #: Plan with this overlay, which is not copied. The units plan again when it changes. It is not a wall: a unit that
    #: is pushed onto a cell that it blocks takes the shortest way out.
    overlay: Overlay | None
    #: The world direction to face on arriving. A formation faces that way too, and by default the way that it came. A
    #: unit with a range faces its goal.
    facing: VecLike | None
    #: It needs a place, a position or a path, and cannot be combined with a range. Slots are matched with units so that
    #: their ways do not cross. One in or behind a wall is exchanged for the free ground nearest to the goal, and when
    #: members leave, the rest close ranks. A tile unit that is kept from its slot within its last six cells arrives as
    #: `partial`, and so does a disc that enemies at rest keep from it within twelve.
    formation: Formation | None
    #: How many stand side by side in a line, a column or a box. The default suits the shape.
    abreast: int | None
    #: Between the middles of neighbours. The default is 1.5 times the smallest unit's width. Larger units get more
    #: room.
    spacing: float | None
    #: Give each unit the offset with its own index, rather than one that it can reach without crossing another's way.
    fixed_slots: bool | None
    #: Keep to the slowest member's speed. Only then does a formation hold its ranks on the way. That needs a navigation
    #: mesh or a square grid that does not wrap, and a route with no link. It takes a way that its largest member can
    #: pass, and closes up for a choke.
    keep_pace: bool | None
    #: Once it has arrived, nothing pushes it aside, and others go around it. In a formation, that begins when all have
    #: arrived.
    stand_ground: bool | None


class UnitFilter(TypedDict, total=False):
    #: The units come in the order of their middles' distance from here.
    center: VecLike | None
    #: Only those whose bodies come this near to `center`. The default is any distance.
    radius: float | None
    #: With `has_box`: only those whose middles lie between these two corners. Height is ignored on a flat grid.
    corners: Sequence[VecLike] | None
    #: Only those of some teams or layers: bit n stands for number n. The default is all.
    teams: int | None
    layers: int | None
    #: A unit to leave out, such as the one that asks.
    exclude: int | None


class Move(TypedDict, total=False):
    offset: PlaceLike | None
    #: A category that the game defines. Paths report it, and wend_mover_set_kind_cost() sets its cost factor.
    kind: int | None
    #: Used as the move's length, so the cost of the cell that it ends on multiplies it. From WEND_MIN_COST to
    #: WEND_MAX_COST. The default is the straight distance.
    cost: float | None
    #: Cells that must be open too, such as a jump's arc.
    open: ArrayLike | None
    #: Cells that must be solid, such as the ground under each end.
    solid: ArrayLike | None


class NamedCost(TypedDict, total=False):
    terrain: str | None
    cost: float | None


class LevelOptions(TypedDict, total=False):
    #: The path of a level that is read from memory: for messages, and for the files that it refers to.
    name: str | None
    #: The world position of the corner of cell (0, 0), before its row or column of hexes is shifted; or of the map's
    #: middle if `centered`.
    origin: VecLike | None
    #: The world size of a cell: x across a column, y across a row, z upward. A zero x means 1, and a zero y or z means
    #: the same as x. A hex fills a box of this size, and a zero y makes it regular. Each is from 1e-30 to 1e30.
    cell_size: float | VecLike | None
    axes: Axes | None
    centered: bool | None
    #: Rows run against their world axis, so that north is world +y (or +z with WEND_Y_UP).
    flip_rows: bool | None
    #: The world length of a hex's two sides that are perpendicular to its row (or to its column, if columns are
    #: shifted). It is above 0 and at most the cell size in that direction, or -1 for a length of zero. Zero means half
    #: the cell size. The rows (or columns) are (cell size + hex_side) / 2 apart.
    hex_side: float | None
    #: Rotates or skews a flat grid about the origin, after all other settings: with {a, b, c, d}, the point x, y of the
    #: two horizontal axes appears at ax + by, cx + dy. Zeros mean {1, 0, 0, 1}, and the usual isometric view is {1, -1,
    #: 0.5, 0.5}. Positions, offsets and velocities are projected. Lengths, such as a radius, a reach or a speed, and
    #: facings are measured on the ground, before the projection.
    projection: Sequence[float] | None
    #: On squares, and for a walker, 4 or 8 (the default). For a flyer 6, 18 or 26 (the default). Hexes have 6.
    moves: int | None
    #: Ignored with 4 or 6 moves.
    corners: Corners | None
    #: The length of a diagonal step on squares, from 1 to 2. The default is the square root of 2.
    diagonal: float | None
    #: In a volume: stand on the ground, climb and swim, rather than fly. A walker's place is the cell of its feet.
    #: Beyond the edge is solid, so it can stand on the volume's bottom.
    walks: bool | None
    #: On a navigation mesh with floors: its middle may come almost to a ledge, as that of a box can. By default it
    #: keeps its radius from ledges too.
    overhangs: bool | None
    #: In a volume, the mover's height in cells, from 1 to 64. The default is 2 for a walker, and for a flyer its size.
    height: int | None
    #: How many cells it can step up onto ground, if it has that much free space above its head: at most 64, or
    #: WEND_NEVER. The default is 1.
    step: int | None
    #: How many cells it will drop: at most 1024, or WEND_NEVER. The default is 3.
    drop: int | None
    #: It covers this many cells along x and along y, from 1 (the default) to WEND_MAX_SIZE, and its place is the one
    #: with the lowest x and y. It pays for the most expensive cell that it fills, and takes only links and edges that
    #: are wide enough. It may straddle a ledge but not a thin wall, and cannot step where any of its cells has a
    #: blocked side in that direction. A walker is supported if there is ground under any part of it. Hexes and callback
    #: maps have only size 1.
    size: int | None
    #: On a grid with heights (see <wend/grid.h>): what a step costs on top, for each unit of height that it goes up, or
    #: down. From 0 (the default) to WEND_MAX_COST, to three decimals.
    climb_cost: float | None
    #: On a grid with heights (see <wend/grid.h>): what a step costs on top, for each unit of height that it goes up, or
    #: down. From 0 (the default) to WEND_MAX_COST, to three decimals.
    descent_cost: float | None
    #: The most height that one step may go up, or down; or WEND_NEVER. The default is any.  On a navigation mesh with
    #: floors, it walks up and down steps of `max_climb`: at most half its height, and 2/9 by default. It gets links
    #: that drop up to `max_descent`, by default none.
    max_climb: float | None
    #: The most height that one step may go up, or down; or WEND_NEVER. The default is any.  On a navigation mesh with
    #: floors, it walks up and down steps of `max_climb`: at most half its height, and 2/9 by default. It gets links
    #: that drop up to `max_descent`, by default none.
    max_descent: float | None
    #: For a walker, the steepest ground that it goes up, in degrees above 0 and at most 90, which is the default. It
    #: takes a steeper step only where the next six cells in that direction rise no faster than this, to within a cell.
    #: So it climbs a kerb or stairs, but not a steep ramp. On a navigation mesh with floors it is at most 85, and 45 by
    #: default.
    slope: float | None
    #: On a navigation mesh: how far its middle keeps from walls and from terrain that it cannot enter, in world units.
    #: Round a corner it keeps up to 3.6% further. With floors the default is a sixth of `body_height`.
    radius: float | None
    #: On a navigation mesh with floors, in world units. The default is 1.8, as for a person in metres, or three times
    #: the radius if that is more.
    body_height: float | None
    #: There it gets links that jump across gaps this wide, and up onto ledges this high. Each is 0 by default. The
    #: higher a jump goes the shorter it is, down to half, and a long one needs headroom.
    jump_length: float | None
    #: There it gets links that jump across gaps this wide, and up onto ledges this high. Each is 0 by default. The
    #: higher a jump goes the shorter it is, down to half, and a long one needs headroom.
    jump_height: float | None
    #: These three are as in wend_grid_options too, and add to or replace what a scene says. Volumes and graphs refuse
    #: them.
    tiling: Tiling | None
    wrap_x: bool | None
    wrap_y: bool | None
    #: In an image, grey is more expensive ground, rather than wall or floor.
    gray_costs: bool | None
    #: The default mover flies, in a format whose own default is to walk.
    flies: bool | None
    #: Reads a level whose walls are in doubt, with a warning, rather than refuse it. This is for looking at a level:
    #: its paths may be wrong.
    survey: bool | None
    #: Makes a navigation mesh of the level, as a .mesh or glTF file always is. Its places are then world positions, and
    #: `rules` may have a radius. Graphs, hexes and wrapping are refused.  A 3D level gets floors, as in
    #: <wend/floors.h>, for the body in `rules`. There `height`, `step` and `drop` stand in for `body_height`,
    #: `max_climb` and `max_descent` where those are 0, and a `jump_length` or `jump_height` of WEND_NEVER turns off the
    #: format's own.
    navmesh: bool | None
    #: For a mesh with floors, as in wend_mesh.
    one_sided: bool | None
    #: The layer that blocks, which is otherwise guessed; and the level to read from a project that has several, or the
    #: scene from a glTF file.
    layer: str | None
    #: The layer that blocks, which is otherwise guessed; and the level to read from a project that has several, or the
    #: scene from a glTF file.
    level: str | None
    #: Multiplies the coordinates of a 3D file, by 1e-9 to 1e9. Zero means 1, but refuses an OBJ file that is plainly
    #: not in metres.
    scale: float | None
    up: Up | None
    #: For a mesh with floors, as in wend_navmesh_options. The map keeps the threads.
    tile_size: float | None
    #: For a mesh with floors, as in wend_navmesh_options. The map keeps the threads.
    detail: float | None
    threads: int | None
    #: What blocks and what does not, by the game's own convention, in a Tiled or LDtk level. Each is a list with commas
    #: of layers, classes, values and properties, such as "Trees,water,kind=fence". They override what the file says of
    #: those things.
    walls: str | None
    #: What blocks and what does not, by the game's own convention, in a Tiled or LDtk level. Each is a list with commas
    #: of layers, classes, values and properties, such as "Trees,water,kind=fence". They override what the file says of
    #: those things.
    floors: str | None
    #: iconv's name for the encoding of the level and of the files that it refers to, such as "windows-1252". NULL means
    #: UTF-8, or what XML declares. A byte-order mark overrides it.
    encoding: str | None


class PicturePin(TypedDict, total=False):
    place: PlaceLike | None
    #: WEND_ROLE_START or WEND_ROLE_GOAL; any other is a plain dot.
    role: Role | None
    #: It may be NULL.
    name: str | None


class PictureOptions(TypedDict, total=False):
    title: str | None
    caption: str | None
    #: NULL is the map's default mover.
    mover: Mover | None
    field: Field | None
    #: What its last query visited.
    search: Search | None
    crowd: Crowd | None
    #: The box of the world to show; heights do not count. The default is the whole map, or for a large map the area
    #: around the other things that are shown.
    view_min: VecLike | None
    #: The box of the world to show; heights do not count. The default is the whole map, or for a large map the area
    #: around the other things that are shown.
    view_max: VecLike | None
    #: Numbers and names are left out where there is no room for them.
    details: Detail | Iterable[Detail] | None
    #: Draws the straight line from each start among the pins to a goal that comes next.
    straight_lines: bool | None


#: The step from one point of a path to the next.
class Step(NamedTuple):
    #: The nearest of all eight directions, or WEND_NO_DIRECTION straight up or down.
    direction8: Direction
    #: The nearest of north, east, south and west. A diagonal counts as east or west.
    direction4: Direction
    #: 1 if the step leads up, -1 if down, else 0.
    rise: int
    #: The kind of the link, edge, pattern's move or callback's step; else 0.
    kind: int
    #: Whether it takes a link.
    is_link: bool
    #: Whether it crosses the seam of a map that wraps.
    wraps: bool
    #: Whether it is a straight line at any angle, of a smoothed path or on a navigation mesh.
    is_line: bool
    #: Whether it leads out of a wall, for a query that asked to escape.
    escapes: bool
    #: The link or the edge that it takes, or 0.
    id: int
    cost: float


class IndexInfo(NamedTuple):
    type: IndexType
    state: IndexState
    bytes: int
    #: How many places have lost a step or have a more expensive one, and how many have a new or cheaper one. With
    #: labels, changes of cost are not counted. Inside an edit, both counts keep their values from before it. On a
    #: navigation mesh they count the baked polygons that have changed, and those with a wall that has opened.
    worn_places: int
    #: How many places have lost a step or have a more expensive one, and how many have a new or cheaper one. With
    #: labels, changes of cost are not counted. Inside an edit, both counts keep their values from before it. On a
    #: navigation mesh they count the baked polygons that have changed, and those with a wall that has opened.
    eased_places: int


class Pose(NamedTuple):
    #: Among floors, that of its feet.
    position: Vec
    velocity: Vec
    #: The way that it looks, of length 1. It stays when the unit stops, and is south at first.
    heading: Vec
    #: The cell or node that it counts as being at.
    place: Place
    activity: Activity
    #: For picking a sprite, with wend_direction_name(). They change only once the heading is well into another
    #: direction's share, so they do not flicker.
    facing8: Direction
    #: For picking a sprite, with wend_direction_name(). They change only once the heading is well into another
    #: direction's share, so they do not flicker.
    facing4: Direction
    moving: bool
    #: It has arrived, but only as near to its goal as it could get.
    partial: bool
    #: It is crossing the link of its last WEND_EVENT_LINK. This is never set in a tile crowd.
    on_link: bool
    #: The game's own, from the unit's options.
    tag: int


class Event(NamedTuple):
    unit: int
    tag: int
    #: One bit.
    type: EventType
    place: Place
    #: These two are for WEND_EVENT_LINK.
    link: int
    kind: int
    #: For WEND_EVENT_ARRIVED: it got only as near to its goal as it could.
    partial: bool


#: How the last update used its budget.
class CrowdStats(NamedTuple):
    #: In nodes.
    budget: int
    #: In nodes.
    spent: int
    #: How many units the budget has left without the route that they need. If this stays above 0, the budget is what
    #: holds units back.
    waiting: int
    #: How many searches it began, and how many units got another's route instead.
    searches: int
    #: How many searches it began, and how many units got another's route instead.
    shared: int


#: How to draw one shape.
class Ink(NamedTuple):
    #: 0xRRGGBBAA, for a light background. A game may choose its own by the role.
    color: int
    role: Role
    #: In world units: a line's width, a circle's radius, or a text's height.
    size: float
    value: float
    #: The place that the shape belongs to, or starts from.
    place: Place


#: A node that a search is about to expand.
class TraceStep(NamedTuple):
    place: Place
    method: Method
    #: The cost from the start, and the estimate of the rest.
    g: float
    #: The cost from the start, and the estimate of the rest.
    h: float
    #: How many nodes the query expanded before this one.
    number: int


class NavmeshHit(NamedTuple):
    #: If not, there was none in reach.
    is_wall: bool
    #: On the wall, or else where the call ended.
    position: Vec
    #: Of length 1, away from the wall; or zero.
    normal: Vec
    #: From the first position.
    distance: float


class LinkInfo(NamedTuple):
    id: int
    source: Place
    target: Place
    cost: float
    kind: int
    #: 0 for any.
    width: int
    one_way: bool
    enabled: bool
    is_edge: bool


class Plan(NamedTuple):
    #: Of the order in hand. A path shows as its next corner, with the others queued.
    kind: OrderKind
    #: Where that order leads: for a formation its middle, and at the end the unit's own slot. For a flow or a stop, it
    #: is where the unit is.
    place: Place
    position: Vec
    #: The one that it is after, or 0.
    unit: int
    #: Where it belongs in a formation that is on the march; and otherwise `position`.
    slot: Vec
    #: How far it has yet to walk: the length of what wend_unit_route() gives, or on the march the rest of its
    #: formation's way. It is 0 while the unit has no route.
    distance: float
    #: How many orders are waiting.
    queued: int


class RegionInfo(NamedTuple):
    #: As from wend_mover_region_id().
    id: int
    #: How many places it has.
    size: int
    #: The least and the greatest x, y and z of its places.
    bounds: Box


class DoorInfo(NamedTuple):
    #: The box round its leaves where they are shut, in world units.
    min: Vec
    #: The box round its leaves where they are shut, in world units.
    max: Vec
    is_shut: bool
