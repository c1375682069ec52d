// Strongly connected components (SCCs; Tarjan 1972), by a search that can pause. Without them a
// landmark could fall in a pit or on a roof, where one of its two columns would say nothing.
#include "index/build/landmarks_build.h"

static uint32_t part_of(uint32_t *parts, uint32_t id) {
    while (parts[id] != id)
        id = parts[id] = parts[parts[id]];
    return id;
}

static bool has_arcs(const wend_snapshot *snapshot, uint32_t id) {
    return (snapshot->moves.legal && snapshot->moves.legal[id]) ||
           arc_rows_first(&snapshot->rows, id + 1) > arc_rows_first(&snapshot->rows, id);
}

/// The end of a place's next arc, or NO_NODE after the last.
static uint32_t next_neighbor(const wend_snapshot *snapshot, wend_descent *at) {
    const wend_moves *moves = &snapshot->moves;
    const uint32_t legal = moves->legal && at->next_arc < 8
                               ? (moves->legal[at->id] & moves->allowed) >> at->next_arc
                               : 0;
    if (legal) {
        at->next_arc += lowest_bit(legal) + 1;
        return layout_walk(&moves->layout, at->id, at->next_arc - 1, 1);
    }
    at->next_arc = max_uint(at->next_arc, 8) + 1;
    const uint32_t arc = arc_rows_first(&snapshot->rows, at->id) + at->next_arc - 9;
    return arc < arc_rows_first(&snapshot->rows, at->id + 1) ? snapshot->rows.to[arc] : NO_NODE;
}

static bool descend(wend_sccs *sccs, uint32_t id, wend_memory *memory) {
    if (!list_push(&sccs->stack, memory, id) ||
        !RESERVE(memory, sccs->path, sccs->path_capacity, sccs->depth + 1))
        return false;
    sccs->of[id] = sccs->stack.count;
    sccs->parts[id] = sccs->depth ? sccs->path[0].id : id;
    sccs->path[sccs->depth++] = (wend_descent){id, 0, sccs->stack.count};
    return true;
}

static void ascend(wend_sccs *sccs) {
    const wend_descent at = sccs->path[--sccs->depth];
    if (at.low < sccs->of[at.id]) {
        wend_descent *above = &sccs->path[sccs->depth - 1];
        above->low = min_uint(above->low, at.low);
        return;
    }
    sccs->sizes[at.id] = sccs->stack.count - at.low + 1;
    while (sccs->stack.count >= at.low)
        sccs->of[sccs->stack.items[--sccs->stack.count]] = UINT32_MAX - at.id;
}

/// Returns false for a lack of memory.
static bool explore(wend_sccs *sccs, const wend_snapshot *snapshot, wend_memory *memory) {
    wend_descent *at = &sccs->path[sccs->depth - 1];
    for (uint32_t id = next_neighbor(snapshot, at); id != NO_NODE;
         id = next_neighbor(snapshot, at)) {
        if (sccs->of[id] == 0)
            return descend(sccs, id, memory);
        at->low = min_uint(at->low, sccs->of[id]);
        if (sccs->of[id] > snapshot->count)
            sccs->parts[part_of(sccs->parts, id)] = part_of(sccs->parts, at->id);
    }
    ascend(sccs);
    return true;
}

/// Keeps the largest set of each part, and numbers those.
static bool choose_sccs(wend_sccs *sccs, uint32_t count, wend_memory *memory) {
    uint32_t *best = wend_memory_take(memory, count, sizeof *best);
    if (!best)
        return false;
    for (uint32_t id = 0; id < count; id++) {
        uint32_t *first = sccs->sizes[id] ? &best[part_of(sccs->parts, id)] : NULL;
        if (first && (*first == 0 || sccs->sizes[id] > sccs->sizes[*first - 1]))
            *first = id + 1;
    }
    // From here on `sizes` has each SCC's number, by its first id.
    memset(sccs->sizes, 0xFF, count * sizeof *sccs->sizes);
    bool room = true;
    for (uint32_t part = 0; room && part < count; part++) {
        if (best[part] == 0)
            continue;
        sccs->sizes[best[part] - 1] = sccs->firsts.count;
        room = list_push(&sccs->firsts, memory, best[part] - 1);
    }
    for (uint32_t id = 0; id < count; id++)
        sccs->of[id] = sccs->of[id] ? sccs->sizes[UINT32_MAX - sccs->of[id]] : NO_NODE;
    RELEASE(memory, best, count);
    return room;
}

wend_status wend_sccs_seek(wend_sccs *sccs, const wend_snapshot *snapshot, wend_memory *memory,
                           int64_t *budget) {
    const uint32_t count = snapshot->count;
    if (!sccs->of) {
        sccs->of = wend_memory_take(memory, count, sizeof *sccs->of);
        sccs->parts = wend_memory_take(memory, count, sizeof *sccs->parts);
        sccs->sizes = wend_memory_take(memory, count, sizeof *sccs->sizes);
    }
    bool room = sccs->of && sccs->parts && sccs->sizes;
    for (; room && *budget > 0; --*budget) {
        while (sccs->depth == 0 && sccs->next_id < count &&
               (sccs->of[sccs->next_id] || !has_arcs(snapshot, sccs->next_id)))
            sccs->next_id++;
        if (sccs->next_id == count)
            return choose_sccs(sccs, count, memory) ? WEND_OK : WEND_ERROR_MEMORY;
        room = sccs->depth ? explore(sccs, snapshot, memory) : descend(sccs, sccs->next_id, memory);
    }
    return room ? WEND_RUNNING : WEND_ERROR_MEMORY;
}

void wend_sccs_release(wend_sccs *sccs, uint32_t ids, wend_memory *memory) {
    RELEASE(memory, sccs->of, ids);
    RELEASE(memory, sccs->parts, ids);
    RELEASE(memory, sccs->sizes, ids);
    RELEASE(memory, sccs->path, sccs->path_capacity);
    list_release(&sccs->stack, memory);
    list_release(&sccs->firsts, memory);
}
