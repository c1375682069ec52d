// Maps that the game answers for: their limits, and functions that misbehave.
#include "support/ascii_map.h"

/// An endless line along x.
typedef struct game {
    double cost, guess;
    int32_t count;
    int answers_left; ///< After this many it offers no steps. Negative means never.
} game;

static int32_t along_the_line(void *context, wend_place place, wend_neighbor *neighbors) {
    game *line = context;
    neighbors[0] = (wend_neighbor){.place = wend_xy(place.x + 1, place.y), .cost = line->cost};
    neighbors[1] = (wend_neighbor){.place = wend_xy(place.x - 1, place.y), .cost = line->cost};
    if (line->answers_left == 0)
        return 0;
    line->answers_left--;
    return line->count;
}

static double guess(void *context, wend_place from, wend_place to) {
    return ((const game *)context)->guess * fabs((double)to.x - from.x);
}

static ascii_map endless_line(game *line, int64_t max_nodes) {
    *line = (game){.cost = 1, .guess = 1, .count = 2, .answers_left = -1};
    return ascii_map_of(wend_callback_map_create(&(wend_callback_options){
        .neighbors = along_the_line, .heuristic = guess, .context = line, .max_nodes = max_nodes}));
}

TEST(an_endless_world_ends_at_the_limit_of_the_query_or_the_map_or_the_default) {
    game line;
    ascii_map s = endless_line(&line, 0);
    assert_finds(&s, -2000000000, 0, -1999999990, 0, "found 10");
    assert_int_equal(s.path.count, 11);
    assert_finds(&s, 0, 0, 0, 1, "gave_up");
    assert_int_equal(s.path.expanded, WEND_CALLBACK_MAX_NODES);
    ascii_map_destroy(&s);
    s = endless_line(&line, 50);
    assert_finds(&s, 0, 0, 60, 0, "gave_up");
    assert_int_equal(s.path.expanded, 50);
    s.query.max_nodes = 60;
    assert_finds(&s, 0, 0, 60, 0, "found 60");
    ascii_map_destroy(&s);
}

TEST(a_bad_count_or_cost_ends_the_query_and_harms_no_later_one) {
    static const game faults[] = {{1, 1, -1, -1},
                                  {1, 1, WEND_CALLBACK_MAX_STEPS + 1, -1},
                                  {-1, 1, 2, -1},
                                  {NAN, 1, 2, -1},
                                  {2e9, 1, 2, -1}};
    game line;
    ascii_map s = endless_line(&line, 0);
    const game good = line;
    for (int i = 0; i < COUNT_OF(faults); i++) {
        line = faults[i];
        assert_finds(&s, 0, 0, 3, 0, "error_argument");
        assert_mentions(wend_search_error(s.search), "neighbors function");
        assert_int_equal(wend_mover_neighbors(s.mover, wend_xy(0, 0), NULL, NULL, 0),
                         WEND_ERROR_ARGUMENT);
        line = good;
        assert_finds(&s, 0, 0, 3, 0, "found 3");
    }
    line.answers_left = 3;
    assert_finds(&s, 0, 0, 3, 0, "error_argument");
    ascii_map_destroy(&s);
}

TEST(a_senseless_heuristic_gives_a_path_unless_it_is_past_the_limit) {
    static const double guesses[] = {NAN, -1, 50, 1e6};
    game line;
    ascii_map s = endless_line(&line, 0);
    for (int i = 0; i < COUNT_OF(guesses); i++) {
        line.guess = guesses[i];
        assert_finds(&s, 0, 0, 3, 0, "found 3");
    }
    line.guess = INFINITY;
    assert_finds(&s, 0, 0, 3, 0, "error_limit");
    ascii_map_destroy(&s);
}

///  0 -1- 1 -1- 2 -100- 3, and 0 -50- 2.
static int32_t with_a_dear_short_cut(void *context, wend_place place, wend_neighbor *neighbors) {
    (void)context;
    neighbors[0] =
        (wend_neighbor){.place = wend_xy(place.x + 1, 0), .cost = place.x == 2 ? 100 : 1};
    neighbors[1] = (wend_neighbor){.place = wend_xy(2, 0), .cost = 50};
    return place.x == 0 ? 2 : 1;
}

static double knows_one_place(void *context, wend_place from, wend_place to) {
    (void)context;
    return from.x == 1 && to.x == 3 ? 101 : 0;
}

TEST(a_weight_keeps_its_bound_under_an_inconsistent_heuristic) {
    ascii_map s = ascii_map_of(wend_callback_map_create(&(wend_callback_options){
        .neighbors = with_a_dear_short_cut, .heuristic = knows_one_place}));
    assert_finds(&s, 0, 0, 3, 0, "found 102");
    s.query.weight = 1.1;
    assert_finds(&s, 0, 0, 3, 0, "found 102");
    ascii_map_destroy(&s);
}

TEST(a_reported_change_makes_paths_stale) {
    game line;
    ascii_map s = endless_line(&line, 0);
    assert_finds(&s, 0, 0, 3, 0, "found 3");
    line.cost = 2;
    assert_status(wend_map_report_change(s.map, wend_map_bounds(s.map)), WEND_OK);
    assert_int_not_equal(s.path.revision, wend_map_revision(s.map));
    assert_finds(&s, 0, 0, 3, 0, "found 6");
    ascii_map_destroy(&s);
}

TEST(what_an_endless_map_cannot_do_is_refused) {
    game line;
    wend_error error;
    wend_place place;
    assert_null(wend_callback_map_create(&(wend_callback_options){.error = &error}));
    assert_mentions(error.message, "needs a function");
    ascii_map s = endless_line(&line, 0);
    assert_refused(s.map, wend_map_set_terrain(s.map, wend_xy(0, 0), WEND_WALL),
                   WEND_ERROR_UNSUPPORTED, "a callback map");
    assert_int_equal(wend_mover_region_count(s.mover), WEND_ERROR_UNSUPPORTED);
    assert_status(wend_mover_snap(s.mover, (wend_vec){0}, 65, &place), WEND_ERROR_UNSUPPORTED);
    assert_int_equal(wend_map_within(s.map, wend_xy(0, 0), 1, WEND_METRIC_EUCLIDEAN, NULL, 0), 7);
    assert_int_equal(
        wend_map_within(s.map, wend_xy(INT32_MAX, 0), 1, WEND_METRIC_EUCLIDEAN, NULL, 0), 6);
    assert_int_equal(
        wend_map_within(s.map, wend_xy(0, 0), HUGE_VAL, WEND_METRIC_EUCLIDEAN, NULL, 0),
        WEND_ERROR_LIMIT);
    ascii_map_destroy(&s);
}

static int32_t member_by_member(void *context, wend_place place, wend_neighbor *neighbors) {
    static const wend_neighbor zeros;
    assert_memory_equal(neighbors, &zeros, sizeof zeros);
    neighbors->place.x = place.x + 1;
    neighbors->cost = 1;
    neighbors->reserved[2] = place.x == *(int32_t *)context;
    return 1;
}

TEST(a_step_starts_as_zeros_and_its_reserved_bytes_must_stay_so) {
    int32_t stray = 5;
    ascii_map s = ascii_map_of(wend_callback_map_create(
        &(wend_callback_options){.neighbors = member_by_member, .context = &stray}));
    assert_finds(&s, 0, 0, 3, 0, "found 3");
    assert_finds(&s, 0, 0, 9, 0, "error_argument");
    assert_mentions(wend_search_error(s.search), "reserved byte");
    ascii_map_destroy(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_endless_world_ends_at_the_limit_of_the_query_or_the_map_or_the_default),
        cmocka_unit_test(a_bad_count_or_cost_ends_the_query_and_harms_no_later_one),
        cmocka_unit_test(a_senseless_heuristic_gives_a_path_unless_it_is_past_the_limit),
        cmocka_unit_test(a_weight_keeps_its_bound_under_an_inconsistent_heuristic),
        cmocka_unit_test(a_reported_change_makes_paths_stale),
        cmocka_unit_test(what_an_endless_map_cannot_do_is_refused),
        cmocka_unit_test(a_step_starts_as_zeros_and_its_reserved_bytes_must_stay_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
