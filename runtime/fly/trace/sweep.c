#include "runtime/fly/trace/sweep.h"

#include "runtime/fly/trace/beam.h"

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
    wendi_beam beam;
    wendi_beam_init(&beam, from, to, shape.reach, sweep->geometry->counts);
    probe state = {sweep, good_enough};
    uint32_t tested = 0;
    wendi_beam_walk(sweep->geometry, &beam, &shape, test_voxels, &state, &tested);
}

static wendi_interval near_bounds(const wendi_sweep* sweep) {
    wendi_box bounds = {{{0, 0, 0}}, wendi_far_corner(sweep->geometry)};
    return wendi_within_box(&(wendi_segment){sweep->from, sweep->to}, &bounds, sweep->radius + 1);
}

bool wendi_sweep_any(wendi_sweep* sweep) {
    wendi_interval part = near_bounds(sweep);
    sweep->fraction = INFINITY;
    if (part.first <= part.last) probe_part(sweep, part, 1);
    return sweep->fraction <= 1;
}

// The beam visits voxels in no order, so halve the way to the best hit until little is left.
static bool sweep_first(wendi_sweep* sweep) {
    if (!wendi_sweep_any(sweep)) return false;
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

static bool hits_level(const wendi_flier* flier, double margin, bool wants_first,
                       wendi_sweep* sweep) {
    sweep->geometry = &flier->flight->tree;
    sweep->radius = flier->radius + margin;
    if (!(wants_first ? sweep_first(sweep) : wendi_sweep_any(sweep))) return false;
    return true;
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
