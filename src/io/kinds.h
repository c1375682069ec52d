// The names that a file gives to kinds of edges and links, and which kind each has become.
#ifndef WEND_IO_KINDS_H
#define WEND_IO_KINDS_H

#include "io/legend.h"

enum { KINDS_SIZE = 256 };

typedef struct wend_kinds {
    char names[KINDS_SIZE][LEGEND_NAME_SIZE];
    int64_t uses[KINDS_SIZE];
} wend_kinds;

/// Whether a kind other than 0 has been given to a name or a number.
static inline bool kinds_has(const wend_kinds *kinds, int32_t kind) {
    return kind > 0 && kinds->names[kind][0];
}

/// Names a kind whose number is fixed, so that no other name gets it.
void wend_kinds_reserve(wend_kinds *kinds, wend_kind kind, const char *name);

/// The kind that a name has so far, whatever its case, or -1.
int32_t wend_kinds_index(const wend_kinds *kinds, const char *name);

/// Counts one more edge or link of the kind with this name or number. An empty name is kind 0.
wend_status wend_kinds_use(wend_kinds *kinds, const char *name, wend_kind *kind, wend_error *error);

/// Tells the map's default mover the factors of the kinds that the legend has a cost for.
void wend_kinds_apply(const wend_kinds *kinds, const wend_legend *legend, wend_map *map);

#endif
