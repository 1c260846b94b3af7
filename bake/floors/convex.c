#include "bake/floors/convex.h"

// It writes the corner anyway, to spare a branch.
WENDI_INLINE uint32_t add_corner(wendi_exact* corners, uint32_t count, wendi_exact corner,
                                 bool is_kept) {
    // Only rounding, in a polygon with no width, could cross a cut more than twice.
    if (count == WENDI_MOST_CONVEX_CORNERS) return count;
    corners[count] = corner;
    return count + is_kept;
}

void wendi_cut_convex(wendi_convex_polygon* polygon, wendi_linear function, double rise,
                      wendi_convex_polygon* rest) {
    wendi_exact corners[WENDI_MOST_CONVEX_CORNERS];
    double values[WENDI_MOST_CONVEX_CORNERS], highest = 0;
    uint32_t count = polygon->count, kept = 0, left = 0;
    if (rest) rest->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        corners[i] = polygon->corners[i];
        values[i] = wendi_linear_at(function, corners[i]) + rise * corners[i].at[2];
        highest = wendi_max_f64(highest, values[i]);
    }
    if (highest <= WENDI_HAIR) return;
    for (uint32_t i = 0, before = count - 1; i < count; before = i++) {
        double from = values[before], to = values[i];
        if (wendi_min_f64(-wendi_min_f64(from, to), wendi_max_f64(from, to)) > WENDI_HAIR) {
            wendi_exact crossing =
                wendi_exact_lerp(corners[before], corners[i], from / (from - to));
            kept = add_corner(polygon->corners, kept, crossing, true);
            if (rest) left = add_corner(rest->corners, left, crossing, true);
        }
        kept = add_corner(polygon->corners, kept, corners[i], to <= WENDI_HAIR);
        if (rest) left = add_corner(rest->corners, left, corners[i], to >= -WENDI_HAIR);
    }
    polygon->count = kept;
    if (rest) rest->count = left;
}
