// Followers and crowds on a navigation mesh.
#include "support/navmesh_scene.h"

#include <stdlib.h>

static const wend_unit_options plain = {0};

/// Rotated crates, and two walls with doors.
static void open_level(navmesh_scene *s, scene_options options) {
    options.width = 80;
    options.height = 40;
    scene_open(s, options);
    scene_add_door(s, -10, 6, 4, 0.3);
    scene_add_door(s, 14, -7, 3, 1.5);
    for (int i = 0; i < 9; i++)
        scene_add_block(s, -4 + 6 * (i % 3), -11 + 2.7 * i, 2 + i % 2, 3, 17 + 23 * i);
    scene_add_block(s, -17, 3, 1, 6, 35);
    scene_add_block(s, 21, -2, 4, 2, -25);
}

static void assert_packed(const navmesh_scene *s, int first, int count, double x, double y) {
    for (int i = first; i < first + count; i++) {
        assert_false(scene_pose(s, i).partial);
        assert_true(scene_distance(s, i, x, y) < 2.4 * SCENE_RADIUS * sqrt(count));
    }
}

static void cross_level(scene_options options, int columns, int rows, double seconds) {
    navmesh_scene s;
    open_level(&s, options);
    scene_add_group(&s, -31, -5, columns, rows);
    scene_send(&s, 0, s.count, 30, 8);
    scene_settle(&s, seconds);
    assert_packed(&s, 0, s.count, 30, 8);
    assert_true(s.reversals <= s.count / 20);
    assert_false(s.events & WEND_EVENT_NO_PATH);
    scene_close(&s);
}

TEST(two_hundred_discs_cross_a_level) {
    cross_level((scene_options){0}, 10, 20, 100);
}

TEST(pixels_and_other_axes_do_as_well_as_metres) {
    cross_level((scene_options){0}, 5, 6, 45);
    cross_level((scene_options){.scale = 30}, 5, 6, 45);
    cross_level((scene_options){.y_up = true}, 5, 6, 45);
}

TEST(a_small_budget_only_delays_the_start) {
    cross_level((scene_options){.budget = 30}, 4, 4, 50);
}

TEST(units_that_only_follow_paths_take_the_shortest) {
    navmesh_scene s;
    open_level(&s, (scene_options){.has_paths_only = true, .scale = 30});
    wend_search *search = wend_search_create(s.map, NULL);
    wend_path path;
    wend_find(search, scene_place(&s, -30, -5), scene_place(&s, 30, 8), NULL, &path);
    scene_add_unit(&s, -30, -5, (wend_unit_options){.smooth = true});
    scene_send(&s, 0, 1, 30, 8);
    scene_run(&s, path.cost / 30 / SCENE_SPEED - 0.1);
    assert_int_equal(scene_pose(&s, 0).activity, WEND_ACTIVITY_WALKING);
    scene_run(&s, 0.2);
    assert_int_equal(scene_pose(&s, 0).activity, WEND_ACTIVITY_ARRIVED);
    assert_true(scene_distance(&s, 0, 30, 8) < 1e-3);
    wend_search_destroy(search);
    scene_close(&s);
}

TEST(a_follower_may_get_a_new_path_in_every_frame) {
    navmesh_scene s;
    open_level(&s, (scene_options){0});
    wend_search *search = wend_search_create(s.map, NULL);
    wend_follower *follower =
        wend_follower_create(wend_map_default_mover(s.map), scene_place(&s, -30, -5), NULL);
    wend_pose pose = {.place = scene_place(&s, -30, -5)};
    double length = 0;
    int frames = 0;
    for (; pose.activity != WEND_ACTIVITY_ARRIVED && frames < 2000; frames++) {
        wend_path path;
        assert_status(wend_find(search, pose.place, scene_place(&s, 30, 8), NULL, &path),
                      WEND_FOUND);
        length = fmax(length, path.cost);
        assert_status(wend_follower_set_path(follower, &path, 0), WEND_OK);
        assert_status(wend_follower_update(follower, 3, SCENE_FRAME, NULL), WEND_OK);
        wend_follower_pose(follower, &pose);
        assert_true(same_place(pose.place, wend_navmesh_place(s.map, pose.position)));
    }
    assert_true(fabs(frames * SCENE_FRAME - length / 3) < 0.1);
    wend_follower_destroy(follower);
    wend_search_destroy(search);
    scene_close(&s);
}

static void swap_through_door(double width, double thickness, int columns, int rows,
                              double seconds) {
    navmesh_scene s;
    scene_open(&s, (scene_options){.width = 40, .height = 24});
    scene_add_door(&s, 0, 1, width, thickness);
    const int count = columns * rows;
    scene_add_group(&s, -11, 0, columns, rows);
    scene_add_group(&s, 11, 0, columns, rows);
    scene_send(&s, 0, count, 13, 0);
    scene_send(&s, count, count, -13, 0);
    scene_settle(&s, seconds);
    assert_packed(&s, 0, count, 13, 0);
    assert_packed(&s, count, count, -13, 0);
    assert_true(s.reversals <= count);
    scene_close(&s);
}

TEST(two_groups_swap_through_one_door) {
    swap_through_door(3, 0.3, 5, 6, 50);
    swap_through_door(1.8, 0.3, 4, 4, 50);
}

TEST(they_take_turns_where_only_one_fits) {
    swap_through_door(1, 0.2, 3, 3, 50);
    swap_through_door(0.82, 0.2, 2, 2, 40);
    swap_through_door(1.1, 8, 2, 3, 60);
}

TEST(a_gap_that_is_too_narrow_is_left_alone) {
    navmesh_scene s;
    scene_open(&s, (scene_options){.width = 30, .height = 30});
    scene_add_block(&s, 0, 5.39, 1, 10, 0);
    scene_add_block(&s, 0, -5.39, 1, 10, 0);
    scene_add_group(&s, -4, 0, 4, 4);
    scene_send(&s, 0, s.count, 6, 0);
    scene_settle(&s, 25);
    assert_packed(&s, 0, s.count, 6, 0);
    scene_close(&s);
}

TEST(a_disc_that_rests_leaves_a_slanting_corridor_to_let_another_by) {
    navmesh_scene s;
    scene_open(&s, (scene_options){.width = 30, .height = 20});
    scene_add_block(&s, -5.25, 9.093, 12, 20, 30);
    scene_add_block(&s, 5.25, -9.093, 12, 20, 30);
    scene_add_unit(&s, -8, -5, plain);
    scene_add_unit(&s, 0, 0, plain);
    scene_send(&s, 0, 1, 10, 3);
    scene_settle(&s, 25);
    assert_true(scene_distance(&s, 0, 10, 3) < 0.2 && scene_distance(&s, 1, 0, 0) < 0.5);
    scene_close(&s);
}

TEST(two_discs_change_places_in_a_dead_end) {
    navmesh_scene s;
    scene_open(&s, (scene_options){.width = 20, .height = 12});
    scene_add_block(&s, 6, 4.5, 10, 8, 0);
    scene_add_block(&s, 6, -4.5, 10, 8, 0);
    scene_add_unit(&s, 9, 0, plain);
    scene_add_unit(&s, 6, 0, plain);
    scene_send(&s, 0, 1, 6, 0);
    scene_send(&s, 1, 1, 9, 0);
    scene_settle(&s, 25);
    assert_true(scene_distance(&s, 0, 6, 0) < 0.4 && scene_distance(&s, 1, 9, 0) < 0.4);
    scene_close(&s);
}

TEST(discs_that_are_added_on_one_spot_in_a_corner_spread_out) {
    navmesh_scene s;
    scene_open(&s, (scene_options){.width = 12, .height = 12});
    for (int i = 0; i < 12; i++)
        scene_add_unit(&s, -5.5, -5.5, plain);
    assert_status(wend_crowd_update(s.crowd, 4), WEND_OK);
    scene_settle(&s, 1);
    scene_close(&s);
}

static void march_round_corner(scene_options options) {
    navmesh_scene s;
    options.width = options.height = 60;
    scene_open(&s, options);
    scene_add_block(&s, -10, 10, 44, 44, 0);
    scene_add_group(&s, -24, -21, 5, 5);
    scene_order(&s, 0, 25,
                (wend_order){.place = scene_place(&s, 21, 22),
                             .formation = WEND_FORMATION_BOX,
                             .keep_pace = true,
                             .facing = scene_world(&s, 0, 1)});
    for (int second = 0; second < 20; second++) {
        scene_run(&s, 1);
        for (int i = 1; i < 25; i++)
            assert_true(scene_distance(&s, i, scene_at(&s, 0).x, scene_at(&s, 0).y) < 12);
    }
    scene_settle(&s, 20);
    for (int i = 0; i < 25; i++) {
        const scene_point at = scene_at(&s, i);
        assert_true(fabs(remainder(at.x - 21, 1.2)) < 0.15 &&
                    fabs(remainder(at.y - 22, 1.2)) < 0.15);
        assert_true(scene_distance(&s, i, 21, 22) < 3.6);
    }
    scene_close(&s);
}

TEST(a_formation_marches_round_a_corner) {
    march_round_corner((scene_options){0});
    march_round_corner((scene_options){.scale = 30, .y_up = true});
    march_round_corner((scene_options){.has_paths_only = true});
}

TEST(a_formation_gives_up_the_slots_that_lie_behind_a_wall) {
    navmesh_scene s;
    scene_open(&s, (scene_options){.width = 50, .height = 30});
    scene_add_block(&s, 10, 1.5, 24, 0.2, 0);
    scene_add_group(&s, -18, -4, 4, 4);
    scene_order(&s, 0, 16,
                (wend_order){.place = scene_place(&s, 10, 0), .formation = WEND_FORMATION_LINE});
    scene_settle(&s, 30);
    for (int i = 0; i < 16; i++)
        assert_true(scene_at(&s, i).y < 1.5 && scene_distance(&s, i, 10, 0) < 10);
    scene_close(&s);
}

TEST(walkers_get_out_from_under_a_crate_and_around_another) {
    for (int mode = 0; mode < 2; mode++) {
        navmesh_scene s;
        scene_open(&s, (scene_options){.width = 50, .height = 24, .has_paths_only = mode});
        scene_add_group(&s, -18, 0, 5, 5);
        scene_send(&s, 0, 25, 18, 0);
        scene_run(&s, 3);
        scene_add_block(&s, scene_at(&s, 12).x, scene_at(&s, 12).y, 3, 2, 30);
        scene_add_block(&s, 2, 0, 2, 9, -15);
        scene_settle(&s, 30);
        assert_true(s.events & WEND_EVENT_ESCAPED && s.events & WEND_EVENT_REPLANNED);
        assert_packed(&s, 0, 25, 18, 0);
        scene_close(&s);
    }
}

TEST(a_buried_unit_does_not_leave_through_an_old_wall) {
    navmesh_scene s;
    scene_open(&s, (scene_options){.width = 20, .height = 20});
    const wend_vec island[] = {{10.1, -10, 0}, {20, -10, 0}, {20, 10, 0}, {10.1, 10, 0}};
    assert_status(wend_navmesh_add_outline(s.map, island, 4, NULL), WEND_OK);
    scene_add_block(&s, 0, 0, 0.1, 20, 0);
    scene_add_unit(&s, -0.5, 0, plain);
    scene_add_unit(&s, 9.5, 0, plain);
    scene_run(&s, 0.1);
    scene_add_block(&s, -2, 0, 4, 6, 0);
    scene_add_block(&s, 8, 0, 4, 6, 0);
    scene_settle(&s, 5);
    assert_true(scene_at(&s, 0).x < 0 && fabs(scene_at(&s, 0).y) > 3);
    assert_true(scene_at(&s, 1).x < 10 && fabs(scene_at(&s, 1).y) > 3);
    scene_close(&s);
}

TEST(a_search_ends_under_a_stream_of_edits) {
    navmesh_scene s;
    open_level(&s, (scene_options){.budget = 8});
    const wend_id crate = scene_add_block(&s, -35, 17, 1, 1, 0);
    scene_add_unit(&s, -30, -5, plain);
    scene_send(&s, 0, 1, 30, 8);
    for (int frame = 0; frame < 30; frame++) {
        assert_status(wend_object_move(s.map, crate, scene_world(&s, -35, 17), frame), WEND_OK);
        scene_run(&s, SCENE_FRAME);
    }
    assert_true(scene_distance(&s, 0, -30, -5) > 2);
    scene_close(&s);
}

TEST(routes_go_by_another_door_while_a_unit_plugs_one) {
    navmesh_scene s;
    scene_open(&s, (scene_options){.width = 30, .height = 30});
    scene_add_block(&s, 0, -8, 0.4, 14.6, 0);
    scene_add_block(&s, 0, 5, 0.4, 8.6, 0);
    scene_add_block(&s, 0, 13, 0.4, 4.6, 0);
    scene_add_unit(&s, 0, 0, (wend_unit_options){.immovable = true});
    scene_add_group(&s, -9, 0, 2, 3);
    scene_run(&s, 0.1);
    scene_send(&s, 1, 6, 9, 0);
    scene_settle(&s, 16);
    assert_packed(&s, 1, 6, 9, 0);
    // With both doors plugged they wait, until one of the plugs has gone.
    scene_add_unit(&s, 0, 10, (wend_unit_options){.immovable = true});
    scene_send(&s, 1, 6, -9, 0);
    scene_run(&s, 25);
    assert_true(s.events & WEND_EVENT_STUCK);
    assert_status(wend_unit_teleport(s.crowd, s.ids[0], scene_world(&s, -12, 12)), WEND_OK);
    scene_settle(&s, 30);
    assert_packed(&s, 1, 6, -9, 0);
    scene_close(&s);
}

TEST(a_row_of_units_far_along_a_route_gets_a_detour) {
    navmesh_scene s;
    scene_open(&s, (scene_options){.width = 200, .height = 40});
    scene_add_unit(&s, -90, 0, (wend_unit_options){.speed = 6});
    for (int i = -8; i <= 8; i++)
        scene_add_unit(&s, -0.05 * i * i, i, (wend_unit_options){.immovable = true});
    scene_run(&s, 0.1);
    scene_send(&s, 0, 1, 90, 0);
    scene_settle(&s, 38);
    assert_true(scene_distance(&s, 0, 90, 0) < 0.1);
    scene_close(&s);
}

TEST(a_disc_slides_along_a_ragged_wall) {
    enum { TEETH = 1000 };
    navmesh_scene s;
    scene_open(&s, (scene_options){.width = 12, .height = 12});
    wend_vec saw[TEETH + 2] = {{5, 3, 0}, {-5, 3, 0}};
    for (int i = 0; i < TEETH; i++)
        saw[i + 2] = (wend_vec){-5 + 0.01 * i, 0.005 * (i % 2), 0};
    assert_status(wend_navmesh_add_obstacle(s.map, saw, TEETH + 2, NULL), WEND_OK);
    scene_add_unit(&s, -4, -0.45, plain);
    scene_send(&s, 0, 1, 5.5, 4);
    scene_settle(&s, 6);
    scene_close(&s);
}

TEST(units_start_toward_their_goals_while_they_wait_for_routes) {
    navmesh_scene s;
    open_level(&s, (scene_options){.budget = 40});
    scene_add_group(&s, -31, -5, 1, 12);
    for (int i = 0; i < 12; i++)
        scene_send(&s, i, 1, 30, i);
    scene_run(&s, 0.3);
    for (int i = 0; i < 12; i++)
        assert_true(scene_pose(&s, i).moving);
    scene_settle(&s, 50);
    scene_close(&s);
}

TEST(a_goal_beside_a_wall_is_reached_with_the_body) {
    navmesh_scene s;
    scene_open(&s, (scene_options){.width = 20, .height = 20});
    scene_add_unit(&s, 0, 0, plain);
    scene_send(&s, 0, 1, 9.9, 9.9);
    scene_settle(&s, 6);
    assert_true(scene_distance(&s, 0, 9.6, 9.6) < 0.03 && !scene_pose(&s, 0).partial);
    scene_close(&s);
}

TEST(chasers_catch_up_and_come_to_rest) {
    for (int mode = 0; mode < 2; mode++) {
        navmesh_scene s;
        open_level(&s, (scene_options){.has_paths_only = mode, .scale = 30});
        scene_add_unit(&s, -14, 10, (wend_unit_options){.speed = 2});
        scene_add_group(&s, -30, 0, 3, 3);
        scene_send(&s, 0, 1, 30, 8);
        scene_order(&s, 1, 9, (wend_order){.kind = WEND_ORDER_UNIT, .unit = s.ids[0]});
        scene_settle(&s, 50);
        for (int i = 1; i < s.count; i++)
            assert_true(scene_distance(&s, i, 30, 8) < (mode ? 0.01 : 4));
        scene_close(&s);
    }
}

TEST(attackers_stop_in_range_and_in_sight) {
    for (int mode = 0; mode < 2; mode++) {
        navmesh_scene s;
        scene_open(&s, (scene_options){.width = 40, .height = 30, .has_paths_only = mode});
        scene_add_block(&s, 6, 0, 0.2, 8, 0);
        scene_add_unit(&s, 8, 0, (wend_unit_options){.team = 1});
        scene_add_group(&s, -12, -6, 2, 2);
        scene_add_group(&s, -12, 0, 2, 2);
        scene_add_group(&s, -12, 6, 2, 2);
        const wend_order attack = {.kind = WEND_ORDER_UNIT, .unit = s.ids[0]};
        wend_order orders[3] = {attack, attack, attack};
        orders[0].next_to = true;
        orders[1].within = 4;
        orders[1].sight = wend_map_default_mover(s.map);
        orders[2].within = 7;
        for (int i = 0; i < 3; i++)
            scene_order(&s, 1 + 4 * i, 4, orders[i]);
        scene_settle(&s, 25);
        for (int i = 1; i < s.count; i++) {
            const double gap = scene_distance(&s, i, 8, 0) - 2 * SCENE_RADIUS;
            assert_false(scene_pose(&s, i).partial);
            assert_true(i < 5   ? gap < 0.3
                        : i < 9 ? gap < 4.1 && fabs(scene_at(&s, i).y) + scene_at(&s, i).x > 6
                                : gap < 7.1 && gap > 6);
        }
        scene_close(&s);
    }
}

TEST(a_driven_unit_slides_along_walls_and_is_not_knocked_through_them) {
    for (int mode = 0; mode < 2; mode++) {
        navmesh_scene s;
        scene_open(&s, (scene_options){.width = 20, .height = 20, .has_paths_only = mode});
        scene_add_block(&s, 0, 0, 0.05, 40, -30);
        scene_add_unit(&s, -8, -5, plain);
        assert_status(wend_unit_drive(s.crowd, s.ids[0], (wend_vec){3, 0, 0}), WEND_OK);
        scene_run(&s, 5);
        assert_true(fabs(scene_at(&s, 0).y - (-5 + (15 - 4.62) * 0.433)) < 0.1);
        wend_unit_knock_back(s.crowd, s.ids[0], (wend_vec){6, -3.5, 0}, 0.1);
        scene_settle(&s, 1);
        assert_true(scene_at(&s, 0).x < scene_at(&s, 0).y * 0.577);
        scene_close(&s);
    }
}

TEST(vehicles_cross_a_level) {
    navmesh_scene s;
    open_level(&s, (scene_options){0});
    for (int i = 0; i < 8; i++)
        scene_add_unit(&s, -30, i - 8, (wend_unit_options){.acceleration = 3, .turn_rate = 2});
    scene_send(&s, 0, 8, 30, 8);
    scene_settle(&s, 55);
    assert_packed(&s, 0, 8, 30, 8);
    scene_close(&s);
}

TEST(a_group_takes_a_link_and_lands_around_its_end) {
    for (int mode = 0; mode < 2; mode++) {
        navmesh_scene s;
        scene_open(&s, (scene_options){.width = 30,
                                       .height = 12,
                                       .scale = 30,
                                       .has_paths_only = mode,
                                       .crosses_walls = mode});
        scene_add_block(&s, 0, 0, 2, 20, 0);
        assert_status(wend_link_add(s.map, scene_place(&s, -2, 3), scene_place(&s, 2, 3), 45,
                                    &(wend_link_options){.one_way = true}, NULL),
                      WEND_OK);
        scene_add_group(&s, -10, 0, 3, 3);
        scene_send(&s, 0, 9, 4, 2);
        scene_settle(&s, 20);
        assert_true(s.events & WEND_EVENT_LINK);
        assert_packed(&s, 0, 9, 4, 2);
        scene_close(&s);
    }
}

TEST(terrain_sets_the_speed) {
    for (int mode = 0; mode < 2; mode++) {
        navmesh_scene s;
        scene_open(&s, (scene_options){.width = 20, .height = 6, .has_paths_only = mode});
        assert_status(wend_navmesh_add_area(s.map, &(wend_object){.size = {6, 10, 0}}, 5, 0, NULL),
                      WEND_OK);
        wend_mover_set_terrain_cost(wend_map_default_mover(s.map), 5, 3);
        scene_add_unit(&s, -6, 0, plain);
        scene_send(&s, 0, 1, 9, 0);
        scene_run(&s, 8);
        assert_true(scene_distance(&s, 0, 6, 0) < 0.25);
        scene_close(&s);
    }
}

static void run_backward(void *context, int32_t count, wend_task *task, void *job) {
    (void)context;
    while (count-- > 0)
        task(job, count, count % 2);
}

static void restore_from(navmesh_scene *to, const navmesh_scene *from) {
    size_t size = 0;
    wend_crowd_save(from->crowd, NULL, NULL, 0, &size);
    void *bytes = malloc(size);
    assert_status(wend_crowd_save(from->crowd, NULL, bytes, size, &size), WEND_OK);
    assert_status(wend_crowd_restore(to->crowd, NULL, bytes, size), WEND_OK);
    free(bytes);
}

TEST(a_restored_crowd_goes_on_bit_for_bit_on_any_threads) {
    navmesh_scene scenes[2];
    for (navmesh_scene *s = scenes; s < scenes + 2; s++) {
        open_level(s, (scene_options){.budget = 600});
        scene_add_group(s, -31, -5, 12, 20);
        scene_add_group(s, 30, 8, 5, 5);
        scene_add_unit(s, -10, 4.8, (wend_unit_options){.immovable = true});
    }
    scene_send(scenes, 0, 240, 30, 8);
    scene_order(
        scenes, 240, 25,
        (wend_order){.place = scene_place(scenes, -30, 12), .formation = WEND_FORMATION_WEDGE});
    for (int round = 0; round < 16; round++) {
        restore_from(&scenes[1], &scenes[0]);
        wend_crowd_set_threads(scenes[1].crowd,
                               &(wend_threads){.parallel_for = run_backward, .count = 2});
        for (int i = 0; i < 2; i++)
            scene_run(&scenes[i], round < 6 ? 2 * SCENE_FRAME : 1);
        for (int i = 0; i < scenes->count; i++)
            assert_true(scene_at(&scenes[0], i).x == scene_at(&scenes[1], i).x &&
                        scene_at(&scenes[0], i).y == scene_at(&scenes[1], i).y);
    }
    scene_close(&scenes[0]);
    scene_close(&scenes[1]);
}

TEST(a_disc_has_to_fit_its_mover) {
    navmesh_scene s;
    scene_open(&s, (scene_options){.width = 10, .height = 10});
    wend_unit_options options = {.radius = 0.5};
    assert_status(wend_unit_add(s.crowd, scene_place(&s, 0, 0), &options, NULL),
                  WEND_ERROR_ARGUMENT);
    assert_mentions(wend_crowd_error(s.crowd), "rules.radius");
    options.mover = wend_mover_create(s.map, NULL);
    assert_status(wend_unit_add(s.crowd, scene_place(&s, 0, 0), &options, NULL),
                  WEND_ERROR_UNSUPPORTED);
    assert_mentions(wend_crowd_error(s.crowd), "rules.radius");
    scene_add_unit(&s, 4.5, 0, plain);
    wend_unit_get_options(s.crowd, s.ids[0], &options);
    assert_cost(options.radius, SCENE_RADIUS);
    // A unit that grows moves away from the wall.
    options = (wend_unit_options){.mover = wend_mover_create(s.map, &(wend_rules){.radius = 1})};
    assert_status(wend_unit_set_options(s.crowd, s.ids[0], &options), WEND_OK);
    assert_true(scene_distance(&s, 0, 4, 0) < 0.01);
    scene_close(&s);
}

TEST(what_needs_cells_is_refused) {
    navmesh_scene s;
    scene_open(&s, (scene_options){.width = 10, .height = 10});
    wend_error error;
    for (int i = 0; i < 2; i++) {
        assert_null(wend_crowd_create(
            s.map, &(wend_crowd_options){.mode = i ? WEND_CROWD_SWARM : WEND_CROWD_TILES,
                                         .error = &error}));
        assert_status(error.status, WEND_ERROR_UNSUPPORTED);
    }
    scene_add_unit(&s, 0, 0, plain);
    wend_field *field = wend_field_create(s.map, NULL);
    wend_overlay *overlay = wend_overlay_create(s.map, NULL);
    assert_status(wend_unit_flow(s.crowd, s.ids[0], field), WEND_ERROR_UNSUPPORTED);
    assert_status(wend_crowd_order(s.crowd, s.ids, 1, &(wend_order){.overlay = overlay}),
                  WEND_ERROR_UNSUPPORTED);
    wend_overlay_destroy(overlay);
    wend_field_destroy(field);
    scene_close(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_hundred_discs_cross_a_level),
        cmocka_unit_test(pixels_and_other_axes_do_as_well_as_metres),
        cmocka_unit_test(a_small_budget_only_delays_the_start),
        cmocka_unit_test(units_that_only_follow_paths_take_the_shortest),
        cmocka_unit_test(a_follower_may_get_a_new_path_in_every_frame),
        cmocka_unit_test(two_groups_swap_through_one_door),
        cmocka_unit_test(they_take_turns_where_only_one_fits),
        cmocka_unit_test(a_gap_that_is_too_narrow_is_left_alone),
        cmocka_unit_test(a_disc_that_rests_leaves_a_slanting_corridor_to_let_another_by),
        cmocka_unit_test(two_discs_change_places_in_a_dead_end),
        cmocka_unit_test(discs_that_are_added_on_one_spot_in_a_corner_spread_out),
        cmocka_unit_test(a_formation_marches_round_a_corner),
        cmocka_unit_test(a_formation_gives_up_the_slots_that_lie_behind_a_wall),
        cmocka_unit_test(walkers_get_out_from_under_a_crate_and_around_another),
        cmocka_unit_test(a_buried_unit_does_not_leave_through_an_old_wall),
        cmocka_unit_test(a_search_ends_under_a_stream_of_edits),
        cmocka_unit_test(routes_go_by_another_door_while_a_unit_plugs_one),
        cmocka_unit_test(a_row_of_units_far_along_a_route_gets_a_detour),
        cmocka_unit_test(a_disc_slides_along_a_ragged_wall),
        cmocka_unit_test(units_start_toward_their_goals_while_they_wait_for_routes),
        cmocka_unit_test(a_goal_beside_a_wall_is_reached_with_the_body),
        cmocka_unit_test(chasers_catch_up_and_come_to_rest),
        cmocka_unit_test(attackers_stop_in_range_and_in_sight),
        cmocka_unit_test(a_driven_unit_slides_along_walls_and_is_not_knocked_through_them),
        cmocka_unit_test(vehicles_cross_a_level),
        cmocka_unit_test(a_group_takes_a_link_and_lands_around_its_end),
        cmocka_unit_test(terrain_sets_the_speed),
        cmocka_unit_test(a_restored_crowd_goes_on_bit_for_bit_on_any_threads),
        cmocka_unit_test(a_disc_has_to_fit_its_mover),
        cmocka_unit_test(what_needs_cells_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
