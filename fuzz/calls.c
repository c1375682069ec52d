// Sequences of calls across the whole API, checked against the tests' plain Dijkstra.
//
// The first bytes choose a world. Each record after them has an act, a length, and that many bytes
// for the act's first choices, so that a change to one record leaves the others as they were.
#include "support/api_fuzz.h"
#include "support/fuzzer.h"

enum { MOST_ACTS = 48, LONGEST_RECORD = 24 };

static void starve(api_fuzz *t) {
    static const int droughts[] = {0, 0, 0, 1, 4, 30, 1000};
    rng *dice = &t->world->dice;
    failing_allocator *book = t->world->book;
    book->fail_at = book->calls + 1 + roll(dice, chance(dice, 70) ? 12 : 120);
    book->drought = PICK(dice, droughts);
}

static act *const acts[] = {api_fuzz_edit,
                            api_fuzz_edit,
                            api_fuzz_edit,
                            api_fuzz_flip,
                            api_fuzz_flip,
                            api_fuzz_annotate,
                            api_fuzz_inspect,
                            api_fuzz_bake,
                            api_fuzz_bake_slice,
                            api_fuzz_reload,
                            api_fuzz_crowd,
                            api_fuzz_find,
                            api_fuzz_find,
                            api_fuzz_find,
                            api_fuzz_slice,
                            api_fuzz_slice,
                            api_fuzz_table,
                            api_fuzz_lines,
                            api_fuzz_requests,
                            api_fuzz_fill,
                            api_fuzz_update,
                            api_fuzz_update,
                            api_fuzz_repair,
                            api_fuzz_follow,
                            starve,
                            starve};

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (size == 0)
        return 0;
    tape input = {bytes, bytes + size};
    rng heads = {.script = &input};
    failing_allocator book = {0};
    const int seed = roll(&heads, 1 << 16);
    api_fuzz t = {.world = model_create_small(seed, chance(&heads, 90) ? 300 : 1200, &book)};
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
    api_fuzz_pack(&t);
    model_destroy(t.world);
    assert_int_equal(book.bytes, 0);
    return 0;
}
