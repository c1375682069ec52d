// A list of texts, each with a place and a count: a level's named places, layers or notes.
#ifndef WEND_IO_NAMES_H
#define WEND_IO_NAMES_H

#include "io/base/common.h"

typedef struct wend_named {
    size_t text; ///< Where it starts among the list's `texts`.
    wend_place place;
    int64_t count;
} wend_named;

/// All zeros is an empty one.
typedef struct wend_names {
    wend_buffer items, texts;
} wend_names;

wend_status wend_names_add(wend_names *names, const char *text, wend_place place, int64_t count,
                           wend_error *error);

/// Returns the text, or NULL past either end. `item` may be NULL.
const char *wend_names_at(const wend_names *names, int64_t index, wend_named *item);

/// The index of a text, or -1. One that wend_names_at() gave is found without a scan, so that going
/// through them all is not quadratic.
int64_t wend_names_find(const wend_names *names, const char *text);

/// Puts "#1", "#2" and so on after the texts that come more than once.
wend_status wend_names_number_duplicates(wend_names *names, wend_error *error);

void wend_names_release(wend_names *names);

static inline size_t names_count(const wend_names *names) {
    return names->items.size / sizeof(wend_named);
}

#endif
