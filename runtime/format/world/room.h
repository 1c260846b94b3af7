// Gives out a world's room to tiles, and takes it back. Queries on other threads may be reading a
// tile that is unloaded or replaced, so its berth stays as it is until it is reclaimed.
#ifndef WENDI_FORMAT_WORLD_ROOM_H
#define WENDI_FORMAT_WORLD_ROOM_H

#include "runtime/format/world/world.h"

void wendi_open_room(wendi_world* world, uint8_t* room, uint64_t bytes);

// From NULL, and NULL after the last.
wendi_tile_berth* wendi_next_berth(const wendi_world* world, const wendi_tile_berth* berth);

// A free berth of at least that many bytes, or NULL.
wendi_tile_berth* wendi_find_gap(wendi_world* world, uint64_t bytes);

// Abandons any other load. NULL if there is no gap.
wendi_tile_berth* wendi_begin_berth(wendi_world* world, uint64_t bytes);
void wendi_abandon_berth(wendi_world* world);

// Puts the berth that was loading into the world. It has its tile and gates.
void wendi_join_berth(wendi_world* world, const wend_level* level);

void wendi_unload_berth(wendi_world* world, uint32_t tile);
void wendi_reclaim_berths(wendi_world* world);

#endif
