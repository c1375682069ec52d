// A unit's path says where to go, but not which of the steps beside it are as good. A search back
// from a point ahead does, and its memory does not grow with the map.
#include "crowd/crowd.h"

enum { LOOK_AHEAD = 32, DETOUR_STEPS = 8, MAX_NODES = 50000 };

static wend_fixed_cost path_fixed_cost(const wend_unit *unit, int32_t from, int32_t to) {
    wend_fixed_cost fixed_cost = 0;
    for (int32_t i = from; i < to; i++)
        fixed_cost = add_fixed_costs(fixed_cost, fixed_cost_within(unit->walk.kept.steps[i].cost));
    return fixed_cost;
}

void wend_guide_reset(wend_unit *unit) {
    wend_guide *guide = &unit->tile.guide;
    guide->lead = 0;
    guide->bound = 0;
    guide->filled = false;
    unit->tile.beyond = path_fixed_cost(unit, 0, unit->walk.kept.path.count - 1);
}

int32_t wend_guide_abreast(const wend_unit *unit) {
    int32_t point = unit->tile.guide.lead;
    for (wend_fixed_cost back = 0; point > 0 && back < unit->tile.ahead; point--)
        back = add_fixed_costs(back, path_fixed_cost(unit, point - 1, point));
    return point;
}

/// Leaves the places within the guide's bound on the kernel's trail.
static bool run_search(wend_crowd *crowd, const wend_unit *unit, wend_kernel *kernel) {
    const wend_guide *guide = &unit->tile.guide;
    const wend_run_spec spec = {.view = wend_view_make(unit->core.mover, &crowd->fixtures),
                                .purpose = RUN_EACH_PLACE,
                                .way = WAY_IN,
                                .start = walk_coord(&unit->walk, crowd->map, guide->lead),
                                .aim = {.coords = &guide->origin, .count = 1, .backward = true},
                                .cost_limit = guide->bound - 1,
                                .keeps_trail = true};
    kernel->expanded = 0;
    kernel_forget_run(kernel);
    if (!view_cell_cost(&spec.view, spec.start) || !map_holds(crowd->map, guide->origin))
        return true;
    return wend_kernel_begin(kernel, &spec) == WEND_RUNNING &&
           wend_kernel_step(kernel, MAX_NODES, &(int64_t){MAX_NODES}) != WEND_ERROR_MEMORY;
}

/// Returns the nodes that it took.
static int64_t fill(wend_crowd *crowd, wend_unit *unit) {
    wend_guide *guide = &unit->tile.guide;
    wend_tiles *tiles = &crowd->tiles;
    if (!tiles->surveyor)
        tiles->surveyor = wend_kernel_create(
            crowd->map, &(wend_create_options){.allocator = crowd->memory.allocator});
    wend_kernel *kernel = tiles->surveyor;
    guide->filled = kernel && run_search(crowd, unit, kernel) &&
                    wend_chart_begin(&guide->chart, &crowd->memory, kernel);
    crowd->short_of_memory |= !guide->filled;
    guide->shift = highest_bit(guide->bound >> 30 | 1);
    for (uint32_t i = 0; guide->filled && i < kernel->trail_count; i++) {
        const uint32_t node = kernel->trail[i].node;
        wend_chart_put(&guide->chart, node,
                       (uint32_t)(kernel_cost(kernel, node) >> guide->shift) + 1);
    }
    return kernel ? kernel->expanded + 16 : 0;
}

void wend_guide_resume(wend_crowd *crowd) {
    FOR_EACH_UNIT (unit, crowd) {
        if (unit->tile.guide.filled)
            fill(crowd, unit);
    }
}

static void aim_afresh(wend_crowd *crowd, wend_unit *unit, int32_t lead) {
    wend_tile_unit *tile = &unit->tile;
    wend_guide *guide = &tile->guide;
    const wend_fixed_cost further = path_fixed_cost(unit, guide->lead, lead);
    tile->ahead = add_fixed_costs(tile->ahead, further);
    tile->beyond -= min_u64(further, tile->beyond);
    guide->lead = lead;
    guide->origin = tile->at;
    const wend_fixed_cost step = max_u64((wend_fixed_cost)unit->core.mover->cheapest * LENGTH_ONE,
                                         path_fixed_cost(unit, max_int(lead - 8, 0), lead) / 8);
    guide->bound = min_u64(tile->ahead + tile->ahead / 1000000 +
                               (DETOUR_STEPS * 8 + 1) * min_u64(step / 8, FIXED_COST_MAX / 64),
                           FIXED_COST_MAX);
    crowd->budget -= fill(crowd, unit);
}

bool wend_guide_prepare(wend_crowd *crowd, wend_unit *unit) {
    wend_tile_unit *tile = &unit->tile;
    wend_guide *guide = &tile->guide;
    const int32_t last = unit->walk.kept.path.count - 1;
    // A chart that was only dropped is not charged for, so that a restored crowd keeps its pace.
    if (!guide->filled && guide->bound > 0)
        fill(crowd, unit);
    wend_fixed_cost ahead = guide_cost(guide, tile->node);
    const bool covered = ahead != NOT_GUIDED;
    tile->ahead = covered ? ahead + (1ULL << guide->shift) - 1 : tile->ahead;
    // On an open path the steps behind the point are much like those before the unit.
    const bool near =
        guide->lead < last &&
        (guide->bound == 0 ||
         2 * tile->ahead <=
             path_fixed_cost(unit, max_int(guide->lead - 4, 0), guide->lead) * (LOOK_AHEAD / 4));
    if ((covered && !near) || crowd->budget <= 0)
        return covered;
    aim_afresh(crowd, unit,
               near ? min_int(guide->lead + (guide->bound ? LOOK_AHEAD / 2 : LOOK_AHEAD), last)
                    : guide->lead);
    ahead = guide_cost(guide, tile->node);
    tile->ahead = ahead != NOT_GUIDED ? ahead + (1ULL << guide->shift) - 1 : tile->ahead;
    // It has been pushed over a ledge, or the way back has closed.
    if (ahead == NOT_GUIDED && guide->filled)
        wend_crowd_replan(crowd, unit);
    return ahead != NOT_GUIDED;
}
