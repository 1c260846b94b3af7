// The attraction point of the Indicative Route Method (Karamouzas, Geraerts and Overmars). It
// slides ahead along the route, as far as the walker has free floor toward it.
#include "platform/random.h"
#include "runtime/crowd/scout.h"

#include <float.h>

#define LOOK_SECONDS 0.55
#define AHEAD_SECONDS 1.6
#define PATIENCE_SECONDS 3.0F
// In radii.
#define LEAST_AHEAD 1.5
#define GROUP_SIGHT 32.0
#define GROUP_SPACING 3.2

enum { TRIES = 3 };

typedef struct slider {
    wendi_route_place place;
    wendi_exact point;
    wendi_xy heading;
    double travelled;
    bool has_stopped; // at a link or the end
} slider;

static slider slide(const wendi_chunk* chunks, wendi_route_place place, double distance) {
    double along = place.along + distance;
    for (wendi_route_point point = place.point;;) {
        wendi_route_point next = wendi_route_next(chunks, point);
        wendi_exact from = wendi_route_at(chunks, point);
        if (next == WENDI_NONE || wendi_route_has_link(chunks, point))
            return (slider){{point, 0}, from, {0, 0}, distance - along, true};
        wendi_exact to = wendi_route_at(chunks, next);
        wendi_xy step = wendi_xy_sub(wendi_xy_of(to), wendi_xy_of(from));
        double length = wendi_xy_length(step);
        if (along < length)
            return (slider){{point, (float)along},
                            wendi_exact_lerp(from, to, along / length),
                            wendi_xy_scale(step, 1 / length),
                            distance,
                            false};
        along -= length;
        point = next;
    }
}

wendi_exact wendi_attraction_point(const wendi_chunk* chunks, wendi_route_place place) {
    return slide(chunks, place, 0).point;
}

// Goes on to a point, and adds what that costs to the `cost` so far.
static double cost_to(wendi_scout* scout, wendi_exact point, double cost) {
    while (cost < INFINITY) {
        wendi_take_piece(scout, wendi_xy_of(point), 0);
        const wendi_walk_query* query = &scout->plot->query;
        wendi_area_ray way = {scout->from, scout->to, .patch = scout->patch, .cost = cost};
        if (!query->prices.areas)
            way.cost += wendi_xy_distance(way.from, way.to);
        else if (!wendi_cross_areas(query->prices.areas, &query->filter, 0, FLT_MAX, &way))
            break;
        scout->patch = way.patch;
        if (scout->beyond == WENDI_NONE) return way.cost;
        cost = wendi_cross_border(scout) ? way.cost : INFINITY;
    }
    return INFINITY;
}

// Whether the way to `point` is clear, and cuts no costly corner off the way by `present`.
static bool can_head_for(wendi_stepper* self, wendi_exact present, wendi_exact point,
                         bool is_on_route) {
    const wendi_walker* walker = self->walker;
    // A slimmer disk looks further round corners, but can be lured into a gap that is too narrow.
    bool is_given = walker->flags & WENDI_GIVEN_ROUTE;
    double radius = (is_given || walker->setbacks ? 0.98 : 0.7) * walker->radius;
    // Where a caller's route touches a wall, no disk could reach it.
    if (!wendi_walker_sees(self, point, radius) &&
        !(is_given && is_on_route && wendi_walker_sees(self, point, 0) &&
          wendi_is_by_wall(self, point, radius)))
        return false;
    const wendi_walk_query* query = &self->plot->query;
    if (!query->prices.areas &&
        wendi_plot_covers(&self->scene->land, self->plot, wendi_xy_of(point), 0))
        return true;
    // The route begins at the nearest way out.
    if (wendi_cell_is_closed(query, wendi_walker_patch(self))) return false;
    wendi_scout scout;
    wendi_send_scout(&scout, self);
    double straight = cost_to(&scout, point, 0);
    if (straight == INFINITY) return false;
    wendi_send_scout(&scout, self);
    double first = cost_to(&scout, present, 0);
    return straight <= 1.02 * cost_to(&scout, point, first);
}

static wendi_xy target_to_the_side(wendi_stepper* self, const slider* at) {
    const wendi_walker* walker = self->walker;
    // Once it draws level, the way on is out of sight from the side.
    if (wendi_xy_dot(wendi_xy_sub(wendi_xy_of(at->point), walker->position), at->heading) <
        wendi_max_f64(AHEAD_SECONDS / 4 * walker->speed, walker->radius))
        return wendi_xy_of(at->point);
    double most = walker->beyond / 2;
    double side = wendi_max_f64(wendi_min_f64(walker->side, most), -most);
    for (uint32_t i = 0; i < TRIES; i++) {
        wendi_xy target = wendi_xy_step(wendi_xy_of(at->point), wendi_xy_left(at->heading), -side);
        wendi_exact point = {{target.x, target.y, at->point.at[2]}};
        if (can_head_for(self, at->point, point, false)) return target;
        side /= 2;
    }
    return wendi_xy_of(at->point);
}

// A walker that gets nowhere, though no one holds it up, lets the others go first for a while.
static void watch_progress(wendi_stepper* self, float left, float seconds) {
    wendi_walker* walker = self->walker;
    if (walker->flags & WENDI_GIVES_WAY) {
        walker->stalled += seconds;
        walker->least_left = left;
        wendi_set_flag(walker, WENDI_GIVES_WAY, walker->stalled < 0);
    } else if (left < walker->least_left - walker->radius) {
        walker->least_left = left;
        walker->stalled = 0;
        if (walker->setbacks && wendi_random_below(&walker->seed, 32) == 0) walker->setbacks--;
    } else if (walker->flags & WENDI_HELD) {
        walker->least_left = wendi_max_f32(walker->least_left, left);
        walker->stalled += seconds / 16;
    } else {
        walker->stalled += seconds;
    }
    if (walker->stalled < PATIENCE_SECONDS + 4 * walker->radius / walker->speed) return;
    if (walker->setbacks < 16) walker->setbacks++;
    walker->stalled = -(1 + 2 * wendi_random_unit(&walker->seed)) * (float)walker->setbacks;
    wendi_set_flag(walker, WENDI_GIVES_WAY, true);
    self->needs_plan |= !(walker->flags & WENDI_GIVEN_ROUTE) || walker->setbacks > 2;
}

double wendi_look_ahead(const wendi_walker* walker) {
    return wendi_max_f64(AHEAD_SECONDS * walker->speed,
                         4 * wendi_max_f32(walker->radius, walker->clearance));
}

// Returns false, and leaves `at`, if the walker sees neither it nor anything further on.
static bool slide_in_sight(wendi_stepper* self, slider* at) {
    const wendi_walker* walker = self->walker;
    double ahead = wendi_look_ahead(walker);
    wendi_xy offset = wendi_xy_sub(wendi_xy_of(at->point), walker->position);
    double distance = wendi_xy_length(offset), before = wendi_xy_dot(offset, at->heading);
    // One that is beside the route, or past the point, still makes headway.
    double wanted = distance < ahead + fabsf(walker->side) ? ahead - wendi_max_f64(before, 0) : 0;
    if (wendi_xy_dot(offset, wendi_widen(walker->velocity)) < 0 || wanted == 0)
        wanted = wendi_max_f64(wanted, ahead / 2 - before);
    else if (walker->side == 0)
        wanted = ahead - distance;
    for (uint32_t i = 0; i < TRIES && wanted > walker->radius / 4 && !at->has_stopped; i++) {
        slider next = slide(self->chunks, at->place, wanted);
        if (can_head_for(self, at->point, next.point, true)) {
            *at = next;
            return true;
        }
        wanted = next.travelled / 2.5;
    }
    if (distance < LEAST_AHEAD * walker->radius) {
        *at = slide(self->chunks, at->place, walker->radius);
        return true;
    }
    // Where a caller's route touches a corner, the point is out of sight until the walker is round.
    if (walker->flags & WENDI_GIVEN_ROUTE && distance < 2 * LEAST_AHEAD * walker->radius)
        return true;
    return wendi_walker_sees(self, at->point, 0);
}

// Soon enough that it does not reach the point first. Each walker has a beat of its own.
static float time_to_next_look(const wendi_stepper* self, double distance) {
    double beat = LOOK_SECONDS * (0.75 + 0.0625 * (self->slot * 5 % 8));
    return (float)wendi_max_f64(wendi_min_f64(beat, 0.4 * distance / self->walker->speed),
                                self->scene->seconds);
}

WENDI_HOT void wendi_look_along_route(wendi_stepper* self) {
    wendi_walker* walker = self->walker;
    slider at = slide(self->chunks, walker->place, 0);
    bool is_lost = !slide_in_sight(self, &at);
    walker->place = at.place;
    walker->beyond = wendi_max_f32(walker->beyond - (float)at.travelled, 0);
    bool is_at_end = at.has_stopped && wendi_route_next(self->chunks, at.place.point) == WENDI_NONE;
    if (is_at_end) walker->beyond = 0;
    wendi_xy target = wendi_xy_of(at.point);
    float left = walker->beyond + (float)wendi_xy_distance(target, walker->position);
    if (is_lost) {
        self->needs_plan |= (walker->flags & WENDI_LOST) != 0;
        target = wendi_widen(walker->lookout);
    } else {
        walker->lookout = wendi_narrow(walker->position);
        if (walker->side != 0 && !at.has_stopped) target = target_to_the_side(self, &at);
    }
    walker->target = wendi_narrow(target);
    wendi_set_flag(walker, WENDI_LOST, is_lost);
    wendi_set_flag(walker, WENDI_AT_LINK, at.has_stopped && !is_at_end);
    wendi_set_flag(walker, WENDI_NEAR_STOP,
                   !is_lost && (at.has_stopped || walker->beyond < walker->goal_radius));
    walker->next_look = is_lost
                            ? (float)LOOK_SECONDS
                            : time_to_next_look(self, wendi_xy_distance(target, walker->position));
    watch_progress(self, left, wendi_max_f32(walker->next_look, (float)self->scene->seconds));
}

// Abreast in rows of three where that fits, and else in file.
static wendi_xy place_in_group(wendi_stepper* self, wendi_exact leader) {
    const wendi_walker* walker = self->walker;
    double spacing = GROUP_SPACING * walker->radius;
    wendi_xy lead = wendi_widen(walker->lead_velocity);
    if (wendi_xy_length(lead) > 0.1 * walker->speed) {
        static const double columns[3] = {0, -1, 1};
        wendi_xy heading = wendi_xy_unit(lead);
        uint32_t row = walker->member / 3U;
        wendi_xy offset =
            wendi_xy_step(wendi_xy_scale(heading, -spacing * (1.3 * row + 0.2)),
                          wendi_xy_left(heading), spacing * columns[walker->member % 3]);
        wendi_xy soon = wendi_xy_step(wendi_xy_step(wendi_xy_of(leader), offset, 1), lead, 0.7);
        if (wendi_walker_sees(self, (wendi_exact){{soon.x, soon.y, leader.at[2]}},
                              0.9 * walker->radius))
            return offset;
    }
    return wendi_xy_capped(wendi_xy_sub(walker->position, wendi_xy_of(leader)),
                           spacing * sqrt(walker->member + 0.5));
}

void wendi_look_for_leader(wendi_stepper* self) {
    wendi_walker* walker = self->walker;
    wendi_exact leader = wendi_exact_of_floats(walker->goal);
    double distance = wendi_xy_distance(wendi_xy_of(leader), walker->position);
    walker->next_look = (float)LOOK_SECONDS;
    if (distance < GROUP_SIGHT * walker->radius &&
        wendi_walker_sees(self, leader, 0.5 * walker->radius)) {
        walker->activity = WEND_WALKER_IN_GROUP;
        walker->status = WEND_OK;
        walker->target = wendi_narrow(place_in_group(self, leader));
        wendi_set_flag(walker, WENDI_NEAR_STOP | WENDI_GIVES_WAY | WENDI_LOST, false);
        return;
    }
    if (walker->activity == WEND_WALKER_IN_GROUP) {
        walker->activity = WEND_WALKER_WAITING;
        self->needs_plan = true;
        return;
    }
    // The leader has moved on from where the last plan was for.
    self->needs_plan |= wendi_exact_distance(leader, wendi_exact_of_floats(walker->destination)) >
                            wendi_max_f64(distance / 2, GROUP_SPACING * walker->radius) &&
                        wendi_random_below(&walker->seed, walker->status == WEND_OK ? 1 : 8) == 0;
    if (walker->activity == WEND_WALKER_TRAVELLING) wendi_look_along_route(self);
}
