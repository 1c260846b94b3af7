// Who asks a query of a level that has pieces, and how it enters one's frame.
#ifndef WENDI_PIECES_ASKER_H
#define WENDI_PIECES_ASKER_H

#include "platform/sized.h"
#include "runtime/journey/queries.h"
#include "runtime/pieces/pieces.h"
#include "runtime/world/queries.h"

// Plain data, which outlasts the caller's options.
typedef struct wendi_asker {
    const wend_level* level;
    const wend_overlay* overlay;
    const wendi_pieces* pieces; // NULL if there is no overlay
    wendi_tile_options options;
    wend_filter filter; // all zero if there is none
    bool flies, shuns_docks, waits_for_docks;
} wendi_asker;

// What to ask in one frame. It refers to its asker.
typedef struct wendi_entry {
    const wend_level* level;
    const wendi_rigid* rigid; // NULL in the main frame
    wendi_tile_options options;
} wendi_entry;

static inline bool wendi_walks_among_pieces(const wend_walk_options* options) {
    return wendi_is_sized(options) && options->struct_size >= offsetof(wend_walk_options, height) &&
           wendi_has_pieces(options->overlay);
}

static inline bool wendi_flies_among_pieces(const wend_fly_options* options) {
    return wendi_is_sized(options) && options->struct_size >= offsetof(wend_fly_options, margin) &&
           wendi_has_pieces(options->overlay);
}

// Checks the level, and the options, which are a flier's or a walker's.
wend_status wendi_begin_asking(wendi_asker* asker, const wend_level* level, bool flies,
                               const void* options);

wendi_entry wendi_enter_frame(const wendi_asker* asker, uint32_t frame);

static inline wendi_locus wendi_locus_of(const wendi_asker* asker, wend_vec3 point) {
    return asker->flies
               ? wendi_flier_locus(asker->pieces, point)
               : wendi_walker_locus(asker->level, asker->pieces, point, asker->options.walker.snap);
}

// What one way of a dock costs the asker; infinite if it cannot take that.
double wendi_way_cost(const wendi_asker* asker, uint32_t way);

// rays.c. Sweeps a flier past the main level's walls and volumes, and each piece's own but those of
// `skipped`. The points are in the main frame, and finite.
wend_status wendi_cast_among_pieces(const wendi_asker* asker, wend_vec3 from, wend_vec3 to,
                                    uint32_t skipped, wend_fly_hit* hit);

// Whether a way within a piece meets something from outside it. The points are its own.
bool wendi_is_intruded_on(const wendi_asker* asker, uint32_t frame, wend_vec3 from, wend_vec3 to);

#endif
