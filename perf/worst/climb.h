// Looks for a level's slowest path queries, by moving the ends of the slowest so far.
#ifndef WEND_PERF_CLIMB_H
#define WEND_PERF_CLIMB_H

#include "bake/generate/path_finder.h"

// Half climb on the work that a query reports. The rest climb on its CPU time, which also shows
// the steps that charge too little.
enum { CLIMBERS = 12 };

typedef struct climb_result {
    wendi_trip worst[CLIMBERS];
    uint32_t tries;
    uint32_t gave_up; // Tries that ran out of work or nodes.
} climb_result;

// Starts from the slowest of `samples`, and spends about `work` units in all.
climb_result climb(const wendi_baked_level* baked, wendi_path_finder* finder,
                   const wendi_trips* samples, uint64_t work);

// The microseconds that the last path may take beyond the target, for its number of points.
uint32_t point_allowance(const wendi_path_finder* finder);

// The voxel that holds a point, or the nearest one.
void voxel_of(const wend_level_info* info, wend_vec3 point, int32_t voxel[3]);

#endif
