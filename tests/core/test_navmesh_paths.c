// Paths on navigation meshes of random polygons, against a plain visibility graph.
#include "support/floor_plan.h"
#include "support/model.h"

#include <stdio.h>

/// Rounding moves a corner by a quantum or so, and a crossing of two walls by a few more.
#define ROUNDING 0.02

/// Checks that a path can be followed, keeps its distance, and costs what it says.
static void check_lines(const floor_plan *plan, const wend_path *path) {
    double cost = 0;
    for (int i = 0; i + 1 < path->count; i++) {
        const wend_vec from = plan_from_place(plan, path->points[i]);
        const wend_vec to = plan_from_place(plan, path->points[i + 1]);
        assert_true(path->steps[i].is_line != path->steps[i].is_link);
        if (path->steps[i].is_line && plan->radius > 0)
            assert_true(plan_clearance(plan, from, to) >=
                        plan->radius - (plan->link_count ? 0.01 : 0));
        cost += path->steps[i].cost;
    }
    assert_cost(path->cost, cost);
    wend_path anywhere = *path;
    anywhere.stamp = 0;
    assert_status(wend_path_check(plan->map, &anywhere, 0, NULL, NULL), WEND_OK);
}

/// The cost that Wend finds, or HUGE_VAL.
static double find_cost(floor_plan *plan, wend_vec start, wend_vec goal, const wend_query *query,
                        wend_path *path) {
    INSIST(plan->book,
           wend_find(plan->search, plan_place(plan, start), plan_place(plan, goal), query, path) ==
               WEND_ERROR_MEMORY,
           (void)0);
    if (path->status != WEND_FOUND) {
        assert_status(path->status, WEND_UNREACHABLE);
        return HUGE_VAL;
    }
    check_lines(plan, path);
    return path->cost;
}

static void check_between(double cost, double least, double most) {
    if (!(cost >= least - ROUNDING && cost <= most + ROUNDING))
        fail_msg("%.5f is not from %.5f to %.5f", cost, least, most);
}

static bool roll_trip(floor_plan *plan, wend_vec *start, wend_vec *goal) {
    plan_survey(plan);
    return plan_roll_open(plan, start) && plan_roll_open(plan, goal);
}

static bool has_doubtful_link(const floor_plan *plan) {
    bool has = false;
    for (int i = 0; i < 2 * plan->link_count; i++)
        has |= plan_clearance(plan, plan->links[i / 2].ends[i % 2],
                              plan->links[i / 2].ends[i % 2]) < ROUNDING;
    return has;
}

static void check_trip(floor_plan *plan) {
    wend_vec start;
    wend_vec goal;
    if (!roll_trip(plan, &start, &goal) || has_doubtful_link(plan))
        return;
    wend_path path;
    const double cost = find_cost(plan, start, goal, NULL, &path);
    const double least = plan_cheapest(plan, start, goal, plan->radius * 0.96, 0);
    check_between(cost, least,
                  plan->radius > 0 ? plan_cheapest(plan, start, goal, plan->radius * 1.04 + 0.01, 0)
                                   : least);
    assert_false(path.approximate);
    if (cost == HUGE_VAL && plan->link_count == 0)
        assert_int_equal(path.expanded, 0);
}

TEST(paths_are_the_shortest_through_edits) {
    for (int seed = 0; try_seed(seed, 150); seed++) {
        floor_plan *plan = plan_create(seed, 3 + seed % 25, 0, false, NULL);
        for (int i = 0; i < 6; i++) {
            check_trip(plan);
            plan_edit(plan);
        }
        plan_destroy(plan);
    }
}

TEST(paths_keep_a_radius_from_walls) {
    for (int seed = 0; try_seed(seed, 60); seed++) {
        floor_plan *plan = plan_create(seed, 3 + seed % 17, 0.1 + 0.19 * (seed % 7), false, NULL);
        for (int i = 0; i < 3; i++) {
            check_trip(plan);
            plan_edit(plan);
        }
        plan_destroy(plan);
    }
}

TEST(links_are_taken_where_they_pay) {
    for (int seed = 0; try_seed(seed, 60); seed++) {
        floor_plan *plan = plan_create(seed, 5 + seed % 20, 0, false, NULL);
        for (int i = 0; i < 10; i++) {
            plan_edit_link(plan);
            (i % 2 ? plan_edit : plan_edit_link)(plan);
            check_trip(plan);
        }
        plan_destroy(plan);
    }
}

TEST(areas_come_within_a_few_hundredths_of_a_dense_reference) {
    double sum = 0;
    double worst = 0;
    int count = 0;
    for (int seed = 0; try_seed(seed, 40); seed++) {
        floor_plan *plan = plan_create(seed, 3 + seed % 6, 0, true, NULL);
        wend_vec start;
        wend_vec goal;
        for (int i = 0; i < 2 && roll_trip(plan, &start, &goal); i++) {
            wend_path path;
            const double cost = find_cost(plan, start, goal, NULL, &path);
            const double reference = plan_cheapest(plan, start, goal, 0, 0);
            check_between(cost, reference - 1, reference * (path.approximate ? 1.05 : 1));
            sum += cost < HUGE_VAL ? fmax(cost / reference - 1, 0) : 0;
            worst = fmax(worst, cost / reference - 1);
            count += path.approximate;
        }
        plan_destroy(plan);
    }
    printf("%d approximate paths: %.3f%% over on average, %.2f%% at worst\n", count,
           100 * sum / count, 100 * worst);
    assert_true(count > 0 && sum / count < 0.01);
}

TEST(a_path_stops_within_range_by_the_shortest_way) {
    for (int seed = 0; try_seed(seed, 60); seed++) {
        floor_plan *plan = plan_create(seed, 3 + seed % 15, 0, false, NULL);
        wend_vec start;
        wend_vec goal;
        if (roll_trip(plan, &start, &goal)) {
            goal.x = roll_real(&plan->dice, 0, PLAN_SIDE);
            const wend_query query = {.within = roll_real(&plan->dice, 0.1, 5)};
            wend_path path;
            const double cost = find_cost(plan, start, goal, &query, &path);
            check_between(cost,
                          fmin(plan_cheapest(plan, start, goal, 0, query.within + 0.1) - 0.05,
                               cost == HUGE_VAL ? 0 : HUGE_VAL),
                          plan_cheapest(plan, start, goal, 0, query.within - 0.01));
            if (cost < HUGE_VAL)
                assert_true(wend_map_distance(plan->map, path.points[path.count - 1], path.goal,
                                              0) <= query.within);
        }
        plan_destroy(plan);
    }
}

TEST(several_goals_and_limits_agree_with_single_queries) {
    for (int seed = 0; try_seed(seed, 60); seed++) {
        floor_plan *plan = plan_create(seed, 5 + seed % 20, seed % 2 * 0.3, false, NULL);
        for (int i = 0; i < seed % 3 * 4; i++)
            plan_edit_link(plan);
        wend_vec start;
        wend_vec goal;
        wend_place goals[12];
        wend_path path;
        double least = HUGE_VAL;
        int count = 0;
        for (bool has_start = roll_trip(plan, &start, &goal);
             has_start && count < 2 + seed % 11 && plan_roll_open(plan, &goal);) {
            least = fmin(least, find_cost(plan, start, goal, NULL, &path));
            goals[count++] = plan_place(plan, goal);
        }
        for (int i = 0; i < 3 && least < HUGE_VAL; i++) {
            const wend_query query = {.has_cost_limit = i > 0,
                                      .cost_limit = i * least / 2 * 1.0001,
                                      .cost_only = seed % 2};
            assert_status(
                wend_find_any(plan->search, plan_place(plan, start), goals, count, &query, &path),
                i == 1 && least > 0 ? WEND_GAVE_UP : WEND_FOUND);
            if (path.status == WEND_FOUND)
                check_between(path.cost, least + ROUNDING * 0.99, least - ROUNDING * 0.99);
        }
        plan_destroy(plan);
    }
}

TEST(a_partial_path_ends_at_the_nearest_point_that_can_be_reached) {
    int partial = 0;
    for (int seed = 0; try_seed(seed, 60); seed++) {
        floor_plan *plan = plan_create(seed, 15 + seed % 20, 0, false, NULL);
        for (int i = 0; i < seed % 2 * 4; i++)
            plan_edit_link(plan);
        wend_vec start;
        wend_vec goal;
        if (roll_trip(plan, &start, &goal)) {
            goal.x = roll_real(&plan->dice, -5, PLAN_SIDE);
            wend_path path;
            wend_find(plan->search, plan_place(plan, start), plan_place(plan, goal),
                      &(wend_query){.nearest = true}, &path);
            assert_true(path.status == WEND_FOUND || path.status == WEND_PARTIAL);
            check_lines(plan, &path);
            const double gap =
                wend_map_distance(plan->map, path.points[path.count - 1], path.goal, 0);
            partial += path.status == WEND_PARTIAL;
            if (gap > 0.1 && !has_doubtful_link(plan))
                assert_true(plan_cheapest(plan, start, goal, 0, gap - 0.1) == HUGE_VAL);
        }
        plan_destroy(plan);
    }
    assert_true(partial > 0);
}

static void check_same_path(const wend_path *a, const wend_path *b) {
    assert_status(a->status, b->status);
    assert_true(a->count == b->count && a->cost == b->cost && a->expanded == b->expanded);
    for (int i = 0; i < a->count; i++)
        assert_true(same_place(a->points[i], b->points[i]));
}

TEST(neither_the_order_of_edits_nor_slices_change_a_result) {
    for (int seed = 0; try_seed(seed, 60); seed++) {
        floor_plan *plan =
            plan_create(seed, 10 + seed % 30, seed % 4 < 2 ? 0 : 0.5, seed % 5 == 0, NULL);
        for (int i = 0; i < 24; i++)
            (i % 6 || seed % 2 ? plan_edit : plan_edit_link)(plan);
        wend_map *twin = plan_rebuild(plan);
        wend_search *search = wend_search_create(twin, NULL);
        assert_int_equal(check_polygons(wend_map_default_mover(twin)), check_polygons(plan->mover));
        assert_int_equal(wend_mover_region_count(wend_map_default_mover(twin)),
                         wend_mover_region_count(plan->mover));
        wend_vec start;
        wend_vec goal;
        for (int i = 0; i < 3 && roll_trip(plan, &start, &goal); i++) {
            wend_path whole;
            wend_path sliced;
            const wend_place end = plan_place(plan, goal);
            find_cost(plan, start, goal, NULL, &whole);
            wend_search_begin(search, plan_place(plan, start), &end, 1, NULL);
            while (wend_search_step(search, 1 + i, &sliced) == WEND_RUNNING)
                continue;
            check_same_path(&sliced, &whole);
        }
        wend_search_destroy(search);
        wend_map_destroy(twin);
        plan_destroy(plan);
    }
}

TEST(a_sliced_query_ends_right_under_a_stream_of_edits) {
    int found = 0;
    for (int seed = 0; try_seed(seed, 60); seed++) {
        floor_plan *plan =
            plan_create(seed, 10 + seed % 20, seed % 4 < 3 ? 0 : 0.3, seed % 5 == 0, NULL);
        wend_search *search = wend_search_create(plan->map, NULL);
        wend_vec start;
        wend_vec goal;
        wend_path path = {.status = WEND_OK};
        if (roll_trip(plan, &start, &goal)) {
            const wend_place end = plan_place(plan, goal);
            wend_search_begin(search, plan_place(plan, start), &end, 1, NULL);
            for (int i = 0; wend_search_step(search, 2, &path) == WEND_RUNNING; i++)
                if (i < (seed % 2 ? 4 : 150))
                    (i % 7 == 3 ? plan_edit_link : plan_edit)(plan);
            plan_survey(plan);
            wend_path fresh;
            wend_find(plan->search, plan_place(plan, start), end, NULL, &fresh);
            if (path.status != WEND_GAVE_UP)
                assert_status(path.status, fresh.status);
            if (path.status == WEND_FOUND && !path.approximate)
                check_between(path.cost, fresh.cost, fresh.cost);
        }
        if (path.status == WEND_FOUND)
            check_lines(plan, &path);
        found += path.status == WEND_FOUND;
        wend_search_destroy(search);
        plan_destroy(plan);
    }
    assert_true(found > 0);
}

static void edit_and_ask(failing_allocator *book) {
    floor_plan *plan = plan_create(5, 14, 0.3, true, book);
    for (int i = 0; i < 6; i++)
        (i % 3 ? plan_edit : plan_edit_link)(plan);
    wend_vec start;
    wend_vec goal;
    wend_path path;
    assert_true(roll_trip(plan, &start, &goal));
    find_cost(plan, start, goal, NULL, &path);
    wend_map *twin = plan_rebuild(plan);
    SPARING (book)
        assert_int_equal(check_polygons(wend_map_default_mover(twin)), check_polygons(plan->mover));
    wend_map_destroy(twin);
    plan_destroy(plan);
    assert_int_equal(book->bytes, 0);
}

TEST(each_allocation_may_fail) {
    failing_allocator whole = {0};
    edit_and_ask(&whole);
    failing_allocator book = {0};
    for (int turn = 0; failing_allocator_try(&book, turn, whole.calls); turn++)
        edit_and_ask(&book);
}

TEST(a_limit_on_mixed_ground_refuses_only_what_costs_more) {
    for (int seed = 0; try_seed(seed, 60); seed++) {
        floor_plan *plan = plan_create(seed, 1 + seed % 8, 0, true, NULL);
        wend_vec start = {0};
        wend_vec goal = {0};
        wend_path path;
        const double cost =
            roll_trip(plan, &start, &goal) ? find_cost(plan, start, goal, NULL, &path) : HUGE_VAL;
        if (cost < HUGE_VAL) {
            wend_query query = {.has_cost_limit = true, .cost_limit = cost};
            assert_true(find_cost(plan, start, goal, &query, &path) <= cost);
            query.cost_limit = cost * 0.7;
            query.best_so_far = true;
            assert_status(wend_find(plan->search, plan_place(plan, start), plan_place(plan, goal),
                                    &query, &path),
                          WEND_GAVE_UP);
            assert_true(path.count > 0 && path.cost <= query.cost_limit * 1.001);
        }
        plan_destroy(plan);
    }
}

TEST(a_small_road_far_away_slows_a_search_little) {
    floor_plan *plan = plan_create(1, 0, 0, true, NULL);
    wend_map_clear(plan->map);
    const wend_vec outline[] = {{0, 0, 0}, {400, 0, 0}, {400, 400, 0}, {0, 400, 0}};
    wend_navmesh_add_outline(plan->map, outline, 4, NULL);
    for (int i = 0; i < 400; i++) {
        const wend_object house = {.solid = true,
                                   .position = {10 + i % 20 * 20, 10 + (i - i % 20), 0},
                                   .size = {7, 5, 0},
                                   .angle = 7 * i};
        wend_object_add(plan->map, &house, NULL);
    }
    const wend_place ends[2] = {wend_navmesh_place(plan->map, (wend_vec){1, 180, 0}),
                                wend_navmesh_place(plan->map, (wend_vec){399, 230, 0})};
    wend_path plain;
    wend_path path;
    wend_find(plan->search, ends[0], ends[1], NULL, &plain);
    wend_navmesh_add_area(plan->map, &(wend_object){.position = {20, 20, 0}, .size = {8, 3, 0}},
                          PLAN_ROAD, 0, NULL);
    assert_status(wend_find(plan->search, ends[0], ends[1], NULL, &path), WEND_FOUND);
    assert_cost(path.cost, plain.cost);
    assert_true(path.expanded < 12 * plain.expanded);

    // Nor does a crate that moves between all the slices keep it from ending.
    wend_id crate;
    wend_object_add(plan->map, &(wend_object){.solid = true, .size = {1, 1, 0}}, &crate);
    wend_search_begin(plan->search, ends[0], &ends[1], 1, NULL);
    int steps = 0;
    for (; wend_search_step(plan->search, 20, &path) == WEND_RUNNING && steps < 2000; steps++)
        wend_object_move(plan->map, crate,
                         (wend_vec){10 + steps * 37 % 380, 170 + steps * 11 % 70, 0}, 0);
    assert_status(path.status, WEND_FOUND);
    plan_destroy(plan);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_are_the_shortest_through_edits),
        cmocka_unit_test(paths_keep_a_radius_from_walls),
        cmocka_unit_test(links_are_taken_where_they_pay),
        cmocka_unit_test(areas_come_within_a_few_hundredths_of_a_dense_reference),
        cmocka_unit_test(a_path_stops_within_range_by_the_shortest_way),
        cmocka_unit_test(several_goals_and_limits_agree_with_single_queries),
        cmocka_unit_test(a_partial_path_ends_at_the_nearest_point_that_can_be_reached),
        cmocka_unit_test(neither_the_order_of_edits_nor_slices_change_a_result),
        cmocka_unit_test(a_sliced_query_ends_right_under_a_stream_of_edits),
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(a_limit_on_mixed_ground_refuses_only_what_costs_more),
        cmocka_unit_test(a_small_road_far_away_slows_a_search_little),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
