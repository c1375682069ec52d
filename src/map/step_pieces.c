// Cuts a chunk into pieces by union-find over the steps of its places. This serves movers whose
// steps have no regular shape: walkers in a volume, and patterns on a grid.
#include "map/arcs.h"

typedef struct step_cut {
    wend_mover *mover;
    uint32_t chunk;
    wend_coord_box box;
    uint16_t parents[MAX_STEP_CUT_PLACES]; ///< An earlier place of the same piece, or itself.
} step_cut;

static uint32_t index_in_box(wend_coord_box box, wend_coord coord) {
    const wend_coord sides = coord_box_sides(box);
    const wend_coord at = coord_minus(coord, box.min);
    return (uint32_t)((at.z * sides.y + at.y) * sides.x + at.x);
}

static uint16_t root_place(uint16_t *parents, uint32_t place) {
    while (parents[place] != place)
        place = parents[place] = parents[parents[place]];
    return (uint16_t)place;
}

static void join_places(uint16_t *parents, uint32_t a, uint32_t b) {
    const uint16_t first = root_place(parents, a);
    const uint16_t second = root_place(parents, b);
    if (first < second)
        parents[second] = first;
    else
        parents[first] = second;
}

/// Whether a chunk that has pieces lies within a step of a place. The one being cut has none.
static bool has_pieces_in_reach(const wend_mover *mover, wend_coord coord) {
    const wend_connectivity *connectivity = &mover->connectivity;
    wend_coord_box parts[4];
    const uint32_t count = wend_lattice_clip(
        &mover->map->lattice, coord_box_grown(coord_box_of(coord), mover->reach), parts);
    for (uint32_t i = 0; i < count; i++) {
        const wend_coord_box chunks = chunking_cover(&connectivity->chunking, parts[i]);
        FOR_EACH_COORD (at, chunks)
            if (connectivity->chunks[chunking_number(&connectivity->chunking, at)].count > 0)
                return true;
    }
    return false;
}

/// Notes a step between a place and an open place in another chunk, if that one has been cut.
static void note_crossing(wend_mover *mover, uint32_t place, wend_coord coord) {
    wend_connectivity *connectivity = &mover->connectivity;
    wend_list *crossings = &connectivity->crossings;
    const uint32_t index = chunking_chunk_at(&connectivity->chunking, coord);
    const wend_chunk *chunk = &connectivity->chunks[index];
    if (chunk->count == 0)
        return;
    const uint32_t piece = chunk->first + connectivity_number_at(connectivity, index, coord);
    connectivity->zones.failed |= !list_push(crossings, &mover->map->memory, place) ||
                                  !list_push(crossings, &mover->map->memory, piece);
}

static void follow_steps(step_cut *cut, wend_coord coord, wend_way way) {
    const uint32_t place = index_in_box(cut->box, coord);
    wend_arcs arcs;
    wend_arcs_begin(&arcs, &cut->mover->view, coord, way);
    arcs.endpoint = NULL; // Links are no part of a piece.
    for (const wend_arc *arc = arcs_next(&arcs); arc; arc = arcs_next(&arcs)) {
        if (coord_box_holds(cut->box, arc->coord))
            join_places(cut->parents, place, index_in_box(cut->box, arc->coord));
        else
            note_crossing(cut->mover, place, arc->coord);
    }
}

static void store_crossings(const step_cut *cut, const uint16_t *numbers) {
    wend_connectivity *connectivity = &cut->mover->connectivity;
    const uint32_t first = connectivity->chunks[cut->chunk].first;
    const uint32_t *pairs = connectivity->crossings.items;
    for (uint32_t i = 0; i < connectivity->crossings.count; i += 2)
        if (i == 0 || numbers[pairs[i]] != numbers[pairs[i - 2]] || pairs[i + 1] != pairs[i - 1])
            wend_components_store_edge(&connectivity->zones, first + numbers[pairs[i]],
                                       pairs[i + 1]);
}

uint32_t wend_cut_by_steps(wend_mover *mover, uint32_t chunk,
                           uint16_t numbers[MAX_STEP_CUT_PLACES]) {
    wend_connectivity *connectivity = &mover->connectivity;
    const wend_coord_box box = chunking_box(&connectivity->chunking, &mover->map->lattice, chunk);
    if (!mover->map->ops->may_stand(mover, box))
        return 0;
    step_cut cut = {mover, chunk, box, {0}};
    for (uint32_t place = 0; place < MAX_STEP_CUT_PLACES; place++)
        cut.parents[place] = (uint16_t)place;
    connectivity->crossings.count = 0;
    uint32_t places = 0;
    FOR_EACH_COORD (coord, box) {
        const bool open = view_cell_cost(&mover->view, coord) != 0;
        numbers[places++] = open ? 0 : NO_PIECE_NUMBER;
        if (open)
            follow_steps(&cut, coord, WAY_OUT);
        if (open && has_pieces_in_reach(mover, coord))
            follow_steps(&cut, coord, WAY_IN);
    }
    uint16_t count = 0;
    for (uint32_t place = 0; place < places; place++) {
        const uint32_t root = root_place(cut.parents, place);
        if (numbers[place] != NO_PIECE_NUMBER)
            numbers[place] = root == place ? count++ : numbers[root];
    }
    if (connectivity->zones.failed || !wend_connectivity_add_pieces(mover, chunk, count, 0))
        return 0;
    store_crossings(&cut, numbers);
    return count;
}
