// Taking a baseline.
#include "index/snapshot.h"

#include "index/staleness.h"
#include "map/arcs.h"

bool wend_arc_rows_reserve(wend_arc_rows *rows, uint32_t ids, wend_memory *memory) {
    if (rows->count == 0)
        return true;
    rows->first = wend_memory_take(memory, (size_t)ids + 1, sizeof *rows->first);
    rows->to = wend_memory_take(memory, rows->count, sizeof *rows->to);
    rows->ticks = wend_memory_take(memory, rows->count, sizeof *rows->ticks);
    return rows->first && rows->to && rows->ticks;
}

void wend_arc_rows_release(wend_arc_rows *rows, uint32_t ids, wend_memory *memory) {
    RELEASE(memory, rows->first, (size_t)ids + 1);
    RELEASE(memory, rows->to, rows->count);
    RELEASE(memory, rows->ticks, rows->count);
    *rows = (wend_arc_rows){0};
}

bool wend_arc_rows_turn(const wend_arc_rows *rows, uint32_t ids, wend_arc_rows *turned,
                        wend_memory *memory) {
    *turned = (wend_arc_rows){.count = rows->count};
    if (rows->count == 0)
        return true;
    if (!wend_arc_rows_reserve(turned, ids, memory))
        return false;
    for (uint32_t i = 0; i < rows->count; i++)
        turned->first[rows->to[i]]++;
    for (uint32_t id = 0; id < ids; id++)
        turned->first[id + 1] += turned->first[id];
    for (uint32_t id = ids; id-- > 0;) {
        for (uint32_t i = rows->first[id + 1]; i-- > rows->first[id];) {
            const uint32_t at = --turned->first[rows->to[i]];
            turned->to[at] = id;
            turned->ticks[at] = rows->ticks[i];
        }
    }
    return true;
}

static bool take_cells(wend_baseline *baseline, const wend_mover *mover, wend_memory *memory) {
    const wend_moves *from = &mover->grid.moves;
    wend_moves *moves = &baseline->moves;
    const uint32_t count = baseline->count;
    *moves =
        (wend_moves){.layout = from->layout, .corners = from->corners, .allowed = from->allowed};
    memcpy(baseline->length, mover->grid.length, sizeof baseline->length);
    baseline->alike = mover->cheapest;
    if (mover->pattern.count)
        return true;
    moves->legal = wend_memory_take(memory, count, 1);
    if (!moves->legal)
        return false;
    memcpy(moves->legal, from->legal, count);
    if (mover->pricing == PRICED_ALIKE)
        return true;
    baseline->milli = wend_memory_take(memory, count, sizeof *baseline->milli);
    for (uint32_t cell = 0; baseline->milli && cell < count; cell++)
        baseline->milli[cell] =
            moves_is_open(from, cell) ? mover_milli(mover, mover->pricing, cell) : 0;
    return baseline->milli != NULL;
}

static bool take_places(wend_baseline *baseline, const wend_mover *mover, wend_memory *memory) {
    wend_list places = {0};
    bool room = wend_volume_list_places(mover, &places, memory);
    baseline->count = room ? places.count : 0;
    if (baseline->count > 0) {
        baseline->nodes = wend_memory_take(memory, places.count, sizeof *baseline->nodes);
        room = baseline->nodes != NULL;
        if (room)
            memcpy(baseline->nodes, places.items, places.count * sizeof *places.items);
    }
    list_release(&places, memory);
    return room && wend_baseline_number(baseline, memory);
}

/// Lists the arcs in the order that the map gives them, in arrays with room to spare.
static bool list_arcs(const wend_baseline *baseline, const wend_mover *mover, wend_arc_rows *rows,
                      uint32_t capacity[2], wend_memory *memory) {
    wend_arcs arcs;
    for (uint32_t id = 0; id < baseline->count; id++) {
        wend_wear_begin_arcs(&arcs, baseline, mover, id);
        for (const wend_arc *arc = wear_next_arc(&arcs, baseline); arc;
             arc = wear_next_arc(&arcs, baseline)) {
            if (!RESERVE(memory, rows->to, capacity[0], rows->count + 1) ||
                !RESERVE(memory, rows->ticks, capacity[1], rows->count + 1))
                return false;
            rows->to[rows->count] = baseline_id(baseline, arc->node);
            rows->ticks[rows->count++] = arc->ticks;
        }
        rows->first[id + 1] = rows->count;
    }
    return true;
}

/// Turning the arcs twice sorts them.
static bool take_arcs(wend_baseline *baseline, const wend_mover *mover, wend_memory *memory) {
    const uint32_t ids = baseline->count;
    uint32_t capacity[2] = {0};
    wend_arc_rows turned = {0};
    wend_arc_rows listed = {.first = wend_memory_take(memory, (size_t)ids + 1, sizeof(uint32_t))};
    bool room = listed.first && list_arcs(baseline, mover, &listed, capacity, memory) &&
                wend_arc_rows_turn(&listed, ids, &turned, memory);
    RELEASE(memory, listed.first, (size_t)ids + 1);
    RELEASE(memory, listed.to, capacity[0]);
    RELEASE(memory, listed.ticks, capacity[1]);
    room = room && wend_arc_rows_turn(&turned, ids, &baseline->rows, memory);
    wend_arc_rows_release(&turned, ids, memory);
    return room;
}

bool wend_baseline_number(wend_baseline *baseline, wend_memory *memory) {
    if (baseline->nodes && !wend_table_reserve(&baseline->ids, memory, baseline->count))
        return false;
    for (uint32_t id = 0; baseline->nodes && id < baseline->count; id++)
        wend_table_add(&baseline->ids, baseline->nodes[id], id + 1);
    return true;
}

bool wend_baseline_complete(wend_baseline *baseline, wend_memory *memory) {
    baseline->met_bits = wend_memory_take(memory, bit_row_bytes(baseline->rows.count), 1);
    baseline->worn_bits = wend_memory_take(memory, bit_row_bytes(baseline->count), 1);
    baseline->eased_bits = wend_memory_take(memory, bit_row_bytes(baseline->count), 1);
    const wend_layout *layout = &baseline->moves.layout;
    baseline->patches_across = (uint32_t)layout->width / PATCH_SIDE + 1;
    baseline->patch_count = baseline->patches_across * ((uint32_t)layout->height / PATCH_SIDE + 1);
    baseline->worn_patches = wend_memory_take(memory, baseline->patch_count, sizeof(uint16_t));
    return baseline->met_bits && baseline->worn_bits && baseline->eased_bits &&
           baseline->worn_patches;
}

bool wend_baseline_take(wend_baseline *baseline, const wend_mover *mover, wend_memory *memory) {
    const wend_map *map = mover->map;
    baseline->world = map->world;
    baseline->count = map->node_count;
    if (map->world->has_move_tables && !take_cells(baseline, mover, memory))
        return false;
    if (map->world->is_sparse && !take_places(baseline, mover, memory))
        return false;
    return (!wend_wear_lists_arcs(baseline, mover) || take_arcs(baseline, mover, memory)) &&
           wend_baseline_complete(baseline, memory);
}

void wend_baseline_release(wend_baseline *baseline, wend_memory *memory) {
    const uint32_t count = baseline->count;
    RELEASE(memory, baseline->met_bits, bit_row_bytes(baseline->rows.count));
    wend_arc_rows_release(&baseline->rows, count, memory);
    RELEASE(memory, baseline->moves.legal, count);
    RELEASE(memory, baseline->milli, count);
    RELEASE(memory, baseline->nodes, count);
    wend_table_release(&baseline->ids, memory);
    RELEASE(memory, baseline->worn_patches, baseline->patch_count);
    RELEASE(memory, baseline->worn_bits, bit_row_bytes(count));
    RELEASE(memory, baseline->eased_bits, bit_row_bytes(count));
}
