// What the benchmark of each language measures itself against.
//
//     wend-baseline FOLDER
//
// writes FOLDER/map.wend, a saved grid of 512 x 512, and FOLDER/queries.txt, whose lines hold the x
// and y of a start and of a goal. It prints the microseconds that C takes for one of those queries:
// the mean in the quickest of several rounds. A language then measures three things in that way:
//
// - Those queries, with the cost and the last point of each path read.
// - A flow to the first query's goal; and reading all its costs.
// - An update of 1/60 s in a free crowd of 3,000 units; and reading all their poses. Unit i starts
//   in cell (i % 60, i / 60) with a speed of 4, and all are sent to the first query's goal. Both
//   are timed after 60 updates.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <wend/wend.h>

enum { SIDE = 512, YARD = 64, HOUSES = 3200, QUERIES = 500, ROUNDS = 20 };

static int32_t random_below(int32_t limit) {
    static uint32_t state = 1;
    state = state * 1664525 + 1013904223;
    return (int32_t)(state >> 8) % limit;
}

/// A town with an empty yard in its corner, for the crowd.
static wend_map *make_town(void) {
    wend_map *map = wend_grid_create(SIDE, SIDE, NULL);
    for (int i = 0; i < HOUSES; i++) {
        const int32_t x = random_below(SIDE - 12), y = random_below(SIDE - 12);
        const int32_t width = 1 + random_below(6), height = 1 + random_below(6);
        if (x > YARD || y > YARD)
            wend_map_fill_terrain(map, wend_rect(x, y, x + width, y + height), WEND_WALL);
    }
    return map;
}

static wend_place random_place(const wend_map *map) {
    for (;;) {
        const int32_t x = random_below(SIDE), y = random_below(SIDE);
        if (wend_mover_may_reach(wend_map_default_mover(map), wend_xy(0, 0), wend_xy(x, y)))
            return wend_xy(x, y);
    }
}

static FILE *create_file(const char *folder, const char *name) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "wb");
    if (!file) {
        perror(path);
        exit(1);
    }
    return file;
}

static double microseconds(void) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: wend-baseline FOLDER\n", stderr);
        return 2;
    }
    wend_map *map = make_town();
    static uint8_t bytes[1 << 20];
    size_t size = 0;
    wend_map_save(map, NULL, bytes, sizeof bytes, &size);
    FILE *file = create_file(argv[1], "map.wend");
    fwrite(bytes, 1, size, file);
    fclose(file);

    wend_place starts[QUERIES], goals[QUERIES];
    file = create_file(argv[1], "queries.txt");
    for (int i = 0; i < QUERIES; i++) {
        starts[i] = random_place(map);
        goals[i] = random_place(map);
        fprintf(file, "%d %d %d %d\n", starts[i].x, starts[i].y, goals[i].x, goals[i].y);
    }
    fclose(file);

    wend_search *search = wend_search_create(map, NULL);
    double quickest = DBL_MAX;
    for (int round = 0; round < ROUNDS; round++) {
        const double began = microseconds();
        wend_path path;
        for (int i = 0; i < QUERIES; i++)
            wend_find(search, starts[i], goals[i], NULL, &path);
        const double taken = microseconds() - began;
        quickest = taken < quickest ? taken : quickest;
    }
    printf("%.2f\n", quickest / QUERIES);
    wend_search_destroy(search);
    wend_map_destroy(map);
    return 0;
}
