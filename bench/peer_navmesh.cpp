#include "peer_navmesh.h"

#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/DetourTileCache.h>
#include <recastnavigation/DetourTileCacheBuilder.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstring>
#include <map>
#include <memory>
#include <vector>

struct bench_detour_mesh {
    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;
    std::vector<dtPolyRef> corridor;
    std::vector<float> corners;
};

namespace {

constexpr int most_nodes = 65535, most_corridor = 8192;
constexpr size_t most_sides = DT_VERTS_PER_POLYGON;
constexpr unsigned short none = 0xffff;

using point = std::array<float, 3>;

point point_of(wend_vec position) {
    return {static_cast<float>(position.x), 0, static_cast<float>(position.y)};
}

struct soup {
    std::map<point, unsigned short> numbers;
    std::vector<point> points;
    std::vector<std::vector<unsigned short>> polygons;
};

// Detour's polygons wind the other way.
void take_polygon(void *context, const wend_navmesh_polygon *polygon) {
    auto &all = *static_cast<soup *>(context);
    std::vector<unsigned short> ring;
    for (int32_t i = polygon->count; i-- > 0;) {
        const point at = point_of(polygon->points[i]);
        const auto entry = all.numbers.emplace(at, static_cast<unsigned short>(all.points.size()));
        if (entry.second)
            all.points.push_back(at);
        ring.push_back(entry.first->second);
    }
    while (ring.size() > most_sides) {
        const auto cut = ring.begin() + most_sides;
        all.polygons.emplace_back(ring.begin(), cut);
        ring.erase(ring.begin() + 1, cut - 1);
        std::rotate(ring.begin(), ring.begin() + 1, ring.end());
    }
    all.polygons.push_back(ring);
}

std::vector<unsigned short> list_polygons(const soup &all) {
    std::map<std::pair<unsigned short, unsigned short>, unsigned short> owners;
    for (size_t p = 0; p < all.polygons.size(); p++)
        for (size_t i = 0, count = all.polygons[p].size(); i < count; i++)
            owners[{all.polygons[p][i], all.polygons[p][(i + 1) % count]}] =
                static_cast<unsigned short>(p);
    std::vector<unsigned short> list(all.polygons.size() * 2 * most_sides, none);
    for (size_t p = 0; p < all.polygons.size(); p++)
        for (size_t i = 0, count = all.polygons[p].size(); i < count; i++) {
            const auto twin = owners.find({all.polygons[p][(i + 1) % count], all.polygons[p][i]});
            list[2 * most_sides * p + i] = all.polygons[p][i];
            list[2 * most_sides * p + most_sides + i] = twin == owners.end() ? none : twin->second;
        }
    return list;
}

bool build_mesh(dtNavMesh &mesh, const soup &all) {
    dtNavMeshCreateParams params = {};
    for (size_t axis = 0; axis < 3; axis += 2)
        for (const point &at : all.points) {
            params.bmin[axis] = std::min(params.bmin[axis], at[axis]);
            params.bmax[axis] = std::max(params.bmax[axis], at[axis]);
        }
    params.cs = std::max(params.bmax[0] - params.bmin[0], params.bmax[2] - params.bmin[2]) / 60000;
    params.bmax[1] = params.ch = params.walkableHeight = params.walkableClimb = 1;
    std::vector<unsigned short> cells;
    for (const point &at : all.points)
        for (size_t axis = 0; axis < 3; axis++)
            cells.push_back(
                static_cast<unsigned short>((at[axis] - params.bmin[axis]) / params.cs));
    const std::vector<unsigned short> polygons = list_polygons(all);
    const std::vector<unsigned short> flags(all.polygons.size(), 1);
    const std::vector<unsigned char> areas(all.polygons.size(), 0);
    params.verts = cells.data();
    params.vertCount = static_cast<int>(all.points.size());
    params.polys = polygons.data();
    params.polyFlags = flags.data();
    params.polyAreas = areas.data();
    params.polyCount = static_cast<int>(all.polygons.size());
    params.nvp = most_sides;
    unsigned char *data = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&params, &data, &size) ||
        dtStatusFailed(mesh.init(data, size, DT_TILE_FREE_DATA)))
        return false;
    // The builder takes vertices in whole cells, so the exact ones are put in afterwards.
    std::memcpy(mesh.getTileAt(0, 0, 0)->verts, all.points.data(),
                all.points.size() * sizeof(point));
    return true;
}

struct copier : dtTileCacheCompressor {
    int maxCompressedSize(const int size) override {
        return size;
    }
    dtStatus compress(const unsigned char *from, const int size, unsigned char *to,
                      const int /*room*/, int *written) override {
        std::memcpy(to, from, static_cast<size_t>(*written = size));
        return DT_SUCCESS;
    }
    dtStatus decompress(const unsigned char *from, const int size, unsigned char *to,
                        const int room, int *written) override {
        return compress(from, size, to, room, written);
    }
};

constexpr int tile_side = 48, tiles_a_side = 3;

bool add_layer(dtTileCache &cache, copier &packer, const wend_map *map, int x, int y) {
    const dtTileCacheParams &params = *cache.getParams();
    dtTileCacheLayerHeader header = {};
    header.magic = DT_TILECACHE_MAGIC;
    header.version = DT_TILECACHE_VERSION;
    header.tx = x;
    header.ty = y;
    header.bmin[0] = params.orig[0] + static_cast<float>(x * tile_side) * params.cs;
    header.bmin[2] = params.orig[2] + static_cast<float>(y * tile_side) * params.cs;
    for (int axis = 0; axis < 3; axis++)
        header.bmax[axis] = header.bmin[axis] + tile_side * params.cs;
    header.width = header.height = tile_side;
    header.maxx = header.maxy = tile_side - 1;
    const auto is_open = [&](int column, int row) {
        const wend_vec at = {header.bmin[0] + (column + 0.5) * params.cs,
                             header.bmin[2] + (row + 0.5) * params.cs, 0};
        return wend_mover_cell_cost(wend_map_default_mover(map), wend_navmesh_place(map, at)) <
               WEND_IMPASSABLE;
    };
    std::array<unsigned char, size_t{tile_side} *tile_side> heights = {}, areas = {}, joins = {};
    for (size_t i = 0; i < areas.size(); i++) {
        const int column = static_cast<int>(i) % tile_side, row = static_cast<int>(i) / tile_side;
        areas[i] = is_open(column, row) ? DT_TILECACHE_WALKABLE_AREA : 0;
        for (int way = 0; way < 4 && areas[i]; way++) {
            const int next[2] = {column + (way % 2 ? 0 : way - 1), row + (way % 2 ? 2 - way : 0)};
            const bool leaves =
                std::min(next[0], next[1]) < 0 || std::max(next[0], next[1]) >= tile_side;
            joins[i] = static_cast<unsigned char>(joins[i] | is_open(next[0], next[1])
                                                                 << (leaves ? way + 4 : way));
        }
    }
    unsigned char *data = nullptr;
    int size = 0;
    return dtStatusSucceed(dtBuildTileCacheLayer(&packer, &header, heights.data(), areas.data(),
                                                 joins.data(), &data, &size)) &&
           dtStatusSucceed(cache.addTile(data, size, DT_COMPRESSEDTILE_FREE_DATA, nullptr));
}

bool catch_up(dtTileCache &cache, dtNavMesh &mesh) {
    bool is_done = false;
    while (!is_done)
        if (dtStatusFailed(cache.update(0, &mesh, &is_done)))
            return false;
    return true;
}

} // namespace

bench_detour_mesh *bench_detour_mesh_create(const wend_mover *mover) {
    soup all;
    wend_navmesh_each_polygon(mover, take_polygon, &all);
    auto peer = std::make_unique<bench_detour_mesh>();
    peer->corridor.resize(most_corridor);
    peer->corners.resize(size_t{3} * most_corridor);
    return all.points.size() < none && all.polygons.size() < none / 2 &&
                   build_mesh(peer->mesh, all) &&
                   dtStatusSucceed(peer->query.init(&peer->mesh, most_nodes))
               ? peer.release()
               : nullptr;
}

void bench_detour_mesh_destroy(bench_detour_mesh *mesh) {
    delete mesh;
}

uint64_t bench_detour_locate(const bench_detour_mesh *mesh, wend_vec position) {
    const point reach = {0.01F, 1, 0.01F};
    point nearest = {};
    dtPolyRef polygon = 0;
    mesh->query.findNearestPoly(point_of(position).data(), reach.data(), &mesh->filter, &polygon,
                                nearest.data());
    return polygon;
}

double bench_detour_find(bench_detour_mesh *mesh, const uint64_t polygons[2],
                         const wend_vec ends[2]) {
    const point start = point_of(ends[0]), goal = point_of(ends[1]);
    const auto last = static_cast<dtPolyRef>(polygons[1]);
    int count = 0;
    mesh->query.findPath(static_cast<dtPolyRef>(polygons[0]), last, start.data(), goal.data(),
                         &mesh->filter, mesh->corridor.data(), &count, most_corridor);
    if (count == 0 || mesh->corridor[static_cast<size_t>(count) - 1] != last)
        return -1;
    mesh->query.findStraightPath(start.data(), goal.data(), mesh->corridor.data(), count,
                                 mesh->corners.data(), nullptr, nullptr, &count, most_corridor);
    double length = 0;
    for (const float *at = mesh->corners.data(); count-- > 1; at += 3)
        length += std::sqrt((at[3] - at[0]) * (at[3] - at[0]) + (at[5] - at[2]) * (at[5] - at[2]));
    return length;
}

double bench_tile_cache_carve(const wend_map *map, wend_vec position, double cell, double degrees) {
    const double side = tile_side * cell;
    const point corner = point_of({(std::floor(position.x / side) - 1) * side,
                                   (std::floor(position.y / side) - 1) * side, 0});
    const auto size = static_cast<float>(cell);
    const dtTileCacheParams params = {
        {corner[0], 0, corner[2]}, size, size, tile_side, tile_side, 2, 0, 1, 1.3F, 16, 4};
    const dtNavMeshParams layout = {
        {corner[0], 0, corner[2]}, tile_side * size, tile_side * size, 16, 4096};
    dtTileCacheAlloc allocator;
    copier packer;
    dtTileCache cache;
    dtNavMesh mesh;
    bool is_ready = dtStatusSucceed(cache.init(&params, &allocator, &packer, nullptr)) &&
                    dtStatusSucceed(mesh.init(&layout));
    for (int i = 0; i < tiles_a_side * tiles_a_side && is_ready; i++)
        is_ready =
            add_layer(cache, packer, map, i % tiles_a_side, i / tiles_a_side) &&
            dtStatusSucceed(cache.buildNavMeshTilesAt(i % tiles_a_side, i / tiles_a_side, &mesh));
    const point half = {1, 1, 1};
    double least = HUGE_VAL;
    for (int run = 0; run < 3 && is_ready; run++) {
        const auto began = std::chrono::steady_clock::now();
        dtObstacleRef box = 0;
        is_ready =
            dtStatusSucceed(cache.addBoxObstacle(point_of(position).data(), half.data(),
                                                 static_cast<float>(degrees / 57.2958), &box)) &&
            catch_up(cache, mesh) && dtStatusSucceed(cache.removeObstacle(box)) &&
            catch_up(cache, mesh);
        least = std::min(least, std::chrono::duration<double, std::micro>(
                                    std::chrono::steady_clock::now() - began)
                                        .count() /
                                    2);
    }
    return is_ready ? least : std::nan("");
}
