#include "bake/core/box_tree.h"

#include "platform/simd.h"

// A search takes its first nodes in the order that they came, so that none waits for the one
// before. Then it goes by depth: each level uses up a bit of the keys, and leaves three branches
// waiting.
enum { AXIS_BITS = 12, QUEUED = 256, MOST_WAITING = QUEUED + 3 * 64 + 8 };

static const wendi_tree_box no_box = {{INFINITY, INFINITY, INFINITY},
                                      {-INFINITY, -INFINITY, -INFINITY}};

static void add_box(wendi_tree_box* all, const wendi_tree_box* box) {
    for (uint32_t axis = 0; axis < 3; axis++) {
        all->low[axis] = wendi_min_f32(all->low[axis], box->low[axis]);
        all->high[axis] = wendi_max_f32(all->high[axis], box->high[axis]);
    }
}

uint64_t* wendi_order_boxes(wendi_pool* pool, const wendi_tree_box* boxes, uint32_t count) {
    uint64_t* keys = WENDI_NEW(pool, uint64_t, count);
    if (!keys) return NULL;
    wendi_tree_box all = no_box;
    for (uint32_t i = 0; i < count; i++) add_box(&all, &boxes[i]);
    float side = 1;
    for (uint32_t axis = 0; axis < 3; axis++)
        side = wendi_max_f32(side, all.high[axis] - all.low[axis]);
    float scale = ((1 << AXIS_BITS) - 1) / (2 * side);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t at[3];
        for (uint32_t axis = 0; axis < 3; axis++)
            at[axis] = (uint32_t)(scale * ((boxes[i].low[axis] - all.low[axis]) +
                                           (boxes[i].high[axis] - all.low[axis])));
        uint64_t place = (uint64_t)wendi_morton(at[0] >> 2, at[1] >> 2, at[2] >> 2) << 6 |
                         wendi_morton(at[0] & 3, at[1] & 3, at[2] & 3);
        keys[i] = place << WENDI_BOX_INDEX_BITS | i;
    }
    return wendi_sort(pool, keys, count, WENDI_BOX_INDEX_BITS) ? keys : NULL;
}

typedef struct builder {
    const wendi_tree_box* boxes;
    const uint64_t* keys;
    wendi_box_tree* tree;
} builder;

// The first key that has the highest bit in which some two or more differ.
static uint32_t find_split(const uint64_t* keys, uint32_t first, uint32_t end) {
    uint64_t bit = 1ULL << wendi_highest_bit(keys[first] ^ keys[end - 1]);
    for (uint32_t count = end - first; count > 1; count -= count / 2)
        first += keys[first + count / 2] & bit ? 0 : count / 2;
    return first + 1;
}

// Adds a node over some keys, and returns its box.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than a key has bits
static wendi_tree_box add_node(const builder* b, uint32_t first, uint32_t end) {
    uint32_t starts[5] = {first, end}, count = end > first;
    for (; count && count < 4 && count < end - first; count++) {
        uint32_t widest = 0;
        for (uint32_t k = 1; k < count; k++)
            if (starts[k + 1] - starts[k] > starts[widest + 1] - starts[widest]) widest = k;
        for (uint32_t k = count; k > widest; k--) starts[k + 1] = starts[k];
        starts[widest + 1] = end - first <= 4
                                 ? starts[widest] + 1
                                 : find_split(b->keys, starts[widest], starts[widest + 2]);
    }
    wendi_tree_node* node = &b->tree->items[b->tree->count++];
    wendi_tree_box all = no_box;
    node->leaves = 0;
    for (uint32_t k = 0; k < 4; k++) {
        wendi_tree_box box = no_box;
        if (k < count && starts[k + 1] - starts[k] == 1) {
            uint32_t index = wendi_box_of_key(b->keys[starts[k]]);
            node->children[k] = index;
            node->leaves |= 1U << k;
            box = b->boxes[index];
        } else if (k < count) {
            node->children[k] = b->tree->count;
            box = add_node(b, starts[k], starts[k + 1]);
        }
        for (uint32_t axis = 0; axis < 3; axis++) {
            node->low[axis][k] = box.low[axis];
            node->high[axis][k] = box.high[axis];
        }
        add_box(&all, &box);
    }
    return all;
}

bool wendi_build_box_tree(wendi_pool* pool, const wendi_tree_box* boxes, uint32_t count,
                          wendi_box_tree* tree) {
    builder b = {boxes, wendi_order_boxes(pool, boxes, count), tree};
    *tree = (wendi_box_tree){0};
    // Only a node with no other below it has fewer than four branches.
    if (!b.keys || !WENDI_RESERVE(pool, *tree, count - count / 3 + 1)) return false;
    add_node(&b, 0, count);
    wendi_release(pool, b.keys);
    return true;
}

// Writes four places, and returns how many are branches that the bits stand for. A branch is four
// times its node plus its lane.
WENDI_INLINE uint32_t list_branches(uint32_t* places, uint32_t node, uint32_t bits) {
    static const uint32_t lanes[16] = {0,     0,       0x1,     0x100,    0x2,   0x200,
                                       0x201, 0x20100, 0x3,     0x300,    0x301, 0x30100,
                                       0x302, 0x30200, 0x30201, 0x3020100};
    int32_t first = (int32_t)(4 * node);
    wendi_i4_store((int32_t*)places, wendi_i4_add(wendi_i4_set(first, first, first, first),
                                                  wendi_i4_from_bytes(lanes[bits])));
    return wendi_count_bits(bits);
}

bool wendi_find_boxes(wendi_pool* pool, const wendi_box_tree* tree, wendi_tree_box box,
                      wendi_indices* found) {
    wendi_f4 low[3], high[3];
    for (uint32_t axis = 0; axis < 3; axis++) {
        low[axis] = wendi_f4_splat(box.low[axis]);
        high[axis] = wendi_f4_splat(box.high[axis]);
    }
    const wendi_tree_node* nodes = tree->items;
    uint32_t waiting[MOST_WAITING], first = 0, count = 0, total = 0;
    for (uint32_t index = 0;;) {
        const wendi_tree_node* node = &nodes[index];
        found->count = total;
        if (!WENDI_RESERVE(pool, *found, 4)) return false;
        wendi_f4 gaps[3];
        for (uint32_t axis = 0; axis < 3; axis++)
            gaps[axis] = wendi_f4_max(wendi_f4_sub(wendi_f4_load(node->low[axis]), high[axis]),
                                      wendi_f4_sub(low[axis], wendi_f4_load(node->high[axis])));
        uint32_t met = wendi_f4_at_most(wendi_f4_max(wendi_f4_max(gaps[0], gaps[1]), gaps[2]),
                                        wendi_f4_splat(0)),
                 leaves = met & node->leaves;
        total += list_branches(found->items + total, index, leaves);
        count += list_branches(waiting + count, index, met ^ leaves);
        if (first == count) break;
        uint32_t branch = waiting[count < QUEUED ? first++ : --count];
        index = nodes[branch / 4].children[branch % 4];
    }
    for (uint32_t* item = found->items; item < found->items + total; item++)
        *item = nodes[*item / 4].children[*item % 4];
    found->count = total;
    return true;
}
