// A level as its user sees it: the map, and the names of its terrains, kinds and places.
#include "io/level.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

void wend_level_destroy(wend_level *level) {
    if (!level)
        return;
    wend_map_destroy(level->map);
    wend_names_release(&level->places);
    wend_names_release(&level->layers);
    wend_names_release(&level->notes);
    wend_doors_release(&level->doors);
    free(level);
}

wend_map *wend_level_map(const wend_level *level) {
    return level->map;
}

const char *wend_level_format(const wend_level *level) {
    return level->format;
}

const char *wend_level_terrain_name(const wend_level *level, wend_terrain terrain) {
    return terrain < level->legend.count ? level->legend.entries[terrain].name : NULL;
}

const char *wend_level_kind_name(const wend_level *level, wend_kind kind) {
    return kinds_has(&level->kinds, kind) ? level->kinds.names[kind] : NULL;
}

int64_t wend_level_terrain_count(const wend_level *level, wend_terrain terrain) {
    return level->legend.entries[terrain].cells;
}

int64_t wend_level_kind_count(const wend_level *level, wend_kind kind) {
    return level->kinds.uses[kind];
}

bool wend_level_holds(const wend_level *level, const char *name) {
    int32_t terrain = wend_legend_index(&level->legend, name);
    return (terrain >= 0 && level->legend.entries[terrain].cells > 0) ||
           wend_kinds_index(&level->kinds, name) >= 0;
}

wend_status wend_level_check(const wend_level *level, wend_status status, wend_error *error) {
    return status == WEND_OK ? status
                             : wend_io_fail(error, status, "%s", wend_map_error(level->map));
}

wend_status wend_level_set(wend_level *level, wend_place place, const char *terrain,
                           wend_error *error) {
    if (wend_map_type_of(level->map) == WEND_MAP_GRAPH)
        return wend_io_fail(error, WEND_ERROR_UNSUPPORTED, "a graph has no terrain to set");
    if (wend_map_type_of(level->map) == WEND_MAP_NAVMESH)
        return wend_io_fail(error, WEND_ERROR_UNSUPPORTED, "a navigation mesh has no cells to set");
    int32_t known = level->legend.count;
    wend_meaning meaning = {0};
    wend_status status = wend_legend_find(&level->legend, terrain, true, &meaning, error);
    if (status != WEND_OK)
        return status;
    wend_legend_apply(&level->legend, known, level->map);
    double extra = wend_map_extra_cost(level->map, place);
    status = wend_map_set_extra_cost(level->map, place, meaning.extra);
    if (status != WEND_OK)
        return wend_level_check(level, status, error);
    status =
        wend_level_check(level, wend_map_set_terrain(level->map, place, meaning.terrain), error);
    if (status != WEND_OK)
        wend_map_set_extra_cost(level->map, place, extra);
    return status;
}

wend_status wend_level_add_place(wend_level *level, const char *name, wend_place place,
                                 wend_error *error) {
    return wend_names_add(&level->places, name, place, 0, error);
}

static wend_status add_end(wend_level *level, const char *end, const char *synonyms,
                           wend_error *error) {
    wend_place place = {0};
    int64_t count = 0;
    wend_named item;
    const char *name;
    for (int64_t i = 0; (name = wend_names_at(&level->places, i, &item)) != NULL; i++) {
        char key[32];
        if (strcmp(name, end) == 0)
            return WEND_OK;
        wend_text_key(name, key, sizeof key);
        if (wend_text_choice(key, synonyms) >= 0 && count++ == 0)
            place = item.place;
    }
    return count == 1 ? wend_level_add_place(level, end, place, error) : WEND_OK;
}

wend_status wend_level_add_ends(wend_level *level, wend_error *error) {
    const wend_status status = add_end(
        level, "start", "start|startpoint|player|playerstart|playerspawn|spawn|spawnpoint", error);
    return status == WEND_OK ? add_end(level, "goal", "goal|exit|end|finish", error) : status;
}

const char *wend_level_place_name(const wend_level *level, int32_t index) {
    return wend_names_at(&level->places, index, NULL);
}

wend_status wend_level_add_layer(wend_level *level, const char *name, int64_t filled,
                                 wend_error *error) {
    return wend_names_add(&level->layers, name, (wend_place){0}, filled, error);
}

const char *wend_level_layer(const wend_level *level, int32_t index, int64_t *filled) {
    wend_named layer = {0};
    const char *name = wend_names_at(&level->layers, index, &layer);
    if (filled)
        *filled = layer.count;
    return name;
}

wend_status wend_level_add_note(wend_level *level, bool warns, wend_error *error,
                                const char *format, ...) {
    enum { MOST_NOTES = 200, MOST_WITH_WARNINGS = 250 };
    const size_t count = names_count(&level->notes);
    char text[500];
    if (count == MOST_NOTES && wend_names_add(&level->notes, "further notes are left out",
                                              (wend_place){0}, true, error) != WEND_OK)
        return WEND_ERROR_MEMORY;
    if (count >= (warns ? MOST_WITH_WARNINGS : MOST_NOTES))
        return WEND_OK;
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    return wend_names_add(&level->notes, text, (wend_place){0}, warns, error);
}

const char *wend_level_note(const wend_level *level, int32_t index, bool *warns) {
    wend_named note = {0};
    const char *text = wend_names_at(&level->notes, index, &note);
    if (warns)
        *warns = note.count != 0;
    return text;
}

/// How many places have this name and a number.
static int32_t count_duplicates(const wend_level *level, const char *name) {
    const size_t length = strlen(name);
    int32_t count = 0;
    const char *text;
    for (int32_t i = 0; (text = wend_level_place_name(level, i)) != NULL; i++)
        count += strncmp(text, name, length) == 0 && text[length] == '#';
    return count;
}

/// Lists the places whose names are like this one, or else the first few.
static void suggest_places(const wend_level *level, const char *name, char *text, size_t size) {
    enum { MOST_NAMES = 5 };
    char wanted[64];
    wend_text_key(name, wanted, sizeof wanted);
    int32_t count = 0;
    size_t used = 0;
    for (int32_t pass = 0; pass < 2 && count == 0; pass++) {
        const char *own;
        for (int32_t i = 0; (own = wend_level_place_name(level, i)) != NULL; i++) {
            char key[64];
            wend_text_key(own, key, sizeof key);
            if ((pass == 1 || strstr(key, wanted)) && count++ < MOST_NAMES)
                used += (size_t)snprintf(text + used, size - used, "%s '%.32s'",
                                         used ? "," : " (it has", own);
        }
    }
    const int32_t more =
        (int32_t)names_count(&level->places) - (count < MOST_NAMES ? count : MOST_NAMES);
    if (count > 0)
        snprintf(text + used, size - used, more ? " and %d more)" : ")", more);
}

static wend_status explain_no_place(const wend_level *level, const char *name, wend_error *error) {
    const int32_t duplicates = count_duplicates(level, name);
    if (duplicates > 0)
        return wend_io_fail(
            error, WEND_ERROR_ARGUMENT,
            "the level has %d places named '%.100s'; choose from '%.100s#1' to '%.100s#%d'",
            duplicates, name, name, name, duplicates);
    bool start = strcmp(name, "start") == 0;
    if (!level->lettered || (!start && strcmp(name, "goal") != 0)) {
        char others[256] = "";
        if (error && !level->lettered)
            suggest_places(level, name, others, sizeof others);
        return wend_io_fail(error, WEND_ERROR_NOT_FOUND, "the level has no %s named '%.100s'%s",
                            wend_map_type_of(level->map) == WEND_MAP_GRAPH ? "node" : "place", name,
                            others);
    }
    const wend_marker *marker = &level->markers[start ? MARKER_START : MARKER_GOAL];
    char letter = start ? 'S' : 'E';
    if (marker->count == 0)
        return wend_io_fail(error, WEND_ERROR_NOT_FOUND, "the level has no %c to mark its %s",
                            letter, name);
    return wend_io_fail(
        error, WEND_ERROR_ARGUMENT, "the level has more than one %c: at %d,%d and at %d,%d", letter,
        marker->places[0].x, marker->places[0].y, marker->places[1].x, marker->places[1].y);
}

wend_status wend_level_place(const wend_level *level, const char *name, wend_place *place,
                             wend_error *error) {
    wend_named item;
    if (wend_names_at(&level->places, wend_names_find(&level->places, name), &item)) {
        *place = item.place;
        return WEND_OK;
    }
    return wend_graph_find_node(level->map, name, place) == WEND_OK
               ? WEND_OK
               : explain_no_place(level, name, error);
}
