// Follows cones across a baked navigation mesh, breadth first (triangular expansion: Bungiu,
// Hemmer, Hershberger, Huang and Kröller 2014).
#include "search/method/navmesh_sight.h"

/// One look, as its loop keeps it in registers.
typedef struct gaze {
    const wend_face_side *sides;
    wend_sight_cone *cones;
    uint32_t *corners;
    uint32_t cone_count, corner_count;
    wend_coord2 way; ///< To the point that it looks for, if any.
} gaze;

WEND_INLINE void gaze_at_vertex(void *context, uint32_t side) {
    gaze *g = context;
    const uint32_t corner = g->sides[side].corner;
    g->corners[g->corner_count] = corner;
    g->corner_count += corner != NO_SIDE;
}

/// A dead end has no corner but at the ends of its entry.
WEND_INLINE void gaze_through_side(void *context, uint32_t side, wend_cone cone) {
    gaze *g = context;
    const uint32_t twin = g->sides[side].twin;
    g->cones[g->cone_count] = (wend_sight_cone){cone, twin};
    g->cone_count += !g->sides[twin].is_dead_end;
}

WEND_INLINE void gaze_past_vertex(void *context, uint32_t side) {
    (void)context;
    (void)side;
}

WEND_INLINE void gaze_along_way(void *context, uint32_t side, wend_cone cone) {
    gaze *g = context;
    g->cones[g->cone_count] = (wend_sight_cone){cone, g->sides[side].twin};
    g->cone_count += cone_holds(cone, g->way);
}

/// Makes room for all that the face of a side can show.
WEND_INLINE bool gaze_reserve(gaze *g, wend_mesh_sight *sight, wend_memory *memory, uint32_t side) {
    const uint64_t more = g->sides[side].count + 1U;
    if (!RESERVE(memory, sight->cones, sight->cone_capacity, g->cone_count + more) ||
        !RESERVE(memory, sight->corners.items, sight->corners.capacity, g->corner_count + more))
        return false;
    g->cones = sight->cones;
    g->corners = sight->corners.items;
    return true;
}

static void keep_touched_corners(const wend_baked_mesh *mesh, const uint32_t *corners,
                                 uint32_t count, wend_subgoal_scan *scan) {
    wend_reachable_subgoal *kept = scan->reachable_subgoals;
    const wend_coord2 eye = scan->from;
    uint32_t touched = 0;
    for (uint32_t i = 0; i < count; i++) {
        const wend_baked_corner *corner = &mesh->corners[corners[i]];
        const wend_coord2 way = plane_minus(corner->at, eye);
        kept[touched].corner = corners[i];
        kept[touched].arrival = corner_wedge(corner, way);
        touched += corner_is_touched(corner, way);
    }
    for (uint32_t i = 0; i < touched; i++)
        kept[i].length = baked_length(mesh, eye, mesh->corners[kept[i].corner].at);
    scan->count = touched;
}

int64_t wend_mesh_sight_scan(wend_mesh_sight *sight, wend_memory *memory,
                             const wend_baked_mesh *mesh, const wend_baked_spot *from,
                             const wend_cone *cone, wend_subgoal_scan *scan) {
    const wend_coord2 eye = scan->from = from->at;
    gaze g = {.sides = mesh->sides};
    for (uint32_t i = 0; i < from->count; i++) {
        if (!gaze_reserve(&g, sight, memory, from->faces[i]))
            return -1;
        cone_from_face(g.sides, eye, cone, from->faces[i], gaze_at_vertex, gaze_through_side, &g);
    }
    for (uint32_t i = 0; i < g.cone_count; i++) {
        const wend_sight_cone next = g.cones[i];
        if (!gaze_reserve(&g, sight, memory, next.entry))
            return -1;
        cone_cross_face(g.sides, eye, next.cone, next.entry, gaze_at_vertex, gaze_through_side, &g);
    }
    if (!RESERVE(memory, scan->reachable_subgoals, scan->capacity, g.corner_count))
        return -1;
    keep_touched_corners(mesh, g.corners, g.corner_count, scan);
    return g.cone_count;
}

static bool spot_has_face(const wend_baked_spot *spot, uint32_t face) {
    bool has = false;
    for (uint32_t i = 0; i < spot->count; i++)
        has |= spot->faces[i] == face;
    return has;
}

wend_status wend_mesh_sight_test(wend_mesh_sight *sight, wend_memory *memory,
                                 const wend_baked_mesh *mesh, const wend_baked_spot *from,
                                 const wend_baked_spot *to) {
    gaze g = {.sides = mesh->sides, .way = plane_minus(to->at, from->at)};
    for (uint32_t i = 0; i < from->count; i++) {
        if (spot_has_face(to, from->faces[i]))
            return WEND_FOUND;
        if (!gaze_reserve(&g, sight, memory, from->faces[i]))
            return WEND_ERROR_MEMORY;
        cone_from_face(g.sides, from->at, NULL, from->faces[i], gaze_past_vertex, gaze_along_way,
                       &g);
    }
    while (g.cone_count > 0) {
        const wend_sight_cone next = g.cones[--g.cone_count];
        if (spot_has_face(to, side_face(g.sides, next.entry)))
            return WEND_FOUND;
        if (!gaze_reserve(&g, sight, memory, next.entry))
            return WEND_ERROR_MEMORY;
        cone_cross_face(g.sides, from->at, next.cone, next.entry, gaze_past_vertex, gaze_along_way,
                        &g);
    }
    return WEND_UNREACHABLE;
}

void wend_mesh_sight_release(wend_mesh_sight *sight, wend_memory *memory) {
    RELEASE(memory, sight->cones, sight->cone_capacity);
    list_release(&sight->corners, memory);
}
