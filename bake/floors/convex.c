#include "bake/floors/convex.h"

static void add_corner(wendi_convex_polygon* polygon, wendi_exact corner) {
    // Only rounding, in a polygon with no width, could cross a cut more than twice.
    if (polygon && polygon->count < WENDI_MOST_CONVEX_CORNERS)
        polygon->corners[polygon->count++] = corner;
}

void wendi_cut_convex(wendi_convex_polygon* polygon, wendi_linear function, double rise,
                      wendi_convex_polygon* rest) {
    wendi_exact corners[WENDI_MOST_CONVEX_CORNERS];
    double values[WENDI_MOST_CONVEX_CORNERS], highest = 0;
    uint32_t count = polygon->count;
    if (rest) rest->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        corners[i] = polygon->corners[i];
        values[i] = wendi_linear_at(function, corners[i]) + rise * corners[i].at[2];
        highest = wendi_max_f64(highest, values[i]);
    }
    if (highest <= WENDI_HAIR) return;
    polygon->count = 0;
    for (uint32_t i = 0, before = count - 1; i < count; before = i++) {
        double from = values[before], to = values[i];
        if (wendi_min_f64(from, to) < -WENDI_HAIR && wendi_max_f64(from, to) > WENDI_HAIR) {
            wendi_exact crossing =
                wendi_exact_lerp(corners[before], corners[i], from / (from - to));
            add_corner(polygon, crossing);
            add_corner(rest, crossing);
        }
        if (to <= WENDI_HAIR) add_corner(polygon, corners[i]);
        if (to >= -WENDI_HAIR) add_corner(rest, corners[i]);
    }
}
