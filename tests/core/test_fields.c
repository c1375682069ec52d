// Ranges, flows and flights against the oracle, on random worlds that are being edited.
#include "support/ascii_map.h"
#include "support/trial.h"

static void check_same_as_fresh(const trial *t, wend_field *fresh, wend_status status) {
    assert_status(status, trial_fill(t, fresh));
    for (int i = 0; status == WEND_OK && i < box_size(t->q->world->bounds); i++) {
        const wend_place place = oracle_place(&t->q->mover->oracle, i);
        wend_place next[2] = {place, place};
        if (wend_field_cost(t->field, place) != wend_field_cost(fresh, place))
            fail_msg("place %d costs %.12g, and afresh %.12g", i, wend_field_cost(t->field, place),
                     wend_field_cost(fresh, place));
        assert_status(wend_field_next(t->field, place, &next[0], NULL),
                      wend_field_next(fresh, place, &next[1], NULL));
        assert_true(same_place(next[0], next[1]));
    }
}

/// Reading a stale field may give any status, but has to end.
static void read_stale(trial *t) {
    wend_path path;
    wend_vec direction;
    const wend_place place = model_roll_place(t->q->world, t->q->mover);
    wend_field_path(t->field, t->search, place, NULL, &path);
    wend_field_direction(t->field, wend_mover_to_world(t->q->mover->mover, place), &direction);
}

static void follow_edits(trial *t) {
    model *world = t->q->world;
    wend_field *fresh = wend_field_create(world->map, NULL);
    wend_status status = trial_fill(t, t->field);
    trial_check(t, status);
    for (int round = 0; status != WEND_ERROR_UNSUPPORTED && round < (t->kind == FLOW ? 6 : 1);
         round++) {
        const uint64_t revision = wend_map_revision(world->map);
        for (int i = 1 + roll(&world->dice, 3); i > 0; i--)
            (chance(&world->dice, 50) ? model_flip : model_edit)(world);
        assert_int_equal(wend_field_is_stale(t->field), revision != wend_map_revision(world->map));
        read_stale(t);
        status = wend_field_update(t->field);
        if (!question_is_on_map(t->q))
            break;
        check_same_as_fresh(t, fresh, status);
        if (round % 6 == 0)
            trial_check(t, status);
    }
    wend_field_destroy(fresh);
}

static void run_trials(filling kind, void (*attempt)(trial *t), int count) {
    static trial t;
    for (int seed = 0; try_seed(seed, count); seed++) {
        model *world = model_create_small(seed, seed % 16 ? 700 : MODEL_CELLS, NULL);
        t.q = question_create(world);
        t.kind = kind;
        t.field = wend_field_create(world->map, NULL);
        t.search = wend_search_create(world->map, NULL);
        for (int round = 0; round < 3; round++) {
            trial_roll(&t, round > 0);
            if (question_is_on_map(t.q))
                attempt(&t);
        }
        wend_search_destroy(t.search);
        wend_field_destroy(t.field);
        question_destroy(t.q);
        model_destroy(world);
    }
}

TEST(a_range_holds_each_place_within_its_budget_and_the_way_there) {
    run_trials(RANGE, follow_edits, 150);
}

TEST(a_flow_leads_to_the_cheapest_goal_and_an_update_equals_a_fresh_fill) {
    run_trials(FLOW, follow_edits, 150);
}

TEST(a_flight_leads_to_the_best_refuge) {
    run_trials(FLIGHT, follow_edits, 100);
}

/// A unit's place, given the world position of its middle, which it brings back over any seam.
static wend_place place_under(const trial *t, wend_vec *position) {
    const model *world = t->q->world;
    const wend_vec cell = model_to_world(world, world->bounds.min);
    const wend_vec unit = wend_mover_to_world(t->mover.mover, world->bounds.min);
    wend_place place;
    assert_status(
        wend_map_from_world(world->map,
                            (wend_vec){position->x - unit.x + cell.x, position->y - unit.y + cell.y,
                                       position->z - unit.z + cell.z},
                            &place),
        WEND_OK);
    return place;
}

static bool only_steps(const trial *t) {
    const model *world = t->q->world;
    const wend_rules *rules = &t->q->mover->rules;
    return world->type <= WEND_MAP_VOLUME && !world->link_count && !t->q->mover->move_count &&
           !rules->walks &&
           (rules->corners == WEND_CORNERS_AVOID ||
            (rules->corners == WEND_CORNERS_CUT && world->type != WEND_MAP_VOLUME));
}

/// Each stride is a tenth of a cell.
static double stride_along(const model *world, wend_vec way) {
    const wend_place first = world->bounds.min;
    const wend_vec a = model_to_world(world, first);
    const wend_vec b = model_to_world(world, place_plus(first, 2, 2, 2));
    const double most =
        fmax(fabs(way.x / (b.x - a.x)), fmax(fabs(way.y / (b.y - a.y)), fabs(way.z / (b.z - a.z))));
    return 0.05 / most;
}

static void follow_directions(trial *t) {
    model *world = t->q->world;
    if (!only_steps(t) || trial_fill(t, t->field) != WEND_OK)
        return;
    question_look(t->q, &t->mover);
    for (int round = 0; round < 8; round++) {
        const wend_place start = model_roll_place(world, t->q->mover);
        wend_vec at = wend_mover_to_world(t->mover.mover, start);
        wend_vec way;
        wend_status status = wend_field_direction(t->field, at, &way);
        if (status == WEND_UNREACHABLE)
            continue;
        for (int strides = 0; status == WEND_OK; strides++) {
            const double stride = stride_along(world, way);
            assert_in_range(strides, 0, 20 * box_size(t->q->world->bounds));
            assert_cost(way.x * way.x + way.y * way.y + way.z * way.z, 1);
            at = (wend_vec){at.x + way.x * stride, at.y + way.y * stride, at.z + way.z * stride};
            assert_true(t->mover.oracle.is_open(&t->mover, place_under(t, &at)));
            status = wend_field_direction(t->field, at, &way);
        }
        assert_status(status, WEND_FOUND);
    }
}

TEST(a_point_that_follows_the_directions_arrives_and_enters_no_wall) {
    run_trials(FLOW, follow_directions, 900);
}

TEST(a_point_that_cuts_a_corner_is_not_led_over_a_ledge_beside_it) {
    ascii_map s = ascii_map_grid(".. .. ", &(wend_grid_options){.rules.corners = WEND_CORNERS_CUT});
    wend_grid_set_side(s.map, wend_xy(1, 0), WEND_WEST, WEND_SIDE_NO_EXIT);
    wend_grid_set_side(s.map, wend_xy(1, 0), WEND_SOUTH, WEND_SIDE_WALL);
    wend_field *flow = wend_field_create(s.map, NULL);
    assert_status(wend_field_flow(flow, &(wend_place){1, 1, 0}, NULL, 1, NULL), WEND_OK);
    wend_vec way;
    assert_status(wend_field_direction(flow, (wend_vec){0.9, 0.5, 0}, &way), WEND_OK);
    assert_true(way.x == 0 && way.y == 1);
    wend_field_destroy(flow);
    ascii_map_destroy(&s);
}

TEST(a_point_does_not_drift_toward_the_corner_of_a_wall_that_is_diagonally_ahead) {
    ascii_map s = ascii_map_grid("..... "
                                 "..#.. "
                                 "..... ",
                                 &(wend_grid_options){.rules.corners = WEND_CORNERS_CUT});
    wend_field *flow = wend_field_create(s.map, NULL);
    const wend_place goals[] = {{2, 0, 0}, {3, 1, 0}};
    assert_status(wend_field_flow(flow, goals, (double[]){0, 0.5}, 2, NULL), WEND_OK);
    wend_vec way;
    assert_status(wend_field_direction(flow, (wend_vec){1.9, 2.1, 0}, &way), WEND_OK);
    assert_true(way.x == 0 && way.y == -1);
    wend_field_destroy(flow);
    ascii_map_destroy(&s);
}

TEST(a_point_on_a_border_is_steered_off_it_where_a_wall_lies_beyond) {
    ascii_map s = ascii_map_grid("...#.. "
                                 "...... ",
                                 &(wend_grid_options){.rules.moves = 4});
    wend_field *flow = wend_field_create(s.map, NULL);
    assert_status(wend_field_flow(flow, &(wend_place){5, 1, 0}, NULL, 1, NULL), WEND_OK);
    wend_vec way;
    assert_status(wend_field_direction(flow, (wend_vec){3.5, 1, 0}, &way), WEND_OK);
    assert_cost(way.y / way.x, 0.25);
    assert_status(wend_field_direction(flow, (wend_vec){3.5, 1.1, 0}, &way), WEND_OK);
    assert_true(way.x == 1 && way.y == 0);
    wend_field_destroy(flow);
    ascii_map_destroy(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_range_holds_each_place_within_its_budget_and_the_way_there),
        cmocka_unit_test(a_flow_leads_to_the_cheapest_goal_and_an_update_equals_a_fresh_fill),
        cmocka_unit_test(a_flight_leads_to_the_best_refuge),
        cmocka_unit_test(a_point_that_follows_the_directions_arrives_and_enters_no_wall),
        cmocka_unit_test(a_point_that_cuts_a_corner_is_not_led_over_a_ledge_beside_it),
        cmocka_unit_test(
            a_point_does_not_drift_toward_the_corner_of_a_wall_that_is_diagonally_ahead),
        cmocka_unit_test(a_point_on_a_border_is_steered_off_it_where_a_wall_lies_beyond),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
