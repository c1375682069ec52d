// Gives a level a navigation mesh: a new one, or one in place of the grid or volume that was read.
#include "io/level.h"

#include "wend/floors.h"

#include <stdlib.h>

/// Swaps between the world's axes and those with z up, either way.
static wend_vec swap_up(wend_axes axes, wend_vec at) {
    return axes == WEND_Y_UP ? (wend_vec){at.x, at.z, at.y} : at;
}

static wend_frame frame_of(const wend_map *map) {
    wend_grid_options layout;
    wend_map_layout(map, &layout);
    return layout.frame;
}

wend_place wend_ground_place(const wend_map *map, wend_vec point) {
    if (!wend_navmesh_has_floors(map))
        return wend_navmesh_place(map, swap_up(frame_of(map).axes, point));
    const wend_mover *mover = wend_map_default_mover(map);
    wend_rules rules;
    wend_mover_rules(mover, &rules);
    // A position may be a step off the floor, and also right against a wall.
    const double reach = hypot(fmax(rules.max_climb, rules.body_height / 10), 1.25 * rules.radius);
    wend_place place;
    return wend_mover_snap(mover, point, reach, &place) == WEND_OK ? place
                                                                   : wend_navmesh_place(map, point);
}

wend_vec wend_ground_position(const wend_map *map, wend_place place) {
    const wend_vec world = wend_map_to_world(map, place);
    return wend_navmesh_has_floors(map) ? world : swap_up(frame_of(map).axes, world);
}

/// A power of ten, so that decimals come back as they were given. It leaves a range of at least 16
/// times the level's extent.
static double precision_for(double extent) {
    static const double steps[] = {1e-9, 1e-8, 1e-7, 1e-6, 1e-5, 1e-4, 1e-3,
                                   1e-2, 1e-1, 1,    1e1,  1e2,  1e3};
    size_t i = extent >= 1 || extent == 0 ? 4 : 0;
    while (i + 1 < sizeof steps / sizeof *steps && 16 * extent > WEND_NAVMESH_RANGE * steps[i])
        i++;
    return steps[i];
}

/// `box` is along the two horizontal axes, and its first z is the height of the ground.
static wend_map *create_navmesh(const wend_vec box[2], const wend_frame *frame,
                                const wend_level_options *options) {
    const double precision = precision_for(fmax(box[1].x - box[0].x, box[1].y - box[0].y));
    // The origin stays at 0 unless the level lies far from there.
    const double stride = 1e8 * precision;
    const wend_vec origin = {floor((box[0].x / 2 + box[1].x / 2) / stride + 0.5) * stride,
                             floor((box[0].y / 2 + box[1].y / 2) / stride + 0.5) * stride,
                             box[0].z};
    wend_map *map =
        wend_navmesh_create(&(wend_navmesh_options){.precision = precision,
                                                    .origin = swap_up(frame->axes, origin),
                                                    .axes = frame->axes,
                                                    .flip_rows = frame->flip_rows,
                                                    .rules = options->rules,
                                                    .allocator = options->allocator,
                                                    .error = options->error});
    if (map)
        wend_map_begin_edit(map);
    return map;
}

wend_status wend_level_start_navmesh(wend_level *level, const wend_vec box[2],
                                     const wend_level_options *options) {
    if (wend_level_refuse_floors("a flat level", options) != WEND_OK)
        return WEND_ERROR_ARGUMENT;
    level->map = create_navmesh(box, &options->frame, options);
    return level->map ? WEND_OK : options->error->status;
}

wend_status wend_level_refuse_navmesh(const char *what, const wend_level_options *options) {
    if (options->navmesh)
        return wend_io_fail(options->error, WEND_ERROR_UNSUPPORTED,
                            "--navmesh needs a level with a surface, not %s", what);
    return options->rules.radius == 0
               ? WEND_OK
               : wend_io_fail(options->error, WEND_ERROR_ARGUMENT,
                              "--radius is for a navigation mesh, not %s", what);
}

wend_status wend_level_refuse_floors(const char *what, const wend_level_options *options) {
    const char *option = options->one_sided ? "--one-sided" : NULL;
    option = options->detail != 0 ? "--detail" : option;
    option = options->tile_size != 0 ? "--tile-size" : option;
    option = options->rules.overhangs ? "--overhang" : option;
    option = options->rules.jump_height != 0 ? "--jump-height" : option;
    option = options->rules.jump_length != 0 ? "--jump" : option;
    option = options->rules.body_height != 0 ? "--height" : option;
    return option ? wend_io_fail(options->error, WEND_ERROR_ARGUMENT,
                                 "%s is for a 3D level as a navigation mesh, not %s", option, what)
                  : WEND_OK;
}

wend_status wend_level_note_ledges(wend_level *level, int64_t count, wend_error *error) {
    return count == 0 ? WEND_OK
                      : wend_level_add_note(level, true, error,
                                            "a navigation mesh has no one-way sides, so %lld of "
                                            "them block both ways; use one-way links instead",
                                            (long long)count);
}

/// The cells in and next to the corners hold all the others, however the frame slants them.
static void bound_grid(const wend_map *grid, wend_vec box[2]) {
    const wend_box cells = wend_map_bounds(grid);
    const wend_vec zero = wend_ground_position(grid, wend_xy(0, 0));
    const wend_vec across = wend_ground_position(grid, wend_xy(1, 1));
    const double border = fabs(across.x - zero.x) + fabs(across.y - zero.y);
    box[0] = (wend_vec){HUGE_VAL, HUGE_VAL, zero.z};
    box[1] = (wend_vec){-HUGE_VAL, -HUGE_VAL, zero.z};
    for (uint32_t i = 0; i < 4; i++) {
        const wend_vec at = wend_ground_position(
            grid, wend_xy(i & 1 ? cells.max.x : cells.min.x, i & 2 ? cells.max.y : cells.min.y));
        box[0] = (wend_vec){fmin(box[0].x, at.x - border), fmin(box[0].y, at.y - border), zero.z};
        box[1] = (wend_vec){fmax(box[1].x, at.x + border), fmax(box[1].y, at.y + border), zero.z};
    }
}

static wend_place middle_of(const wend_map *mesh, const wend_map *grid, wend_place cell) {
    return wend_navmesh_place(mesh, wend_map_to_world(grid, cell));
}

/// A grid's costs count cells, and a mesh's count world units.
static wend_status copy_links(const wend_level *level, const wend_map *grid, wend_error *error) {
    const int64_t count = wend_map_links(grid, NULL, NULL, 0);
    wend_link_info *links = calloc((size_t)count + 1, sizeof *links);
    if (!links)
        return wend_io_fail_memory(error);
    wend_map_links(grid, NULL, links, count);
    wend_map *mesh = level->map;
    wend_status status = WEND_OK;
    for (const wend_link_info *link = links; link < links + count && status == WEND_OK; link++) {
        wend_id id = 0;
        status =
            wend_link_add(mesh, middle_of(mesh, grid, link->from), middle_of(mesh, grid, link->to),
                          link->cost * frame_of(grid).cell_size.x,
                          &(wend_link_options){.one_way = link->one_way, .kind = link->kind}, &id);
        if (status == WEND_OK)
            status = wend_link_set_enabled(mesh, id, link->enabled);
    }
    free(links);
    return wend_level_check(level, status, error);
}

static wend_status copy_grid(wend_level *level, const wend_map *grid, wend_error *error) {
    const wend_mover *from = wend_map_default_mover(grid);
    wend_mover *to = wend_map_default_mover(level->map);
    for (uint32_t i = 0; i < LEGEND_SIZE; i++) {
        wend_mover_set_terrain_cost(to, (uint8_t)i, wend_mover_terrain_cost(from, (uint8_t)i));
        wend_mover_set_kind_cost(to, (uint8_t)i, wend_mover_kind_cost(from, (uint8_t)i));
    }
    wend_named *places = (void *)level->places.items.bytes;
    for (size_t i = 0; i < names_count(&level->places); i++)
        places[i].place = middle_of(level->map, grid, places[i].place);
    level->stagger = WEND_SQUARES;
    const wend_status status =
        wend_level_check(level, wend_navmesh_add_grid(level->map, grid, NULL), error);
    return status == WEND_OK ? copy_links(level, grid, error) : status;
}

static wend_status replace_volume(wend_level *level, const wend_level_options *options) {
    wend_map *volume = level->map;
    wend_map_end_edit(volume);
    level->map = NULL;
    wend_status status = wend_level_floor_volume(level, volume, options);
    wend_named *places = (void *)level->places.items.bytes;
    for (size_t i = 0; i < names_count(&level->places) && status == WEND_OK; i++)
        places[i].place = middle_of(level->map, volume, places[i].place);
    if (status == WEND_OK && wend_map_links(volume, NULL, NULL, 0) > 0)
        status =
            wend_level_add_note(level, true, options->error, "the volume's links are left out");
    wend_map_destroy(volume);
    return status;
}

wend_status wend_level_make_navmesh(wend_level *level, const wend_level_options *options) {
    wend_map *grid = level->map;
    const wend_map_type type = wend_map_type_of(grid);
    if (!options->navmesh || type == WEND_MAP_NAVMESH)
        return WEND_OK;
    if (type == WEND_MAP_GRAPH)
        return wend_level_refuse_navmesh("a graph", options);
    if (type == WEND_MAP_VOLUME)
        return replace_volume(level, options);
    const wend_frame frame = frame_of(grid);
    wend_vec box[2];
    bound_grid(grid, box);
    wend_map *mesh = create_navmesh(box, &frame, options);
    if (!mesh)
        return options->error->status;
    wend_map_end_edit(grid);
    level->map = mesh;
    const wend_status status = copy_grid(level, grid, options->error);
    wend_map_destroy(grid);
    return status;
}
