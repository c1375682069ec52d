// Navigation meshes: queries beside Detour's, before and after a bake; carving beside
// DetourTileCache's; and how building grows with the count of obstacles.
#include "dataset.h"
#include "measure.h"
#include "peer_navmesh.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MESH_RUNS = 3, CARVINGS = 40 };

typedef struct mesh_trip {
    wend_vec ends[2];
    uint64_t polygons[2]; ///< Detour's.
    double length;        ///< Or -1.
} mesh_trip;

typedef struct mesh_case {
    wend_map *map;
    wend_search *search;
    bench_detour_mesh *detour;
    mesh_trip *trips;
    int count, wrong;
} mesh_case;

typedef struct mesh_means {
    bench_mean query, baked, carving;
    int64_t hopeless_nodes;
} mesh_means;

/// Reads an even sample of a scenario's rows. Returns how many the scenario has.
static int read_trips(const char *path, const char *scenario, int stride, mesh_case *c) {
    FILE *file = fopen(path, "r");
    int rows = 0;
    char line[512];
    const size_t length = strlen(scenario);
    while (file && fgets(line, sizeof line, file)) {
        if (strncmp(line, scenario, length) != 0 || line[length] != '\t' || rows++ % stride || !c)
            continue;
        mesh_trip *trip = &c->trips[c->count++];
        char *at = line + length;
        for (int i = 0; i < 2; i++) {
            trip->ends[i].x = strtod(at, &at);
            trip->ends[i].y = strtod(at, &at);
            // A whole number is the corner of a cell, and stands for that cell.
            trip->polygons[i] = bench_detour_locate(
                c->detour, (wend_vec){trip->ends[i].x + 1e-3, trip->ends[i].y + 1e-3, 0});
        }
        trip->length = strtod(at, &at);
    }
    if (file)
        fclose(file);
    return rows;
}

static double find_trip(const mesh_case *c, const mesh_trip *trip, wend_path *path) {
    wend_find(c->search, wend_navmesh_place(c->map, trip->ends[0]),
              wend_navmesh_place(c->map, trip->ends[1]), NULL, path);
    return path->status == WEND_FOUND ? path->cost : -1;
}

static double time_wend(mesh_case *c) {
    double least = HUGE_VAL;
    for (int run = 0; run < MESH_RUNS; run++) {
        const double began = bench_now();
        for (const mesh_trip *trip = c->trips; trip < c->trips + c->count; trip++) {
            wend_path path;
            c->wrong += fabs(find_trip(c, trip, &path) - trip->length) > 0.005;
        }
        least = fmin(least, (bench_now() - began) / c->count);
    }
    return least;
}

static double time_detour(const mesh_case *c, double *worst) {
    double least = HUGE_VAL;
    for (int run = 0; run < MESH_RUNS; run++) {
        const double began = bench_now();
        for (const mesh_trip *trip = c->trips; trip < c->trips + c->count; trip++)
            *worst = fmax(*worst, bench_detour_find(c->detour, trip->polygons, trip->ends) /
                                      fmax(trip->length, 1));
        least = fmin(least, (bench_now() - began) / c->count);
    }
    return least;
}

static double time_carving(wend_map *map, wend_vec position, double degrees) {
    const wend_object crate = {
        .solid = true, .position = position, .angle = degrees, .size = {2, 2, 0}};
    double least = HUGE_VAL;
    for (int run = 0; run < MESH_RUNS; run++) {
        const double began = bench_now();
        wend_id id = 0;
        if (wend_object_add(map, &crate, &id) != WEND_OK || wend_object_remove(map, id) != WEND_OK)
            bench_fail("%s", wend_map_error(map));
        least = fmin(least, (bench_now() - began) / 2);
    }
    return least;
}

/// Sets the mean times of Wend, of DetourTileCache, and of Wend for a mover with a radius.
static void compare_carving(const mesh_case *c, double times[3]) {
    for (int kind = 0; kind < 3; kind++) {
        wend_mover_set_rules(wend_map_default_mover(c->map),
                             &(wend_rules){.radius = kind == 2 ? 0.4 : 0});
        for (int i = 0; i < CARVINGS; i++) {
            const wend_vec at = c->trips[i * c->count / CARVINGS].ends[1];
            times[kind] += (kind == 1 ? bench_tile_cache_carve(c->map, at, 0.3, 17 * i)
                                      : time_carving(c->map, at, 17 * i)) /
                           CARVINGS;
        }
    }
}

static void measure_mesh(mesh_case *c, const char *name, mesh_means *means) {
    wend_mover *mover = wend_map_default_mover(c->map);
    double worst = 1;
    const double detour = time_detour(c, &worst);
    const double own = time_wend(c);
    const double began = bench_now();
    if (wend_mover_bake(mover, NULL) != WEND_OK)
        bench_fail("%s", wend_map_error(c->map));
    const double baking = bench_now() - began;
    const double baked = time_wend(c);
    wend_index_info index;
    wend_mover_index(mover, &index);
    wend_mover_unbake(mover);
    const int32_t polygons = wend_navmesh_each_polygon(mover, NULL, NULL);
    double carving[3] = {0};
    compare_carving(c, carving);
    printf("%-16s %8d %7.1f %7.1f %5.0f%% %7.1f %6.2f %6.1f %7.0f %9.0f %8.0f\n", name, polygons,
           own, detour, 100 * (worst - 1), baked, baking / 1e6, (double)index.bytes / 1e6,
           carving[0], carving[1], carving[2]);
    bench_mean_add(&means->query, detour / own);
    bench_mean_add(&means->baked, detour / baked);
    bench_mean_add(&means->carving, carving[1] / carving[0]);
}

/// Counts the nodes for the goals that are cut off, which a scenario of their own lists.
static void try_hopeless(mesh_case *c, const char *table, const char *name, mesh_means *means) {
    char scenario[BENCH_NAME_SIZE + 8];
    snprintf(scenario, sizeof scenario, "%s-cutoff", name);
    free(c->trips);
    c->trips = bench_allocate((size_t)read_trips(table, scenario, 1, NULL) + 1, sizeof *c->trips);
    c->count = 0;
    read_trips(table, scenario, 1, c);
    for (int i = 0; i < c->count; i++) {
        wend_path path;
        c->wrong += find_trip(c, &c->trips[i], &path) != -1;
        means->hopeless_nodes =
            (means->hopeless_nodes < 0 ? 0 : means->hopeless_nodes) + path.expanded;
    }
}

static void run_mesh(const bench_options *options, const char *folder, const char *file,
                     mesh_means *means, bench_outcome *outcome) {
    char name[BENCH_NAME_SIZE];
    char path[BENCH_PATH_SIZE];
    char table[BENCH_PATH_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(file, "-."), file);
    bench_join(path, folder, file);
    bench_join(table, folder, "expected.tsv");
    const int rows = read_trips(table, name, 1, NULL);
    if (rows == 0 || !strstr(file, options->maps))
        return;
    wend_error error;
    wend_level *level = wend_level_load(path, &(wend_level_options){.error = &error});
    if (!level)
        bench_fail("%s", error.message);
    mesh_case c = {.map = wend_level_map(level),
                   .trips = bench_allocate((size_t)rows, sizeof *c.trips)};
    c.search = wend_search_create(c.map, NULL);
    c.detour = bench_detour_mesh_create(wend_map_default_mover(c.map));
    if (!c.search || !c.detour)
        bench_fail("%s is too large to compare", path);
    read_trips(table, name, (rows + options->sample - 1) / options->sample, &c);
    measure_mesh(&c, name, means);
    wend_mover_set_rules(wend_map_default_mover(c.map), NULL);
    try_hopeless(&c, table, name, means);
    outcome->maps++;
    outcome->wrong += c.wrong;
    free(c.trips);
    bench_detour_mesh_destroy(c.detour);
    wend_search_destroy(c.search);
    wend_level_destroy(level);
}

/// The time to build a square of ground with turned crates, one for every 25 square units.
static double time_building(int count) {
    const double side = 5 * sqrt(count);
    const wend_vec outline[] = {{0, 0, 0}, {side, 0, 0}, {side, side, 0}, {0, side, 0}};
    double least = HUGE_VAL;
    for (int run = 0; run < MESH_RUNS; run++) {
        uint64_t seed = 4;
        const double began = bench_now();
        wend_map *map = wend_navmesh_create(NULL);
        wend_map_begin_edit(map);
        wend_navmesh_add_outline(map, outline, 4, NULL);
        for (int i = 0; i < count; i++) {
            wend_object crate = {
                .solid = true, .angle = bench_random(&seed, 90), .size = {2, 1, 0}};
            crate.position.x = side * bench_random(&seed, 1000000) / 1e6;
            crate.position.y = side * bench_random(&seed, 1000000) / 1e6;
            wend_object_add(map, &crate, NULL);
        }
        if (wend_map_end_edit(map) != WEND_OK)
            bench_fail("%s", wend_map_error(map));
        least = fmin(least, bench_now() - began);
        wend_map_destroy(map);
    }
    return least;
}

bench_outcome bench_navmesh(const bench_options *options) {
    char folder[BENCH_PATH_SIZE];
    bench_join(folder, options->data, "navmesh/2d");
    bench_names files = bench_list(folder, ".mesh");
    bench_outcome outcome = {0};
    mesh_means means = {.hopeless_nodes = -1};
    printf("Times are in microseconds, but a bake's in seconds.\n"
           "%-16s %8s %7s %7s %6s %7s %6s %6s %7s %9s %8s\n",
           "map", "polygons", "query", "Detour", "longer", "baked", "bake", "MB", "carve",
           "TileCache", "radius");
    // A map's merged polygons and its triangles are the same ground.
    for (int i = 0; i < files.count; i++)
        if (i == 0 ||
            strncmp(files.names[i], files.names[i - 1], strcspn(files.names[i], "-.")) != 0)
            run_mesh(options, folder, files.names[i], &means, &outcome);
    bench_names_free(&files);
    const double few = time_building(2000);
    const double many = time_building(20000);
    printf("\nBuilding with 2,000 obstacles: %.0f ms; with 20,000: %.0f ms\n", few / 1e3,
           many / 1e3);
    bench_verdict("A query, against Detour's", bench_mean_value(means.query), BENCH_AT_LEAST, 1,
                  "x");
    bench_verdict("A baked query, against Detour's", bench_mean_value(means.baked), BENCH_AT_LEAST,
                  5, "x");
    bench_verdict("Nodes for goals that are cut off",
                  means.hopeless_nodes < 0 ? (double)NAN : (double)means.hopeless_nodes,
                  BENCH_AT_MOST, 0, "");
    bench_verdict("Carving, against DetourTileCache's", bench_mean_value(means.carving),
                  BENCH_AT_LEAST, 1, "x");
    bench_verdict("Building with ten times the obstacles", many / few, BENCH_AT_MOST, 13, "x");
    return outcome;
}
