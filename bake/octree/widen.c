// From a level of voxels to the voxels that a larger flier cannot be centred in.
#include "bake/octree/build.h"
#include "runtime/format/flight/flight.h"

#include <string.h>

enum { MAX_MARGIN = 16, WINDOW = WENDI_BLOCK_SIDE + 2 * MAX_MARGIN, PATCHES_PER_TASK = 64 };

_Static_assert(MAX_MARGIN >= WEND_MAX_RADIUS_VOXELS,
               "a window must hold all that a block can feel");

typedef struct widener {
    wendi_pool* pool;
    const wendi_octree* geometry;
    int32_t margin; // the most voxels along an axis from a centre to a voxel in reach
    // By the steps along y and z, the steps along x that stay in reach, or -1.
    int8_t half_widths[MAX_MARGIN + 1][MAX_MARGIN + 1];
    WENDI_ARRAY(wendi_patch) patches;
    wendi_block* blocks; // by patch
} widener;

static double gap_squared(int32_t steps) {
    return steps ? (steps - 0.5) * (steps - 0.5) : 0;
}

static void set_reach(widener* state, double reach) {
    for (int32_t z = 0; z <= MAX_MARGIN; z++)
        for (int32_t y = 0; y <= MAX_MARGIN; y++) {
            int8_t x = -1;
            while (gap_squared(x + 1) + gap_squared(y) + gap_squared(z) <= reach * reach) x++;
            state->half_widths[z][y] = x;
        }
    state->margin = (uint8_t)state->half_widths[0][0];
}

// Whether a block with anything in it comes within the margin of a cube.
// NOLINTNEXTLINE(misc-no-recursion): one call deep per layer
static bool feels_geometry(const widener* state, uint32_t branch, wendi_voxel corner,
                           int32_t side) {
    const wendi_octree* tree = state->geometry;
    wendi_child_masks children = tree->branches[branch].children;
    for (uint32_t left = children.mixed | children.solid; left; left &= left - 1) {
        wendi_node node = branch * 8 + wendi_lowest_bit(left);
        wendi_voxel other = wendi_node_corner(tree, node);
        int32_t other_side = wendi_node_side(tree, node);
        bool is_near = true;
        for (uint32_t axis = 0; axis < 3; axis++)
            is_near &= other.at[axis] < corner.at[axis] + side + state->margin &&
                       corner.at[axis] < other.at[axis] + other_side + state->margin;
        if (is_near && (other_side == 4 || wendi_node_is_solid(tree, node) ||
                        feels_geometry(state, wendi_node_content(tree, node), corner, side)))
            return true;
    }
    return false;
}

// NOLINTNEXTLINE(misc-no-recursion): one call deep per layer
static void list_patches(widener* state, wendi_voxel corner, uint32_t level) {
    static const wendi_block to_be_filled;
    const wendi_octree* tree = state->geometry;
    int32_t side = WENDI_BLOCK_SIDE << level;
    if (!wendi_in_bounds(tree, corner) || !feels_geometry(state, 0, corner, side)) return;
    wendi_node node = wendi_node_at(tree, corner);
    bool is_solid = wendi_node_is_solid(tree, node) && wendi_node_side(tree, node) >= side;
    if (is_solid || level == 0) {
        wendi_patch patch = {wendi_block_key(corner), level, is_solid ? NULL : &to_be_filled};
        (void)WENDI_PUSH(state->pool, state->patches, patch);
        return;
    }
    for (uint32_t slot = 0; slot < 8; slot++)
        list_patches(state, wendi_child_corner(corner, slot, side / 2), level - 1);
}

// The blocked voxels round a block: bit x of rows[z][y], all counted from MAX_MARGIN before it.
typedef struct window {
    uint64_t rows[WINDOW][WINDOW];
} window;

static void copy_block(const wendi_octree* tree, wendi_voxel corner, wendi_voxel offset,
                       window* view) {
    for (uint32_t axis = 0; axis < 3; axis++) corner.at[axis] += offset.at[axis];
    if (!wendi_in_bounds(tree, corner)) return;
    wendi_block inside = wendi_block_in_bounds(tree->counts, corner);
    wendi_block free_voxels = wendi_block_free(tree, corner);
    for (int32_t z = 0; z < WENDI_BLOCK_SIDE; z++) {
        uint64_t* row = &view->rows[MAX_MARGIN + offset.at[2] + z][MAX_MARGIN + offset.at[1]];
        for (uint64_t blocked = inside.planes[z] & ~free_voxels.planes[z]; blocked; blocked >>= 8)
            *row++ |= (blocked & 255) << (MAX_MARGIN + offset.at[0]);
    }
}

static uint64_t widen_row(const widener* state, const window* view, int32_t y, int32_t z) {
    uint64_t by_half_width[MAX_MARGIN + 2] = {0}; // the first collects rows out of reach
    for (int32_t dz = 0; dz <= state->margin; dz++)
        for (int32_t dy = 0; dy <= state->margin; dy++)
            by_half_width[state->half_widths[dz][dy] + 1] |=
                view->rows[z - dz][y - dy] | view->rows[z - dz][y + dy] |
                view->rows[z + dz][y - dy] | view->rows[z + dz][y + dy];
    uint64_t row = 0;
    for (int32_t width = state->margin; width >= 0; width--)
        row |= row << 1 | row >> 1 | by_half_width[width + 1];
    return row >> MAX_MARGIN & 255;
}

static void widen_block(const widener* state, wendi_voxel corner, wendi_block* block) {
    window view;
    int32_t extent = (state->margin + 7) & ~7;
    memset(view.rows[MAX_MARGIN - extent], 0,
           (size_t)(WENDI_BLOCK_SIDE + 2 * extent) * sizeof view.rows[0]);
    for (int32_t z = -extent; z <= extent; z += WENDI_BLOCK_SIDE)
        for (int32_t y = -extent; y <= extent; y += WENDI_BLOCK_SIDE)
            for (int32_t x = -extent; x <= extent; x += WENDI_BLOCK_SIDE)
                copy_block(state->geometry, corner, (wendi_voxel){{x, y, z}}, &view);
    for (int32_t z = 0; z < WENDI_BLOCK_SIDE; z++)
        for (int32_t y = 0; y < WENDI_BLOCK_SIDE; y++)
            block->planes[z] |= widen_row(state, &view, MAX_MARGIN + y, MAX_MARGIN + z) << 8 * y;
}

static void widen_patches(uint32_t item, uint32_t worker, void* task) {
    (void)worker;
    const widener* state = task;
    uint32_t end = wendi_min_u32((item + 1) * PATCHES_PER_TASK, state->patches.count);
    for (uint32_t i = item * PATCHES_PER_TASK; i < end; i++) {
        wendi_patch* patch = &state->patches.items[i];
        if (!patch->block) continue;
        widen_block(state, wendi_key_corner(patch->key), &state->blocks[i]);
        patch->block = &state->blocks[i];
    }
}

wend_status wendi_dilate_voxels(const wendi_bake* bake, const wendi_octree* geometry, double radius,
                                wendi_voxel_list* list) {
    widener state = {.pool = bake->pool, .geometry = geometry};
    set_reach(&state, radius + WENDI_SKIN);
    list_patches(&state, (wendi_voxel){{0, 0, 0}}, geometry->root_shift - 3);
    state.blocks = WENDI_NEW(bake->pool, wendi_block, state.patches.count);
    *list = (wendi_voxel_list){
        .patches = state.patches.items, .patch_count = state.patches.count, .blocks = state.blocks};
    memcpy(list->counts, geometry->counts, sizeof list->counts);
    return wendi_run(bake, "flier sizes", widen_patches, &state,
                     (state.patches.count + PATCHES_PER_TASK - 1) / PATCHES_PER_TASK);
}
