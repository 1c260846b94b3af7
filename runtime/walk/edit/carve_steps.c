#include "runtime/walk/edit/carve.h"
#include "runtime/walk/edit/validate.h"

#include <string.h>

enum { SUSPECTS_PER_SAVE = 4 };

void wendi_carver_lay_out(wendi_carver* carver, wendi_arena* arena, const wendi_ground* ground,
                          uint32_t slot_count, uint32_t spare_triangles) {
    wendi_mesh_store* store = &carver->store;
    const wendi_navmesh* baked = &ground->mesh;
    wendi_storeys_lay_out(&carver->storeys, arena, &ground->floor);
    wendi_store_lay_out(store, arena, baked, slot_count, spare_triangles);
    uint32_t vertex_count = baked->vertex_count + store->spare;
    carver->editor = (wendi_editor){.mesh = {.vertices = store->vertices,
                                             .triangles = store->triangles,
                                             .landmark_table = store->landmarks,
                                             .vertex_count = vertex_count,
                                             .triangle_count = store->first_head,
                                             .landmark_unit = baked->landmark_unit},
                                    .vertices = store->vertices,
                                    .triangles = store->triangles,
                                    .store = store,
                                    .vertex_sides = store->vertex_sides};
    carver->cuts = wendi_arena_take(arena, slot_count, sizeof *carver->cuts);
    carver->fresh = wendi_list_lay_out(arena, slot_count);
    carver->rough = wendi_list_lay_out(arena, slot_count);
    carver->vertex_visits = wendi_arena_take(arena, vertex_count, sizeof *carver->vertex_visits);
}

void wendi_carver_lay_out_scratch(wendi_carver* carver, wendi_arena* arena) {
    wendi_mesh_store* store = &carver->store;
    wendi_store_lay_out_scratch(store, arena);
    uint32_t most = wendi_min_u32(store->save_capacity, store->first_head);
    carver->editor.suspect_capacity = SUSPECTS_PER_SAVE * most;
    carver->editor.suspects =
        wendi_arena_take(arena, SUSPECTS_PER_SAVE * (uint64_t)most, sizeof(wendi_side));
    carver->chosen = wendi_list_lay_out(arena, most);
    carver->flood = wendi_list_lay_out(arena, most);
    carver->doubted = wendi_list_lay_out(arena, 2 * store->spare);
    carver->corners = wendi_list_lay_out(arena, carver->editor.mesh.vertex_count);
    carver->rim = wendi_arena_take(arena, most + 2, sizeof *carver->rim);
    carver->ears = wendi_arena_take(arena, most + 2, sizeof *carver->ears);
}

static void restart_visits(wendi_carver* carver) {
    memset(carver->vertex_visits, 0,
           carver->editor.mesh.vertex_count * sizeof *carver->vertex_visits);
    for (uint32_t i = 0; i < carver->store.first_head; i++) carver->store.states[i].visit = 0;
    carver->visit = 0;
}

void wendi_carver_init(wendi_carver* carver, const wendi_ground* ground) {
    wendi_store_init(&carver->store, &ground->mesh);
    wendi_storeys_init(&carver->storeys, &ground->floor);
    memset(carver->cuts, 0, carver->store.unused * sizeof *carver->cuts);
    restart_visits(carver);
}

static void end_step(wendi_carver* carver) {
    while (carver->fresh.count > 0)
        carver->cuts[carver->fresh.items[--carver->fresh.count]].is_fresh = false;
    carver->corners.count = carver->doubted.count = 0;
    carver->corner_visit = ++carver->visit;
    wendi_store_recycle(&carver->store);
    carver->store.is_full |= carver->editor.overflowed;
}

void wendi_begin_change(wendi_carver* carver, const wendi_navmesh* baked) {
    carver->baked = baked->triangles;
    // One change makes far fewer visits than the half of the range that is left.
    if (carver->visit > UINT32_MAX / 2) restart_visits(carver);
    wendi_store_begin(&carver->store);
    carver->editor.overflowed = false;
    carver->editor.suspect_count = 0;
    end_step(carver);
}

bool wendi_end_change(wendi_carver* carver, bool may_keep) {
    while (carver->rough.count > 0)
        carver->cuts[carver->rough.items[--carver->rough.count]].is_rough = false;
    bool is_kept = may_keep && !carver->store.is_full;
    if (is_kept)
        wendi_store_keep(&carver->store);
    else
        wendi_store_undo(&carver->store);
    WENDI_ASSERT(!wendi_navmesh_fault(&carver->editor, is_kept));
    return is_kept;
}

static void flip_to_delaunay(wendi_carver* carver) {
    const wendi_mesh_store* store = &carver->store;
    for (uint32_t i = 0, count = store->queue_count; i < count; i++) {
        uint32_t triangle = store->queue[i];
        // A side between two queued triangles needs one look: a flip would suspect it again.
        for (uint32_t k = 0; k < 3; k++) {
            wendi_side side = 4 * triangle + k, other = store->triangles[triangle].across[k];
            bool is_queued = store->states[wendi_min_u32(side, other) >> 2].is_queued;
            wendi_suspect_if(&carver->editor, side,
                             (other != WENDI_NONE) & ((other > side) | !is_queued));
        }
        if (carver->editor.suspect_count > 0) wendi_restore_delaunay(&carver->editor);
    }
}

// Where the floor only shrank, each new narrow place ends on a fresh border. Where it grew or lost
// a mark, the corner of one is beside a changed triangle, or faced a wall that is gone.
static void list_corners(wendi_carver* carver, bool has_opened) {
    const wendi_mesh_store* store = &carver->store;
    for (uint32_t i = 0; i < store->queue_count; i++) {
        uint32_t triangle = store->queue[i], cover = store->states[triangle].cover;
        if (cover == WENDI_NONE ? has_opened
                                : cover != store->unused && carver->cuts[cover].is_fresh)
            for (uint32_t k = 0; k < 3; k++)
                wendi_list_corner(carver, store->triangles[triangle].corners[k]);
    }
}

static void settle(wendi_carver* carver, bool has_opened) {
    if (carver->store.is_full) return;
    has_opened |= wendi_prune(carver);
    flip_to_delaunay(carver);
    // Slivers can hold a vertex that Delaunay triangles let go.
    if (carver->doubted.count > 0 && wendi_prune(carver)) {
        has_opened = true;
        flip_to_delaunay(carver);
    }
    while (carver->doubted.count > 0)
        wendi_save_vertex(&carver->store, carver->doubted.items[--carver->doubted.count])
            ->is_doubted = false;
    list_corners(carver, has_opened);
    wendi_refine(carver);
    wendi_restore_baked(carver);
    end_step(carver);
}

void wendi_settle_cuts(wendi_carver* carver) {
    settle(carver, false);
}

bool wendi_begin_lift(wendi_carver* carver, uint32_t slot) {
    const wendi_mesh_store* store = &carver->store;
    uint32_t head = store->first_head + slot;
    for (uint32_t at = store->states[head].next; at != head; at = store->states[at].next)
        for (wendi_side side = 4 * at; (side & 3) < 3; side++) {
            wendi_doubt_vertex(carver, wendi_side_vertex(&carver->editor.mesh, side));
            wendi_side twin = wendi_twin(store, side);
            if (twin != WENDI_NONE && store->states[twin >> 2].cover == WENDI_NONE)
                wendi_list_facing_corners(carver, twin);
        }
    return store->states[head].is_shared;
}

void wendi_end_lift(wendi_carver* carver, uint32_t slot) {
    wendi_mesh_store* store = &carver->store;
    uint32_t head = store->first_head + slot;
    if (!wendi_store_can_save(store, 0)) return;
    wendi_save_triangle(store, head)->is_shared = false;
    while (store->states[head].next != head && wendi_store_can_save(store, 0))
        wendi_cover_triangle(store, store->states[head].next, WENDI_NONE);
    settle(carver, true);
}
