// What a world always knows of a tile: where agents can enter it, and which of those places it
// joins for what radius, and by how long a way.
//
// A gate is a basin of clearance on a face of the cell, or one end of a link to another cell. An
// agent that fits anywhere in a basin can get to its hub. Neighbours are baked apart, so their
// gates are matched by place, as a search comes to them.
#ifndef WENDI_FORMAT_WORLD_GATES_H
#define WENDI_FORMAT_WORLD_GATES_H

#include "runtime/format/world/tiling.h"

enum { WENDI_CELL_FACES = 6, WENDI_LINK_FACE = WENDI_CELL_FACES, WENDI_MAX_GATES = 8192 };

// Places count from the cell's corner. On a face, u and v are the two axes after its own.
typedef struct wendi_gate {
    float hub[2];
    uint16_t first[2], last[2]; // the basin's bounds, in steps of wendi_gate_scale
    uint16_t width;             // see wendi_gate_width
    // In a forest of the widest ways, where a root has a width of 0.
    uint16_t parent, parent_width;
    uint8_t face;
    uint8_t area;  // of its floor or its link, or WEND_MAX_AREAS for none
    float rate;    // what that floor costs a filter that sets no cost
    uint32_t node; // its hub's navmesh triangle or cluster, which a query checks
} wendi_gate;

enum { WENDI_LEADS_OUT = 1, WENDI_LEADS_IN = 2 };

typedef struct wendi_gate_link {
    float here[3], there[3];
    float cost;
    uint32_t id;
    uint32_t directions;
} wendi_gate_link;

// The gates follow, by face; then the last ones' links; then a detour for each pair of gates.
typedef struct wendi_gates {
    uint16_t ends[WENDI_CELL_FACES + 1]; // of each face's gates
    uint16_t has_one_way_links;          // within the tile, which the forest takes as two-way
} wendi_gates;

_Static_assert(sizeof(wendi_gate) == 32 && sizeof(wendi_gate_link) == 36 &&
                   sizeof(wendi_gates) == 16,
               "blob layout changed");

static inline uint32_t wendi_gate_count(const wendi_gates* gates) {
    return gates->ends[WENDI_LINK_FACE];
}

static inline uint32_t wendi_first_gate(const wendi_gates* gates, uint32_t face) {
    return face ? gates->ends[face - 1] : 0;
}

static inline const wendi_gate* wendi_gate_at(const wendi_gates* gates, uint32_t index) {
    return (const wendi_gate*)(gates + 1) + index;
}

static inline const wendi_gate_link* wendi_link_at(const wendi_gates* gates, uint32_t index) {
    return (const wendi_gate_link*)wendi_gate_at(gates, wendi_gate_count(gates)) +
           (index - wendi_first_gate(gates, WENDI_LINK_FACE));
}

static inline const uint8_t* wendi_detours_of(const wendi_gates* gates) {
    return (const uint8_t*)wendi_link_at(gates, wendi_gate_count(gates));
}

static inline uint32_t wendi_pair_index(uint32_t a, uint32_t b) {
    uint32_t later = wendi_max_u32(a, b);
    return later * (later - 1) / 2 + wendi_min_u32(a, b);
}

static inline uint32_t wendi_gate_words(const wendi_gates* gates) {
    uint32_t count = wendi_gate_count(gates), links = count - gates->ends[WENDI_LINK_FACE - 1];
    size_t bytes = sizeof *gates + count * sizeof(wendi_gate) + links * sizeof(wendi_gate_link);
    return (uint32_t)(bytes + wendi_pair_index(count, 0) + 3) / 4;
}

// How much longer than the straight line a point's way is, between the hubs of two gates.
static inline double wendi_detour_length(const wendi_tiling* tiling, uint8_t code) {
    return tiling->side * code * code / (64 * 64);
}

// An agent passes a width of at least this.
static inline uint16_t wendi_gate_width(const wendi_tiling* tiling, double radius) {
    if (radius < 0) return 0;
    return (uint16_t)(wendi_min_f64(radius / tiling->most_radius, 1) * (UINT16_MAX - 1) + 1);
}

// The same for all the gates between which an agent can go.
static inline uint32_t wendi_gate_root(const wendi_gates* gates, uint32_t index, uint16_t width) {
    // The forest is balanced; the count only guards against a damaged one.
    for (uint32_t depth = 0; depth < 16 && wendi_gate_at(gates, index)->parent_width >= width;
         depth++)
        index = wendi_gate_at(gates, index)->parent;
    return index;
}

typedef struct wendi_gate_scale {
    double least, step;
} wendi_gate_scale;

static inline wendi_gate_scale wendi_gate_scale_along(const wendi_tiling* tiling, uint32_t axis) {
    double length =
        wendi_is_column_axis(tiling, axis) ? tiling->high[axis] - tiling->low[axis] : tiling->side;
    return (wendi_gate_scale){-tiling->apron, (length + 2 * tiling->apron) / UINT16_MAX};
}

// `corner` is the cell's.
wendi_exact wendi_gate_hub(const wendi_tiling* tiling, wendi_exact corner, const wendi_gates* gates,
                           uint32_t index);

void wendi_gate_box(const wendi_tiling* tiling, wendi_exact corner, const wendi_gates* gates,
                    uint32_t index, wendi_exact* low, wendi_exact* high);

// Whether the gates at `words` are safe to use, and take no more than `count` of them.
bool wendi_gates_are_sound(const uint32_t* words, uint32_t count);

#endif
