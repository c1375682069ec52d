// Debug drawing of navigation meshes.
#include "support/check.h"

enum { ROLES = WEND_ROLE_MESH + 1 };

/// What was drawn, by role.
typedef struct tally {
    double areas[ROLES], lengths[ROLES], values[ROLES];
    int discs[ROLES], texts;
} tally;

static void add_polygon(void *context, const wend_vec *points, int32_t count, const wend_ink *ink) {
    double area = 0;
    assert_in_range(count, 3, 6);
    for (int32_t i = 0; i < count; i++)
        area += points[i].x * points[(i + 1) % count].y - points[i].y * points[(i + 1) % count].x;
    ((tally *)context)->areas[ink->role] += fabs(area) / 2;
    ((tally *)context)->values[ink->role] += fabs(area) / 2 * ink->value;
}

static void add_line(void *context, const wend_vec *from, const wend_vec *to, const wend_ink *ink) {
    ((tally *)context)->lengths[ink->role] += hypot(to->x - from->x, to->y - from->y);
}

static void add_disc(void *context, const wend_vec *center, const wend_ink *ink) {
    tally *drawn = context;
    assert_true(isfinite(center->x) && ink->size > 0.01 && ink->size < 1);
    drawn->discs[ink->role]++;
    drawn->values[ink->role] = fmax(drawn->values[ink->role], ink->value);
}

static void add_text(void *context, const wend_vec *at, const char *text, const wend_ink *ink) {
    (void)at, (void)text, (void)ink;
    ((tally *)context)->texts++;
}

static wend_canvas canvas_of(tally *drawn, wend_details details) {
    *drawn = (tally){0};
    return (wend_canvas){add_polygon, add_line, add_disc, add_text, drawn, .details = details};
}

/// A room of 20 by 10, with a pillar of 2 by 4 and a round pond.
static wend_map *make_room(double radius) {
    static const wend_vec outline[] = {{0, 0, 0}, {20, 0, 0}, {20, 10, 0}, {0, 10, 0}};
    const wend_object pillar = {WEND_RECTANGLE, true, .position = {10, 5, 0}, .size = {2, 4, 0}};
    const wend_object pond = {WEND_CIRCLE, .position = {16, 8, 0}, .radius = 1};
    wend_map *map = wend_navmesh_create(&(wend_navmesh_options){.rules.radius = radius});
    assert_status(wend_navmesh_add_outline(map, outline, 4, NULL), WEND_OK);
    assert_status(wend_object_add(map, &pillar, NULL), WEND_OK);
    assert_status(wend_navmesh_add_area(map, &pond, 2, 0, NULL), WEND_OK);
    wend_mover_set_terrain_cost(wend_map_default_mover(map), 2, 3);
    return map;
}

static wend_place at(const wend_map *map, double x, double y) {
    return wend_navmesh_place(map, (wend_vec){x, y, 0});
}

TEST(the_polygons_cover_the_ground_once_and_the_walls_go_round_it) {
    wend_map *map = make_room(0);
    const wend_mover *mover = wend_map_default_mover(map);
    tally drawn;
    wend_link_add(map, at(map, 1, 1), at(map, 4, 5), 1, NULL, NULL);
    wend_canvas canvas = canvas_of(&drawn, WEND_SHOW_NUMBERS);
    assert_status(wend_draw_map(mover, &canvas), WEND_OK);
    assert_cost(drawn.areas[WEND_ROLE_GROUND], 192);
    assert_true(fabs(drawn.values[WEND_ROLE_GROUND] - 192 - 2 * 3.18) < 0.02);
    assert_cost(drawn.lengths[WEND_ROLE_WALL], 72);
    assert_cost(drawn.lengths[WEND_ROLE_LINK], 5);
    assert_true(drawn.lengths[WEND_ROLE_MESH] > 0 && drawn.areas[WEND_ROLE_MARGIN] == 0);
    assert_true(drawn.texts >= 2);

    canvas = canvas_of(&drawn, WEND_SHOW_REGIONS | WEND_SHOW_PLAIN);
    assert_status(wend_draw_map(mover, &canvas), WEND_OK);
    assert_cost(drawn.areas[WEND_ROLE_REGION], 192);
    assert_true(drawn.lengths[WEND_ROLE_MESH] == 0);

    canvas = canvas_of(&drawn, 0);
    canvas.view_min = (wend_vec){0.1, 0.1, 0};
    canvas.view_max = (wend_vec){0.2, 0.2, 0};
    assert_status(wend_draw_map(mover, &canvas), WEND_OK);
    assert_true(drawn.areas[WEND_ROLE_GROUND] > 0 && drawn.areas[WEND_ROLE_GROUND] < 150);
    assert_status(wend_draw_map(mover, &(wend_canvas){0}), WEND_OK);
    wend_map_destroy(map);
}

TEST(a_radius_shows_as_bare_ground_under_a_smaller_mesh) {
    wend_map *map = make_room(0.5);
    tally drawn;
    const wend_canvas canvas = canvas_of(&drawn, 0);
    assert_status(wend_draw_map(wend_map_default_mover(map), &canvas), WEND_OK);
    assert_cost(drawn.areas[WEND_ROLE_MARGIN], 192);
    assert_true(fabs(drawn.areas[WEND_ROLE_GROUND] - (19 * 9 - 14.8)) < 0.5);
    assert_cost(drawn.lengths[WEND_ROLE_WALL], 72);
    wend_map_destroy(map);
}

TEST(a_search_shows_the_corners_that_it_reached_and_a_path_its_length) {
    wend_map *map = make_room(0);
    wend_search *search = wend_search_create(map, NULL);
    tally drawn;
    const wend_canvas canvas = canvas_of(&drawn, WEND_SHOW_NUMBERS);
    assert_status(wend_draw_search(search, &canvas), WEND_OK);
    assert_int_equal(drawn.discs[WEND_ROLE_OPEN], 0);
    wend_path path;
    assert_status(wend_find(search, at(map, 5, 4), at(map, 15, 4), NULL, &path), WEND_FOUND);
    assert_status(wend_draw_path(wend_map_default_mover(map), &path, &canvas), WEND_OK);
    assert_cost(drawn.lengths[WEND_ROLE_PATH], path.cost);
    assert_status(wend_draw_search(search, &canvas), WEND_OK);
    assert_true(drawn.discs[WEND_ROLE_OPEN] >= 3 && drawn.lengths[WEND_ROLE_OPEN] > 6);
    assert_true(drawn.values[WEND_ROLE_OPEN] > 6 && drawn.values[WEND_ROLE_OPEN] < 12);
    wend_map_clear(map);
    assert_status(wend_draw_search(search, &canvas), WEND_OK);
    wend_search_destroy(search);
    wend_map_destroy(map);
}

TEST(every_call_is_safe_on_a_mesh_with_no_ground) {
    wend_map *map = wend_navmesh_create(NULL);
    wend_field *field = wend_field_create(map, NULL);
    tally drawn;
    const wend_canvas canvas = canvas_of(&drawn, ~0U);
    assert_status(wend_draw_map(wend_map_default_mover(map), &canvas), WEND_OK);
    assert_status(wend_field_range(field, at(map, 0, 0), 1, NULL), WEND_ERROR_UNSUPPORTED);
    assert_status(wend_draw_field(field, &canvas), WEND_OK);
    assert_status(wend_draw_places(map, (wend_place[1]){at(map, 1, 2)}, 1, 0, &canvas), WEND_OK);
    assert_int_equal(drawn.discs[WEND_ROLE_HIGHLIGHT], 1);
    wend_map_begin_edit(map);
    assert_status(wend_draw_map(wend_map_default_mover(map), &canvas), WEND_ERROR_STATE);
    wend_field_destroy(field);
    wend_map_destroy(map);
}

static void check_upstairs(void *context, const wend_vec *points, int32_t count,
                           const wend_ink *ink) {
    for (int32_t i = 0; i < count; i++)
        assert_true(fabs(points[i].z - 3) < 0.01);
    add_polygon(context, points, count, ink);
}

TEST(floors_are_drawn_at_their_heights_with_the_links_of_one_body) {
    static const wend_vec corners[] = {{0, 0, 0}, {20, 0, 0}, {0, 20, 0},
                                       {0, 0, 3}, {8, 0, 3},  {0, 8, 3}};
    wend_map *map = wend_navmesh_from_mesh(
        &(wend_mesh){corners, .vertex_count = 6, .triangle_count = 2, .doubles = true}, NULL);
    const wend_mover *dropper = wend_mover_create(map, &(wend_rules){.max_descent = 4});
    tally drawn;
    wend_canvas canvas = canvas_of(&drawn, 0);
    assert_status(wend_draw_map(wend_map_default_mover(map), &canvas), WEND_OK);
    assert_true(drawn.areas[WEND_ROLE_GROUND] > 190 && drawn.lengths[WEND_ROLE_LINK] == 0);
    assert_status(wend_draw_map(dropper, &canvas), WEND_OK);
    assert_true(drawn.lengths[WEND_ROLE_LINK] > 0);
    canvas = canvas_of(&drawn, 0);
    canvas.polygon = check_upstairs;
    canvas.view_min.z = 2;
    canvas.view_max.z = 4;
    assert_status(wend_draw_map(wend_map_default_mover(map), &canvas), WEND_OK);
    assert_in_range((int)drawn.areas[WEND_ROLE_GROUND], 20, 32);
    wend_map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_polygons_cover_the_ground_once_and_the_walls_go_round_it),
        cmocka_unit_test(a_radius_shows_as_bare_ground_under_a_smaller_mesh),
        cmocka_unit_test(a_search_shows_the_corners_that_it_reached_and_a_path_its_length),
        cmocka_unit_test(floors_are_drawn_at_their_heights_with_the_links_of_one_body),
        cmocka_unit_test(every_call_is_safe_on_a_mesh_with_no_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
