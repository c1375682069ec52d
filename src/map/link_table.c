// Keeps each endpoint's half edges in order.
#include "map/link_table.h"

#include <string.h>

/// The side of the squares of cells by which the ends of long links are counted.
enum { LONG_END_SQUARE = 32 };

void wend_link_table_init(wend_link_table *link_table, const wend_map_ops *ops, wend_coord size) {
    *link_table = (wend_link_table){.links = {.item_size = sizeof(wend_link), .ids = IDS_OF_LINKS},
                                    .endpoints.item_size = sizeof(wend_endpoint),
                                    .chunking = chunking_make(size, ops->chunk_shift),
                                    .of_nodes = ops->has_edges};
}

void wend_link_table_release(wend_link_table *link_table, wend_memory *memory) {
    for (uint32_t slot = 0; slot < link_table->endpoints.used; slot++) {
        wend_endpoint *endpoint = link_table_endpoint(link_table, slot);
        RELEASE(memory, endpoint->half_edges, endpoint->capacity);
    }
    wend_pool_release(&link_table->links, memory);
    wend_pool_release(&link_table->endpoints, memory);
    wend_table_release(&link_table->by_coord, memory);
    wend_table_release(&link_table->long_ends, memory);
    list_release(&link_table->long_links, memory);
    wend_table_release(&link_table->by_chunk, memory);
    RELEASE(memory, link_table->next_in_chunk, link_table->next_capacity);
}

static uint32_t endpoint_at(const wend_link_table *link_table, wend_coord coord) {
    if (link_table->of_nodes)
        return (uint32_t)coord.x;
    const wend_table *table = &link_table->by_coord;
    const wend_pair *pair = table_first(table, hash_coord(coord, 0));
    while (pair && !coord_equals(link_table_endpoint(link_table, pair->value - 1)->coord, coord))
        pair = table_next(table, pair);
    return pair ? pair->value - 1 : NO_SLOT;
}

const wend_endpoint *wend_link_table_find(const wend_link_table *link_table, wend_coord coord) {
    uint32_t slot = link_table->endpoints.count ? endpoint_at(link_table, coord) : NO_SLOT;
    return slot == NO_SLOT ? NULL : link_table_endpoint(link_table, slot);
}

uint32_t wend_link_table_first_in_chunk(const wend_link_table *link_table, wend_coord coord) {
    if (link_table->of_nodes)
        return pool_holds(&link_table->endpoints, (uint32_t)coord.x) ? (uint32_t)coord.x : NO_SLOT;
    const wend_pair *first =
        table_first(&link_table->by_chunk, chunking_chunk_at(&link_table->chunking, coord));
    return first ? first->value - 1 : NO_SLOT;
}

static bool reserve_in_chunk(wend_link_table *link_table, wend_memory *memory) {
    return link_table->chunking.count == 0 ||
           (wend_table_reserve(&link_table->by_chunk, memory, 1) &&
            RESERVE(memory, link_table->next_in_chunk, link_table->next_capacity,
                    link_table->endpoints.used + 1));
}

static void add_to_chunk(wend_link_table *link_table, uint32_t slot) {
    const uint32_t chunk =
        chunking_chunk_at(&link_table->chunking, link_table_endpoint(link_table, slot)->coord);
    wend_pair *first = table_first(&link_table->by_chunk, chunk);
    link_table->next_in_chunk[slot] = first ? first->value - 1 : NO_SLOT;
    if (first)
        first->value = slot + 1;
    else
        wend_table_add(&link_table->by_chunk, chunk, slot + 1);
}

static void remove_from_chunk(wend_link_table *link_table, uint32_t slot) {
    const uint32_t chunk =
        chunking_chunk_at(&link_table->chunking, link_table_endpoint(link_table, slot)->coord);
    uint32_t *next = link_table->next_in_chunk;
    wend_pair *first = table_first(&link_table->by_chunk, chunk);
    uint32_t before = first->value - 1;
    if (before != slot) {
        while (next[before] != slot)
            before = next[before];
        next[before] = next[slot];
    } else if (next[slot] != NO_SLOT) {
        first->value = next[slot] + 1;
    } else {
        wend_table_remove(&link_table->by_chunk, chunk, slot + 1);
    }
}

void wend_link_table_drop_endpoint(wend_link_table *link_table, wend_memory *memory,
                                   uint32_t slot) {
    wend_endpoint *endpoint = link_table_endpoint(link_table, slot);
    if (!link_table->of_nodes)
        wend_table_remove(&link_table->by_coord, hash_coord(endpoint->coord, 0), slot + 1);
    if (link_table->chunking.count > 0)
        remove_from_chunk(link_table, slot);
    RELEASE(memory, endpoint->half_edges, endpoint->capacity);
    *endpoint = (wend_endpoint){.coord = endpoint->coord};
    wend_pool_free(&link_table->endpoints, slot);
}

static void drop_idle_ends(wend_link_table *link_table, wend_memory *memory,
                           const uint32_t ends[2]) {
    for (uint32_t i = 0; i < 2 && !link_table->of_nodes; i++)
        if (pool_holds(&link_table->endpoints, ends[i]) &&
            link_table_endpoint(link_table, ends[i])->count == 0)
            wend_link_table_drop_endpoint(link_table, memory, ends[i]);
}

static bool half_edge_precedes(const wend_link_table *link_table, const wend_half_edge *a,
                               const wend_half_edge *b) {
    if (a->to != b->to)
        return link_table->of_nodes ? a->to < b->to
                                    : coord_precedes(link_table_endpoint(link_table, a->to)->coord,
                                                     link_table_endpoint(link_table, b->to)->coord);
    if (a->fixed_cost != b->fixed_cost)
        return a->fixed_cost < b->fixed_cost;
    const wend_link *first = link_table_link(link_table, a->link);
    const wend_link *second = link_table_link(link_table, b->link);
    if (first->kind != second->kind)
        return first->kind < second->kind;
    return first->is_edge != second->is_edge ? first->is_edge : a->link < b->link;
}

/// Inserts a link's half edge at one of its ends, in sorted order, or removes it.
static void file_half_edge(wend_link_table *link_table, uint32_t slot, uint32_t end, bool in) {
    const wend_link *link = link_table_link(link_table, slot);
    wend_endpoint *endpoint = link_table_endpoint(link_table, link->ends[end]);
    wend_half_edge half_edge = {fixed_cost_of(link->cost), link->ends[!end], slot};
    bool outward = link->enabled && (end == 0 || !link->one_way);
    uint32_t low = outward ? 0 : endpoint->outward;
    uint32_t high = outward ? endpoint->outward : endpoint->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (half_edge_precedes(link_table, &endpoint->half_edges[middle], &half_edge))
            low = middle + 1;
        else
            high = middle;
    }
    wend_half_edge *at = endpoint->half_edges + low;
    if (in) {
        memmove(at + 1, at, (endpoint->count++ - low) * sizeof half_edge);
        *at = half_edge;
        endpoint->outward += outward;
        link_table->max_degree = max_uint(link_table->max_degree, endpoint->count);
    } else {
        memmove(at, at + 1, (--endpoint->count - low) * sizeof half_edge);
        endpoint->outward -= outward;
    }
}

static void file_link(wend_link_table *link_table, uint32_t slot, bool in) {
    const wend_link *link = link_table_link(link_table, slot);
    if (link->cost == 0)
        link_table->free_count += in ? 1 : 0U - 1;
    file_half_edge(link_table, slot, 0, in);
    if (link->ends[0] != link->ends[1])
        file_half_edge(link_table, slot, 1, in);
}

/// Finds or makes an endpoint, and makes room in it for one more half edge.
static bool prepare_end(wend_link_table *link_table, wend_memory *memory, wend_coord coord,
                        uint32_t *slot) {
    *slot = endpoint_at(link_table, coord);
    if (*slot == NO_SLOT) {
        if (!wend_pool_reserve(&link_table->endpoints, memory, 1) ||
            !wend_table_reserve(&link_table->by_coord, memory, 1) ||
            !reserve_in_chunk(link_table, memory))
            return false;
        *slot = wend_pool_take(&link_table->endpoints);
        link_table_endpoint(link_table, *slot)->coord = coord;
        wend_table_add(&link_table->by_coord, hash_coord(coord, 0), *slot + 1);
        if (link_table->chunking.count > 0)
            add_to_chunk(link_table, *slot);
    }
    wend_endpoint *endpoint = link_table_endpoint(link_table, *slot);
    return RESERVE(memory, endpoint->half_edges, endpoint->capacity, endpoint->count + 1);
}

static uint32_t long_end_key(int32_t column, int32_t row) {
    return hash_in((uint32_t)column, (uint32_t)row);
}

static void count_long_ends(wend_link_table *link_table, const wend_link *link, bool comes) {
    for (uint32_t end = 0; end < 2 && link_table->chunking.count > 0; end++) {
        const wend_coord coord = link_table_endpoint(link_table, link->ends[end])->coord;
        const uint32_t key = long_end_key(coord.x / LONG_END_SQUARE, coord.y / LONG_END_SQUARE);
        wend_pair *pair = table_first(&link_table->long_ends, key);
        if (!pair)
            wend_table_add(&link_table->long_ends, key, 1);
        else if (comes || pair->value > 1)
            pair->value += comes ? 1 : 0U - 1;
        else
            wend_table_remove(&link_table->long_ends, key, 1);
    }
}

bool wend_link_table_may_have_long_end(const wend_link_table *link_table, wend_coord_box box) {
    const wend_coord_box squares = {{box.min.x / LONG_END_SQUARE, box.min.y / LONG_END_SQUARE, 0},
                                    {box.max.x / LONG_END_SQUARE, box.max.y / LONG_END_SQUARE, 0}};
    if (link_table->long_links.count == 0 ||
        coord_box_cells(squares) > 4 * (uint64_t)link_table->long_links.count)
        return link_table->long_links.count > 0;
    FOR_EACH_COORD (square, squares)
        if (table_first(&link_table->long_ends, long_end_key(square.x, square.y)))
            return true;
    return false;
}

uint32_t wend_link_table_add(wend_link_table *link_table, wend_memory *memory, wend_coord from,
                             wend_coord to, wend_link link) {
    wend_list *long_links = &link_table->long_links;
    link.ends[0] = link.ends[1] = NO_SLOT;
    link.long_rank = long_links->count;
    if (!wend_pool_reserve(&link_table->links, memory, 1) ||
        !prepare_end(link_table, memory, from, &link.ends[0]) ||
        !prepare_end(link_table, memory, to, &link.ends[1]) ||
        !RESERVE(memory, long_links->items, long_links->capacity,
                 long_links->count + link.is_long) ||
        !wend_table_reserve(&link_table->long_ends, memory, link.is_long ? 2 : 0)) {
        drop_idle_ends(link_table, memory, link.ends);
        return NO_SLOT;
    }
    uint32_t slot = wend_pool_take(&link_table->links);
    *link_table_link(link_table, slot) = link;
    link_table->one_way_count += link.one_way;
    if (link.is_long) {
        long_links->items[long_links->count++] = slot;
        count_long_ends(link_table, &link, true);
    }
    file_link(link_table, slot, true);
    return slot;
}

void wend_link_table_remove(wend_link_table *link_table, wend_memory *memory, uint32_t slot) {
    const wend_link *link = link_table_link(link_table, slot);
    file_link(link_table, slot, false);
    if (link->is_long)
        count_long_ends(link_table, link, false);
    drop_idle_ends(link_table, memory, link->ends);
    link_table->one_way_count -= link->one_way;
    if (link->is_long) {
        uint32_t last = link_table->long_links.items[--link_table->long_links.count];
        link_table->long_links.items[link->long_rank] = last;
        link_table_link(link_table, last)->long_rank = link->long_rank;
    }
    wend_pool_free(&link_table->links, slot);
}

void wend_link_table_change(wend_link_table *link_table, uint32_t slot, double cost, bool enabled) {
    file_link(link_table, slot, false);
    link_table_link(link_table, slot)->cost = cost;
    link_table_link(link_table, slot)->enabled = enabled;
    file_link(link_table, slot, true);
}
