// Makes a line into sides of the area mesh, by splitting each side that it crosses.
#include "runtime/walk/areas/area_edit.h"
#include "runtime/walk/areas/prices.h"
#include "runtime/walk/locate/locate.h"

enum {
    MOST_SLIDE = 16, // in lattice units
    MOST_SIDESTEPS = 8
};

typedef struct cutter {
    wendi_area_editor* self;
    const wendi_navmesh* mesh;
    wendi_xy from, to, heading;
    double length;
    uint32_t vertex; // that the cut is at
    double reached;  // the farthest along that it has been
} cutter;

static bool is_near(wendi_xy a, wendi_xy b) {
    return wendi_xy_square(a, b) <= WENDI_AREA_SNAP * WENDI_AREA_SNAP;
}

static wendi_xy place_of(const wendi_navmesh* mesh, uint32_t vertex) {
    return wendi_xy_at(mesh->vertices[vertex].spot);
}

static void note_cut(wendi_area_editor* self, uint32_t from, uint32_t to) {
    wendi_cut_vertex* cut = &self->cuts[from];
    if (from == to || wendi_is_cut_to(self, from, to)) return;
    if (cut->change != self->change)
        *cut = (wendi_cut_vertex){self->change, {to, WENDI_NONE}};
    else
        cut->next[1] = cut->next[1] == WENDI_NONE ? to : from;
}

static uint32_t split_side(wendi_area_editor* self, wendi_side side, wendi_xy point) {
    const uint32_t ends[2] = {wendi_side_vertex(&self->editor.mesh, side),
                              wendi_side_vertex(&self->editor.mesh, wendi_next_side(side))};
    uint32_t middle = wendi_split_side(&self->editor, side, wendi_nearest_spot(point));
    for (uint32_t i = 0; i < 2 && middle != WENDI_NONE; i++) {
        if (!wendi_is_cut_to(self, ends[i], ends[!i])) continue;
        uint32_t* next = self->cuts[ends[i]].next;
        for (uint32_t k = 0; k < 2; k++) next[k] = next[k] == ends[!i] ? middle : next[k];
        note_cut(self, middle, ends[!i]);
    }
    return middle;
}

static wendi_xy inward_of(const wendi_navmesh* mesh, wendi_side side) {
    return wendi_xy_unit(
        wendi_xy_left(wendi_xy_sub(wendi_side_end(mesh, side), wendi_side_start(mesh, side))));
}

// A sliver beyond the side may have no room for the rounded point, but has for one a little inside.
static uint32_t split_shifted(wendi_area_editor* self, wendi_side side, wendi_xy point) {
    static const double shifts[] = {0, 0.8, -0.8, 2, -2};
    wendi_xy inward = inward_of(&self->editor.mesh, side);
    uint32_t middle = WENDI_NONE;
    for (size_t i = 0; i < sizeof shifts / sizeof *shifts && middle == WENDI_NONE; i++)
        middle = split_side(self, side, wendi_xy_step(point, inward, shifts[i]));
    return middle;
}

// A sliver has no room at all by a short side, until its long side is bent out there. Returns what
// `side` is then called.
static wendi_side widen_sliver(wendi_area_editor* self, wendi_side side, wendi_xy point) {
    const wendi_navmesh* mesh = &self->editor.mesh;
    wendi_xy a = wendi_side_start(mesh, side), b = wendi_side_end(mesh, side),
             top = wendi_side_start(mesh, wendi_previous_side(side));
    wendi_side outer = wendi_xy_square(a, top) > wendi_xy_square(b, top) ? wendi_previous_side(side)
                                                                         : wendi_next_side(side);
    wendi_xy from = wendi_side_start(mesh, outer), to = wendi_side_end(mesh, outer);
    wendi_xy foot = wendi_xy_nearest(from, to, point);
    if (wendi_xy_square(from, to) <= wendi_xy_square(a, b) || !is_near(foot, point)) return side;
    if (split_side(self, outer, wendi_xy_step(foot, inward_of(mesh, outer), -2)) == WENDI_NONE)
        return side;
    // The half with the side before the split one keeps its place, and the other is next to it.
    return outer == wendi_next_side(side)
               ? (side & ~3U) + 2
               : wendi_previous_side(wendi_across(mesh, (side & ~3U) + 1));
}

static uint32_t split_near(wendi_area_editor* self, wendi_side side, wendi_xy point) {
    const wendi_navmesh* mesh = &self->editor.mesh;
    uint32_t middle = split_shifted(self, side, point);
    if (middle != WENDI_NONE) return middle;
    side = widen_sliver(self, side, point);
    if (wendi_across(mesh, side) != WENDI_NONE)
        side = widen_sliver(self, wendi_across(mesh, side), point);
    // In a narrow wedge, a point of the lattice may lie a little farther along.
    wendi_xy a = wendi_side_start(mesh, side), b = wendi_side_end(mesh, side);
    wendi_xy heading = wendi_xy_unit(wendi_xy_sub(b, a));
    for (int32_t i = 0; i <= 2 * MOST_SLIDE && middle == WENDI_NONE; i++) {
        int32_t slide = i % 2 ? -(i + 1) / 2 : i / 2;
        middle =
            split_shifted(self, side, wendi_xy_nearest(a, b, wendi_xy_step(point, heading, slide)));
    }
    // Slivers on both hands: take the nearer end.
    if (middle != WENDI_NONE) return middle;
    return wendi_side_vertex(
        mesh, wendi_xy_square(a, point) < wendi_xy_square(b, point) ? side : wendi_next_side(side));
}

// The point is in the patch, or just outside it.
static uint32_t vertex_at(wendi_area_editor* self, uint32_t patch, wendi_xy point) {
    const wendi_navmesh* mesh = &self->editor.mesh;
    wendi_side nearest = 4 * patch;
    wendi_xy foot = wendi_side_start(mesh, nearest);
    bool is_inside = true;
    for (wendi_side side = 4 * patch; (side & 3) < 3; side++) {
        wendi_xy a = wendi_side_start(mesh, side), b = wendi_side_end(mesh, side);
        wendi_xy on_side = wendi_xy_nearest(a, b, point);
        is_inside &= wendi_xy_turn(a, b, wendi_xy_at(wendi_nearest_spot(point))) > 0;
        if (wendi_xy_square(on_side, point) >= wendi_xy_square(foot, point)) continue;
        foot = on_side;
        nearest = side;
    }
    if (is_inside && !is_near(foot, point))
        return wendi_split_triangle(&self->editor, patch, wendi_nearest_spot(point));
    for (wendi_side side = 4 * patch; (side & 3) < 3; side++)
        if (is_near(wendi_side_start(mesh, side), foot)) return wendi_side_vertex(mesh, side);
    return split_near(self, nearest, foot);
}

static double along(const cutter* cut, wendi_xy point) {
    return wendi_xy_dot(cut->heading, wendi_xy_sub(point, cut->from));
}

static double beside(const cutter* cut, wendi_xy point) {
    return wendi_xy_cross(cut->heading, wendi_xy_sub(point, cut->from));
}

// The next vertex, if the cut runs along a side; else WENDI_NONE. `far` is the side's other end.
static uint32_t follow_side(const cutter* cut, wendi_side side, uint32_t far) {
    wendi_xy here = place_of(cut->mesh, cut->vertex), there = place_of(cut->mesh, far);
    if (along(cut, there) <= cut->reached) return WENDI_NONE;
    if (along(cut, there) <= cut->length + WENDI_AREA_SNAP)
        return fabs(beside(cut, there)) <= WENDI_AREA_SNAP ? far : WENDI_NONE;
    wendi_xy foot = wendi_xy_nearest(here, there, cut->to);
    if (!is_near(foot, cut->to)) return WENDI_NONE;
    return is_near(foot, here) ? cut->vertex : split_near(cut->self, side, foot);
}

// The next vertex, for a cut that goes into the patch of a side that starts where it is.
static uint32_t cross_patch(const cutter* cut, wendi_side side) {
    wendi_side far = wendi_next_side(side);
    wendi_xy right = wendi_side_start(cut->mesh, far), left = wendi_side_end(cut->mesh, far);
    if (wendi_xy_turn(right, left, cut->to) >= 0) return vertex_at(cut->self, side >> 2, cut->to);
    double low = beside(cut, right), high = beside(cut, left);
    wendi_xy crossing = wendi_xy_lerp(right, left, low < 0 && high > 0 ? low / (low - high) : 0.5);
    return split_near(cut->self, far, crossing);
}

static uint32_t next_vertex(const cutter* cut) {
    const wendi_navmesh* mesh = cut->mesh;
    wendi_xy here = place_of(mesh, cut->vertex);
    wendi_side first = wendi_first_side_from(&cut->self->editor, cut->vertex), side = first;
    wendi_side entered = WENDI_NONE;
    do {
        wendi_side back = wendi_previous_side(side);
        uint32_t next = follow_side(cut, side, wendi_side_vertex(mesh, wendi_next_side(side)));
        if (next == WENDI_NONE && wendi_across(mesh, back) == WENDI_NONE)
            next = follow_side(cut, back, wendi_side_vertex(mesh, back));
        if (next != WENDI_NONE) return next;
        if (wendi_xy_turn(here, wendi_side_end(mesh, side), cut->to) >= 0 &&
            wendi_xy_turn(here, wendi_side_start(mesh, back), cut->to) < 0)
            entered = side;
        side = wendi_turn_left(mesh, side);
    } while (side != WENDI_NONE && side != first);
    return entered == WENDI_NONE ? WENDI_NONE : cross_patch(cut, entered);
}

void wendi_cut_areas(wendi_area_editor* self, const wendi_ground* ground, uint32_t floor_triangle,
                     wendi_xy from, wendi_xy to) {
    const wendi_navmesh* mesh = &self->editor.mesh;
    self->areas.mesh = *mesh;
    uint32_t patch =
        wendi_patch_at(&self->areas, wendi_baked_triangle_at(ground, floor_triangle, from), from);
    // A point on a wall may be just off the mesh, so that even its home is missed.
    patch = wendi_nearest_patch(mesh, patch, WENDI_NONE, from);
    // The next cut probably starts nearby.
    self->entries[mesh->triangles[patch].home] = patch;
    cutter cut = {self,
                  mesh,
                  from,
                  to,
                  wendi_xy_unit(wendi_xy_sub(to, from)),
                  wendi_xy_distance(from, to),
                  vertex_at(self, patch, from),
                  -INFINITY};
    wendi_restore_patches(self);
    for (uint32_t sidesteps = 0; cut.vertex != WENDI_NONE && !self->editor.overflowed;) {
        // Getting round slivers may take a step or two back.
        double here = along(&cut, place_of(mesh, cut.vertex));
        sidesteps = here > cut.reached ? 0 : sidesteps + 1;
        cut.reached = wendi_max_f64(cut.reached, here);
        if (here >= cut.length - WENDI_AREA_SNAP || sidesteps == MOST_SIDESTEPS) break;
        uint32_t next = next_vertex(&cut);
        if (next == WENDI_NONE || next == cut.vertex) break;
        note_cut(self, cut.vertex, next);
        wendi_restore_patches(self);
        cut.vertex = next;
    }
    self->areas.mesh = *mesh;
}
