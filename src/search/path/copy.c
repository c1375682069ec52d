// Copying a path, so that it outlives its search.
#include "search/path/kept_path.h"
#include "search/path/route.h"

#include <string.h>

void wend_kept_path_set(wend_kept_path *kept, wend_memory *memory, const wend_path *path) {
    const uint32_t count = (uint32_t)path->count;
    kept->path = *path;
    if (!RESERVE(memory, kept->points, kept->point_capacity, count) ||
        !RESERVE(memory, kept->steps, kept->step_capacity, count)) {
        kept->path = no_path(WEND_ERROR_MEMORY, path->revision, path->goal);
    } else if (count > 0) {
        kept->path.points = memcpy(kept->points, path->points, count * sizeof *path->points);
        kept->path.steps = memcpy(kept->steps, path->steps, count * sizeof *path->steps);
    }
}

void wend_kept_path_release(wend_kept_path *kept, wend_memory *memory) {
    RELEASE(memory, kept->points, kept->point_capacity);
    RELEASE(memory, kept->steps, kept->step_capacity);
}

typedef struct path_copy {
    wend_kept_path kept;
    wend_memory memory;
} path_copy;

wend_path *wend_path_copy(const wend_path *path, const wend_allocator *allocator) {
    wend_memory memory;
    path_copy *copy = wend_memory_init(&memory, allocator, NULL) == WEND_OK
                          ? wend_memory_take(&memory, 1, sizeof *copy)
                          : NULL;
    if (!copy)
        return NULL;
    copy->memory = memory;
    wend_kept_path_set(&copy->kept, &copy->memory, path);
    if (copy->kept.path.count == path->count)
        return &copy->kept.path;
    wend_path_destroy(&copy->kept.path);
    return NULL;
}

void wend_path_destroy(wend_path *copy) {
    path_copy *whole = (path_copy *)copy;
    if (!whole)
        return;
    wend_kept_path_release(&whole->kept, &whole->memory);
    wend_memory_give(&whole->memory, whole, 1, sizeof *whole);
}
