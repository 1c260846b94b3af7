#include "runtime/walk/edit/storeys.h"

void wendi_storeys_init(wendi_storeys* storeys, const wendi_floor* floor) {
    uint32_t lowest = WENDI_LATTICE_SIDE, highest = 0;
    for (uint32_t i = 0; i < floor->vertex_count; i++) {
        lowest = wendi_min_u32(lowest, (uint32_t)floor->vertices[i].height);
        highest = wendi_max_u32(highest, (uint32_t)floor->vertices[i].height);
    }
    storeys->base = lowest;
    storeys->scale = (UINT8_MAX + 1.0) / (wendi_max_u32(highest, lowest) - lowest + 1.0);
    for (uint32_t i = 0; i < floor->cell_triangle_count; i++) {
        uint32_t triangle = wendi_cell_triangle(floor, i), low = UINT32_MAX, high = 0;
        for (uint32_t k = 0; k < 3; k++) {
            uint32_t height =
                (uint32_t)floor->vertices[wendi_floor_corner(floor, triangle, k)].height;
            low = wendi_min_u32(low, height);
            high = wendi_max_u32(high, height);
        }
        storeys->entries[i] =
            (wendi_storey){wendi_storey_at(storeys, low), wendi_storey_at(storeys, high)};
    }
}
