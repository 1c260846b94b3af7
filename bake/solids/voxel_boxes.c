#include "bake/solids/voxel_boxes.h"

#include "runtime/fly/solids/distances.h"
#include "runtime/fly/solids/surface.h"

typedef struct merger {
    wendi_pool* pool;
    const wendi_octree* tree;
    wendi_solids surfaces;
    wendi_merged_boxes* boxes;
    wendi_work work;
    bool is_short_of_memory;
} merger;

static void add_box(merger* state, wendi_voxel corner, const int32_t sides[3]) {
    wendi_merged_box box;
    for (uint32_t axis = 0; axis < 3; axis++) {
        int32_t low = corner.at[axis];
        box.corner[axis] = (uint16_t)low;
        box.sides[axis] =
            (uint16_t)wendi_clamp_i32(sides[axis], 0, state->tree->counts[axis] - low);
    }
    state->is_short_of_memory |= !WENDI_PUSH(state->pool, *state->boxes, box);
}

// Takes from `left` the box that starts at its first voxel and grows along x, then y, then z.
static void take_box(wendi_block* left, uint32_t first, int32_t sides[3]) {
    uint32_t z = first >> 6, x = first & 7, y = first >> 3 & 7, width = 1, height = 1, depth = 0;
    uint64_t plane = left->planes[z], row = 1ULL << (first & 63);
    for (; x + width < WENDI_BLOCK_SIDE && plane & row << 1 & ~row; width++) row |= row << 1;
    uint64_t face = row;
    for (; y + height < WENDI_BLOCK_SIDE && !(row << 8 * height & ~plane); height++)
        face |= row << 8 * height;
    for (; z + depth < WENDI_BLOCK_SIDE && !(face & ~left->planes[z + depth]); depth++)
        left->planes[z + depth] &= ~face;
    sides[0] = (int32_t)width;
    sides[1] = (int32_t)height;
    sides[2] = (int32_t)depth;
}

static void add_block(merger* state, wendi_voxel corner) {
    wendi_block left = wendi_block_in_bounds(state->tree->counts, corner);
    wendi_block free_voxels = wendi_block_free(state->tree, corner);
    if (state->surfaces.nodes) {
        float squares[WENDI_BLOCK_VOXELS];
        for (uint32_t i = 0; i < WENDI_BLOCK_VOXELS; i++)
            squares[i] = wendi_block_has(&free_voxels, i) ? 0 : 1;
        wendi_lower_to_solids(&state->surfaces, corner, 1, WENDI_TOUCHED_SQUARE, squares,
                              &state->work);
        for (uint32_t i = 0; i < WENDI_BLOCK_VOXELS; i++)
            if (squares[i] <= WENDI_TOUCHED_SQUARE) wendi_block_add(&free_voxels, i);
    }
    for (uint32_t z = 0; z < WENDI_BLOCK_SIDE; z++) left.planes[z] &= ~free_voxels.planes[z];
    for (uint32_t first; (first = wendi_block_first(&left)) != WENDI_NONE;) {
        int32_t sides[3];
        take_box(&left, first, sides);
        add_box(state, wendi_block_voxel(corner, first), sides);
    }
}

// NOLINTNEXTLINE(misc-no-recursion): one call deep per layer
static void add_cube(merger* state, wendi_voxel corner, int32_t side) {
    if (!wendi_in_bounds(state->tree, corner) || state->is_short_of_memory) return;
    double reach = sqrtf(WENDI_TOUCHED_SQUARE) * (double)side;
    if (!state->surfaces.nodes ||
        wendi_nearest_solid(&state->surfaces, wendi_exact_in(corner, side / 2.0), reach,
                            &state->work)
                .distance >= reach)
        add_box(state, corner, (const int32_t[]){side, side, side});
    else if (side == WENDI_BLOCK_SIDE)
        add_block(state, corner);
    else
        for (uint32_t slot = 0; slot < 8; slot++)
            add_cube(state, wendi_child_corner(corner, slot, side / 2), side / 2);
}

// NOLINTNEXTLINE(misc-no-recursion): one call deep per layer
static void add_branch(merger* state, uint32_t branch) {
    const wendi_octree* tree = state->tree;
    for (wendi_node node = branch * 8; node < branch * 8 + 8; node++) {
        wendi_voxel corner = wendi_node_corner(tree, node);
        int32_t side = wendi_node_side(tree, node);
        if (!wendi_in_bounds(tree, corner) || state->is_short_of_memory) continue;
        if (wendi_node_is_solid(tree, node))
            add_cube(state, corner, side);
        else if (wendi_node_is_mixed(tree, node) && side == WENDI_BLOCK_SIDE)
            add_block(state, corner);
        else if (wendi_node_is_mixed(tree, node))
            add_branch(state, wendi_node_content(tree, node));
    }
}

bool wendi_box_voxels(wendi_pool* pool, const wendi_octree* tree, const wendi_solids* surfaces,
                      wendi_merged_boxes* boxes) {
    merger state = {.pool = pool, .tree = tree, .boxes = boxes};
    if (surfaces) state.surfaces = *surfaces;
    state.surfaces.box_count = 0; // The inside of a box is no surface.
    add_branch(&state, 0);
    return !state.is_short_of_memory;
}
