// Each triangle or box that could be nearer lowers the squares, four points along x at a time. All
// that it needs of a point is linear in the lattice, so a row costs one addition for each term.
// Whatever is skipped is too far by more than rounding, so the order of visits changes no bit.
#include "runtime/fly/solids/distances.h"

#include "runtime/fly/solids/lanes.h"
#include "runtime/format/flight/coordinates.h"

// The lattice in one shape's voxels.
typedef struct view {
    wendi_quad low, high;      // its bounds, in steps
    wendi_quad octant_lows[2]; // likewise of its eighths, with z low and z high
    wendi_quad octant_highs[2];
    wendi_exact origin, axes[3];
    double shrink;      // from the shape's lengths to the level's
    float square_steps; // from the level's squares to the shape's steps
    float slack;        // to add for its voxels
    uint32_t shape;
} view;

typedef struct gauge {
    const wendi_solids* solids;
    float* squares;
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
        state->cycles += WENDI_GAUGE_OCTANT_CYCLES + 8 * WENDI_GAUGE_ROW_CYCLES;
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

// A point's height over a triangle, and how far it is outside and along each edge from its middle.
typedef struct triangle_terms {
    term height, outside[3], along[3];
    float halves[3];
} triangle_terms;

// Turns the corners so that the first edge is the longest, and returns a unit normal, which a
// triangle with no area needs too.
static wendi_exact orient(wendi_triangle* triangle) {
    wendi_triangle given = *triangle;
    uint32_t longest = 0;
    double most = -1;
    for (uint32_t i = 0; i < 3; i++) {
        wendi_exact edge = wendi_exact_sub(given.corners[(i + 1) % 3], given.corners[i]);
        if (wendi_exact_dot(edge, edge) <= most) continue;
        most = wendi_exact_dot(edge, edge);
        longest = i;
    }
    wendi_exact* corners = triangle->corners;
    for (uint32_t i = 0; i < 3; i++) corners[i] = given.corners[(longest + i) % 3];
    wendi_exact edge = wendi_exact_sub(corners[1], corners[0]);
    wendi_exact normal = wendi_exact_cross(edge, wendi_exact_sub(corners[2], corners[0]));
    if (most < 1e-18) return (wendi_exact){{0, 0, 1}};
    if (wendi_exact_dot(normal, normal) < most * 1e-18)
        normal = fabs(edge.at[0]) > fabs(edge.at[2]) ? (wendi_exact){{edge.at[1], -edge.at[0], 0}}
                                                     : (wendi_exact){{0, edge.at[2], -edge.at[1]}};
    return wendi_exact_unit(normal);
}

static void set_edges(triangle_terms* terms, const view* seen, const wendi_triangle* triangle,
                      wendi_exact normal) {
    wendi_exact unit = {{1, 0, 0}}; // an edge of no length keeps the direction before it
    for (uint32_t i = 0; i < 3; i++) {
        wendi_exact start = triangle->corners[i];
        wendi_exact edge = wendi_exact_sub(triangle->corners[(i + 1) % 3], start);
        wendi_exact middle = wendi_exact_step(start, edge, 0.5);
        double length = wendi_exact_length(edge);
        if (length >= 1e-9) unit = wendi_exact_step((wendi_exact){{0, 0, 0}}, edge, 1 / length);
        terms->along[i] = term_of(seen, unit, middle);
        terms->outside[i] = term_of(seen, wendi_exact_cross(unit, normal), middle);
        terms->halves[i] = (float)(length / 2 * seen->shrink);
    }
}

// The rows of an octant that the triangle's plane is near enough to lower.
WENDI_INLINE uint32_t rows_near(const gauge* state, const octant_term* height, uint32_t octant) {
    uint32_t rows = 0;
    for (uint32_t row = 0; row < 16; row++) {
        wendi_f4 squares = wendi_f4_load(octant_row(state, octant, row));
        wendi_f4 floor =
            wendi_f4_max(squared(row_value(height, row)), wendi_f4_splat(state->least));
        rows |= (wendi_f4_at_most(squares, floor) != 15 ? 1U : 0U) << row;
    }
    return rows;
}

static void lower_rows(gauge* state, const triangle_terms* terms, const octant_term* height,
                       uint32_t octant, uint32_t rows) {
    octant_term outside[3], along[3];
    for (uint32_t i = 0; i < 3; i++) {
        restrict_term(&outside[i], &terms->outside[i], octant);
        restrict_term(&along[i], &terms->along[i], octant);
    }
    state->cycles +=
        2 * WENDI_GAUGE_OCTANT_CYCLES + wendi_count_bits(rows) * WENDI_GAUGE_ROW_CYCLES;
    for (; rows; rows &= rows - 1) {
        uint32_t row = wendi_lowest_bit(rows);
        wendi_f4 out = row_value(&outside[0], row);
        wendi_f4 past = beyond(row_value(&along[0], row), wendi_f4_splat(terms->halves[0]));
        wendi_f4 aside = wendi_f4_add(squared(out), squared(past));
        // Only a point that is over the triangle leaves this 0, however thin the triangle is.
        wendi_f4 astray = wendi_f4_max(out, past);
        for (uint32_t i = 1; i < 3; i++) {
            out = row_value(&outside[i], row);
            past = beyond(row_value(&along[i], row), wendi_f4_splat(terms->halves[i]));
            aside = wendi_f4_min(aside, wendi_f4_add(squared(out), squared(past)));
            astray = wendi_f4_max(astray, out);
        }
        aside = wendi_f4_min(aside, wendi_f4_scale(astray, 1e24F));
        float* squares = octant_row(state, octant, row);
        wendi_f4_store(squares, wendi_f4_min(wendi_f4_load(squares),
                                             wendi_f4_add(squared(row_value(height, row)), aside)));
    }
    wendi_f4 largest = wendi_f4_splat(0);
    for (uint32_t row = 0; row < 16; row++)
        largest = wendi_f4_max(largest, wendi_f4_load(octant_row(state, octant, row)));
    set_bound(state, octant, largest);
}

static void lower_to_triangle(gauge* state, const view* seen, uint32_t index) {
    wendi_f4 corners[3];
    for (uint32_t i = 0; i < 3; i++) {
        const float* at = wendi_solid_corner(state->solids, index, i);
        corners[i] = wendi_f4_scale(wendi_f4_set(at[0], at[1], at[2], 0),
                                    state->solids->shapes[seen->shape].steps_per_voxel);
    }
    state->cycles += WENDI_GAUGE_NODE_CYCLES;
    uint32_t octants =
        octants_near(state, seen, wendi_f4_min(wendi_f4_min(corners[0], corners[1]), corners[2]),
                     wendi_f4_max(wendi_f4_max(corners[0], corners[1]), corners[2]));
    if (!octants) return;
    wendi_triangle triangle = wendi_solid_triangle_at(state->solids, index);
    wendi_exact normal = orient(&triangle);
    triangle_terms terms;
    terms.height = term_of(seen, normal, triangle.corners[0]);
    state->cycles += WENDI_GAUGE_TRIANGLE_CYCLES;
    for (bool has_edges = false; octants; octants &= octants - 1) {
        uint32_t octant = wendi_lowest_bit(octants);
        octant_term height;
        restrict_term(&height, &terms.height, octant);
        state->cycles += WENDI_GAUGE_OCTANT_CYCLES;
        uint32_t rows = rows_near(state, &height, octant);
        if (!rows) continue;
        if (!has_edges) set_edges(&terms, seen, &triangle, normal);
        has_edges = true;
        lower_rows(state, &terms, &height, octant, rows);
    }
}

static void lower_to_child(gauge* state, const view* seen, uint32_t child) {
    if (wendi_child_kind(child) == WENDI_CHILD_TRIANGLES)
        for (uint32_t i = wendi_first_triangle(child); i <= wendi_last_triangle(child); i++)
            lower_to_triangle(state, seen, i);
    else if (wendi_child_kind(child) == WENDI_CHILD_VOXELS)
        lower_to_voxels(state, seen, child);
}

void wendi_measure_solids(const wendi_solids* solids, wendi_voxel first, int32_t step, float least,
                          float most, float squares[WENDI_BLOCK_VOXELS], wendi_work* work) {
    gauge state = {.solids = solids, .squares = squares, .least = least};
    for (uint32_t i = 0; i < WENDI_BLOCK_VOXELS; i++) squares[i] = most;
    for (uint32_t octant = 0; octant < 8; octant++) set_bound(&state, octant, wendi_f4_splat(most));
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
