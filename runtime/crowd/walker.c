// Between the caller's structs and a walker.
#include "runtime/crowd/walker.h"

#include "platform/error.h"
#include "platform/sized.h"
#include "runtime/search/filter.h"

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

wend_status wendi_read_walker(const wendi_ground* ground, float metre, const wend_walker_def* given,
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
    double per_unit = 1 / ground->lattice.unit;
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

wend_status wendi_read_traits(const wend_level* level, const wend_walker_def* def,
                              wendi_traits* traits, wend_error* error) {
    traits->ground = wendi_ground_for(level, def->height);
    if (!traits->ground)
        return WENDI_FAIL(error, WEND_BAD_HEIGHT,
                          "the agent's height, %g, is negative or above any that was baked",
                          def->height);
    if (!wendi_read_filter(&traits->filter, def->filter, WENDI_LEAST_COST))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "the agent's filter has a bad struct_size or cost");
    if (def->filter) traits->filter.struct_size = sizeof traits->filter;
    return WEND_OK;
}

wendi_exact wendi_velocity_on_ground(const wendi_ground* ground, wend_vec3 velocity) {
    wendi_lattice turn = {.unit = ground->lattice.unit};
    return wendi_onto_lattice(&turn, ground->up_axis,
                              (wendi_exact){{velocity.x, velocity.y, velocity.z}});
}

wend_vec3 wendi_walker_velocity(const wendi_ground* ground, const wendi_walker* walker) {
    wendi_lattice turn = {.unit = ground->lattice.unit};
    double climb = walker->activity == WEND_WALKER_ON_LINK ? walker->climb : 0;
    wendi_exact velocity = wendi_off_lattice(
        &turn, ground->up_axis, (wendi_exact){{walker->velocity.x, walker->velocity.y, climb}});
    return (wend_vec3){(float)velocity.at[0], (float)velocity.at[1], (float)velocity.at[2]};
}

wend_vec3 wendi_walker_position(const wendi_ground* ground, const wendi_walker* walker) {
    return wendi_from_ground(ground, wendi_walker_footing(walker).point);
}

// No less than the lattice resolves, so that a count of storeys fits an integer.
static double storey_of(const wendi_ground* ground) {
    return wendi_max_f64(ground->record->agent_height / ground->lattice.unit, 1);
}

wend_status wendi_scene_init(wendi_scene* scene, const wend_level* level,
                             const wend_crowd_step* step, wendi_threat* threats,
                             uint32_t threat_capacity, wend_error* error) {
    if (!(step->seconds >= 0 && step->seconds <= 1))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "seconds is %g, not from 0 to 1",
                          step->seconds);
    if (step->hazard_count && !step->hazards)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "`hazards` is NULL");
    if (step->hazard_count > threat_capacity)
        return WENDI_FAIL(error, WEND_OUT_OF_MEMORY, "there are %zu hazards, and max_hazards is %u",
                          step->hazard_count, threat_capacity);
    *scene = (wendi_scene){.threats = threats, .seconds = step->seconds};
    wend_walk_options options = {
        .struct_size = sizeof options, .filter = step->filter, .overlay = step->overlay};
    WENDI_TRY(wendi_explain_step(wendi_walk_query_init(&scene->query, level, &options), error));
    const wendi_ground* ground = scene->query.ground;
    scene->storey = storey_of(ground);
    // The copy is read again, and the caller's may be larger.
    if (step->filter) scene->query.filter.struct_size = sizeof scene->query.filter;
    for (; scene->threat_count < step->hazard_count; scene->threat_count++) {
        const wend_hazard* hazard = &step->hazards[scene->threat_count];
        if (!wendi_is_finite(hazard->position) || !wendi_is_finite(hazard->velocity) ||
            !(hazard->radius >= 0 && isfinite(hazard->radius)) || hazard->reserved)
            return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                              "hazard %u is not finite, has a negative radius or sets `reserved`",
                              scene->threat_count);
        wendi_exact at = wendi_to_ground(ground, hazard->position);
        threats[scene->threat_count] = (wendi_threat){
            wendi_xy_of(at), wendi_xy_of(wendi_velocity_on_ground(ground, hazard->velocity)),
            at.at[2], hazard->radius / ground->lattice.unit};
    }
    return WEND_OK;
}

void wendi_fit_scene(wendi_scene* scene, const wend_level* level, const wendi_traits* traits) {
    wend_filter filter = traits->filter.struct_size ? traits->filter : scene->query.filter;
    wend_walk_options options = {.struct_size = sizeof options,
                                 .filter = filter.struct_size ? &filter : NULL,
                                 .overlay = scene->query.options.overlay,
                                 .height = traits->ground->record->agent_height};
    // Each of these has been checked.
    wendi_walk_query_init(&scene->query, level, &options);
    scene->storey = storey_of(traits->ground);
}

void wendi_put_walker(const wendi_ground* ground, wendi_walker* walker, wendi_footing footing,
                      uint32_t baked_triangle) {
    walker->position = wendi_xy_of(footing.point);
    walker->anchor = wendi_narrow(walker->position);
    walker->height = (float)footing.point.at[2];
    walker->floor_triangle = footing.triangle;
    walker->baked_triangle = baked_triangle;
    walker->room = 0;
    wendi_set_flag(walker, WENDI_ON_PLAIN, wendi_is_on_a_plain(ground, footing.triangle));
    wendi_set_flag(walker, WENDI_UNSURE, true);
}

bool wendi_drop_walker(const wendi_ground* ground, wendi_walker* walker, wend_vec3 position,
                       double radius, float snap) {
    wendi_walk_query query = {.ground = ground, .mesh = &ground->mesh, .options.snap = snap};
    wendi_stand stand;
    if (!wendi_place_walker(&query, position, wendi_max_f64(radius, WENDI_WALKER_SKIN), &stand))
        return false;
    wendi_put_walker(query.ground, walker, stand.footing, stand.baked_triangle);
    return true;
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
