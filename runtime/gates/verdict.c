#include "runtime/gates/verdict.h"

#include "runtime/fly/context.h"
#include "runtime/gates/flood.h"
#include "runtime/walk/reachable.h"

static wend_status judge_in_tile(const wendi_traveller* traveller, const wendi_gate_end ends[2]) {
    wendi_visit visit;
    WENDI_TRY(wendi_visit_cell(traveller, ends->terminus.cell, &visit));
    wend_vec3 start = ends[0].terminus.place, goal = ends[1].terminus.place;
    return traveller->flies
               ? wendi_fly_reachable(visit.level, NULL, start, goal, &visit.options.flier)
               : wendi_walk_reachable(visit.level, NULL, start, goal, &visit.options.walker);
}

wend_status wendi_judge_way(const wendi_traveller* traveller, wend_vec3 start, wend_vec3 goal) {
    wendi_work work = {0};
    wendi_gate_end ends[2] = {0};
    WENDI_TRY(wendi_place_gate_ends(traveller, (const wend_vec3[]){start, goal}, ends, &work));
    if (!ends[1].terminus.fits) return WEND_BAD_GOAL;
    bool is_known = ends[0].terminus.is_loaded && ends[1].terminus.is_loaded;
    if (ends[0].terminus.cell == ends[1].terminus.cell) {
        wend_status status = judge_in_tile(traveller, ends);
        if (status != WEND_UNREACHABLE) return status;
    }
    bool is_unsure;
    wend_status status = wendi_flood_on_stack(traveller, ends, &is_unsure);
    if (status == WEND_OK &&
        (is_unsure || traveller->is_hindered || traveller->filter.closed_areas))
        status = WEND_OUT_OF_NODES;
    return status == WEND_UNREACHABLE || is_known ? status : WEND_NOT_LOADED;
}
