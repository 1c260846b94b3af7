// The search for a query that prices some floor, and the line that it gives. Each stage returns
// WEND_PENDING if its slice ends first.
//
//   1. A* runs over cells. A node is a portal, with a cost for each of four points on it.
//   2. The crossings of the portals on the way are refined together, which at a border comes to
//      Snell's law. Between borders the way is pulled taut.
//   3. Each leg between two stops goes straight, or through the funnel if walls bend it.
//   4. A leg that this has pushed onto dearer floor is made again, by all of its crossings.
#ifndef WENDI_WALK_COSTS_WEIGHTED_H
#define WENDI_WALK_COSTS_WEIGHTED_H

#include "runtime/walk/costs/lanes.h"
#include "runtime/walk/costs/room.h"
#include "runtime/walk/costs/surcharge.h"
#include "runtime/walk/search/state.h"

enum { WENDI_MAX_SHUNNED = 8 };

typedef enum wendi_bend {
    WENDI_NO_BEND,
    WENDI_WALL_BEND,   // which the funnel makes again, exactly
    WENDI_CORNER_STOP, // at a corner of the area mesh
    WENDI_BORDER_STOP, // where the price changes
    WENDI_EXACT_STOP   // that must not be moved or left out
} wendi_bend;

// Where the way crosses a portal.
typedef struct wendi_waypoint {
    float costs[4]; // of its lanes, in the pass in hand
    float ends[2][2];
    float fraction, stride; // from the right end; and how far from there the next pass looks
    wendi_price price;      // on the way here
    uint32_t patch;         // likewise
    uint8_t walled;         // a bit for each end that a wall has moved
    uint8_t bend;
} wendi_waypoint;

// Where the cost of a step is known from.
typedef struct wendi_origin {
    wendi_limits ends;
    wendi_f4 costs;
    wendi_cost_front front;
    wendi_xy middle;
    wendi_walk_cell cell;
    wendi_price price;
    uint32_t step_back, parent;
    float margin; // by which a way must be cheaper to be kept
    float greed;  // what the cost so far counts for in a priority
} wendi_origin;

typedef enum wendi_weighted_phase {
    WENDI_GATHERING,
    WENDI_REFINING,
    WENDI_TIGHTENING,
    WENDI_STEPPING
} wendi_weighted_phase;

typedef struct wendi_weighted {
    wendi_walk_search* walk;
    wendi_triangle_room room;
    wendi_outlook heading; // for the room's triangle, and for `home`
    uint32_t home;
    wendi_origin scanning; // which the scan's links are offered from
    wendi_surcharge surcharge;
    // Patches that no line could get through, which the search leaves out when it runs again.
    uint32_t shunned[WENDI_MAX_SHUNNED];
    uint32_t shunned_count;

    // As much of the way as fits, up to a link or the end.
    wendi_waypoint* points;
    uint32_t count, capacity;
    uint32_t link;  // that follows, or WENDI_NONE
    bool is_closed; // the last point is a link's start or the goal
    wendi_weighted_phase phase;
    uint32_t cursor, pass;
    double total, last_total; // costs of this pass and the one before
    wendi_xy from, apex;

    uint32_t leg_first; // waypoint
    double leg_rate;    // the most that it should cost for its length
} wendi_weighted;

WENDI_INLINE wendi_xy wendi_waypoint_end(const wendi_waypoint* point, uint32_t hand) {
    return (wendi_xy){point->ends[hand][0], point->ends[hand][1]};
}

WENDI_INLINE wendi_xy wendi_waypoint_at(const wendi_waypoint* point) {
    return wendi_xy_lerp(wendi_waypoint_end(point, 0), wendi_waypoint_end(point, 1),
                         point->fraction);
}

// Follows wendi_begin_walk_search.
wend_status wendi_weighted_search(wendi_weighted* self);

// Begins again at the end of the funnel's line, with the waypoints from `cursor` on.
void wendi_restart_waypoints(wendi_weighted* self);

// Goes on to WENDI_STEPPING.
wend_status wendi_place_waypoints(wendi_weighted* self);

// Makes the next leg. `*is_straight` says that it is in the line already; else the funnel has its
// channel and end. `patch` holds the line's end.
wend_status wendi_next_leg(wendi_weighted* self, uint32_t patch, bool* is_straight, bool* is_last);

// Asks for the last leg to be made by all its crossings. False if it was.
bool wendi_remake_leg(wendi_weighted* self);

#endif
