// A disc among floors: which floor it sees things on, who is on its own, and the height of its
// feet. Without floors, each of these does the plain thing.
#include "crowd/crowd.h"

typedef struct floor_filter {
    const wend_crowd *crowd;
    const wend_mover *mover;
    wend_coord coord;
} floor_filter;

static bool is_on_same_floor_as(const void *context, uint32_t slot) {
    const floor_filter *filter = context;
    const wend_body *body = &filter->crowd->free.bodies[slot];
    if (body->coord.z == filter->coord.z)
        return true;
    const wend_unit *other = crowd_unit(filter->crowd, slot);
    if (!body->is_leaping)
        return filter->crowd->free.surface->shares_floor(filter->mover, filter->coord,
                                                         other->core.mover, body->coord);
    const wend_map *map = filter->crowd->map;
    const double ends[2] = {coord_height(map, other->disc.leap.start),
                            coord_height(map, other->disc.leap.end)};
    const double feet = coord_height(map, filter->coord);
    return feet + filter->mover->rules.body_height > min_double(ends[0], ends[1]) &&
           feet < max_double(ends[0], ends[1]) + other->disc.leap.hurdle +
                      other->core.mover->rules.body_height;
}

uint32_t wend_discs_near(const wend_crowd *crowd, const wend_unit *unit, wend_coord coord,
                         wend_vec2 at, double reach, uint32_t *slots, uint32_t capacity) {
    const wend_proximity *proximity = &crowd->free.proximity;
    if (!map_has_floors(crowd->map))
        return wend_proximity_find(proximity, unit->core.layer, at, reach, slots, capacity);
    return wend_proximity_find_if(proximity, unit->core.layer, at, reach, slots, capacity,
                                  is_on_same_floor_as,
                                  &(floor_filter){crowd, unit->core.mover, coord});
}

wend_ray_hit wend_disc_cast_to(const wend_crowd *crowd, const wend_unit *unit, wend_coord near,
                               wend_vec2 to) {
    const wend_mover *mover = unit->core.mover;
    wend_ray_hit hit = wend_disc_cast(crowd, unit, to);
    if (!map_has_floors(crowd->map) || hit.share < 1)
        return hit;
    if (vec2_distance(crowd->free.surface->position(mover, near), to) > unit->radius ||
        !is_level_with(mover, hit.z, near.z))
        hit.share = is_level_with(mover, hit.z, follow_floor(mover, near, to).z);
    return hit;
}

bool wend_disc_is_on_ground(const wend_crowd *crowd, const wend_unit *unit) {
    return !map_has_floors(crowd->map) ||
           unit->disc.height == coord_height(crowd->map, unit->kinematics.coord);
}

/// On its way out of a wall, or of thin air, a disc goes straight to the height of its home.
static void escape_between_floors(const wend_crowd *crowd, wend_unit *unit, double stride) {
    const wend_map *map = crowd->map;
    wend_disc *disc = &unit->disc;
    const double rise = coord_height(map, unit->home) - disc->height;
    const double run = vec2_distance(disc->home, disc->at);
    const double moved = vec2_length(disc->velocity) * crowd->free.seconds;
    const double most = wend_floor_steepness(unit->core.mover) * stride;
    const double share = run > 1e-6 * unit->radius ? moved / (run + moved) : 1;
    if (disc->has_exit && !unit_is_held(unit))
        disc->height = share == 1 && fabs(rise) <= most
                           ? coord_height(map, unit->home)
                           : disc->height + clamp_double(rise * share, -most, most);
    unit->kinematics.coord = stand_on_floor(
        unit->core.mover,
        coord_at_height(map, disc->at,
                        plane_round((wend_vec2){disc->height / map->lattice.shape.x, 0}).x));
}

void wend_disc_follow_floor(const wend_crowd *crowd, wend_unit *unit) {
    const wend_mover *mover = unit->core.mover;
    const double seconds = crowd->free.seconds;
    const double stride = max_double(unit->core.speed, vec2_length(unit->disc.velocity)) * seconds;
    wend_disc *disc = &unit->disc;
    const double before = disc->height;
    if (unit_is_escaping(unit)) {
        escape_between_floors(crowd, unit, stride);
    } else {
        if (!vec2_is_zero(disc->velocity))
            disc->at =
                crowd->free.surface->slide(mover, &unit->kinematics.coord,
                                           vec2_plus(disc->at, disc->velocity, -seconds), disc->at);
        const double ground = coord_height(crowd->map, unit->kinematics.coord);
        disc->height =
            fabs(ground - before) <= stride
                ? ground
                : wend_ease_height(mover, before, ground, wend_floor_steepness(mover) * stride);
    }
    wend_disc_show(crowd, unit);
    unit->kinematics.velocity = vec_plus(unit->kinematics.velocity,
                                         world_rise(crowd->map, (disc->height - before) / seconds));
}
