// The public bakes, of a level, a world or a tile, and the settings of a world.
#include "bake/baker/baker.h"
#include "bake/world/plan.h"
#include "bake/world/tile.h"
#include "bake/world/world.h"
#include "runtime/format/level.h"

static wend_status check_world(const wend_world_def* def, wend_error* error) {
    if (def->level) {
        WENDI_TRY(wendi_require_level(def->level, 0, error));
        if (!def->level->world) return WENDI_BAD_CALL(error, "the level was not baked in tiles");
    } else if (!(def->tile_size >= 1e-5 && def->tile_size <= 1e11)) {
        return WENDI_FAIL(error, WEND_BAD_INPUT,
                          "the tile size is %g; it must be from 1e-5 to 1e11", def->tile_size);
    }
    if (!(def->max_radius >= 0 && def->max_radius <= 1e9))
        return WENDI_FAIL(error, WEND_BAD_INPUT,
                          "the largest radius is %g; it must be from 0 to 1e9", def->max_radius);
    if (def->reserved || def->part_count > WEND_MAX_TRIANGLES ||
        (def->part_count > 0 && !def->add_part))
        return WENDI_BAD_CALL(error,
                              "reserved is not 0, part_count is too large or add_part is NULL");
    for (uint32_t i = 0; i < def->detail_count; i++) {
        const wend_detail_def* detail = &def->details[i];
        WENDI_TRY(wendi_read_bounds(detail->min, detail->max, &(wendi_bounds){0}, error));
        if (!(detail->voxel_size > 0))
            return WENDI_FAIL(error, WEND_BAD_INPUT,
                              "detail %u has a voxel size of %g; it must be above 0", i,
                              detail->voxel_size);
    }
    return WEND_OK;
}

wend_status wend_baker_set_world(wend_baker* baker, const wend_world_def* world,
                                 wend_error* error) {
    wend_world_def known;
    if (!baker || !world || !wendi_read_sized(&known, sizeof known, world) ||
        (known.detail_count > 0 && !known.details))
        return WENDI_BAD_CALL(error,
                              "baker, world or details is NULL, or world has a wrong struct_size");
    WENDI_TRY(check_world(&known, error));
    if (known.level && (known.level->up_axis != baker->def.up_axis ||
                        known.level->unit_metres != baker->def.unit_metres))
        return WENDI_BAD_CALL(error, "the level has another up axis or unit than the baker");
    wendi_world_input* input = &baker->world;
    if (!WENDI_RESERVE(&baker->input_pool, input->details, known.detail_count))
        return wendi_no_room(error);
    for (uint32_t i = 0; i < known.detail_count; i++) input->details.items[i] = known.details[i];
    input->details.count = known.detail_count;
    input->host = (wendi_world_host){known.part_count, known.add_part, known.part_user,
                                     known.take_tile,  known.old_tile, known.tile_user};
    input->plan = NULL;
    input->is_wanted = true;
    input->tile_size = known.tile_size;
    input->max_radius = known.max_radius;
    input->given.count = known.level ? known.level->world->tiling_count : 0;
    for (uint32_t i = 0; i < input->given.count; i++)
        input->given.items[i] = known.level->world->baked_tilings[i];
    return WEND_OK;
}

// `tile` is NULL for all.
static wend_status bake_blob(wend_baker* baker, const uint32_t* tile, const void** blob,
                             size_t* blob_bytes, wend_error* error) {
    if (!baker || !blob || !blob_bytes)
        return WENDI_BAD_CALL(error, "baker, blob or blob_bytes is NULL");
    *blob = NULL;
    *blob_bytes = 0;
    if (tile && !baker->world.is_wanted)
        return WENDI_BAD_CALL(error, "call wend_baker_set_world first");
    if (!baker->world.is_wanted)
        WENDI_TRY(wendi_check_geometry(baker, baker->soup.triangles.count, error));
    wendi_pool_release_all(&baker->blob_pool);
    wendi_pool pool;
    wendi_pool_init(&pool, baker->def.allocator);
    wendi_bake bake = wendi_bake_for(baker, &pool, error);
    if (!tile && baker->ground.is_wanted && baker->flight.prefabs.placements.count > 0)
        WENDI_WARN(&bake, "prefabs block only fliers; walkers need their meshes");
    wendi_packed packed;
    wend_status status = tile                     ? wendi_bake_cell(&bake, baker, *tile, &packed)
                         : baker->world.is_wanted ? wendi_bake_world(&bake, baker, &packed)
                                                  : wendi_bake_level(&bake, baker, &packed);
    wendi_pool_release_all(&pool);
    if (status != WEND_OK) return status;
    *blob = packed.bytes;
    *blob_bytes = packed.size;
    return WEND_OK;
}

wend_status wend_baker_bake(wend_baker* baker, const void** blob, size_t* blob_bytes,
                            wend_error* error) {
    return bake_blob(baker, NULL, blob, blob_bytes, error);
}

wend_status wend_baker_bake_tile(wend_baker* baker, uint32_t tile, const void** blob,
                                 size_t* blob_bytes, wend_error* error) {
    return bake_blob(baker, &tile, blob, blob_bytes, error);
}

wend_status wend_baker_count_tiles(wend_baker* baker, uint32_t* count, wend_error* error) {
    if (!baker || !count) return WENDI_BAD_CALL(error, "baker or count is NULL");
    if (!baker->world.is_wanted) return WENDI_BAD_CALL(error, "call wend_baker_set_world first");
    wendi_bake bake = wendi_bake_for(baker, &baker->plan_pool, error);
    const wendi_world_plan* plan;
    WENDI_TRY(wendi_plan_world(&bake, baker, &plan));
    *count = plan->cell_count;
    return WEND_OK;
}

wend_status wend_baker_add_tiles(wend_baker* baker, const void* blob, size_t blob_bytes,
                                 wend_error* error) {
    if (!baker || !blob) return WENDI_BAD_CALL(error, "baker or blob is NULL");
    uint8_t* copy = WENDI_NEW(&baker->input_pool, uint8_t, blob_bytes);
    if (!copy) return wendi_no_room(error);
    memcpy(copy, blob, blob_bytes);
    // After damage that hides a tile's length, the next may start at any byte.
    for (size_t at = 0; at < blob_bytes;) {
        wendi_pool pool;
        wendi_pool_init(&pool, baker->def.allocator);
        wendi_baked_tile tile;
        wend_status status =
            wendi_read_tile(&(wendi_bake){.pool = &pool},
                            (wendi_packed){copy + at, blob_bytes - at}, &baker->input_pool, &tile);
        wendi_pool_release_all(&pool);
        if (status == WEND_OUT_OF_MEMORY ||
            (status == WEND_OK && !WENDI_PUSH(&baker->input_pool, baker->world.old_tiles, tile)))
            return wendi_no_room(error);
        const uint8_t* next = tile.blob.size ? copy + at + tile.blob.size
                                             : memchr(copy + at + 1, 'W', blob_bytes - at - 1);
        at = next ? (size_t)(next - copy) : blob_bytes;
    }
    return WEND_OK;
}

void wend_baker_get_tile_counts(const wend_baker* baker, uint32_t* tiles, uint32_t* baked) {
    if (tiles) *tiles = baker ? baker->world.tile_count : 0;
    if (baked) *baked = baker ? baker->world.baked_count : 0;
}
