#include "runtime/fly/locate/nearest.h"

enum { MAX_TESTS = 512 };

typedef struct nearest_search {
    wendi_nearest* query;
    uint32_t tests_left;
    bool found;
} nearest_search;

static double distance_to_cube(const wendi_nearest* query, wendi_voxel corner, int32_t side) {
    wendi_exact nearest = wendi_exact_clamp(query->point, wendi_exact_in(corner, query->inset),
                                            wendi_exact_in(corner, side - query->inset));
    return wendi_exact_distance(query->point, nearest);
}

static bool is_nearer(const nearest_search* state, double distance) {
    return state->found ? distance < state->query->distance : distance <= state->query->distance;
}

// Returns whether the voxel became the best.
static bool offer(nearest_search* state, wendi_voxel voxel, double distance) {
    wendi_nearest* query = state->query;
    if (!is_nearer(state, distance) || state->tests_left == 0) return false;
    if (query->test) {
        query->work->spent += WENDI_NEAREST_TEST_CYCLES;
        if (!query->test(query->user, voxel)) {
            state->tests_left--;
            return false;
        }
    }
    query->voxel = voxel;
    query->distance = distance;
    return state->found = true;
}

// Nearest first, so that few tests are spent.
static void search_leaf(nearest_search* state, wendi_voxel corner, uint64_t blocked) {
    double distances[64];
    uint64_t candidates = 0;
    for (uint64_t left = ~blocked; left; left &= left - 1) {
        uint32_t index = wendi_lowest_bit(left);
        wendi_voxel voxel = wendi_leaf_voxel(corner, index);
        state->query->work->spent += WENDI_NEAREST_VOXEL_CYCLES;
        distances[index] = distance_to_cube(state->query, voxel, 1);
        if (wendi_in_bounds(state->query->tree, voxel) && is_nearer(state, distances[index]))
            candidates |= 1ULL << index;
    }
    while (candidates) {
        uint32_t best = wendi_lowest_bit(candidates);
        for (uint64_t left = candidates; left; left &= left - 1)
            if (distances[wendi_lowest_bit(left)] < distances[best]) best = wendi_lowest_bit(left);
        if (offer(state, wendi_leaf_voxel(corner, best), distances[best])) return;
        candidates &= ~(1ULL << best);
    }
}

// An open cube offers only its nearest voxel.
static void search_open(nearest_search* state, wendi_voxel corner, int32_t side) {
    const wendi_nearest* query = state->query;
    wendi_exact nearest = wendi_exact_clamp(query->point, wendi_exact_in(corner, 0),
                                            wendi_exact_in(corner, side - 1));
    wendi_voxel voxel = wendi_voxel_at(query->tree, nearest);
    offer(state, voxel, distance_to_cube(query, voxel, 1));
}

bool wendi_find_nearest(wendi_nearest* query) {
    const wendi_octree* tree = query->tree;
    nearest_search state = {query, MAX_TESTS, false};
    wendi_node stack[8 * WENDI_MAX_LAYERS];
    uint32_t depth = 0;
    for (uint32_t branch = 0; branch != WENDI_NONE;) {
        depth = wendi_push_children(tree, branch, query->point, stack, depth);
        branch = WENDI_NONE;
        while (branch == WENDI_NONE && depth > 0 && state.tests_left > 0) {
            wendi_node node = stack[--depth];
            wendi_voxel corner = wendi_node_corner(tree, node);
            int32_t side = wendi_node_side(tree, node);
            query->work->spent += WENDI_NEAREST_NODE_CYCLES;
            if (wendi_node_is_solid(tree, node) || !wendi_in_bounds(tree, corner) ||
                !is_nearer(&state, distance_to_cube(query, corner, side)))
                continue;
            if (!wendi_node_is_mixed(tree, node))
                search_open(&state, corner, side);
            else if (side == 4)
                search_leaf(&state, corner, tree->leaves[wendi_node_content(tree, node)]);
            else
                branch = wendi_node_content(tree, node);
        }
    }
    return state.found;
}
