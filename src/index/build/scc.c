// Strongly connected sets (Tarjan 1972), by a search that can pause. Without them a landmark could
// fall in a pit or on a roof, where one of its two columns would say nothing.
#include "index/build/landmarks_build.h"

static uint32_t part_of(uint32_t *parts, uint32_t id) {
    while (parts[id] != id)
        id = parts[id] = parts[parts[id]];
    return id;
}

static bool has_arcs(const wend_baseline *baseline, uint32_t id) {
    return (baseline->moves.legal && baseline->moves.legal[id]) ||
           arc_rows_first(&baseline->rows, id + 1) > arc_rows_first(&baseline->rows, id);
}

/// The end of a place's next arc, or NO_NODE after the last.
static uint32_t next_neighbor(const wend_baseline *baseline, wend_descent *at) {
    const wend_moves *moves = &baseline->moves;
    const uint32_t legal = moves->legal && at->next_arc < 8
                               ? (moves->legal[at->id] & moves->allowed) >> at->next_arc
                               : 0;
    if (legal) {
        at->next_arc += lowest_bit(legal) + 1;
        return layout_walk(&moves->layout, at->id, at->next_arc - 1, 1);
    }
    at->next_arc = max_uint(at->next_arc, 8) + 1;
    const uint32_t arc = arc_rows_first(&baseline->rows, at->id) + at->next_arc - 9;
    return arc < arc_rows_first(&baseline->rows, at->id + 1) ? baseline->rows.to[arc] : NO_NODE;
}

static bool descend(wend_hearts *hearts, uint32_t id, wend_memory *memory) {
    if (!list_push(&hearts->stack, memory, id) ||
        !RESERVE(memory, hearts->path, hearts->path_capacity, hearts->depth + 1))
        return false;
    hearts->of[id] = hearts->stack.count;
    hearts->parts[id] = hearts->depth ? hearts->path[0].id : id;
    hearts->path[hearts->depth++] = (wend_descent){id, 0, hearts->stack.count};
    return true;
}

static void ascend(wend_hearts *hearts) {
    const wend_descent at = hearts->path[--hearts->depth];
    if (at.low < hearts->of[at.id]) {
        wend_descent *above = &hearts->path[hearts->depth - 1];
        above->low = min_uint(above->low, at.low);
        return;
    }
    hearts->sizes[at.id] = hearts->stack.count - at.low + 1;
    while (hearts->stack.count >= at.low)
        hearts->of[hearts->stack.items[--hearts->stack.count]] = UINT32_MAX - at.id;
}

/// Returns false for a lack of memory.
static bool explore(wend_hearts *hearts, const wend_baseline *baseline, wend_memory *memory) {
    wend_descent *at = &hearts->path[hearts->depth - 1];
    for (uint32_t id = next_neighbor(baseline, at); id != NO_NODE;
         id = next_neighbor(baseline, at)) {
        if (hearts->of[id] == 0)
            return descend(hearts, id, memory);
        at->low = min_uint(at->low, hearts->of[id]);
        if (hearts->of[id] > baseline->count)
            hearts->parts[part_of(hearts->parts, id)] = part_of(hearts->parts, at->id);
    }
    ascend(hearts);
    return true;
}

/// Keeps the largest set of each part, and numbers those.
static bool choose_hearts(wend_hearts *hearts, uint32_t count, wend_memory *memory) {
    uint32_t *best = wend_memory_take(memory, count, sizeof *best);
    if (!best)
        return false;
    for (uint32_t id = 0; id < count; id++) {
        uint32_t *first = hearts->sizes[id] ? &best[part_of(hearts->parts, id)] : NULL;
        if (first && (*first == 0 || hearts->sizes[id] > hearts->sizes[*first - 1]))
            *first = id + 1;
    }
    // From here on `sizes` has each heart's number, by its first id.
    memset(hearts->sizes, 0xFF, count * sizeof *hearts->sizes);
    bool room = true;
    for (uint32_t part = 0; room && part < count; part++) {
        if (best[part] == 0)
            continue;
        hearts->sizes[best[part] - 1] = hearts->firsts.count;
        room = list_push(&hearts->firsts, memory, best[part] - 1);
    }
    for (uint32_t id = 0; id < count; id++)
        hearts->of[id] = hearts->of[id] ? hearts->sizes[UINT32_MAX - hearts->of[id]] : NO_NODE;
    RELEASE(memory, best, count);
    return room;
}

wend_status wend_hearts_seek(wend_hearts *hearts, const wend_baseline *baseline,
                             wend_memory *memory, int64_t *budget) {
    const uint32_t count = baseline->count;
    if (!hearts->of) {
        hearts->of = wend_memory_take(memory, count, sizeof *hearts->of);
        hearts->parts = wend_memory_take(memory, count, sizeof *hearts->parts);
        hearts->sizes = wend_memory_take(memory, count, sizeof *hearts->sizes);
    }
    bool room = hearts->of && hearts->parts && hearts->sizes;
    for (; room && *budget > 0; --*budget) {
        while (hearts->depth == 0 && hearts->next_id < count &&
               (hearts->of[hearts->next_id] || !has_arcs(baseline, hearts->next_id)))
            hearts->next_id++;
        if (hearts->next_id == count)
            return choose_hearts(hearts, count, memory) ? WEND_OK : WEND_ERROR_MEMORY;
        room = hearts->depth ? explore(hearts, baseline, memory)
                             : descend(hearts, hearts->next_id, memory);
    }
    return room ? WEND_RUNNING : WEND_ERROR_MEMORY;
}

void wend_hearts_release(wend_hearts *hearts, uint32_t ids, wend_memory *memory) {
    RELEASE(memory, hearts->of, ids);
    RELEASE(memory, hearts->parts, ids);
    RELEASE(memory, hearts->sizes, ids);
    RELEASE(memory, hearts->path, hearts->path_capacity);
    list_release(&hearts->stack, memory);
    list_release(&hearts->firsts, memory);
}
