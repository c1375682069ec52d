// Fields of view, against lines of sight to every cell on random worlds.
#include "support/ascii_map.h"
#include "support/model_parts.h"
#include "support/question.h"

typedef struct plain_view {
    const question *q;
    mover_model eye;
    wend_viewer viewer;
    wend_place images[MODEL_CELLS]; ///< Where each cell lies, by the shorter way round the seams.
    bool is_lit[MODEL_CELLS];       ///< It is clear, in range, and in the line of sight.
} plain_view;

static wend_place image_of(const model *world, wend_place from, wend_place to) {
    wend_place images[9];
    wend_place nearest = to;
    // Where two ways are as short, the library takes the one that crosses fewer seams.
    for (int i = model_images(world, from, to, images), least = 3; i-- > 0;) {
        const int seams = (images[i].x != to.x) + (images[i].y != to.y);
        nearest = seams < least ? images[i] : nearest;
        least = seams < least ? seams : least;
    }
    return nearest;
}

static bool is_in_range(const plain_view *v, wend_place place, wend_place image) {
    const model *world = v->q->world;
    const wend_viewer *viewer = &v->viewer;
    if (wend_map_distance(world->map, viewer->place, place, viewer->metric) > viewer->radius + 1e-9)
        return false;
    const wend_vec from = model_to_world(world, viewer->place);
    const wend_vec to = model_to_world(world, image);
    const wend_vec way = {to.x - from.x, to.y - from.y, to.z - from.z};
    const wend_vec facing = viewer->facing;
    return viewer->cone == 0 ||
           way.x * facing.x + way.y * facing.y + way.z * facing.z >=
               (cos(viewer->cone * atan(1) / 90) - 1e-6) * length_of(way) * length_of(facing);
}

static bool sees_straight(const plain_view *v, wend_place place) {
    bool visible = false;
    wend_line_of_sight(v->viewer.mover, v->viewer.place, place, v->viewer.overlay, &visible);
    return visible;
}

/// Sight squeezes past the corners of cells, but not through a thin wall.
static bool touches_lit_cell(const plain_view *v, int index) {
    const model *world = v->q->world;
    mover_model ghost = v->eye;
    ghost.rules =
        (wend_rules){.moves = world->type == WEND_MAP_HEX ? 6 : 8, .corners = WEND_CORNERS_SQUEEZE};
    for (int i = 0; i < 9; i++) {
        const wend_place other = place_plus(v->images[index], i % 3 - 1, i / 3 - 1, 0);
        const wend_place cell = model_wrap(world, other);
        if (i != 4 && box_holds(world->bounds, cell) && v->is_lit[model_index(world, cell)] &&
            same_place(v->images[model_index(world, cell)], other) &&
            length_of(model_way(world, v->images[index], other)) < 1.5 &&
            model_sees(&ghost, cell, place_plus(cell, 1 - i % 3, 1 - i / 3, 0)))
            return true;
    }
    return false;
}

static void check_view(plain_view *v, wend_fov *fov) {
    const model *world = v->q->world;
    static uint8_t seen[MODEL_CELLS];
    assert_status(wend_fov_look(fov, &v->viewer), WEND_OK);
    assert_status(wend_fov_copy(fov, world->bounds, seen), WEND_OK);
    for (int i = 0; i < box_size(world->bounds); i++) {
        const wend_place place = model_place(world, i);
        v->images[i] = image_of(world, v->viewer.place, place);
        v->is_lit[i] = (cell_is_open(&v->eye, place) || same_place(place, v->viewer.place)) &&
                       is_in_range(v, place, v->images[i]) && sees_straight(v, place);
    }
    int count = 0;
    for (int i = 0; i < box_size(world->bounds); i++) {
        const wend_place place = model_place(world, i);
        const bool is_in_view =
            v->is_lit[i] || (!cell_is_open(&v->eye, place) && is_in_range(v, place, v->images[i]) &&
                             (sees_straight(v, place) || touches_lit_cell(v, i)));
        if (wend_fov_sees(fov, place) != is_in_view || seen[i] != is_in_view)
            fail_msg("from %d,%d, cell %d,%d should %sbe in view", v->viewer.place.x,
                     v->viewer.place.y, place.x, place.y, is_in_view ? "" : "not ");
        count += is_in_view;
    }
    static wend_place places[MODEL_CELLS];
    assert_int_equal(wend_fov_places(fov, places, MODEL_CELLS), count);
    while (count-- > 0)
        assert_true(seen[model_index(world, places[count])]);
}

static void check_views(wend_map_type type, int count) {
    static const double radii[] = {0, 1, 1.5, 4, 5, 7.3, 12, 40, WEND_IMPASSABLE};
    static const double cones[] = {0, 0, 0, 0, 45, 90, 180, 300};
    static plain_view v;
    for (int seed = 0; try_seed(seed, count); seed++) {
        rng dice = {.state = (uint64_t)seed};
        model *world = model_create(seed, type, (unsigned)roll(&dice, WITH_ALL + 1), NULL);
        question *q = question_create(world);
        wend_fov *fov = wend_fov_create(world->map, NULL);
        for (int round = 0; round < 6; round++) {
            question_roll(q, 0, ASK_OVERLAY);
            v.q = q;
            question_look(q, &v.eye);
            const wend_vec from = model_to_world(world, q->start);
            const wend_vec to = model_to_world(
                world, place_plus(q->start, 1 + roll(&dice, 2), roll(&dice, 5) - 2, 0));
            const double sign = chance(&dice, 50) ? 1 : -1;
            v.viewer = (wend_viewer){
                .place = q->start,
                .facing = {sign * (to.x - from.x), sign * (to.y - from.y), sign * (to.z - from.z)},
                .mover = q->mover->mover,
                .overlay = q->query.overlay};
            v.viewer.metric = roll(&dice, 4);
            v.viewer.radius = PICK(&dice, radii);
            v.viewer.cone = PICK(&dice, cones);
            check_view(&v, fov);
            model_edit(world);
        }
        wend_fov_destroy(fov);
        question_destroy(q);
        model_destroy(world);
    }
}

TEST(a_view_among_squares_matches_lines_of_sight) {
    check_views(WEND_MAP_GRID, 200);
}

TEST(a_view_among_hexes_matches_lines_of_sight) {
    check_views(WEND_MAP_HEX, 120);
}

TEST(a_room_shows_all_its_walls_and_nothing_behind_them) {
    ascii_map s = ascii_map_grid("#######.. #.....#.. #.....#.. #######.. ", NULL);
    wend_fov *fov = wend_fov_create(s.map, NULL);
    assert_status(wend_fov_look(fov, &(wend_viewer){.place = {1, 1, 0}, .radius = 20}), WEND_OK);
    assert_int_equal(wend_fov_places(fov, NULL, 0), 7 * 4);
    assert_true(wend_fov_sees(fov, wend_xy(6, 3)));
    wend_fov_destroy(fov);
    ascii_map_destroy(&s);
}

TEST(viewers_add_into_one_array_up_to_255) {
    wend_map *map = wend_grid_create(21, 1, NULL);
    wend_fov *fov = wend_fov_create(map, NULL);
    wend_viewer viewers[] = {{.place = {2, 0, 0}, .radius = 9}, {.place = {19, 0, 0}, .radius = 9}};
    uint8_t counts[21] = {[0] = 255, [1] = 254, [2] = 127, [20] = 255};
    const uint8_t added[21] = {255, 255, 128, 1, 1, 1, 1, 1, 1, 1,  2,
                               2,   1,   1,   1, 1, 1, 1, 1, 1, 255};
    assert_status(wend_fov_add(fov, viewers, 2, counts), WEND_OK);
    assert_memory_equal(counts, added, sizeof added);
    viewers[1].cone = 90;
    assert_status(wend_fov_add(fov, viewers, 2, counts), WEND_ERROR_ARGUMENT);
    assert_mentions(wend_fov_error(fov), "needs a facing");
    assert_memory_equal(counts, added, sizeof added);
    wend_fov_destroy(fov);
    wend_map_destroy(map);
}

TEST(a_bad_viewer_is_refused_and_the_view_stays) {
    wend_map *map = wend_grid_create(5, 5, NULL);
    wend_map *volume = wend_volume_create(2, 2, 2, NULL);
    wend_fov *fov = wend_fov_create(map, NULL);
    wend_error error;
    assert_null(wend_fov_create(volume, &(wend_create_options){.error = &error}));
    assert_status(error.status, WEND_ERROR_UNSUPPORTED);
    assert_int_equal(wend_fov_places(fov, NULL, 0), 0);
    assert_status(wend_fov_look(fov, &(wend_viewer){.radius = 1}), WEND_OK);
    assert_status(wend_fov_look(fov, &(wend_viewer){.radius = NAN}), WEND_ERROR_ARGUMENT);
    assert_status(wend_fov_look(fov, &(wend_viewer){.place = {5, 0, 0}}), WEND_ERROR_OFF_MAP);
    assert_status(wend_fov_look(fov, &(wend_viewer){.reserved = {1}}), WEND_ERROR_ARGUMENT);
    assert_status(wend_fov_look(fov, &(wend_viewer){.mover = wend_map_default_mover(volume)}),
                  WEND_ERROR_ARGUMENT);
    wend_map_begin_edit(map);
    assert_status(wend_fov_look(fov, &(wend_viewer){0}), WEND_ERROR_STATE);
    assert_int_equal(wend_fov_places(fov, NULL, 0), 3);
    wend_fov_destroy(fov);
    wend_map_destroy(volume);
    wend_map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_view_among_squares_matches_lines_of_sight),
        cmocka_unit_test(a_view_among_hexes_matches_lines_of_sight),
        cmocka_unit_test(a_room_shows_all_its_walls_and_nothing_behind_them),
        cmocka_unit_test(viewers_add_into_one_array_up_to_255),
        cmocka_unit_test(a_bad_viewer_is_refused_and_the_view_stays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
