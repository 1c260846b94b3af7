// Takes each leg of a channel through the phases of funnel.h.
#include "runtime/walk/funnel/disks.h"
#include "runtime/walk/query/link.h"

// A walker with no radius can stand on a corner, where floats cannot tell it from the corner's
// disk. Its string is tied a little way into the triangle.
static wendi_xy step_off_corner(const wendi_walk_query* query, uint32_t triangle, wendi_xy end) {
    if (query->radius >= 2 * WENDI_WALK_SLACK) return end;
    wendi_xy centre = {0, 0};
    double nearest = INFINITY;
    for (wendi_side side = 4 * triangle; (side & 3) < 3; side++) {
        wendi_xy corner = wendi_side_start(query->mesh, side);
        centre = wendi_xy_step(centre, corner, 1.0 / 3);
        nearest = wendi_min_f64(nearest, wendi_xy_square(corner, end));
    }
    if (nearest >= WENDI_WALK_SLACK * WENDI_WALK_SLACK) return end;
    return wendi_xy_lerp(
        end, centre,
        wendi_min_f64(0.5, WENDI_WALK_SLACK / (wendi_xy_distance(end, centre) + 1e-9)));
}

static bool begin_leg(wendi_funnel* funnel, const wendi_walk_query* query, uint32_t first_step,
                      wendi_xy from, uint32_t triangle) {
    const wendi_navmesh* mesh = query->mesh;
    if (funnel->line_count == funnel->line_capacity) return false;
    uint32_t end = first_step, last = triangle;
    if (mesh->link_count == 0) end = funnel->channel_count;
    while (end < funnel->channel_count && funnel->channel[end] < WENDI_CHANNEL_LINK) end++;
    funnel->phase = WENDI_PULLING;
    funnel->cursor = funnel->first_step = first_step;
    funnel->end_step = end;
    funnel->first_point = funnel->line_count;
    funnel->widest_radius = wendi_widest_radius(query);
    funnel->repairs_left = 16 + 2 * (end - first_step);
    from = step_off_corner(query, triangle, from);
    funnel->ends[0] = wendi_settle_in(mesh, triangle, from);
    funnel->ends[1] = funnel->end;
    if (end < funnel->channel_count) {
        const wendi_link* link = &mesh->links[funnel->channel[end] - WENDI_CHANNEL_LINK];
        funnel->ends[1] = wendi_settle_in(mesh, link->triangles[0], wendi_link_end(link, 0));
    }
    if (end > first_step) {
        last = wendi_across(mesh, funnel->channel[end - 1]) >> 2;
        wendi_xy right = wendi_side_start(mesh, funnel->channel[first_step]),
                 left = wendi_side_end(mesh, funnel->channel[first_step]);
        float *x = funnel->xs + first_step, *y = funnel->ys + first_step;
        x[-1] = -(float)right.x;
        y[-1] = (float)right.y;
        x[0] = (float)left.x;
        y[0] = (float)left.y;
    }
    funnel->last_triangle = last;
    funnel->ends[1] = step_off_corner(query, last, funnel->ends[1]);
    funnel->disks[0] = (wendi_disk){.x = (float)from.x, .y = (float)from.y, .step = first_step};
    funnel->disk_count = 1;
    funnel->line[funnel->line_count++] =
        (wendi_line_point){(float)from.x, (float)from.y, triangle, WENDI_NONE};
    return true;
}

void wendi_note_corners(wendi_funnel* funnel, const wendi_navmesh* mesh) {
    for (uint32_t i = 0, entry = 0; i < funnel->channel_count; i++) {
        wendi_side exit = funnel->channel[i];
        wendi_note_corner(funnel->xs + i, funnel->ys + i, mesh->vertices,
                          &mesh->triangles[exit >> 2], entry & 3, exit & 3);
        entry = wendi_across(mesh, exit);
    }
}

void wendi_funnel_begin(wendi_funnel* funnel, const wendi_walk_query* query, wendi_xy from,
                        uint32_t triangle) {
    funnel->line_count--;
    for (uint32_t i = 0; i < WENDI_SPARE_CORNERS; i++)
        funnel->xs[funnel->channel_count + i] = funnel->ys[funnel->channel_count + i] = 0;
    begin_leg(funnel, query, 0, from, triangle);
}

// Starts the leg again with less to spare: no extra clearance, then no skin. Every side of the
// channel has room for the last.
static bool retry_closer(wendi_funnel* funnel, const wendi_walk_query* query) {
    double needed = query->radius + WENDI_WALK_SKIN;
    if (funnel->widest_radius <= needed)
        needed = wendi_max_f64(wendi_least_width(query->radius) / 2,
                               wendi_min_f64(funnel->widest_radius / 4, WENDI_NAVMESH_ERROR));
    if (needed >= funnel->widest_radius || needed < 0.1) return false;
    funnel->line_count = funnel->first_point;
    begin_leg(funnel, query, funnel->first_step, funnel->ends[0],
              funnel->line[funnel->first_point].triangle);
    funnel->widest_radius = needed;
    return true;
}

static wend_status step(wendi_funnel* funnel, const wendi_walk_query* query, wendi_work* work) {
    switch (funnel->phase) {
    case WENDI_PULLING: return wendi_pull_leg(funnel, query, work);
    case WENDI_WIDENING: return wendi_widen_leg(funnel, query, work);
    default: return wendi_offset_leg(funnel, query, work);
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
