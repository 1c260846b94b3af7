// Branch and bound down the octree for 512 points at once. A node's children need only try the
// octants of points that it may lower.
#include "runtime/fly/trace/voxel_clearance.h"

#include "runtime/fly/trace/beam.h"
#include "runtime/fly/trace/dilation.h"
#include "runtime/fly/trace/lattice.h"

typedef struct pending {
    wendi_node node;
    uint32_t octants;
    float distance;
} pending;

WENDI_INLINE wendi_f4 place_of(wendi_voxel voxel) {
    return wendi_i4_to_f4(wendi_i4_set(voxel.at[0], voxel.at[1], voxel.at[2], 0));
}

WENDI_INLINE wendi_f4 offset_of(uint32_t bit) {
    return wendi_i4_to_f4(wendi_i4_from_bytes(wendi_cell_offsets[bit]));
}

static const uint64_t first_slabs[3] = {0x1111111111111111, 0x000F000F000F000F, 0xFFFF};

// Takes the leaf's voxels in boxes, each grown from the first that is left.
static void lower_to_leaf(const wendi_octree* tree, wendi_voxel_lattice* points, wendi_voxel corner,
                          uint64_t leaf, uint32_t octants) {
    if (!wendi_in_bounds(tree, wendi_leaf_voxel(corner, 63)))
        leaf &= wendi_leaf_in_bounds(tree, corner);
    // A voxel is never the nearest if it has a neighbour on the side where all the points are.
    static const uint32_t low_halves[3] = {0x55, 0x33, 0x0F};
    uint64_t hidden = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        uint32_t stride = 1U << 2 * axis;
        if (points->places[axis][octants & ~low_halves[axis] ? 7 : 3] <
            (float)(corner.at[axis] + 1))
            hidden |= leaf << stride & ~first_slabs[axis];
        else if (points->places[axis][octants & low_halves[axis] ? 0 : 4] >
                 (float)(corner.at[axis] + 3))
            hidden |= (leaf & ~first_slabs[axis]) >> stride;
    }
    for (uint64_t left = leaf & ~hidden; left;) {
        uint32_t first = wendi_lowest_bit(left);
        uint64_t box = 1ULL << first;
        for (uint32_t axis = 0; axis < 3; axis++) {
            uint32_t stride = 1U << 2 * axis;
            while (!(box & first_slabs[axis] << 3 * stride) && !(box << stride & ~leaf))
                box |= box << stride;
        }
        left &= ~box;
        wendi_f4 last = wendi_f4_add(place_of(corner), offset_of(wendi_highest_bit(box)));
        wendi_lower_to_box(points, wendi_f4_add(place_of(corner), offset_of(first)),
                           wendi_f4_add(last, wendi_f4_splat(1)), octants);
    }
}

// The least box round a leaf's voxels, from its corner.
WENDI_INLINE void bound_leaf(uint64_t leaf, wendi_f4* low, wendi_f4* high) {
    uint32_t plane = (uint32_t)(leaf | leaf >> 32);
    plane = (plane | plane >> 16) & 0xFFFF;
    uint32_t row = plane | plane >> 8;
    row = (row | row >> 4) & 15;
    uint32_t first =
        (wendi_lowest_bit(leaf) & 48) | (wendi_lowest_bit(plane) & 12) | wendi_lowest_bit(row);
    uint32_t last =
        (wendi_highest_bit(leaf) & 48) | (wendi_highest_bit(plane) & 12) | wendi_highest_bit(row);
    *high = wendi_f4_add(wendi_f4_add(*low, offset_of(last)), wendi_f4_splat(1));
    *low = wendi_f4_add(*low, offset_of(first));
}

// Pushes a branch's children so that the one nearest the points' middle is on top.
static pending* push_children(const wendi_octree* tree, const wendi_voxel_lattice* points,
                              uint32_t index, uint32_t octants, pending* top) {
    const wendi_branch* branch = &tree->branches[index];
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
        *at = (pending){index * 8 + slot, octants, distance};
    }
    return top;
}

static void measure(const wendi_octree* tree, wendi_voxel_lattice* points, wendi_voxel first,
                    int32_t step, float most, wendi_work* work) {
    wendi_lattice_begin(points, first, step, most);
    wendi_f4 bounds = place_of((wendi_voxel){{tree->counts[0], tree->counts[1], tree->counts[2]}});
    pending stack[7 * WENDI_MAX_LAYERS + 1];
    uint32_t nodes = 0;
    for (pending* top = push_children(tree, points, 0, 255, stack); top > stack; nodes++) {
        pending next = *--top;
        wendi_voxel corner = wendi_node_corner(tree, next.node);
        int32_t side = wendi_node_side(tree, next.node);
        wendi_f4 low = place_of(corner),
                 high = wendi_f4_min(wendi_f4_add(low, wendi_f4_splat((float)side)), bounds);
        uint32_t octants = next.octants & wendi_octants_near(points, low, high);
        if (!octants) continue;
        if (wendi_node_is_solid(tree, next.node)) {
            wendi_lower_to_box(points, low, high, octants);
            wendi_renew_tops(points, octants);
            continue;
        }
        uint32_t content = wendi_node_content(tree, next.node);
        uint64_t leaf = side == 4 ? tree->leaves[content] : 0;
        if (leaf) bound_leaf(leaf, &low, &high);
        // Bounds tell enough about a node that is much larger than the lattice.
        if (side <= 16 * step) octants = wendi_octants_lowered(points, low, high, octants);
        if (!octants) continue;
        if (side > 4) {
            top = push_children(tree, points, content, octants, top);
            continue;
        }
        lower_to_leaf(tree, points, corner, leaf, octants);
        wendi_renew_tops(points, octants);
    }
    work->spent += (uint64_t)nodes * WENDI_DISTANCE_NODE_CYCLES +
                   (uint64_t)points->octants_tried * WENDI_DISTANCE_OCTANT_CYCLES;
}

void wendi_measure_voxels(const wendi_octree* tree, wendi_voxel first, int32_t step, float most,
                          float squares[WENDI_BLOCK_VOXELS], wendi_work* work) {
    wendi_voxel_lattice points = {.settled = -1};
    points.squares = squares;
    measure(tree, &points, first, step, ceilf(most), work);
    for (uint32_t i = 0; i < WENDI_BLOCK_VOXELS; i++) squares[i] = wendi_min_f32(squares[i], most);
}

static wendi_block near_by_measure(const wendi_octree* tree, wendi_voxel corner, float square,
                                   wendi_work* work) {
    float squares[WENDI_BLOCK_VOXELS];
    wendi_voxel_lattice points = {.squares = squares, .settled = square};
    measure(tree, &points, corner, 1, square + wendi_max_f32(0.25F, square * 0x1p-22F), work);
    wendi_block near = {{0}};
    for (uint32_t z = 0; z < WENDI_BLOCK_SIDE; z++)
        for (uint32_t i = 0; i < 64; i += 4)
            near.planes[z] |= (uint64_t)wendi_f4_at_most(wendi_f4_load(&squares[64 * z + i]),
                                                         wendi_f4_splat(square))
                              << i;
    return near;
}

wendi_block wendi_beyond_voxels(const wendi_octree* tree, wendi_voxel corner, float square,
                                float slack, wendi_work* work) {
    work->spent += WENDI_OPEN_BLOCK_CYCLES;
    float quarters = floorf(4 * square) + 4 * slack;
    if (quarters < 1) return wendi_block_free(tree, corner);
    wendi_block near = quarters < WENDI_DILATION_LIMIT
                           ? wendi_dilate_block(tree, corner, (int32_t)quarters, work)
                           : near_by_measure(tree, corner, quarters / 4, work);
    wendi_block open = wendi_block_in_bounds(tree->counts, corner);
    for (uint32_t z = 0; z < WENDI_BLOCK_SIDE; z++) open.planes[z] &= ~near.planes[z];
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
