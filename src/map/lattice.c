// Offsets and steps between cells, on squares and hexes and across seams.
#include "map/lattice.h"

static int32_t shortest_way(int32_t offset, int32_t period) {
    if (2 * offset > period)
        return offset - period;
    return 2 * offset < -period ? offset + period : offset;
}

wend_coord wend_lattice_offset(const wend_lattice *lattice, wend_coord from, wend_coord to,
                               bool shortest) {
    wend_coord offset = coord_minus(to, from);
    wend_coord period = lattice->size;
    if (lattice->tiling != WEND_SQUARES) {
        bool rows = tiling_has_rows(lattice->tiling);
        int32_t *along = rows ? &offset.x : &offset.y;
        *along = 2 * *along + lattice_shift(lattice, to) - lattice_shift(lattice, from);
        *(rows ? &period.x : &period.y) *= 2;
    }
    if (shortest && lattice->wrap_x)
        offset.x = shortest_way(offset.x, period.x);
    if (shortest && lattice->wrap_y)
        offset.y = shortest_way(offset.y, period.y);
    return offset;
}

wend_coord wend_lattice_walk(const wend_lattice *lattice, wend_coord coord,
                             wend_direction direction) {
    if (direction == WEND_NO_DIRECTION)
        return coord;
    wend_coord step = {compass_x[direction], compass_y[direction], 0};
    if (lattice->tiling != WEND_SQUARES && direction % 2) {
        int32_t *along = tiling_has_rows(lattice->tiling) ? &step.x : &step.y;
        *along = lattice_shift(lattice, coord) - (*along < 0);
    }
    return coord_plus(coord, step);
}

uint32_t wend_lattice_neighbors(const wend_lattice *lattice, wend_coord coord) {
    uint32_t lean = tiling_has_rows(lattice->tiling) ? WEND_EAST : WEND_SOUTH;
    lean = lattice_shift(lattice, coord) ? lean : compass_turn(lean, 4);
    return STRAIGHT_MOVES | 1U << compass_turn(lean, -1) | 1U << compass_turn(lean, 1);
}

/// Like wend_lattice_clip(), along one axis. Each part is a pair of a first and a last coordinate.
static uint32_t clip_range(int32_t min, int32_t max, int32_t size, bool wraps, int32_t ends[2][2]) {
    bool whole = !wraps || (int64_t)max - min + 1 >= size;
    if (whole) {
        ends[0][0] = wraps ? 0 : max_int(min, 0);
        ends[0][1] = wraps ? size - 1 : min_int(max, size - 1);
        return ends[0][0] <= ends[0][1];
    }
    min = wrap_coordinate(min, size);
    max = wrap_coordinate(max, size);
    ends[0][0] = min <= max ? min : 0;
    ends[0][1] = max;
    ends[1][0] = min;
    ends[1][1] = size - 1;
    return min <= max ? 1 : 2;
}

uint32_t wend_lattice_clip(const wend_lattice *lattice, wend_coord_box box,
                           wend_coord_box parts[4]) {
    int32_t x[2][2];
    int32_t y[2][2];
    int32_t z[2][2];
    if (coord_box_is_empty(box) || !clip_range(box.min.z, box.max.z, lattice->size.z, false, z))
        return 0;
    uint32_t across = clip_range(box.min.x, box.max.x, lattice->size.x, lattice->wrap_x, x);
    uint32_t down = clip_range(box.min.y, box.max.y, lattice->size.y, lattice->wrap_y, y);
    for (uint32_t j = 0; j < down; j++)
        for (uint32_t i = 0; i < across; i++)
            parts[j * across + i] =
                (wend_coord_box){{x[i][0], y[j][0], z[0][0]}, {x[i][1], y[j][1], z[0][1]}};
    return across * down;
}

/// How far a hex's q or r lags behind its column or row, in the line with this number.
static uint32_t axial_lag(wend_tiling tiling, int32_t line) {
    int64_t shift = tiling_shift(tiling, (uint32_t)line, (uint32_t)line);
    bool even = tiling == WEND_HEX_EVEN_R || tiling == WEND_HEX_EVEN_Q;
    return (uint32_t)(((int64_t)line + even - shift) / 2);
}

static wend_place skew(wend_tiling tiling, wend_place place, uint32_t sign) {
    if (tiling_has_rows(tiling))
        place.x = (int32_t)((uint32_t)place.x + sign * axial_lag(tiling, place.y));
    if (tiling_has_columns(tiling))
        place.y = (int32_t)((uint32_t)place.y + sign * axial_lag(tiling, place.x));
    return place;
}

wend_place wend_hex_to_axial(wend_tiling tiling, wend_place place) {
    return skew(tiling, place, 0U - 1);
}

wend_place wend_hex_from_axial(wend_tiling tiling, wend_place axial) {
    return skew(tiling, axial, 1);
}
