// A shortcut is found by a flood from a cheapened place. Every step that is new or cheaper begins
// or ends on a place of some shortcut, so between shortcuts a path keeps to the snapshot's steps.
#include "index/index.h"
#include "index/staleness.h"
#include "map/arcs.h"

/// With more places than this in shortcuts, an edit would take long and the bound would be poor.
enum { MAX_SHORTCUT_PLACES = 1024 };

/// Steps share a gate if their heights differ by at most this many of the cheapest steps.
enum { GATE_STEPS = 4 };

typedef struct shortcut_flood {
    wend_index *index;
    const wend_mover *mover;
    wend_coord_set members; ///< Of all shortcuts so far.
    bool steps_only;        ///< The map is a grid whose only arcs are steps.
} shortcut_flood;

uint32_t wend_height_climb(const wend_landmarks *landmarks, const wend_height_range *from,
                           const wend_height_range *to) {
    uint32_t climb = 0;
    for (uint32_t c = 0; c < landmarks->column_count; c++)
        climb = max_uint(climb, max_uint(to->lowest[c], from->highest[c]) - from->highest[c]);
    for (uint32_t c = 0; landmarks->two_way && c < landmarks->column_count; c++)
        climb = max_uint(climb, max_uint(from->lowest[c], to->highest[c]) - to->highest[c]);
    // Each height was rounded down.
    return climb - (climb > 0);
}

static bool has_heights(const wend_index *index, const wend_map *map, wend_coord coord) {
    const size_t slot = wend_index_slot(index, map, coord);
    return slot != NO_HEIGHTS && landmarks_reach(&index->landmarks, slot);
}

/// A cell beside a wall that has opened is cheapened, but need not be part of the shortcut. A
/// shortcut with fewer places appears to save less, which keeps the heuristic stronger.
static bool is_member(const shortcut_flood *flood, wend_coord coord) {
    const wend_snapshot *snapshot = &flood->index->snapshot;
    const wend_mover *mover = flood->mover;
    const uint32_t node = mover->map->ops->node(mover->map, coord);
    if (!has_heights(flood->index, mover->map, coord))
        return true;
    if (!snapshot_is_cheapened(snapshot, node))
        return false;
    if (!flood->steps_only ||
        view_cell_cost(&mover->view, coord) < snapshot_cell_cost(snapshot, node))
        return true;
    const wend_moves *moves = &mover->grid.moves;
    for (uint32_t fresh = moves->legal[node] & ~snapshot->moves.legal[node] & moves->allowed; fresh;
         fresh &= fresh - 1)
        if (has_heights(flood->index, mover->map,
                        coord_of(coord2_walk(coord2_of(coord), lowest_bit(fresh), 1))))
            return true;
    return false;
}

/// How far apart two ranges begin, in the column where that is most.
static uint32_t ranges_apart(const wend_landmarks *landmarks, const wend_height_range *a,
                             const wend_height_range *b) {
    uint32_t apart = 0;
    for (uint32_t c = 0; c < landmarks->column_count; c++)
        apart = max_uint(apart, max_uint(max_uint(a->lowest[c], b->lowest[c]) -
                                             min_uint(a->lowest[c], b->lowest[c]),
                                         max_uint(a->highest[c], b->highest[c]) -
                                             min_uint(a->highest[c], b->highest[c])));
    return apart;
}

static void add_to_gate(const shortcut_flood *flood, wend_shortcut *shortcut, wend_way way,
                        const wend_arc *arc) {
    const wend_landmarks *landmarks = &flood->index->landmarks;
    const size_t slot = wend_index_slot(flood->index, flood->mover->map, arc->coord);
    const uint32_t inset = (uint32_t)min_u64(arc->fixed_cost >> landmarks->shift, UINT32_MAX);
    wend_height_range own;
    height_range_clear(&own);
    height_range_add(&own, landmarks, slot, inset);
    uint32_t *count = &shortcut->gate_counts[way];
    uint32_t best = *count;
    uint64_t least =
        *count == MAX_GATES
            ? UINT64_MAX
            : (uint64_t)GATE_STEPS * flood->mover->cheapest * LENGTH_ONE >> landmarks->shift;
    for (uint32_t i = 0; i < *count; i++) {
        const uint32_t apart = ranges_apart(landmarks, &shortcut->gates[way][i], &own);
        best = apart < least ? i : best;
        least = min_u64(least, apart);
    }
    if (best == *count)
        shortcut->gates[way][(*count)++] = own;
    else
        height_range_add(&shortcut->gates[way][best], landmarks, slot, inset);
}

static void widen_bounds(wend_shortcut *shortcut, const wend_map *map, wend_coord coord) {
    shortcut->bounds =
        coord_box_union(shortcut->bounds, coord_box_of(map_coord_to_log(map, coord)));
}

static void measure_gains(const wend_landmarks *landmarks, wend_shortcut *shortcut) {
    for (uint32_t in = 0; in < shortcut->gate_counts[WAY_IN]; in++)
        for (uint32_t out = 0; out < shortcut->gate_counts[WAY_OUT]; out++)
            for (uint32_t c = 0; c < landmarks->column_count; c++)
                shortcut->gains[in][out] = max_uint(
                    shortcut->gains[in][out], gates_gain(landmarks, &shortcut->gates[WAY_IN][in],
                                                         &shortcut->gates[WAY_OUT][out], c));
}

static bool flood_shortcut(shortcut_flood *flood, wend_coord seed) {
    wend_shortcuts *shortcuts = &flood->index->shortcuts;
    wend_memory *memory = &flood->index->memory;
    const wend_map *map = flood->mover->map;
    if (shortcuts->count == MAX_SHORTCUTS ||
        !RESERVE(memory, shortcuts->items, shortcuts->capacity, shortcuts->count + 1))
        return false;
    wend_shortcut *shortcut = &shortcuts->items[shortcuts->count++];
    *shortcut = (wend_shortcut){.bounds = NOWHERE};
    widen_bounds(shortcut, map, seed);
    uint32_t next = coord_set_count(&flood->members);
    bool room = wend_coord_set_add(&flood->members, memory, seed) != NO_NODE;
    wend_arcs arcs;
    for (; room && next < coord_set_count(&flood->members); next++) {
        room = next < MAX_SHORTCUT_PLACES;
        for (wend_way way = WAY_OUT; way <= WAY_IN; way++) {
            wend_arcs_begin(&arcs, &flood->mover->view, flood->members.coords[next], way);
            for (const wend_arc *arc = arcs_next(&arcs); arc && room; arc = arcs_next(&arcs)) {
                widen_bounds(shortcut, map, arc->coord);
                if (is_member(flood, arc->coord))
                    room = wend_coord_set_add(&flood->members, memory, arc->coord) != NO_NODE;
                else
                    add_to_gate(flood, shortcut, way, arc);
            }
        }
    }
    measure_gains(&flood->index->landmarks, shortcut);
    return room;
}

/// Floods from a cheapened place, or from the places with no heights that it has new steps to.
static bool flood_from_cheapened(shortcut_flood *flood, wend_coord coord) {
    if (!view_cell_cost(&flood->mover->view, coord))
        return true;
    if (is_member(flood, coord))
        return coord_set_holds(&flood->members, coord) || flood_shortcut(flood, coord);
    wend_arcs arcs;
    wend_arcs_begin(&arcs, &flood->mover->view, coord, WAY_OUT);
    for (const wend_arc *arc = arcs_next(&arcs); arc; arc = arcs_next(&arcs))
        if (!has_heights(flood->index, flood->mover->map, arc->coord) &&
            !coord_set_holds(&flood->members, arc->coord) && !flood_shortcut(flood, arc->coord))
            return false;
    return true;
}

static bool flood_all(shortcut_flood *flood) {
    const wend_snapshot *snapshot = &flood->index->snapshot;
    const wend_map *map = flood->mover->map;
    for (uint32_t first = 0; first < snapshot->count; first += 64) {
        for (uint64_t bits = load_bytes(snapshot->cheapened_bits + first / 8); bits;
             bits &= bits - 1) {
            const uint32_t id = first + lowest_bit(bits);
            if (!flood_from_cheapened(
                    flood, map->ops->coord(map, snapshot->nodes ? snapshot->nodes[id] : id)))
                return false;
        }
    }
    return true;
}

static bool tabulate_climbs(wend_index *index) {
    wend_shortcuts *shortcuts = &index->shortcuts;
    const uint32_t gates = shortcuts->count * MAX_GATES;
    if (!RESERVE(&index->memory, shortcuts->climbs, shortcuts->climb_capacity,
                 (uint64_t)gates * gates))
        return false;
    for (uint32_t out = 0; out < gates; out++) {
        const wend_shortcut *from = &shortcuts->items[out / MAX_GATES];
        for (uint32_t in = 0; in < gates; in++) {
            const wend_shortcut *to = &shortcuts->items[in / MAX_GATES];
            *shortcuts_climb(shortcuts, out, in) =
                out % MAX_GATES < from->gate_counts[WAY_OUT] &&
                        in % MAX_GATES < to->gate_counts[WAY_IN]
                    ? wend_height_climb(&index->landmarks, &from->gates[WAY_OUT][out % MAX_GATES],
                                        &to->gates[WAY_IN][in % MAX_GATES])
                    : UINT32_MAX;
        }
    }
    return true;
}

void wend_shortcuts_find(wend_index *index, const wend_mover *mover) {
    wend_shortcuts *shortcuts = &index->shortcuts;
    const wend_snapshot *snapshot = &index->snapshot;
    shortcuts->stamp++;
    shortcuts->count = 0;
    shortcuts->complete = false;
    if (snapshot->cheapened > 0 && snapshot->cheapened <= MAX_SHORTCUT_PLACES &&
        !snapshot->moves_differ) {
        shortcut_flood flood = {.index = index,
                                .mover = mover,
                                .steps_only = !wend_staleness_lists_arcs(snapshot, mover)};
        shortcuts->complete = flood_all(&flood) && tabulate_climbs(index);
        wend_coord_set_release(&flood.members, &index->memory);
    } else {
        wend_shortcuts_release(shortcuts, &index->memory);
    }
}

bool wend_shortcuts_touched(const wend_shortcuts *shortcuts, const wend_mover *mover,
                            wend_coord_box box) {
    wend_coord_box parts[4];
    for (uint32_t i = wend_mover_affected(mover, box, parts); i-- > 0;)
        for (uint32_t j = 0; j < shortcuts->count; j++)
            if (coord_boxes_meet(parts[i], shortcuts->items[j].bounds))
                return true;
    return false;
}

void wend_shortcuts_release(wend_shortcuts *shortcuts, wend_memory *memory) {
    RELEASE(memory, shortcuts->items, shortcuts->capacity);
    RELEASE(memory, shortcuts->climbs, shortcuts->climb_capacity);
    *shortcuts = (wend_shortcuts){.stamp = shortcuts->stamp};
}
