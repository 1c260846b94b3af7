// Spends an update's work budget on routes: first for walkers that lack one, then on fresh ones.
#include "runtime/crowd/crowd.h"

#include "platform/jobs.h"
#include "runtime/pieces/itinerary.h"

// Units, for storing a route's points.
#define UNITS_PER_POINT 0.25F
// In radii, how far a stored route may stray from the path.
#define ROUTE_TOLERANCE 0.2

enum {
    LEAST_BUDGET = 1000,
    UNITS_PER_PLAN = 6,
    UNITS_PER_WANDER = 10,
    TRAPPED_SNAP = 16,
    MOST_SHARES = 8
};

static bool has_goal_left(const wendi_walker* walker) {
    if (walker->activity == WEND_WALKER_ARRIVED || walker->activity == WEND_WALKER_IN_GROUP)
        return false;
    return walker->flags & (WEND_WALKER_HAS_GOAL | WEND_WALKER_WANDERS | WENDI_FOLLOWS);
}

// A walker with nowhere to go still plans its way out of an obstacle.
static bool wants_plan(const wendi_walker* walker, uint32_t kind) {
    if (kind == WENDI_FIRST_PLAN) return has_goal_left(walker) || walker->flags & WENDI_TRAPPED;
    return has_goal_left(walker) && !(walker->flags & WENDI_GIVEN_ROUTE);
}

static wend_status begin_search(wend_crowd* crowd, wendi_crowd_lane* lane, uint32_t slice) {
    const wendi_scene* scene = wendi_scene_of(crowd, lane->slot);
    wendi_walker* walker = &crowd->walkers[lane->slot];
    const wendi_chart* chart = &scene->land.chart;
    float unit = (float)chart->lattice.unit;
    float radius = (walker->radius + 1.5F * (float)WENDI_WALKER_SKIN) * unit;
    wend_walk_options options = {.struct_size = sizeof options,
                                 .method = crowd->tactics.method,
                                 .flags = WEND_WALK_ALLOW_PARTIAL,
                                 .radius = wendi_min_f32(radius, scene->land.most_radius),
                                 .clearance = walker->clearance * unit,
                                 .snap = wendi_crowd_snap(crowd, lane->slot) *
                                         (walker->flags & WENDI_TRAPPED ? (float)TRAPPED_SNAP : 1),
                                 .work_slice = slice,
                                 .filter = scene->filter.struct_size ? &scene->filter : NULL,
                                 .overlay = scene->overlay,
                                 .height = scene->land.height};
    wend_vec3 start = wendi_walker_position(chart, walker);
    wend_vec3 goal =
        has_goal_left(walker) ? wendi_off_chart(chart, wendi_exact_of_floats(walker->goal)) : start;
    lane->charged = 0;
    if (!crowd->riders.pieces)
        return wendi_level_walk_find_path(crowd->level, lane->context, start, goal, &options,
                                          &lane->path);
    const wendi_voyage* voyage = &crowd->riders.voyages[lane->slot];
    wendi_locus from = {wendi_frame_of(crowd, lane->slot), start}, to = {from.frame, goal};
    if (has_goal_left(walker) && !(walker->flags & WEND_WALKER_WANDERS)) {
        to = voyage->goal;
        options.flags |= WEND_WALK_WAIT_FOR_DOCKS;
    }
    options.overlay = crowd->riders.overlay;
    options.height = voyage->height;
    return wendi_find_first_leg(crowd->level, lane->context, from, to, &options, &lane->path);
}

// A very long route gets only its share, or the first few would take the whole pool.
static uint32_t chunks_for(const wend_crowd* crowd, const wendi_route_pool* pool, uint32_t points) {
    uint32_t walkers = crowd->info.agent_count / crowd->lane_count + 1;
    uint32_t share = pool->capacity / walkers, spare = pool->capacity - pool->used;
    uint32_t most = spare > walkers ? spare - walkers : 1;
    uint32_t wanted = points / WENDI_CHUNK_POINTS + 1;
    bool is_modest = wanted <= MOST_SHARES * share || pool->used + wanted <= pool->capacity / 4;
    return is_modest ? most : wendi_min_u32(most, share + 1);
}

static void take_route(wend_crowd* crowd, wendi_crowd_lane* lane, wend_status status) {
    uint32_t slot = lane->slot;
    wendi_walker* walker = &crowd->walkers[slot];
    lane->slot = WENDI_NONE;
    lane->plans++;
    lane->work += UNITS_PER_PLAN;
    if (walker->activity == WEND_WALKER_ON_LINK || !wants_plan(walker, WENDI_FIRST_PLAN)) return;
    bool has_goal = has_goal_left(walker);
    wendi_route_free(&lane->pool, walker->first_chunk);
    walker->first_chunk = WENDI_NO_CHUNK;
    wendi_set_flag(walker, WENDI_GIVEN_ROUTE, false);
    wendi_stored_route route = {.first_chunk = WENDI_NO_CHUNK};
    if (status == WEND_OK || status == WEND_PARTIAL || status == WEND_OUT_OF_POINTS ||
        (status == WEND_NOT_LOADED && lane->path.point_count > 0)) {
        wend_path path = lane->path;
        lane->work += (uint32_t)(UNITS_PER_POINT * (float)path.point_count);
        path.point_count = wendi_min_u32(path.point_count, path.point_capacity);

        route = wendi_route_store(&lane->pool, wendi_chart_of(crowd, slot), &path,
                                  ROUTE_TOLERANCE * walker->radius,
                                  chunks_for(crowd, &lane->pool, path.point_count));
        if (!route.is_whole) status = WEND_OUT_OF_POINTS;
    }
    crowd->lodgings[slot].awaited =
        status == WEND_NOT_LOADED && lane->path.tile_count > 0 ? lane->missing_tile : WENDI_NONE;
    uint32_t way = status == WEND_OK && has_goal ? wendi_first_way(lane->context) : WENDI_NONE;
    if (crowd->riders.pieces) crowd->riders.voyages[slot].next_way = way;
    if (has_goal) walker->status = (uint8_t)(way == WENDI_NONE ? status : WEND_PENDING);
    if (route.first_chunk != WENDI_NO_CHUNK) {
        wendi_begin_route(walker, lane->pool.chunks, route);
        return;
    }
    if (has_goal) walker->activity = WEND_WALKER_WAITING;
    if (status == WEND_OUT_OF_POINTS || walker->flags & WEND_WALKER_WANDERS)
        crowd->needs[slot] = WENDI_FRESH_PLAN;
}

static void note_slice(wend_crowd* crowd, wendi_crowd_lane* lane, wend_status status) {
    if (lane->path.work > lane->charged) lane->work += lane->path.work - lane->charged;
    lane->charged = lane->path.work;
    if (status != WEND_PENDING) take_route(crowd, lane, status);
}

static void resume_search(wend_crowd* crowd, wendi_crowd_lane* lane, uint32_t budget) {
    // An overlay that changes at every step must not starve a long search, so a third try runs on.
    wend_status status = crowd->has_changed
                             ? begin_search(crowd, lane, ++lane->restarts > 1 ? 0 : budget)
                             : wend_walk_resume(crowd->level, lane->context, budget, &lane->path);
    note_slice(crowd, lane, status);
}

// Returns whether to search. A walker with no footing keeps its need for later.
static bool take_need(wend_crowd* crowd, wendi_crowd_lane* lane, uint32_t slot) {
    const wendi_scene* scene = wendi_scene_of(crowd, slot);
    wendi_walker* walker = &crowd->walkers[slot];
    uint32_t kind = crowd->needs[slot];
    if (walker->activity == WEND_WALKER_ON_LINK) return false;
    wendi_plot spare;
    const wendi_plot* plot = wendi_lodge(scene, walker, &crowd->lodgings[slot], &spare);
    if (!plot) return false;
    crowd->needs[slot] = WENDI_NO_PLAN;
    if (!wants_plan(walker, kind)) {
        crowd->lodgings[slot].awaited = WENDI_NONE;
        return false;
    }
    if (walker->flags & WEND_WALKER_WANDERS &&
        (kind == WENDI_FIRST_PLAN || walker->status != WEND_OK)) {
        wendi_set_floats(walker->goal, wendi_wander_goal(scene, plot, walker));
        lane->work += UNITS_PER_WANDER;
    }
    return true;
}

static void serve(wend_crowd* crowd, wendi_crowd_lane* lane, uint32_t slot, uint32_t budget) {
    if (!take_need(crowd, lane, slot)) return;
    lane->slot = slot;
    lane->restarts = 0;
    note_slice(crowd, lane, begin_search(crowd, lane, budget));
}

static uint32_t lane_budget(const wend_crowd* crowd) {
    uint32_t budget = crowd->tactics.work_budget;
    if (budget == 0) budget = wendi_max_u32(crowd->info.agent_count / 4 * 5, LEAST_BUDGET);
    // Lanes past the last slot have no walkers.
    return wendi_max_u32(budget / wendi_min_u32(crowd->lane_count, crowd->handles.end), 1);
}

void wendi_reclaim_routes(wend_crowd* crowd, uint32_t lane) {
    for (uint32_t slot = lane; slot < crowd->handles.end; slot += crowd->lane_count) {
        wendi_walker* walker = &crowd->walkers[slot];
        if (!wendi_slot_is_used(&crowd->handles, slot) || wendi_has_route(walker)) continue;
        wendi_route_free(&crowd->lanes[lane].pool, walker->first_chunk);
        walker->first_chunk = WENDI_NO_CHUNK;
    }
}

static void run_lane(uint32_t item, uint32_t worker, void* task) {
    (void)worker;
    wend_crowd* crowd = task;
    wendi_crowd_lane* lane = &crowd->lanes[item];
    const uint8_t* needs = crowd->needs;
    uint32_t budget = lane_budget(crowd), end = crowd->handles.end, stride = crowd->lane_count;
    uint32_t counts[WENDI_PLAN_KINDS] = {0};
    lane->work = lane->plans = 0;
    if (lane->pool.used == lane->pool.capacity) wendi_reclaim_routes(crowd, item);
    if (crowd->is_in_world) wendi_heed_tiles(crowd, item);
    if (lane->slot != WENDI_NONE) resume_search(crowd, lane, budget);
    for (uint32_t slot = item; slot < end; slot += stride) counts[needs[slot]]++;
    for (uint32_t kind = WENDI_FIRST_PLAN; kind < WENDI_PLAN_KINDS; kind++) {
        uint32_t slot = lane->cursors[kind];
        for (; counts[kind] > 0 && lane->work < budget && lane->slot == WENDI_NONE;
             slot += stride) {
            if (slot >= end || slot < item) slot = item;
            if (needs[slot] != kind) continue;
            counts[kind]--;
            serve(crowd, lane, slot, budget - lane->work);
        }
        lane->cursors[kind] = slot;
    }
    lane->waiting =
        counts[WENDI_FIRST_PLAN] +
        (lane->slot != WENDI_NONE && crowd->walkers[lane->slot].activity == WEND_WALKER_WAITING);
}

static void ask_for_fresh_plan(wend_crowd* crowd, uint32_t slot) {
    if (wendi_slot_is_used(&crowd->handles, slot) && crowd->needs[slot] == WENDI_NO_PLAN)
        crowd->needs[slot] = WENDI_FRESH_PLAN;
}

static void ask_for_fresh_plans(wend_crowd* crowd) {
    uint32_t end = crowd->handles.end;
    crowd->replans_due += crowd->tactics.replan_rate * crowd->scene.seconds * end;
    uint32_t due = (uint32_t)crowd->replans_due;
    crowd->replans_due -= due;
    for (uint32_t slot = 0; crowd->has_changed && slot < end; slot++)
        if (!(crowd->tactics.flags & WEND_CROWD_KEEP_ROUTES) ||
            crowd->walkers[slot].status != WEND_OK)
            ask_for_fresh_plan(crowd, slot);
    wendi_riders* riders = &crowd->riders;
    if (riders->pieces && riders->dockings != riders->pieces->dockings) {
        riders->dockings = riders->pieces->dockings;
        for (uint32_t slot = 0; slot < end; slot++)
            if (wendi_slot_is_used(&crowd->handles, slot) &&
                riders->voyages[slot].next_way != WENDI_NONE)
                ask_for_fresh_plan(crowd, slot);
    }
    for (due = wendi_min_u32(due, end); due > 0; due--) {
        if (crowd->next_replan >= end) crowd->next_replan = 0;
        ask_for_fresh_plan(crowd, crowd->next_replan++);
    }
}

void wendi_plan_routes(wend_crowd* crowd, const wend_jobs* jobs) {
    crowd->info.work = crowd->info.waiting = 0;
    ask_for_fresh_plans(crowd);
    uint32_t lanes = wendi_min_u32(crowd->lane_count, crowd->handles.end);
    wendi_jobs_run(jobs, run_lane, crowd, lanes);
    for (uint32_t i = 0; i < lanes; i++) {
        crowd->info.work += crowd->lanes[i].work;
        crowd->info.replans += crowd->lanes[i].plans;
        crowd->info.waiting += crowd->lanes[i].waiting;
    }
}
