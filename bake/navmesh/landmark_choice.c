#include "bake/navmesh/landmark_choice.h"

#include "platform/simd.h"

enum { SAMPLES = WENDI_LANDMARK_SAMPLES, CANDIDATES = SAMPLES + WENDI_LEAST_CHOOSING_PIECE };

typedef struct choice {
    uint32_t vertices[CANDIDATES]; // the samples first
    float distances[CANDIDATES][SAMPLES];
    float doubts[SAMPLES][SAMPLES]; // by how much the landmarks so far fall short for a pair
} choice;

// For four pairs, if a candidate were a landmark too.
static wendi_f4 doubts_with(const choice* state, uint32_t candidate, uint32_t one, uint32_t other) {
    const float* own = state->distances[candidate];
    wendi_f4 bounds =
        wendi_f4_abs(wendi_f4_sub(wendi_f4_splat(own[one]), wendi_f4_load(own + other)));
    return wendi_f4_clamp(wendi_f4_sub(wendi_f4_load(state->distances[one] + other), bounds),
                          wendi_f4_splat(0), wendi_f4_load(state->doubts[one] + other));
}

// A search covers about the product of a way's length and the doubt in it.
static float cost_with(const choice* state, uint32_t candidate) {
    wendi_f4 sum = wendi_f4_splat(0);
    for (uint32_t one = 0; one < SAMPLES; one++)
        for (uint32_t other = 0; other < one; other += 4)
            sum = wendi_f4_add(sum, wendi_f4_mul(doubts_with(state, candidate, one, other),
                                                 wendi_f4_load(state->distances[one] + other)));
    return wendi_f4_sum(sum);
}

static uint32_t take_best(choice* state) {
    uint32_t best = 0;
    float least = INFINITY;
    for (uint32_t candidate = 0; candidate < CANDIDATES; candidate++) {
        float cost = cost_with(state, candidate);
        if (cost >= least) continue;
        least = cost;
        best = candidate;
    }
    for (uint32_t one = 0; one < SAMPLES; one++)
        for (uint32_t other = 0; other < one; other += 4)
            wendi_f4_store(state->doubts[one] + other, doubts_with(state, best, one, other));
    return state->vertices[best];
}

static void find_candidates(choice* state, const wendi_landmark_picker* picker, uint32_t piece,
                            uint32_t size, const float* table, const uint32_t* picks) {
    uint32_t count = 0;
    for (; count < SAMPLES; count++)
        state->vertices[count] = picks[(size_t)count * picker->piece_count + piece];
    for (uint32_t vertex = 0, share = 0; count < CANDIDATES; vertex++) {
        if (picker->pieces[vertex] == piece) share += WENDI_LEAST_CHOOSING_PIECE;
        if (share < size) continue;
        share -= size;
        state->vertices[count++] = vertex;
    }
    for (uint32_t i = 0; i < CANDIDATES; i++)
        for (size_t sample = 0; sample < SAMPLES; sample++) {
            state->distances[i][sample] = table[sample * picker->node_count + state->vertices[i]];
            if (i < SAMPLES)
                state->doubts[i][sample] = sample < i ? state->distances[i][sample] : 0;
        }
}

wend_status wendi_choose_landmarks(const wendi_bake* bake, const wendi_landmark_picker* picker,
                                   const uint32_t* sizes, const float* table, uint32_t* picks) {
    choice* state = WENDI_NEW(bake->pool, choice, 1);
    if (!state) return wendi_out_of_memory(bake);
    for (uint32_t piece = 0; piece < picker->piece_count; piece++) {
        if (sizes[piece] < WENDI_LEAST_CHOOSING_PIECE) continue;
        find_candidates(state, picker, piece, sizes[piece], table, picks);
        for (size_t i = 0; i < WENDI_NAVMESH_LANDMARKS; i++)
            picks[i * picker->piece_count + piece] = take_best(state);
    }
    wendi_release(bake->pool, state);
    return WEND_OK;
}
