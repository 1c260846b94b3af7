// Voxels against the altitude band.
#include "runtime/fly/volumes/band.h"
#include "runtime/fly/volumes/ground.h"
#include "runtime/fly/volumes/tiles_below.h"

// How far inside the band an open voxel's centre is.
#define CENTRE_MARGIN (2 * WENDI_SKIN)

wendi_cube_state wendi_band_cube(const wendi_airspace* air, wendi_voxel corner, int32_t side,
                                 int32_t rim, wendi_work* work) {
    const wendi_octree* tree = &air->flight->tree;
    uint32_t up = air->flight->up_axis;
    double low = air->band.low + CENTRE_MARGIN, high = air->band.high - CENTRE_MARGIN;
    wendi_box box = {wendi_exact_in(corner, 0.5 - rim), wendi_exact_in(corner, side + rim - 0.5)};
    double bottom = wendi_max_f64(box.low.at[up], 0.5);
    double top = wendi_min_f64(box.high.at[up], tree->counts[up] - 0.5);
    work->spent += WENDI_BAND_CYCLES;
    double below = air->band.kind == WENDI_GROUND_BAND ? air->flight->voxels_below : 0;
    if (top + below < low) return WENDI_CUBE_CLOSED;
    if (air->band.kind == WENDI_LEVEL_BAND) {
        if (bottom > high) return WENDI_CUBE_CLOSED;
        return bottom >= low && top <= high ? WENDI_CUBE_EVEN : WENDI_CUBE_SPLIT;
    }
    if (bottom + below > high) {
        box.low.at[up] = bottom - high - WENDI_SKIN - 1;
        return wendi_box_has_any_ground(air->flight, box, work) ? WENDI_CUBE_SPLIT
                                                                : WENDI_CUBE_CLOSED;
    }
    box.low.at[up] = bottom - CENTRE_MARGIN;
    box.high.at[up] = top + 0.5 + CENTRE_MARGIN;
    return wendi_is_aloft(air, box, work) ? WENDI_CUBE_EVEN : WENDI_CUBE_SPLIT;
}

// A flier may pass through a voxel that a mesh blocks, so the way up into one must be in the band.
WENDI_INLINE bool holds_centre(const wendi_band* band, int32_t altitude, bool is_under_blocked) {
    return altitude + 0.5 >= band->low + CENTRE_MARGIN &&
           altitude + (is_under_blocked ? 1 : 0.5) <= band->high - CENTRE_MARGIN;
}

static bool is_blocked_at(const wendi_octree* tree, wendi_voxel voxel) {
    return wendi_in_bounds(tree, voxel) && !wendi_is_free(tree, voxel);
}

bool wendi_band_closes(const wendi_airspace* air, wendi_voxel voxel) {
    int32_t* height = &voxel.at[air->flight->up_axis];
    if (air->band.kind == WENDI_LEVEL_BAND) return !holds_centre(&air->band, *height, false);
    wendi_work work = {0};
    wendi_ground_finder finder;
    wendi_ground_finder_init(&finder, air->flight, wendi_band_depth(&air->band), &work);
    if (!wendi_in_bounds(finder.tree, voxel)) return true;
    int32_t altitude = *height - wendi_ground_under(&finder, voxel);
    ++*height;
    return !holds_centre(&air->band, altitude, is_blocked_at(finder.tree, voxel));
}

// The altitudes, in whole voxels, that holds_centre allows.
typedef struct open_altitudes {
    int32_t first, last;
    bool has_last_under_blocked;
} open_altitudes;

// Bit i for each of a block's layers from `first` to `last`.
WENDI_INLINE uint32_t layers_between(int32_t first, int32_t last) {
    return 0xFFU << wendi_clamp_i32(first, 0, 8) & 0xFFU >> wendi_clamp_i32(7 - last, 0, 8);
}

// `blocked` has a bit for each layer and the one above. The ground counts from the first layer.
WENDI_INLINE uint32_t open_layers(const open_altitudes* open, uint32_t blocked, int32_t ground) {
    uint32_t kept = open->first < 0 ? blocked : 0;
    for (;; blocked &= blocked - 1) {
        int32_t roof = (int32_t)wendi_lowest_bit(blocked | 1U << 9), last = ground + open->last;
        if (last >= roof - 1) last = roof - 1 - (last == roof - 1 && !open->has_last_under_blocked);
        kept |= layers_between(ground + (open->first < 0 ? 0 : open->first), last);
        if (!blocked) return kept & 0xFF;
        ground = roof + 1;
    }
}

// Four layers of one column of a leaf, as four bits.
WENDI_INLINE uint32_t column_of(uint64_t leaf, uint32_t cell, uint32_t up) {
    uint32_t step = 1U << 2 * up;
    leaf >>= cell;
    return (uint32_t)((leaf & 1) | (leaf >> (step - 1) & 2) | (leaf >> (2 * step - 2) & 4) |
                      (leaf >> (3 * step - 3) & 8));
}

// Sets the open layers of 4 x 4 columns, a byte each, by their place across the block.
static void open_columns(const open_altitudes* open, wendi_ground_finder* finder,
                         wendi_voxel corner, uint64_t rows[WENDI_BLOCK_SIDE]) {
    uint32_t up = finder->up, other = 3 - up;
    uint64_t leaves[3];
    wendi_voxel voxel = corner;
    for (uint32_t i = 0; i < 3; i++, voxel.at[up] += 4)
        leaves[i] = wendi_in_bounds(finder->tree, voxel) ? wendi_leaf_at(finder->tree, voxel) : 0;
    int32_t height = wendi_min_i32(WENDI_BLOCK_SIDE + 1, finder->tree->counts[up] - corner.at[up]);
    uint32_t known = (1U << height) - 1;
    // The tiles below answer for the lowest layer.
    if (corner.at[up] == 0 && finder->flight->voxels_below > 0) known &= ~1U;
    voxel.at[up] = corner.at[up] - 1;
    wendi_look_down(finder, voxel);
    for (uint32_t column = 0; column < 16; column++) {
        uint32_t x = column & 3, across = column >> 2, cell = x | across << 2 * other, blocked = 0;
        for (uint32_t i = 0; i < 3; i++)
            if (leaves[i]) blocked |= column_of(leaves[i], cell, up) << 4 * i;
        uint64_t kept = open_layers(open, blocked & known, finder->heights[cell] - corner.at[up]);
        rows[((uint32_t)corner.at[other] & 4) + across] |=
            kept << 8 * (((uint32_t)corner.at[0] & 4) + x);
    }
}

// Bit i + 8j becomes bit j + 8i.
WENDI_INLINE uint64_t transposed(uint64_t bits) {
    static const uint64_t masks[3] = {0x00AA00AA00AA00AA, 0x0000CCCC0000CCCC, 0xF0F0F0F0};
    for (uint32_t i = 0; i < 3; i++) {
        uint64_t swapped = (bits ^ bits >> (7U << i)) & masks[i];
        bits ^= swapped | swapped << (7U << i);
    }
    return bits;
}

static void carve_over_ground(const wendi_airspace* air, wendi_voxel corner, wendi_block* block,
                              wendi_work* work) {
    const wendi_band* band = &air->band;
    open_altitudes open = {
        .first = (int32_t)ceil(
            wendi_min_f64(wendi_max_f64(band->low + CENTRE_MARGIN - 0.5, -1), 2 * WENDI_MAX_SIDE)),
        .last = (int32_t)wendi_min_f64(band->high - CENTRE_MARGIN - 0.5, 2 * WENDI_MAX_SIDE)};
    open.has_last_under_blocked = holds_centre(band, open.last, true);
    wendi_ground_finder finder;
    wendi_ground_finder_init(&finder, air->flight, wendi_band_depth(band), work);
    work->spent += WENDI_GROUND_BLOCK_CYCLES;
    uint64_t rows[WENDI_BLOCK_SIDE] = {0};
    for (int32_t tile = 0; tile < 4; tile++) {
        wendi_voxel voxel = corner;
        voxel.at[0] += 4 * (tile & 1);
        voxel.at[3 - finder.up] += 4 * (tile >> 1);
        if (wendi_in_bounds(finder.tree, voxel)) open_columns(&open, &finder, voxel, rows);
    }
    for (uint32_t i = 0; i < WENDI_BLOCK_SIDE; i++) {
        uint64_t row = transposed(rows[i]); // bit x + 8 * layer
        if (finder.up == 1) block->planes[i] &= row;
        for (uint32_t z = 0; finder.up == 2 && z < WENDI_BLOCK_SIDE; z++)
            block->planes[z] &= ~((~row >> 8 * z & 0xFF) << 8 * i);
    }
}

void wendi_band_carve(const wendi_airspace* air, wendi_voxel corner, wendi_block* block,
                      wendi_work* work) {
    if (air->band.kind == WENDI_GROUND_BAND) {
        carve_over_ground(air, corner, block, work);
        return;
    }
    uint32_t up = air->flight->up_axis;
    work->spent += 2 * (uint64_t)WENDI_BAND_CYCLES;
    uint64_t kept = UINT64_MAX;
    for (uint32_t i = 0; i < WENDI_BLOCK_SIDE; i++) {
        if (holds_centre(&air->band, corner.at[up] + (int32_t)i, false)) continue;
        if (up == 2)
            block->planes[i] = 0;
        else
            kept &= ~(0xFFULL << 8 * i);
    }
    for (uint32_t z = 0; z < WENDI_BLOCK_SIDE; z++) block->planes[z] &= kept;
}
