// Release 1 stored cost regions as polygons. A load makes the area mesh from those.
#ifndef WENDI_LOAD_OLD_REGIONS_H
#define WENDI_LOAD_OLD_REGIONS_H

#include "runtime/walk/areas/area_edit.h"

// Their crossings cannot be counted before they are decoded. So this takes room for a generous
// guess, or all of `most_bytes` if that is more.
void wendi_old_regions_lay_out(wendi_area_editor* editor, const wendi_contents* contents,
                               wendi_arena* arena, uint64_t most_bytes);

wend_status wendi_mark_old_regions(wendi_area_editor* editor, const wendi_contents* contents,
                                   wendi_ground* ground, wendi_slice* slice, wend_error* error);

#endif
