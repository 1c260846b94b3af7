#include "runtime/pieces/runs.h"

// A walker's end drops or rises to its floor.
bool wendi_is_at_end(const wendi_asker* asker, wend_vec3 point, wendi_locus end, float slack) {
    wendi_entry entry = wendi_enter_frame(asker, end.frame);
    wendi_exact offset = wendi_exact_sub(wendi_exact_at(wendi_point_in(entry.rigid, point)),
                                         wendi_exact_at(end.point));
    double* rise = &offset.at[entry.level->up_axis];
    if (!asker->flies && fabs(*rise) <= wendi_metre_in(entry.level->unit_metres)) *rise = 0;
    return wendi_exact_length(offset) <= slack;
}

// The way that starts at a point, of a walkers' dock with an id; or WENDI_NONE. `frame` may be NULL
// for any.
static uint32_t way_at(const wendi_asker* asker, uint32_t id, wend_vec3 point,
                       const uint32_t* frame) {
    const wendi_pieces* pieces = asker->pieces;
    for (uint32_t way = 0; id && way < 2 * pieces->dock_handles.end; way++) {
        if (!wendi_slot_is_used(&pieces->dock_handles, way / 2)) continue;
        const wendi_dock* dock = &pieces->docks[way / 2];
        wendi_locus end = wendi_way_start(pieces, way);
        if (dock->id == id && !(dock->flags & WEND_DOCK_FLIERS) &&
            (!frame || end.frame == *frame) && wendi_is_at_end(asker, point, end, dock->slack))
            return way;
    }
    return WENDI_NONE;
}

static uint32_t link_after(const wend_path* route, uint32_t index) {
    return route->details && index + 1 < route->point_count ? route->details[index].link : 0;
}

// The way that starts where a dock lands the walker at a point, or WENDI_NONE. Both ends of a short
// dock may be there, and then the next point tells which.
static uint32_t landing_at(const wendi_asker* asker, const wend_path* route, uint32_t index) {
    uint32_t id = link_after(route, index - 1), way = way_at(asker, id, route->points[index], NULL);
    if (way == WENDI_NONE) return way;
    wend_vec3 next = route->points[wendi_min_u32(index + 1, route->point_count - 1)];
    uint32_t frame = wendi_locus_of(asker, next).frame;
    uint32_t onward = way_at(asker, id, route->points[index], &frame);
    return onward == WENDI_NONE ? way : onward;
}

wendi_route_run wendi_run_around(const wendi_asker* asker, const wend_path* route, uint32_t index) {
    wendi_route_run run = {.frame = WENDI_MAIN_FRAME, .way = WENDI_NONE};
    uint32_t last = route->point_count - 1;
    if (wendi_has_pieces(asker->overlay)) {
        uint32_t back = WENDI_NONE;
        for (run.first = index; run.first > 0; run.first--) {
            back = landing_at(asker, route, run.first);
            if (back != WENDI_NONE) break;
        }
        run.frame = back == WENDI_NONE ? wendi_locus_of(asker, route->points[0]).frame
                                       : wendi_way_start(asker->pieces, back).frame;
        for (last = index; last + 1 < route->point_count; last++) {
            run.way = way_at(asker, link_after(route, last), route->points[last], &run.frame);
            if (run.way != WENDI_NONE) break;
        }
    }
    uint32_t count = last + 1 - run.first;
    run.route =
        (wend_path){sizeof run.route, count, route->points + run.first, .point_count = count,
                    .details = route->details ? route->details + run.first : NULL};
    return run;
}

bool wendi_leads_on(const wendi_asker* asker, const wend_path* route, const wendi_route_run* run) {
    return wendi_way_cost(asker, run->way) < INFINITY &&
           wendi_is_at_end(asker, route->points[run->first + run->route.point_count],
                           wendi_way_start(asker->pieces, run->way ^ 1),
                           asker->pieces->docks[run->way / 2].slack);
}
