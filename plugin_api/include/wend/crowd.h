/// Crowds of walkers, by the Indicative Route Method.
///
/// One call a step plans and moves every agent, in fixed memory and under a work budget. An agent
/// moves only along floor that it has found clear and could stop in, so while Wend owns the
/// positions, none comes nearer a wall than its radius or walks into another. Use a crowd from one
/// thread at a time. Lengths are in level units, on the ground plane, and times in seconds.
/// Defaults in metres are put into the level's unit.
///
/// In a world, another thread may load and unload tiles during any of these calls. An agent stops
/// short of a tile that is not loaded, holds still while the one under it is gone, and goes on when
/// it comes. When a tile changes, agents plan again if their routes touch it or they have no way.
#ifndef WEND_CROWD_H
#define WEND_CROWD_H

#include <wend/walk.h>

typedef struct wend_crowd wend_crowd;

/// The sizes of a crowd's pools.
typedef struct wend_crowd_def {
    uint32_t struct_size;
    uint32_t max_agents; ///< At most 1,048,576; the default is 100.
    /// How many searches can be under way at once, each with a context of its own and as a job of
    /// its own. At most 64; the default is one, and one more for each 4,000 agents.
    uint32_t max_searches;
    uint32_t max_nodes; ///< Of each context; see `wend_walk_context_def`.
    uint64_t seed;      ///< Equal seeds and calls give equal walks.
    /// The corners of all routes together, at most 2^26. The default takes what is left of 1 KB an
    /// agent, and is at least 30 for each and 5,000. A route that does not fit is planned in parts.
    uint32_t max_route_points;
    uint32_t max_hazards; ///< In one update. At most 4,096; the default is 32.
    /// How many different pairs of a baked height and a filter the agents may have at once, besides
    /// the default pair. At most 4,096; the default is 16.
    uint32_t max_profiles;
    uint32_t reserved; ///< Leave zero.
    /// NULL, or the overlay whose pieces the agents ride; see pieces.h. It is then every step's, it
    /// must outlast the crowd, and every call on the crowd reads it.
    const wend_overlay* overlay;
} wend_crowd_def;

/// Bits of `wend_walker_def.flags`. With no goal, wandering or leader, an agent stands and makes
/// way.
enum {
    WEND_WALKER_HAS_GOAL = 1, ///< It walks to `goal` and waits there.
    /// The game moves it. An update only sets its velocity, and `wend_crowd_place_agent` tells Wend
    /// where it then went.
    WEND_WALKER_HOST_MOVES = 2,
    WEND_WALKER_WANDERS = 4 ///< It takes a random turn at each fork, for ever.
};

/// What an agent is and wants.
typedef struct wend_walker_def {
    uint32_t struct_size;
    uint32_t flags;
    float radius;           ///< The default is 0.25 m.
    float max_speed;        ///< Which it walks at where it can. The default is 1.4 m/s.
    float max_acceleration; ///< Braking and turning included. The default is 5 m/s^2.
    /// The gap that it likes between itself and a wall. The default is its radius; negative is
    /// none.
    float clearance;
    /// How far right of its route it walks where there is room; negative is left. A left-handed
    /// level swaps the two.
    float side;
    /// How much Perlin noise sways it, up to 1. The default is 0.1; negative is none.
    float noise;
    wend_vec3 goal;
    float goal_radius; ///< It has arrived once it is this near. The default is its radius.
    /// An agent to walk with, in place of a goal, or all zero. A leader has no leader itself, and
    /// slows for its group. Once it is removed, the others stand.
    wend_handle leader;
    float height;              ///< Selects its floors, as `wend_walk_options.height` does.
    uint32_t reserved;         ///< Leave zero.
    const wend_filter* filter; ///< Its own, in place of the step's; or NULL. Copied.
} wend_walker_def;

/// Values of `wend_walker_state.activity`.
enum {
    WEND_WALKER_WAITING =
        0, ///< It has no route yet, none that leads nearer its goal, no tile or no dock.
    WEND_WALKER_TRAVELLING = 1, ///< It follows a route.
    WEND_WALKER_ON_LINK = 2,    ///< It crosses a link, in a straight line.
    WEND_WALKER_IN_GROUP = 3,   ///< It keeps its place by its leader.
    WEND_WALKER_ARRIVED = 4,    ///< It has reached its goal. Others may nudge it off again.
    WEND_WALKER_IDLE = 5        ///< It has nowhere to go.
};

typedef struct wend_walker_state {
    uint32_t struct_size;
    uint32_t activity;
    /// Of its last plan: WEND_OK; WEND_PENDING before the first for this goal; WEND_PARTIAL if the
    /// goal is shut off or a search ran out, and it goes as near as it can; WEND_OUT_OF_POINTS if
    /// it holds only the start of its route; or how `wend_walk_find_path` failed. In a world, also
    /// WEND_NOT_LOADED if it waits for a tile or its route stops short of one, and WEND_BAD_START
    /// if it has no floor, as after a rebake. It then stands until it has one or is placed.
    wend_status status;
    wend_vec3 position;    ///< On the floor, unless it is on a link.
    wend_vec3 velocity;    ///< Level, unless it is on a link.
    wend_vec3 destination; ///< Where its route ends; on a link, where that does.
    float distance_left;   ///< Along its route.
    uint32_t link;         ///< The id of the link that it is on, or 0.
    /// The piece that it is on or is stepping on to, or zero. Its velocity is then over that.
    wend_handle piece;
    wend_handle dock; ///< The dock that its route ends at, or that it waits for; or zero.
} wend_walker_state;

/// Values of `wend_crowd_tactics.avoidance`.
enum {
    WEND_AVOID_ANTICIPATE = 0, ///< Agents step aside early, by the time to each collision.
    WEND_AVOID_HELBING = 1     ///< Agents repel each other by distance.
};

/// Bits of `wend_crowd_tactics.flags`.
enum {
    /// A change of the overlay or the filter gives a new plan only to agents that lack a whole
    /// route. The others plan when they find their way blocked. By default all plan again.
    WEND_CROWD_KEEP_ROUTES = 1
};

/// How a crowd plans and steers.
typedef struct wend_crowd_tactics {
    uint32_t struct_size;
    uint32_t flags;
    uint32_t method; ///< Any value of `wend_walk_options.method`.
    uint32_t avoidance;
    /// Plans a second for each agent that already has a route, up to 60. The default is none. These
    /// get the work that agents with no route leave.
    float replan_rate;
    /// The work units that an update may spend on plans. The default is 1.25 for each agent, and at
    /// least 1,000. A step of a search may run a little past it, and steering is not counted.
    uint32_t work_budget;
    /// How far a start or a goal may be moved to fit. The default is four times the agent's radius.
    float snap;
} wend_crowd_tactics;

/// Something that agents get out of the way of, such as a car. It does not block them. It reaches
/// as far up and down as its radius and the agent's baked height together.
typedef struct wend_hazard {
    wend_vec3 position;
    wend_vec3 velocity;
    float radius;
    uint32_t reserved; ///< Leave zero.
} wend_hazard;

/// What one update needs.
typedef struct wend_crowd_step {
    uint32_t struct_size;
    float seconds;                 ///< From 0, which moves nothing, to 1.
    const wend_filter* filter;     ///< For agents with none of their own. May be NULL.
    const wend_overlay* overlay;   ///< May be NULL, and may change between updates.
    const wend_jobs* jobs;         ///< May be NULL. An update waits for up to two loops.
    const wend_profiler* profiler; ///< May be NULL.
    const wend_hazard* hazards;
    size_t hazard_count;
} wend_crowd_step;

typedef struct wend_crowd_info {
    uint32_t struct_size;
    uint32_t agent_count;
    uint64_t replans; ///< Plans made so far.
    uint32_t work;    ///< The units that the last update spent on plans.
    uint32_t waiting; ///< Agents that the last update's budget left without a plan that they need.
} wend_crowd_info;

/// The bytes that a crowd needs, or 0 if `def` is invalid. NULL selects the defaults.
WEND_API size_t wend_crowd_size(const wend_crowd_def* def);

/// Makes an empty crowd for `level` in `block`, which must not move. The caller frees it; there is
/// nothing to undo. Once the level is unloaded, the calls that take it give WEND_STALE_LEVEL.
WEND_API wend_status wend_crowd_init(const wend_level* level, const wend_crowd_def* def,
                                     void* block, size_t bytes, wend_crowd** crowd,
                                     wend_error* error);

/// Takes effect at the next update, or each agent's next plan. NULL selects the defaults, which a
/// new crowd has. Gives WEND_NOT_BAKED if the level lacks the method's graph.
WEND_API wend_status wend_crowd_set_tactics(const wend_level* level, wend_crowd* crowd,
                                            const wend_crowd_tactics* tactics, wend_error* error);

/// Adds an agent at rest, moved by at most the tactics' snap so that it fits. One that starts on
/// another or in an obstacle walks clear. Gives WEND_OUT_OF_MEMORY if the crowd or its profiles are
/// full, and WEND_BAD_START if there is no such place. Where the tile is not loaded, the place is
/// taken on trust until it is.
WEND_API wend_status wend_crowd_add_agent(const wend_level* level, wend_crowd* crowd,
                                          const wend_walker_def* def, wend_vec3 position,
                                          wend_handle* handle, wend_error* error);

/// Gives an agent new limits or a new goal. With the same goal it plans again, and walks on
/// meanwhile. A new height may move it by a quarter of its radius; where that leaves no headroom,
/// as in a vent, the call gives WEND_BAD_START and changes nothing. This and the next calls give
/// WEND_NOT_FOUND for a stale handle.
WEND_API wend_status wend_crowd_set_agent(const wend_level* level, wend_crowd* crowd,
                                          wend_handle handle, const wend_walker_def* def,
                                          wend_error* error);

/// Has an agent follow a route in place of its goal, wandering or leader. The route is copied. It
/// is as `wend_walk_corridor` takes it, but with every point near the floor. Its last point becomes
/// the goal, to which the agent plans only if it loses the route or finds it blocked. Gives
/// WEND_OUT_OF_POINTS, and changes nothing, if the pool has no room. Of a route that leaves the
/// agent's piece or boards one, it takes only the goal.
WEND_API wend_status wend_crowd_set_route(const wend_level* level, wend_crowd* crowd,
                                          wend_handle handle, const wend_path* route,
                                          wend_error* error);

/// Says where the game's physics, or a teleport, has put an agent. Near the far end of its link,
/// that ends the crossing. Gives WEND_BAD_START, and changes nothing, if no floor is within the
/// tactics' snap.
WEND_API wend_status wend_crowd_place_agent(const wend_level* level, wend_crowd* crowd,
                                            wend_handle handle, wend_vec3 position,
                                            wend_vec3 velocity, wend_error* error);

WEND_API wend_status wend_crowd_remove_agent(wend_crowd* crowd, wend_handle handle);

WEND_API wend_status wend_crowd_get_agent(const wend_crowd* crowd, wend_handle handle,
                                          wend_walker_state* state);

/// The agent's position, its attraction point and the corners that are left of its route. Details
/// are zero.
WEND_API wend_status wend_crowd_get_path(const wend_crowd* crowd, wend_handle handle,
                                         wend_path* path);

WEND_API wend_status wend_crowd_get_info(const wend_crowd* crowd, wend_crowd_info* info);

/// Lists the tiles of a world that the crowd wants, loaded or not, as `wend_residency_def.tiles`
/// takes them: those under its agents, and then those that they will come to within `seconds`, the
/// sooner first. `*count` is how many were written; a level that was baked whole gives none.
WEND_API wend_status wend_crowd_get_tiles(const wend_level* level, const wend_crowd* crowd,
                                          float seconds, uint32_t* tiles, uint32_t capacity,
                                          uint32_t* count);

/// Plans and moves every agent. After a failure, nothing has moved.
WEND_API wend_status wend_crowd_update(const wend_level* level, wend_crowd* crowd,
                                       const wend_crowd_step* step, wend_error* error);

/// A walker that is in no crowd. Set `position` and zero the rest to begin a route. The game may
/// change the position and the velocity between steps.
typedef struct wend_steering {
    uint32_t struct_size;
    uint32_t link; ///< The id of the link that it stands at. The next step puts it at the far end.
    wend_vec3 position;
    wend_vec3 velocity;
    uint32_t point; ///< The attraction point is `along` past this point of the route.
    float along;
    float seconds; ///< So far, for the noise.
} wend_steering;

/// Moves one walker a step along a route, which is as `wend_crowd_set_route` takes it. The def's
/// flags, goal and leader play no part, nor do the step's jobs; it takes up to 32 hazards. Returns
/// WEND_PENDING on the way, WEND_OK at the end, and WEND_BLOCKED while it cannot see the route.
/// It gives WEND_NOT_LOADED while it stops short of a tile, or stands in one, that is not loaded.
WEND_API wend_status wend_walk_steer(const wend_level* level, const wend_path* route,
                                     const wend_walker_def* def, const wend_crowd_step* step,
                                     wend_steering* steering);

/// The track of a walker that is steered along `route`, with a point for each `step->seconds`. It
/// keeps the radius as a path does, and heeds no hazards. `smooth` needs a buffer of its own. Gives
/// WEND_BLOCKED if the walker does not get to the end, or WEND_NOT_LOADED if it needs such a tile.
WEND_API wend_status wend_walk_smooth_path(const wend_level* level, const wend_path* route,
                                           const wend_walker_def* def, const wend_crowd_step* step,
                                           wend_path* smooth);

#endif
