// Keeps each anchor's halves in order.
#include "map/link_table.h"

#include <string.h>

/// The side of the squares of cells by which the ends of long links are counted.
enum { LONG_END_SQUARE = 32 };

void wend_network_init(wend_network *network, const wend_world *world, wend_site size) {
    *network = (wend_network){.links = {.item_size = sizeof(wend_link), .ids = IDS_OF_LINKS},
                              .anchors.item_size = sizeof(wend_anchor),
                              .chunking = chunking_make(size, world->chunk_shift),
                              .of_nodes = world->has_edges};
}

void wend_network_release(wend_network *network, wend_memory *memory) {
    for (uint32_t slot = 0; slot < network->anchors.used; slot++) {
        wend_anchor *anchor = network_anchor(network, slot);
        RELEASE(memory, anchor->halves, anchor->capacity);
    }
    wend_pool_release(&network->links, memory);
    wend_pool_release(&network->anchors, memory);
    wend_table_release(&network->by_site, memory);
    wend_table_release(&network->long_ends, memory);
    list_release(&network->long_links, memory);
    wend_table_release(&network->by_chunk, memory);
    RELEASE(memory, network->next_in_chunk, network->next_capacity);
}

static uint32_t anchor_at(const wend_network *network, wend_site site) {
    if (network->of_nodes)
        return (uint32_t)site.x;
    const wend_table *table = &network->by_site;
    const wend_pair *pair = table_first(table, hash_site(site, 0));
    while (pair && !site_equals(network_anchor(network, pair->value - 1)->site, site))
        pair = table_next(table, pair);
    return pair ? pair->value - 1 : NO_SLOT;
}

const wend_anchor *wend_network_find(const wend_network *network, wend_site site) {
    uint32_t slot = network->anchors.count ? anchor_at(network, site) : NO_SLOT;
    return slot == NO_SLOT ? NULL : network_anchor(network, slot);
}

uint32_t wend_network_first_in_chunk(const wend_network *network, wend_site site) {
    if (network->of_nodes)
        return pool_holds(&network->anchors, (uint32_t)site.x) ? (uint32_t)site.x : NO_SLOT;
    const wend_pair *first =
        table_first(&network->by_chunk, chunking_chunk_at(&network->chunking, site));
    return first ? first->value - 1 : NO_SLOT;
}

static bool reserve_in_chunk(wend_network *network, wend_memory *memory) {
    return network->chunking.count == 0 ||
           (wend_table_reserve(&network->by_chunk, memory, 1) &&
            RESERVE(memory, network->next_in_chunk, network->next_capacity,
                    network->anchors.used + 1));
}

static void add_to_chunk(wend_network *network, uint32_t slot) {
    const uint32_t chunk =
        chunking_chunk_at(&network->chunking, network_anchor(network, slot)->site);
    wend_pair *first = table_first(&network->by_chunk, chunk);
    network->next_in_chunk[slot] = first ? first->value - 1 : NO_SLOT;
    if (first)
        first->value = slot + 1;
    else
        wend_table_add(&network->by_chunk, chunk, slot + 1);
}

static void remove_from_chunk(wend_network *network, uint32_t slot) {
    const uint32_t chunk =
        chunking_chunk_at(&network->chunking, network_anchor(network, slot)->site);
    uint32_t *next = network->next_in_chunk;
    wend_pair *first = table_first(&network->by_chunk, chunk);
    uint32_t before = first->value - 1;
    if (before != slot) {
        while (next[before] != slot)
            before = next[before];
        next[before] = next[slot];
    } else if (next[slot] != NO_SLOT) {
        first->value = next[slot] + 1;
    } else {
        wend_table_remove(&network->by_chunk, chunk, slot + 1);
    }
}

void wend_network_drop_anchor(wend_network *network, wend_memory *memory, uint32_t slot) {
    wend_anchor *anchor = network_anchor(network, slot);
    if (!network->of_nodes)
        wend_table_remove(&network->by_site, hash_site(anchor->site, 0), slot + 1);
    if (network->chunking.count > 0)
        remove_from_chunk(network, slot);
    RELEASE(memory, anchor->halves, anchor->capacity);
    *anchor = (wend_anchor){.site = anchor->site};
    wend_pool_free(&network->anchors, slot);
}

static void drop_idle_ends(wend_network *network, wend_memory *memory, const uint32_t ends[2]) {
    for (uint32_t i = 0; i < 2 && !network->of_nodes; i++)
        if (pool_holds(&network->anchors, ends[i]) && network_anchor(network, ends[i])->count == 0)
            wend_network_drop_anchor(network, memory, ends[i]);
}

static bool half_precedes(const wend_network *network, const wend_half *a, const wend_half *b) {
    if (a->to != b->to)
        return network->of_nodes ? a->to < b->to
                                 : site_precedes(network_anchor(network, a->to)->site,
                                                 network_anchor(network, b->to)->site);
    if (a->ticks != b->ticks)
        return a->ticks < b->ticks;
    const wend_link *first = network_link(network, a->link);
    const wend_link *second = network_link(network, b->link);
    if (first->kind != second->kind)
        return first->kind < second->kind;
    return first->is_edge != second->is_edge ? first->is_edge : a->link < b->link;
}

/// Puts a link's half at one of its ends into its place, or takes it out.
static void file_half(wend_network *network, uint32_t slot, uint32_t end, bool in) {
    const wend_link *link = network_link(network, slot);
    wend_anchor *anchor = network_anchor(network, link->ends[end]);
    wend_half half = {ticks_from_cost(link->cost), link->ends[!end], slot};
    bool outward = link->enabled && (end == 0 || !link->one_way);
    uint32_t low = outward ? 0 : anchor->outward;
    uint32_t high = outward ? anchor->outward : anchor->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (half_precedes(network, &anchor->halves[middle], &half))
            low = middle + 1;
        else
            high = middle;
    }
    wend_half *at = anchor->halves + low;
    if (in) {
        memmove(at + 1, at, (anchor->count++ - low) * sizeof half);
        *at = half;
        anchor->outward += outward;
        network->max_degree = max_uint(network->max_degree, anchor->count);
    } else {
        memmove(at, at + 1, (--anchor->count - low) * sizeof half);
        anchor->outward -= outward;
    }
}

static void file_link(wend_network *network, uint32_t slot, bool in) {
    const wend_link *link = network_link(network, slot);
    if (link->cost == 0)
        network->free_count += in ? 1 : 0U - 1;
    file_half(network, slot, 0, in);
    if (link->ends[0] != link->ends[1])
        file_half(network, slot, 1, in);
}

/// Finds or makes an anchor, and makes room in it for one more half.
static bool prepare_end(wend_network *network, wend_memory *memory, wend_site site,
                        uint32_t *slot) {
    *slot = anchor_at(network, site);
    if (*slot == NO_SLOT) {
        if (!wend_pool_reserve(&network->anchors, memory, 1) ||
            !wend_table_reserve(&network->by_site, memory, 1) || !reserve_in_chunk(network, memory))
            return false;
        *slot = wend_pool_take(&network->anchors);
        network_anchor(network, *slot)->site = site;
        wend_table_add(&network->by_site, hash_site(site, 0), *slot + 1);
        if (network->chunking.count > 0)
            add_to_chunk(network, *slot);
    }
    wend_anchor *anchor = network_anchor(network, *slot);
    return RESERVE(memory, anchor->halves, anchor->capacity, anchor->count + 1);
}

static uint32_t long_end_key(int32_t column, int32_t row) {
    return hash_in((uint32_t)column, (uint32_t)row);
}

static void count_long_ends(wend_network *network, const wend_link *link, bool comes) {
    for (uint32_t end = 0; end < 2 && network->chunking.count > 0; end++) {
        const wend_site site = network_anchor(network, link->ends[end])->site;
        const uint32_t key = long_end_key(site.x / LONG_END_SQUARE, site.y / LONG_END_SQUARE);
        wend_pair *pair = table_first(&network->long_ends, key);
        if (!pair)
            wend_table_add(&network->long_ends, key, 1);
        else if (comes || pair->value > 1)
            pair->value += comes ? 1 : 0U - 1;
        else
            wend_table_remove(&network->long_ends, key, 1);
    }
}

bool wend_network_may_have_long_end(const wend_network *network, wend_block block) {
    const wend_block squares = {{block.min.x / LONG_END_SQUARE, block.min.y / LONG_END_SQUARE, 0},
                                {block.max.x / LONG_END_SQUARE, block.max.y / LONG_END_SQUARE, 0}};
    if (network->long_links.count == 0 ||
        block_cells(squares) > 4 * (uint64_t)network->long_links.count)
        return network->long_links.count > 0;
    FOR_EACH_SITE (square, squares)
        if (table_first(&network->long_ends, long_end_key(square.x, square.y)))
            return true;
    return false;
}

uint32_t wend_network_add(wend_network *network, wend_memory *memory, wend_site from, wend_site to,
                          wend_link link) {
    wend_list *long_links = &network->long_links;
    link.ends[0] = link.ends[1] = NO_SLOT;
    link.long_rank = long_links->count;
    if (!wend_pool_reserve(&network->links, memory, 1) ||
        !prepare_end(network, memory, from, &link.ends[0]) ||
        !prepare_end(network, memory, to, &link.ends[1]) ||
        !RESERVE(memory, long_links->items, long_links->capacity,
                 long_links->count + link.is_long) ||
        !wend_table_reserve(&network->long_ends, memory, link.is_long ? 2 : 0)) {
        drop_idle_ends(network, memory, link.ends);
        return NO_SLOT;
    }
    uint32_t slot = wend_pool_take(&network->links);
    *network_link(network, slot) = link;
    network->one_way_count += link.one_way;
    if (link.is_long) {
        long_links->items[long_links->count++] = slot;
        count_long_ends(network, &link, true);
    }
    file_link(network, slot, true);
    return slot;
}

void wend_network_remove(wend_network *network, wend_memory *memory, uint32_t slot) {
    const wend_link *link = network_link(network, slot);
    file_link(network, slot, false);
    if (link->is_long)
        count_long_ends(network, link, false);
    drop_idle_ends(network, memory, link->ends);
    network->one_way_count -= link->one_way;
    if (link->is_long) {
        uint32_t last = network->long_links.items[--network->long_links.count];
        network->long_links.items[link->long_rank] = last;
        network_link(network, last)->long_rank = link->long_rank;
    }
    wend_pool_free(&network->links, slot);
}

void wend_network_change(wend_network *network, uint32_t slot, double cost, bool enabled) {
    file_link(network, slot, false);
    network_link(network, slot)->cost = cost;
    network_link(network, slot)->enabled = enabled;
    file_link(network, slot, true);
}
