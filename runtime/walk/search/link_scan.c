#include "runtime/walk/search/link_scan.h"

enum { UNCROWDED_LINKS = 16 };

void wendi_link_scan_begin(wendi_link_scan* scan, wendi_guide* guide, uint32_t triangle,
                           const wendi_navmesh* cells, uint32_t cell, wendi_xy from, double spread,
                           double cost) {
    const wendi_navmesh* mesh = guide->query->mesh;
    const wendi_link_index* index = guide->query->link_index;
    *scan = (wendi_link_scan){.triangle = triangle, .link = mesh->triangles[triangle].first_link};
    uint32_t link = scan->link, count = 0;
    for (; count < UNCROWDED_LINKS && link != WENDI_NONE; count++) link = mesh->links[link].next;
    guide->work->spent += (uint64_t)(count + 1) * WENDI_LINK_SCAN_CYCLES;
    if (link == WENDI_NONE) return;
    scan->is_crowded = true;
    scan->link = WENDI_NONE;
    double reach = spread + wendi_max_f64(guide->ceiling - cost / guide->floor_rate, 0);
    for (uint32_t axis = 0; axis < 2; axis++) {
        double low = INFINITY, high = -INFINITY, at = axis ? from.y : from.x;
        for (uint32_t k = 0; k < 3; k++) {
            wendi_xy corner = wendi_side_start(cells, 4 * cell + k);
            low = wendi_min_f64(low, (axis ? corner.y : corner.x) - WENDI_WALK_SKIN);
            high = wendi_max_f64(high, (axis ? corner.y : corner.x) + WENDI_WALK_SKIN);
        }
        if (at - reach > low || at + reach < high) guide->least_passed = guide->ceiling;
        scan->box.low[axis] = wendi_link_grid_line(index, axis, wendi_max_f64(low, at - reach));
        scan->box.high[axis] = wendi_link_grid_line(index, axis, wendi_min_f64(high, at + reach));
        scan->cell[axis] = scan->box.low[axis];
    }
}

uint32_t wendi_link_scan_step(wendi_link_scan* scan, const wendi_guide* guide) {
    const wendi_link* links = guide->query->mesh->links;
    const wendi_link_index* index = guide->query->link_index;
    uint32_t link = scan->link;
    guide->work->spent += WENDI_LINK_SCAN_CYCLES;
    if (link != WENDI_NONE) {
        scan->link = scan->is_crowded ? index->next_entries[link] : links[link].next;
        return links[link].triangles[0] == scan->triangle ? link : WENDI_NONE;
    }
    if (!scan->is_crowded || scan->cell[1] > scan->box.high[1]) {
        scan->triangle = WENDI_NONE;
        return WENDI_NONE;
    }
    scan->link = index->cells[wendi_link_grid_cell(index, scan->cell[0], scan->cell[1])][0];
    if (scan->cell[0]++ >= scan->box.high[0]) {
        scan->cell[0] = scan->box.low[0];
        scan->cell[1]++;
    }
    return WENDI_NONE;
}
