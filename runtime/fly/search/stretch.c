#include "runtime/fly/search/stretch.h"

#include "runtime/fly/volumes/band.h"

// The least way, in voxels, from a block to an end of the stretch round it.
#define RUN_UP 8.0F

typedef struct path_view {
    const wendi_fly_end *start, *goal; // no goal if it is partial
    wendi_polyline route;
} path_view;

// The path has a point before the route's first and after its last, for ends that are offset.
static wendi_exact reported_point(const wendi_flight* flight, const path_view* path,
                                  int32_t index) {
    int32_t count = (int32_t)path->route.count;
    wend_vec3 place;
    if (index < 0 || (index == 0 && count > 0 && !path->start->is_offset))
        place = path->start->place;
    else if (path->goal && index + !path->goal->is_offset >= count)
        place = path->goal->place;
    else
        place = wendi_to_level(flight, wendi_exact_of(path->route.points[index]));
    return wendi_to_voxels(flight, place);
}

static float leg_length(const wendi_polyline* route, uint32_t leg) {
    return leg + 1 < route->count ? wendi_f4_distance(route->points[leg], route->points[leg + 1])
                                  : 0;
}

bool wendi_find_block(const wendi_stretch* stretch, wendi_fly_query* query,
                      const wendi_airspace* air, wendi_route_spot* block) {
    if (!air->volumes) return false;
    path_view path = {&query->start, query->is_partial ? NULL : &query->goal, query->route};
    if (stretch->is_open)
        path =
            (path_view){&stretch->start,
                        stretch->is_partial ? NULL : &stretch->goal,
                        {.points = query->route.points - stretch->count, .count = stretch->count}};
    wendi_airspace volumes = *air;
    volumes.band.kind = WENDI_NO_BAND; // which cannot have moved
    wendi_segment way = {.to = reported_point(query->flight, &path, -1)};
    for (int32_t i = 0; i + !path.goal <= (int32_t)path.route.count; i++) {
        way = (wendi_segment){way.to, reported_point(query->flight, &path, i)};
        query->work.spent += WENDI_CHECK_LEG_CYCLES;
        double fraction = INFINITY;
        if (!wendi_airspace_first(&volumes, way, 0, &fraction)) continue;
        *block = (wendi_route_spot){0, 0};
        if (i > 0)
            *block = (wendi_route_spot){(uint32_t)i - 1,
                                        (float)fraction * leg_length(&path.route, (uint32_t)i - 1)};
        return true;
    }
    return false;
}

static wendi_f4 point_at(const wendi_polyline* route, wendi_route_spot place) {
    if (place.along <= 0) return route->points[place.leg];
    return wendi_f4_lerp(route->points[place.leg], route->points[place.leg + 1],
                         place.along / leg_length(route, place.leg));
}

bool wendi_cut_route(wendi_fly_query* query, wendi_route_spot block) {
    wendi_polyline* route = &query->route;
    if (block.leg == 0 && block.along == 0) return false;
    block.along--;
    wendi_f4 last = point_at(route, block);
    route->count = block.leg + 1;
    if (block.along > 0 && wendi_sees(&query->sight, route->points[block.leg], last))
        route->points[route->count++] = last;
    query->is_partial = true;
    return true;
}

// False if that is past an end of the route.
static bool move_along(const wendi_polyline* route, wendi_route_spot* place, float distance) {
    place->along += distance;
    while (place->along < 0 && place->leg > 0) place->along += leg_length(route, --place->leg);
    while (place->leg + 1 < route->count && place->along >= leg_length(route, place->leg))
        place->along -= leg_length(route, place->leg++);
    return place->along >= 0 && place->leg + 1 < route->count;
}

// The first place that can be an end, at `*distance` from the block or twice that and so on.
// Returns the index of the kept point next to it, or WENDI_NONE if the route has no such place.
static uint32_t find_inner_end(wendi_fly_query* query, const wendi_flier* flier,
                               wendi_route_spot block, float* distance, wendi_fly_end* end) {
    const wendi_polyline* route = &query->route;
    wendi_sight walls = wendi_sight_for(query->flight, query->radius, &query->work);
    for (wendi_route_spot place = block; move_along(route, &place, *distance); place = block) {
        wendi_f4 point = point_at(route, place);
        uint32_t kept = place.leg + (*distance > 0);
        if (!wendi_airspace_exceeds(&flier->airspace, point, point, FLT_MAX, &query->work) &&
            wendi_attach_end(flier, wendi_to_level(query->flight, wendi_exact_of(point)),
                             &query->work, end) &&
            end->component == query->start.component &&
            wendi_sees(&walls, route->points[kept], end->point) &&
            !(wendi_has_band(&flier->airspace) &&
              wendi_band_exit(
                  &flier->airspace,
                  (wendi_segment){wendi_exact_of(route->points[kept]), wendi_exact_of(end->point)},
                  WENDI_SKIN, &query->work) <= 1))
            return kept;
        *distance *= 2;
    }
    return WENDI_NONE;
}

// An end that fits is not moved for a volume that is only coming near.
static bool place_anew(const wendi_flier* flier, wend_vec3 wanted, wendi_work* work,
                       wendi_fly_end* end) {
    wendi_airspace air = flier->airspace;
    wendi_f4 point = wendi_rounded(wendi_to_voxels(flier->flight, wanted));
    air.radius++; // for an open voxel beside it
    if (air.lead > 0 && wendi_airspace_exceeds(&air, point, point, FLT_MAX, work)) {
        air.radius--;
        air.lead = 0;
        if (!wendi_airspace_exceeds(&air, point, point, FLT_MAX, work)) return false;
    }
    return wendi_place_end(flier, wanted, flier->options.snap, work, end);
}

// Leaves the pool all but what the old route and a short new one need.
static bool share_memory(wendi_fly_query* query) {
    uint32_t own = query->route.capacity - WENDI_POINTS_PER_NODE * query->lent_nodes;
    uint32_t lack = wendi_max_u32(query->route.count + own / 4, own) - own;
    uint32_t nodes = (lack + WENDI_POINTS_PER_NODE - 1) / WENDI_POINTS_PER_NODE;
    if (nodes > (query->lent_nodes + query->search.node_capacity) / 2) return false;
    wendi_search_reset(&query->search);
    wendi_lend_nodes(query, nodes);
    return true;
}

wend_status wendi_open_stretch(wendi_stretch* stretch, wendi_fly_query* query,
                               const wendi_flier* flier, const wend_vec3 wanted[2],
                               wendi_route_spot block) {
    wendi_polyline* route = &query->route;
    wendi_fly_end start, goal;
    float ahead = RUN_UP + 2 * query->radius;
    uint32_t after = find_inner_end(query, flier, block, &ahead, &goal);
    float behind = -wendi_max_f32(ahead / 2, RUN_UP);
    uint32_t before = find_inner_end(query, flier, block, &behind, &start);
    if (before == WENDI_NONE && !place_anew(flier, wanted[0], &query->work, &start))
        return WEND_BAD_START;
    if (after == WENDI_NONE && query->is_partial) return WEND_UNREACHABLE;
    if (after == WENDI_NONE && !place_anew(flier, wanted[1], &query->work, &goal))
        return WEND_BAD_GOAL;
    if (start.component != goal.component) return WEND_UNREACHABLE;
    if (!share_memory(query)) return WEND_OUT_OF_NODES;

    *stretch = (wendi_stretch){.start = query->start,
                               .goal = query->goal,
                               .count = route->count,
                               .lent_nodes = query->lent_nodes,
                               .first = before == WENDI_NONE ? 0 : before + 1,
                               .end = after == WENDI_NONE ? route->count : after,
                               .is_open = true,
                               .is_partial = query->is_partial,
                               .allows_partial = query->allows_partial};
    query->start = start;
    query->goal = goal;
    query->is_partial = query->allows_partial = query->is_unreachable = false;
    query->lent_nodes = 0;
    *route = (wendi_polyline){.points = route->points + route->count,
                              .capacity = route->capacity - route->count};
    return WEND_OK;
}

static void reverse(wendi_f4* points, uint32_t count) {
    wendi_polyline_reverse(&(wendi_polyline){.points = points, .count = count});
}

void wendi_close_stretch(wendi_stretch* stretch, wendi_fly_query* query, bool is_found) {
    wendi_polyline* route = &query->route;
    uint32_t added = route->count, rest = stretch->count - stretch->end;
    *route = (wendi_polyline){.points = route->points - stretch->count,
                              .count = stretch->count,
                              .capacity = route->capacity + stretch->count};
    stretch->is_open = false;
    query->lent_nodes += stretch->lent_nodes;
    query->is_partial = stretch->is_partial;
    query->allows_partial = stretch->allows_partial;
    if (!is_found || stretch->first > 0) query->start = stretch->start;
    if (!is_found || rest > 0) query->goal = stretch->goal;
    if (!is_found) return;
    // The rest of the old route and the new points change places.
    wendi_f4* tail = route->points + stretch->end;
    reverse(tail, rest);
    reverse(tail + rest, added);
    reverse(tail, rest + added);
    memmove(route->points + stretch->first, tail, (added + rest) * sizeof *tail);
    route->count = stretch->first + added + rest;
    query->work.spent += 16 * (uint64_t)(added + rest);
}
