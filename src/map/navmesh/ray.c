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
    wend_ray_visit *visit;
    void *context;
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
    if (walk->visit)
        walk->visit(walk->context, walk->ray.face, share, cell_cost);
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

wend_layer_ray wend_layer_trace(const wend_layer_mesh *layer, const uint32_t *cell_costs,
                                wend_spot from, wend_coord2 to, wend_ray_visit *visit,
                                void *context) {
    ray_walk walk = {.visit = visit,
                     .context = context,
                     .layer = layer,
                     .cell_costs = cell_costs,
                     .from = from.at,
                     .way = plane_minus(to, from.at),
                     .ray = {plane_equals(from.at, to), 0, from.face, NO_SIDE}};
    follow_ray(&walk);
    if (walk.ray.wall != NO_SIDE && walk.had_choice) {
        // The visitor has been shown the first way.
        ray_walk other = {.layer = layer,
                          .cell_costs = cell_costs,
                          .from = from.at,
                          .way = walk.way,
                          .ray = {0, 0, from.face, NO_SIDE},
                          .takes_last = true};
        follow_ray(&other);
        walk = other.ray.share > walk.ray.share ? other : walk;
    }
    const double rate = walk.is_mixed     ? walk.ray.rate / walk.ray.share
                        : walk.first_cost ? walk.first_cost
                                          : cost_beside(&walk, from.face);
    return (wend_layer_ray){walk.ray.share, rate, walk.ray.face, walk.ray.wall};
}

wend_layer_ray wend_layer_cast(const wend_layer_mesh *layer, const uint32_t *cell_costs,
                               wend_spot from, wend_coord2 to) {
    return wend_layer_trace(layer, cell_costs, from, to, NULL, NULL);
}

uint32_t wend_layer_graze(const wend_layer_mesh *layer, const uint32_t *cell_costs,
                          wend_coord2 from, wend_coord2 to, uint32_t wall, double play) {
    enum { MAX_GRAZED_WALLS = 12 };
    const wend_face_side *sides = layer->sides;
    const wend_vec2 way = vec2_direction(plane_vec(plane_minus(to, from)));
    double passed = -1;
    for (uint32_t i = 0; i < MAX_GRAZED_WALLS; i++) {
        const wend_vec2 a = plane_vec(sides[wall].from);
        const wend_vec2 b = plane_vec(side_to(sides, wall));
        if (vec2_distance(vec2_nearest_on(a, b, plane_vec(to)), plane_vec(to)) <= SPOT_TOLERANCE)
            return side_face(sides, wall);
        const wend_coord2 end =
            vec2_dot(vec2_minus(b, a), way) > 0 ? side_to(sides, wall) : sides[wall].from;
        const wend_vec2 off = plane_vec(plane_minus(end, from));
        if (vec2_dot(off, way) <= passed || fabs(vec2_cross(way, off)) > play)
            return NO_SIDE;
        passed = vec2_dot(off, way);
        const wend_layer_ray ray =
            wend_layer_cast(layer, cell_costs, (wend_spot){side_face(sides, wall), end}, to);
        if (ray.wall == NO_SIDE)
            return ray.face;
        wall = ray.wall;
    }
    return NO_SIDE;
}

wend_layer_ray wend_layer_connect(const wend_layer_mesh *layer, const uint32_t *cell_costs,
                                  wend_spot from, wend_spot to) {
    wend_layer_ray ray = wend_layer_cast(layer, cell_costs, from, to.at);
    if (!layer->below)
        return ray;
    // The points where a path only bends up or down have been rounded off its line.
    const uint32_t face = ray.wall == NO_SIDE ? ray.face
                                              : wend_layer_graze(layer, cell_costs, from.at, to.at,
                                                                 ray.wall, 2 * SPOT_TOLERANCE);
    if (face == NO_SIDE)
        return ray;
    const double gap = layer_height(layer, face, plane_vec(to.at)) -
                       layer_height(layer, to.face, plane_vec(to.at));
    return (wend_layer_ray){fabs(gap) < layer->below / 2.0, ray.rate, face, NO_SIDE};
}
