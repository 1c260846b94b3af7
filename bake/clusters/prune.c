// Drops the free space that play cannot reach.
#include "bake/clusters/relief.h"

#include <string.h>

// The pieces of a block's free voxels that hold some of a kept basin. `kept` starts at its first.
static wendi_block kept_voxels(const wendi_flight* flight, wendi_cube cube, const bool* kept) {
    wendi_relief relief;
    wendi_measure_relief(flight, cube, &relief, NULL);
    wendi_block free_voxels = wendi_block_free(&flight->tree, cube.corner), found = {{0}};
    for (uint32_t cell = 0; cell < WENDI_BLOCK_VOXELS; cell++) {
        if (!relief.widths[cell] || !kept[relief.basins[cell]] ||
            !wendi_block_has(&free_voxels, cell) || wendi_block_has(&found, cell))
            continue;
        wendi_block piece = wendi_block_piece(&free_voxels, cell);
        for (uint32_t z = 0; z < WENDI_BLOCK_SIDE; z++) found.planes[z] |= piece.planes[z];
    }
    return found;
}

static wend_status list_kept(const wendi_bake* bake, const wendi_survey* survey, const bool* kept,
                             wendi_voxel_list* list) {
    const wendi_basins* basins = &survey->basins;
    const wendi_octree* tree = &survey->flight->tree;
    uint32_t most = 0, count = 0;
    for (uint32_t index = 0; index < basins->count; index++) most += kept[index];
    wendi_patch* patches = WENDI_NEW(bake->pool, wendi_patch, most);
    wendi_block* blocks = WENDI_NEW(bake->pool, wendi_block, most);
    if (!patches || !blocks) return wendi_out_of_memory(bake);
    for (uint32_t first = 0, end = 0; first < basins->count; first = end) {
        const wendi_basin* basin = &basins->items[first];
        while (end < basins->count && basins->items[end].key == basin->key) end++;
        if (!memchr(&kept[first], true, end - first)) continue;
        wendi_cube cube = wendi_basin_cube(basin);
        if (!basin->is_open)
            blocks[count] = memchr(&kept[first], false, end - first)
                                ? kept_voxels(survey->flight, cube, &kept[first])
                                : wendi_block_free(tree, cube.corner);
        patches[count] =
            (wendi_patch){basin->key, basin->level, basin->is_open ? NULL : &blocks[count]};
        count++;
    }
    *list = (wendi_voxel_list){
        .patches = patches, .patch_count = count, .blocks = blocks, .listed_are_free = true};
    memcpy(list->counts, tree->counts, sizeof list->counts);
    return WEND_OK;
}

wend_status wendi_prune_basins(const wendi_bake* bake, wendi_survey* survey, const bool* kept,
                               wendi_voxel_list* list) {
    WENDI_TRY(list_kept(bake, survey, kept, list));
    uint32_t *numbers = WENDI_NEW(bake->pool, uint32_t, survey->basins.count), count = 0;
    if (!numbers) return wendi_out_of_memory(bake);
    for (uint32_t index = 0; index < survey->basins.count; index++) {
        numbers[index] = count;
        if (kept[index]) survey->basins.items[count++] = survey->basins.items[index];
    }
    survey->basins.count = survey->sorted_count = count;
    count = 0;
    for (uint32_t i = 0; i < survey->saddles.count; i++) {
        wendi_saddle saddle = survey->saddles.items[i];
        if (!kept[saddle.basins[0]]) continue;
        for (uint32_t end = 0; end < 2; end++) saddle.basins[end] = numbers[saddle.basins[end]];
        survey->openings.items[count] = survey->openings.items[i];
        survey->saddles.items[count++] = saddle;
    }
    survey->saddles.count = survey->openings.count = count;
    wendi_release(bake->pool, numbers);
    return WEND_OK;
}
