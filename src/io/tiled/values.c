// Typed members of a Tiled document, whether it was JSON or XML, and failures that name their line.
#include "io/tiled/tiled.h"

#include <stdarg.h>

bool wend_tiled_check(tiled_reader *reader, const json_t *node, wend_status status) {
    wend_json *document = reader->document;
    if (!tiled_ok(reader) || status == WEND_OK)
        return tiled_ok(reader);
    reader->status = status;
    if (document->source.bytes)
        return wend_json_check(document, node, status);
    wend_io_blame(reader->error, status, document->name,
                  json_integer_value(json_object_get(node, TILED_LINE)));
    return false;
}

void wend_tiled_fail(tiled_reader *reader, const json_t *node, wend_status status,
                     const char *format, ...) {
    if (!tiled_ok(reader))
        return;
    char cause[sizeof reader->error->message];
    va_list values;
    va_start(values, format);
    vsnprintf(cause, sizeof cause, format, values);
    va_end(values);
    wend_tiled_check(reader, node, wend_io_fail(reader->error, status, "%s", cause));
}

void wend_tiled_append(tiled_reader *reader, wend_buffer *buffer, const void *item, size_t size) {
    if (tiled_ok(reader))
        wend_tiled_check(reader, NULL, wend_buffer_append(buffer, item, size, reader->error));
}

/// A null counts as a missing member.
static const json_t *member(const json_t *node, const char *key) {
    const json_t *value = json_object_get(node, key);
    return json_is_null(value) ? NULL : value;
}

/// In XML only elements have a line.
static const json_t *value_to_blame(const tiled_reader *reader, const json_t *node,
                                    const json_t *value) {
    return reader->document->source.bytes && !json_is_boolean(value) ? value : node;
}

bool wend_tiled_as_number(const json_t *value, double *number) {
    const char *text = json_string_value(value);
    *number = json_number_value(value);
    if (!text)
        return json_is_number(value);
    text = wend_text_skip_blanks(text);
    return wend_text_number(&text, number) && !*text;
}

double wend_tiled_number(tiled_reader *reader, const json_t *node, const char *key,
                         double fallback) {
    const json_t *value = member(node, key);
    double number = 0;
    if (!value)
        return fallback;
    if (wend_tiled_as_number(value, &number) && fabs(number) <= TILED_MAX_NUMBER)
        return number;
    TILED_FAIL(reader, value_to_blame(reader, node, value), "\"%s\" must be a number from %d to %d",
               key, -TILED_MAX_NUMBER, TILED_MAX_NUMBER);
    return fallback;
}

int32_t wend_tiled_integer(tiled_reader *reader, const json_t *node, const char *key, int32_t least,
                           int32_t fallback) {
    const double number = wend_tiled_number(reader, node, key, fallback);
    const json_t *value = member(node, key);
    if (number >= least && number == floor(number))
        return (int32_t)number;
    if (value)
        TILED_FAIL(reader, value_to_blame(reader, node, value),
                   "\"%s\" must be a whole number from %d on, not %.10g", key, least, number);
    else
        TILED_FAIL(reader, node, "\"%s\" is missing", key);
    return least;
}

uint32_t wend_tiled_gid(tiled_reader *reader, const json_t *node, const json_t *value) {
    double number = 0;
    // Tools that have only signed numbers write a flipped tile as a negative one.
    if (wend_tiled_as_number(value, &number) && number >= INT32_MIN && number <= UINT32_MAX &&
        number == floor(number))
        return (uint32_t)(int64_t)number;
    TILED_FAIL(reader, node, "a tile's gid must be a whole number of 32 bits");
    return 0;
}

const char *wend_tiled_string(tiled_reader *reader, const json_t *node, const char *key,
                              const char *fallback) {
    const json_t *value = member(node, key);
    if (value && !json_is_string(value))
        TILED_FAIL(reader, value_to_blame(reader, node, value), "\"%s\" must be a string", key);
    return json_string_length(value) > 0 ? json_string_value(value) : fallback;
}

int32_t wend_tiled_choice(tiled_reader *reader, const json_t *node, const char *key,
                          const char *choices, int32_t fallback) {
    const char *word = wend_tiled_string(reader, node, key, NULL);
    const int32_t index = word ? wend_text_choice(word, choices) : fallback;
    if (!word || index >= 0)
        return index;
    TILED_FAIL(reader, value_to_blame(reader, node, member(node, key)),
               "the %s '%.40s' is not supported: it must be one of %s", key, word, choices);
    return fallback;
}

const json_t *wend_tiled_list(tiled_reader *reader, const json_t *node, const char *key) {
    const json_t *list = member(node, key);
    bool good = !list || json_is_array(list);
    for (size_t i = 0; good && i < json_array_size(list); i++)
        good = json_is_object(json_array_get(list, i));
    if (!good)
        TILED_FAIL(reader, value_to_blame(reader, node, list), "\"%s\" must be a list of objects",
                   key);
    return good ? list : NULL;
}
