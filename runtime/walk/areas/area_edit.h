// Changes an area mesh in place, in fixed memory, for the baker and for overlays.
//
// A change cuts new borders in, gives patches new markings, and tidies. Nothing records who made a
// vertex: tidying deletes any that no border turns or forks at.
#ifndef WENDI_WALK_AREAS_AREA_EDIT_H
#define WENDI_WALK_AREAS_AREA_EDIT_H

#include "runtime/format/ground/ground.h"
#include "runtime/walk/edit/edit.h"

// In lattice units. A cut goes through any vertex this near it, which closes the seam between two
// regions, or a region and a wall, that were meant to touch.
#define WENDI_AREA_SNAP (WENDI_NAVMESH_ERROR + 2.0)

// The cuts that leave a vertex. They are no borders yet, and must not be flipped.
typedef struct wendi_cut_vertex {
    uint32_t change;  // that the rest holds for
    uint32_t next[2]; // WENDI_NONE for none; the vertex itself for all its sides
} wendi_cut_vertex;

typedef struct wendi_area_editor {
    wendi_area_mesh areas; // what queries read
    wendi_editor editor;
    uint32_t* entries;
    wendi_marking* markings;
    uint32_t* successors; // by marking plus one: what a change last made of it
    uint32_t marking_capacity, home_count;
    uint32_t fixed_vertices; // the first ones, which stay
    uint32_t old_vertices;   // the count before the change in hand
    uint32_t change, visit;  // count up
    wendi_cut_vertex* cuts;
    uint32_t *patch_visits, *home_visits;
    uint32_t* listed; // patches that the change in hand is about
    uint32_t listed_count;
    uint32_t* doubted; // vertices
} wendi_area_editor;

// A generous guess at the patches that so many regions add.
uint32_t wendi_patches_for_regions(const wendi_ground* ground, uint32_t region_count);

// With room for so many more patches and markings than the ground has.
void wendi_area_editor_lay_out(wendi_area_editor* self, wendi_arena* arena,
                               const wendi_ground* ground, uint32_t patches, uint32_t markings);
void wendi_area_editor_lay_out_scratch(wendi_area_editor* self, wendi_arena* arena);
void wendi_area_editor_init(wendi_area_editor* self, const wendi_ground* ground);

void wendi_begin_area_change(wendi_area_editor* self);

// Cuts along a line that starts on a floor triangle, as far as `to` or a wall. If there is no room,
// `editor.overflowed` is set.
void wendi_cut_areas(wendi_area_editor* self, const wendi_ground* ground, uint32_t floor_triangle,
                     wendi_xy from, wendi_xy to);

// Tidies the listed patches and the new vertices.
void wendi_end_area_change(wendi_area_editor* self);

// For area_cut.c and area_tidy.c.
bool wendi_is_area_border(const wendi_area_editor* self, wendi_side side);
void wendi_restore_patches(wendi_area_editor* self);

WENDI_INLINE bool wendi_is_cut_to(const wendi_area_editor* self, uint32_t from, uint32_t to) {
    const wendi_cut_vertex* cut = &self->cuts[from];
    return cut->change == self->change &&
           (cut->next[0] == to || cut->next[1] == to || cut->next[1] == from);
}

#endif
