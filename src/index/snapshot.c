// Taking a snapshot.
#include "index/snapshot.h"

#include "index/staleness.h"
#include "map/arcs.h"

bool wend_arc_rows_reserve(wend_arc_rows *rows, uint32_t ids, wend_memory *memory) {
    if (rows->count == 0)
        return true;
    rows->first = wend_memory_take(memory, (size_t)ids + 1, sizeof *rows->first);
    rows->to = wend_memory_take(memory, rows->count, sizeof *rows->to);
    rows->fixed_cost = wend_memory_take(memory, rows->count, sizeof *rows->fixed_cost);
    return rows->first && rows->to && rows->fixed_cost;
}

void wend_arc_rows_release(wend_arc_rows *rows, uint32_t ids, wend_memory *memory) {
    RELEASE(memory, rows->first, (size_t)ids + 1);
    RELEASE(memory, rows->to, rows->count);
    RELEASE(memory, rows->fixed_cost, rows->count);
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
            turned->fixed_cost[at] = rows->fixed_cost[i];
        }
    }
    return true;
}

static bool take_cells(wend_snapshot *snapshot, const wend_mover *mover, wend_memory *memory) {
    const wend_moves *from = &mover->grid.moves;
    wend_moves *moves = &snapshot->moves;
    const uint32_t count = snapshot->count;
    *moves =
        (wend_moves){.layout = from->layout, .corners = from->corners, .allowed = from->allowed};
    memcpy(snapshot->length, mover->grid.length, sizeof snapshot->length);
    snapshot->uniform_cost = mover->cheapest;
    if (mover->pattern.count)
        return true;
    moves->legal = wend_memory_take(memory, count, 1);
    if (!moves->legal)
        return false;
    memcpy(moves->legal, from->legal, count);
    if (mover->pricing == PRICED_UNIFORMLY)
        return true;
    snapshot->cell_cost = wend_memory_take(memory, count, sizeof *snapshot->cell_cost);
    for (uint32_t cell = 0; snapshot->cell_cost && cell < count; cell++)
        snapshot->cell_cost[cell] =
            moves_is_open(from, cell) ? mover_cell_cost(mover, mover->pricing, cell) : 0;
    return snapshot->cell_cost != NULL;
}

static bool take_places(wend_snapshot *snapshot, const wend_mover *mover, wend_memory *memory) {
    wend_list places = {0};
    bool room = wend_volume_list_places(mover, &places, memory);
    snapshot->count = room ? places.count : 0;
    if (snapshot->count > 0) {
        snapshot->nodes = wend_memory_take(memory, places.count, sizeof *snapshot->nodes);
        room = snapshot->nodes != NULL;
        if (room)
            memcpy(snapshot->nodes, places.items, places.count * sizeof *places.items);
    }
    list_release(&places, memory);
    return room && wend_snapshot_number(snapshot, memory);
}

/// Lists the arcs in the order that the map gives them, in arrays with room to spare.
static bool list_arcs(const wend_snapshot *snapshot, const wend_mover *mover, wend_arc_rows *rows,
                      uint32_t capacity[2], wend_memory *memory) {
    wend_arcs arcs;
    for (uint32_t id = 0; id < snapshot->count; id++) {
        wend_staleness_begin_arcs(&arcs, snapshot, mover, id);
        for (const wend_arc *arc = staleness_next_arc(&arcs, snapshot); arc;
             arc = staleness_next_arc(&arcs, snapshot)) {
            if (!RESERVE(memory, rows->to, capacity[0], rows->count + 1) ||
                !RESERVE(memory, rows->fixed_cost, capacity[1], rows->count + 1))
                return false;
            rows->to[rows->count] = snapshot_id(snapshot, arc->node);
            rows->fixed_cost[rows->count++] = arc->fixed_cost;
        }
        rows->first[id + 1] = rows->count;
    }
    return true;
}

/// Transposing the arcs twice sorts them.
static bool take_arcs(wend_snapshot *snapshot, const wend_mover *mover, wend_memory *memory) {
    const uint32_t ids = snapshot->count;
    uint32_t capacity[2] = {0};
    wend_arc_rows turned = {0};
    wend_arc_rows listed = {.first = wend_memory_take(memory, (size_t)ids + 1, sizeof(uint32_t))};
    bool room = listed.first && list_arcs(snapshot, mover, &listed, capacity, memory) &&
                wend_arc_rows_turn(&listed, ids, &turned, memory);
    RELEASE(memory, listed.first, (size_t)ids + 1);
    RELEASE(memory, listed.to, capacity[0]);
    RELEASE(memory, listed.fixed_cost, capacity[1]);
    room = room && wend_arc_rows_turn(&turned, ids, &snapshot->rows, memory);
    wend_arc_rows_release(&turned, ids, memory);
    return room;
}

bool wend_snapshot_number(wend_snapshot *snapshot, wend_memory *memory) {
    if (snapshot->nodes && !wend_table_reserve(&snapshot->ids, memory, snapshot->count))
        return false;
    for (uint32_t id = 0; snapshot->nodes && id < snapshot->count; id++)
        wend_table_add(&snapshot->ids, snapshot->nodes[id], id + 1);
    return true;
}

bool wend_snapshot_complete(wend_snapshot *snapshot, wend_memory *memory) {
    snapshot->met_bits = wend_memory_take(memory, bit_row_bytes(snapshot->rows.count), 1);
    snapshot->worn_bits = wend_memory_take(memory, bit_row_bytes(snapshot->count), 1);
    snapshot->cheapened_bits = wend_memory_take(memory, bit_row_bytes(snapshot->count), 1);
    const wend_layout *layout = &snapshot->moves.layout;
    snapshot->patches_across = (uint32_t)layout->width / PATCH_SIDE + 1;
    snapshot->patch_count = snapshot->patches_across * ((uint32_t)layout->height / PATCH_SIDE + 1);
    snapshot->worn_patches = wend_memory_take(memory, snapshot->patch_count, sizeof(uint16_t));
    return snapshot->met_bits && snapshot->worn_bits && snapshot->cheapened_bits &&
           snapshot->worn_patches;
}

bool wend_snapshot_take(wend_snapshot *snapshot, const wend_mover *mover, wend_memory *memory) {
    const wend_map *map = mover->map;
    snapshot->ops = map->ops;
    snapshot->count = map->node_count;
    if (map->ops->has_move_tables && !take_cells(snapshot, mover, memory))
        return false;
    if (map->ops->is_sparse && !take_places(snapshot, mover, memory))
        return false;
    return (!wend_staleness_lists_arcs(snapshot, mover) || take_arcs(snapshot, mover, memory)) &&
           wend_snapshot_complete(snapshot, memory);
}

void wend_snapshot_release(wend_snapshot *snapshot, wend_memory *memory) {
    const uint32_t count = snapshot->count;
    RELEASE(memory, snapshot->met_bits, bit_row_bytes(snapshot->rows.count));
    wend_arc_rows_release(&snapshot->rows, count, memory);
    RELEASE(memory, snapshot->moves.legal, count);
    RELEASE(memory, snapshot->cell_cost, count);
    RELEASE(memory, snapshot->nodes, count);
    wend_table_release(&snapshot->ids, memory);
    RELEASE(memory, snapshot->worn_patches, snapshot->patch_count);
    RELEASE(memory, snapshot->worn_bits, bit_row_bytes(count));
    RELEASE(memory, snapshot->cheapened_bits, bit_row_bytes(count));
}
