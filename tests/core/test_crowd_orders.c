// Orders, events and refusals, in each mode of crowd that has them.
#include "crowd/crowd.h"
#include "support/crowd_fuzz.h"

static const wend_unit_options plain = {0};

static void check_lone_unit(int seed, wend_crowd_mode mode) {
    crowd_fuzz *d = crowd_fuzz_create(seed, mode);
    const wend_place start = model_roll_place(d->world, &d->world->movers[0]);
    wend_search *search = wend_search_create(d->world->map, NULL);
    wend_path path;
    wend_id id;
    const wend_status found =
        wend_find(search, start, d->rally, &(wend_query){.mover = d->movers[0]}, &path);
    const wend_unit_options options = {.mover = d->movers[0], .speed = d->width};
    if (path.cost < 300 && wend_unit_add(d->crowd, start, &options, &id) == WEND_OK &&
        wend_unit_go(d->crowd, id, d->rally) == WEND_OK) {
        wend_pose pose = {0};
        for (int i = 0; i < 5000 && pose.activity != WEND_ACTIVITY_ARRIVED &&
                        pose.activity != WEND_ACTIVITY_NO_PATH;
             i++) {
            crowd_fuzz_update(d, 0.9);
            assert_ok(wend_unit_pose(d->crowd, id, &pose));
        }
        assert_int_equal(pose.activity,
                         found == WEND_FOUND ? WEND_ACTIVITY_ARRIVED : WEND_ACTIVITY_NO_PATH);
        assert_true(found != WEND_FOUND || same_place(pose.place, d->rally));
    }
    wend_search_destroy(search);
    crowd_fuzz_destroy(d);
}

static void check_lone_units(wend_crowd_mode mode) {
    for (int seed = 0; try_seed(seed, 210); seed++)
        check_lone_unit(seed, mode);
}

TEST(a_lone_path_unit_arrives_wherever_there_is_a_path) {
    check_lone_units(WEND_CROWD_PATHS);
}

TEST(a_lone_tile_unit_arrives_wherever_there_is_a_path) {
    // These worlds have moves that cost next to nothing, beside links that take ages.
    static const int extremes[] = {1913, 4599, 5936, 7980, 9528, 10823, 11065};
    for (int i = 0; i < COUNT_OF(extremes); i++)
        check_lone_unit(extremes[i], WEND_CROWD_TILES);
    check_lone_units(WEND_CROWD_TILES);
}

TEST(a_lone_free_unit_arrives_wherever_there_is_a_path) {
    check_lone_units(WEND_CROWD_FREE);
}

TEST(a_new_order_is_obeyed_at_any_moment_of_a_trip_by_a_link) {
    for (int i = 0; i < 3 * 2 * 12; i++) {
        crowd_fixture t = crowd_fixture_in_mode("...#... ", i % 3);
        wend_field *field = wend_field_create(t.ground.map, NULL);
        assert_ok(wend_link_add(t.ground.map, wend_xy(2, 0), wend_xy(4, 0), 2, NULL, NULL));
        assert_ok(wend_field_flow(field, &(wend_place){6, 0, 0}, NULL, 1, NULL));
        crowd_fixture_send(&t, crowd_fixture_add(&t, 0, 0, plain), 6, 0);
        if (i / 3 % 2)
            wend_unit_flow(t.crowd, t.ids[0], field);
        crowd_fixture_run(&t, i / 6, 0.45);
        crowd_fixture_send(&t, 0, 1, 0);
        crowd_fixture_run(&t, 50, 0.45);
        assert_place(crowd_fixture_pose(&t, 0).place, 1, 0);
        assert_int_equal(crowd_fixture_pose(&t, 0).activity, WEND_ACTIVITY_ARRIVED);
        wend_field_destroy(field);
        crowd_fixture_destroy(&t);
    }
}

TEST(a_unit_replans_when_an_edit_touches_its_route) {
    for (int mode = 0; mode < WEND_CROWD_SWARM; mode++) {
        crowd_fixture t = crowd_fixture_in_mode("....... .#####. ....... ", mode);
        crowd_fixture_send(&t, crowd_fixture_add(&t, 0, 0, plain), 6, 0);
        crowd_fixture_run(&t, 3, 0.1);
        assert_ok(wend_map_set_terrain(t.ground.map, wend_xy(3, 1), 2));
        crowd_fixture_run(&t, 10, 0.1);
        assert_int_equal(crowd_fixture_tally(&t, 0, WEND_EVENT_REPLANNED), 0);
        assert_ok(wend_map_set_terrain(t.ground.map, wend_xy(3, 0), WEND_WALL));
        crowd_fixture_run(&t, 200, 0.1);
        assert_true(crowd_fixture_tally(&t, 0, WEND_EVENT_REPLANNED) >= 1);
        assert_int_equal(crowd_fixture_tally(&t, 0, WEND_EVENT_ARRIVED), 1);
        assert_place(crowd_fixture_pose(&t, 0).place, 6, 0);
        crowd_fixture_destroy(&t);
    }
}

TEST(one_whose_way_is_shut_waits_until_an_edit_opens_it) {
    for (int mode = 0; mode < WEND_CROWD_SWARM; mode++) {
        crowd_fixture t = crowd_fixture_in_mode("....... ", mode);
        crowd_fixture_send(&t, crowd_fixture_add(&t, 0, 0, plain), 6, 0);
        crowd_fixture_run(&t, 3, 0.1);
        assert_ok(wend_map_set_terrain(t.ground.map, wend_xy(4, 0), WEND_WALL));
        crowd_fixture_run(&t, 100, 0.1);
        assert_int_equal(crowd_fixture_tally(&t, 0, WEND_EVENT_NO_PATH), 1);
        crowd_fixture_check_rest(&t);
        assert_ok(wend_map_set_terrain(t.ground.map, wend_xy(4, 0), WEND_FLOOR));
        crowd_fixture_run(&t, 100, 0.1);
        assert_int_equal(crowd_fixture_tally(&t, 0, WEND_EVENT_ARRIVED), 1);
        crowd_fixture_destroy(&t);
    }
}

TEST(a_chaser_follows_its_quarry_for_as_long_as_that_lasts) {
    for (int mode = 0; mode < WEND_CROWD_SWARM; mode++) {
        crowd_fixture t = crowd_fixture_in_mode("......... ......... ......... ", mode);
        crowd_fixture_add(&t, 0, 0, plain);
        crowd_fixture_send(&t, crowd_fixture_add(&t, 3, 2, plain), 8, 1);
        assert_ok(wend_unit_chase(t.crowd, t.ids[0], t.ids[1]));
        crowd_fixture_run(&t, 300, 0.1);
        assert_true(gap_between(crowd_fixture_pose(&t, 0).position,
                                crowd_fixture_pose(&t, 1).position) < 1.6);
        crowd_fixture_check_rest(&t);
        assert_ok(wend_unit_remove(t.crowd, t.ids[1]));
        crowd_fixture_run(&t, 1, 0.1);
        assert_int_equal(crowd_fixture_pose(&t, 0).activity, WEND_ACTIVITY_IDLE);
        crowd_fixture_destroy(&t);
    }
}

TEST(a_unit_steps_out_of_a_new_building) {
    for (int i = 0; i < 8; i++) {
        crowd_fixture t = crowd_fixture_in_mode("....... ....... ....... ....... ....... ", i / 2);
        crowd_fixture_add(&t, 2, 2, plain);
        if (i % 2)
            crowd_fixture_send(&t, 0, 6, 2);
        crowd_fixture_run(&t, 1, 0.1);
        assert_ok(wend_map_fill_terrain(t.ground.map, (wend_box){{1, 1, 0}, {3, 3, 0}}, WEND_WALL));
        crowd_fixture_run(&t, 200, 0.1);
        assert_int_equal(crowd_fixture_tally(&t, 0, WEND_EVENT_ESCAPED), 1);
        assert_int_equal(crowd_fixture_tally(&t, 0, WEND_EVENT_ARRIVED), i % 2);
        assert_int_equal(wend_map_terrain(t.ground.map, crowd_fixture_pose(&t, 0).place),
                         WEND_FLOOR);
        crowd_fixture_check_rest(&t);
        crowd_fixture_destroy(&t);
    }
}

TEST(a_unit_can_be_held_at_a_link) {
    for (int mode = 0; mode < WEND_CROWD_SWARM; mode++) {
        crowd_fixture t = crowd_fixture_in_mode("...#... ", mode);
        wend_id link;
        assert_ok(wend_link_add(t.ground.map, wend_xy(2, 0), wend_xy(4, 0), 2,
                                &(wend_link_options){.kind = 3}, &link));
        crowd_fixture_send(&t, crowd_fixture_add(&t, 0, 0, plain), 6, 0);
        for (int i = 0; i < 9 && crowd_fixture_tally(&t, 0, WEND_EVENT_LINK) == 0; i++)
            crowd_fixture_run(&t, 1, 7);
        int32_t count;
        const wend_event *events = wend_crowd_events(t.crowd, &count);
        for (int i = 0; i < count; i++)
            assert_true(events[i].type != WEND_EVENT_LINK ||
                        (events[i].link == link && events[i].kind == 3));
        assert_ok(wend_unit_hold(t.crowd, t.ids[0], true));
        crowd_fixture_run(&t, 50, 0.1);
        assert_place(crowd_fixture_pose(&t, 0).place, 2, 0);
        assert_ok(wend_unit_hold(t.crowd, t.ids[0], false));
        crowd_fixture_run(&t, 50, 0.1);
        assert_place(crowd_fixture_pose(&t, 0).place, 6, 0);
        assert_int_equal(crowd_fixture_tally(&t, 0, WEND_EVENT_LINK), 1);
        crowd_fixture_destroy(&t);
    }
}

TEST(a_stopped_unit_comes_to_rest_without_arriving) {
    for (int mode = 0; mode < 4; mode++) {
        crowd_fixture t = crowd_fixture_in_mode("....... ", mode);
        crowd_fixture_send(&t, crowd_fixture_add(&t, 0, 0, plain), 6, 0);
        crowd_fixture_run(&t, 17, 0.1);
        assert_ok(wend_unit_stop(t.crowd, t.ids[0]));
        crowd_fixture_run(&t, 20, 0.1);
        assert_place(crowd_fixture_pose(&t, 0).place, 2, 0);
        assert_int_equal(crowd_fixture_tally(&t, 0, WEND_EVENT_ARRIVED), 0);
        crowd_fixture_check_rest(&t);
        crowd_fixture_destroy(&t);
    }
}

TEST(units_follow_a_flow_to_its_end) {
    for (int mode = 0; mode < 4; mode++) {
        crowd_fixture t = crowd_fixture_create("...#... .#.#.#. .#...#. ",
                                               (wend_crowd_options){.mode = mode, .patience = 5});
        wend_field *field = wend_field_create(t.ground.map, NULL);
        assert_ok(wend_field_flow(field, &(wend_place){6, 2, 0}, NULL, 1, NULL));
        crowd_fixture_add(&t, 0, 2, plain);
        assert_status(wend_unit_flow(t.crowd, t.ids[0], field),
                      mode == WEND_CROWD_TILES ? WEND_ERROR_UNSUPPORTED : WEND_OK);
        crowd_fixture_run(&t, 300, 0.1);
        assert_place(crowd_fixture_pose(&t, 0).place, mode == WEND_CROWD_TILES ? 0 : 6, 2);
        assert_int_equal(crowd_fixture_tally(&t, 0, WEND_EVENT_ARRIVED), mode != WEND_CROWD_TILES);
        assert_int_equal(crowd_fixture_tally(&t, 0, WEND_EVENT_STUCK), 0);
        assert_ok(wend_field_flow(field, &(wend_place){0, 2, 0}, NULL, 1, NULL));
        crowd_fixture_run(&t, 300, 0.1);
        assert_place(crowd_fixture_pose(&t, 0).place, 0, 2);
        wend_field_destroy(field);
        crowd_fixture_destroy(&t);
    }
}

TEST(units_can_be_removed_while_events_are_handled_and_their_ids_go_stale) {
    for (int mode = 0; mode < 4; mode++) {
        crowd_fixture t = crowd_fixture_in_mode("... ... ... ", mode);
        for (int i = 0; i < 3; i++)
            crowd_fixture_send(&t, crowd_fixture_add(&t, 0, i, plain), 2, i);
        crowd_fixture_run(&t, 1, 5);
        int32_t count;
        const wend_event *events = wend_crowd_events(t.crowd, &count);
        for (int i = 0; i < count; i++) {
            if (events[i].type != WEND_EVENT_ARRIVED)
                continue;
            assert_ok(wend_unit_remove(t.crowd, events[i].unit));
            crowd_fixture_add(&t, 0, (int)events[i].tag, plain);
        }
        assert_int_equal(t.count, 6);
        for (int i = 0; i < 3; i++) {
            wend_pose pose;
            assert_status(wend_unit_remove(t.crowd, t.ids[i]), WEND_ERROR_NOT_FOUND);
            assert_status(wend_unit_go(t.crowd, t.ids[i], wend_xy(1, 1)), WEND_ERROR_NOT_FOUND);
            assert_status(wend_unit_chase(t.crowd, t.ids[3], t.ids[i]), WEND_ERROR_NOT_FOUND);
            assert_status(wend_unit_pose(t.crowd, t.ids[i], &pose), WEND_ERROR_NOT_FOUND);
        }
        crowd_fixture_run(&t, 5, 1);
        assert_int_equal(wend_crowd_units(t.crowd, NULL, NULL, 0), 3);
        crowd_fixture_destroy(&t);
    }
}

TEST(bad_numbers_are_refused_and_harm_nothing) {
    static const double bad[] = {NAN, -1, HUGE_VAL, 1e101};
    for (int mode = 0; mode < 4; mode++) {
        crowd_fixture t = crowd_fixture_in_mode("....# ", mode);
        crowd_fixture_send(&t, crowd_fixture_add(&t, 0, 0, plain), 3, 0);
        for (int i = 0; i < COUNT_OF(bad); i++) {
            const wend_unit_options options[] = {{.speed = bad[i]},
                                                 {.radius = bad[i]},
                                                 {.arrival_radius = bad[i]},
                                                 {.offset.x = NAN}};
            for (int j = 0; j < COUNT_OF(options); j++)
                assert_status(wend_unit_add(t.crowd, wend_xy(1, 0), &options[j], NULL),
                              WEND_ERROR_ARGUMENT);
            assert_status(wend_crowd_update(t.crowd, bad[i]), WEND_ERROR_ARGUMENT);
            assert_status(wend_unit_set_speed(t.crowd, t.ids[0], bad[i]), WEND_ERROR_ARGUMENT);
        }
        assert_status(wend_unit_add(t.crowd, wend_xy(4, 0), NULL, NULL), WEND_ERROR_BLOCKED);
        assert_status(wend_unit_add(t.crowd, wend_xy(5, 0), NULL, NULL), WEND_ERROR_OFF_MAP);
        assert_status(wend_unit_go(t.crowd, t.ids[0], wend_xy(0, 1)), WEND_ERROR_OFF_MAP);
        if (mode != WEND_CROWD_PATHS)
            assert_status(wend_crowd_update(t.crowd, 1e5), WEND_ERROR_LIMIT);
        wend_map_begin_edit(t.ground.map);
        assert_status(wend_crowd_update(t.crowd, 1), WEND_ERROR_STATE);
        assert_ok(wend_map_end_edit(t.ground.map));
        crowd_fixture_run(&t, 5, 1);
        assert_place(crowd_fixture_pose(&t, 0).place, 3, 0);
        assert_int_equal(wend_crowd_units(t.crowd, NULL, NULL, 0), 1);
        crowd_fixture_destroy(&t);
    }
}

TEST(a_crowd_walks_and_restores_up_to_the_ends_of_speed_and_time) {
    for (int i = 0; i < 8; i++) {
        const double speed = i & 4 ? 1e30 : 1e-30;
        crowd_fixture t = crowd_fixture_in_mode(".... .... ", i % 4);
        assert_status(
            wend_unit_add(t.crowd, wend_xy(0, 0), &(wend_unit_options){.speed = 2e30}, NULL),
            WEND_ERROR_ARGUMENT);
        crowd_fixture_send(&t, crowd_fixture_add(&t, 0, 0, (wend_unit_options){.speed = speed}), 3,
                           0);
        uint8_t bytes[4096];
        size_t size;
        for (int tick = 0; tick < 10; tick++) {
            assert_ok(wend_crowd_update(t.crowd, 0.5 / speed));
            assert_ok(wend_crowd_save(t.crowd, NULL, bytes, sizeof bytes, &size));
            assert_ok(wend_crowd_restore(t.crowd, NULL, bytes, size));
        }
        assert_place(crowd_fixture_pose(&t, 0).place, 3, 0);
        t.crowd->now = DBL_MAX;
        assert_ok(wend_crowd_save(t.crowd, NULL, bytes, sizeof bytes, &size));
        assert_status(wend_crowd_restore(t.crowd, NULL, bytes, size), WEND_ERROR_FORMAT);
        crowd_fixture_destroy(&t);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lone_path_unit_arrives_wherever_there_is_a_path),
        cmocka_unit_test(a_lone_tile_unit_arrives_wherever_there_is_a_path),
        cmocka_unit_test(a_lone_free_unit_arrives_wherever_there_is_a_path),
        cmocka_unit_test(a_new_order_is_obeyed_at_any_moment_of_a_trip_by_a_link),
        cmocka_unit_test(a_unit_replans_when_an_edit_touches_its_route),
        cmocka_unit_test(one_whose_way_is_shut_waits_until_an_edit_opens_it),
        cmocka_unit_test(a_chaser_follows_its_quarry_for_as_long_as_that_lasts),
        cmocka_unit_test(a_unit_steps_out_of_a_new_building),
        cmocka_unit_test(a_unit_can_be_held_at_a_link),
        cmocka_unit_test(a_stopped_unit_comes_to_rest_without_arriving),
        cmocka_unit_test(units_follow_a_flow_to_its_end),
        cmocka_unit_test(units_can_be_removed_while_events_are_handled_and_their_ids_go_stale),
        cmocka_unit_test(bad_numbers_are_refused_and_harm_nothing),
        cmocka_unit_test(a_crowd_walks_and_restores_up_to_the_ends_of_speed_and_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
