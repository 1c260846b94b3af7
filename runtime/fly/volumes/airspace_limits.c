// A query's limits as one: its band and its keep-in volumes.
#include "runtime/fly/volumes/band.h"
#include "runtime/fly/volumes/keep_in.h"
#include "runtime/search/overlay.h"

enum { MOST_PROJECTIONS = 6 };

const wendi_volume wendi_beyond_limits = {.effect = WEND_VOLUME_KEEP_IN};

void wendi_airspace_refresh(wendi_airspace* air, const wend_overlay* overlay) {
    static const wendi_volumes none = {.group_count = 0};
    air->volumes = wendi_has_band(air) ? &none : NULL;
    if (overlay && overlay->volumes->group_count > 0) air->volumes = overlay->volumes;
}

double wendi_limits_exit(const wendi_airspace* air, wendi_segment way, double margin,
                         wendi_work* work) {
    double exit = wendi_has_band(air) ? wendi_band_exit(air, way, margin, work) : INFINITY;
    if (!wendi_is_kept_in(air)) return exit;
    return wendi_min_f64(exit, wendi_keep_in_exit(air, way, margin, work));
}

wendi_exact wendi_nearest_in_limits(const wendi_airspace* air, wendi_exact point, double depth,
                                    wendi_work* work) {
    for (uint32_t i = 0; wendi_has_limits(air) && i < MOST_PROJECTIONS; i++) {
        wendi_exact before = point;
        if (wendi_is_kept_in(air)) point = wendi_keep_in_nearest(air, point, depth, work);
        if (wendi_has_band(air)) point = wendi_band_nearest(air, point, depth, work);
        if (wendi_exact_distance(before, point) <= depth / 16) break;
    }
    return point;
}
