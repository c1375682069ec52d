// What a point sees of a baked navigation mesh.
#ifndef WEND_SEARCH_METHOD_NAVMESH_SIGHT_H
#define WEND_SEARCH_METHOD_NAVMESH_SIGHT_H

#include "index/navmesh/baked_mesh.h"
#include "search/navmesh/cones.h"

typedef struct wend_sight_cone {
    wend_cone cone;
    uint32_t entry; ///< The side by which it enters a face.
} wend_sight_cone;

/// Scratch memory. All zeros is an empty one.
typedef struct wend_mesh_sight {
    wend_sight_cone *cones;
    uint32_t cone_capacity;
    wend_list corners;
} wend_mesh_sight;

/// Lists the corners that lines from a spot touch, within a cone or all round if that is NULL. The
/// arrival of each is its wedge. A corner may be listed twice, and of those in one line the further
/// ones may be missing. Returns how many faces it crossed, or -1 for a lack of memory.
int64_t wend_mesh_sight_scan(wend_mesh_sight *sight, wend_memory *memory,
                             const wend_baked_mesh *mesh, const wend_baked_spot *from,
                             const wend_cone *cone, wend_subgoal_scan *scan);

/// Returns WEND_FOUND if one spot sees another, WEND_UNREACHABLE or WEND_ERROR_MEMORY. A line that
/// touches corners on both of its sides may not count.
wend_status wend_mesh_sight_test(wend_mesh_sight *sight, wend_memory *memory,
                                 const wend_baked_mesh *mesh, const wend_baked_spot *from,
                                 const wend_baked_spot *to);

void wend_mesh_sight_release(wend_mesh_sight *sight, wend_memory *memory);

#endif
