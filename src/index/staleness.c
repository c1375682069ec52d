// A place is *cheapened* if it has a step that is new or cheaper than in the snapshot, and else
// *worn* if its steps differ at all.
#include "index/staleness.h"

typedef enum staleness { STALENESS_NONE, STALENESS_WORN, STALENESS_CHEAPENED } staleness;

bool wend_staleness_lists_arcs(const wend_snapshot *snapshot, const wend_mover *mover) {
    const wend_map *map = mover->map;
    return !snapshot->moves.legal || map->link_table.links.count > 0 || map->lattice.wrap_x ||
           map->lattice.wrap_y;
}

void wend_staleness_begin_arcs(wend_arcs *arcs, const wend_snapshot *snapshot,
                               const wend_mover *mover, uint32_t id) {
    const wend_map *map = mover->map;
    const uint32_t node = snapshot->nodes ? snapshot->nodes[id] : id;
    arcs->endpoint = NULL;
    arcs->taken = arcs->count = 0;
    arcs->step_count = 0;
    if (node >= map->node_count)
        return;
    const wend_coord coord = map->ops->coord(map, node);
    if (!view_cell_cost(&mover->view, coord))
        return;
    if (snapshot->moves.legal && !lattice_on_seam(&map->lattice, coord))
        wend_arcs_begin_links(arcs, &mover->view, coord, WAY_OUT);
    else
        wend_arcs_begin(arcs, &mover->view, coord, WAY_OUT);
}

/// Marks the snapshot's arc that equals this one. Each stored arc matches only one arc, so
/// duplicates are matched separately.
static staleness meet_arc(wend_snapshot *snapshot, uint32_t id, uint32_t to,
                          wend_fixed_cost fixed_cost) {
    const wend_arc_rows *rows = &snapshot->rows;
    const uint32_t end = arc_rows_first(rows, id + 1);
    uint32_t at = arc_rows_first(rows, id);
    for (uint32_t high = end; at < high;) {
        const uint32_t middle = at + (high - at) / 2;
        if (rows->to[middle] < to)
            at = middle + 1;
        else
            high = middle;
    }
    staleness least = STALENESS_CHEAPENED;
    for (; at < end && rows->to[at] == to; at++) {
        if (rows->fixed_cost[at] == fixed_cost && !test_bit(snapshot->met_bits, at)) {
            flip_bit(snapshot->met_bits, at);
            return STALENESS_NONE;
        }
        least = rows->fixed_cost[at] <= fixed_cost ? STALENESS_WORN : least;
    }
    return least;
}

static staleness staleness_of_arcs(wend_snapshot *snapshot, const wend_mover *mover, uint32_t id) {
    const wend_arc_rows *rows = &snapshot->rows;
    uint32_t worst = STALENESS_NONE;
    wend_arcs arcs;
    wend_staleness_begin_arcs(&arcs, snapshot, mover, id);
    for (const wend_arc *arc = staleness_next_arc(&arcs, snapshot);
         arc && worst != STALENESS_CHEAPENED; arc = staleness_next_arc(&arcs, snapshot))
        worst = max_uint(worst,
                         meet_arc(snapshot, id, snapshot_id(snapshot, arc->node), arc->fixed_cost));
    for (uint32_t i = arc_rows_first(rows, id); i < arc_rows_first(rows, id + 1); i++) {
        if (test_bit(snapshot->met_bits, i))
            flip_bit(snapshot->met_bits, i);
        else
            worst = max_uint(worst, STALENESS_WORN);
    }
    return (staleness)worst;
}

/// A cell's cost counts against the cell itself.
static staleness staleness_of_cell(const wend_snapshot *snapshot, const wend_mover *mover,
                                   uint32_t cell) {
    const wend_moves *moves = &mover->grid.moves;
    const uint32_t then = snapshot->moves.legal[cell];
    const uint32_t now = moves->legal[cell];
    if (now & ~then & moves->allowed)
        return STALENESS_CHEAPENED;
    const uint32_t old = snapshot_cell_cost(snapshot, cell);
    const uint32_t cell_cost =
        old && moves_is_open(moves, cell) ? mover_cell_cost(mover, mover->pricing, cell) : old;
    if (cell_cost < old)
        return STALENESS_CHEAPENED;
    return (now ^ then) & moves->allowed || cell_cost > old ? STALENESS_WORN : STALENESS_NONE;
}

/// Sets a bit to `value`, and returns the change in the number of set bits.
static int32_t put_bit(uint8_t *bits, uint32_t id, bool value) {
    if (test_bit(bits, id) == value)
        return 0;
    flip_bit(bits, id);
    return value ? 1 : -1;
}

WEND_INLINE void measure_place(wend_snapshot *snapshot, const wend_mover *mover, uint32_t id,
                               bool listed) {
    uint32_t worst =
        snapshot->moves.legal ? staleness_of_cell(snapshot, mover, id) : STALENESS_NONE;
    if (listed)
        worst = max_uint(worst, staleness_of_arcs(snapshot, mover, id));
    const int32_t worn = put_bit(snapshot->worn_bits, id, worst == STALENESS_WORN);
    snapshot->worn += (uint32_t)worn;
    const int32_t cheapened = put_bit(snapshot->cheapened_bits, id, worst == STALENESS_CHEAPENED);
    snapshot->cheapened += (uint32_t)cheapened;
    snapshot->cheapened_changed |= cheapened != 0;
    if (worn == 0 || !snapshot->ops->has_move_tables)
        return;
    const wend_coord2 xy = layout_coord2(&snapshot->moves.layout, id);
    // Only an invalid file has a worn cell off the map.
    if (layout_holds(&snapshot->moves.layout, xy))
        snapshot->worn_patches[(uint32_t)xy.y / PATCH_SIDE * snapshot->patches_across +
                               (uint32_t)xy.x / PATCH_SIDE] += (uint16_t)worn;
}

static void measure_all(wend_snapshot *snapshot, const wend_mover *mover, bool listed) {
    const uint8_t *legal = snapshot->moves.legal;
    const bool by_moves =
        !listed && !snapshot->cell_cost && snapshot->worn + snapshot->cheapened == 0 &&
        (snapshot->uniform_cost == 0 ||
         (mover->pricing == PRICED_UNIFORMLY && mover->cheapest == snapshot->uniform_cost));
    if (by_moves && memcmp(legal, mover->grid.moves.legal, snapshot->count) == 0)
        return;
    for (uint32_t id = 0; id < snapshot->count; id++)
        measure_place(snapshot, mover, id, listed);
}

static void measure_node(wend_snapshot *snapshot, const wend_mover *mover, uint32_t node,
                         bool listed) {
    const uint32_t id = snapshot_id(snapshot, node);
    if (id != NO_NODE)
        measure_place(snapshot, mover, id, listed);
}

/// When a place opens or closes, the links into it do too, so their other ends are also compared.
static void measure_box(wend_snapshot *snapshot, const wend_mover *mover, wend_coord_box box,
                        bool listed) {
    const wend_map *map = mover->map;
    FOR_EACH_COORD (cell, box) {
        const wend_coord coord = map_coord_from_log(map, cell);
        measure_node(snapshot, mover, map->ops->node(map, coord), listed);
        const wend_endpoint *endpoint =
            listed && map_holds(map, coord) ? wend_link_table_find(&map->link_table, coord) : NULL;
        for (uint32_t i = 0; endpoint && i < endpoint->count; i++) {
            const wend_coord other =
                link_table_endpoint(&map->link_table, endpoint->half_edges[i].to)->coord;
            measure_node(snapshot, mover, map->ops->node(map, other), listed);
        }
    }
}

static bool has_other_moves(const wend_snapshot *snapshot, const wend_mover *mover) {
    if (!snapshot->ops->has_move_tables)
        return snapshot->ops->has_heights && !mover->rules.walks;
    if (!snapshot->moves.legal || mover->pattern.count)
        return !snapshot->moves.legal != (mover->pattern.count > 0);
    return snapshot->moves.allowed != mover->grid.moves.allowed ||
           snapshot->length[1] != mover->grid.length[1];
}

void wend_staleness_measure(wend_snapshot *snapshot, const wend_mover *mover, wend_coord_box box) {
    snapshot->moves_differ = has_other_moves(snapshot, mover);
    if (snapshot->moves_differ)
        return;
    // The last link may just have been removed.
    const bool listed = wend_staleness_lists_arcs(snapshot, mover) || snapshot->rows.count > 0;
    wend_coord_box parts[4];
    uint32_t count = wend_mover_affected(mover, box, parts);
    uint64_t cells = 0;
    for (uint32_t i = 0; i < count; i++)
        cells += coord_box_cells(parts[i]);
    if (change_is_total(box) || cells > snapshot->count / 2) {
        measure_all(snapshot, mover, listed);
        return;
    }
    while (count-- > 0)
        measure_box(snapshot, mover, parts[count], listed);
}
