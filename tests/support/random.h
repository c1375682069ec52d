// Seeded random numbers that are the same on every platform.
#ifndef WEND_TESTS_RANDOM_H
#define WEND_TESTS_RANDOM_H

#include "support/check.h"

/// Bytes that decide rolls for as long as they last, so that a fuzzer can steer a test.
typedef struct tape {
    const uint8_t *at, *end;
} tape;

typedef struct rng {
    uint64_t state;
    tape *script; ///< May be NULL.
} rng;

/// From 0 to `count` - 1.
static inline int roll(rng *dice, int count) {
    uint64_t mixed = dice->state += 0x9E3779B97F4A7C15ULL;
    tape *script = dice->script;
    if (script && script->at < script->end) {
        uint32_t read = 0;
        for (int left = count - 1; left > 0 && script->at < script->end; left >>= 8)
            read = read << 8 | *script->at++;
        return (int)(read % (uint32_t)count);
    }
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9ULL;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EBULL;
    return (int)((mixed >> 24) % (uint64_t)count);
}

static inline bool chance(rng *dice, int percent) {
    return roll(dice, 100) < percent;
}

/// From `min` to `max`.
static inline double roll_real(rng *dice, double min, double max) {
    return min + (max - min) * roll(dice, 1000003) / 1000002;
}

static inline wend_place roll_place(rng *dice, wend_box box) {
    wend_place place = box.min;
    place.x += roll(dice, box.max.x - box.min.x + 1);
    place.y += roll(dice, box.max.y - box.min.y + 1);
    place.z += roll(dice, box.max.z - box.min.z + 1);
    return place;
}

#define PICK(dice, array) (array)[roll(dice, COUNT_OF(array))]

#endif
