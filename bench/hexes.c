// The hexes suite: the time that A* takes for each node that it expands, on the grid maps read as
// hexes and as squares. No lengths are published for hexes, so a breadth-first search checks them.
#include "comparison.h"
#include "measure.h"

#include <stdio.h>
#include <stdlib.h>

/// The order of the contenders.
enum { SQUARES, HEXES };

typedef struct totals {
    bench_mean nanoseconds[2];
    int answers, wrong;
} totals;

/// The fewest steps from hex to hex, with odd rows shifted right, or -1.
static double count_steps(const bench_dataset *dataset, const wend_trial *trial) {
    const int32_t width = dataset->width;
    const size_t cells = (size_t)width * (size_t)dataset->height;
    int32_t *visited = bench_allocate(cells, sizeof *visited); // One more than the steps.
    wend_place *queue = bench_allocate(cells, sizeof *queue);
    const int32_t *goal = &visited[trial->goal.y * width + trial->goal.x];
    queue[0] = trial->start;
    visited[trial->start.y * width + trial->start.x] = 1;
    for (size_t head = 0, tail = 1; head < tail && !*goal; head++) {
        const wend_place from = queue[head];
        const int32_t lean = from.y % 2 ? 1 : -1;
        const int32_t offsets[6][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {lean, 1}, {lean, -1}};
        for (int i = 0; i < COUNT_OF(offsets); i++) {
            wend_place to = wend_xy(from.x + offsets[i][0], from.y + offsets[i][1]);
            if (to.x < 0 || to.x >= width || to.y < 0 || to.y >= dataset->height ||
                visited[to.y * width + to.x] || !bench_dataset_is_open(dataset, to))
                continue;
            visited[to.y * width + to.x] = visited[from.y * width + from.x] + 1;
            queue[tail++] = to;
        }
    }
    double steps = *goal - 1;
    free(queue);
    free(visited);
    return steps;
}

static void check_answers(const bench_comparison *comparison, totals *all) {
    for (int i = 0; i < comparison->dataset->count; i += comparison->contenders[HEXES].stride) {
        const wend_trial *trial = &comparison->dataset->trials[i];
        all->answers += 2;
        all->wrong +=
            !bench_comparison_agrees(comparison, HEXES, i, count_steps(comparison->dataset, trial));
        if (!bench_trial_agrees(trial, comparison->contenders[SQUARES].costs[i])) {
            bench_comparison_print_wrong(comparison, SQUARES, i, trial->length);
            all->wrong++;
        }
    }
}

static void print_row(const char *name, double squares, double hexes) {
    printf("%-28s %10.1f %10.1f %7.2f\n", name, squares, hexes, hexes / squares);
}

static void compare_map(const bench_map_file *file, int sample, totals *all) {
    bench_dataset squares = bench_dataset_published(file, sample);
    // A hex touches all four cells that share a side with its square, so every trial keeps a path.
    bench_dataset hexes = bench_dataset_redraw(&squares, WEND_HEX_ODD_R, 1);
    bench_comparison comparison = bench_comparison_create(&squares);
    int stride = bench_slow_stride(&squares);
    bench_comparison_add_wend(&comparison, "Wend on squares", WEND_METHOD_ASTAR, stride);
    bench_comparison_add_wend_on(&comparison, &hexes, "Wend on hexes", WEND_METHOD_ASTAR, stride);
    bench_comparison_run(&comparison);

    check_answers(&comparison, all);
    for (int who = SQUARES; who <= HEXES; who++)
        bench_mean_add(&all->nanoseconds[who], bench_comparison_node_time(&comparison, who));
    print_row(squares.name, bench_comparison_node_time(&comparison, SQUARES),
              bench_comparison_node_time(&comparison, HEXES));
    bench_comparison_free(&comparison);
    bench_dataset_free(&hexes);
    bench_dataset_free(&squares);
}

bench_outcome bench_hexes(const bench_options *options) {
    bench_map_files list = bench_grid_files(options);
    totals all = {0};
    if (list.count > 0) {
        printf("Nanoseconds a node expanded\n%-28s %10s %10s %7s\n", "", "squares", "hexes",
               "ratio");
        for (int map = 0; map < list.count; map++)
            compare_map(&list.files[map], options->sample, &all);
        double squares = bench_mean_value(all.nanoseconds[SQUARES]);
        double hexes = bench_mean_value(all.nanoseconds[HEXES]);
        print_row("all (geometric mean)", squares, hexes);
        printf("\nWend: %d wrong of %d answers\n", all.wrong, all.answers);
        bench_verdict("Hexes, time a node against squares", hexes / squares, BENCH_AT_MOST, 1.5,
                      "x");
    }
    bench_map_files_free(&list);
    return (bench_outcome){list.count, all.wrong};
}
