// The less frequent operations of the open list: its heap and its memory management.
#include "base/open_list.h"

/// Among equal keys, the entry that has come further is nearer to the goal.
static bool goes_before(const wend_open_entry *a, const wend_open_entry *b) {
    return a->f < b->f || (a->f == b->f && a->g > b->g);
}

static void heap_rise(wend_open_list *list, uint32_t hole, uint32_t index) {
    const wend_open_entry *entries = list->cursor.entries;
    while (hole > 0 && goes_before(&entries[index], &entries[list->heap[(hole - 1) / 2]])) {
        list->heap[hole] = list->heap[(hole - 1) / 2];
        hole = (hole - 1) / 2;
    }
    list->heap[hole] = index;
}

/// Moves the hole down to the bottom first, which takes one comparison per level instead of two.
static uint32_t heap_pop(wend_open_list *list) {
    const wend_open_entry *entries = list->cursor.entries;
    uint32_t *heap = list->heap;
    uint32_t top = heap[0];
    uint32_t count = --list->heap_count;
    uint32_t hole = 0;
    for (uint32_t child = 1; child < count; child = 2 * hole + 1) {
        child += goes_before(&entries[heap[child + 1]], &entries[heap[child]]);
        heap[hole] = heap[child];
        hole = child;
    }
    if (hole < count)
        heap_rise(list, hole, heap[count]);
    return top;
}

static uint64_t heap_top_bucket(const wend_open_list *list) {
    return list->cursor.entries[list->heap[0]].f >> list->cursor.shift;
}

bool wend_open_list_refill(wend_open_list *list) {
    wend_open_cursor *cursor = &list->cursor;
    for (uint32_t index = list->heads[OPEN_LATER]; index; index = cursor->entries[index].next)
        heap_rise(list, list->heap_count++, index);
    list->heads[OPEN_LATER] = 0;

    if (cursor->span == 0) {
        open_list_link(list, cursor->entries, heap_pop(list), cursor->bucket % OPEN_RING);
        return true;
    }
    // The heap's keys were beyond the ring when the cursor last moved, so the ring comes first.
    if (!open_list_advance(list, cursor))
        cursor->bucket = heap_top_bucket(list);
    while (list->heap_count > 0 && heap_top_bucket(list) < cursor->bucket + OPEN_RING) {
        uint64_t bucket = heap_top_bucket(list);
        open_list_link(list, cursor->entries, heap_pop(list), bucket % OPEN_RING);
    }
    return true;
}

void wend_open_list_reset(wend_open_list *list, wend_fixed_cost first, wend_fixed_cost width) {
    for (uint32_t word = 0; word <= OPEN_RING / 64; word++) {
        for (uint64_t bits = list->filled[word]; bits; bits &= bits - 1)
            list->heads[word * 64 + lowest_bit(bits)] = 0;
        list->filled[word] = 0;
    }
    list->heap_count = 0;

    wend_open_cursor *cursor = &list->cursor;
    cursor->used = 1;
    cursor->free = 0;
    cursor->room = list->capacity ? list->capacity - 1 : 0;
    cursor->span = width ? OPEN_RING : 0;
    cursor->shift = width ? highest_bit(width) : 0;
    cursor->bucket = width ? first >> cursor->shift : 0;
}

void wend_open_list_lower(wend_open_list *list, wend_fixed_cost key) {
    wend_open_cursor *cursor = &list->cursor;
    const uint64_t bucket = key >> cursor->shift;
    if (cursor->span == 0 || bucket >= cursor->bucket)
        return;
    // The ring turns back, so its furthest buckets leave it. The current one may be empty.
    const uint64_t turned = min_u64(cursor->bucket - bucket, OPEN_RING);
    for (uint64_t back = 0; back <= turned; back++) {
        uint32_t slot = (cursor->bucket - back) % OPEN_RING;
        for (uint32_t index; back > 0 && (index = list->heads[slot]);) {
            list->heads[slot] = cursor->entries[index].next;
            open_list_link(list, cursor->entries, index, OPEN_LATER);
        }
        if (list->heads[slot] == 0)
            list->filled[slot / 64] &= ~(1ULL << slot % 64);
    }
    cursor->bucket = bucket;
}

/// The entries that stay keep their order, so no result depends on when this is done. An emptied
/// bucket keeps one entry, since a filled bucket must not be empty.
static void drop_outdated_entries(wend_open_list *list, const wend_node_costs *costs) {
    wend_open_cursor cursor = list->cursor;
    for (uint32_t word = 0; word < OPEN_RING / 64; word++) {
        for (uint64_t bits = list->filled[word]; bits; bits &= bits - 1) {
            uint32_t *link = &cursor.entries[list->heads[word * 64 + lowest_bit(bits)]].next;
            while (*link) {
                uint32_t index = *link;
                wend_open_entry *entry = &cursor.entries[index];
                if (entry->g == node_costs_get(&costs->cursor, costs->indexing, entry->node)) {
                    link = &entry->next;
                } else {
                    *link = entry->next;
                    open_list_free(&cursor, index);
                }
            }
        }
    }
    list->cursor = cursor;
}

bool wend_open_list_reserve(wend_open_list *list, wend_memory *memory, const wend_node_costs *costs,
                            uint32_t count) {
    if (list->cursor.room >= count)
        return true;
    drop_outdated_entries(list, costs);
    if (list->cursor.room >= count + list->capacity / 3)
        return true;
    uint32_t before = list->capacity ? list->capacity : 1;
    uint64_t needed = (uint64_t)before + before / 2 + count + 256;
    if (!RESERVE(memory, list->heap, list->heap_capacity, needed) ||
        !RESERVE(memory, list->cursor.entries, list->capacity, list->heap_capacity))
        return false;
    list->cursor.room += list->capacity - before;
    return true;
}

void wend_open_list_release(wend_open_list *list, wend_memory *memory) {
    wend_memory_give(memory, list->cursor.entries, list->capacity, sizeof(wend_open_entry));
    wend_memory_give(memory, list->heap, list->heap_capacity, sizeof *list->heap);
}
