#include "bake/floors/cutters.h"

#include <string.h>

typedef struct subject {
    const wendi_floor_facet* facet;
    double x[4], y[4], constant[4]; // of its sides; a triangle repeats its first
} subject;

static void add_side(wendi_cutters* cutters, wendi_linear side) {
    cutters->sides.items[cutters->sides.count++] = side;
}

// Takes the sides from `first_side` on.
static void add_cutter(wendi_cutters* cutters, wendi_cutter_kind kind, uint32_t first_side,
                       wendi_tree_box box, double size) {
    cutters->all.items[cutters->all.count++] =
        (wendi_cutter){{box.low[0], box.low[1], -box.high[0], -box.high[1]},
                       first_side,
                       cutters->sides.count - first_side,
                       kind,
                       (float)size};
}

static bool make_room(wendi_cutters* cutters) {
    return WENDI_RESERVE(cutters->pool, cutters->all, 1) &&
           WENDI_RESERVE(cutters->pool, cutters->sides, WENDI_MOST_CUTTER_SIDES);
}

// Adds the line that passes the points by the margin, and returns their depth behind it.
WENDI_INLINE double add_support(wendi_cutters* cutters, const wendi_exact* points, uint32_t count,
                                wendi_xy outward) {
    wendi_linear line = {outward.x, outward.y, 0};
    wendi_value_range range = wendi_linear_over(line, points, count);
    line.constant = -range.high - cutters->rules->margin;
    add_side(cutters, line);
    return range.high - range.low;
}

// A convex polygon, seen from above, with the margin round it. It may be a segment or a point.
static bool add_widened(wendi_cutters* cutters, wendi_cutter_kind kind, const wendi_exact* points,
                        uint32_t count) {
    if (!make_room(cutters)) return false;
    wendi_xy longest = {0, 0};
    double area = 0;
    for (uint32_t i = 1; i < count; i++) {
        area += wendi_xy_turn(wendi_xy_of(points[0]), wendi_xy_of(points[i - 1]),
                              wendi_xy_of(points[i]));
        for (uint32_t j = 0; j < i; j++) {
            wendi_xy span = wendi_xy_sub(wendi_xy_of(points[i]), wendi_xy_of(points[j]));
            if (wendi_xy_dot(span, span) > wendi_xy_dot(longest, longest)) longest = span;
        }
    }
    uint32_t first = cutters->sides.count;
    wendi_xy along = wendi_xy_unit(longest);
    double length = wendi_xy_dot(along, longest);
    if (fabs(area) <= length) {
        add_support(cutters, points, count, wendi_xy_left(along));
        add_support(cutters, points, count, wendi_xy_scale(wendi_xy_left(along), -1));
    }
    // A sharp corner is at an end of the longest span, and is cut off there unless a side does it.
    double reaches[2] = {0, 0};
    for (uint32_t i = 0; i < count && fabs(area) > length; i++) {
        wendi_exact from = points[i], to = points[i + 1 < count ? i + 1 : 0];
        if (wendi_xy_square(wendi_xy_of(from), wendi_xy_of(to)) < 0.01) continue;
        wendi_xy outward =
            wendi_xy_scale(wendi_xy_left(wendi_heading(from, to)), area > 0 ? -1 : 1);
        add_support(cutters, points, count, outward);
        reaches[0] = wendi_max_f64(reaches[0], wendi_xy_dot(outward, along));
        reaches[1] = wendi_max_f64(reaches[1], -wendi_xy_dot(outward, along));
    }
    if (reaches[0] < 0.999) add_support(cutters, points, count, along);
    if (reaches[1] < 0.999) add_support(cutters, points, count, wendi_xy_scale(along, -1));
    add_cutter(cutters, kind, first,
               wendi_box_round(points, count, 2 * cutters->rules->margin, 0, 0),
               fabs(area) + length * cutters->rules->margin);
    return true;
}

// How far the points all lie outside one of the facet's sides, if they do.
WENDI_INLINE double gap_beside(const subject* floor, const wendi_exact* points, uint32_t count) {
    double gaps[4] = {INFINITY, INFINITY, INFINITY, INFINITY};
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t k = 0; k < 4; k++)
            gaps[k] = wendi_min_f64(gaps[k],
                                    floor->x[k] * points[i].at[0] + floor->y[k] * points[i].at[1]);
    for (uint32_t k = 0; k < 4; k++) gaps[k] += floor->constant[k];
    return wendi_max_f64(wendi_max_f64(gaps[0], gaps[2]), wendi_max_f64(gaps[1], gaps[3]));
}

static wendi_linear scaled(wendi_linear function, double factor, double added) {
    return (wendi_linear){function.x * factor, function.y * factor,
                          function.constant * factor + added};
}

// Keeps what lies between two heights above a plane.
static void cut_to_slab(wendi_convex_polygon* polygon, wendi_linear plane, double low,
                        double high) {
    wendi_cut_convex(polygon, scaled(plane, 1, low), -1, NULL);
    wendi_cut_convex(polygon, scaled(plane, -1, -high), 1, NULL);
}

static void copy_facet(const wendi_floor_facet* facet, wendi_convex_polygon* polygon) {
    polygon->count = facet->count;
    memcpy(polygon->corners, facet->corners, sizeof facet->corners);
}

static bool add_shadow(wendi_cutters* cutters, const subject* floor,
                       const wendi_floor_facet* other) {
    const wendi_floor_rules* rules = cutters->rules;
    wendi_convex_polygon part;
    copy_facet(other, &part);
    cut_to_slab(&part, floor->facet->plane, rules->step, rules->headroom);
    if (!part.count || gap_beside(floor, part.corners, part.count) >= rules->margin) return true;
    part.count = wendi_min_u32(part.count, WENDI_MOST_CUTTER_SIDES - 2);
    for (uint32_t i = 0; i < part.count; i++)
        cutters->headroom = wendi_min_f64(
            cutters->headroom,
            part.corners[i].at[2] - wendi_linear_at(floor->facet->plane, part.corners[i]));
    return add_widened(cutters, WENDI_SHADOW, part.corners, part.count);
}

// Of floors in one plane but for rounding, one with an area wins, and a bridge loses.
static double rank_of(const wendi_floor_facet* facet) {
    return facet->plane.constant + (facet->is_bridge ? -3
                                    : facet->area    ? 2 + facet->area / 2.0
                                                     : 0);
}

// Adds the side beyond which a function is above zero, unless that is off the facet.
static void add_limit(wendi_cutters* cutters, const wendi_floor_facet* facet,
                      wendi_linear function) {
    if (wendi_linear_over(function, facet->corners, facet->count).high > 0)
        add_side(cutters,
                 scaled(function, 1 / sqrt(function.x * function.x + function.y * function.y), 0));
}

// Two facets get the same line where their planes cross, so that one begins where the other ends.
static bool add_cover(wendi_cutters* cutters, const subject* floor,
                      const wendi_floor_facet* other) {
    const wendi_floor_facet* own = floor->facet;
    wendi_linear rise = {other->plane.x - own->plane.x, other->plane.y - own->plane.y,
                         rank_of(other) - rank_of(own)};
    wendi_value_range range = wendi_linear_over(rise, other->corners, other->count);
    double limit = wendi_joining_height(cutters->rules);
    bool is_tie = rise.x == 0 && rise.y == 0 && rise.constant == 0;
    if ((is_tie ? other > own : range.high <= 0) || range.low >= limit) return true;
    if (!make_room(cutters)) return false;
    uint32_t first = cutters->sides.count;
    for (uint32_t k = 0; k < other->count; k++)
        add_side(cutters, wendi_line_along(other->corners[k], wendi_side_end_of(other, k)));
    add_limit(cutters, other, scaled(rise, -1, 0));
    add_limit(cutters, other, scaled(rise, 1, -limit));
    const wendi_exact* at = other->corners;
    add_cutter(cutters, WENDI_COVER, first, wendi_box_round(at, other->count, 0, 0, 0),
               wendi_xy_turn(wendi_xy_of(at[0]), wendi_xy_of(at[1]), wendi_xy_of(at[2])) *
                   (other->count - 2));
    return true;
}

// A riser is a wall where, within a foot beyond it, the floor has risen by more than a step plus
// what the slope allows. `ends` lie on the lower floor.
static bool add_false_steps(wendi_cutters* cutters, const wendi_exact ends[2]) {
    const wendi_floor_rules* rules = cutters->rules;
    wendi_xy heading = wendi_heading(ends[0], ends[1]), in = wendi_xy_left(heading);
    wendi_linear along = wendi_line_through(ends[0], heading),
                 beyond = wendi_line_through(ends[0], in);
    double length = wendi_linear_at(along, ends[1]);
    wendi_linear base = scaled(along, (ends[1].at[2] - ends[0].at[2]) / length, ends[0].at[2]);
    wendi_linear limit = {base.x + rules->steepest * beyond.x, base.y + rules->steepest * beyond.y,
                          base.constant + rules->steepest * beyond.constant};
    wendi_exact foot = {{in.x * rules->foot, in.y * rules->foot, rules->steepest * rules->foot}};
    const wendi_exact strip[4] = {ends[0], ends[1], wendi_exact_step(ends[0], foot, 1),
                                  wendi_exact_step(ends[1], foot, 1)};
    if (!wendi_find_boxes(cutters->pool, cutters->tree,
                          wendi_box_round(strip, 4, 0, -rules->step, 2 * rules->step),
                          &cutters->ahead))
        return false;
    for (uint32_t i = 0; i < cutters->ahead.count; i++) {
        const wendi_floor_facet* other = &cutters->facets->items[cutters->ahead.items[i]];
        if (!other->is_walkable) continue;
        wendi_convex_polygon part;
        copy_facet(other, &part);
        wendi_cut_convex(&part, scaled(beyond, -1, 0), 0, NULL);
        wendi_cut_convex(&part, scaled(beyond, 1, -rules->foot), 0, NULL);
        // The first floor to break the rule is within a step of one that keeps it.
        cut_to_slab(&part, limit, rules->step, 2 * rules->step);
        wendi_value_range range = wendi_linear_over(along, part.corners, part.count);
        range = (wendi_value_range){wendi_max_f64(range.low, 0), wendi_min_f64(range.high, length)};
        if (!(range.high - range.low > 1)) continue;
        const wendi_exact wall[2] = {wendi_exact_lerp(ends[0], ends[1], range.low / length),
                                     wendi_exact_lerp(ends[0], ends[1], range.high / length)};
        if (!add_widened(cutters, WENDI_SHADOW, wall, 2)) return false;
    }
    return true;
}

static bool add_riser(wendi_cutters* cutters, const subject* floor, wendi_exact from,
                      wendi_exact to) {
    const wendi_floor_rules* rules = cutters->rules;
    wendi_linear plane = floor->facet->plane;
    double start = from.at[2] - wendi_linear_at(plane, from),
           end = to.at[2] - wendi_linear_at(plane, to), least = rules->height_tolerance / 4;
    wendi_value_range part = {0, 1};
    wendi_trim_range(&part, least - start, least - end);
    wendi_trim_range(&part, start - rules->step, end - rules->step);
    for (uint32_t k = 0; k < floor->facet->count && part.low < part.high; k++) {
        wendi_linear side = {floor->x[k], floor->y[k], floor->constant[k]};
        wendi_trim_range(&part, wendi_linear_at(side, from) - rules->margin,
                         wendi_linear_at(side, to) - rules->margin);
    }
    if (part.low >= part.high) return true;
    wendi_exact ends[2] = {wendi_exact_lerp(from, to, part.low),
                           wendi_exact_lerp(from, to, part.high)};
    if (wendi_xy_square(wendi_xy_of(ends[0]), wendi_xy_of(ends[1])) < 1) return true;
    for (uint32_t k = 0; k < 2; k++) ends[k].at[2] = wendi_linear_at(plane, ends[k]);
    return add_widened(cutters, WENDI_RISER, ends, 2) && add_false_steps(cutters, ends);
}

WENDI_INLINE bool add_cutters_of(wendi_cutters* cutters, const subject* floor,
                                 const wendi_floor_facet* other) {
    const wendi_floor_rules* rules = cutters->rules;
    wendi_value_range rise = {INFINITY, -INFINITY};
    for (uint32_t k = 0; k < 4; k++) {
        double at =
            other->corners[k].at[2] - wendi_linear_at(floor->facet->plane, other->corners[k]);
        rise = (wendi_value_range){wendi_min_f64(rise.low, at), wendi_max_f64(rise.high, at)};
    }
    bool is_high = rise.high > rules->step && rise.low < rules->headroom;
    bool is_low_floor =
        other->is_walkable && rise.low <= rules->step && rise.high >= -WEND_MAX_AREAS;
    if (!is_high && !is_low_floor) return true;
    double gap = gap_beside(floor, other->corners, 4);
    if (gap >= rules->margin) return true;
    if (is_high && !add_shadow(cutters, floor, other)) return false;
    if (is_low_floor && gap < -WENDI_HAIR && !add_cover(cutters, floor, other)) return false;
    if (!is_low_floor || rise.high <= rules->height_tolerance / 4) return true;
    for (uint32_t left = other->rims; left; left &= left - 1) {
        uint32_t side = wendi_lowest_bit(left);
        if (!add_riser(cutters, floor, other->corners[side], wendi_side_end_of(other, side)))
            return false;
    }
    return true;
}

static bool takes_all(const wendi_cutters* cutters, const wendi_cutter* cutter,
                      const wendi_convex_polygon* outline) {
    const wendi_linear* sides = cutters->sides.items + cutter->first_side;
    for (uint32_t k = 0; k < cutter->side_count; k++)
        if (wendi_linear_over(sides[k], outline->corners, outline->count).high > WENDI_HAIR)
            return false;
    return cutter->kind != WENDI_RISER;
}

bool wendi_find_cutters(wendi_cutters* cutters, uint32_t facet,
                        const wendi_convex_polygon* outline) {
    const wendi_floor_rules* rules = cutters->rules;
    const wendi_floor_facet* own = &cutters->facets->items[facet];
    subject floor = {.facet = own};
    for (uint32_t k = 0; k < 4; k++) {
        uint32_t from = k < own->count ? k : 0;
        wendi_linear side = wendi_line_along(own->corners[from], wendi_side_end_of(own, from));
        floor.x[k] = side.x;
        floor.y[k] = side.y;
        floor.constant[k] = side.constant;
    }
    cutters->all.count = cutters->sides.count = 0;
    cutters->headroom = INFINITY;
    // Ranks let a floor that is a little lower cover this one.
    if (!wendi_find_boxes(cutters->pool, cutters->tree,
                          wendi_box_round(outline->corners, outline->count, rules->margin,
                                          WEND_MAX_AREAS, rules->headroom),
                          &cutters->near))
        return false;
    for (uint32_t i = 0; i < cutters->near.count; i++) {
        const wendi_floor_facet* other = &cutters->facets->items[cutters->near.items[i]];
        uint32_t before = cutters->all.count;
        if (other != own && !add_cutters_of(cutters, &floor, other)) return false;
        for (uint32_t k = before; k < cutters->all.count; k++) {
            if (!takes_all(cutters, &cutters->all.items[k], outline)) continue;
            cutters->all.items[0] = cutters->all.items[k];
            cutters->all.count = 1;
            return true;
        }
    }
    return true;
}
