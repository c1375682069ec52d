// A free crowd as a mode: admitting its discs, and what the crowd asks of them.
#include "crowd/crowd.h"

/// A chaser is at its quarry when the gap between them is this many of its radii. It sets out again
/// only when the gap is SLACK_RADII wider.
#define CONTACT_RADII 0.2
#define SLACK_RADII 0.8

void wend_disc_show(const wend_crowd *crowd, wend_unit *unit) {
    const wend_placement *placement = &crowd->map->placement;
    unit->kinematics.position = disc_position(crowd->map, &crowd->free, unit->disc.at);
    unit->kinematics.velocity = surface_to_world(placement, unit->disc.velocity);
    if (map_has_floors(crowd->map))
        unit->kinematics.position =
            vec_plus(unit->kinematics.position, world_rise(crowd->map, unit->disc.height));
}

static bool reserve_for_discs(wend_crowd *crowd, uint32_t used) {
    wend_free *f = &crowd->free;
    wend_memory *memory = &crowd->memory;
    return RESERVE(memory, f->bodies, f->body_capacity, used) &&
           RESERVE(memory, f->coasts, f->coast_capacity, used) &&
           RESERVE(memory, f->asks, f->ask_capacity, used) &&
           RESERVE(memory, f->reports, f->report_capacity, used) &&
           RESERVE(memory, f->paces, f->pace_capacity, used / DISCS_A_TASK + 1) &&
           (!map_has_floors(crowd->map) ||
            RESERVE(memory, f->linked.items, f->linked.capacity, used)) &&
           wend_proximity_reserve(&f->proximity, memory, used);
}

static void free_dismiss(wend_crowd *crowd, wend_unit *unit) {
    unit_wake(crowd, unit);
    wend_gridlock_leave(crowd, unit);
}

static wend_status free_check(wend_crowd *crowd, const wend_unit *self, wend_coord coord,
                              const wend_unit_options *options) {
    const wend_placement *placement = &crowd->map->placement;
    const wend_vec2 offset = surface_from_world(placement, options->offset);
    (void)self;
    (void)coord;
    if (fabs(offset.x) >= placement->cell.x / 2 || fabs(offset.y) >= fabs(placement->cell.y) / 2)
        return wend_fail(&crowd->error, WEND_ERROR_ARGUMENT,
                         crowd->map->ops->is_continuous
                             ? "a place on this map is a position, so a unit needs no offset"
                             : "a unit's offset must keep it within its cell");
    return reserve_for_discs(crowd, crowd->units.used + 1)
               ? WEND_OK
               : wend_fail(&crowd->error, WEND_ERROR_MEMORY, "no memory for a unit");
}

/// Checks a disc that has been restored. Its mover's size may have changed since it was added.
static bool is_sound_disc(const wend_map *map, const wend_unit *unit) {
    const double radii = unit->radius / fmin(map->placement.cell.x, fabs(map->placement.cell.y));
    const wend_vec2 far = wend_ground_limits(map).high;
    return radii >= 1 / 2001.0 &&
           radii <= (map->ops->is_continuous ? PLANE_LIMIT : WEND_MAX_SIZE) &&
           fmax(unit->disc.at.x, unit->disc.home.x) <= far.x &&
           fmax(unit->disc.at.y, unit->disc.home.y) <= far.y;
}

static wend_status free_admit(wend_crowd *crowd, wend_unit *unit,
                              const wend_unit_options *options) {
    const wend_map *map = crowd->map;

    crowd->free.surface = map_surface(map);
    crowd->free.origin = crowd->free.surface->origin(map);

    if (!reserve_for_discs(crowd, crowd->units.used))
        return WEND_ERROR_MEMORY;
    crowd->free.coasts[unit->slot] = (wend_coast){0};
    if (!options)
        return is_sound_disc(map, unit) ? WEND_OK : WEND_ERROR_FORMAT;
    const wend_vec2 offset = surface_from_world(&map->placement, options->offset);
    const wend_vec2 at =
        vec2_plus(crowd->free.surface->position(unit->core.mover, unit->home), offset, 1);
    crowd->free.wakes_all = true;
    unit->disc = (wend_disc){.at = at, .home = at};
    if (map_has_floors(map))
        unit->disc.height = coord_height(map, unit->home);
    wend_disc_show(crowd, unit);
    return WEND_OK;
}

static bool free_is_on_link(const wend_unit *unit) {
    return unit->disc.leap.stage == LEAP_UNDER_WAY ||
           ((unit->disc.link_left > 0 || unit->disc.leap.stage == LEAP_ANNOUNCED) &&
            !unit_is_held(unit));
}

/// A disc that is in the air lands, whatever else happens to it.
static void leave_link(wend_disc *disc) {
    disc->link_left = 0;
    if (disc->leap.stage != LEAP_UNDER_WAY)
        disc->leap.stage = LEAP_NONE;
}

static bool free_is_displaced(const wend_unit *unit) {
    return !vec2_is_zero(unit->disc.velocity) || unit->route.has_path || unit->disc.yield.winner ||
           (unit_is_escaping(unit) && unit->disc.has_exit) ||
           vec2_distance(unit->disc.at, unit->disc.home) > wend_disc_tolerance(unit);
}

static wend_coord free_start(const wend_unit *unit) {
    return unit->kinematics.coord;
}

static void free_halt(wend_crowd *crowd, wend_unit *unit) {
    wend_disc *disc = &unit->disc;
    leave_link(disc);
    disc->corridor.check_in = 0;
    disc->corridor.is_in_column = false;
    unit_wake(crowd, unit);
    wend_group_set_parking(&crowd->groups, unit, PARKING_NONE);
    if (unit_is_escaping(unit))
        return;
    unit->home = unit->kinematics.coord;
    disc->home = disc->at;
    disc->pack_time = disc->blocked = 0;
    disc->surround.has_spot = false;
    disc->surround.flank =
        unit_is_travelling(unit) && unit_is_ranged(unit) ? disc->surround.flank : 0;
    if (unit->is_driven || (unit->activity == WEND_ACTIVITY_ARRIVED && unit_is_ranged(unit))) {
        disc->yield.winner = 0;
        wend_gridlock_leave(crowd, unit);
    }
    disc->is_braking = unit->acceleration > 0;
    disc->orbit = (wend_vec2){0};
    disc->orbit_hand = 0;
    disc->overdue_until = unit_is_travelling(unit) ? disc->overdue_until : 0;
    if (unit->activity != WEND_ACTIVITY_ARRIVED && !(unit->is_knocked_back && !unit->is_driven))
        return;
    disc->velocity = disc->intent = disc->correction = (wend_vec2){0};
    disc->smoothed_velocity = unit->is_knocked_back ? disc->velocity : disc->smoothed_velocity;
    unit->kinematics.velocity = (wend_vec){0};
}

static void free_set_out(wend_crowd *crowd, wend_unit *unit, wend_id link) {
    (void)link;
    wend_group_set_parking(&crowd->groups, unit, unit->parking ? PARKING_CLOSING : PARKING_NONE);
    leave_link(&unit->disc);
    unit_wake(crowd, unit);
    // In a formation its way ahead changes little from one route to the next.
    if (unit->order.type != ORDER_MARCH) {
        unit->disc.passage.keeps_right = false;
        unit->disc.passage.check_in = 0;
    }
    wend_corridor_begin(crowd, unit);
}

static double free_left(const wend_crowd *crowd, const wend_unit *unit) {
    (void)crowd;
    return vec2_distance(unit->disc.corridor.corner, unit->disc.at) + unit->disc.corridor.beyond;
}

void wend_disc_step_out(wend_crowd *crowd, wend_unit *unit, bool was_escaping) {
    const wend_mover *mover = unit->core.mover;
    wend_disc *disc = &unit->disc;
    wend_coord exit;
    wend_route_cancel(crowd, unit);
    wend_route_drop(unit);
    leave_link(disc);
    disc->yield.winner = 0;
    disc->pack_time = was_escaping ? disc->pack_time : 0;
    disc->has_exit =
        wend_find_exit(&(wend_escape){mover, unit->kinematics.coord, unit->kinematics.position,
                                      unit->cover, NULL, crowd, unit},
                       &exit);
    if (disc->has_exit)
        disc->home = crowd->free.surface->position(mover, exit);
    if (disc->has_exit && map_has_floors(crowd->map))
        unit->home = exit;
    if (disc->has_exit && !was_escaping)
        unit_report(crowd, unit, WEND_EVENT_ESCAPED);
    if (!disc->has_exit && unit_is_travelling(unit))
        wend_unit_report_no_path(crowd, unit);
}

static void free_notice(wend_crowd *crowd, wend_unit *unit, const wend_edit_zone *zone) {
    const wend_mover *mover = unit->core.mover;
    wend_disc *disc = &unit->disc;
    const bool was_escaping = unit_is_escaping(unit) && disc->has_exit;
    const wend_coord_box cover = unit->cover;
    wend_coord *coord = &unit->kinematics.coord;
    const int32_t span = (int32_t)ceil(unit_cell(unit) / crowd->map->placement.cell.x);
    if (disc->leap.stage == LEAP_UNDER_WAY ||
        (!unit_is_escaping(unit) &&
         coord_box_is_empty(wend_edit_zone_within(
             zone, coord_box_grown(coord_box_of(*coord), (wend_coord){span, span, 0})))))
        return;
    unit_wake(crowd, unit);
    // A large disc's middle may have left its place for one where its square does not fit.
    const wend_coord under = map_has_floors(crowd->map)
                                 ? stand_on_floor(mover, *coord)
                                 : crowd->free.surface->place_at(mover, *coord, disc->at);
    *coord = zone->is_total || view_cell_cost(&mover->view, under) ? under : *coord;
    disc->corridor.check_in = 0;
    if (!wend_is_buried(&crowd->edits, mover, *coord, &unit->cover)) {
        // It is free of the wall, and the next step takes it on from here.
        unit->cover = cover;
        disc->has_exit = true;
        disc->home = unit_is_escaping(unit) ? disc->at : disc->home;
        unit->home = unit_is_escaping(unit) && map_has_floors(crowd->map) ? *coord : unit->home;
        return;
    }
    wend_disc_step_out(crowd, unit, was_escaping);
}

/// Contact through a thin wall or a floor is none.
static bool free_is_in_range(const wend_crowd *crowd, const wend_unit *unit,
                             const wend_unit *quarry, bool slack) {
    const double distance =
        vec2_distance(unit->disc.at, quarry->disc.at) - (slack ? SLACK_RADII * unit->radius : 0);
    const bool is_within = distance <= unit->arrival_radius && unit->arrival_radius > 0;
    if (unit_is_escaping(unit) || unit->disc.leap.stage == LEAP_UNDER_WAY ||
        (!is_within && distance > (1 + CONTACT_RADII) * unit->radius + quarry->radius) ||
        !is_on_floor_with(unit->core.mover, unit->kinematics.coord, quarry))
        return false;
    if (is_within)
        return true;
    const wend_vec2 way = vec2_limited(vec2_minus(quarry->disc.at, unit->disc.at),
                                       disc_inset(unit) + 2 * CONTACT_RADII * unit->radius);
    return unit->core.mover->body.x > 0 ||
           wend_disc_cast(crowd, unit, vec2_plus(unit->disc.at, way, 1)).share == 1;
}

static bool free_can_stop(const wend_crowd *crowd, const wend_unit *unit) {
    (void)crowd;
    return unit->acceleration == 0 || vec2_length(unit->disc.velocity) <= 0.03 * unit->core.speed;
}

static wend_coord_box free_footprint(const wend_crowd *crowd, const wend_unit *unit) {
    const wend_vec cell = crowd->map->placement.cell;
    const double reach = unit->radius + 0.49 * cell.x;
    const wend_vec2 at = unit->disc.at;
    return (wend_coord_box){{(int32_t)ceil((at.x - reach) / cell.x - 0.5),
                             (int32_t)ceil((at.y - reach) / fabs(cell.y) - 0.5), 0},
                            {(int32_t)floor((at.x + reach) / cell.x - 0.5),
                             (int32_t)floor((at.y + reach) / fabs(cell.y) - 0.5), 0}};
}

/// It covers the cells where a disc as wide as a cell would touch it.
static bool free_covers(const wend_crowd *crowd, const wend_unit *unit, wend_coord coord) {
    const wend_vec cell = crowd->map->placement.cell;
    const wend_vec2 middle = {(coord.x + 0.5) * cell.x, (coord.y + 0.5) * fabs(cell.y)};
    return vec2_distance(middle, unit->disc.at) < unit->radius + 0.49 * cell.x;
}

static void free_release(wend_crowd *crowd) {
    wend_free *f = &crowd->free;
    RELEASE(&crowd->memory, f->bodies, f->body_capacity);
    RELEASE(&crowd->memory, f->coasts, f->coast_capacity);
    RELEASE(&crowd->memory, f->asks, f->ask_capacity);
    RELEASE(&crowd->memory, f->reports, f->report_capacity);
    RELEASE(&crowd->memory, f->paces, f->pace_capacity);
    list_release(&f->linked, &crowd->memory);
    wend_crowd_destroy(f->shadows);
    wend_proximity_release(&f->proximity, &crowd->memory);
}

const wend_crowd_ops wend_free_ops = {.has_bodies = true,
                                      .has_lanes = true,
                                      .moving_eighths = 1,
                                      .check = free_check,
                                      .admit = free_admit,
                                      .dismiss = free_dismiss,
                                      .is_on_link = free_is_on_link,
                                      .is_displaced = free_is_displaced,
                                      .start = free_start,
                                      .halt = free_halt,
                                      .set_out = free_set_out,
                                      .left = free_left,
                                      .notice = free_notice,
                                      .is_in_range = free_is_in_range,
                                      .can_stop = free_can_stop,
                                      .footprint = free_footprint,
                                      .covers = free_covers,
                                      .move = wend_free_move,
                                      .code_pose = wend_disc_code_pose,
                                      .code_work = wend_disc_code_work,
                                      .release = free_release};
