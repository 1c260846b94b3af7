// Everything is put in an order of its own first, so the bytes do not depend on the input's.
#include "bake/solids/hierarchy.h"

#include "bake/solids/split.h"

#include <stdlib.h>

// As many as a section can hold.
enum { MOST_ITEMS = 1 << 27, NODES_PER_REPORT = 1 << 14, KNOWN_VERTEX_BITS = 16 };

// The items that a node divides.
typedef struct run {
    uint32_t first, count;
    uint32_t shape, depth;
} run;

typedef struct builder {
    const wendi_bake* bake;
    WENDI_ARRAY(wendi_bvh_item) items;
    WENDI_ARRAY(run) runs;                // by node
    WENDI_ARRAY(wendi_solid_body) bodies; // by shape
    WENDI_ARRAY(wendi_solid_shape) shapes;
    WENDI_ARRAY(wendi_bvh_node) nodes;
    WENDI_ARRAY(wendi_solid_vertex) vertices;
    WENDI_ARRAY(wendi_solid_triangle) triangles;
    WENDI_ARRAY(wendi_solid_box) boxes;
    WENDI_ARRAY(wendi_instance) instances;
} builder;

// Leaves out what is wholly outside `limits`. The pool records a lack of memory.
static bool add_item(builder* state, uint32_t kind, uint32_t index, wendi_bounds bounds,
                     const wendi_bounds* limits) {
    wendi_bvh_item item = {.kind = kind, .index = index};
    // These two kinds have bounds that floats must round.
    double room = kind == WENDI_CHILD_BOX || kind == WENDI_CHILD_INSTANCE ? 1.0 / 256 : 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        double low = wendi_max_f64(bounds.low.at[axis], limits->low.at[axis]) - room;
        double high = wendi_min_f64(bounds.high.at[axis], limits->high.at[axis]) + room;
        if (!(low <= high)) return false;
        item.low[axis] = (float)low;
        item.high[axis] = (float)high;
    }
    return WENDI_PUSH(state->bake->pool, state->items, item);
}

static void add_body(builder* state, const wendi_solid_body* body, const wendi_bounds* limits) {
    const wendi_body_frame own = WENDI_OWN_FRAME;
    const wendi_bounds all = wendi_grid_bounds((const int32_t[3]){0}, INFINITY);
    for (uint32_t i = 0; i < body->triangles.count; i++) {
        wendi_triangle triangle = wendi_placed_triangle(&own, &body->triangles.items[i]);
        add_item(state, WENDI_CHILD_TRIANGLES, i, wendi_triangle_bounds(&triangle), &all);
    }
    for (uint32_t i = 0; i < body->voxels.count; i++)
        add_item(state, WENDI_CHILD_VOXELS, i, wendi_placed_bounds(&own, &body->voxels.items[i]),
                 &all);
    for (uint32_t i = 0; i < body->boxes.count; i++)
        if (add_item(state, WENDI_CHILD_BOX, state->boxes.count,
                     wendi_solid_box_bounds(&body->boxes.items[i]), limits))
            (void)WENDI_PUSH(state->bake->pool, state->boxes, body->boxes.items[i]);
}

static int compare_placed(const void* first, const void* second) {
    const wendi_placed_body *a = first, *b = second;
    int order = wendi_compare_bodies(a->body, b->body);
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-*): any fixed order will do
    return order ? order : memcmp(&a->frame, &b->frame, sizeof a->frame);
}

// A bound on the matrix's largest singular value, by Gershgorin's theorem: exact for a rotation.
static double stretch_of(const wendi_exact rows[3]) {
    double most = 0;
    for (uint32_t i = 0; i < 3; i++) {
        double sum = 0;
        for (uint32_t k = 0; k < 3; k++) sum += fabs(wendi_exact_dot(rows[i], rows[k]));
        most = wendi_max_f64(most, sum);
    }
    return sqrt(most) * (1 + 1e-12);
}

static wend_status add_instance(builder* state, const wendi_placed_body* placed,
                                const wendi_bounds* limits) {
    wendi_pool* pool = state->bake->pool;
    wendi_instance instance = {.is_on_grid = wendi_is_on_grid(placed)};
    wendi_invert(placed->frame.steps, instance.rows);
    instance.stretch = stretch_of(instance.rows);
    instance.shift =
        wendi_into_shape(&instance, wendi_exact_sub(instance.shift, placed->frame.origin));
    if (!(instance.stretch >= 1 / WENDI_MAX_STRETCH && instance.stretch <= WENDI_MAX_STRETCH))
        return WENDI_FAIL(state->bake->error, WEND_BAD_INPUT,
                          "a prefab is placed with voxels %g times the size of the level's; they "
                          "may be from %g to %g times that",
                          wendi_exact_length(placed->frame.steps[0]), 1 / WENDI_MAX_STRETCH,
                          WENDI_MAX_STRETCH);
    if (!add_item(state, WENDI_CHILD_INSTANCE, state->instances.count,
                  wendi_body_bounds(placed->body, &placed->frame), limits))
        return WEND_OK;
    bool is_new =
        state->bodies.count == 1 ||
        wendi_compare_bodies(&state->bodies.items[state->bodies.count - 1], placed->body) != 0;
    instance.shape = state->bodies.count - !is_new;
    return (!is_new || WENDI_PUSH(pool, state->bodies, *placed->body)) &&
                   WENDI_PUSH(pool, state->instances, instance)
               ? WEND_OK
               : wendi_out_of_memory(state->bake);
}

// The items from `first` on become the next shape.
static bool add_root(builder* state, uint32_t first) {
    float farthest = 0, steps = 1024;
    for (uint32_t i = first; i < state->items.count; i++)
        for (uint32_t axis = 0; axis < 3; axis++)
            farthest = wendi_max_f32(farthest, wendi_max_f32(-state->items.items[i].low[axis],
                                                             state->items.items[i].high[axis]));
    while (farthest * steps > INT16_MAX) steps /= 2;
    wendi_pool* pool = state->bake->pool;
    return WENDI_PUSH(pool, state->runs,
                      (run){first, state->items.count - first, state->shapes.count, 0}) &&
           WENDI_PUSH(pool, state->shapes, (wendi_solid_shape){steps});
}

static wend_status list_items(builder* state, const wendi_solid_body* own,
                              wendi_placed_bodies* placed, const wendi_bounds* bounds) {
    const wendi_bake* bake = state->bake;
    if (!WENDI_PUSH(bake->pool, state->bodies, *own)) return wendi_out_of_memory(bake);
    if (placed->count > 0)
        qsort(placed->items, placed->count, sizeof *placed->items, compare_placed);
    for (uint32_t i = 0; i < placed->count; i++)
        if (i == 0 || compare_placed(&placed->items[i - 1], &placed->items[i]) != 0)
            WENDI_TRY(add_instance(state, &placed->items[i], bounds));
    for (uint32_t shape = 0; shape < state->bodies.count; shape++) {
        const wendi_solid_body* body = &state->bodies.items[shape];
        uint32_t first = shape ? state->items.count : 0;
        add_body(state, body, shape ? &body->extent : bounds);
        if (!add_root(state, first)) return wendi_out_of_memory(bake);
        if (state->items.count > MOST_ITEMS)
            return WENDI_FAIL(bake->error, WEND_BAD_INPUT,
                              "the level and its prefabs have more than %d triangles and boxes; "
                              "bake their collision geometry instead",
                              MOST_ITEMS);
    }
    return wendi_report(bake, "solids", 0);
}

// A leaf of triangles counts items, until the triangles are in place.
static uint32_t child_for(builder* state, const wendi_bvh_part* part, run parent, uint32_t slot) {
    const wendi_bvh_item* item = &state->items.items[part->first];
    if (!part->is_leaf) {
        run below = {part->first, part->count, parent.shape, parent.depth + 1};
        (void)WENDI_PUSH(state->bake->pool, state->runs, below);
        return wendi_child(WENDI_CHILD_NODE, state->runs.count - 1);
    }
    if (item->kind == WENDI_CHILD_TRIANGLES)
        return wendi_child(item->kind, 4 * part->first + part->count - 1);
    return wendi_child(item->kind, item->kind == WENDI_CHILD_VOXELS ? 4 * state->nodes.count + slot
                                                                    : item->index);
}

static bool add_node(builder* state) {
    run own = state->runs.items[state->nodes.count];
    float steps = state->shapes.items[own.shape].steps_per_voxel;
    wendi_bvh_part parts[4];
    uint32_t count = wendi_split_items(state->items.items, own.first, own.count, own.depth, parts);
    wendi_bvh_node node;
    for (uint32_t slot = 0; slot < 4; slot++) {
        float low[4] = {INT16_MAX, INT16_MAX, INT16_MAX},
              high[4] = {INT16_MIN, INT16_MIN, INT16_MIN};
        node.children[slot] = WENDI_CHILD_NONE;
        if (slot < count) {
            wendi_f4_store(low, wendi_f4_scale(parts[slot].low, steps));
            wendi_f4_store(high, wendi_f4_scale(parts[slot].high, steps));
            node.children[slot] = child_for(state, &parts[slot], own, slot);
        }
        for (uint32_t axis = 0; axis < 3; axis++) {
            node.bounds[0][axis][slot] = (int16_t)floorf(low[axis]);
            node.bounds[1][axis][slot] = (int16_t)ceilf(high[axis]);
        }
    }
    return WENDI_PUSH(state->bake->pool, state->nodes, node);
}

// Shares a vertex with earlier triangles, if it is near enough for 16 bits. `known` has, by hash,
// an index plus one. There must be room for one more.
static uint32_t vertex_index(builder* state, uint32_t* known, wendi_solid_vertex vertex) {
    wendi_exact point = wendi_exact_from(vertex.at);
    uint32_t* slot = &known[wendi_hash_point(point) >> (64 - KNOWN_VERTEX_BITS)];
    if (*slot == 0 || state->vertices.count - *slot > INT16_MAX - 4 ||
        !wendi_is_same_point(wendi_exact_from(state->vertices.items[*slot - 1].at), point)) {
        state->vertices.items[state->vertices.count++] = vertex;
        *slot = state->vertices.count;
    }
    return *slot - 1;
}

static bool add_triangle(builder* state, uint32_t* known, const wendi_body_triangle* triangle) {
    if (!WENDI_RESERVE(state->bake->pool, state->vertices, 3)) return false;
    wendi_solid_triangle packed = {.first = vertex_index(state, known, triangle->corners[0])};
    for (uint32_t i = 0; i < 2; i++)
        packed.others[i] = (int16_t)((int32_t)vertex_index(state, known, triangle->corners[i + 1]) -
                                     (int32_t)packed.first);
    return WENDI_PUSH(state->bake->pool, state->triangles, packed);
}

// In the order of the leaves, so that what a query reads lies together.
static bool place_triangles(builder* state) {
    uint32_t* known = WENDI_NEW(state->bake->pool, uint32_t, 1U << KNOWN_VERTEX_BITS);
    if (!known) return false;
    for (uint32_t shape = 0; shape < state->shapes.count; shape++) {
        run all = state->runs.items[shape];
        for (uint32_t i = all.first; i < all.first + all.count; i++) {
            wendi_bvh_item* item = &state->items.items[i];
            if (item->kind != WENDI_CHILD_TRIANGLES) continue;
            if (!add_triangle(state, known,
                              &state->bodies.items[shape].triangles.items[item->index]))
                return false;
            item->index = state->triangles.count - 1;
        }
    }
    for (uint32_t i = 0; i < 4 * state->nodes.count; i++) {
        uint32_t* child = &state->nodes.items[i / 4].children[i % 4];
        if (wendi_child_kind(*child) != WENDI_CHILD_TRIANGLES) continue;
        uint32_t first = state->items.items[wendi_first_triangle(*child)].index;
        *child = wendi_child(WENDI_CHILD_TRIANGLES, 4 * first + wendi_child_index(*child) % 4);
    }
    wendi_release(state->bake->pool, known);
    return true;
}

#define SPAN_OF(array) ((wendi_span){(array).items, (array).count, (array).count > 0})

wend_status wendi_build_solids(const wendi_bake* bake, const wendi_solid_body* own,
                               wendi_placed_bodies* placed, const wendi_bounds* bounds,
                               wendi_contents* contents) {
    builder state = {.bake = bake};
    WENDI_TRY(list_items(&state, own, placed, bounds));
    while (state.nodes.count < state.runs.count) {
        if (!add_node(&state)) return wendi_out_of_memory(bake);
        if (state.nodes.count % NODES_PER_REPORT == 0)
            WENDI_TRY(
                wendi_report(bake, "solids", (float)state.nodes.count / (float)state.items.count));
    }
    WENDI_TRY(wendi_report(bake, "solids", 1));
    if (!place_triangles(&state)) return wendi_out_of_memory(bake);
    WENDI_RELEASE(bake->pool, state.items.items, state.runs.items, state.bodies.items);
    contents->spans[WENDI_SOLID_SHAPES][0] = SPAN_OF(state.shapes);
    contents->spans[WENDI_SOLID_NODES][0] = SPAN_OF(state.nodes);
    contents->spans[WENDI_SOLID_VERTICES][0] = SPAN_OF(state.vertices);
    contents->spans[WENDI_SOLID_TRIANGLES][0] = SPAN_OF(state.triangles);
    contents->spans[WENDI_SOLID_BOXES][0] = SPAN_OF(state.boxes);
    contents->spans[WENDI_SOLID_INSTANCES][0] = SPAN_OF(state.instances);
    return WEND_OK;
}
