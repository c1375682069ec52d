// A made-up game scene for a crowd: a map, squads of units, and a story of orders and edits. Its
// maps leave room for every unit to get where it is sent.
#ifndef WEND_TESTS_SOAK_SCENE_H
#define WEND_TESTS_SOAK_SCENE_H

#include "support/box.h"
#include "support/random.h"

enum { MAX_SCENE_UNITS = 256, MAX_SQUADS = 8, MAX_SIZE = 3, MAX_BUILDINGS = 8 };

typedef enum scene_role {
    ROLE_MARCHER, ///< It goes where its squad goes.
    ROLE_WORKER,  ///< It has goals of its own.
    ROLE_FLOWER,  ///< It follows its squad's flow field.
    ROLE_CHASER,
    ROLE_IDLER,
    ROLE_TOWER, ///< It is immovable, and never gets an order.
} scene_role;

typedef struct scene_unit {
    wend_id id;
    scene_role role;
    int squad, size;
    double radius, speed; ///< In cells.
    wend_place start, goal;
    int quarry;
    bool is_held;
    double order_time;
} scene_unit;

typedef struct scene_squad {
    scene_role role;
    int first, count;
    wend_field *field;
} scene_squad;

typedef struct scene {
    rng dice;
    wend_map *map;
    int width, height;
    int gap;     ///< The width of its narrowest doors, and so the largest size of a unit.
    double cell; ///< In world units.
    wend_mover *movers[MAX_SIZE];
    /// A box of floor that can be entered over a ledge, but not left; or one that is empty.
    wend_box pit;
    wend_box buildings[MAX_BUILDINGS];
    int building_count;

    wend_crowd_options options;
    wend_crowd *crowd;
    scene_unit units[MAX_SCENE_UNITS];
    int count;
    scene_squad squads[MAX_SQUADS];
    int squad_count;

    double now;
    double cell_time; ///< The seconds that a unit of the usual speed takes for a cell.
    double frame;     ///< The usual seconds of an update.
    double story_end; ///< No orders or edits come after this.
    double limits; ///< Above 0, the units are vehicles that take about this many cells to get up to
                   ///< speed.
    double events_a_cell; ///< How many come in each `cell_time`.
} scene;

/// Makes the map, the crowd and its units, and gives the first orders.
void scene_begin(scene *s, int seed, bool has_vehicles);
void scene_end(scene *s);

/// Gives this frame's orders and edits, and returns the seconds that its update is to take.
double scene_next_frame(scene *s);

// terrain.c

void scene_make_map(scene *s);

/// Whether a square of cells is on the map, and is open ground outside the pit.
bool scene_is_clear(const scene *s, wend_place corner, int size);

/// Puts up a building that closes no way, or takes one down.
void scene_edit(scene *s);

#endif
