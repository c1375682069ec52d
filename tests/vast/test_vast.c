// The largest grids, with costs that can be worked out by hand. This takes gigabytes, so it is run
// by `make check-vast`, and not with the other tests.
#include "support/ascii_map.h"

static double octile(int across, int down) {
    return across > down ? across + (sqrt(2) - 1) * down : down + (sqrt(2) - 1) * across;
}

static void check_cost_by(ascii_map *s, wend_method method, wend_place a, wend_place b,
                          double cost) {
    const wend_query query = {.method = method};
    for (int back = 0; back < 2; back++) {
        const wend_place goal = back ? a : b;
        assert_status(wend_find(s->search, back ? b : a, goal, &query, &s->path), WEND_FOUND);
        assert_int_equal(s->path.method, method);
        assert_cost(s->path.cost, cost);
        assert_true(same_place(s->path.points[s->path.count - 1], goal));
    }
}

static void check_both(ascii_map *s, wend_place a, wend_place b, double cost) {
    check_cost_by(s, WEND_METHOD_JUMP, a, b, cost);
    check_cost_by(s, WEND_METHOD_ASTAR, a, b, cost);
}

/// A wall runs down the middle, and leaves only the last row open.
static void check_long_ways(ascii_map *s, wend_place far) {
    const int middle = far.x / 2;
    check_both(s, wend_xy(0, 0), far, octile(far.x, far.y));
    check_both(s, wend_xy(0, far.y), wend_xy(far.x, 0), octile(far.x, far.y));
    assert_status(wend_map_fill_terrain(s->map, wend_rect(middle, 0, middle, far.y - 1), WEND_WALL),
                  WEND_OK);
    check_cost_by(s, WEND_METHOD_JUMP, wend_xy(0, 0), wend_xy(far.x, 0),
                  octile(middle - 1, far.y) + 2 + octile(far.x - middle - 1, far.y));
    check_both(s, wend_xy(middle - 1, far.y - 100), wend_xy(middle + 1, far.y - 100), 202);

    wend_map_set_terrain(s->map, wend_xy(middle, far.y), WEND_WALL);
    assert_int_equal(wend_mover_region_count(s->mover), 2);
    assert_int_equal(wend_mover_open_count(s->mover), (int64_t)far.x * (far.y + 1));
    assert_string_equal(ascii_map_find(s, wend_xy(0, 0), far), "unreachable");
    assert_int_equal(s->path.expanded, 0);
    wend_map_set_terrain(s->map, wend_xy(middle, 0), WEND_FLOOR);
    check_both(s, wend_xy(0, 0), wend_xy(far.x, 0), far.x);
}

/// A short wall stands beside the last cell, and then the cell above that one turns to mud.
static void check_far_corner(ascii_map *s, wend_place far) {
    const wend_place beyond = wend_xy(far.x - 2, far.y);
    wend_map_fill_terrain(s->map, wend_rect(far.x - 1, far.y - 2, far.x - 1, far.y), WEND_WALL);
    check_both(s, far, beyond, 8);
    wend_field *field = wend_field_create(s->map, NULL);
    assert_status(wend_field_range(field, far, 4, NULL), WEND_OK);
    assert_int_equal(wend_field_places(field, NULL, NULL, 0), 6);
    assert_cost(wend_field_cost(field, wend_xy(far.x - 1, far.y - 3)), 4);

    assert_status(wend_map_set_extra_cost(s->map, wend_xy(far.x, far.y - 1), 2.5), WEND_OK);
    check_cost_by(s, WEND_METHOD_ASTAR, far, beyond, 10.5);
    assert_status(wend_field_update(field), WEND_OK);
    assert_int_equal(wend_field_places(field, NULL, NULL, 0), 2);
    assert_status(wend_field_flow(field, &far, NULL, 1,
                                  &(wend_field_query){.has_cost_limit = true, .cost_limit = 50}),
                  WEND_OK);
    assert_cost(wend_field_cost(field, beyond), 10.5);
    wend_field_destroy(field);
}

static void check_grid(int width, int height) {
    wend_map *map = wend_grid_create(width, height, NULL);
    assert_non_null(map);
    ascii_map s = ascii_map_of(map);
    check_long_ways(&s, wend_xy(width - 1, height - 1));
    check_far_corner(&s, wend_xy(width - 1, height - 1));
    ascii_map_destroy(&s);
}

TEST(the_largest_square_grid_works) {
    check_grid(16384, 16384);
}

TEST(so_do_the_widest_and_the_tallest) {
    check_grid(WEND_GRID_MAX_SIDE, WEND_GRID_MAX_CELLS / WEND_GRID_MAX_SIDE);
    check_grid(WEND_GRID_MAX_CELLS / WEND_GRID_MAX_SIDE, WEND_GRID_MAX_SIDE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_largest_square_grid_works),
        cmocka_unit_test(so_do_the_widest_and_the_tallest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
