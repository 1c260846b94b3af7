// An aligned cube of 8^3 voxels as bits, so that a flood fill moves a whole plane at a time.
#ifndef WENDI_FORMAT_FLIGHT_BLOCK_H
#define WENDI_FORMAT_FLIGHT_BLOCK_H

#include "platform/simd.h"
#include "runtime/format/flight/octree.h"

#define WENDI_FIRST_COLUMN 0x0101010101010101ULL

enum { WENDI_BLOCK_SIDE = 8, WENDI_BLOCK_VOXELS = 512 };

// Voxel (x, y, z) has index x + 8y + 64z: bit x + 8y of plane z.
typedef struct wendi_block {
    uint64_t planes[WENDI_BLOCK_SIDE];
} wendi_block;

WENDI_INLINE uint32_t wendi_block_index(wendi_voxel voxel) {
    return (uint32_t)((voxel.at[0] & 7) | (voxel.at[1] & 7) << 3 | (voxel.at[2] & 7) << 6);
}

// The voxel with that index in the block that holds `inside`.
WENDI_INLINE wendi_voxel wendi_block_voxel(wendi_voxel inside, uint32_t index) {
    for (uint32_t axis = 0; axis < 3; axis++)
        inside.at[axis] = (inside.at[axis] & ~7) | (int32_t)(index >> 3 * axis & 7);
    return inside;
}

WENDI_INLINE bool wendi_in_same_block(wendi_voxel a, wendi_voxel b) {
    return (uint32_t)((a.at[0] ^ b.at[0]) | (a.at[1] ^ b.at[1]) | (a.at[2] ^ b.at[2])) <
           WENDI_BLOCK_SIDE;
}

// The Morton code of the block that holds `voxel`.
WENDI_INLINE uint32_t wendi_block_key(wendi_voxel voxel) {
    return wendi_morton((uint32_t)voxel.at[0] >> 3, (uint32_t)voxel.at[1] >> 3,
                        (uint32_t)voxel.at[2] >> 3);
}

WENDI_INLINE wendi_voxel wendi_key_corner(uint32_t key) {
    wendi_voxel corner;
    for (uint32_t axis = 0; axis < 3; axis++)
        corner.at[axis] = (int32_t)wendi_morton_gather(key >> axis) * WENDI_BLOCK_SIDE;
    return corner;
}

WENDI_INLINE bool wendi_block_has(const wendi_block* block, uint32_t index) {
    return block->planes[index >> 6] >> (index & 63) & 1;
}

WENDI_INLINE void wendi_block_add(wendi_block* block, uint32_t index) {
    block->planes[index >> 6] |= 1ULL << (index & 63);
}

// The lowest index in the block, or WENDI_NONE.
uint32_t wendi_block_first(const wendi_block* block);

// The part of the block round `inside` that is within the bounds `counts`.
wendi_block wendi_block_in_bounds(const int32_t counts[3], wendi_voxel inside);

// The free voxels of the block round `inside`, which must be in bounds.
wendi_block wendi_block_free(const wendi_octree* tree, wendi_voxel inside);

// The voxels that eight leaves leave free.
wendi_block wendi_block_left_by(const uint64_t leaves[8]);

// One of the block's eight leaves, by its slot.
uint64_t wendi_block_leaf(const wendi_block* block, uint32_t slot);

WENDI_INLINE bool wendi_blocks_equal(const wendi_block* a, const wendi_block* b) {
    uint64_t differing = 0;
    for (uint32_t z = 0; z < WENDI_BLOCK_SIDE; z++) differing |= a->planes[z] ^ b->planes[z];
    return differing == 0;
}

// A plane's voxels and their neighbours along x and y.
WENDI_INLINE uint64_t wendi_plane_spread(uint64_t plane) {
    return plane | (plane << 1 & ~WENDI_FIRST_COLUMN) | (plane & ~WENDI_FIRST_COLUMN) >> 1 |
           plane << 8 | plane >> 8;
}

// `reached` and its face neighbours among `free_voxels`.
WENDI_INLINE wendi_block wendi_block_spread(const wendi_block* reached,
                                            const wendi_block* free_voxels) {
    wendi_block spread;
#if defined(WENDI_SSE)
    const __m128i* pairs = (const __m128i*)reached->planes;
    __m128i below = _mm_slli_si128(_mm_loadu_si128(pairs), 8);
    for (uint32_t i = 0; i < 4; i++) {
        __m128i pair = _mm_loadu_si128(pairs + i);
        __m128i above =
            _mm_alignr_epi8(i < 3 ? _mm_loadu_si128(pairs + i + 1) : _mm_setzero_si128(), pair, 8);
        __m128i along_x = _mm_or_si128(_mm_add_epi8(pair, pair),
                                       _mm_and_si128(_mm_srli_epi64(pair, 1), _mm_set1_epi8(127)));
        __m128i along_y = _mm_or_si128(_mm_slli_epi64(pair, 8), _mm_srli_epi64(pair, 8));
        __m128i all = _mm_or_si128(_mm_or_si128(along_x, along_y),
                                   _mm_or_si128(_mm_or_si128(below, above), pair));
        _mm_storeu_si128(
            (__m128i*)spread.planes + i,
            _mm_and_si128(all, _mm_loadu_si128((const __m128i*)free_voxels->planes + i)));
        below = above;
    }
#else
    for (uint32_t z = 0; z < WENDI_BLOCK_SIDE; z++) {
        uint64_t below = z > 0 ? reached->planes[z - 1] : 0;
        uint64_t above = z + 1 < WENDI_BLOCK_SIDE ? reached->planes[z + 1] : 0;
        spread.planes[z] =
            (wendi_plane_spread(reached->planes[z]) | below | above) & free_voxels->planes[z];
    }
#endif
    return spread;
}

// The voxels of the block across `face` that share a face with those of `block`.
wendi_block wendi_block_beside(const wendi_block* block, uint32_t face);

// All of `free_voxels` that is joined by faces to the voxel `seed`.
wendi_block wendi_block_piece(const wendi_block* free_voxels, uint32_t seed);

#endif
