// The weighted suite: maps with swamp, water and trees under several cost tables, against every
// peer that takes costs. No lengths are published, so Boost.Graph's costs are the right answers.
#include "measure.h"
#include "race.h"

#include <stdio.h>
#include <stdlib.h>

/// The order of the contenders. Other weighted peers follow.
enum { OURS, BOOST };

typedef struct cost_table {
    const char *name;
    double swamp, water, trees;
    /// Each cell costs up to this many hundredths more, at random.
    int32_t noise;
} cost_table;

static const cost_table tables[] = {
    {"mild", 1.5, 2, 3, 0},
    {"harsh", 10, 50, 200, 0},
    {"roads", 0.4, 3, 6, 0},
    {"walled", 3, 8, WEND_IMPASSABLE, 0},
    {"noisy", 2, 4, WEND_IMPASSABLE, 300},
};

typedef struct totals {
    const char *names[BENCH_MAX_CONTENDERS];
    bench_mean times[BENCH_MAX_CONTENDERS];
    int count, answers, wrong;
} totals;

static void add_noise(bench_course *course, int32_t noise, uint64_t *seed) {
    size_t cells = (size_t)course->width * (size_t)course->height;
    double *extra = bench_allocate(cells, sizeof *extra);
    for (size_t i = 0; i < cells; i++)
        extra[i] = bench_random(seed, noise + 1) / 100.0;
    if (wend_map_paste_extra_cost(course->map, wend_map_bounds(course->map), extra) != WEND_OK)
        bench_fail("%s", wend_map_error(course->map));
    free(extra);
}

const char *bench_cost_table_name(int number) {
    return number < COUNT_OF(tables) ? tables[number].name : NULL;
}

bench_course bench_weighted_course(const bench_map_file *file, int number, int count) {
    const cost_table *table = &tables[number];
    wend_named_cost costs[] = {{"S", table->swamp}, {"W", table->water}, {"T", table->trees}};
    bench_course course = bench_course_load(file, costs, COUNT_OF(costs));
    uint64_t seed = 2;
    if (table->noise)
        add_noise(&course, table->noise, &seed);
    course.trials = bench_allocate((size_t)count, sizeof *course.trials);
    while (course.count < count) {
        wend_trial trial = {.length = (double)NAN};
        trial.start = bench_course_random_open_cell(&course, &seed);
        trial.goal = bench_course_random_open_cell(&course, &seed);
        if (wend_mover_may_reach(course.mover, trial.start, trial.goal))
            course.trials[course.count++] = trial;
    }
    return course;
}

/// Peers take their costs as floats, so agreement is to about a float's precision.
static int count_wrong(const bench_race *race, int who) {
    const bench_contender *contender = &race->contenders[who];
    int wrong = 0;
    for (int i = 0; i < race->course->count; i += contender->stride) {
        double expected = race->contenders[BOOST].costs[i];
        bool agrees = fabs(contender->costs[i] - expected) <= 1e-4 + 1e-6 * expected;
        if ((!agrees || expected < 0) && wrong++ == 0)
            bench_race_print_wrong(race, who, i, expected);
    }
    return wrong;
}

static void race_map(const bench_options *options, const bench_map_file *file, int table,
                     totals *row) {
    bench_course course = bench_weighted_course(file, table, options->sample);
    bench_race race = bench_race_create(&course);
    int stride = bench_slow_stride(&course);
    bench_race_add_wend(&race, "Wend", WEND_METHOD_AUTO, stride);
    bench_race_add_peer(&race, &bench_boost, stride);
    for (int i = 0; i < options->peers.count; i++)
        if (options->peers.peers[i]->weighted && options->peers.peers[i] != &bench_boost)
            bench_race_add_peer(&race, options->peers.peers[i], stride);
    bench_race_run(&race);

    row->count = race.count;
    row->answers += (course.count + stride - 1) / stride;
    for (int i = 0; i < race.count; i++) {
        int wrong = count_wrong(&race, i);
        row->wrong += i == OURS ? wrong : 0;
        row->names[i] = race.contenders[i].name;
        bench_mean_add(&row->times[i], bench_race_time(&race, i, stride));
    }
    bench_race_free(&race);
    bench_course_free(&course);
}

static double speedup(const totals *row, int peer) {
    return bench_mean_value(row->times[peer]) / bench_mean_value(row->times[OURS]);
}

static void print_heading(const totals *row) {
    printf("Microseconds a query (geometric mean over maps), and how many times faster Wend is\n");
    printf("%-16s %14s", "", row->names[OURS]);
    for (int i = BOOST; i < row->count; i++)
        printf(" %14s %7s", row->names[i], "ratio");
    printf("\n");
}

static void print_row(const char *name, const totals *row) {
    printf("%-16s %14.1f", name, bench_mean_value(row->times[OURS]));
    for (int i = BOOST; i < row->count; i++)
        printf(" %14.1f %7.2f", bench_mean_value(row->times[i]), speedup(row, i));
    printf("\n");
}

static int race_tables(const bench_options *options, const bench_map_files *list) {
    totals all = {0};
    for (int t = 0; t < COUNT_OF(tables); t++) {
        totals row = {0};
        for (int map = 0; map < list->count; map++)
            race_map(options, &list->files[map], t, &row);
        if (t == 0)
            print_heading(&row);
        print_row(tables[t].name, &row);
        all.count = row.count;
        all.answers += row.answers;
        all.wrong += row.wrong;
        for (int i = 0; i < row.count; i++)
            bench_mean_add(&all.times[i], bench_mean_value(row.times[i]));
    }
    print_row("all", &all);
    printf("\nWend: %d wrong of %d answers\n", all.wrong, all.answers);
    bench_verdict("Weighted maps, speed against Boost.Graph", speedup(&all, BOOST), BENCH_AT_LEAST,
                  8, "x");
    return all.wrong;
}

bench_outcome bench_weighted(const bench_options *options) {
    bench_map_files list = bench_terrain_files(options);
    bench_outcome outcome = {list.count, list.count ? race_tables(options, &list) : 0};
    bench_map_files_free(&list);
    return outcome;
}
