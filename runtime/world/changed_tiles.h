// The ground's part of an overlay on a world. It keeps each item as it was defined, and from those
// makes an overlay and gates for each tile that they touch. runtime/overlay changes it.
#ifndef WENDI_WORLD_CHANGED_TILES_H
#define WENDI_WORLD_CHANGED_TILES_H

#include "runtime/search/overlay.h"
#include "runtime/walk/query/changes.h"

typedef struct wendi_world_item {
    wendi_exact ends[2];   // of a link, or the corners of an outline's bounds
    bool is_in_force;      // it is there, and is no open door
    uint64_t put_in;       // a later region lies on an earlier
    wendi_ground_item def; // whose points are the next, or a run of the room
    double few_points[2 * WEND_MAX_OBSTACLE_POINTS];
} wendi_world_item;

typedef struct wendi_changed_tile {
    struct wendi_changed_tile* next; // in its bucket
    uint32_t cell;
    uint32_t rebake;  // the generation of the tile that it was made for, or 0 for the index's
    uint32_t edition; // of the overlay, when it got its gates
    bool is_cut;      // else it has only its gates and its members
    wendi_change_pools pools;
    uint32_t spare_gates;
    uint32_t* members[WENDI_ITEM_KINDS]; // by its own slot: the world's, or WENDI_NONE
    wendi_gates* gates;
    uint16_t* origins;   // by gate: the baked one that it is a part of
    uint64_t kept_bytes; // of its run, once it is no longer cut
    wend_overlay own;
} wendi_changed_tile;

// For the cells that are alike modulo `bucket_side`.
typedef struct wendi_tile_bucket {
    wendi_changed_tile* first;
    uint32_t item_count; // 0 only if none touches them
} wendi_tile_bucket;

typedef struct wendi_changed_world {
    wendi_world_item* items[WENDI_ITEM_KINDS]; // by slot
    uint32_t ends[WENDI_ITEM_KINDS];           // past the last slot that was ever used
    wendi_tile_bucket* buckets;
    uint32_t bucket_side; // a power of two
    uint32_t edition;     // counts the times that a tile has got other gates
    uint64_t put_count;
    uint8_t* room;
    uint64_t room_bytes;
    void* scratch; // a run that is large enough to change any tile that is cut
    uint64_t scratch_bytes;
} wendi_changed_world;

// A link touches the cells of its two ends, and has a part for each. Other items have one.
static inline uint32_t wendi_item_parts(const wendi_world_item* item) {
    return !item->is_in_force ? 0 : item->def.kind == WENDI_LINK_ITEM ? 2 : 1;
}

wendi_cell_range wendi_item_cells(const wendi_world_item* item, const wendi_tiling* tiling,
                                  uint32_t part);

// A bit for each part that does.
uint32_t wendi_item_touches(const wendi_world_item* item, const wendi_tiling* tiling,
                            wendi_cell at);

static inline wendi_tile_bucket* wendi_bucket_at(const wendi_changed_world* changes,
                                                 wendi_cell at) {
    uint32_t mask = changes->bucket_side - 1;
    return &changes->buckets[(at.at[0] & mask) + (mask + 1) * ((at.at[1] + at.at[2]) & mask)];
}

// What points to a cell's changes, or to NULL.
static inline wendi_changed_tile** wendi_changes_in(wendi_tile_bucket* bucket, uint32_t cell) {
    wendi_changed_tile** place = &bucket->first;
    while (*place && (*place)->cell != cell) place = &(*place)->next;
    return place;
}

// Either may be NULL. The cuts serve again if the same tile is loaded again.
static inline bool wendi_is_cut_into(const wendi_changed_tile* changed, const wend_level* tile) {
    return changed && tile && changed->is_cut && changed->own.fingerprint == tile->fingerprint;
}

// Whether items touch a cell, and its gates do not tell of them yet.
bool wendi_awaits_items(const wendi_changed_world* changes, const wendi_tiling* tiling,
                        wendi_cell at);

// Makes a walker's `*tile` what it is under the overlay, and returns its own overlay or NULL.
const wend_overlay* wendi_apply_changes(const wendi_changed_world* changes,
                                        const wendi_tiling* tiling, wendi_tile* tile);

#endif
