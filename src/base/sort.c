// Heapsort.
#include "base/sort.h"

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

void wend_sort(uint64_t *keys, size_t count) {
    for (size_t i = count / 2; i-- > 0;)
        sink(keys, count, i, keys[i]);
    while (count > 1) {
        uint64_t last = keys[--count];
        keys[count] = keys[0];
        sink(keys, count, 0, last);
    }
}
