#include "runtime/world/window.h"

wendi_gatehouse wendi_gatehouse_at(const wendi_traveller* traveller, wendi_cell at) {
    static const wendi_gates none;
    uint32_t cell = wendi_cell_number(traveller->tiling, at);
    const wendi_gates* gates = wendi_tile_of(traveller->world, cell).gates;
    if (!gates) gates = &none;
    return (wendi_gatehouse){gates, wendi_cell_corner_of(traveller->tiling, at), at, cell,
                             wendi_gate_count(gates)};
}

bool wendi_open_window(const wendi_traveller* traveller, const wendi_gatehouse* house,
                       uint32_t gate, wendi_gate_window* window) {
    // Another thread may have replaced the tile since the gate was met.
    if (gate >= house->count) return false;
    const wendi_gate* own = wendi_gate_at(house->gates, gate);
    if (own->width < traveller->width ||
        (own->area < WEND_MAX_AREAS && traveller->filter.closed_areas >> own->area & 1))
        return false;
    const wendi_tiling* tiling = traveller->tiling;
    window->axis = own->face / 2U;
    window->hub = wendi_gate_hub(tiling, house->corner, house->gates, gate);
    wendi_gate_box(tiling, house->corner, house->gates, gate, &window->low, &window->high);
    double inset = traveller->radius + traveller->grain / 64;
    for (uint32_t axis = 0; axis < 3; axis++) {
        if (wendi_is_column_axis(tiling, axis)) continue;
        double hub = window->hub.at[axis], *low = &window->low.at[axis],
               *high = &window->high.at[axis];
        // Where a basin ends at the cell's edge, no wall need be there.
        double first = house->corner.at[axis], slack = traveller->grain / 8;
        if (fabs(*low - first) > slack) *low += inset;
        if (fabs(*high - first - tiling->side) > slack) *high -= inset;
        *low = wendi_max_f64(wendi_min_f64(*low, hub), traveller->low.at[axis]);
        *high = wendi_min_f64(wendi_max_f64(*high, hub), traveller->high.at[axis]);
        if (*low > *high) return false;
    }
    return true;
}

wendi_exact wendi_pass_window(const wendi_traveller* traveller, const wendi_gate_window* window,
                              wendi_exact from, wendi_exact to, bool* is_straight) {
    *is_straight = false;
    if (window->axis == 3) return window->hub;
    double plane = window->hub.at[window->axis];
    wendi_exact wanted = wendi_touch_plane(window->axis, plane, from, to);
    if (!traveller->flies)
        wanted.at[traveller->tiling->up_axis] = window->hub.at[traveller->tiling->up_axis];
    wendi_exact point = wendi_exact_clamp(wanted, window->low, window->high);
    wendi_exact off = wendi_exact_sub(point, wanted);
    *is_straight = wendi_exact_dot(off, off) == 0 &&
                   (from.at[window->axis] - plane) * (to.at[window->axis] - plane) <= 0;
    return point;
}

// On a face, places count from corners that differ only along its axis.
static bool holds_hub(const wendi_tiling* tiling, const wendi_gate* gate, const wendi_gate* other) {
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
    wendi_exact there = wendi_exact_step(house->corner, wendi_exact_from(own->there), 1);
    wendi_exact here = wendi_exact_step(beyond->corner, wendi_exact_from(other->here), 1);
    return own->id == other->id &&
           wendi_way_between(traveller->tiling, there, here) <= traveller->grain / 8 &&
           wendi_exact_distance(there, here) <= traveller->tiling->height * 0.55;
}

// Both tiles have nearly always found the same hub, and then the gate has no other match.
bool wendi_next_match(const wendi_traveller* traveller, const wendi_gatehouse* house, uint32_t gate,
                      const wendi_gatehouse* beyond, uint32_t* match) {
    const wendi_gate* own = wendi_gate_at(house->gates, gate);
    bool is_link = own->face == WENDI_LINK_FACE;
    uint32_t face = is_link ? own->face : own->face ^ 1U;
    uint32_t first = wendi_first_gate(beyond->gates, face), end = beyond->gates->ends[face];
    for (uint32_t i = first; i < end && !is_link; i++) {
        const wendi_gate* other = wendi_gate_at(beyond->gates, i);
        if (fabsf(other->hub[0] - own->hub[0]) + fabsf(other->hub[1] - own->hub[1]) >
                traveller->grain / 16 ||
            other->area != own->area)
            continue;
        bool is_first = *match == WENDI_NONE;
        *match = i;
        return is_first;
    }
    for (*match = *match == WENDI_NONE ? first : *match + 1; *match < end; ++*match) {
        const wendi_gate* other = wendi_gate_at(beyond->gates, *match);
        if (is_link ? is_same_link(traveller, house, gate, beyond, *match)
                    : holds_hub(traveller->tiling, own, other) ||
                          holds_hub(traveller->tiling, other, own))
            return true;
    }
    return false;
}
