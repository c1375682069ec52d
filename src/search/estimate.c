// Scales each heuristic to a mover, and makes it allow for links.
#include "search/estimate.h"

static wend_ticks gauge_between(const wend_estimate *estimate, wend_site from, wend_site to) {
    const wend_map *map = estimate->map;
    if (estimate->gauge == GAUGE_NORM)
        return estimate_by_norm(estimate, wend_lattice_offset(&map->lattice, from, to, true));
    if (estimate->gauge == GAUGE_STRAIGHT)
        return estimate_by_rate(estimate, vec_length(wend_map_heading(map, from, to, true)));
    if (estimate->gauge == GAUGE_NONE)
        return 0;
    double cost =
        map->callback.heuristic(map->callback.context, map_place(map, from), map_place(map, to));
    return cost > 0 ? estimate_by_rate(estimate, cost) : 0;
}

static wend_ticks through_beacons(const wend_estimate *estimate, wend_site site) {
    wend_ticks least = estimate->cap;
    for (const wend_beacon *beacon = estimate->beacons;
         beacon < estimate->beacons + estimate->beacon_count; beacon++)
        if (beacon->rest < least)
            least = min_ticks(
                least, max_ticks(gauge_between(estimate, site, beacon->site), beacon->slack) -
                           beacon->slack + beacon->rest);
    return least;
}

wend_ticks wend_estimate_at(const wend_estimate *estimate, wend_site site) {
    wend_ticks ticks = through_beacons(estimate, site);
    if (estimate->bearings.index)
        return max_ticks(ticks, wend_bearings_at(&estimate->bearings, estimate->map, site));
    if (estimate->weight == 1)
        return ticks;
    double weighted = (double)(int64_t)ticks * estimate->weight;
    return weighted < (double)TICKS_MAX ? (wend_ticks)(int64_t)weighted : TICKS_MAX;
}

/// One way through a link that is cheaper than the gauge allows steps to be.
typedef struct shortcut {
    wend_site from, to;
    wend_ticks ticks;
    wend_ticks rest; ///< A bound on what remains, from `from` through it.
} shortcut;

/// Index `i` stands for the map's link `i / 2`, forward or backward. Returns false if that is no
/// shortcut.
static bool find_shortcut(const wend_estimate *estimate, const wend_mover *mover, uint32_t i,
                          shortcut *found) {
    const wend_network *network = &mover->map->network;
    const wend_link *link = network_link(network, network->shortcuts.items[i / 2]);
    double factor = mover_link_factor(mover, link);
    if (!link->enabled || factor == WEND_IMPASSABLE || (i % 2 && link->one_way))
        return false;
    found->from = network_anchor(network, link->ends[i % 2])->site;
    found->to = network_anchor(network, link->ends[1 - i % 2])->site;
    found->ticks = ticks_from_cost(link->cost * factor);
    // A game's own heuristic need not obey the triangle inequality.
    if (estimate->gauge != GAUGE_CALLBACK &&
        found->ticks >= gauge_between(estimate, found->from, found->to))
        return false;
    found->rest = found->ticks + through_beacons(estimate, found->to);
    return true;
}

static bool is_more_useful(const shortcut *a, const shortcut *b) {
    if (a->rest != b->rest)
        return a->rest < b->rest;
    return site_equals(a->from, b->from) ? site_precedes(a->to, b->to)
                                         : site_precedes(a->from, b->from);
}

/// Keeps the shortcuts that leave least to go, in order, and returns their count.
static uint32_t choose_shortcuts(const wend_estimate *estimate, const wend_mover *mover,
                                 shortcut *kept, uint32_t room) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < 2 * mover->map->network.shortcuts.count; i++) {
        shortcut next;
        if (!find_shortcut(estimate, mover, i, &next))
            continue;
        uint32_t at = count;
        for (; at > 0 && is_more_useful(&next, &kept[at - 1]); at--)
            kept[at] = kept[at - 1];
        kept[at] = next;
        count += count < room;
    }
    return count;
}

/// Gives beacons to a few shortcuts, by Dijkstra's algorithm among them. Any other shortcut might
/// be next to the place in hand, for all that is known, so it caps the estimate.
static void allow_for_links(wend_estimate *estimate, const wend_mover *mover) {
    shortcut kept[MAX_BEACONS + 1];
    const uint32_t count = choose_shortcuts(estimate, mover, kept, MAX_BEACONS - MAX_GOAL_BEACONS);
    for (uint32_t done = 0; done < count; done++) {
        for (uint32_t i = done + 1; i < count; i++) {
            shortcut other = kept[i];
            if (is_more_useful(&other, &kept[done])) {
                kept[i] = kept[done];
                kept[done] = other;
            }
        }
        const shortcut *best = &kept[done];
        if (estimate->gauge != GAUGE_CALLBACK &&
            best->rest >= through_beacons(estimate, best->from))
            continue;
        estimate->beacons[estimate->beacon_count++] = (wend_beacon){best->from, 0, best->rest};
        for (uint32_t i = done + 1; i < count; i++)
            kept[i].rest = kept[i].ticks + through_beacons(estimate, kept[i].to);
    }
    wend_ticks cap = estimate->cap;
    for (uint32_t i = 0; i < 2 * mover->map->network.shortcuts.count; i++) {
        shortcut next;
        if (!find_shortcut(estimate, mover, i, &next))
            continue;
        bool served = false;
        for (uint32_t j = 0; j < count; j++)
            served |= site_equals(kept[j].from, next.from) && kept[j].rest <= next.rest;
        cap = served ? cap : min_ticks(cap, next.rest);
    }
    estimate->cap = cap;
}

/// Buckets four times as wide as the least rise cost under a tenth more expansions, and keep more
/// of the keys within the ring.
static wend_ticks finer(wend_ticks grain, wend_ticks rise) {
    return rise > 0 && 4 * rise < grain ? 4 * rise : grain;
}

static wend_ticks grain_of_cells(const wend_mover *mover, const wend_estimate *estimate) {
    const wend_vec shape = mover->map->lattice.shape;
    uint64_t step = length_from_cells(fmin(1, fmin(shape.y, shape.z)));
    for (uint32_t i = 0; i < mover->pattern.count; i++)
        step = i ? min_ticks(step, mover->pattern.leaps[i].length) : mover->pattern.leaps[0].length;
    step = min_ticks(step, length_from_cells(WEND_MAX_COST));
    wend_ticks straight = step * estimate->milli;
    if (estimate->gauge == GAUGE_NONE)
        return straight;
    wend_ticks grain = finer(straight * 3 / 5, mover->margin * step);
    if (mover->pattern.count || map_is(mover->map, WEND_MAP_VOLUME))
        return min_ticks(grain, straight / 8);
    // The small rises on squares: a step aside instead of a diagonal, and a zigzag.
    wend_ticks shorter = octile_of(estimate, 0).shorter;
    return mover->map->lattice.tiling == WEND_SQUARES
               ? finer(finer(grain, straight - shorter), 2 * shorter)
               : grain;
}

/// A share of what most edges cost at least. A search guards itself against the others.
static wend_ticks grain_of_edges(const wend_map *map, bool guided) {
    uint64_t smaller = 0;
    uint32_t size = 0;
    while (size < 60 && (smaller += map->graph.edges_by_size[size]) <= map->network.links.count / 8)
        size++;
    return size < 60 ? (1ULL << size) << (guided ? 0 : 2) : 0;
}

/// For a heuristic that is asked for by name, on a square grid.
static void choose_on_squares(wend_estimate *estimate, const wend_mover *mover,
                              wend_heuristic heuristic) {
    const bool four = mover->rules.moves == 4;
    const uint64_t diagonal = mover->grid.length[1];
    uint64_t assumed = heuristic == WEND_HEURISTIC_OCTILE ? diagonal : 2ULL * LENGTH_ONE;
    assumed = heuristic == WEND_HEURISTIC_MEAN ? LENGTH_ONE + diagonal / 2 : assumed;
    estimate->norm = wend_norm_flat(LENGTH_ONE, assumed);
    if (heuristic != WEND_HEURISTIC_EUCLIDEAN) {
        estimate->admissible &= four || assumed <= diagonal;
        return;
    }
    // A short diagonal covers ground faster than a straight step. The margin outweighs rounding.
    double fastest = four ? LENGTH_ONE : fmin((double)diagonal / SQRT2, LENGTH_ONE);
    estimate->gauge = GAUGE_STRAIGHT;
    estimate->rate = fastest * (double)estimate->milli * (1 - 2e-6);
}

/// The most that the gauge can be between two places that are `radius` apart in a straight line.
static wend_ticks gauge_across(const wend_estimate *estimate, wend_site center, double radius) {
    const wend_lattice *lattice = &estimate->map->lattice;
    if (estimate->gauge == GAUGE_STRAIGHT)
        return estimate_by_rate(estimate, radius * (1 + 1e-9)) + 1;
    wend_ticks most = 0;
    for (uint32_t i = 0; estimate->gauge == GAUGE_CALLBACK && i < CUBE_CELLS; i++) {
        wend_vec corner =
            vec_plus(site_vec(center), vec_scaled(site_vec(cube_offset(i)), floor(radius)));
        if (fmax(fabs(corner.x), fmax(fabs(corner.y), fabs(corner.z))) > INT32_MAX)
            return TICKS_MAX;
        most = max_ticks(most, gauge_between(estimate,
                                             (wend_site){(int32_t)corner.x, (int32_t)corner.y,
                                                         (int32_t)corner.z},
                                             center));
    }
    // A norm is linear for each order of the axes, so its steepest slope is that of one order.
    wend_vec unit = lattice->shape;
    if (lattice->tiling != WEND_SQUARES)
        unit = tiling_has_rows(lattice->tiling) ? (wend_vec){0.5, 0.866, 1}
                                                : (wend_vec){0.866, 0.5, 1};
    const double sides[3] = {unit.x, unit.y, unit.z};
    for (uint32_t order = 0; estimate->gauge == GAUGE_NORM && order < 6; order++) {
        int32_t offset[3] = {0};
        double reached = 0;
        double square = 0;
        for (uint32_t i = 0, axis = order % 3; i < 3; i++, axis = (axis + 1 + order / 3) % 3) {
            offset[axis] = 1;
            double length =
                (double)norm_length(&estimate->norm, (wend_site){offset[0], offset[1], offset[2]});
            square += (length - reached) / sides[axis] * ((length - reached) / sides[axis]);
            reached = length;
        }
        most = max_ticks(most, ticks_from_cost(sqrt(square) * radius * (double)estimate->milli /
                                               TICKS_ONE * (1 + 1e-9)));
    }
    return min_ticks(most, TICKS_MAX);
}

static wend_beacon *nearest_beacon(wend_estimate *estimate, wend_site site, wend_ticks *least) {
    wend_beacon *nearest = estimate->beacons;
    *least = UINT64_MAX;
    for (wend_beacon *beacon = estimate->beacons;
         beacon < estimate->beacons + estimate->beacon_count; beacon++) {
        wend_ticks ticks = gauge_between(estimate, site, beacon->site);
        nearest = ticks < *least ? beacon : nearest;
        *least = min_ticks(*least, ticks);
    }
    return nearest;
}

/// Gives each target a beacon, or if there are too many, shares out beacons that lie far apart.
static void place_beacons(wend_estimate *estimate, const wend_view *view, const wend_aim *aim) {
    const bool shared = aim->count > MAX_GOAL_BEACONS;
    estimate->beacons[0] = (wend_beacon){aim->sites[0], 0, 0};
    for (estimate->beacon_count = 1;
         estimate->beacon_count < min_uint(aim->count, MAX_GOAL_BEACONS);) {
        uint32_t next = estimate->beacon_count;
        wend_ticks furthest = 0;
        for (uint32_t i = 0; shared && i < aim->count; i++) {
            wend_ticks ticks;
            nearest_beacon(estimate, aim->sites[i], &ticks);
            next = ticks > furthest ? i : next;
            furthest = max_ticks(furthest, ticks);
        }
        estimate->beacons[estimate->beacon_count++] = (wend_beacon){aim->sites[next], 0, 0};
    }
    for (uint32_t i = 0; shared && i < aim->count; i++) {
        wend_ticks ticks;
        wend_beacon *beacon = nearest_beacon(estimate, aim->sites[i], &ticks);
        beacon->slack = max_ticks(beacon->slack, ticks);
    }
    const double body =
        vec_length(vec_times(site_vec(view->mover->body), view->map->lattice.shape));
    for (wend_beacon *beacon = estimate->beacons;
         aim->radius > 0 && beacon < estimate->beacons + estimate->beacon_count; beacon++)
        beacon->slack =
            add_ticks(beacon->slack, gauge_across(estimate, beacon->site, aim->radius + body));
    estimate->goal_beacon_count = estimate->beacon_count;
}

bool wend_estimate_is_below(const wend_estimate *estimate, const wend_estimate *fresh) {
    if (estimate->gauge == GAUGE_NONE)
        return true;
    if (estimate->milli > fresh->milli || estimate->rate > fresh->rate ||
        estimate->cap > fresh->cap)
        return false;
    for (uint32_t i = fresh->goal_beacon_count; i < fresh->beacon_count; i++)
        if (through_beacons(estimate, fresh->beacons[i].site) > fresh->beacons[i].rest)
            return false;
    return true;
}

void wend_estimate_init(wend_estimate *estimate, const wend_view *view, const wend_aim *aim) {
    const wend_map *map = view->map;
    const wend_mover *mover = view->mover;
    const wend_heuristic heuristic = aim->heuristic;
    // Member by member, since clearing the beacons would show in the time of a short query.
    estimate->map = map;
    estimate->gauge = GAUGE_NORM;
    estimate->norm = mover->norm;
    estimate->milli = view->cheapest;
    estimate->longest = TICKS_MAX / view->cheapest;
    estimate->rate = 0;
    estimate->weight = aim->weight;
    estimate->grain = 0;
    estimate->admissible = aim->weight == 1;
    estimate->cap = TICKS_MAX;
    estimate->bearings.index = NULL;
    if (map_is(map, WEND_MAP_GRAPH)) {
        estimate->gauge = mover->slope > 0 ? GAUGE_STRAIGHT : GAUGE_NONE;
        estimate->rate = fmin(mover->slope, 1e200) * TICKS_ONE * (1 - 1e-12);
    } else if (map_is(map, WEND_MAP_CALLBACK)) {
        estimate->gauge = map->callback.heuristic ? GAUGE_CALLBACK : GAUGE_NONE;
        estimate->rate = mover->least_factor * mover->cheapest * LENGTH_ONE;
    }
    if (heuristic == WEND_HEURISTIC_NONE) {
        estimate->gauge = GAUGE_NONE;
        estimate->norm = (wend_norm){{0}};
    } else if (heuristic != WEND_HEURISTIC_AUTO) {
        choose_on_squares(estimate, mover, heuristic);
    }
    place_beacons(estimate, view, aim);
    if (estimate->gauge != GAUGE_NONE && map->network.shortcuts.count > 0)
        allow_for_links(estimate, mover);
    estimate->simple = aim->weight == 1 && estimate->beacons[0].slack == 0 &&
                       estimate->beacon_count == 1 && estimate->cap == TICKS_MAX &&
                       !map->lattice.wrap_x && !map->lattice.wrap_y;
    if (map_has_cells(map))
        estimate->grain = grain_of_cells(mover, estimate);
    if (map_is(map, WEND_MAP_GRAPH))
        estimate->grain = grain_of_edges(map, estimate->gauge != GAUGE_NONE);
}

bool wend_estimate_steer(wend_estimate *estimate, const wend_view *view, wend_site start,
                         const wend_site_set *targets) {
    const wend_index *index = view_index(view, WEND_INDEX_LANDMARKS);
    if (!index || !wend_bearings_take(&estimate->bearings, index, view->map, start, targets->sites,
                                      site_set_count(targets)))
        return false;
    // A search that keeps to the best way should not stray from it within one bucket.
    estimate->grain /= map_is(view->map, WEND_MAP_GRAPH) ? 64 : 8;
    return true;
}
