// Running a bake's stages, and choosing the type of index.
#include "index/build/baker.h"

#include "base/threads.h"

enum {
    BYTES_A_CELL = 120,
    BYTES_A_PRICED_CELL = 200,
    BYTES_A_PLACE = 400,
    BYTES_A_FACE = 8000,
    LEAST_DEFAULT_BYTES = 4 << 20,
    MOST_DEFAULT_BYTES = 1 << 30,
    /// wend_mover_bake() reports after this many nodes on each thread.
    REPORT_NODES = 1 << 18,
    /// Landmarks are faster than JPS if there are fewer open cells than this for each corner in
    /// open space.
    CELLS_A_CLUTTER = 16,
};

wend_status wend_baker_begin_stage(wend_baker *baker, wend_stage stage) {
    baker->stage = stage;
    baker->done_before = baker->done;
    for (int32_t i = 0; i < baker->threads.count; i++) {
        baker->lanes[i].item = (uint32_t)i;
        baker->lanes[i].begun = false;
    }
    return WEND_RUNNING;
}

static void release_scratch(wend_baker *baker) {
    wend_hubs_release(baker);
    wend_landmarks_build_release(baker);
}

/// Falls back to the next lighter type of index.
static wend_status fall_back(wend_baker *baker) {
    wend_index *index = baker->index;
    const bool was_labels = index->type == WEND_INDEX_LABELS;
    release_scratch(baker);
    wend_labels_release(&index->labels, &index->memory);
    if (was_labels && !baker->uncluttered) {
        index->type = WEND_INDEX_LANDMARKS;
        return wend_landmarks_build_begin(baker);
    }
    wend_index_destroy(index);
    baker->index = NULL;
    return WEND_OK;
}

static wend_status begin_index(wend_baker *baker) {
    return baker->index->type == WEND_INDEX_LABELS ? wend_hubs_begin_grid(baker)
                                                   : wend_landmarks_build_begin(baker);
}

static wend_status check_options(wend_mover *mover, const wend_bake_options *options,
                                 wend_threads *threads) {
    wend_map *map = mover->map;
    if (!IS_ZEROED(options->reserved))
        return wend_fail_reserved(&map->error, "wend_bake_options");
    if (map->ops->is_unbounded && !map->ops->is_continuous)
        return wend_map_fail_unsupported(map, "an index");
    if (map->edit_depth > 0)
        return wend_fail(&map->error, WEND_ERROR_STATE,
                         "the map is being edited: call wend_map_end_edit before baking it");
    const wend_status status = wend_mover_check(mover, &map->error);
    return status == WEND_OK ? threads_accept(threads, &options->threads, &map->error) : status;
}

static void limit_bytes(wend_baker *baker, uint64_t max_bytes, uint64_t usual) {
    baker->index->max_bytes = max_bytes;
    baker->max_bytes =
        max_bytes ? max_bytes : min_u64(max_u64(usual, LEAST_DEFAULT_BYTES), MOST_DEFAULT_BYTES);
}

static bool take_mesh(wend_baker *baker, const wend_mover *mover, uint64_t max_bytes) {
    wend_index *index = baker->index = wend_index_create(&mover->map->memory.allocator);
    if (!index ||
        !wend_baked_mesh_take(&index->mesh, walked_layer(&mover->navmesh), &index->memory))
        return false;
    index->type = WEND_INDEX_LABELS;
    baker->uncluttered = true;
    limit_bytes(baker, max_bytes, (uint64_t)index->mesh.face_count * BYTES_A_FACE);
    baker->status = wend_baker_begin_stage(baker, (wend_stage){.finish = wend_hubs_begin_navmesh});
    return true;
}

static bool take_snapshot(wend_baker *baker, const wend_mover *mover, uint64_t max_bytes) {
    const wend_map *map = mover->map;
    const bool on_grid = map->ops->has_move_tables;
    wend_index *index = baker->index = wend_index_create(&map->memory.allocator);
    if (!index || !wend_snapshot_take(&index->snapshot, mover, &index->memory))
        return false;
    const bool labels =
        mover_can_jump(mover) && mover_is_on_plain_ground(mover) && wend_jumping_pays(mover);
    index->type = labels ? WEND_INDEX_LABELS : WEND_INDEX_LANDMARKS;
    baker->uncluttered =
        labels && mover->grid.jump_rows.clutter < mover->grid.open_count / CELLS_A_CLUTTER;
    baker->two_way =
        wend_mover_is_two_way(mover) && (!on_grid || mover->pricing == PRICED_UNIFORMLY);
    const uint64_t usual = on_grid ? coord_box_cells(lattice_box(&map->lattice)) *
                                         (baker->two_way ? BYTES_A_CELL : BYTES_A_PRICED_CELL)
                                   : (uint64_t)index->snapshot.count * BYTES_A_PLACE;
    limit_bytes(baker, max_bytes, usual);
    baker->status = wend_baker_begin_stage(baker, (wend_stage){.finish = begin_index});
    return true;
}

wend_baker *wend_baker_create(wend_mover *mover, const wend_bake_options *options) {
    static const wend_bake_options defaults = {0};
    wend_map *map = mover->map;
    wend_threads threads = {0};
    options = options ? options : &defaults;
    if (check_options(mover, options, &threads) != WEND_OK)
        return NULL;
    wend_baker *baker =
        wend_map_make_owner(map, NULL, sizeof *baker, offsetof(wend_baker, memory), "a baker");
    if (baker) {
        baker->map = map;
        baker->ops = map->ops;
        baker->lattice = map->lattice;
        baker->threads = threads;
        baker->lanes = wend_memory_take(&baker->memory, (size_t)threads.count, sizeof(wend_lane));
    }
    bool room = baker && baker->lanes;
    for (int32_t i = 0; room && i < threads.count; i++)
        room = (baker->lanes[i].kernel = wend_kernel_create(map, NULL)) != NULL;
    if (room && !mover_flies(mover))
        room =
            (map->ops->is_continuous ? take_mesh : take_snapshot)(baker, mover, options->max_bytes);
    if (room)
        return baker;
    wend_baker_destroy(baker);
    wend_map_fail_memory(map, "a bake");
    return NULL;
}

void wend_baker_destroy(wend_baker *baker) {
    if (!baker)
        return;
    if (baker->index)
        release_scratch(baker);
    for (int32_t i = 0; baker->lanes && i < baker->threads.count; i++)
        wend_kernel_destroy(baker->lanes[i].kernel);
    RELEASE(&baker->memory, baker->lanes, (size_t)baker->threads.count);
    wend_index_destroy(baker->index);
    wend_memory_give(&baker->memory, baker, 1, sizeof *baker);
}

static void run_lane(void *job, int32_t number, int32_t worker) {
    wend_baker *baker = job;
    // A copy, since lanes that lie side by side would share cache lines.
    wend_lane lane = baker->lanes[number];
    (void)worker;
    while (lane.item < baker->stage.count && lane.budget > 0 && lane.status >= 0) {
        lane.status = baker->stage.work(baker, &lane);
        lane.begun = lane.status == WEND_RUNNING;
        lane.item += lane.begun ? 0 : (uint32_t)baker->threads.count;
    }
    baker->lanes[number] = lane;
}

/// Lets the lanes that have items left share `budget`, and takes from it what they spend.
static wend_status run_stage(wend_baker *baker, int64_t *budget) {
    const uint32_t count = baker->stage.count;
    const uint32_t threads = (uint32_t)baker->threads.count;
    const uint32_t lanes = min_uint(count, threads);
    const int64_t share = *budget / max_uint(lanes, 1) / 2 + 1;
    for (uint32_t i = 0; i < lanes; i++)
        baker->lanes[i].budget = share;
    threads_run(&baker->threads, (int32_t)lanes, run_lane, baker);
    uint32_t left = 0;
    for (const wend_lane *lane = baker->lanes; lane < baker->lanes + lanes; lane++) {
        if (lane->status < 0)
            return lane->status;
        *budget -= share - lane->budget;
        left += lane->item < count ? (count - lane->item + threads - 1) / threads : 0;
    }
    const double ahead = fmax(baker->stage.done - baker->done_before, 0);
    baker->done = baker->done_before + (left ? ahead * (count - left) / count : ahead);
    if (left > 0)
        return WEND_RUNNING;
    baker->spent = 1;
    wend_status status = baker->stage.finish(baker);
    while (status == WEND_ERROR_LIMIT)
        status = fall_back(baker);
    *budget -= baker->spent;
    return status;
}

wend_status wend_baker_step(wend_baker *baker, int64_t max_nodes) {
    if (max_nodes < 1)
        return WEND_ERROR_ARGUMENT;
    while (baker->status == WEND_RUNNING && max_nodes > 0) {
        baker->status = run_stage(baker, &max_nodes);
        if (baker->status == WEND_OK && baker->index)
            release_scratch(baker);
    }
    return baker->status;
}

double wend_baker_progress(const wend_baker *baker) {
    return baker->status == WEND_OK ? 1 : baker->done;
}

/// A new map may have the same address as the baker's map had. If it has the same cells, its
/// differences can be treated as edits.
static bool is_for(const wend_baker *baker, const wend_map *map) {
    const wend_lattice *then = &baker->lattice;
    const wend_lattice *now = &map->lattice;
    return baker->map == map && baker->ops == map->ops && coord_equals(then->size, now->size) &&
           then->tiling == now->tiling && then->wrap_x == now->wrap_x &&
           then->wrap_y == now->wrap_y;
}

wend_status wend_baker_install(wend_baker *baker, wend_mover *mover) {
    wend_map *map = mover->map;
    if (baker->status != WEND_OK || !baker->map || map->edit_depth > 0)
        return wend_fail(&map->error, WEND_ERROR_STATE,
                         "an index is installed once, when it is ready, and not inside an edit");
    if (!is_for(baker, map))
        return wend_fail(&map->error, WEND_ERROR_ARGUMENT, "the index was baked for another map");
    wend_index_install(mover, baker->index);
    baker->index = NULL;
    baker->map = NULL;
    return WEND_OK;
}

wend_status wend_mover_bake(wend_mover *mover, const wend_bake_options *options) {
    wend_baker *baker = wend_baker_create(mover, options);
    if (!baker)
        return mover->map->error.status;
    const bool reports = options && options->progress;
    wend_status status = WEND_RUNNING;
    while (status == WEND_RUNNING) {
        status = wend_baker_step(baker, reports ? (int64_t)REPORT_NODES * baker->threads.count
                                                : INT64_MAX / 2);
        if (status >= 0 && reports &&
            !options->progress(options->context, wend_baker_progress(baker)))
            status = WEND_GAVE_UP;
    }
    if (status == WEND_OK)
        status = wend_baker_install(baker, mover);
    else if (status < 0)
        wend_map_fail_memory(mover->map, "a bake");
    wend_baker_destroy(baker);
    return status;
}
