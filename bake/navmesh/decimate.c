#include "bake/navmesh/decimate.h"

// Leaves a unit for the rounding of vertices that are added to walls later.
#define STRAIGHT_ENOUGH (WENDI_NAVMESH_ERROR - 1.0)

// More triangles than this are left round a vertex only if the floor winds round it.
enum { MAX_FAN = 6 };

typedef struct fan {
    wendi_side sides[MAX_FAN]; // from the vertex, counter-clockwise
    uint32_t count;
    bool is_closed;
} fan;

// Lists a vertex's sides; the count may pass MAX_FAN.
static fan fan_of(const wendi_editor* editor, uint32_t vertex) {
    wendi_side first = wendi_first_side_from(editor, vertex), side = first;
    fan found = {.is_closed = wendi_across(&editor->mesh, first) != WENDI_NONE};
    do {
        if (found.count < MAX_FAN) found.sides[found.count] = side;
        found.count++;
        side = wendi_turn_left(&editor->mesh, side);
    } while (side != WENDI_NONE && side != first);
    return found;
}

// Flips away as many of a vertex's sides as can be.
static bool shrink_fan(wendi_editor* editor, uint32_t vertex, fan* left) {
    for (bool has_flipped = true; has_flipped;) {
        has_flipped = false;
        *left = fan_of(editor, vertex);
        wendi_side side = left->sides[0];
        for (uint32_t i = 0; i < left->count; i++) {
            wendi_side next = wendi_turn_left(&editor->mesh, side);
            if (wendi_can_flip(&editor->mesh, side)) {
                wendi_flip(editor, side);
                wendi_suspect_triangle(editor, side >> 2);
                has_flipped = true;
            }
            side = next;
        }
    }
    return left->count <= MAX_FAN;
}

// Makes a wall of a side whose neighbour is gone.
static void expose_side(wendi_editor* editor, wendi_side side) {
    wendi_navmesh_triangle kept = editor->triangles[side >> 2];
    kept.across[side & 3] = WENDI_NONE;
    wendi_edit_triangle(editor, side >> 2, kept.corners, kept.across);
}

// Replaces the fan by one from the far end of its side `first`, if that folds no triangle.
static bool collapse(wendi_editor* editor, const fan* old, uint32_t first) {
    const wendi_navmesh* mesh = &editor->mesh;
    uint32_t rim[MAX_FAN + 1] = {0}, slots[MAX_FAN] = {0}, rim_count = old->count + !old->is_closed;
    wendi_side outer[MAX_FAN + 1];
    for (uint32_t i = 0; i < old->count; i++) {
        wendi_side side = wendi_next_side(old->sides[(first + i) % old->count]);
        slots[i] = side >> 2;
        rim[i] = wendi_side_vertex(mesh, side);
        rim[i + 1] = wendi_side_vertex(mesh, wendi_next_side(side));
        outer[i] = wendi_across(mesh, side);
    }
    outer[old->count] = WENDI_NONE; // the wall that closes an open fan
    if (rim_count < 3 && outer[0] == WENDI_NONE) return false;
    for (uint32_t i = 1; i + 1 < rim_count; i++)
        if (wendi_turn(editor->vertices[rim[0]].spot, editor->vertices[rim[i]].spot,
                       editor->vertices[rim[i + 1]].spot) <= 0)
            return false;

    for (uint32_t i = rim_count - 2; i < old->count; i++)
        editor->triangles[slots[i]] =
            (wendi_navmesh_triangle){{WENDI_NONE}, {WENDI_NONE, WENDI_NONE, WENDI_NONE}, 0, 0};
    for (uint32_t i = 1; i + 1 < rim_count; i++)
        wendi_edit_triangle(editor, slots[i - 1], (uint32_t[]){rim[0], rim[i], rim[i + 1]},
                            (wendi_side[]){i == 1 ? outer[0] : 4 * slots[i - 2] + 2, outer[i],
                                           i + 2 == rim_count ? outer[i + 1] : WENDI_NONE});
    if (rim_count == 2) expose_side(editor, outer[0]);
    for (uint32_t i = 0; i + 2 < rim_count; i++) wendi_suspect_triangle(editor, slots[i]);
    return true;
}

static bool remove_vertex(wendi_editor* editor, uint32_t vertex) {
    fan left;
    bool is_removed = false;
    if (shrink_fan(editor, vertex, &left))
        for (uint32_t first = 0; !is_removed && first < (left.is_closed ? left.count : 1); first++)
            is_removed = collapse(editor, &left, first);
    if (is_removed) editor->vertex_sides[vertex] = WENDI_NONE;
    wendi_restore_delaunay(editor);
    return is_removed;
}

typedef struct wall {
    float error;   // how far the wall that starts at this vertex may be from those that it replaced
    uint32_t pass; // the last that changed a wall at this vertex
} wall;

// Neighbours wait for the next pass, so that errors add up over few passes and not many vertices.
static bool straighten(wendi_editor* editor, wall* walls, uint32_t vertex, uint32_t pass) {
    const wendi_navmesh* mesh = &editor->mesh;
    wendi_side first = wendi_first_side_from(editor, vertex), last = first;
    if (walls[vertex].pass == pass || wendi_across(mesh, first) != WENDI_NONE) return false;
    while (wendi_turn_left(mesh, last) != WENDI_NONE) last = wendi_turn_left(mesh, last);
    uint32_t before = wendi_side_vertex(mesh, wendi_previous_side(last)),
             after = wendi_side_vertex(mesh, wendi_next_side(first));
    wendi_xy from = wendi_xy_at(editor->vertices[before].spot), to = wendi_side_end(mesh, first),
             at = wendi_side_start(mesh, first);
    double error = wendi_xy_distance(at, wendi_xy_nearest(from, to, at)) +
                   wendi_max_f32(walls[before].error, walls[vertex].error);
    if (error > STRAIGHT_ENOUGH ||
        wendi_xy_dot(wendi_xy_sub(at, from), wendi_xy_sub(to, at)) <= 0 ||
        !remove_vertex(editor, vertex))
        return false;
    walls[before] = (wall){(float)error, pass};
    walls[after].pass = pass;
    return true;
}

wend_status wendi_decimate_navmesh(const wendi_bake* bake, wendi_editor* editor) {
    uint32_t count = editor->mesh.vertex_count;
    // Every other one, then every other that is left, keeps the fans small.
    for (uint32_t stride = 2; stride / 2 <= count; stride *= 2)
        for (uint32_t vertex = stride / 2 - 1; vertex < count; vertex += stride)
            if (wendi_across(&editor->mesh, wendi_first_side_from(editor, vertex)) != WENDI_NONE)
                remove_vertex(editor, vertex);
    WENDI_TRY(wendi_report(bake, "navmesh", 0.5F));

    wall* walls = WENDI_NEW(bake->pool, wall, count);
    if (!walls) return wendi_out_of_memory(bake);
    for (uint32_t pass = 1, removed = 1; removed > 0; pass++) {
        removed = 0;
        for (uint32_t vertex = 0; vertex < count; vertex++)
            if (editor->vertex_sides[vertex] != WENDI_NONE)
                removed += straighten(editor, walls, vertex, pass);
    }
    wendi_release(bake->pool, walls);
    return WEND_OK;
}
