// A crowd's life, its updates and its events.
#include "crowd/crowd.h"

#include "base/threads.h"

enum { BASE_BUDGET = 20000, BUDGET_A_UNIT = 8 };

static wend_status check_crowd_options(const wend_map *map, const wend_crowd_options *options,
                                       wend_error *error) {
    const wend_crowd_mode mode = options->mode;
    if (!IS_ZEROED(options->reserved0) || !IS_ZEROED(options->reserved))
        return wend_fail_reserved(error, "wend_crowd_options");
    if (mode < WEND_CROWD_PATHS || mode > WEND_CROWD_SWARM)
        return wend_fail(error, WEND_ERROR_ARGUMENT, "%d is not a mode of crowd", mode);
    if (options->search_budget < 0 || !(options->patience >= 0))
        return wend_fail(error, WEND_ERROR_ARGUMENT,
                         "a crowd's budget and patience cannot be negative, or NaN");
    if ((mode == WEND_CROWD_TILES || mode == WEND_CROWD_SWARM) && map->ops->is_continuous)
        return wend_fail(
            error, WEND_ERROR_UNSUPPORTED,
            "%s has no cells for tiles or a swarm: use WEND_CROWD_FREE or WEND_CROWD_PATHS",
            map->ops->name);
    if (mode == WEND_CROWD_TILES && map->ops->is_unbounded)
        return wend_fail(
            error, WEND_ERROR_UNSUPPORTED,
            "a tile crowd has to know the steps that lead into a place, which %s cannot list",
            map->ops->name);
    if (mode == WEND_CROWD_SWARM &&
        (!map->ops->has_move_tables || map->lattice.tiling != WEND_SQUARES))
        return wend_fail(error, WEND_ERROR_UNSUPPORTED, "a swarm needs a square grid");
    if (mode == WEND_CROWD_FREE && !map_surface(map))
        return wend_fail(
            error, WEND_ERROR_UNSUPPORTED,
            "a free crowd needs a navigation mesh, or a square grid that does not wrap");
    return WEND_OK;
}

wend_status wend_crowd_init(wend_crowd *crowd, const wend_map *map,
                            const wend_crowd_options *options) {
    static const wend_crowd_ops *const modes[] = {&wend_paths_ops, &wend_tiles_ops, &wend_free_ops,
                                                  NULL};
    crowd->map = map;
    wend_overlay_init(&crowd->obstacles.cells, map, &crowd->memory.allocator);
    wend_overlay_init(&crowd->planner.overlay, map, &crowd->memory.allocator);
    wend_status status = check_crowd_options(map, options, &crowd->error);
    if (status != WEND_OK)
        return status;
    crowd->options = *options;
    crowd->threads.count = 1;
    crowd->ops = modes[options->mode];
    crowd->units.item_size = unit_size_in(options->mode);
    crowd->units.ids = IDS_OF_UNITS;
    crowd->least_speed = MOST_GIVEN;
    crowd->edits.revision = map->log.revision;
    crowd->movers_destroyed = map->movers_destroyed;
    if (crowd->ops)
        crowd->planner.search =
            wend_search_create(map, &(wend_create_options){.allocator = crowd->memory.allocator,
                                                           .error = &crowd->error});
    return crowd->planner.search || !crowd->ops ? WEND_OK : WEND_ERROR_MEMORY;
}

wend_crowd *wend_crowd_create(const wend_map *map, const wend_crowd_options *options) {
    static const wend_crowd_options defaults = {0};
    options = options ? options : &defaults;
    const wend_create_options owner = {.allocator = options->allocator, .error = options->error};
    wend_crowd *crowd =
        wend_map_make_owner(map, &owner, sizeof *crowd, offsetof(wend_crowd, memory), "a crowd");
    if (!crowd || wend_crowd_init(crowd, map, options) == WEND_OK)
        return crowd;
    if (options->error)
        *options->error = crowd->error;
    wend_crowd_destroy(crowd);
    return NULL;
}

void wend_crowd_release(wend_crowd *crowd) {
    wend_memory *memory = &crowd->memory;
    for (uint32_t slot = 0; slot < crowd->units.used; slot++)
        wend_unit_release(crowd, slot);
    if (!crowd->ops)
        RELEASE(memory, crowd->swarm.units, crowd->swarm.capacity);
    else if (crowd->ops->release)
        crowd->ops->release(crowd);
    wend_pool_release(&crowd->units, memory);
    wend_groups_release(&crowd->groups, memory);
    wend_planner_release(&crowd->planner, memory);
    wend_local_search_release(&crowd->nearby, memory);
    wend_squads_release(&crowd->squads, memory);
    wend_unit_census_release(&crowd->census, memory);
    RELEASE(memory, crowd->sorted.keys, crowd->sorted.capacity);
    wend_overlay_release(&crowd->obstacles.cells);
    wend_table_release(&crowd->obstacles.owners, memory);
    wend_proximity_release(&crowd->obstacles.discs, memory);
    list_release(&crowd->obstacles.slots, memory);
    RELEASE(memory, crowd->events, crowd->event_capacity);
}

void wend_crowd_destroy(wend_crowd *crowd) {
    if (!crowd)
        return;
    wend_crowd_release(crowd);
    wend_memory_give(&crowd->memory, crowd, 1, sizeof *crowd);
}

wend_ground_box wend_ground_limits(const wend_map *map) {
    const wend_coord far =
        map->ops->is_continuous
            ? (wend_coord){PLANE_LIMIT, PLANE_LIMIT, 0}
            : coord_plus(map->lattice.size, (wend_coord){WEND_MAX_SIZE, WEND_MAX_SIZE, 0});
    const wend_vec2 high = map_surface(map)->position(map->movers, far);
    return (wend_ground_box){vec2_scaled(high, map->ops->is_continuous ? -1 : 0), high};
}

const char *wend_crowd_error(const wend_crowd *crowd) {
    return crowd->error.message;
}

wend_status wend_crowd_set_threads(wend_crowd *crowd, const wend_threads *threads) {
    wend_threads accepted;
    const wend_status status = threads_accept(&accepted, threads, &crowd->error);
    crowd->threads = status == WEND_OK ? accepted : crowd->threads;
    return status;
}

void wend_crowd_get_stats(const wend_crowd *crowd, wend_crowd_stats *stats) {
    *stats = crowd->stats;
}

wend_event *wend_crowd_report(wend_crowd *crowd, uint32_t slot, wend_events type,
                              wend_coord coord) {
    if (crowd->options.muted & type)
        return NULL;
    if (!RESERVE(&crowd->memory, crowd->events, crowd->event_capacity, crowd->event_count + 1)) {
        crowd->short_of_memory = true;
        return NULL;
    }
    wend_event *event = &crowd->events[crowd->event_count++];
    *event = (wend_event){.unit = pool_id(&crowd->units, slot),
                          .tag = crowd_core(crowd, slot)->tag,
                          .type = type,
                          .place = map_place(crowd->map, coord)};
    return event;
}

const wend_event *wend_crowd_events(const wend_crowd *crowd, int32_t *count) {
    *count = (int32_t)crowd->event_count;
    return crowd->events;
}

static double top_speed_of(const wend_crowd *crowd, uint32_t slot) {
    if (slot >= crowd->units.used || !pool_holds(&crowd->units, slot))
        return 0;
    const wend_unit *unit = crowd->ops ? crowd_unit(crowd, slot) : NULL;
    return fmax(crowd_core(crowd, slot)->speed,
                unit && unit->is_driven && unit->drive.left > 0
                    ? ground_length(crowd->map, unit->drive.velocity)
                    : 0);
}

/// Lowers the top speed, once the unit that had it has slowed down or gone.
static void review_top_speed(wend_crowd *crowd) {
    double top = top_speed_of(crowd, crowd->fastest);
    for (uint32_t slot = 0; top < crowd->top_speed && slot < crowd->units.used; slot++) {
        const double speed = top_speed_of(crowd, slot);
        crowd->fastest = speed > top ? slot : crowd->fastest;
        top = fmax(top, speed);
    }
    if (top < crowd->top_speed && crowd->options.mode == WEND_CROWD_TILES)
        crowd->tiles.shortest = 0;
    crowd->top_speed = top;
}

static wend_status check_update(wend_crowd *crowd, double seconds) {
    if (!(seconds >= 0 && seconds <= MOST_GIVEN))
        return wend_fail(&crowd->error, WEND_ERROR_ARGUMENT, "an update cannot last %g seconds",
                         seconds);
    review_top_speed(crowd);
    if (seconds * crowd->top_speed > MAX_CELLS_AN_UPDATE * cell_width(crowd->map) &&
        crowd->options.mode != WEND_CROWD_PATHS)
        return wend_fail(&crowd->error, WEND_ERROR_LIMIT,
                         "in %g seconds a unit could cross more than %d cells", seconds,
                         MAX_CELLS_AN_UPDATE);
    if (crowd->map->edit_depth > 0)
        return wend_fail(&crowd->error, WEND_ERROR_STATE,
                         "the map is being edited: call wend_map_end_edit before an update");
    return WEND_OK;
}

wend_status wend_crowd_check_answers(wend_crowd *crowd) {
    return map_has_failed(crowd->map)
               ? wend_fail(&crowd->error, WEND_ERROR_ARGUMENT, "one of the map's functions failed")
               : WEND_OK;
}

/// Gives a stage its share of the budget, and what the stages before it have left. A share is at
/// least one node, so that no stage starves another.
static void spend_all_but(wend_crowd *crowd, int64_t eighths) {
    crowd->budget = crowd->stats.budget - crowd->stats.budget / 8 * eighths - crowd->stats.spent;
    crowd->budget = crowd->budget > 0 ? crowd->budget : 1;
}

enum { STAGE_PLACES, STAGE_ORDERS, STAGE_PATHS, STAGE_PLAN, STAGE_START, STAGE_MOVE, STAGE_COUNT };

static void run_crowd_stage(wend_crowd *crowd, uint32_t stage, double seconds) {
    switch (stage) {
    case STAGE_PLACES:
        if (crowd->ops->check_places)
            crowd->ops->check_places(crowd);
        break;
    case STAGE_ORDERS:
        wend_orders_update(crowd, seconds);
        wend_obstacles_update(crowd);
        wend_squads_update(crowd);
        break;
    case STAGE_PATHS:
        spend_all_but(crowd, 6);
        wend_edits_check_paths(crowd);
        break;
    case STAGE_PLAN:
        spend_all_but(crowd, crowd->ops->moving_eighths + 1);
        wend_planner_update(crowd);
        break;
    case STAGE_START:
        spend_all_but(crowd, crowd->ops->moving_eighths);
        wend_planner_start_waiting(crowd);
        break;
    default:
        spend_all_but(crowd, 0);
        crowd->ops->move(crowd, seconds);
    }
}

/// An update ends with the stage in which the map's functions fail, and the next one goes on from
/// there. So a place that they keep failing for cannot stop the other units for good.
static void run_stages(wend_crowd *crowd, double seconds) {
    const uint32_t first = crowd->first_stage;
    crowd->first_stage = 0;
    wend_edits_notice(crowd);
    for (uint32_t stage = first; stage < first + STAGE_COUNT; stage++) {
        run_crowd_stage(crowd, stage % STAGE_COUNT, seconds);
        if (map_has_failed(crowd->map)) {
            crowd->first_stage = (stage + 1) % STAGE_COUNT;
            // The planner may have missed this update's edits.
            if (crowd->edits.count > 0 && crowd->planner.stage == PLANNER_QUERY)
                crowd->planner.spent = 0;
            return;
        }
    }
}

wend_status wend_crowd_update(wend_crowd *crowd, double seconds) {
    const wend_status status = check_update(crowd, seconds);
    if (status != WEND_OK)
        return status;
    const int64_t usual = BASE_BUDGET + BUDGET_A_UNIT * (int64_t)crowd->units.count;
    crowd->stats = (wend_crowd_stats){
        .budget = crowd->options.search_budget ? crowd->options.search_budget : usual};
    crowd->event_count = 0;
    crowd->short_of_memory = false;
    crowd->updates++;
    crowd->census.is_fresh = false;
    wend_crowd_replace_lost_movers(crowd);
    wend_edits_collect(&crowd->edits, crowd->map);
    if (crowd->ops)
        run_stages(crowd, seconds);
    else
        wend_swarm_move(crowd, seconds);
    crowd->now += seconds;
    crowd->edits.count = 0;
    crowd->edits.cheapened = false;
    return crowd->short_of_memory
               ? wend_fail(&crowd->error, WEND_ERROR_MEMORY, "no memory for all of an update")
               : wend_crowd_check_answers(crowd);
}
