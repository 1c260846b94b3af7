// Merges flat tessellation: grows facets of one plane and one area, and decimates within them.
#include "bake/surface/decimate.h"
#include "bake/surface/surface.h"

// In lattice units. A facet's vertices are this near its plane, in height.
#define FLAT_ENOUGH 4.0
// The navmesh takes all the error that walls are allowed, so here only exact lines are straight.
#define STRAIGHT_ENOUGH 1e-6

// Smaller facets would not give a truer plane than their first triangle does.
enum { LEAST_TO_REFIT = 8 };

typedef struct plane {
    wendi_exact point, normal;
} plane;

typedef struct grower {
    wendi_floor floor;
    const uint8_t* areas;
    uint32_t* facets;  // by triangle: one more than the facet's first, or 0
    uint32_t* members; // of the facet in hand
} grower;

static plane plane_of(const wendi_floor* floor, const uint32_t* members, uint32_t count) {
    plane sum = {{{0}}, {{0}}};
    for (uint32_t i = 0; i < count; i++) {
        wendi_triangle triangle;
        for (uint32_t k = 0; k < 3; k++) {
            triangle.corners[k] =
                wendi_floor_point(floor, wendi_floor_corner(floor, members[i], k));
            sum.point = wendi_exact_step(sum.point, triangle.corners[k], 1.0 / 3 / count);
        }
        sum.normal = wendi_exact_step(sum.normal, wendi_triangle_normal(&triangle), 1);
    }
    return sum;
}

static bool lies_in(const wendi_floor* floor, uint32_t triangle, const plane* flat) {
    for (uint32_t k = 0; k < 3; k++) {
        wendi_exact corner = wendi_floor_point(floor, wendi_floor_corner(floor, triangle, k));
        if (fabs(wendi_exact_dot(wendi_exact_sub(corner, flat->point), flat->normal)) >
            FLAT_ENOUGH * flat->normal.at[2])
            return false;
    }
    return true;
}

static uint32_t flood(const grower* g, uint32_t seed, const plane* flat) {
    uint32_t count = 1;
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t k = 0; k < 3; k++) {
            uint32_t next = wendi_floor_neighbour(&g->floor, g->members[i], k);
            if (next == WENDI_NONE || g->facets[next] ||
                wendi_floor_layer(&g->floor, next) != wendi_floor_layer(&g->floor, seed) ||
                (g->areas && g->areas[next] != g->areas[seed]) || !lies_in(&g->floor, next, flat))
                continue;
            g->facets[next] = seed + 1;
            g->members[count++] = next;
        }
    return count;
}

// Rounding tilts one triangle of a ramp, so the facet grows anew from the plane of all that it has.
static void grow_facet(const grower* g, uint32_t seed) {
    g->facets[seed] = seed + 1;
    g->members[0] = seed;
    plane flat = plane_of(&g->floor, g->members, 1);
    for (uint32_t least = LEAST_TO_REFIT;;) {
        uint32_t count = flood(g, seed, &flat);
        if (count < least || (flat.normal.at[0] == 0 && flat.normal.at[1] == 0)) return;
        flat = plane_of(&g->floor, g->members, count);
        if (!lies_in(&g->floor, seed, &flat)) return;
        for (uint32_t i = 1; i < count; i++) g->facets[g->members[i]] = 0;
        least = 2 * count;
    }
}

// Keeps the living vertices and triangles, in order. `names` has room for the triangles.
static void take_back(const wendi_editor* editor, uint32_t* names, wendi_surface* surface) {
    uint32_t* vertex_names = editor->vertex_sides;
    surface->vertices.count = surface->triangles.count = 0;
    for (uint32_t i = 0; i < editor->mesh.vertex_count; i++) {
        if (vertex_names[i] == WENDI_NONE) continue;
        vertex_names[i] = surface->vertices.count++;
        surface->vertices.items[vertex_names[i]] = editor->vertices[i];
    }
    for (uint32_t i = 0; i < editor->mesh.triangle_count; i++)
        if (editor->triangles[i].corners[0] != WENDI_NONE) names[i] = surface->triangles.count++;
    for (uint32_t i = 0; i < editor->mesh.triangle_count; i++) {
        const wendi_navmesh_triangle* old = &editor->triangles[i];
        if (old->corners[0] == WENDI_NONE) continue;
        wendi_floor_triangle* kept = &surface->triangles.items[names[i]];
        for (uint32_t k = 0; k < 3; k++) {
            kept->corners[k] = vertex_names[old->corners[k]];
            kept->neighbours[k] =
                old->across[k] == WENDI_NONE ? WENDI_NONE : names[old->across[k] >> 2];
        }
        kept->layer = surface->triangles.items[i].layer;
        if (surface->areas) surface->areas[names[i]] = surface->areas[i];
    }
}

wend_status wendi_merge_facets(const wendi_bake* bake, wendi_surface* surface) {
    uint32_t count = surface->triangles.count;
    grower g = {wendi_floor_of(surface), surface->areas, WENDI_NEW(bake->pool, uint32_t, count),
                WENDI_NEW(bake->pool, uint32_t, count)};
    if (!g.facets || !g.members) return wendi_out_of_memory(bake);
    for (uint32_t seed = 0; seed < count; seed++)
        if (!g.facets[seed]) grow_facet(&g, seed);
    wendi_editor editor;
    WENDI_TRY(wendi_decimate(bake, &g.floor, g.facets, STRAIGHT_ENOUGH, 0, &editor));
    take_back(&editor, g.members, surface);
    wendi_editor_release(bake->pool, &editor);
    WENDI_RELEASE(bake->pool, g.facets, g.members);
    return WEND_OK;
}
