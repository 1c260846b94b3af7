// Each route graph's choices.
#include "runtime/walk/graphs/clearance.h"
#include "runtime/walk/graphs/method.h"
#include "runtime/walk/graphs/rooms.h"

static void join_all_in_sight(wendi_joiner* joiner) {
    wendi_join_in_sight(joiner, 0);
}

static void join_near_waypoints(wendi_joiner* joiner) {
    wendi_join_in_sight(joiner, joiner->graph->record->size / joiner->query->ground->lattice.unit);
    if (joiner->lookout.seen == 0) wendi_join_in_sight(joiner, 0);
}

// A designer means walkers to keep to the network on all but short trips.
static bool may_skip_waypoints(const wendi_walk_query* query, const wendi_stand* start,
                               const wendi_stand* goal, uint64_t* cycles) {
    const wendi_route_record* record = query->ground->graphs[WEND_WALK_WAYPOINT].record;
    *cycles += WENDI_WAYPOINT_SKIP_CYCLES;
    return !record->is_drawn ||
           wendi_xy_distance(start->point, goal->point) * query->ground->lattice.unit <
               record->size;
}

static wendi_graph_method waypoint_method(const wendi_walk_query* query) {
    const wendi_route_record* record = query->ground->graphs[WEND_WALK_WAYPOINT].record;
    bool is_drawn = record && record->is_drawn;
    return (wendi_graph_method){.join = join_near_waypoints,
                                .shape = is_drawn ? WENDI_ROUTE_KEPT : WENDI_ROUTE_TAUT,
                                .weight = 1,
                                .goes_straight = true,
                                .avoids_obstacles = true,
                                .allows_straight = may_skip_waypoints};
}

wendi_graph_method wendi_graph_method_for(uint32_t method, const wendi_walk_query* query) {
    switch (method) {
    case WEND_WALK_VORONOI_VISIBILITY: return wendi_voronoi_visibility_method();
    case WEND_WALK_WAYPOINT: return waypoint_method(query);
    case WEND_WALK_NAVIGATOR:
    case WEND_WALK_QUADTREE:
    case WEND_WALK_GRID: return wendi_room_method(query);
    default:
        return (wendi_graph_method){.join = join_all_in_sight,
                                    .shape = WENDI_ROUTE_CORNERS,
                                    .weight = 1,
                                    .goes_straight = true};
    }
}
