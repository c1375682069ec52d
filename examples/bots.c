// Bots in a 3D level: a squad climbs from the yard of a fort to its roof, passing guards who come
// down, and leaves by dropping off the edge. Run it from the project's folder, or give it the path
// of levels/fort.obj.
#include <stdio.h>
#include <wend/io.h>
#include <wend/wend.h>

enum { SQUAD = 8, GUARDS = 4, BOTS = SQUAD + GUARDS };

static void send(wend_crowd *crowd, const wend_id *bots, int count, wend_vec goal) {
    wend_crowd_order(crowd, bots, count,
                     &(wend_order){.kind = WEND_ORDER_POSITION, .position = goal});
}

/// Runs frames until every bot is at rest, and tells which storeys they are on.
static void play(wend_crowd *crowd, const char *what) {
    wend_pose poses[BOTS];
    int leaps = 0;
    for (int busy = 1, frame = 0; busy > 0 && frame < 120 * 60; frame++) {
        wend_crowd_update(crowd, 1.0 / 60);
        int32_t count;
        const wend_event *events = wend_crowd_events(crowd, &count);
        // A game would start an animation here, and end it when the pose is no longer `on_link`.
        for (int i = 0; i < count; i++)
            leaps += events[i].type == WEND_EVENT_LINK && events[i].kind == WEND_KIND_DROP;
        wend_crowd_units(crowd, NULL, poses, BOTS);
        busy = 0;
        for (int i = 0; i < BOTS; i++)
            busy += poses[i].activity != WEND_ACTIVITY_ARRIVED &&
                    poses[i].activity != WEND_ACTIVITY_NO_PATH;
    }
    int storeys[3] = {0};
    int cut_off = 0;
    for (int i = 0; i < BOTS; i++) {
        storeys[(poses[i].position.y > 1.5) + (poses[i].position.y > 4.5)]++;
        cut_off += poses[i].activity == WEND_ACTIVITY_NO_PATH;
    }
    printf("%s: %d on the ground, %d upstairs, %d on the roof, %d with no way%s\n", what,
           storeys[0], storeys[1], storeys[2], cut_off, leaps > 0 ? "; they dropped" : "");
}

int main(int argc, char **argv) {
    wend_error error;
    // A person's body is the default. These bots may also drop by one storey.
    wend_level *level = wend_level_load(
        argc > 1 ? argv[1] : "levels/fort.obj",
        &(wend_level_options){.navmesh = true, .rules.max_descent = 3.5, .error = &error});
    if (!level) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    wend_map *map = wend_level_map(level);
    wend_crowd *crowd = wend_crowd_create(map, &(wend_crowd_options){.mode = WEND_CROWD_FREE});
    wend_id bots[BOTS];
    for (int i = 0; i < BOTS; i++) {
        const wend_vec at =
            i < SQUAD ? (wend_vec){7 + i, 0, 16.5} : (wend_vec){3 + i - SQUAD, 6, 4};
        wend_unit_add(crowd, wend_navmesh_place(map, at), &(wend_unit_options){.speed = 3},
                      &bots[i]);
    }

    const wend_vec roof = {5, 6, 5};
    const wend_vec hall = {5, 0, 5};
    send(crowd, bots, SQUAD, roof);
    send(crowd, bots + SQUAD, GUARDS, (wend_vec){20, 3, 5});
    play(crowd, "The squad goes to the roof, and the guards to the tower");

    // The hall's door is under the first floor, which stays open.
    wend_id door;
    wend_object_add(
        map, &(wend_object){.solid = true, .position = {7, 0, 9.8}, .size = {2, 0.2, 2.2}}, &door);
    send(crowd, bots, SQUAD, hall);
    play(crowd, "The squad is sent to the hall, whose door is shut");

    wend_object_remove(map, door);
    play(crowd, "The door opens");

    wend_crowd_destroy(crowd);
    wend_level_destroy(level);
    return 0;
}
