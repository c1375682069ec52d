// Fills a whole flow on squares by the scans of jump point search: they write the cost of every
// cell that they pass, and only jump points and irregular cells go through the open list (canonical
// Dijkstra, after Sturtevant and Rabin 2016). Among regular cells, steps cost the same both ways.
//
// An entry's hint is the direction that it arrived in, if that is below 8.
#include "search/kernel/best_first.h"

enum {
    /// A sweep becomes a node after so many steps, so that it cannot run far ahead of cheaper ones.
    SWEEP_STEPS = 48,
    MAX_FLOOD_SUCCESSORS = 4 * (2 * SWEEP_STEPS + 2),
};

typedef struct flood_scan {
    const wend_jump_rows *rows;
    const uint8_t *legal;
    const uint8_t *irregular; ///< NULL in the copy of the loop for plain ground.
    wend_fixed_cost ray_step, sweep_step;
} flood_scan;

WEND_INLINE bool flood_stops_at(const flood_scan *f, size_t cell, uint32_t legal, uint32_t bit) {
    return f->rows->forced[legal] & bit || (f->irregular && test_bit(f->irregular, (uint32_t)cell));
}

/// Runs straight on from `cell` for as long as that lowers costs.
WEND_INLINE void flood_cast(wend_frontier *frontier, const flood_scan *f, size_t cell,
                            wend_fixed_cost g, uint32_t d) {
    const ptrdiff_t step = f->rows->ways[d].step;
    const uint32_t bit = 1U << d;
    uint64_t *const words = frontier->costs.words;
    const uint64_t base = frontier->costs.base;
    for (uint32_t legal = f->legal[cell]; legal & bit;) {
        cell += (size_t)step;
        g += f->ray_step;
        if (g >= words[cell] - base)
            break;
        words[cell] = base + g;
        legal = f->legal[cell];
        if (flood_stops_at(f, cell, legal, bit)) {
            frontier_open(frontier, (uint32_t)cell, g, 0, d);
            break;
        }
    }
    frontier->costs.highest = max_u64(frontier->costs.highest, g);
}

WEND_INLINE void flood_sweep(wend_frontier *frontier, const flood_scan *f, uint32_t cell,
                             wend_fixed_cost g, uint32_t d) {
    const wend_jump_way *way = &f->rows->ways[d];
    for (uint32_t steps = 1; f->legal[cell] & way->bit; steps++) {
        cell += (uint32_t)way->step;
        g += f->sweep_step;
        if (g >= node_costs_lower(&frontier->costs, INDEX_DENSE, cell, g))
            return;
        if (steps == SWEEP_STEPS || flood_stops_at(f, cell, f->legal[cell], way->bit)) {
            frontier_open(frontier, cell, g, 0, d);
            return;
        }
        flood_cast(frontier, f, cell, g, lowest_bit(way->sides));
        flood_cast(frontier, f, cell, g, highest_bit(way->sides));
    }
}

/// Opens each neighbour that has a step into an irregular cell. They all pay for that cell.
WEND_INLINE void flood_irregular(wend_frontier *frontier, const wend_open_entry *entry,
                                 const wend_mover *mover, const flood_scan *f) {
    const wend_map *map = mover->map;
    const wend_moves *moves = &mover->grid.moves;
    const wend_coord coord = coord_of(layout_coord2(&moves->layout, entry->node));
    if (grid_has_link_end(&map->grid, entry->node) || lattice_on_seam(&map->lattice, coord) ||
        moves_are_uneven_at(moves, coord)) {
        frontier_relax_arcs(frontier, entry, HINT_ALL_MOVES);
        return;
    }
    const wend_fixed_cost cell_cost = f->ray_step / LENGTH_ONE;
    const wend_fixed_cost through[2] = {entry->g + f->ray_step,
                                        entry->g + cell_cost * mover->grid.length[1]};
    uint32_t better = 0;
    for (uint32_t d = 0; d < 8; d++) {
        const uint32_t cell = layout_walk(&moves->layout, entry->node, d, 1);
        better |= ((uint32_t)f->legal[cell] >> compass_turn(d, 4) &
                   (through[d % 2] < node_costs_get(&frontier->costs, INDEX_DENSE, cell)))
                  << d;
    }
    for (better &= moves->allowed; better; better &= better - 1) {
        const uint32_t d = lowest_bit(better);
        const uint32_t cell = layout_walk(&moves->layout, entry->node, d, 1);
        node_costs_set(&frontier->costs, INDEX_DENSE, cell, through[d % 2]);
        frontier_open(frontier, cell, through[d % 2], 0, d);
    }
}

WEND_INLINE void flood_from(wend_frontier *frontier, const wend_open_entry *entry,
                            const wend_mover *mover, bool mixed) {
    const wend_grid_mover *grid = &mover->grid;
    const wend_fixed_cost cell_cost =
        mover_cell_cost(mover, mixed ? mover->pricing : PRICED_UNIFORMLY, entry->node);
    const flood_scan f = {&grid->jump_rows, grid->moves.legal, mixed ? grid->moves.irregular : NULL,
                          cell_cost * LENGTH_ONE,
                          cell_cost * grid->length[grid->moves.allowed == ALL_MOVES]};
    if (mixed && moves_is_irregular(&grid->moves, entry->node)) {
        flood_irregular(frontier, entry, mover, &f);
        return;
    }
    const uint32_t onward =
        f.rows->onward[min_uint(entry->hint, WEND_NO_DIRECTION)][f.legal[entry->node]];
    for (uint32_t rays = onward & f.rows->rays; rays; rays &= rays - 1)
        flood_cast(frontier, &f, entry->node, entry->g, lowest_bit(rays));
    for (uint32_t sweeps = onward & ~f.rows->rays; sweeps; sweeps &= sweeps - 1)
        flood_sweep(frontier, &f, entry->node, entry->g, lowest_bit(sweeps));
}

WEND_INLINE void flood_plain(wend_frontier *frontier, const wend_open_entry *entry,
                             const void *context) {
    flood_from(frontier, entry, context, false);
}

WEND_INLINE void flood_mixed(wend_frontier *frontier, const wend_open_entry *entry,
                             const void *context) {
    flood_from(frontier, entry, context, true);
}

static wend_status step_flooding(wend_kernel *kernel) {
    const wend_mover *mover = kernel->spec.view.mover;
    const wend_loop_traits traits = {.max_successors =
                                         MAX_FLOOD_SUCCESSORS + kernel->map->link_table.max_degree,
                                     .indexing = INDEX_DENSE};
    const wend_status status = mover_is_on_plain_ground(mover)
                                   ? best_first(kernel, traits, flood_plain, mover)
                                   : best_first(kernel, traits, flood_mixed, mover);
    if (status != WEND_UNREACHABLE && status != WEND_ERROR_LIMIT)
        return status;
    // A scan may write a cost past the limit, which a cheaper way then replaces.
    const wend_cost_cursor *costs = &kernel->run.costs->cursor;
    for (uint32_t node = 0; costs->highest > FIXED_COST_MAX && node < kernel->map->node_count;
         node++)
        if (kernel_cost(kernel, node) - TOO_EXPENSIVE < NOT_REACHED - TOO_EXPENSIVE)
            return WEND_ERROR_LIMIT;
    return WEND_UNREACHABLE;
}

static bool flooding_applies(const wend_kernel *kernel) {
    const wend_run_spec *spec = &kernel->spec;
    const wend_mover *mover = spec->view.mover;
    return spec->purpose == RUN_WHOLE_MAP && spec->way == WAY_IN && !spec->view.overlay &&
           mover_can_jump(mover) && mover->grid.moves.irregular_count <= mover->grid.open_count / 2;
}

static wend_status begin_flooding(wend_kernel *kernel) {
    return wend_best_first_begin(kernel, INDEX_DENSE, kernel->heuristic.bucket_width, 0);
}

const wend_method_ops *wend_flood_method(void) {
    static const wend_method_ops ops = {.id = WEND_METHOD_JUMP,
                                        .nodes_a_listing = 1,
                                        .applies = flooding_applies,
                                        .begin = begin_flooding,
                                        .step = step_flooding,
                                        .follow_edit = wend_taint_edited,
                                        .retrace = wend_retrace_arcs};
    return &ops;
}
