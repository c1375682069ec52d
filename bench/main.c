// wend-bench: times Wend beside its peers, checks every answer, and says which targets are met.
// This file reads the flags and runs the suites.
#include "measure.h"
#include "suite.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { DEFAULT_SAMPLE = 1000, MAX_SAMPLE = 1000000 };

static const struct {
    const char *name, *summary;
    bench_outcome (*run)(const bench_options *options);
} suites[] = {
    {"grids", "shortest paths on maps of floor and wall", bench_grids},
    {"weighted", "cheapest paths over terrains of many costs", bench_weighted},
    {"games", "doors, mud, links and units, against the same work on plain maps", bench_games},
    {"edits", "changing one cell, and unreachable goals", bench_edits},
    {"memory", "bytes a cell for a map and a search", bench_memory},
    {"graphs", "cheapest paths on roads and waypoints", bench_graphs},
    {"volumes", "shortest flights through voxels", bench_volumes},
    {"hexes", "the time a node takes on hexes and on squares", bench_hexes},
    {"fields", "filling a flow field, and repairing it after an edit", bench_fields},
    {"colony", "fields of view, heights, danger maps and the nearest item", bench_colony},
    {"navmesh", "queries, baking and carving on navigation meshes", bench_navmesh},
    {"floors", "building navigation meshes from triangles, and queries on them", bench_floors},
    {"queries", "partial paths, slices, threads, big units and smoothing", bench_queries},
    {"bake", "baked queries, the time and size of a bake, and edits after it", bench_bake},
    {"crowds", "many units on tiles, free and in swarms", bench_crowds},
};

static const char data_help[] =
    "The benchmark wants a folder holding grids/FAMILY/*.map, each with its .map.scen file,\n"
    "terrain/*.map, and voxel/FAMILY/*.3dmap, each with its .3dmap.3dscen file, from the Moving "
    "AI\n"
    "benchmarks (https://movingai.com/benchmarks/), and DIMACS graphs as graph/FAMILY/*.gr.\n"
    "For navigation meshes, navmesh/2d/expected.tsv lists trips on the .mesh files beside it.\n"
    "For floors, navmesh/3d/expected.tsv does the same for .obj files.\n"
    "For tile crowds, mapf/expected.tsv lists maps and scenarios that lie beside it.\n"
    "Name it with WEND_DATA: make bench WEND_DATA=FOLDER";

static void print_help(void) {
    printf("Usage: wend-bench [FLAGS] DATA\n\n"
           "  --only SUITE      run one suite\n"
           "  --sample N        queries a map (default %d); slow searches run only some of them\n"
           "  --maps SUBSTRING  use only the maps that have this in FAMILY/FILE\n"
           "  --peer FILE.so    time outside peers too (see bench/peer.h); may be repeated\n\n"
           "Suites:\n",
           DEFAULT_SAMPLE);
    for (int i = 0; i < COUNT_OF(suites); i++)
        printf("  %-17s %s\n", suites[i].name, suites[i].summary);
    printf("\n%s\n\nThe exit status is 1 if Wend gave a wrong answer, and 2 if it could not run.\n",
           data_help);
}

static int read_suite(const char *name) {
    for (int i = 0; i < COUNT_OF(suites); i++)
        if (strcmp(suites[i].name, name) == 0)
            return i;
    bench_fail("there is no suite '%s'; --help lists them", name);
}

static int read_sample(const char *text) {
    char *end = NULL;
    long sample = strtol(text, &end, 10);
    if (*end || sample < 1 || sample > MAX_SAMPLE)
        bench_fail("--sample takes a number from 1 to %d, not '%s'", MAX_SAMPLE, text);
    return (int)sample;
}

/// Moves `word` from a flag to its value, and returns that.
static const char *take_value(char ***word) {
    if (!(*word)[1])
        bench_fail("%s needs a value", **word);
    return *++*word;
}

/// Returns the only suite to run, or -1 for all.
static int read_flags(char **word, bench_options *options) {
    int only = -1;
    for (; *word; word++) {
        if (strcmp(*word, "--help") == 0) {
            print_help();
            exit(0);
        }
        if (strcmp(*word, "--only") == 0)
            only = read_suite(take_value(&word));
        else if (strcmp(*word, "--sample") == 0)
            options->sample = read_sample(take_value(&word));
        else if (strcmp(*word, "--maps") == 0)
            options->maps = take_value(&word);
        else if (strcmp(*word, "--peer") == 0)
            bench_peers_load(&options->peers, take_value(&word));
        else if (**word == '-' || options->data)
            bench_fail("unexpected '%s'; see --help", *word);
        else
            options->data = *word;
    }
    return only;
}

int main(int argc, char **argv) {
    bench_options options = {.maps = "",
                             .sample = DEFAULT_SAMPLE,
                             .peers = {.peers = {&bench_tcod, &bench_boost}, .count = 2}};
    int only = read_flags(argv + (argc > 0), &options);
    struct stat data;
    if (!options.data)
        bench_fail("no folder of maps was given.\n%s", data_help);
    if (stat(options.data, &data) != 0 || !S_ISDIR(data.st_mode))
        bench_fail("%s is not a folder.\n%s", options.data, data_help);

    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    bench_outcome total = {0};
    for (int i = 0; i < COUNT_OF(suites); i++) {
        if (only >= 0 && only != i)
            continue;
        printf("== %s: %s ==\n\n", suites[i].name, suites[i].summary);
        double began = bench_now();
        bench_outcome outcome = suites[i].run(&options);
        printf("(maps: %d, seconds: %.0f)\n\n", outcome.maps, (bench_now() - began) / 1e6);
        total.maps += outcome.maps;
        total.wrong += outcome.wrong;
    }
    if (total.maps == 0 && *options.maps)
        bench_fail("no map in %s matches '%s'", options.data, options.maps);
    if (total.maps == 0)
        bench_fail("there are no maps in %s.\n%s", options.data, data_help);
    if (total.wrong)
        fprintf(stderr, "wend-bench: Wend gave %d wrong answers\n", total.wrong);
    return total.wrong ? 1 : 0;
}
