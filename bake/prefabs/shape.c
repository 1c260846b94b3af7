#include "bake/prefabs/shape.h"

#include "bake/pack/pack.h"
#include "runtime/format/level.h"

typedef struct reader {
    wendi_pool* pool;
    const wendi_octree* tree;
    wendi_prefab_shape* shape;
    wendi_voxel low, high;
    bool is_short_of_memory;
} reader;

static void add_box(reader* state, wendi_voxel corner, const int32_t sides[3]) {
    wendi_prefab_box box;
    for (uint32_t axis = 0; axis < 3; axis++) {
        int32_t low = corner.at[axis];
        int32_t high = wendi_clamp_i32(low + sides[axis], low, state->tree->counts[axis]);
        box.corner[axis] = (uint16_t)low;
        box.sides[axis] = (uint16_t)(high - low);
        if (low < state->low.at[axis]) state->low.at[axis] = low;
        if (high > state->high.at[axis]) state->high.at[axis] = high;
    }
    state->is_short_of_memory |= !WENDI_PUSH(state->pool, state->shape->boxes, box);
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

static void add_block(reader* state, wendi_voxel corner) {
    wendi_block left = wendi_block_in_bounds(state->tree->counts, corner);
    wendi_block free_voxels = wendi_block_free(state->tree, corner);
    for (uint32_t z = 0; z < WENDI_BLOCK_SIDE; z++) left.planes[z] &= ~free_voxels.planes[z];
    for (uint32_t first; (first = wendi_block_first(&left)) != WENDI_NONE;) {
        int32_t sides[3];
        take_box(&left, first, sides);
        add_box(state, wendi_block_voxel(corner, first), sides);
    }
}

// NOLINTNEXTLINE(misc-no-recursion): one call deep per layer
static void add_branch(reader* state, uint32_t branch) {
    const wendi_octree* tree = state->tree;
    for (wendi_node node = branch * 8; node < branch * 8 + 8; node++) {
        wendi_voxel corner = wendi_node_corner(tree, node);
        int32_t side = wendi_node_side(tree, node);
        if (!wendi_in_bounds(tree, corner) || state->is_short_of_memory) continue;
        if (wendi_node_is_solid(tree, node))
            add_box(state, corner, (const int32_t[]){side, side, side});
        else if (wendi_node_is_mixed(tree, node) && side == WENDI_BLOCK_SIDE)
            add_block(state, corner);
        else if (wendi_node_is_mixed(tree, node))
            add_branch(state, wendi_node_content(tree, node));
    }
}

static wend_status read_level(wendi_pool* pool, const wendi_loaded* loaded,
                              wendi_prefab_shape* shape, wend_error* error) {
    const wendi_flight* flight = &loaded->level->flight;
    if (flight->radius_count == 0)
        return WENDI_FAIL(error, WEND_NOT_BAKED,
                          "the prefab has no flight data; bake it for fliers");
    reader state = {.pool = pool,
                    .tree = &flight->tree,
                    .shape = shape,
                    .low = {{WENDI_MAX_SIDE, WENDI_MAX_SIDE, WENDI_MAX_SIDE}}};
    add_branch(&state, 0);
    if (state.is_short_of_memory) return wendi_no_room(error);
    if (shape->boxes.count == 0)
        return WENDI_FAIL(error, WEND_BAD_INPUT, "the prefab is empty: no voxel of it is blocked");
    shape->voxel_size = flight->voxel_size;
    for (uint32_t axis = 0; axis < 3; axis++) {
        shape->corner.at[axis] = flight->corner[axis] + loaded->origin[axis];
        shape->extent.corner[axis] = (uint16_t)state.low.at[axis];
        shape->extent.sides[axis] = (uint16_t)(state.high.at[axis] - state.low.at[axis]);
    }
    return WEND_OK;
}

wend_status wendi_prefab_shape_read(wendi_pool* pool, const void* blob, size_t blob_bytes,
                                    wendi_prefab_shape* shape, wend_error* error) {
    *shape = (wendi_prefab_shape){0};
    wendi_pool scratch;
    wendi_pool_init(&scratch, pool->allocator);
    wendi_loaded loaded;
    wend_status status = wendi_unpack(&scratch, blob, blob_bytes, &loaded, error);
    if (status == WEND_OK) status = read_level(pool, &loaded, shape, error);
    wendi_pool_release_all(&scratch);
    if (status != WEND_OK) wendi_release(pool, shape->boxes.items);
    return status;
}
