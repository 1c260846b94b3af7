#include "runtime/fly/trace/walls.h"

#include "runtime/fly/solids/distances.h"
#include "runtime/format/flight/coordinates.h"
#include "runtime/format/flight/grown.h"

typedef struct finder {
    const wendi_octree* tree;
    wendi_exact point, offset;
    double square;
} finder;

WENDI_INLINE wendi_exact offset_from_cube(const finder* state, wendi_voxel corner, int32_t side) {
    wendi_exact high = wendi_exact_clamp(wendi_exact_in(corner, side), wendi_exact_in(corner, 0),
                                         wendi_far_corner(state->tree));
    return wendi_exact_sub(state->point,
                           wendi_exact_clamp(state->point, wendi_exact_in(corner, 0), high));
}

WENDI_INLINE void offer(finder* state, wendi_exact offset) {
    if (wendi_exact_dot(offset, offset) >= state->square) return;
    state->square = wendi_exact_dot(offset, offset);
    state->offset = offset;
}

static void search_leaf(finder* state, wendi_voxel corner, uint64_t blocked, wendi_work* work) {
    for (; blocked; blocked &= blocked - 1) {
        wendi_voxel voxel = wendi_leaf_voxel(corner, wendi_lowest_bit(blocked));
        work->spent += WENDI_NEAREST_VOXEL_CYCLES;
        if (wendi_in_bounds(state->tree, voxel)) offer(state, offset_from_cube(state, voxel, 1));
    }
}

static wendi_near_wall nearest_voxel(const wendi_octree* tree, wendi_exact point, double limit,
                                     wendi_work* work) {
    finder state = {.tree = tree, .point = point, .square = limit * limit};
    wendi_node stack[8 * WENDI_MAX_LAYERS];
    uint32_t depth = wendi_push_children(tree, 0, point, stack, 0);
    while (depth > 0) {
        wendi_node node = stack[--depth];
        bool is_solid = wendi_node_is_solid(tree, node);
        if (!is_solid && !wendi_node_is_mixed(tree, node)) continue;
        work->spent += 2 * (uint64_t)WENDI_NEAREST_NODE_CYCLES;
        wendi_voxel corner = wendi_node_corner(tree, node);
        int32_t side = wendi_node_side(tree, node);
        wendi_exact offset = offset_from_cube(&state, corner, side);
        if (wendi_exact_dot(offset, offset) >= state.square) continue;
        if (is_solid)
            offer(&state, offset);
        else if (side == 4)
            search_leaf(&state, corner, tree->leaves[wendi_node_content(tree, node)], work);
        else
            depth = wendi_push_children(tree, wendi_node_content(tree, node), point, stack, depth);
    }
    wendi_exact away = wendi_exact_unit(state.offset);
    bool is_on_face = fabs(away.at[0]) + fabs(away.at[1]) + fabs(away.at[2]) < 1.001;
    return (wendi_near_wall){.distance = state.square < limit * limit ? sqrt(state.square) : limit,
                             .away = away,
                             .face = is_on_face ? away : (wendi_exact){{0, 0, 0}},
                             .inside.child = state.square < 1e-16 ? WENDI_CHILD_VOXELS : 0};
}

wendi_near_wall wendi_nearest_wall(const wendi_flight* flight, wendi_exact point, double limit,
                                   wendi_work* work) {
    if (flight->solids.nodes) return wendi_nearest_solid(&flight->solids, point, limit, work);
    wendi_near_wall wall = nearest_voxel(&flight->tree, point, limit, work);
    for (uint32_t index = 1; index <= flight->grown_count && wall.distance < limit; index++) {
        wendi_near_wall other = nearest_voxel(wendi_grown_tree(flight, index), point, limit, work);
        other.distance = wendi_min_f64(other.distance + wendi_grown_by(flight, index), limit);
        if (!other.inside.child && !wall.inside.child && other.distance > wall.distance)
            wall = other;
    }
    return wall;
}

bool wendi_is_in_filled_voxel(const wendi_flight* flight, wendi_exact point, wendi_work* work) {
    const wendi_octree* tree = &flight->tree;
    if (!wendi_is_inside(tree, point, 0)) return false;
    wendi_voxel voxel = wendi_voxel_at(tree, point);
    if (wendi_is_free(tree, voxel)) return false;
    double reach = sqrtf(WENDI_TOUCHED_SQUARE);
    return wendi_nearest_solid(&flight->solids, wendi_exact_in(voxel, 0.5), reach, work).distance >=
           reach;
}
