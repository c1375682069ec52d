// Makes the plans that a body lacks, on the game's threads.
#include "base/threads.h"
#include "map/mover.h"

/// Between two reports of progress, each thread gets about this many tiles.
enum { TILES_A_ROUND = 16 };

static void count_terrains(wend_census *census, const wend_floor_plan *plan, bool comes) {
    void (*count)(wend_census *, uint32_t *, uint32_t) = comes ? census_add : census_drop;
    for (uint32_t i = 0; plan && i < plan->sheet_count; i++)
        count(census, &census->cells[plan->sheets[i].terrain], 1);
    for (uint32_t i = 0; plan && i < plan->loop_count; i++)
        if (plan->loops[i].terrain != GROUND_LOOP)
            count(census, &census->cells[plan->loops[i].terrain], 1);
}

void wend_floors_set_plan(wend_map *map, uint32_t build, uint32_t tile, wend_floor_plan *plan) {
    wend_floors *floors = &map->navmesh.floors;
    if (tile >= floors->builds[build].capacity)
        return;
    wend_floor_plan **slot = &floors->builds[build].plans[tile];
    count_terrains(&map->census, plan, true);
    count_terrains(&map->census, *slot, false);
    if (*slot) {
        (*slot)->next_retired = floors->retired;
        floors->retired = *slot;
    }
    *slot = plan;
}

typedef struct tile_job {
    const wend_map *map;
    const wend_sampling *sampling;
    wend_builder *builders; ///< By worker.
    const uint32_t *tiles;
    wend_floor_plan **plans; ///< By item.
} tile_job;

/// Adds those of one tile's triangles that meet the window, unless an earlier tile has them.
static void add_triangles_of(const wend_map *map, wend_builder *builder, uint32_t tile,
                             wend_plane_box window) {
    const wend_navmesh *navmesh = &map->navmesh;
    const wend_list *list = &navmesh->floors.tiles[tile].triangles;
    const wend_coord2 corner = navmesh->tree.nodes[tile].box.min;
    for (uint32_t i = 0; i < list->count; i += 2) {
        const wend_triangles *all = navmesh_shape(navmesh, list->items[i])->triangles;
        const uint32_t *indices = all->indices + 3 * (size_t)list->items[i + 1];
        const wend_coord corners[3] = {all->placed[indices[0]], all->placed[indices[1]],
                                       all->placed[indices[2]]};
        const wend_plane_box box = triangle_box(corners);
        const wend_terrain terrain = all->terrains[list->items[i + 1]];
        if (plane_boxes_meet(box, window) && max_int(box.min.x, window.min.x) >= corner.x &&
            max_int(box.min.y, window.min.y) >= corner.y)
            wend_builder_add(builder, corners, terrain, terrain != WEND_WALL);
    }
}

static void build_tile(void *context, int32_t item, int32_t worker) {
    const tile_job *job = context;
    const wend_navmesh *navmesh = &job->map->navmesh;
    wend_builder *builder = &job->builders[worker];
    if (builder->status != WEND_OK)
        return;
    const wend_plane_box box = navmesh->tree.nodes[job->tiles[item]].box;
    const wend_plane_box window =
        plane_box_grown(box, (int32_t)((job->sampling->pad + 0.5) * job->sampling->cell) + 2);
    wend_builder_begin(builder, job->sampling, box);
    wend_tile_walk walk;
    tile_walk_begin(&walk, &navmesh->tree, window);
    for (uint32_t tile; tile_walk_next(&walk, &tile);)
        if (tile_is_used(&navmesh->floors, tile))
            add_triangles_of(job->map, builder, tile, window);
    wend_builder_find_spans(builder);
    wend_builder_measure_clearance(builder);
    wend_builder_cut_sheets(builder);
    if (builder->status == WEND_OK)
        job->plans[item] = wend_floor_plan_pack(&builder->plan, &builder->memory);
    builder_has(builder, job->plans[item] != NULL);
}

static wend_status run_rounds(const wend_floors *floors, tile_job job, uint32_t count) {
    const uint32_t round =
        floors->progress ? TILES_A_ROUND * (uint32_t)floors->threads.count : count;
    for (uint32_t done = 0;; job.tiles += round, job.plans += round) {
        if (floors->progress && !floors->progress(floors->context, (double)done / count))
            return WEND_ERROR_STATE;
        const uint32_t items = min_uint(round, count - done);
        threads_run(&floors->threads, (int32_t)items, build_tile, &job);
        done += items;
        for (int32_t i = 0; i < floors->threads.count; i++)
            if (job.builders[i].status != WEND_OK)
                return job.builders[i].status;
        if (done == count)
            return !floors->progress || floors->progress(floors->context, 1) ? WEND_OK
                                                                             : WEND_ERROR_STATE;
    }
}

/// Makes the plans of the tiles in the scratch list. On failure it keeps those that were made.
static wend_status build_listed(wend_map *map, uint32_t build) {
    wend_floors *floors = &map->navmesh.floors;
    const uint32_t count = floors->list.count;
    const uint32_t workers = (uint32_t)floors->threads.count;
    const tile_job job = {
        map, &floors->builds[build].sampling,
        wend_memory_take(&map->memory, workers, sizeof(wend_builder)), floors->list.items,
        (wend_floor_plan **)wend_memory_take(&map->memory, count, sizeof(wend_floor_plan *))};
    const bool room = job.builders && job.plans;
    for (uint32_t i = 0; room && i < workers; i++)
        job.builders[i].memory.allocator = map->memory.allocator;
    const wend_status status = room ? run_rounds(floors, job, count) : WEND_ERROR_MEMORY;
    for (uint32_t i = 0; room && i < count; i++)
        wend_floors_set_plan(map, build, job.tiles[i], job.plans[i]);
    for (uint32_t i = 0; room && i < workers; i++) {
        wend_builder_release(&job.builders[i]);
        // What is left is in the plans.
        map->memory.bytes += job.builders[i].memory.bytes;
    }
    RELEASE(&map->memory, job.builders, workers);
    wend_memory_give(&map->memory, (void *)job.plans, count, sizeof(wend_floor_plan *));
    return status;
}

wend_status wend_floors_build(wend_map *map, uint32_t number, const wend_list *nodes) {
    wend_floors *floors = &map->navmesh.floors;
    wend_build *build = &floors->builds[number];
    const uint32_t node_count = map->navmesh.tree.count;
    if (build->is_whole && !nodes)
        return WEND_OK;
    nodes = build->is_whole ? nodes : NULL;
    build->is_whole = false;
    floors->list.count = 0;
    bool room = build_reserve(build, &map->memory, node_count);
    for (uint32_t i = 0; room && i < (nodes ? nodes->count : node_count); i++) {
        const uint32_t tile = nodes ? nodes->items[i] : i;
        if (tile_is_used(floors, tile) && !build->plans[tile])
            room = list_push(&floors->list, &map->memory, tile);
    }
    wend_status status = !room                    ? WEND_ERROR_MEMORY
                         : floors->list.count > 0 ? build_listed(map, number)
                                                  : WEND_OK;
    if (status == WEND_OK && body_leaps(&build->sampling.body)) {
        status = wend_floors_link_leaps(map, number, nodes);
        wend_floors_bar_leaps(map, number, nodes);
    }
    build->is_whole = status == WEND_OK;
    return status;
}
