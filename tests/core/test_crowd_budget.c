// What a crowd spends on routes, and on each unit.
#include "crowd/proximity.h"
#include "support/crowd_fuzz.h"
#include "support/failing_allocator.h"

enum { SIDE = 200, HZ = 30, MAX_UNITS = 5000 };

typedef struct army {
    rng dice;
    wend_map *map;
    wend_crowd *crowd;
    wend_id ids[MAX_UNITS];
    wend_pose poses[MAX_UNITS];
    int count;
    wend_crowd_stats stats; ///< The sums over all updates so far, but for the last `waiting`.
} army;

/// Its units fill the first rows of a map whose other rows have rocks and mud.
static army *army_create(wend_crowd_options options, int count) {
    army *a = test_calloc(1, sizeof *a);
    a->map = wend_grid_create(SIDE, SIDE, NULL);
    assert_ok(wend_mover_set_terrain_cost(wend_map_default_mover(a->map), 2, 3));
    for (int i = 0; i < 300; i++) {
        const wend_place at = roll_place(&a->dice, wend_rect(2, 60, SIDE - 10, SIDE - 30));
        wend_map_fill_terrain(a->map, wend_rect(at.x, at.y, at.x + 3, at.y + 3),
                              i % 2 ? WEND_WALL : 2);
    }
    a->crowd = wend_crowd_create(a->map, &options);
    const int width = count > 1000 ? SIDE / 2 : 25;
    for (; a->count < count; a->count++)
        assert_ok(wend_unit_add(a->crowd, wend_xy(a->count % width * 2, a->count / width),
                                &(wend_unit_options){.speed = 4}, &a->ids[a->count]));
    return a;
}

static void army_destroy(army *a) {
    wend_crowd_destroy(a->crowd);
    wend_map_destroy(a->map);
    test_free(a);
}

static void send_to_one_goal(army *a) {
    for (int i = 0; i < a->count; i++)
        assert_ok(wend_unit_go(a->crowd, a->ids[i], wend_xy(SIDE - 15, SIDE - 12)));
}

static void send_to_own_goals(army *a) {
    for (int i = 0; i < a->count; i++)
        assert_ok(wend_unit_go(a->crowd, a->ids[i], wend_xy(i % SIDE, SIDE - 1 - i / SIDE)));
}

static void run(army *a, int updates) {
    for (wend_crowd_stats stats; updates-- > 0;) {
        assert_ok(wend_crowd_update(a->crowd, 1.0 / HZ));
        wend_crowd_get_stats(a->crowd, &stats);
        assert_true(stats.spent <= stats.budget + CROWD_BUDGET_OVERRUN);
        a->stats.searches += stats.searches;
        a->stats.shared += stats.shared;
        a->stats.spent += stats.spent;
        a->stats.waiting = stats.waiting;
    }
    wend_crowd_units(a->crowd, NULL, a->poses, MAX_UNITS);
}

static int count_in(const army *a, wend_activity activity) {
    int count = 0;
    for (int i = 0; i < a->count; i++)
        count += a->poses[i].activity == activity;
    return count;
}

TEST(units_with_one_goal_share_their_routes) {
    for (int mode = WEND_CROWD_TILES; mode <= WEND_CROWD_FREE; mode++) {
        army *a = army_create((wend_crowd_options){.mode = mode}, 300);
        send_to_one_goal(a);
        run(a, HZ / 2);
        assert_int_equal(a->stats.waiting, 0);
        assert_in_range(a->stats.searches, 1, 30);
        assert_true(a->stats.shared >= 270);
        army_destroy(a);
    }
}

TEST(five_thousand_units_with_goals_of_their_own_set_out_in_half_a_second) {
    for (int mode = 0; mode < WEND_CROWD_SWARM; mode++) {
        army *a = army_create((wend_crowd_options){.mode = mode}, MAX_UNITS);
        send_to_own_goals(a);
        run(a, HZ / 2);
        assert_int_equal(count_in(a, WEND_ACTIVITY_WAITING), 0);
        army_destroy(a);
    }
}

TEST(a_small_budget_shows_in_the_stats_and_starves_nobody_among_constant_edits) {
    for (int mode = 0; mode < WEND_CROWD_SWARM; mode++) {
        army *a = army_create((wend_crowd_options){.mode = mode, .search_budget = 300}, 6);
        for (int i = 0; i < a->count; i++)
            assert_ok(wend_unit_go(a->crowd, a->ids[i], wend_xy(SIDE - 1 - i, SIDE - 1)));
        run(a, 1);
        assert_true(a->stats.waiting > 0);
        for (int frame = 0; frame < 150 * HZ && count_in(a, WEND_ACTIVITY_ARRIVED) < a->count;
             frame++) {
            assert_ok(wend_map_set_terrain(a->map, wend_xy(SIDE - 1, 0),
                                           frame % 2 ? WEND_FLOOR : WEND_WALL));
            run(a, 1);
        }
        assert_int_equal(count_in(a, WEND_ACTIVITY_ARRIVED), a->count);
        army_destroy(a);
    }
}

TEST(an_edit_or_a_tower_away_from_every_route_starts_no_search) {
    for (int mode = 0; mode < WEND_CROWD_SWARM; mode++) {
        army *a = army_create((wend_crowd_options){.mode = mode}, 1);
        send_to_own_goals(a);
        run(a, HZ);
        a->stats = (wend_crowd_stats){0};
        for (int frame = 0; frame < HZ; frame++) {
            assert_ok(wend_map_set_terrain(a->map, wend_xy(SIDE - 1, frame), WEND_WALL));
            assert_ok(wend_unit_add(a->crowd, wend_xy(SIDE - 5, frame),
                                    &(wend_unit_options){.immovable = true}, NULL));
            run(a, 1);
        }
        assert_int_equal(a->stats.searches, 0);
        army_destroy(a);
    }
}

TEST(a_walking_tile_unit_holds_at_most_4_kb) {
    failing_allocator book = {0};
    army *a = army_create((wend_crowd_options){.mode = WEND_CROWD_TILES,
                                               .allocator = failing_allocator_allocator(&book)},
                          2000);
    for (int i = 0; i < a->count; i++)
        assert_ok(wend_unit_go(a->crowd, a->ids[i], wend_xy(i % SIDE, 35 + i / SIDE * 2)));
    run(a, 5 * HZ);
    assert_true(count_in(a, WEND_ACTIVITY_WALKING) > a->count / 2);
    assert_in_range(book.bytes / (size_t)a->count, 0, 4096);
    army_destroy(a);
}

TEST(the_proximity_grid_finds_the_discs_that_a_look_at_all_would) {
    enum { DISCS = 200 };
    for (int seed = 0; try_seed(seed, 40); seed++) {
        rng dice = {.state = (uint64_t)seed};
        const double extent = seed % 2 ? 30 : 3000;
        wend_memory memory = {0};
        wend_proximity grid = {0};
        assert_true(wend_proximity_reserve(&grid, &memory, DISCS));
        for (int i = 0; i < DISCS; i++) {
            grid.discs[i].at.x = roll_real(&dice, 0, extent);
            grid.discs[i].at.y = roll_real(&dice, 0, extent);
            grid.discs[i].radius = i % 9 == 0 ? 0 : roll_real(&dice, 0.1, i % 20 == 1 ? 9 : 0.6);
        }
        wend_proximity_build(&grid, DISCS, extent);
        for (int i = 0; i < DISCS; i++) {
            const double reach = roll_real(&dice, 0, extent / 4);
            uint32_t slots[DISCS + 1];
            int times_found[DISCS] = {0};
            for (uint32_t k =
                     wend_proximity_find(&grid, 0, grid.discs[i].at, reach, slots, DISCS + 1);
                 k-- > 0;)
                times_found[slots[k]]++;
            for (int j = 0; j < DISCS; j++)
                assert_int_equal(times_found[j],
                                 grid.discs[j].radius > 0 &&
                                     vec2_distance(grid.discs[j].at, grid.discs[i].at) <
                                         reach + grid.discs[j].radius);
        }
        wend_proximity_release(&grid, &memory);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(units_with_one_goal_share_their_routes),
        cmocka_unit_test(five_thousand_units_with_goals_of_their_own_set_out_in_half_a_second),
        cmocka_unit_test(a_small_budget_shows_in_the_stats_and_starves_nobody_among_constant_edits),
        cmocka_unit_test(an_edit_or_a_tower_away_from_every_route_starts_no_search),
        cmocka_unit_test(a_walking_tile_unit_holds_at_most_4_kb),
        cmocka_unit_test(the_proximity_grid_finds_the_discs_that_a_look_at_all_would),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
