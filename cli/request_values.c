// Reads the values of a JSON request: places, numbers, flags and its overlay.
#include "request_values.h"

#include <stdlib.h>
#include <string.h>

json_t *request_parse(const char *line, wend_error *error) {
    json_error_t fault;
    json_t *request = json_loads(line, JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES, &fault);
    if (!request)
        fail(error, "this is not valid JSON: %s; a request is one object on one line", fault.text);
    return request;
}

/// A place as it stands in a list with more after it.
static const char *sample_place(const cli_session *session) {
    if (session->type == WEND_MAP_GRAPH)
        return "\"gate\"";
    return session_is_3d(session) ? "3,0,1" : "3,0";
}

/// `wanted` says what the key takes, for the message.
static bool refuse_place(const cli_session *session, const char *key, const char *wanted,
                         wend_error *error) {
    return fail(error,
                session->type == WEND_MAP_GRAPH ? "\"%s\" must be %s, such as %s"
                                                : "\"%s\" must be %s, such as [%s]",
                key, wanted, sample_place(session));
}

/// Reads a name or a list of coordinates, of which the last `spare` are not the place's. Returns
/// false with no message if the value is neither.
static bool locate(const cli_session *session, const json_t *value, size_t spare, wend_place *place,
                   wend_error *error) {
    error->message[0] = '\0';
    if (json_is_string(value))
        return wend_level_place(session->level, json_string_value(value), place, error) == WEND_OK;
    if (json_is_number(value) && session->type == WEND_MAP_GRAPH) {
        char name[32];
        snprintf(name, sizeof name, "%.17g", json_number_value(value));
        return wend_level_place(session->level, name, place, error) == WEND_OK;
    }
    double numbers[3];
    size_t count = json_array_size(value) - spare;
    bool good = count == 2 || count == 3;
    for (size_t i = 0; good && i < count; i++) {
        good = json_is_number(json_array_get(value, i));
        numbers[i] = json_number_value(json_array_get(value, i));
    }
    return good && session_locate(session, numbers, (int)count, place, error);
}

bool read_place(const cli_session *session, const json_t *request, const char *key,
                wend_place *place, wend_error *error) {
    if (locate(session, json_object_get(request, key), 0, place, error))
        return true;
    return !error->message[0] && refuse_place(session, key, "a place", error);
}

static bool refuse_list(const cli_session *session, const char *key, wend_error *error) {
    return refuse_place(session, key, "a list of places, each a name or coordinates", error);
}

/// Reads item `index` of the list under `key`.
static bool read_item(const cli_session *session, const json_t *request, const char *key,
                      size_t index, wend_place *place, wend_error *error) {
    if (locate(session, json_array_get(json_object_get(request, key), index), 0, place, error))
        return true;
    return !error->message[0] && refuse_list(session, key, error);
}

bool read_places(const cli_session *session, const json_t *request, const char *key,
                 wend_place **places, int32_t *count, wend_error *error) {
    const json_t *list = json_object_get(request, key);
    if (!json_is_array(list))
        return !list || refuse_list(session, key, error);
    const size_t size = json_array_size(list);
    *places = calloc(size + 1, sizeof **places);
    if (!*places)
        return fail(error, "no memory for %zu places", size);
    for (size_t i = 0; i < size; i++)
        if (!read_item(session, request, key, i, &(*places)[i], error))
            return false;
    *count = (int32_t)size;
    return true;
}

bool check_on_map(const cli_session *session, const char *key, wend_place place,
                  wend_error *error) {
    if (wend_map_contains(session->map, place))
        return true;
    if (place.z != 0 || session->type == WEND_MAP_VOLUME)
        return fail(error, "\"%s\": %d,%d,%d is off the map", key, place.x, place.y, place.z);
    return fail(error, "\"%s\": %d,%d is off the map", key, place.x, place.y);
}

bool read_flag(const json_t *request, const char *key, bool *flag, wend_error *error) {
    const json_t *value = json_object_get(request, key);
    if (!json_is_boolean(value))
        return !value || fail(error, "\"%s\" must be true or false", key);
    *flag = json_is_true(value);
    return true;
}

bool read_amount(const json_t *request, const char *key, double *amount, wend_error *error) {
    const json_t *value = json_object_get(request, key);
    if (!json_is_number(value) || json_number_value(value) < 0)
        return !value || fail(error, "\"%s\" must be a number from 0 up", key);
    *amount = json_number_value(value);
    return true;
}

bool read_limit(const json_t *request, const char *key, double *limit, wend_error *error) {
    const json_t *value = json_object_get(request, key);
    if (json_number_value(value) <= 0)
        return !value || fail(error, "\"%s\" must be a number above 0", key);
    *limit = json_number_value(value);
    return true;
}

bool read_nodes(const json_t *request, const char *key, int64_t *nodes, wend_error *error) {
    const json_t *value = json_object_get(request, key);
    const double number = json_number_value(value);
    if (number < 1 || number != floor(number))
        return !value || fail(error, "\"%s\" must be a whole number from 1 up", key);
    *nodes = node_count(number);
    return true;
}

// Overlays ----------------------------------------------------------------------------------------

static const struct {
    const char *key;
    wend_marks marks; ///< 0 for the list of costs.
} layers[] = {{"blocked", WEND_MARK_BLOCKED},
              {"no_stop", WEND_MARK_NO_STOP},
              {"ends_move", WEND_MARK_ENDS_MOVE},
              {"extra_cost", 0}};
enum { LAYER_COUNT = sizeof layers / sizeof *layers };

typedef struct note {
    wend_place place;
    wend_marks marks;
    double cost;
} note;

static bool refuse_costs(const cli_session *session, wend_error *error) {
    return fail(
        error,
        "\"extra_cost\" must be a list of places with costs from 0 to 10000, such as [[%s,2.5]]",
        sample_place(session));
}

/// Reads an item such as [3,0,2.5] or ["gate",2.5], which is how a field lists its places.
static bool read_extra_cost(const cli_session *session, const json_t *item, note *read,
                            wend_error *error) {
    const size_t size = json_array_size(item);
    const json_t *cost = json_array_get(item, size - 1);
    read->cost = json_number_value(cost);
    if (!json_is_number(cost) || read->cost < 0 || read->cost > WEND_MAX_COST)
        return refuse_costs(session, error);
    if (locate(session, size == 2 ? json_array_get(item, 0) : item, size != 2, &read->place, error))
        return true;
    return !error->message[0] && refuse_costs(session, error);
}

/// Adds a layer's items at `*next`, and moves that past them.
static bool read_layer(const cli_session *session, const json_t *request, int layer, note **next,
                       wend_error *error) {
    const char *key = layers[layer].key;
    const wend_marks marks = layers[layer].marks;
    const json_t *list = json_object_get(request, key);
    if (list && !json_is_array(list))
        return marks ? refuse_list(session, key, error) : refuse_costs(session, error);
    for (size_t i = 0; i < json_array_size(list); i++) {
        note *read = (*next)++;
        read->marks = marks;
        if (marks ? !read_item(session, request, key, i, &read->place, error)
                  : !read_extra_cost(session, json_array_get(list, i), read, error))
            return false;
        if (!check_on_map(session, key, read->place, error))
            return false;
    }
    return true;
}

static int by_place(const void *first, const void *second) {
    return memcmp(&((const note *)first)->place, &((const note *)second)->place,
                  sizeof(wend_place));
}

/// Setting a place in an overlay replaces its earlier entry, so the entries for each place are
/// merged first.
static bool set_notes(note *notes, size_t count, wend_overlay *overlay, wend_error *error) {
    qsort(notes, count, sizeof *notes, by_place);
    for (note *at = notes; at < notes + count; at++) {
        if (at > notes && by_place(at - 1, at) == 0) {
            at->marks |= at[-1].marks;
            at->cost = fmin(at->cost + at[-1].cost, WEND_MAX_COST);
        }
        if (wend_overlay_set(overlay, at->place, at->marks, at->cost) != WEND_OK)
            return fail(error, "no memory for an overlay of %zu places", count);
    }
    return true;
}

bool read_overlay(const cli_session *session, const json_t *request, wend_overlay *overlay,
                  wend_error *error) {
    wend_overlay_clear(overlay);
    size_t count = 0;
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        count += json_array_size(json_object_get(request, layers[layer].key));
    if (count > 0 && session->type == WEND_MAP_NAVMESH)
        return fail(error, "a navigation mesh has no cells for a request to block or price");
    note *notes = calloc(count + 1, sizeof *notes);
    if (!notes)
        return fail(error, "no memory for an overlay of %zu places", count);
    note *next = notes;
    bool good = true;
    for (int layer = 0; good && layer < LAYER_COUNT; layer++)
        good = read_layer(session, request, layer, &next, error);
    good = good && set_notes(notes, count, overlay, error);
    free(notes);
    return good;
}
