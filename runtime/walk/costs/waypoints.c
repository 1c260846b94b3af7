// Finds where the way best crosses each of its portals. Each pass takes the cheapest way through
// four points of every portal, round the points of the pass before.
#include "runtime/walk/costs/lanes.h"
#include "runtime/walk/costs/weighted.h"
#include "runtime/walk/search/trace.h"

enum { LEAST_PASSES = 4, MOST_PASSES = 14 };

// The passes end with one that gains less than this share.
#define LEAST_GAIN 0.0004

void wendi_restart_waypoints(wendi_weighted* self) {
    const wendi_funnel* funnel = &self->walk->funnel;
    self->count -= self->cursor;
    memmove(self->points, self->points + self->cursor, self->count * sizeof *self->points);
    self->from = wendi_line_at(&funnel->line[funnel->line_count - 1]);
    self->phase = WENDI_GATHERING;
    self->cursor = self->pass = 0;
    self->link = WENDI_NONE;
    self->is_closed = false;
}

static void add_waypoint(wendi_weighted* self, wendi_xy right, wendi_xy left, uint32_t walled) {
    const wendi_walk_search* walk = self->walk;
    self->points[self->count++] = (wendi_waypoint){
        .ends = {{(float)right.x, (float)right.y}, {(float)left.x, (float)left.y}},
        .price = wendi_patch_price(walk->cells.areas, &walk->query.filter, walk->traced.patch),
        .patch = walk->traced.patch,
        .walled = (uint8_t)walled};
}

static void add_portal(wendi_weighted* self, uint32_t step) {
    wendi_walk_search* walk = self->walk;
    wendi_exit exits[WENDI_MAX_CELL_EXITS];
    walk->work.spent += WENDI_WAYPOINT_CYCLES;
    if (self->room.triangle != walk->traced.triangle)
        wendi_measure_room(&self->room, walk->query.mesh, walk->traced.triangle);
    for (uint32_t i = wendi_cell_exits(&walk->cells, walk->traced, exits); i-- > 0;) {
        if (exits[i].step != step) continue;
        uint32_t walled = wendi_narrow_portal(&self->room, walk->query.radius, exits[i].ends);
        add_waypoint(self, exits[i].ends[0], exits[i].ends[1], walled);
    }
    wendi_step_to_cell(&walk->cells, &walk->traced, step);
}

static void gather(wendi_weighted* self) {
    wendi_walk_search* walk = self->walk;
    bool has_steps = walk->steps.next < walk->steps.capacity;
    if (self->count < self->capacity && (has_steps || !walk->is_partial)) {
        uint32_t step = has_steps ? wendi_take_step(&walk->steps) : WENDI_LINK_STEP;
        if (step != WENDI_LINK_STEP) {
            add_portal(self, step);
            return;
        }
        if (has_steps) self->link = wendi_take_link(&walk->steps);
        wendi_xy end =
            has_steps ? wendi_link_end(&walk->query.mesh->links[self->link], 0) : walk->goal.point;
        add_waypoint(self, end, end, 0);
        self->is_closed = true;
    }
    self->phase = self->count > 0 ? WENDI_REFINING : WENDI_STEPPING;
    self->total = 0;
    self->last_total = INFINITY;
}

WENDI_INLINE wendi_f4 fractions_of(const wendi_weighted* self, const wendi_waypoint* point) {
    if (self->pass == 0)
        return wendi_first_fractions(wendi_waypoint_end(point, 0), wendi_waypoint_end(point, 1),
                                     self->walk->start.point, self->walk->goal.point);
    wendi_f4 offsets = wendi_f4_set(0, self->pass % 2 ? 0.4F : -0.4F, -1, 1);
    return wendi_f4_clamp(
        wendi_f4_add(wendi_f4_splat(point->fraction), wendi_f4_scale(offsets, point->stride)),
        wendi_f4_splat(0), wendi_f4_splat(1));
}

WENDI_INLINE wendi_lanes lanes_of(const wendi_waypoint* point, wendi_f4 fractions) {
    return wendi_lanes_along(wendi_waypoint_end(point, 0), wendi_waypoint_end(point, 1), fractions);
}

// Goes on with a pass. Costs count from each portal's least, which keeps their precision.
static void go_forward(wendi_weighted* self) {
    wendi_waypoint *point = self->points + self->cursor,
                   *end = self->points + wendi_min_u32(self->cursor + 32, self->count);
    wendi_lanes before = wendi_lanes_at(self->from);
    wendi_f4 costs = wendi_f4_splat(0);
    if (self->cursor > 0) {
        before = lanes_of(point - 1, fractions_of(self, point - 1));
        costs = wendi_f4_load(point[-1].costs);
    }
    self->walk->work.spent += (uint64_t)(end - point) * WENDI_WAYPOINT_PASS_CYCLES;
    for (; point < end; point++, self->cursor++) {
        wendi_lanes lanes = lanes_of(point, fractions_of(self, point));
        costs = wendi_relax_lanes(before, costs, lanes, point->price);
        float least = wendi_least_lane(costs);
        costs = wendi_f4_sub(costs, wendi_f4_splat(least));
        wendi_f4_store(point->costs, costs);
        self->total += least;
        before = lanes;
    }
}

// Ends a pass: moves each crossing to its lane of the cheapest way.
static void go_back(wendi_weighted* self) {
    wendi_lanes after = wendi_lanes_at(self->from);
    wendi_price price = {0};
    for (wendi_waypoint* point = self->points + self->count; point-- > self->points;) {
        wendi_f4 fractions = fractions_of(self, point);
        wendi_lanes lanes = lanes_of(point, fractions);
        wendi_f4 costs =
            wendi_f4_add(wendi_f4_load(point->costs), wendi_lane_costs(lanes, after, price));
        uint32_t lane =
            wendi_lowest_bit(wendi_f4_at_most(costs, wendi_f4_splat(wendi_least_lane(costs))) | 8);
        float choices[4];
        wendi_f4_store(choices, fractions);
        point->fraction = choices[lane];
        point->stride = self->pass == 0 ? 0.2F : point->stride * (lane < 2 ? 0.4F : 0.8F);
        after = wendi_one_lane(lanes, lane);
        price = point->price;
    }
    self->walk->work.spent += (uint64_t)self->count * WENDI_WAYPOINT_BACK_CYCLES;
    bool has_settled =
        ++self->pass >= LEAST_PASSES && self->total > self->last_total * (1 - LEAST_GAIN);
    if (has_settled || self->pass == MOST_PASSES) self->phase = WENDI_TIGHTENING;
    self->last_total = self->total;
    self->total = 0;
    self->cursor = 0;
    self->apex = self->from;
}

static bool is_fixed(const wendi_weighted* self, uint32_t index) {
    if (index + 1 == self->count) return true;
    wendi_price near = self->points[index].price, far = self->points[index + 1].price;
    return near.rate != far.rate || near.upflow[0] != far.upflow[0] ||
           near.upflow[1] != far.upflow[1];
}

// The funnel algorithm, within floor of one price: finds the next bend from the last.
static void tighten(wendi_weighted* self) {
    wendi_xy limits[2] = {self->apex, self->apex};
    uint32_t at[2] = {0, 0}, bend = WENDI_NONE, index = self->cursor;
    for (;; index++) {
        wendi_waypoint* point = &self->points[index];
        bool ends = is_fixed(self, index);
        point->bend = WENDI_NO_BEND;
        self->walk->work.spent += WENDI_FUNNEL_PULL_CYCLES;
        for (uint32_t hand = 0; hand < 2 && bend == WENDI_NONE; hand++) {
            wendi_xy corner = ends ? wendi_waypoint_at(point) : wendi_waypoint_end(point, hand);
            if (wendi_is_past(hand, self->apex, limits[hand], corner)) continue;
            if (wendi_is_past(!hand, self->apex, limits[!hand], corner)) bend = !hand;
            limits[hand] = corner;
            at[hand] = index;
        }
        if (ends || bend != WENDI_NONE) break;
    }
    wendi_waypoint* point = &self->points[bend == WENDI_NONE ? index : at[bend]];
    if (bend == WENDI_NONE) {
        point->bend = WENDI_BORDER_STOP;
    } else {
        point->fraction = (float)bend;
        point->bend = point->walled >> bend & 1 ? WENDI_WALL_BEND : WENDI_CORNER_STOP;
    }
    self->apex = wendi_waypoint_at(point);
    self->cursor = (uint32_t)(point - self->points) + 1;
    if (self->cursor < self->count) return;
    point->bend = WENDI_EXACT_STOP;
    self->phase = WENDI_STEPPING;
    self->cursor = 0;
}

wend_status wendi_place_waypoints(wendi_weighted* self) {
    while (self->phase != WENDI_STEPPING) {
        if (wendi_must_stop(&self->walk->work)) return WEND_PENDING;
        if (self->phase == WENDI_GATHERING)
            gather(self);
        else if (self->phase == WENDI_TIGHTENING)
            tighten(self);
        else if (self->cursor < self->count)
            go_forward(self);
        else
            go_back(self);
    }
    return WEND_OK;
}
