// A mover's body on a mesh with floors, and the builds that the bodies in use have.
#include "map/mover.h"

#include <string.h>

enum { LEAST_RADIUS = 32, MOST_LENGTH = 1 << 24, MOST_SLOPE = 85 };

wend_status wend_floor_body_complete_rules(wend_rules *rules, double quantum, wend_error *error) {
    static const char *const names[] = {"radius",      "body_height", "max_climb",
                                        "max_descent", "jump_length", "jump_height"};
    const double lengths[] = {rules->radius,
                              rules->body_height,
                              rules->max_climb == WEND_NEVER ? 0 : rules->max_climb,
                              rules->max_descent == WEND_NEVER ? 0 : rules->max_descent,
                              (double)rules->jump_length,
                              (double)rules->jump_height};
    for (uint32_t i = 0; i < sizeof lengths / sizeof *lengths; i++)
        if (!(lengths[i] >= 0 && lengths[i] <= MOST_LENGTH * quantum))
            return wend_fail(error, WEND_ERROR_ARGUMENT, "a mover's %s is from 0 to %g, not %g",
                             names[i], MOST_LENGTH * quantum, lengths[i]);
    if (rules->walks || rules->height || rules->step || rules->drop)
        return wend_fail(error, WEND_ERROR_ARGUMENT,
                         "walks, height, step and drop count cells: on a navigation mesh, give "
                         "body_height, max_climb and max_descent in world units");
    if (rules->climb_cost != 0 || rules->descent_cost != 0)
        return wend_fail(error, WEND_ERROR_UNSUPPORTED,
                         "a navigation mesh has no cost for climbing or descending");
    if (!(rules->slope >= 0 && rules->slope <= MOST_SLOPE))
        return wend_fail(error, WEND_ERROR_ARGUMENT, "a slope is at most %d degrees, not %g",
                         MOST_SLOPE, rules->slope);
    if (rules->body_height == 0)
        rules->body_height = max_double(1.8, 3 * rules->radius);
    rules->radius = rules->radius == 0 ? rules->body_height / 6 : rules->radius;
    rules->max_climb = rules->max_climb == 0 ? rules->body_height * 2 / 9 : rules->max_climb;
    rules->slope = rules->slope == 0 ? 45 : rules->slope;
    if (rules->max_climb > rules->body_height / 2)
        return wend_fail(error, WEND_ERROR_ARGUMENT,
                         "a step of %g is more than half of a body that is %g high",
                         rules->max_climb, rules->body_height);
    if (min_double(rules->radius, rules->body_height) < LEAST_RADIUS * quantum)
        return wend_fail(error, WEND_ERROR_ARGUMENT,
                         "a body's radius and height must be at least %d times the mesh's "
                         "precision of %g",
                         LEAST_RADIUS, quantum);
    return WEND_OK;
}

static int32_t length_in_quanta(double length, double quantum) {
    return (int32_t)(clamp_double(length / quantum, 0, MOST_LENGTH) + 0.5);
}

wend_floor_body wend_floor_body_of(const wend_rules *rules, double quantum) {
    return (wend_floor_body){.radius = length_in_quanta(rules->radius, quantum),
                             // A ceiling at just that height must not fail for rounding.
                             .height = length_in_quanta(rules->body_height, quantum) - 1,
                             .step = length_in_quanta(rules->max_climb, quantum),
                             .slope = (int32_t)(rules->slope * 1000 + 0.5),
                             .drop = length_in_quanta(rules->max_descent, quantum),
                             .jump_length = length_in_quanta((double)rules->jump_length, quantum),
                             .jump_height = length_in_quanta((double)rules->jump_height, quantum),
                             .overhangs = rules->overhangs};
}

static bool is_body_sound(const wend_floor_body *body) {
    const int32_t lengths[] = {body->radius, body->height,      body->step,
                               body->drop,   body->jump_length, body->jump_height};
    for (uint32_t i = 0; i < sizeof lengths / sizeof *lengths; i++)
        if (lengths[i] < (i < 2 ? LEAST_RADIUS - 1 : 0) || lengths[i] > MOST_LENGTH)
            return false;
    return body->slope >= 0 && body->slope <= 1000 * MOST_SLOPE;
}

uint32_t wend_floors_find_build(const wend_floors *floors, const wend_floor_body *body) {
    for (uint32_t i = 0; i < floors->build_count; i++)
        if (floors->builds[i].is_taken &&
            memcmp(&floors->builds[i].sampling.body, body, sizeof *body) == 0)
            return i;
    return NO_BUILD;
}

static uint32_t first_free_build(const wend_floors *floors) {
    uint32_t build = 0;
    while (build < floors->build_count && floors->builds[build].is_taken)
        build++;
    return build;
}

wend_status wend_floors_complete_rules(const wend_map *map, wend_rules *rules, wend_error *error) {
    const wend_floors *floors = &map->navmesh.floors;
    const double quantum = map->lattice.shape.x;
    const wend_status status = wend_floor_body_complete_rules(rules, quantum, error);
    if (status != WEND_OK)
        return status;
    const wend_floor_body body = wend_floor_body_of(rules, quantum);
    const uint32_t build = wend_floors_find_build(floors, &body);
    wend_sampling sampling;
    if (!wend_sampling_init(&sampling, &body, floors->side, floors->detail))
        return wend_fail(error, WEND_ERROR_LIMIT,
                         "tiles of %g do not suit a radius of %g with jumps of %g: give the mesh a "
                         "tile_size of some 30 radii, and well above the longest jump",
                         floors->side * quantum, rules->radius, (double)rules->jump_length);
    if (build == NO_BUILD && first_free_build(floors) == MAX_BUILDS)
        return wend_fail(error, WEND_ERROR_LIMIT, "a mesh has at most %d bodies", MAX_BUILDS);
    for (uint32_t tile = 0; floors->loaded_tiles > 0 && tile < floors->tile_capacity; tile++)
        if (floors->tiles[tile].is_loaded &&
            (build == NO_BUILD || !build_plan(&floors->builds[build], tile)))
            return wend_fail(
                error, WEND_ERROR_STATE,
                "the mesh's tiles were saved without a mover of this body, and have no "
                "triangles to build it from: create the mover before saving");
    return wend_refuse_rules(map, rules, error);
}

wend_status wend_floors_take_build(wend_map *map, const wend_floor_body *body, uint32_t *build) {
    wend_floors *floors = &map->navmesh.floors;
    const uint32_t found = wend_floors_find_build(floors, body);
    *build = found != NO_BUILD ? found : *build != NO_BUILD ? *build : first_free_build(floors);
    if (found != NO_BUILD)
        return WEND_OK;
    wend_sampling sampling;
    if (*build == NO_BUILD || !is_body_sound(body) ||
        !wend_sampling_init(&sampling, body, floors->side, floors->detail))
        return WEND_ERROR_LIMIT;
    if (!RESERVE(&map->memory, floors->builds, floors->build_capacity, *build + 1))
        return WEND_ERROR_MEMORY;
    floors->build_count = max_uint(floors->build_count, *build + 1);
    floors->builds[*build] = (wend_build){.sampling = sampling, .is_taken = true};
    return WEND_OK;
}

static bool is_in_use(const wend_map *map, const wend_build *build) {
    for (const wend_mover *mover = map->movers; mover; mover = mover->next) {
        const wend_floor_body body = wend_floor_body_of(&mover->rules, map->lattice.shape.x);
        if (memcmp(&body, &build->sampling.body, sizeof body) == 0)
            return true;
    }
    return false;
}

/// It keeps the plans of loaded tiles, for a mover that may come later.
static void shelve_build(wend_map *map, uint32_t number) {
    wend_floors *floors = &map->navmesh.floors;
    wend_build *build = &floors->builds[number];
    bool is_empty = true;
    for (uint32_t tile = 0; tile < build->capacity; tile++) {
        if (build->plans[tile] && !floors->tiles[tile].is_loaded)
            wend_floors_set_plan(map, number, tile, NULL);
        is_empty &= !build->plans[tile];
    }
    wend_floors_unlink_leaps(map, number);
    build->is_whole = false;
    if (!is_empty)
        return;
    wend_memory_give(&map->memory, (void *)build->plans, build->capacity,
                     sizeof(wend_floor_plan *));
    *build = (wend_build){0};
}

void wend_floors_prune(wend_map *map) {
    wend_floors *floors = &map->navmesh.floors;
    for (uint32_t i = 0; i < floors->build_count; i++)
        if (floors->builds[i].is_taken && !is_in_use(map, &floors->builds[i]))
            shelve_build(map, i);
    while (floors->retired) {
        wend_floor_plan *plan = floors->retired;
        floors->retired = plan->next_retired;
        wend_memory_give(&map->memory, plan, 1, wend_floor_plan_bytes(plan));
    }
}
