// Links: two rooms are joined by a door that can be locked, and by a one-way teleporter.
#include <stdio.h>
#include <wend/wend.h>

enum { DOOR = 1, TELEPORTER };

static void go(wend_search *search, const char *who, const wend_mover *mover, wend_place from,
               wend_place to) {
    wend_path path;
    if (wend_find(search, from, to, &(wend_query){.mover = mover}, &path) != WEND_FOUND) {
        printf("%s: %s\n", who, wend_status_name(path.status));
        return;
    }
    printf("%s: cost %g", who, path.cost);
    for (int i = 0; i < path.count; i++)
        if (path.steps[i].is_link)
            printf(", by the %s at %d,%d", path.steps[i].kind == DOOR ? "door" : "teleporter",
                   path.points[i].x, path.points[i].y);
    printf("\n");
}

int main(void) {
    wend_map *map = wend_grid_create(20, 5, NULL);
    wend_map_fill_terrain(map, wend_rect(10, 0, 10, 4), WEND_WALL);
    const wend_place hall = wend_xy(2, 2), vault = wend_xy(17, 2);

    wend_id door;
    wend_link_add(map, wend_xy(9, 2), wend_xy(11, 2), WEND_BY_LENGTH,
                  &(wend_link_options){.kind = DOOR}, &door);
    wend_link_add(map, wend_xy(0, 2), wend_xy(19, 2), 1,
                  &(wend_link_options){.kind = TELEPORTER, .one_way = true}, NULL);

    wend_mover *thief = wend_map_default_mover(map);
    wend_mover *dog = wend_mover_create(map, NULL);
    wend_mover_set_kind_cost(dog, TELEPORTER, WEND_IMPASSABLE);

    wend_search *search = wend_search_create(map, NULL);
    go(search, "thief", thief, hall, vault);
    go(search, "dog", dog, hall, vault);
    go(search, "thief, back", thief, vault, hall);

    wend_link_set_enabled(map, door, false);
    go(search, "thief, locked in", thief, vault, hall);

    wend_search_destroy(search);
    wend_map_destroy(map);
    return 0;
}
