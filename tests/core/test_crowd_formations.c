// Group orders: shapes, slots, and marching.
#include "support/crowd_fuzz.h"

#define TICK (1.0 / 30)

enum { WIDTH = 120, HEIGHT = 41, MIDDLE = 20 };

/// Units in a block at the west end of an open field, two cells apart.
static crowd_fixture muster(int mode, int count, int files) {
    static char rows[(WIDTH + 1) * HEIGHT + 1];
    for (int i = 0; i < (WIDTH + 1) * HEIGHT; i++)
        rows[i] = i % (WIDTH + 1) == WIDTH ? ' ' : '.';
    crowd_fixture t = crowd_fixture_in_mode(rows, mode);
    for (int i = 0; i < count; i++)
        crowd_fixture_add(&t, 2 + i / files * 2, MIDDLE - files + 1 + i % files * 2,
                          (wend_unit_options){.speed = 3 + i % 3, .smooth = true});
    return t;
}

static int count_arrived(const crowd_fixture *t) {
    int count = 0;
    for (int i = 0; i < t->count; i++)
        count += crowd_fixture_pose(t, i).activity == WEND_ACTIVITY_ARRIVED;
    return count;
}

/// Returns the seconds until all have arrived.
static double finish(crowd_fixture *t) {
    int ticks = 0;
    for (; count_arrived(t) < t->count; ticks++) {
        assert_true(ticks < 3000);
        crowd_fixture_run(t, 1, TICK);
    }
    return ticks * TICK;
}

static void order_all(crowd_fixture *t, wend_order order) {
    assert_ok(wend_crowd_order(t->crowd, t->ids, t->count, &order));
}

/// The sides of the box around the units' middles.
static wend_vec extent_of(const crowd_fixture *t) {
    wend_vec low = {HUGE_VAL, HUGE_VAL, 0};
    wend_vec high = {0};
    for (int i = 0; i < t->count; i++) {
        const wend_vec at = crowd_fixture_pose(t, i).position;
        low = (wend_vec){fmin(low.x, at.x), fmin(low.y, at.y), 0};
        high = (wend_vec){fmax(high.x, at.x), fmax(high.y, at.y), 0};
    }
    return (wend_vec){high.x - low.x, high.y - low.y, 0};
}

static int count_at(const crowd_fixture *t, double x, double y) {
    int count = 0;
    for (int i = 0; i < t->count; i++)
        count +=
            gap_between(crowd_fixture_pose(t, i).position, (wend_vec){x + 0.5, y + 0.5, 0}) < 0.3;
    return count;
}

TEST(each_shape_stands_as_it_should_and_faces_its_way) {
    static const struct {
        wend_formation shape;
        int abreast, width, depth;
    } shapes[] = {{WEND_FORMATION_LINE, 0, 28, 0},
                  {WEND_FORMATION_COLUMN, 0, 2, 14},
                  {WEND_FORMATION_BOX, 5, 8, 4},
                  {WEND_FORMATION_WEDGE, 0, 8, 8}};
    FOR_MODES_FROM (WEND_CROWD_PATHS) {
        for (int s = 0; s < COUNT_OF(shapes); s++) {
            crowd_fixture t = muster(mode, 15, 5);
            order_all(&t, (wend_order){.place = {50, MIDDLE, 0},
                                       .formation = shapes[s].shape,
                                       .abreast = shapes[s].abreast,
                                       .spacing = 2,
                                       .facing = {0, -1, 0},
                                       .keep_pace = true});
            finish(&t);
            assert_true(fabs(extent_of(&t).x - shapes[s].width) < 0.5 &&
                        fabs(extent_of(&t).y - shapes[s].depth) < 0.5);
            assert_true(shapes[s].shape != WEND_FORMATION_WEDGE ||
                        count_at(&t, 50, MIDDLE - 4) == 1);
            crowd_fixture_run(&t, 1, TICK);
            for (int i = 0; i < t.count; i++) {
                assert_int_equal(crowd_fixture_pose(&t, i).facing8, WEND_NORTH);
                assert_int_equal(crowd_fixture_tally(&t, i, WEND_EVENT_ARRIVED), 1);
            }
            crowd_fixture_destroy(&t);
        }
    }
}

TEST(a_group_keeps_its_places_or_takes_the_game_s_own) {
    static const wend_vec offsets[] = {{0, 3, 0}, {-4, 0, 0}, {4, 0, 0}};
    FOR_MODES_FROM (WEND_CROWD_PATHS) {
        crowd_fixture t = muster(mode, 9, 3);
        order_all(&t, (wend_order){.place = {40, 8, 0}, .formation = WEND_FORMATION_KEEP});
        finish(&t);
        for (int i = 0; i < t.count; i++)
            assert_place(crowd_fixture_pose(&t, i).place, 38 + i / 3 * 2, 6 + i % 3 * 2);
        crowd_fixture_destroy(&t);
        for (int is_fixed = 0; is_fixed < 2; is_fixed++) {
            t = muster(mode, 3, 3);
            order_all(&t, (wend_order){.place = {40, MIDDLE, 0},
                                       .formation = WEND_FORMATION_OFFSETS,
                                       .offsets = offsets,
                                       .fixed_slots = is_fixed,
                                       .facing = {1, 0, 0},
                                       .keep_pace = true});
            finish(&t);
            assert_place(crowd_fixture_pose(&t, !is_fixed).place, 43, MIDDLE);
            assert_place(crowd_fixture_pose(&t, is_fixed).place, 40, MIDDLE - 4);
            crowd_fixture_destroy(&t);
        }
    }
}

/// Units that pass through each other show it best: if no ways cross, no two ever touch.
TEST(the_ways_to_the_slots_do_not_cross) {
    for (int seed = 0; try_seed(seed, 10); seed++) {
        rng dice = {.state = (uint64_t)seed};
        crowd_fixture t = muster(WEND_CROWD_PATHS, 0, 1);
        wend_vec starts[16];
        for (int i = 0; i < 16; i++)
            starts[i] =
                crowd_fixture_pose(&t, crowd_fixture_add(&t, 10 + i * 5 % 16, 10 + roll(&dice, 20),
                                                         (wend_unit_options){.speed = 4}))
                    .position;
        order_all(&t, (wend_order){.place = {18, MIDDLE, 0},
                                   .formation = WEND_FORMATION_BOX,
                                   .facing = {roll_real(&dice, -1, 1), 1, 0}});
        finish(&t);
        for (int i = 0; i < 16; i++) {
            for (int j = 0; j < i; j++) {
                const wend_vec a = crowd_fixture_pose(&t, i).position;
                const wend_vec b = crowd_fixture_pose(&t, j).position;
                assert_true((starts[i].x - starts[j].x) * (a.x - b.x) +
                                (starts[i].y - starts[j].y) * (a.y - b.y) >
                            -1.5);
            }
        }
        crowd_fixture_destroy(&t);
    }
}

TEST(slots_keep_out_of_walls_and_on_the_goal_s_side_of_them) {
    for (int mode = WEND_CROWD_TILES; mode <= WEND_CROWD_FREE; mode++) {
        crowd_fixture t = muster(mode, 20, 5);
        assert_ok(wend_map_fill_terrain(t.ground.map, wend_rect(15, MIDDLE + 4, 80, MIDDLE + 4),
                                        WEND_WALL));
        assert_ok(wend_map_fill_terrain(t.ground.map, wend_rect(48, MIDDLE - 8, 52, MIDDLE - 5),
                                        WEND_WALL));
        order_all(&t, (wend_order){.place = {50, MIDDLE, 0}, .formation = WEND_FORMATION_LINE});
        finish(&t);
        for (int i = 0; i < t.count; i++) {
            const wend_pose pose = crowd_fixture_pose(&t, i);
            assert_true(pose.place.y < MIDDLE + 4 && fabs(pose.position.x - 50.5) < 6);
        }
        crowd_fixture_destroy(&t);
    }
}

static double mean_x(const crowd_fixture *t) {
    double sum = 0;
    for (int i = 0; i < t->count; i++)
        sum += crowd_fixture_pose(t, i).position.x;
    return sum / t->count;
}

static int count_in_slots(const crowd_fixture *t, double spacing) {
    int count = 0;
    for (int i = 0; i < t->count; i++) {
        wend_plan plan;
        assert_ok(wend_unit_plan(t->crowd, t->ids[i], &plan));
        count += gap_between(plan.slot, crowd_fixture_pose(t, i).position) <= spacing;
    }
    return count;
}

TEST(a_box_narrows_for_a_choke_and_forms_again_beyond_it) {
    FOR_MODES_FROM (WEND_CROWD_PATHS) {
        crowd_fixture t = muster(mode, 36, 6);
        int ticks = 0;
        assert_ok(wend_map_fill_terrain(t.ground.map, wend_rect(45, 0, 48, MIDDLE - 3), WEND_WALL));
        assert_ok(wend_map_fill_terrain(t.ground.map, wend_rect(45, MIDDLE + 2, 48, HEIGHT - 1),
                                        WEND_WALL));
        order_all(&t, (wend_order){.place = {112, MIDDLE, 0},
                                   .formation = WEND_FORMATION_BOX,
                                   .spacing = 2,
                                   .keep_pace = true});
        for (int x = 24; x < 100; x += 66) {
            for (; mean_x(&t) < x; ticks++)
                crowd_fixture_run(&t, 1, TICK);
            assert_in_range(count_in_slots(&t, 2), 31, 36);
            assert_true(fabs(extent_of(&t).y - 10) < 1.1 && extent_of(&t).x < 14);
        }
        assert_true(ticks * TICK + finish(&t) < 1.3 * 105 / 3);
        crowd_fixture_destroy(&t);
    }
}

TEST(a_formation_finds_another_way_when_its_own_is_shut) {
    FOR_MODES_FROM (WEND_CROWD_PATHS) {
        crowd_fixture t = muster(mode, 16, 4);
        order_all(&t, (wend_order){.place = {90, MIDDLE, 0},
                                   .formation = WEND_FORMATION_BOX,
                                   .keep_pace = true});
        crowd_fixture_run(&t, 150, TICK);
        assert_ok(wend_map_fill_terrain(t.ground.map, wend_rect(50, 0, 50, HEIGHT - 8), WEND_WALL));
        assert_ok(wend_unit_remove(t.crowd, t.ids[--t.count]));
        assert_true(finish(&t) < 40);
        assert_true(fabs(mean_x(&t) - 90.5) < 1);
        crowd_fixture_destroy(&t);
    }
}

TEST(a_formation_patrols_as_one) {
    FOR_MODES_FROM (WEND_CROWD_PATHS) {
        crowd_fixture t = muster(mode, 9, 3);
        int turns = 0;
        order_all(&t, (wend_order){.place = {40, MIDDLE, 0},
                                   .formation = WEND_FORMATION_BOX,
                                   .keep_pace = true,
                                   .patrol = true});
        for (int tick = 0; tick < 1800; tick++) {
            crowd_fixture_run(&t, 1, TICK);
            turns += turns % 2 ? mean_x(&t) < 10 : mean_x(&t) > 34;
            assert_true(extent_of(&t).x < 9 && count_arrived(&t) == 0);
        }
        assert_true(turns >= 4);
        crowd_fixture_destroy(&t);
    }
}

TEST(a_group_with_no_formation_can_keep_to_its_slowest_member) {
    FOR_MODES_FROM (WEND_CROWD_PATHS) {
        crowd_fixture t = muster(mode, 6, 6);
        order_all(&t, (wend_order){.place = {100, MIDDLE, 0}, .keep_pace = true});
        crowd_fixture_run(&t, 300, TICK);
        assert_true(extent_of(&t).x < 4 && mean_x(&t) > 29 && mean_x(&t) < 33);
        crowd_fixture_destroy(&t);
    }
}

TEST(a_formation_takes_its_shape_on_hexes_too) {
    ascii_map hexes =
        ascii_map_grid("................ ................ ................ ................ "
                       "................ ................ ................ ",
                       &(wend_grid_options){.tiling = WEND_HEX_ODD_R});
    crowd_fixture t = {
        .ground = hexes,
        .crowd = wend_crowd_create(hexes.map, &(wend_crowd_options){.mode = WEND_CROWD_TILES})};
    for (int i = 0; i < 4; i++)
        crowd_fixture_add(&t, 0, i, (wend_unit_options){.speed = 4});
    order_all(&t, (wend_order){.place = {10, 3, 0},
                               .formation = WEND_FORMATION_LINE,
                               .spacing = 2,
                               .facing = {0, 1, 0}});
    finish(&t);
    assert_true(fabs(extent_of(&t).x - 6) < 0.01 && extent_of(&t).y == 0);
    crowd_fixture_destroy(&t);
}

TEST(members_of_two_sizes_arrive_in_full_around_any_position) {
    FOR_MODES_FROM (WEND_CROWD_PATHS) {
        for (int quarter = 0; quarter < 4; quarter++) {
            crowd_fixture t = muster(mode, 3, 3);
            wend_mover *tracks = wend_mover_create(t.ground.map, &(wend_rules){.size = 2});
            crowd_fixture_add(&t, 6, MIDDLE, (wend_unit_options){.mover = tracks, .speed = 3});
            order_all(&t, (wend_order){.kind = WEND_ORDER_POSITION,
                                       .position = {37 + quarter / 4.0, 16, 0},
                                       .formation = WEND_FORMATION_BOX});
            finish(&t);
            for (int i = 0; i < t.count; i++)
                assert_false(crowd_fixture_pose(&t, i).partial);
            crowd_fixture_destroy(&t);
        }
    }
}

TEST(a_queued_formation_stops_waiting_for_a_member_that_has_gone) {
    FOR_MODES_FROM (WEND_CROWD_PATHS) {
        crowd_fixture t = muster(mode, 2, 2);
        crowd_fixture_send(&t, 1, 110, MIDDLE);
        order_all(
            &t, (wend_order){.place = {10, 5, 0}, .queue = true, .formation = WEND_FORMATION_LINE});
        crowd_fixture_run(&t, 300, TICK);
        assert_ok(wend_unit_remove(t.crowd, t.ids[--t.count]));
        assert_true(finish(&t) < 1);
        crowd_fixture_destroy(&t);
    }
}

TEST(a_formation_stands_its_ground_once_all_are_in_their_slots) {
    FOR_MODES_FROM (WEND_CROWD_TILES) {
        crowd_fixture t = muster(mode, 25, 5);
        wend_map_fill_terrain(t.ground.map, wend_rect(20, 0, 23, HEIGHT - 1), WEND_WALL);
        wend_map_fill_terrain(t.ground.map, wend_rect(20, MIDDLE, 23, MIDDLE + 1), WEND_FLOOR);
        order_all(&t, (wend_order){.place = {38, MIDDLE, 0},
                                   .formation = WEND_FORMATION_BOX,
                                   .stand_ground = true});
        finish(&t);
        crowd_fixture_run(&t, 90, TICK);
        wend_pose before[25];
        wend_crowd_units(t.crowd, NULL, before, 25);
        crowd_fixture_send(&t, crowd_fixture_add(&t, 30, MIDDLE, (wend_unit_options){.speed = 4}),
                           46, MIDDLE);
        for (int tick = 0; tick < 200; tick++) {
            crowd_fixture_run(&t, 1, TICK);
            for (int i = 0; i < 25; i++)
                assert_true(gap_between(crowd_fixture_pose(&t, i).position, before[i].position) ==
                            0);
        }
        crowd_fixture_destroy(&t);
    }
}

TEST(a_group_speeds_up_when_its_slowest_member_dies) {
    FOR_MODES_FROM (WEND_CROWD_PATHS) {
        for (wend_formation shape = 0; shape <= WEND_FORMATION_BOX; shape += WEND_FORMATION_BOX) {
            crowd_fixture t = muster(mode, 6, 3);
            assert_ok(wend_unit_set_speed(t.crowd, t.ids[5], 0.5));
            order_all(
                &t, (wend_order){.place = {95, MIDDLE, 0}, .formation = shape, .keep_pace = true});
            crowd_fixture_run(&t, 150, TICK);
            assert_true(crowd_fixture_pose(&t, 0).heading.x > 0.5);
            assert_ok(wend_unit_remove(t.crowd, t.ids[--t.count]));
            assert_true(finish(&t) < 40);
            crowd_fixture_destroy(&t);
        }
    }
}

TEST(repeating_a_formation_s_order_changes_nothing) {
    FOR_MODES_FROM (WEND_CROWD_PATHS) {
        crowd_fixture t = muster(mode, 8, 2);
        const wend_order order = {.place = {30, MIDDLE, 0}, .formation = WEND_FORMATION_LINE};
        order_all(&t, order);
        finish(&t);
        order_all(&t, order);
        assert_int_equal(count_arrived(&t), 8);
        crowd_fixture_destroy(&t);
    }
}

TEST(tiles_that_cannot_pass_each_other_to_their_slots_settle_beside_them) {
    for (wend_formation shape = WEND_FORMATION_KEEP; shape <= WEND_FORMATION_BOX; shape++) {
        for (int count = 3; count <= 6; count++) {
            crowd_fixture t =
                crowd_fixture_in_mode("............ ########.### ########.### ########.### "
                                      "########.### ########.### ########.### ",
                                      WEND_CROWD_TILES);
            for (int i = 0; i < count; i++)
                crowd_fixture_add(&t, 8, 1 + i, (wend_unit_options){.speed = 3});
            order_all(&t, (wend_order){.place = {0, 0, 0}, .formation = shape});
            finish(&t);
            crowd_fixture_run(&t, 600, TICK);
            assert_int_equal(count_arrived(&t), count);
            crowd_fixture_check_rest(&t);
            crowd_fixture_destroy(&t);
        }
    }
}

TEST(enemies_that_want_the_same_ground_for_their_slots_come_to_rest) {
    enum { SIDE = 20 };
    for (wend_formation shape = WEND_FORMATION_LINE; shape <= WEND_FORMATION_WEDGE; shape++) {
        crowd_fixture t = muster(WEND_CROWD_FREE, 0, 1);
        for (int i = 0; i < 2 * SIDE; i++)
            crowd_fixture_add(&t, i < SIDE ? 2 + i / 5 : 62 - i / 5, MIDDLE - 2 + i % 5,
                              (wend_unit_options){.speed = 6, .team = i >= SIDE});
        const wend_order order = {.place = {30, MIDDLE, 0}, .formation = shape, .keep_pace = true};
        assert_ok(wend_crowd_order(t.crowd, t.ids, SIDE, &order));
        assert_ok(wend_crowd_order(t.crowd, t.ids + SIDE, SIDE, &order));
        assert_true(finish(&t) < 45);
        crowd_fixture_destroy(&t);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_shape_stands_as_it_should_and_faces_its_way),
        cmocka_unit_test(a_group_keeps_its_places_or_takes_the_game_s_own),
        cmocka_unit_test(the_ways_to_the_slots_do_not_cross),
        cmocka_unit_test(slots_keep_out_of_walls_and_on_the_goal_s_side_of_them),
        cmocka_unit_test(a_box_narrows_for_a_choke_and_forms_again_beyond_it),
        cmocka_unit_test(a_formation_finds_another_way_when_its_own_is_shut),
        cmocka_unit_test(a_formation_patrols_as_one),
        cmocka_unit_test(a_group_with_no_formation_can_keep_to_its_slowest_member),
        cmocka_unit_test(a_formation_takes_its_shape_on_hexes_too),
        cmocka_unit_test(members_of_two_sizes_arrive_in_full_around_any_position),
        cmocka_unit_test(a_queued_formation_stops_waiting_for_a_member_that_has_gone),
        cmocka_unit_test(a_formation_stands_its_ground_once_all_are_in_their_slots),
        cmocka_unit_test(a_group_speeds_up_when_its_slowest_member_dies),
        cmocka_unit_test(repeating_a_formation_s_order_changes_nothing),
        cmocka_unit_test(tiles_that_cannot_pass_each_other_to_their_slots_settle_beside_them),
        cmocka_unit_test(enemies_that_want_the_same_ground_for_their_slots_come_to_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
