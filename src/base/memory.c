// Allocation through the caller's functions, or libc's.
#include "base/memory.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

wend_status wend_memory_init(wend_memory *memory, const wend_allocator *allocator,
                             wend_error *error) {
    *memory = (wend_memory){0};
    if (!allocator)
        return WEND_OK;
    if (!allocator->allocate != !allocator->release)
        return wend_fail(error, WEND_ERROR_ARGUMENT,
                         "an allocator needs both allocate and release, or neither");
    memory->allocator = *allocator;
    return WEND_OK;
}

void *wend_memory_take(wend_memory *memory, size_t count, size_t size) {
    if (count > SIZE_MAX / size)
        return NULL;
    const wend_allocator *from = &memory->allocator;
    size_t bytes = count * size;
    uint8_t *block = from->allocate ? from->allocate(from->context, bytes) : malloc(bytes);
    if (!block)
        return NULL;
    // Not calloc: writing now makes the system map the pages now, and not during a frame's query.
    memset(block, 0, bytes);
    memory->bytes += bytes;
    return block;
}

void wend_memory_give(wend_memory *memory, void *block, size_t count, size_t size) {
    if (!block)
        return;
    // `memory` may lie inside the block.
    wend_allocator to = memory->allocator;
    memory->bytes -= count * size;
    if (to.release)
        to.release(to.context, block, count * size);
    else
        free(block);
}

bool wend_memory_reserve(wend_memory *memory, void *address, uint32_t *capacity, uint64_t needed,
                         size_t size) {
    if (needed <= *capacity)
        return true;
    uint64_t count = (uint64_t)*capacity + *capacity / 2 + 2;
    count = count > needed ? count : needed;
    void *grown = count < UINT32_MAX ? wend_memory_take(memory, (size_t)count, size) : NULL;
    if (!grown)
        return false;
    void *old;
    memcpy(&old, address, sizeof old);
    if (old)
        memcpy(grown, old, *capacity * size);
    wend_memory_give(memory, old, *capacity, size);
    memcpy(address, &grown, sizeof grown);
    *capacity = (uint32_t)count;
    return true;
}
