// The runtime's navmesh editor, in the baker's memory.
#ifndef WENDI_BAKE_CORE_EDITOR_H
#define WENDI_BAKE_CORE_EDITOR_H

#include "bake/core/pool.h"
#include "runtime/walk/edit/edit.h"

// An empty one with those capacities. False if memory ran out.
static inline bool wendi_new_editor(wendi_pool* pool, uint32_t vertices, uint32_t triangles,
                                    uint32_t suspects, wendi_editor* editor) {
    *editor = (wendi_editor){
        .vertex_capacity = vertices, .triangle_capacity = triangles, .suspect_capacity = suspects};
    editor->mesh.vertices = editor->vertices = WENDI_NEW(pool, wendi_floor_vertex, vertices);
    editor->mesh.triangles = editor->triangles = WENDI_NEW(pool, wendi_navmesh_triangle, triangles);
    editor->vertex_sides = WENDI_NEW(pool, wendi_side, vertices);
    editor->suspects = WENDI_NEW(pool, wendi_side, suspects);
    return editor->vertices && editor->triangles && editor->vertex_sides && editor->suspects;
}

static inline void wendi_editor_release(wendi_pool* pool, const wendi_editor* editor) {
    WENDI_RELEASE(pool, editor->vertices, editor->triangles, editor->vertex_sides,
                  editor->suspects);
}

#endif
