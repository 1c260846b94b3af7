#include "bake/prefabs/prefabs.h"

#include "bake/voxels/voxelise.h"

// A matrix that was written with two decimals is still taken as a rotation.
#define RIGID_ENOUGH 0.02

// In the prefab's voxels: rounding must not push out a prefab that fills the bounds.
#define OVERHANG (1.0 / 256)

static bool keeps_shape(const wendi_exact axes[3], double scale) {
    for (uint32_t i = 0; i < 3; i++) {
        double skew = wendi_exact_dot(axes[i], axes[(i + 1) % 3]) / (scale * scale);
        double stretch = wendi_exact_length(axes[i]) / scale - 1;
        if (!(fabs(skew) <= RIGID_ENOUGH && fabs(stretch) <= RIGID_ENOUGH)) return false;
    }
    return true;
}

wend_status wendi_placement_set(wendi_placement* placement, const wendi_prefab_shape* shape,
                                const double* transform, wend_error* error) {
    static const double identity[12] = {[0] = 1, [5] = 1, [10] = 1};
    const double* t = transform ? transform : identity;
    for (uint32_t i = 0; i < 12; i++)
        if (!(fabs(t[i]) <= WENDI_FARTHEST_COORDINATE))
            return WENDI_FAIL(error, WEND_BAD_INPUT,
                              "the transform holds %g; its numbers must be within %g of zero", t[i],
                              WENDI_FARTHEST_COORDINATE);
    wendi_body_frame* frame = &placement->frame;
    frame->origin = (wendi_exact){{t[3], t[7], t[11]}};
    wendi_exact axes[3];
    double scale = 0;
    for (uint32_t i = 0; i < 3; i++) {
        axes[i] = (wendi_exact){{t[i], t[4 + i], t[8 + i]}};
        scale += wendi_exact_length(axes[i]) / 3;
        frame->origin = wendi_exact_step(frame->origin, axes[i], shape->corner.at[i]);
        frame->steps[i] = wendi_exact_step((wendi_exact){{0, 0, 0}}, axes[i], shape->voxel_size);
    }
    if (!(scale * shape->voxel_size >= 1e-9) || !keeps_shape(axes, scale))
        return WENDI_FAIL(error, WEND_BAD_INPUT,
                          "the transform stretches, shears or flattens the prefab; it may only "
                          "move, turn, mirror and evenly scale it");
    placement->voxel_size =
        (float)(shape->voxel_size * (fabs(scale - 1) <= RIGID_ENOUGH ? 1 : scale));
    return WEND_OK;
}

static bool overlap(const wendi_bounds* a, const wendi_bounds* b) {
    for (uint32_t axis = 0; axis < 3; axis++)
        if (a->low.at[axis] >= b->high.at[axis] || b->low.at[axis] >= a->high.at[axis])
            return false;
    return true;
}

wend_status wendi_placement_check(const wendi_placement* placement, const wendi_prefab_shape* shape,
                                  const wendi_bounds* bounds, wend_error* error) {
    const wendi_exact ones = {{1, 1, 1}};
    double slack = placement->voxel_size * OVERHANG;
    wendi_bounds limits = {wendi_exact_step(bounds->low, ones, -slack),
                           wendi_exact_step(bounds->high, ones, slack)};
    wendi_bounds reach = wendi_placed_bounds(&placement->frame, &shape->extent);
    if (wendi_bounds_within(&reach, &limits)) return WEND_OK;

    // The corners of a turned extent stand well out from the voxels.
    reach = wendi_no_bounds();
    bool is_partly_inside = false;
    for (uint32_t i = 0; i < shape->boxes.count; i++) {
        wendi_bounds box = wendi_placed_bounds(&placement->frame, &shape->boxes.items[i]);
        wendi_bounds_join(&reach, box);
        is_partly_inside |= overlap(&box, bounds);
    }
    if (is_partly_inside && placement->is_clipped) return WEND_OK;
    for (uint32_t axis = 0; axis < 3; axis++)
        if (reach.low.at[axis] < limits.low.at[axis] || reach.high.at[axis] > limits.high.at[axis])
            return WENDI_FAIL(
                error, WEND_BAD_INPUT,
                "the prefab lies %s the bounds: along %.*s it runs from %g to %g, and "
                "they from %g to %g%s",
                is_partly_inside ? "partly outside" : "outside", 1, &"xyz"[axis],
                reach.low.at[axis], reach.high.at[axis], bounds->low.at[axis],
                bounds->high.at[axis], is_partly_inside ? "; move or clip it" : "");
    return WEND_OK;
}

float wendi_prefabs_measure(const wendi_prefabs* prefabs, wendi_bounds* bounds) {
    float finest = INFINITY;
    for (uint32_t i = 0; i < prefabs->placements.count; i++) {
        const wendi_placement* placement = &prefabs->placements.items[i];
        wendi_bounds reach =
            wendi_placed_bounds(&placement->frame, &prefabs->shapes.items[placement->shape].extent);
        wendi_bounds_join(bounds, reach);
        if (placement->voxel_size < finest) finest = placement->voxel_size;
    }
    return finest;
}

bool wendi_place_bodies(wendi_pool* pool, const wendi_prefabs* prefabs,
                        const wendi_grid_record* grid, wendi_placed_bodies* placed) {
    const wendi_exact zero = {{0, 0, 0}};
    for (uint32_t i = 0; i < prefabs->placements.count; i++) {
        const wendi_placement* placement = &prefabs->placements.items[i];
        wendi_body_frame turn = {.origin = zero};
        for (uint32_t k = 0; k < 3; k++)
            turn.steps[k] =
                wendi_exact_step(zero, placement->frame.steps[k], 1.0 / grid->voxel_size);
        const wendi_placed_bodies* parts = &prefabs->shapes.items[placement->shape].parts;
        for (uint32_t p = 0; p < parts->count; p++) {
            wendi_placed_body part = parts->items[p];
            if (part.body->triangles.count == 0 && part.body->voxels.count == 0) continue;
            part.frame.origin = wendi_exact_step(wendi_grid_point(grid, placement->frame.origin),
                                                 wendi_frame_point(&turn, part.frame.origin), 1);
            for (uint32_t k = 0; k < 3; k++)
                part.frame.steps[k] = wendi_frame_point(&turn, part.frame.steps[k]);
            if (!WENDI_PUSH(pool, *placed, part)) return false;
        }
    }
    return true;
}
