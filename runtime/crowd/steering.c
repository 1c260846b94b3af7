// Moves the walkers. Those of one frame are sorted into the grid and step together.
#include "platform/jobs.h"
#include "runtime/crowd/crowd.h"

#define SIGHT_SECONDS 2.8F

enum {
    WALKERS_PER_JOB = 256,
    PREFETCH_AHEAD = 3,
    // A walker looks less far while it has more neighbours than this.
    USUAL_NEIGHBOURS = 8
};

// From a walker's edge, how far another's centre can be and still matter to its safety.
static float contact_reach(const wend_crowd* crowd) {
    float stride = crowd->most_speed * (float)crowd->scene.seconds + crowd->most_stop;
    return (crowd->most_radius + 2 * stride) * crowd->pass.scale + 2 * (float)WENDI_WALKER_SKIN;
}

static float farthest_sight(const wend_crowd* crowd) {
    return wendi_max_f32(crowd->most_radius * crowd->pass.scale + contact_reach(crowd),
                         crowd->pass.scale * wendi_min_f32(SIGHT_SECONDS * crowd->most_speed,
                                                           14 * crowd->most_radius));
}

// Bodies are in the grid's order and walkers in their slots', which the hardware cannot foresee.
WENDI_INLINE void prefetch_walker(const wend_crowd* crowd, uint32_t body) {
#if defined(__GNUC__)
    uint32_t slot = crowd->grid.bodies[body].slot % WENDI_GHOST;
    __builtin_prefetch(&crowd->walkers[slot]);
    __builtin_prefetch(&crowd->walkers[slot].anchor);
    __builtin_prefetch(&crowd->body_of[slot]);
#else
    (void)crowd, (void)body;
#endif
}

WENDI_HOT static void move_batch(uint32_t item, uint32_t worker, void* task) {
    (void)worker;
    wend_crowd* crowd = task;
    float contact = contact_reach(crowd), farthest = farthest_sight(crowd);
    bool has_new_walls = crowd->has_changed || wendi_has_news(&crowd->news);
    uint32_t end = wendi_min_u32((item + 1) * WALKERS_PER_JOB, crowd->pass.count);
    for (uint32_t i = item * WALKERS_PER_JOB; i < end; i++) {
        if (i + PREFETCH_AHEAD < end) prefetch_walker(crowd, i + PREFETCH_AHEAD);
        wendi_body* body = &crowd->bodies[crowd->pass.first + i];
        *body = crowd->grid.bodies[i];
        uint32_t slot = body->slot;
        if (slot & WENDI_GHOST) continue;
        wendi_walker* walker = &crowd->walkers[slot];
        if (has_new_walls) {
            walker->room = 0;
            wendi_set_flag(walker, WENDI_UNSURE, true);
        }
        const wendi_scene* scene = wendi_scene_of(crowd, slot);
        wendi_lodging* lodging = &crowd->lodgings[slot];
        wendi_plot spare;
        wendi_stepper stepper;
        wendi_stepper_init(&stepper, scene, wendi_lodge(scene, walker, lodging, &spare), walker,
                           wendi_lane_of(crowd, slot)->pool.chunks, slot);
        float nearest = body->radius + contact;
        uint32_t share = body->sight;
        float sight = nearest + (farthest - nearest) * (float)share * (1.0F / WENDI_FULL_SIGHT);
        wendi_crowd_grid_find(&crowd->grid, i, sight, &stepper);
        if (stepper.neighbour_count == WENDI_MAX_NEIGHBOURS) share /= 4;
        share = stepper.neighbour_count > USUAL_NEIGHBOURS ? share * 7 / 8 : share + 4;
        if (crowd->profiles.differ_in_height) wendi_keep_within_reach(&crowd->profiles, &stepper);
        body->sight = wendi_min_u32(share, WENDI_FULL_SIGHT) & WENDI_FULL_SIGHT;
        wendi_step_walker(&stepper, body);
        crowd->body_of[slot] = crowd->pass.first + i;
        if (stepper.plot == &spare) lodging->status = stepper.is_barred ? WEND_NOT_LOADED : WEND_OK;
        if (stepper.needs_plan) crowd->needs[slot] = WENDI_FIRST_PLAN;
    }
}

static void run_pass(wend_crowd* crowd, wendi_crowd_pass pass, const wend_jobs* jobs) {
    crowd->pass = pass;
    // Twice as wide as most walkers look, so that they read two rows.
    float farthest = farthest_sight(crowd),
          nearest = crowd->most_radius * pass.scale + contact_reach(crowd);
    float cell =
        wendi_max_f32(2 * (nearest + (farthest - nearest) * crowd->grid.sight), 0.6F * farthest);
    wendi_crowd_grid_sort(&crowd->grid, crowd->bodies + pass.first, pass.count, cell,
                          crowd->profiles.tallest * pass.scale);
    wendi_jobs_run(jobs, move_batch, crowd, (pass.count + WALKERS_PER_JOB - 1) / WALKERS_PER_JOB);
}

// The main frame is the first, since WENDI_MAIN_FRAME + 1 is 0.
static uint32_t pass_of(const wend_crowd* crowd, const wendi_ghosts* ghosts, uint32_t body) {
    uint32_t count = crowd->info.agent_count;
    return 1 + (body < count ? wendi_frame_of(crowd, crowd->bodies[body].slot)
                             : ghosts->frames[body - count]);
}

static void sort_by_frame(wend_crowd* crowd, const wendi_ghosts* ghosts, uint32_t* starts,
                          uint32_t passes) {
    uint32_t total = crowd->info.agent_count + ghosts->count;
    memset(starts, 0, (passes + 1) * sizeof *starts);
    for (uint32_t i = 0; i < total; i++) starts[pass_of(crowd, ghosts, i)]++;
    for (uint32_t pass = 0, sum = 0; pass <= passes; pass++) starts[pass] = sum += starts[pass];
    for (uint32_t i = total; i-- > 0;)
        crowd->grid.bodies[--starts[pass_of(crowd, ghosts, i)]] = crowd->bodies[i];
    memcpy(crowd->bodies, crowd->grid.bodies, total * sizeof *crowd->bodies);
}

static void drop_ghosts(wend_crowd* crowd, uint32_t total) {
    for (uint32_t i = 0, kept = 0; i < total; i++) {
        if (crowd->bodies[i].slot & WENDI_GHOST) continue;
        crowd->body_of[crowd->bodies[i].slot] = kept;
        crowd->bodies[kept++] = crowd->bodies[i];
    }
}

void wendi_steer_crowd(wend_crowd* crowd, const wend_crowd_step* step, const wend_jobs* jobs) {
    const wendi_pieces* pieces = crowd->riders.pieces;
    uint32_t count = crowd->info.agent_count, starts[WENDI_MAX_PIECES + 2];
    wendi_ghosts ghosts;
    ghosts.bodies = crowd->bodies + count;
    ghosts.count = 0;
    if (pieces) wendi_cast_ghosts(crowd, &ghosts);
    if (!pieces || (!crowd->profiles.has_riders && ghosts.count == 0)) {
        run_pass(crowd, (wendi_crowd_pass){0, count, 1}, jobs);
        return;
    }
    sort_by_frame(crowd, &ghosts, starts, 1 + pieces->handles.end);
    for (uint32_t i = 0; i <= pieces->handles.end; i++) {
        wendi_crowd_pass pass = {starts[i], starts[i + 1] - starts[i], 1};
        wendi_land land;
        if (pass.count == 0) continue;
        if (i > 0 && wendi_land_for(pieces->items[i - 1].level, 0, &land) == WEND_OK) {
            pass.scale = (float)(crowd->chart.lattice.unit / land.chart.lattice.unit);
            wendi_lay_threats(step, land.chart, &pieces->items[i - 1], crowd->threats);
        }
        run_pass(crowd, pass, i == 0 || pass.count > WALKERS_PER_JOB ? jobs : &(wend_jobs){0});
    }
    if (ghosts.count > 0) drop_ghosts(crowd, count + ghosts.count);
}
