// The ids, sizes, bounds and places of regions, against union-find over the oracle's steps.
#include "support/ascii_map.h"
#include "support/model_parts.h"

static int root_of(const int *parents, int index) {
    while (parents[index] != index)
        index = parents[index];
    return index;
}

/// Gives each open place the index of one place of its region, and the others -1.
static void find_rooms(const model *world, const mover_model *mover, int *rooms) {
    const int size = box_size(world->bounds);
    static oracle_step steps[ORACLE_MAX_STEPS];
    for (int i = 0; i < size; i++)
        rooms[i] = mover->oracle.is_open(mover, model_place(world, i)) ? i : -1;
    for (int i = 0; i < size; i++)
        for (int k = rooms[i] < 0 ? 0 : mover->oracle.steps(mover, model_place(world, i), steps);
             k-- > 0;)
            rooms[root_of(rooms, model_index(world, steps[k].to))] = root_of(rooms, i);
    for (int i = 0; i < size; i++)
        rooms[i] = rooms[i] < 0 ? -1 : root_of(rooms, i);
}

static void check_room(const model *world, const wend_mover *mover, const int *rooms, int room) {
    static wend_place places[MODEL_CELLS];
    wend_region_info info;
    const wend_place seat = model_place(world, room);
    const int64_t count = wend_mover_region_places(mover, seat, places, MODEL_CELLS);
    assert_status(wend_mover_region_info(mover, seat, &info), WEND_OK);
    wend_box bounds = {seat, seat};
    int size = 0;
    for (int i = 0; i < box_size(world->bounds); i++) {
        const wend_place at = model_place(world, i);
        if (rooms[i] != room)
            continue;
        assert_true(size < count && rooms[model_index(world, places[size++])] == room);
        bounds.min = wend_xyz((int32_t)fmin(bounds.min.x, at.x), (int32_t)fmin(bounds.min.y, at.y),
                              (int32_t)fmin(bounds.min.z, at.z));
        bounds.max = wend_xyz((int32_t)fmax(bounds.max.x, at.x), (int32_t)fmax(bounds.max.y, at.y),
                              (int32_t)fmax(bounds.max.z, at.z));
    }
    assert_true(count == size && info.size == size);
    assert_memory_equal(&info.bounds, &bounds, sizeof bounds);
    assert_int_equal(info.id, wend_mover_region_id(mover, seat));
}

static void check_rooms(const model *world) {
    static int rooms[MODEL_CELLS];
    static uint32_t ids[MODEL_CELLS];
    const wend_mover *mover = world->movers->mover;
    const bool has_cells = world->type != WEND_MAP_GRAPH;
    const model *twin = has_cells ? model_copy(world) : world;
    find_rooms(world, world->movers, rooms);
    assert_status(wend_mover_copy_region_ids(twin->movers->mover, twin->bounds, ids),
                  has_cells ? WEND_OK : WEND_ERROR_UNSUPPORTED);
    for (int i = 0; i < box_size(world->bounds); i++) {
        const int64_t id = wend_mover_region_id(mover, model_place(world, i));
        assert_int_equal(id > 0, rooms[i] >= 0);
        ids[i] = has_cells || id < 0 ? ids[i] : (uint32_t)id;
        assert_true(id < 0 || id == ids[i]);
        if (rooms[i] == i)
            check_room(world, mover, rooms, i);
        for (int other = i > 40 ? i - 40 : 0; rooms[i] >= 0 && other < i; other++)
            assert_true(rooms[other] < 0 || (ids[other] == id) == (rooms[other] == rooms[i]));
    }
    if (twin != world)
        model_destroy((model *)twin);
}

TEST(regions_are_those_of_the_oracle_with_ids_that_follow_from_the_contents) {
    for (int seed = 0; try_seed(seed, 100); seed++) {
        model *world = model_create_small(seed, 2500, NULL);
        for (int round = 0; round < 2; round++) {
            for (int i = 0; i < 5; i++)
                model_edit(world);
            if (wend_mover_region_count(world->movers->mover) >= 0)
                check_rooms(world);
            else
                assert_int_equal(wend_mover_region_id(world->movers->mover, world->bounds.min),
                                 WEND_ERROR_UNSUPPORTED);
        }
        model_destroy(world);
    }
}

TEST(a_mover_that_no_door_lets_pass_has_rooms_for_regions) {
    ascii_map s = ascii_map_grid("..2...#. ..#...#. ", NULL);
    wend_mover *air = wend_mover_create(s.map, &(wend_rules){.moves = 4});
    wend_region_info room;
    wend_mover_set_terrain_cost(air, 2, WEND_IMPASSABLE);
    assert_status(wend_mover_region_info(air, wend_xy(4, 1), &room), WEND_OK);
    assert_int_equal(room.size, 6);
    assert_place(room.bounds.min, 3);
    wend_map_set_terrain(s.map, wend_xy(0, 0), WEND_WALL);
    assert_int_equal(wend_mover_region_id(air, wend_xy(3, 0)), room.id);
    assert_status(wend_mover_region_info(air, wend_xy(2, 0), &room), WEND_BLOCKED_START);
    assert_int_equal(wend_mover_region_places(s.mover, wend_xy(4, 1), NULL, 0), 10);
    assert_int_equal(wend_mover_region_id(air, wend_xy(9, 0)), WEND_ERROR_OFF_MAP);
    ascii_map_destroy(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(regions_are_those_of_the_oracle_with_ids_that_follow_from_the_contents),
        cmocka_unit_test(a_mover_that_no_door_lets_pass_has_rooms_for_regions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
