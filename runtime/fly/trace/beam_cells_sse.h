// The SSE4.1 form of beam_cells_scalar.h.
#ifndef WENDI_FLY_TRACE_BEAM_CELLS_SSE_H
#define WENDI_FLY_TRACE_BEAM_CELLS_SSE_H

#include "runtime/fly/trace/beam_cells.h"

WENDI_INLINE wendi_i4 wendi_pairs_of(wendi_i4 firsts, wendi_i4 seconds) {
    return _mm_blend_epi16(firsts, _mm_slli_epi32(seconds, 16), 0xAA);
}

WENDI_INLINE wendi_i4 wendi_beam_place(const wendi_beam* beam, wendi_i4 centre) {
    __m128i before = _mm_xor_si128(wendi_i4_sub(beam->high, centre), _mm_set1_epi32(-1));
    return wendi_pairs_of(wendi_i4_sub(beam->low, centre),
                          _mm_shuffle_epi32(before, _MM_SHUFFLE(3, 0, 2, 1)));
}

WENDI_INLINE wendi_i4 wendi_beam_centre(const wendi_beam* beam, wendi_i4 place) {
    return wendi_i4_sub(beam->low, _mm_madd_epi16(place, _mm_setr_epi32(1, 1, 1, 0)));
}

WENDI_INLINE wendi_i4 wendi_place_of_cell(wendi_i4 place, const wendi_cell_move* move,
                                          uint32_t shift) {
    return _mm_add_epi16(place,
                         _mm_slli_epi16(_mm_load_si128((const __m128i*)move), (int32_t)shift - 1));
}

// `weights` has a projection's two weights in every pair of words.
WENDI_INLINE __m128i wendi_beam_plane_terms(__m128i weights, bool transposed) {
    __m128i rows[2];
    for (int32_t row = 0; row < 2; row++) {
        int16_t at = (int16_t)(2 * row - 3), negated = (int16_t)-at;
        __m128i places = transposed
                             ? _mm_setr_epi16(negated, -3, negated, -1, negated, 1, negated, 3)
                             : _mm_setr_epi16(3, at, 1, at, -1, at, -3, at);
        rows[row] = _mm_madd_epi16(weights, places);
    }
    __m128i half = _mm_mulhrs_epi16(_mm_packs_epi32(rows[0], rows[1]), _mm_set1_epi16(128));
    __m128i mirrored =
        _mm_shuffle_epi8(half, _mm_setr_epi8(0, 2, 4, 6, 8, 10, 12, 14, 14, 12, 10, 8, 6, 4, 2, 0));
    return _mm_sign_epi8(mirrored, _mm_setr_epi32(0x01010101, 0x01010101, -1, -1));
}

WENDI_INLINE void wendi_beam_set_terms(wendi_beam* beam) {
    __m128i weights = _mm_srai_epi16(beam->weights, WENDI_BEAM_FRACTION_BITS - 7);
    __m128i* terms = (__m128i*)beam->cell_terms;
    terms[0] = wendi_beam_plane_terms(_mm_shuffle_epi32(weights, 0x00), false);
    terms[1] = wendi_beam_plane_terms(_mm_shuffle_epi32(weights, 0x55), false);
    // As x + 4z, the order of a node's bits.
    terms[2] = wendi_beam_plane_terms(_mm_shuffle_epi32(weights, 0xAA), true);
}

WENDI_INLINE uint64_t wendi_beam_cells_in_range(uint64_t cells, wendi_i4 place, uint32_t shift) {
    __m128i cut = _mm_add_epi16(_mm_srai_epi16(place, (int32_t)shift), _mm_set1_epi16(2));
    cut = _mm_madd_epi16(_mm_max_epi16(cut, _mm_setzero_si128()), _mm_set1_epi32(0x40001));
    return cells & wendi_cells_in_range[0][(uint32_t)_mm_cvtsi128_si32(cut)] &
           wendi_cells_in_range[1][(uint32_t)_mm_extract_epi16(cut, 2)] &
           wendi_cells_in_range[2][(uint32_t)_mm_extract_epi16(cut, 4)];
}

// A byte of ones for each cell of a projection that the line misses.
WENDI_INLINE __m128i wendi_beam_misses(const wendi_beam* beam, __m128i terms, __m128i limits,
                                       int32_t plane) {
    __m128i lane = _mm_set1_epi8((char)(4 * plane));
    __m128i sums =
        _mm_add_epi8(_mm_shuffle_epi8(terms, lane), ((const __m128i*)beam->cell_terms)[plane]);
    return _mm_cmpgt_epi8(sums, _mm_shuffle_epi8(limits, lane));
}

WENDI_INLINE uint64_t wendi_beam_cells_missed(const wendi_beam* beam, wendi_i4 place,
                                              uint32_t shift, wendi_i4 widths) {
    // With the least sum moved to the least byte, one comparison finds both ways to miss.
    __m128i bias = wendi_i4_sub(widths, _mm_set1_epi32(INT8_MAX));
    __m128i limits = wendi_i4_add(bias, widths);
    __m128i terms = wendi_i4_add(_mm_madd_epi16(place, beam->weights), beam->offsets);
    terms = wendi_i4_add(_mm_srai_epi32(terms, (int32_t)shift + WENDI_BEAM_FRACTION_BITS), bias);

    // Spread each projection's 16 answers along its third axis.
    uint64_t xy = (uint32_t)_mm_movemask_epi8(wendi_beam_misses(beam, terms, limits, 0));
    __m128i yz = _mm_srli_epi16(wendi_beam_misses(beam, terms, limits, 1), 4);
    yz = _mm_shuffle_epi8(yz, _mm_setr_epi32(0x06040200, 0x0E0C0A08, -1, -1));
    __m128i xz =
        _mm_maddubs_epi16(_mm_set1_epi32(0x08040201), wendi_beam_misses(beam, terms, limits, 2));
    xz = _mm_madd_epi16(xz, _mm_set1_epi16(-0x1111));
    return (uint64_t)_mm_cvtsi128_si64(_mm_or_si128(yz, _mm_packus_epi32(xz, xz))) |
           xy * wendi_cell_column;
}

#endif
