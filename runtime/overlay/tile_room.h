// Gives out runs of an overlay's room for tiles. None ever moves.
#ifndef WENDI_OVERLAY_TILE_ROOM_H
#define WENDI_OVERLAY_TILE_ROOM_H

#include "runtime/world/changed_tiles.h"

void wendi_open_change_room(wendi_changed_world* changes);

// It starts on a cache line. If need be, what is kept for tiles that are not loaded gives way. NULL
// if there is still no gap.
void* wendi_take_run(wendi_changed_world* changes, const wendi_world* world, uint64_t bytes);

// `run` may be NULL.
void wendi_free_run(void* run);

// False, with the scratch as large as it was, if there is no room.
bool wendi_grow_scratch(wendi_changed_world* changes, const wendi_world* world, uint64_t bytes);

// Frees what `*place` points to, if anything, and unchains it.
void wendi_forget_tile(wendi_changed_world* changes, wendi_changed_tile** place);

#endif
