// Turns the cells that a search retraces, from the goal back, into a result.
#ifndef WEND_SEARCH_ROUTE_H
#define WEND_SEARCH_ROUTE_H

#include "map/mover.h"
#include "wend/path.h"

/// `count` steps in one direction.
typedef struct wend_leg {
    int32_t count;
    uint32_t direction;
} wend_leg;

typedef struct wend_route {
    wend_spot start; ///< As far back as the route is known.
    wend_leg *legs;  ///< The last one first. No two in a row share a direction.
    uint32_t leg_count, leg_capacity;
    wend_place *points;
    wend_step *steps; ///< In the same block as the points.
    uint32_t point_capacity;
} wend_route;

void wend_route_begin(wend_route *route, wend_spot goal);

/// Puts the plain way from `spot` before the route: diagonal and then straight, or with 4 moves,
/// along the row and then the column.
bool wend_route_come_from(wend_route *route, wend_memory *memory, const wend_mover *mover,
                          wend_spot spot);

/// What the route costs, or WEND_IMPASSABLE if `check` is set and it takes an illegal step.
double wend_route_cost(const wend_route *route, const wend_mover *mover, bool check);

/// Replaces the route by a way with one bend at most, if one is open and no dearer.
void wend_route_straighten(wend_route *route, const wend_mover *mover, wend_spot goal);

/// Fills in the path's points, steps and cost.
bool wend_route_publish(wend_route *route, wend_memory *memory, const wend_mover *mover,
                        bool every_cell, wend_path *path);

void wend_route_release(wend_route *route, wend_memory *memory);

#endif
