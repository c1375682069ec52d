// Every orientation of a Tiled map, against the outlines that the editor draws for its cells.
#include "files.h"
#include "support/random.h"

enum { WIDTH = 5, HEIGHT = 6, WIDE = 60, TALL = 36, CELLS = WIDTH * HEIGHT };

typedef struct view {
    const char *orientation;
    int columns, even, side;
} view;

static const view views[] = {
    {"orthogonal", 0, 0, 0}, {"isometric", 0, 0, 0},  {"oblique", 0, 0, 0},
    {"staggered", 0, 0, 0},  {"staggered", 0, 1, 0},  {"staggered", 1, 0, 0},
    {"staggered", 1, 1, 0},  {"hexagonal", 0, 0, 18}, {"hexagonal", 0, 1, 4},
    {"hexagonal", 1, 0, 50}, {"hexagonal", 1, 1, 10}, {"hexagonal", 0, 0, 0},
};

typedef struct outline {
    int count;
    wend_vec corners[6]; ///< Clockwise on the screen.
} outline;

static wend_place cell_at(int index) {
    return wend_xy(index % WIDTH, index / WIDTH);
}

/// The pixel of a point in tiles, on a map whose lines are not shifted.
static wend_vec pixel_of(const view *v, double x, double y) {
    if (v->orientation[0] == 'i')
        return (wend_vec){(x - y + HEIGHT) * WIDE / 2, (x + y) * TALL / 2, 0};
    const double skew = v->orientation[1] == 'b';
    return (wend_vec){x * WIDE + 16 * skew * y, y * TALL - 8 * skew * x, 0};
}

static outline outline_of(const view *v, wend_place cell) {
    const double x = cell.x;
    const double y = cell.y;
    if (!strchr("sh", v->orientation[0]))
        return (outline){4,
                         {pixel_of(v, x, y), pixel_of(v, x + 1, y), pixel_of(v, x + 1, y + 1),
                          pixel_of(v, x, y + 1)}};
    const double shift = ((v->columns ? cell.x : cell.y) + v->even) % 2 * 0.5;
    const double tip = ((v->columns ? WIDE : TALL) - v->side) / 2.0;
    const double left = v->columns ? x * (WIDE - tip) : (x + shift) * WIDE;
    const double top = v->columns ? (y + shift) * TALL : y * (TALL - tip);
    const double right = left + WIDE;
    const double bottom = top + TALL;
    if (v->columns)
        return (outline){6,
                         {{left, top + TALL / 2.0, 0},
                          {left + tip, top, 0},
                          {right - tip, top, 0},
                          {right, top + TALL / 2.0, 0},
                          {right - tip, bottom, 0},
                          {left + tip, bottom, 0}}};
    return (outline){6,
                     {{left + WIDE / 2.0, top, 0},
                      {right, top + tip, 0},
                      {right, bottom - tip, 0},
                      {left + WIDE / 2.0, bottom, 0},
                      {left, bottom - tip, 0},
                      {left, top + tip, 0}}};
}

static wend_vec middle_of(outline o) {
    const wend_vec far = o.corners[o.count / 2];
    return (wend_vec){(o.corners[0].x + far.x) / 2, (o.corners[0].y + far.y) / 2, 0};
}

static bool holds(outline o, wend_vec p) {
    for (int i = 0; i < o.count; i++) {
        const wend_vec a = o.corners[i];
        const wend_vec b = o.corners[(i + 1) % o.count];
        if ((b.x - a.x) * (p.y - a.y) < (b.y - a.y) * (p.x - a.x))
            return false;
    }
    return true;
}

static wend_level *load(const view *v, const char *objects, wend_level_options options) {
    char text[1024];
    wend_error error = {0};
    snprintf(text, sizeof text,
             "<map orientation='%s' width='%d' height='%d' tilewidth='%d' tileheight='%d' "
             "skewx='16' skewy='-8' staggeraxis='%s' staggerindex='%s' "
             "hexsidelength='%d'><objectgroup>%s</objectgroup></map>",
             v->orientation, WIDTH, HEIGHT, WIDE, TALL, v->columns ? "x" : "y",
             v->even ? "even" : "odd", v->side, objects);
    options.error = &error;
    wend_level *level = wend_level_parse(text, strlen(text), &options);
    assert_string_equal(error.message, "");
    return level;
}

/// The second frame is an engine's: y is up, north is +z, and a tile is 2 by 3.
static wend_vec in_world(wend_vec pixel, bool framed) {
    return framed ? (wend_vec){7 + pixel.x * 2 / WIDE, 1, -4 - pixel.y * 3 / TALL} : pixel;
}

static void check_positions(const view *v, bool framed) {
    const wend_frame frame = {
        .origin = {7, 1, -4}, .cell_size = {2, 3, 0}, .axes = WEND_Y_UP, .flip_rows = true};
    wend_level_options options = {0};
    options.frame = framed ? frame : options.frame;
    wend_level *level = load(v, "", options);
    const wend_map *map = wend_level_map(level);
    rng dice = {.state = 1};
    assert_place(wend_level_cells(level, NULL).max, WIDTH - 1, HEIGHT - 1);
    assert_int_equal(wend_mover_open_count(wend_map_default_mover(map)), CELLS);
    for (int i = 0; i < CELLS; i++) {
        const outline o = outline_of(v, cell_at(i));
        const wend_vec middle = middle_of(o);
        const wend_vec expected = in_world(middle, framed);
        const wend_vec actual = wend_map_to_world(map, wend_level_from_cell(level, cell_at(i)));
        assert_true(fabs(actual.x - expected.x) + fabs(actual.y - expected.y) +
                        fabs(actual.z - expected.z) <
                    1e-9);
        for (int n = 0; n < 100; n++) {
            wend_vec p = middle;
            p.x += roll_real(&dice, -WIDE, WIDE) * 0.6;
            p.y += roll_real(&dice, -TALL, TALL) * 0.6;
            wend_place place;
            const bool on_map = wend_map_from_world(map, in_world(p, framed), &place) == WEND_OK;
            assert_int_equal(on_map && same_place(wend_level_to_cell(level, place), cell_at(i)),
                             holds(o, p));
        }
    }
    wend_level_destroy(level);
}

TEST(a_cell_holds_the_pixels_within_its_outline) {
    for (int i = 0; i < 2 * COUNT_OF(views); i++)
        check_positions(&views[i / 2], i % 2);
}

static int shared_corners(outline a, outline b) {
    int count = 0;
    for (int i = 0; i < a.count; i++) {
        const wend_vec p = a.corners[i];
        const wend_vec next = a.corners[(i + 1) % a.count];
        count += (p.x != next.x || p.y != next.y) && holds(b, p);
    }
    return count;
}

TEST(cells_that_share_a_side_or_a_corner_are_a_step_apart) {
    // The last view's hexes have two sides of no length.
    for (const view *v = views; v < views + COUNT_OF(views) - 1; v++) {
        wend_level *level =
            load(v, "", (wend_level_options){.rules.corners = WEND_CORNERS_SQUEEZE});
        wend_search *search = wend_search_create(wend_level_map(level), NULL);
        for (int i = 0; i < CELLS * CELLS; i++) {
            const wend_place a = cell_at(i / CELLS);
            const wend_place b = cell_at(i % CELLS);
            const int shared = shared_corners(outline_of(v, a), outline_of(v, b));
            wend_path path;
            assert_status(wend_find(search, wend_level_from_cell(level, a),
                                    wend_level_from_cell(level, b), NULL, &path),
                          WEND_FOUND);
            if (shared == 0)
                assert_true(path.cost > 1.99);
            else
                assert_cost(path.cost, shared == 1 ? sqrt(2) : shared == 2);
        }
        wend_search_destroy(search);
        wend_level_destroy(level);
    }
}

/// An object of this shape along a cell's outline, shrunk to a share, in the objects' coordinates.
static void write_object(char text[512], const view *v, const char *shape, double share) {
    const wend_place cell = {2, 3, 0};
    const double wide = v->orientation[0] == 'i' ? TALL : WIDE;
    outline o = outline_of(strchr("sh", v->orientation[0]) ? v : views, cell);
    const wend_vec middle = middle_of(o);
    int used = snprintf(text, 512, "<object name='it' type='collision' x='%g' y='%g'><%s points='",
                        middle.x * wide / WIDE, middle.y, shape);
    for (int i = 0; i <= o.count; i++)
        used += snprintf(text + used, 40, "%g,%g ",
                         (o.corners[i % o.count].x - middle.x) * share * wide / WIDE,
                         (o.corners[i % o.count].y - middle.y) * share);
    snprintf(text + used, 40, "'/></object>");
}

TEST(an_outline_drawn_round_a_cell_takes_just_that_cell) {
    for (const view *v = views; v < views + COUNT_OF(views); v++) {
        char text[512];
        wend_place place;
        write_object(text, v, "polygon", 1);
        wend_level *level = load(v, text, (wend_level_options){0});
        assert_status(wend_level_place(level, "it", &place, NULL), WEND_OK);
        assert_place(wend_level_to_cell(level, place), 2, 3);
        assert_int_equal(wend_map_terrain(wend_level_map(level), place), WEND_WALL);
        assert_int_equal(wend_level_terrain_count(level, WEND_WALL), 1);
        wend_level_destroy(level);

        write_object(text, v, "polygon", 1.0625);
        level = load(v, text, (wend_level_options){0});
        assert_int_equal(wend_level_terrain_count(level, WEND_WALL), v->side ? 7 : 9);
        wend_level_destroy(level);

        write_object(text, v, "polyline", 0.75);
        level = load(v, text, (wend_level_options){0});
        const wend_mover *mover = wend_map_default_mover(wend_level_map(level));
        assert_int_equal(wend_mover_open_count(mover), CELLS);
        assert_int_equal(wend_mover_region_count(mover), 2);
        wend_level_destroy(level);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cell_holds_the_pixels_within_its_outline),
        cmocka_unit_test(cells_that_share_a_side_or_a_corner_are_a_step_apart),
        cmocka_unit_test(an_outline_drawn_round_a_cell_takes_just_that_cell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
