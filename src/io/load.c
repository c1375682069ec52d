// Runs a format's reader, and makes the map that the reader fills.
#include "io/level.h"
#include "io/vocabulary.h"

#include "io/reference.h"
#include "wend/volume.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const wend_level_options default_options = {0};

/// `map` is NULL if creating it failed, with the cause in `error`.
static wend_status start(wend_level *level, wend_map *map, int64_t cells, const wend_error *error) {
    if (!map)
        return error->status;
    level->map = map;
    level->legend.entries[WEND_FLOOR].cells = cells;
    wend_map_begin_edit(map);
    return WEND_OK;
}

wend_status wend_level_start_grid(wend_level *level, int32_t width, int32_t height,
                                  wend_grid_options layout, const wend_level_options *options) {
    if (options->rules.radius != 0 && !options->navmesh)
        return wend_io_fail(options->error, WEND_ERROR_ARGUMENT, "--radius needs --navmesh");
    if (wend_level_refuse_floors("a flat level", options) != WEND_OK)
        return WEND_ERROR_ARGUMENT;
    layout.rules = options->navmesh ? (wend_rules){0} : options->rules;
    layout.allocator = options->allocator;
    layout.error = options->error;
    return start(level, wend_grid_create(width, height, &layout), (int64_t)width * height,
                 options->error);
}

static wend_status refuse_layout(const char *what, const wend_level_options *options) {
    if (options->tiling == WEND_SQUARES && !options->wrap_x && !options->wrap_y)
        return WEND_OK;
    return wend_io_fail(options->error, WEND_ERROR_ARGUMENT, "%s is for a flat grid, not %s",
                        options->tiling == WEND_SQUARES ? "--wrap" : "--hex", what);
}

wend_status wend_level_check_volume(const wend_level_options *options) {
    const wend_rules *rules = &options->rules;
    if (rules->radius != 0)
        return wend_io_fail(options->error, WEND_ERROR_ARGUMENT, "--radius needs --navmesh");
    if (rules->body_height != 0 || rules->max_climb != 0 || rules->max_descent != 0)
        return wend_io_fail(options->error, WEND_ERROR_ARGUMENT,
                            "in a volume, %s cells; world units need --navmesh",
                            rules->body_height != 0 ? "--height is a whole number from 1 to 64"
                            : rules->max_climb != 0 ? "--step is a whole number from 0 to 64"
                                                    : "--drop is a whole number from 0 to 1024");
    return wend_level_refuse_floors("a volume", options);
}

wend_status wend_level_start_volume(wend_level *level, wend_place first, wend_place size,
                                    const wend_level_options *options) {
    const wend_rules rules = options->navmesh ? (wend_rules){0} : options->rules;
    wend_status status = refuse_layout("a volume", options);
    if (status == WEND_OK && !options->navmesh)
        status = wend_level_check_volume(options);
    if (status != WEND_OK)
        return status;
    if (!rules.walks && (rules.step || rules.drop || rules.slope != 0))
        return wend_io_fail(options->error, WEND_ERROR_ARGUMENT, "%s needs --walk",
                            rules.step   ? "--step"
                            : rules.drop ? "--drop"
                                         : "--slope");
    // It starts solid, which avoids computing the regions of an empty volume.
    wend_map *map = wend_volume_create(size.x, size.y, size.z,
                                       &(wend_volume_options){.first = first,
                                                              .terrain = WEND_WALL,
                                                              .frame = options->frame,
                                                              .rules = rules,
                                                              .allocator = options->allocator,
                                                              .error = options->error});
    status = start(level, map, map ? (int64_t)size.x * size.y * size.z : 0, options->error);
    return status == WEND_OK
               ? wend_level_check(level,
                                  wend_map_fill_terrain(map, wend_map_bounds(map), WEND_FLOOR),
                                  options->error)
               : status;
}

wend_status wend_level_start_graph(wend_level *level, const wend_level_options *options) {
    wend_error *error = options->error;
    wend_status status = refuse_layout("a graph", options);
    if (status == WEND_OK)
        status = wend_level_refuse_navmesh("a graph", options);
    if (status == WEND_OK)
        status = wend_level_refuse_floors("a graph", options);
    if (status != WEND_OK)
        return status;
    if (options->rules.moves || options->rules.diagonal != 0)
        return wend_io_fail(error, WEND_ERROR_ARGUMENT, "%s is for cells, not a graph",
                            options->rules.moves ? "--moves" : "--diagonal");
    wend_graph_options graph = {
        .frame = options->frame, .allocator = options->allocator, .error = error};
    status = start(level, wend_graph_create(&graph), 0, error);
    if (status != WEND_OK)
        return status;
    status = wend_mover_set_rules(wend_map_default_mover(level->map), &options->rules);
    return wend_level_check(level, status, error);
}

wend_status wend_level_need_node(wend_level *level, const char *name, wend_place *node,
                                 wend_error *error) {
    if (wend_graph_find_node(level->map, name, node) == WEND_OK)
        return WEND_OK;
    if (wend_text_check_name(name, error) != WEND_OK)
        return WEND_ERROR_FORMAT;
    return wend_level_check(level, wend_graph_add_node(level->map, name, NULL, node), error);
}

double wend_level_stated_cost(double cost) {
    return cost == WEND_BY_LENGTH ? nextafter(cost, 0) : cost;
}

wend_status wend_level_add_edge(wend_level *level, const char *from, const char *to, double cost,
                                const wend_link_options *options, wend_error *error) {
    wend_place ends[2];
    wend_status status = wend_level_need_node(level, from, &ends[0], error);
    if (status == WEND_OK)
        status = wend_level_need_node(level, to, &ends[1], error);
    if (status != WEND_OK)
        return status;
    status = wend_graph_add_edge(level->map, ends[0], ends[1], cost, options, NULL);
    return wend_level_check(level, status, error);
}

static wend_status paste_extras(wend_level *level, wend_cell_buffer *buffer, wend_error *error) {
    size_t gap = buffer->terrains.size * sizeof(double) - buffer->extras.size;
    void *rest = wend_buffer_extend(&buffer->extras, gap);
    if (!rest)
        return wend_io_fail_memory(error);
    memset(rest, 0, gap);
    const void *costs = buffer->extras.bytes;
    wend_status status = wend_map_paste_extra_cost(level->map, wend_map_bounds(level->map), costs);
    return wend_level_check(level, status, error);
}

wend_status wend_level_take_cells(wend_level *level, wend_cell_buffer *buffer,
                                  const wend_level_options *options) {
    static const char *const names[MARKER_COUNT] = {"start", "goal"};
    wend_grid_options layout = {.tiling = options->tiling,
                                .wrap_x = options->wrap_x,
                                .wrap_y = options->wrap_y,
                                .frame = options->frame,
                                .terrains = (const wend_terrain *)buffer->terrains.bytes};
    wend_status status =
        wend_level_start_grid(level, buffer->width, buffer->height, layout, options);
    level->legend.entries[WEND_FLOOR].cells -= (int64_t)buffer->terrains.size;
    for (size_t i = 0; i < buffer->terrains.size; i++)
        level->legend.entries[layout.terrains[i]].cells++;
    memcpy(level->markers, buffer->markers, sizeof level->markers);
    for (int32_t i = 0; i < MARKER_COUNT && status == WEND_OK; i++)
        if (buffer->markers[i].count == 1)
            status =
                wend_level_add_place(level, names[i], buffer->markers[i].places[0], options->error);
    return status == WEND_OK && buffer->extras.size ? paste_extras(level, buffer, options->error)
                                                    : status;
}

static wend_status read_through_buffer(wend_cell_reader *read, wend_text *text, wend_level *level,
                                       const wend_level_options *options) {
    wend_cell_buffer buffer = {.legend = &level->legend, .tiling = options->tiling};
    level->lettered = true;
    wend_status status = read(text, &buffer, options->error);
    if (status == WEND_OK)
        status = wend_io_blame(options->error, wend_level_take_cells(level, &buffer, options),
                               text->name, 0);
    wend_cell_buffer_release(&buffer);
    return status;
}

/// A copy of the caller's options, with `spare` for their error if they have none.
static wend_level_options complete(const wend_level_options *given, wend_error *spare) {
    wend_level_options options = given ? *given : default_options;
    options.error = options.error ? options.error : spare;
    return options;
}

static wend_level *new_level(const char *format, wend_dialect dialect,
                             const wend_level_options *options) {
    wend_error *error = options->error;
    if (options->reserved0 || options->reserved3 ||
        memcmp(options->reserved2, default_options.reserved2, sizeof options->reserved2) != 0 ||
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
    if (wend_legend_init(&level->legend, dialect, options, error) == WEND_OK)
        return level;
    free(level);
    return NULL;
}

/// Frees the level if `status` says that reading it failed.
static wend_level *keep_if_read(wend_level *level, wend_status status) {
    if (status == WEND_OK)
        return level;
    wend_level_destroy(level);
    return NULL;
}

/// The same, and ends the edit that filled the map.
static wend_level *finish_level(wend_level *level, wend_status status, const char *name,
                                const wend_level_options *options) {
    wend_error *error = options->error;
    if (status == WEND_OK)
        status = wend_names_number_duplicates(&level->places, error);
    if (!keep_if_read(level, status))
        return NULL;
    wend_legend_apply(&level->legend, 0, level->map);
    wend_kinds_apply(&level->kinds, &level->legend, level->map);
    status = wend_level_make_navmesh(level, options);
    if (status == WEND_OK)
        status = wend_level_check(level, wend_map_end_edit(level->map), error);
    return keep_if_read(level, wend_io_blame(error, status, name, 0));
}

wend_level *wend_level_blank(int32_t width, int32_t height, const wend_level_options *options) {
    wend_error spare = {0};
    wend_level_options own = complete(options, &spare);
    wend_level *level = new_level("movingai", DIALECT_MOVING_AI, &own);
    wend_cell_buffer buffer = {.width = width, .height = height};
    return level ? finish_level(level, wend_level_take_cells(level, &buffer, &own),
                                "the scenario's map", &own)
                 : NULL;
}

wend_status wend_level_check_options(const wend_level *level, uint32_t takes,
                                     const wend_level_options *options) {
    const char *option = options->gray_costs && !(takes & TAKES_GREY) ? "--grey" : NULL;
    option = options->level && !(takes & TAKES_LEVEL) ? "--level" : option;
    option = options->layer && !(takes & TAKES_LAYER) ? "--layer" : option;
    option = options->walls && !(takes & TAKES_LAYER) ? "--wall" : option;
    option = options->floors && !(takes & TAKES_LAYER) ? "--floor" : option;
    option = options->scale != 0 && !(takes & TAKES_SCALE) ? "--scale" : option;
    option = options->up && !(takes & TAKES_SCALE) ? "--up" : option;
    return option ? wend_io_fail(options->error, WEND_ERROR_ARGUMENT,
                                 "%s has no meaning in the format '%s'", option, level->format)
                  : WEND_OK;
}

wend_status wend_level_refuse_shape(const wend_frame *frame, wend_error *error) {
    const double *p = frame->projection;
    if (frame->hex_side == 0 && p[0] == 0 && p[1] == 0 && p[2] == 0 && p[3] == 0)
        return WEND_OK;
    return wend_io_fail(error, WEND_ERROR_ARGUMENT,
                        "this format takes no projection or hex_side: the file shapes its cells");
}

static wend_level *read_as_guessed(wend_text *text, bool from_memory,
                                   const wend_level_options *options) {
    wend_error *error = options->error;
    const wend_format *format = wend_recognise(text, options);
    wend_level *level = format ? new_level(format->name, format->dialect, options) : NULL;
    if (!level)
        return NULL;
    level->from_memory = from_memory;
    wend_status status = wend_level_check_options(level, format->takes, options);
    wend_io_blame(error, status, text->name, 0);
    if (status == WEND_OK)
        status = format->read_map ? format->read_map(text, level, options)
                                  : read_through_buffer(format->read_cells, text, level, options);
    if (status == WEND_OK)
        status = wend_io_blame(error, wend_check_stated(level, options), text->name, 0);
    return format->read_map == wend_read_saved ? keep_if_read(level, status)
                                               : finish_level(level, status, text->name, options);
}

static wend_level *read_level(wend_text *text, bool from_memory,
                              const wend_level_options *options) {
    wend_level *level = text ? read_as_guessed(text, from_memory, options) : NULL;
    if (!text || !text->out_of_memory)
        return level;
    return keep_if_read(
        level, wend_io_blame(options->error, wend_io_fail_memory(options->error), text->name, 0));
}

wend_level *wend_level_load(const char *path, const wend_level_options *options) {
    wend_error spare = {0};
    wend_level_options own = complete(options, &spare);
    wend_source source;
    wend_source_open(&source, path, &own);
    wend_level *level = read_level(source.text, false, &own);
    wend_source_close(&source);
    return level;
}

wend_level *wend_level_parse(const void *bytes, size_t size, const wend_level_options *options) {
    wend_error spare = {0};
    wend_level_options own = complete(options, &spare);
    wend_text *text =
        wend_text_from_memory(bytes, size, own.name ? own.name : "<memory>", own.error);
    if (text)
        text->encoding = own.encoding;
    wend_level *level = read_level(text, true, &own);
    wend_text_close(text);
    return level;
}
