// Draws a map with its links, or a graph with its nodes and edges; and the game's highlights.
#include "draw/pen.h"

#define EDGE_COLOR 0x98A2AEFFU
#define LINK_COLOR 0x9550C8FFU

static void draw_link(wend_pen *pen, const wend_mover *mover, const wend_link *link) {
    const wend_map *map = pen->map;
    // The drops and jumps that were made for another body are no part of this mover's map.
    if (link->owner && link->owner != mover->link_owner)
        return;
    const wend_place from =
        map_place(map, link_table_endpoint(&map->link_table, link->ends[0])->coord);
    const wend_place to =
        map_place(map, link_table_endpoint(&map->link_table, link->ends[1])->coord);
    const wend_vec ends[2] = {wend_pen_position(pen, from), wend_pen_position(pen, to)};
    const double factor = mover_link_factor(mover, link);
    const bool shut = !link->enabled || factor == WEND_IMPASSABLE;
    const uint32_t color = link->is_edge ? EDGE_COLOR : LINK_COLOR;
    pen_set_ink(pen, link->is_edge ? WEND_ROLE_EDGE : WEND_ROLE_LINK, shut ? SHUT_COLOR : color,
                from, shut ? WEND_IMPASSABLE : link->cost * factor);
    // Drops and jumps come in hundreds, so their marks are slight.
    const double weight = link->owner ? 0.6 : 1;
    wend_pen_line(pen, ends[0], ends[1], 0.08 * weight);
    for (int i = 0; i < 2 && !link->is_edge && !link->owner; i++)
        wend_pen_disc(pen, ends[i], 0.18);
    if (link->one_way)
        wend_pen_head(pen, ends[0], ends[1], 0.7, 0.4 * weight);
    if (!pen_shows(pen, WEND_SHOW_NUMBERS) || shut || link->owner)
        return;
    // Draw the cost beside the line, so that the cost of the reverse direction is on the other
    // side.
    const wend_vec aside = wend_pen_aside(pen, vec_minus(ends[1], ends[0]), 0.45);
    wend_pen_number(pen, vec_plus(vec_scaled(vec_plus(ends[0], ends[1]), 0.5), aside), 0.35, 0, "",
                    pen->ink.value);
}

static void draw_link_table(wend_pen *pen, const wend_mover *mover) {
    const wend_link_table *link_table = &pen->map->link_table;
    for (uint32_t slot = 0; slot < link_table->links.used; slot++)
        if (pool_holds(&link_table->links, slot))
            draw_link(pen, mover, link_table_link(link_table, slot));
    if (pen->map->ops->has_edges)
        wend_draw_graph_nodes(pen, mover);
}

/// A callback map is unbounded, so it is drawn at height 0 unless the view says where.
static bool bound_endless_view(wend_pen *pen) {
    wend_coord_box *cells = &pen->cells;
    if (isinf(placement_swap(&pen->map->placement, pen->max).z))
        cells->min.z = cells->max.z = 0;
    return ((double)cells->max.x - cells->min.x + 1) * ((double)cells->max.y - cells->min.y + 1) *
               ((double)cells->max.z - cells->min.z + 1) <=
           1 << 24;
}

wend_status wend_draw_map(const wend_mover *mover, const wend_canvas *canvas) {
    const wend_map *map = mover->map;
    wend_pen pen;
    const wend_status status = wend_pen_take(&pen, map, canvas);
    if (status != WEND_OK)
        return status;
    if (map_is_endless(map) && !bound_endless_view(&pen))
        return WEND_ERROR_LIMIT;
    if (map->ops->is_continuous)
        wend_draw_navmesh(&pen, mover);
    else if (map_has_lattice(map))
        wend_draw_cells(&pen, mover);
    draw_link_table(&pen, mover);
    return WEND_OK;
}

wend_status wend_draw_places(const wend_map *map, const wend_place *places, int32_t count,
                             uint32_t color, const wend_canvas *canvas) {
    wend_pen pen;
    const wend_status status = count < 0 ? WEND_ERROR_ARGUMENT : wend_pen_take(&pen, map, canvas);
    for (int32_t i = 0; status == WEND_OK && i < count; i++) {
        pen_set_ink(&pen, WEND_ROLE_HIGHLIGHT, color, places[i], 0);
        if (wend_map_contains(map, places[i]))
            wend_pen_fill(&pen, 1);
    }
    return status;
}
