// A spatial hash of goals, so that testing whether a place is within a distance of any of them
// looks only at those nearby.
#ifndef WEND_SEARCH_QUERY_GOAL_BUCKETS_H
#define WEND_SEARCH_QUERY_GOAL_BUCKETS_H

#include "search/query/goal.h"

typedef struct wend_bucketed_goal {
    wend_coord goal;
    uint32_t next; ///< One more than the index of the next in its bucket, or 0.
} wend_bucketed_goal;

/// All zeros is an empty one.
typedef struct wend_goal_buckets {
    double side; ///< Of a bucket. A place serves only goals in its own and in those next to it.
    wend_table heads; ///< By the hash of a bucket: one more than the index of its first goal.
    wend_bucketed_goal *goals;
    uint32_t count, capacity;
} wend_goal_buckets;

/// Replaces the goals, for a query with `within`. Returns false for a lack of memory.
bool wend_goal_buckets_fill(wend_goal_buckets *buckets, wend_memory *memory, const wend_view *view,
                            const wend_query *query, const wend_coord *goals, uint32_t count);

/// Whether a place serves any of them.
bool wend_goal_buckets_served(const wend_goal_buckets *buckets, const wend_view *view,
                              const wend_query *query, wend_coord coord);

void wend_goal_buckets_release(wend_goal_buckets *buckets, wend_memory *memory);

#endif
