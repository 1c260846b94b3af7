// One walker with no crowd, on a route that stays the caller's. It walks one run of that at a time.
#include "platform/error.h"
#include "runtime/crowd/lodging.h"
#include "runtime/crowd/scout.h"
#include "runtime/pieces/runs.h"
#include "runtime/search/result.h"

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
    wendi_lodging lodging;
    const wendi_plot* plot;
    wendi_plot spare;
    wendi_asker asker;
    wendi_route_run run;
    wendi_chart outer; // takes and gives the caller's coordinates
    uint32_t point;    // of the run, where the window begins
    float along;
    wendi_chunk window[WINDOW_CHUNKS];
} loner;

static wend_status find_run(loner* self, const wend_level* level, const wend_path* route,
                            uint32_t point, const wend_walker_def* def,
                            const wend_crowd_step* step) {
    wend_walker_def known;
    self->asker = (wendi_asker){.level = level};
    WENDI_TRY(wendi_level_check(level));
    if (!wendi_holds_route(route) || point >= route->point_count ||
        !wendi_read_sized(&known, sizeof known, def))
        return WEND_BAD_ARGUMENT;
    wend_walk_options options = {.struct_size = sizeof options,
                                 .snap = known.radius > 0 ? known.radius : 0,
                                 .filter = known.filter ? known.filter : step->filter,
                                 .overlay = step->overlay};
    if (wendi_has_pieces(step->overlay))
        WENDI_TRY(wendi_begin_asking(&self->asker, level, false, &options));
    self->run = wendi_run_around(&self->asker, route, point);
    return WEND_OK;
}

// Begins the run that holds a point of the route.
static wend_status begin(loner* self, const wend_level* level, const wend_path* route,
                         uint32_t point, const wend_walker_def* def, const wend_crowd_step* step) {
    wend_crowd_step known;
    wend_walker_def limits;
    if (!step || !wendi_read_sized(&known, sizeof known, step)) return WEND_BAD_ARGUMENT;
    WENDI_TRY(find_run(self, level, route, point, def, &known));
    const wendi_moving_piece* piece = NULL;
    if (self->asker.pieces && self->run.frame != WENDI_MAIN_FRAME) {
        piece = &self->asker.pieces->items[self->run.frame];
        level = piece->level;
        known.overlay = piece->overlay;
    }
    WENDI_TRY(wendi_scene_init(&self->scene, level, &known, self->threats, MOST_HAZARDS, NULL));
    if (piece) wendi_lay_threats(&known, self->scene.land.chart, piece, self->threats);
    self->point = 0;
    self->along = 0;
    self->lodging = (wendi_lodging){0};
    self->walker = (wendi_walker){.flags = WEND_WALKER_HAS_GOAL | WENDI_GIVEN_ROUTE};
    WENDI_TRY(wendi_read_walker(&self->scene.land.chart, wendi_metre_in(level->unit_metres), def,
                                &limits, &self->walker, NULL));
    wendi_traits traits;
    WENDI_TRY(wendi_read_traits(level, &limits, &traits, NULL));
    if (limits.filter || traits.land.height != self->scene.land.height)
        wendi_fit_scene(&self->scene, level, &traits);
    if (self->run.way != WENDI_NONE)
        self->walker.goal_radius = wendi_min_f32(self->walker.goal_radius, self->walker.radius);
    self->outer = self->scene.land.chart;
    self->outer.rigid = piece ? &piece->rigid : NULL;
    return wendi_route_is_sound(&self->outer, &self->run.route) ? WEND_OK : WEND_BAD_ARGUMENT;
}

static wend_status lodge(loner* self) {
    self->plot = wendi_lodge(&self->scene, &self->walker, &self->lodging, &self->spare);
    return self->plot ? WEND_OK : self->lodging.status;
}

static wend_status drop_at(loner* self, wend_vec3 position, double radius) {
    const wendi_land* land = &self->scene.land;
    float snap = wendi_walker_snap(&land->chart, &self->walker, 0);
    position = wendi_point_in(self->outer.rigid, position);
    return wendi_drop_walker(land, &self->walker, &self->lodging, position, radius, snap)
               ? lodge(self)
               : WEND_BAD_START;
}

static void begin_step(loner* self, wendi_stepper* stepper) {
    wendi_stepper_init(stepper, &self->scene, self->plot, &self->walker, self->window, 0);
}

// Takes the next few points of the route as the walker's whole one.
static void open_window(loner* self) {
    const wend_path* route = &self->run.route;
    wend_path rest = {.points = route->points + self->point,
                      .point_count = route->point_count - self->point,
                      .details = route->details ? route->details + self->point : NULL};
    wendi_route_pool pool = wendi_route_pool_over(self->window, WINDOW_CHUNKS);
    wendi_stored_route stored = wendi_route_store(&pool, &self->outer, &rest, 0, WINDOW_CHUNKS);
    wendi_walker* walker = &self->walker;
    walker->activity = WEND_WALKER_WAITING;
    wendi_begin_route(walker, self->window, stored);
    walker->status = stored.is_whole ? WEND_OK : WEND_OUT_OF_POINTS;
    walker->place.along = self->along;
    walker->beyond -= self->along;
    walker->target = wendi_narrow(wendi_xy_of(wendi_attraction_point(self->window, walker->place)));
    walker->lookout = wendi_narrow(walker->position);
}

// Draws the attraction point back toward where the walker last saw it, but never over a link.
static void draw_back(loner* self, double distance) {
    const wendi_chart* chart = &self->outer;
    const wend_path* route = &self->run.route;
    double along = self->along - distance;
    for (; along < 0 && self->point > 0; self->point--) {
        if (route->details && route->details[self->point - 1].link) break;
        along +=
            wendi_xy_distance(wendi_xy_of(wendi_onto_chart(chart, route->points[self->point - 1])),
                              wendi_xy_of(wendi_onto_chart(chart, route->points[self->point])));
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
    begin_step(self, &stepper);
    wendi_exact point = wendi_attraction_point(self->window, walker->place);
    if (wendi_walker_sees(&stepper, point, walker->radius)) return WEND_PENDING;
    draw_back(self, wendi_xy_distance(wendi_xy_of(point), walker->position) / 2);
    return wendi_walker_sees(&stepper, point, 0) ? WEND_PENDING : WEND_BLOCKED;
}

static wend_status take_step(loner* self) {
    wendi_walker* walker = &self->walker;
    if (walker->activity == WEND_WALKER_ON_LINK) {
        wendi_leave_link(self->plot, walker);
        walker->velocity = (wendi_pair){0, 0};
        return WEND_PENDING;
    }
    open_window(self);
    wendi_stepper stepper;
    wendi_body body = {0};
    begin_step(self, &stepper);
    wendi_step_walker(&stepper, &body);
    self->scene.now += self->scene.seconds;
    self->point += (walker->place.point >> 3) * WENDI_CHUNK_POINTS + (walker->place.point & 7);
    self->along = walker->place.along;
    if (walker->activity == WEND_WALKER_ARRIVED) return WEND_OK;
    if (stepper.is_barred) return WEND_NOT_LOADED;
    if (walker->flags & WENDI_AT_LINK && stepper.needs_plan) return WEND_BLOCKED;
    return walker->flags & WENDI_UNFOOTED ? WEND_PENDING : review_way(self);
}

// It stands at the dock as at a link, or waits there.
static wend_status enter_dock(const loner* self, const wend_path* route, wend_steering* state) {
    if (!wendi_leads_on(&self->asker, route, &self->run)) return WEND_BLOCKED;
    state->link = self->asker.pieces->docks[self->run.way / 2].id;
    state->point = self->run.first + self->run.route.point_count;
    state->along = 0;
    return WEND_PENDING;
}

wend_status wend_walk_steer(const wend_level* level, const wend_path* route,
                            const wend_walker_def* def, const wend_crowd_step* step,
                            wend_steering* steering) {
    loner self;
    wend_steering state;
    if (!steering || !wendi_read_sized(&state, sizeof state, steering)) return WEND_BAD_ARGUMENT;
    WENDI_TRY(begin(&self, level, route, state.point, def, step));
    const wendi_chart* chart = &self.outer;
    if (!(state.along >= 0 && state.along <= 1e9F) ||
        !(state.seconds >= 0 && state.seconds <= 1e9F) ||
        !(wendi_exact_length(wendi_velocity_on_chart(chart, state.velocity)) < WENDI_FARTHEST))
        return WEND_BAD_ARGUMENT;
    if (self.scene.seconds == 0) return WEND_PENDING;
    WENDI_TRY(drop_at(&self, state.link ? route->points[state.point] : state.position, 0));
    wend_status status = WEND_PENDING;
    if (!state.link) {
        self.walker.velocity =
            wendi_narrow(wendi_xy_of(wendi_velocity_on_chart(chart, state.velocity)));
        self.point = state.point - self.run.first;
        self.along = (float)(state.along / chart->lattice.unit);
        self.scene.now = state.seconds;
        // So that entering a link does not move it.
        wendi_walker before = self.walker;
        status = take_step(&self);
        if (self.walker.activity == WEND_WALKER_ON_LINK) {
            self.walker.position = before.position;
            self.walker.height = before.height;
        }
        state.point = self.run.first + self.point;
        state.along = (float)(self.along * chart->lattice.unit);
    }
    state.link = self.walker.activity == WEND_WALKER_ON_LINK ? self.walker.link : 0;
    state.position = wendi_walker_position(chart, &self.walker);
    state.velocity = wendi_walker_velocity(chart, &self.walker);
    if (status == WEND_OK && self.run.way != WENDI_NONE) status = enter_dock(&self, route, &state);
    state.seconds += (float)self.scene.seconds;
    wendi_write_sized(steering, &state, sizeof state);
    return status;
}

typedef struct tracer {
    wendi_scout scout; // from where the walker last was
    wend_path path;
    const wendi_rigid* rigid;
    wend_handle piece;
} tracer;

static void put(void* user, wendi_footing footing) {
    tracer* out = user;
    const wendi_ground* ground = out->scout.plot->query.ground;
    wend_point_detail detail = {.layer = wendi_floor_layer(&ground->floor, footing.triangle)};
    wend_path* path = &out->path;
    wendi_add_point(path, wendi_point_out(out->rigid, wendi_from_ground(ground, footing.point)),
                    detail);
    if (path->pieces && path->point_count <= path->point_capacity)
        path->pieces[path->point_count - 1] = out->piece;
}

static void put_link(tracer* out, uint32_t link) {
    if (out->path.details && out->path.point_count <= out->path.point_capacity)
        out->path.details[out->path.point_count - 1].link = link;
}

static wend_status put_walker(loner* self, tracer* out) {
    wend_status status = lodge(self);
    if (status != WEND_OK) return status == WEND_NOT_LOADED ? status : WEND_BLOCKED;
    wendi_stepper stepper;
    begin_step(self, &stepper);
    wendi_send_scout(&out->scout, &stepper);
    put(out, out->scout.footing);
    return WEND_OK;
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
    WENDI_TRY(put_walker(self, out));
    headway best = {.along = -INFINITY};
    for (double stuck = 0; status != WEND_OK;) {
        wendi_xy from = walker->position;
        status = take_step(self);
        if (status == WEND_NOT_LOADED) return status;
        if (walker->activity == WEND_WALKER_ON_LINK) {
            put_link(out, walker->link);
            take_step(self);
        } else {
            wendi_scout_floor(&out->scout, walker->position, put, out);
        }
        WENDI_TRY(put_walker(self, out));
        *length += wendi_xy_distance(from, walker->position);
        stuck = gains_on(self, &best) ? 0 : stuck + self->scene.seconds;
        if (stuck > STUCK_SECONDS + 16 * walker->radius / walker->speed) return WEND_BLOCKED;
    }
    return WEND_OK;
}

// It has arrived when it is near, but a path should end where its route does.
static wend_status finish_track(loner* self, tracer* out, double* length) {
    const wendi_walker* walker = &self->walker;
    wendi_stepper stepper;
    wendi_scout ahead;
    begin_step(self, &stepper);
    wendi_find_walls(&stepper);
    wendi_send_scout(&ahead, &stepper);
    wendi_advance_scout(&ahead, wendi_xy_of(wendi_exact_of_floats(walker->destination)),
                        walker->radius, false);
    if (!wendi_scout_floor(&out->scout, ahead.at, put, out)) return WEND_NOT_LOADED;
    put(out, out->scout.footing);
    *length += wendi_xy_distance(walker->position, ahead.at);
    return WEND_OK;
}

// Adds its length, and that of the dock at its end, in level units.
static wend_status trace_run(loner* self, const wend_path* route, tracer* out, double* length) {
    const wendi_route_run* run = &self->run;
    if (self->scene.seconds < 1e-3) return WEND_BAD_ARGUMENT;
    WENDI_TRY(drop_at(self, run->route.points[0], self->walker.radius));
    self->scene.threat_count = 0;
    out->rigid = self->outer.rigid;
    out->piece = wendi_frame_handle(self->asker.pieces, run->frame);
    double own = 0;
    WENDI_TRY(trace(self, out, &own));
    WENDI_TRY(finish_track(self, out, &own));
    *length += own * self->outer.lattice.unit;
    if (run->way == WENDI_NONE) return WEND_OK;
    if (!wendi_leads_on(&self->asker, route, run)) return WEND_BLOCKED;
    const wendi_dock* dock = &self->asker.pieces->docks[run->way / 2];
    put_link(out, dock->id);
    *length += dock->length;
    return WEND_OK;
}

wend_status wend_walk_smooth_path(const wend_level* level, const wend_path* route,
                                  const wend_walker_def* def, const wend_crowd_step* step,
                                  wend_path* smooth) {
    loner self;
    tracer out;
    if (route == smooth || !wendi_open_result(&out.path, smooth)) return WEND_BAD_ARGUMENT;
    double length = 0;
    uint32_t next = 0;
    do {
        WENDI_TRY(begin(&self, level, route, next, def, step));
        WENDI_TRY(trace_run(&self, route, &out, &length));
        next = self.run.first + self.run.route.point_count;
    } while (next < route->point_count);
    bool fits = out.path.point_count <= out.path.point_capacity;
    if (fits) out.path.length = (float)length;
    wendi_write_sized(smooth, &out.path, sizeof out.path);
    return fits ? WEND_OK : WEND_OUT_OF_POINTS;
}
