// Moves the ball on a lattice of quarter voxels, depth first. A step is too short to cross a wall,
// and loses at most 0.22, so the ball passes wherever there are 1.5 voxels.
#include "bake/clusters/crack.h"

#include "runtime/fly/trace/sight.h"

// The ball keeps within a cube round one voxel of the chain at a time.
enum { STEPS = 4, REACH = 6, SIDE = 2 * REACH + 1 };

typedef struct stop {
    uint32_t link; // of the chain
    int8_t at[3];  // from that voxel's centre
} stop;

typedef struct roller {
    wendi_pool* pool;
    const wendi_chain* chain;
    wendi_sight sight;
    uint8_t* tried; // a bit for each stop
    WENDI_ARRAY(stop) stack;
} roller;

static void try_stop(roller* state, uint32_t link, const int32_t at[3]) {
    size_t bit = link;
    for (uint32_t axis = 0; axis < 3; axis++) {
        if (at[axis] < -REACH || at[axis] > REACH) return;
        bit = bit * SIDE + (size_t)(at[axis] + REACH);
    }
    if (state->tried[bit / 8] >> bit % 8 & 1) return;
    state->tried[bit / 8] |= (uint8_t)(1U << bit % 8);
    (void)WENDI_PUSH(state->pool, state->stack,
                     (stop){link, {(int8_t)at[0], (int8_t)at[1], (int8_t)at[2]}});
}

// Tries the best step last, so that it is taken first.
static void try_steps(roller* state, stop here) {
    const wendi_voxel* voxels = state->chain->items;
    uint32_t next = wendi_min_u32(here.link + 1, state->chain->count - 1);
    int32_t from_next[3];
    for (uint32_t axis = 0; axis < 3; axis++)
        from_next[axis] =
            here.at[axis] + STEPS * (voxels[here.link].at[axis] - voxels[next].at[axis]);
    for (uint32_t i = 0; i < WENDI_FACES; i++) {
        int32_t at[3] = {here.at[0], here.at[1], here.at[2]};
        at[i % 3] += (from_next[i % 3] > 0) == (i < 3) ? 1 : -1;
        try_stop(state, here.link, at);
    }
    try_stop(state, next, from_next);
}

bool wendi_is_crack(wendi_pool* pool, const wendi_flight* flight, const wendi_chain* chain) {
    wendi_work work = {0};
    roller state = {pool,
                    chain,
                    wendi_sight_for(flight, WENDI_CRACK_RADIUS, &work),
                    WENDI_NEW(pool, uint8_t, (size_t)chain->count * SIDE * SIDE * SIDE / 8 + 1),
                    {0}};
    bool has_arrived = false;
    if (state.tried) try_stop(&state, 0, (const int32_t[3]){0});
    while (state.stack.count > 0 && !has_arrived) {
        stop here = state.stack.items[--state.stack.count];
        wendi_f4 point = wendi_f4_add(
            wendi_voxel_centre(chain->items[here.link]),
            wendi_f4_scale(wendi_f4_set(here.at[0], here.at[1], here.at[2], 0), 1.0F / STEPS));
        if (!wendi_sees(&state.sight, point, point)) continue;
        has_arrived = here.link + 1 == chain->count && !(here.at[0] | here.at[1] | here.at[2]);
        try_steps(&state, here);
    }
    WENDI_RELEASE(pool, state.tried, state.stack.items);
    return !has_arrived;
}
