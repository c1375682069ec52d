// Adding, changing and removing links and edges.
#include "map/mover.h"

static wend_coord end_of(const wend_map *map, const wend_link *link, uint32_t end) {
    return link_table_endpoint(&map->link_table, link->ends[end])->coord;
}

/// Checks a cost, and works it out if it is WEND_BY_LENGTH.
static wend_status resolve_cost(wend_map *map, wend_coord from, wend_coord to, double *cost) {
    if (*cost == WEND_BY_LENGTH) {
        *cost =
            wend_map_distance(map, map_place(map, from), map_place(map, to), WEND_METRIC_EUCLIDEAN);
        *cost = isnan(*cost) ? 1 : *cost;
    }
    if (*cost >= 0 && *cost <= WEND_MAX_LINK_COST)
        return WEND_OK;
    wend_label start = wend_map_label(map, map_place(map, from));
    wend_label end = wend_map_label(map, map_place(map, to));
    return wend_fail(&map->error, WEND_ERROR_ARGUMENT,
                     "the way from %s to %s cannot cost %g: a cost is from 0 to %g", start.text,
                     end.text, *cost, WEND_MAX_LINK_COST);
}

typedef enum link_change {
    LINK_MORE_EXPENSIVE,
    LINK_CHEAPER,
    LINK_OPENED,
    LINK_CLOSED
} link_change;

/// `link` is the one in `slot`, or a copy if it has been removed from there.
static void announce_link(wend_map *map, const wend_coord ends[2], uint32_t slot,
                          const wend_link *link, link_change change) {
    uint32_t effects = change == LINK_CHEAPER || change == LINK_OPENED ? EDIT_CHEAPENS : 0;
    if (map->ops->follow_link)
        map->ops->follow_link(map, ends);
    wend_map_announce(map, coord_box_of(ends[0]), effects);
    wend_map_announce(map, coord_box_of(ends[1]), effects);
    for (wend_mover *mover = map->movers; mover && change >= LINK_OPENED; mover = mover->next) {
        if (mover_link_factor(mover, link) == WEND_IMPASSABLE)
            continue;
        if (change == LINK_OPENED)
            wend_connectivity_open_link(mover, slot);
        else
            wend_connectivity_close_link(mover, link, ends[0], ends[1]);
    }
    wend_map_settle(map);
}

static void announce_stored_link(wend_map *map, uint32_t slot, link_change change) {
    const wend_link *link = link_table_link(&map->link_table, slot);
    const wend_coord ends[2] = {end_of(map, link, 0), end_of(map, link, 1)};
    announce_link(map, ends, slot, link, change);
}

/// Adds a link to the data that is kept for all links together, or removes it.
static void count_link(wend_map *map, uint32_t slot, bool comes) {
    wend_graph_count_edge(map, slot, comes);
    for (wend_mover *mover = map->movers; mover; mover = mover->next)
        wend_axis_costs_follow_link(mover, link_table_link(&map->link_table, slot), comes);
}

static bool is_long_link(const wend_map *map, wend_coord from, wend_coord to, bool is_edge) {
    const wend_coord most = {MAX_SHORT_LINK, MAX_SHORT_LINK, MAX_SHORT_LINK};
    return map_has_cells(map) ? !coord_box_holds(coord_box_grown(coord_box_of(from), most), to)
                              : !is_edge;
}

wend_status wend_links_add(wend_map *map, wend_place from, wend_place to, double cost,
                           const wend_link_options *options, bool is_edge, wend_id *id) {
    static const wend_link_options defaults = {0};
    options = options ? options : &defaults;
    wend_coord start;
    wend_coord end;
    if (!IS_ZEROED(options->reserved0) || !IS_ZEROED(options->reserved))
        return wend_fail_reserved(&map->error, "wend_link_options");
    if (!map_locate(map, from, &start))
        return wend_map_fail_off(map, &map->error, "the end", from);
    if (!map_locate(map, to, &end))
        return wend_map_fail_off(map, &map->error, "the end", to);
    wend_status status = resolve_cost(map, start, end, &cost);
    if (status != WEND_OK)
        return status;
    wend_link link = {.cost = cost,
                      .kind = options->kind,
                      .width = options->width ? options->width : UINT8_MAX,
                      .one_way = options->one_way,
                      .enabled = true,
                      .is_edge = is_edge,
                      .is_long = is_long_link(map, start, end, is_edge)};
    uint32_t slot = wend_link_table_add(&map->link_table, &map->memory, start, end, link);
    if (slot == NO_SLOT)
        return wend_map_fail_memory(map, is_edge ? "an edge" : "a link");
    count_link(map, slot, true);
    if (id)
        *id = pool_id(&map->link_table.links, slot);
    announce_stored_link(map, slot, LINK_OPENED);
    return WEND_OK;
}

wend_status wend_link_add(wend_map *map, wend_place from, wend_place to, double cost,
                          const wend_link_options *options, wend_id *id) {
    return wend_links_add(map, from, to, cost, options, false, id);
}

void wend_links_remove(wend_map *map, uint32_t slot) {
    const wend_link link = *link_table_link(&map->link_table, slot);
    const wend_coord ends[2] = {end_of(map, &link, 0), end_of(map, &link, 1)};
    count_link(map, slot, false);
    wend_link_table_remove(&map->link_table, &map->memory, slot);
    announce_link(map, ends, slot, &link, LINK_CLOSED);
}

void wend_links_clear(wend_map *map) {
    for (uint32_t slot = map->link_table.links.used; slot-- > 0;)
        if (pool_holds(&map->link_table.links, slot))
            wend_links_remove(map, slot);
}

static wend_status find_link(wend_map *map, wend_id id, uint32_t *slot) {
    *slot = pool_find(&map->link_table.links, id);
    if (*slot != NO_SLOT)
        return WEND_OK;
    return wend_fail(&map->error, WEND_ERROR_NOT_FOUND,
                     "%llu is not a link or an edge of this map, or has been removed",
                     (unsigned long long)id);
}

wend_status wend_link_remove(wend_map *map, wend_id link) {
    uint32_t slot;
    wend_status status = find_link(map, link, &slot);
    if (status == WEND_OK)
        wend_links_remove(map, slot);
    return status;
}

wend_status wend_link_set_enabled(wend_map *map, wend_id link, bool enabled) {
    uint32_t slot;
    wend_status status = find_link(map, link, &slot);
    if (status != WEND_OK || link_table_link(&map->link_table, slot)->enabled == enabled)
        return status;
    const wend_link *found = link_table_link(&map->link_table, slot);
    wend_link_table_change(&map->link_table, slot, found->cost, enabled);
    announce_stored_link(map, slot, enabled ? LINK_OPENED : LINK_CLOSED);
    return WEND_OK;
}

wend_status wend_link_set_cost(wend_map *map, wend_id link, double cost) {
    uint32_t slot;
    wend_status status = find_link(map, link, &slot);
    if (status != WEND_OK)
        return status;
    const wend_link *found = link_table_link(&map->link_table, slot);
    status = resolve_cost(map, end_of(map, found, 0), end_of(map, found, 1), &cost);
    if (status != WEND_OK || cost == found->cost)
        return status;
    link_change change = cost < found->cost ? LINK_CHEAPER : LINK_MORE_EXPENSIVE;
    count_link(map, slot, false);
    wend_link_table_change(&map->link_table, slot, cost, found->enabled);
    count_link(map, slot, true);
    announce_stored_link(map, slot, change);
    return WEND_OK;
}

static wend_link_info describe_link(const wend_map *map, uint32_t slot) {
    const wend_link *link = link_table_link(&map->link_table, slot);
    return (wend_link_info){.id = pool_id(&map->link_table.links, slot),
                            .from = map_place(map, end_of(map, link, 0)),
                            .to = map_place(map, end_of(map, link, 1)),
                            .cost = link->cost,
                            .kind = link->kind,
                            .width = link->width == UINT8_MAX ? 0 : link->width,
                            .one_way = link->one_way,
                            .enabled = link->enabled,
                            .is_edge = link->is_edge};
}

int64_t wend_map_links(const wend_map *map, const wend_place *at, wend_link_info *links,
                       int64_t capacity) {
    const wend_link_table *link_table = &map->link_table;
    int64_t count = 0;
    for (uint32_t slot = 0; !at && count < capacity && slot < link_table->links.used; slot++)
        if (pool_holds(&link_table->links, slot))
            links[count++] = describe_link(map, slot);
    if (!at)
        return link_table->links.count;
    wend_coord coord;
    const wend_endpoint *endpoint =
        map_locate(map, *at, &coord) ? wend_link_table_find(link_table, coord) : NULL;
    for (; endpoint && count < endpoint->count && count < capacity; count++)
        links[count] = describe_link(map, endpoint->half_edges[count].link);
    return endpoint ? endpoint->count : 0;
}
