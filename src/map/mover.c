// A mover's rules and costs, and keeping what it derives from the map up to date.
#include "map/mover.h"

/// What following one cell's flip costs at least, where a rebuild costs 1 a cell.
enum { WORK_A_FLIP = 64 };

static uint64_t rebuild_work(const wend_mover *mover) {
    return mover->map->layout.size;
}

static void owe_rebuild(wend_mover *mover) {
    mover->work = rebuild_work(mover) + 1;
}

static bool owes_rebuild(const wend_mover *mover) {
    return mover->work > rebuild_work(mover);
}

void wend_mover_settle(wend_mover *mover) {
    const wend_map *map = mover->map;
    if (map->edit_depth > 0)
        return;
    if (owes_rebuild(mover)) {
        wend_moves_rebuild(&mover->moves, map->terrain, mover->passable);
        wend_jump_rows_rebuild(&mover->jump_rows, &mover->moves);
        wend_regions_rebuild(&mover->regions, &mover->moves);
        mover->open_count = (uint32_t)wend_mover_open_count(mover);
    }
    mover->work = 0;
}

/// Flips the cells of `area` that are out of date, until a rebuild would be cheaper. With `dry`,
/// only finds out whether it is.
WEND_INLINE void flip_area(wend_mover *mover, wend_area area, bool dry) {
    const wend_map *map = mover->map;
    uint64_t flips = 0;
    for (int32_t y = area.min.y; y <= area.max.y; y++) {
        for (int32_t x = area.min.x; x <= area.max.x; x++) {
            wend_spot spot = {x, y};
            uint32_t cell = layout_cell(&map->layout, spot);
            bool opens = mover->passable[map->terrain[cell]];
            if (opens == moves_is_open(&mover->moves, cell))
                continue;
            if (dry && ++flips * WORK_A_FLIP > rebuild_work(mover))
                owe_rebuild(mover);
            if (owes_rebuild(mover))
                return;
            if (dry)
                continue;
            wend_jump_rows_flip(&mover->jump_rows, &mover->moves, spot);
            mover->work += WORK_A_FLIP + wend_regions_flip(&mover->regions, &mover->moves, spot);
            mover->open_count += opens ? 1 : 0U - 1;
        }
    }
}

void wend_mover_follow(wend_mover *mover, wend_area area) {
    if (area.min.x != area.max.x || area.min.y != area.max.y)
        flip_area(mover, area, true);
    flip_area(mover, area, false);
    wend_mover_settle(mover);
}

void wend_mover_take_census(wend_mover *mover) {
    const wend_map *map = mover->map;
    uint32_t cheapest = UINT32_MAX;
    uint32_t second = UINT32_MAX;
    bool extras = false;
    for (uint32_t terrain = 0; terrain < TERRAIN_COUNT; terrain++) {
        if (!mover->passable[terrain] || map->cell_count[terrain] == 0)
            continue;
        uint32_t milli = mover->milli[terrain];
        if (milli != cheapest)
            second = min_uint(second, milli > cheapest ? milli : cheapest);
        cheapest = min_uint(cheapest, milli);
        extras |= map->extra_count[terrain] > 0;
    }
    mover->pricing = second < UINT32_MAX ? PRICED_BY_TERRAIN : PRICED_ALIKE;
    mover->cheapest = min_uint(cheapest, MILLI_MAX);
    mover->margin = min_uint(mover->cheapest, second - mover->cheapest);
    if (extras) {
        uint32_t size = 0;
        while (map->extras_by_size[size] == 0)
            size++;
        mover->pricing = PRICED_BY_CELL;
        mover->margin = min_uint(mover->margin, milli_from_fine(1U << size) + 1);
    }
}

static wend_status check_rules(const wend_rules *rules, wend_error *error) {
    if (!IS_ZEROED(rules->reserved))
        return wend_fail_reserved(error, "wend_rules");
    if (rules->moves != 0 && rules->moves != 4 && rules->moves != 8)
        return wend_fail(error, WEND_ERROR_ARGUMENT, "a square grid has 4 or 8 moves, not %d",
                         rules->moves);
    if (rules->corners < WEND_CORNERS_AVOID || rules->corners > WEND_CORNERS_SQUEEZE)
        return wend_fail(error, WEND_ERROR_ARGUMENT, "%d is not a corner rule", rules->corners);
    if (rules->diagonal != 0 && !(rules->diagonal >= 1 && rules->diagonal <= 2))
        return wend_fail(error, WEND_ERROR_ARGUMENT, "a diagonal's length is from 1 to 2, not %g",
                         rules->diagonal);
    return WEND_OK;
}

static void adopt_rules(wend_mover *mover, const wend_rules *rules) {
    mover->diagonal = rules->diagonal != 0 ? rules->diagonal : SQRT2;
    mover->corners = rules->corners;
    mover->moves.allowed = rules->moves == 4 ? STRAIGHT_MOVES : ALL_MOVES;
    mover->moves.corners = rules->moves == 4 ? WEND_CORNERS_AVOID : rules->corners;
    mover->length[0] = LENGTH_ONE;
    mover->length[1] = (uint32_t)floor(mover->diagonal * LENGTH_ONE + 0.5);
    owe_rebuild(mover);
    wend_mover_settle(mover);
}

static void adopt_cost(wend_mover *mover, uint32_t terrain, uint32_t fine) {
    mover->fine[terrain] = fine;
    mover->milli[terrain] = milli_from_fine(fine);
    mover->passable[terrain] = fine != 0;
}

static const wend_rules default_rules = {0};

wend_mover *wend_mover_create(wend_map *map, const wend_rules *rules) {
    rules = rules ? rules : &default_rules;
    if (check_rules(rules, &map->error) != WEND_OK)
        return NULL;
    wend_mover *mover = wend_memory_take(&map->memory, 1, sizeof *mover);
    const wend_mover *model = map->movers;
    if (mover) {
        wend_mover **link = model ? &map->movers->next : &map->movers;
        mover->map = map;
        mover->next = *link;
        *link = mover;
    }
    if (!mover || !wend_moves_init(&mover->moves, &map->layout, &map->memory) ||
        !wend_jump_rows_init(&mover->jump_rows, &map->layout, &map->memory) ||
        !wend_regions_init(&mover->regions, &map->layout, &map->memory)) {
        if (mover)
            wend_mover_release(mover);
        wend_fail(&map->error, WEND_ERROR_MEMORY, "no memory for a mover on a grid of %d x %d",
                  map->layout.width, map->layout.height);
        return NULL;
    }
    for (uint32_t terrain = 0; terrain < TERRAIN_COUNT; terrain++)
        adopt_cost(mover, terrain,
                   model ? model->fine[terrain] : FINE_ONE * (terrain != WEND_WALL));
    wend_mover_take_census(mover);
    adopt_rules(mover, rules);
    return mover;
}

void wend_mover_release(wend_mover *mover) {
    wend_map *map = mover->map;
    wend_mover **link = &map->movers;
    while (*link != mover)
        link = &(*link)->next;
    *link = mover->next;
    wend_moves_release(&mover->moves, &map->memory);
    wend_jump_rows_release(&mover->jump_rows, &map->layout, &map->memory);
    wend_regions_release(&mover->regions, &map->layout, &map->memory);
    wend_memory_give(&map->memory, mover, 1, sizeof *mover);
}

void wend_mover_destroy(wend_mover *mover) {
    if (mover && mover != mover->map->movers)
        wend_mover_release(mover);
}

wend_mover *wend_map_default_mover(const wend_map *map) {
    return map->movers;
}

void wend_mover_rules(const wend_mover *mover, wend_rules *rules) {
    *rules = (wend_rules){.moves = mover->moves.allowed == ALL_MOVES ? 8 : 4,
                          .corners = mover->corners,
                          .diagonal = mover->diagonal};
}

wend_status wend_mover_set_rules(wend_mover *mover, const wend_rules *rules) {
    rules = rules ? rules : &default_rules;
    wend_status status = check_rules(rules, &mover->map->error);
    if (status == WEND_OK) {
        mover->map->revision++;
        adopt_rules(mover, rules);
    }
    return status;
}

double wend_mover_terrain_cost(const wend_mover *mover, wend_terrain terrain) {
    return mover->passable[terrain] ? (double)mover->fine[terrain] / FINE_ONE : WEND_IMPASSABLE;
}

wend_status wend_mover_set_terrain_cost(wend_mover *mover, wend_terrain terrain, double cost) {
    wend_map *map = mover->map;
    bool passable = cost != WEND_IMPASSABLE;
    if (passable && !(cost >= WEND_MIN_COST && cost <= WEND_MAX_COST))
        return wend_fail(&map->error, WEND_ERROR_ARGUMENT,
                         "terrain %d cannot cost %g: a cost is from %g to %g, or WEND_IMPASSABLE",
                         terrain, cost, WEND_MIN_COST, WEND_MAX_COST);
    uint32_t fine = passable ? fine_from_cost(cost) : 0;
    if (fine == mover->fine[terrain])
        return WEND_OK;
    bool flips = passable != mover->passable[terrain] && map->cell_count[terrain] > 0;
    map->revision += map->cell_count[terrain] > 0;
    adopt_cost(mover, terrain, fine);
    wend_mover_take_census(mover);
    if (flips)
        wend_mover_follow(mover, layout_area(&map->layout));
    return WEND_OK;
}
