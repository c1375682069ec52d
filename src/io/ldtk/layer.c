// Reads a layer's geometry, values and cells, in the forms of every version of LDtk since 0.6.
#include "io/ldtk/layer.h"

#include <string.h>

enum { LDTK_MAX_CELLS = 1 << 24 };

static bool is_lower(char letter) {
    return letter >= 'a' && letter <= 'z';
}

static bool is_letter(char letter) {
    return is_lower(letter) || (letter >= 'A' && letter <= 'Z');
}

/// Whether a name such as "stone_wall2" or "StoneWall" holds one of these words, or its plural.
static bool has_word(const char *name, const char *words) {
    while (*name) {
        size_t length = 0;
        while (is_letter(name[length]) &&
               (length == 0 || is_lower(name[length]) || !is_lower(name[length - 1])))
            length++;
        char word[16];
        const bool plural =
            length > 1 && strchr("sS", name[length - 1]) && !strchr("sS", name[length - 2]);
        snprintf(word, sizeof word, "%.*s", length < sizeof word ? (int)length - plural : 0, name);
        if (wend_text_choice(word, words) >= 0)
            return true;
        name += length ? length : 1;
    }
    return false;
}

static wend_ldtk_sense sense_of(const char *name) {
    if (has_word(name, "no|non|not|bg|background|shadow|decor|decoration"))
        return SENSE_OPEN;
    if (has_word(
            name,
            "wall|solid|collision|collide|collider|obstacle|blocked|blocker|blocking|impassable"))
        return SENSE_WALL;
    return has_word(name, "floor|walkable|open|empty|air|path|road|bridge|grass|sand|mud|swamp|"
                          "water|ladder|stair|rope|door")
               ? SENSE_OPEN
               : SENSE_UNKNOWN;
}

bool wend_ldtk_read_grid(wend_json *json, const json_t *layer, wend_ldtk_grid *grid) {
    return wend_ldtk_whole(json, layer, "__cWid", 1, &grid->width) &&
           wend_ldtk_whole(json, layer, "__cHei", 1, &grid->height) &&
           wend_ldtk_whole(json, layer, "__gridSize", 1, &grid->cell_size) &&
           wend_ldtk_whole(json, layer, "__pxTotalOffsetX", INT32_MIN, &grid->x) &&
           wend_ldtk_whole(json, layer, "__pxTotalOffsetY", INT32_MIN, &grid->y);
}

/// The one among the first `most` in a list whose "uid" this is, or NULL.
static const json_t *find_uid(const json_t *list, const json_t *uid, size_t most) {
    for (size_t i = 0; i < json_array_size(list) && i < most; i++)
        if (json_equal(json_object_get(json_array_get(list, i), "uid"), uid))
            return json_array_get(list, i);
    return NULL;
}

static bool add_value(wend_json *json, wend_ldtk_layer *layer, wend_ldtk_value value) {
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
    const json_t *definition =
        find_uid(ldtk->definitions, json_object_get(instance, "layerDefUid"), LDTK_MAX_LAYERS);
    const json_t *values = json_object_get(definition, "intGridValues");
    const json_t *groups = json_object_get(definition, "intGridValuesGroups");
    if (ldtk->definitions && !json_is_array(values))
        return JSON_FAIL(
            ldtk->json, instance,
            "the project defines no \"intGridValues\" for the \"layerDefUid\" of layer '%.60s'",
            layer->name);
    for (size_t i = 0; i < json_array_size(values); i++) {
        const json_t *item = json_array_get(values, i);
        const json_t *group = find_uid(groups, json_object_get(item, "groupUid"), LDTK_MAX_VALUES);
        const json_t *stated = json_object_get(item, "value");
        const double number = stated ? json_number_value(stated) : (double)i + 1;
        wend_ldtk_value value = {.name = wend_ldtk_text(item, "identifier")};
        if (number < 1 || number > INT32_MAX || number != floor(number))
            return JSON_FAIL(
                ldtk->json, instance,
                "the project gives layer '%.60s' a \"value\" that is not a whole number above 0",
                layer->name);
        value.number = (int32_t)number;
        value.sense = sense_of(value.name);
        value.sense = value.sense ? value.sense : sense_of(wend_ldtk_text(group, "identifier"));
        layer->rank = value.sense == SENSE_WALL ? RANK_WALL_VALUE : layer->rank;
        if (!add_value(ldtk->json, layer, value))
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
    // An auto-layer is a picture of another layer, whatever it is called.
    const bool named = type != AUTO_LAYER && sense_of(layer->name) == SENSE_WALL;
    if (type == INT_GRID) {
        layer->rank = named ? RANK_NAMED_VALUES : RANK_VALUES;
        return find_values(ldtk, instance, layer);
    }
    if (type == ENTITIES)
        return true;
    layer->rank = named ? RANK_NAMED_TILES : RANK_TILES;
    layer->items = json_object_get(instance, type == TILES ? "gridTiles" : "autoLayerTiles");
    return add_value(json, layer, (wend_ldtk_value){1, "tile", SENSE_WALL});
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

bool wend_ldtk_read_item(wend_json *json, wend_ldtk_layer *layer, size_t item, size_t *cell,
                         int32_t *value) {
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
           add_value(json, layer, (wend_ldtk_value){(int32_t)number, "", SENSE_UNKNOWN});
}
