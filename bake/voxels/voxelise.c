// Each worker fills a set of its own. A voxel's fate depends on one triangle at a time, so the
// union is the same however the triangles are shared out.
#include "bake/voxels/voxelise.h"

#include "bake/voxels/tally.h"

enum { TASKS = 1024 };

typedef struct voxeliser {
    wendi_pool* pool;
    const wendi_soup* soup;
    const wendi_grid_record* grid;
    wendi_voxel_set* shares; // by worker
    uint32_t task_count;
} voxeliser;

// Adds the voxels from `first` to `last_x`, which are in one block.
static bool add_run(const voxeliser* state, wendi_voxel first, int32_t last_x,
                    wendi_voxel_set* voxels) {
    wendi_block* block = wendi_voxel_set_block(state->pool, voxels, wendi_block_key(first));
    if (!block || voxels->blocks.count > WENDI_MAX_BLOCKS) return false;
    block->planes[first.at[2] & 7] |= ((2ULL << (last_x & 7)) - (1ULL << (first.at[0] & 7)))
                                      << 8 * (first.at[1] & 7);
    return true;
}

static bool add_triangle(const voxeliser* state, uint32_t index, wendi_voxel_set* share) {
    wendi_triangle triangle = wendi_grid_triangle(state->soup, index, state->grid);
    wendi_cover cover;
    if (!wendi_cover_init(&cover, &triangle, state->grid->counts)) return true;
    for (int32_t z = cover.ranges[2].first; z <= cover.ranges[2].last; z++) {
        wendi_range rows = wendi_cover_rows(&cover, z);
        for (int32_t y = rows.first; y <= rows.last; y++) {
            wendi_range row = wendi_cover_row(&cover, y, z);
            for (int32_t x = row.first; x <= row.last; x = (x | 7) + 1)
                if (!add_run(state, (wendi_voxel){{x, y, z}}, wendi_clamp_i32(x | 7, 0, row.last),
                             share))
                    return false;
        }
    }
    return true;
}

static void add_triangles(uint32_t item, uint32_t worker, void* task) {
    const voxeliser* state = task;
    uint64_t count = state->soup->triangles.count;
    for (uint64_t i = count * item / state->task_count; i < count * (item + 1) / state->task_count;
         i++)
        if (!add_triangle(state, (uint32_t)i, &state->shares[worker])) return;
}

static bool tally_triangle(wendi_triangle triangle, wendi_tally* tally) {
    wendi_cover cover;
    if (!wendi_cover_init(&cover, &triangle, tally->grid.counts)) return true;
    for (int32_t z = cover.ranges[2].first; z <= cover.ranges[2].last; z++) {
        wendi_range rows = wendi_cover_rows(&cover, z);
        for (int32_t y = rows.first; y <= rows.last; y++)
            if (!wendi_tally_add(tally, wendi_cover_row(&cover, y, z), y, z)) return false;
    }
    return true;
}

// False is no promise: the blocks are counted only if the triangles' area comes near the limit.
static bool would_overfill(wendi_pool* pool, const wendi_soup* soup,
                           const wendi_grid_record* grid) {
    wendi_tally tally;
    if (!wendi_tally_begin(pool, grid, &tally)) return false;
    double twice_area = 0;
    for (uint32_t i = 0; i < soup->triangles.count; i++) {
        wendi_triangle triangle = wendi_grid_triangle(soup, i, &tally.grid);
        twice_area += wendi_exact_length(wendi_triangle_normal(&triangle));
    }
    for (uint32_t i = 0; twice_area > WENDI_MAX_BLOCKS && i < soup->triangles.count; i++)
        if (!tally_triangle(wendi_grid_triangle(soup, i, &tally.grid), &tally)) break;
    return wendi_tally_end(&tally);
}

wend_status wendi_voxelise(const wendi_bake* bake, const wendi_soup* soup,
                           const wendi_grid_record* grid, wendi_voxel_set* result) {
    if (would_overfill(bake->pool, soup, grid))
        return wendi_too_many_blocks("surfaces", grid, bake->error);
    uint32_t workers = wendi_worker_count(bake);
    voxeliser state = {bake->pool, soup, grid, WENDI_NEW(bake->pool, wendi_voxel_set, workers),
                       wendi_min_u32(soup->triangles.count, TASKS)};
    WENDI_TRY(wendi_run(bake, "voxels", add_triangles, &state, state.task_count));
    for (uint32_t worker = 1; worker < workers; worker++) {
        wendi_voxel_set_add(bake->pool, state.shares, &state.shares[worker]);
        wendi_voxel_set_release(bake->pool, &state.shares[worker]);
    }
    *result = state.shares[0];
    wendi_release(bake->pool, state.shares);
    if (result->blocks.count > WENDI_MAX_BLOCKS)
        return wendi_too_many_blocks("surfaces", grid, bake->error);
    return wendi_report(bake, "voxels", 1);
}
