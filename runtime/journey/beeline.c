// The search aims at the goal, so between two corners its tiles need not be those that the straight
// line passes. This plans the legs that keep nearest to that line.
#include "runtime/journey/journey.h"

// Where windows lie over each other, the least detour tells which is on the line's own storey.
#define DETOUR_WEIGHT 0.02F

// The face by which the line leaves a cell toward another, and how far along it that is.
static uint32_t next_face(const wendi_tiling* tiling, wendi_cell cell, wendi_cell last,
                          wendi_exact from, wendi_exact to, double* share) {
    wendi_exact corner = wendi_cell_corner_of(tiling, cell);
    uint32_t face = 0;
    *share = INFINITY;
    for (uint32_t axis = 0; axis < 3; axis++) {
        if (cell.at[axis] == last.at[axis]) continue;
        bool is_up = last.at[axis] > cell.at[axis];
        double step = to.at[axis] - from.at[axis];
        double own =
            step == 0 ? 0 : (corner.at[axis] + is_up * tiling->side - from.at[axis]) / step;
        if (own >= *share) continue;
        *share = own;
        face = 2 * axis + is_up;
    }
    *share = wendi_min_f64(wendi_max_f64(*share, 0), 1);
    return face;
}

// Sets the leg's exit and its end, to those of a face that are nearest a point and joined to
// `known`.
static bool choose_exit(wendi_journey* self, const wendi_tile_lore* tile, uint32_t known,
                        wendi_f4 wanted, wendi_tile_leg* leg) {
    const wendi_gates* gates = tile->house.gates;
    if (known >= tile->house.count) return false;
    uint32_t root = wendi_gate_root(gates, known, self->traveller.width);
    float least = INFINITY;
    for (uint32_t i = wendi_first_gate(gates, leg->face); i < gates->ends[leg->face]; i++) {
        wendi_gate_window window;
        self->work.spent += WENDI_GATE_CYCLES + WENDI_GATE_WINDOW_CYCLES;
        if (wendi_gate_root(gates, i, self->traveller.width) != root ||
            !wendi_open_window(tile->keeper, &tile->house, i, &window))
            continue;
        wendi_f4 place = wendi_f4_clamp(wanted, window.low, window.high);
        float miss = wendi_gate_way(tile->keeper, place, wanted) +
                     DETOUR_WEIGHT * wendi_expected_detour(tile, known, i, WENDI_ANY_GATE);
        if (!(miss < least)) continue;
        least = miss;
        leg->exit = (uint16_t)i;
        leg->to = wendi_place_at(place);
    }
    if (least == INFINITY || !wendi_drop_to_gate(self, &tile->house, leg->exit, &leg->to))
        return false;
    if (!self->traveller.flies) return true;
    wendi_visit visit;
    self->work.spent += WENDI_TILE_QUERY_CYCLES;
    return wendi_visit_cell(&self->traveller, leg->cell, &visit) == WEND_OK &&
           wendi_fit_in_tile(&visit, 3 * self->traveller.grain, &leg->to, &(bool){false});
}

uint32_t wendi_plan_beeline(wendi_journey* self, const wendi_tile_leg* first,
                            const wendi_tile_leg* last, wend_vec3 before, wend_vec3 after) {
    const wendi_traveller* traveller = &self->traveller;
    wendi_cell goal = wendi_numbered_cell(traveller->tiling, last->cell);
    wendi_tile_leg *legs = wendi_spare_legs(&self->route), leg = *first;
    for (uint32_t count = 0; count < wendi_spare_leg_count(&self->route);) {
        wendi_tile_lore tile = wendi_search_lore(&self->search, leg.cell);
        wendi_tile_leg* own = &legs[count++];
        *own = leg.cell == last->cell ? *last : leg;
        own->from = leg.from;
        own->entry = leg.entry;
        self->work.spent += WENDI_GATE_NODE_CYCLES;
        if (leg.cell != last->cell) {
            double share;
            wendi_exact from = wendi_exact_at(before), to = wendi_exact_at(after);
            own->face =
                (uint8_t)next_face(traveller->tiling, tile.house.at, goal, from, to, &share);
            if (!choose_exit(self, &tile, count == 1 ? first->exit : leg.entry,
                             wendi_rounded(wendi_exact_lerp(from, to, share)), own))
                return 0;
        }
        own->rate = wendi_expected_rate(&tile, own->entry, own->exit);
        own->detour = wendi_expected_detour(&tile, own->entry, own->exit, WENDI_ANY_GATE);
        if (leg.cell == last->cell) return count;
        wendi_gatehouse beyond;
        uint32_t match = WENDI_NONE;
        if (!wendi_find_beyond(traveller, &tile.house, own->exit, false, &beyond) ||
            !wendi_next_match(traveller, &tile.house, own->exit, &beyond, &match))
            return 0;
        wendi_tile next = wendi_tile_for(traveller, beyond.cell, NULL);
        if (!next.level) return 0;
        leg = (wendi_tile_leg){.from = own->to,
                               .cell = beyond.cell,
                               .version = next.version,
                               .entry = (uint16_t)match};
    }
    return 0;
}
