#include "runtime/fly/trace/clearance.h"

#include "runtime/fly/solids/distances.h"
#include "runtime/fly/trace/voxel_clearance.h"
#include "runtime/format/flight/grown.h"

// Far enough to tell whether a surface touches a voxel.
#define PAST_TOUCHED_SQUARE (WENDI_TOUCHED_SQUARE + 0.01F)

// The points of a lattice whose voxels are in bounds and blocked.
static wendi_block blocked_points(const wendi_octree* tree, wendi_voxel first, int32_t step) {
    wendi_block blocked = {{0}};
    if (wendi_in_bounds(tree, first)) {
        wendi_node node = wendi_node_at(tree, first);
        wendi_voxel corner = wendi_node_corner(tree, node);
        bool is_open = !wendi_node_is_mixed(tree, node) && !wendi_node_is_solid(tree, node);
        for (uint32_t axis = 0; axis < 3; axis++)
            is_open &= first.at[axis] + 7 * step < corner.at[axis] + wendi_node_side(tree, node);
        if (is_open) return blocked;
        if (step == 1 && wendi_block_index(first) == 0) {
            wendi_block free_voxels = wendi_block_free(tree, first);
            blocked = wendi_block_in_bounds(tree->counts, first);
            for (uint32_t z = 0; z < WENDI_BLOCK_SIDE; z++)
                blocked.planes[z] &= ~free_voxels.planes[z];
            return blocked;
        }
    }
    for (uint32_t i = 0; i < WENDI_BLOCK_VOXELS; i++) {
        wendi_voxel voxel = first;
        for (uint32_t axis = 0; axis < 3; axis++)
            voxel.at[axis] += step * (int32_t)(i >> 3 * axis & 7);
        if (wendi_in_bounds(tree, voxel) && !wendi_is_free(tree, voxel))
            wendi_block_add(&blocked, i);
    }
    return blocked;
}

// A blocked voxel that no surface touches is solid.
static void clear_untouched(const wendi_block* blocked, float squares[WENDI_BLOCK_VOXELS]) {
    for (uint32_t z = 0; z < WENDI_BLOCK_SIDE; z++)
        for (uint64_t left = blocked->planes[z]; left; left &= left - 1) {
            float* square = &squares[64 * z + wendi_lowest_bit(left)];
            *square = *square > WENDI_TOUCHED_SQUARE ? 0 : *square;
        }
}

// Sets the squares to `most`, but those of blocked voxels to `most_blocked`.
static void set_squares(const wendi_block* blocked, float most, float most_blocked,
                        float squares[WENDI_BLOCK_VOXELS]) {
    float rows[16][4];
    for (uint32_t i = 0; i < 64; i++) rows[i / 4][i % 4] = i / 4 >> i % 4 & 1 ? most_blocked : most;
    for (uint32_t z = 0; z < WENDI_BLOCK_SIDE; z++)
        for (uint32_t i = 0; i < 64; i += 4)
            wendi_f4_store(&squares[64 * z + i], wendi_f4_load(rows[blocked->planes[z] >> i & 15]));
}

// Where a point has all the room that one tree can give, the next may give it more.
static void widen_by_grown(const wendi_flight* flight, wendi_voxel first, int32_t step, float reach,
                           float squares[WENDI_BLOCK_VOXELS], wendi_work* work) {
    for (uint32_t index = 1; index <= flight->grown_count; index++) {
        float from = wendi_handover(flight, index - 1), growth = wendi_grown_by(flight, index);
        float beyond[WENDI_BLOCK_VOXELS];
        wendi_measure_voxels(wendi_grown_tree(flight, index), first, step, reach * reach, beyond,
                             work);
        for (uint32_t i = 0; i < WENDI_BLOCK_VOXELS; i++) {
            // Rounded down, so as never to promise more than that tree's own test gives.
            if (squares[i] < from * from * (1 - 0x1p-19F)) continue;
            float room = wendi_min_f32(beyond[i] > 0 ? growth + sqrtf(beyond[i]) : from, reach);
            squares[i] = room * room * (1 - 0x1p-20F);
        }
    }
}

void wendi_measure_clearances(const wendi_flight* flight, wendi_voxel first, int32_t step,
                              float reach, float squares[WENDI_BLOCK_VOXELS], wendi_work* work) {
    if (flight->solids.nodes) {
        wendi_block blocked = blocked_points(&flight->tree, first, step);
        set_squares(&blocked, reach * reach, PAST_TOUCHED_SQUARE, squares);
        wendi_lower_to_solids(&flight->solids, first, step, 0, squares, work);
        clear_untouched(&blocked, squares);
        for (uint32_t i = 0; i < WENDI_BLOCK_VOXELS; i++)
            squares[i] = wendi_min_f32(squares[i], reach * reach);
        return;
    }
    wendi_measure_voxels(&flight->tree, first, step, reach * reach, squares, work);
    widen_by_grown(flight, first, step, reach, squares, work);
}

// Along an axis, the distance from a voxel is least at one of the centres.
float wendi_step_slack(const wendi_flight* flight) {
    return flight->solids.nodes ? WENDI_SOLIDS_SLACK : 0;
}

static wendi_block beyond_solids(const wendi_flight* flight, wendi_voxel corner, float square,
                                 wendi_work* work) {
    float squares[WENDI_BLOCK_VOXELS], needed = square + WENDI_SOLIDS_SLACK;
    wendi_block blocked = blocked_points(&flight->tree, corner, 1);
    bool closes_blocked = WENDI_TOUCHED_SQUARE - WENDI_SOLIDS_SLACK <= square;
    set_squares(&blocked, needed * (1 + 0x1p-20F), closes_blocked ? 0 : PAST_TOUCHED_SQUARE,
                squares);
    wendi_lower_to_solids(&flight->solids, corner, 1, needed * (1 - 0x1p-20F), squares, work);
    if (!closes_blocked) clear_untouched(&blocked, squares);
    wendi_block open = wendi_block_in_bounds(flight->tree.counts, corner);
    for (uint32_t z = 0; z < WENDI_BLOCK_SIDE; z++) {
        uint64_t closed = 0;
        for (uint32_t i = 0; i < 64; i += 4) {
            wendi_f4 left = wendi_f4_sub(wendi_f4_load(&squares[64 * z + i]),
                                         wendi_f4_splat(WENDI_SOLIDS_SLACK));
            closed |= (uint64_t)wendi_f4_at_most(left, wendi_f4_splat(square)) << i;
        }
        open.planes[z] &= ~closed;
    }
    work->spent += WENDI_GAUGE_CYCLES;
    return open;
}

wendi_block wendi_open_voxels(const wendi_flight* flight, wendi_voxel corner, float radius,
                              wendi_work* work) {
    wendi_wall_rule walls = wendi_wall_rule_for(flight, radius);
    float reach = walls.radius + WENDI_SKIN;
    if (flight->solids.nodes) return beyond_solids(flight, corner, reach * reach, work);
    return wendi_beyond_voxels(walls.tree, corner, reach * reach, wendi_step_slack(flight), work);
}

float wendi_gap_to_spill(const wendi_flight* flight, wendi_voxel first, wendi_voxel last) {
    float gap = INFINITY;
    for (uint32_t faces = flight->solids.spills; faces; faces &= faces - 1) {
        uint32_t face = wendi_lowest_bit(faces), axis = face / 2;
        int32_t between = face & 1 ? flight->tree.counts[axis] - 1 - last.at[axis] : first.at[axis];
        gap = wendi_min_f32(gap, (float)(between > 0 ? between : 0) + 0.5F);
    }
    return gap;
}

wendi_block wendi_plainly_open_voxels(const wendi_flight* flight, wendi_voxel corner, float radius,
                                      wendi_work* work) {
    float reach = radius + WENDI_SKIN;
    if (wendi_gap_to_spill(flight, corner, wendi_block_voxel(corner, WENDI_BLOCK_VOXELS - 1)) <=
        reach)
        return wendi_open_voxels(flight, corner, radius, work);
    return wendi_beyond_voxels(&flight->tree, corner, reach * reach, 0, work);
}
