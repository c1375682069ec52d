// The nearest places that match: Dijkstra's algorithm in strict order, with a look at what each
// place that it reaches would serve.
#include "map/arcs.h"
#include "map/nearest.h"
#include "search/query/goal_set.h"
#include "search/query/search.h"

/// How far `within` may reach on a map with no bounds.
enum { MAX_UNBOUNDED_WITHIN = 64 };

typedef struct matcher {
    wend_search *search;
    const wend_match *match;
    wend_place *places;
    double *costs;
    int32_t count, capacity;
    wend_coord here; ///< The place that the search has reached, and its cost.
    wend_fixed_cost g;
    bool failed; ///< For a lack of memory.
} matcher;

static bool has_matching_data(const wend_map *map, const wend_match *match, wend_coord coord) {
    return !match->data_mask ||
           ((map->ops->read(map, LAYER_DATA, coord) ^ match->data) & match->data_mask) == 0;
}

/// Whether a place can be served from several others.
static bool serves_from_afar(const wend_query *query) {
    return query->next_to || query->within > 0;
}

static void consider_match(matcher *m, wend_coord goal) {
    wend_search *search = m->search;
    const wend_match *match = m->match;
    const wend_query *query = &search->state.query;
    wend_coord_set *asked = &search->targets.coords;
    if (m->count == m->capacity || (match->set && !coord_set_holds(&match->set->coords, goal)) ||
        !has_matching_data(search->map, match, goal))
        return;
    if (serves_from_afar(query)) {
        if (coord_set_holds(asked, goal) ||
            !wend_goal_is_served(&search->targets.view, query, m->here, goal))
            return;
        m->failed |= wend_coord_set_add(asked, &search->memory, goal) == NO_NODE;
    }
    if (match->test && !match->test(match->context, map_place(search->map, goal)))
        return;
    if (m->places)
        m->places[m->count] = map_place(search->map, goal);
    if (m->costs)
        m->costs[m->count] = cost_of_fixed(m->g);
    m->count++;
}

static void consider_cells(matcher *m) {
    const wend_map *map = m->search->map;
    const wend_query *query = &m->search->state.query;
    const int32_t reach = query->next_to ? 1 : wend_goal_reach(query->mover, query);
    const wend_coord by = {reach, reach, map->ops->is_flat ? 0 : reach};
    const wend_coord_box inside = coord_box_grown(EVERYWHERE, coord_minus((wend_coord){0}, by));
    const wend_coord_box near =
        coord_box_grown(mover_body(query->mover, coord_box_clamp(inside, m->here)), by);
    wend_coord_box parts[4] = {near};
    const uint32_t count = map_has_cells(map) ? wend_lattice_clip(&map->lattice, near, parts) : 1;
    for (uint32_t i = 0; i < count; i++)
        FOR_EACH_COORD (goal, parts[i])
            consider_match(m, goal);
}

/// Keeps a node, to be looked at in order of number.
static void list_near_node(wend_nearest *nearest, wend_coord coord, double square) {
    matcher *m = nearest->context;
    wend_ranked *ranked = &m->search->ranked;
    (void)square;
    m->failed |= !RESERVE(&m->search->memory, ranked->keys, ranked->capacity, ranked->count + 1);
    if (!m->failed)
        ranked->keys[ranked->count++] = m->search->map->ops->node(m->search->map, coord);
}

static void consider_nodes(matcher *m) {
    const wend_map *map = m->search->map;
    const wend_query *query = &m->search->state.query;
    wend_ranked *ranked = &m->search->ranked;
    wend_nearest nearest = {.mover = query->mover,
                            .point = wend_map_to_world(map, map_place(map, m->here)),
                            .scale = wend_lattice_metric(&map->lattice),
                            .bound = query->within * query->within * (1 + DISTANCE_TIE),
                            .visit = list_near_node,
                            .context = m};
    ranked->count = 0;
    if (!query->next_to && is_finite_vec(nearest.point))
        map->ops->nearest(map, &nearest);
    // An edge's far end may be disabled, as a goal may be blocked.
    const wend_endpoint *endpoint =
        query->next_to ? wend_link_table_find(&map->link_table, m->here) : NULL;
    for (uint32_t i = 0; endpoint && i < endpoint->count; i++)
        list_near_node(&nearest,
                       link_table_endpoint(&map->link_table, endpoint->half_edges[i].to)->coord, 0);
    wend_sort(ranked->keys, ranked->count);
    for (uint32_t i = 0; i < ranked->count; i++)
        consider_match(m, map->ops->coord(map, (uint32_t)ranked->keys[i]));
}

static bool visit_for_match(void *context, wend_coord coord, wend_trail_mark mark,
                            wend_fixed_cost g) {
    matcher *m = context;
    (void)mark;
    if (view_marks(&m->search->targets.view, coord) & WEND_MARK_NO_STOP)
        return false;
    m->here = coord;
    m->g = g;
    if (!serves_from_afar(&m->search->state.query))
        consider_match(m, coord);
    else
        (map_has_lattice(m->search->map) ? consider_cells : consider_nodes)(m);
    return m->count == m->capacity || m->failed;
}

static wend_status accept_match(wend_search *search, wend_place start, const wend_match *match,
                                const wend_query *query) {
    wend_error *error = &search->error;
    const wend_status status = wend_search_accept(search, start, &start, 1, query);
    if (status != WEND_OK)
        return status;
    query = &search->state.query;
    if (!IS_ZEROED(match->reserved))
        return wend_fail_reserved(error, "wend_match");
    if (match->set && match->set->map != search->map)
        return wend_fail(error, WEND_ERROR_ARGUMENT, "the set of goals belongs to another map");
    if (match->data & ~match->data_mask)
        return wend_fail(error, WEND_ERROR_ARGUMENT,
                         "a match's data has bits that its data_mask leaves out");
    if (query->nearest || query->best_so_far || query->escape)
        return wend_fail(error, WEND_ERROR_ARGUMENT,
                         "nearest, best_so_far and escape need a goal, and not a match");
    if (search->map->ops->is_continuous)
        return wend_fail(error, WEND_ERROR_UNSUPPORTED,
                         "%s has no cells to match: use wend_find_any", search->map->ops->name);
    if (search->map->ops->is_unbounded && query->within > MAX_UNBOUNDED_WITHIN)
        return wend_fail(error, WEND_ERROR_LIMIT, "on %s a match is found within at most %d cells",
                         search->map->ops->name, MAX_UNBOUNDED_WITHIN);
    return WEND_OK;
}

static wend_status run_matcher(matcher *m, int64_t max_nodes) {
    wend_search *search = m->search;
    wend_status status = wend_search_begin_flood(search, visit_for_match, m, true);
    wend_coord_set_cut(&search->targets.coords, 0);
    if (status == WEND_RUNNING && m->match->set && coord_set_count(&m->match->set->coords) == 0)
        status = WEND_UNREACHABLE;
    status = status == WEND_RUNNING ? wend_search_flood(search, max_nodes) : status;
    return m->failed ? WEND_ERROR_MEMORY : unless_failed(search->map, status);
}

/// Hands a set's goals to an ordinary query, which can aim at them.
static wend_status find_listed(wend_search *search, const wend_match *match, wend_path *path) {
    const wend_map *map = search->map;
    const wend_coord_set *coords = &match->set->coords;
    wend_ranked *ranked = &search->ranked;
    wend_query_state *state = &search->state;
    ranked->count = 0;
    if (!RESERVE(&search->memory, ranked->keys, ranked->capacity, coord_set_count(coords)) ||
        !RESERVE(&search->memory, state->goals, state->goal_capacity, coord_set_count(coords))) {
        wend_search_explain(search, WEND_ERROR_MEMORY);
        return WEND_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < coord_set_count(coords); i++)
        if (map_holds(map, coords->coords[i]) && has_matching_data(map, match, coords->coords[i]))
            ranked->keys[ranked->count++] = map->ops->node(map, coords->coords[i]);
    if (ranked->count == 0)
        return WEND_UNREACHABLE;
    wend_sort(ranked->keys, ranked->count);
    for (state->goal_count = 0; state->goal_count < ranked->count; state->goal_count++)
        state->goals[state->goal_count] =
            map->ops->coord(map, (uint32_t)ranked->keys[state->goal_count]);
    state->query.weight = 0;
    state->query.method = WEND_METHOD_AUTO;
    state->query.heuristic = WEND_HEURISTIC_AUTO;
    const wend_status status = wend_search_run(search, path);
    path->goal_index = 0;
    return status == WEND_BLOCKED_GOAL ? WEND_UNREACHABLE : status;
}

static wend_status publish_match(wend_search *search, wend_path *path) {
    wend_kernel *kernel = &search->kernel;
    const wend_view *view = &search->targets.view;
    wend_status status = wend_kernel_retrace(kernel, kernel->run.arrival);
    status = status == WEND_OK ? wend_search_finish_route(search, view, path) : status;
    return status == WEND_OK ? WEND_FOUND : status;
}

wend_status wend_find_match(wend_search *search, wend_place start, const wend_match *match,
                            const wend_query *query, wend_path *path) {
    // Listing a goal takes about as long as expanding this many nodes.
    enum { NODES_A_GOAL = 4, FEWEST_NODES = 128 };
    *path = no_path(WEND_OK, search->map->log.revision, start);
    wend_status status = accept_match(search, start, match, query);
    if (status != WEND_OK)
        return path->status = status;
    const int64_t max_nodes = search->state.query.max_nodes;
    const int64_t patience =
        match->set && !match->test && !search->map->ops->is_unbounded
            ? FEWEST_NODES + NODES_A_GOAL * (int64_t)coord_set_count(&match->set->coords)
            : INT64_MAX;
    matcher m = {search, match, .places = &path->goal, .capacity = 1};
    status = run_matcher(&m, patience < max_nodes ? patience : max_nodes);
    path->expanded = search->kernel.expanded;
    path->method = path->expanded > 0 ? WEND_METHOD_ASTAR : WEND_METHOD_AUTO;
    if (status == WEND_GAVE_UP && path->expanded >= patience && patience < max_nodes)
        return path->status = find_listed(search, match, path);
    status = status == WEND_FOUND ? publish_match(search, path) : status;
    if (status < 0)
        wend_search_explain(search, status);
    return path->status = status;
}

wend_status wend_find_matches(wend_search *search, wend_place start, const wend_match *match,
                              const wend_query *query, wend_place *places, double *costs,
                              int32_t capacity, int32_t *count) {
    *count = 0;
    wend_status status = accept_match(search, start, match, query);
    if (status != WEND_OK)
        return status;
    if (capacity < 1)
        return wend_fail(&search->error, WEND_ERROR_ARGUMENT, "a query cannot find %d matches",
                         capacity);
    // Once it has found a whole set, there is no more to look for.
    if (match->set && coord_set_count(&match->set->coords) > 0)
        capacity = min_int(capacity, (int32_t)coord_set_count(&match->set->coords));
    matcher m = {search, match, .capacity = capacity};
    m.places = places;
    m.costs = costs;
    status = run_matcher(&m, search->state.query.max_nodes);
    if (status < 0)
        wend_search_explain(search, status);
    *count = status < 0 ? 0 : m.count;
    return status == WEND_UNREACHABLE && m.count > 0 ? WEND_FOUND : status;
}
