// From the hubs' trees to the corners' labels. Each label is sorted by the *heading* of its keys:
// the direction of the first step toward the hub. A lookup then skips the hubs that lie behind it.
#include "index/labels/labels.h"

/// The heading of a corner's key for itself, and how many headings there are.
enum { OWN_HEADING = WEND_NO_DIRECTION, HEADING_COUNT };

/// A tree visits corners in no order, so what a branch writes to is prefetched this many branches
/// ahead.
enum { BRANCHES_AHEAD = 16 };

/// What the labels are built with.
typedef struct label_scratch {
    uint8_t *headings; ///< For each branch.
    uint32_t *next;    ///< For each corner and heading: a count of keys, and then the next key.
    uint64_t *lengths; ///< For each corner, in the current tree.
} label_scratch;

/// The first step of the canonical path, or of its mirror image, over an offset.
static uint32_t first_heading(const wend_moves *moves, int32_t dx, int32_t dy, bool mirrored) {
    const bool four = moves->allowed == STRAIGHT_MOVES;
    const bool drops_x = mirrored & (four ? dy != 0 : abs(dx) < abs(dy));
    const bool drops_y = four ? !mirrored & (dx != 0) : mirrored & (abs(dy) < abs(dx));
    return compass_toward(dx * !drops_x, dy * !drops_y);
}

/// Returns false if the branches are not trees.
static bool count_keys(const wend_labels *labels, const label_scratch *scratch) {
    const wend_corner_set *set = &labels->corners;
    uint32_t hubs = 0;
    for (uint32_t i = 0, root = 0; i < labels->count; i++) {
        const wend_tree_branch branch = labels->branches[i];
        const uint32_t ahead =
            labels->branches[min_uint(i + BRANCHES_AHEAD, labels->count)].corner / 2;
        WEND_PREFETCH(&scratch->next[min_uint(ahead, set->count) * HEADING_COUNT + 4]);
        hubs += branch.parent == i;
        root = branch.parent == i ? i : root;
        if (branch.corner / 2 >= set->count || branch.parent < root || branch.parent > i)
            return false;
        const wend_coord2 from = corners_coord2(set, branch.corner / 2);
        const wend_coord2 to = corners_coord2(set, labels->branches[branch.parent].corner / 2);
        const uint32_t heading =
            first_heading(&set->snapshot->moves, to.x - from.x, to.y - from.y, branch.corner % 2);
        scratch->headings[i] = (uint8_t)heading;
        scratch->next[branch.corner / 2 * HEADING_COUNT + heading]++;
    }
    return hubs <= set->count;
}

/// The headings that a cheapest path can take from a corner with these legal moves, after it has
/// arrived by a straight step. For any other heading, there is a cheaper path that avoids the
/// corner.
static uint32_t taut_headings(const wend_moves *moves, uint32_t legal, uint32_t arrival) {
    uint32_t headings = 1U << arrival | 1U << OWN_HEADING;
    for (int32_t side = -1; side <= 1; side += 2) {
        headings |= 1U << compass_turn(arrival, side);
        // A right angle is taut unless a diagonal step can cut it. It can if the cell beside the
        // one before is open, and then the corner has a step to that cell, too.
        if (moves->allowed == STRAIGHT_MOVES || !(legal >> compass_turn(arrival, 3 * side) & 1U))
            headings |= 1U << compass_turn(arrival, 2 * side);
    }
    return headings;
}

/// Gives each heading of a corner its keys from `first` on, and returns their end. The headings go
/// round from the obstacle, with the corner's own key in the middle, so that those which one
/// arrival needs lie together.
static uint32_t lay_out_label(wend_labels *labels, uint32_t corner, uint32_t *next,
                              uint32_t first) {
    const wend_moves *moves = &labels->corners.snapshot->moves;
    const uint32_t legal =
        moves->legal[layout_cell(&moves->layout, corners_coord2(&labels->corners, corner))];
    const uint32_t lone = ~legal & compass_turn_all(legal, 1) & compass_turn_all(legal, -1);
    const uint32_t obstacle = lowest_bit(lone ? lone : ~legal) % 8;
    uint32_t bounds[HEADING_COUNT + 1];
    for (uint32_t i = 0; i < HEADING_COUNT; i++) {
        const uint32_t heading = i == 4 ? OWN_HEADING : (obstacle + i - (i > 4)) % 8;
        bounds[i] = first;
        first += next[heading];
        next[heading] = bounds[i];
    }
    bounds[HEADING_COUNT] = first;
    wend_key_range *ranges = labels->ranges + (size_t)corner * ARRIVAL_COUNT;
    for (uint32_t arrival = 0; arrival < ANY_ARRIVAL; arrival++) {
        const uint32_t turned =
            compass_turn_all(taut_headings(moves, legal, 2 * arrival) & legal, -(int32_t)obstacle);
        const uint32_t wanted = (turned & 0xFU) | 1U << 4 | turned >> 4 << 5;
        ranges[arrival] =
            (wend_key_range){bounds[lowest_bit(wanted)], bounds[highest_bit(wanted) + 1]};
    }
    ranges[ANY_ARRIVAL] = (wend_key_range){bounds[0], first};
    return first;
}

static uint32_t *next_key(const wend_labels *labels, const label_scratch *scratch,
                          uint32_t branch) {
    return &scratch->next[labels->branches[branch].corner / 2 * HEADING_COUNT +
                          scratch->headings[branch]];
}

/// Returns false if a length is too great.
static bool fill_keys(wend_labels *labels, const label_scratch *scratch) {
    const wend_corner_set *set = &labels->corners;
    for (uint32_t corner = 0, first = 0; corner < set->count; corner++)
        first =
            lay_out_label(labels, corner, scratch->next + (size_t)corner * HEADING_COUNT, first);
    for (uint32_t i = 0, hubs = 0; i < labels->count; i++) {
        const wend_tree_branch branch = labels->branches[i];
        WEND_PREFETCH(next_key(labels, scratch, min_uint(i + 2 * BRANCHES_AHEAD, labels->count)));
        const uint32_t ahead =
            *next_key(labels, scratch, min_uint(i + BRANCHES_AHEAD, labels->count));
        WEND_PREFETCH(&labels->keys[ahead]);
        WEND_PREFETCH(&labels->key_branches[ahead]);
        const uint32_t corner = branch.corner / 2;
        const uint32_t parent = labels->branches[branch.parent].corner / 2;
        const uint64_t length =
            (branch.parent == i ? 0 : scratch->lengths[parent]) +
            corners_span(set, corners_coord2(set, corner), corners_coord2(set, parent));
        if (length > MAX_LABEL_LENGTH)
            return false;
        hubs += branch.parent == i;
        scratch->lengths[corner] = length;
        const uint32_t at = (*next_key(labels, scratch, i))++;
        labels->keys[at] = label_key(length, hubs - 1);
        labels->key_branches[at] = i;
    }
    return true;
}

wend_status wend_labels_complete(wend_labels *labels, wend_memory *memory) {
    const size_t corners = (size_t)labels->corners.count + 1;
    const size_t keys = (size_t)labels->count + 1;
    if (labels->corners.count > HUB_MASK)
        return WEND_ERROR_FORMAT;
    labels->corner_count = labels->corners.count;
    labels->arrival_count = ARRIVAL_COUNT;
    labels->ranges = wend_memory_take(memory, corners * ARRIVAL_COUNT, sizeof *labels->ranges);
    labels->keys = wend_memory_take(memory, keys, sizeof *labels->keys);
    labels->key_branches = wend_memory_take(memory, keys, sizeof *labels->key_branches);
    const label_scratch scratch = {
        wend_memory_take(memory, keys, sizeof *scratch.headings),
        wend_memory_take(memory, corners * HEADING_COUNT, sizeof *scratch.next),
        wend_memory_take(memory, corners, sizeof *scratch.lengths)};
    wend_status status = WEND_ERROR_MEMORY;
    if (labels->ranges && labels->keys && labels->key_branches && scratch.headings &&
        scratch.next && scratch.lengths)
        status = count_keys(labels, &scratch) && fill_keys(labels, &scratch) ? WEND_OK
                                                                             : WEND_ERROR_FORMAT;
    RELEASE(memory, scratch.headings, keys);
    RELEASE(memory, scratch.next, corners * HEADING_COUNT);
    RELEASE(memory, scratch.lengths, corners);
    return status;
}

void wend_labels_release(wend_labels *labels, wend_memory *memory) {
    RELEASE(memory, labels->branches, (size_t)labels->count + 1);
    RELEASE(memory, labels->keys, (size_t)labels->count + 1);
    RELEASE(memory, labels->key_branches, (size_t)labels->count + 1);
    RELEASE(memory, labels->ranges, ((size_t)labels->corner_count + 1) * labels->arrival_count);
    RELEASE(memory, labels->next_keys, (size_t)labels->count + 1);
    RELEASE(memory, labels->block_corners, labels->block_count);
    wend_corners_release(&labels->corners, memory);
    memset(labels, 0, sizeof *labels);
}
