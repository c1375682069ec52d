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

/// Frees memory that wend_memory_take() returned for the same count and size. NULL is ignored.
void wend_memory_give(wend_memory *memory, void *block, size_t count, size_t size);

/// Grows an array, whose pointer is at `address`, to hold `needed` items; the new ones are zeroed.
/// On failure it stays as it was.
bool wend_memory_reserve(wend_memory *memory, void *address, uint32_t *capacity, uint64_t needed,
                         size_t size);

#define RESERVE(memory, array, capacity, needed)                                                   \
    ((needed) <= (capacity) ||                                                                     \
     wend_memory_reserve(memory, (void *)&(array), &(capacity), needed, sizeof *(array)))

#define RELEASE(memory, array, capacity) wend_memory_give(memory, array, capacity, sizeof *(array))

/// A growing array of numbers. All zeros is an empty one.
typedef struct wend_list {
    uint32_t *items;
    uint32_t count, capacity;
} wend_list;

static inline bool list_push(wend_list *list, wend_memory *memory, uint32_t item) {
    if (!RESERVE(memory, list->items, list->capacity, list->count + 1))
        return false;
    list->items[list->count++] = item;
    return true;
}

static inline void list_release(wend_list *list, wend_memory *memory) {
    RELEASE(memory, list->items, list->capacity);
    *list = (wend_list){0};
}

#endif
