// What every tile of a world needs to know of the whole: the tilings, the parts and their shells.
#ifndef WENDI_BAKE_WORLD_PLAN_H
#define WENDI_BAKE_WORLD_PLAN_H

#include "bake/floors/no_floor.h"
#include "bake/world/cell_lists.h"

typedef struct wendi_world_plan {
    wendi_tilings tilings;
    uint32_t cell_count;
    bool* has_geometry; // by cell; if not, every such cell of one shape bakes alike
    wendi_parts parts;
    wendi_cell_lists lists[WENDI_MAX_TILINGS]; // of the baker's own part
    uint64_t* shape_hashes;

    bool finds_floors; // or else it has none of these three
    wendi_part_shells part_shells;
    wendi_shells shells; // with the faces of the baker's own part
    wendi_floor_evidence evidence[WENDI_MAX_TILINGS];

    uint8_t made_from[offsetof(wend_baker, world) - offsetof(wend_baker, soup)];
} wendi_world_plan;

// The baker keeps its plan until its input changes.
wend_status wendi_plan_world(const wendi_bake* bake, wend_baker* baker,
                             const wendi_world_plan** plan);

static inline const wendi_tiling* wendi_planned_tiling(const wendi_world_plan* plan,
                                                       uint32_t cell) {
    const wendi_tiling* tiling = &plan->tilings.items[plan->tilings.count - 1];
    while (tiling->first_cell > cell) tiling--;
    return tiling;
}

// Of the baker's own part.
static inline wendi_cell_items wendi_own_items(const wendi_world_plan* plan, uint32_t cell,
                                               wendi_input_kind kind) {
    const wendi_tiling* tiling = wendi_planned_tiling(plan, cell);
    return wendi_items_in(&plan->lists[tiling - plan->tilings.items],
                          wendi_numbered_cell(tiling, cell), kind);
}

#endif
