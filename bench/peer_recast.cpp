#include "peer_recast.h"

#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/Recast.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <vector>

struct bench_recast {
    const float *vertices = nullptr;
    int vertex_count = 0, columns = 1, rows = 1;
    rcConfig config = {};
    std::vector<std::vector<int>> indices; ///< By tile.
    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;
};

namespace {

constexpr int most_nodes = 8192, most_corridor = 1024;

template <typename T>
using owned = std::unique_ptr<T, void (*)(T *)>;

rcConfig configure(const wend_rules &rules, double tile_size) {
    rcConfig config = {};
    config.cs = static_cast<float>(rules.radius / 2);
    config.ch = static_cast<float>(rules.radius / 3);
    config.walkableSlopeAngle = static_cast<float>(rules.slope);
    config.walkableHeight = static_cast<int>(std::ceil(rules.body_height / config.ch - 1e-3));
    config.walkableClimb = static_cast<int>(rules.max_climb / config.ch);
    config.walkableRadius = 2;
    config.maxEdgeLen = 40;
    config.maxSimplificationError = 1.3F;
    config.minRegionArea = 8 * 8;
    config.mergeRegionArea = 20 * 20;
    config.maxVertsPerPoly = DT_VERTS_PER_POLYGON;
    config.detailSampleDist = 6 * config.cs;
    config.detailSampleMaxError = config.ch;
    config.tileSize = static_cast<int>(std::lround(tile_size / config.cs));
    config.borderSize = tile_size > 0 ? config.walkableRadius + 3 : 0;
    return config;
}

rcConfig configure_tile(const bench_recast &recast, int x, int y) {
    rcConfig config = recast.config;
    for (int axis = 0; axis < 3 && config.tileSize > 0; axis += 2) {
        config.width = config.height = config.tileSize + 2 * config.borderSize;
        config.bmin[axis] +=
            static_cast<float>((axis ? y : x) * config.tileSize - config.borderSize) * config.cs;
        config.bmax[axis] = config.bmin[axis] + static_cast<float>(config.width) * config.cs;
    }
    return config;
}

bool make_open_field(const bench_recast &recast, const rcConfig &config,
                     const std::vector<int> &indices, rcCompactHeightfield &open) {
    rcContext context(false);
    const owned<rcHeightfield> solid(rcAllocHeightfield(), rcFreeHeightField);
    const int count = static_cast<int>(indices.size() / 3);
    std::vector<unsigned char> areas(indices.size() / 3);
    rcMarkWalkableTriangles(&context, config.walkableSlopeAngle, recast.vertices,
                            recast.vertex_count, indices.data(), count, areas.data());
    if (!rcCreateHeightfield(&context, *solid, config.width, config.height, config.bmin,
                             config.bmax, config.cs, config.ch) ||
        !rcRasterizeTriangles(&context, recast.vertices, recast.vertex_count, indices.data(),
                              areas.data(), count, *solid, config.walkableClimb))
        return false;
    rcFilterLowHangingWalkableObstacles(&context, config.walkableClimb, *solid);
    rcFilterLedgeSpans(&context, config.walkableHeight, config.walkableClimb, *solid);
    rcFilterWalkableLowHeightSpans(&context, config.walkableHeight, *solid);
    return rcBuildCompactHeightfield(&context, config.walkableHeight, config.walkableClimb, *solid,
                                     open) &&
           rcErodeWalkableArea(&context, config.walkableRadius, open) &&
           rcBuildDistanceField(&context, open) &&
           rcBuildRegions(&context, open, config.borderSize, config.minRegionArea,
                          config.mergeRegionArea);
}

dtNavMeshCreateParams describe(const rcConfig &config, const rcPolyMesh &polygons,
                               const rcPolyMeshDetail &detail) {
    dtNavMeshCreateParams params = {};
    params.verts = polygons.verts;
    params.vertCount = polygons.nverts;
    params.polys = polygons.polys;
    params.polyAreas = polygons.areas;
    params.polyFlags = polygons.flags;
    params.polyCount = polygons.npolys;
    params.nvp = polygons.nvp;
    params.detailMeshes = detail.meshes;
    params.detailVerts = detail.verts;
    params.detailVertsCount = detail.nverts;
    params.detailTris = detail.tris;
    params.detailTriCount = detail.ntris;
    params.walkableHeight = static_cast<float>(config.walkableHeight) * config.ch;
    params.walkableRadius = static_cast<float>(config.walkableRadius) * config.cs;
    params.walkableClimb = static_cast<float>(config.walkableClimb) * config.ch;
    rcVcopy(params.bmin, polygons.bmin);
    rcVcopy(params.bmax, polygons.bmax);
    params.cs = config.cs;
    params.ch = config.ch;
    params.buildBvTree = true;
    return params;
}

void build_tile(bench_recast &recast, int x, int y) {
    const rcConfig config = configure_tile(recast, x, y);
    const std::vector<int> &indices =
        recast.indices[static_cast<size_t>(y) * static_cast<size_t>(recast.columns) +
                       static_cast<size_t>(x)];
    recast.mesh.removeTile(recast.mesh.getTileRefAt(x, y, 0), nullptr, nullptr);
    if (indices.empty())
        return;
    rcContext context(false);
    const owned<rcCompactHeightfield> open(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    const owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    const owned<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
    const owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    if (!make_open_field(recast, config, indices, *open) ||
        !rcBuildContours(&context, *open, config.maxSimplificationError, config.maxEdgeLen,
                         *contours) ||
        contours->nconts == 0 ||
        !rcBuildPolyMesh(&context, *contours, config.maxVertsPerPoly, *polygons) ||
        !rcBuildPolyMeshDetail(&context, *polygons, *open, config.detailSampleDist,
                               config.detailSampleMaxError, *detail))
        return;
    std::fill_n(polygons->flags, polygons->npolys, 1);
    dtNavMeshCreateParams params = describe(config, *polygons, *detail);
    params.tileX = x;
    params.tileY = y;
    unsigned char *data = nullptr;
    int size = 0;
    if (dtCreateNavMeshData(&params, &data, &size) &&
        dtStatusFailed(recast.mesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr)))
        dtFree(data);
}

int tile_along(const bench_recast &recast, int axis, double at) {
    const rcConfig &config = recast.config;
    const int last = (axis ? recast.rows : recast.columns) - 1;
    return last == 0 ? 0
                     : std::clamp(
                           static_cast<int>((at - config.bmin[axis]) / config.cs / config.tileSize),
                           0, last);
}

void sort_by_tile(bench_recast &recast, const wend_mesh &mesh) {
    const double border = static_cast<double>(recast.config.borderSize) * recast.config.cs;
    const auto *corner = static_cast<const int *>(mesh.indices);
    recast.indices.resize(static_cast<size_t>(recast.columns) * static_cast<size_t>(recast.rows));
    for (int i = 0; i < mesh.triangle_count; i++, corner += 3) {
        std::array<std::array<size_t, 2>, 2> range = {};
        for (int axis = 0; axis < 3; axis += 2) {
            const auto ends = std::minmax({recast.vertices[3 * corner[0] + axis],
                                           recast.vertices[3 * corner[1] + axis],
                                           recast.vertices[3 * corner[2] + axis]});
            range[axis > 0] = {static_cast<size_t>(tile_along(recast, axis, ends.first - border)),
                               static_cast<size_t>(tile_along(recast, axis, ends.second + border))};
        }
        for (size_t y = range[1][0]; y <= range[1][1]; y++)
            for (size_t x = range[0][0]; x <= range[0][1]; x++) {
                auto &list = recast.indices[y * static_cast<size_t>(recast.columns) + x];
                list.insert(list.end(), corner, corner + 3);
            }
    }
}

std::array<float, 3> floats_of(wend_vec at) {
    return {static_cast<float>(at.x), static_cast<float>(at.y), static_cast<float>(at.z)};
}

} // namespace

bench_recast *bench_recast_build(const wend_mesh *mesh, const wend_rules *rules, double tile_size) {
    auto recast = std::make_unique<bench_recast>();
    rcConfig &config = recast->config = configure(*rules, tile_size);
    recast->vertices = static_cast<const float *>(mesh->vertices);
    recast->vertex_count = mesh->vertex_count;
    rcCalcBounds(recast->vertices, mesh->vertex_count, config.bmin, config.bmax);
    rcCalcGridSize(config.bmin, config.bmax, config.cs, &config.width, &config.height);
    const int side = tile_size > 0 ? config.tileSize : std::max(config.width, config.height);
    recast->columns = (config.width + side - 1) / side;
    recast->rows = (config.height + side - 1) / side;
    const int tiles = recast->columns * recast->rows;
    const float width = static_cast<float>(side) * config.cs;
    const dtNavMeshParams layout = {
        {config.bmin[0], config.bmin[1], config.bmin[2]}, width, width, tiles, (1 << 20) / tiles};
    if (dtStatusFailed(recast->mesh.init(&layout)))
        return nullptr;
    sort_by_tile(*recast, *mesh);
    for (int i = 0; i < tiles; i++)
        build_tile(*recast, i % recast->columns, i / recast->columns);
    return dtStatusSucceed(recast->query.init(&recast->mesh, most_nodes)) ? recast.release()
                                                                          : nullptr;
}

void bench_recast_destroy(bench_recast *recast) {
    delete recast;
}

void bench_recast_rebuild(bench_recast *recast, wend_vec position) {
    build_tile(*recast, tile_along(*recast, 0, position.x), tile_along(*recast, 2, position.z));
}

size_t bench_recast_bytes(const bench_recast *recast) {
    size_t bytes = 0;
    for (int i = 0; i < recast->mesh.getMaxTiles(); i++)
        bytes += static_cast<size_t>(recast->mesh.getTile(i)->dataSize);
    return bytes;
}

bool bench_recast_find(bench_recast *recast, const wend_vec ends[2]) {
    const auto reach = static_cast<float>(recast->config.walkableClimb) * recast->config.ch;
    const std::array<float, 3> extents = {reach, reach, reach};
    std::array<std::array<float, 3>, 2> points = {};
    std::array<dtPolyRef, 2> polygons = {};
    for (size_t i = 0; i < 2; i++)
        recast->query.findNearestPoly(floats_of(ends[i]).data(), extents.data(), &recast->filter,
                                      &polygons[i], points[i].data());
    std::array<dtPolyRef, most_corridor> corridor;
    std::array<float, size_t{3} * most_corridor> corners;
    int count = 0;
    recast->query.findPath(polygons[0], polygons[1], points[0].data(), points[1].data(),
                           &recast->filter, corridor.data(), &count, most_corridor);
    if (count == 0 || corridor[static_cast<size_t>(count) - 1] != polygons[1])
        return false;
    recast->query.findStraightPath(points[0].data(), points[1].data(), corridor.data(), count,
                                   corners.data(), nullptr, nullptr, &count, most_corridor);
    return true;
}

void *bench_recast_mesh(bench_recast *recast) {
    return &recast->mesh;
}
