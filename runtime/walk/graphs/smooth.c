// Makes a route's stops into a line that keeps the walker's radius. Each piece runs to the next
// stop that is kept: straight if that is clear, and else as a string through the sides crossed.
#include "runtime/walk/context.h"


// A shortcut skips at most this many stops.
enum { LONGEST_SHORTCUT = 24 };

static double wanted_radius(const wendi_walk_query* query) {
    double radius = query->radius + query->options.clearance / query->ground->lattice.unit;
    return radius > 0 ? radius + WENDI_WALK_SKIN / 2 : 0;
}

static bool is_clear(wend_walk_context* context, wendi_place from, wendi_place to) {
    wendi_probe probe = {.mesh = context->query.mesh,
                         .from = from.point,
                         .to = to.point,
                         .radius = wanted_radius(&context->query),
                         .triangle = from.triangle};
    bool is_free = wendi_probe_is_clear(&probe);
    context->work.spent += WENDI_PROBE_CYCLES + (uint64_t)probe.steps * WENDI_PROBE_TRIANGLE_CYCLES;
    return is_free && probe.triangle == to.triangle;
}

static wendi_place stop_place(const wend_walk_context* context, uint32_t stop) {
    return wendi_route_place(context, context->route.stops[stop].key);
}

static bool ends_leg(const wendi_route* route, uint32_t stop) {
    return stop + 1 == route->stop_count || route->stops[stop + 1].link != WENDI_NONE;
}

static bool is_kept(wend_walk_context* context, uint32_t stop, wendi_place place) {
    wendi_route_shape shape = context->route.method.shape;
    if (ends_leg(&context->route, stop)) return true;
    if (wanted_radius(&context->query) == 0) return shape != WENDI_ROUTE_TAUT;
    return shape >= WENDI_ROUTE_KEPT && is_clear(context, place, place);
}

static bool add_point(wend_walk_context* context, wendi_place place) {
    wendi_route* route = &context->route;
    if (route->line_count == context->funnel.line_capacity) return false;
    context->funnel.line[route->line_count++] =
        (wendi_line_point){(float)place.point.x, (float)place.point.y, place.triangle, WENDI_NONE};
    return true;
}

static wend_status end_piece(wend_walk_context* context, uint32_t stop) {
    context->route.done = context->route.ahead = stop;
    context->route.phase = WENDI_CHOOSING_STOP;
    context->funnel.channel_count = 0;
    return WEND_PENDING;
}

static wend_status go_straight(wend_walk_context* context, uint32_t stop) {
    return add_point(context, stop_place(context, stop)) ? end_piece(context, stop)
                                                         : WEND_NOT_FOUND;
}

static wend_status take_link(wend_walk_context* context) {
    wendi_route* route = &context->route;
    uint32_t index = route->stops[route->done + 1].link;
    for (uint32_t end = 0; end < 2; end++) {
        wendi_place place = stop_place(context, route->done + end);
        wendi_xy wanted = wendi_link_end(&context->query.mesh->links[index], end);
        if (place.triangle == WENDI_NONE ||
            wendi_xy_distance(place.point, wanted) > WENDI_WALK_SKIN)
            return WEND_NOT_FOUND;
    }
    context->funnel.line[route->line_count - 1].link = index;
    return go_straight(context, route->done + 1);
}

// The last of the next stops that a clear line reaches at no more cost than the route.
static uint32_t find_shortcut(wend_walk_context* context) {
    const wendi_route* route = &context->route;
    const wendi_route_stop* from = &route->stops[route->done];
    wendi_place origin = stop_place(context, route->done);
    uint32_t last = route->done;
    while (last - route->done < LONGEST_SHORTCUT && !ends_leg(route, last)) {
        const wendi_route_stop* to = &route->stops[last + 1];
        // Costs are sums of floats.
        if (wendi_route_cost(context, from->key, to->key) > to->cost * 1.00001 - from->cost + 1 ||
            !is_clear(context, origin, stop_place(context, last + 1)))
            break;
        last++;
    }
    return last;
}

// The string works on the end of the line as if that were all of it.
static wend_status pull_piece(wend_walk_context* context, bool begins) {
    wendi_route* route = &context->route;
    wendi_funnel* funnel = &context->funnel;
    uint32_t before = route->line_count - 1;
    funnel->line += before;
    funnel->line_capacity -= before;
    if (begins) {
        wendi_place from = stop_place(context, route->done);
        funnel->end = stop_place(context, route->ahead).point;
        wendi_funnel_begin(funnel, &context->query,
                           &(wendi_stand){.point = from.point, .triangle = from.triangle});
        route->phase = WENDI_PULLING_PIECE;
    }
    wend_status status = wendi_funnel_advance(funnel, &context->query, &context->work);
    funnel->line -= before;
    funnel->line_capacity += before;
    if (status != WEND_OK) return status == WEND_PENDING ? status : WEND_NOT_FOUND;
    route->line_count = before + funnel->line_count;
    return end_piece(context, route->ahead);
}

// Takes the piece in hand one stop further.
static wend_status advance(wend_walk_context* context) {
    wendi_route* route = &context->route;
    wendi_funnel* funnel = &context->funnel;
    if (route->ahead == route->done) {
        if (ends_leg(route, route->done)) return take_link(context);
        uint32_t last =
            route->method.shape == WENDI_ROUTE_THINNED ? find_shortcut(context) : route->done;
        if (last > route->done) return go_straight(context, last);
    }
    wendi_place from = stop_place(context, route->ahead), to = stop_place(context, ++route->ahead);
    wendi_trail trail = {.sides = funnel->channel,
                         .count = funnel->channel_count,
                         .capacity = (uint32_t)((uint32_t*)route->stops - funnel->channel)};
    if (to.triangle == WENDI_NONE ||
        wendi_cross_navmesh(context->query.mesh, from, to.point, &trail) != to.triangle ||
        trail.width < wendi_least_width(context->query.radius) - 1)
        return WEND_NOT_FOUND;
    funnel->channel_count = trail.count;
    context->work.spent += WENDI_JOIN_LINE_CYCLES + (uint64_t)trail.steps * WENDI_JOIN_CROSS_CYCLES;
    if (!is_kept(context, route->ahead, to)) return WEND_PENDING;
    if (route->ahead == route->done + 1 &&
        (wanted_radius(&context->query) == 0 || is_clear(context, from, to)))
        return go_straight(context, route->ahead);
    return pull_piece(context, true);
}

wend_status wendi_route_smooth(wend_walk_context* context) {
    wendi_route* route = &context->route;
    if (route->line_count == 0) add_point(context, stop_place(context, 0));
    while (route->done + 1 < route->stop_count) {
        if (wendi_must_stop(&context->work)) return WEND_PENDING;
        wend_status status =
            route->phase == WENDI_PULLING_PIECE ? pull_piece(context, false) : advance(context);
        if (status != WEND_PENDING) return status;
    }
    context->funnel.line_count = route->line_count;
    return WEND_OK;
}
