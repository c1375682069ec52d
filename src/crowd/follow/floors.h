// What units need on a map with floors above floors. They steer as seen from above, and a place's z
// says which floor is meant. On any other map, all of this leaves things as they are.
#ifndef WEND_CROWD_FOLLOW_FLOORS_H
#define WEND_CROWD_FOLLOW_FLOORS_H

#include "crowd/follow/kinematics.h"
#include "map/surface.h"

/// Whether two heights, as places have them, are those of one floor at about one position.
static inline bool is_level_with(const wend_mover *mover, int32_t z, int32_t other) {
    return !map_has_floors(mover->map) ||
           fabs((double)z - other) * mover->map->lattice.shape.x <= mover->rules.body_height / 2;
}

/// The height of a place above the ground's origin, in world units.
static inline double coord_height(const wend_map *map, wend_coord coord) {
    return coord.z * map->lattice.shape.x;
}

/// The place at a position and a height, whether or not there is a floor. Without floors it only
/// serves as one that is `near`.
static inline wend_coord coord_at_height(const wend_map *map, wend_vec2 at, int32_t z) {
    if (!map_has_floors(map))
        return (wend_coord){0};
    const wend_coord2 point = plane_round(vec2_scaled(at, 1 / map->lattice.shape.x));
    return (wend_coord){point.x, point.y, z};
}

/// The place at a position, on the floor that leads there from `near`. Without floors, `near` does
/// as well as any.
static inline wend_coord follow_floor(const wend_mover *mover, wend_coord near, wend_vec2 at) {
    return map_has_floors(mover->map) ? map_surface(mover->map)->place_at(mover, near, at) : near;
}

/// Gives a place the height of the floor that it stands for.
static inline wend_coord stand_on_floor(const wend_mover *mover, wend_coord coord) {
    return map_has_floors(mover->map) && mover->map->edit_depth == 0
               ? map_surface(mover->map)->stand(mover, coord, false)
               : coord;
}

/// Whether a walk from one place to another has a way back, unless it takes a link. No step among
/// floors is one-way, however many drops there are.
static inline bool steps_are_two_way(const wend_mover *mover) {
    return map_has_floors(mover->map) || wend_mover_is_two_way(mover);
}

/// As wend_map_heading(), but as seen from above where lengths and costs are.
static inline wend_vec level_heading(const wend_map *map, wend_coord from, wend_coord to) {
    to.z = map_has_floors(map) ? from.z : to.z;
    return wend_map_heading(map, from, to, false);
}

/// The same for a world vector.
static inline wend_vec level_way(const wend_map *map, wend_vec way) {
    return map_has_floors(map)
               ? surface_to_world(&map->placement, surface_from_world(&map->placement, way))
               : way;
}

/// The world vector that leads up by a height.
static inline wend_vec world_rise(const wend_map *map, double height) {
    return placement_swap(&map->placement, (wend_vec){0, 0, height});
}

/// How far a unit's feet may rise or sink for each length that it goes: a little more than the
/// steepest slope needs. So they follow any slope exactly, and take a step as a short ramp.
double wend_floor_steepness(const wend_mover *mover);

/// The height that feet come to, if they may move by `most` toward the ground's. They never stay
/// further from that than a step.
double wend_ease_height(const wend_mover *mover, double height, double ground, double most);

/// Takes the feet of a unit that has just moved from `before` toward its floor. They are on that by
/// the time that it has gone `left` further.
void wend_keep_to_floor(wend_kinematics *kinematics, const wend_mover *mover, wend_vec before,
                        double left);

/// A drop or a jump goes straight up to the height of its higher end, across, and straight down.
static inline bool is_leap(const wend_map *map, wend_kind kind) {
    return map_has_floors(map) && (kind == WEND_KIND_DROP || kind == WEND_KIND_JUMP);
}

/// How much higher than that a link goes, to clear a railing. It is in world units.
static inline double link_hurdle(const wend_map *map, wend_id link) {
    const uint32_t slot = pool_find(&map->link_table.links, link);
    return slot == NO_SLOT ? 0
                           : link_table_link(&map->link_table, slot)->hurdle * map->lattice.shape.x;
}

/// Where a body is, and the way that it moves, when it has gone a share of a leap. These and `way`,
/// which leads to the far end, have z up.
typedef struct wend_leap_point {
    wend_vec offset, velocity;
} wend_leap_point;

/// Its velocity is for a whole leap in a second.
wend_leap_point wend_leap_at(wend_vec way, double hurdle, double share);

#endif
