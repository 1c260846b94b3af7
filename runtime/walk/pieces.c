// Makes the line piece by piece, so that the context's memory does not bound a path's length.
#include "runtime/walk/context.h"
#include "runtime/walk/search/channel.h"
#include "runtime/walk/search/trace.h"

#include <float.h>

// A piece may cost this much more than was planned, as the funnel keeps it clear of walls.
#define PRICE_SLACK 1.02

static void begin_piece(wend_walk_context* context) {
    const wendi_walk_search* walk = &context->walk;
    wendi_line_piece* piece = &context->piece;
    piece->first_point = piece->priced = context->has_whole_line ? 0 : walk->funnel.line_count - 1;
    piece->first_patch = piece->patch;
    piece->first_step = walk->steps.next;
    piece->first_triangle = walk->traced.triangle;
    piece->length = piece->cost = 0;
}

void wendi_begin_pieces(wend_walk_context* context) {
    wendi_walk_search* walk = &context->walk;
    // A piece that runs out of disks is made again, and in a maze every third step is a bend.
    uint32_t most_steps =
        wendi_min_u32(walk->funnel.channel_capacity, 64 + 5 * walk->funnel.disk_capacity / 2);
    context->piece = (wendi_line_piece){
        .most_steps = most_steps, .is_last = context->has_whole_line, .patch = walk->start.patch};
    wendi_begin_writing(context);
    context->stage = context->has_whole_line ? WENDI_WALK_PRICING : WENDI_WALK_FILLING;
    if (context->has_whole_line) return;
    walk->steps.next = walk->steps.first;
    walk->traced = wendi_stand_cell(&walk->start);
    walk->funnel.line[0] = (wendi_line_point){
        (float)walk->start.point.x, (float)walk->start.point.y, walk->start.triangle, WENDI_NONE};
    walk->funnel.line_count = 1;
    context->weighted.count = context->weighted.cursor = 0;
    wendi_restart_waypoints(&context->weighted);
}

static void undo_piece(wend_walk_context* context) {
    context->walk.funnel.line_count = context->piece.first_point + 1;
    context->walk.funnel.line[context->piece.first_point].link = WENDI_NONE;
    context->piece.patch = context->piece.first_patch;
    context->stage = WENDI_WALK_FILLING;
}

// A leg has failed: first it is made again with more care, and then the search shuns where it was.
static wend_status reject_leg(wend_walk_context* context) {
    wendi_weighted* weighted = &context->weighted;
    if (wendi_remake_leg(weighted)) {
        undo_piece(context);
        return WEND_OK;
    }
    if (weighted->shunned_count == WENDI_MAX_SHUNNED) return WEND_NOT_FOUND;
    weighted->shunned[weighted->shunned_count++] = weighted->points[weighted->cursor].patch;
    return WEND_BLOCKED;
}

wend_status wendi_fill_piece(wend_walk_context* context) {
    wendi_walk_search* walk = &context->walk;
    wendi_funnel* funnel = &walk->funnel;
    wendi_line_piece* piece = &context->piece;
    if (wendi_must_stop(&walk->work)) return WEND_PENDING;
    const wendi_line_point* last = &funnel->line[funnel->line_count - 1];
    uint32_t triangle = walk->cells.areas ? last->triangle : walk->traced.triangle;
    bool is_straight = false;
    if (walk->cells.areas) {
        if (wendi_place_waypoints(&context->weighted) != WEND_OK) return WEND_PENDING;
        begin_piece(context);
        if (wendi_next_leg(&context->weighted, piece->patch, &is_straight, &piece->is_last) !=
            WEND_OK)
            return reject_leg(context);
    } else {
        begin_piece(context);
        piece->is_last = wendi_fill_channel(walk, piece->most_steps);
        if (!piece->is_last && funnel->channel_count == 0) return WEND_OUT_OF_NODES;
    }
    context->stage = is_straight ? WENDI_WALK_PRICING : WENDI_WALK_FUNNELLING;
    bool is_first = walk->funnel.line_count == 1 && piece->first_step == walk->steps.first &&
                    !walk->cells.areas;
    if (!is_straight)
        wendi_funnel_begin(funnel, &walk->query, is_first ? walk->start.point : wendi_line_at(last),
                           triangle);
    return WEND_OK;
}

wend_status wendi_funnel_piece(wend_walk_context* context) {
    wendi_walk_search* walk = &context->walk;
    wendi_line_piece* piece = &context->piece;
    wend_status status = wendi_funnel_advance(&walk->funnel, &walk->query, &walk->work);
    if (status == WEND_OK) context->stage = WENDI_WALK_PRICING;
    if (status == WEND_OK || status == WEND_PENDING) return status;
    if (walk->cells.areas) return reject_leg(context);
    if (status != WEND_OUT_OF_NODES || walk->funnel.channel_count < 2) return status;
    // A leap is taken whole, so a channel can be longer than was asked for.
    piece->most_steps = wendi_min_u32(piece->most_steps, walk->funnel.channel_count) / 2;
    walk->steps.next = piece->first_step;
    walk->traced.triangle = piece->first_triangle;
    undo_piece(context);
    return WEND_OK;
}

// Carries a partial line on, as far toward the goal as the walker can go straight.
static void approach_goal(wend_walk_context* context) {
    const wendi_walk_query* query = &context->walk.query;
    wendi_funnel* funnel = &context->walk.funnel;
    wendi_probe probe =
        wendi_probe_along(query, &funnel->line[funnel->line_count - 1], context->walk.goal.point);
    probe.to = wendi_stop_before_closed(query, context->piece.patch, probe.from, probe.to, NULL);
    probe.radius = query->radius + WENDI_WALK_SKIN;
    wendi_probe_advance(&probe);
    if (funnel->line_count < funnel->line_capacity)
        funnel->line[funnel->line_count++] =
            (wendi_line_point){(float)probe.to.x, (float)probe.to.y, probe.triangle, WENDI_NONE};
}

// False if the line's next stretch enters closed floor.
static bool price_stretch(wend_walk_context* context) {
    wendi_walk_search* walk = &context->walk;
    wendi_line_piece* piece = &context->piece;
    const wendi_line_point* from = &walk->funnel.line[piece->priced++];
    if (from->link != WENDI_NONE) {
        piece->patch = wendi_link_cell(walk, from->link, 1).patch;
        return !wendi_cell_is_closed(&walk->query, piece->patch);
    }
    wendi_area_ray way = {wendi_line_at(from), wendi_line_at(from + 1), .patch = piece->patch};
    bool is_open =
        wendi_cross_areas(walk->query.prices.areas, &walk->query.filter, 0, FLT_MAX, &way);
    walk->work.spent += (uint64_t)(way.steps + 2) * WENDI_PATCH_CYCLES;
    piece->patch = way.patch;
    piece->length += wendi_xy_distance(way.from, way.to);
    piece->cost += way.cost;
    return is_open;
}

static bool costs_more_than(const wendi_line_piece* piece, double rate) {
    return piece->cost > (piece->length * PRICE_SLACK + 16 * WENDI_WALK_SKIN) * rate;
}

// Onto dearer floor than the leg was planned on. If it ends there, the next leg would pay.
static bool has_strayed(const wend_walk_context* context) {
    const wendi_walk_query* query = &context->walk.query;
    double rate = context->weighted.leg_rate;
    return costs_more_than(&context->piece, rate) ||
           wendi_patch_price(query->prices.areas, &query->filter, context->piece.patch).rate > rate;
}

wend_status wendi_price_piece(wend_walk_context* context) {
    wendi_walk_search* walk = &context->walk;
    wendi_line_piece* piece = &context->piece;
    bool is_priced = walk->query.prices.areas;
    while (is_priced && piece->priced + 1 < walk->funnel.line_count) {
        if (wendi_must_stop(&walk->work)) return WEND_PENDING;
        if (!price_stretch(context))
            return context->has_whole_line ? WEND_BLOCKED : reject_leg(context);
    }
    // A graph of corners has no nodes by which to go round dear floor.
    if (is_priced && context->has_whole_line && context->route.method.shape < WENDI_ROUTE_KEPT &&
        costs_more_than(piece, 1))
        return WEND_BLOCKED;
    if (is_priced && !context->has_whole_line && piece->length > 0 && has_strayed(context) &&
        wendi_remake_leg(&context->weighted)) {
        undo_piece(context);
        return WEND_OK;
    }
    if (piece->is_last && walk->is_partial) approach_goal(context);
    bool has_room = is_priced && walk->funnel.line_count < walk->funnel.line_capacity / 2;
    context->stage = has_room && !piece->is_last ? WENDI_WALK_FILLING : WENDI_WALK_WRITING;
    return WEND_OK;
}
