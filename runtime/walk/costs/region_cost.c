#include "runtime/walk/costs/region_cost.h"

// The fractions of a way at which it enters and leaves a region. False if it does not.
static bool find_crossing(const wendi_region* region, const wendi_stretch* way, double* enters,
                          double* leaves) {
    if (wendi_max_f64(way->from.x, way->to.x) < region->low[0] ||
        wendi_min_f64(way->from.x, way->to.x) > region->high[0] ||
        wendi_max_f64(way->from.y, way->to.y) < region->low[1] ||
        wendi_min_f64(way->from.y, way->to.y) > region->high[1] || way->highest < region->low[2] ||
        way->lowest > region->high[2])
        return false;
    *enters = 0;
    *leaves = 1;
    for (uint32_t i = 0; i < region->corner_count; i++) {
        wendi_xy a = wendi_region_corner(region, i), b = wendi_region_corner(region, i + 1);
        double before = wendi_xy_turn(a, b, way->from), after = wendi_xy_turn(a, b, way->to);
        if (before <= 0 && after <= 0) return false;
        if (before < 0) *enters = wendi_max_f64(*enters, before / (before - after));
        if (after < 0) *leaves = wendi_min_f64(*leaves, before / (before - after));
    }
    return *enters < *leaves;
}

double wendi_length_through(const wendi_region* region, const wendi_stretch* way) {
    double enters, leaves;
    if (!find_crossing(region, way, &enters, &leaves)) return 0;
    return (leaves - enters) * wendi_xy_distance(way->from, way->to);
}

double wendi_extra_cost_through(const wendi_walk_query* query, const wendi_region* region,
                                const wendi_stretch* way) {
    double multiplier = wendi_region_multiplier(query, region);
    return multiplier == 1 ? 0 : (multiplier - 1) * wendi_length_through(region, way);
}

bool wendi_region_covers(const wendi_region* region, wendi_xy point) {
    for (uint32_t i = 0; i < region->corner_count; i++)
        if (wendi_xy_turn(wendi_region_corner(region, i), wendi_region_corner(region, i + 1),
                          point) < 0)
            return false;
    return true;
}

// Wraps the hull, as a string would, from one end to the other.
void wendi_find_detour(const wendi_walk_query* query, const wendi_region* region,
                       const wendi_stretch* way, bool keeps_it_left, wendi_detour* detour) {
    double hand = keeps_it_left ? -1 : 1, length = 0;
    detour->count = 0;
    detour->extra = INFINITY;
    detour->has_room = true;
    if (wendi_region_covers(region, way->from) || wendi_region_covers(region, way->to)) return;
    wendi_xy at = way->from;
    for (uint32_t used = 0;;) {
        wendi_xy next = way->to;
        uint32_t chosen = WENDI_NONE;
        for (uint32_t i = 0; i < region->corner_count; i++) {
            wendi_xy corner = wendi_region_corner(region, i);
            if (used >> i & 1 || hand * wendi_xy_turn(way->from, way->to, corner) <= 0 ||
                hand * wendi_xy_turn(at, next, corner) <= 0)
                continue;
            next = corner;
            chosen = i;
        }
        length += wendi_xy_distance(at, next);
        if (chosen == WENDI_NONE) break;
        detour->has_room &= region->clearances[chosen] >= query->radius + WENDI_WALK_SKIN;
        used |= 1U << chosen;
        // Just outside, so that rounding leaves the way out of the region.
        wendi_xy sides = wendi_xy_step(
            wendi_xy_unit(wendi_xy_sub(next, wendi_region_corner(region, chosen + 1))),
            wendi_xy_unit(
                wendi_xy_sub(next, wendi_region_corner(region, chosen + region->corner_count - 1))),
            1);
        detour->corners[detour->count++] =
            wendi_xy_step(next, wendi_xy_unit(sides), WENDI_WALK_SKIN);
        at = next;
    }
    detour->extra = length - wendi_xy_distance(way->from, way->to);
}

double wendi_least_extra_cost(const wendi_walk_query* query, const wendi_stretch* way,
                              bool goes_on) {
    double total = 0;
    for (uint32_t i = 0; i < query->ground->region_count; i++) {
        const wendi_region* region = &query->ground->regions[i];
        double least = wendi_extra_cost_through(query, region, way), enters, leaves;
        if (least == 0 ||
            (goes_on && find_crossing(region, way, &enters, &leaves) && enters > 0 && leaves == 1))
            continue;
        for (uint32_t hand = 0; hand < 2; hand++) {
            wendi_detour detour;
            wendi_find_detour(query, region, way, hand, &detour);
            if (detour.has_room) least = wendi_min_f64(least, detour.extra);
        }
        total += least;
    }
    return total;
}
