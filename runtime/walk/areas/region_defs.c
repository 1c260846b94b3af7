// Checks a caller's regions.
#include "platform/error.h"
#include "platform/sized.h"
#include "runtime/walk/areas/regions.h"

// A full crowd still lets a walker through, at this part of its speed.
#define SLOWEST 0.05F
#define FARTHEST 1e15

static bool has_area(const double* points, size_t count) {
    wendi_xy origin = {points[0], points[1]};
    for (size_t i = 2; i < count; i++)
        if (wendi_xy_turn(origin, (wendi_xy){points[2 * i - 2], points[2 * i - 1]},
                          (wendi_xy){points[2 * i], points[2 * i + 1]}) != 0)
            return true;
    return false;
}

static wend_status make_region(wend_region_def def, wend_status refusal, wendi_region* region,
                               wend_error* error) {
    if (!def.points) return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "the region's points is NULL");
    if (def.point_count < 3 || def.point_count > WEND_MAX_REGION_POINTS)
        return WENDI_FAIL(error, refusal, "a region needs 3 to %d points, not %u",
                          WEND_MAX_REGION_POINTS, def.point_count);
    for (uint32_t i = 0; i < 2 * def.point_count; i++)
        if (!(fabs(def.points[i]) < FARTHEST))
            return WENDI_FAIL(error, refusal,
                              "the region's point %u is not finite, or is too far away", i / 2);
    if (!has_area(def.points, def.point_count))
        return WENDI_FAIL(error, refusal, "the region has no area: its points are in a line");
    if (def.cost == 0) def.cost = 1;
    if (!wendi_is_area_cost(def.cost) || def.area >= WEND_MAX_AREAS)
        return WENDI_FAIL(error, refusal,
                          "the region has cost %g and area %u; it needs a cost from 0.000001 to "
                          "1000000 and an area below %d",
                          def.cost, def.area, WEND_MAX_AREAS);
    if (!(def.min_height <= def.max_height))
        return WENDI_FAIL(error, refusal,
                          "the region's max_height, %g, is below its min_height, %g",
                          def.max_height, def.min_height);
    *region = (wendi_region){def.points,
                             def.point_count,
                             def.min_height,
                             def.max_height,
                             {.area = (uint16_t)def.area, .adds = def.area == 0, .cost = def.cost}};
    return WEND_OK;
}

wend_status wendi_read_region(const wend_region_def* given, wend_status refusal,
                              wendi_region* region, wend_error* error) {
    wend_region_def def;
    if (!given || !wendi_read_sized(&def, sizeof def, given))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "the region is NULL, or has a bad struct_size");
    return make_region(def, refusal, region, error);
}

wend_status wendi_read_influence(const wend_influence_def* given, uint32_t up_axis,
                                 wendi_region* region, wend_error* error) {
    wend_influence_def def;
    if (!given || !wendi_read_sized(&def, sizeof def, given))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "the influence region is NULL, or has a bad struct_size");
    wend_region_def plain = {sizeof plain,   def.point_count, def.points, def.min_height,
                             def.max_height, def.cost,        def.area};
    WENDI_TRY(make_region(plain, WEND_BAD_ARGUMENT, region, error));
    double size = fabsf(def.flow[0]) + (double)fabsf(def.flow[1]);
    if (!(def.density >= 0 && def.density <= 1))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "the influence region's density is %g; it must be from 0 to 1",
                          def.density);
    if (def.flow_cost != 0 && !(def.flow_cost >= 1 && def.flow_cost <= WENDI_MOST_COST))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "the influence region's flow_cost is %g; it must be from 1 to 1000000",
                          def.flow_cost);
    if (!isfinite(size) || (def.flow_cost > 1 && size == 0))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "the influence region's flow is (%g, %g); give it a finite direction",
                          def.flow[0], def.flow[1]);
    region->marking.adds = true;
    region->marking.delay = 1 / wendi_max_f32(1 - def.density, SLOWEST) - 1;
    if (size == 0) return WEND_OK;
    // Where y is up, the ground plane's axes are the pair's in the other order.
    bool swaps = up_axis == 1;
    wendi_xy upflow =
        wendi_xy_scale(wendi_xy_unit((wendi_xy){def.flow[swaps] / size, def.flow[!swaps] / size}),
                       1 - (def.flow_cost == 0 ? 4 : def.flow_cost));
    region->marking.upflow[0] = (float)upflow.x;
    region->marking.upflow[1] = (float)upflow.y;
    return WEND_OK;
}
