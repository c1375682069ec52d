// A crowd's life, its updates and its events.
#include "crowd/crowd.h"

enum { DEFAULT_BUDGET = 20000, MAX_CELLS_AN_UPDATE = 10000 };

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
    if (mode == WEND_CROWD_TILES && map_is(map, WEND_MAP_CALLBACK))
        return wend_fail(error, WEND_ERROR_UNSUPPORTED,
                         "a callback map knows no steps backward, which a tile crowd needs");
    if (mode >= WEND_CROWD_FREE && wend_map_type_of(map) != WEND_MAP_GRID)
        return wend_fail(error, WEND_ERROR_UNSUPPORTED,
                         "free crowds and swarms need a square grid");
    if (mode == WEND_CROWD_FREE && (map->lattice.wrap_x || map->lattice.wrap_y))
        return wend_fail(error, WEND_ERROR_UNSUPPORTED,
                         "a free crowd needs a grid that does not wrap");
    return WEND_OK;
}

wend_status wend_crowd_init(wend_crowd *crowd, const wend_map *map,
                            const wend_crowd_options *options) {
    static const wend_gait *const gaits[] = {&wend_paths_gait, &wend_tiles_gait, &wend_free_gait,
                                             NULL};
    crowd->map = map;
    wend_overlay_init(&crowd->fixtures, map, &crowd->memory.allocator);
    wend_status status = check_crowd_options(map, options, &crowd->error);
    if (status != WEND_OK)
        return status;
    crowd->options = *options;
    crowd->options.search_budget = options->search_budget ? options->search_budget : DEFAULT_BUDGET;
    crowd->gait = gaits[options->mode];
    crowd->units.item_size = crowd->gait ? sizeof(wend_unit) : sizeof(wend_unit_core);
    crowd->units.ids = IDS_OF_UNITS;
    crowd->revision = map->log.revision;
    if (crowd->gait)
        crowd->search =
            wend_search_create(map, &(wend_create_options){.allocator = crowd->memory.allocator,
                                                           .error = &crowd->error});
    return crowd->search || !crowd->gait ? WEND_OK : WEND_ERROR_MEMORY;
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
    if (!crowd->gait)
        RELEASE(memory, crowd->swarm.bugs, crowd->swarm.capacity);
    else if (crowd->gait->release)
        crowd->gait->release(crowd);
    for (uint32_t slot = 0; crowd->gait && slot < crowd->units.used; slot++)
        wend_kept_path_release(&crowd_unit(crowd, slot)->walk.kept, memory);
    wend_pool_release(&crowd->units, memory);
    wend_search_destroy(crowd->search);
    wend_overlay_release(&crowd->fixtures);
    RELEASE(memory, crowd->events, crowd->event_capacity);
}

void wend_crowd_destroy(wend_crowd *crowd) {
    if (!crowd)
        return;
    wend_crowd_release(crowd);
    wend_memory_give(&crowd->memory, crowd, 1, sizeof *crowd);
}

const char *wend_crowd_error(const wend_crowd *crowd) {
    return crowd->error.message;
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

wend_status wend_crowd_update(wend_crowd *crowd, double seconds) {
    const wend_change_log *log = &crowd->map->log;
    if (!(seconds >= 0 && seconds <= MOST_GIVEN))
        return wend_fail(&crowd->error, WEND_ERROR_ARGUMENT, "an update cannot last %g seconds",
                         seconds);
    if (seconds * crowd->top_speed > MAX_CELLS_AN_UPDATE * cell_width(crowd->map) &&
        crowd->options.mode != WEND_CROWD_PATHS)
        return wend_fail(&crowd->error, WEND_ERROR_LIMIT,
                         "in %g seconds a unit could cross more than %d cells", seconds,
                         MAX_CELLS_AN_UPDATE);
    if (crowd->map->edit_depth > 0)
        return wend_fail(&crowd->error, WEND_ERROR_STATE,
                         "the map is being edited: call wend_map_end_edit before an update");
    crowd->event_count = 0;
    crowd->short_of_memory = false;
    crowd->budget = crowd->options.search_budget;
    crowd->edited = crowd_is_upset(crowd);
    crowd->cheapened |= revision_is_after(log->cheapened, crowd->revision);
    if (crowd->gait) {
        wend_crowd_plan(crowd);
        crowd->gait->move(crowd, seconds);
    } else {
        wend_swarm_move(crowd, seconds);
    }
    crowd->now += seconds;
    crowd->revision = log->revision;
    crowd->edited = crowd->cheapened = crowd->unsure = false;
    return crowd->short_of_memory
               ? wend_fail(&crowd->error, WEND_ERROR_MEMORY, "no memory for all of an update")
               : WEND_OK;
}
