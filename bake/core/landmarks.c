#include "bake/core/landmarks.h"

void wendi_pick_landmarks(const wendi_landmark_picker* picker, uint32_t* picks) {
    for (uint32_t piece = 0; piece < picker->piece_count; piece++) picks[piece] = WENDI_NONE;
    for (uint32_t i = 0; i < picker->candidate_count; i++) {
        uint32_t node = picker->candidates[i], *pick = &picks[picker->pieces[node]];
        if (*pick == WENDI_NONE || picker->nearest[node] > picker->nearest[*pick]) *pick = node;
    }
}

wend_status wendi_spread_landmarks(const wendi_bake* bake, const char* stage,
                                   wendi_landmark_picker picker, wendi_measure_fn* measure,
                                   void* graph, uint32_t count, uint32_t* picks, float* table) {
    picker.nearest = wendi_new_distances(bake->pool, picker.node_count);
    for (uint32_t i = 0; i < count; i++, picks += picker.piece_count, table += picker.node_count) {
        WENDI_TRY(wendi_report(bake, stage, (float)i / (float)count));
        wendi_pick_landmarks(&picker, picks);
        measure(graph, picks, table);
        for (size_t node = 0; node < picker.node_count; node++)
            picker.nearest[node] = wendi_min_f32(picker.nearest[node], table[node]);
    }
    wendi_release(bake->pool, picker.nearest);
    return wendi_report(bake, stage, 1);
}

float wendi_round_landmarks(const wendi_landmark_picker* picker, const float* table,
                            wendi_navmesh_landmarks* landmarks) {
    size_t count = picker->node_count;
    float farthest = 1;
    for (size_t i = 0; i < WENDI_NAVMESH_LANDMARKS * count; i++)
        farthest = wendi_max_f32(farthest, table[i]);
    float unit = farthest / (UINT16_MAX - 1);
    for (size_t node = 0; node < count; node++) {
        landmarks[node].piece = (uint16_t)picker->pieces[node];
        for (size_t i = 0; i < WENDI_NAVMESH_LANDMARKS; i++)
            landmarks[node].distances[i] = (uint16_t)(table[i * count + node] / unit);
    }
    return unit;
}

float* wendi_new_distances(wendi_pool* pool, size_t count) {
    float* distances = WENDI_NEW(pool, float, count);
    for (size_t i = 0; distances && i < count; i++) distances[i] = INFINITY;
    return distances;
}
