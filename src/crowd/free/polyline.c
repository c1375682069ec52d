// The way that a disc has ahead of it, as a line through points.
#include "crowd/crowd.h"

void wend_polyline_trace(const wend_crowd *crowd, const wend_unit *unit, double length,
                         wend_polyline *lane) {
    const wend_path *path = &unit->walk.kept.path;
    const wend_body *body = &crowd->free.bodies[unit->slot];
    wend_vec2 *points = lane->points;
    wend_place place = map_place(crowd->map, body->coord);
    wend_step step = {0};
    wend_coord coord;
    points[0] = body->at;
    lane->count = 1;
    lane->is_whole = false;
    int32_t point = unit->walk.point + 1;
    if (unit->route.has_path && (unit->disc.corridor.detours || unit->disc.corridor.is_in_column))
        points[lane->count++] = unit->disc.corridor.aim;
    // In a column it may be aiming beyond some corners.
    while (unit->route.has_path && unit->disc.corridor.is_in_column && point + 1 < path->count &&
           !path->steps[point].is_link &&
           vec2_dot(vec2_minus(wend_corridor_point(crowd, unit, point), points[1]),
                    vec2_minus(points[1], points[0])) < 0)
        point++;
    for (; length > 0 && lane->count < MAX_POLYLINE_POINTS && !step.is_link; point++) {
        if (unit->route.has_path && point < path->count) {
            points[lane->count] = lane->count == 1 ? unit->disc.corridor.aim
                                                   : wend_corridor_point(crowd, unit, point);
            lane->is_whole = point + 1 == path->count;
            step = path->steps[point];
        } else if (!unit->route.has_path && unit->core.field && unit_is_travelling(unit) &&
                   wend_field_next(unit->core.field, place, &place, &step) == WEND_OK &&
                   !step.is_link && map_locate(crowd->map, place, &coord)) {
            points[lane->count] = crowd->free.surface->position(unit->core.mover, coord);
        } else {
            return;
        }
        length -= vec2_distance(points[lane->count], points[lane->count - 1]);
        lane->count++;
    }
}

void wend_polyline_trace_path(const wend_crowd *crowd, const wend_unit *unit, double length,
                              wend_polyline *lane) {
    const wend_path *path = &unit->walk.kept.path;
    const int32_t first = max_int(unit->walk.point, 0);
    lane->points[0] = vec2_nearest_on(wend_corridor_point(crowd, unit, first),
                                      unit->disc.corridor.corner, unit->disc.at);
    lane->count = 1;
    lane->is_whole = false;
    for (int32_t leg = first; length >= 0 && lane->count < MAX_POLYLINE_POINTS &&
                              leg + 1 < path->count && !path->steps[leg].is_link;
         leg++) {
        lane->points[lane->count] = wend_corridor_point(crowd, unit, leg + 1);
        length -= vec2_distance(lane->points[lane->count], lane->points[lane->count - 1]);
        lane->count++;
    }
}

wend_vec2 wend_polyline_nearest(const wend_polyline *lane, wend_vec2 at, wend_vec2 *way) {
    wend_vec2 best = lane->points[0];
    double least = HUGE_VAL;
    uint32_t end = 0;
    for (uint32_t i = 1; i < lane->count; i++) {
        const wend_vec2 point = vec2_nearest_on(lane->points[i - 1], lane->points[i], at);
        const double square = vec2_dot(vec2_minus(point, at), vec2_minus(point, at));
        best = square < least ? point : best;
        end = square < least ? i : end;
        least = min_double(square, least);
    }
    if (way)
        *way = vec2_direction(vec2_minus(lane->points[end], lane->points[end - (end > 0)]));
    return best;
}

bool wend_polyline_point(const wend_polyline *lane, double distance, wend_vec2 *at,
                         wend_vec2 *way) {
    for (uint32_t i = 1; i < lane->count; i++) {
        const wend_vec2 leg = vec2_minus(lane->points[i], lane->points[i - 1]);
        const double length = vec2_length(leg);
        if (distance < length) {
            *way = vec2_scaled(leg, 1 / length);
            *at = vec2_plus(lane->points[i - 1], *way, distance);
            return true;
        }
        distance -= length;
    }
    return false;
}
