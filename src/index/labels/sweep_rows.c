// Builds the rows of bits along each sweep direction, in blocks of eight rows by eight steps.
#include "index/labels/sweep_rows.h"

static size_t plane_positions(const wend_sweep_plane *plane) {
    return (size_t)plane->stride * plane->row_length;
}

/// The flags of eight cells side by side. Those past the end of the grid are 0.
static uint64_t load_last_flags(const uint8_t *flags, size_t size, size_t cell) {
    uint8_t bytes[8] = {0};
    if (cell < size)
        memcpy(bytes, flags + cell, size - cell < 8 ? size - cell : 8);
    return load_bytes(bytes);
}

/// Loads eight steps from `along`, of the eight rows from `row`. Each byte of a word is one row.
/// Returns whether any flag is set.
WEND_INLINE bool load_sweep_block(const wend_sweep_plane *plane, const uint8_t *flags, size_t size,
                                  uint32_t row, uint32_t along, uint64_t words[8]) {
    const size_t stride = plane->stride;
    const size_t lowest = (plane->reversed ? plane->row_length - 8 - along : along) * stride + row;
    const size_t step = plane->reversed ? 0 - stride : stride;
    const bool inside = lowest + 7 * stride + 8 <= size;
    size_t cell = plane->reversed ? lowest + 7 * stride : lowest;
    uint64_t any = 0;
    for (uint32_t i = 0; i < 8; i++, cell += step)
        any |= words[i] =
            WEND_RARELY(!inside) ? load_last_flags(flags, size, cell) : load_bytes(flags + cell);
    return any != 0;
}

/// `plane` is a copy, since the compiler has to assume that a store of a byte changes the original.
static void fill_sweep_plane(const wend_sweep_plane plane, uint32_t left, uint32_t right,
                             const uint8_t *flags, size_t size) {
    memset(plane.stops, 0xFF, bit_row_bytes(plane_positions(&plane)));
    const size_t row_bytes = plane.row_length / 8;
    for (uint32_t row = 0; row < plane.stride; row += 8) {
        const uint32_t row_count = min_uint(8, plane.stride - row);
        for (uint32_t along = 0; along < plane.row_length; along += 8) {
            uint64_t words[8];
            if (!load_sweep_block(&plane, flags, size, row, along, words))
                continue;
            uint64_t passes = 0;
            uint64_t rays[2] = {0, 0};
            for (uint32_t step = 0; step < 8; step++) {
                const uint64_t word = words[step];
                passes |= (word >> plane.direction & EVERY_BYTE) << step;
                rays[step / 4] |= ((word >> left & EVERY_BYTE) + 2 * (word >> right & EVERY_BYTE))
                                  << step % 4 * 2;
            }
            const size_t first = row * row_bytes + along / 8;
            for (size_t i = 0; i < row_count; i++, passes >>= 8)
                plane.stops[first + i * row_bytes] = (uint8_t)~passes;
            for (size_t i = 0; rays[0] | rays[1] && i < row_count; i++) {
                plane.rays[2 * (first + i * row_bytes)] = (uint8_t)(rays[0] >> 8 * i);
                plane.rays[2 * (first + i * row_bytes) + 1] = (uint8_t)(rays[1] >> 8 * i);
            }
        }
    }
}

static wend_sweep_side describe_side(const wend_jump_rows *rows, uint32_t direction, int32_t turn) {
    const wend_jump_way *sweep = &rows->ways[direction];
    const wend_jump_way *ray = &rows->ways[compass_turn(direction, turn)];
    return (wend_sweep_side){compass_turn(direction, turn), (uint32_t)sweep->step,
                             (uint32_t)ray->step,
                             ray->per_x * (uint32_t)sweep->dx + ray->per_y * (uint32_t)sweep->dy};
}

bool wend_sweep_rows_build(wend_sweep_rows *sweeps, const wend_jump_rows *rows,
                           const wend_moves *moves, wend_memory *memory) {
    const size_t size = moves->layout.size;
    const int32_t aside = moves->allowed == ALL_MOVES ? 1 : 2;
    uint32_t turns = 0;
    for (uint32_t legal = 0; legal < 256; legal++)
        turns |= rows->forced[legal];
    for (uint32_t left = moves->allowed & ~rows->rays; left; left &= left - 1) {
        const uint32_t direction = lowest_bit(left);
        const wend_jump_way *way = &rows->ways[direction];
        const uint32_t stride = (uint32_t)abs(way->step);
        wend_sweep_side *sides = sweeps->sides + 2 * (size_t)sweeps->count;
        sides[0] = describe_side(rows, direction, -aside);
        sides[1] = describe_side(rows, direction, aside);
        wend_sweep_plane *plane = &sweeps->planes[sweeps->count++];
        *plane = (wend_sweep_plane){.stride = stride,
                                    .row_length = (uint32_t)(size / stride + 8) / 8 * 8,

                                    .direction = direction,
                                    .reversed = way->step < 0,
                                    .has_turns = turns & way->bit};
        plane->stops = wend_memory_take(memory, bit_row_bytes(plane_positions(plane)), 1);
        plane->rays = wend_memory_take(memory, bit_row_bytes(2 * plane_positions(plane)), 1);
        if (!plane->stops || !plane->rays)
            return false;
        fill_sweep_plane(*plane, sides[0].direction, sides[1].direction, rows->flags, size);
    }
    return true;
}

void wend_sweep_rows_release(wend_sweep_rows *sweeps, wend_memory *memory) {
    for (wend_sweep_plane *plane = sweeps->planes; plane < sweeps->planes + 4; plane++) {
        RELEASE(memory, plane->stops, bit_row_bytes(plane_positions(plane)));
        RELEASE(memory, plane->rays, bit_row_bytes(2 * plane_positions(plane)));
    }
    memset(sweeps, 0, sizeof *sweeps);
}
