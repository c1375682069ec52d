// A random place that can be reached. Each place gets a hash of itself and the seed, and the lowest
// wins, so the order in which they are met makes no difference.
#include "map/region.h"
#include "search/query/search.h"
#include "wend/match.h"

typedef struct place_draw {
    const wend_view *view;
    uint64_t seed, lowest;
    wend_coord winner;
    bool has_winner;
} place_draw;

static uint64_t seeded_hash(uint64_t seed, wend_coord coord) {
    const uint32_t own = hash_coord(coord, 0);
    const uint32_t high = hash_in(hash_in(own, (uint32_t)seed), (uint32_t)(seed >> 32));
    return (uint64_t)high << 32 | hash_in(high, own);
}

static bool enter_draw(void *context, wend_coord coord) {
    place_draw *draw = context;
    const uint64_t hash = seeded_hash(draw->seed, coord);
    if ((!draw->has_winner || hash < draw->lowest) &&
        !(view_marks(draw->view, coord) & WEND_MARK_NO_STOP))
        *draw = (place_draw){draw->view, draw->seed, hash, coord, true};
    return true;
}

static bool visit_for_draw(void *context, wend_coord coord, wend_trail_mark mark,
                           wend_fixed_cost g) {
    (void)mark;
    (void)g;
    return !enter_draw(context, coord);
}

/// Nodes that are picked from the whole map soon hit a large region.
static void draw_from_region(place_draw *draw, wend_coord start) {
    enum { TRIES = 96 };
    const wend_mover *mover = draw->view->mover;
    const wend_map *map = mover->map;
    for (int32_t i = 0; i < TRIES; i++) {
        const uint64_t hash = seeded_hash(draw->seed, (wend_coord){i, 0, -1});
        const wend_coord coord = map->ops->coord(map, (uint32_t)(hash % map->node_count));
        if (view_cell_cost(draw->view, coord) && wend_mover_in_one_region(mover, start, coord)) {
            enter_draw(draw, coord);
            return;
        }
    }
    wend_region_each(mover, start, enter_draw, draw);
}

static wend_status draw_by_flood(wend_search *search, place_draw *draw) {
    const wend_query *query = &search->state.query;
    wend_status status = WEND_STALE;
    for (bool strict = false; status == WEND_STALE; strict = true) {
        status = wend_search_begin_flood(search, visit_for_draw, draw, strict);
        status = status == WEND_RUNNING ? wend_search_flood(search, query->max_nodes) : status;
    }
    const bool is_whole = status == WEND_UNREACHABLE ||
                          (status == WEND_GAVE_UP && search->kernel.expanded < query->max_nodes);
    return is_whole && draw->has_winner ? WEND_FOUND : status;
}

wend_status wend_find_random(wend_search *search, wend_place start, uint64_t seed,
                             const wend_query *query, wend_place *place) {
    wend_query asked = wend_query_limits_of(query);
    asked.max_nodes = query ? query->max_nodes : 0;
    wend_status status = wend_search_accept(search, start, &start, 1, &asked);
    if (status != WEND_OK)
        return status;
    if (search->map->ops->is_continuous)
        return wend_navmesh_draw_place(search, seed, place);
    const wend_mover *mover = search->state.query.mover;
    const wend_view view = wend_view_make(mover, asked.overlay);
    place_draw draw = {.view = &view, .seed = seed};
    status = WEND_FOUND;
    if (view_has_marks(&view) || asked.has_cost_limit || !wend_mover_is_two_way(mover) ||
        wend_mover_region_count(mover) < 0 || !view_cell_cost(&view, search->state.start))
        status = draw_by_flood(search, &draw);
    else
        draw_from_region(&draw, search->state.start);
    status = unless_failed(search->map, status);
    if (status == WEND_FOUND)
        *place = map_place(search->map, draw.winner);
    if (status < 0)
        wend_search_explain(search, status);
    return status;
}
