#include "runtime/fly/queries.h"

#include "platform/random.h"
#include "runtime/fly/locate/ends.h"
#include "runtime/fly/trace/sweep.h"
#include "runtime/search/result.h"

// Beyond this many voxels, doubles can no longer place a ray within the level.
#define FARTHEST_RAY_END 1e12

enum { BOX_TRIES = 48, WALK_STEPS = 24, HOP_HALVINGS = 10 };

static wend_vec3 contact_normal(const wendi_flier* flier, const wendi_sweep* sweep) {
    wendi_exact centre = wendi_exact_lerp(sweep->from, sweep->to, sweep->fraction);
    if (sweep->fraction == 0) return (wend_vec3){0, 0, 0};
    if (sweep->volume)
        return wendi_rounded_vec3(wendi_airspace_normal(&flier->airspace, sweep->volume,
                                                        (wendi_segment){sweep->from, sweep->to},
                                                        sweep->fraction));
    if (flier->flight->solids.nodes) return wendi_rounded_vec3(wendi_exact_unit(sweep->normal));
    wendi_exact nearest =
        wendi_exact_clamp(centre, wendi_exact_in(sweep->voxel, 0), wendi_exact_in(sweep->voxel, 1));
    double distance = wendi_exact_distance(centre, nearest);
    wendi_exact normal = {{0, 0, 0}};
    if (distance > 1e-6) {
        for (uint32_t axis = 0; axis < 3; axis++)
            normal.at[axis] = (centre.at[axis] - nearest.at[axis]) / distance;
        return wendi_rounded_vec3(normal);
    }
    // A thin ray takes the face that it crossed last.
    uint32_t face_axis = 0;
    double latest = -INFINITY;
    for (uint32_t axis = 0; axis < 3; axis++) {
        double step = sweep->to.at[axis] - sweep->from.at[axis];
        if (step == 0) continue;
        double crossing = (sweep->voxel.at[axis] + (step < 0) - sweep->from.at[axis]) / step;
        if (crossing <= latest) continue;
        latest = crossing;
        face_axis = axis;
    }
    normal.at[face_axis] = sweep->to.at[face_axis] > sweep->from.at[face_axis] ? -1 : 1;
    return wendi_rounded_vec3(normal);
}

static bool is_within_reach(wendi_exact point) {
    return wendi_exact_length(point) <= FARTHEST_RAY_END;
}

wend_status wendi_fly_raycast(const wend_level* level, wend_vec3 from, wend_vec3 to, double first,
                              double last, const wend_fly_options* options, wend_fly_hit* hit) {
    wendi_flier flier;
    WENDI_TRY(wendi_flier_init(&flier, level, options, false));
    if (hit && !wendi_is_sized(hit)) return WEND_BAD_ARGUMENT;
    wendi_sweep sweep = {.from = wendi_to_voxels(flier.flight, from),
                         .to = wendi_to_voxels(flier.flight, to)};
    if (!is_within_reach(sweep.from)) return WEND_BAD_START;
    if (!is_within_reach(sweep.to)) return WEND_BAD_GOAL;
    wendi_segment whole = {sweep.from, sweep.to};
    if (first > 0) sweep.from = wendi_exact_lerp(whole.from, whole.to, first);
    if (last < 1) sweep.to = wendi_exact_lerp(whole.from, whole.to, last);
    if (!hit) return wendi_flier_hits(&flier, 0, false, &sweep) ? WEND_BLOCKED : WEND_OK;

    wend_fly_hit found = {.fraction = 1, .point = to};
    bool is_blocked = wendi_flier_hits(&flier, 0, true, &sweep);
    if (is_blocked) {
        found.fraction = (float)(first + sweep.fraction * (last - first));
        found.point =
            wendi_to_level(flier.flight, wendi_exact_lerp(sweep.from, sweep.to, sweep.fraction));
        found.normal = contact_normal(&flier, &sweep);
    }
    found.distance = (float)(found.fraction * wendi_exact_distance(whole.from, whole.to) *
                             flier.flight->voxel_size);
    wendi_write_sized(hit, &found, sizeof found);
    return is_blocked ? WEND_BLOCKED : WEND_OK;
}

wend_status wendi_fly_nearest_free(const wend_level* level, wend_vec3 point, float max_distance,
                                   const wend_fly_options* options, wend_vec3* nearest) {
    wendi_flier flier;
    WENDI_TRY(wendi_flier_init(&flier, level, options, true));
    if (!nearest || !(max_distance >= 0)) return WEND_BAD_ARGUMENT;
    if (!wendi_is_finite(point)) return WEND_BAD_START;
    flier.is_thorough = true;
    wendi_work work = {0};
    wendi_fly_end end;
    if (!wendi_place_end(&flier, point, max_distance, &work, &end) &&
        !wendi_place_in_nook(&flier, point, &work, &end))
        return WEND_NOT_FOUND;
    *nearest = end.place;
    return WEND_OK;
}

wend_status wendi_fly_check_path(const wend_level* level, const wend_path* path, uint32_t first,
                                 const wend_fly_options* options, uint32_t* blocked) {
    wendi_flier flier;
    WENDI_TRY(wendi_flier_init(&flier, level, options, false));
    if (!wendi_holds_route(path) || first >= path->point_count) return WEND_BAD_ARGUMENT;
    uint32_t last = path->point_count - 1;
    for (uint32_t i = first; i == first || i < last; i++) {
        wendi_segment way = {
            wendi_to_voxels(flier.flight, path->points[i]),
            wendi_to_voxels(flier.flight, path->points[wendi_min_u32(i + 1, last)])};
        if (!is_within_reach(way.from) || !is_within_reach(way.to)) return WEND_BAD_ARGUMENT;
        double fraction = INFINITY;
        if (!flier.airspace.volumes || !wendi_airspace_first(&flier.airspace, way, 0, &fraction))
            continue;
        if (blocked) *blocked = i;
        return WEND_BLOCKED;
    }
    return WEND_OK;
}

typedef struct sampler {
    const wendi_flier* flier;
    wendi_exact centre;
    double range;
    uint32_t component;
    uint64_t* seed;
} sampler;

// A point of a box, clipped to the range.
static wendi_exact pick_in_box(const sampler* state, wendi_exact low, wendi_exact high) {
    wendi_exact range = {{state->range, state->range, state->range}}, picked;
    wendi_exact range_low = wendi_exact_sub(state->centre, range);
    wendi_exact range_high = wendi_exact_step(state->centre, range, 1);
    low = wendi_exact_clamp(low, range_low, range_high);
    high = wendi_exact_clamp(high, range_low, range_high);
    for (uint32_t axis = 0; axis < 3; axis++)
        picked.at[axis] =
            low.at[axis] + (high.at[axis] - low.at[axis]) * wendi_random_unit(state->seed);
    return picked;
}

static bool is_fit(const sampler* state, wend_vec3 place) {
    const wendi_flier* flier = state->flier;
    wendi_work work = {0};
    wendi_fly_end end;
    return wendi_exact_distance(wendi_to_voxels(flier->flight, place), state->centre) <=
               state->range &&
           wendi_place_in_the_open(flier, place, &work, &end) && end.component == state->component;
}

static bool try_box(const sampler* state, wendi_exact low, wendi_exact high, wend_vec3* point) {
    wend_vec3 place = wendi_to_level(state->flier->flight, pick_in_box(state, low, high));
    if (!is_fit(state, place)) return false;
    *point = place;
    return true;
}

// For a component that fills little of the range: wander through it, and keep the last good point.
static void try_walk(const sampler* state, uint32_t index, wend_vec3* point) {
    const wendi_cluster_graph* graph = &state->flier->flight->graph;
    for (uint32_t step = 0; step < WALK_STEPS; step++) {
        const wendi_cluster* cluster = &graph->clusters[index];
        wendi_voxel corner = wendi_cluster_corner(cluster);
        try_box(state, wendi_exact_in(corner, 0),
                wendi_exact_in(corner, wendi_cluster_side(cluster)), point);
        uint32_t exits = cluster[1].first_portal - cluster->first_portal;
        if (exits == 0) continue;
        uint32_t exit = cluster->first_portal + wendi_random_below(state->seed, exits);
        if (graph->portals[exit].width > state->flier->girth)
            index = wendi_portal_target(&graph->portals[exit]);
    }
}

// Volumes can part a component, so among them a point counts only if a chain of straight ways leads
// to it. Each hop goes toward a point of the range, and is halved until it is clear.
static void hop(const sampler* state, wendi_exact far_corner, wend_vec3* point) {
    const wendi_flier* flier = state->flier;
    for (uint32_t step = 0; step < WALK_STEPS; step++) {
        wendi_exact from = wendi_to_voxels(flier->flight, *point);
        wendi_exact to = pick_in_box(state, (wendi_exact){{0, 0, 0}}, far_corner);
        for (uint32_t i = 0; i < HOP_HALVINGS; i++, to = wendi_exact_lerp(from, to, 0.5)) {
            wend_vec3 next = wendi_to_level(flier->flight, to);
            wendi_sweep sweep = {.from = from, .to = wendi_to_voxels(flier->flight, next)};
            if (wendi_flier_hits(flier, 0, false, &sweep)) continue;
            if (is_fit(state, next)) *point = next;
            break;
        }
    }
}

wend_status wendi_fly_random_point(const wend_level* level, wend_vec3 start, float max_distance,
                                   const wend_fly_options* options, uint64_t* seed,
                                   wend_vec3* point) {
    wendi_flier flier;
    WENDI_TRY(wendi_flier_init(&flier, level, options, true));
    if (!seed || !point || !(max_distance >= 0)) return WEND_BAD_ARGUMENT;
    wendi_work work = {0};
    wendi_fly_end from;
    if (!wendi_place_end(&flier, start, flier.options.snap, &work, &from)) return WEND_BAD_START;
    sampler state = {.flier = &flier,
                     .centre = wendi_to_voxels(flier.flight, start),
                     .range = max_distance / flier.flight->voxel_size,
                     .component = from.component};
    state.seed = seed;
    if (wendi_exact_distance(state.centre, wendi_to_voxels(flier.flight, from.place)) > state.range)
        return WEND_NOT_FOUND;

    wendi_exact far_corner = wendi_far_corner(&flier.flight->tree);
    *point = from.place;
    if (flier.airspace.volumes) {
        hop(&state, far_corner, point);
        return WEND_OK;
    }
    for (uint32_t i = 0; i < BOX_TRIES; i++)
        if (try_box(&state, (wendi_exact){{0, 0, 0}}, far_corner, point)) return WEND_OK;
    try_box(&state, wendi_exact_in(from.voxel, 0), wendi_exact_in(from.voxel, 1), point);
    try_walk(&state, from.cluster, point);
    return WEND_OK;
}
