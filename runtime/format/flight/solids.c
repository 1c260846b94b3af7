#include "runtime/format/flight/solids.h"

#include "platform/error.h"

// Any bytes are safe to read.
static uint32_t find_spills(const wendi_contents* contents, const int32_t counts[3]) {
    const wendi_span(*spans)[WENDI_MAX_SECTION_INDEX] = contents->spans;
    if (spans[WENDI_SOLID_NODES]->count == 0 || spans[WENDI_SOLID_SHAPES]->count == 0) return 0;
    const wendi_bvh_node* root = spans[WENDI_SOLID_NODES]->items;
    const wendi_solid_shape* shape = spans[WENDI_SOLID_SHAPES]->items;
    uint32_t spills = 0;
    for (uint32_t axis = 0; axis < 3; axis++)
        for (uint32_t slot = 0; slot < 4; slot++) {
            if (root->bounds[0][axis][slot] < 0) spills |= 1U << 2 * axis;
            if (root->bounds[1][axis][slot] > (double)counts[axis] * shape->steps_per_voxel)
                spills |= 2U << 2 * axis;
        }
    return spills;
}

wendi_solids wendi_solids_of(const wendi_contents* contents, const int32_t counts[3]) {
    const wendi_span(*spans)[WENDI_MAX_SECTION_INDEX] = contents->spans;
    uint32_t node_count = spans[WENDI_SOLID_NODES]->count;
    return (wendi_solids){.nodes = node_count ? spans[WENDI_SOLID_NODES]->items : NULL,
                          .shapes = spans[WENDI_SOLID_SHAPES]->items,
                          .vertices = spans[WENDI_SOLID_VERTICES]->items,
                          .triangles = spans[WENDI_SOLID_TRIANGLES]->items,
                          .boxes = spans[WENDI_SOLID_BOXES]->items,
                          .instances = spans[WENDI_SOLID_INSTANCES]->items,
                          .node_count = node_count,
                          .shape_count = spans[WENDI_SOLID_SHAPES]->count,
                          .vertex_count = spans[WENDI_SOLID_VERTICES]->count,
                          .triangle_count = spans[WENDI_SOLID_TRIANGLES]->count,
                          .box_count = spans[WENDI_SOLID_BOXES]->count,
                          .instance_count = spans[WENDI_SOLID_INSTANCES]->count,
                          .spills = find_spills(contents, counts)};
}

// False for NaN.
static bool is_within(wendi_exact point, double limit) {
    return fabs(point.at[0]) <= limit && fabs(point.at[1]) <= limit && fabs(point.at[2]) <= limit;
}

static bool shape_is_sound(wendi_solid_shape shape) {
    for (uint32_t steps = 1; steps <= 1024; steps *= 2)
        if (shape.steps_per_voxel == (float)steps) return true;
    return false;
}

static bool triangle_is_sound(const wendi_solid_triangle* triangle, uint32_t vertex_count) {
    for (uint32_t i = 0; i < 2; i++) {
        int64_t vertex = (int64_t)triangle->first + triangle->others[i];
        if (vertex < 0 || vertex >= vertex_count) return false;
    }
    return triangle->first < vertex_count;
}

static bool box_is_sound(const wendi_solid_box* box) {
    for (uint32_t i = 0; i < 3; i++)
        if (!is_within(wendi_exact_from(box->normals[i]), 1)) return false;
    return is_within(wendi_exact_from(box->low), WENDI_BVH_STEPS) &&
           is_within(wendi_exact_from(box->high), WENDI_BVH_STEPS);
}

static bool instance_is_sound(const wendi_instance* instance, uint32_t shape_count) {
    for (uint32_t axis = 0; axis < 3; axis++)
        if (!is_within(instance->rows[axis], instance->stretch)) return false;
    return instance->shape > 0 && instance->shape < shape_count &&
           instance->stretch >= 1 / WENDI_MAX_STRETCH && instance->stretch <= WENDI_MAX_STRETCH &&
           is_within(instance->shift, WENDI_BVH_STEPS * 4 * WENDI_MAX_STRETCH);
}

// `*linked` counts the nodes that have a parent.
static bool child_is_sound(const wendi_solids* solids, uint32_t node, uint32_t slot,
                           uint32_t* linked) {
    uint32_t child = solids->nodes[node].children[slot], index = wendi_child_index(child);
    switch (wendi_child_kind(child)) {
    case WENDI_CHILD_NONE: return true;
    case WENDI_CHILD_NODE:
        return index == solids->shape_count + (*linked)++ && index < solids->node_count;
    case WENDI_CHILD_TRIANGLES: return wendi_last_triangle(child) < solids->triangle_count;
    case WENDI_CHILD_VOXELS: return index == 4 * node + slot;
    case WENDI_CHILD_BOX: return index < solids->box_count;
    case WENDI_CHILD_INSTANCE: return index < solids->instance_count;
    default: return false;
    }
}

// Proves that the nodes are trees, and shallow enough for a walk's stack.
static wend_status check_nodes(const wendi_solids* solids, wendi_slice* slice, wend_error* error) {
    // A layer is 64 times the count of linked nodes at its start, plus its depth.
    uint32_t *linked = &slice->carried[0], *layer = &slice->carried[1];
    WENDI_PASS(slice, node, solids->node_count, WENDI_LOAD_BVH_NODE_CYCLES) {
        bool is_sound = node < solids->shape_count + *linked;
        if (node == solids->shape_count + (*layer >> 6))
            *layer = *linked << 6 | ((*layer & 63) + 1);
        for (uint32_t slot = 0; slot < 4; slot++)
            is_sound = is_sound && child_is_sound(solids, node, slot, linked);
        if (!is_sound || (*layer & 63) >= WENDI_MAX_BVH_DEPTH)
            return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "node %u of the solids is malformed", node);
    }
    return WEND_OK;
}

static wend_status malformed(const char* what, uint32_t index, wend_error* error) {
    return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "%s %u of the solids is malformed", what, index);
}

wend_status wendi_solids_check(const wendi_solids* solids, wendi_slice* slice, wend_error* error) {
    if (solids->shape_count > solids->node_count ||
        (solids->shape_count == 0 && (solids->node_count || solids->triangle_count)))
        return WENDI_FAIL(error, WEND_CORRUPT_BLOB, "the solids have %u shapes and %u nodes",
                          solids->shape_count, solids->node_count);
    WENDI_PASS(slice, i, solids->shape_count, WENDI_LOAD_SOLID_ITEM_CYCLES) {
        if (!shape_is_sound(solids->shapes[i])) return malformed("shape", i, error);
    }
    WENDI_PASS(slice, i, solids->vertex_count, WENDI_LOAD_SOLID_ITEM_CYCLES) {
        if (!is_within(wendi_exact_from(solids->vertices[i].at), WENDI_BVH_STEPS))
            return malformed("vertex", i, error);
    }
    WENDI_PASS(slice, i, solids->triangle_count, WENDI_LOAD_SOLID_ITEM_CYCLES) {
        if (!triangle_is_sound(&solids->triangles[i], solids->vertex_count))
            return malformed("triangle", i, error);
    }
    WENDI_PASS(slice, i, solids->box_count, WENDI_LOAD_BVH_NODE_CYCLES) {
        if (!box_is_sound(&solids->boxes[i])) return malformed("box", i, error);
    }
    WENDI_PASS(slice, i, solids->instance_count, 2 * WENDI_LOAD_BVH_NODE_CYCLES) {
        if (!instance_is_sound(&solids->instances[i], solids->shape_count))
            return malformed("instance", i, error);
    }
    return check_nodes(solids, slice, error);
}
