// Opens roots, at the start of a run, in the course of it and after an edit.
#include "search/navmesh/roots.h"

void wend_wavefront_open_point(wend_kernel *kernel, wend_root root) {
    wend_wavefront *front = &kernel->wavefront;
    const uint32_t hash = hash_in(hash_coord(root.place, 0), root.kind == ROOT_DOCK);
    wend_pair *pair = table_first(&front->roots_by_point, hash);
    while (pair && !coord_equals(front->roots[pair->value - 1].place, root.place))
        pair = table_next(&front->roots_by_point, pair);
    if (pair && root.g >= front->roots[pair->value - 1].g * (1 - REAL_GAIN))
        return;
    uint32_t index;
    const uint64_t key = keep_root(kernel, root, &index);
    if (key == NO_KEY)
        return;
    if (pair) {
        front->roots[pair->value - 1].kind = ROOT_BEATEN;
        pair->value = index + 1;
    } else if (wend_table_reserve(&front->roots_by_point, kernel->memory, 1)) {
        wend_table_add(&front->roots_by_point, hash, index + 1);
    } else {
        front->failed = true;
    }
    heap_push(kernel, key);
}

void wend_wavefront_open_vertex(wend_kernel *kernel, uint32_t side, uint32_t parent, double g) {
    const wend_face_side *sides = kernel->wavefront.layer->sides;
    const uint32_t first = fan_first(sides, side);
    uint32_t vertex = first;
    for (uint32_t other = first; sides[first].twin != NO_SIDE && other != NO_SIDE;
         other = fan_next(sides, first, other))
        vertex = min_uint(vertex, other);
    wend_vertex_mark *mark = improve_mark(&kernel->wavefront, vertex, g);
    const wend_coord2 at = sides[side].from;
    const wend_coord place = {at.x, at.y, kernel->wavefront.layer->notes[side].height};
    const uint64_t key =
        mark ? keep_root(kernel,
                         (wend_root){g, at, place, parent, side_face(sides, side), 0, ROOT_SPOT},
                         &mark->root)
             : NO_KEY;
    if (key != NO_KEY)
        heap_push(kernel, key);
}

bool wend_wavefront_reserve_marks(wend_kernel *kernel) {
    wend_wavefront *front = &kernel->wavefront;
    front->failed |=
        !RESERVE(kernel->memory, front->marks, front->mark_capacity, front->layer->side_count);
    return !front->failed;
}

void wend_wavefront_restart(wend_kernel *kernel) {
    wend_wavefront *front = &kernel->wavefront;
    if (!wend_wavefront_reserve_marks(kernel))
        return;
    if (++front->stamp == 0) {
        memset(front->marks, 0, front->mark_capacity * sizeof *front->marks);
        front->stamp = 1;
    }
    front->heap.count = front->cone_count = 0;
    front->free_cone = NO_SIDE;
    front->first_root = front->root_count;
    front->lost_cones = 0;
    wend_table_clear(&front->roots_by_point);
    const wend_coord start = kernel->spec.start;
    const wend_spot spot = front->start;
    if (spot.face != NO_SIDE)
        wend_wavefront_open_point(kernel,
                                  (wend_root){0, spot.at, start, NO_ROOT, spot.face, 0, ROOT_SPOT});
}

void wend_wavefront_release(wend_wavefront *front, wend_memory *memory) {
    RELEASE(memory, front->roots, front->root_capacity);
    RELEASE(memory, front->cones, front->cone_capacity);
    RELEASE(memory, front->marks, front->mark_capacity);
    RELEASE(memory, front->flags, front->flag_capacity);
    RELEASE(memory, front->finishes, front->finish_capacity);
    RELEASE(memory, front->heap.keys, front->heap.capacity);
    wend_table_release(&front->finishes_by_face, memory);
    wend_table_release(&front->roots_by_point, memory);
}
