// Parses JSON with Jansson, and finds the line of a value, which Jansson does not record.
#include "io/json/json.h"

#include <errno.h>
#include <string.h>

/// A hint about a common JSON mistake, chosen from the last byte that the parser read.
static const char *syntax_hint(const wend_buffer *source, const json_error_t *fault) {
    const int position = fault->position;
    if (json_error_code(fault) == json_error_invalid_utf8)
        return "; it is not valid UTF-8, so give the file's --encoding";
    if (position < 1 || (size_t)position > source->size)
        return "";
    const char *last = source->bytes + position - 1;
    if (*last == '/' || *last == '#')
        return "; JSON has no comments";
    if (*last == '\'')
        return "; JSON's strings have double quotes";
    if (*last == '`')
        return "; delete the Markdown fence";
    const bool closes = *last == ']' || *last == '}';
    while (last > source->bytes && strchr(" \t\n", *--last))
        continue;
    return closes && *last == ',' ? "; delete the comma before it" : "";
}

bool wend_json_read(wend_json *json, wend_text *text, wend_error *error) {
    *json = (wend_json){.name = text->name, .error = error};
    json->status = wend_text_read_all(text, &json->source, error);
    // A file that a level refers to may be empty.
    if (json->status == WEND_OK)
        json->status = wend_buffer_append(&json->source, "", 0, error);
    if (json->status != WEND_OK)
        return false;
    json_error_t fault;
    errno = 0;
    json->root =
        json_loads(json->source.bytes, JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES, &fault);
    if (json->root || errno == ENOMEM)
        return json->root || wend_json_check(json, NULL, wend_io_fail_memory(error));
    bool cut_off = json_error_code(&fault) == json_error_premature_end_of_input;
    wend_io_fail(error, WEND_ERROR_FORMAT, "%s: %s%s",
                 cut_off ? "the file is cut off" : "this is not valid JSON", fault.text,
                 cut_off ? "" : syntax_hint(&json->source, &fault));
    json->status =
        wend_io_blame(error, WEND_ERROR_FORMAT, json->name, fault.line > 0 ? fault.line : 0);
    return false;
}

wend_status wend_json_finish(wend_json *json) {
    json_decref(json->root);
    wend_buffer_release(&json->source);
    return json->status;
}

/// Counts the keys and values that come before `wanted` in the file, and returns whether it is
/// within `at`. All nulls are one value to Jansson, so for those, true and false it finds the
/// first.
// NOLINTNEXTLINE(misc-no-recursion): the parser bounds the depth.
static bool count_before(json_t *at, const json_t *wanted, size_t *count) {
    if (at == wanted)
        return true;
    ++*count;
    for (size_t i = 0; i < json_array_size(at); i++)
        if (count_before(json_array_get(at, i), wanted, count))
            return true;
    for (void *pair = json_object_iter(at); pair; pair = json_object_iter_next(at, pair)) {
        ++*count;
        if (count_before(json_object_iter_value(pair), wanted, count))
            return true;
    }
    return false;
}

static int64_t line_of(const wend_json *json, const json_t *value) {
    static const char between[] = " \t\n,:]}";
    size_t count = 0;
    if (!value || !count_before(json->root, value, &count))
        return 0;
    int64_t line = 1;
    for (const char *at = json->source.bytes; *at; at++) {
        line += *at == '\n';
        if (strchr(between, *at))
            continue;
        if (count-- == 0)
            break;
        if (*at == '"')
            while (*++at != '"')
                at += *at == '\\';
        else if (*at != '[' && *at != '{')
            at += strcspn(at, between) - 1;
    }
    return line;
}

bool wend_json_check(wend_json *json, const json_t *value, wend_status status) {
    if (status != WEND_OK)
        json->status = wend_io_blame(json->error, status, json->name, line_of(json, value));
    return status == WEND_OK;
}

/// What to blame for a member: itself if its line can be told, or else the object.
static const json_t *value_to_blame(const json_t *object, const json_t *member) {
    return json_is_null(member) || json_is_boolean(member) ? object : member;
}

/// Unlike a choice, a key is case-sensitive.
static bool is_key(const char *key, const char *keys) {
    return strcmp(key, "comment") == 0 || (wend_text_choice(key, keys) >= 0 && strstr(keys, key));
}

bool wend_json_object(wend_json *json, json_t *value, const char *what, const char *keys,
                      int32_t needed) {
    if (!json_is_object(value))
        return JSON_FAIL(json, value, "%s is an object with the keys %s", what, keys);
    for (void *pair = json_object_iter(value); pair; pair = json_object_iter_next(value, pair))
        if (!is_key(json_object_iter_key(pair), keys))
            return JSON_FAIL(json, value_to_blame(value, json_object_iter_value(pair)),
                             "%s takes %s, and not \"%.40s\"", what, keys,
                             json_object_iter_key(pair));
    for (int32_t i = 0; i < needed; i++, keys += strcspn(keys, "|") + 1) {
        char key[32];
        snprintf(key, sizeof key, "%.*s", (int)strcspn(keys, "|"), keys);
        const json_t *member = json_object_get(value, key);
        if (!member || json_is_null(member))
            return JSON_FAIL(json, value, "%s needs \"%s\"", what, key);
    }
    return true;
}

bool wend_json_number(wend_json *json, const json_t *object, const char *key, double *number) {
    const json_t *value = json_object_get(object, key);
    if (value && !json_is_number(value))
        return JSON_FAIL(json, value_to_blame(object, value), "\"%s\" must be a number", key);
    *number = value ? json_number_value(value) : *number;
    return true;
}

bool wend_json_flag(wend_json *json, const json_t *object, const char *key, bool *flag) {
    const json_t *value = json_object_get(object, key);
    if (value && !json_is_boolean(value))
        return JSON_FAIL(json, value_to_blame(object, value), "\"%s\" must be true or false", key);
    *flag = value ? json_is_true(value) : *flag;
    return true;
}

bool wend_json_choice(wend_json *json, const json_t *object, const char *key, const char *choices,
                      int32_t *index) {
    const json_t *value = json_object_get(object, key);
    if (!value)
        return true;
    *index = json_is_string(value) ? wend_text_choice(json_string_value(value), choices) : -1;
    return *index >= 0 ||
           JSON_FAIL(json, value_to_blame(object, value), "\"%s\" must be one of %s", key, choices);
}

bool wend_json_numbers(wend_json *json, const json_t *value, const char *what, size_t least,
                       size_t most, double *numbers) {
    size_t count = json_array_size(value);
    bool good = count >= least && count <= most;
    for (size_t i = 0; good && i < count; i++) {
        good = json_is_number(json_array_get(value, i));
        numbers[i] = json_number_value(json_array_get(value, i));
    }
    return good || JSON_FAIL(json, value, "%s must be a list of %zu%s numbers", what, least,
                             most > least ? " or 3" : "");
}

bool wend_json_name_of(wend_json *json, const json_t *value, const char *what,
                       wend_json_name *name) {
    double number = json_number_value(value);
    name->text = json_string_value(value);
    // Larger numbers have lost digits.
    if (json_is_number(value) && number == floor(number) && fabs(number) < 9e15) {
        snprintf(name->digits, sizeof name->digits, "%lld", (long long)number);
        name->text = name->digits;
    }
    return (name->text && *name->text) ||
           JSON_FAIL(json, value, "%s must be a name or a whole number", what);
}

void wend_json_text_of(const json_t *value, wend_json_name *text) {
    text->digits[0] = '\0';
    if (json_is_number(value))
        snprintf(text->digits, sizeof text->digits, "%.10g", json_number_value(value));
    text->text = json_is_string(value)  ? json_string_value(value)
                 : json_is_true(value)  ? "true"
                 : json_is_false(value) ? "false"
                                        : text->digits;
}

bool wend_json_each(wend_json *json, const char *key, wend_json_item_reader *read, void *context) {
    const json_t *list = json_object_get(json->root, key);
    if (list && !json_is_array(list))
        return JSON_FAIL(json, list, "\"%s\" must be a list", key);
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!read(json, json_array_get(list, i), context))
            return false;
    return true;
}

bool wend_json_connection(wend_json *json, json_t *item, const char *what, wend_level *level,
                          double *cost, wend_link_options *way) {
    const json_t *kind = json_object_get(item, "kind");
    wend_json_name name = {.text = ""};
    double stated = 0;
    *way = (wend_link_options){0};
    if (!wend_json_object(json, item, what, "from|to|cost|one_way|kind", 2) ||
        !wend_json_number(json, item, "cost", &stated))
        return false;
    *cost = json_object_get(item, "cost") ? wend_level_stated_cost(stated) : WEND_BY_LENGTH;
    return wend_json_flag(json, item, "one_way", &way->one_way) &&
           (!kind || wend_json_name_of(json, kind, "a kind", &name)) &&
           wend_json_check(json, kind,
                           wend_kinds_use(&level->kinds, name.text, &way->kind, json->error));
}
