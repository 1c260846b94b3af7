#include "runtime/gates/rim_gates.h"

#include "runtime/fly/trace/clearance.h"

#define FIRST_ROW 0xFFULL

void wendi_begin_rim_scan(wendi_rim_scan* scan, const wendi_flier* flier,
                          const wendi_tiling* tiling, wendi_cell cell, uint32_t face) {
    const wendi_flight* flight = flier->flight;
    wendi_exact corner = wendi_cell_corner_of(tiling, cell), low, high;
    for (uint32_t axis = 0; axis < 3; axis++) {
        scan->offset.at[axis] = flight->corner[axis] - corner.at[axis];
        low.at[axis] = 0.25 - scan->offset.at[axis] / flight->voxel_size;
        high.at[axis] = low.at[axis] + tiling->side / flight->voxel_size;
    }
    low.at[face / 2] = high.at[face / 2] = (face & 1 ? high : low).at[face / 2];
    scan->face = face;
    scan->piece_count = 0;
    scan->next = scan->first = wendi_voxel_at(&flight->tree, low);
    scan->last = wendi_voxel_at(&flight->tree, high);
    scan->scale = wendi_gate_scale_along(tiling, 0);
}

// 0 for u, and 1 for v.
static uint32_t axis_of(const wendi_rim_scan* scan, uint32_t along) {
    return (scan->face / 2 + 1 + along) % 3;
}

static uint64_t open_voxels_on_face(const wendi_rim_scan* scan, const wendi_flier* flier,
                                    wendi_voxel corner, wendi_work* work) {
    work->spent += 2 * (uint64_t)WENDI_SPLIT_BLOCK_CYCLES;
    wendi_block open = wendi_open_voxels(flier->flight, corner, (float)flier->radius, work);
    wendi_airspace_carve(&flier->airspace, corner, &open, work);
    uint64_t voxels = 0;
    for (int32_t i = 0; i < 64; i++) {
        wendi_voxel voxel = scan->first;
        bool is_on_face = true;
        for (uint32_t k = 0; k < 2; k++) {
            uint32_t axis = axis_of(scan, k);
            voxel.at[axis] = corner.at[axis] + (i >> 3 * k & 7);
            is_on_face &=
                voxel.at[axis] >= scan->first.at[axis] && voxel.at[axis] <= scan->last.at[axis];
        }
        voxels |= (uint64_t)(is_on_face && wendi_block_has(&open, wendi_block_index(voxel))) << i;
    }
    return voxels;
}

// Its hub is as deep in the piece as any, and its `node` says how deep.
static wendi_gate gate_of(const wendi_rim_scan* scan, const wendi_rim_piece* piece,
                          double voxel_size) {
    const uint64_t edges = WENDI_FIRST_COLUMN * 0x81 | FIRST_ROW | FIRST_ROW << 56;
    wendi_gate gate = {
        .width = UINT16_MAX, .face = (uint8_t)scan->face, .area = WEND_MAX_AREAS, .rate = 1};
    uint64_t core = piece->voxels, lines[2] = {0, 0};
    for (uint64_t inner; (inner = core & ~wendi_plane_spread(~core) & ~edges); core = inner)
        gate.node += 64;
    for (uint64_t left = piece->voxels; left; left &= left - 1, gate.node++)
        for (uint32_t k = 0; k < 2; k++) lines[k] |= 1U << (wendi_lowest_bit(left) >> 3 * k & 7);
    for (uint32_t k = 0; k < 2; k++) {
        double base = scan->offset.at[axis_of(scan, k)] + piece->corner[k] * voxel_size;
        const uint32_t ends[2] = {wendi_lowest_bit(lines[k]), wendi_highest_bit(lines[k]) + 1};
        uint16_t steps[2];
        for (uint32_t i = 0; i < 2; i++)
            steps[i] = (uint16_t)wendi_min_f64(
                wendi_max_f64((base + ends[i] * voxel_size - scan->scale.least) / scan->scale.step,
                              0),
                UINT16_MAX);
        gate.hub[k] = (float)(base + ((wendi_lowest_bit(core) >> 3 * k & 7) + 0.5) * voxel_size);
        gate.first[k] = steps[0];
        gate.last[k] = steps[1];
    }
    return gate;
}

static uint32_t kept_count(const wendi_rim_scan* scan) {
    return wendi_min_u32(scan->piece_count, WENDI_KEPT_RIM_PIECES);
}

// The gate `from` goes, and the last takes its place. Returns where `into` then is.
static uint32_t merge(wendi_rim_scan* scan, uint32_t into, uint32_t from) {
    wendi_gate *gates = scan->list.gates,
               both = gates[gates[from].node > gates[into].node ? from : into];
    for (uint32_t k = 0; k < 2; k++) {
        both.first[k] = (uint16_t)wendi_min_u32(gates[into].first[k], gates[from].first[k]);
        both.last[k] = (uint16_t)wendi_max_u32(gates[into].last[k], gates[from].last[k]);
    }
    uint32_t last = --scan->list.count;
    gates[into] = both;
    gates[from] = gates[last];
    for (uint32_t i = 0; i < kept_count(scan); i++) {
        uint32_t* gate = &scan->pieces[i].gate;
        if (*gate == from) *gate = into;
        if (*gate == last) *gate = from;
    }
    return into == last ? from : into;
}

static bool follows(const wendi_rim_piece* piece, const wendi_rim_piece* earlier) {
    int32_t u = piece->corner[0] - earlier->corner[0], v = piece->corner[1] - earlier->corner[1];
    return (u == WENDI_BLOCK_SIDE && v == 0 &&
            earlier->voxels >> 7 & piece->voxels & WENDI_FIRST_COLUMN) ||
           (u == 0 && v == WENDI_BLOCK_SIDE && earlier->voxels >> 56 & piece->voxels);
}

static void add_piece(wendi_rim_scan* scan, wendi_rim_piece piece, double voxel_size) {
    piece.gate = scan->list.count;
    wendi_add_face_gate(&scan->list, gate_of(scan, &piece, voxel_size));
    if (scan->list.is_full) return;
    for (uint32_t i = 0; i < kept_count(scan); i++)
        if (scan->pieces[i].gate != piece.gate && follows(&piece, &scan->pieces[i]))
            piece.gate = merge(scan, scan->pieces[i].gate, piece.gate);
    scan->pieces[scan->piece_count++ % WENDI_KEPT_RIM_PIECES] = piece;
}

static void add_block(wendi_rim_scan* scan, const wendi_flier* flier, wendi_voxel corner,
                      wendi_work* work) {
    wendi_rim_piece piece = {
        .corner = {(int16_t)corner.at[axis_of(scan, 0)], (int16_t)corner.at[axis_of(scan, 1)]}};
    for (uint64_t left = open_voxels_on_face(scan, flier, corner, work); left;
         left &= ~piece.voxels) {
        piece.voxels = 1ULL << wendi_lowest_bit(left);
        for (uint64_t more; (more = wendi_plane_spread(piece.voxels) & left) != piece.voxels;)
            piece.voxels = more;
        work->spent += WENDI_RIM_PIECE_CYCLES;
        add_piece(scan, piece, flier->flight->voxel_size);
    }
}

bool wendi_scan_rim(wendi_rim_scan* scan, const wendi_flier* flier, wendi_work* work) {
    uint32_t across = axis_of(scan, 0), up = axis_of(scan, 1);
    int32_t side = WENDI_MAX_CLUSTER_SIDE, *u = &scan->next.at[across], *v = &scan->next.at[up];
    for (;; side = WENDI_BLOCK_SIDE) {
        wendi_voxel corner = scan->next;
        for (uint32_t axis = 0; axis < 3; axis++) corner.at[axis] &= -side;
        work->spent += WENDI_SPLIT_STATE_CYCLES;
        if (wendi_airspace_cube(&flier->airspace, corner, side, 1, work) != WENDI_CUBE_SPLIT) break;
        if (side > WENDI_BLOCK_SIDE) continue;
        add_block(scan, flier, corner, work);
        break;
    }
    *u = (*u & -side) + side;
    if (*u <= scan->last.at[across]) return true;
    *u = scan->first.at[across];
    *v = (*v & -WENDI_BLOCK_SIDE) + WENDI_BLOCK_SIDE;
    return *v <= scan->last.at[up];
}
