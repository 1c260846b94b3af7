#include "runtime/format/ground/leaps.h"

#include "platform/error.h"

static bool leap_is_sound(const wendi_leaps* leaps, const wendi_navmesh* mesh,
                          uint32_t corner_count, const wendi_leap* leap) {
    uint32_t first = leap->entries[0] >> 2, last = leap->entries[1] >> 2;
    if (last >= mesh->triangle_count || last - first - 1 >= WENDI_LONGEST_LEAP - 1 ||
        leap->entries[0] % 4 == 3 || leap->entries[1] % 4 == 3 ||
        leap->corner_count - 1U >= WENDI_LONGEST_LEAP ||
        leap->first_corner + 2ULL * leap->corner_count > corner_count || first > last)
        return false;
    for (uint32_t triangle = first; triangle < last; triangle++)
        if (wendi_side_toward(mesh, triangle, leap->entries[1]) == 3) return false;
    for (uint32_t i = 0; i < 2U * leap->corner_count; i++)
        if (leaps->corners[leap->first_corner + i] / 2 >= mesh->vertex_count) return false;
    return true;
}

wend_status wendi_leaps_link(wendi_leaps* leaps, const wendi_contents* contents,
                             const wendi_navmesh* mesh, wendi_slice* slice, wend_error* error) {
    const wendi_span *items = contents->spans[WENDI_LEAPS],
                     *corners = contents->spans[WENDI_LEAP_CORNERS],
                     *starts = contents->spans[WENDI_LEAP_STARTS];
    *leaps = (wendi_leaps){0};
    if (items->count == 0) return WEND_OK;
    *leaps = (wendi_leaps){items->items, corners->items, starts->items};
    if (starts->count != mesh->triangle_count)
        return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "the leaps do not match the navmesh");
    WENDI_PASS(slice, i, starts->count, WENDI_LOAD_INDEX_CYCLES) {
        if (leaps->starts[i] != WENDI_NONE && leaps->starts[i] / 2 >= items->count)
            return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "triangle %u names no leap", i);
    }
    WENDI_PASS(slice, i, items->count, WENDI_LOAD_LEAP_CYCLES) {
        const wendi_leap* leap = &leaps->items[i];
        if (!leap_is_sound(leaps, mesh, corners->count, leap))
            return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "leap %u is malformed", i);
        slice->spent +=
            (uint64_t)((leap->entries[1] - leap->entries[0]) / 4) * WENDI_LOAD_LEAP_TRIANGLE_CYCLES;
    }
    return WEND_OK;
}
