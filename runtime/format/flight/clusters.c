#include "runtime/format/flight/clusters.h"

#define PLANE WENDI_PICK(3)
#define U(end) WENDI_PICK(4 + 2 * (end))
#define V(end) WENDI_PICK(5 + 2 * (end))
#define ZERO WENDI_PICK_ZERO

const wendi_window_recipe wendi_window_recipes[3] = {
    {{PLANE, U(0), V(0), ZERO}, {PLANE, U(1), V(1), ZERO}, {0, 0.5F, 0.5F, 0}},
    {{V(0), PLANE, U(0), ZERO}, {V(1), PLANE, U(1), ZERO}, {0.5F, 0, 0.5F, 0}},
    {{U(0), V(0), PLANE, ZERO}, {U(1), V(1), PLANE, ZERO}, {0.5F, 0.5F, 0, 0}}};

uint32_t wendi_cluster_at(const wendi_cluster_graph* graph, const wendi_octree* tree,
                          wendi_voxel voxel) {
    const wendi_cluster_place* places = graph->places;
    uint32_t key = wendi_block_key(voxel), last = 0;
    if (graph->cluster_count == 0) return WENDI_NONE;
    for (uint32_t span = graph->cluster_count; span > 1; span -= span / 2)
        last = places[last + span / 2].key <= key ? last + span / 2 : last;
    if (last == 0 || places[last].key != key || places[last - 1].key != key) return last;

    wendi_block free_voxels = wendi_block_free(tree, voxel);
    wendi_block piece = wendi_block_piece(&free_voxels, wendi_block_index(voxel));
    uint32_t seed = wendi_block_first(&piece);
    for (uint32_t index = last; index != WENDI_NONE && places[index].key == key; index--)
        if (places[index].seed == seed) return index;
    return WENDI_NONE;
}
