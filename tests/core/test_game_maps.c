// Every method against Dijkstra, on grids that are mostly regular but mix what games have: patches,
// roads, links, thin walls, seams, objects, big units and overlays, through edits.
#include "support/question.h"

/// How many answers each method has given.
static int answers[WEND_METHOD_LANDMARKS + 1];

typedef void round_fn(question *q, wend_search *search, int round);

static void play_games(round_fn *play, int count) {
    for (int seed = 0; try_seed(seed, count); seed++) {
        rng dice = {.state = ~(uint64_t)seed};
        const unsigned rare = chance(&dice, 25) ? WITH_WRAP : chance(&dice, 25) ? WITH_SIZES : 0;
        const unsigned features =
            (unsigned)roll(&dice, WITH_ALL + 1) & (WITH_SIDES | WITH_LINKS | WITH_OBJECTS);
        model *world = model_create(seed, WEND_MAP_GRID, AS_IN_A_GAME | features | rare, NULL);
        wend_search *search = wend_search_create(world->map, NULL);
        question *q = question_create(world);
        for (int round = 0; round < 4; round++) {
            play(q, search, round);
            for (int i = roll(&world->dice, 6); i >= 0; i--)
                model_edit(world);
        }
        question_destroy(q);
        wend_search_destroy(search);
        model_destroy(world);
    }
}

static void ask_each_method(question *q, wend_search *search, unsigned always, unsigned maybe) {
    wend_path path;
    question_roll(q, always, maybe);
    q->query.method = WEND_METHOD_AUTO;
    question_ask(q, search, &path);
    question_check(q, &path);
    answers[path.method]++;
    // Where no limit or weight leaves a choice, the others must agree with that answer.
    const wend_path checked = path;
    const bool is_exact = q->query.weight <= 1 && !q->query.max_nodes && !q->query.has_cost_limit;
    for (q->query.method++; q->query.method <= WEND_METHOD_JUMP; q->query.method++) {
        question_ask(q, search, &path);
        answers[path.method]++;
        if (!is_exact || q->query.method == WEND_METHOD_JUMP)
            question_check(q, &path);
        else
            assert_cost(path.cost + 1, checked.cost + 1);
    }
}

static void ask_three(question *q, wend_search *search, int round) {
    (void)round;
    ask_each_method(q, search, 0, 0);
    ask_each_method(q, search, ASK_OVERLAY, ASK_SEVERAL);
    ask_each_method(q, search, 0, ASK_ALL);
}

TEST(every_method_matches_dijkstra) {
    play_games(ask_three, 60);
    assert_true(answers[WEND_METHOD_JUMP] > 600 * seed_share());
}

static void bake_then_ask(question *q, wend_search *search, int round) {
    for (int i = 0; round == 0 && i < MODEL_MOVERS; i++)
        assert_status(wend_mover_bake(q->world->movers[i].mover, NULL), WEND_OK);
    ask_three(q, search, round);
}

TEST(so_do_landmarks_after_edits_of_every_kind) {
    play_games(bake_then_ask, 30);
    assert_true(answers[WEND_METHOD_LANDMARKS] > 100 * seed_share());
}

static int approximations, surrenders, streams;

/// Each step follows many edits, for as long as the query lasts.
static void slice_in_a_stream(question *q, wend_search *search, int round) {
    model *world = q->world;
    const int budget = 5 + roll(&world->dice, 40);
    question_roll(q, 0, round % 2 ? ASK_ALL & ~(ASK_LIMITS | ASK_WEIGHT) : 0);
    wend_path path = {.status = question_begin(q, search)};
    for (int64_t steps = 0, before = 0; path.status == WEND_RUNNING; before = path.expanded) {
        // The same dice close each cell and open it again, so the map stays much as it was.
        const rng dice = world->dice;
        for (int i = 0; i < 40; i++) {
            world->dice = i == 20 - (steps % 4 == 0) ? dice : world->dice;
            model_flip(world);
        }
        wend_search_step(search, budget, &path);
        assert_in_range(path.expanded - before, 0, budget);
        assert_in_range(++steps, 1, 100000 / budget);
    }
    streams++;
    approximations += path.approximate;
    surrenders += path.status == WEND_GAVE_UP;
    if (path.status != WEND_GAVE_UP)
        question_check(q, &path);
}

TEST(a_sliced_query_ends_under_endless_edits_with_a_path_that_is_open) {
    play_games(slice_in_a_stream, 40);
    assert_in_range(approximations, 1, streams);
    assert_in_range(surrenders, 0, streams / 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_method_matches_dijkstra),
        cmocka_unit_test(so_do_landmarks_after_edits_of_every_kind),
        cmocka_unit_test(a_sliced_query_ends_under_endless_edits_with_a_path_that_is_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
