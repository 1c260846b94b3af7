#include "runtime/format/flight/block.h"

uint32_t wendi_block_first(const wendi_block* block) {
    for (uint32_t z = 0; z < WENDI_BLOCK_SIDE; z++)
        if (block->planes[z]) return z * 64 + wendi_lowest_bit(block->planes[z]);
    return WENDI_NONE;
}

wendi_block wendi_block_in_bounds(const int32_t counts[3], wendi_voxel inside) {
    int32_t kept[3];
    for (uint32_t axis = 0; axis < 3; axis++)
        kept[axis] = wendi_clamp_i32(counts[axis] - (inside.at[axis] & ~7), 1, WENDI_BLOCK_SIDE);
    uint64_t plane =
        ((1ULL << kept[0]) - 1) * WENDI_FIRST_COLUMN >> 8 * (WENDI_BLOCK_SIDE - kept[1]);
    wendi_block block;
    for (int32_t z = 0; z < WENDI_BLOCK_SIDE; z++) block.planes[z] = z < kept[2] ? plane : 0;
    return block;
}

// Where a leaf's first row lies in its planes.
static uint32_t leaf_shift(uint32_t slot) {
    return (slot & 1) * 4 + (slot & 2) * 16;
}

uint64_t wendi_block_leaf(const wendi_block* block, uint32_t slot) {
    uint64_t leaf = 0;
    for (uint32_t z = 0; z < 4; z++) {
        uint64_t rows = block->planes[(slot & 4) + z] >> leaf_shift(slot) & 0x0F0F0F0F;
        rows = (rows | rows >> 4) & 0x00FF00FF;
        leaf |= ((rows | rows >> 8) & 0xFFFF) << 16 * z;
    }
    return leaf;
}

WENDI_INLINE wendi_block free_of_leaves(const uint64_t leaves[8]) {
    wendi_block block;
#if defined(WENDI_SSE)
    __m128i nibbles = _mm_set1_epi8(15);
    for (uint32_t first = 0; first < 8; first += 4) {
        __m128i left = _mm_insert_epi64(_mm_loadl_epi64((const __m128i*)&leaves[first]),
                                        (int64_t)leaves[first + 2], 1);
        __m128i right = _mm_insert_epi64(_mm_loadl_epi64((const __m128i*)&leaves[first + 1]),
                                         (int64_t)leaves[first + 3], 1);
        // A leaf's byte is two rows of four, and a block's is one row of eight.
        __m128i traded = _mm_and_si128(_mm_xor_si128(_mm_srli_epi16(left, 4), right), nibbles);
        __m128i even = _mm_xor_si128(left, _mm_slli_epi16(traded, 4)),
                odd = _mm_xor_si128(right, traded);
        __m128i near = _mm_unpacklo_epi8(even, odd), far = _mm_unpackhi_epi8(even, odd);
        __m128i* planes = (__m128i*)&block.planes[first];
        _mm_storeu_si128(planes, _mm_xor_si128(_mm_unpacklo_epi32(near, far), _mm_set1_epi8(-1)));
        _mm_storeu_si128(planes + 1,
                         _mm_xor_si128(_mm_unpackhi_epi32(near, far), _mm_set1_epi8(-1)));
    }
#else
    for (uint32_t z = 0; z < WENDI_BLOCK_SIDE; z++) {
        block.planes[z] = UINT64_MAX;
        for (uint32_t slot = 0; slot < 4; slot++) {
            uint64_t rows = leaves[(z & 4) + slot] >> 16 * (z & 3) & 0xFFFF;
            rows = (rows | rows << 8) & 0x00FF00FF;
            block.planes[z] &= ~(((rows | rows << 4) & 0x0F0F0F0F) << leaf_shift(slot));
        }
    }
#endif
    return block;
}

wendi_block wendi_block_left_by(const uint64_t leaves[8]) {
    return free_of_leaves(leaves);
}

WENDI_INLINE wendi_block free_in_branch(const wendi_octree* tree, const wendi_wide_branch* branch,
                                        uint32_t first_cell) {
    uint64_t leaves[8] = {0};
    // A block's cells are a byte of `mixed`.
    uint32_t first = wendi_morton_of_cell[first_cell], mixed = branch->mixed >> first & 255;
    uint64_t occupied = branch->occupied >> first_cell & 0x330033;
    if (wendi_count_bits(occupied) > wendi_count_bits(mixed))
        for (; occupied; occupied &= occupied - 1)
            leaves[wendi_morton_of_cell[wendi_lowest_bit(occupied)]] = UINT64_MAX;
    size_t leaf = branch->first_child + wendi_rank(branch->mixed, first);
    for (; mixed; mixed &= mixed - 1) leaves[wendi_lowest_bit(mixed)] = tree->leaves[leaf++];
    return free_of_leaves(leaves);
}

wendi_block wendi_block_free(const wendi_octree* tree, wendi_voxel inside) {
    const wendi_wide_branch* branch = tree->wide;
    uint64_t packed = wendi_pack_voxel(inside);
    for (uint32_t shift = tree->root_shift - 2; shift > 2; shift -= 2) {
        uint32_t cell = wendi_packed_cell(packed, shift), morton = wendi_morton_of_cell[cell];
        if (!(branch->mixed >> morton & 1))
            return branch->occupied >> cell & 1 ? (wendi_block){{0}}
                                                : wendi_block_in_bounds(tree->counts, inside);
        branch = &tree->wide[branch->first_child + wendi_rank(branch->mixed, morton)];
    }
    wendi_block block = free_in_branch(tree, branch, wendi_packed_cell(packed, 2) & 0x2A);
    if (wendi_in_bounds(tree, wendi_block_voxel(inside, WENDI_BLOCK_VOXELS - 1))) return block;
    wendi_block kept = wendi_block_in_bounds(tree->counts, inside);
    for (uint32_t z = 0; z < WENDI_BLOCK_SIDE; z++) block.planes[z] &= kept.planes[z];
    return block;
}

wendi_block wendi_block_piece(const wendi_block* free_voxels, uint32_t seed) {
    wendi_block piece = {{0}};
    // Filling the seed's plane and sweeping it up and down leaves few rounds to go.
    uint32_t home = seed >> 6;
    for (uint64_t plane = 1ULL << (seed & 63); plane != piece.planes[home];) {
        piece.planes[home] = plane;
        plane |= wendi_plane_spread(plane) & free_voxels->planes[home];
    }
    for (uint32_t z = home + 1; z < WENDI_BLOCK_SIDE; z++)
        piece.planes[z] = piece.planes[z - 1] & free_voxels->planes[z];
    for (uint32_t z = home; z-- > 0;)
        piece.planes[z] = piece.planes[z + 1] & free_voxels->planes[z];
    for (;;) {
        wendi_block wider = wendi_block_spread(&piece, free_voxels);
        if (wendi_blocks_equal(&wider, &piece)) return piece;
        piece = wider;
    }
}

wendi_block wendi_block_beside(const wendi_block* block, uint32_t face) {
    wendi_block beside = {{0}};
    for (uint32_t z = 0; z < WENDI_BLOCK_SIDE; z++) {
        uint64_t plane = block->planes[z];
        switch (face) {
        case 0: beside.planes[z] = (plane & WENDI_FIRST_COLUMN) << 7; break;
        case 1: beside.planes[z] = plane >> 7 & WENDI_FIRST_COLUMN; break;
        case 2: beside.planes[z] = plane << 56; break;
        case 3: beside.planes[z] = plane >> 56; break;
        default:
            if (z == (face & 1) * 7) beside.planes[7 - z] = plane;
        }
    }
    return beside;
}
