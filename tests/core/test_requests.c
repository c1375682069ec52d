// Queues and batches, and how every kind of query uses memory.
#include "support/ledger.h"
#include "support/question.h"
#include "support/sketch.h"
#include "wend/requests.h"

static wend_request request_of(const question *q, int tag) {
    return (wend_request){.start = q->start,
                          .goals = q->goals,
                          .goal_count = q->count,
                          .query = &q->query,
                          .tag = (uint64_t)tag};
}

enum { ASKERS = 10 };

typedef struct asker {
    question *q;
    wend_id id;
    bool waits;
} asker;

static void take_answers(wend_queue *queue, asker *askers, wend_search *search) {
    wend_path path;
    wend_path right;
    wend_id id;
    uint64_t tag;
    while (wend_queue_take(queue, &path, &id, &tag)) {
        assert_true(askers[tag].waits && askers[tag].id == id);
        assert_status(wend_queue_cancel(queue, id), WEND_ERROR_NOT_FOUND);
        askers[tag].waits = false;
        question_ask(askers[tag].q, search, &right);
        assert_same_path(&path, &right);
    }
}

static void ask_or_cancel(wend_queue *queue, asker *askers) {
    rng *dice = &askers->q->world->dice;
    asker *one = &askers[roll(dice, ASKERS)];
    if (!one->waits) {
        question_roll(one->q, 0, ASK_ALL);
        wend_request request = request_of(one->q, (int)(one - askers));
        request.priority = roll(dice, 9) - 4;
        assert_status(wend_queue_add(queue, &request, &one->id), WEND_OK);
        one->waits = true;
    } else if (chance(dice, 25)) {
        assert_status(wend_queue_cancel(queue, one->id), WEND_OK);
        assert_status(wend_queue_cancel(queue, one->id), WEND_ERROR_NOT_FOUND);
        one->waits = false;
    }
}

TEST(a_queue_answers_each_request_that_is_not_cancelled_as_one_search_would) {
    for (int seed = 0; try_seed(seed, 60); seed++) {
        model *world = model_create_small(seed, 1500, NULL);
        wend_queue *queue = wend_queue_create(world->map, NULL);
        wend_search *search = wend_search_create(world->map, NULL);
        asker askers[ASKERS];
        for (int i = 0; i < ASKERS; i++)
            askers[i] = (asker){.q = question_create(world)};
        for (int frame = 0; frame < 100 || wend_queue_pending(queue) > 0; frame++) {
            const int budget = 1 + roll(&world->dice, 40);
            if (frame < 100)
                ask_or_cancel(queue, askers);
            const int64_t spent = wend_queue_update(queue, budget);
            assert_in_range(spent, wend_queue_pending(queue) > 0 ? budget : 0, budget);
            if (chance(&world->dice, 30))
                take_answers(queue, askers, search);
        }
        take_answers(queue, askers, search);
        for (int i = 0; i < ASKERS; i++) {
            assert_false(askers[i].waits);
            question_destroy(askers[i].q);
        }
        wend_search_destroy(search);
        wend_queue_destroy(queue);
        model_destroy(world);
    }
}

/// Each of these requests floods the same room.
static void add_flood(wend_queue *queue, char letter, int priority) {
    const wend_request request = {.goal = wend_xy(19, 19),
                                  .priority = priority,
                                  .query = &(wend_query){.heuristic = WEND_HEURISTIC_NONE},
                                  .tag = (uint64_t)letter};
    assert_status(wend_queue_add(queue, &request, NULL), WEND_OK);
}

static const char *order_of_answers(wend_queue *queue, char *letters) {
    wend_path path;
    uint64_t tag;
    char *end = letters;
    while (wend_queue_take(queue, &path, NULL, &tag))
        *end++ = (char)tag;
    *end = '\0';
    return letters;
}

TEST(higher_priorities_go_first_and_equal_ones_in_turn) {
    sketch s = sketch_of(wend_grid_create(20, 20, NULL));
    wend_queue *queue = wend_queue_create(s.map, NULL);
    char letters[16];
    for (int i = 0; i < 7; i++)
        add_flood(queue, (char)('a' + i), "0201210"[i] - '1');
    wend_map_begin_edit(s.map);
    assert_int_equal(wend_queue_update(queue, 100), WEND_ERROR_STATE);
    wend_map_end_edit(s.map);
    assert_int_equal(wend_queue_update(queue, 0), 0);
    assert_int_equal(wend_queue_pending(queue), 7);
    wend_queue_update(queue, INT64_MAX);
    assert_string_equal(order_of_answers(queue, letters), "bedfacg");
    wend_queue_destroy(queue);
    sketch_destroy(&s);
}

TEST(an_urgent_request_interrupts_any_number_under_way) {
    sketch s = sketch_of(wend_grid_create(20, 20, NULL));
    wend_queue *queue = wend_queue_create(s.map, NULL);
    char letters[16];
    add_flood(queue, 'a', 0);
    const int64_t one = wend_queue_update(queue, INT64_MAX);
    assert_string_equal(order_of_answers(queue, letters), "a");
    for (int count = 3; count <= 7; count += 4) {
        int64_t spent = 0;
        for (int i = 0; i < count; i++) {
            add_flood(queue, (char)('a' + i), i);
            spent += wend_queue_update(queue, 50);
        }
        spent += wend_queue_update(queue, INT64_MAX);
        assert_string_equal(order_of_answers(queue, letters), count == 3 ? "cba" : "gfedcba");
        assert_in_range(spent, count * one, count * one + (count == 3 ? 0 : 150));
    }
    wend_queue_destroy(queue);
    sketch_destroy(&s);
}

// Memory ------------------------------------------------------------------------------------------

typedef struct kit {
    ledger book;
    question *q;
    wend_search *search, *referee;
    wend_field *field, *model_field;
    wend_queue *queue;
    wend_batch *batch;
    wend_overlay *overlay;
} kit;

/// Only one allocation ever fails, so the second try has to work.
#define MAKE(call) ((made = (call)) ? made : (call))
#define RETRY(call) ((call) == WEND_ERROR_MEMORY ? (void)(call) : (void)0)

static void kit_open(kit *k, model *world) {
    const wend_create_options options = {.allocator = ledger_allocator(&k->book)};
    void *made;
    k->q = question_create(world);
    k->referee = wend_search_create(world->map, NULL);
    k->model_field = wend_field_create(world->map, NULL);
    k->search = MAKE(wend_search_create(world->map, &options));
    k->field = MAKE(wend_field_create(world->map, &options));
    k->queue = MAKE(wend_queue_create(world->map, &options));
    k->batch = MAKE(wend_batch_create(world->map, NULL, &options));
    k->overlay = MAKE(wend_overlay_create(world->map, &options));
}

static void kit_close(kit *k) {
    wend_overlay_destroy(k->overlay);
    wend_batch_destroy(k->batch);
    wend_queue_destroy(k->queue);
    wend_field_destroy(k->field);
    wend_field_destroy(k->model_field);
    wend_search_destroy(k->search);
    wend_search_destroy(k->referee);
    question_destroy(k->q);
    assert_int_equal(k->book.bytes, 0);
}

static void check_unless_starved(const kit *k, const wend_path *path, const wend_path *right) {
    if (path->status != WEND_ERROR_MEMORY || k->book.fail_at == 0)
        assert_same_path(path, right);
}

static void use_searches(kit *k) {
    const question *q = k->q;
    const wend_request requests[2] = {request_of(q, 0), request_of(q, 1)};
    wend_path right;
    wend_path paths[2];
    bool blocks;
    question_ask(q, k->referee, &right);
    RETRY(question_ask(q, k->search, paths));
    assert_same_path(paths, &right);
    wend_path_repair(k->search, paths, q->start, &q->query, paths);
    wend_would_block(k->search, q->goals, q->count, q->start, *q->goals, &q->query, &blocks);
    if (question_begin(q, k->search) == WEND_RUNNING) {
        while (wend_search_step(k->search, 9, paths) == WEND_RUNNING)
            continue;
        check_unless_starved(k, paths, &right);
    }
    RETRY(wend_batch_find(k->batch, requests, 2, paths));
    for (int i = 0; i < 2; i++) {
        check_unless_starved(k, &paths[i], &right);
        RETRY(wend_queue_add(k->queue, &requests[i], NULL));
    }
    wend_queue_update(k->queue, INT64_MAX);
    int answers = 0;
    for (; wend_queue_take(k->queue, paths, NULL, NULL); answers++)
        check_unless_starved(k, paths, &right);
    assert_int_equal(answers, 2);
}

static wend_status fill(wend_field *field, const question *q, int kind) {
    const wend_field_query query = {.mover = q->query.mover, .overlay = q->query.overlay};
    if (kind == 0)
        return wend_field_range(field, q->start, 12, &query);
    return kind == 1 ? wend_field_flee(field, q->goals, q->count, &query)
                     : wend_field_flow(field, q->goals, NULL, q->count, &query);
}

static void check_fields_agree(const kit *k) {
    for (int i = 0; i < box_size(k->q->world->bounds); i++) {
        const wend_place place = oracle_place(&k->q->mover->oracle, i);
        assert_true(wend_field_cost(k->field, place) == wend_field_cost(k->model_field, place));
    }
}

static void use_fields(kit *k) {
    for (int kind = 0; kind < 3; kind++) {
        wend_path path;
        if (fill(k->field, k->q, kind) == WEND_ERROR_MEMORY) {
            assert_mentions(wend_field_error(k->field), "no memory");
            assert_int_equal(wend_field_places(k->field, NULL, NULL, 0), 0);
            fill(k->field, k->q, kind);
        }
        fill(k->model_field, k->q, kind);
        check_fields_agree(k);
        wend_field_path(k->field, k->search, kind ? k->q->start : *k->q->goals, NULL, &path);
    }
}

static void use_all(kit *k, int rounds) {
    for (int round = 0; round < rounds; round++) {
        question_roll(k->q, 0, ASK_ALL);
        k->q->query.smooth = k->q->world->type <= WEND_MAP_VOLUME && round % 2;
        wend_overlay_clear(k->overlay);
        for (int i = 0; i < k->q->count; i++)
            RETRY(wend_overlay_set(k->overlay, k->q->goals[i], WEND_MARK_BLOCKED, 0));
        use_searches(k);
        use_fields(k);
    }
}

TEST(warm_searches_slices_fields_queues_and_batches_allocate_nothing) {
    for (int seed = 0; try_seed(seed, 56); seed++) {
        model *world = model_create_small(seed, 1500, NULL);
        const rng dice = world->dice;
        kit k = {0};
        kit_open(&k, world);
        use_all(&k, 6);
        const int warm = k.book.calls;
        world->dice = dice;
        use_all(&k, 6);
        assert_int_equal(k.book.calls, warm);
        kit_close(&k);
        model_destroy(world);
    }
}

/// Returns how many allocations it made.
static int use_with_edits(int seed, int fail_at) {
    model *world = model_create_small(seed, 250, NULL);
    kit k = {.book.fail_at = fail_at};
    wend_path path;
    kit_open(&k, world);
    use_all(&k, 2);
    question_roll(k.q, 0, 0);
    RETRY(question_begin(k.q, k.search));
    wend_search_step(k.search, 5, &path);
    for (int i = 0; i < 3; i++)
        model_flip(world);
    if (path.status == WEND_RUNNING &&
        wend_search_step(k.search, INT64_MAX, &path) != WEND_ERROR_MEMORY)
        question_check(k.q, &path);
    RETRY(wend_field_update(k.field));
    wend_field_update(k.model_field);
    check_fields_agree(&k);
    kit_close(&k);
    model_destroy(world);
    return k.book.calls;
}

TEST(any_allocation_of_any_query_may_fail_with_no_leak_and_no_harm) {
    for (int seed = 0; try_seed(seed, 14); seed++)
        for (int call = use_with_edits(seed, 0); call > 0; call--)
            use_with_edits(seed, call);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_queue_answers_each_request_that_is_not_cancelled_as_one_search_would),
        cmocka_unit_test(higher_priorities_go_first_and_equal_ones_in_turn),
        cmocka_unit_test(an_urgent_request_interrupts_any_number_under_way),
        cmocka_unit_test(warm_searches_slices_fields_queues_and_batches_allocate_nothing),
        cmocka_unit_test(any_allocation_of_any_query_may_fail_with_no_leak_and_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
