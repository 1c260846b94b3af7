// Segments against the volumes and the limits.
#include "runtime/fly/volumes/airspace.h"

static wendi_nearby near_way(const wendi_airspace* air, wendi_segment way, double margin) {
    return wendi_volumes_near(air->volumes, air->flight, wendi_rounded(way.from),
                              wendi_rounded(way.to),
                              wendi_widest_berth(air) + (float)margin + WENDI_SKIN);
}

// Rules out most volumes in floats, by the separating axes of the segment and the box round them.
WENDI_INLINE bool may_meet(const wendi_airspace* air, const wendi_volume* volume, wendi_f4 from,
                           wendi_f4 to, wendi_work* work) {
    const wendi_volume_lanes* lanes = &volume->lanes;
    work->spent += WENDI_AIR_BOUNDS_CYCLES;
    wendi_f4 half_step = wendi_f4_scale(wendi_f4_sub(to, from), 0.5F);
    wendi_f4 middle = wendi_along_lanes(
        lanes, wendi_f4_sub(wendi_f4_add(from, half_step), wendi_f4_load(lanes->centre)));
    half_step = wendi_along_lanes(lanes, half_step);
    float growth =
        (float)(wendi_berth(air, volume) + volume->radius) + 8 * (WENDI_SKIN + volume->blur);
    wendi_f4 half = wendi_f4_add(wendi_f4_load(lanes->half), wendi_f4_splat(growth));
    wendi_f4 reach = wendi_f4_abs(half_step);
    wendi_f4 cross = wendi_f4_sub(wendi_f4_mul(middle, wendi_f4_yzx(half_step)),
                                  wendi_f4_mul(wendi_f4_yzx(middle), half_step));
    wendi_f4 beside = wendi_f4_add(wendi_f4_mul(half, wendi_f4_yzx(reach)),
                                   wendi_f4_mul(wendi_f4_yzx(half), reach));
    return !wendi_f4_any_negative(
        wendi_f4_min(wendi_f4_sub(beside, wendi_f4_abs(cross)),
                     wendi_f4_sub(wendi_f4_add(reach, half), wendi_f4_abs(middle))));
}

const wendi_volume* wendi_airspace_first(const wendi_airspace* air, wendi_segment way,
                                         double margin, double* fraction) {
    const wendi_volume* first = NULL;
    wendi_nearby nearby = near_way(air, way, margin);
    for (const wendi_volume* volume; (volume = wendi_next_volume(&nearby));) {
        if (wendi_airspace_cost(air, volume) < INFINITY) continue;
        wendi_volume copy;
        const wendi_volume* own = wendi_volume_for(air, volume, &copy);
        double contact = wendi_volume_contact(own, way, wendi_berth(air, own) + margin);
        if (contact >= *fraction) continue;
        *fraction = contact;
        first = volume;
    }
    double exit =
        wendi_has_limits(air) ? wendi_limits_exit(air, way, margin, &(wendi_work){0}) : INFINITY;
    if (exit >= *fraction) return first;
    *fraction = exit;
    return &wendi_beyond_limits;
}

wendi_exact wendi_airspace_normal(const wendi_airspace* air, const wendi_volume* volume,
                                  wendi_segment way, double fraction) {
    wendi_exact centre = wendi_exact_lerp(way.from, way.to, fraction);
    wendi_exact back = wendi_exact_unit(wendi_exact_sub(way.from, way.to));
    // From just short of the contact, which tells the two sides of a flat box apart.
    wendi_volume copy;
    if (volume != &wendi_beyond_limits)
        return wendi_volume_outward(wendi_volume_for(air, volume, &copy),
                                    wendi_exact_step(centre, back, 1e-4));
    wendi_exact beyond = wendi_exact_step(centre, back, -1e-4);
    wendi_exact inward = wendi_exact_unit(wendi_exact_sub(
        wendi_nearest_in_limits(air, beyond, WENDI_SKIN, &(wendi_work){0}), beyond));
    // Where the ground steps, the way back in is the way that it came.
    return wendi_exact_dot(inward, back) > 0 ? inward : back;
}

bool wendi_airspace_exceeds(const wendi_airspace* air, wendi_f4 from, wendi_f4 to, float most,
                            wendi_work* work) {
    wendi_nearby nearby = wendi_volumes_near(air->volumes, air->flight, from, to,
                                             wendi_widest_berth(air) + 2 * WENDI_SKIN);
    work->spent += WENDI_AIR_RAY_CYCLES + wendi_visit_cycles(air->volumes);
    for (const wendi_volume* volume; (volume = wendi_next_volume(&nearby));) {
        if (wendi_airspace_cost(air, volume) <= most) continue;
        wendi_volume copy;
        volume = wendi_volume_for(air, volume, &copy);
        if (!may_meet(air, volume, from, to, work)) continue;
        work->spent += WENDI_AIR_VOLUME_CYCLES;
        wendi_segment way = {wendi_exact_of(from), wendi_exact_of(to)};
        if (wendi_volume_contact(volume, way, wendi_berth(air, volume) + WENDI_SKIN) <= 1)
            return true;
    }
    return wendi_has_limits(air) &&
           wendi_limits_exit(air, (wendi_segment){wendi_exact_of(from), wendi_exact_of(to)},
                             WENDI_SKIN, work) <= 1;
}

float wendi_airspace_extra_cost(const wendi_airspace* air, wendi_f4 from, wendi_f4 to,
                                wendi_work* work) {
    if (!air->volumes->costly_count) return 0;
    wendi_segment way = {wendi_exact_of(from), wendi_exact_of(to)}, back = {way.to, way.from};
    wendi_nearby nearby = near_way(air, way, 0);
    double share = 0;
    work->spent += WENDI_AIR_RAY_CYCLES + wendi_visit_cycles(air->volumes);
    for (const wendi_volume* volume; (volume = wendi_next_volume(&nearby));) {
        float cost = wendi_airspace_cost(air, volume);
        if (cost == 1 || cost == INFINITY) continue;
        wendi_volume copy;
        volume = wendi_volume_for(air, volume, &copy);
        if (!may_meet(air, volume, from, to, work)) continue;
        work->spent += 2 * (uint64_t)WENDI_AIR_VOLUME_CYCLES;
        double outside = wendi_volume_contact(volume, way, air->radius);
        if (outside <= 1) outside += wendi_volume_contact(volume, back, air->radius);
        if (outside < 1) share += (1 - outside) * (cost - 1);
    }
    return (float)share * wendi_f4_distance(from, to);
}

bool wendi_airspace_enters_solid(const wendi_airspace* air, wendi_segment way) {
    wendi_nearby nearby = near_way(air, way, 0);
    for (const wendi_volume* volume; (volume = wendi_next_volume(&nearby));) {
        if (volume->effect != WEND_VOLUME_SOLID) continue;
        wendi_volume copy;
        volume = wendi_volume_for(air, volume, &copy);
        double contact = wendi_volume_contact(volume, way, 0);
        if (contact > 0 && contact <= 1) return true;
    }
    return false;
}
