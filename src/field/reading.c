// Reads costs, next steps and paths from a field.
#include "field/field.h"

static double held_cost(const wend_field *field, const wend_view *view, wend_coord coord,
                        uint32_t node) {
    wend_fixed_cost fixed_cost = field_fixed_cost(field, node);
    if (fixed_cost >= NOT_REACHED ||
        (field->kind == FIELD_RANGE && view_marks(view, coord) & WEND_MARK_NO_STOP))
        return WEND_IMPASSABLE;
    return cost_of_fixed(fixed_cost);
}

double wend_field_cost(const wend_field *field, wend_place place) {
    wend_coord coord;
    if (!field_is_filled(field) || !map_locate(field->kernel.map, place, &coord))
        return WEND_IMPASSABLE;
    // Marks do not depend on the map, so the view of the last fill will do.
    return held_cost(field, &field->kernel.spec.view, coord, kernel_node(&field->kernel, coord));
}

int32_t wend_field_places(const wend_field *field, wend_place *places, double *costs,
                          int32_t capacity) {
    const wend_kernel *kernel = &field->kernel;
    int32_t count = 0;
    for (uint32_t node = 0; capacity >= 0 && wend_field_seek(field, &node); node++) {
        const wend_coord coord = kernel_coord(kernel, node);
        const double cost = held_cost(field, &kernel->spec.view, coord, node);
        if (cost == WEND_IMPASSABLE)
            continue;
        if (places && count < capacity)
            places[count] = map_place(kernel->map, coord);
        if (costs && count < capacity)
            costs[count] = cost;
        count++;
    }
    return capacity < 0 ? WEND_ERROR_ARGUMENT : count;
}

wend_status wend_field_locate(const wend_field *field, wend_place place, wend_coord *coord) {
    const wend_map *map = field->kernel.map;
    if (!map_locate(map, place, coord))
        return WEND_ERROR_OFF_MAP;
    if (map->edit_depth > 0)
        return WEND_ERROR_STATE;
    return wend_field_cost(field, place) == WEND_IMPASSABLE ? WEND_UNREACHABLE : WEND_OK;
}

wend_status wend_field_step_from(const wend_field *field, const wend_view *view, wend_coord coord,
                                 wend_vec *heading, wend_arc *arc) {
    const wend_kernel *kernel = &field->kernel;
    if (!view_cell_cost(view, coord))
        return WEND_STALE;
    const uint32_t source =
        field->kind == FIELD_FLOW ? wend_coord_set_find(&field->sources, coord) : NO_NODE;
    if (source != NO_NODE &&
        field->source_costs[source] == field_fixed_cost(field, kernel_node(kernel, coord)))
        return WEND_FOUND;
    if (wend_kernel_step_downhill(kernel, view, coord, heading, arc))
        return WEND_OK;
    return field->kind == FIELD_FLEE ? WEND_FOUND : WEND_STALE;
}

wend_status wend_field_next(const wend_field *field, wend_place place, wend_place *next,
                            wend_step *step) {
    const wend_map *map = field->kernel.map;
    wend_coord coord;
    wend_status status = field->kind == FIELD_RANGE ? WEND_ERROR_UNSUPPORTED
                                                    : wend_field_locate(field, place, &coord);
    if (status != WEND_OK)
        return status;
    const wend_view view = field_view(field);
    wend_arc arc;
    status = wend_field_step_from(field, &view, coord, &(wend_vec){0}, &arc);
    *next = status == WEND_OK ? map_place(map, arc.coord) : place;
    if (step)
        *step = status == WEND_OK ? wend_leg_of(map, coord, arc.coord, &arc).step
                                  : compass_steps[WEND_NO_DIRECTION];
    return status;
}

/// Builds the route by following the flow from `coord`.
static wend_status trace_flow(const wend_field *field, const wend_view *view, wend_coord coord,
                              wend_search *search) {
    wend_route *route = &search->kernel.route;
    const wend_coord start = coord;
    wend_vec heading = {0};
    wend_arc arc;
    wend_status status;
    wend_route_begin(route, coord);
    while ((status = wend_field_step_from(field, view, coord, &heading, &arc)) == WEND_OK) {
        if (!RESERVE(&search->memory, route->legs, route->leg_capacity, route->leg_count + 16))
            return WEND_ERROR_MEMORY;
        // Legs are added from first to last, so a leg that continues the previous one keeps that
        // leg's start.
        wend_leg leg = wend_leg_of(view->map, coord, arc.coord, &arc);
        if (route->leg_count > 0 && legs_run_together(&leg, &route->legs[route->leg_count - 1]))
            leg.from = route->legs[route->leg_count - 1].from;
        route_add_leg(route, leg);
        coord = arc.coord;
    }
    for (uint32_t i = 0; i < route->leg_count / 2; i++) {
        const wend_leg leg = route->legs[i];
        route->legs[i] = route->legs[route->leg_count - 1 - i];
        route->legs[route->leg_count - 1 - i] = leg;
    }
    route->start = start;
    route->goal = coord;
    return status == WEND_FOUND ? WEND_OK : status;
}

static wend_status trace_range(const wend_field *field, const wend_view *view, wend_coord coord,
                               wend_search *search) {
    wend_route_begin(&search->kernel.route, coord);
    return view_cell_cost(view, coord)
               ? wend_kernel_retrace_into(&field->kernel, view, &search->kernel.route,
                                          &search->memory)
               : WEND_STALE;
}

wend_status wend_field_path(const wend_field *field, wend_search *search, wend_place place,
                            const wend_query *query, wend_path *path) {
    const wend_map *map = field->kernel.map;
    const wend_query form = {.every_cell = query && query->every_cell,
                             .smooth = query && query->smooth};
    wend_coord coord;
    *path = no_path(WEND_OK, map->log.revision, place);
    wend_status status = search->map == map ? wend_search_accept(search, place, &place, 1, &form)
                                            : wend_fail(&search->error, WEND_ERROR_ARGUMENT,
                                                        "the field belongs to another map");
    status = status == WEND_OK ? wend_field_locate(field, place, &coord) : status;
    if (status != WEND_OK)
        return path->status = status;
    const wend_view view = field_view(field);
    status = (field->kind == FIELD_RANGE ? trace_range : trace_flow)(field, &view, coord, search);
    if (status == WEND_OK) {
        wend_route_straighten(&search->kernel.route, &view);
        path->goal = map_place(map, search->kernel.route.goal);
        const wend_fixed_cost rest =
            field_fixed_cost(field, kernel_node(&field->kernel, search->kernel.route.goal));
        for (uint32_t i = field->goal_count; field->kind == FIELD_FLOW && i-- > 0;)
            path->goal_index = coord_equals(field->goals[i].coord, search->kernel.route.goal) &&
                                       field->goals[i].cost == rest
                                   ? (int32_t)i
                                   : path->goal_index;
        // The path gets the field's revision, so that a repair does not assume that it is still the
        // cheapest.
        path->revision = field->revision;
    }
    status = unless_failed(map, status);
    status = status == WEND_OK ? wend_search_finish_route(search, &view, path) : status;
    if (status < 0)
        wend_search_explain(search, status);
    return path->status = status == WEND_OK ? WEND_FOUND : status;
}
