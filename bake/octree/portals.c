// Joins clusters that share free voxels across a face.
#include "bake/core/union_find.h"
#include "bake/octree/graph.h"

enum { CLUSTERS_PER_TASK = 256, SERVED_STEPS = 3 };

typedef struct rectangle {
    int32_t first[2], last[2];
} rectangle;

// A portal in level coordinates, found once and stored for both of its clusters.
typedef struct opening {
    uint32_t clusters[2]; // on the low and the high side
    uint32_t axis;
    rectangle area;
} opening;

typedef WENDI_ARRAY(opening) opening_array;

typedef struct joiner {
    wendi_pool* pool;
    const wendi_octree* tree;
    const wendi_built_graph* graph;
    opening_array* openings; // by task
} joiner;

static uint64_t mask_of(rectangle area) {
    uint64_t row = (2ULL << area.last[0]) - (1ULL << area.first[0]);
    return row * (WENDI_FIRST_COLUMN >> 8 * (7 - area.last[1] + area.first[1]))
           << 8 * area.first[1];
}

// The roundest of the largest rectangles in a face's mask.
static rectangle largest_rectangle(uint64_t mask) {
    rectangle best = {{0, 0}, {7, 7}};
    if (mask == UINT64_MAX) return best;
    int32_t best_score = 0;
    uint64_t wide = mask;
    for (int32_t width = 1; wide; width++, wide &= (wide & ~WENDI_FIRST_COLUMN) >> 1) {
        uint64_t tall = wide;
        int32_t height = 1;
        for (; tall & tall >> 8; height++) tall &= tall >> 8;
        int32_t score = width * height * 16 - width - height;
        if (score <= best_score) continue;
        best_score = score;
        int32_t u = (int32_t)wendi_lowest_bit(tall) & 7, v = (int32_t)wendi_lowest_bit(tall) >> 3;
        best = (rectangle){{u, v}, {u + width - 1, v + height - 1}};
    }
    return best;
}

static void add_opening(const joiner* state, opening found, wendi_voxel corner,
                        opening_array* openings) {
    for (uint32_t i = 0; i < 2; i++) {
        uint32_t along = (found.axis + 1 + i) % 3;
        found.area.first[i] += corner.at[along];
        found.area.last[i] = wendi_clamp_i32(found.area.last[i] + corner.at[along], 0,
                                             state->tree->counts[along] - 1);
    }
    (void)WENDI_PUSH(state->pool, *openings, found);
}

// The last cluster whose key is at most `key`, or the first cluster.
static uint32_t last_up_to(const wendi_built_graph* graph, uint32_t key) {
    uint32_t last = 0;
    for (uint32_t span = graph->cluster_count; span > 1; span -= span / 2)
        last = graph->places[last + span / 2].key <= key ? last + span / 2 : last;
    return last;
}

// The smaller cluster finds a portal; of two equals, the lower.
static void join_face(const joiner* state, uint32_t index, uint32_t face, opening_array* openings) {
    const wendi_built_graph* graph = state->graph;
    uint32_t axis = face >> 1, is_high = face & 1;
    int32_t side = wendi_cluster_side(&graph->clusters[index]);
    wendi_voxel corner = wendi_cluster_corner(&graph->clusters[index]), beyond = corner;
    beyond.at[axis] += is_high ? side : -side;
    if (!graph->faces[index].free_voxels[face] || !wendi_in_bounds(state->tree, beyond)) return;

    uint32_t key = wendi_block_key(beyond), other = last_up_to(graph, key);
    uint32_t other_key = graph->places[other].key;
    int32_t other_side = wendi_cluster_side(&graph->clusters[other]);
    bool covers = key - other_key < (uint32_t)(other_side * other_side * other_side) / 512;
    if (!covers || other_side < side || (other_side == side && !is_high)) return;

    for (; other != WENDI_NONE && graph->places[other].key == other_key; other--) {
        opening found = {.axis = axis, .area = {{0, 0}, {side - 1, side - 1}}};
        found.clusters[!is_high] = index;
        found.clusters[is_high] = other;
        if (side > WENDI_BLOCK_SIDE) {
            add_opening(state, found, corner, openings);
            continue;
        }
        uint64_t shared =
            graph->faces[index].free_voxels[face] & graph->faces[other].free_voxels[face ^ 1];
        // More rectangles cover what is left, so that no way across is far from one of them.
        while (shared) {
            found.area = largest_rectangle(shared);
            add_opening(state, found, corner, openings);
            uint64_t served = mask_of(found.area);
            for (uint32_t step = 0; step < SERVED_STEPS; step++)
                served = wendi_plane_spread(served) & shared;
            shared &= ~served;
        }
    }
}

static void join_clusters(uint32_t item, uint32_t worker, void* task) {
    (void)worker;
    const joiner* state = task;
    uint32_t end = wendi_min_u32((item + 1) * CLUSTERS_PER_TASK, state->graph->cluster_count);
    for (uint32_t index = item * CLUSTERS_PER_TASK; index < end; index++)
        for (uint32_t face = 0; face < WENDI_FACES; face++)
            join_face(state, index, face, &state->openings[item]);
}

static wendi_portal portal_from(const wendi_built_graph* graph, const opening* found,
                                uint32_t end) {
    const wendi_cluster* cluster = &graph->clusters[found->clusters[end]];
    wendi_voxel corner = wendi_cluster_corner(cluster);
    wendi_portal portal = {.plane = (uint8_t)(end ? 0 : wendi_cluster_side(cluster))};
    wendi_set_portal_target(&portal, found->clusters[!end], found->axis);
    for (uint32_t i = 0; i < 2; i++) {
        int32_t origin = corner.at[(found->axis + 1 + i) % 3];
        portal.first[i] = (uint8_t)(found->area.first[i] - origin);
        portal.last[i] = (uint8_t)(found->area.last[i] - origin);
    }
    return portal;
}

wend_status wendi_find_portals(const wendi_bake* bake, const wendi_octree* tree,
                               wendi_built_graph* graph) {
    uint32_t tasks = (graph->cluster_count + CLUSTERS_PER_TASK - 1) / CLUSTERS_PER_TASK;
    joiner state = {bake->pool, tree, graph, WENDI_NEW(bake->pool, opening_array, tasks)};
    WENDI_TRY(wendi_run(bake, "portals", join_clusters, &state, tasks));
    wendi_release(bake->pool, graph->faces);
    graph->faces = NULL;

    // Each first_portal counts up to its cluster's end, then back down as the portals go in.
    wendi_cluster* clusters = graph->clusters;
    for (uint32_t task = 0; task < tasks; task++)
        for (uint32_t i = 0; i < state.openings[task].count; i++)
            for (uint32_t end = 0; end < 2; end++)
                clusters[state.openings[task].items[i].clusters[end]].first_portal++;
    for (uint32_t index = 0; index < graph->cluster_count; index++)
        clusters[index + 1].first_portal += clusters[index].first_portal;
    graph->portal_count = clusters[graph->cluster_count].first_portal;
    graph->portals = WENDI_NEW(bake->pool, wendi_portal, graph->portal_count);
    if (!graph->portals) return wendi_out_of_memory(bake);
    for (uint32_t task = 0; task < tasks; task++) {
        const opening* openings = state.openings[task].items;
        for (uint32_t i = 0; i < state.openings[task].count; i++)
            for (uint32_t end = 0; end < 2; end++)
                graph->portals[--clusters[openings[i].clusters[end]].first_portal] =
                    portal_from(graph, &openings[i], end);
        wendi_release(bake->pool, openings);
    }
    wendi_release(bake->pool, state.openings);
    return WEND_OK;
}

wend_status wendi_find_components(const wendi_bake* bake, wendi_built_graph* graph) {
    uint32_t count = graph->cluster_count, *sets = WENDI_NEW(bake->pool, uint32_t, count);
    if (!sets) return wendi_out_of_memory(bake);
    wendi_make_sets(sets, count);
    for (uint32_t index = 0, i = 0; index < count; index++)
        for (; i < graph->clusters[index + 1].first_portal; i++)
            wendi_unite_sets(sets, index, wendi_portal_target(&graph->portals[i]));
    graph->component_count = wendi_number_sets(sets, count);
    for (uint32_t index = 0; index < count; index++) graph->places[index].component = sets[index];
    wendi_release(bake->pool, sets);
    return WEND_OK;
}
