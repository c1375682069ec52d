#include "support/trial.h"

#include <stdlib.h>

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
           (expected < WEND_IMPASSABLE && fabs(actual - expected) < 1e-7 + share * expected);
}

void trial_roll(trial *t, bool priced) {
    rng *dice = &t->q->world->dice;
    question_roll(t->q, t->kind != RANGE && chance(dice, 40) ? ASK_SEVERAL : 0, ASK_OVERLAY);
    t->limit = t->kind != FLIGHT && chance(dice, 50) ? roll(dice, 41) / 2.0 : WEND_IMPASSABLE;
    const bool limited = t->kind == FLOW && t->limit < WEND_IMPASSABLE;
    t->query = (wend_field_query){.mover = t->q->query.mover,
                                  .overlay = t->q->query.overlay,
                                  .has_cost_limit = limited,
                                  .cost_limit = limited ? t->limit : 0,
                                  .daring = 1 + roll(dice, 5) / 2.0};
    for (int i = 0; i < t->q->count; i++)
        t->goal_costs[i] = priced && t->kind == FLOW && chance(dice, 50) ? roll(dice, 50) / 2.0 : 0;
}

wend_status trial_fill(const trial *t, wend_field *field) {
    const question *q = t->q;
    if (t->kind == RANGE)
        return wend_field_range(field, q->start, t->limit, &t->query);
    return t->kind == FLOW ? wend_field_flow(field, q->goals, t->goal_costs, q->count, &t->query)
                           : wend_field_flee(field, q->goals, q->count, &t->query);
}

static double dearest_of(const trial *t, bool only_stops) {
    double dearest = 0;
    for (int i = 0; i < size_of(t); i++)
        if (t->costs[i] < WEND_IMPASSABLE && (!only_stops || can_stop(t, place_at(t, i))))
            dearest = fmax(dearest, t->costs[i]);
    return dearest;
}

/// Each place where a unit may stop is a refuge, the more expensive the nearer it is to a threat.
static void turn_to_flight(trial *t) {
    const double furthest = dearest_of(t, true);
    for (int i = 0; i < size_of(t); i++)
        t->costs[i] = t->costs[i] < WEND_IMPASSABLE && can_stop(t, place_at(t, i))
                          ? (furthest - t->costs[i]) * t->query.daring
                          : WEND_IMPASSABLE;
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
        t->costs[i] = WEND_IMPASSABLE;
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
        double right =
            t->kind == RANGE && !can_stop(t, place_at(t, i)) ? WEND_IMPASSABLE : t->costs[i];
        held += said < WEND_IMPASSABLE;
        if (right > t->limit + 1e-9 && (said == WEND_IMPASSABLE || right > t->limit * (1 + 1e-6)))
            right = WEND_IMPASSABLE;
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
    INSIST(t->q->world->book,
           wend_field_path(t->field, t->search, place, &(wend_query){.every_cell = true}, &path) ==
               WEND_ERROR_MEMORY,
           assert_mentions(wend_search_error(t->search), "no memory"));
    assert_status(path.status, cost < WEND_IMPASSABLE ? WEND_FOUND : WEND_UNREACHABLE);
    if (cost == WEND_IMPASSABLE)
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

void trial_check(trial *t, wend_status status) {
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
