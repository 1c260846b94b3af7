#include "bake/baker/baker.h"

#include "bake/baker/flight.h"
#include "bake/baker/heights.h"
#include "bake/baker/migrate.h"
#include "runtime/format/level.h"

enum { MAX_WORKERS = 1024 };

wend_status wend_baker_create(const wend_baker_def* def, wend_baker** baker, wend_error* error) {
    if (!baker) return WENDI_BAD_CALL(error, "baker is NULL");
    *baker = NULL;
    wend_baker_def known;
    if (!wendi_read_sized(&known, sizeof known, def))
        return WENDI_BAD_CALL(error, "def has a wrong struct_size or unknown fields");
    if (known.up_axis > 2) return WENDI_BAD_CALL(error, "up_axis must be 1 (y) or 2 (z)");
    if (!known.allocator.allocate != !known.allocator.release)
        return WENDI_BAD_CALL(error, "an allocator needs both allocate and release");
    if (known.jobs.parallel_for &&
        (known.jobs.worker_count == 0 || known.jobs.worker_count > MAX_WORKERS))
        return WENDI_BAD_CALL(error, "jobs.worker_count must be from 1 to 1024");
    if (known.unit_metres == 0) known.unit_metres = 1;
    if (!wendi_is_unit(known.unit_metres))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "the unit is %g m, and must be from %g to %g",
                          known.unit_metres, WENDI_LEAST_UNIT, WENDI_MOST_UNIT);
    known.up_axis = known.up_axis ? known.up_axis : 1;
    known.allocator = wendi_allocator_or_default(known.allocator);

    wend_baker* made = known.allocator.allocate(sizeof *made, known.allocator.user);
    if (!made) return wendi_no_room(error);
    memset(made, 0, sizeof *made);
    made->def = known;
    made->flight.size_count = 1;
    wendi_pool_init(&made->input_pool, known.allocator);
    wendi_pool_init(&made->blob_pool, known.allocator);
    wendi_pool_init(&made->plan_pool, known.allocator);
    *baker = made;
    return WEND_OK;
}

void wend_baker_destroy(wend_baker* baker) {
    if (!baker) return;
    wendi_pool_release_all(&baker->input_pool);
    wendi_pool_release_all(&baker->blob_pool);
    wendi_pool_release_all(&baker->plan_pool);
    baker->def.allocator.release(baker, baker->def.allocator.user);
}

wendi_bake wendi_bake_for(const wend_baker* baker, wendi_pool* pool, wend_error* error) {
    const wend_baker_def* def = &baker->def;
    return (wendi_bake){pool, def->jobs, def->progress, def->warning, def->progress_user, error};
}

wend_status wendi_bake_level(const wendi_bake* bake, wend_baker* baker, wendi_packed* packed) {
    wendi_header header = wendi_empty_header(baker);
    uint32_t height_count = wendi_max_u32(baker->ground.height_count, 1);
    wendi_contents* contents = WENDI_NEW(bake->pool, wendi_contents, height_count);
    if (!contents) return wendi_out_of_memory(bake);
    baker->ground.seeds = baker->flight.seeds.items;
    baker->ground.seed_count = baker->flight.seeds.count;
    baker->ground.has_fliers = baker->flight.is_wanted;
    // Ground first: a level is likelier to have no floor than to be unfit for flight.
    if (baker->ground.is_wanted)
        WENDI_TRY(wendi_bake_heights(bake, &baker->ground, &baker->soup, &header, contents));
    if (baker->flight.is_wanted || !baker->ground.is_wanted)
        WENDI_TRY(wendi_bake_flight(bake, &baker->flight, &baker->soup, &header, contents));
    wendi_add_unit(baker, contents);
    WENDI_TRY(wendi_pack(bake, header, contents, height_count, &baker->blob_pool, packed));
    wendi_pool_release_all(bake->pool);
    return wendi_check_packed(bake, *packed);
}

wend_status wend_baker_migrate(wend_baker* baker, const void* old_blob, size_t old_bytes,
                               const void** blob, size_t* blob_bytes, wend_error* error) {
    if (!baker || !old_blob || !blob || !blob_bytes)
        return WENDI_BAD_CALL(error, "baker, old_blob, blob or blob_bytes is NULL");
    *blob = NULL;
    *blob_bytes = 0;
    wendi_pool pool;
    wendi_pool_init(&pool, baker->def.allocator);
    wendi_bake bake = wendi_bake_for(baker, &pool, error);
    wendi_packed packed = {old_blob, old_bytes};
    wend_status status = wendi_migrate(&bake, false, &baker->blob_pool, &packed);
    wendi_pool_release_all(&pool);
    if (status == WEND_OK) status = wendi_check_packed(&bake, packed);
    wendi_pool_release_all(&pool);
    if (status != WEND_OK) return status;
    *blob = packed.bytes;
    *blob_bytes = packed.size;
    return WEND_OK;
}
