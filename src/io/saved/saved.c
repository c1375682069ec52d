// Levels as .wend files: a saved map, with the level's metadata attached. Options change the saved
// default mover only where they differ from it.
#include "io/base/file.h"
#include "io/level.h"
#include "wend/floors.h"

#include <stdlib.h>
#include <string.h>

static wend_status write_map(const wend_map *map, const wend_save_options *options,
                             const char *path, size_t *size) {
    const wend_status asked = wend_map_save(map, options, NULL, 0, size);
    if (asked != WEND_OK)
        return asked;
    void *bytes = malloc(*size);
    wend_status status = bytes ? wend_map_save(map, options, bytes, *size, size)
                               : wend_io_fail_memory(options->error);
    if (status == WEND_OK)
        status = wend_file_replace(path, bytes, *size, options->error);
    free(bytes);
    return status;
}

wend_status wend_level_save(const wend_level *level, const char *path, size_t *size,
                            wend_error *error) {
    if (!*path || strcmp(path, "-") == 0)
        return wend_io_fail(error, WEND_ERROR_ARGUMENT, "a level is saved to a file, not to '%s'",
                            path);
    wend_error cause = {0};
    wend_buffer metadata = {0};
    size_t written = 0;
    wend_status status = wend_metadata_write(level, &metadata, &cause);
    const wend_save_options options = {.attachment = {metadata.bytes, metadata.size},
                                       .error = &cause};
    if (status == WEND_OK)
        status = write_map(level->map, &options, path, &written);
    wend_buffer_release(&metadata);
    if (status != WEND_OK)
        return wend_io_blame(error, wend_io_fail(error, status, "%s", cause.message), path, 0);
    if (size)
        *size = written;
    return WEND_OK;
}

static void count_polygon(void *counts, const wend_navmesh_polygon *polygon) {
    ((int64_t *)counts)[polygon->terrain]++;
}

/// For a map that a game saved: its terrains are named by their numbers.
static void count_terrains(wend_level *level) {
    const wend_map *map = level->map;
    const wend_map_type type = wend_map_type_of(map);
    const wend_box box = wend_map_bounds(map);
    int64_t cells[LEGEND_SIZE] = {0};
    if (type == WEND_MAP_NAVMESH)
        wend_navmesh_each_polygon(wend_map_default_mover(map), count_polygon, cells);
    const bool has_cells = type != WEND_MAP_GRAPH && type != WEND_MAP_NAVMESH;
    for (int64_t z = box.min.z; z <= box.max.z && has_cells; z++)
        for (int64_t y = box.min.y; y <= box.max.y; y++)
            for (int64_t x = box.min.x; x <= box.max.x; x++)
                cells[wend_map_terrain(map, wend_xyz((int32_t)x, (int32_t)y, (int32_t)z))]++;
    wend_legend_describe(&level->legend, map, cells);
}

/// Whether an option is either not given, or what was saved.
static bool agrees(double given, double saved) {
    return given == 0 || given == saved;
}

static bool vec_agrees(wend_vec given, wend_vec saved) {
    return agrees(given.x, saved.x) && agrees(given.y, saved.y) && agrees(given.z, saved.z);
}

static bool shape_agrees(const wend_frame *given, const wend_frame *saved) {
    bool same = agrees(given->hex_side, saved->hex_side);
    for (int32_t i = 0; i < 4; i++)
        same &= agrees(given->projection[i], saved->projection[i]);
    return same;
}

static wend_status refuse_change(const char *option, wend_error *error) {
    return wend_io_fail(error, WEND_ERROR_ARGUMENT,
                        "%s cannot change a saved map; bake it again from its source", option);
}

static wend_status check_layout(const wend_grid_options *saved, const wend_level_options *options) {
    const wend_frame *frame = &options->frame;
    const char *option = NULL;
    if (!agrees(options->tiling, saved->tiling))
        option = "--hex";
    else if (!agrees(options->wrap_x, saved->wrap_x) || !agrees(options->wrap_y, saved->wrap_y))
        option = "--wrap";
    else if (!vec_agrees(frame->cell_size, saved->frame.cell_size))
        option = "--cell-size";
    else if (!vec_agrees(frame->origin, saved->frame.origin))
        option = "--origin";
    else if (frame->centered || !agrees(frame->axes, saved->frame.axes) ||
             !agrees(frame->flip_rows, saved->frame.flip_rows) ||
             !shape_agrees(frame, &saved->frame))
        option = "a frame";
    return option ? refuse_change(option, options->error) : WEND_OK;
}

/// Fills in a rule that was not given. Returns whether it then differs from the saved one.
static bool overrides(int32_t *given, int32_t saved) {
    *given = *given ? *given : saved;
    return *given != saved;
}

static bool overrides_number(double *given, double saved) {
    *given = *given != 0 ? *given : saved;
    return *given != saved;
}

static wend_status change_rules(wend_level *level, wend_rules rules, bool flies,
                                wend_error *error) {
    wend_mover *mover = wend_map_default_mover(level->map);
    wend_rules saved;
    wend_mover_rules(mover, &saved);
    bool differs = rules.walks && !saved.walks;
    // A flyer's moves and height are not a walker's.
    if (differs)
        saved.moves = saved.height = 0;
    if (flies && saved.walks) {
        saved = (wend_rules){.corners = saved.corners, .size = saved.size};
        differs = true;
    }
    rules.walks |= saved.walks;
    differs |= overrides_number(&rules.diagonal, saved.diagonal);
    differs |= overrides_number(&rules.climb_cost, saved.climb_cost);
    differs |= overrides_number(&rules.descent_cost, saved.descent_cost);
    differs |= overrides_number(&rules.max_climb, saved.max_climb);
    differs |= overrides_number(&rules.max_descent, saved.max_descent);
    differs |= overrides_number(&rules.slope, saved.slope);
    differs |= overrides_number(&rules.radius, saved.radius);
    differs |= overrides(&rules.moves, saved.moves);
    differs |= overrides(&rules.corners, saved.corners);
    differs |= overrides(&rules.size, saved.size);
    differs |= overrides(&rules.height, saved.height);
    differs |= overrides(&rules.step, saved.step);
    differs |= overrides(&rules.drop, saved.drop);
    return differs ? wend_level_check(level, wend_mover_set_rules(mover, &rules), error) : WEND_OK;
}

/// A saved mesh with floors has no triangles, so the core refuses a body that it was not built for.
static wend_status change_body(wend_level *level, const wend_level_options *options) {
    wend_mover *mover = wend_map_default_mover(level->map);
    wend_rules saved;
    wend_mover_rules(mover, &saved);
    wend_rules rules = wend_floor_rules(options->rules, &saved);
    const char *option = options->one_sided ? "--one-sided" : NULL;
    option = options->detail != 0 ? "--detail" : option;
    option = options->tile_size != 0 ? "--tile-size" : option;
    const bool differs = rules.radius != saved.radius || rules.body_height != saved.body_height ||
                         rules.max_climb != saved.max_climb || rules.slope != saved.slope ||
                         fmax(rules.max_descent, 0) != fmax(saved.max_descent, 0) ||
                         rules.jump_length != saved.jump_length ||
                         rules.jump_height != saved.jump_height ||
                         rules.overhangs != saved.overhangs;
    if (option)
        return refuse_change(option, options->error);
    const wend_status status = differs ? wend_mover_set_rules(mover, &rules) : WEND_OK;
    return status == WEND_OK
               ? status
               : wend_io_fail(options->error, status, "%.300s; bake it again from its source",
                              wend_map_error(level->map));
}

static wend_status change_mover(wend_level *level, const wend_level_options *options) {
    if (wend_navmesh_has_floors(level->map))
        return change_body(level, options);
    const wend_status status = wend_map_type_of(level->map) == WEND_MAP_VOLUME
                                   ? wend_level_check_volume(options)
                                   : wend_level_refuse_floors("this saved map", options);
    return status == WEND_OK ? change_rules(level, options->rules, options->flies, options->error)
                             : status;
}

static wend_status change_cost(wend_level *level, wend_named_cost given, wend_error *error) {
    wend_mover *mover = wend_map_default_mover(level->map);
    // The cells have their terrains already, so a letter in the other case cannot be a new one.
    int32_t terrain = wend_legend_index(&level->legend, given.terrain);
    given.terrain = terrain >= 0 ? level->legend.entries[terrain].name : given.terrain;
    const wend_status status = wend_legend_give_cost(&level->legend, given, error);
    if (status != WEND_OK)
        return status;
    terrain = wend_legend_index(&level->legend, given.terrain);
    if (terrain < 0)
        return WEND_OK;
    wend_mover_set_terrain_cost(mover, (wend_terrain)terrain, given.cost);
    const int32_t kind = wend_kinds_index(&level->kinds, level->legend.entries[terrain].name);
    if (kind >= 0 && terrain > WEND_WALL)
        wend_mover_set_kind_cost(mover, (wend_kind)kind, given.cost);
    return WEND_OK;
}

static wend_status apply_options(wend_level *level, const wend_level_options *options) {
    wend_grid_options layout;
    wend_map_layout(level->map, &layout);
    wend_status status = check_layout(&layout, options);
    const bool builds_floors = options->navmesh && wend_map_type_of(level->map) == WEND_MAP_VOLUME;
    wend_map_begin_edit(level->map);
    if (status == WEND_OK)
        status = wend_level_make_navmesh(level, options);
    if (status == WEND_OK && !builds_floors)
        status = change_mover(level, options);
    for (int32_t i = 0; i < options->cost_count && status == WEND_OK; i++)
        status = change_cost(level, options->costs[i], options->error);
    return status == WEND_OK
               ? wend_level_check(level, wend_map_end_edit(level->map), options->error)
               : status;
}

static wend_status load_map(const wend_contents *contents, wend_level *level,
                            const wend_level_options *options) {
    wend_attachment attachment;
    level->map = wend_map_load(contents->bytes, contents->size,
                               &(wend_load_options){.allocator = options->allocator,
                                                    .error = options->error,
                                                    .attachment = &attachment});
    if (!level->map)
        return options->error->status;
    if (wend_is_metadata(attachment))
        return wend_metadata_read(level, attachment, options->error);
    count_terrains(level);
    if (wend_navmesh_has_floors(level->map))
        wend_level_name_floor_kinds(level);
    return WEND_OK;
}

wend_status wend_read_saved(wend_text *text, wend_level *level, const wend_level_options *options) {
    wend_contents contents;
    wend_status status = wend_contents_read(&contents, text, options->error);
    if (status == WEND_OK)
        status = load_map(&contents, level, options);
    wend_contents_release(&contents);
    if (status == WEND_OK)
        status = apply_options(level, options);
    return wend_io_blame(options->error, status, text->name, 0);
}
