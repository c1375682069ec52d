// Shapes laid over a grid: which cells they take, and that thin ones leave no gap.
#include "support/ascii_map.h"
#include "support/random.h"

/// The cells' costs, drawn as ascii_map_grid() reads them.
static const char *draw(ascii_map *s) {
    const wend_box box = wend_map_bounds(s->map);
    char *at = s->text;
    for (int y = box.min.y; y <= box.max.y; y++) {
        for (int x = box.min.x; x <= box.max.x; x++)
            *at++ = "?.23456789#"[(int)fmin(wend_mover_cell_cost(s->mover, wend_xy(x, y)), 10)];
        *at++ = ' ';
    }
    *at = '\0';
    return s->text;
}

static wend_id add(ascii_map *s, wend_object object) {
    wend_id id = 0;
    assert_status(wend_object_add(s->map, &object, &id), WEND_OK);
    return id;
}

TEST(to_touch_a_cell_is_not_to_overlap_it_until_a_margin_is_added) {
    ascii_map s = ascii_map_of(
        wend_grid_create(5, 3, &(wend_grid_options){.frame = {.cell_size = {0.1, 0, 0}}}));
    const wend_object crate = {.solid = true, .position = {0.2, 0.15, 0}, .size = {0.2, 0.1, 0}};
    add(&s, crate);
    assert_string_equal(draw(&s), "..... "
                                  ".##.. "
                                  "..... ");
    add(&s,
        (wend_object){.cost = 1, .position = crate.position, .size = crate.size, .margin = 0.01});
    assert_string_equal(draw(&s), "2222. "
                                  "2##2. "
                                  "2222. ");
    ascii_map_destroy(&s);
}

TEST(costs_add_up_and_removal_restores_what_was_there) {
    ascii_map s = ascii_map_grid(".3#.. ", NULL);
    const wend_id mud =
        add(&s, (wend_object){.cost = 2, .position = {2, 0.5, 0}, .size = {4, 1, 0}});
    const wend_id fire = add(
        &s, (wend_object){.shape = WEND_CIRCLE, .cost = 4, .position = {1, 0.5, 0}, .radius = 0.2});
    assert_string_equal(draw(&s), "79#3. ");
    assert_cost(wend_map_extra_cost(s.map, wend_xy(0, 0)), 0);
    assert_status(wend_object_move(s.map, fire, (wend_vec){4.5, 0.5, 0}, 0), WEND_OK);
    assert_string_equal(draw(&s), "35#35 ");
    wend_object_remove(s.map, mud);
    wend_object_remove(s.map, fire);
    assert_string_equal(draw(&s), ".3#.. ");
    assert_refused(s.map, wend_object_move(s.map, fire, (wend_vec){0}, 0), WEND_ERROR_NOT_FOUND,
                   "has been removed");
    ascii_map_destroy(&s);
}

TEST(a_concave_polygon_leaves_its_hollow_free) {
    const wend_vec cup[] = {{0, 0, 0}, {1, 0, 0}, {1, 2, 0}, {3, 2, 0},
                            {3, 0, 0}, {4, 0, 0}, {4, 3, 0}, {0, 3, 0}};
    ascii_map s = ascii_map_of(wend_grid_create(5, 4, NULL));
    const wend_id id = add(
        &s, (wend_object){.shape = WEND_POLYGON, .solid = true, .points = cup, .point_count = 8});
    assert_string_equal(draw(&s), "#..#. "
                                  "#..#. "
                                  "####. "
                                  "..... ");
    wend_object_move(s.map, id, (wend_vec){4, 0, 0}, 90);
    assert_string_equal(draw(&s), ".###. "
                                  ".#... "
                                  ".#... "
                                  ".###. ");
    ascii_map_destroy(&s);
}

/// Lays a solid of this thickness along the line through `at`, in one of several shapes.
static void add_fence(ascii_map *s, int shape, wend_vec at, double angle, double thickness) {
    const double half = thickness / 2;
    // The last is a sliver with a lump on one end, far off the map.
    const wend_vec lumpy[] = {{-99, -half, 0}, {90, -half, 0}, {99, -5, 0},
                              {99, 5, 0},      {90, half, 0},  {-99, half, 0}};
    const wend_object shapes[] = {
        {.shape = WEND_RECTANGLE, .size = {198, thickness, 0}},
        {.shape = WEND_POLYLINE,
         .radius = half,
         .points = (wend_vec[]){{-99, 0, 0}, {99, 0, 0}},
         .point_count = 2},
        {.shape = WEND_POLYGON, .points = lumpy, .point_count = COUNT_OF(lumpy)}};
    wend_object fence = shapes[shape];
    fence.solid = true;
    fence.position = at;
    fence.angle = angle;
    add(s, fence);
}

TEST(a_thin_solid_cuts_the_map_in_two_even_along_borders_and_through_corners) {
    static const double thicknesses[] = {0, 1e-12, 1e-7, 3e-7, 1e-6, 1e-5, 0.01};
    static const double angles[] = {0, 90, 45, 135, 30, 60, 120, 150, 26.565051177077990, 77.7};
    rng dice = {.state = 1};
    for (int i = 0; i < 4000; i++) {
        const wend_grid_options options = {.first = {-8, -8, 0},
                                           .tiling = (wend_tiling)(i % 2 ? 0 : 1 + roll(&dice, 4)),
                                           .rules = {.corners = WEND_CORNERS_SQUEEZE}};
        ascii_map s = ascii_map_of(wend_grid_create(17, 17, &options));
        const wend_vec at = {roll(&dice, 5) / 4.0, roll(&dice, 5) / 4.0, 0};
        const double angle = PICK(&dice, angles);
        const wend_vec across = {-5 * sin(angle * atan(1) / 45), 5 * cos(angle * atan(1) / 45), 0};
        wend_place ends[2];
        const double thickness = PICK(&dice, thicknesses);
        // Rounding cannot tell a thinner part of a thick polygon from a touch.
        add_fence(&s, i % 3, at, angle, fmax(thickness, i % 3 == 2 ? 1e-6 : 0));
        wend_map_from_world(s.map, across, &ends[0]);
        wend_map_from_world(s.map, (wend_vec){-across.x, -across.y, 0}, &ends[1]);
        assert_string_equal(ascii_map_find(&s, ends[0], ends[1]), "unreachable");
        ascii_map_destroy(&s);
    }
}

TEST(an_object_reaches_across_a_seam_and_no_other_edge) {
    ascii_map s = ascii_map_of(wend_grid_create(5, 3, &(wend_grid_options){.wrap_x = true}));
    add(&s, (wend_object){.shape = WEND_CIRCLE, .solid = true, .radius = 0.5});
    assert_string_equal(draw(&s), "#...# "
                                  "..... "
                                  "..... ");
    add(&s, (wend_object){.cost = 1, .size = {99, 99, 0}});
    assert_string_equal(draw(&s), "#222# "
                                  "22222 "
                                  "22222 ");
    ascii_map_destroy(&s);
}

TEST(a_bad_object_is_refused_with_its_cause) {
    const struct {
        wend_object object;
        const char *cause;
    } cases[] = {
        {{.shape = 4}, "not a shape"},
        {{.cost = -1}, "cannot cost -1"},
        {{.angle = INFINITY}, "finite"},
        {{.margin = -1}, "margin"},
        {{.shape = WEND_POLYGON, .point_count = 3}, "from 3 to"},
        {{.shape = WEND_POLYLINE, .points = (wend_vec[]){{0, 0, 0}, {NAN, 0, 0}}, .point_count = 2},
         "point 1"},
    };
    wend_map *map = wend_grid_create(2, 2, NULL);
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_refused(map, wend_object_add(map, &cases[i].object, NULL), WEND_ERROR_ARGUMENT,
                       cases[i].cause);
    assert_refused(map, wend_object_add(map, &(wend_object){.size = {1e300, 1, 0}}, NULL),
                   WEND_ERROR_LIMIT, "too far");
    wend_map_destroy(map);
    map = wend_volume_create(2, 2, 2, NULL);
    assert_refused(map, wend_object_add(map, &(wend_object){0}, NULL), WEND_ERROR_UNSUPPORTED,
                   "a volume cannot have objects");
    wend_map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(to_touch_a_cell_is_not_to_overlap_it_until_a_margin_is_added),
        cmocka_unit_test(costs_add_up_and_removal_restores_what_was_there),
        cmocka_unit_test(a_concave_polygon_leaves_its_hollow_free),
        cmocka_unit_test(a_thin_solid_cuts_the_map_in_two_even_along_borders_and_through_corners),
        cmocka_unit_test(an_object_reaches_across_a_seam_and_no_other_edge),
        cmocka_unit_test(a_bad_object_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
