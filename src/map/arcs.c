// Lists the arcs of a place.
#include "map/arcs.h"

void wend_arcs_begin_links(wend_arcs *arcs, const wend_view *view, wend_coord coord, wend_way way) {
    arcs->view = view;
    arcs->endpoint = wend_link_table_find(&view->map->link_table, coord);
    arcs->coord = coord;
    arcs->way = way;
    arcs->status = WEND_OK;
    arcs->taken = arcs->count = arcs->next_half_edge = 0;
    arcs->steps_listed = arcs->step_count = 0;
}

void wend_arcs_begin(wend_arcs *arcs, const wend_view *view, wend_coord coord, wend_way way) {
    wend_arcs_begin_links(arcs, view, coord, way);
    int32_t count = view->mover->pattern.count
                        ? wend_pattern_steps(view, coord, way, arcs->list)
                        : view->map->ops->steps(view, coord, way, arcs->list);
    arcs->step_count = max_int(count, 0);
    arcs->steps_listed = min_int(arcs->step_count, MAX_STEPS);
    arcs->count = (uint32_t)arcs->steps_listed;
    arcs->status = count < 0 ? count : WEND_OK;
}

bool wend_arcs_refill(wend_arcs *arcs) {
    const wend_view *view = arcs->view;
    const wend_link_table *link_table = &view->map->link_table;
    const wend_endpoint *endpoint = arcs->endpoint;
    uint32_t end = !endpoint ? 0 : arcs->way == WAY_OUT ? endpoint->outward : endpoint->count;
    arcs->taken = arcs->count = 0;
    if (arcs->steps_listed < arcs->step_count) {
        int32_t left = view->map->ops->more_steps(view, arcs->coord, arcs->way, arcs->steps_listed,
                                                  arcs->list);
        arcs->count = (uint32_t)min_int(left, MAX_STEPS);
        arcs->steps_listed += MAX_STEPS;
    }
    while (arcs->next_half_edge < end && arcs->count < MAX_STEPS) {
        const wend_half_edge *half_edge = &endpoint->half_edges[arcs->next_half_edge++];
        const wend_link *link = link_table_link(link_table, half_edge->link);
        wend_coord coord = link_table_endpoint(link_table, half_edge->to)->coord;
        double factor = mover_link_factor(view->mover, link);
        bool wrong_way = link->one_way && link->ends[arcs->way == WAY_OUT] != half_edge->to;
        if (!link->enabled || wrong_way || factor == WEND_IMPASSABLE ||
            !view_cell_cost(view, coord))
            continue;
        double cost = link->cost * factor;
        if (view->overlay && link_table->of_nodes)
            cost += (double)overlay_at(view->overlay, arcs->way == WAY_OUT ? coord : arcs->coord)
                        .raw_cost /
                    RAW_COST_ONE;
        arcs->list[arcs->count++] = (wend_arc){.coord = coord,
                                               .node = view->map->ops->node(view->map, coord),
                                               .fixed_cost = fixed_cost_of(cost),
                                               .cost = cost,
                                               .link = half_edge->link + 1,
                                               .kind = link->kind};
    }
    return arcs->count > 0;
}
