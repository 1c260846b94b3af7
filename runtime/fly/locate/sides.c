#include "runtime/fly/locate/sides.h"

#include "runtime/fly/locate/facets.h"
#include "runtime/fly/solids/cast.h"

// A surface is a floor if its normal has this much of up.
#define LEAST_FLOOR_RISE 0.1

// This far from a surface, a point's voxel has its centre too far for the surface to touch it.
#define PAST_TOUCHED_VOXELS 1.8

enum { MOST_SURFACES_MET = 4, DIG_STEPS_PER_VOXEL = 16, DIG_STEPS = 3 * DIG_STEPS_PER_VOXEL };

double wendi_place_rounding(const wendi_flight* flight) {
    double farthest = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        double low = flight->corner[axis] / flight->voxel_size;
        farthest = wendi_max_f64(farthest, wendi_max_f64(-low, low + flight->tree.counts[axis]));
    }
    return wendi_min_f64(farthest * 0x1p-22, 2 * WENDI_FLY_TOLERANCE);
}

// How far from a surface a point must be for its side to be certain.
static double doubt_of(const wendi_flight* flight, const wendi_near_wall* wall) {
    return wendi_place_rounding(flight) + 2 * wall->rounding;
}

// `leaving` is what the way starts in, if anything.
static bool is_clear(const wendi_flight* flight, wendi_segment way, wendi_solid_place leaving,
                     wendi_work* work) {
    wendi_cast cast = {.way = way, .mode = WENDI_CAST_ANY, .leaving = leaving};
    bool hits = wendi_cast_solids(&flight->solids, &cast);
    work->spent += cast.cycles;
    return !hits;
}

// A voxel that a surface touches is blocked on both sides of it, so one further out has to say
// whether the seeds reached this side.
static bool is_buried(const wendi_flight* flight, wendi_exact point, const wendi_near_wall* wall,
                      wendi_work* work) {
    if (wall->inside.child) return true;
    const wendi_octree* tree = &flight->tree;
    if (!wendi_is_inside(tree, point, 0) || wendi_is_free(tree, wendi_voxel_at(tree, point)))
        return false;
    wendi_exact beyond = wendi_exact_step(point, wall->away, PAST_TOUCHED_VOXELS - wall->distance);
    return wendi_is_in_filled_voxel(flight, beyond, work) &&
           is_clear(flight, (wendi_segment){point, beyond}, (wendi_solid_place){0}, work);
}

static bool is_buried_at(const wendi_flight* flight, wendi_exact point, wendi_work* work) {
    wendi_near_wall wall = wendi_nearest_solid(&flight->solids, point, PAST_TOUCHED_VOXELS, work);
    return is_buried(flight, point, &wall, work);
}

// Off a wall it goes to the side that it leans to, unless that is solid.
static wendi_exact lifted(const wendi_flight* flight, wendi_exact point,
                          const wendi_near_wall* wall, wendi_work* work) {
    double lift = 3 * doubt_of(flight, wall), rise = wall->face.at[flight->up_axis];
    if (fabs(rise) >= LEAST_FLOOR_RISE) { // It clears a second floor that all but coincides, too.
        lift = wendi_max_f64(lift, WENDI_FLY_TOLERANCE);
        return wendi_exact_step(point, wall->face, rise > 0 ? lift : -lift);
    }
    if (wendi_exact_dot(wall->face, wall->away) < 0) lift = -lift;
    wendi_exact aside = wendi_exact_step(point, wall->face, lift);
    return is_buried_at(flight, aside, work) ? wendi_exact_step(point, wall->face, -lift) : aside;
}

wendi_standing wendi_find_standing(const wendi_flight* flight, wendi_exact* point,
                                   wendi_work* work) {
    if (!flight->solids.nodes)
        return wendi_nearest_wall(flight, *point, 1e-6, work).inside.child ? WENDI_BURIED
                                                                           : WENDI_IN_THE_OPEN;
    for (uint32_t met = 0; met <= MOST_SURFACES_MET; met++) {
        wendi_near_wall wall =
            wendi_nearest_solid(&flight->solids, *point, PAST_TOUCHED_VOXELS, work);
        if (wall.distance > doubt_of(flight, &wall))
            return is_buried(flight, *point, &wall, work) ? WENDI_BURIED
                   : met > 0                              ? WENDI_ON_A_SURFACE
                                                          : WENDI_IN_THE_OPEN;
        if (wendi_exact_dot(wall.face, wall.face) == 0) break;
        *point = lifted(flight, *point, &wall, work);
    }
    return WENDI_BURIED;
}

typedef struct digger {
    const wendi_flight* flight;
    wendi_exact from;
    wendi_solid_place inside;
    wendi_work* work;
} digger;

// Takes the nearest of these ways out that ends in the open and crosses no other surface.
static bool take_exit(const digger* state, const wendi_way_out* exits, uint32_t count, double lift,
                      wendi_exact* point) {
    double least = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        if (!(exits[i].distance < least && exits[i].distance < WENDI_BVH_STEPS)) continue;
        wendi_exact out = wendi_exact_step(state->from, exits[i].heading, exits[i].distance + lift);
        if (!wendi_is_inside(&state->flight->tree, out, 0) ||
            wendi_find_standing(state->flight, &out, state->work) == WENDI_BURIED ||
            (state->inside.child && !is_clear(state->flight, (wendi_segment){state->from, out},
                                              state->inside, state->work)))
            continue;
        least = exits[i].distance;
        *point = out;
    }
    return least < INFINITY;
}

static wendi_exact nearest_in(wendi_voxel voxel, wendi_exact point, double inset) {
    return wendi_exact_clamp(point, wendi_exact_in(voxel, inset), wendi_exact_in(voxel, 1 - inset));
}

static bool crosses_nothing_else(const void* user, wendi_voxel voxel) {
    const digger* state = user;
    wendi_segment way = {state->from, nearest_in(voxel, state->from, WENDI_FLY_TOLERANCE)};
    return is_clear(state->flight, way, state->inside, state->work);
}

// Free voxels stand a little way out from solids, so this stops at the first place in the open.
static wendi_exact first_in_the_open(const digger* state, wendi_exact to) {
    wendi_exact back = wendi_exact_sub(state->from, to);
    double length = wendi_exact_length(back);
    for (uint32_t i = DIG_STEPS; i > 0; i--) {
        double way = (double)i / DIG_STEPS_PER_VOXEL;
        if (way >= length) continue;
        wendi_exact point = wendi_exact_step(to, back, way / length);
        if (wendi_find_standing(state->flight, &point, state->work) != WENDI_BURIED) return point;
    }
    return to;
}

// The limit has no say in which way out is taken, or a short one would choose the wrong side.
static bool dig_out_of_solids(const wendi_flight* flight, wendi_exact* point, double limit,
                              wendi_work* work) {
    wendi_near_wall wall = wendi_nearest_solid(&flight->solids, *point, limit + 1, work);
    if (wall.distance > limit) return false;
    digger state = {flight, *point, wall.inside, work};
    wendi_way_out exits[6] = {
        {wendi_exact_step((wendi_exact){{0, 0, 0}}, wall.away, -1), wall.distance}};
    uint32_t count = wall.distance > 0;
    if (wendi_child_kind(wall.inside.child) == WENDI_CHILD_BOX)
        count = wendi_find_box_exits(&flight->solids, wall.inside, *point, exits);
    if (take_exit(&state, exits, count, 3 * doubt_of(flight, &wall), point)) return true;

    wendi_nearest query = {.tree = &flight->tree,
                           .point = *point,
                           .distance = INFINITY,
                           .test = wall.inside.child ? crosses_nothing_else : NULL,
                           .user = &state,
                           .work = work};
    if (!wendi_find_nearest(&query)) {
        query.test = NULL; // It is in solids that overlap.
        if (!wendi_find_nearest(&query)) return false;
    }
    *point = first_in_the_open(&state, nearest_in(query.voxel, *point, WENDI_FLY_TOLERANCE));
    return true;
}

bool wendi_dig_out(const wendi_flight* flight, wendi_exact* point, double limit, wendi_work* work) {
    wendi_exact from = *point;
    if (flight->solids.nodes)
        return dig_out_of_solids(flight, point, limit, work) &&
               wendi_exact_distance(from, *point) <= limit;
    wendi_nearest query = {.tree = &flight->tree, .point = from, .distance = limit, .work = work};
    if (!(wendi_find_own_side(flight, &query) || wendi_find_nearest(&query)) ||
        query.distance > limit)
        return false;
    *point = nearest_in(query.voxel, from, 1e-6);
    return true;
}
