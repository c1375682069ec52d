// Finds the *pockets* of a tile: trees of faces that hang from the rest by one side. A shortest
// path enters one only to end there, so a search skips them, and the corners that lead only into
// them.
#include "map/navmesh/layer.h"

/// The one side by which a face can be left, not counting those into pockets; or NO_SIDE.
static uint32_t only_way_out(const wend_layer_mesh *layer, const wend_tile *tile, uint32_t face) {
    const wend_face_side *sides = layer->sides;
    uint32_t exit = NO_SIDE;
    for (uint32_t side = face; side < face + sides[face].count; side++) {
        if (sides[side].twin == NO_SIDE || sides[side].is_blind)
            continue;
        if (exit != NO_SIDE || sides[side].twin - tile->first >= tile->count)
            return NO_SIDE;
        exit = side;
    }
    return sides[face].has_docks ? NO_SIDE : exit;
}

static bool is_in_pocket(const wend_layer_mesh *layer, uint32_t side) {
    return layer->notes[side_face(layer->sides, side)].exit != NO_SIDE;
}

static void rank_corner(wend_layer_mesh *layer, const wend_tile *tile, uint32_t corner) {
    wend_face_side *sides = layer->sides;
    uint32_t first = NO_SIDE;
    uint32_t last = NO_SIDE;
    for (uint32_t side = corner; side != NO_SIDE; side = fan_next(sides, corner, side)) {
        if (side - tile->first >= tile->count)
            return;
        last = is_in_pocket(layer, side) ? last : side;
        first = first == NO_SIDE ? last : first;
    }
    if (first != last && plane_turn(sides[corner].from, side_to(sides, first),
                                    sides[side_previous(sides, last)].from) <= 0)
        return;
    for (uint32_t side = corner; side != NO_SIDE; side = fan_next(sides, corner, side))
        sides[side].is_minor = true;
}

static uint32_t major_corner(const wend_face_side *side) {
    return side->is_minor ? NO_SIDE : side->corner;
}

static void list_gates(wend_layer_mesh *layer, uint32_t face) {
    const wend_face_side *sides = layer->sides;
    const uint32_t end = face + sides[face].count;
    uint32_t next = face;
    while (next < end && (sides[next].twin == NO_SIDE || sides[next].is_blind))
        next++;
    const bool has_ring = next < end && !sides[face].has_docks;
    for (uint32_t side = end, after = face; side-- > face; after = side) {
        layer->gates[side] = (wend_gate){sides[side].from,
                                         sides[after].from,
                                         {major_corner(&sides[side]), major_corner(&sides[after])},
                                         sides[side].twin,
                                         has_ring ? next : NO_SIDE};
        next = sides[side].twin == NO_SIDE || sides[side].is_blind ? next : side;
    }
}

void wend_layer_find_pockets(wend_layer_mesh *layer, uint32_t index) {
    const wend_tile *tile = &layer->tiles[index];
    const uint32_t end = tile->first + tile->count;
    wend_face_side *sides = layer->sides;
    for (uint32_t side = tile->first; side < end; side++) {
        sides[side].is_blind = sides[side].is_minor = false;
        layer->notes[side].exit = NO_SIDE;
    }
    for (uint32_t seed = tile->first; seed < end; seed += sides[seed].count)
        for (uint32_t face = seed; layer->notes[face].exit == NO_SIDE;) {
            const uint32_t exit = layer->notes[face].exit = only_way_out(layer, tile, face);
            if (exit == NO_SIDE)
                break;
            sides[sides[exit].twin].is_blind = true;
            face = side_face(sides, sides[exit].twin);
        }
    for (uint32_t side = tile->first; side < end; side++)
        if (sides[side].corner == side)
            rank_corner(layer, tile, side);
    for (uint32_t face = tile->first; face < end; face += sides[face].count)
        list_gates(layer, face);
}
