// A waypoint graph: a scout and a cart cross a river by the edges that each may use.
#include <stdio.h>
#include <wend/wend.h>

enum { ROAD, WATER, ROPE };

static void travel(const wend_map *map, wend_search *search, const char *who,
                   const wend_mover *mover, wend_place from, wend_place to) {
    wend_path path;
    wend_status status = wend_find(search, from, to, &(wend_query){.mover = mover}, &path);
    if (status != WEND_FOUND) {
        printf("%s: %s\n", who, wend_status_name(status));
        return;
    }
    printf("%s:", who);
    for (int i = 0; i < path.count; i++)
        printf(" %s", wend_graph_node_name(map, path.points[i]));
    printf(", cost %g\n", path.cost);
}

int main(void) {
    wend_map *map = wend_graph_create(NULL);
    wend_place camp, ford, bridge, keep;
    wend_graph_add_node(map, "camp", &(wend_vec){0, 0, 0}, &camp);
    wend_graph_add_node(map, "ford", &(wend_vec){40, 0, 0}, &ford);
    wend_graph_add_node(map, "bridge", &(wend_vec){40, 30, 0}, &bridge);
    wend_graph_add_node(map, "keep", &(wend_vec){80, 0, 0}, &keep);

    wend_graph_add_edge(map, camp, bridge, WEND_BY_LENGTH, NULL, NULL);
    wend_graph_add_edge(map, bridge, keep, WEND_BY_LENGTH, NULL, NULL);
    wend_graph_add_edge(map, camp, ford, WEND_BY_LENGTH, NULL, NULL);
    wend_graph_add_edge(map, ford, keep, WEND_BY_LENGTH, &(wend_link_options){.kind = WATER}, NULL);
    const wend_link_options zip_line = {.one_way = true, .kind = ROPE};
    wend_graph_add_edge(map, keep, camp, 20, &zip_line, NULL);

    wend_mover *scout = wend_map_default_mover(map);
    wend_mover *cart = wend_mover_create(map, NULL);
    wend_mover_set_kind_cost(cart, WATER, WEND_IMPASSABLE);
    wend_mover_set_kind_cost(cart, ROPE, WEND_IMPASSABLE);

    // Units stand anywhere, so a trip starts from the nearest node.
    wend_search *search = wend_search_create(map, NULL);
    wend_place start;
    if (wend_mover_snap(scout, (wend_vec){3, -4, 0}, 10, &start) == WEND_OK)
        travel(map, search, "scout", scout, start, keep);
    travel(map, search, "scout, back", scout, keep, camp);
    travel(map, search, "cart", cart, camp, keep);

    wend_graph_set_node_enabled(map, bridge, false);
    travel(map, search, "cart, with the bridge burnt", cart, camp, keep);

    wend_search_destroy(search);
    wend_map_destroy(map);
    return 0;
}
