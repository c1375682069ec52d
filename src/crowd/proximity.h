// A proximity grid: finds the discs near a point. It is built anew for each step.
#ifndef WEND_CROWD_FREE_PROXIMITY_H
#define WEND_CROWD_FREE_PROXIMITY_H

#include "base/memory.h"
#include "base/vec2.h"

typedef struct wend_proximity_entry {
    wend_vec2 at;
    double radius; ///< 0 for a slot with no disc.
    uint32_t slot;
    /// The caller puts its layer here. The grid adds its level and its row of buckets, since rows
    /// may share buckets.
    uint32_t row;
} wend_proximity_entry;

/// Large discs have a level of their own, so that a few of them do not widen every query.
typedef struct wend_proximity_level {
    double largest; ///< Its largest radius, or 0 if it has no disc.
    double per_unit;
    double first_line; ///< The line of buckets that begins at 0.
} wend_proximity_level;

/// All zeros is an empty one.
typedef struct wend_proximity {
    wend_proximity_entry *discs; ///< By slot. The caller fills in `at`, `radius` and `row`.
    wend_proximity_entry *sorted;
    uint32_t *keys;   ///< Each disc's bucket.
    uint32_t *starts; ///< Of each bucket, in `sorted`.
    uint32_t disc_capacity, sorted_capacity, key_capacity, start_capacity;
    uint32_t mask, stride;
    double mean_radius;
    wend_proximity_level levels[2];
} wend_proximity;

bool wend_proximity_reserve(wend_proximity *proximity, wend_memory *memory, uint32_t slots);

/// Sorts the discs. `extent` is the width of the ground, on which no coordinate is negative;
/// or HUGE_VAL for ground with no bounds.
void wend_proximity_build(wend_proximity *proximity, uint32_t slots, double extent);

/// Lists the slots of the discs on a layer whose rims are within `reach` of a point. Returns their
/// count, which may be above `capacity`. The last entry of `slots` is scratch, so only the counts
/// below `capacity` are complete. Their order depends on nothing but the discs.
uint32_t wend_proximity_find(const wend_proximity *proximity, uint32_t layer, wend_vec2 at,
                             double reach, uint32_t *slots, uint32_t capacity);

typedef bool wend_proximity_filter(const void *context, uint32_t slot);

/// The same, for only those that pass a filter.
uint32_t wend_proximity_find_if(const wend_proximity *proximity, uint32_t layer, wend_vec2 at,
                                double reach, uint32_t *slots, uint32_t capacity,
                                wend_proximity_filter *filter, const void *context);

void wend_proximity_release(wend_proximity *proximity, wend_memory *memory);

#endif
