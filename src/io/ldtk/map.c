// Makes the map of an LDtk level: chooses the layer that gives it its cells, and paints them.
#include "io/ldtk/paint.h"

#include "io/vocabulary.h"

#include <string.h>

typedef struct map_maker {
    wend_ldtk *ldtk;
    wend_ldtk_painter painter;
    wend_ldtk_list names;   ///< Those that --layer takes.
    wend_ldtk_list unnamed; ///< The layers of tiles of which nothing is known.
    bool has_wall_layer;    ///< A layer is meant for walls, even if it is empty here.
} map_maker;

/// How well a layer suits as the map's grid. Of those with walls the finest does best.
static int64_t score_of(const wend_ldtk_layer *layer) {
    const int64_t values = layer->form != ITEMS_TILES;
    if (layer->has_signs)
        return 4 * ((int64_t)INT32_MAX + 2 - layer->grid.cell_size) + values + layer->has_walls;
    return 1 + (layer->filled > 0) + 2 * values + (values && layer->has_unnamed);
}

/// Lists the IntGrid layers, and chooses the one that was asked for, or else the likeliest.
static bool choose_layer(map_maker *maker) {
    wend_ldtk *ldtk = maker->ldtk;
    wend_json *json = ldtk->json;
    const char *wanted = ldtk->options->layer;
    int64_t best = 0;
    for (size_t i = 0; i < json_array_size(ldtk->layers); i++) {
        wend_ldtk_layer layer;
        if (!wend_ldtk_open_layer(ldtk, i, &layer))
            return false;
        ldtk->grid = i == 0 ? layer.grid : ldtk->grid;
        if (!layer.has_cells)
            continue;
        if (layer.form != ITEMS_TILES &&
            !wend_json_check(
                json, NULL,
                wend_level_add_layer(ldtk->level, layer.name, layer.filled, json->error)))
            return false;
        wend_ldtk_list_add(&maker->names, "", layer.name);
        if (layer.form == ITEMS_TILES && layer.has_unnamed)
            wend_ldtk_list_add(&maker->unnamed, "", layer.name);
        maker->has_wall_layer |= layer.has_walls || layer.has_signs || layer.sense == SENSE_WALL;
        const bool is_added = layer.form == ITEMS_TILES && layer.sense == SENSE_STATED_WALL;
        maker->painter.has_stated_tiles |= is_added;
        maker->painter.has_signs |= layer.has_signs && !is_added;
        maker->painter.unnamed += layer.form != ITEMS_TILES && layer.has_unnamed;
        const int64_t score =
            wanted ? wend_text_same_name(wanted, layer.name) + (strcmp(wanted, layer.name) == 0)
                   : score_of(&layer);
        if (score > best) {
            best = score;
            maker->painter.chosen = i;
            ldtk->grid = layer.grid;
        }
    }
    return best > 0 || !wanted ||
           wend_json_check(json, NULL,
                           wend_io_fail(json->error, WEND_ERROR_ARGUMENT,
                                        "no layer of cells is named '%.60s'; --layer takes %s",
                                        wanted,
                                        *maker->names.text ? maker->names.text : "none here"));
}

/// World units are the editor's pixels, unless the caller gives another size or origin.
static wend_frame frame_of(const wend_ldtk *ldtk) {
    const wend_ldtk_grid *grid = &ldtk->grid;
    wend_frame frame = ldtk->options->frame;
    wend_vec *size = &frame.cell_size;
    size->x = size->x != 0 ? size->x : grid->cell_size;
    const double x = ((double)ldtk->world_x + grid->x) * size->x / grid->cell_size;
    const double y = ((double)ldtk->world_y + grid->y) * (size->y != 0 ? size->y : size->x) /
                     (frame.flip_rows ? -grid->cell_size : grid->cell_size);
    if (frame.origin.x == 0 && frame.origin.y == 0 && frame.origin.z == 0 && !frame.centered)
        frame.origin = frame.axes == WEND_Y_UP ? (wend_vec){x, 0, y} : (wend_vec){x, y, 0};
    return frame;
}

static bool make_map(map_maker *maker) {
    const wend_ldtk *ldtk = maker->ldtk;
    wend_level_options options = *ldtk->options;
    options.frame = frame_of(ldtk);
    return wend_ldtk_paint(&maker->painter) &&
           wend_json_check(ldtk->json, NULL,
                           wend_level_take_cells(ldtk->level, &maker->painter.buffer, &options));
}

/// A level that is drawn in tiles probably has walls, even if nothing says where.
static bool report_no_walls(const map_maker *maker) {
    const wend_ldtk *ldtk = maker->ldtk;
    if (*maker->unnamed.text && !maker->has_wall_layer && !ldtk->options->layer)
        return LDTK_DOUBT(ldtk,
                          "nothing blocks, and nothing says whether the tiles of %s do; name each "
                          "layer with --wall or --floor",
                          maker->unnamed.text);
    return LDTK_NOTE(
        ldtk, true,
        "nothing blocks; name a layer, a value or an entity with --wall; the layers are %s",
        *maker->names.text ? maker->names.text : "only of entities");
}

bool wend_ldtk_make_map(wend_ldtk *ldtk) {
    map_maker maker = {.ldtk = ldtk,
                       .painter = {.ldtk = ldtk, .buffer.legend = &ldtk->level->legend}};
    const size_t count = json_array_size(ldtk->layers);
    if (count == 0 || count > LDTK_MAX_LAYERS)
        return wend_json_check(
            ldtk->json, ldtk->layers,
            wend_io_fail(ldtk->json->error, count ? WEND_ERROR_LIMIT : WEND_ERROR_FORMAT,
                         "a level has 1 to %d layers, not %zu", LDTK_MAX_LAYERS, count));
    const bool made = choose_layer(&maker) && make_map(&maker);
    wend_cell_buffer_release(&maker.painter.buffer);
    wend_buffer_release(&maker.painter.marks);
    wend_buffer_release(&maker.painter.tags);
    return made &&
           (ldtk->definitions ||
            LDTK_NOTE(ldtk, true,
                      "values are named by their numbers, since their names are in "
                      "the \"defs\" of the .ldtk project")) &&
           (wend_legend_has_walls(&ldtk->level->legend) || report_no_walls(&maker));
}
