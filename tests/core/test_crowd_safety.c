// Ledges, new walls, and movers and fields that are destroyed while they are in use.
#include "support/crowd_fuzz.h"

static const wend_unit_options brisk = {.speed = 4};

TEST(nobody_is_pushed_over_a_ledge) {
    for (int mode = WEND_CROWD_TILES; mode <= WEND_CROWD_FREE; mode++) {
        crowd_fixture t = crowd_fixture_in_mode("............ ............ ............ ", mode);
        for (int x = 0; x < 12; x++)
            assert_ok(
                wend_grid_set_side(t.ground.map, wend_xy(x, 2), WEND_NORTH, WEND_SIDE_NO_EXIT));
        for (int x = 5; x < 8; x++)
            crowd_fixture_add(&t, x, 1, brisk);
        for (int i = 0; i < 8; i++)
            crowd_fixture_send(&t, crowd_fixture_add(&t, i < 4 ? i / 2 : 8 + i / 2, i % 2, brisk),
                               i < 4 ? 11 : 0, i % 2);
        crowd_fixture_run(&t, 900, 1.0 / 30);
        for (int i = 0; i < t.count; i++) {
            assert_true(crowd_fixture_pose(&t, i).place.y < 2);
            assert_int_equal(crowd_fixture_tally(&t, i, WEND_EVENT_ARRIVED), i >= 3);
        }
        crowd_fixture_destroy(&t);
    }
}

TEST(a_unit_leaves_a_new_building_on_its_own_side_of_an_old_wall) {
    for (int mode = 0; mode <= WEND_CROWD_SWARM; mode++) {
        crowd_fixture t = crowd_fixture_in_mode(".......#. .......#. .......#. ", mode);
        crowd_fixture_add(&t, 6, 1, brisk);
        crowd_fixture_run(&t, 1, 0.1);
        assert_ok(wend_map_fill_terrain(t.ground.map, wend_rect(1, 0, 6, 2), WEND_WALL));
        crowd_fixture_run(&t, 50, 0.1);
        assert_int_equal(crowd_fixture_pose(&t, 0).place.x, 0);
        crowd_fixture_destroy(&t);
    }
}

TEST(units_stop_when_their_mover_or_their_field_is_destroyed) {
    for (int i = 0; i < 16; i++) {
        const bool loses_field = i / 4 % 2 && i % 4 != WEND_CROWD_TILES;
        crowd_fixture t = crowd_fixture_in_mode("............ ............ ", i % 4);
        wend_mover *mover = wend_mover_create(t.ground.map, NULL);
        wend_field *field = wend_field_create(t.ground.map, NULL);
        assert_ok(wend_field_flow(field, &(wend_place){11, 0, 0}, NULL, 1,
                                  &(wend_field_query){.mover = mover}));
        crowd_fixture_send(&t, crowd_fixture_add(&t, 0, 0, (wend_unit_options){.mover = mover}), 11,
                           0);
        if (loses_field)
            assert_ok(wend_unit_flow(t.crowd, t.ids[0], field));
        crowd_fixture_run(&t, 15, 0.1);
        wend_field_destroy(field);
        if (!loses_field)
            wend_mover_destroy(mover);
        if (i >= 8) {
            const wend_mover *movers[] = {loses_field ? mover : NULL};
            const wend_crowd_parts parts = {.movers = movers, .mover_count = loses_field};
            uint8_t bytes[4096];
            size_t size;
            assert_ok(wend_crowd_save(t.crowd, &parts, bytes, sizeof bytes, &size));
            assert_ok(wend_crowd_restore(t.crowd, &parts, bytes, size));
        }
        crowd_fixture_run(&t, 50, 0.1);
        assert_int_equal(crowd_fixture_pose(&t, 0).activity, WEND_ACTIVITY_IDLE);
        assert_true(crowd_fixture_pose(&t, 0).place.x < 4);
        crowd_fixture_send(&t, 0, 8, 1);
        crowd_fixture_run(&t, 100, 0.1);
        assert_place(crowd_fixture_pose(&t, 0).place, 8, 1);
        crowd_fixture_destroy(&t);
    }
}

TEST(a_unit_whose_mover_no_longer_suits_the_mode_waits_until_it_does) {
    for (int mode = WEND_CROWD_TILES; mode <= WEND_CROWD_FREE; mode++) {
        crowd_fixture t = crowd_fixture_in_mode("........ ........ ........ ", mode);
        crowd_fixture_send(&t, crowd_fixture_add(&t, 0, 0, brisk), 6, 0);
        assert_ok(wend_mover_set_rules(
            t.ground.mover,
            &(wend_rules){.size = mode == WEND_CROWD_TILES ? 9 : 1, .corners = WEND_CORNERS_CUT}));
        crowd_fixture_run(&t, 30, 0.1);
        assert_int_equal(crowd_fixture_pose(&t, 0).activity, WEND_ACTIVITY_NO_PATH);
        assert_ok(wend_mover_set_rules(t.ground.mover, &(wend_rules){0}));
        crowd_fixture_run(&t, 30, 0.1);
        assert_place(crowd_fixture_pose(&t, 0).place, 6, 0);
        crowd_fixture_destroy(&t);
    }
}

TEST(whatever_else_uses_a_mover_that_is_destroyed_says_so) {
    ascii_map s = ascii_map_grid("..2..2.. ", NULL);
    const wend_place start = {0, 0, 0};
    const wend_place goal = {7, 0, 0};
    wend_mover *mover = wend_mover_create(s.map, NULL);
    const wend_query query = {.mover = mover};
    wend_follower *follower = wend_follower_create(mover, start, NULL);
    wend_queue *queue = wend_queue_create(s.map, NULL);
    wend_field *field = wend_field_create(s.map, NULL);
    assert_ok(wend_field_flow(field, &goal, NULL, 1, &(wend_field_query){.mover = mover}));
    for (int i = 0; i < 2; i++)
        assert_ok(wend_queue_add(
            queue, &(wend_request){.start = start, .goal = goal, .query = &query}, NULL));
    wend_queue_update(queue, 1);
    assert_status(wend_search_begin(s.search, start, &goal, 1, &query), WEND_RUNNING);
    wend_mover_destroy(mover);
    // This one may get the same address.
    assert_non_null(wend_mover_create(s.map, NULL));

    assert_status(wend_follower_update(follower, 1, 1, NULL), WEND_ERROR_STATE);
    assert_status(wend_search_step(s.search, 100, &s.path), WEND_ERROR_STATE);
    assert_mentions(wend_search_error(s.search), "destroyed");
    assert_true(wend_field_cost(field, start) == WEND_IMPASSABLE);
    assert_status(wend_field_update(field), WEND_ERROR_STATE);
    wend_queue_update(queue, 1000);
    for (int i = 0; i < 2; i++) {
        assert_true(wend_queue_take(queue, &s.path, NULL, NULL));
        assert_status(s.path.status, WEND_ERROR_STATE);
    }
    wend_field_destroy(field);
    wend_queue_destroy(queue);
    wend_follower_destroy(follower);
    ascii_map_destroy(&s);
}

TEST(a_unit_leaves_a_new_building_on_top_of_a_ledge_without_going_over) {
    for (int mode = WEND_CROWD_PATHS; mode <= WEND_CROWD_FREE; mode++) {
        crowd_fixture t = crowd_fixture_in_mode("..... ..... ..... ", mode);
        for (int y = 0; y < 3; y++)
            assert_ok(
                wend_grid_set_side(t.ground.map, wend_xy(3, y), WEND_EAST, WEND_SIDE_NO_ENTRY));
        crowd_fixture_add(&t, 3, 1, (wend_unit_options){.speed = 4});
        assert_ok(wend_map_fill_terrain(t.ground.map, wend_rect(1, 0, 3, 2), WEND_WALL));
        crowd_fixture_run(&t, 60, 1.0 / 30);
        assert_int_equal(crowd_fixture_pose(&t, 0).place.x, 0);
        crowd_fixture_destroy(&t);
    }
}

/// Flat ground, on which a unit can climb or descend by 1.
static crowd_fixture make_plain(wend_crowd_mode mode, int size) {
    const wend_grid_options options = {.rules = {.size = size, .max_climb = 1, .max_descent = 1}};
    crowd_fixture t = {.ground = ascii_map_of(wend_grid_create(24, 24, &options))};
    t.crowd = wend_crowd_create(t.ground.map, &(wend_crowd_options){.mode = mode});
    return t;
}

/// Puts a small wall or cliff somewhere, unless that is within a cell of a unit.
static void raise_block(crowd_fixture *t, rng *dice, bool is_wall) {
    const int x = roll(dice, 16);
    const int y = roll(dice, 22);
    for (int i = 0; i < t->count; i++) {
        const wend_vec at = crowd_fixture_pose(t, i).position;
        if (fabs(at.x - x - 1) < 2 && fabs(at.y - y - 1) < 2)
            return;
    }
    const wend_box box = wend_rect(x, y, x + 1, y + 1);
    assert_ok(is_wall ? wend_map_fill_terrain(t->ground.map, box, WEND_WALL)
                      : wend_grid_fill_height(t->ground.map, box, 5));
}

static bool is_in_block(const wend_map *map, wend_vec at) {
    const wend_place cell = wend_xy((int)at.x, (int)at.y);
    return fmin(fabs(at.x - round(at.x)), fabs(at.y - round(at.y))) > 0.05 &&
           (wend_map_terrain(map, cell) == WEND_WALL || wend_grid_height(map, cell) > 0);
}

TEST(units_on_smoothed_paths_keep_out_of_new_walls_and_cliffs) {
    for (int seed = 0; try_seed(seed, 600); seed++) {
        rng dice = {.state = (uint64_t)seed};
        crowd_fixture t = make_plain(WEND_CROWD_PATHS, 1);
        for (int i = 0; i < 8; i++)
            crowd_fixture_add(&t, roll(&dice, 6), 5 + i,
                              (wend_unit_options){.speed = 3, .smooth = true});
        const wend_order order = {.place = {20, roll(&dice, 24), 0},
                                  .formation = seed % 3 ? WEND_FORMATION_BOX : WEND_FORMATION_LINE};
        assert_ok(wend_crowd_order(t.crowd, t.ids, t.count, &order));
        for (int tick = 0; tick < 200; tick++) {
            if (tick % 3 == 0)
                raise_block(&t, &dice, seed % 2);
            if (tick % 40 == 39)
                assert_ok(wend_unit_stop(t.crowd, t.ids[tick / 40]));
            crowd_fixture_run(&t, 1, 0.05);
            for (int i = 0; i < t.count; i++)
                assert_false(is_in_block(t.ground.map, crowd_fixture_pose(&t, i).position));
        }
        crowd_fixture_destroy(&t);
    }
}

TEST(a_unit_arrives_on_a_goal_that_is_raised_during_its_last_step) {
    crowd_fixture t = make_plain(WEND_CROWD_PATHS, 1);
    crowd_fixture_send(&t, crowd_fixture_add(&t, 0, 0, (wend_unit_options){.smooth = true}), 5, 0);
    crowd_fixture_run(&t, 43, 0.1);
    assert_ok(wend_grid_fill_height(t.ground.map, wend_rect(5, 0, 7, 2), 3));
    crowd_fixture_run(&t, 20, 0.1);
    assert_at(t.ground.map, crowd_fixture_pose(&t, 0), 5, 0);
    assert_int_equal(crowd_fixture_pose(&t, 0).activity, WEND_ACTIVITY_ARRIVED);
    assert_int_equal(crowd_fixture_tally(&t, 0, WEND_EVENT_NO_PATH), 0);
    crowd_fixture_destroy(&t);
}

TEST(discs_that_overlap_on_a_crowded_plateau_come_to_rest) {
    static const int starts[][2] = {{4, 5}, {1, 3}, {3, 4}, {2, 3}, {1, 5}, {3, 5}, {4, 4}, {4, 4}};
    crowd_fixture t = make_plain(WEND_CROWD_FREE, 2);
    const wend_unit_options giant = {
        .mover = wend_mover_create(t.ground.map, &(wend_rules){.size = 2, .max_climb = 1}),
        .speed = 3};
    assert_ok(wend_grid_fill_height(t.ground.map, wend_rect(3, 0, 7, 5), 1));
    assert_ok(wend_grid_fill_height(t.ground.map, wend_rect(1, 2, 5, 6), 3));
    for (int i = 0; i < COUNT_OF(starts); i++)
        crowd_fixture_send(&t, crowd_fixture_add(&t, starts[i][0], starts[i][1], giant), 0, 2);
    crowd_fixture_run(&t, 1200, 0.05);
    for (int i = 0; i < t.count; i++) {
        assert_int_equal(crowd_fixture_pose(&t, i).activity, WEND_ACTIVITY_ARRIVED);
        assert_false(crowd_fixture_pose(&t, i).moving);
    }
    crowd_fixture_destroy(&t);
}

TEST(a_disc_that_meets_the_end_of_a_ledge_head_on_gets_past_it) {
    crowd_fixture t = make_plain(WEND_CROWD_FREE, 1);
    const wend_mover *jumper = wend_mover_create(t.ground.map, &(wend_rules){.max_climb = 1});
    assert_ok(wend_grid_fill_height(t.ground.map, wend_rect(6, 6, 10, 8), 2));
    assert_ok(wend_grid_fill_height(t.ground.map, wend_rect(10, 9, 13, 13), 1));
    crowd_fixture_send(
        &t, crowd_fixture_add(&t, 10, 8, (wend_unit_options){.mover = jumper, .speed = 3}), 6, 12);
    crowd_fixture_run(&t, 1200, 0.05);
    assert_int_equal(crowd_fixture_tally(&t, 0, WEND_EVENT_ARRIVED), 1);
    assert_place(crowd_fixture_pose(&t, 0).place, 6, 12);
    crowd_fixture_destroy(&t);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nobody_is_pushed_over_a_ledge),
        cmocka_unit_test(a_unit_leaves_a_new_building_on_its_own_side_of_an_old_wall),
        cmocka_unit_test(units_stop_when_their_mover_or_their_field_is_destroyed),
        cmocka_unit_test(a_unit_whose_mover_no_longer_suits_the_mode_waits_until_it_does),
        cmocka_unit_test(whatever_else_uses_a_mover_that_is_destroyed_says_so),
        cmocka_unit_test(a_unit_leaves_a_new_building_on_top_of_a_ledge_without_going_over),
        cmocka_unit_test(units_on_smoothed_paths_keep_out_of_new_walls_and_cliffs),
        cmocka_unit_test(a_unit_arrives_on_a_goal_that_is_raised_during_its_last_step),
        cmocka_unit_test(discs_that_overlap_on_a_crowded_plateau_come_to_rest),
        cmocka_unit_test(a_disc_that_meets_the_end_of_a_ledge_head_on_gets_past_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
