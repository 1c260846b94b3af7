// Turns the gate search's nodes into legs.
#include "runtime/gates/gate_search.h"

// A leg, and the node before it.
typedef struct step {
    const wendi_gate_trail* trail;
    uint32_t before;
} step;

static step step_back(const wendi_gate_search* search, step own) {
    return (step){&search->trails[own.before], search->pool.nodes[own.before].parent};
}

static wendi_tile_leg plan_leg(const wendi_gate_search* search, step own, wend_vec3 to,
                               float* link_cost) {
    const wendi_traveller* traveller = search->keeper.traveller;
    const wendi_gate_trail* trail = own.trail;
    const float* apex = search->trails[own.before].apex;
    uint32_t exit = trail->exit;
    wendi_tile_lore tile = wendi_search_lore(search, trail->cell);
    const wendi_gatehouse house = tile.house;
    wendi_tile_leg leg = {.from = search->ends[0].terminus.place,
                          .to = to,
                          .cell = trail->cell,
                          .version = wendi_tile_for(traveller, trail->cell, NULL).version,
                          .rate = wendi_expected_rate(&tile, trail->entry, exit),
                          .detour =
                              wendi_expected_detour(&tile, trail->entry, exit, WENDI_ANY_GATE),
                          .entry = trail->entry,
                          .exit = trail->exit};
    wendi_gate_window window;
    if (wendi_open_window(&search->keeper, &house, exit, &window)) {
        leg.face = wendi_gate_at(house.gates, exit)->face;
        if (leg.face == WENDI_LINK_FACE) {
            leg.to = wendi_place_at(window.hub);
            leg.link = wendi_link_at(house.gates, exit)->id;
            leg.freedom = WENDI_SETTLED;
            *link_cost += wendi_gate_link_cost(traveller, house.gates, exit);
        }
    }
    // Each crossing lies on the line from its apex to the next crossing, if it can.
    if (wendi_open_window(&search->keeper, &house, trail->entry, &window))
        leg.from = wendi_place_at(wendi_pass_window(&search->keeper, &window,
                                                    wendi_f4_set(apex[0], apex[1], apex[2], 0),
                                                    wendi_f4_at(leg.to), &(bool){false}));
    leg.cost = (float)wendi_way_for(traveller, leg.from, leg.to) * leg.rate +
               (leg.detour < INFINITY ? leg.detour : 0);
    return leg;
}

// How many of the route's found legs the way, of `count` legs, begins with.
static uint32_t count_same(const wendi_gate_search* search, const wendi_world_route* route,
                           uint32_t count) {
    uint32_t same = wendi_min_u32(route->found_count, count - 1);
    step own = {&search->last, search->before_last};
    for (uint32_t i = count; i-- > 0; own = step_back(search, own)) {
        const wendi_gate_trail* trail = own.trail;
        if (i < route->leg_count && i <= same) {
            const wendi_tile_leg* leg = &route->legs[i];
            if (leg->cell != trail->cell || leg->entry != trail->entry)
                same = i > 0 ? i - 1 : 0;
            else if (leg->exit != trail->exit)
                same = i;
        }
    }
    return same;
}

void wendi_trace_gates(const wendi_gate_search* search, wendi_world_route* route) {
    const wendi_traveller* traveller = search->keeper.traveller;
    uint32_t count = 0;
    wend_vec3 to = search->ends[1].terminus.place;
    route->is_partial = search->cost == INFINITY;
    if (search->last.cell != search->ends[1].terminus.cell) {
        // A partial path aims as near the goal as its last cell comes.
        wendi_exact low, high;
        wendi_cell_box(traveller->tiling, wendi_numbered_cell(traveller->tiling, search->last.cell),
                       0, &low, &high);
        to = wendi_rounded_vec3(wendi_exact_clamp(wendi_exact_at(to), low, high));
    }
    for (uint32_t index = search->before_last; index != WENDI_NONE;
         index = search->pool.nodes[index].parent)
        count++;
    uint32_t same = count_same(search, route, count);
    wendi_forget_legs(route, same);
    route->leg_count = wendi_min_u32(count, route->leg_capacity - wendi_spare_leg_count(route));
    route->is_cut = route->leg_count < count;
    route->other_cost = 0;
    step own = {&search->last, search->before_last};
    for (uint32_t i = count; i-- > 0; own = step_back(search, own)) {
        wendi_tile_leg leg = plan_leg(search, own, to, &route->other_cost);
        if (i >= route->leg_count) {
            route->other_cost += leg.cost;
        } else if (i >= same) {
            route->legs[i] = leg;
        } else {
            route->legs[i].detour = leg.detour;
            if (i + 1 == same && !leg.link) {
                route->legs[same].from = route->legs[i].to;
                route->legs[i].freedom = WENDI_MOVES_IN_LINE;
            }
        }
        to = leg.from;
    }
    search->work->spent += (uint64_t)count * WENDI_GATE_NODE_CYCLES;
}
