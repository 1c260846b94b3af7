#include "runtime/format/ground/areas.h"

#include "platform/error.h"

static wend_status malformed(wend_error* error) {
    return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "the area mesh is malformed");
}

static bool marking_is_sound(const wendi_marking* marking, uint32_t index) {
    return (marking->under == WENDI_NONE || marking->under < index) &&
           marking->owner == WENDI_NONE && marking->area < WEND_MAX_AREAS &&
           wendi_is_area_cost(marking->cost) && marking->delay == 0 && marking->upflow[0] == 0 &&
           marking->upflow[1] == 0;
}

static bool summary_is_sound(const wendi_area_summary* summary) {
    for (uint32_t area = 0; area < WEND_MAX_AREAS; area++)
        if (!wendi_is_area_cost(summary->least_costs[area])) return false;
    return true;
}

wend_status wendi_areas_link(wendi_area_mesh* areas, const wendi_contents* contents,
                             wendi_span vertices, uint32_t home_count, wendi_slice* slice,
                             wend_error* error) {
    const wendi_span(*spans)[WENDI_MAX_SECTION_INDEX] = contents->spans;
    const wendi_span* summary = spans[WENDI_AREA_SUMMARY];
    if (summary->count == 0) return WEND_OK;
    if (summary->count != 1 || !summary_is_sound(summary->items) ||
        spans[WENDI_AREA_ENTRIES]->count != home_count)
        return malformed(error);
    *areas = (wendi_area_mesh){.mesh = {.vertices = vertices.items,
                                        .triangles = spans[WENDI_AREA_PATCHES]->items,
                                        .vertex_count = vertices.count,
                                        .triangle_count = spans[WENDI_AREA_PATCHES]->count},
                               .entries = spans[WENDI_AREA_ENTRIES]->items,
                               .markings = spans[WENDI_AREA_MARKINGS]->items,
                               .marking_count = spans[WENDI_AREA_MARKINGS]->count,
                               .summary = *(const wendi_area_summary*)summary->items};
    const wendi_navmesh* mesh = &areas->mesh;
    if (mesh->triangle_count > WENDI_MAX_NAVMESH_TRIANGLES) return malformed(error);
    WENDI_PASS(slice, i, mesh->triangle_count, WENDI_LOAD_NAVMESH_TRIANGLE_CYCLES) {
        const wendi_navmesh_triangle* patch = &mesh->triangles[i];
        if (!wendi_triangle_is_sound(mesh, i) || patch->home >= home_count ||
            (patch->marking != WENDI_NONE && patch->marking >= areas->marking_count))
            return malformed(error);
    }
    WENDI_PASS(slice, i, home_count, WENDI_LOAD_PASSAGE_CYCLES) {
        if (areas->entries[i] >= mesh->triangle_count ||
            mesh->triangles[areas->entries[i]].home != i)
            return malformed(error);
    }
    WENDI_PASS(slice, i, areas->marking_count, WENDI_LOAD_PASSAGE_CYCLES) {
        if (!marking_is_sound(&areas->markings[i], i)) return malformed(error);
    }
    return WEND_OK;
}
