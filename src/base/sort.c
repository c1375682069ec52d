// Quicksort, with insertion for short runs, and heapsort where the pivots keep being poor.
#include "base/sort.h"

enum { SHORT_RUN = 16 };

static void sink(uint64_t *keys, size_t count, size_t hole, uint64_t key) {
    for (size_t child = 2 * hole + 1; child < count; child = 2 * hole + 1) {
        child += child + 1 < count && keys[child + 1] > keys[child];
        if (keys[child] <= key)
            break;
        keys[hole] = keys[child];
        hole = child;
    }
    keys[hole] = key;
}

static void sort_by_heap(uint64_t *keys, size_t count) {
    for (size_t i = count / 2; i-- > 0;)
        sink(keys, count, i, keys[i]);
    while (count > 1) {
        uint64_t last = keys[--count];
        keys[count] = keys[0];
        sink(keys, count, 0, last);
    }
}

static void sort_by_insertion(uint64_t *keys, size_t count) {
    for (size_t i = 1; i < count; i++) {
        const uint64_t key = keys[i];
        size_t hole = i;
        for (; hole > 0 && keys[hole - 1] > key; hole--)
            keys[hole] = keys[hole - 1];
        keys[hole] = key;
    }
}

/// Moves the keys below the median of three to the front, without a branch, and returns their
/// count.
static size_t partition_keys(uint64_t *keys, size_t count) {
    uint64_t three[3] = {keys[count / 4], keys[count / 2], keys[count - 1 - count / 4]};
    sort_by_insertion(three, 3);
    size_t low = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t key = keys[i];
        keys[i] = keys[low];
        keys[low] = key;
        low += key < three[1];
    }
    return low;
}

void wend_sort(uint64_t *keys, size_t count) {
    enum { MAX_DEPTH = 40 };
    struct {
        size_t first, count;
        uint32_t depth;
    } stack[MAX_DEPTH + 1], run = {0, count, 0};
    for (uint32_t height = 0; count > 1; run = stack[--height]) {
        while (run.count > SHORT_RUN && run.depth < MAX_DEPTH) {
            const size_t low = partition_keys(keys + run.first, run.count);
            run.depth = low == 0 ? MAX_DEPTH : run.depth + 1;
            stack[height] = run;
            stack[height++].count = low;
            run.first += low;
            run.count -= low;
        }
        (run.count > SHORT_RUN ? sort_by_heap : sort_by_insertion)(keys + run.first, run.count);
        if (height == 0)
            return;
    }
}
