// Reads the sizes, indices and lists in a glTF file's JSON.
#include "io/gltf/gltf.h"

#include <stdlib.h>

static bool is_whole(const json_t *value, double below) {
    const double number = json_number_value(value);
    return json_is_number(value) && number >= 0 && number < below && number == floor(number);
}

bool wend_gltf_size(gltf_file *file, const json_t *object, const char *key, size_t *size) {
    const json_t *value = json_object_get(object, key);
    if (value && !is_whole(value, UINT32_MAX))
        return GLTF_FAIL(file, object, "\"%s\" must be a whole number from 0 to %u", key,
                         UINT32_MAX - 1);
    *size = value ? (size_t)json_number_value(value) : *size;
    return true;
}

bool wend_gltf_index(gltf_file *file, const json_t *value, const char *list, size_t *index) {
    const size_t count = json_array_size(gltf_list(file, list));
    *index = GLTF_NONE;
    if (!value)
        return true;
    if (!json_is_number(value))
        return GLTF_FAIL(file, value, "an index into \"%s\" must be a number", list);
    if (!is_whole(value, (double)count))
        return GLTF_FAIL(file, value, "\"%s\" has no item %.10g: it has %zu, counted from 0", list,
                         json_number_value(value), count);
    *index = (size_t)json_number_value(value);
    return json_is_object(gltf_item(file, list, *index)) ||
           GLTF_FAIL(file, value, "item %zu of \"%s\" must be an object", *index, list);
}

bool wend_gltf_list(gltf_file *file, const json_t *object, const char *key, const json_t **list) {
    *list = json_object_get(object, key);
    return !*list || json_is_array(*list) || GLTF_FAIL(file, object, "\"%s\" must be a list", key);
}

void *wend_gltf_table(gltf_file *file, const char *list, size_t size) {
    void *table = calloc(json_array_size(gltf_list(file, list)) + 1, size);
    if (!table)
        wend_json_check(file->json, NULL, wend_io_fail_memory(file->json->error));
    return table;
}
