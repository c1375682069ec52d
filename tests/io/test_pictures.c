// Pictures, read back with libpng and Expat: what is where, how large they are, and what is
// refused.
#include "command.h"
#include "wend/picture.h"
#include "wend/wend.h"

#include <expat.h>
#include <png.h>
#include <string.h>

enum { WALL = 0x3B4654, PATH = 0xE2552B, START = 0x1E9E5A, GOAL = 0xC2203C };

/// The last SVG that was read.
static struct {
    char texts[16384]; ///< Each between line feeds.
    int images, circles, strangers;
    double xs[64], ys[64]; ///< Of the first circles.
    long size;
    bool in_text;
} svg;

static void open_element(void *context, const char *name, const char **attributes) {
    (void)context;
    svg.in_text = strcmp(name, "text") == 0;
    svg.images += strcmp(name, "image") == 0;
    svg.strangers += !strstr("svg rect path circle text image", name);
    if (strcmp(name, "circle") == 0 && svg.circles < COUNT_OF(svg.xs)) {
        svg.xs[svg.circles] = strtod(attributes[1], NULL);
        svg.ys[svg.circles++] = strtod(attributes[3], NULL);
    }
}

static void take_text(void *context, const char *text, int length) {
    (void)context;
    const size_t used = strlen(svg.texts);
    if (svg.in_text)
        snprintf(svg.texts + used, sizeof svg.texts - used, "%.*s", length, text);
}

static void close_element(void *context, const char *name) {
    (void)name;
    take_text(context, "\n", 1);
    svg.in_text = false;
}

static long size_of(const char *path) {
    char line[64];
    snprintf(line, sizeof line, "wc -c < %s", path);
    return strtol(run(line)->out, NULL, 10);
}

static void read_svg(void) {
    memset(&svg, 0, sizeof svg);
    svg.texts[0] = '\n';
    XML_Parser parser = XML_ParserCreate(NULL);
    XML_SetElementHandler(parser, open_element, close_element);
    XML_SetCharacterDataHandler(parser, take_text);
    FILE *file = fopen("p.svg", "rb");
    assert_non_null(file);
    for (size_t size = 1; size > 0; svg.size += (long)size) {
        char block[4096];
        size = fread(block, 1, sizeof block, file);
        assert_int_equal(XML_Parse(parser, block, (int)size, size == 0), XML_STATUS_OK);
    }
    fclose(file);
    XML_ParserFree(parser);
    assert_int_equal(svg.strangers, 0);
}

static void check_texts(const char *part, bool wanted) {
    if ((strstr(svg.texts, part) != NULL) != wanted)
        fail_msg("'%s' is %s:%s", part, wanted ? "missing from" : "in", svg.texts);
}

static void draw(const char *command, const char *ending) {
    char line[256];
    snprintf(line, sizeof line, "wend %s --picture p.%s >/dev/null", command, ending);
    const outcome *result = run(line);
    if (result->status > 1)
        fail_msg("%s: %s", line, result->err);
    if (strcmp(ending, "svg") == 0)
        read_svg();
}

static uint32_t color_at(const png_image *image, const uint8_t *pixels, size_t x, size_t y) {
    const uint8_t *pixel = pixels + 3 * (y * image->width + x);
    return (uint32_t)pixel[0] << 16 | (uint32_t)pixel[1] << 8 | pixel[2];
}

/// Reads p.png back as a letter for each cell of a map whose first row is all wall.
static const char *read_png(size_t columns, size_t rows) {
    static char drawing[256];
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&image, "p.png"));
    image.format = PNG_FORMAT_RGB;
    uint8_t *pixels = calloc(image.height, 3 * (size_t)image.width);
    assert_true(png_image_finish_read(&image, NULL, pixels, 0, NULL));
    size_t top = 0;
    size_t left = image.width / 2;
    while (color_at(&image, pixels, left, top) != WALL ||
           color_at(&image, pixels, left, top + 20) != WALL)
        assert_true(++top + 20 < image.height);
    while (color_at(&image, pixels, left - 1, top) == WALL)
        left--;
    const size_t cell = (image.width - 2 * left) / columns;
    char *next = drawing;
    for (size_t y = 0; y < rows; y++, *next++ = '\n') {
        for (size_t x = 0; x < columns; x++) {
            // Beside the middle, to miss the hole in the goal's ring.
            const uint32_t color =
                color_at(&image, pixels, left + x * cell + cell / 2 - 8, top + y * cell + cell / 2);
            *next++ = *(color == WALL    ? "#"
                        : color == PATH  ? "*"
                        : color == START ? "S"
                        : color == GOAL  ? "E"
                                         : ".");
        }
    }
    *next = '\0';
    free(pixels);
    return drawing;
}

TEST(a_png_has_each_thing_in_its_cell) {
    write_file("a.txt", "#######\n#S...E#\n#.##..#\n");
    draw("path a.txt", "png");
    assert_string_equal(read_png(7, 3), "#######\n#S***E#\n#.##..#\n");
}

TEST(north_is_at_the_top_in_any_frame) {
    const wend_frame frame = {{-70, 3, 9}, {0.25, 0, 0}, WEND_Y_UP, .flip_rows = true};
    wend_map *map =
        wend_grid_create(4, 3, &(wend_grid_options){.first = {-1, 0, 0}, .frame = frame});
    wend_map_fill_terrain(map, wend_rect(-1, 0, 2, 0), WEND_WALL);
    wend_map_set_terrain(map, wend_xy(2, 2), WEND_WALL);
    const wend_picture_pin pins[] = {{.place = {-1, 2, 0}, .role = WEND_ROLE_START},
                                     {.place = {50, 2, 0}, .role = WEND_ROLE_GOAL, .name = "off"}};
    const wend_picture picture = {.pins = pins, .pin_count = 2, .straight_lines = true};
    assert_int_equal(wend_picture_save(map, &picture, "p.png", NULL), WEND_OK);
    assert_string_equal(read_png(4, 3), "####\n....\nS..#\n");
    wend_map_destroy(map);
}

TEST(the_legend_lists_what_was_drawn_on_each_kind_of_map) {
    static const struct {
        const char *command, *shown, *absent;
    } cases[] = {
        {"path levels/keep.txt", "\ncost 1\ncost 3\ncost 5\nwall\npath\nwaypoint\nstart\ngoal\n",
         "\nexpanded"},
        {"path levels/keep.txt --explain",
         "\nreached\nexpanded\npath\nwaypoint\nstart\ngoal\nstraight line\nobstacle\n", "\ng "},
        {"path a.txt --explain", "\nstraight line\n", "obstacle"},
        {"path a.txt --explain --method astar", "\nh 3\ng 1\nf 4\n", "jump"},
        {"path levels/town.json --from gate --to docks --explain", "\nh 15\ng 70\nf 85\n", "wall"},
        {"flow levels/keep.txt --explain", "\n56.8\n", "no room"},
        {"flow levels/cave.map --to 61,17 --explain", "next step\n(no room for numbers)", "\n1\n"},
        {"path levels/marsh.csv --from 0,0 --to 4,3", " --cost 1=wall\n", "..."},
        {"path levels/keep.txt --size 2 --to 45,12 --cost 5=wall", "each region", "\npath"},
        {"range levels/isles.txt --hex odd-r --budget 7", "total cost, 0 to 7\n", "next step"},
        {"flow levels/town.json --to docks", "total cost, 0 to 85\nnext step\n", "wall"},
        {"info levels/quarry.tmj", "\nstart\ngoal\ncost 1\ncost 2.5\nwall\nplace\n", "each region"},
        {"sim levels/cave.map levels/cave.map.scen --units 3", "\narrived\nway taken\n", "walking"},
        {"info levels/stairs.3dmap --walk", "\nz = 0\nz = 1\nz = 2\nz = 3\n", "z = 4"},
        {"flow levels/stairs.3dmap --to 7,1,0", "\nz = 4\n", "\nz = 0 to"},
        {"info levels/loft.obj --walk", "\nz = 2 to 10\nz = 11 to 14\n", "solid, low"},
        {"info levels/loft.obj", "solid, low to high", "ground"},
    };
    write_file("a.txt", "S...E\n");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        draw(cases[i].command, "svg");
        check_texts(cases[i].shown, true);
        check_texts(cases[i].absent, false);
    }
}

TEST(a_ring_of_nodes_with_no_positions_is_laid_out_round) {
    write_file("a.csv", "from,to\na,b\nb,c\nc,d\nd,e\ne,f\nf,a\n");
    draw("info a.csv", "svg");
    check_texts("\na\nb\nc\nd\ne\nf\n", true);
    const double side = hypot(svg.xs[0] - svg.xs[1], svg.ys[0] - svg.ys[1]);
    assert_true(side > 100);
    for (int i = 0; i < 6; i++) {
        const int next = (i + 1) % 6;
        const int far = (i + 3) % 6;
        assert_true(fabs(hypot(svg.xs[i] - svg.xs[next], svg.ys[i] - svg.ys[next]) / side - 1) <
                    0.1);
        assert_true(fabs(hypot(svg.xs[i] - svg.xs[far], svg.ys[i] - svg.ys[far]) / side - 2) < 0.2);
    }
}

#define BAD "\xEF\xBF\xBD"

TEST(a_name_stays_text_whatever_its_bytes) {
    static const char *const names[][2] = {
        {"</text><script>&amp;\"']]>", "\n</text><script>&amp;\"']]>\n"},
        {"caf\xC3\xA9 \xF0\x9F\x8F\xB0 %s", "\ncaf\xC3\xA9 \xF0\x9F\x8F\xB0 %s\n"},
        {"a\x01\xFF\xE2\x82z\xC3", "\na" BAD BAD BAD "z" BAD "\n"},
        {"\xED\xA0\x80 \xEF\xBF\xBF \xE0\x80\xBC \xF4\x90\x80\x80",
         "\n" BAD " " BAD " " BAD " " BAD "\n"},
    };
    wend_map *map = wend_graph_create(NULL);
    for (int i = 0; i < COUNT_OF(names); i++)
        wend_graph_add_node(map, names[i][0], &(wend_vec){0, i, 0}, NULL);
    char every_byte[256] = {0};
    for (int i = 0; i < 255; i++)
        every_byte[i] = (char)(i + 1);
    char *title = repeat("", "\xC3\xA9", 500, "");
    const wend_picture picture = {
        .title = title, .caption = every_byte, .details = WEND_SHOW_NAMES};
    assert_int_equal(wend_picture_save(map, &picture, "p.png", NULL), WEND_OK);
    assert_int_equal(wend_picture_save(map, &picture, "p.svg", NULL), WEND_OK);
    read_svg();
    for (int i = 0; i < COUNT_OF(names); i++)
        check_texts(names[i][1], true);
    check_texts("\xC3\xA9...\n", true);
    free(title);
    wend_map_destroy(map);
}

TEST(a_wide_map_of_noise_is_a_small_file_and_a_short_path_is_shown_close_up) {
    enum { WIDTH = 2000, HEIGHT = 40 };
    wend_map *map = wend_grid_create(WIDTH, HEIGHT, NULL);
    uint32_t random = 1;
    wend_map_begin_edit(map);
    for (int32_t i = WIDTH; i < WIDTH * HEIGHT; i++) {
        random = random * 1664525 + 1013904223;
        wend_map_set_terrain(map, wend_xy(i % WIDTH, i / WIDTH), random >> 30 == 0);
    }
    assert_int_equal(wend_picture_save(map, NULL, "p.svg", NULL), WEND_ERROR_STATE);
    wend_map_end_edit(map);
    assert_int_equal(wend_picture_save(map, NULL, "p.png", NULL), WEND_OK);
    assert_int_equal(wend_picture_save(map, NULL, "p.svg", NULL), WEND_OK);
    read_svg();
    assert_int_equal(svg.images, 1);
    assert_in_range(svg.size, 1000, WIDTH * HEIGHT / 6);
    assert_in_range(size_of("p.png"), 1000, WIDTH * HEIGHT / 6);
    check_texts("\nwall\n", true);
    check_texts("part of", false);

    wend_search *search = wend_search_create(map, NULL);
    wend_path path;
    wend_find(search, wend_xy(900, 0), wend_xy(905, 0), NULL, &path);
    assert_int_equal(wend_picture_save(map, &(wend_picture){.path = &path}, "p.svg", NULL),
                     WEND_OK);
    read_svg();
    assert_int_equal(svg.images, 0);
    check_texts("part of", true);
    wend_search_destroy(search);
    wend_map_destroy(map);
}

TEST(too_many_shapes_become_one_image) {
    wend_map *map = wend_graph_create(NULL);
    wend_graph_add_node(map, "a", &(wend_vec){0, 0, 0}, NULL);
    wend_graph_add_node(map, "b", &(wend_vec){1, 0, 0}, NULL);
    wend_graph_add_node(map, "c", &(wend_vec){900, 0, 0}, NULL);
    for (int i = 0; i < 8000; i++)
        wend_graph_add_edge(map, wend_xy(0, 0), wend_xy(1, 0), 1, NULL, NULL);
    assert_int_equal(
        wend_picture_save(map, &(wend_picture){.details = WEND_SHOW_NAMES}, "p.svg", NULL),
        WEND_OK);
    read_svg();
    assert_int_equal(svg.images, 1);
    assert_in_range(svg.size, 1, 10000);
    check_texts("\na\nb\nc\nnode\nedge\n", true);
    wend_map_destroy(map);
}

static int32_t no_steps(void *context, wend_place place, wend_neighbor *neighbors) {
    (void)context, (void)place, (void)neighbors;
    return 0;
}

static wend_terrain walled_in_the_north(void *context, wend_place place) {
    (void)context;
    return place.y < 0 || place.x == 1;
}

TEST(an_endless_map_needs_a_view) {
    wend_map *map = wend_callback_map_create(
        &(wend_callback_options){.neighbors = no_steps, .terrain = walled_in_the_north});
    wend_error error;
    assert_int_equal(wend_picture_save(map, NULL, "p.png", &error), WEND_ERROR_ARGUMENT);
    assert_string_equal(error.message, "p.png: a callback map needs a view");
    wend_picture picture = {.view_min = {-1, -1, 0}, .view_max = {3, 1, 0}};
    assert_int_equal(wend_picture_save(map, &picture, "p.png", NULL), WEND_OK);
    picture.view_max = (wend_vec){1e6, 1e6, 0};
    assert_int_equal(wend_picture_save(map, &picture, "p.png", NULL), WEND_ERROR_LIMIT);
    picture.view_max.x = NAN;
    assert_int_equal(wend_picture_save(map, &picture, "p.png", NULL), WEND_ERROR_ARGUMENT);
    assert_int_equal(wend_picture_save(map, &(wend_picture){.pin_count = 1}, "p.png", NULL),
                     WEND_ERROR_ARGUMENT);
    assert_string_equal(read_png(4, 2), "####\n..#.\n");
    wend_map_destroy(map);
}

TEST(a_bad_file_is_refused_before_the_level_is_read) {
    static const command_case cases[] = {
        {"wend info none --picture p.jpg", 2, "",
         "p.jpg: a picture's name must end in .svg or .png"},
        {"wend info none --picture ''", 2, "", "must end in .svg or .png"},
        {"wend path none --picture no/p.svg", 2, "", "no/p.svg: cannot write it: No such file"},
        {"mkdir d.png; wend flow none --picture d.png", 2, "",
         "d.png: cannot write it: Is a directory"},
        {"wend path levels/keep.txt --explain", 2, "", "--explain needs --picture"},
        {"wend batch levels/keep.txt --picture p.svg", 2, "", "'batch' has no option --picture"},
        {"mkdir e; wend info none --picture e/p.svg; ls e", 0, "", "none: "},
        {"echo SE | wend path - --json --picture e/P.SVG && ls e", 0, "}\nP.SVG\n", ""},
    };
    check_commands(cases, COUNT_OF(cases));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_png_has_each_thing_in_its_cell),
        cmocka_unit_test(north_is_at_the_top_in_any_frame),
        cmocka_unit_test(the_legend_lists_what_was_drawn_on_each_kind_of_map),
        cmocka_unit_test(a_ring_of_nodes_with_no_positions_is_laid_out_round),
        cmocka_unit_test(a_name_stays_text_whatever_its_bytes),
        cmocka_unit_test(a_wide_map_of_noise_is_a_small_file_and_a_short_path_is_shown_close_up),
        cmocka_unit_test(too_many_shapes_become_one_image),
        cmocka_unit_test(an_endless_map_needs_a_view),
        cmocka_unit_test(a_bad_file_is_refused_before_the_level_is_read),
    };
    return RUN_IN_SCRATCH(tests);
}
