// The Voronoi cell of one wall or corner of the navmesh.
#ifndef WENDI_BAKE_MEDIAL_VORONOI_CELL_H
#define WENDI_BAKE_MEDIAL_VORONOI_CELL_H

#include "bake/medial/envelope.h"

// The part of a cell's border that it shares with one other site.
typedef struct wendi_voronoi_edge {
    wendi_xy ends[2];
    wendi_site site, other;
    uint32_t arc; // WENDI_NONE until the other's cell is found to agree
} wendi_voronoi_edge;

// A side of the navmesh that the disks of a range may reach.
typedef struct wendi_voronoi_gate {
    double from, to;
    wendi_side side;
} wendi_voronoi_gate;

typedef struct wendi_voronoi_cells {
    const wendi_navmesh* mesh;
    wendi_side* walls; // by vertex, the one that starts there, or WENDI_NONE
    WENDI_ARRAY(wendi_voronoi_edge) borders;
    wendi_envelope envelope;
    WENDI_ARRAY(wendi_voronoi_gate) gates;
} wendi_voronoi_cells;

// Appends a site's borders, in the direction of its wall. A corner that does not stick out has
// none. The pool notes a lack of memory.
void wendi_trace_cell(wendi_voronoi_cells* cells, wendi_site site);

#endif
