#include "bake/surface/decimate.h"

#include <string.h>

// More triangles than this are left round a vertex only if the floor winds round it.
enum { MAX_FAN = 6 };

typedef struct decimator {
    wendi_editor* editor;
    const uint32_t* facets;
} decimator;

typedef struct fan {
    wendi_side sides[MAX_FAN]; // from the vertex, counter-clockwise
    uint32_t count;
    bool is_closed;
} fan;

// The walls and creases at a vertex.
typedef struct borders {
    uint32_t ends[2]; // of the first two
    uint32_t count;
} borders;

static bool is_border(const decimator* d, wendi_side side) {
    wendi_side other = wendi_across(&d->editor->mesh, side);
    return other == WENDI_NONE || (d->facets && d->facets[side >> 2] != d->facets[other >> 2]);
}

static void restore_delaunay(const decimator* d) {
    wendi_editor* editor = d->editor;
    while (editor->suspect_count > 0) {
        wendi_side side = editor->suspects[--editor->suspect_count];
        if (!is_border(d, side) && wendi_circle_sign(&editor->mesh, side) > 0)
            wendi_flip(editor, side);
    }
}

static borders borders_at(const decimator* d, uint32_t vertex) {
    const wendi_navmesh* mesh = &d->editor->mesh;
    wendi_side first = wendi_first_side_from(d->editor, vertex), side = first, last;
    borders found = {{WENDI_NONE, WENDI_NONE}, 0};
    do {
        if (is_border(d, side) && found.count++ < 2)
            found.ends[found.count - 1] = wendi_side_vertex(mesh, wendi_next_side(side));
        last = side;
        side = wendi_turn_left(mesh, side);
    } while (side != WENDI_NONE && side != first);
    if (side == WENDI_NONE && found.count++ < 2)
        found.ends[1] = wendi_side_vertex(mesh, wendi_previous_side(last));
    return found;
}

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
static bool shrink_fan(const decimator* d, uint32_t vertex, fan* left) {
    wendi_editor* editor = d->editor;
    for (bool has_flipped = true; has_flipped;) {
        has_flipped = false;
        *left = fan_of(editor, vertex);
        wendi_side side = left->sides[0];
        for (uint32_t i = 0; i < left->count; i++) {
            wendi_side next = wendi_turn_left(&editor->mesh, side);
            if (!is_border(d, side) && wendi_can_flip(&editor->mesh, side)) {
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

// Replaces the fan by one from the far end of its side `first`, if that folds no triangle. Each
// triangle that is left keeps its outer side.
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

    for (uint32_t i = 0; i < old->count; i++)
        if (i == 0 || i + 1 == rim_count)
            editor->triangles[slots[i]] = (wendi_navmesh_triangle){
                {WENDI_NONE}, {WENDI_NONE, WENDI_NONE, WENDI_NONE}, {0}, {0}};
    for (uint32_t i = 1; i + 1 < rim_count; i++)
        wendi_edit_triangle(editor, slots[i], (uint32_t[]){rim[0], rim[i], rim[i + 1]},
                            (wendi_side[]){i == 1 ? outer[0] : 4 * slots[i - 1] + 2, outer[i],
                                           i + 2 == rim_count ? outer[i + 1] : WENDI_NONE});
    if (rim_count == 2) expose_side(editor, outer[0]);
    for (uint32_t i = 1; i + 1 < rim_count; i++) wendi_suspect_triangle(editor, slots[i]);
    return true;
}

static bool remove_vertex(const decimator* d, uint32_t vertex, bool is_on_border) {
    fan left;
    bool is_removed = false;
    if (shrink_fan(d, vertex, &left))
        for (uint32_t first = 0; !is_removed && first < left.count; first++)
            if (!is_on_border || is_border(d, left.sides[first]))
                is_removed = collapse(d->editor, &left, first);
    if (is_removed) d->editor->vertex_sides[vertex] = WENDI_NONE;
    restore_delaunay(d);
    return is_removed;
}

typedef struct history {
    float error;   // how far the borders at this vertex may be from those that they replaced
    uint32_t pass; // the last that changed one of them; WENDI_NONE if the vertex is a corner
} history;

// Neighbours wait for the next pass, so that errors add up over few passes and not many vertices.
static bool straighten(const decimator* d, history* histories, double most_error, uint32_t vertex,
                       uint32_t pass) {
    const wendi_floor_vertex* vertices = d->editor->vertices;
    borders found = borders_at(d, vertex);
    histories[vertex].pass = WENDI_NONE;
    if (found.count != 2) return false;
    wendi_xy from = wendi_xy_at(vertices[found.ends[1]].spot),
             to = wendi_xy_at(vertices[found.ends[0]].spot),
             at = wendi_xy_at(vertices[vertex].spot);
    double error = wendi_xy_distance(at, wendi_xy_nearest(from, to, at)) + histories[vertex].error;
    if (error > most_error || wendi_xy_dot(wendi_xy_sub(at, from), wendi_xy_sub(to, at)) <= 0)
        return false;
    histories[vertex].pass = 0;
    if (!remove_vertex(d, vertex, true)) return false;
    for (uint32_t i = 0; i < 2; i++) {
        history* end = &histories[found.ends[i]];
        *end = (history){wendi_max_f32(end->error, (float)error), pass};
    }
    return true;
}

static void copy_floor(const wendi_floor* floor, wendi_editor* editor) {
    editor->mesh.vertex_count = floor->vertex_count;
    editor->mesh.triangle_count = floor->triangle_count;
    memcpy(editor->vertices, floor->vertices, floor->vertex_count * sizeof *floor->vertices);
    for (uint32_t index = 0; index < floor->triangle_count; index++) {
        wendi_floor_triangle triangle = wendi_floor_triangle_at(floor, index);
        wendi_side across[3];
        for (uint32_t k = 0; k < 3; k++) {
            uint32_t next = triangle.neighbours[k], corner = 0;
            while (next != WENDI_NONE && wendi_floor_corner(floor, next, corner) !=
                                             triangle.corners[wendi_next_corner(k)])
                corner++;
            across[k] = next == WENDI_NONE ? WENDI_NONE : 4 * next + corner;
        }
        wendi_edit_triangle(editor, index, triangle.corners, across);
    }
}

wend_status wendi_decimate(const wendi_bake* bake, const wendi_floor* floor, const uint32_t* facets,
                           double most_error, uint32_t spare, wendi_editor* editor) {
    uint32_t count = floor->vertex_count;
    history* histories = WENDI_NEW(bake->pool, history, count);
    if (!histories || !wendi_new_editor(bake->pool, count + spare, floor->triangle_count + spare,
                                        16 * floor->triangle_count + 1024, editor))
        return wendi_out_of_memory(bake);
    copy_floor(floor, editor);
    const decimator d = {editor, facets};
    do {
        editor->overflowed = false;
        for (uint32_t index = 0; index < floor->triangle_count; index++) {
            wendi_suspect_triangle(editor, index);
            restore_delaunay(&d);
        }
    } while (editor->overflowed);

    // Every other one, then every other that is left, keeps the fans small.
    for (uint32_t stride = 2; stride / 2 <= count; stride *= 2)
        for (uint32_t vertex = stride / 2 - 1; vertex < count; vertex += stride)
            if (borders_at(&d, vertex).count == 0) remove_vertex(&d, vertex, false);

    for (uint32_t pass = 1, removed = 1; removed > 0; pass++) {
        removed = 0;
        for (uint32_t vertex = 0; vertex < count; vertex++)
            if (editor->vertex_sides[vertex] != WENDI_NONE && histories[vertex].pass < pass)
                removed += straighten(&d, histories, most_error, vertex, pass);
    }
    wendi_release(bake->pool, histories);
    return WEND_OK;
}
