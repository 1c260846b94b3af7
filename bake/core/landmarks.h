// Picks landmarks for Goldberg and Harrelson's ALT: in each connected piece of a graph, the node
// farthest from those picked before.
#ifndef WENDI_BAKE_CORE_LANDMARKS_H
#define WENDI_BAKE_CORE_LANDMARKS_H

#include "bake/core/stage.h"
#include "runtime/format/ground/navmesh.h"

typedef struct wendi_landmark_picker {
    uint32_t node_count, piece_count, candidate_count;
    uint32_t* pieces;     // by node
    float* nearest;       // by node: the distance to the nearest landmark so far
    uint32_t* candidates; // nodes; the first wins a tie
} wendi_landmark_picker;

// All infinite, or NULL.
float* wendi_new_distances(wendi_pool* pool, size_t count);

// Sets one pick for each piece.
void wendi_pick_landmarks(const wendi_landmark_picker* picker, uint32_t* picks);

// Lowers `distances`, which are infinite, to those from each piece's source.
typedef void wendi_measure_fn(void* graph, const uint32_t* sources, float* distances);

// Picks `count` landmarks for each piece and measures them. `picks` is by landmark and then by
// piece, and `table`, which is infinite, by landmark and then by node. It provides the picker's
// `nearest`.
wend_status wendi_spread_landmarks(const wendi_bake* bake, const char* stage,
                                   wendi_landmark_picker picker, wendi_measure_fn* measure,
                                   void* graph, uint32_t count, uint32_t* picks, float* table);

// Rounds such a table for a ground graph, and returns the unit.
float wendi_round_landmarks(const wendi_landmark_picker* picker, const float* table,
                            wendi_navmesh_landmarks* landmarks);

#endif
