// wend info: what was read, and how it was understood.
#include "cli.h"

#include <stdio.h>

enum { TERRAIN_COUNT = 256 };

static void print_terrains(const cli_session *session) {
    const wend_mover *mover = wend_map_default_mover(session->map);
    wend_box bounds = wend_map_bounds(session->map);
    long long cells[TERRAIN_COUNT] = {0};
    for (int32_t y = bounds.min.y; y <= bounds.max.y; y++)
        for (int32_t x = bounds.min.x; x <= bounds.max.x; x++)
            cells[wend_map_terrain(session->map, wend_xy(x, y))]++;

    bool json = session->arguments->json;
    const char *separator = "";
    for (int terrain = 0; terrain < TERRAIN_COUNT; terrain++) {
        if (cells[terrain] == 0)
            continue;
        const char *name = wend_level_terrain_name(session->level, (wend_terrain)terrain);
        double cost = wend_mover_terrain_cost(mover, (wend_terrain)terrain);
        char price[32];
        if (cost == WEND_IMPASSABLE)
            snprintf(price, sizeof price, "%s", json ? "null" : "wall");
        else
            snprintf(price, sizeof price, json ? "%.10g" : "cost %.10g", cost);
        if (json) {
            printf("%s{\"name\":", separator);
            print_json_string(name);
            printf(",\"cost\":%s,\"cells\":%lld}", price, cells[terrain]);
            separator = ",";
        } else {
            printf("terrain  '%s': %s, %lld cell%s\n", name, price, cells[terrain],
                   cells[terrain] == 1 ? "" : "s");
        }
    }
}

static void print_places(const cli_session *session) {
    static const char *const names[] = {"start", "goal"};
    const char *separator = "";
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        wend_place place;
        if (wend_level_place(session->level, names[i], &place, NULL) != WEND_OK)
            continue;
        if (session->arguments->json)
            printf("%s\"%s\":[%d,%d]", separator, names[i], place.x, place.y);
        else
            printf("%-8s %d,%d\n", names[i], place.x, place.y);
        separator = ",";
    }
}

static cli_exit describe(const cli_session *session) {
    const wend_mover *mover = wend_map_default_mover(session->map);
    wend_box bounds = wend_map_bounds(session->map);
    int32_t width = bounds.max.x - bounds.min.x + 1;
    int32_t height = bounds.max.y - bounds.min.y + 1;
    long long open = wend_mover_open_count(mover);
    bool json = session->arguments->json;
    printf(json ? "{\"kind\":\"grid\",\"size\":[%d,%d],\"open\":%lld,\"regions\":%d,"
                  "\"format\":\"%s\",\"terrains\":["
                : "kind     grid\nsize     %d x %d\nopen     %lld\nregions  %d\nformat   %s\n",
           width, height, open, wend_mover_region_count(mover), wend_level_format(session->level));
    print_terrains(session);
    fputs(json ? "],\"places\":{" : "", stdout);
    print_places(session);
    fputs(json ? "}}\n" : "", stdout);
    if (open == (long long)width * height)
        fprintf(stderr,
                "wend: %s: warning: nothing blocks; make a terrain a wall with --cost T=wall\n",
                display_name(session->arguments->files[0]));
    return EXIT_DONE;
}

static cli_exit run_info(const cli_arguments *arguments) {
    return session_run(arguments, describe);
}

const cli_command info_command = {
    .name = "info",
    .bit = FOR_INFO,
    .least_files = 1,
    .most_files = 1,
    .usage = "LEVEL",
    .summary = "Shows how a level was understood: its size, terrains and regions.",
    .details = "The regions follow --moves, --corners and --cost.",
    .example = "wend info levels/keep.txt --cost 5=wall",
    .run = run_info,
};
