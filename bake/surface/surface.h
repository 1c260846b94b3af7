// The stages that make a walkable surface, from each kind of input.
#ifndef WENDI_SURFACE_H
#define WENDI_SURFACE_H

#include "bake/core/soup.h"
#include "runtime/format/ground/floor.h"

typedef struct wendi_surface {
    wendi_lattice lattice;
    uint32_t up_axis;
    WENDI_ARRAY(wendi_floor_vertex) vertices;
    WENDI_ARRAY(wendi_floor_triangle) triangles;
    uint8_t* areas; // by triangle, once linked; 0 for none, and NULL if all are
} wendi_surface;

typedef struct wendi_footprint {
    WENDI_ARRAY(wendi_exact) points; // in level coordinates
    WENDI_ARRAY(uint32_t) ring_ends; // the first ring is the outline, and the others are obstacles
} wendi_footprint;

// Each of the next two, like wendi_find_floors, gets a surface with only its lattice and up axis,
// and adds vertices and the corners of triangles, in either winding, with its area in place of each
// one's layer. Triangles that use the same two vertices are joined there. `bounds` is the part of
// the level to use, and lies on the lattice.

// Takes every triangle as floor, and a face with two sides once. Welds vertices, and with
// `closes_seams` T-junctions too.
wend_status wendi_weld_surface(const wendi_bake* bake, const wendi_soup* soup, wendi_bounds bounds,
                               double unit_metres, bool closes_seams, wendi_surface* surface);

// Triangulates an outline less its obstacles.
wend_status wendi_fill_footprint(const wendi_bake* bake, const wendi_footprint* footprint,
                                 wendi_surface* surface);

// Makes those triangles a mesh as floor.h describes: drops any with no area, winds them, sets their
// neighbours and `areas`, and splits each vertex where fans only touch. A side is a wall unless
// exactly two triangles share it, from opposite sides.
wend_status wendi_link_surface(const wendi_bake* bake, wendi_surface* surface);

// Retriangulates each flat part of a linked surface that has one area and layer, with only its
// corners.
wend_status wendi_merge_facets(const wendi_bake* bake, wendi_surface* surface);

// Renumbers a linked surface's triangles, each mostly after a neighbour.
wend_status wendi_order_surface(const wendi_bake* bake, wendi_surface* surface);

// The surface's mesh, with no grid.
static inline wendi_floor wendi_floor_of(const wendi_surface* surface) {
    return (wendi_floor){.vertices = surface->vertices.items,
                         .triangles = wendi_wide_table(surface->triangles.items),
                         .vertex_count = surface->vertices.count,
                         .triangle_count = surface->triangles.count};
}

static inline wendi_spot wendi_surface_spot(const wendi_surface* surface, uint32_t triangle,
                                            uint32_t corner) {
    return surface->vertices.items[surface->triangles.items[triangle].corners[corner]].spot;
}

#endif
