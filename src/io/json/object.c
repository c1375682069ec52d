// Tells apart the formats whose file is a JSON object, by the keys at its root.
#include "io/json/json.h"

#include <string.h>

bool wend_json_has_section(const json_t *root, const char *key) {
    const json_t *value = json_object_get(root, key);
    const json_t *first = json_array_get(value, 0);
    return value && (!json_is_array(value) || (first && !json_is_array(first)));
}

static bool is_scene(const json_t *root) {
    return wend_json_has_section(root, "bounds") || wend_json_has_section(root, "objects");
}

/// The first that fits is taken, and the last takes what is left.
static const struct object_format {
    const char *name;
    bool (*fits)(const json_t *root);
    wend_json_reader *read;
    uint32_t takes;
} formats[] = {
    {"gltf", wend_is_gltf, wend_read_gltf, TAKES_LEVEL | TAKES_SCALE},
    {"tiled", wend_is_tiled, wend_read_tiled, TAKES_LAYER},
    {"ldtk", wend_is_ldtk, wend_read_ldtk, TAKES_LAYER | TAKES_LEVEL},
    {"scene", is_scene, wend_read_scene, 0},
    {"json-graph", NULL, wend_read_json_graph, 0},
};

const char *wend_json_format_name(const char *name) {
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++)
        if (strcmp(formats[i].name, name) == 0)
            return formats[i].name;
    return NULL;
}

wend_status wend_read_json_object(wend_text *text, wend_level *level,
                                  const wend_level_options *options) {
    wend_json json;
    if (!wend_json_read(&json, text, options->error))
        return wend_json_finish(&json);
    const struct object_format *format = formats;
    while (format->fits && !format->fits(json.root))
        format++;
    level->format = format->name;
    if (wend_json_check(&json, NULL, wend_level_check_options(level, format->takes, options)))
        format->read(&json, level, options);
    return wend_json_finish(&json);
}
