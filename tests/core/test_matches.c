// The nearest places that match, and random places, against Dijkstra's algorithm on random worlds.
#include "support/ascii_map.h"
#include "support/model_parts.h"
#include "support/question.h"

#include <stdlib.h>

typedef struct hunt {
    question *q;
    wend_goal_set *set;
    wend_match match;
    bool is_listed[MODEL_CELLS], is_asked[MODEL_CELLS];
    double costs[MODEL_CELLS]; ///< Of serving each place.
    double last_cost;
} hunt;

static bool is_liked(int index) {
    return index % 3 != 0;
}

static bool ask(void *context, wend_place place) {
    hunt *h = context;
    const int index = model_index(h->q->world, place);
    assert_false(h->is_asked[index]);
    assert_true(h->is_listed[index] && h->costs[index] < WEND_IMPASSABLE);
    assert_true(h->costs[index] >= h->last_cost * (1 - 1e-6) - 1e-6);
    h->is_asked[index] = true;
    h->last_cost = h->costs[index];
    return is_liked(index);
}

/// Lists the question's goals, with others that come and go. A query for each tells what it costs.
static void stock(hunt *h, wend_search *search) {
    question *q = h->q;
    model *world = q->world;
    wend_place goals[QUESTION_GOALS];
    const int count = q->count;
    memcpy(goals, q->goals, sizeof goals);
    wend_goal_set_clear(h->set);
    memset(h->is_listed, 0, sizeof h->is_listed);
    for (int i = 0; i < count; i++) {
        wend_path path;
        const wend_place passing = model_roll_place(world, q->mover);
        const bool is_added = wend_goal_set_add(h->set, passing) == WEND_OK;
        assert_status(wend_goal_set_add(h->set, goals[i]), WEND_OK);
        assert_status(wend_goal_set_remove(h->set, passing),
                      is_added ? WEND_OK : WEND_ERROR_NOT_FOUND);
        q->count = 1;
        q->goals[0] = goals[i];
        question_ask(q, search, &path);
        question_check(q, &path);
        h->is_listed[model_index(world, goals[i])] = true;
        h->costs[model_index(world, goals[i])] = path.cost;
    }
}

static int by_value(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/// The costs of the places that match, in ascending order.
static int expect(hunt *h, double *costs) {
    int count = 0;
    for (int i = 0; i < box_size(h->q->world->bounds); i++)
        if (h->is_listed[i] && h->costs[i] < WEND_IMPASSABLE && (!h->match.test || is_liked(i)))
            costs[count++] = h->costs[i];
    qsort(costs, (size_t)count, sizeof *costs, by_value);
    memset(h->is_asked, 0, sizeof h->is_asked);
    h->last_cost = 0;
    return count;
}

static void check_hunt(hunt *h, wend_search *search) {
    question *q = h->q;
    double expected[QUESTION_GOALS];
    double costs[4];
    wend_place places[4];
    wend_path path;
    int32_t found = 0;
    int count = expect(h, expected);
    const wend_status status = wend_find_match(search, q->start, &h->match, &q->query, &path);
    if (status == WEND_ERROR_LIMIT || status == WEND_BLOCKED_START)
        return;
    assert_status(status, count > 0 ? WEND_FOUND : WEND_UNREACHABLE);
    if (count > 0) {
        assert_cost(path.cost, expected[0]);
        q->goals[0] = path.goal;
        path.method = WEND_METHOD_ASTAR;
        q->query.method = WEND_METHOD_ASTAR;
        question_check(q, &path);
    }
    count = expect(h, expected);
    if (wend_find_matches(search, q->start, &h->match, &q->query, places, costs, 4, &found) < 0)
        return;
    assert_int_equal(found, count < 4 ? count : 4);
    for (int i = 0; i < found; i++) {
        assert_true(fabs(costs[i] - expected[i]) <= 1e-6 * (1 + expected[i]));
        assert_cost(h->costs[model_index(q->world, places[i])], expected[i]);
    }
}

TEST(matches_come_in_order_of_cost) {
    static hunt h;
    for (int seed = 0; try_seed(seed, 120); seed++) {
        model *world = model_create_small(seed, 1200, NULL);
        wend_search *search = wend_search_create(world->map, NULL);
        h.q = question_create(world);
        h.set = wend_goal_set_create(world->map, NULL);
        for (int round = 0; round < 4; round++) {
            question_roll(h.q, ASK_SEVERAL, ASK_OVERLAY | ASK_NEXT_TO | ASK_WITHIN);
            h.q->count = h.q->count < 10 ? h.q->count : 10;
            h.match = (wend_match){.set = h.set, .test = round % 2 ? ask : NULL, .context = &h};
            if (question_is_on_map(h.q) &&
                (world->type != WEND_MAP_GRAPH || h.q->query.within == 0 ||
                 world->unplaced_percent == 0)) {
                stock(&h, search);
                check_hunt(&h, search);
            }
            model_edit(world);
        }
        wend_goal_set_destroy(h.set);
        question_destroy(h.q);
        wend_search_destroy(search);
        model_destroy(world);
    }
}

TEST(user_data_matches_by_its_bits_and_a_wall_can_be_mined) {
    ascii_map s = ascii_map_grid("......#. ", NULL);
    wend_map_set_data(s.map, wend_xy(2, 0), 0x12);
    wend_map_set_data(s.map, wend_xy(4, 0), 0x23);
    wend_map_set_data(s.map, wend_xy(6, 0), 0x34);
    wend_match match = {.data_mask = 0x0F, .data = 3};
    assert_status(wend_find_match(s.search, wend_xy(0, 0), &match, NULL, &s.path), WEND_FOUND);
    assert_place(s.path.goal, 4);
    match.data = 4;
    assert_status(wend_find_match(s.search, wend_xy(0, 0), &match, NULL, &s.path),
                  WEND_UNREACHABLE);
    s.query = (wend_query){.next_to = true};
    assert_status(wend_find_match(s.search, wend_xy(0, 0), &match, &s.query, &s.path), WEND_FOUND);
    assert_place(s.path.goal, 6);
    assert_cost(s.path.cost, 5);
    s.query = (wend_query){.next_to = true, .has_cost_limit = true, .cost_limit = 4};
    assert_status(wend_find_match(s.search, wend_xy(0, 0), &match, &s.query, &s.path),
                  WEND_GAVE_UP);
    match.data_mask = 0;
    assert_status(wend_find_match(s.search, wend_xy(0, 0), &match, NULL, &s.path),
                  WEND_ERROR_ARGUMENT);
    assert_mentions(wend_search_error(s.search), "data_mask");
    ascii_map_destroy(&s);
}

TEST(far_goals_cost_nothing_and_few_far_ones_are_aimed_at) {
    ascii_map s = ascii_map_of(wend_grid_create(400, 400, NULL));
    wend_goal_set *set = wend_goal_set_create(s.map, NULL);
    const wend_match match = {.set = set};
    assert_status(wend_find_match(s.search, wend_xy(0, 0), &match, NULL, &s.path),
                  WEND_UNREACHABLE);
    assert_int_equal(s.path.expanded, 0);
    wend_goal_set_add(set, wend_xy(399, 399));
    assert_status(wend_find_match(s.search, wend_xy(0, 0), &match, NULL, &s.path), WEND_FOUND);
    assert_in_range(s.path.expanded, 1, 200);
    for (int i = 0; i < 5000; i++)
        wend_goal_set_add(set, wend_xy(100 + i % 100, 100 + i / 100));
    wend_goal_set_add(set, wend_xy(3, 0));
    wend_goal_set_add(set, wend_xy(3, 0));
    wend_goal_set_remove(set, wend_xy(3, 0));
    assert_int_equal(wend_goal_set_count_at(set, wend_xy(3, 0)), 1);
    assert_int_equal(wend_goal_set_size(set), 5002);
    assert_status(wend_find_match(s.search, wend_xy(0, 0), &match, NULL, &s.path), WEND_FOUND);
    assert_in_range(s.path.expanded, 1, 12);
    wend_goal_set_destroy(set);
    ascii_map_destroy(&s);
}

TEST(a_random_place_can_be_reached_whatever_the_past_edits) {
    for (int seed = 0; try_seed(seed, 100); seed++) {
        model *world = model_create_small(seed, 1200, NULL);
        wend_search *search = wend_search_create(world->map, NULL);
        question *q = question_create(world);
        for (int round = 0; round < 4; round++) {
            wend_path path;
            question_roll(q, 0, ASK_OVERLAY);
            q->query.has_cost_limit = round == 3;
            q->query.cost_limit = round == 3 ? 6 : 0;
            const wend_status status =
                wend_find_random(search, q->start, (uint64_t)seed, &q->query, q->goals);
            if (status == WEND_FOUND) {
                assert_status(question_ask(q, search, &path), WEND_FOUND);
                question_check(q, &path);
            } else if (!q->query.overlay && status >= 0) {
                assert_status(status, WEND_BLOCKED_START);
            }
            model_edit(world);
        }
        question_destroy(q);
        wend_search_destroy(search);
        model_destroy(world);
    }
}

TEST(random_places_are_equally_likely) {
    ascii_map s = ascii_map_of(wend_grid_create(40, 40, NULL));
    wend_map_fill_terrain(s.map, wend_rect(0, 2, 3, 2), WEND_WALL);
    wend_map_fill_terrain(s.map, wend_rect(3, 0, 3, 2), WEND_WALL);
    for (int limited = 0; limited < 2; limited++) {
        int counts[6] = {0};
        s.query.has_cost_limit = limited;
        s.query.cost_limit = 9 * limited;
        for (uint64_t seed = 0; seed < 6000; seed++) {
            wend_place place;
            assert_status(wend_find_random(s.search, wend_xy(0, 0), seed, &s.query, &place),
                          WEND_FOUND);
            assert_true(place.x < 3 && place.y < 2);
            counts[place.y * 3 + place.x]++;
        }
        for (int i = 0; i < 6; i++)
            assert_in_range(counts[i], 880, 1120);
    }
    ascii_map_destroy(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(matches_come_in_order_of_cost),
        cmocka_unit_test(user_data_matches_by_its_bits_and_a_wall_can_be_mined),
        cmocka_unit_test(far_goals_cost_nothing_and_few_far_ones_are_aimed_at),
        cmocka_unit_test(a_random_place_can_be_reached_whatever_the_past_edits),
        cmocka_unit_test(random_places_are_equally_likely),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
