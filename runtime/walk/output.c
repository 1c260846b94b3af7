// Follows the line over the floor, and writes it to the caller's path.
#include "runtime/search/result.h"
#include "runtime/walk/context.h"
#include "runtime/walk/locate/follow_floor.h"
#include "runtime/walk/medial/medial.h"
#include "runtime/walk/search/trace.h"

static uint32_t mix(uint32_t checksum, wend_vec3 place, const wend_point_detail* detail) {
    uint32_t words[3];
    memcpy(words, &place, sizeof words);
    uint32_t extra = detail ? detail->layer * 5 + detail->link : 0;
    return (checksum ^ (words[0] + words[1] * 3 + words[2] * 7 + extra)) * 0x9E3779B1U + 1;
}

bool wendi_writing_is_intact(const wendi_path_writer* writer) {
    const wend_path* path = &writer->path;
    uint32_t checksum = 0;
    for (uint32_t i = 0; i < path->point_count && i < path->point_capacity; i++)
        checksum = mix(checksum, path->points[i], path->details ? &path->details[i] : NULL);
    return checksum == writer->checksum;
}

WENDI_INLINE void flush_point(wendi_path_writer* out) {
    if (out->path.point_count < out->path.point_capacity)
        out->checksum = mix(out->checksum, out->place, out->path.details ? &out->detail : NULL);
    wendi_add_point(&out->path, out->place, out->detail);
}

WENDI_INLINE void put_place(wend_walk_context* context, wendi_footing footing, wend_vec3 place) {
    wendi_path_writer* out = &context->writer;
    out->length += wendi_xy_distance(wendi_xy_of(out->footing.point), wendi_xy_of(footing.point));
    if (out->detail.link || !wendi_is_same_place(place, out->place)) flush_point(out);
    out->place = place;
    out->detail = (wend_point_detail){
        .layer = wendi_floor_layer(&context->walk.query.ground->floor, footing.triangle)};
    out->footing = footing;
    context->walk.work.spent += WENDI_WRITE_POINT_CYCLES;
}

static void put(void* user, wendi_footing footing) {
    wend_walk_context* context = user;
    put_place(context, footing, wendi_from_ground(context->walk.query.ground, footing.point));
}

// Walks straight on from the newest point, and returns where that ends.
WENDI_INLINE wendi_footing walk_to(wend_walk_context* context, wendi_xy to) {
    const wendi_walk_query* query = &context->walk.query;
    wendi_path_writer* out = &context->writer;
    wendi_area_ray way = {wendi_xy_of(out->footing.point), to, .patch = out->patch};
    if (query->prices.areas)
        wendi_cross_areas(query->prices.areas, &query->filter, 0, INFINITY, &way);
    else
        way.cost = wendi_xy_distance(way.from, to);
    out->patch = way.patch;
    out->cost += way.cost;
    uint32_t steps = 0;
    wendi_footing end = wendi_follow_counted(query->ground, out->footing, to, put, context, &steps);
    context->walk.work.spent +=
        (uint64_t)steps * WENDI_WRITE_FLOOR_CYCLES + (uint64_t)way.steps * WENDI_PATCH_CYCLES;
    return end;
}

static void turn_at(void* user, wendi_xy corner) {
    put(user, walk_to(user, corner));
}

static void take_link(wend_walk_context* context, uint32_t index) {
    const wendi_link* link = &context->walk.query.mesh->links[index];
    context->writer.detail.link = link->id;
    context->writer.cost += wendi_link_cost(&context->walk.query, link);
    context->writer.patch = wendi_link_cell(&context->walk, index, 1).patch;
    put(context, wendi_link_footing(link, 1));
}

// Puts the axis's corners between a leg's first point and its last, and returns the last's index.
static uint32_t follow_axis(wend_walk_context* context, uint32_t first) {
    const wendi_funnel* funnel = &context->walk.funnel;
    uint32_t last = first + 1;
    while (last + 1 < funnel->line_count && funnel->line[last].link == WENDI_NONE) last++;
    wendi_follow_axis(&context->walk.query, context->writer.footing, funnel->line + first,
                      last + 1 - first, turn_at, context);
    return last;
}

void wendi_begin_writing(wend_walk_context* context) {
    const wendi_stand* start = &context->walk.start;
    wendi_path_writer* out = &context->writer;
    *out = (wendi_path_writer){
        .path = out->path,
        .next = 1,
        .place = start->place,
        .detail.layer =
            wendi_floor_layer(&context->walk.query.ground->floor, start->footing.triangle),
        .footing = {{{start->point.x, start->point.y, start->footing.point.at[2]}},
                    start->footing.triangle},
        .patch = start->patch};
    out->path.point_count = 0;
}

static void end_path(wend_walk_context* context) {
    const wendi_walk_search* walk = &context->walk;
    wendi_path_writer* out = &context->writer;
    bool stays = out->path.point_count == 0;
    do {
        flush_point(out);
    } while (out->path.point_count < 2);
    double unit = stays ? 0 : walk->query.ground->lattice.unit;
    out->path.length = (float)(out->length * unit);
    out->path.cost = (float)(out->cost * unit);
    out->path.flags = (walk->start.was_moved ? WEND_PATH_START_MOVED : 0U) |
                      (walk->goal.was_moved && !walk->is_partial ? WEND_PATH_GOAL_MOVED : 0U) |
                      (context->has_fallen_back ? WEND_PATH_FELL_BACK : 0U);
    context->status = walk->is_partial ? WEND_PARTIAL : WEND_OK;
}

wend_status wendi_write_piece(wend_walk_context* context) {
    wendi_walk_search* walk = &context->walk;
    wendi_funnel* funnel = &walk->funnel;
    for (uint32_t* next = &context->writer.next; *next < funnel->line_count; ++*next) {
        if (wendi_must_stop(&walk->work)) return WEND_PENDING;
        if (funnel->line[*next - 1].link != WENDI_NONE) {
            take_link(context, funnel->line[*next - 1].link);
            continue;
        }
        if (walk->query.options.method == WEND_WALK_MEDIAL) *next = follow_axis(context, *next - 1);
        if (*next + 1 < funnel->line_count || walk->is_partial || !context->piece.is_last) {
            turn_at(context, wendi_line_at(&funnel->line[*next]));
        } else {
            walk_to(context, walk->goal.point);
            put_place(context, walk->goal.footing, walk->goal.place);
        }
    }
    context->stage = context->piece.is_last ? WENDI_WALK_DONE : WENDI_WALK_FILLING;
    if (context->piece.is_last) {
        end_path(context);
    } else {
        funnel->line[0] = funnel->line[funnel->line_count - 1];
        funnel->line_count = context->writer.next = 1;
    }
    return WEND_OK;
}
