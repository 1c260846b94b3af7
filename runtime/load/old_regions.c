#include "runtime/load/old_regions.h"

#include "platform/error.h"
#include "runtime/walk/areas/regions.h"

// The header does not tell how the regions cross, so there is room for all of them to, up to a
// point.
enum { MOST_CROSSING_PATCHES = 1 << 16, MOST_PATCHES = 1 << 24 };

static void lay_out(wendi_area_editor* editor, const wendi_ground* counts, uint32_t patches,
                    wendi_arena* arena) {
    wendi_area_editor_lay_out(editor, arena, counts, patches, patches / 4);
    wendi_area_editor_lay_out_scratch(editor, arena);
}

void wendi_old_regions_lay_out(wendi_area_editor* editor, const wendi_contents* contents,
                               wendi_arena* arena, uint64_t most_bytes) {
    uint32_t count = contents->spans[WENDI_GROUND_REGIONS]->count;
    if (count == 0) return;
    wendi_ground counts = {
        .mesh = {.vertex_count = contents->spans[WENDI_NAVMESH_VERTICES]->count,
                 .triangle_count = contents->spans[WENDI_NAVMESH_TRIANGLES]->count}};
    uint32_t crossings = (uint32_t)wendi_min_f64(4.0 * count * count, MOST_CROSSING_PATCHES);
    uint32_t patches =
        wendi_min_u32(wendi_patches_for_regions(&counts, count) + crossings, MOST_PATCHES);
    for (; patches < MOST_PATCHES; patches *= 2) {
        wendi_arena doubled = {NULL, arena->used + WENDI_CACHE_LINE};
        lay_out(editor, &counts, 2 * patches, &doubled);
        if (doubled.used > most_bytes) break;
    }
    lay_out(editor, &counts, patches, arena);
}

static wend_status mark(wendi_area_editor* editor, const wendi_ground* ground,
                        const wendi_old_region* old, wend_error* error) {
    double points[2 * WENDI_OLD_REGION_CORNERS], heights[2];
    wend_region_def def = {sizeof def, wendi_min_u32(old->corner_count, WENDI_OLD_REGION_CORNERS),
                           points, .cost = old->cost, .area = old->area};
    for (size_t i = 0; i < WENDI_OLD_REGION_CORNERS; i++) {
        // Its heights have the margin in them.
        double height =
            i % 2 ? old->high[2] - WENDI_FLOOR_MARGIN : old->low[2] + WENDI_FLOOR_MARGIN;
        wendi_exact place =
            wendi_off_lattice(&ground->lattice, ground->up_axis,
                              (wendi_exact){{old->corners[i][0], old->corners[i][1], height}});
        points[2 * i] = place.at[0];
        points[2 * i + 1] = place.at[3 - ground->up_axis];
        heights[i % 2] = place.at[ground->up_axis];
    }
    def.min_height = heights[0];
    def.max_height = wendi_max_f64(heights[0], heights[1]);
    wendi_region region;
    // One that rounding left no area, as release 1 allowed, marks nothing.
    if (wendi_read_region(&def, WEND_BAD_INPUT, &region, NULL) != WEND_OK)
        return wendi_is_area_cost(def.cost) && def.area < WEND_MAX_AREAS
                   ? WEND_OK
                   : WENDI_FAIL(error, WEND_CORRUPT_BLOB, "a cost region is malformed");
    region.marking.adds = true; // as they all did
    if (wendi_mark_region(editor, ground, &region, WENDI_NONE)) return WEND_OK;
    return WENDI_FAIL(error, WEND_OUT_OF_MEMORY,
                      "the blob's cost regions overlap too much for level_block; double its size, "
                      "or bake the level again");
}

wend_status wendi_mark_old_regions(wendi_area_editor* editor, const wendi_contents* contents,
                                   wendi_ground* ground, wendi_slice* slice, wend_error* error) {
    const wendi_span* regions = contents->spans[WENDI_GROUND_REGIONS];
    if (editor->marking_capacity == 0 || !ground->record || ground->areas.entries) return WEND_OK;
    WENDI_PASS(slice, i, regions->count, WENDI_LOAD_REGION_CYCLES) {
        if (i == 0) wendi_area_editor_init(editor, ground);
        WENDI_TRY(mark(editor, ground, (const wendi_old_region*)regions->items + i, error));
    }
    ground->areas = editor->areas;
    return WEND_OK;
}
