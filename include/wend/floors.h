// Navigation meshes with floors above floors, built from a level's triangles. All of
// <wend/navmesh.h> applies, except that ground comes from triangles and not from outlines.
//
// Each mover gets the ground that suits its *body*: the rules `radius`, `body_height`, `max_climb`,
// `slope` and `overhangs`, and those for drops and jumps. Movers with the same body share that
// work. Its middle keeps its radius from walls and ledges, and sometimes a little more.
//
// A position is that of a unit's feet, and a place has its height. It stands for the floor that is
// at most a step above it and less than the rest of the body's height below; wend_mover_snap()
// finds a floor from further away. Lengths and costs are as seen from above. A path also has a
// point wherever the ground bends by more than a quarter of a step.
//
// An obstacle, an area or an object stands at the height of its position, and reaches up by
// `size.z`, or by half the body's height if that is 0. One that is given by world positions reaches
// from the lowest to the highest, or that far if they are level. It affects only the ground on
// which a body would touch it.
//
// A drop costs its length across and down, and a jump half as much again. Both are made about every
// six radii along ledges and gaps. A path keeps up to 8% more than its radius from an obstacle, and
// the border between two terrains of triangles is placed to within about half a radius. The movers
// of one mesh may differ in radius by about eight times either way; beyond that, or for jumps
// longer than a tile, set `tile_size`. A mesh has at most 255 bodies.
#ifndef WEND_FLOORS_H
#define WEND_FLOORS_H

#include "wend/mesh.h"
#include "wend/navmesh.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A mesh's triangles may lie over this many tiles.
#define WEND_NAVMESH_MAX_TILES 262144

/// The kinds of the links that are made for a mover whose rules let it drop or jump. They lead one
/// way, and only movers with that body can take them. A body clears the level if it goes straight
/// up to the higher end's height, across, and straight down; but a jump over a railing goes up to
/// the top of that, which is at most `jump_height` above its start. A rebuilt tile keeps those that
/// have not changed, with their ids.
enum { WEND_KIND_DROP = 254, WEND_KIND_JUMP = 255 };

/// Creates a mesh with floors and adds the triangles, as wend_navmesh_create() and
/// wend_navmesh_add_mesh() do; it ignores `options->floors`. Returns NULL if either fails.
WEND_API wend_map *wend_navmesh_from_mesh(const wend_mesh *mesh,
                                          const wend_navmesh_options *options);

/// Whether the map is a navigation mesh with floors.
WEND_API bool wend_navmesh_has_floors(const wend_map *map);

/// Copies triangles into the map, builds the tiles near them, and sets `id` unless that is NULL.
/// wend_object_move() turns them about the world's zero and shifts them, upward too, and
/// wend_object_remove() takes them out. Triangles of WEND_WALL only block.
///
/// It is an edit, as in <wend/navmesh.h>. It also returns WEND_ERROR_UNSUPPORTED on a mesh without
/// floors, and WEND_ERROR_STATE if `progress` cancels it or if the triangles reach a tile that was
/// loaded, which has none of its own to be built from.
WEND_API wend_status wend_navmesh_add_mesh(wend_map *map, const wend_mesh *mesh, wend_id *id);

/// Replaces the threads that build tiles; NULL means the calling thread alone. Returns WEND_OK,
/// WEND_ERROR_ARGUMENT or WEND_ERROR_UNSUPPORTED.
WEND_API wend_status wend_navmesh_set_threads(wend_map *map, const wend_threads *threads);

// Tiles -------------------------------------------------------------------------------------------
//
// A saved tile, like a saved map, holds the floors that have been built for each mover's body, and
// not the triangles. So a map with loaded tiles refuses a mover with another body.

/// The 8 bytes that a saved tile starts with.
#define WEND_TILE_MAGIC "\211WENDTIL"

/// Tile 0,0 has its lowest corner at the mesh's origin.
typedef struct wend_tile_key {
    int32_t x, y;
} wend_tile_key;

/// The side of a tile in world units, or 0 on a map that has no floors.
WEND_API double wend_navmesh_tile_size(const wend_map *map);

/// The tile that holds a world position, whether or not anything is there.
WEND_API wend_tile_key wend_navmesh_tile_at(const wend_map *map, wend_vec position);

/// Lists the tiles that have triangles or have been loaded. Writes at most `capacity` of them
/// (`keys` may be NULL if that is 0), and returns how many there are.
WEND_API int32_t wend_navmesh_tiles(const wend_map *map, wend_tile_key *keys, int32_t capacity);

/// Saves one tile, as wend_map_save() saves a map. Obstacles, areas and the game's own links are
/// not part of it. It also returns WEND_ERROR_NOT_FOUND if there is no such tile.
WEND_API wend_status wend_navmesh_save_tile(const wend_map *map, wend_tile_key key, void *bytes,
                                            size_t capacity, size_t *size);

/// Adds a saved tile, in place of one that was loaded before, and sets `key` unless that is NULL.
/// It is an edit. It also returns WEND_ERROR_FORMAT for damaged bytes; WEND_ERROR_ARGUMENT if they
/// come from a mesh with other options, or lack the body of one of this map's movers; and
/// WEND_ERROR_STATE if the map has triangles there.
/// @optional key
WEND_API wend_status wend_navmesh_add_tile(wend_map *map, const void *bytes, size_t size,
                                           wend_tile_key *key);

/// Removes a tile that was loaded. It is an edit, and returns WEND_ERROR_NOT_FOUND for any other.
WEND_API wend_status wend_navmesh_remove_tile(wend_map *map, wend_tile_key key);

// Crowds among floors -----------------------------------------------------------------------------
//
// Speeds, headings and the lengths of routes are as seen from above. Feet follow a slope exactly,
// and take a step as a short ramp. An order's position, or a teleport's, goes to the floor under
// it, however far down. `next_to`, `sight` and a chaser's `arrival_radius` need the goal's floor,
// but `within` alone and the radius of wend_crowd_find_units() are distances in space. A unit
// changes floor only by walking, by a link, or by an edit:
// - It steps out of a new obstacle on its own floor.
// - It goes with a floor that moves by less than about three quarters of its height.
// - If its floor is taken away, it goes straight to the nearest ground beside or below it. With
//   none in reach, or on a tile that is removed, it stays where it is until some comes back.
//
// Along a drop or a jump a unit goes straight up, across and straight down, and lands even if it is
// held or gets a new order; a game that wants an arc can draw one. At any other link a disc waits
// out the link's time, and then appears at the nearest free spot to its far end.
//
// Discs queue for a link in the order in which they come. They take a drop or a jump one at a time,
// and push resting units off its landing. If a unit that will not move stands there, they take
// another within 30 radii, or else become stuck. They cross a small top one at a time; two that are
// caught on one overlap for a few seconds to get off it.

#ifdef __cplusplus
}
#endif

#endif
