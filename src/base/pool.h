// A pool of slots with generational ids, for items that can be removed. A slot's generation
// distinguishes the items that have used it, so an old id never refers to a newer item.
#ifndef WEND_BASE_POOL_H
#define WEND_BASE_POOL_H

#include "base/memory.h"

#define NO_SLOT UINT32_MAX

typedef struct wend_slot_state {
    uint32_t generation;
    uint32_t next_free; ///< NO_SLOT if it is taken; else one more than the next free slot, or 0.
} wend_slot_state;

/// These tags are part of each id, so that a unit's id is not mistaken for a link's id. They are
/// saved with crowds.
enum { IDS_OF_LINKS = 0, IDS_OF_OBJECTS = 1, IDS_OF_UNITS = 2, IDS_OF_REQUESTS = 3 };

/// Set `item_size` and `ids`, and initialise the other members to zero. Items move when the pool
/// grows.
typedef struct wend_pool {
    size_t item_size;
    uint32_t ids;
    void *items;
    wend_slot_state *states;
    uint32_t item_capacity, state_capacity;
    uint32_t used; ///< The slots below this one have been taken at some time.
    uint32_t count;
    uint32_t first_free;
} wend_pool;

/// Makes room to take `more` slots.
bool wend_pool_reserve(wend_pool *pool, wend_memory *memory, uint32_t more);

/// Returns a slot whose item is zeroed. Room must have been reserved.
uint32_t wend_pool_take(wend_pool *pool);

void wend_pool_free(wend_pool *pool, uint32_t slot);

/// Makes a slot that is taken but empty the next one to be taken, with the same id. This is how a
/// pool that was read back gets its items.
void wend_pool_reoffer(wend_pool *pool, uint32_t slot);

/// Undoes the last wend_pool_take(), for a call that has failed: it leaves no trace in later ids.
void wend_pool_put_back(wend_pool *pool, uint32_t slot);

void wend_pool_release(wend_pool *pool, wend_memory *memory);

static inline bool pool_holds(const wend_pool *pool, uint32_t slot) {
    return slot < pool->used && pool->states[slot].next_free == NO_SLOT;
}

static inline wend_id pool_id(const wend_pool *pool, uint32_t slot) {
    return (wend_id)pool->states[slot].generation << 32 | ((slot + 1) ^ pool->ids << 30);
}

/// The slot that `id` names, or NO_SLOT.
static inline uint32_t pool_find(const wend_pool *pool, wend_id id) {
    uint32_t slot = ((uint32_t)id ^ pool->ids << 30) - 1;
    return pool_holds(pool, slot) && pool_id(pool, slot) == id ? slot : NO_SLOT;
}

#endif
