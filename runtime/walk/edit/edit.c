#include "runtime/walk/edit/edit.h"

#include "runtime/walk/edit/anchors.h"

#include <string.h>

WENDI_INLINE wendi_joint joint_at(const wendi_editor* editor, uint32_t triangle, uint32_t k) {
    wendi_side other = editor->triangles[triangle].across[k];
    return other == WENDI_NONE && editor->store ? editor->store->states[triangle].hidden[k] : other;
}

WENDI_INLINE wendi_joint joint_of(const wendi_editor* editor, wendi_side side) {
    return joint_at(editor, side >> 2, side & 3);
}

WENDI_INLINE void set_side(wendi_editor* editor, uint32_t index, uint32_t k, uint32_t corner,
                           wendi_joint joint) {
    editor->triangles[index].corners[k] = corner;
    editor->vertex_sides[corner] = 4 * index + k;
    editor->triangles[index].across[k] = joint;
    if (joint < WENDI_BORDER)
        editor->triangles[joint >> 2].across[joint & 3] = 4 * index + k;
    else if (editor->store)
        wendi_join(editor->store, 4 * index + k, joint);
}

WENDI_INLINE void reshape(wendi_editor* editor, uint32_t index) {
    if (!editor->store) return;
    wendi_triangle_state* state = wendi_queue_triangle(editor->store, index);
    state->is_baked = false;
    state->clear_of = 0;
    editor->triangles[index].pocket = 0;
}

void wendi_edit_triangle(wendi_editor* editor, uint32_t index, const uint32_t corners[3],
                         const wendi_joint joints[3]) {
    reshape(editor, index);
    set_side(editor, index, 0, corners[0], joints[0]);
    set_side(editor, index, 1, corners[1], joints[1]);
    set_side(editor, index, 2, corners[2], joints[2]);
}

wendi_side wendi_first_side(const wendi_navmesh* mesh, wendi_side start) {
    wendi_side side = start;
    do {
        wendi_side other = wendi_across(mesh, side);
        if (other == WENDI_NONE) break;
        side = wendi_next_side(other);
    } while (side != start);
    return side;
}

bool wendi_can_flip(const wendi_navmesh* mesh, wendi_side side) {
    wendi_side other = wendi_across(mesh, side);
    if (other == WENDI_NONE) return false;
    wendi_spot near = wendi_side_spot(mesh, wendi_previous_side(side));
    wendi_spot far = wendi_side_spot(mesh, wendi_previous_side(other));
    return wendi_turn(near, wendi_side_spot(mesh, side), far) > 0 &&
           wendi_turn(far, wendi_side_spot(mesh, other), near) > 0;
}

WENDI_INLINE void suspect(wendi_editor* editor, wendi_side side) {
    wendi_suspect_if(editor, side, wendi_across(&editor->mesh, side) != WENDI_NONE);
}

void wendi_suspect_side(wendi_editor* editor, wendi_side side) {
    suspect(editor, side);
}

void wendi_suspect_triangle(wendi_editor* editor, uint32_t triangle) {
    for (uint32_t k = 0; k < 3; k++) suspect(editor, 4 * triangle + k);
}

void wendi_flip(wendi_editor* editor, wendi_side side) {
    if (editor->store && !wendi_store_can_save(editor->store, 0)) return;
    wendi_side other = wendi_across(&editor->mesh, side);
    uint32_t left = side >> 2, right = other >> 2;
    const uint32_t rim[4] = {wendi_previous_corner(side & 3), wendi_next_corner(other & 3),
                             wendi_previous_corner(other & 3), wendi_next_corner(side & 3)};
    const uint32_t *own = editor->triangles[left].corners,
                   *beyond = editor->triangles[right].corners;
    uint32_t near = own[rim[0]], start = beyond[rim[1]], far = beyond[rim[2]], end = own[rim[3]];
    const wendi_joint joints[4] = {joint_at(editor, left, rim[0]), joint_at(editor, right, rim[1]),
                                   joint_at(editor, right, rim[2]), joint_at(editor, left, rim[3])};
    reshape(editor, left);
    reshape(editor, right);
    set_side(editor, left, 0, near, joints[0]);
    set_side(editor, left, 1, start, joints[1]);
    editor->triangles[left].corners[2] = far;
    set_side(editor, right, 0, far, joints[2]);
    set_side(editor, right, 1, end, joints[3]);
    set_side(editor, right, 2, near, 4 * left + 2);
    if (editor->store) wendi_divide_anchors(editor->store, far, near, left, right);
    for (uint32_t i = 0; i < 4; i++)
        wendi_suspect_if(editor, 4 * (i < 2 ? left : right) + i % 2, joints[i] < WENDI_BORDER);
}

WENDI_INLINE int32_t circle_sign(const wendi_navmesh* mesh, wendi_side side, wendi_side other) {
    wendi_xy far = wendi_vertex_place(mesh, wendi_apex(mesh, other)), at[3];
    wendi_triangle_places(mesh, side >> 2, at);
    wendi_xy a = wendi_xy_sub(at[0], far), b = wendi_xy_sub(at[1], far),
             c = wendi_xy_sub(at[2], far);
    // Both factors of each are exact.
    double first = wendi_xy_dot(a, a) * wendi_xy_cross(b, c),
           second = wendi_xy_dot(b, b) * wendi_xy_cross(c, a),
           third = wendi_xy_dot(c, c) * wendi_xy_cross(a, b);
    double sum = first + second + third, doubt = (fabs(first) + fabs(second) + fabs(third)) * 1e-15;
    return sum > doubt ? 1 : -(sum < -doubt);
}

int32_t wendi_circle_sign(const wendi_navmesh* mesh, wendi_side side) {
    return circle_sign(mesh, side, wendi_across(mesh, side));
}

// Only a sure breach counts, so that points on one circle, as a grid is full of, cause no flips.
void wendi_restore_delaunay(wendi_editor* editor) {
    while (editor->suspect_count > 0) {
        wendi_side side = editor->suspects[--editor->suspect_count],
                   other = wendi_across(&editor->mesh, side);
        if (other != WENDI_NONE && circle_sign(&editor->mesh, side, other) > 0)
            wendi_flip(editor, side);
    }
}

static bool has_room_to_split(wendi_editor* editor) {
    if (editor->store) return wendi_store_can_split(editor->store);
    bool is_full = editor->mesh.vertex_count == editor->vertex_capacity ||
                   editor->mesh.triangle_count + 2 > editor->triangle_capacity;
    editor->overflowed |= is_full;
    return !is_full;
}

// With a store, its height and landmark distances are blended from the triangle's corners. Those
// may be blends too, so rounding down would make them drift.
static uint32_t add_vertex(wendi_editor* editor, uint32_t triangle, wendi_spot spot) {
    wendi_mesh_store* store = editor->store;
    uint32_t vertex = store ? wendi_take_vertex(store) : editor->mesh.vertex_count++;
    editor->vertices[vertex] = (wendi_floor_vertex){spot, 0};
    if (!store) return vertex;
    const uint32_t* corners = editor->triangles[triangle].corners;
    wendi_xy to[3];
    for (uint32_t k = 0; k < 3; k++)
        to[k] = wendi_xy_sub(wendi_vertex_place(&editor->mesh, corners[k]), wendi_xy_at(spot));
    float a = wendi_max_f32((float)wendi_xy_cross(to[1], to[2]), 1e-3F),
          b = wendi_max_f32((float)wendi_xy_cross(to[2], to[0]), 1e-3F),
          c = wendi_max_f32((float)wendi_xy_cross(to[0], to[1]), 1e-3F);
    float total = a + b + c;
    b /= total;
    c /= total;
    wendi_floor_vertex* at = editor->vertices;
    int32_t base = at[corners[0]].height;
    at[vertex].height = base + (int32_t)(b * (float)(at[corners[1]].height - base) +
                                         c * (float)(at[corners[2]].height - base));
    if (!store->landmarks) return vertex;
    a /= total;
    // Whole records, so that the loop has no remainder.
    enum { WORDS = sizeof(wendi_navmesh_landmarks) / sizeof(uint16_t) };
    uint16_t words[3][WORDS], blend[WORDS];
    for (uint32_t k = 0; k < 3; k++) memcpy(words[k], &store->landmarks[corners[k]], sizeof blend);
    for (uint32_t i = 0; i < WORDS; i++)
        blend[i] = (uint16_t)(int32_t)(a * (float)words[0][i] + b * (float)words[1][i] +
                                       c * (float)words[2][i] + 0.5F);
    memcpy(&store->landmarks[vertex], blend, sizeof blend);
    store->landmarks[vertex].piece = store->landmarks[corners[0]].piece;
    return vertex;
}

static uint32_t add_triangle(wendi_editor* editor, uint32_t parent) {
    wendi_mesh_store* store = editor->store;
    if (!store) {
        editor->triangles[editor->mesh.triangle_count] = editor->triangles[parent];
        return editor->mesh.triangle_count++;
    }
    uint32_t added = wendi_take_triangle(store, store->states[parent].cover);
    store->states[added].is_chosen = store->states[parent].is_chosen;
    return added;
}

static bool would_fold(const wendi_navmesh* mesh, wendi_side side, wendi_spot spot) {
    wendi_xy top = wendi_vertex_place(mesh, wendi_apex(mesh, side)), at = wendi_xy_at(spot);
    return wendi_min_f64(wendi_xy_turn(at, top, wendi_side_start(mesh, side)),
                         -wendi_xy_turn(at, top, wendi_side_end(mesh, side))) <= 0;
}

// The side's two halves become side 0 of the old triangle and of the new one, which is returned.
static uint32_t halve(wendi_editor* editor, wendi_side side, uint32_t middle,
                      wendi_joint first_joint, wendi_joint second_joint) {
    const wendi_navmesh* mesh = &editor->mesh;
    uint32_t a = wendi_side_vertex(mesh, side), b = wendi_side_vertex(mesh, wendi_next_side(side));
    uint32_t apex = wendi_side_vertex(mesh, wendi_previous_side(side));
    uint32_t first = side >> 2, second = add_triangle(editor, first);
    wendi_joint before = joint_of(editor, wendi_previous_side(side)),
                after = joint_of(editor, wendi_next_side(side));
    reshape(editor, first);
    reshape(editor, second);
    set_side(editor, first, 0, a, first_joint);
    set_side(editor, first, 2, apex, before);
    set_side(editor, second, 0, middle, second_joint);
    set_side(editor, second, 1, b, after);
    set_side(editor, second, 2, apex, 4 * first + 1);
    editor->triangles[first].corners[1] = middle;
    if (editor->store) wendi_divide_anchors(editor->store, middle, apex, first, second);
    wendi_suspect_if(editor, 4 * first + 2, before < WENDI_BORDER);
    wendi_suspect_if(editor, 4 * second + 1, after < WENDI_BORDER);
    return second;
}

uint32_t wendi_split_side(wendi_editor* editor, wendi_side side, wendi_spot spot) {
    const wendi_navmesh* mesh = &editor->mesh;
    wendi_joint joint = joint_of(editor, side), border = joint & WENDI_BORDER;
    if (would_fold(mesh, side, spot) ||
        (joint != WENDI_NONE && would_fold(mesh, joint ^ border, spot)) ||
        !has_room_to_split(editor))
        return WENDI_NONE;
    uint32_t middle = add_vertex(editor, side >> 2, spot);
    if (editor->store && joint == WENDI_NONE)
        wendi_baked_wall_of(editor->store, side,
                            wendi_save_vertex(editor->store, middle)->wall_ends);
    uint32_t second = halve(editor, side, middle, WENDI_NONE, WENDI_NONE);
    if (joint != WENDI_NONE)
        halve(editor, joint ^ border, middle, 4 * second | border, (side & ~3U) | border);
    return middle;
}

void wendi_insert_vertex(wendi_editor* editor, uint32_t triangle, uint32_t middle) {
    uint32_t parts[3] = {triangle}, corners[3];
    wendi_joint joints[3];
    for (uint32_t k = 0; k < 3; k++) {
        corners[k] = editor->triangles[triangle].corners[k];
        joints[k] = joint_of(editor, 4 * triangle + k);
        if (k > 0) parts[k] = add_triangle(editor, triangle);
    }
    for (uint32_t k = 0; k < 3; k++)
        wendi_edit_triangle(editor, parts[k],
                            (uint32_t[]){corners[k], corners[wendi_next_corner(k)], middle},
                            (wendi_joint[]){joints[k], 4 * parts[wendi_next_corner(k)] + 2,
                                            4 * parts[wendi_previous_corner(k)] + 1});
    for (uint32_t k = 0; editor->store && k < 3; k++)
        wendi_divide_anchors(editor->store, corners[k], middle, parts[wendi_previous_corner(k)],
                             parts[k]);
}

uint32_t wendi_split_triangle(wendi_editor* editor, uint32_t triangle, wendi_spot spot) {
    if (!has_room_to_split(editor)) return WENDI_NONE;
    uint32_t middle = add_vertex(editor, triangle, spot);
    wendi_insert_vertex(editor, triangle, middle);
    return middle;
}

uint32_t wendi_split_wall(wendi_editor* editor, wendi_side wall, wendi_spot spot, double fraction) {
    const wendi_navmesh* mesh = &editor->mesh;
    int32_t from = editor->vertices[wendi_side_vertex(mesh, wall)].height,
            to = editor->vertices[wendi_side_vertex(mesh, wendi_next_side(wall))].height;
    uint32_t middle = wendi_split_side(editor, wall, spot);
    if (middle == WENDI_NONE) return WENDI_NONE;
    editor->vertices[middle].height = from + (int32_t)((to - from) * fraction);
    wendi_restore_delaunay(editor);
    return middle;
}
