// Follows the line over the floor, and writes it to the caller's path.
#include "runtime/search/result.h"
#include "runtime/walk/context.h"
#include "runtime/walk/locate/follow_floor.h"
#include "runtime/walk/medial/medial.h"
#include "runtime/walk/query/link.h"

typedef struct writer {
    const wendi_ground* ground;
    wend_path* path;
    // The newest point waits here, so that one which rounds to the same floats can replace it.
    wend_vec3 place;
    wend_point_detail detail;
    wendi_footing footing;
    double length;
} writer;

static void put_place(writer* out, wendi_footing footing, wend_vec3 place) {
    out->length += wendi_xy_distance(wendi_xy_of(out->footing.point), wendi_xy_of(footing.point));
    if (out->detail.link || !wendi_is_same_place(place, out->place))
        wendi_add_point(out->path, out->place, out->detail);
    out->place = place;
    out->detail =
        (wend_point_detail){.layer = out->ground->floor.triangles[footing.triangle].layer};
    out->footing = footing;
}

static void put(void* user, wendi_footing footing) {
    writer* out = user;
    put_place(out, footing, wendi_from_ground(out->ground, footing.point));
}

// Walks straight on from the newest point, and returns where that ends.
static wendi_footing walk_to(writer* out, wendi_xy to) {
    return wendi_follow_floor(out->ground, out->footing, to, put, out);
}

static void turn_at(void* user, wendi_xy corner) {
    put(user, walk_to(user, corner));
}

// Puts the corners between a leg's first point and its last, and returns the last's index.
static uint32_t put_corners(writer* out, const wend_walk_context* context, uint32_t first) {
    const wendi_line_point* line = context->walk.funnel.line;
    uint32_t last = first + 1;
    while (last + 1 < context->walk.funnel.line_count && line[last].link == WENDI_NONE) last++;
    if (context->walk.query.options.method == WEND_WALK_MEDIAL)
        wendi_follow_axis(&context->walk.query, out->footing, line + first, last + 1 - first,
                          turn_at, out);
    else
        for (uint32_t i = first + 1; i < last; i++) turn_at(out, wendi_line_at(&line[i]));
    return last;
}

wend_status wendi_write_walk(wend_walk_context* context, wend_path* path) {
    const wendi_funnel* funnel = &context->walk.funnel;
    const wendi_ground* ground = context->walk.query.ground;
    writer out = {.ground = ground,
                  .path = path,
                  .place = context->walk.start.place,
                  .footing = context->walk.start.footing,
                  .detail.layer =
                      ground->floor.triangles[context->walk.start.footing.triangle].layer};
    out.footing.point.at[0] = context->walk.start.point.x;
    out.footing.point.at[1] = context->walk.start.point.y;
    for (uint32_t i = 1; i < funnel->line_count; i++) {
        const wendi_line_point* from = &funnel->line[i - 1];
        if (from->link != WENDI_NONE) {
            out.detail.link = context->walk.query.mesh->links[from->link].id;
            put(&out, wendi_link_footing(&context->walk.query.mesh->links[from->link], 1));
            continue;
        }
        i = put_corners(&out, context, i - 1);
        if (i + 1 < funnel->line_count || context->walk.is_partial) {
            turn_at(&out, wendi_line_at(&funnel->line[i]));
        } else {
            walk_to(&out, context->walk.goal.point);
            put_place(&out, context->walk.goal.footing, context->walk.goal.place);
        }
    }
    do {
        wendi_add_point(path, out.place, out.detail);
    } while (path->point_count < 2);
    if (path->point_count > path->point_capacity) return WEND_OUT_OF_POINTS;
    path->length = wendi_is_same_place(path->points[0], out.place) && path->point_count == 2
                       ? 0
                       : (float)(out.length * ground->lattice.unit);
    if (context->walk.start.was_moved) path->flags |= WEND_PATH_START_MOVED;
    if (context->walk.goal.was_moved && !context->walk.is_partial)
        path->flags |= WEND_PATH_GOAL_MOVED;
    if (context->has_fallen_back) path->flags |= WEND_PATH_FELL_BACK;
    return context->status;
}
