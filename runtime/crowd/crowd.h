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

// The bodies of one frame, which move together.
typedef struct wendi_crowd_pass {
    uint32_t first, count;
    float scale; // its chart's units in one of the main chart's
} wendi_crowd_pass;

// They follow the crowd's own bodies.
typedef struct wendi_ghosts {
    wendi_body* bodies;
    uint32_t count;
    uint32_t frames[2 * WENDI_MAX_DOCKS];
} wendi_ghosts;

// A walker as it would be in another frame.
typedef struct wendi_transfer {
    wendi_traits traits;
    uint32_t profile;
    wendi_walker walker;
    wendi_lodging lodging;
} wendi_transfer;

struct wend_crowd {
    uint32_t magic;
    uint32_t fingerprint;
    const wend_level* level;
    wendi_chart chart; // the main level's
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
    // Of any agent since the crowd was last empty, on the main chart.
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
    wendi_riders riders;
    wendi_crowd_pass pass;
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

static inline uint32_t wendi_frame_of(const wend_crowd* crowd, uint32_t slot) {
    return wendi_profile_of(&crowd->profiles, slot)->traits.frame;
}

// In its frame's own coordinates.
static inline const wendi_chart* wendi_chart_of(const wend_crowd* crowd, uint32_t slot) {
    return &wendi_profile_of(&crowd->profiles, slot)->traits.land.chart;
}

static inline const wend_level* wendi_frame_level(const wend_crowd* crowd, uint32_t frame) {
    return frame == WENDI_MAIN_FRAME ? crowd->level : crowd->riders.pieces->items[frame].level;
}

static inline bool wendi_has_route(const wendi_walker* walker) {
    return walker->first_chunk != WENDI_NO_CHUNK &&
           (walker->activity == WEND_WALKER_TRAVELLING || walker->activity == WEND_WALKER_ON_LINK);
}

static inline bool wendi_has_news(const wendi_tile_news* news) {
    return news->count > 0 || news->is_of_all;
}

// In level units.
static inline float wendi_crowd_snap(const wend_crowd* crowd, uint32_t slot) {
    return wendi_walker_snap(wendi_chart_of(crowd, slot), &crowd->walkers[slot],
                             crowd->tactics.snap);
}

// members.c

// Forgets a walker's route, and gives it a goal, wandering, a leader or nothing to do.
void wendi_set_errand(wend_crowd* crowd, uint32_t slot, uint32_t errand, wend_handle leader);

// riders.c

// Takes in the pieces and docks that have come and gone. A call that changes a walker begins so.
void wendi_heed_pieces(wend_crowd* crowd);
wendi_locus wendi_crowd_locus(const wend_crowd* crowd, wend_vec3 point, float snap);
// A walker's chart, in the caller's coordinates.
wendi_chart wendi_outer_chart(const wend_crowd* crowd, uint32_t slot);
// As wendi_onto_chart, but never absurdly far out.
wendi_exact wendi_near_chart(const wendi_chart* chart, wend_vec3 place);
// Converts its size and limits.
void wendi_rescale_walker(wendi_walker* walker, const wendi_chart* from, const wendi_chart* to);
// Leaves the walker at rest, and yet to be put on the floor. False if the frame cannot have it.
bool wendi_plan_transfer(const wend_crowd* crowd, uint32_t slot, uint32_t frame,
                         wendi_transfer* transfer);
void wendi_make_transfer(wend_crowd* crowd, uint32_t slot, const wendi_transfer* transfer);
// Makes a place on a leader's chart its follower's goal, and returns it on that one's own.
wendi_exact wendi_follow_across(wend_crowd* crowd, uint32_t slot, uint32_t leader,
                                wendi_exact place);

// docks.c

void wendi_serve_docks(wend_crowd* crowd);
void wendi_cast_ghosts(const wend_crowd* crowd, wendi_ghosts* ghosts);

// steering.c

// Moves every walker, frame by frame.
void wendi_steer_crowd(wend_crowd* crowd, const wend_crowd_step* step, const wend_jobs* jobs);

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
