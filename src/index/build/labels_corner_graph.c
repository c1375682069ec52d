// Joins each corner of a grid to those that its scans stop at.
#include "index/build/baker.h"

static wend_status scan_corner(wend_baker *baker, wend_lane *lane) {
    const wend_corner_set *set = &baker->index->labels.corners;
    wend_worker_scratch *worker_scratch = &lane->worker_scratch;
    wend_memory *memory = lane->kernel->memory;
    wend_list *list = &worker_scratch->reachable_subgoals;
    if (!wend_subgoal_scan_reserve(&worker_scratch->subgoal_scan, set, memory))
        return WEND_ERROR_MEMORY;
    wend_corners_scan(set, &baker->hubs.rows, &baker->hubs.sweeps, corners_coord2(set, lane->item),
                      &worker_scratch->subgoal_scan);
    const uint32_t count = worker_scratch->subgoal_scan.count;
    if (!RESERVE(memory, list->items, list->capacity, (uint64_t)list->count + count + 1))
        return WEND_ERROR_MEMORY;
    list->items[list->count++] = count;
    for (uint32_t i = 0; i < count; i++)
        list->items[list->count++] = worker_scratch->subgoal_scan.reachable_subgoals[i].corner;
    lane->budget -= count + 4;
    return WEND_OK;
}

/// Counts each corner's edges, or with `fills` writes them back to front.
static void spread_edges(wend_baker *baker, bool fills) {
    const wend_corner_set *set = &baker->index->labels.corners;
    wend_hubs *hubs = &baker->hubs;
    for (int32_t i = 0; i < baker->threads.count; i++)
        baker->lanes[i].worker_scratch.read = 0;
    for (uint32_t from = 0; from < hubs->count; from++) {
        const uint32_t *seen = baker_take_scan(baker, from);
        for (uint32_t i = 1; i <= seen[0]; i++) {
            const uint32_t to = seen[i];
            hubs->first[from] += fills ? 0U - 1 : 1;
            hubs->first[to] += fills ? 0U - 1 : 1;
            if (!fills)
                continue;
            const uint64_t length =
                corners_span(set, corners_coord2(set, from), corners_coord2(set, to));
            hubs->edges[hubs->first[from]] = (wend_edge){length, 2 * to + 1, 0};
            hubs->edges[hubs->first[to]] = (wend_edge){length, 2 * from, 0};
        }
    }
}

/// Removes duplicate edges, which occur when two corners have each found the other.
static void drop_twins(wend_hubs *hubs, uint64_t *marks) {
    uint32_t kept = 0;
    hubs->max_degree = 1;
    for (uint32_t corner = 0, at = 0; corner < hubs->count; corner++) {
        for (; at < hubs->first[corner + 1]; at++) {
            const wend_edge edge = hubs->edges[at];
            hubs->edges[kept] = edge;
            kept += marks[edge.to / 2] != corner;
            marks[edge.to / 2] = corner;
        }
        hubs->max_degree = max_uint(hubs->max_degree, kept - hubs->first[corner]);
        hubs->first[corner + 1] = kept;
    }
    memset(marks, 0xFF, hubs->count * sizeof *marks);
}

static wend_status finish_scans(wend_baker *baker) {
    wend_hubs *hubs = &baker->hubs;
    const wend_status status = wend_hubs_reserve_edges(baker, 2);
    if (status != WEND_OK)
        return status;
    spread_edges(baker, false);
    for (uint32_t corner = 0; corner < hubs->count; corner++)
        hubs->first[corner + 1] += hubs->first[corner];
    spread_edges(baker, true);
    drop_twins(hubs, baker->lanes[0].worker_scratch.marks);
    return wend_hubs_begin_round(baker);
}

wend_status wend_hubs_begin_grid(wend_baker *baker) {
    wend_index *index = baker->index;
    wend_hubs *hubs = &baker->hubs;
    const wend_moves *moves = &index->snapshot.moves;
    if (!wend_corners_find(&index->labels.corners, &index->snapshot, NULL, &index->memory))
        return WEND_ERROR_MEMORY;
    const uint32_t count = index->labels.corners.count;
    // On a cluttered map, a label's size grows with the map's side length. Do not try if the
    // estimated size would not fit.
    const double foreseen = baker->uncluttered ? 1 : sqrt(count) / 4;
    if (foreseen * count * BYTES_A_LABEL > (double)baker->max_bytes)
        return WEND_ERROR_LIMIT;
    hubs->bytes_a_label = BYTES_A_LABEL;
    hubs->bytes_a_corner = RANGE_BYTES_A_CORNER;
    hubs->shortest_edge = LENGTH_ONE;
    const wend_status status = wend_hubs_reserve(baker, count);
    if (status != WEND_OK)
        return status;
    if (!wend_jump_rows_init(&hubs->rows, &moves->layout, &baker->memory))
        return WEND_ERROR_MEMORY;
    hubs->rows.stops_both_ways = true;
    wend_jump_rows_rebuild(&hubs->rows, moves);
    if (!wend_sweep_rows_build(&hubs->sweeps, &hubs->rows, moves, &baker->memory))
        return WEND_ERROR_MEMORY;
    baker->spent += baker->index->snapshot.count / 4;
    return wend_baker_begin_stage(baker, (wend_stage){hubs->count, scan_corner, finish_scans, 0.1});
}
