// A way through a world: a leg in each tile, and the points of those that have been found.
#ifndef WENDI_GATES_ROUTE_H
#define WENDI_GATES_ROUTE_H

#include "platform/arena.h"
#include "runtime/format/world/gates.h"

// In place of a gate: the query's start or goal, and in a lesson any gate or end.
enum { WENDI_END_GATE = WENDI_MAX_GATES, WENDI_ANY_GATE };

// How the crossing after a leg may still move. Each move that fails takes it to the next. Only a
// flier's can go round what lies in the border's plane, and it tries four sides.
enum {
    WENDI_MOVES_IN_LINE,
    WENDI_MOVES_ALONE,
    WENDI_MOVES_HALF_WAY,
    WENDI_MOVES_ROUND,
    WENDI_SETTLED = WENDI_MOVES_ROUND + 4,
    WENDI_SKIPPED
};

typedef struct wendi_tile_leg {
    wend_vec3 from, to;
    uint32_t cell;
    uint32_t version; // of its tile
    uint32_t first_point, point_count;
    uint32_t link;      // that leads on from it, or 0
    float cost, length; // until it is found, the cost is an estimate
    float rate, detour; // that the search assumed
    uint16_t entry, exit;
    uint8_t face;  // of the exit
    uint8_t tries; // at placing the crossing after it
    uint8_t freedom;
    uint8_t flags; // of its path
} wendi_tile_leg;

typedef struct wendi_world_route {
    wendi_tile_leg* legs;
    wend_vec3* points;
    wend_point_detail* details; // NULL for fliers
    uint32_t leg_capacity, point_capacity;
    uint32_t leg_count;   // that were kept; a far end that does not fit is cut off
    uint32_t found_count; // the first so many have their points
    uint32_t point_count;
    float other_cost; // of links, and of what was cut off
    bool is_cut, is_partial;
} wendi_world_route;

wendi_world_route wendi_lay_out_route(wendi_arena* arena, uint64_t bytes, bool has_details);

double wendi_world_route_cost(const wendi_world_route* route);

// Forgets the points of the legs from `first` on.
void wendi_forget_legs(wendi_world_route* route, uint32_t first);

void wendi_copy_route(wendi_world_route* copy, const wendi_world_route* route);

// A quarter of the legs are left for trying other crossings.
static inline uint32_t wendi_spare_leg_count(const wendi_world_route* route) {
    return route->leg_capacity / 4;
}

static inline wendi_tile_leg* wendi_spare_legs(const wendi_world_route* route) {
    return route->legs + route->leg_capacity - wendi_spare_leg_count(route);
}

// Puts `fresh_count` spare legs, whose points follow the route's own, in place of `count` found
// legs from `first`. False if there is no room to.
bool wendi_replace_legs(wendi_world_route* route, uint32_t first, uint32_t count,
                        uint32_t fresh_count);

#endif
