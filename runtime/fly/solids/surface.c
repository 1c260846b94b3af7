#include "runtime/fly/solids/surface.h"

#include "runtime/fly/solids/lanes.h"
#include "runtime/format/flight/coordinates.h"

// The point in one shape's voxels.
typedef struct view {
    wendi_quad in_steps;
    wendi_exact point;
    const wendi_instance* instance; // NULL in the level
    double stretch, rounding;
    float steps_per_voxel, error;
    uint32_t shape;
} view;

static view view_of(const wendi_solids* solids, const wendi_instance* instance, wendi_exact point) {
    view seen = {.point = instance ? wendi_into_shape(instance, point) : point,
                 .instance = instance,
                 .stretch = instance ? instance->stretch : 1,
                 .shape = instance ? instance->shape : 0};
    seen.steps_per_voxel = solids->shapes[seen.shape].steps_per_voxel;
    seen.rounding = wendi_shape_rounding(solids, seen.shape) / seen.stretch;
    wendi_f4 in_steps = wendi_f4_scale(wendi_rounded(seen.point), seen.steps_per_voxel);
    seen.in_steps = wendi_quad_splat(in_steps);
    seen.error = (wendi_f4_sum(wendi_f4_abs(in_steps)) + WENDI_BVH_STEPS) * 0x1p-20F;
    return seen;
}

// The squared gap, in steps, beyond which a child holds nothing nearer.
static float cutoff(const view* seen, double distance) {
    float steps = (float)wendi_min_f64(distance * seen->stretch * seen->steps_per_voxel, 1e18);
    return (steps + seen->error) * (steps + seen->error);
}

static void offer(wendi_near_wall* best, const view* seen, wendi_exact offset, wendi_exact face) {
    double distance = wendi_exact_length(offset) / seen->stretch;
    if (!(distance < best->distance)) return;
    best->distance = distance;
    best->rounding = seen->rounding;
    best->away = seen->instance ? wendi_normal_from_shape(seen->instance, offset) : offset;
    best->face = seen->instance ? wendi_normal_from_shape(seen->instance, face) : face;
}

// By its bounds.
static bool is_beyond(const wendi_solids* solids, const view* seen, uint32_t triangle,
                      double distance) {
    wendi_f4 point = wendi_rounded(seen->point), low = wendi_f4_splat(INFINITY),
             high = wendi_f4_splat(-INFINITY);
    for (uint32_t i = 0; i < 3; i++) {
        const float* at = wendi_solid_corner(solids, triangle, i);
        low = wendi_f4_min(low, wendi_f4_set(at[0], at[1], at[2], 0));
        high = wendi_f4_max(high, wendi_f4_set(at[0], at[1], at[2], 0));
    }
    float square = wendi_f4_distance_squared(point, wendi_f4_clamp(point, low, high));
    return square * seen->steps_per_voxel * seen->steps_per_voxel > cutoff(seen, distance);
}

static void offer_child(wendi_near_wall* best, const wendi_solids* solids, const view* seen,
                        uint32_t child, wendi_work* work) {
    wendi_solid_place place = {
        child, seen->instance ? wendi_child(WENDI_CHILD_INSTANCE,
                                            (uint32_t)(seen->instance - solids->instances))
                              : 0};
    if (wendi_child_kind(child) == WENDI_CHILD_TRIANGLES) {
        for (uint32_t i = wendi_first_triangle(child); i <= wendi_last_triangle(child); i++) {
            work->spent += WENDI_CAST_NODE_CYCLES;
            if (is_beyond(solids, seen, i, best->distance)) continue;
            work->spent += WENDI_CAST_EXACT_CYCLES;
            wendi_triangle triangle = wendi_solid_triangle_at(solids, i);
            wendi_triangle_frame frame = wendi_frame_triangle(&triangle);
            offer(best, seen, wendi_triangle_offset(&frame, seen->point), frame.normal);
        }
    } else if (wendi_child_kind(child) == WENDI_CHILD_VOXELS) {
        work->spent += WENDI_CAST_NODE_CYCLES;
        wendi_exact offset = wendi_exact_sub(
            seen->point,
            wendi_exact_clamp(seen->point, wendi_child_voxels(solids, seen->shape, child, 0),
                              wendi_child_voxels(solids, seen->shape, child, 1)));
        if (!best->inside.child && wendi_exact_dot(offset, offset) == 0) best->inside = place;
        offer(best, seen, offset, offset);
    } else if (wendi_child_kind(child) == WENDI_CHILD_BOX &&
               wendi_child_index(child) < solids->box_count) {
        if (wendi_solid_box_holds(&solids->boxes[wendi_child_index(child)], seen->point, 0))
            best->inside = place;
    }
}

wendi_near_wall wendi_nearest_solid(const wendi_solids* solids, wendi_exact point, double limit,
                                    wendi_work* work) {
    wendi_near_wall best = {.distance = limit};
    view seen = view_of(solids, NULL, point);
    wendi_bvh_entry stack[WENDI_BVH_STACK], *top = stack;
    *top++ = (wendi_bvh_entry){wendi_child(WENDI_CHILD_NODE, 0), 0};
    while (top > stack) {
        wendi_bvh_entry at = *--top;
        uint32_t kind = wendi_child_kind(at.child), index = wendi_child_index(at.child);
        float most = cutoff(&seen, best.distance);
        if (at.key > most) continue;
        if (kind == WENDI_CHILD_NODE) {
            work->spent += 2 * (uint64_t)WENDI_CAST_NODE_CYCLES;
            const wendi_bvh_node* node = &solids->nodes[index];
            wendi_f4 gaps = wendi_node_gaps(node, seen.in_steps, seen.in_steps);
            top = wendi_push_by_key(top, node, wendi_f4_at_most(gaps, wendi_f4_splat(most)), gaps);
        } else if (kind == WENDI_CHILD_INSTANCE && !seen.instance) {
            seen = view_of(solids, &solids->instances[index], point);
            *top++ = (wendi_bvh_entry){WENDI_CHILD_LEAVE, 0};
            *top++ = (wendi_bvh_entry){wendi_child(WENDI_CHILD_NODE, seen.shape), 0};
        } else if (kind == WENDI_CHILD_LEAVE) {
            seen = view_of(solids, NULL, point);
        } else {
            offer_child(&best, solids, &seen, at.child, work);
        }
    }
    best.away = wendi_exact_unit(best.away);
    best.face = wendi_exact_unit(best.face);
    return best;
}

uint32_t wendi_find_box_exits(const wendi_solids* solids, wendi_solid_place box, wendi_exact point,
                              wendi_way_out exits[6]) {
    const wendi_solid_box* own = &solids->boxes[wendi_child_index(box.child)];
    view seen = view_of(
        solids, box.instance ? &solids->instances[wendi_child_index(box.instance)] : NULL, point);
    uint32_t count = 0;
    for (uint32_t i = 0; i < 3; i++) {
        wendi_exact normal = wendi_exact_from(own->normals[i]), zero = {{0, 0, 0}};
        double product = wendi_exact_dot(normal, seen.point);
        if (seen.instance) normal = wendi_normal_from_shape(seen.instance, normal);
        double rate = wendi_exact_length(normal);
        if (rate == 0) continue;
        exits[count++] = (wendi_way_out){wendi_exact_step(zero, normal, 1 / rate),
                                         (own->high[i] - product) / rate};
        exits[count++] = (wendi_way_out){wendi_exact_step(zero, normal, -1 / rate),
                                         (product - own->low[i]) / rate};
    }
    return count;
}
