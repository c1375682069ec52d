// Finds where the default mover can stand in a Quake 2 level: along the edges of its mesh, under a
// point, and within touch of an entity.
#include "io/solid/bsp_scene.h"

/// About what one question to the mesh costs, in the scene's steps.
enum { QUESTION_STEPS = 400 };

/// An item is a cube that reaches this far from its origin. Nothing falls further than FAR_DOWN.
enum { ITEM_REACH = 15, FAR_DOWN = 8192 };

static const bsp_body thread = {0.25, 0, 0.25};

static wend_vec in_world(const bsp_scene *scene, wend_vec point) {
    return scaled(point, scene->file->scale);
}

static wend_vec in_file(const bsp_scene *scene, wend_vec position) {
    return scaled(position, 1 / scene->file->scale);
}

bool wend_bsp_snap(bsp_scene *scene, wend_vec point, double reach, wend_vec *found) {
    wend_place place;
    if (!scene_spend(scene, QUESTION_STEPS) ||
        wend_mover_snap(scene->mover, in_world(scene, point), reach * scene->file->scale, &place) !=
            WEND_OK)
        return false;
    *found = in_file(scene, wend_map_to_world(scene->level->map, place));
    return true;
}

/// Returns false if the start is not on the mesh.
static bool slide(bsp_scene *scene, wend_vec from, wend_vec to, wend_vec *end) {
    if (!scene_spend(scene, QUESTION_STEPS) ||
        wend_navmesh_slide(scene->mover, in_world(scene, from), in_world(scene, to), end) !=
            WEND_OK)
        return false;
    *end = in_file(scene, *end);
    return true;
}

bool wend_bsp_walks_to(bsp_scene *scene, wend_vec from, wend_vec to) {
    wend_navmesh_hit hit = {0};
    return scene_spend(scene, QUESTION_STEPS) &&
           wend_navmesh_raycast(scene->mover, in_world(scene, from), in_world(scene, to), &hit) ==
               WEND_OK &&
           distance_between(in_file(scene, hit.position), to) < scene->radius / 2;
}

bool wend_bsp_leads_to(bsp_scene *scene, wend_vec from, wend_vec to, double most) {
    const wend_map *map = scene->level->map;
    const wend_query query = {.has_cost_limit = most != HUGE_VAL,
                              .cost_limit = most != HUGE_VAL ? most * scene->file->scale : 0};
    wend_path path = {0};
    if (!scene_spend(scene, QUESTION_STEPS))
        return false;
    const wend_status status =
        wend_find(scene->search, wend_navmesh_place(map, in_world(scene, from)),
                  wend_navmesh_place(map, in_world(scene, to)), &query, &path);
    if (status == WEND_ERROR_MEMORY)
        scene_check(scene, wend_io_fail_memory(scene->error));
    return scene_spend(scene, 20.0 * (double)path.expanded) && status == WEND_FOUND;
}

wend_vec wend_bsp_make_room(bsp_scene *scene, wend_vec point) {
    for (uint32_t i = 0; i < 3; i++) {
        // A corner takes two moves, and the last one is for a narrow passage.
        const double room = scene->radius * (i == 2 ? 0.375 : 1);
        wend_navmesh_hit wall = {0};
        wend_vec end;
        if (wend_navmesh_nearest_wall(scene->mover, in_world(scene, point),
                                      room * scene->file->scale, &wall) == WEND_OK &&
            wall.is_wall &&
            slide(scene, point,
                  moved(point, wall.normal, room - wall.distance / scene->file->scale), &end))
            point = end;
    }
    return point;
}

static void list_polygon_sites(void *context, const wend_navmesh_polygon *polygon) {
    bsp_scene *scene = context;
    wend_vec middle = {0};
    for (int32_t i = 0; i < polygon->count; i++)
        middle = moved(middle, in_file(scene, polygon->points[i]), 1.0 / polygon->count);
    for (int32_t i = 0; i < polygon->count; i++) {
        const wend_vec a = in_file(scene, polygon->points[i]);
        const wend_vec b = in_file(scene, polygon->points[(i + 1) % polygon->count]);
        const double length = flat_distance(a, b);
        if (polygon->neighbors[i] >= 0 || length < scene->radius / 8)
            continue;
        wend_vec outward = {(b.y - a.y) / length, (a.x - b.x) / length, 0};
        outward = scaled(outward, dot_of(outward, way_to(middle, a)) < 0 ? -1 : 1);
        const int32_t count = (int32_t)ceil(length / fmax(scene->radius, PLAYER_WIDTH / 2.0));
        for (int32_t j = 0; j < count; j++) {
            const wend_vec edge = moved(a, way_to(a, b), (j + 0.5) / count);
            bsp_site site = {.outward = outward};
            // The ground may bend between the ends of an edge.
            if (wend_bsp_snap(scene, moved(edge, outward, -0.5), scene->height, &site.at) &&
                slide(scene, site.at, moved(site.at, outward, -0.75 * scene->radius), &site.at))
                scene_append(scene, &scene->sites, &site, sizeof site);
        }
    }
}

void wend_bsp_list_sites(bsp_scene *scene) {
    const int32_t count = wend_navmesh_each_polygon(scene->mover, list_polygon_sites, scene);
    if (count < 0 && scene->status == WEND_OK)
        scene->status = wend_level_check(scene->level, count, scene->error);
}

/// Lowers a body to what stops it. Returns false if that is not within `depth`, or if it is stuck.
static bool fall(bsp_scene *scene, bsp_body body, wend_vec *point, double depth) {
    const double share =
        wend_bsp_sweep(scene, body, *point, raised(*point, -depth), CONTENTS_BLOCKING).share;
    if (share < 0 || share == 1)
        return false;
    point->z -= share * depth;
    return true;
}

static bool is_in_sight(bsp_scene *scene, wend_vec from, wend_vec to) {
    return scene_is_clear(scene, thread, from, to);
}

bool wend_bsp_land(bsp_scene *scene, wend_vec from, double depth, wend_vec *found) {
    wend_vec ground = raised(from, scene->step + 1);
    return fall(scene, thread, &ground, depth + scene->step + 2) &&
           wend_bsp_snap(scene, ground, scene->radius, found) &&
           is_in_sight(scene, raised(ground, scene->height / 2), raised(*found, scene->height / 2));
}

// Entities ----------------------------------------------------------------------------------------

typedef struct entity_finder {
    bsp_scene *scene;
    bool has_start;
    wend_vec start;
} entity_finder;

/// What a mover has to touch, and where it would best stand.
typedef struct entity_target {
    wend_extent box;
    wend_vec feet;
} entity_target;

static bool is_teleporter(const bsp_entity *thing) {
    return bsp_is_a(thing, "misc_teleporter|trigger_teleport");
}

/// Items and players fall when they appear. An origin may lie on the floor, or just under it.
static entity_target target_of(bsp_scene *scene, const bsp_entity *thing) {
    if (thing->model != 0) {
        const wend_extent box = bsp_entity_box(scene->file, thing);
        wend_vec feet = extent_middle(box);
        if (!fall(scene, thread, &feet, FAR_DOWN))
            feet.z = box.min.z;
        return (entity_target){box, feet};
    }
    wend_vec feet = thing->origin;
    for (uint32_t i = 0; i < 6; i++) {
        const uint32_t rise = i / 2 * ITEM_REACH;
        wend_vec point = raised(thing->origin, 1 + rise);
        if (fall(scene, i % 2 ? thread : (bsp_body){ITEM_REACH, 0, 1}, &point, FAR_DOWN)) {
            feet = point;
            break;
        }
    }
    const wend_vec middle = raised(feet, ITEM_REACH);
    return (entity_target){extent_grown((wend_extent){middle, middle}, ITEM_REACH), feet};
}

/// Whether a mover touches the target from a point, if need be by jumping. The player's box reaches
/// further than its mesh does, which `leeway` allows for.
static bool touches(bsp_scene *scene, const entity_target *target, wend_vec at, double leeway) {
    const double reach = scene->radius + leeway;
    const double rise = fmax(target->box.min.z + 1 - at.z - scene->height, 0);
    const wend_extent body = {{at.x - reach, at.y - reach, at.z},
                              {at.x + reach, at.y + reach, at.z + rise + scene->height}};
    const wend_vec eye = raised(at, rise + scene->height - 0.5);
    return rise <= fmax(scene->jump_height - scene->step, 0) && extents_meet(body, target->box) &&
           (rise == 0 || scene_is_clear(scene, scene_walker(scene), at, raised(at, rise))) &&
           (is_in_sight(scene, eye, extent_middle(target->box)) ||
            is_in_sight(scene, raised(at, scene->step), extent_middle(target->box)) ||
            is_in_sight(scene, eye, extent_nearest(target->box, eye)));
}

/// It prefers a point that the start leads to, and then the nearest. So an item on a ledge that
/// cannot be climbed has its place below, if it can be touched from there.
static bool find_touch(entity_finder *finder, const entity_target *target, double leeway,
                       wend_vec *found) {
    bsp_scene *scene = finder->scene;
    const wend_vec half = scaled(way_to(target->box.min, target->box.max), 0.5);
    double least = HUGE_VAL;
    for (int32_t i = 0; i < 3 * 9 && least > 2 * scene->radius; i++) {
        const wend_vec way = i % 9 ? compass_way(i % 9) : (wend_vec){0};
        const int32_t layer = i / 9;
        const wend_vec probe =
            moved(target->feet,
                  (wend_vec){way.x * (half.x + scene->radius), way.y * (half.y + scene->radius),
                             -layer * scene->height * 0.75},
                  1);
        wend_vec at;
        if (!wend_bsp_snap(scene, probe, 3 * scene->radius, &at) ||
            distance_between(at, target->feet) >= least || !touches(scene, target, at, leeway))
            continue;
        const bool is_cut_off =
            finder->has_start && !wend_bsp_leads_to(scene, finder->start, at, HUGE_VAL);
        const double rank = distance_between(at, target->feet) + (is_cut_off ? 1e6 : 0);
        if (rank < least) {
            least = rank;
            *found = at;
        }
    }
    return least != HUGE_VAL;
}

static bool find_on_mesh(void *context, const bsp_entity *thing, wend_place *place) {
    entity_finder *finder = context;
    bsp_scene *scene = finder->scene;
    const entity_target target = target_of(scene, thing);
    wend_vec at = {0};
    if (!find_touch(finder, &target, 2, &at) && !find_touch(finder, &target, scene->radius, &at))
        return false;
    const wend_vec roomy = wend_bsp_make_room(scene, at);
    // A teleporter's ends are for other movers too.
    if (!finder->has_start && (!is_teleporter(thing) || touches(scene, &target, roomy, 0)))
        at = roomy;
    *place = wend_navmesh_place(scene->level->map, in_world(scene, at));
    return true;
}

void wend_bsp_mark_entities(bsp_scene *scene) {
    entity_finder finder = {.scene = scene};
    const bsp_locator locator = {find_on_mesh, &finder, scene->file->scale};
    const bsp_entity *start = wend_bsp_start(scene->entities);
    if (scene->status != WEND_OK ||
        !scene_check(
            scene, wend_bsp_add_teleporters(scene->entities, &locator, scene->level, scene->error)))
        return;
    wend_place place = {0};
    finder.has_start = start && find_on_mesh(&finder, start, &place);
    finder.start = in_file(scene, wend_map_to_world(scene->level->map, place));
    if (scene->status == WEND_OK)
        scene_check(scene,
                    wend_bsp_add_places(scene->entities, &locator, scene->level, scene->error));
}
