// Turns the way that a search retraces, from the goal back, into a result.
#ifndef WEND_SEARCH_PATH_ROUTE_H
#define WEND_SEARCH_PATH_ROUTE_H

#include "map/mover.h"
#include "wend/path.h"

typedef struct wend_leg {
    wend_coord from;
    int32_t count; ///< Of steps in one direction, or 0 for an arc that does not run.
    wend_step step;
} wend_leg;

/// A cell that a route on squares comes from, by the canonical path (see below) or its mirror
/// image.
typedef struct wend_via {
    wend_coord2 xy;
    bool mirrored;
    int32_t z; ///< On a navigation mesh.
} wend_via;

typedef struct wend_route {
    wend_coord start; ///< As far back as the route is known.
    wend_coord goal;
    double cost;
    bool approximate; ///< The method cannot tell that it is the cheapest.
    wend_leg *legs;   ///< The last one first.
    uint32_t leg_count, leg_capacity;
    wend_via *vias; ///< Those that are not legs yet, the last one first.
    uint32_t via_count, via_capacity;
    wend_place *points;
    wend_step *steps;
    uint32_t point_capacity, step_capacity;
} wend_route;

void wend_route_begin(wend_route *route, wend_coord goal);

/// The directions of a step. One `next_door` goes by its signs alone, whatever the shape of the
/// cells.
wend_step wend_step_along(wend_vec way, bool next_door);

/// The leg that takes an arc from one place to another.
wend_leg wend_leg_of(const wend_map *map, wend_coord from, wend_coord to, const wend_arc *arc);

/// Puts an arc from `from` to the route's start before the route.
bool wend_route_prepend(wend_route *route, wend_memory *memory, const wend_map *map,
                        wend_coord from, const wend_arc *arc);

/// Fills in the path's points, steps and cost.
bool wend_route_publish(wend_route *route, wend_memory *memory, const wend_view *view,
                        bool every_cell, wend_path *path);

void wend_route_release(wend_route *route, wend_memory *memory);

/// A step in each direction, and in none.
static const wend_step compass_steps[9] = {
    {.direction8 = WEND_NORTH, .direction4 = WEND_NORTH},
    {.direction8 = WEND_NORTHEAST, .direction4 = WEND_EAST},
    {.direction8 = WEND_EAST, .direction4 = WEND_EAST},
    {.direction8 = WEND_SOUTHEAST, .direction4 = WEND_EAST},
    {.direction8 = WEND_SOUTH, .direction4 = WEND_SOUTH},
    {.direction8 = WEND_SOUTHWEST, .direction4 = WEND_WEST},
    {.direction8 = WEND_WEST, .direction4 = WEND_WEST},
    {.direction8 = WEND_NORTHWEST, .direction4 = WEND_WEST},
    {.direction8 = WEND_NO_DIRECTION, .direction4 = WEND_NO_DIRECTION}};

static inline bool legs_run_together(const wend_leg *a, const wend_leg *b) {
    return a->count && b->count && a->step.direction8 == b->step.direction8 &&
           a->step.rise == b->step.rise;
}

/// Puts a leg before the route, as part of the first one if they run together. There must be room.
static inline void route_add_leg(wend_route *route, wend_leg leg) {
    wend_leg *next = &route->legs[route->leg_count - (route->leg_count > 0)];
    if (route->leg_count > 0 && legs_run_together(&leg, next)) {
        next->from = leg.from;
        next->count += leg.count;
        next->step.cost += leg.step.cost;
    } else {
        route->legs[route->leg_count++] = leg;
    }
    route->start = leg.from;
    route->cost += leg.step.cost;
}

static inline bool route_prepend_leg(wend_route *route, wend_memory *memory, wend_leg leg) {
    if (!RESERVE(memory, route->legs, route->leg_capacity, route->leg_count + 16))
        return false;
    route_add_leg(route, leg);
    return true;
}

/// A *gap* stands for a part of a route that edits have broken. No way costs as little as it does.
static inline wend_leg gap_leg(wend_coord from) {
    return (wend_leg){from, 0, {.cost = -1}};
}

// On a grid, the *canonical path* between two cells has one bend at most: diagonal and then
// straight, or with 4 moves, along the row and then the column.

typedef struct wend_stretch {
    int32_t count;
    uint32_t direction; ///< It may be WEND_NO_DIRECTION if the count is 0.
} wend_stretch;

WEND_INLINE void canonical_path_split(const wend_moves *moves, int32_t dx, int32_t dy,
                                      wend_stretch parts[2]) {
    bool four = moves->allowed == STRAIGHT_MOVES;
    int32_t first = four ? abs(dx) : min_int(abs(dx), abs(dy));
    int32_t rest_x = dx - sign_of(dx) * first;
    int32_t rest_y = four ? dy : dy - sign_of(dy) * first;
    parts[0] = (wend_stretch){first, compass_toward(dx, four ? 0 : dy)};
    parts[1] = (wend_stretch){abs(rest_x) + abs(rest_y), compass_toward(rest_x, rest_y)};
}

static inline bool route_come_from(wend_route *route, wend_memory *memory, wend_via via) {
    if (!RESERVE(memory, route->vias, route->via_capacity, route->via_count + 16))
        return false;
    route->vias[route->via_count++] = via;
    return true;
}

/// Turns the vias of a route that has no legs into legs. It leaves the cost to either of the next
/// functions.
bool wend_route_join(wend_route *route, wend_memory *memory, const wend_mover *mover);

/// Works out the cost of a route of runs on a grid.
void wend_route_price(wend_route *route, const wend_mover *mover);

/// Does the same for one that may be closed. Returns whether it is open, and costs at most `most`.
bool wend_route_check(wend_route *route, const wend_view *view, double most);

/// Whether `count` steps from `xy` are legal, on squares.
static inline bool stretch_is_open(const wend_moves *moves, wend_coord2 xy, wend_stretch part) {
    uint32_t cell = layout_cell(&moves->layout, xy);
    for (; part.count > 0 && moves->legal[cell] >> part.direction & 1U; part.count--)
        cell = layout_walk(&moves->layout, cell, part.direction, 1);
    return part.count == 0;
}

static inline bool stretches_are_open(const wend_moves *moves, wend_coord2 xy, wend_stretch first,
                                      wend_stretch second) {
    return stretch_is_open(moves, xy, first) &&
           stretch_is_open(moves, coord2_walk(xy, first.direction % 8, first.count), second);
}

/// Replaces the route by the canonical path or its mirror image, if there is one that is open and
/// no more expensive.
void wend_route_straighten(wend_route *route, const wend_view *view);

/// A result with no path.
static inline wend_path no_path(wend_status status, uint64_t revision, wend_place goal) {
    return (wend_path){
        .status = status, .cost = WEND_IMPASSABLE, .revision = revision, .goal = goal};
}

#endif
