#include "runtime/world/changed_tiles.h"

wendi_cell_range wendi_item_cells(const wendi_world_item* item, const wendi_tiling* tiling,
                                  uint32_t part) {
    if (item->def.kind == WENDI_LINK_ITEM)
        return wendi_cells_round(tiling, item->ends[part], item->ends[part], 0);
    return wendi_cells_round(tiling, item->ends[0], item->ends[1], wendi_baked_margin(tiling));
}

uint32_t wendi_item_touches(const wendi_world_item* item, const wendi_tiling* tiling,
                            wendi_cell at) {
    uint32_t parts = 0;
    for (uint32_t part = 0; part < wendi_item_parts(item); part++) {
        wendi_cell_range range = wendi_item_cells(item, tiling, part);
        bool holds = true;
        for (uint32_t axis = 0; axis < 3; axis++)
            holds &= at.at[axis] >= range.first.at[axis] && at.at[axis] <= range.last.at[axis];
        parts |= (uint32_t)holds << part;
    }
    return parts;
}

bool wendi_awaits_items(const wendi_changed_world* changes, const wendi_tiling* tiling,
                        wendi_cell at) {
    wendi_tile_bucket* bucket = wendi_bucket_at(changes, at);
    if (bucket->item_count == 0 || *wendi_changes_in(bucket, wendi_cell_number(tiling, at)))
        return false;
    for (uint32_t kind = 0; kind < WENDI_ITEM_KINDS; kind++)
        for (uint32_t slot = 0; slot < changes->ends[kind]; slot++)
            if (wendi_item_touches(&changes->items[kind][slot], tiling, at)) return true;
    return false;
}

const wend_overlay* wendi_apply_changes(const wendi_changed_world* changes,
                                        const wendi_tiling* tiling, wendi_tile* tile) {
    wendi_cell at = wendi_numbered_cell(tiling, tile->number);
    wendi_tile_bucket* bucket = wendi_bucket_at(changes, at);
    if (bucket->item_count == 0 || (tile->level && !tile->level->ground.record)) return NULL;
    const wendi_changed_tile* changed = *wendi_changes_in(bucket, tile->number);
    if (changed) {
        tile->gates = changed->gates;
        tile->version ^= changed->edition * 0x9E3779B1U;
    }
    if (wendi_is_cut_into(changed, tile->level)) return &changed->own;
    if (tile->level && (changed || wendi_awaits_items(changes, tiling, at))) {
        tile->level = NULL;
        tile->generation = 0;
    }
    return NULL;
}
