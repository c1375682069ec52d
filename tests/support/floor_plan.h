// A floor plan is the plain twin of a navigation mesh: a list of polygons in real numbers, and a
// visibility graph over their walls. It may be turned and shifted on its way into the map, so that
// shapes which touch exactly in the plan get rounded apart.
#ifndef WEND_TESTS_FLOOR_PLAN_H
#define WEND_TESTS_FLOOR_PLAN_H

#include "support/failing_allocator.h"
#include "support/random.h"

enum { PLAN_SIDE = 24, PLAN_SHAPES = 40, PLAN_POINTS = 7, PLAN_LINKS = 12, PLAN_WALLS = 2000 };

/// Terrains with a meaning. The mover cannot enter water.
enum { PLAN_WATER = 2, PLAN_MUD, PLAN_ROAD, PLAN_GRASS };

typedef enum plan_role { PLAN_GROUND, PLAN_OBSTACLE, PLAN_AREA } plan_role;

typedef struct plan_shape {
    plan_role role;
    wend_terrain terrain;
    int priority, count;
    wend_vec points[PLAN_POINTS], position;
    wend_id id;
} plan_shape;

typedef struct plan_link {
    wend_vec ends[2];
    double cost;
    bool one_way, enabled;
    wend_id id;
} plan_link;

/// The ground on its left is open. At a border between costs, so is that on its right.
typedef struct plan_wall {
    wend_vec a, b;
    bool is_border;
} plan_wall;

typedef struct floor_plan {
    rng dice;
    failing_allocator *book;
    bool is_snapped; ///< Its vertices are whole numbers.
    bool has_costs;  ///< Mud and roads do not cost 1.
    double angle, radius;
    wend_vec shift;
    plan_shape shapes[PLAN_SHAPES];
    plan_link links[PLAN_LINKS];
    plan_wall walls[PLAN_WALLS];
    int shape_count, link_count, wall_count;
    wend_map *map;
    wend_mover *mover;
    wend_search *search;
} floor_plan;

/// A plan with some ground and `shapes` more. `book` may be NULL; with one, any call may run out of
/// memory, and is then made again.
floor_plan *plan_create(int seed, int shapes, double radius, bool has_costs,
                        failing_allocator *book);
void plan_destroy(floor_plan *plan);

/// Adds, moves or removes a shape.
void plan_edit(floor_plan *plan);

/// Adds, shuts, opens or removes a link.
void plan_edit_link(floor_plan *plan);

/// A new map with the plan's shapes and links, added in another order in one edit.
wend_map *plan_rebuild(floor_plan *plan);

wend_vec plan_to_world(const floor_plan *plan, wend_vec point);
wend_vec plan_from_place(const floor_plan *plan, wend_place place);
wend_place plan_place(const floor_plan *plan, wend_vec point);

/// Lists the walls and borders. The calls below need them.
void plan_survey(floor_plan *plan);

/// What the ground costs, or 0 where it is closed.
double plan_cost_at(const floor_plan *plan, wend_vec point);

/// The least distance between a line and any wall.
double plan_clearance(const floor_plan *plan, wend_vec from, wend_vec to);

/// What a line costs, if it meets no wall.
double plan_line_cost(const floor_plan *plan, wend_vec from, wend_vec to);

/// Finds a random open point that is well clear of the walls. Returns false if it finds none.
bool plan_roll_open(floor_plan *plan, wend_vec *point);

/// The cost of the cheapest path that keeps `radius` from the walls, and ends `within` that of the
/// goal; or HUGE_VAL. Curves, the rim of that range, and borders are sampled densely.
double plan_cheapest(const floor_plan *plan, wend_vec start, wend_vec goal, double radius,
                     double within);

/// Checks that a mover's polygons are convex and meet their neighbours side to side. Returns a hash
/// of them, in their order.
uint64_t check_polygons(const wend_mover *mover);

#endif
