// Finds the navmesh's dead ends, and numbers its triangles so that each is one run.
#include "bake/navmesh/navmesh.h"

// What a depth-first search knows of a triangle.
typedef struct visit {
    wendi_side entry; // WENDI_NONE at a root
    uint32_t number;  // from 1, in the order of the search
    uint32_t lowest;  // number that a side leads to from it or below it; 0 if a link does
    uint32_t next_side;
} visit;

// Tarjan's bridges: what lies beyond one, and has no link, is a dead end. Returns the next number.
static uint32_t find_dead_ends(wendi_built_navmesh* built, visit* visits, uint32_t root,
                               uint32_t number) {
    const wendi_navmesh* mesh = &built->mesh;
    visits[root].entry = WENDI_NONE;
    visits[root].number = number++;
    for (uint32_t index = root;;) {
        visit* at = &visits[index];
        if (at->next_side < 3) {
            wendi_side side = 4 * index + at->next_side++, entry = wendi_across(mesh, side);
            if (entry == WENDI_NONE || side == at->entry) continue;
            visit* next = &visits[entry >> 2];
            if (next->number > 0) {
                at->lowest = wendi_min_u32(at->lowest, next->number);
                continue;
            }
            next->entry = entry;
            next->number = number++;
            index = entry >> 2;
            continue;
        }
        if (index == root) return number;
        if (at->lowest >= at->number) built->triangles[index].pocket = number - at->number;
        index = wendi_across(mesh, at->entry) >> 2;
        visits[index].lowest = wendi_min_u32(visits[index].lowest, at->lowest);
    }
}

typedef struct namer {
    const wendi_navmesh* mesh;
    uint32_t* names;
    uint32_t* stack;
    uint32_t *heads, head_count; // of the dead ends that have been met, each with its name
} namer;

// Names what a head leads to, depth first so that each run lies together, and then hands out the
// names of the dead ends off that. Of one triangle's, the largest comes first and goes on the run.
static void name_from(namer* state, uint32_t head) {
    const wendi_navmesh_triangle* triangles = state->mesh->triangles;
    uint32_t name = state->names[head], first_head = state->head_count;
    state->names[head] = WENDI_NONE;
    state->stack[0] = head;
    for (uint32_t depth = 1; depth > 0;) {
        uint32_t index = state->stack[--depth], own_heads = state->head_count;
        if (state->names[index] != WENDI_NONE) continue;
        state->names[index] = name++;
        for (uint32_t k = 0; k < 3; k++) {
            wendi_side entry = triangles[index].across[k];
            if (entry == WENDI_NONE || state->names[entry >> 2] != WENDI_NONE) continue;
            uint32_t size = triangles[entry >> 2].pocket;
            if (size == 0) {
                state->stack[depth++] = entry >> 2;
                continue;
            }
            uint32_t place = state->head_count++;
            for (; place > own_heads && triangles[state->heads[place - 1]].pocket < size; place--)
                state->heads[place] = state->heads[place - 1];
            state->heads[place] = entry >> 2;
        }
    }
    for (uint32_t i = first_head; i < state->head_count; i++) {
        state->names[state->heads[i]] = name;
        name += triangles[state->heads[i]].pocket;
    }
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
    visit* visits = WENDI_NEW(bake->pool, visit, count);
    namer state = {&built->mesh, WENDI_NEW(bake->pool, uint32_t, count),
                   WENDI_NEW(bake->pool, uint32_t, count + 2),
                   WENDI_NEW(bake->pool, uint32_t, count), 0};
    if (!renamed || !visits || !state.names || !state.stack || !state.heads)
        return wendi_out_of_memory(bake);
    for (uint32_t index = 0; index < count; index++)
        visits[index].lowest = state.names[index] = WENDI_NONE;
    for (uint32_t i = 0; i < 2 * built->mesh.link_count; i++)
        visits[built->links[i / 2].triangles[i % 2]].lowest = 0;
    for (uint32_t root = 0, number = 1; root < count; root++) {
        if (visits[root].number > 0) continue;
        state.names[root] = number - 1;
        state.heads[state.head_count++] = root;
        number = find_dead_ends(built, visits, root, number);
    }
    for (uint32_t i = 0; i < state.head_count; i++) name_from(&state, state.heads[i]);
    rename_triangles(built, floor->triangle_count, state.names, renamed);
    WENDI_RELEASE(bake->pool, triangles, visits, state.names, state.stack, state.heads);
    return rename_vertices(bake, built);
}
