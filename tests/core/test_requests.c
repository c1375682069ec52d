// Queues of requests.
#include "support/ascii_map.h"
#include "support/question.h"
#include "wend/requests.h"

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
        wend_request request = question_request(one->q, (int)(one - askers));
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
    ascii_map s = ascii_map_of(wend_grid_create(20, 20, NULL));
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
    ascii_map_destroy(&s);
}

TEST(an_urgent_request_interrupts_any_number_under_way) {
    ascii_map s = ascii_map_of(wend_grid_create(20, 20, NULL));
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
    ascii_map_destroy(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_queue_answers_each_request_that_is_not_cancelled_as_one_search_would),
        cmocka_unit_test(higher_priorities_go_first_and_equal_ones_in_turn),
        cmocka_unit_test(an_urgent_request_interrupts_any_number_under_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
