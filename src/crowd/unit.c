// Adding and removing units, their settings, and their poses.
#include "crowd/crowd.h"
#include "field/field.h"

/// On a continuous map, a smaller disc would be lost in rounding.
enum { LEAST_RADIUS_PLACES = 16 };

const char *wend_crowd_objection(const wend_crowd *crowd, const wend_mover *mover) {
    const wend_crowd_mode mode = crowd->options.mode;
    if (mode == WEND_CROWD_TILES &&
        coord_box_cells((wend_coord_box){{0}, tile_extent(mover)}) > MAX_COVER)
        return "a tile unit cannot cover more than 64 cells";
    if (mode >= WEND_CROWD_FREE && mover->pattern.count)
        return "free crowds and swarms cannot move by a pattern";
    if (mode == WEND_CROWD_FREE && mover->rules.moves != 4 &&
        mover->rules.corners != WEND_CORNERS_AVOID)
        return "a disc cannot cut corners: its mover needs WEND_CORNERS_AVOID";
    if (mode == WEND_CROWD_FREE && crowd->map->ops->is_continuous &&
        mover->rules.radius < LEAST_RADIUS_PLACES * crowd->map->lattice.shape.x)
        return mover->rules.radius > 0
                   ? "a disc's mover needs a radius of at least 16 times the map's precision"
                   : "a disc needs a mover with a radius: set rules.radius in the map's options, "
                     "or make a mover with one";
    return NULL;
}

const wend_mover *wend_crowd_mover(const wend_crowd *crowd, const wend_unit_core *core) {
    return crowd->movers_destroyed == crowd->map->movers_destroyed ||
                   map_has_mover(crowd->map, core->mover, core->mover_stamp)
               ? core->mover
               : crowd->map->movers;
}

static void replace_lost_sight(const wend_map *map, wend_order_terms *terms) {
    if (terms->sight && !map_has_mover(map, terms->sight, terms->sight_stamp)) {
        terms->sight = map->movers;
        terms->sight_stamp = map->movers->stamp;
    }
}

static void replace_lost_sights(wend_crowd *crowd, wend_unit *unit) {
    for (uint32_t i = 0; i < unit->queue.count; i++)
        replace_lost_sight(crowd->map, &unit->queue.items[i].terms);
    if (!unit->terms.sight || map_has_mover(crowd->map, unit->terms.sight, unit->terms.sight_stamp))
        return;
    wend_group_leave(&crowd->groups, unit);
    replace_lost_sight(crowd->map, &unit->terms);
    wend_group_join(&crowd->groups, unit);
    if (crowd->planner.cursor == unit->slot)
        crowd->planner.stage = PLANNER_IDLE;
}

void wend_crowd_replace_lost_movers(wend_crowd *crowd) {
    const wend_map *map = crowd->map;
    for (uint32_t slot = 0;
         crowd->movers_destroyed != map->movers_destroyed && slot < crowd->units.used; slot++) {
        wend_unit_core *core = crowd_core(crowd, slot);
        if (crowd->ops)
            replace_lost_sights(crowd, crowd_unit(crowd, slot));
        if (!pool_holds(&crowd->units, slot) || map_has_mover(map, core->mover, core->mover_stamp))
            continue;
        core->mover = map->movers;
        core->mover_stamp = map->movers->stamp;
        if (!crowd->ops)
            crowd->swarm.units[slot].mover = map->movers;
        wend_unit_give_order(crowd, slot, (wend_unit_order){0}, &no_order_terms, NULL);
        crowd->census.is_fresh = false;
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

static wend_status check_radius(wend_crowd *crowd, wend_unit_options *options) {
    const wend_vec cell = crowd->map->placement.cell;
    const bool is_continuous = crowd->map->ops->is_continuous;
    const double most = is_continuous
                            ? options->mover->rules.radius
                            : 0.5 * options->mover->rules.size * fmin(cell.x, fabs(cell.y));
    options->radius = options->radius > 0 ? options->radius : most;
    if (options->radius <= most && options->radius >= most / 1000)
        return WEND_OK;
    return wend_fail(
        &crowd->error, WEND_ERROR_ARGUMENT,
        "the radius %g is not from %g to %g: a wider unit needs a mover of a larger %s",
        options->radius, most / 1000, most, is_continuous ? "rules.radius" : "size");
}

static bool is_limit(double value) {
    return value == 0 || (value >= 1 / MOST_GIVEN && value <= MOST_GIVEN);
}

wend_status wend_crowd_check_options(wend_crowd *crowd, wend_unit_options *options) {
    const wend_map *map = crowd->map;
    wend_error *error = &crowd->error;
    options->mover = options->mover ? options->mover : map->movers;
    options->speed = options->speed != 0 ? options->speed : cell_width(map);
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
    if (options->smooth && !map_has_cells(map) && !map->ops->is_continuous)
        return wend_fail(error, WEND_ERROR_UNSUPPORTED,
                         "%s has no straight lines to smooth a path along", map->ops->name);
    if (options->team >= MAX_TEAMS || options->layer >= MAX_LAYERS ||
        abs(options->priority) > MAX_PRIORITY)
        return wend_fail(error, WEND_ERROR_ARGUMENT,
                         "a unit's team is from 0 to 63, its layer from 0 to 7, and its priority "
                         "from -100 to 100");
    if (!is_limit(options->acceleration) || !is_limit(options->turn_rate))
        return wend_fail(
            error, WEND_ERROR_ARGUMENT,
            "a unit's acceleration and turn rate must be from 1e-30 to 1e30, or 0 for no limit");
    if (!crowd->ops && options->acceleration + options->turn_rate > 0)
        return wend_fail(error, WEND_ERROR_UNSUPPORTED,
                         "a swarm's units have no limits on acceleration or turning");
    return crowd->options.mode == WEND_CROWD_FREE ? check_radius(crowd, options) : WEND_OK;
}

wend_status wend_crowd_locate(wend_crowd *crowd, const wend_mover *mover, wend_vec position,
                              wend_coord *coord) {
    wend_place place;
    if (!(vec_length(position) <= FAR))
        return wend_fail(&crowd->error, WEND_ERROR_ARGUMENT, "a position must be finite");
    if ((map_has_lattice(crowd->map) &&
         wend_map_from_world(crowd->map, position, &place) != WEND_OK) ||
        !wend_place_under(mover, position, coord))
        return wend_fail(&crowd->error, WEND_ERROR_OFF_MAP, "the position %g,%g,%g is off the map",
                         position.x, position.y, position.z);
    return WEND_OK;
}

wend_status wend_crowd_check_place(wend_crowd *crowd, const wend_unit *self, wend_place place,
                                   const wend_unit_options *options, wend_coord *coord) {
    const wend_map *map = crowd->map;
    wend_error *error = &crowd->error;
    if (!map_locate(map, place, coord))
        return wend_map_fail_off(map, error, "the unit's place", place);
    if (map->edit_depth > 0)
        return wend_fail(error, WEND_ERROR_STATE,
                         "the map is being edited: call wend_map_end_edit before placing a unit");
    *coord = stand_on_floor(options->mover, *coord);
    const bool open = view_cell_cost(&options->mover->view, *coord) != 0;
    if (map_has_failed(map))
        return wend_crowd_check_answers(crowd);
    if (open && is_finite_vec(coord_position(options->mover, *coord)))
        return crowd->ops && crowd->ops->check ? crowd->ops->check(crowd, self, *coord, options)
                                               : WEND_OK;
    const wend_label label = wend_map_label(map, place);
    return wend_fail(error, open ? WEND_ERROR_ARGUMENT : WEND_ERROR_BLOCKED,
                     "a unit cannot stand at %s, which %s", label.text,
                     open ? "has no position" : "is blocked");
}

void wend_crowd_count_unit(wend_crowd *crowd, const wend_unit_core *core, int32_t sign) {
    crowd->partisans += unit_is_partisan(core) ? (uint32_t)sign : 0;
    crowd->layered += core->layer != 0 ? (uint32_t)sign : 0;
    crowd->census.is_fresh = false;
}

void wend_unit_release(wend_crowd *crowd, uint32_t slot) {
    wend_crowd_count_unit(crowd, crowd_core(crowd, slot), -1);
    wend_field_let_go(crowd_core(crowd, slot)->field);
    *crowd_core(crowd, slot) = (wend_unit_core){0};
    if (!crowd->ops)
        return;
    wend_unit *unit = crowd_unit(crowd, slot);
    wend_queue_clear(unit);
    RELEASE(&crowd->memory, unit->queue.items, unit->queue.capacity);
    wend_overlay_let_go(unit->terms.overlay);
    wend_kept_path_release(&unit->walk.kept, &crowd->memory);
    if (crowd->options.mode == WEND_CROWD_TILES)
        wend_local_field_release(&unit->tile.field, &crowd->memory);
    memset(unit, 0, crowd->units.item_size);
}

bool wend_unit_prepare(wend_crowd *crowd, wend_unit *unit) {
    const wend_coord coord = unit->kinematics.coord;
    unit->group = NO_GROUP;
    unit->cover = unit->route.bounds = unit->route.doubt = unit->route.opened = NOWHERE;
    unit->route.goal = unit->route.end = coord;
    unit->least_left = FAR;
    unit->least_time = unit->still_since = crowd->now;
    unit->still_at = unit->kinematics.position;
    unit->suspended = wend_crowd_objection(crowd, unit->core.mover) != NULL;
    // From here on its walk always has room to halt.
    const bool room = wend_groups_reserve(&crowd->groups, &crowd->memory, crowd->units.count) &&
                      wend_walk_begin_at(&unit->walk, &crowd->memory, unit->core.mover,
                                         unit->kinematics.position, coord, NULL, coord);
    unit->walk.done = true;
    return room;
}

static void note_speed(wend_crowd *crowd, double speed) {
    crowd->top_speed = fmax(crowd->top_speed, speed);
    crowd->least_speed = fmin(crowd->least_speed, speed);
}

void wend_unit_take_options(wend_crowd *crowd, uint32_t slot, const wend_unit_options *options) {
    wend_unit_core *core = crowd_core(crowd, slot);
    wend_crowd_count_unit(crowd, core, -1);
    *core = (wend_unit_core){.mover = options->mover,
                             .field = core->field,
                             .tag = options->tag,
                             .speed = options->speed,
                             .mover_stamp = options->mover->stamp,
                             .team = options->team,
                             .layer = options->layer,
                             .priority = options->priority};
    wend_crowd_count_unit(crowd, core, 1);
    note_speed(crowd, options->speed);
    if (!crowd->ops) {
        wend_swarm_set_pace(crowd, slot);
        return;
    }
    wend_unit *unit = crowd_unit(crowd, slot);
    wend_group_leave(&crowd->groups, unit);
    unit->radius = options->radius;
    wend_group_join(&crowd->groups, unit);
    unit->arrival_radius = options->arrival_radius;
    unit->smooth = options->smooth;
    unit->nearest = options->nearest;
    unit->immovable = options->immovable;
    unit->acceleration = options->acceleration;
    unit->turn_rate = options->turn_rate;
    unit->has_limits = options->acceleration + options->turn_rate > 0;
    crowd->obstacles.changed |= unit->is_obstacle;
    unit_wake(crowd, unit);
}

static wend_status admit(wend_crowd *crowd, uint32_t slot, wend_coord coord,
                         const wend_unit_options *options) {
    if (!crowd->ops) {
        wend_unit_take_options(crowd, slot, options);
        wend_swarm_admit(crowd, slot, coord);
        return WEND_OK;
    }
    wend_unit *unit = crowd_unit(crowd, slot);
    unit->slot = slot;
    unit->core.mover = options->mover;
    unit->order.goal = unit->home = coord;
    unit->kinematics = wend_kinematics_at(options->mover, coord);
    if (!wend_unit_prepare(crowd, unit))
        return WEND_ERROR_MEMORY;
    wend_unit_take_options(crowd, slot, options);
    const wend_status status = crowd->ops->admit(crowd, unit, options);
    unit->still_at = unit->kinematics.position;
    return status;
}

wend_status wend_unit_add(wend_crowd *crowd, wend_place place, const wend_unit_options *options,
                          wend_id *id) {
    wend_unit_options complete = options ? *options : (wend_unit_options){0};
    wend_coord coord = {0};
    wend_crowd_replace_lost_movers(crowd);
    wend_status status = wend_crowd_check_options(crowd, &complete);
    status =
        status == WEND_OK ? wend_crowd_check_place(crowd, NULL, place, &complete, &coord) : status;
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
        wend_unit_release_pace(crowd, removed);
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
        crowd_unit(crowd, slot)->still_since = crowd->now;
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
    if (unit->is_driven || (unit->activity == WEND_ACTIVITY_ARRIVED &&
                            (unit_is_passing_through(unit) ||
                             (crowd->ops->is_displaced && crowd->ops->is_displaced(unit)))))
        return WEND_ACTIVITY_WALKING;
    return unit->activity;
}

/// A wall may have gone up on its goal since it arrived.
static bool falls_short(const wend_crowd *crowd, const wend_unit *unit) {
    return unit->pack.partial ||
           (unit->order.type == ORDER_GO && unit->arrival_radius == 0 && !unit_is_ranged(unit) &&
            crowd->map->edit_depth == 0 && map_holds(crowd->map, unit->order.goal) &&
            !view_cell_cost(&wend_crowd_mover(crowd, &unit->core)->view, unit->order.goal));
}

static void pose_of(const wend_crowd *crowd, uint32_t slot, wend_pose *pose) {
    if (crowd->ops) {
        const wend_unit *unit = crowd_unit(crowd, slot);
        wend_kinematics_pose(&unit->kinematics, crowd->map, pose);
        pose->activity = shown_activity(crowd, unit);
        pose->on_link = crowd->ops->is_on_link(unit);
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
