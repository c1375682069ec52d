// Labels the pieces of map/grid/chunks.h by region.
//
// Most edits are settled by the eight cells around them. When two pieces may have been parted or
// joined, both sides are walked in turn until they meet or one runs out, so that the work follows
// the smaller side (Even and Shiloach 1981).
#include "map/grid/regions.h"

/// Work, in the time that a rebuild takes for one cell.
enum { WORK_A_CUT = 512, WORK_A_PIECE = 16 };

/// A flip needs no more new labels than this.
enum { LABELS_A_FLIP = 8 };

bool wend_regions_init(wend_regions *regions, const wend_layout *layout, wend_memory *memory) {
    if (!wend_chunks_init(&regions->chunks, layout, memory))
        return false;
    regions->slot_count = regions->chunks.across * regions->chunks.down * CHUNK_SLOTS;
    regions->labels = wend_memory_take(memory, regions->slot_count, sizeof *regions->labels);
    regions->queue = wend_memory_take(memory, regions->slot_count, sizeof *regions->queue);
    return regions->labels && regions->queue;
}

void wend_regions_release(wend_regions *regions, const wend_layout *layout, wend_memory *memory) {
    wend_chunks_release(&regions->chunks, layout, memory);
    wend_memory_give(memory, regions->labels, regions->slot_count, sizeof *regions->labels);
    wend_memory_give(memory, regions->queue, regions->slot_count, sizeof *regions->queue);
}

/// A breadth-first walk over the pieces that have one label, which it replaces with its mark.
/// Two can share the queue, from opposite ends.
typedef struct region_walk {
    uint32_t *queue;
    ptrdiff_t way;
    ptrdiff_t seen, done;
    uint32_t label, mark;
} region_walk;

static void walk_add(wend_regions *regions, region_walk *walk, uint32_t slot) {
    regions->labels[slot] = walk->mark;
    walk->queue[walk->way * walk->seen++] = slot;
}

static region_walk walk_begin(wend_regions *regions, uint32_t slot, uint32_t mark, ptrdiff_t way) {
    region_walk walk = {.queue = regions->queue + (way > 0 ? 0 : regions->slot_count - 1),
                        .way = way,
                        .label = regions->labels[slot],
                        .mark = mark};
    walk_add(regions, &walk, slot);
    return walk;
}

/// Visits one piece. Returns whether it touches one with the mark `rival`.
static bool walk_pieces(wend_regions *regions, region_walk *walk, uint32_t rival) {
    uint32_t neighbors[CHUNK_MAX_NEIGHBORS];
    uint32_t slot = walk->queue[walk->way * walk->done++];
    uint32_t count = wend_chunks_neighbors(&regions->chunks, slot, neighbors);
    bool met = false;
    for (uint32_t i = 0; i < count; i++) {
        met |= regions->labels[neighbors[i]] == rival;
        if (regions->labels[neighbors[i]] == walk->label)
            walk_add(regions, walk, neighbors[i]);
    }
    return met;
}

static void walk_end(wend_regions *regions, const region_walk *walk, uint32_t label) {
    for (ptrdiff_t i = 0; i < walk->seen; i++)
        regions->labels[walk->queue[walk->way * i]] = label;
}

/// Gives a new label to a piece and to all that are connected to it. Returns the work done.
static uint32_t relabel(wend_regions *regions, uint32_t slot, uint32_t label) {
    region_walk walk = walk_begin(regions, slot, label, 1);
    while (walk.done < walk.seen)
        walk_pieces(regions, &walk, 0);
    return (uint32_t)walk.done * WORK_A_PIECE;
}

void wend_regions_rebuild(wend_regions *regions, const wend_moves *moves) {
    const uint32_t unvisited = UINT32_MAX;
    regions->chunks.diagonal = moves->corners == WEND_CORNERS_SQUEEZE;
    regions->count = 0;
    regions->last_label = 0;
    for (uint32_t slot = 0; slot < regions->slot_count; slot += CHUNK_SLOTS) {
        wend_chunk_cut cut;
        wend_chunks_cut(&regions->chunks, moves, slot / CHUNK_SLOTS, &cut);
        regions->count += (int32_t)cut.enclosed;
        for (uint32_t i = 0; i < CHUNK_SLOTS; i++)
            regions->labels[slot + i] = i < cut.slotted ? unvisited : 0;
    }
    for (uint32_t slot = 0; slot < regions->slot_count; slot++) {
        if (regions->labels[slot] != unvisited)
            continue;
        relabel(regions, slot, ++regions->last_label);
        regions->count++;
    }
}

/// The state of one cell's flip.
typedef struct region_edit {
    wend_regions *regions;
    const wend_moves *moves;
    wend_spot spot;
    uint32_t joined; ///< The directions of the open cells that this one connects.
    uint32_t inside; ///< The directions of the cells in the same chunk.
    uint32_t work;
} region_edit;

static uint16_t piece_toward(const region_edit *edit, uint32_t d) {
    return edit->regions->chunks
        .piece[layout_cell(&edit->moves->layout, spot_walk(edit->spot, d, 1))];
}

static uint32_t slot_toward(const region_edit *edit, uint32_t d) {
    return chunks_index(&edit->regions->chunks, spot_walk(edit->spot, d, 1)) * CHUNK_SLOTS +
           piece_toward(edit, d);
}

static uint64_t key_toward(const region_edit *edit, uint32_t d) {
    return regions_key(edit->regions, &edit->moves->layout, spot_walk(edit->spot, d, 1));
}

/// Walks from two different pieces in turn, and returns whether the walks met. If they did not, the
/// side that ran out takes the other's label, or a new one if that is the label it had.
static bool race(region_edit *edit, uint32_t slot, uint32_t other_slot) {
    wend_regions *regions = edit->regions;
    region_walk walks[2] = {walk_begin(regions, slot, REGION_LAST_LABEL + 1, 1),
                            walk_begin(regions, other_slot, REGION_LAST_LABEL + 2, -1)};
    bool met = false;
    uint32_t turn = 0;
    for (; !met && walks[turn].done < walks[turn].seen; turn ^= 1)
        met = walk_pieces(regions, &walks[turn], walks[turn ^ 1].mark);
    uint32_t label = walks[turn ^ 1].label;
    walk_end(regions, &walks[turn ^ 1], label);
    if (!met && label == walks[turn].label)
        label = ++regions->last_label;
    walk_end(regions, &walks[turn], label);
    edit->work += (uint32_t)(walks[0].done + walks[1].done) * WORK_A_PIECE;
    return met;
}

/// Cuts the edited chunk anew. Its pieces keep the labels that their cells had.
static void cut_again(region_edit *edit) {
    wend_regions *regions = edit->regions;
    uint32_t chunk = chunks_index(&regions->chunks, edit->spot);
    uint32_t *labels = regions->labels + (size_t)chunk * CHUNK_SLOTS;
    uint32_t before[CHUNK_SLOTS];
    memcpy(before, labels, sizeof before);
    wend_chunk_cut cut;
    wend_chunks_cut(&regions->chunks, edit->moves, chunk, &cut);
    for (uint32_t i = 0; i < cut.slotted; i++)
        labels[i] = cut.former[i] == NO_PIECE ? ++regions->last_label : before[cut.former[i]];
    edit->work += WORK_A_CUT;
}

/// Whether the cells of `around` that the middle one joins stay connected by the others.
static bool holds_together(uint32_t around, bool diagonal) {
    uint32_t flanked = compass_turn_all(around, 1) & compass_turn_all(around, -1) & DIAGONAL_MOVES;
    // A corner cell between two open sides is a bridge: needed with 4 links, and implied with 8.
    uint32_t ring = diagonal ? around | flanked : around & (STRAIGHT_MOVES | flanked);
    uint32_t starts = ring & ~compass_turn_all(ring, 1);
    return (starts & (starts - 1)) == 0;
}

static bool still_connected(region_edit *edit, uint32_t d, uint32_t other) {
    if (key_toward(edit, d) != key_toward(edit, other))
        return false;
    return piece_toward(edit, d) >= CHUNK_SLOTS ||
           slot_toward(edit, d) == slot_toward(edit, other) ||
           race(edit, slot_toward(edit, d), slot_toward(edit, other));
}

static void close_cell(region_edit *edit, uint32_t around) {
    wend_regions *regions = edit->regions;
    bool diagonal = regions->chunks.diagonal;
    wend_chunks_assign(&regions->chunks, &edit->moves->layout, edit->spot, NO_PIECE);
    if (!holds_together(around & edit->inside, diagonal))
        cut_again(edit);
    if (edit->joined && holds_together(around, diagonal))
        return;
    regions->count--;
    uint32_t apart = 0;
    for (uint32_t rest = edit->joined; rest; rest &= rest - 1) {
        uint32_t others = apart;
        while (others && !still_connected(edit, lowest_bit(rest), lowest_bit(others)))
            others &= others - 1;
        if (!others) {
            apart |= 1U << lowest_bit(rest);
            regions->count++;
        }
    }
}

/// Gives one label to all the regions that the opened cell joins, and returns it, or 0 if none has
/// a label.
static uint32_t merge_around(region_edit *edit) {
    uint32_t apart = 0;
    for (uint32_t rest = edit->joined; rest; rest &= rest - 1) {
        uint64_t key = key_toward(edit, lowest_bit(rest));
        uint32_t others = apart;
        while (others && key_toward(edit, lowest_bit(others)) != key)
            others &= others - 1;
        apart |= (uint32_t)!others << lowest_bit(rest);
    }
    edit->regions->count += 1 - (int32_t)count_bits(apart);

    uint32_t slots[8];
    uint32_t count = 0;
    for (; apart; apart &= apart - 1)
        if (piece_toward(edit, lowest_bit(apart)) < CHUNK_SLOTS)
            slots[count++] = slot_toward(edit, lowest_bit(apart));
    if (count == 0)
        return 0;

    // The largest side keeps its label. Each newcomer races the largest so far.
    const uint32_t *labels = edit->regions->labels;
    uint32_t largest = slots[0];
    for (uint32_t i = 1; i < count; i++) {
        uint32_t label = labels[largest];
        race(edit, largest, slots[i]);
        largest = labels[largest] == label ? largest : slots[i];
    }
    for (uint32_t i = 0; i < count; i++)
        if (labels[slots[i]] != labels[largest])
            edit->work += relabel(edit->regions, slots[i], labels[largest]);
    return labels[largest];
}

static void open_cell(region_edit *edit) {
    wend_regions *regions = edit->regions;
    const wend_layout *layout = &edit->moves->layout;
    uint32_t label = merge_around(edit);

    uint32_t near = edit->joined & edit->inside;
    uint16_t piece = near ? piece_toward(edit, lowest_bit(near)) : NO_PIECE;
    for (; near; near &= near - 1)
        if (piece_toward(edit, lowest_bit(near)) != piece)
            piece = NO_PIECE;
    if (piece >= CHUNK_SLOTS && edit->inside != ALL_MOVES)
        piece = NO_PIECE;
    wend_chunks_assign(&regions->chunks, layout, edit->spot, piece);
    if (piece != NO_PIECE)
        return;
    cut_again(edit);
    piece = regions->chunks.piece[layout_cell(layout, edit->spot)];
    if (label && piece < CHUNK_SLOTS)
        regions->labels[chunks_index(&regions->chunks, edit->spot) * CHUNK_SLOTS + piece] = label;
}

uint32_t wend_regions_flip(wend_regions *regions, const wend_moves *moves, wend_spot spot) {
    if (regions->last_label > REGION_LAST_LABEL - LABELS_A_FLIP) {
        wend_regions_rebuild(regions, moves);
        return moves->layout.size;
    }
    uint32_t cell = layout_cell(&moves->layout, spot);
    uint32_t around = moves_open_around(moves, cell);
    uint32_t exits = chunk_exits(spot);
    region_edit edit = {
        .regions = regions,
        .moves = moves,
        .spot = spot,
        .joined = regions->chunks.diagonal ? around : around & STRAIGHT_MOVES,
        .inside = ALL_MOVES & ~(exits | compass_turn_all(exits, 1) | compass_turn_all(exits, -1)),
    };
    if (moves_is_open(moves, cell))
        open_cell(&edit);
    else
        close_cell(&edit, around);
    return edit.work;
}

bool wend_regions_may_meet(const wend_regions *regions, uint64_t key, wend_block block) {
    const uint64_t chunk = chunks_index(&regions->chunks, spot_of(block.min));
    // It was asked of the whole chunk already, if the block is much smaller.
    if (chunk != chunks_index(&regions->chunks, spot_of(block.max)) ||
        block_cells(block) <= CHUNK_SIDE * CHUNK_SIDE / 2)
        return true;
    bool meets = key >> 32 == chunk + 1;
    for (uint32_t piece = 0; piece < CHUNK_SLOTS; piece++)
        meets |= regions->labels[chunk * CHUNK_SLOTS + piece] == key;
    return meets;
}
