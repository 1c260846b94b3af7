// The bake knows the ways between a tile's gates, but not those from a query's ends. Where they
// wind, as on a tower's stairs, one leg from each end to its nearest gate tells of all the rest.
#include "runtime/journey/journey.h"

// In tiles' sides: the detour from that gate to another at which a tile is taken to wind.
#define WINDING 0.5F

// WENDI_NONE if no sounding is needed.
static uint32_t choose_gate(const wendi_gate_search* search, const wendi_gate_end* end,
                            wend_vec3* hub) {
    const wendi_gatekeeper* keeper = &search->keeper;
    wendi_tile_lore tile = wendi_search_lore(search, end->terminus.cell);
    uint32_t nearest = WENDI_NONE;
    float least = INFINITY, most = 0;
    search->work->spent +=
        (uint64_t)tile.house.count * (WENDI_GATE_CYCLES + WENDI_GATE_WINDOW_CYCLES);
    for (uint32_t i = 0; i < tile.house.count && end->terminus.is_loaded; i++) {
        wendi_gate_window window;
        if (!wendi_end_has_root(end,
                                wendi_gate_root(tile.house.gates, i, keeper->traveller->width)) ||
            !wendi_open_window(keeper, &tile.house, i, &window))
            continue;
        // Storeys are far apart on foot.
        wendi_f4 step = wendi_f4_sub(window.hub, wendi_f4_at(end->terminus.place));
        step = wendi_f4_mul(step,
                            wendi_f4_sub(wendi_f4_splat(8), wendi_f4_scale(keeper->measured, 7)));
        float square = wendi_f4_dot(step, step);
        if (square >= least) continue;
        least = square;
        nearest = i;
        *hub = wendi_place_at(window.hub);
    }
    for (uint32_t i = 0; i < tile.house.count; i++)
        most = wendi_max_f32(most, wendi_baked_detour(&tile, nearest, i));
    return most > WINDING * keeper->side ? nearest : WENDI_NONE;
}

wend_status wendi_take_soundings(wendi_journey* self) {
    wendi_gate_search* search = &self->search;
    wendi_tile_leg* leg = self->route.legs;
    for (; self->cursor < 2; self->cursor++) {
        if (wendi_must_stop(&self->work)) return WEND_PENDING;
        const wendi_terminus* end = &search->ends[self->cursor].terminus;
        if (!self->is_leg_paused) {
            wend_vec3 hub = end->place;
            uint32_t gate = choose_gate(search, &search->ends[self->cursor], &hub);
            if (gate == WENDI_NONE) continue;
            bool is_goal = self->cursor;
            *leg = (wendi_tile_leg){.from = is_goal ? hub : end->place,
                                    .to = is_goal ? end->place : hub,
                                    .cell = end->cell,
                                    .version =
                                        wendi_tile_for(&self->traveller, end->cell, NULL).version,
                                    .entry = (uint16_t)(is_goal ? gate : WENDI_END_GATE),
                                    .exit = (uint16_t)(is_goal ? WENDI_END_GATE : gate)};
        }
        wend_status status = wendi_find_leg(self, leg, false);
        if (status == WEND_PENDING || status == WEND_STALE_LEVEL) return status;
        float detour = leg->length - (float)wendi_way_for(&self->traveller, leg->from, leg->to);
        if (status == WEND_OK)
            wendi_learn(&search->lessons,
                        (wendi_lesson){leg->cell, leg->entry, leg->exit, detour, WENDI_ANY_GATE});
    }
    return WEND_OK;
}
