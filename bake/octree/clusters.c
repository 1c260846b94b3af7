// Splits the free space into clusters.
#include "bake/octree/graph.h"

enum { CUBES_PER_TASK = 256 };

typedef struct cube {
    uint32_t key;
    uint32_t level; // the side is 8 << level
    bool is_open;
} cube;

typedef struct piece {
    wendi_faces faces;
    uint32_t cube;
    uint32_t seed;
} piece;

typedef WENDI_ARRAY(piece) piece_array;

typedef struct splitter {
    wendi_pool* pool;
    const wendi_octree* tree;
    WENDI_ARRAY(cube) cubes;
    piece_array* pieces; // by task
} splitter;

// NOLINTNEXTLINE(misc-no-recursion): one call deep per layer
static void list_open(splitter* state, wendi_voxel corner, uint32_t level) {
    if (!wendi_in_bounds(state->tree, corner)) return;
    if (WENDI_BLOCK_SIDE << level <= WENDI_MAX_CLUSTER_SIDE) {
        (void)WENDI_PUSH(state->pool, state->cubes, (cube){wendi_block_key(corner), level, true});
        return;
    }
    for (uint32_t slot = 0; slot < 8; slot++)
        list_open(state, wendi_child_corner(corner, slot, 4 << level), level - 1);
}

// NOLINTNEXTLINE(misc-no-recursion): one call deep per layer
static void list_cubes(splitter* state, uint32_t branch) {
    const wendi_octree* tree = state->tree;
    uint32_t level = tree->branches[branch].layer - 1;
    for (wendi_node node = branch * 8; node < branch * 8 + 8; node++) {
        wendi_voxel corner = wendi_node_corner(tree, node);
        if (wendi_node_is_solid(tree, node)) continue;
        if (!wendi_node_is_mixed(tree, node))
            list_open(state, corner, level);
        else if (level > 0)
            list_cubes(state, wendi_node_content(tree, node));
        else
            (void)WENDI_PUSH(state->pool, state->cubes, (cube){wendi_block_key(corner), 0, false});
    }
}

static wendi_faces faces_of(const wendi_block* block) {
    wendi_faces faces = {{0, 0, 0, 0, block->planes[0], block->planes[7]}};
    for (uint32_t z = 0; z < WENDI_BLOCK_SIDE; z++)
        for (uint32_t side = 0; side < 2; side++) {
            uint64_t column = block->planes[z] >> 7 * side & WENDI_FIRST_COLUMN;
            faces.free_voxels[side] |= column * 0x0102040810204080ULL >> 56 << 8 * z;
            uint64_t row = block->planes[z] >> 56 * side & 255;
            for (; row; row &= row - 1)
                faces.free_voxels[2 + side] |= 1ULL << (z + 8 * wendi_lowest_bit(row));
        }
    return faces;
}

static void split_cube(const splitter* state, uint32_t index, piece_array* pieces) {
    const cube* current = &state->cubes.items[index];
    piece found = {.cube = index, .seed = WENDI_WHOLE_CUBE};
    if (current->is_open) {
        for (uint32_t face = 0; face < WENDI_FACES; face++)
            found.faces.free_voxels[face] = UINT64_MAX;
        (void)WENDI_PUSH(state->pool, *pieces, found);
        return;
    }
    wendi_block left = wendi_block_free(state->tree, wendi_key_corner(current->key));
    while ((found.seed = wendi_block_first(&left)) != WENDI_NONE) {
        wendi_block voxels = wendi_block_piece(&left, found.seed);
        found.faces = faces_of(&voxels);
        (void)WENDI_PUSH(state->pool, *pieces, found);
        for (uint32_t z = 0; z < WENDI_BLOCK_SIDE; z++) left.planes[z] &= ~voxels.planes[z];
    }
}

static void split_cubes(uint32_t item, uint32_t worker, void* task) {
    (void)worker;
    const splitter* state = task;
    uint32_t end = wendi_min_u32((item + 1) * CUBES_PER_TASK, state->cubes.count);
    for (uint32_t index = item * CUBES_PER_TASK; index < end; index++)
        split_cube(state, index, &state->pieces[item]);
}

static void add_cluster(wendi_built_graph* graph, const cube* home, const piece* found) {
    uint32_t index = graph->cluster_count++;
    graph->clusters[index].cube = wendi_pack_cube(home->key, home->level);
    graph->places[index] = (wendi_cluster_place){.key = home->key, .seed = found->seed};
    graph->faces[index] = found->faces;
}

wend_status wendi_find_clusters(const wendi_bake* bake, const wendi_octree* tree,
                                wendi_built_graph* graph) {
    splitter state = {.pool = bake->pool, .tree = tree};
    list_cubes(&state, 0);
    uint32_t tasks = (state.cubes.count + CUBES_PER_TASK - 1) / CUBES_PER_TASK;
    state.pieces = WENDI_NEW(bake->pool, piece_array, tasks);
    WENDI_TRY(wendi_run(bake, "clusters", split_cubes, &state, tasks));

    size_t count = 0;
    for (uint32_t task = 0; task < tasks; task++) count += state.pieces[task].count;
    if (count > WENDI_MAX_CLUSTERS)
        return WENDI_FAIL(bake->error, WEND_BAD_INPUT,
                          "the level needs %zu clusters and the limit is %d; use larger voxels",
                          count, WENDI_MAX_CLUSTERS);
    *graph = (wendi_built_graph){.clusters = WENDI_NEW(bake->pool, wendi_cluster, count + 1),
                                 .places = WENDI_NEW(bake->pool, wendi_cluster_place, count),
                                 .faces = WENDI_NEW(bake->pool, wendi_faces, count)};
    if (!graph->clusters || !graph->places || !graph->faces) return wendi_out_of_memory(bake);
    for (uint32_t task = 0; task < tasks; task++) {
        const piece* pieces = state.pieces[task].items;
        for (uint32_t i = 0; i < state.pieces[task].count; i++)
            add_cluster(graph, &state.cubes.items[pieces[i].cube], &pieces[i]);
        wendi_release(bake->pool, pieces);
    }
    WENDI_RELEASE(bake->pool, state.pieces, state.cubes.items);
    return WEND_OK;
}
