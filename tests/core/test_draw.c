// Debug drawing and tracing, on a canvas that only takes note.
#include "support/ascii_map.h"
#include "support/question.h"

#include <stdio.h>

enum { ROLES = WEND_ROLE_LAYER + 1 };

typedef struct notes {
    const wend_map *map;
    int polygons[ROLES], lines[ROLES], circles[ROLES];
    double area;      ///< Of the cells, seen from above.
    char texts[512];  ///< With a bar after each.
    wend_vec last[6]; ///< The last polygon.
    uint32_t line_colors[ROLES];
} notes;

static void assert_finite(const wend_vec *point, const wend_ink *ink) {
    assert_true(isfinite(point->x + point->y + point->z) && ink->size >= 0);
    assert_in_range(ink->role, 0, ROLES - 1);
}

static void note_polygon(void *context, const wend_vec *points, int32_t count,
                         const wend_ink *ink) {
    notes *n = context;
    assert_in_range(count, 3, 6);
    n->polygons[ink->role]++;
    memcpy(n->last, points, (size_t)count * sizeof *points);
    double twice = 0;
    wend_vec middle = {0};
    for (int32_t i = 0; i < count; i++) {
        const wend_vec *a = &points[i], *b = &points[(i + 1) % count];
        assert_finite(a, ink);
        twice += a->x * b->y - a->y * b->x;
        middle =
            (wend_vec){middle.x + a->x / count, middle.y + a->y / count, middle.z + a->z / count};
    }
    if (ink->role > WEND_ROLE_WALL)
        return;
    n->area += fabs(twice) / 2;
    wend_place under;
    if (ink->role == WEND_ROLE_GROUND && wend_map_from_world(n->map, middle, &under) == WEND_OK)
        assert_true(same_place(under, ink->place));
}

static void note_line(void *context, const wend_vec *from, const wend_vec *to,
                      const wend_ink *ink) {
    assert_finite(from, ink);
    assert_finite(to, ink);
    ((notes *)context)->lines[ink->role]++;
    ((notes *)context)->line_colors[ink->role] = ink->color;
}

static void note_circle(void *context, const wend_vec *center, const wend_ink *ink) {
    assert_finite(center, ink);
    ((notes *)context)->circles[ink->role]++;
}

static void note_text(void *context, const wend_vec *at, const char *text, const wend_ink *ink) {
    notes *n = context;
    const size_t used = strlen(n->texts);
    assert_finite(at, ink);
    snprintf(n->texts + used, sizeof n->texts - used, "%s|", text);
}

static wend_canvas canvas_for(notes *n, const wend_map *map, wend_details details) {
    *n = (notes){.map = map};
    return (wend_canvas){note_polygon, note_line, note_circle, note_text, n, .details = details};
}

TEST(a_map_is_its_cells_sides_links_and_costs) {
    ascii_map s = ascii_map_grid("..#3 "
                                 ".... ",
                                 &(wend_grid_options){.frame.cell_size = {2, 3, 0}});
    wend_map_set_extra_cost(s.map, wend_xy(0, 1), 0.25);
    wend_grid_set_side(s.map, wend_xy(0, 0), WEND_EAST, WEND_SIDE_WALL);
    wend_grid_set_side(s.map, wend_xy(1, 1), WEND_EAST, WEND_SIDE_NO_ENTRY);
    wend_link_add(s.map, wend_xy(0, 0), wend_xy(3, 1), 12.5, &(wend_link_options){.one_way = true},
                  NULL);
    notes n;
    const wend_canvas canvas = canvas_for(&n, s.map, WEND_SHOW_NUMBERS);
    assert_status(wend_draw_map(s.mover, &canvas), WEND_OK);
    assert_int_equal(n.polygons[WEND_ROLE_GROUND], 7);
    assert_int_equal(n.polygons[WEND_ROLE_WALL], 1);
    assert_cost(n.area, 8 * 6);
    assert_true(n.lines[WEND_ROLE_SIDE] == 2 && n.polygons[WEND_ROLE_SIDE] == 1);
    assert_true(n.lines[WEND_ROLE_LINK] == 1 && n.polygons[WEND_ROLE_LINK] == 1);
    assert_string_equal(n.texts, "3|1.25|12.5|");
    ascii_map_destroy(&s);
}

TEST(arrows_thin_out_by_a_stride) {
    ascii_map s = ascii_map_of(wend_grid_create(9, 6, NULL));
    wend_field *field = wend_field_create(s.map, NULL);
    wend_field_flow(field, &(wend_place){8, 3, 0}, NULL, 1, NULL);
    notes n;
    wend_canvas canvas = canvas_for(&n, s.map, 0);
    canvas.arrow_stride = 3;
    assert_status(wend_draw_field(field, &canvas), WEND_OK);
    assert_int_equal(n.polygons[WEND_ROLE_FIELD], 9 * 6);
    assert_int_equal(n.lines[WEND_ROLE_FLOW], 3 * 2);
    assert_cost(n.last[0].x, 6.5 + 3 * 0.3);
    wend_field_destroy(field);
    ascii_map_destroy(&s);
}

TEST(hexes_fill_their_share_of_the_plane) {
    for (int tiling = WEND_HEX_ODD_R; tiling <= WEND_HEX_EVEN_Q; tiling++) {
        wend_map *map = wend_grid_create(5, 4,
                                         &(wend_grid_options){.first = {-3, -1, 0},
                                                              .tiling = (wend_tiling)tiling,
                                                              .frame.cell_size = {2, 2, 0}});
        notes n;
        const wend_canvas canvas = canvas_for(&n, map, 0);
        wend_draw_map(wend_map_default_mover(map), &canvas);
        assert_cost(n.area, 20 * 4 * 0.75);
        wend_map_destroy(map);
    }
}

TEST(a_view_leaves_out_all_but_a_margin) {
    ascii_map s = ascii_map_of(wend_grid_create(3000, 3000, NULL));
    notes n;
    wend_canvas canvas = canvas_for(&n, s.map, 0);
    canvas.view_min = (wend_vec){100, 200, 5};
    canvas.view_max = (wend_vec){110, 205, 6};
    wend_draw_map(s.mover, &canvas);
    assert_in_range(n.polygons[WEND_ROLE_GROUND], 10 * 5, 14 * 9);
    ascii_map_find(&s, wend_xy(0, 0), wend_xy(50, 20));
    wend_draw_path(s.mover, &s.path, &canvas);
    assert_int_equal(n.lines[WEND_ROLE_PATH] + n.circles[WEND_ROLE_START], 0);

    canvas.view_max.x = 99;
    assert_status(wend_draw_map(s.mover, &canvas), WEND_ERROR_ARGUMENT);
    canvas = canvas_for(&n, s.map, 0);
    wend_map_begin_edit(s.map);
    assert_status(wend_draw_map(s.mover, &canvas), WEND_ERROR_STATE);
    ascii_map_destroy(&s);
}

TEST(a_path_has_an_arrow_the_way_of_each_step) {
    ascii_map s = ascii_map_grid("... "
                                 "##. ",
                                 NULL);
    s.query.every_cell = true;
    assert_finds(&s, 0, 0, 2, 1, "found 3");
    notes n;
    const wend_canvas canvas = canvas_for(&n, s.map, 0);
    wend_draw_path(s.mover, &s.path, &canvas);
    assert_true(n.lines[WEND_ROLE_PATH] == 3 && n.polygons[WEND_ROLE_PATH] == 3);
    assert_true(n.last[0].x == 2.5 && n.last[0].y > n.last[1].y);
    assert_true(n.circles[WEND_ROLE_START] > 0 && n.circles[WEND_ROLE_GOAL] > 0);

    // A link that it takes is in the path's colour, unlike one that it passes by.
    const uint32_t color = n.line_colors[WEND_ROLE_PATH];
    wend_link_add(s.map, wend_xy(0, 0), wend_xy(2, 1), 1, NULL, NULL);
    assert_finds(&s, 0, 0, 2, 1, "found 1");
    wend_draw_path(s.mover, &s.path, &canvas);
    assert_true(n.lines[WEND_ROLE_PATH] == 4 && n.line_colors[WEND_ROLE_PATH] == color);
    ascii_map_destroy(&s);
}

TEST(a_search_shows_its_sets_with_g_h_and_f) {
    ascii_map s = ascii_map_grid(".2.. ", NULL);
    const wend_place goal = wend_xy(3, 0);
    wend_search_begin(s.search, wend_xy(0, 0), &goal, 1, NULL);
    assert_status(wend_search_step(s.search, 1, &s.path), WEND_RUNNING);
    notes n;
    const wend_canvas canvas = canvas_for(&n, s.map, WEND_SHOW_NUMBERS);
    assert_status(wend_draw_search(s.search, &canvas), WEND_OK);
    assert_true(n.polygons[WEND_ROLE_CLOSED] == 1 && n.polygons[WEND_ROLE_OPEN] == 1);
    assert_string_equal(n.texts, "h 3|g 0|f 3|h 2|g 2|f 4|");
    ascii_map_destroy(&s);
}

TEST(a_volume_shows_its_floors_and_on_request_its_faces) {
    ascii_map s = ascii_map_volume("... "
                                   "..# "
                                   ".## ",
                                   &(wend_rules){.walks = true, .height = 1});
    notes n;
    const wend_canvas canvas = canvas_for(&n, s.map, WEND_SHOW_SOLIDS);
    wend_draw_map(s.mover, &canvas);
    assert_int_equal(n.polygons[WEND_ROLE_GROUND], 3);
    assert_int_equal(n.polygons[WEND_ROLE_WALL], 4);
    ascii_map_destroy(&s);
}

TEST(fields_crowds_regions_and_highlights_are_drawn) {
    ascii_map s = ascii_map_grid("...#. ", NULL);
    wend_field *field = wend_field_create(s.map, NULL);
    wend_crowd *crowd = wend_crowd_create(s.map, NULL);
    wend_id unit;
    wend_field_flow(field, &(wend_place){0}, NULL, 1, NULL);
    wend_unit_add(crowd, wend_xy(2, 0), NULL, &unit);
    wend_unit_go(crowd, unit, wend_xy(0, 0));
    wend_crowd_update(crowd, 0.5);
    notes n;
    const wend_canvas canvas = canvas_for(&n, s.map, WEND_SHOW_REGIONS | WEND_SHOW_ROUTES);
    wend_draw_map(s.mover, &canvas);
    wend_draw_field(field, &canvas);
    wend_draw_places(s.map, (wend_place[]){{1, 0, 0}, {9, 0, 0}}, 2, 0xFF0000FF, &canvas);
    wend_draw_crowd(crowd, &canvas);
    assert_int_equal(n.polygons[WEND_ROLE_REGION], 4);
    assert_true(n.polygons[WEND_ROLE_FIELD] == 3 && n.polygons[WEND_ROLE_FLOW] == 2);
    assert_int_equal(n.polygons[WEND_ROLE_HIGHLIGHT], 1);
    assert_true(n.circles[WEND_ROLE_UNIT] == 1 && n.lines[WEND_ROLE_PATH] == 1);
    assert_true(n.last[0].x < n.last[1].x);
    wend_crowd_destroy(crowd);
    wend_field_destroy(field);
    ascii_map_destroy(&s);
}

static void count_step(void *context, const wend_trace_step *step) {
    int64_t *count = context;
    assert_int_equal(step->number, (*count)++);
    assert_true(step->g >= 0 && step->h >= 0);
}

static void draw_all(const question *q, wend_search *search, const wend_path *path) {
    notes n;
    wend_canvas canvas = canvas_for(&n, q->world->map, ~(wend_details)WEND_SHOW_REGIONS);
    if (q->world->type == WEND_MAP_CALLBACK) {
        assert_status(wend_draw_map(q->mover->mover, &canvas), WEND_ERROR_LIMIT);
        canvas.view_max = (wend_vec){9, 9, 9};
    }
    assert_status(wend_draw_map(q->mover->mover, &canvas), WEND_OK);
    assert_status(wend_draw_path(q->mover->mover, path, &canvas), WEND_OK);
    assert_status(wend_draw_search(search, &canvas), WEND_OK);
    if (q->world->type <= WEND_MAP_VOLUME && path->expanded > 0 && path->method != WEND_METHOD_AUTO)
        assert_true(n.polygons[WEND_ROLE_CLOSED] + n.polygons[WEND_ROLE_OPEN] > 0);
}

TEST(in_any_world_a_trace_sees_each_node_and_changes_nothing) {
    for (int seed = 0; try_seed(seed, 84); seed++) {
        model *world = model_create_small(seed, 500, NULL);
        wend_search *plain = wend_search_create(world->map, NULL);
        wend_search *traced = wend_search_create(world->map, NULL);
        question *q = question_create(world);
        if (seed % 3 == 0)
            wend_mover_bake(world->movers[0].mover, NULL);
        for (int i = 0; i < 4; i++) {
            wend_path expected;
            wend_path path;
            int64_t count = 0;
            question_roll(q, 0, ASK_ALL);
            question_ask(q, plain, &expected);
            wend_search_trace(traced, count_step, &count);
            question_ask(q, traced, &path);
            assert_same_path(&path, &expected);
            assert_int_equal(count, path.expanded);
            draw_all(q, traced, &path);
        }
        question_destroy(q);
        wend_search_destroy(plain);
        wend_search_destroy(traced);
        model_destroy(world);
    }
}

TEST(orders_teams_and_layers_are_drawn) {
    ascii_map s = ascii_map_grid("............ ............ ............ ............ ", NULL);
    wend_crowd *crowd = wend_crowd_create(s.map, NULL);
    wend_id ids[4];
    for (int i = 0; i < 4; i++)
        wend_unit_add(crowd, wend_xy(0, i), &(wend_unit_options){.team = i >= 2, .layer = i == 3},
                      &ids[i]);
    wend_crowd_order(crowd, ids, 2,
                     &(wend_order){.place = {9, 1, 0}, .formation = WEND_FORMATION_LINE});
    wend_crowd_order(crowd, &ids[2], 1, &(wend_order){.place = {9, 3, 0}, .within = 2});
    wend_crowd_order(crowd, &ids[2], 1, &(wend_order){.place = {1, 3, 0}, .queue = true});
    wend_unit_drive(crowd, ids[3], (wend_vec){1, 0, 0});
    wend_crowd_update(crowd, 0.1);
    for (int shown = 0; shown < 2; shown++) {
        notes n;
        const wend_canvas canvas = canvas_for(&n, s.map, shown ? WEND_SHOW_ORDERS : 0);
        wend_draw_crowd(crowd, &canvas);
        assert_true(n.circles[WEND_ROLE_TEAM] == 2 && n.circles[WEND_ROLE_LAYER] == 1);
        assert_int_equal(n.circles[WEND_ROLE_SLOT], 2 * shown);
        assert_int_equal(n.circles[WEND_ROLE_RANGE], shown);
        assert_int_equal(n.circles[WEND_ROLE_WAYPOINT], shown);
        assert_int_equal(n.lines[WEND_ROLE_FLOW], shown);
    }
    wend_crowd_destroy(crowd);
    ascii_map_destroy(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_is_its_cells_sides_links_and_costs),
        cmocka_unit_test(arrows_thin_out_by_a_stride),
        cmocka_unit_test(hexes_fill_their_share_of_the_plane),
        cmocka_unit_test(a_view_leaves_out_all_but_a_margin),
        cmocka_unit_test(a_path_has_an_arrow_the_way_of_each_step),
        cmocka_unit_test(a_search_shows_its_sets_with_g_h_and_f),
        cmocka_unit_test(a_volume_shows_its_floors_and_on_request_its_faces),
        cmocka_unit_test(fields_crowds_regions_and_highlights_are_drawn),
        cmocka_unit_test(in_any_world_a_trace_sees_each_node_and_changes_nothing),
        cmocka_unit_test(orders_teams_and_layers_are_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
