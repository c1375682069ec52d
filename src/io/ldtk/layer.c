// Reads a layer's geometry, values and cells, in the forms of every version of LDtk since 0.6.
#include "io/ldtk/layer.h"

#include "io/vocabulary.h"

enum { LDTK_MAX_CELLS = 1 << 24 };

bool wend_ldtk_read_grid(wend_json *json, const json_t *layer, wend_ldtk_grid *grid) {
    return wend_ldtk_whole(json, layer, "__cWid", 1, &grid->width) &&
           wend_ldtk_whole(json, layer, "__cHei", 1, &grid->height) &&
           wend_ldtk_whole(json, layer, "__gridSize", 1, &grid->cell_size) &&
           wend_ldtk_whole(json, layer, "__pxTotalOffsetX", INT32_MIN, &grid->x) &&
           wend_ldtk_whole(json, layer, "__pxTotalOffsetY", INT32_MIN, &grid->y);
}

/// The caller may name a value by its number too, with its layer or without.
static bool add_value(const wend_ldtk *ldtk, wend_ldtk_layer *layer, wend_ldtk_value value) {
    wend_json *json = ldtk->json;
    if (layer->form != ITEMS_TILES) {
        char number[16];
        snprintf(number, sizeof number, "%d", value.number);
        const wend_ldtk_sense stated = wend_ldtk_stated(ldtk, layer->name, number);
        value.sense = wend_ldtk_join(value.sense, wend_ldtk_stated(ldtk, number, NULL));
        value.sense = stated ? stated : value.sense;
    }
    if (layer->value_count == LDTK_MAX_VALUES)
        return wend_json_check(json, NULL,
                               wend_io_fail(json->error, WEND_ERROR_LIMIT,
                                            "layer '%.60s' has more than %d values", layer->name,
                                            LDTK_MAX_VALUES));
    layer->values[layer->value_count++] = value;
    return true;
}

/// Old projects number their values by their order alone.
static bool read_values(const wend_ldtk *ldtk, const json_t *instance, wend_ldtk_layer *layer) {
    const json_t *definition = wend_ldtk_find_uid(
        ldtk->definitions, json_object_get(instance, "layerDefUid"), LDTK_MAX_LAYERS);
    const json_t *values = json_object_get(definition, "intGridValues");
    const json_t *groups = json_object_get(definition, "intGridValuesGroups");
    if (ldtk->definitions && !json_is_array(values))
        return JSON_FAIL(
            ldtk->json, instance,
            "the project defines no \"intGridValues\" for the \"layerDefUid\" of layer '%.60s'",
            layer->name);
    for (size_t i = 0; i < json_array_size(values); i++) {
        const json_t *item = json_array_get(values, i);
        const json_t *group =
            wend_ldtk_find_uid(groups, json_object_get(item, "groupUid"), LDTK_MAX_VALUES);
        const json_t *stated = json_object_get(item, "value");
        const double number = stated ? json_number_value(stated) : (double)i + 1;
        wend_ldtk_value value = {.name = wend_ldtk_text(item, "identifier")};
        if (number < 1 || number > INT32_MAX || number != floor(number))
            return JSON_FAIL(
                ldtk->json, instance,
                "the project gives layer '%.60s' a \"value\" that is not a whole number above 0",
                layer->name);
        value.number = (int32_t)number;
        const wend_ldtk_sense shared =
            wend_ldtk_value_sense(ldtk, wend_ldtk_text(group, "identifier"));
        value.sense = wend_ldtk_value_sense(ldtk, value.name);
        value.sense =
            value.sense >= SENSE_STATED_FLOOR ? value.sense : wend_ldtk_join(value.sense, shared);
        layer->has_walls |= value.sense == SENSE_WALL;
        if (!add_value(ldtk, layer, value))
            return false;
    }
    return true;
}

static bool find_values(const wend_ldtk *ldtk, const json_t *instance, wend_ldtk_layer *layer) {
    const wend_ldtk_grid *grid = &layer->grid;
    const json_t *dense = json_object_get(instance, "intGridCsv");
    layer->form = dense ? ITEMS_DENSE : ITEMS_SPARSE;
    layer->items = dense ? dense : json_object_get(instance, "intGrid");
    if (!json_is_array(layer->items))
        return JSON_FAIL(ldtk->json, instance, "layer '%.60s' has no list \"intGridCsv\"",
                         layer->name);
    if (dense && json_array_size(dense) != (size_t)grid->width * (size_t)grid->height)
        return JSON_FAIL(ldtk->json, dense, "layer '%.60s' has %zu values for %d x %d cells",
                         layer->name, json_array_size(dense), grid->width, grid->height);
    return read_values(ldtk, instance, layer);
}

static wend_ldtk_floor floor_of(const char *name) {
    const wend_sign sign = wend_name_sign(name);
    const bool is_floor = !sign.topic && wend_name_means_floor(name);
    if (sign.topic != TOPIC_WALKING || sign.blocks)
        return is_floor ? FLOOR_DRAWN : FLOOR_NONE;
    return sign.is_plain || wend_name_means_floor(name) ? FLOOR_ALL : FLOOR_DRAWN;
}

/// Counts the filled cells, and finds what their values say. An empty layer says nothing.
static bool survey_items(const wend_ldtk *ldtk, wend_ldtk_layer *layer) {
    bool is_used[LDTK_MAX_VALUES] = {0};
    for (size_t i = 0; i < json_array_size(layer->items); i++) {
        int32_t value = -1;
        if (!wend_ldtk_read_item(ldtk, layer, i, &(size_t){0}, &value))
            return false;
        layer->filled += value >= 0;
        if (value >= 0)
            is_used[value] = true;
    }
    const bool blocks = layer->sense == SENSE_WALL || layer->sense == SENSE_STATED_WALL;
    const wend_ldtk_floor named = floor_of(layer->name);
    // Walls may be painted into a layer such as "Ground", whose empty cells are then the floor.
    if (layer->filled > 0 && !blocks && (named == FLOOR_ALL || !layer->has_walls))
        layer->floor = named;
    layer->sense = named && !layer->sense ? SENSE_OPEN : layer->sense;
    for (int32_t i = 0; i < layer->value_count; i++) {
        const wend_ldtk_value *value = &layer->values[i];
        if (!is_used[i])
            continue;
        wend_ldtk_floor own =
            (value->sense == SENSE_OPEN || value->sense == SENSE_TERRAIN) && !blocks
                ? floor_of(value->name)
                : FLOOR_NONE;
        own = own && layer->has_walls ? FLOOR_DRAWN : own;
        layer->floor = own > layer->floor ? own : layer->floor;
        layer->has_signs |=
            blocks || value->sense == SENSE_WALL || value->sense == SENSE_STATED_WALL;
        layer->has_unnamed |= !value->sense && !layer->sense;
    }
    layer->has_signs |= layer->floor == FLOOR_ALL;
    return true;
}

bool wend_ldtk_open_layer(const wend_ldtk *ldtk, size_t index, wend_ldtk_layer *layer) {
    enum { INT_GRID, TILES, AUTO_LAYER, ENTITIES };
    wend_json *json = ldtk->json;
    const json_t *instance = json_array_get(ldtk->layers, index);
    const char *type_name = wend_ldtk_text(instance, "__type");
    const int32_t type = wend_text_choice(type_name, "IntGrid|Tiles|AutoLayer|Entities");
    *layer =
        (wend_ldtk_layer){.name = wend_ldtk_text(instance, "__identifier"), .form = ITEMS_TILES};
    if (type < 0)
        return JSON_FAIL(
            json, instance,
            "a layer's \"__type\" is IntGrid, Tiles, AutoLayer or Entities, not '%.40s'",
            type_name);
    if (!wend_ldtk_read_grid(json, instance, &layer->grid) ||
        !wend_json_check(
            json, instance,
            wend_cell_buffer_check_size(layer->grid.width, layer->grid.height, json->error)))
        return false;
    // A few bytes can state any size, since tiles are listed one by one.
    if ((int64_t)layer->grid.width * layer->grid.height > LDTK_MAX_CELLS)
        return wend_json_check(json, instance,
                               wend_io_fail(json->error, WEND_ERROR_LIMIT,
                                            "layer '%.60s' is too large: the limit is %d cells",
                                            layer->name, LDTK_MAX_CELLS));
    layer->has_cells = type != ENTITIES;
    layer->sense = wend_ldtk_name_sense(ldtk, layer->name);
    // An auto-layer is a picture of another layer, which should have the walls that it shows.
    if (type == AUTO_LAYER && (layer->sense == SENSE_WALL || layer->sense == SENSE_VAGUE))
        layer->sense = layer->sense == SENSE_WALL ? SENSE_VAGUE : SENSE_UNKNOWN;
    if (type == ENTITIES)
        return true;
    if (type == INT_GRID)
        return find_values(ldtk, instance, layer) && survey_items(ldtk, layer);
    layer->items = json_object_get(instance, type == TILES ? "gridTiles" : "autoLayerTiles");
    return add_value(ldtk, layer, (wend_ldtk_value){1, "tile", SENSE_UNKNOWN}) &&
           survey_items(ldtk, layer);
}

/// A rule may push a tile some pixels from its cell, or off the layer. Its middle counts.
static bool read_tile(wend_json *json, const wend_ldtk_grid *grid, const json_t *tile, size_t *cell,
                      double *number) {
    const json_t *position = json_object_get(tile, "px");
    double pixel[2] = {0};
    if (!wend_json_numbers(json, position ? position : tile, "a tile's \"px\"", 2, 2, pixel))
        return false;
    const double x = floor(pixel[0] / grid->cell_size + 0.5);
    const double y = floor(pixel[1] / grid->cell_size + 0.5);
    *number = x >= 0 && y >= 0 && x < grid->width && y < grid->height;
    *cell = *number != 0 ? (size_t)(y * grid->width + x) : 0;
    return true;
}

/// Old projects list only the cells that are filled, and count their values from 0.
static bool read_sparse(wend_json *json, const wend_ldtk_grid *grid, const json_t *item,
                        size_t *cell, double *number) {
    int32_t index = 0;
    int32_t value = 0;
    if (!wend_ldtk_whole(json, item, "coordId", 0, &index) ||
        !wend_ldtk_whole(json, item, "v", 0, &value))
        return false;
    *cell = (size_t)index;
    *number = value + 1.0;
    return index < grid->width * grid->height ||
           JSON_FAIL(json, item, "\"coordId\" %d lies outside the layer", index);
}

bool wend_ldtk_read_item(const wend_ldtk *ldtk, wend_ldtk_layer *layer, size_t item, size_t *cell,
                         int32_t *value) {
    wend_json *json = ldtk->json;
    const json_t *at = json_array_get(layer->items, item);
    double number = json_is_number(at) ? json_number_value(at) : -1;
    *cell = item;
    if ((layer->form == ITEMS_TILES && !read_tile(json, &layer->grid, at, cell, &number)) ||
        (layer->form == ITEMS_SPARSE && !read_sparse(json, &layer->grid, at, cell, &number)))
        return false;
    if (number < 0 || number > INT32_MAX || number != (int32_t)number)
        return JSON_FAIL(json, json_is_number(at) ? at : layer->items,
                         "item %zu of layer '%.60s' must be a whole number from 0 on", item + 1,
                         layer->name);
    *value = number == 0 ? -1 : 0;
    while (number != 0 && *value < layer->value_count && layer->values[*value].number != number)
        ++*value;
    return *value < layer->value_count ||
           add_value(ldtk, layer, (wend_ldtk_value){(int32_t)number, "", SENSE_UNKNOWN});
}
