// A gate as one traveller sees it: the part of a cell's face where it may cross.
#ifndef WENDI_WORLD_WINDOW_H
#define WENDI_WORLD_WINDOW_H

#include "runtime/world/traveller.h"

// A link's end is a window of one point, with an axis of 3.
typedef struct wendi_gate_window {
    wendi_exact low, high, hub;
    uint32_t axis;
} wendi_gate_window;

// A cell's gates, and where it lies.
typedef struct wendi_gatehouse {
    const wendi_gates* gates; // never NULL
    wendi_exact corner;
    wendi_cell at;
    uint32_t cell, count;
} wendi_gatehouse;

wendi_gatehouse wendi_gatehouse_at(const wendi_traveller* traveller, wendi_cell at);

static inline wendi_gatehouse wendi_gatehouse_of(const wendi_traveller* traveller, uint32_t cell) {
    return wendi_gatehouse_at(traveller, wendi_numbered_cell(traveller->tiling, cell));
}

// False if the gate is too narrow, closed or outside the traveller's band.
bool wendi_open_window(const wendi_traveller* traveller, const wendi_gatehouse* house,
                       uint32_t gate, wendi_gate_window* window);

// What the floor at a gate costs, for each unit of length.
static inline float wendi_gate_rate(const wendi_traveller* traveller, const wendi_gate* gate) {
    bool has_cost = gate->face != WENDI_LINK_FACE && gate->area < WEND_MAX_AREAS &&
                    traveller->filter.costs[gate->area] != 0;
    return has_cost ? traveller->filter.costs[gate->area] : gate->rate;
}

static inline float wendi_gate_link_cost(const wendi_traveller* traveller, const wendi_gates* gates,
                                         uint32_t index) {
    float factor = traveller->filter.costs[wendi_gate_at(gates, index)->area % WEND_MAX_AREAS];
    return wendi_link_at(gates, index)->cost * (factor != 0 ? factor : 1);
}

// Where the shortest way between two points that touches the plane does so.
static inline wendi_exact wendi_touch_plane(uint32_t axis, double plane, wendi_exact from,
                                            wendi_exact to) {
    double before = fabs(from.at[axis] - plane), after = fabs(to.at[axis] - plane);
    wendi_exact point = wendi_exact_lerp(from, to, before / (before + after + 1e-30));
    point.at[axis] = plane;
    return point;
}

// The same, within a window. `*is_straight` tells whether the way needs no bend there.
wendi_exact wendi_pass_window(const wendi_traveller* traveller, const wendi_gate_window* window,
                              wendi_exact from, wendi_exact to, bool* is_straight);

// Goes through the gates of `beyond` that lie against one of `house`, from `*match` = WENDI_NONE.
// False after the last.
bool wendi_next_match(const wendi_traveller* traveller, const wendi_gatehouse* house, uint32_t gate,
                      const wendi_gatehouse* beyond, uint32_t* match);

#endif
