// The method for navigation meshes. See wavefront.h.
#include "search/kernel/method.h"

/// A second pass puts its samples so close that going from one to the next, on the more expensive
/// side of their border, costs at most this share of the first pass's path.
#define SAMPLE_SHARE (1.0 / 32)

/// From a cost in world units to a search's own.
static double search_units(const wend_kernel *kernel) {
    return CELL_COST_ONE / kernel->map->lattice.shape.x;
}

static double highest_cost(const wend_kernel *kernel) {
    return cost_of_fixed(kernel->spec.cost_limit + 1) * search_units(kernel);
}

static bool polyanya_applies(const wend_kernel *kernel) {
    return kernel->map->ops->is_continuous;
}

/// If the ground is only cheaper than usual in a few small areas, the heuristic takes the usual
/// cost, less the most that crossing them all could save.
static void discount_cheap_areas(wend_kernel *kernel) {
    wend_wavefront *front = &kernel->wavefront;
    const wend_navmesh *navmesh = &kernel->map->navmesh;
    const wend_mover *mover = kernel->spec.view.mover;
    uint32_t usual = UINT32_MAX;
    uint64_t width = 0;
    for (wend_paint_role role = PAINT_GROUND; role <= PAINT_AREA; role++)
        for (uint32_t slot = 0; slot < navmesh->tree.parts.used; slot++) {
            const wend_part *part = tree_part(&navmesh->tree, slot);
            if (part->paint.role != role || !pool_holds(&navmesh->tree.parts, slot) ||
                !mover->passable[part->paint.terrain] ||
                mover->cell_cost[part->paint.terrain] >= usual)
                continue;
            const wend_plane_box box = navmesh_shape(navmesh, part->shape)->bounds;
            if (role == PAINT_GROUND)
                usual = mover->cell_cost[part->paint.terrain];
            else if (box.min.x <= box.max.x)
                width += (uint64_t)plane_distance(box.min, box.max) + SPOT_TOLERANCE;
        }
    if (usual == UINT32_MAX ||
        (double)width * front->cheapest > wavefront_estimate(front, front->start.at) / 2)
        return;
    const double discount = (double)width * (usual - front->cheapest);
    front->cheapest = usual;
    wend_wavefront_aim(kernel);
    front->discount = discount;
}

/// Begins the pass that weighs the ground, for a path that may cost about `scale`.
static void begin_weighing(wend_kernel *kernel, double scale, double most) {
    wend_wavefront *front = &kernel->wavefront;
    front->spacing = max_double(scale * SAMPLE_SHARE, 1);
    // Sliding the bends will save a little.
    front->range = min_double(most, highest_cost(kernel)) * (1 + SAMPLE_SHARE);
    front->bound = front->tracks ? HUGE_VAL : front->range;
    front->arrival = NO_ROOT;
    front->is_plain = false;
    discount_cheap_areas(kernel);
}

static wend_status begin_polyanya(wend_kernel *kernel) {
    const wend_run_spec *spec = &kernel->spec;
    wend_wavefront *front = &kernel->wavefront;
    if (spec->aim.count == 0)
        return WEND_ERROR_UNSUPPORTED;
    kernel->run.uses_trail = true;
    kernel->run.patience = INT64_MAX;
    front->layer = walked_layer(&spec->view.mover->navmesh);
    front->clock = front->layer->clock;
    front->cheapest = spec->view.cheapest;
    front->range = highest_cost(kernel);
    front->reach = spec->aim.radius / kernel->map->lattice.shape.x;
    front->spacing = front->discount = 0;
    front->closest = HUGE_VAL;
    front->tracks = spec->purpose == RUN_EACH_PLACE;
    front->bound = front->tracks ? HUGE_VAL : front->range;
    front->failed = front->has_caught_up = false;
    front->arrival = front->shortest = NO_ROOT;
    front->root_count = 0;
    wend_wavefront_aim(kernel);
    // The visitor needs true costs from the start.
    if (front->tracks && spec->view.mover->pricing != PRICED_UNIFORMLY)
        begin_weighing(kernel,
                       2 * front->cheapest *
                           plane_distance(front->start.at, coord2_of(spec->aim.coords[0])),
                       HUGE_VAL);
    wend_wavefront_restart(kernel);
    return front->failed ? WEND_ERROR_MEMORY : WEND_RUNNING;
}

/// Begins a second pass, unless the shortest path is the cheapest too.
static wend_status price_shortest(wend_kernel *kernel) {
    wend_wavefront *front = &kernel->wavefront;
    const wend_status status = wend_wavefront_retrace(kernel, front->arrival);
    if (status == WEND_ERROR_MEMORY)
        return status;
    const double cost = kernel->route.cost * search_units(kernel);
    // The ends of a path may lie a little off the mesh.
    const double slack = front->cheapest * 4 * SPOT_TOLERANCE;
    if (status != WEND_OK || cost <= front->bound * (1 + 1e-9) + slack)
        return WEND_OK;
    front->shortest = cost < highest_cost(kernel) ? front->arrival : NO_ROOT;
    front->shortest_cost = cost;
    // Going round a little very expensive ground usually costs little, so it sets no scale.
    begin_weighing(kernel, clamp_double(2 * front->bound, cost / 8, cost), cost);
    wend_wavefront_restart(kernel);
    return front->failed ? WEND_ERROR_MEMORY : WEND_RUNNING;
}

/// Takes the cheaper of the two passes' paths.
static wend_status choose_pass(wend_kernel *kernel) {
    wend_wavefront *front = &kernel->wavefront;
    const uint32_t ends[2] = {front->arrival, front->shortest};
    double least = highest_cost(kernel);
    front->arrival = NO_ROOT;
    for (uint32_t i = 0; i < 2; i++) {
        // Only a near thing is worth tightening the first pass's path for.
        if (ends[i] == NO_ROOT || (i == 1 && least < front->shortest_cost))
            continue;
        const wend_status status = wend_wavefront_retrace(kernel, ends[i]);
        if (status == WEND_ERROR_MEMORY)
            return status;
        const double cost = kernel->route.cost * search_units(kernel);
        if (status == WEND_OK ? cost < least : i == 1 && front->arrival == NO_ROOT) {
            least = cost;
            front->arrival = ends[i];
        }
    }
    return WEND_OK;
}

static wend_status step_polyanya(wend_kernel *kernel) {
    wend_wavefront *front = &kernel->wavefront;
    const wend_mover *mover = kernel->spec.view.mover;
    if (mover->navmesh.fault)
        return mover->navmesh.fault;
    const wend_layer_mesh *layer = walked_layer(&mover->navmesh);
    if (layer != front->layer || layer->clock != front->clock) {
        front->layer = layer;
        wend_wavefront_catch_up(kernel);
        wend_wavefront_aim(kernel);
    }
    wend_status status = wend_wavefront_spread(kernel);
    if (status == WEND_OK && front->spacing == 0 && front->arrival != NO_ROOT &&
        mover->pricing != PRICED_UNIFORMLY) {
        status = price_shortest(kernel);
        status = status == WEND_RUNNING ? wend_wavefront_spread(kernel) : status;
    }
    if (status == WEND_OK && front->spacing > 0)
        status = choose_pass(kernel);
    if (status != WEND_OK)
        return status;
    kernel->run.bound =
        fixed_cost_of(min_double(front->bound, front->range) / search_units(kernel));
    if (front->arrival == NO_ROOT)
        return kernel->run.cut_short ? WEND_ERROR_LIMIT : WEND_UNREACHABLE;
    kernel->run.arrival = (wend_trail_mark){
        kernel_number(kernel, front->roots[front->arrival].place), front->arrival};
    return kernel->run.arrival.node == NO_NODE ? WEND_ERROR_MEMORY : WEND_FOUND;
}

/// An edit does not matter if every path through it costs more than all that has been expanded, and
/// than the path so far.
static wend_status follow_navmesh_edit(wend_kernel *kernel, wend_coord_box box) {
    const wend_wavefront *front = &kernel->wavefront;
    const wend_plane_box edited = {coord2_of(box.min), coord2_of(box.max)};
    if (map_has_links(kernel->map) || front->spacing > 0 || front->tracks ||
        front->cheapest != kernel->spec.view.cheapest)
        return WEND_STALE;
    double rest = front->ceiling;
    for (uint32_t i = 0; i < front->beacon_count; i++)
        rest = min_double(rest,
                          front->cheapest * sqrt(plane_box_square(edited, front->beacons[i].at)) +
                              front->beacons[i].rest);
    const double there = sqrt(plane_box_square(edited, plane_vec(coord2_of(kernel->spec.start))));
    kernel->run.taint =
        min_u64(kernel->run.taint, fixed_cost_of((front->cheapest * there + max_double(rest, 0)) /
                                                 search_units(kernel)));
    return WEND_RUNNING;
}

static wend_status retrace_polyanya(wend_kernel *kernel, wend_trail_mark end) {
    const wend_status status = wend_wavefront_retrace(kernel, end.from);
    return status == WEND_STALE && kernel->run.missed_edits ? WEND_OK : status;
}

const wend_method_ops *wend_polyanya_method(void) {
    static const wend_method_ops ops = {.id = WEND_METHOD_POLYANYA,
                                        .nodes_a_listing = 1,
                                        .is_self_guided = true,
                                        .applies = polyanya_applies,
                                        .begin = begin_polyanya,
                                        .step = step_polyanya,
                                        .follow_edit = follow_navmesh_edit,
                                        .retrace = retrace_polyanya};
    return &ops;
}
