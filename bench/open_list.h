// The open list of the textbook searches: a binary heap by f, with ties to the larger g.
#ifndef WEND_BENCH_OPEN_LIST_H
#define WEND_BENCH_OPEN_LIST_H

#include "measure.h"

#include <stdlib.h>

typedef struct bench_open_entry {
    uint64_t f, g;
    uint32_t node;
} bench_open_entry;

/// Start from zeros, and free `heap` at the end.
typedef struct bench_open_list {
    bench_open_entry *heap;
    size_t capacity;
    uint32_t count;
} bench_open_list;

/// Returns `items`, moved if need be to have room for `count`.
static inline void *bench_reserve(void *items, size_t *capacity, size_t count, size_t size) {
    if (count <= *capacity)
        return items;
    *capacity = 2 * count;
    void *grown = realloc(items, *capacity * size);
    if (!grown)
        bench_fail("out of memory");
    return grown;
}

static inline bool bench_open_precedes(const bench_open_entry *a, const bench_open_entry *b) {
    return a->f != b->f ? a->f < b->f : a->g > b->g;
}

static inline void bench_open_make_room(bench_open_list *open, uint32_t more) {
    open->heap = bench_reserve(open->heap, &open->capacity, open->count + more, sizeof *open->heap);
}

/// There must be room.
static inline void bench_open_push(bench_open_list *open, bench_open_entry entry) {
    uint32_t at = open->count++;
    for (; at > 0 && bench_open_precedes(&entry, &open->heap[(at - 1) / 2]); at = (at - 1) / 2)
        open->heap[at] = open->heap[(at - 1) / 2];
    open->heap[at] = entry;
}

static inline bench_open_entry bench_open_pop(bench_open_list *open) {
    bench_open_entry *heap = open->heap;
    const bench_open_entry best = heap[0], last = heap[--open->count];
    uint32_t at = 0;
    for (uint32_t child = 1; child < open->count; at = child, child = 2 * at + 1) {
        child += child + 1 < open->count && bench_open_precedes(&heap[child + 1], &heap[child]);
        if (!bench_open_precedes(&heap[child], &last))
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return best;
}

#endif
