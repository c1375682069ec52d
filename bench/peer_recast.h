// Recast's meshes of a level's triangles, made with the settings of its demo, and Detour's queries
// on them. The level has y up.
#ifndef WEND_BENCH_PEER_RECAST_H
#define WEND_BENCH_PEER_RECAST_H

#include "wend/wend.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bench_recast bench_recast;

/// The mesh has floats and indices of 32 bits, and must outlive the result. Cells are half the
/// radius wide. A `tile_size` of 0 makes one piece. Sorting triangles by tile is part of the work.
bench_recast *bench_recast_build(const wend_mesh *mesh, const wend_rules *rules, double tile_size);
void bench_recast_destroy(bench_recast *recast);

/// Builds the tile at a position again.
void bench_recast_rebuild(bench_recast *recast, wend_vec position);

/// The size of its tiles' data.
size_t bench_recast_bytes(const bench_recast *recast);

/// Runs findNearestPoly for both ends, findPath and findStraightPath. Returns whether the goal was
/// reached.
bool bench_recast_find(bench_recast *recast, const wend_vec ends[2]);

/// Its dtNavMesh.
void *bench_recast_mesh(bench_recast *recast);

#ifdef __cplusplus
}
#endif

#endif
