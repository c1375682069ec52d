// A JSON file as its readers see it: typed members, and failures that name a value's line.
#ifndef WEND_IO_JSON_JSON_H
#define WEND_IO_JSON_JSON_H

#include "io/level.h"

#include <jansson.h>

typedef struct wend_json {
    json_t *root;
    wend_buffer source;
    const char *name;
    wend_error *error;
    wend_status status;
} wend_json;

// Each call that returns a bool returns false after it has set the status and the error. One that
// takes a key leaves its result as it is if the object has no such member.

/// Whatever it returns, wend_json_finish() must follow.
bool wend_json_read(wend_json *json, wend_text *text, wend_error *error);

/// Frees the document, and returns its status.
wend_status wend_json_finish(wend_json *json);

/// If `status` is a failure, blames it on the line of `value`, or with NULL on the whole file.
bool wend_json_check(wend_json *json, const json_t *value, wend_status status);

#define JSON_FAIL(json, value, ...)                                                                \
    (wend_json_check(json, value, wend_io_fail((json)->error, WEND_ERROR_FORMAT, __VA_ARGS__)),    \
     false)

/// Checks that `value` is an object with only these keys, which have '|' between them, and with the
/// first `needed` of them. A key that was ignored would give another level than was meant.
bool wend_json_object(wend_json *json, json_t *value, const char *what, const char *keys,
                      int32_t needed);

bool wend_json_number(wend_json *json, const json_t *object, const char *key, double *number);
bool wend_json_flag(wend_json *json, const json_t *object, const char *key, bool *flag);
bool wend_json_choice(wend_json *json, const json_t *object, const char *key, const char *choices,
                      int32_t *index);

/// Reads a list of `least` to `most` numbers.
bool wend_json_numbers(wend_json *json, const json_t *value, const char *what, size_t least,
                       size_t most, double *numbers);

/// A name that is a string, or a whole number. It may point into itself, so it is not to be copied.
typedef struct wend_json_name {
    const char *text;
    char digits[24];
} wend_json_name;

bool wend_json_name_of(wend_json *json, const json_t *value, const char *what,
                       wend_json_name *name);

/// A string, a number or a flag as text, which is empty for any other value.
void wend_json_text_of(const json_t *value, wend_json_name *text);

typedef bool wend_json_item_reader(wend_json *json, json_t *item, void *context);

/// Reads each item of the root's list `key`.
bool wend_json_each(wend_json *json, const char *key, wend_json_item_reader *read, void *context);

/// Checks an edge or a link, and reads all but its ends.
bool wend_json_connection(wend_json *json, json_t *item, const char *what, wend_level *level,
                          double *cost, wend_link_options *way);

/// Whether the root has this key, other than as the name of a graph's node with its edges.
bool wend_json_has_section(const json_t *root, const char *key);

/// Reads one of the formats whose file is a JSON object.
typedef bool wend_json_reader(wend_json *json, wend_level *level,
                              const wend_level_options *options);

wend_json_reader wend_read_ldtk;
bool wend_is_ldtk(const json_t *root);

wend_json_reader wend_read_scene, wend_read_json_graph;

bool wend_is_tiled(const json_t *root);
wend_json_reader wend_read_tiled;

bool wend_is_gltf(const json_t *root);
wend_json_reader wend_read_gltf;

#endif
