// What a navigation mesh holds, and what each of its movers derives from that.
#ifndef WEND_MAP_NAVMESH_NAVMESH_H
#define WEND_MAP_NAVMESH_NAVMESH_H

#include "map/map_ops.h"
#include "map/navmesh/floors/floors.h"

typedef struct wend_placed_shape {
    wend_sketch sketch;
    wend_triangles *triangles; ///< In place of the sketch, or NULL.
    bool is_gone;              ///< It had triangles, which were not saved. It only keeps its slot.
    wend_vec position;
    double angle;
    wend_plane_box bounds;
    int32_t bottom, top; ///< With floors.
    uint32_t first_part; ///< In the tree, or NO_SLOT.
} wend_placed_shape;

typedef struct wend_navmesh {
    wend_pool shapes;
    wend_tile_tree tree;
    wend_workshop shop;
    uint32_t priced_parts; ///< How many have an extra cost.
    wend_status fault;     ///< The tree could not be settled.
    wend_vec origin;       ///< As it was given.
    wend_floors floors;
    wend_list own_links; ///< The slots of those that the game has added, if `knows_own_links`.
    bool knows_own_links;
} wend_navmesh;

typedef struct wend_navmesh_mover {
    wend_layer_mesh bare;  ///< The ground that it may touch.
    wend_layer_mesh inset; ///< Where its middle may be, if it has a radius.
    int32_t radius;        ///< In quanta, with room for rounding.
    wend_status fault;     ///< Its layers could not be made, and are empty.
    wend_status
        build_fault; ///< Its plans have just failed, so the rebuild that follows does not try.
    wend_list dirty; ///< Scratch.
} wend_navmesh_mover;

/// A query asks about its ends again and again. All zeros is an empty one.
typedef struct wend_spot_memo {
    uint32_t count; ///< Of the points so far. The last two are kept.
    wend_coord points[2];
    wend_spot spots[2];
    uint64_t clock; ///< Their layer's.
} wend_spot_memo;

/// The spot of a place on the mesh that the view's mover walks on.
wend_spot wend_view_spot(const wend_view *view, wend_coord coord);

/// As wend_navmesh_create(), but with `bare` as in a blueprint, and `options` not NULL.
wend_map *wend_navmesh_make(const wend_navmesh_options *options, bool bare);

// Shapes. See shapes.c.

/// Adds a shape, which takes over its sketch or its triangles. On failure those are released.
wend_status wend_navmesh_add_shape(wend_map *map, wend_placed_shape *shape, wend_id *id);
wend_status wend_navmesh_add_sketch(wend_map *map, wend_sketch *sketch, wend_vec position,
                                    double angle, wend_id *id);

void wend_shape_release(wend_placed_shape *shape);
wend_status wend_navmesh_fail_range(wend_map *map);

// These are for <wend/object.h>, which has checked the values.
wend_status wend_navmesh_add_object(wend_map *map, const wend_object *object, wend_id *id);
wend_status wend_navmesh_move_shape(wend_map *map, uint32_t slot, wend_vec position, double angle);
wend_status wend_navmesh_remove_shape(wend_map *map, uint32_t slot);

// The operations of a mover. See navmesh_mover.c.

bool wend_navmesh_mover_init(wend_mover *mover);
void wend_navmesh_mover_destroy(wend_mover *mover);
void wend_navmesh_mover_rebuild(wend_mover *mover);
bool wend_navmesh_settle(wend_map *map);
void wend_navmesh_follow_link(wend_map *map, const wend_coord ends[2]);
const struct wend_piece_ops *wend_navmesh_pieces(const wend_mover *mover);

/// The slots of the links that may cost the mover less than walking straight between their ends.
const wend_list *wend_navmesh_shortcuts(const wend_mover *mover);

/// See surface.c.
const struct wend_surface_ops *wend_navmesh_surface(const wend_map *map);

/// From a world position to the lattice, before rounding; and back.
wend_vec2 wend_navmesh_point(const wend_map *map, wend_vec position);
wend_vec wend_navmesh_position(const wend_map *map, wend_vec2 point);

/// The same for a position's height. It is 0 on a flat mesh.
double wend_navmesh_height(const wend_map *map, wend_vec position);

/// The world position of the ground at a point in or beside a side's face.
wend_vec wend_navmesh_ground(const wend_map *map, const wend_layer_mesh *layer, uint32_t side,
                             wend_vec2 point);

/// Where a point of a shape lies on the lattice, before rounding.
wend_vec2 wend_shape_point(const wend_map *map, wend_turn turn, wend_vec2 shift, wend_vec2 own);

/// See nearest.c.
struct wend_nearest;
void wend_navmesh_nearest(const wend_map *map, struct wend_nearest *nearest);

static inline const wend_layer_mesh *walked_layer(const wend_navmesh_mover *own) {
    return own->radius ? &own->inset : &own->bare;
}

static inline wend_placed_shape *navmesh_shape(const wend_navmesh *navmesh, uint32_t slot) {
    return (wend_placed_shape *)navmesh->shapes.items + slot;
}

#endif
