// The parts of a navigation mesh's surface. Its ground is the lattice, scaled to world units.
#ifndef WEND_MAP_NAVMESH_SURFACE_H
#define WEND_MAP_NAVMESH_SURFACE_H

#include "map/mover.h"
#include "map/surface.h"

// See walls.c.
uint32_t wend_navmesh_walls(const wend_mover *mover, wend_vec2 at, double reach, wend_wall *walls,
                            uint32_t capacity);
bool wend_navmesh_chord(const wend_mover *mover, wend_vec2 at, wend_vec2 way, double most,
                        wend_chord *chord);

// See way_out.c.
bool wend_navmesh_is_way_out(const wend_mover *mover, wend_coord from, wend_coord to,
                             wend_coord_box cover);

static inline wend_vec2 ground_to_quanta(const wend_mover *mover, wend_vec2 at) {
    return vec2_scaled(at, 1 / mover->map->lattice.shape.x);
}

static inline wend_vec2 quanta_to_ground(const wend_mover *mover, wend_vec2 point) {
    return vec2_scaled(point, mover->map->lattice.shape.x);
}

#endif
