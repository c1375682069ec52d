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

/// The eye sees a corner, which is at a point.
typedef void wend_see_corner(void *context, uint32_t corner, wend_coord2 at);

/// As cone_cross_face(), but for the gates and their corners alone. `entry` is a gate.
WEND_INLINE void cone_cross_gates(const wend_gate *gates, wend_coord2 eye, wend_cone cone,
                                  uint32_t entry, wend_see_corner *see_corner,
                                  wend_see_side *see_side, void *context) {
    uint32_t seen = gates[entry].corners[1];
    const uint32_t last = gates[entry].corners[0];
    for (uint32_t side = gates[entry].next; side != entry; side = gates[side].next) {
        const wend_gate *gate = &gates[side];
        const wend_coord2 from = plane_minus(gate->from, eye);
        const wend_coord2 to = plane_minus(gate->to, eye);
        const int64_t to_past_right = plane_cross(cone.right, to);
        const int64_t from_before_left = plane_cross(from, cone.left);
        if ((to_past_right | from_before_left) < 0)
            continue;
        const bool has_from = plane_cross(cone.right, from) >= 0;
        const bool has_to = plane_cross(to, cone.left) >= 0;
        if (has_from & (gate->corners[0] != seen) & (gate->corners[0] != NO_SIDE))
            see_corner(context, gate->corners[0], gate->from);
        seen = gate->corners[1];
        if (has_to & (seen != last) & (seen != NO_SIDE))
            see_corner(context, seen, gate->to);
        if ((to_past_right > 0) & (from_before_left > 0))
            see_side(context, side,
                     (wend_cone){has_from ? from : cone.right, has_to ? to : cone.left});
    }
}

/// Narrows a cone to what another has of it. Returns false if that is nothing, or only a ray.
static inline bool cone_narrow(wend_cone *cone, wend_cone other) {
    if (!cone_holds(other, cone->right)) {
        if (!cone_holds(*cone, other.right))
            return false;
        cone->right = other.right;
    }
    cone->left = plane_cross(cone->left, other.left) > 0 ? cone->left : other.left;
    return plane_cross(cone->right, cone->left) > 0;
}

/// Looks round a face that holds the eye, within a cone, or all round if that is NULL.
WEND_INLINE void cone_from_face(const wend_face_side *sides, wend_coord2 eye, const wend_cone *cone,
                                uint32_t face, wend_see_vertex *see_vertex, wend_see_side *see_side,
                                void *context) {
    const uint32_t end = face + sides[face].count;
    for (uint32_t side = face; side < end; side++) {
        wend_cone seen = {plane_minus(sides[side].from, eye),
                          plane_minus(sides[side + 1 < end ? side + 1 : face].from, eye)};
        if ((!cone || cone_holds(*cone, seen.right)) && (seen.right.x | seen.right.y) != 0)
            see_vertex(context, side);
        if (sides[side].twin != NO_SIDE && plane_cross(seen.right, seen.left) > 0 &&
            (!cone || cone_narrow(&seen, *cone)))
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
