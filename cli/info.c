// wend info: what was read, and how it was understood.
#include "info_navmesh.h"
#include "picture.h"
#include "report.h"
#include "session.h"

#include <string.h>

enum { TERRAIN_COUNT = 256, KIND_COUNT = 256 };

/// Prints a terrain or a kind, after the start of its JSON object or of its line.
static void print_cost_entry(bool json, const char *price, double cost, const char *unit,
                             long long count) {
    if (cost == WEND_IMPASSABLE)
        printf(json ? ",\"%s\":null" : ": wall%.0s", price);
    else
        printf(json ? ",\"%s\":%.10g" : ": %s %.10g", price, cost);
    if (json)
        printf(",\"%ss\":%lld}", unit, count);
    else
        printf(", %lld %s%s\n", count, unit, count == 1 ? "" : "s");
}

static void print_terrains(const cli_session *session) {
    const wend_mover *mover = wend_map_default_mover(session->map);
    bool json = session->arguments->json;
    const char *separator = "";
    fputs(json ? ",\"terrains\":[" : "", stdout);
    for (int terrain = 0; terrain < TERRAIN_COUNT; terrain++) {
        const char *name = wend_level_terrain_name(session->level, (wend_terrain)terrain);
        long long cells = wend_level_terrain_count(session->level, (wend_terrain)terrain);
        if (cells == 0)
            continue;
        if (json) {
            printf("%s{\"name\":", separator);
            print_json_string(stdout, name);
        } else {
            printf("terrain  '%s'", name);
        }
        print_cost_entry(json, "cost", wend_mover_terrain_cost(mover, (wend_terrain)terrain),
                         session->has_floors ? "triangle" : "cell", cells);
        separator = ",";
    }
    fputs(json ? "]" : "", stdout);
}

static void print_kinds(const cli_session *session) {
    const wend_mover *mover = wend_map_default_mover(session->map);
    bool json = session->arguments->json;
    bool any = false;
    int64_t links[KIND_COUNT] = {0};
    if (session->has_floors)
        count_links_by_kind(session->map, links);
    for (int kind = KIND_COUNT - 1; kind > 0; kind--) {
        const char *name = wend_level_kind_name(session->level, (wend_kind)kind);
        if (!name)
            continue;
        if (json) {
            printf("%s{\"name\":", any ? "," : ",\"kinds\":[");
            print_json_kind(session, (wend_kind)kind);
        } else {
            printf("way      '%s'", name);
        }
        print_cost_entry(json, "factor", wend_mover_kind_cost(mover, (wend_kind)kind), "use",
                         session->has_floors
                             ? links[kind]
                             : wend_level_kind_count(session->level, (wend_kind)kind));
        any = true;
    }
    fputs(json && any ? "]" : "", stdout);
}

static void print_places(const cli_session *session) {
    bool json = session->arguments->json;
    const char *name = NULL;
    fputs(json ? ",\"places\":{" : "", stdout);
    for (int32_t i = 0; (name = wend_level_place_name(session->level, i)) != NULL; i++) {
        wend_place place = {0};
        wend_level_place(session->level, name, &place, NULL);
        if (json) {
            fputs(i ? "," : "", stdout);
            print_json_string(stdout, name);
            putchar(':');
            print_json_place(session, place);
        } else {
            cli_label label = place_label(session, place);
            printf("%-8s %s\n", name, label.text);
        }
    }
    fputs(json ? "}" : "", stdout);
}

static void print_doors(const cli_session *session) {
    const bool json = session->arguments->json;
    const char *name;
    wend_door_info door;
    int32_t i = 0;
    for (; (name = wend_level_door(session->level, i, &door)) != NULL; i++) {
        if (json) {
            fputs(i ? ",{\"name\":" : ",\"doors\":[{\"name\":", stdout);
            print_json_string(stdout, name);
            printf(",\"shut\":%s", door.is_shut ? "true" : "false");
        } else {
            printf("door     '%s': %s", name, door.is_shut ? "shut" : "open");
        }
        printf(json ? ",\"bounds\":[[%.7g,%.7g,%.7g],[%.7g,%.7g,%.7g]]}"
                    : ", from %.7g,%.7g,%.7g to %.7g,%.7g,%.7g\n",
               door.min.x, door.min.y, door.min.z, door.max.x, door.max.y, door.max.z);
    }
    fputs(json && i ? "]" : "", stdout);
}

static void print_layers(const cli_session *session) {
    const bool json = session->arguments->json;
    const char *format = wend_level_format(session->level);
    if (strcmp(format, "tiled") != 0 && strcmp(format, "ldtk") != 0)
        return;
    const char *name;
    int64_t filled;
    fputs(json ? ",\"layers\":[" : "", stdout);
    for (int32_t i = 0; (name = wend_level_layer(session->level, i, &filled)) != NULL; i++) {
        if (json) {
            fputs(i ? ",{\"name\":" : "{\"name\":", stdout);
            print_json_string(stdout, name);
            printf(",\"filled\":%lld}", (long long)filled);
        } else {
            printf("layer    '%s': %lld filled\n", name, (long long)filled);
        }
    }
    fputs(json ? "]" : "", stdout);
}

/// Returns whether any says that nothing blocks.
static bool print_notes(const cli_session *session) {
    const bool json = session->arguments->json;
    bool said = false;
    const char *note;
    int32_t count = 0;
    for (; (note = wend_level_note(session->level, count, NULL)) != NULL; count++) {
        said |= strstr(note, "nothing blocks") == note;
        if (json) {
            fputs(count ? "," : ",\"notes\":[", stdout);
            print_json_string(stdout, note);
        } else {
            printf("note     %s\n", note);
        }
    }
    fputs(json && count ? "]" : "", stdout);
    return said;
}

static void print_word(const cli_session *session, const char *key, const char *word) {
    printf(session->arguments->json ? ",\"%s\":\"%s\"" : "%-8s %s\n", key, word);
}

static void print_count(const cli_session *session, const char *key, long long count) {
    printf(session->arguments->json ? ",\"%s\":%lld" : "%-8s %lld\n", key, count);
}

/// Prints the kind and the size, and returns the count of cells or nodes.
static long long print_size(const cli_session *session) {
    static const char *const kinds[] = {[WEND_MAP_GRID] = "grid",
                                        [WEND_MAP_HEX] = "hex",
                                        [WEND_MAP_VOLUME] = "volume",
                                        [WEND_MAP_GRAPH] = "graph"};
    bool json = session->arguments->json;
    bool graph = session->type == WEND_MAP_GRAPH;
    wend_box box = wend_level_cells(session->level, NULL);
    int32_t sides[3] = {box.max.x - box.min.x + 1, box.max.y - box.min.y + 1,
                        box.max.z - box.min.z + 1};
    long long count = graph ? wend_graph_nodes(session->map, NULL, 0) : sides[0];
    printf(json ? "{\"kind\":\"%s\",\"size\":[%lld" : "kind     %s\nsize     %lld",
           kinds[session->type], count);
    for (int i = 1; !graph && i < (session->type == WEND_MAP_VOLUME ? 3 : 2); i++) {
        printf(json ? ",%d" : " x %d", sides[i]);
        count *= sides[i];
    }
    fputs(json ? "]" : graph ? " nodes\n" : "\n", stdout);
    return count;
}

static void print_layout(const cli_session *session) {
    static const char *const tilings[] = {"squares", "odd-r", "even-r", "odd-q", "even-q"};
    wend_grid_options layout;
    wend_map_layout(session->map, &layout);
    if (layout.tiling != WEND_SQUARES)
        print_word(session, "tiling", tilings[layout.tiling]);
    if (layout.wrap_x || layout.wrap_y)
        print_word(session, "wrap", !layout.wrap_y ? "x" : layout.wrap_x ? "xy" : "y");
}

static void print_index(const cli_session *session) {
    static const char *const states[] = {"fresh", "worn", "stale"};
    wend_index_info index;
    wend_mover_index(wend_map_default_mover(session->map), &index);
    if (index.type == WEND_INDEX_NONE && !session->arguments->bake)
        return;
    printf(session->arguments->json ? ",\"index\":{\"type\":\"%s\",\"state\":\"%s\",\"bytes\":%llu}"
                                    : "index    %s, %s, %llu bytes\n",
           index_name(index.type), states[index.state], (unsigned long long)index.bytes);
}

/// Only a scene, a Tiled map or a game's own map can have any, so the cells of other formats are
/// not scanned.
static bool has_blocked_side(const cli_session *session) {
    const char *format = wend_level_format(session->level);
    if (session->type == WEND_MAP_VOLUME ||
        (strcmp(format, "scene") != 0 && strcmp(format, "tiled") != 0 &&
         strcmp(format, "wend") != 0))
        return false;
    wend_box box = wend_map_bounds(session->map);
    for (int64_t y = box.min.y; y <= box.max.y; y++)
        for (int64_t x = box.min.x; x <= box.max.x; x++)
            for (int toward = WEND_NORTH; toward < WEND_SOUTH; toward++)
                if (wend_grid_side(session->map, wend_xy((int32_t)x, (int32_t)y),
                                   (wend_direction)toward) != WEND_SIDE_OPEN)
                    return true;
    return false;
}

static cli_exit describe(const cli_session *session) {
    wend_error error = {0};
    if (!picture_level(session, &error))
        return report_error(session->arguments->json, "%s", error.message);
    const wend_mover *mover = wend_map_default_mover(session->map);
    bool is_all_open = false;
    if (session->type == WEND_MAP_NAVMESH) {
        print_navmesh_size(session);
    } else {
        const long long open = wend_mover_open_count(mover);
        is_all_open = print_size(session) == open;
        print_count(session, "open", open);
    }
    print_count(session, "regions", wend_mover_region_count(mover));
    print_word(session, "format", wend_level_format(session->level));
    print_layout(session);
    print_index(session);
    if (session->type == WEND_MAP_GRAPH)
        print_count(session, "edges", wend_map_links(session->map, NULL, NULL, 0));
    else
        print_terrains(session);
    print_kinds(session);
    print_doors(session);
    print_layers(session);
    if (session->has_floors)
        print_materials(session);
    const bool warned = print_notes(session);
    print_places(session);
    fputs(session->arguments->json ? "}\n" : "", stdout);
    warn_of_unused_costs(session);
    if (!warned && session->type != WEND_MAP_GRAPH && is_all_open && !has_blocked_side(session))
        fprintf(stderr,
                "wend: %s: warning: nothing blocks; make a terrain a wall with --cost T=wall\n",
                display_name(session->arguments->files[0]));
    return EXIT_DONE;
}

static cli_exit run_info(const cli_arguments *arguments) {
    cli_arguments surveying = *arguments;
    surveying.level.survey = true;
    return session_run(&surveying, describe);
}

const cli_command info_command = {
    .name = "info",
    .bit = FOR_INFO,
    .least_files = 1,
    .most_files = 1,
    .usage = "LEVEL",
    .summary = "Shows how a level was understood: its size, terrains and regions.",
    .details = "The regions follow --moves, --corners, --size, --radius, --walk and --cost.",
    .example = "wend info levels/keep.txt --cost 5=wall",
    .run = run_info,
};
