// Draws a graph's nodes.
#include "draw/pen.h"

#define NODE_COLOR 0x5C6B7CFFU

static void draw_node(wend_pen *pen, const wend_mover *mover, uint32_t slot) {
    const wend_map *map = pen->map;
    const wend_coord coord = link_table_endpoint(&map->link_table, slot)->coord;
    const wend_waypoint *node = &map->graph.nodes[slot];
    const wend_vec at = pen->nodes[slot];
    pen_set_ink(pen, WEND_ROLE_NODE, node->disabled ? SHUT_COLOR : NODE_COLOR,
                map_place(map, coord), node->disabled ? WEND_IMPASSABLE : 1);
    if (pen_shows(pen, WEND_SHOW_REGIONS) && !node->disabled) {
        const wend_ink own = pen->ink;
        pen_set_ink(pen, WEND_ROLE_REGION, wend_region_color(mover, coord), own.place, 1);
        wend_pen_fill(pen, 1);
        pen->ink = own;
    }
    wend_pen_disc(pen, at, 0.2);
    if (node->name && pen_shows(pen, WEND_SHOW_NAMES))
        wend_pen_text(pen, vec_minus(at, vec_scaled(pen->down, 0.8 * pen->cell)), 0.5, node->name);
}

void wend_draw_graph_nodes(wend_pen *pen, const wend_mover *mover) {
    const wend_pool *nodes = &pen->map->link_table.endpoints;
    for (uint32_t slot = 0; slot < nodes->used; slot++)
        if (pool_holds(nodes, slot))
            draw_node(pen, mover, slot);
}
