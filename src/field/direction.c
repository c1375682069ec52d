// The direction of a flow field at any world position. It interpolates the steps of the cells
// around the position, so that a unit that moves freely turns gradually, and keeps out of walls.
#include "field/field.h"

/// A point this near to a cell's border, in cells, is steered away if a wall lies beyond it.
#define BORDER_MARGIN 0.0625

/// The strength of that steering exactly on the border, relative to a step of length 1.
#define BORDER_PUSH 0.25

static wend_vec unit_vec(wend_vec v) {
    const double length = vec_length(v);
    return length > 0 ? vec_scaled(v, 1 / length) : (wend_vec){0};
}

static bool has_run(const wend_view *view, wend_coord coord, wend_coord step) {
    const wend_coord next = lattice_wrap(&view->map->lattice, coord_plus(coord, step));
    if (view->map->ops->has_move_tables)
        return wend_grid_legal(view, coord) >> compass_toward(step.x, step.y) & 1U;
    return view_cell_cost(view, next) != 0;
}

/// Whether a point may go into the cell that a straight `step` leads to, when the flow's direction
/// in the current cell is `own`. That cell must be along the flow, or else nearer to the goal.
static bool may_drift(const wend_field *field, const wend_view *view, wend_coord coord,
                      wend_coord step, wend_vec own) {
    if (!has_run(view, coord, step))
        return false;
    const wend_coord next = lattice_wrap(&view->map->lattice, coord_plus(coord, step));
    const wend_fixed_cost there = field_fixed_cost(field, kernel_node(&field->kernel, next));
    if (vec_dot(coord_vec(step), own) <= 0)
        return there < field_fixed_cost(field, kernel_node(&field->kernel, coord));
    const wend_coord whole = {(own.x > 0) - (own.x < 0), (own.y > 0) - (own.y < 0),
                              (own.z > 0) - (own.z < 0)};
    return coord_equals(whole, step) ||
           (there < NOT_REACHED && has_run(view, next, coord_minus(whole, step)));
}

/// Returns `side` with only the components whose bits are set in `axes`.
static wend_coord step_on_axes(wend_coord side, uint32_t axes) {
    return (wend_coord){axes & 1U ? side.x : 0, axes & 2U ? side.y : 0, axes & 4U ? side.z : 0};
}

/// Whether the field holds the cell across these borders, and whichever border a point crosses
/// last is open. The cells across fewer of them must be open.
static bool may_cross(const wend_field *field, const wend_view *view, wend_coord coord,
                      wend_coord side, uint32_t axes) {
    const wend_lattice *lattice = &view->map->lattice;
    for (uint32_t last = 1; last <= axes; last *= 2) {
        const wend_coord before = coord_plus(coord, step_on_axes(side, axes & ~last));
        if (axes & last && !has_run(view, lattice_wrap(lattice, before), step_on_axes(side, last)))
            return false;
    }
    const wend_coord beyond = lattice_wrap(lattice, coord_plus(coord, step_on_axes(side, axes)));
    return field_fixed_cost(field, kernel_node(&field->kernel, beyond)) < NOT_REACHED;
}

/// The side of its cell's middle that a point is on, along each axis.
static wend_coord side_of(wend_vec off) {
    return (wend_coord){off.x < 0 ? -1 : 1, off.y < 0 ? -1 : 1, off.z < 0 ? -1 : 1};
}

/// Adjusts the direction `way` so that no move of less than half a cell touches a wall. One move
/// can cross several borders at once, into a diagonal cell, and rounding can put a point that
/// slides along a border on either side of it. Where that would be a wall, the least important
/// component of the motion is removed.
static wend_vec steer_clear(const wend_field *field, const wend_view *view, wend_coord coord,
                            wend_vec off, wend_vec own, wend_vec way) {
    const wend_coord side = side_of(off);
    const wend_vec sign = coord_vec(side);
    // All three are measured outward, toward the nearest border on each axis.
    const double depth[3] = {fabs(off.x), fabs(off.y), fabs(off.z)};
    const double needed[3] = {own.x * sign.x, own.y * sign.y, own.z * sign.z};
    double speed[3] = {way.x * sign.x, way.y * sign.y, way.z * sign.z};
    uint32_t borders = 0;
    for (uint32_t axis = 0; axis < (view->map->ops->is_flat ? 2U : 3U); axis++)
        borders |= (uint32_t)(speed[axis] > 0 || depth[axis] > 0.5 - BORDER_MARGIN) << axis;
    for (uint32_t axes = 1; axes <= borders; axes++) {
        if (axes & ~borders || may_cross(field, view, coord, side, axes))
            continue;
        uint32_t least = lowest_bit(axes);
        for (uint32_t axis = least + 1; axis < 3; axis++)
            if (axes >> axis & 1U &&
                (needed[axis] < needed[least] ||
                 (needed[axis] == needed[least] && speed[axis] < speed[least])))
                least = axis;
        const double closeness = fmax(1 - (0.5 - depth[least]) / BORDER_MARGIN, 0);
        speed[least] = fmin(speed[least], -BORDER_PUSH * closeness);
        borders &= ~(1U << least);
    }
    return (wend_vec){speed[0] * sign.x, speed[1] * sign.y, speed[2] * sign.z};
}

/// Blends the steps of the cells around a point, which is at offset `off` from the centre of
/// `coord`. `own` is the flow's direction in that cell. All are in cell space.
static wend_vec blend(const wend_field *field, const wend_view *view, wend_coord coord,
                      wend_vec off, wend_vec own) {
    const wend_coord side = side_of(off);
    wend_vec sum = {0};
    for (uint32_t corner = 0; corner < 8; corner++) {
        const wend_coord step = step_on_axes(side, corner);
        const double weight = (step.x ? fabs(off.x) : 1 - fabs(off.x)) *
                              (step.y ? fabs(off.y) : 1 - fabs(off.y)) *
                              (step.z ? fabs(off.z) : 1 - fabs(off.z));
        const wend_coord other = lattice_wrap(&view->map->lattice, coord_plus(coord, step));
        wend_vec way = {0};
        wend_arc arc;
        if (corner == 0 || weight == 0 || !has_run(view, coord, step) ||
            field_fixed_cost(field, kernel_node(&field->kernel, other)) >= NOT_REACHED ||
            wend_field_step_from(field, view, other, &way, &arc) != WEND_OK || arc.link)
            way = own;
        else
            way = unit_vec(
                coord_vec(wend_lattice_offset(&view->map->lattice, other, arc.coord, arc.wraps)));
        // On the other side of a ridge in the costs, the flow points in a completely different
        // direction.
        sum = vec_plus(sum, vec_scaled(vec_dot(way, own) > 0.1 ? way : own, weight));
    }
    double *parts[3] = {&sum.x, &sum.y, &sum.z};
    for (uint32_t axis = 0; axis < 3; axis++) {
        const int32_t sign = *parts[axis] < 0 ? -1 : 1;
        const wend_coord step = {axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0};
        if (*parts[axis] != 0 && !may_drift(field, view, coord, step, own))
            *parts[axis] = 0;
    }
    // If no side is open, the mover squeezes past a corner, and the caller aims at that corner.
    return vec_dot(sum, own) > 0 ? steer_clear(field, view, coord, off, own, sum) : sum;
}

/// The direction to move in from a world position at `coord`, as a world vector of any length.
static wend_vec way_from(const wend_field *field, const wend_view *view, wend_vec position,
                         wend_coord coord, const wend_arc *arc) {
    const wend_map *map = view->map;
    const wend_lattice *lattice = &map->lattice;
    const bool hops = arc->link && !link_table_link(&map->link_table, arc->link - 1)->is_edge;
    if (!map_has_lattice(map))
        return vec_minus(map->ops->positions(map)[hops ? coord.x : arc->coord.x], position);
    const wend_vec period = vec_times(coord_vec(lattice->size), lattice_pitch(lattice));
    wend_vec off =
        vec_minus(vec_minus(wend_map_cell_space(map, position), mover_middle(view->mover)),
                  lattice_middle(lattice, coord));
    off.x -= lattice->wrap_x ? period.x * floor(off.x / period.x + 0.5) : 0;
    off.y -= lattice->wrap_y ? period.y * floor(off.y / period.y + 0.5) : 0;
    const wend_vec metric = wend_lattice_metric(lattice);
    const wend_vec heading =
        hops ? (wend_vec){0} : wend_map_heading(map, coord, arc->coord, arc->wraps);
    const wend_vec step = {heading.x / metric.x, heading.y / metric.y, heading.z / metric.z};
    wend_vec way = {0};
    if (!hops && lattice->tiling == WEND_SQUARES && !view->mover->rules.walks &&
        !view->mover->pattern.count)
        way = blend(field, view, coord, off, unit_vec(step));
    if (vec_dot(way, way) == 0)
        way = vec_minus(step, off);
    return placement_way(&map->placement, way);
}

wend_status wend_field_direction(const wend_field *field, wend_vec position, wend_vec *direction) {
    const wend_map *map = field->kernel.map;
    *direction = (wend_vec){0};
    if (field->kind == FIELD_RANGE || !field_is_filled(field))
        return field->kind == FIELD_RANGE ? WEND_ERROR_UNSUPPORTED : WEND_UNREACHABLE;
    const wend_view view = field_view(field);
    const wend_vec corner =
        vec_minus(position, placement_way(&map->placement, mover_middle(view.mover)));
    wend_place place;
    wend_coord coord;
    wend_arc arc;
    wend_status status = map->ops->locate ? wend_map_from_world(map, corner, &place)
                                          : wend_mover_snap(view.mover, position, HUGE_VAL, &place);
    status = status == WEND_OK ? wend_field_locate(field, place, &coord) : status;
    status = status == WEND_OK ? wend_field_step_from(field, &view, coord, &(wend_vec){0}, &arc)
                               : status;
    if (status == WEND_OK)
        *direction = unit_vec(way_from(field, &view, position, coord, &arc));
    return status;
}
