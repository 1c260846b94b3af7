// Floods the patches round the goal, nearest first, and notes where the least rate so far falls.
#include "runtime/walk/costs/surcharge.h"

#include "runtime/search/heap.h"

enum { MOST_PATCHES = 96 };

wendi_surcharge wendi_surcharge_round(const wendi_walk_query* query, const wendi_stand* goal,
                                      wendi_work* work) {
    const wendi_area_mesh* areas = query->prices.areas;
    uint64_t entries[2 * MOST_PATCHES + 3 + WENDI_HEAP_SPARE];
    wendi_heap open = {entries, 0, 2 * MOST_PATCHES + 3};
    uint32_t seen[MOST_PATCHES], seen_count = 0;
    wendi_surcharge rings = {.count = 0};
    float rate = wendi_patch_price(areas, &query->filter, goal->patch).rate, reached = 0;
    float least = query->prices.least_rate;
    wendi_heap_push(&open, 0, goal->patch);
    while (rate > least && open.count > 0 && seen_count < MOST_PATCHES &&
           rings.count + 1 < WENDI_SURCHARGE_RINGS) {
        reached = wendi_max_f32(reached, wendi_heap_least(&open));
        uint32_t patch = wendi_heap_pop(&open), known = 0;
        while (known < seen_count && seen[known] != patch) known++;
        work->spent += WENDI_PATCH_CYCLES + 4 * (uint64_t)known;
        if (known < seen_count) continue;
        seen[seen_count++] = patch;
        float own = wendi_patch_price(areas, &query->filter, patch).rate;
        if (own == INFINITY) continue;
        if (own < rate) {
            rings.radii[rings.count] = reached;
            rings.rates[rings.count++] = rate - own;
            rate = own;
        }
        for (wendi_side side = 4 * patch; (side & 3) < 3; side++) {
            wendi_side other = wendi_across(&areas->mesh, side);
            wendi_xy foot = wendi_xy_nearest(wendi_side_start(&areas->mesh, side),
                                             wendi_side_end(&areas->mesh, side), goal->point);
            if (other != WENDI_NONE)
                wendi_heap_push(&open, (float)wendi_xy_distance(foot, goal->point), other >> 2);
        }
    }
    if (rate > least && rate < INFINITY) {
        rings.radii[rings.count] = reached;
        rings.rates[rings.count++] = rate - least;
    }
    return rings;
}
