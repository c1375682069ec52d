// Adding and removing units, their settings, and their poses.
#include "crowd/crowd.h"
#include "field/field.h"

const char *wend_crowd_objection(const wend_crowd *crowd, const wend_mover *mover) {
    const wend_crowd_mode mode = crowd->options.mode;
    if (mode == WEND_CROWD_TILES && !IS_ZEROED(mover->body.x))
        return "a tile crowd takes only units of size 1: put larger ones in a free crowd";
    if (mode >= WEND_CROWD_FREE && mover->pattern.count)
        return "free crowds and swarms cannot move by a pattern";
    if (mode == WEND_CROWD_FREE && mover->rules.moves != 4 &&
        mover->rules.corners != WEND_CORNERS_AVOID)
        return "a disc cannot cut corners: its mover needs WEND_CORNERS_AVOID";
    return NULL;
}

const wend_mover *wend_crowd_mover(const wend_crowd *crowd, const wend_unit_core *core) {
    return crowd->movers_destroyed == crowd->map->movers_destroyed ||
                   map_has_mover(crowd->map, core->mover, core->mover_stamp)
               ? core->mover
               : crowd->map->movers;
}

void wend_crowd_replace_lost_movers(wend_crowd *crowd) {
    const wend_map *map = crowd->map;
    for (uint32_t slot = 0;
         crowd->movers_destroyed != map->movers_destroyed && slot < crowd->units.used; slot++) {
        wend_unit_core *core = crowd_core(crowd, slot);
        if (!pool_holds(&crowd->units, slot) || map_has_mover(map, core->mover, core->mover_stamp))
            continue;
        core->mover = map->movers;
        core->mover_stamp = map->movers->stamp;
        if (!crowd->ops)
            crowd->swarm.units[slot].mover = map->movers;
        wend_unit_give_order(crowd, slot, (wend_unit_order){0}, NULL);
        // To this unit it is as if its rules had changed.
        wend_edits_add(&crowd->edits, EVERYWHERE);
    }
    crowd->movers_destroyed = map->movers_destroyed;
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
    if (options->mover->map != map)
        return wend_fail(error, WEND_ERROR_ARGUMENT, "the unit's mover belongs to another map");
    const char *objection = wend_crowd_objection(crowd, options->mover);
    if (objection)
        return wend_fail(error, WEND_ERROR_UNSUPPORTED, "%s", objection);
    if (check_speed(crowd, options->speed) != WEND_OK)
        return WEND_ERROR_ARGUMENT;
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

void wend_unit_release(wend_crowd *crowd, uint32_t slot) {
    wend_field_let_go(crowd_core(crowd, slot)->field);
    crowd_core(crowd, slot)->field = NULL;
    if (!crowd->ops)
        return;
    wend_unit *unit = crowd_unit(crowd, slot);
    wend_kept_path_release(&unit->walk.kept, &crowd->memory);
    if (crowd->options.mode == WEND_CROWD_TILES)
        wend_local_field_release(&unit->tile.field, &crowd->memory);
    *unit = (wend_unit){0};
}

bool wend_unit_prepare(wend_crowd *crowd, wend_unit *unit) {
    const wend_coord coord = unit->kinematics.coord;
    unit->group = NO_GROUP;
    unit->cover = unit->route.bounds = unit->route.doubt = NOWHERE;
    unit->route.goal = unit->route.end = coord;
    unit->least_left = FAR;
    unit->least_time = unit->held_since = crowd->now;
    unit->suspended = wend_crowd_objection(crowd, unit->core.mover) != NULL;
    // From here on its walk always has room to halt.
    const bool room = wend_groups_reserve(&crowd->groups, &crowd->memory, crowd->units.count) &&
                      wend_walk_begin_at(&unit->walk, &crowd->memory, unit->core.mover,
                                         unit->kinematics.position, coord, NULL, coord);
    unit->walk.done = true;
    return room;
}

static wend_status admit(wend_crowd *crowd, uint32_t slot, wend_coord coord,
                         const wend_unit_options *options) {
    const wend_unit_core core = {.mover = options->mover,
                                 .tag = options->tag,
                                 .speed = options->speed,
                                 .mover_stamp = options->mover->stamp};
    if (!crowd->ops) {
        *crowd_core(crowd, slot) = core;
        wend_swarm_admit(crowd, slot, coord);
        return WEND_OK;
    }
    wend_unit *unit = crowd_unit(crowd, slot);
    *unit = (wend_unit){.core = core,
                        .order.goal = coord,
                        .radius = options->radius,
                        .arrival_radius = options->arrival_radius,
                        .smooth = options->smooth,
                        .nearest = options->nearest,
                        .immovable = options->immovable,
                        .home = coord,
                        .kinematics = wend_kinematics_at(options->mover, coord)};
    if (!wend_unit_prepare(crowd, unit))
        return WEND_ERROR_MEMORY;
    return crowd->ops->admit ? crowd->ops->admit(crowd, unit, options) : WEND_OK;
}

static void note_speed(wend_crowd *crowd, double speed) {
    crowd->top_speed = fmax(crowd->top_speed, speed);
    crowd->least_speed = fmin(crowd->least_speed, speed);
}

wend_status wend_unit_add(wend_crowd *crowd, wend_place place, const wend_unit_options *options,
                          wend_id *id) {
    wend_unit_options complete = options ? *options : (wend_unit_options){0};
    complete.mover = complete.mover ? complete.mover : crowd->map->movers;
    complete.speed = complete.speed != 0 ? complete.speed : cell_width(crowd->map);
    wend_coord coord = {0};
    wend_crowd_replace_lost_movers(crowd);
    wend_status status = check_unit(crowd, place, &complete, &coord);
    if (status != WEND_OK)
        return status;
    wend_pool *units = &crowd->units;
    if (!wend_pool_reserve(units, &crowd->memory, 1) ||
        (!crowd->ops &&
         !RESERVE(&crowd->memory, crowd->swarm.units, crowd->swarm.capacity, units->used + 1)))
        return wend_fail(&crowd->error, WEND_ERROR_MEMORY, "no memory for a unit");
    const uint32_t slot = wend_pool_take(units);
    status = admit(crowd, slot, coord, &complete);
    if (status != WEND_OK) {
        wend_unit_release(crowd, slot);
        wend_pool_put_back(units, slot);
        return status == WEND_ERROR_MEMORY
                   ? wend_fail(&crowd->error, status, "no memory for a unit")
                   : status;
    }
    note_speed(crowd, complete.speed);
    if (id)
        *id = pool_id(units, slot);
    return WEND_OK;
}

wend_status wend_crowd_find_unit(wend_crowd *crowd, wend_id id, uint32_t *slot) {
    wend_crowd_replace_lost_movers(crowd);
    *slot = pool_find(&crowd->units, id);
    if (*slot != NO_SLOT)
        return WEND_OK;
    return wend_fail(&crowd->error, WEND_ERROR_NOT_FOUND,
                     "%llu is not a unit of this crowd, or has been removed",
                     (unsigned long long)id);
}

/// Finds a unit whose settings are about to change.
static wend_status find_to_change(wend_crowd *crowd, wend_id id, uint32_t *slot) {
    const wend_status status = wend_crowd_find_unit(crowd, id, slot);
    if (status == WEND_OK && crowd->ops)
        unit_wake(crowd, crowd_unit(crowd, *slot));
    return status;
}

wend_status wend_unit_remove(wend_crowd *crowd, wend_id unit) {
    uint32_t slot;
    if (wend_crowd_find_unit(crowd, unit, &slot) != WEND_OK)
        return WEND_ERROR_NOT_FOUND;
    if (crowd->ops) {
        wend_unit *removed = crowd_unit(crowd, slot);
        wend_route_cancel(crowd, removed);
        wend_group_leave(&crowd->groups, removed);
        crowd->obstacles.changed |= removed->is_obstacle;
        if (crowd->ops->dismiss)
            crowd->ops->dismiss(crowd, removed);
    } else {
        crowd->swarm.units[slot] = (wend_swarm_unit){0};
    }
    wend_unit_release(crowd, slot);
    wend_pool_free(&crowd->units, slot);
    return WEND_OK;
}

wend_status wend_unit_hold(wend_crowd *crowd, wend_id unit, bool held) {
    uint32_t slot;
    if (find_to_change(crowd, unit, &slot) != WEND_OK)
        return WEND_ERROR_NOT_FOUND;
    if (crowd->ops && held && !crowd_unit(crowd, slot)->held)
        crowd_unit(crowd, slot)->held_since = crowd->now;
    *(crowd->ops ? &crowd_unit(crowd, slot)->held : &crowd->swarm.units[slot].held) = held;
    return WEND_OK;
}

wend_status wend_unit_set_speed(wend_crowd *crowd, wend_id unit, double speed) {
    uint32_t slot;
    if (find_to_change(crowd, unit, &slot) != WEND_OK)
        return WEND_ERROR_NOT_FOUND;
    if (check_speed(crowd, speed) != WEND_OK)
        return WEND_ERROR_ARGUMENT;
    crowd_core(crowd, slot)->speed = speed;
    note_speed(crowd, speed);
    if (!crowd->ops)
        wend_swarm_set_pace(crowd, slot);
    return WEND_OK;
}

wend_status wend_unit_set_immovable(wend_crowd *crowd, wend_id unit, bool immovable) {
    uint32_t slot;
    if (find_to_change(crowd, unit, &slot) != WEND_OK)
        return WEND_ERROR_NOT_FOUND;
    if (crowd->ops)
        crowd_unit(crowd, slot)->immovable = immovable;
    return WEND_OK;
}

/// A unit that has arrived shows as walking while it makes way for others, and comes back.
static wend_activity shown_activity(const wend_crowd *crowd, const wend_unit *unit) {
    if (unit->suspended && unit_is_travelling(unit))
        return WEND_ACTIVITY_NO_PATH;
    if (unit->activity == WEND_ACTIVITY_ARRIVED && crowd->ops->is_displaced &&
        crowd->ops->is_displaced(unit))
        return WEND_ACTIVITY_WALKING;
    return unit->activity;
}

/// A wall may have gone up on its goal since it arrived.
static bool falls_short(const wend_crowd *crowd, const wend_unit *unit) {
    return unit->pack.partial ||
           (unit->order.type == ORDER_GO && unit->arrival_radius == 0 &&
            crowd->map->edit_depth == 0 && map_holds(crowd->map, unit->order.goal) &&
            !view_cell_cost(&wend_crowd_mover(crowd, &unit->core)->view, unit->order.goal));
}

static void pose_of(const wend_crowd *crowd, uint32_t slot, wend_pose *pose) {
    if (crowd->ops) {
        const wend_unit *unit = crowd_unit(crowd, slot);
        wend_kinematics_pose(&unit->kinematics, crowd->map, pose);
        pose->activity = shown_activity(crowd, unit);
        pose->partial = pose->activity == WEND_ACTIVITY_ARRIVED && falls_short(crowd, unit);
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
