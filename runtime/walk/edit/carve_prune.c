// Deletes a vertex by clipping ears off the hole that it leaves, in the order that gives Delaunay
// triangles (Devillers, On Deletion in Delaunay Triangulations).
#include "runtime/walk/edit/anchors.h"
#include "runtime/walk/edit/carve.h"

// In lattice units. A vertex and its two neighbours on a line are each rounded from it.
#define STRAIGHT_ENOUGH 2.0

// A run of the rim. A vertex on a border leaves a hole either side, each closed by the new border.
typedef struct hole {
    wendi_rim_corner* rim;
    wendi_ear* ears; // one for each of those corners
    uint32_t corner_count, triangle_count;
    uint32_t first_ear;
} hole;

wendi_side wendi_fan_start(wendi_mesh_store* store, uint32_t vertex) {
    const wendi_added_vertex* added = wendi_added(store, vertex);
    wendi_joint least =
        added && added->wall_ends[0] == added->wall_ends[1] ? WENDI_BORDER : WENDI_NONE;
    wendi_side start = store->vertex_sides[vertex], side = start;
    do {
        wendi_joint joint = wendi_joint_of(store, side);
        if (joint >= least) break;
        side = wendi_next_side(joint & ~WENDI_BORDER);
    } while (side != start);
    return store->vertex_sides[vertex] = side; // to spare the next call the walk
}

WENDI_INLINE wendi_rim_corner rim_corner(const wendi_mesh_store* store, wendi_side side,
                                         wendi_spot centre) {
    uint32_t vertex = store->triangles[side >> 2].corners[side & 3];
    wendi_spot at = store->vertices[vertex].spot;
    return (wendi_rim_corner){.offset = {at.x - centre.x, at.y - centre.y},
                              .vertex = vertex,
                              .joint = WENDI_NONE,
                              .triangle = side >> 2};
}

// Returns how many holes there are, or 0 if borders branch or end at the vertex.
static uint32_t trace_holes(wendi_carver* carver, wendi_side first, wendi_spot centre,
                            hole holes[2]) {
    wendi_mesh_store* store = &carver->store;
    wendi_joint outer = wendi_joint_of(store, first);
    uint32_t most = outer >= WENDI_BORDER && outer != WENDI_NONE ? 2 : 1;
    wendi_rim_corner* next = carver->rim;
    hole* current = holes;
    *current = (hole){.rim = next, .ears = carver->ears + (next - carver->rim)};
    for (wendi_side side = first;;) {
        if (next >= carver->rim + carver->chosen.capacity) {
            store->is_full = true;
            return 0;
        }
        *next = rim_corner(store, wendi_next_side(side), centre);
        next++->joint = wendi_joint_of(store, wendi_next_side(side));
        current->corner_count = ++current->triangle_count;
        wendi_joint joint = wendi_joint_of(store, wendi_previous_side(side));
        if (joint >= WENDI_BORDER) {
            *next++ = rim_corner(store, wendi_previous_side(side), centre);
            current->corner_count++;
        }
        side = joint & ~WENDI_BORDER;
        if (joint == WENDI_NONE || side == first) return current + 1 == holes + most ? most : 0;
        if (joint < WENDI_BORDER) continue;
        if (++current == holes + most) return 0;
        *current = (hole){.rim = next, .ears = carver->ears + (next - carver->rim)};
    }
}

static bool is_outline_corner(const wendi_carver* carver, uint32_t cover, wendi_spot spot) {
    if (cover == WENDI_NONE) return false;
    const wendi_outline* outline = &carver->cuts[cover].outline;
    for (uint32_t i = 0; i < outline->count; i++)
        if (wendi_same_spot(outline->points[i], spot)) return true;
    return false;
}

// Whether a side is a border, and starts at a corner of an outline that lies along it.
static bool starts_at_corner(const wendi_carver* carver, wendi_side side, wendi_spot start) {
    const wendi_mesh_store* store = &carver->store;
    wendi_joint joint = wendi_joint_of(store, side);
    return joint >= WENDI_BORDER && joint != WENDI_NONE &&
           (is_outline_corner(carver, store->states[side >> 2].cover, start) ||
            is_outline_corner(carver, wendi_cover_across(store, side), start));
}

static bool border_bends(const hole holes[2]) {
    wendi_xy a = holes[0].rim->offset, b = holes[1].rim->offset;
    double turn = wendi_xy_cross(a, b);
    return wendi_xy_dot(a, b) >= 0 ||
           turn * turn > STRAIGHT_ENOUGH * STRAIGHT_ENOUGH * wendi_xy_square(a, b);
}

// How deep the vertex is in the ear's circumcircle. An ear must be convex and not hold the vertex.
// The last three corners need only be convex.
WENDI_INLINE double rank_ear(void* corners, const wendi_ear_clipper* clipper, uint32_t tip) {
    const wendi_rim_corner* rim = corners;
    wendi_xy a = rim[clipper->ears[tip].previous].offset, b = rim[tip].offset,
             c = rim[clipper->ears[tip].next].offset;
    double ab = wendi_xy_cross(a, b), bc = wendi_xy_cross(b, c), ca = wendi_xy_cross(c, a);
    if (ab + bc + ca <= 0) return INFINITY;
    if (clipper->left == 3) return 0;
    if (ca > 0) return INFINITY;
    return (wendi_xy_dot(a, a) * bc + wendi_xy_dot(b, b) * ca + wendi_xy_dot(c, c) * ab) /
           (ab + bc + ca);
}

// Changes nothing in the navmesh. False if the new border would pass beyond a corner.
static bool order_ears(hole* gap) {
    wendi_ear_clipper clipper = wendi_begin_clipping(gap->ears, gap->corner_count);
    uint32_t* last = &gap->first_ear;
    for (; clipper.left >= 3; last = &gap->rim[*last].next_ear) {
        *last = wendi_clip_ear(&clipper, rank_ear, NULL, gap->rim);
        if (*last == WENDI_NONE) return false;
    }
    *last = WENDI_NONE;
    return gap->corner_count >= 3;
}

static uint32_t gather_anchors(wendi_mesh_store* store, const hole* gap) {
    uint32_t first = WENDI_NONE;
    for (uint32_t i = 0; i < gap->triangle_count; i++) {
        wendi_save_triangle(store, gap->rim[i].triangle);
        for (uint32_t at = wendi_drop_anchors(store, gap->rim[i].triangle), next; at != WENDI_NONE;
             at = next) {
            next = store->anchors[at].next;
            store->anchors[at].next = first;
            first = at;
        }
    }
    return first;
}

// Gives an ear the anchors that it hides from the deleted vertex; the last ear takes them all.
static void deal_anchors(wendi_mesh_store* store, uint32_t* place, const hole* gap, uint32_t ear,
                         uint32_t triangle, wendi_spot centre) {
    const wendi_rim_corner* rim = gap->rim;
    wendi_xy a = rim[gap->ears[ear].previous].offset, c = rim[gap->ears[ear].next].offset,
             origin = wendi_xy_scale(wendi_xy_at(centre), 3);
    double chord = 3 * wendi_xy_cross(a, c);
    while (*place != WENDI_NONE) {
        uint32_t anchor = *place;
        wendi_xy at = wendi_xy_sub(wendi_xy_at(store->anchors[anchor].tripled), origin);
        double after = wendi_xy_cross(a, at), before = wendi_xy_cross(at, c);
        if (wendi_min_f64(wendi_min_f64(after, before), after + before - chord) < 0 &&
            rim[ear].next_ear != WENDI_NONE) {
            place = &store->anchors[anchor].next;
            continue;
        }
        *place = store->anchors[anchor].next;
        wendi_hold_anchor(store, triangle, anchor);
    }
}

// Returns the side from the hole's last corner to its first.
static wendi_side fill(wendi_carver* carver, const hole* gap, wendi_spot centre) {
    wendi_mesh_store* store = &carver->store;
    wendi_rim_corner* rim = gap->rim;
    uint32_t anchors = gather_anchors(store, gap), used = 0;
    wendi_side closing = WENDI_NONE;
    for (uint32_t ear = gap->first_ear; ear != WENDI_NONE; ear = rim[ear].next_ear) {
        const uint32_t at[3] = {gap->ears[ear].previous, ear, gap->ears[ear].next};
        uint32_t triangle = rim[used++].triangle, sides = rim[ear].next_ear == WENDI_NONE ? 3 : 2;
        wendi_edit_triangle(&carver->editor, triangle,
                            (uint32_t[]){rim[at[0]].vertex, rim[ear].vertex, rim[at[2]].vertex},
                            (wendi_joint[]){rim[at[0]].joint, rim[ear].joint,
                                            sides == 3 ? rim[at[2]].joint : WENDI_NONE});
        for (uint32_t k = 0; k < sides && closing == WENDI_NONE; k++)
            if (at[k] + 1 == gap->corner_count) closing = 4 * triangle + k;
        rim[at[0]].joint = 4 * triangle + 2;
        deal_anchors(store, &anchors, gap, ear, triangle, centre);
    }
    for (; used < gap->triangle_count; used++) wendi_release_triangle(store, rim[used].triangle);
    return closing;
}

// A vertex that was rounded beyond a baked wall can have one triangle, whose far side is the wall.
static bool is_lone_ear(const hole* holes, uint32_t count) {
    return count == 1 && holes->triangle_count == 1 && holes->rim->joint != WENDI_NONE;
}

static void drop_ear(wendi_carver* carver, const hole* gap) {
    wendi_mesh_store* store = &carver->store;
    wendi_side wall = gap->rim->joint & ~WENDI_BORDER;
    uint32_t corners[3];
    wendi_joint joints[3];
    for (uint32_t k = 0; k < 3; k++) {
        corners[k] = store->triangles[wall >> 2].corners[k];
        joints[k] = k == (wall & 3) ? WENDI_NONE : wendi_joint_of(store, (wall & ~3U) + k);
    }
    uint32_t anchor = gather_anchors(store, gap);
    wendi_edit_triangle(&carver->editor, wall >> 2, corners, joints);
    for (uint32_t next; anchor != WENDI_NONE; anchor = next) {
        next = store->anchors[anchor].next;
        wendi_hold_anchor(store, wall >> 2, anchor);
    }
    wendi_release_triangle(store, gap->rim->triangle);
}

static void part_from_cause(wendi_mesh_store* store, uint32_t vertex) {
    wendi_added_vertex* mark = wendi_save_vertex(store, vertex);
    if (mark->cause == WENDI_NONE) return;
    uint32_t* place = &wendi_save_vertex(store, mark->cause)->first_mark;
    while (*place != vertex) place = &wendi_save_vertex(store, *place)->next_mark;
    *place = mark->next_mark;
    mark->cause = WENDI_NONE;
}

static void delete_vertex(wendi_carver* carver, uint32_t vertex, hole* holes, uint32_t count) {
    wendi_mesh_store* store = &carver->store;
    wendi_side closing = WENDI_NONE;
    if (is_lone_ear(holes, count))
        drop_ear(carver, holes);
    else
        closing = fill(carver, &holes[0], store->vertices[vertex].spot);
    if (count == 2) {
        holes[1].rim[holes[1].corner_count - 1].joint = closing | WENDI_BORDER;
        fill(carver, &holes[1], store->vertices[vertex].spot);
    }
    wendi_added_vertex* record = wendi_save_vertex(store, vertex);
    record->is_gone = true;
    part_from_cause(store, vertex);
    while (record->first_mark != WENDI_NONE) {
        wendi_doubt_vertex(carver, record->first_mark);
        part_from_cause(store, record->first_mark);
    }
    const wendi_rim_corner* end = holes[count - 1].rim + holes[count - 1].corner_count;
    for (const wendi_rim_corner* corner = carver->rim; corner < end; corner++) {
        const wendi_added_vertex* other = wendi_added(store, corner->vertex);
        if (other && other->is_stuck) wendi_doubt_vertex(carver, corner->vertex);
    }
}

static bool prune_vertex(wendi_carver* carver, uint32_t vertex) {
    wendi_added_vertex* record = wendi_save_vertex(&carver->store, vertex);
    hole holes[2];
    wendi_side first = wendi_fan_start(&carver->store, vertex);
    wendi_spot spot = carver->store.vertices[vertex].spot;
    uint32_t count =
        starts_at_corner(carver, first, spot) ? 0 : trace_holes(carver, first, spot, holes);
    record->is_doubted = record->is_flat = record->is_stuck = false;
    if (count == 0 || (count == 2 && border_bends(holes))) return false;
    record->is_flat = true;
    record->is_stuck = !is_lone_ear(holes, count) &&
                       (!order_ears(&holes[0]) || (count == 2 && !order_ears(&holes[1])));
    uint32_t triangles = holes[0].triangle_count + (count == 2 ? holes[1].triangle_count : 0);
    if (record->is_stuck || !wendi_store_can_save(&carver->store, triangles)) return false;
    delete_vertex(carver, vertex, holes, count);
    return true;
}

// Leaves those that are stuck still doubted.
bool wendi_prune(wendi_carver* carver) {
    wendi_index_list *doubted = &carver->doubted, *stuck = &carver->flood;
    bool has_deleted = false;
    stuck->count = 0;
    while (doubted->count > 0 && !carver->store.is_full) {
        uint32_t vertex = doubted->items[--doubted->count];
        has_deleted |= prune_vertex(carver, vertex);
        if (wendi_added(&carver->store, vertex)->is_stuck) wendi_list_add(carver, stuck, vertex);
    }
    for (uint32_t i = 0; i < stuck->count; i++)
        if (wendi_added(&carver->store, stuck->items[i])->is_stuck)
            wendi_doubt_vertex(carver, stuck->items[i]);
    return has_deleted;
}
