// Two armies of 300 discs of three sizes, among rocks, mud and a road. They march to each other's
// camps, or they fight: half of each at close quarters, and half from a distance. A building goes
// up or comes down in every frame.
#include "crowds.h"

#include <stdio.h>

enum { SIDE = 256, ROCKS = 150, UNITS = 600, SPEED = 4, RUNS = 3, MUD = 200, ROAD };
enum { CAMP = 32, WEST_CAMP = 24, EAST_CAMP = SIDE - WEST_CAMP - CAMP, CAMP_Y = (SIDE - CAMP) / 2 };
enum { TICKS = 60 * BENCH_TICKS_A_SECOND, BUILDINGS = 40, HEALTH = 10 * BENCH_TICKS_A_SECOND };
enum { SIGHT = 14, BOW_RANGE = 6, MAX_TARGETS = 8 };

typedef struct war {
    bench_scene scene;
    bench_crowd crowd;
    uint64_t seed;
    int health[UNITS]; ///< In ticks of being attacked.
    wend_id targets[UNITS];
    int idle[UNITS]; ///< For how many ticks it has stood still, with a target that it could reach.
    int longest_idle;
    wend_box buildings[BUILDINGS];
} war;

static wend_box random_box(war *w, int32_t side) {
    const int32_t x = bench_random(&w->seed, SIDE - side), y = bench_random(&w->seed, SIDE - side);
    return wend_rect(x, y, x + side - 1, y + side - 1);
}

static void build_ground(war *w) {
    wend_map *map = w->scene.dataset.map;
    wend_mover_set_terrain_cost(w->scene.dataset.mover, MUD, 2);
    wend_mover_set_terrain_cost(w->scene.dataset.mover, ROAD, 0.7);
    for (int i = 0; i < ROCKS; i++)
        wend_map_fill_terrain(map, random_box(w, 4 + bench_random(&w->seed, 12)),
                              i % 8 ? WEND_WALL : MUD);
    wend_map_fill_terrain(map, wend_rect(0, CAMP_Y - 20, SIDE - 1, CAMP_Y - 16), ROAD);
    for (int32_t x = WEST_CAMP; x <= EAST_CAMP; x += EAST_CAMP - WEST_CAMP)
        wend_map_fill_terrain(map, wend_rect(x, CAMP_Y, x + CAMP, CAMP_Y + CAMP), WEND_FLOOR);
}

/// Of each army 250 are small, 30 middling and 20 large. Odd units belong to the east.
static void raise_armies(war *w) {
    wend_map *map = w->scene.dataset.map;
    const wend_mover *movers[3] = {NULL, wend_mover_create(map, &(wend_rules){.size = 2}),
                                   wend_mover_create(map, &(wend_rules){.size = 3})};
    for (int32_t i = 0; i < UNITS; i++) {
        const int32_t size = (i / 2 >= 250) + (i / 2 >= 280);
        const int32_t n = i / 2 - (int32_t[]){0, 250, 280}[size];
        const int32_t pitch = (int32_t[]){1, 3, 4}[size];
        bench_trip *trip = &w->scene.trips[i];
        *trip = (bench_trip){(i % 2 ? EAST_CAMP : WEST_CAMP) + n % (CAMP / pitch) * pitch,
                             CAMP_Y + 10 * size + n / (CAMP / pitch) * pitch,
                             (i % 2 ? WEST_CAMP : EAST_CAMP) + CAMP / 2, CAMP_Y + CAMP / 2};
        const wend_unit_options options = {
            .mover = movers[size], .speed = SPEED, .team = (uint8_t)(i % 2), .tag = (uint64_t)i};
        if (wend_unit_add(w->crowd.crowd, wend_xy(trip->start_x, trip->start_y), &options,
                          &w->crowd.ids[i]) != WEND_OK)
            bench_fail("%s", wend_crowd_error(w->crowd.crowd));
        wend_unit_go(w->crowd.crowd, w->crowd.ids[i], wend_xy(trip->goal_x, trip->goal_y));
        w->health[i] = HEALTH;
    }
}

static void edit(war *w, int tick) {
    wend_box *box = &w->buildings[tick / 2 % BUILDINGS];
    if (tick % 2)
        *box = random_box(w, 3);
    wend_map_fill_terrain(w->scene.dataset.map, *box, tick % 2 ? WEND_WALL : WEND_FLOOR);
}

/// A unit takes the nearest enemy in sight. If it has found no room at that one, it tries others.
static void choose_target(war *w, int unit, const wend_pose *pose, int turn) {
    const bool shoots = unit / 2 % 2 == 1 || unit / 2 >= 250;
    const wend_unit_filter enemies = {.center = pose->position,
                                      .radius = w->targets[unit] ? 0 : SIGHT,
                                      .teams = 1U << (1 - unit % 2)};
    wend_id found[MAX_TARGETS];
    const int32_t count =
        wend_crowd_find_units(w->crowd.crowd, &enemies, found, pose->partial ? MAX_TARGETS : 1);
    if (count < 1)
        return;
    w->targets[unit] = found[turn % count];
    wend_crowd_order(w->crowd.crowd, &w->crowd.ids[unit], 1,
                     &(wend_order){.kind = WEND_ORDER_UNIT,
                                   .unit = w->targets[unit],
                                   .next_to = !shoots,
                                   .within = shoots ? BOW_RANGE : 0,
                                   .sight = shoots ? w->scene.dataset.mover : NULL,
                                   .stand_ground = true});
}

static void fight(war *w, int tick) {
    for (int i = 0; i < UNITS; i++) {
        wend_pose target;
        if (w->health[i] <= 0)
            continue;
        const wend_pose pose = bench_crowd_pose(&w->crowd, i);
        const bool has_target = wend_unit_pose(w->crowd.crowd, w->targets[i], &target) == WEND_OK;
        const bool fires = has_target && pose.activity == WEND_ACTIVITY_ARRIVED && !pose.partial;
        // A unit that arrives short of its range has found its target surrounded.
        const bool is_idle = has_target && pose.activity != WEND_ACTIVITY_ARRIVED &&
                             hypot(pose.velocity.x, pose.velocity.y) < 0.05 * SPEED;
        w->idle[i] = is_idle ? w->idle[i] + 1 : 0;
        w->longest_idle = w->idle[i] > w->longest_idle ? w->idle[i] : w->longest_idle;
        if (fires && --w->health[target.tag] == 0)
            wend_unit_remove(w->crowd.crowd, w->targets[i]);
        if (!fires && (tick + i) % (has_target ? 15 : 3) == 0)
            choose_target(w, i, &pose, tick / 15 + i);
    }
}

typedef struct war_figures {
    double mean_tick, slowest_share, longest_idle;
} war_figures;

/// Every run does the same work, so a tick's least time is free of the machine's interruptions.
static war_figures measure(const char *name, bool fights) {
    static double times[TICKS];
    war_figures figures = {0};
    double budget = HUGE_VAL;
    for (int run = 0; run < RUNS; run++) {
        war w = {.scene = bench_scene_blank(SIDE, SIDE, UNITS), .seed = 5};
        build_ground(&w);
        w.crowd = (bench_crowd){
            wend_crowd_create(w.scene.dataset.map, &(wend_crowd_options){.mode = WEND_CROWD_FREE}),
            bench_allocate(UNITS, sizeof(wend_id)), 1.0 / BENCH_TICKS_A_SECOND};
        raise_armies(&w);
        for (int tick = 0; tick < TICKS; tick++) {
            edit(&w, tick);
            if (fights)
                fight(&w, tick);
            times[tick] = fmin(bench_crowd_tick(&w.crowd), run ? times[tick] : HUGE_VAL);
        }
        budget = fmin(budget, bench_time_budget(&w.scene, w.crowd.crowd));
        figures.longest_idle = (double)w.longest_idle / BENCH_TICKS_A_SECOND;
        bench_crowd_free(&w.crowd);
        bench_scene_free(&w.scene);
    }
    // The armies meet after about a third of the time.
    for (int tick = TICKS / 3; tick < TICKS; tick++)
        figures.mean_tick += times[tick] * 1.5 / TICKS;
    figures.slowest_share = bench_rate_slowest_tick(name, times, TICKS, budget);
    return figures;
}

void bench_measure_war(void) {
    const war_figures march = measure("a march", false), battle = measure("a battle", true);
    bench_verdict("Slowest tick of a march over its allowance", march.slowest_share, BENCH_AT_MOST,
                  1, "x");
    bench_verdict("Slowest tick of a battle over its allowance", battle.slowest_share,
                  BENCH_AT_MOST, 1, "x");
    bench_verdict("A battle's mean tick over a march's", battle.mean_tick / march.mean_tick,
                  BENCH_AT_MOST, 2, "x");
    bench_verdict("Longest that a unit with a reachable target stands idle", battle.longest_idle,
                  BENCH_UNDER, 2, " s");
    putchar('\n');
}
