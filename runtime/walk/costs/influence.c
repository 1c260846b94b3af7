#include "runtime/walk/costs/influence.h"

#include "platform/error.h"
#include "runtime/search/filter.h"
#include "runtime/walk/edit/obstacle_shape.h"

// A full crowd still lets a walker through, at this part of its speed.
#define SLOWEST 0.05F

static wend_status check_prices(const wend_influence_def* def, wend_error* error) {
    if (!wendi_is_cost(def->cost) || !wendi_is_cost(def->flow_cost) || def->area >= WEND_MAX_AREAS)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "the influence region has cost %g, flow_cost %g and area %u; it needs "
                          "costs from 1 to 1000000 and an area below %d",
                          def->cost, def->flow_cost, def->area, WEND_MAX_AREAS);
    if (!(def->density >= 0 && def->density <= 1))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "the influence region's density is %g; it must be from 0 to 1",
                          def->density);
    if (!isfinite(def->flow[0]) || !isfinite(def->flow[1]) ||
        (def->flow_cost > 1 && def->flow[0] == 0 && def->flow[1] == 0))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "the influence region's flow is (%g, %g); give it a finite direction",
                          def->flow[0], def->flow[1]);
    if (def->min_height <= def->max_height) return WEND_OK;
    return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                      "the influence region's max_height, %g, is below its min_height, %g",
                      def->max_height, def->min_height);
}

// Leaves out a corner that rounds to the next.
static void set_corners(wendi_region* region, const wendi_clipped* polygon) {
    for (uint32_t i = 0; i < polygon->count; i++) {
        const double *at = polygon->points[i].at,
                     *next = polygon->points[(i + 1) % polygon->count].at;
        if ((float)at[0] == (float)next[0] && (float)at[1] == (float)next[1]) continue;
        for (uint32_t axis = 0; axis < 2; axis++) {
            float value = region->corners[region->corner_count][axis] = (float)at[axis];
            region->low[axis] = wendi_min_f32(region->low[axis], value);
            region->high[axis] = wendi_max_f32(region->high[axis], value);
        }
        region->corner_count++;
    }
}

static float height_on_lattice(const wendi_ground* ground, double height, double margin) {
    double at = (height - ground->lattice.corner[ground->up_axis]) / ground->lattice.unit + margin;
    return (float)wendi_max_f64(-1, wendi_min_f64(at, 2.0 * WENDI_LATTICE_SIDE));
}

wend_status wendi_read_influence(const wendi_ground* ground, const wend_influence_def* given,
                                 wendi_influence* influence, wend_error* error) {
    wend_influence_def def;
    wendi_clipped polygon;
    if (!given || !wendi_read_sized(&def, sizeof def, given))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "the influence region is NULL, or has a bad struct_size");
    WENDI_TRY(check_prices(&def, error));
    WENDI_TRY(wendi_read_polygon(ground, "influence region", def.points, def.point_count, &polygon,
                                 error));
    // Where y is up, the ground plane's axes are the pair's in the other order.
    bool swaps = ground->up_axis == 1;
    double size = fabsf(def.flow[0]) + (double)fabsf(def.flow[1]), scale = size > 0 ? 1 / size : 0;
    wendi_xy flow = wendi_xy_unit((wendi_xy){def.flow[swaps] * scale, def.flow[!swaps] * scale});
    float flow_cost = def.flow_cost == 0 ? 4 : def.flow_cost;
    *influence = (wendi_influence){
        .region = {.low = {INFINITY, INFINITY,
                           height_on_lattice(ground, def.min_height, -WENDI_FLOOR_MARGIN)},
                   .high = {-INFINITY, -INFINITY,
                            height_on_lattice(ground, def.max_height, WENDI_FLOOR_MARGIN)},
                   .cost = def.cost == 0 ? 1 : def.cost,
                   .area = def.area},
        .delay = 1 / wendi_max_f32(1 - def.density, SLOWEST) - 1,
        .flow_cost = size > 0 ? flow_cost - 1 : 0,
        .flow = {(float)flow.x, (float)flow.y}};
    set_corners(&influence->region, &polygon);
    return WEND_OK;
}

uint32_t wendi_influence_count(const wendi_walk_query* query) {
    return query->influences ? query->influences->handles.end : 0;
}

double wendi_influence_cost(const wendi_walk_query* query, const wendi_stretch* way) {
    double total = 0;
    for (uint32_t slot = 0, end = wendi_influence_count(query); slot < end; slot++) {
        const wendi_influences* all = query->influences;
        if (!wendi_slot_is_used(&all->handles, slot)) continue;
        const wendi_influence* influence = &all->items[slot];
        double length = wendi_length_through(&influence->region, way);
        if (length == 0) continue;
        double with_flow = wendi_xy_dot(wendi_xy_unit(wendi_xy_sub(way->to, way->from)),
                                        (wendi_xy){influence->flow[0], influence->flow[1]});
        total += length * (wendi_region_multiplier(query, &influence->region) - 1 +
                           influence->delay + influence->flow_cost * wendi_max_f64(-with_flow, 0));
    }
    return total;
}
