// Edits that cut a map in two, or give it its first link or thin wall, against a gate on a plain
// map.
#include "games.h"
#include "measure.h"

#include <stdio.h>

enum { SIDE = 1024, MIDDLE = SIDE / 2, REPEATS = 101, VOLUME_SIDE = 512, VOLUME_HEIGHT = 64 };

static const wend_place gate = {MIDDLE, MIDDLE, 0};

/// Makes an edit if `on`, and else takes it back.
typedef void edit_fn(wend_map *map, bool on);

static void shut_gate(wend_map *map, bool on) {
    wend_map_set_terrain(map, gate, on ? WEND_WALL : WEND_FLOOR);
}

static void add_link(wend_map *map, bool on) {
    static wend_id link;
    if (on)
        wend_link_add(map, wend_xy(9, 9), wend_xy(SIDE - 9, 9), 3, NULL, &link);
    else
        wend_link_remove(map, link);
}

static void add_thin_wall(wend_map *map, bool on) {
    wend_grid_set_side(map, gate, WEND_EAST, on ? WEND_SIDE_WALL : WEND_SIDE_OPEN);
}

static void block_doorway(wend_map *map, bool on) {
    wend_map_set_terrain(map, wend_xyz(VOLUME_SIDE / 2, VOLUME_SIDE / 2, 1),
                         on ? WEND_WALL : WEND_FLOOR);
}

/// The median time of the slower of an edit and its undoing.
static double time_edit(wend_map *map, edit_fn *edit) {
    double times[2][REPEATS];
    for (int i = 0; i < 2 * REPEATS; i++) {
        const double began = bench_now();
        edit(map, i % 2 == 0);
        times[i % 2][i / 2] = bench_now() - began;
    }
    return fmax(bench_percentile(times[0], REPEATS, 50), bench_percentile(times[1], REPEATS, 50));
}

static void time_doorway(void) {
    const int32_t middle = VOLUME_SIDE / 2;
    const double began = bench_now();
    wend_map *map = wend_volume_create(VOLUME_SIDE, VOLUME_SIDE, VOLUME_HEIGHT,
                                       &(wend_volume_options){.rules.walks = true});
    if (!map)
        bench_fail("out of memory");
    const double creation = bench_now() - began;
    wend_map_fill_terrain(map, (wend_box){{middle, 0, 0}, {middle, VOLUME_SIDE - 1, 7}}, WEND_WALL);
    wend_map_fill_terrain(map, (wend_box){{middle, middle, 0}, {middle, middle, 1}}, WEND_FLOOR);
    const double took = time_edit(map, block_doorway);
    printf("A block in a walker's only doorway: %.0f us, or %.3f of creating the volume\n", took,
           took / creation);
    wend_map_destroy(map);
}

void bench_game_edits(void) {
    bench_dataset dataset = bench_field_dataset("halves", SIDE, SIDE);
    wend_map *map = dataset.map;
    wend_map_fill_terrain(map, wend_rect(MIDDLE, 0, MIDDLE, SIDE - 1), WEND_WALL);
    shut_gate(map, false);
    const double plain = time_edit(map, shut_gate);
    printf("\nThe only gate between two halves of a plain map: %.0f us\n", plain);
    bench_verdict("  the first thin wall, across it", time_edit(map, add_thin_wall) / plain,
                  BENCH_AT_MOST, 3, "x");
    shut_gate(map, true);
    bench_verdict("  the first link, between the halves", time_edit(map, add_link) / plain,
                  BENCH_AT_MOST, 3, "x");
    shut_gate(map, false);
    wend_link_add(map, wend_xy(9, 9), wend_xy(99, 99), 3, NULL, NULL);
    wend_grid_set_side(map, wend_xy(20, 20), WEND_EAST, WEND_SIDE_NO_EXIT);
    bench_verdict("  the gate, with a link and a ledge", time_edit(map, shut_gate) / plain,
                  BENCH_AT_MOST, 3, "x");
    bench_dataset_free(&dataset);
    time_doorway();
}
