// Adding and removing units, and their orders.
#include "crowd/crowd.h"
#include "field/field.h"

wend_status wend_crowd_check_mover(wend_crowd *crowd, const wend_mover *mover) {
    const wend_crowd_mode mode = crowd->options.mode;
    if (mover->map != crowd->map)
        return wend_fail(&crowd->error, WEND_ERROR_ARGUMENT,
                         "the unit's mover belongs to another map");
    if (mode == WEND_CROWD_TILES && !IS_ZEROED(mover->body.x))
        return wend_fail(
            &crowd->error, WEND_ERROR_UNSUPPORTED,
            "a tile crowd takes only units of size 1: put larger ones in a free crowd");
    if (mode >= WEND_CROWD_FREE && mover->pattern.count)
        return wend_fail(&crowd->error, WEND_ERROR_UNSUPPORTED,
                         "free crowds and swarms cannot move by a pattern");
    if (mode == WEND_CROWD_FREE && mover->rules.moves != 4 &&
        mover->rules.corners != WEND_CORNERS_AVOID)
        return wend_fail(&crowd->error, WEND_ERROR_UNSUPPORTED,
                         "a disc cannot cut corners: its mover needs WEND_CORNERS_AVOID");
    return WEND_OK;
}

static wend_status check_speed(wend_crowd *crowd, double speed) {
    if (speed >= 1 / MOST_GIVEN && speed <= MOST_GIVEN)
        return WEND_OK;
    return wend_fail(&crowd->error, WEND_ERROR_ARGUMENT,
                     "a unit's speed must be from 1e-30 to 1e30, not %g: hold it to stop it",
                     speed);
}

static wend_status check_unit(wend_crowd *crowd, wend_place place, const wend_unit_options *options,
                              wend_coord *coord) {
    const wend_map *map = crowd->map;
    wend_error *error = &crowd->error;
    if (!IS_ZEROED(options->reserved0) || !IS_ZEROED(options->reserved))
        return wend_fail_reserved(error, "wend_unit_options");
    wend_status status = wend_crowd_check_mover(crowd, options->mover);
    status = status == WEND_OK ? check_speed(crowd, options->speed) : status;
    if (status != WEND_OK)
        return status;
    if (!(options->radius >= 0 && options->radius <= FAR && options->arrival_radius >= 0 &&
          options->arrival_radius <= FAR) ||
        !is_finite_vec(options->offset))
        return wend_fail(error, WEND_ERROR_ARGUMENT,
                         "a unit's radii and offset must be finite, and the radii not negative");
    if (options->smooth && !map_has_cells(map))
        return wend_fail(error, WEND_ERROR_UNSUPPORTED,
                         "%s has no straight lines to smooth a path along", map->ops->name);
    if (!map_locate(map, place, coord))
        return wend_map_fail_off(map, error, "the unit's place", place);
    if (map->edit_depth > 0)
        return wend_fail(error, WEND_ERROR_STATE,
                         "the map is being edited: call wend_map_end_edit before adding a unit");
    const bool open = view_cell_cost(&options->mover->view, *coord) != 0;
    if (open && is_finite_vec(coord_position(options->mover, *coord)))
        return WEND_OK;
    const wend_label label = wend_map_label(map, place);
    return wend_fail(error, open ? WEND_ERROR_ARGUMENT : WEND_ERROR_BLOCKED,
                     "a unit cannot start at %s, which %s", label.text,
                     open ? "has no position" : "is blocked");
}

static void forget_unit(wend_crowd *crowd, uint32_t slot) {
    if (crowd->gait) {
        wend_kept_path_release(&crowd_unit(crowd, slot)->walk.kept, &crowd->memory);
        *crowd_unit(crowd, slot) = (wend_unit){0};
    } else {
        crowd->swarm.bugs[slot] = (wend_bug){0};
    }
}

static wend_status admit(wend_crowd *crowd, uint32_t slot, wend_coord coord,
                         const wend_unit_options *options) {
    const wend_unit_core core = {
        .mover = options->mover, .tag = options->tag, .speed = options->speed};
    if (!crowd->gait) {
        *crowd_core(crowd, slot) = core;
        return wend_swarm_admit(crowd, slot, coord);
    }
    wend_unit *unit = crowd_unit(crowd, slot);
    *unit = (wend_unit){.core = core,
                        .radius = options->radius,
                        .arrival_radius = options->arrival_radius,
                        .smooth = options->smooth,
                        .nearest = options->nearest,
                        .immovable = options->immovable,
                        .goal = coord,
                        .start = coord,
                        .stance = wend_stance_at(options->mover, coord)};
    // From here on it always has room to halt.
    if (!wend_walk_begin_at(&unit->walk, &crowd->memory, core.mover, unit->stance.position, coord,
                            NULL, coord))
        return WEND_ERROR_MEMORY;
    return crowd->gait->admit ? crowd->gait->admit(crowd, unit, options) : WEND_OK;
}

wend_status wend_unit_add(wend_crowd *crowd, wend_place place, const wend_unit_options *options,
                          wend_id *id) {
    wend_unit_options complete = options ? *options : (wend_unit_options){0};
    complete.mover = complete.mover ? complete.mover : crowd->map->movers;
    complete.speed = complete.speed != 0 ? complete.speed : cell_width(crowd->map);
    wend_coord coord = {0};
    wend_status status = check_unit(crowd, place, &complete, &coord);
    if (status != WEND_OK)
        return status;
    wend_pool *units = &crowd->units;
    if (!wend_pool_reserve(units, &crowd->memory, 1) ||
        (!crowd->gait &&
         !RESERVE(&crowd->memory, crowd->swarm.bugs, crowd->swarm.capacity, units->used + 1)))
        return wend_fail(&crowd->error, WEND_ERROR_MEMORY, "no memory for a unit");
    const uint32_t slot = wend_pool_take(units);
    status = admit(crowd, slot, coord, &complete);
    if (status != WEND_OK) {
        forget_unit(crowd, slot);
        wend_pool_put_back(units, slot);
        return status == WEND_ERROR_MEMORY
                   ? wend_fail(&crowd->error, status, "no memory for a unit")
                   : status;
    }
    crowd->top_speed = fmax(crowd->top_speed, complete.speed);
    crowd->fixtures_moved |= complete.immovable;
    if (id)
        *id = pool_id(units, slot);
    return WEND_OK;
}

static wend_status find_unit(wend_crowd *crowd, wend_id id, uint32_t *slot) {
    *slot = pool_find(&crowd->units, id);
    if (*slot != NO_SLOT)
        return WEND_OK;
    return wend_fail(&crowd->error, WEND_ERROR_NOT_FOUND,
                     "%llu is not a unit of this crowd, or has been removed",
                     (unsigned long long)id);
}

static void drop_search(wend_crowd *crowd, uint32_t slot) {
    crowd->planner.active &= crowd->planner.cursor != slot;
    crowd_unit(crowd, slot)->wants_path = false;
}

wend_status wend_unit_remove(wend_crowd *crowd, wend_id unit) {
    uint32_t slot;
    if (find_unit(crowd, unit, &slot) != WEND_OK)
        return WEND_ERROR_NOT_FOUND;
    if (crowd->gait) {
        drop_search(crowd, slot);
        crowd->fixtures_moved |= crowd_unit(crowd, slot)->immovable;
        if (crowd->gait->dismiss)
            crowd->gait->dismiss(crowd, crowd_unit(crowd, slot));
    }
    forget_unit(crowd, slot);
    wend_pool_free(&crowd->units, slot);
    return WEND_OK;
}

/// An order takes effect in the next update, so that giving the same one every frame does no harm.
static void give_order(wend_crowd *crowd, uint32_t slot, wend_errand errand, wend_coord goal,
                       wend_id quarry, const wend_field *field) {
    wend_unit_core *core = crowd_core(crowd, slot);
    const bool same_field = core->field == field;
    core->field = field;
    if (!crowd->gait) {
        wend_swarm_order(crowd, slot, errand == ERRAND_GO ? &goal : NULL, same_field);
        return;
    }
    wend_unit *unit = crowd_unit(crowd, slot);
    if (unit->errand == errand && same_field && unit->quarry == quarry &&
        (errand != ERRAND_GO || coord_equals(unit->goal, goal)))
        return;
    if (errand == ERRAND_NONE || errand == ERRAND_FLOW)
        drop_search(crowd, slot);
    unit->errand = errand;
    unit->goal = errand == ERRAND_GO ? goal : unit->goal;
    unit->quarry = quarry;
    unit->ordered = true;
    unit->least_left = errand == ERRAND_FLOW ? FAR : unit->least_left;
    unit->activity = errand == ERRAND_NONE   ? WEND_ACTIVITY_IDLE
                     : errand == ERRAND_FLOW ? WEND_ACTIVITY_WALKING
                                             : WEND_ACTIVITY_WAITING;
    crowd->fixtures_moved |= unit->immovable;
}

wend_status wend_unit_go(wend_crowd *crowd, wend_id unit, wend_place goal) {
    uint32_t slot;
    wend_coord coord;
    if (find_unit(crowd, unit, &slot) != WEND_OK)
        return WEND_ERROR_NOT_FOUND;
    if (!map_locate(crowd->map, goal, &coord))
        return wend_map_fail_off(crowd->map, &crowd->error, "the goal", goal);
    give_order(crowd, slot, ERRAND_GO, coord, 0, NULL);
    return WEND_OK;
}

wend_status wend_unit_chase(wend_crowd *crowd, wend_id unit, wend_id quarry) {
    uint32_t slot;
    if (find_unit(crowd, quarry, &slot) != WEND_OK || find_unit(crowd, unit, &slot) != WEND_OK)
        return WEND_ERROR_NOT_FOUND;
    if (unit == quarry)
        return wend_fail(&crowd->error, WEND_ERROR_ARGUMENT, "a unit cannot chase itself");
    if (!crowd->gait)
        return wend_fail(&crowd->error, WEND_ERROR_UNSUPPORTED,
                         "a swarm does not chase: send it to the place again whenever that moves");
    give_order(crowd, slot, ERRAND_CHASE, (wend_coord){0}, quarry, NULL);
    return WEND_OK;
}

wend_status wend_unit_flow(wend_crowd *crowd, wend_id unit, const wend_field *field) {
    uint32_t slot;
    if (find_unit(crowd, unit, &slot) != WEND_OK)
        return WEND_ERROR_NOT_FOUND;
    if (field->kernel.map != crowd->map || field->kind < FIELD_FLOW ||
        field->mover != crowd_core(crowd, slot)->mover)
        return wend_fail(&crowd->error, WEND_ERROR_ARGUMENT,
                         "the field must hold a flow or a flight for the unit's own mover");
    if (crowd->options.mode == WEND_CROWD_TILES)
        return wend_fail(&crowd->error, WEND_ERROR_UNSUPPORTED,
                         "a tile crowd does not follow fields: send its units to the goal");
    give_order(crowd, slot, ERRAND_FLOW, (wend_coord){0}, 0, field);
    return WEND_OK;
}

wend_status wend_unit_stop(wend_crowd *crowd, wend_id unit) {
    uint32_t slot;
    if (find_unit(crowd, unit, &slot) != WEND_OK)
        return WEND_ERROR_NOT_FOUND;
    give_order(crowd, slot, ERRAND_NONE, (wend_coord){0}, 0, NULL);
    return WEND_OK;
}

wend_status wend_unit_hold(wend_crowd *crowd, wend_id unit, bool held) {
    uint32_t slot;
    if (find_unit(crowd, unit, &slot) != WEND_OK)
        return WEND_ERROR_NOT_FOUND;
    *(crowd->gait ? &crowd_unit(crowd, slot)->held : &crowd->swarm.bugs[slot].held) = held;
    if (crowd->gait && !held)
        crowd_unit(crowd, slot)->least_time = crowd->now;
    return WEND_OK;
}

wend_status wend_unit_set_speed(wend_crowd *crowd, wend_id unit, double speed) {
    uint32_t slot;
    if (find_unit(crowd, unit, &slot) != WEND_OK)
        return WEND_ERROR_NOT_FOUND;
    if (check_speed(crowd, speed) != WEND_OK)
        return WEND_ERROR_ARGUMENT;
    crowd_core(crowd, slot)->speed = speed;
    crowd->top_speed = fmax(crowd->top_speed, speed);
    if (!crowd->gait)
        wend_swarm_set_pace(crowd, slot);
    return WEND_OK;
}

wend_status wend_unit_set_immovable(wend_crowd *crowd, wend_id unit, bool immovable) {
    uint32_t slot;
    if (find_unit(crowd, unit, &slot) != WEND_OK)
        return WEND_ERROR_NOT_FOUND;
    if (crowd->gait) {
        crowd->fixtures_moved |= crowd_unit(crowd, slot)->immovable != immovable;
        crowd_unit(crowd, slot)->immovable = immovable;
    }
    return WEND_OK;
}

static void pose_of(const wend_crowd *crowd, uint32_t slot, wend_pose *pose) {
    if (crowd->gait) {
        wend_stance_pose(&crowd_unit(crowd, slot)->stance, crowd->map, pose);
        pose->activity = crowd_unit(crowd, slot)->activity;
    } else {
        wend_swarm_pose(crowd, slot, pose);
    }
    pose->tag = crowd_core(crowd, slot)->tag;
}

wend_status wend_unit_pose(const wend_crowd *crowd, wend_id unit, wend_pose *pose) {
    const uint32_t slot = pool_find(&crowd->units, unit);
    if (slot != NO_SLOT)
        pose_of(crowd, slot, pose);
    return slot == NO_SLOT ? WEND_ERROR_NOT_FOUND : WEND_OK;
}

int32_t wend_crowd_units(const wend_crowd *crowd, wend_id *ids, wend_pose *poses,
                         int32_t capacity) {
    int32_t count = 0;
    for (uint32_t slot = 0; slot < crowd->units.used && count < capacity; slot++) {
        if (!pool_holds(&crowd->units, slot))
            continue;
        if (ids)
            ids[count] = pool_id(&crowd->units, slot);
        if (poses)
            pose_of(crowd, slot, &poses[count]);
        count++;
    }
    return (int32_t)crowd->units.count;
}
