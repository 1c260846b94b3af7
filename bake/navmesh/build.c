// Makes the navmesh from the floor's own mesh, and ties the two together.
#include "bake/core/editor.h"
#include "bake/navmesh/navmesh.h"
#include "bake/surface/decimate.h"
#include "runtime/walk/edit/gaps.h"
#include "runtime/walk/locate/probe.h"

#include <string.h>

// Keeps the living triangles, and takes the vertices. wendi_find_pockets drops the unused ones.
static wend_status compact(const wendi_bake* bake, wendi_editor* editor,
                           wendi_built_navmesh* built) {
    const wendi_navmesh* old = &editor->mesh;
    uint32_t* names = WENDI_NEW(bake->pool, uint32_t, old->triangle_count);
    built->triangles = WENDI_NEW(bake->pool, wendi_navmesh_triangle, old->triangle_count);
    if (!names || !built->triangles) return wendi_out_of_memory(bake);
    wendi_navmesh* mesh = &built->mesh;
    *mesh = (wendi_navmesh){.vertices = old->vertices,
                            .triangles = built->triangles,
                            .vertex_count = old->vertex_count};
    editor->vertices = NULL;
    for (uint32_t index = 0; index < old->triangle_count; index++)
        if (old->triangles[index].corners[0] != WENDI_NONE) names[index] = mesh->triangle_count++;
    for (uint32_t slot = 0; slot < old->triangle_count; slot++) {
        wendi_navmesh_triangle triangle = old->triangles[slot];
        if (triangle.corners[0] == WENDI_NONE) continue;
        uint32_t index = names[slot];
        for (uint32_t k = 0; k < 3; k++) {
            editor->vertex_sides[triangle.corners[k]] = 4 * index + k;
            if (triangle.across[k] != WENDI_NONE)
                triangle.across[k] = 4 * names[triangle.across[k] >> 2] + (triangle.across[k] & 3);
        }
        triangle.first_link = WENDI_NONE;
        built->triangles[index] = triangle;
    }
    wendi_release(bake->pool, names);
    return WEND_OK;
}

// The navmesh triangle round a vertex that lies toward `point`; the nearest to that, if none quite
// does.
static uint32_t triangle_toward(const wendi_navmesh* mesh, wendi_side side, wendi_xy point,
                                bool* is_exact) {
    wendi_side start = side = wendi_first_side(mesh, side);
    wendi_xy corner = wendi_side_start(mesh, side);
    uint32_t found = WENDI_NONE, count = 0;
    do {
        if (wendi_xy_turn(corner, wendi_side_end(mesh, side), point) >= 0 &&
            wendi_xy_turn(corner, wendi_side_start(mesh, wendi_previous_side(side)), point) < 0) {
            found = side >> 2;
            count++;
        }
        side = wendi_turn_left(mesh, side);
    } while (side != WENDI_NONE && side != start);
    *is_exact = count == 1;
    return found == WENDI_NONE ? start >> 2 : found;
}

static uint32_t walk_from(const wendi_navmesh* mesh, uint32_t triangle, wendi_xy from,
                          wendi_xy to) {
    wendi_probe probe = {.mesh = mesh,
                         .from = wendi_settle_in(mesh, triangle, from),
                         .to = to,
                         .triangle = triangle};
    wendi_probe_is_clear(&probe);
    return probe.triangle;
}

// From a corner that the navmesh kept, where that is sure.
static uint32_t home_by_corner(const wendi_floor* floor, const wendi_editor* editor,
                               const wendi_navmesh* mesh, uint32_t index, bool must_be_exact) {
    for (uint32_t k = 0; k < 3; k++) {
        wendi_side side = editor->vertex_sides[wendi_floor_corner(floor, index, k)];
        if (side == WENDI_NONE) continue;
        bool is_exact;
        wendi_xy centre = wendi_floor_centre(floor, index), corner = wendi_side_start(mesh, side);
        uint32_t triangle = triangle_toward(mesh, side, centre, &is_exact);
        if (is_exact || !must_be_exact) return walk_from(mesh, triangle, corner, centre);
    }
    return WENDI_NONE;
}

// The others are reached from a neighbour, by way of the middle of the side between them.
static void spread_homes(const wendi_floor* floor, const wendi_navmesh* mesh, uint32_t* homes,
                         uint32_t* queue, uint32_t count) {
    for (uint32_t next = 0; next < count; next++) {
        wendi_floor_triangle triangle = wendi_floor_triangle_at(floor, queue[next]);
        for (uint32_t k = 0; k < 3; k++) {
            uint32_t other = triangle.neighbours[k];
            if (other == WENDI_NONE || homes[other] != WENDI_NONE) continue;
            wendi_xy middle = wendi_xy_lerp(
                wendi_xy_at(floor->vertices[triangle.corners[k]].spot),
                wendi_xy_at(floor->vertices[triangle.corners[wendi_next_corner(k)]].spot), 0.5);
            uint32_t halfway =
                walk_from(mesh, homes[queue[next]], wendi_floor_centre(floor, queue[next]), middle);
            homes[other] = walk_from(mesh, halfway, middle, wendi_floor_centre(floor, other));
            queue[count++] = other;
        }
    }
}

static wend_status find_homes(const wendi_bake* bake, const wendi_floor* floor,
                              const wendi_editor* editor, wendi_built_navmesh* built) {
    uint32_t* homes = built->homes = WENDI_NEW(bake->pool, uint32_t, floor->triangle_count);
    uint32_t* queue = WENDI_NEW(bake->pool, uint32_t, floor->triangle_count);
    if (!homes || !queue) return wendi_out_of_memory(bake);
    memset(homes, 0xFF, floor->triangle_count * sizeof *homes);
    for (uint32_t pass = 0; pass < 2; pass++) {
        uint32_t count = 0;
        for (uint32_t index = 0; index < floor->triangle_count; index++) {
            if (homes[index] != WENDI_NONE) continue;
            homes[index] = home_by_corner(floor, editor, &built->mesh, index, pass == 0);
            if (homes[index] != WENDI_NONE) queue[count++] = index;
        }
        spread_homes(floor, &built->mesh, homes, queue, count);
    }
    wendi_release(bake->pool, queue);
    return WEND_OK;
}

static wend_status mark_plains(const wendi_bake* bake, const wendi_floor* floor, uint32_t* homes) {
    bool* varies = WENDI_NEW(bake->pool, bool, floor->layer_count);
    if (!varies) return wendi_out_of_memory(bake);
    for (uint32_t side = 0; side < 3 * floor->triangle_count; side++) {
        wendi_floor_triangle triangle = wendi_floor_triangle_at(floor, side / 3);
        uint32_t next = triangle.neighbours[side % 3];
        varies[triangle.layer] |=
            floor->vertices[triangle.corners[side % 3]].height !=
                floor->vertices[triangle.corners[0]].height ||
            (next != WENDI_NONE && wendi_floor_layer(floor, next) != triangle.layer);
    }
    for (uint32_t index = 0; index < floor->triangle_count; index++)
        if (!varies[wendi_floor_layer(floor, index)]) homes[index] |= WENDI_ON_A_PLAIN;
    wendi_release(bake->pool, varies);
    return WEND_OK;
}

wend_status wendi_build_navmesh(const wendi_bake* bake, const wendi_floor* floor, double widest,
                                wendi_built_navmesh* built) {
    built->widest = widest;
    // A corner makes a narrow place with at most a few walls; on average with under two.
    uint32_t spare = 2 * floor->vertex_count;
    wendi_editor editor;
    WENDI_TRY(wendi_report(bake, "navmesh", 0));
    // This leaves a unit for the rounding of vertices that are added to walls later.
    WENDI_TRY(wendi_decimate(bake, floor, NULL, WENDI_NAVMESH_ERROR - 1.0, spare, &editor));
    WENDI_TRY(wendi_report(bake, "navmesh", 0.5F));
    for (uint32_t vertex = 0; vertex < floor->vertex_count; vertex++)
        if (editor.vertex_sides[vertex] != WENDI_NONE) wendi_refine_corner(&editor, vertex, widest);
    if (editor.overflowed || editor.mesh.triangle_count > WENDI_MAX_NAVMESH_TRIANGLES)
        return WENDI_FAIL(
            bake->error, WEND_BAD_INPUT,
            "the floor's %u triangles have too many narrow places; simplify its walls",
            floor->triangle_count);

    WENDI_TRY(compact(bake, &editor, built));
    WENDI_TRY(find_homes(bake, floor, &editor, built));
    wendi_editor_release(bake->pool, &editor);
    return mark_plains(bake, floor, built->homes);
}
