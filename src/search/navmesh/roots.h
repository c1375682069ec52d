// The roots of a search on a navigation mesh, the marks on its vertices, and its heap.
#ifndef WEND_SEARCH_NAVMESH_ROOTS_H
#define WEND_SEARCH_NAVMESH_ROOTS_H

#include "search/kernel/kernel.h"

enum { INDEX_BITS = 25 };

#define ROOT_BIT (1U << INDEX_BITS)
#define INDEX_MASK (ROOT_BIT - 1)
#define NO_KEY UINT64_MAX

/// Keys are rounded, so a way has to be cheaper by more than this share to replace another.
#define REAL_GAIN 1e-7

static inline uint64_t key_of_cost(double cost) {
    uint64_t bits;
    memcpy(&bits, &cost, sizeof bits);
    return bits << 1 & ~(2ULL * ROOT_BIT - 1);
}

/// The heap's top is its key 1.
static inline void heap_push(wend_kernel *kernel, uint64_t key) {
    wend_ranked *heap = &kernel->wavefront.heap;
    if (WEND_RARELY(!RESERVE(kernel->memory, heap->keys, heap->capacity, heap->count + 3ULL))) {
        kernel->wavefront.failed = true;
        return;
    }
    uint32_t hole = ++heap->count;
    for (; hole > 1 && key < heap->keys[hole / 2]; hole /= 2)
        heap->keys[hole] = heap->keys[hole / 2];
    heap->keys[hole] = key;
}

/// Returns the least of the heap's keys and `held`, which takes its place; or NO_KEY.
WEND_INLINE uint64_t heap_exchange(wend_ranked *heap, uint64_t held) {
    uint64_t *keys = heap->keys;
    if (heap->count == 0 || held < keys[1])
        return held;
    const uint64_t top = keys[1];
    const uint64_t key = held == NO_KEY ? keys[heap->count--] : held;
    keys[heap->count + 1] = NO_KEY;
    uint32_t hole = 1;
    for (uint32_t child = 2; child <= heap->count; hole = child, child *= 2) {
        child += keys[child + 1] < keys[child];
        if (key < keys[child])
            break;
        keys[hole] = keys[child];
    }
    keys[hole] = key;
    return top;
}

/// Returns its index, or NO_ROOT for a lack of memory.
static inline uint32_t append_root(wend_kernel *kernel, wend_root root) {
    wend_wavefront *front = &kernel->wavefront;
    if (WEND_RARELY(
            front->root_count == INDEX_MASK ||
            !RESERVE(kernel->memory, front->roots, front->root_capacity, front->root_count + 1))) {
        front->failed = true;
        return NO_ROOT;
    }
    front->roots[front->root_count] = root;
    return front->root_count++;
}

/// Returns the new root's key, or NO_KEY if it is of no use.
WEND_INLINE uint64_t keep_root(wend_kernel *kernel, wend_root root, uint32_t *index) {
    const double f = root.g + wavefront_estimate(&kernel->wavefront, root.at);
    *index = f < kernel->wavefront.bound && root.g < kernel->wavefront.range
                 ? append_root(kernel, root)
                 : NO_ROOT;
    kernel->run.cut_short |= *index == NO_ROOT;
    return *index == NO_ROOT ? NO_KEY : key_of_cost(f) | ROOT_BIT | *index;
}

/// Notes a way to a vertex. Returns its mark if it is the cheapest so far.
WEND_INLINE wend_vertex_mark *improve_mark(wend_wavefront *front, uint32_t vertex, double g) {
    wend_vertex_mark *mark = &front->marks[vertex];
    if (mark->stamp == front->stamp) {
        if (g >= mark->g * (1 - REAL_GAIN))
            return NULL;
        if (mark->root != NO_ROOT)
            front->roots[mark->root].kind = ROOT_BEATEN;
    }
    *mark = (wend_vertex_mark){g, front->stamp, NO_ROOT};
    return mark;
}

static inline double rate_of_face(const wend_kernel *kernel, uint32_t side) {
    const wend_wavefront *front = &kernel->wavefront;
    return front->spacing > 0 ? label_cell_cost(kernel->spec.view.mover->cell_cost,
                                                front->layer->notes[side].label)
                              : front->cheapest;
}

/// Makes room for a mark on each side of the layer. Returns false if the run has failed.
bool wend_wavefront_reserve_marks(wend_kernel *kernel);

#endif
