// Lists the arcs of a place.
#include "map/arcs.h"

void wend_arcs_begin_links(wend_arcs *arcs, const wend_view *view, wend_site site, wend_way way) {
    arcs->view = view;
    arcs->anchor = wend_network_find(&view->map->network, site);
    arcs->site = site;
    arcs->way = way;
    arcs->status = WEND_OK;
    arcs->taken = arcs->count = arcs->next_half = 0;
    arcs->steps_listed = arcs->step_count = 0;
}

void wend_arcs_begin(wend_arcs *arcs, const wend_view *view, wend_site site, wend_way way) {
    wend_arcs_begin_links(arcs, view, site, way);
    int32_t count = view->mover->pattern.count
                        ? wend_pattern_steps(view, site, way, arcs->list)
                        : view->map->world->steps(view, site, way, arcs->list);
    arcs->step_count = max_int(count, 0);
    arcs->steps_listed = min_int(arcs->step_count, MAX_STEPS);
    arcs->count = (uint32_t)arcs->steps_listed;
    arcs->status = count < 0 ? count : WEND_OK;
}

bool wend_arcs_refill(wend_arcs *arcs) {
    const wend_view *view = arcs->view;
    const wend_network *network = &view->map->network;
    const wend_anchor *anchor = arcs->anchor;
    uint32_t end = !anchor ? 0 : arcs->way == WAY_OUT ? anchor->outward : anchor->count;
    arcs->taken = arcs->count = 0;
    if (arcs->steps_listed < arcs->step_count) {
        int32_t left = view->map->world->more_steps(view, arcs->site, arcs->way, arcs->steps_listed,
                                                    arcs->list);
        arcs->count = (uint32_t)min_int(left, MAX_STEPS);
        arcs->steps_listed += MAX_STEPS;
    }
    while (arcs->next_half < end && arcs->count < MAX_STEPS) {
        const wend_half *half = &anchor->halves[arcs->next_half++];
        const wend_link *link = network_link(network, half->link);
        wend_site site = network_anchor(network, half->to)->site;
        double factor = mover_link_factor(view->mover, link);
        bool wrong_way = link->one_way && link->ends[arcs->way == WAY_OUT] != half->to;
        if (!link->enabled || wrong_way || factor == WEND_IMPASSABLE || !view_milli(view, site))
            continue;
        double cost = link->cost * factor;
        if (view->overlay && network->of_nodes)
            cost +=
                (double)overlay_at(view->overlay, arcs->way == WAY_OUT ? site : arcs->site).fine /
                FINE_ONE;
        arcs->list[arcs->count++] = (wend_arc){.site = site,
                                               .node = view->map->world->node(view->map, site),
                                               .ticks = ticks_from_cost(cost),
                                               .cost = cost,
                                               .link = half->link + 1,
                                               .kind = link->kind};
    }
    return arcs->count > 0;
}
