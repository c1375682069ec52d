// Arriving, resting and making way, among tiles and among discs.
#include "support/crowd_fuzz.h"

#define OPEN_ROW "................ "
#define OPEN_GROUND OPEN_ROW OPEN_ROW OPEN_ROW OPEN_ROW OPEN_ROW OPEN_ROW OPEN_ROW OPEN_ROW OPEN_ROW

static const wend_unit_options brisk = {.speed = 4};

static double cells_from(const crowd_fixture *t, int unit, int x, int y) {
    return gap_between(crowd_fixture_pose(t, unit).position,
                       wend_map_to_world(t->ground.map, wend_xy(x, y)));
}

TEST(touching_the_pack_through_a_thin_wall_is_no_arrival) {
    for (int mode = WEND_CROWD_TILES; mode <= WEND_CROWD_FREE; mode++) {
        crowd_fixture t = crowd_fixture_in_mode("............ ............ ", mode);
        for (int x = 0; x < 11; x++)
            assert_ok(wend_grid_set_side(t.ground.map, wend_xy(x, 0), WEND_SOUTH, WEND_SIDE_WALL));
        for (int i = 0; i < 6; i++)
            crowd_fixture_send(&t, crowd_fixture_add(&t, i / 2, i % 2, brisk), 0, 0);
        crowd_fixture_run(&t, 600, 1.0 / 30);
        for (int i = 0; i < t.count; i++) {
            assert_int_equal(crowd_fixture_pose(&t, i).activity, WEND_ACTIVITY_ARRIVED);
            assert_int_equal(crowd_fixture_pose(&t, i).place.y, 0);
            assert_true(cells_from(&t, i, 0, 0) < 6.5);
        }
        crowd_fixture_destroy(&t);
    }
}

TEST(a_unit_that_falls_short_says_so_and_goes_on_when_it_can) {
    for (int mode = 0; mode < WEND_CROWD_SWARM; mode++) {
        crowd_fixture t = crowd_fixture_create(
            ".....#. .....#. ", (wend_crowd_options){.mode = mode, .muted = WEND_EVENT_FACING});
        crowd_fixture_send(&t, crowd_fixture_add(&t, 0, 0, (wend_unit_options){.nearest = true}), 6,
                           0);
        crowd_fixture_run(&t, 1, 0);
        crowd_fixture_run(&t, 1, 9);
        int32_t count;
        const wend_event *events = wend_crowd_events(t.crowd, &count);
        assert_int_equal(events[count - 1].type, WEND_EVENT_ARRIVED);
        assert_true(events[count - 1].partial && crowd_fixture_pose(&t, 0).partial);
        assert_ok(wend_map_set_terrain(t.ground.map, wend_xy(5, 1), WEND_FLOOR));
        crowd_fixture_run(&t, 100, 0.1);
        assert_place(crowd_fixture_pose(&t, 0).place, 6, 0);
        assert_false(crowd_fixture_pose(&t, 0).partial);
        crowd_fixture_destroy(&t);
    }
}

TEST(an_order_that_is_repeated_takes_a_unit_to_a_goal_that_is_now_free) {
    for (int mode = WEND_CROWD_TILES; mode <= WEND_CROWD_FREE; mode++) {
        crowd_fixture t = crowd_fixture_in_mode(OPEN_GROUND, mode);
        crowd_fixture_add(&t, 9, 4, (wend_unit_options){.immovable = true});
        crowd_fixture_send(&t, crowd_fixture_add(&t, 0, 4, brisk), 9, 4);
        crowd_fixture_run(&t, 100, 0.1);
        assert_true(crowd_fixture_pose(&t, 1).partial);
        assert_ok(wend_unit_remove(t.crowd, t.ids[0]));
        // A game may give it in every frame.
        for (int frame = 0; frame < 50; frame++) {
            crowd_fixture_send(&t, 1, 9, 4);
            crowd_fixture_run(&t, 1, 0.1);
        }
        assert_true(cells_from(&t, 1, 9, 4) < 0.1);
        assert_false(crowd_fixture_pose(&t, 1).partial);
        assert_int_equal(crowd_fixture_tally(&t, 1, WEND_EVENT_ARRIVED), 2);
        crowd_fixture_destroy(&t);
    }
}

TEST(a_large_group_packs_around_its_goal_on_every_side) {
    crowd_fixture t = {.ground = ascii_map_of(wend_grid_create(90, 30, NULL))};
    t.crowd = wend_crowd_create(t.ground.map, &(wend_crowd_options){.mode = WEND_CROWD_FREE});
    for (int i = 0; i < CROWD_FIXTURE_UNITS; i++)
        crowd_fixture_send(&t, crowd_fixture_add(&t, i / 4, 13 + i % 4, brisk), 70, 15);
    crowd_fixture_run(&t, 900, 1.0 / 30);
    int beyond = 0;
    for (int i = 0; i < t.count; i++) {
        assert_int_equal(crowd_fixture_tally(&t, i, WEND_EVENT_ARRIVED), 1);
        // Packed perfectly, they would reach to 4.2.
        assert_true(cells_from(&t, i, 70, 15) < 7);
        beyond += crowd_fixture_pose(&t, i).place.x >= 70;
    }
    assert_in_range(beyond, t.count / 4, 3 * t.count / 4);
    crowd_fixture_check_rest(&t);
    crowd_fixture_destroy(&t);
}

TEST(idle_units_make_way_for_a_column_and_come_back) {
    for (int mode = WEND_CROWD_TILES; mode <= WEND_CROWD_FREE; mode++) {
        crowd_fixture t =
            crowd_fixture_in_mode("....###..###.... ................ ....###..###.... ", mode);
        for (int i = 0; i < 2; i++)
            crowd_fixture_add(&t, 7 + i, 1, brisk);
        for (int y = 0; y < 3; y++)
            crowd_fixture_send(&t, crowd_fixture_add(&t, 0, y, brisk), 15, y);
        crowd_fixture_run(&t, 900, 1.0 / 30);
        for (int i = 0; i < t.count; i++)
            assert_true(i < 2 ? cells_from(&t, i, 7 + i, 1) < 0.6
                              : cells_from(&t, i, 15, i - 2) < 0.6);
        crowd_fixture_check_rest(&t);
        crowd_fixture_destroy(&t);
    }
}

TEST(discs_that_are_made_on_one_spot_spread_out) {
    crowd_fixture t = crowd_fixture_in_mode(OPEN_GROUND, WEND_CROWD_FREE);
    for (int i = 0; i < 20; i++)
        crowd_fixture_add(&t, 8, 4, brisk);
    crowd_fixture_run(&t, 300, 1.0 / 30);
    for (int i = 0; i < t.count; i++)
        for (int j = 0; j < i; j++)
            assert_true(gap_between(crowd_fixture_pose(&t, i).position,
                                    crowd_fixture_pose(&t, j).position) > 0.98);
    crowd_fixture_check_rest(&t);
    crowd_fixture_destroy(&t);
}

TEST(a_chaser_stops_at_its_range_from_every_side_and_shoves_nobody) {
    for (int i = 0; i < 16; i++) {
        const double range = i % 2 * 2.5;
        crowd_fixture t = crowd_fixture_in_mode(OPEN_GROUND, WEND_CROWD_FREE);
        crowd_fixture_add(&t, 8, 4, brisk);
        crowd_fixture_add(&t, 8 + 4 * (int)round(cos((i >> 1) * atan(1))),
                          4 + 4 * (int)round(sin((i >> 1) * atan(1))),
                          (wend_unit_options){.speed = 4, .arrival_radius = range});
        assert_ok(wend_unit_chase(t.crowd, t.ids[1], t.ids[0]));
        crowd_fixture_run(&t, 120, 1.0 / 30);
        assert_at(t.ground.map, crowd_fixture_pose(&t, 0), 8, 4);
        assert_true(fabs(cells_from(&t, 1, 8, 4) - fmax(range, 1.05)) < 0.06);
        assert_int_equal(crowd_fixture_tally(&t, 1, WEND_EVENT_ARRIVED), 1);
        crowd_fixture_destroy(&t);
    }
}

TEST(a_queue_behind_a_held_unit_does_not_shake) {
    crowd_fixture t =
        crowd_fixture_in_mode("......#..... ............ ......#..... ", WEND_CROWD_FREE);
    assert_ok(wend_unit_hold(t.crowd, t.ids[crowd_fixture_add(&t, 6, 1, brisk)], true));
    for (int i = 0; i < 9; i++)
        crowd_fixture_send(&t, crowd_fixture_add(&t, i / 3, i % 3, brisk), 11, 1);
    crowd_fixture_run(&t, 600, 1.0 / 30);
    double walked = 0;
    for (int frame = 0; frame < 600; frame++) {
        crowd_fixture_run(&t, 1, 1.0 / 30);
        for (int i = 0; i < t.count; i++)
            walked += gap_between(crowd_fixture_pose(&t, i).velocity, (wend_vec){0}) / 30;
    }
    // In that time they could have walked 720 cells.
    assert_true(walked < 72);
    assert_int_equal(crowd_fixture_pose(&t, 1).activity, WEND_ACTIVITY_STUCK);
    crowd_fixture_destroy(&t);
}

TEST(workers_between_two_buildings_arrive_at_rest_and_short_of_the_middle) {
    for (int mode = WEND_CROWD_PATHS; mode <= WEND_CROWD_FREE; mode++) {
        crowd_fixture t = crowd_fixture_in_mode(
            "................ ###..........### ###..........### ###..........### ................ ",
            mode);
        int trips = 0;
        for (int i = 0; i < 10; i++)
            crowd_fixture_send(
                &t,
                crowd_fixture_add(&t, 3 + i, 0, (wend_unit_options){.speed = 4, .nearest = true}),
                14, 2);
        for (int frame = 0; frame < 1800; frame++) {
            int32_t count;
            crowd_fixture_run(&t, 1, 1.0 / 30);
            for (const wend_event *event = wend_crowd_events(t.crowd, &count); count-- > 0;
                 event++) {
                if (event->type != WEND_EVENT_ARRIVED)
                    continue;
                assert_true(event->partial);
                assert_false(crowd_fixture_pose(&t, (int)event->tag).moving);
                crowd_fixture_send(&t, (int)event->tag, event->place.x > 7 ? 1 : 14, 2);
                trips++;
            }
        }
        assert_true(trips > 50);
        crowd_fixture_destroy(&t);
    }
}

TEST(a_disc_comes_to_rest_before_a_ring_of_immovable_units) {
    crowd_fixture t = crowd_fixture_in_mode(
        "........... ........... ........... ........... ........... ........... ........... ",
        WEND_CROWD_FREE);
    crowd_fixture_send(&t, crowd_fixture_add(&t, 0, 3, brisk), 7, 3);
    for (int i = 0; i < 9; i++)
        if (i != 4)
            crowd_fixture_add(&t, 6 + i % 3, 2 + i / 3, (wend_unit_options){.immovable = true});
    crowd_fixture_run(&t, 1200, 1.0 / 30);
    assert_int_equal(crowd_fixture_pose(&t, 0).activity, WEND_ACTIVITY_STUCK);
    assert_false(crowd_fixture_pose(&t, 0).moving);
    crowd_fixture_destroy(&t);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(touching_the_pack_through_a_thin_wall_is_no_arrival),
        cmocka_unit_test(a_unit_that_falls_short_says_so_and_goes_on_when_it_can),
        cmocka_unit_test(an_order_that_is_repeated_takes_a_unit_to_a_goal_that_is_now_free),
        cmocka_unit_test(a_large_group_packs_around_its_goal_on_every_side),
        cmocka_unit_test(idle_units_make_way_for_a_column_and_come_back),
        cmocka_unit_test(discs_that_are_made_on_one_spot_spread_out),
        cmocka_unit_test(a_chaser_stops_at_its_range_from_every_side_and_shoves_nobody),
        cmocka_unit_test(a_queue_behind_a_held_unit_does_not_shake),
        cmocka_unit_test(workers_between_two_buildings_arrive_at_rest_and_short_of_the_middle),
        cmocka_unit_test(a_disc_comes_to_rest_before_a_ring_of_immovable_units),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
