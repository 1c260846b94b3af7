#include "runtime/gates/window.h"

wendi_gatekeeper wendi_gatekeeper_for(const wendi_traveller* traveller) {
    const wendi_tiling* tiling = traveller->tiling;
    wendi_gatekeeper keeper = {.traveller = traveller,
                               .least = -tiling->apron,
                               .side = (float)tiling->side,
                               .slack = traveller->grain / 8,
                               .detour_unit = (float)wendi_detour_length(tiling, 1)};
    wendi_exact low = traveller->low, high = traveller->high, measured = {{1, 1, 1}};
    for (uint32_t axis = 0; axis < 3; axis++) {
        keeper.steps[axis] = (float)wendi_gate_scale_along(tiling, axis).step;
        keeper.insets[axis] = traveller->radius + traveller->grain / 64;
        if (!wendi_is_column_axis(tiling, axis)) continue;
        measured.at[axis] = 0;
        low.at[axis] = -INFINITY;
        high.at[axis] = keeper.insets[axis] = INFINITY;
    }
    keeper.low = wendi_rounded(low);
    keeper.high = wendi_rounded(high);
    keeper.measured = wendi_rounded(measured);
    return keeper;
}

wendi_gatehouse wendi_gatehouse_at(const wendi_traveller* traveller, wendi_cell at) {
    static const wendi_gates none;
    uint32_t cell = wendi_cell_number(traveller->tiling, at);
    const wendi_gates* gates = wendi_tile_for(traveller, cell, NULL).gates;
    if (!gates) gates = &none;
    const wendi_parted_tile* parted = wendi_parted_tile_of(traveller, cell);
    const wendi_gates* own = parted ? &parted->gates : gates;
    return (wendi_gatehouse){wendi_rounded(wendi_cell_corner_of(traveller->tiling, at)),
                             own,
                             gates,
                             parted ? parted->origins : NULL,
                             at,
                             cell,
                             wendi_gate_count(own)};
}

static wendi_exact far_end_of(const wendi_traveller* traveller, const wendi_gatehouse* house,
                              uint32_t gate) {
    return wendi_exact_step(wendi_cell_corner_of(traveller->tiling, house->at),
                            wendi_exact_from(wendi_link_at(house->gates, gate)->there), 1);
}

bool wendi_find_beyond(const wendi_traveller* traveller, const wendi_gatehouse* house,
                       uint32_t gate, bool is_backward, wendi_gatehouse* beyond) {
    uint32_t face = wendi_gate_at(house->gates, gate)->face;
    wendi_cell at = house->at;
    if (face == WENDI_LINK_FACE) {
        uint32_t directions = wendi_link_at(house->gates, gate)->directions;
        if (!(directions & (is_backward ? WENDI_LEADS_IN : WENDI_LEADS_OUT))) return false;
        at = wendi_cell_at(traveller->tiling, far_end_of(traveller, house, gate));
    } else if (!wendi_cell_beyond(traveller->tiling, face, &at)) {
        return false;
    }
    *beyond = wendi_gatehouse_at(traveller, at);
    return true;
}

// From a face's own axis, u and v to the level's axes.
WENDI_INLINE wendi_f4 turned(uint32_t axis, float own, const float along[2]) {
    wendi_f4 point = wendi_f4_set(own, along[0], along[1], 0);
    if (axis > 0) point = wendi_f4_yzx(point);
    return axis == 1 ? wendi_f4_yzx(point) : point;
}

wendi_f4 wendi_hub_of(const wendi_gatekeeper* keeper, const wendi_gatehouse* house, uint32_t gate) {
    const wendi_gate* own = wendi_gate_at(house->gates, gate);
    if (own->face != WENDI_LINK_FACE)
        return wendi_f4_add(house->corner,
                            turned(own->face / 2U, own->face & 1 ? keeper->side : 0, own->hub));
    const float* here = wendi_link_at(house->gates, gate)->here;
    return wendi_f4_add(house->corner, wendi_f4_set(here[0], here[1], here[2], 0));
}

bool wendi_open_window(const wendi_gatekeeper* keeper, const wendi_gatehouse* house, uint32_t gate,
                       wendi_gate_window* window) {
    // Another thread may have replaced the tile since the gate was met.
    if (gate >= house->count) return false;
    const wendi_gate* own = wendi_gate_at(house->gates, gate);
    if (!wendi_gate_admits(keeper->traveller, own)) return false;
    uint32_t axis = window->axis = own->face / 2U;
    if (own->face == WENDI_LINK_FACE) {
        window->low = window->high = window->hub = wendi_hub_of(keeper, house, gate);
        return true;
    }
    float low[2], high[2], plane = own->face & 1 ? keeper->side : 0;
    for (uint32_t k = 0, along = axis; k < 2; k++) {
        along = wendi_next_corner(along);
        low[k] = keeper->least + keeper->steps[along] * (float)own->first[k];
        high[k] = keeper->least + keeper->steps[along] * (float)own->last[k];
        // Where a basin ends at the cell's edge, no wall need be there.
        float inset = keeper->insets[along], slack = inset < INFINITY ? keeper->slack : -1;
        if (fabsf(low[k]) > slack) low[k] += inset;
        if (fabsf(high[k] - keeper->side) > slack) high[k] -= inset;
        low[k] = wendi_min_f32(low[k], own->hub[k]);
        high[k] = wendi_max_f32(high[k], own->hub[k]);
    }
    window->hub = wendi_f4_add(house->corner, turned(axis, plane, own->hub));
    window->low = wendi_f4_max(wendi_f4_add(house->corner, turned(axis, plane, low)), keeper->low);
    window->high =
        wendi_f4_min(wendi_f4_add(house->corner, turned(axis, plane, high)), keeper->high);
    return wendi_f4_at_most(window->low, window->high) == 15;
}

wendi_gate_window wendi_whole_face(const wendi_gatekeeper* keeper, const wendi_gatehouse* house,
                                   uint32_t face) {
    float plane = face & 1 ? keeper->side : 0;
    wendi_f4 low = wendi_f4_add(house->corner, turned(face / 2, plane, (const float[2]){0, 0}));
    wendi_f4 high = wendi_f4_add(
        house->corner, turned(face / 2, plane, (const float[2]){keeper->side, keeper->side}));
    return (wendi_gate_window){low, high, low, face / 2};
}

void wendi_gate_heights(const wendi_gatekeeper* keeper, const wendi_gatehouse* house, uint32_t gate,
                        float heights[2]) {
    const wendi_tiling* tiling = keeper->traveller->tiling;
    const wendi_gate* own = wendi_gate_at(house->gates, gate);
    uint32_t up = tiling->up_axis, k = wendi_next_corner(own->face / 2U % 3) != up;
    float base = (float)tiling->corner[up] + keeper->least;
    heights[0] = base + keeper->steps[up] * (float)own->first[k];
    heights[1] = base + keeper->steps[up] * (float)own->last[k];
}

// On a face, places count from corners that differ only along its axis.
bool wendi_gate_holds_hub(const wendi_tiling* tiling, const wendi_gate* gate,
                          const wendi_gate* other) {
    for (uint32_t k = 0; k < 2; k++) {
        wendi_gate_scale scale = wendi_gate_scale_along(tiling, (gate->face / 2U + 1 + k) % 3);
        if (other->hub[k] < scale.least + scale.step * (gate->first[k] - 1) ||
            other->hub[k] > scale.least + scale.step * (gate->last[k] + 1))
            return false;
    }
    return true;
}

static bool is_same_link(const wendi_traveller* traveller, const wendi_gatehouse* house,
                         uint32_t gate, const wendi_gatehouse* beyond, uint32_t match) {
    const wendi_gate_link *own = wendi_link_at(house->gates, gate),
                          *other = wendi_link_at(beyond->gates, match);
    if (own->id != other->id) return false;
    wendi_exact there = far_end_of(traveller, house, gate);
    wendi_exact here = wendi_exact_step(wendi_cell_corner_of(traveller->tiling, beyond->at),
                                        wendi_exact_from(other->here), 1);
    return wendi_way_between(traveller->tiling, there, here) <= traveller->grain / 8 &&
           wendi_exact_distance(there, here) <= traveller->tiling->height * 0.55;
}

// Both tiles have nearly always found the same hub, and then the gate has no other match. But an
// overlay may have parted a walker's basin only in the tile that is loaded.
static bool is_twin(const wendi_traveller* traveller, const wendi_gate* gate,
                    const wendi_gate* other) {
    if (!(fabsf(other->hub[0] - gate->hub[0]) + fabsf(other->hub[1] - gate->hub[1]) <=
          traveller->grain / 16) ||
        other->area != gate->area || gate->face == WENDI_LINK_FACE)
        return false;
    if (!traveller->overlay || traveller->flies) return true;
    uint32_t k = wendi_next_corner(gate->face / 2U) == traveller->tiling->up_axis;
    double steps = (gate->last[k] - gate->first[k]) - (other->last[k] - other->first[k]);
    return fabs(steps) * traveller->tiling->side / UINT16_MAX <= traveller->grain / 2;
}

bool wendi_next_match(const wendi_traveller* traveller, const wendi_gatehouse* house, uint32_t gate,
                      const wendi_gatehouse* beyond, uint32_t* match) {
    const wendi_gate* own = wendi_gate_at(house->gates, gate);
    bool is_link = own->face == WENDI_LINK_FACE;
    uint32_t face = is_link ? own->face : own->face ^ 1U;
    uint32_t first = wendi_first_gate(beyond->gates, face), end = beyond->gates->ends[face];
    bool has_twins = !house->origins == !beyond->origins;
    if (has_twins && *match != WENDI_NONE &&
        is_twin(traveller, own, wendi_gate_at(beyond->gates, *match)))
        return false;
    for (uint32_t i = first; has_twins && i < end && *match == WENDI_NONE; i++)
        if (is_twin(traveller, own, wendi_gate_at(beyond->gates, i))) {
            *match = i;
            return true;
        }
    for (*match = *match == WENDI_NONE ? first : *match + 1; *match < end; ++*match) {
        const wendi_gate* other = wendi_gate_at(beyond->gates, *match);
        if (is_link ? is_same_link(traveller, house, gate, beyond, *match)
                    : wendi_gate_holds_hub(traveller->tiling, own, other) ||
                          wendi_gate_holds_hub(traveller->tiling, other, own))
            return true;
    }
    return false;
}
