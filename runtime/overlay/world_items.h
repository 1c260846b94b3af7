// Changes the ground of a world: an item's definition, and then each tile that it touches. The
// calls are those of ground_items.h.
#ifndef WENDI_OVERLAY_WORLD_ITEMS_H
#define WENDI_OVERLAY_WORLD_ITEMS_H

#include "runtime/world/changed_tiles.h"

// With no block in the arena, this only measures and returns NULL.
wendi_changed_world* wendi_lay_out_changed_world(wendi_arena* arena,
                                                 const wendi_change_pools* pools,
                                                 uint64_t room_bytes);

wend_status wendi_put_world_item(const wend_level* level, wend_overlay* overlay, uint32_t slot,
                                 const wendi_ground_item* def, wend_error* error);

wend_status wendi_set_world_door(const wend_level* level, wend_overlay* overlay, uint32_t slot,
                                 bool is_open, wend_error* error);

void wendi_remove_world_item(const wend_level* level, wend_overlay* overlay, wendi_item_kind kind,
                             uint32_t slot);

// Cuts the items into the tiles that have been loaded or replaced.
wend_status wendi_catch_up_world(const wend_level* level, wend_overlay* overlay, wend_error* error);

#endif
