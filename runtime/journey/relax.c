// Takes the bends out of a route at the tiles' borders. A run of crossings moves to the straight
// line between the corners before and after it, and stays there if its legs are then cheaper.
#include "runtime/journey/journey.h"
#include "runtime/world/rays.h"

enum { MOVES_PER_LEG = 8 };

// A bend is left if it costs less than the first share of its arms, which is about five
// degrees, or the second of the whole route. Going round something must promise the third.
#define LEAST_GAIN 0.001
#define LEAST_WHOLE_GAIN 0.0002
#define LEAST_ROUND_GAIN 0.02

// A walker's path also has points where only the floor's slope changes.
static wend_vec3 nearest_corner(const wendi_journey* self, const wendi_tile_leg* leg,
                                bool is_from_end, bool* is_straight) {
    const wend_vec3* points = &self->route.points[leg->first_point];
    const wendi_traveller* traveller = &self->traveller;
    uint32_t last = leg->point_count - 1, step = 1;
    wend_vec3 end = points[is_from_end ? last : 0], corner = points[is_from_end ? last - 1 : 1];
    for (; step < last; step++) {
        wend_vec3 next = points[is_from_end ? last - step - 1 : step + 1];
        double whole = wendi_way_for(traveller, end, next);
        if (wendi_way_for(traveller, end, corner) + wendi_way_for(traveller, corner, next) - whole >
            whole * 1e-6)
            break;
        corner = next;
    }
    *is_straight = step == last;
    return corner;
}

// Crossings with nothing but straight legs between them.
typedef struct run {
    uint32_t first, count; // the crossing after leg `first`, and so on
    wend_vec3 before, after;
} run;

static run find_run(const wendi_journey* self, uint32_t first, uint32_t most) {
    const wendi_world_route* route = &self->route;
    bool is_straight;
    run found = {
        first, 0, nearest_corner(self, &route->legs[first], true, &is_straight), {0, 0, 0}};
    const wendi_tile_leg* next;
    do {
        next = &route->legs[first + ++found.count];
        found.after = nearest_corner(self, next, false, &is_straight);
    } while (is_straight && found.count < most && first + found.count + 1 < route->found_count &&
             !next->link && next->freedom == WENDI_MOVES_IN_LINE);
    return found;
}

static bool is_bent(const wendi_journey* self, const run* own) {
    const wendi_traveller* traveller = &self->traveller;
    const wendi_tile_leg* legs = &self->route.legs[own->first];
    double length = wendi_way_for(traveller, own->before, legs[0].to) +
                    wendi_way_for(traveller, legs[own->count].from, own->after);
    for (uint32_t i = 1; i < own->count; i++) length += legs[i].length;
    double gain = length - wendi_way_for(traveller, own->before, own->after);
    return gain > LEAST_GAIN * length && gain > traveller->grain / 256 &&
           gain > LEAST_WHOLE_GAIN * self->trial.whole_cost;
}

static double turning_gain(const wendi_journey* self, const wendi_tile_leg* leg) {
    return (double)leg[0].length + leg[1].length -
           wendi_way_for(&self->traveller, leg->from, leg[1].to);
}

// A flier's window may lie all round something. This comes at the line between the legs' far ends
// from one of four sides, until that is in the way.
static wend_vec3 turned_crossing(wendi_journey* self, const wendi_tile_leg* leg,
                                 const wendi_gate_window* window) {
    const wendi_traveller* traveller = &self->traveller;
    wendi_f4 centre = wendi_pass_window(&self->search.keeper, window, wendi_f4_at(leg->from),
                                        wendi_f4_at(leg[1].to), &(bool){false});
    // Any farther out, a straight way would be no shorter.
    double gain = turning_gain(self, leg), direct = wendi_way_for(traveller, leg->from, leg[1].to);
    double reach = sqrt(gain * (gain + 2 * direct)) / 2;
    uint32_t side = leg->freedom - (uint32_t)WENDI_MOVES_ROUND;
    wendi_exact outer = wendi_exact_of(centre);
    outer.at[(window->axis + 1 + side / 2) % 3] += side % 2 ? reach : -reach;
    wend_vec3 place =
        wendi_place_at(wendi_f4_clamp(wendi_rounded(outer), window->low, window->high));
    wendi_visit visit;
    self->work.spent += 2 * (uint64_t)WENDI_TILE_QUERY_CYCLES;
    if (wendi_visit_cell(traveller, leg->cell, &visit) != WEND_OK ||
        !wendi_fit_in_tile(&visit, 3 * traveller->grain, &place, &(bool){false}))
        return leg->to;
    place = wendi_slide_in_tile(&visit, place, wendi_place_at(centre));
    // Indoors, most such places are only behind another wall.
    for (uint32_t i = 0; i < 2; i++) {
        self->work.spent += WENDI_TILE_QUERY_CYCLES;
        if (wendi_cast_through_tiles(traveller, place, i ? leg[1].to : leg->from, NULL) == WEND_OK)
            return place;
    }
    return leg->to;
}

// Where the way need not cross between two corners, the nearer of them does as a crossing, if both
// tiles know it.
static bool cross_at_corner(const wendi_traveller* traveller, const wendi_gatehouse* house,
                            const wendi_gate_window* window, wend_vec3 before, wend_vec3 after,
                            wend_vec3* place) {
    double plane = wendi_exact_of(window->hub).at[window->axis];
    double first = wendi_exact_at(before).at[window->axis] - plane,
           second = wendi_exact_at(after).at[window->axis] - plane;
    double reach = traveller->flies
                       ? traveller->tiling->apron / 2
                       : traveller->tiling->apron - traveller->radius - traveller->grain / 16;
    *place = fabs(first) < fabs(second) ? before : after;
    return first * second > 0 && wendi_min_f64(fabs(first), fabs(second)) < reach &&
           wendi_way_to_cell(traveller->tiling, wendi_exact_at(*place), house->at) < reach;
}

static wend_vec3 moved_crossing(wendi_journey* self, const wendi_tile_leg* leg, wend_vec3 before,
                                wend_vec3 after) {
    const wendi_traveller* traveller = &self->traveller;
    const wendi_tiling* tiling = traveller->tiling;
    wendi_gatehouse house = wendi_gatehouse_of(traveller, leg->cell);
    wendi_gate_window window;
    if (!wendi_open_window(&self->search.keeper, &house, leg->exit, &window) || window.axis == 3)
        return leg->to;
    if (leg->freedom >= WENDI_MOVES_ROUND) return turned_crossing(self, leg, &window);
    wend_vec3 place;
    if (leg->freedom < WENDI_MOVES_HALF_WAY &&
        cross_at_corner(traveller, &house, &window, before, after, &place))
        return place;
    bool is_within;
    place = wendi_place_at(wendi_pass_window(&self->search.keeper, &window, wendi_f4_at(before),
                                             wendi_f4_at(after), &is_within));
    self->work.spent += WENDI_GATE_NODE_CYCLES;
    if (is_within && !traveller->flies && leg->freedom == WENDI_MOVES_IN_LINE &&
        wendi_drop_to_gate(self, &house, leg->exit, &place))
        return place;
    wendi_exact target = wendi_exact_of(
        wendi_touch_plane(&window, wendi_f4_at(before), wendi_f4_at(after), &is_within));
    target.at[window.axis] = wendi_exact_of(window.hub).at[window.axis];
    if (leg->freedom == WENDI_MOVES_HALF_WAY)
        target = wendi_exact_lerp(wendi_exact_at(leg->to), target, 0.5);
    // Past the cell's corner, both tiles still have their aprons.
    wendi_exact low, high;
    wendi_cell_box(tiling, house.at, traveller->flies ? tiling->apron / 2 : tiling->apron, &low,
                   &high);
    place = wendi_rounded_vec3(wendi_exact_clamp(target, low, high));
    wendi_visit visit;
    for (uint32_t i = 0; i < 2; i++) {
        self->work.spent += WENDI_TILE_QUERY_CYCLES;
        if (wendi_visit_cell(traveller, leg[i].cell, &visit) != WEND_OK) return leg->to;
        // A flier can pass round what lies in the plane, so it first tries the place itself.
        if (!traveller->flies || leg->freedom == WENDI_MOVES_HALF_WAY ||
            !wendi_fit_in_tile(&visit, 3 * traveller->grain, &place, &(bool){false}))
            place = wendi_slide_in_tile(&visit, leg->to, place);
    }
    return place;
}

static bool may_turn(const wendi_journey* self, const wendi_tile_leg* leg) {
    return self->traveller.flies &&
           turning_gain(self, leg) > LEAST_ROUND_GAIN * self->trial.whole_cost;
}

// False if nothing moves.
static bool begin_trial(wendi_journey* self, const run* own) {
    const wendi_tile_leg* old = &self->route.legs[own->first];
    wendi_tile_leg* fresh = wendi_spare_legs(&self->route);
    uint32_t count = 2;
    if (own->count > 1) {
        count = wendi_plan_beeline(self, old, &old[own->count], own->before, own->after);
    } else {
        memcpy(fresh, old, 2 * sizeof *old);
        fresh[0].to = fresh[1].from = moved_crossing(self, old, own->before, own->after);
    }
    bool moves = count != own->count + 1;
    for (uint32_t i = 0; i < count && !moves; i++)
        moves =
            wendi_way_for(&self->traveller, old[i].to, fresh[i].to) > self->traveller.grain / 64;
    if (count == 0 || !moves) return false;
    self->trial = (wendi_trial){
        own->first, own->count + 1, count, 0, self->trial.moves_left - 1, self->trial.whole_cost};
    return true;
}

// A run that cannot be straight parts at the crossing that is farthest from its line.
static void restrain(wendi_journey* self, uint32_t first, uint32_t count) {
    wendi_tile_leg *legs = &self->route.legs[first], *farthest = legs;
    double most = 0;
    for (uint32_t i = 0; i < count; i++) {
        double way = wendi_way_for(&self->traveller, legs->from, legs[i].to) +
                     wendi_way_for(&self->traveller, legs[i].to, legs[count].to);
        if (way <= most) continue;
        most = way;
        farthest = &legs[i];
    }
    farthest->freedom = count > 1 || farthest->freedom > WENDI_MOVES_IN_LINE
                            ? farthest->freedom + 1U
                            : WENDI_MOVES_HALF_WAY;
}

// WEND_BLOCKED if its legs are no better.
static wend_status run_trial(wendi_journey* self) {
    wendi_world_route* route = &self->route;
    wendi_trial* trial = &self->trial;
    wendi_tile_leg *old = &route->legs[trial->first], *fresh = wendi_spare_legs(route);
    for (; trial->found_count < trial->fresh_count; trial->found_count++) {
        if (wendi_must_stop(&self->work)) return WEND_PENDING;
        wendi_tile_leg* leg = &fresh[trial->found_count];
        bool is_first = trial->found_count == 0;
        leg->first_point =
            is_first ? route->point_count : leg[-1].first_point + leg[-1].point_count;
        wend_status status =
            wendi_find_leg(self, leg, route->is_partial && leg->exit == WENDI_END_GATE);
        if (status == WEND_PENDING || status == WEND_STALE_LEVEL) return status;
        if (status != WEND_OK || (!is_first && !wendi_legs_meet(self, leg - 1, leg)))
            return WEND_BLOCKED;
    }
    double gain = 0;
    for (uint32_t i = 0; i < trial->count; i++) gain += old[i].cost;
    for (uint32_t i = 0; i < trial->fresh_count; i++) gain -= fresh[i].cost;
    uint32_t after = trial->first + trial->count;
    bool meets = (trial->first == 0 || wendi_legs_meet(self, old - 1, fresh)) &&
                 (after == route->found_count ||
                  wendi_legs_meet(self, &fresh[trial->fresh_count - 1], &route->legs[after]));
    return meets && gain > self->traveller.grain / 1024 &&
                   wendi_replace_legs(route, trial->first, trial->count, trial->fresh_count)
               ? WEND_OK
               : WEND_BLOCKED;
}

// The crossings on either side may now be bent.
static void loosen_round(wendi_journey* self) {
    uint32_t first = self->trial.first - (self->trial.first > 0);
    for (uint32_t i = first; i < self->trial.first + self->trial.fresh_count; i++) {
        wendi_tile_leg* leg = &self->route.legs[i];
        if (!leg->link && leg->freedom >= WENDI_MOVES_ROUND) leg->freedom = WENDI_MOVES_IN_LINE;
    }
    self->cursor = first;
}

void wendi_begin_relaxing(wendi_journey* self) {
    self->trial = (wendi_trial){.moves_left = MOVES_PER_LEG * self->route.found_count,
                                .whole_cost = (float)wendi_world_route_cost(&self->route)};
    // The tiles of earlier legs may have gone.
    for (self->cursor = self->route.found_count;
         self->cursor > 0 && wendi_has_tile_of(self, &self->route.legs[self->cursor - 1]);)
        self->cursor--;
    self->stage = WENDI_JOURNEY_RELAXING;
}

// Begins a trial after the leg at the cursor, or else moves on.
static void look_ahead(wendi_journey* self, wendi_tile_leg* leg) {
    uint32_t most =
        leg->freedom == WENDI_MOVES_IN_LINE ? wendi_spare_leg_count(&self->route) - 1 : 1;
    run own = find_run(self, self->cursor, most);
    self->work.spent += (uint64_t)own.count * WENDI_GATE_WINDOW_CYCLES;
    if (leg->freedom >= WENDI_MOVES_ROUND || is_bent(self, &own)) {
        if (!begin_trial(self, &own)) restrain(self, own.first, own.count);
    } else if (may_turn(self, leg)) {
        leg->freedom = WENDI_MOVES_ROUND;
    } else {
        self->cursor += own.count;
    }
}

wend_status wendi_relax_crossings(wendi_journey* self) {
    wendi_world_route* route = &self->route;
    wendi_trial* trial = &self->trial;
    uint32_t spare = wendi_spare_leg_count(route);
    for (;;) {
        if (trial->count > 0) {
            wend_status status = run_trial(self);
            if (status == WEND_OK)
                loosen_round(self);
            else if (status == WEND_BLOCKED)
                restrain(self, trial->first, trial->count - 1);
            else
                return status;
            trial->count = 0;
        }
        if (self->cursor + 1 >= route->found_count || trial->moves_left == 0 || spare < 2)
            return WEND_OK;
        if (wendi_must_stop(&self->work)) return WEND_PENDING;
        wendi_tile_leg* leg = &route->legs[self->cursor];
        if (leg->freedom >= WENDI_MOVES_ROUND && !may_turn(self, leg)) leg->freedom = WENDI_SETTLED;
        if (leg->freedom >= WENDI_SETTLED) {
            self->cursor++;
            continue;
        }
        look_ahead(self, leg);
    }
}

wend_status wendi_skip_crossings(wendi_journey* self) {
    wendi_world_route* route = &self->route;
    const wendi_traveller* traveller = &self->traveller;
    // A ray knows nothing of margins, and the grid's paths are wanted as they are.
    if (!traveller->flies || !self->needs_route || traveller->options.flier.margin > 0 ||
        traveller->options.flier.method == WEND_FLY_GRID)
        return WEND_OK;
    while (self->cursor + 1 < route->found_count) {
        if (wendi_must_stop(&self->work)) return WEND_PENDING;
        wendi_tile_leg* legs = &route->legs[self->cursor];
        uint32_t count = 1;
        while (self->cursor + count + 1 < route->found_count && legs[count].point_count == 2)
            count++;
        wend_vec3 before = route->points[legs->first_point + legs->point_count - 2];
        wend_vec3 after = route->points[legs[count].first_point + 1];
        self->work.spent += (count + 1) * (uint64_t)WENDI_TILE_QUERY_CYCLES;
        // With the skin that every other leg keeps.
        wendi_traveller wider = *traveller;
        wider.options.flier.radius += traveller->grain / 64;
        bool is_clear = wendi_cast_through_tiles(&wider, before, after, NULL) == WEND_OK;
        for (uint32_t i = 0; i < count && is_clear; i++) legs[i].freedom = WENDI_SKIPPED;
        self->cursor += count;
    }
    return WEND_OK;
}
