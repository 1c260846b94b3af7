// Finds a whole path in a world that does not fit in memory. A search keeps the legs that it has
// found when their tiles go, so this only loads what it asks for next, and resumes it.
#include "bake/generate/streamed_path.h"

#include "bake/import/tile_file.h"
#include "runtime/world/traveller.h"

enum { MOST_TILES = 1024 };

// Loads as many as fit, and at least the first. WEND_NOT_LOADED if there is no room for that.
static wend_status load(const wendi_baked_level* baked, const uint32_t* tiles, uint32_t count,
                        wend_error* error) {
    wend_residency_def def = {sizeof def, .tiles = tiles, .tile_count = count};
    uint32_t loaded = 0;
    WENDI_TRY(wendi_tile_file_load(baked, &def, &loaded, error));
    return loaded > 0 ? WEND_OK : WEND_NOT_LOADED;
}

wend_status wendi_find_streamed_path(const wendi_baked_level* baked, wendi_path_finder* finder,
                                     wend_vec3 start, wend_vec3 goal, wend_error* error) {
    if (!baked->file || !wendi_is_world(baked->level))
        return wendi_path_finder_find(finder, start, goal);
    wendi_traveller traveller;
    WENDI_TRY(finder->walk_context ? wendi_begin_walking(&traveller, finder->level, &finder->walker)
                                   : wendi_begin_flying(&traveller, finder->level, &finder->flier));
    // The goal's tile tells from which side to come.
    uint32_t tiles[MOST_TILES] = {
        wendi_tile_for(&traveller, wendi_cell_of(&traveller, goal), NULL).number,
        wendi_tile_for(&traveller, wendi_cell_of(&traveller, start), NULL).number};
    wend_status status = load(baked, tiles, 2, error);
    if (status != WEND_NOT_LOADED) WENDI_TRY(status);
    wend_path* path = &finder->path;
    path->tiles = tiles;
    path->tile_capacity = MOST_TILES;
    status = wendi_path_finder_find(finder, start, goal);
    while (status == WEND_NOT_LOADED &&
           (status = load(baked, tiles, path->tile_count, error)) == WEND_OK)
        status = wendi_path_finder_resume(finder);
    path->tiles = NULL;
    path->tile_capacity = 0;
    return status;
}
