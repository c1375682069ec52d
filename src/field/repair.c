// Mends a flow after edits. First it forgets each cost that no step accounts for any more, and so
// on upstream. Then it opens the places that have lost or may better their costs, and searches on.
#include "field/field.h"
#include "map/arcs.h"

static bool doubt(wend_field *field, uint32_t node) {
    return list_push(&field->doubtful, &field->memory, node);
}

/// The least that a site's own cost as a goal, or a step from it, makes it cost. It stops at
/// `enough`.
static wend_ticks best_offer(const wend_field *field, wend_site site, wend_ticks enough) {
    const wend_search *search = field->search;
    const wend_view *view = &search->run.view;
    if (!view_milli(view, site))
        return NOT_REACHED;
    const uint32_t source = wend_site_set_find(&search->targets, site);
    wend_ticks best = source == NO_NODE ? NOT_REACHED : field->source_costs[source];
    if (search_ends_flow(search, site))
        return best;
    wend_arcs arcs;
    wend_arcs_begin(&arcs, view, site, WAY_OUT);
    for (const wend_arc *arc = arcs_next(&arcs); arc && best > enough; arc = arcs_next(&arcs)) {
        wend_ticks beyond = field_ticks(field, arc->node);
        if (beyond < NOT_REACHED && search_passes(search, view, arc->site))
            best = min_ticks(best, add_ticks(beyond, arc->ticks));
    }
    return best;
}

/// Doubts the places of a block, and those that have links to them. All of them may gain, too.
static bool doubt_block(wend_field *field, wend_block block) {
    const wend_map *map = field->search->map;
    bool room = true;
    FOR_EACH_SITE (cell, block) {
        const wend_anchor *anchor = wend_network_find(&map->network, cell);
        room &= doubt(field, map->world->node(map, cell));
        for (uint32_t i = 0; anchor && i < anchor->count; i++)
            room &= doubt(
                field,
                map->world->node(map, network_anchor(&map->network, anchor->halves[i].to)->site));
    }
    return room;
}

static wend_status doubt_edits(wend_field *field, uint64_t most) {
    const wend_run *run = &field->search->run;
    const wend_change_log *log = &field->search->map->log;
    field->doubtful.count = field->lost.count = 0;
    for (uint32_t i = change_log_since(log, run->revision); i < log->count; i++) {
        wend_block parts[4];
        for (uint32_t j = wend_mover_affected(run->view.mover, log->changes[i].block, parts);
             j-- > 0;) {
            if (change_is_total(log->changes[i].block) ||
                field->doubtful.count + block_cells(parts[j]) > most)
                return WEND_STALE;
            if (!doubt_block(field, parts[j]))
                return WEND_ERROR_MEMORY;
        }
    }
    for (uint32_t i = 0; i < field->doubtful.count; i++)
        if (!list_push(&field->lost, &field->memory, field->doubtful.items[i]))
            return WEND_ERROR_MEMORY;
    return WEND_OK;
}

static wend_status forget_unsupported(wend_field *field, uint64_t most) {
    wend_search *search = field->search;
    wend_arcs arcs;
    while (field->doubtful.count > 0) {
        const uint32_t node = field->doubtful.items[--field->doubtful.count];
        const wend_ticks g = field_ticks(field, node);
        const wend_site site = search_site(search, node);
        if (g >= NOT_REACHED || best_offer(field, site, g) <= g)
            continue;
        node_costs_forget(search->run.costs, node);
        search->run.expanded++;
        if (field->lost.count > most)
            return WEND_STALE;
        bool room = list_push(&field->lost, &field->memory, node);
        if (view_milli(&search->run.view, site)) {
            wend_arcs_begin(&arcs, &search->run.view, site, WAY_IN);
            for (const wend_arc *arc = arcs_next(&arcs); arc; arc = arcs_next(&arcs))
                if (field_ticks(field, arc->node) < NOT_REACHED &&
                    field_ticks(field, arc->node) >= g + arc->ticks)
                    room &= doubt(field, arc->node);
        }
        if (!room)
            return WEND_ERROR_MEMORY;
    }
    return WEND_OK;
}

wend_status wend_field_repair(wend_field *field) {
    wend_search *search = field->search;
    wend_run *run = &search->run;
    const wend_cost_cursor *cursor = &run->costs->cursor;
    // A place takes about ten times as long to mend as to fill.
    const uint64_t most = (cursor->pages ? (uint64_t)(cursor->capacity - cursor->room) * COST_PAGE
                                         : search->map->node_count / 4) /
                              32 +
                          256;
    run->view = field_view(field);
    if (run->costs->node_count < search->map->node_count)
        return WEND_STALE;
    wend_status status = wend_field_choose_sources(field);
    status = status == WEND_OK ? doubt_edits(field, most) : status;
    status = status == WEND_OK ? forget_unsupported(field, most) : status;
    if (status != WEND_OK)
        return status == WEND_BLOCKED_GOAL ? WEND_STALE : status;

    wend_estimate_init(&search->estimate, &run->view,
                       &(wend_aim){&run->start_site, 1, 0, WEND_HEURISTIC_NONE, 1});
    wend_open_list_reset(&search->open, TICKS_MAX,
                         search->order.strict ? 0 : search->estimate.grain);
    for (uint32_t i = 0; i < field->lost.count; i++) {
        const wend_site site = search_site(search, field->lost.items[i]);
        const wend_ticks offer = best_offer(field, site, 0);
        if (offer < min_ticks(search_cost(search, field->lost.items[i]), NOT_REACHED) &&
            !wend_best_first_open(search, site, offer, TRAIL_START))
            return WEND_ERROR_MEMORY;
    }
    run->revision = search->map->log.revision;
    run->cut_short = false;
    return wend_field_run(field);
}
