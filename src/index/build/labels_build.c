// Builds hub labels in rounds. Each round samples some trees, roughly doubles the number of ranked
// hubs, and builds the new hubs' trees in batches.
#include "index/build/baker.h"

enum {
    FIRST_QUOTA = 8,
    TREE_NODES_A_CORNER = 4, ///< In each round's samples.
    BATCH_SHARE = 16,        ///< A batch is this many times smaller than all before it.
};

static double share_after(const wend_hubs *hubs, uint32_t planted) {
    return 0.1 + 0.85 * sqrt(sqrt((double)planted / hubs->count));
}

/// The tree of a stage's next item.
static const wend_tree_node *take_tree(const wend_baker *baker, uint32_t item) {
    wend_worker_scratch *worker_scratch = &baker_lane_of(baker, item)->worker_scratch;
    const wend_tree_node *tree = worker_scratch->trees.items + worker_scratch->read;
    worker_scratch->read += tree->size;
    return tree;
}

static wend_status begin_trees(wend_baker *baker, wend_stage stage) {
    for (int32_t i = 0; i < baker->threads.count; i++)
        baker->lanes[i].worker_scratch.read = baker->lanes[i].worker_scratch.trees.count = 0;
    return wend_baker_begin_stage(baker, stage);
}

static wend_status complete_grid_labels(wend_baker *baker) {
    wend_index *index = baker->index;
    wend_labels *labels = &index->labels;
    const wend_hubs *hubs = &baker->hubs;
    labels->branches =
        wend_memory_take(&index->memory, labels->count + 1, sizeof(wend_tree_branch));
    if (!labels->branches)
        return WEND_ERROR_MEMORY;
    if (labels->count > 0)
        memcpy(labels->branches, hubs->branches, labels->count * sizeof(wend_tree_branch));
    // The memory that this frees can be used for the keys.
    wend_hubs_release(baker);
    const wend_status status = wend_labels_complete(labels, &index->memory);
    if (status == WEND_OK)
        index->snapshot.uniform_cost = 0;
    return status;
}

static wend_status complete_labels(wend_baker *baker) {
    wend_index *index = baker->index;
    const wend_hubs *hubs = &baker->hubs;
    index->labels.count = hubs->branch_count;
    const wend_status status = hubs->mesh ? wend_mesh_labels_make(&index->labels, hubs->mesh,
                                                                  hubs->branches, &index->memory)
                                          : complete_grid_labels(baker);
    return status == WEND_ERROR_FORMAT ? WEND_ERROR_LIMIT : status;
}

static wend_status plant(wend_baker *baker, const wend_tree_node *tree) {
    wend_hubs *hubs = &baker->hubs;
    const uint64_t count = (uint64_t)hubs->branch_count + tree->size;
    if (baker->index->memory.bytes + (count + 1) * hubs->bytes_a_label +
                (hubs->count + 1ULL) * hubs->bytes_a_corner >
            baker->max_bytes ||
        count > UINT32_MAX / 2)
        return WEND_ERROR_LIMIT;
    if (!RESERVE(&baker->memory, hubs->branches, hubs->branch_capacity, count))
        return WEND_ERROR_MEMORY;
    for (const wend_tree_node *tree_node = tree; tree_node < tree + tree->size;
         tree_node++, hubs->branch_count++) {
        wend_partial_label *partial_label = &hubs->partial_labels[tree_node->corner / 2];
        if (tree_node->length > MAX_LABEL_LENGTH)
            return WEND_ERROR_LIMIT;
        if (partial_label->count == partial_label->capacity &&
            !RESERVE(&baker->memory, partial_label->keys, partial_label->capacity,
                     2 * partial_label->count + 16))
            return WEND_ERROR_MEMORY;
        partial_label->keys[partial_label->count++] = label_key(tree_node->length, hubs->planted);
        hubs->branches[hubs->branch_count] =
            (wend_tree_branch){tree_node->corner, hubs->branch_count - tree_node->parent};
    }
    hubs->planted++;
    baker->spent += tree->size;
    return WEND_OK;
}

static wend_status grow_hub(wend_baker *baker, wend_lane *lane) {
    const wend_hubs *hubs = &baker->hubs;
    return wend_hubs_grow(hubs, lane, hubs->order[hubs->planted + lane->item]);
}

static wend_status finish_batch(wend_baker *baker);

/// The trees of one batch do not prune each other, so that threads can share it.
static wend_status begin_batch(wend_baker *baker) {
    const wend_hubs *hubs = &baker->hubs;
    if (hubs->planted == hubs->ranked)
        return wend_hubs_begin_round(baker);
    const uint32_t count = min_uint(hubs->planted / BATCH_SHARE + 1, hubs->ranked - hubs->planted);
    return begin_trees(baker, (wend_stage){count, grow_hub, finish_batch,
                                           share_after(hubs, hubs->planted + count)});
}

static wend_status finish_batch(wend_baker *baker) {
    wend_status status = WEND_OK;
    for (uint32_t item = 0; item < baker->stage.count && status == WEND_OK; item++)
        status = plant(baker, take_tree(baker, item));
    return status == WEND_OK ? begin_batch(baker) : status;
}

/// The corners that are not ranked lie in random order, and each round starts at another.
static wend_status grow_sample(wend_baker *baker, wend_lane *lane) {
    const wend_hubs *hubs = &baker->hubs;
    const uint32_t left = hubs->count - hubs->ranked;
    const uint32_t at = (hash_in(0, hubs->ranked) % left + hubs->sampled + lane->item) % left;
    return wend_hubs_grow(hubs, lane, hubs->order[hubs->ranked + at]);
}

static wend_status finish_samples(wend_baker *baker) {
    wend_hubs *hubs = &baker->hubs;
    wend_tree_nodes *samples = &hubs->samples;
    for (uint32_t item = 0; item < baker->stage.count; item++, hubs->sampled++) {
        const wend_tree_node *tree = take_tree(baker, item);
        if (!RESERVE(&baker->memory, samples->items, samples->capacity,
                     samples->count + tree->size))
            return WEND_ERROR_MEMORY;
        memcpy(samples->items + samples->count, tree, tree->size * sizeof *tree);
        samples->count += tree->size;
    }
    const uint64_t wanted = (uint64_t)TREE_NODES_A_CORNER * hubs->count;
    const uint32_t left = hubs->count - hubs->ranked - hubs->sampled;
    if (samples->count < wanted && left > 0) {
        const uint64_t more = (wanted - samples->count) * hubs->sampled / samples->count + 1;
        const uint32_t count = (uint32_t)min_u64(more, min_uint(left, 4 * hubs->sampled));
        return begin_trees(baker, (wend_stage){count, grow_sample, finish_samples, 0});
    }
    const uint32_t quota =
        hubs->ranked > hubs->count / 4 ? hubs->count : hubs->ranked + FIRST_QUOTA;
    baker->spent += samples->count;
    if (!wend_hubs_rank(hubs, quota, &baker->memory))
        return WEND_ERROR_MEMORY;
    return begin_batch(baker);
}

wend_status wend_hubs_begin_round(wend_baker *baker) {
    wend_hubs *hubs = &baker->hubs;
    if (hubs->ranked == hubs->count)
        return complete_labels(baker);
    hubs->samples.count = hubs->sampled = 0;
    return begin_trees(baker, (wend_stage){min_uint(hubs->count - hubs->ranked, 4), grow_sample,
                                           finish_samples, 0});
}

static bool reserve_marks(wend_lane *lane, uint32_t count) {
    lane->worker_scratch.marks =
        wend_memory_take(lane->kernel->memory, count + 1, sizeof(uint64_t));
    if (lane->worker_scratch.marks)
        memset(lane->worker_scratch.marks, 0xFF, count * sizeof(uint64_t));
    return lane->worker_scratch.marks != NULL;
}

wend_status wend_hubs_reserve(wend_baker *baker, uint32_t count) {
    wend_hubs *hubs = &baker->hubs;
    if (count > HUB_MASK ||
        baker->index->memory.bytes + (count + 1ULL) * (hubs->bytes_a_label + hubs->bytes_a_corner) >
            baker->max_bytes)
        return WEND_ERROR_LIMIT;
    hubs->count = count;
    hubs->order = wend_memory_take(&baker->memory, count + 1, sizeof *hubs->order);
    hubs->partial_labels =
        wend_memory_take(&baker->memory, count + 1, sizeof *hubs->partial_labels);
    hubs->first = wend_memory_take(&baker->memory, count + 1, sizeof *hubs->first);
    bool room = hubs->first && hubs->order && hubs->partial_labels;
    for (int32_t i = 0; room && i < baker->threads.count; i++)
        room = reserve_marks(&baker->lanes[i], count);
    for (uint32_t corner = 0; room && corner < count; corner++) {
        const uint32_t at = hash_in(1, corner) % (corner + 1);
        hubs->order[corner] = hubs->order[at];
        hubs->order[at] = corner;
    }
    return room ? WEND_OK : WEND_ERROR_MEMORY;
}

wend_status wend_hubs_reserve_edges(wend_baker *baker, uint32_t each) {
    wend_hubs *hubs = &baker->hubs;
    uint64_t total = 1;
    for (int32_t i = 0; i < baker->threads.count; i++)
        total += each * (uint64_t)baker->lanes[i].worker_scratch.reachable_subgoals.count;
    if (total * sizeof(wend_edge) / 2 > baker->max_bytes || total > UINT32_MAX / 2)
        return WEND_ERROR_LIMIT;
    baker->spent += (int64_t)total / 2;
    return RESERVE(&baker->memory, hubs->edges, hubs->edge_capacity, total) ? WEND_OK
                                                                            : WEND_ERROR_MEMORY;
}

void wend_hubs_release(wend_baker *baker) {
    wend_hubs *hubs = &baker->hubs;
    wend_memory *memory = &baker->memory;
    for (wend_lane *lane = baker->lanes; lane < baker->lanes + baker->threads.count; lane++) {
        wend_worker_scratch *worker_scratch = &lane->worker_scratch;
        wend_memory *own = lane->kernel->memory;
        wend_subgoal_scan_release(&worker_scratch->subgoal_scan, own);
        wend_mesh_sight_release(&worker_scratch->sight, own);
        RELEASE(own, worker_scratch->bearings.keys, worker_scratch->bearings.capacity);
        list_release(&worker_scratch->reachable_subgoals, own);
        RELEASE(own, worker_scratch->marks, hubs->count + 1);
        RELEASE(own, worker_scratch->grown.items, worker_scratch->grown.capacity);
        RELEASE(own, worker_scratch->trees.items, worker_scratch->trees.capacity);
        memset(worker_scratch, 0, sizeof *worker_scratch);
    }
    for (uint32_t corner = 0; hubs->partial_labels && corner < hubs->count; corner++)
        RELEASE(memory, hubs->partial_labels[corner].keys, hubs->partial_labels[corner].capacity);
    wend_jump_rows_release(&hubs->rows, &baker->index->snapshot.moves.layout, memory);
    wend_sweep_rows_release(&hubs->sweeps, memory);
    RELEASE(memory, hubs->first, hubs->count + 1);
    RELEASE(memory, hubs->edges, hubs->edge_capacity);
    RELEASE(memory, hubs->order, hubs->count + 1);
    RELEASE(memory, hubs->samples.items, hubs->samples.capacity);
    RELEASE(memory, hubs->partial_labels, hubs->count + 1);
    RELEASE(memory, hubs->branches, hubs->branch_capacity);
    memset(hubs, 0, sizeof *hubs);
}
