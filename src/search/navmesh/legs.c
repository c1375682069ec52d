// Turns a chain of roots into a route. Where costs differ, it then moves each bend to where the
// path is cheapest, which on a border is where Snell's law puts it.
#include "search/kernel/kernel.h"

static double price_line(const wend_kernel *kernel, wend_coord from, wend_coord to) {
    const wend_view *view = &kernel->spec.view;
    return view->mover->pricing == PRICED_UNIFORMLY
               ? straight_cost(view->map, coord2_of(from), coord2_of(to), view->mover->cheapest)
               : view->map->ops->line_cost(view, from, to, false);
}

static wend_leg line_leg(const wend_kernel *kernel, wend_coord from, wend_coord to) {
    wend_leg leg = {from, 0, wend_step_along(coord_vec(coord_minus(to, from)), false)};
    leg.step.is_line = true;
    leg.step.cost = price_line(kernel, from, to);
    return leg;
}

static wend_leg link_leg(const wend_kernel *kernel, wend_coord from, wend_coord to,
                         uint32_t number) {
    const wend_link_table *link_table = &kernel->map->link_table;
    if (!pool_holds(&link_table->links, number - 1))
        return gap_leg(from);
    const wend_link *link = link_table_link(link_table, number - 1);
    const wend_arc arc = {.cost = link->cost * mover_link_factor(kernel->spec.view.mover, link),
                          .link = number,
                          .kind = link->kind};
    return wend_leg_of(kernel->map, from, to, &arc);
}

/// Legs run from the last to the first, so the one at `index` ends where the one before it begins.
static wend_coord end_of_line_leg(const wend_route *route, uint32_t index) {
    return index > 0 ? route->legs[index - 1].from : route->goal;
}

/// Replaces the lines into and out of the start of a leg, if the way through `bend` is cheaper.
static bool try_bend(wend_kernel *kernel, uint32_t index, wend_coord bend) {
    wend_leg *legs = kernel->route.legs + index;
    const double old = legs[0].step.cost + legs[1].step.cost;
    const wend_leg in = line_leg(kernel, legs[1].from, bend);
    if (in.step.cost >= old)
        return false;
    const wend_leg out = line_leg(kernel, bend, end_of_line_leg(&kernel->route, index));
    if (!(in.step.cost + out.step.cost < old * (1 - 1e-9)))
        return false;
    legs[0] = out;
    legs[1] = in;
    return true;
}

/// The direction of the border between costs that passes through a point, or zero.
static wend_vec2 border_through(const wend_wavefront *front, wend_coord place) {
    const wend_coord2 point = coord2_of(place);
    const wend_layer_mesh *layer = front->layer;
    const uint32_t face = wend_layer_find(layer, place, USUAL_LEAN).face;
    for (uint32_t side = face; face != NO_SIDE && side < face + layer->sides[face].count; side++) {
        const uint32_t twin = layer->sides[side].twin;
        const wend_coord2 along = plane_minus(side_to(layer->sides, side), layer->sides[side].from);
        if (twin != NO_SIDE && layer->notes[twin].label != layer->notes[side].label &&
            (double)plane_cross(along, plane_minus(point, layer->sides[side].from)) <=
                2 * plane_length(along))
            return vec2_direction(plane_vec(along));
    }
    return (wend_vec2){0};
}

static wend_coord shifted_place(const wend_layer_mesh *layer, wend_coord place, wend_vec2 way,
                                double times) {
    const wend_coord2 at = plane_round(vec2_plus(plane_vec(coord2_of(place)), way, times));
    place = (wend_coord){at.x, at.y, place.z};
    const wend_spot spot =
        layer->below ? wend_layer_find(layer, place, USUAL_LEAN) : (wend_spot){NO_SIDE, at};
    place.z = spot.face == NO_SIDE ? place.z : spot_place(layer, spot).z;
    return place;
}

static void slide_bend(wend_kernel *kernel, uint32_t index) {
    enum { TRIES = 6 };
    const wend_wavefront *front = &kernel->wavefront;
    const wend_leg *leg = &kernel->route.legs[index];
    wend_vec2 way =
        vec2_scaled(border_through(front, leg->from), front->spacing / front->cheapest / 2);
    for (uint32_t i = 0; i < TRIES && vec2_length(way) > 2; i++) {
        if (!try_bend(kernel, index, shifted_place(front->layer, leg->from, way, 1)))
            try_bend(kernel, index, shifted_place(front->layer, leg->from, way, -1));
        way = vec2_scaled(way, 0.5);
    }
}

/// Drops the bends that save nothing, and with `slides` moves the others.
static void tighten_route(wend_kernel *kernel, bool slides) {
    wend_route *route = &kernel->route;
    for (uint32_t i = 0; i + 1 < route->leg_count;) {
        wend_leg *legs = route->legs + i;
        if (!legs[0].step.is_line || !legs[1].step.is_line) {
            i++;
            continue;
        }
        const wend_leg direct = line_leg(kernel, legs[1].from, end_of_line_leg(route, i));
        if (direct.step.cost < HUGE_VAL &&
            direct.step.cost <= (legs[0].step.cost + legs[1].step.cost) * (1 + 1e-9)) {
            legs[0] = direct;
            memmove(legs + 1, legs + 2, (--route->leg_count - i - 1) * sizeof *legs);
            continue;
        }
        if (slides)
            slide_bend(kernel, i);
        i++;
    }
}

wend_status wend_wavefront_retrace(wend_kernel *kernel, uint32_t root) {
    const wend_wavefront *front = &kernel->wavefront;
    const wend_root *roots = front->roots;
    wend_route *route = &kernel->route;
    wend_route_begin(route, roots[root].place);
    for (uint32_t end = root; roots[root].parent != NO_ROOT; root = roots[root].parent) {
        const wend_root *from = &roots[roots[root].parent];
        const bool goes_on = !roots[root].link && !from->link && from->parent != NO_ROOT &&
                             front->spacing == 0 && from->kind != ROOT_DOCK &&
                             plane_turn(roots[from->parent].at, from->at, roots[end].at) == 0 &&
                             plane_dot(plane_minus(roots[from->parent].at, from->at),
                                       plane_minus(roots[end].at, from->at)) <= 0;
        if (goes_on)
            continue;
        end = roots[root].parent;
        const wend_coord place = from->place;
        if ((roots[root].link || !coord_equals(place, route->start)) &&
            !route_prepend_leg(route, kernel->memory,
                               roots[root].link
                                   ? link_leg(kernel, place, route->start, roots[root].link)
                                   : line_leg(kernel, place, route->start)))
            return WEND_ERROR_MEMORY;
    }
    for (uint32_t pass = 0; front->spacing > 0 && pass < 3; pass++)
        tighten_route(kernel, pass < 2);
    route->approximate = front->spacing > 0;
    route->cost = 0;
    bool is_open = true;
    for (wend_leg *leg = route->legs; leg < route->legs + route->leg_count; leg++) {
        if (leg->step.cost == HUGE_VAL)
            *leg = gap_leg(leg->from);
        is_open &= leg->step.cost >= 0;
        route->cost += leg->step.cost;
    }
    return is_open ? WEND_OK : WEND_STALE;
}
