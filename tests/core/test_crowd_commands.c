// Orders with options: positions, ranges, waypoints, patrols, the game's own paths, and overlays.
#include "support/crowd_fuzz.h"

#define TICK (1.0 / 30)
#define FIELD                                                                                      \
    "................ ................ ................ ................ ................ "        \
    "................ ................ "

static const wend_unit_options brisk = {.speed = 4};

static void order(crowd_fixture *t, int unit, wend_order given) {
    assert_ok(wend_crowd_order(t->crowd, &t->ids[unit], 1, &given));
}

static wend_plan plan_of(const crowd_fixture *t, int unit) {
    wend_plan plan;
    assert_ok(wend_unit_plan(t->crowd, t->ids[unit], &plan));
    return plan;
}

static bool is_in_range(const crowd_fixture *t, int unit) {
    const wend_pose pose = crowd_fixture_pose(t, unit);
    return pose.activity == WEND_ACTIVITY_ARRIVED && !pose.partial;
}

TEST(a_unit_goes_to_a_position_and_faces_as_it_is_told) {
    FOR_MODES_FROM (WEND_CROWD_PATHS) {
        for (int smooth = 0; smooth < 2; smooth++) {
            crowd_fixture t = crowd_fixture_in_mode(FIELD, mode);
            crowd_fixture_add(&t, 0, 0, (wend_unit_options){.speed = 4, .smooth = smooth});
            order(&t, 0,
                  (wend_order){.kind = WEND_ORDER_POSITION,
                               .position = {12.2, 3.9, 0},
                               .facing = {-1, 0, 0}});
            crowd_fixture_run(&t, 150, TICK);
            const wend_pose pose = crowd_fixture_pose(&t, 0);
            const wend_vec expected =
                mode == WEND_CROWD_TILES ? (wend_vec){12.5, 3.5, 0} : (wend_vec){12.2, 3.9, 0};
            assert_true(gap_between(pose.position, expected) < 0.02);
            assert_int_equal(pose.facing8, WEND_WEST);
            assert_int_equal(crowd_fixture_tally(&t, 0, WEND_EVENT_ARRIVED), 1);
            crowd_fixture_destroy(&t);
        }
    }
}

TEST(a_disc_that_is_sent_to_the_foot_of_a_wall_stops_as_near_as_it_fits) {
    crowd_fixture t = crowd_fixture_in_mode(".....# .....# .....# ", WEND_CROWD_FREE);
    crowd_fixture_add(&t, 0, 1, (wend_unit_options){.speed = 4, .radius = 0.3});
    order(&t, 0, (wend_order){.kind = WEND_ORDER_POSITION, .position = {4.95, 1.2, 0}});
    crowd_fixture_run(&t, 60, TICK);
    assert_true(is_in_range(&t, 0));
    assert_true(gap_between(crowd_fixture_pose(&t, 0).position, (wend_vec){4.7, 1.2, 0}) < 0.02);
    crowd_fixture_destroy(&t);
}

TEST(a_range_is_measured_between_bodies) {
    FOR_MODES_FROM (WEND_CROWD_PATHS) {
        crowd_fixture t = crowd_fixture_in_mode(FIELD, mode);
        const wend_mover *large = wend_mover_create(t.ground.map, &(wend_rules){.size = 3});
        crowd_fixture_add(&t, 0, 3, brisk);
        crowd_fixture_add(&t, 12, 2, (wend_unit_options){.mover = large});
        order(&t, 0, (wend_order){.kind = WEND_ORDER_UNIT, .unit = t.ids[1], .within = 4});
        crowd_fixture_run(&t, 120, TICK);
        const double gap = 12 - (crowd_fixture_pose(&t, 0).position.x + 0.5);
        assert_true(is_in_range(&t, 0) && gap <= 4 && gap > 3.7);
        assert_int_equal(crowd_fixture_pose(&t, 0).facing4, WEND_EAST);
        assert_int_equal(crowd_fixture_tally(&t, 0, WEND_EVENT_ARRIVED), 1);
        crowd_fixture_destroy(&t);
    }
}

TEST(an_archer_stays_on_its_bank_and_steps_out_to_where_it_sees) {
    FOR_MODES_FROM (WEND_CROWD_PATHS) {
        crowd_fixture t = crowd_fixture_in_mode(
            "......22... ......22... .....#22... .....#22... .....#22... ......22... ", mode);
        const wend_mover *arrows = wend_mover_create(t.ground.map, NULL);
        bool sees = false;
        assert_ok(wend_mover_set_terrain_cost(t.ground.mover, 2, WEND_IMPASSABLE));
        crowd_fixture_add(&t, 0, 3, brisk);
        order(&t, 0, (wend_order){.place = {9, 3, 0}, .within = 5, .sight = arrows});
        crowd_fixture_run(&t, 150, TICK);
        assert_ok(wend_line_of_sight(arrows, crowd_fixture_pose(&t, 0).place, wend_xy(9, 3), NULL,
                                     &sees));
        assert_true(is_in_range(&t, 0) && sees);
        crowd_fixture_destroy(&t);
    }
}

TEST(workers_stop_next_to_a_blocked_cell_on_every_side) {
    for (int mode = WEND_CROWD_TILES; mode <= WEND_CROWD_FREE; mode++) {
        crowd_fixture t = crowd_fixture_in_mode(FIELD, mode);
        assert_ok(wend_map_set_terrain(t.ground.map, wend_xy(10, 3), WEND_WALL));
        for (int i = 0; i < 5; i++)
            crowd_fixture_add(&t, 0, 1 + i, brisk);
        assert_ok(wend_crowd_order(t.crowd, t.ids, 5,
                                   &(wend_order){.place = {10, 3, 0}, .next_to = true}));
        crowd_fixture_run(&t, 300, TICK);
        for (int i = 0; i < 5; i++)
            assert_true(is_in_range(&t, i) && gap_between(crowd_fixture_pose(&t, i).position,
                                                          (wend_vec){10.5, 3.5, 0}) < 1.42);
        crowd_fixture_destroy(&t);
    }
}

TEST(melee_units_surround_their_target_and_the_rest_take_the_places_of_the_fallen) {
    for (int mode = WEND_CROWD_TILES; mode <= WEND_CROWD_FREE; mode++) {
        crowd_fixture t = crowd_fixture_in_mode(FIELD, mode);
        const int room = mode == WEND_CROWD_TILES ? 8 : 4;
        for (int i = 0; i < 12; i++)
            crowd_fixture_add(&t, i / 6, i % 6, brisk);
        crowd_fixture_add(&t, 10, 3, (wend_unit_options){.team = 1});
        assert_ok(wend_crowd_order(
            t.crowd, t.ids, 12,
            &(wend_order){.kind = WEND_ORDER_UNIT, .unit = t.ids[12], .next_to = true}));
        bool is_gone[12] = {0};
        for (int round = 0; round < 2; round++) {
            int touching = 0;
            int behind = 0;
            crowd_fixture_run(&t, 600, TICK);
            for (int i = 0; i < 12; i++) {
                if (is_gone[i])
                    continue;
                assert_int_equal(crowd_fixture_pose(&t, i).activity, WEND_ACTIVITY_ARRIVED);
                touching += is_in_range(&t, i);
                behind += is_in_range(&t, i) && crowd_fixture_pose(&t, i).position.x > 11;
                is_gone[i] = is_in_range(&t, i) && touching <= 3;
                if (is_gone[i])
                    assert_ok(wend_unit_remove(t.crowd, t.ids[i]));
            }
            assert_in_range(touching, room, 8);
            assert_true(behind > 0);
            assert_at(t.ground.map, crowd_fixture_pose(&t, 12), 10, 3);
        }
        crowd_fixture_destroy(&t);
    }
}

/// Runs until a unit's middle comes within a cell of that of a place. Returns the seconds.
static double time_to_pass(crowd_fixture *t, int unit, int x, int y) {
    int ticks = 0;
    for (; gap_between(crowd_fixture_pose(t, unit).position, (wend_vec){x + 0.5, y + 0.5, 0}) > 1;
         ticks++) {
        assert_true(ticks < 600);
        crowd_fixture_run(t, 1, TICK);
    }
    return ticks * TICK;
}

TEST(a_unit_passes_its_waypoints_without_stopping_and_arrives_once) {
    FOR_MODES_FROM (WEND_CROWD_PATHS) {
        crowd_fixture t = crowd_fixture_in_mode(FIELD, mode);
        crowd_fixture_add(&t, 0, 0, brisk);
        order(&t, 0, (wend_order){.place = {8, 0, 0}, .queue = true});
        order(&t, 0, (wend_order){.place = {8, 6, 0}, .queue = true});
        order(&t, 0, (wend_order){.place = {0, 6, 0}, .queue = true});
        assert_int_equal(plan_of(&t, 0).queued, 2);
        double seconds = time_to_pass(&t, 0, 8, 0);
        seconds += time_to_pass(&t, 0, 8, 6);
        seconds += time_to_pass(&t, 0, 0, 6);
        assert_true(seconds < 21.0 / 4 + 2 * TICK);
        crowd_fixture_run(&t, 30, TICK);
        assert_int_equal(crowd_fixture_tally(&t, 0, WEND_EVENT_WAYPOINT), 2);
        assert_int_equal(crowd_fixture_tally(&t, 0, WEND_EVENT_ARRIVED), 1);
        assert_int_equal(plan_of(&t, 0).queued, 0);
        crowd_fixture_destroy(&t);
    }
}

TEST(a_patrol_goes_to_and_fro_until_another_order_ends_it) {
    FOR_MODES_FROM (WEND_CROWD_PATHS) {
        crowd_fixture t = crowd_fixture_in_mode(FIELD, mode);
        crowd_fixture_add(&t, 1, 1, brisk);
        order(&t, 0, (wend_order){.place = {12, 1, 0}, .patrol = true});
        for (int lap = 0; lap < 3; lap++) {
            time_to_pass(&t, 0, 12, 1);
            time_to_pass(&t, 0, 1, 1);
        }
        crowd_fixture_send(&t, 0, 5, 5);
        crowd_fixture_run(&t, 90, TICK);
        assert_int_equal(crowd_fixture_tally(&t, 0, WEND_EVENT_ARRIVED), 1);
        crowd_fixture_check_rest(&t);
        crowd_fixture_destroy(&t);
    }
}

TEST(a_queued_attack_goes_on_to_the_next_target_when_the_first_is_gone) {
    crowd_fixture t = crowd_fixture_in_mode(FIELD, WEND_CROWD_FREE);
    crowd_fixture_add(&t, 0, 0, brisk);
    for (int i = 1; i <= 3; i++)
        order(&t, 0,
              (wend_order){.kind = WEND_ORDER_UNIT,
                           .unit = t.ids[crowd_fixture_add(&t, 4 * i, 5, brisk)],
                           .next_to = true,
                           .queue = true});
    crowd_fixture_run(&t, 90, TICK);
    assert_true(is_in_range(&t, 0) && plan_of(&t, 0).unit == t.ids[1]);
    assert_ok(wend_unit_remove(t.crowd, t.ids[1]));
    assert_ok(wend_unit_remove(t.crowd, t.ids[2]));
    crowd_fixture_run(&t, 90, TICK);
    assert_true(is_in_range(&t, 0) && plan_of(&t, 0).unit == t.ids[3]);
    crowd_fixture_destroy(&t);
}

TEST(a_unit_follows_the_game_s_own_detour_and_goes_around_a_new_wall_on_it) {
    static const wend_place points[] = {{0, 0, 0},  {0, 1, 0},  {0, 2, 0}, {0, 6, 0},
                                        {12, 6, 0}, {12, 0, 0}, {3, 0, 0}};
    FOR_MODES_FROM (WEND_CROWD_PATHS) {
        crowd_fixture t = crowd_fixture_in_mode(FIELD, mode);
        crowd_fixture_add(&t, 0, 0, brisk);
        order(&t, 0,
              (wend_order){
                  .kind = WEND_ORDER_PATH, .points = points, .point_count = COUNT_OF(points)});
        time_to_pass(&t, 0, 0, 6);
        assert_ok(wend_map_set_terrain(t.ground.map, wend_xy(6, 6), WEND_WALL));
        time_to_pass(&t, 0, 12, 6);
        time_to_pass(&t, 0, 12, 0);
        crowd_fixture_run(&t, 90, TICK);
        assert_true(is_in_range(&t, 0));
        assert_place(crowd_fixture_pose(&t, 0).place, 3, 0);
        crowd_fixture_destroy(&t);
    }
}

TEST(a_unit_keeps_out_of_danger_that_appears_in_its_overlay) {
    FOR_MODES_FROM (WEND_CROWD_PATHS) {
        crowd_fixture t = crowd_fixture_in_mode(FIELD, mode);
        wend_overlay *danger = wend_overlay_create(t.ground.map, NULL);
        crowd_fixture_add(&t, 0, 1, brisk);
        order(&t, 0, (wend_order){.place = {15, 1, 0}, .overlay = danger});
        crowd_fixture_run(&t, 10, TICK);
        for (int i = 0; i < 15; i++)
            assert_ok(wend_overlay_set(danger, wend_xy(8 + i % 3, i / 3), 0, 20));
        while (crowd_fixture_pose(&t, 0).place.x < 12) {
            const wend_pose pose = crowd_fixture_pose(&t, 0);
            assert_true(pose.activity <= WEND_ACTIVITY_WALKING);
            assert_false(pose.position.x > 8.3 && pose.position.x < 10.7 && pose.position.y < 4.7);
            crowd_fixture_run(&t, 1, TICK);
        }
        wend_overlay_destroy(danger);
        crowd_fixture_run(&t, 90, TICK);
        assert_true(is_in_range(&t, 0));
        crowd_fixture_destroy(&t);
    }
}

TEST(units_take_a_shortcut_that_opens_and_ignore_one_that_is_none) {
    FOR_MODES_FROM (WEND_CROWD_PATHS) {
        crowd_fixture t = crowd_fixture_in_mode(
            "................ ................ ###############. ................ ................ ",
            mode);
        for (int i = 0; i < 2; i++)
            crowd_fixture_send(&t, crowd_fixture_add(&t, 0, i, brisk), 0, 4);
        crowd_fixture_run(&t, 10, TICK);
        assert_ok(wend_map_set_terrain(t.ground.map, wend_xy(4, 2), WEND_FLOOR));
        assert_true(time_to_pass(&t, 0, 1, 4) < 3);
        crowd_fixture_run(&t, 60, TICK);
        crowd_fixture_send(&t, 0, 15, 4);
        crowd_fixture_run(&t, 10, TICK);
        assert_ok(wend_map_set_terrain(t.ground.map, wend_xy(8, 2), WEND_FLOOR));
        crowd_fixture_run(&t, 60, TICK);
        assert_int_equal(crowd_fixture_tally(&t, 0, WEND_EVENT_REPLANNED), 1);
        assert_int_equal(crowd_fixture_tally(&t, 1, WEND_EVENT_REPLANNED), 1);
        crowd_fixture_destroy(&t);
    }
}

TEST(a_unit_tells_its_goal_its_route_and_its_distance) {
    FOR_MODES_FROM (WEND_CROWD_PATHS) {
        crowd_fixture t = crowd_fixture_in_mode("......... ########. ......... ", mode);
        wend_vec points[8];
        crowd_fixture_add(&t, 0, 0, brisk);
        assert_int_equal(plan_of(&t, 0).kind, WEND_ORDER_STOP);
        crowd_fixture_send(&t, 0, 0, 2);
        crowd_fixture_run(&t, 30, TICK);
        const int32_t count = wend_unit_route(t.crowd, t.ids[0], points, COUNT_OF(points));
        assert_int_equal(count, 4);
        assert_true(gap_between(points[0], crowd_fixture_pose(&t, 0).position) == 0);
        assert_true(is_at(t.ground.map, points[1], 8, 0) && is_at(t.ground.map, points[3], 0, 2));
        assert_int_equal(plan_of(&t, 0).kind, WEND_ORDER_PLACE);
        assert_place(plan_of(&t, 0).place, 0, 2);
        assert_true(fabs(plan_of(&t, 0).distance - 14) < 0.01);
        assert_int_equal(wend_unit_route(t.crowd, 12345, NULL, 0), WEND_ERROR_NOT_FOUND);
        crowd_fixture_destroy(&t);
    }
}

TEST(a_bad_order_is_refused_with_its_cause_and_changes_nothing) {
    static const struct {
        wend_order order;
        wend_status status;
        const char *cause;
    } cases[] = {
        {{.kind = 9}, WEND_ERROR_ARGUMENT, "kind"},
        {{.kind = WEND_ORDER_FLOW}, WEND_ERROR_ARGUMENT, "wend_unit_flow"},
        {{.place = {99, 0, 0}}, WEND_ERROR_OFF_MAP, "goal"},
        {{.kind = WEND_ORDER_POSITION, .position = {-3, 0, 0}}, WEND_ERROR_OFF_MAP, "off the map"},
        {{.kind = WEND_ORDER_POSITION, .position = {NAN, 0, 0}}, WEND_ERROR_ARGUMENT, "finite"},
        {{.kind = WEND_ORDER_UNIT, .unit = 77}, WEND_ERROR_NOT_FOUND, "77"},
        {{.kind = WEND_ORDER_PATH}, WEND_ERROR_ARGUMENT, "point"},
        {{.within = -1}, WEND_ERROR_ARGUMENT, "within"},
        {{.within = 1, .next_to = true}, WEND_ERROR_ARGUMENT, "next_to"},
        {{.formation = WEND_FORMATION_BOX, .within = 1}, WEND_ERROR_ARGUMENT, "formation"},
        {{.formation = WEND_FORMATION_OFFSETS}, WEND_ERROR_ARGUMENT, "offsets"},
        {{.formation = WEND_FORMATION_BOX, .spacing = NAN}, WEND_ERROR_ARGUMENT, "spacing"},
        {{.kind = WEND_ORDER_STOP, .queue = true}, WEND_ERROR_ARGUMENT, "stop"},
        {{.reserved = {1}}, WEND_ERROR_ARGUMENT, "reserved"},
    };
    crowd_fixture t = crowd_fixture_in_mode(FIELD, WEND_CROWD_FREE);
    crowd_fixture_send(&t, crowd_fixture_add(&t, 0, 0, brisk), 9, 3);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_status(wend_crowd_order(t.crowd, t.ids, 1, &cases[i].order), cases[i].status);
        assert_mentions(wend_crowd_error(t.crowd), cases[i].cause);
    }
    assert_status(wend_crowd_order(t.crowd, (wend_id[]){t.ids[0], t.ids[0]}, 2, &(wend_order){0}),
                  WEND_ERROR_ARGUMENT);
    assert_mentions(wend_crowd_error(t.crowd), "twice");
    for (int i = 0; i < WEND_MAX_QUEUED; i++)
        order(&t, 0, (wend_order){.queue = true});
    assert_status(wend_crowd_order(t.crowd, t.ids, 1, &(wend_order){.queue = true}),
                  WEND_ERROR_LIMIT);
    assert_place(plan_of(&t, 0).place, 9, 3);
    crowd_fixture_destroy(&t);
}

TEST(a_large_archer_at_a_corner_steps_into_sight) {
    for (int y = 8; y < 14; y++) {
        static char rows[25 * 20 + 1];
        for (int i = 0; i < 25 * 20; i++)
            rows[i] = i % 25 == 24 ? ' ' : '.';
        crowd_fixture t = crowd_fixture_in_mode(rows, WEND_CROWD_FREE);
        wend_map_fill_terrain(t.ground.map, wend_rect(9, 8, 15, 19), WEND_WALL);
        const wend_unit_options large = {
            .mover = wend_mover_create(t.ground.map, &(wend_rules){.size = 3}), .speed = 4};
        crowd_fixture_add(&t, 5, y, large);
        crowd_fixture_add(&t, y + 3, 5, large);
        assert_ok(wend_crowd_order(
            t.crowd, t.ids, 1,
            &(wend_order){
                .kind = WEND_ORDER_UNIT, .unit = t.ids[1], .within = 6, .sight = t.ground.mover}));
        crowd_fixture_run(&t, 150, TICK);
        assert_true(crowd_fixture_pose(&t, 0).activity == WEND_ACTIVITY_ARRIVED &&
                    !crowd_fixture_pose(&t, 0).partial);
        crowd_fixture_destroy(&t);
    }
}

TEST(a_lone_unit_gets_around_a_building_to_its_range) {
    const wend_order orders[] = {
        {.place = {3, 5, 0}, .within = 3},
        {.place = {6, 6, 0}, .next_to = true},
        {.kind = WEND_ORDER_POSITION, .position = {8.4, 4.3, 0}, .next_to = true}};
    FOR_MODES_FROM (WEND_CROWD_PATHS) {
        for (int i = 0; i < 3 * 12; i++) {
            crowd_fixture t = crowd_fixture_in_mode(
                "............ ............ ....##...... ....#####... ....#####... .....####... "
                ".....####... ............ ............ ",
                mode);
            crowd_fixture_add(&t, i / 3, 0, brisk);
            assert_ok(wend_crowd_order(t.crowd, t.ids, 1, &orders[i % 3]));
            crowd_fixture_run(&t, 200, TICK);
            assert_true(crowd_fixture_pose(&t, 0).activity == WEND_ACTIVITY_ARRIVED &&
                        !crowd_fixture_pose(&t, 0).partial);
            crowd_fixture_destroy(&t);
        }
    }
}

TEST(a_unit_leaves_the_ground_that_its_overlay_blocks) {
    FOR_MODES_FROM (WEND_CROWD_PATHS) {
        crowd_fixture t = crowd_fixture_in_mode(FIELD, mode);
        wend_overlay *fire = wend_overlay_create(t.ground.map, NULL);
        for (int i = 0; i < 4 * 5; i++)
            wend_overlay_set(fire, wend_xy(5 + i % 4, i / 4), WEND_MARK_BLOCKED, 0);
        crowd_fixture_add(&t, 6, 2, brisk);
        assert_ok(wend_crowd_order(t.crowd, t.ids, 1,
                                   &(wend_order){.place = {14, 1, 0}, .overlay = fire}));
        crowd_fixture_run(&t, 200, TICK);
        assert_int_equal(crowd_fixture_pose(&t, 0).activity, WEND_ACTIVITY_ARRIVED);
        assert_int_equal(crowd_fixture_pose(&t, 0).place.x, 14);
        wend_overlay_destroy(fire);
        crowd_fixture_destroy(&t);
    }
}

TEST(a_unit_can_stop_and_hold_its_position) {
    FOR_MODES_FROM (WEND_CROWD_TILES) {
        crowd_fixture t = crowd_fixture_in_mode("####### ....... ####### ", mode);
        crowd_fixture_add(&t, 3, 1, brisk);
        crowd_fixture_add(&t, 0, 1, brisk);
        assert_ok(wend_crowd_order(
            t.crowd, t.ids, 1,
            &(wend_order){.kind = WEND_ORDER_STOP, .stand_ground = true, .facing = {-1, 0, 0}}));
        crowd_fixture_send(&t, 1, 6, 1);
        crowd_fixture_run(&t, 200, TICK);
        assert_at(t.ground.map, crowd_fixture_pose(&t, 0), 3, 1);
        assert_true(crowd_fixture_pose(&t, 0).heading.x < -0.99);
        crowd_fixture_destroy(&t);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_unit_goes_to_a_position_and_faces_as_it_is_told),
        cmocka_unit_test(a_disc_that_is_sent_to_the_foot_of_a_wall_stops_as_near_as_it_fits),
        cmocka_unit_test(a_range_is_measured_between_bodies),
        cmocka_unit_test(an_archer_stays_on_its_bank_and_steps_out_to_where_it_sees),
        cmocka_unit_test(workers_stop_next_to_a_blocked_cell_on_every_side),
        cmocka_unit_test(
            melee_units_surround_their_target_and_the_rest_take_the_places_of_the_fallen),
        cmocka_unit_test(a_unit_passes_its_waypoints_without_stopping_and_arrives_once),
        cmocka_unit_test(a_patrol_goes_to_and_fro_until_another_order_ends_it),
        cmocka_unit_test(a_queued_attack_goes_on_to_the_next_target_when_the_first_is_gone),
        cmocka_unit_test(a_unit_follows_the_game_s_own_detour_and_goes_around_a_new_wall_on_it),
        cmocka_unit_test(a_unit_keeps_out_of_danger_that_appears_in_its_overlay),
        cmocka_unit_test(units_take_a_shortcut_that_opens_and_ignore_one_that_is_none),
        cmocka_unit_test(a_unit_tells_its_goal_its_route_and_its_distance),
        cmocka_unit_test(a_bad_order_is_refused_with_its_cause_and_changes_nothing),
        cmocka_unit_test(a_large_archer_at_a_corner_steps_into_sight),
        cmocka_unit_test(a_lone_unit_gets_around_a_building_to_its_range),
        cmocka_unit_test(a_unit_leaves_the_ground_that_its_overlay_blocks),
        cmocka_unit_test(a_unit_can_stop_and_hold_its_position),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
