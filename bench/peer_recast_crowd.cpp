#include "peer_recast_crowd.h"

#include <recastnavigation/DetourCommon.h>
#include <recastnavigation/DetourCrowd.h>

#include <array>

struct bench_recast_crowd {
    dtCrowd agents;
    std::array<float, 3> extents;
};

namespace {

std::array<float, 3> floats_of(wend_vec at) {
    return {static_cast<float>(at.x), static_cast<float>(at.y), static_cast<float>(at.z)};
}

} // namespace

bench_recast_crowd *bench_recast_crowd_create(bench_recast *recast, const wend_rules *rules,
                                              double speed, const wend_vec *starts, int count) {
    auto *crowd = new bench_recast_crowd;
    dtCrowdAgentParams agent = {};
    agent.radius = static_cast<float>(rules->radius);
    agent.height = static_cast<float>(rules->body_height);
    agent.maxSpeed = static_cast<float>(speed);
    agent.maxAcceleration = 4 * agent.maxSpeed;
    agent.collisionQueryRange = 12 * agent.radius;
    agent.pathOptimizationRange = 30 * agent.radius;
    agent.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE |
                        DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO;
    crowd->extents = {2 * agent.radius, agent.height / 2, 2 * agent.radius};
    bool is_made = crowd->agents.init(count, agent.radius,
                                      static_cast<dtNavMesh *>(bench_recast_mesh(recast)));
    for (int i = 0; is_made && i < count; i++)
        is_made = crowd->agents.addAgent(floats_of(starts[i]).data(), &agent) == i;
    if (is_made)
        return crowd;
    delete crowd;
    return nullptr;
}

void bench_recast_crowd_destroy(bench_recast_crowd *crowd) {
    delete crowd;
}

void bench_recast_crowd_send(bench_recast_crowd *crowd, int agent, wend_vec goal) {
    dtPolyRef polygon = 0;
    std::array<float, 3> nearest = {};
    crowd->agents.getNavMeshQuery()->findNearestPoly(floats_of(goal).data(), crowd->extents.data(),
                                                     crowd->agents.getFilter(0), &polygon,
                                                     nearest.data());
    crowd->agents.requestMoveTarget(agent, polygon, nearest.data());
}

void bench_recast_crowd_update(bench_recast_crowd *crowd, double seconds) {
    crowd->agents.update(static_cast<float>(seconds), nullptr);
}

wend_vec bench_recast_crowd_position(bench_recast_crowd *crowd, int agent) {
    const float *at = crowd->agents.getAgent(agent)->npos;
    return {static_cast<double>(at[0]), static_cast<double>(at[1]), static_cast<double>(at[2])};
}

bool bench_recast_crowd_is_done(bench_recast_crowd *crowd, int agent) {
    const dtCrowdAgent *own = crowd->agents.getAgent(agent);
    return own->targetState == DT_CROWDAGENT_TARGET_NONE ||
           own->targetState == DT_CROWDAGENT_TARGET_FAILED ||
           (own->targetState == DT_CROWDAGENT_TARGET_VALID &&
            dtVdist(own->npos, own->corridor.getTarget()) < own->params.radius);
}
