// Bends a route round small volumes in open air, which is much cheaper than a search.
#include "runtime/fly/smooth/tighten.h"

#include <string.h>

enum { MOST_TRIES = 16 };

// In voxels. Past that, a way that only looks at one volume may be far from the best.
#define WIDEST_STEP 32.0

// Tries a corner that lies `aside` of the place where the way is deepest in the volume.
static bool try_side(wendi_sight* sight, const wendi_volume* volume, wendi_exact middle,
                     wendi_exact aside, wendi_f4 points[3]) {
    sight->work->spent += WENDI_SIDESTEP_TRY_CYCLES;
    wendi_segment back = {wendi_exact_step(middle, aside, WIDEST_STEP), middle};
    double outside = wendi_volume_contact(volume, back, sight->air->radius + 1);
    if (outside == 0) return false;
    double depth = WIDEST_STEP * (1 - wendi_min_f64(outside, 1));
    wendi_exact corner = wendi_exact_step(middle, aside, 1.4 * depth);
    points[1] = wendi_rounded(corner);
    return wendi_is_inside(sight->geometry, corner, 0.5) &&
           wendi_sees(sight, points[0], points[1]) && wendi_sees(sight, points[1], points[2]);
}

// Three points that take `way` round the volume, which it meets at `entry`.
static bool find_detour(wendi_sight* sight, uint32_t* tries, const wendi_volume* volume,
                        wendi_segment way, double entry, wendi_f4 points[3]) {
    double reach = sight->air->radius + WENDI_SKIN;
    double exit = 1 - wendi_volume_contact(volume, (wendi_segment){way.to, way.from}, reach);
    if (!(entry > 0 && exit < 1 && entry <= exit)) return false;
    double run_up = exit - entry + 3 / wendi_exact_distance(way.from, way.to);
    points[0] = wendi_rounded(wendi_exact_lerp(way.from, way.to, wendi_max_f64(entry - run_up, 0)));
    points[2] = wendi_rounded(wendi_exact_lerp(way.from, way.to, wendi_min_f64(exit + run_up, 1)));
    wendi_exact middle = wendi_exact_lerp(way.from, way.to, (entry + exit) / 2);
    wendi_exact along = wendi_exact_unit(wendi_exact_sub(way.to, way.from));
    // The slant gives a side to a way that runs straight at the centre.
    wendi_exact away = wendi_exact_step(wendi_exact_sub(middle, volume->centre),
                                        (wendi_exact){{0.3, 0.5, 0.8}}, 0.01);
    wendi_exact aside =
        wendi_exact_unit(wendi_exact_step(away, along, -wendi_exact_dot(away, along)));
    for (uint32_t turn = 0; turn < 4 && (*tries)++ < MOST_TRIES; turn++) {
        if (try_side(sight, volume, middle, aside, points)) return true;
        aside = wendi_exact_cross(along, aside);
    }
    return false;
}

bool wendi_sidestep(wendi_polyline* route, wendi_sight* sight) {
    uint32_t tries = 0;
    for (uint32_t i = 1; i < route->count; i++) {
        wendi_segment way = {wendi_exact_of(route->points[i - 1]),
                             wendi_exact_of(route->points[i])};
        double entry = INFINITY;
        sight->work->spent += WENDI_SIDESTEP_SEGMENT_CYCLES;
        const wendi_volume* volume = wendi_airspace_first(sight->air, way, WENDI_SKIN, &entry);
        if (!volume) continue;
        wendi_f4 points[3];
        if (route->count + 3 > route->capacity ||
            !find_detour(sight, &tries, volume, way, entry, points))
            return false;
        memmove(&route->points[i + 3], &route->points[i], (route->count - i) * sizeof *points);
        memcpy(&route->points[i], points, sizeof points);
        route->count += 3;
        i += 2;
    }
    return true;
}
