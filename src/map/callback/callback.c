// Callback maps, whose steps and terrain come from the game's own functions.
#include "map/mover.h"

static uint32_t callback_node(const wend_map *map, wend_coord coord) {
    (void)map;
    (void)coord;
    return NO_NODE;
}

static uint32_t callback_read(const wend_map *map, wend_layer layer, wend_coord coord) {
    const wend_callback_options *game = &map->callback;
    if (layer != LAYER_TERRAIN || !game->terrain)
        return 0;
    return game->terrain(game->context, map_place(map, coord));
}

static void callback_holds_nothing(wend_map *map) {
    (void)map;
}

static void callback_rebuild(wend_mover *mover) {
    mover->max_steps = WEND_CALLBACK_MAX_STEPS;
}

static uint32_t callback_place_cost(const wend_view *view, wend_coord coord) {
    return view_apply(view, coord,
                      view->mover->raw_cost[callback_read(view->map, LAYER_TERRAIN, coord)]);
}

static int32_t callback_steps(const wend_view *view, wend_coord coord, wend_way way,
                              wend_arc *arcs) {
    const wend_callback_options *game = &view->map->callback;
    wend_neighbor offers[WEND_CALLBACK_MAX_STEPS] = {0};
    int32_t offered =
        way == WAY_OUT ? game->neighbors(game->context, map_place(view->map, coord), offers) : 0;
    if (offered < 0 || offered > WEND_CALLBACK_MAX_STEPS)
        return WEND_ERROR_ARGUMENT;
    int32_t count = 0;
    for (const wend_neighbor *offer = offers; offer < offers + offered; offer++) {
        if (!IS_ZEROED(offer->reserved))
            return WEND_ERROR_ARGUMENT;
        double factor = view->mover->kind_factors[offer->kind];
        if (offer->cost >= WEND_IMPASSABLE || factor == WEND_IMPASSABLE)
            continue;
        if (!(offer->cost >= 0 && offer->cost <= WEND_MAX_LINK_COST))
            return WEND_ERROR_ARGUMENT;
        wend_coord next = {offer->place.x, offer->place.y, offer->place.z};
        uint32_t cell_cost = view_cell_cost(view, next);
        double cost = offer->cost * factor * ((double)cell_cost / CELL_COST_ONE);
        if (cell_cost)
            arcs[count++] = (wend_arc){.coord = next,
                                       .node = NO_NODE,
                                       .fixed_cost = fixed_cost_of(cost),
                                       .cost = cost,
                                       .kind = offer->kind};
    }
    return count;
}

static bool callback_contains(const wend_map *map, wend_coord coord) {
    (void)map;
    (void)coord;
    return true;
}

static double callback_estimate(const wend_map *map, wend_coord from, wend_coord to) {
    return map->callback.heuristic(map->callback.context, map_place(map, from), map_place(map, to));
}

static bool callback_has_estimate(const wend_map *map) {
    return map->callback.heuristic != NULL;
}

static bool callback_has_failed(const wend_map *map) {
    return map->callback.has_failed && map->callback.has_failed(map->callback.context);
}

static int64_t callback_max_nodes(const wend_map *map) {
    return map->callback.max_nodes;
}

static const wend_map_ops callback_map_ops = {
    .type = WEND_MAP_CALLBACK,
    .name = "a callback map",
    .is_unbounded = true,
    .chunk_shift = GRID_CHUNK_SHIFT,
    .node = callback_node,
    .contains = callback_contains,
    .locate = wend_lattice_locate,
    .nearest = wend_lattice_nearest,
    .read = callback_read,
    .clear = callback_holds_nothing,
    .release = callback_holds_nothing,
    .complete_rules = wend_refuse_rules,
    .rebuild = callback_rebuild,
    .place_cost = callback_place_cost,
    .steps = callback_steps,
    .estimate = callback_estimate,
    .has_estimate = callback_has_estimate,
    .has_failed = callback_has_failed,
    .default_max_nodes = callback_max_nodes,
};

static wend_status init_callback_map(wend_map *map, const void *options) {
    wend_callback_options *game = &map->callback;
    *game = *(const wend_callback_options *)options;
    if (!IS_ZEROED(game->reserved))
        return wend_fail_reserved(&map->error, "wend_callback_options");
    if (!game->neighbors)
        return wend_fail(&map->error, WEND_ERROR_ARGUMENT,
                         "a callback map needs a function for neighbors");
    if (game->max_nodes < 0)
        return wend_fail(&map->error, WEND_ERROR_ARGUMENT, "a limit of nodes cannot be negative");
    game->max_nodes = game->max_nodes ? game->max_nodes : WEND_CALLBACK_MAX_NODES;
    // With a terrain callback, any terrain may occur.
    for (uint32_t terrain = 0; terrain < (game->terrain ? TERRAIN_COUNT : 1); terrain++)
        map->census.cells[terrain] = 1;
    return WEND_OK;
}

wend_map *wend_callback_map_create(const wend_callback_options *options) {
    if (!options)
        return NULL;
    return wend_map_create(&(wend_blueprint){.ops = &callback_map_ops,
                                             .frame = &options->frame,
                                             .allocator = &options->allocator,
                                             .error = options->error,
                                             .init = init_callback_map,
                                             .options = options});
}

wend_status wend_map_report_change(wend_map *map, wend_box box) {
    if (!map_is(map, WEND_MAP_CALLBACK))
        return wend_map_fail_unsupported(map, "reported changes: only a callback map needs them");
    wend_coord_box area = {{box.min.x, box.min.y, box.min.z}, {box.max.x, box.max.y, box.max.z}};
    if (coord_box_is_empty(area))
        return wend_fail(&map->error, WEND_ERROR_ARGUMENT,
                         "the box is inside out: min must not exceed max");
    wend_map_announce(map, area, EDIT_CHEAPENS);
    return WEND_OK;
}
