// Whether a side is favoured. Two armies of 150, each the mirror image of the other, go through
// chokes: each through its own to the middle of the map, or both through one to the other's camp.
#include "crowds.h"

#include <stdio.h>

enum {
    WIDTH = 161,
    HEIGHT = 61,
    MIDDLE_X = WIDTH / 2,
    MIDDLE_Y = HEIGHT / 2,
    ARMY = 150,
    FILES = 15
};
enum { MAX_TICKS = 300 * BENCH_TICKS_A_SECOND };

static int32_t mirrored(int32_t x, int side) {
    return side ? WIDTH - 1 - x : x;
}

/// Returns how much the armies' mean times differ, as a share of the smaller.
static double measure_bias(wend_crowd_mode mode, wend_formation formation, bool shares_choke) {
    bench_scene scene = bench_scene_blank(WIDTH, HEIGHT, 2 * ARMY);
    wend_map *map = scene.dataset.map;
    bench_crowd crowd = {wend_crowd_create(map, &(wend_crowd_options){.mode = mode}),
                         bench_allocate(2 * (size_t)ARMY, sizeof(wend_id)),
                         1.0 / BENCH_TICKS_A_SECOND};
    const int32_t half_gap = shares_choke ? 4 : 2;
    for (int side = 0; side < 2; side++) {
        const int32_t wall = mirrored(shares_choke ? MIDDLE_X - 1 : 40, side);
        wend_map_fill_terrain(map, wend_rect(wall - 1, 0, wall + 1, MIDDLE_Y - half_gap - 1),
                              WEND_WALL);
        wend_map_fill_terrain(
            map, wend_rect(wall - 1, MIDDLE_Y + half_gap + 1, wall + 1, HEIGHT - 1), WEND_WALL);
        wend_id *ids = crowd.ids + (size_t)side * ARMY;
        for (int i = 0; i < ARMY; i++)
            wend_unit_add(
                crowd.crowd,
                wend_xy(mirrored(4 + i / FILES * 2, side), MIDDLE_Y - FILES + 1 + i % FILES * 2),
                &(wend_unit_options){.speed = 4, .team = (uint8_t)side}, &ids[i]);
        wend_crowd_order(
            crowd.crowd, ids, ARMY,
            &(wend_order){.place =
                              wend_xy(mirrored(shares_choke ? WIDTH - 16 : 66, side), MIDDLE_Y),
                          .formation = formation,
                          .keep_pace = true});
    }
    bool has_arrived[2 * ARMY] = {0};
    double sums[2] = {0};
    for (int tick = 0, left = 2 * ARMY; left > 0 && tick < MAX_TICKS; tick++) {
        bench_crowd_tick(&crowd);
        for (int i = 0; i < 2 * ARMY; i++) {
            sums[i / ARMY] += has_arrived[i] ? 0 : crowd.tick_seconds / ARMY;
            left -=
                !has_arrived[i] && bench_crowd_pose(&crowd, i).activity == WEND_ACTIVITY_ARRIVED;
            has_arrived[i] |= bench_crowd_pose(&crowd, i).activity == WEND_ACTIVITY_ARRIVED;
        }
    }
    printf("  %s, %s, %s: mean arrivals after %.1f s and %.1f s\n",
           mode == WEND_CROWD_FREE ? "discs" : "tiles", formation ? "in boxes" : "in packs",
           shares_choke ? "one choke" : "a choke each", sums[0], sums[1]);
    bench_crowd_free(&crowd);
    bench_scene_free(&scene);
    return fabs(sums[0] - sums[1]) / fmin(sums[0], sums[1]);
}

void bench_measure_mirror(void) {
    double worst[2] = {0};
    for (int i = 0; i < 8; i++)
        worst[i / 4] =
            fmax(worst[i / 4],
                 measure_bias(i % 2 ? WEND_CROWD_TILES : WEND_CROWD_FREE,
                              i / 2 % 2 ? WEND_FORMATION_BOX : WEND_FORMATION_NONE, i / 4));
    bench_verdict("Mirrored armies' mean arrivals, through a choke each, differ by", 100 * worst[0],
                  BENCH_AT_MOST, 10, "%");
    bench_verdict("The same, head-on through one choke", 100 * worst[1], BENCH_AT_MOST, 10, "%");
    putchar('\n');
}
