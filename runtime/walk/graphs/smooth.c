// Makes a route's stops into a line that keeps the walker's radius. Each piece runs to the next
// stop that is kept: straight if that is clear, and else as a string through the sides crossed.
#include "runtime/walk/graphs/route.h"

// A shortcut skips at most this many stops.
enum { LONGEST_SHORTCUT = 24 };

static double wanted_radius(const wendi_walk_query* query) {
    double radius = query->radius + query->options.clearance / query->ground->lattice.unit;
    return radius > 0 ? radius + WENDI_WALK_SKIN / 2 : 0;
}

static bool is_clear(wendi_route* route, wendi_place from, wendi_place to) {
    wendi_probe probe = {.mesh = route->walk->query.mesh,
                         .from = from.point,
                         .to = to.point,
                         .radius = wanted_radius(&route->walk->query),
                         .triangle = from.triangle};
    bool is_free = wendi_probe_is_clear(&probe);
    route->walk->work.spent +=
        WENDI_PROBE_CYCLES + (uint64_t)probe.steps * WENDI_PROBE_TRIANGLE_CYCLES;
    return is_free && probe.triangle == to.triangle;
}

static wendi_place stop_place(const wendi_route* route, uint32_t stop) {
    return wendi_stop_place(route, route->stops[stop].key);
}

static bool ends_leg(const wendi_route* route, uint32_t stop) {
    return stop + 1 == route->stop_count || route->stops[stop + 1].link != WENDI_NONE;
}

static bool is_kept(wendi_route* route, uint32_t stop, wendi_place place) {
    wendi_route_shape shape = route->method.shape;
    if (ends_leg(route, stop)) return true;
    if (wanted_radius(&route->walk->query) == 0) return shape != WENDI_ROUTE_TAUT;
    return shape >= WENDI_ROUTE_KEPT && is_clear(route, place, place);
}

static bool add_point(wendi_route* route, wendi_place place) {
    if (route->walk->funnel.line_count == route->walk->funnel.line_capacity) return false;
    route->walk->funnel.line[route->walk->funnel.line_count++] =
        (wendi_line_point){(float)place.point.x, (float)place.point.y, place.triangle, WENDI_NONE};
    return true;
}

static wend_status end_piece(wendi_route* route, uint32_t stop) {
    route->done = route->ahead = stop;
    route->phase = WENDI_CHOOSING_STOP;
    route->walk->funnel.channel_count = 0;
    return WEND_PENDING;
}

static wend_status go_straight(wendi_route* route, uint32_t stop) {
    return add_point(route, stop_place(route, stop)) ? end_piece(route, stop) : WEND_NOT_FOUND;
}

static wend_status take_link(wendi_route* route) {
    uint32_t index = route->stops[route->done + 1].link;
    for (uint32_t end = 0; end < 2; end++) {
        wendi_place place = stop_place(route, route->done + end);
        wendi_xy wanted = wendi_link_end(&route->walk->query.mesh->links[index], end);
        if (place.triangle == WENDI_NONE ||
            wendi_xy_distance(place.point, wanted) > WENDI_WALK_SKIN)
            return WEND_NOT_FOUND;
    }
    route->walk->funnel.line[route->walk->funnel.line_count - 1].link = index;
    return go_straight(route, route->done + 1);
}

// The last of the next stops that a clear line reaches at no more cost than the route.
static uint32_t find_shortcut(wendi_route* route) {
    const wendi_route_stop* from = &route->stops[route->done];
    wendi_place origin = stop_place(route, route->done);
    uint32_t last = route->done;
    while (last - route->done < LONGEST_SHORTCUT && !ends_leg(route, last)) {
        const wendi_route_stop* to = &route->stops[last + 1];
        // Costs are sums of floats.
        if (wendi_route_cost(route, from->key, to->key) > to->cost * 1.00001 - from->cost + 1 ||
            !is_clear(route, origin, stop_place(route, last + 1)))
            break;
        last++;
    }
    return last;
}

static wend_status pull_piece(wendi_route* route, bool begins) {
    wendi_funnel* funnel = &route->walk->funnel;
    if (begins) {
        wendi_place from = stop_place(route, route->done);
        funnel->end = stop_place(route, route->ahead).point;
        wendi_note_corners(funnel, route->walk->query.mesh);
        wendi_funnel_begin(funnel, &route->walk->query, from.point, from.triangle);
        route->phase = WENDI_PULLING_PIECE;
    }
    wend_status status = wendi_funnel_advance(funnel, &route->walk->query, &route->walk->work);
    if (status != WEND_OK) return status == WEND_PENDING ? status : WEND_NOT_FOUND;
    return end_piece(route, route->ahead);
}

// Takes the piece in hand one stop further.
static wend_status advance(wendi_route* route) {
    wendi_funnel* funnel = &route->walk->funnel;
    if (route->ahead == route->done) {
        if (ends_leg(route, route->done)) return take_link(route);
        uint32_t last =
            route->method.shape == WENDI_ROUTE_THINNED ? find_shortcut(route) : route->done;
        if (last > route->done) return go_straight(route, last);
    }
    wendi_place from = stop_place(route, route->ahead), to = stop_place(route, ++route->ahead);
    wendi_trail trail = {.sides = funnel->channel,
                         .count = funnel->channel_count,
                         .capacity = funnel->channel_capacity};
    if (to.triangle == WENDI_NONE ||
        wendi_cross_navmesh(route->walk->query.mesh, from, to.point, &trail) != to.triangle ||
        trail.width < wendi_least_width(route->walk->query.radius) - 1)
        return WEND_NOT_FOUND;
    funnel->channel_count = trail.count;
    route->walk->work.spent +=
        WENDI_JOIN_LINE_CYCLES + (uint64_t)trail.steps * WENDI_JOIN_CROSS_CYCLES;
    if (!is_kept(route, route->ahead, to)) return WEND_PENDING;
    if (route->ahead == route->done + 1 &&
        (wanted_radius(&route->walk->query) == 0 || is_clear(route, from, to)))
        return go_straight(route, route->ahead);
    return pull_piece(route, true);
}

wend_status wendi_route_smooth(wendi_route* route) {
    if (route->walk->funnel.line_count == 0) add_point(route, stop_place(route, 0));
    while (route->done + 1 < route->stop_count) {
        if (wendi_must_stop(&route->walk->work)) return WEND_PENDING;
        wend_status status =
            route->phase == WENDI_PULLING_PIECE ? pull_piece(route, false) : advance(route);
        if (status != WEND_PENDING) return status;
    }
    return WEND_OK;
}
