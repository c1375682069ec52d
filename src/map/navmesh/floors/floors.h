// What a navigation mesh with floors holds beside its shapes. Its tiles all have one size. Each has
// the triangles that lie over it or has been loaded, and each body has a plan of it.
#ifndef WEND_MAP_NAVMESH_FLOORS_FLOORS_H
#define WEND_MAP_NAVMESH_FLOORS_FLOORS_H

#include "map/navmesh/floors/builder.h"
#include "map/navmesh/layer.h"

/// The triangles of one shape. The arrays follow it in one block.
typedef struct wend_triangles {
    wend_vec *vertices; ///< World positions, with z up. One that is not used has an x of NaN.
    wend_coord *placed; ///< The same on the lattice, turned and shifted.
    uint32_t *indices;
    wend_terrain *terrains; ///< WEND_WALL for one that is no ground.
    uint32_t vertex_count, count;
} wend_triangles;

typedef struct wend_floor_tile {
    wend_list triangles; ///< Pairs of a shape's slot and a triangle's number.
    bool is_loaded;
    bool was_loaded; ///< If it is not in use, it has been streamed out, and its walls are unknown.
    bool is_stale;   ///< Its plans change when the map is next settled.
} wend_floor_tile;

/// The plans for one body. Its links have its number plus 1 as their owner.
typedef struct wend_build {
    wend_sampling sampling;
    wend_floor_plan **plans; ///< By node of the tree, or NULL.
    uint32_t capacity;
    bool is_taken;
    bool is_whole;   ///< It has all its plans and links, but for those of stale tiles.
    bool is_current; ///< It has been brought up to date in this settling, with this outcome.
    wend_status outcome;
} wend_build;

enum { MAX_BUILDS = 255, NO_BUILD = MAX_BUILDS };

typedef struct wend_floors {
    int32_t side; ///< Of a tile, in quanta. It is 0 on a flat mesh.
    double detail;
    wend_threads threads;
    bool (*progress)(void *context, double done);
    void *context;
    wend_floor_tile *tiles; ///< By node of the tree.
    wend_build *builds;
    uint32_t tile_capacity, build_count, build_capacity;
    uint32_t used_tiles, loaded_tiles;
    /// Plans that have been replaced, which a mover's layer may point to until the map is settled.
    wend_floor_plan *retired;
    wend_list list;         ///< Scratch.
    wend_tile_mesh *sheets; ///< Scratch.
    uint32_t sheet_capacity;
} wend_floors;

// Tiles. See tiles.c.

wend_status wend_floors_init(wend_map *map, const wend_navmesh_options *options);
void wend_floors_release(wend_map *map);

/// The node of the tile with a key, or NO_SLOT if the tree has not been split that far.
uint32_t wend_floors_find_tile(const wend_map *map, wend_tile_key key);

/// Makes a tile stale, and splits the tree down to it. Returns NO_SLOT for a lack of memory.
uint32_t wend_floors_open_tile(wend_map *map, wend_tile_key key);

/// Has the movers carve the tiles in use near a box again; with `rebuilds`, from new plans.
void wend_floors_touch(wend_map *map, wend_plane_box box, bool rebuilds);

/// Makes a tile a loaded one with no plans yet, or with `is_loaded` false an empty one.
void wend_floors_reset_tile(wend_map *map, uint32_t tile, bool is_loaded);

void wend_floors_unload_all(wend_map *map);
wend_coord_box wend_floors_bounds(const wend_map *map);

// Triangles. See triangles.c.

struct wend_placed_shape;
wend_status wend_triangles_place(wend_map *map, struct wend_placed_shape *shape, uint32_t slot);
void wend_triangles_lift(wend_map *map, const struct wend_placed_shape *shape, uint32_t slot);
void wend_triangles_release(wend_triangles *triangles, wend_memory *memory);

// Bodies and their plans. See bodies.c and builds.c.

/// Checks a body's rules, and fills in their defaults.
wend_status wend_floor_body_complete_rules(wend_rules *rules, double quantum, wend_error *error);
wend_floor_body wend_floor_body_of(const wend_rules *rules, double quantum);
wend_status wend_floors_complete_rules(const wend_map *map, wend_rules *rules, wend_error *error);

/// A body's build, or NO_BUILD.
uint32_t wend_floors_find_build(const wend_floors *floors, const wend_floor_body *body);

/// The same, but it adds one if there is none: with that number, unless it is NO_BUILD.
wend_status wend_floors_take_build(wend_map *map, const wend_floor_body *body, uint32_t *build);

/// Drops what no mover's body needs, and what has been retired.
void wend_floors_prune(wend_map *map);

/// Gives a build a plan, which may be NULL, and retires the old one.
void wend_floors_set_plan(wend_map *map, uint32_t build, uint32_t tile, wend_floor_plan *plan);

/// Makes the plans and the links that a build lacks. `nodes` has the stale tiles, and may be NULL
/// if there are none.
wend_status wend_floors_build(wend_map *map, uint32_t number, const wend_list *nodes);

/// Makes a build's links agree with its plans, near the stale tiles among `nodes`, or everywhere if
/// that is NULL. It does not tell the movers. See leap_links.c.
wend_status wend_floors_link_leaps(wend_map *map, uint32_t build, const wend_list *nodes);

void wend_floors_unlink_leaps(wend_map *map, uint32_t build);

/// Finds which of a build's links are barred, near `nodes` or everywhere. See barred_leaps.c.
void wend_floors_bar_leaps(wend_map *map, uint32_t build, const wend_list *nodes);

// The end of an edit. See settle.c.

/// Retires the plans of the stale tiles that have triangles, and announces every stale tile.
void wend_floors_begin_settling(wend_map *map);

/// Makes the plans of the stale tiles for the mover's body, unless another mover has.
wend_status wend_floors_catch_up(wend_mover *mover);

/// Lists in the mover's layer the tiles where the links of the stale ones may end.
void wend_floors_list_leap_ends(wend_mover *mover);

void wend_floors_end_settling(wend_map *map);

/// Finds or makes all the plans for the mover's body.
wend_status wend_floors_adopt_build(wend_mover *mover);

/// Makes the mover's faces of a tile from its plan and the shapes. See carve.c.
wend_status wend_floors_carve(wend_mover *mover, uint32_t tile, wend_tile_mesh *mesh);

/// How many cells a line can go over a face before the ground may have strayed from straight by
/// `play`; at least 2, or LEVEL_FACE if it has one height all over. See stride.c.
uint8_t wend_face_stride(const wend_tile_mesh *mesh, const wend_tile_face *face, double play);

/// How far above or below the ground a path may be.
static inline double body_height_play(const wend_floor_body *body) {
    return max_double(body->step / 4.0, body->height / 64.0);
}

static inline int32_t tile_number(const wend_floors *floors, int32_t at) {
    return (at + PLANE_LIMIT) / floors->side - PLANE_LIMIT / floors->side;
}

static inline wend_tile_key tile_key_at(const wend_floors *floors, wend_coord2 point) {
    return (wend_tile_key){tile_number(floors, point.x), tile_number(floors, point.y)};
}

static inline bool tile_key_is_in_range(const wend_floors *floors, wend_tile_key key) {
    const int32_t most = WEND_NAVMESH_RANGE / floors->side;
    return key.x >= -most && key.x <= most && key.y >= -most && key.y <= most;
}

static inline bool tile_is_used(const wend_floors *floors, uint32_t tile) {
    return tile < floors->tile_capacity &&
           (floors->tiles[tile].is_loaded || floors->tiles[tile].triangles.count > 0);
}

static inline bool tile_is_stale(const wend_floors *floors, uint32_t tile) {
    return tile < floors->tile_capacity && floors->tiles[tile].is_stale;
}

static inline const wend_floor_plan *build_plan(const wend_build *build, uint32_t tile) {
    return tile < build->capacity ? build->plans[tile] : NULL;
}

static inline bool build_reserve(wend_build *build, wend_memory *memory, uint32_t count) {
    return count <= build->capacity ||
           wend_memory_reserve(memory, (void *)&build->plans, &build->capacity, count,
                               sizeof(wend_floor_plan *));
}

static inline wend_plane_box triangle_box(const wend_coord corners[3]) {
    return plane_box_union(plane_box_of(coord2_of(corners[0]), coord2_of(corners[1])),
                           plane_box_of(coord2_of(corners[2]), coord2_of(corners[2])));
}

/// It does not include its ends.
typedef struct wend_feet_range {
    int32_t low, high;
} wend_feet_range;

/// The heights of the feet from which a body touches a shape.
static inline wend_feet_range feet_that_touch(const wend_floor_body *body, int32_t bottom,
                                              int32_t top) {
    const int32_t play = body->height / 32;
    return (wend_feet_range){bottom - body->height + play, top > bottom
                                                               ? max_int(top - play, bottom + play)
                                                               : bottom + body->height / 2};
}

/// How far from an obstacle a body's ground may change.
static inline int32_t body_reach(const wend_floor_body *body) {
    return body->radius + body->radius / 8 + 2 * SPOT_TOLERANCE;
}

/// A box of the plane, at every height.
static inline wend_coord_box box_at_any_height(wend_plane_box box) {
    return (wend_coord_box){{box.min.x, box.min.y, -PLANE_LIMIT},
                            {box.max.x, box.max.y, PLANE_LIMIT}};
}

#endif
