// An order in a strategy game: soldiers and a 2 x 2 tank go to a rally point, and a new building
// blocks their path.
#include <stdio.h>
#include <wend/wend.h>

enum { SOLDIERS = 12, TANK = SOLDIERS, UNITS };

int main(void) {
    // A cliff with a narrow pass in the middle, and a wide one in the south.
    wend_map *map = wend_grid_create(48, 32, NULL);
    wend_map_fill_terrain(map, wend_rect(24, 0, 25, 27), WEND_WALL);
    wend_map_fill_terrain(map, wend_rect(24, 10, 25, 10), WEND_FLOOR);
    wend_mover *tracks = wend_mover_create(map, &(wend_rules){.size = 2});
    wend_mover_bake(wend_map_default_mover(map), NULL);

    wend_crowd *army = wend_crowd_create(map, &(wend_crowd_options){.mode = WEND_CROWD_FREE});
    wend_id units[UNITS];
    for (int i = 0; i < UNITS; i++) {
        const wend_unit_options options = {
            .mover = i == TANK ? tracks : NULL, .speed = 4, .tag = (uint64_t)i};
        wend_unit_add(army, wend_xy(2 + i % 4 * 2, 6 + i / 4 * 2), &options, &units[i]);
        wend_unit_go(army, units[i], wend_xy(42, 10));
    }

    int arrived = 0;
    bool went_south = false;
    for (int tick = 0; tick < 30 * 60 && arrived < UNITS; tick++) {
        if (tick == 60)
            wend_map_fill_terrain(map, wend_rect(32, 8, 35, 12), WEND_WALL);
        wend_crowd_update(army, 1.0 / 30);
        int32_t count;
        const wend_event *events = wend_crowd_events(army, &count);
        for (int32_t i = 0; i < count; i++)
            arrived += events[i].type == WEND_EVENT_ARRIVED;
        wend_pose tank;
        wend_unit_pose(army, units[TANK], &tank);
        went_south |= tank.position.y > 28;
    }

    wend_index_info index;
    wend_mover_index(wend_map_default_mover(map), &index);
    printf("%d of %d arrived\nthe tank took the %s pass\nthe index is %s\n", arrived, UNITS,
           went_south ? "wide" : "narrow",
           index.state == WEND_INDEX_STALE ? "stale" : "still in use");
    wend_crowd_destroy(army);
    wend_map_destroy(map);
    return 0;
}
