// Taking and freeing slots.
#include "base/pool.h"

#include <string.h>

bool wend_pool_reserve(wend_pool *pool, wend_memory *memory, uint32_t more) {
    uint32_t needed = pool->used + more - (more > 0 && pool->first_free);
    return RESERVE(memory, pool->states, pool->state_capacity, needed) &&
           wend_memory_reserve(memory, &pool->items, &pool->item_capacity, needed, pool->item_size);
}

uint32_t wend_pool_take(wend_pool *pool) {
    uint32_t slot = pool->first_free ? pool->first_free - 1 : pool->used++;
    pool->first_free = pool->states[slot].next_free;
    pool->states[slot].next_free = NO_SLOT;
    pool->count++;
    memset((uint8_t *)pool->items + slot * pool->item_size, 0, pool->item_size);
    return slot;
}

void wend_pool_free(wend_pool *pool, uint32_t slot) {
    wend_slot_state *state = &pool->states[slot];
    pool->count--;
    state->next_free = 0;
    // A slot whose generations have run out is never used again.
    if (state->generation == INT32_MAX)
        return;
    state->generation++;
    state->next_free = pool->first_free;
    pool->first_free = slot + 1;
}

void wend_pool_reoffer(wend_pool *pool, uint32_t slot) {
    pool->count--;
    pool->states[slot].next_free = pool->first_free;
    pool->first_free = slot + 1;
}

void wend_pool_put_back(wend_pool *pool, uint32_t slot) {
    wend_pool_reoffer(pool, slot);
    if (slot + 1 == pool->used && pool->states[slot].generation == 0 &&
        !pool->states[slot].next_free) {
        pool->used--;
        pool->first_free = 0;
    }
}

void wend_pool_release(wend_pool *pool, wend_memory *memory) {
    wend_memory_give(memory, pool->items, pool->item_capacity, pool->item_size);
    RELEASE(memory, pool->states, pool->state_capacity);
    *pool = (wend_pool){.item_size = pool->item_size, .ids = pool->ids};
}
