// One mesh for a whole level or for a tile, with the steps and the settings of Recast's demo.
#include "perf/floors/recast.h"

#include <DetourAlloc.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <ctime>
#include <memory>
#include <numeric>
#include <vector>

namespace {

constexpr int most_corners = 6, climb = 4;

template <typename T> using owner = std::unique_ptr<T, void (*)(T*)>;

template <typename T> auto owned(T* object, void (*release)(T*)) {
    return owner<T>(object, release);
}

// The voxels to fill, and what differs between a whole level and a tile.
struct raster {
    float low[3], high[3], cell_height;
    int border;       // in cells
    int detail_error; // in cell heights
    dtNavMeshCreateParams params;
};

raster whole_level(const wend_vec3* corners, size_t triangle_count, walker agent) {
    raster grid = {{}, {}, agent.step / 4.5F, 0, 1, {}};
    rcCalcBounds(&corners->x, int(3 * triangle_count), grid.low, grid.high);
    return grid;
}

bool find_spans(rcContext* context, const float* corners, int count, walker agent, bool is_surface,
                const raster& grid, rcCompactHeightfield& spans) {
    int width = 0, depth = 0, height = int(std::ceil(agent.height / grid.cell_height));
    rcCalcGridSize(grid.low, grid.high, agent.cell, &width, &depth);
    std::vector<int> indices(3 * size_t(count));
    std::iota(indices.begin(), indices.end(), 0);
    std::vector<unsigned char> areas(count, is_surface ? RC_WALKABLE_AREA : RC_NULL_AREA);
    rcMarkWalkableTriangles(context, 45, corners, 3 * count, indices.data(), count, areas.data());
    auto field = owned(rcAllocHeightfield(), rcFreeHeightField);
    if (!rcCreateHeightfield(context, *field, width, depth, grid.low, grid.high, agent.cell,
                             grid.cell_height) ||
        !rcRasterizeTriangles(context, corners, areas.data(), count, *field, climb))
        return false;
    rcFilterLowHangingWalkableObstacles(context, climb, *field);
    if (!is_surface) rcFilterLedgeSpans(context, height, climb, *field);
    rcFilterWalkableLowHeightSpans(context, height, *field);
    return rcBuildCompactHeightfield(context, height, climb, *field, spans) &&
           rcErodeWalkableArea(context, int(std::ceil(agent.radius / agent.cell)), spans);
}

bool find_polygons(rcContext* context, const raster& grid, rcCompactHeightfield& spans,
                   rcPolyMesh& mesh, rcPolyMeshDetail& detail) {
    auto contours = owned(rcAllocContourSet(), rcFreeContourSet);
    return rcBuildDistanceField(context, spans) &&
           rcBuildRegions(context, spans, grid.border, 8 * 8, 20 * 20) &&
           rcBuildContours(context, spans, 1.3F, 40, *contours) &&
           rcBuildPolyMesh(context, *contours, most_corners, mesh) &&
           rcBuildPolyMeshDetail(context, mesh, spans, 6 * spans.cs,
                                 float(grid.detail_error) * spans.ch, detail);
}

uint8_t* pack_for_detour(const rcPolyMesh& mesh, const rcPolyMeshDetail& detail,
                         dtNavMeshCreateParams params, size_t& size) {
    std::fill_n(mesh.flags, mesh.npolys, 1); // Queries skip polygons with no flag.
    params.verts = mesh.verts;
    params.vertCount = mesh.nverts;
    params.polys = mesh.polys;
    params.polyAreas = mesh.areas;
    params.polyFlags = mesh.flags;
    params.polyCount = mesh.npolys;
    params.nvp = mesh.nvp;
    params.detailMeshes = detail.meshes;
    params.detailVerts = detail.verts;
    params.detailVertsCount = detail.nverts;
    params.detailTris = detail.tris;
    params.detailTriCount = detail.ntris;
    rcVcopy(params.bmin, mesh.bmin);
    rcVcopy(params.bmax, mesh.bmax);
    params.cs = mesh.cs;
    params.ch = mesh.ch;
    params.buildBvTree = true;
    unsigned char* data = nullptr;
    int bytes = 0;
    if (!dtCreateNavMeshData(&params, &data, &bytes)) return nullptr;
    size = size_t(bytes);
    return data;
}

std::vector<uint32_t> find_pieces(const rcPolyMesh& mesh, size_t& wall_count) {
    std::vector<uint32_t> pieces(mesh.npolys, UINT32_MAX);
    for (uint32_t first = 0; first < pieces.size(); first++) {
        for (std::vector<uint32_t> open = {first}; !open.empty();) {
            uint32_t at = open.back();
            open.pop_back();
            if (pieces[at] != UINT32_MAX) continue;
            pieces[at] = first;
            const unsigned short* polygon = &mesh.polys[2 * most_corners * at];
            for (int k = 0; k < most_corners && polygon[k] != RC_MESH_NULL_IDX; k++) {
                if (polygon[most_corners + k] == RC_MESH_NULL_IDX)
                    wall_count++;
                else
                    open.push_back(polygon[most_corners + k]);
            }
        }
    }
    return pieces;
}

void copy_triangles(const rcPolyMesh& mesh, const rcPolyMeshDetail& detail, walkable& result) {
    std::vector<uint32_t> pieces = find_pieces(mesh, result.wall_count);
    result.triangles = static_cast<test_triangle*>(calloc(detail.ntris, sizeof(test_triangle)));
    result.pieces = static_cast<uint32_t*>(calloc(detail.ntris, sizeof(uint32_t)));
    for (int polygon = 0; polygon < detail.nmeshes && result.triangles && result.pieces;
         polygon++) {
        const unsigned int* part = &detail.meshes[4 * polygon];
        for (uint32_t i = part[2]; i < part[2] + part[3]; i++) {
            for (uint32_t k = 0; k < 3; k++)
                std::copy_n(&detail.verts[3 * (part[0] + detail.tris[4 * i + k])], 3,
                            result.triangles[result.count].corners[k].at);
            result.pieces[result.count++] = pieces[polygon];
        }
    }
}

struct baked_mesh {
    owner<rcPolyMesh> mesh = owned(rcAllocPolyMesh(), rcFreePolyMesh);
    owner<rcPolyMeshDetail> detail = owned(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    size_t bytes = 0;
    bool has_no_floor = false;
};

uint8_t* bake(const wend_vec3* corners, size_t triangle_count, walker agent, bool is_surface,
              const raster& grid, baked_mesh& baked) {
    rcContext context(false);
    auto spans = owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    if (!find_spans(&context, &corners->x, int(triangle_count), agent, is_surface, grid, *spans) ||
        !find_polygons(&context, grid, *spans, *baked.mesh, *baked.detail))
        return nullptr;
    baked.has_no_floor = baked.mesh->npolys == 0;
    return pack_for_detour(*baked.mesh, *baked.detail, grid.params, baked.bytes);
}

} // namespace

walkable recast_bake(const wend_vec3* corners, size_t triangle_count, walker agent) {
    std::clock_t began = std::clock();
    baked_mesh baked;
    walkable result = {};
    uint8_t* data = bake(corners, triangle_count, agent, false,
                         whole_level(corners, triangle_count, agent), baked);
    if (!data) return result;
    dtFree(data);
    result.seconds = double(std::clock() - began) / CLOCKS_PER_SEC;
    copy_triangles(*baked.mesh, *baked.detail, result);
    return result;
}

uint8_t* recast_bake_surface(const wend_vec3* corners, size_t triangle_count, walker agent,
                             size_t* bytes) {
    baked_mesh baked;
    uint8_t* data = bake(corners, triangle_count, agent, true,
                         whole_level(corners, triangle_count, agent), baked);
    *bytes = baked.bytes;
    return data;
}

float recast_tile_border(walker agent) {
    return (std::ceil(agent.radius / agent.cell) + 3) * agent.cell;
}

bool recast_bake_tile(const wend_vec3* corners, size_t triangle_count, walker agent,
                      recast_tile* tile) {
    float border = recast_tile_border(agent);
    // A whole step is climbed, or the ledge filter would cut steep stairs. Heights may be out by
    // two cells, which is about what Wend allows itself.
    raster grid = {{tile->low.x - border, tile->low.y, tile->low.z - border},
                   {tile->high.x + border, tile->high.y, tile->high.z + border},
                   agent.step / climb,
                   int(std::lround(border / agent.cell)),
                   2,
                   {}};
    grid.params.tileX = tile->column;
    grid.params.tileY = tile->row;
    grid.params.walkableHeight = agent.height;
    grid.params.walkableRadius = agent.radius;
    grid.params.walkableClimb = agent.step;
    baked_mesh baked;
    tile->data = bake(corners, triangle_count, agent, false, grid, baked);
    tile->bytes = baked.bytes;
    tile->polygon_count = uint32_t(baked.mesh->npolys);
    return tile->data || baked.has_no_floor;
}
