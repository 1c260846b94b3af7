// A crowd's memory and tactics, and the update.
#include "runtime/crowd/crowd.h"

#include "platform/error.h"
#include "platform/jobs.h"
#include "platform/sized.h"
#include "runtime/search/overlay.h"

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
    PATH_POINTS = 1024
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
           def->max_profiles <= MAX_PROFILES && !def->reserved &&
           (!def->overlay || def->overlay->magic == WENDI_OVERLAY_MAGIC);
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

static wendi_riders lay_out_riders(const wend_crowd_def* def, wendi_arena* arena) {
    if (!def->overlay) return (wendi_riders){0};
    const wendi_pieces* pieces = def->overlay->pieces;
    wendi_riders riders = {.overlay = def->overlay, .pieces = pieces};
    riders.voyages = wendi_arena_take(arena, def->max_agents, sizeof *riders.voyages);
    riders.carriers = wendi_arena_take(arena, pieces->handles.capacity, sizeof *riders.carriers);
    riders.queues = wendi_arena_take(arena, pieces->dock_handles.capacity, sizeof *riders.queues);
    return riders;
}

// Each pair of a height and a filter may be wanted in every frame.
static uint32_t profiles_for(const wend_crowd_def* def) {
    uint32_t pairs = 1 + def->max_profiles;
    uint32_t more = def->overlay ? pairs * def->overlay->pieces->handles.capacity : 0;
    return wendi_min_u32(pairs + wendi_min_u32(more, def->max_agents), UINT16_MAX);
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
    crowd->riders = lay_out_riders(&def, &arena);
    uint32_t bodies = count + (def.overlay ? 2 * def.overlay->pieces->dock_handles.capacity : 0);
    crowd->bodies = wendi_arena_take(&arena, bodies, sizeof *crowd->bodies);
    crowd->grid = wendi_crowd_grid_lay_out(&arena, bodies);
    crowd->profiles = wendi_profiles_lay_out(&arena, profiles_for(&def), count);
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
    if (made->riders.overlay && wendi_overlay_check(level, made->riders.overlay) != WEND_OK) {
        *crowd = NULL;
        return WENDI_FAIL(error, WEND_STALE_LEVEL, "the overlay was made for another level");
    }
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

static void enter_scene(wend_crowd* crowd, wendi_scene* scene) {
    uint32_t revision = wendi_floor_revision(scene->overlay);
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

static wend_status choose_overlay(const wend_crowd* crowd, wend_crowd_step* step,
                                  wend_error* error) {
    const wend_overlay* own = crowd->riders.overlay;
    if (!step->overlay) step->overlay = own;
    if (own && step->overlay != own)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "the step's overlay is not the one that the crowd was made with");
    if (!own && wendi_has_pieces(step->overlay) && step->overlay->pieces->dock_handles.end > 0)
        return WENDI_FAIL(
            error, WEND_BAD_ARGUMENT,
            "the step's overlay has docks, so make the crowd with it as `wend_crowd_def.overlay`");
    return WEND_OK;
}

wend_status wend_crowd_update(const wend_level* level, wend_crowd* crowd,
                              const wend_crowd_step* step, wend_error* error) {
    WENDI_TRY(wendi_crowd_check(level, crowd, error));
    wend_crowd_step known;
    if (!step || !wendi_read_sized(&known, sizeof known, step))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "`step` is NULL, or has a bad struct_size");
    WENDI_TRY(choose_overlay(crowd, &known, error));
    wendi_scene scene;
    WENDI_TRY(
        wendi_scene_init(&scene, level, &known, crowd->threats, crowd->threat_capacity, error));
    if (known.seconds == 0) return WEND_OK;
    wendi_heed_pieces(crowd);
    enter_scene(crowd, &scene);
    wend_jobs jobs = known.jobs ? *known.jobs : (wend_jobs){0};
    wendi_begin_zone(known.profiler, "wend crowd plans");
    wendi_gather_groups(crowd);
    wendi_plan_routes(crowd, &jobs);
    wendi_end_zone(known.profiler);
    if (crowd->info.agent_count == 0) return WEND_OK;
    wendi_begin_zone(known.profiler, "wend crowd steering");
    wendi_serve_docks(crowd);
    wendi_steer_crowd(crowd, &known, &jobs);
    wendi_end_zone(known.profiler);
    return WEND_OK;
}
