// Sequences of calls across the whole API, checked against the tests' plain Dijkstra.
//
// The first bytes choose a world. Each record after them has an act, a length, and that many bytes
// for the act's first choices, so that a change to one record leaves the others as they were.
#include "support/fuzzer.h"
#include "support/tour.h"

enum { MOST_ACTS = 48, LONGEST_RECORD = 24 };

static void starve(tour *t) {
    static const int droughts[] = {0, 0, 0, 1, 4, 30, 1000};
    rng *dice = &t->world->dice;
    ledger *book = t->world->book;
    book->fail_at = book->calls + 1 + roll(dice, chance(dice, 70) ? 12 : 120);
    book->drought = PICK(dice, droughts);
}

static act *const acts[] = {tour_edit,     tour_edit,    tour_edit,   tour_flip,       tour_flip,
                            tour_annotate, tour_inspect, tour_bake,   tour_bake_slice, tour_reload,
                            tour_crowd,    tour_find,    tour_find,   tour_find,       tour_slice,
                            tour_slice,    tour_table,   tour_lines,  tour_requests,   tour_fill,
                            tour_update,   tour_update,  tour_repair, tour_follow,     starve,
                            starve};

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (size == 0)
        return 0;
    tape input = {bytes, bytes + size};
    rng heads = {.script = &input};
    ledger book = {0};
    const int seed = roll(&heads, 1 << 16);
    tour t = {.world = model_create_small(seed, chance(&heads, 90) ? 300 : 1200, &book)};
    t.mode = seed / 56 % 4;
    for (uint64_t count = 1; count <= MOST_ACTS && input.at < input.end; count++) {
        act *next = PICK(&heads, acts);
        const int length = roll(&heads, LONGEST_RECORD + 1);
        tape record = {input.at, input.end - input.at < length ? input.end : input.at + length};
        input.at = record.end;
        // The choices that the record has no bytes for follow from its length.
        t.world->dice = (rng){count << 32 | (uint64_t)length << 16 | (uint64_t)seed, &record};
        next(&t);
        t.world->dice.script = NULL;
    }
    tour_pack(&t);
    model_destroy(t.world);
    assert_int_equal(book.bytes, 0);
    return 0;
}
