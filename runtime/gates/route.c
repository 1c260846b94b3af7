#include "runtime/gates/route.h"

#include <string.h>

enum { POINTS_PER_LEG = 10 };

wendi_world_route wendi_lay_out_route(wendi_arena* arena, uint64_t bytes, bool has_details) {
    size_t point_bytes = sizeof(wend_vec3) + has_details * sizeof(wend_point_detail);
    uint32_t legs = (uint32_t)(bytes / (sizeof(wendi_tile_leg) + POINTS_PER_LEG * point_bytes));
    wendi_world_route route = {.leg_capacity = legs, .point_capacity = POINTS_PER_LEG * legs};
    route.legs = wendi_arena_take(arena, legs, sizeof *route.legs);
    route.points = wendi_arena_take(arena, route.point_capacity, sizeof *route.points);
    if (has_details)
        route.details = wendi_arena_take(arena, route.point_capacity, sizeof *route.details);
    return route;
}

double wendi_world_route_cost(const wendi_world_route* route) {
    double cost = route->other_cost;
    for (uint32_t i = 0; i < route->leg_count; i++) cost += route->legs[i].cost;
    return cost;
}

void wendi_forget_legs(wendi_world_route* route, uint32_t first) {
    if (first >= route->found_count) return;
    route->found_count = first;
    route->point_count = route->legs[first].first_point;
}

static void move_points(wendi_world_route* to, uint32_t first_to, const wendi_world_route* from,
                        uint32_t first, uint32_t count) {
    memmove(to->points + first_to, from->points + first, count * sizeof *to->points);
    if (to->details)
        memmove(to->details + first_to, from->details + first, count * sizeof *to->details);
}

void wendi_copy_route(wendi_world_route* copy, const wendi_world_route* route) {
    wendi_world_route own = *copy;
    *copy = *route;
    copy->legs = own.legs;
    copy->points = own.points;
    copy->details = own.details;
    memcpy(copy->legs, route->legs, route->leg_count * sizeof *route->legs);
    move_points(copy, 0, route, 0, route->point_count);
}

bool wendi_replace_legs(wendi_world_route* route, uint32_t first, uint32_t count,
                        uint32_t fresh_count) {
    wendi_tile_leg *old = &route->legs[first], *fresh = wendi_spare_legs(route);
    const wendi_tile_leg* last = &fresh[fresh_count - 1];
    uint32_t start = old->first_point,
             end = old[count - 1].first_point + old[count - 1].point_count;
    uint32_t added = last->first_point + last->point_count - route->point_count;
    uint32_t total = route->point_count - (end - start) + added;
    if (total + added > route->point_capacity ||
        route->leg_count - count + fresh_count > route->leg_capacity - wendi_spare_leg_count(route))
        return false;
    move_points(route, start + added, route, end, route->point_count + added - end);
    move_points(route, start, route, total, added);
    memmove(old + fresh_count, old + count, (route->leg_count - first - count) * sizeof *old);
    memcpy(old, fresh, fresh_count * sizeof *old);
    route->leg_count += fresh_count - count;
    route->found_count += fresh_count - count;
    for (uint32_t i = first; i < route->found_count; start += route->legs[i++].point_count)
        route->legs[i].first_point = start;
    route->point_count = total;
    return true;
}
