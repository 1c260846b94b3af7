// A triangle's plane and bounds rule out most points, four at a time, and the rest are measured one
// by one.
#include "runtime/fly/solids/gauge.h"
#include "runtime/format/flight/coordinates.h"

#define SHORTEST_SQUARE 1e-18F

WENDI_INLINE wendi_f4 squared(wendi_f4 a) {
    return wendi_f4_mul(a, a);
}

// How far past either end of a span about zero.
WENDI_INLINE wendi_f4 beyond(wendi_f4 along, wendi_f4 half) {
    return wendi_f4_max(wendi_f4_sub(wendi_f4_abs(along), half), wendi_f4_splat(0));
}

// In each of three lanes, for an edge: how far a point is along it from its middle, and how far
// outside it. Each is the first term plus the others times the point's x, y and z.
typedef struct triangle_terms {
    wendi_f4 along[4], outside[4];
    wendi_f4 halves; // of the edges' lengths
    wendi_f4 normal, low, high;
    float height; // of the lattice's first point
    float blur;   // more than rounding can move an edge
} triangle_terms;

// A unit normal, which a triangle with no area needs too. Floats would tilt that of a sliver.
static wendi_f4 normal_of(const wendi_f4 corners[3]) {
    wendi_exact a = wendi_exact_of(corners[0]);
    wendi_exact edge = wendi_exact_sub(wendi_exact_of(corners[1]), a);
    wendi_exact other = wendi_exact_sub(wendi_exact_of(corners[2]), a);
    wendi_exact normal = wendi_exact_cross(edge, other);
    if (wendi_exact_dot(normal, normal) < 1e-24) {
        if (wendi_exact_dot(other, other) > wendi_exact_dot(edge, edge)) edge = other;
        if (wendi_exact_dot(edge, edge) < SHORTEST_SQUARE) return wendi_f4_set(0, 0, 1, 0);
        normal = fabs(edge.at[0]) > fabs(edge.at[2]) ? (wendi_exact){{edge.at[1], -edge.at[0], 0}}
                                                     : (wendi_exact){{0, edge.at[2], -edge.at[1]}};
    }
    return wendi_rounded(wendi_exact_unit(normal));
}

// Gives an edge of no length a direction against another, so that no point is inside all three.
static wendi_quad direct_edges(wendi_quad edges, uint32_t short_edges) {
    float at[3][4];
    wendi_f4_store(at[0], edges.x);
    wendi_f4_store(at[1], edges.y);
    wendi_f4_store(at[2], edges.z);
    uint32_t other = wendi_lowest_bit(~short_edges);
    for (uint32_t i = 0; i < 3; i++)
        for (uint32_t axis = 0; axis < 3 && short_edges >> i & 1; axis++)
            at[axis][i] = other < 3 ? -at[axis][other] : (float)(axis == 0) * (i ? -1.0F : 1.0F);
    return (wendi_quad){wendi_f4_load(at[0]), wendi_f4_load(at[1]), wendi_f4_load(at[2])};
}

WENDI_INLINE void set_term(wendi_f4 parts[4], wendi_quad directions, wendi_quad zeros) {
    parts[0] = wendi_f4_sub(wendi_f4_splat(0), wendi_quad_dot(directions, zeros));
    parts[1] = directions.x;
    parts[2] = directions.y;
    parts[3] = directions.z;
}

static void set_edges(triangle_terms* terms, const wendi_f4 corners[3]) {
    float at[3][4];
    for (uint32_t i = 0; i < 3; i++) wendi_f4_store(at[i], corners[i]);
    wendi_quad starts = {wendi_f4_set(at[0][0], at[1][0], at[2][0], 0),
                         wendi_f4_set(at[0][1], at[1][1], at[2][1], 0),
                         wendi_f4_set(at[0][2], at[1][2], at[2][2], 0)};
    wendi_quad edges = wendi_quad_sub(
        (wendi_quad){wendi_f4_yzx(starts.x), wendi_f4_yzx(starts.y), wendi_f4_yzx(starts.z)},
        starts);
    wendi_quad middles = wendi_quad_add(starts, wendi_quad_scale(edges, wendi_f4_splat(0.5F)));
    wendi_f4 squares = wendi_quad_dot(edges, edges), lengths = wendi_f4_sqrt(squares);
    terms->halves = wendi_f4_scale(lengths, 0.5F);
    terms->blur = (wendi_f4_sum(lengths) + 64) * 0x1p-22F;
    uint32_t short_edges = wendi_f4_at_most(squares, wendi_f4_splat(SHORTEST_SQUARE)) & 7;
    if (short_edges) {
        edges = direct_edges(edges, short_edges);
        lengths = wendi_f4_sqrt(wendi_quad_dot(edges, edges));
    }
    wendi_quad units = wendi_quad_scale(
        edges, wendi_f4_div(wendi_f4_splat(1), wendi_f4_max(lengths, wendi_f4_splat(1e-20F))));
    wendi_quad up = wendi_quad_splat(terms->normal);
    set_term(terms->along, units, middles);
    set_term(terms->outside,
             (wendi_quad){wendi_f4_sub(wendi_f4_mul(units.y, up.z), wendi_f4_mul(units.z, up.y)),
                          wendi_f4_sub(wendi_f4_mul(units.z, up.x), wendi_f4_mul(units.x, up.z)),
                          wendi_f4_sub(wendi_f4_mul(units.x, up.y), wendi_f4_mul(units.y, up.x))},
             middles);
}

// Where an octant's points lie along each axis, from the lattice's first.
WENDI_INLINE wendi_quad octant_places(const wendi_gauge* state, uint32_t octant) {
    return (wendi_quad){state->places[octant & 1], state->places[octant >> 1 & 1],
                        state->places[octant >> 2]};
}

// The points of an octant, as in a leaf, that are nearer than their squares to both the triangle's
// plane and its bounds. Sets their squared heights over the plane.
WENDI_INLINE uint64_t points_near(const wendi_gauge* state, const triangle_terms* terms,
                                  uint32_t octant, float heights[64]) {
    wendi_quad places = octant_places(state, octant), normal = wendi_quad_splat(terms->normal);
    wendi_quad gaps = wendi_quad_sub(places, wendi_quad_clamp(places, wendi_quad_splat(terms->low),
                                                              wendi_quad_splat(terms->high)));
    gaps = (wendi_quad){squared(gaps.x), squared(gaps.y), squared(gaps.z)};
    wendi_f4 rise_x = wendi_f4_add(wendi_f4_mul(places.x, normal.x), wendi_f4_splat(terms->height));
    wendi_f4 rise_y = wendi_f4_mul(places.y, normal.y), rise_z = wendi_f4_mul(places.z, normal.z);
    wendi_f4 row_rises[4], row_gaps[4];
    for (uint32_t y = 0; y < 4; y++) {
        row_rises[y] = wendi_f4_add(rise_x, wendi_f4_splat_lane(rise_y, y));
        row_gaps[y] = wendi_f4_add(gaps.x, wendi_f4_splat_lane(gaps.y, y));
    }
    const float* squares = wendi_octant_squares(state, octant);
    uint64_t near = 0;
    for (uint32_t planes = wendi_f4_at_most(gaps.z, wendi_f4_splat(state->bounds[octant])); planes;
         planes &= planes - 1) {
        size_t z = wendi_lowest_bit(planes);
        wendi_f4 rise = wendi_f4_splat_lane(rise_z, (uint32_t)z),
                 gap = wendi_f4_splat_lane(gaps.z, (uint32_t)z);
        uint32_t far = 0;
        for (size_t y = 0; y < 4; y++) {
            wendi_f4 height = squared(wendi_f4_add(row_rises[y], rise));
            wendi_f4_store(&heights[16 * z + 4 * y], height);
            far |= wendi_f4_at_most(wendi_f4_load(&squares[64 * z + 8 * y]),
                                    wendi_f4_max(height, wendi_f4_add(row_gaps[y], gap)))
                   << 4 * y;
        }
        near |= (uint64_t)(far ^ 0xFFFF) << 16 * z;
    }
    return near;
}

WENDI_INLINE wendi_f4 term_at(const wendi_f4 parts[4], wendi_quad point) {
    return wendi_f4_add(parts[0],
                        wendi_quad_dot((wendi_quad){parts[1], parts[2], parts[3]}, point));
}

// The squared distance in the triangle's plane: 0 over it, and elsewhere to its nearest edge.
WENDI_INLINE float aside_of(const triangle_terms* terms, wendi_quad point) {
    wendi_f4 out = term_at(terms->outside, point);
    if ((wendi_f4_at_most(out, wendi_f4_splat(-terms->blur)) & 7) == 7) return 0;
    float squares[4];
    wendi_f4 square =
        wendi_f4_add(squared(out), squared(beyond(term_at(terms->along, point), terms->halves)));
    wendi_f4 turned = wendi_f4_yzx(square);
    wendi_f4_store(squares, wendi_f4_min(wendi_f4_min(square, turned), wendi_f4_yzx(turned)));
    return squares[0];
}

static void lower_points(wendi_gauge* state, const triangle_terms* terms, uint32_t octant,
                         uint64_t points, const float heights[64]) {
    state->cycles += wendi_count_bits(points) * WENDI_GAUGE_POINT_CYCLES;
    float* squares = wendi_octant_squares(state, octant);
    const wendi_f4 *xs = &state->splats[octant & 1 ? 4 : 0],
                   *ys = &state->splats[octant & 2 ? 4 : 0];
    const wendi_f4* zs = &state->splats[octant & 4];
    for (; points; points &= points - 1) {
        uint32_t cell = wendi_lowest_bit(points), x = cell & 3, y = cell >> 2 & 3, z = cell >> 4;
        float own = heights[cell] + aside_of(terms, (wendi_quad){xs[x], ys[y], zs[z]});
        float* square = &squares[x + 8 * y + 64 * z];
        *square = wendi_min_f32(*square, own <= state->least ? 0 : own);
    }
    if (state->least == 0) wendi_renew_bound(state, octant);
}

// Makes `point` the anchor of the octants that have none nearer, and returns those where something
// within the bounds could be nearer than the anchor.
static uint32_t octants_unanchored(wendi_gauge* state, const triangle_terms* terms,
                                   wendi_f4 point) {
    float step = state->step, at[4];
    wendi_f4_store(at, point);
    wendi_quad first = {wendi_f4_set(0, 4 * step, 0, 4 * step),
                        wendi_f4_set(0, 0, 4 * step, 4 * step), wendi_f4_splat(0)};
    wendi_quad low = wendi_quad_splat(terms->low), high = wendi_quad_splat(terms->high);
    uint32_t octants = 0;
    for (uint32_t base = 0; base < 8; base += 4, first.z = wendi_f4_splat(4 * step)) {
        wendi_quad last = wendi_quad_add(first, wendi_quad_splat(wendi_f4_splat(3 * step)));
        wendi_quad gap = wendi_quad_sub(
            wendi_quad_splat(wendi_f4_sub(point, wendi_f4_splat(1.5F * step))), first);
        wendi_f4 own = wendi_quad_dot(gap, gap),
                 squares = wendi_f4_load(&state->anchor_squares[base]);
        for (uint32_t nearer = wendi_f4_at_most(own, squares); nearer; nearer &= nearer - 1)
            for (uint32_t axis = 0; axis < 3; axis++)
                state->anchors[axis][base + wendi_lowest_bit(nearer)] = at[axis];
        squares = wendi_f4_min(own, squares);
        wendi_f4_store(&state->anchor_squares[base], squares);
        wendi_f4 excess =
            wendi_f4_add(wendi_f4_add(wendi_least_excess(low.x, high.x, first.x, last.x,
                                                         wendi_f4_load(&state->anchors[0][base])),
                                      wendi_least_excess(low.y, high.y, first.y, last.y,
                                                         wendi_f4_load(&state->anchors[1][base]))),
                         wendi_least_excess(low.z, high.z, first.z, last.z,
                                            wendi_f4_load(&state->anchors[2][base])));
        octants |= wendi_f4_at_most(
                       excess, wendi_f4_scale(wendi_f4_add(squares, wendi_f4_splat(256)), 0x1p-14F))
                   << base;
    }
    return octants;
}

void wendi_lower_to_triangle(wendi_gauge* state, const wendi_f4 corners[3], uint32_t among) {
    // The bounds are wider than rounding, so no square is less than the distance from them.
    triangle_terms terms;
    wendi_f4 low = wendi_f4_min(wendi_f4_min(corners[0], corners[1]), corners[2]);
    wendi_f4 high = wendi_f4_max(wendi_f4_max(corners[0], corners[1]), corners[2]);
    terms.low = wendi_f4_sub(low, wendi_f4_splat(WENDI_SKIN));
    terms.high = wendi_f4_add(high, wendi_f4_splat(WENDI_SKIN));
    state->cycles += WENDI_GAUGE_NODE_CYCLES;
    uint32_t octants = wendi_octants_within(state, terms.low, terms.high) & among;
    if (octants && state->least == 0) // Open voxels are too near for that to pay.
        octants &= octants_unanchored(
            state, &terms,
            wendi_f4_scale(wendi_f4_add(wendi_f4_add(corners[0], corners[1]), corners[2]),
                           1.0F / 3));
    if (!octants) return;
    terms.normal = normal_of(corners);
    terms.height = -wendi_f4_dot(terms.normal, corners[0]);
    state->cycles +=
        WENDI_GAUGE_TRIANGLE_CYCLES + wendi_count_bits(octants) * WENDI_GAUGE_OCTANT_CYCLES;
    for (bool has_edges = false; octants; octants &= octants - 1) {
        uint32_t octant = wendi_lowest_bit(octants);
        float heights[64];
        uint64_t points = points_near(state, &terms, octant, heights);
        if (!points) continue;
        if (!has_edges) set_edges(&terms, corners);
        has_edges = true;
        lower_points(state, &terms, octant, points, heights);
    }
}
