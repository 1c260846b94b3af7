// Blocks whole components of the free space.
#include "bake/octree/graph.h"

#include <string.h>

wendi_voxel wendi_cluster_voxel(const wendi_built_graph* graph, uint32_t cluster) {
    const wendi_cluster_place* place = &graph->places[cluster];
    return wendi_block_voxel(wendi_key_corner(place->key),
                             place->seed == WENDI_WHOLE_CUBE ? 0 : place->seed);
}

wend_status wendi_list_components(const wendi_bake* bake, const wendi_octree* tree,
                                  const wendi_built_graph* graph, const bool* kept,
                                  wendi_voxel_list* list) {
    wendi_patch* patches = WENDI_NEW(bake->pool, wendi_patch, graph->cluster_count);
    wendi_block* blocks = WENDI_NEW(bake->pool, wendi_block, graph->cluster_count);
    if (!patches || !blocks) return wendi_out_of_memory(bake);
    uint32_t count = 0;
    for (uint32_t index = 0; index < graph->cluster_count; index++) {
        const wendi_cluster_place* place = &graph->places[index];
        if (!kept[place->component]) continue;
        if (count == 0 || patches[count - 1].key != place->key)
            patches[count++] = (wendi_patch){place->key, graph->clusters[index].cube >> 30, NULL};
        if (place->seed == WENDI_WHOLE_CUBE) continue;
        wendi_block free_voxels = wendi_block_free(tree, wendi_key_corner(place->key));
        wendi_block piece = wendi_block_piece(&free_voxels, place->seed);
        for (uint32_t z = 0; z < WENDI_BLOCK_SIDE; z++)
            blocks[count - 1].planes[z] |= piece.planes[z];
        patches[count - 1].block = &blocks[count - 1];
    }
    *list = (wendi_voxel_list){
        .patches = patches, .patch_count = count, .blocks = blocks, .listed_are_free = true};
    memcpy(list->counts, tree->counts, sizeof list->counts);
    return WEND_OK;
}
