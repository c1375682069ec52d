// Updates connectivity when one cell of a grid opens or closes, immediately and without allocating.
// The eight cells around it are enough to decide most cases. Otherwise its chunk is cut again in
// place or, if links or thin walls may need more memory, is left to wend_connectivity_repair().
#include "map/mover.h"

/// What visiting a piece costs, where a rebuild costs 1 a cell.
enum { WORK_A_VISIT = 16 };

typedef struct cell_flip {
    wend_mover *mover;
    const wend_moves *moves;
    wend_coord2 xy;
    uint32_t cell;
    uint32_t around; ///< The directions of the open cells, except for those across a seam.
    uint32_t joined; ///< The directions of the open cells that this one joins.
    uint32_t inside; ///< The directions that cross no border of a chunk.
    bool on_seam;
} cell_flip;

static wend_coord coord_toward(const cell_flip *flip, uint32_t d) {
    const wend_coord coord = coord_of(coord2_walk(flip->xy, d, 1));
    return flip->on_seam ? lattice_wrap(flip->moves->lattice, coord) : coord;
}

static uint32_t find_joined(const cell_flip *flip) {
    const wend_moves *moves = flip->moves;
    if (moves_join_all(moves) && !flip->on_seam)
        return moves_join_diagonally(moves) ? flip->around : flip->around & STRAIGHT_MOVES;
    uint32_t open = flip->around;
    for (uint32_t d = 0; flip->on_seam && d < 8; d++) {
        const wend_coord2 next = coord2_of(coord_toward(flip, d));
        open |= (uint32_t)moves_is_open(moves, layout_cell(&moves->layout, next)) << d;
    }
    return open & wend_grid_joins(moves, flip->xy);
}

/// Whether there is a step, either way, between the cells toward `d` and toward `other`.
static bool ring_has_step(const cell_flip *flip, uint32_t d, uint32_t other) {
    const wend_layout *layout = &flip->moves->layout;
    const uint8_t *legal = flip->moves->legal + flip->cell;
    const uint32_t step =
        compass_toward(compass_x[other] - compass_x[d], compass_y[other] - compass_y[d]);
    return (legal[layout->step[d]] >> step | legal[layout->step[other]] >> compass_turn(step, 4)) &
           1U;
}

/// As stays_connected(), by a flood over the legal steps between the open `cells`.
static bool ring_is_connected(const cell_flip *flip, uint32_t cells) {
    const uint32_t needed = flip->joined & cells;
    uint32_t reached = needed & (0U - needed);
    for (uint32_t waiting = reached; waiting;) {
        const uint32_t d = lowest_bit(waiting);
        const int32_t span = d % 2 == 0 && moves_join_diagonally(flip->moves) ? 2 : 1;
        waiting &= waiting - 1;
        for (int32_t turn = -span; turn <= span; turn++) {
            const uint32_t other = compass_turn(d, turn);
            if ((cells & ~reached) >> other & 1U && ring_has_step(flip, d, other)) {
                reached |= 1U << other;
                waiting |= 1U << other;
            }
        }
    }
    return (needed & ~reached) == 0;
}

/// Whether the cells in these directions that the middle one joined are connected without it.
static inline bool stays_connected(const cell_flip *flip, uint32_t directions) {
    const uint32_t open = flip->around & directions;
    if (!moves_join_all(flip->moves))
        return ring_is_connected(flip, open);
    const uint32_t flanked =
        compass_turn_all(open, 1) & compass_turn_all(open, -1) & DIAGONAL_MOVES;
    // A corner cell between two open side cells connects them. With 4-way joins it must be open.
    // With 8-way joins they are connected even if it is closed.
    const uint32_t ring =
        moves_join_diagonally(flip->moves) ? open | flanked : open & (STRAIGHT_MOVES | flanked);
    const uint32_t starts = ring & ~compass_turn_all(ring, 1);
    return (starts & (starts - 1)) == 0;
}

static wend_chunk *chunk_holding(wend_mover *mover, wend_coord coord) {
    wend_connectivity *connectivity = &mover->connectivity;
    return &connectivity->chunks[chunking_chunk_at(&connectivity->chunking, coord)];
}

/// Lists the pieces of the joined cells except the enclosed ones, and returns their count.
static uint32_t list_joined_pieces(const cell_flip *flip, uint32_t pieces[8]) {
    uint32_t count = 0;
    for (uint32_t rest = flip->joined; rest; rest &= rest - 1) {
        const wend_coord coord = coord_toward(flip, lowest_bit(rest));
        const uint32_t number =
            flip->mover->grid.chunks.numbers[layout_cell(&flip->moves->layout, coord2_of(coord))];
        const uint32_t piece = chunk_holding(flip->mover, coord)->first + number;
        if (number < FIRST_ENCLOSED && (count == 0 || pieces[count - 1] != piece))
            pieces[count++] = piece;
    }
    return count;
}

/// Whether the chunk's pieces are sure to fit in one page, and to have no stored edges.
static bool can_cut_in_place(const cell_flip *flip) {
    const wend_map *map = flip->mover->map;
    const wend_coord coord = coord_of(flip->xy);
    return !moves_have_sides(flip->moves) &&
           chunk_holding(flip->mover, coord)->count <= CHUNK_PAGE &&
           wend_link_table_first_in_chunk(&map->link_table, coord) == NO_SLOT;
}

/// Cuts the chunk again. Its pieces keep the labels that their cells had, or else take `label`.
static void cut_in_place(const cell_flip *flip, uint32_t label) {
    wend_connectivity *connectivity = &flip->mover->connectivity;
    wend_chunk *chunk = chunk_holding(flip->mover, coord_of(flip->xy));
    const uint32_t *before = connectivity->zones.labels + chunk->first;
    wend_chunk_cut cut;
    wend_grid_chunks_assign(flip->mover, flip->xy, NO_PIECE_NUMBER);
    wend_grid_chunks_cut(flip->mover, flip->xy, &cut);
    uint32_t labels[CHUNK_PAGE];
    for (uint32_t i = 0; i < cut.count; i++)
        labels[i] = cut.former[i] == NO_PIECE_NUMBER ? label : before[cut.former[i]];
    wend_components_replace(&connectivity->zones, chunk->first, chunk->count, labels, cut.count);
    connectivity->enclosed += cut.enclosed - chunk->enclosed;
    chunk->count = (uint16_t)cut.count;
    chunk->enclosed = (uint16_t)cut.enclosed;
    connectivity->cuts++;
    flip->mover->work += connectivity->ops->cut_work;
}

/// Removes the piece that consists of the closed cell alone.
static void remove_single_cell(const cell_flip *flip) {
    wend_connectivity *connectivity = &flip->mover->connectivity;
    wend_chunk *chunk = chunk_holding(flip->mover, coord_of(flip->xy));
    const uint32_t number = flip->mover->grid.chunks.numbers[flip->cell];
    if (number < FIRST_ENCLOSED) {
        wend_components_replace(&connectivity->zones, chunk->first + number, 1, NULL, 0);
    } else {
        chunk->enclosed--;
        connectivity->enclosed--;
    }
}

/// This and the next return false, and change nothing, if the chunk is left to the repair.
static bool close_cell(const cell_flip *flip) {
    wend_components *zones = &flip->mover->connectivity.zones;
    const bool piece_holds = stays_connected(flip, flip->inside);
    if (!piece_holds && !can_cut_in_place(flip))
        return false;
    if (!(flip->joined & flip->inside))
        remove_single_cell(flip);
    if (piece_holds)
        wend_grid_chunks_assign(flip->mover, flip->xy, NO_PIECE_NUMBER);
    else
        cut_in_place(flip, 0);
    if (flip->inside == ALL_MOVES ? piece_holds
                                  : !flip->on_seam && stays_connected(flip, ALL_MOVES))
        return true;
    zones->seeds.count = list_joined_pieces(flip, zones->seeds.items);
    wend_components_repair(zones);
    return true;
}

/// The number of the one piece that the opened cell can be added to, or NO_PIECE_NUMBER.
static uint16_t piece_to_extend(const cell_flip *flip) {
    const uint16_t *numbers = flip->mover->grid.chunks.numbers + flip->cell;
    const int32_t *step = flip->moves->layout.step;
    uint32_t near = flip->joined & flip->inside;
    const uint16_t number = near ? numbers[step[lowest_bit(near)]] : NO_PIECE_NUMBER;
    for (; near; near &= near - 1)
        if (numbers[step[lowest_bit(near)]] != number)
            return NO_PIECE_NUMBER;
    return flip->inside == ALL_MOVES || number < CHUNK_PAGE ? number : NO_PIECE_NUMBER;
}

static bool open_cell(const cell_flip *flip) {
    const uint16_t number = piece_to_extend(flip);
    if (number == NO_PIECE_NUMBER && !can_cut_in_place(flip))
        return false;
    uint32_t label = 0;
    if (number == NO_PIECE_NUMBER || flip->inside != ALL_MOVES) {
        uint32_t pieces[8];
        const uint32_t count = list_joined_pieces(flip, pieces);
        label = wend_components_merge(&flip->mover->connectivity.zones, pieces, count);
    }
    if (number == NO_PIECE_NUMBER)
        cut_in_place(flip, label);
    else
        wend_grid_chunks_assign(flip->mover, flip->xy, number);
    return true;
}

void wend_grid_chunks_flip(wend_mover *mover, wend_coord2 xy) {
    const wend_connectivity *connectivity = &mover->connectivity;
    const wend_link_table *link_table = &mover->map->link_table;
    const wend_moves *moves = &mover->grid.moves;
    if (connectivity->zones.failed || mover->pattern.count)
        return;
    const uint32_t cell = layout_cell(&moves->layout, xy);
    const uint32_t exits = chunk_exits(&moves->layout, xy);
    cell_flip flip = {
        .mover = mover,
        .moves = moves,
        .xy = xy,
        .cell = cell,
        .around = moves_open_around(moves, cell),
        .inside = ALL_MOVES & ~(exits | compass_turn_all(exits, 1) | compass_turn_all(exits, -1)),
        .on_seam = exits && lattice_on_seam(moves->lattice, coord_of(xy)),
    };
    flip.joined = find_joined(&flip);
    const uint64_t visits = connectivity->zones.visits;
    if (connectivity->dirty.count > 0 ||
        (link_table->endpoints.count > 0 && wend_link_table_find(link_table, coord_of(xy))) ||
        !(moves_is_open(moves, cell) ? open_cell(&flip) : close_cell(&flip)))
        wend_connectivity_mark(mover, coord_box_of(coord_of(xy)));
    mover->work += (connectivity->zones.visits - visits) * WORK_A_VISIT;
}
