// The parts of a navigation mesh's surface. Its ground is the lattice, scaled to world units.
#ifndef WEND_MAP_NAVMESH_SURFACE_H
#define WEND_MAP_NAVMESH_SURFACE_H

#include "map/mover.h"
#include "map/surface.h"

// See walls.c.
uint32_t wend_navmesh_walls(const wend_mover *mover, wend_coord coord, wend_vec2 at, double reach,
                            wend_wall *walls, uint32_t capacity);
bool wend_navmesh_chord(const wend_mover *mover, wend_coord coord, wend_vec2 at, wend_vec2 way,
                        double most, wend_chord *chord);

// See way_out.c.
bool wend_navmesh_is_way_out(const wend_mover *mover, wend_coord from, wend_coord to,
                             wend_coord_box cover, bool is_last_resort);

// See heights.c.

/// The spot of a place, or the nearest one at about its height within `reach` quanta.
wend_spot wend_floor_spot_near(const wend_layer_mesh *layer, wend_coord place, double reach);

/// The spot at a point, on the floor that a line from `near` follows. If a wall stops that line, it
/// is a spot within `play` of the point, at about the height where the line stopped. Its face is
/// NO_SIDE if there is none, and `z` then gets that height.
wend_spot wend_floor_spot_from(const wend_mover *mover, wend_coord near, wend_coord2 point,
                               double play, int32_t *z);

wend_coord wend_floor_stand(const wend_mover *mover, wend_coord coord, bool falls);
bool wend_floor_is_shared(const wend_mover *mover, wend_coord coord, const wend_mover *other_mover,
                          wend_coord other);

/// Moves a place onto the ground that the mover would have there if nothing were carved from it.
/// Returns false if there is none within `rise` of its height.
bool wend_floor_has_plan_at(const wend_mover *mover, wend_coord *place, int32_t rise);

/// The mover's body, on a mesh with floors.
static inline const wend_floor_body *mover_floor_body(const wend_mover *mover) {
    static const wend_floor_body none = {0};
    return mover->link_owner
               ? &mover->map->navmesh.floors.builds[mover->link_owner - 1].sampling.body
               : &none;
}

static inline wend_vec2 ground_to_quanta(const wend_mover *mover, wend_vec2 at) {
    return vec2_scaled(at, 1 / mover->map->lattice.shape.x);
}

static inline wend_vec2 quanta_to_ground(const wend_mover *mover, wend_vec2 point) {
    return vec2_scaled(point, mover->map->lattice.shape.x);
}

#endif
