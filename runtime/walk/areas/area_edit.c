#include "runtime/walk/areas/area_edit.h"

#include <string.h>

enum { MOST_SUSPECTS = 4096 };

static const wendi_navmesh* baked_mesh(const wendi_ground* ground) {
    return ground->areas.entries ? &ground->areas.mesh : &ground->mesh;
}

// A line across the level meets about the root of its triangles.
uint32_t wendi_patches_for_regions(const wendi_ground* ground, uint32_t region_count) {
    double count = region_count, triangles = baked_mesh(ground)->triangle_count;
    double crossings = wendi_min_f64(8 * count * sqrt(triangles), 2 * triangles);
    double overlaps = wendi_min_f64(4 * count * count, 4096);
    return (uint32_t)wendi_min_f64(48 * count + crossings + overlaps + 256, 1 << 25);
}

void wendi_area_editor_lay_out(wendi_area_editor* self, wendi_arena* arena,
                               const wendi_ground* ground, uint32_t patches, uint32_t markings) {
    const wendi_navmesh* baked = baked_mesh(ground);
    uint32_t vertices = baked->vertex_count + patches * 3 / 4, homes = ground->mesh.triangle_count;
    patches += baked->triangle_count;
    markings += ground->areas.marking_count;
    *self = (wendi_area_editor){.marking_capacity = markings,
                                .fixed_vertices = baked->vertex_count,
                                .editor = {.suspect_capacity = MOST_SUSPECTS,
                                           .vertex_capacity = vertices,
                                           .triangle_capacity = patches}};
    wendi_editor* editor = &self->editor;
    editor->vertices = wendi_arena_take(arena, vertices, sizeof *editor->vertices);
    editor->triangles = wendi_arena_take(arena, patches, sizeof *editor->triangles);
    editor->vertex_sides = wendi_arena_take(arena, vertices, sizeof *editor->vertex_sides);
    self->entries = wendi_arena_take(arena, homes, sizeof *self->entries);
    self->markings = wendi_arena_take(arena, markings, sizeof *self->markings);
    self->successors = wendi_arena_take(arena, markings + 1, sizeof *self->successors);
    self->cuts = wendi_arena_take(arena, vertices, sizeof *self->cuts);
    self->patch_visits = wendi_arena_take(arena, patches, sizeof *self->patch_visits);
    self->home_visits = wendi_arena_take(arena, homes, sizeof *self->home_visits);
}

void wendi_area_editor_lay_out_scratch(wendi_area_editor* self, wendi_arena* arena) {
    wendi_editor* editor = &self->editor;
    editor->suspects = wendi_arena_take(arena, MOST_SUSPECTS, sizeof *editor->suspects);
    self->listed = wendi_arena_take(arena, editor->triangle_capacity, sizeof *self->listed);
    self->doubted = wendi_arena_take(arena, editor->vertex_capacity, sizeof *self->doubted);
}

static void restart_counts(wendi_area_editor* self) {
    memset(self->cuts, 0, self->editor.vertex_capacity * sizeof *self->cuts);
    memset(self->patch_visits, 0, self->editor.triangle_capacity * sizeof *self->patch_visits);
    memset(self->home_visits, 0, self->home_count * sizeof *self->home_visits);
    self->change = self->visit = 0;
}

void wendi_area_editor_init(wendi_area_editor* self, const wendi_ground* ground) {
    const wendi_area_mesh* areas = &ground->areas;
    const wendi_navmesh* baked = baked_mesh(ground);
    wendi_editor* editor = &self->editor;
    editor->mesh = (wendi_navmesh){.vertices = editor->vertices,
                                   .triangles = editor->triangles,
                                   .vertex_count = baked->vertex_count,
                                   .triangle_count = baked->triangle_count};
    memcpy(editor->vertices, baked->vertices, baked->vertex_count * sizeof *baked->vertices);
    for (uint32_t i = 0; i < baked->triangle_count; i++) {
        wendi_navmesh_triangle* patch = &editor->triangles[i];
        *patch = baked->triangles[i];
        if (!areas->entries) {
            patch->home = i;
            patch->marking = WENDI_NONE;
        }
        for (uint32_t k = 0; k < 3; k++) editor->vertex_sides[patch->corners[k]] = 4 * i + k;
    }
    for (uint32_t i = 0; i < ground->mesh.triangle_count; i++)
        self->entries[i] = areas->entries ? areas->entries[i] : i;
    for (uint32_t i = 0; i < areas->marking_count; i++) self->markings[i] = areas->markings[i];
    memset(self->successors, 0xFF, (self->marking_capacity + 1) * sizeof *self->successors);
    self->areas = (wendi_area_mesh){editor->mesh, self->entries, self->markings,
                                    areas->marking_count, areas->summary};
    self->home_count = ground->mesh.triangle_count;
    restart_counts(self);
}

void wendi_begin_area_change(wendi_area_editor* self) {
    if (self->change > UINT32_MAX / 4) restart_counts(self);
    self->change++;
    self->listed_count = 0;
    self->old_vertices = self->editor.mesh.vertex_count;
    self->editor.overflowed = false;
}

// Two markings become alike when a region that lay under only one of them is removed.
static bool are_alike(const wendi_marking* markings, uint32_t a, uint32_t b) {
    for (; a != b; a = markings[a].under, b = markings[b].under)
        if (a == WENDI_NONE || b == WENDI_NONE || markings[a].owner != markings[b].owner ||
            markings[a].owner == WENDI_NONE)
            return false;
    return true;
}

bool wendi_is_area_border(const wendi_area_editor* self, wendi_side side) {
    const wendi_navmesh* mesh = &self->editor.mesh;
    wendi_side other = wendi_across(mesh, side);
    if (other == WENDI_NONE) return true;
    const wendi_navmesh_triangle *near = &mesh->triangles[side >> 2],
                                 *far = &mesh->triangles[other >> 2];
    uint32_t a = wendi_side_vertex(mesh, side), b = wendi_side_vertex(mesh, other);
    return near->home != far->home || !are_alike(self->markings, near->marking, far->marking) ||
           wendi_is_cut_to(self, a, b) || wendi_is_cut_to(self, b, a);
}

void wendi_restore_patches(wendi_area_editor* self) {
    wendi_editor* editor = &self->editor;
    // A suspect that found no room only leaves a thinner patch.
    bool overflowed = editor->overflowed;
    while (editor->suspect_count > 0) {
        wendi_side side = editor->suspects[--editor->suspect_count];
        if (!wendi_is_area_border(self, side) && wendi_circle_sign(&editor->mesh, side) > 0)
            wendi_flip(editor, side);
    }
    editor->overflowed = overflowed;
}
