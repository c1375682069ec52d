// A mover's rules and costs, and keeping what it derives from the map up to date.
#include "map/mover.h"

void wend_mover_follow(wend_mover *mover, wend_coord_box box, bool reshapes) {
    if (mover->map->ops->follow && !mover_owes_rebuild(mover))
        mover->map->ops->follow(mover, box);
    if (!reshapes)
        return;
    if (!mover_owes_rebuild(mover))
        wend_axis_costs_follow(mover, box);
    wend_connectivity_follow(mover, box);
}

void wend_mover_settle(wend_mover *mover) {
    const wend_map_ops *ops = mover->map->ops;
    wend_connectivity *connectivity = &mover->connectivity;
    if (mover->map->edit_depth > 0)
        return;
    if (mover_owes_rebuild(mover)) {
        mover->reach = (wend_coord){0};
        if (ops->rebuild)
            ops->rebuild(mover);
        if (mover->pattern.count)
            wend_pattern_measure(mover);
        mover->reach = coord_plus(mover->reach, mover->body);
        mover->axis_costs.stale_cells = true;
        wend_connectivity_rebuild(mover);
    } else if (connectivity->zones.failed) {
        wend_connectivity_rebuild(mover);
    } else if (connectivity_needs_repair(connectivity)) {
        wend_connectivity_repair(mover);
    }
    mover->work = 0;
    wend_axis_costs_settle(mover);
    if (mover->index)
        mover->index_ops->follow(mover);
}

wend_status wend_mover_check(const wend_mover *mover, wend_error *error) {
    const wend_map *map = mover->map;
    const wend_status fault =
        map->ops->fault && map->edit_depth == 0 ? map->ops->fault(mover) : WEND_OK;
    if (fault == WEND_ERROR_LIMIT)
        return wend_fail(
            error, fault,
            "a mover's mesh cannot be made: too many edges or triangles cross in one spot");
    if (fault == WEND_ERROR_STATE)
        return wend_fail(error, fault, "the building of a mover's mesh was cancelled");
    return fault == WEND_OK ? fault : wend_fail(error, fault, "no memory for a mover's mesh");
}

wend_status wend_map_check_movers(wend_map *map) {
    wend_status status = WEND_OK;
    for (const wend_mover *mover = map->movers; mover && status == WEND_OK; mover = mover->next)
        status = wend_mover_check(mover, &map->error);
    return status;
}

static void measure_body(wend_mover *mover) {
    const wend_rules *rules = &mover->rules;
    int32_t side = map_has_cells(mover->map) ? rules->size : 1;
    int32_t height = rules->height ? rules->height : side;
    bool flat = !mover->map->ops->has_heights || (rules->walks && mover->pattern.count);
    mover->body = (wend_coord){side - 1, side - 1, flat ? 0 : height - 1};
}

void wend_mover_overhaul(wend_mover *mover, bool reshapes) {
    wend_change_log_add(&mover->map->log, EVERYWHERE, true);
    measure_body(mover);
    wend_mover_take_census(mover);
    mover->axis_costs.stale_cells = true;
    if (reshapes || mover_keeps_costs(mover))
        mover_owe_rebuild(mover);
    wend_mover_settle(mover);
}

/// Adds a terrain to those that are present, in order of cost.
static void list_present(wend_mover *mover, uint32_t terrain) {
    uint32_t at = mover->present_count++;
    for (; at > 0 && mover->cell_cost[mover->present[at - 1]] > mover->cell_cost[terrain]; at--)
        mover->present[at] = mover->present[at - 1];
    mover->present[at] = (wend_terrain)terrain;
}

/// Roughly the least extra cost, or 0 if there is none. It ignores a few that are far below the
/// rest, as among noise: buckets fine enough for those would send most nodes to the heap.
static uint32_t small_extra_cost(const wend_census *census) {
    uint64_t total = 0;
    for (uint32_t size = 0; size < 32; size++)
        total += census->extras_by_size[size];
    uint32_t least = 0;
    uint64_t seen = 0;
    for (uint32_t size = 0; total > 0; size++) {
        seen += census->extras_by_size[size];
        least = least == 0 && seen > 0 ? 1U << size : least;
        if (8 * seen >= total)
            return max_uint(least, (1U << size) / 16);
    }
    return 0;
}

void wend_mover_take_census(wend_mover *mover) {
    const wend_census *census = &mover->map->census;
    uint32_t cheapest = UINT32_MAX;
    uint32_t second = UINT32_MAX;
    // A sparse map does not count its extra costs by terrain.
    bool extras = mover->map->ops->is_sparse;
    mover->present_count = 0;
    for (uint32_t terrain = 0; terrain < TERRAIN_COUNT; terrain++) {
        if (!mover->passable[terrain] || census->cells[terrain] == 0)
            continue;
        list_present(mover, terrain);
        uint32_t cell_cost = mover->cell_cost[terrain];
        if (cell_cost != cheapest)
            second = min_uint(second, cell_cost > cheapest ? cell_cost : cheapest);
        cheapest = min_uint(cheapest, cell_cost);
        extras |= census->extras[terrain] > 0;
    }
    mover->pricing = second < UINT32_MAX ? PRICED_BY_TERRAIN : PRICED_UNIFORMLY;
    mover->cheapest = min_uint(cheapest, CELL_COST_MAX);
    mover->view.cheapest = mover->cheapest;
    mover->margin = min_uint(mover->cheapest, second - mover->cheapest);
    const uint32_t small = extras ? small_extra_cost(census) : 0;
    if (small > 0) {
        mover->pricing = PRICED_BY_CELL;
        mover->margin = min_uint(mover->margin, cell_cost_from_raw(small) + 1);
    }
    if (mover->map->ops->take_census)
        mover->map->ops->take_census(mover);
    if (mover->map->ops->least_slope)
        mover->slope = mover->map->ops->least_slope(mover);
}

wend_status wend_refuse_rules(const wend_map *map, wend_rules *rules, wend_error *error) {
    if (rules->moves == 0 && rules->diagonal == 0)
        return WEND_OK;
    return wend_fail(error, WEND_ERROR_ARGUMENT,
                     "%s has steps of its own: leave the rules moves and diagonal at 0",
                     map->ops->name);
}

static wend_status check_rules_for_heights(wend_map *map, const wend_rules *rules) {
    wend_error *error = &map->error;
    if (rules->overhangs || rules->body_height != 0 || rules->jump_length != 0 ||
        rules->jump_height != 0)
        return wend_map_fail_unsupported(map, "a mover with a body's height, jumps or overhangs: "
                                              "those are for a navigation mesh with floors");
    if (rules->walks && !map->ops->has_heights)
        return wend_fail(error, WEND_ERROR_ARGUMENT, "walking on the ground needs a volume, not %s",
                         map->ops->name);
    if (!rules->walks && (rules->step || rules->drop || (rules->height && !map->ops->has_heights)))
        return wend_fail(error, WEND_ERROR_ARGUMENT,
                         "a height, a step and a drop are for a mover that walks in a volume");
    if (!(rules->walks ? rules->slope >= 0 && rules->slope <= 90 : rules->slope == 0))
        return wend_fail(
            error, WEND_ERROR_ARGUMENT,
            "a slope is for a mover that walks in a volume, and is at most 90 degrees");
    if (!map->ops->has_move_tables && rules_speak_of_heights(rules))
        return wend_map_fail_unsupported(map, "rules for the heights of cells");
    return WEND_OK;
}

static wend_status complete_rules(wend_map *map, const wend_rules *given, wend_rules *rules) {
    wend_error *error = &map->error;
    *rules = given ? *given : (wend_rules){0};
    if (!IS_ZEROED(rules->reserved0) || rules->reserved1 || !IS_ZEROED(rules->reserved))
        return wend_fail_reserved(error, "wend_rules");
    if (rules->corners < WEND_CORNERS_AVOID || rules->corners > WEND_CORNERS_SQUEEZE)
        return wend_fail(error, WEND_ERROR_ARGUMENT, "%d is not a corner rule", rules->corners);
    const wend_status status = map_has_floors(map) ? WEND_OK : check_rules_for_heights(map, rules);
    if (status != WEND_OK)
        return status;
    if (!map->ops->is_continuous && rules->radius != 0)
        return wend_map_fail_unsupported(map,
                                         "movers with a radius: that is for a navigation mesh");
    rules->size = rules->size ? rules->size : 1;
    if (rules->size < 1 || rules->size > WEND_MAX_SIZE)
        return wend_fail(error, WEND_ERROR_ARGUMENT, "a size is from 1 to %d, not %d",
                         WEND_MAX_SIZE, rules->size);
    if (rules->size > 1 && (map->lattice.tiling != WEND_SQUARES || map->ops->is_unbounded))
        return wend_map_fail_unsupported(map, "movers of a size above 1");
    return map->ops->complete_rules(map, rules, error);
}

static void adopt_cost(wend_mover *mover, uint32_t terrain, uint32_t raw_cost) {
    mover->raw_cost[terrain] = raw_cost;
    mover->cell_cost[terrain] = cell_cost_from_raw(raw_cost);
    mover->passable[terrain] = raw_cost != 0;
}

static void summarize_factors(wend_mover *mover) {
    mover->least_factor = WEND_MAX_COST;
    mover->prices_kinds = false;
    for (uint32_t kind = 0; kind < KIND_COUNT; kind++) {
        mover->least_factor = fmin(mover->least_factor, mover->kind_factors[kind]);
        mover->prices_kinds |= mover->kind_factors[kind] != 1;
    }
}

/// Takes the costs of `model`, or if that is NULL, the default costs.
static void inherit_costs(wend_mover *mover, const wend_mover *model) {
    for (uint32_t terrain = 0; terrain < TERRAIN_COUNT; terrain++) {
        uint32_t first = mover->map->ops->default_cost ? mover->map->ops->default_cost(terrain)
                                                       : terrain != WEND_WALL;
        adopt_cost(mover, terrain, model ? model->raw_cost[terrain] : RAW_COST_ONE * first);
        mover->speeds[terrain] = model ? model->speeds[terrain] : 0;
    }
    for (uint32_t kind = 0; kind < KIND_COUNT; kind++)
        mover->kind_factors[kind] = model ? model->kind_factors[kind] : 1;
    summarize_factors(mover);
}

void wend_mover_stamp(wend_mover *mover) {
    mover->stamp = mover->map->last_stamp = mover->map->last_stamp % UINT32_MAX + 1;
}

wend_mover *wend_mover_create(wend_map *map, const wend_rules *rules) {
    wend_rules complete;
    if (complete_rules(map, rules, &complete) != WEND_OK)
        return NULL;
    wend_mover *mover = wend_memory_take(&map->memory, 1, sizeof *mover);
    if (mover) {
        const wend_mover *model = map->movers;
        wend_mover **link = model ? &map->movers->next : &map->movers;
        mover->map = map;
        wend_mover_stamp(mover);
        mover->view = (wend_view){.map = map, .mover = mover};
        mover->rules = complete;
        measure_body(mover);
        mover->next = *link;
        *link = mover;
        wend_connectivity_init(mover);
        inherit_costs(mover, model);
        wend_mover_take_census(mover);
        mover_owe_rebuild(mover);
        if (wend_axis_costs_init(mover) && (!map->ops->mover_init || map->ops->mover_init(mover))) {
            wend_mover_settle(mover);
            const bool is_whole = wend_mover_check(mover, &map->error) == WEND_OK;
            if (is_whole && !mover->connectivity.zones.failed)
                return mover;
            if (!is_whole) {
                wend_mover_release(mover);
                return NULL;
            }
        }
        wend_mover_release(mover);
    }
    wend_map_fail_memory(map, "a mover");
    return NULL;
}

void wend_mover_release(wend_mover *mover) {
    wend_map *map = mover->map;
    wend_mover **link = &map->movers;
    while (*link != mover)
        link = &(*link)->next;
    *link = mover->next;
    if (map->ops->mover_release)
        map->ops->mover_release(mover);
    wend_axis_costs_release(mover);
    wend_connectivity_release(mover);
    if (mover->index)
        mover->index_ops->destroy(mover->index);
    wend_pattern_release(&mover->pattern, &map->memory);
    wend_memory_give(&map->memory, mover, 1, sizeof *mover);
}

void wend_mover_destroy(wend_mover *mover) {
    if (!mover || mover == mover->map->movers)
        return;
    mover->map->movers_destroyed++;
    wend_mover_release(mover);
}

wend_mover *wend_map_default_mover(const wend_map *map) {
    return map->movers;
}

uint32_t wend_mover_count(const wend_map *map) {
    uint32_t count = 0;
    for (const wend_mover *mover = map->movers; mover; mover = mover->next)
        count++;
    return count;
}

wend_mover *wend_map_mover(const wend_map *map, int32_t number) {
    const uint32_t count = wend_mover_count(map);
    if ((uint32_t)number >= count)
        return NULL;
    // After the default mover, the list runs from the newest to the oldest.
    wend_mover *mover = map->movers;
    for (uint32_t skipped = (count - (uint32_t)number) % count; skipped > 0 && mover; skipped--)
        mover = mover->next;
    return mover;
}

void wend_mover_rules(const wend_mover *mover, wend_rules *rules) {
    *rules = mover->rules;
}

wend_status wend_mover_set_rules(wend_mover *mover, const wend_rules *rules) {
    wend_rules complete;
    wend_status status = complete_rules(mover->map, rules, &complete);
    if (status == WEND_OK && mover->map->ops->reserve_rules &&
        !mover->map->ops->reserve_rules(mover, &complete))
        status = wend_map_fail_memory(mover->map, "a mover of that size");
    if (status == WEND_OK) {
        mover->rules = complete;
        wend_mover_overhaul(mover, true);
        status = wend_mover_check(mover, &mover->map->error);
    }
    return status;
}

static wend_status check_cost(wend_mover *mover, const char *what, int which, double cost) {
    if (cost >= WEND_IMPASSABLE || (cost >= WEND_MIN_COST && cost <= WEND_MAX_COST))
        return WEND_OK;
    return wend_fail(&mover->map->error, WEND_ERROR_ARGUMENT,
                     "%s %d cannot cost %g: a cost is from %g to %g, or WEND_IMPASSABLE", what,
                     which, cost, WEND_MIN_COST, WEND_MAX_COST);
}

double wend_mover_terrain_cost(const wend_mover *mover, wend_terrain terrain) {
    return mover->passable[terrain] ? (double)mover->raw_cost[terrain] / RAW_COST_ONE
                                    : WEND_IMPASSABLE;
}

wend_status wend_mover_set_terrain_cost(wend_mover *mover, wend_terrain terrain, double cost) {
    wend_status status = check_cost(mover, "terrain", terrain, cost);
    if (status != WEND_OK)
        return status;
    uint32_t old = mover->raw_cost[terrain];
    uint32_t raw_cost = cost >= WEND_IMPASSABLE ? 0 : raw_cost_of(cost);
    adopt_cost(mover, terrain, raw_cost);
    if (raw_cost == old || mover->map->census.cells[terrain] == 0)
        return WEND_OK;
    wend_mover_overhaul(mover, !raw_cost != !old);
    if (raw_cost && old && mover->map->ops->follow_terrain_cost) {
        mover->map->ops->follow_terrain_cost(mover, terrain, cell_cost_from_raw(old));
        wend_mover_settle(mover);
    }
    return wend_mover_check(mover, &mover->map->error);
}

double wend_mover_kind_cost(const wend_mover *mover, wend_kind kind) {
    return mover->kind_factors[kind];
}

wend_status wend_mover_set_kind_cost(wend_mover *mover, wend_kind kind, double factor) {
    wend_status status = check_cost(mover, "kind", kind, factor);
    double old = mover->kind_factors[kind];
    factor = fmin(factor, WEND_IMPASSABLE);
    if (status != WEND_OK || factor == old)
        return status;
    mover->kind_factors[kind] = factor;
    summarize_factors(mover);
    bool flips = factor == WEND_IMPASSABLE || old == WEND_IMPASSABLE;
    wend_mover_overhaul(mover,
                        mover->pattern.count || (flips && mover->map->link_table.links.count > 0));
    return WEND_OK;
}
