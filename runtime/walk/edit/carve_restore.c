// Where no obstacle is left, the navmesh becomes the baked one again, index for index. That brings
// back its pockets, and its answers to the last bit.
#include "runtime/walk/edit/anchors.h"
#include "runtime/walk/edit/carve.h"

enum { MAX_CELL = 32 };

// Triangles that share a circumcircle, which the baked navmesh may have divided in another way.
typedef struct cell {
    uint32_t triangles[MAX_CELL], baked[MAX_CELL];
    wendi_joint joints[MAX_CELL][3];
    uint32_t count;
} cell;

WENDI_INLINE bool may_be_restored(const wendi_mesh_store* store, uint32_t triangle) {
    const uint32_t* corners = store->triangles[triangle].corners;
    return wendi_max_u32(corners[0], wendi_max_u32(corners[1], corners[2])) <
               store->baked_vertices &&
           store->states[triangle].cover == WENDI_NONE && !store->states[triangle].is_baked;
}

static uint32_t place_in(const uint32_t* items, uint32_t count, uint32_t item) {
    for (uint32_t i = 0; i < count; i++)
        if (items[i] == item) return i;
    return WENDI_NONE;
}

static bool gather_cell(const wendi_carver* carver, uint32_t first, cell* found) {
    const wendi_mesh_store* store = &carver->store;
    uint32_t anchors = 0;
    found->triangles[0] = first;
    found->count = 1;
    for (uint32_t i = 0; i < found->count; i++) {
        for (wendi_side side = 4 * found->triangles[i]; (side & 3) < 3; side++) {
            wendi_side other = wendi_across(&carver->editor.mesh, side);
            if (other != WENDI_NONE && found->count < MAX_CELL &&
                may_be_restored(store, other >> 2) &&
                wendi_circle_sign(&carver->editor.mesh, side) == 0 &&
                place_in(found->triangles, found->count, other >> 2) == WENDI_NONE)
                found->triangles[found->count++] = other >> 2;
        }
        for (uint32_t at = store->states[found->triangles[i]].first_anchor; at != WENDI_NONE;
             at = store->anchors[at].next) {
            if (anchors == MAX_CELL) return false;
            found->baked[anchors++] = at;
        }
    }
    return anchors == found->count;
}

// Notes the joint of the baked triangles' side between two vertices, if that has none yet.
static bool match_side(const wendi_navmesh_triangle* baked, cell* found, uint32_t from, uint32_t to,
                       wendi_joint joint, uint8_t* unmatched) {
    for (uint32_t i = 0; i < found->count; i++) {
        const uint32_t* corners = baked[found->baked[i]].corners;
        uint32_t k = place_in(corners, 3, from);
        if (k == WENDI_NONE || corners[wendi_next_corner(k)] != to || !(unmatched[i] >> k & 1))
            continue;
        found->joints[i][k] = joint;
        unmatched[i] ^= (uint8_t)(1U << k);
        return true;
    }
    return false;
}

// Whether the baked triangles have the cell's own rim. Finds their joints, as if each took the
// index of the triangle in the same place of the list.
static bool match_rim(const wendi_carver* carver, cell* found) {
    const wendi_navmesh* mesh = &carver->editor.mesh;
    const wendi_navmesh_triangle* baked = carver->baked;
    uint8_t unmatched[MAX_CELL];
    uint32_t rim_count = 0;
    for (uint32_t i = 0; i < found->count; i++) {
        unmatched[i] = 0;
        for (uint32_t k = 0; k < 3; k++) {
            wendi_side other = baked[found->baked[i]].across[k];
            uint32_t place = place_in(found->baked, found->count, other >> 2);
            if (place != WENDI_NONE) {
                found->joints[i][k] = 4 * found->triangles[place] + (other & 3);
                continue;
            }
            unmatched[i] |= (uint8_t)(1U << k);
            rim_count++;
        }
    }
    for (uint32_t i = 0; i < found->count; i++)
        for (wendi_side side = 4 * found->triangles[i]; (side & 3) < 3; side++) {
            wendi_joint joint = wendi_joint_of(&carver->store, side);
            if (place_in(found->triangles, found->count, joint >> 2) != WENDI_NONE) continue;
            if (!match_side(baked, found, wendi_side_vertex(mesh, side),
                            wendi_side_vertex(mesh, wendi_next_side(side)), joint, unmatched))
                return false;
            rim_count--;
        }
    return rim_count == 0;
}

WENDI_INLINE wendi_joint swapped(wendi_joint joint, uint32_t a, uint32_t b) {
    uint32_t triangle = (joint & ~WENDI_BORDER) >> 2;
    return triangle == a || triangle == b ? joint ^ 4 * (a ^ b) : joint;
}

// Gives a triangle of the floor another index, and whatever had that index the triangle's.
static void swap_indices(wendi_carver* carver, uint32_t a, uint32_t b) {
    wendi_mesh_store* store = &carver->store;
    const uint32_t indices[2] = {a, b};
    uint32_t cover = store->states[b].cover, corners[2][3], anchors[2];
    wendi_joint joints[2][3];
    for (uint32_t i = 0; i < 2; i++) {
        wendi_save_triangle(store, indices[i]);
        anchors[i] = wendi_drop_anchors(store, indices[i]);
        for (uint32_t k = 0; k < 3; k++) {
            corners[i][k] = store->triangles[indices[i]].corners[k];
            joints[i][k] = swapped(wendi_joint_of(store, 4 * indices[i] + k), a, b);
        }
    }
    if (cover != WENDI_NONE) wendi_change_ring(store, b, WENDI_NONE);
    if (cover == store->unused)
        wendi_release_triangle(store, a);
    else if (cover != WENDI_NONE)
        wendi_change_ring(store, a, cover);
    for (uint32_t i = 0; i < (cover == store->unused ? 1U : 2U); i++) {
        wendi_edit_triangle(&carver->editor, indices[!i], corners[i], joints[i]);
        store->states[indices[!i]].first_anchor = anchors[i];
        for (uint32_t at = anchors[i]; at != WENDI_NONE; at = store->anchors[at].next)
            store->anchors[at].holder = indices[!i];
    }
}

static void restore_cell(wendi_carver* carver, cell* found) {
    wendi_mesh_store* store = &carver->store;
    if (!wendi_store_can_save(store, found->count)) return;
    for (uint32_t i = 0; i < found->count; i++) {
        wendi_edit_triangle(&carver->editor, found->triangles[i],
                            carver->baked[found->baked[i]].corners, found->joints[i]);
        wendi_drop_anchors(store, found->triangles[i]);
        wendi_hold_anchor(store, found->triangles[i], found->baked[i]);
    }
    for (uint32_t i = 0; i < found->count && wendi_store_can_save(store, 0); i++) {
        uint32_t baked = found->baked[i], holder = store->anchors[baked].holder;
        if (holder != baked) swap_indices(carver, holder, baked);
        store->states[baked].is_baked = true;
        store->triangles[baked].pocket = carver->baked[baked].pocket;
    }
}

void wendi_restore_baked(wendi_carver* carver) {
    wendi_mesh_store* store = &carver->store;
    wendi_settle_anchors(store);
    while (store->queue_count > 0 && !store->is_full) {
        uint32_t triangle = store->queue[--store->queue_count];
        cell found;
        store->states[triangle].is_queued = false;
        if (may_be_restored(store, triangle) && gather_cell(carver, triangle, &found) &&
            match_rim(carver, &found))
            restore_cell(carver, &found);
    }
}
