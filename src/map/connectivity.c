// Keeps a mover's pieces, zones and regions up to date. An edit marks chunks; a repair removes
// their pieces from the components, has the kind of map cut new ones, and connects their links.
#include "map/mover.h"

static void note_relabel(void *context, uint32_t label) {
    wend_mover *mover = context;
    wend_zone_graph_note_relabel(&mover->connectivity.regions, label);
}

void wend_connectivity_init(wend_mover *mover) {
    mover->connectivity.zones = (wend_components){
        .memory = &mover->map->memory, .on_relabel = note_relabel, .context = mover};
}

void wend_connectivity_release(wend_mover *mover) {
    wend_connectivity *connectivity = &mover->connectivity;
    wend_memory *memory = &mover->map->memory;
    wend_components_release(&connectivity->zones);
    wend_zone_graph_release(&connectivity->regions, memory);
    RELEASE(memory, connectivity->chunks, connectivity->chunk_capacity);
    list_release(&connectivity->page_owners, memory);
    list_release(&connectivity->dirty, memory);
    list_release(&connectivity->crossings, memory);
}

static uint32_t count_chunks(const wend_mover *mover, const wend_piece_ops *ops) {
    const wend_map *map = mover->map;
    if (ops->chunk_count)
        return ops->chunk_count(mover);
    return map_has_cells(map) ? chunking_make(map->lattice.size, ops->chunk_shift).count
                              : map->node_count;
}

static bool reserve_chunks(wend_mover *mover, uint32_t count) {
    wend_connectivity *connectivity = &mover->connectivity;
    connectivity->zones.failed |=
        !RESERVE(&mover->map->memory, connectivity->chunks, connectivity->chunk_capacity, count);
    return !connectivity->zones.failed;
}

static bool reserve_pages(wend_mover *mover, uint32_t count, uint32_t page_shift) {
    wend_connectivity *connectivity = &mover->connectivity;
    wend_list *owners = &connectivity->page_owners;
    connectivity->zones.failed |=
        !RESERVE(&mover->map->memory, owners->items, owners->capacity, count);
    return wend_components_reserve(&connectivity->zones, (uint64_t)count << page_shift);
}

bool wend_connectivity_reserve(wend_mover *mover, const wend_piece_ops *ops) {
    const uint32_t count = count_chunks(mover, ops);
    return reserve_chunks(mover, count) && reserve_pages(mover, count, ops->page_shift);
}

/// Moves a chunk that has no pieces to new pages. Its room at least doubles, so the pages that it
/// leaves unused until the next rebuild are fewer than those that it holds.
static bool grow_chunk(wend_mover *mover, uint32_t index, uint32_t count) {
    wend_connectivity *connectivity = &mover->connectivity;
    wend_chunk *chunk = &connectivity->chunks[index];
    wend_list *owners = &connectivity->page_owners;
    const uint32_t shift = connectivity->ops->page_shift;
    const uint32_t pages = ((max_uint(count, 2U * chunk->capacity) - 1) >> shift) + 1;
    if (!reserve_pages(mover, owners->count + pages, shift))
        return false;
    chunk->first = owners->count << shift;
    chunk->capacity = (uint16_t)(pages << shift);
    for (uint32_t i = 0; i < pages; i++)
        owners->items[owners->count++] = index;
    return true;
}

bool wend_connectivity_add_pieces(wend_mover *mover, uint32_t chunk, uint32_t count,
                                  uint32_t enclosed) {
    wend_connectivity *connectivity = &mover->connectivity;
    wend_chunk *record = &connectivity->chunks[chunk];
    const uint32_t needed = max_uint(count, connectivity->ops->page_shift > 0);
    if (needed > record->capacity && !grow_chunk(mover, chunk, needed))
        return false;
    record->count = (uint16_t)count;
    record->enclosed = (uint16_t)enclosed;
    connectivity->enclosed += enclosed;
    for (uint32_t piece = record->first; piece < record->first + count; piece++) {
        if (connectivity->rebuilding)
            connectivity->zones.labels[piece] = UNLABELLED;
        else
            wend_components_add(&connectivity->zones, piece);
    }
    return true;
}

static void remove_pieces(wend_connectivity *connectivity, wend_chunk *chunk) {
    for (uint32_t i = 0; i < chunk->count; i++)
        wend_components_remove(&connectivity->zones, chunk->first + i);
    connectivity->enclosed -= chunk->enclosed;
    chunk->count = chunk->enclosed = 0;
    chunk->dirty = false;
}

uint32_t wend_connectivity_piece_at(const wend_mover *mover, wend_coord coord) {
    const wend_connectivity *connectivity = &mover->connectivity;
    if (connectivity->ops->find) {
        uint32_t found[2];
        return connectivity->ops->find(mover, coord, &found[0], &found[1])
                   ? connectivity->chunks[found[0]].first + found[1]
                   : NO_PIECE;
    }
    const uint32_t index = chunking_chunk_at(&connectivity->chunking, coord);
    const wend_chunk *chunk = &connectivity->chunks[index];
    if (chunk->count == 0 || !view_cell_cost(&mover->view, coord))
        return NO_PIECE;
    const uint32_t number = connectivity_number_at(connectivity, index, coord);
    return number < chunk->count ? chunk->first + number : NO_PIECE;
}

/// Stores an edge for each short link that the mover can use at an endpoint.
static void store_short_links(wend_mover *mover, uint32_t slot) {
    const wend_link_table *link_table = &mover->map->link_table;
    const wend_endpoint *endpoint = link_table_endpoint(link_table, slot);
    const uint32_t piece = wend_connectivity_piece_at(mover, endpoint->coord);
    for (uint32_t i = 0; piece != NO_PIECE && i < endpoint->count; i++) {
        const wend_half_edge *half_edge = &endpoint->half_edges[i];
        const wend_link *link = link_table_link(link_table, half_edge->link);
        if (link->is_long || !mover_can_use(mover, link))
            continue;
        const uint32_t other = wend_connectivity_piece_at(
            mover, link_table_endpoint(link_table, half_edge->to)->coord);
        if (other != NO_PIECE)
            wend_components_store_edge(&mover->connectivity.zones, piece, other);
    }
}

static void visit_endpoints(wend_mover *mover, uint32_t chunk,
                            void (*visit)(wend_mover *mover, uint32_t endpoint)) {
    const wend_link_table *link_table = &mover->map->link_table;
    const wend_chunking *chunking = &mover->connectivity.chunking;
    // The link table's chunks may be larger than the mover's.
    for (uint32_t slot =
             wend_link_table_first_in_chunk(link_table, chunking_corner(chunking, chunk));
         slot != NO_SLOT; slot = link_table_next_in_chunk(link_table, slot))
        if (chunking_chunk_at(chunking, link_table_endpoint(link_table, slot)->coord) == chunk)
            visit(mover, slot);
}

/// An edge to a chunk that still waits to be cut is stored when that one is.
static void cut_chunk(wend_mover *mover, uint32_t chunk) {
    wend_connectivity *connectivity = &mover->connectivity;
    const wend_link_table *link_table = &mover->map->link_table;
    connectivity->cuts++;
    connectivity->ops->cut(mover, chunk);
    if (!connectivity->ops->lists_links && !connectivity->zones.failed &&
        link_table->links.count > link_table->long_links.count)
        visit_endpoints(mover, chunk, store_short_links);
}

void wend_connectivity_rebuild(wend_mover *mover) {
    wend_connectivity *connectivity = &mover->connectivity;
    wend_components *zones = &connectivity->zones;
    const wend_map *map = mover->map;
    const wend_piece_ops *ops = map->ops->pieces ? map->ops->pieces(mover) : NULL;
    connectivity->ops = ops;
    connectivity->page_owners.count = connectivity->dirty.count = connectivity->enclosed = 0;
    wend_components_clear(zones);
    wend_zone_graph_clear(&connectivity->regions);
    if (!ops || !reserve_chunks(mover, count_chunks(mover, ops)))
        return;
    connectivity->chunking = chunking_make(map->lattice.size, ops->chunk_shift);
    zones->list_neighbors = ops->list_neighbors;
    const uint32_t count = count_chunks(mover, ops);
    for (uint32_t chunk = 0; chunk < count; chunk++)
        connectivity->chunks[chunk] = (wend_chunk){0};
    connectivity->rebuilding = true;
    for (uint32_t chunk = 0; chunk < count && !zones->failed; chunk++)
        cut_chunk(mover, chunk);
    connectivity->rebuilding = false;
    wend_components_label_all(zones, connectivity->page_owners.count << ops->page_shift);
    connectivity->regions.stale = true;
    wend_zone_graph_update(mover);
}

void wend_connectivity_mark_chunk(wend_mover *mover, uint32_t index) {
    wend_connectivity *connectivity = &mover->connectivity;
    if (mover_follows_regions(mover) && reserve_chunks(mover, index + 1) &&
        !connectivity->chunks[index].dirty) {
        connectivity->chunks[index].dirty = true;
        connectivity->zones.failed |= !list_push(&connectivity->dirty, &mover->map->memory, index);
        mover->work += connectivity->ops->cut_work;
    }
}

static void mark_chunk(wend_mover *mover, uint32_t index) {
    wend_connectivity_mark_chunk(mover, index);
    mover->work++;
    // A pending rebuild must stay pending even if the graph grows, which raises the cost of a
    // rebuild.
    if (mover_owes_rebuild(mover))
        mover_owe_rebuild(mover);
}

void wend_connectivity_mark(wend_mover *mover, wend_coord_box places) {
    const wend_chunking *chunking = &mover->connectivity.chunking;
    if (!mover_follows_regions(mover) || mover->connectivity.ops->find)
        return;
    wend_coord_box parts[4] = {places};
    const uint32_t count =
        map_has_cells(mover->map) ? wend_lattice_clip(&mover->map->lattice, places, parts) : 1;
    for (uint32_t i = 0; i < count; i++) {
        const wend_coord_box chunks = chunking_cover(chunking, parts[i]);
        FOR_EACH_COORD (at, chunks) {
            if (!mover_follows_regions(mover))
                return;
            mark_chunk(mover, chunking_number(chunking, at));
        }
    }
}

void wend_connectivity_follow(wend_mover *mover, wend_coord_box box) {
    if (mover->connectivity.ops && !mover->connectivity.ops->follows_cells)
        wend_connectivity_mark(mover, coord_box_grown(box, mover->reach));
}

void wend_connectivity_open_link(wend_mover *mover, uint32_t slot) {
    wend_connectivity *connectivity = &mover->connectivity;
    const wend_link_table *link_table = &mover->map->link_table;
    const wend_link *link = link_table_link(link_table, slot);
    if (!mover_follows_regions(mover))
        return;
    const wend_coord from = link_table_endpoint(link_table, link->ends[0])->coord;
    const wend_coord to = link_table_endpoint(link_table, link->ends[1])->coord;
    const bool current = connectivity->dirty.count == 0;
    const uint32_t pieces[2] = {current ? wend_connectivity_piece_at(mover, from) : NO_PIECE,
                                current ? wend_connectivity_piece_at(mover, to) : NO_PIECE};
    if (link->is_long)
        connectivity->zones.failed |=
            !list_push(&connectivity->regions.opened, &mover->map->memory, slot);
    if (pieces[0] == NO_PIECE || pieces[1] == NO_PIECE) {
        wend_connectivity_mark(mover, coord_box_of(from));
        wend_connectivity_mark(mover, coord_box_of(to));
    } else if (!link->is_long) {
        if (!connectivity->ops->lists_links)
            wend_components_store_edge(&connectivity->zones, pieces[0], pieces[1]);
        wend_components_merge(&connectivity->zones, pieces, 2);
    }
}

void wend_connectivity_close_link(wend_mover *mover, const wend_link *link, wend_coord from,
                                  wend_coord to) {
    if (!mover_follows_regions(mover))
        return;
    if (link->is_long) {
        wend_zone_graph_note_closed(&mover->connectivity.regions, link);
        return;
    }
    // A stored edge is removed with the piece at either end. An edge that the map lists has already
    // been removed.
    wend_connectivity_mark(mover, coord_box_of(from));
    if (mover->connectivity.ops->lists_links)
        wend_connectivity_mark(mover, coord_box_of(to));
}

static void check_recut_endpoints(wend_mover *mover) {
    const wend_link_table *link_table = &mover->map->link_table;
    for (uint32_t slot = 0; slot < link_table->endpoints.used && !mover->connectivity.zones.failed;
         slot++)
        if (pool_holds(&link_table->endpoints, slot) &&
            coord_box_holds(mover->connectivity.recut,
                            link_table_endpoint(link_table, slot)->coord))
            wend_zone_graph_check_endpoint(mover, slot);
}

void wend_connectivity_repair(wend_mover *mover) {
    wend_connectivity *connectivity = &mover->connectivity;
    wend_components *zones = &connectivity->zones;
    const wend_list dirty = connectivity->dirty;
    for (uint32_t i = 0; i < dirty.count; i++)
        remove_pieces(connectivity, &connectivity->chunks[dirty.items[i]]);
    for (uint32_t i = 0; i < dirty.count && !zones->failed; i++)
        cut_chunk(mover, dirty.items[i]);
    wend_components_repair(zones);
    if (connectivity->ops->find && dirty.count > 0)
        check_recut_endpoints(mover);
    else if (mover->map->link_table.long_links.count > 0)
        for (uint32_t i = 0; i < dirty.count && !zones->failed; i++)
            visit_endpoints(mover, dirty.items[i], wend_zone_graph_check_endpoint);
    connectivity->dirty.count = 0;
    wend_zone_graph_update(mover);
}

static inline int32_t count_regions(const wend_mover *mover) {
    const wend_connectivity *connectivity = &mover->connectivity;
    if (mover->map->edit_depth > 0)
        return WEND_ERROR_STATE;
    if (!connectivity->ops)
        return mover->map->ops->fault ? mover->map->ops->fault(mover) : WEND_ERROR_UNSUPPORTED;
    if (connectivity->zones.failed)
        return WEND_ERROR_MEMORY;
    return (int32_t)(connectivity->zones.count + connectivity->enclosed -
                     connectivity->regions.unions);
}

int32_t wend_mover_region_count(const wend_mover *mover) {
    return count_regions(mover);
}

/// A label, or for an enclosed piece a number above all labels.
static inline uint64_t zone_of_piece(const wend_connectivity *connectivity, uint32_t index,
                                     uint32_t number) {
    const wend_chunk *chunk = &connectivity->chunks[index];
    return number < chunk->count ? connectivity->zones.labels[chunk->first + number]
                                 : (uint64_t)(index + 1) << 32 | number;
}

static inline uint64_t zone_at(const wend_mover *mover, wend_coord coord) {
    const wend_connectivity *connectivity = &mover->connectivity;
    if (connectivity->ops->find) {
        const uint32_t piece = wend_connectivity_piece_at(mover, coord);
        return piece == NO_PIECE ? 0 : connectivity->zones.labels[piece];
    }
    const uint32_t index = chunking_chunk_at(&connectivity->chunking, coord);
    return zone_of_piece(connectivity, index, connectivity_number_at(connectivity, index, coord));
}

uint64_t wend_piece_region(const wend_mover *mover, uint32_t chunk, uint32_t number) {
    const wend_connectivity *connectivity = &mover->connectivity;
    return count_regions(mover) <= 1
               ? 0
               : zone_graph_region(&connectivity->regions,
                                   zone_of_piece(connectivity, chunk, number));
}

uint64_t wend_mover_zone(const wend_mover *mover, wend_coord coord) {
    return count_regions(mover) <= 0 ? 0 : zone_at(mover, coord);
}

uint64_t wend_mover_region(const wend_mover *mover, wend_coord coord) {
    if (count_regions(mover) <= 1)
        return 0;
    return zone_graph_region(&mover->connectivity.regions, zone_at(mover, coord));
}

bool wend_mover_in_one_region(const wend_mover *mover, wend_coord a, wend_coord b) {
    const wend_zone_graph *regions = &mover->connectivity.regions;
    return count_regions(mover) <= 1 || zone_graph_region(regions, zone_at(mover, a)) ==
                                            zone_graph_region(regions, zone_at(mover, b));
}

bool wend_mover_region_may_meet(const wend_mover *mover, uint64_t region, wend_coord_box box) {
    const wend_connectivity *connectivity = &mover->connectivity;
    const wend_chunking *chunking = &connectivity->chunking;
    if (count_regions(mover) <= 1 || !map_has_cells(mover->map))
        return true;
    const uint32_t index = chunking_chunk_at(chunking, box.min);
    if (index != chunking_chunk_at(chunking, box.max))
        return true;
    // A caller that halves boxes has asked about the whole chunk already.
    if (2 * coord_box_cells(box) <=
        coord_box_cells(chunking_box(chunking, &mover->map->lattice, index)))
        return true;
    const wend_chunk *chunk = &connectivity->chunks[index];
    bool meets = region >> 32 == index + 1;
    for (uint32_t i = 0; i < chunk->count && !meets; i++)
        meets = zone_graph_region(&connectivity->regions,
                                  connectivity->zones.labels[chunk->first + i]) == region;
    return meets;
}
