// Brings what an overlay has for one tile into line with the items' definitions. A tile's pools fit
// its items, and it is made anew with larger ones when they do not.
#ifndef WENDI_OVERLAY_TILE_CHANGES_H
#define WENDI_OVERLAY_TILE_CHANGES_H

#include "runtime/overlay/tile_gates.h"

wendi_change_site wendi_change_site_at(wendi_changed_world* changes, const wendi_world* world,
                                       const wendi_tiling* tiling, wendi_cell at);

// Follows a change to the item in `slot`, which was `before`. False if there is no room; then the
// tile is as it was, unless `*is_disturbed` is set.
bool wendi_follow_item(const wendi_change_site* site, uint32_t slot, const wendi_world_item* before,
                       bool* is_disturbed);

// Makes it anew from the definitions, in its own run if that will do. False if there is no room;
// the tile then counts as not loaded.
bool wendi_remake_tile(const wendi_change_site* site);

// The same, but only if the world has another tile there than it was made for.
bool wendi_catch_up_tile(const wendi_change_site* site, wendi_item_kind kind);

#endif
