// Seeded queries for a walker: both ends fit it, are near a wall, and have a way between them.
#include "bake/generate/path_finder.h"
#include "platform/error.h"
#include "platform/random.h"

#include <math.h>

enum { MOST_PAIRS_PER_TRIP = 1 << 18, MOST_DRAWS_PER_END = 256, STEPS_PER_SIDE = 1 << 24 };

typedef struct drawing {
    const wend_level* level;
    const wend_level_info* info;
    wend_walk_context* context;
    wend_walk_options walker;
    uint64_t seed;
} drawing;

static float draw_between(drawing* state, float low, float high) {
    return low +
           (high - low) * (float)wendi_random_below(&state->seed, STEPS_PER_SIDE) / STEPS_PER_SIDE;
}

// Chooses the piece of floor, so that a large one gets more trips than a table top.
static bool draw_floor(drawing* state, wend_vec3* point) {
    wend_vec3 low = state->info->bounds_min, high = state->info->bounds_max, above;
    float headroom = state->info->agent_height;
    bool is_z_up = state->info->up_axis == 2;
    above.x = draw_between(state, low.x, high.x);
    above.y = draw_between(state, low.y, high.y + (is_z_up ? 0 : headroom));
    above.z = draw_between(state, low.z, high.z + (is_z_up ? headroom : 0));
    wend_floor_point floor = {.struct_size = sizeof floor};
    if (wend_walk_floor_below(state->level, above, INFINITY, &floor) != WEND_OK) return false;
    *point = floor.point;
    return true;
}

// Near is within the agent's height, the one length that a level has for its scale.
static bool draw_end(drawing* state, wend_vec3 from, wend_vec3* end) {
    float near = state->walker.radius + state->info->agent_height;
    for (uint32_t draw = 0; draw < MOST_DRAWS_PER_END; draw++) {
        wend_floor_point floor = {.struct_size = sizeof floor};
        wend_walk_hit hit = {.struct_size = sizeof hit};
        if (wend_walk_random_point(state->level, from, INFINITY, &state->walker, &state->seed,
                                   &floor) != WEND_OK)
            return false;
        *end = floor.point;
        if (wend_walk_clearance(state->level, *end, near, &state->walker, &hit) == WEND_OK)
            return true;
    }
    return false;
}

static bool draw_trip(drawing* state, wendi_trip* trip) {
    for (uint32_t pair = 0; pair < MOST_PAIRS_PER_TRIP; pair++) {
        wend_vec3 anchor;
        if (draw_floor(state, &anchor) && draw_end(state, anchor, &trip->start) &&
            draw_end(state, trip->start, &trip->goal) &&
            wend_walk_reachable(state->level, state->context, trip->start, trip->goal,
                                &state->walker) == WEND_OK)
            return true;
    }
    return false;
}

wend_status wendi_walker_trips_draw(const wendi_path_finder* finder, const wend_level_info* info,
                                    uint64_t seed, const wendi_trips* trips, wend_error* error) {
    drawing state = {.level = finder->level,
                     .info = info,
                     .context = finder->walk_context,
                     .walker = {.struct_size = sizeof state.walker,
                                .radius = finder->walker.radius,
                                .height = finder->walker.height,
                                .filter = finder->walker.filter,
                                .overlay = finder->walker.overlay},
                     .seed = seed};
    for (size_t i = 0; i < trips->count; i++)
        if (!draw_trip(&state, &trips->items[i]))
            return WENDI_FAIL(error, WEND_NOT_FOUND,
                              "cannot draw rows: almost none of the floor fits radius %g",
                              (double)state.walker.radius);
    return WEND_OK;
}
