# Generated from the C headers by bindings/generate/python.py. Do not edit.
"""The structs, callbacks and functions of the C library."""

import ctypes

from ._library import declare

WIDE = ctypes.sizeof(ctypes.c_void_p) == 8
WEND_OK = 0
WEND_FOUND = 1
WEND_UNREACHABLE = 2
WEND_BLOCKED_START = 3
WEND_BLOCKED_GOAL = 4
WEND_GAVE_UP = 5
WEND_PARTIAL = 6
WEND_RUNNING = 7
WEND_STALE = 8
WEND_ERROR_ARGUMENT = -1
WEND_ERROR_OFF_MAP = -2
WEND_ERROR_MEMORY = -3
WEND_ERROR_LIMIT = -4
WEND_ERROR_STATE = -5
WEND_ERROR_FILE = -6
WEND_ERROR_FORMAT = -7
WEND_ERROR_UNSUPPORTED = -8
WEND_ERROR_NOT_FOUND = -9
WEND_ERROR_BLOCKED = -10


class wend_error(ctypes.Structure):
    _fields_ = (
        ("status", ctypes.c_int32),
        ("message", ctypes.c_char * 508),
    )


class wend_allocator(ctypes.Structure):
    _fields_ = (
        ("allocate", ctypes.c_void_p),
        ("release", ctypes.c_void_p),
        ("context", ctypes.c_void_p),
    )


class wend_place(ctypes.Structure):
    _fields_ = (
        ("x", ctypes.c_int32),
        ("y", ctypes.c_int32),
        ("z", ctypes.c_int32),
    )


class wend_box(ctypes.Structure):
    _fields_ = (
        ("min", wend_place),
        ("max", wend_place),
    )


class wend_vec(ctypes.Structure):
    _fields_ = (
        ("x", ctypes.c_double),
        ("y", ctypes.c_double),
        ("z", ctypes.c_double),
    )


class wend_frame(ctypes.Structure):
    _fields_ = (
        ("origin", wend_vec),
        ("cell_size", wend_vec),
        ("axes", ctypes.c_int32),
        ("centered", ctypes.c_bool),
        ("flip_rows", ctypes.c_bool),
        ("reserved", ctypes.c_uint8 * 18),
        ("hex_side", ctypes.c_double),
        ("projection", ctypes.c_double * 4),
    )


class wend_create_options(ctypes.Structure):
    _fields_ = (
        ("allocator", wend_allocator),
        ("error", ctypes.c_void_p),
        ("preallocate", ctypes.c_bool),
        ("reserved0", ctypes.c_uint8 * 7),
        ("reserved", ctypes.c_uint64 * 7),
    )


class wend_rules(ctypes.Structure):
    _fields_ = (
        ("moves", ctypes.c_int32),
        ("corners", ctypes.c_int32),
        ("diagonal", ctypes.c_double),
        ("walks", ctypes.c_bool),
        ("overhangs", ctypes.c_bool),
        ("reserved0", ctypes.c_uint8 * 2),
        ("height", ctypes.c_int32),
        ("step", ctypes.c_int32),
        ("drop", ctypes.c_int32),
        ("size", ctypes.c_int32),
        ("reserved1", ctypes.c_uint32),
        ("climb_cost", ctypes.c_double),
        ("descent_cost", ctypes.c_double),
        ("max_climb", ctypes.c_double),
        ("max_descent", ctypes.c_double),
        ("slope", ctypes.c_double),
        ("radius", ctypes.c_double),
        ("body_height", ctypes.c_double),
        ("jump_length", ctypes.c_float),
        ("jump_height", ctypes.c_float),
        ("reserved", ctypes.c_uint64 * 1),
    )


class wend_step(ctypes.Structure):
    _fields_ = (
        ("direction8", ctypes.c_uint8),
        ("direction4", ctypes.c_uint8),
        ("rise", ctypes.c_int8),
        ("kind", ctypes.c_uint8),
        ("is_link", ctypes.c_bool),
        ("wraps", ctypes.c_bool),
        ("is_line", ctypes.c_bool),
        ("escapes", ctypes.c_bool),
        ("id", ctypes.c_uint64),
        ("cost", ctypes.c_double),
    )


class wend_path(ctypes.Structure):
    _fields_ = (
        ("status", ctypes.c_int32),
        ("count", ctypes.c_int32),
        ("points", ctypes.c_void_p),
        ("steps", ctypes.c_void_p),
        ("cost", ctypes.c_double),
        ("expanded", ctypes.c_int64),
        ("revision", ctypes.c_uint64),
        ("method", ctypes.c_int32),
        ("goal_index", ctypes.c_int32),
        ("goal", wend_place),
        ("stamp", ctypes.c_uint32),
        ("approximate", ctypes.c_bool),
        ("reserved0", ctypes.c_uint8 * 7),
        ("reserved", ctypes.c_uint64 * 5),
    )


class wend_query(ctypes.Structure):
    _fields_ = (
        ("mover", ctypes.c_void_p),
        ("weight", ctypes.c_double),
        ("method", ctypes.c_int32),
        ("heuristic", ctypes.c_int32),
        ("every_cell", ctypes.c_bool),
        ("smooth", ctypes.c_bool),
        ("nearest", ctypes.c_bool),
        ("best_so_far", ctypes.c_bool),
        ("next_to", ctypes.c_bool),
        ("escape", ctypes.c_bool),
        ("cost_only", ctypes.c_bool),
        ("has_cost_limit", ctypes.c_bool),
        ("max_nodes", ctypes.c_int64),
        ("cost_limit", ctypes.c_double),
        ("within", ctypes.c_double),
        ("sight", ctypes.c_void_p),
        ("overlay", ctypes.c_void_p),
        ("corners_only", ctypes.c_bool),
        ("reserved0", ctypes.c_uint8 * 7),
        ("reserved", ctypes.c_uint64 * 11),
    )


class wend_request(ctypes.Structure):
    _fields_ = (
        ("start", wend_place),
        ("goal", wend_place),
        ("goals", ctypes.c_void_p),
        ("goal_count", ctypes.c_int32),
        ("priority", ctypes.c_int32),
        ("query", ctypes.c_void_p),
        ("tag", ctypes.c_uint64),
        ("reserved", ctypes.c_uint64 * 4),
    )


class wend_threads(ctypes.Structure):
    _fields_ = (
        ("parallel_for", ctypes.c_void_p),
        ("context", ctypes.c_void_p),
        ("count", ctypes.c_int32),
        ("reserved", ctypes.c_uint32),
    )


class wend_bake_options(ctypes.Structure):
    _fields_ = (
        ("max_bytes", ctypes.c_uint64),
        ("threads", wend_threads),
        ("progress", ctypes.c_void_p),
        ("context", ctypes.c_void_p),
        ("reserved", ctypes.c_uint64 * 8),
    )


class wend_index_info(ctypes.Structure):
    _fields_ = (
        ("type", ctypes.c_int32),
        ("state", ctypes.c_int32),
        ("bytes", ctypes.c_uint64),
        ("worn_places", ctypes.c_int64),
        ("eased_places", ctypes.c_int64),
        ("reserved", ctypes.c_uint64 * 6),
    )


class wend_neighbor(ctypes.Structure):
    _fields_ = (
        ("place", wend_place),
        ("kind", ctypes.c_uint8),
        ("reserved", ctypes.c_uint8 * 3),
        ("cost", ctypes.c_double),
    )


class wend_callback_options(ctypes.Structure):
    _fields_ = (
        ("neighbors", ctypes.c_void_p),
        ("terrain", ctypes.c_void_p),
        ("heuristic", ctypes.c_void_p),
        ("context", ctypes.c_void_p),
        ("max_nodes", ctypes.c_int64),
        ("frame", wend_frame),
        ("allocator", wend_allocator),
        ("error", ctypes.c_void_p),
        ("reserved", ctypes.c_uint8 * (56 if WIDE else 60)),
        ("has_failed", ctypes.c_void_p),
    )


class wend_field_query(ctypes.Structure):
    _fields_ = (
        ("mover", ctypes.c_void_p),
        ("overlay", ctypes.c_void_p),
        ("cost_limit", ctypes.c_double),
        ("daring", ctypes.c_double),
        ("max_nodes", ctypes.c_int64),
        ("has_cost_limit", ctypes.c_bool),
        ("reserved0", ctypes.c_uint8 * 7),
        ("reserved", ctypes.c_uint64 * 10),
    )


class wend_pose(ctypes.Structure):
    _fields_ = (
        ("position", wend_vec),
        ("velocity", wend_vec),
        ("heading", wend_vec),
        ("place", wend_place),
        ("activity", ctypes.c_int32),
        ("facing8", ctypes.c_uint8),
        ("facing4", ctypes.c_uint8),
        ("moving", ctypes.c_bool),
        ("partial", ctypes.c_bool),
        ("on_link", ctypes.c_bool),
        ("reserved0", ctypes.c_uint8 * 3),
        ("tag", ctypes.c_uint64),
        ("reserved", ctypes.c_uint64 * 4),
    )


class wend_crowd_options(ctypes.Structure):
    _fields_ = (
        ("mode", ctypes.c_int32),
        ("muted", ctypes.c_uint32),
        ("search_budget", ctypes.c_int64),
        ("patience", ctypes.c_double),
        ("whole_steps", ctypes.c_bool),
        ("reserved0", ctypes.c_uint8 * 7),
        ("allocator", wend_allocator),
        ("error", ctypes.c_void_p),
        ("reserved", ctypes.c_uint64 * 8),
    )


class wend_unit_options(ctypes.Structure):
    _fields_ = (
        ("mover", ctypes.c_void_p),
        ("speed", ctypes.c_double),
        ("radius", ctypes.c_double),
        ("arrival_radius", ctypes.c_double),
        ("offset", wend_vec),
        ("tag", ctypes.c_uint64),
        ("smooth", ctypes.c_bool),
        ("nearest", ctypes.c_bool),
        ("immovable", ctypes.c_bool),
        ("team", ctypes.c_uint8),
        ("layer", ctypes.c_uint8),
        ("priority", ctypes.c_int8),
        ("reserved0", ctypes.c_uint8 * 2),
        ("acceleration", ctypes.c_double),
        ("turn_rate", ctypes.c_double),
        ("reserved", ctypes.c_uint64 * 4),
    )


class wend_event(ctypes.Structure):
    _fields_ = (
        ("unit", ctypes.c_uint64),
        ("tag", ctypes.c_uint64),
        ("type", ctypes.c_uint32),
        ("place", wend_place),
        ("link", ctypes.c_uint64),
        ("kind", ctypes.c_uint8),
        ("partial", ctypes.c_bool),
        ("reserved0", ctypes.c_uint8 * 6),
        ("reserved", ctypes.c_uint64 * 2),
    )


class wend_crowd_stats(ctypes.Structure):
    _fields_ = (
        ("budget", ctypes.c_int64),
        ("spent", ctypes.c_int64),
        ("waiting", ctypes.c_int32),
        ("searches", ctypes.c_int32),
        ("shared", ctypes.c_int32),
        ("reserved0", ctypes.c_uint32),
        ("reserved", ctypes.c_uint64 * 4),
    )


class wend_crowd_parts(ctypes.Structure):
    _fields_ = (
        ("movers", ctypes.c_void_p),
        ("fields", ctypes.c_void_p),
        ("mover_count", ctypes.c_int32),
        ("field_count", ctypes.c_int32),
        ("overlay_count", ctypes.c_int32),
        ("reserved0", ctypes.c_uint32),
        ("reserved", ctypes.c_uint8 * (16 if WIDE else 20)),
        ("overlays", ctypes.c_void_p),
    )


class wend_ink(ctypes.Structure):
    _fields_ = (
        ("color", ctypes.c_uint32),
        ("role", ctypes.c_int32),
        ("size", ctypes.c_double),
        ("value", ctypes.c_double),
        ("place", wend_place),
        ("reserved", ctypes.c_uint32),
    )


class wend_canvas(ctypes.Structure):
    _fields_ = (
        ("polygon", ctypes.c_void_p),
        ("line", ctypes.c_void_p),
        ("circle", ctypes.c_void_p),
        ("text", ctypes.c_void_p),
        ("context", ctypes.c_void_p),
        ("view_min", wend_vec),
        ("view_max", wend_vec),
        ("node_size", ctypes.c_double),
        ("details", ctypes.c_uint32),
        ("arrow_stride", ctypes.c_uint32),
        ("node_positions", ctypes.c_void_p),
        ("reserved", ctypes.c_uint64 * 7),
    )


class wend_trace_step(ctypes.Structure):
    _fields_ = (
        ("place", wend_place),
        ("method", ctypes.c_int32),
        ("g", ctypes.c_double),
        ("h", ctypes.c_double),
        ("number", ctypes.c_int64),
        ("reserved", ctypes.c_uint64 * 4),
    )


class wend_volume_options(ctypes.Structure):
    _fields_ = (
        ("first", wend_place),
        ("terrain", ctypes.c_uint8),
        ("reserved0", ctypes.c_uint8 * 3),
        ("frame", wend_frame),
        ("rules", wend_rules),
        ("allocator", wend_allocator),
        ("error", ctypes.c_void_p),
        ("reserved", ctypes.c_uint64 * 8),
    )


class wend_mesh(ctypes.Structure):
    _fields_ = (
        ("vertices", ctypes.c_void_p),
        ("indices", ctypes.c_void_p),
        ("vertex_count", ctypes.c_int32),
        ("triangle_count", ctypes.c_int32),
        ("stride", ctypes.c_int32),
        ("doubles", ctypes.c_bool),
        ("short_indices", ctypes.c_bool),
        ("one_sided", ctypes.c_bool),
        ("reserved0", ctypes.c_uint8 * 1),
        ("terrains", ctypes.c_void_p),
        ("reserved1", ctypes.c_uint8 * (8 if WIDE else 12)),
        ("reserved", ctypes.c_uint64 * 6),
    )


class wend_object(ctypes.Structure):
    _fields_ = (
        ("shape", ctypes.c_int32),
        ("solid", ctypes.c_bool),
        ("reserved0", ctypes.c_uint8 * 3),
        ("cost", ctypes.c_double),
        ("position", wend_vec),
        ("angle", ctypes.c_double),
        ("size", wend_vec),
        ("radius", ctypes.c_double),
        ("points", ctypes.c_void_p),
        ("point_count", ctypes.c_int32),
        ("reserved1", ctypes.c_uint32),
        ("margin", ctypes.c_double),
        ("reserved", ctypes.c_uint64 * 6),
    )


class wend_navmesh_options(ctypes.Structure):
    _fields_ = (
        ("precision", ctypes.c_double),
        ("origin", wend_vec),
        ("axes", ctypes.c_int32),
        ("flip_rows", ctypes.c_bool),
        ("floors", ctypes.c_bool),
        ("reserved0", ctypes.c_uint8 * 2),
        ("rules", wend_rules),
        ("allocator", wend_allocator),
        ("error", ctypes.c_void_p),
        ("tile_size", ctypes.c_double),
        ("detail", ctypes.c_double),
        ("threads", wend_threads),
        ("progress", ctypes.c_void_p),
        ("context", ctypes.c_void_p),
        ("reserved", ctypes.c_uint64 * 8),
    )


class wend_polygons(ctypes.Structure):
    _fields_ = (
        ("vertices", ctypes.c_void_p),
        ("indices", ctypes.c_void_p),
        ("sizes", ctypes.c_void_p),
        ("terrains", ctypes.c_void_p),
        ("vertex_count", ctypes.c_int32),
        ("polygon_count", ctypes.c_int32),
        ("reserved", ctypes.c_uint64 * 6),
    )


class wend_navmesh_hit(ctypes.Structure):
    _fields_ = (
        ("is_wall", ctypes.c_bool),
        ("reserved0", ctypes.c_uint8 * 7),
        ("position", wend_vec),
        ("normal", wend_vec),
        ("distance", ctypes.c_double),
        ("reserved", ctypes.c_uint64 * 4),
    )


class wend_navmesh_polygon(ctypes.Structure):
    _fields_ = (
        ("points", ctypes.c_void_p),
        ("neighbors", ctypes.c_void_p),
        ("count", ctypes.c_int32),
        ("number", ctypes.c_int32),
        ("cost", ctypes.c_double),
        ("terrain", ctypes.c_uint8),
        ("reserved0", ctypes.c_uint8 * 7),
        ("reserved", ctypes.c_uint64 * 4),
    )


class wend_tile_key(ctypes.Structure):
    _fields_ = (
        ("x", ctypes.c_int32),
        ("y", ctypes.c_int32),
    )


class wend_viewer(ctypes.Structure):
    _fields_ = (
        ("place", wend_place),
        ("metric", ctypes.c_int32),
        ("radius", ctypes.c_double),
        ("cone", ctypes.c_double),
        ("facing", wend_vec),
        ("mover", ctypes.c_void_p),
        ("overlay", ctypes.c_void_p),
        ("reserved", ctypes.c_uint64 * 4),
    )


class wend_link_options(ctypes.Structure):
    _fields_ = (
        ("one_way", ctypes.c_bool),
        ("kind", ctypes.c_uint8),
        ("width", ctypes.c_uint8),
        ("reserved0", ctypes.c_uint8 * 5),
        ("reserved", ctypes.c_uint64 * 5),
    )


class wend_link_info(ctypes.Structure):
    _fields_ = (
        ("id", ctypes.c_uint64),
        ("source", wend_place),
        ("target", wend_place),
        ("cost", ctypes.c_double),
        ("kind", ctypes.c_uint8),
        ("width", ctypes.c_uint8),
        ("one_way", ctypes.c_bool),
        ("enabled", ctypes.c_bool),
        ("is_edge", ctypes.c_bool),
        ("reserved0", ctypes.c_uint8 * 3),
        ("reserved", ctypes.c_uint64 * 2),
    )


class wend_graph_options(ctypes.Structure):
    _fields_ = (
        ("frame", wend_frame),
        ("allocator", wend_allocator),
        ("error", ctypes.c_void_p),
        ("reserved", ctypes.c_uint64 * 8),
    )


class wend_grid_options(ctypes.Structure):
    _fields_ = (
        ("first", wend_place),
        ("tiling", ctypes.c_uint8),
        ("wrap_x", ctypes.c_bool),
        ("wrap_y", ctypes.c_bool),
        ("reserved0", ctypes.c_uint8),
        ("frame", wend_frame),
        ("rules", wend_rules),
        ("terrains", ctypes.c_void_p),
        ("allocator", wend_allocator),
        ("error", ctypes.c_void_p),
        ("reserved", ctypes.c_uint64 * 8),
    )


class wend_match(ctypes.Structure):
    _fields_ = (
        ("set", ctypes.c_void_p),
        ("data_mask", ctypes.c_uint32),
        ("data", ctypes.c_uint32),
        ("test", ctypes.c_void_p),
        ("context", ctypes.c_void_p),
        ("reserved", ctypes.c_uint64 * 4),
    )


class wend_order(ctypes.Structure):
    _fields_ = (
        ("kind", ctypes.c_int32),
        ("place", wend_place),
        ("position", wend_vec),
        ("unit", ctypes.c_uint64),
        ("points", ctypes.c_void_p),
        ("point_count", ctypes.c_int32),
        ("next_to", ctypes.c_bool),
        ("nearest", ctypes.c_bool),
        ("queue", ctypes.c_bool),
        ("patrol", ctypes.c_bool),
        ("within", ctypes.c_double),
        ("sight", ctypes.c_void_p),
        ("overlay", ctypes.c_void_p),
        ("facing", wend_vec),
        ("formation", ctypes.c_int32),
        ("abreast", ctypes.c_int32),
        ("spacing", ctypes.c_double),
        ("offsets", ctypes.c_void_p),
        ("fixed_slots", ctypes.c_bool),
        ("keep_pace", ctypes.c_bool),
        ("stand_ground", ctypes.c_bool),
        ("reserved0", ctypes.c_uint8 * 5),
        ("reserved", ctypes.c_uint64 * 8),
    )


class wend_plan(ctypes.Structure):
    _fields_ = (
        ("kind", ctypes.c_int32),
        ("place", wend_place),
        ("position", wend_vec),
        ("unit", ctypes.c_uint64),
        ("slot", wend_vec),
        ("distance", ctypes.c_double),
        ("queued", ctypes.c_int32),
        ("reserved0", ctypes.c_uint32),
        ("reserved", ctypes.c_uint64 * 4),
    )


class wend_unit_filter(ctypes.Structure):
    _fields_ = (
        ("center", wend_vec),
        ("radius", ctypes.c_double),
        ("corners", wend_vec * 2),
        ("teams", ctypes.c_uint64),
        ("layers", ctypes.c_uint32),
        ("has_box", ctypes.c_bool),
        ("reserved0", ctypes.c_uint8 * 3),
        ("exclude", ctypes.c_uint64),
        ("reserved", ctypes.c_uint64 * 4),
    )


class wend_move(ctypes.Structure):
    _fields_ = (
        ("offset", wend_place),
        ("kind", ctypes.c_uint8),
        ("reserved0", ctypes.c_uint8 * 3),
        ("cost", ctypes.c_double),
        ("open", ctypes.c_void_p),
        ("solid", ctypes.c_void_p),
        ("open_count", ctypes.c_int32),
        ("solid_count", ctypes.c_int32),
        ("reserved", ctypes.c_uint64 * 2),
    )


class wend_region_info(ctypes.Structure):
    _fields_ = (
        ("id", ctypes.c_int64),
        ("size", ctypes.c_int64),
        ("bounds", wend_box),
        ("reserved", ctypes.c_uint64 * 3),
    )


class wend_attachment(ctypes.Structure):
    _fields_ = (
        ("bytes", ctypes.c_void_p),
        ("size", ctypes.c_size_t),
    )


class wend_save_options(ctypes.Structure):
    _fields_ = (
        ("attachment", wend_attachment),
        ("error", ctypes.c_void_p),
        ("reserved", ctypes.c_uint64 * 8),
    )


class wend_load_options(ctypes.Structure):
    _fields_ = (
        ("allocator", wend_allocator),
        ("error", ctypes.c_void_p),
        ("attachment", ctypes.c_void_p),
        ("reserved", ctypes.c_uint64 * 8),
    )


class wend_named_cost(ctypes.Structure):
    _fields_ = (
        ("terrain", ctypes.c_void_p),
        ("cost", ctypes.c_double),
    )


class wend_files(ctypes.Structure):
    _fields_ = (
        ("read", ctypes.c_void_p),
        ("release", ctypes.c_void_p),
        ("context", ctypes.c_void_p),
    )


class wend_level_options(ctypes.Structure):
    _fields_ = (
        ("costs", ctypes.c_void_p),
        ("cost_count", ctypes.c_int32),
        ("reserved0", ctypes.c_uint32),
        ("name", ctypes.c_void_p),
        ("frame", wend_frame),
        ("rules", wend_rules),
        ("allocator", wend_allocator),
        ("error", ctypes.c_void_p),
        ("tiling", ctypes.c_uint8),
        ("wrap_x", ctypes.c_bool),
        ("wrap_y", ctypes.c_bool),
        ("gray_costs", ctypes.c_bool),
        ("flies", ctypes.c_bool),
        ("survey", ctypes.c_bool),
        ("navmesh", ctypes.c_bool),
        ("one_sided", ctypes.c_bool),
        ("layer", ctypes.c_void_p),
        ("level", ctypes.c_void_p),
        ("files", wend_files),
        ("scale", ctypes.c_double),
        ("up", ctypes.c_int32),
        ("reserved3", ctypes.c_uint32),
        ("tile_size", ctypes.c_double),
        ("detail", ctypes.c_double),
        ("threads", wend_threads),
        ("reserved", ctypes.c_uint64 * (12 if WIDE else 13)),
        ("reserved2", ctypes.c_uint8 * (8 if WIDE else 20)),
        ("walls", ctypes.c_void_p),
        ("floors", ctypes.c_void_p),
        ("encoding", ctypes.c_void_p),
    )


class wend_door_info(ctypes.Structure):
    _fields_ = (
        ("min", wend_vec),
        ("max", wend_vec),
        ("is_shut", ctypes.c_bool),
        ("reserved0", ctypes.c_uint8 * 7),
        ("reserved", ctypes.c_uint64 * 4),
    )


class wend_picture_pin(ctypes.Structure):
    _fields_ = (
        ("place", wend_place),
        ("role", ctypes.c_int32),
        ("name", ctypes.c_void_p),
        ("reserved", ctypes.c_uint64 * 2),
    )


class wend_picture(ctypes.Structure):
    _fields_ = (
        ("title", ctypes.c_void_p),
        ("caption", ctypes.c_void_p),
        ("mover", ctypes.c_void_p),
        ("field", ctypes.c_void_p),
        ("search", ctypes.c_void_p),
        ("path", ctypes.c_void_p),
        ("crowd", ctypes.c_void_p),
        ("pins", ctypes.c_void_p),
        ("trails", ctypes.c_void_p),
        ("pin_count", ctypes.c_int32),
        ("trail_count", ctypes.c_int32),
        ("view_min", wend_vec),
        ("view_max", wend_vec),
        ("details", ctypes.c_uint32),
        ("straight_lines", ctypes.c_bool),
        ("reserved0", ctypes.c_uint8 * 3),
        ("reserved", ctypes.c_uint64 * 12),
    )


#: What C's compiler makes of each struct, where pointers have 64 bits.
SIZES = {
    wend_error: 512,
    wend_allocator: 24,
    wend_place: 12,
    wend_box: 24,
    wend_vec: 24,
    wend_frame: 112,
    wend_create_options: 96,
    wend_rules: 112,
    wend_step: 24,
    wend_path: 120,
    wend_query: 168,
    wend_request: 88,
    wend_threads: 24,
    wend_bake_options: 112,
    wend_index_info: 80,
    wend_neighbor: 24,
    wend_callback_options: 248,
    wend_field_query: 128,
    wend_pose: 136,
    wend_crowd_options: 128,
    wend_unit_options: 120,
    wend_event: 64,
    wend_crowd_stats: 64,
    wend_crowd_parts: 56,
    wend_ink: 40,
    wend_canvas: 168,
    wend_trace_step: 72,
    wend_volume_options: 336,
    wend_mesh: 96,
    wend_object: 152,
    wend_navmesh_options: 304,
    wend_polygons: 88,
    wend_navmesh_hit: 96,
    wend_navmesh_polygon: 72,
    wend_tile_key: 8,
    wend_viewer: 104,
    wend_link_options: 48,
    wend_link_info: 64,
    wend_graph_options: 208,
    wend_grid_options: 344,
    wend_match: 64,
    wend_order: 208,
    wend_plan: 120,
    wend_unit_filter: 136,
    wend_move: 64,
    wend_region_info: 64,
    wend_attachment: 16,
    wend_save_options: 88,
    wend_load_options: 104,
    wend_named_cost: 16,
    wend_files: 24,
    wend_level_options: 512,
    wend_door_info: 88,
    wend_picture_pin: 40,
    wend_picture: 232,
}

wend_allocator_allocate_callback = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t)
wend_allocator_release_callback = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t)
wend_task = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_int32, ctypes.c_int32)
wend_threads_parallel_for_callback = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p)
wend_bake_progress_callback = ctypes.CFUNCTYPE(ctypes.c_bool, ctypes.c_void_p, ctypes.c_double)
wend_callback_neighbors_callback = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p, wend_place, ctypes.c_void_p)
wend_callback_terrain_callback = ctypes.CFUNCTYPE(ctypes.c_uint8, ctypes.c_void_p, wend_place)
wend_callback_heuristic_callback = ctypes.CFUNCTYPE(ctypes.c_double, ctypes.c_void_p, wend_place, wend_place)
wend_callback_has_failed_callback = ctypes.CFUNCTYPE(ctypes.c_bool, ctypes.c_void_p)
wend_canvas_polygon_callback = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int32, ctypes.POINTER(wend_ink))
wend_canvas_line_callback = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.POINTER(wend_vec), ctypes.POINTER(wend_vec), ctypes.POINTER(wend_ink))
wend_canvas_circle_callback = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.POINTER(wend_vec), ctypes.POINTER(wend_ink))
wend_canvas_text_callback = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.POINTER(wend_vec), ctypes.c_char_p, ctypes.POINTER(wend_ink))
wend_trace = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.POINTER(wend_trace_step))
wend_navmesh_progress_callback = ctypes.CFUNCTYPE(ctypes.c_bool, ctypes.c_void_p, ctypes.c_double)
wend_polygon_visitor = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.POINTER(wend_navmesh_polygon))
wend_place_test = ctypes.CFUNCTYPE(ctypes.c_bool, ctypes.c_void_p, wend_place)
wend_files_read_callback = ctypes.CFUNCTYPE(ctypes.c_bool, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_void_p, ctypes.POINTER(ctypes.c_size_t))
wend_files_release_callback = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t)

wend_version = declare("wend_version", ctypes.c_char_p)
wend_status_name = declare("wend_status_name", ctypes.c_char_p, ctypes.c_int32)
wend_direction_name = declare("wend_direction_name", ctypes.c_char_p, ctypes.c_uint8)
wend_map_destroy = declare("wend_map_destroy", None, ctypes.c_void_p)
wend_map_type_of = declare("wend_map_type_of", ctypes.c_int32, ctypes.c_void_p)
wend_map_error = declare("wend_map_error", ctypes.c_void_p, ctypes.c_void_p)
wend_map_bytes = declare("wend_map_bytes", ctypes.c_size_t, ctypes.c_void_p)
wend_map_revision = declare("wend_map_revision", ctypes.c_uint64, ctypes.c_void_p)
wend_map_bounds = declare("wend_map_bounds", wend_box, ctypes.c_void_p)
wend_map_contains = declare("wend_map_contains", ctypes.c_bool, ctypes.c_void_p, wend_place)
wend_map_to_world = declare("wend_map_to_world", wend_vec, ctypes.c_void_p, wend_place)
wend_map_from_world = declare("wend_map_from_world", ctypes.c_int32, ctypes.c_void_p, wend_vec, ctypes.POINTER(wend_place))
wend_map_distance = declare("wend_map_distance", ctypes.c_double, ctypes.c_void_p, wend_place, wend_place, ctypes.c_int32)
wend_map_within = declare("wend_map_within", ctypes.c_int32, ctypes.c_void_p, wend_place, ctypes.c_double, ctypes.c_int32, ctypes.c_void_p, ctypes.c_int32)
wend_map_terrain = declare("wend_map_terrain", ctypes.c_uint8, ctypes.c_void_p, wend_place)
wend_map_extra_cost = declare("wend_map_extra_cost", ctypes.c_double, ctypes.c_void_p, wend_place)
wend_map_data = declare("wend_map_data", ctypes.c_uint32, ctypes.c_void_p, wend_place)
wend_map_set_terrain = declare("wend_map_set_terrain", ctypes.c_int32, ctypes.c_void_p, wend_place, ctypes.c_uint8)
wend_map_fill_terrain = declare("wend_map_fill_terrain", ctypes.c_int32, ctypes.c_void_p, wend_box, ctypes.c_uint8)
wend_map_paste_terrain = declare("wend_map_paste_terrain", ctypes.c_int32, ctypes.c_void_p, wend_box, ctypes.c_void_p)
wend_map_set_extra_cost = declare("wend_map_set_extra_cost", ctypes.c_int32, ctypes.c_void_p, wend_place, ctypes.c_double)
wend_map_fill_extra_cost = declare("wend_map_fill_extra_cost", ctypes.c_int32, ctypes.c_void_p, wend_box, ctypes.c_double)
wend_map_paste_extra_cost = declare("wend_map_paste_extra_cost", ctypes.c_int32, ctypes.c_void_p, wend_box, ctypes.c_void_p)
wend_map_set_data = declare("wend_map_set_data", ctypes.c_int32, ctypes.c_void_p, wend_place, ctypes.c_uint32)
wend_map_fill_data = declare("wend_map_fill_data", ctypes.c_int32, ctypes.c_void_p, wend_box, ctypes.c_uint32)
wend_map_paste_data = declare("wend_map_paste_data", ctypes.c_int32, ctypes.c_void_p, wend_box, ctypes.c_void_p)
wend_map_set_open_cells = declare("wend_map_set_open_cells", ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int32)
wend_map_clear = declare("wend_map_clear", None, ctypes.c_void_p)
wend_map_begin_edit = declare("wend_map_begin_edit", None, ctypes.c_void_p)
wend_map_end_edit = declare("wend_map_end_edit", ctypes.c_int32, ctypes.c_void_p)
wend_map_default_mover = declare("wend_map_default_mover", ctypes.c_void_p, ctypes.c_void_p)
wend_map_mover = declare("wend_map_mover", ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int32)
wend_mover_create = declare("wend_mover_create", ctypes.c_void_p, ctypes.c_void_p, ctypes.POINTER(wend_rules))
wend_mover_destroy = declare("wend_mover_destroy", None, ctypes.c_void_p)
wend_mover_rules = declare("wend_mover_rules", None, ctypes.c_void_p, ctypes.POINTER(wend_rules))
wend_mover_set_rules = declare("wend_mover_set_rules", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(wend_rules))
wend_mover_terrain_cost = declare("wend_mover_terrain_cost", ctypes.c_double, ctypes.c_void_p, ctypes.c_uint8)
wend_mover_set_terrain_cost = declare("wend_mover_set_terrain_cost", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint8, ctypes.c_double)
wend_mover_transition_cost = declare("wend_mover_transition_cost", ctypes.c_double, ctypes.c_void_p, ctypes.c_uint8, ctypes.c_uint8)
wend_mover_set_transition_cost = declare("wend_mover_set_transition_cost", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint8, ctypes.c_uint8, ctypes.c_double)
wend_mover_kind_cost = declare("wend_mover_kind_cost", ctypes.c_double, ctypes.c_void_p, ctypes.c_uint8)
wend_mover_set_kind_cost = declare("wend_mover_set_kind_cost", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint8, ctypes.c_double)
wend_mover_cell_cost = declare("wend_mover_cell_cost", ctypes.c_double, ctypes.c_void_p, wend_place)
wend_mover_open_count = declare("wend_mover_open_count", ctypes.c_int64, ctypes.c_void_p)
wend_mover_to_world = declare("wend_mover_to_world", wend_vec, ctypes.c_void_p, wend_place)
wend_mover_snap = declare("wend_mover_snap", ctypes.c_int32, ctypes.c_void_p, wend_vec, ctypes.c_double, ctypes.POINTER(wend_place))
wend_mover_neighbors = declare("wend_mover_neighbors", ctypes.c_int32, ctypes.c_void_p, wend_place, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int32)
wend_mover_may_reach = declare("wend_mover_may_reach", ctypes.c_bool, ctypes.c_void_p, wend_place, wend_place)
wend_mover_region_count = declare("wend_mover_region_count", ctypes.c_int32, ctypes.c_void_p)
wend_overlay_create = declare("wend_overlay_create", ctypes.c_void_p, ctypes.c_void_p, ctypes.POINTER(wend_create_options))
wend_overlay_destroy = declare("wend_overlay_destroy", None, ctypes.c_void_p)
wend_overlay_set = declare("wend_overlay_set", ctypes.c_int32, ctypes.c_void_p, wend_place, ctypes.c_uint32, ctypes.c_double)
wend_overlay_add = declare("wend_overlay_add", ctypes.c_int32, ctypes.c_void_p, wend_place, ctypes.c_uint32, ctypes.c_double)
wend_overlay_paste_costs = declare("wend_overlay_paste_costs", ctypes.c_int32, ctypes.c_void_p, wend_box, ctypes.c_void_p)
wend_overlay_ignore = declare("wend_overlay_ignore", None, ctypes.c_void_p, ctypes.c_uint64)
wend_overlay_clear = declare("wend_overlay_clear", None, ctypes.c_void_p)
wend_path_copy = declare("wend_path_copy", ctypes.POINTER(wend_path), ctypes.POINTER(wend_path), ctypes.POINTER(wend_allocator))
wend_path_destroy = declare("wend_path_destroy", None, ctypes.POINTER(wend_path))
wend_search_create = declare("wend_search_create", ctypes.c_void_p, ctypes.c_void_p, ctypes.POINTER(wend_create_options))
wend_search_destroy = declare("wend_search_destroy", None, ctypes.c_void_p)
wend_find = declare("wend_find", ctypes.c_int32, ctypes.c_void_p, wend_place, wend_place, ctypes.POINTER(wend_query), ctypes.POINTER(wend_path))
wend_find_any = declare("wend_find_any", ctypes.c_int32, ctypes.c_void_p, wend_place, ctypes.c_void_p, ctypes.c_int32, ctypes.POINTER(wend_query), ctypes.POINTER(wend_path))
wend_find_costs = declare("wend_find_costs", ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int32, ctypes.c_void_p, ctypes.c_int32, ctypes.POINTER(wend_query), ctypes.c_void_p)
wend_search_begin = declare("wend_search_begin", ctypes.c_int32, ctypes.c_void_p, wend_place, ctypes.c_void_p, ctypes.c_int32, ctypes.POINTER(wend_query))
wend_search_step = declare("wend_search_step", ctypes.c_int32, ctypes.c_void_p, ctypes.c_int64, ctypes.POINTER(wend_path))
wend_search_cancel = declare("wend_search_cancel", None, ctypes.c_void_p)
wend_path_check = declare("wend_path_check", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(wend_path), ctypes.c_int32, ctypes.POINTER(wend_query), ctypes.POINTER(ctypes.c_int32))
wend_path_repair = declare("wend_path_repair", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(wend_path), wend_place, ctypes.POINTER(wend_query), ctypes.POINTER(wend_path))
wend_would_block = declare("wend_would_block", ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int32, wend_place, wend_place, ctypes.POINTER(wend_query), ctypes.POINTER(ctypes.c_bool))
wend_search_error = declare("wend_search_error", ctypes.c_void_p, ctypes.c_void_p)
wend_search_bytes = declare("wend_search_bytes", ctypes.c_size_t, ctypes.c_void_p)
wend_queue_create = declare("wend_queue_create", ctypes.c_void_p, ctypes.c_void_p, ctypes.POINTER(wend_create_options))
wend_queue_destroy = declare("wend_queue_destroy", None, ctypes.c_void_p)
wend_queue_add = declare("wend_queue_add", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(wend_request), ctypes.POINTER(ctypes.c_uint64))
wend_queue_cancel = declare("wend_queue_cancel", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64)
wend_queue_update = declare("wend_queue_update", ctypes.c_int64, ctypes.c_void_p, ctypes.c_int64)
wend_queue_take = declare("wend_queue_take", ctypes.c_bool, ctypes.c_void_p, ctypes.POINTER(wend_path), ctypes.POINTER(ctypes.c_uint64), ctypes.POINTER(ctypes.c_uint64))
wend_queue_pending = declare("wend_queue_pending", ctypes.c_int32, ctypes.c_void_p)
wend_batch_create = declare("wend_batch_create", ctypes.c_void_p, ctypes.c_void_p, ctypes.POINTER(wend_threads), ctypes.POINTER(wend_create_options))
wend_batch_destroy = declare("wend_batch_destroy", None, ctypes.c_void_p)
wend_batch_find = declare("wend_batch_find", ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int32, ctypes.c_void_p)
wend_mover_bake = declare("wend_mover_bake", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(wend_bake_options))
wend_mover_unbake = declare("wend_mover_unbake", None, ctypes.c_void_p)
wend_mover_index = declare("wend_mover_index", None, ctypes.c_void_p, ctypes.POINTER(wend_index_info))
wend_baker_create = declare("wend_baker_create", ctypes.c_void_p, ctypes.c_void_p, ctypes.POINTER(wend_bake_options))
wend_baker_step = declare("wend_baker_step", ctypes.c_int32, ctypes.c_void_p, ctypes.c_int64)
wend_baker_progress = declare("wend_baker_progress", ctypes.c_double, ctypes.c_void_p)
wend_baker_install = declare("wend_baker_install", ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p)
wend_baker_destroy = declare("wend_baker_destroy", None, ctypes.c_void_p)
wend_callback_map_create = declare("wend_callback_map_create", ctypes.c_void_p, ctypes.POINTER(wend_callback_options))
wend_map_report_change = declare("wend_map_report_change", ctypes.c_int32, ctypes.c_void_p, wend_box)
wend_field_create = declare("wend_field_create", ctypes.c_void_p, ctypes.c_void_p, ctypes.POINTER(wend_create_options))
wend_field_destroy = declare("wend_field_destroy", None, ctypes.c_void_p)
wend_field_error = declare("wend_field_error", ctypes.c_void_p, ctypes.c_void_p)
wend_field_bytes = declare("wend_field_bytes", ctypes.c_size_t, ctypes.c_void_p)
wend_field_range = declare("wend_field_range", ctypes.c_int32, ctypes.c_void_p, wend_place, ctypes.c_double, ctypes.POINTER(wend_field_query))
wend_field_flow = declare("wend_field_flow", ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int32, ctypes.POINTER(wend_field_query))
wend_field_flee = declare("wend_field_flee", ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int32, ctypes.POINTER(wend_field_query))
wend_field_is_stale = declare("wend_field_is_stale", ctypes.c_bool, ctypes.c_void_p)
wend_field_update = declare("wend_field_update", ctypes.c_int32, ctypes.c_void_p)
wend_field_expanded = declare("wend_field_expanded", ctypes.c_int64, ctypes.c_void_p)
wend_field_cost = declare("wend_field_cost", ctypes.c_double, ctypes.c_void_p, wend_place)
wend_field_places = declare("wend_field_places", ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int32)
wend_field_copy_costs = declare("wend_field_copy_costs", ctypes.c_int32, ctypes.c_void_p, wend_box, ctypes.c_void_p)
wend_field_copy_directions = declare("wend_field_copy_directions", ctypes.c_int32, ctypes.c_void_p, wend_box, ctypes.c_void_p)
wend_field_next = declare("wend_field_next", ctypes.c_int32, ctypes.c_void_p, wend_place, ctypes.POINTER(wend_place), ctypes.POINTER(wend_step))
wend_field_direction = declare("wend_field_direction", ctypes.c_int32, ctypes.c_void_p, wend_vec, ctypes.POINTER(wend_vec))
wend_field_path = declare("wend_field_path", ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, wend_place, ctypes.POINTER(wend_query), ctypes.POINTER(wend_path))
wend_mover_terrain_speed = declare("wend_mover_terrain_speed", ctypes.c_double, ctypes.c_void_p, ctypes.c_uint8)
wend_mover_set_terrain_speed = declare("wend_mover_set_terrain_speed", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint8, ctypes.c_double)
wend_follower_create = declare("wend_follower_create", ctypes.c_void_p, ctypes.c_void_p, wend_place, ctypes.POINTER(wend_create_options))
wend_follower_destroy = declare("wend_follower_destroy", None, ctypes.c_void_p)
wend_follower_set_path = declare("wend_follower_set_path", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(wend_path), ctypes.c_double)
wend_follower_update = declare("wend_follower_update", ctypes.c_int32, ctypes.c_void_p, ctypes.c_double, ctypes.c_double, ctypes.POINTER(ctypes.c_uint32))
wend_follower_pose = declare("wend_follower_pose", None, ctypes.c_void_p, ctypes.POINTER(wend_pose))
wend_follower_point = declare("wend_follower_point", ctypes.c_int32, ctypes.c_void_p)
wend_crowd_create = declare("wend_crowd_create", ctypes.c_void_p, ctypes.c_void_p, ctypes.POINTER(wend_crowd_options))
wend_crowd_destroy = declare("wend_crowd_destroy", None, ctypes.c_void_p)
wend_crowd_error = declare("wend_crowd_error", ctypes.c_void_p, ctypes.c_void_p)
wend_crowd_set_threads = declare("wend_crowd_set_threads", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(wend_threads))
wend_unit_add = declare("wend_unit_add", ctypes.c_int32, ctypes.c_void_p, wend_place, ctypes.POINTER(wend_unit_options), ctypes.POINTER(ctypes.c_uint64))
wend_unit_remove = declare("wend_unit_remove", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64)
wend_unit_go = declare("wend_unit_go", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, wend_place)
wend_unit_chase = declare("wend_unit_chase", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.c_uint64)
wend_unit_flow = declare("wend_unit_flow", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.c_void_p)
wend_unit_stop = declare("wend_unit_stop", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64)
wend_unit_hold = declare("wend_unit_hold", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.c_bool)
wend_unit_set_speed = declare("wend_unit_set_speed", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.c_double)
wend_unit_set_immovable = declare("wend_unit_set_immovable", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.c_bool)
wend_unit_get_options = declare("wend_unit_get_options", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(wend_unit_options))
wend_unit_set_options = declare("wend_unit_set_options", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(wend_unit_options))
wend_unit_teleport = declare("wend_unit_teleport", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, wend_vec)
wend_unit_drive = declare("wend_unit_drive", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, wend_vec)
wend_unit_knock_back = declare("wend_unit_knock_back", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, wend_vec, ctypes.c_double)
wend_unit_pose = declare("wend_unit_pose", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(wend_pose))
wend_crowd_units = declare("wend_crowd_units", ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int32)
wend_crowd_update = declare("wend_crowd_update", ctypes.c_int32, ctypes.c_void_p, ctypes.c_double)
wend_crowd_events = declare("wend_crowd_events", ctypes.c_void_p, ctypes.c_void_p, ctypes.POINTER(ctypes.c_int32))
wend_crowd_get_stats = declare("wend_crowd_get_stats", None, ctypes.c_void_p, ctypes.POINTER(wend_crowd_stats))
wend_crowd_save = declare("wend_crowd_save", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(wend_crowd_parts), ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(ctypes.c_size_t))
wend_crowd_restore = declare("wend_crowd_restore", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(wend_crowd_parts), ctypes.c_void_p, ctypes.c_size_t)
wend_draw_map = declare("wend_draw_map", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(wend_canvas))
wend_draw_search = declare("wend_draw_search", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(wend_canvas))
wend_draw_path = declare("wend_draw_path", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(wend_path), ctypes.POINTER(wend_canvas))
wend_draw_field = declare("wend_draw_field", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(wend_canvas))
wend_draw_crowd = declare("wend_draw_crowd", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(wend_canvas))
wend_draw_places = declare("wend_draw_places", ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int32, ctypes.c_uint32, ctypes.POINTER(wend_canvas))
wend_search_trace = declare("wend_search_trace", None, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p)
wend_volume_create = declare("wend_volume_create", ctypes.c_void_p, ctypes.c_int32, ctypes.c_int32, ctypes.c_int32, ctypes.POINTER(wend_volume_options))
wend_mover_set_footing = declare("wend_mover_set_footing", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint8, ctypes.c_int32)
wend_volume_add_mesh = declare("wend_volume_add_mesh", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(wend_mesh), ctypes.c_uint8, ctypes.POINTER(ctypes.c_int64))
wend_volume_from_mesh = declare("wend_volume_from_mesh", ctypes.c_void_p, ctypes.POINTER(wend_mesh), ctypes.POINTER(wend_volume_options))
wend_object_add = declare("wend_object_add", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(wend_object), ctypes.POINTER(ctypes.c_uint64))
wend_object_move = declare("wend_object_move", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, wend_vec, ctypes.c_double)
wend_object_remove = declare("wend_object_remove", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64)
wend_navmesh_create = declare("wend_navmesh_create", ctypes.c_void_p, ctypes.POINTER(wend_navmesh_options))
wend_navmesh_place = declare("wend_navmesh_place", wend_place, ctypes.c_void_p, wend_vec)
wend_navmesh_add_outline = declare("wend_navmesh_add_outline", ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int32, ctypes.POINTER(ctypes.c_uint64))
wend_navmesh_add_obstacle = declare("wend_navmesh_add_obstacle", ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int32, ctypes.POINTER(ctypes.c_uint64))
wend_navmesh_add_area = declare("wend_navmesh_add_area", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(wend_object), ctypes.c_uint8, ctypes.c_int32, ctypes.POINTER(ctypes.c_uint64))
wend_navmesh_add_polygons = declare("wend_navmesh_add_polygons", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(wend_polygons), ctypes.POINTER(ctypes.c_uint64))
wend_navmesh_add_grid = declare("wend_navmesh_add_grid", ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, ctypes.POINTER(ctypes.c_uint64))
wend_navmesh_raycast = declare("wend_navmesh_raycast", ctypes.c_int32, ctypes.c_void_p, wend_vec, wend_vec, ctypes.POINTER(wend_navmesh_hit))
wend_navmesh_slide = declare("wend_navmesh_slide", ctypes.c_int32, ctypes.c_void_p, wend_vec, wend_vec, ctypes.POINTER(wend_vec))
wend_navmesh_nearest_wall = declare("wend_navmesh_nearest_wall", ctypes.c_int32, ctypes.c_void_p, wend_vec, ctypes.c_double, ctypes.POINTER(wend_navmesh_hit))
wend_navmesh_each_polygon = declare("wend_navmesh_each_polygon", ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p)
wend_navmesh_from_mesh = declare("wend_navmesh_from_mesh", ctypes.c_void_p, ctypes.POINTER(wend_mesh), ctypes.POINTER(wend_navmesh_options))
wend_navmesh_has_floors = declare("wend_navmesh_has_floors", ctypes.c_bool, ctypes.c_void_p)
wend_navmesh_add_mesh = declare("wend_navmesh_add_mesh", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(wend_mesh), ctypes.POINTER(ctypes.c_uint64))
wend_navmesh_set_threads = declare("wend_navmesh_set_threads", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(wend_threads))
wend_navmesh_tile_size = declare("wend_navmesh_tile_size", ctypes.c_double, ctypes.c_void_p)
wend_navmesh_tile_at = declare("wend_navmesh_tile_at", wend_tile_key, ctypes.c_void_p, wend_vec)
wend_navmesh_tiles = declare("wend_navmesh_tiles", ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int32)
wend_navmesh_save_tile = declare("wend_navmesh_save_tile", ctypes.c_int32, ctypes.c_void_p, wend_tile_key, ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(ctypes.c_size_t))
wend_navmesh_add_tile = declare("wend_navmesh_add_tile", ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(wend_tile_key))
wend_navmesh_remove_tile = declare("wend_navmesh_remove_tile", ctypes.c_int32, ctypes.c_void_p, wend_tile_key)
wend_fov_create = declare("wend_fov_create", ctypes.c_void_p, ctypes.c_void_p, ctypes.POINTER(wend_create_options))
wend_fov_destroy = declare("wend_fov_destroy", None, ctypes.c_void_p)
wend_fov_error = declare("wend_fov_error", ctypes.c_void_p, ctypes.c_void_p)
wend_fov_look = declare("wend_fov_look", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(wend_viewer))
wend_fov_add = declare("wend_fov_add", ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int32, ctypes.c_void_p)
wend_fov_sees = declare("wend_fov_sees", ctypes.c_bool, ctypes.c_void_p, wend_place)
wend_fov_places = declare("wend_fov_places", ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int32)
wend_fov_copy = declare("wend_fov_copy", ctypes.c_int32, ctypes.c_void_p, wend_box, ctypes.c_void_p)
wend_link_add = declare("wend_link_add", ctypes.c_int32, ctypes.c_void_p, wend_place, wend_place, ctypes.c_double, ctypes.POINTER(wend_link_options), ctypes.POINTER(ctypes.c_uint64))
wend_map_links = declare("wend_map_links", ctypes.c_int64, ctypes.c_void_p, ctypes.POINTER(wend_place), ctypes.c_void_p, ctypes.c_int64)
wend_link_remove = declare("wend_link_remove", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64)
wend_link_set_enabled = declare("wend_link_set_enabled", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.c_bool)
wend_link_set_cost = declare("wend_link_set_cost", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.c_double)
wend_graph_create = declare("wend_graph_create", ctypes.c_void_p, ctypes.POINTER(wend_graph_options))
wend_graph_add_node = declare("wend_graph_add_node", ctypes.c_int32, ctypes.c_void_p, ctypes.c_char_p, ctypes.POINTER(wend_vec), ctypes.POINTER(wend_place))
wend_graph_remove_node = declare("wend_graph_remove_node", ctypes.c_int32, ctypes.c_void_p, wend_place)
wend_graph_set_node_enabled = declare("wend_graph_set_node_enabled", ctypes.c_int32, ctypes.c_void_p, wend_place, ctypes.c_bool)
wend_graph_add_edge = declare("wend_graph_add_edge", ctypes.c_int32, ctypes.c_void_p, wend_place, wend_place, ctypes.c_double, ctypes.POINTER(wend_link_options), ctypes.POINTER(ctypes.c_uint64))
wend_graph_find_node = declare("wend_graph_find_node", ctypes.c_int32, ctypes.c_void_p, ctypes.c_char_p, ctypes.POINTER(wend_place))
wend_graph_node_name = declare("wend_graph_node_name", ctypes.c_char_p, ctypes.c_void_p, wend_place)
wend_graph_nodes = declare("wend_graph_nodes", ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int32)
wend_grid_create = declare("wend_grid_create", ctypes.c_void_p, ctypes.c_int32, ctypes.c_int32, ctypes.POINTER(wend_grid_options))
wend_grid_from_costs = declare("wend_grid_from_costs", ctypes.c_void_p, ctypes.c_int32, ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(wend_grid_options))
wend_map_layout = declare("wend_map_layout", None, ctypes.c_void_p, ctypes.POINTER(wend_grid_options))
wend_hex_to_axial = declare("wend_hex_to_axial", wend_place, ctypes.c_uint8, wend_place)
wend_hex_from_axial = declare("wend_hex_from_axial", wend_place, ctypes.c_uint8, wend_place)
wend_grid_set_side = declare("wend_grid_set_side", ctypes.c_int32, ctypes.c_void_p, wend_place, ctypes.c_uint8, ctypes.c_int32)
wend_grid_side = declare("wend_grid_side", ctypes.c_int32, ctypes.c_void_p, wend_place, ctypes.c_uint8)
wend_grid_height = declare("wend_grid_height", ctypes.c_double, ctypes.c_void_p, wend_place)
wend_grid_set_height = declare("wend_grid_set_height", ctypes.c_int32, ctypes.c_void_p, wend_place, ctypes.c_double)
wend_grid_fill_height = declare("wend_grid_fill_height", ctypes.c_int32, ctypes.c_void_p, wend_box, ctypes.c_double)
wend_grid_paste_heights = declare("wend_grid_paste_heights", ctypes.c_int32, ctypes.c_void_p, wend_box, ctypes.c_void_p)
wend_goal_set_create = declare("wend_goal_set_create", ctypes.c_void_p, ctypes.c_void_p, ctypes.POINTER(wend_create_options))
wend_goal_set_destroy = declare("wend_goal_set_destroy", None, ctypes.c_void_p)
wend_goal_set_add = declare("wend_goal_set_add", ctypes.c_int32, ctypes.c_void_p, wend_place)
wend_goal_set_remove = declare("wend_goal_set_remove", ctypes.c_int32, ctypes.c_void_p, wend_place)
wend_goal_set_clear = declare("wend_goal_set_clear", None, ctypes.c_void_p)
wend_goal_set_count_at = declare("wend_goal_set_count_at", ctypes.c_int32, ctypes.c_void_p, wend_place)
wend_goal_set_size = declare("wend_goal_set_size", ctypes.c_int32, ctypes.c_void_p)
wend_find_match = declare("wend_find_match", ctypes.c_int32, ctypes.c_void_p, wend_place, ctypes.POINTER(wend_match), ctypes.POINTER(wend_query), ctypes.POINTER(wend_path))
wend_find_matches = declare("wend_find_matches", ctypes.c_int32, ctypes.c_void_p, wend_place, ctypes.POINTER(wend_match), ctypes.POINTER(wend_query), ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int32, ctypes.POINTER(ctypes.c_int32))
wend_find_random = declare("wend_find_random", ctypes.c_int32, ctypes.c_void_p, wend_place, ctypes.c_uint64, ctypes.POINTER(wend_query), ctypes.POINTER(wend_place))
wend_crowd_order = declare("wend_crowd_order", ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int32, ctypes.POINTER(wend_order))
wend_unit_plan = declare("wend_unit_plan", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(wend_plan))
wend_unit_route = declare("wend_unit_route", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.c_void_p, ctypes.c_int32)
wend_crowd_find_units = declare("wend_crowd_find_units", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(wend_unit_filter), ctypes.c_void_p, ctypes.c_int32)
wend_mover_set_pattern = declare("wend_mover_set_pattern", ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int32)
wend_mover_region_id = declare("wend_mover_region_id", ctypes.c_int64, ctypes.c_void_p, wend_place)
wend_mover_copy_region_ids = declare("wend_mover_copy_region_ids", ctypes.c_int32, ctypes.c_void_p, wend_box, ctypes.c_void_p)
wend_mover_region_info = declare("wend_mover_region_info", ctypes.c_int32, ctypes.c_void_p, wend_place, ctypes.POINTER(wend_region_info))
wend_mover_region_places = declare("wend_mover_region_places", ctypes.c_int64, ctypes.c_void_p, wend_place, ctypes.c_void_p, ctypes.c_int64)
wend_map_save = declare("wend_map_save", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(wend_save_options), ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(ctypes.c_size_t))
wend_map_load = declare("wend_map_load", ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(wend_load_options))
wend_line_of_sight = declare("wend_line_of_sight", ctypes.c_int32, ctypes.c_void_p, wend_place, wend_place, ctypes.c_void_p, ctypes.POINTER(ctypes.c_bool))
wend_line_cost = declare("wend_line_cost", ctypes.c_int32, ctypes.c_void_p, wend_place, wend_place, ctypes.c_void_p, ctypes.POINTER(ctypes.c_double))
wend_level_load = declare("wend_level_load", ctypes.c_void_p, ctypes.c_char_p, ctypes.POINTER(wend_level_options))
wend_level_parse = declare("wend_level_parse", ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(wend_level_options))
wend_level_save = declare("wend_level_save", ctypes.c_int32, ctypes.c_void_p, ctypes.c_char_p, ctypes.POINTER(ctypes.c_size_t), ctypes.POINTER(wend_error))
wend_level_destroy = declare("wend_level_destroy", None, ctypes.c_void_p)
wend_level_map = declare("wend_level_map", ctypes.c_void_p, ctypes.c_void_p)
wend_level_format = declare("wend_level_format", ctypes.c_char_p, ctypes.c_void_p)
wend_level_cells = declare("wend_level_cells", wend_box, ctypes.c_void_p, ctypes.POINTER(ctypes.c_uint8))
wend_level_from_cell = declare("wend_level_from_cell", wend_place, ctypes.c_void_p, wend_place)
wend_level_to_cell = declare("wend_level_to_cell", wend_place, ctypes.c_void_p, wend_place)
wend_level_terrain_name = declare("wend_level_terrain_name", ctypes.c_char_p, ctypes.c_void_p, ctypes.c_uint8)
wend_level_kind_name = declare("wend_level_kind_name", ctypes.c_char_p, ctypes.c_void_p, ctypes.c_uint8)
wend_level_terrain_count = declare("wend_level_terrain_count", ctypes.c_int64, ctypes.c_void_p, ctypes.c_uint8)
wend_level_kind_count = declare("wend_level_kind_count", ctypes.c_int64, ctypes.c_void_p, ctypes.c_uint8)
wend_level_layer = declare("wend_level_layer", ctypes.c_char_p, ctypes.c_void_p, ctypes.c_int32, ctypes.POINTER(ctypes.c_int64))
wend_level_note = declare("wend_level_note", ctypes.c_char_p, ctypes.c_void_p, ctypes.c_int32, ctypes.POINTER(ctypes.c_bool))
wend_level_set = declare("wend_level_set", ctypes.c_int32, ctypes.c_void_p, wend_place, ctypes.c_char_p, ctypes.POINTER(wend_error))
wend_level_place = declare("wend_level_place", ctypes.c_int32, ctypes.c_void_p, ctypes.c_char_p, ctypes.POINTER(wend_place), ctypes.POINTER(wend_error))
wend_level_place_name = declare("wend_level_place_name", ctypes.c_char_p, ctypes.c_void_p, ctypes.c_int32)
wend_level_door = declare("wend_level_door", ctypes.c_char_p, ctypes.c_void_p, ctypes.c_int32, ctypes.POINTER(wend_door_info))
wend_level_set_door = declare("wend_level_set_door", ctypes.c_int32, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_bool, ctypes.POINTER(wend_error))
wend_picture_save = declare("wend_picture_save", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(wend_picture), ctypes.c_char_p, ctypes.POINTER(wend_error))
wend_picture_export = declare("wend_picture_export", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(wend_picture), ctypes.c_char_p, ctypes.POINTER(wend_error))
