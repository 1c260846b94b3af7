// Finds a route's legs in turn. Where one fails, its crossings try other places in their windows,
// and when those run out the search is taught that there is no such way. Where a flier's volumes or
// band may be the cause, its tile is parted first.
#include "runtime/fly/context.h"
#include "runtime/journey/journey.h"
#include "runtime/walk/context.h"

// The places that a crossing tries, in order.
enum { AS_PLANNED, SNAPPED, SLID_FROM_HUB, AT_HUB, AT_OTHER_HUB };

static uint32_t units_left(const wendi_work* work) {
    if (work->stop_at == UINT64_MAX) return 0;
    uint64_t left = work->stop_at > work->spent ? work->stop_at - work->spent : 0;
    return (uint32_t)wendi_min_f64((double)left / WENDI_CYCLES_PER_UNIT + 1, UINT32_MAX);
}

static wend_status search_tile(wendi_journey* self, const wendi_tile_leg* leg, bool is_partial,
                               wend_path* path) {
    wendi_visit* visit = &self->visit;
    uint32_t slice = units_left(&self->work);
    bool flies = self->traveller.flies;
    if (self->is_leg_paused)
        return flies ? wendi_fly_resume(visit->level, self->context, slice, path)
                     : wendi_walk_resume(visit->level, self->context, slice, path);
    self->leg_work = 0;
    self->visited_cell = leg->cell;
    self->work.spent += WENDI_TILE_QUERY_CYCLES;
    wend_status status = wendi_visit_cell(&self->traveller, leg->cell, visit);
    if (visit->tile.version != leg->version) return WEND_STALE_LEVEL;
    if (status != WEND_OK) return status == WEND_NOT_LOADED ? status : WEND_UNREACHABLE;
    if (flies) {
        wend_fly_options* options = &visit->options.flier;
        options->work_slice = slice;
        options->work_limit = self->patience;
        options->flags |= is_partial ? WEND_FLY_ALLOW_PARTIAL : 0U;
        return wendi_fly_find_path(visit->level, self->context, leg->from, leg->to, options, path);
    }
    wend_walk_options* options = &visit->options.walker;
    options->work_slice = slice;
    options->flags = is_partial ? WEND_WALK_ALLOW_PARTIAL : 0U;
    return wendi_walk_find_path(visit->level, self->context, leg->from, leg->to, options, path);
}

wend_status wendi_find_leg(wendi_journey* self, wendi_tile_leg* leg, bool is_partial) {
    const wendi_world_route* route = &self->route;
    wend_path path = {.struct_size = sizeof path,
                      .point_capacity = route->point_capacity - leg->first_point,
                      .points = route->points + leg->first_point,
                      .details = route->details ? route->details + leg->first_point : NULL};
    wend_status status = search_tile(self, leg, is_partial, &path);
    self->work.spent += (uint64_t)(wendi_max_u32(path.work, self->leg_work) - self->leg_work) *
                        WENDI_CYCLES_PER_UNIT;
    self->leg_work = path.work;
    self->is_leg_paused = status == WEND_PENDING;
    if (status == WEND_OUT_OF_POINTS) return WEND_OUT_OF_NODES;
    if (status != WEND_OK && status != WEND_PARTIAL) return status;
    leg->point_count = path.point_count;
    leg->cost = path.cost;
    leg->length = path.length;
    leg->flags = (uint8_t)path.flags;
    return WEND_OK;
}

// Each tile has its own idea of a floor's height, but never of its storey.
bool wendi_legs_meet(const wendi_journey* self, const wendi_tile_leg* before,
                     const wendi_tile_leg* after) {
    const wend_vec3* points = self->route.points;
    wendi_exact end = wendi_exact_at(points[before->first_point + before->point_count - 1]);
    double gap = wendi_exact_distance(end, wendi_exact_at(points[after->first_point]));
    return before->link || gap <= (self->traveller.flies ? 0 : self->traveller.grain);
}

// Fits a place in each of two tiles that is loaded: by a snap, or else by a slide from `*from`.
static bool fit_in_both(const wendi_journey* self, const uint32_t cells[2], const wend_vec3* from,
                        wend_vec3* place) {
    wendi_visit visit;
    for (uint32_t i = 0; i < 2; i++) {
        if (wendi_visit_cell(&self->traveller, cells[i], &visit) != WEND_OK) continue;
        if (from)
            *place = wendi_slide_in_tile(&visit, *from, *place);
        else if (!wendi_fit_in_tile(&visit, self->traveller.tiling->apron / 2, place,
                                    &(bool){false}))
            return false;
    }
    return true;
}

bool wendi_drop_to_gate(const wendi_journey* self, const wendi_gatehouse* house, uint32_t gate,
                        wend_vec3* place) {
    if (self->traveller.flies) return true;
    wendi_visit visit;
    float heights[2];
    wendi_gate_heights(&self->search.keeper, house, gate, heights);
    return wendi_visit_cell(&self->traveller, house->cell, &visit) == WEND_OK &&
           wendi_drop_in_tile(&visit, heights[0], heights[1], place);
}

// Puts the crossing after a leg where its tries say. False if that is no place.
static bool try_crossing(wendi_journey* self, uint32_t index) {
    const wendi_traveller* traveller = &self->traveller;
    wendi_tile_leg *leg = &self->route.legs[index], *next = leg + 1;
    bool has_next = index + 1 < self->route.leg_count, is_other = leg->tries == AT_OTHER_HUB;
    const uint32_t cells[2] = {leg->cell, has_next ? next->cell : leg->cell};
    // A parted tile's gates say more than its neighbour's.
    bool is_beyond = is_other != (wendi_parted_tile_of(traveller, cells[1]) &&
                                  !wendi_parted_tile_of(traveller, cells[0]));
    wendi_gatehouse house = wendi_gatehouse_of(traveller, cells[is_beyond]);
    wendi_gate_window window;
    if (!wendi_open_window(&self->search.keeper, &house,
                           is_beyond && has_next ? next->entry : leg->exit, &window))
        return false;
    wend_vec3 hub = wendi_place_at(window.hub), place = leg->to;
    self->work.spent +=
        leg->tries == AS_PLANNED ? WENDI_GATE_NODE_CYCLES : 2 * WENDI_TILE_QUERY_CYCLES;
    // Both tiles have nearly always found the same hub.
    if (is_other && wendi_way_for(traveller, hub, place) == 0) return false;
    if (is_beyond)
        place = wendi_place_at(wendi_f4_clamp(wendi_f4_at(place), window.low, window.high));
    if (leg->tries == AT_HUB || is_other)
        place = hub;
    else if (leg->tries == SLID_FROM_HUB
                 ? !fit_in_both(self, cells, &hub, &place)
                 : !wendi_drop_to_gate(self, &house, leg->exit, &place) ||
                       (leg->tries != AS_PLANNED && !fit_in_both(self, cells, NULL, &place)))
        return false;
    leg->to = place;
    if (has_next) next->from = place;
    return true;
}

// Takes a crossing to its next place, from its try `least` on. False if there is none.
static bool move_on(wendi_journey* self, uint32_t index, uint32_t least) {
    wendi_tile_leg* leg = &self->route.legs[index];
    if (leg->link || leg->exit == WENDI_END_GATE) return false;
    for (uint32_t tries = least; tries <= AT_OTHER_HUB; tries++) {
        leg->tries = (uint8_t)tries;
        if (try_crossing(self, index)) return true;
    }
    return false;
}

// A leg that had room at both ends says more than one that had not, and shuts less.
static void note_failure(wendi_journey* self, uint32_t index, wend_status failure) {
    const wendi_tile_leg* leg = &self->route.legs[index];
    uint32_t progress = 2 * index + (failure == WEND_UNREACHABLE);
    if (progress < self->farthest_failure) return;
    self->farthest_failure = progress;
    wendi_lesson* lesson = &self->failure_lesson;
    *lesson = (wendi_lesson){leg->cell, leg->entry, leg->exit, INFINITY, WENDI_ANY_GATE};
    if (failure == WEND_BAD_GOAL) lesson->entry = WENDI_ANY_GATE;
    // The gates did not match, though either may match another.
    if (failure == WEND_BAD_START)
        *lesson = (wendi_lesson){leg[-1].cell, WENDI_ANY_GATE, leg[-1].exit, INFINITY, leg->entry};
}

wend_status wendi_mend_leg(wendi_journey* self, wend_status failure) {
    uint32_t index = self->route.found_count;
    wendi_tile_leg* leg = &self->route.legs[index];
    note_failure(self, index, failure);
    // A snap does not leave a pocket.
    uint32_t least = failure == WEND_UNREACHABLE ? SLID_FROM_HUB : SNAPPED;
    if (failure != WEND_BAD_START && move_on(self, index, wendi_max_u32(leg->tries + 1U, least)))
        return WEND_OK;
    if (failure != WEND_BAD_GOAL && index > 0 &&
        move_on(self, index - 1, wendi_max_u32(leg[-1].tries + 1U, least))) {
        if (leg->tries > AT_HUB) move_on(self, index, AT_HUB);
        wendi_forget_legs(&self->route, index - 1);
        return WEND_OK;
    }
    if (self->traveller.is_hindered && !wendi_parted_tile_of(&self->traveller, leg->cell))
        return WEND_UNREACHABLE;
    if (index > 0) wendi_forget_legs(&self->route, index - 1);
    return wendi_learn(&self->search.lessons, self->failure_lesson) ? WEND_BLOCKED
                                                                    : WEND_OUT_OF_NODES;
}

static wend_status meet_failure(wendi_journey* self, wend_status failure) {
    if (failure == WEND_BAD_START && self->route.found_count == 0) return failure;
    if (self->patience != UINT32_MAX) {
        if (self->leg_work >= self->patience) return WEND_OUT_OF_BUDGET;
        self->patience -= self->leg_work;
    }
    return self->traveller.is_hindered && wendi_fly_is_shut_off(self->context)
               ? WEND_UNREACHABLE
               : wendi_mend_leg(self, failure);
}

wend_status wendi_find_legs(wendi_journey* self) {
    wendi_world_route* route = &self->route;
    while (wendi_can_find_leg(self)) {
        if (wendi_must_stop(&self->work)) return WEND_PENDING;
        uint32_t index = route->found_count;
        wendi_tile_leg* leg = &route->legs[index];
        bool is_partial = route->is_partial && leg->exit == WENDI_END_GATE;
        if (!self->is_leg_paused && leg->tries == AS_PLANNED) move_on(self, index, AS_PLANNED);
        leg->first_point = route->point_count;
        wend_status status = wendi_find_leg(self, leg, is_partial);
        if (status == WEND_OK && index > 0 && !wendi_legs_meet(self, leg - 1, leg))
            status = WEND_BAD_START;
        if (status == WEND_OK) {
            route->point_count += leg->point_count;
            route->found_count++;
        } else if (is_partial && (status == WEND_BAD_GOAL || status == WEND_UNREACHABLE) &&
                   wendi_way_for(&self->traveller, leg->from, leg->to) > 0) {
            leg->to = leg->from;
        } else if (status == WEND_BAD_START || status == WEND_BAD_GOAL ||
                   status == WEND_UNREACHABLE) {
            WENDI_TRY(meet_failure(self, is_partial ? WEND_BAD_START : status));
        } else if (status != WEND_NOT_LOADED) {
            return status;
        }
    }
    return WEND_OK;
}
