// Teams, layers and priorities; limits on acceleration and turning; moving and changing a unit; and
// finding units.
#include "support/crowd_fuzz.h"

#include <stdlib.h>

#define TICK (1.0 / 30)
#define FIELD                                                                                      \
    "................ ................ ................ ................ ................ "        \
    "................ ................ "
#define ONE_DOOR ".....#..... .....#..... ........... .....#..... .....#..... "
#define TWO_DOORS "........... .....#..... .....#..... .....#..... ........... "

static const wend_unit_options brisk = {.speed = 4};

static bool has_arrived(const crowd_fixture *t, int unit) {
    const wend_pose pose = crowd_fixture_pose(t, unit);
    return pose.activity == WEND_ACTIVITY_ARRIVED && !pose.partial;
}

/// Returns whether the walker gets through, and sets how far the other has been moved at most.
static bool passes_guard(const char *rows, int door, int mode, wend_unit_options guard,
                         double *moved) {
    crowd_fixture t = crowd_fixture_in_mode(rows, mode);
    guard.speed = 4;
    crowd_fixture_send(&t, crowd_fixture_add(&t, 0, door, brisk), 10, door);
    crowd_fixture_add(&t, 5, door, guard);
    *moved = 0;
    for (int tick = 0; tick < 450; tick++) {
        crowd_fixture_run(&t, 1, TICK);
        *moved = fmax(*moved, gap_between(crowd_fixture_pose(&t, 1).position,
                                          (wend_vec){5.5, door + 0.5, 0}));
    }
    const bool passes = has_arrived(&t, 0);
    crowd_fixture_destroy(&t);
    return passes;
}

TEST(an_ally_steps_aside_and_an_enemy_or_a_higher_priority_does_not) {
    FOR_MODES_FROM (WEND_CROWD_TILES) {
        double moved;
        assert_true(passes_guard(ONE_DOOR, 2, mode, (wend_unit_options){.priority = -1}, &moved) &&
                    moved > 0.9);
        assert_true(!passes_guard(ONE_DOOR, 2, mode, (wend_unit_options){.team = 1}, &moved) &&
                    moved == 0);
        assert_true(!passes_guard(ONE_DOOR, 2, mode, (wend_unit_options){.priority = 1}, &moved) &&
                    moved == 0);
        assert_true(passes_guard(TWO_DOORS, 0, mode, (wend_unit_options){.team = 1}, &moved) &&
                    moved == 0);
    }
}

TEST(units_on_different_layers_pass_through_each_other) {
    FOR_MODES_FROM (WEND_CROWD_TILES) {
        double moved;
        assert_true(passes_guard(ONE_DOOR, 2, mode,
                                 (wend_unit_options){.layer = 1, .immovable = true}, &moved) &&
                    moved == 0);
        crowd_fixture t = crowd_fixture_in_mode(FIELD, mode);
        for (int i = 0; i < 4; i++)
            crowd_fixture_send(
                &t,
                crowd_fixture_add(&t, 0, i / 2,
                                  (wend_unit_options){.speed = 4, .layer = (uint8_t)(i % 2)}),
                12, 3);
        crowd_fixture_run(&t, 200, TICK);
        int on_goal = 0;
        for (int i = 0; i < 4; i++)
            on_goal +=
                has_arrived(&t, i) && same_place(crowd_fixture_pose(&t, i).place, wend_xy(12, 3));
        assert_int_equal(on_goal, 2);
        assert_true(gap_between(crowd_fixture_pose(&t, 1).position,
                                crowd_fixture_pose(&t, 3).position) > 0.99);
        crowd_fixture_destroy(&t);
    }
}

TEST(the_higher_priority_goes_first_where_two_meet) {
    FOR_MODES_FROM (WEND_CROWD_TILES) {
        for (int high = 0; high < 2; high++) {
            crowd_fixture t = crowd_fixture_in_mode("..#######.. ........... ..#######.. ", mode);
            for (int i = 0; i < 2; i++)
                crowd_fixture_send(
                    &t,
                    crowd_fixture_add(
                        &t, 3 + 4 * i, 1,
                        (wend_unit_options){.speed = 4, .priority = (int8_t)(i == high)}),
                    10 - 10 * i, 1);
            while (!has_arrived(&t, 0) && !has_arrived(&t, 1))
                crowd_fixture_run(&t, 1, TICK);
            assert_true(has_arrived(&t, high));
            crowd_fixture_run(&t, 300, TICK);
            assert_true(has_arrived(&t, !high));
            crowd_fixture_destroy(&t);
        }
    }
}

TEST(a_unit_that_stands_its_ground_is_not_shoved_by_a_column) {
    FOR_MODES_FROM (WEND_CROWD_TILES) {
        crowd_fixture t = crowd_fixture_in_mode(FIELD, mode);
        crowd_fixture_add(&t, 8, 3, brisk);
        assert_ok(
            wend_crowd_order(t.crowd, t.ids, 1,
                             &(wend_order){.place = {8, 0, 0}, .within = 3, .stand_ground = true}));
        for (int i = 0; i < 15; i++)
            crowd_fixture_send(&t, crowd_fixture_add(&t, i / 5, 1 + i % 5, brisk), 14, 3);
        for (int tick = 0; tick < 400; tick++) {
            crowd_fixture_run(&t, 1, TICK);
            assert_at(t.ground.map, crowd_fixture_pose(&t, 0), 8, 3);
        }
        for (int i = 0; i < t.count; i++)
            assert_true(has_arrived(&t, i));
        crowd_fixture_destroy(&t);
    }
}

/// A lone vehicle goes around a wall, and then to a goal that is just behind it.
static void check_limits(int mode, double acceleration, double turn_rate) {
    crowd_fixture t =
        crowd_fixture_in_mode("................ ................ ................ #########....... "
                              "................ ................ ................ ",
                              mode);
    const wend_unit_options vehicle = {
        .speed = 4, .smooth = true, .acceleration = acceleration, .turn_rate = turn_rate};
    crowd_fixture_add(&t, 1, 1, vehicle);
    for (int trip = 0; trip < 2; trip++) {
        crowd_fixture_send(&t, 0, 2 + trip, 5 + trip);
        for (int tick = 0; !has_arrived(&t, 0); tick++) {
            const wend_pose before = crowd_fixture_pose(&t, 0);
            crowd_fixture_run(&t, 1, TICK);
            const wend_pose after = crowd_fixture_pose(&t, 0);
            const double speeds[2] = {gap_between(before.velocity, (wend_vec){0}),
                                      gap_between(after.velocity, (wend_vec){0})};
            assert_true(tick < (trip ? 150 : 450));
            assert_true(turn_rate == 0 ||
                        gap_between(before.heading, after.heading) <= turn_rate * TICK);
            assert_true(acceleration == 0 || mode == WEND_CROWD_TILES ||
                        speeds[1] - speeds[0] <= 1.001 * acceleration * TICK);
            assert_true(acceleration == 0 || mode != WEND_CROWD_FREE ||
                        speeds[0] - speeds[1] <= 3 * acceleration * TICK);
        }
        assert_true(gap_between(crowd_fixture_pose(&t, 0).position,
                                (wend_vec){2.5 + trip, 5.5 + trip, 0}) < 0.1);
    }
    crowd_fixture_destroy(&t);
}

TEST(a_vehicle_keeps_to_its_limits_and_does_not_orbit_its_goal) {
    FOR_MODES_FROM (WEND_CROWD_PATHS) {
        check_limits(mode, 4, 0);
        check_limits(mode, 0, 1.5);
        check_limits(mode, 4, 1.5);
    }
}

TEST(a_vehicle_that_is_stopped_or_held_rolls_to_rest_and_stays_there) {
    for (int holds = 0; holds < 2; holds++) {
        crowd_fixture t = crowd_fixture_in_mode(FIELD, WEND_CROWD_FREE);
        crowd_fixture_send(
            &t, crowd_fixture_add(&t, 0, 3, (wend_unit_options){.speed = 4, .acceleration = 4}), 15,
            3);
        crowd_fixture_run(&t, 45, TICK);
        const double before = crowd_fixture_pose(&t, 0).position.x;
        assert_ok(holds ? wend_unit_hold(t.crowd, t.ids[0], true)
                        : wend_unit_stop(t.crowd, t.ids[0]));
        crowd_fixture_run(&t, 60, TICK);
        assert_true(fabs(crowd_fixture_pose(&t, 0).position.x - before - 2) < 0.15);
        crowd_fixture_check_rest(&t);
        crowd_fixture_destroy(&t);
    }
}

TEST(a_teleported_unit_keeps_its_order_and_its_chasers) {
    for (int mode = WEND_CROWD_PATHS; mode <= WEND_CROWD_SWARM; mode++) {
        crowd_fixture t = crowd_fixture_in_mode(ONE_DOOR, mode);
        crowd_fixture_send(&t, crowd_fixture_add(&t, 0, 0, brisk), 10, 4);
        crowd_fixture_add(&t, 0, 4, brisk);
        assert_status(wend_unit_chase(t.crowd, t.ids[1], t.ids[0]),
                      mode == WEND_CROWD_SWARM ? WEND_ERROR_UNSUPPORTED : WEND_OK);
        crowd_fixture_run(&t, 10, TICK);
        assert_status(wend_unit_teleport(t.crowd, t.ids[0], (wend_vec){5.5, 0.5, 0}),
                      WEND_ERROR_BLOCKED);
        assert_status(wend_unit_teleport(t.crowd, t.ids[0], (wend_vec){55, 0, 0}),
                      WEND_ERROR_OFF_MAP);
        assert_ok(wend_unit_teleport(t.crowd, t.ids[0], (wend_vec){9.5, 0.5, 0}));
        assert_at(t.ground.map, crowd_fixture_pose(&t, 0), 9, 0);
        crowd_fixture_run(&t, 150, TICK);
        assert_true(has_arrived(&t, 0));
        assert_place(crowd_fixture_pose(&t, 0).place, 10, 4);
        assert_true(mode == WEND_CROWD_SWARM || crowd_fixture_pose(&t, 1).place.x >= 9);
        crowd_fixture_destroy(&t);
    }
}

TEST(a_driven_unit_slides_along_a_wall_and_then_takes_up_its_order) {
    FOR_MODES_FROM (WEND_CROWD_PATHS) {
        crowd_fixture t = crowd_fixture_in_mode(FIELD, mode);
        crowd_fixture_send(&t, crowd_fixture_add(&t, 2, 2, brisk), 0, 6);
        assert_ok(wend_unit_drive(t.crowd, t.ids[0], (wend_vec){3, -3, 0}));
        crowd_fixture_run(&t, 75, TICK);
        const wend_pose pose = crowd_fixture_pose(&t, 0);
        assert_true(pose.place.y == 0 && pose.place.x >= 9 && pose.moving);
        assert_ok(wend_unit_drive(t.crowd, t.ids[0], (wend_vec){0}));
        crowd_fixture_run(&t, 150, TICK);
        assert_true(has_arrived(&t, 0));
        assert_place(crowd_fixture_pose(&t, 0).place, 0, 6);
        crowd_fixture_destroy(&t);
    }
}

TEST(a_knock_back_moves_even_a_held_unit_but_not_through_a_wall_or_over_a_ledge) {
    FOR_MODES_FROM (WEND_CROWD_PATHS) {
        crowd_fixture t =
            crowd_fixture_in_mode("........ ######## ...#.... ######## ........ ", mode);
        assert_ok(wend_grid_set_side(t.ground.map, wend_xy(2, 4), WEND_EAST, WEND_SIDE_NO_ENTRY));
        for (int i = 0; i < 3; i++) {
            assert_ok(wend_unit_hold(t.crowd, t.ids[crowd_fixture_add(&t, 0, 2 * i, brisk)], true));
            assert_ok(wend_unit_knock_back(t.crowd, t.ids[i], (wend_vec){5, 0, 0}, 0.5));
        }
        crowd_fixture_run(&t, 20, TICK);
        assert_at(t.ground.map, crowd_fixture_pose(&t, 0), 5, 0);
        assert_int_equal(crowd_fixture_pose(&t, 0).facing4, WEND_SOUTH);
        assert_place(crowd_fixture_pose(&t, 1).place, 2, 2);
        assert_place(crowd_fixture_pose(&t, 2).place, 2, 4);
        crowd_fixture_check_rest(&t);
        crowd_fixture_destroy(&t);
    }
}

TEST(a_unit_that_grows_keeps_its_order_and_takes_the_wide_door) {
    FOR_MODES_FROM (WEND_CROWD_PATHS) {
        crowd_fixture t = crowd_fixture_in_mode(
            "......#..... ............ ......#..... ......#..... ............ ............ ", mode);
        wend_unit_options options;
        crowd_fixture_send(&t, crowd_fixture_add(&t, 0, 1, brisk), 10, 1);
        crowd_fixture_run(&t, 12, TICK);
        assert_ok(wend_unit_get_options(t.crowd, t.ids[0], &options));
        options.mover = wend_mover_create(t.ground.map, &(wend_rules){.size = 9});
        assert_true(wend_unit_set_options(t.crowd, t.ids[0], &options) < 0);
        options.mover = wend_mover_create(t.ground.map, &(wend_rules){.size = 2});
        options.radius = 0;
        assert_ok(wend_unit_set_options(t.crowd, t.ids[0], &options));
        for (int tick = 0; tick < 200; tick++) {
            crowd_fixture_run(&t, 1, TICK);
            const wend_vec at = crowd_fixture_pose(&t, 0).position;
            assert_true(fabs(at.x - 6.5) > 0.5 || at.y > 4.9);
        }
        assert_true(has_arrived(&t, 0));
        crowd_fixture_destroy(&t);
    }
}

TEST(large_tile_units_push_through_small_ones_and_pass_each_other) {
    for (int seed = 0; try_seed(seed, 20); seed++) {
        rng dice = {.state = (uint64_t)seed};
        crowd_fixture t = crowd_fixture_in_mode(FIELD, WEND_CROWD_TILES);
        for (int i = 0; i < 2; i++) {
            const wend_mover *large = wend_mover_create(t.ground.map, &(wend_rules){.size = 2 + i});
            crowd_fixture_send(
                &t,
                crowd_fixture_add(&t, 13 * i, 2, (wend_unit_options){.mover = large, .speed = 3}),
                13 - 13 * i, 2);
        }
        for (int i = 0; i < 12; i++)
            crowd_fixture_add(&t, 5 + i % 6, 3 * (i / 6) + roll(&dice, 3),
                              (wend_unit_options){.speed = 2 + roll(&dice, 3)});
        assert_status(wend_unit_add(t.crowd, wend_xy(15, 4), NULL, NULL), WEND_ERROR_BLOCKED);
        crowd_fixture_run(&t, 900, TICK);
        assert_true(has_arrived(&t, 0) && has_arrived(&t, 1));
        assert_place(crowd_fixture_pose(&t, 0).place, 13, 2);
        crowd_fixture_destroy(&t);
    }
}

/// The oracle looks at every unit. Returns the nearest that is further than `after`, or -1.
static int next_nearest(const crowd_fixture *t, const wend_unit_filter *filter, double after) {
    double least = HUGE_VAL;
    int best = -1;
    for (int i = 0; i < t->count; i++) {
        const wend_vec at = crowd_fixture_pose(t, i).position;
        const double distance = gap_between(at, filter->center);
        if (distance > after && distance < least && t->ids[i] != filter->except &&
            (!filter->teams || filter->teams >> i % 3 & 1U) &&
            (filter->radius == 0 || distance - 0.25 <= filter->radius) &&
            (!filter->has_box || (at.x <= filter->corners[0].x && at.y >= filter->corners[0].y))) {
            least = distance;
            best = i;
        }
    }
    return best;
}

TEST(finding_units_agrees_with_looking_at_each) {
    rng dice = {.state = 3};
    crowd_fixture t = crowd_fixture_in_mode(FIELD, WEND_CROWD_FREE);
    for (int i = 0; i < CROWD_FIXTURE_UNITS; i++) {
        const wend_vec offset = {roll_real(&dice, -0.2, 0.2), roll_real(&dice, -0.2, 0.2), 0};
        crowd_fixture_send(
            &t,
            crowd_fixture_add(
                &t, i % 16, i / 16 * 2,
                (wend_unit_options){.radius = 0.25, .offset = offset, .team = (uint8_t)(i % 3)}),
            15 - i % 16, i / 16);
    }
    for (int round = 0; round < 400; round++) {
        wend_id ids[CROWD_FIXTURE_UNITS];
        wend_unit_filter filter = {.corners = {{9, 2, 0}, {-5, 99, 0}},
                                   .except = t.ids[round % 64],
                                   .has_box = round % 5 == 0};
        filter.center.x = roll_real(&dice, -10, 26);
        filter.center.y = roll_real(&dice, -3, 10);
        filter.radius = round % 2 ? roll_real(&dice, 0.1, 8) : 0;
        filter.teams = (uint64_t)roll(&dice, 8);
        const int32_t capacity = round % 3 ? 1 + roll(&dice, 5) : CROWD_FIXTURE_UNITS;
        crowd_fixture_run(&t, round % 4 == 0, TICK);
        const int32_t count = wend_crowd_find_units(t.crowd, &filter, ids, capacity);
        double after = -1;
        for (int32_t i = 0; i < count; i++) {
            const int expected = next_nearest(&t, &filter, after);
            assert_true(expected >= 0 && ids[i] == t.ids[expected]);
            after = gap_between(crowd_fixture_pose(&t, expected).position, filter.center);
        }
        assert_true(count == capacity || next_nearest(&t, &filter, after) < 0);
    }
    assert_int_equal(wend_crowd_find_units(t.crowd, &(wend_unit_filter){.layers = 2}, t.ids, 1), 0);
    assert_int_equal(wend_crowd_find_units(t.crowd, &(wend_unit_filter){.radius = -1}, t.ids, 1),
                     WEND_ERROR_ARGUMENT);
    crowd_fixture_destroy(&t);
}

TEST(a_vehicle_on_a_path_brakes_before_it_turns_back) {
    crowd_fixture t = crowd_fixture_in_mode(FIELD, WEND_CROWD_PATHS);
    crowd_fixture_add(&t, 0, 3, (wend_unit_options){.speed = 3, .acceleration = 2});
    crowd_fixture_send(&t, 0, 15, 3);
    crowd_fixture_run(&t, 60, TICK);
    crowd_fixture_send(&t, 0, 0, 3);
    for (int tick = 0; tick < 90; tick++) {
        const double before = crowd_fixture_pose(&t, 0).velocity.x;
        crowd_fixture_run(&t, 1, TICK);
        assert_true(fabs(crowd_fixture_pose(&t, 0).velocity.x - before) <= 2.01 * TICK);
    }
    assert_true(crowd_fixture_pose(&t, 0).velocity.x < -2);
    crowd_fixture_destroy(&t);
}

TEST(a_crowd_goes_on_once_a_unit_is_no_longer_too_fast) {
    FOR_MODES_FROM (WEND_CROWD_TILES) {
        crowd_fixture t = crowd_fixture_in_mode(FIELD, mode);
        crowd_fixture_add(&t, 0, 3, brisk);
        assert_ok(wend_unit_drive(t.crowd, t.ids[0], (wend_vec){1e6, 0, 0}));
        assert_status(wend_crowd_update(t.crowd, TICK), WEND_ERROR_LIMIT);
        assert_ok(wend_unit_drive(t.crowd, t.ids[0], (wend_vec){0}));
        assert_ok(wend_crowd_update(t.crowd, TICK));
        crowd_fixture_destroy(&t);
    }
}

TEST(large_tile_units_whose_goals_overlap_come_to_rest) {
    crowd_fixture t = crowd_fixture_in_mode(FIELD, WEND_CROWD_TILES);
    const wend_unit_options large = {
        .mover = wend_mover_create(t.ground.map, &(wend_rules){.size = 2}), .speed = 4};
    crowd_fixture_add(&t, 11, 3, large);
    crowd_fixture_add(&t, 0, 0, large);
    crowd_fixture_send(&t, 0, 11, 3);
    crowd_fixture_send(&t, 1, 10, 4);
    crowd_fixture_run(&t, 600, TICK);
    crowd_fixture_check_rest(&t);
    assert_true(crowd_fixture_pose(&t, 0).partial != crowd_fixture_pose(&t, 1).partial);
    crowd_fixture_destroy(&t);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_ally_steps_aside_and_an_enemy_or_a_higher_priority_does_not),
        cmocka_unit_test(units_on_different_layers_pass_through_each_other),
        cmocka_unit_test(the_higher_priority_goes_first_where_two_meet),
        cmocka_unit_test(a_unit_that_stands_its_ground_is_not_shoved_by_a_column),
        cmocka_unit_test(a_vehicle_keeps_to_its_limits_and_does_not_orbit_its_goal),
        cmocka_unit_test(a_vehicle_that_is_stopped_or_held_rolls_to_rest_and_stays_there),
        cmocka_unit_test(a_teleported_unit_keeps_its_order_and_its_chasers),
        cmocka_unit_test(a_driven_unit_slides_along_a_wall_and_then_takes_up_its_order),
        cmocka_unit_test(
            a_knock_back_moves_even_a_held_unit_but_not_through_a_wall_or_over_a_ledge),
        cmocka_unit_test(a_unit_that_grows_keeps_its_order_and_takes_the_wide_door),
        cmocka_unit_test(large_tile_units_push_through_small_ones_and_pass_each_other),
        cmocka_unit_test(finding_units_agrees_with_looking_at_each),
        cmocka_unit_test(a_vehicle_on_a_path_brakes_before_it_turns_back),
        cmocka_unit_test(a_crowd_goes_on_once_a_unit_is_no_longer_too_fast),
        cmocka_unit_test(large_tile_units_whose_goals_overlap_come_to_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
