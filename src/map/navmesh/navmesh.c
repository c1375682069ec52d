// Creates a navigation mesh, and supplies its operations.
#include "map/mover.h"

wend_vec2 wend_navmesh_point(const wend_map *map, wend_vec position) {
    const wend_placement *at = &map->placement;
    const wend_vec way = placement_swap(at, vec_minus(position, map->navmesh.origin));
    return (wend_vec2){way.x / at->cell.x, way.y / at->cell.y};
}

wend_vec wend_navmesh_position(const wend_map *map, wend_vec2 point) {
    return vec_plus(map->navmesh.origin,
                    placement_way(&map->placement, (wend_vec){point.x, point.y, 0}));
}

double wend_navmesh_height(const wend_map *map, wend_vec position) {
    return map_has_floors(map)
               ? placement_swap(&map->placement, vec_minus(position, map->navmesh.origin)).z /
                     map->lattice.shape.x
               : 0;
}

wend_vec wend_navmesh_ground(const wend_map *map, const wend_layer_mesh *layer, uint32_t side,
                             wend_vec2 point) {
    return vec_plus(map->navmesh.origin,
                    placement_way(&map->placement,
                                  (wend_vec){point.x, point.y, layer_height(layer, side, point)}));
}

static bool navmesh_contains(const wend_map *map, wend_coord coord) {
    const int32_t most = map_has_floors(map) ? PLANE_LIMIT - 1 : 0;
    return coord.z >= -most && coord.z <= most &&
           plane_box_holds(plane_box_grown(WHOLE_PLANE, -1), coord2_of(coord));
}

static wend_box navmesh_bounds(const wend_map *map) {
    if (map_has_floors(map)) {
        const wend_coord_box all = wend_floors_bounds(map);
        return coord_box_is_empty(all)
                   ? (wend_box){0}
                   : (wend_box){map_place(map, all.min), map_place(map, all.max)};
    }
    wend_plane_box box = EMPTY_PLANE_BOX;
    for (uint32_t slot = 0; slot < map->navmesh.shapes.used; slot++) {
        const wend_placed_shape *shape = navmesh_shape(&map->navmesh, slot);
        if (pool_holds(&map->navmesh.shapes, slot) && shape->sketch.part_count > 0 &&
            shape->sketch.paints[0].role == PAINT_GROUND)
            box = plane_box_union(box, shape->bounds);
    }
    return box.min.x > box.max.x ? (wend_box){0}
                                 : wend_rect(box.min.x, box.min.y, box.max.x, box.max.y);
}

static wend_status navmesh_locate(const wend_map *map, wend_vec position, wend_place *place) {
    const wend_vec2 point = wend_navmesh_point(map, position);
    const double height = wend_navmesh_height(map, position);
    if (isnan(point.x) || isnan(point.y) || isnan(height))
        return WEND_ERROR_ARGUMENT;
    const wend_coord2 rounded = plane_round(point);
    *place = (wend_place){rounded.x, rounded.y, plane_round((wend_vec2){height, 0}).x};
    return max_double(max_double(fabs(point.x), fabs(point.y)), fabs(height)) <= PLANE_LIMIT - 1
               ? WEND_OK
               : WEND_ERROR_OFF_MAP;
}

wend_place wend_navmesh_place(const wend_map *map, wend_vec position) {
    wend_place place;
    return wend_map_from_world(map, position, &place) == WEND_OK
               ? place
               : (wend_place){INT32_MAX, INT32_MAX, 0};
}

static uint32_t navmesh_node(const wend_map *map, wend_coord coord) {
    (void)map;
    (void)coord;
    return NO_NODE;
}

/// A part's winding number at a point of a tile. It is 0 unless `first` is the first of the part's
/// entries to add to it, so that each part counts once.
static int32_t winding_of_part(const wend_tile_node *node, uint32_t first, wend_coord2 point) {
    const wend_entry *entries = node->entries.items;
    int32_t winding = entry_winding_at(&entries[first], node->box.min, point);
    for (uint32_t i = 0, count = winding ? node->entries.count : 0; i < count; i++) {
        const int32_t more = i != first && entries[i].part == entries[first].part
                                 ? entry_winding_at(&entries[i], node->box.min, point)
                                 : 0;
        if (more && i < first)
            return 0;
        winding += more;
    }
    return winding;
}

static uint32_t label_of_shapes(const wend_map *map, wend_coord coord) {
    const wend_tile_tree *tree = &map->navmesh.tree;
    const wend_tile_node *node = &tree->nodes[tree_tile_at(tree, coord2_of(coord))];
    const wend_coord2 point = {coord.x + 1, coord.y + 1};
    wend_blend blend = {0};
    for (uint32_t i = 0; i < node->entries.count; i++) {
        if (!winding_of_part(node, i, point))
            continue;
        const wend_part *part = tree_part(tree, node->entries.items[i].part);
        bool adds_extra = part->paint.extra > 0;
        for (uint32_t j = 0; j < i && adds_extra; j++)
            adds_extra = tree_part(tree, node->entries.items[j].part)->shape != part->shape ||
                         !winding_of_part(node, j, point);
        blend_add(&blend, part->paint, adds_extra);
    }
    return blend_label(&blend);
}

/// With floors there is no ground but a mover's, so the default one's stands for the map's.
static uint32_t label_of_floor(const wend_map *map, wend_coord coord) {
    const wend_layer_mesh *layer = &map->movers->navmesh.bare;
    const uint32_t face = wend_layer_find(layer, coord, USUAL_LEAN).face;
    return face == NO_SIDE ? CLOSED_LABEL : layer->notes[face].label;
}

static uint32_t navmesh_read(const wend_map *map, wend_layer layer, wend_coord coord) {
    if (layer == LAYER_DATA)
        return 0;
    const uint32_t label =
        map_has_floors(map) ? label_of_floor(map, coord) : label_of_shapes(map, coord);
    if (layer == LAYER_TERRAIN)
        return label == CLOSED_LABEL ? WEND_WALL : (wend_terrain)label;
    return label == CLOSED_LABEL ? 0 : (label >> 8) * (RAW_COST_ONE / CELL_COST_ONE);
}

wend_spot wend_view_spot(const wend_view *view, wend_coord coord) {
    const wend_layer_mesh *layer = walked_layer(&view->mover->navmesh);
    wend_spot_memo *memo = view->memo;
    if (!memo)
        return wend_layer_find(layer, coord, USUAL_LEAN);
    memo->count = memo->clock == layer->clock ? memo->count : 0;
    memo->clock = layer->clock;
    for (uint32_t i = 0; i < 2 && i < memo->count; i++)
        if (coord_equals(memo->points[i], coord))
            return memo->spots[i];
    memo->points[memo->count % 2] = coord;
    return memo->spots[memo->count++ % 2] = wend_layer_find(layer, coord, USUAL_LEAN);
}

static uint32_t navmesh_place_cost(const wend_view *view, wend_coord coord) {
    const uint32_t face = wend_view_spot(view, coord).face;
    return face == NO_SIDE
               ? 0
               : label_cell_cost(view->mover->cell_cost,
                                 walked_layer(&view->mover->navmesh)->notes[face].label);
}

static uint64_t navmesh_region(const wend_view *view, wend_coord coord) {
    const wend_side_note *note =
        &walked_layer(&view->mover->navmesh)->notes[wend_view_spot(view, coord).face];
    return wend_piece_region(view->mover, note->tile, note->piece);
}

static int32_t navmesh_steps(const wend_view *view, wend_coord coord, wend_way way,
                             wend_arc *arcs) {
    (void)view;
    (void)coord;
    (void)way;
    (void)arcs;
    return 0;
}

static double navmesh_line_cost(const wend_view *view, wend_coord from, wend_coord to,
                                bool shortest) {
    const wend_layer_mesh *layer = walked_layer(&view->mover->navmesh);
    const wend_spot end = wend_layer_find(layer, to, USUAL_LEAN);
    const wend_spot start = wend_layer_find(layer, from, plane_minus(end.at, coord2_of(from)));
    (void)shortest;
    if (start.face == NO_SIDE || end.face == NO_SIDE)
        return HUGE_VAL;
    const wend_layer_ray ray = wend_layer_connect(layer, view->mover->cell_cost, start, end);
    return ray.wall == NO_SIDE && ray.share == 1
               ? straight_cost(view->map, coord2_of(from), coord2_of(to), ray.rate)
               : HUGE_VAL;
}

static bool navmesh_sees(const wend_view *view, wend_coord from, wend_coord to) {
    return navmesh_line_cost(view, from, to, false) < HUGE_VAL;
}

static wend_status navmesh_rules(const wend_map *map, wend_rules *rules, wend_error *error) {
    const double most = WEND_NAVMESH_RANGE / 4.0 * map->lattice.shape.x;
    if (!(rules->radius >= 0 && rules->radius <= most))
        return wend_fail(error, WEND_ERROR_ARGUMENT, "a radius is from 0 to %g, not %g", most,
                         rules->radius);
    return wend_refuse_rules(map, rules, error);
}

static void navmesh_census(wend_mover *mover) {
    if (mover->map->navmesh.priced_parts > 0)
        mover->pricing = PRICED_BY_CELL;
}

static wend_status navmesh_fault(const wend_mover *mover) {
    return mover->navmesh.fault;
}

static uint32_t navmesh_find_shape(const wend_map *map, wend_id id) {
    const uint32_t slot = pool_find(&map->navmesh.shapes, id);
    return slot != NO_SLOT && navmesh_shape(&map->navmesh, slot)->is_gone ? NO_SLOT : slot;
}

static void navmesh_clear(wend_map *map) {
    wend_floors_unload_all(map);
    for (uint32_t slot = map->navmesh.shapes.used; slot-- > 0;)
        if (pool_holds(&map->navmesh.shapes, slot))
            wend_navmesh_remove_shape(map, slot);
}

static void navmesh_release(wend_map *map) {
    wend_navmesh *navmesh = &map->navmesh;
    for (uint32_t slot = 0; slot < navmesh->shapes.used; slot++)
        if (pool_holds(&navmesh->shapes, slot))
            wend_shape_release(navmesh_shape(navmesh, slot));
    wend_floors_release(map);
    list_release(&navmesh->own_links, &map->memory);
    wend_pool_release(&navmesh->shapes, &map->memory);
    if (navmesh->tree.memory) {
        wend_tile_tree_release(&navmesh->tree);
        wend_workshop_release(&navmesh->shop);
    }
}

#define NAVMESH_OPS                                                                                \
    .type = WEND_MAP_NAVMESH, .is_unbounded = true, .is_continuous = true, .node = navmesh_node,   \
    .contains = navmesh_contains, .bounds = navmesh_bounds, .locate = navmesh_locate,              \
    .nearest = wend_navmesh_nearest, .read = navmesh_read, .add_object = wend_navmesh_add_object,  \
    .move_object = wend_navmesh_move_shape, .remove_object = wend_navmesh_remove_shape,            \
    .find_object = navmesh_find_shape, .clear = navmesh_clear, .release = navmesh_release,         \
    .follow_link = wend_navmesh_follow_link, .settle = wend_navmesh_settle,                        \
    .mover_init = wend_navmesh_mover_init, .mover_release = wend_navmesh_mover_destroy,            \
    .take_census = navmesh_census, .rebuild = wend_navmesh_mover_rebuild, .fault = navmesh_fault,  \
    .region = navmesh_region, .pieces = wend_navmesh_pieces, .place_cost = navmesh_place_cost,     \
    .steps = navmesh_steps, .sees = navmesh_sees, .line_cost = navmesh_line_cost,                  \
    .surface = wend_navmesh_surface

static const wend_map_ops flat_mesh_ops = {NAVMESH_OPS, .name = "a navigation mesh",
                                           .is_flat = true, .complete_rules = navmesh_rules};
static const wend_map_ops floors_ops = {NAVMESH_OPS, .name = "a navigation mesh with floors",
                                        .complete_rules = wend_floors_complete_rules};

static wend_status init_navmesh(wend_map *map, const void *context) {
    const wend_navmesh_options *options = context;
    wend_navmesh *navmesh = &map->navmesh;
    const double quantum = map->placement.cell.x;
    map->lattice.shape = (wend_vec){quantum, quantum, quantum};
    navmesh->origin = options->origin;
    navmesh->shapes = (wend_pool){.item_size = sizeof(wend_placed_shape), .ids = IDS_OF_OBJECTS};
    navmesh->shop.memory = &map->memory;
    if (!IS_ZEROED(options->reserved0) || !IS_ZEROED(options->reserved))
        return wend_fail_reserved(&map->error, "wend_navmesh_options");
    if (!options->floors && (options->tile_size != 0 || options->detail != 0))
        return wend_fail(&map->error, WEND_ERROR_ARGUMENT,
                         "tile_size and detail are for a mesh with floors");
    if (!wend_tile_tree_init(&navmesh->tree, &map->memory))
        return wend_map_fail_memory(map, "a map");
    return options->floors ? wend_floors_init(map, options) : WEND_OK;
}

wend_map *wend_navmesh_make(const wend_navmesh_options *options, bool bare) {
    const double quantum = options->precision == 0 ? 1.0 / 1024 : options->precision;
    if (!(quantum >= 1e-9 && quantum <= 1000)) {
        wend_fail(options->error, WEND_ERROR_ARGUMENT, "a precision is from 1e-9 to 1000, not %g",
                  quantum);
        return NULL;
    }
    // The frame puts a place in the middle of its cell.
    wend_frame frame = {.origin = options->origin,
                        .cell_size = {quantum, quantum, quantum},
                        .axes = options->axes,
                        .flip_rows = options->flip_rows};
    frame.origin.x -= quantum / 2;
    *(frame.axes == WEND_Y_UP ? &frame.origin.z : &frame.origin.y) -=
        frame.flip_rows ? -quantum / 2 : quantum / 2;
    *(frame.axes == WEND_Y_UP ? &frame.origin.y : &frame.origin.z) -=
        options->floors ? quantum / 2 : 0;
    return wend_map_create(&(wend_blueprint){.ops = options->floors ? &floors_ops : &flat_mesh_ops,
                                             .frame = &frame,
                                             .rules = &options->rules,
                                             .allocator = &options->allocator,
                                             .error = options->error,
                                             .init = init_navmesh,
                                             .options = options,
                                             .bare = bare});
}

wend_map *wend_navmesh_create(const wend_navmesh_options *options) {
    static const wend_navmesh_options defaults = {0};
    return wend_navmesh_make(options ? options : &defaults, false);
}
