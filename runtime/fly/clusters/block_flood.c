#include "runtime/fly/clusters/block_flood.h"

// Enough to count the steps of any way that is not a maze of its own.
enum { MOST_STEPS = 32 };

// Bits `a` to `b` of a word, in either order.
WENDI_INLINE uint64_t bits_between(uint32_t a, uint32_t b) {
    return (2ULL << wendi_max_u32(a, b)) - (1ULL << wendi_min_u32(a, b));
}

// Whether a way of one leg along each axis is free, with the leg along z first or last.
WENDI_INLINE bool has_plain_way(const wendi_block* free_voxels, uint32_t from, uint32_t to) {
    uint32_t a = from & 63, b = to & 63;
    uint32_t after_x = (a & 56) | (b & 7), after_y = (b & 56) | (a & 7);
    uint64_t x_first =
        bits_between(a, after_x) | (bits_between(after_x, b) & WENDI_FIRST_COLUMN << (b & 7));
    uint64_t y_first =
        bits_between(after_y, b) | (bits_between(a, after_y) & WENDI_FIRST_COLUMN << (a & 7));
    uint64_t shafts = UINT64_MAX;
    for (uint32_t z = wendi_min_u32(from, to) >> 6; z <= wendi_max_u32(from, to) >> 6; z++)
        shafts &= free_voxels->planes[z];
    uint64_t first = ~free_voxels->planes[from >> 6], last = ~free_voxels->planes[to >> 6];
    return ((shafts >> b & 1) && !((first & x_first) && (first & y_first))) ||
           ((shafts >> a & 1) && !((last & x_first) && (last & y_first)));
}

uint32_t wendi_detour_in_block(const wendi_octree* tree, wendi_voxel from, wendi_voxel to,
                               wendi_work* work) {
    uint32_t source = wendi_block_index(from), target = wendi_block_index(to), fewest = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        int32_t gap = to.at[axis] - from.at[axis];
        fewest += (uint32_t)(gap < 0 ? -gap : gap);
    }
    if (fewest < 2) return 0;
    wendi_block free_voxels = wendi_block_free(tree, from);
    work->spent += WENDI_FLOOD_BLOCK_CYCLES;
    if (has_plain_way(&free_voxels, source, target) || !wendi_block_has(&free_voxels, source) ||
        !wendi_block_has(&free_voxels, target))
        return 0;

    wendi_block reached = {{0}};
    wendi_block_add(&reached, source);
    uint32_t steps = 0;
    for (; steps < MOST_STEPS && !wendi_block_has(&reached, target); steps++)
        reached = wendi_block_spread(&reached, &free_voxels);
    work->spent += (uint64_t)steps * WENDI_FLOOD_WAVE_CYCLES;
    return steps - fewest;
}

// A voxel's neighbours are one wave earlier or one later, so a stripe that turns on and off every
// two waves tells them apart.
typedef struct waves {
    wendi_block reached, stripes;
    uint32_t count;
} waves;

static bool flood(const wendi_block* free_voxels, uint32_t source, uint32_t target, waves* out) {
    wendi_block reached = {{0}}, stripes = {{0}};
    wendi_block_add(&reached, source);
    uint32_t count = 0;
    for (; !wendi_block_has(&reached, target); count++) {
        if (count & 1)
            for (uint32_t z = 0; z < WENDI_BLOCK_SIDE; z++) stripes.planes[z] ^= reached.planes[z];
        wendi_block wider = wendi_block_spread(&reached, free_voxels);
        if (wendi_blocks_equal(&wider, &reached)) return false;
        reached = wider;
    }
    *out = (waves){reached, stripes, count};
    return true;
}

// Moves across `face` if the voxel there is of wave `wave`.
WENDI_INLINE bool step_into(const waves* found, uint32_t wave, uint32_t* index, uint32_t face) {
    uint32_t shift = 3 * (face >> 1), place = *index >> shift & 7;
    if (place == (face & 1 ? 7 : 0)) return false;
    uint32_t next = face & 1 ? *index + (1U << shift) : *index - (1U << shift);
    bool is_striped = (found->count / 2 - wave / 2) & 1;
    if (!wendi_block_has(&found->reached, next) ||
        wendi_block_has(&found->stripes, next) != is_striped)
        return false;
    *index = next;
    return true;
}

bool wendi_cross_cube(wendi_polyline* route, const wendi_block* open, wendi_voxel from,
                      wendi_voxel to, wendi_work* work) {
    waves found = {0};
    uint32_t index = wendi_block_index(from), face = 0;
    if (open) {
        if (!wendi_block_has(open, wendi_block_index(to)) ||
            !flood(open, wendi_block_index(to), index, &found))
            return false;
        work->spent += WENDI_FLOOD_BLOCK_CYCLES +
                       (uint64_t)found.count * (WENDI_FLOOD_WAVE_CYCLES + WENDI_FLOOD_STEP_CYCLES);
    }
    wendi_polyline_add(route, wendi_voxel_centre(from));
    for (uint32_t wave = found.count; wave-- > 0;) {
        if (step_into(&found, wave, &index, face)) continue;
        wendi_polyline_add(route, wendi_voxel_centre(wendi_block_voxel(from, index)));
        for (face = 0; face < WENDI_FACES; face++)
            if (step_into(&found, wave, &index, face)) break;
    }
    wendi_polyline_add(route, wendi_voxel_centre(to));
    return true;
}
