#include "support/question.h"

#include "support/model_parts.h"

#include <stdlib.h>

question *question_create(model *world) {
    question *q = test_calloc(1, sizeof *q);
    const wend_create_options options = {.error = &world->error};
    q->world = world;
    INSIST(world->book, !(q->overlay.overlay = wend_overlay_create(world->map, &options)),
           check_starved(&world->error));
    return q;
}

void question_destroy(question *q) {
    if (!q)
        return;
    wend_overlay_destroy(q->overlay.overlay);
    test_free(q);
}

void question_mark(question *q, wend_place place, wend_marks marks, double extra) {
    const int index = model_index(q->world, place);
    const bool on_map = wend_map_contains(q->world->map, place);
    wend_status status;
    INSIST(q->world->book,
           (status = wend_overlay_set(q->overlay.overlay, place, marks, extra)) ==
               WEND_ERROR_MEMORY,
           (void)0);
    assert_status(status, on_map ? WEND_OK : WEND_ERROR_OFF_MAP);
    q->overlay.marks[index] = (uint8_t)marks;
    q->overlay.extras[index] = extra;
}

static void paste_overlay(question *q) {
    static const double extras[] = {0, 0.001, 0.5, 0.5, 3, 40};
    model *world = q->world;
    rng *dice = &(rng){.state = ~world->dice.state};
    wend_box box = world->bounds;
    double costs[MODEL_CELLS];
    wend_status status;
    if (world->type > WEND_MAP_VOLUME || !chance(dice, 20))
        return;
    box.min = chance(dice, 50) ? box.min : roll_place(dice, box);
    for (int i = 0; i < box_size(box); i++)
        q->overlay.extras[model_index(world, box_place(box, i))] = costs[i] = PICK(dice, extras);
    INSIST(world->book,
           (status = wend_overlay_paste_costs(q->overlay.overlay, box, costs)) == WEND_ERROR_MEMORY,
           (void)0);
    assert_status(status, WEND_OK);
}

/// Some marks crowd round the first goal.
static void roll_overlay(question *q) {
    static const double extras[] = {0, 0, 0, 0.5, 3, 10000};
    static const wend_marks marks[] = {0, 1, 1, 1, 2, 2, 4, 4, 6, 7};
    model *world = q->world;
    rng *dice = &world->dice;
    paste_overlay(q);
    const bool rings = chance(dice, 30);
    const int sparseness = (chance(dice, 50) ? 5 : 40) * (world->features & AS_IN_A_GAME ? 8 : 1);
    for (int i = roll(dice, 2 + box_size(world->bounds) / sparseness); i > 0; i--) {
        const wend_place place = model_roll_place(world, q->mover);
        const wend_marks mark = PICK(dice, marks);
        question_mark(q, place, mark, PICK(dice, extras));
    }
    for (int i = 0; rings && i < box_size(world->bounds); i++) {
        const double gap = model_distance(world, model_place(world, i), q->goals[0]);
        if (gap > 0 && gap < 1.8 && chance(dice, 95))
            question_mark(q, model_place(world, i), chance(dice, 80) ? 1 : PICK(dice, marks), 0);
    }
    paste_overlay(q);
    if (world->object_count > 0 && chance(dice, 60))
        q->overlay.ignored = world->objects[roll(dice, world->object_count)].id;
    wend_overlay_ignore(q->overlay.overlay, q->overlay.ignored);
    q->query.overlay = q->overlay.overlay;
}

static void clear_overlay(question *q) {
    const size_t size = (size_t)box_size(q->world->bounds);
    memset(q->overlay.marks, 0, size);
    memset(q->overlay.extras, 0, size * sizeof *q->overlay.extras);
    memcpy(q->overlay.generations, q->world->generations, sizeof q->overlay.generations);
    q->overlay.ignored = 0;
    wend_overlay_clear(q->overlay.overlay);
}

static wend_place roll_end(question *q, int any_percent) {
    model *world = q->world;
    wend_place place;
    int tries = 20;
    do
        place = chance(&world->dice, any_percent)
                    ? model_place(world, roll(&world->dice, box_size(world->bounds)))
                    : model_roll_place(world, q->mover);
    while (--tries > 0 && !wend_map_contains(world->map, place));
    return place;
}

void question_roll(question *q, unsigned always, unsigned maybe) {
    static const double reaches[] = {0.5, 1, 1.5, 2, 3, 4.2, 9};
    model *world = q->world;
    rng *dice = &world->dice;
    const unsigned some = (unsigned)roll(dice, ASK_ALL + 1);
    const unsigned asks = always | (maybe & some & (unsigned)roll(dice, ASK_ALL + 1));
    q->mover = &PICK(dice, world->movers);
    q->sight = NULL;
    q->query = (wend_query){.mover = q->mover->mover,
                            .method = roll(dice, 3),
                            .every_cell = true,
                            .nearest = asks & ASK_NEAREST,
                            .next_to = asks & ASK_NEXT_TO && !(asks & ASK_WITHIN),
                            .escape = asks & ASK_ESCAPE};
    q->start = roll_end(q, q->query.escape ? 80 : 0);
    q->count = asks & ASK_SEVERAL ? 2 + roll(dice, chance(dice, 60) ? 7 : QUESTION_GOALS - 1) : 1;
    for (int i = 0; i < q->count; i++)
        q->goals[i] = roll_end(q, asks & (ASK_NEAREST | ASK_NEXT_TO | ASK_WITHIN) ? 50 : 0);
    if (asks & ASK_WITHIN) {
        q->query.within = PICK(dice, reaches);
        if (world->type <= WEND_MAP_VOLUME && chance(dice, 60))
            q->sight = &PICK(dice, world->movers);
        q->query.sight = q->sight ? q->sight->mover : NULL;
    }
    if (asks & ASK_LIMITS) {
        q->query.best_so_far = chance(dice, 50);
        q->query.max_nodes = chance(dice, 50) ? 1 + roll(dice, 60) : 0;
        q->query.has_cost_limit = chance(dice, 60);
        q->query.cost_limit =
            q->query.has_cost_limit && chance(dice, 85) ? roll(dice, 60) / 2.0 : 0;
    }
    if (asks & ASK_WEIGHT) {
        q->query.weight = chance(dice, 70) ? 1.5 : 1;
        q->query.heuristic = q->query.weight > 1 ? WEND_HEURISTIC_AUTO : WEND_HEURISTIC_NONE;
    }
    // The model's own heuristic breaks the triangle inequality.
    if (world->type == WEND_MAP_CALLBACK &&
        (q->count > 8 || asks & (ASK_NEAREST | ASK_NEXT_TO | ASK_WITHIN)))
        q->query.heuristic = WEND_HEURISTIC_NONE;
    clear_overlay(q);
    if (asks & ASK_OVERLAY)
        roll_overlay(q);
}

void question_look(const question *q, mover_model *seen) {
    model_look(seen, q->mover, &q->overlay);
}

wend_status question_ask(const question *q, wend_search *search, wend_path *path) {
    return wend_find_any(search, q->start, q->goals, q->count, &q->query, path);
}

wend_status question_begin(const question *q, wend_search *search) {
    return wend_search_begin(search, q->start, q->goals, q->count, &q->query);
}

wend_request question_request(const question *q, int tag) {
    return (wend_request){.start = q->start,
                          .goals = q->goals,
                          .goal_count = q->count,
                          .query = &q->query,
                          .tag = (uint64_t)tag};
}

bool question_is_on_map(const question *q) {
    bool all = wend_map_contains(q->world->map, q->start);
    for (int i = 0; i < q->count; i++)
        all &= wend_map_contains(q->world->map, q->goals[i]);
    return all;
}

void assert_same_path(const wend_path *a, const wend_path *b) {
    assert_status(a->status, b->status);
    assert_int_equal(a->count, b->count);
    assert_int_equal(a->expanded, b->expanded);
    assert_int_equal(a->method, b->method);
    assert_int_equal(a->goal_index, b->goal_index);
    assert_true(a->cost == b->cost && same_place(a->goal, b->goal));
    if (a->count == 0)
        return;
    assert_memory_equal(a->points, b->points, (size_t)a->count * sizeof *a->points);
    assert_memory_equal(a->steps, b->steps, (size_t)a->count * sizeof *a->steps);
}

// The right answer --------------------------------------------------------------------------------

/// Round a seam, two ways or two cells of a body may be equally near, and then either will do.
typedef enum verdict { NO, PERHAPS, YES } verdict;

static verdict sees_from_body(const mover_model *mover, const mover_model *sight, wend_place place,
                              wend_place goal, double gap) {
    const wend_box body = model_body(mover, place);
    int ways = 0;
    int clear = 0;
    FOR_EACH_PLACE (cell, body) {
        const wend_place eye = model_wrap(mover->world, cell);
        wend_place images[9];
        if (model_distance(mover->world, eye, goal) > gap + 1e-9)
            continue;
        for (int i = model_images(mover->world, eye, goal, images); i-- > 0; ways++)
            clear += model_sees(sight, eye, images[i]);
    }
    return clear == ways ? YES : clear ? PERHAPS : NO;
}

static bool has_edge(const mover_model *mover, wend_place from, wend_place to) {
    const model *world = mover->world;
    for (const link_model *link = world->links; link < world->links + world->link_count; link++)
        if (((link->from == from.x && link->to == to.x) ||
             (link->from == to.x && link->to == from.x && !link->one_way)) &&
            link->enabled && mover->factors[link->kind] != WEND_IMPASSABLE &&
            (!link->width || link->width >= mover->rules.size))
            return true;
    return false;
}

static verdict is_next_to(const mover_model *mover, wend_place place, wend_place goal) {
    const model *world = mover->world;
    const int moves = mover->rules.moves;
    wend_place eye;
    wend_place images[9];
    if (world->type == WEND_MAP_GRAPH)
        return place.x != goal.x && has_edge(mover, place, goal) ? YES : NO;
    const double gap = model_gap(mover, place, goal, &eye);
    model_images(world, eye, goal, images);
    const int by[3] = {abs(images->x - eye.x), abs(images->y - eye.y), abs(images->z - eye.z)};
    if (gap == 0 || by[0] > 1 || by[1] > 1 || by[2] > 1)
        return NO;
    if (world->type == WEND_MAP_CALLBACK)
        return YES;
    if (world->type == WEND_MAP_HEX ? gap > 1.1
                                    : by[0] + by[1] + by[2] > (moves <= 6    ? 1
                                                               : moves == 26 ? 3
                                                                             : 2))
        return NO;
    return sees_from_body(mover, mover, place, goal, gap);
}

static verdict serves(const question *q, const mover_model *mover, wend_place place,
                      wend_place goal) {
    if (q->query.next_to)
        return is_next_to(mover, place, goal);
    if (q->query.within == 0)
        return same_place(place, goal) ? YES : NO;
    wend_place eye;
    const double gap = model_gap(mover, place, goal, &eye);
    if (!(gap <= q->query.within + 1e-9) || !q->sight)
        return gap <= q->query.within + 1e-9 ? YES : NO;
    mover_model sight;
    model_look(&sight, q->sight, &q->overlay);
    return sees_from_body(mover, &sight, place, goal, gap);
}

static bool can_stop(const mover_model *mover, wend_place place) {
    return mover->oracle.is_open(mover, place) && !(model_marks(mover, place) & WEND_MARK_NO_STOP);
}

static double gap_to_goals(const question *q, wend_place place) {
    double least = WEND_IMPASSABLE;
    for (int i = 0; i < q->count; i++)
        least = fmin(least, model_distance(q->world, place, q->goals[i]));
    return least;
}

typedef struct truth {
    double *costs;
    double least;         ///< To a place that surely serves a goal.
    double gap, gap_cost; ///< Of the nearest place that can be reached, and the cheapest such.
    double dearest;
    bool any_end, doubtful;
} truth;

static truth find_truth(const question *q, const mover_model *mover) {
    truth t = {oracle_costs(&mover->oracle, *mover->start),
               WEND_IMPASSABLE,
               WEND_IMPASSABLE,
               WEND_IMPASSABLE,
               0,
               0,
               0};
    for (int i = 0; i < box_size(q->world->bounds); i++) {
        const wend_place place = model_place(q->world, i);
        const double cost = t.costs[i];
        t.dearest = cost < WEND_IMPASSABLE ? fmax(t.dearest, cost) : t.dearest;
        if (!can_stop(mover, place))
            continue;
        for (int j = 0; j < q->count && (cost < t.least || !t.any_end); j++) {
            const verdict end = serves(q, mover, place, q->goals[j]);
            t.any_end |= end == YES;
            t.doubtful |= end == PERHAPS;
            t.least = end == YES ? fmin(cost, t.least) : t.least;
        }
        const double gap =
            q->query.nearest && cost < WEND_IMPASSABLE ? gap_to_goals(q, place) : WEND_IMPASSABLE;
        if (gap < t.gap - 1e-9 || (gap < t.gap + 1e-9 && cost < t.gap_cost)) {
            t.gap = gap;
            t.gap_cost = cost;
        }
    }
    return t;
}

/// Checks the way to wherever the path ends. `spent` is the cost of an escape before it.
static void check_way(const question *q, const mover_model *mover, const truth *t, wend_path path,
                      double spent) {
    const wend_place end = path.points[path.count - 1];
    const wend_status status = path.status;
    const double slack = path.approximate ? 1e30 : fmax(q->query.weight, 1);
    assert_true(can_stop(mover, end));
    assert_in_range(path.goal_index, 0, q->count - 1);
    assert_true(same_place(path.goal, q->goals[path.goal_index]));
    // On a callback map a limit leaves room for 65 free steps, each of which counts as 5e-10.
    const double grace = q->world->type == WEND_MAP_CALLBACK ? 65 * 5e-10 : 0;
    assert_true(!q->query.has_cost_limit ||
                spent + path.cost <= q->query.cost_limit * (1 + 1e-6) + grace);
    path.status = WEND_FOUND;
    oracle_check_path(&mover->oracle, t->costs, *mover->start, end, &path,
                      status == WEND_GAVE_UP ? 1e30 : slack);
    if (status == WEND_FOUND) {
        assert_true(serves(q, mover, end, path.goal) != NO);
        assert_cost(path.cost, fmin(path.cost, (t->least + 1e-8) * slack));
    } else if (path.approximate) {
        assert_true(q->query.nearest || q->query.best_so_far);
    } else if (status == WEND_PARTIAL) {
        assert_cost(gap_to_goals(q, end) + 1, t->gap + 1);
        assert_cost(path.cost, fmin(path.cost, (t->gap_cost + 1e-8) * slack));
    } else {
        assert_true(q->query.best_so_far);
        assert_true(!can_stop(mover, *mover->start) ||
                    gap_to_goals(q, end) <= gap_to_goals(q, *mover->start) + 1e-9);
    }
}

static bool is_right_status(const question *q, const truth *t, const wend_path *path,
                            double spent) {
    const wend_query *query = &q->query;
    const double needed =
        (t->least < WEND_IMPASSABLE ? t->least : t->dearest) * fmax(query->weight, 1);
    // A search may pass a limit of cost before it knows that there is no path.
    const bool passes = t->least == WEND_IMPASSABLE || needed + spent > query->cost_limit;
    if (path->status == WEND_GAVE_UP)
        return (query->max_nodes > 0 && path->expanded == query->max_nodes) ||
               (query->has_cost_limit && passes);
    if (path->status == WEND_ERROR_LIMIT)
        return 2 * needed > WEND_MAX_PATH_COST;
    if (t->least < WEND_IMPASSABLE || (t->doubtful && path->status == WEND_FOUND))
        return path->status == WEND_FOUND;
    if (t->gap < WEND_IMPASSABLE)
        return path->status == WEND_PARTIAL;
    // A game's world has open places beyond the model's box.
    if (t->doubtful || (q->world->type == WEND_MAP_CALLBACK && (query->next_to || query->nearest)))
        return path->status == WEND_UNREACHABLE || path->status == WEND_BLOCKED_GOAL;
    return path->status == (t->any_end || query->within > 0 ? WEND_UNREACHABLE : WEND_BLOCKED_GOAL);
}

/// Returns false if the status is wrong for this start, having said so unless it is `quiet`.
static bool check_from(const question *q, wend_place start, const wend_path *path, bool quiet) {
    const double spent =
        same_place(start, q->start) ? 0 : model_distance(q->world, q->start, start);
    mover_model mover;
    question_look(q, &mover);
    mover.start = &start;
    const truth t = find_truth(q, &mover);
    const bool right = is_right_status(q, &t, path, spent);
    if (!right && !quiet)
        print_error("%s is wrong where the least cost is %g and the least gap %g\n",
                    wend_status_name(path->status), t.least, t.gap);
    if (right && path->count > 0)
        check_way(q, &mover, &t, *path, spent);
    free(t.costs);
    return right;
}

static void check_escape(const question *q, const mover_model *mover, const wend_path *path) {
    const model *world = q->world;
    double least = WEND_IMPASSABLE;
    for (int i = 0; i < box_size(world->bounds); i++)
        if (can_stop(mover, model_place(world, i)))
            least = fmin(least, model_distance(world, q->start, model_place(world, i)));
    if (least == WEND_IMPASSABLE) {
        assert_status(path->status, WEND_BLOCKED_START);
    } else if (path->count > 0) {
        wend_path rest = *path;
        assert_true(path->count > 1 && path->steps->escapes && same_place(*path->points, q->start));
        assert_cost(path->steps->cost, least);
        assert_cost(model_distance(world, q->start, path->points[1]), least);
        rest.count--;
        rest.cost = 0;
        rest.points++;
        rest.steps++;
        for (int i = 0; i < rest.count; i++)
            rest.cost += rest.steps[i].cost;
        assert_cost(path->cost, rest.cost + least);
        assert_true(check_from(q, *rest.points, &rest, false));
    } else {
        bool right = false;
        for (int i = 0; !right && i < box_size(world->bounds); i++)
            right = can_stop(mover, model_place(world, i)) &&
                    model_distance(world, q->start, model_place(world, i)) < least + 1e-9 &&
                    check_from(q, model_place(world, i), path, true);
        assert_true(right);
    }
}

void question_check(const question *q, const wend_path *path) {
    const model *world = q->world;
    const wend_query *query = &q->query;
    const bool on_map = question_is_on_map(q);
    bool placed = true;
    for (int i = 0; i < q->count; i++)
        placed &= world->type != WEND_MAP_GRAPH || !isnan(world->positions[q->goals[i].x].x);
    if (!on_map || (!placed && (query->nearest || query->best_so_far || query->within > 0))) {
        assert_true(path->status == WEND_ERROR_UNSUPPORTED ||
                    (!on_map && path->status == WEND_ERROR_OFF_MAP));
        return;
    }
    assert_int_equal(path->revision, wend_map_revision(world->map));
    assert_true(query->max_nodes == 0 || path->expanded <= query->max_nodes);
    if (path->status != WEND_GAVE_UP)
        assert_int_equal(path->count > 0,
                         path->status == WEND_FOUND || path->status == WEND_PARTIAL);
    mover_model mover;
    question_look(q, &mover);
    if (mover.oracle.is_open(&mover, q->start))
        assert_true(check_from(q, q->start, path, false));
    else if (!query->escape)
        assert_status(path->status, WEND_BLOCKED_START);
    else if (world->type != WEND_MAP_CALLBACK || world->has_terrain)
        check_escape(q, &mover, path);
}
