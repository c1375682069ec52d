// A flyer's rules, and the tables that let a search leave out symmetric paths.
//
// Two moves in a row are bypassed if the cell before has a shorter way to their end, or one as
// short whose last move has a lower rank. Every cell keeps a cheapest way to it: of all those ways
// take one whose last move ranks lowest, and no bypass can remove that move.
#include "map/arcs.h"

/// The cells whose x is 0 lie at every third bit, and so on.
enum { LOW_X = 0111111111, LOW_Y = 0007007007, LOW_Z = 0000000777 };

static bool is_in_cube(wend_coord offset) {
    return abs(offset.x) <= 1 && abs(offset.y) <= 1 && abs(offset.z) <= 1;
}

static uint32_t axes_of(wend_coord offset) {
    return (uint32_t)((offset.x != 0) | (offset.y != 0) << 1 | (offset.z != 0) << 2);
}

/// Moves along fewer axes rank lower, so paths go diagonally first.
static uint32_t rank_of_move(uint32_t move) {
    return count_bits(axes_of(cube_offset(move))) * CUBE_CELLS + move;
}

/// The cells of the box with these two corners.
static uint32_t box_between(wend_coord a, wend_coord b) {
    const wend_coord_box box = {coord_least(a, b), coord_most(a, b)};
    uint32_t cells = 0;
    FOR_EACH_COORD (cell, box)
        cells |= 1U << cube_cell(cell);
    return cells;
}

static uint32_t find_bypass(const wend_flyer *flyer, uint32_t arrival, uint32_t move) {
    const wend_coord from = coord_minus((wend_coord){0}, cube_offset(arrival));
    const wend_coord to = cube_offset(move);
    const uint32_t through = flyer->lengths[arrival] + flyer->lengths[move];
    uint32_t best = 0;
    for (uint32_t cell = 0; cell < CUBE_CELLS; cell++) {
        wend_coord via = cube_offset(cell);
        if (cell == CUBE_MIDDLE || !is_in_cube(coord_minus(via, from)) ||
            !is_in_cube(coord_minus(to, via)))
            continue;
        uint32_t first = cube_cell(coord_minus(via, from));
        uint32_t last = cube_cell(coord_minus(to, via));
        uint32_t length = flyer->lengths[first] + flyer->lengths[last];
        uint32_t possible = flyer->allowed | 1U << CUBE_MIDDLE;
        bool better = length < through || (length == through && last != CUBE_MIDDLE &&
                                           rank_of_move(last) < rank_of_move(move));
        uint32_t needed = box_between(from, via) | box_between(via, to);
        if (better && possible >> first & possible >> last & 1U &&
            (!best || count_bits(needed) < count_bits(best)))
            best = needed;
    }
    return best;
}

void wend_flyer_adopt_rules(wend_mover *mover) {
    wend_flyer *flyer = &mover->volume.flyer;
    const uint32_t most_axes = mover->rules.moves == 6 ? 1 : mover->rules.moves == 18 ? 2 : 3;
    uint64_t by_axes[8];
    *flyer = (wend_flyer){.corners = mover->rules.corners};
    for (uint32_t move = 0; move < CUBE_CELLS; move++) {
        wend_coord offset = cube_offset(move);
        flyer->cells[move] = vec_length(vec_times(coord_vec(offset), mover->map->lattice.shape));
        flyer->lengths[move] = (uint32_t)length_from_cells(flyer->cells[move]);
        flyer->beside[move] =
            box_between((wend_coord){0}, offset) & ~(1U << move | 1U << CUBE_MIDDLE);
        if (move != CUBE_MIDDLE && count_bits(axes_of(offset)) <= most_axes)
            flyer->allowed |= 1U << move;
        by_axes[axes_of(offset)] = flyer->lengths[move];
    }
    for (uint32_t set = 1; most_axes == 1 && set < 8; set++)
        by_axes[set] = by_axes[set & (set - 1)] + by_axes[set & (0U - set)];
    mover->norm = wend_norm_make(by_axes);
    mover->max_steps = CUBE_CELLS - 1;

    for (uint32_t arrival = 0; arrival < CUBE_CELLS; arrival++) {
        flyer->onward[arrival] = flyer->allowed;
        for (uint32_t move = 0; flyer->allowed >> arrival & 1U && move < CUBE_CELLS; move++) {
            flyer->bypass[arrival][move] = find_bypass(flyer, arrival, move);
            flyer->onward[arrival] &= ~((uint32_t)(flyer->bypass[arrival][move] != 0) << move);
        }
    }
}

uint32_t wend_flyer_legal(const wend_flyer *flyer, uint32_t open) {
    uint32_t legal = open;
    if (flyer->corners == WEND_CORNERS_AVOID) {
        // A move's box is open if, along each axis in turn, the cells level with the middle are.
        legal &= (legal >> 1 & LOW_X) * (1U + (1U << 1) + (1U << 2));
        legal &= (legal >> 3 & LOW_Y) * (1U + (1U << 3) + (1U << 6));
        legal &= (legal >> 9 & LOW_Z) * (1U + (1U << 9) + (1U << 18));
    }
    for (uint32_t move = 0; flyer->corners == WEND_CORNERS_CUT && move < CUBE_CELLS; move++) {
        uint32_t blocked = flyer->beside[move] & ~open;
        legal &= ~((uint32_t)((blocked & (blocked - 1)) != 0) << move);
    }
    return legal;
}

uint32_t wend_flyer_inside(wend_coord size, wend_coord coord) {
    uint32_t outside = (coord.x == 0 ? LOW_X : 0) | (coord.x == size.x - 1 ? LOW_X << 2 : 0) |
                       (coord.y == 0 ? LOW_Y : 0) | (coord.y == size.y - 1 ? LOW_Y << 6 : 0) |
                       (coord.z == 0 ? LOW_Z : 0) | (coord.z == size.z - 1 ? LOW_Z << 18 : 0);
    return WHOLE_CUBE & ~outside;
}

/// Along one axis a body covers 0 to `last`. `values` are the costs at the coordinate `at`. This
/// merges them into the highest costs of the bodies at offsets -1, 0 and 1 that cover `at`.
static void fold(uint32_t *highest_cost, const uint32_t *values, uint32_t count, int32_t at,
                 int32_t last) {
    for (int32_t shift = -1; shift <= 1; shift++, highest_cost += count)
        for (uint32_t i = 0; at >= shift && at <= last + shift && i < count; i++)
            highest_cost[i] = worse_cell_cost(highest_cost[i], values[i]);
}

void wend_flyer_look_around(const wend_view *view, wend_coord coord,
                            uint32_t cell_cost[CUBE_CELLS]) {
    const wend_coord body = view->mover->body;
    const wend_map *map = view->map;
    const wend_coord_box near =
        coord_box_grown(mover_body(view->mover, coord), (wend_coord){1, 1, 1});
    const bool uniform =
        lattice_holds(&map->lattice, near.min) && lattice_holds(&map->lattice, near.max) &&
        wend_bricks_are_uniform(&map->volume[LAYER_TERRAIN], near) &&
        wend_bricks_are_uniform(&map->volume[LAYER_EXTRA], near) && !view_disturbs(view, coord);
    const uint32_t least = uniform ? volume_single_cell_cost(view, coord) : 1;
    for (uint32_t cell = 0; cell < CUBE_CELLS; cell++)
        cell_cost[cell] = least;
    for (int32_t z = -1; !uniform && z <= body.z + 1; z++) {
        uint32_t layer[9] = {1, 1, 1, 1, 1, 1, 1, 1, 1};
        for (int32_t y = -1; y <= body.y + 1; y++) {
            uint32_t row[3] = {1, 1, 1};
            for (int32_t x = -1; x <= body.x + 1; x++)
                fold(row,
                     &(uint32_t){
                         volume_single_cell_cost(view, coord_plus(coord, (wend_coord){x, y, z}))},
                     1, x, body.x);
            fold(layer, row, 3, y, body.y);
        }
        fold(cell_cost, layer, 9, z, body.z);
    }
}

int32_t wend_flyer_steps(const wend_view *view, wend_coord coord, wend_way way, wend_arc *arcs) {
    const wend_flyer *flyer = &view->mover->volume.flyer;
    uint32_t cell_cost[CUBE_CELLS];
    uint32_t open = 0;
    wend_flyer_look_around(view, coord, cell_cost);
    for (uint32_t cell = 0; cell < CUBE_CELLS; cell++)
        open |= (uint32_t)(cell_cost[cell] != 0) << cell;
    int32_t count = 0;
    for (uint32_t legal = wend_flyer_legal(flyer, open) & flyer->allowed; legal;
         legal &= legal - 1) {
        uint32_t move = lowest_bit(legal);
        wend_coord other = coord_plus(coord, cube_offset(move));
        arcs[count++] = arc_make(other, bricks_node(&view->map->volume[LAYER_TERRAIN], other),
                                 cell_cost[way == WAY_OUT ? move : CUBE_MIDDLE],
                                 flyer->lengths[move], flyer->cells[move]);
    }
    return count;
}
