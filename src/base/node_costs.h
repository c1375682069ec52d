// The least cost at which one query has reached each node, in a table that is never cleared.
//
// A query stores `base + cost`, and the next one raises `base` above all that was stored. An old
// word minus the new base wraps round to 2^63 or more, which reads as "not reached".
#ifndef WEND_BASE_NODE_COSTS_H
#define WEND_BASE_NODE_COSTS_H

#include "base/memory.h"
#include "base/numbers.h"

#define NOT_REACHED (1ULL << 63)

/// How a node is mapped to the 64-bit word that stores its cost.
typedef enum wend_indexing {
    INDEX_DENSE,  ///< A word for every node.
    INDEX_PAGED,  ///< Words for the pages of nodes that this query has touched.
    INDEX_HASHED, ///< Words for the nodes that this query has reached, each followed by its node.
} wend_indexing;

enum { COST_PAGE = 256 };

typedef struct wend_cost_page {
    uint64_t *words;
    uint32_t owner; ///< Which page of nodes has it.
    uint32_t block; ///< If its words begin a block of memory, how many pages that holds.
} wend_cost_page;

/// What a search loop reads and changes. It works on a copy, which can live in registers.
typedef struct wend_cost_cursor {
    uint64_t *words; ///< In a paged table, this is one blank page that all untouched pages share.
    uint64_t **directory;  ///< For each page of nodes, its words.
    wend_cost_page *pages; ///< In the order that they are handed out.
    uint64_t base;
    wend_fixed_cost highest; ///< The highest cost that this query has stored.
    uint32_t room;           ///< How many more pages, or hashed nodes, fit.
    uint32_t capacity;
    uint32_t mask; ///< The mask for the slot numbers of a hashed table.
} wend_cost_cursor;

typedef struct wend_node_costs {
    wend_cost_cursor cursor;
    wend_indexing indexing;
    uint32_t node_count;
    uint32_t page_capacity;
    size_t word_count;
} wend_node_costs;

/// Allocates nothing.
void wend_node_costs_init(wend_node_costs *costs, wend_indexing indexing, uint32_t node_count);

/// Forgets the last query.
void wend_node_costs_reset(wend_node_costs *costs);

/// Makes room to reach `count` more nodes.
bool wend_node_costs_reserve(wend_node_costs *costs, wend_memory *memory, uint32_t count);

void wend_node_costs_release(wend_node_costs *costs, wend_memory *memory);

/// The node's word, or one that reads as not reached.
WEND_INLINE uint64_t *node_costs_word(const wend_cost_cursor *cursor, wend_indexing indexing,
                                      size_t node) {
    if (indexing == INDEX_DENSE)
        return &cursor->words[node];
    if (indexing == INDEX_PAGED)
        return &cursor->directory[node / COST_PAGE][node % COST_PAGE];
    // The product's highest bits spread rows and columns of cells most evenly.
    const uint64_t hash = node * 0x9E3779B97F4A7C15ULL >> 32;
    for (uint32_t slot = (uint32_t)(hash * (cursor->mask + 1ULL) >> 32);; slot++) {
        uint64_t *word = &cursor->words[2 * (size_t)(slot & cursor->mask)];
        if (!WEND_RARELY((word[1] != node) & (word[0] - cursor->base < NOT_REACHED)))
            return word;
    }
}

/// The node's cost, or at least NOT_REACHED.
WEND_INLINE wend_fixed_cost node_costs_get(const wend_cost_cursor *cursor, wend_indexing indexing,
                                           size_t node) {
    return *node_costs_word(cursor, indexing, node) - cursor->base;
}

/// Stores a cost, given the word that node_costs_word() found. Room must have been reserved.
WEND_INLINE void node_costs_store(wend_cost_cursor *cursor, wend_indexing indexing, uint32_t node,
                                  uint64_t *word, wend_fixed_cost cost) {
    if (indexing == INDEX_PAGED &&
        WEND_RARELY(cursor->directory[node / COST_PAGE] == cursor->words)) {
        wend_cost_page *page = &cursor->pages[cursor->capacity - cursor->room--];
        page->owner = node / COST_PAGE;
        cursor->directory[page->owner] = page->words;
        word = &page->words[node % COST_PAGE];
    }
    if (indexing == INDEX_HASHED) {
        cursor->room -= word[0] - cursor->base >= NOT_REACHED;
        word[1] = node;
    }
    word[0] = cursor->base + cost;
    cursor->highest = cost > cursor->highest ? cost : cursor->highest;
}

WEND_INLINE void node_costs_set(wend_cost_cursor *cursor, wend_indexing indexing, uint32_t node,
                                wend_fixed_cost cost) {
    node_costs_store(cursor, indexing, node, node_costs_word(cursor, indexing, node), cost);
}

/// Makes a node that has been reached read as if it had not. It is not for a hashed table.
static inline void node_costs_forget(wend_node_costs *costs, uint32_t node) {
    *node_costs_word(&costs->cursor, costs->indexing, node) = costs->cursor.base - 1;
}

/// Stores a cost if it is lower than the node's, and returns what the node's was.
WEND_INLINE wend_fixed_cost node_costs_lower(wend_cost_cursor *cursor, wend_indexing indexing,
                                             uint32_t node, wend_fixed_cost cost) {
    uint64_t *word = node_costs_word(cursor, indexing, node);
    wend_fixed_cost old = *word - cursor->base;
    if (cost < old)
        node_costs_store(cursor, indexing, node, word, cost);
    return old;
}

#endif
