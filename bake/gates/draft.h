// A tile's gates while they are being found.
#ifndef WENDI_BAKE_GATES_DRAFT_H
#define WENDI_BAKE_GATES_DRAFT_H

#include "bake/core/soup.h"
#include "runtime/format/level.h"

// A gate gets to a node of the tile's own forest of widest ways by a way this wide.
typedef struct wendi_gate_tie {
    uint32_t node;
    uint16_t gate, width;
} wendi_gate_tie;

typedef struct wendi_gate_draft {
    const wendi_bake* bake;
    const wendi_tiling* tiling;
    wendi_cell cell;
    const wend_level* level; // the tile, loaded about its cell's corner
    WENDI_ARRAY(wendi_gate) gates;
    WENDI_ARRAY(wendi_gate_link) links;
    WENDI_ARRAY(wendi_gate_tie) ties;
} wendi_gate_draft;

// Places count from the cell's corner.
typedef struct wendi_gate_basin {
    uint32_t face;
    wendi_exact hub;
    wendi_bounds bounds;
    double radius; // of the largest agent that fits at the hub
    uint32_t area;
    float rate;
    uint32_t node;
} wendi_gate_basin;

// Gates are added face by face. The pool records a lack of memory, here and in the next.
void wendi_add_gate(wendi_gate_draft* draft, const wendi_gate_basin* basin);

// For the last gate, and each node from its own up to the root.
void wendi_tie_gate(wendi_gate_draft* draft, uint32_t node, double radius);

static inline bool wendi_has_neighbour(const wendi_gate_draft* draft, uint32_t face) {
    wendi_cell beyond = draft->cell;
    return wendi_cell_beyond(draft->tiling, face, &beyond);
}

// The part of an axis that is the cell's. The outermost cells go on without end.
static inline void wendi_cell_range_along(const wendi_gate_draft* draft, uint32_t axis,
                                          double range[2]) {
    range[0] = wendi_has_neighbour(draft, 2 * axis) ? 0 : -INFINITY;
    range[1] = wendi_has_neighbour(draft, 2 * axis + 1) ? draft->tiling->side : INFINITY;
}

#endif
