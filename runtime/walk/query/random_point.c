// Picks a point that a walker can reach.
#include "platform/error.h"
#include "platform/random.h"
#include "platform/sized.h"
#include "runtime/walk/query/query.h"

enum { BOX_TRIES = 64, STROLL_STEPS = 24 };

typedef struct sampler {
    const wendi_walk_query* query;
    wendi_stand start;
    wendi_exact centre;
    double range;
    uint64_t seed;
} sampler;

// With the skin, so that the point still fits once it is rounded.
static bool is_good(const sampler* state, const wendi_stand* stand) {
    wendi_probe probe =
        wendi_probe_from(state->query, stand, stand->point, state->query->radius + WENDI_WALK_SKIN);
    return wendi_exact_distance(stand->footing.point, state->centre) + WENDI_WALK_SKIN <=
               state->range &&
           wendi_probe_is_clear(&probe);
}

static double between(sampler* state, double low, double high) {
    return low + (high - low) * wendi_random_unit(&state->seed);
}

// A place in the range's box, and each floor there with equal chance.
static bool try_box(sampler* state, wendi_stand* found) {
    const wendi_floor* floor = &state->query->ground->floor;
    wendi_exact point = state->centre;
    for (uint32_t axis = 0; axis < 2; axis++)
        point.at[axis] = between(
            state, wendi_max_f64(point.at[axis] - state->range, 0),
            wendi_min_f64(point.at[axis] + state->range,
                          (double)((uint64_t)floor->grid.counts[axis] << floor->grid.shift)));
    point.at[2] = 0;
    uint32_t count = 0;
    wendi_footing footing;
    for (double lowest = 0; wendi_floor_at(floor, point, lowest, INFINITY, &footing);) {
        lowest = footing.point.at[2] + 64 * WENDI_FLOOR_MARGIN;
        wendi_stand stand;
        if (wendi_stand_at(state->query, footing, &stand) &&
            wendi_may_connect(state->query, &state->start, &stand) && is_good(state, &stand) &&
            wendi_random_below(&state->seed, ++count) == 0)
            *found = stand;
    }
    return count > 0;
}

// Straight runs in random directions, which need no proof that there is a way.
static void random_walk(sampler* state, wendi_stand* found) {
    const wendi_walk_query* query = state->query;
    wendi_stand at = state->start;
    double reach = wendi_min_f64(state->range, WENDI_LATTICE_SIDE);
    for (uint32_t step = 0; step < STROLL_STEPS; step++) {
        wendi_xy target = at.point;
        target.x += between(state, -reach, reach);
        target.y += between(state, -reach, reach);
        wendi_probe probe =
            wendi_probe_from(query, &at, target, query->radius + 2 * WENDI_WALK_SKIN);
        wendi_probe_advance(&probe);
        probe = wendi_probe_from(
            query, &at, wendi_xy_lerp(at.point, probe.to, wendi_random_unit(&state->seed)), 0);
        wendi_probe_is_clear(&probe);
        wendi_stand next = wendi_stand_after(query, &at, probe.to, probe.triangle);
        if (is_good(state, &next)) *found = at = next;
    }
}

wend_status wend_walk_random_point(const wend_level* level, wend_vec3 start, float max_distance,
                                   const wend_walk_options* options, uint64_t* seed,
                                   wend_floor_point* point) {
    wendi_walk_query query;
    WENDI_TRY(wendi_walk_query_init(&query, level, options));
    if (!seed || !wendi_is_sized(point) || !(max_distance >= 0)) return WEND_BAD_ARGUMENT;
    sampler state = {
        .query = &query, .range = max_distance / query.ground->lattice.unit, .seed = *seed};
    if (!wendi_place_walker(&query, start, query.radius, &state.start)) return WEND_BAD_START;
    state.centre = state.start.footing.point;

    wendi_stand found = state.start;
    bool is_found = false, can_tell = !query.may_have_closed && !query.may_have_opened;
    for (uint32_t i = 0; i < BOX_TRIES && can_tell && !is_found; i++)
        is_found = try_box(&state, &found);
    if (!is_found) random_walk(&state, &found);
    *seed = state.seed;
    wend_floor_point picked = {.layer = query.ground->floor.triangles[found.footing.triangle].layer,
                               .point = found.place};
    wendi_write_sized(point, &picked, sizeof picked);
    return WEND_OK;
}
