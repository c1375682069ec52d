// Changing a unit in place, and moving it against its order: teleporting, driving and knocking
// back.
#include "crowd/crowd.h"

/// Has a unit that the game has moved take up its order again from where it is.
static void restart_order(wend_crowd *crowd, wend_unit *unit) {
    wend_route_cancel(crowd, unit);
    wend_route_halt(crowd, unit);
    unit->returns = 0;
    if (unit->order.type == ORDER_NONE)
        return;
    wend_unit_set_activity(crowd, unit, WEND_ACTIVITY_WALKING);
    wend_unit_start_trip(crowd, unit);
}

static wend_unit_options options_of(const wend_crowd *crowd, uint32_t slot) {
    const wend_unit_core *core = crowd_core(crowd, slot);
    wend_unit_options options = {.mover = wend_crowd_mover(crowd, core),
                                 .speed = core->speed,
                                 .tag = core->tag,
                                 .team = core->team,
                                 .layer = core->layer,
                                 .priority = core->priority};
    if (!crowd->ops)
        return options;
    const wend_unit *unit = crowd_unit(crowd, slot);
    options.radius = unit->radius;
    options.arrival_radius = unit->arrival_radius;
    options.smooth = unit->smooth;
    options.nearest = unit->nearest;
    options.immovable = unit->immovable;
    options.acceleration = unit->acceleration;
    options.turn_rate = unit->turn_rate;
    return options;
}

wend_status wend_unit_get_options(const wend_crowd *crowd, wend_id unit,
                                  wend_unit_options *options) {
    const uint32_t slot = pool_find(&crowd->units, unit);
    if (slot != NO_SLOT)
        *options = options_of(crowd, slot);
    return slot == NO_SLOT ? WEND_ERROR_NOT_FOUND : WEND_OK;
}

/// Puts a unit at a position, with options that have been checked except for their place.
static wend_status put_unit(wend_crowd *crowd, uint32_t slot, wend_vec position,
                            wend_unit_options *options) {
    wend_coord coord;
    wend_status status = wend_crowd_locate(crowd, options->mover, position, &coord);
    if (status != WEND_OK)
        return status;
    wend_unit *unit = crowd->ops ? crowd_unit(crowd, slot) : NULL;
    options->offset = wend_offset_from(options->mover, coord, position);
    status = wend_crowd_check_place(crowd, unit, map_place(crowd->map, coord), options, &coord);
    if (status != WEND_OK)
        return status;
    if (!unit) {
        wend_unit_take_options(crowd, slot, options);
        wend_swarm_put(crowd, slot, coord);
        return WEND_OK;
    }
    wend_route_cancel(crowd, unit);
    wend_route_drop(unit);
    if (crowd->ops->dismiss)
        crowd->ops->dismiss(crowd, unit);
    wend_unit_take_options(crowd, slot, options);
    unit->kinematics.coord = unit->home = coord;
    unit->kinematics.position =
        vec_plus(coord_position(options->mover, coord),
                 crowd->options.mode == WEND_CROWD_TILES ? (wend_vec){0} : options->offset);
    unit->kinematics.velocity = (wend_vec){0};
    unit->cover = NOWHERE;
    unit->suspended = false;
    unit->walk.done = true;
    status = crowd->ops->admit(crowd, unit, options);
    restart_order(crowd, unit);
    return status;
}

wend_status wend_unit_teleport(wend_crowd *crowd, wend_id unit, wend_vec position) {
    uint32_t slot;
    if (wend_crowd_find_unit(crowd, unit, &slot) != WEND_OK)
        return WEND_ERROR_NOT_FOUND;
    wend_unit_options options = options_of(crowd, slot);
    const wend_status status = wend_crowd_check_options(crowd, &options);
    return status == WEND_OK ? put_unit(crowd, slot, position, &options) : status;
}

/// Where a unit is put when its body changes. A tile unit that is between two places holds the
/// second. A body that is an odd number of cells wider has two places for its middle along each
/// axis, and takes one where it fits.
static wend_vec position_for_body(const wend_crowd *crowd, uint32_t slot, const wend_mover *mover) {
    wend_pose pose;
    wend_unit_pose(crowd, pool_id(&crowd->units, slot), &pose);
    const wend_mover *old = crowd_core(crowd, slot)->mover;
    const wend_vec position = crowd->options.mode == WEND_CROWD_TILES
                                  ? coord_position(old, crowd_unit(crowd, slot)->tile.at)
                                  : pose.position;
    const double reach = crowd->map->ops->is_continuous
                             ? 2 * mover->rules.radius
                             : 0.7072 * abs(mover->body.x - old->body.x) *
                                   fmax(cell_width(crowd->map), fabs(crowd->map->placement.cell.y));
    wend_coord coord;
    wend_place place;
    if (!wend_place_under(mover, position, &coord) || view_cell_cost(&mover->view, coord) ||
        reach == 0 || wend_mover_snap(mover, position, reach, &place) != WEND_OK)
        return position;
    return wend_mover_to_world(mover, place);
}

wend_status wend_unit_set_options(wend_crowd *crowd, wend_id unit,
                                  const wend_unit_options *options) {
    uint32_t slot;
    if (wend_crowd_find_unit(crowd, unit, &slot) != WEND_OK)
        return WEND_ERROR_NOT_FOUND;
    const wend_unit_options old = options_of(crowd, slot);
    wend_unit_options complete = options ? *options : (wend_unit_options){0};
    wend_status status = wend_crowd_check_options(crowd, &complete);
    if (status != WEND_OK)
        return status;
    wend_unit *changed = crowd->ops ? crowd_unit(crowd, slot) : NULL;
    const bool has_new_mover = complete.mover != old.mover;
    // It need not break off its step, if only its costs change.
    const bool keeps_body =
        complete.layer == old.layer &&
        (crowd->options.mode != WEND_CROWD_FREE || complete.radius == old.radius) &&
        (!has_new_mover ||
         (changed && !changed->suspended && !unit_is_escaping(changed) &&
          crowd->map->edit_depth == 0 && coord_equals(complete.mover->body, old.mover->body) &&
          complete.mover->rules.walks == old.mover->rules.walks &&
          view_cell_cost(&complete.mover->view, changed->kinematics.coord) &&
          view_cell_cost(&complete.mover->view, crowd->ops->start(changed)) &&
          !map_has_failed(crowd->map)));
    if (keeps_body)
        wend_unit_take_options(crowd, slot, &complete);
    else
        status = put_unit(crowd, slot, position_for_body(crowd, slot, complete.mover), &complete);
    if (keeps_body && has_new_mover)
        restart_order(crowd, changed);
    // A field serves one mover.
    if (status == WEND_OK && has_new_mover && crowd_core(crowd, slot)->field)
        wend_unit_give_order(crowd, slot, (wend_unit_order){0}, &no_order_terms, NULL);
    return status;
}

void wend_unit_resume(wend_crowd *crowd, wend_unit *unit) {
    unit->is_driven = false;
    restart_order(crowd, unit);
    unit->is_knocked_back = false;
}

static wend_status begin_drive(wend_crowd *crowd, wend_id id, wend_vec velocity, double seconds) {
    uint32_t slot;
    if (wend_crowd_find_unit(crowd, id, &slot) != WEND_OK)
        return WEND_ERROR_NOT_FOUND;
    if (!crowd->ops)
        return wend_fail(&crowd->error, WEND_ERROR_UNSUPPORTED,
                         "a swarm's units cannot be driven or knocked back");
    if ((crowd->map->ops->is_flat || map_has_floors(crowd->map)) && map_has_lattice(crowd->map))
        velocity = surface_to_world(&crowd->map->placement,
                                    surface_from_world(&crowd->map->placement, velocity));
    const double speed = ground_length(crowd->map, velocity);
    if (!(speed <= MOST_GIVEN))
        return wend_fail(&crowd->error, WEND_ERROR_ARGUMENT,
                         "a unit's velocity must be finite, and at most 1e30");
    wend_unit *unit = crowd_unit(crowd, slot);
    const bool is_knock_back = seconds < HUGE_VAL;
    // It has no say until it has stopped flying.
    if (unit->is_knocked_back && !is_knock_back && unit->drive.left > 0)
        return WEND_OK;
    unit_wake(crowd, unit);
    if (speed < 1 / MOST_GIVEN) {
        unit->drive.left = is_knock_back ? unit->drive.left : 0;
        return WEND_OK;
    }
    const bool was_driven = unit->is_driven;
    unit->drive = (wend_drive){velocity, fmin(speed * seconds, FAR)};
    unit->is_driven = true;
    unit->is_knocked_back = is_knock_back;
    crowd->top_speed = fmax(crowd->top_speed, speed);
    if (was_driven)
        return WEND_OK;
    if (unit->order.type != ORDER_NONE)
        wend_unit_set_activity(crowd, unit, WEND_ACTIVITY_WALKING);
    wend_route_cancel(crowd, unit);
    if (!crowd->ops->is_on_link(unit))
        wend_route_halt(crowd, unit);
    return WEND_OK;
}

wend_status wend_unit_drive(wend_crowd *crowd, wend_id unit, wend_vec velocity) {
    return begin_drive(crowd, unit, velocity, HUGE_VAL);
}

wend_status wend_unit_knock_back(wend_crowd *crowd, wend_id unit, wend_vec way, double seconds) {
    if (!(seconds > 0 && seconds <= MOST_GIVEN))
        return wend_fail(&crowd->error, WEND_ERROR_ARGUMENT, "a knock-back cannot take %g seconds",
                         seconds);
    return begin_drive(crowd, unit, vec_scaled(way, 1 / seconds), seconds);
}

bool wend_drive_allows(const wend_crowd *crowd, const wend_unit *unit, wend_coord from,
                       wend_coord to, bool wraps, double *cosine) {
    const wend_map *map = crowd->map;
    const wend_mover *mover = unit->core.mover;
    const wend_vec at = coord_position(mover, from);
    const wend_vec next = coord_position(mover, to);
    const wend_vec step = placement_ground(&map->placement, wraps ? wend_way_round(map, at, next)
                                                                  : vec_minus(next, at));
    const wend_vec way = placement_ground(&map->placement, unit->drive.velocity);
    const double found = vec_dot(step, way) / (vec_length(step) * vec_length(way));
    if (!(found > *cosine) || (unit->is_knocked_back && (unit->drive.left < vec_length(step) / 2 ||
                                                         !wend_has_step_back(mover, from, to))))
        return false;
    *cosine = found;
    return true;
}
