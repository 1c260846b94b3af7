// The public functions that check and keep prefabs and their placements.
#include "bake/baker/input.h"
#include "bake/baker/migrate.h"

static wend_status read_shape(wend_baker* baker, wendi_packed blob, wendi_prefab_shape* shape,
                              wend_error* error) {
    wendi_pool scratch;
    wendi_pool_init(&scratch, baker->def.allocator);
    wend_status status =
        wendi_migrate(&(wendi_bake){.pool = &scratch, .error = error}, true, &scratch, &blob);
    if (status == WEND_OK)
        status = wendi_prefab_shape_read(&baker->input_pool, blob.bytes, blob.size, shape, error);
    wendi_pool_release_all(&scratch);
    return status;
}

wend_status wend_baker_add_prefab(wend_baker* baker, const wend_prefab_def* prefab, uint32_t* id,
                                  wend_error* error) {
    wend_prefab_def known;
    if (id) *id = 0;
    if (!baker || !prefab || !id || !wendi_read_sized(&known, sizeof known, prefab) ||
        known.reserved)
        return WENDI_BAD_CALL(error,
                              "baker, prefab or id is NULL, or prefab has a wrong struct_size");
    if (!known.blob) return WENDI_BAD_CALL(error, "the prefab is missing: its blob is NULL");
    wendi_prefabs* prefabs = &baker->flight.prefabs;
    if (!WENDI_RESERVE(&baker->input_pool, prefabs->shapes, 1)) return wendi_no_room(error);
    WENDI_TRY(read_shape(baker, (wendi_packed){known.blob, known.blob_bytes},
                         &prefabs->shapes.items[prefabs->shapes.count], error));
    *id = ++prefabs->shapes.count;
    return WEND_OK;
}

wend_status wend_baker_place_prefab(wend_baker* baker, const wend_placement_def* placement,
                                    wend_error* error) {
    wend_placement_def known;
    if (!baker || !placement || !wendi_read_sized(&known, sizeof known, placement) ||
        known.flags & ~(uint32_t)WEND_PLACEMENT_CLIP || known.reserved)
        return WENDI_BAD_CALL(
            error, "baker or placement is NULL, or placement has a wrong struct_size or flag");
    wendi_prefabs* prefabs = &baker->flight.prefabs;
    if (known.prefab == 0 || known.prefab > prefabs->shapes.count)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "prefab %u is missing: wend_baker_add_prefab has given this baker %u",
                          known.prefab, prefabs->shapes.count);
    wendi_placement placed = {.shape = known.prefab - 1,
                              .is_clipped = known.flags & WEND_PLACEMENT_CLIP};
    const wendi_prefab_shape* shape = &prefabs->shapes.items[placed.shape];
    WENDI_TRY(wendi_placement_set(&placed, shape, known.transform, error));
    wendi_bounds bounds;
    if (wendi_given_bounds(&baker->flight, &bounds))
        WENDI_TRY(wendi_placement_check(&placed, shape, &bounds, error));
    if (!WENDI_PUSH(&baker->input_pool, prefabs->placements, placed)) return wendi_no_room(error);
    baker->flight.is_wanted = true;
    return WEND_OK;
}
