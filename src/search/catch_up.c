// Carries a sliced search on after the map has been edited, where it can.
//
// A* expands again the nodes that it had reached near an edit, so it misses no way that has opened.
// Ways that have closed leave costs too low, which does no harm unless the path is one of them, and
// retracing it shows that. Jump search cannot tell what it has scanned, so it only notes the least
// that a path through an edit could cost.
#include "map/arcs.h"
#include "search/best_first.h"

/// Looking over more places than this would make a step too long.
enum { MAX_PLACES = 1 << 16 };

static uint32_t aim_signature(const wend_search *search) {
    uint32_t hash = hash_in(hash_site(search->run.start_site, 0), search->run.partial);
    for (uint32_t i = 0; i < site_set_count(&search->targets); i++)
        hash = hash_in(hash, hash_site(search->targets.sites[i], 0));
    return hash;
}

/// Whether the run still has the right targets, and an estimate that is never too high.
static bool keeps_aim(wend_search *search) {
    wend_run *run = &search->run;
    const uint32_t signature = aim_signature(search);
    const bool tracked = run->tracks;
    const wend_ticks cost_limit = run->cost_limit;
    run->view = wend_view_make(run->view.mover, search->order.query.overlay);
    if (wend_goals_choose(search) != WEND_OK || aim_signature(search) != signature ||
        run->tracks != tracked || run->cost_limit != cost_limit ||
        run->watchful != (run->goal == NO_NODE))
        return false;
    if (run->method == WEND_METHOD_LANDMARKS && !view_index(&run->view, WEND_INDEX_LANDMARKS))
        return false;
    wend_estimate fresh;
    wend_goals_estimate(search, &fresh);
    return wend_estimate_is_below(&search->estimate, &fresh) &&
           (run->method != WEND_METHOD_JUMP ||
            (jump_is_exact(run->view.mover) && fresh.milli == search->estimate.milli));
}

/// No way between a site and a block costs less, where there are no links or seams.
static wend_ticks least_to_block(const wend_search *search, wend_site site, wend_block block) {
    const wend_map *map = search->map;
    if (!map_has_cells(map) || map->network.links.count > 0 || map->lattice.wrap_x ||
        map->lattice.wrap_y)
        return 0;
    // The nearest hex may be next to the nearest cell by row and column.
    block = block_grown(block, (wend_site){1, 1, 0});
    return estimate_by_norm(
        &search->estimate,
        wend_lattice_offset(&map->lattice, site, block_clamp(block, site), false));
}

static void taint_jumps(wend_search *search, wend_block block) {
    wend_run *run = &search->run;
    for (uint32_t i = 0; i < site_set_count(&search->targets); i++)
        run->taint =
            min_ticks(run->taint, least_to_block(search, run->start_site, block) +
                                      least_to_block(search, search->targets.sites[i], block));
}

/// Whether expanding a site would lower any cost. Were the others opened again too, steady edits
/// could use up every slice.
static bool has_news(const wend_search *search, wend_site site, wend_ticks g) {
    const wend_view *view = &search->run.view;
    if (!view_milli(view, site) || !search_passes(search, view, site))
        return false;
    wend_arcs arcs;
    wend_arcs_begin(&arcs, view, site, WAY_OUT);
    for (const wend_arc *arc = arcs_next(&arcs); arc; arc = arcs_next(&arcs))
        if (add_ticks(g, arc->ticks) < search_cost(search, search_node(search, arc->site)))
            return true;
    return arcs.status != WEND_OK;
}

/// Returns WEND_STALE if the site was reached by a run that cannot expand a node twice. `from` is
/// its parent's place on the trail, for a run that retraces by that.
static wend_status reopen(wend_search *search, wend_site site, uint32_t from) {
    wend_ticks g = search_cost(search, search_node(search, site));
    if (g >= NOT_REACHED)
        return WEND_RUNNING;
    if (!search->estimate.admissible)
        return WEND_STALE;
    search->run.edited = true;
    return !has_news(search, site, g) || wend_best_first_open(search, site, g, from)
               ? WEND_RUNNING
               : WEND_ERROR_MEMORY;
}

static wend_status reopen_block(wend_search *search, wend_block block, uint64_t *places) {
    const wend_map *map = search->map;
    wend_status status = WEND_RUNNING;
    if (map_is(map, WEND_MAP_CALLBACK)) {
        // A step into any node that it has met may have changed.
        search->run.edited = true;
        for (uint32_t i = 0; status == WEND_RUNNING && i < search->trail_count; i++) {
            const wend_site site = search_site(search, search->trail[i].node);
            if (block_holds(block, site) || wend_network_find(&map->network, site))
                status = reopen(search, site, search->trail[i].from);
        }
        return status;
    }
    if (least_to_block(search, search->run.start_site, block) > search->run.costs->cursor.highest)
        return status;
    *places += block_cells(block);
    if (*places > MAX_PLACES)
        return WEND_STALE;
    FOR_EACH_SITE (cell, block) {
        wend_site site = map_has_cells(map) ? cell : map->world->site(map, (uint32_t)cell.x);
        const wend_anchor *anchor = wend_network_find(&map->network, site);
        status = reopen(search, site, TRAIL_START);
        for (uint32_t i = 0; status == WEND_RUNNING && anchor && i < anchor->count; i++)
            status = reopen(search, network_anchor(&map->network, anchor->halves[i].to)->site,
                            TRAIL_START);
        if (status != WEND_RUNNING)
            break;
    }
    return status;
}

/// Whether a change could alter what can be seen of a goal.
static bool bears_on_sight(const wend_search *search, wend_block block) {
    const wend_order *order = &search->order;
    const wend_vec shape = search->map->lattice.shape;
    const int32_t reach =
        (int32_t)fmin(order->query.within * 1.2 / fmin(1, fmin(shape.y, shape.z)) + 2, 1 << 16);
    wend_block parts[4];
    for (uint32_t i = 0; order->query.sight && i < order->goal_count; i++)
        for (uint32_t j = wend_lattice_clip(
                 &search->map->lattice,
                 block_grown(block_of(order->goals[i]), (wend_site){reach, reach, reach}), parts);
             j-- > 0;)
            if (blocks_meet(parts[j], block))
                return true;
    return false;
}

wend_status wend_search_catch_up(wend_search *search) {
    const wend_change_log *log = &search->map->log;
    wend_run *run = &search->run;
    if (run->costs->node_count < search->map->node_count || !keeps_aim(search))
        return WEND_STALE;
    wend_status status = WEND_RUNNING;
    uint64_t places = 0;
    for (uint32_t i = change_log_since(log, run->revision);
         i < log->count && status == WEND_RUNNING; i++) {
        const wend_block block = log->changes[i].block;
        if (change_is_total(block) || bears_on_sight(search, block))
            return WEND_STALE;
        wend_block parts[4];
        for (uint32_t j = wend_mover_affected(run->view.mover, block, parts);
             j-- > 0 && status == WEND_RUNNING;) {
            if (run->method == WEND_METHOD_JUMP)
                taint_jumps(search, parts[j]);
            else
                status = reopen_block(search, parts[j], &places);
        }
    }
    // The map may have gained a link or a side, which the fastest loops know nothing of.
    run->edited |= map_is(search->map, WEND_MAP_GRID) && run->method != WEND_METHOD_JUMP;
    if (run->edited && search->estimate.admissible && !map_is(search->map, WEND_MAP_CALLBACK))
        run->retrace = wend_retrace_costs;
    run->revision = log->revision;
    return status;
}
