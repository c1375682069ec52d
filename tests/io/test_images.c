// PNG and PGM images as levels.
#include "command.h"

#include <png.h>
#include <zlib.h>

typedef struct bytes {
    uint8_t data[1 << 18];
    size_t size;
} bytes;

static bytes file;
static wend_error error;

static wend_level *parse(const void *data, size_t size, bool grey) {
    // A block of just this size, so that a sanitizer sees any read past it.
    void *copy = memcpy(test_malloc(size + !size), data, size);
    error = (wend_error){0};
    wend_level *level = wend_level_parse(
        copy, size, &(wend_level_options){.name = "image", .gray_costs = grey, .error = &error});
    test_free(copy);
    return level;
}

static double cost_at(const wend_level *level, int x, int y) {
    assert_non_null(level);
    return wend_mover_cell_cost(wend_map_default_mover(wend_level_map(level)), wend_xy(x, y));
}

static void put(const void *data, size_t size) {
    assert_true(size <= sizeof file.data - file.size);
    memcpy(file.data + file.size, data, size);
    file.size += size;
}

static void on_write(png_structp png, png_bytep data, size_t size) {
    (void)png;
    put(data, size);
}

typedef struct png_kind {
    int type, depth, channels;
} png_kind;

enum { MOST_SIDE = 11 };

/// A pattern that no pass of an interlaced image repeats.
static bool is_dark(int x, int y) {
    return (x * x + 3 * y + x * y / 2) % 5 < 2;
}

/// With `clear`, light pixels are black but transparent.
static void write_png(png_kind kind, int width, int height, int interlace, bool clear) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    const bool palette = kind.type == PNG_COLOR_TYPE_PALETTE;
    const bool alpha = kind.type & PNG_COLOR_MASK_ALPHA;
    const int sample = kind.depth == 16 ? 2 : 1;
    const uint8_t full = (uint8_t)((1 << kind.depth / sample) - 1);
    uint8_t pixels[MOST_SIDE][MOST_SIDE * 8];
    png_bytep rows[MOST_SIDE];
    for (int y = 0; y < height; y++) {
        rows[y] = pixels[y];
        for (int i = 0; i < width * kind.channels * sample; i++) {
            const bool dark = is_dark(i / sample / kind.channels, y);
            if (alpha && i / sample % kind.channels == kind.channels - 1)
                pixels[y][i] = dark || !clear ? full : 0;
            else
                pixels[y][i] = palette ? dark : dark || (clear && alpha) ? 0 : full;
        }
    }
    file.size = 0;
    png_set_write_fn(png, NULL, on_write, NULL);
    png_set_IHDR(png, info, (uint32_t)width, (uint32_t)height, kind.depth, kind.type, interlace, 0,
                 0);
    if (palette)
        png_set_PLTE(png, info, (png_color[]){{clear ? 0 : 255, clear ? 0 : 255, 0}, {0, 0, 255}},
                     2);
    if (palette && clear)
        png_set_tRNS(png, info, (png_byte[]){0}, 1, NULL);
    png_set_rows(png, info, rows);
    png_write_png(png, info, PNG_TRANSFORM_PACKING, NULL);
    png_destroy_write_struct(&png, &info);
}

TEST(every_kind_of_png_gives_the_same_walls) {
    static const png_kind kinds[] = {{0, 1, 1},  {0, 2, 1}, {0, 4, 1},  {0, 8, 1}, {0, 16, 1},
                                     {3, 1, 1},  {3, 2, 1}, {3, 4, 1},  {3, 8, 1}, {2, 8, 3},
                                     {2, 16, 3}, {4, 8, 2}, {4, 16, 2}, {6, 8, 4}, {6, 16, 4}};
    static const int sizes[][2] = {{1, 1}, {1, 6}, {3, 2}, {9, 1}, {MOST_SIDE, 10}};
    for (int i = 0; i < COUNT_OF(kinds) * COUNT_OF(sizes) * 4; i++) {
        const int *size = sizes[i / 4 % COUNT_OF(sizes)];
        write_png(kinds[i / 4 / COUNT_OF(sizes)], size[0], size[1], i & 1, i & 2);
        wend_level *level = parse(file.data, file.size, false);
        assert_string_equal(error.message, "");
        assert_string_equal(wend_level_format(level), "png");
        assert_place(wend_map_bounds(wend_level_map(level)).max, size[0] - 1, size[1] - 1);
        for (int y = 0; y < size[1]; y++)
            for (int x = 0; x < size[0]; x++)
                assert_cost(cost_at(level, x, y), is_dark(x, y) ? WEND_IMPASSABLE : 1);
        wend_level_destroy(level);
    }
}

TEST(a_cut_or_damaged_png_is_refused) {
    write_png((png_kind){0, 8, 1}, 5, 5, 0, false);
    for (size_t size = 2; size < file.size; size++) {
        assert_null(parse(file.data, size, false));
        check_message(&error, "image: ", "cut off");
    }
    for (size_t i = 4; i < file.size; i++) {
        file.data[i] ^= 0x10;
        assert_null(parse(file.data, file.size, false));
        check_message(&error, "image: ", "damaged");
        file.data[i] ^= 0x10;
    }
}

static void put_chunk(const char *type, const uint8_t *data, size_t size) {
    uint8_t number[4];
    png_save_uint_32(number, (uint32_t)size);
    put(number, 4);
    put(type, 4);
    put(data, size);
    png_save_uint_32(number, (uint32_t)crc32(0, file.data + file.size - size - 4, (uInt)size + 4));
    put(number, 4);
}

/// A grey image of the stated size, whose pixels are these bytes.
static void forge_png(uint32_t width, uint32_t height, const uint8_t *packed, size_t size) {
    uint8_t header[13] = {[8] = 8};
    png_save_uint_32(header, width);
    png_save_uint_32(header + 4, height);
    file.size = 0;
    put("\x89PNG\r\n\x1A\n", 8);
    put_chunk("IHDR", header, sizeof header);
    put_chunk("IDAT", packed, size);
    put_chunk("IEND", packed, 0);
}

TEST(a_png_that_lies_about_its_size_is_refused) {
    static uint8_t zeros[100000];
    static uint8_t packed[sizeof zeros + 1000];
    static const struct {
        uint32_t width, height;
        size_t size;
        const char *cause;
    } cases[] = {{32769, 1, 100, "too large"},
                 {16384, 16385, 100, "too large"},
                 {16000, 16000, 100, "too short for its size"},
                 {20, 20, 100, "Not enough image data"},
                 {1, 1, sizeof zeros, "far more data"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        uLongf size = sizeof packed;
        assert_int_equal(compress2(packed, &size, zeros, cases[i].size, 0), Z_OK);
        forge_png(cases[i].width, cases[i].height, packed, size);
        assert_null(parse_capped(file.data, file.size, (wend_level_options){.error = &error}, 0));
        check_message(&error, "level: ", cases[i].cause);
    }
}

#define BYTES(text)                                                                                \
    { text, sizeof(text) - 1 }

TEST(a_pgm_reads_as_text_or_bytes_of_any_depth) {
    static const struct {
        const char *data;
        size_t size;
    } cases[] = {
        BYTES("P2\n2 2\n255\n0 255\n128 127\n"),
        BYTES("\xEF\xBB\xBFP2# a\r\n2 # b\r\n2 1 0\t1 1\r\n\r\n0"),
        BYTES("P2 2 2 65535 0 65535 32768 32767"),
        BYTES("P5\n# a\n2 2\n255\n\n\xFF\x80 "),
        BYTES("P5 2 2 255\r\n\0\xFF\x80\x7F"),
        BYTES("P5 2 2 255\r\n\xFF\x80\x7F"),
        BYTES("P5 2 2 3\n\0\3\2\1\n"),
        BYTES("P5 2 2 65535\n\0\xFF\xFF\0\x80\0\x7F\xFF"),
        BYTES("P5 2 2 1\n\0\1\1\0P5 1 1 1\n\0"),
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        wend_level *level = parse(cases[i].data, cases[i].size, false);
        assert_string_equal(error.message, "");
        assert_string_equal(draw_level(level), "#.\n.#\n");
        assert_string_equal(wend_level_format(level), "pgm");
        wend_level_destroy(level);
    }
    for (size_t size = 0; size < cases[7].size; size++)
        assert_null(parse(cases[7].data, size, false));
}

TEST(a_bad_pgm_or_another_image_is_refused_by_name) {
    static const refusal cases[] = {
        {"P2\n2 2\n9\n1 1\n1\n", "level:5: ", "cut off before a pixel"},
        {"P2\n2 1\n9\n1 10\n", "level:4: ", "from 0 to 9"},
        {"P2\n2 1\n9\n1 1.5\n", "level:4: ", "whole number"},
        {"P2\n1 1\n9\n1\n1\n", "level:5: ", "goes on after its 1 x 1"},
        {"P2\n0 1\n", "level:2: ", "the width must be"},
        {"P2 1 1 65536", "level:1: ", "the value of white"},
        {"P5 99999999999999999999 1", "level: ", "the width must be"},
        {"P5 32768 32768 255\n", "level: ", "too large"},
        {"P5 16000 16000 255\nabc", "level: ", "cut off"},
        {"P5 1 1 9\nz", "level: ", "a pixel is 122, where white is 9"},
        {"P6\n1 1 255\nabc", "level: ", "PPM image"},
        {"\xFF\xD8\xFF\xE0", "level: ", "a JPEG image"},
        {"GIF89a", "level: ", "save it as PNG"},
    };
    check_refusals(cases, COUNT_OF(cases));
    check_levels(&(level_case){"P2\nP5\n", "32\n35\n", {{"P", 3}}}, 1);
}

TEST(the_grey_of_unknown_ground_blocks_unless_it_has_a_cost) {
    static const level_case cases[] = {
        {.text = "P2 4 1 255 254 205 0 210", ".##.\n"},
        {"P2 4 1 255 254 205 0 210", ".3#.\n", {{"unknown", 3}}},
    };
    check_levels(cases, COUNT_OF(cases));
}

TEST(a_png_with_damaged_transparency_is_refused) {
    enum { HEADER_END = 33 };
    uint8_t packed[32];
    uLongf size = sizeof packed;
    assert_int_equal(compress(packed, &size, (const uint8_t[]){0, 0}, 2), Z_OK);
    for (uint8_t damage = 0; damage < 2; damage++) {
        forge_png(1, 1, packed, size);
        file.size = HEADER_END;
        put_chunk("tRNS", (const uint8_t[]){0, 0}, 2);
        file.data[file.size - 1] ^= damage;
        put_chunk("IDAT", packed, size);
        put_chunk("IEND", packed, 0);
        wend_level *level = parse(file.data, file.size, false);
        if (damage)
            check_message(&error, "image: ", "damaged: tRNS");
        else
            assert_cost(cost_at(level, 0, 0), 1);
        wend_level_destroy(level);
    }
}

TEST(on_request_each_grey_has_its_own_cost) {
    file.size = 0;
    put("P5 256 1 255\n", 13);
    for (int grey = 0; grey < 256; grey++)
        put(&(uint8_t){(uint8_t)grey}, 1);
    wend_level *level = parse(file.data, file.size, true);
    assert_cost(cost_at(level, 0, 0), WEND_IMPASSABLE);
    for (int grey = 1; grey < 256; grey++)
        assert_true(fabs(cost_at(level, grey, 0) - 255.0 / grey) < 0.000501);
    wend_level_destroy(level);
}

TEST(the_command_knows_an_image_by_its_contents) {
    static const command_case cases[] = {
        {"cat levels/pond.png | wend info - --grey", 0, "'1.5': cost 1.5, 20 cells", ""},
        {"cat levels/pond.pgm | wend info - --gray", 0, "'1.5': cost 1.5, 20 cells", ""},
        {"cp levels/pond.png a.txt; wend info a.txt", 0, "20 of the pixels are neither", ""},
        {"printf 'P5\\n2 1\\n255\\n\\n\\377' | wend info -", 0, "'#': wall, 1 cell\n", ""},
        {"echo P2 1 1 1 1 | wend info -", 0, "pgm", "warning: nothing blocks: pixels darker"},
        {"wend info levels/pond.png --cost '#=1' --cost .=wall", 0, "open     61", ""},
        {"wend path levels/pond.png", 2, "", "no place named 'start'; give --from"},
        {"wend info levels/pond.png --layer a", 2, "", "--layer has no meaning"},
    };
    check_commands(cases, COUNT_OF(cases));
}

enum { FILE_NAME, WIDTH, HEIGHT, WHITE, FROM_X, FROM_Y, TO_X, TO_Y, STEPS, COLUMNS };

static void check_maze(char *const row[COLUMNS]) {
    char name[300];
    int32_t n[COLUMNS];
    snprintf(name, sizeof name, "image/%s", row[FILE_NAME]);
    for (int i = WIDTH; i < COLUMNS; i++)
        n[i] = (int32_t)strtol(row[i], NULL, 10);
    wend_level *level = wend_level_load(in_data(name), &(wend_level_options){.rules.moves = 4});
    assert_non_null(level);
    wend_map *map = wend_level_map(level);
    assert_place(wend_map_bounds(map).max, n[WIDTH] - 1, n[HEIGHT] - 1);
    assert_int_equal(wend_mover_open_count(wend_map_default_mover(map)), n[WHITE]);
    wend_path path;
    wend_search *search = wend_search_create(map, NULL);
    assert_status(
        wend_find(search, wend_xy(n[FROM_X], n[FROM_Y]), wend_xy(n[TO_X], n[TO_Y]), NULL, &path),
        WEND_FOUND);
    assert_cost(path.cost, n[STEPS]);
    wend_search_destroy(search);
    wend_level_destroy(level);
}

TEST(published_mazes_have_their_sizes_and_lengths) {
    assert_true(check_table("image/expected-maze.tsv", COLUMNS, check_maze) > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_png_gives_the_same_walls),
        cmocka_unit_test(a_cut_or_damaged_png_is_refused),
        cmocka_unit_test(a_png_that_lies_about_its_size_is_refused),
        cmocka_unit_test(a_pgm_reads_as_text_or_bytes_of_any_depth),
        cmocka_unit_test(a_bad_pgm_or_another_image_is_refused_by_name),
        cmocka_unit_test(the_grey_of_unknown_ground_blocks_unless_it_has_a_cost),
        cmocka_unit_test(a_png_with_damaged_transparency_is_refused),
        cmocka_unit_test(on_request_each_grey_has_its_own_cost),
        cmocka_unit_test(the_command_knows_an_image_by_its_contents),
        cmocka_unit_test(published_mazes_have_their_sizes_and_lengths),
    };
    return RUN_IN_SCRATCH(tests);
}
