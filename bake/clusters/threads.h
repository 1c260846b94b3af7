// A thread is a way that steps between open voxels miss, or find too narrow. Its beads are voxel
// centres, joined by straight lines whose clearance was measured, and each becomes a cluster.
//
// Any line is within 0.71 voxels of a chain of centres that touch, if only by a corner. So a thread
// passes wherever there are 1.5 voxels to spare.
#ifndef WENDI_BAKE_CLUSTERS_THREADS_H
#define WENDI_BAKE_CLUSTERS_THREADS_H

#include "bake/clusters/basins.h"

// A move to one of a voxel's 26 neighbours is 1 + x + 3 (1 + y) + 9 (1 + z).
enum { WENDI_MOVES = 27, WENDI_NO_MOVE = 13 };

typedef WENDI_ARRAY(wendi_voxel) wendi_chain;

// Where a thread joins a basin, and the width of the way from there to its peak.
typedef struct wendi_knot {
    uint32_t basin;
    wendi_width width;
} wendi_knot;

// Threads the passages between spaces that no step joins.
wend_status wendi_unseal_passages(const wendi_bake* bake, wendi_survey* survey);

// Threads the narrowest places on the way to each space, where steps have found them too narrow.
wend_status wendi_widen_passages(const wendi_bake* bake, wendi_survey* survey);

// Whether a ball of that radius can go straight between two voxel centres.
bool wendi_ball_passes(const wendi_flight* flight, wendi_voxel from, wendi_voxel to, float radius);

// The clearance of the line between two voxel centres, known to lie from `least` to `most`.
float wendi_line_clearance(const wendi_flight* flight, wendi_voxel from, wendi_voxel to,
                           float least, float most);

// Adds beads along a chain that has more than `clearance` throughout. They follow the survey's
// other basins, out of order. The pool records a lack of memory.
void wendi_add_thread(wendi_pool* pool, wendi_survey* survey, const wendi_chain* chain,
                      float clearance, const wendi_knot knots[2]);

// Puts new beads last among the basins of their cubes.
wend_status wendi_sort_beads(const wendi_bake* bake, wendi_survey* survey);

static inline wendi_voxel wendi_moved(wendi_voxel voxel, uint32_t move) {
    return (wendi_voxel){{voxel.at[0] + (int32_t)(move % 3) - 1,
                          voxel.at[1] + (int32_t)(move / 3 % 3) - 1,
                          voxel.at[2] + (int32_t)(move / 9) - 1}};
}

static inline float wendi_move_length(uint32_t move) {
    return sqrtf((float)((move % 3 != 1) + (move / 3 % 3 != 1) + (move / 9 != 1)));
}

// The least clearance on the line between the centres of two empty balls.
static inline float wendi_lens_width(float first, float second, float distance) {
    float along = (distance * distance + first * first - second * second) / (2 * distance);
    if (along <= 0 || along >= distance) return wendi_min_f32(first, second);
    return sqrtf(wendi_max_f32(first * first - along * along, 0));
}

#endif
