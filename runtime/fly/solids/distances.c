// Walks the level for the whole lattice, and a prefab for an octant at a time. Whatever is skipped
// is too far by more than rounding, so the order of visits changes no bit.
#include "runtime/fly/solids/distances.h"

#include "runtime/fly/solids/gauge.h"
#include "runtime/format/flight/coordinates.h"

// Times a distance, leaves 0 as it is and makes any other too large to matter.
#define HUGE_WEIGHT 1e24F

// The lattice in one shape's voxels.
typedef struct view {
    wendi_quad to_level; // the columns of the inverse
    wendi_f4 axes[3];
    wendi_exact first;
    const wendi_solids* solids;
    const wendi_instance* instance;
    float square_scale; // from the shape's squares to the level's
    float voxels_per_step;
} view;

// An octant of that. Its positions count from `zero`, a whole voxel, so they stay accurate.
typedef struct cell {
    wendi_quad rows[16], corners[2];
    wendi_quad zero, low, high;
    wendi_f4 zero_point, centre;
    wendi_f4 anchor; // the nearest point of any voxels so far
    float anchor_square;
    uint32_t octant;
    bool has_rows;
} cell;

static void set_view(view* seen, const wendi_solids* solids, const wendi_instance* instance,
                     wendi_exact first, float step) {
    wendi_exact columns[3];
    wendi_invert(instance->rows, columns);
    seen->to_level = (wendi_quad){wendi_rounded(columns[0]), wendi_rounded(columns[1]),
                                  wendi_rounded(columns[2])};
    const wendi_exact* rows = instance->rows;
    for (uint32_t i = 0; i < 3; i++)
        seen->axes[i] = wendi_f4_scale(
            wendi_rounded((wendi_exact){{rows[0].at[i], rows[1].at[i], rows[2].at[i]}}), step);
    seen->first = wendi_into_shape(instance, first);
    seen->solids = solids;
    seen->instance = instance;
    seen->square_scale = (float)(1 / (instance->stretch * instance->stretch));
    seen->voxels_per_step = 1 / solids->shapes[instance->shape].steps_per_voxel;
}

static void set_cell(cell* part, const view* seen, uint32_t octant) {
    wendi_f4 offset = wendi_f4_splat(0), half = offset;
    for (uint32_t i = 0; i < 3; i++) {
        offset = wendi_f4_add(offset, wendi_f4_scale(seen->axes[i], octant >> i & 1 ? 5.5F : 1.5F));
        half = wendi_f4_add(half, wendi_f4_scale(wendi_f4_abs(seen->axes[i]), 1.5F));
    }
    wendi_exact centre = wendi_exact_step(seen->first, wendi_exact_of(offset), 1);
    wendi_exact far = {{WENDI_BVH_STEPS, WENDI_BVH_STEPS, WENDI_BVH_STEPS}};
    wendi_f4 zero = wendi_rounded(wendi_exact_clamp(centre, wendi_exact_step(far, far, -2), far));
    zero = wendi_i4_to_f4(wendi_f4_truncate(zero));
    part->centre = wendi_rounded(wendi_exact_sub(centre, wendi_exact_of(zero)));
    half = wendi_f4_add(
        half,
        wendi_f4_splat(wendi_f4_sum(wendi_f4_add(half, wendi_f4_abs(part->centre))) * 0x1p-18F +
                       0x1p-10F));
    part->zero_point = zero;
    part->zero = wendi_quad_splat(zero);
    part->low = wendi_quad_splat(wendi_f4_sub(part->centre, half));
    part->high = wendi_quad_splat(wendi_f4_add(part->centre, half));
    part->anchor_square = INFINITY;
    part->octant = octant;
    part->has_rows = false;
}

static void set_rows(cell* part, const view* seen) {
    wendi_quad up = wendi_quad_splat(seen->axes[1]), on = wendi_quad_splat(seen->axes[2]);
    wendi_quad plane = wendi_quad_add(
        wendi_quad_splat(wendi_f4_sub(
            part->centre, wendi_f4_scale(wendi_f4_add(seen->axes[1], seen->axes[2]), 1.5F))),
        wendi_quad_scale(wendi_quad_splat(seen->axes[0]), wendi_f4_set(-1.5F, -0.5F, 0.5F, 1.5F)));
    for (uint32_t z = 0; z < 4; z++, plane = wendi_quad_add(plane, on)) {
        wendi_quad row = plane;
        for (uint32_t y = 0; y < 4; y++, row = wendi_quad_add(row, up)) part->rows[4 * z + y] = row;
    }
    wendi_quad face = wendi_quad_add(
        wendi_quad_scale(wendi_quad_splat(seen->axes[0]), wendi_f4_set(-1.5F, 1.5F, -1.5F, 1.5F)),
        wendi_quad_scale(up, wendi_f4_set(-1.5F, -1.5F, 1.5F, 1.5F)));
    for (uint32_t z = 0; z < 2; z++)
        part->corners[z] = wendi_quad_add(
            face, wendi_quad_splat(
                      wendi_f4_add(part->centre, wendi_f4_scale(seen->axes[2], z ? 1.5F : -1.5F))));
    part->has_rows = true;
}

WENDI_INLINE float* row_squares(float* squares, size_t row) {
    return &squares[8 * (row & 3) + 64 * (row >> 2)];
}

WENDI_INLINE wendi_f4 voxels_corner(const view* seen, const cell* part, uint32_t child,
                                    uint32_t is_high) {
    const int16_t(*bounds)[4] = seen->solids->nodes[child >> 5].bounds[is_high];
    uint32_t slot = child >> 3 & 3;
    wendi_f4 steps =
        wendi_i4_to_f4(wendi_i4_set(bounds[0][slot], bounds[1][slot], bounds[2][slot], 0));
    return wendi_f4_sub(wendi_f4_scale(steps, seen->voxels_per_step), part->zero_point);
}

// More than rounding can add to a square near the anchor's.
WENDI_INLINE wendi_f4 tie_margin(const cell* part) {
    return wendi_f4_splat((part->anchor_square + 256) * 0x1p-16F);
}

// How much a square from a box exceeds that from the anchor is concave, so it is least at a corner.
WENDI_INLINE bool anchor_is_nearer(const cell* part, wendi_quad lows, wendi_quad highs) {
    uint32_t nearer = 0;
    for (uint32_t z = 0; z < 2; z++) {
        wendi_quad gap =
            wendi_quad_sub(wendi_quad_clamp(part->corners[z], lows, highs), part->corners[z]);
        wendi_quad own = wendi_quad_sub(wendi_quad_splat(part->anchor), part->corners[z]);
        nearer |= wendi_f4_at_most(wendi_f4_sub(wendi_quad_dot(gap, gap), wendi_quad_dot(own, own)),
                                   tie_margin(part));
    }
    return !nearer;
}

// A square grows by itself, up to the slack.
static void lower_to_voxels(wendi_gauge* state, const view* seen, cell* part, uint32_t child) {
    wendi_f4 low = voxels_corner(seen, part, child, 0), high = voxels_corner(seen, part, child, 1);
    wendi_f4 nearest = wendi_f4_clamp(part->centre, low, high);
    float square = wendi_f4_distance_squared(nearest, part->centre);
    if (square < part->anchor_square) {
        part->anchor = nearest;
        part->anchor_square = square;
    }
    wendi_quad lows = wendi_quad_splat(low), highs = wendi_quad_splat(high);
    state->cycles += WENDI_GAUGE_NODE_CYCLES;
    if (anchor_is_nearer(part, lows, highs)) return;
    state->cycles += 2 * WENDI_GAUGE_OCTANT_CYCLES;
    wendi_f4 slack = wendi_f4_splat(seen->instance->is_on_grid ? WENDI_SOLIDS_SLACK : 0);
    wendi_f4 largest = wendi_f4_splat(0), scale = wendi_f4_splat(seen->square_scale);
    float* squares = wendi_octant_squares(state, part->octant);
    for (size_t z = 0; z < 4; z++)
        for (size_t y = 0; y < 4; y++) {
            wendi_quad row = part->rows[4 * z + y];
            wendi_quad gap = wendi_quad_sub(wendi_quad_clamp(row, lows, highs), row);
            wendi_f4 own = wendi_f4_mul(wendi_quad_dot(gap, gap), scale);
            own = wendi_f4_min(wendi_f4_add(own, wendi_f4_min(own, slack)),
                               wendi_f4_load(&squares[64 * z + 8 * y]));
            wendi_f4_store(&squares[64 * z + 8 * y], own);
            largest = wendi_f4_max(largest, own);
        }
    wendi_set_bound(state, part->octant, largest);
}

static void clear_box(wendi_gauge* state, const cell* part, const wendi_solid_box* box) {
    state->cycles += 5 * WENDI_GAUGE_OCTANT_CYCLES;
    float* squares = wendi_octant_squares(state, part->octant);
    for (size_t row = 0; row < 16; row++) {
        wendi_quad points = wendi_quad_add(part->rows[row], part->zero);
        wendi_f4 outside = wendi_f4_splat(0);
        for (uint32_t i = 0; i < 3; i++) {
            const float* normal = box->normals[i];
            wendi_f4 product = wendi_quad_dot(
                points, wendi_quad_splat(wendi_f4_set(normal[0], normal[1], normal[2], 0)));
            outside = wendi_f4_max(
                outside, wendi_f4_max(wendi_f4_sub(wendi_f4_splat(box->low[i]), product),
                                      wendi_f4_sub(product, wendi_f4_splat(box->high[i]))));
        }
        wendi_f4_store(row_squares(squares, row),
                       wendi_f4_min(wendi_f4_load(row_squares(squares, row)),
                                    wendi_f4_scale(outside, HUGE_WEIGHT)));
    }
    wendi_renew_bound(state, part->octant);
}

static void lower_to_placed_triangles(wendi_gauge* state, const view* seen, uint32_t child,
                                      uint32_t octant) {
    for (uint32_t index = wendi_first_triangle(child); index <= wendi_last_triangle(child);
         index++) {
        wendi_f4 corners[3];
        for (uint32_t i = 0; i < 3; i++) {
            wendi_exact own = wendi_exact_from(wendi_solid_corner(seen->solids, index, i));
            corners[i] = wendi_quad_dot(
                seen->to_level, wendi_quad_splat(wendi_rounded(wendi_exact_sub(own, seen->first))));
        }
        wendi_lower_to_triangle(state, corners, 1U << octant);
    }
}

// Far from a surface, much of it is nearly as close as the nearest part. So this also drops the
// children that no point of the cell has nearer than the anchor, as in the filtering algorithm of
// Kanungo et al.
WENDI_INLINE wendi_bvh_entry* push_near(const wendi_gauge* state, const view* seen,
                                        const cell* part, const wendi_bvh_node* node,
                                        wendi_bvh_entry* top) {
    wendi_f4 scale = wendi_f4_splat(seen->voxels_per_step);
    wendi_quad low =
        wendi_quad_sub(wendi_quad_scale(wendi_node_corners(node, 0), scale), part->zero);
    wendi_quad high =
        wendi_quad_sub(wendi_quad_scale(wendi_node_corners(node, 1), scale), part->zero);
    wendi_f4 gaps =
        wendi_f4_scale(wendi_quad_gaps(part->low, part->high, low, high), seen->square_scale);
    uint32_t slots = wendi_f4_at_most(gaps, wendi_f4_splat(state->bounds[part->octant]));
    if (!slots) return top;
    if (part->anchor_square < INFINITY) {
        wendi_quad anchor = wendi_quad_splat(part->anchor);
        wendi_f4 excess = wendi_f4_add(
            wendi_f4_add(wendi_least_excess(low.x, high.x, part->low.x, part->high.x, anchor.x),
                         wendi_least_excess(low.y, high.y, part->low.y, part->high.y, anchor.y)),
            wendi_least_excess(low.z, high.z, part->low.z, part->high.z, anchor.z));
        slots &= wendi_f4_at_most(excess, tie_margin(part));
    }
    wendi_quad centre = wendi_quad_splat(part->centre);
    return wendi_push_by_key(top, node, slots, wendi_quad_gaps(centre, centre, low, high));
}

// Lowers one octant to a child of the shape, and to all below it.
static void lower_octant(wendi_gauge* state, const view* seen, uint32_t octant, uint32_t child) {
    cell part;
    set_cell(&part, seen, octant);
    const wendi_solids* solids = seen->solids;
    wendi_bvh_entry stack[WENDI_BVH_STACK / 2], *top = stack;
    *top++ = (wendi_bvh_entry){child, 0};
    while (top > stack && state->bounds[octant] > 0) {
        child = (--top)->child;
        uint32_t kind = wendi_child_kind(child), index = wendi_child_index(child);
        if (kind == WENDI_CHILD_NODE) {
            state->cycles += WENDI_GAUGE_NODE_CYCLES;
            top = push_near(state, seen, &part, &solids->nodes[index], top);
            continue;
        }
        if (kind == WENDI_CHILD_TRIANGLES) {
            lower_to_placed_triangles(state, seen, child, octant);
            continue;
        }
        if (!part.has_rows) set_rows(&part, seen);
        if (kind == WENDI_CHILD_VOXELS) lower_to_voxels(state, seen, &part, child);
        if (kind == WENDI_CHILD_BOX && index < solids->box_count)
            clear_box(state, &part, &solids->boxes[index]);
    }
}

// For a child of the level that is no node and no triangles.
static void lower_octants(wendi_gauge* state, const wendi_solids* solids, wendi_exact first,
                          uint32_t child) {
    static const wendi_instance level = {.rows = {{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}},
                                         .stretch = 1};
    const wendi_instance* instance = &level;
    if (wendi_child_kind(child) == WENDI_CHILD_INSTANCE) {
        instance = &solids->instances[wendi_child_index(child)];
        child = wendi_child(WENDI_CHILD_NODE, instance->shape);
    }
    view seen;
    set_view(&seen, solids, instance, first, state->step);
    state->cycles += WENDI_GAUGE_TRIANGLE_CYCLES + 8 * WENDI_GAUGE_OCTANT_CYCLES;
    for (uint32_t octant = 0; octant < 8; octant++)
        if (state->bounds[octant] > 0) lower_octant(state, &seen, octant, child);
}

static void lower_to_triangles(wendi_gauge* state, const wendi_solids* solids, wendi_f4 first,
                               uint32_t child) {
    for (uint32_t index = wendi_first_triangle(child); index <= wendi_last_triangle(child);
         index++) {
        wendi_f4 corners[3];
        for (uint32_t i = 0; i < 3; i++) {
            const float* at = wendi_solid_corner(solids, index, i);
            corners[i] = wendi_f4_sub(wendi_f4_set(at[0], at[1], at[2], 0), first);
        }
        wendi_lower_to_triangle(state, corners, 255);
    }
}

void wendi_lower_to_solids(const wendi_solids* solids, wendi_voxel first, int32_t step, float least,
                           float squares[WENDI_BLOCK_VOXELS], wendi_work* work) {
    wendi_gauge state = {.step = (float)step, .least = least};
    state.squares = squares;
    state.places[0] = wendi_f4_scale(wendi_f4_set(0, 1, 2, 3), state.step);
    state.places[1] = wendi_f4_scale(wendi_f4_set(4, 5, 6, 7), state.step);
    for (uint32_t i = 0; i < 8; i++) {
        state.splats[i] = wendi_f4_splat((float)i * state.step);
        state.anchor_squares[i] = INFINITY;
        wendi_renew_bound(&state, i);
    }
    wendi_exact origin = wendi_exact_in(first, 0.5);
    wendi_f4 near = wendi_rounded(origin);
    float steps = solids->shapes->steps_per_voxel;
    wendi_quad low =
        wendi_quad_splat(wendi_f4_scale(wendi_f4_sub(near, wendi_f4_splat(WENDI_SKIN)), steps));
    wendi_quad high = wendi_quad_splat(
        wendi_f4_scale(wendi_f4_add(near, wendi_f4_splat(7 * state.step + WENDI_SKIN)), steps));
    wendi_bvh_entry stack[WENDI_BVH_STACK / 2], *top = stack;
    *top++ = (wendi_bvh_entry){wendi_child(WENDI_CHILD_NODE, 0), 0};
    while (top > stack && state.bound > 0) {
        wendi_bvh_entry at = *--top;
        uint32_t kind = wendi_child_kind(at.child);
        float cutoff = state.bound * steps * steps;
        if (at.key > cutoff) continue;
        if (kind == WENDI_CHILD_NODE) {
            state.cycles += WENDI_GAUGE_NODE_CYCLES;
            const wendi_bvh_node* node = &solids->nodes[wendi_child_index(at.child)];
            wendi_f4 gaps = wendi_node_gaps(node, low, high);
            top =
                wendi_push_by_key(top, node, wendi_f4_at_most(gaps, wendi_f4_splat(cutoff)), gaps);
        } else if (kind == WENDI_CHILD_TRIANGLES) {
            lower_to_triangles(&state, solids, near, at.child);
        } else if (kind != WENDI_CHILD_NONE && (kind != WENDI_CHILD_BOX || at.key == 0)) {
            lower_octants(&state, solids, origin, at.child);
        }
    }
    work->spent += WENDI_GAUGE_CYCLES + state.cycles;
}
