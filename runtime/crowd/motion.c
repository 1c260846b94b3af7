// One step of one walker.
#include "runtime/crowd/scout.h"

#define EASING_SECONDS 0.15
// In lattice units a second: easing would never quite end.
#define STILL 1.0
// How near a link's start a walker comes before it takes the link, in radii.
#define LINK_REACH 0.5

WENDI_HOT void wendi_stepper_init(wendi_stepper* self, const wendi_scene* scene,
                                  const wendi_plot* plot, wendi_walker* walker,
                                  const wendi_chunk* chunks, uint32_t slot) {
    self->scene = scene;
    self->plot = plot;
    self->walker = walker;
    self->chunks = chunks;
    self->slot = slot;
    self->needs_plan = self->is_barred = self->has_walls = false;
    self->mesh = NULL;
    self->wall_count = self->neighbour_count = self->triangle = self->patch = 0;
    self->known = self->horizon = INFINITY;
    double speed = wendi_xy_length(wendi_widen(walker->velocity));
    double change = walker->acceleration * scene->seconds;
    self->top_speed = wendi_max_f64(wendi_min_f64(speed + change, walker->speed), speed - change);
    self->lead_seconds = scene->seconds + self->top_speed / (2 * walker->acceleration);
    double liked = walker->flags & WENDI_WIDE_BERTH ? walker->clearance : walker->radius;
    self->reach = walker->radius + WENDI_WALKER_SKIN +
                  wendi_max_f64(self->top_speed * self->lead_seconds, liked);
}

WENDI_HOT void wendi_show_walker(const wendi_walker* walker, wendi_body* body) {
    body->position = wendi_narrow(walker->position);
    body->velocity = walker->velocity;
    body->height = walker->height;
    body->radius = walker->radius;
    body->stop_seconds =
        (float)wendi_xy_length(wendi_widen(walker->velocity)) / (2 * walker->acceleration);
}

static void end_route(wendi_stepper* self) {
    wendi_walker* walker = self->walker;
    bool is_there = walker->status == WEND_OK && walker->flags & WEND_WALKER_HAS_GOAL;
    walker->activity = is_there ? WEND_WALKER_ARRIVED : WEND_WALKER_WAITING;
    // Another partial route is worth asking for only if this one led somewhere.
    self->needs_plan |=
        !is_there && walker->status != WEND_NOT_LOADED && walker->status != WEND_PENDING &&
        (walker->status != WEND_PARTIAL || walker->route_length > 4 * walker->goal_radius);
}

static void reach_stop(wendi_stepper* self, double distance) {
    wendi_walker* walker = self->walker;
    if (walker->flags & WENDI_AT_LINK) {
        if (distance <= LINK_REACH * walker->radius && !wendi_enter_link(self))
            self->needs_plan = true;
    } else if (walker->flags & WEND_WALKER_WANDERS) {
        self->needs_plan = true;
    } else if (walker->status == WEND_PENDING) { // at a dock
        if (distance + walker->beyond <= LINK_REACH * walker->radius) end_route(self);
    } else if (distance + walker->beyond <=
               (walker->status == WEND_OK ? walker->goal_radius : walker->radius)) {
        end_route(self);
    }
}

static bool heads_for_missing_tile(const wendi_stepper* self) {
    const wendi_walker* walker = self->walker;
    wendi_xy target = wendi_widen(walker->target);
    return self->scene->land.world && walker->activity == WEND_WALKER_TRAVELLING &&
           !(walker->flags & WENDI_LOST) && !wendi_parcel_holds(&self->plot->parcel, target, 0) &&
           wendi_lacks_tile(self->scene, wendi_cell_on_land(&self->scene->land, target));
}

// Returns the distance that is left.
static double look_round(wendi_stepper* self) {
    wendi_walker* walker = self->walker;
    if (walker->room < self->reach) wendi_find_walls(self);
    walker->next_look -= (float)self->scene->seconds;
    self->is_barred = heads_for_missing_tile(self);
    if (walker->next_look < 1e-3F && !self->is_barred) {
        if (walker->flags & WENDI_FOLLOWS)
            wendi_look_for_leader(self);
        else if (walker->activity == WEND_WALKER_TRAVELLING)
            wendi_look_along_route(self);
        self->is_barred = heads_for_missing_tile(self);
    }
    self->needs_plan |= self->is_barred && walker->flags & WEND_WALKER_WANDERS;
    if (walker->activity != WEND_WALKER_TRAVELLING || self->is_barred) return 0;
    double distance = wendi_xy_distance(wendi_widen(walker->target), walker->position);
    if ((walker->flags & (WENDI_NEAR_STOP | WENDI_TRAPPED)) == WENDI_NEAR_STOP)
        reach_stop(self, distance);
    return distance + walker->beyond;
}

static float own_rank(const wendi_walker* walker, double left) {
    if (walker->activity == WEND_WALKER_IN_GROUP) return walker->lead_rank;
    if (walker->activity != WEND_WALKER_TRAVELLING) return WENDI_RANK_IDLE;
    if (walker->flags & WENDI_GIVES_WAY) return WENDI_RANK_GIVING_WAY;
    // A wanderer's goal is no reason to go first.
    return (float)left + (walker->flags & WEND_WALKER_WANDERS ? 1000 * walker->radius : 0);
}

static uint32_t add_wall_limits(const wendi_stepper* self, wendi_limit* limits) {
    for (uint32_t i = 0; i < self->wall_count; i++) {
        double gap = self->walls[i].distance - self->walker->radius - WENDI_WALKER_SKIN;
        limits[i] =
            (wendi_limit){self->walls[i].normal, -wendi_max_f64(gap, 0) / self->lead_seconds};
    }
    return self->wall_count;
}

// Along the reserve. If that may have been built over, the walls come before the acceleration
// limit.
static wendi_xy brake(const wendi_stepper* self, wendi_xy present, double change) {
    wendi_xy velocity = wendi_xy_sub(present, wendi_xy_capped(present, change));
    const wendi_walker* walker = self->walker;
    if (!(walker->flags & WENDI_UNSURE) || (self->wall_count == 0 && self->reach <= self->horizon))
        return velocity;
    wendi_scout scout;
    wendi_send_scout(&scout, self);
    wendi_advance_scout(&scout, wendi_xy_step(walker->position, velocity, self->scene->seconds),
                        walker->radius + 0.9 * WENDI_WALKER_SKIN, false);
    return wendi_xy_scale(wendi_xy_sub(scout.at, walker->position), 1 / self->scene->seconds);
}

// A fast walker's reserve may reach past the walls that its plot has, so that is tried itself.
static wendi_xy keep_clear_ahead(const wendi_stepper* self, wendi_xy velocity) {
    const wendi_walker* walker = self->walker;
    double stride = wendi_xy_length(velocity) * self->lead_seconds;
    if (stride == 0 || stride + walker->radius + WENDI_WALKER_SKIN <= self->horizon)
        return velocity;
    wendi_scout scout;
    wendi_send_scout(&scout, self);
    if (!wendi_advance_scout(&scout, wendi_xy_step(walker->position, velocity, self->lead_seconds),
                             walker->radius + 0.9 * WENDI_WALKER_SKIN, !scout.is_trapped))
        return velocity;
    return wendi_xy_capped(velocity,
                           wendi_xy_distance(scout.at, walker->position) / self->lead_seconds);
}

// The limit that the closed floor in a velocity's way sets, if there is any.
static bool meets_closed(const wendi_stepper* self, uint32_t patch, wendi_xy velocity,
                         wendi_limit* limit) {
    const wendi_walk_query* query = &self->plot->query;
    wendi_xy at = wendi_into_plot(self->plot, self->walker->position);
    wendi_side border;
    velocity = wendi_xy_capped(velocity, self->horizon / self->lead_seconds);
    wendi_stop_before_closed(query, patch, at, wendi_xy_step(at, velocity, self->lead_seconds),
                             &border);
    if (border == WENDI_NONE) return false;
    wendi_xy a = wendi_side_start(&query->prices.areas->mesh, border),
             b = wendi_side_end(&query->prices.areas->mesh, border);
    wendi_xy normal = wendi_xy_unit(wendi_xy_left(wendi_xy_sub(b, a)));
    double gap = wendi_xy_dot(normal, wendi_xy_sub(at, a));
    *limit =
        (wendi_limit){normal, -wendi_max_f64(gap - WENDI_WALKER_SKIN, -1) / self->lead_seconds};
    return true;
}

// False if no velocity keeps the limits, and the walker's centre off closed floor.
static bool keep_limits(wendi_stepper* self, wendi_limit* limits, uint32_t count, double change,
                        wendi_xy* velocity) {
    const wendi_walk_query* query = &self->plot->query;
    wendi_xy present = wendi_widen(self->walker->velocity), wish = *velocity;
    if (!wendi_keep_limits(limits, count, present, change, velocity)) return false;
    if (!query->prices.has_closed) return true;
    uint32_t patch = wendi_walker_patch(self);
    for (uint32_t end = count + WENDI_MAX_BORDERS;
         meets_closed(self, patch, *velocity, &limits[count]);) {
        *velocity = wish;
        if (++count == end || !wendi_keep_limits(limits, count, present, change, velocity))
            return false;
    }
    return true;
}

static wendi_xy choose_velocity(wendi_stepper* self, wendi_xy intent, wendi_limit* limits,
                                uint32_t count) {
    wendi_walker* walker = self->walker;
    double seconds = self->scene->seconds, change = walker->acceleration * seconds;
    wendi_xy present = wendi_widen(walker->velocity);
    wendi_xy velocity = wendi_xy_lerp(present, intent, seconds / (seconds + EASING_SECONDS));
    if (wendi_xy_square(present, intent) < STILL * STILL) velocity = intent;
    count += add_wall_limits(self, limits + count);
    if (!keep_limits(self, limits, count, change, &velocity)) return brake(self, present, change);
    // Every limit allows standing still, so it allows any lower speed too.
    double known = wendi_max_f64(self->known - walker->radius - WENDI_WALKER_SKIN, 0);
    velocity =
        wendi_xy_capped(velocity, wendi_min_f64(self->top_speed, known / self->lead_seconds));
    if (self->reach > self->horizon) velocity = keep_clear_ahead(self, velocity);
    if (wendi_xy_square(velocity, present) > change * change * 1.001)
        return brake(self, present, change);
    wendi_set_flag(walker, WENDI_UNSURE, false);
    return velocity;
}

static void step_past_apron(const wendi_stepper* self, wendi_xy to) {
    wendi_scout scout;
    wendi_send_scout(&scout, self);
    wendi_scout_floor(&scout, to, NULL, NULL);
    self->walker->height = (float)scout.footing.point.at[2];
    wendi_set_flag(self->walker, WENDI_UNFOOTED, true);
}

static void advance(const wendi_stepper* self, wendi_xy velocity) {
    wendi_walker* walker = self->walker;
    walker->velocity = wendi_narrow(velocity);
    if (walker->flags & WEND_WALKER_HOST_MOVES) return;
    wendi_xy step = wendi_xy_scale(velocity, self->scene->seconds);
    wendi_xy to = wendi_xy_step(walker->position, step, 1);
    double length = wendi_xy_length(step);
    if (!wendi_plot_covers(&self->scene->land, self->plot, to, 0)) {
        step_past_apron(self, to);
    } else if (!(walker->flags & WENDI_ON_PLAIN) && length > 0) {
        wendi_footing footing =
            wendi_follow_floor(self->plot->query.ground, wendi_walker_footing(self->plot, walker),
                               wendi_into_plot(self->plot, to), NULL, NULL);
        walker->height = (float)footing.point.at[2];
        walker->floor_triangle = footing.triangle;
    }
    walker->position = to;
    walker->room = walker->flags & WENDI_TRAPPED ? 0 : walker->room - (float)length;
}

// Where an obstacle or the game has left it too near a wall.
static wendi_xy back_off_walls(const wendi_stepper* self, wendi_xy wish) {
    for (uint32_t i = 0; i < self->wall_count; i++) {
        double depth = self->walker->radius - self->walls[i].distance;
        if (depth > 0)
            wish = wendi_xy_step(wish, self->walls[i].normal,
                                 (depth + 0.1 * self->walker->radius) * 4);
    }
    return wish;
}

// Whether it stands still, with nothing near that could make it move.
static bool is_at_rest(const wendi_stepper* self) {
    const wendi_walker* walker = self->walker;
    bool stands =
        walker->activity == WEND_WALKER_WAITING || walker->activity >= WEND_WALKER_ARRIVED;
    return stands && walker->velocity.x == 0 && walker->velocity.y == 0 &&
           walker->room >= walker->radius && self->neighbour_count == 0 &&
           self->scene->threat_count == 0 && !self->plot->query.obstacles &&
           !self->plot->query.prices.has_closed && !(walker->flags & (WENDI_FOLLOWS | WENDI_LEADS));
}

static void hold_still(wendi_walker* walker, wendi_body* body) {
    walker->velocity = (wendi_pair){0, 0};
    wendi_set_flag(walker, WENDI_LEADS, false);
    *body = (wendi_body){.rank = WENDI_RANK_IDLE, .slot = body->slot, .sight = body->sight};
    wendi_show_walker(walker, body);
}

WENDI_HOT void wendi_step_walker(wendi_stepper* self, wendi_body* body) {
    wendi_walker* walker = self->walker;
    if (!self->plot && walker->activity != WEND_WALKER_ON_LINK) {
        hold_still(walker, body);
        return;
    }
    if (is_at_rest(self)) return;
    double left = walker->activity == WEND_WALKER_ON_LINK ? 0 : look_round(self);
    if (walker->activity == WEND_WALKER_ON_LINK) {
        wendi_cross_link(self);
        body->intent = walker->velocity;
        body->rank = 0;
        body->pushes = 1;
    } else {
        wendi_limit limits[WENDI_MAX_BORDERS + 2 * WENDI_MAX_NEIGHBOURS + WENDI_MAX_WALLS];
        wendi_xy wish = self->is_barred ? (wendi_xy){0, 0} : wendi_wished_velocity(self, left);
        body->rank = self->is_barred ? WENDI_RANK_IDLE : own_rank(walker, left);
        body->pushes = 0;
        double steps = body->rank < WENDI_RANK_GIVING_WAY
                           ? WENDI_HEADING_STEPS / (wendi_xy_length(wish) + 1)
                           : 0;
        body->heading[0] = (int16_t)(wish.x * steps);
        body->heading[1] = (int16_t)(wish.y * steps);
        if (self->neighbour_count)
            wish = wendi_xy_step(wish, wendi_avoid_neighbours(self, wish), 1);
        if (self->scene->threat_count && wendi_avoid_threats(self, &wish)) {
            body->rank = 0;
            body->pushes = 1;
        }
        body->intent = wendi_narrow(wendi_xy_capped(back_off_walls(self, wish), walker->speed));
        wendi_set_flag(walker, WENDI_HELD, false);
        uint32_t count = self->neighbour_count ? wendi_give_way(self, body, limits) : 0;
        advance(self, choose_velocity(self, wendi_widen(body->intent), limits, count));
    }
    wendi_set_flag(walker, WENDI_LEADS, false);
    wendi_show_walker(walker, body);
}
