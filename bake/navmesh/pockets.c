// Finds the navmesh's dead ends, and numbers its triangles so that each is one run.
#include "bake/navmesh/navmesh.h"

// Peels off triangles with one way out until only loops, and the ways between them and links,
// remain.
static uint32_t peel(const wendi_navmesh* mesh, uint8_t* exits, uint32_t* peeled) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < mesh->triangle_count; index++)
        for (uint32_t k = 0; k < 3; k++)
            if (mesh->triangles[index].across[k] != WENDI_NONE) exits[index]++;
    for (uint32_t i = 0; i < 2 * mesh->link_count; i++)
        exits[mesh->links[i / 2].triangles[i % 2]] = UINT8_MAX;
    for (uint32_t index = 0; index < mesh->triangle_count; index++)
        if (exits[index] <= 1) peeled[count++] = index;
    for (uint32_t next = 0; next < count; next++)
        for (uint32_t k = 0; k < 3; k++) {
            wendi_side other = mesh->triangles[peeled[next]].across[k];
            if (other != WENDI_NONE && exits[other >> 2] > 1 && --exits[other >> 2] == 1)
                peeled[count++] = other >> 2;
        }
    return count;
}

// The neighbour that is still without a size: the way out of a triangle, when sizes are set in the
// order of peeling.
static uint32_t way_out(const wendi_navmesh* mesh, uint32_t index) {
    for (uint32_t k = 0; k < 3; k++) {
        wendi_side other = mesh->triangles[index].across[k];
        if (other != WENDI_NONE && mesh->triangles[other >> 2].pocket == 0) return other >> 2;
    }
    return WENDI_NONE;
}

// Depth first, so that a run which a search walks along lies together in memory.
static uint32_t name_loops(const wendi_navmesh* mesh, uint32_t* names, uint32_t* stack) {
    const uint32_t unseen = WENDI_NONE, waiting = WENDI_NONE - 1;
    uint32_t count = 0;
    for (uint32_t index = 0; index < mesh->triangle_count; index++) names[index] = unseen;
    for (uint32_t seed = 0; seed < mesh->triangle_count; seed++) {
        if (mesh->triangles[seed].pocket != 0 || names[seed] != unseen) continue;
        stack[0] = seed;
        for (uint32_t depth = 1; depth > 0;) {
            uint32_t index = stack[--depth];
            names[index] = count++;
            for (uint32_t k = 0; k < 3; k++) {
                wendi_side other = mesh->triangles[index].across[k];
                if (other == WENDI_NONE || mesh->triangles[other >> 2].pocket != 0 ||
                    names[other >> 2] != unseen)
                    continue;
                names[other >> 2] = waiting;
                stack[depth++] = other >> 2;
            }
        }
    }
    return count;
}

// In the order that the triangles use them.
static wend_status rename_vertices(const wendi_bake* bake, wendi_built_navmesh* built) {
    wendi_navmesh* mesh = &built->mesh;
    wendi_floor_vertex* vertices = WENDI_NEW(bake->pool, wendi_floor_vertex, mesh->vertex_count);
    uint32_t* names = WENDI_NEW(bake->pool, uint32_t, mesh->vertex_count); // plus one
    if (!vertices || !names) return wendi_out_of_memory(bake);
    uint32_t count = 0;
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++) {
        uint32_t* corner = &built->triangles[i / 3].corners[i % 3];
        if (names[*corner] == 0) {
            vertices[count++] = mesh->vertices[*corner];
            names[*corner] = count;
        }
        *corner = names[*corner] - 1;
    }
    WENDI_RELEASE(bake->pool, mesh->vertices, names);
    mesh->vertices = vertices;
    mesh->vertex_count = count;
    return WEND_OK;
}

static void rename_triangles(wendi_built_navmesh* built, uint32_t home_count, const uint32_t* names,
                             wendi_navmesh_triangle* renamed) {
    for (uint32_t index = 0; index < built->mesh.triangle_count; index++) {
        wendi_navmesh_triangle triangle = built->triangles[index];
        for (uint32_t k = 0; k < 3; k++)
            if (triangle.across[k] != WENDI_NONE)
                triangle.across[k] = 4 * names[triangle.across[k] >> 2] + (triangle.across[k] & 3);
        renamed[names[index]] = triangle;
    }
    for (uint32_t i = 0; i < home_count; i++)
        built->homes[i] =
            names[built->homes[i] & ~WENDI_ON_A_PLAIN] | (built->homes[i] & WENDI_ON_A_PLAIN);
    for (uint32_t i = 0; i < 2 * built->mesh.link_count; i++)
        built->links[i / 2].triangles[i % 2] = names[built->links[i / 2].triangles[i % 2]];
    built->mesh.triangles = built->triangles = renamed;
}

wend_status wendi_find_pockets(const wendi_bake* bake, const wendi_floor* floor,
                               wendi_built_navmesh* built) {
    uint32_t count = built->mesh.triangle_count;
    wendi_navmesh_triangle* triangles = built->triangles;
    wendi_navmesh_triangle* renamed = WENDI_NEW(bake->pool, wendi_navmesh_triangle, count);
    uint8_t* exits = WENDI_NEW(bake->pool, uint8_t, count);
    uint32_t* peeled = WENDI_NEW(bake->pool, uint32_t, count);
    uint32_t* parents = WENDI_NEW(bake->pool, uint32_t, count);
    uint32_t* names = WENDI_NEW(bake->pool, uint32_t, count);
    uint32_t* below = WENDI_NEW(bake->pool, uint32_t, count); // triangles in the dead ends off each
    if (!renamed || !exits || !peeled || !parents || !names || !below)
        return wendi_out_of_memory(bake);

    uint32_t peeled_count = peel(&built->mesh, exits, peeled);
    for (uint32_t i = 0; i < peeled_count; i++) {
        uint32_t index = peeled[i], parent = parents[index] = way_out(&built->mesh, index);
        triangles[index].pocket = below[index] + 1;
        if (parent != WENDI_NONE) below[parent] += triangles[index].pocket;
    }
    uint32_t next_name = name_loops(&built->mesh, names, peeled + peeled_count);
    // Parents come first, and hand out their run from its end.
    for (uint32_t i = peeled_count; i-- > 0;) {
        uint32_t index = peeled[i], parent = parents[index];
        if (parent == WENDI_NONE || triangles[parent].pocket == 0) {
            names[index] = next_name;
            next_name += triangles[index].pocket;
        } else {
            below[parent] -= triangles[index].pocket;
            names[index] = names[parent] + 1 + below[parent];
        }
    }
    rename_triangles(built, floor->triangle_count, names, renamed);
    WENDI_RELEASE(bake->pool, triangles, exits, peeled, parents, names, below);
    return rename_vertices(bake, built);
}
