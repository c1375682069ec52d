// Links for the ladders, lifts, trains and bridges of a Quake 2 level. Each is a *shaft* that a
// body goes along, with *stops*: the points of the mesh from which it gets on and off.
#include "io/solid/bsp_scene.h"

enum { MAX_STOPS = 16, MAX_CORNERS = 64, CLIMB_STRIDE = 4, MAX_CLIMB = 8192 };

/// Spawn flags: of a lift that is only called from below, and of a corner that a train jumps to.
enum { LOW_TRIGGER = 0x1, CORNER_TELEPORTS = 0x1 };

typedef struct shaft {
    wend_vec low, high; ///< The body's feet at its ends, which may be the same.
    wend_vec half;      ///< Of the deck's width and length.
} shaft;

typedef struct stop {
    wend_vec at;
    wend_vec aboard; ///< On the shaft's line.
} stop;

typedef struct stop_list {
    stop stops[MAX_STOPS];
    uint32_t count;
} stop_list;

static wend_vec shaft_point(const shaft *way, double z) {
    const double length = way->high.z - way->low.z;
    const double share = length > 0 ? fmin(fmax((z - way->low.z) / length, 0), 1) : 0;
    return moved(way->low, way_to(way->low, way->high), share);
}

static bool can_board(bsp_scene *scene, const shaft *way, stop next) {
    const wend_extent deck = {moved(next.aboard, way->half, -1), moved(next.aboard, way->half, 1)};
    const double gap = flat_distance(next.at, extent_nearest(deck, next.at));
    // On a ladder the body is beside the rungs, and not on them.
    const double reach = scene->radius * (way->half.x > 0 ? 3 : 4);
    if (gap > reach ||
        fabs(next.at.z - next.aboard.z) > fmax(scene->step, scene->jump_height - scene->step))
        return false;
    const double top = fmax(next.at.z, next.aboard.z);
    const bsp_body body = scene_walker(scene);
    return scene_is_clear(scene, body, at_height(next.at, top), at_height(next.aboard, top)) &&
           scene_is_clear(scene, body, next.at, at_height(next.at, top)) &&
           scene_is_clear(scene, body, next.aboard, at_height(next.aboard, top));
}

/// Of the stops that a straight walk joins, it keeps the nearest to the shaft.
static void add_stop(bsp_scene *scene, stop_list *list, stop next) {
    for (stop *old = list->stops; old < list->stops + list->count; old++) {
        if (!wend_bsp_walks_to(scene, old->at, next.at))
            continue;
        if (distance_between(next.at, next.aboard) < distance_between(old->at, old->aboard))
            *old = next;
        return;
    }
    if (list->count < MAX_STOPS)
        list->stops[list->count++] = next;
}

static stop_list find_stops(bsp_scene *scene, const shaft *way) {
    stop_list list = {0};
    stop next = {.aboard = way->low};
    if (wend_bsp_snap(scene, way->low, scene->radius + scene->jump_height, &next.at)) {
        next.at = wend_bsp_make_room(scene, next.at);
        if (can_board(scene, way, next))
            add_stop(scene, &list, next);
    }
    const bsp_site *sites = (const void *)scene->sites.bytes;
    const size_t count = scene->sites.size / sizeof *sites;
    for (size_t i = 0; i < count && scene_spend(scene, 4); i++) {
        next = (stop){sites[i].at, shaft_point(way, sites[i].at.z)};
        if (can_board(scene, way, next))
            add_stop(scene, &list, next);
    }
    for (stop *own = list.stops; own < list.stops + list.count; own++) {
        next = (stop){wend_bsp_make_room(scene, own->at), own->aboard};
        *own = can_board(scene, way, next) ? next : *own;
    }
    return list;
}

/// Joins the stops of one shaft that are at different heights.
static void link_heights(bsp_scene *scene, const stop_list *list, const char *kind, bool only_up) {
    for (const stop *low = list->stops; low < list->stops + list->count; low++)
        for (const stop *high = list->stops; high < list->stops + list->count; high++)
            if (high->aboard.z - low->aboard.z > scene->step &&
                scene_is_clear(scene, scene_walker(scene), low->aboard, high->aboard))
                wend_bsp_offer_link(scene, (bsp_link){low->at, high->at, kind, only_up},
                                    2 * scene->radius);
}

// Ladders -----------------------------------------------------------------------------------------

static bool is_on_ladder(bsp_scene *scene, wend_vec feet) {
    const bsp_body hands = {scene->radius + 4, 0, scene->height};
    return wend_bsp_sweep(scene, hands, feet, feet, CONTENTS_LADDER).share < 0 &&
           scene_is_clear(scene, (bsp_body){scene->radius, 0, scene->height}, feet, feet);
}

/// A ladder may be made of many brushes, so it goes on for as long as it touches any.
static wend_vec climb(bsp_scene *scene, wend_vec feet, wend_vec stride) {
    for (uint32_t i = 0;
         i < MAX_CLIMB / CLIMB_STRIDE && is_on_ladder(scene, moved(feet, stride, 1)); i++)
        feet = moved(feet, stride, 1);
    return feet;
}

static void link_ladder_side(bsp_scene *scene, const bsp_solid *solid, uint32_t side) {
    const wend_vec n = wend_bsp_side(scene, solid, side).normal;
    const double flat = length_of(at_height(n, 0));
    bsp_polygon face;
    if (fabs(n.z) >= PLAYER_GROUND || !wend_bsp_face(scene, solid, side, &face))
        return;
    const wend_vec up = {-n.x * n.z / (flat * flat), -n.y * n.z / (flat * flat), 1};
    const wend_vec middle = moved(wend_bsp_face_middle(&face), n,
                                  scene->radius * flat + fmax(-n.z, 0) * scene->height + 1);
    wend_vec feet = middle;
    for (uint32_t i = 1; i < 4 && !is_on_ladder(scene, feet); i++)
        feet = moved(middle, up, -0.3 * i * scene->height);
    if (!is_on_ladder(scene, feet))
        return;
    const shaft way = {.low = climb(scene, feet, scaled(up, -CLIMB_STRIDE)),
                       .high = climb(scene, feet, scaled(up, CLIMB_STRIDE))};
    stop_list list = find_stops(scene, &way);
    link_heights(scene, &list, "ladder", false);
    // From a ladder that ends high up, a body sinks or falls.
    const bool swims = wend_bsp_liquid_at(scene, way.low) == CONTENTS_WATER;
    wend_vec ground;
    if (!wend_bsp_land(scene, way.low, swims ? MAX_CLIMB : scene->drop, &ground) ||
        !scene_is_clear(scene, scene_walker(scene), way.low, at_height(way.low, ground.z)))
        return;
    ground = wend_bsp_make_room(scene, ground);
    for (const stop *high = list.stops; high < list.stops + list.count; high++)
        if (high->at.z - ground.z > scene->step)
            wend_bsp_offer_link(scene, (bsp_link){high->at, ground, "ladder", !swims},
                                4 * scene->radius);
}

void wend_bsp_link_ladders(bsp_scene *scene) {
    for (const bsp_solid *solid = scene->solids; solid < scene->solids + scene->solid_count;
         solid++)
        if (solid->contents & CONTENTS_LADDER && scene->parts[solid->model].present)
            for (uint32_t side = 0; side < solid->side_count && scene->status == WEND_OK; side++)
                link_ladder_side(scene, solid, side);
}

// Platforms ---------------------------------------------------------------------------------------

static shaft shaft_of(wend_extent deck, wend_vec low, wend_vec high) {
    return (shaft){moved(extent_middle(deck), low, 1), moved(extent_middle(deck), high, 1),
                   scaled(way_to(deck.min, deck.max), 0.5)};
}

static void link_stops(bsp_scene *scene, const stop_list *from, const stop_list *to,
                       const char *kind, bool one_way) {
    for (uint32_t i = 0; i < from->count; i++)
        for (uint32_t j = from == to ? i + 1 : 0; j < to->count; j++)
            wend_bsp_offer_link(scene,
                                (bsp_link){from->stops[i].at, to->stops[j].at, kind, one_way},
                                2 * scene->radius);
}

/// A door is a bridge where it is shut, and carries a body to where it is open.
static void link_door(bsp_scene *scene, wend_extent deck, const bsp_motion *motion) {
    const shaft shut = shaft_of(deck, motion->shut, motion->shut);
    const shaft open = shaft_of(deck, motion->open, motion->open);
    const stop_list here = find_stops(scene, &shut);
    link_stops(scene, &here, &here, "bridge", false);
    if (motion->is_lift || here.count == 0 || distance_between(shut.low, open.low) == 0 ||
        !scene_is_clear(scene, scene_walker(scene), shut.low, open.low))
        return;
    const stop_list there = find_stops(scene, &open);
    link_stops(scene, &here, &there, "train", false);
}

/// Lists where a train goes, as offsets, until it stops or has come to a corner for the second
/// time.
static uint32_t list_corners(bsp_scene *scene, const bsp_entity *train,
                             const bsp_entity *corners[MAX_CORNERS]) {
    uint32_t count = 0;
    for (const bsp_entity *corner = train; count < MAX_CORNERS;) {
        corner = wend_bsp_target(scene->entities, corner);
        if (!corner || !scene_spend(scene, (double)scene->entities->size / sizeof *corner * 4))
            break;
        uint32_t visits = 0;
        for (uint32_t i = 0; i < count; i++)
            visits += corners[i] == corner;
        if (visits == 2)
            break;
        corners[count++] = corner;
    }
    return count;
}

/// A corner is where the lowest corner of the train's box goes. A circuit is followed twice, so
/// that its last stop leads to its first.
static void link_train(bsp_scene *scene, const bsp_entity *train, wend_extent deck) {
    const bsp_entity *corners[MAX_CORNERS];
    const uint32_t count = list_corners(scene, train, corners);
    const wend_vec drawn = bsp_entity_box(scene->file, train).min;
    stop_list last = {0};
    wend_vec before = {0};
    for (uint32_t i = 0; i < count; i++) {
        const wend_vec offset = way_to(drawn, corners[i]->origin);
        const shaft way = shaft_of(deck, offset, offset);
        const stop_list here = find_stops(scene, &way);
        if (last.count > 0 && (corners[i]->flags & CORNER_TELEPORTS ||
                               !scene_is_clear(scene, scene_walker(scene), before, way.low)))
            last.count = 0;
        link_stops(scene, &here, &here, "bridge", false);
        link_stops(scene, &last, &here, "train", true);
        last = here.count > 0 ? here : last;
        before = way.low;
    }
}

void wend_bsp_link_platforms(bsp_scene *scene, const bsp_motion *motions) {
    const bsp_entity *thing;
    for (size_t i = 0; (thing = bsp_entity_at(scene->entities, i)) != NULL; i++) {
        const bsp_role role = wend_bsp_role(thing);
        const bool appears = role == ROLE_OTHER && bsp_is_a(thing, "func_wall");
        wend_extent deck;
        if ((role != ROLE_DOOR && role != ROLE_RIDE && !appears) || bsp_is_for_deathmatch(thing) ||
            bsp_is_a(thing, "trigger_push") || !wend_bsp_deck(scene, thing, &deck))
            continue;
        scene->ridden = (uint32_t)thing->model;
        if (motions[i].is_lift) {
            const shaft way = shaft_of(deck, motions[i].open, motions[i].shut);
            const stop_list list = find_stops(scene, &way);
            link_heights(scene, &list, "lift",
                         bsp_is_a(thing, "func_plat") && thing->flags & LOW_TRIGGER);
        }
        if (bsp_is_a(thing, "func_train") && thing->target[0])
            link_train(scene, thing, deck);
        else if (!bsp_is_a(thing, "func_plat|func_plat2"))
            link_door(scene, deck, &motions[i]);
    }
    scene->ridden = 0;
}
