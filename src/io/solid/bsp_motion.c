// Where the doors and lifts of a Quake 2 level go, and where a player can stand on them.
#include "io/solid/bsp_scene.h"

/// How much of a model is left when it has moved aside, and what the game adds to its size.
enum { USUAL_LIP = 8, SIZE_PADDING = 2 };

/// Yaws that stand for straight up and straight down.
enum { YAW_UP = -1, YAW_DOWN = -2 };

wend_vec wend_bsp_heading(const bsp_entity *thing) {
    const double degree = 3.14159265358979323846 / 180;
    const wend_vec angles = thing->angles;
    if (angles.x == 0 && (angles.y == YAW_UP || angles.y == YAW_DOWN))
        return (wend_vec){0, 0, angles.y == YAW_UP ? 1 : -1};
    const wend_vec way = {cos(angles.x * degree) * cos(angles.y * degree),
                          cos(angles.x * degree) * sin(angles.y * degree), -sin(angles.x * degree)};
    // Rounding hides the differences between libraries, and makes a right angle exact.
    return scaled((wend_vec){round(way.x * 1e6), round(way.y * 1e6), round(way.z * 1e6)}, 1e-6);
}

/// The lowest top among a model's brushes over a point that lies above it, and whose brush begins
/// within `reach` of it; or HUGE_VAL.
static double next_top(bsp_scene *scene, const bsp_entity *thing, wend_vec point, double reach) {
    const wend_extent column = {point, raised(point, reach)};
    double top = HUGE_VAL;
    for (uint32_t i = 0; i < scene->solid_count; i++) {
        const bsp_solid *solid = &scene->solids[i];
        if (solid->model != (uint32_t)thing->model || !(solid->contents & CONTENTS_BLOCKING))
            continue;
        const wend_extent box = extent_moved(solid->box, thing->origin);
        top = box.max.z > point.z && extents_meet(box, column) ? fmin(top, box.max.z) : top;
    }
    return scene_spend(scene, scene->solid_count) ? top : HUGE_VAL;
}

bool wend_bsp_deck(bsp_scene *scene, const bsp_entity *thing, wend_extent *deck) {
    *deck = bsp_entity_box(scene->file, thing);
    if (fmin(deck->max.x - deck->min.x, deck->max.y - deck->min.y) < PLAYER_WIDTH - 1)
        return false;
    // It may have rails and a roof, so the deck is the lowest top in its middle with room above.
    const wend_vec middle = extent_middle(*deck);
    double top = next_top(scene, thing, at_height(middle, deck->min.z), HUGE_VAL);
    if (top == HUGE_VAL)
        return false;
    do {
        deck->min.z = deck->max.z = top;
        top = next_top(scene, thing, at_height(middle, top), PLAYER_HEIGHT - 1);
    } while (top != HUGE_VAL);
    return true;
}

/// From where a model is drawn to its other position.
static wend_vec travel_of(const bsp_file *file, const bsp_entity *thing) {
    const wend_extent box = extent_grown(bsp_entity_box(file, thing), SIZE_PADDING / 2.0);
    const wend_vec size = way_to(box.min, box.max);
    const double lip = thing->lip != 0 ? thing->lip : USUAL_LIP;
    if (bsp_is_a(thing, "func_plat|func_plat2"))
        return (wend_vec){0, 0, thing->height != 0 ? -thing->height : lip - size.z};
    if (!bsp_is_a(thing, "func_door"))
        return (wend_vec){0};
    const wend_vec way = wend_bsp_heading(thing);
    return scaled(way, dot_of((wend_vec){fabs(way.x), fabs(way.y), fabs(way.z)}, size) - lip);
}

static bool has_room_on(bsp_scene *scene, wend_extent deck, wend_vec offset) {
    const wend_vec feet = moved(extent_middle(deck), offset, 1);
    return !wend_bsp_is_buried(scene, raised(feet, PLAYER_HEIGHT / 2.0)) &&
           scene_is_clear(scene, (bsp_body){1, PLAYER_STEP, PLAYER_HEIGHT}, feet, feet);
}

bsp_motion wend_bsp_motion(bsp_scene *scene, const bsp_entity *thing) {
    const wend_vec travel = travel_of(scene->file, thing);
    const wend_extent box = bsp_entity_box(scene->file, thing);
    const wend_vec size = way_to(box.min, box.max);
    const bsp_motion forward = {.open = travel, .stays = true};
    const bsp_motion backward = {.shut = travel, .stays = true};
    wend_extent deck;
    const bool carries = wend_bsp_deck(scene, thing, &deck) && has_room_on(scene, deck, travel);
    if (bsp_is_a(thing, "func_plat|func_plat2") ||
        (carries && travel.x == 0 && travel.y == 0 && travel.z != 0 &&
         has_room_on(scene, deck, (wend_vec){0}))) {
        bsp_motion lift = travel.z < 0 ? forward : backward;
        lift.is_lift = true;
        return lift;
    }
    if (length_of(travel) == 0)
        return (bsp_motion){0};
    if (wend_bsp_is_buried(scene, moved(extent_middle(box), travel, 1)))
        return forward;
    // A slab that slides out is a bridge. Another door that comes out of a wall shuts by moving.
    if (carries && travel.z == 0 && size.z <= fmin(size.x, size.y) / 2)
        return forward;
    // A door with no wall to go into might stand in another passage, so it is left out.
    return wend_bsp_is_buried(scene, extent_middle(box)) ? backward : (bsp_motion){.open = travel};
}
