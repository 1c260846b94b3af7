// Takes a finished line round the cost regions that it crosses.
#include "runtime/walk/costs/region_cost.h"
#include "runtime/walk/locate/follow_floor.h"
#include "runtime/walk/query/link.h"
#include "runtime/walk/search/state.h"

#include <string.h>

enum { MOST_PIECES = 64 };

// The points that replace some pieces of the line, up to and with the last one's end.
typedef struct bypass {
    wendi_line_point points[WENDI_MAX_REGION_CORNERS + 3];
    uint32_t count, pieces;
    double gain;
} bypass;

static double cost_of(const wendi_walk_query* query, wendi_stretch way) {
    double cost = wendi_xy_distance(way.from, way.to);
    for (uint32_t i = 0; i < query->ground->region_count; i++)
        cost += wendi_extra_cost_through(query, &query->ground->regions[i], &way);
    return cost;
}

static bool extend(const wendi_walk_query* query, wendi_probe* probe, wendi_stretch way,
                   wendi_xy to, bypass* out) {
    way.from = probe->from;
    way.to = probe->to = to;
    if (!wendi_probe_is_clear(probe)) return false;
    out->points[out->count++] =
        (wendi_line_point){(float)to.x, (float)to.y, probe->triangle, WENDI_NONE};
    out->gain -= cost_of(query, way);
    probe->from = to;
    return true;
}

// Goes to `to`. Where a wall is in the way, as beside a corner that the line has just turned, goes
// by a point of the old way: as near to its `end` as will do, and short of `corner`.
static bool rejoin(const wendi_walk_query* query, wendi_probe* probe, const wendi_stretch* way,
                   wendi_xy end, wendi_xy corner, wendi_xy to, bypass* out) {
    static const double leads[] = {0, 0.05, 0.2, 0.5, 0.75, 0.875};
    wendi_xy abreast = wendi_xy_nearest(way->from, way->to, corner);
    for (size_t i = 0; i < sizeof leads / sizeof *leads; i++) {
        wendi_probe moved = *probe;
        bypass tried = *out;
        if ((i > 0 &&
             !extend(query, &moved, *way, wendi_xy_lerp(end, abreast, leads[i]), &tried)) ||
            !extend(query, &moved, *way, to, &tried))
            continue;
        *probe = moved;
        *out = tried;
        return true;
    }
    return false;
}

static bool try_bypass(const wendi_walk_query* query, const wendi_line_point* from,
                       const wendi_stretch* way, const wendi_detour* detour, bypass* out) {
    wendi_probe probe = wendi_probe_along(query, from, way->to);
    const wendi_xy* corners = detour->corners;
    if (!rejoin(query, &probe, way, way->from, corners[0], corners[0], out)) return false;
    for (uint32_t i = 1; i < detour->count; i++)
        if (!extend(query, &probe, *way, corners[i], out)) return false;
    // On another storey the same place is another triangle.
    return rejoin(query, &probe, way, way->to, corners[detour->count - 1], way->to, out) &&
           probe.triangle == from[out->pieces].triangle;
}

// Lengthens the piece in hand over any corners that the line turns within the region.
static bypass span_region(const wendi_walk_search* walk, const wendi_region* region,
                          wendi_stretch* way) {
    const wendi_line_point* from = &walk->funnel.line[walk->detoured];
    uint32_t most = wendi_min_u32(walk->funnel.line_count - 1 - walk->detoured, MOST_PIECES);
    bypass span = {.pieces = 1, .gain = cost_of(&walk->query, *way)};
    while (span.pieces < most && from[span.pieces].link == WENDI_NONE &&
           wendi_region_covers(region, way->to)) {
        wendi_stretch piece = *way;
        piece.from = way->to;
        piece.to = way->to = wendi_line_at(&from[++span.pieces]);
        span.gain += cost_of(&walk->query, piece);
    }
    // Each change must gain something, so that the changes end.
    span.gain = span.gain * 0.999 - WENDI_WALK_SKIN;
    return span;
}

static void find_bypass(wendi_walk_search* walk, const wendi_region* region, wendi_stretch way,
                        bypass* best) {
    const wendi_walk_query* query = &walk->query;
    if (wendi_region_covers(region, way.from)) return;
    const bypass span = span_region(walk, region, &way);
    for (uint32_t hand = 0; hand < 2; hand++) {
        wendi_detour detour;
        wendi_find_detour(query, region, &way, hand, &detour);
        bypass tried = span;
        walk->work.spent += 2 * (uint64_t)WENDI_DETOUR_CYCLES;
        if (detour.count > 0 &&
            try_bypass(query, &walk->funnel.line[walk->detoured], &way, &detour, &tried) &&
            tried.gain > best->gain)
            *best = tried;
    }
}

static void detour_piece(wendi_walk_search* walk) {
    const wendi_walk_query* query = &walk->query;
    wendi_funnel* funnel = &walk->funnel;
    wendi_line_point* from = &funnel->line[walk->detoured];
    if (from->link != WENDI_NONE) {
        walk->detour_from = wendi_link_footing(&query->mesh->links[from->link], 1);
        walk->detoured++;
        return;
    }
    wendi_footing end =
        wendi_follow_floor(query->ground, walk->detour_from, wendi_line_at(from + 1), NULL, NULL);
    double heights[2] = {walk->detour_from.point.at[2], end.point.at[2]};
    wendi_stretch way = {wendi_line_at(from), wendi_line_at(from + 1),
                         wendi_min_f64(heights[0], heights[1]),
                         wendi_max_f64(heights[0], heights[1])};
    bypass best = {.gain = 0};
    walk->work.spent +=
        WENDI_DETOUR_CYCLES + 2 * (uint64_t)query->ground->region_count * WENDI_REGION_CYCLES;
    for (uint32_t i = 0; i < query->ground->region_count; i++)
        if (wendi_extra_cost_through(query, &query->ground->regions[i], &way) > 0)
            find_bypass(walk, &query->ground->regions[i], way, &best);

    uint32_t new_count = funnel->line_count + best.count - best.pieces;
    if (best.count == 0 || new_count > funnel->line_capacity) {
        walk->detour_from = end;
        walk->detoured++;
        return;
    }
    memmove(from + best.count, from + best.pieces,
            (funnel->line_count - walk->detoured - best.pieces) * sizeof *from);
    memcpy(from + 1, best.points, (best.count - 1) * sizeof *from);
    funnel->line_count = new_count;
}

wend_status wendi_detour_regions(wendi_walk_search* walk) {
    while (walk->query.ground->region_count > 0 && walk->detoured + 1 < walk->funnel.line_count) {
        if (wendi_must_stop(&walk->work)) return WEND_PENDING;
        detour_piece(walk);
    }
    return WEND_OK;
}
