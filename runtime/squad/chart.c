#include "runtime/squad/chart.h"

#include "platform/space.h"
#include "runtime/world/traveller.h"

// A skin is room enough for this much rounding, even in the finest tile.
#define HARMLESS_ROUNDING (WENDI_SKIN / 64)

static void chart_world(wendi_air_chart* chart, wendi_exact* low, wendi_exact* high) {
    wendi_tiling* cells = &chart->cells;
    double voxel = chart->frame.voxel_size, *corner = chart->frame.corner;
    *cells = *wendi_flight_tiling(chart->world);
    cells->side /= voxel;
    for (uint32_t axis = 0; axis < 3; axis++) {
        double shift =
            wendi_min_f64(wendi_max_f64(floor(-corner[axis] / voxel), 0), high->at[axis]);
        corner[axis] += shift * voxel;
        cells->corner[axis] = (cells->corner[axis] - corner[axis]) / voxel;
        cells->low[axis] = low->at[axis] -= shift;
        cells->high[axis] = high->at[axis] -= shift;
    }
}

void wendi_draw_chart(wendi_air_chart* chart, const wend_level* level) {
    wendi_flight grid = wendi_whole_grid(level);
    *chart = (wendi_air_chart){.frame = {.voxel_size = grid.voxel_size,
                                         .up_axis = grid.up_axis,
                                         .most_radius = grid.most_radius},
                               .world = level->world};
    memcpy(chart->frame.corner, grid.corner, sizeof grid.corner);
    wendi_exact low = {{0, 0, 0}}, high = wendi_far_corner(&grid.tree);
    if (chart->world) chart_world(chart, &low, &high);
    chart->low = wendi_rounded(low);
    chart->high = wendi_rounded(high);
    wendi_f4 origin = wendi_chart_to_voxels(chart, (wend_vec3){0, 0, 0});
    wendi_f4 farthest = wendi_f4_max(wendi_f4_abs(chart->low), chart->high);
    chart->rounding = FLT_EPSILON * wendi_f4_length(wendi_f4_add(wendi_f4_abs(origin), farthest));
}

wend_status wendi_chart_flier(const wendi_air_chart* chart, const wend_level* level,
                              const wend_fly_options* options, wendi_flier* flier) {
    if (!chart->world) return wendi_flier_init(flier, level, options, true);
    wendi_traveller traveller;
    WENDI_TRY(wendi_begin_flying(&traveller, level, options));
    WENDI_TRY(wendi_read_fly_options(&flier->options, options));
    // Far out in a world, floats may be too coarse for the skin to cover them.
    double voxel = chart->frame.voxel_size;
    float growth = (float)(wendi_max_f32(chart->rounding - HARMLESS_ROUNDING, 0) * voxel);
    flier->options.radius = wendi_min_f32(traveller.radius + growth, chart->cells.most_radius);
    flier->flight = &chart->frame;
    flier->is_thorough = false;
    wendi_set_flier_radius(flier, flier->options.radius / voxel);
    return wendi_read_airspace(flier, level);
}

bool wendi_is_on_chart(const wendi_air_chart* chart, wend_vec3 place) {
    wend_vec3 low = wendi_chart_to_level(chart, chart->low);
    wend_vec3 high = wendi_chart_to_level(chart, chart->high);
    return place.x >= low.x && place.y >= low.y && place.z >= low.z && place.x <= high.x &&
           place.y <= high.y && place.z <= high.z;
}
