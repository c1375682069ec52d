// Ranges, flows and flights against the oracle, on random worlds that are being edited.
#include "support/question.h"

#include <stdlib.h>

typedef enum filling { RANGE, FLOW, FLIGHT } filling;

typedef struct trial {
    question *q;
    filling kind;
    wend_field *field;
    wend_search *search;
    wend_field_query query;
    double limit, goal_costs[QUESTION_GOALS];
    mover_model mover;
    double costs[MODEL_CELLS]; ///< The right ones, whatever the limit.
    bool holds[MODEL_CELLS];
} trial;

static int size_of(const trial *t) {
    return box_size(t->q->world->bounds);
}

static wend_place place_at(const trial *t, int index) {
    return oracle_place(&t->mover.oracle, index);
}

static double right_cost(const trial *t, wend_place place) {
    return t->costs[oracle_index(&t->mover.oracle, place)];
}

static bool can_stop(const trial *t, wend_place place) {
    return t->mover.oracle.is_open(&t->mover, place) &&
           !(model_marks(&t->mover, place) & WEND_MARK_NO_STOP);
}

/// A field counts in whole units, which shows in the shortest of steps.
static bool is_about(const trial *t, double actual, double expected) {
    double share = t->q->world->type == WEND_MAP_VOLUME ? 2e-5 : 0;
    for (int kind = 0; kind < MODEL_KINDS; kind++)
        share = t->mover.move_count > 0 && t->mover.factors[kind] < 0.01 ? 3e-4 : share;
    return same_cost(actual, expected) ||
           (expected < HUGE_VAL && fabs(actual - expected) < 1e-7 + share * expected);
}

static void roll_trial(trial *t, bool priced) {
    rng *dice = &t->q->world->dice;
    question_roll(t->q, t->kind != RANGE && chance(dice, 40) ? ASK_SEVERAL : 0, ASK_OVERLAY);
    t->limit = t->kind != FLIGHT && chance(dice, 50) ? (1 + roll(dice, 40)) / 2.0 : HUGE_VAL;
    t->query = (wend_field_query){.mover = t->q->query.mover,
                                  .overlay = t->q->query.overlay,
                                  .max_cost = t->kind == FLOW && t->limit < HUGE_VAL ? t->limit : 0,
                                  .daring = 1 + roll(dice, 5) / 2.0};
    for (int i = 0; i < t->q->count; i++)
        t->goal_costs[i] = priced && t->kind == FLOW && chance(dice, 50) ? roll(dice, 50) / 2.0 : 0;
}

static wend_status fill(const trial *t, wend_field *field) {
    const question *q = t->q;
    if (t->kind == RANGE)
        return wend_field_range(field, q->start, t->limit, &t->query);
    return t->kind == FLOW ? wend_field_flow(field, q->goals, t->goal_costs, q->count, &t->query)
                           : wend_field_flee(field, q->goals, q->count, &t->query);
}

static double dearest_of(const trial *t, bool only_stops) {
    double dearest = 0;
    for (int i = 0; i < size_of(t); i++)
        if (t->costs[i] < HUGE_VAL && (!only_stops || can_stop(t, place_at(t, i))))
            dearest = fmax(dearest, t->costs[i]);
    return dearest;
}

/// Each place where a unit may stop is a refuge, the dearer the nearer it is to a threat.
static void turn_to_flight(trial *t) {
    const double furthest = dearest_of(t, true);
    for (int i = 0; i < size_of(t); i++)
        t->costs[i] = t->costs[i] < HUGE_VAL && can_stop(t, place_at(t, i))
                          ? (furthest - t->costs[i]) * t->query.daring
                          : HUGE_VAL;
    oracle_costs_to(&t->mover.oracle, t->costs, t->holds, false);
}

/// Works out the right costs, and returns the right status.
static wend_status find_truth(trial *t) {
    const question *q = t->q;
    question_look(q, &t->mover);
    if (t->kind == RANGE) {
        t->mover.start = &q->start;
        double *costs = oracle_costs(&t->mover.oracle, q->start);
        memcpy(t->costs, costs, (size_t)size_of(t) * sizeof *costs);
        free(costs);
        return right_cost(t, q->start) == 0 ? WEND_OK : WEND_BLOCKED_START;
    }
    wend_status status = WEND_BLOCKED_GOAL;
    for (int i = 0; i < size_of(t); i++) {
        t->costs[i] = HUGE_VAL;
        t->holds[i] = model_marks(&t->mover, place_at(t, i)) & WEND_MARK_ENDS_MOVE;
    }
    for (int i = 0; i < q->count; i++) {
        double *cost = &t->costs[oracle_index(&t->mover.oracle, q->goals[i])];
        if (t->kind == FLOW ? can_stop(t, q->goals[i])
                            : t->mover.oracle.is_open(&t->mover, q->goals[i])) {
            *cost = fmin(*cost, t->goal_costs[i]);
            status = WEND_OK;
        }
    }
    oracle_costs_to(&t->mover.oracle, t->costs, t->holds, true);
    return q->world->type == WEND_MAP_CALLBACK ? WEND_ERROR_UNSUPPORTED : status;
}

static void check_costs(const trial *t, double scale) {
    static wend_place places[MODEL_CELLS];
    static double costs[MODEL_CELLS];
    int held = 0;
    for (int i = 0; i < size_of(t); i++) {
        const double said = wend_field_cost(t->field, place_at(t, i));
        double right = t->kind == RANGE && !can_stop(t, place_at(t, i)) ? HUGE_VAL : t->costs[i];
        held += said < HUGE_VAL;
        if (right > t->limit + 1e-9 && (said == HUGE_VAL || right > t->limit * (1 + 1e-6)))
            right = HUGE_VAL;
        if (!is_about(t, said + scale, right + scale))
            fail_msg("place %d costs %.9g, not %.9g", i, said, right);
    }
    assert_int_equal(wend_field_places(t->field, places, costs, MODEL_CELLS), held);
    for (int i = 0; i < held; i++)
        assert_true(wend_field_cost(t->field, places[i]) == costs[i]);
}

static void check_path(trial *t, wend_place place, double scale) {
    wend_path path;
    wend_place next;
    wend_step step;
    const double cost = wend_field_cost(t->field, place);
    wend_field_path(t->field, t->search, place, &(wend_query){.every_cell = true}, &path);
    assert_status(path.status, cost < HUGE_VAL ? WEND_FOUND : WEND_UNREACHABLE);
    if (cost == HUGE_VAL)
        return;
    const wend_place end = path.points[path.count - 1];
    double walked = 0;
    t->mover.start = path.points;
    for (int i = 0; i + 1 < path.count; i++)
        walked += oracle_step_taken(&t->mover.oracle, &path, i).cost;
    assert_cost(path.cost, walked);
    assert_true(can_stop(t, end));
    if (t->kind == RANGE) {
        assert_true(same_place(*path.points, t->q->start) && same_place(end, place));
        assert_true(is_about(t, walked, cost));
        assert_status(wend_field_next(t->field, place, &next, NULL), WEND_ERROR_UNSUPPORTED);
        return;
    }
    assert_true(same_place(*path.points, place));
    assert_true(is_about(t, walked + right_cost(t, end) + scale, cost + scale));
    assert_true(t->kind == FLIGHT || same_place(end, t->q->goals[path.goal_index]));
    assert_true(t->kind == FLIGHT ||
                is_about(t, t->goal_costs[path.goal_index], right_cost(t, end)));
    assert_status(wend_field_next(t->field, end, &next, NULL), WEND_FOUND);
    if (wend_field_next(t->field, place, &next, &step) == WEND_FOUND)
        return;
    const wend_path one = {.points = (wend_place[]){place, next}, .steps = &step};
    assert_cost(step.cost, oracle_step_taken(&t->mover.oracle, &one, 0).cost);
    assert_true(is_about(t, step.cost + right_cost(t, next) + scale, cost + scale));
}

static void check_field(trial *t, wend_status status) {
    const wend_status right = find_truth(t);
    // A danger is the difference of two costs, so it is only as exact as they are.
    const double scale = t->kind == FLIGHT ? 3 * dearest_of(t, false) : 0;
    if (status == WEND_ERROR_LIMIT && 4 * dearest_of(t, false) > WEND_MAX_PATH_COST)
        return;
    assert_status(status, right);
    if (status != WEND_OK)
        return;
    if (t->kind == FLIGHT)
        turn_to_flight(t);
    assert_false(wend_field_is_stale(t->field));
    check_costs(t, scale);
    for (int i = 0; i < 6; i++) {
        const wend_place place = model_roll_place(t->q->world, t->q->mover);
        if (wend_map_contains(t->q->world->map, place))
            check_path(t, place, scale);
    }
}

static void check_same_as_fresh(const trial *t, wend_field *fresh, wend_status status) {
    assert_status(status, fill(t, fresh));
    for (int i = 0; status == WEND_OK && i < size_of(t); i++) {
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

static bool has_all_ends(const question *q) {
    bool all = wend_map_contains(q->world->map, q->start);
    for (int i = 0; i < q->count; i++)
        all &= wend_map_contains(q->world->map, q->goals[i]);
    return all;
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
    wend_status status = fill(t, t->field);
    check_field(t, status);
    for (int round = 0; status != WEND_ERROR_UNSUPPORTED && round < (t->kind == FLOW ? 6 : 1);
         round++) {
        const uint64_t revision = wend_map_revision(world->map);
        for (int i = 1 + roll(&world->dice, 3); i > 0; i--)
            (chance(&world->dice, 50) ? model_flip : model_edit)(world);
        assert_int_equal(wend_field_is_stale(t->field), revision != wend_map_revision(world->map));
        read_stale(t);
        status = wend_field_update(t->field);
        if (!has_all_ends(t->q))
            break;
        check_same_as_fresh(t, fresh, status);
        if (round % 6 == 0)
            check_field(t, status);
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
            roll_trial(&t, round > 0);
            if (has_all_ends(t.q))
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
    if (!only_steps(t) || fill(t, t->field) != WEND_OK)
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
            assert_in_range(strides, 0, 20 * size_of(t));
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_range_holds_each_place_within_its_budget_and_the_way_there),
        cmocka_unit_test(a_flow_leads_to_the_cheapest_goal_and_an_update_equals_a_fresh_fill),
        cmocka_unit_test(a_flight_leads_to_the_best_refuge),
        cmocka_unit_test(a_point_that_follows_the_directions_arrives_and_enters_no_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
