// A place is *eased* if it has a step that is new or cheaper than in the baseline, and else *worn*
// if its steps differ at all.
#include "index/staleness.h"

typedef enum wear { WEAR_NONE, WEAR_WORN, WEAR_EASED } wear;

bool wend_wear_lists_arcs(const wend_baseline *baseline, const wend_mover *mover) {
    const wend_map *map = mover->map;
    return !baseline->moves.legal || map->network.links.count > 0 || map->lattice.wrap_x ||
           map->lattice.wrap_y;
}

void wend_wear_begin_arcs(wend_arcs *arcs, const wend_baseline *baseline, const wend_mover *mover,
                          uint32_t id) {
    const wend_map *map = mover->map;
    const uint32_t node = baseline->nodes ? baseline->nodes[id] : id;
    arcs->anchor = NULL;
    arcs->taken = arcs->count = 0;
    arcs->step_count = 0;
    if (node >= map->node_count)
        return;
    const wend_site site = map->world->site(map, node);
    if (!view_milli(&mover->view, site))
        return;
    if (baseline->moves.legal && !lattice_on_seam(&map->lattice, site))
        wend_arcs_begin_links(arcs, &mover->view, site, WAY_OUT);
    else
        wend_arcs_begin(arcs, &mover->view, site, WAY_OUT);
}

/// Marks the baseline's arc that is the same as this one. Each stands for one, and not for its
/// twins.
static wear meet_arc(wend_baseline *baseline, uint32_t id, uint32_t to, wend_ticks ticks) {
    const wend_arc_rows *rows = &baseline->rows;
    const uint32_t end = arc_rows_first(rows, id + 1);
    uint32_t at = arc_rows_first(rows, id);
    for (uint32_t high = end; at < high;) {
        const uint32_t middle = at + (high - at) / 2;
        if (rows->to[middle] < to)
            at = middle + 1;
        else
            high = middle;
    }
    wear least = WEAR_EASED;
    for (; at < end && rows->to[at] == to; at++) {
        if (rows->ticks[at] == ticks && !test_bit(baseline->met_bits, at)) {
            flip_bit(baseline->met_bits, at);
            return WEAR_NONE;
        }
        least = rows->ticks[at] <= ticks ? WEAR_WORN : least;
    }
    return least;
}

static wear wear_of_arcs(wend_baseline *baseline, const wend_mover *mover, uint32_t id) {
    const wend_arc_rows *rows = &baseline->rows;
    uint32_t worst = WEAR_NONE;
    wend_arcs arcs;
    wend_wear_begin_arcs(&arcs, baseline, mover, id);
    for (const wend_arc *arc = wear_next_arc(&arcs, baseline); arc && worst != WEAR_EASED;
         arc = wear_next_arc(&arcs, baseline))
        worst =
            max_uint(worst, meet_arc(baseline, id, baseline_id(baseline, arc->node), arc->ticks));
    for (uint32_t i = arc_rows_first(rows, id); i < arc_rows_first(rows, id + 1); i++) {
        if (test_bit(baseline->met_bits, i))
            flip_bit(baseline->met_bits, i);
        else
            worst = max_uint(worst, WEAR_WORN);
    }
    return (wear)worst;
}

/// A cell's cost counts against the cell itself.
static wear wear_of_cell(const wend_baseline *baseline, const wend_mover *mover, uint32_t cell) {
    const wend_moves *moves = &mover->grid.moves;
    const uint32_t then = baseline->moves.legal[cell];
    const uint32_t now = moves->legal[cell];
    if (now & ~then & moves->allowed)
        return WEAR_EASED;
    const uint32_t old = baseline_milli(baseline, cell);
    const uint32_t milli =
        old && moves_is_open(moves, cell) ? mover_milli(mover, mover->pricing, cell) : old;
    if (milli < old)
        return WEAR_EASED;
    return (now ^ then) & moves->allowed || milli > old ? WEAR_WORN : WEAR_NONE;
}

/// Returns what that adds to a count of the bits.
static int32_t put_bit(uint8_t *bits, uint32_t id, bool value) {
    if (test_bit(bits, id) == value)
        return 0;
    flip_bit(bits, id);
    return value ? 1 : -1;
}

WEND_INLINE void measure_place(wend_baseline *baseline, const wend_mover *mover, uint32_t id,
                               bool listed) {
    uint32_t worst = baseline->moves.legal ? wear_of_cell(baseline, mover, id) : WEAR_NONE;
    if (listed)
        worst = max_uint(worst, wear_of_arcs(baseline, mover, id));
    const int32_t worn = put_bit(baseline->worn_bits, id, worst == WEAR_WORN);
    baseline->worn += (uint32_t)worn;
    const int32_t eased = put_bit(baseline->eased_bits, id, worst == WEAR_EASED);
    baseline->eased += (uint32_t)eased;
    baseline->eased_changed |= eased != 0;
    if (worn == 0 || !baseline->world->has_move_tables)
        return;
    const wend_spot spot = layout_spot(&baseline->moves.layout, id);
    // Only a nonsensical file has a worn cell off the map.
    if (layout_holds(&baseline->moves.layout, spot))
        baseline->worn_patches[(uint32_t)spot.y / PATCH_SIDE * baseline->patches_across +
                               (uint32_t)spot.x / PATCH_SIDE] += (uint16_t)worn;
}

static void measure_all(wend_baseline *baseline, const wend_mover *mover, bool listed) {
    const uint8_t *legal = baseline->moves.legal;
    const bool by_moves = !listed && !baseline->milli && baseline->worn + baseline->eased == 0 &&
                          (baseline->alike == 0 ||
                           (mover->pricing == PRICED_ALIKE && mover->cheapest == baseline->alike));
    if (by_moves && memcmp(legal, mover->grid.moves.legal, baseline->count) == 0)
        return;
    for (uint32_t id = 0; id < baseline->count; id++)
        measure_place(baseline, mover, id, listed);
}

static void measure_node(wend_baseline *baseline, const wend_mover *mover, uint32_t node,
                         bool listed) {
    const uint32_t id = baseline_id(baseline, node);
    if (id != NO_NODE)
        measure_place(baseline, mover, id, listed);
}

/// A place that opens or closes does so to the links into it, too.
static void measure_block(wend_baseline *baseline, const wend_mover *mover, wend_block block,
                          bool listed) {
    const wend_map *map = mover->map;
    FOR_EACH_SITE (cell, block) {
        const wend_site site = map_site_from_log(map, cell);
        measure_node(baseline, mover, map->world->node(map, site), listed);
        const wend_anchor *anchor =
            listed && map_holds(map, site) ? wend_network_find(&map->network, site) : NULL;
        for (uint32_t i = 0; anchor && i < anchor->count; i++) {
            const wend_site other = network_anchor(&map->network, anchor->halves[i].to)->site;
            measure_node(baseline, mover, map->world->node(map, other), listed);
        }
    }
}

static bool is_foreign(const wend_baseline *baseline, const wend_mover *mover) {
    if (!baseline->world->has_move_tables)
        return baseline->world->has_heights && !mover->rules.walks;
    if (!baseline->moves.legal || mover->pattern.count)
        return !baseline->moves.legal != (mover->pattern.count > 0);
    return baseline->moves.allowed != mover->grid.moves.allowed ||
           baseline->length[1] != mover->grid.length[1];
}

void wend_wear_measure(wend_baseline *baseline, const wend_mover *mover, wend_block block) {
    baseline->foreign = is_foreign(baseline, mover);
    if (baseline->foreign)
        return;
    // The last link may just have gone.
    const bool listed = wend_wear_lists_arcs(baseline, mover) || baseline->rows.count > 0;
    wend_block parts[4];
    uint32_t count = wend_mover_affected(mover, block, parts);
    uint64_t cells = 0;
    for (uint32_t i = 0; i < count; i++)
        cells += block_cells(parts[i]);
    if (change_is_total(block) || cells > baseline->count / 2) {
        measure_all(baseline, mover, listed);
        return;
    }
    while (count-- > 0)
        measure_block(baseline, mover, parts[count], listed);
}
