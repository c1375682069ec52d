// Builds the rows of bits along each sweep direction, in blocks of eight rows by eight steps.
#include "map/index/sweep_rows.h"

static size_t plane_positions(const wend_sweep_plane *plane) {
    return (size_t)plane->stride * plane->row_length;
}

/// The flags of eight cells in a row. Those past the end of the grid are 0.
static uint64_t load_flags(const uint8_t *flags, size_t size, size_t cell) {
    if (cell + 8 <= size)
        return load_bytes(flags + cell);
    uint8_t rest[8] = {0};
    if (cell < size)
        memcpy(rest, flags + cell, size - cell);
    return load_bytes(rest);
}

/// Fills eight steps from `along`, in up to eight rows from `row`. Each byte of a word is one row.
static void fill_sweep_block(const wend_sweep_plane *plane, const wend_sweep_side sides[2],
                             const uint8_t *flags, size_t size, uint32_t row, uint32_t along) {
    uint64_t stops = 0;
    uint64_t rays[2] = {0, 0};
    for (uint32_t step = 0; step < 8; step++) {
        const size_t rank = plane->reversed ? plane->row_length - 1 - along - step : along + step;
        const uint64_t word = load_flags(flags, size, rank * plane->stride + row);
        stops |= (~word >> plane->direction & EVERY_BYTE) << step;
        for (uint32_t side = 0; side < 2; side++)
            rays[step / 4] |= (word >> sides[side].direction & EVERY_BYTE) << (step % 4 * 2 + side);
    }
    const wend_sweep_plane own = *plane; // Byte stores could alias the original.
    for (uint32_t i = 0; i < min_uint(8, own.stride - row); i++) {
        const size_t byte = ((size_t)(row + i) * own.row_length + along) / 8;
        own.stops[byte] = (uint8_t)(stops >> 8 * i);
        own.rays[2 * byte] = (uint8_t)(rays[0] >> 8 * i);
        own.rays[2 * byte + 1] = (uint8_t)(rays[1] >> 8 * i);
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
        for (uint32_t row = 0; row < stride; row += 8)
            for (uint32_t along = 0; along < plane->row_length; along += 8)
                fill_sweep_block(plane, sides, rows->flags, size, row, along);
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
