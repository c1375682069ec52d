// Facings, speeds and positions.
#include "crowd/follow/kinematics.h"

#include "map/surface.h"
#include "search/path/route.h"

double wend_mover_terrain_speed(const wend_mover *mover, wend_terrain terrain) {
    if (mover->speeds[terrain] > 0)
        return mover->speeds[terrain];
    return mover->raw_cost[terrain] ? (double)RAW_COST_ONE / mover->raw_cost[terrain] : 1;
}

wend_status wend_mover_set_terrain_speed(wend_mover *mover, wend_terrain terrain, double factor) {
    if (factor != 0 && !(factor >= 1 / WEND_MAX_COST && factor <= 1 / WEND_MIN_COST))
        return wend_fail(
            &mover->map->error, WEND_ERROR_ARGUMENT,
            "terrain %d cannot multiply speed by %g: a factor is from 0.0001 to 1000, or 0",
            terrain, factor);
    mover->speeds[terrain] = factor;
    return WEND_OK;
}

double wend_speed_at(const wend_mover *mover, wend_coord coord) {
    const wend_map *map = mover->map;
    const wend_coord middle = lattice_wrap(
        &map->lattice, coord_plus(coord, (wend_coord){mover->body.x / 2, mover->body.y / 2, 0}));
    return map_holds(map, middle)
               ? wend_mover_terrain_speed(mover,
                                          (wend_terrain)map->ops->read(map, LAYER_TERRAIN, middle))
               : 1;
}

/// Between a world vector and the map's own axes, in which south is +y; either way.
static wend_vec level_axes(const wend_map *map, wend_vec way, bool to_world) {
    way = to_world ? way : placement_ground(&map->placement, way);
    way.y = map->placement.cell.y < 0 ? -way.y : way.y;
    return to_world ? placement_world(&map->placement, way) : way;
}

wend_kinematics wend_kinematics_at(const wend_mover *mover, wend_coord coord) {
    const wend_vec south = level_axes(mover->map, (wend_vec){0, 1, 0}, true);
    return (wend_kinematics){.position = coord_position(mover, coord),
                             .heading = vec_scaled(south, 1 / vec_length(south)),
                             .coord = coord,
                             .facing8 = WEND_SOUTH,
                             .facing4 = WEND_SOUTH};
}

static bool still_faces(wend_direction facing, wend_vec way, double cosine) {
    const double along = compass_x[facing] * way.x + compass_y[facing] * way.y;
    return along >= 0 && along * along >= cosine * cosine * (1 + facing % 2) * vec_dot(way, way);
}

bool wend_kinematics_turn(wend_kinematics *kinematics, const wend_map *map, wend_vec way) {
    // Those of 29 and 52 degrees: each a little more than half a direction's share.
    const double cosine8 = 0.8746;
    const double cosine4 = 0.6157;
    const double length = vec_length(way);
    if (!(length > 0))
        return false;
    kinematics->heading = vec_scaled(way, 1 / length);
    way = level_axes(map, kinematics->heading, false);
    way.z = 0;
    const bool keeps8 = still_faces(kinematics->facing8, way, cosine8);
    const bool keeps4 = still_faces(kinematics->facing4, way, cosine4);
    if (keeps8 && keeps4)
        return false;
    const wend_step step = wend_step_along(way, false);
    kinematics->facing8 = keeps8 ? kinematics->facing8 : step.direction8;
    kinematics->facing4 = keeps4 ? kinematics->facing4 : step.direction4;
    return true;
}

wend_vec wend_kinematics_steer(const wend_kinematics *kinematics, const wend_map *map, wend_vec way,
                               double angle) {
    if (angle == HUGE_VAL)
        return way;
    const wend_vec2 from = vec2_direction(surface_from_world(&map->placement, kinematics->heading));
    const wend_vec2 to = vec2_direction(surface_from_world(&map->placement, way));
    return vec2_is_zero(from) || vec2_is_zero(to)
               ? way
               : surface_to_world(&map->placement, vec2_turned(from, to, angle));
}

void wend_kinematics_pose(const wend_kinematics *kinematics, const wend_map *map, wend_pose *pose) {
    *pose = (wend_pose){.position = kinematics->position,
                        .velocity = kinematics->velocity,
                        .heading = kinematics->heading,
                        .place = map_place(map, kinematics->coord),
                        .facing8 = kinematics->facing8,
                        .facing4 = kinematics->facing4,
                        .moving = vec_dot(kinematics->velocity, kinematics->velocity) > 0};
}

bool wend_coord_under(const wend_mover *mover, wend_vec position, wend_coord *coord) {
    const wend_placement *at = &mover->map->placement;
    wend_place place;
    position = vec_minus(position, placement_way(at, mover_middle(mover)));
    return wend_map_from_world(mover->map, position, &place) == WEND_OK &&
           map_locate(mover->map, place, coord);
}

bool wend_place_under(const wend_mover *mover, wend_vec position, wend_coord *coord) {
    const wend_map *map = mover->map;
    wend_place place = {0};
    if (!map_has_lattice(map))
        return wend_mover_snap(mover, position, FLT_MAX, &place) == WEND_OK &&
               map_locate(map, place, coord);
    wend_map_from_world(
        map, vec_minus(position, placement_way(&map->placement, mover_middle(mover))), &place);
    if (!map_locate(map, place, coord))
        return false;
    if (map_has_floors(map) && map->edit_depth == 0)
        *coord = map_surface(map)->stand(mover, *coord, true);
    return true;
}

wend_vec wend_offset_from(const wend_mover *mover, wend_coord coord, wend_vec position) {
    const wend_map *map = mover->map;
    if (!map_has_cells(map) || map->lattice.tiling != WEND_SQUARES)
        return (wend_vec){0};
    const wend_vec2 most = {0.499 * map->placement.cell.x, 0.499 * fabs(map->placement.cell.y)};
    const wend_vec2 way = surface_from_world(
        &map->placement, wend_way_round(map, coord_position(mover, coord), position));
    return surface_to_world(&map->placement, (wend_vec2){clamp_double(way.x, -most.x, most.x),
                                                         clamp_double(way.y, -most.y, most.y)});
}

/// The world vector of so many turns round the map, along each axis that wraps.
static wend_vec laps(const wend_map *map, wend_vec cells, double rounding) {
    const wend_lattice *lattice = &map->lattice;
    const wend_vec period = vec_times(coord_vec(lattice->size), lattice_pitch(lattice));
    const wend_vec whole = {lattice->wrap_x ? floor(cells.x / period.x + rounding) * period.x : 0,
                            lattice->wrap_y ? floor(cells.y / period.y + rounding) * period.y : 0,
                            0};
    return placement_way(&map->placement, whole);
}

wend_vec wend_way_round(const wend_map *map, wend_vec from, wend_vec to) {
    if (!map->lattice.wrap_x && !map->lattice.wrap_y)
        return vec_minus(to, from);
    return vec_minus(
        vec_minus(to, from),
        laps(map, vec_minus(wend_map_cell_space(map, to), wend_map_cell_space(map, from)), 0.5));
}

wend_vec wend_wrap_position(const wend_map *map, wend_vec position) {
    if (!map->lattice.wrap_x && !map->lattice.wrap_y)
        return position;
    return vec_minus(position, laps(map, wend_map_cell_space(map, position), 0));
}
