// Seeded queries for a walker: both ends fit it, are near a wall, and have a way between them.
#include "bake/generate/path_finder.h"
#include "bake/import/tile_file.h"
#include "platform/error.h"
#include "platform/random.h"
#include "runtime/world/traveller.h"

#include <math.h>

enum { MOST_PAIRS_PER_TRIP = 1 << 18, MOST_DRAWS_PER_END = 256, STEPS_PER_SIDE = 1 << 24 };
enum { DRAWS_PER_TILE = 16 };

typedef struct drawing {
    const wendi_baked_level* baked;
    const wend_level* level;
    const wend_level_info* info;
    wend_walk_context* context;
    wend_walk_options walker;
    uint64_t seed;
    wend_error streaming;
} drawing;

static float draw_between(drawing* state, float low, float high) {
    return low +
           (high - low) * (float)wendi_random_below(&state->seed, STEPS_PER_SIDE) / STEPS_PER_SIDE;
}

// Near is within the agent's height, the one length that a level has for its scale.
static float near_of(const drawing* state) {
    return state->walker.radius + state->info->agent_height;
}

static bool load_round(drawing* state, wend_vec3 start, wend_vec3 goal) {
    const wend_vec3 ends[2] = {start, goal};
    wend_residency_def def = {sizeof def, 2, ends, .reach = near_of(state)};
    return wendi_tile_file_load(state->baked, &def, &(uint32_t){0}, &state->streaming) == WEND_OK;
}

// Chooses the piece of floor, so that a large one gets more trips than a table top.
static bool draw_floor(drawing* state, wend_vec3 low, wend_vec3 high, wend_vec3* point) {
    wend_vec3 above;
    float headroom = state->info->agent_height;
    bool is_z_up = state->info->up_axis == 2;
    above.x = draw_between(state, low.x, high.x);
    above.y = draw_between(state, low.y, high.y + (is_z_up ? 0 : headroom));
    above.z = draw_between(state, low.z, high.z + (is_z_up ? headroom : 0));
    wend_floor_point floor = {.struct_size = sizeof floor};
    if (!load_round(state, above, above) ||
        wend_walk_floor_below(state->level, above, INFINITY, &floor) != WEND_OK)
        return false;
    *point = floor.point;
    return true;
}

static bool draw_end(drawing* state, wend_vec3 from, wend_vec3* end) {
    for (uint32_t draw = 0; draw < MOST_DRAWS_PER_END; draw++) {
        wend_floor_point floor = {.struct_size = sizeof floor};
        wend_walk_hit hit = {.struct_size = sizeof hit};
        if (wend_walk_random_point(state->level, from, INFINITY, &state->walker, &state->seed,
                                   &floor) != WEND_OK)
            return false;
        *end = floor.point;
        if (wend_walk_clearance(state->level, *end, near_of(state), &state->walker, &hit) ==
            WEND_OK)
            return true;
    }
    return false;
}

// A random point would depend on which tiles are loaded. This one is drawn from one tile, which
// then has to be loaded only once.
static bool draw_end_in_world(drawing* state, wend_vec3* end) {
    uint32_t cells = wendi_cell_count(state->level->world->tilings);
    wend_tile_info tile = {.struct_size = sizeof tile};
    wend_world_get_tile(state->level, wendi_random_below(&state->seed, cells), &tile);
    for (uint32_t draw = 0; tile.state != WEND_TILE_EMPTY && draw < DRAWS_PER_TILE; draw++) {
        wend_walk_hit hit = {.struct_size = sizeof hit};
        if (draw_floor(state, tile.bounds_min, tile.bounds_max, end) &&
            wend_walk_clearance(state->level, *end, near_of(state), &state->walker, &hit) ==
                WEND_OK &&
            hit.distance > state->walker.radius) {
            *end = hit.point;
            return true;
        }
    }
    return false;
}

static bool draw_ends(drawing* state, wendi_trip* trip) {
    if (state->level->world)
        return draw_end_in_world(state, &trip->start) && draw_end_in_world(state, &trip->goal) &&
               load_round(state, trip->start, trip->goal);
    wend_vec3 anchor;
    return draw_floor(state, state->info->bounds_min, state->info->bounds_max, &anchor) &&
           draw_end(state, anchor, &trip->start) && draw_end(state, trip->start, &trip->goal);
}

static bool draw_trip(drawing* state, wendi_trip* trip) {
    uint32_t most =
        state->level->world ? MOST_PAIRS_PER_TRIP / DRAWS_PER_TILE : MOST_PAIRS_PER_TRIP;
    for (uint32_t pair = 0; pair < most && state->streaming.status == WEND_OK; pair++) {
        if (!draw_ends(state, trip)) continue;
        wend_status verdict = wend_walk_reachable(state->level, state->context, trip->start,
                                                  trip->goal, &state->walker);
        // Where the tiles in between would have to tell, their gates have at least allowed it.
        if (verdict == WEND_OK || verdict == WEND_NOT_LOADED) return true;
    }
    return false;
}

wend_status wendi_walker_trips_draw(const wendi_path_finder* finder, const wendi_baked_level* baked,
                                    uint64_t seed, const wendi_trips* trips, wend_error* error) {
    drawing state = {.baked = baked,
                     .level = finder->level,
                     .info = &baked->info,
                     .context = finder->walk_context,
                     .walker = {.struct_size = sizeof state.walker,
                                .radius = finder->walker.radius,
                                .height = finder->walker.height,
                                .filter = finder->walker.filter,
                                .overlay = finder->walker.overlay},
                     .seed = seed};
    for (size_t i = 0; i < trips->count; i++) {
        if (draw_trip(&state, &trips->items[i])) continue;
        if (state.streaming.status != WEND_OK)
            return WENDI_FAIL(error, state.streaming.status, "%s", state.streaming.message);
        return WENDI_FAIL(error, WEND_NOT_FOUND,
                          "cannot draw rows: almost none of the floor fits radius %g%s",
                          (double)state.walker.radius,
                          baked->file ? ", or --resident is too small for its tiles" : "");
    }
    return WEND_OK;
}
