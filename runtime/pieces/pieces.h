// An overlay's pieces and docks. A *frame* is a piece's slot, or WENDI_MAIN_FRAME.
#ifndef WENDI_PIECES_H
#define WENDI_PIECES_H

#include "platform/handles.h"
#include "platform/rigid.h"
#include "runtime/search/overlay.h"
#include "runtime/world/traveller.h"

#include <wend/pieces.h>

#define WENDI_MAIN_FRAME WENDI_NONE

enum { WENDI_MAX_PIECES = 256, WENDI_MAX_DOCKS = 256 };

typedef struct wendi_moving_piece {
    const wend_level* level;
    const wend_overlay* overlay;
    wendi_rigid rigid;
    wendi_exact velocity, spin;
    wendi_exact low, high; // of its hull, in its own coordinates
} wendi_moving_piece;

// A place in a frame's own coordinates.
typedef struct wendi_locus {
    uint32_t frame;
    wend_vec3 point;
} wendi_locus;

typedef struct wendi_dock {
    wendi_locus ends[2];
    wendi_exact berth; // where the second end was in the first's frame, when it docked
    float length;      // between the ends, then
    float cost, wait_cost, slack;
    uint32_t id;
    uint8_t area, flags;
    bool is_docked;
} wendi_dock;

typedef struct wendi_pieces {
    wendi_handles handles, dock_handles;
    wendi_moving_piece* items;
    wendi_dock* docks;
    uint32_t roster;   // counts the pieces and docks that came and went
    uint32_t dockings; // and the times that a dock docked or undocked
    uint32_t moves;
} wendi_pieces;

// False for anything that is not an overlay.
static inline bool wendi_has_pieces(const wend_overlay* overlay) {
    return overlay && overlay->magic == WENDI_OVERLAY_MAGIC && overlay->pieces &&
           overlay->pieces->handles.end > 0;
}

// NULL if the slot is free.
static inline const wendi_moving_piece* wendi_piece_at(const wendi_pieces* pieces, uint32_t slot) {
    return wendi_slot_is_used(&pieces->handles, slot) ? &pieces->items[slot] : NULL;
}

static inline bool wendi_is_no_handle(wend_handle handle) {
    return handle.slot == 0 && handle.generation == 0;
}

static inline wend_handle wendi_frame_handle(const wendi_pieces* pieces, uint32_t frame) {
    return frame == WENDI_MAIN_FRAME ? (wend_handle){0} : wendi_handle_at(&pieces->handles, frame);
}

// NULL for the main frame.
static inline const wendi_rigid* wendi_rigid_of(const wendi_pieces* pieces, uint32_t frame) {
    return frame == WENDI_MAIN_FRAME ? NULL : &pieces->items[frame].rigid;
}

// In these four, a NULL `rigid` changes nothing.
static inline wend_vec3 wendi_point_in(const wendi_rigid* rigid, wend_vec3 point) {
    return rigid ? wendi_rounded_vec3(wendi_carry_in(rigid, wendi_exact_at(point))) : point;
}

static inline wend_vec3 wendi_point_out(const wendi_rigid* rigid, wend_vec3 point) {
    return rigid ? wendi_rounded_vec3(wendi_carry_out(rigid, wendi_exact_at(point))) : point;
}

static inline wend_vec3 wendi_vector_in(const wendi_rigid* rigid, wend_vec3 vector) {
    return rigid ? wendi_rounded_vec3(wendi_turn_in(rigid, wendi_exact_at(vector))) : vector;
}

static inline wend_vec3 wendi_vector_out(const wendi_rigid* rigid, wend_vec3 vector) {
    return rigid ? wendi_rounded_vec3(wendi_turn_out(rigid, wendi_exact_at(vector))) : vector;
}

// Where a locus now is, in a frame's coordinates.
static inline wend_vec3 wendi_locus_in(const wendi_pieces* pieces, wendi_locus locus,
                                       uint32_t frame) {
    if (locus.frame == frame) return locus.point;
    wendi_exact point = wendi_exact_at(locus.point);
    if (locus.frame != WENDI_MAIN_FRAME)
        point = wendi_carry_out(&pieces->items[locus.frame].rigid, point);
    if (frame != WENDI_MAIN_FRAME) point = wendi_carry_in(&pieces->items[frame].rigid, point);
    return wendi_rounded_vec3(point);
}

// Of a point that moves with the piece. Both are in the main frame.
static inline wendi_exact wendi_piece_velocity_at(const wendi_moving_piece* piece,
                                                  wendi_exact point) {
    wendi_exact arm = wendi_exact_sub(point, piece->rigid.origin);
    return wendi_exact_step(piece->velocity, wendi_exact_cross(piece->spin, arm), 1);
}

// Of something at `point`, as the piece sees it, in the main frame's axes.
static inline wend_vec3 wendi_velocity_over(const wendi_moving_piece* piece, wend_vec3 point,
                                            wend_vec3 velocity) {
    return wendi_rounded_vec3(wendi_exact_sub(
        wendi_exact_at(velocity), wendi_piece_velocity_at(piece, wendi_exact_at(point))));
}

// From a point in a piece's own coordinates; 0 within.
static inline double wendi_way_to_hull(const wendi_moving_piece* piece, wendi_exact own) {
    return wendi_exact_distance(own, wendi_exact_clamp(own, piece->low, piece->high));
}

// A dock has two *ways*, numbered 2 * slot + the end that each starts at.
static inline wendi_locus wendi_way_start(const wendi_pieces* pieces, uint32_t way) {
    return pieces->docks[way / 2].ends[way & 1];
}

// Differs after any change to the floors of the main level or of a piece. Moves are none.
uint32_t wendi_floor_revision(const wend_overlay* overlay);

// whereabouts.c. The overlay has pieces.

wendi_locus wendi_walker_locus(const wend_level* level, const wendi_pieces* pieces, wend_vec3 point,
                               float snap);
wendi_locus wendi_flier_locus(const wendi_pieces* pieces, wend_vec3 point);

#endif
