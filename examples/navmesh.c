// A navigation mesh: a yard with a wall, a gate that shuts and a patch of mud, crossed by a scout
// and by a cart that is too wide for the gate.
#include <stdio.h>
#include <wend/wend.h>

enum { MUD = 2 };

static void cross(const wend_map *map, wend_search *search, const char *who,
                  const wend_mover *mover) {
    const wend_place start = wend_navmesh_place(map, (wend_vec){3, 6, 0});
    const wend_place goal = wend_navmesh_place(map, (wend_vec){37, 4, 0});
    wend_path path;
    if (wend_find(search, start, goal, &(wend_query){.mover = mover}, &path) != WEND_FOUND) {
        printf("%s: %s\n", who, wend_status_name(path.status));
        return;
    }
    double furthest = 0;
    for (int i = 0; i < path.count; i++) {
        const wend_vec corner = wend_map_to_world(map, path.points[i]);
        furthest = corner.y > furthest ? corner.y : furthest;
    }
    printf("%s: cost %.1f, going as far as y = %.1f\n", who, path.cost, furthest);
}

int main(void) {
    wend_map *map = wend_navmesh_create(&(wend_navmesh_options){.rules.radius = 0.4});
    const wend_vec yard[] = {{0, 0, 0}, {40, 0, 0}, {40, 24, 0}, {12, 28, 0}, {0, 20, 0}};
    const wend_vec short_wall[] = {{20, -1, 0}, {20, 4, 0}};
    const wend_vec long_wall[] = {{20, 6, 0}, {21, 6, 0}, {23, 20, 0}, {20, 20, 0}};
    wend_navmesh_add_outline(map, yard, 5, NULL);
    wend_navmesh_add_obstacle(map, short_wall, 2, NULL);
    wend_navmesh_add_obstacle(map, long_wall, 4, NULL);

    const wend_mover *scout = wend_map_default_mover(map);
    wend_mover *cart = wend_mover_create(map, &(wend_rules){.radius = 1.5});
    wend_search *search = wend_search_create(map, NULL);
    cross(map, search, "scout", scout);
    cross(map, search, "cart", cart);

    wend_id gate;
    wend_object_add(
        map, &(wend_object){.solid = true, .position = {20, 5, 0}, .size = {0.3, 2.2, 0}}, &gate);
    cross(map, search, "scout, gate shut", scout);
    wend_object_move(map, gate, (wend_vec){18.9, 3.9, 0}, 90);
    cross(map, search, "scout, gate open", scout);

    const wend_object puddle = {.shape = WEND_CIRCLE, .position = {22, 24, 0}, .radius = 5};
    wend_navmesh_add_area(map, &puddle, MUD, 0, NULL);
    wend_mover_set_terrain_cost(cart, MUD, WEND_IMPASSABLE);
    cross(map, search, "cart, after rain", cart);

    wend_navmesh_hit hit;
    wend_navmesh_raycast(scout, (wend_vec){3, 12, 0}, (wend_vec){37, 12, 0}, &hit);
    printf("A scout who runs east meets a wall after %.1f.\n", hit.distance);

    wend_search_destroy(search);
    wend_map_destroy(map);
    return 0;
}
