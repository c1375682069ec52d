// A saved graph's nodes, and the links and edges of any saved map. Each goes back into its slot.
#include "save/sections.h"

/// Returns the name, which for a reader lies in its bytes, or NULL for none.
static const char *code_name(wend_codec *codec, char *name) {
    uint32_t size = name ? (uint32_t)strlen(name) + 1 : 0;
    wend_code_u32(codec, &size);
    if (!codec->in) {
        wend_code_bytes(codec, name, size);
        return name;
    }
    const uint8_t *bytes = size ? wend_codec_view(codec, size) : NULL;
    return bytes && codec_check(codec, bytes[size - 1] == 0) ? (const char *)bytes : NULL;
}

static void code_node(wend_codec *codec, wend_map *map, uint32_t slot) {
    wend_waypoint node = map->graph.nodes[slot];
    wend_vec position = map->graph.positions[slot];
    bool placed = !isnan(position.x);
    wend_code_u32(codec, &node.data);
    wend_code_bool(codec, &node.disabled);
    wend_code_bool(codec, &placed);
    if (placed)
        code_position(codec, &position);
    const char *name = code_name(codec, node.name);
    if (!codec_has_read(codec))
        return;
    wend_place place;
    wend_pool_reoffer(&map->link_table.endpoints, slot);
    if (codec_accept(codec, wend_graph_add_node(map, name, placed ? &position : NULL, &place))) {
        map->graph.nodes[slot].data = node.data;
        wend_graph_set_node_enabled(map, place, !node.disabled);
    }
}

/// Makes room for the nodes of a pool that was read, and gives free slots the place they had last.
static void lay_out_slots(wend_codec *codec, wend_map *map) {
    const wend_pool *slots = &map->link_table.endpoints;
    wend_graph *graph = &map->graph;
    if (!codec_check(codec, slots->used <= WEND_GRAPH_MAX_NODES) ||
        !codec_need(
            codec,
            RESERVE(&map->memory, graph->nodes, graph->node_capacity, slots->used) &&
                RESERVE(&map->memory, graph->positions, graph->position_capacity, slots->used),
            WEND_ERROR_MEMORY))
        return;
    map->node_count = slots->used;
    for (uint32_t slot = 0; slot < slots->used; slot++)
        link_table_endpoint(&map->link_table, slot)->coord =
            (wend_coord){(int32_t)slot, (int32_t)slots->states[slot].generation - 1, 0};
}

static void code_graph(wend_codec *codec, wend_archive *archive) {
    wend_grid_options layout;
    wend_coord size;
    wend_code_layout(codec, archive->map, &layout, &size);
    const wend_graph_options options = {
        .frame = layout.frame, .allocator = archive->allocator, .error = &archive->cause};
    if (codec_has_read(codec))
        wend_archive_adopt(archive, codec, wend_graph_make(&options, true));
    wend_map *map = archive->map;
    if (!map)
        return;
    wend_pool *slots = &map->link_table.endpoints;
    wend_code_pool(codec, slots, &map->memory);
    if (codec->in)
        lay_out_slots(codec, map);
    for (uint32_t slot = 0; slot < slots->used && codec->status == WEND_OK; slot++)
        if (pool_holds(slots, slot))
            code_node(codec, map, slot);
}

const wend_save_ops wend_graph_save_ops = {.type = WEND_MAP_GRAPH,
                                           .sections = {{"GRPH", "nodes", NULL, code_graph}}};

static void code_link(wend_codec *codec, wend_map *map, uint32_t slot) {
    wend_link_table *link_table = &map->link_table;
    wend_link link = *link_table_link(link_table, slot);
    wend_place ends[2] = {{0}};
    for (int i = 0; i < 2; i++) {
        if (!codec->in)
            ends[i] = map_place(map, link_table_endpoint(link_table, link.ends[i])->coord);
        code_place(codec, &ends[i]);
    }
    wend_code_double(codec, &link.cost, 0, WEND_MAX_LINK_COST);
    wend_code_bytes(codec, &link.kind, 1);
    wend_code_bytes(codec, &link.width, 1);
    wend_code_bool(codec, &link.one_way);
    wend_code_bool(codec, &link.enabled);
    wend_code_bool(codec, &link.is_edge);
    if (map_has_floors(map)) {
        wend_code_bytes(codec, &link.owner, 1);
        wend_code_i32(codec, &link.hurdle);
        codec_check(codec, link.hurdle >= 0 && link.hurdle < PLANE_LIMIT);
    }
    if (!codec_has_read(codec))
        return;
    const wend_link_options options = {
        .one_way = link.one_way, .kind = link.kind, .width = link.width};
    wend_id id = 0;
    wend_pool_reoffer(&link_table->links, slot);
    if (codec_accept(codec, (link.is_edge ? wend_graph_add_edge : wend_link_add)(
                                map, ends[0], ends[1], link.cost, &options, &id))) {
        wend_link_set_enabled(map, id, link.enabled);
        link_table_link(link_table, slot)->owner = link.owner;
        link_table_link(link_table, slot)->hurdle = link.hurdle;
    }
}

void wend_code_links(wend_codec *codec, wend_archive *archive) {
    wend_map *map = archive->map;
    wend_pool *slots = &map->link_table.links;
    wend_code_pool(codec, slots, &map->memory);
    for (uint32_t slot = 0; slot < slots->used && codec->status == WEND_OK; slot++)
        if (pool_holds(slots, slot))
            code_link(codec, map, slot);
}
