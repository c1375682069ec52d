// The same calls give the same bits: in two crowds, and across a save.
#include "support/crowd_fuzz.h"
#include "support/failing_allocator.h"

#include <stdlib.h>

static crowd_fuzz *begin(int seed, wend_crowd_mode mode, int units) {
    crowd_fuzz *d = crowd_fuzz_create(seed, mode);
    for (int i = 0; i < units; i++)
        crowd_fuzz_add(d);
    return d;
}

TEST(the_same_calls_give_the_same_bits) {
    for (int seed = 0; try_seed(seed, 56); seed++) {
        failing_allocator book = {0};
        crowd_fuzz *d = crowd_fuzz_create(seed, seed % 4);
        wend_crowd_options options = d->options;
        options.allocator = failing_allocator_allocator(&book);
        d->twin = wend_crowd_create(d->world->map, &options);
        for (int i = 0; i < 12; i++)
            crowd_fuzz_add(d);
        crowd_fuzz_play(d, 40, 15);
        crowd_fuzz_destroy(d);
        assert_int_equal(book.bytes, 0);
    }
}

static void check_restores(wend_crowd_mode mode) {
    for (int seed = 0; try_seed(seed, 49); seed++) {
        crowd_fuzz *d = begin(seed, mode, 12);
        for (int round = 0; round < 8; round++) {
            crowd_fuzz_play(d, 1 + roll(&d->dice, 12), seed % 3 * 10);
            if (seed % 2 && round % 2)
                wend_mover_bake(d->world->movers[round / 2 % 2].mover,
                                &(wend_bake_options){.max_bytes = 30000});
            crowd_fuzz_copy(d);
        }
        crowd_fuzz_destroy(d);
    }
}

TEST(a_restored_path_crowd_goes_on_as_the_saved_one) {
    check_restores(WEND_CROWD_PATHS);
}

TEST(a_restored_tile_crowd_goes_on_as_the_saved_one) {
    check_restores(WEND_CROWD_TILES);
}

TEST(a_restored_free_crowd_goes_on_as_the_saved_one) {
    check_restores(WEND_CROWD_FREE);
}

TEST(a_restored_swarm_goes_on_as_the_saved_one) {
    check_restores(WEND_CROWD_SWARM);
}

TEST(a_save_that_is_cut_off_or_altered_is_refused_and_harms_nothing) {
    for (int mode = 0; mode < 4; mode++) {
        crowd_fuzz *d = begin(0, mode, 3);
        crowd_fuzz_play(d, 3, 0);
        size_t size;
        uint8_t *bytes = crowd_fuzz_save(d, d->crowd, &size);
        d->twin = wend_crowd_create(d->world->map, NULL);
        assert_ok(wend_crowd_restore(d->twin, &d->parts, bytes, size));
        for (size_t i = 0; i < size; i++) {
            assert_status(wend_crowd_restore(d->twin, &d->parts, bytes, i), WEND_ERROR_FORMAT);
            bytes[i] ^= 0x10;
            assert_status(wend_crowd_restore(d->twin, &d->parts, bytes, size), WEND_ERROR_FORMAT);
            bytes[i] ^= 0x10;
        }
        crowd_fuzz_play(d, 5, 0);
        free(bytes);
        crowd_fuzz_destroy(d);
    }
}

TEST(nonsense_under_a_sound_checksum_is_refused_or_walks_safely) {
    static const uint8_t values[] = {0, 1, 1, 2, 3, 0x40, 0x7F, 0x80, 0xFF};
    int accepted = 0;
    for (int seed = 0; try_seed(seed, 28); seed++) {
        crowd_fuzz *d = begin(seed, seed % 4, 4);
        crowd_fuzz_play(d, 4, 0);
        size_t size;
        uint8_t *bytes = crowd_fuzz_save(d, d->crowd, &size);
        for (int attempt = 0; attempt < 250; attempt++) {
            const int at = 20 + roll(&d->dice, (int)size - 28);
            const uint8_t was = bytes[at];
            bytes[at] = PICK(&d->dice, values);
            mend_checksum(bytes, size);
            const wend_status status = wend_crowd_restore(d->crowd, &d->parts, bytes, size);
            if (status != WEND_OK)
                assert_status(status, WEND_ERROR_FORMAT);
            accepted += status == WEND_OK;
            for (int i = 0; status == WEND_OK && i < 3; i++) {
                wend_crowd_update(d->crowd, 0.7);
                crowd_fuzz_call(d);
            }
            bytes[at] = was;
        }
        free(bytes);
        crowd_fuzz_destroy(d);
    }
    assert_true(accepted > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_calls_give_the_same_bits),
        cmocka_unit_test(a_restored_path_crowd_goes_on_as_the_saved_one),
        cmocka_unit_test(a_restored_tile_crowd_goes_on_as_the_saved_one),
        cmocka_unit_test(a_restored_free_crowd_goes_on_as_the_saved_one),
        cmocka_unit_test(a_restored_swarm_goes_on_as_the_saved_one),
        cmocka_unit_test(a_save_that_is_cut_off_or_altered_is_refused_and_harms_nothing),
        cmocka_unit_test(nonsense_under_a_sound_checksum_is_refused_or_walks_safely),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
