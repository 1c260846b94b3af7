#include "bake/prefabs/shape.h"

#include "bake/pack/pack.h"
#include "bake/solids/voxel_boxes.h"
#include "runtime/format/level.h"

// In voxels: rounding must not cut off what lies on the prefab's bounds.
#define OVERHANG (1.0 / 256)

typedef struct reader {
    wendi_pool* pool;
    const wendi_solids* solids;
    wendi_prefab_shape* shape;
    wendi_bounds bounds; // the prefab's own
} reader;

static bool add_part(const reader* state, const wendi_instance* instance) {
    wendi_placed_body part = {.body = &state->shape->bodies[instance->shape]};
    wendi_invert(instance->rows, part.frame.steps);
    part.frame.origin =
        wendi_frame_point(&part.frame, wendi_exact_sub(part.frame.origin, instance->shift));
    return WENDI_PUSH(state->pool, state->shape->parts, part);
}

// A level keeps some of what lies outside its bounds, and a prefab none.
static bool read_child(const reader* state, uint32_t shape, uint32_t child) {
    const wendi_solids* solids = state->solids;
    wendi_solid_body* body = &state->shape->bodies[shape];
    wendi_bounds bounds =
        shape ? wendi_grid_bounds((const int32_t[3]){0}, WENDI_MAX_SIDE + 1) : state->bounds;
    uint32_t kind = wendi_child_kind(child), index = wendi_child_index(child);
    if (kind == WENDI_CHILD_TRIANGLES)
        for (uint32_t i = wendi_first_triangle(child); i <= wendi_last_triangle(child); i++)
            if (!wendi_body_add_triangle(state->pool, body, wendi_solid_triangle_at(solids, i),
                                         &bounds))
                return false;
    if (kind == WENDI_CHILD_BOX) {
        wendi_bounds own = wendi_solid_box_bounds(&solids->boxes[index]);
        return !wendi_bounds_within(&own, &bounds) ||
               WENDI_PUSH(state->pool, body->boxes, solids->boxes[index]);
    }
    if (kind == WENDI_CHILD_VOXELS) {
        wendi_merged_box box;
        wendi_exact low = wendi_child_voxels(solids, shape, child, 0);
        wendi_exact high = wendi_child_voxels(solids, shape, child, 1);
        for (uint32_t axis = 0; axis < 3; axis++) {
            int32_t first = wendi_clamp_i32((int32_t)low.at[axis], 0, WENDI_MAX_SIDE - 1);
            box.corner[axis] = (uint16_t)first;
            box.sides[axis] =
                (uint16_t)(wendi_clamp_i32((int32_t)high.at[axis], first + 1, WENDI_MAX_SIDE) -
                           first);
        }
        return WENDI_PUSH(state->pool, body->voxels, box);
    }
    return kind != WENDI_CHILD_INSTANCE || shape > 0 || add_part(state, &solids->instances[index]);
}

// NOLINTNEXTLINE(misc-no-recursion): the load has bounded the depth
static bool read_node(const reader* state, uint32_t shape, uint32_t node) {
    for (uint32_t slot = 0; slot < 4; slot++) {
        uint32_t child = state->solids->nodes[node].children[slot];
        if (!(wendi_child_kind(child) == WENDI_CHILD_NODE
                  ? read_node(state, shape, wendi_child_index(child))
                  : read_child(state, shape, child)))
            return false;
    }
    return true;
}

// Leaves the boxes.
static void drop_bodies(wendi_pool* pool, wendi_prefab_shape* shape) {
    for (uint32_t i = 0; i < shape->body_count; i++)
        if (shape->bodies[i].voxels.items != shape->boxes.items)
            wendi_body_release(pool, &shape->bodies[i]);
    WENDI_RELEASE(pool, shape->bodies, shape->parts.items);
    *shape = (wendi_prefab_shape){.boxes = shape->boxes};
}

static bool begin_bodies(wendi_pool* pool, wendi_prefab_shape* shape, uint32_t count) {
    shape->bodies = WENDI_NEW(pool, wendi_solid_body, count);
    if (!shape->bodies) return false;
    shape->body_count = count;
    return WENDI_PUSH(pool, shape->parts, (wendi_placed_body){WENDI_OWN_FRAME, shape->bodies});
}

// What seeds or boxes made solid becomes voxels of the prefab's own body. If its bounds cut through
// a prefab of its own, only its voxels can say what is left.
static bool read_bodies(wendi_pool* pool, const wendi_flight* flight, wendi_prefab_shape* shape) {
    const wendi_octree* tree = &flight->tree;
    reader state = {pool, &flight->solids, shape, wendi_grid_bounds(tree->counts, OVERHANG)};
    bool is_whole = flight->solids.nodes;
    if (is_whole && !begin_bodies(pool, shape, flight->solids.shape_count)) return false;
    for (uint32_t i = 0; i < shape->body_count && is_whole; i++)
        if (!read_node(&state, i, i)) return false;
    for (uint32_t i = 1; i < shape->parts.count && is_whole; i++) {
        const wendi_placed_body* part = &shape->parts.items[i];
        wendi_bounds reach = wendi_body_bounds(part->body, &part->frame);
        is_whole = wendi_bounds_within(&reach, &state.bounds);
    }
    if (is_whole) return wendi_box_voxels(pool, tree, &flight->solids, &shape->bodies->voxels);
    drop_bodies(pool, shape);
    if (!begin_bodies(pool, shape, 1)) return false;
    shape->bodies->voxels = shape->boxes;
    return true;
}

static wend_status read_level(wendi_pool* pool, const wendi_loaded* loaded,
                              wendi_prefab_shape* shape, wend_error* error) {
    const wendi_flight* flight = &loaded->level->flight;
    if (flight->radius_count == 0)
        return WENDI_FAIL(error, WEND_NOT_BAKED,
                          "the prefab has no flight data; bake it for fliers");
    if (!wendi_box_voxels(pool, &flight->tree, NULL, &shape->boxes)) return wendi_no_room(error);
    if (shape->boxes.count == 0)
        return WENDI_FAIL(error, WEND_BAD_INPUT, "the prefab is empty: no voxel of it is blocked");
    if (!read_bodies(pool, flight, shape)) return wendi_no_room(error);
    for (uint32_t i = 0; i < shape->body_count; i++) wendi_body_finish(&shape->bodies[i]);
    wendi_bounds extent =
        wendi_body_bounds(&(wendi_solid_body){.voxels = shape->boxes}, &WENDI_OWN_FRAME);
    shape->voxel_size = flight->voxel_size;
    for (uint32_t axis = 0; axis < 3; axis++) {
        shape->corner.at[axis] = flight->corner[axis] + loaded->origin[axis];
        shape->extent.corner[axis] = (uint16_t)extent.low.at[axis];
        shape->extent.sides[axis] = (uint16_t)(extent.high.at[axis] - extent.low.at[axis]);
    }
    return WEND_OK;
}

wend_status wendi_prefab_shape_read(wendi_pool* pool, const void* blob, size_t blob_bytes,
                                    wendi_prefab_shape* shape, wend_error* error) {
    *shape = (wendi_prefab_shape){0};
    wendi_pool scratch;
    wendi_pool_init(&scratch, pool->allocator);
    wendi_loaded loaded;
    wend_status status = wendi_unpack(&scratch, blob, blob_bytes, &loaded, error);
    if (status == WEND_OK && loaded.level->world)
        status = WENDI_FAIL(error, WEND_BAD_INPUT, "the prefab was baked in tiles; bake it whole");
    if (status == WEND_OK) status = read_level(pool, &loaded, shape, error);
    wendi_pool_release_all(&scratch);
    if (status == WEND_OK) return status;
    drop_bodies(pool, shape);
    wendi_release(pool, shape->boxes.items);
    return status;
}
