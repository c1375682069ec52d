// Level files. This is the wend-io library, which is separate from the core because it has
// dependencies and calls malloc. docs/formats.md describes the formats.
//
// Any `error` may be NULL. A message names the file, the line and the cause. A path of "-" is the
// standard input. Each object is for one thread at a time.
#ifndef WEND_IO_H
#define WEND_IO_H

#include "wend/grid.h"
#include "wend/requests.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A map as it was read from a file, with the names that the file gives to terrains and places.
typedef struct wend_level wend_level;

/// What a letter or number in a file costs the default mover; WEND_IMPASSABLE makes it a wall. If
/// it names a kind of edge or link, the cost is that kind's factor.
typedef struct wend_named_cost {
    const char *terrain;
    double cost;
} wend_named_cost;

/// Where files come from, such as a game's archive. All zeros means the disk.
typedef struct wend_files {
    /// Sets `bytes` and `size` to a file's contents, or returns false if there is none. The path of
    /// a file that a level refers to is joined to the level's folder, with '/' and no redundant
    /// "..".
    /// @length bytes=size
    bool (*read)(void *context, const char *path, const void **bytes, size_t *size);
    /// Frees what `read` returned. It may be NULL.
    void (*release)(void *context, const void *bytes, size_t size);
    void *context;
} wend_files;

/// The axis that points up in a 3D file.
typedef int32_t wend_up;
enum { WEND_UP_USUAL = 0, WEND_UP_Y = 1, WEND_UP_Z = 2 };

typedef struct wend_level_options {
    /// Override what terrains mean, or give a meaning to new ones. They are copied.
    const wend_named_cost *costs;
    int32_t cost_count;
    uint32_t reserved0;
    /// The path of a level that is read from memory: for messages, and for the files that it refers
    /// to.
    const char *name;
    /// These three are as in wend_grid_options. A scene has an origin of its own, and a cell size
    /// that this one replaces unless it is zero. A graph takes no rules.
    wend_frame frame;
    wend_rules rules;
    wend_allocator allocator;
    /// Receives the cause if reading fails. It is not kept.
    wend_error *error;
    /// These three are as in wend_grid_options too, and add to or replace what a scene says.
    /// Volumes and graphs refuse them.
    wend_tiling tiling;
    bool wrap_x, wrap_y;
    /// In an image, grey is more expensive ground, rather than wall or floor.
    bool gray_costs;
    /// The default mover flies, in a format whose own default is to walk.
    bool flies;
    /// Reads a level whose walls are in doubt, with a warning, rather than refuse it. This is for
    /// looking at a level: its paths may be wrong.
    bool survey;
    /// Makes a navigation mesh of the level, as a .mesh or glTF file always is. Its places are then
    /// world positions, and `rules` may have a radius. Graphs, hexes and wrapping are refused.
    ///
    /// A 3D level gets floors, as in <wend/floors.h>, for the body in `rules`. There `height`,
    /// `step` and `drop` stand in for `body_height`, `max_climb` and `max_descent` where those are
    /// 0, and a `jump_length` or `jump_height` of WEND_NEVER turns off the format's own.
    bool navmesh;
    /// For a mesh with floors, as in wend_mesh.
    bool one_sided;
    /// The layer that blocks, which is otherwise guessed; and the level to read from a project that
    /// has several, or the scene from a glTF file.
    const char *layer, *level;
    /// If set, it is also used to read the level file itself. Without it, a level that is read from
    /// memory cannot refer to files.
    wend_files files;
    /// Multiplies the coordinates of a 3D file, by 1e-9 to 1e9. Zero means 1, but refuses an OBJ
    /// file that is plainly not in metres.
    double scale;
    wend_up up;
    uint32_t reserved3;
    /// For a mesh with floors, as in wend_navmesh_options. The map keeps the threads.
    double tile_size, detail;
    wend_threads threads;
    uint64_t reserved[15 - sizeof(wend_threads) / 8];
    uint8_t reserved2[32 - 3 * sizeof(const char *)];
    /// What blocks and what does not, by the game's own convention, in a Tiled or LDtk level. Each
    /// is a list with commas of layers, classes, values and properties, such as
    /// "Trees,water,kind=fence". They override what the file says of those things.
    const char *walls, *floors;
    /// iconv's name for the encoding of the level and of the files that it refers to, such as
    /// "windows-1252". NULL means UTF-8, or what XML declares. A byte-order mark overrides it.
    const char *encoding;
} wend_level_options;

/// Reads a grid, a scene, a navigation mesh, a volume or a graph, in whichever format the contents
/// are. Returns a level to be freed with wend_level_destroy(), or NULL.
///
/// A saved level keeps its movers. Costs, and rules that are not zero, change the default one; a
/// tiling, wrapping or frame that differs from the saved one is refused. Its file is mapped into
/// memory on POSIX, so no other program may shorten it during the call. What wend_map_save() wrote
/// is a level too, whose terrains and kinds are named by their numbers.
WEND_API wend_level *wend_level_load(const char *path, const wend_level_options *options);

/// The same, from `size` bytes in memory, which are not kept.
WEND_API wend_level *wend_level_parse(const void *bytes, size_t size,
                                      const wend_level_options *options);

/// Writes a .wend file: the map as <wend/save.h> saves it, with the level's names and counts. Sets
/// `size`, unless that is NULL, to its bytes. A failure leaves any existing file intact. Returns
/// WEND_OK, WEND_ERROR_FILE, WEND_ERROR_MEMORY, WEND_ERROR_ARGUMENT for "-", or an error of
/// wend_map_save(). It writes .wend-XXXXXX in the same folder, flushes it and renames it. On POSIX
/// it follows a symbolic link and keeps the file's permissions; a pipe or a device is written in
/// place.
/// @optional size
WEND_API wend_status wend_level_save(const wend_level *level, const char *path, size_t *size,
                                     wend_error *error);

/// Frees the level and its map. NULL is ignored.
WEND_API void wend_level_destroy(wend_level *level);

/// The level's map, which belongs to it. Its default mover has the level's costs.
WEND_API wend_map *wend_level_map(const wend_level *level);

/// A static name for the format that was read: "text", "csv", "json", "movingai", "png", "pgm",
/// "ldtk", "scene", "tiled", "mesh", "3dmap", "vox", "obj", "gltf", "bsp", "json-graph",
/// "csv-graph" or "dimacs". A saved level has the format of its source, or else "wend".
WEND_API const char *wend_level_format(const wend_level *level);

/// The cells as the level's editor numbers them. These are the map's own places, except in a
/// staggered Tiled map: its diamonds lie on a grid of squares, numbered as on an isometric map,
/// with impassable cells to fill the corners. `stagger`, unless it is NULL, gets which of the
/// editor's lines are shifted, expressed as a hex tiling; for any other level, WEND_SQUARES.
/// @optional stagger
WEND_API wend_box wend_level_cells(const wend_level *level, wend_tiling *stagger);

/// From the editor's cell to the map's place, which every other call takes and gives; and back.
/// Either may be off the map. Unless the level is staggered, both return what they are given.
WEND_API wend_place wend_level_from_cell(const wend_level *level, wend_place cell);
WEND_API wend_place wend_level_to_cell(const wend_level *level, wend_place place);

/// The letter or number for a terrain, which belongs to the level; NULL if it has none.
/// @optional result
WEND_API const char *wend_level_terrain_name(const wend_level *level, wend_terrain terrain);

/// The file's name or number for a kind of edge or link, which belongs to the level; NULL if it has
/// none. A number in the file is used directly as the kind. Names get the unused kinds, from 255
/// down. A mesh with floors has "drop" and "jump", whether or not it has such links.
/// @optional result
WEND_API const char *wend_level_kind_name(const wend_level *level, wend_kind kind);

/// How many cells the file gave a terrain, and how many edges and links it gave a kind other than
/// 0. For a mesh with floors it counts triangles. Later edits do not count.
WEND_API int64_t wend_level_terrain_count(const wend_level *level, wend_terrain terrain);
WEND_API int64_t wend_level_kind_count(const wend_level *level, wend_kind kind);

/// The name of a Tiled tile layer or an LDtk IntGrid layer, in the file's order; NULL past the
/// last. It belongs to the level. `filled`, unless it is NULL, gets how many of its cells are not
/// empty. For an OBJ or glTF file as a navigation mesh these are the first 500 materials, with
/// their counts of triangles.
/// @optional result, filled
WEND_API const char *wend_level_layer(const wend_level *level, int32_t index, int64_t *filled);

/// A sentence on how the file was understood, such as what was taken as walls; NULL past the last.
/// It belongs to the level. `warns`, unless it is NULL, gets whether a person should look at it:
/// for example, when nothing blocks or something was left out.
/// @optional result, warns
WEND_API const char *wend_level_note(const wend_level *level, int32_t index, bool *warns);

/// Sets a cell as if the file had the letter or number `terrain` there. The file does not have to
/// contain that terrain already. Returns WEND_OK, WEND_ERROR_OFF_MAP, WEND_ERROR_MEMORY,
/// WEND_ERROR_FORMAT for a name with no meaning, or WEND_ERROR_UNSUPPORTED on a map with no cells.
WEND_API wend_status wend_level_set(wend_level *level, wend_place place, const char *terrain,
                                    wend_error *error);

/// Finds a graph's node or a named place: in a text grid, "start" is its S and "goal" its E. Places
/// that share a name are "name#1", "name#2" and so on, in the file's order. Returns WEND_OK,
/// WEND_ERROR_NOT_FOUND, or WEND_ERROR_ARGUMENT if the level has more than one of that name.
WEND_API wend_status wend_level_place(const wend_level *level, const char *name, wend_place *place,
                                      wend_error *error);

/// The name of place `index`, which belongs to the level; NULL past the last. Nodes are not listed.
/// @optional result
WEND_API const char *wend_level_place_name(const wend_level *level, int32_t index);

typedef struct wend_door_info {
    wend_vec min, max; ///< The box round its leaves where they are shut, in world units.
    bool is_shut;
    uint8_t reserved0[7];
    uint64_t reserved[4];
} wend_door_info;

/// The name of door `index`, which belongs to the level; NULL past the last. `info` may be NULL. A
/// Quake 2 level that is read as a navigation mesh has doors, and they start open.
/// @optional result, info
WEND_API const char *wend_level_door(const wend_level *level, int32_t index, wend_door_info *info);

/// Shuts or opens a door, as one edit. A shut door is an obstacle on its own floor, and disables
/// the links that pass through it; shut it again after adding links, or a mover with a new body.
/// Returns WEND_OK, WEND_ERROR_NOT_FOUND, or an error of wend_object_add().
WEND_API wend_status wend_level_set_door(wend_level *level, const char *name, bool shut,
                                         wend_error *error);

#ifdef __cplusplus
}
#endif

#endif
