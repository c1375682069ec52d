// Navigation meshes with floors, beside Recast's and Detour's: verdicts, lengths and safety; the
// time to build, to rebuild and to find; and the size when saved.
#include "floor_bots.h"
#include "floor_levels.h"
#include "measure.h"
#include "peer_recast.h"
#include "quake_items.h"
#include "suite.h"
#include "thread_pair.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BUILD_RUNS = 5, QUERY_RUNS = 25, REBUILT_TILES = 12, MOST_LENGTHS = 8192 };

typedef struct floor_case {
    bench_floor_level level;
    wend_map *map;
    wend_search *search;
    bench_recast *whole, *tiled;
} floor_case;

typedef struct floor_totals {
    bench_mean build, threaded, scaling, rebuild, query, corners;
    double lengths[MOST_LENGTHS]; ///< As shares of Detour's.
    int length_count, trips, agreed, unsafe;
    double largest; ///< The most that a saved map is of Detour's data.
} floor_totals;

static wend_map *build_floors(const bench_floor_level *level, wend_threads threads) {
    wend_error error;
    wend_map *map = wend_navmesh_from_mesh(
        &level->mesh,
        &(wend_navmesh_options){
            .axes = WEND_Y_UP, .rules = level->rules, .threads = threads, .error = &error});
    if (!map)
        bench_fail("%s", error.message);
    return map;
}

/// Sets the least times: Wend's on one thread and on two, and Recast's in one piece and by tiles.
static void time_builds(const floor_case *c, double times[4]) {
    const wend_threads pair = bench_thread_pair_open();
    for (int i = 0; i < 4 * BUILD_RUNS; i++) {
        const int kind = i % 4;
        const double began = bench_now();
        wend_map *map = kind < 2 ? build_floors(&c->level, kind ? pair : (wend_threads){0}) : NULL;
        bench_recast *recast =
            map ? NULL
                : bench_recast_build(&c->level.mesh, &c->level.rules,
                                     kind == 3 ? wend_navmesh_tile_size(c->map) : 0);
        times[kind] = fmin(i < 4 ? HUGE_VAL : times[kind], bench_now() - began);
        wend_map_destroy(map);
        bench_recast_destroy(recast);
    }
    bench_thread_pair_close(&pair);
}

/// Wend's time is that of a whole edit: a triangle comes or goes in the middle of a tile.
static void time_rebuilds(const floor_case *c, double times[2]) {
    const double side = wend_navmesh_tile_size(c->map);
    for (int i = 0; i < REBUILT_TILES; i++) {
        const wend_vec end = c->level.trips[i * c->level.trip_count / REBUILT_TILES].ends[0];
        const wend_vec at = {(floor(end.x / side) + 0.5) * side, end.y,
                             (floor(end.z / side) + 0.5) * side};
        const wend_vec board[3] = {at, {at.x + 1, at.y, at.z}, {at.x, at.y + 1, at.z}};
        const wend_mesh mesh = {
            .vertices = board, .vertex_count = 3, .triangle_count = 1, .doubles = true};
        double least[2] = {HUGE_VAL, HUGE_VAL};
        for (int run = 0; run < BUILD_RUNS; run++) {
            const double began = bench_now();
            wend_id id = 0;
            if (wend_navmesh_add_mesh(c->map, &mesh, &id) != WEND_OK ||
                wend_object_remove(c->map, id) != WEND_OK)
                bench_fail("%s", wend_map_error(c->map));
            const double middle = bench_now();
            bench_recast_rebuild(c->tiled, at);
            least[0] = fmin(least[0], (middle - began) / 2);
            least[1] = fmin(least[1], bench_now() - middle);
        }
        times[0] += least[0] / REBUILT_TILES;
        times[1] += least[1] / REBUILT_TILES;
    }
}

static bool find_floor_trip(const floor_case *c, const bench_floor_trip *trip, bool corners_only,
                            wend_path *path) {
    const wend_mover *mover = wend_map_default_mover(c->map);
    wend_place ends[2];
    return wend_mover_snap(mover, trip->ends[0], c->level.rules.max_climb, &ends[0]) == WEND_OK &&
           wend_mover_snap(mover, trip->ends[1], c->level.rules.max_climb, &ends[1]) == WEND_OK &&
           wend_find(c->search, ends[0], ends[1], &(wend_query){.corners_only = corners_only},
                     path) == WEND_FOUND;
}

/// Sets the least mean times: Wend's with the ground's bends and without, and Detour's.
static void time_queries(const floor_case *c, double times[3]) {
    for (int i = 0; i < 3 * QUERY_RUNS; i++) {
        const int kind = i % 3;
        const double began = bench_now();
        for (int trip = 0; trip < c->level.trip_count; trip++) {
            wend_path path;
            if (kind < 2)
                find_floor_trip(c, &c->level.trips[trip], kind, &path);
            else
                bench_recast_find(c->whole, c->level.trips[trip].ends);
        }
        times[kind] =
            fmin(i < 3 ? HUGE_VAL : times[kind], (bench_now() - began) / c->level.trip_count);
    }
}

/// Returns the median length, as a share of Detour's.
static double check_trips(const floor_case *c, floor_totals *totals) {
    const level_triangles triangles = bench_floor_level_triangles(&c->level);
    const wend_rules *rules = &c->level.rules;
    const int first = totals->length_count;
    for (const bench_floor_trip *trip = c->level.trips; trip < c->level.trips + c->level.trip_count;
         trip++) {
        wend_path path = {0};
        const bool is_found = find_floor_trip(c, trip, false, &path);
        const body_contact contact =
            is_found ? sweep_path(triangles, c->map, rules, &path) : (body_contact){0};
        const bool is_safe = contact.depth <= 0 && contact.hover <= rules->max_climb;
        totals->trips++;
        totals->agreed += is_found == trip->is_reached;
        totals->unsafe += !is_safe;
        if (is_found != trip->is_reached || !is_safe)
            printf("  from %g,%g,%g to %g,%g,%g: %s, %.3f into a triangle, %.3f off the ground\n",
                   trip->ends[0].x, trip->ends[0].y, trip->ends[0].z, trip->ends[1].x,
                   trip->ends[1].y, trip->ends[1].z,
                   is_found == trip->is_reached ? "found"
                   : is_found                   ? "only Wend has a path"
                                                : "only Detour has a path",
                   contact.depth, contact.hover);
        if (is_found && trip->is_reached && totals->length_count < MOST_LENGTHS)
            totals->lengths[totals->length_count++] = path.cost / trip->length;
    }
    free(triangles.corners);
    return totals->length_count > first
               ? bench_percentile(totals->lengths + first, totals->length_count - first, 50)
               : (double)NAN;
}

static void measure_floors(floor_case *c, const char *name, floor_totals *totals) {
    c->map = build_floors(&c->level, (wend_threads){0});
    c->search = wend_search_create(c->map, NULL);
    c->whole = bench_recast_build(&c->level.mesh, &c->level.rules, 0);
    c->tiled = bench_recast_build(&c->level.mesh, &c->level.rules, wend_navmesh_tile_size(c->map));
    size_t saved = 0;
    if (!c->search || !c->whole || !c->tiled ||
        wend_map_save(c->map, NULL, NULL, 0, &saved) != WEND_OK)
        bench_fail("%s cannot be compared", name);
    const double length = check_trips(c, totals);
    double builds[4];
    double rebuilds[2] = {0};
    double queries[3];
    time_builds(c, builds);
    time_queries(c, queries);
    time_rebuilds(c, rebuilds);
    const double recast = fmin(builds[2], builds[3]);
    const double bytes = (double)bench_recast_bytes(c->whole);
    printf("%-16s %5d %6.4f %6.1f %6.1f %6.1f %5.2f %6.2f %6.1f %7.1f %6.1f %6.1f %6.1f\n", name,
           wend_navmesh_each_polygon(wend_map_default_mover(c->map), NULL, NULL), length,
           builds[0] / 1e3, builds[1] / 1e3, recast / 1e3, rebuilds[0] / 1e3, rebuilds[1] / 1e3,
           queries[0], queries[1], queries[2], (double)saved / 1e3, bytes / 1e3);
    bench_mean_add(&totals->build, recast / builds[0]);
    bench_mean_add(&totals->threaded, recast / builds[1]);
    bench_mean_add(&totals->scaling, builds[0] / builds[1]);
    bench_mean_add(&totals->rebuild, rebuilds[1] / rebuilds[0]);
    bench_mean_add(&totals->query, queries[2] / queries[0]);
    bench_mean_add(&totals->corners, queries[2] / queries[1]);
    totals->largest = fmax(totals->largest, (double)saved / bytes);
    bench_recast_destroy(c->whole);
    bench_recast_destroy(c->tiled);
    wend_search_destroy(c->search);
    wend_map_destroy(c->map);
}

static void judge_floors(floor_totals *totals) {
    bench_verdict("Verdicts that are Detour's", 100.0 * totals->agreed / totals->trips,
                  BENCH_AT_LEAST, 98, "%");
    bench_verdict("The median length, of Detour's",
                  100 * bench_percentile(totals->lengths, totals->length_count, 50), BENCH_AT_MOST,
                  100, "%");
    bench_verdict("Paths that touch a triangle or leave the ground", totals->unsafe, BENCH_AT_MOST,
                  0, "");
    bench_verdict("Building, against Recast", bench_mean_value(totals->build), BENCH_AT_LEAST, 1,
                  "x");
    bench_verdict("Building on two threads, against Recast", bench_mean_value(totals->threaded),
                  BENCH_AT_LEAST, 1.6, "x");
    bench_verdict("Building on two threads, against one", bench_mean_value(totals->scaling),
                  BENCH_AT_LEAST, 1.6, "x");
    bench_verdict("Rebuilding a tile, against Recast", bench_mean_value(totals->rebuild),
                  BENCH_AT_LEAST, 1, "x");
    bench_verdict("A query, against Detour's", bench_mean_value(totals->query), BENCH_AT_LEAST, 1,
                  "x");
    bench_verdict("A query for corners alone, against Detour's", bench_mean_value(totals->corners),
                  BENCH_AT_LEAST, 1, "x");
    bench_verdict("The largest saved map, of Detour's data", totals->largest, BENCH_AT_MOST, 2,
                  "x");
}

bench_outcome bench_floors(const bench_options *options) {
    char folder[BENCH_PATH_SIZE];
    bench_join(folder, options->data, "navmesh/3d");
    bench_names files = bench_list(folder, ".obj");
    floor_totals *totals = bench_allocate(1, sizeof *totals);
    bench_outcome outcome = {0};
    printf("Builds are in milliseconds, queries in microseconds and sizes in kB. Recast builds in "
           "one\n"
           "piece or by tiles, whichever is faster.\n"
           "%-16s %5s %6s %6s %6s %6s %5s %6s %6s %7s %6s %6s %6s\n",
           "level", "faces", "length", "build", "on two", "Recast", "tile", "Recast", "query",
           "corners", "Detour", "saved", "Detour");
    for (int i = 0; i < files.count; i++) {
        floor_case c = {0};
        if (!strstr(files.names[i], options->maps) ||
            !bench_floor_level_read(&c.level, folder, files.names[i]))
            continue;
        measure_floors(&c, files.names[i], totals);
        bench_floor_level_free(&c.level);
        outcome.maps++;
    }
    if (totals->length_count > 0)
        judge_floors(totals);
    bench_names_free(&files);
    free(totals);
    outcome.maps += bench_quake_items(options);
    bench_floor_bots(options, &outcome);
    return outcome;
}
