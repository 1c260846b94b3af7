#include "bake/import/walk_features.h"

#include "bake/import/areas.h"
#include "bake/import/common/encoding.h"
#include "bake/import/footprint.h"
#include "bake/import/placement.h"

#include <stdlib.h>

wend_status wendi_link_read(const wendi_json* node, void* item, wend_error* error) {
    static const char* const keys[] = {"from", "to", "id", "cost", "area", "one_way", NULL};
    WENDI_TRY(wendi_json_expect_object(node, keys, error));
    wend_link_def* link = item;
    *link = (wend_link_def){.struct_size = sizeof *link, .id = (uint32_t)node->index + 1};
    wendi_json from = wendi_json_member(node, "from");
    wendi_json to = wendi_json_member(node, "to");
    WENDI_TRY(wendi_point_read(&from, link->from, error));
    WENDI_TRY(wendi_point_read(&to, link->to, error));
    bool is_one_way = false;
    WENDI_TRY(wendi_json_switch(node, "one_way", &is_one_way, error));
    link->is_one_way = is_one_way;
    WENDI_TRY(wendi_json_whole_key(node, "id", 1, UINT32_MAX, &link->id, error));
    WENDI_TRY(wendi_json_size_key(node, "cost", &link->cost, error));
    return wendi_area_read(node, &link->area, error);
}

wend_status wendi_region_read(const wendi_json* node, void* item, wend_error* error) {
    static const char* const keys[] = {"outline", "heights", "cost", "area", NULL};
    WENDI_TRY(wendi_json_expect_object(node, keys, error));
    wendi_filed_region* region = item;
    wendi_json outline = wendi_json_member(node, "outline");
    wendi_json heights = wendi_json_member(node, "heights");
    size_t count = wendi_ring_size(outline.value);
    region->points = calloc(2 * count + 1, sizeof *region->points);
    if (!region->points) return wendi_no_memory_to_read(node->path, error);
    WENDI_TRY(wendi_ring_read(&outline, region->points, error));
    double range[2];
    WENDI_TRY(wendi_json_numbers(&heights, 2, "two numbers, the lowest and the highest floor",
                                 range, error));
    region->def = (wend_region_def){.struct_size = sizeof region->def,
                                    .point_count = (uint32_t)count,
                                    .min_height = range[0],
                                    .max_height = range[1]};
    WENDI_TRY(wendi_json_size_key(node, "cost", &region->def.cost, error));
    return wendi_area_read(node, &region->def.area, error);
}

wend_status wendi_filed_link_add(wend_link_def link, double scale, wend_baker* baker,
                                 wend_error* error) {
    for (size_t axis = 0; axis < 3; axis++) {
        link.from[axis] *= scale;
        link.to[axis] *= scale;
    }
    link.cost = (float)(link.cost * scale);
    return wend_baker_add_link(baker, &link, error);
}

wend_status wendi_filed_region_add(wendi_filed_region region, double scale, wend_baker* baker,
                                   wend_error* error) {
    size_t count = 2 * (size_t)region.def.point_count;
    double* points = malloc(count * sizeof *points);
    if (!points) return WENDI_FAIL(error, WEND_OUT_OF_MEMORY, "no memory for the outline");
    for (size_t i = 0; i < count; i++) points[i] = region.points[i] * scale;
    region.def.points = points;
    region.def.min_height *= scale;
    region.def.max_height *= scale;
    wend_status status = wend_baker_add_region(baker, &region.def, error);
    free(points);
    return status;
}
