#include "runtime/walk/edit/validate.h"

static const char* side_fault(const wendi_editor* editor, wendi_side side) {
    const wendi_mesh_store* store = editor->store;
    const wendi_navmesh* mesh = &editor->mesh;
    uint32_t vertex = wendi_side_vertex(mesh, side);
    const wendi_added_vertex* added = wendi_added(store, vertex);
    if (added && added->is_gone) return "a corner was deleted";
    if (wendi_side_vertex(mesh, store->vertex_sides[vertex]) != vertex)
        return "a vertex has lost its side";
    wendi_side twin = wendi_twin(store, side);
    if (twin == WENDI_NONE) return NULL;
    if (wendi_twin(store, twin) != side || wendi_side_vertex(mesh, wendi_next_side(twin)) != vertex)
        return "two sides are joined wrongly";
    bool is_border = store->states[twin >> 2].cover != store->states[side >> 2].cover;
    return is_border == (wendi_across(mesh, side) == WENDI_NONE) ? NULL : "a border is misplaced";
}

static const char* triangle_fault(const wendi_editor* editor, uint32_t triangle) {
    const wendi_mesh_store* store = editor->store;
    const wendi_triangle_state* state = &store->states[triangle];
    if (state->cover != WENDI_NONE && (store->states[state->next].previous != triangle))
        return "a cover's ring is broken";
    if (triangle >= store->first_head || state->cover == store->unused) return NULL;
    const wendi_navmesh* mesh = &editor->mesh;
    wendi_side side = 4 * triangle;
    if (wendi_turn(wendi_side_spot(mesh, side), wendi_side_spot(mesh, side + 1),
                   wendi_side_spot(mesh, side + 2)) <= 0)
        return "a triangle has no area";
    for (uint32_t at = state->first_anchor; at != WENDI_NONE; at = store->anchors[at].next)
        if (store->anchors[at].holder != triangle) return "an anchor has strayed";
    const char* fault = NULL;
    for (; (side & 3) < 3 && !fault; side++) fault = side_fault(editor, side);
    return fault;
}

const char* wendi_navmesh_fault(const wendi_editor* editor, bool only_changed) {
    const wendi_mesh_store* store = editor->store;
    uint32_t count = only_changed ? store->saved_triangle_count : store->first_head;
    const char* fault = NULL;
    for (uint32_t i = 0; i < count && !fault; i++)
        fault = triangle_fault(editor, only_changed ? store->saved_triangles[i].index : i);
    return fault;
}
