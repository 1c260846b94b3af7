// Branch and bound down the octree for 512 points at once. A squared distance to a box is a sum of
// one term for each axis, and a node's children need only try the rows of points that it may lower.
#include "runtime/fly/trace/voxel_clearance.h"

typedef struct lattice {
    const wendi_octree* tree;
    float places[3][8]; // of the points, along each axis
    float* squares;
    uint32_t rows_tried;
} lattice;

// The squared gaps between the points and a box, along each axis.
typedef struct gaps {
    float along[3][8];
} gaps;

typedef struct pending {
    uint64_t rows; // bit y + 8z
    wendi_node node;
    float distance;
} pending;

WENDI_INLINE void measure_axis(const float places[8], int32_t low, int32_t high, float squares[8]) {
    for (uint32_t i = 0; i < 8; i += 4) {
        wendi_f4 at = wendi_f4_load(places + i);
        wendi_f4 gap = wendi_f4_sub(
            at, wendi_f4_clamp(at, wendi_f4_splat((float)low), wendi_f4_splat((float)high)));
        wendi_f4_store(squares + i, wendi_f4_mul(gap, gap));
    }
}

WENDI_INLINE gaps gaps_to(const lattice* points, wendi_voxel corner, int32_t side) {
    gaps found;
    for (uint32_t axis = 0; axis < 3; axis++)
        measure_axis(points->places[axis], corner.at[axis],
                     wendi_clamp_i32(corner.at[axis] + side, 0, points->tree->counts[axis]),
                     found.along[axis]);
    return found;
}

WENDI_INLINE uint64_t rows_in_reach(lattice* points, const gaps* box, uint64_t rows) {
    wendi_f4 left = wendi_f4_load(box->along[0]), right = wendi_f4_load(box->along[0] + 4);
    uint64_t kept = 0;
    points->rows_tried += wendi_count_bits(rows);
    for (; rows; rows &= rows - 1) {
        size_t row = wendi_lowest_bit(rows);
        const float* squares = points->squares + 8 * row;
        wendi_f4 across = wendi_f4_splat(box->along[1][row & 7] + box->along[2][row >> 3]);
        wendi_f4 change =
            wendi_f4_min(wendi_f4_sub(wendi_f4_add(left, across), wendi_f4_load(squares)),
                         wendi_f4_sub(wendi_f4_add(right, across), wendi_f4_load(squares + 4)));
        kept |= (uint64_t)wendi_f4_any_negative(change) << row;
    }
    return kept;
}

WENDI_INLINE void lower_rows(lattice* points, const gaps* box, uint64_t rows) {
    points->rows_tried += wendi_count_bits(rows);
    for (; rows; rows &= rows - 1) {
        size_t row = wendi_lowest_bit(rows);
        wendi_f4 across = wendi_f4_splat(box->along[1][row & 7] + box->along[2][row >> 3]);
        for (uint32_t i = 0; i < 8; i += 4) {
            float* squares = points->squares + 8 * row + i;
            wendi_f4 sums = wendi_f4_add(wendi_f4_load(box->along[0] + i), across);
            wendi_f4_store(squares, wendi_f4_min(sums, wendi_f4_load(squares)));
        }
    }
}

static void lower_to_leaf(lattice* points, wendi_voxel corner, uint64_t leaf, uint64_t rows) {
    static const uint64_t first_slabs[3] = {0x1111111111111111, 0x000F000F000F000F, 0xFFFF};
    // A voxel is never the nearest if it has a neighbour on the side where all the points are.
    uint64_t hidden = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        uint32_t stride = 1U << 2 * axis;
        for (int32_t place = points->tree->counts[axis] - corner.at[axis]; place < 4; place++)
            leaf &= ~(first_slabs[axis] << (uint32_t)place * stride);
        if (points->places[axis][7] < (float)(corner.at[axis] + 1))
            hidden |= leaf << stride & ~first_slabs[axis];
        else if (points->places[axis][0] > (float)(corner.at[axis] + 3))
            hidden |= (leaf & ~first_slabs[axis]) >> stride;
    }
    for (leaf &= ~hidden; leaf; leaf &= leaf - 1) {
        gaps voxel = gaps_to(points, wendi_leaf_voxel(corner, wendi_lowest_bit(leaf)), 1);
        lower_rows(points, &voxel, rows);
    }
}

// Pushes a branch's children so that the one nearest the points' middle is on top.
static pending* push_children(const lattice* points, uint32_t index, uint64_t rows, pending* top) {
    const wendi_branch* branch = &points->tree->branches[index];
    float halves[3][2], side = (float)(4 << branch->layer);
    for (uint32_t axis = 0; axis < 3; axis++) {
        float offset = points->places[axis][4] - (float)branch->corner[axis];
        halves[axis][0] = (offset - side / 2) * (offset - side / 2);
        halves[axis][1] = (offset - side * 1.5F) * (offset - side * 1.5F);
    }
    const pending* first = top;
    for (uint32_t left = branch->children.mixed | branch->children.solid; left; left &= left - 1) {
        uint32_t slot = wendi_lowest_bit(left);
        float distance = halves[0][slot & 1] + halves[1][slot >> 1 & 1] + halves[2][slot >> 2];
        pending* at = top++;
        for (; at > first && at[-1].distance < distance; at--) *at = at[-1];
        *at = (pending){rows, index * 8 + slot, distance};
    }
    return top;
}

void wendi_lower_to_voxels(const wendi_octree* tree, wendi_voxel first, int32_t step,
                           float squares[WENDI_BLOCK_VOXELS], wendi_work* work) {
    lattice points = {.tree = tree};
    points.squares = squares;
    for (uint32_t axis = 0; axis < 3; axis++)
        for (int32_t i = 0; i < 8; i++)
            points.places[axis][i] = (float)(first.at[axis] + step * i) + 0.5F;
    pending stack[7 * WENDI_MAX_LAYERS + 1];
    uint32_t nodes = 0;
    for (pending* top = push_children(&points, 0, UINT64_MAX, stack); top > stack; nodes++) {
        pending next = *--top;
        wendi_voxel corner = wendi_node_corner(tree, next.node);
        int32_t side = wendi_node_side(tree, next.node);
        gaps box = gaps_to(&points, corner, side);
        uint64_t rows = rows_in_reach(&points, &box, next.rows);
        if (!rows) continue;
        if (wendi_node_is_solid(tree, next.node))
            lower_rows(&points, &box, rows);
        else if (side == 4)
            lower_to_leaf(&points, corner, tree->leaves[wendi_node_content(tree, next.node)], rows);
        else
            top = push_children(&points, wendi_node_content(tree, next.node), rows, top);
    }
    work->spent += (uint64_t)nodes * WENDI_DISTANCE_NODE_CYCLES +
                   (uint64_t)points.rows_tried * WENDI_DISTANCE_ROW_CYCLES;
}

wendi_block wendi_beyond_voxels(const wendi_octree* tree, wendi_voxel corner, float square,
                                float slack, wendi_work* work) {
    work->spent += WENDI_OPEN_BLOCK_CYCLES;
    if (0.25F - slack > square) return wendi_block_free(tree, corner);
    float squares[WENDI_BLOCK_VOXELS];
    for (uint32_t i = 0; i < WENDI_BLOCK_VOXELS; i++) squares[i] = square * 1.001F + 1;
    wendi_lower_to_voxels(tree, corner, 1, squares, work);
    wendi_block open = wendi_block_in_bounds(tree->counts, corner);
    for (uint32_t i = 0; i < WENDI_BLOCK_VOXELS; i += 4) {
        wendi_f4 room = wendi_f4_sub(wendi_f4_load(squares + i), wendi_f4_splat(slack));
        open.planes[i / 64] &=
            ~((uint64_t)wendi_f4_at_most(room, wendi_f4_splat(square)) << i % 64);
    }
    return open;
}

bool wendi_has_leaf_within(const wendi_octree* tree, wendi_f4 low, wendi_f4 high, float square,
                           wendi_work* work) {
    uint32_t stack[7 * WENDI_MAX_LAYERS + 1] = {0};
    for (uint32_t count = 1; count > 0;) {
        uint32_t index = stack[--count];
        const wendi_branch* branch = &tree->branches[index];
        for (uint32_t left = branch->children.mixed | branch->children.solid; left;
             left &= left - 1) {
            wendi_node node = index * 8 + wendi_lowest_bit(left);
            wendi_voxel corner = wendi_node_corner(tree, node);
            wendi_f4 first =
                wendi_i4_to_f4(wendi_i4_set(corner.at[0], corner.at[1], corner.at[2], 0));
            wendi_f4 last = wendi_f4_add(first, wendi_f4_splat((float)wendi_node_side(tree, node)));
            wendi_f4 gap =
                wendi_f4_max(wendi_f4_max(wendi_f4_sub(first, high), wendi_f4_sub(low, last)),
                             wendi_f4_splat(0));
            work->spent += WENDI_LEAF_WITHIN_CYCLES;
            if (wendi_f4_dot(gap, gap) > square) continue;
            if (branch->layer == 0 || wendi_node_is_solid(tree, node)) return true;
            stack[count++] = wendi_node_content(tree, node);
        }
    }
    return false;
}
