// Fills a whole flow on squares that all cost the same, by the scans of jump point search: they
// write the cost of every cell that they pass, and only jump points go through the open list
// (canonical Dijkstra, after Sturtevant and Rabin). Steps cost the same both ways here, so it can
// work outward.
//
// An entry's hint is the direction that it arrived in, if that is below 8.
#include "field/field.h"

enum {
    /// A sweep becomes a node after so many steps, so that it cannot run far ahead of cheaper ones.
    SWEEP_STEPS = 48,
    MAX_SUCCESSORS = 4 * (2 * SWEEP_STEPS + 2),
};

typedef struct flood_context {
    const wend_jump_rows *rows;
    const uint8_t *legal;
    wend_ticks ray_step, sweep_step;
} flood_context;

/// Runs straight on from `cell` for as long as that lowers costs.
WEND_INLINE void flood_cast(wend_frontier *frontier, const flood_context *f, size_t cell,
                            wend_ticks g, uint32_t d) {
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
        if (f->rows->forced[legal] & bit) {
            frontier_open(frontier, (uint32_t)cell, g, 0, d);
            break;
        }
    }
    frontier->costs.highest = max_ticks(frontier->costs.highest, g);
}

WEND_INLINE void flood_sweep(wend_frontier *frontier, const flood_context *f, uint32_t cell,
                             wend_ticks g, uint32_t d) {
    const wend_jump_way *way = &f->rows->ways[d];
    for (uint32_t steps = 1; f->legal[cell] & way->bit; steps++) {
        cell += (uint32_t)way->step;
        g += f->sweep_step;
        if (g >= node_costs_lower(&frontier->costs, INDEX_DENSE, cell, g))
            return;
        if (steps == SWEEP_STEPS || f->rows->forced[f->legal[cell]] & way->bit) {
            frontier_open(frontier, cell, g, 0, d);
            return;
        }
        flood_cast(frontier, f, cell, g, lowest_bit(way->sides));
        flood_cast(frontier, f, cell, g, highest_bit(way->sides));
    }
}

WEND_INLINE void expand_flood(wend_frontier *frontier, const wend_open_entry *entry,
                              const void *context) {
    const flood_context *f = context;
    const uint32_t onward =
        f->rows->onward[min_uint(entry->hint, WEND_NO_DIRECTION)][f->legal[entry->node]];
    for (uint32_t rays = onward & f->rows->rays; rays; rays &= rays - 1)
        flood_cast(frontier, f, entry->node, entry->g, lowest_bit(rays));
    for (uint32_t sweeps = onward & ~f->rows->rays; sweeps; sweeps &= sweeps - 1)
        flood_sweep(frontier, f, entry->node, entry->g, lowest_bit(sweeps));
}

wend_status wend_field_flood(wend_search *search) {
    const wend_mover *mover = search->run.view.mover;
    const wend_grid_mover *grid = &mover->grid;
    const flood_context f = {
        &grid->jump_rows, grid->moves.legal, (wend_ticks)mover->cheapest * grid->length[0],
        (wend_ticks)mover->cheapest * grid->length[grid->moves.allowed == ALL_MOVES]};
    wend_status status = best_first(
        search, (wend_method_traits){.max_successors = MAX_SUCCESSORS, .indexing = INDEX_DENSE},
        expand_flood, &f);
    return status == WEND_UNREACHABLE && search->run.costs->cursor.highest > TICKS_MAX
               ? WEND_ERROR_LIMIT
               : status;
}
