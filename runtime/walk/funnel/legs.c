// Takes each leg of a channel through the phases of funnel.h.
#include "runtime/walk/funnel/disks.h"
#include "runtime/walk/query/link.h"

static bool begin_leg(wendi_funnel* funnel, const wendi_walk_query* query, uint32_t first_step,
                      wendi_xy from, uint32_t triangle) {
    const wendi_navmesh* mesh = query->mesh;
    if (funnel->line_count == funnel->line_capacity) return false;
    uint32_t end = first_step;
    while (end < funnel->channel_count && funnel->channel[end] < WENDI_CHANNEL_LINK) end++;
    funnel->phase = WENDI_PULLING;
    funnel->cursor = funnel->first_step = first_step;
    funnel->end_step = end;
    funnel->first_point = funnel->line_count;
    funnel->widest_radius =
        query->radius + WENDI_WALK_SKIN + query->options.clearance / query->ground->lattice.unit;
    funnel->repairs_left = 16 + 2 * (end - first_step);
    funnel->ends[0] = wendi_settle_in(mesh, triangle, from);
    funnel->ends[1] = funnel->end;
    if (end < funnel->channel_count) {
        const wendi_link* link = &mesh->links[funnel->channel[end] - WENDI_CHANNEL_LINK];
        funnel->ends[1] = wendi_settle_in(mesh, link->triangles[0], wendi_link_end(link, 0));
    }
    funnel->disks[0] = (wendi_disk){.x = (float)from.x, .y = (float)from.y, .step = first_step};
    funnel->disk_count = 1;
    funnel->line[funnel->line_count++] =
        (wendi_line_point){(float)from.x, (float)from.y, triangle, WENDI_NONE};
    return true;
}

void wendi_funnel_begin(wendi_funnel* funnel, const wendi_walk_query* query,
                        const wendi_stand* start) {
    funnel->line_count = 0;
    begin_leg(funnel, query, 0, start->point, start->triangle);
}

// Starts the leg again with no extra clearance, if it had any.
static bool retry_closer(wendi_funnel* funnel, const wendi_walk_query* query) {
    double needed = query->radius + WENDI_WALK_SKIN;
    if (funnel->widest_radius == needed) return false;
    funnel->line_count = funnel->first_point;
    begin_leg(funnel, query, funnel->first_step, funnel->ends[0],
              funnel->line[funnel->first_point].triangle);
    funnel->widest_radius = needed;
    return true;
}

static wend_status step(wendi_funnel* funnel, const wendi_walk_query* query, wendi_work* work) {
    switch (funnel->phase) {
    case WENDI_PULLING: return wendi_pull_step(funnel, query, work);
    case WENDI_WIDENING: return wendi_widen_step(funnel, query, work);
    default: return wendi_offset_step(funnel, query, work);
    }
}

wend_status wendi_funnel_advance(wendi_funnel* funnel, const wendi_walk_query* query,
                                 wendi_work* work) {
    while (!wendi_must_stop(work)) {
        wend_status status = step(funnel, query, work);
        if (status == WEND_PENDING || (status == WEND_NOT_FOUND && retry_closer(funnel, query)))
            continue;
        if (status != WEND_OK || funnel->end_step == funnel->channel_count) return status;
        uint32_t index = funnel->channel[funnel->end_step] - WENDI_CHANNEL_LINK;
        const wendi_link* link = &query->mesh->links[index];
        funnel->line[funnel->line_count - 1].link = index;
        if (!begin_leg(funnel, query, funnel->end_step + 1, wendi_link_end(link, 1),
                       link->triangles[1]))
            return WEND_OUT_OF_NODES;
    }
    return WEND_PENDING;
}
