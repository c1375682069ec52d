// Sight, the cost of lines, and smoothing, against plain geometry on random worlds.
#include "support/question.h"

static void check_line(const question *q, wend_place from, wend_place to) {
    mover_model mover;
    wend_place images[9];
    bool visible = false;
    double cost = 0;
    question_look(q, &mover);
    assert_status(wend_line_of_sight(mover.mover, from, to, q->query.overlay, &visible), WEND_OK);
    assert_status(wend_line_cost(mover.mover, from, to, q->query.overlay, &cost),
                  mover.move_count ? WEND_ERROR_UNSUPPORTED : WEND_OK);
    bool right_sight = false;
    bool right_cost = mover.move_count > 0;
    for (int i = model_images(q->world, from, to, images); i-- > 0;) {
        right_sight |= visible == model_sees(&mover, from, images[i]);
        right_cost = right_cost || same_cost(cost, model_line_cost(&mover, from, images[i]));
    }
    if (!right_sight || !right_cost)
        fail_msg("from %d,%d,%d to %d,%d,%d %s is wrong: sight is %d, and the cost %g", from.x,
                 from.y, from.z, to.x, to.y, to.z, right_sight ? "the cost" : "sight", visible,
                 cost);
    bool seen = false;
    wend_line_of_sight(mover.mover, to, from, q->query.overlay, &seen);
    assert_int_equal(seen, visible);
}

/// Most are short, since few long ones are clear.
static void check_lines(wend_map_type type, unsigned features, int count) {
    for (int seed = 0; try_seed(seed, count); seed++) {
        rng dice = {(uint64_t)seed};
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
                check_line(q, from, to);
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

/// Checks that the smooth path keeps each step of the plain one that is not a line.
static void check_smooth(const question *q, const wend_path *plain, const wend_path *smooth) {
    mover_model mover;
    question_look(q, &mover);
    double most = 0;
    int kept = 0;
    assert_true(same_place(smooth->points[0], plain->points[0]));
    assert_true(same_place(smooth->points[smooth->count - 1], plain->points[plain->count - 1]));
    for (int i = 0; i + 1 < plain->count; i++) {
        const wend_step *step = &plain->steps[i];
        if (!step->escapes && !step->wraps && !(step->rise && mover.rules.walks) &&
            oracle_step_taken(&mover.oracle, plain, i).next_door) {
            most += model_line_cost(&mover, plain->points[i], plain->points[i + 1]);
            continue;
        }
        most += step->cost;
        kept += !(step->rise && step->direction8 == WEND_NO_DIRECTION) || step->id;
    }
    double total = 0;
    for (int i = 0; i + 1 < smooth->count; i++) {
        const wend_step *step = &smooth->steps[i];
        total += step->cost;
        if (i > smooth->steps->escapes)
            assert_false(model_marks(&mover, smooth->points[i]) & WEND_MARK_ENDS_MOVE);
        if (step->is_line)
            assert_cost(step->cost,
                        model_line_cost(&mover, smooth->points[i], smooth->points[i + 1]));
        else if (step->id || !step->rise || step->direction8 != WEND_NO_DIRECTION)
            kept -= step->escapes || oracle_step_taken(&mover.oracle, smooth, i).cost >= 0;
    }
    assert_int_equal(kept, 0);
    assert_true(total < WEND_IMPASSABLE);
    assert_cost(smooth->cost, total);
    assert_cost(total, fmin(total, most));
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
                check_smooth(q, &plain, &smooth);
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
