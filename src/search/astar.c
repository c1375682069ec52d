// A* on a square grid: supplies a cell's neighbours to the best-first loop.
//
// An entry's hint is its cell's coordinates.
#include "search/best_first.h"

typedef struct astar_context {
    const wend_mover *mover;
    const uint8_t *legal;
    uint32_t allowed;
    ptrdiff_t stride;
    wend_estimate estimate;
    int32_t step[8];
    uint32_t hint_step[8];
    wend_ticks alike[2]; ///< A straight step and a diagonal one, where all cells cost the same.
} astar_context;

static uint32_t pack_spot(wend_spot spot) {
    return (uint32_t)spot.y * 0x10000 + (uint32_t)spot.x;
}

static wend_spot unpack_spot(uint32_t hint) {
    return (wend_spot){(int32_t)(hint & 0xFFFF), (int32_t)(hint >> 16)};
}

/// The cost of reaching `cell`, which is one step from `entry` in direction `d`.
WEND_INLINE wend_ticks cost_through(const astar_context *grid, wend_pricing pricing,
                                    const wend_open_entry *entry, size_t cell, uint32_t d) {
    if (pricing == PRICED_ALIKE)
        return entry->g + grid->alike[d % 2];
    return entry->g +
           (wend_ticks)mover_milli(grid->mover, pricing, cell) * grid->mover->length[d % 2];
}

/// The least cost so far of the cell in the constant direction `d`.
WEND_INLINE wend_ticks cost_toward(const wend_frontier *frontier, const astar_context *grid,
                                   const wend_open_entry *entry, uint32_t d, size_t *cell) {
    *cell = (size_t)((ptrdiff_t)entry->node + compass_y[d] * grid->stride + compass_x[d]);
    return node_costs_get(&frontier->costs, frontier->indexing, *cell);
}

/// Shifts into `set` whether the step in the constant direction `d` would lower its cell's cost.
WEND_INLINE uint32_t test_step(uint32_t set, const wend_frontier *frontier,
                               const astar_context *grid, wend_pricing pricing,
                               const wend_open_entry *entry, uint32_t d) {
    size_t cell;
    wend_ticks old = cost_toward(frontier, grid, entry, d, &cell);
    return 2 * set + (cost_through(grid, pricing, entry, cell, d) < old);
}

/// The diagonal steps that are not worth taking where all cells cost the same, because the cell on
/// one side has been reached cheaply enough to do as well with a straight step.
WEND_INLINE uint32_t outflanked(const wend_frontier *frontier, const astar_context *grid,
                                const wend_open_entry *entry) {
    wend_ticks enough = entry->g + grid->alike[1] - grid->alike[0];
    size_t cell;
    uint32_t sides = cost_toward(frontier, grid, entry, WEND_WEST, &cell) <= enough;
    sides = 4 * sides + (cost_toward(frontier, grid, entry, WEND_SOUTH, &cell) <= enough);
    sides = 4 * sides + (cost_toward(frontier, grid, entry, WEND_EAST, &cell) <= enough);
    sides = 4 * sides + (cost_toward(frontier, grid, entry, WEND_NORTH, &cell) <= enough);
    return sides << 1 | sides >> 1 | sides << 7;
}

WEND_INLINE void expand_cell(wend_frontier *frontier, const wend_open_entry *entry,
                             const astar_context *grid, wend_pricing pricing, bool plain) {
    // Which neighbours improve is too random to predict, so all eight are tested with no branch.
    uint32_t better = test_step(0, frontier, grid, pricing, entry, WEND_NORTHWEST);
    better = test_step(better, frontier, grid, pricing, entry, WEND_WEST);
    better = test_step(better, frontier, grid, pricing, entry, WEND_SOUTHWEST);
    better = test_step(better, frontier, grid, pricing, entry, WEND_SOUTH);
    better = test_step(better, frontier, grid, pricing, entry, WEND_SOUTHEAST);
    better = test_step(better, frontier, grid, pricing, entry, WEND_EAST);
    better = test_step(better, frontier, grid, pricing, entry, WEND_NORTHEAST);
    better = test_step(better, frontier, grid, pricing, entry, WEND_NORTH);
    if (plain && pricing == PRICED_ALIKE)
        better &= ~outflanked(frontier, grid, entry);
    for (better &= grid->legal[entry->node] & grid->allowed; better; better &= better - 1) {
        uint32_t d = lowest_bit(better);
        uint32_t cell = entry->node + (uint32_t)grid->step[d];
        uint32_t hint = entry->hint + grid->hint_step[d];
        wend_ticks g = cost_through(grid, pricing, entry, cell, d);
        wend_ticks h = plain ? estimate_plain(&grid->estimate, unpack_spot(hint))
                             : estimate_any(&grid->estimate, unpack_spot(hint));
        node_costs_set(&frontier->costs, frontier->indexing, cell, g);
        frontier_open(frontier, cell, g, h, hint);
    }
}

WEND_INLINE void expand_alike(wend_frontier *frontier, const wend_open_entry *entry,
                              const void *context) {
    expand_cell(frontier, entry, context, PRICED_ALIKE, true);
}

WEND_INLINE void expand_by_terrain(wend_frontier *frontier, const wend_open_entry *entry,
                                   const void *context) {
    expand_cell(frontier, entry, context, PRICED_BY_TERRAIN, true);
}

WEND_INLINE void expand_by_cell(wend_frontier *frontier, const wend_open_entry *entry,
                                const void *context) {
    expand_cell(frontier, entry, context, PRICED_BY_CELL, true);
}

WEND_INLINE void expand_any(wend_frontier *frontier, const wend_open_entry *entry,
                            const void *context) {
    const astar_context *grid = context;
    expand_cell(frontier, entry, grid, grid->mover->pricing, false);
}

/// Runs the copy of the loop that fits: one for each pricing of the usual query, and one for the
/// rest.
static wend_status search_cells(wend_search *search, const astar_context *grid) {
    wend_node_costs *costs = &search->cell_costs;
    wend_method_traits traits = {.max_successors = 8, .indexing = INDEX_DENSE};
    bool greedy = !grid->estimate.consistent;
    if (greedy || costs->indexing != INDEX_DENSE || !estimate_is_plain(&grid->estimate)) {
        traits.indexing = costs->indexing == INDEX_DENSE ? INDEX_DENSE : INDEX_PAGED;
        traits.trail = traits.greedy = greedy;
        return best_first(search, costs, traits, expand_any, grid);
    }
    if (grid->mover->pricing == PRICED_ALIKE)
        return best_first(search, costs, traits, expand_alike, grid);
    if (grid->mover->pricing == PRICED_BY_TERRAIN)
        return best_first(search, costs, traits, expand_by_terrain, grid);
    return best_first(search, costs, traits, expand_by_cell, grid);
}

/// Whether some cheapest way to `cell` ends with a step in direction `d`.
static bool arrives_by(const wend_search *search, uint32_t cell, uint32_t d) {
    const wend_mover *mover = search->run.mover;
    const wend_node_costs *costs = &search->cell_costs;
    uint32_t before = layout_walk(&mover->moves.layout, cell, d, -1);
    wend_ticks g = node_costs_get(&costs->cursor, costs->indexing, cell);
    wend_ticks step = (wend_ticks)mover_milli(mover, mover->pricing, cell) * mover->length[d % 2];
    return (mover->moves.legal[before] & mover->moves.allowed) >> d & 1U && step <= g &&
           node_costs_get(&costs->cursor, costs->indexing, before) <= g - step;
}

/// Finds the way back from the costs alone, which spares storing parents, and leaves a choice among
/// equally cheap steps: it takes the one that turns least.
static bool retrace_costs(wend_search *search) {
    const wend_run *run = &search->run;
    const wend_layout *layout = &search->map->layout;
    wend_spot start = layout_spot(layout, run->start);
    uint32_t d = compass_toward(run->estimate.goal.x - start.x, run->estimate.goal.y - start.y);
    for (uint32_t cell = run->goal; cell != run->start;) {
        // Turning by 1, -2, 3 and so on tries the directions 1, -1, 2 and so on from the last.
        for (int32_t turn = 1; !arrives_by(search, cell, d); turn = -turn - sign_of(turn))
            d = compass_turn(d, turn);
        cell = layout_walk(layout, cell, d, -1);
        if (!wend_route_come_from(&search->route, &search->memory, run->mover,
                                  layout_spot(layout, cell)))
            return false;
    }
    return true;
}

wend_status wend_astar_run(wend_search *search) {
    const wend_run *run = &search->run;
    const wend_mover *mover = run->mover;
    const wend_layout *layout = &search->map->layout;
    astar_context grid = {.mover = mover,
                          .legal = mover->moves.legal,
                          .allowed = mover->moves.allowed,
                          .stride = layout->stride,
                          .estimate = run->estimate};
    for (uint32_t d = 0; d < 8; d++) {
        grid.step[d] = layout->step[d];
        grid.hint_step[d] = pack_spot((wend_spot){compass_x[d], compass_y[d]});
        grid.alike[d % 2] = (wend_ticks)mover->cheapest * mover->length[d % 2];
    }
    bool greedy = !run->estimate.consistent;
    if (!wend_best_first_begin(search, &search->cell_costs, greedy ? 0 : run->estimate.grain,
                               pack_spot(layout_spot(layout, run->start))))
        return WEND_ERROR_MEMORY;
    wend_status status = search_cells(search, &grid);
    if (status != WEND_FOUND)
        return status;
    bool retraced = greedy ? wend_best_first_retrace(search) : retrace_costs(search);
    return retraced ? WEND_FOUND : WEND_ERROR_MEMORY;
}
