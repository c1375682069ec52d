// The rules of a mover in a volume, and the choice between flying and walking.
#include "map/mover.h"

static wend_status complete_range(int32_t *value, const char *name, int32_t usual, int32_t most,
                                  bool can_be_never, wend_error *error) {
    *value = *value ? *value : usual;
    if ((*value >= 1 && *value <= most) || (can_be_never && *value == WEND_NEVER))
        return WEND_OK;
    return wend_fail(error, WEND_ERROR_ARGUMENT, "a mover's %s is from 1 to %d cells%s, not %d",
                     name, most, can_be_never ? ", or WEND_NEVER" : "", *value);
}

wend_status wend_volume_complete_rules(const wend_map *map, wend_rules *rules, wend_error *error) {
    (void)map;
    if (rules->diagonal != 0)
        return wend_fail(error, WEND_ERROR_ARGUMENT,
                         "in a volume a diagonal's length follows from the cell size");
    rules->moves = rules->moves ? rules->moves : rules->walks ? 8 : 26;
    if (!rules->walks && rules->moves != 6 && rules->moves != 18 && rules->moves != 26)
        return wend_fail(error, WEND_ERROR_ARGUMENT, "a flyer has 6, 18 or 26 moves, not %d",
                         rules->moves);
    if (!rules->walks)
        return rules->height ? complete_range(&rules->height, "height", 1, 64, false, error)
                             : WEND_OK;
    if (rules->moves != 4 && rules->moves != 8)
        return wend_fail(error, WEND_ERROR_ARGUMENT, "a walker has 4 or 8 moves, not %d",
                         rules->moves);
    wend_status status = complete_range(&rules->height, "height", 2, 64, false, error);
    if (status == WEND_OK)
        status = complete_range(&rules->step, "step", 1, 64, true, error);
    return status == WEND_OK ? complete_range(&rules->drop, "drop", 3, 1024, true, error) : status;
}

bool wend_volume_mover_init(wend_mover *mover) {
    uint8_t *footing = mover->volume.footing;
    footing[WEND_WATER] = footing[WEND_SLIME] = footing[WEND_LAVA] = WEND_FOOTING_LIQUID;
    footing[WEND_LADDER] = WEND_FOOTING_LADDER;
    if (mover != mover->map->movers)
        memcpy(footing, mover->map->movers->volume.footing, TERRAIN_COUNT);
    return wend_volume_init_pieces(mover);
}

wend_status wend_mover_set_footing(wend_mover *mover, wend_terrain terrain, wend_footing footing) {
    wend_map *map = mover->map;
    if (!map_is(map, WEND_MAP_VOLUME))
        return wend_map_fail_unsupported(map, "footings");
    if (footing < WEND_FOOTING_PLAIN || footing > WEND_FOOTING_LADDER)
        return wend_fail(&map->error, WEND_ERROR_ARGUMENT, "%d is not a footing", footing);
    bool matters = footing != mover->volume.footing[terrain] && map->census.cells[terrain] > 0;
    mover->volume.footing[terrain] = (uint8_t)footing;
    if (matters && mover->rules.walks)
        wend_mover_overhaul(mover, true);
    return WEND_OK;
}

static bool walks(const wend_mover *mover) {
    return mover->rules.walks && mover->pattern.count == 0;
}

void wend_volume_mover_rebuild(wend_mover *mover) {
    if (walks(mover))
        wend_walker_adopt_rules(mover);
    else if (mover->pattern.count == 0)
        wend_flyer_adopt_rules(mover);
}

/// As wend_volume_box_cost(), where only terrain counts. It reads a column a brick at a time.
static uint32_t terrain_cell_cost(const wend_view *view, wend_coord_box box) {
    const wend_bricks *bricks = &view->map->volume[LAYER_TERRAIN];
    const uint32_t *cell_cost = view->mover->cell_cost;
    if (!lattice_holds(&view->map->lattice, box.min) ||
        !lattice_holds(&view->map->lattice, box.max))
        return 0;
    uint32_t highest_cost = 1;
    for (int32_t y = box.min.y; y <= box.max.y; y++) {
        for (int32_t x = box.min.x; x <= box.max.x; x++) {
            for (int32_t z = box.min.z; z <= box.max.z;) {
                const uint32_t node = bricks_node(bricks, (wend_coord){x, y, z});
                const wend_brick *brick = &bricks->table[node / BRICK_NODES];
                const int32_t last = min_int(z | (BRICK_SIDE - 1), box.max.z);
                for (size_t at = stored_index(node); z <= last; z++, at += STORED_LAYER)
                    highest_cost = worse_cell_cost(highest_cost,
                                                   cell_cost[brick_read(brick, LAYER_TERRAIN, at)]);
                if (!highest_cost)
                    return 0;
            }
        }
    }
    return highest_cost;
}

/// Like terrain_cell_cost(), for a wide box. It reads only one cell of each uniform brick.
static uint32_t wide_terrain_cell_cost(const wend_view *view, wend_coord_box box) {
    const wend_bricks *bricks = &view->map->volume[LAYER_TERRAIN];
    if (!lattice_holds(&view->map->lattice, box.min) ||
        !lattice_holds(&view->map->lattice, box.max))
        return 0;
    const wend_coord_box which = volume_bricks_of(box);
    uint32_t highest_cost = 1;
    FOR_EACH_COORD (brick, which) {
        wend_coord_box part = coord_box_overlap(volume_brick(brick), box);
        if (!bricks->table[bricks_node(bricks, part.min) / BRICK_NODES].cells)
            part.max = part.min;
        highest_cost = worse_cell_cost(highest_cost, terrain_cell_cost(view, part));
        if (!highest_cost)
            return 0;
    }
    return highest_cost;
}

uint32_t wend_volume_box_cost(const wend_view *view, wend_coord_box box) {
    if (!view->overlay && view->mover->pricing != PRICED_BY_CELL)
        return box.max.x - box.min.x < 4 ? terrain_cell_cost(view, box)
                                         : wide_terrain_cell_cost(view, box);
    uint32_t highest_cost = 1;
    FOR_EACH_COORD (cell, box) {
        highest_cost = worse_cell_cost(highest_cost, volume_single_cell_cost(view, cell));
        if (!highest_cost)
            break;
    }
    return highest_cost;
}

uint32_t wend_volume_place_cost(const wend_view *view, wend_coord coord) {
    return walks(view->mover) ? wend_walker_place_cost(view, coord)
                              : wend_volume_box_cost(view, mover_body(view->mover, coord));
}

int32_t wend_volume_steps(const wend_view *view, wend_coord coord, wend_way way, wend_arc *arcs) {
    return walks(view->mover) ? wend_walker_steps(view, coord, way, 0, arcs)
                              : wend_flyer_steps(view, coord, way, arcs);
}

uint32_t wend_volume_least_terrain_cost(const wend_mover *mover, wend_coord_box box) {
    const wend_bricks *bricks = &mover->map->volume[LAYER_TERRAIN];
    const wend_coord_box which = volume_bricks_of(box);
    // One less than the cost, so that impassable cells come last.
    uint32_t least = UINT32_MAX - 1;
    FOR_EACH_COORD (brick, which) {
        wend_coord_box part = coord_box_overlap(volume_brick(brick), box);
        if (!bricks->table[bricks_node(bricks, part.min) / BRICK_NODES].cells)
            part.max = part.min;
        FOR_EACH_COORD (cell, part)
            least = min_uint(least, mover->cell_cost[bricks_read(bricks, LAYER_TERRAIN, cell)] - 1);
    }
    return least + 1;
}

bool wend_volume_may_stand(const wend_mover *mover, wend_coord_box box) {
    const wend_bricks *bricks = &mover->map->volume[LAYER_TERRAIN];
    const wend_coord_box which = volume_bricks_of(box);
    if (!coord_equals(which.min, which.max) || !wend_bricks_are_uniform(bricks, box))
        return true;
    const uint32_t terrain = bricks_read(bricks, LAYER_TERRAIN, box.min);
    if (!mover->passable[terrain])
        return false;
    if (!walks(mover) || box.min.z == 0 || mover->volume.footing[terrain] != WEND_FOOTING_PLAIN)
        return true;
    // A brick holds the cells that touch it, so only a wider body can find ground beyond that.
    const wend_coord beyond = {max_int(mover->body.x - 1, 0), max_int(mover->body.y - 1, 0), 0};
    const wend_coord_box feet = {box.min, coord_plus(box.max, beyond)};
    return !wend_bricks_are_uniform(bricks,
                                    coord_box_overlap(feet, lattice_box(&mover->map->lattice)));
}

/// Visits the nodes of the places to stand in a box, and counts them. `visit` may be NULL.
static int64_t visit_places(const wend_mover *mover, wend_coord_box box,
                            void (*visit)(void *context, uint32_t node), void *context) {
    const wend_coord_box bricks = volume_bricks_of(box);
    int64_t count = 0;
    FOR_EACH_COORD (brick, bricks) {
        const wend_coord_box part = coord_box_overlap(volume_brick(brick), box);
        if (!wend_volume_may_stand(mover, part))
            continue;
        FOR_EACH_COORD (coord, part) {
            if (!wend_volume_place_cost(&mover->view, coord))
                continue;
            count++;
            if (visit)
                visit(context, bricks_node(&mover->map->volume[LAYER_TERRAIN], coord));
        }
    }
    return count;
}

int64_t wend_volume_open_count(const wend_mover *mover) {
    return walks(mover) || !IS_ZEROED(mover->body)
               ? visit_places(mover, lattice_box(&mover->map->lattice), NULL, NULL)
               : wend_mover_passable_count(mover);
}

typedef struct place_list {
    wend_list *nodes;
    wend_memory *memory;
} place_list;

static void list_place(void *context, uint32_t node) {
    const place_list *list = context;
    list_push(list->nodes, list->memory, node);
}

bool wend_volume_list_places(const wend_mover *mover, wend_list *nodes, wend_memory *memory) {
    const int64_t count = visit_places(mover, lattice_box(&mover->map->lattice), list_place,
                                       &(place_list){nodes, memory});
    return count == nodes->count;
}
