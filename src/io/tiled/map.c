// Reads a Tiled map: measures it, paints its layers from the bottom up, and only then makes the
// grid.
#include "io/tiled/tiled.h"

#include "io/stagger.h"

#include <stdlib.h>

static void describe(tiled_reader *reader, const json_t *map) {
    static const char *const kinds[] = {"an orthogonal", "an isometric", "an oblique",
                                        "a staggered", "a hexagonal"};
    const wend_box cells = reader->level->cells;
    TILED_NOTE(reader, false, "%s map with tiles of %g x %g pixels",
               kinds[reader->view.orientation], reader->view.tile.x, reader->view.tile.y);
    if (!reader->infinite)
        return;
    const int32_t width = wend_tiled_integer(reader, map, "width", 0, 0);
    const int32_t height = wend_tiled_integer(reader, map, "height", 0, 0);
    TILED_NOTE(reader, false,
               "it is infinite, with a nominal size of %d x %d; its cells run from %d,%d to %d,%d",
               width, height, cells.min.x, cells.min.y, cells.max.x, cells.max.y);
}

/// A staggered map fills a diamond within its grid. The corners get a terrain of their own, so that
/// no cost for walls opens them. Returns it, or -1.
static int32_t fill_corners(tiled_reader *reader) {
    static const wend_named_cost outside = {"(outside)", WEND_IMPASSABLE};
    const tiled_view *view = &reader->view;
    wend_level *level = reader->level;
    if (!level->stagger ||
        !wend_tiled_check(reader, NULL,
                          wend_legend_give_cost(&level->legend, outside, reader->error)))
        return -1;
    const int32_t terrain = wend_legend_index(&level->legend, outside.terrain);
    wend_terrain *at = reader->terrains;
    for (int32_t y = view->layout.first.y; y < view->layout.first.y + view->height; y++)
        for (int32_t x = view->layout.first.x; x < view->layout.first.x + view->width; x++, at++)
            if (!flat_box_holds(level->cells, wend_level_to_cell(level, wend_xy(x, y))))
                *at = (wend_terrain)terrain;
    return terrain;
}

static void make_grid(tiled_reader *reader) {
    const tiled_view *view = &reader->view;
    wend_level *level = reader->level;
    wend_grid_options layout = wend_tiled_world_layout(reader);
    layout.terrains = reader->terrains;
    if (!wend_tiled_check(
            reader, NULL,
            wend_level_start_grid(level, view->width, view->height, layout, reader->options)))
        return;
    wend_status status = WEND_OK;
    if (reader->extras)
        status = wend_map_paste_extra_cost(level->map, wend_map_bounds(level->map), reader->extras);
    const tiled_side *sides = (const void *)reader->sides.bytes;
    for (size_t i = 0; i < reader->sides.size / sizeof *sides && status == WEND_OK; i++)
        status = wend_grid_set_side(level->map, sides[i].place, sides[i].toward, WEND_SIDE_WALL);
    wend_tiled_check(reader, NULL, wend_level_check(level, status, reader->error));
}

/// Returns whether any cell is impassable.
static bool count_terrains(tiled_reader *reader, int32_t outside) {
    wend_legend *legend = &reader->level->legend;
    const size_t count = (size_t)reader->view.width * (size_t)reader->view.height;
    int64_t cells[LEGEND_SIZE] = {0};
    bool blocks = false;
    for (size_t i = 0; i < count; i++)
        cells[reader->terrains[i]]++;
    for (int32_t i = 0; i < legend->count; i++) {
        legend->entries[i].cells = i == outside ? 0 : cells[i];
        blocks |= legend->entries[i].cells > 0 && legend->entries[i].cost == WEND_IMPASSABLE;
    }
    return blocks;
}

static void warn(tiled_reader *reader, bool blocks) {
    const tiled_omission *strays = &reader->stray_places;
    char names[400];
    wend_tiled_name_layers(reader, names, sizeof names);
    if (!blocks && reader->sides.size == 0 && reader->outlines.shapes.size == 0)
        TILED_NOTE(reader, true, "nothing blocks in this map; %s%s", names,
                   tiled_layer_count(reader) ? "; name the one that does with --layer NAME" : "");
    if (strays->count > 0)
        TILED_NOTE(reader, true, "the object %s is off the map and names no place, with %lld more",
                   strays->first, (long long)strays->count - 1);
}

static void read_map(tiled_reader *reader, const json_t *map) {
    const char *type = wend_tiled_type_of(map);
    if (!wend_text_same_name(type, "map"))
        TILED_FAIL(reader, NULL, "this is a Tiled %s, not a map; open a .tmx or .tmj file", type);
    wend_tiled_read_view(reader, map, wend_tiled_list_layers(reader, map));
    describe(reader, map);
    wend_tiled_read_tilesets(reader, map);
    if (!tiled_ok(reader))
        return;
    reader->terrains = calloc((size_t)reader->view.width, (size_t)reader->view.height);
    reader->cells =
        calloc((size_t)reader->view.width * (size_t)reader->view.height, sizeof *reader->cells);
    if (!reader->terrains || !reader->cells) {
        wend_tiled_fail(reader, NULL, WEND_ERROR_MEMORY, "out of memory");
        return;
    }
    for (size_t i = 0; i < tiled_layer_count(reader) && tiled_ok(reader); i++)
        wend_tiled_paint(reader, tiled_layer_at(reader, i));
    if (tiled_ok(reader))
        wend_tiled_settle_outlines(reader);
    if (tiled_ok(reader))
        wend_tiled_settle(reader);
    wend_map_destroy(reader->ruler);
    reader->ruler = NULL;
    const int32_t outside = tiled_ok(reader) ? fill_corners(reader) : -1;
    if (tiled_ok(reader))
        make_grid(reader);
    if (tiled_ok(reader))
        warn(reader, count_terrains(reader, outside));
    if (tiled_ok(reader) && reader->options->navmesh)
        wend_tiled_make_navmesh(reader);
    if (tiled_ok(reader))
        wend_tiled_check(reader, NULL, wend_level_add_ends(reader->level, reader->error));
}

bool wend_is_tiled(const json_t *root) {
    return *wend_tiled_type_of(root) != '\0';
}

bool wend_read_tiled(wend_json *json, wend_level *level, const wend_level_options *options) {
    tiled_reader reader = {.level = level,
                           .options = options,
                           .error = options->error,
                           .document = json,
                           .file_numbers = json_object()};
    read_map(&reader, json->root);
    wend_tiled_release_files(&reader);
    wend_buffer *const buffers[] = {&reader.layers, &reader.sides, &reader.packed, &reader.gids,
                                    &reader.points};
    for (size_t i = 0; i < sizeof buffers / sizeof(wend_buffer *); i++)
        wend_buffer_release(buffers[i]);
    wend_tiled_release_outlines(&reader.outlines);
    wend_map_destroy(reader.ruler);
    free(reader.terrains);
    free(reader.cells);
    free(reader.extras);
    free(reader.memos);
    json->status = reader.status;
    return tiled_ok(&reader);
}
