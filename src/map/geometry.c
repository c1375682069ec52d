// Converts between world positions and cells.
#include "map/map.h"

#define HALF_SQRT3 0.8660254037844386

wend_vec wend_lattice_metric(const wend_lattice *lattice) {
    if (tiling_has_rows(lattice->tiling))
        return (wend_vec){1, 1 / HALF_SQRT3, 1};
    return tiling_has_columns(lattice->tiling) ? (wend_vec){1 / HALF_SQRT3, 1, 1} : lattice->shape;
}

/// Where the map's first cell begins, in cell space that counts from cell (0, 0).
static wend_vec first_corner(const wend_lattice *lattice) {
    wend_place first = lattice->first;
    return vec_times((wend_vec){first.x, first.y, first.z}, lattice_pitch(lattice));
}

/// The middle of the box round all the cells, in the same space.
static wend_vec map_middle(const wend_lattice *lattice) {
    wend_vec extent = vec_times(coord_vec(lattice->size), lattice_pitch(lattice));
    if (lattice->tiling != WEND_SQUARES) {
        const bool rows = tiling_has_rows(lattice->tiling);
        // A lone line is shifted as a whole, or not at all.
        const bool lone = (rows ? lattice->size.y : lattice->size.x) == 1;
        const double shift = lone ? lattice_shift(lattice, (wend_coord){0}) : 0.5;
        extent.x += rows ? shift : 0.25;
        extent.y += rows ? 0.25 : shift;
    }
    wend_vec first = first_corner(lattice);
    return (wend_vec){first.x + extent.x / 2, first.y + extent.y / 2, first.z + extent.z / 2};
}

/// Lengths in the world get squared, which must neither overflow nor underflow to zero.
static bool is_workable(double size) {
    return size >= 1e-30 && size <= 1e30;
}

static wend_status check_frame(const wend_frame *frame, const wend_lattice *lattice,
                               wend_error *error) {
    wend_vec size = frame->cell_size;
    if (!IS_ZEROED(frame->reserved))
        return wend_fail_reserved(error, "wend_frame");
    if (!is_finite_vec(size) || size.x < 0 || size.y < 0 || size.z < 0)
        return wend_fail(error, WEND_ERROR_ARGUMENT,
                         "the cell size %g,%g,%g must be finite and not negative", size.x, size.y,
                         size.z);
    if (!is_finite_vec(frame->origin))
        return wend_fail(error, WEND_ERROR_ARGUMENT, "the origin must be finite");
    if (frame->axes != WEND_Z_UP && frame->axes != WEND_Y_UP)
        return wend_fail(error, WEND_ERROR_ARGUMENT, "axes must be WEND_Z_UP or WEND_Y_UP, not %d",
                         frame->axes);
    if (frame->centered && lattice->size.x == 0)
        return wend_fail(error, WEND_ERROR_ARGUMENT, "a map with no bounds cannot be centred");
    return WEND_OK;
}

static wend_status take_projection(wend_placement *at, bool flat, wend_error *error) {
    const double *p = at->frame.projection;
    at->projected = p[0] != 0 || p[1] != 0 || p[2] != 0 || p[3] != 0;
    if (at->projected && !flat)
        return wend_fail(error, WEND_ERROR_ARGUMENT, "only a flat grid can have a projection");
    const double area = p[0] * p[3] - p[1] * p[2];
    const double adjugate[4] = {p[3], -p[1], -p[2], p[0]};
    for (int32_t i = 0; at->projected && i < 4; i++) {
        if (area == 0 || !isfinite(area) || !isfinite(adjugate[i] / area))
            return wend_fail(error, WEND_ERROR_ARGUMENT,
                             "the projection must be finite, and not flatten the map to a line");
        at->inverse[i] = adjugate[i] / area;
    }
    return WEND_OK;
}

/// Turns the frame's box of a hex into that of cell space, which has the same middle.
static wend_status take_hex_side(wend_placement *at, wend_tiling tiling, wend_error *error) {
    double *across = tiling_has_columns(tiling) ? &at->cell.x : &at->cell.y;
    const double box = *across;
    const double side = at->frame.hex_side;
    at->tip = 0.5;
    if (side == 0)
        return WEND_OK;
    if (tiling == WEND_SQUARES || !(side == -1 || (side > 0 && side <= box)))
        return wend_fail(
            error, WEND_ERROR_ARGUMENT,
            "hex_side cannot be %g: it needs a hex grid, and is from 0 to the cell size, or -1",
            side);
    *across = (box + fmax(side, 0)) / 1.5;
    at->tip = box / 2 / *across;
    return WEND_OK;
}

wend_status wend_placement_init(wend_placement *placement, const wend_frame *frame,
                                const wend_lattice *lattice, bool flat, wend_error *error) {
    wend_vec size = frame->cell_size;
    wend_vec regular = wend_lattice_metric(lattice);
    size.x = size.x > 0 ? size.x : 1;
    size.y = size.y > 0 ? size.y : size.x * regular.y / regular.x;
    size.z = size.z > 0 ? size.z : size.x;
    *placement = (wend_placement){.cell = size, .y_up = frame->axes == WEND_Y_UP, .frame = *frame};
    placement->frame.cell_size = size;
    placement->frame.centered = false;
    wend_status status = check_frame(frame, lattice, error);
    if (status == WEND_OK && !(is_workable(size.x) && is_workable(size.y) && is_workable(size.z)))
        status =
            wend_fail(error, WEND_ERROR_ARGUMENT,
                      "the cell size %g,%g,%g must be from 1e-30 to 1e30", size.x, size.y, size.z);
    if (status == WEND_OK)
        status = take_projection(placement, flat, error);
    if (status == WEND_OK)
        status = take_hex_side(placement, lattice->tiling, error);
    if (status != WEND_OK)
        return status;
    wend_vec inset = vec_scaled(vec_minus(size, placement->cell), 0.5);
    inset.y *= frame->flip_rows ? -1 : 1;
    placement->cell.y *= frame->flip_rows ? -1 : 1;
    if (frame->centered) {
        wend_vec middle = vec_plus(vec_times(map_middle(lattice), placement->cell), inset);
        middle.z = flat ? 0 : middle.z;
        placement->frame.origin = vec_minus(frame->origin, placement_world(placement, middle));
    }
    placement->origin = vec_plus(placement_swap(placement, placement->frame.origin),
                                 placement_project(placement, inset));
    return WEND_OK;
}

void wend_map_layout(const wend_map *map, wend_grid_options *layout) {
    *layout = (wend_grid_options){.first = map->lattice.first,
                                  .tiling = map->lattice.tiling,
                                  .wrap_x = map->lattice.wrap_x,
                                  .wrap_y = map->lattice.wrap_y,
                                  .frame = map->placement.frame};
}

wend_vec wend_map_to_world(const wend_map *map, wend_place place) {
    wend_coord coord;
    if (!map_has_lattice(map))
        return map_locate(map, place, &coord) ? map->ops->positions(map)[coord.x] : NO_POSITION;
    const wend_placement *at = &map->placement;
    const wend_lattice from_zero = {.tiling = map->lattice.tiling};
    wend_vec middle = lattice_middle(&from_zero, (wend_coord){place.x, place.y, place.z});
    middle.z -= map->ops->is_flat ? 0.5 : 0;
    middle = placement_project(at, vec_times(middle, at->cell));
    return placement_swap(
        at, (wend_vec){at->origin.x + middle.x, at->origin.y + middle.y, at->origin.z + middle.z});
}

wend_vec wend_map_cell_space(const wend_map *map, wend_vec position) {
    const wend_placement *at = &map->placement;
    wend_vec way = placement_unproject(at, vec_minus(placement_swap(at, position), at->origin));
    wend_vec point = {way.x / at->cell.x, way.y / at->cell.y,
                      map->ops->is_flat ? 0.5 : way.z / at->cell.z};
    return vec_minus(point, first_corner(&map->lattice));
}

static double wrap_within(double value, double period) {
    value = fmod(value, period);
    return value < 0 ? value + period : value;
}

wend_vec wend_lattice_wrap_point(const wend_lattice *lattice, wend_vec point) {
    wend_vec period = vec_times(coord_vec(lattice->size), lattice_pitch(lattice));
    point.x = lattice->wrap_x ? wrap_within(point.x, period.x) : point.x;
    point.y = lattice->wrap_y ? wrap_within(point.y, period.y) : point.y;
    return point;
}

/// The hex that holds a point. Of the two lines that may, it is the one whose tip would have to
/// reach less far.
static wend_vec hex_at(const wend_lattice *lattice, double tip, wend_vec point) {
    const double slope = 4 * tip - 1.5;
    bool rows = tiling_has_rows(lattice->tiling);
    double along = rows ? point.x : point.y;
    double across = rows ? point.y : point.x;
    double first_line = floor((across - 0.5) / 0.75);
    double least = HUGE_VAL;
    wend_vec best = point;
    for (int32_t i = 0; i < 2 && isfinite(first_line); i++) {
        double line = first_line + i;
        int32_t odd = fmod(line, 2) != 0;
        double shift = 0.5 * lattice_shift(lattice, (wend_coord){odd, odd, 0});
        double cell = floor(along - shift);
        double distance =
            fabs(across - 0.75 * line - 0.5) + slope * fabs(along - shift - cell - 0.5);
        if (distance < least) {
            least = distance;
            best = rows ? (wend_vec){cell, line, 0} : (wend_vec){line, cell, 0};
        }
    }
    return best;
}

/// Returns false if it has to clamp the coordinate.
static bool settle_coordinate(double cell, int32_t min, int32_t max, bool wraps, int32_t *result) {
    double value = min == INT32_MIN && max == INT32_MAX ? cell : min + cell;
    if (wraps)
        value = min + wrap_within(cell, (double)max - min + 1);
    *result = value < min ? min : value > max ? max : (int32_t)value;
    return *result == value;
}

wend_status wend_map_from_world(const wend_map *map, wend_vec position, wend_place *place) {
    return map->ops->locate ? map->ops->locate(map, position, place) : WEND_ERROR_UNSUPPORTED;
}

wend_status wend_lattice_locate(const wend_map *map, wend_vec position, wend_place *place) {
    const wend_lattice *lattice = &map->lattice;
    wend_vec point = wend_lattice_wrap_point(lattice, wend_map_cell_space(map, position));
    if (isnan(point.x) || isnan(point.y) || isnan(point.z))
        return WEND_ERROR_ARGUMENT;
    wend_vec cell = lattice->tiling == WEND_SQUARES
                        ? (wend_vec){floor(point.x), floor(point.y), floor(point.z)}
                        : hex_at(lattice, map->placement.tip, point);
    wend_box box = wend_map_bounds(map);
    bool inside = settle_coordinate(cell.x, box.min.x, box.max.x, lattice->wrap_x, &place->x);
    inside &= settle_coordinate(cell.y, box.min.y, box.max.y, lattice->wrap_y, &place->y);
    inside &= settle_coordinate(floor(cell.z), box.min.z, box.max.z, false, &place->z);
    return inside ? WEND_OK : WEND_ERROR_OFF_MAP;
}

wend_vec wend_map_heading(const wend_map *map, wend_coord from, wend_coord to, bool shortest) {
    if (!map_has_lattice(map)) {
        const wend_vec *positions = map->ops->positions(map);
        wend_vec way =
            placement_swap(&map->placement, vec_minus(positions[to.x], positions[from.x]));
        way.y *= map->placement.cell.y < 0 ? -1 : 1;
        return way;
    }
    if (!map_has_cells(map))
        return vec_times(vec_minus(coord_vec(to), coord_vec(from)), map->lattice.shape);
    const wend_lattice *lattice = &map->lattice;
    wend_vec offset = coord_vec(wend_lattice_offset(lattice, from, to, shortest));
    if (tiling_has_rows(lattice->tiling))
        return vec_times(offset, (wend_vec){0.5, HALF_SQRT3, 1});
    return vec_times(offset, tiling_has_columns(lattice->tiling) ? (wend_vec){HALF_SQRT3, 0.5, 1}
                                                                 : lattice->shape);
}
