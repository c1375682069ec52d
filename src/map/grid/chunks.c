// Cuts a chunk into pieces by joining runs of open cells, and finds which pieces touch.
#include "map/grid/chunks.h"

#include "base/numbers.h"

enum { RIM_CLOSED = 0xFF, MAX_RUNS = CHUNK_SIDE * CHUNK_SIDE / 2 };

bool wend_chunks_init(wend_chunks *chunks, const wend_layout *layout, wend_memory *memory) {
    chunks->across = ((uint32_t)layout->width + CHUNK_SIDE - 1) / CHUNK_SIDE;
    chunks->down = ((uint32_t)layout->height + CHUNK_SIDE - 1) / CHUNK_SIDE;
    chunks->piece = wend_memory_take(memory, layout->size, sizeof *chunks->piece);
    chunks->rims =
        wend_memory_take(memory, (size_t)chunks->across * chunks->down, sizeof *chunks->rims);
    return chunks->piece && chunks->rims;
}

void wend_chunks_release(wend_chunks *chunks, const wend_layout *layout, wend_memory *memory) {
    wend_memory_give(memory, chunks->piece, layout->size, sizeof *chunks->piece);
    wend_memory_give(memory, chunks->rims, (size_t)chunks->across * chunks->down,
                     sizeof *chunks->rims);
}

/// Open cells side by side, from column `left` up to but not including `right`.
typedef struct chunk_run {
    uint8_t y, left, right;
    uint16_t parent; ///< An earlier run of the same piece, or itself.
    uint16_t piece;
} chunk_run;

static uint16_t root_run(chunk_run *runs, uint32_t run) {
    while (runs[run].parent != run)
        run = runs[run].parent = runs[runs[run].parent].parent;
    return (uint16_t)run;
}

static void join_runs(chunk_run *runs, uint32_t a, uint32_t b) {
    uint16_t first = root_run(runs, a);
    uint16_t second = root_run(runs, b);
    if (first < second)
        runs[second].parent = first;
    else
        runs[first].parent = second;
}

/// Lists the chunk's runs, each joined to those that it touches in the row above.
static uint32_t find_runs(const wend_chunks *chunks, const wend_moves *moves, wend_spot corner,
                          chunk_run *runs) {
    const wend_layout *layout = &moves->layout;
    uint64_t inside = (1ULL << min_int(CHUNK_SIDE, layout->width - corner.x)) - 1;
    uint32_t reach = chunks->diagonal;
    uint32_t count = 0;
    uint32_t above = 0;
    for (int32_t y = 0; y < min_int(CHUNK_SIDE, layout->height - corner.y); y++) {
        uint32_t cell = layout_cell(layout, (wend_spot){corner.x, corner.y + y});
        uint64_t open = read_bits(moves->open, cell) & inside;
        uint32_t row = count;
        for (uint64_t edges = open ^ open << 1; edges; count++) {
            uint32_t left = lowest_bit(edges);
            edges &= edges - 1;
            uint32_t right = lowest_bit(edges);
            edges &= edges - 1;
            runs[count] =
                (chunk_run){(uint8_t)y, (uint8_t)left, (uint8_t)right, (uint16_t)count, NO_PIECE};
            while (above < row && runs[above].right + reach <= left)
                above++;
            for (uint32_t other = above; other < row && runs[other].left < right + reach; other++)
                join_runs(runs, other, count);
        }
        above = row;
    }
    return count;
}

static bool touches_border(const chunk_run *run) {
    return run->y == 0 || run->y == CHUNK_SIDE - 1 || run->left == 0 || run->right == CHUNK_SIDE;
}

static void write_rim(uint8_t rim[4][CHUNK_SIDE], const chunk_run *run, uint8_t piece) {
    if (run->y == 0 || run->y == CHUNK_SIDE - 1)
        memset(&rim[(run->y ? WEND_SOUTH : WEND_NORTH) / 2][run->left], piece,
               (size_t)(run->right - run->left));
    if (run->left == 0)
        rim[WEND_WEST / 2][run->y] = piece;
    if (run->right == CHUNK_SIDE)
        rim[WEND_EAST / 2][run->y] = piece;
}

void wend_chunks_cut(wend_chunks *chunks, const wend_moves *moves, uint32_t chunk,
                     wend_chunk_cut *cut) {
    wend_spot corner = {(int32_t)(chunk % chunks->across * CHUNK_SIDE),
                        (int32_t)(chunk / chunks->across * CHUNK_SIDE)};
    chunk_run runs[MAX_RUNS];
    uint32_t count = find_runs(chunks, moves, corner, runs);

    cut->slotted = cut->enclosed = 0;
    for (uint32_t i = 0; i < count; i++) {
        chunk_run *root = &runs[runs[i].parent = runs[runs[i].parent].parent];
        if (root->piece == NO_PIECE && touches_border(&runs[i])) {
            cut->former[cut->slotted] = NO_PIECE;
            root->piece = (uint16_t)cut->slotted++;
        }
    }
    memset(chunks->rims[chunk], RIM_CLOSED, sizeof *chunks->rims);
    for (uint32_t i = 0; i < count; i++) {
        const chunk_run *run = &runs[i];
        chunk_run *root = &runs[run->parent];
        if (root->piece == NO_PIECE)
            root->piece = (uint16_t)(CHUNK_SLOTS + cut->enclosed++);
        uint16_t piece = root->piece;
        uint16_t *row =
            chunks->piece + layout_cell(&moves->layout, (wend_spot){corner.x, corner.y + run->y});
        if (piece < CHUNK_SLOTS) {
            // After one cell's change a run holds at most two former runs, one at each end.
            int32_t former = min_int(row[run->left], row[run->right - 1]);
            if (former < CHUNK_SLOTS)
                cut->former[piece] = (uint16_t)former;
            write_rim(chunks->rims[chunk], run, (uint8_t)piece);
        }
        for (uint32_t x = run->left; x < run->right; x++)
            row[x] = piece;
    }
}

void wend_chunks_assign(wend_chunks *chunks, const wend_layout *layout, wend_spot spot,
                        uint16_t piece) {
    uint8_t x = (uint8_t)(spot.x % CHUNK_SIDE);
    chunk_run run = {.y = (uint8_t)(spot.y % CHUNK_SIDE), .left = x, .right = (uint8_t)(x + 1)};
    chunks->piece[layout_cell(layout, spot)] = piece;
    write_rim(chunks->rims[chunks_index(chunks, spot)], &run,
              piece == NO_PIECE ? RIM_CLOSED : (uint8_t)piece);
}

/// Bit i says whether the side's cell i holds `value`, which is below 0x80 or is RIM_CLOSED.
static uint64_t cells_holding(const uint8_t *side, uint32_t value) {
    const uint64_t low = 0x7F * EVERY_BYTE;
    uint64_t cells = 0;
    for (uint32_t i = 0; i < CHUNK_SIDE; i += 8) {
        uint64_t differs = ((load_bytes(side + i) ^ value * EVERY_BYTE) & low) + low;
        cells |= (uint64_t)gather_bits(~differs >> 7) << i;
    }
    return cells;
}

/// Finds the chunk next to `chunk`, if the map has one.
static bool chunk_beside(const wend_chunks *chunks, wend_spot chunk, uint32_t d, uint32_t *index) {
    wend_spot next = spot_walk(chunk, d, 1);
    *index = (uint32_t)next.y * chunks->across + (uint32_t)next.x;
    return (uint32_t)next.x < chunks->across && (uint32_t)next.y < chunks->down;
}

/// The piece in the corner of a chunk that lies in diagonal direction `d`.
static uint32_t corner_piece(const wend_chunks *chunks, uint32_t chunk, uint32_t d) {
    uint32_t side = compass_y[d] < 0 ? WEND_NORTH : WEND_SOUTH;
    return chunks->rims[chunk][side / 2][compass_x[d] < 0 ? 0 : CHUNK_SIDE - 1];
}

uint32_t wend_chunks_neighbors(const wend_chunks *chunks, uint32_t slot,
                               uint32_t neighbors[CHUNK_MAX_NEIGHBORS]) {
    uint32_t chunk = slot / CHUNK_SLOTS;
    uint32_t piece = slot % CHUNK_SLOTS;
    wend_spot at = {(int32_t)(chunk % chunks->across), (int32_t)(chunk / chunks->across)};
    uint32_t count = 0;
    uint32_t other = 0;
    for (uint32_t d = 0; d < 8; d += 2) {
        uint64_t mine = cells_holding(chunks->rims[chunk][d / 2], piece);
        if (!mine || !chunk_beside(chunks, at, d, &other))
            continue;
        if (chunks->diagonal)
            mine = (mine | mine << 1 | mine >> 1) & UINT32_MAX;
        const uint8_t *facing = chunks->rims[other][compass_turn(d, 4) / 2];
        uint64_t met = mine & ~cells_holding(facing, RIM_CLOSED);
        for (met &= ~(met << 1); met; met &= met - 1)
            neighbors[count++] = other * CHUNK_SLOTS + facing[lowest_bit(met)];
    }
    for (uint32_t d = 1; chunks->diagonal && d < 8; d += 2) {
        if (corner_piece(chunks, chunk, d) != piece || !chunk_beside(chunks, at, d, &other))
            continue;
        uint32_t facing = corner_piece(chunks, other, compass_turn(d, 4));
        if (facing != RIM_CLOSED)
            neighbors[count++] = other * CHUNK_SLOTS + facing;
    }
    return count;
}
