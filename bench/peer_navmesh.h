// Detour's queries and DetourTileCache's carving, on the ground of a navigation mesh.
#ifndef WEND_BENCH_PEER_NAVMESH_H
#define WEND_BENCH_PEER_NAVMESH_H

#include "wend/wend.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bench_detour_mesh bench_detour_mesh;

/// Takes the mover's own polygons, cut to six sides. Returns NULL if Detour cannot hold them.
bench_detour_mesh *bench_detour_mesh_create(const wend_mover *mover);
void bench_detour_mesh_destroy(bench_detour_mesh *mesh);

/// The polygon at a position, which a query is given for nothing.
uint64_t bench_detour_locate(const bench_detour_mesh *mesh, wend_vec position);

/// Runs findPath and findStraightPath, and returns the length, or -1 if the goal was not reached.
double bench_detour_find(bench_detour_mesh *mesh, const uint64_t polygons[2],
                         const wend_vec ends[2]);

/// Builds the tiles of 48 by 48 cells round a position, and returns the microseconds that it takes
/// on average to add a turned square of side 2 there and to remove it; or NaN. The tiles are stored
/// without compression.
double bench_tile_cache_carve(const wend_map *map, wend_vec position, double cell, double degrees);

#ifdef __cplusplus
}
#endif

#endif
