// What the manual's C fragments take for granted. check.py makes each the body of a function, and
// calls set_scene() before it.
#ifndef WEND_TESTS_DOCS_SCENE_H
#define WEND_TESTS_DOCS_SCENE_H

#include <stdio.h>
#include <stdlib.h>

#include "wend/io.h"
#include "wend/picture.h"
#include "wend/wend.h"

enum { WIDTH = 24, HEIGHT = 16, CAPACITY = 4, ROAD = 2, WATER, SHUT_DOOR, ORE = 1 };

static wend_map *map;
static wend_mover *guard, *dog, *arrows, *wings;
static wend_search *search;
static wend_path path;
static wend_overlay *overlay;
static wend_field *field;
static wend_goal_set *items;
static wend_follower *follower;
static wend_crowd *crowd;
static wend_id ids[CAPACITY], unit, enemy;
static int32_t count;
static wend_place here, goal;
static double costs[WIDTH * HEIGHT], threat[WIDTH * HEIGHT], heights[WIDTH * HEIGHT];

static const wend_place door = {10, 8, 0}, clicked = {5, 3, 0}, exits[] = {{0, 9, 0}, {23, 2, 0}};
static const wend_vec ground[] = {{0, 0, 0}, {9, 0, 0}, {9, 9, 0}, {0, 9, 0}};
static const wend_vec house[] = {{4, 4, 0}, {6, 4, 0}, {6, 6, 0}, {4, 6, 0}};
static const wend_vec stick = {1, 0, 0};
static const float xyz[] = {0, 0, 0, 9, 0, 0, 9, 0, 9, 0, 0, 9};
static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
static const double seconds = 1.0 / 60;
static const uint64_t seed = 7;

static void walk_to(wend_vec position) {
}
static void draw_sprite(wend_vec position, const char *name) {
}
static void fill_polygon(void *game, const wend_vec *points, int32_t size, const wend_ink *ink) {
}
static void draw_line(void *game, const wend_vec *from, const wend_vec *to, const wend_ink *ink) {
}

static bool is_unclaimed(void *game, wend_place place) {
    return true;
}

/// The last scene is left to the system to free, since a fragment may have added to it.
static void set_scene(void) {
    here = wend_xy(2, 2);
    goal = wend_xy(20, 12);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        costs[i] = threat[i] = heights[i] = 1 + i % 3;
    map = wend_grid_create(WIDTH, HEIGHT, NULL);
    wend_map_set_data(map, goal, ORE);
    guard = wend_mover_create(map, NULL);
    dog = wend_mover_create(map, NULL);
    arrows = wend_mover_create(map, NULL);
    wings = wend_mover_create(map, NULL);
    search = wend_search_create(map, NULL);
    overlay = wend_overlay_create(map, NULL);
    field = wend_field_create(map, NULL);
    items = wend_goal_set_create(map, NULL);
    follower = wend_follower_create(guard, here, NULL);
    crowd = wend_crowd_create(map, &(wend_crowd_options){.mode = WEND_CROWD_FREE});
    for (count = 0; count < CAPACITY; count++)
        wend_unit_add(crowd, wend_xy(count, 0), NULL, &ids[count]);
    wend_unit_add(crowd, goal, &(wend_unit_options){.team = 1}, &enemy);
    unit = ids[0];
}

#endif
