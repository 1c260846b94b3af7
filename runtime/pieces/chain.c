#include "runtime/pieces/chain.h"

enum { STOPS = WENDI_GOAL_STOP + 1 };

// Dijkstra's algorithm, over the stops that a leg can start at.
typedef struct chooser {
    const wendi_dock_chain* chain;
    const wendi_asker* asker;
    uint32_t way_count;
    float rate;             // the least that a length can cost
    float costs[STOPS];     // of getting there; negative once it is settled
    float crossings[STOPS]; // of the way that starts there
    uint16_t parents[STOPS];
} chooser;

double wendi_straight_length(const wendi_asker* asker, uint32_t frame, wend_vec3 from,
                             wend_vec3 to) {
    const wend_level* level =
        frame == WENDI_MAIN_FRAME ? asker->level : asker->pieces->items[frame].level;
    wendi_exact step = wendi_exact_sub(wendi_exact_at(to), wendi_exact_at(from));
    if (!asker->flies) step.at[level->up_axis] = 0;
    return wendi_exact_length(step);
}

static float least_rate(const wendi_asker* asker) {
    const wendi_world* world = asker->level->world;
    float rate = world && !asker->flies ? world->record.least_rate : 1;
    for (uint32_t area = 0; area < WEND_MAX_AREAS; area++)
        if (asker->filter.costs[area] != 0) rate = wendi_min_f32(rate, asker->filter.costs[area]);
    return rate;
}

// Goes over the ways in use and then the goal.
static uint32_t stop_at(const chooser* self, uint32_t index) {
    return index < self->way_count ? index : WENDI_GOAL_STOP;
}

static void settle(chooser* self, uint32_t from) {
    const wendi_dock_chain* chain = self->chain;
    const wendi_pieces* pieces = self->asker->pieces;
    wendi_locus here = wendi_stop_locus(chain, pieces, from);
    float legs[STOPS], so_far = self->costs[from];
    self->costs[from] = -1;
    for (uint32_t i = 0; i <= self->way_count; i++) {
        uint32_t to = stop_at(self, i);
        legs[to] = INFINITY;
        if (self->crossings[to] == INFINITY) continue;
        wendi_locus there = wendi_stop_locus(chain, pieces, to);
        if (there.frame == here.frame)
            legs[to] = self->rate * (float)wendi_straight_length(self->asker, here.frame,
                                                                 here.point, there.point);
    }
    for (uint32_t i = 0; i < chain->known_count; i++)
        if (chain->known[i].from == from) legs[chain->known[i].to] = chain->known[i].cost;
    for (uint32_t i = 0; i <= self->way_count; i++) {
        uint32_t to = stop_at(self, i), next = to == WENDI_GOAL_STOP ? to : to ^ 1;
        float cost = so_far + legs[to] + self->crossings[to];
        if (!(cost < self->costs[next])) continue;
        self->costs[next] = cost;
        self->parents[next] = (uint16_t)from;
    }
}

static uint32_t cheapest_open(const chooser* self) {
    uint32_t best = WENDI_GOAL_STOP;
    for (uint32_t stop = 0; stop < self->way_count; stop++)
        if (self->costs[stop] >= 0 && self->costs[stop] < self->costs[best]) best = stop;
    return best;
}

static wend_status trace(const chooser* self, wendi_dock_chain* chain, uint32_t* kept) {
    uint32_t count = 0;
    for (uint32_t stop = WENDI_GOAL_STOP; stop != WENDI_START_STOP; stop = self->parents[stop])
        count++;
    if (count > WENDI_CHAIN_LEGS) return WEND_OUT_OF_NODES;
    chain->leg_count = count;
    *kept = wendi_min_u32(*kept, count);
    for (uint32_t stop = WENDI_GOAL_STOP; count-- > 0; stop = self->parents[stop]) {
        wendi_frame_leg* leg = &chain->legs[count];
        uint16_t to = (uint16_t)(stop == WENDI_GOAL_STOP ? stop : stop ^ 1);
        if (count < *kept && leg->from == self->parents[stop] && leg->to == to) continue;
        *kept = wendi_min_u32(*kept, count);
        *leg = (wendi_frame_leg){self->parents[stop], to, 0};
    }
    return WEND_OK;
}

wend_status wendi_choose_chain(wendi_dock_chain* chain, const wendi_asker* asker, uint32_t* kept,
                               uint32_t* weighed) {
    chooser self = {chain, asker, 2 * asker->pieces->dock_handles.end, .rate = least_rate(asker)};
    for (uint32_t way = 0; way < self.way_count; way++) {
        self.costs[way] = INFINITY;
        self.crossings[way] = (float)wendi_way_cost(asker, way);
    }
    for (uint32_t i = 0; i < chain->known_count; i++)
        if (chain->known[i].from < self.way_count &&
            chain->known[i].to == (chain->known[i].from ^ 1))
            self.crossings[chain->known[i].from] = INFINITY;
    self.costs[WENDI_GOAL_STOP] = INFINITY;
    self.costs[WENDI_START_STOP] = self.crossings[WENDI_GOAL_STOP] = 0;
    for (uint32_t stop = WENDI_START_STOP; stop != WENDI_GOAL_STOP; stop = cheapest_open(&self)) {
        settle(&self, stop);
        *weighed += self.way_count + 1;
    }
    return self.costs[WENDI_GOAL_STOP] < INFINITY ? trace(&self, chain, kept) : WEND_UNREACHABLE;
}

wendi_frame_leg* wendi_known_leg(wendi_dock_chain* chain, uint32_t from, uint32_t to) {
    for (uint32_t i = 0; i < chain->known_count; i++)
        if (chain->known[i].from == from && chain->known[i].to == to) return &chain->known[i];
    return NULL;
}

bool wendi_learn_leg(wendi_dock_chain* chain, wendi_frame_leg leg) {
    wendi_frame_leg* known = wendi_known_leg(chain, leg.from, leg.to);
    if (known && leg.cost == INFINITY) *known = leg;
    if (known) return true;
    if (chain->known_count == WENDI_KNOWN_LEGS) return false;
    chain->known[chain->known_count++] = leg;
    return true;
}
