// Sliced searches, and checking and repairing paths, on random worlds that are being edited.
#include "support/question.h"

typedef void trial(question *q, wend_search *search, wend_search *other);

static void run_trials(trial *attempt, int count) {
    for (int seed = 0; try_seed(seed, count); seed++) {
        model *world = model_create_small(seed, seed % 16 ? 700 : MODEL_CELLS, NULL);
        wend_search *search = wend_search_create(world->map, NULL);
        wend_search *other = wend_search_create(world->map, NULL);
        question *q = question_create(world);
        for (int round = 0; round < 8; round++) {
            attempt(q, search, other);
            model_edit(world);
        }
        question_destroy(q);
        wend_search_destroy(other);
        wend_search_destroy(search);
        model_destroy(world);
    }
}

static void slice_evenly(question *q, wend_search *search, wend_search *other) {
    static const int sizes[] = {1, 2, 7, 100};
    wend_path whole;
    question_roll(q, 0, ASK_ALL);
    q->query.every_cell = chance(&q->world->dice, 50);
    q->query.smooth = chance(&q->world->dice, 10);
    question_ask(q, other, &whole);
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        wend_path path = {.status = question_begin(q, search)};
        if (path.status < 0) {
            assert_status(path.status, whole.status);
            return;
        }
        for (int64_t before = 0; path.status == WEND_RUNNING; before = path.expanded) {
            wend_search_step(search, sizes[i], &path);
            assert_in_range(path.expanded - before, 0, sizes[i]);
        }
        assert_same_path(&path, &whole);
        assert_status(wend_search_step(search, 1, &path), WEND_ERROR_STATE);
    }
}

TEST(slices_of_any_size_give_the_same_bytes_as_one_call) {
    run_trials(slice_evenly, 70);
}

static void slice_through_edits(question *q, wend_search *search, unsigned options) {
    rng *dice = &q->world->dice;
    question_roll(q, 0, options);
    const int size = 1 + roll(dice, chance(dice, 50) ? 4 : 40);
    wend_path path = {.status = question_begin(q, search)};
    if (path.status < 0)
        return;
    const uint64_t revision = wend_map_revision(q->world->map);
    for (int edits = 1 + roll(dice, 20); path.status == WEND_RUNNING;) {
        for (; edits > 0 && chance(dice, 50); edits--)
            (chance(dice, 50) ? model_flip : model_edit)(q->world);
        wend_search_step(search, size, &path);
    }
    assert_true(!path.approximate || path.revision - revision >= 128);
    if (question_is_on_map(q))
        question_check(q, &path);
}

static void slice_plainly(question *q, wend_search *search, wend_search *other) {
    slice_through_edits(q, search, 0);
    slice_through_edits(q, other, ASK_SEVERAL | ASK_OVERLAY);
}

static void slice_with_options(question *q, wend_search *search, wend_search *other) {
    slice_through_edits(q, search, ASK_ALL);
    slice_through_edits(q, other, ASK_ALL);
}

TEST(a_sliced_path_is_right_for_the_map_as_it_is_at_the_last) {
    run_trials(slice_plainly, 100);
}

TEST(so_it_is_with_any_mix_of_options) {
    run_trials(slice_with_options, 70);
}

/// The first step of a path of every cell that can no longer be taken at its cost, or -1.
static int first_spoilt(const question *q, const wend_path *path, int first) {
    mover_model mover;
    question_look(q, &mover);
    mover.start = &path->points[first];
    for (int i = first; i + 1 < path->count; i++) {
        const wend_step *said = &path->steps[i];
        oracle_step steps[ORACLE_MAX_STEPS];
        bool good = false;
        const bool open = mover.oracle.is_open(&mover, path->points[i]);
        for (int j = open ? mover.oracle.steps(&mover, path->points[i], steps) : 0; j-- > 0;)
            good |= same_place(steps[j].to, path->points[i + 1]) && steps[j].id == said->id &&
                    steps[j].kind == said->kind && steps[j].wraps == said->wraps &&
                    steps[j].cost <= said->cost * (1 + 1e-9);
        if (!good)
            return i;
    }
    return mover.oracle.is_open(&mover, path->points[path->count - 1]) ? -1 : path->count - 1;
}

static void edit_a_little(model *world) {
    for (int i = roll(&world->dice, chance(&world->dice, 3) ? 200 : 4); i > 0; i--)
        (chance(&world->dice, 70) ? model_flip : model_edit)(world);
}

static void check_after_edits(question *q, wend_search *search, wend_search *other) {
    wend_path cells;
    wend_path turns;
    question_roll(q, 0, ASK_OVERLAY | ASK_SEVERAL);
    if (question_ask(q, search, &cells) != WEND_FOUND)
        return;
    q->query.every_cell = false;
    question_ask(q, other, &turns);
    edit_a_little(q->world);
    const int first = chance(&q->world->dice, 50) ? 0 : roll(&q->world->dice, cells.count);
    const int right = first_spoilt(q, &cells, first);
    int32_t spoilt = -1;
    assert_status(wend_path_check(q->world->map, &cells, first, &q->query, &spoilt),
                  right < 0 ? WEND_OK : WEND_STALE);
    assert_int_equal(spoilt, right);
    if (first == 0 && right < 0)
        assert_status(wend_path_check(q->world->map, &turns, 0, &q->query, NULL), WEND_OK);
}

TEST(a_check_names_the_first_step_that_is_spoilt) {
    run_trials(check_after_edits, 100);
}

static void repair_after_edits(question *q, wend_search *search, wend_search *other) {
    rng *dice = &q->world->dice;
    wend_path cells;
    wend_path path;
    wend_path fresh;
    question_roll(q, 0, ASK_ALL & ~(ASK_SEVERAL | ASK_WEIGHT));
    q->query.max_nodes = 0;
    if (question_ask(q, other, &cells) < 0 || cells.count == 0)
        return;
    q->query.every_cell = chance(dice, 50);
    question_ask(q, search, &path);
    q->start = cells.points[roll(dice, cells.count)];
    if (chance(dice, 15))
        q->start = model_roll_place(q->world, q->mover);
    edit_a_little(q->world);
    wend_path_repair(search, &path, q->start, &q->query, &path);
    if (q->query.every_cell)
        question_check(q, &path);
    assert_status(path.status, question_ask(q, other, &fresh));
    if (path.status == WEND_FOUND) {
        assert_cost(path.cost + 0.01, fresh.cost + 0.01);
        assert_true(same_place(path.points[0], q->start));
        path.revision -= 1000;
        assert_status(wend_path_check(q->world->map, &path, 0, &q->query, NULL), WEND_OK);
    }
}

TEST(a_repair_is_as_cheap_as_a_fresh_search) {
    run_trials(repair_after_edits, 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slices_of_any_size_give_the_same_bytes_as_one_call),
        cmocka_unit_test(a_sliced_path_is_right_for_the_map_as_it_is_at_the_last),
        cmocka_unit_test(so_it_is_with_any_mix_of_options),
        cmocka_unit_test(a_check_names_the_first_step_that_is_spoilt),
        cmocka_unit_test(a_repair_is_as_cheap_as_a_fresh_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
