// What wend info says of a navigation mesh in place of its cells.
#include "info_navmesh.h"

#include <stdlib.h>

typedef struct area_sum {
    wend_axes axes;
    double area;
} area_sum;

/// As seen from above.
static void add_area(void *context, const wend_navmesh_polygon *polygon) {
    area_sum *sum = context;
    const wend_vec first = polygon->points[0];
    for (int32_t i = 1; i + 1 < polygon->count; i++) {
        const wend_vec p = polygon->points[i];
        const wend_vec q = polygon->points[i + 1];
        const wend_vec a = {p.x - first.x, p.y - first.y, p.z - first.z};
        const wend_vec b = {q.x - first.x, q.y - first.y, q.z - first.z};
        sum->area +=
            fabs(sum->axes == WEND_Y_UP ? a.x * b.z - a.z * b.x : a.x * b.y - a.y * b.x) / 2;
    }
}

static void print_floors(const cli_session *session, wend_axes axes) {
    const wend_rules *rules = &session->rules;
    const bool json = session->arguments->json;
    printf(json ? ",\"floors\":true,\"up\":\"%s\"" : "floors   yes, with %s up\n",
           axes == WEND_Y_UP ? "y" : "z");
    printf(json ? ",\"body\":{\"radius\":%.7g,\"height\":%.7g,\"step\":%.7g,\"slope\":%.7g,"
                  "\"drop\":%.7g,\"jump\":%.7g,\"jump_height\":%.7g,\"overhang\":%s}"
                : "body     radius %.7g, height %.7g, step %.7g, slope %.7g, drop %.7g, jump %.7g, "
                  "jump height %.7g, overhang %s\n",
           rules->radius, rules->body_height, fmax(rules->max_climb, 0), rules->slope,
           fmax(rules->max_descent, 0), (double)rules->jump_length, (double)rules->jump_height,
           rules->overhangs ? json ? "true" : "yes"
           : json           ? "false"
                            : "no");
    printf(json ? ",\"tiles\":%d,\"tile_size\":%.10g,\"links\":%lld,\"bytes\":%zu"
                : "tiles    %d, of side %.10g\nlinks    %lld\nbytes    %zu\n",
           wend_navmesh_tiles(session->map, NULL, 0), wend_navmesh_tile_size(session->map),
           (long long)wend_map_links(session->map, NULL, NULL, 0), wend_map_bytes(session->map));
}

void print_navmesh_size(const cli_session *session) {
    const bool json = session->arguments->json;
    const wend_box box = wend_map_bounds(session->map);
    const wend_vec a = wend_ground_position(session->map, box.min);
    const wend_vec b = wend_ground_position(session->map, box.max);
    const cli_label min = place_label(session, box.min);
    const cli_label max = place_label(session, box.max);
    wend_grid_options layout;
    wend_map_layout(session->map, &layout);
    area_sum sum = {layout.frame.axes, 0};
    const int32_t polygons =
        wend_navmesh_each_polygon(wend_map_default_mover(session->map), add_area, &sum);
    printf(json ? "{\"kind\":\"navmesh\",\"size\":[%.10g,%.10g"
                : "kind     navmesh\nsize     %.10g x %.10g",
           fabs(b.x - a.x), fabs(b.y - a.y));
    if (session->has_floors)
        printf(json ? ",%.10g" : " x %.10g", fabs(b.z - a.z));
    printf(json ? "],\"bounds\":[%s,%s],\"radius\":%.10g,\"polygons\":%d,\"open\":%.8g"
                : "\nbounds   %s to %s\nradius   %.10g\npolygons %d\nopen     %.8g square units\n",
           min.text, max.text, session->rules.radius, polygons, sum.area);
    if (session->has_floors)
        print_floors(session, layout.frame.axes);
}

void count_links_by_kind(const wend_map *map, int64_t *counts) {
    const int64_t count = wend_map_links(map, NULL, NULL, 0);
    wend_link_info *links = calloc((size_t)count + 1, sizeof *links);
    if (!links)
        return;
    wend_map_links(map, NULL, links, count);
    for (int64_t i = 0; i < count; i++)
        counts[links[i].kind]++;
    free(links);
}

void print_materials(const cli_session *session) {
    const bool json = session->arguments->json;
    const char *name;
    int64_t triangles;
    int32_t i = 0;
    for (; (name = wend_level_layer(session->level, i, &triangles)) != NULL; i++) {
        if (json) {
            fputs(i ? ",{\"name\":" : ",\"materials\":[{\"name\":", stdout);
            print_json_string(stdout, name);
            printf(",\"triangles\":%lld}", (long long)triangles);
        } else {
            printf("material '%s': %lld triangle%s\n", name, (long long)triangles,
                   triangles == 1 ? "" : "s");
        }
    }
    fputs(json && i ? "]" : "", stdout);
}
