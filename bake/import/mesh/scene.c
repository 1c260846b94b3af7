#include "bake/import/mesh/scene.h"

wendi_exact wendi_mesh_corner(const wendi_mesh_instance* instance, size_t corner) {
    const wendi_mesh_part* part = instance->part;
    wendi_exact at;
    wendi_transform_point(&instance->transform,
                          part->vertices.items[part->indices.items[corner]].at, at.at);
    return at;
}

wend_mesh_def wendi_mesh_def_of(const wendi_mesh_instance* instance) {
    const wendi_mesh_part* part = instance->part;
    return (wend_mesh_def){.struct_size = sizeof(wend_mesh_def),
                           .double_vertices = part->vertices.items->at,
                           .vertex_count = part->vertices.count,
                           .indices = part->indices.items,
                           .triangle_count = part->slots.count,
                           .transform = instance->transform.m};
}
