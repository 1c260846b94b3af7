// Two searches over the octree's cells: greedy A* (Brewer, Game AI Pro 3, chapter 21) and Lazy
// Theta* (Nash, Koenig and Tovey, AAAI 2010).
#include "runtime/fly/reference/methods.h"
#include "runtime/fly/reference/octree_cells.h"

// What the distance left counts for, against the distance gone.
#define GREEDY_WEIGHT 3.0F
#define THETA_WEIGHT 1.5F
// Greedy A* prefers large cells: a step costs this much more, divided by the side of its cell.
#define SIZE_BIAS 0.5F

// A search node's `key` is the low half of its cell, mixed with the high half. Its `detail` is the
// high half, with this flag if it sees its parent. Without the flag, the parent is a cell beside
// it.
enum { SEES_PARENT = 1 << (WENDI_CELL_BITS - 32) };
#define KEY_MIXER 0x9E3779B1U

// Each step can be undone, so the key and the detail name the cell.
WENDI_INLINE uint32_t key_of(wendi_open_cell cell) {
    uint32_t key = (uint32_t)cell + (uint32_t)(cell >> 32) * KEY_MIXER;
    return key ^ (key >> 16) * 0x9E37U % 0x10000;
}

WENDI_INLINE wendi_open_cell cell_of(const wendi_search_node* node) {
    uint32_t high = node->detail & (SEES_PARENT - 1U);
    return (uint64_t)high << 32 | (key_of(node->key) - high * KEY_MIXER);
}

WENDI_INLINE uint32_t find(const wendi_search* search, wendi_open_cell cell) {
    uint32_t key = key_of(cell);
    uint32_t index = wendi_search_match(search, wendi_search_bucket(search, key), key);
    while (index != WENDI_NONE && (search->nodes[index].detail & (SEES_PARENT - 1U)) != cell >> 32)
        index = wendi_search_match(search, search->nodes[index].next_in_bucket, key);
    return index;
}

WENDI_INLINE uint32_t add(wendi_search* search, wendi_open_cell cell) {
    uint32_t key = key_of(cell);
    uint32_t index = wendi_search_add(search, wendi_search_bucket(search, key), key);
    if (index != WENDI_NONE) search->nodes[index].detail = cell >> 32 & (SEES_PARENT - 1U);
    return index;
}

// What one expansion knows about the way that it extends.
typedef struct origin {
    wendi_f4 position, goal;
    wendi_open_tree* tree;
    wendi_open_cell goal_cell;
    float cost;
    uint32_t parent; // of the nodes that it opens
} origin;

// A cell's place is near the line to the goal, since the centre of a large one is far out of the
// way.
WENDI_INLINE wendi_f4 place_in(const origin* from, wendi_open_cell cell) {
    if (cell == from->goal_cell) return from->goal;
    wendi_open_cell_box box = wendi_box_of_cell(from->tree->stored, cell);
    if (wendi_cell_shift(cell) == 0) return box.low;
    wendi_f4 centre = wendi_f4_lerp(box.low, box.high, 0.5F);
    wendi_f4 line = wendi_f4_sub(from->goal, from->position);
    float along = wendi_f4_dot(wendi_f4_sub(centre, from->position), line) /
                  wendi_max_f32(wendi_f4_dot(line, line), 1);
    along = wendi_min_f32(wendi_max_f32(along, 0), 1);
    return wendi_f4_clamp(wendi_f4_lerp(from->position, from->goal, along), box.low, box.high);
}

// Returns false if the pool or the heap is full.
WENDI_INLINE bool offer(wendi_fly_query* query, const origin* from, wendi_open_cell cell,
                        uint32_t index) {
    wendi_search* search = &query->search;
    if (index != WENDI_NONE && search->nodes[index].closed) return true;
    wendi_f4 position = place_in(from, cell);
    float step = wendi_f4_distance(from->position, position), weight = THETA_WEIGHT;
    if (query->method == WEND_FLY_OCTREE) {
        weight = GREEDY_WEIGHT;
        step *= 1 + SIZE_BIAS / (float)(1 << wendi_cell_shift(cell));
    }
    float cost = from->cost + step;
    float priority = cost + weight * wendi_f4_distance(position, from->goal);
    if (index == WENDI_NONE) {
        index = add(search, cell);
        if (index == WENDI_NONE) return false;
    } else {
        const wendi_search_node* old = &search->nodes[index];
        float left = wendi_f4_distance(wendi_node_position(old), from->goal);
        if (priority >= old->cost + weight * left) return true;
    }
    query->work.spent += WENDI_OCTREE_OPEN_CYCLES;
    wendi_node_arrive(&search->nodes[index], position, cost, from->parent);
    return wendi_heap_push(&search->open, priority, index);
}

WENDI_INLINE float cost_through(const wendi_search_node* before, const wendi_search_node* node) {
    return before->cost + wendi_f4_distance(wendi_node_position(before), wendi_node_position(node));
}

// Theta* priced the node as if it saw its parent's parent. Makes that so if it does, and otherwise
// falls back on the best closed neighbour.
static void choose_parent(wendi_fly_query* query, wendi_search_node* node,
                          const wendi_cell_list* beside, const uint32_t* indices) {
    const wendi_search_node* nodes = query->search.nodes;
    if (node->parent == WENDI_NONE || nodes[node->parent].parent == WENDI_NONE) return;
    uint32_t ancestor = nodes[node->parent].parent;
    if (wendi_sees(&query->sight, wendi_node_position(node),
                   wendi_node_position(&nodes[ancestor]))) {
        node->parent = ancestor;
        node->detail |= SEES_PARENT;
        return;
    }
    node->cost = cost_through(&nodes[node->parent], node);
    for (uint32_t i = 0; i < beside->count; i++) {
        uint32_t index = indices[i];
        if (index == WENDI_NONE || !nodes[index].closed || wendi_cell_is_face(beside->cells[i]))
            continue;
        float cost = cost_through(&nodes[index], node);
        if (cost >= node->cost) continue;
        node->cost = cost;
        node->parent = index;
    }
}

static wend_status expand(wendi_fly_query* query, uint32_t index, origin* from) {
    wendi_search_node* nodes = query->search.nodes;
    wendi_open_cell cell = cell_of(&nodes[index]);
    wendi_cell_list beside;
    uint32_t indices[WENDI_MAX_CELL_NEIGHBOURS];
    wendi_cell_neighbours(from->tree, cell, &beside);
    for (uint32_t i = 0; i < beside.count; i++) indices[i] = find(&query->search, beside.cells[i]);
    query->work.spent += beside.count * WENDI_OCTREE_NEIGHBOUR_CYCLES;

    bool is_theta = query->method == WEND_FLY_THETA;
    if (wendi_cell_is_face(cell)) {
        // Its cells are neighbours of the node that opened it.
        index = nodes[index].parent;
    } else {
        if (is_theta) choose_parent(query, &nodes[index], &beside, indices);
        bool is_goal = cell == from->goal_cell;
        wendi_note_closed(query, index, is_goal);
        if (is_goal) return WEND_OK;
    }
    from->parent = index;
    if (is_theta && nodes[index].parent != WENDI_NONE) index = nodes[index].parent;
    from->position = wendi_node_position(&nodes[index]);
    from->cost = nodes[index].cost;
    for (uint32_t i = 0; i < beside.count; i++)
        if (!offer(query, from, beside.cells[i], indices[i])) return WEND_OUT_OF_NODES;
    return WEND_PENDING;
}

void wendi_octree_search_begin(wendi_fly_query* query, wendi_open_tree* tree) {
    wendi_search* search = &query->search;
    uint32_t index = add(search, wendi_open_cell_at(tree, query->start.voxel));
    wendi_node_arrive(&search->nodes[index], wendi_voxel_centre(query->start.voxel), 0, WENDI_NONE);
    wendi_heap_push(&search->open, 0, index);
}

wend_status wendi_octree_search_advance(wendi_fly_query* query, wendi_open_tree* tree) {
    wendi_search* search = &query->search;
    origin from = {.goal = wendi_voxel_centre(query->goal.voxel),
                   .tree = tree,
                   .goal_cell = wendi_open_cell_at(tree, query->goal.voxel)};
    wend_status status = WEND_PENDING;
    while (status == WEND_PENDING && !wendi_must_stop(&query->work)) {
        if (search->open.count == 0) return WEND_UNREACHABLE;
        uint32_t index = wendi_heap_pop(&search->open);
        query->work.spent += WENDI_OCTREE_POP_CYCLES;
        if (search->nodes[index].closed) continue;
        search->nodes[index].closed = 1;
        status = expand(query, index, &from);
    }
    return status;
}

// The line between two cells of different sizes may leave both. The way that does not runs straight
// out of the smaller, and bends as it enters the larger.
static wendi_f4 bend_between(const wendi_octree* tree, const wendi_search_node* a,
                             const wendi_search_node* b) {
    uint32_t shift_a = wendi_cell_shift(cell_of(a)), shift_b = wendi_cell_shift(cell_of(b));
    if (shift_a == shift_b) return wendi_node_position(a);
    wendi_open_cell_box larger = wendi_box_of_cell(tree, cell_of(shift_a > shift_b ? a : b));
    return wendi_f4_clamp(wendi_node_position(shift_a > shift_b ? b : a), larger.low, larger.high);
}

void wendi_octree_search_trace(wendi_fly_query* query, wendi_open_tree* tree) {
    const wendi_search_node* node = &query->search.nodes[query->closest];
    if (query->route.count == 0 && cell_of(node) == wendi_open_cell_at(tree, query->goal.voxel))
        wendi_polyline_add(&query->route, wendi_voxel_centre(query->goal.voxel));
    wendi_polyline_add(&query->route, wendi_node_position(node));
    if (node->parent != WENDI_NONE && !(node->detail & SEES_PARENT))
        wendi_polyline_add(&query->route,
                           bend_between(tree->stored, node, &query->search.nodes[node->parent]));
    query->work.spent += WENDI_OCTREE_TRACE_CYCLES;
    query->closest = node->parent;
}
