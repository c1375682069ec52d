// The way that a disc has ahead of it, as a line through points.
#include "crowd/crowd.h"

/// A point of a line that is further than this many cells is far on any floor.
#define OVERHEAD_CELLS 4.0

void wend_polyline_trace(const wend_crowd *crowd, const wend_unit *unit, double length,
                         wend_polyline *lane) {
    const wend_path *path = &unit->walk.kept.path;
    const wend_body *body = &crowd->free.bodies[unit->slot];
    wend_vec2 *points = lane->points;
    wend_place place = map_place(crowd->map, body->coord);
    wend_step step = {0};
    wend_coord coord;
    points[0] = body->at;
    lane->heights[0] = body->coord.z;
    lane->heights[1] = unit->disc.corridor.aim_z;
    lane->mover = unit->core.mover;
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
            if (lane->count > 1)
                lane->heights[lane->count] = path->points[point].z;
            lane->is_whole = point + 1 == path->count;
            step = path->steps[point];
        } else if (!unit->route.has_path && unit->core.field && unit_is_travelling(unit) &&
                   wend_field_next(unit->core.field, place, &place, &step) == WEND_OK &&
                   !step.is_link && map_locate(crowd->map, place, &coord)) {
            points[lane->count] = crowd->free.surface->position(unit->core.mover, coord);
            lane->heights[lane->count] = coord.z;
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
    lane->heights[0] =
        follow_floor(unit->core.mover, walk_coord(&unit->walk, crowd->map, first), lane->points[0])
            .z;
    lane->mover = unit->core.mover;
    lane->count = 1;
    lane->is_whole = false;
    for (int32_t leg = first; length >= 0 && lane->count < MAX_POLYLINE_POINTS &&
                              leg + 1 < path->count && !path->steps[leg].is_link;
         leg++) {
        lane->points[lane->count] = wend_corridor_point(crowd, unit, leg + 1);
        lane->heights[lane->count] = path->points[leg + 1].z;
        length -= vec2_distance(lane->points[lane->count], lane->points[lane->count - 1]);
        lane->count++;
    }
}

static wend_coord place_after(const wend_polyline *lane, uint32_t point, wend_vec2 at) {
    return follow_floor(
        lane->mover, coord_at_height(lane->mover->map, lane->points[point], lane->heights[point]),
        at);
}

/// Whether a point of the leg that starts at `first` is on another floor than a position, which is
/// `distance` from it.
static bool passes_over(const wend_polyline *lane, uint32_t first, wend_vec2 point, int32_t z,
                        double distance) {
    const wend_mover *mover = lane->mover;
    const wend_map *map = mover->map;
    if (!map_has_floors(map) || distance > OVERHEAD_CELLS * mover_cell(mover) ||
        (is_level_with(mover, lane->heights[first], z) &&
         is_level_with(mover, lane->heights[min_uint(first + 1, lane->count - 1)], z)))
        return false;
    return fabs((double)place_after(lane, first, point).z - z) * map->lattice.shape.x >
           mover->rules.body_height / 2 + distance;
}

wend_coord wend_polyline_place(const wend_polyline *lane, double distance) {
    uint32_t first = 0;
    if (!map_has_floors(lane->mover->map))
        return (wend_coord){0};
    for (; first + 1 < lane->count; first++) {
        const wend_vec2 leg = vec2_minus(lane->points[first + 1], lane->points[first]);
        if (distance < vec2_length(leg))
            return place_after(lane, first,
                               vec2_plus(lane->points[first], vec2_direction(leg), distance));
        distance -= vec2_length(leg);
    }
    return place_after(lane, first, lane->points[first]);
}

wend_vec2 wend_polyline_nearest(const wend_polyline *lane, wend_vec2 at, int32_t z,
                                wend_vec2 *way) {
    wend_vec2 best = passes_over(lane, 0, lane->points[0], z, vec2_distance(lane->points[0], at))
                         ? (wend_vec2){FAR, FAR}
                         : lane->points[0];
    double least = HUGE_VAL;
    uint32_t end = 0;
    for (uint32_t i = 1; i < lane->count; i++) {
        const wend_vec2 point = vec2_nearest_on(lane->points[i - 1], lane->points[i], at);
        const double square = vec2_dot(vec2_minus(point, at), vec2_minus(point, at));
        if (!(square < least) || passes_over(lane, i - 1, point, z, sqrt(square)))
            continue;
        best = point;
        end = i;
        least = square;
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
