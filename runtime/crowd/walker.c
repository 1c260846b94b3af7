// Between the caller's structs and a walker.
#include "runtime/crowd/walker.h"

#include "platform/error.h"
#include "platform/sized.h"

// Rounding positions to floats must not make a walker seem to break a limit.
#define ACCELERATION_SHARE 0.98
#define SPEED_SHARE 0.998

_Static_assert(sizeof(wendi_walker) == 192 && sizeof(wendi_body) == 48, "whole cache lines");

// Zero is the default, and anything negative is none.
static bool read_optional(float* value, float usual, float most) {
    if (*value == 0) *value = usual;
    if (*value < 0) *value = 0;
    return *value <= most;
}

wend_status wendi_read_walker(const wendi_chart* chart, float metre, const wend_walker_def* given,
                              wend_walker_def* def, wendi_walker* walker, wend_error* error) {
    if (!wendi_read_sized(def, sizeof *def, given) || def->flags >= WENDI_FOLLOWS || def->reserved)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "the agent has a bad struct_size or unknown flags");
    if (!wendi_read_limit(&def->radius, 0.25F * metre))
        return WENDI_FAIL(error, WEND_BAD_RADIUS, "the radius, %g, is not from 0.001 to 1e6",
                          def->radius);
    if (!wendi_read_limit(&def->max_speed, 1.4F * metre) ||
        !wendi_read_limit(&def->max_acceleration, 5 * metre) ||
        !wendi_read_limit(&def->goal_radius, def->radius))
        return WENDI_FAIL(
            error, WEND_BAD_ARGUMENT,
            "the agent's speed, acceleration or goal_radius is not from 0.001 to 1e6");
    if (!read_optional(&def->clearance, def->radius, 1e6F) ||
        !read_optional(&def->noise, 0.1F, 1) || !(fabsf(def->side) <= 1e6F))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "the agent's clearance or side is not a length, or its noise is above 1");
    double per_unit = 1 / chart->lattice.unit;
    walker->radius = (float)(def->radius * per_unit);
    walker->speed = (float)(def->max_speed * per_unit * SPEED_SHARE);
    walker->acceleration = (float)(def->max_acceleration * per_unit * ACCELERATION_SHARE);
    walker->clearance = (float)(def->clearance * per_unit);
    wendi_set_flag(walker, WENDI_WIDE_BERTH, def->clearance > def->radius);
    walker->side = (float)(def->side * per_unit);
    walker->goal_radius = (float)(def->goal_radius * per_unit);
    walker->noise = (uint8_t)(def->noise * UINT8_MAX + 0.5F);
    return WEND_OK;
}

wend_vec3 wendi_walker_velocity(const wendi_chart* chart, const wendi_walker* walker) {
    double climb = walker->activity == WEND_WALKER_ON_LINK ? walker->climb : 0;
    wendi_chart axes = {{.unit = chart->lattice.unit}, chart->up_axis, NULL};
    return wendi_vector_out(
        chart->rigid,
        wendi_off_chart(&axes, (wendi_exact){{walker->velocity.x, walker->velocity.y, climb}}));
}

wend_vec3 wendi_walker_position(const wendi_chart* chart, const wendi_walker* walker) {
    return wendi_off_chart(chart, wendi_walker_point(walker));
}

void wendi_begin_route(wendi_walker* walker, const wendi_chunk* chunks, wendi_stored_route route) {
    // A fresh plan is no progress, or one that plans often would never notice that it is stuck.
    double left = walker->beyond + wendi_xy_distance(wendi_widen(walker->target), walker->position);
    walker->least_left += route.length - (float)left;
    walker->first_chunk = route.first_chunk;
    walker->place = (wendi_route_place){route.first_chunk << 3, 0};
    walker->target = wendi_narrow(wendi_xy_of(wendi_route_at(chunks, walker->place.point)));
    walker->lookout = walker->target;
    walker->beyond = walker->route_length = route.length;
    if (walker->activity != WEND_WALKER_TRAVELLING) {
        walker->least_left = route.length;
        walker->stalled = 0;
        wendi_set_flag(walker, WENDI_GIVES_WAY, false);
    }
    walker->activity = WEND_WALKER_TRAVELLING;
    walker->next_look = 0;
    wendi_set_flag(walker, WENDI_NEAR_STOP | WENDI_AT_LINK | WENDI_LOST, false);
    const wendi_chunk* last = &chunks[route.first_chunk];
    while (last->next != WENDI_NO_CHUNK) last = &chunks[last->next];
    wendi_set_floats(walker->destination, wendi_exact_of_floats(last->points[last->count - 1]));
}
