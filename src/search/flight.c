// A* for a flyer in a volume: supplies the neighbours that map/volume/flyer.c does not bypass. In
// open space that is 1, 3 or 7 of the 26.
//
// An entry's hint is the move that it arrived by.
#include "map/arcs.h"
#include "search/best_first.h"

typedef struct flight_context {
    const wend_mover *mover;
    const wend_flyer *flyer;
    const wend_estimate *estimate;
    wend_bricks bricks;
    bool linked;
    /// For each axis, coordinate within a brick, and step back, none or forth: what that adds to a
    /// node.
    uint32_t strides[3][BRICK_SIDE][4];
    uint8_t steps[CUBE_CELLS][4]; ///< Each move's offset, plus one.
    int32_t stored[CUBE_CELLS];   ///< What each move adds to a cell's index in its brick.
} flight_context;

/// Whether the 27 cells about one all have the same terrain.
WEND_INLINE bool is_calm(const uint8_t *middle) {
    const uint64_t own = *middle * EVERY_BYTE;
    uint64_t differs = 0;
    for (ptrdiff_t layer = -STORED_LAYER; layer <= STORED_LAYER; layer += STORED_LAYER) {
        const uint8_t *row = middle + layer - STORED_ROW - 1;
        // The last row is read from its end, to keep within the brick.
        differs |= (load_bytes(row) ^ own) | (load_bytes(row + STORED_ROW) ^ own) |
                   (load_bytes(row + STORED_ROW + STORED_ROW - 5) ^ own) >> 40;
    }
    return (differs & 0xFFFFFF) == 0;
}

/// The moves that are worth making from a cell that is near a change of terrain, or an edge.
static uint32_t moves_near_change(const flight_context *flight, const uint8_t *middle,
                                  uint32_t inside, uint32_t arrival) {
    const uint32_t *milli = flight->mover->milli;
    uint32_t open = inside;
    uint32_t alike = inside;
    for (uint32_t cell = 0; middle && cell < CUBE_CELLS; cell++) {
        uint32_t cost = milli[middle[flight->stored[cell]]];
        open &= ~((uint32_t)(cost == 0) << cell);
        alike &= ~((uint32_t)(cost != milli[*middle]) << cell);
    }
    const uint32_t *bypass = flight->flyer->bypass[arrival];
    uint32_t worth = flight->flyer->onward[arrival];
    for (uint32_t move = 0; move < CUBE_CELLS; move++)
        worth |= (uint32_t)((bypass[move] & ~alike) != 0) << move;
    return worth & wend_flyer_legal(flight->flyer, open);
}

WEND_INLINE void expand_cube(wend_frontier *frontier, const wend_open_entry *entry,
                             const void *context) {
    const flight_context *flight = context;
    const wend_site site = bricks_site(&flight->bricks, entry->node);
    if (WEND_RARELY(flight->linked) && wend_network_find(&flight->mover->map->network, site)) {
        frontier_relax_arcs(frontier, entry, CUBE_MIDDLE);
        return;
    }
    const wend_brick *brick = &flight->bricks.table[entry->node / BRICK_NODES];
    const uint8_t *middle = brick->cells ? brick->cells + stored_index(entry->node) : NULL;
    uint32_t own = flight->mover->milli[middle ? *middle : brick->value];
    middle = middle && !is_calm(middle) ? middle : NULL;
    const wend_site size = flight->bricks.size;
    uint32_t moves = flight->flyer->onward[entry->hint];
    if (middle || (site.x == 0) | (site.y == 0) | (site.z == 0) | (site.x == size.x - 1) |
                      (site.y == size.y - 1) | (site.z == size.z - 1))
        moves = moves_near_change(flight, middle, wend_flyer_inside(size, site), entry->hint);

    const wend_site goal = flight->estimate->beacons[0].site;
    for (; moves; moves &= moves - 1) {
        const uint32_t move = lowest_bit(moves);
        const uint8_t *step = flight->steps[move];
        uint32_t node = entry->node + flight->strides[0][site.x % 8][step[0]] +
                        flight->strides[1][site.y % 8][step[1]] +
                        flight->strides[2][site.z % 8][step[2]];
        wend_ticks milli = middle ? flight->mover->milli[middle[flight->stored[move]]] : own;
        wend_ticks g = entry->g + milli * flight->flyer->lengths[move];
        if (g >= node_costs_lower(&frontier->costs, INDEX_PAGED, node, g))
            continue;
        wend_site next = {site.x + step[0] - 1, site.y + step[1] - 1, site.z + step[2] - 1};
        wend_ticks h = flight->estimate->simple
                           ? estimate_by_norm(flight->estimate, site_minus(next, goal))
                           : wend_estimate_at(flight->estimate, next);
        frontier_open(frontier, node, g, at_least_parent(entry, g, h), move);
    }
}

static wend_status advance_in_flight(wend_search *search) {
    const wend_mover *mover = search->run.view.mover;
    flight_context flight = {.mover = mover,
                             .flyer = &mover->volume.flyer,
                             .estimate = &search->run.estimate,
                             .bricks = search->map->volume[LAYER_TERRAIN],
                             .linked = search->map->network.links.count > 0};
    const uint32_t across = flight.bricks.across * BRICK_NODES;
    const uint32_t next_brick[3] = {BRICK_NODES, across, across * flight.bricks.down};
    for (uint32_t axis = 0, stride = 1; axis < 3; axis++, stride *= BRICK_SIDE) {
        for (uint32_t at = 0; at < BRICK_SIDE; at++) {
            flight.strides[axis][at][0] = 0U - (at > 0 ? stride : next_brick[axis] - 7 * stride);
            flight.strides[axis][at][2] = at < 7 ? stride : next_brick[axis] - 7 * stride;
        }
    }
    for (uint32_t move = 0; move < CUBE_CELLS; move++) {
        wend_site offset = cube_offset(move);
        memcpy(
            flight.steps[move],
            (uint8_t[3]){(uint8_t)(offset.x + 1), (uint8_t)(offset.y + 1), (uint8_t)(offset.z + 1)},
            3);
        flight.stored[move] = offset.x + offset.y * STORED_ROW + offset.z * STORED_LAYER;
    }
    const wend_method_traits traits = {
        .max_successors = most_arcs(mover), .indexing = INDEX_PAGED, .trail = true};
    return best_first(search, traits, expand_cube, &flight);
}

bool wend_flight_begin(wend_search *search) {
    wend_run *run = &search->run;
    if (!run->estimate.admissible || run->view.mover->pricing == PRICED_BY_CELL)
        return wend_general_begin(search);
    run->advance = advance_in_flight;
    run->retrace = wend_retrace_trail;
    return wend_best_first_begin(search, &search->near_costs, run->estimate.grain, CUBE_MIDDLE);
}
