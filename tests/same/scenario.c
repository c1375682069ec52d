// One scenario over every kind of map, with baking, saving, fields and crowds. It prints a hash of
// every bit of every result, which must be that of hash.txt on any platform. Given any argument, it
// prints the hash so far after each world, to show where two platforms part.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wend/wend.h>

enum { SIDE = 40, UNITS = 24, WORLDS = 13 };

static uint64_t hash = 0xCBF29CE484222325;
static uint64_t seed = 1;
static int paths_found, crowds_restored;

static void mix(uint64_t word) {
    hash = (hash ^ word) * 0x100000001B3;
    hash ^= hash >> 29;
}

static void mix_double(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    mix(bits);
}

static void mix_vec(wend_vec v) {
    mix_double(v.x);
    mix_double(v.y);
    mix_double(v.z);
}

static void mix_bytes(const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        mix(bytes[i]);
}

static void mix_place(wend_place place) {
    mix((uint64_t)(uint32_t)place.x << 32 | (uint32_t)place.y);
    mix((uint32_t)place.z);
}

/// C leaves the order of a call's arguments open, so there is never more than one in an expression.
static int32_t roll(int32_t limit) {
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    return (int32_t)((seed >> 33) % (uint64_t)limit);
}

static wend_place roll_place(const wend_map *map) {
    const bool endless = wend_map_type_of(map) == WEND_MAP_CALLBACK;
    const wend_place most = endless ? wend_xy(SIDE, SIDE) : wend_map_bounds(map).max;
    wend_place place;
    place.x = roll(most.x + 1);
    place.y = roll(most.y + 1);
    place.z = roll(most.z + 1);
    if (wend_navmesh_has_floors(map))
        wend_mover_snap(wend_map_default_mover(map), wend_map_to_world(map, place), 3, &place);
    return place;
}

static wend_place roll_open(const wend_map *map) {
    wend_place place = roll_place(map);
    while (wend_mover_cell_cost(wend_map_default_mover(map), place) == WEND_IMPASSABLE)
        place = roll_place(map);
    return place;
}

static void mix_path(const wend_path *path) {
    paths_found += path->status == WEND_FOUND;
    mix((uint32_t)path->status);
    mix((uint64_t)path->expanded);
    mix((uint32_t)path->method);
    mix_double(path->cost);
    for (int32_t i = 0; i < path->count; i++) {
        mix_place(path->points[i]);
        mix(path->steps[i].direction8 + (path->steps[i].id << 8));
        mix_double(path->steps[i].cost);
    }
}

static void ask(const wend_map *map) {
    wend_search *search = wend_search_create(map, NULL);
    wend_overlay *overlay = wend_overlay_create(map, NULL);
    for (int i = 0; i < 24; i++) {
        wend_overlay_set(overlay, roll_open(map), i % 2 ? WEND_MARK_OCCUPIED : 0, 0.37 * i);
        const wend_query query = {.overlay = i % 5 == 2 ? overlay : NULL,
                                  .every_cell = i % 2,
                                  .smooth = i % 3 == 0,
                                  .nearest = i % 4 == 0,
                                  .weight = i % 7 ? 1 : 1.3,
                                  .within = i % 11 ? 0 : 3.5};
        const wend_place start = roll_open(map);
        const wend_place goal = roll_open(map);
        wend_path path = {.status = wend_search_begin(search, start, &goal, 1, &query)};
        while (path.status == WEND_RUNNING)
            wend_search_step(search, 50 + 9 * i, &path);
        mix_path(&path);
    }
    wend_overlay_destroy(overlay);
    wend_search_destroy(search);
}

static void save_and_restore(wend_crowd *crowd, const wend_field *flow) {
    static uint8_t bytes[1 << 17];
    const wend_crowd_parts parts = {.fields = &flow, .field_count = 1};
    size_t size = 0;
    if (wend_crowd_save(crowd, &parts, bytes, sizeof bytes, &size) != WEND_OK)
        return;
    mix_bytes(bytes, size);
    crowds_restored += wend_crowd_restore(crowd, &parts, bytes, size) == WEND_OK;
}

/// Half of the units take a formation, one is knocked back, and the rest attack that one.
static void command(const wend_map *map, wend_crowd *crowd) {
    wend_id ids[UNITS];
    const int32_t count = wend_crowd_units(crowd, ids, NULL, UNITS);
    const int32_t half = count / 2;
    if (half == 0)
        return;
    mix((uint32_t)wend_crowd_order(crowd, ids, half,
                                   &(wend_order){.place = roll_open(map),
                                                 .formation = WEND_FORMATION_WEDGE,
                                                 .keep_pace = true}));
    mix((uint32_t)wend_unit_knock_back(crowd, ids[half], (wend_vec){1.3, 0.4, 0}, 0.5));
    mix((uint32_t)wend_crowd_order(
        crowd, ids + half + 1, count - half - 1,
        &(wend_order){.kind = WEND_ORDER_UNIT, .unit = ids[half], .within = 1.5}));
}

static void march(const wend_map *map, const wend_field *flow, wend_crowd_mode mode) {
    wend_crowd *crowd = wend_crowd_create(map, &(wend_crowd_options){.mode = mode});
    for (int i = 0; crowd && i < UNITS; i++) {
        wend_id unit;
        if (wend_unit_add(
                crowd, roll_open(map),
                &(wend_unit_options){.speed = 1.7 + i % 3,
                                     .team = i % 2 == 1,
                                     .acceleration = i % 5 == 4 && mode != WEND_CROWD_SWARM ? 3 : 0,
                                     .turn_rate = i % 5 == 4 && mode != WEND_CROWD_SWARM ? 2 : 0},
                &unit) != WEND_OK)
            continue;
        if (i % 4 || wend_unit_flow(crowd, unit, flow) != WEND_OK)
            wend_unit_go(crowd, unit, roll_open(map));
    }
    for (int tick = 0; crowd && tick < 120; tick++) {
        wend_pose poses[UNITS];
        if (tick == 70)
            command(map, crowd);
        if (tick % 50 == 30)
            save_and_restore(crowd, flow);
        mix((uint32_t)wend_crowd_update(crowd, 0.07));
        for (int32_t i = wend_crowd_units(crowd, NULL, poses, UNITS); i-- > 0;) {
            mix_vec(poses[i].position);
            mix_vec(poses[i].heading);
            mix((uint32_t)poses[i].activity << 8 | poses[i].facing8);
        }
    }
    wend_crowd_destroy(crowd);
}

static void flow_and_march(const wend_map *map) {
    wend_field *field = wend_field_create(map, NULL);
    const wend_place center = roll_open(map);
    for (int kind = 0; kind < 3; kind++) {
        mix((uint32_t)(kind == 0   ? wend_field_range(field, center, 9.5, NULL)
                       : kind == 1 ? wend_field_flee(field, &center, 1, NULL)
                                   : wend_field_flow(field, &center, NULL, 1, NULL)));
        for (int i = 0; i < 40; i++) {
            const wend_place place = roll_open(map);
            wend_vec at = wend_map_to_world(map, place);
            at.x += 0.21;
            mix_double(wend_field_cost(field, place));
            mix((uint32_t)wend_field_direction(field, at, &at));
            mix_vec(at);
        }
    }
    for (wend_crowd_mode mode = WEND_CROWD_PATHS; mode <= WEND_CROWD_SWARM; mode++)
        march(map, field, mode);
    wend_field_destroy(field);
}

static void save_and_load(const wend_map *map) {
    size_t size;
    wend_map_save(map, NULL, NULL, 0, &size);
    uint8_t *bytes = size ? malloc(size) : NULL;
    if (!bytes)
        return;
    wend_map_save(map, NULL, bytes, size, &size);
    mix_bytes(bytes, size);
    wend_map *loaded = wend_map_load(bytes, size, NULL);
    ask(loaded);
    wend_map_destroy(loaded);
    free(bytes);
}

static wend_map *scatter(wend_map *map, int walls, bool priced) {
    wend_mover_set_terrain_cost(wend_map_default_mover(map), 9, 2.345);
    for (int i = 0; i < walls; i++) {
        const wend_place at = roll_place(map);
        wend_map_fill_terrain(map, wend_cuboid(at, wend_xyz(at.x + i % 4, at.y + i % 3, at.z)),
                              priced && i % 2 ? 9 : WEND_WALL);
    }
    return map;
}

static wend_map *make_plaza(bool priced) {
    wend_map *map =
        wend_navmesh_create(&(wend_navmesh_options){.precision = 0.001, .rules.radius = 0.3});
    const wend_vec outline[] = {{0, 0, 0}, {SIDE, 1.7, 0}, {SIDE, SIDE, 0}, {3.1, SIDE, 0}};
    wend_navmesh_add_outline(map, outline, 4, NULL);
    for (int i = 0; i < 24; i++) {
        const wend_object object = {.shape = i % 4 ? WEND_RECTANGLE : WEND_CIRCLE,
                                    .position = wend_map_to_world(map, roll_place(map)),
                                    .size = {7.1, 0.9, 0},
                                    .radius = 2.3,
                                    .angle = 37.3 * i,
                                    .solid = !priced || i % 3 > 0,
                                    .cost = 0.1 * i};
        wend_object_add(map, &object, NULL);
    }
    const wend_place from = roll_open(map);
    if (priced)
        wend_link_add(map, from, roll_open(map), 2.5, NULL, NULL);
    return map;
}

/// Sloping ground under a deck, with a ramp between them and stray triangles.
static wend_map *make_decks(void) {
    enum { STRAYS = 14 };
    wend_vec corners[15 + 3 * STRAYS] = {
        {0, 0, 0},    {30, 0, 1.1}, {0, 30, 0.7},    {30, 0, 1.1},   {30, 30, 0.2},
        {0, 30, 0.7}, {9, 9, 3.7},  {27.1, 11, 3.7}, {9, 26.3, 3.7}, {9, 9, 3.7},
        {9, 13, 3.7}, {1, 9, 0},    {9, 13, 3.7},    {1, 13, 0},     {1, 9, 0}};
    for (int i = 15; i < 15 + 3 * STRAYS; i++) {
        corners[i].x = i % 3 ? corners[i - 1].x + roll(90) / 31.0 : roll(27);
        corners[i].y = i % 3 ? corners[i - 1].y + roll(90) / 37.0 : roll(27);
        corners[i].z = roll(50) / 11.0;
    }
    const wend_mesh mesh = {.vertices = corners,
                            .vertex_count = 15 + 3 * STRAYS,
                            .triangle_count = 5 + STRAYS,
                            .doubles = true};
    wend_map *map = wend_navmesh_from_mesh(
        &mesh, &(wend_navmesh_options){.rules = {.max_descent = 4, .jump_length = 1.5F}});
    wend_object_add(
        map,
        &(wend_object){.solid = true, .position = {14, 14, 3.7}, .size = {3, 1, 0}, .angle = 37.3},
        NULL);
    return map;
}

static wend_map *make_scene(void) {
    wend_map *map = wend_grid_create(
        SIDE, SIDE,
        &(wend_grid_options){.frame = {.cell_size.x = 0.7, .projection = {1, -1, 0.5, 0.5}}});
    for (int i = 0; i < 20; i++) {
        const wend_object object = {.shape = i % 2 ? WEND_CIRCLE : WEND_RECTANGLE,
                                    .position = wend_map_to_world(map, roll_place(map)),
                                    .size = {4.1, 0.9, 0},
                                    .radius = 1.3,
                                    .angle = 37.3 * i,
                                    .solid = i % 3 == 0,
                                    .cost = 1.1 * i};
        wend_object_add(map, &object, NULL);
        wend_grid_set_side(map, roll_place(map), WEND_EAST, i % 4);
    }
    wend_link_add(map, wend_xy(1, 1), wend_xy(30, 35), 2.5, NULL, NULL);
    return map;
}

static wend_map *make_graph(void) {
    wend_map *map = wend_graph_create(NULL);
    for (int32_t i = 0; i < 400; i++) {
        const int32_t row = i / 20;
        wend_vec position = {i % 20 + roll(100) / 130.0, row, 0};
        position.y += roll(100) / 130.0;
        wend_graph_add_node(map, NULL, &position, NULL);
        for (int32_t back = 1; back <= 20 && back <= i; back += 19)
            wend_graph_add_edge(map, wend_xy(i, 0), wend_xy(i - back, 0), WEND_BY_LENGTH,
                                &(wend_link_options){.one_way = roll(9) == 0}, NULL);
    }
    return map;
}

static wend_map *make_ramp(void) {
    static const float corners[] = {0, 0, 0.1F, 9.3F, 0, 2.2F, 9.3F, 7.7F, 2.9F, 0, 7.7F, 0.4F};
    static const uint32_t triangles[] = {0, 1, 2, 0, 2, 3};
    const wend_mesh mesh = {
        .vertices = corners, .indices = triangles, .vertex_count = 4, .triangle_count = 2};
    return wend_volume_from_mesh(
        &mesh, &(wend_volume_options){.frame.cell_size = {0.4, 0.4, 0.25}, .rules.walks = true});
}

static wend_map *make_leapers(void) {
    static const wend_move moves[] = {{.offset = {1, 2, 0}},
                                      {.offset = {-2, 1, 0}, .cost = 1.9},
                                      {.offset = {0, -1, 0}},
                                      {.offset = {3, -1, 0}}};
    wend_map *map = scatter(wend_grid_create(SIDE, SIDE, NULL), 40, true);
    wend_mover_set_pattern(wend_map_default_mover(map), moves, 4);
    return map;
}

static int32_t knights_steps(void *context, wend_place at, wend_neighbor *steps) {
    (void)context;
    for (int32_t i = 0; i < 8; i++) {
        const int32_t x = (i & 1 ? -1 : 1) * (i & 4 ? 2 : 1),
                      y = (i & 2 ? -1 : 1) * (i & 4 ? 1 : 2);
        steps[i] = (wend_neighbor){.place = wend_xy(at.x + x, at.y + y),
                                   .cost = 1 + ((at.x ^ at.y) & 3) / 7.0};
    }
    return 8;
}

static wend_map *make_hills(void) {
    const wend_grid_options options = {
        .rules = {.climb_cost = 1.5, .descent_cost = 0.2, .max_climb = 1}};
    wend_map *map = scatter(wend_grid_create(SIDE, SIDE, &options), 30, true);
    for (int i = 0; i < 300; i++) {
        const wend_place place = roll_place(map);
        wend_grid_set_height(map, place, roll(1500) / 1000.0);
    }
    wend_mover_set_transition_cost(wend_map_default_mover(map), WEND_FLOOR, 2, 2.5);
    return map;
}

static bool is_on_third_diagonal(void *context, wend_place place) {
    (void)context;
    return (place.x + place.y) % 3 == 0 && place.x % 5 == 0;
}

/// Matches, random places, regions and fields of view.
static void survey(const wend_map *map) {
    wend_search *search = wend_search_create(map, NULL);
    wend_fov *fov = wend_fov_create(map, NULL);
    for (int i = 0; i < 8; i++) {
        const wend_place start = roll_open(map);
        wend_place place = start;
        wend_path path;
        wend_find_match(search, start, &(wend_match){.test = is_on_third_diagonal}, NULL, &path);
        mix_path(&path);
        mix((uint32_t)wend_find_random(search, start, (uint64_t)i, NULL, &place));
        mix_place(place);
        mix((uint64_t)wend_mover_region_id(wend_map_default_mover(map), start));
        if (fov && wend_fov_look(fov, &(wend_viewer){start, .radius = 9.5, .cone = 50 * i,
                                                     .facing = {1, 2, 1}}) == WEND_OK)
            mix((uint32_t)wend_fov_places(fov, NULL, 0));
    }
    wend_fov_destroy(fov);
    wend_search_destroy(search);
}

int main(int argc, char **argv) {
    (void)argv;
    wend_map *maps[WORLDS];
    maps[0] = scatter(wend_grid_create(SIDE, SIDE, NULL), 70, false);
    maps[1] =
        scatter(wend_grid_create(SIDE, SIDE, &(wend_grid_options){.rules.size = 2}), 50, true);
    maps[2] =
        scatter(wend_grid_create(SIDE, SIDE,
                                 &(wend_grid_options){.tiling = WEND_HEX_ODD_Q, .wrap_x = true}),
                90, true);
    maps[3] = scatter(wend_volume_create(14, 14, 10, NULL), 120, true);
    maps[4] = make_scene();
    maps[5] = make_graph();
    maps[6] = make_ramp();
    maps[7] = wend_callback_map_create(
        &(wend_callback_options){.neighbors = knights_steps, .max_nodes = 3000});
    maps[8] = make_leapers();
    maps[9] = make_hills();
    maps[10] = make_plaza(false);
    maps[11] = make_plaza(true);
    maps[12] = make_decks();
    for (int i = 0; i < WORLDS; i++) {
        ask(maps[i]);
        survey(maps[i]);
        flow_and_march(maps[i]);
        mix((uint32_t)wend_mover_bake(wend_map_default_mover(maps[i]), NULL));
        wend_map_set_terrain(maps[i], roll_open(maps[i]), WEND_WALL);
        ask(maps[i]);
        save_and_load(maps[i]);
        wend_map_destroy(maps[i]);
        if (argc > 1)
            printf("world %d: %d paths, %016llx\n", i, paths_found, (unsigned long long)hash);
    }
    if (paths_found < 300 || crowds_restored < 15)
        printf("only %d paths and %d crowds: ", paths_found, crowds_restored);
    printf("%016llx\n", (unsigned long long)hash);
    return fflush(stdout) != 0;
}
