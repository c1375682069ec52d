// The acts of a tour that ask about its world.
#include "support/api_fuzz.h"

#include <stdlib.h>

/// Creates `object` with `create`, whose last argument is the options, unless it is there.
#define NEED(world, object, create, ...)                                                           \
    do {                                                                                           \
        const wend_create_options options_ = {.error = &(world)->error,                            \
                                              .preallocate = chance(&(world)->dice, 30)};          \
        if (!(object))                                                                             \
            INSIST((world)->book, !((object) = create(__VA_ARGS__, &options_)),                    \
                   check_starved(&(world)->error));                                                \
    } while (0)

/// Makes a call on the tour's search until it has the memory.
#define ASK(t, call)                                                                               \
    INSIST((t)->world->book, (call) == WEND_ERROR_MEMORY,                                          \
           assert_mentions(wend_search_error((t)->search), "no memory"))

static question *roll_question(api_fuzz *t, unsigned maybe) {
    NEED(t->world, t->search, wend_search_create, t->world->map);
    t->q = t->q ? t->q : question_create(t->world);
    question_roll(t->q, 0, maybe);
    return t->q;
}

/// The answer in memory of its own, which the failing allocator does not count.
static wend_path *answer(api_fuzz *t) {
    wend_path path;
    ASK(t, question_ask(t->q, t->search, &path));
    return wend_path_copy(&path, NULL);
}

static void count_circle(void *count, const wend_vec *center, const wend_ink *ink) {
    *(int *)count += isfinite(center->x) && ink->role <= WEND_ROLE_HIGHLIGHT;
}

void api_fuzz_find(api_fuzz *t) {
    question *q = roll_question(t, ASK_ALL);
    wend_path *cells = answer(t);
    wend_path path;
    question_check(q, cells);
    int circles = 0;
    const wend_canvas canvas = {.circle = count_circle, .context = &circles};
    wend_status status;
    INSIST(t->world->book, (status = wend_draw_search(t->search, &canvas)) == WEND_ERROR_MEMORY,
           (void)0);
    assert_status(status, WEND_OK);

    q->query.every_cell = false;
    q->query.cost_only = chance(&t->world->dice, 20);
    q->query.smooth =
        !q->query.cost_only && t->world->type <= WEND_MAP_VOLUME && chance(&t->world->dice, 60);
    ASK(t, question_ask(q, t->search, &path));
    assert_status(path.status, cells->status);
    if (!q->query.smooth)
        assert_cost(path.cost + 1, cells->cost + 1);
    else if (path.count > 0)
        question_check_smooth(q, cells, &path);
    wend_path_destroy(cells);
}

void api_fuzz_slice(api_fuzz *t) {
    model *world = t->world;
    NEED(world, t->slicer, wend_search_create, world->map);
    t->sliced = t->sliced ? t->sliced : question_create(world);
    wend_path path = {.status = WEND_RUNNING};
    if (!t->running) {
        question_roll(t->sliced, 0, ASK_ALL);
        INSIST(world->book,
               (path.status = question_begin(t->sliced, t->slicer)) == WEND_ERROR_MEMORY,
               assert_mentions(wend_search_error(t->slicer), "no memory"));
        assert_true(path.status == WEND_RUNNING || path.status < 0);
    }
    if (path.status < 0)
        return;
    const int refusals = world->book->refusals;
    t->running = wend_search_step(t->slicer, 1 << roll(&world->dice, 11), &path) == WEND_RUNNING;
    if (path.status == WEND_ERROR_MEMORY) {
        assert_true(world->book->refusals > refusals && path.count == 0);
        assert_status(wend_search_step(t->slicer, 1, &path), WEND_ERROR_STATE);
    } else if (!t->running && question_is_on_map(t->sliced)) {
        question_check(t->sliced, &path);
    }
}

static void check_blocks(api_fuzz *t) {
    question *q = t->q;
    const wend_place wall = model_roll_place(t->world, q->mover);
    wend_status status;
    bool blocks = false;
    if (!wend_map_contains(t->world->map, wall))
        return;
    q->query.has_cost_limit = false;
    q->query.cost_limit = 0;
    ASK(t, status = wend_would_block(t->search, &wall, 1, q->start, *q->goals, &q->query, &blocks));
    question_mark(q, wall, WEND_MARK_BLOCKED, 0);
    q->query.overlay = q->overlay.overlay;
    wend_path *path = answer(t);
    question_check(q, path);
    assert_true(status == WEND_OK || status == WEND_ERROR_LIMIT);
    assert_true(status < 0 || path->status < 0 || blocks == (path->status != WEND_FOUND));
    wend_path_destroy(path);
}

void api_fuzz_table(api_fuzz *t) {
    question *q = roll_question(t, ASK_OVERLAY | ASK_SEVERAL);
    double costs[QUESTION_GOALS];
    wend_status status;
    if (!question_is_on_map(q))
        return;
    ASK(t, status = wend_find_costs(t->search, &q->start, 1, q->goals, q->count, &q->query, costs));
    mover_model mover;
    question_look(q, &mover);
    mover.start = &q->start;
    double *right = oracle_costs(&mover.oracle, q->start);
    double dearest = 0;
    for (int i = 0; i < box_size(t->world->bounds); i++)
        dearest = right[i] < WEND_IMPASSABLE ? fmax(dearest, right[i]) : dearest;
    if (status != WEND_ERROR_LIMIT || 2 * dearest < WEND_MAX_PATH_COST)
        assert_status(status, WEND_OK);
    for (int i = 0; status == WEND_OK && i < q->count; i++)
        assert_cost(costs[i] + 1, model_marks(&mover, q->goals[i]) & WEND_MARK_NO_STOP
                                      ? WEND_IMPASSABLE
                                      : right[oracle_index(&mover.oracle, q->goals[i])] + 1);
    free(right);
    q->count = 1;
    check_blocks(t);
}

void api_fuzz_lines(api_fuzz *t) {
    const question *q = roll_question(t, ASK_OVERLAY | ASK_SEVERAL);
    for (int i = 0; t->world->type <= WEND_MAP_VOLUME && i < q->count; i++)
        question_check_line(q, q->start, q->goals[i]);
}

// Queues and batches ------------------------------------------------------------------------------

enum { REQUESTS = 2 };

/// Returns whether it ran out of memory.
static bool check_reply(const wend_path *path, const wend_path *right) {
    if (path->status != WEND_ERROR_MEMORY)
        assert_same_path(path, right);
    assert_true(path->status != WEND_ERROR_MEMORY || path->count == 0);
    return path->status == WEND_ERROR_MEMORY;
}

static bool batch_starves(const api_fuzz *t, const wend_path *right) {
    const wend_request requests[REQUESTS] = {question_request(t->q, 0), question_request(t->q, 1)};
    wend_path paths[REQUESTS];
    const wend_status status = wend_batch_find(t->batch, requests, REQUESTS, paths);
    if (status == WEND_ERROR_MEMORY)
        return true;
    assert_status(status, WEND_OK);
    return check_reply(&paths[0], right) + check_reply(&paths[1], right) > 0;
}

/// The second request interrupts the first.
static bool queue_starves(const api_fuzz *t, const wend_path *right) {
    int waiting = 0;
    for (int i = 0; i < REQUESTS; i++) {
        wend_request request = question_request(t->q, i);
        request.priority = i;
        const wend_status status = wend_queue_add(t->queue, &request, NULL);
        assert_true(status == WEND_OK || status == WEND_ERROR_MEMORY);
        waiting += status == WEND_OK;
        wend_queue_update(t->queue, i + 1 < REQUESTS ? 12 : INT64_MAX);
    }
    bool starved = waiting < REQUESTS;
    for (wend_path path; wend_queue_take(t->queue, &path, NULL, NULL); waiting--)
        starved |= check_reply(&path, right);
    assert_int_equal(waiting, 0);
    return starved;
}

void api_fuzz_requests(api_fuzz *t) {
    model *world = t->world;
    NEED(world, t->queue, wend_queue_create, world->map);
    NEED(world, t->batch, wend_batch_create, world->map, NULL);
    roll_question(t, ASK_ALL);
    wend_path *right = answer(t);
    INSIST(world->book, batch_starves(t, right), (void)0);
    INSIST(world->book, queue_starves(t, right), (void)0);
    wend_path_destroy(right);
}

// Fields ------------------------------------------------------------------------------------------

static void check_emptied(const wend_field *field) {
    assert_mentions(wend_field_error(field), "no memory");
    assert_int_equal(wend_field_places(field, NULL, NULL, 0), 0);
}

void api_fuzz_fill(api_fuzz *t) {
    model *world = t->world;
    trial *f = t->field = t->field ? t->field : calloc(1, sizeof *f);
    if (!f)
        abort();
    NEED(world, t->search, wend_search_create, world->map);
    NEED(world, f->field, wend_field_create, world->map);
    f->q = f->q ? f->q : question_create(world);
    f->search = t->search;
    f->kind = chance(&world->dice, 50) ? FLOW : (filling)roll(&world->dice, FLIGHT + 1);
    trial_roll(f, chance(&world->dice, 50));
    t->filled = false;
    if (!question_is_on_map(f->q))
        return;
    wend_status status;
    INSIST(world->book, (status = trial_fill(f, f->field)) == WEND_ERROR_MEMORY,
           check_emptied(f->field));
    trial_check(f, status);
    t->filled = status != WEND_ERROR_UNSUPPORTED;
}

void api_fuzz_update(api_fuzz *t) {
    wend_status status;
    if (!t->filled || !question_is_on_map(t->field->q)) {
        api_fuzz_fill(t);
        return;
    }
    INSIST(t->world->book, (status = wend_field_update(t->field->field)) == WEND_ERROR_MEMORY,
           check_emptied(t->field->field));
    trial_check(t->field, status);
}

// Paths that are kept -----------------------------------------------------------------------------

void api_fuzz_repair(api_fuzz *t) {
    model *world = t->world;
    question *q = roll_question(t, ASK_ALL & ~(ASK_SEVERAL | ASK_WEIGHT | ASK_LIMITS));
    const wend_allocator allocator = failing_allocator_allocator(world->book);
    wend_path path;
    wend_path *old;
    ASK(t, question_ask(q, t->search, &path));
    if (path.count == 0)
        return;
    INSIST(world->book, !(old = wend_path_copy(&path, &allocator)), (void)0);
    assert_same_path(old, &path);
    q->start = path.points[roll(&world->dice, path.count)];
    for (int i = roll(&world->dice, 3); i > 0; i--)
        (chance(&world->dice, 70) ? model_flip : model_edit)(world);
    ASK(t, wend_path_repair(t->search, old, q->start, &q->query, &path));
    question_check(q, &path);
    wend_path_destroy(old);
}

static void check_idle(const wend_follower *follower, wend_place place) {
    wend_pose pose;
    wend_follower_pose(follower, &pose);
    assert_true(pose.activity == WEND_ACTIVITY_IDLE && same_place(pose.place, place));
}

void api_fuzz_follow(api_fuzz *t) {
    model *world = t->world;
    const question *q = roll_question(t, 0);
    wend_path path;
    ASK(t, question_ask(q, t->search, &path));
    if (path.count == 0 || world->unplaced_percent > 0)
        return;
    const wend_create_options options = {.error = &world->error};
    wend_follower *follower;
    wend_status status;
    INSIST(world->book, !(follower = wend_follower_create(q->query.mover, q->start, &options)),
           check_starved(&world->error));
    INSIST(world->book, (status = wend_follower_set_path(follower, &path, 0)) == WEND_ERROR_MEMORY,
           check_idle(follower, q->start));
    assert_status(status, WEND_OK);
    // It stops before each link.
    for (int i = 0; i < path.count; i++)
        assert_status(wend_follower_update(follower, 1e12, 1e6, NULL), WEND_OK);
    wend_pose pose;
    wend_follower_pose(follower, &pose);
    assert_true(pose.activity == WEND_ACTIVITY_ARRIVED && same_place(pose.place, *q->goals));
    wend_follower_destroy(follower);
}
