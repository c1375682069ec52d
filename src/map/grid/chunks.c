// Splits a grid's chunk into pieces (connected components) by union-find over horizontal runs of
// connected cells, and finds which pieces touch across borders and seams. A mover with a pattern
// has smaller chunks, which are split by following its steps.
#include "map/mover.h"

enum { BORDER_CLOSED = 0xFF, MAX_RUNS = CHUNK_SIDE * CHUNK_SIDE, PATTERN_CHUNK_SHIFT = 4 };

uint32_t wend_grid_joins(const wend_moves *moves, wend_coord2 xy) {
    const uint32_t wanted = moves_join_diagonally(moves) ? ALL_MOVES : STRAIGHT_MOVES;
    uint32_t joins = wanted & wend_moves_from(moves, coord_of(xy), ALL_MOVES, moves->size);
    // A ledge joins two cells by a step in only one direction.
    for (uint32_t rest = moves_have_sides(moves) ? wanted & ~joins : 0; rest; rest &= rest - 1) {
        const uint32_t d = lowest_bit(rest);
        const wend_coord next = lattice_wrap(moves->lattice, coord_of(coord2_walk(xy, d, 1)));
        joins |= (wend_moves_from(moves, next, ALL_MOVES, moves->size) >> compass_turn(d, 4) & 1U)
                 << d;
    }
    return joins;
}

static wend_chunk_border *border_at(const wend_mover *mover, wend_coord2 xy) {
    return &mover->grid.chunks
                .borders[chunking_chunk_at(&mover->connectivity.chunking, coord_of(xy))];
}

/// Where a cell lies along the side of its chunk that faces `d`.
static uint32_t along_side(wend_coord2 xy, uint32_t d) {
    return (uint32_t)(compass_x[d] ? xy.y : xy.x) % CHUNK_SIDE;
}

/// Rewrites the crossings of the cells of a box that lie on borders.
static void update_crossings(wend_mover *mover, wend_coord_box box) {
    const wend_moves *moves = &mover->grid.moves;
    FOR_EACH_COORD (coord, box) {
        uint32_t exits = chunk_exits(&moves->layout, coord2_of(coord));
        const uint32_t joins = exits ? wend_grid_joins(moves, coord2_of(coord)) : 0;
        for (; exits; exits &= exits - 1) {
            const uint32_t d = lowest_bit(exits);
            const uint32_t bit = 1U << along_side(coord2_of(coord), d);
            // Cells are numbered clockwise on the north and east sides, and anticlockwise on the
            // other two.
            const int32_t clockwise = d < WEND_SOUTH ? 1 : -1;
            uint32_t *crossings = border_at(mover, coord2_of(coord))->crossings[d / 2];
            for (int32_t k = 0; k < 3; k++)
                crossings[k] = (crossings[k] & ~bit) |
                               (joins >> compass_turn(d, (k - 1) * clockwise) & 1U ? bit : 0);
        }
    }
}

static void init_crossings(wend_mover *mover, uint32_t chunk, wend_coord_box box) {
    const wend_moves *moves = &mover->grid.moves;
    const uint32_t slanted = moves_join_diagonally(moves) ? UINT32_MAX : 0;
    for (uint32_t side = 0; side < 4; side++) {
        uint32_t *crossings = mover->grid.chunks.borders[chunk].crossings[side];
        crossings[0] = crossings[2] = slanted;
        crossings[1] = UINT32_MAX;
    }
    if (moves_join_all(moves))
        return;
    const wend_coord top_right = {box.max.x, box.min.y, 0};
    const wend_coord bottom_left = {box.min.x, box.max.y, 0};
    update_crossings(mover, (wend_coord_box){box.min, top_right});
    update_crossings(mover, (wend_coord_box){box.min, bottom_left});
    update_crossings(mover, (wend_coord_box){top_right, box.max});
    update_crossings(mover, (wend_coord_box){bottom_left, box.max});
}

void wend_grid_chunks_follow_sides(wend_mover *mover, wend_coord_box cells) {
    const int32_t size = mover->grid.moves.size;
    const wend_coord_box places = coord_box_grown(cells, (wend_coord){size, size, 0});
    if (!mover_follows_regions(mover))
        return;
    if (mover->pattern.count) {
        wend_connectivity_follow(mover, cells);
        return;
    }
    // The chunks at both ends of a changed crossing are marked, so its old state is not needed.
    wend_coord_box parts[4];
    const uint32_t count = wend_lattice_clip(&mover->map->lattice, places, parts);
    for (uint32_t i = 0; i < count; i++)
        update_crossings(mover, parts[i]);
    wend_connectivity_mark(mover, places);
}

/// A horizontal run of connected cells, from column `left` up to but not including `right`.
typedef struct chunk_run {
    uint8_t y, left, right;
    uint16_t parent; ///< An earlier run of the same piece, or itself.
    uint16_t number;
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

/// Bit i says whether there is a step, either way, between `cell + i` and the next cell toward `d`.
WEND_INLINE uint64_t joined_toward(const wend_moves *moves, uint32_t cell, int32_t width,
                                   uint32_t d) {
    const uint8_t *here = moves->legal + cell;
    const uint8_t *there = here + moves->layout.step[d];
    uint64_t joined = 0;
    for (int32_t i = 0; i < width; i += 8)
        joined |= (uint64_t)gather_bits(load_bytes(here + i) >> d |
                                        load_bytes(there + i) >> compass_turn(d, 4))
                  << i;
    return joined;
}

/// `upward` holds bit masks of the cells in the run's row that are connected to the north-west,
/// north and north-east.
static bool run_joins_above(const chunk_run *run, const chunk_run *above,
                            const uint64_t upward[3]) {
    const uint64_t mine = (1ULL << run->right) - (1ULL << run->left);
    const uint64_t theirs = (1ULL << above->right) - (1ULL << above->left);
    return (mine &
            ((upward[0] & theirs << 1) | (upward[1] & theirs) | (upward[2] & theirs >> 1))) != 0;
}

/// Lists the runs of a chunk, and merges each with the runs that it connects to in the row above.
/// `join_all` is moves_join_all(), as a constant.
WEND_INLINE uint32_t find_runs(const wend_moves *moves, wend_coord_box box, bool join_all,
                               chunk_run *runs) {
    const wend_coord sides = coord_box_sides(box);
    const uint32_t reach = moves_join_diagonally(moves);
    uint32_t cell = layout_cell(&moves->layout, coord2_of(box.min));
    uint32_t count = 0;
    uint32_t above = 0;
    for (int32_t y = 0; y < sides.y; y++, cell += moves->layout.stride) {
        const uint64_t open = read_bits(moves->open, cell) & ((1ULL << sides.x) - 1);
        uint64_t east = open & open >> 1;
        uint64_t upward[3] = {0};
        if (!join_all) {
            east &= joined_toward(moves, cell, sides.x, WEND_EAST);
            upward[0] = reach ? joined_toward(moves, cell, sides.x, WEND_NORTHWEST) : 0;
            upward[1] = joined_toward(moves, cell, sides.x, WEND_NORTH);
            upward[2] = reach ? joined_toward(moves, cell, sides.x, WEND_NORTHEAST) : 0;
        }
        const uint32_t row = count;
        for (uint64_t starts = open & ~(east << 1), ends = open & ~east; starts;
             starts &= starts - 1, ends &= ends - 1, count++) {
            const uint32_t left = lowest_bit(starts);
            const uint32_t right = lowest_bit(ends) + 1;
            runs[count] = (chunk_run){(uint8_t)y, (uint8_t)left, (uint8_t)right, (uint16_t)count,
                                      NO_PIECE_NUMBER};
            while (above < row && runs[above].right + reach <= left)
                above++;
            for (uint32_t other = above; other < row && runs[other].left < right + reach; other++)
                if (join_all || run_joins_above(&runs[count], &runs[other], upward))
                    join_runs(runs, other, count);
        }
        above = row;
    }
    return count;
}

/// Numbers the pieces that touch the border first, so that their numbers fit in a byte. Makes each
/// run's parent its root, and returns the count of numbers.
static uint32_t number_border_runs(chunk_run *runs, uint32_t count, wend_coord sides) {
    uint16_t numbered = 0;
    for (chunk_run *run = runs; run < runs + count; run++) {
        chunk_run *root = &runs[run->parent = runs[run->parent].parent];
        if (root->number == NO_PIECE_NUMBER &&
            (run->y == 0 || run->y == sides.y - 1 || run->left == 0 || run->right == sides.x))
            root->number = numbered++;
    }
    return numbered;
}

/// Continues by numbering the pieces that have links, and returns the new count of numbers.
static uint32_t number_linked_runs(const wend_link_table *link_table, wend_coord corner,
                                   chunk_run *runs, uint32_t count, uint32_t numbered) {
    uint32_t slot = wend_link_table_first_in_chunk(link_table, corner);
    if (slot == NO_SLOT)
        return numbered;
    uint64_t endpoints[CHUNK_SIDE] = {0};
    for (; slot != NO_SLOT; slot = link_table_next_in_chunk(link_table, slot)) {
        const wend_coord at = coord_minus(link_table_endpoint(link_table, slot)->coord, corner);
        endpoints[at.y] |= 1ULL << at.x;
    }
    for (const chunk_run *run = runs; run < runs + count; run++)
        if (runs[run->parent].number == NO_PIECE_NUMBER &&
            endpoints[run->y] & ((1ULL << run->right) - (1ULL << run->left)))
            runs[run->parent].number = (uint16_t)numbered++;
    return numbered;
}

/// The cells of a side that hold `number`. The low 7 bits are enough to distinguish the piece
/// numbers on a border.
static inline uint32_t cells_holding(const uint8_t *side, uint32_t number) {
    const uint64_t low = 0x7F * EVERY_BYTE;
    uint32_t cells = 0;
    for (uint32_t i = 0; i < CHUNK_SIDE; i += 8) {
        const uint64_t differs = ((load_bytes(side + i) ^ number * EVERY_BYTE) & low) + low;
        cells |= gather_bits(~differs >> 7) << i;
    }
    return cells;
}

static inline void write_border(wend_chunk_border *border, wend_coord sides, const chunk_run *run,
                                uint8_t number) {
    const size_t length = (size_t)(run->right - run->left);
    if (run->y == 0)
        memset(&border->numbers[WEND_NORTH / 2][run->left], number, length);
    if (run->y == sides.y - 1)
        memset(&border->numbers[WEND_SOUTH / 2][run->left], number, length);
    if (run->left == 0)
        border->numbers[WEND_WEST / 2][run->y] = number;
    if (run->right == sides.x)
        border->numbers[WEND_EAST / 2][run->y] = number;
}

static wend_coord_box chunk_around(const wend_layout *layout, wend_coord2 xy) {
    return (wend_coord_box){{xy.x & -CHUNK_SIDE, xy.y & -CHUNK_SIDE, 0},
                            {min_int(xy.x | (CHUNK_SIDE - 1), layout->width - 1),
                             min_int(xy.y | (CHUNK_SIDE - 1), layout->height - 1), 0}};
}

void wend_grid_chunks_cut(wend_mover *mover, wend_coord2 xy, wend_chunk_cut *cut) {
    const wend_moves *moves = &mover->grid.moves;
    const wend_coord_box box = chunk_around(&moves->layout, xy);
    const wend_coord sides = coord_box_sides(box);
    chunk_run runs[MAX_RUNS];
    const uint32_t count = moves_join_all(moves) ? find_runs(moves, box, true, runs)
                                                 : find_runs(moves, box, false, runs);
    cut->count = number_linked_runs(&mover->map->link_table, box.min, runs, count,
                                    number_border_runs(runs, count, sides));
    cut->enclosed = 0;
    memset(cut->former, 0xFF, sizeof cut->former);

    wend_chunk_border *border = border_at(mover, xy);
    uint16_t *numbers =
        mover->grid.chunks.numbers + layout_cell(&moves->layout, coord2_of(box.min));
    const size_t stride = moves->layout.stride;
    memset(border->numbers, BORDER_CLOSED, sizeof border->numbers);
    for (const chunk_run *run = runs; run < runs + count; run++) {
        chunk_run *root = &runs[run->parent];
        if (root->number == NO_PIECE_NUMBER)
            root->number = (uint16_t)(FIRST_ENCLOSED + cut->enclosed++);
        const uint16_t number = root->number;
        uint16_t *row = numbers + run->y * stride;
        if (number < FIRST_ENCLOSED) {
            // After one cell's change a run contains at most two of the old runs, one at each end.
            const int32_t former = min_int(row[run->left], row[run->right - 1]);
            if (former < FIRST_ENCLOSED && number < CHUNK_PAGE)
                cut->former[number] = (uint16_t)former;
            write_border(border, sides, run, (uint8_t)number);
        }
        for (uint32_t x = run->left; x < run->right; x++)
            row[x] = number;
    }
    for (uint32_t side = 0; side < 4; side++)
        border->open[side] = ~cells_holding(border->numbers[side], BORDER_CLOSED);
}

void wend_grid_chunks_assign(wend_mover *mover, wend_coord2 xy, uint16_t number) {
    const wend_layout *layout = &mover->grid.moves.layout;
    mover->grid.chunks.numbers[layout_cell(layout, xy)] = number;
    for (uint32_t exits = chunk_exits(layout, xy); exits; exits &= exits - 1) {
        const uint32_t d = lowest_bit(exits);
        const uint32_t i = along_side(xy, d);
        const bool open = number != NO_PIECE_NUMBER;
        wend_chunk_border *border = border_at(mover, xy);
        border->numbers[d / 2][i] = open ? (uint8_t)number : BORDER_CLOSED;
        border->open[d / 2] = (border->open[d / 2] & ~(1U << i)) | (uint32_t)open << i;
    }
}

static void cut_grid_chunk(wend_mover *mover, uint32_t chunk) {
    const wend_connectivity *connectivity = &mover->connectivity;
    const wend_coord2 corner = coord2_of(chunking_corner(&connectivity->chunking, chunk));
    if (connectivity->rebuilding)
        init_crossings(mover, chunk, chunk_around(&mover->grid.moves.layout, corner));
    wend_chunk_cut cut;
    wend_grid_chunks_cut(mover, corner, &cut);
    wend_connectivity_add_pieces(mover, chunk, cut.count, cut.enclosed);
}

/// Lists the pieces at these open cells of a chunk's side, and returns the end of the list. With
/// `no_walls`, adjacent open cells are in one piece.
static inline uint32_t *list_side(const wend_chunk *chunk, const uint8_t *side, uint32_t cells,
                                  bool no_walls, uint32_t *found) {
    if (cells && chunk->count == 1) {
        *found = chunk->first;
        return found + 1;
    }
    for (cells &= no_walls ? ~(cells << 1) : cells; cells;) {
        const uint32_t number = side[lowest_bit(cells)];
        *found++ = chunk->first + number;
        cells &= no_walls ? cells - 1 : ~cells_holding(side, number);
    }
    return found;
}

/// Finds the chunk next to the one at these coordinates, across a seam too, if the map has one.
static inline bool chunk_beside(const wend_mover *mover, wend_coord2 at, uint32_t d,
                                uint32_t *chunk) {
    const wend_chunking *chunking = &mover->connectivity.chunking;
    wend_coord2 next = coord2_walk(at, d, 1);
    if (WEND_RARELY((uint32_t)next.x >= chunking->across || (uint32_t)next.y >= chunking->down)) {
        const wend_lattice *lattice = &mover->map->lattice;
        next.x = lattice->wrap_x ? wrap_coordinate(next.x, (int32_t)chunking->across) : next.x;
        next.y = lattice->wrap_y ? wrap_coordinate(next.y, (int32_t)chunking->down) : next.y;
    }
    *chunk = (uint32_t)next.y * chunking->across + (uint32_t)next.x;
    return (uint32_t)next.x < chunking->across && (uint32_t)next.y < chunking->down;
}

/// The piece number at a chunk's corner toward diagonal direction `d`, if a step can cross there.
static uint32_t corner_number(const wend_mover *mover, uint32_t chunk, uint32_t d) {
    const wend_chunk_border *border = &mover->grid.chunks.borders[chunk];
    const uint32_t side = (compass_y[d] < 0 ? WEND_NORTH : WEND_SOUTH) / 2;
    const int32_t left = (int32_t)(chunk % mover->connectivity.chunking.across) * CHUNK_SIDE;
    const int32_t i =
        compass_x[d] < 0 ? 0 : min_int(CHUNK_SIDE, mover->grid.moves.layout.width - left) - 1;
    return border->crossings[side][1 + compass_x[d]] >> i & 1U ? border->numbers[side][i]
                                                               : BORDER_CLOSED;
}

/// A piece meets at most 32 others across each side, and 4 at the corners.
_Static_assert(RESERVED_NEIGHBORS >= 4 * CHUNK_SIDE + 4, "the list of neighbours has room");

static void list_grid_neighbors(wend_components *components, uint32_t piece) {
    const wend_mover *mover = components->context;
    const wend_connectivity *connectivity = &mover->connectivity;
    const wend_chunk *chunks = connectivity->chunks;
    const wend_chunk_border *borders = mover->grid.chunks.borders;
    const uint32_t chunk = connectivity->page_owners.items[piece >> CHUNK_PAGE_SHIFT];
    const uint32_t number = piece - chunks[chunk].first;
    const uint32_t across = connectivity->chunking.across;
    const wend_coord2 at = {(int32_t)(chunk % across), (int32_t)(chunk / across)};
    if (number >= 4 * CHUNK_SIDE - 4)
        return;
    const bool no_walls = !moves_have_sides(&mover->grid.moves);
    uint32_t *found = components->neighbors.items;
    uint32_t other = 0;
    for (uint32_t d = 0; d < 8; d += 2) {
        const uint32_t mine = chunks[chunk].count == 1
                                  ? borders[chunk].open[d / 2]
                                  : cells_holding(borders[chunk].numbers[d / 2], number);
        if (!mine || !chunk_beside(mover, at, d, &other))
            continue;
        const uint32_t *crossings = borders[chunk].crossings[d / 2];
        const uint32_t facing = compass_turn(d, 4) / 2;
        const uint32_t met =
            (mine & crossings[0]) >> 1 | (mine & crossings[1]) | (mine & crossings[2]) << 1;
        found = list_side(&chunks[other], borders[other].numbers[facing],
                          met & borders[other].open[facing], no_walls, found);
    }
    for (uint32_t d = 1; moves_join_diagonally(&mover->grid.moves) && d < 8; d += 2) {
        if (corner_number(mover, chunk, d) != number || !chunk_beside(mover, at, d, &other))
            continue;
        const uint32_t theirs = corner_number(mover, other, compass_turn(d, 4));
        if (theirs != BORDER_CLOSED)
            *found++ = chunks[other].first + theirs;
    }
    components->neighbors.count = (uint32_t)(found - components->neighbors.items);
}

static void cut_pattern_chunk(wend_mover *mover, uint32_t chunk) {
    uint16_t numbers[MAX_STEP_CUT_PLACES];
    if (wend_cut_by_steps(mover, chunk, numbers) == 0)
        return;
    const wend_coord_box box =
        chunking_box(&mover->connectivity.chunking, &mover->map->lattice, chunk);
    const uint16_t *number = numbers;
    FOR_EACH_COORD (coord, box)
        mover->grid.chunks.numbers[layout_cell(&mover->grid.moves.layout, coord2_of(coord))] =
            *number++;
}

static const wend_piece_ops grid_piece_ops = {.chunk_shift = GRID_CHUNK_SHIFT,
                                              .page_shift = CHUNK_PAGE_SHIFT,
                                              .cut_work = 512,
                                              .follows_cells = true,
                                              .cut = cut_grid_chunk,
                                              .list_neighbors = list_grid_neighbors};

static const wend_piece_ops pattern_piece_ops = {
    .chunk_shift = PATTERN_CHUNK_SHIFT, .cut_work = 256, .cut = cut_pattern_chunk};

const wend_piece_ops *wend_grid_pieces(const wend_mover *mover) {
    return mover->pattern.count ? &pattern_piece_ops : &grid_piece_ops;
}

static uint32_t count_borders(const wend_map *map) {
    return chunking_make(map->lattice.size, GRID_CHUNK_SHIFT).count;
}

bool wend_grid_chunks_init(wend_mover *mover) {
    wend_map *map = mover->map;
    wend_grid_chunks *chunks = &mover->grid.chunks;
    chunks->numbers = wend_memory_take(&map->memory, map->node_count, sizeof *chunks->numbers);
    chunks->borders = wend_memory_take(&map->memory, count_borders(map), sizeof *chunks->borders);
    if (!chunks->numbers || !chunks->borders)
        return false;
    mover->connectivity.numbers =
        chunks->numbers + layout_cell(&map->grid.layout, (wend_coord2){0});
    mover->connectivity.stride = map->grid.layout.stride;
    return wend_connectivity_reserve(mover, &grid_piece_ops);
}

void wend_grid_chunks_release(wend_mover *mover) {
    wend_map *map = mover->map;
    RELEASE(&map->memory, mover->grid.chunks.numbers, map->node_count);
    RELEASE(&map->memory, mover->grid.chunks.borders, count_borders(map));
}
