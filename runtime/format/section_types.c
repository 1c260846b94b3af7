#include "runtime/format/section_types.h"

#include "runtime/format/flight/flight.h"
#include "runtime/format/ground/ground.h"
#include "runtime/format/world/world.h"

const wendi_section_type wendi_section_types[WENDI_SECTION_KINDS] = {
    [WENDI_LEVEL_UNIT] = {WENDI_TAG('U', 'N', 'I', 'T'), sizeof(double)},
    [WENDI_WORLD] = {WENDI_TAG('W', 'R', 'L', 'D'), sizeof(wendi_world_record)},
    [WENDI_WORLD_TILINGS] = {WENDI_TAG('W', 'G', 'R', 'I'), sizeof(wendi_tiling)},
    [WENDI_WORLD_CELLS] = {WENDI_TAG('W', 'C', 'E', 'L'), sizeof(uint32_t)},
    [WENDI_WORLD_TILES] = {WENDI_TAG('W', 'T', 'I', 'L'), sizeof(wendi_tile_record)},
    [WENDI_GATES] = {WENDI_TAG('W', 'G', 'A', 'T'), sizeof(uint32_t)},
    [WENDI_TILE] = {WENDI_TAG('T', 'I', 'L', 'E'), sizeof(wendi_tile_label)},
    [WENDI_FLY_GRID] = {WENDI_TAG('F', 'G', 'R', 'D'), sizeof(wendi_grid_record)},
    [WENDI_FLY_FACETS] = {WENDI_TAG('F', 'F', 'A', 'C'), sizeof(wendi_facet)},
    [WENDI_SOLID_SHAPES] = {WENDI_TAG('F', 'S', 'S', 'H'), sizeof(wendi_solid_shape)},
    [WENDI_SOLID_NODES] = {WENDI_TAG('F', 'S', 'N', 'O'), sizeof(wendi_bvh_node)},
    [WENDI_SOLID_VERTICES] = {WENDI_TAG('F', 'S', 'V', 'E'), sizeof(wendi_solid_vertex)},
    [WENDI_SOLID_TRIANGLES] = {WENDI_TAG('F', 'S', 'T', 'R'), sizeof(wendi_solid_triangle)},
    [WENDI_SOLID_BOXES] = {WENDI_TAG('F', 'S', 'B', 'O'), sizeof(wendi_solid_box)},
    [WENDI_SOLID_INSTANCES] = {WENDI_TAG('F', 'S', 'I', 'N'), sizeof(wendi_instance)},
    [WENDI_FLY_RADII] = {WENDI_TAG('F', 'R', 'A', 'D'), sizeof(float)},
    [WENDI_FLY_BRANCHES] = {WENDI_TAG('F', 'B', 'R', 'A'), sizeof(wendi_child_masks)},
    [WENDI_FLY_LEAVES] = {WENDI_TAG('F', 'L', 'E', 'A'), sizeof(uint64_t)},
    [WENDI_FLY_GRAPH] = {WENDI_TAG('F', 'G', 'R', 'A'), sizeof(wendi_graph_record)},
    [WENDI_FLY_CLUSTERS] = {WENDI_TAG('F', 'C', 'L', 'U'), sizeof(wendi_cluster)},
    [WENDI_FLY_PLACES] = {WENDI_TAG('F', 'H', 'U', 'B'), sizeof(wendi_cluster_place)},
    [WENDI_FLY_PORTALS] = {WENDI_TAG('F', 'G', 'A', 'T'), sizeof(wendi_portal)},
    [WENDI_FLY_DISTRICTS] = {WENDI_TAG('F', 'D', 'I', 'S'), sizeof(wendi_district)},
    [WENDI_FLY_EXITS] = {WENDI_TAG('F', 'E', 'X', 'I'), sizeof(wendi_district_exit)},
    [WENDI_FLY_MORE_LANDMARKS] = {WENDI_TAG('F', 'L', 'A', 'N'), sizeof(wendi_more_landmarks)},
    [WENDI_FLY_DEPTHS] = {WENDI_TAG('F', 'D', 'E', 'P'), sizeof(uint8_t)},
    [WENDI_GROUND] = {WENDI_TAG('G', 'R', 'N', 'D'),
                      offsetof(wendi_ground_record, navmesh_vertex_count)},
    [WENDI_FLOOR_VERTICES] = {WENDI_TAG('G', 'V', 'E', 'R'), sizeof(wendi_floor_vertex)},
    [WENDI_FLOOR_TRIANGLES] = {WENDI_TAG('G', 'T', 'R', 'I'), sizeof(wendi_floor_triangle)},
    [WENDI_FLOOR_CELLS] = {WENDI_TAG('G', 'C', 'E', 'L'), sizeof(uint32_t)},
    [WENDI_FLOOR_CELL_TRIANGLES] = {WENDI_TAG('G', 'C', 'T', 'R'), sizeof(uint32_t)},
    [WENDI_NAVMESH_VERTICES] = {WENDI_TAG('G', 'P', 'V', 'E'), sizeof(wendi_floor_vertex)},
    [WENDI_NAVMESH_TRIANGLES] = {WENDI_TAG('G', 'P', 'T', 'R'), sizeof(wendi_navmesh_triangle)},
    [WENDI_NAVMESH_DISTANCES] = {WENDI_TAG('G', 'P', 'L', 'A'), sizeof(wendi_navmesh_landmarks)},
    [WENDI_NAVMESH_HOMES] = {WENDI_TAG('G', 'P', 'H', 'O'), sizeof(uint32_t)},
    [WENDI_NAVMESH_PASSAGES] = {WENDI_TAG('G', 'P', 'P', 'A'), sizeof(wendi_passage)},
    [WENDI_GROUND_REGIONS] = {WENDI_TAG('G', 'R', 'E', 'G'), sizeof(wendi_old_region)},
    [WENDI_AREA_SUMMARY] = {WENDI_TAG('G', 'M', 'S', 'U'), sizeof(wendi_area_summary)},
    [WENDI_AREA_VERTICES] = {WENDI_TAG('G', 'M', 'V', 'E'), sizeof(wendi_floor_vertex)},
    [WENDI_AREA_PATCHES] = {WENDI_TAG('G', 'M', 'P', 'A'), sizeof(wendi_navmesh_triangle)},
    [WENDI_AREA_ENTRIES] = {WENDI_TAG('G', 'M', 'E', 'N'), sizeof(uint32_t)},
    [WENDI_AREA_MARKINGS] = {WENDI_TAG('G', 'M', 'A', 'R'), sizeof(wendi_marking)},
    [WENDI_NAVMESH_LINKS] = {WENDI_TAG('G', 'L', 'N', 'K'), sizeof(wendi_link)},
    [WENDI_AXIS_NODES] = {WENDI_TAG('G', 'A', 'N', 'O'), WENDI_OLD_AXIS_NODE_BYTES},
    [WENDI_AXIS_ARCS] = {WENDI_TAG('G', 'A', 'A', 'R'), sizeof(wendi_axis_arc)},
    [WENDI_AXIS_ENTRIES] = {WENDI_TAG('G', 'A', 'E', 'N'), sizeof(uint32_t)},
    [WENDI_ROUTE_GRAPH] = {WENDI_TAG('R', 'G', 'R', 'A'), sizeof(wendi_route_record)},
    [WENDI_ROUTE_NODES] = {WENDI_TAG('R', 'N', 'O', 'D'), sizeof(wendi_route_node)},
    [WENDI_ROUTE_EDGES] = {WENDI_TAG('R', 'E', 'D', 'G'), sizeof(wendi_route_edge)},
    [WENDI_ROUTE_DISTANCES] = {WENDI_TAG('R', 'L', 'A', 'N'), sizeof(wendi_navmesh_landmarks)},
    [WENDI_ROUTE_RESIDENTS] = {WENDI_TAG('R', 'R', 'E', 'S'), sizeof(uint32_t)},
    [WENDI_ROUTE_WORDS] = {WENDI_TAG('R', 'W', 'O', 'R'), sizeof(uint32_t)},
    [WENDI_ROOMS] = {WENDI_TAG('R', 'O', 'O', 'M'), sizeof(wendi_room)},
    [WENDI_ROOM_CORNERS] = {WENDI_TAG('R', 'C', 'O', 'R'), sizeof(wendi_room_corner)},
    [WENDI_ROOM_CROSSINGS] = {WENDI_TAG('R', 'C', 'R', 'O'), sizeof(wendi_room_crossing)},
};

uint32_t wendi_item_bytes(uint32_t kind, uint32_t version) {
    static const uint8_t compact_bytes[WENDI_SECTION_KINDS] = {
        [WENDI_GROUND] = sizeof(wendi_ground_record),
        [WENDI_FLOOR_TRIANGLES] = sizeof(wendi_floor_triangle) / 2,
        [WENDI_FLOOR_CELLS] = sizeof(uint16_t),
        [WENDI_FLOOR_CELL_TRIANGLES] = sizeof(uint16_t),
        [WENDI_NAVMESH_HOMES] = sizeof(uint16_t),
        [WENDI_AXIS_NODES] = sizeof(wendi_axis_node),
        [WENDI_AXIS_ARCS] = sizeof(wendi_axis_arc) / 2,
        [WENDI_AXIS_ENTRIES] = sizeof(uint16_t)};
    if (version == WENDI_COMPACT_VERSION) return compact_bytes[kind];
    return version == WENDI_SECTION_VERSION ? wendi_section_types[kind].item_bytes : 0;
}
