#include "perf/walk/detour.h"

#include <DetourCommon.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>

#include <memory>

namespace {

// Fewer nodes cut long paths short.
constexpr int most_nodes = 65535, most_polygons = 8192;
// A reference has 32 bits, of which Detour wants 10 for the salt.
constexpr int tile_and_polygon_bits = 22;

} // namespace

struct detour {
    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;
    float extents[3];
    dtPolyRef polygons[most_polygons];
    wend_vec3 points[most_polygons];
    int point_count = 0;

    explicit detour(walker agent) : extents{2 * agent.radius, agent.height / 2, 2 * agent.radius} {}
};

detour* detour_create(const wend_vec3* corners, size_t triangle_count, walker agent) {
    auto peer = std::make_unique<detour>(agent);
    size_t bytes = 0;
    uint8_t* data = recast_bake_surface(corners, triangle_count, agent, &bytes);
    if (!data || dtStatusFailed(peer->mesh.init(data, int(bytes), DT_TILE_FREE_DATA)) ||
        dtStatusFailed(peer->query.init(&peer->mesh, most_nodes)))
        return nullptr;
    return peer.release();
}

detour* detour_create_tiled(wend_vec3 origin, float tile_side, uint32_t tile_count, walker agent) {
    auto peer = std::make_unique<detour>(agent);
    int polygon_bits = tile_and_polygon_bits - int(dtIlog2(dtNextPow2(tile_count)));
    if (polygon_bits < 1) return nullptr;
    dtNavMeshParams params = {
        {origin.x, origin.y, origin.z}, tile_side, tile_side, int(tile_count), 1 << polygon_bits};
    if (dtStatusFailed(peer->mesh.init(&params)) ||
        dtStatusFailed(peer->query.init(&peer->mesh, most_nodes)))
        return nullptr;
    return peer.release();
}

bool detour_add_tile(detour* peer, const recast_tile* tile) {
    return int(tile->polygon_count) <= peer->mesh.getParams()->maxPolys &&
           dtStatusSucceed(
               peer->mesh.addTile(tile->data, int(tile->bytes), DT_TILE_FREE_DATA, 0, nullptr));
}

size_t detour_mesh_bytes(const detour* peer) {
    size_t bytes = 0;
    for (int i = 0; i < peer->mesh.getMaxTiles(); i++)
        bytes += sizeof(dtMeshTile) + size_t(peer->mesh.getTile(i)->dataSize);
    return bytes;
}

void detour_free(detour* peer) {
    delete peer;
}

bool detour_find_path(detour* peer, wend_vec3 start, wend_vec3 goal) {
    dtPolyRef first = 0, last = 0;
    float from[3], to[3];
    int polygon_count = 0;
    peer->point_count = 0;
    peer->query.findNearestPoly(&start.x, peer->extents, &peer->filter, &first, from);
    peer->query.findNearestPoly(&goal.x, peer->extents, &peer->filter, &last, to);
    if (!first || !last) return false;
    peer->query.findPath(first, last, from, to, &peer->filter, peer->polygons, &polygon_count,
                         most_polygons);
    if (polygon_count == 0) return false;
    peer->query.findStraightPath(from, to, peer->polygons, polygon_count, &peer->points->x, nullptr,
                                 nullptr, &peer->point_count, most_polygons);
    return peer->polygons[polygon_count - 1] == last;
}

const wend_vec3* detour_path(const detour* peer, size_t* count) {
    *count = size_t(peer->point_count);
    return peer->points;
}
