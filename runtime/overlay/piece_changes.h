// An overlay's pieces and docks come, move and go.
#ifndef WENDI_OVERLAY_PIECE_CHANGES_H
#define WENDI_OVERLAY_PIECE_CHANGES_H

#include "runtime/pieces/pieces.h"

// With no block in the arena, this only measures.
wendi_pieces wendi_pieces_lay_out(wendi_arena* arena, const wend_overlay_def* def);

// False if the handle is of neither.
bool wendi_remove_piece_or_dock(const wend_level* level, wend_overlay* overlay, wend_handle handle);

#endif
