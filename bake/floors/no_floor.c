#include "bake/floors/no_floor.h"

static const char* const axis_names[3] = {"x", "y", "z"};

void wendi_add_evidence(wendi_floor_evidence* seen, const wendi_soup* soup,
                        const wendi_shells* shells) {
    wendi_bounds bounds = seen->bounds;
    wendi_level_totals found = seen->totals;
    double least_cosine = 1 / sqrt(1 + seen->steepest * seen->steepest);
    for (uint32_t i = 0; i < soup->triangles.count; i++) {
        wendi_triangle triangle = wendi_soup_triangle(soup, i);
        wendi_bounds own = wendi_triangle_bounds(&triangle);
        wendi_exact normal = wendi_triangle_normal(&triangle);
        double length = wendi_exact_length(normal);
        if (length == 0 ||
            !wendi_bounds_hold(&own, wendi_exact_clamp(own.low, bounds.low, bounds.high)))
            continue;
        found.area += length / 2;
        for (uint32_t axis = 0; axis < 3; axis++)
            if (fabs(normal.at[axis]) >= least_cosine * length)
                found.flat_areas[axis] += length / 2;
        double up = normal.at[seen->up_axis];
        if (fabs(up) >= least_cosine * length && wendi_is_underside(shells, i, up))
            found.underside_area += length / 2;
        found.gentlest_cosine = wendi_max_f64(found.gentlest_cosine, fabs(up) / length);
    }
    seen->totals = found;
}

// Real levels leave scraps of floor whatever the settings, so a bake that finds some can still be
// wrong.
void wendi_doubt_floors(const wendi_bake* bake, const wendi_floor_evidence* seen) {
    wendi_level_totals found = seen->totals;
    uint32_t up = seen->up_axis, other = 3 - up;
    if (found.flat_areas[other] > 2 * found.flat_areas[up])
        WENDI_WARN(bake,
                   "check the up axis: with %s up, %g%% of the level's area is flat enough to walk "
                   "on; with %s up, %g%% is",
                   axis_names[up], floor(100 * found.flat_areas[up] / found.area + 0.5),
                   axis_names[other], floor(100 * found.flat_areas[other] / found.area + 0.5));
    double heights = wendi_longest_side(seen->bounds) / seen->height;
    if (heights < 3 || (heights > 1000 && !seen->is_world))
        WENDI_WARN(bake,
                   "check the scale and the unit: the level is %g across, for an agent %g tall",
                   wendi_longest_side(seen->bounds), seen->height);
}

#define NO_FLOOR(...) WENDI_FAIL(bake->error, WEND_BAD_INPUT, "no floor was found: " __VA_ARGS__)

wend_status wendi_explain_no_floor(const wendi_bake* bake, const wendi_floor_evidence* seen,
                                   bool has_buried) {
    wendi_level_totals found = seen->totals;
    if (found.area == 0) return NO_FLOOR("no triangle with any area lies within the bounds");
    uint32_t up = seen->up_axis, other = 3 - up;
    double percent = 100 / found.area;
    // This angle is only printed, so the C library's will do.
    double gentlest = acos(wendi_min_f64(found.gentlest_cosine, 1)) * (180 / 3.14159265358979);
    double flat = found.flat_areas[up], otherwise_flat = found.flat_areas[other];
    if (otherwise_flat > 4 * flat && (flat > 0 || gentlest > 80))
        return NO_FLOOR("the up axis is probably wrong. With %s up, %g%% of the level's area "
                        "slopes by at most %g degrees; with %s up, %g%% does",
                        axis_names[up], floor(flat * percent + 0.5), seen->slope_degrees,
                        axis_names[other], floor(otherwise_flat * percent + 0.5));
    if (flat == 0)
        return NO_FLOOR("every slope is too steep. With %s up the gentlest is %g degrees, and the "
                        "limit is %g; raise the slope limit, or check the up axis",
                        axis_names[up], floor(gentlest * 10 + 0.5) / 10, seen->slope_degrees);
    if (has_buried || found.underside_area > 0.75 * flat)
        return NO_FLOOR("the flat ground is inside closed solids; if one is a room, turn its faces "
                        "inward");
    wendi_exact sides = wendi_exact_sub(seen->bounds.high, seen->bounds.low);
    if (seen->cramped_headroom > 0)
        return NO_FLOOR("the scale is probably wrong. The level is %g by %g by %g, and its covered "
                        "ground has at most %g of headroom for an agent %g tall",
                        sides.at[0], sides.at[1], sides.at[2], seen->cramped_headroom,
                        seen->height);
    return NO_FLOOR("the scale is probably wrong. The level is %g by %g by %g, for an agent %g "
                    "tall, and no flat ground within the bounds is wide enough to stand on; "
                    "scale the level or the agent",
                    sides.at[0], sides.at[1], sides.at[2], seen->height);
}
