// A gate as one traveller sees it: the part of a cell's face where it may cross.
#ifndef WENDI_GATES_WINDOW_H
#define WENDI_GATES_WINDOW_H

#include "runtime/world/traveller.h"

// What a traveller needs to read gates quickly.
typedef struct wendi_gatekeeper {
    wendi_f4 low, high; // round where its centre may be
    wendi_f4 measured;  // 1 on the axes that its ways are measured along
    const wendi_traveller* traveller;
    float steps[3], insets[3]; // by axis
    float least, side, slack;
    float detour_unit;
} wendi_gatekeeper;

// A link's end is a window of one point, with an axis of 3. A walker's has its hub's height.
typedef struct wendi_gate_window {
    wendi_f4 low, high, hub;
    uint32_t axis;
} wendi_gate_window;

// A cell's gates, and where it lies.
typedef struct wendi_gatehouse {
    wendi_f4 corner;
    const wendi_gates* gates;    // never NULL
    const wendi_gates* measured; // that have the detours: the same, unless the tile is parted
    const uint16_t* origins;     // of a parted tile, or NULL
    wendi_cell at;
    uint32_t cell, count;
} wendi_gatehouse;

wendi_gatekeeper wendi_gatekeeper_for(const wendi_traveller* traveller);

wendi_gatehouse wendi_gatehouse_at(const wendi_traveller* traveller, wendi_cell at);

static inline wendi_gatehouse wendi_gatehouse_of(const wendi_traveller* traveller, uint32_t cell) {
    return wendi_gatehouse_at(traveller, wendi_numbered_cell(traveller->tiling, cell));
}

// The cell that a gate leads to, or with `is_backward` from. False against a link's direction.
bool wendi_find_beyond(const wendi_traveller* traveller, const wendi_gatehouse* house,
                       uint32_t gate, bool is_backward, wendi_gatehouse* beyond);

WENDI_INLINE bool wendi_gate_admits(const wendi_traveller* traveller, const wendi_gate* gate) {
    return gate->width >= traveller->width &&
           !(gate->area < WEND_MAX_AREAS && traveller->filter.closed_areas >> gate->area & 1);
}

// False if the gate is too narrow, closed or outside the traveller's band.
bool wendi_open_window(const wendi_gatekeeper* keeper, const wendi_gatehouse* house, uint32_t gate,
                       wendi_gate_window* window);

wendi_f4 wendi_hub_of(const wendi_gatekeeper* keeper, const wendi_gatehouse* house, uint32_t gate);

wendi_gate_window wendi_whole_face(const wendi_gatekeeper* keeper, const wendi_gatehouse* house,
                                   uint32_t face);

// The heights that the floor at a walker's gate lies between.
void wendi_gate_heights(const wendi_gatekeeper* keeper, const wendi_gatehouse* house, uint32_t gate,
                        float heights[2]);

WENDI_INLINE wendi_f4 wendi_f4_at(wend_vec3 place) {
    return wendi_f4_set(place.x, place.y, place.z, 0);
}

WENDI_INLINE wend_vec3 wendi_place_at(wendi_f4 point) {
    float lanes[4];
    wendi_f4_store(lanes, point);
    return (wend_vec3){lanes[0], lanes[1], lanes[2]};
}

WENDI_INLINE float wendi_gate_way(const wendi_gatekeeper* keeper, wendi_f4 from, wendi_f4 to) {
    wendi_f4 step = wendi_f4_mul(wendi_f4_sub(to, from), keeper->measured);
    return sqrtf(wendi_f4_dot(step, step));
}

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

// Where the shortest way between two points that touches the window's plane does so. `*crosses`
// tells whether that way is straight.
WENDI_INLINE wendi_f4 wendi_touch_plane(const wendi_gate_window* window, wendi_f4 from, wendi_f4 to,
                                        bool* crosses) {
    float befores[4], afters[4];
    wendi_f4_store(befores, wendi_f4_sub(from, window->hub));
    wendi_f4_store(afters, wendi_f4_sub(to, window->hub));
    float before = befores[window->axis], after = afters[window->axis];
    *crosses = before * after <= 0 && window->axis < 3;
    return wendi_f4_lerp(from, to, fabsf(before) / (fabsf(before) + fabsf(after) + 1e-30F));
}

// The same, within the window.
WENDI_INLINE wendi_f4 wendi_pass_window(const wendi_gatekeeper* keeper,
                                        const wendi_gate_window* window, wendi_f4 from, wendi_f4 to,
                                        bool* is_straight) {
    wendi_f4 wanted = wendi_touch_plane(window, from, to, is_straight);
    wendi_f4 point = wendi_f4_clamp(wanted, window->low, window->high);
    wendi_f4 off = wendi_f4_abs(wendi_f4_mul(wendi_f4_sub(point, wanted), keeper->measured));
    *is_straight &= (wendi_f4_at_most(off, wendi_f4_splat(0)) | 1U << window->axis) == 15;
    return point;
}

// Whether the hub of `other` lies in the bounds of `gate`, which is on the same face or its twin.
bool wendi_gate_holds_hub(const wendi_tiling* tiling, const wendi_gate* gate,
                          const wendi_gate* other);

// Goes through the gates of `beyond` that lie against one of `house`, from `*match` = WENDI_NONE.
// False after the last.
bool wendi_next_match(const wendi_traveller* traveller, const wendi_gatehouse* house, uint32_t gate,
                      const wendi_gatehouse* beyond, uint32_t* match);

#endif
