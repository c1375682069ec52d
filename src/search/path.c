// Copies of results.
#include "wend/path.h"

#include "base/memory.h"

#include <string.h>

/// The steps follow this in the same block, and then the points, which need less alignment.
typedef struct path_copy {
    wend_path path;
    wend_memory memory;
} path_copy;

wend_path *wend_path_copy(const wend_path *path, const wend_allocator *allocator) {
    wend_memory memory;
    if (wend_memory_init(&memory, allocator, NULL) != WEND_OK)
        return NULL;
    size_t point_bytes = (size_t)path->count * sizeof *path->points;
    size_t step_bytes = (size_t)path->count * sizeof *path->steps;
    path_copy *copy = wend_memory_take(&memory, sizeof *copy + point_bytes + step_bytes, 1);
    if (!copy)
        return NULL;
    copy->memory = memory;
    copy->path = *path;
    if (path->count > 0) {
        uint8_t *arrays = (uint8_t *)(copy + 1);
        copy->path.steps = memcpy(arrays, path->steps, step_bytes);
        copy->path.points = memcpy(arrays + step_bytes, path->points, point_bytes);
    }
    return &copy->path;
}

void wend_path_destroy(wend_path *copy) {
    if (copy) {
        wend_memory *memory = &((path_copy *)copy)->memory;
        wend_memory_give(memory, copy, memory->bytes, 1);
    }
}
