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
        for (uint32_t i = 0; cursor->pages && i < cursor->capacity; i++)
            memset(cursor->pages[i].words, 0, COST_PAGE * sizeof *cursor->words);
        cursor->base = 1;
    }
    for (uint32_t i = 0; cursor->pages && i < cursor->capacity - cursor->room; i++)
        cursor->directory[cursor->pages[i].owner] = cursor->words;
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

static bool make_directory(wend_node_costs *costs, wend_memory *memory) {
    wend_cost_cursor *cursor = &costs->cursor;
    uint64_t *blank = wend_memory_take(memory, COST_PAGE, sizeof *blank);
    if (!blank)
        return false;
    replace_words(costs, memory, blank, COST_PAGE);
    cursor->directory = wend_memory_take(memory, page_count(costs), sizeof *cursor->directory);
    for (size_t i = 0; cursor->directory && i < page_count(costs); i++)
        cursor->directory[i] = blank;
    return cursor->directory != NULL;
}

/// Pages never move, so growing needs no temporary copy of them.
static bool grow_pages(wend_node_costs *costs, wend_memory *memory, uint32_t needed) {
    wend_cost_cursor *cursor = &costs->cursor;
    uint32_t added = needed - cursor->capacity + cursor->capacity / 8 + 16;
    if ((!cursor->directory && !make_directory(costs, memory)) ||
        !RESERVE(memory, cursor->pages, costs->page_capacity, cursor->capacity + added))
        return false;
    uint64_t *words = wend_memory_take(memory, added, COST_PAGE * sizeof *words);
    if (!words)
        return false;
    for (size_t i = 0; i < added; i++)
        cursor->pages[cursor->capacity++] =
            (wend_cost_page){.words = words + i * COST_PAGE, .block = i ? 0 : added};
    cursor->room += added;
    return true;
}

/// How many nodes a hash table may hold: half as many as it has slots, for short probes, and more
/// once it approaches the size of a dense table.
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
        wend_fixed_cost cost = old->words[i] - old->base;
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
    for (uint32_t i = 0; cursor->pages && i < cursor->capacity; i += cursor->pages[i].block)
        wend_memory_give(memory, cursor->pages[i].words, cursor->pages[i].block,
                         COST_PAGE * sizeof *cursor->words);
    RELEASE(memory, cursor->directory, page_count(costs));
    RELEASE(memory, cursor->pages, costs->page_capacity);
    wend_node_costs_init(costs, costs->indexing, costs->node_count);
}
