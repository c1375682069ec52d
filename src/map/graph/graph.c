// Waypoint graphs: their nodes, names and positions.
#include "wend/graph.h"

#include "map/mover.h"

#include <string.h>

static uint32_t graph_node(const wend_map *map, wend_coord coord) {
    (void)map;
    return (uint32_t)coord.x;
}

/// A free slot gives the place that it had last, which is off the map.
static wend_coord graph_coord(const wend_map *map, uint32_t node) {
    return link_table_endpoint(&map->link_table, node)->coord;
}

static uint32_t graph_read(const wend_map *map, wend_layer layer, wend_coord coord) {
    return layer == LAYER_DATA ? map->graph.nodes[coord.x].data : 0;
}

static wend_status graph_write(wend_map *map, wend_coord_box box, const wend_values *values) {
    if (values->layer != LAYER_DATA)
        return wend_map_fail_unsupported(
            map, "terrain or extra costs: set the costs of its edges instead");
    if (!coord_equals(box.min, box.max))
        return wend_map_fail_unsupported(map, "boxes of nodes: set one at a time");
    map->graph.nodes[box.min.x].data = values_at(values, 0);
    return WEND_OK;
}

static uint32_t hash_name(const char *name) {
    uint32_t hash = 0;
    for (; *name; name++)
        hash = hash_in(hash, (uint8_t)*name);
    return hash;
}

static void free_name(wend_map *map, wend_waypoint *node) {
    if (node->name)
        wend_memory_give(&map->memory, node->name, strlen(node->name) + 1, 1);
    node->name = NULL;
}

/// Adds a node's position to the spatial index, or removes it. A node with no position is only
/// counted.
static void index_position(wend_map *map, uint32_t slot, bool in) {
    wend_graph *graph = &map->graph;
    if (isnan(graph->positions[slot].x) && in)
        census_add(&map->census, &graph->unplaced, 1);
    else if (isnan(graph->positions[slot].x))
        census_drop(&map->census, &graph->unplaced, 1);
    else if (in)
        wend_point_tree_insert(&graph->tree, graph->positions, slot);
    else
        wend_point_tree_remove(&graph->tree, graph->positions, slot);
}

static void remove_node(wend_map *map, uint32_t slot) {
    wend_graph *graph = &map->graph;
    wend_waypoint *node = &graph->nodes[slot];
    const wend_endpoint *endpoint = link_table_endpoint(&map->link_table, slot);
    wend_map_begin_edit(map);
    while (endpoint->count > 0)
        wend_links_remove(map, endpoint->half_edges[endpoint->count - 1].link);
    if (node->name)
        wend_table_remove(&graph->names, hash_name(node->name), slot + 1);
    free_name(map, node);
    graph->disabled -= node->disabled;
    index_position(map, slot, false);
    wend_link_table_drop_endpoint(&map->link_table, &map->memory, slot);
    wend_map_announce(map, coord_box_of(endpoint->coord), EDIT_RESHAPES);
    wend_map_end_edit(map);
}

static void graph_clear(wend_map *map) {
    for (uint32_t slot = map->node_count; slot-- > 0;)
        if (pool_holds(&map->link_table.endpoints, slot))
            remove_node(map, slot);
}

static void graph_release(wend_map *map) {
    wend_graph *graph = &map->graph;
    for (uint32_t slot = 0; slot < map->node_count; slot++)
        free_name(map, &graph->nodes[slot]);
    RELEASE(&map->memory, graph->nodes, graph->node_capacity);
    RELEASE(&map->memory, graph->positions, graph->position_capacity);
    RELEASE(&map->memory, graph->tree.branches, graph->tree.capacity);
    RELEASE(&map->memory, graph->slopes, KIND_COUNT);
    wend_table_release(&graph->names, &map->memory);
}

/// Each node is a chunk, which has one piece if the node is open.
static void cut_graph_node(wend_mover *mover, uint32_t node) {
    if (pool_holds(&mover->map->link_table.endpoints, node) &&
        !mover->map->graph.nodes[node].disabled)
        wend_connectivity_add_pieces(mover, node, 1, 0);
}

static uint32_t graph_number_at(const wend_mover *mover, uint32_t node, wend_coord coord) {
    (void)mover;
    (void)node;
    (void)coord;
    return 0;
}

static void list_graph_neighbors(wend_components *components, uint32_t piece) {
    const wend_mover *mover = components->context;
    const wend_connectivity *connectivity = &mover->connectivity;
    const wend_link_table *link_table = &mover->map->link_table;
    const wend_endpoint *endpoint =
        link_table_endpoint(link_table, connectivity_chunk_of(connectivity, piece));
    for (uint32_t i = 0; i < endpoint->count; i++) {
        const wend_link *link = link_table_link(link_table, endpoint->half_edges[i].link);
        const wend_chunk *other = &connectivity->chunks[endpoint->half_edges[i].to];
        if (other->count > 0 && !link->is_long && mover_can_use(mover, link))
            components_add_neighbor(components, other->first);
    }
}

static const wend_piece_ops *graph_pieces(const wend_mover *mover) {
    static const wend_piece_ops ops = {.cut_work = 1,
                                       .lists_links = true,
                                       .cut = cut_graph_node,
                                       .number_at = graph_number_at,
                                       .list_neighbors = list_graph_neighbors};
    (void)mover;
    return &ops;
}

static uint32_t graph_place_cost(const wend_view *view, wend_coord coord) {
    bool blocked =
        view->map->graph.nodes[coord.x].disabled || view_marks(view, coord) & WEND_MARK_BLOCKED;
    return blocked ? 0 : CELL_COST_ONE;
}

/// Its edges are in the link table, with the links.
static int32_t graph_steps(const wend_view *view, wend_coord coord, wend_way way, wend_arc *arcs) {
    (void)view;
    (void)coord;
    (void)way;
    (void)arcs;
    return 0;
}

static int64_t graph_open_count(const wend_mover *mover) {
    return mover->map->link_table.endpoints.count - mover->map->graph.disabled;
}

static bool graph_contains(const wend_map *map, wend_coord coord) {
    const wend_pool *nodes = &map->link_table.endpoints;
    return pool_holds(nodes, (uint32_t)coord.x) && coord.z == 0 &&
           nodes->states[coord.x].generation == (uint32_t)coord.y;
}

static const wend_vec *graph_positions(const wend_map *map) {
    return map->graph.positions;
}

static double graph_least_slope(const wend_mover *mover) {
    return wend_graph_slope(&mover->map->graph, mover->kind_factors);
}

/// The width is based on a cost that most edges reach or exceed. The search itself handles the
/// cheaper edges.
static wend_fixed_cost graph_bucket_width(const wend_map *map, bool has_heuristic) {
    uint64_t smaller = 0;
    uint32_t size = 0;
    while (size < 60 &&
           (smaller += map->graph.edges_by_size[size]) <= map->link_table.links.count / 8)
        size++;
    return size < 60 ? (1ULL << size) << (has_heuristic ? 0 : 2) : 0;
}

static const wend_map_ops graph_map_ops = {
    .type = WEND_MAP_GRAPH,
    .name = "a graph",
    .has_edges = true,
    .chunk_shift = GRID_CHUNK_SHIFT,
    .node = graph_node,
    .coord = graph_coord,
    .contains = graph_contains,
    .positions = graph_positions,
    .nearest = wend_graph_nearest,
    .place_name = wend_graph_node_name,
    .read = graph_read,
    .write = graph_write,
    .clear = graph_clear,
    .release = graph_release,
    .settle = wend_graph_settle,
    .complete_rules = wend_refuse_rules,
    .pieces = graph_pieces,
    .place_cost = graph_place_cost,
    .steps = graph_steps,
    .open_count = graph_open_count,
    .least_slope = graph_least_slope,
    .bucket_width = graph_bucket_width,
};

static wend_status init_graph_map(wend_map *map, const void *options) {
    if (!IS_ZEROED(((const wend_graph_options *)options)->reserved))
        return wend_fail_reserved(&map->error, "wend_graph_options");
    map->census.cells[WEND_FLOOR] = 1;
    map->graph.slopes = wend_memory_take(&map->memory, KIND_COUNT, sizeof *map->graph.slopes);
    return map->graph.slopes ? WEND_OK : wend_map_fail_memory(map, "a graph");
}

wend_map *wend_graph_make(const wend_graph_options *options, bool bare) {
    return wend_map_create(&(wend_blueprint){.ops = &graph_map_ops,
                                             .frame = &options->frame,
                                             .allocator = &options->allocator,
                                             .error = options->error,
                                             .init = init_graph_map,
                                             .options = options,
                                             .bare = bare});
}

wend_map *wend_graph_create(const wend_graph_options *options) {
    static const wend_graph_options defaults = {0};
    return wend_graph_make(options ? options : &defaults, false);
}

static wend_status check_node(wend_map *map, const char *name, const wend_vec *position) {
    const double far = 1e100;
    const wend_pool *slots = &map->link_table.endpoints;
    wend_place twin;
    if (!map_is(map, WEND_MAP_GRAPH))
        return wend_map_fail_unsupported(map, "nodes");
    if (position &&
        !(fabs(position->x) <= far && fabs(position->y) <= far && fabs(position->z) <= far))
        return wend_fail(&map->error, WEND_ERROR_ARGUMENT,
                         "a node cannot lie at %g,%g,%g: each coordinate is within %g of 0",
                         position->x, position->y, position->z, far);
    if (name && wend_graph_find_node(map, name, &twin) == WEND_OK)
        return wend_fail(&map->error, WEND_ERROR_ARGUMENT, "there is a node named '%.200s' already",
                         name);
    if (!slots->first_free && slots->used == WEND_GRAPH_MAX_NODES)
        return wend_fail(&map->error, WEND_ERROR_LIMIT, "a graph has at most %d nodes",
                         WEND_GRAPH_MAX_NODES);
    return WEND_OK;
}

static bool reserve_node(wend_map *map, bool named, bool placed) {
    wend_graph *graph = &map->graph;
    wend_memory *memory = &map->memory;
    uint32_t needed = map->node_count + !map->link_table.endpoints.first_free;
    return wend_pool_reserve(&map->link_table.endpoints, memory, 1) &&
           wend_change_log_fit(&map->log, memory, needed) &&
           RESERVE(memory, graph->nodes, graph->node_capacity, needed) &&
           RESERVE(memory, graph->positions, graph->position_capacity, needed) &&
           (!placed || RESERVE(memory, graph->tree.branches, graph->tree.capacity, needed)) &&
           wend_table_reserve(&graph->names, memory, named);
}

wend_status wend_graph_add_node(wend_map *map, const char *name, const wend_vec *position,
                                wend_place *node) {
    wend_status status = check_node(map, name, position);
    if (status != WEND_OK)
        return status;
    wend_graph *graph = &map->graph;
    wend_pool *slots = &map->link_table.endpoints;
    bool room = reserve_node(map, name != NULL, position != NULL);
    char *copy = room && name ? wend_memory_take(&map->memory, strlen(name) + 1, 1) : NULL;
    if (!room || (name && !copy))
        return wend_map_fail_memory(map, "a node");

    uint32_t slot = wend_pool_take(slots);
    wend_coord coord = {(int32_t)slot, (int32_t)slots->states[slot].generation, 0};
    map->node_count = slots->used;
    link_table_endpoint(&map->link_table, slot)->coord = coord;
    graph->nodes[slot] = (wend_waypoint){.name = copy};
    graph->positions[slot] = position ? *position : NO_POSITION;
    index_position(map, slot, true);
    if (name) {
        memcpy(copy, name, strlen(name) + 1);
        wend_table_add(&graph->names, hash_name(name), slot + 1);
    }
    if (node)
        *node = map_place(map, coord);
    wend_map_announce(map, coord_box_of(coord), EDIT_RESHAPES);
    wend_map_settle(map);
    return WEND_OK;
}

static wend_status locate_node(wend_map *map, wend_place node, wend_coord *coord) {
    bool found = map_locate(map, node, coord);
    if (!map_is(map, WEND_MAP_GRAPH))
        return wend_map_fail_unsupported(map, "nodes");
    return found ? WEND_OK : wend_map_fail_off(map, &map->error, "the place", node);
}

wend_status wend_graph_remove_node(wend_map *map, wend_place node) {
    wend_coord coord;
    wend_status status = locate_node(map, node, &coord);
    if (status == WEND_OK)
        remove_node(map, (uint32_t)coord.x);
    return status;
}

wend_status wend_graph_set_node_enabled(wend_map *map, wend_place node, bool enabled) {
    wend_coord coord;
    wend_status status = locate_node(map, node, &coord);
    if (status != WEND_OK || map->graph.nodes[coord.x].disabled != enabled)
        return status;
    map->graph.nodes[coord.x].disabled = !enabled;
    map->graph.disabled += enabled ? 0U - 1 : 1;
    wend_map_announce(map, coord_box_of(coord), EDIT_RESHAPES | (enabled ? EDIT_CHEAPENS : 0));
    wend_map_settle(map);
    return WEND_OK;
}

wend_status wend_graph_add_edge(wend_map *map, wend_place from, wend_place to, double cost,
                                const wend_link_options *options, wend_id *id) {
    if (!map_is(map, WEND_MAP_GRAPH))
        return wend_map_fail_unsupported(map, "edges: add a link instead");
    return wend_links_add(map, from, to, cost, options, true, id);
}

wend_status wend_graph_find_node(const wend_map *map, const char *name, wend_place *node) {
    if (!map_is(map, WEND_MAP_GRAPH))
        return WEND_ERROR_UNSUPPORTED;
    const wend_table *names = &map->graph.names;
    const wend_pair *pair = table_first(names, hash_name(name));
    while (pair && strcmp(map->graph.nodes[pair->value - 1].name, name) != 0)
        pair = table_next(names, pair);
    if (!pair)
        return WEND_ERROR_NOT_FOUND;
    *node = map_place(map, graph_coord(map, pair->value - 1));
    return WEND_OK;
}

const char *wend_graph_node_name(const wend_map *map, wend_place node) {
    wend_coord coord;
    bool found = map_is(map, WEND_MAP_GRAPH) && map_locate(map, node, &coord);
    return found ? map->graph.nodes[coord.x].name : NULL;
}

int32_t wend_graph_nodes(const wend_map *map, wend_place *nodes, int32_t capacity) {
    if (!map_is(map, WEND_MAP_GRAPH))
        return WEND_ERROR_UNSUPPORTED;
    if (capacity < 0)
        return WEND_ERROR_ARGUMENT;
    int32_t count = 0;
    for (uint32_t slot = 0; slot < map->node_count && count < capacity; slot++)
        if (pool_holds(&map->link_table.endpoints, slot))
            nodes[count++] = map_place(map, graph_coord(map, slot));
    return (int32_t)map->link_table.endpoints.count;
}

static void visit_node(void *context, uint32_t number, double square) {
    wend_nearest *nearest = context;
    nearest->visit(nearest, graph_coord(nearest->mover->map, number), square);
}

void wend_graph_nearest(const wend_map *map, wend_nearest *nearest) {
    wend_point_tree_visit(&map->graph.tree, map->graph.positions, nearest->point, &nearest->bound,
                          visit_node, nearest);
}
