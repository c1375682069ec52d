// Dijkstra's algorithm over a snapshot: supplies a place's arcs out, or in, to the best-first loop.
#include "index/build/baker.h"

typedef struct sweep_context {
    const wend_snapshot *snapshot;
    const wend_arc_rows *rows;
} sweep_context;

WEND_INLINE void relax_cells(wend_frontier *frontier, const wend_open_entry *entry,
                             const wend_snapshot *snapshot, wend_way way) {
    const wend_moves *moves = &snapshot->moves;
    const size_t here = entry->node;
    wend_fixed_cost through[8];
    uint32_t better = 0;
    // Which neighbours improve is too random to predict, so all are tested with no branch.
    for (uint32_t d = 0; d < 8; d++) {
        const size_t cell = here + (size_t)(ptrdiff_t)moves->layout.step[d];
        const uint32_t legal =
            way == WAY_OUT ? moves->legal[here] >> d : moves->legal[cell] >> compass_turn(d, 4);
        through[d] =
            entry->g + (wend_fixed_cost)snapshot_cell_cost(snapshot, way == WAY_OUT ? cell : here) *
                           snapshot->length[d % 2];
        better |= (legal & (through[d] < node_costs_get(&frontier->costs, INDEX_DENSE, cell))) << d;
    }
    for (better &= moves->allowed; better; better &= better - 1) {
        const uint32_t d = lowest_bit(better);
        const uint32_t cell = layout_walk(&moves->layout, entry->node, d, 1);
        node_costs_set(&frontier->costs, INDEX_DENSE, cell, through[d]);
        frontier_open(frontier, cell, through[d], 0, 0);
    }
}

WEND_INLINE void relax_rows(wend_frontier *frontier, const wend_open_entry *entry,
                            const wend_arc_rows *rows) {
    const uint32_t end = arc_rows_first(rows, entry->node + 1);
    for (uint32_t i = arc_rows_first(rows, entry->node); i < end; i++) {
        const wend_fixed_cost g = add_fixed_costs(entry->g, rows->fixed_cost[i]);
        if (g < node_costs_lower(&frontier->costs, INDEX_DENSE, rows->to[i], g))
            frontier_open(frontier, rows->to[i], g, 0, 0);
    }
}

WEND_INLINE void sweep_listed(wend_frontier *frontier, const wend_open_entry *entry,
                              const void *context) {
    relax_rows(frontier, entry, ((const sweep_context *)context)->rows);
}

WEND_INLINE void sweep_outward(wend_frontier *frontier, const wend_open_entry *entry,
                               const void *context) {
    relax_cells(frontier, entry, ((const sweep_context *)context)->snapshot, WAY_OUT);
    sweep_listed(frontier, entry, context);
}

WEND_INLINE void sweep_inward(wend_frontier *frontier, const wend_open_entry *entry,
                              const void *context) {
    relax_cells(frontier, entry, ((const sweep_context *)context)->snapshot, WAY_IN);
    sweep_listed(frontier, entry, context);
}

wend_status wend_landmarks_build_advance(const wend_baker *baker, wend_lane *lane, wend_way way) {
    wend_kernel *kernel = lane->kernel;
    wend_run *run = &kernel->run;
    // Copies, which the compiler knows that the loop does not write to.
    const wend_snapshot snapshot = baker->index->snapshot;
    const wend_arc_rows rows = way == WAY_OUT ? snapshot.rows : baker->landmarks_build.rows_in;
    const sweep_context context = {&snapshot, &rows};
    const wend_loop_traits traits = {.max_successors = baker->landmarks_build.max_degree + 8,
                                     .indexing = INDEX_DENSE};
    const int64_t before = kernel->expanded;
    run->limit = before + (lane->budget < snapshot.count ? lane->budget : snapshot.count);
    wend_status status;
    if (!snapshot.moves.legal)
        status = best_first(kernel, traits, sweep_listed, &context);
    else if (way == WAY_OUT)
        status = best_first(kernel, traits, sweep_outward, &context);
    else
        status = best_first(kernel, traits, sweep_inward, &context);
    lane->budget -= kernel->expanded - before;
    return status == WEND_RUNNING || status == WEND_ERROR_MEMORY ? status : WEND_OK;
}
