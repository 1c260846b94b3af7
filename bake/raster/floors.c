// Finds the floors of a whole level: rasterises it tile by tile into flat patches, stitches those
// into one mesh, and simplifies it.
#include "bake/raster/floors.h"

#include "bake/raster/draft.h"
#include "bake/raster/no_floor.h"

typedef struct floor_job {
    const wendi_raster* raster;
    wendi_heightfield* windows;  // one for each worker
    wendi_flat_patches* patches; // for each tile
} floor_job;

static void bake_tile(uint32_t index, uint32_t worker, void* task) {
    const floor_job* job = task;
    const wendi_tile* tile = &job->raster->tiles[index];
    if (!tile->entries) return;
    wendi_heightfield* window = &job->windows[worker];
    uint32_t per_row = job->raster->tile_counts[0];
    window->x = (int32_t)(index % per_row) * WENDI_TILE_CELLS - WENDI_TILE_MARGIN;
    window->y = (int32_t)(index / per_row) * WENDI_TILE_CELLS - WENDI_TILE_MARGIN;
    window->side = tile->has_detail ? WENDI_WINDOW_CELLS : 1 + 2 * WENDI_TILE_MARGIN;
    if (!wendi_fill_spans(window, tile) || !wendi_find_treads(window)) return;
    wendi_join_treads(window);
    wendi_cut_patches(window, &job->patches[index]);
}

static wend_status bake_tiles(const wendi_bake* bake, floor_job* job, uint32_t tile_count,
                              wendi_floor_tally* tally) {
    uint32_t workers = wendi_worker_count(bake);
    job->windows = WENDI_NEW(bake->pool, wendi_heightfield, workers);
    job->patches = WENDI_NEW(bake->pool, wendi_flat_patches, tile_count);
    if (!job->windows || !job->patches) return wendi_out_of_memory(bake);
    for (wendi_heightfield* window = job->windows; window < job->windows + workers; window++) {
        window->pool = bake->pool;
        window->raster = job->raster;
        window->windings = WENDI_NEW(bake->pool, int32_t, job->raster->shells.all.count);
        if (!window->windings) return wendi_out_of_memory(bake);
    }
    WENDI_TRY(wendi_run(bake, "floors", bake_tile, job, tile_count));
    for (const wendi_heightfield* window = job->windows; window < job->windows + workers;
         window++) {
        tally->cramped += window->tally.cramped;
        tally->buried += window->tally.buried;
        tally->open += window->tally.open;
        tally->most_cramped_headroom =
            wendi_higher(tally->most_cramped_headroom, window->tally.most_cramped_headroom);
        WENDI_RELEASE(bake->pool, window->spans.items, window->scraps.items,
                      window->crossings.items, window->treads.items, window->windings);
    }
    wendi_release(bake->pool, job->windows);
    return WEND_OK;
}

wend_status wendi_find_floors(const wendi_bake* bake, const wendi_soup* soup, wendi_bounds bounds,
                              const wendi_agent_limits* walker, wendi_surface* surface) {
    wendi_raster raster;
    WENDI_TRY(wendi_init_raster(bake, soup, bounds, walker, surface, &raster));
    uint32_t tile_count = raster.tile_counts[0] * raster.tile_counts[1];
    floor_job job = {.raster = &raster};
    wendi_floor_tally tally = {0};
    WENDI_TRY(bake_tiles(bake, &job, tile_count, &tally));
    wendi_release_raster(bake->pool, &raster);

    wendi_draft draft = {.raster = &raster};
    if (!wendi_stitch_patches(bake->pool, job.patches, tile_count, &draft))
        return wendi_out_of_memory(bake);
    wendi_release(bake->pool, job.patches);
    WENDI_TRY(wendi_simplify_draft(bake, &draft));
    WENDI_RELEASE(bake->pool, draft.samples.items, draft.first_samples.items);
    WENDI_TRY(wendi_sheet_finish(bake, &draft.sheet, surface));
    if (surface->triangles.count == 0)
        return wendi_explain_no_floor(bake, &raster, bounds, walker, &tally);
    wendi_doubt_floors(bake, &raster, bounds, walker);
    return WEND_OK;
}
