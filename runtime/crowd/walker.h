// One walker, and the parts of its step. Lengths are in lattice units.
//
// A walker holds a *reserve*: the straight way in which it could stop. It takes a new velocity only
// if the step and the new reserve are clear of walls and of every other reserve, and else brakes
// along the old one. So the forces only propose, and nothing that they do can cause a contact.
#ifndef WENDI_CROWD_WALKER_H
#define WENDI_CROWD_WALKER_H

#include "platform/simd.h"
#include "runtime/crowd/route.h"
#include "runtime/crowd/scene.h"

// Kept from walls and from others, for the navmesh's error, the rounding to floats and the
// thousandth of a level unit by which the baker may have welded a wall.
#define WENDI_WALKER_SKIN 26.0
// Of a storey: two tiles that put a floor this near in height mean the same one.
#define WENDI_SAME_STOREY 0.25
// The lower rank has the right of way. A travelling walker's is the distance that it has left.
#define WENDI_RANK_GIVING_WAY 1e12F
#define WENDI_RANK_IDLE 1e13F

enum { WENDI_MAX_WALLS = 16, WENDI_MAX_BORDERS = 4, WENDI_MAX_NEIGHBOURS = 48 };
enum { WENDI_HEADING_STEPS = 1 << 14, WENDI_FULL_SIGHT = 127 };

typedef struct wendi_pair {
    float x, y;
} wendi_pair;

// Bits of `wendi_walker.flags`, after the public ones.
enum {
    WENDI_FOLLOWS = 1 << 3,
    WENDI_LEADS = 1 << 4,       // for this step, so `pace` is set
    WENDI_GIVEN_ROUTE = 1 << 5, // by the caller
    WENDI_ON_PLAIN = 1 << 6,
    WENDI_NEAR_STOP = 1 << 7,   // the route's end or a link is close
    WENDI_UNSURE = 1 << 8,      // its reserve may not be clear
    WENDI_TRAPPED = 1 << 9,     // in an obstacle or closed floor, and on its way out
    WENDI_HELD = 1 << 10,       // by one with the right of way, in the last step
    WENDI_GIVES_WAY = 1 << 11,  // for a while, as it got nowhere
    WENDI_LOST = 1 << 12,       // it cannot see its attraction point
    WENDI_AT_LINK = 1 << 13,    // the attraction point is at a link's start
    WENDI_WIDE_BERTH = 1 << 14, // its clearance is above its radius
    WENDI_UNFOOTED = 1 << 15    // its triangles are of no tile that is loaded
};

enum { WENDI_ERRANDS = WEND_WALKER_HAS_GOAL | WEND_WALKER_WANDERS | WENDI_FOLLOWS };

// A step in the open touches only the first cache line, and a look along the route the second too.
typedef struct wendi_walker {
    wendi_xy position;
    wendi_pair velocity;
    wendi_pair target; // the attraction point, or in a group its place from the leader
    float height;
    float radius, speed, acceleration;
    float room;      // no wall is nearer than this
    float beyond;    // the route's length past the attraction point
    float next_look; // in seconds
    uint16_t flags;
    uint8_t activity;
    uint8_t noise; // of 255

    wendi_pair anchor;       // where it last found the walls
    uint32_t baked_triangle; // of its tile's baked navmesh, at the anchor
    uint32_t floor_triangle; // on a plain, any of its layer
    wendi_route_place place; // of the attraction point
    wendi_pair lookout;      // from which it last saw that
    float clearance, side, goal_radius;
    float least_left; // the least distance that it has had left, lately
    float stalled;    // seconds since that fell; while it gives way, those left of that, negated
    float pace;       // a leader's speed
    uint32_t first_chunk;
    uint8_t status;
    uint8_t setbacks; // times that it has given way without getting on
    uint16_t member;  // its number in its group; a leader's count of them

    float goal[3]; // a follower's is its leader's place
    float destination[3];
    float route_length; // as it was planned
    float lead_rank;
    union {
        wendi_pair lead_velocity; // in a group
        struct {                  // on a link
            float climb;          // its upward speed
            uint32_t link;        // the id
        };
    };
    float link_end[3];
    uint32_t landing; // the floor triangle there
    uint64_t seed;
} wendi_walker;

// What others know of a walker.
typedef struct wendi_body {
    wendi_pair position, velocity;
    wendi_pair intent; // the velocity that it would have taken, if those it outranks made way
    float height, radius;
    float rank;         // its own, or one that it has taken over from a walker that pushes it
    float stop_seconds; // its reserve is its velocity times this
    int16_t heading[2]; // toward its attraction point, in WENDI_HEADING_STEPS; zero if it has none
    uint32_t slot : 21;
    uint32_t pushes : 4; // how many it took to reach this walker, from one that goes its own way
    uint32_t sight : 7;  // how far it looks for neighbours, of WENDI_FULL_SIGHT
} wendi_body;

// A velocity v keeps to a limit if normal · v >= least.
typedef struct wendi_limit {
    wendi_xy normal;
    double least;
} wendi_limit;

typedef struct wendi_wall {
    wendi_xy normal; // from its nearest point to the walker
    double distance;
} wendi_wall;

// A walker at work.
typedef struct wendi_stepper {
    const wendi_scene* scene;
    const wendi_plot* plot; // NULL if the walker has no footing
    wendi_walker* walker;
    const wendi_chunk* chunks;
    uint32_t slot;
    bool needs_plan;
    bool is_barred; // its route leads into a tile that is not loaded

    double top_speed;    // that it can have after this step
    double lead_seconds; // the step and the reserve reach no further than the velocity times this
    double reach;        // of the walls that matter

    bool has_walls; // and so has the next six
    const wendi_navmesh* mesh;
    uint32_t triangle, patch;
    double known;   // no wall of its plot within this is missing from `walls`
    double horizon; // the plot has every wall within this
    uint32_t wall_count;
    wendi_wall walls[WENDI_MAX_WALLS];

    uint32_t neighbour_count;
    const wendi_body* neighbours[WENDI_MAX_NEIGHBOURS + 4];
} wendi_stepper;

WENDI_INLINE wendi_xy wendi_widen(wendi_pair pair) {
    return (wendi_xy){pair.x, pair.y};
}

WENDI_INLINE wendi_pair wendi_narrow(wendi_xy xy) {
    return (wendi_pair){(float)xy.x, (float)xy.y};
}

WENDI_INLINE double wendi_xy_length(wendi_xy a) {
    return sqrt(wendi_xy_dot(a, a));
}

WENDI_INLINE wendi_xy wendi_xy_capped(wendi_xy a, double most) {
    double square = wendi_xy_dot(a, a);
    return square > most * most ? wendi_xy_scale(a, most / sqrt(square)) : a;
}

static inline wendi_exact wendi_walker_point(const wendi_walker* walker) {
    return (wendi_exact){{walker->position.x, walker->position.y, walker->height}};
}

// On the plot's lattice.
WENDI_INLINE wendi_footing wendi_walker_footing(const wendi_plot* plot,
                                                const wendi_walker* walker) {
    wendi_xy at = wendi_into_plot(plot, walker->position);
    return (wendi_footing){{{at.x, at.y, walker->height}}, walker->floor_triangle};
}

static inline wendi_exact wendi_exact_of_floats(const float at[3]) {
    return (wendi_exact){{at[0], at[1], at[2]}};
}

static inline void wendi_set_floats(float at[3], wendi_exact point) {
    for (uint32_t axis = 0; axis < 3; axis++) at[axis] = (float)point.at[axis];
}

// In level units, as `asked` is unless it is 0.
static inline float wendi_walker_snap(const wendi_chart* chart, const wendi_walker* walker,
                                      float asked) {
    return asked > 0 ? asked : (float)(4 * walker->radius * chart->lattice.unit);
}

static inline void wendi_set_flag(wendi_walker* walker, uint32_t flag, bool is_set) {
    walker->flags = (uint16_t)(is_set ? walker->flags | flag : walker->flags & ~flag);
}

// walker.c

// Sets the walker's limits, or changes nothing. `def` gets the defaults filled in.
wend_status wendi_read_walker(const wendi_chart* chart, float metre, const wend_walker_def* given,
                              wend_walker_def* def, wendi_walker* walker, wend_error* error);
void wendi_begin_route(wendi_walker* walker, const wendi_chunk* chunks, wendi_stored_route route);
wend_vec3 wendi_walker_position(const wendi_chart* chart, const wendi_walker* walker);
wend_vec3 wendi_walker_velocity(const wendi_chart* chart, const wendi_walker* walker);

// walls.c

// Finds the walls within reach, and renews `room`.
void wendi_find_walls(wendi_stepper* self);
// In the area mesh, for a query with prices.
uint32_t wendi_walker_patch(wendi_stepper* self);
// Whether a disk can go straight to a point, and is then on the point's own storey.
bool wendi_walker_sees(wendi_stepper* self, wendi_exact point, double radius);
// Whether a point that the walker sees has a wall within `radius`.
bool wendi_is_by_wall(wendi_stepper* self, wendi_exact point, double radius);

// attraction.c

// How far ahead of a walker its attraction point slides.
double wendi_look_ahead(const wendi_walker* walker);
// Slides the attraction point along the route, and notes whether the walker is getting on.
void wendi_look_along_route(wendi_stepper* self);
// Chooses between a place by the leader and a route to it.
void wendi_look_for_leader(wendi_stepper* self);
wendi_exact wendi_attraction_point(const wendi_chunk* chunks, wendi_route_place place);

// forces.c

// The velocity that the attraction, the boundary and the noise ask for.
wendi_xy wendi_wished_velocity(const wendi_stepper* self, double left);

// avoid.c

// What the scene's model of avoidance adds to a wished velocity.
wendi_xy wendi_avoid_neighbours(const wendi_stepper* self, wendi_xy wish);
// Returns whether a hazard changed the wish.
bool wendi_avoid_threats(const wendi_stepper* self, wendi_xy* wish);

// give_way.c

// Bends `body->intent` round those with the right of way, and may take over a rank. Returns how
// many limits it wrote, up to two for each neighbour, that keep the reserves apart.
uint32_t wendi_give_way(const wendi_stepper* self, wendi_body* body, wendi_limit* limits);

// limits.c

// The velocity nearest `*velocity` that keeps the limits, and is within `change` of `present`.
// False if there is none.
bool wendi_keep_limits(const wendi_limit* limits, uint32_t count, wendi_xy present, double change,
                       wendi_xy* velocity);

// links.c

// Starts over the link at the attraction point, unless it is barred. False if it is gone or closed.
bool wendi_enter_link(wendi_stepper* self);
void wendi_cross_link(wendi_stepper* self);
// `plot` is not read unless the walker has its footing.
void wendi_leave_link(const wendi_plot* plot, wendi_walker* walker);

// motion.c

void wendi_stepper_init(wendi_stepper* self, const wendi_scene* scene, const wendi_plot* plot,
                        wendi_walker* walker, const wendi_chunk* chunks, uint32_t slot);
// Moves a walker among the stepper's neighbours. `body` is its own, and is brought up to date.
void wendi_step_walker(wendi_stepper* self, wendi_body* body);
void wendi_show_walker(const wendi_walker* walker, wendi_body* body);

#endif
