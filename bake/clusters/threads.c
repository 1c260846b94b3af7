#include "bake/clusters/threads.h"

#include "runtime/fly/trace/sweep.h"

// So that a flier on a thread has a bead in its own block, or in the next.
enum { LONGEST_STITCH = WENDI_BLOCK_SIDE - 1 };

#define PRECISION (1.0F / 256)

bool wendi_ball_passes(const wendi_flight* flight, wendi_voxel from, wendi_voxel to, float radius) {
    wendi_flier ball = {.flight = flight, .radius = radius};
    wendi_sweep sweep = {.from = wendi_exact_in(from, 0.5), .to = wendi_exact_in(to, 0.5)};
    return !wendi_flier_hits(&ball, 0, false, &sweep);
}

float wendi_line_clearance(const wendi_flight* flight, wendi_voxel from, wendi_voxel to,
                           float least, float most) {
    // Most lines are as clear as their ends, or not clear at all.
    most -= PRECISION / 2;
    if (most <= least || wendi_ball_passes(flight, from, to, most))
        return wendi_max_f32(most, least);
    if (least == 0 && !wendi_ball_passes(flight, from, to, 0)) return 0;
    while (most - least > PRECISION) {
        float middle = (least + most) / 2;
        *(wendi_ball_passes(flight, from, to, middle) ? &least : &most) = middle;
    }
    return least;
}

static wendi_basin bead_at(const wendi_survey* survey, wendi_voxel voxel, wendi_width width) {
    wendi_basin bead = {.peak = width, .is_bead = true};
    // A cube with no basin is a block that holds walls.
    uint32_t first = wendi_first_basin_at(survey, voxel);
    if (first != WENDI_NONE) {
        bead.level = survey->basins.items[first].level;
        bead.is_open = survey->basins.items[first].is_open;
    }
    int32_t side = WENDI_BLOCK_SIDE << bead.level;
    for (uint32_t axis = 0; axis < 3; axis++) {
        bead.hub[axis] = (uint8_t)(voxel.at[axis] & (side - 1));
        voxel.at[axis] &= -side;
    }
    bead.key = wendi_block_key(voxel);
    return bead;
}

static void add_stitch(wendi_pool* pool, wendi_survey* survey, uint32_t from, uint32_t to,
                       uint32_t width) {
    if (WENDI_RESERVE(pool, survey->saddles, 1) &&
        WENDI_PUSH(pool, survey->openings, (wendi_opening){.axis = WENDI_STITCH}))
        survey->saddles.items[survey->saddles.count++] =
            (wendi_saddle){{from, to}, (wendi_width)width};
}

void wendi_add_thread(wendi_pool* pool, wendi_survey* survey, const wendi_chain* chain,
                      float clearance, const wendi_knot knots[2]) {
    const wendi_voxel* voxels = chain->items;
    // A bead is of use only to a flier that can leave the thread.
    wendi_width width = (wendi_width)wendi_min_u32(wendi_width_of(clearance),
                                                   wendi_max_u32(knots[0].width, knots[1].width));
    uint32_t before = knots[0].basin;
    for (uint32_t at = 0, next; at < chain->count; at = next) {
        uint32_t bead = survey->basins.count;
        if (!WENDI_PUSH(pool, survey->basins, bead_at(survey, voxels[at], width))) return;
        add_stitch(pool, survey, before, bead, at ? width : wendi_min_u32(width, knots[0].width));
        before = bead;
        next = wendi_max_u32(wendi_min_u32(at + LONGEST_STITCH, chain->count - 1), at + 1);
        while (next > at + 1 &&
               !wendi_ball_passes(survey->flight, voxels[at], voxels[next], clearance))
            next--;
    }
    add_stitch(pool, survey, before, knots[1].basin, wendi_min_u32(width, knots[1].width));
}

wend_status wendi_sort_beads(const wendi_bake* bake, wendi_survey* survey) {
    wendi_basins* basins = &survey->basins;
    uint32_t count = basins->count, old = survey->sorted_count;
    if (old == count) return wendi_report(bake, "passages", 1);
    uint64_t* order = WENDI_NEW(bake->pool, uint64_t, count - old);
    wendi_basin* beads = WENDI_NEW(bake->pool, wendi_basin, count - old);
    uint32_t* numbers = WENDI_NEW(bake->pool, uint32_t, count);
    if (!order || !beads || !numbers) return wendi_out_of_memory(bake);
    for (uint32_t i = 0; i < count - old; i++) {
        beads[i] = basins->items[old + i];
        order[i] = (uint64_t)beads[i].key << 32 | i;
    }
    if (!wendi_sort(bake->pool, order, count - old, 32)) return wendi_out_of_memory(bake);
    for (uint32_t at = count, left = old; at-- > 0;) {
        uint32_t bead = at >= left ? (uint32_t)order[at - left] : WENDI_NONE;
        bool is_bead =
            bead != WENDI_NONE && (left == 0 || beads[bead].key >= basins->items[left - 1].key);
        numbers[is_bead ? old + bead : --left] = at;
        basins->items[at] = is_bead ? beads[bead] : basins->items[left];
    }
    for (uint32_t i = 0; i < survey->saddles.count; i++)
        for (uint32_t end = 0; end < 2; end++)
            survey->saddles.items[i].basins[end] = numbers[survey->saddles.items[i].basins[end]];
    survey->sorted_count = count;
    WENDI_RELEASE(bake->pool, order, beads, numbers);
    return wendi_report(bake, "passages", 1);
}
