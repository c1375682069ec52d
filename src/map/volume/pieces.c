// A volume's part of map/connectivity.h, in which each brick is a chunk. A flyer's pieces
// (connected components) are found by a bit-parallel flood fill of a brick's 512 cells, and a
// walker's by listing its steps.
#include "map/mover.h"

/// A word for each layer of a brick, a byte for each row, and a bit for each cell.
typedef struct brick_bits {
    uint64_t layers[BRICK_SIDE];
} brick_bits;

typedef struct wend_brick_pieces {
    uint32_t count;
    brick_bits places[];
} brick_pieces;

/// Adjacent open cells are always in the same piece for a flyer, which limits the number of pieces.
enum { MAX_FLYER_PIECES = BRICK_NODES / 2 };

_Static_assert(BRICK_SIDE == 1 << VOLUME_CHUNK_SHIFT, "a chunk is a brick");

static size_t brick_pieces_bytes(uint32_t count) {
    return sizeof(brick_pieces) + count * sizeof(brick_bits);
}

/// Replaces what a brick stores by `count` empty pieces. Returns NULL for none, or on a failure.
static brick_pieces *store_pieces(wend_mover *mover, uint32_t brick, uint32_t count) {
    wend_memory *memory = &mover->map->memory;
    brick_pieces **stored = &mover->volume.pieces[brick];
    if (*stored)
        wend_memory_give(memory, *stored, brick_pieces_bytes((*stored)->count), 1);
    *stored = count ? wend_memory_take(memory, brick_pieces_bytes(count), 1) : NULL;
    if (*stored)
        (*stored)->count = count;
    else if (count)
        mover->connectivity.zones.failed = true;
    return *stored;
}

bool wend_volume_init_pieces(wend_mover *mover) {
    mover->volume.pieces = wend_memory_take(
        &mover->map->memory, mover->map->volume[LAYER_TERRAIN].count, sizeof(brick_pieces *));
    return mover->volume.pieces != NULL;
}

void wend_volume_release_pieces(wend_mover *mover) {
    const uint32_t count = mover->map->volume[LAYER_TERRAIN].count;
    for (uint32_t brick = 0; mover->volume.pieces && brick < count; brick++)
        store_pieces(mover, brick, 0);
    wend_memory_give(&mover->map->memory, (void *)mover->volume.pieces, count,
                     sizeof(brick_pieces *));
}

static uint32_t volume_number_at(const wend_mover *mover, uint32_t brick, wend_coord coord) {
    const brick_pieces *pieces = mover->volume.pieces[brick];
    const uint64_t bit = 1ULL << (coord.y % 8 * 8 + coord.x % 8);
    uint32_t number = 0;
    while (pieces && number + 1 < pieces->count &&
           !(pieces->places[number].layers[coord.z % 8] & bit))
        number++;
    return number;
}

static void cut_walker_brick(wend_mover *mover, uint32_t brick) {
    uint16_t numbers[MAX_STEP_CUT_PLACES];
    const uint32_t count = wend_cut_by_steps(mover, brick, numbers);
    brick_pieces *pieces = store_pieces(mover, brick, count > 1 ? count : 0);
    if (!pieces)
        return;
    const wend_coord_box box =
        chunking_box(&mover->connectivity.chunking, &mover->map->lattice, brick);
    const uint16_t *number = numbers;
    FOR_EACH_COORD (coord, box) {
        if (*number != NO_PIECE_NUMBER)
            pieces->places[*number].layers[coord.z % 8] |= 1ULL << (coord.y % 8 * 8 + coord.x % 8);
        number++;
    }
}

/// The number of the first cell in the set, or BRICK_NODES if it is empty.
static uint32_t first_cell(const brick_bits *bits) {
    for (uint32_t z = 0; z < BRICK_SIDE; z++)
        if (bits->layers[z])
            return z * 64 + lowest_bit(bits->layers[z]);
    return BRICK_NODES;
}

/// The open cells of a row of a brick that stores each cell separately.
static uint64_t open_row(const wend_mover *mover, const uint8_t *row) {
    uint64_t bits = mover->passable[row[0]] ? 0xFF : 0;
    for (uint32_t x = 1; x < 8 && load_bytes(row) != row[0] * EVERY_BYTE; x++)
        bits ^= (uint64_t)(mover->passable[row[x]] ^ mover->passable[row[0]]) << x;
    return bits;
}

/// The places, relative to a brick's corner, at which the flyer's body is on the map.
static wend_coord_box places_on_map(const wend_mover *mover, wend_coord corner) {
    const wend_coord last = coord_minus(lattice_box(&mover->map->lattice).max, mover->body);
    return (wend_coord_box){{0, 0, 0},
                            coord_least(coord_minus(last, corner), (wend_coord){7, 7, 7})};
}

/// The open ones among the `places` of a brick whose terrain is not uniform.
static brick_bits open_places(const wend_mover *mover, uint32_t index, wend_coord_box places) {
    const wend_bricks *bricks = &mover->map->volume[LAYER_TERRAIN];
    brick_bits open = {0};
    if (!IS_ZEROED(mover->body)) {
        const wend_coord corner = bricks_coord(bricks, index * BRICK_NODES);
        FOR_EACH_COORD (at, places)
            open.layers[at.z] |=
                (uint64_t)(view_cell_cost(&mover->view, coord_plus(corner, at)) != 0)
                << (8 * at.y + at.x);
        return open;
    }
    const wend_coord sides = coord_box_sides(places);
    const uint64_t inside = ((1U << sides.x) - 1) * (EVERY_BYTE >> (64 - 8 * sides.y));
    for (uint32_t z = 0; z < (uint32_t)sides.z; z++) {
        for (uint32_t y = 0; y < 8; y++)
            open.layers[z] |=
                open_row(mover, bricks->table[index].cells + stored_index(z * 64 + y * 8)) << 8 * y;
        open.layers[z] &= inside;
    }
    return open;
}

/// The number of axes that one connecting step may move along. Diagonal steps add connections only
/// with WEND_CORNERS_SQUEEZE.
static uint32_t joining_axes(const wend_mover *mover) {
    if (mover->rules.corners != WEND_CORNERS_SQUEEZE || mover->rules.moves == 6)
        return 1;
    return mover->rules.moves == 18 ? 2 : 3;
}

/// The cells one step along an axis from those of a layer's word: within the brick for a `side` of
/// 0, and else in the adjacent brick on that side.
WEND_INLINE uint64_t step_along(uint64_t layer, int32_t side, uint32_t stride, uint64_t first) {
    const uint64_t last = first << 7 * stride;
    if (side == 0)
        return (layer & ~last) << stride | (layer & ~first) >> stride;
    return side > 0 ? (layer & last) >> 7 * stride : (layer & first) << 7 * stride;
}

/// The cells that connect to `bits`, in the adjacent brick toward `side`, or in the same brick if
/// `side` is zero.
WEND_INLINE brick_bits joined_cells(const brick_bits *bits, wend_coord side, uint32_t axes) {
    // For each layer: the cells reached within it along at most `axes` axes, and along one fewer.
    uint64_t level[BRICK_SIDE + 2] = {0};
    uint64_t spare[BRICK_SIDE + 2] = {0};
    for (uint32_t z = 0; z < BRICK_SIDE; z++) {
        uint64_t by_x = step_along(bits->layers[z], side.x, 1, EVERY_BYTE);
        uint64_t still = side.x ? 0 : bits->layers[z];
        uint64_t within[4] = {side.y ? 0 : still};
        within[1] = within[0] | (side.y ? 0 : by_x) | step_along(still, side.y, 8, 0xFF);
        within[2] = within[3] = within[1] | step_along(by_x, side.y, 8, 0xFF);
        level[z + 1] = within[axes];
        spare[z + 1] = within[axes - 1];
    }
    brick_bits joined = {0};
    for (uint32_t z = 0; side.z == 0 && z < BRICK_SIDE; z++)
        joined.layers[z] = level[z + 1] | spare[z] | spare[z + 2];
    if (side.z != 0)
        joined.layers[side.z > 0 ? 0 : 7] = spare[side.z > 0 ? 8 : 1];
    return joined;
}

/// The piece of `open` that holds an open cell.
static brick_bits piece_at(const wend_mover *mover, const brick_bits *open, uint32_t node) {
    brick_bits piece = {0};
    piece.layers[node / 64 % 8] = 1ULL << node % 64;
    for (uint64_t grew = 1; grew;) {
        brick_bits joined = joined_cells(&piece, (wend_coord){0}, joining_axes(mover));
        grew = 0;
        for (uint32_t z = 0; z < BRICK_SIDE; z++) {
            grew |= joined.layers[z] & open->layers[z] & ~piece.layers[z];
            piece.layers[z] = joined.layers[z] & open->layers[z];
        }
    }
    return piece;
}

static void cut_flyer_brick(wend_mover *mover, uint32_t brick) {
    const wend_bricks *bricks = &mover->map->volume[LAYER_TERRAIN];
    const wend_coord corner = bricks_coord(bricks, brick * BRICK_NODES);
    const wend_coord_box places = places_on_map(mover, corner);
    const wend_coord_box cells = {corner, coord_plus(coord_plus(corner, places.max), mover->body)};
    if (coord_box_is_empty(places) || wend_bricks_are_uniform(bricks, cells)) {
        store_pieces(mover, brick, 0);
        if (!coord_box_is_empty(places) && mover->passable[bricks->table[brick].value])
            wend_connectivity_add_pieces(mover, brick, 1, 0);
        return;
    }
    brick_bits found[MAX_FLYER_PIECES];
    brick_bits open = open_places(mover, brick, places);
    uint32_t count = 0;
    for (uint32_t cell; (cell = first_cell(&open)) < BRICK_NODES; count++) {
        found[count] = piece_at(mover, &open, cell);
        for (uint32_t z = 0; z < BRICK_SIDE; z++)
            open.layers[z] &= ~found[count].layers[z];
    }
    brick_pieces *pieces = store_pieces(mover, brick, count);
    if (!pieces)
        return;
    memcpy(pieces->places, found, count * sizeof *found);
    wend_connectivity_add_pieces(mover, brick, count, 0);
}

/// A uniform brick stores nothing. Its places past the map's edge add no connections that its other
/// places lack.
static const brick_bits *flyer_piece(const wend_mover *mover, uint32_t brick, uint32_t number) {
    static const brick_bits all = {{UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX,
                                    UINT64_MAX, UINT64_MAX, UINT64_MAX}};
    return mover->volume.pieces[brick] ? &mover->volume.pieces[brick]->places[number] : &all;
}

static bool brick_bits_meet(const brick_bits *a, const brick_bits *b) {
    uint64_t common = 0;
    for (uint32_t z = 0; z < BRICK_SIDE; z++)
        common |= a->layers[z] & b->layers[z];
    return common != 0;
}

static void list_flyer_neighbors(wend_components *components, uint32_t piece) {
    const wend_mover *mover = components->context;
    const wend_connectivity *connectivity = &mover->connectivity;
    const uint32_t axes = joining_axes(mover);
    const uint32_t brick = connectivity_chunk_of(connectivity, piece);
    const wend_coord corner = bricks_coord(&mover->map->volume[LAYER_TERRAIN], brick * BRICK_NODES);
    const brick_bits *own = flyer_piece(mover, brick, piece - connectivity->chunks[brick].first);
    for (uint32_t cell = 0; cell < CUBE_CELLS; cell++) {
        const wend_coord side = cube_offset(cell);
        const wend_coord next =
            coord_plus(corner, (wend_coord){8 * side.x, 8 * side.y, 8 * side.z});
        if (cell == CUBE_MIDDLE || (uint32_t)(abs(side.x) + abs(side.y) + abs(side.z)) > axes ||
            !lattice_holds(&mover->map->lattice, next))
            continue;
        const uint32_t other = chunking_chunk_at(&connectivity->chunking, next);
        const wend_chunk *chunk = &connectivity->chunks[other];
        const bool both_uniform = !mover->volume.pieces[brick] && !mover->volume.pieces[other];
        const brick_bits joined = both_uniform ? *own : joined_cells(own, side, axes);
        for (uint32_t i = 0; i < chunk->count; i++)
            if (brick_bits_meet(&joined, flyer_piece(mover, other, i)))
                components_add_neighbor(components, chunk->first + i);
    }
}

const wend_piece_ops *wend_volume_pieces(const wend_mover *mover) {
    static const wend_piece_ops flyer = {.chunk_shift = VOLUME_CHUNK_SHIFT,
                                         .cut_work = 32,
                                         .cut = cut_flyer_brick,
                                         .number_at = volume_number_at,
                                         .list_neighbors = list_flyer_neighbors};
    static const wend_piece_ops walker = {.chunk_shift = VOLUME_CHUNK_SHIFT,
                                          .cut_work = 32,
                                          .cut = cut_walker_brick,
                                          .number_at = volume_number_at};
    if (mover->pattern.count)
        return NULL;
    return mover->rules.walks ? &walker : &flyer;
}
