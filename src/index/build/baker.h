// A bake is a series of *stages*. A stage has items, which do not depend on each other, and each
// thread's *lane* takes its share of them in order. So the index is the same for any count of
// threads and any size of step.
#ifndef WEND_INDEX_BUILD_BAKER_H
#define WEND_INDEX_BUILD_BAKER_H

#include "index/build/labels_build.h"
#include "index/build/landmarks_build.h"
#include "search/kernel/best_first.h"

typedef struct wend_lane {
    wend_kernel *kernel; ///< The whole lane allocates from this kernel's memory.
    uint32_t item;
    bool begun; ///< The item is under way.
    int64_t budget;
    wend_status status;
    wend_worker_scratch worker_scratch;
} wend_lane;

typedef struct wend_stage {
    uint32_t count;
    /// Works on the lane's item, and subtracts the work done from the lane's budget. WEND_RUNNING
    /// means that the item is not finished.
    wend_status (*work)(wend_baker *baker, wend_lane *lane);
    /// Runs on one thread after the last item. It returns WEND_RUNNING once it has set the next
    /// stage, WEND_OK at the end, and WEND_ERROR_LIMIT if this type of index does not fit.
    wend_status (*finish)(wend_baker *baker);
    double done; ///< The fraction of the bake that is complete when this stage ends.
} wend_stage;

struct wend_baker {
    wend_memory memory;
    // These are kept only to recognise the same map later.
    const wend_map *map;
    const wend_map_ops *ops;
    wend_lattice lattice;

    wend_threads threads;
    wend_lane *lanes;
    wend_index *index;
    uint64_t max_bytes;
    wend_status status;
    wend_stage stage;
    double done, done_before; ///< The bake's progress now, and when the stage began.
    int64_t spent;            ///< The work done by a stage's `finish`.
    bool two_way;
    bool uncluttered; ///< The normal search is better for this mover than landmarks would be.
    wend_hubs hubs;
    wend_landmarks_build landmarks_build;
};

/// Returns WEND_RUNNING.
wend_status wend_baker_begin_stage(wend_baker *baker, wend_stage stage);

static inline wend_lane *baker_lane_of(const wend_baker *baker, uint32_t item) {
    return &baker->lanes[item % (uint32_t)baker->threads.count];
}

/// What the scan of the next corner has listed: a count, and then the corners seen.
static inline const uint32_t *baker_take_scan(const wend_baker *baker, uint32_t corner) {
    wend_worker_scratch *worker_scratch = &baker_lane_of(baker, corner)->worker_scratch;
    const uint32_t *seen = worker_scratch->reachable_subgoals.items + worker_scratch->read;
    worker_scratch->read += 1 + seen[0];
    return seen;
}

#endif
