#include "bake/navmesh/areas.h"

// WEND_PENDING if there was no room.
static wend_status mark_all(const wendi_bake* bake, const wendi_ground* ground,
                            const uint8_t* floor_areas, const wendi_features* features,
                            wendi_area_editor* editor) {
    wendi_area_editor_init(editor, ground);
    if (floor_areas && !wendi_mark_floor(editor, ground, floor_areas)) return WEND_PENDING;
    for (uint32_t i = 0, count = features->regions.count; i < count; i++) {
        WENDI_TRY(wendi_report(bake, "areas", (float)i / (float)count));
        if (!wendi_mark_region(editor, ground, &features->regions.items[i], WENDI_NONE))
            return WEND_PENDING;
    }
    return WEND_OK;
}

wend_status wendi_add_areas(const wendi_bake* bake, const wendi_ground* ground,
                            const uint8_t* floor_areas, const wendi_features* features,
                            wendi_contents* contents) {
    if (!floor_areas && features->regions.count == 0) return WEND_OK;
    wendi_area_editor* editor = WENDI_NEW(bake->pool, wendi_area_editor, 1);
    if (!editor) return wendi_out_of_memory(bake);
    uint32_t patches = wendi_patches_for_regions(ground, features->regions.count) +
                       (floor_areas ? ground->floor.triangle_count : 0);
    for (;; patches *= 4) {
        if (patches > WENDI_MAX_NAVMESH_TRIANGLES - ground->mesh.triangle_count)
            return WENDI_FAIL(bake->error, WEND_BAD_INPUT,
                              "the borders of the areas cut the floor into over %d triangles",
                              WENDI_MAX_NAVMESH_TRIANGLES);
        wendi_arena arena = wendi_arena_over(NULL);
        wendi_area_editor_lay_out(editor, &arena, ground, patches, patches / 4);
        wendi_area_editor_lay_out_scratch(editor, &arena);
        void* block = WENDI_NEW(bake->pool, uint8_t, arena.used);
        if (!block) return wendi_out_of_memory(bake);
        arena = wendi_arena_over(block);
        wendi_area_editor_lay_out(editor, &arena, ground, patches, patches / 4);
        wendi_area_editor_lay_out_scratch(editor, &arena);
        wend_status status = mark_all(bake, ground, floor_areas, features, editor);
        if (status == WEND_OK) break;
        if (status != WEND_PENDING) return status;
        wendi_release(bake->pool, block);
    }
    const wendi_area_mesh* areas = &editor->areas;
    if (areas->marking_count == 0) return WEND_OK;
    wendi_span(*spans)[WENDI_MAX_SECTION_INDEX] = contents->spans;
    *spans[WENDI_AREA_SUMMARY] = (wendi_span){&areas->summary, 1, true};
    *spans[WENDI_AREA_VERTICES] =
        (wendi_span){areas->mesh.vertices, areas->mesh.vertex_count, true};
    *spans[WENDI_AREA_PATCHES] =
        (wendi_span){areas->mesh.triangles, areas->mesh.triangle_count, true};
    *spans[WENDI_AREA_ENTRIES] = (wendi_span){areas->entries, editor->home_count, true};
    *spans[WENDI_AREA_MARKINGS] = (wendi_span){areas->markings, areas->marking_count, true};
    return WEND_OK;
}
