// Random floor plans, and their maps.
#include "support/floor_plan.h"

#include <stdlib.h>

static wend_vec turned(wend_vec point, double degrees) {
    const double angle = degrees * 3.141592653589793 / 180;
    return (wend_vec){point.x * cos(angle) - point.y * sin(angle),
                      point.x * sin(angle) + point.y * cos(angle), 0};
}

wend_vec plan_to_world(const floor_plan *plan, wend_vec point) {
    point = turned(point, plan->angle);
    return (wend_vec){point.x + plan->shift.x, point.y + plan->shift.y, 0};
}

wend_vec plan_from_place(const floor_plan *plan, wend_place place) {
    const wend_vec at = wend_map_to_world(plan->map, place);
    return turned((wend_vec){at.x - plan->shift.x, at.y - plan->shift.y, 0}, -plan->angle);
}

wend_place plan_place(const floor_plan *plan, wend_vec point) {
    return wend_navmesh_place(plan->map, plan_to_world(plan, point));
}

static double roll_length(floor_plan *plan, double min, double max) {
    const double length = roll_real(&plan->dice, min, max);
    return plan->is_snapped ? round(length) : length;
}

static wend_vec roll_point(floor_plan *plan, double min, double max) {
    const double x = roll_length(plan, min, max);
    return (wend_vec){x, roll_length(plan, min, max), 0};
}

static wend_vec vertex_of(const plan_shape *shape, int index) {
    const wend_vec point = shape->points[index % shape->count];
    return (wend_vec){point.x + shape->position.x, point.y + shape->position.y, 0};
}

/// Whether a vertex of one shape so nearly touches an edge of another that rounding decides it.
static bool nearly_touches(const plan_shape *one, const plan_shape *other) {
    for (int i = 0; i < one->count * other->count; i++) {
        const wend_vec p = vertex_of(one, i / other->count);
        const wend_vec a = vertex_of(other, i);
        const wend_vec b = vertex_of(other, i + 1);
        const double square = (b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y);
        const double t =
            fmin(fmax(((p.x - a.x) * (b.x - a.x) + (p.y - a.y) * (b.y - a.y)) / square, 0), 1);
        const double gap = hypot(a.x + t * (b.x - a.x) - p.x, a.y + t * (b.y - a.y) - p.y);
        if (gap > 1e-9 && gap < 0.05)
            return true;
    }
    return false;
}

/// It must have an area, and no edge that doubles back, since the plan knows no thin walls.
static bool is_clear_cut(const floor_plan *plan, const plan_shape *shape) {
    double area = 0;
    for (int i = 0; i < shape->count; i++) {
        const wend_vec a = vertex_of(shape, i);
        const wend_vec b = vertex_of(shape, i + 1);
        const wend_vec c = vertex_of(shape, i + 2);
        area += a.x * b.y - a.y * b.x;
        if ((b.x - a.x) * (c.y - b.y) == (b.y - a.y) * (c.x - b.x) &&
            (b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y) <= 0)
            return false;
    }
    for (int i = 0; i < plan->shape_count; i++)
        if (plan->shapes[i].id != shape->id &&
            (nearly_touches(shape, &plan->shapes[i]) || nearly_touches(&plan->shapes[i], shape)))
            return false;
    return fabs(area) > 1.5 && !nearly_touches(shape, shape);
}

static plan_shape roll_shape(floor_plan *plan, plan_role role) {
    rng *dice = &plan->dice;
    plan_shape shape = {.role = role};
    shape.terrain = role != PLAN_AREA ? 0 : (wend_terrain)(PLAN_WATER + roll(dice, 4));
    shape.priority = roll(dice, 3) - 1;
    const double size = role == PLAN_GROUND ? 12 : role == PLAN_AREA ? 5 : 3;
    shape.position = roll_point(plan, 0, PLAN_SIDE);
    shape.count = 3 + roll(dice, PLAN_POINTS - 2);
    for (int i = 0; i < shape.count; i++)
        shape.points[i] = roll_point(plan, -size, size);
    if (chance(dice, 50)) {
        shape.count = 4;
        shape.points[1] = (wend_vec){shape.points[0].x, shape.points[2].y, 0};
        shape.points[3] = (wend_vec){shape.points[2].x, shape.points[0].y, 0};
    }
    return shape;
}

static wend_status add_shape(const floor_plan *plan, wend_map *map, const plan_shape *shape,
                             wend_id *id) {
    wend_vec points[PLAN_POINTS];
    for (int i = 0; i < shape->count; i++)
        points[i] = plan_to_world(plan, vertex_of(shape, i));
    const wend_object object = {.shape = WEND_POLYGON,
                                .solid = shape->role == PLAN_OBSTACLE,
                                .points = shape->points,
                                .point_count = shape->count,
                                .position = plan_to_world(plan, shape->position),
                                .angle = plan->angle};
    if (shape->role == PLAN_GROUND)
        return wend_navmesh_add_outline(map, points, shape->count, id);
    return object.solid ? wend_object_add(map, &object, id)
                        : wend_navmesh_add_area(map, &object, shape->terrain, shape->priority, id);
}

static void keep_shape(floor_plan *plan, plan_shape shape) {
    INSIST(plan->book, add_shape(plan, plan->map, &shape, &shape.id) != WEND_OK,
           assert_int_equal(shape.id, 0));
    plan->shapes[plan->shape_count++] = shape;
}

/// A mesh or regions that ran out of memory are made again by the next edit.
static void recover(floor_plan *plan) {
    if (wend_mover_region_count(plan->mover) >= 0)
        return;
    assert_true(failing_allocator_refusals(plan->book) > 0);
    SPARING (plan->book) {
        wend_map_begin_edit(plan->map);
        assert_status(wend_map_end_edit(plan->map), WEND_OK);
    }
}

static void add_random_shape(floor_plan *plan) {
    static const plan_role roles[] = {PLAN_GROUND,   PLAN_OBSTACLE, PLAN_OBSTACLE, PLAN_OBSTACLE,
                                      PLAN_OBSTACLE, PLAN_AREA,     PLAN_AREA};
    const plan_role role =
        plan->has_costs && chance(&plan->dice, 50) ? PLAN_AREA : PICK(&plan->dice, roles);
    for (int i = 0; i < 50 && plan->shape_count < PLAN_SHAPES; i++) {
        const plan_shape shape = roll_shape(plan, role);
        if (is_clear_cut(plan, &shape)) {
            keep_shape(plan, shape);
            return;
        }
    }
}

void plan_edit(floor_plan *plan) {
    plan_shape *shape = &plan->shapes[roll(&plan->dice, plan->shape_count)];
    const int choice = shape == plan->shapes ? 0 : roll(&plan->dice, 4);
    plan_shape moved = *shape;
    moved.position = roll_point(plan, 0, PLAN_SIDE);
    if (choice == 3) {
        const wend_status status = wend_object_remove(plan->map, shape->id);
        assert_true(status == WEND_OK || (status == WEND_ERROR_MEMORY && plan->book));
        *shape = plan->shapes[--plan->shape_count];
    } else if (choice > 0 && shape->role != PLAN_GROUND && is_clear_cut(plan, &moved)) {
        *shape = moved;
        INSIST(plan->book,
               wend_object_move(plan->map, shape->id, plan_to_world(plan, shape->position),
                                plan->angle) != WEND_OK,
               (void)0);
    } else {
        add_random_shape(plan);
    }
    recover(plan);
}

static wend_status add_link(const floor_plan *plan, wend_map *map, const plan_link *link,
                            wend_id *id) {
    const wend_status status =
        wend_link_add(map, plan_place(plan, link->ends[0]), plan_place(plan, link->ends[1]),
                      link->cost, &(wend_link_options){.one_way = link->one_way}, id);
    return status == WEND_OK ? wend_link_set_enabled(map, *id, link->enabled) : status;
}

void plan_edit_link(floor_plan *plan) {
    rng *dice = &plan->dice;
    plan_link *link = &plan->links[roll(dice, plan->link_count + 2) % PLAN_LINKS];
    if (link >= plan->links + plan->link_count) {
        link = &plan->links[plan->link_count++];
        for (int i = 0; i < 4; i++)
            *(i % 2 ? &link->ends[i / 2].x : &link->ends[i / 2].y) = roll_real(dice, 0, PLAN_SIDE);
        link->cost = chance(dice, 20) ? 0 : roll_real(dice, 0, 20);
        link->one_way = chance(dice, 40);
        link->enabled = true;
        INSIST(plan->book, add_link(plan, plan->map, link, &link->id) != WEND_OK, (void)0);
    } else if (chance(dice, 60)) {
        link->enabled = !link->enabled;
        assert_status(wend_link_set_enabled(plan->map, link->id, link->enabled), WEND_OK);
    } else {
        assert_status(wend_link_remove(plan->map, link->id), WEND_OK);
        *link = plan->links[--plan->link_count];
    }
    recover(plan);
}

static wend_map *create_map(const floor_plan *plan, failing_allocator *book) {
    wend_map *map = NULL;
    const wend_navmesh_options options = {.rules.radius = plan->radius,
                                          .allocator = failing_allocator_allocator(book)};
    INSIST(book, !(map = wend_navmesh_create(&options)), (void)0);
    wend_mover *mover = wend_map_default_mover(map);
    wend_mover_set_terrain_cost(mover, PLAN_WATER, WEND_IMPASSABLE);
    wend_mover_set_terrain_cost(mover, PLAN_MUD, plan->has_costs ? 5 : 1);
    wend_mover_set_terrain_cost(mover, PLAN_ROAD, plan->has_costs ? 0.5 : 1);
    wend_mover_set_terrain_cost(mover, PLAN_GRASS, plan->has_costs ? 1.5 : 1);
    return map;
}

floor_plan *plan_create(int seed, int shapes, double radius, bool has_costs,
                        failing_allocator *book) {
    floor_plan *plan = calloc(1, sizeof *plan);
    assert_non_null(plan);
    plan->dice.state = (uint64_t)seed * 7919;
    plan->book = book;
    plan->radius = radius;
    plan->has_costs = has_costs;
    plan->is_snapped = seed % 3 != 0;
    plan->angle = seed % 3 == 1 ? 0 : seed % 4 == 0 ? 45 : roll_real(&plan->dice, 0, 360);
    plan->shift = roll_point(plan, -PLAN_SIDE, PLAN_SIDE);
    plan->map = create_map(plan, book);
    plan->mover = wend_map_default_mover(plan->map);
    INSIST(book, !(plan->search = wend_search_create(plan->map, NULL)), (void)0);
    keep_shape(plan, (plan_shape){.role = PLAN_GROUND,
                                  .count = 4,
                                  .points = {{2, 2, 0}, {2, 22, 0}, {22, 22, 0}, {22, 2, 0}}});
    for (int i = 0; i < shapes; i++)
        add_random_shape(plan);
    recover(plan);
    return plan;
}

void plan_destroy(floor_plan *plan) {
    wend_search_destroy(plan->search);
    wend_map_destroy(plan->map);
    free(plan);
}

wend_map *plan_rebuild(floor_plan *plan) {
    wend_map *map = create_map(plan, NULL);
    wend_id id;
    wend_map_begin_edit(map);
    for (int i = plan->link_count; i-- > 0;)
        assert_status(add_link(plan, map, &plan->links[i], &id), WEND_OK);
    for (int i = plan->shape_count; i-- > 0;)
        assert_status(add_shape(plan, map, &plan->shapes[i], &id), WEND_OK);
    assert_status(wend_map_end_edit(map), WEND_OK);
    return map;
}

typedef struct polygon_tally {
    uint64_t hash;
    uint64_t unmatched; ///< A sum in which each side cancels its twin.
} polygon_tally;

static uint64_t mixed(uint64_t hash, double value) {
    uint64_t bits;
    value += 0.0;
    memcpy(&bits, &value, sizeof bits);
    hash = (hash ^ bits) * 0x9E3779B97F4A7C15ULL;
    return hash ^ hash >> 29;
}

static uint64_t side_hash(wend_vec from, wend_vec to, int polygon, int neighbor) {
    return mixed(mixed(mixed(mixed(mixed(mixed(1, from.x), from.y), to.x), to.y), polygon),
                 neighbor);
}

static void tally_polygon(void *context, const wend_navmesh_polygon *polygon) {
    polygon_tally *tally = context;
    int turns = 0;
    for (int i = 0; i < polygon->count; i++) {
        const wend_vec a = polygon->points[i];
        const wend_vec b = polygon->points[(i + 1) % polygon->count];
        const wend_vec c = polygon->points[(i + 2) % polygon->count];
        const double left = (b.x - a.x) * (c.y - b.y);
        const double right = (b.y - a.y) * (c.x - b.x);
        assert_true(left >= right && (a.x != b.x || a.y != b.y));
        turns +=
            (a.x < b.x || (a.x == b.x && a.y < b.y)) != (b.x < c.x || (b.x == c.x && b.y < c.y));
        const int neighbor = polygon->neighbors[i];
        tally->hash =
            mixed(tally->hash + side_hash(a, b, polygon->terrain, neighbor), polygon->cost);
        if (neighbor >= 0)
            tally->unmatched += side_hash(a, b, polygon->number, neighbor) -
                                side_hash(b, a, neighbor, polygon->number);
    }
    assert_int_equal(turns, 2);
}

uint64_t check_polygons(const wend_mover *mover) {
    polygon_tally tally = {0};
    assert_true(wend_navmesh_each_polygon(mover, tally_polygon, &tally) >= 0);
    assert_int_equal(tally.unmatched, 0);
    return tally.hash;
}
