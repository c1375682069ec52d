// A crowd on a navigation mesh, with checks after each update. Its lengths are in metres, whatever
// the scale and the axes of the map.
#ifndef WEND_TESTS_NAVMESH_SCENE_H
#define WEND_TESTS_NAVMESH_SCENE_H

#include "support/check.h"

enum { MAX_SCENE_UNITS = 320, MAX_SCENE_BLOCKS = 64 };

#define SCENE_RADIUS 0.4
#define SCENE_SPEED 3.0
#define SCENE_FRAME (1.0 / 30)

typedef struct scene_point {
    double x, y;
} scene_point;

typedef struct scene_block {
    scene_point middle, half, along;
    double solid_from; ///< Units have until this time to get out of it.
} scene_block;

typedef struct scene_options {
    double width, height; ///< Of the ground, whose middle is at zero.
    double scale;         ///< World units to a metre. The default is 1.
    bool y_up, has_paths_only;
    bool crosses_walls; ///< By a link, along which units are shown.
    int64_t budget;
} scene_options;

typedef struct navmesh_scene {
    scene_options options;
    wend_map *map;
    wend_crowd *crowd;
    wend_id ids[MAX_SCENE_UNITS];
    wend_vec velocities[MAX_SCENE_UNITS];
    scene_block blocks[MAX_SCENE_BLOCKS];
    int count, block_count;
    double now;
    int reversals; ///< How often a unit has turned right round between two frames.
    wend_events events;
} navmesh_scene;

void scene_open(navmesh_scene *s, scene_options options);
void scene_close(navmesh_scene *s);

wend_vec scene_world(const navmesh_scene *s, double x, double y);
wend_place scene_place(const navmesh_scene *s, double x, double y);
wend_pose scene_pose(const navmesh_scene *s, int unit);
scene_point scene_at(const navmesh_scene *s, int unit);
double scene_distance(const navmesh_scene *s, int unit, double x, double y);

/// Adds a solid rectangle, which is turned by some degrees.
wend_id scene_add_block(navmesh_scene *s, double x, double y, double width, double height,
                        double angle);

/// Adds a wall across the ground at some x, with a door in it.
void scene_add_door(navmesh_scene *s, double x, double y, double width, double thickness);

/// Returns the unit's number.
int scene_add_unit(navmesh_scene *s, double x, double y, wend_unit_options options);

/// Adds units in rows, a metre apart around a point. Returns the number of the first.
int scene_add_group(navmesh_scene *s, double x, double y, int columns, int rows);

void scene_order(navmesh_scene *s, int first, int count, wend_order order);
void scene_send(navmesh_scene *s, int first, int count, double x, double y);

/// Checks after each frame that no unit is in a wall, and no disc in another.
void scene_run(navmesh_scene *s, double seconds);

/// Runs until all that have orders have arrived, and checks that they then stand still.
void scene_settle(navmesh_scene *s, double most_seconds);

#endif
