// A game that loads, replaces and drops a world's tiles at random.
#include "tests/fuzz/queries.h"

enum { MOST_TILES = 64 };

static uint32_t below(fuzz_visit* visit, uint32_t count) {
    return fuzz_below(&visit->random, count);
}

// By the tiles' own headers, since the index may not tell where they are.
static bool pick_blob(fuzz_visit* visit, wend_tile_def* def) {
    uint64_t bytes;
    uint32_t count = 0;
    for (size_t at = 0; at < visit->blob_bytes; at += (size_t)bytes) {
        size_t left = visit->blob_bytes - at;
        if (wend_world_index_size(visit->blob + at, left, &bytes, NULL) != WEND_OK || bytes == 0 ||
            bytes > left)
            break;
        if (at == 0 || below(visit, ++count) > 0) continue;
        def->blob = visit->blob + at;
        def->blob_bytes = (size_t)bytes;
    }
    return count > 0;
}

// Now and then it leaves a load paused, for the next to abandon.
static void load_tile(fuzz_visit* visit) {
    wend_tile_def def = {.struct_size = sizeof def,
                         .work_slice = below(visit, 8) ? 0 : 50,
                         .scratch_block = visit->scratch,
                         .scratch_bytes = visit->scratch_bytes};
    if (!pick_blob(visit, &def)) return;
    wend_error error = {0};
    wend_level* level = NULL;
    wend_status status = wend_world_load_tile(visit->level, &def, &error);
    while (status == WEND_PENDING && below(visit, 16))
        status = wend_level_resume(def.scratch_block, def.work_slice, &level, &error);
    if (status == WEND_PENDING || fuzz_succeeded(status, &error)) return;
    FUZZ_REQUIRE(!visit->is_sound || status == WEND_OUT_OF_MEMORY, "a tile gives %s",
                 error.message);
}

static void choose_tile(fuzz_visit* visit, uint32_t tile_count) {
    wend_vec3 point = fuzz_place(visit);
    uint32_t tiles[MOST_TILES], count = 0, tile = 0;
    wend_world_find_tiles(visit->level, point, point, tiles, MOST_TILES, &count);
    wend_residency_def def = {
        sizeof def,           1, &point, tiles, count < MOST_TILES ? count : MOST_TILES,
        fuzz_length(visit, 9)};
    wend_status status = wend_world_next_tile(visit->level, &def, &tile);
    if (status != WEND_OUT_OF_MEMORY) fuzz_check_status(visit, status);
    FUZZ_REQUIRE(tile < tile_count, "tile %u of %u is wanted", tile, tile_count);
}

void fuzz_stream(fuzz_visit* visit, uint32_t changes) {
    wend_world_info info = {.struct_size = sizeof info};
    while (visit->scratch && changes-- > 0) {
        FUZZ_REQUIRE(wend_world_get_info(visit->level, &info) == WEND_OK &&
                         info.loaded_tiles <= info.tile_count &&
                         info.used_tile_room <= info.tile_room,
                     "the world has lost count of its tiles");
        switch (below(visit, 8)) {
        case 0: wend_world_unload_tile(visit->level, below(visit, info.tile_count)); break;
        case 1: wend_world_reclaim(visit->level); break;
        case 2: choose_tile(visit, info.tile_count); break;
        default: load_tile(visit);
        }
    }
    if (visit->scratch && visit->overlay && below(visit, 4))
        wend_overlay_update(visit->level, visit->overlay, NULL);
}
