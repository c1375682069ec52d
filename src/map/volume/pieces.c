// The units of a flyer's regions: the open cells that are connected within one brick. They are not
// stored, but found again by flooding a brick's 512 bits at once.
#include "map/arcs.h"

/// A word for each layer of a brick, a byte for each row, and a bit for each cell.
typedef struct brick_bits {
    uint64_t layers[BRICK_SIDE];
    bool is_box;
} brick_bits;

/// The number of the first cell in the set, or BRICK_NODES if it is empty.
static uint32_t first_cell(const brick_bits *bits) {
    for (uint32_t z = 0; z < BRICK_SIDE; z++)
        if (bits->layers[z])
            return z * 64 + lowest_bit(bits->layers[z]);
    return BRICK_NODES;
}

/// The open cells of a row of a brick that has cells of its own.
static uint64_t open_row(const wend_mover *mover, const uint8_t *row) {
    uint64_t bits = mover->passable[row[0]] ? 0xFF : 0;
    for (uint32_t x = 1; x < 8 && load_bytes(row) != row[0] * EVERY_BYTE; x++)
        bits ^= (uint64_t)(mover->passable[row[x]] ^ mover->passable[row[0]]) << x;
    return bits;
}

static brick_bits open_cells(const wend_mover *mover, uint32_t brick_node) {
    const wend_bricks *bricks = &mover->map->volume[LAYER_TERRAIN];
    const wend_brick *brick = &bricks->table[brick_node / BRICK_NODES];
    const wend_site corner = bricks_site(bricks, brick_node);
    const wend_site left =
        site_least(site_minus(site_minus(bricks->size, corner), mover->body), (wend_site){8, 8, 8});
    const wend_block places = {{0, 0, 0}, site_minus(left, (wend_site){1, 1, 1})};
    brick_bits open = {0};
    if (block_is_empty(places))
        return open;
    open.is_box = wend_bricks_are_uniform(
        bricks, (wend_block){corner, site_plus(site_plus(corner, places.max), mover->body)});
    if (!open.is_box && !IS_ZEROED(mover->body)) {
        FOR_EACH_SITE (at, places)
            open.layers[at.z] |= (uint64_t)(view_milli(&mover->view, site_plus(corner, at)) != 0)
                                 << (8 * at.y + at.x);
        return open;
    }
    const uint64_t inside = ((1U << left.x) - 1) * (EVERY_BYTE >> (64 - 8 * left.y));
    for (uint32_t z = 0; z < (uint32_t)left.z; z++) {
        uint64_t layer = open.is_box && mover->passable[brick->value] ? UINT64_MAX : 0;
        for (uint32_t y = 0; !open.is_box && y < 8; y++)
            layer |= open_row(mover, brick->cells + stored_index(z * 64 + y * 8)) << 8 * y;
        open.layers[z] = layer & inside;
    }
    return open;
}

/// Along how many axes at once cells are joined. Only squeezing joins what straight moves do not.
static uint32_t joining_axes(const wend_mover *mover) {
    if (mover->rules.corners != WEND_CORNERS_SQUEEZE || mover->rules.moves == 6)
        return 1;
    return mover->rules.moves == 18 ? 2 : 3;
}

/// The cells one step along an axis from those of a layer's word: within the brick for a `side` of
/// 0, and else in the brick next door on that side.
WEND_INLINE uint64_t step_along(uint64_t layer, int32_t side, uint32_t stride, uint64_t first) {
    const uint64_t last = first << 7 * stride;
    if (side == 0)
        return (layer & ~last) << stride | (layer & ~first) >> stride;
    return side > 0 ? (layer & last) >> 7 * stride : (layer & first) << 7 * stride;
}

/// The cells that `bits` joins in the brick that lies toward `side`, or in its own.
WEND_INLINE brick_bits joined_cells(const brick_bits *bits, wend_site side, uint32_t axes) {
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
    if (open->is_box)
        return *open;
    brick_bits piece = {0};
    piece.layers[node / 64 % 8] = 1ULL << node % 64;
    for (uint64_t grew = 1; grew;) {
        brick_bits joined = joined_cells(&piece, (wend_site){0}, joining_axes(mover));
        grew = 0;
        for (uint32_t z = 0; z < BRICK_SIDE; z++) {
            grew |= joined.layers[z] & open->layers[z] & ~piece.layers[z];
            piece.layers[z] = joined.layers[z] & open->layers[z];
        }
    }
    return piece;
}

/// Visits the pieces of a brick that hold any of the `wanted` cells.
static void visit_pieces(wend_components *components, uint32_t brick_node, brick_bits wanted,
                         wend_visit_unit *visit) {
    const wend_mover *mover = components->context;
    const brick_bits open = open_cells(mover, brick_node);
    for (uint32_t z = 0; z < BRICK_SIDE; z++)
        wanted.layers[z] &= open.layers[z];
    for (uint32_t cell; (cell = first_cell(&wanted)) < BRICK_NODES;) {
        brick_bits piece = piece_at(mover, &open, brick_node + cell);
        for (uint32_t z = 0; z < BRICK_SIDE; z++)
            wanted.layers[z] &= ~piece.layers[z];
        visit(components, brick_node + first_cell(&piece));
    }
}

static uint32_t unit_at(const wend_mover *mover, wend_site site) {
    if (!view_milli(&mover->view, site))
        return NO_NODE;
    uint32_t node = bricks_node(&mover->map->volume[LAYER_TERRAIN], site);
    const brick_bits open = open_cells(mover, node - node % BRICK_NODES);
    const brick_bits piece = piece_at(mover, &open, node);
    return node - node % BRICK_NODES + first_cell(&piece);
}

static void list_linked(wend_components *components, uint32_t unit, wend_site corner) {
    const wend_mover *mover = components->context;
    const wend_network *network = &mover->map->network;
    const wend_pair *pair = table_first(&network->by_site, hash_site(corner, network->coarseness));
    for (; pair; pair = table_next(&network->by_site, pair)) {
        wend_site site = network_anchor(network, pair->value - 1)->site;
        if (unit_at(mover, site) != unit)
            continue;
        wend_arcs arcs;
        for (wend_way way = WAY_OUT; way <= WAY_IN; way++) {
            wend_arcs_begin_links(&arcs, &mover->view, site, way);
            for (const wend_arc *arc = arcs_next(&arcs); arc; arc = arcs_next(&arcs))
                components_note(components, unit_at(mover, arc->site));
        }
    }
}

static void list_next_pieces(wend_components *components, uint32_t unit) {
    const wend_mover *mover = components->context;
    const wend_bricks *bricks = &mover->map->volume[LAYER_TERRAIN];
    const uint32_t axes = joining_axes(mover);
    const wend_site corner = bricks_site(bricks, unit - unit % BRICK_NODES);
    const brick_bits open = open_cells(mover, unit - unit % BRICK_NODES);
    const brick_bits piece = piece_at(mover, &open, unit);
    for (uint32_t cell = 0; cell < CUBE_CELLS; cell++) {
        wend_site side = cube_offset(cell);
        wend_site next = site_plus(corner, (wend_site){8 * side.x, 8 * side.y, 8 * side.z});
        if (cell == CUBE_MIDDLE || (uint32_t)(abs(side.x) + abs(side.y) + abs(side.z)) > axes ||
            !lattice_holds(&mover->map->lattice, next))
            continue;
        brick_bits joined = joined_cells(&piece, side, axes);
        if (first_cell(&joined) < BRICK_NODES)
            visit_pieces(components, bricks_node(bricks, next), joined, components_note);
    }
    list_linked(components, unit, corner);
}

static void visit_units(wend_components *components, const wend_block *block,
                        wend_visit_unit *visit) {
    const wend_map *map = ((const wend_mover *)components->context)->map;
    const wend_block bricks = volume_bricks_of(block ? *block : lattice_block(&map->lattice));
    brick_bits all = {0};
    memset(all.layers, 0xFF, sizeof all.layers);
    FOR_EACH_SITE (brick, bricks)
        visit_pieces(components, bricks_node(&map->volume[LAYER_TERRAIN], volume_brick(brick).min),
                     all, visit);
}

const wend_units wend_flyer_units = {BRICK_SIDE, true, unit_at, list_next_pieces, visit_units};
