// Sorting without libc's qsort, which may allocate memory without using the caller's allocator.
#ifndef WEND_BASE_SORT_H
#define WEND_BASE_SORT_H

#include "base/compiler.h"
#include "wend/base.h"

/// A growing array of keys. All zeros is an empty one.
typedef struct wend_ranked {
    uint64_t *keys;
    uint32_t count, capacity;
} wend_ranked;

/// Sorts the keys into ascending order.
void wend_sort(uint64_t *keys, size_t count);

#endif
