// The caller's allocator, with a count of the bytes that an object holds from it.
#ifndef WEND_BASE_MEMORY_H
#define WEND_BASE_MEMORY_H

#include "base/compiler.h"
#include "wend/base.h"

typedef struct wend_memory {
    wend_allocator allocator;
    size_t bytes;
} wend_memory;

/// Fails if `allocator` has only one of its functions. It and `error` may be NULL.
wend_status wend_memory_init(wend_memory *memory, const wend_allocator *allocator,
                             wend_error *error);

/// Returns `count` zeroed items, or NULL. `count` is not 0.
void *wend_memory_take(wend_memory *memory, size_t count, size_t size);

/// Takes back what wend_memory_take() gave for the same count and size. NULL is ignored.
void wend_memory_give(wend_memory *memory, void *block, size_t count, size_t size);

/// Moves a block, which may be NULL, to a larger one. On failure returns NULL and keeps the old.
void *wend_memory_grow(wend_memory *memory, void *block, size_t count, size_t new_count,
                       size_t size);

/// The capacity for an array that has outgrown `capacity` and needs `needed`.
static inline uint32_t next_capacity(uint32_t capacity, uint32_t needed) {
    uint32_t grown = capacity + capacity / 2 + 16;
    return grown > needed ? grown : needed;
}

#endif
