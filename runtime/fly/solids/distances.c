// Each triangle or box that could be nearer lowers the squares, four points along x at a time. All
// that it needs of a point is linear in the lattice, so a row costs one addition for each term.
// Whatever is skipped is too far by more than rounding, so the order of visits changes no bit.
#include "runtime/fly/solids/distances.h"

#include "runtime/fly/solids/lanes.h"
#include "runtime/format/flight/coordinates.h"

#define SHORTEST_SQUARE 1e-18F

// The lattice in one shape's voxels.
typedef struct view {
    wendi_quad low, high;      // its bounds, in steps
    wendi_quad octant_lows[2]; // likewise of its eighths, with z low and z high
    wendi_quad octant_highs[2];
    wendi_quad to_level; // the columns of an instance's inverse
    const wendi_instance* instance;
    wendi_exact origin, axes[3];
    double shrink;      // from the shape's lengths to the level's
    float square_steps; // from the level's squares to the shape's steps
    float slack;        // to add for its voxels
    uint32_t shape;
} view;

typedef struct gauge {
    wendi_f4 first;
    wendi_f4 places[2], splats[WENDI_BLOCK_SIDE]; // of the points along an axis, from the first
    const wendi_solids* solids;
    float* squares;
    float step;
    float bounds[8]; // by octant: what is farther than the root of this lowers nothing
    float bound;     // the largest of those
    float least;
    uint32_t cycles;
} gauge;

// A linear function of the lattice, in the level's lengths.
typedef struct term {
    wendi_f4 first_row;
    float slopes[3];
} term;

static void set_view(view* seen, const wendi_solids* solids, const wendi_instance* instance,
                     wendi_voxel first, int32_t step) {
    seen->origin = wendi_exact_in(first, 0.5);
    if (instance) seen->origin = wendi_into_shape(instance, seen->origin);
    seen->instance = instance;
    if (instance) {
        wendi_exact columns[3];
        wendi_invert(instance->rows, columns);
        seen->to_level = (wendi_quad){wendi_rounded(columns[0]), wendi_rounded(columns[1]),
                                      wendi_rounded(columns[2])};
    }
    seen->shrink = instance ? 1 / instance->stretch : 1;
    seen->shape = instance ? instance->shape : 0;
    seen->slack = !instance || instance->is_on_grid ? WENDI_SOLIDS_SLACK : 0;
    float steps = solids->shapes[seen->shape].steps_per_voxel;
    seen->square_steps = (float)(steps / seen->shrink * steps / seen->shrink);
    wendi_f4 axes[3], half = wendi_f4_splat(0);
    wendi_f4 centre = wendi_f4_scale(wendi_rounded(seen->origin), steps); // of the first octant
    for (uint32_t i = 0; i < 3; i++) {
        for (uint32_t axis = 0; axis < 3; axis++)
            seen->axes[i].at[axis] = step * (instance ? instance->rows[axis].at[i] : axis == i);
        axes[i] = wendi_f4_scale(wendi_rounded(seen->axes[i]), steps);
        half = wendi_f4_add(half, wendi_f4_scale(wendi_f4_abs(axes[i]), 1.5F));
        centre = wendi_f4_add(centre, wendi_f4_scale(axes[i], 1.5F));
    }
    wendi_f4 middle = wendi_f4_add(
        centre, wendi_f4_scale(wendi_f4_add(wendi_f4_add(axes[0], axes[1]), axes[2]), 2));
    wendi_f4 error = wendi_f4_splat(
        (wendi_f4_sum(wendi_f4_add(wendi_f4_abs(middle), half)) + WENDI_BVH_STEPS) * 0x1p-19F);
    wendi_f4 whole = wendi_f4_add(wendi_f4_scale(half, 3.5F / 1.5F), error);
    seen->low = wendi_quad_splat(wendi_f4_sub(middle, whole));
    seen->high = wendi_quad_splat(wendi_f4_add(middle, whole));
    wendi_quad halves = wendi_quad_splat(wendi_f4_add(half, error));
    wendi_quad centres = wendi_quad_add(
        wendi_quad_splat(centre),
        wendi_quad_add(wendi_quad_scale(wendi_quad_splat(axes[0]), wendi_f4_set(0, 4, 0, 4)),
                       wendi_quad_scale(wendi_quad_splat(axes[1]), wendi_f4_set(0, 0, 4, 4))));
    for (uint32_t z = 0; z < 2; z++) {
        seen->octant_lows[z] = wendi_quad_sub(centres, halves);
        seen->octant_highs[z] = wendi_quad_add(centres, halves);
        centres = wendi_quad_add(centres, wendi_quad_splat(wendi_f4_scale(axes[2], 4)));
    }
}

// The octants where something within these bounds, in steps, could lower a square.
static uint32_t octants_near(const gauge* state, const view* seen, wendi_f4 low, wendi_f4 high) {
    uint32_t octants = 0;
    for (size_t z = 0; z < 2; z++) {
        wendi_f4 gaps = wendi_quad_gaps(wendi_quad_splat(low), wendi_quad_splat(high),
                                        seen->octant_lows[z], seen->octant_highs[z]);
        wendi_f4 bounds = wendi_f4_scale(wendi_f4_load(&state->bounds[4 * z]), seen->square_steps);
        octants |= wendi_f4_at_most(gaps, bounds) << 4 * z;
    }
    return octants;
}

// How far a point is along a unit direction from `zero`.
WENDI_INLINE term term_of(const view* seen, wendi_exact direction, wendi_exact zero) {
    term made;
    for (uint32_t i = 0; i < 3; i++)
        made.slopes[i] = (float)(wendi_exact_dot(direction, seen->axes[i]) * seen->shrink);
    double base = wendi_exact_dot(direction, wendi_exact_sub(seen->origin, zero)) * seen->shrink;
    made.first_row = wendi_f4_add(wendi_f4_splat((float)base),
                                  wendi_f4_scale(wendi_f4_set(0, 1, 2, 3), made.slopes[0]));
    return made;
}

// A term over one octant: a row is its plane's value plus its place's.
typedef struct octant_term {
    wendi_f4 planes[4], places[4];
} octant_term;

WENDI_INLINE void restrict_term(octant_term* part, const term* whole, uint32_t octant) {
    wendi_f4 counts = wendi_f4_set(0, 1, 2, 3);
    float along = (float)(4 * (octant & 1)) * whole->slopes[0];
    wendi_f4 ys = wendi_f4_scale(wendi_f4_add(counts, wendi_f4_splat((float)(2 * (octant & 2)))),
                                 whole->slopes[1]);
    wendi_f4 zs =
        wendi_f4_scale(wendi_f4_add(counts, wendi_f4_splat((float)(octant & 4))), whole->slopes[2]);
    wendi_f4 row = wendi_f4_add(whole->first_row, wendi_f4_splat(along));
    for (uint32_t i = 0; i < 4; i++) {
        part->planes[i] = wendi_f4_add(row, wendi_f4_splat_lane(zs, i));
        part->places[i] = wendi_f4_splat_lane(ys, i);
    }
}

WENDI_INLINE wendi_f4 row_value(const octant_term* part, uint32_t row) {
    return wendi_f4_add(part->planes[row >> 2], part->places[row & 3]);
}

WENDI_INLINE float* octant_row(const gauge* state, uint32_t octant, size_t row) {
    size_t first = 4 * (octant & 1) + 16 * (octant & 2) + 64 * (octant & 4);
    return &state->squares[first + 8 * (row & 3) + 64 * (row >> 2)];
}

WENDI_INLINE float largest_lane(wendi_f4 values) {
    float lanes[4];
    wendi_f4_store(lanes, values);
    return wendi_max_f32(wendi_max_f32(lanes[0], lanes[1]), wendi_max_f32(lanes[2], lanes[3]));
}

WENDI_INLINE wendi_f4 largest_in(const gauge* state, uint32_t octant) {
    const float* squares = octant_row(state, octant, 0);
    wendi_f4 largest = wendi_f4_splat(0);
    for (size_t z = 0; z < 4; z++)
        for (size_t y = 0; y < 4; y++)
            largest = wendi_f4_max(largest, wendi_f4_load(&squares[64 * z + 8 * y]));
    return largest;
}

static void set_bound(gauge* state, uint32_t octant, wendi_f4 largest_squares) {
    float largest = largest_lane(largest_squares);
    state->bounds[octant] = largest > state->least ? largest * (1 + 0x1p-10F) : -1;
    state->bound =
        largest_lane(wendi_f4_max(wendi_f4_load(state->bounds), wendi_f4_load(state->bounds + 4)));
}

WENDI_INLINE wendi_f4 squared(wendi_f4 a) {
    return wendi_f4_mul(a, a);
}

// How far past either end of a span about zero.
WENDI_INLINE wendi_f4 beyond(wendi_f4 along, wendi_f4 half) {
    return wendi_f4_max(wendi_f4_sub(wendi_f4_abs(along), half), wendi_f4_splat(0));
}

// A box is three slabs. Only if they are square to each other is this a distance; it is 0 inside
// any, and with a huge `weight` lowers nothing else. A square grows by itself, up to `slack`.
static void lower_to_slabs(gauge* state, const term slabs[3], const float halves[3], float weight,
                           float slack, uint32_t octants) {
    for (; octants; octants &= octants - 1) {
        uint32_t octant = wendi_lowest_bit(octants);
        state->cycles += 3 * WENDI_GAUGE_OCTANT_CYCLES;
        octant_term parts[3];
        for (uint32_t i = 0; i < 3; i++) restrict_term(&parts[i], &slabs[i], octant);
        wendi_f4 largest = wendi_f4_splat(0);
        for (uint32_t row = 0; row < 16; row++) {
            wendi_quad gap = {beyond(row_value(&parts[0], row), wendi_f4_splat(halves[0])),
                              beyond(row_value(&parts[1], row), wendi_f4_splat(halves[1])),
                              beyond(row_value(&parts[2], row), wendi_f4_splat(halves[2]))};
            float* squares = octant_row(state, octant, row);
            wendi_f4 own = wendi_f4_scale(wendi_quad_dot(gap, gap), weight);
            own = wendi_f4_add(own, wendi_f4_min(own, wendi_f4_splat(slack)));
            wendi_f4 lowered = wendi_f4_min(wendi_f4_load(squares), own);
            wendi_f4_store(squares, lowered);
            largest = wendi_f4_max(largest, lowered);
        }
        set_bound(state, octant, largest);
    }
}

static void lower_to_voxels(gauge* state, const view* seen, uint32_t child) {
    wendi_exact low = wendi_child_voxels(state->solids, seen->shape, child, 0);
    wendi_exact high = wendi_child_voxels(state->solids, seen->shape, child, 1);
    float steps = state->solids->shapes[seen->shape].steps_per_voxel, halves[3];
    state->cycles += WENDI_GAUGE_NODE_CYCLES;
    uint32_t octants = octants_near(state, seen, wendi_f4_scale(wendi_rounded(low), steps),
                                    wendi_f4_scale(wendi_rounded(high), steps));
    if (!octants) return;
    term slabs[3];
    for (uint32_t i = 0; i < 3; i++) {
        slabs[i] = term_of(seen, (wendi_exact){{i == 0, i == 1, i == 2}},
                           wendi_exact_lerp(low, high, 0.5));
        halves[i] = (float)((high.at[i] - low.at[i]) / 2 * seen->shrink);
    }
    lower_to_slabs(state, slabs, halves, 1, seen->slack, octants);
}

static void clear_box(gauge* state, const view* seen, const wendi_solid_box* box) {
    term slabs[3];
    float halves[3];
    for (uint32_t i = 0; i < 3; i++) {
        wendi_exact normal = wendi_exact_from(box->normals[i]);
        double middle = ((double)box->low[i] + box->high[i]) / 2;
        slabs[i] =
            term_of(seen, normal, wendi_exact_step((wendi_exact){{0, 0, 0}}, normal, middle));
        halves[i] = (float)((box->high[i] - middle) * seen->shrink);
    }
    lower_to_slabs(state, slabs, halves, 1e24F, 0, 255);
}

// From the lattice's first point to a vertex of an instance, in the level's voxels.
static wendi_f4 from_first_point(const view* seen, const float at[3]) {
    wendi_quad own =
        wendi_quad_splat(wendi_rounded(wendi_exact_sub(wendi_exact_from(at), seen->origin)));
    return wendi_quad_dot(seen->to_level, own);
}

// As octants_near, for bounds in voxels from the lattice's first point.
WENDI_INLINE uint32_t octants_within(const gauge* state, wendi_f4 low, wendi_f4 high) {
    float step = state->step;
    wendi_quad lows = {wendi_f4_set(0, 4 * step, 0, 4 * step),
                       wendi_f4_set(0, 0, 4 * step, 4 * step), wendi_f4_splat(0)};
    uint32_t octants = 0;
    for (size_t z = 0; z < 2; z++, lows.z = wendi_f4_splat(4 * step)) {
        wendi_quad highs = wendi_quad_add(lows, wendi_quad_splat(wendi_f4_splat(3 * step)));
        wendi_f4 gaps = wendi_quad_gaps(wendi_quad_splat(low), wendi_quad_splat(high), lows, highs);
        octants |= wendi_f4_at_most(gaps, wendi_f4_load(&state->bounds[4 * z])) << 4 * z;
    }
    return octants;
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
WENDI_INLINE wendi_quad octant_places(const gauge* state, uint32_t octant) {
    return (wendi_quad){state->places[octant & 1], state->places[octant >> 1 & 1],
                        state->places[octant >> 2]};
}

// The points of an octant, as in a leaf, that are nearer than their squares to both the triangle's
// plane and its bounds. Sets their squared heights over the plane.
WENDI_INLINE uint64_t points_near(const gauge* state, const triangle_terms* terms, uint32_t octant,
                                  float heights[64]) {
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
    const float* squares = octant_row(state, octant, 0);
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

static void lower_points(gauge* state, const triangle_terms* terms, uint32_t octant,
                         uint64_t points, const float heights[64]) {
    state->cycles += wendi_count_bits(points) * WENDI_GAUGE_POINT_CYCLES;
    float* squares = octant_row(state, octant, 0);
    const wendi_f4 *xs = &state->splats[octant & 1 ? 4 : 0],
                   *ys = &state->splats[octant & 2 ? 4 : 0];
    const wendi_f4* zs = &state->splats[octant & 4];
    for (; points; points &= points - 1) {
        uint32_t cell = wendi_lowest_bit(points), x = cell & 3, y = cell >> 2 & 3, z = cell >> 4;
        float own = heights[cell] + aside_of(terms, (wendi_quad){xs[x], ys[y], zs[z]});
        float* square = &squares[x + 8 * y + 64 * z];
        *square = wendi_min_f32(*square, own <= state->least ? 0 : own);
    }
    if (state->least == 0) set_bound(state, octant, largest_in(state, octant));
}

static void lower_to_triangle(gauge* state, const view* seen, uint32_t index) {
    wendi_f4 corners[3];
    for (uint32_t i = 0; i < 3; i++) {
        const float* at = wendi_solid_corner(state->solids, index, i);
        corners[i] = seen->instance
                         ? from_first_point(seen, at)
                         : wendi_f4_sub(wendi_f4_set(at[0], at[1], at[2], 0), state->first);
    }
    // The bounds are wider than rounding, so no square is less than the distance from them.
    triangle_terms terms;
    wendi_f4 low = wendi_f4_min(wendi_f4_min(corners[0], corners[1]), corners[2]);
    wendi_f4 high = wendi_f4_max(wendi_f4_max(corners[0], corners[1]), corners[2]);
    terms.low = wendi_f4_sub(low, wendi_f4_splat(WENDI_SKIN));
    terms.high = wendi_f4_add(high, wendi_f4_splat(WENDI_SKIN));
    state->cycles += WENDI_GAUGE_NODE_CYCLES;
    uint32_t octants = octants_within(state, terms.low, terms.high);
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

static void lower_to_child(gauge* state, const view* seen, uint32_t child) {
    if (wendi_child_kind(child) == WENDI_CHILD_TRIANGLES)
        for (uint32_t i = wendi_first_triangle(child); i <= wendi_last_triangle(child); i++)
            lower_to_triangle(state, seen, i);
    else if (wendi_child_kind(child) == WENDI_CHILD_VOXELS)
        lower_to_voxels(state, seen, child);
}

void wendi_lower_to_solids(const wendi_solids* solids, wendi_voxel first, int32_t step, float least,
                           float squares[WENDI_BLOCK_VOXELS], wendi_work* work) {
    gauge state = {.first = wendi_rounded(wendi_exact_in(first, 0.5)),
                   .solids = solids,
                   .step = (float)step,
                   .least = least};
    state.squares = squares;
    state.places[0] = wendi_f4_scale(wendi_f4_set(0, 1, 2, 3), state.step);
    state.places[1] = wendi_f4_scale(wendi_f4_set(4, 5, 6, 7), state.step);
    for (uint32_t i = 0; i < 8; i++) {
        state.splats[i] = wendi_f4_splat((float)i * state.step);
        set_bound(&state, i, largest_in(&state, i));
    }
    view level, placed, *seen = &level;
    set_view(&level, solids, NULL, first, step);
    wendi_bvh_entry stack[WENDI_BVH_STACK], *top = stack;
    *top++ = (wendi_bvh_entry){wendi_child(WENDI_CHILD_NODE, 0), 0};
    while (top > stack && state.bound > 0) {
        wendi_bvh_entry at = *--top;
        uint32_t kind = wendi_child_kind(at.child), index = wendi_child_index(at.child);
        float cutoff = state.bound * seen->square_steps;
        if (at.key > cutoff) continue;
        if (kind == WENDI_CHILD_NODE) {
            state.cycles += WENDI_GAUGE_NODE_CYCLES;
            const wendi_bvh_node* node = &solids->nodes[index];
            wendi_f4 gaps = wendi_node_gaps(node, seen->low, seen->high);
            top =
                wendi_push_by_key(top, node, wendi_f4_at_most(gaps, wendi_f4_splat(cutoff)), gaps);
        } else if (kind == WENDI_CHILD_INSTANCE && seen == &level) {
            state.cycles += WENDI_GAUGE_TRIANGLE_CYCLES;
            set_view(seen = &placed, solids, &solids->instances[index], first, step);
            *top++ = (wendi_bvh_entry){WENDI_CHILD_LEAVE, 0};
            *top++ = (wendi_bvh_entry){wendi_child(WENDI_CHILD_NODE, placed.shape), 0};
        } else if (kind == WENDI_CHILD_LEAVE) {
            seen = &level;
        } else if (kind == WENDI_CHILD_BOX && at.key == 0 && index < solids->box_count) {
            clear_box(&state, seen, &solids->boxes[index]);
        } else {
            lower_to_child(&state, seen, at.child);
        }
    }
    work->spent += WENDI_GAUGE_CYCLES + state.cycles;
}
