// One walker with no crowd, on a route that stays the caller's.
#include "platform/error.h"
#include "runtime/crowd/walker.h"
#include "runtime/search/result.h"
#include "runtime/walk/locate/follow_floor.h"

// A walker that has come no nearer the end for this long is not going to.
#define STUCK_SECONDS 10.0
// Of its radius. A walker that is wedged can creep on by less for ever.
#define LEAST_HEADWAY 0.0625
// Of its speed.
#define STANDING_SHARE 0.1

enum { WINDOW_CHUNKS = 8, MOST_HAZARDS = 32 };

typedef struct loner {
    wendi_scene scene;
    wendi_threat threats[MOST_HAZARDS];
    wendi_walker walker;
    const wend_path* route;
    uint32_t point; // of the route, where the window begins
    float along;
    wendi_chunk window[WINDOW_CHUNKS];
} loner;

static wend_status begin(loner* self, const wend_level* level, const wend_path* route,
                         const wend_walker_def* def, const wend_crowd_step* step) {
    wend_crowd_step known;
    wend_walker_def limits;
    if (!step || !wendi_read_sized(&known, sizeof known, step)) return WEND_BAD_ARGUMENT;
    WENDI_TRY(wendi_scene_init(&self->scene, level, &known, self->threats, MOST_HAZARDS, NULL));
    if (!wendi_route_is_sound(self->scene.query.ground, route)) return WEND_BAD_ARGUMENT;
    self->route = route;
    self->point = 0;
    self->along = 0;
    self->walker = (wendi_walker){.flags = WEND_WALKER_HAS_GOAL | WENDI_GIVEN_ROUTE};
    WENDI_TRY(wendi_read_walker(self->scene.query.ground, wendi_metre_in(level->unit_metres), def,
                                &limits, &self->walker, NULL));
    wendi_traits traits;
    WENDI_TRY(wendi_read_traits(level, &limits, &traits, NULL));
    if (limits.filter || traits.ground != self->scene.query.ground)
        wendi_fit_scene(&self->scene, level, &traits);
    return WEND_OK;
}

static bool drop_at(loner* self, wend_vec3 position, double radius) {
    const wendi_ground* ground = self->scene.query.ground;
    float snap = (float)(4 * self->walker.radius * ground->lattice.unit);
    return wendi_drop_walker(ground, &self->walker, position, radius, snap);
}

// Takes the next few points of the route as the walker's whole one.
static void open_window(loner* self) {
    const wend_path* route = self->route;
    wend_path rest = {.points = route->points + self->point,
                      .point_count = route->point_count - self->point,
                      .details = route->details ? route->details + self->point : NULL};
    wendi_route_pool pool = wendi_route_pool_over(self->window, WINDOW_CHUNKS);
    wendi_stored_route stored =
        wendi_route_store(&pool, self->scene.query.ground, &rest, 0, WINDOW_CHUNKS);
    wendi_walker* walker = &self->walker;
    walker->activity = WEND_WALKER_WAITING;
    wendi_begin_route(walker, self->window, stored);
    walker->status = stored.is_whole ? WEND_OK : WEND_OUT_OF_POINTS;
    walker->place.along = self->along;
    walker->beyond -= self->along;
    walker->lookout = wendi_narrow(walker->position);
}

// Draws the attraction point back toward where the walker last saw it, but never over a link.
static void draw_back(loner* self, double distance) {
    const wendi_ground* ground = self->scene.query.ground;
    const wend_path* route = self->route;
    double along = self->along - distance;
    for (; along < 0 && self->point > 0; self->point--) {
        if (route->details && route->details[self->point - 1].link) break;
        along +=
            wendi_xy_distance(wendi_xy_of(wendi_to_ground(ground, route->points[self->point - 1])),
                              wendi_xy_of(wendi_to_ground(ground, route->points[self->point])));
    }
    self->along = (float)wendi_max_f64(along, 0);
}

// With no planner to ask, a walker that has strayed finds its way back along the route.
static wend_status review_way(loner* self) {
    wendi_walker* walker = &self->walker;
    bool stands = wendi_xy_length(wendi_widen(walker->velocity)) < STANDING_SHARE * walker->speed;
    if (walker->activity != WEND_WALKER_TRAVELLING || !(stands || walker->flags & WENDI_LOST))
        return WEND_PENDING;
    wendi_stepper stepper;
    wendi_stepper_init(&stepper, &self->scene, walker, self->window, 0);
    wendi_exact point = wendi_attraction_point(self->window, walker->place);
    if (wendi_walker_sees(&stepper, point, walker->radius)) return WEND_PENDING;
    draw_back(self, wendi_xy_distance(wendi_xy_of(point), walker->position) / 2);
    return wendi_walker_sees(&stepper, point, 0) ? WEND_PENDING : WEND_BLOCKED;
}

static wend_status take_step(loner* self) {
    wendi_walker* walker = &self->walker;
    if (walker->activity == WEND_WALKER_ON_LINK) {
        wendi_leave_link(self->scene.query.ground, walker);
        walker->velocity = (wendi_pair){0, 0};
        return WEND_PENDING;
    }
    open_window(self);
    wendi_stepper stepper;
    wendi_body body;
    wendi_stepper_init(&stepper, &self->scene, walker, self->window, 0);
    wendi_step_walker(&stepper, &body);
    self->scene.now += self->scene.seconds;
    self->point += (walker->place.point >> 3) * WENDI_CHUNK_POINTS + (walker->place.point & 7);
    self->along = walker->place.along;
    if (walker->activity == WEND_WALKER_ARRIVED) return WEND_OK;
    bool has_no_link = walker->flags & WENDI_AT_LINK && stepper.needs_plan;
    return has_no_link ? WEND_BLOCKED : review_way(self);
}

wend_status wend_walk_steer(const wend_level* level, const wend_path* route,
                            const wend_walker_def* def, const wend_crowd_step* step,
                            wend_steering* steering) {
    loner self;
    wend_steering state;
    WENDI_TRY(begin(&self, level, route, def, step));
    const wendi_ground* ground = self.scene.query.ground;
    if (!steering || !wendi_read_sized(&state, sizeof state, steering) ||
        state.point >= route->point_count || !(state.along >= 0 && state.along <= 1e9F) ||
        !(state.seconds >= 0 && state.seconds <= 1e9F) ||
        !(wendi_exact_length(wendi_velocity_on_ground(ground, state.velocity)) < WENDI_FARTHEST))
        return WEND_BAD_ARGUMENT;
    if (self.scene.seconds == 0) return WEND_PENDING;
    if (!drop_at(&self, state.link ? route->points[state.point] : state.position, 0))
        return WEND_BAD_START;
    wend_status status = WEND_PENDING;
    if (!state.link) {
        self.walker.velocity =
            wendi_narrow(wendi_xy_of(wendi_velocity_on_ground(ground, state.velocity)));
        self.point = state.point;
        self.along = (float)(state.along / ground->lattice.unit);
        self.scene.now = state.seconds;
        // So that entering a link does not move it.
        wendi_walker before = self.walker;
        status = take_step(&self);
        if (self.walker.activity == WEND_WALKER_ON_LINK) {
            self.walker.position = before.position;
            self.walker.height = before.height;
        }
        state.point = self.point;
        state.along = (float)(self.along * ground->lattice.unit);
    }
    state.link = self.walker.activity == WEND_WALKER_ON_LINK ? self.walker.link : 0;
    state.position = wendi_walker_position(ground, &self.walker);
    state.velocity = wendi_walker_velocity(ground, &self.walker);
    state.seconds += (float)self.scene.seconds;
    wendi_write_sized(steering, &state, sizeof state);
    return status;
}

typedef struct tracer {
    const wendi_ground* ground;
    wend_path path;
} tracer;

static void put(void* user, wendi_footing footing) {
    tracer* out = user;
    wend_point_detail detail = {.layer = wendi_floor_layer(&out->ground->floor, footing.triangle)};
    wendi_add_point(&out->path, wendi_from_ground(out->ground, footing.point), detail);
}

// The farthest that the attraction point has been, and the nearest that the walker has come to it.
typedef struct headway {
    uint32_t point;
    float along;
    wendi_xy target;
    double gap;
} headway;

static bool gains_on(const loner* self, headway* best) {
    const wendi_walker* walker = &self->walker;
    double least_along = best->along + LEAST_HEADWAY * walker->radius;
    if (self->point > best->point || (self->point == best->point && self->along > least_along))
        *best = (headway){self->point, self->along, wendi_widen(walker->target), INFINITY};
    double gap = wendi_xy_distance(best->target, walker->position);
    if (!(gap < best->gap - walker->radius)) return false;
    best->gap = gap;
    return true;
}

static wend_status trace(loner* self, tracer* out, double* length) {
    wendi_walker* walker = &self->walker;
    wend_status status = WEND_PENDING;
    put(out, wendi_walker_footing(walker));
    headway best = {.along = -INFINITY};
    for (double stuck = 0; status != WEND_OK;) {
        wendi_footing from = wendi_walker_footing(walker);
        status = take_step(self);
        if (walker->activity == WEND_WALKER_ON_LINK) {
            if (out->path.details && out->path.point_count <= out->path.point_capacity)
                out->path.details[out->path.point_count - 1].link = walker->link;
            take_step(self);
        } else {
            wendi_follow_floor(out->ground, from, walker->position, put, out);
        }
        put(out, wendi_walker_footing(walker));
        *length += wendi_xy_distance(wendi_xy_of(from.point), walker->position);
        stuck = gains_on(self, &best) ? 0 : stuck + self->scene.seconds;
        if (stuck > STUCK_SECONDS + 16 * walker->radius / walker->speed) return WEND_BLOCKED;
    }
    return WEND_OK;
}

wend_status wend_walk_smooth_path(const wend_level* level, const wend_path* route,
                                  const wend_walker_def* def, const wend_crowd_step* step,
                                  wend_path* smooth) {
    loner self;
    tracer out;
    if (route == smooth || !wendi_open_result(&out.path, smooth)) return WEND_BAD_ARGUMENT;
    WENDI_TRY(begin(&self, level, route, def, step));
    if (self.scene.seconds < 1e-3) return WEND_BAD_ARGUMENT;
    out.ground = self.scene.query.ground;
    wendi_walker* walker = &self.walker;
    if (!drop_at(&self, route->points[0], walker->radius)) return WEND_BAD_START;
    self.scene.threat_count = 0;
    double length = 0;
    WENDI_TRY(trace(&self, &out, &length));
    // It has arrived when it is near, but a path should end where its route does.
    wendi_stepper stepper;
    wendi_exact end = wendi_exact_of_floats(walker->destination);
    wendi_stepper_init(&stepper, &self.scene, walker, NULL, 0);
    wendi_find_walls(&stepper);
    wendi_probe probe = {.mesh = stepper.mesh,
                         .from = walker->position,
                         .to = wendi_xy_of(end),
                         .radius = walker->radius,
                         .triangle = stepper.triangle};
    wendi_probe_advance(&probe);
    put(&out, wendi_follow_floor(out.ground, wendi_walker_footing(walker), probe.to, put, &out));
    length += wendi_xy_distance(probe.from, probe.to);
    bool fits = out.path.point_count <= out.path.point_capacity;
    if (fits) out.path.length = (float)(length * out.ground->lattice.unit);
    wendi_write_sized(smooth, &out.path, sizeof out.path);
    return fits ? WEND_OK : WEND_OUT_OF_POINTS;
}
