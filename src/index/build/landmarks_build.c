// The stages of baking landmarks: find the hearts, choose the landmarks, and fill the columns.
#include "index/build/baker.h"

enum { LEAST_COLUMNS = 4, CANDIDATES = 1 << 15 };

static bool open_landmarks(const wend_survey *survey, wend_lane *lane, uint32_t first,
                           uint32_t last) {
    const size_t hearts = survey->hearts.firsts.count;
    bool room = true;
    for (size_t i = first * hearts; room && i < (last + 1) * hearts; i++)
        room = wend_kernel_open_source(lane->kernel, survey->chosen[i]);
    return room;
}

/// Goes on finding each place's cost from the nearest of the landmarks `first` to `last`, or to it.
/// The lane's last run was for all of those but the last.
static wend_status sweep_from(const wend_baker *baker, wend_lane *lane, uint32_t first,
                              uint32_t last, wend_way way) {
    const wend_survey *survey = &baker->survey;
    const uint32_t count = baker->index->baseline.count;
    wend_kernel *kernel = lane->kernel;
    bool room = true;
    if (!lane->begun) {
        if (first < last)
            wend_kernel_continue_dijkstra(kernel, survey->width);
        else
            room = wend_kernel_begin_dijkstra(kernel, count, survey->width);
        room = room && open_landmarks(survey, lane, last, last);
    } else if (kernel->open.cursor.span && kernel->expanded > 3 * (int64_t)count) {
        // Arcs much shorter than a bucket make places reopen. Strict order ends in the same costs.
        room = wend_kernel_begin_dijkstra(lane->kernel, count, 0) &&
               open_landmarks(survey, lane, first, last);
    }
    return room ? wend_survey_advance(baker, lane, way) : WEND_ERROR_MEMORY;
}

static wend_ticks cost_of(const wend_lane *lane, uint32_t id) {
    return node_costs_get(&lane->kernel->run.costs->cursor, INDEX_DENSE, id);
}

static void write_column(const wend_index *index, const wend_lane *lane, uint32_t flip) {
    const wend_landmarks *landmarks = &index->landmarks;
    const wend_layout *layout = &index->baseline.moves.layout;
    const uint32_t shift = landmarks->shift;
    uint32_t *column = landmarks_column(landmarks, lane->item);
    for (uint32_t id = 0; !landmarks->tiles && id < landmarks->tile_count; id++)
        column[landmarks_id_slot(landmarks, id)] =
            (uint32_t)min_ticks(cost_of(lane, id) >> shift, UINT32_MAX) ^ flip;
    for (wend_spot spot = {0, 0}; landmarks->tiles && spot.y < layout->height; spot.y++) {
        // Rows are padded to more than a whole tile.
        for (spot.x = 0; spot.x < layout->width; spot.x += TILE_SIDE) {
            const size_t slot = landmarks_cell_slot(landmarks, spot);
            const uint32_t cell = layout_cell(layout, spot);
            for (uint32_t i = 0; slot >= TILE_SLOTS && i < TILE_SIDE; i++)
                column[slot + i] =
                    (uint32_t)min_ticks(cost_of(lane, cell + i) >> shift, UINT32_MAX) ^ flip;
        }
    }
}

static wend_status fill_column(wend_baker *baker, wend_lane *lane) {
    const uint32_t landmark = 1 + (baker->two_way ? lane->item : lane->item / 2);
    const wend_way way = !baker->two_way && lane->item % 2 ? WAY_IN : WAY_OUT;
    const wend_status status = sweep_from(baker, lane, landmark, landmark, way);
    if (status == WEND_OK)
        write_column(baker->index, lane, way == WAY_IN ? UINT32_MAX : 0);
    lane->budget -= status == WEND_OK ? baker->index->baseline.count / 16 : 0;
    return status;
}

static wend_status end_bake(wend_baker *baker) {
    (void)baker;
    return WEND_OK;
}

/// Landmark 0 is any place, and only serves to find the first real one.
static wend_status spread(wend_baker *baker, wend_lane *lane) {
    const uint32_t last = baker->survey.count;
    return sweep_from(baker, lane, min_uint(last, 1), last, WAY_OUT);
}

/// Most long paths pass a landmark by unless it is near the map's edge. And costs alone would put
/// them all in the dearest ground.
static double appeal_on_grid(const wend_layout *layout, wend_candidate *candidate, uint32_t last) {
    const wend_spot spot = layout_spot(layout, candidate->id);
    if (last != NO_NODE) {
        const wend_spot other = layout_spot(layout, last);
        const double apart = vec_length((wend_vec){spot.x - other.x, spot.y - other.y, 0});
        candidate->apart = apart < candidate->apart ? apart : candidate->apart;
    }
    const double across = fabs((2.0 * spot.x + 1) / layout->width - 1);
    const double down = fabs((2.0 * spot.y + 1) / layout->height - 1);
    const double outward = across > down ? across * across : down * down;
    return candidate->apart * (outward * outward) * (outward * outward);
}

/// Takes the next landmark in each heart, and returns the most that any candidate costs.
static wend_ticks choose_next(wend_baker *baker) {
    wend_survey *survey = &baker->survey;
    const wend_baseline *baseline = &baker->index->baseline;
    const uint32_t hearts = survey->hearts.firsts.count;
    const uint32_t *last = survey->chosen + (size_t)survey->count * hearts;
    uint32_t *chosen = survey->chosen + (size_t)++survey->count * hearts;
    memcpy(chosen, survey->hearts.firsts.items, hearts * sizeof *chosen);
    memset(survey->appeals, 0, hearts * sizeof *survey->appeals);
    wend_ticks most = 0;
    for (uint32_t i = 0; i < survey->candidate_count; i++) {
        wend_candidate *candidate = &survey->candidates[i];
        const uint32_t heart = survey->hearts.of[candidate->id];
        const wend_ticks cost = min_ticks(cost_of(baker->lanes, candidate->id), TICKS_MAX);
        double appeal = (double)(int64_t)cost;
        if (baseline->world->has_move_tables)
            appeal *= appeal_on_grid(&baseline->moves.layout, candidate,
                                     survey->count > 1 ? last[heart] : NO_NODE);
        if (appeal > survey->appeals[heart]) {
            survey->appeals[heart] = appeal;
            chosen[heart] = candidate->id;
        }
        most = max_ticks(most, cost);
    }
    baker->spent += survey->candidate_count / 4;
    return most;
}

static wend_status finish_spreading(wend_baker *baker) {
    wend_survey *survey = &baker->survey;
    wend_index *index = baker->index;
    wend_landmarks *landmarks = &index->landmarks;
    const wend_ticks furthest = choose_next(baker);
    // No two places are more than twice as far apart, if steps cost the same both ways. A height
    // that is too great is cut off, and is still a bound.
    if (survey->count == 1)
        landmarks->shift = min_uint(highest_bit(furthest >> 30 | 1) + 1, MAX_HEIGHT_SHIFT);
    const uint32_t columns = baker->two_way ? survey->wanted : 2 * survey->wanted;
    if (survey->count == survey->wanted)
        return wend_landmarks_reserve(landmarks, columns, &index->memory)
                   ? wend_baker_begin_stage(baker, (wend_stage){columns, fill_column, end_bake, 1})
                   : WEND_ERROR_MEMORY;
    const double done = 0.05 + 0.15 * sqrt((double)survey->count / survey->wanted);
    return wend_baker_begin_stage(baker, (wend_stage){1, spread, finish_spreading, done});
}

static wend_status seek_hearts(wend_baker *baker, wend_lane *lane) {
    return wend_hearts_seek(&baker->survey.hearts, &baker->index->baseline, &baker->memory,
                            &lane->budget);
}

static bool list_candidates(wend_baker *baker) {
    wend_survey *survey = &baker->survey;
    const uint32_t count = baker->index->baseline.count;
    const uint32_t spacing = count / CANDIDATES + 1;
    for (uint32_t id = 0; id < count; id++) {
        if (survey->hearts.of[id] == NO_NODE || hash_in(0, id) % spacing != 0)
            continue;
        if (!RESERVE(&baker->memory, survey->candidates, survey->candidate_capacity,
                     survey->candidate_count + 1))
            return false;
        survey->candidates[survey->candidate_count++] = (wend_candidate){id, WEND_GRID_MAX_SIDE};
    }
    return true;
}

static wend_status finish_hearts(wend_baker *baker) {
    wend_survey *survey = &baker->survey;
    const wend_list *firsts = &survey->hearts.firsts;
    if (firsts->count == 0)
        return WEND_ERROR_LIMIT;
    survey->chosen = wend_memory_take(&baker->memory, (size_t)firsts->count * (survey->wanted + 1),
                                      sizeof *survey->chosen);
    survey->appeals = wend_memory_take(&baker->memory, firsts->count, sizeof *survey->appeals);
    if (!survey->chosen || !survey->appeals || !list_candidates(baker))
        return WEND_ERROR_MEMORY;
    memcpy(survey->chosen, firsts->items, firsts->count * sizeof *survey->chosen);
    return wend_baker_begin_stage(baker, (wend_stage){1, spread, finish_spreading, 0.05});
}

/// The cheapest step on a grid. Among listed arcs, twice what all but an eighth of them cost.
static wend_ticks choose_width(const wend_baseline *baseline) {
    if (baseline->moves.legal)
        return (wend_ticks)baseline->alike * LENGTH_ONE;
    uint32_t by_size[64] = {0};
    for (uint32_t i = 0; i < baseline->rows.count; i++)
        by_size[highest_bit(baseline->rows.ticks[i])]++;
    uint32_t size = 0;
    for (uint32_t smaller = by_size[0]; size < 60 && smaller <= baseline->rows.count / 8;)
        smaller += by_size[++size];
    return 2ULL << size;
}

static uint32_t most_arcs_of(const wend_arc_rows *rows, uint32_t ids) {
    uint32_t most = 0;
    for (uint32_t id = 0; rows->first && id < ids; id++)
        most = max_uint(most, rows->first[id + 1] - rows->first[id]);
    return most;
}

wend_status wend_survey_begin(wend_baker *baker) {
    wend_index *index = baker->index;
    wend_survey *survey = &baker->survey;
    const wend_baseline *baseline = &index->baseline;
    if (!wend_landmarks_lay_out(&index->landmarks, baseline, &index->memory) ||
        !wend_arc_rows_turn(&baseline->rows, baseline->count, &survey->rows_in, &baker->memory))
        return WEND_ERROR_MEMORY;
    const uint64_t taken = index->memory.bytes + TILE_SLOTS * sizeof(uint32_t);
    const uint64_t room =
        (baker->max_bytes - min_ticks(baker->max_bytes, taken)) / sizeof(uint32_t);
    const uint32_t columns = (uint32_t)min_ticks(
        room / max_ticks(landmarks_height_count(&index->landmarks, 1), 1), MAX_COLUMNS);
    if (columns < LEAST_COLUMNS || baseline->count == 0)
        return WEND_ERROR_LIMIT;
    index->landmarks.two_way = baker->two_way;
    survey->wanted = baker->two_way ? columns : columns / 2;
    survey->width = choose_width(baseline);
    survey->max_degree = max_uint(most_arcs_of(&baseline->rows, baseline->count),
                                  most_arcs_of(&survey->rows_in, baseline->count));
    baker->spent += baseline->count / 4;
    return wend_baker_begin_stage(baker, (wend_stage){1, seek_hearts, finish_hearts, 0.03});
}

void wend_survey_release(wend_baker *baker) {
    wend_survey *survey = &baker->survey;
    const uint32_t ids = baker->index->baseline.count;
    RELEASE(&baker->memory, survey->chosen,
            (size_t)survey->hearts.firsts.count * (survey->wanted + 1));
    RELEASE(&baker->memory, survey->appeals, survey->hearts.firsts.count);
    RELEASE(&baker->memory, survey->candidates, survey->candidate_capacity);
    wend_hearts_release(&survey->hearts, ids, &baker->memory);
    wend_arc_rows_release(&survey->rows_in, ids, &baker->memory);
    memset(survey, 0, sizeof *survey);
}
