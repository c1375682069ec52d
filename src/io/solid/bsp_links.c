// Collects the links that a Quake 2 level's ladders, liquids and machines give, and keeps them few.
#include "io/solid/bsp_scene.h"

static bool is_beside(bsp_scene *scene, wend_vec a, wend_vec b, double spacing) {
    return distance_between(a, b) <= spacing && wend_bsp_walks_to(scene, a, b);
}

static bool repeats(bsp_scene *scene, const bsp_link *old, wend_vec from, wend_vec to,
                    double spacing) {
    return distance_between(old->to, to) <= spacing && is_beside(scene, old->from, from, spacing) &&
           is_beside(scene, old->to, to, spacing);
}

void wend_bsp_offer_link(bsp_scene *scene, bsp_link link, double spacing) {
    const bsp_link *kept = (const void *)scene->links.bytes;
    const size_t count = scene->links.size / sizeof link;
    if (!scene_spend(scene, 2.0 * (double)count) || wend_bsp_walks_to(scene, link.from, link.to))
        return;
    for (size_t i = count; i-- > 0;) {
        const bsp_link *old = &kept[i];
        if (strcmp(old->kind, link.kind) == 0 && (link.one_way || !old->one_way) &&
            (repeats(scene, old, link.from, link.to, spacing) ||
             (!old->one_way && repeats(scene, old, link.to, link.from, spacing))))
            return;
    }
    scene_append(scene, &scene->links, &link, sizeof link);
}

/// It costs its way across and its way up or down, as a drop does.
static wend_status add_link(const bsp_scene *scene, const bsp_link *link) {
    wend_level *level = scene->level;
    const wend_vec from = scaled(link->from, scene->file->scale);
    const wend_vec to = scaled(link->to, scene->file->scale);
    // A crouching player has a third of its speed.
    const double length = (flat_distance(from, to) + fabs(from.z - to.z)) *
                          (strcmp(link->kind, "crouch") == 0 ? 3 : 1);
    wend_link_options options = {.one_way = link->one_way};
    const wend_status status =
        wend_kinds_use(&level->kinds, link->kind, &options.kind, scene->error);
    if (status != WEND_OK)
        return status;
    return wend_level_check(level,
                            wend_link_add(level->map, wend_navmesh_place(level->map, from),
                                          wend_navmesh_place(level->map, to),
                                          fmin(length, WEND_MAX_LINK_COST), &options, NULL),
                            scene->error);
}

void wend_bsp_add_links(bsp_scene *scene) {
    const bsp_link *links = (const void *)scene->links.bytes;
    wend_map *map = scene->level->map;
    wend_map_begin_edit(map);
    for (size_t i = 0; i < scene->links.size / sizeof *links && scene->status == WEND_OK; i++)
        scene->status = add_link(scene, &links[i]);
    const wend_status status = wend_map_end_edit(map);
    if (scene->status == WEND_OK)
        scene->status = wend_level_check(scene->level, status, scene->error);
}
