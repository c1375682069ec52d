// Free crowds: discs that keep out of walls and out of each other.
#include "crowd/crowd.h"
#include "support/crowd_fuzz.h"

static const wend_crowd_options discs = {.mode = WEND_CROWD_FREE};

/// For units of one radius, on cells of width 1.
static void check_clear(const crowd_fixture *t, double radius) {
    for (int i = 0; i < t->count; i++) {
        const wend_vec at = crowd_fixture_pose(t, i).position;
        for (int j = 0; j < i; j++)
            assert_true(gap_between(at, crowd_fixture_pose(t, j).position) > 1.9 * radius);
        for (int turn = 0; turn < 8; turn++) {
            const wend_vec rim = {at.x + 0.9 * radius * cos(turn * atan(1)),
                                  at.y + 0.9 * radius * sin(turn * atan(1)), at.z};
            wend_place place;
            assert_ok(wend_map_from_world(t->ground.map, rim, &place));
            assert_int_not_equal(wend_map_terrain(t->ground.map, place), WEND_WALL);
        }
    }
}

TEST(discs_overlap_neither_walls_nor_each_other) {
    for (int seed = 0; try_seed(seed, 12); seed++) {
        rng dice = {.state = (uint64_t)seed};
        const double radius = seed % 2 ? 0.5 : 0.3;
        crowd_fixture t = crowd_fixture_create(
            "......... ......... ..#..#... ...#.#.3. .....#... ......... ", discs);
        for (int i = 0; i < 14; i++)
            crowd_fixture_add(
                &t, i % 7, i / 7,
                (wend_unit_options){.speed = roll_real(&dice, 0.5, 4), .radius = radius});
        for (int i = 0; i < 200; i++) {
            const int unit = roll(&dice, 14);
            const int x = roll(&dice, 9);
            crowd_fixture_send(&t, unit, x, roll(&dice, 6));
            crowd_fixture_run(&t, 1, roll_real(&dice, 0, 0.3));
            check_clear(&t, radius);
        }
        crowd_fixture_destroy(&t);
    }
}

TEST(no_disc_is_pushed_through_a_thin_wall) {
    crowd_fixture t = crowd_fixture_create("...... ...... ...... ...... ", discs);
    for (int y = 0; y < 4; y++)
        assert_ok(wend_grid_set_side(t.ground.map, wend_xy(2, y), WEND_EAST, WEND_SIDE_WALL));
    for (int i = 0; i < 9; i++)
        crowd_fixture_send(
            &t,
            crowd_fixture_add(&t, i % 3, i / 3,
                              (wend_unit_options){.speed = 9, .radius = 0.2, .nearest = true}),
            5, 1);
    const double wall = wend_map_to_world(t.ground.map, wend_xy(2, 0)).x + 0.5;
    for (int update = 0; update < 40; update++) {
        crowd_fixture_run(&t, 1, 0.4);
        for (int i = 0; i < t.count; i++)
            assert_true(crowd_fixture_pose(&t, i).position.x < wall - 0.18);
    }
    crowd_fixture_destroy(&t);
}

TEST(fast_ground_does_not_fling_a_disc_through_a_wall) {
    crowd_fixture t = crowd_fixture_create("..2222 #####2 ..2222 ", discs);
    assert_ok(wend_mover_set_terrain_speed(t.ground.mover, 2, 100));
    crowd_fixture_send(&t, crowd_fixture_add(&t, 0, 0, (wend_unit_options){.radius = 0.3}), 0, 2);
    for (int update = 0; update < 5; update++) {
        crowd_fixture_run(&t, 1, 2);
        check_clear(&t, 0.3);
    }
    assert_place(crowd_fixture_pose(&t, 0).place, 0, 2);
    crowd_fixture_destroy(&t);
}

TEST(a_mover_that_cuts_corners_is_refused) {
    crowd_fixture t = crowd_fixture_create(".# #. ", discs);
    assert_ok(wend_mover_set_rules(t.ground.mover, &(wend_rules){.corners = WEND_CORNERS_CUT}));
    assert_status(wend_unit_add(t.crowd, wend_xy(0, 0), NULL, NULL), WEND_ERROR_UNSUPPORTED);
    crowd_fixture_destroy(&t);
}

TEST(no_disc_enters_a_wall_in_any_world) {
    for (int seed = 0; try_seed(seed, 80); seed++) {
        crowd_fuzz *d = crowd_fuzz_create(seed, WEND_CROWD_FREE);
        for (int i = 0; i < 12; i++)
            crowd_fuzz_add(d);
        for (int update = 0; update < 60; update++) {
            (seed % 2 && update % 2 ? crowd_fuzz_command : crowd_fuzz_call)(d);
            crowd_fuzz_update(d, roll_real(&d->dice, 0, 0.5));
            wend_pose poses[CROWD_FUZZ_UNITS];
            for (int i = wend_crowd_units(d->crowd, NULL, poses, CROWD_FUZZ_UNITS); i-- > 0;) {
                const mover_model *mover = &d->world->movers[poses[i].tag % 2];
                wend_place under;
                assert_ok(wend_map_from_world(d->world->map, poses[i].position, &under));
                assert_true(wend_mover_cell_cost(mover->mover,
                                                 mover->rules.size > 1 ? poses[i].place : under) !=
                            WEND_IMPASSABLE);
            }
        }
        crowd_fuzz_destroy(d);
    }
}

TEST(discs_do_not_land_on_each_other_at_the_end_of_a_link) {
    crowd_fixture t = crowd_fixture_create("...#..... ...#..... ...#..... ", discs);
    assert_ok(wend_link_add(t.ground.map, wend_xy(2, 1), wend_xy(5, 1), 0.1, NULL, NULL));
    crowd_fixture_add(&t, 5, 1, (wend_unit_options){.radius = 0.4});
    for (int y = 0; y < 3; y++)
        crowd_fixture_send(&t, crowd_fixture_add(&t, 0, y, (wend_unit_options){.radius = 0.4}), 8,
                           y);
    for (int update = 0; update < 600; update++) {
        crowd_fixture_run(&t, 1, 0.1);
        check_clear(&t, 0.4);
    }
    for (int i = 1; i < t.count; i++)
        assert_int_equal(crowd_fixture_tally(&t, i, WEND_EVENT_ARRIVED), 1);
    crowd_fixture_destroy(&t);
}

TEST(two_that_meet_head_on_pass_each_other) {
    crowd_fixture t = crowd_fixture_create("......... ......... ......... ", discs);
    crowd_fixture_send(&t, crowd_fixture_add(&t, 0, 1, (wend_unit_options){0}), 8, 1);
    crowd_fixture_send(&t, crowd_fixture_add(&t, 8, 1, (wend_unit_options){0}), 0, 1);
    crowd_fixture_run(&t, 200, 0.1);
    assert_place(crowd_fixture_pose(&t, 0).place, 8, 1);
    assert_place(crowd_fixture_pose(&t, 1).place, 0, 1);
    crowd_fixture_check_rest(&t);
    crowd_fixture_destroy(&t);
}

TEST(a_group_settles_round_its_goal_and_rests) {
    for (int flows = 0; flows < 2; flows++) {
        crowd_fixture t =
            crowd_fixture_create(".............. .............. .............. .............. "
                                 ".............. .............. .............. ",
                                 discs);
        const wend_place goal = {9, 3, 0};
        wend_field *field = wend_field_create(t.ground.map, NULL);
        assert_ok(wend_field_flow(field, &goal, NULL, 1, NULL));
        for (int i = 0; i < 14; i++) {
            crowd_fixture_add(&t, i / 7, i % 7, (wend_unit_options){.speed = 2, .radius = 0.4});
            assert_ok(flows ? wend_unit_flow(t.crowd, t.ids[i], field)
                            : wend_unit_go(t.crowd, t.ids[i], goal));
        }
        crowd_fixture_run(&t, 600, 0.1);
        check_clear(&t, 0.4);
        for (int i = 0; i < t.count; i++) {
            assert_int_equal(crowd_fixture_tally(&t, i, WEND_EVENT_ARRIVED), 1);
            assert_true(gap_between(crowd_fixture_pose(&t, i).position,
                                    wend_map_to_world(t.ground.map, goal)) < 4);
        }
        crowd_fixture_check_rest(&t);
        wend_field_destroy(field);
        crowd_fixture_destroy(&t);
    }
}

/// A saved crowd may hold any of these.
TEST(numbers_whose_squares_vanish_or_overflow_fling_no_disc) {
    static const double sizes[] = {1e-300, -1e-300, 1e-160, FAR, -FAR};
    for (int i = 0; i < 4 * COUNT_OF(sizes); i++) {
        crowd_fixture t = crowd_fixture_create("...... ", discs);
        crowd_fixture_send(&t, crowd_fixture_add(&t, 2, 0, (wend_unit_options){0}), 5, 0);
        crowd_fixture_send(&t, crowd_fixture_add(&t, 3, 0, (wend_unit_options){0}), 0, 0);
        crowd_fixture_run(&t, 1, 0.01);
        wend_disc *first = &crowd_unit(t.crowd, 0)->disc;
        first->intent.x = i & 1 ? sizes[i / 4] : first->intent.x;
        first->velocity.x = i & 2 ? sizes[i / 4] : first->velocity.x;
        crowd_fixture_run(&t, 1, 0.1);
        for (int unit = 0; unit < 2; unit++)
            assert_true(fabs(crowd_fixture_pose(&t, unit).position.x - 2.5 - unit) < 0.12);
        crowd_fixture_destroy(&t);
    }
}

TEST(a_large_disc_arrives_on_its_goal_and_not_beside_it) {
    crowd_fixture t =
        crowd_fixture_create("......... ......... ......... ......... ......... ", discs);
    const wend_mover *giant = wend_mover_create(t.ground.map, &(wend_rules){.size = 5});
    crowd_fixture_send(&t, crowd_fixture_add(&t, 0, 0, (wend_unit_options){.mover = giant}), 4, 0);
    crowd_fixture_run(&t, 100, 0.05);
    assert_int_equal(crowd_fixture_tally(&t, 0, WEND_EVENT_ARRIVED), 1);
    assert_place(crowd_fixture_pose(&t, 0).place, 4, 0);
    crowd_fixture_destroy(&t);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(discs_overlap_neither_walls_nor_each_other),
        cmocka_unit_test(no_disc_is_pushed_through_a_thin_wall),
        cmocka_unit_test(fast_ground_does_not_fling_a_disc_through_a_wall),
        cmocka_unit_test(a_mover_that_cuts_corners_is_refused),
        cmocka_unit_test(no_disc_enters_a_wall_in_any_world),
        cmocka_unit_test(discs_do_not_land_on_each_other_at_the_end_of_a_link),
        cmocka_unit_test(two_that_meet_head_on_pass_each_other),
        cmocka_unit_test(a_group_settles_round_its_goal_and_rests),
        cmocka_unit_test(numbers_whose_squares_vanish_or_overflow_fling_no_disc),
        cmocka_unit_test(a_large_disc_arrives_on_its_goal_and_not_beside_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
