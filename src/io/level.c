// Recognises a level's format, and makes a map of what its reader gathered.
#include "io/level.h"

#include <stdlib.h>
#include <string.h>

static const wend_level_options default_options = {0};

static wend_level *new_level(const char *format, const wend_level_options *options) {
    wend_error *error = options->error;
    if (options->reserved0 ||
        memcmp(options->reserved, default_options.reserved, sizeof options->reserved) != 0) {
        wend_io_fail(error, WEND_ERROR_ARGUMENT,
                     "a reserved member of wend_level_options is not zero");
        return NULL;
    }
    wend_level *level = calloc(1, sizeof *level);
    if (!level) {
        wend_io_fail_memory(error);
        return NULL;
    }
    level->format = format;
    if (wend_legend_init(&level->legend, strcmp(format, "movingai") == 0, options, error) ==
        WEND_OK)
        return level;
    free(level);
    return NULL;
}

static bool paste_extras(wend_map *map, wend_sheet *sheet) {
    size_t gap = sheet->terrains.size * sizeof(double) - sheet->extras.size;
    void *rest = wend_buffer_extend(&sheet->extras, gap);
    if (!rest)
        return false;
    memset(rest, 0, gap);
    const void *costs = sheet->extras.bytes;
    return wend_map_paste_extra_cost(map, wend_map_bounds(map), costs) == WEND_OK;
}

/// Gives the level its map, or frees it and returns NULL.
static wend_level *finish_level(wend_level *level, wend_sheet *sheet,
                                const wend_level_options *options) {
    wend_grid_options grid = {.frame = options->frame,
                              .rules = options->rules,
                              .terrains = (const wend_terrain *)sheet->terrains.bytes,
                              .allocator = options->allocator,
                              .error = options->error};
    memcpy(level->landmarks, sheet->landmarks, sizeof level->landmarks);
    level->map = wend_grid_create(sheet->width, sheet->height, &grid);
    if (level->map && (sheet->extras.size == 0 || paste_extras(level->map, sheet))) {
        wend_map_begin_edit(level->map);
        wend_legend_apply(&level->legend, 0, level->map);
        wend_map_end_edit(level->map);
        return level;
    }
    if (level->map)
        wend_io_fail_memory(options->error);
    wend_level_destroy(level);
    return NULL;
}

wend_level *wend_level_blank(int32_t width, int32_t height, const wend_level_options *options) {
    wend_level *level = new_level("movingai", options);
    return level ? finish_level(level, &(wend_sheet){.width = width, .height = height}, options)
                 : NULL;
}

/// Chooses a reader by the first line, which it leaves to be read again. Returns the format's name.
static const char *recognise(wend_text *text, wend_format_reader **reader, wend_error *error) {
    const char *line = NULL;
    if (wend_text_read(text, &line, error) != WEND_OK)
        return NULL;
    text->held = line != NULL;
    if (!line) {
        TEXT_FAIL(text, error, "the file is empty");
    } else if (wend_text_after_word(line, "version")) {
        TEXT_FAIL(text, error, "this is a scenario, not a level");
    } else if (line[0] == '{') {
        TEXT_FAIL(text, error, "a JSON level is a list of rows, such as [[1,1],[0,1]]");
    } else if (line[0] == '[') {
        *reader = wend_read_json_rows;
        return "json";
    } else if (wend_text_after_word(line, "type") || wend_text_after_word(line, "height") ||
               wend_text_after_word(line, "width")) {
        *reader = wend_read_moving_ai;
        return "movingai";
    } else {
        *reader = wend_read_text_grid;
        return "text";
    }
    return NULL;
}

static bool spaces_are_cells(const wend_level_options *options) {
    for (int32_t i = 0; i < options->cost_count; i++)
        if (options->costs[i].terrain && strcmp(options->costs[i].terrain, " ") == 0)
            return true;
    return false;
}

/// Closes `text`, which may be NULL.
static wend_level *read_level(wend_text *text, const wend_level_options *options) {
    if (!text)
        return NULL;
    wend_format_reader *reader = NULL;
    text->spaces_count = spaces_are_cells(options);
    const char *format = recognise(text, &reader, options->error);
    text->spaces_count &= reader == wend_read_text_grid;
    wend_level *level = format ? new_level(format, options) : NULL;
    if (level) {
        wend_sheet sheet = {.legend = &level->legend};
        if (reader(text, &sheet, options->error) == WEND_OK) {
            level = finish_level(level, &sheet, options);
        } else {
            wend_level_destroy(level);
            level = NULL;
        }
        wend_sheet_release(&sheet);
    }
    wend_text_close(text);
    return level;
}

wend_level *wend_level_load(const char *path, const wend_level_options *options) {
    options = options ? options : &default_options;
    return read_level(wend_text_open(path, options->error), options);
}

wend_level *wend_level_parse(const void *bytes, size_t size, const wend_level_options *options) {
    options = options ? options : &default_options;
    const char *name = options->name ? options->name : "<memory>";
    return read_level(wend_text_from_memory(bytes, size, name, options->error), options);
}

void wend_level_destroy(wend_level *level) {
    if (level)
        wend_map_destroy(level->map);
    free(level);
}

wend_map *wend_level_map(const wend_level *level) {
    return level->map;
}

const char *wend_level_format(const wend_level *level) {
    return level->format;
}

const char *wend_level_terrain_name(const wend_level *level, wend_terrain terrain) {
    return terrain < level->legend.count ? level->legend.entries[terrain].name : NULL;
}

wend_status wend_level_set(wend_level *level, wend_place place, const char *terrain,
                           wend_error *error) {
    int32_t known = level->legend.count;
    wend_meaning meaning = {0};
    wend_status status = wend_legend_find(&level->legend, terrain, true, &meaning, error);
    if (status != WEND_OK)
        return status;
    wend_legend_apply(&level->legend, known, level->map);
    status = wend_map_set_extra_cost(level->map, place, meaning.extra);
    if (status != WEND_OK)
        return wend_io_fail(error, status, "%s", wend_map_error(level->map));
    return wend_map_set_terrain(level->map, place, meaning.terrain);
}

wend_status wend_level_place(const wend_level *level, const char *name, wend_place *place,
                             wend_error *error) {
    bool start = strcmp(name, "start") == 0;
    const wend_landmark *landmark = &level->landmarks[start ? LANDMARK_START : LANDMARK_GOAL];
    if (!start && strcmp(name, "goal") != 0)
        return wend_io_fail(error, WEND_ERROR_ARGUMENT, "the level has no place named '%.100s'",
                            name);
    char letter = start ? 'S' : 'E';
    if (landmark->count == 0)
        return wend_io_fail(error, WEND_ERROR_ARGUMENT, "the level has no %c to mark its %s",
                            letter, name);
    if (landmark->count > 1)
        return wend_io_fail(error, WEND_ERROR_ARGUMENT,
                            "the level has more than one %c: at %d,%d and at %d,%d", letter,
                            landmark->places[0].x, landmark->places[0].y, landmark->places[1].x,
                            landmark->places[1].y);
    *place = landmark->places[0];
    return WEND_OK;
}
