// Changes the ground of a level that was baked whole, or of one tile.
#ifndef WENDI_OVERLAY_GROUND_ITEMS_H
#define WENDI_OVERLAY_GROUND_ITEMS_H

#include "runtime/search/overlay.h"
#include "runtime/walk/query/changes.h"

enum { WENDI_MAX_OVERLAY_SLOTS = 1 << 16 }; // of each kind

// With no block in the arena, these only measure. The scratch holds nothing between changes.
void wendi_lay_out_item_handles(wendi_ground_changes* changes, wendi_arena* arena,
                                const wendi_change_pools* pools);
void wendi_lay_out_changes(wendi_ground_changes* changes, wendi_arena* arena,
                           const wendi_ground* ground, const wendi_change_pools* pools);
void wendi_lay_out_change_scratch(wendi_ground_changes* changes, wendi_arena* arena,
                                  const wendi_change_pools* pools);

void wendi_init_changes(wendi_ground_changes* changes, const wendi_ground* ground,
                        const wendi_change_pools* pools);

// Takes the slot if it is free, and else moves what is in it; an open door then stays open.
wend_status wendi_put_item(const wend_level* level, wend_overlay* overlay, uint32_t slot,
                           const wendi_ground_item* item, wend_error* error);

wend_status wendi_set_door(const wend_level* level, wend_overlay* overlay, uint32_t slot,
                           bool is_open, wend_error* error);

wend_status wendi_remove_item(const wend_level* level, wend_overlay* overlay, wendi_item_kind kind,
                              uint32_t slot, wend_error* error);

// `status` is WEND_BAD_START or WEND_BAD_GOAL.
wend_status wendi_refuse_link(const wend_link_def* def, wend_status status, wend_error* error);

#endif
