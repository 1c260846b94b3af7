#include "runtime/fly/trace/box_gap.h"

typedef struct gauge {
    wendi_voxel_span box, among;
} gauge;

// Along one axis, to a run of voxels. Infinite if none of them counts.
WENDI_INLINE float gap_squared(const gauge* query, uint32_t axis, int32_t first, int32_t count) {
    int32_t last = first + count - 1;
    if (first < query->among.first.at[axis]) first = query->among.first.at[axis];
    if (last > query->among.last.at[axis]) last = query->among.last.at[axis];
    if (first > last) return INFINITY;
    int32_t above = first - query->box.last.at[axis], below = query->box.first.at[axis] - last;
    float gap = wendi_max_f32((float)(above > below ? above : below) - 0.5F, 0);
    return gap * gap;
}

static float leaf_gap_squared(const gauge* query, wendi_voxel corner, uint64_t blocked,
                              float most) {
    float gaps[3][4];
    for (uint32_t axis = 0; axis < 3; axis++)
        for (int32_t i = 0; i < 4; i++)
            gaps[axis][i] = gap_squared(query, axis, corner.at[axis] + i, 1);
    for (; blocked; blocked &= blocked - 1) {
        uint32_t at = wendi_lowest_bit(blocked);
        most = wendi_min_f32(most, gaps[0][at & 3] + gaps[1][at >> 2 & 3] + gaps[2][at >> 4]);
    }
    return most;
}

float wendi_box_gap_squared(const wendi_octree* tree, wendi_voxel_span box, wendi_voxel_span among,
                            float most, wendi_work* work) {
    const gauge query = {box, among};
    uint32_t stack[7 * WENDI_MAX_LAYERS + 1] = {0};
    for (uint32_t depth = 1; depth > 0;) {
        uint32_t index = stack[--depth];
        const wendi_branch* branch = &tree->branches[index];
        int32_t side = 4 << branch->layer;
        float gaps[3][2];
        for (uint32_t axis = 0; axis < 3; axis++)
            for (int32_t i = 0; i < 2; i++)
                gaps[axis][i] = gap_squared(&query, axis, branch->corner[axis] + i * side, side);
        work->spent += WENDI_GAP_BRANCH_CYCLES;
        for (uint32_t left = branch->children.mixed | branch->children.solid; left;
             left &= left - 1) {
            uint32_t slot = wendi_lowest_bit(left);
            float square = gaps[0][slot & 1] + gaps[1][slot >> 1 & 1] + gaps[2][slot >> 2];
            wendi_node node = 8 * index + slot;
            if (square >= most) continue;
            if (wendi_node_is_solid(tree, node)) {
                most = square;
            } else if (branch->layer > 0) {
                stack[depth++] = wendi_node_content(tree, node);
            } else {
                work->spent += WENDI_GAP_LEAF_CYCLES;
                most = leaf_gap_squared(&query, wendi_node_corner(tree, node),
                                        tree->leaves[wendi_node_content(tree, node)], most);
            }
        }
    }
    return most;
}
