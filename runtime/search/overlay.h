// What every query knows of an overlay. Flight and ground each define their own part, and
// runtime/overlay changes both.
#ifndef WENDI_SEARCH_OVERLAY_H
#define WENDI_SEARCH_OVERLAY_H

#include "runtime/format/level.h"

enum { WENDI_OVERLAY_MAGIC = 0x4C564F57 };

// A part is empty if the level lacks that kind of data.
struct wend_overlay {
    uint32_t magic;
    uint32_t fingerprint; // of its level
    uint32_t revision;
    struct wendi_volumes* volumes;
    struct wendi_ground_changes* ground; // by walker height; the first has the handles of all
    struct wendi_changed_world* world;   // NULL unless its level is a world with floors
    struct wendi_pieces* pieces;         // NULL in a tile's
};

static inline uint32_t wendi_revision_of(const wend_overlay* overlay) {
    return overlay ? overlay->revision : 0;
}

static inline wend_status wendi_overlay_check(const wend_level* level,
                                              const wend_overlay* overlay) {
    if (!overlay || overlay->magic != WENDI_OVERLAY_MAGIC) return WEND_BAD_ARGUMENT;
    return overlay->fingerprint == level->fingerprint ? WEND_OK : WEND_STALE_LEVEL;
}

// Both checks, in words.
static inline wend_status wendi_require_overlay(const wend_level* level,
                                                const wend_overlay* overlay, wend_error* error) {
    wend_status status = wendi_level_check(level);
    if (status == WEND_OK) status = wendi_overlay_check(level, overlay);
    if (status == WEND_STALE_LEVEL)
        return WENDI_FAIL(error, status, "the level was unloaded, or is not the overlay's");
    return status == WEND_OK ? WEND_OK
                             : WENDI_FAIL(error, status, "a level and an overlay are needed");
}

// Every tile of a world has the volumes of the world's overlay.
static inline wend_status wendi_volumes_check(const wend_level* level,
                                              const wend_overlay* overlay) {
    return wendi_overlay_check(level->tile_of ? level->tile_of : level, overlay);
}

#endif
