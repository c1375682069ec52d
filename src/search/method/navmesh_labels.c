// Answers a query on a navigation mesh from labels. The shortest path on the baked mesh is the
// answer if it is still open, lies on the cheapest ground, and no link can beat it.
#include "search/kernel/method.h"

/// The shortest way to a goal so far.
typedef struct baked_way {
    wend_meeting meeting;
    wend_coord place;
    wend_coord2 end; ///< Where that lies on the mesh.
} baked_way;

static bool mesh_labels_apply(const wend_kernel *kernel) {
    const wend_run_spec *spec = &kernel->spec;
    return kernel->map->ops->is_continuous && spec->may_use_index &&
           spec->purpose == RUN_TO_TARGET && view_index(&spec->view, WEND_INDEX_LABELS);
}

/// Finds the point that the normal search would take for a place, which may be just off the mesh.
static bool find_baked_spot(const wend_view *view, wend_coord place, wend_baked_spot *spot) {
    const wend_index *index = view->mover->index;
    const wend_layer_mesh *layer = walked_layer(&view->mover->navmesh);
    if (index->snapshot.worn == 0 && !index->mesh.has_extras && !index->mesh.levels &&
        wend_baked_mesh_find(&index->mesh, layer, (wend_spot){NO_SIDE, coord2_of(place)}, spot))
        return true;
    const wend_spot own = wend_view_spot(view, place);
    return own.face != NO_SIDE && wend_baked_mesh_find(&index->mesh, layer, own, spot);
}

static bool scan_from_spot(wend_kernel *kernel, const wend_baked_spot *spot,
                           wend_subgoal_scan *scan) {
    const wend_index *index = kernel->spec.view.mover->index;
    if (wend_mesh_sight_scan(&kernel->lookup.sight, kernel->memory, &index->mesh, spot, NULL,
                             scan) < 0)
        return false;
    wend_lookup_prefetch(&index->labels, scan);
    return true;
}

/// Makes a goal the best, if it is the nearest so far.
static wend_status try_baked_goal(wend_kernel *kernel, const wend_baked_spot *start,
                                  wend_coord place, baked_way *best) {
    const wend_mover *mover = kernel->spec.view.mover;
    const wend_baked_mesh *mesh = &mover->index->mesh;
    wend_lookup *lookup = &kernel->lookup;
    if ((plane_distance(start->at, coord2_of(place)) - 2 * SPOT_TOLERANCE) * mesh->scale >
        (double)best->meeting.length)
        return WEND_OK;
    wend_baked_spot goal;
    if (!find_baked_spot(&kernel->spec.view, place, &goal))
        return WEND_STALE;
    wend_meeting meeting = {baked_length(mesh, start->at, goal.at), NO_NODE, false};
    const wend_status seen =
        wend_mesh_sight_test(&lookup->sight, kernel->memory, mesh, start, &goal);
    if (seen == WEND_ERROR_MEMORY)
        return seen;
    if (seen != WEND_FOUND) {
        if ((!lookup->merged && !scan_from_spot(kernel, start, &lookup->start)) ||
            !scan_from_spot(kernel, &goal, &lookup->goal))
            return WEND_ERROR_MEMORY;
        meeting = wend_lookup_join(lookup);
    }
    if (meeting.length < best->meeting.length)
        *best = (baked_way){meeting, place, goal.at};
    return WEND_OK;
}

/// Adds to the route's vias the corners from a key's own up to its hub.
static bool list_way_to_hub(wend_kernel *kernel, uint32_t key) {
    const wend_index *index = kernel->spec.view.mover->index;
    for (uint32_t last = NO_NODE; key != last; last = key, key = index->labels.next_keys[key]) {
        const wend_baked_corner *corner =
            &index->mesh.corners[mesh_labels_corner(&index->labels, key)];
        const wend_via via = {corner->at, false, baked_height(&index->mesh, corner->wall)};
        if (!route_come_from(&kernel->route, kernel->memory, via))
            return false;
    }
    return true;
}

static bool is_bend(wend_coord2 from, wend_coord2 at, wend_coord2 to) {
    return plane_turn(from, at, to) != 0 ||
           plane_dot(plane_minus(at, from), plane_minus(to, at)) < 0;
}

/// Makes the route's vias the ends and the bends of a way, from the goal back.
static bool list_baked_bends(wend_kernel *kernel, wend_coord2 start, const baked_way *way) {
    wend_route *route = &kernel->route;
    wend_route_begin(route, way->place);
    if (!route_come_from(route, kernel->memory, (wend_via){way->end, false, way->place.z}))
        return false;
    if (way->meeting.key != NO_NODE) {
        const uint32_t up = wend_lookup_start_key(&kernel->lookup, way->meeting);
        if (!list_way_to_hub(kernel, way->meeting.key))
            return false;
        const uint32_t hub = --route->via_count;
        if (!list_way_to_hub(kernel, up))
            return false;
        route_reverse_vias(route, hub);
    }
    if (!route_come_from(route, kernel->memory, (wend_via){start, false, kernel->spec.start.z}))
        return false;
    wend_via *vias = route->vias;
    uint32_t kept = 1;
    for (uint32_t i = 1; i < route->via_count; i++) {
        vias[kept] = vias[i];
        kept += i + 1 == route->via_count || is_bend(vias[kept - 1].xy, vias[i].xy, vias[i + 1].xy);
    }
    route->via_count = kept;
    return true;
}

/// Whether the mover's mesh has a corner at a spot, which a path from `from` to `to` bends round.
static bool bends_round_corner(const wend_layer_mesh *layer, wend_coord2 from, wend_spot spot,
                               wend_coord2 to) {
    const wend_face_side *sides = layer->sides;
    uint32_t corner = NO_SIDE;
    for (uint32_t side = spot.face; side < spot.face + sides[spot.face].count; side++)
        corner = plane_equals(sides[side].from, spot.at) ? sides[side].corner : corner;
    wend_cone shadow;
    return corner != NO_SIDE &&
           corner_shadow(&layer->notes[corner], plane_minus(spot.at, from), &shadow) &&
           cone_holds(shadow, plane_minus(to, spot.at));
}

/// Whether the vias are still a taut path, on the cheapest ground.
static bool bends_have_lasted(const wend_kernel *kernel) {
    const wend_view *view = &kernel->spec.view;
    const wend_layer_mesh *layer = walked_layer(&view->mover->navmesh);
    const wend_via *vias = kernel->route.vias;
    wend_spot spot = wend_layer_find(layer, kernel->spec.start, USUAL_LEAN);
    if (spot.face == NO_SIDE)
        return false;
    for (uint32_t i = kernel->route.via_count - 1; i-- > 0;) {
        const wend_layer_ray ray = wend_layer_cast(layer, view->mover->cell_cost, spot, vias[i].xy);
        spot = (wend_spot){ray.face, vias[i].xy};
        if (ray.wall != NO_SIDE || !spot_is_at_height(layer, spot, vias[i].z) ||
            ray.rate > view->cheapest ||
            (i > 0 && !bends_round_corner(layer, vias[i + 1].xy, spot, vias[i - 1].xy)))
            return false;
    }
    return wend_face_owns(layer, spot.face, spot.at);
}

/// No path that takes a link costs less: it has to get to a link, take it, and get to a goal from
/// the end of some link.
static double least_cost_by_links(const wend_kernel *kernel) {
    const wend_run_spec *spec = &kernel->spec;
    const wend_link_table *table = &kernel->map->link_table;
    const double rate = kernel->map->lattice.shape.x * spec->view.cheapest / CELL_COST_ONE;
    double before = HUGE_VAL;
    double after = HUGE_VAL;
    double with_first = HUGE_VAL;
    double with_last = HUGE_VAL;
    for (uint32_t i = 0; i < table->long_links.count; i++) {
        const wend_link *link = link_table_link(table, table->long_links.items[i]);
        const double cost = link->cost * mover_link_factor(spec->view.mover, link);
        for (uint32_t from = 0; mover_can_use(spec->view.mover, link) && from < 2U - link->one_way;
             from++) {
            const wend_coord2 in = coord2_of(link_table_endpoint(table, link->ends[from])->coord);
            const wend_coord2 out = coord2_of(link_table_endpoint(table, link->ends[!from])->coord);
            const double there = rate * plane_distance(coord2_of(spec->start), in);
            double rest = HUGE_VAL;
            for (uint32_t j = 0; j < spec->aim.count; j++)
                rest = min_double(rest, rate * plane_distance(out, coord2_of(spec->aim.coords[j])));
            before = min_double(before, there);
            after = min_double(after, rest);
            with_first = min_double(with_first, there + cost);
            with_last = min_double(with_last, cost + rest);
        }
    }
    return max_double(with_first + after, before + with_last) - rate * 8 * SPOT_TOLERANCE;
}

/// Turns the vias into legs, between the places that were asked for.
static bool join_bends(wend_kernel *kernel) {
    wend_route *route = &kernel->route;
    if (!RESERVE(kernel->memory, route->legs, route->leg_capacity, route->via_count))
        return false;
    route->vias[route->via_count - 1].xy = coord2_of(kernel->spec.start);
    for (uint32_t i = 1; i < route->via_count; i++) {
        const wend_coord from = {route->vias[i].xy.x, route->vias[i].xy.y, route->vias[i].z};
        if (coord_equals(from, route->start))
            continue;
        wend_leg leg = {from, 0,
                        wend_step_along(coord_vec(coord_minus(route->start, from)), false)};
        leg.step.is_line = true;
        leg.step.cost = straight_cost(kernel->map, coord2_of(from), coord2_of(route->start),
                                      kernel->spec.view.cheapest);
        route_add_leg(route, leg);
    }
    route->via_count = 0;
    return true;
}

/// Judges the way whose bends have been listed.
static wend_status judge_bends(const wend_kernel *kernel) {
    const wend_run_spec *spec = &kernel->spec;
    const wend_mover *mover = spec->view.mover;
    const bool is_limited = spec->cost_limit < FIXED_COST_MAX;
    const bool is_exact = lookup_is_exact(&spec->view);
    const wend_via *vias = kernel->route.vias;
    double cost = 0;
    for (uint32_t i = 1; i < kernel->route.via_count; i++)
        cost += straight_cost(kernel->map, vias[i].xy, vias[i - 1].xy, spec->view.cheapest);
    const double limit = cost_of_fixed(spec->cost_limit + 1);
    if (mover->index->mesh.has_extras && least_cost_by_links(kernel) < min_double(cost, limit))
        return WEND_STALE;
    if (cost >= limit)
        return is_exact && is_limited ? WEND_ERROR_LIMIT : WEND_STALE;
    return is_exact || bends_have_lasted(kernel) ? WEND_OK : WEND_STALE;
}

static wend_status answer_on_mesh(wend_kernel *kernel) {
    const wend_run_spec *spec = &kernel->spec;
    wend_baked_spot start;
    if (!find_baked_spot(&spec->view, spec->start, &start))
        return WEND_STALE;
    if (!wend_lookup_reset(&kernel->lookup, kernel->memory, &spec->view.mover->index->labels))
        return WEND_ERROR_MEMORY;
    baked_way best = {.meeting = {UINT64_MAX, NO_NODE, false}};
    wend_status status = WEND_OK;
    for (uint32_t i = 0; i < spec->aim.count && status == WEND_OK; i++)
        status = try_baked_goal(kernel, &start, spec->aim.coords[i], &best);
    if (status != WEND_OK || best.meeting.length == UINT64_MAX)
        return status == WEND_OK ? WEND_STALE : status;
    status = list_baked_bends(kernel, start.at, &best) ? judge_bends(kernel) : WEND_ERROR_MEMORY;
    if (status != WEND_OK)
        return status;
    kernel->run.arrival.node = kernel_number(kernel, best.place);
    return kernel->run.arrival.node != NO_NODE && join_bends(kernel) ? WEND_FOUND
                                                                     : WEND_ERROR_MEMORY;
}

const wend_method_ops *wend_navmesh_labels_method(void) {
    static const wend_method_ops ops = {
        .id = WEND_METHOD_LABELS, .applies = mesh_labels_apply, .begin = answer_on_mesh};
    return &ops;
}
