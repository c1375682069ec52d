// Flattens the groups into a list of layers, and measures them before any is decoded.
#include "io/tiled/tiled.h"

#include "io/stagger.h"

#include <string.h>

/// A layer's name and its class both count as its class. If they say nothing, its group's do.
static void read_name(tiled_reader *reader, const char *name, tiled_layer *layer) {
    const wend_sign sign = wend_name_sign(name);
    const wend_stated stated = wend_find_stated(reader->level, reader->options, name, NULL);
    tiled_traits *traits = &layer->traits;
    if (sign.topic && !(sign.is_vague && traits->class_sign.blocks))
        traits->class_sign = sign;
    traits->class_name = *name ? name : traits->class_name;
    traits->class_stated = stated ? stated : traits->class_stated;
    layer->is_floor |= wend_name_means_floor(name);
}

static void read_layer(tiled_reader *reader, const json_t *node, tiled_layer *layer) {
    const wend_level_options *options = reader->options;
    const char *class_name = wend_tiled_string(reader, node, "class", "");
    layer->node = node;
    layer->name = wend_tiled_string(reader, node, "name", "");
    layer->offset.x += wend_tiled_number(reader, node, "offsetx", 0);
    layer->offset.y += wend_tiled_number(reader, node, "offsety", 0);
    layer->priced = wend_has_cost(options, class_name) ? class_name : layer->priced;
    layer->priced = wend_has_cost(options, layer->name) ? layer->name : layer->priced;
    read_name(reader, layer->name, layer);
    read_name(reader, class_name, layer);
    wend_tiled_read_properties(reader, json_object_get(node, "properties"), &layer->traits);
    layer->is_chosen |=
        options->layer && (reader->any_case ? wend_text_same_name(layer->name, options->layer)
                                            : strcmp(layer->name, options->layer) == 0);
}

// NOLINTNEXTLINE(misc-no-recursion): the depth is bounded.
static void read_group(tiled_reader *reader, const tiled_layer *group, int32_t depth) {
    enum { TILES, OBJECTS, GROUP, IMAGE };
    const json_t *list = wend_tiled_list(reader, group->node, "layers");
    if (depth > TILED_MAX_GROUPS)
        wend_tiled_fail(reader, group->node, WEND_ERROR_LIMIT, "groups nest at most %d deep",
                        TILED_MAX_GROUPS);
    for (size_t i = 0; i < json_array_size(list) && tiled_ok(reader); i++) {
        const json_t *node = json_array_get(list, i);
        const int32_t type = wend_tiled_choice(reader, node, "type",
                                               "tilelayer|objectgroup|group|imagelayer", TILES);
        tiled_layer layer = *group;
        read_layer(reader, node, &layer);
        layer.has_objects = type == OBJECTS;
        reader->has_image_layer |= type == IMAGE;
        if (type == GROUP)
            read_group(reader, &layer, depth + 1);
        else if (type != IMAGE)
            wend_tiled_append(reader, &reader->layers, &layer, sizeof layer);
    }
}

/// Returns whether any layer is the one that the caller named.
static bool flatten(tiled_reader *reader, const json_t *map) {
    bool chosen = false;
    reader->layers.size = 0;
    read_group(reader, &(tiled_layer){.node = map, .traits = NO_TRAITS}, 0);
    for (size_t i = 0; i < tiled_layer_count(reader); i++)
        chosen |= tiled_layer_at(reader, i)->is_chosen;
    return chosen;
}

void wend_tiled_name_layers(const tiled_reader *reader, char *text, size_t size) {
    const size_t count = tiled_layer_count(reader);
    size_t used = (size_t)snprintf(text, size, count ? "its layers are" : "it has no layers");
    for (size_t i = 0; i < count; i++) {
        const tiled_layer *layer = tiled_layer_at(reader, i);
        if (size - used < 80) {
            snprintf(text + used, size - used, " and %zu more", count - i);
            return;
        }
        used += (size_t)snprintf(text + used, size - used, "%s '%.40s'%s", i ? "," : "",
                                 layer->name, layer->has_objects ? " (objects)" : "");
    }
}

const json_t *wend_tiled_chunk(const tiled_reader *reader, const tiled_layer *layer, size_t index) {
    const json_t *chunks = json_object_get(layer->node, "chunks");
    const char *text = json_string_value(json_object_get(layer->node, "data"));
    const bool blank = text ? !text[strspn(text, " \t\r\n")]
                            : json_array_size(json_object_get(layer->node, "data")) == 0;
    if (chunks || layer->has_objects)
        return json_array_get(chunks, index);
    return index > 0 || (blank && reader->infinite) ? NULL : layer->node;
}

wend_box wend_tiled_chunk_box(tiled_reader *reader, const json_t *chunk) {
    const json_t *map = reader->document->root;
    const int32_t x = wend_tiled_integer(reader, chunk, "x", -TILED_MAX_NUMBER, 0);
    const int32_t y = wend_tiled_integer(reader, chunk, "y", -TILED_MAX_NUMBER, 0);
    const int32_t width =
        wend_tiled_integer(reader, json_object_get(chunk, "width") ? chunk : map, "width", 1, 0);
    const int32_t height =
        wend_tiled_integer(reader, json_object_get(chunk, "height") ? chunk : map, "height", 1, 0);
    return (wend_box){{x, y, 0}, {x + width - 1, y + height - 1, 0}};
}

static wend_box measure(tiled_reader *reader, const json_t *map) {
    wend_box bounds = {{INT32_MAX, INT32_MAX, 0}, {INT32_MIN, INT32_MIN, 0}};
    int64_t cells = 0;
    for (size_t i = 0; i < tiled_layer_count(reader); i++) {
        const tiled_layer *layer = tiled_layer_at(reader, i);
        const json_t *chunk;
        wend_tiled_list(reader, layer->node, "chunks");
        for (size_t n = 0; tiled_ok(reader) && (chunk = wend_tiled_chunk(reader, layer, n)) != NULL;
             n++) {
            const wend_box box = wend_tiled_chunk_box(reader, chunk);
            bounds = flat_box_with(flat_box_with(bounds, box.min), box.max);
            cells += (int64_t)(box.max.x - box.min.x + 1) * (box.max.y - box.min.y + 1);
            if (cells > TILED_MAX_LAYER_CELLS)
                wend_tiled_fail(reader, chunk, WEND_ERROR_LIMIT,
                                "the map is too large: its layers have at most %d cells together",
                                TILED_MAX_LAYER_CELLS);
        }
    }
    return reader->infinite && cells > 0 ? bounds : wend_tiled_chunk_box(reader, map);
}

wend_box wend_tiled_list_layers(tiled_reader *reader, const json_t *map) {
    const json_t *infinite = json_object_get(map, "infinite");
    const char *wanted = reader->options->layer;
    wend_json_name flag;
    wend_json_text_of(infinite, &flag);
    reader->infinite = wend_word_truth(flag.text) == 1;
    reader->any_case = !flatten(reader, map) && wanted;
    if (reader->any_case && !flatten(reader, map)) {
        char names[300];
        wend_tiled_name_layers(reader, names, sizeof names);
        wend_tiled_fail(reader, NULL, WEND_ERROR_ARGUMENT, "the map has no layer named '%.60s'; %s",
                        wanted, names);
    }
    return measure(reader, map);
}
