// Maps that the game answers for.
#include "map/mover.h"

static uint32_t callback_node(const wend_map *map, wend_site site) {
    (void)map;
    (void)site;
    return NO_NODE;
}

static uint32_t callback_read(const wend_map *map, wend_layer layer, wend_site site) {
    const wend_callback_options *game = &map->callback;
    if (layer != LAYER_TERRAIN || !game->terrain)
        return 0;
    return game->terrain(game->context, map_place(map, site));
}

static void callback_holds_nothing(wend_map *map) {
    (void)map;
}

static void callback_rebuild(wend_mover *mover) {
    mover->max_steps = WEND_CALLBACK_MAX_STEPS;
}

static uint32_t callback_milli(const wend_view *view, wend_site site) {
    return view_apply(view, site, view->mover->fine[callback_read(view->map, LAYER_TERRAIN, site)]);
}

static int32_t callback_steps(const wend_view *view, wend_site site, wend_way way, wend_arc *arcs) {
    const wend_callback_options *game = &view->map->callback;
    wend_neighbor offers[WEND_CALLBACK_MAX_STEPS] = {0};
    int32_t offered =
        way == WAY_OUT ? game->neighbors(game->context, map_place(view->map, site), offers) : 0;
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
        wend_site next = {offer->place.x, offer->place.y, offer->place.z};
        uint32_t milli = view_milli(view, next);
        double cost = offer->cost * factor * ((double)milli / MILLI_ONE);
        if (milli)
            arcs[count++] = (wend_arc){.site = next,
                                       .node = NO_NODE,
                                       .ticks = ticks_from_cost(cost),
                                       .cost = cost,
                                       .kind = offer->kind};
    }
    return count;
}

static bool callback_contains(const wend_map *map, wend_site site) {
    (void)map;
    (void)site;
    return true;
}

static double callback_estimate(const wend_map *map, wend_site from, wend_site to) {
    return map->callback.heuristic(map->callback.context, map_place(map, from), map_place(map, to));
}

static bool callback_has_estimate(const wend_map *map) {
    return map->callback.heuristic != NULL;
}

static int64_t callback_max_nodes(const wend_map *map) {
    return map->callback.max_nodes;
}

static const wend_world callback_world = {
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
    .milli = callback_milli,
    .steps = callback_steps,
    .estimate = callback_estimate,
    .has_estimate = callback_has_estimate,
    .default_max_nodes = callback_max_nodes,
};

static wend_status furnish_callbacks(wend_map *map, const void *options) {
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
    // Any terrain may turn up.
    for (uint32_t terrain = 0; terrain < (game->terrain ? TERRAIN_COUNT : 1); terrain++)
        map->census.cells[terrain] = 1;
    return WEND_OK;
}

wend_map *wend_callback_map_create(const wend_callback_options *options) {
    if (!options)
        return NULL;
    return wend_map_create(&(wend_blueprint){.world = &callback_world,
                                             .frame = &options->frame,
                                             .allocator = &options->allocator,
                                             .error = options->error,
                                             .furnish = furnish_callbacks,
                                             .options = options});
}

wend_status wend_map_report_change(wend_map *map, wend_box box) {
    if (!map_is(map, WEND_MAP_CALLBACK))
        return wend_map_fail_unsupported(map, "changes reported to it: it knows of them itself");
    wend_block block = {{box.min.x, box.min.y, box.min.z}, {box.max.x, box.max.y, box.max.z}};
    if (block_is_empty(block))
        return wend_fail(&map->error, WEND_ERROR_ARGUMENT,
                         "the box is inside out: min must not exceed max");
    wend_map_announce(map, block, EDIT_EASES);
    return WEND_OK;
}
