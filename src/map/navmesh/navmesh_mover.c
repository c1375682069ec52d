// Keeps a mover's layers, its docks and its regions up to date with the tiles.
#include "map/mover.h"

/// Rounding may move a wall this many quanta.
enum { RADIUS_ALLOWANCE = 3 };

bool wend_navmesh_mover_init(wend_mover *mover) {
    mover->navmesh.bare.tree = mover->navmesh.inset.tree = &mover->map->navmesh.tree;
    return true;
}

static void clear_layers(wend_mover *mover) {
    wend_navmesh_mover *own = &mover->navmesh;
    if (!own->bare.tree)
        return;
    // A search tells by the clock that its layer has changed, even if it is now the other one.
    own->bare.clock = own->inset.clock = max_u64(own->bare.clock, own->inset.clock);
    wend_layer_clear(&own->bare);
    wend_layer_clear(&own->inset);
    list_release(&own->dirty, &mover->map->memory);
}

void wend_navmesh_mover_destroy(wend_mover *mover) {
    clear_layers(mover);
    // Inside an edit, other movers may still point to plans that have been retired.
    if (map_has_floors(mover->map) && mover->map->edit_depth == 0)
        wend_floors_prune(mover->map);
}

static wend_status draw_flat_tile(wend_mover *mover, uint32_t tile, wend_tile_mesh *mesh) {
    const wend_tile_tree *tree = &mover->map->navmesh.tree;
    const wend_tile_node *node = &tree->nodes[tile];
    wend_workshop *shop = &mover->map->navmesh.shop;
    wend_workshop_begin(shop, node->box);
    for (uint32_t i = 0; i < node->entries.count && shop->status == WEND_OK; i++) {
        const wend_entry *entry = &node->entries.items[i];
        wend_part *part = tree_part(tree, entry->part);
        if (!part->scratch)
            part->scratch = (int32_t)wend_workshop_add_part(shop, part->paint, part->shape) + 1;
        if (!entry->winding)
            wend_workshop_add_edge(shop, (uint32_t)part->scratch - 1, entry->a, entry->b);
        else if (shop->status == WEND_OK)
            shop->parts[part->scratch - 1].winding += entry->winding;
    }
    for (uint32_t i = 0; i < node->entries.count; i++)
        tree_part(tree, node->entries.items[i].part)->scratch = 0;
    return wend_workshop_finish(shop, mover->passable, mesh);
}

static wend_status make_bare_tile(wend_mover *mover, uint32_t tile) {
    wend_tile_mesh mesh;
    const wend_status status =
        (map_has_floors(mover->map) ? wend_floors_carve : draw_flat_tile)(mover, tile, &mesh);
    wend_layer_replace(&mover->navmesh.bare, tile, mesh);
    return status;
}

/// Makes the inset tiles again that lie near the bare ones which have just been laid.
static wend_status follow_with_inset(wend_mover *mover) {
    wend_navmesh_mover *own = &mover->navmesh;
    wend_layer_mesh *inset = &own->inset;
    const wend_tile_tree *tree = inset->tree;
    if (!wend_layer_begin(inset) ||
        !RESERVE(tree->memory, own->dirty.items, own->dirty.capacity, tree->count))
        return WEND_ERROR_MEMORY;
    wend_inset_list_affected(inset, &own->bare, own->radius);
    own->dirty.count = inset->listed.count;
    memcpy(own->dirty.items, inset->listed.items, own->dirty.count * sizeof(uint32_t));
    wend_layer_unlist(inset);
    for (uint32_t i = 0; i < own->dirty.count; i++) {
        const uint32_t tile = own->dirty.items[i];
        // The node may stand for another box than it did.
        if (tree->nodes[tile].is_listed)
            inset->tiles[tile].inputs = 2;
        wend_tile_mesh mesh;
        const wend_status status = wend_inset_tile(&own->bare, &mover->map->navmesh.shop, tile,
                                                   own->radius, &inset->tiles[tile].inputs, &mesh);
        if (status < 0)
            return status;
        if (status == WEND_OK)
            wend_layer_replace(inset, tile, mesh);
    }
    return WEND_OK;
}

typedef struct docking {
    wend_layer_mesh *layer;
    wend_dock dock;
    bool failed;
} docking;

static bool dock_precedes(wend_coord a, wend_coord b) {
    return a.x == b.x && a.y == b.y ? a.z < b.z : plane_precedes(coord2_of(a), coord2_of(b));
}

/// False if the links there were all made for other bodies. Where one only arrives it needs a dock
/// too, since a search cannot leave a pocket that it did not start in.
static bool needs_dock(const wend_mover *mover, const wend_endpoint *endpoint) {
    for (uint32_t i = 0; i < endpoint->count; i++) {
        const uint8_t owner =
            link_table_link(&mover->map->link_table, endpoint->half_edges[i].link)->owner;
        if (!owner || owner == mover->link_owner)
            return true;
    }
    return false;
}

static void dock_in_face(void *context, uint32_t face) {
    docking *d = context;
    wend_layer_mesh *layer = d->layer;
    wend_tile *tile = &layer->tiles[layer->notes[face].tile];
    if (!tile->is_listed)
        return;
    d->failed |=
        !RESERVE(layer->tree->memory, tile->docks, tile->dock_capacity, tile->dock_count + 1);
    if (d->failed)
        return;
    uint32_t at = tile->dock_count++;
    for (; at > 0 && dock_precedes(d->dock.place, tile->docks[at - 1].place); at--)
        tile->docks[at] = tile->docks[at - 1];
    tile->docks[at] = (wend_dock){{face, d->dock.spot.at}, d->dock.place};
    for (uint32_t side = face; side < face + layer->sides[face].count; side++)
        layer->sides[side].has_docks = true;
}

/// Finds the docks of the listed tiles again. It tells the regions where it has looked.
static wend_status dock_links(wend_mover *mover, wend_layer_mesh *layer) {
    const wend_link_table *link_table = &mover->map->link_table;
    wend_plane_box box = EMPTY_PLANE_BOX;
    for (uint32_t i = 0; i < layer->listed.count; i++) {
        wend_tile *tile = &layer->tiles[layer->listed.items[i]];
        for (uint32_t j = 0; tile->dock_count > 0 && j < tile->count; j++)
            layer->sides[tile->first + j].has_docks = false;
        tile->dock_count = 0;
        if (tree_has_tile(layer->tree, layer->listed.items[i]))
            box =
                plane_box_union(box, plane_box_grown(layer->tree->nodes[layer->listed.items[i]].box,
                                                     2 * SPOT_TOLERANCE));
    }
    mover->connectivity.recut = box_at_any_height(box);
    docking d = {.layer = layer};
    for (uint32_t slot = 0; slot < link_table->endpoints.used; slot++) {
        d.dock.place = link_table_endpoint(link_table, slot)->coord;
        if (!pool_holds(&link_table->endpoints, slot) ||
            !plane_box_holds(box, coord2_of(d.dock.place)) ||
            !needs_dock(mover, link_table_endpoint(link_table, slot)))
            continue;
        d.dock.spot = wend_layer_find(layer, d.dock.place, USUAL_LEAN);
        if (d.dock.spot.face != NO_SIDE)
            wend_spot_each_face(layer, d.dock.spot, dock_in_face, &d);
    }
    for (uint32_t i = 0; i < layer->listed.count; i++)
        wend_layer_find_pockets(layer, layer->listed.items[i]);
    return d.failed ? WEND_ERROR_MEMORY : WEND_OK;
}

/// The links of a stale tile's leaps end in it or next to it.
static void list_leap_ends(wend_mover *mover, const wend_list *nodes) {
    const wend_navmesh *navmesh = &mover->map->navmesh;
    for (uint32_t i = 0; i < nodes->count; i++) {
        if (!tile_is_stale(&navmesh->floors, nodes->items[i]))
            continue;
        mover->connectivity.regions.stale = true;
        wend_tile_walk walk;
        tile_walk_begin(&walk, &navmesh->tree, navmesh->tree.nodes[nodes->items[i]].box);
        for (uint32_t tile; tile_walk_next(&walk, &tile);)
            wend_layer_list(&mover->navmesh.bare, tile);
    }
}

/// Makes the tiles of some nodes again, or of all if `nodes` is NULL.
static wend_status remake_tiles(wend_mover *mover, const wend_list *nodes) {
    wend_navmesh_mover *own = &mover->navmesh;
    wend_navmesh *navmesh = &mover->map->navmesh;
    wend_layer_mesh *layer = &own->bare;
    wend_status status = wend_layer_begin(layer) ? navmesh->fault : WEND_ERROR_MEMORY;
    for (uint32_t i = 0; i < (nodes ? nodes->count : navmesh->tree.count) && status == WEND_OK; i++)
        status = make_bare_tile(mover, nodes ? nodes->items[i] : i);
    if (status == WEND_OK && own->radius) {
        status = wend_layer_lay(layer, &navmesh->shop);
        status = status == WEND_OK ? follow_with_inset(mover) : status;
        layer = &own->inset;
    }
    for (uint32_t i = 0; nodes && status == WEND_OK && i < layer->listed.count; i++)
        wend_connectivity_mark_chunk(mover, layer->listed.items[i]);
    if (nodes && status == WEND_OK && mover->link_owner &&
        body_leaps(&navmesh->floors.builds[mover->link_owner - 1].sampling.body))
        list_leap_ends(mover, nodes);
    status = status == WEND_OK ? wend_layer_lay(layer, &navmesh->shop) : status;
    return status == WEND_OK ? dock_links(mover, layer) : status;
}

static void note_fault(wend_mover *mover, wend_status status) {
    mover->navmesh.fault = status;
    if (status != WEND_OK)
        clear_layers(mover);
}

/// Finds or makes the plans for the mover's body.
static wend_status adopt_build(wend_mover *mover) {
    wend_map *map = mover->map;
    const wend_floor_body body = wend_floor_body_of(&mover->rules, map->lattice.shape.x);
    uint32_t build = NO_BUILD;
    mover->link_owner = 0;
    wend_floors_prune(map);
    wend_status status = map->navmesh.fault;
    status = status == WEND_OK ? wend_floors_take_build(map, &body, &build) : status;
    status = status == WEND_OK ? wend_floors_build(map, build, NULL) : status;
    if (status != WEND_OK)
        return status;
    mover->link_owner = (uint8_t)(build + 1);
    mover->navmesh.bare.above = max_int(body.step, body.height / 8);
    mover->navmesh.bare.below = body.height - mover->navmesh.bare.above;
    mover->reach = (wend_coord){body_reach(&body), body_reach(&body), 0};
    wend_mover_take_census(mover);
    return WEND_OK;
}

void wend_navmesh_mover_rebuild(wend_mover *mover) {
    wend_navmesh_mover *own = &mover->navmesh;
    clear_layers(mover);
    wend_status status = WEND_OK;
    if (map_has_floors(mover->map)) {
        status = adopt_build(mover);
    } else {
        const double radius = mover->rules.radius / mover->map->lattice.shape.x;
        own->radius = radius > 0 ? (int32_t)ceil(radius) + RADIUS_ALLOWANCE : 0;
        const int32_t reach = inset_reach(own->radius) + 2 * SPOT_TOLERANCE;
        mover->reach = (wend_coord){reach, reach, 0};
    }
    note_fault(mover, status == WEND_OK ? remake_tiles(mover, NULL) : status);
}

/// Retires the plans of the stale tiles that have triangles, and announces every stale tile.
static void retire_stale_plans(wend_map *map) {
    const wend_tile_tree *tree = &map->navmesh.tree;
    const wend_floors *floors = &map->navmesh.floors;
    for (uint32_t i = 0; i < tree->changed.count; i++) {
        const uint32_t tile = tree->changed.items[i];
        if (!tile_is_stale(floors, tile))
            continue;
        for (uint32_t build = 0; build < floors->build_count && !floors->tiles[tile].is_loaded;
             build++)
            wend_floors_set_plan(map, build, tile, NULL);
        wend_change_log_add(&map->log, box_at_any_height(tree->nodes[tile].box), true);
    }
}

/// A build that no mover has kept up with must look at every tile when one next needs it.
static void end_stale_tiles(wend_map *map, const bool is_current[MAX_BUILDS]) {
    const wend_list *changed = &map->navmesh.tree.changed;
    wend_floors *floors = &map->navmesh.floors;
    for (uint32_t i = 0; i < changed->count; i++) {
        if (!tile_is_stale(floors, changed->items[i]))
            continue;
        floors->tiles[changed->items[i]].is_stale = false;
        for (uint32_t build = 0; build < floors->build_count; build++)
            floors->builds[build].is_whole &= is_current[build];
    }
    wend_floors_prune(map);
}

/// True too for a drop or a jump that the game has made cheaper than its length.
static bool is_games_own(const wend_map *map, const wend_link *link) {
    return !link->owner ||
           link->cost <
               straight_cost(map,
                             coord2_of(link_table_endpoint(&map->link_table, link->ends[0])->coord),
                             coord2_of(link_table_endpoint(&map->link_table, link->ends[1])->coord),
                             CELL_COST_ONE);
}

static void list_own_links(wend_map *map) {
    wend_navmesh *navmesh = &map->navmesh;
    const wend_list *all = &map->link_table.long_links;
    navmesh->own_links.count = 0;
    navmesh->knows_own_links = true;
    for (uint32_t i = 0; i < all->count; i++)
        if (is_games_own(map, link_table_link(&map->link_table, all->items[i])))
            navmesh->knows_own_links &= list_push(&navmesh->own_links, &map->memory, all->items[i]);
}

const wend_list *wend_navmesh_shortcuts(const wend_mover *mover) {
    const wend_map *map = mover->map;
    const double factor =
        min_double(mover->kind_factors[WEND_KIND_DROP], mover->kind_factors[WEND_KIND_JUMP]);
    return map->navmesh.knows_own_links && factor * CELL_COST_ONE >= mover->cheapest
               ? &map->navmesh.own_links
               : &map->link_table.long_links;
}

bool wend_navmesh_settle(wend_map *map) {
    wend_navmesh *navmesh = &map->navmesh;
    const wend_list *changed = &navmesh->tree.changed;
    bool is_current[MAX_BUILDS] = {false};
    navmesh->fault = wend_tile_tree_settle(&navmesh->tree) ? WEND_OK : WEND_ERROR_MEMORY;
    retire_stale_plans(map);
    for (wend_mover *mover = map->movers; mover; mover = mover->next) {
        if (!mover_owes_rebuild(mover) && mover->navmesh.fault == WEND_OK &&
            (changed->count > 0 || navmesh->fault)) {
            const uint32_t owner = mover->link_owner;
            const wend_status status =
                owner ? wend_floors_build(map, owner - 1, is_current[owner - 1] ? NULL : changed)
                      : WEND_OK;
            if (owner)
                is_current[owner - 1] = true;
            note_fault(mover, status == WEND_OK ? remake_tiles(mover, changed) : status);
        }
        if (mover->navmesh.fault)
            mover_owe_rebuild(mover);
    }
    if (!map_has_floors(map))
        return false;
    end_stale_tiles(map, is_current);
    if (!navmesh->knows_own_links)
        list_own_links(map);
    return changed->count > 0;
}

void wend_navmesh_follow_link(wend_map *map, const wend_coord ends[2]) {
    map->navmesh.knows_own_links = false;
    for (wend_mover *mover = map->movers; mover; mover = mover->next) {
        wend_navmesh_mover *own = &mover->navmesh;
        wend_layer_mesh *layer = own->radius ? &own->inset : &own->bare;
        for (uint32_t end = 0; end < 2 && layer->tiles; end++) {
            if (!wend_layer_begin(layer)) {
                note_fault(mover, WEND_ERROR_MEMORY);
                break;
            }
            layer->clock++;
            wend_tile_walk walk;
            tile_walk_begin(&walk, layer->tree,
                            plane_box_around(coord2_of(ends[end]), 2 * SPOT_TOLERANCE));
            for (uint32_t tile; tile_walk_next(&walk, &tile);)
                wend_layer_list(layer, tile);
            note_fault(mover, dock_links(mover, layer));
        }
    }
}

// A tile is a chunk of the mover's connectivity.

static void cut_tile(wend_mover *mover, uint32_t chunk) {
    const wend_layer_mesh *layer = walked_layer(&mover->navmesh);
    wend_connectivity *connectivity = &mover->connectivity;
    const wend_tile_mesh *mesh = &layer->tiles[chunk].mesh;
    if (!wend_connectivity_add_pieces(mover, chunk, mesh->piece_count, 0))
        return;
    uint32_t last[2] = {NO_PIECE, NO_PIECE};
    for (uint32_t i = 0; i < mesh->seam_count; i++) {
        const wend_tile_side *seam = &mesh->sides[mesh->seams[i].side];
        for (uint32_t side = seam->laid; side < seam[1].laid; side++) {
            const uint32_t twin = layer->sides[side].twin;
            if (twin == NO_SIDE || connectivity->chunks[layer->notes[twin].tile].count == 0)
                continue;
            const uint32_t piece = connectivity->chunks[chunk].first + layer->notes[side].piece;
            const uint32_t other =
                connectivity->chunks[layer->notes[twin].tile].first + layer->notes[twin].piece;
            if (piece != last[0] || other != last[1])
                wend_components_store_edge(&connectivity->zones, piece, other);
            last[0] = piece;
            last[1] = other;
        }
    }
}

static uint32_t count_tiles(const wend_mover *mover) {
    return mover->map->navmesh.tree.count;
}

static bool find_piece(const wend_mover *mover, wend_coord coord, uint32_t *chunk,
                       uint32_t *number) {
    const wend_layer_mesh *layer = walked_layer(&mover->navmesh);
    const uint32_t face = wend_layer_find(layer, coord, USUAL_LEAN).face;
    if (face == NO_SIDE)
        return false;
    *chunk = layer->notes[face].tile;
    *number = layer->notes[face].piece;
    return true;
}

const wend_piece_ops *wend_navmesh_pieces(const wend_mover *mover) {
    static const wend_piece_ops ops = {
        .follows_cells = true, .cut = cut_tile, .chunk_count = count_tiles, .find = find_piece};
    return mover->navmesh.fault ? NULL : &ops;
}
