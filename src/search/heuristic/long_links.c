// Dijkstra's algorithm from the targets back over the long links, with the metric for the walks
// between them, gives a bound from each link's entrance. A place's heuristic is the best of heading
// for a target and heading for an entrance in its own zone. That is consistent.
#include "search/heuristic/heuristic.h"
#include "search/heuristic/vicinity.h"

enum {
    /// A heuristic that reads more entrances than this at each node costs more than it saves.
    ENTRANCES_A_ZONE = 24,
    /// Each entrance takes a pass over all the links. Past so many looks, no more are added. A
    /// short trip gets the fewest, since even Dijkstra's algorithm would soon end it.
    MIN_LOOKS = 1 << 12,
    MAX_LOOKS = 1 << 15,
};

static uint64_t zone_of(const wend_heuristic_state *heuristic, wend_coord coord) {
    return heuristic->links.uses_zones ? wend_mover_zone(heuristic->mover, coord) : 0;
}

static uint32_t hash_coord_in_zone(wend_coord coord, uint64_t zone) {
    return hash_in(hash_coord(coord, 0), (uint32_t)zone);
}

static uint32_t find_zone(const wend_long_links *links, uint64_t zone) {
    uint32_t i = 0;
    while (i < links->zone_count && links->zones[i].zone != zone)
        i++;
    return i;
}

/// False if it is known that no path can end in a zone. The metric then says nothing there: the
/// next floor may lie beside this one on the map.
static bool zone_may_hold_target(const wend_long_links *links, uint64_t zone) {
    bool holds = links->target_count == 0;
    for (uint32_t i = 0; i < links->target_count; i++)
        holds |= links->target_zones[i] == zone;
    return holds;
}

wend_fixed_cost wend_long_links_lower(const wend_heuristic_state *heuristic, wend_coord coord,
                                      wend_fixed_cost direct) {
    const wend_long_links *links = &heuristic->links;
    const uint32_t zone = find_zone(links, zone_of(heuristic, coord));
    wend_fixed_cost least = min_u64(direct, links->cap);
    if (zone == links->zone_count)
        return least;
    least = min_u64(links->zones[zone].has_target ? least : links->cap, links->zones[zone].cap);
    for (uint32_t at = links->zones[zone].first; at && links->entrances[at - 1].rest < least;
         at = links->entrances[at - 1].next) {
        const wend_link_entrance *entrance = &links->entrances[at - 1];
        least = min_u64(least,
                        entrance->rest + wend_heuristic_between(heuristic, coord, entrance->coord));
    }
    return least;
}

bool wend_long_links_matter_at(const wend_heuristic_state *heuristic, wend_coord coord) {
    const wend_long_links *links = &heuristic->links;
    return links->cap < FIXED_COST_MAX ||
           find_zone(links, zone_of(heuristic, coord)) < links->zone_count;
}

/// Index `i` stands for long link `i / 2`, forward or backward. Returns false if the mover cannot
/// take it.
static bool read_way(const wend_view *view, bool backward, uint32_t i, wend_link_way *way) {
    const wend_link_table *link_table = &view->map->link_table;
    const wend_link *link = link_table_link(link_table, link_table->long_links.items[i / 2]);
    const double factor = mover_link_factor(view->mover, link);
    if (!link->enabled || factor == WEND_IMPASSABLE || (i % 2 && link->one_way))
        return false;
    way->ends[backward] = link_table_endpoint(link_table, link->ends[i % 2])->coord;
    way->ends[!backward] = link_table_endpoint(link_table, link->ends[1 - i % 2])->coord;
    way->fixed_cost = fixed_cost_of(link->cost * factor);
    // Only zones need open ends, and a callback map's take a call to the game.
    return !map_has_cells(view->map) ||
           (view_cell_cost(view, way->ends[0]) && view_cell_cost(view, way->ends[1]));
}

/// A hash of which zones the start and the ends of the links lie in. Edits that leave it as it was
/// have not joined or split any zone that a run has reached.
static uint32_t zones_signature(const wend_view *view, wend_coord start) {
    uint32_t sum = (uint32_t)wend_mover_zone(view->mover, start);
    wend_link_way way;
    for (uint32_t i = 0; i < 2 * view->map->link_table.long_links.count; i += 2)
        for (uint32_t end = 0; end < 2 && read_way(view, false, i, &way); end++)
            sum += hash_coord_in_zone(way.ends[end], wend_mover_zone(view->mover, way.ends[end]));
    return sum;
}

/// Lists the ways that may matter, and returns their count.
static uint32_t list_ways(wend_heuristic_state *heuristic, const wend_view *view, bool backward) {
    wend_long_links *links = &heuristic->links;
    const uint32_t total = 2 * view->map->link_table.long_links.count;
    const bool has_zones = map_has_cells(view->map) && !view->ignored;
    uint32_t count = 0;
    links->uses_zones = false;
    links->zones_signature = 0;
    for (uint32_t i = 0; i < total; i++) {
        wend_link_way *way = &links->ways[count];
        if (!read_way(view, backward, i, way))
            continue;
        for (uint32_t end = 0; end < 2; end++) {
            way->zones[end] = has_zones ? wend_mover_zone(view->mover, way->ends[end]) : 0;
            links->zones_signature +=
                i % 2 ? 0 : hash_coord_in_zone(way->ends[end], way->zones[end]);
        }
        // A game's own heuristic need not obey the triangle inequality.
        if (way->zones[0] == way->zones[1] && heuristic->metric != METRIC_CALLBACK &&
            way->fixed_cost >= wend_heuristic_between(heuristic, way->ends[0], way->ends[1]))
            continue;
        links->uses_zones |= way->zones[0] != way->zones[1];
        way->bounds[0] = heuristic->metric == METRIC_CALLBACK
                             ? FIXED_COST_MAX
                             : wend_heuristic_to_targets(heuristic, way->ends[0]);
        way->bounds[1] = wend_heuristic_to_targets(heuristic, way->ends[1]);
        count++;
    }
    for (uint32_t i = 0; !links->uses_zones && i < count; i++)
        links->ways[i].zones[0] = links->ways[i].zones[1] = 0;
    return count;
}

static void find_target_zones(wend_heuristic_state *heuristic, const wend_view *view,
                              const wend_heuristic_spec *aim, uint32_t way_count) {
    wend_long_links *links = &heuristic->links;
    const bool known = links->uses_zones && aim->radius == 0 && aim->count <= MAX_TARGET_ZONES &&
                       heuristic->metric != METRIC_CALLBACK && heuristic->metric != METRIC_NONE;
    links->target_count = known ? aim->count : 0;
    for (uint32_t i = 0; i < links->target_count; i++)
        links->target_zones[i] = wend_mover_zone(view->mover, aim->coords[i]);
    for (wend_link_way *way = links->ways; way < links->ways + way_count; way++)
        for (uint32_t end = 0; end < 2; end++)
            way->bounds[end] =
                zone_may_hold_target(links, way->zones[end]) ? way->bounds[end] : FIXED_COST_MAX;
}

/// Of the ways that lower the bound at their entrance, the one that leaves least to go, or NULL.
static const wend_link_way *best_way(const wend_link_way *ways, uint32_t count) {
    const wend_link_way *best = NULL;
    wend_fixed_cost least = FIXED_COST_MAX;
    for (const wend_link_way *way = ways; way < ways + count; way++) {
        const wend_fixed_cost rest = way->fixed_cost + way->bounds[1];
        if (rest < way->bounds[0] &&
            (rest < least ||
             (best && rest == least && coord_precedes(way->ends[0], best->ends[0])))) {
            best = way;
            least = rest;
        }
    }
    return best;
}

/// Lowers the bounds at the ends of the ways in a zone by a new entrance, or by a cap if `coord` is
/// NULL.
static void relax_ways(const wend_heuristic_state *heuristic, uint32_t count, uint64_t zone,
                       const wend_coord *coord, wend_fixed_cost rest) {
    for (wend_link_way *way = heuristic->links.ways; way < heuristic->links.ways + count; way++) {
        for (uint32_t end = 0; end < 2; end++) {
            if (way->zones[end] != zone || way->bounds[end] <= rest)
                continue;
            const bool is_there = !coord || coord_equals(way->ends[end], *coord);
            if (!is_there && end == 0 && heuristic->metric == METRIC_CALLBACK)
                continue;
            const wend_fixed_cost walk =
                is_there ? 0 : wend_heuristic_between(heuristic, way->ends[end], *coord);
            way->bounds[end] = min_u64(way->bounds[end], rest + walk);
        }
    }
}

/// Returns false if there is no room for its zone.
static bool add_entrance(wend_heuristic_state *heuristic, uint32_t way_count, wend_link_way way) {
    wend_long_links *links = &heuristic->links;
    const wend_fixed_cost rest = way.fixed_cost + way.bounds[1];
    const uint32_t number = find_zone(links, way.zones[0]);
    if (number == MAX_LINK_ZONES)
        return false;
    wend_link_zone *zone = &links->zones[number];
    if (number == links->zone_count) {
        *zone = (wend_link_zone){.zone = way.zones[0],
                                 .cap = FIXED_COST_MAX,
                                 .has_target = zone_may_hold_target(links, way.zones[0])};
        links->zone_count++;
    }
    if (zone->count == ENTRANCES_A_ZONE) {
        zone->cap = rest;
        relax_ways(heuristic, way_count, zone->zone, NULL, rest);
        return true;
    }
    links->entrances[links->entrance_count++] = (wend_link_entrance){way.ends[0], 0, rest};
    *(zone->count++ ? &links->entrances[zone->last - 1].next : &zone->first) =
        links->entrance_count;
    zone->last = links->entrance_count;
    relax_ways(heuristic, way_count, zone->zone, &way.ends[0], rest);
    return true;
}

/// If no long link ends near the start, a trip that is short enough cannot use one. Returns what a
/// path may cost for that to hold, or 0 if it is quicker to read the links.
static wend_fixed_cost horizon_without_links(const wend_heuristic_state *heuristic,
                                             const wend_view *view, wend_coord start,
                                             const wend_heuristic_spec *aim) {
    if (!aim->may_set_horizon || !heuristic->admissible || !view_has_axis_costs(view))
        return 0;
    int32_t nearest = INT32_MAX;
    for (uint32_t i = 0; i < heuristic->target_count; i++)
        nearest =
            min_int(nearest, cells_apart(&view->map->lattice, start, heuristic->targets[i].coord));
    wend_vicinity vicinity;
    wend_vicinity_init(&vicinity, view, start, vicinity_radius(2 * nearest + 6, aim->widenings));
    return wend_vicinity_may_have_long_links(&vicinity, view->map) ? 0 : vicinity.horizon;
}

bool wend_long_links_init(wend_heuristic_state *heuristic, wend_memory *memory,
                          const wend_view *view, wend_coord start, const wend_heuristic_spec *aim) {
    wend_long_links *links = &heuristic->links;
    const wend_fixed_cost horizon = horizon_without_links(heuristic, view, start, aim);
    if (horizon > 0) {
        heuristic->horizon = horizon;
        return true;
    }
    const uint32_t total = 2 * view->map->link_table.long_links.count;
    if (!RESERVE(memory, links->ways, links->way_capacity, total) ||
        !RESERVE(memory, links->entrances, links->entrance_capacity,
                 min_uint(total, MAX_LINK_ZONES * ENTRANCES_A_ZONE)))
        return false;
    const uint32_t count = list_ways(heuristic, view, aim->backward);
    links->zones_signature +=
        (uint32_t)(links->uses_zones ? wend_mover_zone(view->mover, start) : 0);
    find_target_zones(heuristic, view, aim, count);
    links->zone_count = links->entrance_count = 0;
    links->cap = FIXED_COST_MAX;
    const double steps = map_has_cells(view->map) && heuristic->target_count > 0
                             ? cells_apart(&view->map->lattice, start, heuristic->targets[0].coord)
                             : MAX_LOOKS;
    const double looks = fmin(MIN_LOOKS + 16 * steps * steps, MAX_LOOKS);
    for (const wend_link_way *way;
         links->cap == FIXED_COST_MAX && (way = best_way(links->ways, count));)
        if ((double)links->entrance_count * count > looks || !add_entrance(heuristic, count, *way))
            links->cap = way->fixed_cost + way->bounds[1];
    links->matter = links->zone_count > 0;
    return true;
}

static wend_fixed_cost bound_by_links(const wend_heuristic_state *heuristic, wend_coord coord) {
    const wend_fixed_cost direct = wend_heuristic_to_targets(heuristic, coord);
    return heuristic->links.matter ? wend_long_links_lower(heuristic, coord, direct) : direct;
}

bool wend_long_links_hold(const wend_heuristic_state *heuristic, const wend_view *view,
                          wend_coord start, const wend_heuristic_spec *aim) {
    const wend_long_links *links = &heuristic->links;
    if (links->matter && links->uses_zones &&
        links->zones_signature != zones_signature(view, start))
        return false;
    for (uint32_t i = 0; links->matter && i < links->target_count; i++)
        if (links->target_zones[i] != wend_mover_zone(view->mover, aim->coords[i]))
            return false;
    const uint32_t total = 2 * view->map->link_table.long_links.count;
    if (total > 0 && !links->matter &&
        horizon_without_links(heuristic, view, start, aim) >= heuristic->horizon)
        return true;
    wend_link_way way;
    for (uint32_t i = 0; i < total; i++)
        if (read_way(view, aim->backward, i, &way) &&
            (heuristic->metric == METRIC_CALLBACK
                 ? revision_is_after(view->map->log.cheapened, heuristic->revision)
                 : bound_by_links(heuristic, way.ends[0]) >
                       way.fixed_cost + bound_by_links(heuristic, way.ends[1])))
            return false;
    return true;
}
