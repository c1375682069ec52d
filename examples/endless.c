// A callback map: an endless plain that the game generates on demand. Every tenth column is a wall,
// with a gate in every eighth row.
#include <math.h>
#include <stdio.h>
#include <wend/wend.h>

typedef struct plain {
    bool gates_open;
} plain;

static wend_terrain terrain_at(void *context, wend_place place) {
    const plain *world = context;
    bool gate = world->gates_open && place.y % 8 == 0;
    return place.x % 10 == 0 && !gate ? WEND_WALL : WEND_FLOOR;
}

/// Walls need no test here: Wend asks for the terrain of each place that is offered.
static int32_t neighbors_of(void *context, wend_place place, wend_neighbor *neighbors) {
    (void)context;
    neighbors[0] = (wend_neighbor){.place = wend_xy(place.x + 1, place.y), .cost = 1};
    neighbors[1] = (wend_neighbor){.place = wend_xy(place.x - 1, place.y), .cost = 1};
    neighbors[2] = (wend_neighbor){.place = wend_xy(place.x, place.y + 1), .cost = 1};
    neighbors[3] = (wend_neighbor){.place = wend_xy(place.x, place.y - 1), .cost = 1};
    return 4;
}

static double manhattan(void *context, wend_place from, wend_place to) {
    (void)context;
    return fabs((double)to.x - from.x) + fabs((double)to.y - from.y);
}

int main(void) {
    plain world = {.gates_open = true};
    wend_map *map = wend_callback_map_create(&(wend_callback_options){.neighbors = neighbors_of,
                                                                      .terrain = terrain_at,
                                                                      .heuristic = manhattan,
                                                                      .context = &world});
    const wend_place start = wend_xy(2999995, -3000003), goal = wend_xy(3000005, -3000003);

    wend_search *search = wend_search_create(map, NULL);
    wend_path path;
    if (wend_find(search, start, goal, NULL, &path) == WEND_FOUND)
        printf("cost %g\n", path.cost);
    for (int i = 0; i < path.count; i++)
        if (path.points[i].x % 10 == 0)
            printf("through the gate at %d,%d\n", path.points[i].x, path.points[i].y);

    world.gates_open = false;
    wend_map_report_change(map, wend_map_bounds(map));
    if (path.revision != wend_map_revision(map))
        printf("the gates shut, and the path is stale\n");

    // The wall has no end to go around, so only the node limit stops this search.
    wend_status status = wend_find(search, start, goal, &(wend_query){.max_nodes = 5000}, &path);
    printf("%s after %lld nodes\n", wend_status_name(status), (long long)path.expanded);

    wend_search_destroy(search);
    wend_map_destroy(map);
    return 0;
}
