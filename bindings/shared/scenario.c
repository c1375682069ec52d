// One scene that each language plays through its own layer. Each must print scenario.txt, whose
// lines hold a name, a count of numbers, and a hash of their bits.
//
// The hash starts at 0. For each byte of each number, as a little-endian double, it becomes
// (hash * 257 + byte) % 2147483647. An impassable cost counts as infinity.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wend/wend.h>

enum { WIDTH = 48, HEIGHT = 32, MUD = 2, UNITS = 12 };

static uint64_t hash;
static int count;

static void add(double number) {
    const double value = number >= WEND_IMPASSABLE ? (double)INFINITY : number;
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    for (int shift = 0; shift < 64; shift += 8)
        hash = (hash * 257 + (bits >> shift & 255)) % 2147483647;
    count++;
}

static void report(const char *name) {
    printf("%s %d %lu\n", name, count, (unsigned long)hash);
    hash = 0;
    count = 0;
}

/// Adds a path's cost, and the x and y of each point: of its cell, or on a navigation mesh of its
/// world position. `axes` of 3 adds z too, and 0 leaves out the points.
static void add_path(wend_map *map, wend_place start, wend_place goal, const wend_query *query,
                     int axes) {
    wend_search *search = wend_search_create(map, NULL);
    wend_path path;
    if (wend_find(search, start, goal, query, &path) != WEND_FOUND)
        abort();
    add(path.cost);
    for (int i = 0; i < path.count; i++) {
        const wend_place cell = path.points[i];
        const wend_vec at = wend_map_type_of(map) == WEND_MAP_NAVMESH
                                ? wend_map_to_world(map, cell)
                                : (wend_vec){cell.x, cell.y, cell.z};
        for (int axis = 0; axis < axes; axis++)
            add((const double[]){at.x, at.y, at.z}[axis]);
    }
    wend_search_destroy(search);
}

static wend_map *make_grid(void) {
    wend_map *map = wend_grid_create(WIDTH, HEIGHT, NULL);
    wend_map_fill_terrain(map, wend_rect(20, 0, 21, 24), WEND_WALL);
    wend_map_fill_terrain(map, wend_rect(26, 10, 34, 30), MUD);
    wend_mover_set_terrain_cost(wend_map_default_mover(map), MUD, 2.5);
    wend_map_set_extra_cost(map, wend_xy(22, 25), 0.75);
    wend_grid_set_side(map, wend_xy(20, 25), WEND_EAST, WEND_SIDE_WALL);
    wend_object_add(
        map,
        &(wend_object){.shape = WEND_CIRCLE, .solid = true, .position = {10, 14, 0}, .radius = 3},
        NULL);
    return map;
}

static void paths(wend_map *map) {
    const wend_place start = wend_xy(2, 3), goal = wend_xy(44, 5);
    add_path(map, start, goal, NULL, 2);
    add_path(map, start, goal, &(wend_query){.every_cell = true}, 2);
    add_path(map, start, goal, &(wend_query){.smooth = true}, 2);
    add_path(map, start, wend_xy(21, 5), &(wend_query){.next_to = true}, 2);
    const wend_mover *cart = wend_mover_create(map, &(wend_rules){.moves = 4, .size = 2});
    add_path(map, start, goal, &(wend_query){.mover = cart}, 2);
    report("paths");
}

static void field_and_view(wend_map *map) {
    static double costs[WIDTH * HEIGHT];
    static uint8_t bytes[WIDTH * HEIGHT];
    const wend_place goal = wend_xy(44, 5);
    wend_field *field = wend_field_create(map, NULL);
    wend_field_flow(field, &goal, NULL, 1, NULL);
    wend_field_copy_costs(field, wend_map_bounds(map), costs);
    wend_field_copy_directions(field, wend_map_bounds(map), bytes);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        add(costs[i]);
        add(bytes[i]);
    }
    wend_field_destroy(field);
    report("field");

    wend_fov *fov = wend_fov_create(map, NULL);
    wend_fov_look(fov, &(wend_viewer){.place = {15, 18, 0}, .radius = 12});
    wend_fov_copy(fov, wend_map_bounds(map), bytes);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        add(bytes[i]);
    wend_fov_destroy(fov);
    report("view");
}

static void crowd(wend_map *map) {
    wend_crowd *army = wend_crowd_create(map, &(wend_crowd_options){.mode = WEND_CROWD_FREE});
    wend_id units[UNITS];
    for (int i = 0; i < UNITS; i++)
        wend_unit_add(army, wend_xy(2 + i % 4, 22 + i / 4),
                      &(wend_unit_options){.speed = 4, .radius = 0.375}, &units[i]);
    wend_crowd_order(army, units, UNITS,
                     &(wend_order){.place = {42, 20, 0}, .formation = WEND_FORMATION_BOX});
    for (int tick = 1; tick <= 200; tick++) {
        wend_crowd_update(army, 0.0625);
        for (int i = 0; i < UNITS && tick % 50 == 0; i++) {
            wend_pose pose;
            wend_unit_pose(army, units[i], &pose);
            add(pose.position.x);
            add(pose.position.y);
        }
    }
    wend_crowd_destroy(army);
    report("crowd");
}

/// Adds each byte of the saved map, and a path on the map that they load as.
static void saving(const wend_map *map) {
    static uint8_t bytes[1 << 16];
    size_t size = 0;
    wend_map_save(map, NULL, bytes, sizeof bytes, &size);
    for (size_t i = 0; i < size; i++)
        add(bytes[i]);
    wend_map *loaded = wend_map_load(bytes, size, NULL);
    add_path(loaded, wend_xy(2, 3), wend_xy(44, 5), NULL, 2);
    wend_map_destroy(loaded);
    report("saving");
}

static void volume(void) {
    wend_map *map = wend_volume_create(16, 16, 16, NULL);
    wend_map_fill_terrain(map, wend_cuboid(wend_xyz(8, 0, 0), wend_xyz(8, 15, 11)), WEND_WALL);
    add_path(map, wend_xyz(1, 2, 3), wend_xyz(14, 12, 1), NULL, 3);
    wend_map_destroy(map);
    report("volume");
}

static void graph(void) {
    wend_map *map = wend_graph_create(NULL);
    wend_place inn, mill, keep;
    wend_graph_add_node(map, "inn", &(wend_vec){0, 0, 0}, &inn);
    wend_graph_add_node(map, "mill", &(wend_vec){3, 1, 0}, &mill);
    wend_graph_add_node(map, "keep", &(wend_vec){5, 6, 0}, &keep);
    wend_graph_add_edge(map, inn, mill, WEND_BY_LENGTH, NULL, NULL);
    wend_graph_add_edge(map, mill, keep, WEND_BY_LENGTH, NULL, NULL);
    wend_graph_add_edge(map, keep, inn, 8, &(wend_link_options){.one_way = true}, NULL);
    add_path(map, inn, keep, NULL, 0);
    add_path(map, keep, inn, NULL, 0);
    wend_map_destroy(map);
    report("graph");
}

static void navmesh(void) {
    const wend_vec outline[] = {{0, 0, 0}, {30, 0, 0}, {30, 20, 0}, {0, 20, 0}};
    const wend_vec rock[] = {{10, 4, 0}, {18.5, 7, 0}, {13, 16.25, 0}};
    wend_map *map = wend_navmesh_create(&(wend_navmesh_options){.rules.radius = 0.5});
    wend_navmesh_add_outline(map, outline, 4, NULL);
    wend_navmesh_add_obstacle(map, rock, 3, NULL);
    add_path(map, wend_navmesh_place(map, (wend_vec){2, 9.5, 0}),
             wend_navmesh_place(map, (wend_vec){27, 10, 0}), NULL, 2);
    wend_map_destroy(map);
    report("navmesh");
}

/// A yard, and a ramp up from it.
static void floors(void) {
    const float vertices[] = {0, 0, 0, 8, 0, 0, 8, 8, 0, 0, 8, 0, 16, 0, 3, 16, 8, 3};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3, 1, 4, 5, 1, 5, 2};
    const wend_mesh mesh = {
        .vertices = vertices, .indices = indices, .vertex_count = 6, .triangle_count = 4};
    wend_map *map = wend_navmesh_from_mesh(&mesh, NULL);
    add_path(map, wend_navmesh_place(map, (wend_vec){2, 2, 0}),
             wend_navmesh_place(map, (wend_vec){14, 6, 2.25}), NULL, 3);
    wend_map_destroy(map);
    report("floors");
}

int main(void) {
    wend_map *map = make_grid();
    paths(map);
    field_and_view(map);
    crowd(map);
    saving(map);
    wend_map_destroy(map);
    volume();
    graph();
    navmesh();
    floors();
    return 0;
}
