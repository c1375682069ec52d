// Follows a straight line from face to face, exactly.
#include "map/navmesh/layer.h"

typedef struct ray_walk {
    const wend_layer_mesh *layer;
    const uint32_t *cell_costs;
    wend_coord2 from, way;
    int64_t vertex;     ///< How far along the line the last vertex on it is, as a dot product.
    wend_layer_ray ray; ///< Its `rate` is still a sum.
    uint32_t first_cost;
    bool is_mixed;
    /// It has run along a wall with no thickness, on the first side or, with `takes_last`, the
    /// other.
    bool had_choice, takes_last;
} ray_walk;

static uint32_t cost_beside(const ray_walk *walk, uint32_t side) {
    return side == NO_SIDE ? UINT32_MAX
                           : label_cell_cost(walk->cell_costs, walk->layer->notes[side].label);
}

static void advance_ray(ray_walk *walk, double share, uint32_t cell_cost) {
    share = min_double(share, 1);
    if (share <= walk->ray.share)
        return;
    walk->first_cost = walk->first_cost ? walk->first_cost : cell_cost;
    walk->is_mixed |= cell_cost != walk->first_cost;
    walk->ray.rate += (share - walk->ray.share) * cell_cost;
    walk->ray.share = share;
}

/// Goes on from a vertex into the face of its fan that the line enters.
static void pass_vertex(ray_walk *walk, uint32_t vertex) {
    const wend_face_side *sides = walk->layer->sides;
    const wend_coord2 at = sides[vertex].from;
    const uint32_t first = fan_first(sides, vertex);
    uint32_t arriving = NO_SIDE;
    uint32_t entered = NO_SIDE;
    for (uint32_t side = first; side != NO_SIDE; side = fan_next(sides, first, side)) {
        arriving = side_previous(sides, side);
        if (plane_cross(plane_minus(side_to(sides, side), at), walk->way) >= 0 &&
            plane_cross(walk->way, plane_minus(sides[arriving].from, at)) >= 0) {
            walk->had_choice |= entered != NO_SIDE;
            entered = entered == NO_SIDE || walk->takes_last ? side : entered;
        }
    }
    if (entered != NO_SIDE) {
        walk->ray.face = side_face(sides, entered);
        return;
    }
    const wend_vec2 way = plane_vec(walk->way);
    const wend_vec2 ahead = vec2_direction(plane_vec(plane_minus(side_to(sides, first), at)));
    const wend_vec2 back = vec2_direction(plane_vec(plane_minus(sides[arriving].from, at)));
    walk->ray.wall = vec2_dot(way, ahead) >= vec2_dot(way, back) ? first : arriving;
}

/// Leaves the face through the inside of a side, unless the line ends first.
static void cross_side(ray_walk *walk, uint32_t side) {
    const wend_face_side *sides = walk->layer->sides;
    const wend_coord2 along = plane_minus(side_to(sides, side), sides[side].from);
    const int64_t gap = plane_cross(plane_minus(sides[side].from, walk->from), along);
    const int64_t whole = plane_cross(walk->way, along);
    advance_ray(walk, gap >= whole ? 1 : min_double((double)gap / (double)whole, 1 - 1e-15),
                cost_beside(walk, side));
    if (gap < whole && sides[side].twin == NO_SIDE)
        walk->ray.wall = side;
    else if (gap < whole)
        walk->ray.face = side_face(sides, sides[side].twin);
}

static void cross_face(ray_walk *walk) {
    const wend_face_side *sides = walk->layer->sides;
    const uint32_t face = walk->ray.face;
    uint32_t exit = NO_SIDE;
    int64_t furthest = INT64_MIN;
    uint32_t cell_cost = cost_beside(walk, face);
    for (uint32_t side = face; side < face + sides[face].count; side++) {
        const wend_coord2 a = plane_minus(sides[side].from, walk->from);
        const wend_coord2 b = plane_minus(side_to(sides, side), walk->from);
        const int64_t aside[2] = {plane_cross(walk->way, a), plane_cross(walk->way, b)};
        if (aside[0] < 0 && aside[1] > 0) {
            cross_side(walk, side);
            return;
        }
        if (aside[0] != 0)
            continue;
        const int64_t ahead[2] = {plane_dot(walk->way, a), plane_dot(walk->way, b)};
        if (aside[1] == 0 && (ahead[0] <= walk->vertex) != (ahead[1] <= walk->vertex)) {
            // The line runs along this side.
            exit = ahead[0] > ahead[1] ? side : side_next(sides, side);
            furthest = ahead[ahead[0] <= ahead[1]];
            cell_cost = min_uint(cell_cost, cost_beside(walk, sides[side].twin));
            break;
        }
        exit = ahead[0] > furthest ? side : exit;
        furthest = ahead[0] > furthest ? ahead[0] : furthest;
    }
    const int64_t whole = plane_dot(walk->way, walk->way);
    walk->vertex = furthest;
    advance_ray(walk,
                furthest >= whole ? 1 : min_double((double)furthest / (double)whole, 1 - 1e-15),
                cell_cost);
    if (furthest < whole)
        pass_vertex(walk, exit);
}

static void follow_ray(ray_walk *walk) {
    const wend_face_side *sides = walk->layer->sides;
    const uint32_t face = walk->ray.face;
    for (uint32_t side = face; walk->ray.share < 1 && side < face + sides[face].count; side++)
        if (plane_equals(sides[side].from, walk->from))
            pass_vertex(walk, side);
    while (walk->ray.share < 1 && walk->ray.wall == NO_SIDE)
        cross_face(walk);
}

wend_layer_ray wend_layer_cast(const wend_layer_mesh *layer, const uint32_t *cell_costs,
                               wend_spot from, wend_coord2 to) {
    ray_walk walk = {.layer = layer,
                     .cell_costs = cell_costs,
                     .from = from.at,
                     .way = plane_minus(to, from.at),
                     .ray = {plane_equals(from.at, to), 0, from.face, NO_SIDE}};
    ray_walk other = walk;
    follow_ray(&walk);
    if (walk.ray.wall != NO_SIDE && walk.had_choice) {
        other.takes_last = true;
        follow_ray(&other);
        walk = other.ray.share > walk.ray.share ? other : walk;
    }
    walk.ray.rate = walk.is_mixed     ? walk.ray.rate / walk.ray.share
                    : walk.first_cost ? walk.first_cost
                                      : cost_beside(&walk, from.face);
    return walk.ray;
}
