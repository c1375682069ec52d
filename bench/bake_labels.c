// Baked grids of floor and wall: against CH-JP, and with buildings placed or a wall opened.
#include "bake.h"
#include "measure.h"

#include <stdio.h>
#include <string.h>

enum { RIVAL = 2, BUILDINGS = 20 };

typedef struct totals {
    const bench_peer *rival;
    bench_mean time, rival_time, bake_share, load_speedup, family;
    double worst_family, worst_bake_share, most_megabytes, worst_worn, worst_stale;
    int wrong;
} totals;

static int count_unpublished(const bench_race *race, int who) {
    int wrong = 0;
    for (int i = 0; i < race->course->count; i++)
        if (!bench_trial_agrees(&race->course->trials[i], race->contenders[who].costs[i]) &&
            wrong++ == 0)
            bench_race_print_wrong(race, who, i, race->course->trials[i].length);
    return wrong;
}

/// Adds the rival, and returns the milliseconds of its set-up.
static double add_rival(bench_race *race, const bench_options *options, const bench_peer *rival) {
    const double began = bench_now();
    bench_race_add_peer(race, rival, 1);
    return options->peers.setup_seconds ? 1e3 * options->peers.setup_seconds()
                                        : (bench_now() - began) / 1e3;
}

static void race_fresh(const bench_options *options, const bench_course *course, totals *all) {
    const bench_baked baked = bench_bake_course(course);
    bench_race race = bench_race_create(course);
    bench_race_baked_and_bare(&race, 1);
    const double setup_ms = all->rival ? add_rival(&race, options, all->rival) : (double)NAN;
    bench_race_run(&race);
    all->wrong += count_unpublished(&race, BENCH_BAKED);

    const double time = bench_race_time(&race, BENCH_BAKED, 1);
    const double rival_time = all->rival ? bench_race_time(&race, RIVAL, 1) : (double)NAN;
    const double megabytes = (double)baked.index.bytes / 1e6;
    printf("%-16s %9s %7.1f %7.1f %7.1f %8.2f %8.1f %8.1f %9.0f\n", course->name,
           baked.index.type == WEND_INDEX_LABELS ? "labels" : "landmarks", megabytes, baked.bake_ms,
           baked.load_ms, time, bench_race_time(&race, BENCH_BARE, 1), rival_time, setup_ms);
    bench_mean_add(&all->time, time);
    bench_mean_add(&all->rival_time, rival_time);
    bench_mean_add(&all->family, rival_time / time);
    bench_mean_add(&all->bake_share, baked.bake_ms / setup_ms);
    bench_mean_add(&all->load_speedup, baked.bake_ms / baked.load_ms);
    all->worst_bake_share = fmax(all->worst_bake_share, baked.bake_ms / setup_ms);
    if (course->width <= 512 && course->height <= 512)
        all->most_megabytes = fmax(all->most_megabytes, megabytes);
    bench_race_free(&race);
}

/// Races the edited map with and without its index. Returns the ratio of the mean times, and sets
/// that of the medians.
static double race_edited(const bench_course *course, wend_index_state state, double *medians,
                          totals *all) {
    wend_index_info index;
    wend_mover_index(course->mover, &index);
    if (index.state != state)
        bench_fail("the edits did not leave the index of %s as they should", course->name);
    bench_race race = bench_race_create(course);
    bench_race_baked_and_bare(&race, 1);
    bench_race_run(&race);
    for (int i = 0; i < course->count; i++) {
        const double expected = race.contenders[BENCH_BARE].costs[i];
        all->wrong += expected < 0 ? race.contenders[BENCH_BAKED].costs[i] >= 0
                                   : !bench_race_agrees(&race, BENCH_BAKED, i, expected);
    }
    const double means = bench_race_speedup(&race, BENCH_BAKED, BENCH_BARE);
    *medians = bench_percentile(race.contenders[BENCH_BARE].times, course->count, 50) /
               bench_percentile(race.contenders[BENCH_BAKED].times, course->count, 50);
    bench_race_free(&race);
    return means;
}

static void race_after_edits(const bench_course *course, totals *all) {
    uint64_t seed = 5;
    for (int placed = 0; placed < BUILDINGS;) {
        const wend_place at = bench_course_random_open_cell(course, &seed);
        placed +=
            wend_map_fill_terrain(course->map, wend_rect(at.x - 1, at.y - 1, at.x + 1, at.y + 1),
                                  WEND_WALL) == WEND_OK;
    }
    double worn;
    const double worn_mean = race_edited(course, WEND_INDEX_WORN, &worn, all);
    wend_map_fill_terrain(course->map, wend_rect(0, 0, course->width - 1, 1), WEND_FLOOR);
    const double stale = 1 / race_edited(course, WEND_INDEX_STALE, &(double){0}, all);
    printf("  with buildings %.1fx as fast as unbaked (mean %.1fx); stale %.2fx as slow\n", worn,
           worn_mean, stale);
    all->worst_worn = fmin(all->worst_worn, worn);
    all->worst_stale = fmax(all->worst_stale, stale);
}

static void report(const totals *all) {
    printf("\nBaked: %.2f us a query (geometric mean), %d wrong\n", bench_mean_value(all->time),
           all->wrong);
    if (!all->rival)
        printf("Targets against CH-JP: not measured; load it with --peer\n");
    if (all->rival) {
        bench_verdict("Speed against CH-JP",
                      bench_mean_value(all->rival_time) / bench_mean_value(all->time),
                      BENCH_AT_LEAST, 5, "x");
        bench_verdict("  on the worst family but random", all->worst_family, BENCH_AT_LEAST, 1,
                      "x");
        bench_verdict("Bake time against its set-up", bench_mean_value(all->bake_share),
                      BENCH_AT_MOST, 1.0 / 3, "x");
        bench_verdict("  on the worst map", all->worst_bake_share, BENCH_AT_MOST, 1.0 / 3, "x");
    }
    bench_verdict("Largest index up to 512 x 512", all->most_megabytes, BENCH_AT_MOST, 32, " MB");
    bench_verdict("Loading against baking", bench_mean_value(all->load_speedup), BENCH_AT_LEAST, 10,
                  "x");
    bench_verdict("Median with 20 buildings, worst map", all->worst_worn, BENCH_AT_LEAST, 3, "x");
    bench_verdict("Time with a stale index, worst map", all->worst_stale, BENCH_AT_MOST, 1.2, "x");
}

bench_outcome bench_bake_labels(const bench_options *options) {
    const double none = (double)NAN;
    bench_map_files list = bench_grid_files(options);
    totals all = {
        .worst_family = none, .most_megabytes = none, .worst_worn = none, .worst_stale = none};
    for (int i = 0; i < options->peers.count; i++)
        if (strcmp(options->peers.peers[i]->name, "CH-JP") == 0)
            all.rival = options->peers.peers[i];
    for (int map = 0; map < list.count; map++) {
        const char *family = list.files[map].family;
        if (map == 0)
            printf("%-16s %9s %7s %7s %7s %8s %8s %8s %9s\n", "", "index", "MB", "bake ms",
                   "load ms", "us", "unbaked", "CH-JP", "set-up ms");
        bench_course course = bench_course_published(&list.files[map], options->sample);
        race_fresh(options, &course, &all);
        if (strcmp(family, "sc1") == 0)
            race_after_edits(&course, &all);
        bench_course_free(&course);
        if (map + 1 < list.count && strcmp(list.files[map + 1].family, family) == 0)
            continue;
        if (strcmp(family, "random") != 0)
            all.worst_family = fmin(all.worst_family, bench_mean_value(all.family));
        all.family = (bench_mean){0};
    }
    if (list.count > 0)
        report(&all);
    bench_map_files_free(&list);
    return (bench_outcome){list.count, all.wrong};
}
