// What a field tells: costs, next steps, directions and paths.
#include "field/field.h"

static double held_cost(const wend_field *field, const wend_view *view, wend_site site,
                        uint32_t node) {
    wend_ticks ticks = field_ticks(field, node);
    if (ticks >= NOT_REACHED ||
        (field->kind == FIELD_RANGE && view_marks(view, site) & WEND_MARK_NO_STOP))
        return WEND_IMPASSABLE;
    return (double)(int64_t)ticks / TICKS_ONE;
}

double wend_field_cost(const wend_field *field, wend_place place) {
    wend_site site;
    if (!field->filled || !map_locate(field->search->map, place, &site))
        return WEND_IMPASSABLE;
    // Marks do not depend on the map, so the view of the last fill will do.
    return held_cost(field, &field->search->run.view, site, search_node(field->search, site));
}

int32_t wend_field_places(const wend_field *field, wend_place *places, double *costs,
                          int32_t capacity) {
    const wend_search *search = field->search;
    int32_t count = 0;
    for (uint32_t node = 0; capacity >= 0 && wend_field_seek(field, &node); node++) {
        const wend_site site = search_site(search, node);
        const double cost = held_cost(field, &search->run.view, site, node);
        if (cost == WEND_IMPASSABLE)
            continue;
        if (places && count < capacity)
            places[count] = map_place(search->map, site);
        if (costs && count < capacity)
            costs[count] = cost;
        count++;
    }
    return capacity < 0 ? WEND_ERROR_ARGUMENT : count;
}

static wend_status locate(const wend_field *field, wend_place place, wend_site *site) {
    const wend_map *map = field->search->map;
    if (!map_locate(map, place, site))
        return WEND_ERROR_OFF_MAP;
    if (map->edit_depth > 0)
        return WEND_ERROR_STATE;
    return wend_field_cost(field, place) == WEND_IMPASSABLE ? WEND_UNREACHABLE : WEND_OK;
}

/// As wend_field_next(), from a site that the field holds.
static wend_status flow_from(const wend_field *field, const wend_view *view, wend_site site,
                             wend_vec *heading, wend_arc *arc) {
    const wend_search *search = field->search;
    if (!view_milli(view, site))
        return WEND_STALE;
    const uint32_t source =
        field->kind == FIELD_FLOW ? wend_site_set_find(&search->targets, site) : NO_NODE;
    if (source != NO_NODE &&
        field->source_costs[source] == field_ticks(field, search_node(search, site)))
        return WEND_FOUND;
    if (wend_step_downhill(search, view, site, heading, arc))
        return WEND_OK;
    return field->kind == FIELD_FLIGHT ? WEND_FOUND : WEND_STALE;
}

wend_status wend_field_next(const wend_field *field, wend_place place, wend_place *next,
                            wend_step *step) {
    const wend_map *map = field->search->map;
    wend_site site;
    wend_status status =
        field->kind == FIELD_RANGE ? WEND_ERROR_UNSUPPORTED : locate(field, place, &site);
    if (status != WEND_OK)
        return status;
    const wend_view view = field_view(field);
    wend_arc arc;
    status = flow_from(field, &view, site, &(wend_vec){0}, &arc);
    *next = status == WEND_OK ? map_place(map, arc.site) : place;
    if (step)
        *step = status == WEND_OK ? wend_leg_of(map, site, arc.site, &arc).step
                                  : compass_steps[WEND_NO_DIRECTION];
    return status;
}

static wend_vec unit_vec(wend_vec v) {
    const double length = vec_length(v);
    return length > 0 ? vec_scaled(v, 1 / length) : (wend_vec){0};
}

static bool has_run(const wend_view *view, wend_site site, wend_site step) {
    const wend_site next = lattice_wrap(&view->map->lattice, site_plus(site, step));
    if (map_is(view->map, WEND_MAP_GRID))
        return wend_grid_legal(view, site) >> compass_toward(step.x, step.y) & 1U;
    return view_milli(view, next) != 0;
}

/// Whether a point may go into the cell that a straight `step` leads to, where the flow leads
/// `own`: that cell has to be on the way, or else nearer to the goal.
static bool may_drift(const wend_field *field, const wend_view *view, wend_site site,
                      wend_site step, wend_vec own) {
    if (!has_run(view, site, step))
        return false;
    const wend_site next = lattice_wrap(&view->map->lattice, site_plus(site, step));
    const wend_ticks there = field_ticks(field, search_node(field->search, next));
    if (vec_dot(site_vec(step), own) <= 0)
        return there < field_ticks(field, search_node(field->search, site));
    const wend_site whole = {(own.x > 0) - (own.x < 0), (own.y > 0) - (own.y < 0),
                             (own.z > 0) - (own.z < 0)};
    return site_equals(whole, step) ||
           (there < NOT_REACHED && has_run(view, next, site_minus(whole, step)));
}

/// Blends the steps of the cells round a point, which lies `off` from the middle of `site`, where
/// the flow leads `own`. All are in cell space.
static wend_vec blend(const wend_field *field, const wend_view *view, wend_site site, wend_vec off,
                      wend_vec own) {
    const wend_site side = {off.x < 0 ? -1 : 1, off.y < 0 ? -1 : 1, off.z < 0 ? -1 : 1};
    wend_vec sum = {0};
    for (uint32_t corner = 0; corner < 8; corner++) {
        const wend_site step = {corner & 1 ? side.x : 0, corner & 2 ? side.y : 0,
                                corner & 4 ? side.z : 0};
        const double weight = (step.x ? fabs(off.x) : 1 - fabs(off.x)) *
                              (step.y ? fabs(off.y) : 1 - fabs(off.y)) *
                              (step.z ? fabs(off.z) : 1 - fabs(off.z));
        const wend_site other = lattice_wrap(&view->map->lattice, site_plus(site, step));
        wend_vec way = {0};
        wend_arc arc;
        if (corner == 0 || weight == 0 || !has_run(view, site, step) ||
            field_ticks(field, search_node(field->search, other)) >= NOT_REACHED ||
            flow_from(field, view, other, &way, &arc) != WEND_OK || arc.link)
            way = own;
        else
            way = unit_vec(
                site_vec(wend_lattice_offset(&view->map->lattice, other, arc.site, arc.wraps)));
        // Across a ridge, the flow leads another way altogether.
        sum = vec_plus(sum, vec_scaled(vec_dot(way, own) > 0.1 ? way : own, weight));
    }
    double *parts[3] = {&sum.x, &sum.y, &sum.z};
    for (uint32_t axis = 0; axis < 3; axis++) {
        const int32_t sign = *parts[axis] < 0 ? -1 : 1;
        const wend_site step = {axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0};
        if (*parts[axis] != 0 && !may_drift(field, view, site, step, own))
            *parts[axis] = 0;
    }
    return sum;
}

/// The way to go from a world position at `site`, as a world vector of any length.
static wend_vec way_from(const wend_field *field, const wend_view *view, wend_vec position,
                         wend_site site, const wend_arc *arc) {
    const wend_map *map = view->map;
    const wend_lattice *lattice = &map->lattice;
    const bool hops = arc->link && !network_link(&map->network, arc->link - 1)->is_edge;
    if (!map_has_cells(map))
        return vec_minus(map->graph.positions[hops ? site.x : arc->site.x], position);
    const wend_vec period = vec_times(site_vec(lattice->size), lattice_pitch(lattice));
    wend_vec off =
        vec_minus(vec_minus(wend_map_cell_space(map, position), mover_middle(view->mover)),
                  lattice_middle(lattice, site));
    off.x -= lattice->wrap_x ? period.x * floor(off.x / period.x + 0.5) : 0;
    off.y -= lattice->wrap_y ? period.y * floor(off.y / period.y + 0.5) : 0;
    const wend_vec metric = wend_lattice_metric(lattice);
    const wend_vec heading =
        hops ? (wend_vec){0} : wend_map_heading(map, site, arc->site, arc->wraps);
    const wend_vec step = {heading.x / metric.x, heading.y / metric.y, heading.z / metric.z};
    wend_vec way = {0};
    if (!hops && lattice->tiling == WEND_SQUARES && !view->mover->rules.walks &&
        !view->mover->pattern.count)
        way = blend(field, view, site, off, unit_vec(step));
    if (vec_dot(way, way) == 0)
        way = vec_minus(step, off);
    return placement_way(&map->placement, way);
}

wend_status wend_field_direction(const wend_field *field, wend_vec position, wend_vec *direction) {
    const wend_map *map = field->search->map;
    *direction = (wend_vec){0};
    if (field->kind == FIELD_RANGE || !field->filled)
        return field->kind == FIELD_RANGE ? WEND_ERROR_UNSUPPORTED : WEND_UNREACHABLE;
    const wend_view view = field_view(field);
    const wend_vec corner =
        vec_minus(position, placement_way(&map->placement, mover_middle(view.mover)));
    wend_place place;
    wend_site site;
    wend_arc arc;
    wend_status status = map_has_cells(map)
                             ? wend_map_from_world(map, corner, &place)
                             : wend_mover_snap(view.mover, position, HUGE_VAL, &place);
    status = status == WEND_OK ? locate(field, place, &site) : status;
    status = status == WEND_OK ? flow_from(field, &view, site, &(wend_vec){0}, &arc) : status;
    if (status == WEND_OK)
        *direction = unit_vec(way_from(field, &view, position, site, &arc));
    return status;
}

/// Makes the route the way that a flow takes from `site`.
static wend_status trace_flow(const wend_field *field, const wend_view *view, wend_site site,
                              wend_search *search) {
    wend_route *route = &search->route;
    const wend_site start = site;
    wend_vec heading = {0};
    wend_arc arc;
    wend_status status;
    wend_route_begin(route, site);
    while ((status = flow_from(field, view, site, &heading, &arc)) == WEND_OK) {
        if (!RESERVE(&search->memory, route->legs, route->leg_capacity, route->leg_count + 16))
            return WEND_ERROR_MEMORY;
        // The legs go in first to last, so one that runs on keeps the start that it has.
        wend_leg leg = wend_leg_of(view->map, site, arc.site, &arc);
        if (route->leg_count > 0 && legs_run_together(&leg, &route->legs[route->leg_count - 1]))
            leg.from = route->legs[route->leg_count - 1].from;
        route_add_leg(route, leg);
        site = arc.site;
    }
    for (uint32_t i = 0; i < route->leg_count / 2; i++) {
        const wend_leg leg = route->legs[i];
        route->legs[i] = route->legs[route->leg_count - 1 - i];
        route->legs[route->leg_count - 1 - i] = leg;
    }
    route->start = start;
    route->goal = site;
    return status == WEND_FOUND ? WEND_OK : status;
}

static wend_status trace_range(const wend_field *field, const wend_view *view, wend_site site,
                               wend_search *search) {
    const wend_search *own = field->search;
    wend_route_begin(&search->route, site);
    if (!view_milli(view, site))
        return WEND_STALE;
    if (!map_is(view->map, WEND_MAP_CALLBACK))
        return wend_follow_costs(own, view, &search->route, &search->memory);
    const uint32_t node = search_node(own, site);
    uint32_t at = own->trail_count;
    while (at > 0 && own->trail[at - 1].node != node)
        at--;
    return at ? wend_follow_trail(own, view, own->trail[at - 1].from, &search->route,
                                  &search->memory)
              : WEND_STALE;
}

wend_status wend_field_path(const wend_field *field, wend_search *search, wend_place place,
                            const wend_query *query, wend_path *path) {
    const wend_map *map = field->search->map;
    const wend_query form = {.every_cell = query && query->every_cell,
                             .smooth = query && query->smooth};
    wend_site site;
    *path = no_path(WEND_OK, map->log.revision, place);
    wend_status status = search->map == map ? wend_search_accept(search, place, &place, 1, &form)
                                            : wend_fail(&search->error, WEND_ERROR_ARGUMENT,
                                                        "the field belongs to another map");
    status = status == WEND_OK ? locate(field, place, &site) : status;
    if (status != WEND_OK)
        return path->status = status;
    const wend_view view = field_view(field);
    status = (field->kind == FIELD_RANGE ? trace_range : trace_flow)(field, &view, site, search);
    if (status == WEND_OK) {
        wend_route_straighten(&search->route, &view);
        path->goal = map_place(map, search->route.goal);
        const wend_ticks rest = field_ticks(field, search_node(field->search, search->route.goal));
        for (uint32_t i = field->search->order.goal_count; field->kind == FIELD_FLOW && i-- > 0;)
            path->goal_index = site_equals(field->search->order.goals[i], search->route.goal) &&
                                       field->goal_costs[i] == rest
                                   ? (int32_t)i
                                   : path->goal_index;
        // It is as old as the field, so that a repair does not take it for the cheapest.
        path->revision = field->search->run.revision;
        status = wend_search_publish(search, &view, path);
    }
    if (status < 0)
        wend_search_explain(search, status);
    return path->status = status == WEND_OK ? WEND_FOUND : status;
}
