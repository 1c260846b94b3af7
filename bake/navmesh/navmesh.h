// From a walkable surface to its navmesh and what searches need beside it.
#ifndef WENDI_BAKE_NAVMESH_NAVMESH_H
#define WENDI_BAKE_NAVMESH_NAVMESH_H

#include "bake/core/stage.h"
#include "runtime/format/ground/ground.h"

typedef struct wendi_built_navmesh {
    wendi_navmesh mesh; // its triangles and links are the arrays below
    wendi_navmesh_triangle* triangles;
    wendi_link* links;
    uint32_t* homes; // by floor triangle, as ground.h describes
    wendi_passage* passages;
    double widest;
} wendi_built_navmesh;

// In this order. Links, if any, go in after the first.
// `widest` is the diameter of the widest disk to serve, in lattice units, or infinity.
wend_status wendi_build_navmesh(const wendi_bake* bake, const wendi_floor* floor, double widest,
                                wendi_built_navmesh* built);
wend_status wendi_find_pockets(const wendi_bake* bake, const wendi_floor* floor,
                               wendi_built_navmesh* built);
wend_status wendi_find_passages(const wendi_bake* bake, wendi_built_navmesh* built);
// `widest` is the diameter, in lattice units, of the widest disk that any leap need serve.
wend_status wendi_add_leaps(const wendi_bake* bake, wendi_built_navmesh* built, double widest,
                            wendi_contents* contents);
wend_status wendi_add_navmesh_landmarks(const wendi_bake* bake, bool is_tile,
                                        wendi_built_navmesh* built);

#endif
