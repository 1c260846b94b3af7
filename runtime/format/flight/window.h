// Where a flier crosses a portal.
#ifndef WENDI_FORMAT_FLIGHT_WINDOW_H
#define WENDI_FORMAT_FLIGHT_WINDOW_H

#include "runtime/format/flight/clusters.h"

// On the portal's plane, between the outermost voxel centres.
typedef struct wendi_window {
    wendi_f4 low, high;
} wendi_window;

typedef struct wendi_window_recipe {
    int32_t low[4], high[4], plane[4], gate[4];
    float offset[4];
} wendi_window_recipe;

extern const wendi_window_recipe wendi_window_recipes[4];

// In these, `corner` is that of the cluster that the portal leaves.

WENDI_INLINE wendi_window wendi_portal_window(const wendi_portal* portal, wendi_f4 corner) {
    const wendi_window_recipe* recipe = &wendi_window_recipes[wendi_portal_axis(portal)];
    wendi_f4 base = wendi_f4_add(corner, wendi_f4_load(recipe->offset));
    return (wendi_window){
        wendi_f4_add(base, wendi_i4_to_f4(wendi_i4_pick_bytes(portal, recipe->low))),
        wendi_f4_add(base, wendi_i4_to_f4(wendi_i4_pick_bytes(portal, recipe->high)))};
}

WENDI_INLINE wendi_f4 wendi_portal_gate(const wendi_portal* portal, wendi_f4 corner) {
    const wendi_window_recipe* recipe = &wendi_window_recipes[wendi_portal_axis(portal)];
    const uint8_t* bytes = (const uint8_t*)portal + offsetof(wendi_portal, plane);
    wendi_i4 gate = wendi_i4_add(wendi_i4_pick_bytes(bytes, recipe->plane),
                                 wendi_i4_shift_right(wendi_i4_pick_bytes(bytes, recipe->gate), 2));
    return wendi_f4_add(wendi_f4_add(corner, wendi_f4_load(recipe->offset)), wendi_i4_to_f4(gate));
}

// A guess at the part of the window that suits a flier who is narrower than the portal. Clearance
// is taken to rise evenly from the window's edges to the gate.
WENDI_INLINE wendi_window wendi_narrowed_window(const wendi_portal* portal, wendi_f4 corner,
                                                float radius) {
    wendi_window window = wendi_portal_window(portal, corner);
    if (radius == 0) return window;
    float width = wendi_width_voxels(portal->width);
    float least = width * (float)((portal->gate[0] & 3) << 2 | (portal->gate[1] & 3)) / 16;
    float share = wendi_min_f32(wendi_max_f32((radius + 0.25F - least) / (width - least), 0), 1);
    wendi_f4 gate = wendi_portal_gate(portal, corner);
    return (wendi_window){wendi_f4_lerp(window.low, gate, share),
                          wendi_f4_lerp(window.high, gate, share)};
}

// About the point of a window, across `axis`, that makes the way from `from` to `to` shortest.
WENDI_INLINE wendi_f4 wendi_window_crossing(wendi_window window, uint32_t axis, wendi_f4 from,
                                            wendi_f4 to) {
    wendi_f4 nudge = wendi_f4_splat(1e-3F); // halfway, where both lie in the window's plane
    wendi_f4 before = wendi_f4_add(wendi_f4_abs(wendi_f4_sub(window.low, from)), nudge);
    wendi_f4 after = wendi_f4_add(wendi_f4_abs(wendi_f4_sub(window.low, to)), nudge);
    wendi_f4 share = wendi_f4_splat_lane(wendi_f4_div(before, wendi_f4_add(before, after)), axis);
    wendi_f4 on_line = wendi_f4_add(from, wendi_f4_mul(wendi_f4_sub(to, from), share));
    return wendi_f4_clamp(on_line, window.low, window.high);
}

#endif
