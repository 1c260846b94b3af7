// A crowd's memory and tactics, and the update.
#include "runtime/crowd/crowd.h"

#include "platform/error.h"
#include "platform/jobs.h"
#include "platform/sized.h"
#include "runtime/search/overlay.h"

#define SIGHT_SECONDS 2.8F

enum {
    DEFAULT_AGENTS = 100,
    MAX_AGENTS = 1 << 20,
    MAX_SEARCHES = 64,
    AGENTS_PER_SEARCH = 4000,
    DEFAULT_HAZARDS = 32,
    MAX_HAZARDS = 4096,
    DEFAULT_PROFILES = 16,
    MAX_PROFILES = 4096,
    MAX_ROUTE_POINTS = 1 << 26,
    BYTES_PER_AGENT = 1000,
    PATH_POINTS = 1024,
    WALKERS_PER_JOB = 256,
    PREFETCH_AHEAD = 3,
    // A walker looks less far while it has more neighbours than this.
    USUAL_NEIGHBOURS = 8
};

static bool read_def(const wend_crowd_def* given, wend_crowd_def* def) {
    if (!wendi_read_sized(def, sizeof *def, given)) return false;
    if (def->max_agents == 0) def->max_agents = DEFAULT_AGENTS;
    if (def->max_hazards == 0) def->max_hazards = DEFAULT_HAZARDS;
    if (def->max_profiles == 0) def->max_profiles = DEFAULT_PROFILES;
    if (def->max_searches == 0)
        def->max_searches = wendi_min_u32(1 + def->max_agents / AGENTS_PER_SEARCH, MAX_SEARCHES);
    return def->max_agents <= MAX_AGENTS && def->max_searches <= MAX_SEARCHES &&
           def->max_hazards <= MAX_HAZARDS && def->max_route_points <= MAX_ROUTE_POINTS &&
           def->max_profiles <= MAX_PROFILES && !def->reserved;
}

static uint32_t chunks_per_lane(const wend_crowd_def* def, uint64_t other_bytes) {
    uint32_t chunks = def->max_route_points / WENDI_CHUNK_POINTS;
    if (def->max_route_points == 0) {
        uint64_t allowed = (uint64_t)def->max_agents * BYTES_PER_AGENT;
        chunks =
            (uint32_t)((allowed > other_bytes ? allowed - other_bytes : 0) / sizeof(wendi_chunk));
        chunks = wendi_max_u32(chunks, wendi_max_u32(6 * def->max_agents, 1000));
    }
    return chunks / wendi_max_u32(def->max_searches, 1) + 1;
}

// Returns the bytes needed, or 0 if `given` is invalid. With no block it only measures.
static uint64_t lay_out(const wend_crowd_def* given, void* block, wend_crowd** made) {
    wend_crowd_def def;
    if (!read_def(given, &def)) return 0;
    wend_walk_context_def nodes = {sizeof nodes, def.max_nodes};
    size_t context_bytes = wend_walk_context_size(&nodes);
    if (context_bytes == 0) return 0;

    wendi_arena arena = wendi_arena_over(block);
    wend_crowd measured, *crowd = *made = wendi_arena_take(&arena, 1, sizeof *crowd);
    if (!crowd) crowd = &measured;
    uint32_t count = def.max_agents;
    *crowd = (wend_crowd){
        .seed = def.seed, .lane_count = def.max_searches, .threat_capacity = def.max_hazards};
    crowd->handles = wendi_handles_lay_out(&arena, 0, count);
    crowd->walkers = wendi_arena_take(&arena, count, sizeof *crowd->walkers);
    crowd->lodgings = wendi_arena_take(&arena, count, sizeof *crowd->lodgings);
    crowd->leaders = wendi_arena_take(&arena, count, sizeof *crowd->leaders);
    crowd->needs = wendi_arena_take(&arena, count, sizeof *crowd->needs);
    crowd->body_of = wendi_arena_take(&arena, count, sizeof *crowd->body_of);
    crowd->bodies = wendi_arena_take(&arena, count, sizeof *crowd->bodies);
    crowd->grid = wendi_crowd_grid_lay_out(&arena, count);
    crowd->profiles = wendi_profiles_lay_out(&arena, 1 + def.max_profiles, count);
    crowd->threats = wendi_arena_take(&arena, def.max_hazards, sizeof *crowd->threats);
    crowd->lanes = wendi_arena_take(&arena, def.max_searches, sizeof *crowd->lanes);
    for (uint32_t i = 0; i < def.max_searches; i++) {
        void* context = wendi_arena_take(&arena, 1, context_bytes);
        wend_path path = {.struct_size = sizeof path, .point_capacity = PATH_POINTS};
        path.points = wendi_arena_take(&arena, PATH_POINTS, sizeof *path.points);
        path.details = wendi_arena_take(&arena, PATH_POINTS, sizeof *path.details);
        if (!block) continue;
        path.tiles = &crowd->lanes[i].missing_tile;
        path.tile_capacity = 1;
        crowd->lanes[i] = (wendi_crowd_lane){.path = path, .slot = WENDI_NONE};
        wend_walk_context_init(&nodes, context, context_bytes, &crowd->lanes[i].context, NULL);
    }
    // Measuring starts a cache line in, and both must come to the same count.
    uint32_t chunks = chunks_per_lane(&def, arena.used + (block ? WENDI_CACHE_LINE : 0));
    for (uint32_t i = 0; i < def.max_searches; i++) {
        wendi_chunk* taken = wendi_arena_take(&arena, chunks, sizeof *taken);
        if (block) crowd->lanes[i].pool = wendi_route_pool_over(taken, chunks);
    }
    return arena.used;
}

size_t wend_crowd_size(const wend_crowd_def* def) {
    wend_crowd* unused;
    return wendi_size_or_zero(lay_out(def, NULL, &unused));
}

wend_status wend_crowd_init(const wend_level* level, const wend_crowd_def* def, void* block,
                            size_t bytes, wend_crowd** crowd, wend_error* error) {
    if (!crowd) return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "`crowd` is NULL");
    *crowd = NULL;
    WENDI_TRY(wendi_require_level(level, 0, error));
    wendi_land land;
    if (wendi_land_for(level, 0, &land) != WEND_OK)
        return WENDI_FAIL(error, WEND_NOT_BAKED, "the level has no ground data");
    WENDI_TRY(wendi_check_block("crowd", block, bytes, wend_crowd_size(def), error));
    lay_out(def, block, crowd);
    wend_crowd* made = *crowd;
    if (!made) return WEND_BAD_ARGUMENT;
    made->magic = WENDI_CROWD_MAGIC;
    made->level = level;
    made->fingerprint = level->fingerprint;
    made->metre = wendi_metre_in(level->unit_metres);
    made->chart = land.chart;
    made->is_in_world = land.world;
    if (land.world) made->news.edition = wendi_edition_of(land.world);
    wendi_profiles_init(&made->profiles, &land);
    return WEND_OK;
}

wend_status wend_crowd_set_tactics(const wend_level* level, wend_crowd* crowd,
                                   const wend_crowd_tactics* tactics, wend_error* error) {
    WENDI_TRY(wendi_crowd_check(level, crowd, error));
    wend_crowd_tactics known;
    if (!wendi_read_sized(&known, sizeof known, tactics) ||
        known.flags & ~(uint32_t)WEND_CROWD_KEEP_ROUTES || known.avoidance > WEND_AVOID_HELBING)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "the tactics have a bad struct_size or avoidance, or unknown flags");
    if (!(known.replan_rate >= 0 && known.replan_rate <= 60))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "replan_rate is %g, not from 0 to 60",
                          known.replan_rate);
    if (!(known.snap >= 0 && known.snap <= 1e9F))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "snap, %g, is not a length", known.snap);
    wend_walk_options options = {.struct_size = sizeof options, .method = known.method};
    wend_status status =
        wendi_read_walk_options(&(wend_walk_options){0}, &(wend_filter){0}, &options);
    if (status != WEND_OK)
        return WENDI_FAIL(error, status, "the level has no ground method %u", known.method);
    wend_graph_info graph = {.struct_size = sizeof graph};
    if (wend_walk_get_graph_info(level, known.method, &graph) == WEND_NOT_BAKED)
        return WENDI_FAIL(error, WEND_NOT_BAKED, "the level has no graph for method %u",
                          known.method);
    crowd->tactics = known;
    return WEND_OK;
}

wend_status wend_crowd_get_info(const wend_crowd* crowd, wend_crowd_info* info) {
    if (!wendi_is_crowd(crowd) || !wendi_is_sized(info)) return WEND_BAD_ARGUMENT;
    wendi_write_sized(info, &crowd->info, sizeof crowd->info);
    return WEND_OK;
}

// From a walker's edge, how far another's centre can be and still matter to its safety.
static float contact_reach(const wend_crowd* crowd) {
    float stride = crowd->most_speed * (float)crowd->scene.seconds + crowd->most_stop;
    return crowd->most_radius + 2 * stride + 2 * (float)WENDI_WALKER_SKIN;
}

static float farthest_sight(const wend_crowd* crowd) {
    return wendi_max_f32(crowd->most_radius + contact_reach(crowd),
                         wendi_min_f32(SIGHT_SECONDS * crowd->most_speed, 14 * crowd->most_radius));
}

// Bodies are in the grid's order and walkers in their slots', which the hardware cannot foresee.
WENDI_INLINE void prefetch_walker(const wend_crowd* crowd, uint32_t body) {
#if defined(__GNUC__)
    uint32_t slot = crowd->grid.bodies[body].slot;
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
    uint32_t end = wendi_min_u32((item + 1) * WALKERS_PER_JOB, crowd->info.agent_count);
    for (uint32_t i = item * WALKERS_PER_JOB; i < end; i++) {
        if (i + PREFETCH_AHEAD < end) prefetch_walker(crowd, i + PREFETCH_AHEAD);
        wendi_body* body = &crowd->bodies[i];
        *body = crowd->grid.bodies[i];
        uint32_t slot = body->slot;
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
        crowd->body_of[slot] = i;
        if (stepper.plot == &spare) lodging->status = stepper.is_barred ? WEND_NOT_LOADED : WEND_OK;
        if (stepper.needs_plan) crowd->needs[slot] = WENDI_FIRST_PLAN;
    }
}

static void enter_scene(wend_crowd* crowd, wendi_scene* scene) {
    uint32_t revision = scene->overlay ? scene->overlay->revision : 0;
    crowd->has_changed = scene->overlay != crowd->scene.overlay || revision != crowd->revision ||
                         !wendi_is_same_filter(&scene->filter, &crowd->scene.filter);
    crowd->revision = revision;
    wendi_note_changed_tiles(crowd);
    scene->now = crowd->scene.now + crowd->scene.seconds;
    scene->snap = crowd->tactics.snap;
    scene->avoidance = crowd->tactics.avoidance;
    scene->noise_seed = (uint32_t)(crowd->seed * 0x9E3779B97F4A7C15ULL >> 32);
    crowd->scene = *scene;
    wendi_profiles_enter(&crowd->profiles, crowd->level, scene);
}

wend_status wend_crowd_update(const wend_level* level, wend_crowd* crowd,
                              const wend_crowd_step* step, wend_error* error) {
    WENDI_TRY(wendi_crowd_check(level, crowd, error));
    wend_crowd_step known;
    if (!step || !wendi_read_sized(&known, sizeof known, step))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "`step` is NULL, or has a bad struct_size");
    wendi_scene scene;
    WENDI_TRY(
        wendi_scene_init(&scene, level, &known, crowd->threats, crowd->threat_capacity, error));
    if (known.seconds == 0) return WEND_OK;
    enter_scene(crowd, &scene);
    wend_jobs jobs = known.jobs ? *known.jobs : (wend_jobs){0};
    wendi_begin_zone(known.profiler, "wend crowd plans");
    wendi_gather_groups(crowd);
    wendi_plan_routes(crowd, &jobs);
    wendi_end_zone(known.profiler);
    uint32_t count = crowd->info.agent_count;
    if (count == 0) return WEND_OK;
    wendi_begin_zone(known.profiler, "wend crowd steering");
    // Twice as wide as most walkers look, so that they read two rows.
    float farthest = farthest_sight(crowd), nearest = crowd->most_radius + contact_reach(crowd);
    float cell =
        wendi_max_f32(2 * (nearest + (farthest - nearest) * crowd->grid.sight), 0.6F * farthest);
    wendi_crowd_grid_sort(&crowd->grid, crowd->bodies, count, cell, crowd->profiles.tallest);
    wendi_jobs_run(&jobs, move_batch, crowd, (count + WALKERS_PER_JOB - 1) / WALKERS_PER_JOB);
    wendi_end_zone(known.profiler);
    return WEND_OK;
}
