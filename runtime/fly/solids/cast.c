// Floats rule out nodes and triangles four at a time, and doubles decide what is left.
#include "runtime/fly/solids/cast.h"

#include "runtime/fly/solids/lanes.h"
#include "runtime/fly/solids/triangle_contact.h"
#include "runtime/format/flight/coordinates.h"

// Above this reach, in voxels, a second test of each node pays.
#define THICK 3.0F

// The segment in one shape's voxels.
typedef struct view {
    wendi_quad near_from, far_from, per_step; // for the faces of a node's children, in steps
    wendi_quad origin, across, up, along;     // a frame in which the segment runs from 0 to 1
    wendi_f4 from, step;
    wendi_segment way;
    double radius;
    float reach; // the radius, and what floats may be wrong by
    float steps_per_voxel;
    size_t near_faces[3], far_faces[3]; // in bytes from the start of a node
    uint32_t shape, instance;
    bool has_frame;
} view;

WENDI_INLINE void set_view(view* ray, const wendi_solids* solids, uint32_t shape,
                           const wendi_segment* way, double radius) {
    float rounding = wendi_shape_rounding(solids, shape);
    ray->way = *way;
    ray->radius = radius + rounding;
    ray->shape = shape;
    ray->has_frame = false;
    ray->steps_per_voxel = solids->shapes[shape].steps_per_voxel;
    ray->from = wendi_rounded(way->from);
    ray->step = wendi_rounded(wendi_exact_sub(way->to, way->from));
    float size = wendi_f4_sum(wendi_f4_add(wendi_f4_abs(ray->from), wendi_f4_abs(ray->step)));
    ray->reach = (float)radius * (1 + 0x1p-20F) + 4 * rounding + size * 0x1p-22F;

    // No axis may stand still. Any other step is far too large to be changed by this.
    wendi_f4 step =
        wendi_f4_add(wendi_f4_scale(ray->step, ray->steps_per_voxel), wendi_f4_splat(0x1.4p-70F));
    wendi_f4 ahead = wendi_f4_scale(wendi_f4_div(step, wendi_f4_abs(step)), ray->reach);
    uint32_t falls = wendi_f4_at_most(step, wendi_f4_splat(0));
    for (size_t axis = 0; axis < 3; axis++) {
        size_t row = 4 * sizeof(int16_t), side = 3 * row * (falls >> axis & 1);
        ray->near_faces[axis] = axis * row + side;
        ray->far_faces[axis] = (axis + 3) * row - side;
    }
    ray->per_step = wendi_quad_splat(wendi_f4_div(wendi_f4_splat(1), step));
    ray->near_from =
        wendi_quad_splat(wendi_f4_scale(wendi_f4_add(ray->from, ahead), ray->steps_per_voxel));
    ray->far_from =
        wendi_quad_splat(wendi_f4_scale(wendi_f4_sub(ray->from, ahead), ray->steps_per_voxel));
}

static void enter(view* ray, const wendi_solids* solids, const wendi_cast* cast, uint32_t child) {
    const wendi_instance* instance = &solids->instances[wendi_child_index(child)];
    wendi_segment way = {wendi_into_shape(instance, cast->way.from),
                         wendi_into_shape(instance, cast->way.to)};
    set_view(ray, solids, instance->shape, &way, cast->radius * instance->stretch);
    ray->instance = child;
}

// After Duff et al., "Building an Orthonormal Basis, Revisited".
static void set_frame(view* ray) {
    float length = sqrtf(wendi_f4_dot(ray->step, ray->step)), unit[4] = {0, 0, 1, 0};
    if (length > 1e-12F) wendi_f4_store(unit, wendi_f4_scale(ray->step, 1 / length));
    float x = unit[0], y = unit[1], sign = unit[2] < 0 ? -1.0F : 1.0F;
    float bend = -1 / (sign + unit[2]), skew = x * y * bend;
    ray->origin = wendi_quad_splat(ray->from);
    ray->across =
        wendi_quad_splat(wendi_f4_set(1 + sign * x * x * bend, sign * skew, -sign * x, 0));
    ray->up = wendi_quad_splat(wendi_f4_set(skew, sign + y * y * bend, -y, 0));
    ray->along =
        wendi_quad_splat(wendi_f4_scale(wendi_f4_load(unit), 1 / wendi_max_f32(length, 1e-12F)));
    ray->has_frame = true;
}

WENDI_INLINE wendi_f4 crossings(const wendi_bvh_node* node, size_t offset, wendi_f4 from,
                                wendi_f4 per_step) {
    const int16_t* faces = (const void*)((const uint8_t*)node + offset);
    return wendi_f4_mul(wendi_f4_sub(wendi_f4_load_shorts(faces), from), per_step);
}

// The slots whose bounds, grown by the reach, the segment enters before `limit`.
WENDI_INLINE uint32_t slots_entered(const view* ray, const wendi_bvh_node* node, wendi_f4 limit,
                                    wendi_f4* entries) {
    *entries = wendi_f4_max(
        wendi_f4_max(crossings(node, ray->near_faces[0], ray->near_from.x, ray->per_step.x),
                     crossings(node, ray->near_faces[1], ray->near_from.y, ray->per_step.y)),
        wendi_f4_max(crossings(node, ray->near_faces[2], ray->near_from.z, ray->per_step.z),
                     wendi_f4_splat(0)));
    wendi_f4 exits = wendi_f4_min(
        wendi_f4_min(crossings(node, ray->far_faces[0], ray->far_from.x, ray->per_step.x),
                     crossings(node, ray->far_faces[1], ray->far_from.y, ray->per_step.y)),
        wendi_f4_min(crossings(node, ray->far_faces[2], ray->far_from.z, ray->per_step.z), limit));
    return wendi_f4_at_most(*entries, exits);
}

// From the segment to each point. Both count from the segment's start.
WENDI_INLINE wendi_quad from_segment(const view* ray, wendi_quad step, wendi_quad points) {
    wendi_f4 along =
        wendi_f4_clamp(wendi_quad_dot(points, ray->along), wendi_f4_splat(0), wendi_f4_splat(1));
    return wendi_quad_sub(points, wendi_quad_scale(step, along));
}

// Grown bounds have corners that a thick segment lacks. This keeps the slots that the direction
// between two near points does not separate from it.
static uint32_t slots_in_reach(view* ray, const wendi_bvh_node* node) {
    if (!ray->has_frame) set_frame(ray);
    wendi_f4 scale = wendi_f4_splat(1 / ray->steps_per_voxel), zero = wendi_f4_splat(0);
    wendi_quad low =
        wendi_quad_sub(wendi_quad_scale(wendi_node_corners(node, 0), scale), ray->origin);
    wendi_quad high =
        wendi_quad_sub(wendi_quad_scale(wendi_node_corners(node, 1), scale), ray->origin);
    wendi_quad step = wendi_quad_splat(ray->step);
    wendi_quad point = wendi_quad_scale(wendi_quad_add(low, high), wendi_f4_splat(0.5F));
    point = wendi_quad_clamp(wendi_quad_sub(point, from_segment(ray, step, point)), low, high);
    wendi_quad away = from_segment(ray, step, point);
    wendi_f4 nearest = wendi_f4_add(
        wendi_f4_add(wendi_f4_min(wendi_f4_mul(away.x, low.x), wendi_f4_mul(away.x, high.x)),
                     wendi_f4_min(wendi_f4_mul(away.y, low.y), wendi_f4_mul(away.y, high.y))),
        wendi_f4_min(wendi_f4_mul(away.z, low.z), wendi_f4_mul(away.z, high.z)));
    return wendi_f4_at_most(wendi_f4_sub(nearest, wendi_f4_max(wendi_quad_dot(away, step), zero)),
                            wendi_f4_scale(wendi_f4_sqrt(wendi_quad_dot(away, away)), ray->reach));
}

// Four points, counted from the segment's start.
WENDI_INLINE wendi_quad gather(const view* ray, const float* a, const float* b, const float* c,
                               const float* d) {
    wendi_quad points = {wendi_f4_set(a[0], b[0], c[0], d[0]), wendi_f4_set(a[1], b[1], c[1], d[1]),
                         wendi_f4_set(a[2], b[2], c[2], d[2])};
    return wendi_quad_sub(points, ray->origin);
}

WENDI_INLINE wendi_quad in_frame(const view* ray, wendi_quad points) {
    return (wendi_quad){wendi_quad_dot(points, ray->across), wendi_quad_dot(points, ray->up),
                        wendi_quad_dot(points, ray->along)};
}

// The corners of a leaf's triangles, in the segment's frame. The last fills spare lanes.
WENDI_INLINE void leaf_corners(const view* ray, const wendi_solids* solids, uint32_t child,
                               wendi_quad corners[restrict 3]) {
    const wendi_solid_triangle* packed[4] = {&solids->triangles[wendi_first_triangle(child)]};
    size_t more = wendi_last_triangle(child) - wendi_first_triangle(child);
    packed[1] = packed[0] + (more > 0);
    packed[2] = packed[1] + (more > 1);
    packed[3] = packed[0] + more;
    const wendi_solid_vertex* firsts[4];
    for (uint32_t i = 0; i < 4; i++) firsts[i] = &solids->vertices[packed[i]->first];
    corners[0] =
        in_frame(ray, gather(ray, firsts[0]->at, firsts[1]->at, firsts[2]->at, firsts[3]->at));
    for (uint32_t other = 0; other < 2; other++) {
        const float* at[4];
        for (uint32_t i = 0; i < 4; i++) at[i] = firsts[i][packed[i]->others[other]].at;
        corners[1 + other] = in_frame(ray, gather(ray, at[0], at[1], at[2], at[3]));
    }
}

// Lanes whose triangle is within reach of the segment's line, and of the segment itself.
typedef struct verdict {
    uint32_t near_line, hit;
    wendi_f4 along; // how far along the segment, roughly
} verdict;

WENDI_INLINE uint32_t on_segment(wendi_f4 along) {
    return wendi_f4_at_most(wendi_f4_abs(wendi_f4_sub(along, wendi_f4_splat(0.5F))),
                            wendi_f4_splat(0.5F));
}

// Returns twice the area between the edge and the line, seen along the line.
WENDI_INLINE wendi_f4 judge_edge(wendi_quad a, wendi_quad b, wendi_f4 reach_squared,
                                 verdict* found) {
    wendi_quad edge = wendi_quad_sub(a, b);
    wendi_f4 square = wendi_f4_add(wendi_f4_mul(edge.x, edge.x), wendi_f4_mul(edge.y, edge.y));
    wendi_f4 share =
        wendi_f4_div(wendi_f4_add(wendi_f4_mul(a.x, edge.x), wendi_f4_mul(a.y, edge.y)),
                     wendi_f4_max(square, wendi_f4_splat(1e-20F)));
    wendi_quad point = wendi_quad_sub(
        a, wendi_quad_scale(edge, wendi_f4_clamp(share, wendi_f4_splat(0), wendi_f4_splat(1))));
    uint32_t near = wendi_f4_at_most(
        wendi_f4_add(wendi_f4_mul(point.x, point.x), wendi_f4_mul(point.y, point.y)),
        reach_squared);
    found->near_line |= near;
    found->hit |= near & on_segment(point.z);
    return wendi_f4_sub(wendi_f4_mul(a.x, edge.y), wendi_f4_mul(a.y, edge.x));
}

// Lanes where zero lies between the least and the most of three.
WENDI_INLINE uint32_t straddle(wendi_f4 a, wendi_f4 b, wendi_f4 c) {
    return wendi_f4_at_most(
        wendi_f4_mul(wendi_f4_min(wendi_f4_min(a, b), c), wendi_f4_max(wendi_f4_max(a, b), c)),
        wendi_f4_splat(0));
}

// How far zero is outside the range of three.
WENDI_INLINE wendi_f4 gap_to(wendi_f4 a, wendi_f4 b, wendi_f4 c) {
    return wendi_f4_max(wendi_f4_min(wendi_f4_min(a, b), c),
                        wendi_f4_sub(wendi_f4_splat(0), wendi_f4_max(wendi_f4_max(a, b), c)));
}

// Seen along the segment, the line is a point, and is near a triangle if it is in it or near an
// edge.
WENDI_INLINE verdict judge_leaf(view* ray, const wendi_solids* solids, uint32_t child) {
    if (!ray->has_frame) set_frame(ray);
    wendi_quad corners[3];
    leaf_corners(ray, solids, child, corners);
    wendi_quad a = corners[0], b = corners[1], c = corners[2];
    wendi_f4 gaps = wendi_f4_max(gap_to(a.x, b.x, c.x), gap_to(a.y, b.y, c.y));
    if (!wendi_f4_at_most(gaps, wendi_f4_splat(ray->reach))) return (verdict){0};
    wendi_f4 reach_squared = wendi_f4_splat(ray->reach * ray->reach);
    verdict found = {0, 0, wendi_f4_scale(wendi_f4_add(wendi_f4_add(a.z, b.z), c.z), 1.0F / 3)};
    wendi_f4 of_c = judge_edge(a, b, reach_squared, &found);
    wendi_f4 of_a = judge_edge(b, c, reach_squared, &found);
    wendi_f4 of_b = judge_edge(c, a, reach_squared, &found);
    uint32_t inside = ~straddle(of_a, of_b, of_c) & 15;
    if (!inside) return found;
    // A triangle that is seen edge on has areas of pure rounding.
    inside &= straddle(a.x, b.x, c.x) & straddle(a.y, b.y, c.y);
    wendi_f4 along = wendi_quad_dot((wendi_quad){of_a, of_b, of_c}, (wendi_quad){a.z, b.z, c.z});
    found.near_line |= inside;
    found.hit |=
        inside & on_segment(wendi_f4_div(along, wendi_f4_add(wendi_f4_add(of_a, of_b), of_c)));
    return found;
}

// The same for one triangle, with an edge to a lane. True only of a hit.
WENDI_INLINE bool hits_triangle(view* ray, const wendi_solids* solids, uint32_t index,
                                float* fraction) {
    if (!ray->has_frame) set_frame(ray);
    const float *p = wendi_solid_corner(solids, index, 0),
                *q = wendi_solid_corner(solids, index, 1);
    const float* r = wendi_solid_corner(solids, index, 2);
    wendi_quad a = in_frame(ray, gather(ray, p, q, r, p));
    wendi_quad b = {wendi_f4_yzx(a.x), wendi_f4_yzx(a.y), wendi_f4_yzx(a.z)};
    verdict found = {0, 0, a.z};
    wendi_f4 areas = judge_edge(a, b, wendi_f4_splat(ray->reach * ray->reach), &found);
    *fraction = wendi_f4_sum(wendi_f4_xyz(a.z)) / 3;
    if (found.hit & 7) return true;
    // A small area could be all rounding.
    uint32_t sides = wendi_f4_at_most(areas, wendi_f4_splat(0)) & 7;
    float area = wendi_f4_sum(areas);
    if ((sides != 0 && sides != 7) || fabsf(area) < 0.25F) return false;
    *fraction = wendi_f4_dot(areas, wendi_f4_yzx(b.z)) / area;
    return *fraction >= 0 && *fraction <= 1;
}

// Returns whether the contact is the earliest so far.
static bool note(wendi_cast* cast, const view* ray, uint32_t child, double fraction) {
    if (!(fraction < cast->fraction)) return false;
    cast->fraction = fraction;
    cast->suspect = (wendi_solid_place){child, ray->instance};
    return true;
}

WENDI_INLINE void note_roughly(wendi_cast* cast, const view* ray, uint32_t child, float fraction) {
    note(cast, ray, child, wendi_min_f32(wendi_max_f32(fraction, 0), 1));
}

WENDI_INLINE uint32_t lone_triangle(uint32_t index) {
    return wendi_child(WENDI_CHILD_TRIANGLES, 4 * index);
}

static void set_normal(wendi_cast* cast, const wendi_solids* solids, const view* ray,
                       wendi_exact away) {
    cast->normal =
        ray->instance
            ? wendi_normal_from_shape(&solids->instances[wendi_child_index(ray->instance)], away)
            : away;
}

static bool is_face_of_box_left(const wendi_cast* cast, const wendi_solids* solids, const view* ray,
                                const wendi_triangle* triangle) {
    if (wendi_child_kind(cast->leaving.child) != WENDI_CHILD_BOX ||
        cast->leaving.instance != ray->instance)
        return false;
    const wendi_solid_box* box = &solids->boxes[wendi_child_index(cast->leaving.child)];
    for (uint32_t i = 0; i < 3; i++)
        if (!wendi_solid_box_holds(box, triangle->corners[i],
                                   16 * wendi_shape_rounding(solids, ray->shape)))
            return false;
    return true;
}

static void meet_triangles(wendi_cast* cast, const wendi_solids* solids, view* ray,
                           uint32_t child) {
    cast->cycles += WENDI_CAST_LEAF_CYCLES;
    uint32_t first = wendi_first_triangle(child);
    verdict found = judge_leaf(ray, solids, child);
    if (found.hit && cast->mode == WENDI_CAST_ROUGH) {
        float along[4];
        wendi_f4_store(along, found.along);
        uint32_t lane = wendi_lowest_bit(found.hit);
        note_roughly(cast, ray, lone_triangle(first + lane), along[lane]);
        return;
    }
    found.near_line &= (2U << (wendi_last_triangle(child) - first)) - 1;
    for (; found.near_line; found.near_line &= found.near_line - 1) {
        cast->cycles += WENDI_CAST_EXACT_CYCLES;
        uint32_t index = first + wendi_lowest_bit(found.near_line);
        wendi_triangle triangle = wendi_solid_triangle_at(solids, index);
        if (is_face_of_box_left(cast, solids, ray, &triangle) ||
            !note(cast, ray, lone_triangle(index),
                  wendi_triangle_contact(&ray->way, ray->radius, &triangle)))
            continue;
        if (cast->mode != WENDI_CAST_FIRST) return;
        wendi_triangle_frame frame = wendi_frame_triangle(&triangle);
        wendi_exact centre = wendi_exact_lerp(ray->way.from, ray->way.to, cast->fraction);
        set_normal(cast, solids, ray, wendi_triangle_offset(&frame, centre));
    }
}

// The suspect is the parent, whose test comes before this one.
static void meet_voxels(wendi_cast* cast, const wendi_solids* solids, const view* ray,
                        uint32_t child) {
    uint32_t parent = wendi_child(WENDI_CHILD_NODE, wendi_child_index(child) / 4);
    wendi_box box = {wendi_child_voxels(solids, ray->shape, child, 0),
                     wendi_child_voxels(solids, ray->shape, child, 1)};
    if (cast->mode == WENDI_CAST_ROUGH && cast->radius <= 2 * WENDI_SKIN) {
        wendi_exact middle =
            wendi_exact_sub(wendi_exact_lerp(box.low, box.high, 0.5), ray->way.from);
        note(cast, ray, parent,
             wendi_nearest_fraction(middle, wendi_exact_sub(ray->way.to, ray->way.from)));
        return;
    }
    cast->cycles += WENDI_CAST_EXACT_CYCLES;
    if (!note(cast, ray, parent, wendi_contact(&ray->way, ray->radius, &box))) return;
    wendi_exact centre = wendi_exact_lerp(ray->way.from, ray->way.to, cast->fraction);
    set_normal(cast, solids, ray,
               wendi_exact_sub(centre, wendi_exact_clamp(centre, box.low, box.high)));
}

// Opens the nodes on top of the stack, and pushes the children that the sphere may touch before
// `limit`. Takes off the first thing that is no node. A plain cast is thin, and wants any contact.
WENDI_INLINE wendi_bvh_entry next_leaf(wendi_cast* cast, const wendi_solids* solids, view* ray,
                                       wendi_f4 limit, wendi_bvh_entry** stack, bool is_plain) {
    wendi_bvh_entry* top = *stack - 1;
    uint32_t child = top->child, opened = 0;
    for (; wendi_child_kind(child) == WENDI_CHILD_NODE; opened++) {
        const wendi_bvh_node* node = &solids->nodes[wendi_child_index(child)];
        wendi_f4 entries;
        uint32_t slots = slots_entered(ray, node, limit, &entries);
        if (!is_plain && ray->reach > THICK && slots) {
            opened++;
            slots &= slots_in_reach(ray, node);
        }
        if (!is_plain && cast->mode == WENDI_CAST_FIRST) {
            top = wendi_push_by_key(top, node, slots, entries);
        } else {
            for (; slots; slots &= slots - 1)
                top++->child = node->children[wendi_lowest_bit(slots)];
        }
        child = (--top)->child;
    }
    cast->cycles += opened * WENDI_CAST_NODE_CYCLES;
    *stack = top;
    return *top;
}

WENDI_INLINE void meet_leaf(wendi_cast* cast, const wendi_solids* solids, view* ray,
                            uint32_t child) {
    uint32_t kind = wendi_child_kind(child);
    if (kind == WENDI_CHILD_TRIANGLES) meet_triangles(cast, solids, ray, child);
    if (cast->leaving.child) return;
    if (kind == WENDI_CHILD_VOXELS) meet_voxels(cast, solids, ray, child);
    if (kind == WENDI_CHILD_BOX &&
        wendi_solid_box_holds(&solids->boxes[wendi_child_index(child)], ray->way.from, 0))
        note(cast, ray, child, 0);
}

bool wendi_cast_solids(const wendi_solids* solids, wendi_cast* cast) {
    view level, placed, *ray = &level;
    set_view(&level, solids, 0, &cast->way, cast->radius);
    level.instance = 0;
    wendi_bvh_entry stack[WENDI_BVH_STACK + 3], *top = stack;
    *top++ = (wendi_bvh_entry){WENDI_CHILD_NONE, 0}; // so that next_leaf stops
    *top++ = (wendi_bvh_entry){wendi_child(WENDI_CHILD_NODE, 0), 0};
    if (cast->suspect.instance) {
        enter(ray = &placed, solids, cast, cast->suspect.instance);
        *top++ = (wendi_bvh_entry){WENDI_CHILD_LEAVE, 0};
    }
    cast->fraction = INFINITY;
    cast->cycles = WENDI_CAST_CYCLES;
    float fraction;
    if (wendi_child_kind(cast->suspect.child) == WENDI_CHILD_NODE) {
        *top++ = (wendi_bvh_entry){cast->suspect.child, 0};
    } else if (wendi_child_kind(cast->suspect.child) == WENDI_CHILD_TRIANGLES &&
               hits_triangle(ray, solids, wendi_first_triangle(cast->suspect.child), &fraction)) {
        note_roughly(cast, ray, cast->suspect.child, fraction);
        return true;
    }
    wendi_f4 limit = wendi_f4_splat(1);
    for (;;) {
        wendi_bvh_entry at = cast->mode != WENDI_CAST_FIRST && ray->reach <= THICK
                                 ? next_leaf(cast, solids, ray, limit, &top, true)
                                 : next_leaf(cast, solids, ray, limit, &top, false);
        uint32_t kind = wendi_child_kind(at.child);
        if (top == stack) break;
        if (kind == WENDI_CHILD_LEAVE) {
            ray = &level;
        } else if (kind == WENDI_CHILD_INSTANCE && ray == &level) {
            cast->cycles += WENDI_CAST_CYCLES;
            enter(ray = &placed, solids, cast, at.child);
            *top++ = (wendi_bvh_entry){WENDI_CHILD_LEAVE, 0};
            *top++ = (wendi_bvh_entry){wendi_child(WENDI_CHILD_NODE, placed.shape), 0};
        } else if (cast->mode != WENDI_CAST_FIRST || at.key <= cast->fraction) {
            meet_leaf(cast, solids, ray, at.child);
            if (cast->fraction > 1) continue;
            if (cast->mode != WENDI_CAST_FIRST || cast->fraction == 0) break;
            limit = wendi_f4_splat((float)cast->fraction);
        }
    }
    return cast->fraction <= 1;
}
