// Chooses targets: the goals, the places next to or near them, or the nearest that can be reached.
#include "search/goals.h"

#include "map/arcs.h"
#include "search/line.h"

/// Distances that differ by less than this share are the same.
#define TIE 1e-12

/// How far from a place a callback map is looked over for an open one.
enum { ENDLESS_REACH = 64 };

typedef struct chooser {
    wend_search *search;
    const wend_view *view;
    bool by_region; ///< The regions hold.
    uint64_t region;
    bool any_open; ///< Some candidate was cut off rather than blocked.
    bool failed;   ///< For a lack of memory.
    double least;  ///< The square of the distance of the nearest places so far.
} chooser;

static double square_between(const wend_map *map, wend_site a, wend_site b) {
    wend_vec way = wend_map_heading(map, a, b, true);
    return vec_dot(way, way);
}

/// Where `at` lies round a seam, by the way that is nearest to the cells from `first` to `extent`
/// past it.
static int32_t image_near(int32_t at, int32_t first, int32_t extent, int32_t period) {
    const int32_t ahead = (at - first + period) % period;
    return first + ahead - (ahead - extent > period - ahead ? period : 0);
}

/// The cell of a unit at `site` that is nearest to `goal`.
static wend_site eye_for(const wend_view *view, wend_site site, wend_site goal) {
    if (IS_ZEROED(view->mover->body))
        return site;
    const wend_lattice *lattice = &view->map->lattice;
    const wend_site body = view->mover->body;
    goal.x = lattice->wrap_x ? image_near(goal.x, site.x, body.x, lattice->size.x) : goal.x;
    goal.y = lattice->wrap_y ? image_near(goal.y, site.y, body.y, lattice->size.y) : goal.y;
    return lattice_wrap(lattice, block_clamp(mover_body(view->mover, site), goal));
}

static bool is_within(const wend_search *search, wend_site site, wend_site goal) {
    const wend_query *query = &search->order.query;
    wend_site eye = eye_for(&search->run.view, site, goal);
    if (!map_holds(search->map, goal) ||
        !(square_between(search->map, eye, goal) <= query->within * query->within * (1 + TIE)))
        return false;
    if (!query->sight)
        return true;
    const wend_view view = wend_view_make(query->sight, query->overlay);
    return wend_line_sees(&view, eye, goal);
}

static bool goes_by_distance(const wend_search *search) {
    return search->order.query.within > 0 && !search->run.partial;
}

bool wend_goals_include(const wend_search *search, wend_site site) {
    if (!goes_by_distance(search))
        return site_set_holds(&search->targets, site);
    for (uint32_t i = 0; i < search->order.goal_count; i++)
        if (is_within(search, site, search->order.goals[i]))
            return !(view_marks(&search->run.view, site) & WEND_MARK_NO_STOP);
    return false;
}

static bool has_edge(const wend_view *view, wend_site site, wend_site goal) {
    wend_arcs arcs;
    wend_arcs_begin_links(&arcs, view, goal, WAY_IN);
    for (const wend_arc *arc = arcs_next(&arcs); arc; arc = arcs_next(&arcs))
        if (site_equals(arc->site, site))
            return true;
    return false;
}

/// Whether a unit at `site` touches `goal`, in a direction that its rules give, and sees it.
static bool is_next_to(const wend_view *view, wend_site site, wend_site goal) {
    const wend_map *map = view->map;
    const wend_site eye = eye_for(view, site, goal);
    if (site_equals(eye, goal) || !map_holds(map, goal))
        return false;
    if (!map_has_cells(map))
        return map_is(map, WEND_MAP_GRAPH) ? has_edge(view, site, goal)
                                           : square_between(map, site, goal) < 3.5;
    const wend_site gap = wend_lattice_offset(&map->lattice, eye, goal, true);
    const int32_t moves = view->mover->rules.moves;
    const int32_t most_axes = moves <= 6 ? 1 : moves == 26 ? 3 : 2;
    const double square = map->lattice.tiling == WEND_SQUARES
                              ? vec_dot(site_vec(gap), site_vec(gap))
                              : square_between(map, eye, goal);
    return square < most_axes + 0.5 && wend_line_sees(view, eye, goal);
}

uint32_t wend_goals_served(const wend_search *search, wend_site end) {
    const wend_order *order = &search->order;
    uint32_t best = 0;
    double least = HUGE_VAL;
    for (uint32_t i = 0; order->goal_count > 1 && i < order->goal_count; i++) {
        wend_site goal = order->goals[i];
        if (order->query.next_to ? is_next_to(&search->run.view, end, goal)
                                 : site_equals(goal, end) ||
                                       (goes_by_distance(search) && is_within(search, end, goal)))
            return i;
        double square = square_between(search->map, eye_for(&search->run.view, end, goal), goal);
        best = square < least ? i : best;
        least = fmin(square, least);
    }
    return best;
}

wend_verdict wend_goals_visit(wend_search *search, wend_trail_mark mark, wend_ticks g) {
    wend_run *run = &search->run;
    const wend_site site = search_site(search, mark.node);
    if (g > run->cost_limit) {
        run->cut_short = true;
        return VISIT_PASS_OVER;
    }
    if (wend_goals_include(search, site))
        return VISIT_ARRIVE;
    for (uint32_t i = 0; run->tracks && i < search->order.goal_count; i++) {
        double square = square_between(search->map, site, search->order.goals[i]);
        double least = run->closest.node == NO_NODE ? HUGE_VAL : run->closest_square;
        if ((square < least * (1 - TIE) ||
             (square <= least * (1 + TIE) && g < run->closest_cost)) &&
            !(view_marks(&run->view, site) & WEND_MARK_NO_STOP)) {
            run->closest = mark;
            run->closest_square = square;
            run->closest_cost = g;
        }
    }
    return VISIT_EXPAND;
}

/// Whether the overlay has shut `site` into a small pocket, which then joins the sealed places.
/// This spares a search for the nearest place from flooding the map when other units surround the
/// goal.
static bool probe_pocket(chooser *c, wend_site site) {
    wend_search *search = c->search;
    wend_site_set *sealed = &search->sealed;
    if (!c->view->overlay || !search->order.query.nearest || map_is(search->map, WEND_MAP_CALLBACK))
        return false;
    const uint32_t marked = min_uint(site_set_count(&c->view->overlay->sites), 64);
    const uint32_t first = site_set_count(sealed);
    bool shut = wend_site_set_add(sealed, &search->memory, site) != NO_NODE;
    c->failed |= !shut;
    wend_arcs arcs;
    for (uint32_t i = first; shut && i < site_set_count(sealed); i++) {
        shut = !site_equals(sealed->sites[i], search->run.start_site) &&
               i - first < 32 + marked * marked / 4;
        wend_arcs_begin(&arcs, c->view, sealed->sites[i], WAY_IN);
        for (const wend_arc *arc = arcs_next(&arcs); shut && arc; arc = arcs_next(&arcs)) {
            bool passes = site_equals(arc->site, search->run.start_site) ||
                          !(view_marks(c->view, arc->site) & WEND_MARK_ENDS_MOVE);
            c->failed |= passes && wend_site_set_add(sealed, &search->memory, arc->site) == NO_NODE;
        }
    }
    if (!shut)
        wend_site_set_cut(sealed, first);
    return shut;
}

/// Whether a path could end on a site, as far as is known without a search.
static bool may_end_on(chooser *c, wend_site site) {
    if (!view_milli(c->view, site) || view_marks(c->view, site) & WEND_MARK_NO_STOP)
        return false;
    c->any_open = true;
    return (!c->by_region || wend_mover_region(c->view->mover, site) == c->region) &&
           !site_set_holds(&c->search->sealed, site);
}

static void add_target(chooser *c, wend_site site) {
    c->failed |= wend_site_set_add(&c->search->targets, &c->search->memory, site) == NO_NODE;
}

static void offer_target(chooser *c, wend_site site) {
    if (may_end_on(c, site) && !probe_pocket(c, site))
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
    else if (map_is(map, WEND_MAP_CALLBACK))
        count = wend_mover_affected(c->view->mover, block_of(goal), parts);
    for (const wend_block *part = parts; part < parts + count; part++)
        FOR_EACH_SITE (site, *part)
            if (is_next_to(c->view, site, goal))
                offer_target(c, site);
    if (!map_is(map, WEND_MAP_GRAPH) || !map_holds(map, goal))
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
    const wend_mover *mover = nearest->mover;
    if (c->view->ignored)
        return true;
    if (c->by_region && !wend_mover_region_may_meet(mover, c->region, block))
        return false;
    return wend_nearest_may_stand(nearest, block);
}

/// Shows `visit` the places about `center`, out to a distance whose square is `bound`.
static void look_round(chooser *c, wend_site center, double bound,
                       void (*visit)(wend_nearest *nearest, wend_site site, double square)) {
    const wend_map *map = c->view->map;
    if (map_is(map, WEND_MAP_CALLBACK))
        bound = fmin(bound, ENDLESS_REACH * ENDLESS_REACH);
    wend_nearest nearest = {c->view->mover,
                            lattice_middle(&map->lattice, center),
                            wend_lattice_metric(&map->lattice),
                            bound,
                            visit,
                            may_hold_target,
                            c};
    if (map_is(map, WEND_MAP_GRAPH))
        nearest.point = wend_map_to_world(map, map_place(map, center));
    if (is_finite_vec(nearest.point))
        wend_nearest_run(&nearest);
}

/// Keeps as targets the nearest places that a path could end on.
static void keep_nearest_targets(wend_nearest *nearest, wend_site site, double square) {
    chooser *c = nearest->context;
    if (!may_end_on(c, site))
        return;
    if (square < c->least * (1 - TIE)) {
        wend_site_set_cut(&c->search->targets, 0);
        c->least = square;
        nearest->bound = square * (1 + TIE);
    }
    add_target(c, site);
}

/// Puts the targets into an order that does not depend on how they were come upon.
static bool sort_targets(chooser *c) {
    wend_search *search = c->search;
    wend_site_set *targets = &search->targets;
    wend_site sorted[2 * MAX_GOAL_BEACONS];
    const uint32_t count = site_set_count(targets);
    if (count > sizeof sorted / sizeof *sorted)
        return true;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t at = i;
        for (; at > 0 && site_precedes(targets->sites[i], sorted[at - 1]); at--)
            sorted[at] = sorted[at - 1];
        sorted[at] = targets->sites[i];
    }
    wend_site_set_cut(targets, 0);
    for (uint32_t i = 0; i < count; i++)
        offer_target(c, sorted[i]);
    return count == 0 || site_set_count(targets) > 0;
}

static void offer_nearest(chooser *c) {
    const wend_order *order = &c->search->order;
    do {
        c->least = HUGE_VAL;
        for (uint32_t i = 0; i < order->goal_count; i++)
            look_round(c, order->goals[i], c->least * (1 + TIE), keep_nearest_targets);
    } while (!sort_targets(c) && !c->failed);
}

/// Stops at the first place that is near enough to a goal and that a path could end on.
static void seek_vantage(wend_nearest *nearest, wend_site site, double square) {
    chooser *c = nearest->context;
    (void)square;
    if (view_milli(c->view, site) && wend_goals_include(c->search, site) && may_end_on(c, site)) {
        c->least = 0;
        nearest->bound = -1;
    }
}

/// With `within`, the targets only guide the estimate: they are the goals that have a vantage.
static void offer_if_in_reach(chooser *c, wend_site goal) {
    const wend_map *map = c->view->map;
    double reach = c->search->order.query.within +
                   vec_length(vec_times(site_vec(c->view->mover->body), map->lattice.shape));
    c->least = map_is(map, WEND_MAP_CALLBACK) ? 0 : HUGE_VAL;
    if (c->least > 0)
        look_round(c, goal, reach * reach * (1 + TIE), seek_vantage);
    if (c->least == 0)
        add_target(c, goal);
}

/// Of the nearest ways out of a wall, takes one in the first goal's region, and then the nearest to
/// it.
static bool escape(chooser *c) {
    wend_search *search = c->search;
    const wend_site goal = search->order.goals[0];
    const wend_mover *mover = c->view->mover;
    const bool goal_has_region = view_milli(&mover->view, goal) && !c->view->ignored;
    c->least = HUGE_VAL;
    look_round(c, search->order.start, HUGE_VAL, keep_nearest_targets);
    double least = HUGE_VAL;
    for (uint32_t i = 0; i < site_set_count(&search->targets); i++) {
        wend_site exit = search->targets.sites[i];
        double score = fmin(square_between(search->map, exit, goal), 1e20);
        score += goal_has_region && wend_mover_region(mover, exit) != wend_mover_region(mover, goal)
                     ? 1e21
                     : 0;
        if (score < least || (score == least && site_precedes(exit, search->run.start_site)))
            search->run.start_site = exit;
        least = fmin(score, least);
    }
    wend_site_set_cut(&search->targets, 0);
    c->any_open = false;
    return least < HUGE_VAL;
}

wend_status wend_goals_choose(wend_search *search) {
    const wend_order *order = &search->order;
    const wend_query *query = &order->query;
    wend_run *run = &search->run;
    chooser c = {.search = search, .view = &run->view};
    wend_site_set_cut(&search->targets, 0);
    wend_site_set_cut(&search->sealed, 0);
    run->start_site = order->start;
    run->partial = false;
    if (!map_holds(search->map, order->start))
        return WEND_ERROR_OFF_MAP;
    if (!view_milli(c.view, order->start) && !(query->escape && escape(&c)))
        return c.failed ? WEND_ERROR_MEMORY : WEND_BLOCKED_START;
    c.by_region = !(c.view->ignored && c.view->ignored->shape.solid);
    c.region = c.by_region ? wend_mover_region(query->mover, run->start_site) : 0;
    for (uint32_t i = 0; i < order->goal_count; i++)
        (query->next_to      ? offer_neighbors
         : query->within > 0 ? offer_if_in_reach
                             : offer_target)(&c, order->goals[i]);
    const bool any_open = c.any_open || query->within > 0;
    if (site_set_count(&search->targets) == 0 && query->nearest) {
        run->partial = true;
        offer_nearest(&c);
    }
    if (c.failed)
        return WEND_ERROR_MEMORY;
    if (site_set_count(&search->targets) == 0)
        return any_open ? WEND_UNREACHABLE : WEND_BLOCKED_GOAL;

    run->tracks = query->best_so_far ||
                  (query->nearest && (c.view->overlay || !wend_mover_is_two_way(query->mover) ||
                                      wend_mover_region_count(query->mover) < 0));
    run->watchful = run->tracks || goes_by_distance(search) || site_set_count(&search->targets) > 1;
    run->cost_limit =
        query->has_cost_limit ? ticks_from_cost_limit(search->map, query->cost_limit) : TICKS_MAX;
    if (query->has_cost_limit && !site_equals(order->start, run->start_site)) {
        const wend_ticks spent =
            ticks_from_cost(sqrt(square_between(search->map, order->start, run->start_site)));
        if (spent > run->cost_limit)
            return WEND_GAVE_UP;
        run->cost_limit -= spent;
    }
    return WEND_OK;
}

void wend_goals_estimate(const wend_search *search, wend_estimate *estimate) {
    const wend_order *order = &search->order;
    const wend_aim aim = {
        .sites = search->targets.sites,
        .count = site_set_count(&search->targets),
        .radius = goes_by_distance(search) ? order->query.within : 0,
        .heuristic = order->restarts > 3 ? WEND_HEURISTIC_NONE : order->query.heuristic,
        .weight = order->restarts > 1 || order->query.weight < 1 ? 1 : order->query.weight};
    wend_estimate_init(estimate, &search->run.view, &aim);
}
