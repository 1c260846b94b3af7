// Chooses each piece's landmarks by how well they bound the distances between samples of it. The
// farthest from each other are a poor choice, as many then lie where no long way is in line with
// them.
#ifndef WENDI_BAKE_NAVMESH_LANDMARK_CHOICE_H
#define WENDI_BAKE_NAVMESH_LANDMARK_CHOICE_H

#include "bake/core/landmarks.h"

// A piece with fewer vertices keeps its first samples, as any search of it is short.
enum { WENDI_LANDMARK_SAMPLES = 32, WENDI_LEAST_CHOOSING_PIECE = 512 };

// `picks` and `table` are as wendi_spread_landmarks leaves them for the samples, and `sizes` counts
// each piece's vertices. Replaces the first picks.
wend_status wendi_choose_landmarks(const wendi_bake* bake, const wendi_landmark_picker* picker,
                                   const uint32_t* sizes, const float* table, uint32_t* picks);

#endif
