// A lookup in hub labels: scanning for subgoals, merging their labels, and tracing the path.
#include "search/method/hub_lookup.h"

/// The fields of a hub's word.
enum { REACHABLE_SUBGOAL_BITS = 8, QUERY_SHIFT = 54, QUERY_NUMBERS = 1023 };

enum { KEYS_A_CACHE_LINE = 8, KEYS_TO_PREFETCH = 4 * KEYS_A_CACHE_LINE };

#define REACHABLE_SUBGOAL_MASK ((1U << REACHABLE_SUBGOAL_BITS) - 1)

static uint64_t word_of(uint64_t key) {
    return key >> HUB_BITS << REACHABLE_SUBGOAL_BITS;
}

void wend_lookup_prefetch(const wend_labels *labels, const wend_subgoal_scan *subgoal_scan) {
    for (uint32_t i = 0; i < subgoal_scan->count; i++) {
        const wend_key_range range = *labels_range(labels, &subgoal_scan->reachable_subgoals[i]);
        for (uint32_t ahead = 0; ahead < KEYS_TO_PREFETCH; ahead += KEYS_A_CACHE_LINE)
            WEND_PREFETCH(labels->keys + min_uint(range.begin + ahead, range.end));
    }
}

static void look(const wend_labels *labels, wend_coord2 from, wend_subgoal_scan *subgoal_scan) {
    const wend_corner_set *set = &labels->corners;
    const uint32_t cell = layout_cell(&set->snapshot->moves.layout, from);
    if (corners_hold(set, cell)) {
        subgoal_scan->from = from;
        subgoal_scan->count = 1;
        memset(subgoal_scan->swept, 0, sizeof subgoal_scan->swept);
        subgoal_scan->reachable_subgoals[0] =
            (wend_reachable_subgoal){0, corners_number(set, cell), ANY_ARRIVAL};
    } else {
        wend_corners_scan(set, &set->rows, &set->sweeps, from, subgoal_scan);
    }
    wend_lookup_prefetch(labels, subgoal_scan);
}

/// Whether the rays or sweeps of a subgoal scan crossed a cell.
WEND_INLINE bool has_seen(const wend_corner_set *set, const wend_subgoal_scan *subgoal_scan,
                          wend_coord2 xy) {
    const wend_moves *moves = &set->snapshot->moves;
    wend_stretch parts[2];
    canonical_path_split(moves, xy.x - subgoal_scan->from.x, xy.y - subgoal_scan->from.y, parts);
    if (parts[0].count > subgoal_scan->swept[parts[0].direction % 8])
        return false;
    const wend_coord2 bend =
        coord2_walk(subgoal_scan->from, parts[0].direction % 8, parts[0].count);
    return parts[1].count == 0 ||
           (moves->legal[layout_cell(&moves->layout, bend)] >> parts[1].direction & 1U &&
            jump_rows_scan(&set->rows, parts[1].direction, bend) >= parts[1].count);
}

bool wend_lookup_reset(wend_lookup *lookup, wend_memory *memory, const wend_labels *labels) {
    lookup->queries_left = labels->corner_count > lookup->hub_capacity ? 0 : lookup->queries_left;
    lookup->labels = labels;
    lookup->merged = false;
    return RESERVE(memory, lookup->hubs, lookup->hub_capacity, labels->corner_count);
}

bool wend_lookup_begin(wend_lookup *lookup, wend_memory *memory, const wend_labels *labels,
                       wend_coord2 start) {
    const wend_corner_set *set = &labels->corners;
    if (!wend_subgoal_scan_reserve(&lookup->start, set, memory) ||
        !wend_subgoal_scan_reserve(&lookup->goal, set, memory) ||
        !wend_lookup_reset(lookup, memory, labels))
        return false;
    look(labels, start, &lookup->start);
    return true;
}

/// Writes the least length from the start to each hub of its corners. This waits for the first goal
/// that needs it, whose scan gives the labels time to reach the cache.
static void merge_start_labels(wend_lookup *lookup) {
    const wend_labels *labels = lookup->labels;
    uint64_t *const hubs = lookup->hubs;
    if (lookup->queries_left == 0) {
        lookup->queries_left = QUERY_NUMBERS;
        for (uint32_t hub = 0; hub < lookup->hub_capacity; hub++)
            hubs[hub] = (uint64_t)QUERY_NUMBERS << QUERY_SHIFT;
    }
    const uint64_t number = (uint64_t)--lookup->queries_left << QUERY_SHIFT;
    for (uint32_t i = 0; i < lookup->start.count; i++) {
        const wend_reachable_subgoal seen = lookup->start.reachable_subgoals[i];
        const uint64_t base =
            number + (seen.length << REACHABLE_SUBGOAL_BITS) + (i & REACHABLE_SUBGOAL_MASK);
        const wend_key_range range = *labels_range(labels, &seen);
        const uint64_t *end = labels->keys + range.end;
        for (const uint64_t *key = labels->keys + range.begin; key < end; key++)
            hubs[*key & HUB_MASK] = min_u64(hubs[*key & HUB_MASK], base + word_of(*key));
    }
    lookup->merged = true;
}

/// A scan stops only where it may have to turn. Coming from the other end, a path may turn at a
/// corner that the goal's scans cross without stopping, so those of the start's corners are added.
static void add_corners_passed(wend_lookup *lookup) {
    const wend_corner_set *set = &lookup->labels->corners;
    wend_subgoal_scan *goal = &lookup->goal;
    for (uint32_t i = 0; i < lookup->start.count; i++) {
        const uint32_t corner = lookup->start.reachable_subgoals[i].corner;
        const wend_coord2 xy = corners_coord2(set, corner);
        if (has_seen(set, goal, xy))
            goal->reachable_subgoals[goal->count++] =
                (wend_reachable_subgoal){corners_span(set, goal->from, xy), corner, ANY_ARRIVAL};
    }
}

wend_meeting wend_lookup_meet(wend_lookup *lookup, wend_coord2 goal) {
    const wend_labels *labels = lookup->labels;
    const wend_corner_set *set = &labels->corners;
    const wend_meeting direct = {corners_span(set, lookup->start.from, goal), NO_NODE, false};
    if (has_seen(set, &lookup->start, goal))
        return direct;
    look(labels, goal, &lookup->goal);
    if (has_seen(set, &lookup->goal, lookup->start.from))
        return (wend_meeting){direct.length, NO_NODE, true};
    add_corners_passed(lookup);
    return wend_lookup_join(lookup);
}

wend_meeting wend_lookup_join(wend_lookup *lookup) {
    const wend_labels *labels = lookup->labels;
    if (!lookup->merged)
        merge_start_labels(lookup);

    const uint64_t *const hubs = lookup->hubs;
    const uint64_t number = (uint64_t)lookup->queries_left << QUERY_SHIFT;
    uint64_t least = number + (1ULL << QUERY_SHIFT);
    wend_reachable_subgoal best = {0, NO_NODE, ANY_ARRIVAL};
    for (uint32_t i = 0; i < lookup->goal.count; i++) {
        const wend_reachable_subgoal seen = lookup->goal.reachable_subgoals[i];
        const wend_key_range range = *labels_range(labels, &seen);
        const uint64_t *end = labels->keys + range.end;
        uint64_t sum = (uint64_t)QUERY_NUMBERS << QUERY_SHIFT;
        for (const uint64_t *key = labels->keys + range.begin; key < end; key++)
            sum = min_u64(sum, hubs[*key & HUB_MASK] + word_of(*key));
        sum += seen.length << REACHABLE_SUBGOAL_BITS;
        best = sum < least ? seen : best;
        least = min_u64(least, sum);
    }
    if (best.corner == NO_NODE)
        return (wend_meeting){UINT64_MAX, NO_NODE, false};
    uint32_t key = labels_range(labels, &best)->begin;
    while (hubs[labels->keys[key] & HUB_MASK] + word_of(labels->keys[key]) !=
           least - (best.length << REACHABLE_SUBGOAL_BITS))
        key++;
    return (wend_meeting){(least - number) >> REACHABLE_SUBGOAL_BITS, key, false};
}

uint32_t wend_lookup_start_key(const wend_lookup *lookup, wend_meeting meeting) {
    const wend_labels *labels = lookup->labels;
    const uint32_t hub = labels->keys[meeting.key] & HUB_MASK;
    const uint64_t word = lookup->hubs[hub] & ((1ULL << QUERY_SHIFT) - 1);
    for (uint32_t i = word & REACHABLE_SUBGOAL_MASK;; i += REACHABLE_SUBGOAL_MASK + 1) {
        const wend_reachable_subgoal seen = lookup->start.reachable_subgoals[i];
        const uint64_t wanted = label_key((word >> REACHABLE_SUBGOAL_BITS) - seen.length, hub);
        const wend_key_range range = *labels_range(labels, &seen);
        for (uint32_t key = range.begin; key < range.end; key++)
            if (labels->keys[key] == wanted)
                return key;
    }
}

static wend_via via_branch(const wend_labels *labels, uint32_t branch, bool mirrored) {
    return (wend_via){corners_coord2(&labels->corners, labels->branches[branch].corner / 2),
                      mirrored, 0};
}

bool wend_lookup_trace(wend_lookup *lookup, wend_memory *memory, wend_coord2 goal,
                       wend_meeting meeting, wend_route *route) {
    const wend_labels *labels = lookup->labels;
    const wend_tree_branch *branches = labels->branches;
    wend_route_begin(route, coord_of(goal));
    if (meeting.key == NO_NODE)
        return route_come_from(route, memory, (wend_via){lookup->start.from, meeting.mirrored, 0});

    uint32_t down = labels->key_branches[meeting.key];
    WEND_PREFETCH(&branches[down]);
    uint32_t up = labels->key_branches[wend_lookup_start_key(lookup, meeting)];
    WEND_PREFETCH(&branches[up]);
    for (bool mirrored = true;; down = branches[down].parent) {
        if (!route_come_from(route, memory, via_branch(labels, down, mirrored)))
            return false;
        mirrored = branches[down].corner % 2 == 0;
        if (branches[down].parent == down)
            break;
    }
    // From the start's corner to the hub is the wrong way round for a route.
    const uint32_t first = route->via_count;
    for (; branches[up].parent != up; up = branches[up].parent)
        if (!route_come_from(route, memory, via_branch(labels, up, branches[up].corner % 2)))
            return false;
    route_reverse_vias(route, first);
    return route_come_from(route, memory, (wend_via){lookup->start.from, false, 0});
}

static bool way_is_open(const wend_moves *moves, wend_via via, wend_coord2 to) {
    wend_stretch parts[2];
    canonical_path_split(moves, to.x - via.xy.x, to.y - via.xy.y, parts);
    return stretches_are_open(moves, via.xy, parts[via.mirrored], parts[!via.mirrored]);
}

bool wend_lookup_dodge(const wend_mover *mover, wend_route *route) {
    const wend_moves *moves = &mover->grid.moves;
    wend_coord2 to = coord2_of(route->goal);
    for (wend_via *via = route->vias; via < route->vias + route->via_count; to = via++->xy) {
        if (!snapshot_may_be_worn(&mover->index->snapshot, via->xy, to) ||
            way_is_open(moves, *via, to))
            continue;
        via->mirrored = !via->mirrored;
        if (!way_is_open(moves, *via, to))
            return false;
    }
    return true;
}

void wend_lookup_release(wend_lookup *lookup, wend_memory *memory) {
    wend_subgoal_scan_release(&lookup->start, memory);
    wend_subgoal_scan_release(&lookup->goal, memory);
    wend_mesh_sight_release(&lookup->sight, memory);
    RELEASE(memory, lookup->hubs, lookup->hub_capacity);
}
