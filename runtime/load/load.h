// Loads one blob: a level, a world's index or a tile. loads.c has the public calls, which chain
// those of a world.
#ifndef WENDI_LOAD_LOAD_H
#define WENDI_LOAD_LOAD_H

#include "runtime/format/level.h"

typedef struct wendi_blob_needs {
    wendi_header header;
    uint64_t level_bytes, scratch_bytes;
    uint32_t gate_words;
    bool is_index, is_tile;
} wendi_blob_needs;

static inline uint64_t wendi_room_for(const wendi_blob_needs* tile) {
    return WENDI_BERTH_BYTES + wendi_berth_room(tile->level_bytes);
}

// What a load is for. It lasts in the scratch block while the load is paused.
typedef struct wendi_errand {
    wend_level* world;    // once its index is loaded
    wend_load_def def;    // the host's
    uint32_t generation;  // of the tile's berth
    uint64_t next_offset; // of the tile after this one in `def.blob`, or 0 for none
} wendi_errand;

// With `checks_frames`, every size is known to be backed by data.
wend_status wendi_measure_blob(const void* blob, size_t blob_bytes, bool checks_frames,
                               wendi_blob_needs* needs, wend_error* error);

// Whether floats that count from `origin` can name every place in the level closely enough.
bool wendi_floats_suffice(const wendi_header* header, const double origin[3]);

// Writes to neither block unless the arguments are sound.
wend_status wendi_begin_load(const wend_load_def* def, wendi_errand errand, wend_error* error);

// NULL unless a load is paused there.
wendi_errand* wendi_errand_in(void* scratch_block);

// Gives the decoded sections too, which last until the scratch is used again.
wend_status wendi_run_load(void* scratch_block, uint32_t work_slice, wend_level** level,
                           const wendi_contents** contents, wend_error* error);

#endif
