// Fuzzes the loading of saved maps, with a level's facts, and of saved crowds. An input's size and
// checksum are made right before it is loaded. In place of its checksum, a crowd has the number of
// the world that it walks in.
#include "base/bits.h"
#include "support/crowd_fuzz.h"
#include "support/fuzzer.h"
#include "support/input.h"
#include "support/probe.h"

#include <stdlib.h>

enum { SIZE_OFFSET = 12, HEAD_BYTES = 20, CHECKSUM_BYTES = 8, SECTION_HEAD_BYTES = 16 };
enum { WORLDS = 32, MODES = 4 };

static bool is_crowd(const uint8_t *bytes) {
    return memcmp(bytes, "WENDCRWD", 8) == 0;
}

/// Making one takes far longer than a run, so each is made once and never edited.
static crowd_fuzz *world_numbered(int number) {
    static crowd_fuzz *worlds[WORLDS];
    if (!worlds[number])
        worlds[number] = crowd_fuzz_create(number / MODES, number % MODES);
    return worlds[number];
}

// Mutating ----------------------------------------------------------------------------------------

static size_t new_crowd(uint8_t *bytes, size_t room, rng *dice) {
    const int number = roll(dice, WORLDS);
    crowd_fuzz d = *world_numbered(number);
    size_t size;
    d.dice = *dice;
    d.crowd = wend_crowd_create(d.world->map, &d.options);
    for (int i = roll(dice, 5); i >= 0; i--)
        crowd_fuzz_add(&d);
    for (int i = roll(dice, 8); i > 0; i--) {
        crowd_fuzz_call(&d);
        wend_crowd_update(d.crowd, 0.4);
    }
    const bool fits = wend_crowd_save(d.crowd, &d.parts, bytes, room, &size) == WEND_OK;
    wend_crowd_destroy(d.crowd);
    if (fits)
        bytes[size - 1] = (uint8_t)number;
    return fits ? size : 1;
}

static size_t new_map(uint8_t *bytes, size_t room, rng *dice) {
    model *world = model_create_small(roll(dice, 1 << 20), 100, NULL);
    size_t size;
    if (chance(dice, 50))
        wend_mover_bake(world->movers[0].mover, &(wend_bake_options){.max_bytes = 8000});
    model_edit(world);
    const bool fits = wend_map_save(world->map, NULL, bytes, room, &size) == WEND_OK;
    model_destroy(world);
    return fits ? size : 1;
}

/// Mutates what one section holds and corrects its size. Returns 0 if it finds none.
static size_t mutate_section(uint8_t *bytes, size_t size, size_t room, rng *dice) {
    size_t start = 0;
    size_t length = 0;
    int count = 0;
    for (size_t at = HEAD_BYTES + SECTION_HEAD_BYTES; at <= size; at += SECTION_HEAD_BYTES) {
        const uint64_t stated = load_bytes(bytes + at - 8);
        if (stated > size - at)
            break;
        if (roll(dice, ++count) == 0)
            start = at, length = (size_t)stated;
        at += (size_t)stated;
    }
    if (length == 0)
        return 0;
    const size_t rest = size - start - length;
    memmove(bytes + room - rest, bytes + start + length, rest);
    length = LLVMFuzzerMutate(bytes + start, length, room - rest - start);
    memmove(bytes + start + length, bytes + room - rest, rest);
    store_bytes(bytes + start - 8, length);
    return start + length + rest;
}

/// Most fields have a fixed place, so this keeps the size.
static void overwrite(uint8_t *bytes, size_t size, rng *dice) {
    static const double reals[] = {0, -1, 1e-300, 1e-9, 1e9, -1e15, 1e100, 1.7e308, HUGE_VAL};
    static const uint32_t words[] = {0, 1, 2, 255, 32768, INT32_MAX, 1U << 31, UINT32_MAX};
    uint8_t *at = bytes + HEAD_BYTES + roll(dice, (int)size - HEAD_BYTES - CHECKSUM_BYTES);
    if (chance(dice, 30))
        memcpy(at, &PICK(dice, reals), sizeof *reals);
    else if (chance(dice, 40))
        memcpy(at, &PICK(dice, words), sizeof *words);
    else
        LLVMFuzzerMutate(at, 4, 4);
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed) {
    rng dice = {.state = seed};
    if (size <= HEAD_BYTES + CHECKSUM_BYTES || chance(&dice, 2))
        return (chance(&dice, 75) ? new_crowd : new_map)(bytes, room, &dice);
    if (chance(&dice, 70)) {
        overwrite(bytes, size, &dice);
        return size;
    }
    const size_t mutated =
        !is_crowd(bytes) && chance(&dice, 70) ? mutate_section(bytes, size, room, &dice) : 0;
    return mutated ? mutated : LLVMFuzzerMutate(bytes, size, room);
}

// Loading -----------------------------------------------------------------------------------------

/// What the crowd saves, a second one restores and saves as the same bytes.
static void probe_crowd_save(const crowd_fuzz *d) {
    size_t sizes[2];
    wend_crowd *twin = wend_crowd_create(d->world->map, NULL);
    uint8_t *first = crowd_fuzz_save(d, d->crowd, &sizes[0]);
    assert_ok(wend_crowd_restore(twin, &d->parts, first, sizes[0]));
    uint8_t *second = crowd_fuzz_save(d, twin, &sizes[1]);
    assert_true(sizes[0] == sizes[1] && memcmp(first, second, sizes[0]) == 0);
    free(first);
    free(second);
    wend_crowd_destroy(twin);
}

static void probe_crowd(const uint8_t *bytes, size_t size, int number) {
    crowd_fuzz d = *world_numbered(number);
    d.world->dice = d.dice = (rng){.state = size};
    d.crowd = wend_crowd_create(d.world->map, NULL);
    const wend_status status = wend_crowd_restore(d.crowd, &d.parts, bytes, size);
    if (status == WEND_OK) {
        probe_crowd_save(&d);
        for (int i = 0; i < 4; i++) {
            wend_crowd_update(d.crowd, 0.7);
            crowd_fuzz_call(&d);
        }
    } else {
        assert_status(status, WEND_ERROR_FORMAT);
        assert_true(*wend_crowd_error(d.crowd));
    }
    wend_crowd_destroy(d.crowd);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (size < HEAD_BYTES + CHECKSUM_BYTES)
        return 0;
    uint8_t *mended = exact_copy((span){bytes, size});
    wend_error error = {0};
    store_bytes(mended + SIZE_OFFSET, size);
    mend_checksum(mended, size);
    if (is_crowd(bytes))
        probe_crowd(mended, size, bytes[size - 1] % WORLDS);
    else if (memcmp(bytes, WEND_SAVE_MAGIC, 8) == 0)
        probe_level(mended, size,
                    &(wend_level_options){.allocator = capped_allocator(), .error = &error}, true);
    free(mended);
    return 0;
}
