/// Squads of fliers that hunt a moving target.
///
/// One call a frame plans and moves every agent, in fixed memory and under a work budget. An agent
/// moves only along space that it has found clear and could stop in, so while Wend owns the
/// positions, none touches a wall or another. Use a squad from one thread at a time. Lengths are in
/// level units and times in seconds; defaults in metres are put into the level's unit.
///
/// In a world an agent stops short of a tile that is not loaded, and brakes to a halt if the one
/// under it goes. It goes on once that is loaded; `wend_squad_get_tiles` says which to load.
#ifndef WEND_SQUAD_H
#define WEND_SQUAD_H

#include <wend/fly.h>

typedef struct wend_squad wend_squad;

/// The sizes of a squad's pools.
typedef struct wend_squad_def {
    uint32_t struct_size;
    uint32_t max_agents; ///< At most 4,096; the default is 20.
    /// How many searches can be under way at once, each with a context of its own and as a job of
    /// its own. At most 64; the default is two, and one more for each 50 agents.
    uint32_t max_searches;
    uint32_t max_nodes; ///< Of each context; see `wend_fly_context_def`.
    uint64_t seed;      ///< Equal seeds and calls give equal flights.
    /// NULL, or the overlay whose pieces the agents ride, and enter by docks; see pieces.h. It is
    /// then every step's overlay, must outlast the squad, and is read by every call on it.
    const wend_overlay* overlay;
} wend_squad_def;

/// Bits of `wend_flier_def.flags`.
enum {
    WEND_FLIER_HAS_GOAL = 1, ///< It flies to `goal` and waits there, in place of hunting.
    /// The game moves it. An update only sets its velocity, and `wend_squad_place_agent` tells Wend
    /// where it then went.
    WEND_FLIER_HOST_MOVES = 2,
    WEND_FLIER_ABOVE_GROUND = 4 ///< As WEND_FLY_ABOVE_GROUND.
};

/// What an agent is and wants.
typedef struct wend_flier_def {
    uint32_t struct_size;
    uint32_t flags;
    float radius;           ///< Up to `max_flier_radius`. 0 is a point.
    float max_speed;        ///< The default is 20 m/s.
    float max_acceleration; ///< Braking and turning included. The default is 40 m/s^2.
    float max_turn_rate;    ///< Of its heading, in degrees a second. The default is 360.
    /// When work is short, an agent is served as if it had waited 1 + `priority` times as long. So
    /// the higher go first, and none starves. At most 255.
    uint32_t priority;
    wend_vec3 goal; ///< One that is in a piece when it is given moves with that.
    /// As in `wend_fly_options`. An agent that is outside its band, or the keep-in volumes of the
    /// step's filter, flies into them. It goes as near as they allow to a target or goal outside.
    /// The band does not hold it in a piece.
    float margin, min_altitude, max_altitude;
} wend_flier_def;

/// Values of `wend_flier_state.activity`.
enum {
    WEND_FLIER_WAITING = 0,      ///< It has no plan yet.
    WEND_FLIER_IN_FORMATION = 1, ///< It leads the formation, or makes for its slot.
    WEND_FLIER_IN_FILE = 2,      ///< Its slot is blocked, so it follows in the leader's track.
    WEND_FLIER_ENGAGING = 3,     ///< It makes for a place within range of the target.
    WEND_FLIER_CLOSING = 4,      ///< It found no such place, and makes for the target.
    WEND_FLIER_TRAVELLING = 5,   ///< It makes for its own goal.
    WEND_FLIER_ARRIVED = 6       ///< It has come within its radius, or a voxel, of that goal.
};

typedef struct wend_flier_state {
    uint32_t struct_size;
    uint32_t activity;
    /// Of its last plan: WEND_OK; WEND_PENDING before the first; WEND_BAD_START if it does not fit
    /// where it is; WEND_BAD_GOAL or WEND_UNREACHABLE if the target or goal is in a wall or shut
    /// off; WEND_PARTIAL if a search ran out; WEND_NOT_LOADED if it is in a tile that is not
    /// loaded, or its way leads into one. It goes as near as it can all the same.
    wend_status status;
    wend_vec3 position;
    wend_vec3 velocity;
    wend_vec3 destination; ///< Where its plan ends.
    wend_vec3 heading;     ///< Unit, and along the velocity. It can turn while the agent is still.
    float plan_age;        ///< Since it saw the target for its present plan.
    /// The piece that it is in, or whose dock it is crossing; or zero. Its velocity is then over
    /// that.
    wend_handle piece;
    wend_handle dock; ///< The dock that it makes for, waits for or is crossing; or zero.
} wend_flier_state;

/// Values of `wend_squad_tactics.formation`.
enum {
    WEND_FORMATION_WEDGE = 0,
    WEND_FORMATION_LINE = 1, ///< Abreast.
    WEND_FORMATION_COLUMN = 2,
    WEND_FORMATION_CUSTOM = 3,
    WEND_FORMATION_NONE = 4 ///< Each hunts by itself from the start.
};

/// How a squad hunts.
typedef struct wend_squad_tactics {
    uint32_t struct_size;
    uint32_t formation;
    /// For WEND_FORMATION_CUSTOM, the followers' places from the leader: x is to its right, y up
    /// and z behind it, whichever axis of the level is up; in a left-handed level x is to its left.
    /// Copied. Followers past `slot_count` fly in file.
    const wend_vec3* slots;
    uint32_t slot_count;
    /// Between neighbours in a formation or at their places. The default is four times the largest
    /// radius, and at least two voxels. A column or a file also leaves room to stop.
    float spacing;
    /// The band to keep from the target. If both are zero, it is 10 to 40 m.
    float min_range, max_range;
    /// The formation breaks off once an agent is this near the target, and forms again when all are
    /// twice as far. The default is twice `max_range`.
    float engage_range;
    uint32_t sight;    ///< A WEND_SIGHT_ value.
    float replan_rate; ///< Plans a second for each agent, from 0.1 to 60. The default is 2.
    /// The work units that an update may spend on plans. The default is 20 for each agent, and at
    /// least 400. A step of a search may run a little past it, and steering is not counted.
    uint32_t work_budget;
} wend_squad_tactics;

/// What one update needs.
typedef struct wend_squad_step {
    uint32_t struct_size;
    float seconds;                 ///< From 0, which moves nothing, to 1.
    const wend_filter* filter;     ///< May be NULL.
    const wend_overlay* overlay;   ///< May be NULL, and may change between updates.
    const wend_jobs* jobs;         ///< May be NULL. An update waits for up to four loops.
    const wend_profiler* profiler; ///< May be NULL.
    wend_vec3 target;
    wend_vec3 target_velocity; ///< If zero, it is estimated from how the target moves.
} wend_squad_step;

typedef struct wend_squad_info {
    uint32_t struct_size;
    uint32_t agent_count;
    uint64_t replans;    ///< Plans made so far.
    uint32_t work;       ///< The units that the last update spent on plans.
    uint32_t is_engaged; ///< 1 while the formation has broken off.
    uint64_t searches;   ///< The plans that took a search, not only rays.
} wend_squad_info;

/// The bytes that a squad needs, or 0 if `def` is invalid. NULL selects the defaults.
WEND_API size_t wend_squad_size(const wend_squad_def* def);

/// Makes an empty squad for `level` in `block`, which must not move. The caller frees it; there is
/// nothing to undo. Once the level is unloaded, the calls that take it give WEND_STALE_LEVEL.
WEND_API wend_status wend_squad_init(const wend_level* level, const wend_squad_def* def,
                                     void* block, size_t bytes, wend_squad** squad,
                                     wend_error* error);

/// Takes effect at each agent's next plan. NULL selects the defaults, which a new squad has.
WEND_API wend_status wend_squad_set_tactics(const wend_level* level, wend_squad* squad,
                                            const wend_squad_tactics* tactics, wend_error* error);

/// Adds an agent at rest. One that starts in a wall or on another leaves by the nearest way. Gives
/// WEND_OUT_OF_MEMORY if the squad is full, and WEND_BAD_START if `position` is not finite.
WEND_API wend_status wend_squad_add_agent(const wend_level* level, wend_squad* squad,
                                          const wend_flier_def* def, wend_vec3 position,
                                          wend_handle* handle, wend_error* error);

/// Gives an agent new limits or a new goal. This and the next calls give WEND_NOT_FOUND for a stale
/// handle.
WEND_API wend_status wend_squad_set_agent(const wend_level* level, wend_squad* squad,
                                          wend_handle handle, const wend_flier_def* def,
                                          wend_error* error);

/// Says where the game's physics, or a teleport, has put an agent. One that Wend moves loses any
/// speed that would take it into a wall or another agent. Gives WEND_BAD_START, and changes
/// nothing, if `position` is not finite.
WEND_API wend_status wend_squad_place_agent(const wend_level* level, wend_squad* squad,
                                            wend_handle handle, wend_vec3 position,
                                            wend_vec3 velocity, wend_error* error);

WEND_API wend_status wend_squad_remove_agent(wend_squad* squad, wend_handle handle);

WEND_API wend_status wend_squad_get_agent(const wend_squad* squad, wend_handle handle,
                                          wend_flier_state* state);

/// The agent's position and the corners that are left of its plan, or of the start of a long one.
WEND_API wend_status wend_squad_get_path(const wend_squad* squad, wend_handle handle,
                                         wend_path* path);

WEND_API wend_status wend_squad_get_info(const wend_squad* squad, wend_squad_info* info);

/// Lists the tiles of a world that the squad wants, loaded or not, as `wend_residency_def.tiles`
/// takes them: those under its agents, then those that each may reach within about
/// eight plans, the sooner first and at most 16 each, and then the target's. `*count` is how many
/// were written; a level that was baked whole gives none.
WEND_API wend_status wend_squad_get_tiles(const wend_level* level, const wend_squad* squad,
                                          uint32_t* tiles, uint32_t capacity, uint32_t* count);

/// Plans and moves every agent. Unless no time passes, gives WEND_BAD_GOAL if an agent hunts and
/// the target is not finite, is outside the level or is deep in a wall. The agents still move then,
/// round the last place where it was none of those. After any other failure, nothing has moved.
WEND_API wend_status wend_squad_update(const wend_level* level, wend_squad* squad,
                                       const wend_squad_step* step, wend_error* error);

#endif
