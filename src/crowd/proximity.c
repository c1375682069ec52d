// Discs are sorted into buckets by a hash that keeps a row of squares side by side, so a query
// reads one run of memory for each row.
#include "crowd/proximity.h"

#include "base/bits.h"

#include <string.h>

/// A disc is large if its radius is this many times the mean, and a bucket is this many of its
/// level's largest radii wide.
#define LARGE_RATIO 2.0
#define BUCKET_RADII 5.0

enum { MAX_BUCKET_LINES = 1 << 27, LAYER_SHIFT = 29 };

static uint32_t bucket_count(uint32_t slots) {
    return 4U << highest_bit(slots + 16);
}

bool wend_proximity_reserve(wend_proximity *proximity, wend_memory *memory, uint32_t slots) {
    return RESERVE(memory, proximity->discs, proximity->disc_capacity, slots) &&
           RESERVE(memory, proximity->sorted, proximity->sorted_capacity, slots) &&
           RESERVE(memory, proximity->keys, proximity->key_capacity, slots) &&
           RESERVE(memory, proximity->starts, proximity->start_capacity, bucket_count(slots) + 2);
}

void wend_proximity_release(wend_proximity *proximity, wend_memory *memory) {
    RELEASE(memory, proximity->discs, proximity->disc_capacity);
    RELEASE(memory, proximity->sorted, proximity->sorted_capacity);
    RELEASE(memory, proximity->keys, proximity->key_capacity);
    RELEASE(memory, proximity->starts, proximity->start_capacity);
}

static uint32_t bucket_line(const wend_proximity_level *level, double coordinate) {
    return (uint32_t)(int32_t)clamp_double(coordinate * level->per_unit + level->first_line, 0,
                                           MAX_BUCKET_LINES);
}

static uint32_t bucket_key(const wend_proximity *proximity, uint32_t row, uint32_t column) {
    return ((row >> 1) * proximity->stride + (row & 1U) * (proximity->mask / 2) + column) &
           proximity->mask;
}

static void measure_levels(wend_proximity *proximity, uint32_t slots, double extent) {
    const wend_proximity_entry *const end = proximity->discs + slots;
    double sum = 0;
    double largest = 0;
    uint32_t count = 0;
    for (const wend_proximity_entry *disc = proximity->discs; disc < end; disc++) {
        sum += disc->radius;
        largest = max_double(largest, disc->radius);
        count += disc->radius > 0;
    }
    proximity->mean_radius = count ? sum / count : 0;
    const double limit = LARGE_RATIO * proximity->mean_radius;
    proximity->levels[0].largest = largest > limit ? 0 : largest;
    proximity->levels[1].largest = largest > limit ? largest : 0;
    for (const wend_proximity_entry *disc = proximity->discs; largest > limit && disc < end; disc++)
        if (disc->radius <= limit)
            proximity->levels[0].largest = max_double(proximity->levels[0].largest, disc->radius);
    for (wend_proximity_level *level = proximity->levels; level < proximity->levels + 2; level++) {
        level->per_unit = level->largest > 0 ? 1 / (BUCKET_RADII * level->largest) : 0;
        level->first_line = extent == HUGE_VAL ? 0.5 * MAX_BUCKET_LINES : 0;
    }
    proximity->mask = bucket_count(slots) - 1;
    const uint32_t columns = extent == HUGE_VAL ? (uint32_t)sqrt(proximity->mask)
                                                : bucket_line(proximity->levels, extent) + 1;
    proximity->stride = min_uint(columns, (proximity->mask + 1) / 4 + 3) | 1U;
}

void wend_proximity_build(wend_proximity *proximity, uint32_t slots, double extent) {
    measure_levels(proximity, slots, extent);
    uint32_t *starts = proximity->starts;
    memset(starts, 0, (proximity->mask + 3) * sizeof *starts);
    for (uint32_t slot = 0; slot < slots; slot++) {
        wend_proximity_entry *disc = &proximity->discs[slot];
        const bool is_large = disc->radius > proximity->levels[0].largest;
        const wend_proximity_level *level = &proximity->levels[is_large];
        disc->slot = slot;
        const uint32_t row = 2 * bucket_line(level, disc->at.y) + is_large;
        disc->row = disc->row << LAYER_SHIFT | row;
        proximity->keys[slot] = bucket_key(proximity, row, bucket_line(level, disc->at.x));
        starts[proximity->keys[slot] + 2] += disc->radius > 0;
    }
    for (uint32_t key = 2, sum = 0; key < proximity->mask + 3; key++)
        starts[key] = sum += starts[key];
    for (uint32_t slot = 0; slot < slots; slot++)
        if (proximity->discs[slot].radius > 0)
            proximity->sorted[starts[proximity->keys[slot] + 1]++] = proximity->discs[slot];
}

WEND_INLINE uint32_t list_discs(const wend_proximity *proximity, uint32_t layer, wend_vec2 at,
                                double reach, uint32_t *slots, uint32_t capacity,
                                wend_proximity_filter *filter, const void *context) {
    const uint32_t size = proximity->mask + 1;
    uint32_t count = 0;
    for (uint32_t large = 0; large < 2; large++) {
        const wend_proximity_level *level = &proximity->levels[large];
        if (level->largest == 0)
            continue;
        const double range = reach + level->largest;
        const uint32_t column = bucket_line(level, at.x - range);
        const uint32_t width = min_uint(bucket_line(level, at.x + range) - column + 1, size);
        const uint32_t last_row = 2 * bucket_line(level, at.y + range) + large;
        for (uint32_t row = 2 * bucket_line(level, at.y - range) + large; row <= last_row;
             row += 2) {
            // A row's buckets may run past the end of the table, and go on from its start.
            for (uint32_t key = bucket_key(proximity, row, column), left = width; left > 0;
                 key = 0) {
                const uint32_t run = min_uint(left, size - key);
                const wend_proximity_entry *end = proximity->sorted + proximity->starts[key + run];
                for (const wend_proximity_entry *disc = proximity->sorted + proximity->starts[key];
                     disc < end; disc++) {
                    const wend_vec2 way = vec2_minus(disc->at, at);
                    const double most = reach + disc->radius;
                    slots[min_uint(count, capacity - 1)] = disc->slot;
                    const bool is_near = (vec2_dot(way, way) < most * most) &
                                         (disc->row == (layer << LAYER_SHIFT | row));
                    count += filter ? is_near && filter(context, disc->slot) : is_near;
                }
                left -= run;
            }
        }
    }
    return count;
}

uint32_t wend_proximity_find(const wend_proximity *proximity, uint32_t layer, wend_vec2 at,
                             double reach, uint32_t *slots, uint32_t capacity) {
    return list_discs(proximity, layer, at, reach, slots, capacity, NULL, NULL);
}

uint32_t wend_proximity_find_if(const wend_proximity *proximity, uint32_t layer, wend_vec2 at,
                                double reach, uint32_t *slots, uint32_t capacity,
                                wend_proximity_filter *filter, const void *context) {
    return list_discs(proximity, layer, at, reach, slots, capacity, filter, context);
}
