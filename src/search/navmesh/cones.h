// Follows what a point can see from face to face, as in Polyanya (Cui, Harabor and Grastien 2017).
// A *cone* is the directions between two rays, which both pass through points of the lattice, so
// every test is exact. It includes its rays, is wider than nothing, and is less than half a turn.
#ifndef WEND_SEARCH_NAVMESH_CONES_H
#define WEND_SEARCH_NAVMESH_CONES_H

#include "map/navmesh/layer.h"

typedef struct wend_cone {
    wend_coord2 right, left;
} wend_cone;

/// The eye sees the vertex that a side leaves.
typedef void wend_see_vertex(void *context, uint32_t side);

/// The eye sees into a side that is no wall, from its face, by a cone.
typedef void wend_see_side(void *context, uint32_t side, wend_cone cone);

static inline bool cone_holds(wend_cone cone, wend_coord2 way) {
    return plane_cross(cone.right, way) >= 0 && plane_cross(way, cone.left) >= 0;
}

/// Looks across the face that a cone enters by the side `entry`. The ends of that are not shown.
WEND_INLINE void cone_cross_face(const wend_face_side *sides, wend_coord2 eye, wend_cone cone,
                                 uint32_t entry, wend_see_vertex *see_vertex,
                                 wend_see_side *see_side, void *context) {
    const uint32_t first = entry - sides[entry].rank;
    const uint32_t last = first + sides[entry].count - 1;
    uint32_t side = entry == last ? first : entry + 1;
    uint32_t next;
    wend_coord2 way;
    for (;; side = next) {
        next = side == last ? first : side + 1;
        way = plane_minus(sides[next].from, eye);
        const int64_t turn = plane_cross(cone.right, way);
        if (turn > 0)
            break;
        if (turn == 0)
            see_vertex(context, next);
    }
    for (wend_coord2 right = cone.right;; side = next) {
        next = side == last ? first : side + 1;
        way = plane_minus(sides[next].from, eye);
        const int64_t turn = plane_cross(way, cone.left);
        if (turn >= 0 && next != entry)
            see_vertex(context, next);
        if (sides[side].twin != NO_SIDE && plane_cross(right, cone.left) > 0)
            see_side(context, side, (wend_cone){right, turn > 0 ? way : cone.left});
        if (turn < 0 || next == entry)
            return;
        right = way;
    }
}

/// Looks round a face that holds the eye, within a cone, or all round if that is NULL.
WEND_INLINE void cone_from_face(const wend_face_side *sides, wend_coord2 eye, const wend_cone *cone,
                                uint32_t face, wend_see_vertex *see_vertex, wend_see_side *see_side,
                                void *context) {
    const uint32_t end = face + sides[face].count;
    for (uint32_t side = face; side < end; side++) {
        wend_cone seen = {plane_minus(sides[side].from, eye),
                          plane_minus(sides[side + 1 < end ? side + 1 : face].from, eye)};
        const bool has_right = !cone || cone_holds(*cone, seen.right);
        if (has_right && (seen.right.x | seen.right.y) != 0)
            see_vertex(context, side);
        if (sides[side].twin == NO_SIDE || plane_cross(seen.right, seen.left) <= 0 ||
            (!has_right && !cone_holds(seen, cone->right)))
            continue;
        seen.right = has_right ? seen.right : cone->right;
        seen.left = !cone || plane_cross(seen.left, cone->left) > 0 ? seen.left : cone->left;
        if (plane_cross(seen.right, seen.left) > 0)
            see_side(context, side, seen);
    }
}

/// Finds the cone that a corner hides from a path which comes to it along `way`. Returns false if
/// there is none, so that the path cannot bend there.
static inline bool corner_shadow(const wend_side_note *corner, wend_coord2 way, wend_cone *shadow) {
    const int64_t ahead = plane_cross(way, corner->ahead);
    const int64_t back = plane_cross(way, corner->back);
    *shadow = ahead < 0 ? (wend_cone){corner->ahead, way} : (wend_cone){way, corner->back};
    return ahead < 0 ? back <= 0 : back > 0;
}

/// Whether a path comes to the end of a wall with no thickness along that wall. The shadow is then
/// half a turn, on a side that the direction does not tell.
static inline bool runs_along_slit(const wend_side_note *corner, wend_coord2 way) {
    return plane_cross(way, corner->ahead) == 0 && plane_cross(way, corner->back) == 0;
}

#endif
