// Units that have to get past each other.
#include "support/crowd_fuzz.h"

enum { HZ = 30, MAX_UNITS = 256 };

static const wend_unit_options brisk = {.speed = 4};

/// The seconds until every unit is at rest, with no order left to carry out.
static double time_to_arrive(wend_crowd *crowd, double most_seconds) {
    wend_pose poses[MAX_UNITS];
    int tick = 0;
    for (int busy = 1; busy > 0 && tick <= most_seconds * HZ; tick++) {
        assert_ok(wend_crowd_update(crowd, 1.0 / HZ));
        busy = 0;
        for (int i = wend_crowd_units(crowd, NULL, poses, MAX_UNITS); i-- > 0;)
            busy += poses[i].partial || (poses[i].activity != WEND_ACTIVITY_ARRIVED &&
                                         poses[i].activity != WEND_ACTIVITY_IDLE);
    }
    return (double)tick / HZ;
}

#define assert_arrive_within(crowd, seconds)                                                       \
    assert_true(time_to_arrive(crowd, seconds) <= (seconds))

/// Two units start at the ends of the first row, and change places.
static void check_swap(const char *rows, bool has_link) {
    for (int mode = WEND_CROWD_TILES; mode <= WEND_CROWD_FREE; mode++) {
        for (int first = 0; first < 2; first++) {
            crowd_fixture t = crowd_fixture_in_mode(rows, mode);
            const int end = wend_map_bounds(t.ground.map).max.x;
            if (has_link)
                assert_ok(
                    wend_link_add(t.ground.map, wend_xy(2, 0), wend_xy(end - 2, 0), 1, NULL, NULL));
            for (int i = 0; i < 2; i++)
                crowd_fixture_send(&t, crowd_fixture_add(&t, i == first ? 0 : end, 0, brisk),
                                   i == first ? end : 0, 0);
            assert_arrive_within(t.crowd, 20);
            crowd_fixture_destroy(&t);
        }
    }
}

TEST(two_pass_in_a_corridor_wherever_its_niche_is) {
    check_swap("........... #.######### ", false);
    check_swap("........... #####.##### ", false);
    check_swap("........... ########.## ", false);
}

TEST(two_pass_at_a_door_of_one_cell_and_at_a_link) {
    check_swap("....... ...#... ...#... ", false);
    check_swap("...#... ...#... ", true);
}

TEST(the_innermost_unit_gets_out_of_a_dead_end) {
    for (int mode = WEND_CROWD_TILES; mode <= WEND_CROWD_FREE; mode++) {
        crowd_fixture t = crowd_fixture_in_mode("######.... .......... ######.... ", mode);
        crowd_fixture_send(&t, crowd_fixture_add(&t, 0, 1, brisk), 9, 0);
        for (int x = 1; x < 4; x++)
            crowd_fixture_add(&t, x, 1, brisk);
        assert_arrive_within(t.crowd, 20);
        crowd_fixture_destroy(&t);
    }
}

TEST(a_fast_unit_overtakes_a_slow_one) {
    for (int mode = WEND_CROWD_TILES; mode <= WEND_CROWD_FREE; mode++) {
        crowd_fixture t = crowd_fixture_in_mode(
            ".................... .................... .................... ", mode);
        crowd_fixture_send(&t, crowd_fixture_add(&t, 3, 1, (wend_unit_options){.speed = 0.5}), 18,
                           1);
        crowd_fixture_send(&t, crowd_fixture_add(&t, 0, 1, brisk), 19, 1);
        crowd_fixture_run(&t, 7 * HZ, 1.0 / HZ);
        assert_int_equal(crowd_fixture_tally(&t, 1, WEND_EVENT_ARRIVED), 1);
        crowd_fixture_destroy(&t);
    }
}

TEST(a_unit_takes_another_door_when_one_is_plugged) {
    for (int mode = WEND_CROWD_TILES; mode <= WEND_CROWD_FREE; mode++) {
        for (int is_held = 0; is_held < 2; is_held++) {
            crowd_fixture t =
                crowd_fixture_in_mode("......... ....#.... ....#.... ....#.... ......... ", mode);
            crowd_fixture_send(&t, crowd_fixture_add(&t, 0, 0, brisk), 8, 0);
            crowd_fixture_run(&t, 2, 1.0 / HZ);
            crowd_fixture_add(&t, 4, 0, (wend_unit_options){.immovable = !is_held});
            assert_ok(wend_unit_hold(t.crowd, t.ids[1], is_held));
            assert_arrive_within(t.crowd, 12);
            assert_at(t.ground.map, crowd_fixture_pose(&t, 1), 4, 0);
            crowd_fixture_destroy(&t);
        }
    }
}

TEST(a_small_disc_goes_around_a_large_one_that_is_held) {
    crowd_fixture t = {.ground = ascii_map_of(wend_grid_create(24, 13, NULL))};
    t.crowd = wend_crowd_create(t.ground.map, &(wend_crowd_options){.mode = WEND_CROWD_FREE});
    crowd_fixture_add(
        &t, 8, 3,
        (wend_unit_options){.mover = wend_mover_create(t.ground.map, &(wend_rules){.size = 7})});
    assert_ok(wend_unit_hold(t.crowd, t.ids[0], true));
    crowd_fixture_send(&t, crowd_fixture_add(&t, 0, 6, brisk), 23, 6);
    assert_arrive_within(t.crowd, 9);
    crowd_fixture_destroy(&t);
}

/// Two square blocks of discs change sides through a gap in a wall, each to its own mirror image.
static double time_through_doorway(int block, int gap, bool is_mirrored) {
    enum { WIDTH = 81, HEIGHT = 41, MARGIN = 6, SPACING = 3 };
    wend_map *map = wend_grid_create(WIDTH, HEIGHT, NULL);
    wend_map_fill_terrain(map, wend_rect(WIDTH / 2, 0, WIDTH / 2, HEIGHT - 1), WEND_WALL);
    wend_map_fill_terrain(map, wend_rect(WIDTH / 2, 19, WIDTH / 2, 18 + gap), WEND_FLOOR);
    wend_crowd *crowd = wend_crowd_create(map, &(wend_crowd_options){.mode = WEND_CROWD_FREE});
    for (int i = 0; i < 2 * block * block; i++) {
        const int column = MARGIN + SPACING * (i % block);
        const int x = (i < block * block) != is_mirrored ? column : WIDTH - 1 - column;
        const int y = MARGIN + SPACING * (i / block % block);
        wend_id id;
        assert_ok(wend_unit_add(crowd, wend_xy(x, y), &(wend_unit_options){.speed = 2}, &id));
        assert_ok(wend_unit_go(crowd, id, wend_xy(WIDTH - 1 - x, y)));
    }
    const double seconds = time_to_arrive(crowd, 200);
    wend_crowd_destroy(crowd);
    wend_map_destroy(map);
    return seconds;
}

TEST(two_hundred_discs_change_sides_through_a_gap_of_three_in_100_seconds) {
    assert_true(time_through_doorway(10, 3, false) <= 100);
    assert_true(time_through_doorway(10, 3, true) <= 100);
}

TEST(fifty_discs_change_sides_through_a_gap_of_one) {
    assert_true(time_through_doorway(5, 1, false) <= 150);
}

TEST(a_stream_that_never_ends_lets_a_unit_through_the_other_way) {
    for (int mode = WEND_CROWD_TILES; mode <= WEND_CROWD_FREE; mode++) {
        crowd_fixture t = crowd_fixture_in_mode("......#...... ............. ......#...... ", mode);
        for (int frame = 0; frame < 60 * HZ; frame++) {
            wend_id ids[MAX_UNITS];
            wend_pose poses[MAX_UNITS];
            bool is_start_free = true;
            for (int i = wend_crowd_units(t.crowd, ids, poses, MAX_UNITS); i-- > 0;) {
                is_start_free &= poses[i].place.x > 1 || poses[i].place.y != 1;
                if (poses[i].tag == 1 && poses[i].place.x >= 11)
                    assert_ok(wend_unit_remove(t.crowd, ids[i]));
            }
            if (is_start_free &&
                wend_unit_add(t.crowd, wend_xy(0, 1), &(wend_unit_options){.speed = 4, .tag = 1},
                              ids) == WEND_OK)
                assert_ok(wend_unit_go(t.crowd, ids[0], wend_xy(12, 1)));
            if (frame == 2 * HZ)
                crowd_fixture_send(&t, crowd_fixture_add(&t, 12, 0, brisk), 2, 0);
            assert_ok(wend_crowd_update(t.crowd, 1.0 / HZ));
            if (t.count > 0 && crowd_fixture_pose(&t, 0).place.x < 6)
                break;
        }
        assert_true(crowd_fixture_pose(&t, 0).place.x < 6);
        crowd_fixture_destroy(&t);
    }
}

/// The link, the diagonals and the speeds keep the units' steps from ending at the same time.
TEST(tile_units_of_many_speeds_cross_one_stair_from_both_sides) {
    for (int speeds = 1; speeds <= 3; speeds++) {
        crowd_fixture t = crowd_fixture_in_mode(
            ".....#..... .....#..... .....#..... .....#..... .....#..... ", WEND_CROWD_TILES);
        assert_ok(wend_link_add(t.ground.map, wend_xy(3, 2), wend_xy(7, 2), 2, NULL, NULL));
        for (int i = 0; i < 10; i++)
            crowd_fixture_send(&t,
                               crowd_fixture_add(&t, i % 2 * 10, i / 2,
                                                 (wend_unit_options){.speed = 3 + i % speeds}),
                               10 - i % 2 * 10, i / 2);
        assert_arrive_within(t.crowd, 60);
        crowd_fixture_destroy(&t);
    }
}

TEST(a_unit_gets_to_the_end_of_a_dead_end_that_idle_units_stand_in) {
    for (int mode = WEND_CROWD_TILES; mode <= WEND_CROWD_FREE; mode++) {
        crowd_fixture t = crowd_fixture_in_mode(
            "....######## ....######## ............ ....######## ....######## ", mode);
        crowd_fixture_send(&t, crowd_fixture_add(&t, 0, 0, brisk), 11, 2);
        for (int x = 5; x < 8; x++)
            crowd_fixture_add(&t, x, 2, brisk);
        assert_arrive_within(t.crowd, 90);
        crowd_fixture_destroy(&t);
    }
}

TEST(discs_on_a_flow_take_another_door_when_one_is_plugged) {
    crowd_fixture t = crowd_fixture_in_mode(
        "........... .....#..... .....#..... .....#..... ........... ", WEND_CROWD_FREE);
    wend_field *flow = wend_field_create(t.ground.map, NULL);
    assert_ok(wend_field_flow(flow, &(wend_place){10, 0, 0}, NULL, 1, NULL));
    crowd_fixture_add(&t, 5, 0, (wend_unit_options){.immovable = true});
    for (int y = 0; y < 3; y++)
        assert_ok(wend_unit_flow(t.crowd, t.ids[crowd_fixture_add(&t, 0, y, brisk)], flow));
    assert_arrive_within(t.crowd, 20);
    wend_field_destroy(flow);
    crowd_fixture_destroy(&t);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_pass_in_a_corridor_wherever_its_niche_is),
        cmocka_unit_test(two_pass_at_a_door_of_one_cell_and_at_a_link),
        cmocka_unit_test(the_innermost_unit_gets_out_of_a_dead_end),
        cmocka_unit_test(a_fast_unit_overtakes_a_slow_one),
        cmocka_unit_test(a_unit_takes_another_door_when_one_is_plugged),
        cmocka_unit_test(a_small_disc_goes_around_a_large_one_that_is_held),
        cmocka_unit_test(two_hundred_discs_change_sides_through_a_gap_of_three_in_100_seconds),
        cmocka_unit_test(fifty_discs_change_sides_through_a_gap_of_one),
        cmocka_unit_test(a_stream_that_never_ends_lets_a_unit_through_the_other_way),
        cmocka_unit_test(tile_units_of_many_speeds_cross_one_stair_from_both_sides),
        cmocka_unit_test(a_unit_gets_to_the_end_of_a_dead_end_that_idle_units_stand_in),
        cmocka_unit_test(discs_on_a_flow_take_another_door_when_one_is_plugged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
