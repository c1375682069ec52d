// Chooses targets: the goals, the places next to or near them, or the nearest that can be reached.
#include "search/query/targets.h"

#include "map/arcs.h"
#include "search/heuristic/vicinity.h"
#include "search/query/limits.h"

enum {
    /// How far from a place a callback map is searched for an open one.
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
    bool any_open;   ///< Some candidate was cut off rather than blocked.
    bool failed;     ///< For a lack of memory.
    double least;    ///< The square of the distance of the nearest places so far.
    wend_coord goal; ///< The one in hand, for `within`.
} chooser;

bool wend_targets_include(const wend_targets *targets, wend_coord coord) {
    if (!targets_go_by_distance(targets))
        return coord_set_holds(&targets->coords, coord);
    const wend_view *view = &targets->view;
    const wend_query *query = targets->trip.query;
    const uint32_t count = coord_set_count(&targets->coords);
    bool serves =
        count > FEW_TRIP_GOALS && wend_goal_buckets_served(&targets->buckets, view, query, coord);
    for (uint32_t i = 0; count <= FEW_TRIP_GOALS && i < count && !serves; i++)
        serves = wend_goal_is_served(view, query, coord, targets->coords.coords[i]);
    return serves && !(view_marks(view, coord) & WEND_MARK_NO_STOP);
}

uint32_t wend_targets_goal_served(const wend_targets *targets, wend_coord end) {
    const wend_trip *trip = &targets->trip;
    const wend_view *view = &targets->view;
    uint32_t best = 0;
    double least = HUGE_VAL;
    for (uint32_t n = 0; trip->goal_count > 1 && n < targets->near_goals.count; n++) {
        const uint32_t i = targets->near_goals.items[n];
        const wend_coord goal = trip->goals[i];
        if (wend_goal_is_served(view, trip->query, end, goal))
            return i;
        const double square =
            wend_goal_square(view->map, wend_goal_nearest_cell(view, end, goal), goal);
        best = square < least ? i : best;
        least = fmin(square, least);
    }
    return best;
}

bool wend_targets_visit(void *context, wend_coord coord, wend_trail_mark mark, wend_fixed_cost g) {
    wend_targets *targets = context;
    if (wend_targets_include(targets, coord))
        return true;
    for (uint32_t i = 0; targets->tracks && i < targets->trip.goal_count; i++) {
        const double square = wend_goal_square(targets->view.map, coord, targets->trip.goals[i]);
        const double least = targets->closest.node == NO_NODE ? HUGE_VAL : targets->closest_square;
        if ((square < least * (1 - DISTANCE_TIE) ||
             (square <= least * (1 + DISTANCE_TIE) && g < targets->closest_cost)) &&
            !(view_marks(&targets->view, coord) & WEND_MARK_NO_STOP)) {
            targets->closest = mark;
            targets->closest_square = square;
            targets->closest_cost = g;
        }
    }
    return false;
}

/// Whether a path could end on a place, as far as is known without a search.
static bool may_end_on(chooser *c, wend_coord coord) {
    if (!view_cell_cost(c->view, coord) || view_marks(c->view, coord) & WEND_MARK_NO_STOP)
        return false;
    c->any_open = true;
    const bool is_cut_off = (c->by_region && view_region(c->view, coord) != c->region) ||
                            pocket_seals(&c->targets->pocket, coord);
    c->targets->has_cut_off |= is_cut_off;
    return !is_cut_off;
}

static void add_target(chooser *c, wend_coord coord) {
    c->failed |= wend_coord_set_add(&c->targets->coords, c->memory, coord) == NO_NODE;
}

static void offer_target(chooser *c, wend_coord coord) {
    if (may_end_on(c, coord))
        add_target(c, coord);
}

static void offer_neighbors(chooser *c, wend_coord goal) {
    const wend_map *map = c->view->map;
    wend_coord_box parts[4];
    uint32_t count = 0;
    if (map_has_cells(map))
        count = wend_lattice_clip(
            &map->lattice,
            coord_box_grown((wend_coord_box){coord_minus(goal, c->view->mover->body), goal},
                            (wend_coord){1, 1, 1}),
            parts);
    else if (map->ops->is_unbounded)
        count = wend_mover_affected(c->view->mover, coord_box_of(goal), parts);
    for (const wend_coord_box *part = parts; part < parts + count; part++)
        FOR_EACH_COORD (coord, *part)
            if (wend_goal_is_served(c->view, c->query, coord, goal))
                offer_target(c, coord);
    if (!map->ops->has_edges || !map_holds(map, goal))
        return;
    wend_arcs arcs;
    wend_arcs_begin_links(&arcs, c->view, goal, WAY_IN);
    for (const wend_arc *arc = arcs_next(&arcs); arc; arc = arcs_next(&arcs))
        if (!coord_equals(arc->coord, goal))
            offer_target(c, arc->coord);
}

/// Skips the chunks that the start's region has no part in.
static bool may_hold_target(const wend_nearest *nearest, wend_coord_box box) {
    const chooser *c = nearest->context;
    if (c->view->ignored)
        return true;
    return (!c->by_region || wend_mover_region_may_meet(nearest->mover, c->region, box)) &&
           wend_nearest_may_stand(nearest, box);
}

/// Calls `visit` for the places around `center`, out to a distance whose square is `bound`.
static void look_round(chooser *c, wend_coord center, double bound,
                       void (*visit)(wend_nearest *nearest, wend_coord coord, double square)) {
    const wend_map *map = c->view->map;
    if (map_is_endless(map))
        bound = fmin(bound, ENDLESS_REACH * ENDLESS_REACH);
    wend_nearest nearest = {c->view->mover,
                            lattice_middle(&map->lattice, center),
                            wend_lattice_metric(&map->lattice),
                            bound,
                            visit,
                            may_hold_target,
                            c,
                            true};
    if (!map_has_lattice(map))
        nearest.point = wend_map_to_world(map, map_place(map, center));
    if (is_finite_vec(nearest.point))
        map->ops->nearest(map, &nearest);
}

/// Keeps as targets the nearest places that a path could end on.
static void keep_nearest_targets(wend_nearest *nearest, wend_coord coord, double square) {
    chooser *c = nearest->context;
    if (!may_end_on(c, coord))
        return;
    if (square < c->least * (1 - DISTANCE_TIE)) {
        wend_coord_set_cut(&c->targets->coords, 0);
        c->least = square;
        nearest->bound = square * (1 + DISTANCE_TIE);
    }
    add_target(c, coord);
}

/// Sorts the targets, so that results do not depend on the order in which they were found.
static void sort_targets(chooser *c) {
    wend_coord_set *coords = &c->targets->coords;
    wend_coord sorted[2 * MAX_HEURISTIC_TARGETS];
    const uint32_t count = coord_set_count(coords);
    if (count > sizeof sorted / sizeof *sorted)
        return;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t at = i;
        for (; at > 0 && coord_precedes(coords->coords[i], sorted[at - 1]); at--)
            sorted[at] = sorted[at - 1];
        sorted[at] = coords->coords[i];
    }
    wend_coord_set_cut(coords, 0);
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

static bool serves_goal_in_hand(chooser *c, wend_coord coord) {
    return view_cell_cost(c->view, coord) &&
           wend_goal_is_served(c->view, c->query, coord, c->goal) && may_end_on(c, coord);
}

/// Calls `visit` for the places that may be within the query's distance of a goal.
static void look_within(chooser *c, wend_coord goal,
                        void (*visit)(wend_nearest *nearest, wend_coord coord, double square)) {
    const double reach = c->query->within + mover_body_length(c->view->mover);
    c->goal = goal;
    look_round(c, goal, reach * reach * (1 + DISTANCE_TIE), visit);
}

static void stop_at_first_served(wend_nearest *nearest, wend_coord coord, double square) {
    chooser *c = nearest->context;
    (void)square;
    if (serves_goal_in_hand(c, coord)) {
        add_target(c, c->goal);
        nearest->bound = -1;
    }
}

/// With `within`, a goal counts if a path could end on some place that serves it.
static void offer_if_in_reach(chooser *c, wend_coord goal) {
    c->goal = goal;
    if (map_is_endless(c->view->map) || serves_goal_in_hand(c, goal))
        add_target(c, goal);
    else
        look_within(c, goal, stop_at_first_served);
}

/// Of the nearest ways out of a wall, takes one in the first goal's region, and then the nearest to
/// it.
static bool escape(chooser *c) {
    wend_targets *targets = c->targets;
    const wend_coord goal = targets->trip.goals[0];
    const wend_mover *mover = c->view->mover;
    const bool goal_has_region = view_cell_cost(&mover->view, goal) && !c->view->ignored;
    // A pocket that is sealed off from one exit may contain another exit, so pockets are ignored
    // here.
    const uint32_t sealed_count = targets->pocket.sealed_count;
    targets->pocket.sealed_count = 0;
    c->least = HUGE_VAL;
    look_round(c, targets->trip.start, HUGE_VAL, keep_nearest_targets);
    targets->pocket.sealed_count = sealed_count;
    double least = HUGE_VAL;
    for (uint32_t i = 0; i < coord_set_count(&targets->coords); i++) {
        wend_coord exit = targets->coords.coords[i];
        double score = fmin(wend_goal_square(c->view->map, exit, goal), 1e20);
        score += goal_has_region && wend_mover_region(mover, exit) != wend_mover_region(mover, goal)
                     ? 1e21
                     : 0;
        if (score < least || (score == least && coord_precedes(exit, targets->start)))
            targets->start = exit;
        least = fmin(score, least);
    }
    wend_coord_set_cut(&targets->coords, 0);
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
    void (*offer)(chooser *, wend_coord) = c->query->next_to      ? offer_neighbors
                                           : c->query->within > 0 ? offer_if_in_reach
                                                                  : offer_target;
    for (;; targets->trip.widenings++) {
        list_near_goals(c);
        for (uint32_t i = 0; i < targets->near_goals.count; i++)
            offer(c, targets->trip.goals[targets->near_goals.items[i]]);
        if (coord_set_count(&targets->coords) > 0 || !targets->horizon || c->failed)
            return;
    }
}

static wend_status limit_cost(wend_targets *targets) {
    const wend_query *query = targets->trip.query;
    const wend_map *map = targets->view.map;
    targets->cost_limit =
        query->has_cost_limit ? fixed_cost_of_limit(map, query->cost_limit) : FIXED_COST_MAX;
    if (!query->has_cost_limit || coord_equals(targets->trip.start, targets->start))
        return WEND_OK;
    const wend_fixed_cost spent =
        fixed_cost_of(sqrt(wend_goal_square(map, targets->trip.start, targets->start)));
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
    targets->view.memo = &targets->memo;
    targets->memo.count = 0;
    chooser c = {.targets = targets, .memory = memory, .view = view, .query = query};
    wend_coord_set_cut(&targets->coords, 0);
    targets->start = trip->start;
    targets->partial = targets->has_cut_off = false;
    // A callback map has no steps backward, by which to find that a target is out of reach.
    targets->tracks =
        query->best_so_far || (query->nearest && (trip->must_track || map_is_endless(view->map)));
    if (!map_holds(view->map, trip->start))
        return WEND_ERROR_OFF_MAP;
    if (!view_cell_cost(view, trip->start) && !(query->escape && escape(&c)))
        return c.failed ? WEND_ERROR_MEMORY : WEND_BLOCKED_START;
    c.by_region = !(view->ignored && view->ignored->shape.solid);
    c.region = c.by_region ? view_region(view, targets->start) : 0;
    offer_goals(&c);
    targets->failure = c.any_open || query->within > 0 ? WEND_UNREACHABLE : WEND_BLOCKED_GOAL;
    if (coord_set_count(&targets->coords) == 0 && query->nearest) {
        targets->partial = true;
        offer_nearest(&c);
    }
    const uint32_t count = coord_set_count(&targets->coords);
    if (c.failed || (targets_go_by_distance(targets) && count > FEW_TRIP_GOALS &&
                     !wend_goal_buckets_fill(&targets->buckets, memory, view, query,
                                             targets->coords.coords, count)))
        return WEND_ERROR_MEMORY;
    return count == 0 ? targets->failure : limit_cost(targets);
}

static bool has_goal_in(const wend_trip *trip, wend_coord_box box) {
    bool has = false;
    for (uint32_t i = 0; i < trip->goal_count; i++)
        has |= coord_box_holds(box, trip->goals[i]);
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
        !coord_equals(targets->start, trip->start) ||
        !view_cell_cost(&targets->view, trip->start) ||
        ((targets->has_cut_off || targets_go_by_distance(targets)) &&
         mover_may_have_gained(mover, since)))
        return false;
    const int32_t reach = wend_goal_reach(mover, trip->query) + 1;
    const wend_coord margin = coord_plus(mover->reach, (wend_coord){reach, reach, reach});
    for (uint32_t i = change_log_since(log, since); i < log->count; i++) {
        if (change_is_total(log->changes[i].box))
            return false;
        wend_coord_box parts[4];
        for (uint32_t j = wend_lattice_clip(&map->lattice,
                                            coord_box_grown(log->changes[i].box, margin), parts);
             j-- > 0;)
            if (has_goal_in(trip, parts[j]))
                return false;
    }
    return true;
}

double wend_targets_area(const wend_targets *targets) {
    const wend_map *map = targets->view.map;
    const double count = coord_set_count(&targets->coords);
    if (!targets_go_by_distance(targets) || !map_has_cells(map))
        return count;
    const double side = 2 * targets->trip.query->within + 1;
    return count * side * side * fmin(side, map->lattice.size.z);
}

static void seed_if_served(wend_nearest *nearest, wend_coord coord, double square) {
    chooser *c = nearest->context;
    (void)square;
    if (serves_goal_in_hand(c, coord))
        c->failed |= wend_coord_set_add(&c->targets->pocket.coords, c->memory, coord) == NO_NODE;
}

bool wend_targets_seed_pocket(wend_targets *targets, wend_memory *memory) {
    chooser c = {
        .targets = targets, .memory = memory, .view = &targets->view, .query = targets->trip.query};
    for (uint32_t i = 0; i < coord_set_count(&targets->coords); i++) {
        const wend_coord coord = targets->coords.coords[i];
        if (targets_go_by_distance(targets))
            look_within(&c, coord, seed_if_served);
        else
            c.failed |= wend_coord_set_add(&targets->pocket.coords, memory, coord) == NO_NODE;
    }
    return !c.failed;
}

void wend_targets_release(wend_targets *targets, wend_memory *memory) {
    list_release(&targets->near_goals, memory);
    wend_coord_set_release(&targets->coords, memory);
    wend_coord_set_release(&targets->pocket.coords, memory);
    wend_goal_buckets_release(&targets->buckets, memory);
}
