// Exact geometry on the lattice of a navigation mesh. Its unit is the *quantum*: the mesh's
// precision. Left and counter-clockwise are as seen with y pointing up.
#ifndef WEND_MAP_NAVMESH_PLANE_H
#define WEND_MAP_NAVMESH_PLANE_H

#include "base/vec2.h"
#include "map/grid/layout.h"

/// No coordinate is further from 0, so that a cross product fits into 64 bits.
enum { PLANE_LIMIT = 1 << 29 };

/// It includes its border.
typedef struct wend_plane_box {
    wend_coord2 min, max;
} wend_plane_box;

#define EMPTY_PLANE_BOX ((wend_plane_box){{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}})
#define WHOLE_PLANE ((wend_plane_box){{-PLANE_LIMIT, -PLANE_LIMIT}, {PLANE_LIMIT, PLANE_LIMIT}})

static inline wend_coord2 plane_minus(wend_coord2 a, wend_coord2 b) {
    return (wend_coord2){a.x - b.x, a.y - b.y};
}

static inline bool plane_equals(wend_coord2 a, wend_coord2 b) {
    return a.x == b.x && a.y == b.y;
}

/// Orders points by x, and then by y.
static inline bool plane_precedes(wend_coord2 a, wend_coord2 b) {
    return a.x != b.x ? a.x < b.x : a.y < b.y;
}

/// Above 0 if `b` points to the left of `a`.
static inline int64_t plane_cross(wend_coord2 a, wend_coord2 b) {
    return (int64_t)a.x * b.y - (int64_t)a.y * b.x;
}

static inline int64_t plane_dot(wend_coord2 a, wend_coord2 b) {
    return (int64_t)a.x * b.x + (int64_t)a.y * b.y;
}

/// Above 0 if `c` lies to the left of the line from `a` to `b`.
static inline int64_t plane_turn(wend_coord2 a, wend_coord2 b, wend_coord2 c) {
    return plane_cross(plane_minus(b, a), plane_minus(c, a));
}

static inline bool signs_oppose(int64_t a, int64_t b) {
    return (a < 0 && b > 0) || (a > 0 && b < 0);
}

static inline double plane_length(wend_coord2 way) {
    return sqrt((double)plane_dot(way, way));
}

static inline double plane_distance(wend_coord2 a, wend_coord2 b) {
    return plane_length(plane_minus(a, b));
}

static inline wend_vec2 plane_vec(wend_coord2 point) {
    return (wend_vec2){point.x, point.y};
}

static inline double plane_distance_to_edge(wend_coord2 a, wend_coord2 b, wend_coord2 point) {
    return vec2_distance(vec2_nearest_on(plane_vec(a), plane_vec(b), plane_vec(point)),
                         plane_vec(point));
}

/// Edges that only touch do not cross.
static inline bool plane_edges_cross(wend_coord2 a, wend_coord2 b, wend_coord2 c, wend_coord2 d) {
    return signs_oppose(plane_turn(a, b, c), plane_turn(a, b, d)) &&
           signs_oppose(plane_turn(c, d, a), plane_turn(c, d, b));
}

/// The nearest point of the lattice, within its limits.
static inline wend_coord2 plane_round(wend_vec2 point) {
    return (wend_coord2){
        (int32_t)floor(clamp_double(point.x, 1 - PLANE_LIMIT, PLANE_LIMIT - 1) + 0.5),
        (int32_t)floor(clamp_double(point.y, 1 - PLANE_LIMIT, PLANE_LIMIT - 1) + 0.5)};
}

static inline wend_plane_box plane_box_of(wend_coord2 a, wend_coord2 b) {
    return (wend_plane_box){{min_int(a.x, b.x), min_int(a.y, b.y)},
                            {max_int(a.x, b.x), max_int(a.y, b.y)}};
}

static inline wend_plane_box plane_box_union(wend_plane_box a, wend_plane_box b) {
    return (wend_plane_box){{min_int(a.min.x, b.min.x), min_int(a.min.y, b.min.y)},
                            {max_int(a.max.x, b.max.x), max_int(a.max.y, b.max.y)}};
}

/// It is inside out if they do not meet.
static inline wend_plane_box plane_box_within(wend_plane_box a, wend_plane_box b) {
    return (wend_plane_box){{max_int(a.min.x, b.min.x), max_int(a.min.y, b.min.y)},
                            {min_int(a.max.x, b.max.x), min_int(a.max.y, b.max.y)}};
}

/// `margin` is at most twice PLANE_LIMIT.
static inline wend_plane_box plane_box_grown(wend_plane_box box, int32_t margin) {
    return (wend_plane_box){{box.min.x - margin, box.min.y - margin},
                            {box.max.x + margin, box.max.y + margin}};
}

static inline wend_plane_box plane_box_around(wend_coord2 point, double reach) {
    return plane_box_grown((wend_plane_box){point, point},
                           (int32_t)ceil(clamp_double(reach, 0, 2.0 * PLANE_LIMIT)));
}

static inline bool plane_box_holds(wend_plane_box box, wend_coord2 point) {
    return (point.x >= box.min.x) & (point.x <= box.max.x) & (point.y >= box.min.y) &
           (point.y <= box.max.y);
}

static inline bool plane_boxes_meet(wend_plane_box a, wend_plane_box b) {
    return (a.min.x <= b.max.x) & (b.min.x <= a.max.x) & (a.min.y <= b.max.y) &
           (b.min.y <= a.max.y);
}

/// The square of the distance from a point to a box.
static inline double plane_box_square(wend_plane_box box, wend_vec2 point) {
    const wend_vec2 gap = {point.x - clamp_double(point.x, box.min.x, box.max.x),
                           point.y - clamp_double(point.y, box.min.y, box.max.y)};
    return vec2_dot(gap, gap);
}

static inline bool plane_box_meets_edge(wend_plane_box box, wend_coord2 a, wend_coord2 b) {
    if (!plane_boxes_meet(box, plane_box_of(a, b)))
        return false;
    const bool rises = (b.x > a.x) == (b.y > a.y);
    const int64_t first = plane_turn(a, b, (wend_coord2){box.min.x, rises ? box.max.y : box.min.y});
    const int64_t last = plane_turn(a, b, (wend_coord2){box.max.x, rises ? box.min.y : box.max.y});
    return first == 0 || last == 0 || (first < 0) != (last < 0);
}

// Winding numbers are taken just beside a point of the lattice: a little below it, and much less
// than that to its left. So no edge passes through where they are taken.

/// What an edge adds to the winding number at a point, by a ray that goes down from there.
static inline int32_t winding_from_below(wend_coord2 a, wend_coord2 b, wend_coord2 point) {
    if ((a.x < point.x) == (b.x < point.x))
        return 0;
    const int64_t turn = plane_turn(a, b, point);
    return a.x < b.x ? turn > 0 : -(turn < 0);
}

/// The same, by a ray that goes left.
static inline int32_t winding_from_left(wend_coord2 a, wend_coord2 b, wend_coord2 point) {
    if ((a.y < point.y) == (b.y < point.y))
        return 0;
    const int64_t turn = plane_turn(a, b, point);
    if (turn == 0)
        return a.y < b.y ? -(a.x < point.x) : b.x < point.x;
    return a.y < b.y ? -(turn < 0) : turn > 0;
}

#endif
