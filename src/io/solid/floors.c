// Builds a level's navigation mesh with floors from triangles, for the body that the options give.
#include "io/solid/solid.h"

#include "wend/floors.h"

/// A length in world units, which may have been given as a whole number.
static double length_of(double exact, int32_t whole) {
    return exact != 0 ? exact : whole;
}

wend_rules wend_floor_rules(wend_rules given, const wend_rules *usual) {
    const double height = length_of(given.body_height, given.height);
    const double step = length_of(given.max_climb, given.step);
    const double drop = length_of(given.max_descent, given.drop);
    wend_rules rules = given;
    rules.walks = false;
    rules.height = rules.step = rules.drop = 0;
    rules.overhangs |= usual->overhangs;
    rules.radius = given.radius != 0 ? given.radius : usual->radius;
    rules.slope = given.slope != 0 ? given.slope : usual->slope;
    rules.body_height = height != 0 ? height : usual->body_height;
    rules.max_climb = step != 0 ? step : usual->max_climb;
    rules.max_descent = drop != 0 ? drop : usual->max_descent;
    rules.jump_length = given.jump_length == WEND_NEVER ? 0
                        : given.jump_length != 0        ? given.jump_length
                                                        : usual->jump_length;
    rules.jump_height = given.jump_height == WEND_NEVER ? 0
                        : given.jump_height != 0        ? given.jump_height
                                                        : usual->jump_height;
    return rules;
}

double wend_floor_body_height(const wend_rules *rules) {
    return rules->body_height > 0 ? rules->body_height : fmax(PERSON_HEIGHT, 3 * rules->radius);
}

static wend_status refuse_cell_options(const wend_level_options *options) {
    const wend_vec cell = options->frame.cell_size;
    const wend_vec origin = options->frame.origin;
    const char *option = options->flies ? "--fly" : NULL;
    option = cell.x != 0 || cell.y != 0 || cell.z != 0 ? "--cell-size" : option;
    option = origin.x != 0 || origin.y != 0 || origin.z != 0 ? "--origin" : option;
    option = options->wrap_x || options->wrap_y ? "--wrap" : option;
    option = options->tiling != WEND_SQUARES ? "--hex" : option;
    option = options->rules.moves ? "--moves" : options->rules.size > 1 ? "--size" : option;
    return option ? wend_io_fail(options->error, WEND_ERROR_ARGUMENT,
                                 "%s has no meaning on a navigation mesh with floors", option)
                  : wend_level_refuse_shape(&options->frame, options->error);
}

/// A power of ten, so that decimals come back as they were given.
static double precision_for(const wend_rules *rules) {
    static const double steps[] = {1e-9, 1e-8, 1e-7, 1e-6, 1e-5, 1e-4, 1e-3,
                                   1e-2, 1e-1, 1,    1e1,  1e2,  1e3};
    const double height = wend_floor_body_height(rules);
    const double most = fmin(height / 1000, rules->radius > 0 ? rules->radius / 100 : height);
    size_t i = sizeof steps / sizeof *steps - 1;
    while (i > 0 && steps[i] > most)
        i--;
    return steps[i];
}

/// A round position near the middle.
static wend_vec origin_for(wend_extent extent, double precision) {
    const double stride = 1e4 * precision;
    return (wend_vec){round((extent.min.x / 2 + extent.max.x / 2) / stride) * stride,
                      round((extent.min.y / 2 + extent.max.y / 2) / stride) * stride,
                      round((extent.min.z / 2 + extent.max.z / 2) / stride) * stride};
}

void wend_level_name_floor_kinds(wend_level *level) {
    wend_kinds_reserve(&level->kinds, WEND_KIND_DROP, "drop");
    wend_kinds_reserve(&level->kinds, WEND_KIND_JUMP, "jump");
}

static wend_status note_floors(wend_level *level, const wend_floor_source *source,
                               const wend_level_options *options) {
    const wend_mover *mover = wend_map_default_mover(level->map);
    wend_rules rules;
    wend_mover_rules(mover, &rules);
    const wend_status status = wend_level_add_note(level, false, options->error, "world %s is up",
                                                   source->axes == WEND_Y_UP ? "y" : "z");
    if (status != WEND_OK || wend_mover_region_count(mover) != 0)
        return status;
    return wend_level_add_note(level, true, options->error,
                               "no floor has room for a body of radius %g and height %g; check "
                               "--scale, --up%s, --radius and --height",
                               rules.radius, rules.body_height,
                               options->one_sided ? ", --one-sided" : "");
}

static wend_status add_triangles(wend_level *level, wend_mesh mesh, wend_error *error) {
    for (int32_t i = 0; i < LEGEND_SIZE; i++)
        level->legend.entries[i].cells = 0;
    for (int32_t i = 0; i < mesh.triangle_count; i++)
        level->legend.entries[mesh.terrains ? mesh.terrains[i] : WEND_FLOOR].cells++;
    const wend_status status = wend_navmesh_add_mesh(level->map, &mesh, NULL);
    return status == WEND_ERROR_LIMIT
               ? wend_io_fail(error, status, "%.300s; check --scale, --radius and --tile-size",
                              wend_map_error(level->map))
               : wend_level_check(level, status, error);
}

wend_status wend_level_build_floors(wend_level *level, const wend_floor_source *source,
                                    const wend_level_options *options) {
    wend_status status = refuse_cell_options(options);
    if (status != WEND_OK)
        return status;
    const wend_rules rules = wend_floor_rules(options->rules, &source->body);
    const double precision = precision_for(&rules);
    level->map =
        wend_navmesh_create(&(wend_navmesh_options){.precision = precision,
                                                    .origin = origin_for(source->extent, precision),
                                                    .axes = source->axes,
                                                    .floors = true,
                                                    .rules = rules,
                                                    .allocator = options->allocator,
                                                    .error = options->error,
                                                    .tile_size = options->tile_size,
                                                    .detail = options->detail,
                                                    .threads = options->threads});
    if (!level->map)
        return options->error->status;
    // The costs come first, since a terrain that became a wall later would mean building again.
    wend_level_name_floor_kinds(level);
    wend_legend_apply(&level->legend, 0, level->map);
    wend_kinds_apply(&level->kinds, &level->legend, level->map);
    wend_mesh mesh = source->mesh;
    mesh.one_sided |= options->one_sided;
    status = add_triangles(level, mesh, options->error);
    if (status == WEND_OK)
        status = note_floors(level, source, options);
    wend_map_begin_edit(level->map);
    return status;
}
