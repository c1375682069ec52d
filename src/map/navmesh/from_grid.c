// Makes a shape of a square grid. It traces the lines between cells that differ, and merges each
// run of sides that has the same two kinds of cell beside it, so that no edge ends inside another.
#include "map/mover.h"

#include "base/table.h"

typedef struct grid_tracer {
    const wend_map *grid;
    wend_sketch sketch;
    wend_table parts; ///< One more than the part of each label.
    bool has_terrain[TERRAIN_COUNT];
    bool skips_walls;
} grid_tracer;

static uint32_t traced_label(const grid_tracer *tracer, wend_coord2 at) {
    const wend_grid *grid = &tracer->grid->grid;
    if (!layout_holds(&grid->layout, at))
        return CLOSED_LABEL;
    const uint32_t cell = layout_cell(&grid->layout, at);
    if (grid->terrain[cell] == WEND_WALL && tracer->skips_walls)
        return CLOSED_LABEL;
    const uint32_t raw = grid->covers  ? grid->covers[cell].own
                         : grid->extra ? grid->extra[cell]
                                       : 0;
    return cell_cost_from_raw(raw) << 8 | grid->terrain[cell];
}

static uint32_t traced_part(grid_tracer *tracer, uint32_t label) {
    wend_sketch *sketch = &tracer->sketch;
    sketch->failed = sketch->failed || !wend_table_reserve(&tracer->parts, sketch->memory, 1);
    if (sketch->failed)
        return 0;
    const wend_pair *pair = table_first(&tracer->parts, label);
    if (pair)
        return pair->value - 1;
    const uint32_t part = wend_sketch_add_part(
        sketch, (wend_paint){PAINT_GROUND, (wend_terrain)label, 0, label >> 8});
    wend_table_add(&tracer->parts, label, part + 1);
    tracer->has_terrain[(wend_terrain)label] = true;
    return part;
}

/// The point that lies `along` a line between rows, or between columns.
static wend_coord2 on_grid_line(bool is_column, int32_t line, int32_t along) {
    return is_column ? (wend_coord2){line, along} : (wend_coord2){along, line};
}

/// Where the corner of a cell with the lowest x and y lies, along the world's horizontal axes.
static wend_vec2 traced_corner(const wend_map *grid, wend_coord2 corner) {
    const wend_placement *at = &grid->placement;
    const wend_vec cells = {(double)grid->lattice.first.x + corner.x,
                            (double)grid->lattice.first.y + corner.y, 0};
    const wend_vec point = placement_swap(at, vec_plus(at->origin, placement_way(at, cells)));
    return (wend_vec2){point.x, point.y};
}

/// Traces the sides between the cells of row or column `line` and those before them.
static void trace_ground(grid_tracer *tracer, bool is_column, int32_t line, int32_t length) {
    uint32_t run[2] = {CLOSED_LABEL, CLOSED_LABEL};
    for (int32_t along = 0, first = 0; along <= length; along++) {
        const uint32_t labels[2] = {traced_label(tracer, on_grid_line(is_column, line, along)),
                                    traced_label(tracer, on_grid_line(is_column, line - 1, along))};
        if (labels[0] == run[0] && labels[1] == run[1])
            continue;
        for (uint32_t side = 0; side < 2 && run[0] != run[1]; side++) {
            if (run[side] == CLOSED_LABEL)
                continue;
            const wend_vec2 ends[2] = {
                traced_corner(tracer->grid, on_grid_line(is_column, line, first)),
                traced_corner(tracer->grid, on_grid_line(is_column, line, along))};
            wend_sketch_add_edge(&tracer->sketch, traced_part(tracer, run[side]),
                                 ends[side != is_column], ends[side == is_column]);
        }
        run[0] = labels[0];
        run[1] = labels[1];
        first = along;
    }
}

/// Whether the default mover is kept from stepping either way between two cells of ground.
static bool is_barrier(const grid_tracer *tracer, wend_coord2 from, wend_coord2 to) {
    const wend_map *grid = tracer->grid;
    const wend_moves *moves = &grid->movers->grid.moves;
    if (traced_label(tracer, from) == CLOSED_LABEL || traced_label(tracer, to) == CLOSED_LABEL)
        return false;
    for (uint32_t i = 0; i < 2; i++) {
        const wend_coord at = coord_of(i ? to : from);
        const wend_coord way = coord_of(i ? plane_minus(from, to) : plane_minus(to, from));
        if (grid->grid.side_count > 0 &&
            grid_shut_exits(&grid->grid, &grid->lattice, at) >> compass_toward(way.x, way.y) & 1U)
            return true;
        if (moves->step_rules.forbid && wend_step_is_forbidden(moves, at, way, 1))
            return true;
    }
    return false;
}

static void trace_barriers(grid_tracer *tracer, uint32_t part, bool is_column, int32_t line,
                           int32_t length, double quantum) {
    for (int32_t along = 0; along < length; along++) {
        const int32_t first = along;
        while (is_barrier(tracer, on_grid_line(is_column, line - 1, along),
                          on_grid_line(is_column, line, along)))
            along++;
        if (along > first)
            wend_sketch_add_stroke(
                &tracer->sketch, part,
                traced_corner(tracer->grid, on_grid_line(is_column, line, first)),
                traced_corner(tracer->grid, on_grid_line(is_column, line, along)), 0, quantum);
    }
}

static const wend_object *grid_object_in(const wend_map *grid, uint32_t slot) {
    const wend_pool *objects = &grid->grid.objects;
    return pool_holds(objects, slot) ? &((const wend_placed_object *)objects->items)[slot].shape
                                     : NULL;
}

static void trace_solid(grid_tracer *tracer, const wend_object *object, double quantum) {
    wend_sketch *sketch = &tracer->sketch;
    const wend_turn turn = wend_turn_by(object->angle);
    const wend_vec at = placement_swap(&tracer->grid->placement, object->position);
    const uint32_t first = sketch->edge_count;
    wend_sketch_add_object(sketch, object, (wend_paint){.role = PAINT_SOLID}, quantum);
    for (uint32_t i = 2 * first; i < 2 * sketch->edge_count; i++) {
        wend_vec2 *end = i % 2 ? &sketch->edges[i / 2].b : &sketch->edges[i / 2].a;
        *end = (wend_vec2){at.x + (end->x * turn.cosine - end->y * turn.sine),
                           at.y + (end->x * turn.sine + end->y * turn.cosine)};
    }
}

static void trace_grid(grid_tracer *tracer, double quantum) {
    const wend_map *grid = tracer->grid;
    const int32_t sides[2] = {grid->lattice.size.x, grid->lattice.size.y};
    for (uint32_t axis = 0; axis < 2; axis++)
        for (int32_t line = 0; line <= sides[!axis]; line++)
            trace_ground(tracer, axis, line, sides[axis]);
    wend_table_release(&tracer->parts, tracer->sketch.memory);
    if (grid->grid.side_count > 0 || grid->movers->grid.moves.step_rules.forbid) {
        const uint32_t part =
            wend_sketch_add_part(&tracer->sketch, (wend_paint){.role = PAINT_SOLID});
        for (uint32_t axis = 0; axis < 2; axis++)
            for (int32_t line = 1; line < sides[!axis]; line++)
                trace_barriers(tracer, part, axis, line, sides[axis], quantum);
    }
    for (uint32_t slot = 0; slot < grid->grid.objects.used; slot++) {
        const wend_object *object = grid_object_in(grid, slot);
        if (object && object->solid)
            trace_solid(tracer, object, quantum);
    }
}

static wend_status check_traced_grid(wend_map *map, const wend_map *grid) {
    if (!map_is(map, WEND_MAP_NAVMESH) || map_has_floors(map))
        return wend_map_fail_unsupported(map, "a grid added to it");
    const char *what = NULL;
    if (!map_is(grid, WEND_MAP_GRID))
        what = grid->ops->name;
    else if (grid->lattice.tiling != WEND_SQUARES)
        what = "a hex grid";
    else if (grid->lattice.wrap_x || grid->lattice.wrap_y)
        what = "a grid that wraps";
    else if (grid->placement.y_up != map->placement.y_up)
        what = "a grid that has another axis up";
    else if (grid->placement.projected && grid->grid.objects.count > 0)
        what = "a grid that has both a projection and objects";
    if (what)
        return wend_fail(&map->error, WEND_ERROR_UNSUPPORTED,
                         "a navigation mesh cannot be made of %s", what);
    if (grid->edit_depth > 0)
        return wend_fail(&map->error, WEND_ERROR_STATE,
                         "the grid is being edited: call wend_map_end_edit on it first");
    return WEND_OK;
}

/// Costs add up only between shapes, so each of these has to be one. Lists their slots in `added`.
static wend_status add_priced_objects(wend_map *map, const wend_map *grid, wend_list *added) {
    wend_status status = WEND_OK;
    for (uint32_t slot = 0; slot < grid->grid.objects.used && status == WEND_OK; slot++) {
        const wend_object *object = grid_object_in(grid, slot);
        wend_id id = 0;
        if (!object || object->solid)
            continue;
        if (!RESERVE(&map->memory, added->items, added->capacity, added->count + 1))
            return wend_map_fail_memory(map, "a shape");
        status = wend_navmesh_add_object(map, object, &id);
        if (status == WEND_OK)
            added->items[added->count++] = pool_find(&map->navmesh.shapes, id);
    }
    return status;
}

wend_status wend_navmesh_add_grid(wend_map *map, const wend_map *grid, wend_id *id) {
    wend_status status = check_traced_grid(map, grid);
    if (status != WEND_OK)
        return status;
    grid_tracer tracer = {.grid = grid,
                          .sketch.memory = &map->memory,
                          .skips_walls = !grid->movers->passable[WEND_WALL]};
    trace_grid(&tracer, map->lattice.shape.x);
    // The costs come first, so that the mesh is made only once.
    bool takes_cost[TERRAIN_COUNT];
    for (uint32_t i = 0; i < TERRAIN_COUNT; i++) {
        const wend_terrain terrain = (wend_terrain)i;
        takes_cost[i] = tracer.has_terrain[i] && wend_mover_terrain_cost(map->movers, terrain) == 1;
        if (takes_cost[i])
            wend_mover_set_terrain_cost(map->movers, terrain,
                                        wend_mover_terrain_cost(grid->movers, terrain));
    }
    wend_list added = {0};
    status = add_priced_objects(map, grid, &added);
    if (status == WEND_OK)
        status = wend_navmesh_add_sketch(map, &tracer.sketch, (wend_vec){0}, 0, id);
    else
        wend_sketch_release(&tracer.sketch);
    while (status != WEND_OK && added.count > 0)
        wend_navmesh_remove_shape(map, added.items[--added.count]);
    for (uint32_t i = 0; status != WEND_OK && i < TERRAIN_COUNT; i++)
        if (takes_cost[i])
            wend_mover_set_terrain_cost(map->movers, (wend_terrain)i, 1);
    list_release(&added, &map->memory);
    return status;
}
