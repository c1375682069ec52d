// A box of 100 units, of two sizes and three speeds, marches between open places of StarCraft maps.
#include "crowds.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    UNITS = 100,
    LARGE_UNITS = 10,
    FILES = 10,
    CAMP = 24,
    TRIPS = 3,
    MAX_TICKS = 20000,
    FORMING_TICKS = 150
};

#define SPACING 1.5
#define TRIP_CELLS 300.0

typedef struct march_figures {
    double time;  ///< Until all have arrived, over the slowest member's lone walk.
    double error; ///< The median unit's distance from its slot, in spacings: the median over the
                  ///< ticks on open ground.
} march_figures;

/// Ground is open where a camp would fit around a unit.
static bool is_open(const wend_mover *camp, wend_place middle) {
    return wend_mover_cell_cost(camp, wend_xy(middle.x - CAMP / 2, middle.y - CAMP / 2)) !=
           WEND_IMPASSABLE;
}

static void choose_camps(const bench_dataset *dataset, const wend_mover *camp,
                         const wend_mover *large, uint64_t *seed, wend_place camps[2]) {
    do {
        camps[0] = bench_dataset_random_open_cell(dataset, seed);
        camps[1] = bench_dataset_random_open_cell(dataset, seed);
    } while (!is_open(camp, camps[0]) || !is_open(camp, camps[1]) ||
             !wend_mover_may_reach(large, camps[0], camps[1]) ||
             fabs(hypot(camps[0].x - camps[1].x, camps[0].y - camps[1].y) - TRIP_CELLS) >
                 TRIP_CELLS / 5);
}

/// Returns the seconds that the slowest would take alone.
static double muster(const bench_dataset *dataset, const wend_mover *large,
                     const wend_place camps[2], const bench_crowd *crowd) {
    wend_search *search = bench_dataset_search(dataset);
    double longest = 0;
    for (int i = 0; i < UNITS; i++) {
        const bool is_large = i >= UNITS - LARGE_UNITS;
        const wend_unit_options options = {.mover = is_large ? large : NULL,
                                           .speed = is_large ? 3 : 3.5 + 0.5 * (i % 2)};
        const wend_place start =
            wend_xy(camps[0].x - FILES + i % FILES * 2, camps[0].y - FILES + i / FILES * 2);
        wend_path path;
        if (wend_unit_add(crowd->crowd, start, &options, &crowd->ids[i]) != WEND_OK)
            bench_fail("%s", wend_crowd_error(crowd->crowd));
        wend_find(search, start, camps[1], &(wend_query){.mover = options.mover, .smooth = true},
                  &path);
        longest = fmax(longest, path.cost / options.speed);
    }
    wend_search_destroy(search);
    return longest;
}

static march_figures march_once(const bench_dataset *dataset, const wend_mover *camp,
                                const wend_mover *large, uint64_t *seed) {
    static double medians[MAX_TICKS];
    wend_place camps[2];
    choose_camps(dataset, camp, large, seed, camps);
    bench_crowd crowd = {
        wend_crowd_create(dataset->map, &(wend_crowd_options){.mode = WEND_CROWD_FREE}),
        bench_allocate(UNITS, sizeof(wend_id)), 1.0 / BENCH_TICKS_A_SECOND};
    const double alone = muster(dataset, large, camps, &crowd);
    wend_crowd_order(crowd.crowd, crowd.ids, UNITS,
                     &(wend_order){.place = camps[1],
                                   .formation = WEND_FORMATION_BOX,
                                   .spacing = SPACING,
                                   .keep_pace = true});
    int ticks = 0, samples = 0;
    for (int arrived = 0; arrived < UNITS && ticks < MAX_TICKS; ticks++) {
        double errors[UNITS];
        int in_the_open = arrived = 0;
        bench_crowd_tick(&crowd);
        for (int i = 0; i < UNITS; i++) {
            const wend_pose pose = bench_crowd_pose(&crowd, i);
            wend_plan plan;
            wend_unit_plan(crowd.crowd, crowd.ids[i], &plan);
            errors[i] =
                hypot(pose.position.x - plan.slot.x, pose.position.y - plan.slot.y) / SPACING;
            arrived += pose.activity == WEND_ACTIVITY_ARRIVED;
            in_the_open += is_open(camp, pose.place) && plan.slot.x != plan.position.x;
        }
        if (ticks > FORMING_TICKS && in_the_open > UNITS / 2)
            medians[samples++] = bench_percentile(errors, UNITS, 50);
    }
    bench_crowd_free(&crowd);
    return (march_figures){ticks * crowd.tick_seconds / alone,
                           samples > 0 ? bench_percentile(medians, samples, 50) : NAN};
}

int bench_measure_formations(const bench_options *options) {
    bench_map_files list = bench_grid_files(options);
    march_figures worst = {NAN, NAN};
    int maps = 0;
    for (const bench_map_file *file = list.files; file < list.files + list.count; file++) {
        if (strcmp(file->family, "sc1") != 0)
            continue;
        bench_dataset dataset = bench_dataset_load(file, NULL, 0);
        const wend_mover *camp = wend_mover_create(dataset.map, &(wend_rules){.size = CAMP});
        const wend_mover *large = wend_mover_create(dataset.map, &(wend_rules){.size = 2});
        uint64_t seed = 1;
        for (int trip = 0; trip < TRIPS; trip++) {
            const march_figures figures = march_once(&dataset, camp, large, &seed);
            printf("  a formation on %s: %.2f of a lone walk, %.2f spacings from the slots\n",
                   file->name, figures.time, figures.error);
            worst =
                (march_figures){fmax(worst.time, figures.time), fmax(worst.error, figures.error)};
        }
        bench_dataset_free(&dataset);
        maps++;
    }
    bench_map_files_free(&list);
    bench_verdict("A formation's median distance from its slots, worst trip", worst.error,
                  BENCH_AT_MOST, 1, " spacings");
    bench_verdict("Its time over the slowest member's lone walk, worst trip", worst.time,
                  BENCH_AT_MOST, 1.3, "x");
    putchar('\n');
    return maps;
}
