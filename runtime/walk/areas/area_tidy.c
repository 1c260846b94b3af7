// Ends a change of an area mesh: deletes the vertices that no border needs, and closes the gaps
// that this leaves in the arrays.
#include "runtime/walk/areas/area_edit.h"

// The sides round a vertex, by the triangles that start there.
typedef struct fan {
    wendi_side first;
    uint32_t border_count;
    uint32_t border_ends[2];
} fan;

static wendi_side after(const wendi_navmesh* mesh, const fan* round, wendi_side side) {
    side = wendi_turn_left(mesh, side);
    return side == round->first ? WENDI_NONE : side;
}

static void note_border(fan* round, uint32_t end) {
    if (round->border_count < 2) round->border_ends[round->border_count] = end;
    round->border_count++;
}

static fan fan_of(const wendi_area_editor* self, uint32_t vertex) {
    const wendi_navmesh* mesh = &self->editor.mesh;
    fan round = {.first = wendi_first_side_from(&self->editor, vertex)};
    for (wendi_side side = round.first; side != WENDI_NONE; side = after(mesh, &round, side)) {
        if (wendi_is_area_border(self, side))
            note_border(&round, wendi_side_vertex(mesh, wendi_next_side(side)));
        if (wendi_turn_left(mesh, side) == WENDI_NONE)
            note_border(&round, wendi_side_vertex(mesh, wendi_previous_side(side)));
    }
    return round;
}

static bool is_needed(const wendi_navmesh* mesh, const fan* round) {
    if (round->border_count != 2) return round->border_count != 0;
    wendi_xy at = wendi_side_start(mesh, round->first);
    wendi_xy a = wendi_xy_at(mesh->vertices[round->border_ends[0]].spot),
             b = wendi_xy_at(mesh->vertices[round->border_ends[1]].spot);
    return wendi_xy_dot(wendi_xy_sub(a, at), wendi_xy_sub(b, at)) >= 0 ||
           wendi_xy_distance(at, wendi_xy_nearest(a, b, at)) > WENDI_AREA_SNAP;
}

// Whether the fan's vertex can merge into a neighbour, with no patch folded and no border lost.
static bool can_merge(const wendi_area_editor* self, const fan* round, uint32_t into) {
    const wendi_navmesh* mesh = &self->editor.mesh;
    for (wendi_side side = round->first; side != WENDI_NONE; side = after(mesh, round, side)) {
        wendi_side next = wendi_next_side(side), back = wendi_previous_side(side);
        bool is_right = wendi_side_vertex(mesh, next) == into;
        if (is_right || wendi_side_vertex(mesh, back) == into) {
            if (wendi_is_area_border(self, is_right ? back : side)) return false;
        } else if (wendi_turn(mesh->vertices[into].spot, wendi_side_spot(mesh, next),
                              wendi_side_spot(mesh, back)) <= 0) {
            return false;
        }
    }
    return true;
}

static void note_corners(wendi_editor* editor, uint32_t patch) {
    for (uint32_t k = 0; k < 3; k++)
        editor->vertex_sides[editor->triangles[patch].corners[k]] = 4 * patch + k;
}

// Removes a patch that has shrunk to a line. The one across `inner` takes its place.
static void drop_patch(wendi_area_editor* self, wendi_side inner, wendi_side outer) {
    wendi_navmesh_triangle* patches = self->editor.triangles;
    wendi_side heir = wendi_across(&self->editor.mesh, inner),
               beyond = wendi_across(&self->editor.mesh, outer);
    patches[heir >> 2].across[heir & 3] = beyond;
    if (beyond != WENDI_NONE) patches[beyond >> 2].across[beyond & 3] = heir;
    self->entries[patches[heir >> 2].home] = heir >> 2;
    note_corners(&self->editor, heir >> 2);
    patches[inner >> 2] = (wendi_navmesh_triangle){.across = {WENDI_NONE, WENDI_NONE, WENDI_NONE},
                                                   .home = WENDI_NONE};
    self->listed[self->listed_count++] = inner >> 2;
}

static void merge(wendi_area_editor* self, const fan* round, uint32_t into) {
    wendi_editor* editor = &self->editor;
    const wendi_navmesh* mesh = &editor->mesh;
    wendi_side to_right = WENDI_NONE, to_left = WENDI_NONE;
    editor->vertex_sides[wendi_side_vertex(mesh, round->first)] = WENDI_NONE;
    for (wendi_side side = round->first; side != WENDI_NONE; side = after(mesh, round, side)) {
        if (wendi_side_vertex(mesh, wendi_next_side(side)) == into) to_right = side;
        if (wendi_side_vertex(mesh, wendi_previous_side(side)) == into) to_left = side;
        editor->triangles[side >> 2].corners[side & 3] = into;
        wendi_suspect_triangle(editor, side >> 2);
    }
    if (to_right != WENDI_NONE)
        drop_patch(self, wendi_previous_side(to_right), wendi_next_side(to_right));
    if (to_left != WENDI_NONE) drop_patch(self, to_left, wendi_next_side(to_left));
}

// Returns whether it changed the fan but has not deleted the vertex yet.
static bool reduce(wendi_area_editor* self, uint32_t vertex) {
    const wendi_navmesh* mesh = &self->editor.mesh;
    fan round = fan_of(self, vertex);
    if (is_needed(mesh, &round)) return false;
    uint32_t into = WENDI_NONE;
    wendi_side loose = WENDI_NONE;
    for (uint32_t i = 0; i < round.border_count && into == WENDI_NONE; i++)
        if (can_merge(self, &round, round.border_ends[i])) into = round.border_ends[i];
    for (wendi_side side = round.first; side != WENDI_NONE && into == WENDI_NONE;
         side = after(mesh, &round, side)) {
        uint32_t end = wendi_side_vertex(mesh, wendi_next_side(side));
        if (round.border_count == 0 && can_merge(self, &round, end)) into = end;
        if (!wendi_is_area_border(self, side) && wendi_can_flip(mesh, side)) loose = side;
    }
    if (into != WENDI_NONE) merge(self, &round, into);
    if (into != WENDI_NONE || loose == WENDI_NONE) return false;
    wendi_flip(&self->editor, loose);
    return true;
}

// The dropped patches are listed. Each gap takes the last patch.
static void pack_patches(wendi_area_editor* self) {
    wendi_editor* editor = &self->editor;
    wendi_navmesh_triangle* patches = editor->triangles;
    uint32_t last = editor->mesh.triangle_count;
    editor->mesh.triangle_count -= self->listed_count;
    for (uint32_t i = 0; i < self->listed_count; i++) {
        uint32_t gap = self->listed[i];
        if (gap >= editor->mesh.triangle_count) continue;
        do last--;
        while (patches[last].home == WENDI_NONE);
        patches[gap] = patches[last];
        wendi_edit_triangle(editor, gap, patches[last].corners, patches[last].across);
        self->entries[patches[gap].home] = gap;
    }
}

static void pack_vertices(wendi_area_editor* self, uint32_t gone_count) {
    wendi_editor* editor = &self->editor;
    uint32_t last = editor->mesh.vertex_count;
    editor->mesh.vertex_count -= gone_count;
    for (uint32_t i = 0; i < gone_count; i++) {
        uint32_t gap = self->doubted[i];
        if (gap >= editor->mesh.vertex_count) continue;
        do last--;
        while (editor->vertex_sides[last] == WENDI_NONE);
        fan round = {.first = wendi_first_side_from(editor, last)};
        for (wendi_side side = round.first; side != WENDI_NONE;
             side = after(&editor->mesh, &round, side))
            editor->triangles[side >> 2].corners[side & 3] = gap;
        editor->vertices[gap] = editor->vertices[last];
        editor->vertex_sides[gap] = round.first;
    }
}

static uint32_t list_doubted(wendi_area_editor* self) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < 3 * self->listed_count; i++) {
        uint32_t vertex = self->editor.triangles[self->listed[i / 3]].corners[i % 3];
        if (vertex < self->fixed_vertices || vertex >= self->old_vertices ||
            self->cuts[vertex].change == self->change)
            continue;
        self->cuts[vertex] = (wendi_cut_vertex){self->change, {WENDI_NONE, WENDI_NONE}};
        self->doubted[count++] = vertex;
    }
    for (uint32_t vertex = self->old_vertices; vertex < self->editor.mesh.vertex_count; vertex++)
        self->doubted[count++] = vertex;
    return count;
}

static void summarise(wendi_area_mesh* areas) {
    wendi_area_summary* summary = &areas->summary;
    *summary = (wendi_area_summary){0};
    for (uint32_t area = 0; area < WEND_MAX_AREAS; area++) summary->least_costs[area] = 1;
    for (uint32_t i = 0; i < areas->marking_count; i++) {
        const wendi_marking* marking = &areas->markings[i];
        if (marking->cost == 0) continue;
        summary->present |= 1U << marking->area;
        summary->priced |= (uint32_t)(marking->cost != 1) << marking->area;
        summary->has_delays |=
            marking->delay != 0 || marking->upflow[0] != 0 || marking->upflow[1] != 0;
        summary->least_costs[marking->area] =
            wendi_min_f32(summary->least_costs[marking->area], marking->cost);
    }
}

void wendi_end_area_change(wendi_area_editor* self) {
    self->change++; // which forgets the cuts
    uint32_t count = list_doubted(self), gone_count = 0;
    for (uint32_t i = 0; i < self->listed_count; i++) {
        wendi_suspect_triangle(&self->editor, self->listed[i]);
        wendi_restore_patches(self);
    }
    self->listed_count = 0;
    // One vertex's going can free another that was passed over.
    for (uint32_t gone_before = WENDI_NONE; gone_before != gone_count;) {
        gone_before = gone_count;
        for (uint32_t i = gone_count; i < count; i++) {
            uint32_t vertex = self->doubted[i];
            while (reduce(self, vertex)) continue;
            wendi_restore_patches(self);
            if (self->editor.vertex_sides[vertex] != WENDI_NONE) continue;
            self->doubted[i] = self->doubted[gone_count];
            self->doubted[gone_count++] = vertex;
        }
    }
    pack_patches(self);
    pack_vertices(self, gone_count);
    self->areas.mesh = self->editor.mesh;
    summarise(&self->areas);
}
