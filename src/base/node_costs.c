// The memory behind a table of node costs.
#include "base/node_costs.h"

#include <string.h>

static size_t page_count(const wend_node_costs *costs) {
    return costs->node_count / COST_PAGE + 1;
}

void wend_node_costs_init(wend_node_costs *costs, wend_indexing indexing, uint32_t node_count) {
    *costs = (wend_node_costs){.indexing = indexing, .node_count = node_count};
}

void wend_node_costs_reset(wend_node_costs *costs) {
    wend_cost_cursor *cursor = &costs->cursor;
    cursor->base += cursor->highest + 1;
    cursor->highest = 0;
    if (cursor->base >= NOT_REACHED) {
        for (size_t i = 0; i < costs->word_count; i++)
            cursor->words[i] = 0;
        cursor->base = 1;
    }
    for (uint32_t i = 0; cursor->owners && i < cursor->capacity - cursor->room; i++)
        cursor->pages[cursor->owners[i]] = 0;
    cursor->room = cursor->capacity;
}

static void replace_words(wend_node_costs *costs, wend_memory *memory, uint64_t *words,
                          size_t count) {
    wend_memory_give(memory, costs->cursor.words, costs->word_count, sizeof *words);
    costs->cursor.words = words;
    costs->word_count = count;
}

static bool grow_dense(wend_node_costs *costs, wend_memory *memory) {
    uint64_t *words = wend_memory_take(memory, costs->node_count, sizeof *words);
    if (!words)
        return false;
    replace_words(costs, memory, words, costs->node_count);
    costs->cursor.room = costs->cursor.capacity = UINT32_MAX;
    return true;
}

static bool grow_pages(wend_node_costs *costs, wend_memory *memory, uint32_t needed) {
    wend_cost_cursor *cursor = &costs->cursor;
    if (!cursor->pages)
        cursor->pages = wend_memory_take(memory, page_count(costs), sizeof *cursor->pages);
    uint32_t most = (uint32_t)page_count(costs) + needed - (cursor->capacity - cursor->room);
    uint32_t capacity = min_uint(next_capacity(cursor->capacity, needed), most);
    size_t count = ((size_t)capacity + 1) * COST_PAGE;
    uint64_t *words = cursor->pages ? wend_memory_take(memory, count, sizeof *words) : NULL;
    uint32_t *owners =
        words ? wend_memory_grow(memory, cursor->owners, cursor->capacity, capacity, sizeof *owners)
              : NULL;
    if (!owners) {
        wend_memory_give(memory, words, count, sizeof *words);
        return false;
    }
    if (cursor->words)
        memcpy(words, cursor->words, costs->word_count * sizeof *words);
    replace_words(costs, memory, words, count);
    cursor->owners = owners;
    cursor->room += capacity - cursor->capacity;
    cursor->capacity = capacity;
    return true;
}

/// How many nodes a hash table may hold: half as many as it has slots, for short probes, and more
/// once it begins to rival a word for every node.
static uint32_t hash_capacity(const wend_node_costs *costs, uint32_t slots) {
    return slots < costs->node_count / 4 ? slots / 2 : slots / 4 * 3;
}

static bool grow_hash(wend_node_costs *costs, wend_memory *memory, uint32_t needed) {
    uint32_t slots = 1024;
    while (hash_capacity(costs, slots) < needed)
        slots *= 2;
    const wend_cost_cursor *old = &costs->cursor;
    wend_cost_cursor grown = *old;
    grown.words = wend_memory_take(memory, 2 * (size_t)slots, sizeof *grown.words);
    if (!grown.words)
        return false;
    grown.mask = slots - 1;
    grown.room = grown.capacity = hash_capacity(costs, slots);
    for (size_t i = 0; i < costs->word_count; i += 2) {
        wend_ticks cost = old->words[i] - old->base;
        if (cost < NOT_REACHED)
            node_costs_set(&grown, INDEX_HASHED, (uint32_t)old->words[i + 1], cost);
    }
    replace_words(costs, memory, grown.words, 2 * (size_t)slots);
    costs->cursor = grown;
    return true;
}

bool wend_node_costs_reserve(wend_node_costs *costs, wend_memory *memory, uint32_t count) {
    const wend_cost_cursor *cursor = &costs->cursor;
    if (cursor->room >= count)
        return true;
    uint32_t needed = cursor->capacity - cursor->room + count;
    if (costs->indexing == INDEX_DENSE)
        return grow_dense(costs, memory);
    return costs->indexing == INDEX_PAGED ? grow_pages(costs, memory, needed)
                                          : grow_hash(costs, memory, needed);
}

void wend_node_costs_release(wend_node_costs *costs, wend_memory *memory) {
    wend_cost_cursor *cursor = &costs->cursor;
    replace_words(costs, memory, NULL, 0);
    wend_memory_give(memory, cursor->pages, page_count(costs), sizeof *cursor->pages);
    wend_memory_give(memory, cursor->owners, cursor->capacity, sizeof *cursor->owners);
}
