// One unit on one path.
#include "support/crowd_fuzz.h"
#include "support/failing_allocator.h"

#include <stdlib.h>

static wend_follower *follow(ascii_map *s, wend_place start, wend_place goal, double radius) {
    assert_status(wend_find(s->search, start, goal, &s->query, &s->path), WEND_FOUND);
    wend_follower *follower = wend_follower_create(s->mover, start, NULL);
    assert_ok(wend_follower_set_path(follower, &s->path, radius));
    return follower;
}

static wend_events walk(wend_follower *follower, double speed, double seconds) {
    wend_events events;
    assert_ok(wend_follower_update(follower, speed, seconds, &events));
    return events;
}

static wend_pose pose_of(const wend_follower *follower) {
    wend_pose pose;
    wend_follower_pose(follower, &pose);
    return pose;
}

#define CORNER "..... ####. ####. "

TEST(it_carries_its_stride_round_a_corner_and_arrives_once) {
    ascii_map s = ascii_map_grid(CORNER, NULL);
    wend_follower *f = follow(&s, wend_xy(0, 0), wend_xy(4, 2), 0);
    assert_string_equal(wend_direction_name(pose_of(f).facing8), "south");
    assert_int_equal(walk(f, 2.5, 1), WEND_EVENT_FACING);
    assert_at(s.map, pose_of(f), 2.5, 0);
    assert_string_equal(wend_direction_name(pose_of(f).facing4), "east");
    assert_true(pose_of(f).moving);
    assert_int_equal(walk(f, 2.5, 1), WEND_EVENT_WAYPOINT | WEND_EVENT_FACING);
    assert_at(s.map, pose_of(f), 4, 1);
    assert_int_equal(wend_follower_point(f), 1);
    assert_int_equal(walk(f, 2.5, 1), WEND_EVENT_ARRIVED);
    assert_int_equal(walk(f, 2.5, 1), 0);
    assert_at(s.map, pose_of(f), 4, 2);
    assert_false(pose_of(f).moving);
    assert_int_equal(pose_of(f).activity, WEND_ACTIVITY_ARRIVED);
    wend_follower_destroy(f);
    ascii_map_destroy(&s);
}

TEST(a_long_stride_stops_at_the_goal_or_at_the_arrival_radius) {
    static const double stops[][3] = {{0, 4, 2}, {0.5, 4, 1.5}, {3, 3, 0}, {50, 0, 0}};
    ascii_map s = ascii_map_grid(CORNER, NULL);
    for (int i = 0; i < COUNT_OF(stops); i++) {
        wend_follower *f = follow(&s, wend_xy(0, 0), wend_xy(4, 2), stops[i][0]);
        assert_true(walk(f, 100, 1) & WEND_EVENT_ARRIVED);
        assert_int_equal(walk(f, 100, 1), 0);
        assert_at(s.map, pose_of(f), stops[i][1], stops[i][2]);
        wend_follower_destroy(f);
    }
    ascii_map_destroy(&s);
}

TEST(a_diagonal_is_no_faster) {
    ascii_map s = ascii_map_grid("... ... ... ", NULL);
    wend_follower *f = follow(&s, wend_xy(0, 2), wend_xy(2, 0), 0);
    walk(f, 1, 1);
    assert_at(s.map, pose_of(f), sqrt(0.5), 2 - sqrt(0.5));
    assert_string_equal(wend_direction_name(pose_of(f).facing8), "northeast");
    wend_follower_destroy(f);
    ascii_map_destroy(&s);
}

TEST(terrain_slows_it_by_its_cost_or_by_a_set_factor) {
    ascii_map s = ascii_map_grid(".4... ", NULL);
    wend_follower *f = follow(&s, wend_xy(0, 0), wend_xy(4, 0), 0);
    walk(f, 1, 2.5);
    assert_at(s.map, pose_of(f), 1, 0);
    assert_ok(wend_mover_set_terrain_speed(s.mover, 4, 2));
    assert_status(wend_mover_set_terrain_speed(s.mover, 4, NAN), WEND_ERROR_ARGUMENT);
    walk(f, 1, 1.25);
    assert_at(s.map, pose_of(f), 2.5, 0);
    assert_ok(wend_mover_set_terrain_speed(s.mover, 4, 0));
    assert_cost(wend_mover_terrain_speed(s.mover, 4), 0.25);
    wend_follower_destroy(f);
    ascii_map_destroy(&s);
}

TEST(it_pauses_at_a_link_which_takes_as_long_as_its_cost) {
    ascii_map s = ascii_map_grid("..#.. ", NULL);
    assert_ok(wend_link_add(s.map, wend_xy(1, 0), wend_xy(3, 0), 5, NULL, NULL));
    wend_follower *f = follow(&s, wend_xy(0, 0), wend_xy(4, 0), 0);
    assert_true(walk(f, 1, 100) & WEND_EVENT_LINK);
    assert_at(s.map, pose_of(f), 1, 0);
    assert_false(walk(f, 1, 5.5) & WEND_EVENT_LINK);
    assert_at(s.map, pose_of(f), 3.5, 0);
    wend_follower_destroy(f);
    ascii_map_destroy(&s);
}

TEST(the_frame_time_does_not_matter_in_any_world) {
    for (int seed = 0; try_seed(seed, 350); seed++) {
        model *world = model_create_any(seed, NULL);
        const mover_model *mover = &world->movers[seed % 2];
        const wend_place start = model_roll_place(world, mover);
        const wend_place goal = model_roll_place(world, mover);
        const wend_query query = {.mover = mover->mover, .smooth = seed % 3 == 0};
        wend_search *search = wend_search_create(world->map, NULL);
        wend_follower *coarse = wend_follower_create(mover->mover, start, NULL);
        wend_follower *fine = wend_follower_create(mover->mover, start, NULL);
        wend_path path;
        if (coarse && wend_find(search, start, goal, &query, &path) == WEND_FOUND) {
            assert_ok(wend_follower_set_path(coarse, &path, 0));
            assert_ok(wend_follower_set_path(fine, &path, 0));
            for (int i = 0; i < 40 && !(walk(coarse, 1.3, 0.77) & WEND_EVENT_LINK); i++) {
                for (int j = 0; j < 7; j++)
                    walk(fine, 1.3, 0.11);
                assert_true(gap_between(pose_of(coarse).position, pose_of(fine).position) < 1e-4);
            }
            for (int i = 0; i < path.count; i++)
                walk(fine, 1, 1e30);
            assert_int_equal(pose_of(fine).activity, WEND_ACTIVITY_ARRIVED);
            assert_true(same_place(pose_of(fine).place, goal));
        }
        wend_follower_destroy(coarse);
        wend_follower_destroy(fine);
        wend_search_destroy(search);
        model_destroy(world);
    }
}

TEST(the_facing_of_four_does_not_flicker_on_a_zigzag) {
    ascii_map s = ascii_map_grid("...... ...... ...... ...... ...... ...... ...... ...... ", NULL);
    const wend_place points[] = {{0, 0, 0}, {0, 1, 0}, {1, 2, 0}, {1, 3, 0}, {2, 4, 0}, {2, 5, 0}};
    const wend_step steps[COUNT_OF(points)] = {{0}};
    wend_follower *f = wend_follower_create(s.mover, points[0], NULL);
    assert_ok(wend_follower_set_path(
        f, &(wend_path){.count = COUNT_OF(points), .points = points, .steps = steps}, 0));
    while (!(walk(f, 1, 0.1) & WEND_EVENT_ARRIVED))
        assert_int_equal(pose_of(f).facing4, WEND_SOUTH);
    wend_follower_destroy(f);
    ascii_map_destroy(&s);
}

TEST(bad_numbers_and_a_lack_of_memory_harm_nothing) {
    failing_allocator book = {0};
    ascii_map s = ascii_map_grid(
        CORNER, &(wend_grid_options){.allocator = failing_allocator_allocator(&book)});
    assert_null(wend_follower_create(s.mover, wend_xy(9, 0), NULL));
    book.fail_at = book.calls + 1;
    assert_null(wend_follower_create(s.mover, wend_xy(0, 0), NULL));
    wend_follower *f = wend_follower_create(s.mover, wend_xy(0, 0), NULL);
    assert_finds(&s, 0, 0, 4, 2, "found 6");
    book.fail_at = book.calls + 2;
    assert_status(wend_follower_set_path(f, &s.path, 0), WEND_ERROR_MEMORY);
    assert_int_equal(walk(f, 1, 1), 0);
    assert_ok(wend_follower_set_path(f, &s.path, 0));
    assert_status(wend_follower_set_path(f, &s.path, NAN), WEND_ERROR_ARGUMENT);
    assert_status(wend_follower_set_path(f, &(wend_path){0}, 0), WEND_ERROR_ARGUMENT);
    assert_status(wend_follower_update(f, NAN, 1, NULL), WEND_ERROR_ARGUMENT);
    assert_status(wend_follower_update(f, 1, -1, NULL), WEND_ERROR_ARGUMENT);
    walk(f, 1, 1);
    assert_at(s.map, pose_of(f), 1, 0);
    wend_follower_destroy(f);
    ascii_map_destroy(&s);
    assert_int_equal(book.bytes, 0);
}

TEST(a_new_path_in_every_frame_does_not_hold_it_up) {
    for (int linked = 0; linked < 2; linked++) {
        ascii_map s = ascii_map_grid(linked ? "..#.. ####. ####. " : CORNER, NULL);
        if (linked)
            wend_link_add(s.map, wend_xy(1, 0), wend_xy(3, 0), 2, NULL, NULL);
        const wend_place goal = wend_xy(4, 2);
        wend_follower *f = follow(&s, wend_xy(0, 0), goal, 0);
        int frames = 0;
        int links = 0;
        for (; frames < 1000 && pose_of(f).activity != WEND_ACTIVITY_ARRIVED; frames++) {
            wend_find(s.search, pose_of(f).place, goal, NULL, &s.path);
            assert_ok(wend_follower_set_path(f, &s.path, 0));
            links += (walk(f, 4, 1.0 / 60) & WEND_EVENT_LINK) != 0;
        }
        assert_in_range(frames, 90, 90 + 2 * linked);
        assert_int_equal(links, linked);
        s.path.steps = NULL;
        assert_status(wend_follower_set_path(f, &s.path, 0), WEND_ERROR_ARGUMENT);
        wend_follower_destroy(f);
        ascii_map_destroy(&s);
    }
}

TEST(a_new_smoothed_path_in_every_frame_loses_no_time) {
    ascii_map s = ascii_map_of(wend_grid_create(40, 20, NULL));
    const wend_place goal = wend_xy(37, 11);
    s.query.smooth = true;
    wend_follower *f = follow(&s, wend_xy(0, 0), goal, 0);
    int frames = 0;
    for (; frames < 2000 && pose_of(f).activity != WEND_ACTIVITY_ARRIVED; frames++) {
        wend_find(s.search, pose_of(f).place, goal, &s.query, &s.path);
        assert_ok(wend_follower_set_path(f, &s.path, 0));
        walk(f, 4, 1.0 / 60);
    }
    assert_true(fabs(frames / (hypot(37, 11) / 4 * 60) - 1) < 0.01);
    wend_follower_destroy(f);
    ascii_map_destroy(&s);
}

static int hill_height(int x) {
    return 1 + (abs(x - 15) < 12 ? (12 - abs(x - 15)) / 2 : 0);
}

static ascii_map make_hill(void) {
    wend_map *map = wend_volume_create(31, 8, 24, &(wend_volume_options){.rules = {.walks = true}});
    for (int x = 0; x < 31; x++)
        assert_ok(wend_map_fill_terrain(map, (wend_box){{x, 0, 0}, {x, 7, hill_height(x) - 1}},
                                        WEND_WALL));
    return ascii_map_of(map);
}

static void check_on_hill(wend_pose pose) {
    assert_true(fabs(pose.position.x - 0.5 - pose.place.x) < 0.63);
    assert_int_equal(pose.place.z, hill_height(pose.place.x));
    assert_true(pose.position.z == pose.place.z + 0.5);
}

TEST(a_walker_keeps_to_the_ground_on_a_line_whose_ends_differ_in_height) {
    ascii_map s = make_hill();
    s.query.smooth = true;
    wend_follower *f = follow(&s, wend_xyz(0, 1, 1), wend_xyz(25, 5, 2), 0);
    assert_int_equal(s.path.count, 2);
    for (int i = 0; i < 260; i++) {
        walk(f, 1, 0.1);
        check_on_hill(pose_of(f));
    }
    assert_int_equal(pose_of(f).activity, WEND_ACTIVITY_ARRIVED);
    wend_follower_destroy(f);
    ascii_map_destroy(&s);
}

TEST(a_unit_stops_on_a_hill_for_an_order_or_for_a_new_wall_on_its_top) {
    for (int has_wall = 0; has_wall < 2; has_wall++) {
        ascii_map s = make_hill();
        wend_crowd *crowd = wend_crowd_create(s.map, NULL);
        wend_id unit;
        wend_pose pose;
        assert_ok(
            wend_unit_add(crowd, wend_xyz(0, 1, 1), &(wend_unit_options){.smooth = true}, &unit));
        assert_ok(wend_unit_go(crowd, unit, wend_xyz(25, 5, 2)));
        for (int i = 0; i < 300; i++) {
            if (i == 100)
                assert_ok(has_wall ? wend_map_fill_terrain(
                                         s.map, (wend_box){{15, 0, 8}, {15, 7, 12}}, WEND_WALL)
                                   : wend_unit_stop(crowd, unit));
            assert_ok(wend_crowd_update(crowd, 0.1));
            assert_ok(wend_unit_pose(crowd, unit, &pose));
            check_on_hill(pose);
        }
        assert_int_equal(pose.place.x, 10);
        assert_int_equal(pose.activity, has_wall ? WEND_ACTIVITY_NO_PATH : WEND_ACTIVITY_IDLE);
        wend_crowd_destroy(crowd);
        ascii_map_destroy(&s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_carries_its_stride_round_a_corner_and_arrives_once),
        cmocka_unit_test(a_long_stride_stops_at_the_goal_or_at_the_arrival_radius),
        cmocka_unit_test(a_diagonal_is_no_faster),
        cmocka_unit_test(terrain_slows_it_by_its_cost_or_by_a_set_factor),
        cmocka_unit_test(it_pauses_at_a_link_which_takes_as_long_as_its_cost),
        cmocka_unit_test(the_frame_time_does_not_matter_in_any_world),
        cmocka_unit_test(the_facing_of_four_does_not_flicker_on_a_zigzag),
        cmocka_unit_test(bad_numbers_and_a_lack_of_memory_harm_nothing),
        cmocka_unit_test(a_new_path_in_every_frame_does_not_hold_it_up),
        cmocka_unit_test(a_new_smoothed_path_in_every_frame_loses_no_time),
        cmocka_unit_test(a_walker_keeps_to_the_ground_on_a_line_whose_ends_differ_in_height),
        cmocka_unit_test(a_unit_stops_on_a_hill_for_an_order_or_for_a_new_wall_on_its_top),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
