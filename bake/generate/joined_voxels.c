#include "bake/generate/joined_voxels.h"

#include "runtime/fly/trace/open_tree.h"
#include "runtime/world/cell_share.h"
#include "runtime/world/traveller.h"

// `corner` is the block's in the tile, which begins at voxel `first` of the world.
static wend_status add_block(wend_baker* baker, wendi_open_tree* tree, wendi_voxel corner,
                             wendi_voxel first, wend_error* error) {
    wendi_block open = wendi_open_block(tree, corner);
    wend_voxel voxels[WENDI_BLOCK_SIDE * WENDI_BLOCK_SIDE * WENDI_BLOCK_SIDE];
    size_t count = 0;
    for (uint32_t i = 0; i < sizeof voxels / sizeof *voxels; i++) {
        wendi_voxel at = wendi_block_voxel(corner, i);
        if (wendi_in_bounds(tree->stored, at) && !wendi_block_has(&open, i))
            voxels[count++] =
                (wend_voxel){(uint32_t)(at.at[0] + first.at[0]), (uint32_t)(at.at[1] + first.at[1]),
                             (uint32_t)(at.at[2] + first.at[2])};
    }
    return wend_baker_add_voxels(baker, voxels, count, error);
}

static wend_status add_tile(wend_baker* baker, const wendi_tiling* tiling, uint32_t cell,
                            const wendi_flight* flight, wend_error* error) {
    if (flight->voxel_size != tiling->voxel_size)
        return WENDI_FAIL(error, WEND_BAD_INPUT,
                          "its details have finer voxels than the rest, so it has no one grid");
    wendi_voxel first;
    for (uint32_t axis = 0; axis < 3; axis++)
        first.at[axis] =
            (int32_t)lround((flight->corner[axis] - tiling->low[axis]) / tiling->voxel_size);
    wendi_cell_share share = wendi_share_of(tiling, wendi_numbered_cell(tiling, cell), 0);
    wendi_open_tree tree;
    wendi_work work = {0};
    uint64_t room[2 * WENDI_KEPT_BLOCK_BYTES / 8];
    wendi_open_tree_begin(&tree, flight, 0, room, sizeof room, &work);
    for (wendi_cube_walk at = wendi_first_cube(&tree); at.shift < tree.stored->root_shift;) {
        bool has_blocked = wendi_in_bounds(tree.stored, at.corner) &&
                           wendi_cube_at(&tree, at.corner, at.shift).kind != WENDI_SPACE_CLEAR;
        // A block lies in one cell, but for half a voxel.
        wend_vec3 inside = wendi_to_level(flight, wendi_exact_in(at.corner, 1));
        if (has_blocked && at.shift <= 3 && wendi_share_holds(&share, wendi_exact_at(inside)))
            WENDI_TRY(add_block(baker, &tree, at.corner, first, error));
        wendi_next_cube(&tree, &at, has_blocked && at.shift > 3);
    }
    return WEND_OK;
}

static wend_status bake_joined(const wendi_baked_level* baked, wend_baker* baker,
                               wendi_baked_level* joined, wend_error* error) {
    const wendi_world* world = baked->level->world;
    const wendi_tiling* tiling = wendi_flight_tiling(world);
    const uint32_t* counts = baked->info.voxel_counts;
    wend_grid_def grid = {sizeof grid, .voxel_counts = {counts[0], counts[1], counts[2]}};
    WENDI_TRY(wend_baker_set_grid(baker, &grid, error));
    for (uint32_t cell = tiling->first_cell; cell < world->cell_count; cell++) {
        wendi_tile tile = wendi_tile_of(world, cell);
        if (tile.level && tile.number == cell)
            WENDI_TRY(add_tile(baker, tiling, cell, &tile.level->flight, error));
    }
    const void* blob;
    size_t bytes;
    WENDI_TRY(wend_baker_bake(baker, &blob, &bytes, error));
    return wendi_baked_level_load(blob, bytes, joined, error);
}

wend_status wendi_join_voxels(const wendi_baked_level* world, wend_jobs jobs,
                              wendi_baked_level* joined, wend_error* error) {
    *joined = (wendi_baked_level){0};
    wend_baker_def def = {sizeof def, .jobs = jobs};
    wend_baker* baker;
    WENDI_TRY(wend_baker_create(&def, &baker, error));
    wend_error cause = {0};
    wend_status status = bake_joined(world, baker, joined, &cause);
    wend_baker_destroy(baker);
    return status == WEND_OK
               ? WEND_OK
               : WENDI_FAIL(error, status, "optima need the world as one grid: %s", cause.message);
}
