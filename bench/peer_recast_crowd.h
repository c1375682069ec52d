// DetourCrowd on Recast's mesh of a level. Its agents are steered as in Recast's demo, and avoid
// each other with the library's default sampling.
#ifndef WEND_BENCH_PEER_RECAST_CROWD_H
#define WEND_BENCH_PEER_RECAST_CROWD_H

#include "peer_recast.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bench_recast_crowd bench_recast_crowd;

/// Agents have the numbers of their starts. The mesh must outlive the result, which may be NULL.
bench_recast_crowd *bench_recast_crowd_create(bench_recast *recast, const wend_rules *rules,
                                              double speed, const wend_vec *starts, int count);
void bench_recast_crowd_destroy(bench_recast_crowd *crowd);

void bench_recast_crowd_send(bench_recast_crowd *crowd, int agent, wend_vec goal);
void bench_recast_crowd_update(bench_recast_crowd *crowd, double seconds);
wend_vec bench_recast_crowd_position(bench_recast_crowd *crowd, int agent);

/// Whether an agent is within its radius of where its path ends, or has no path.
bool bench_recast_crowd_is_done(bench_recast_crowd *crowd, int agent);

#ifdef __cplusplus
}
#endif

#endif
