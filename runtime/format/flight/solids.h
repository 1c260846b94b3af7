// The exact geometry of a level that is not just voxels: triangles, solid boxes and placed prefabs,
// in bounding volume hierarchies of four branches.
//
// A shape is one hierarchy, in voxels of its own. Shape 0 is the level, and the others are prefabs,
// which it places as instances. Shape i has its root at node i; the other nodes follow in the order
// of their parents.
#ifndef WENDI_FORMAT_FLIGHT_SOLIDS_H
#define WENDI_FORMAT_FLIGHT_SOLIDS_H

#include "platform/bits.h"
#include "platform/triangle.h"
#include "runtime/format/blob/sections.h"
#include "runtime/format/blob/slice.h"

enum { WENDI_MAX_BVH_DEPTH = 32, WENDI_LEAF_TRIANGLES = 4, WENDI_BVH_STEPS = 32768 };

// A prefab's voxels may be this many times as large as the level's, or as small.
#define WENDI_MAX_STRETCH 1e6

// A child is eight times an index plus one of these.
enum {
    WENDI_CHILD_NONE,
    WENDI_CHILD_NODE,
    WENDI_CHILD_TRIANGLES, // four times the first, plus how many follow it
    WENDI_CHILD_VOXELS,    // its bounds are solid; four times its parent, plus its slot
    WENDI_CHILD_BOX,
    WENDI_CHILD_INSTANCE, // ignored in a prefab
    WENDI_CHILD_KINDS
};

typedef struct wendi_bvh_node {
    int16_t bounds[2][3][4]; // low or high, axis, slot; in steps of the shape
    uint32_t children[4];
} wendi_bvh_node;

typedef struct wendi_solid_shape {
    float steps_per_voxel; // a power of two, from 1 to 1024
} wendi_solid_shape;

typedef struct wendi_solid_vertex {
    float at[3];
} wendi_solid_vertex;

typedef struct wendi_solid_triangle {
    uint32_t first;    // a vertex
    int16_t others[2]; // counted from that one
} wendi_solid_triangle;

// The points whose product with each unit normal is in range. Its faces are among the triangles.
typedef struct wendi_solid_box {
    float normals[3][3];
    float low[3], high[3];
} wendi_solid_box;

typedef struct wendi_instance {
    wendi_exact rows[3], shift; // from the level's voxels to the shape's
    double stretch;             // no length grows by more than this on the way
    uint32_t shape;
    uint32_t is_on_grid; // it is voxels, each of which is whole voxels of the level
} wendi_instance;

_Static_assert(sizeof(wendi_bvh_node) == 64 && sizeof(wendi_solid_vertex) == 12 &&
                   sizeof(wendi_solid_triangle) == 8 && sizeof(wendi_solid_box) == 60 &&
                   sizeof(wendi_instance) == 112,
               "blob layout changed");

typedef struct wendi_solids {
    const wendi_bvh_node* nodes; // NULL in a level of voxels
    const wendi_solid_shape* shapes;
    const wendi_solid_vertex* vertices;
    const wendi_solid_triangle* triangles;
    const wendi_solid_box* boxes;
    const wendi_instance* instances;
    uint32_t node_count, shape_count, vertex_count, triangle_count, box_count, instance_count;
    uint32_t spills; // a bit for each face of the bounds past which the solids go on
} wendi_solids;

// Where in the solids something is. All zero is nowhere.
typedef struct wendi_solid_place {
    uint32_t child;
    uint32_t instance; // as a child of the level, or 0
} wendi_solid_place;

// `counts` are the grid's.
wendi_solids wendi_solids_of(const wendi_contents* contents, const int32_t counts[3]);

wend_status wendi_solids_check(const wendi_solids* solids, wendi_slice* slice, wend_error* error);

WENDI_INLINE uint32_t wendi_child_kind(uint32_t child) {
    return child & 7;
}

WENDI_INLINE uint32_t wendi_child_index(uint32_t child) {
    return child >> 3;
}

WENDI_INLINE uint32_t wendi_child(uint32_t kind, uint32_t index) {
    return index << 3 | kind;
}

WENDI_INLINE uint32_t wendi_first_triangle(uint32_t child) {
    return child >> 5;
}

WENDI_INLINE uint32_t wendi_last_triangle(uint32_t child) {
    return (child >> 5) + (child >> 3 & 3);
}

WENDI_INLINE const float* wendi_solid_corner(const wendi_solids* solids, uint32_t triangle,
                                             uint32_t corner) {
    const wendi_solid_triangle* packed = &solids->triangles[triangle];
    return (solids->vertices + packed->first + (corner ? packed->others[corner - 1] : 0))->at;
}

WENDI_INLINE wendi_exact wendi_exact_from(const float at[3]) {
    return (wendi_exact){{at[0], at[1], at[2]}};
}

WENDI_INLINE wendi_triangle wendi_solid_triangle_at(const wendi_solids* solids, uint32_t index) {
    return (wendi_triangle){{wendi_exact_from(wendi_solid_corner(solids, index, 0)),
                             wendi_exact_from(wendi_solid_corner(solids, index, 1)),
                             wendi_exact_from(wendi_solid_corner(solids, index, 2))}};
}

// The low or high corner of a child of voxels.
WENDI_INLINE wendi_exact wendi_child_voxels(const wendi_solids* solids, uint32_t shape,
                                            uint32_t child, uint32_t is_high) {
    const wendi_bvh_node* node = &solids->nodes[child >> 5];
    double step = 1.0 / solids->shapes[shape].steps_per_voxel;
    wendi_exact corner;
    for (uint32_t axis = 0; axis < 3; axis++)
        corner.at[axis] = node->bounds[is_high][axis][child >> 3 & 3] * step;
    return corner;
}

// More than storing a shape's vertices as floats has moved its surfaces, in its voxels.
WENDI_INLINE float wendi_shape_rounding(const wendi_solids* solids, uint32_t shape) {
    return WENDI_BVH_STEPS * 0x1p-24F / solids->shapes[shape].steps_per_voxel;
}

WENDI_INLINE bool wendi_solid_box_holds(const wendi_solid_box* box, wendi_exact point,
                                        double margin) {
    for (uint32_t i = 0; i < 3; i++) {
        double product = wendi_exact_dot(wendi_exact_from(box->normals[i]), point);
        if (!(product >= box->low[i] - margin && product <= box->high[i] + margin)) return false;
    }
    return true;
}

WENDI_INLINE wendi_exact wendi_into_shape(const wendi_instance* instance, wendi_exact point) {
    wendi_exact moved = instance->shift;
    for (uint32_t axis = 0; axis < 3; axis++)
        moved.at[axis] += wendi_exact_dot(instance->rows[axis], point);
    return moved;
}

// A normal of the shape, as the level has it. Not of unit length.
WENDI_INLINE wendi_exact wendi_normal_from_shape(const wendi_instance* instance,
                                                 wendi_exact normal) {
    wendi_exact turned = {{0, 0, 0}};
    for (uint32_t axis = 0; axis < 3; axis++)
        turned = wendi_exact_step(turned, instance->rows[axis], normal.at[axis]);
    return turned;
}

#endif
