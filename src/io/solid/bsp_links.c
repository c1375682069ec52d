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

static bool is_new(bsp_scene *scene, bsp_link link, double spacing) {
    const bsp_link *kept = (const void *)scene->links.bytes;
    const size_t count = scene->links.size / sizeof link;
    if (!scene_spend(scene, 2.0 * (double)count) || wend_bsp_walks_to(scene, link.from, link.to))
        return false;
    for (size_t i = count; i-- > 0;) {
        const bsp_link *old = &kept[i];
        if (strcmp(old->kind, link.kind) == 0 && (link.one_way || !old->one_way) &&
            (repeats(scene, old, link.from, link.to, spacing) ||
             (!old->one_way && repeats(scene, old, link.to, link.from, spacing))))
            return false;
    }
    return true;
}

/// It costs its way across and its way up or down, as a drop does. A player crouches at a third of
/// its speed and needs care on a ledge, and a fall hurts it.
static double cost_of(const bsp_link *link) {
    static const double factors[] = {1, 3, 3, 10};
    return (flat_distance(link->from, link->to) + fabs(link->from.z - link->to.z)) *
           factors[wend_text_choice(link->kind, "crouch|ledge|fall") + 1];
}

void wend_bsp_offer_link(bsp_scene *scene, bsp_link link, double spacing) {
    if (is_new(scene, link, spacing))
        scene_append(scene, &scene->links, &link, sizeof link);
}

void wend_bsp_offer_last_resort(bsp_scene *scene, bsp_link link, double spacing) {
    const double most = cost_of(&link) + spacing;
    if (is_new(scene, link, spacing) &&
        !(wend_bsp_leads_to(scene, link.from, link.to, most) &&
          (link.one_way || wend_bsp_leads_to(scene, link.to, link.from, most))))
        scene_append(scene, &scene->links, &link, sizeof link);
}

static wend_status add_link(const bsp_scene *scene, const bsp_link *link) {
    wend_level *level = scene->level;
    const wend_vec from = scaled(link->from, scene->file->scale);
    const wend_vec to = scaled(link->to, scene->file->scale);
    const double length = cost_of(link) * scene->file->scale;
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
