// Finds irregular places, in strips that are a word of bits wide.
#include "map/grid/irregular.h"

#include "map/mover.h"

enum { STRIP_CELLS = 32 };

/// The costs of a row of a strip and of the cell on each side, with 0 where it is closed.
static void read_costs(const wend_mover *mover, uint32_t first, int32_t count, uint32_t *costs) {
    const uint64_t open = read_bits(mover->grid.moves.open, first - 1);
    for (uint32_t i = 0; i < (uint32_t)count + 2; i++)
        costs[i] =
            mover_cell_cost(mover, mover->pricing, first - 1 + i) * (uint32_t)(open >> i & 1U);
}

static uint32_t differs_from(uint32_t own, uint32_t other) {
    return (uint32_t)(other != 0) & (uint32_t)(other != own);
}

static uint32_t cost_borders(const uint32_t *above, const uint32_t *level, const uint32_t *below,
                             int32_t count) {
    uint32_t bits = 0;
    for (int32_t i = 0; i < count; i++) {
        const uint32_t own = level[i + 1];
        uint32_t differs = differs_from(own, level[i]) | differs_from(own, level[i + 2]);
        for (int32_t j = i; j < i + 3; j++)
            differs |= differs_from(own, above[j]) | differs_from(own, below[j]);
        bits |= differs << i;
    }
    return bits;
}

/// Whether a blocked side lies between any two of the cells that a unit covers at a place and at
/// its neighbours.
static bool is_near_side(const wend_mover *mover, wend_coord coord) {
    const wend_map *map = mover->map;
    const wend_coord_box near = coord_box_grown(mover_body(mover, coord), (wend_coord){1, 1, 0});
    FOR_EACH_COORD (cell, near) {
        const uint32_t outward = (uint32_t)(cell.y == near.min.y) << WEND_NORTH |
                                 (uint32_t)(cell.x == near.max.x) << WEND_EAST |
                                 (uint32_t)(cell.y == near.max.y) << WEND_SOUTH |
                                 (uint32_t)(cell.x == near.min.x) << WEND_WEST;
        if (grid_shut_exits(&map->grid, &map->lattice, cell) & ~outward)
            return true;
    }
    return false;
}

/// Whether any cell that is_near_side() would look at for a row of a strip has a blocked side.
static bool may_be_near_side(const wend_mover *mover, wend_coord2 first, int32_t count) {
    const wend_map *map = mover->map;
    const wend_coord_box near = {{first.x - 1, first.y - 1, 0},
                                 {first.x + count + mover->body.x, first.y + 1 + mover->body.y, 0}};
    wend_coord_box parts[4];
    uint32_t shut = 0;
    for (uint32_t i = wend_lattice_clip(&map->lattice, near, parts); i-- > 0;) {
        for (int32_t y = parts[i].min.y; y <= parts[i].max.y; y++) {
            const uint8_t *sides =
                map->grid.sides + layout_cell(&map->grid.layout, (wend_coord2){0, y});
            for (int32_t x = parts[i].min.x; x <= parts[i].max.x; x++)
                shut |= sides[x];
        }
    }
    return shut != 0;
}

/// The places in a row of a strip that are irregular for another reason than cost.
static uint32_t feature_places(const wend_mover *mover, wend_coord2 first, int32_t count) {
    const wend_map *map = mover->map;
    const wend_lattice *lattice = &map->lattice;
    const bool has_sides = map->grid.side_count > 0 && may_be_near_side(mover, first, count);
    uint32_t bits = (uint32_t)read_bits(map->grid.link_ends, layout_cell(&map->grid.layout, first));
    const bool has_features =
        has_sides || lattice->wrap_x || lattice->wrap_y || mover_has_step_rules(mover);
    for (int32_t i = 0; has_features && i < count; i++) {
        const wend_coord coord = {first.x + i, first.y, 0};
        bits |= (uint32_t)(lattice_on_seam(lattice, coord) ||
                           (has_sides && is_near_side(mover, coord)) ||
                           moves_are_uneven_at(&mover->grid.moves, coord))
                << i;
    }
    return bits;
}

/// Returns the bits that have changed.
static uint64_t write_irregular(wend_moves *moves, uint32_t first, int32_t count, uint32_t bits) {
    const uint64_t span = (1ULL << count) - 1;
    const uint64_t old = read_bits(moves->irregular, first) & span;
    const uint64_t now = bits & read_bits(moves->open, first) & span;
    uint8_t *bytes = moves->irregular + first / 8;
    store_bytes(bytes, load_bytes(bytes) ^ (old ^ now) << first % 8);
    moves->irregular_count += count_bits(now) - count_bits(old);
    return old ^ now;
}

static wend_coord_box mark_strip(wend_mover *mover, int32_t x, int32_t count, int32_t top,
                                 int32_t bottom) {
    wend_moves *moves = &mover->grid.moves;
    const uint32_t stride = moves->layout.stride;
    const bool priced = mover->pricing != PRICED_UNIFORMLY;
    wend_coord_box changed = NOWHERE;
    uint32_t rows[3][STRIP_CELLS + 2];
    uint32_t first = layout_cell(&moves->layout, (wend_coord2){x, top});
    for (uint32_t i = 0; priced && i < 2; i++)
        read_costs(mover, first - stride + i * stride, count, rows[i]);
    for (int32_t y = top, i = 0; y <= bottom; y++, i++, first += stride) {
        uint32_t bits = feature_places(mover, (wend_coord2){x, y}, count);
        if (priced) {
            read_costs(mover, first + stride, count, rows[(i + 2) % 3]);
            bits |= cost_borders(rows[i % 3], rows[(i + 1) % 3], rows[(i + 2) % 3], count);
        }
        const uint64_t flipped = write_irregular(moves, first, count, bits);
        if (flipped)
            changed = coord_box_union(changed,
                                      (wend_coord_box){{x + (int32_t)lowest_bit(flipped), y, 0},
                                                       {x + (int32_t)highest_bit(flipped), y, 0}});
    }
    return changed;
}

wend_coord_box wend_grid_mark_irregular(wend_mover *mover, wend_coord_box box) {
    wend_coord_box changed = NOWHERE;
    if (mover_stays_regular(mover))
        return changed;
    for (int32_t x = box.min.x; x <= box.max.x; x += STRIP_CELLS) {
        const int32_t count = min_int(STRIP_CELLS, box.max.x - x + 1);
        changed = coord_box_union(changed, mark_strip(mover, x, count, box.min.y, box.max.y));
    }
    return changed;
}
