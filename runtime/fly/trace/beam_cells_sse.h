// The SSE4.1 form of beam_cells_scalar.h.
#ifndef WENDI_FLY_TRACE_BEAM_CELLS_SSE_H
#define WENDI_FLY_TRACE_BEAM_CELLS_SSE_H

#include "runtime/fly/trace/beam_cells.h"

// `weights` has a projection's two weights in every pair of words.
WENDI_INLINE __m128i wendi_beam_plane_terms(__m128i weights, bool transposed) {
    __m128i rows[4];
    for (int32_t row = 0; row < 4; row++) {
        int16_t at = (int16_t)(2 * row - 3), negated = (int16_t)-at;
        __m128i places = transposed
                             ? _mm_setr_epi16(at, 3, at, 1, at, -1, at, -3)
                             : _mm_setr_epi16(-3, negated, -1, negated, 1, negated, 3, negated);
        rows[row] = _mm_madd_epi16(weights, places);
    }
    __m128i by_256th = _mm_set1_epi16(128);
    return _mm_packs_epi16(_mm_mulhrs_epi16(_mm_packs_epi32(rows[0], rows[1]), by_256th),
                           _mm_mulhrs_epi16(_mm_packs_epi32(rows[2], rows[3]), by_256th));
}

WENDI_INLINE void wendi_beam_set_terms(wendi_beam* beam) {
    __m128i first = wendi_f4_round(wendi_f4_scale(beam->first_weights, 128));
    __m128i second = wendi_f4_round(wendi_f4_scale(beam->second_weights, 128));
    __m128i pairs = _mm_blend_epi16(first, _mm_slli_epi32(second, 16), 0xAA);
    __m128i* terms = (__m128i*)beam->cell_terms;
    terms[0] = wendi_beam_plane_terms(_mm_shuffle_epi32(pairs, 0x00), false);
    terms[1] = wendi_beam_plane_terms(_mm_shuffle_epi32(pairs, 0x55), false);
    // As x + 4z, the order of a node's bits.
    terms[2] = wendi_beam_plane_terms(_mm_shuffle_epi32(pairs, 0xAA), true);
}

// A byte of ones for each cell of a projection that the line misses.
WENDI_INLINE __m128i wendi_beam_misses(const wendi_beam* beam, __m128i terms, __m128i widths,
                                       int32_t plane) {
    __m128i lane = _mm_set1_epi8((char)(4 * plane));
    __m128i sums =
        _mm_add_epi8(_mm_shuffle_epi8(terms, lane), ((const __m128i*)beam->cell_terms)[plane]);
    return _mm_cmpgt_epi8(_mm_abs_epi8(sums), _mm_shuffle_epi8(widths, lane));
}

WENDI_INLINE uint64_t wendi_beam_cells(const wendi_beam* beam, wendi_i4 corner, uint32_t shift) {
    __m128i terms, widths;
    wendi_beam_node_terms(beam, corner, shift, &terms, &widths);

    __m128i ends =
        _mm_packs_epi32(wendi_i4_sub(beam->low, corner), wendi_i4_sub(beam->high, corner));
    ends = _mm_sra_epi16(ends, _mm_cvtsi32_si128((int32_t)shift));
    ends = _mm_packs_epi16(ends, ends);
    __m128i places = _mm_set1_epi32(0x03020100);
    __m128i lows = _mm_shuffle_epi8(ends, _mm_setr_epi32(0, 0x01010101, 0x02020202, -1));
    __m128i highs = _mm_shuffle_epi8(ends, _mm_setr_epi32(0x04040404, 0x05050505, 0x06060606, -1));
    uint32_t out = (uint32_t)_mm_movemask_epi8(
        _mm_or_si128(_mm_cmpgt_epi8(lows, places), _mm_cmpgt_epi8(places, highs)));
    uint64_t in_range = wendi_cells_in_range[0][out & 15] & wendi_cells_in_range[1][out >> 4 & 15] &
                        wendi_cells_in_range[2][out >> 8 & 15];

    // Spread each projection's 16 answers along its third axis.
    uint64_t xy = (uint32_t)_mm_movemask_epi8(wendi_beam_misses(beam, terms, widths, 0));
    __m128i yz = _mm_srli_epi16(wendi_beam_misses(beam, terms, widths, 1), 4);
    yz = _mm_shuffle_epi8(yz, _mm_setr_epi32(0x06040200, 0x0E0C0A08, -1, -1));
    __m128i xz =
        _mm_maddubs_epi16(_mm_set1_epi32(0x08040201), wendi_beam_misses(beam, terms, widths, 2));
    xz = _mm_madd_epi16(xz, _mm_set1_epi16(-0x1111));
    uint64_t missed = (uint64_t)_mm_cvtsi128_si64(_mm_or_si128(yz, _mm_packus_epi32(xz, xz)));
    return in_range & ~(missed | xy * 0x0001000100010001ULL);
}

#endif
