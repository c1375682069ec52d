// Lays a path on the ground of a mesh with floors. It samples the height along each line, and keeps
// the samples without which the path would stray too far from that (the swinging door method).
#include "search/kernel/kernel.h"

/// A point of the line: how far along it is, how high the ground is, and the mean cell cost up to
/// it times its share.
typedef struct drape_sample {
    double share, height, price;
} drape_sample;

typedef struct draping {
    wend_route *route;
    wend_memory *memory;
    const wend_mover *mover;
    const wend_layer_mesh *layer;
    const wend_sampling *sampling;
    double tolerance;
    uint32_t count; ///< Of the route's points. The step from the last is still open.
    bool failed;
    // For the line in hand:
    wend_vec2 from, way;
    double length;
    double cell; ///< As a share of it.
    drape_sample anchor, last;
    double least, most; ///< The slopes from the anchor that keep close to all the samples since.
} draping;

static void push_point(draping *d, wend_coord point, wend_step step) {
    wend_route *route = d->route;
    d->failed = d->failed ||
                !RESERVE(d->memory, route->points, route->point_capacity, d->count + 1) ||
                !RESERVE(d->memory, route->steps, route->step_capacity, d->count + 1);
    if (d->failed)
        return;
    route->points[d->count] = map_place(d->mover->map, point);
    route->steps[d->count++] = step;
}

/// Ends the open step at a point, which is at the last sample.
static void close_step(draping *d, wend_coord to) {
    const wend_place from = d->route->points[d->count - 1];
    wend_step *step = &d->route->steps[d->count - 1];
    const double share = d->last.share - d->anchor.share;
    step->rise = (int8_t)sign_of(to.z - from.z);
    step->cost = straight_cost(d->mover->map, (wend_coord2){from.x, from.y}, coord2_of(to),
                               share > 0 ? (d->last.price - d->anchor.price) / share : 0);
}

static void take_sample(draping *d, drape_sample sample) {
    if (d->failed)
        return;
    const double run = sample.share - d->anchor.share;
    const double rise = sample.height - d->anchor.height;
    if ((rise < d->least * run || rise > d->most * run) &&
        min_double(d->last.share - d->anchor.share, 1 - d->last.share) * d->length >
            4 * SPOT_TOLERANCE) {
        const wend_coord2 at = plane_round(vec2_plus(d->from, d->way, d->last.share));
        const wend_coord point = {at.x, at.y, (int32_t)floor(d->last.height + 0.5)};
        close_step(d, point);
        push_point(d, point, d->route->steps[d->count - 1]);
        d->anchor = d->last;
        d->least = -HUGE_VAL;
        d->most = HUGE_VAL;
    }
    const double scale = 1 / (sample.share - d->anchor.share);
    d->least = max_double(d->least, (sample.height - d->anchor.height - d->tolerance) * scale);
    d->most = min_double(d->most, (sample.height - d->anchor.height + d->tolerance) * scale);
    d->last = sample;
}

static void drape_over_face(void *context, uint32_t face, double share, uint32_t cell_cost) {
    draping *d = context;
    const wend_side_note *note = &d->layer->notes[face];
    const wend_floor_plan *plan = d->layer->tiles[note->tile].mesh.plan;
    const wend_sheet *sheet = &plan->sheets[note->sheet];
    const drape_sample first = d->last;
    const double stride = note->stride == LEVEL_FACE ? 1 : note->stride * d->cell;
    for (double at = first.share; at < share;) {
        at = min_double(at + stride, share);
        take_sample(d,
                    (drape_sample){at,
                                   note->stride == LEVEL_FACE
                                       ? note->height
                                       : sheet_height(plan, sheet, vec2_plus(d->from, d->way, at)),
                                   first.price + (at - first.share) * cell_cost});
    }
}

/// Returns the spot where the line ends.
static wend_spot drape_line(draping *d, wend_spot start, wend_coord to) {
    const uint32_t count = d->count;
    d->from = plane_vec(start.at);
    d->way = plane_vec(plane_minus(coord2_of(to), start.at));
    d->length = vec2_length(d->way);
    d->cell = d->sampling->cell / d->length;
    d->anchor = d->last = (drape_sample){0, layer_height(d->layer, start.face, d->from), 0};
    d->least = -HUGE_VAL;
    d->most = HUGE_VAL;
    const wend_layer_ray ray =
        wend_layer_trace(d->layer, d->mover->cell_cost, start, coord2_of(to), drape_over_face, d);
    if (d->count > count && !d->failed)
        close_step(d, to);
    return (wend_spot){ray.wall == NO_SIDE ? ray.face : NO_SIDE, coord2_of(to)};
}

bool wend_route_drape(wend_route *route, wend_memory *memory, const wend_view *view,
                      wend_path *path) {
    const wend_mover *mover = view->mover;
    const wend_layer_mesh *layer = &mover->navmesh.bare;
    const wend_sampling *sampling =
        &mover->map->navmesh.floors.builds[mover->link_owner - 1].sampling;
    draping d = {.sampling = sampling,
                 .route = route,
                 .memory = memory,
                 .mover = mover,
                 .layer = layer,
                 .tolerance = body_height_play(&sampling->body)};
    wend_spot spot = {.face = NO_SIDE};
    for (uint32_t i = route->leg_count; i-- > 0;) {
        const wend_leg *leg = &route->legs[i];
        push_point(&d, leg->from, leg->step);
        if (leg->step.is_line && spot.face == NO_SIDE)
            spot = wend_view_spot(view, leg->from);
        spot = leg->step.is_line && spot.face != NO_SIDE && !d.failed
                   ? drape_line(&d, spot, i > 0 ? route->legs[i - 1].from : route->goal)
                   : (wend_spot){.face = NO_SIDE};
    }
    push_point(&d, route->goal, compass_steps[WEND_NO_DIRECTION]);
    path->count = (int32_t)d.count;
    path->points = route->points;
    path->steps = route->steps;
    return !d.failed;
}
