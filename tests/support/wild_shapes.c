#include "support/wild_shapes.h"

#include "support/floor_plan.h"

enum { MOST_SHAPES = 48, MOST_POINTS = 12 };

typedef struct wild_shape {
    int role;
    wend_object object;
    wend_vec points[MOST_POINTS];
    wend_id id;
} wild_shape;

typedef struct wild_world {
    rng *dice;
    double scale; ///< In quanta, which are 1 here.
    wend_navmesh_options options;
    wild_shape shapes[MOST_SHAPES];
    int count;
} wild_world;

static double roll_coordinate(wild_world *world) {
    const double coarse = (roll(world->dice, 9) - 4) * world->scale / 4;
    const int kind = roll(world->dice, 4);
    return kind == 0 ? roll_real(world->dice, -world->scale, world->scale)
                     : coarse + (kind == 1 ? (roll(world->dice, 13) - 6) / 2.0 : 0);
}

static wend_vec roll_wild_point(wild_world *world) {
    const double x = roll_coordinate(world);
    return (wend_vec){x, roll_coordinate(world), 0};
}

static wend_status add_wild(wend_map *map, wild_shape *shape, wend_id *id) {
    shape->object.points = shape->points;
    const int count = shape->object.point_count;
    if (shape->role == 0)
        return wend_navmesh_add_outline(map, shape->points, count, id);
    if (shape->role == 1)
        return wend_navmesh_add_polygons(
            map, &(wend_polygons){shape->points, .vertex_count = count, .polygon_count = count / 3},
            id);
    if (shape->role == 2)
        return wend_navmesh_add_obstacle(map, shape->points, count, id);
    return shape->role == 3 ? wend_navmesh_add_area(map, &shape->object, (wend_terrain)(count % 4),
                                                    count % 3, id)
                            : wend_object_add(map, &shape->object, id);
}

static void edit_wildly(wild_world *world, wend_map *map) {
    rng *dice = world->dice;
    wild_shape *shape = &world->shapes[roll(dice, 4 * world->count + 1) % MOST_SHAPES];
    if (shape < world->shapes + world->count) {
        assert_status(wend_object_remove(map, shape->id), WEND_OK);
        *shape = world->shapes[--world->count];
        return;
    }
    shape = &world->shapes[world->count++];
    *shape = (wild_shape){.role = roll(dice, 5)};
    wend_object *object = &shape->object;
    object->point_count = 3 + roll(dice, MOST_POINTS - 2);
    for (int i = 0; i < object->point_count; i++)
        shape->points[i] = roll_wild_point(world);
    object->shape = roll(dice, 4);
    object->solid = shape->role == 4 && chance(dice, 70);
    object->cost = chance(dice, 20);
    object->position = roll_wild_point(world);
    object->angle = roll(dice, 24) * 15;
    object->size = (wend_vec){fabs(shape->points[0].x), fabs(shape->points[0].y), 0};
    object->radius = fabs(shape->points[1].x) / 8;
    object->margin = chance(dice, 20) ? fabs(shape->points[1].y) / 16 : 0;
    assert_status(add_wild(map, shape, &shape->id), WEND_OK);
}

static void ask_wildly(wild_world *world, const wend_map *map, wend_search *search) {
    const wend_mover *mover = wend_map_default_mover(map);
    wend_place ends[2];
    for (int i = 0; i < 2; i++)
        if (wend_mover_snap(mover, roll_wild_point(world), 1e30, &ends[i]) != WEND_OK)
            return;
    wend_path path;
    wend_find(search, ends[0], ends[1], NULL, &path);
    assert_status(path.status,
                  wend_mover_may_reach(mover, ends[0], ends[1]) ? WEND_FOUND : WEND_UNREACHABLE);
    path.stamp = 0;
    if (path.status == WEND_FOUND)
        assert_status(wend_path_check(map, &path, 0, NULL, NULL), WEND_OK);
    wend_vec end;
    assert_status(
        wend_navmesh_slide(mover, wend_map_to_world(map, ends[0]), roll_wild_point(world), &end),
        WEND_OK);
    assert_true(wend_mover_may_reach(mover, ends[0], wend_navmesh_place(map, end)));
}

void try_wild_shapes(rng *dice, int edits) {
    static const double scales[] = {6, 40, 300, 1024, 50000, 1e7, 9e7};
    wild_world world = {.dice = dice, .scale = PICK(dice, scales), .options.precision = 1};
    world.options.rules.radius = chance(dice, 60) ? 0 : fabs(roll_coordinate(&world)) / 20;
    wend_map *map = wend_navmesh_create(&world.options);
    wend_map *twin = wend_navmesh_create(&world.options);
    wend_search *search = wend_search_create(map, NULL);
    for (int i = 0; i < edits && !(dice->script && dice->script->at == dice->script->end); i++) {
        edit_wildly(&world, map);
        ask_wildly(&world, map, search);
    }
    wend_map_begin_edit(twin);
    for (int i = world.count; i-- > 0;)
        assert_status(add_wild(twin, &world.shapes[i], NULL), WEND_OK);
    assert_status(wend_map_end_edit(twin), WEND_OK);
    assert_int_equal(check_polygons(wend_map_default_mover(map)),
                     check_polygons(wend_map_default_mover(twin)));
    assert_int_equal(wend_mover_region_count(wend_map_default_mover(map)),
                     wend_mover_region_count(wend_map_default_mover(twin)));
    wend_search_destroy(search);
    wend_map_destroy(map);
    wend_map_destroy(twin);
}
