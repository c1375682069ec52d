// Legs, and the points and steps that a caller sees.
#include "search/route.h"

void wend_route_begin(wend_route *route, wend_site goal) {
    route->start = route->goal = goal;
    route->cost = 0;
    route->leg_count = 0;
}

static int32_t sign_past(double value, double threshold) {
    return (value > threshold) - (value < -threshold);
}

/// A step next door goes by its signs alone, whatever the shape of the cells.
static wend_step step_along(wend_vec way, bool next_door) {
    const double slant = next_door ? 0 : SQRT2 - 1; // The tangent of a sixteenth of a turn.
    wend_step step = step_toward(compass_toward(sign_past(way.x, slant * fabs(way.y)),
                                                sign_past(way.y, slant * fabs(way.x))));
    if (!next_door && fabs(way.y) > fabs(way.x))
        step.direction4 = way.y < 0 ? WEND_NORTH : WEND_SOUTH;
    step.rise = (int8_t)sign_past(way.z, 0);
    return step;
}

bool wend_route_prepend(wend_route *route, wend_memory *memory, const wend_map *map, wend_site from,
                        const wend_arc *arc) {
    if (!RESERVE(memory, route->legs, route->leg_capacity, route->leg_count + 16))
        return false;
    wend_vec way = wend_map_heading(map, from, route->start, arc->wraps);
    bool next_door = arc->runs || (arc->wraps && map->lattice.tiling != WEND_SQUARES);
    wend_step step = step_along(way, next_door);
    step.kind = arc->kind;
    step.wraps = arc->wraps;
    if (arc->link) {
        step.is_link = !network_link(&map->network, arc->link - 1)->is_edge;
        step.id = pool_id(&map->network.links, arc->link - 1);
    }
    route_add_leg(route, (wend_leg){from, arc->runs, step});
    route->cost += arc->cost;
    return true;
}

bool wend_route_publish(wend_route *route, wend_memory *memory, const wend_map *map,
                        bool every_cell, wend_path *path) {
    uint32_t count = 1 + route->leg_count;
    for (uint32_t i = 0; every_cell && i < route->leg_count; i++)
        count += (uint32_t)max_int(route->legs[i].count - 1, 0);
    if (!RESERVE(memory, route->points, route->point_capacity, count) ||
        !RESERVE(memory, route->steps, route->step_capacity, count))
        return false;

    uint32_t at = 0;
    for (uint32_t i = route->leg_count; i-- > 0;) {
        const wend_leg *leg = &route->legs[i];
        wend_site site = leg->from;
        for (int32_t left = every_cell ? leg->count : 1;;) {
            route->points[at] = map_place(map, site);
            route->steps[at++] = leg->step;
            if (--left <= 0)
                break;
            site = site_above(wend_lattice_walk(&map->lattice, site, leg->step.direction8),
                              leg->step.rise);
        }
    }
    route->points[at] = map_place(map, route->goal);
    route->steps[at] = step_toward(WEND_NO_DIRECTION);
    path->count = (int32_t)count;
    path->points = route->points;
    path->steps = route->steps;
    path->cost = route->cost;
    return true;
}

void wend_route_release(wend_route *route, wend_memory *memory) {
    RELEASE(memory, route->legs, route->leg_capacity);
    RELEASE(memory, route->points, route->point_capacity);
    RELEASE(memory, route->steps, route->step_capacity);
}
