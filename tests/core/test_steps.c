// Heights, transition costs and slopes, in scenes whose answers are plain.
#include "support/ascii_map.h"

/// A ramp that rises so many cells for each one along, from x = 2 to a landing.
static ascii_map make_ramp(int rise, int run, double slope) {
    wend_map *map = wend_volume_create(
        24, 5, 40, &(wend_volume_options){.rules = {.walks = true, .step = 2, .slope = slope}});
    for (int x = 2; x < 24; x++)
        wend_map_fill_terrain(
            map,
            wend_cuboid(wend_xyz(x, 0, 0), wend_xyz(x, 4, ((x < 16 ? x : 16) - 2) / run * rise)),
            WEND_WALL);
    return ascii_map_of(map);
}

/// A field with a plateau 3 high in the east, and stairs up to it in the last row.
static wend_map *make_cliff(void) {
    wend_map *map = wend_grid_create(
        20, 12, &(wend_grid_options){.rules = {.climb_cost = 2, .max_climb = 1, .max_descent = 1}});
    wend_grid_fill_height(map, wend_rect(10, 0, 19, 11), 3);
    wend_grid_fill_height(map, wend_rect(8, 9, 8, 11), 1);
    wend_grid_fill_height(map, wend_rect(9, 9, 9, 11), 2);
    return map;
}

TEST(climbing_and_descending_have_their_own_costs_and_limits) {
    ascii_map s = ascii_map_grid(
        ".... ",
        &(wend_grid_options){.rules = {.climb_cost = 2, .descent_cost = 0.5, .max_climb = 1.5}});
    assert_status(wend_grid_paste_heights(s.map, wend_map_bounds(s.map), (double[]){0, 1, 2.5, 0}),
                  WEND_OK);
    assert_finds(&s, 0, 0, 3, 0, "found 9.25");
    assert_finds(&s, 3, 0, 0, 0, "unreachable");
    assert_refused(s.map, wend_grid_set_height(s.map, wend_xy(0, 0), NAN), WEND_ERROR_ARGUMENT,
                   "height");
    assert_refused(s.map, wend_mover_set_rules(s.mover, &(wend_rules){.max_climb = -2}),
                   WEND_ERROR_ARGUMENT, "max_climb");
    assert_refused(s.map, wend_mover_set_rules(s.mover, &(wend_rules){.descent_cost = -1}),
                   WEND_ERROR_ARGUMENT, "descent_cost");
    assert_refused(s.map, wend_mover_set_rules(s.mover, &(wend_rules){.slope = 45}),
                   WEND_ERROR_ARGUMENT, "slope");
    ascii_map_destroy(&s);
}

TEST(a_boat_is_boarded_once_and_only_at_a_quay) {
    ascii_map s = ascii_map_grid("..222.. ", NULL);
    wend_mover_set_terrain_cost(s.mover, 2, 0.5);
    assert_status(wend_mover_set_transition_cost(s.mover, WEND_FLOOR, 2, 4), WEND_OK);
    assert_finds(&s, 0, 0, 6, 0, "found 8.5");
    assert_cost(wend_mover_transition_cost(wend_mover_create(s.map, NULL), WEND_FLOOR, 2), 4);
    wend_mover_set_transition_cost(s.mover, WEND_FLOOR, 2, WEND_IMPASSABLE);
    assert_finds(&s, 0, 0, 6, 0, "unreachable");
    wend_map_set_terrain(s.map, wend_xy(1, 0), 3);
    assert_finds(&s, 0, 0, 6, 0, "found 6.5");
    assert_refused(s.map, wend_mover_set_transition_cost(s.mover, 2, 2, 1), WEND_ERROR_ARGUMENT,
                   "must differ");
    ascii_map_destroy(&s);
}

TEST(one_hill_leaves_the_rest_of_a_map_to_jump_search) {
    ascii_map s = ascii_map_of(wend_grid_create(
        300, 300, &(wend_grid_options){.rules = {.climb_cost = 1, .max_climb = 1}}));
    wend_grid_fill_height(s.map, wend_rect(140, 140, 150, 150), 5);
    assert_status(wend_find(s.search, wend_xy(0, 0), wend_xy(299, 290), NULL, &s.path), WEND_FOUND);
    assert_int_equal(s.path.method, WEND_METHOD_JUMP);
    assert_in_range(s.path.expanded, 1, 400);
    ascii_map_destroy(&s);
}

TEST(every_mode_of_crowd_takes_the_stairs) {
    static const wend_crowd_mode modes[] = {WEND_CROWD_PATHS, WEND_CROWD_TILES, WEND_CROWD_FREE};
    for (int m = 0; m < COUNT_OF(modes); m++) {
        wend_map *map = make_cliff();
        wend_crowd *crowd = wend_crowd_create(map, &(wend_crowd_options){.mode = modes[m]});
        wend_id ids[8];
        wend_pose poses[2][8];
        for (int i = 0; i < 8; i++) {
            assert_status(wend_unit_add(crowd, wend_xy(1 + i % 4, i / 4),
                                        &(wend_unit_options){.speed = 4, .smooth = true}, &ids[i]),
                          WEND_OK);
            assert_status(wend_unit_go(crowd, ids[i], wend_xy(12 + i % 4 * 2, i / 4 * 2)), WEND_OK);
        }
        wend_crowd_units(crowd, NULL, poses[0], 8);
        for (int tick = 0; tick < 900; tick++) {
            assert_status(wend_crowd_update(crowd, 1.0 / 30), WEND_OK);
            memcpy(poses[1], poses[0], sizeof poses[0]);
            wend_crowd_units(crowd, NULL, poses[0], 8);
            for (int i = 0; i < 8; i++)
                assert_true(fabs(wend_grid_height(map, poses[0][i].place) -
                                 wend_grid_height(map, poses[1][i].place)) <= 1);
        }
        for (int i = 0; i < 8; i++)
            assert_int_equal(poses[0][i].activity, WEND_ACTIVITY_ARRIVED);
        wend_crowd_destroy(crowd);
        wend_map_destroy(map);
    }
}

TEST(a_walker_climbs_stairs_but_not_a_ramp_that_is_too_steep) {
    static const struct {
        int rise, run;
        double slope;
        wend_status status;
    } cases[] = {{2, 1, 0, WEND_FOUND},  {2, 1, 45, WEND_UNREACHABLE}, {2, 1, 64, WEND_FOUND},
                 {1, 1, 45, WEND_FOUND}, {1, 1, 30, WEND_UNREACHABLE}, {2, 2, 45, WEND_FOUND},
                 {2, 4, 30, WEND_FOUND}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        ascii_map s = make_ramp(cases[i].rise, cases[i].run, cases[i].slope);
        const wend_place top = wend_xyz(20, 2, 14 / cases[i].run * cases[i].rise + 1);
        assert_status(wend_find(s.search, wend_xyz(0, 2, 0), top, NULL, &s.path), cases[i].status);
        assert_status(wend_find(s.search, top, wend_xyz(0, 2, 0), NULL, &s.path), WEND_FOUND);
        ascii_map_destroy(&s);
    }
}

TEST(a_walk_over_hills_is_a_few_lines_which_a_follower_takes_on_the_ground) {
    wend_map *map =
        wend_volume_create(90, 60, 16, &(wend_volume_options){.rules = {.walks = true}});
    for (int i = 0; i < 90 * 60; i++) {
        const int x = i % 90;
        const int y = i / 90;
        const int top = (int)(4 + 2 * sin(x / 6.0) + 2 * cos(y / 7.0));
        wend_map_fill_terrain(map, wend_cuboid(wend_xyz(x, y, 0), wend_xyz(x, y, top)), WEND_WALL);
    }
    ascii_map s = ascii_map_of(map);
    wend_place ends[2];
    wend_mover_snap(s.mover, (wend_vec){2, 3, 8}, 20, &ends[0]);
    wend_mover_snap(s.mover, (wend_vec){86, 55, 8}, 20, &ends[1]);
    assert_status(wend_find(s.search, ends[0], ends[1], &(wend_query){.smooth = true}, &s.path),
                  WEND_FOUND);
    assert_in_range(s.path.count, 2, 5);
    wend_follower *follower = wend_follower_create(s.mover, ends[0], NULL);
    wend_follower_set_path(follower, &s.path, 0);
    wend_pose pose = {0};
    for (int tick = 0; tick < 2000 && pose.activity != WEND_ACTIVITY_ARRIVED; tick++) {
        wend_place under;
        wend_follower_update(follower, 3, 1.0 / 30, NULL);
        wend_follower_pose(follower, &pose);
        assert_status(wend_mover_snap(s.mover, pose.position, 0.8, &under), WEND_OK);
    }
    assert_true(same_place(pose.place, ends[1]));
    wend_follower_destroy(follower);
    ascii_map_destroy(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(climbing_and_descending_have_their_own_costs_and_limits),
        cmocka_unit_test(a_boat_is_boarded_once_and_only_at_a_quay),
        cmocka_unit_test(one_hill_leaves_the_rest_of_a_map_to_jump_search),
        cmocka_unit_test(every_mode_of_crowd_takes_the_stairs),
        cmocka_unit_test(a_walker_climbs_stairs_but_not_a_ramp_that_is_too_steep),
        cmocka_unit_test(a_walk_over_hills_is_a_few_lines_which_a_follower_takes_on_the_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
