// The open list: a ring of narrow last-in-first-out buckets (after Dial 1969), with a binary heap
// for keys beyond the ring.
//
// Entries within a bucket come out unsorted. A search stays exact by letting a node reopen, and by
// going on until open_list_floor() reaches the best cost found. A strict list uses the heap alone,
// and comes out sorted.
#ifndef WEND_BASE_OPEN_LIST_H
#define WEND_BASE_OPEN_LIST_H

#include "base/bits.h"
#include "base/node_costs.h"

enum {
    OPEN_RING = 2048,
    /// The bucket for entries on their way to the heap. It keeps a push free of calls and branches.
    OPEN_LATER = OPEN_RING,
};

typedef struct wend_open_entry {
    wend_fixed_cost f, g;
    uint32_t node;
    uint32_t from; ///< The parent's place on the search's trail.
    uint32_t hint; ///< Extra data for the code that expands the node.
    uint32_t next; ///< The next entry in the same bucket, or the next free one; 0 ends either.
} wend_open_entry;

/// What a push or a pop changes. The search loop works on a copy, which can live in registers.
typedef struct wend_open_cursor {
    wend_open_entry *entries; ///< Entry 0 is never used, and its `next` stays 0.
    uint64_t bucket;          ///< The current bucket's number: its keys, shifted down by `shift`.
    uint64_t span;            ///< How many buckets from that one on are in the ring: all, or none.
    uint32_t shift;
    uint32_t used; ///< Entries from this one on have not been handed out since the reset.
    uint32_t free; ///< The first of those that were handed back, or 0.
    uint32_t room; ///< How many more pushes fit.
} wend_open_cursor;

typedef struct wend_open_list {
    wend_open_cursor cursor;
    uint32_t capacity;
    uint32_t heap_count;
    uint32_t heap_capacity;
    uint32_t *heap;
    uint64_t filled[OPEN_RING / 64 + 1];
    uint32_t heads[OPEN_RING + 1];
} wend_open_list;

/// Empties the list, for keys from `first` up in buckets at most `width` wide; 0 makes it strict.
void wend_open_list_reset(wend_open_list *list, wend_fixed_cost first, wend_fixed_cost width);

/// Lets keys from `key` up be pushed, though they are below the current bucket.
void wend_open_list_lower(wend_open_list *list, wend_fixed_cost key);

/// Makes room for `count` more pushes, first by dropping entries for which `costs` now holds a
/// lower cost.
bool wend_open_list_reserve(wend_open_list *list, wend_memory *memory, const wend_node_costs *costs,
                            uint32_t count);

/// Moves to the next bucket that is not empty, in the case where the heap is involved. Returns
/// false if the list is empty.
bool wend_open_list_refill(wend_open_list *list);

void wend_open_list_release(wend_open_list *list, wend_memory *memory);

/// No entry has a key below this, if no key was pushed that is below its parent's.
static inline wend_fixed_cost open_list_floor(const wend_open_cursor *cursor) {
    return cursor->bucket << cursor->shift;
}

WEND_INLINE void open_list_link(wend_open_list *list, wend_open_entry *entries, uint32_t index,
                                uint32_t slot) {
    entries[index].next = list->heads[slot];
    list->heads[slot] = index;
    list->filled[slot / 64] |= 1ULL << (slot % 64);
}

/// Room must have been reserved.
WEND_INLINE void open_list_push(wend_open_list *list, wend_open_cursor *cursor,
                                wend_open_entry entry) {
    uint32_t reused = cursor->free;
    uint32_t index = reused ? reused : cursor->used;
    cursor->used += !reused;
    cursor->room--;
    cursor->free = cursor->entries[reused].next;

    uint64_t bucket = entry.f >> cursor->shift;
    bool near = bucket - cursor->bucket < cursor->span;
    cursor->entries[index] = entry;
    open_list_link(list, cursor->entries, index, near ? bucket % OPEN_RING : OPEN_LATER);
}

/// Leaves the current bucket, which is empty, for the next one in the ring that is not.
WEND_INLINE bool open_list_advance(wend_open_list *list, wend_open_cursor *cursor) {
    uint32_t slot = cursor->bucket % OPEN_RING;
    list->filled[slot / 64] &= ~(1ULL << (slot % 64));
    uint64_t word = list->filled[slot / 64] >> (slot % 64);
    uint32_t ahead = 0;
    while (WEND_RARELY(word == 0)) {
        ahead += 64 - (slot + ahead) % 64;
        if (ahead >= OPEN_RING)
            return false;
        word = list->filled[(slot + ahead) % OPEN_RING / 64];
    }
    cursor->bucket += ahead + lowest_bit(word);
    return true;
}

WEND_INLINE void open_list_free(wend_open_cursor *cursor, uint32_t index) {
    cursor->entries[index].next = cursor->free;
    cursor->free = index;
    cursor->room++;
}

/// Returns false if the list is empty.
WEND_INLINE bool open_list_pop(wend_open_list *list, wend_open_cursor *cursor,
                               wend_open_entry *entry) {
    if (list->heads[cursor->bucket % OPEN_RING] == 0) {
        if (WEND_RARELY(list->heads[OPEN_LATER] | list->heap_count)) {
            list->cursor = *cursor;
            if (!wend_open_list_refill(list))
                return false;
            cursor->bucket = list->cursor.bucket;
        } else if (!open_list_advance(list, cursor)) {
            return false;
        }
    }
    uint32_t *head = &list->heads[cursor->bucket % OPEN_RING];
    uint32_t index = *head;
    // Copy one member at a time: a wide copy would have to wait for the narrow writes of a recent
    // push.
    const wend_open_entry *first = &cursor->entries[index];
    entry->f = first->f;
    entry->g = first->g;
    entry->node = first->node;
    entry->from = first->from;
    entry->hint = first->hint;
    *head = first->next;
    open_list_free(cursor, index);
    return true;
}

/// Puts back the entry that has just been popped, to come out first again.
WEND_INLINE void open_list_unpop(wend_open_list *list, wend_open_cursor *cursor) {
    uint32_t index = cursor->free;
    cursor->free = cursor->entries[index].next;
    cursor->room--;
    open_list_link(list, cursor->entries, index, cursor->bucket % OPEN_RING);
}

#endif
