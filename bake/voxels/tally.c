#include "bake/voxels/tally.h"

bool wendi_tally_begin(wendi_pool* pool, const wendi_grid_record* grid, wendi_tally* tally) {
    *tally = (wendi_tally){.pool = pool, .grid = *grid};
    tally->grid.voxel_size *= WENDI_BLOCK_SIDE;
    int32_t* counts = tally->grid.counts;
    for (uint32_t axis = 0; axis < 3; axis++)
        counts[axis] = (counts[axis] + WENDI_BLOCK_SIDE - 1) / WENDI_BLOCK_SIDE;
    return counts[0] * counts[1] * counts[2] > WENDI_MAX_BLOCKS;
}

bool wendi_tally_add(wendi_tally* tally, wendi_range run, int32_t y, int32_t z) {
    for (int32_t x = run.first; x <= run.last; x = (x | 7) + 1) {
        wendi_block* block = wendi_voxel_set_block(tally->pool, &tally->set,
                                                   wendi_block_key((wendi_voxel){{x, y, z}}));
        if (!block) return false;
        int32_t last = wendi_clamp_i32(x | 7, 0, run.last);
        uint64_t bits = ((2ULL << (last & 7)) - (1ULL << (x & 7))) << 8 * (y & 7);
        tally->count += wendi_count_bits(bits & ~block->planes[z & 7]);
        block->planes[z & 7] |= bits;
    }
    return tally->count <= WENDI_MAX_BLOCKS;
}

bool wendi_tally_end(wendi_tally* tally) {
    wendi_voxel_set_release(tally->pool, &tally->set);
    return tally->count > WENDI_MAX_BLOCKS;
}

wend_status wendi_too_many_blocks(const char* what, const wendi_grid_record* grid,
                                  wend_error* error) {
    return WENDI_FAIL(
        error, WEND_BAD_INPUT,
        "the %s fill more than %d blocks of 8 x 8 x 8 voxels; use a voxel size larger than %g",
        what, WENDI_MAX_BLOCKS, grid->voxel_size);
}
