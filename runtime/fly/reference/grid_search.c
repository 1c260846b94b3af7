// Jump point search in three dimensions (Nobes, Harabor, Wybrow and Walsh, SoCS 2022).
//
// Scans are kept short, since in open space they would cover the level many times over. A diagonal
// takes one step at a time through the open list, so none runs past the optimal length. A straight
// jump also stops on fixed planes, where the scans of different jump points meet and only the best
// goes on.
#include "runtime/fly/reference/grid_moves.h"
#include "runtime/fly/reference/methods.h"

enum { PLANE_SPACING = 32 };

// A node's `key` is its arrival above a hash of its voxel, which its position names exactly. Its
// `cost` is the whole voxels of its length, and its `detail` the fraction.
enum { HASH_BITS = 26, HASH_MASK = (1 << HASH_BITS) - 1 };

WENDI_INLINE uint32_t arrival_of(const wendi_search_node* node) {
    return node->key >> HASH_BITS;
}

WENDI_INLINE uint64_t length_of(const wendi_search_node* node) {
    return (uint64_t)(int64_t)node->cost << WENDI_GRID_FRACTION_BITS | node->detail;
}

WENDI_INLINE wendi_voxel voxel_of(const wendi_search_node* node) {
    return (wendi_voxel){
        {(int32_t)node->position[0], (int32_t)node->position[1], (int32_t)node->position[2]}};
}

WENDI_INLINE bool is_same_voxel(wendi_voxel a, wendi_voxel b) {
    return ((a.at[0] ^ b.at[0]) | (a.at[1] ^ b.at[1]) | (a.at[2] ^ b.at[2])) == 0;
}

// The voxels of one leaf share a few cache lines of buckets.
WENDI_INLINE uint32_t hash_of(wendi_voxel voxel) {
    uint64_t leaf = (uint64_t)(voxel.at[0] >> 2) | (uint64_t)(voxel.at[1] >> 2) << 11 |
                    (uint64_t)(voxel.at[2] >> 2) << 22;
    return ((uint32_t)(leaf * 0x9E3779B97F4A7C15 >> 32) ^ wendi_cell_index(voxel, 0)) & HASH_MASK;
}

// The length of the best way if nothing were blocked.
WENDI_INLINE uint64_t voxel_distance(wendi_voxel a, wendi_voxel b) {
    uint32_t least = UINT32_MAX, most = 0, sum = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        int32_t step = a.at[axis] - b.at[axis];
        uint32_t gap = (uint32_t)(step < 0 ? -step : step);
        least = wendi_min_u32(least, gap);
        most = wendi_max_u32(most, gap);
        sum += gap;
    }
    return (WENDI_GRID_ROOT_3 - WENDI_GRID_ROOT_2) * least +
           (WENDI_GRID_ROOT_2 - WENDI_GRID_ONE) * (sum - least - most) + WENDI_GRID_ONE * most;
}

typedef struct way {
    wendi_voxel end;
    uint32_t arrival;
    uint32_t parent;
    uint64_t length;
} way;

// Returns false if the pool or the heap is full.
WENDI_INLINE bool offer(wendi_fly_query* query, way next, uint64_t least_length) {
    wendi_search* search = &query->search;
    uint32_t hash = hash_of(next.end), head = wendi_search_bucket(search, hash), index = head;
    while (index != WENDI_NONE && !is_same_voxel(voxel_of(&search->nodes[index]), next.end))
        index = search->nodes[index].next_in_bucket;
    uint64_t known = index == WENDI_NONE ? UINT64_MAX : length_of(&search->nodes[index]);
    if (next.length > known) return true;
    if (index == WENDI_NONE) index = wendi_search_add(search, head, hash);
    if (index == WENDI_NONE) return false;

    wendi_search_node* node = &search->nodes[index];
    // Of two equal ways, the one that arrives straighter has fewer moves to try.
    if (next.length == known && wendi_move_axes(next.arrival) >= wendi_move_axes(arrival_of(node)))
        return true;
    wendi_node_arrive(node, wendi_voxel_centre(next.end),
                      (float)(int64_t)(next.length >> WENDI_GRID_FRACTION_BITS), next.parent);
    node->key = hash | next.arrival << HASH_BITS;
    node->detail = next.length & (WENDI_GRID_ONE - 1);
    if (next.length == known) return true;
    node->closed = 0;
    WENDI_ASSERT(next.length + voxel_distance(next.end, query->goal.voxel) >= least_length);
    // The excess is small, so a float keeps it well. Of equals, the newest node comes first.
    uint64_t excess = next.length + voxel_distance(next.end, query->goal.voxel) - least_length;
    return wendi_heap_push(&search->open, (float)(int64_t)excess, ~index);
}

// How many straight moves lead to the next plane, the bounds or the goal's level.
WENDI_INLINE int32_t jump_limit(const wendi_fly_query* query, const wendi_octree* tree,
                                wendi_voxel from, uint32_t move) {
    uint32_t axis = wendi_lowest_bit(~move & WENDI_GRID_STAY) / 2;
    int32_t sign = wendi_move_step(move, axis), at = from.at[axis];
    int32_t to_plane = PLANE_SPACING - (sign * at & (PLANE_SPACING - 1));
    int32_t to_goal = sign * (query->goal.voxel.at[axis] - at);
    int32_t to_bounds = sign > 0 ? tree->counts[axis] - 1 - at : at;
    return wendi_clamp_i32(to_plane, 0, to_goal > 0 ? to_goal : to_bounds);
}

static wend_status expand(wendi_fly_query* query, wendi_open_tree* tree, uint32_t index,
                          uint64_t least_length) {
    const wendi_search_node* node = &query->search.nodes[index];
    wendi_voxel voxel = voxel_of(node);
    bool is_goal = is_same_voxel(voxel, query->goal.voxel);
    wendi_note_closed(query, index, is_goal);
    if (is_goal) return WEND_OK;

    uint64_t moves = wendi_grid_successors(wendi_grid_free_around(tree, voxel), arrival_of(node));
    for (; moves; moves &= moves - 1) {
        uint32_t move = wendi_lowest_bit(moves), axes = wendi_move_axes(move);
        int32_t steps = axes > 1 ? 1
                                 : wendi_grid_jump(tree, voxel, move,
                                                   jump_limit(query, tree->stored, voxel, move));
        if (steps == 0) continue;
        way next = {voxel, move, index,
                    length_of(node) + wendi_step_length(axes) * (uint32_t)steps};
        for (uint32_t axis = 0; axis < 3; axis++)
            next.end.at[axis] += steps * wendi_move_step(move, axis);
        query->work.spent += WENDI_GRID_MOVE_CYCLES;
        if (!offer(query, next, least_length)) return WEND_OUT_OF_NODES;
    }
    return WEND_PENDING;
}

void wendi_grid_search_begin(wendi_fly_query* query) {
    offer(query, (way){query->start.voxel, WENDI_GRID_STAY, WENDI_NONE, 0}, 0);
}

wend_status wendi_grid_search_advance(wendi_fly_query* query, wendi_open_tree* tree) {
    wendi_search* search = &query->search;
    uint64_t least_length = voxel_distance(query->start.voxel, query->goal.voxel);
    wend_status status = WEND_PENDING;
    while (status == WEND_PENDING && !wendi_must_stop(&query->work)) {
        if (search->open.count == 0) return WEND_UNREACHABLE;
        uint32_t index = ~wendi_heap_pop(&search->open);
        query->work.spent += WENDI_GRID_POP_CYCLES;
        if (search->nodes[index].closed) continue;
        search->nodes[index].closed = 1;
        status = expand(query, tree, index, least_length);
    }
    return status;
}

// Among triangles, something thin may cross the box of a diagonal move though all its voxels are
// open. The way then follows the box's edges, which are always clear.
static void skirt_diagonal(wendi_fly_query* query, const wendi_search_node* node,
                           const wendi_search_node* parent) {
    if (wendi_move_axes(arrival_of(node)) == 1 ||
        wendi_sees(&query->sight, wendi_node_position(node), wendi_node_position(parent)))
        return;
    wendi_voxel voxel = voxel_of(node);
    wendi_polyline_add(&query->route, wendi_node_position(node));
    for (uint32_t axis = 0; axis < 3; axis++) {
        voxel.at[axis] = voxel_of(parent).at[axis];
        wendi_polyline_add(&query->route, wendi_voxel_centre(voxel));
    }
}

void wendi_grid_search_trace(wendi_fly_query* query, wendi_open_tree* tree) {
    const wendi_search_node* node = &query->search.nodes[query->closest];
    if (query->route.count == 0) wendi_polyline_add(&query->route, wendi_node_position(node));
    query->work.spent += WENDI_GRID_TRACE_CYCLES;
    query->closest = node->parent;
    if (node->parent == WENDI_NONE) return;
    const wendi_search_node* parent = &query->search.nodes[node->parent];
    if (wendi_step_slack(tree->flight) > 0) skirt_diagonal(query, node, parent);
    if (arrival_of(parent) != arrival_of(node))
        wendi_polyline_add(&query->route, wendi_node_position(parent));
}
