// Makes a navigation mesh with floors of a Quake 2 level, for the game's player.
#include "io/solid/bsp_scene.h"

#include "wend/volume.h"

#include <stdlib.h>

/// A jump leaves the ground at 270 units a second, so it rises 45, and the player steps up in the
/// air too. At a run it goes 202 units, to which the width of its box adds. Both have a margin.
enum { PLAYER_JUMP_HEIGHT = 56, PLAYER_JUMP_LENGTH = 208 };

/// A fall of this much takes two thirds of its health.
enum { PLAYER_FALL = 1024 };

/// The angle of PLAYER_GROUND.
#define PLAYER_SLOPE 45.57

/// The game itself has room for 8,192.
enum { MAX_WORLD_SIDE = 32768 };

static wend_rules player_rules(double scale) {
    return (wend_rules){.overhangs = true,
                        .radius = PLAYER_WIDTH * scale / 2,
                        .body_height = PLAYER_HEIGHT * scale,
                        .max_climb = PLAYER_STEP * scale,
                        .max_descent = PLAYER_DROP * scale,
                        .slope = PLAYER_SLOPE,
                        .jump_length = (float)(PLAYER_JUMP_LENGTH * scale),
                        .jump_height = (float)(PLAYER_JUMP_HEIGHT * scale)};
}

/// Some compilers give the world far larger bounds than its brushes have.
static void bound_world(bsp_scene *scene) {
    const uint8_t *model = scene->file->models.bytes;
    const wend_extent stated = {little_vec(model), little_vec(model + MODEL_MAX)};
    wend_extent all = NO_EXTENT;
    for (uint32_t i = 0; i < scene->solid_count; i++)
        all = extent_union(all, scene->solids[i].box);
    const bool is_empty = all.min.x > all.max.x;
    scene->world =
        is_empty ? stated
                 : (wend_extent){extent_nearest(stated, all.min), extent_nearest(stated, all.max)};
    const wend_vec size = way_to(scene->world.min, scene->world.max);
    if (fmax(size.x, fmax(size.y, size.z)) > MAX_WORLD_SIDE && scene->status == WEND_OK)
        scene->status = wend_io_fail(scene->error, WEND_ERROR_LIMIT,
                                     "its world is more than %d units across", MAX_WORLD_SIDE);
}

/// Finds each door's and lift's motion among what stands still, and then puts them where they rest.
static void place_movers(bsp_scene *scene, bsp_motion *motions) {
    const bsp_entity *thing;
    wend_bsp_index_solids(scene);
    for (size_t i = 0; (thing = bsp_entity_at(scene->entities, i)) != NULL; i++)
        if (thing->model && !bsp_is_for_deathmatch(thing) &&
            bsp_is_a(thing, "func_door|func_plat|func_plat2"))
            motions[i] = wend_bsp_motion(scene, thing);
    for (size_t i = 0; (thing = bsp_entity_at(scene->entities, i)) != NULL; i++)
        if (motions[i].stays)
            scene->parts[thing->model] = (bsp_part){true, moved(thing->origin, motions[i].open, 1)};
    wend_bsp_index_solids(scene);
}

static void build_ground(bsp_scene *scene, const wend_level_options *options) {
    const wend_extent world = scene->world;
    wend_buffer corners = {0};
    wend_buffer terrains = {0};
    const double scale = scene->file->scale;
    wend_rules body = player_rules(scale);
    // A body that is given a lower height, such as that of a crouch, keeps a step that suits it.
    const double height = wend_floor_rules(options->rules, &body).body_height;
    body.max_climb = fmin(body.max_climb, height / 2);
    scene->low_ceiling = fmax(fmin(height / scale, PLAYER_HEIGHT) / 2 - 1, 0);
    wend_bsp_list_triangles(scene, &corners, &terrains);
    if (scene->status == WEND_OK && terrains.size == 0)
        scene->status = wend_io_fail(scene->error, WEND_ERROR_FORMAT,
                                     "no brush faces the inside of this level, so it has no floor");
    wend_floor_source source = {.mesh = {.vertices = corners.bytes,
                                         .vertex_count = 3 * (int32_t)terrains.size,
                                         .triangle_count = (int32_t)terrains.size,
                                         .doubles = true,
                                         .terrains = (const wend_terrain *)terrains.bytes},
                                .extent = {scaled(world.min, scale), scaled(world.max, scale)},
                                .axes = WEND_Z_UP,
                                .body = body};
    if (scene->status == WEND_OK)
        scene->status = wend_level_build_floors(scene->level, &source, options);
    wend_buffer_release(&corners);
    wend_buffer_release(&terrains);
}

static void add_links_and_places(bsp_scene *scene, const bsp_motion *motions) {
    wend_map *map = scene->level->map;
    wend_mover *mover = wend_map_default_mover(map);
    // The links are for every mover, even if the default one is not to swim. It gets its own costs
    // back when the level is finished.
    static const wend_terrain liquids[2] = {WEND_WATER, WEND_SLIME};
    for (size_t i = 0; i < 2; i++)
        if (wend_mover_terrain_cost(mover, liquids[i]) == WEND_IMPASSABLE)
            wend_mover_set_terrain_cost(mover, liquids[i], WEND_MAX_COST);
    scene_check(scene, wend_level_check(scene->level, wend_map_end_edit(map), scene->error));
    wend_rules rules;
    wend_mover_rules(mover, &rules);
    const double scale = scene->file->scale;
    scene->mover = mover;
    scene->radius = rules.radius / scale;
    scene->height = rules.body_height / scale;
    scene->step = fmax(rules.max_climb, 0) / scale;
    scene->drop = fmax(rules.max_descent, 0) / scale;
    scene->jump_height = (double)rules.jump_height / scale;
    scene->search = wend_search_create(map, &(wend_create_options){.error = scene->error});
    scene_check(scene, scene->search ? WEND_OK : WEND_ERROR_MEMORY);
    wend_bsp_list_sites(scene);
    wend_bsp_link_ladders(scene);
    wend_bsp_link_platforms(scene, motions);
    wend_bsp_link_passages(scene);
    wend_bsp_link_jump_pads(scene);
    wend_bsp_add_links(scene);
    wend_bsp_mark_entities(scene);
    wend_search_destroy(scene->search);
    wend_map_begin_edit(map);
}

wend_status wend_bsp_make_floors(const bsp_file *file, const wend_buffer *entities, bsp_part *parts,
                                 wend_level *level, const wend_level_options *options) {
    bsp_motion *motions = calloc(entities->size / sizeof(bsp_entity) + 1, sizeof *motions);
    if (!motions)
        return wend_io_fail_memory(options->error);
    bsp_scene scene = {file, entities, parts, level, .error = options->error};
    scene.fall = options->rules.drop == 0 && options->rules.max_descent == 0 ? PLAYER_FALL : 0;
    int32_t counts[ROLE_COUNT] = {0};
    wend_bsp_find_parts(entities, parts, counts);
    wend_bsp_list_solids(&scene);
    bound_world(&scene);
    place_movers(&scene, motions);
    wend_bsp_add_doors(&scene, motions);
    build_ground(&scene, options);
    if (scene.status == WEND_OK)
        add_links_and_places(&scene, motions);
    if (scene.status == WEND_OK && counts[ROLE_OTHER] > 0)
        scene.status = wend_level_add_note(
            level, false, scene.error, "brush entities that are left out: %d", counts[ROLE_OTHER]);
    free(motions);
    free(scene.solids);
    free(scene.branches);
    wend_buffer_release(&scene.sites);
    wend_buffer_release(&scene.links);
    return scene.status;
}
