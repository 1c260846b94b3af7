// Makes the line from one stop of the way to the next.
#include "runtime/walk/costs/weighted.h"
#include "runtime/walk/locate/trail.h"
#include "runtime/walk/search/trace.h"

// Bends that are nearer each other than this are at one corner.
#define ONE_CORNER (5 * WENDI_WALK_SKIN)

static wendi_line_point* line_end(const wendi_weighted* self) {
    return &self->walk->funnel.line[self->walk->funnel.line_count - 1];
}

static uint32_t next_bend(const wendi_weighted* self, uint32_t index) {
    while (index + 1 < self->count && self->points[index].bend == WENDI_NO_BEND) index++;
    return index;
}

// A little off the border or the corner, so that rounding leaves the line on the cheaper floor.
static wendi_xy place_stop(const wendi_weighted* self, uint32_t index, wendi_xy before) {
    const wendi_waypoint* point = &self->points[index];
    wendi_xy at = wendi_waypoint_at(point);
    wendi_xy leftward =
        wendi_xy_unit(wendi_xy_sub(wendi_waypoint_end(point, 1), wendi_waypoint_end(point, 0)));
    if (point->bend == WENDI_BORDER_STOP) {
        // From just behind a portal's end, a leg could cut a closed corner.
        double inward = (point->fraction == 0) - (point->fraction == 1);
        double room = wendi_xy_distance(wendi_waypoint_end(point, 0), wendi_waypoint_end(point, 1));
        at = wendi_xy_step(at, leftward, inward * wendi_min_f64(WENDI_WALK_SKIN, room / 2));
        return wendi_xy_step(at, wendi_xy_left(leftward),
                             point->price.rate < point[1].price.rate ? WENDI_WALK_SKIN / 2
                                                                     : -WENDI_WALK_SKIN / 2);
    }
    if (point->bend != WENDI_CORNER_STOP) return at;
    double hand = point->fraction == 0 ? 1 : -1;
    wendi_xy corner = wendi_xy_step(at, leftward, -hand * WENDI_WALK_SKIN);
    wendi_xy after = wendi_waypoint_at(&self->points[next_bend(self, index + 1)]);
    wendi_xy in = wendi_xy_unit(wendi_xy_sub(corner, before)),
             out = wendi_xy_unit(wendi_xy_sub(after, corner));
    wendi_xy outward =
        wendi_xy_step(wendi_xy_sub(in, out), wendi_xy_left(wendi_xy_step(in, out, 1)), hand);
    return wendi_xy_step(corner, wendi_xy_unit(outward), 2 * WENDI_WALK_SKIN);
}

// The next bend, where several at one corner count as the last of them.
static uint32_t next_corner(const wendi_weighted* self, uint32_t index) {
    index = next_bend(self, index);
    while (self->points[index].bend == WENDI_CORNER_STOP) {
        uint32_t next = next_bend(self, index + 1);
        if (self->points[next].bend != WENDI_CORNER_STOP ||
            wendi_xy_distance(wendi_waypoint_at(&self->points[index]),
                              wendi_waypoint_at(&self->points[next])) > ONE_CORNER)
            break;
        index = next;
    }
    return index;
}

static bool is_clear(wendi_weighted* self, wendi_probe* probe) {
    bool is_free = wendi_probe_is_clear(probe);
    self->walk->work.spent +=
        WENDI_PROBE_CYCLES + (uint64_t)probe->steps * WENDI_PROBE_TRIANGLE_CYCLES;
    return is_free;
}

static wendi_probe probe_to(const wendi_weighted* self, wendi_xy to) {
    const wendi_walk_query* query = &self->walk->query;
    wendi_probe probe = wendi_probe_along(query, line_end(self), to);
    probe.radius = query->radius + WENDI_WALK_SKIN / 4;
    return probe;
}

// Whether a straight way has ended at a stop, and not on a storey above or below it.
static bool ends_at(const wendi_weighted* self, const wendi_area_ray* way, uint32_t index) {
    const wendi_walk_query* query = &self->walk->query;
    const wendi_waypoint* point = &self->points[index];
    if (way->patch == point->patch || (index + 1 < self->count && way->patch == point[1].patch))
        return true;
    wendi_area_ray rest = {wendi_waypoint_at(point), way->to, .patch = point->patch};
    wendi_cross_areas(query->prices.areas, &query->filter, 0, INFINITY, &rest);
    return rest.patch == way->patch;
}

// The search may have passed a corner on the wrong hand, or a border may need no bend. Returns the
// last stop from `index` on that a straight, clear line reaches at no more cost than the way.
static uint32_t skip_stops(wendi_weighted* self, uint32_t index, uint32_t patch) {
    const wendi_walk_query* query = &self->walk->query;
    wendi_xy from = wendi_line_at(line_end(self)), at = place_stop(self, index, from);
    double cost = wendi_step_cost(self->points[index].price, wendi_xy_sub(at, from));
    while (self->points[index].bend != WENDI_EXACT_STOP) {
        uint32_t next = next_corner(self, index + 1);
        wendi_area_ray way = {from, place_stop(self, next, from), .patch = patch};
        if (self->points[next].bend == WENDI_WALL_BEND) break;
        wendi_price price = self->points[next].price;
        cost += wendi_step_cost(price, wendi_xy_sub(way.to, at));
        double most = wendi_max_f64(self->leg_rate, price.rate);
        bool is_cheap =
            wendi_cross_areas(query->prices.areas, &query->filter, 0, (float)most, &way);
        self->walk->work.spent += WENDI_STOP_CYCLES + (uint64_t)way.steps * WENDI_PATCH_CYCLES;
        wendi_probe probe = probe_to(self, way.to);
        if (!is_cheap || way.cost > cost * 1.0001 || !ends_at(self, &way, next) ||
            !is_clear(self, &probe))
            break;
        self->leg_rate = most + fabsf(price.upflow[0]) + fabsf(price.upflow[1]);
        cost = way.cost;
        at = way.to;
        index = next;
    }
    return index;
}

static void note_price(wendi_weighted* self, wendi_price price) {
    self->leg_rate =
        wendi_max_f64(self->leg_rate, price.rate + fabsf(price.upflow[0]) + fabsf(price.upflow[1]));
}

// Lists the sides as far as a point, if the walker passes them.
static bool extend(wendi_weighted* self, wendi_trail* trail, wendi_place* at, wendi_xy to) {
    const wendi_walk_query* query = &self->walk->query;
    trail->steps = 0;
    uint32_t triangle = wendi_cross_navmesh(query->mesh, *at, to, trail);
    self->walk->work.spent +=
        WENDI_JOIN_LINE_CYCLES + (uint64_t)trail->steps * WENDI_JOIN_CROSS_CYCLES;
    if (triangle == WENDI_NONE || trail->width < wendi_least_width(query->radius) - 1) return false;
    *at = (wendi_place){wendi_settle_in(query->mesh, triangle, to), triangle};
    return true;
}

// The channel by the bends from `index` on, to the first stop where the walker fits. A way that is
// not closed may have none, and then gives WEND_PARTIAL.
static wend_status fill_channel(wendi_weighted* self, uint32_t index) {
    wendi_funnel* funnel = &self->walk->funnel;
    const wendi_walk_query* query = &self->walk->query;
    wendi_trail trail = {.sides = funnel->channel, .capacity = funnel->channel_capacity};
    wendi_place at = {probe_to(self, self->from).from, line_end(self)->triangle};
    for (;; index = next_corner(self, index + 1)) {
        bool is_end = index + 1 == self->count;
        note_price(self, self->points[index].price);
        self->cursor = index + 1;
        wendi_xy to = place_stop(self, index, at.point);
        if (is_end && self->is_closed)
            to = wendi_settle_in(query->mesh, self->walk->traced.triangle, to);
        if (!extend(self, &trail, &at, to)) return WEND_NOT_FOUND;
        wendi_probe probe = {query->mesh, at.point,
                             at.point,    wendi_least_clearance(query->radius + 2),
                             at.triangle, .steps = 0};
        if (is_end && self->is_closed) break;
        if (self->points[index].bend != WENDI_WALL_BEND && is_clear(self, &probe)) break;
        if (is_end) return WEND_PARTIAL;
    }
    funnel->channel_count = trail.count;
    wendi_note_corners(funnel, query->mesh);
    funnel->end = at.point;
    return WEND_OK;
}

static wend_status take_link(wendi_weighted* self) {
    wendi_funnel* funnel = &self->walk->funnel;
    const wendi_link* link = &self->walk->query.mesh->links[self->link];
    line_end(self)->link = self->link;
    funnel->line[funnel->line_count++] =
        (wendi_line_point){link->ends[1][0], link->ends[1][1], link->triangles[1], WENDI_NONE};
    self->walk->traced = wendi_link_cell(self->walk, self->link, 1);
    wendi_restart_waypoints(self);
    return WEND_OK;
}

static bool has_more(const wendi_weighted* self) {
    const wendi_walk_search* walk = self->walk;
    return walk->steps.next < walk->steps.capacity || self->link != WENDI_NONE ||
           (!self->is_closed && !walk->is_partial);
}

static bool is_over(const wendi_weighted* self) {
    return self->cursor == self->count && !has_more(self);
}

wend_status wendi_next_leg(wendi_weighted* self, uint32_t patch, bool* is_straight, bool* is_last) {
    wendi_walk_search* walk = self->walk;
    *is_straight = true;
    *is_last = false;
    self->leg_first = self->cursor;
    self->leg_rate = 0;
    if (self->cursor == self->count && self->link != WENDI_NONE) return take_link(self);
    // The last of the waypoints that fit were placed with no eye to what follows them.
    if (has_more(self) && !self->is_closed && self->cursor > self->count / 2) {
        wendi_restart_waypoints(self);
        return WEND_OK;
    }
    *is_last = is_over(self);
    if (*is_last) return WEND_OK;
    uint32_t index = next_corner(self, self->cursor);
    walk->work.spent += WENDI_STOP_CYCLES;
    if (self->points[index].bend != WENDI_WALL_BEND && walk->query.options.clearance == 0) {
        note_price(self, self->points[index].price);
        index = skip_stops(self, index, patch);
        wendi_probe probe = probe_to(self, place_stop(self, index, wendi_line_at(line_end(self))));
        if (is_clear(self, &probe)) {
            walk->funnel.line[walk->funnel.line_count++] = (wendi_line_point){
                (float)probe.to.x, (float)probe.to.y, probe.triangle, WENDI_NONE};
            self->cursor = index + 1;
            *is_last = is_over(self);
            return WEND_OK;
        }
    }
    wend_status status = fill_channel(self, index);
    *is_straight = status != WEND_OK;
    *is_last = is_over(self);
    if (status != WEND_PARTIAL) return status;
    // The walker fits at none of the bends that are left, but may between them.
    if (wendi_remake_leg(self)) {
        *is_last = false;
        return WEND_OK;
    }
    return *is_last ? WEND_OK : WEND_NOT_FOUND;
}

bool wendi_remake_leg(wendi_weighted* self) {
    bool is_new = false;
    for (uint32_t i = self->leg_first; i < self->cursor; i++) {
        is_new |= self->points[i].bend != WENDI_EXACT_STOP;
        self->points[i].bend = WENDI_EXACT_STOP;
    }
    self->cursor = self->leg_first;
    return is_new;
}
