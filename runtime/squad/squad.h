// What a squad holds. Lengths are in voxels and times in seconds.
//
// Its agents in one frame, the main level's or a piece's, make up a *wing*, which has its own
// voxels.
//
// An update is a series of phases. Within one, an agent writes only to itself, and reads others
// only from copies that were made before it: so the number of workers cannot change a result.
#ifndef WENDI_SQUAD_H
#define WENDI_SQUAD_H

#include "platform/handles.h"
#include "runtime/fly/context.h"
#include "runtime/pieces/pieces.h"
#include "runtime/squad/balls.h"
#include "runtime/squad/course.h"

#include <wend/squad.h>

#define WENDI_SQUAD_MAGIC WENDI_TAG('S', 'Q', 'A', 'D')

enum { WENDI_TRAIL_POINTS = 96, WENDI_KEPT_RIVALS = 16 };
enum { WENDI_AWAITED_TILES = 12, WENDI_WANTED_TILES = 16 };

// How long a place that a search could not reach is taken to be shut off.
#define WENDI_SHUN_SECONDS 10.0

// Of an agent's scale.
#define WENDI_WAITING_RANGE 7.0F

// Where a plan leads, and how soon.
typedef struct wendi_objective {
    wendi_f4 place;
    wendi_f4 offset; // from the target, when engaging
    double due_at;   // the agent paces itself to get there then
    double seen_at;  // when the target was looked at
    float stand_off; // how far short of the place to stop
    uint32_t activity;
    wend_status status;
} wendi_objective;

typedef enum wendi_search_need { WENDI_NO_SEARCH, WENDI_QUEUED, WENDI_SEARCHING } wendi_search_need;

// The tiles of a world that an agent rests on.
typedef struct wendi_supply {
    uint32_t wanted[WENDI_WANTED_TILES];   // in the order that it comes to them
    uint32_t awaited[WENDI_AWAITED_TILES]; // cells past the end of its course
    uint32_t wanted_count, awaited_count;
    uint32_t missing; // the first of those that was not loaded, if there are any
    uint32_t course_generation, claim_generation; // the newest that each was found clear in
    bool is_stranded;                             // the tile under it is not loaded
} wendi_supply;

typedef struct wendi_wing wendi_wing;

// The dock that an agent makes for or crosses.
typedef struct wendi_dock_visit {
    wendi_f4 start, end; // of its crossing
    wendi_wing* shadow;  // while it crosses: the dock's other wing, where it has a body too
    wend_handle dock;
    uint32_t way; // or WENDI_NONE
    uint32_t shunned_way;
    double shunned_until;
    double queued_at; // infinite until it has come near
    float tried_for;  // how long it has had its turn, or been barred
    bool has_turn, has_left, is_barred;
} wendi_dock_visit;

typedef struct wendi_agent {
    wendi_wing *wing, *goal_wing; // the def's goal is in the second's coordinates
    wendi_f4 position, heading;
    wendi_f4 next_heading; // proposed
    wendi_exact place;     // floats would drift off the line that it brakes along
    float speed, next_speed;
    uint32_t rival_count;
    uint16_t rivals[WENDI_KEPT_RIVALS]; // bodies whose proposals it must yield to

    uint32_t target_component; // for this agent's radius, when it last planned
    float radius, margin, max_speed, acceleration, turn_rate;
    float scale;        // the length that margins are measured in
    float rounding;     // the chart's
    float query_radius; // in level units
    wendi_band band;
    wend_flier_def def;
    uint64_t seed;

    wendi_objective objective; // of its course
    wendi_objective wanted;    // of its search
    double replan_at, queued_at, saw_target_at;
    wendi_search_need search;
    float patched; // the length that repairs have added since its course was new
    uint32_t plan_cycles;
    uint32_t setbacks; // in a world, the searches in a row that ran out
    uint32_t order;    // among the hunters; the leader's is 0
    bool has_new_plan; // since the last count
    bool is_lost;      // it sees none of its course
    bool is_cramped;   // it does not fit where it is
    bool was_pushed;   // the game has changed its claim, which may no longer be clear

    float held_for; // how long it has wanted to move and could not
    float stalled_for;
    uint32_t blocker; // the agent that last stopped it, or WENDI_NONE
    float dodge_rank; // borrowed from the agent that it makes way for
    double dodge_until;
    wendi_f4 swerve; // the change of velocity that its neighbours last called for
    wendi_f4 dodge;
    wendi_f4 waypoint; // where it steers for
    wendi_f4 anchor;   // it has been near this, and short of its goal, for `stalled_for`
    wendi_f4 shunned;  // in a world, a place that its last search found shut off
    double shunned_until;
    wendi_supply supply;
    wendi_dock_visit visit;
    wendi_course course;
} wendi_agent;

// An agent as the others see it.
typedef struct wendi_flier_body {
    wendi_f4 position, velocity;
    wendi_f4 claim;      // from its position to where it could stop: no other may enter this
    wendi_f4 next_claim; // proposed
    wendi_f4 waypoint;
    wendi_f4 middle; // of a ball that holds it and both claims
    float x;         // of the middle; bodies are sorted by this
    float radius;
    float reach; // the ball's radius
    float rank;  // the lower has the right of way
    uint32_t slot;
    uint32_t blocker; // the slot that holds it up, or WENDI_NONE
    float held_for;
} wendi_flier_body;

typedef struct wendi_lane {
    wend_fly_context* context;
    uint32_t slot;  // whose search is paused here, or WENDI_NONE
    uint32_t first; // its first search in the queue
    uint32_t searches;
    uint32_t work;               // the units that a search of a world has been charged
    const wend_overlay* overlay; // that its search began with
    uint64_t budget, spent;      // in cycles, for the update in hand
} wendi_lane;

typedef struct wendi_squad_target {
    wendi_f4 position, velocity;
    uint32_t component;
    float located_radius; // for which `component` is known in this update, or negative
    bool is_known;
    bool is_valid; // in this update
} wendi_squad_target;

// The leader's track: where it has been, and where it is going.
typedef struct wendi_leader_track {
    wendi_f4 trail[WENDI_TRAIL_POINTS]; // a ring
    wendi_course ahead;
    wendi_f4 position, heading;
    uint32_t trail_count, leader;
    float trail_length;
    float spacing; // of a file
    float speed;   // the most that the leader may fly at
    float lead;    // what it is expected to fly at
} wendi_leader_track;

struct wendi_wing {
    wend_squad* squad;
    const wend_level* level; // NULL if nothing flies here
    uint32_t frame;
    wend_handle piece;
    wendi_rigid last_rigid; // of the piece, for when it has gone
    wendi_air_chart chart;
    wendi_flier_body* bodies; // its part of the squad's
    uint32_t body_count, hunter_count;
    float min_range, max_range, spacing;
    float longest_reach;
    bool has_new_roster; // since the formation took its slots
    bool is_engaged;
    wendi_squad_target target;
    wendi_leader_track track;

    // For the update in hand.
    const wendi_pieces* movers; // NULL if there is no piece round the wing
    wendi_flier flier;          // of radius 0
};

struct wend_squad {
    uint32_t magic, fingerprint;
    const wend_level* level;
    const wend_overlay* overlay; // whose pieces its agents enter, or NULL
    wendi_wing* wings;           // the main level's, and one for each slot of a piece
    wendi_handles handles;
    wendi_agent* agents;
    wendi_balls* balls; // of the wing that is being moved
    wendi_balls* posts; // by slot: the place that each has taken, from the target
    uint64_t* queue;    // slots in the low bits, below what orders them
    wendi_lane* lanes;
    wend_vec3* slots;
    wend_squad_tactics tactics;
    uint32_t wing_count, lane_count, queue_count;
    uint32_t lanes_at_work;
    float period;
    double now;
    uint64_t seed, frames;
    wend_squad_info info;

    // For the update in hand.
    float seconds;
    wend_jobs jobs;
    const wend_filter* filter;
    wendi_locus target;
};

static inline bool wendi_is_squad(const wend_squad* squad) {
    return squad && squad->magic == WENDI_SQUAD_MAGIC;
}

static inline wend_status wendi_squad_check(const wend_level* level, const wend_squad* squad,
                                            wend_error* error) {
    if (!wendi_is_squad(squad)) return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "a squad is needed");
    WENDI_TRY(wendi_require_level(level, 0, error));
    if (level == squad->level && level->fingerprint == squad->fingerprint) return WEND_OK;
    return WENDI_FAIL(error, WEND_STALE_LEVEL, "the squad was made for another level");
}

static inline wendi_wing* wendi_wing_of(const wend_squad* squad, uint32_t frame) {
    return &squad->wings[frame == WENDI_MAIN_FRAME ? 0 : frame + 1];
}

static inline bool wendi_is_crossing(const wendi_agent* agent) {
    return agent->visit.shadow != NULL;
}

// wings.c

// NULL for the main level's, or if it has been removed.
const wendi_moving_piece* wendi_piece_of_wing(const wendi_wing* wing);

// From the coordinates of its own level to the caller's. NULL if those are the same.
const wendi_rigid* wendi_wing_rigid(const wendi_wing* wing);

// From one wing's voxels to another's, and to the caller's coordinates.
wendi_exact wendi_between_wings(const wendi_wing* from, const wendi_wing* to, wendi_exact point);
wend_vec3 wendi_out_of_wing(const wendi_wing* wing, wendi_exact point);

// Where a point of the caller's lies, as the pieces now are.
wendi_locus wendi_squad_locus(const wend_squad* squad, wend_vec3 point);

// A NULL `level` closes it.
void wendi_open_wing(wendi_wing* wing, const wend_level* level, wend_handle piece);

// Takes in the pieces that came and went. WEND_STALE_LEVEL if an agent is left with nowhere to fly.
wend_status wendi_refresh_wings(wend_squad* squad, wend_error* error);

// Gives an agent a def, in a wing's voxels. Fills it only on success.
wend_status wendi_fit_agent(wendi_agent* agent, wendi_wing* wing, const wend_flier_def* def,
                            wend_error* error);

// Moves an agent to a wing, where it is and with no plan, and ends its crossing. If it fails,
// nothing has changed.
wend_status wendi_transfer_agent(wend_squad* squad, uint32_t slot, wendi_wing* wing,
                                 wend_error* error);

// The same, to the wing that holds its position.
wend_status wendi_settle_agent(wend_squad* squad, uint32_t slot);

void wendi_add_body(wendi_wing* wing, uint32_t slot);

// Takes away its bodies, its search and its post.
void wendi_withdraw_agent(wend_squad* squad, uint32_t slot);
void wendi_drop_search(wend_squad* squad, uint32_t slot);

// An agent at work: its size, and its view of the level.
typedef struct wendi_pilot {
    wend_squad* squad;
    wendi_wing* wing;
    wendi_agent* agent;
    wendi_air_lookout look;
    wendi_work work;
    bool is_astray; // it is outside its limits, which do not hold it until it is back
} wendi_pilot;

// With its limits, wherever it is.
void wendi_post_agent(wendi_air_lookout* look, const wendi_agent* agent, wendi_work* work);

void wendi_pilot_init(wendi_pilot* pilot, wend_squad* squad, uint32_t slot);

// A few times the agent's size, in level units.
static inline float wendi_snap_of(const wendi_pilot* pilot) {
    return (float)((3 + 4 * pilot->agent->scale) * pilot->wing->chart.frame.voxel_size);
}

// The nearest place to `point` that the agent fits, as wendi_find_perch gives it.
static inline wend_status wendi_place_agent(wendi_pilot* pilot, wendi_f4 point,
                                            wendi_perch* perch) {
    return wendi_find_perch(&pilot->look, wendi_chart_to_level(&pilot->wing->chart, point),
                            wendi_snap_of(pilot), perch);
}

static inline wendi_f4 wendi_wing_scaled(const wendi_wing* wing, wend_vec3 vector) {
    return wendi_f4_scale(wendi_f4_set(vector.x, vector.y, vector.z, 0),
                          (float)(1 / wing->chart.frame.voxel_size));
}

// An offset of zero gives the place up.
static inline void wendi_take_post(wend_squad* squad, uint32_t slot, wendi_f4 offset) {
    wendi_set_ball(squad->posts, slot, wendi_f4_dot(offset, offset) > 0 ? offset : wendi_nowhere(),
                   0);
}

static inline bool wendi_is_hunter(const wendi_agent* agent) {
    return !(agent->def.flags & WEND_FLIER_HAS_GOAL);
}

// In its own wing's voxels.
static inline wendi_f4 wendi_goal_of(const wendi_agent* agent) {
    const wendi_wing* wing = agent->goal_wing;
    if (wing == agent->wing) return wendi_chart_to_voxels(&wing->chart, agent->def.goal);
    return wendi_rounded(wendi_between_wings(wing, agent->wing,
                                             wendi_to_voxels(&wing->chart.frame, agent->def.goal)));
}

// How far short of its dock it stops. Those who wait leave room for the one whose turn it is.
static inline float wendi_dock_stand_off(const wendi_agent* agent) {
    return agent->visit.has_turn ? 0 : WENDI_WAITING_RANGE * agent->scale;
}

static inline float wendi_arrival_range(const wendi_agent* agent) {
    return wendi_max_f32(agent->radius, 1);
}

static inline float wendi_stopping_distance(const wendi_agent* agent, float speed) {
    return speed * speed / (2 * agent->acceleration);
}

// How far ahead a course must reach, for an agent not to slow before its next few plans.
static inline float wendi_horizon_of(const wend_squad* squad, const wendi_agent* agent) {
    return 4 * agent->max_speed * squad->period +
           2 * wendi_stopping_distance(agent, agent->max_speed);
}

// The parts of an update, in order.
bool wendi_watch_target(wendi_wing* wing, const wend_squad_step* step); // false if it is bad
void wendi_tend_docks(wend_squad* squad);
void wendi_keep_formation(wendi_wing* wing);
void wendi_schedule_plans(wend_squad* squad);
void wendi_move_agents(wendi_wing* wing);

// Sets the dock that the agent's goal or target lies through, if any. Returns the cycles spent.
uint64_t wendi_choose_dock(const wend_squad* squad, wendi_agent* agent);

// Whether the agent could fly straight between two of the caller's points, past every piece.
bool wendi_can_cross(const wendi_agent* agent, wend_vec3 from, wend_vec3 to);

// Finds the target's component for a size, unless that is known. Returns the cycles spent.
uint64_t wendi_locate_target(wend_squad* squad, uint32_t slot);

// Where the target will be in `seconds`, short of any wall.
wendi_f4 wendi_lead_target(wendi_pilot* pilot, float seconds);

// Where a follower should be in `seconds`. Returns its activity.
uint32_t wendi_find_slot(wendi_pilot* pilot, float seconds, wendi_f4* place);

// Decides where the agent should go next, from `from`. False if it has nowhere to go.
bool wendi_choose_objective(wendi_pilot* pilot, const wendi_perch* from,
                            wendi_objective* objective);

// Gives the agent a new plan if rays suffice for that, and else queues it for a search.
void wendi_replan(wend_squad* squad, uint32_t slot);

// Takes up a course that a search has found, unless the old one is about as good. Returns the
// cycles spent.
uint64_t wendi_offer_course(wendi_pilot* pilot, wendi_course* course);

// Begins or goes on with the search of the lane's agent, and frees the lane once that ends. Returns
// the cycles spent, which are about `cycles` at most.
uint64_t wendi_run_search(wend_squad* squad, wendi_lane* lane, uint64_t cycles);

// supply.c. The first notes the tiles of a new course, and the second marks the course as outdated
// if one of them has gone or changed.
void wendi_note_tiles(wendi_pilot* pilot);
void wendi_check_tiles(wendi_pilot* pilot);

// Whether the tile that a course stops short of is still not loaded.
bool wendi_awaits_tile(const wendi_pilot* pilot);

// In a world, whether a tile has joined under a claim since the last call.
bool wendi_has_new_tile(wendi_pilot* pilot, wendi_f4 claim);

#endif
