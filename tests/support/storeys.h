// Levels of triangles for the tests of meshes with floors. They have y up, and are in metres.
#ifndef WEND_TESTS_STOREYS_H
#define WEND_TESTS_STOREYS_H

#include "support/body_sweep.h"
#include "support/random.h"

enum { MAX_STOREY_TRIANGLES = 2048 };

#define assert_near(actual, expected, play) assert_true(fabs((actual) - (expected)) <= (play))

/// All zeros is an empty one.
typedef struct storeys {
    wend_vec corners[3 * MAX_STOREY_TRIANGLES];
    wend_terrain terrains[MAX_STOREY_TRIANGLES];
    int count;
    wend_terrain terrain; ///< For the triangles to come.
} storeys;

void storeys_quad(storeys *level, wend_vec a, wend_vec b, wend_vec c, wend_vec d);

/// A level rectangle that faces up, at the height of `min`.
void storeys_floor(storeys *level, wend_vec min, wend_vec max);

void storeys_box(storeys *level, wend_vec min, wend_vec max);

/// A strip whose middle runs from one point to another. With `steps` above 0 it is stairs.
void storeys_ramp(storeys *level, wend_vec from, wend_vec to, double width, int steps);

/// A yard of 30 by 20 from the origin, with a deck 3 up over x from 10 to 30 and z up to 10, and a
/// ramp 2 wide that leads to it along z = 5 from x = 2.
void storeys_yard(storeys *level);

/// Ground of 24 by 24 with random decks, ramps, stairs, crates and walls, turned and shifted.
void storeys_random(storeys *level, rng *dice);

wend_mesh storeys_mesh(const storeys *level);
level_triangles storeys_triangles(storeys *level);

/// Builds it with y up, which must work.
wend_map *storeys_build(const storeys *level, wend_navmesh_options options);

/// A point on one of the triangles.
wend_vec storeys_point(const storeys *level, rng *dice);

/// A hash of a mover's polygons, in their order.
uint64_t hash_polygons(const wend_mover *mover);

#endif
