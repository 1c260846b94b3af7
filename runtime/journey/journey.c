#include "runtime/journey/journey.h"

#include "runtime/fly/context.h"
#include "runtime/world/changed_tiles.h"

// In sixteenths of the loan.
enum { ROUTE_SHARE = 3, SEARCH_SHARE = 10 };
// How often volumes that moved under a paused search may undo its route, and its verdict.
enum { MOST_REVIEWS = 12, MOST_VERDICT_REVIEWS = 1 };
enum { LEAST_BYTES = 8192, SPARE_BYTES = 32 * WENDI_CACHE_LINE };
enum { MOST_ROUNDS = 12, MOST_IDLE_ROUNDS = 2, GREEDS = 5 };

// The first search may take so many nodes, before it asks whether the goal is shut in.
enum { FIRST_NODES = 192, FIRST_NODES_PER_TILE = 16 };

// A way to a tile that is not loaded is planned again as tiles come. One of more tiles than this
// starts greedier, as a close search would spread over much of the world each time.
enum { FAR_TILES = 128 };

// A flier's default limit. A way through a world may be any length, so only legs that fail count.
enum { MOST_FAILED_UNITS = 100000 };

// Shares of the whole cost: what a leg must be out by to teach a lesson, what all such must be out
// by for another search, and what another route must promise to save.
#define SURPRISE 0.003
#define SURPRISES 0.015
#define SAVING 0.005
// What a leg must be out by before its crossings have been relaxed.
#define GREAT_SURPRISE 0.05

wendi_journey* wendi_open_journey(void* context, const wendi_loan* loan, bool is_new, bool flies) {
    if (loan->bytes < sizeof(wendi_journey) + SPARE_BYTES + LEAST_BYTES) return NULL;
    if (!is_new) return loan->block;
    wendi_arena arena = wendi_arena_over(loan->block);
    wendi_journey* self = wendi_arena_take(&arena, 1, sizeof *self);
    uint64_t share = (loan->bytes - sizeof *self - SPARE_BYTES) / 16;
    memset(self, 0, sizeof *self);
    self->context = context;
    self->route = wendi_lay_out_route(&arena, ROUTE_SHARE * share, !flies);
    self->best = wendi_lay_out_route(&arena, ROUTE_SHARE * share, !flies);
    self->flood_bytes = (uint64_t)(arena.block + arena.used - (uint8_t*)self->best.legs);
    wendi_arena_unguard(self->best.legs, (size_t)self->flood_bytes);
    self->search_block = arena.block + arena.used;
    self->search_bytes = SEARCH_SHARE * share;
    self->search.work = &self->work;
    return self;
}

static void share_memory(wendi_journey* self) {
    bool is_hindered = self->traveller.is_hindered;
    if (self->search.trails && is_hindered == (self->parting.room != NULL)) return;
    wendi_arena_unguard(self->search_block, (size_t)self->search_bytes);
    wendi_arena arena = wendi_arena_over(self->search_block);
    uint64_t bytes = is_hindered ? self->search_bytes / 2 : 0;
    wendi_lay_out_gate_search(&self->search, &arena, self->search_bytes - bytes);
    self->parting = (wendi_parting){.room = bytes ? wendi_arena_take(&arena, bytes, 1) : NULL,
                                    .room_bytes = bytes};
}

static uint64_t sky_of(const wendi_journey* self) {
    const wendi_traveller* traveller = &self->traveller;
    return traveller->flies && traveller->overlay ? traveller->overlay->volumes->changes : 0;
}

static uint32_t edition_of(const wendi_journey* self) {
    const wend_overlay* overlay = self->traveller.flies ? NULL : self->traveller.overlay;
    return wendi_edition_of(self->level->world) + (overlay ? overlay->world->edition : 0);
}

static void finish(wendi_journey* self, wend_status status) {
    self->stage = WENDI_JOURNEY_DONE;
    self->status = status;
}

static void search_gates(wendi_journey* self) {
    static const float weights[GREEDS] = {1.02F, 1.1F, 1.4F, 2.5F, 10};
    const wendi_traveller* traveller = &self->traveller;
    float rate = traveller->flies ? 1 : traveller->world->record.least_rate;
    for (uint32_t area = 0; area < WEND_MAX_AREAS; area++)
        if (traveller->filter.costs[area] != 0)
            rate = wendi_min_f32(rate, traveller->filter.costs[area]);
    wendi_begin_gate_search(&self->search, weights[self->greed] * (self->greed > 2 ? 1 : rate));
    self->stage = WENDI_JOURNEY_SEARCHING;
}

// An end that has been placed stays so, though its tile may have gone.
static void set_out(wendi_journey* self) {
    wendi_traveller* traveller = &self->traveller;
    traveller->parted = NULL;
    self->parting.used_bytes = 0;
    self->greed = self->rounds = self->cursor = self->search.lessons.count = 0;
    self->is_leg_paused = false;
    self->route.leg_count = self->route.found_count = 0;
    self->route.point_count = self->best.leg_count = 0;
    self->stage = WENDI_JOURNEY_SOUNDING;
    wend_status status =
        wendi_place_gate_ends(traveller, self->wanted, self->search.ends, &self->work);
    if (status != WEND_OK && !(status == WEND_UNREACHABLE && traveller->allows_partial)) {
        finish(self, status);
        return;
    }
    double tiles =
        wendi_way_for(traveller, self->wanted[0], self->wanted[1]) / traveller->tiling->side;
    self->greed = tiles > FAR_TILES && !self->search.ends[1].terminus.is_loaded;
    double nodes = wendi_min_f64(FIRST_NODES + FIRST_NODES_PER_TILE * tiles,
                                 self->search.pool.node_capacity / 2.0);
    self->most_nodes = traveller->allows_partial ? UINT32_MAX : (uint32_t)nodes;
}

static void begin_again(wendi_journey* self) {
    self->edition = edition_of(self);
    self->sky = sky_of(self);
    if (self->sky != 0)
        self->traveller.is_hindered |= self->traveller.overlay->volumes->group_count > 0;
    share_memory(self);
    self->search.ends[0].terminus.is_loaded = self->search.ends[1].terminus.is_loaded = false;
    set_out(self);
}

void wendi_begin_journey(wendi_journey* self, const wend_level* level, wend_vec3 start,
                         wend_vec3 goal, bool needs_route) {
    self->level = level;
    self->fingerprint = level->fingerprint;
    self->revision = wendi_revision_of(self->traveller.overlay);
    self->wanted[0] = start;
    self->wanted[1] = goal;
    self->needs_route = needs_route;
    self->reviews = 0;
    const wendi_traveller* traveller = &self->traveller;
    bool is_limited = traveller->flies && traveller->work_limit == 0 &&
                      traveller->options.flier.method != WEND_FLY_GRID;
    self->patience = is_limited ? MOST_FAILED_UNITS : UINT32_MAX;
    self->search.keeper = wendi_gatekeeper_for(&self->traveller);
    wendi_begin_work(&self->work,
                     self->traveller.work_limit ? self->traveller.work_limit : UINT32_MAX);
    begin_again(self);
}

static void follow_route(wendi_journey* self) {
    wendi_trace_gates(&self->search, &self->route);
    self->farthest_failure = 0;
    self->stage = WENDI_JOURNEY_FINDING_LEGS;
}

static void end_with_route(wendi_journey* self) {
    const wendi_world_route* route = &self->route;
    self->cursor = 0;
    self->stage = WENDI_JOURNEY_SKIPPING;
    self->status = route->is_partial ? WEND_PARTIAL : WEND_OK;
    if (route->found_count < route->leg_count)
        self->status = WEND_NOT_LOADED;
    else if (route->is_cut && self->traveller.allows_partial)
        self->status = WEND_PARTIAL;
    else if (route->is_cut)
        finish(self, WEND_OUT_OF_NODES);
}

// Ends with the best route of the earlier rounds, or else fails.
static void give_up(wendi_journey* self, wend_status status) {
    wendi_world_route* route = &self->route;
    self->is_leg_paused = false;
    if (self->best.leg_count > 0) {
        wendi_copy_route(route, &self->best);
        end_with_route(self);
    } else if (self->traveller.allows_partial && route->found_count > 0) {
        route->leg_count = route->found_count;
        finish(self, WEND_PARTIAL);
    } else {
        finish(self, status);
    }
}

static void end_search(wendi_journey* self, wend_status status) {
    wendi_gate_search* search = &self->search;
    bool has_best = self->best.leg_count > 0, may_stop_short = self->traveller.allows_partial;
    if (status == WEND_BLOCKED) {
        wendi_begin_gate_flood(&self->flood, &self->traveller, search->ends, &self->work,
                               self->best.legs, self->flood_bytes);
        self->stage = WENDI_JOURNEY_FLOODING;
        self->most_nodes = UINT32_MAX;
    } else if (status == WEND_OUT_OF_NODES && self->greed + 1 < GREEDS && !has_best) {
        self->greed++;
        search_gates(self);
    } else if (has_best ? status == WEND_OK &&
                              search->cost < wendi_world_route_cost(&self->best) * (1 - SAVING)
                        : status == WEND_OK || may_stop_short) {
        follow_route(self);
    } else {
        give_up(self, status);
    }
}

// Returns what a leg was out by, or 0 if that is no more than `least`.
static double learn_cost(wendi_journey* self, const wendi_tile_leg* leg, double least) {
    double detour = leg->cost - wendi_way_for(&self->traveller, leg->from, leg->to) * leg->rate;
    wendi_lesson lesson = {leg->cell, leg->entry, leg->exit, (float)detour, WENDI_ANY_GATE};
    return detour - leg->detour > least && wendi_learn(&self->search.lessons, lesson)
               ? detour - leg->detour
               : 0;
}

// Returns whether they are worth another search.
static bool learn_costs(wendi_journey* self, double whole_cost) {
    double sum = 0;
    for (uint32_t i = 0; i < self->route.found_count; i++)
        sum += learn_cost(self, &self->route.legs[i], SURPRISE * whole_cost);
    return sum > SURPRISES * whole_cost;
}

// Only legs tell of the detours round an overlay's items. They do so before relaxing takes them to
// other gates, or the search would choose the same again.
static bool learn_changes(wendi_journey* self) {
    double sum = 0, least = GREAT_SURPRISE * wendi_world_route_cost(&self->route);
    for (uint32_t i = 0; i < self->route.found_count; i++)
        if (wendi_is_changed_for(&self->traveller, self->route.legs[i].cell))
            sum += learn_cost(self, &self->route.legs[i], least);
    return sum > 0;
}

static void judge_route(wendi_journey* self) {
    double cost = wendi_world_route_cost(&self->route);
    bool is_best = self->best.leg_count == 0 || cost < wendi_world_route_cost(&self->best);
    bool has_gained =
        self->best.leg_count == 0 || cost < wendi_world_route_cost(&self->best) * (1 - SAVING);
    self->idle_rounds = has_gained || self->met_changes ? 0 : self->idle_rounds + 1;
    // Once volumes have moved, a better route would be out of date before it was found.
    bool is_still = self->reviews == 0 && self->sky == sky_of(self);
    if (is_still && !self->route.is_partial && ++self->rounds < MOST_ROUNDS &&
        self->idle_rounds < MOST_IDLE_ROUNDS && (learn_costs(self, cost) || self->met_changes)) {
        if (is_best) wendi_copy_route(&self->best, &self->route);
        self->most_nodes = UINT32_MAX; // The flood would take the best route's memory.
        search_gates(self);
    } else if (is_best) {
        end_with_route(self);
    } else {
        give_up(self, WEND_OK);
    }
}

static bool has_changed_tile(const wendi_journey* self, const wendi_tile_leg* legs,
                             uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (wendi_tile_for(&self->traveller, legs[i].cell, NULL).version != legs[i].version)
            return true;
    return false;
}

// A change elsewhere leaves a route that was found as clear as it was.
static bool is_outdated(const wendi_journey* self) {
    if (self->edition == edition_of(self)) return false;
    return self->stage <= WENDI_JOURNEY_FLOODING || self->traveller.parted ||
           (self->stage == WENDI_JOURNEY_DONE && self->status == WEND_UNREACHABLE) ||
           (self->stage == WENDI_JOURNEY_RELAXING && self->trial.count > 0 &&
            has_changed_tile(self, wendi_spare_legs(&self->route), self->trial.fresh_count)) ||
           has_changed_tile(self, self->route.legs, self->route.leg_count) ||
           has_changed_tile(self, self->best.legs, self->best.leg_count);
}

static bool has_way(const wendi_journey* self) {
    return self->status == WEND_OK || self->status == WEND_PARTIAL ||
           self->status == WEND_NOT_LOADED;
}

static bool can_place_end(const wendi_journey* self) {
    if (self->stage == WENDI_JOURNEY_DONE && !has_way(self) && self->status != WEND_UNREACHABLE)
        return false;
    for (uint32_t i = 0; i < 2; i++) {
        const wendi_terminus* end = &self->search.ends[i].terminus;
        if (!end->is_loaded && wendi_tile_for(&self->traveller, end->cell, NULL).level) return true;
    }
    return false;
}

// A crossing may be skipped only between the very legs that were tested.
static void reopen_route(wendi_journey* self, uint32_t first) {
    wendi_world_route* route = &self->route;
    for (uint32_t i = 0; i < route->found_count; i++)
        if (route->legs[i].freedom == WENDI_SKIPPED) route->legs[i].freedom = WENDI_SETTLED;
    wendi_forget_legs(route, first);
    self->rounds = self->best.leg_count = 0;
    self->stage = WENDI_JOURNEY_FINDING_LEGS;
}

// Volumes have changed since some of the legs were found.
static void review(wendi_journey* self) {
    bool has_verdict =
        self->status == WEND_UNREACHABLE || (has_way(self) && wendi_found_no_way(self));
    uint32_t blocked = has_way(self) ? wendi_first_blocked_leg(self) : WENDI_NONE;
    self->sky = sky_of(self);
    if ((has_verdict && self->reviews < MOST_VERDICT_REVIEWS) ||
        (blocked != WENDI_NONE && !self->traveller.is_hindered)) {
        self->reviews++;
        begin_again(self);
    } else if (blocked != WENDI_NONE) {
        reopen_route(self, blocked);
        if (self->reviews++ == MOST_REVIEWS) give_up(self, WEND_BLOCKED);
    }
}

// With what the game has done between two slices, or on another thread.
static void catch_up(wendi_journey* self) {
    if (is_outdated(self))
        begin_again(self);
    else if (can_place_end(self))
        set_out(self);
    else if (self->stage == WENDI_JOURNEY_DONE && self->sky != sky_of(self))
        review(self);
    if (self->stage == WENDI_JOURNEY_DONE && self->status == WEND_NOT_LOADED &&
        wendi_can_find_leg(self))
        reopen_route(self, self->route.found_count);
    if ((!self->is_leg_paused && self->stage != WENDI_JOURNEY_PARTING) ||
        wendi_tile_for(&self->traveller, self->visited_cell, NULL).generation ==
            self->visit.tile.generation)
        return;
    self->is_leg_paused = false;
    if (self->stage == WENDI_JOURNEY_PARTING) set_out(self);
}

static void begin_parting(wendi_journey* self) {
    self->stage = WENDI_JOURNEY_PARTING;
    wendi_begin_parting(&self->parting, &self->traveller, self->visited_cell,
                        wendi_fly_is_shut_off(self->context) ? self->context : NULL);
}

// Returns as wendi_find_legs does.
static wend_status end_parting(wendi_journey* self) {
    wendi_world_route* route = &self->route;
    const wendi_tile_leg* leg = &route->legs[route->found_count];
    const wendi_parted_tile* tile = self->parting.tile;
    if (!self->parting.is_new &&
        wendi_parted_label(tile, leg->entry, 0) == wendi_parted_label(tile, leg->exit, 1))
        return wendi_mend_leg(self, WEND_UNREACHABLE);
    if (self->parting.is_new) {
        wendi_forget_gates(&self->search.lessons, tile->cell);
        uint32_t first = 0;
        while (route->legs[first].cell != tile->cell) first++;
        wendi_forget_legs(route, first - (first > 0));
    }
    wendi_lesson shut = {tile->cell, WENDI_END_GATE, WENDI_END_GATE, INFINITY, WENDI_ANY_GATE};
    return self->search.ends[0].terminus.cell != tile->cell ||
                   tile->end_labels[0] == tile->end_labels[1] ||
                   wendi_learn(&self->search.lessons, shut)
               ? WEND_BLOCKED
               : WEND_OUT_OF_NODES;
}

static wend_status run_stage(wendi_journey* self) {
    switch (self->stage) {
    case WENDI_JOURNEY_SOUNDING: return wendi_take_soundings(self);
    case WENDI_JOURNEY_SEARCHING: return wendi_run_gate_search(&self->search, self->most_nodes);
    case WENDI_JOURNEY_FLOODING: return wendi_run_gate_flood(&self->flood);
    case WENDI_JOURNEY_FINDING_LEGS: return wendi_find_legs(self);
    case WENDI_JOURNEY_PARTING:
        return wendi_run_parting(&self->parting, &self->traveller, &self->visit, self->search.ends,
                                 &self->work);
    case WENDI_JOURNEY_RELAXING: return wendi_relax_crossings(self);
    default: return wendi_skip_crossings(self);
    }
}

static void end_stage(wendi_journey* self, wend_status status) {
    if (status == WEND_STALE_LEVEL) {
        begin_again(self);
    } else if (self->stage == WENDI_JOURNEY_SEARCHING) {
        end_search(self, status);
    } else if (self->stage == WENDI_JOURNEY_SOUNDING) {
        self->is_leg_paused = false;
        search_gates(self);
    } else if (self->stage == WENDI_JOURNEY_FLOODING) {
        self->stage = WENDI_JOURNEY_SEARCHING;
        if (status == WEND_UNREACHABLE) give_up(self, status);
    } else if (self->stage == WENDI_JOURNEY_SKIPPING) {
        self->stage = WENDI_JOURNEY_DONE;
    } else if (self->stage == WENDI_JOURNEY_RELAXING) {
        self->is_leg_paused = false;
        judge_route(self);
    } else if (self->stage == WENDI_JOURNEY_PARTING && status == WEND_OK) {
        self->stage = WENDI_JOURNEY_FINDING_LEGS;
        status = end_parting(self);
        if (status == WEND_BLOCKED)
            search_gates(self);
        else if (status != WEND_OK)
            give_up(self, status);
    } else if (status == WEND_BLOCKED) {
        search_gates(self);
    } else if (status == WEND_UNREACHABLE) {
        begin_parting(self);
    } else if (status != WEND_OK) {
        give_up(self, status);
    } else if (self->needs_route) {
        self->met_changes = learn_changes(self);
        wendi_begin_relaxing(self);
    } else {
        end_with_route(self);
    }
}

wend_status wendi_run_journey(wendi_journey* self, uint32_t work_slice) {
    wendi_work* work = &self->work;
    wendi_begin_slice(work, work_slice);
    catch_up(self);
    while (self->stage != WENDI_JOURNEY_DONE) {
        // A partial path is promised once the limit is reached, so finding its legs runs on.
        bool heeds_limit =
            self->stage != WENDI_JOURNEY_FINDING_LEGS || !self->traveller.allows_partial;
        wendi_heed_limit(work, heeds_limit);
        wend_status status = run_stage(self);
        if (status == WEND_PENDING && !(heeds_limit && work->spent >= work->limit)) return status;
        end_stage(self, status == WEND_PENDING ? WEND_OUT_OF_BUDGET : status);
        if (self->stage == WENDI_JOURNEY_DONE) catch_up(self);
    }
    return self->status;
}
