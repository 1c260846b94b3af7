#include "runtime/walk/edit/obstacle_shape.h"

#include "platform/error.h"
#include "runtime/walk/edit/edit.h"

// In lattice units.
#define FARTHEST 1e13
#define CONCAVE_ERROR 2.0
#define BAND 0.75

// A sharp corner moves out by at most this many times the growth.
#define MITRE_LIMIT 4.0

void wendi_clip(wendi_clipped* polygon, wendi_exact normal, double least) {
    double gaps[WENDI_MAX_CLIPPED];
    uint32_t count = polygon->count, inside = 0;
    for (uint32_t i = 0; i < count; i++) {
        gaps[i] = wendi_exact_dot(polygon->points[i], normal) - least;
        inside += gaps[i] >= 0;
    }
    if (inside == 0) polygon->count = 0;
    if (inside == 0 || inside == count) return;
    wendi_exact old[WENDI_MAX_CLIPPED];
    for (uint32_t i = 0; i < count; i++) old[i] = polygon->points[i];
    uint32_t kept = 0;
    for (uint32_t i = 0, last = count - 1; i < count; last = i++) {
        if (gaps[last] * gaps[i] < 0 && kept < WENDI_MAX_CLIPPED)
            polygon->points[kept++] =
                wendi_exact_lerp(old[last], old[i], gaps[last] / (gaps[last] - gaps[i]));
        if (gaps[i] >= 0 && kept < WENDI_MAX_CLIPPED) polygon->points[kept++] = old[i];
    }
    polygon->count = kept;
}

// Leaves out a point that repeats the one before, as a closing point does.
static void keep_distinct(const wendi_clipped* polygon, wendi_obstacle_shape* shape) {
    shape->count = 0;
    for (uint32_t i = 0; i < polygon->count && shape->count < WENDI_MAX_OUTLINE; i++) {
        wendi_xy point = wendi_xy_of(polygon->points[i]);
        if (wendi_xy_square(point, wendi_xy_of(polygon->points[(i + 1) % polygon->count])) > 1e-6)
            shape->points[shape->count++] = point;
    }
}

static wend_status orient(wendi_clipped* polygon, const char* noun, wend_error* error) {
    wendi_exact* points = polygon->points;
    uint32_t count = polygon->count;
    double area = 0;
    for (uint32_t i = 2; i < count; i++)
        area += wendi_xy_turn(wendi_xy_of(points[0]), wendi_xy_of(points[i - 1]),
                              wendi_xy_of(points[i]));
    for (uint32_t i = 0; area < 0 && i < count / 2; i++) {
        wendi_exact swapped = points[i];
        points[i] = points[count - 1 - i];
        points[count - 1 - i] = swapped;
    }
    for (uint32_t i = 0, last = count - 1; i < count; last = i++) {
        wendi_xy a = wendi_xy_of(points[last]), b = wendi_xy_of(points[i]);
        double least = -CONCAVE_ERROR * wendi_xy_distance(a, b);
        for (uint32_t other = 0; other < count; other++)
            if (wendi_xy_turn(a, b, wendi_xy_of(points[other])) < least)
                return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                                  "the %s is not convex; add it as several that are", noun);
    }
    return fabs(area) > 1e-3 ? WEND_OK
                             : WENDI_FAIL(error, WEND_BAD_ARGUMENT, "the %s has no area", noun);
}

static wendi_exact onto_ground(const wendi_ground* ground, const double point[2], double height) {
    wendi_exact place = {{point[0], point[1], point[1]}};
    place.at[ground->up_axis] = height;
    return wendi_onto_lattice(&ground->lattice, ground->up_axis, place);
}

wend_status wendi_read_polygon(const wendi_ground* ground, const char* noun, const double* points,
                               uint32_t count, wendi_clipped* polygon, wend_error* error) {
    if (!points || count < 3 || count > WEND_MAX_OBSTACLE_POINTS)
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "an %s needs 3 to %d points, not %u", noun,
                          WEND_MAX_OBSTACLE_POINTS, points ? count : 0);
    polygon->count = count;
    for (size_t i = 0; i < count; i++) {
        wendi_exact point = polygon->points[i] = onto_ground(ground, &points[2 * i], 0);
        if (!(fabs(point.at[0]) < FARTHEST && fabs(point.at[1]) < FARTHEST))
            return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                              "the %s's point %zu is not finite, or is too far away", noun, i);
    }
    return orient(polygon, noun, error);
}

wend_status wendi_read_obstacle(const wendi_ground* ground, const wend_obstacle_def* def,
                                wendi_obstacle_shape* shape, wend_error* error) {
    wendi_clipped polygon;
    WENDI_TRY(
        wendi_read_polygon(ground, "obstacle", def->points, def->point_count, &polygon, error));
    if (!(def->min_height < def->max_height))
        return WENDI_FAIL(error, WEND_BAD_ARGUMENT,
                          "the obstacle's max_height, %g, is not above its min_height, %g",
                          def->max_height, def->min_height);
    for (uint32_t i = 0; i < 4; i++) {
        wendi_exact normal = {{0}};
        normal.at[i % 2] = i < 2 ? 1 : -1;
        wendi_clip(&polygon, normal, i < 2 ? 0 : -WENDI_LATTICE_SIDE);
    }
    keep_distinct(&polygon, shape);
    double lowest = def->min_height - ground->record->agent_height;
    shape->lowest = onto_ground(ground, def->points, lowest).at[2] + WENDI_GROUND_TOLERANCE;
    shape->highest =
        onto_ground(ground, def->points, def->max_height).at[2] - WENDI_GROUND_TOLERANCE;
    return WEND_OK;
}

static wendi_spot grown_corner(const wendi_obstacle_shape* shape, uint32_t index, double growth) {
    wendi_xy at = shape->points[index];
    wendi_xy in =
        wendi_xy_unit(wendi_xy_sub(at, shape->points[(index ? index : shape->count) - 1]));
    wendi_xy out = wendi_xy_unit(wendi_xy_sub(shape->points[(index + 1) % shape->count], at));
    wendi_xy inward = wendi_xy_unit(wendi_xy_left(wendi_xy_step(in, out, 1)));
    double cosine = wendi_max_f64(wendi_xy_cross(in, inward), 1 / MITRE_LIMIT);
    return wendi_nearest_spot(wendi_xy_step(at, inward, -growth / cosine));
}

// Drops one corner that does not turn left.
static bool drop_flat_corner(wendi_outline* outline) {
    wendi_spot* points = outline->points;
    for (uint32_t i = 0, last = outline->count - 1; i < outline->count; last = i++) {
        if (wendi_turn(points[last], points[i], points[i + 1 == outline->count ? 0 : i + 1]) > 0)
            continue;
        for (outline->count--; i < outline->count; i++) points[i] = points[i + 1];
        return true;
    }
    return false;
}

bool wendi_outline_of(const wendi_obstacle_shape* shape, double growth, wendi_outline* outline) {
    outline->count = shape->count;
    for (uint32_t i = 0; i < shape->count; i++) outline->points[i] = grown_corner(shape, i, growth);
    while (outline->count >= 3 && drop_flat_corner(outline)) continue;
    if (outline->count < 3) return false;
    outline->low = outline->high = outline->points[outline->count] = outline->points[0];
    for (uint32_t i = 0; i < outline->count; i++) {
        wendi_spot at = outline->points[i], next = outline->points[i + 1];
        wendi_xy inward = {at.y - next.y, next.x - at.x};
        outline->sides[i] = (wendi_outline_side){inward, wendi_xy_dot(inward, wendi_xy_at(at)),
                                                 floor(BAND * wendi_spot_distance(at, next))};
        wendi_widen_box(&outline->low, &outline->high, at);
    }
    return true;
}

WENDI_INLINE double turn_from(const wendi_outline_side* side, wendi_spot spot) {
    return wendi_xy_dot(side->inward, wendi_xy_at(spot)) - side->offset;
}

wendi_bearing wendi_bearing_of(const wendi_outline* outline, wendi_spot spot) {
    wendi_bearing bearing = {0, 0};
    for (const wendi_outline_side* side = outline->sides + outline->count; side > outline->sides;) {
        double turn = turn_from(--side, spot);
        bearing.inner = 2 * bearing.inner + (turn > side->band);
        bearing.outer = 2 * bearing.outer + (-turn > side->band);
    }
    return bearing;
}

WENDI_INLINE bool is_within_band(const wendi_outline_side* side, wendi_spot spot) {
    return fabs(turn_from(side, spot)) <= side->band;
}

uint32_t wendi_outline_side_under(const wendi_outline* outline, wendi_spot a, wendi_spot b) {
    for (uint32_t i = 0; i < outline->count; i++)
        if (is_within_band(&outline->sides[i], a) && is_within_band(&outline->sides[i], b))
            return i;
    return WENDI_NONE;
}

static bool reaches_left(const wendi_outline* outline, wendi_spot a, wendi_spot b) {
    int64_t x = b.x - a.x, y = b.y - a.y, least = x * a.y - y * a.x;
    for (const wendi_spot* at = outline->points; at < outline->points + outline->count; at++)
        if (x * at->y - y * at->x > least) return true;
    return false;
}

static bool misses_bounds(const wendi_outline* outline, const wendi_spot* spots, uint32_t count) {
    uint32_t beyond = 15;
    for (uint32_t k = 0; k < count; k++)
        beyond &=
            (uint32_t)((spots[k].x < outline->low.x) | (spots[k].x > outline->high.x) << 1 |
                       (spots[k].y < outline->low.y) << 2 | (spots[k].y > outline->high.y) << 3);
    return beyond != 0;
}

static bool is_within_sides(const wendi_outline* outline, const wendi_spot* spots, uint32_t count) {
    for (uint32_t k = 0, last = count - 1; k < count; last = k++)
        if (!reaches_left(outline, spots[last], spots[k])) return false;
    return true;
}

// Whether each of some sides of the outline has a spot inside it.
static bool passes_sides(const wendi_outline* outline, uint32_t sides, const wendi_spot* spots,
                         uint32_t count) {
    for (; sides != 0; sides &= sides - 1) {
        const wendi_outline_side* side = &outline->sides[wendi_lowest_bit(sides)];
        bool reaches = false;
        for (uint32_t k = 0; k < count; k++) reaches |= turn_from(side, spots[k]) > 0;
        if (!reaches) return false;
    }
    return true;
}

bool wendi_outline_overlaps(const wendi_outline* outline, const wendi_spot* spots, uint32_t count) {
    return !misses_bounds(outline, spots, count) && is_within_sides(outline, spots, count) &&
           passes_sides(outline, wendi_all_sides(outline), spots, count);
}

bool wendi_bearings_overlap(const wendi_outline* outline, const wendi_spot* spots,
                            const wendi_bearing* bearings, uint32_t count) {
    uint32_t doubted = wendi_all_sides(outline), outer = doubted;
    for (uint32_t k = 0; k < count; k++) {
        if (bearings[k].inner == wendi_all_sides(outline)) return true;
        doubted &= ~bearings[k].inner;
        outer &= bearings[k].outer;
    }
    return outer == 0 && passes_sides(outline, doubted, spots, count) &&
           is_within_sides(outline, spots, count);
}

bool wendi_outline_cuts(const wendi_outline* outline, const wendi_spot spots[3], uint32_t* sides) {
    if (misses_bounds(outline, spots, 3)) return false;
    uint32_t cutting = 0;
    for (const wendi_outline_side* side = outline->sides + outline->count; side > outline->sides;) {
        side--;
        double a = turn_from(side, spots[0]), b = turn_from(side, spots[1]),
               c = turn_from(side, spots[2]);
        if (wendi_max_f64(a, wendi_max_f64(b, c)) <= 0) return false;
        cutting = 2 * cutting + (wendi_min_f64(a, wendi_min_f64(b, c)) < 0);
    }
    *sides = cutting;
    return is_within_sides(outline, spots, 3);
}
