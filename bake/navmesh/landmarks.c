// Measures the taut distance from each vertex to a few landmarks of its own piece of floor.
#include "bake/core/landmarks.h"
#include "bake/core/union_find.h"
#include "bake/navmesh/navmesh.h"
#include "runtime/search/heap.h"
#include "runtime/walk/funnel/cone.h"

// A world's gates lead a search to each tile, and within a small one the straight line does nearly
// as well. But the guide needs landmarks to choose among links.
enum { MOST_UNMARKED_TRIANGLES = 2048 };

typedef struct wavefront {
    const wendi_navmesh* mesh;
    wendi_cone* cones; // by the side that a wave enters a triangle through
    float* arrivals;   // likewise; negative once the wave has gone on
    wendi_heap heap;
    wendi_side* corners; // by vertex: the first side that starts there
    uint32_t piece_count;
    float* distances; // by vertex, for the landmark in hand
} wavefront;

static void offer(wavefront* state, wendi_side exit, const wendi_cone* cone) {
    const wendi_navmesh* mesh = state->mesh;
    for (uint32_t hand = 0; hand < 2; hand++) {
        float* known = &state->distances[wendi_side_vertex(
            mesh, hand == WENDI_LEFT ? wendi_next_side(exit) : exit)];
        *known = wendi_min_f32(*known, (float)wendi_cone_end_distance(cone, hand));
    }
    wendi_side entry = wendi_across(mesh, exit);
    if (entry == WENDI_NONE) return;
    float arrival =
        (float)wendi_cone_distance(cone, wendi_xy_lerp(cone->ends[0], cone->ends[1], 0.5));
    if (arrival >= state->arrivals[entry]) return;
    state->arrivals[entry] = arrival;
    state->cones[entry] = *cone;
    wendi_heap_push(&state->heap, arrival, entry);
}

static void spread_from(wavefront* state, wendi_side corner) {
    const wendi_navmesh* mesh = state->mesh;
    wendi_xy source =
        wendi_xy_lerp(wendi_side_start(mesh, corner),
                      wendi_xy_lerp(wendi_side_end(mesh, corner),
                                    wendi_side_start(mesh, wendi_previous_side(corner)), 0.5),
                      0.01);
    for (wendi_side side = corner & ~3U; (side & 3) < 3; side++) {
        wendi_cone cone =
            wendi_cone_through(source, 0, wendi_side_start(mesh, side), wendi_side_end(mesh, side));
        offer(state, side, &cone);
    }
    while (state->heap.count > 0) {
        wendi_side entry = wendi_heap_pop(&state->heap);
        if (state->arrivals[entry] < 0) continue;
        state->arrivals[entry] = -1;
        for (uint32_t hand = 0; hand < 2; hand++) {
            wendi_cone cone = state->cones[entry];
            wendi_cone_step(&cone, hand, wendi_side_start(mesh, wendi_previous_side(entry)));
            offer(state, hand == WENDI_LEFT ? wendi_next_side(entry) : wendi_previous_side(entry),
                  &cone);
        }
    }
}

static void measure(void* self, const uint32_t* sources, float* distances) {
    wavefront* state = self;
    state->distances = distances;
    for (wendi_side side = 0; side < 4 * state->mesh->triangle_count; side++)
        state->arrivals[side] = INFINITY;
    for (uint32_t piece = 0; piece < state->piece_count; piece++)
        spread_from(state, state->corners[sources[piece]]);
}

wend_status wendi_add_navmesh_landmarks(const wendi_bake* bake, bool is_tile,
                                        wendi_built_navmesh* built) {
    wendi_navmesh* mesh = &built->mesh;
    mesh->landmark_unit = 1;
    if (is_tile && mesh->triangle_count <= MOST_UNMARKED_TRIANGLES && mesh->link_count == 0)
        return WEND_OK;
    wendi_pool* pool = bake->pool;
    uint32_t sides = 4 * mesh->triangle_count, count = mesh->vertex_count;
    wavefront state = {
        .mesh = mesh,
        .cones = WENDI_NEW(pool, wendi_cone, sides),
        .arrivals = WENDI_NEW(pool, float, sides),
        .heap = {WENDI_NEW(pool, uint64_t, 2 * sides + WENDI_HEAP_SPARE), 0, 2 * sides},
        .corners = WENDI_NEW(pool, wendi_side, count)};
    wendi_landmark_picker picker = {.node_count = count,
                                    .candidate_count = count,
                                    .pieces = WENDI_NEW(pool, uint32_t, count),
                                    .candidates = WENDI_NEW(pool, uint32_t, count)};
    wendi_navmesh_landmarks* landmarks = WENDI_NEW(pool, wendi_navmesh_landmarks, count);
    WENDI_TRY(wendi_report(bake, "ground landmarks", 0));
    wendi_make_sets(picker.pieces, count);
    for (wendi_side side = sides; side--;) {
        if ((side & 3) == 3) continue;
        uint32_t vertex = wendi_side_vertex(mesh, side);
        state.corners[vertex] = side;
        picker.candidates[vertex] = vertex;
        wendi_unite_sets(picker.pieces, vertex, wendi_side_vertex(mesh, wendi_next_side(side)));
    }
    state.piece_count = picker.piece_count = wendi_number_sets(picker.pieces, count);
    mesh->landmark_table = landmarks;
    WENDI_TRY(wendi_measure_ground_landmarks(bake, "ground landmarks", picker, measure, &state,
                                             landmarks, &mesh->landmark_unit));
    WENDI_RELEASE(pool, state.cones, state.arrivals, state.heap.entries, state.corners,
                  picker.pieces, picker.candidates);
    return WEND_OK;
}
