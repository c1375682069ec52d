// Chooses targets: the goals, the places next to or near them, or the nearest that can be reached.
#include "search/query/targets.h"

#include "map/arcs.h"
#include "search/heuristic/vicinity.h"
#include "search/query/limits.h"

enum {
    /// How far from a place a callback map is looked over for an open one.
    ENDLESS_REACH = 64,
    /// Up to so many goals are all taken, and are tested one by one.
    FEW_TRIP_GOALS = 8,
};

typedef struct chooser {
    wend_targets *targets;
    wend_memory *memory;
    const wend_view *view;
    const wend_query *query;
    bool by_region; ///< The regions hold.
    uint64_t region;
    bool any_open;  ///< Some candidate was cut off rather than blocked.
    bool failed;    ///< For a lack of memory.
    double least;   ///< The square of the distance of the nearest places so far.
    wend_site goal; ///< The one in hand, for `within`.
} chooser;

bool wend_targets_include(const wend_targets *targets, wend_site site) {
    if (!targets_go_by_distance(targets))
        return site_set_holds(&targets->sites, site);
    const wend_view *view = &targets->view;
    const wend_query *query = targets->trip.query;
    const uint32_t count = site_set_count(&targets->sites);
    bool serves =
        count > FEW_TRIP_GOALS && wend_goal_buckets_served(&targets->buckets, view, query, site);
    for (uint32_t i = 0; count <= FEW_TRIP_GOALS && i < count && !serves; i++)
        serves = wend_goal_is_served(view, query, site, targets->sites.sites[i]);
    return serves && !(view_marks(view, site) & WEND_MARK_NO_STOP);
}

uint32_t wend_targets_goal_served(const wend_targets *targets, wend_site end) {
    const wend_trip *trip = &targets->trip;
    const wend_view *view = &targets->view;
    uint32_t best = 0;
    double least = HUGE_VAL;
    for (uint32_t n = 0; trip->goal_count > 1 && n < targets->near_goals.count; n++) {
        const uint32_t i = targets->near_goals.items[n];
        const wend_site goal = trip->goals[i];
        if (wend_goal_is_served(view, trip->query, end, goal))
            return i;
        const double square =
            wend_goal_square(view->map, wend_goal_nearest_cell(view, end, goal), goal);
        best = square < least ? i : best;
        least = fmin(square, least);
    }
    return best;
}

bool wend_targets_visit(void *context, wend_site site, wend_trail_mark mark, wend_ticks g) {
    wend_targets *targets = context;
    if (wend_targets_include(targets, site))
        return true;
    for (uint32_t i = 0; targets->tracks && i < targets->trip.goal_count; i++) {
        const double square = wend_goal_square(targets->view.map, site, targets->trip.goals[i]);
        const double least = targets->closest.node == NO_NODE ? HUGE_VAL : targets->closest_square;
        if ((square < least * (1 - DISTANCE_TIE) ||
             (square <= least * (1 + DISTANCE_TIE) && g < targets->closest_cost)) &&
            !(view_marks(&targets->view, site) & WEND_MARK_NO_STOP)) {
            targets->closest = mark;
            targets->closest_square = square;
            targets->closest_cost = g;
        }
    }
    return false;
}

/// Whether a path could end on a site, as far as is known without a search.
static bool may_end_on(chooser *c, wend_site site) {
    if (!view_milli(c->view, site) || view_marks(c->view, site) & WEND_MARK_NO_STOP)
        return false;
    c->any_open = true;
    const bool is_cut_off =
        (c->by_region && wend_mover_region(c->view->mover, site) != c->region) ||
        pocket_seals(&c->targets->pocket, site);
    c->targets->has_cut_off |= is_cut_off;
    return !is_cut_off;
}

static void add_target(chooser *c, wend_site site) {
    c->failed |= wend_site_set_add(&c->targets->sites, c->memory, site) == NO_NODE;
}

static void offer_target(chooser *c, wend_site site) {
    if (may_end_on(c, site))
        add_target(c, site);
}

static void offer_neighbors(chooser *c, wend_site goal) {
    const wend_map *map = c->view->map;
    wend_block parts[4];
    uint32_t count = 0;
    if (map_has_cells(map))
        count = wend_lattice_clip(
            &map->lattice,
            block_grown((wend_block){site_minus(goal, c->view->mover->body), goal},
                        (wend_site){1, 1, 1}),
            parts);
    else if (map->world->is_unbounded)
        count = wend_mover_affected(c->view->mover, block_of(goal), parts);
    for (const wend_block *part = parts; part < parts + count; part++)
        FOR_EACH_SITE (site, *part)
            if (wend_goal_is_served(c->view, c->query, site, goal))
                offer_target(c, site);
    if (!map->world->has_edges || !map_holds(map, goal))
        return;
    wend_arcs arcs;
    wend_arcs_begin_links(&arcs, c->view, goal, WAY_IN);
    for (const wend_arc *arc = arcs_next(&arcs); arc; arc = arcs_next(&arcs))
        if (!site_equals(arc->site, goal))
            offer_target(c, arc->site);
}

/// Passes over the chunks that the start's region has no part in.
static bool may_hold_target(const wend_nearest *nearest, wend_block block) {
    const chooser *c = nearest->context;
    if (c->view->ignored)
        return true;
    return (!c->by_region || wend_mover_region_may_meet(nearest->mover, c->region, block)) &&
           wend_nearest_may_stand(nearest, block);
}

/// Shows `visit` the places about `center`, out to a distance whose square is `bound`.
static void look_round(chooser *c, wend_site center, double bound,
                       void (*visit)(wend_nearest *nearest, wend_site site, double square)) {
    const wend_map *map = c->view->map;
    if (map->world->is_unbounded)
        bound = fmin(bound, ENDLESS_REACH * ENDLESS_REACH);
    wend_nearest nearest = {c->view->mover,
                            lattice_middle(&map->lattice, center),
                            wend_lattice_metric(&map->lattice),
                            bound,
                            visit,
                            may_hold_target,
                            c};
    if (!map_has_lattice(map))
        nearest.point = wend_map_to_world(map, map_place(map, center));
    if (is_finite_vec(nearest.point))
        map->world->nearest(map, &nearest);
}

/// Keeps as targets the nearest places that a path could end on.
static void keep_nearest_targets(wend_nearest *nearest, wend_site site, double square) {
    chooser *c = nearest->context;
    if (!may_end_on(c, site))
        return;
    if (square < c->least * (1 - DISTANCE_TIE)) {
        wend_site_set_cut(&c->targets->sites, 0);
        c->least = square;
        nearest->bound = square * (1 + DISTANCE_TIE);
    }
    add_target(c, site);
}

/// Puts the targets into an order that does not depend on how they were come upon.
static void sort_targets(chooser *c) {
    wend_site_set *sites = &c->targets->sites;
    wend_site sorted[2 * MAX_HEURISTIC_TARGETS];
    const uint32_t count = site_set_count(sites);
    if (count > sizeof sorted / sizeof *sorted)
        return;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t at = i;
        for (; at > 0 && site_precedes(sites->sites[i], sorted[at - 1]); at--)
            sorted[at] = sorted[at - 1];
        sorted[at] = sites->sites[i];
    }
    wend_site_set_cut(sites, 0);
    for (uint32_t i = 0; i < count; i++)
        add_target(c, sorted[i]);
}

static void offer_nearest(chooser *c) {
    const wend_trip *trip = &c->targets->trip;
    c->least = HUGE_VAL;
    for (uint32_t i = 0; i < trip->goal_count; i++)
        look_round(c, trip->goals[i], c->least * (1 + DISTANCE_TIE), keep_nearest_targets);
    sort_targets(c);
}

static bool serves_goal_in_hand(chooser *c, wend_site site) {
    return view_milli(c->view, site) && wend_goal_is_served(c->view, c->query, site, c->goal) &&
           may_end_on(c, site);
}

/// Shows `visit` the places that may be within the query's distance of a goal.
static void look_within(chooser *c, wend_site goal,
                        void (*visit)(wend_nearest *nearest, wend_site site, double square)) {
    const double reach = c->query->within + mover_body_length(c->view->mover);
    c->goal = goal;
    look_round(c, goal, reach * reach * (1 + DISTANCE_TIE), visit);
}

static void stop_at_first_served(wend_nearest *nearest, wend_site site, double square) {
    chooser *c = nearest->context;
    (void)square;
    if (serves_goal_in_hand(c, site)) {
        add_target(c, c->goal);
        nearest->bound = -1;
    }
}

/// With `within`, a goal counts if a path could end on some place that serves it.
static void offer_if_in_reach(chooser *c, wend_site goal) {
    c->goal = goal;
    if (c->view->map->world->is_unbounded || serves_goal_in_hand(c, goal))
        add_target(c, goal);
    else
        look_within(c, goal, stop_at_first_served);
}

/// Of the nearest ways out of a wall, takes one in the first goal's region, and then the nearest to
/// it.
static bool escape(chooser *c) {
    wend_targets *targets = c->targets;
    const wend_site goal = targets->trip.goals[0];
    const wend_mover *mover = c->view->mover;
    const bool goal_has_region = view_milli(&mover->view, goal) && !c->view->ignored;
    // What is sealed off from one way out may hold another.
    const uint32_t sealed_count = targets->pocket.sealed_count;
    targets->pocket.sealed_count = 0;
    c->least = HUGE_VAL;
    look_round(c, targets->trip.start, HUGE_VAL, keep_nearest_targets);
    targets->pocket.sealed_count = sealed_count;
    double least = HUGE_VAL;
    for (uint32_t i = 0; i < site_set_count(&targets->sites); i++) {
        wend_site exit = targets->sites.sites[i];
        double score = fmin(wend_goal_square(c->view->map, exit, goal), 1e20);
        score += goal_has_region && wend_mover_region(mover, exit) != wend_mover_region(mover, goal)
                     ? 1e21
                     : 0;
        if (score < least || (score == least && site_precedes(exit, targets->start)))
            targets->start = exit;
        least = fmin(score, least);
    }
    wend_site_set_cut(&targets->sites, 0);
    c->any_open = false;
    return least < HUGE_VAL;
}

/// Sets a vicinity that is a little wider than the way to the nearest goal. Returns false if the
/// trip has to take all its goals.
static bool find_vicinity(const chooser *c, wend_vicinity *vicinity) {
    const wend_targets *targets = c->targets;
    const wend_trip *trip = &targets->trip;
    if (trip->goal_count <= FEW_TRIP_GOALS || trip->widenings >= WIDEST || targets->tracks ||
        c->query->weight > 1 || c->query->heuristic != WEND_HEURISTIC_AUTO ||
        !view_has_axis_costs(c->view))
        return false;
    const wend_lattice lattice = c->view->map->lattice;
    int32_t nearest = INT32_MAX;
    for (uint32_t i = 0; i < trip->goal_count; i++)
        nearest = min_int(nearest, cells_apart(&lattice, targets->start, trip->goals[i]));
    wend_vicinity_init(vicinity, c->view, targets->start,
                       vicinity_radius(nearest + nearest / 2 + 3, trip->widenings));
    return wend_vicinity_follow_long_links(vicinity, c->view) && vicinity->horizon > 0;
}

/// Of many goals, only those near the start are worth turning into targets.
static void list_near_goals(chooser *c) {
    wend_targets *targets = c->targets;
    const wend_trip *trip = &targets->trip;
    wend_list *list = &targets->near_goals;
    list->count = 0;
    targets->horizon = 0;
    c->failed |= !RESERVE(c->memory, list->items, list->capacity, trip->goal_count);
    if (c->failed)
        return;
    wend_vicinity vicinity;
    if (!find_vicinity(c, &vicinity)) {
        for (; list->count < trip->goal_count; list->count++)
            list->items[list->count] = list->count;
        return;
    }
    const wend_lattice lattice = c->view->map->lattice;
    const int32_t reach = wend_goal_reach(c->view->mover, c->query);
    uint32_t count = 0;
    for (uint32_t i = 0; i < trip->goal_count; i++)
        if (vicinity_holds(&vicinity, &lattice, trip->goals[i], reach))
            list->items[count++] = i;
    list->count = count;
    targets->horizon = count < trip->goal_count ? vicinity.horizon : 0;
}

static void offer_goals(chooser *c) {
    wend_targets *targets = c->targets;
    void (*offer)(chooser *, wend_site) = c->query->next_to      ? offer_neighbors
                                          : c->query->within > 0 ? offer_if_in_reach
                                                                 : offer_target;
    for (;; targets->trip.widenings++) {
        list_near_goals(c);
        for (uint32_t i = 0; i < targets->near_goals.count; i++)
            offer(c, targets->trip.goals[targets->near_goals.items[i]]);
        if (site_set_count(&targets->sites) > 0 || !targets->horizon || c->failed)
            return;
    }
}

static wend_status limit_cost(wend_targets *targets) {
    const wend_query *query = targets->trip.query;
    const wend_map *map = targets->view.map;
    targets->cost_limit =
        query->has_cost_limit ? ticks_from_cost_limit(map, query->cost_limit) : TICKS_MAX;
    if (!query->has_cost_limit || site_equals(targets->trip.start, targets->start))
        return WEND_OK;
    const wend_ticks spent =
        ticks_from_cost(sqrt(wend_goal_square(map, targets->trip.start, targets->start)));
    if (spent > targets->cost_limit)
        return WEND_GAVE_UP;
    targets->cost_limit -= spent;
    return WEND_OK;
}

wend_status wend_targets_choose(wend_targets *targets, wend_memory *memory) {
    const wend_trip *trip = &targets->trip;
    const wend_query *query = trip->query;
    const wend_view *view = &targets->view;
    targets->view = wend_view_make(query->mover, query->overlay);
    chooser c = {.targets = targets, .memory = memory, .view = view, .query = query};
    wend_site_set_cut(&targets->sites, 0);
    targets->start = trip->start;
    targets->partial = targets->has_cut_off = false;
    // A callback map has no steps backward, by which to find that a target is out of reach.
    targets->tracks = query->best_so_far ||
                      (query->nearest && (trip->must_track || view->map->world->is_unbounded));
    if (!map_holds(view->map, trip->start))
        return WEND_ERROR_OFF_MAP;
    if (!view_milli(view, trip->start) && !(query->escape && escape(&c)))
        return c.failed ? WEND_ERROR_MEMORY : WEND_BLOCKED_START;
    c.by_region = !(view->ignored && view->ignored->shape.solid);
    c.region = c.by_region ? wend_mover_region(query->mover, targets->start) : 0;
    offer_goals(&c);
    targets->failure = c.any_open || query->within > 0 ? WEND_UNREACHABLE : WEND_BLOCKED_GOAL;
    if (site_set_count(&targets->sites) == 0 && query->nearest) {
        targets->partial = true;
        offer_nearest(&c);
    }
    const uint32_t count = site_set_count(&targets->sites);
    if (c.failed || (targets_go_by_distance(targets) && count > FEW_TRIP_GOALS &&
                     !wend_goal_buckets_fill(&targets->buckets, memory, view, query,
                                             targets->sites.sites, count)))
        return WEND_ERROR_MEMORY;
    return count == 0 ? targets->failure : limit_cost(targets);
}

static bool has_goal_in(const wend_trip *trip, wend_block block) {
    bool has = false;
    for (uint32_t i = 0; i < trip->goal_count; i++)
        has |= block_holds(block, trip->goals[i]);
    return has;
}

bool wend_targets_outlast_edits(const wend_targets *targets, uint64_t since) {
    const wend_trip *trip = &targets->trip;
    const wend_mover *mover = targets->view.mover;
    const wend_map *map = mover->map;
    const wend_change_log *log = &map->log;
    // Few targets are quick to choose again, and that shows at once if they have been cut off.
    if (targets->near_goals.count <= FEW_TRIP_GOALS || targets->horizon || targets->partial ||
        !map_has_cells(map) || trip->query->has_cost_limit ||
        !site_equals(targets->start, trip->start) || !view_milli(&targets->view, trip->start) ||
        ((targets->has_cut_off || targets_go_by_distance(targets)) &&
         mover_may_have_gained(mover, since)))
        return false;
    const int32_t reach = wend_goal_reach(mover, trip->query) + 1;
    const wend_site margin = site_plus(mover->reach, (wend_site){reach, reach, reach});
    for (uint32_t i = change_log_since(log, since); i < log->count; i++) {
        if (change_is_total(log->changes[i].block))
            return false;
        wend_block parts[4];
        for (uint32_t j = wend_lattice_clip(&map->lattice,
                                            block_grown(log->changes[i].block, margin), parts);
             j-- > 0;)
            if (has_goal_in(trip, parts[j]))
                return false;
    }
    return true;
}

double wend_targets_area(const wend_targets *targets) {
    const wend_map *map = targets->view.map;
    const double count = site_set_count(&targets->sites);
    if (!targets_go_by_distance(targets) || !map_has_cells(map))
        return count;
    const double side = 2 * targets->trip.query->within + 1;
    return count * side * side * fmin(side, map->lattice.size.z);
}

static void seed_if_served(wend_nearest *nearest, wend_site site, double square) {
    chooser *c = nearest->context;
    (void)square;
    if (serves_goal_in_hand(c, site))
        c->failed |= wend_site_set_add(&c->targets->pocket.sites, c->memory, site) == NO_NODE;
}

bool wend_targets_seed_pocket(wend_targets *targets, wend_memory *memory) {
    chooser c = {
        .targets = targets, .memory = memory, .view = &targets->view, .query = targets->trip.query};
    for (uint32_t i = 0; i < site_set_count(&targets->sites); i++) {
        const wend_site site = targets->sites.sites[i];
        if (targets_go_by_distance(targets))
            look_within(&c, site, seed_if_served);
        else
            c.failed |= wend_site_set_add(&targets->pocket.sites, memory, site) == NO_NODE;
    }
    return !c.failed;
}

void wend_targets_release(wend_targets *targets, wend_memory *memory) {
    list_release(&targets->near_goals, memory);
    wend_site_set_release(&targets->sites, memory);
    wend_site_set_release(&targets->pocket.sites, memory);
    wend_goal_buckets_release(&targets->buckets, memory);
}
