// DetourCrowd as a peer, on a navigation mesh of one square. It avoids other agents within 2 cells,
// with the library's default sampling.
#include "peers.h"

#include <recastnavigation/DetourCrowd.h>
#include <recastnavigation/DetourNavMeshBuilder.h>

namespace {

struct simulation {
    dtNavMesh mesh;
    dtCrowd crowd;
};

bool build_square(dtNavMesh &mesh, int32_t side) {
    const auto far = static_cast<unsigned short>(side);
    const unsigned short corners[] = {0, 0, 0, 0, 0, far, far, 0, far, far, 0, 0};
    const unsigned short no_neighbor = 0xffff, flags = 1;
    const unsigned short polygon[] = {0,           1,           2,           3,
                                      no_neighbor, no_neighbor, no_neighbor, no_neighbor};
    const unsigned char area = 0;
    dtNavMeshCreateParams params = {};
    params.verts = corners;
    params.vertCount = params.nvp = 4;
    params.polys = polygon;
    params.polyFlags = &flags;
    params.polyAreas = &area;
    params.polyCount = 1;
    params.bmax[0] = params.bmax[2] = static_cast<float>(side);
    params.bmax[1] = params.cs = params.ch = params.walkableHeight = params.walkableClimb = 1;
    unsigned char *data = nullptr;
    int size = 0;
    return dtCreateNavMeshData(&params, &data, &size) &&
           dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA));
}

float middle(int32_t cell) {
    return static_cast<float>(cell) + 0.5F;
}

void *discard(simulation *failed) {
    delete failed;
    return nullptr;
}

void *create(int32_t side, const bench_trip *trips, int32_t count, float radius, float speed) {
    auto *made = new simulation;
    if (!build_square(made->mesh, side) || !made->crowd.init(count, radius, &made->mesh))
        return discard(made);
    const dtPolyRef square = made->mesh.getPolyRefBase(made->mesh.getTileAt(0, 0, 0));
    dtCrowdAgentParams agent = {};
    agent.radius = radius;
    agent.height = 1;
    agent.maxSpeed = speed;
    agent.maxAcceleration = 4 * speed;
    agent.collisionQueryRange = 2;
    agent.updateFlags = DT_CROWD_OBSTACLE_AVOIDANCE;
    for (const bench_trip *trip = trips; trip < trips + count; trip++) {
        const float start[] = {middle(trip->start_x), 0, middle(trip->start_y)};
        const float goal[] = {middle(trip->goal_x), 0, middle(trip->goal_y)};
        if (!made->crowd.requestMoveTarget(made->crowd.addAgent(start, &agent), square, goal))
            return discard(made);
    }
    return made;
}

void update(void *peer, float seconds) {
    static_cast<simulation *>(peer)->crowd.update(seconds, nullptr);
}

void locate(void *peer, int32_t unit, float position[2]) {
    const float *at = static_cast<simulation *>(peer)->crowd.getAgent(unit)->npos;
    position[0] = at[0];
    position[1] = at[2];
}

void destroy(void *peer) {
    delete static_cast<simulation *>(peer);
}

} // namespace

const bench_free_peer bench_detour = {"DetourCrowd", create, update, locate, destroy};
