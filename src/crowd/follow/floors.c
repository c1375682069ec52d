// The height of a unit's feet: on slopes and steps, and in a leap.
#include "crowd/follow/floors.h"

double wend_floor_steepness(const wend_mover *mover) {
    const double radians = mover->rules.slope * (3.14159265358979 / 180);
    const wend_vec2 slope = vec2_turned((wend_vec2){1, 0}, (wend_vec2){0, 1}, radians);
    return 1.1 * max_double(slope.y / slope.x, 1);
}

double wend_ease_height(const wend_mover *mover, double height, double ground, double most) {
    const double step = mover->rules.max_climb == WEND_NEVER ? 0 : mover->rules.max_climb;
    return clamp_double(clamp_double(ground, height - most, height + most), ground - step,
                        ground + step);
}

void wend_keep_to_floor(wend_kinematics *kinematics, const wend_mover *mover, wend_vec before,
                        double left) {
    const wend_map *map = mover->map;
    const wend_vec moved = level_way(map, vec_minus(kinematics->position, before));
    const double steepness = wend_floor_steepness(mover);
    const double old = placement_swap(&map->placement, before).z;
    const double ground =
        placement_swap(&map->placement, coord_position(mover, kinematics->coord)).z;
    wend_vec position = placement_swap(&map->placement, kinematics->position);
    position.z = clamp_double(
        wend_ease_height(mover, old, ground, steepness * vec_length(moved) + map->lattice.shape.x),
        ground - steepness * left, ground + steepness * left);
    kinematics->position = placement_swap(&map->placement, position);
}

wend_leap_point wend_leap_at(wend_vec way, double hurdle, double share) {
    const wend_vec parts[3] = {{0, 0, max_double(way.z, 0) + hurdle},
                               {way.x, way.y, 0},
                               {0, 0, min_double(way.z, 0) - hurdle}};
    const double whole = fabs(way.z) + 2 * hurdle + vec_length(parts[1]);
    wend_leap_point point = {0};
    double left = share * whole;
    for (const wend_vec *part = parts; part < parts + 3 && left > 0; part++) {
        const double length = vec_length(*part);
        if (length == 0)
            continue;
        point.offset = vec_plus(point.offset, vec_scaled(*part, min_double(left / length, 1)));
        point.velocity = vec_scaled(*part, whole / length);
        left -= length;
    }
    return point;
}
