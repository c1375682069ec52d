// Makes the map of an LDtk level: chooses the layers that block, and says why.
#include "io/ldtk/layer.h"

#include <string.h>

typedef struct map_maker {
    wend_ldtk *ldtk;
    size_t chosen;        ///< The layer that gives the map its cells.
    wend_ldtk_list names; ///< Those that --layer takes.
    wend_cell_buffer buffer;
} map_maker;

static bool count_filled(wend_json *json, wend_ldtk_layer *layer, int64_t *filled) {
    for (size_t i = 0; i < json_array_size(layer->items); i++) {
        int32_t value = -1;
        if (!wend_ldtk_read_item(json, layer, i, &(size_t){0}, &value))
            return false;
        *filled += value >= 0;
    }
    return true;
}

/// Lists the IntGrid layers, and chooses the one that was asked for, or else the likeliest.
static bool choose_layer(map_maker *maker) {
    const wend_ldtk *ldtk = maker->ldtk;
    wend_json *json = ldtk->json;
    const char *wanted = ldtk->options->layer;
    int32_t best = 0;
    for (size_t i = 0; i < json_array_size(ldtk->layers); i++) {
        wend_ldtk_layer layer;
        int64_t filled = 0;
        if (!wend_ldtk_open_layer(ldtk, i, &layer))
            return false;
        if (layer.rank == RANK_NO_CELLS)
            continue;
        if (layer.form != ITEMS_TILES &&
            (!count_filled(json, &layer, &filled) ||
             !wend_json_check(json, NULL,
                              wend_level_add_layer(ldtk->level, layer.name, filled, json->error))))
            return false;
        wend_ldtk_list_add(&maker->names, "", layer.name);
        const int32_t score =
            wanted ? wend_text_same_name(wanted, layer.name) + (strcmp(wanted, layer.name) == 0)
                   : 2 * (int32_t)layer.rank + (filled > 0);
        maker->chosen = score > best ? i : maker->chosen;
        best = score > best ? score : best;
    }
    return best > 0 || !wanted ||
           wend_json_check(json, NULL,
                           wend_io_fail(json->error, WEND_ERROR_ARGUMENT,
                                        "no layer of cells is named '%.60s'; --layer takes %s",
                                        wanted,
                                        *maker->names.text ? maker->names.text : "none here"));
}

/// What one layer's values have become.
typedef struct palette {
    int16_t terrains[LDTK_MAX_VALUES]; ///< Each plus 1, or 0 until a cell has it.
    wend_ldtk_list walls, others;
} palette;

/// The caller may give a value's cost by its name, or in the chosen layer by its number.
static bool give_terrain(map_maker *maker, const wend_ldtk_layer *layer, bool chosen, int32_t index,
                         palette *colours) {
    const wend_ldtk *ldtk = maker->ldtk;
    const wend_ldtk_value *value = &layer->values[index];
    wend_legend *legend = maker->buffer.legend;
    const bool all_block =
        layer->rank == RANK_NAMED_VALUES || (chosen && layer->rank != RANK_WALL_VALUE);
    const bool wall = value->sense == SENSE_WALL || (value->sense == SENSE_UNKNOWN && all_block);
    char number[16];
    snprintf(number, sizeof number, "%d", value->number);
    const char *name =
        *value->name && strlen(value->name) < LEGEND_NAME_SIZE ? value->name : number;
    if (chosen && wend_has_cost(ldtk->options, number) && !wend_has_cost(ldtk->options, name))
        name = number;
    // The numbers of two layers have nothing to do with each other.
    const char *key = chosen || name != number ? name : wall ? "#" : ".";
    if (wend_legend_index(legend, key) < 0 &&
        wend_legend_give_cost(legend, (wend_named_cost){key, wall ? WEND_IMPASSABLE : 1}, NULL) !=
            WEND_OK)
        return wend_json_check(ldtk->json, NULL,
                               wend_io_fail(ldtk->json->error, WEND_ERROR_LIMIT,
                                            "the level has more values than a map has terrains"));
    const int32_t terrain = wend_legend_index(legend, key);
    colours->terrains[index] = (int16_t)(terrain + 1);
    wend_ldtk_list_add(legend->entries[terrain].cost == WEND_IMPASSABLE ? &colours->walls
                                                                        : &colours->others,
                       "", name);
    return true;
}

static bool explain(const map_maker *maker, const wend_ldtk_layer *layer, bool chosen,
                    const palette *colours) {
    const wend_ldtk *ldtk = maker->ldtk;
    const bool asked = ldtk->options->layer != NULL;
    const bool guessed = chosen && !asked && layer->rank == RANK_VALUES;
    const char *why =
        asked                            ? "as --layer says"
        : layer->rank == RANK_WALL_VALUE ? "since a value or its group is named as a wall"
        : layer->rank != RANK_VALUES     ? "since its name suggests walls"
        : guessed ? "as a guess, since no name suggests walls (see --layer and --cost)"
                  : "since --cost names a value";
    if (!*colours->walls.text && !*colours->others.text)
        return true;
    return LDTK_NOTE(ldtk, guessed && *colours->walls.text,
                     "layer '%.60s' is used %s; walls: %s; open: %s", layer->name, why,
                     *colours->walls.text ? colours->walls.text : "none",
                     *colours->others.text ? colours->others.text : "only empty cells");
}

/// Where layers overlap, the costliest value counts.
static bool paint(map_maker *maker, wend_ldtk_layer *layer, bool chosen) {
    const wend_legend_entry *entries = maker->buffer.legend->entries;
    wend_terrain *cells = (wend_terrain *)maker->buffer.terrains.bytes;
    palette colours = {0};
    for (size_t i = 0; i < json_array_size(layer->items); i++) {
        size_t cell = 0;
        int32_t value = -1;
        if (!wend_ldtk_read_item(maker->ldtk->json, layer, i, &cell, &value))
            return false;
        if (value < 0)
            continue;
        if (!colours.terrains[value] && !give_terrain(maker, layer, chosen, value, &colours))
            return false;
        const wend_terrain terrain = (wend_terrain)(colours.terrains[value] - 1);
        if (cells[cell] == WEND_FLOOR || entries[terrain].cost > entries[cells[cell]].cost)
            cells[cell] = terrain;
    }
    return explain(maker, layer, chosen, &colours);
}

static bool has_priced_value(const wend_ldtk_layer *layer, const wend_level_options *options) {
    for (int32_t i = 0; i < layer->value_count; i++)
        if (*layer->values[i].name && wend_has_cost(options, layer->values[i].name))
            return true;
    return false;
}

/// Adds the other IntGrid layers whose names suggest walls, or that the caller has given a cost.
static bool paint_others(map_maker *maker) {
    const wend_ldtk *ldtk = maker->ldtk;
    wend_ldtk_list unused = {0};
    bool good = true;
    for (size_t i = 0; good && i < json_array_size(ldtk->layers); i++) {
        wend_ldtk_layer layer;
        int64_t filled = 0;
        if (!wend_ldtk_open_layer(ldtk, i, &layer))
            return false;
        if (i == maker->chosen || layer.form == ITEMS_TILES ||
            !(good = count_filled(ldtk->json, &layer, &filled)) || filled == 0)
            continue;
        if (ldtk->options->layer ||
            (layer.rank == RANK_VALUES && !has_priced_value(&layer, ldtk->options)))
            wend_ldtk_list_add(&unused, "", layer.name);
        else if (memcmp(&layer.grid, &ldtk->grid, sizeof layer.grid) == 0)
            good = paint(maker, &layer, false);
        else
            good = LDTK_NOTE(ldtk, true,
                             "layer '%.60s' is left out, since its cells have another size or "
                             "offset; --layer takes it alone",
                             layer.name);
    }
    return good && (!*unused.text ||
                    LDTK_NOTE(ldtk, false, "IntGrid layers that are not used: %s", unused.text));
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
    wend_ldtk *ldtk = maker->ldtk;
    wend_json *json = ldtk->json;
    wend_cell_buffer *buffer = &maker->buffer;
    wend_level_options options = *ldtk->options;
    wend_ldtk_layer layer;
    if (!wend_ldtk_open_layer(ldtk, maker->chosen, &layer))
        return false;
    ldtk->grid = layer.grid;
    options.frame = frame_of(ldtk);
    buffer->width = layer.grid.width;
    buffer->height = layer.grid.height;
    if (!wend_buffer_extend(&buffer->terrains, (size_t)buffer->width * (size_t)buffer->height))
        return wend_json_check(json, NULL, wend_io_fail_memory(json->error));
    memset(buffer->terrains.bytes, WEND_FLOOR, buffer->terrains.size);
    return ((layer.rank <= RANK_TILES && !options.layer) || paint(maker, &layer, true)) &&
           paint_others(maker) &&
           wend_json_check(json, NULL, wend_level_take_cells(ldtk->level, buffer, &options));
}

bool wend_ldtk_make_map(wend_ldtk *ldtk) {
    map_maker maker = {.ldtk = ldtk, .buffer.legend = &ldtk->level->legend};
    const size_t count = json_array_size(ldtk->layers);
    if (count == 0 || count > LDTK_MAX_LAYERS)
        return wend_json_check(
            ldtk->json, ldtk->layers,
            wend_io_fail(ldtk->json->error, count ? WEND_ERROR_LIMIT : WEND_ERROR_FORMAT,
                         "a level has 1 to %d layers, not %zu", LDTK_MAX_LAYERS, count));
    const bool made = choose_layer(&maker) && make_map(&maker);
    wend_cell_buffer_release(&maker.buffer);
    return made &&
           (ldtk->definitions ||
            LDTK_NOTE(ldtk, true,
                      "values are named by their numbers, since their names are in "
                      "the \"defs\" of the .ldtk project")) &&
           (wend_legend_has_walls(&ldtk->level->legend) ||
            LDTK_NOTE(ldtk, true,
                      "nothing blocks; name a layer with --layer, or a value with --cost "
                      "NAME=wall; the layers are %s",
                      *maker.names.text ? maker.names.text : "only of entities"));
}
