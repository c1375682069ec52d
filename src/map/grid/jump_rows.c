// The forced-neighbour rules of jump point search (JPS), and the code that keeps its tables up to
// date.
#include "map/grid/jump_rows.h"

/// Set bits before the first plane, so that a scan backward can start anywhere.
enum { LEAD_IN = 64 };

/// A jump point with this many legal moves stands in the open, and not in a corridor.
enum { CLUTTER_MOVES = 5 };

static uint32_t column_bits(const wend_layout *layout) {
    return (uint32_t)layout->height / 8 * 8 + 8;
}

bool wend_jump_rows_init(wend_jump_rows *rows, const wend_layout *layout, wend_memory *memory) {
    uint32_t row = layout->stride;
    uint32_t column = column_bits(layout);
    uint32_t plane = row * column;
    wend_jump_way *ways = rows->ways;
    ways[WEND_NORTH] = (wend_jump_way){.origin = column - 1, .per_x = column, .per_y = 0U - 1};
    ways[WEND_EAST] = (wend_jump_way){.origin = 0, .per_x = 1, .per_y = row};
    ways[WEND_SOUTH] = (wend_jump_way){.origin = 0, .per_x = column, .per_y = 1};
    ways[WEND_WEST] = (wend_jump_way){.origin = row - 1, .per_x = 0U - 1, .per_y = row};
    for (uint32_t d = 0; d < 8; d++) {
        ways[d].dx = compass_x[d];
        ways[d].dy = compass_y[d];
        ways[d].step = layout->step[d];
        ways[d].bit = 1U << d;
        ways[d].origin += LEAD_IN + d / 2 * plane;
    }
    rows->stops_bytes = bit_row_bytes(LEAD_IN + 4 * (size_t)plane);
    rows->stops = wend_memory_take(memory, rows->stops_bytes, 1);
    rows->flags = wend_memory_take(memory, layout->size, 1);
    return rows->stops && rows->flags;
}

void wend_jump_rows_release(wend_jump_rows *rows, const wend_layout *layout, wend_memory *memory) {
    wend_memory_give(memory, rows->stops, rows->stops_bytes, 1);
    wend_memory_give(memory, rows->flags, layout->size, 1);
}

void wend_jump_rows_copy(wend_jump_rows *rows, const wend_jump_rows *from,
                         const wend_layout *layout) {
    uint8_t *flags = memcpy(rows->flags, from->flags, layout->size);
    uint8_t *stops = memcpy(rows->stops, from->stops, from->stops_bytes);
    *rows = *from;
    rows->flags = flags;
    rows->stops = stops;
}

/// The turns to one side (-1 or 1) that an obstacle forces on a traveller in direction `d`: those
/// which the cell before could not take as cheaply.
static uint32_t forced_turns(const wend_moves *moves, uint32_t legal, uint32_t d, int32_t side) {
    uint32_t slant = 1U << compass_turn(d, side);
    uint32_t across = 1U << compass_turn(d, 2 * side);
    uint32_t behind = 1U << compass_turn(d, 3 * side);
    bool diagonal = d % 2;
    if (moves->corners == WEND_CORNERS_AVOID)
        return !diagonal && (legal & across) && !(legal & behind) ? across | slant : 0;
    if (diagonal)
        return legal & behind ? 0 : legal & across;
    return legal & across ? 0 : legal & slant;
}

static void tabulate_rules(wend_jump_rows *rows, const wend_moves *moves) {
    bool four = moves->allowed == STRAIGHT_MOVES;
    rows->rays = four ? 1U << WEND_NORTH | 1U << WEND_SOUTH : STRAIGHT_MOVES;
    for (uint32_t d = 0; d < 8; d++) {
        uint32_t sides = four ? rows->rays : 1U << compass_turn(d, 1) | 1U << compass_turn(d, -1);
        rows->ways[d].sides = rows->rays & rows->ways[d].bit ? 0 : sides;
    }
    for (uint32_t legal = 0; legal < 256; legal++) {
        rows->forced[legal] = 0;
        for (uint32_t d = 0; d < 8; d++) {
            uint32_t natural = rows->ways[d].bit | rows->ways[d].sides;
            uint32_t turns = forced_turns(moves, legal, d, -1) | forced_turns(moves, legal, d, 1);
            turns &= legal & moves->allowed & ~natural;
            bool can_arrive = (legal & moves->allowed) >> compass_turn(d, 4) & 1U;
            rows->forced[legal] |= (uint8_t)((turns && can_arrive) << d);
            rows->onward[d][legal] = (uint8_t)((natural & legal & moves->allowed) | turns);
        }
        if (rows->stops_both_ways && rows->forced[legal])
            rows->forced[legal] = (uint8_t)compass_turn_all(legal & moves->allowed, 4);
        rows->cluttered[legal] = rows->forced[legal] && count_bits(legal) >= CLUTTER_MOVES;
        rows->onward[WEND_NO_DIRECTION][legal] = (uint8_t)(legal & moves->allowed);
    }
}

/// Copies of pointers, which the compiler need not load again after each byte that is written.
typedef struct row_reader {
    const uint8_t *forced, *legal;
    const uint8_t *irregular; ///< NULL if no cell is.
} row_reader;

/// The directions whose scans stop at a cell, though it is no dead end.
WEND_INLINE uint32_t stopping(const row_reader *read, uint32_t cell) {
    return read->irregular && test_bit(read->irregular, cell) ? ALL_MOVES
                                                              : read->forced[read->legal[cell]];
}

/// Which of the eight cells from `cell` on are irregular. A snapshot has none.
static uint32_t irregular_eight(const wend_moves *moves, uint32_t cell) {
    return moves->irregular ? moves->irregular[cell / 8] : 0;
}

/// How far it is back from `position` to the nearest set bit before it.
static int32_t distance_back(const uint8_t *row, uint32_t position) {
    const uint64_t mask = (1ULL << BITS_A_READ) - 1;
    for (uint32_t back = BITS_A_READ;; back += BITS_A_READ) {
        uint64_t word = read_bits(row, position - back) & mask;
        if (word)
            return (int32_t)(back - highest_bit(word));
    }
}

/// Flips the flag of every ray in direction `d` that passes through `xy`, or ends on it.
static void flip_rays_behind(wend_jump_rows *rows, const wend_moves *moves, wend_coord2 xy,
                             uint32_t d) {
    const wend_layout *layout = &moves->layout;
    int32_t count = distance_back(rows->stops, jump_rows_position(rows, d, xy));
    uint32_t cell = layout_cell(layout, xy);
    // The stop behind casts a ray as well, if it is a jump point and not a wall.
    count -= !(moves->legal[layout_walk(layout, cell, d, -count)] >> d & 1U);

    uint8_t bit = (uint8_t)(1U << d);
    if (d == WEND_EAST || d == WEND_WEST) {
        uint8_t *flags = rows->flags + (d == WEND_EAST ? cell - (uint32_t)count : cell + 1);
        for (; count > 8; count -= 8, flags += 8)
            store_bytes(flags, load_bytes(flags) ^ bit * EVERY_BYTE);
        uint64_t last = count ? EVERY_BYTE >> (64 - 8 * count) : 0;
        store_bytes(flags, load_bytes(flags) ^ bit * last);
        return;
    }
    ptrdiff_t step = layout->step[d];
    for (uint8_t *flags = rows->flags + cell; count > 0; count--) {
        flags -= step;
        *flags ^= bit;
    }
}

static uint8_t reverse_bits(uint32_t byte) {
    byte = (byte & 0x0F) << 4 | byte >> 4;
    byte = (byte & 0x33) << 2 | (byte >> 2 & 0x33);
    return (uint8_t)((byte & 0x55) << 1 | (byte >> 1 & 0x55));
}

/// Writes the stops of eight cells in a line from `xy`, which is the leftmost or the topmost.
static void write_stops(wend_jump_rows *rows, uint32_t d, wend_coord2 xy, uint32_t passes) {
    bool mirrored = d == WEND_NORTH || d == WEND_WEST;
    rows->stops[jump_rows_position(rows, d, xy) / 8] =
        (uint8_t) ~(mirrored ? reverse_bits(passes) : passes);
}

/// Writes the stops and the sweeps' flags of the 8 x 8 cells from `corner`.
static void rebuild_block(wend_jump_rows *rows, const wend_moves *moves, wend_coord2 corner) {
    uint64_t northward = 0;
    uint64_t southward = 0;
    for (int32_t i = 0; i < 8 && corner.y + i < moves->layout.height; i++) {
        wend_coord2 xy = {corner.x, corner.y + i};
        uint32_t cell = layout_cell(&moves->layout, xy);
        uint64_t passes = load_bytes(moves->legal + cell);
        if (passes != 0 && passes != UINT64_MAX)
            for (uint32_t j = 0; j < 8; j++)
                passes &= ~((uint64_t)rows->forced[moves->legal[cell + j]] << (8 * j));
        for (uint32_t rest = irregular_eight(moves, cell); rest; rest &= rest - 1)
            passes &= ~((uint64_t)ALL_MOVES << 8 * lowest_bit(rest));
        store_bytes(rows->flags + cell, passes & (moves->allowed & ~rows->rays) * EVERY_BYTE);
        write_stops(rows, WEND_EAST, xy, gather_bits(passes >> WEND_EAST));
        write_stops(rows, WEND_WEST, xy, gather_bits(passes >> WEND_WEST));
        northward |= (passes >> WEND_NORTH & EVERY_BYTE) << i;
        southward |= (passes >> WEND_SOUTH & EVERY_BYTE) << i;
    }
    for (int32_t i = 0; i < 8; i++, northward >>= 8, southward >>= 8) {
        wend_coord2 xy = {corner.x + i, corner.y};
        write_stops(rows, WEND_NORTH, xy, northward & 0xFF);
        write_stops(rows, WEND_SOUTH, xy, southward & 0xFF);
    }
}

/// Flags the rays into eight irregular cells, in each direction in which the eight before them are
/// irregular too, so that all are one step long. Returns the other directions.
static uint32_t flag_short_rays(wend_jump_rows *rows, const wend_moves *moves, uint32_t cell) {
    uint32_t others = rows->rays;
    for (uint32_t rest = rows->rays; rest; rest &= rest - 1) {
        const uint32_t d = lowest_bit(rest);
        const uint32_t before = layout_walk(&moves->layout, cell, d, -1);
        if ((read_bits(moves->irregular, before) & 0xFF) != 0xFF)
            continue;
        const uint64_t steps = load_bytes(moves->legal + before) & EVERY_BYTE << d;
        store_bytes(rows->flags + before, load_bytes(rows->flags + before) ^ steps);
        others &= ~(1U << d);
    }
    return others;
}

/// Flags the rays that end on jump points among the eight cells from `xy`.
static void flag_rays_to(wend_jump_rows *rows, const wend_moves *moves, wend_coord2 xy) {
    const uint32_t cell = layout_cell(&moves->layout, xy);
    const uint8_t *legal = moves->legal + cell;
    const uint32_t irregular = irregular_eight(moves, cell);
    if (!irregular && (load_bytes(legal) == 0 || load_bytes(legal) == UINT64_MAX))
        return;
    const uint32_t rays = irregular == 0xFF ? flag_short_rays(rows, moves, cell) : rows->rays;
    for (int32_t i = 0; i < 8; i++) {
        uint32_t forced = irregular >> i & 1U ? ALL_MOVES : rows->forced[legal[i]];
        rows->clutter += rows->cluttered[legal[i]];
        for (forced &= rays; forced; forced &= forced - 1)
            flip_rays_behind(rows, moves, (wend_coord2){xy.x + i, xy.y}, lowest_bit(forced));
    }
}

void wend_jump_rows_rebuild(wend_jump_rows *rows, const wend_moves *moves) {
    const wend_layout *layout = &moves->layout;
    tabulate_rules(rows, moves);
    memset(rows->stops, 0xFF, rows->stops_bytes);
    for (int32_t y = 0; y < layout->height; y += 8)
        for (int32_t x = 0; x < layout->width; x += 8)
            rebuild_block(rows, moves, (wend_coord2){x, y});
    rows->clutter = 0;
    for (int32_t y = 0; y < layout->height; y++)
        for (int32_t x = 0; x < layout->width; x += 8)
            flag_rays_to(rows, moves, (wend_coord2){x, y});
}

/// Rewrites the stops and the flags in the constant direction `d`, for `count` cells in a line that
/// ends on `last`. Then it corrects the flags of the rays that run into them.
WEND_INLINE void repair_line(wend_jump_rows *rows, const wend_moves *moves, const row_reader *read,
                             wend_coord2 last, int32_t count, uint32_t d) {
    const uint32_t bit = 1U << d;
    const uint32_t step = (uint32_t)moves->layout.step[d];
    const uint32_t ray = rows->rays & bit;
    uint8_t *const flags = rows->flags;
    uint8_t *const planes = rows->stops;
    uint32_t cell = layout_cell(&moves->layout, last);
    uint32_t position = jump_rows_position(rows, d, last);
    // Whether arriving at the cell ahead leads to a jump point, there or further on.
    uint32_t leads = stopping(read, cell + step) | flags[cell + step];
    for (int32_t left = count; left > 0; left--, cell -= step, position--) {
        const uint32_t legal = read->legal[cell];
        const uint32_t stops = stopping(read, cell);
        assign_bit(planes, position, !(legal & ~stops & bit));
        leads &= legal & ray;
        flags[cell] = (uint8_t)((flags[cell] & ~ray) | leads);
        leads |= stops;
    }
    if ((flags[cell] ^ leads) & read->legal[cell] & ray)
        flip_rays_behind(rows, moves, coord2_walk(last, d, 1 - count), d);
}

WEND_INLINE void repair_box(wend_jump_rows *rows, const wend_moves *moves, const uint8_t *irregular,
                            wend_coord2 first, int32_t width, int32_t height) {
    const row_reader read = {rows->forced, moves->legal, irregular};
    const uint32_t sweeps = moves->allowed & ~rows->rays;
    uint8_t *const flags = rows->flags;
    for (int32_t y = first.y; y < first.y + height; y++) {
        const uint32_t begin = layout_cell(&moves->layout, (wend_coord2){first.x, y});
        for (uint32_t cell = begin; cell < begin + (uint32_t)width; cell++)
            flags[cell] = (uint8_t)((flags[cell] & ~sweeps) |
                                    (read.legal[cell] & ~stopping(&read, cell) & sweeps));
        repair_line(rows, moves, &read, (wend_coord2){first.x + width - 1, y}, width, WEND_EAST);
        repair_line(rows, moves, &read, (wend_coord2){first.x, y}, width, WEND_WEST);
    }
    for (int32_t x = first.x; x < first.x + width; x++) {
        repair_line(rows, moves, &read, (wend_coord2){x, first.y + height - 1}, height, WEND_SOUTH);
        repair_line(rows, moves, &read, (wend_coord2){x, first.y}, height, WEND_NORTH);
    }
}

void wend_jump_rows_repair(wend_jump_rows *rows, const wend_moves *moves, wend_coord2 first,
                           int32_t width, int32_t height) {
    // The most common edit, one cell on plain ground, has its own specialised copy of the code.
    if (width == 3 && height == 3 && moves->irregular_count == 0)
        repair_box(rows, moves, NULL, first, 3, 3);
    else
        repair_box(rows, moves, moves->irregular, first, width, height);
}
