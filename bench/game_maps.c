// Queries on maps with what games have, against the same queries on the plain maps. Wend's A* gives
// the right answers.
#include "games.h"
#include "measure.h"

#include <stdio.h>

enum { MUD = 200, ROAD, PATCH_SIDE = 8, ROAD_LENGTH = 40, LINK_LENGTH = 5 };

/// The order of the contenders.
enum { PLAIN, FURNISHED, ASTAR };

/// How many of each thing a map gains, at random open cells.
typedef struct furnishing {
    const char *name;
    /// At most this many times the time of a plain query, or 0 for no target.
    double target;
    int doors, patches, links, thin_walls, units, road_cells, roads;
} furnishing;

static const furnishing furnishings[] = {
    {"1 mud cell", 1.3, .doors = 1},
    {"40 doors", 2.5, .doors = 40},
    {"20 mud patches", 2.5, .patches = 20},
    {"4 short links", 2.5, .links = 4},
    {"1 thin wall", 1.3, .thin_walls = 1},
    {"100 units in an overlay", 2.5, .units = 100},
    {"1 road cell", 2.5, .road_cells = 1},
    {"A game's map: all of these", 0, 40, 20, 4, 20, 100, 0, 1},
};

typedef struct row_totals {
    bench_mean plain, furnished, slowdown, lead;
} row_totals;

static void paint_open(const bench_dataset *dataset, wend_place corner, int32_t width,
                       int32_t height, wend_terrain terrain) {
    for (int32_t i = 0; i < width * height; i++) {
        const wend_place place = wend_xy(corner.x + i % width, corner.y + i / width);
        if (place.x < dataset->width && place.y < dataset->height &&
            bench_dataset_is_open(dataset, place))
            wend_map_set_terrain(dataset->map, place, terrain);
    }
}

/// Returns the overlay with the units.
static wend_overlay *furnish(const bench_dataset *dataset, const furnishing *things) {
    uint64_t seed = 8;
    wend_mover_set_terrain_cost(dataset->mover, MUD, 3);
    wend_mover_set_terrain_cost(dataset->mover, ROAD, 0.5);
    for (int i = 0; i < things->doors; i++)
        paint_open(dataset, bench_dataset_random_open_cell(dataset, &seed), 1, 1, MUD);
    for (int i = 0; i < things->patches; i++)
        paint_open(dataset, bench_dataset_random_open_cell(dataset, &seed), PATCH_SIDE, PATCH_SIDE,
                   MUD);
    for (int i = 0; i < things->road_cells + things->roads; i++)
        paint_open(dataset, bench_dataset_random_open_cell(dataset, &seed),
                   i < things->roads ? ROAD_LENGTH : 1, 1, ROAD);
    // The map refuses a link or a wall that would pass its edge, and then another cell is tried.
    for (int i = 0; i < things->links;) {
        const wend_place from = bench_dataset_random_open_cell(dataset, &seed);
        i += wend_link_add(dataset->map, from, wend_xy(from.x + LINK_LENGTH, from.y),
                           WEND_BY_LENGTH, NULL, NULL) == WEND_OK;
    }
    for (int i = 0; i < things->thin_walls;)
        i += wend_grid_set_side(dataset->map, bench_dataset_random_open_cell(dataset, &seed),
                                WEND_EAST, WEND_SIDE_WALL) == WEND_OK;
    wend_overlay *units = wend_overlay_create(dataset->map, NULL);
    for (int i = 0; i < things->units; i++)
        if (!units || wend_overlay_set(units, bench_dataset_random_open_cell(dataset, &seed),
                                       WEND_MARK_OCCUPIED, 0) != WEND_OK)
            bench_fail("out of memory");
    return units;
}

/// Returns how many answers were wrong.
static int compare_furnished(const bench_dataset *plain, const bench_map_file *file,
                             const furnishing *things, row_totals *row) {
    bench_dataset dataset = bench_dataset_load(file, NULL, 0);
    wend_overlay *units = furnish(&dataset, things);
    const int stride = bench_slow_stride(plain);
    bench_comparison comparison = bench_comparison_create(plain);
    bench_comparison_add_wend(&comparison, "plain", WEND_METHOD_AUTO, 1);
    bench_comparison_add_wend_on(&comparison, &dataset, things->name, WEND_METHOD_AUTO, 1);
    bench_comparison_add_wend_on(&comparison, &dataset, "A*", WEND_METHOD_ASTAR, stride);
    comparison.contenders[FURNISHED].query.overlay = comparison.contenders[ASTAR].query.overlay =
        units;
    bench_comparison_run(&comparison);

    int wrong = 0;
    for (int i = 0; i < plain->count; i += stride) {
        const double expected = comparison.contenders[ASTAR].costs[i];
        wrong += comparison.contenders[FURNISHED].costs[i] != expected &&
                 !bench_comparison_agrees(&comparison, FURNISHED, i, expected);
    }
    bench_mean_add(&row->plain, bench_comparison_time(&comparison, PLAIN, 1));
    bench_mean_add(&row->furnished, bench_comparison_time(&comparison, FURNISHED, 1));
    bench_mean_add(&row->slowdown, bench_comparison_speedup(&comparison, PLAIN, FURNISHED));
    bench_mean_add(&row->lead, bench_comparison_speedup(&comparison, FURNISHED, ASTAR));
    bench_comparison_free(&comparison);
    wend_overlay_destroy(units);
    bench_dataset_free(&dataset);
    return wrong;
}

static void print_rows(const row_totals *rows) {
    printf("Microseconds a query (geometric mean over maps)\n%-28s %9s %9s %7s %11s\n", "", "plain",
           "with it", "ratio", "against A*");
    for (int i = 0; i < COUNT_OF(furnishings); i++)
        printf("%-28s %9.1f %9.1f %7.2f %11.1f\n", furnishings[i].name,
               bench_mean_value(rows[i].plain), bench_mean_value(rows[i].furnished),
               bench_mean_value(rows[i].slowdown), bench_mean_value(rows[i].lead));
    printf("\n");
    for (int i = 0; i < COUNT_OF(furnishings); i++)
        if (furnishings[i].target > 0)
            bench_verdict(furnishings[i].name, bench_mean_value(rows[i].slowdown), BENCH_AT_MOST,
                          furnishings[i].target, "x");
}

bench_outcome bench_game_maps(const bench_options *options) {
    bench_map_files list = bench_grid_files(options);
    bench_outcome outcome = {list.count, 0};
    row_totals rows[COUNT_OF(furnishings)] = {0};
    for (const bench_map_file *file = list.files; file < list.files + list.count; file++) {
        bench_dataset plain = bench_dataset_published(file, options->sample / 2 + 1);
        for (int i = 0; i < COUNT_OF(furnishings); i++)
            outcome.wrong += compare_furnished(&plain, file, &furnishings[i], &rows[i]);
        bench_dataset_free(&plain);
    }
    if (list.count > 0)
        print_rows(rows);
    bench_map_files_free(&list);
    return outcome;
}
