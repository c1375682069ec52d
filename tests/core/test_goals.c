// Overlays, the ways to name a goal, and budgets, against the oracle on random worlds.
#include "support/question.h"

static void check_questions(unsigned always, unsigned maybe, int count) {
    for (int seed = 0; try_seed(seed, count); seed++) {
        model *world = model_create_small(seed, seed % 16 ? 700 : MODEL_CELLS, NULL);
        wend_search *search = wend_search_create(world->map, NULL);
        question *q = question_create(world);
        for (int round = 0; round < 10; round++) {
            wend_path path;
            question_roll(q, always, maybe);
            question_ask(q, search, &path);
            question_check(q, &path);
            model_edit(world);
            model_edit(world);
        }
        question_destroy(q);
        wend_search_destroy(search);
        model_destroy(world);
    }
}

TEST(an_overlay_blocks_prices_and_holds_as_it_says) {
    check_questions(ASK_OVERLAY, ASK_WEIGHT, 70);
}

TEST(the_cheapest_of_several_goals_is_found) {
    check_questions(ASK_SEVERAL, ASK_OVERLAY | ASK_WEIGHT, 60);
}

TEST(a_partial_path_is_the_cheapest_to_a_nearest_place) {
    check_questions(ASK_NEAREST, ASK_OVERLAY | ASK_SEVERAL, 70);
}

TEST(a_path_stops_at_the_cheapest_place_next_to_a_goal) {
    check_questions(ASK_NEXT_TO, ASK_OVERLAY | ASK_SEVERAL, 100);
}

TEST(a_path_stops_at_the_cheapest_place_in_reach_and_in_sight) {
    check_questions(ASK_WITHIN, ASK_OVERLAY | ASK_SEVERAL, 60);
}

TEST(a_covered_unit_escapes_to_a_nearest_open_place) {
    check_questions(ASK_ESCAPE, ASK_OVERLAY | ASK_SEVERAL, 60);
}

TEST(a_limit_ends_in_giving_up_and_only_when_it_is_met) {
    check_questions(ASK_LIMITS, ASK_OVERLAY | ASK_SEVERAL | ASK_WEIGHT, 60);
}

TEST(any_mix_of_options_is_right) {
    check_questions(0, ASK_ALL, 120);
}

TEST(would_block_says_whether_walls_leave_no_path) {
    for (int seed = 0; try_seed(seed, 60); seed++) {
        model *world = model_create_small(seed, 700, NULL);
        wend_search *search = wend_search_create(world->map, NULL);
        question *q = question_create(world);
        for (int round = 0; round < 6; round++) {
            wend_place walls[40];
            wend_path path;
            int count = 0;
            question_roll(q, 0, ASK_OVERLAY);
            for (int i = roll(&world->dice, COUNT_OF(walls)); i > 0; i--) {
                walls[count] = model_roll_place(world, q->mover);
                count += wend_map_contains(world->map, walls[count]);
            }
            const uint64_t revision = wend_map_revision(world->map);
            bool blocks = false;
            const wend_status status =
                wend_would_block(search, walls, count, q->start, *q->goals, &q->query, &blocks);
            assert_int_equal(wend_map_revision(world->map), revision);
            for (int i = 0; i < count; i++)
                question_mark(q, walls[i], WEND_MARK_BLOCKED, 0);
            q->query.overlay = q->overlay.overlay;
            question_ask(q, search, &path);
            question_check(q, &path);
            assert_status(status, path.status < 0 ? path.status : WEND_OK);
            assert_true(status < 0 || blocks == (path.status != WEND_FOUND));
            model_edit(world);
        }
        question_destroy(q);
        wend_search_destroy(search);
        model_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_overlay_blocks_prices_and_holds_as_it_says),
        cmocka_unit_test(the_cheapest_of_several_goals_is_found),
        cmocka_unit_test(a_partial_path_is_the_cheapest_to_a_nearest_place),
        cmocka_unit_test(a_path_stops_at_the_cheapest_place_next_to_a_goal),
        cmocka_unit_test(a_path_stops_at_the_cheapest_place_in_reach_and_in_sight),
        cmocka_unit_test(a_covered_unit_escapes_to_a_nearest_open_place),
        cmocka_unit_test(a_limit_ends_in_giving_up_and_only_when_it_is_met),
        cmocka_unit_test(any_mix_of_options_is_right),
        cmocka_unit_test(would_block_says_whether_walls_leave_no_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
