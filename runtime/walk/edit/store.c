#include "runtime/walk/edit/store.h"

enum { SAVES_PER_SPARE = 4, RESERVE_SHARE = 8, LEAST_RESERVE = 24 };

void wendi_store_lay_out(wendi_mesh_store* store, wendi_arena* arena, const wendi_navmesh* baked,
                         uint32_t cover_count, uint32_t spare_triangles) {
    // The caller counts the floor's triangles. A vertex on a border also adds one under the cover.
    uint32_t spare = spare_triangles + spare_triangles / 4;
    spare += spare / (RESERVE_SHARE - 1) + LEAST_RESERVE;
    uint32_t saves = SAVES_PER_SPARE * spare;
    spare += spare_triangles / 2; // to be claimed
    uint32_t vertices = baked->vertex_count + spare;
    uint32_t states = baked->triangle_count + spare + cover_count + 1;
    saves = wendi_min_u32(saves, 2 * states + WENDI_SAVES_PER_STEP);
    *store = (wendi_mesh_store){.baked_triangles = baked->triangle_count,
                                .baked_vertices = baked->vertex_count,
                                .spare = spare,
                                .first_head = baked->triangle_count + spare,
                                .unused = cover_count,
                                .save_capacity = saves};
    store->vertices = wendi_arena_take(arena, vertices, sizeof *store->vertices);
    if (baked->landmark_table)
        store->landmarks = wendi_arena_take(arena, vertices, sizeof *store->landmarks);
    store->vertex_sides = wendi_arena_take(arena, vertices, sizeof *store->vertex_sides);
    store->triangles = wendi_arena_take(arena, states, sizeof *store->triangles);
    store->states = wendi_arena_take(arena, states, sizeof *store->states);
    store->anchors = wendi_arena_take(arena, baked->triangle_count, sizeof *store->anchors);
    store->added = wendi_arena_take(arena, spare, sizeof *store->added);
    store->free_vertices = wendi_arena_take(arena, spare, sizeof *store->free_vertices);
}

void wendi_store_lay_out_scratch(wendi_mesh_store* store, wendi_arena* arena) {
    uint32_t saves = wendi_min_u32(store->save_capacity, store->first_head + store->unused + 1);
    store->saved_vertices = wendi_arena_take(arena, store->spare, sizeof *store->saved_vertices);
    store->saved_triangles = wendi_arena_take(arena, saves, sizeof *store->saved_triangles);
    store->queue = wendi_arena_take(arena, saves, sizeof *store->queue);
}

static void note_corners(wendi_mesh_store* store, uint32_t triangle) {
    for (uint32_t k = 0; k < 3; k++)
        store->vertex_sides[store->triangles[triangle].corners[k]] = 4 * triangle + k;
}

static void copy_baked_triangle(wendi_mesh_store* store, const wendi_navmesh* baked,
                                uint32_t index) {
    wendi_anchor* anchor = &store->anchors[index];
    *anchor = (wendi_anchor){.holder = index, .next = WENDI_NONE};
    for (uint32_t k = 0; k < 3; k++) {
        anchor->tripled.x += wendi_side_spot(baked, 4 * index + k).x;
        anchor->tripled.y += wendi_side_spot(baked, 4 * index + k).y;
    }
    store->triangles[index] = baked->triangles[index];
    store->states[index].first_anchor = index;
    store->states[index].is_baked = true;
    note_corners(store, index);
}

void wendi_store_init(wendi_mesh_store* store, const wendi_navmesh* baked) {
    for (uint32_t i = 0; i < baked->vertex_count; i++) {
        store->vertices[i] = baked->vertices[i];
        if (store->landmarks) store->landmarks[i] = baked->landmark_table[i];
    }
    for (uint32_t i = 0; i < store->spare; i++) {
        store->added[i] = (wendi_added_vertex){.is_gone = true};
        store->free_vertices[i] = baked->vertex_count + store->spare - 1 - i;
    }
    store->free.vertices = store->spare;
    for (uint32_t i = 0; i <= store->first_head + store->unused; i++) {
        store->triangles[i] = (wendi_navmesh_triangle){
            .across = {WENDI_NONE, WENDI_NONE, WENDI_NONE}, .first_link = WENDI_NONE};
        store->states[i] = (wendi_triangle_state){.cover = WENDI_NONE,
                                                  .hidden = {WENDI_NONE, WENDI_NONE, WENDI_NONE},
                                                  .previous = i,
                                                  .next = i,
                                                  .first_anchor = WENDI_NONE};
        if (i < baked->triangle_count) copy_baked_triangle(store, baked, i);
    }
    // Everything counts as saved in change 0.
    for (uint32_t i = store->first_head; i-- > baked->triangle_count;)
        wendi_change_ring(store, i, store->unused);
}

void wendi_store_begin(wendi_mesh_store* store) {
    if (++store->change == 0) {
        for (uint32_t i = 0; i <= store->first_head + store->unused; i++)
            store->states[i].saved_in = 0;
        for (uint32_t i = 0; i < store->spare; i++) store->added[i].saved_in = 0;
        store->change = 1;
    }
    store->saved_triangle_count = store->saved_vertex_count = store->queue_count = 0;
    store->free_before = store->free;
    store->covered_before = store->covered;
    store->claimed_before = store->claimed;
    store->is_full = false;
}

// Those that the change took still lie past the free ones, as an undo needs.
void wendi_store_recycle(wendi_mesh_store* store) {
    uint32_t* vertices = store->free_vertices;
    for (uint32_t i = store->free.vertices; i < store->free_before.vertices; i++) {
        uint32_t vertex = vertices[i];
        if (!wendi_added(store, vertex)->is_gone) continue;
        vertices[i] = vertices[store->free.vertices];
        vertices[store->free.vertices++] = vertex;
    }
}

void wendi_store_keep(wendi_mesh_store* store) {
    wendi_store_recycle(store);
    for (uint32_t i = 0; i < store->saved_vertex_count; i++) {
        uint32_t vertex = store->saved_vertices[i].index;
        if (wendi_added(store, vertex)->is_gone && !store->saved_vertices[i].record.is_gone)
            store->free_vertices[store->free.vertices++] = vertex;
    }
}

static void restore_triangle(wendi_mesh_store* store, const wendi_saved_triangle* saved) {
    uint32_t index = saved->index;
    store->triangles[index] = saved->triangle;
    store->states[index] = saved->state;
    if (index >= store->first_head || saved->state.cover == store->unused) return;
    for (wendi_side side = 4 * index; (side & 3) < 3; side++)
        wendi_join(store, side, wendi_joint_of(store, side));
    note_corners(store, index);
    for (uint32_t at = saved->state.first_anchor; at != WENDI_NONE; at = store->anchors[at].next) {
        store->anchors[at].holder = index;
        store->anchors[at].next = store->anchors[at].saved_next;
    }
}

// Backward, as a copy may hold joints that a triangle saved before it had already moved.
void wendi_store_undo(wendi_mesh_store* store) {
    while (store->saved_triangle_count > 0)
        restore_triangle(store, &store->saved_triangles[--store->saved_triangle_count]);
    while (store->saved_vertex_count > 0) {
        const wendi_saved_vertex* saved = &store->saved_vertices[--store->saved_vertex_count];
        store->added[saved->index - store->baked_vertices] = saved->record;
    }
    store->free = store->free_before;
    store->covered = store->covered_before;
    store->claimed = store->claimed_before;
}

void wendi_claim_triangles(wendi_mesh_store* store, uint32_t cover, uint32_t count) {
    uint32_t head = store->first_head + cover;
    if (store->states[head].claim == count || !wendi_store_can_save(store, 0)) return;
    store->claimed = store->claimed + count - store->states[head].claim;
    wendi_save_triangle(store, head)->claim = count;
}

bool wendi_store_is_low(const wendi_mesh_store* store) {
    // One obstacle can inherit all that is covered, and its removal must then save all of that.
    if (store->covered > store->save_capacity / 2 && store->covered > store->covered_before)
        return true;
    return store->free.triangles < store->spare / RESERVE_SHARE + LEAST_RESERVE + store->claimed ||
           store->saved_triangle_count > store->save_capacity - store->save_capacity / 4;
}

void wendi_store_copy_triangle(wendi_mesh_store* store, uint32_t triangle) {
    wendi_triangle_state* state = &store->states[triangle];
    WENDI_ASSERT(store->saved_triangle_count < store->save_capacity);
    wendi_saved_triangle* saved = &store->saved_triangles[store->saved_triangle_count++];
    saved->triangle = store->triangles[triangle];
    saved->state = *state;
    saved->index = triangle;
    state->saved_in = store->change;
    for (uint32_t at = state->first_anchor; at != WENDI_NONE; at = store->anchors[at].next)
        store->anchors[at].saved_next = store->anchors[at].next;
}

wendi_added_vertex* wendi_save_vertex(wendi_mesh_store* store, uint32_t vertex) {
    WENDI_ASSERT(vertex - store->baked_vertices < store->spare);
    wendi_added_vertex* record = &store->added[vertex - store->baked_vertices];
    if (record->saved_in != store->change)
        store->saved_vertices[store->saved_vertex_count++] = (wendi_saved_vertex){*record, vertex};
    record->saved_in = store->change;
    return record;
}

uint32_t wendi_take_vertex(wendi_mesh_store* store) {
    WENDI_ASSERT(store->free.vertices > 0);
    uint32_t vertex = store->free_vertices[--store->free.vertices];
    *wendi_save_vertex(store, vertex) = (wendi_added_vertex){
        .cause = WENDI_NONE, .first_mark = WENDI_NONE, .saved_in = store->change};
    return vertex;
}

uint32_t wendi_take_triangle(wendi_mesh_store* store, uint32_t cover) {
    WENDI_ASSERT(store->free.triangles > 0);
    uint32_t triangle = store->states[store->first_head + store->unused].next;
    wendi_change_ring(store, triangle, cover);
    return triangle;
}

void wendi_release_triangle(wendi_mesh_store* store, uint32_t triangle) {
    WENDI_ASSERT(store->states[triangle].first_anchor == WENDI_NONE);
    wendi_change_ring(store, triangle, store->unused);
    store->states[triangle].is_baked = false;
    for (uint32_t k = 0; k < 3; k++) wendi_join(store, 4 * triangle + k, WENDI_NONE);
}

void wendi_change_ring(wendi_mesh_store* store, uint32_t triangle, uint32_t cover) {
    wendi_triangle_state* state = wendi_save_triangle(store, triangle);
    if (state->cover != WENDI_NONE) {
        wendi_save_triangle(store, state->previous)->next = state->next;
        wendi_save_triangle(store, state->next)->previous = state->previous;
    }
    store->free.triangles -= state->cover == store->unused;
    store->free.triangles += cover == store->unused;
    store->covered += (uint32_t)(cover < store->unused) - (uint32_t)(state->cover < store->unused);
    state->cover = cover;
    if (cover == WENDI_NONE) return;
    // A baked index goes last, so that the pool seldom lends it to another part of the level.
    uint32_t head = store->first_head + cover;
    state->previous = triangle < store->baked_triangles ? store->states[head].previous : head;
    state->next = store->states[state->previous].next;
    wendi_save_triangle(store, state->previous)->next = triangle;
    wendi_save_triangle(store, state->next)->previous = triangle;
}

void wendi_cover_triangle(wendi_mesh_store* store, uint32_t triangle, uint32_t cover) {
    wendi_queue_triangle(store, triangle)->is_chosen = false;
    wendi_change_ring(store, triangle, cover);
    for (wendi_side side = 4 * triangle; (side & 3) < 3; side++) {
        wendi_side twin = wendi_twin(store, side);
        if (twin != WENDI_NONE)
            wendi_join(store, side,
                       store->states[twin >> 2].cover == cover ? twin : twin | WENDI_BORDER);
    }
}

void wendi_baked_wall_of(const wendi_mesh_store* store, wendi_side side, uint32_t ends[2]) {
    for (uint32_t i = 0; i < 2; i++, side = wendi_next_side(side)) {
        uint32_t vertex = store->triangles[side >> 2].corners[side & 3];
        const wendi_added_vertex* added = wendi_added(store, vertex);
        ends[i] = added ? added->wall_ends[i] : vertex;
    }
}
