// Opens roots, at the start of a run, in the course of it and after an edit.
#include "search/navmesh/roots.h"

void wend_wavefront_open_point(wend_kernel *kernel, wend_root root) {
    wend_wavefront *front = &kernel->wavefront;
    const uint32_t hash =
        hash_in(hash_in((uint32_t)root.place.x, (uint32_t)root.place.y), root.kind == ROOT_DOCK);
    wend_pair *pair = table_first(&front->roots_by_point, hash);
    while (pair && !plane_equals(front->roots[pair->value - 1].place, root.place))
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
    const uint64_t key =
        mark ? keep_root(kernel,
                         (wend_root){g, at, at, parent, side_face(sides, side), 0, ROOT_SPOT},
                         &mark->root)
             : NO_KEY;
    if (key != NO_KEY)
        heap_push(kernel, key);
}

static bool reserve_vertex_marks(wend_kernel *kernel) {
    wend_wavefront *front = &kernel->wavefront;
    front->failed |=
        !RESERVE(kernel->memory, front->marks, front->mark_capacity, front->layer->side_count);
    return !front->failed;
}

void wend_wavefront_restart(wend_kernel *kernel) {
    wend_wavefront *front = &kernel->wavefront;
    if (!reserve_vertex_marks(kernel))
        return;
    if (++front->stamp == 0) {
        memset(front->marks, 0, front->mark_capacity * sizeof *front->marks);
        front->stamp = 1;
    }
    front->heap.count = front->cone_count = 0;
    front->free_cone = NO_SIDE;
    wend_table_clear(&front->roots_by_point);
    const wend_coord2 start = coord2_of(kernel->spec.start);
    const wend_spot spot = front->start;
    if (spot.face != NO_SIDE)
        wend_wavefront_open_point(kernel,
                                  (wend_root){0, spot.at, start, NO_ROOT, spot.face, 0, ROOT_SPOT});
}

/// Whether a side is still what it was when the run last looked.
static bool side_has_lasted(const wend_wavefront *front, uint32_t side) {
    const wend_layer_mesh *layer = front->layer;
    const wend_tile *tile =
        side < layer->side_count ? &layer->tiles[layer->notes[side].tile] : NULL;
    return tile && tile->laid_at <= front->clock && side - tile->first < tile->count;
}

void wend_wavefront_catch_up(wend_kernel *kernel) {
    wend_wavefront *front = &kernel->wavefront;
    const wend_layer_mesh *layer = front->layer;
    if (!reserve_vertex_marks(kernel))
        return;
    for (uint32_t i = 0; layer->tiles && i < layer->tree->count; i++)
        for (uint32_t j = 0; layer->tiles[i].laid_at > front->clock && j < layer->tiles[i].count;
             j++)
            front->marks[layer->tiles[i].first + j].stamp = 0;
    // What lay in those tiles is looked for again from its root.
    const uint32_t count = front->heap.count;
    const uint32_t old_roots = front->root_count;
    front->heap.count = 0;
    for (uint32_t i = 1; i <= count && !front->failed; i++) {
        uint64_t key = front->heap.keys[i];
        const wend_open_cone *open = key & ROOT_BIT ? NULL : &front->cones[key & INDEX_MASK];
        wend_root *root = &front->roots[open ? open->root : key & INDEX_MASK];
        const bool lasts = open ? side_has_lasted(front, open->entry)
                                : root->kind >= ROOT_DOCK || side_has_lasted(front, root->side);
        if (!lasts) {
            // A root that has been expanded needs its `side` no more, and there notes its copy.
            const wend_spot spot = wend_layer_find(layer, root->at, USUAL_LEAN);
            if (spot.face == NO_SIDE || root->kind == ROOT_BEATEN ||
                (root->kind == ROOT_END && root->side >= old_roots))
                continue;
            const wend_root copy = {root->g,   spot.at,    root->place, root->parent,
                                    spot.face, root->link, ROOT_SPOT};
            root->kind = ROOT_END;
            root->side = front->root_count;
            key = (key & ~(2ULL * ROOT_BIT - 1)) | ROOT_BIT | append_root(kernel, copy);
        }
        heap_push(kernel, key);
    }
    front->clock = layer->clock;
    front->has_caught_up = true;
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
