// A shortcut is found by a flood from an eased place, through all that are eased or have no
// heights. Its range of heights covers those places and their neighbours, so a path that enters and
// leaves it climbs no more than that range.
#include "map/arcs.h"
#include "map/index/index.h"

/// With more places than this in shortcuts, an edit would take long and the bound would be poor.
enum { MAX_SHORTCUT_PLACES = 1024 };

typedef struct shortcut_flood {
    wend_index *index;
    const wend_mover *mover;
    wend_site_set members; ///< Of all shortcuts so far.
    wend_site_set touched; ///< By the last one.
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

static bool is_eased(const wend_baseline *baseline, uint32_t node) {
    const uint32_t id = baseline_id(baseline, node);
    return id != NO_NODE && test_bit(baseline->eased_bits, id);
}

/// Adds a place to the last shortcut's range, and to its members if the flood goes on from there.
static bool touch_place(shortcut_flood *flood, wend_site site) {
    wend_index *index = flood->index;
    wend_shortcuts *shortcuts = &index->shortcuts;
    const wend_map *map = flood->mover->map;
    if (site_set_holds(&flood->touched, site))
        return true;
    if (wend_site_set_add(&flood->touched, &index->memory, site) == NO_NODE)
        return false;
    const size_t slot = wend_index_slot(index, map, site);
    const bool has_heights = slot != NO_HEIGHTS && landmarks_reach(&index->landmarks, slot);
    if (has_heights)
        height_range_add(&shortcuts->ranges[shortcuts->count - 1], &index->landmarks, slot);
    wend_block *bounds = &shortcuts->bounds[shortcuts->count - 1];
    *bounds = block_union(*bounds, block_of(map_has_cells(map) ? site : (wend_site){site.x, 0, 0}));
    return (has_heights && !is_eased(&index->baseline, map->world->node(map, site))) ||
           wend_site_set_add(&flood->members, &index->memory, site) != NO_NODE;
}

static bool flood_shortcut(shortcut_flood *flood, wend_site seed) {
    wend_shortcuts *shortcuts = &flood->index->shortcuts;
    wend_memory *memory = &flood->index->memory;
    const uint32_t count = shortcuts->count;
    if (count == MAX_SHORTCUTS ||
        !RESERVE(memory, shortcuts->ranges, shortcuts->range_capacity, count + 1) ||
        !RESERVE(memory, shortcuts->bounds, shortcuts->bounds_capacity, count + 1))
        return false;
    height_range_clear(&shortcuts->ranges[count]);
    shortcuts->bounds[count] = NOWHERE;
    shortcuts->count++;
    wend_site_set_cut(&flood->touched, 0);
    uint32_t next = site_set_count(&flood->members);
    bool room = touch_place(flood, seed);
    wend_arcs arcs;
    for (; room && next < site_set_count(&flood->members); next++) {
        room = next < MAX_SHORTCUT_PLACES;
        for (wend_way way = WAY_OUT; way <= WAY_IN; way++) {
            wend_arcs_begin(&arcs, &flood->mover->view, flood->members.sites[next], way);
            for (const wend_arc *arc = arcs_next(&arcs); arc && room; arc = arcs_next(&arcs))
                room = touch_place(flood, arc->site);
        }
    }
    return room;
}

static bool flood_all(shortcut_flood *flood) {
    const wend_baseline *baseline = &flood->index->baseline;
    const wend_map *map = flood->mover->map;
    for (uint32_t first = 0; first < baseline->count; first += 64) {
        for (uint64_t bits = load_bytes(baseline->eased_bits + first / 8); bits; bits &= bits - 1) {
            const uint32_t id = first + lowest_bit(bits);
            const wend_site site =
                map->world->site(map, baseline->nodes ? baseline->nodes[id] : id);
            if (!site_set_holds(&flood->members, site) && view_milli(&flood->mover->view, site) &&
                !flood_shortcut(flood, site))
                return false;
        }
    }
    return true;
}

static bool tabulate_climbs(wend_index *index) {
    wend_shortcuts *shortcuts = &index->shortcuts;
    const uint32_t count = shortcuts->count;
    if (!RESERVE(&index->memory, shortcuts->climbs, shortcuts->climb_capacity, count * count))
        return false;
    for (uint32_t pair = 0; pair < count * count; pair++)
        shortcuts->climbs[pair] = wend_height_climb(
            &index->landmarks, &shortcuts->ranges[pair / count], &shortcuts->ranges[pair % count]);
    return true;
}

void wend_shortcuts_find(wend_index *index, const wend_mover *mover) {
    wend_shortcuts *shortcuts = &index->shortcuts;
    const wend_baseline *baseline = &index->baseline;
    shortcuts->stamp++;
    shortcuts->count = 0;
    shortcuts->complete = false;
    if (baseline->eased > 0 && baseline->eased <= MAX_SHORTCUT_PLACES && !baseline->foreign) {
        shortcut_flood flood = {.index = index, .mover = mover};
        shortcuts->complete = flood_all(&flood) && tabulate_climbs(index);
        wend_site_set_release(&flood.members, &index->memory);
        wend_site_set_release(&flood.touched, &index->memory);
    } else {
        wend_shortcuts_release(shortcuts, &index->memory);
    }
}

bool wend_shortcuts_touched(const wend_shortcuts *shortcuts, const wend_mover *mover,
                            wend_block block) {
    wend_block parts[4];
    for (uint32_t i = wend_mover_affected(mover, block, parts); i-- > 0;)
        for (uint32_t j = 0; j < shortcuts->count; j++)
            if (blocks_meet(parts[i], shortcuts->bounds[j]))
                return true;
    return false;
}

void wend_shortcuts_release(wend_shortcuts *shortcuts, wend_memory *memory) {
    RELEASE(memory, shortcuts->ranges, shortcuts->range_capacity);
    RELEASE(memory, shortcuts->climbs, shortcuts->climb_capacity);
    RELEASE(memory, shortcuts->bounds, shortcuts->bounds_capacity);
    *shortcuts = (wend_shortcuts){.stamp = shortcuts->stamp};
}
