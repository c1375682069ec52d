// Sight, the cost of lines, and smoothing, against plain geometry on random worlds.
#include "support/question.h"

/// Most are short, since few long ones are clear.
static void check_lines(wend_map_type type, unsigned features, int count) {
    for (int seed = 0; try_seed(seed, count); seed++) {
        rng dice = {.state = (uint64_t)seed};
        model *world =
            model_create(seed, type, features & (unsigned)roll(&dice, WITH_ALL + 1), NULL);
        question *q = question_create(world);
        for (int round = 0; round < 6; round++) {
            question_roll(q, 0, ASK_OVERLAY);
            for (int i = 0; i < 20; i++) {
                const wend_place from = model_roll_place(world, q->mover);
                wend_place to = model_roll_place(world, q->mover);
                for (int tries = i % 4 * 10; tries > 0 && model_distance(world, from, to) > 6;
                     tries--)
                    to = model_roll_place(world, q->mover);
                question_check_line(q, from, to);
            }
            model_edit(world);
            model_edit(world);
        }
        question_destroy(q);
        model_destroy(world);
    }
}

TEST(lines_among_squares_match_geometry) {
    check_lines(WEND_MAP_GRID, WITH_ALL, 100);
}

TEST(lines_among_hexes_match_geometry) {
    check_lines(WEND_MAP_HEX, WITH_ALL, 40);
}

TEST(lines_in_volumes_match_geometry) {
    check_lines(WEND_MAP_VOLUME, WITH_ALL, 60);
}

TEST(a_smoothed_path_is_legal_keeps_its_links_and_is_no_dearer) {
    for (int seed = 0; try_seed(seed, 150); seed++) {
        model *world = model_create_small(seed, 1500, NULL);
        wend_search *search = wend_search_create(world->map, NULL);
        wend_search *other = wend_search_create(world->map, NULL);
        question *q = question_create(world);
        for (int round = 0; round < 10; round++) {
            wend_path plain;
            wend_path smooth;
            question_roll(q, 0, ASK_ALL & ~ASK_LIMITS);
            question_ask(q, search, &plain);
            q->query.smooth = true;
            assert_status(question_ask(q, other, &smooth),
                          world->type > WEND_MAP_VOLUME ? WEND_ERROR_UNSUPPORTED : plain.status);
            if (smooth.count > 0) {
                question_check_smooth(q, &plain, &smooth);
                assert_status(wend_path_check(world->map, &smooth, 0, &q->query, NULL), WEND_OK);
            }
            model_edit(world);
        }
        question_destroy(q);
        wend_search_destroy(other);
        wend_search_destroy(search);
        model_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_among_squares_match_geometry),
        cmocka_unit_test(lines_among_hexes_match_geometry),
        cmocka_unit_test(lines_in_volumes_match_geometry),
        cmocka_unit_test(a_smoothed_path_is_legal_keeps_its_links_and_is_no_dearer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
