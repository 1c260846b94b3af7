// What a crowd holds. An update gathers the groups, plans, sorts the bodies into a grid and moves
// the walkers. A walker reads only the sorted copies of others, so order plays no part.
#ifndef WENDI_CROWD_H
#define WENDI_CROWD_H

#include "platform/handles.h"
#include "runtime/crowd/grid.h"
#include "runtime/crowd/lodging.h"
#include "runtime/crowd/profiles.h"

#define WENDI_CROWD_MAGIC WENDI_TAG('C', 'R', 'W', 'D')

// What a walker needs of the planner.
enum { WENDI_NO_PLAN, WENDI_FIRST_PLAN, WENDI_FRESH_PLAN, WENDI_PLAN_KINDS };

// Plans for every slot that is its own number modulo the lane count, and holds those routes, so
// that lanes share nothing.
typedef struct wendi_crowd_lane {
    wend_walk_context* context;
    wend_path path;
    uint32_t missing_tile; // the first that the path names
    wendi_route_pool pool;
    uint32_t cursors[WENDI_PLAN_KINDS]; // the slot to ask next
    uint32_t slot;                      // whose search is paused, or WENDI_NONE
    uint32_t charged;                   // of that search's work
    uint32_t restarts;                  // of that search
    uint32_t work, plans, waiting;      // in this update
} wendi_crowd_lane;

// The walkers' tiles that have changed since the update before.
typedef struct wendi_tile_news {
    uint32_t edition; // of the world, that the crowd has heard of
    uint32_t count;
    bool is_of_all; // too many to name
    uint32_t tiles[WENDI_REMEMBERED_EDITIONS];
} wendi_tile_news;

struct wend_crowd {
    uint32_t magic;
    uint32_t fingerprint;
    const wend_level* level;
    wendi_chart chart;
    bool is_in_world;
    float metre; // in level units
    wend_crowd_tactics tactics;
    wend_crowd_info info;
    uint64_t seed;

    wendi_handles handles;
    wendi_walker* walkers; // by slot, as the next four are
    wendi_lodging* lodgings;
    wend_handle* leaders;
    uint8_t* needs;
    uint32_t* body_of;
    wendi_body* bodies; // one for each agent, in about the grid's order
    wendi_crowd_grid grid;
    uint32_t follower_count;
    // Of any agent since the crowd was last empty.
    float most_radius, most_speed, most_stop;

    wendi_crowd_lane* lanes;
    uint32_t lane_count;
    double replans_due;
    uint32_t next_replan; // a slot

    wendi_profiles profiles;
    wendi_scene scene; // of the default height and the step's filter
    wendi_threat* threats;
    uint32_t threat_capacity;
    uint32_t revision; // of the scene's overlay
    bool has_changed;  // the overlay or the filter, since the last update
    wendi_tile_news news;
};

static inline bool wendi_is_crowd(const wend_crowd* crowd) {
    return crowd && crowd->magic == WENDI_CROWD_MAGIC;
}

static inline wend_status wendi_crowd_check(const wend_level* level, const wend_crowd* crowd,
                                            wend_error* error) {
    if (!wendi_is_crowd(crowd)) return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "a crowd is needed");
    WENDI_TRY(wendi_require_level(level, 0, error));
    if (level == crowd->level && level->fingerprint == crowd->fingerprint) return WEND_OK;
    return WENDI_FAIL(error, WEND_STALE_LEVEL, "the crowd was made for another level");
}

static inline wendi_crowd_lane* wendi_lane_of(const wend_crowd* crowd, uint32_t slot) {
    return &crowd->lanes[slot % crowd->lane_count];
}

WENDI_INLINE const wendi_scene* wendi_scene_of(const wend_crowd* crowd, uint32_t slot) {
    return &wendi_profile_of(&crowd->profiles, slot)->scene;
}

static inline bool wendi_has_route(const wendi_walker* walker) {
    return walker->first_chunk != WENDI_NO_CHUNK &&
           (walker->activity == WEND_WALKER_TRAVELLING || walker->activity == WEND_WALKER_ON_LINK);
}

static inline bool wendi_has_news(const wendi_tile_news* news) {
    return news->count > 0 || news->is_of_all;
}

// In level units.
static inline float wendi_crowd_snap(const wend_crowd* crowd, const wendi_walker* walker) {
    return wendi_walker_snap(&crowd->chart, walker, crowd->tactics.snap);
}

// members.c

// Forgets a walker's route, and gives it a goal, wandering, a leader or nothing to do.
void wendi_set_errand(wend_crowd* crowd, uint32_t slot, uint32_t errand, wend_handle leader);

// groups.c

// Tells each follower where its leader is, and each leader how fast it may go.
void wendi_gather_groups(wend_crowd* crowd);

// planning.c

void wendi_plan_routes(wend_crowd* crowd, const wend_jobs* jobs);
// Frees the routes that a lane's walkers are done with. Steering cannot, as its jobs mix lanes.
void wendi_reclaim_routes(wend_crowd* crowd, uint32_t lane);

// tiles.c

void wendi_note_changed_tiles(wend_crowd* crowd);
// Asks for plans for a lane's walkers whose next tile has come, or whose route's have changed.
void wendi_heed_tiles(wend_crowd* crowd, uint32_t lane);

// wander.c

// The end of a random walk from a walker, which starts the way that it is heading.
wendi_exact wendi_wander_goal(const wendi_scene* scene, const wendi_plot* plot,
                              wendi_walker* walker);

#endif
