// A result with arrays of its own, which it reuses.
#ifndef WEND_SEARCH_PATH_KEPT_PATH_H
#define WEND_SEARCH_PATH_KEPT_PATH_H

#include "base/memory.h"
#include "wend/path.h"

/// All zeros is an empty one.
typedef struct wend_kept_path {
    wend_path path;
    wend_place *points;
    wend_step *steps;
    uint32_t point_capacity, step_capacity;
} wend_kept_path;

/// Copies `path`. For a lack of memory, what it keeps is WEND_ERROR_MEMORY.
void wend_kept_path_set(wend_kept_path *kept, wend_memory *memory, const wend_path *path);

void wend_kept_path_release(wend_kept_path *kept, wend_memory *memory);

#endif
