// The stages of baking landmarks: find the SCCs, choose the landmarks, and fill the columns.
#include "index/build/baker.h"

enum { LEAST_COLUMNS = 4, CANDIDATES = 1 << 15 };

static bool open_landmarks(const wend_landmarks_build *landmarks_build, wend_lane *lane,
                           uint32_t first, uint32_t last) {
    const size_t sccs = landmarks_build->sccs.firsts.count;
    bool room = true;
    for (size_t i = first * sccs; room && i < (last + 1) * sccs; i++)
        room = wend_kernel_open_source(lane->kernel, landmarks_build->chosen[i]);
    return room;
}

/// Continues to find each place's cost from the nearest of the landmarks `first` to `last`, or to
/// it. The lane's last run was for all of those but the last.
static wend_status sweep_from(const wend_baker *baker, wend_lane *lane, uint32_t first,
                              uint32_t last, wend_way way) {
    const wend_landmarks_build *landmarks_build = &baker->landmarks_build;
    const uint32_t count = baker->index->snapshot.count;
    wend_kernel *kernel = lane->kernel;
    bool room = true;
    if (!lane->begun) {
        if (first < last)
            wend_kernel_continue_dijkstra(kernel, landmarks_build->width);
        else
            room = wend_kernel_begin_dijkstra(kernel, count, landmarks_build->width);
        room = room && open_landmarks(landmarks_build, lane, last, last);
    } else if (kernel->open.cursor.span && kernel->expanded > 3 * (int64_t)count) {
        // Arcs much shorter than a bucket make places reopen. Strict order ends in the same costs.
        room = wend_kernel_begin_dijkstra(lane->kernel, count, 0) &&
               open_landmarks(landmarks_build, lane, first, last);
    }
    return room ? wend_landmarks_build_advance(baker, lane, way) : WEND_ERROR_MEMORY;
}

static wend_fixed_cost cost_of(const wend_lane *lane, uint32_t id) {
    return node_costs_get(&lane->kernel->run.costs->cursor, INDEX_DENSE, id);
}

static void write_column(const wend_index *index, const wend_lane *lane, uint32_t flip) {
    const wend_landmarks *landmarks = &index->landmarks;
    const wend_layout *layout = &index->snapshot.moves.layout;
    const uint32_t shift = landmarks->shift;
    uint32_t *column = landmarks_column(landmarks, lane->item);
    for (uint32_t id = 0; !landmarks->tiles && id < landmarks->tile_count; id++)
        column[landmarks_id_slot(landmarks, id)] =
            (uint32_t)min_u64(cost_of(lane, id) >> shift, UINT32_MAX) ^ flip;
    for (wend_coord2 xy = {0, 0}; landmarks->tiles && xy.y < layout->height; xy.y++) {
        // Rows are padded to more than a whole tile.
        for (xy.x = 0; xy.x < layout->width; xy.x += TILE_SIDE) {
            const size_t slot = landmarks_cell_slot(landmarks, xy);
            const uint32_t cell = layout_cell(layout, xy);
            for (uint32_t i = 0; slot >= TILE_SLOTS && i < TILE_SIDE; i++)
                column[slot + i] =
                    (uint32_t)min_u64(cost_of(lane, cell + i) >> shift, UINT32_MAX) ^ flip;
        }
    }
}

static wend_status fill_column(wend_baker *baker, wend_lane *lane) {
    const uint32_t landmark = 1 + (baker->two_way ? lane->item : lane->item / 2);
    const wend_way way = !baker->two_way && lane->item % 2 ? WAY_IN : WAY_OUT;
    const wend_status status = sweep_from(baker, lane, landmark, landmark, way);
    if (status == WEND_OK)
        write_column(baker->index, lane, way == WAY_IN ? UINT32_MAX : 0);
    lane->budget -= status == WEND_OK ? baker->index->snapshot.count / 16 : 0;
    return status;
}

static wend_status end_bake(wend_baker *baker) {
    (void)baker;
    return WEND_OK;
}

/// Landmark 0 is any place, and only serves to find the first real one.
static wend_status spread(wend_baker *baker, wend_lane *lane) {
    const uint32_t last = baker->landmarks_build.count;
    return sweep_from(baker, lane, min_uint(last, 1), last, WAY_OUT);
}

/// Scores a candidate by straight-line distance, and prefers the map's edge. A landmark elsewhere
/// is of little use to most long paths, and choosing by cost alone would put all landmarks in the
/// most expensive terrain.
static double score_on_grid(const wend_layout *layout, wend_candidate *candidate, uint32_t last) {
    const wend_coord2 xy = layout_coord2(layout, candidate->id);
    if (last != NO_NODE) {
        const wend_coord2 other = layout_coord2(layout, last);
        const double apart = vec_length((wend_vec){xy.x - other.x, xy.y - other.y, 0});
        candidate->apart = apart < candidate->apart ? apart : candidate->apart;
    }
    const double across = fabs((2.0 * xy.x + 1) / layout->width - 1);
    const double down = fabs((2.0 * xy.y + 1) / layout->height - 1);
    const double outward = across > down ? across * across : down * down;
    return candidate->apart * (outward * outward) * (outward * outward);
}

/// Takes the next landmark in each SCC, and returns the most that any candidate costs.
static wend_fixed_cost choose_next(wend_baker *baker) {
    wend_landmarks_build *landmarks_build = &baker->landmarks_build;
    const wend_snapshot *snapshot = &baker->index->snapshot;
    const uint32_t sccs = landmarks_build->sccs.firsts.count;
    const uint32_t *last = landmarks_build->chosen + (size_t)landmarks_build->count * sccs;
    uint32_t *chosen = landmarks_build->chosen + (size_t)++landmarks_build->count * sccs;
    memcpy(chosen, landmarks_build->sccs.firsts.items, sccs * sizeof *chosen);
    memset(landmarks_build->best_scores, 0, sccs * sizeof *landmarks_build->best_scores);
    wend_fixed_cost most = 0;
    for (uint32_t i = 0; i < landmarks_build->candidate_count; i++) {
        wend_candidate *candidate = &landmarks_build->candidates[i];
        const uint32_t scc = landmarks_build->sccs.of[candidate->id];
        const wend_fixed_cost cost = min_u64(cost_of(baker->lanes, candidate->id), FIXED_COST_MAX);
        double score = (double)(int64_t)cost;
        if (snapshot->ops->has_move_tables)
            score *= score_on_grid(&snapshot->moves.layout, candidate,
                                   landmarks_build->count > 1 ? last[scc] : NO_NODE);
        if (score > landmarks_build->best_scores[scc]) {
            landmarks_build->best_scores[scc] = score;
            chosen[scc] = candidate->id;
        }
        most = max_u64(most, cost);
    }
    baker->spent += landmarks_build->candidate_count / 4;
    return most;
}

static wend_status finish_spreading(wend_baker *baker) {
    wend_landmarks_build *landmarks_build = &baker->landmarks_build;
    wend_index *index = baker->index;
    wend_landmarks *landmarks = &index->landmarks;
    const wend_fixed_cost furthest = choose_next(baker);
    // No two places are more than twice as far apart, if steps cost the same both ways. A height
    // that is too great is cut off, and is still a bound.
    if (landmarks_build->count == 1)
        landmarks->shift = min_uint(highest_bit(furthest >> 30 | 1) + 1, MAX_HEIGHT_SHIFT);
    const uint32_t columns = baker->two_way ? landmarks_build->wanted : 2 * landmarks_build->wanted;
    if (landmarks_build->count == landmarks_build->wanted)
        return wend_landmarks_reserve(landmarks, columns, &index->memory)
                   ? wend_baker_begin_stage(baker, (wend_stage){columns, fill_column, end_bake, 1})
                   : WEND_ERROR_MEMORY;
    const double done =
        0.05 + 0.15 * sqrt((double)landmarks_build->count / landmarks_build->wanted);
    return wend_baker_begin_stage(baker, (wend_stage){1, spread, finish_spreading, done});
}

static wend_status seek_sccs(wend_baker *baker, wend_lane *lane) {
    return wend_sccs_seek(&baker->landmarks_build.sccs, &baker->index->snapshot, &baker->memory,
                          &lane->budget);
}

static bool list_candidates(wend_baker *baker) {
    wend_landmarks_build *landmarks_build = &baker->landmarks_build;
    const uint32_t count = baker->index->snapshot.count;
    const uint32_t spacing = count / CANDIDATES + 1;
    for (uint32_t id = 0; id < count; id++) {
        if (landmarks_build->sccs.of[id] == NO_NODE || hash_in(0, id) % spacing != 0)
            continue;
        if (!RESERVE(&baker->memory, landmarks_build->candidates,
                     landmarks_build->candidate_capacity, landmarks_build->candidate_count + 1))
            return false;
        landmarks_build->candidates[landmarks_build->candidate_count++] =
            (wend_candidate){id, WEND_GRID_MAX_SIDE};
    }
    return true;
}

static wend_status finish_sccs(wend_baker *baker) {
    wend_landmarks_build *landmarks_build = &baker->landmarks_build;
    const wend_list *firsts = &landmarks_build->sccs.firsts;
    if (firsts->count == 0)
        return WEND_ERROR_LIMIT;
    landmarks_build->chosen =
        wend_memory_take(&baker->memory, (size_t)firsts->count * (landmarks_build->wanted + 1),
                         sizeof *landmarks_build->chosen);
    landmarks_build->best_scores =
        wend_memory_take(&baker->memory, firsts->count, sizeof *landmarks_build->best_scores);
    if (!landmarks_build->chosen || !landmarks_build->best_scores || !list_candidates(baker))
        return WEND_ERROR_MEMORY;
    memcpy(landmarks_build->chosen, firsts->items, firsts->count * sizeof *landmarks_build->chosen);
    return wend_baker_begin_stage(baker, (wend_stage){1, spread, finish_spreading, 0.05});
}

/// Chooses the bucket width. On a grid it is the cost of the cheapest step. For listed arcs it is
/// about twice the cost that seven eighths of them reach or exceed.
static wend_fixed_cost choose_width(const wend_snapshot *snapshot) {
    if (snapshot->moves.legal)
        return (wend_fixed_cost)snapshot->uniform_cost * LENGTH_ONE;
    uint32_t by_size[64] = {0};
    for (uint32_t i = 0; i < snapshot->rows.count; i++)
        by_size[highest_bit(snapshot->rows.fixed_cost[i])]++;
    uint32_t size = 0;
    for (uint32_t smaller = by_size[0]; size < 60 && smaller <= snapshot->rows.count / 8;)
        smaller += by_size[++size];
    return 2ULL << size;
}

static uint32_t most_arcs_of(const wend_arc_rows *rows, uint32_t ids) {
    uint32_t most = 0;
    for (uint32_t id = 0; rows->first && id < ids; id++)
        most = max_uint(most, rows->first[id + 1] - rows->first[id]);
    return most;
}

wend_status wend_landmarks_build_begin(wend_baker *baker) {
    wend_index *index = baker->index;
    wend_landmarks_build *landmarks_build = &baker->landmarks_build;
    const wend_snapshot *snapshot = &index->snapshot;
    if (!wend_landmarks_lay_out(&index->landmarks, snapshot, &index->memory) ||
        !wend_arc_rows_turn(&snapshot->rows, snapshot->count, &landmarks_build->rows_in,
                            &baker->memory))
        return WEND_ERROR_MEMORY;
    const uint64_t taken = index->memory.bytes + TILE_SLOTS * sizeof(uint32_t);
    const uint64_t room = (baker->max_bytes - min_u64(baker->max_bytes, taken)) / sizeof(uint32_t);
    const uint32_t columns = (uint32_t)min_u64(
        room / max_u64(landmarks_height_count(&index->landmarks, 1), 1), MAX_COLUMNS);
    if (columns < LEAST_COLUMNS || snapshot->count == 0)
        return WEND_ERROR_LIMIT;
    index->landmarks.two_way = baker->two_way;
    landmarks_build->wanted = baker->two_way ? columns : columns / 2;
    landmarks_build->width = choose_width(snapshot);
    landmarks_build->max_degree =
        max_uint(most_arcs_of(&snapshot->rows, snapshot->count),
                 most_arcs_of(&landmarks_build->rows_in, snapshot->count));
    baker->spent += snapshot->count / 4;
    return wend_baker_begin_stage(baker, (wend_stage){1, seek_sccs, finish_sccs, 0.03});
}

void wend_landmarks_build_release(wend_baker *baker) {
    wend_landmarks_build *landmarks_build = &baker->landmarks_build;
    const uint32_t ids = baker->index->snapshot.count;
    RELEASE(&baker->memory, landmarks_build->chosen,
            (size_t)landmarks_build->sccs.firsts.count * (landmarks_build->wanted + 1));
    RELEASE(&baker->memory, landmarks_build->best_scores, landmarks_build->sccs.firsts.count);
    RELEASE(&baker->memory, landmarks_build->candidates, landmarks_build->candidate_capacity);
    wend_sccs_release(&landmarks_build->sccs, ids, &baker->memory);
    wend_arc_rows_release(&landmarks_build->rows_in, ids, &baker->memory);
    memset(landmarks_build, 0, sizeof *landmarks_build);
}
