// Goes through the links that leave a triangle, one step at a time so that a search can pause. A
// crowded triangle's come from the index, and only those that are near enough to matter.
#ifndef WENDI_WALK_SEARCH_LINK_SCAN_H
#define WENDI_WALK_SEARCH_LINK_SCAN_H

#include "runtime/walk/search/guide.h"

typedef struct wendi_link_scan {
    uint32_t triangle; // WENDI_NONE once it is over
    uint32_t link;     // the next in the chain or the cell
    bool is_crowded;
    wendi_link_box box;
    int16_t cell[2];
} wendi_link_scan;

// For a way that has cost at least `cost` wherever it is within `spread` of `from`, and goes on
// inside triangle `cell` of `cells`, which are the navmesh or the area mesh.
void wendi_link_scan_begin(wendi_link_scan* scan, wendi_guide* guide, uint32_t triangle,
                           const wendi_navmesh* cells, uint32_t cell, wendi_xy from, double spread,
                           double cost);

// The next link, or WENDI_NONE if this step found none.
uint32_t wendi_link_scan_step(wendi_link_scan* scan, const wendi_guide* guide);

#endif
