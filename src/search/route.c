// Legs, their cost, and the points and steps that a caller sees.
#include "search/route.h"

#include <stdlib.h>

enum { POINT_BYTES = sizeof(wend_place) + sizeof(wend_step) };

void wend_route_begin(wend_route *route, wend_spot goal) {
    route->start = goal;
    route->leg_count = 0;
}

static void prepend(wend_route *route, int32_t count, uint32_t direction) {
    if (count == 0)
        return;
    if (route->leg_count > 0 && route->legs[route->leg_count - 1].direction == direction)
        route->legs[route->leg_count - 1].count += count;
    else
        route->legs[route->leg_count++] = (wend_leg){count, direction};
}

/// There must be room for two more legs. `swapped` takes the plain way's legs in the other order.
static void prepend_plain_way(wend_route *route, const wend_mover *mover, wend_spot spot,
                              bool swapped) {
    int32_t dx = route->start.x - spot.x;
    int32_t dy = route->start.y - spot.y;
    bool four = mover->moves.allowed == STRAIGHT_MOVES;
    int32_t first = four ? abs(dx) : min_int(abs(dx), abs(dy));
    int32_t rest_x = dx - sign_of(dx) * first;
    int32_t rest_y = four ? dy : dy - sign_of(dy) * first;
    const wend_leg legs[2] = {{first, compass_toward(dx, four ? 0 : dy)},
                              {abs(rest_x) + abs(rest_y), compass_toward(rest_x, rest_y)}};
    prepend(route, legs[!swapped].count, legs[!swapped].direction);
    prepend(route, legs[swapped].count, legs[swapped].direction);
    route->start = spot;
}

bool wend_route_come_from(wend_route *route, wend_memory *memory, const wend_mover *mover,
                          wend_spot spot) {
    if (route->leg_count + 2 > route->leg_capacity) {
        uint32_t capacity = next_capacity(route->leg_capacity, 64);
        wend_leg *legs =
            wend_memory_grow(memory, route->legs, route->leg_capacity, capacity, sizeof *legs);
        if (!legs)
            return false;
        route->legs = legs;
        route->leg_capacity = capacity;
    }
    prepend_plain_way(route, mover, spot, false);
    return true;
}

double wend_route_cost(const wend_route *route, const wend_mover *mover, bool check) {
    const wend_layout *layout = &mover->map->layout;
    uint64_t milli[2] = {0, 0};
    uint32_t cell = layout_cell(layout, route->start);
    for (uint32_t i = route->leg_count; i-- > 0;) {
        wend_leg leg = route->legs[i];
        if (mover->pricing == PRICED_ALIKE && !check) {
            milli[leg.direction % 2] += (uint64_t)leg.count * mover->cheapest;
            continue;
        }
        for (int32_t step = 0; step < leg.count; step++) {
            if (!(mover->moves.legal[cell] >> leg.direction & 1U))
                return WEND_IMPASSABLE;
            cell = layout_walk(layout, cell, leg.direction, 1);
            milli[leg.direction % 2] += mover_milli(mover, mover->pricing, cell);
        }
    }
    return mover_price(mover, milli[0], milli[1]);
}

void wend_route_straighten(wend_route *route, const wend_mover *mover, wend_spot goal) {
    for (uint32_t swapped = 0; swapped < 2; swapped++) {
        wend_leg legs[2];
        wend_route plain = {.start = goal, .legs = legs};
        prepend_plain_way(&plain, mover, route->start, swapped);
        if (plain.leg_count >= route->leg_count)
            return;
        double cost = wend_route_cost(&plain, mover, true);
        if (cost != WEND_IMPASSABLE && cost <= wend_route_cost(route, mover, false)) {
            memcpy(route->legs, legs, plain.leg_count * sizeof *legs);
            route->leg_count = plain.leg_count;
        }
    }
}

static bool reserve_points(wend_route *route, wend_memory *memory, uint32_t count) {
    if (count <= route->point_capacity)
        return true;
    uint32_t capacity = next_capacity(route->point_capacity, count + 64);
    wend_place *points = wend_memory_take(memory, capacity, POINT_BYTES);
    if (!points)
        return false;
    wend_memory_give(memory, route->points, route->point_capacity, POINT_BYTES);
    route->points = points;
    route->steps = (wend_step *)(points + capacity);
    route->point_capacity = capacity;
    return true;
}

static wend_step step_toward(uint32_t direction) {
    static const wend_direction four_way[9] = {WEND_NORTH, WEND_EAST,  WEND_EAST,
                                               WEND_EAST,  WEND_SOUTH, WEND_WEST,
                                               WEND_WEST,  WEND_WEST,  WEND_NO_DIRECTION};
    return (wend_step){.direction8 = (wend_direction)direction, .direction4 = four_way[direction]};
}

bool wend_route_publish(wend_route *route, wend_memory *memory, const wend_mover *mover,
                        bool every_cell, wend_path *path) {
    uint32_t count = 1 + route->leg_count;
    for (uint32_t i = 0; every_cell && i < route->leg_count; i++)
        count += (uint32_t)route->legs[i].count - 1;
    if (!reserve_points(route, memory, count))
        return false;

    wend_spot spot = route->start;
    uint32_t at = 0;
    for (uint32_t i = route->leg_count; i-- > 0;) {
        wend_leg leg = route->legs[i];
        int32_t stride = every_cell ? 1 : leg.count;
        for (int32_t done = 0; done < leg.count; done += stride, at++) {
            route->points[at] = map_place(mover->map, spot);
            route->steps[at] = step_toward(leg.direction);
            spot = spot_walk(spot, leg.direction, stride);
        }
    }
    route->points[at] = map_place(mover->map, spot);
    route->steps[at] = step_toward(WEND_NO_DIRECTION);
    path->count = (int32_t)count;
    path->points = route->points;
    path->steps = route->steps;
    path->cost = wend_route_cost(route, mover, false);
    return true;
}

void wend_route_release(wend_route *route, wend_memory *memory) {
    wend_memory_give(memory, route->legs, route->leg_capacity, sizeof *route->legs);
    wend_memory_give(memory, route->points, route->point_capacity, POINT_BYTES);
}
