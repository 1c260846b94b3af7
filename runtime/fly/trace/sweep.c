#include "runtime/fly/trace/sweep.h"

#include "runtime/fly/solids/cast.h"
#include "runtime/fly/trace/beam.h"
#include "runtime/fly/trace/walls.h"

static double contact_with(const wendi_sweep* sweep, wendi_voxel voxel) {
    wendi_box cube = {wendi_exact_in(voxel, 0), wendi_exact_in(voxel, 1)};
    return wendi_contact(&(wendi_segment){sweep->from, sweep->to}, sweep->radius, &cube);
}

typedef struct probe {
    wendi_sweep* sweep;
    double good_enough; // a contact up to here ends the walk
} probe;

static bool test_voxels(void* user, wendi_i4 corner, uint64_t voxels) {
    const probe* state = user;
    wendi_sweep* sweep = state->sweep;
    int32_t lanes[4];
    wendi_i4_store(lanes, corner);
    for (; voxels; voxels &= voxels - 1) {
        wendi_voxel voxel = wendi_leaf_voxel((wendi_voxel){{lanes[0], lanes[1], lanes[2]}},
                                             wendi_lowest_bit(voxels));
        double contact = contact_with(sweep, voxel);
        if (contact >= sweep->fraction) continue;
        sweep->fraction = contact;
        sweep->voxel = voxel;
        if (contact <= state->good_enough) return true;
    }
    return false;
}

// Lowers the sweep's fraction with the voxels near one part of it.
static void probe_part(wendi_sweep* sweep, wendi_interval part, double good_enough) {
    wendi_f4 from = wendi_rounded(wendi_exact_lerp(sweep->from, sweep->to, part.first));
    wendi_f4 to = wendi_rounded(wendi_exact_lerp(sweep->from, sweep->to, part.last));
    wendi_capsule shape = wendi_capsule_of(from, to, (float)sweep->radius + WENDI_SKIN);
    probe state = {sweep, good_enough};
    wendi_beam_walk(&(wendi_beam_walker){sweep->geometry, &shape, test_voxels, &state, 0}, from,
                    to);
}

static wendi_interval near_bounds(const wendi_sweep* sweep) {
    wendi_box bounds = {{{0, 0, 0}}, wendi_far_corner(sweep->geometry)};
    return wendi_within_box(&(wendi_segment){sweep->from, sweep->to}, &bounds, sweep->radius + 1);
}

// The voxel that it finds need not be the first.
static bool sweep_any(wendi_sweep* sweep) {
    wendi_interval part = near_bounds(sweep);
    sweep->fraction = INFINITY;
    if (part.first <= part.last) probe_part(sweep, part, 1);
    return sweep->fraction <= 1;
}

// The beam visits voxels in no order, so halve the way to the best hit until little is left.
static bool sweep_first(wendi_sweep* sweep) {
    if (!sweep_any(sweep)) return false;
    double length = wendi_exact_distance(sweep->from, sweep->to);
    double clear_to = near_bounds(sweep).first;
    // A wide sphere meets many voxels in a short way.
    while ((sweep->fraction - clear_to) * length * (4 + sweep->radius) > 16) {
        double middle = (clear_to + sweep->fraction) / 2;
        probe_part(sweep, (wendi_interval){clear_to, middle}, middle);
        if (sweep->fraction > middle) clear_to = middle;
    }
    if (sweep->fraction > 0) probe_part(sweep, (wendi_interval){clear_to, sweep->fraction}, 0);
    return true;
}

// The solids go on past the bounds, but a sphere that is wholly outside those meets nothing.
static bool hits_solids(const wendi_flight* flight, bool wants_first, wendi_sweep* sweep) {
    wendi_box bounds = {{{0, 0, 0}}, wendi_far_corner(sweep->geometry)};
    wendi_interval part = wendi_within_box(&(wendi_segment){sweep->from, sweep->to}, &bounds,
                                           sweep->radius + WENDI_FLY_TOLERANCE);
    sweep->fraction = INFINITY;
    sweep->normal = (wendi_exact){{0, 0, 0}};
    if (part.first > part.last) return false;
    if (wendi_is_in_filled_voxel(flight, sweep->from, &(wendi_work){0})) {
        sweep->fraction = 0;
        return true;
    }
    wendi_cast cast = {.way = {wendi_exact_lerp(sweep->from, sweep->to, part.first),
                               wendi_exact_lerp(sweep->from, sweep->to, part.last)},
                       .radius = sweep->radius,
                       .mode = wants_first ? WENDI_CAST_FIRST : WENDI_CAST_ANY};
    if (!wendi_cast_solids(&flight->solids, &cast)) return false;
    sweep->fraction = wendi_min_f64(part.first + cast.fraction * (part.last - part.first), 1);
    // What comes in from outside the bounds may arrive within something.
    bool has_normal = wendi_exact_dot(cast.normal, cast.normal) > 0;
    sweep->normal = has_normal ? cast.normal : wendi_exact_sub(sweep->from, sweep->to);
    return true;
}

static bool hits_level(const wendi_flier* flier, double margin, bool wants_first,
                       wendi_sweep* sweep) {
    sweep->geometry = &flier->flight->tree;
    sweep->radius = flier->radius + margin;
    if (flier->flight->solids.nodes) return hits_solids(flier->flight, wants_first, sweep);
    const wendi_flight* flight = flier->flight;
    bool hits = wants_first ? sweep_first(sweep) : sweep_any(sweep);
    // Of the safe bounds that a migrated level has, take whichever lets the flier further.
    for (uint32_t index = 1; hits && flier->radius > 0 && index <= flight->grown_count; index++) {
        if (!wendi_is_inside(&flight->tree, sweep->from, -WENDI_FLY_TOLERANCE) ||
            !wendi_is_inside(&flight->tree, sweep->to, -WENDI_FLY_TOLERANCE))
            break;
        wendi_sweep other = {
            wendi_grown_tree(flight, index), sweep->from, sweep->to,
            .radius =
                wendi_max_f32((float)flier->radius - wendi_grown_by(flight, index), 0) + margin};
        hits = wants_first ? sweep_first(&other) : sweep_any(&other);
        if (other.fraction > sweep->fraction) *sweep = other;
    }
    return hits;
}

bool wendi_flier_hits(const wendi_flier* flier, double margin, bool wants_first,
                      wendi_sweep* sweep) {
    bool hits = hits_level(flier, margin, wants_first, sweep);
    sweep->volume = NULL;
    if (!flier->airspace.volumes || (hits && !wants_first)) return hits;
    if (!hits) sweep->fraction = INFINITY;
    sweep->volume = wendi_airspace_first(&flier->airspace, (wendi_segment){sweep->from, sweep->to},
                                         margin, &sweep->fraction);
    return sweep->fraction <= 1;
}
