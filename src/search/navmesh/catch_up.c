// Lets a paused search go on over tiles that have been laid again, whose sides have new numbers.
// Most of those sides lie where they did, and are found again by their ends.
#include "search/navmesh/roots.h"

/// Whether a side is still what it was when the run last looked.
static bool side_has_lasted(const wend_wavefront *front, uint32_t side) {
    const wend_layer_mesh *layer = front->layer;
    const wend_tile *tile =
        side < layer->side_count ? &layer->tiles[layer->notes[side].tile] : NULL;
    return tile && tile->laid_at <= front->clock && side - tile->first < tile->count;
}

/// The side of a spot's face that leaves it, or NO_SIDE unless it is a vertex.
static uint32_t side_leaving(const wend_face_side *sides, wend_spot spot) {
    for (uint32_t side = spot.face; side < spot.face + sides[spot.face].count; side++)
        if (plane_equals(sides[side].from, spot.at))
            return side;
    return NO_SIDE;
}

static uint32_t find_entry_again(const wend_layer_mesh *layer, const wend_open_cone *open) {
    // It does not record its floor.
    if (layer->below)
        return NO_SIDE;
    const wend_spot spot =
        wend_layer_find(layer, coord_of(open->from), plane_minus(open->to, open->from));
    const uint32_t vertex = spot.face == NO_SIDE || !plane_equals(spot.at, open->from)
                                ? NO_SIDE
                                : side_leaving(layer->sides, spot);
    const uint32_t first = vertex == NO_SIDE ? NO_SIDE : fan_first(layer->sides, vertex);
    for (uint32_t side = first; side != NO_SIDE; side = fan_next(layer->sides, first, side))
        if (plane_equals(side_to(layer->sides, side), open->to))
            return side;
    return NO_SIDE;
}

/// Gives a root its new side, and a corner its mark. One that is no longer what it was looks all
/// round.
static void find_root_again(wend_wavefront *front, uint32_t index) {
    const wend_layer_mesh *layer = front->layer;
    wend_root *root = &front->roots[index];
    const wend_spot spot =
        wend_layer_find(layer, (wend_coord){root->at.x, root->at.y, root->place.z}, USUAL_LEAN);
    if (spot.face == NO_SIDE) {
        root->kind = ROOT_BEATEN;
        return;
    }
    const uint32_t vertex = side_leaving(layer->sides, spot);
    const uint32_t corner = vertex == NO_SIDE ? NO_SIDE : layer->sides[vertex].corner;
    wend_cone shadow;
    const bool is_taut =
        root->kind == ROOT_CORNER && corner != NO_SIDE && plane_equals(spot.at, root->at) &&
        corner_shadow(&layer->notes[corner], plane_minus(root->at, front->roots[root->parent].at),
                      &shadow);
    root->kind = is_taut ? ROOT_CORNER : ROOT_SPOT;
    root->side = is_taut ? corner : spot.face;
    root->at = spot.at;
    if (corner != NO_SIDE &&
        (front->marks[corner].stamp != front->stamp || root->g < front->marks[corner].g))
        front->marks[corner] = (wend_vertex_mark){root->g, front->stamp, index};
}

/// Returns the key that takes a cone's place, or NO_KEY. A cone whose side is gone is looked for
/// again from its root, but only for so long: after that the run no longer proves anything.
static uint64_t find_cone_again(wend_kernel *kernel, uint64_t key) {
    enum { MAX_LOST_CONES = 256 };
    wend_wavefront *front = &kernel->wavefront;
    wend_open_cone *open = &front->cones[key & INDEX_MASK];
    const wend_root *root = &front->roots[open->root];
    if (!side_has_lasted(front, open->entry))
        open->entry = find_entry_again(front->layer, open);
    // The root may have moved by a few quanta.
    if (open->entry != NO_SIDE && plane_turn(open->from, open->to, root->at) < 0 &&
        cone_holds((wend_cone){plane_minus(open->to, root->at), plane_minus(open->from, root->at)},
                   open->cone.right) &&
        cone_holds((wend_cone){plane_minus(open->to, root->at), plane_minus(open->from, root->at)},
                   open->cone.left))
        return key;
    if (front->lost_cones++ < MAX_LOST_CONES)
        return (key & ~(uint64_t)INDEX_MASK) | ROOT_BIT | open->root;
    kernel->run.taint = 0;
    return NO_KEY;
}

void wend_wavefront_catch_up(wend_kernel *kernel) {
    wend_wavefront *front = &kernel->wavefront;
    const wend_layer_mesh *layer = front->layer;
    if (!wend_wavefront_reserve_marks(kernel))
        return;
    for (uint32_t i = 0; layer->tiles && i < layer->tree->count; i++)
        for (uint32_t j = 0; layer->tiles[i].laid_at > front->clock && j < layer->tiles[i].count;
             j++)
            front->marks[layer->tiles[i].first + j].stamp = 0;
    for (uint32_t i = front->first_root; i < front->root_count; i++)
        if (front->roots[i].kind < ROOT_DOCK && !side_has_lasted(front, front->roots[i].side))
            find_root_again(front, i);
    const uint32_t count = front->heap.count;
    front->heap.count = 0;
    for (uint32_t i = 1; i <= count && !front->failed; i++) {
        const uint64_t key = front->heap.keys[i];
        const uint64_t kept = key & ROOT_BIT ? key : find_cone_again(kernel, key);
        if (kept != NO_KEY)
            heap_push(kernel, kept);
    }
    front->clock = layer->clock;
    front->has_caught_up = true;
}
