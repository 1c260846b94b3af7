// Measures the taut distance from each vertex to a few landmarks of its own piece of floor.
#include "bake/navmesh/navmesh.h"
#include "runtime/search/heap.h"
#include "runtime/walk/funnel/cone.h"

typedef struct survey {
    const wendi_navmesh* mesh;
    wendi_cone* cones; // by the side that a wave enters a triangle through
    float* arrivals;   // likewise; negative once the wave has gone on
    wendi_heap heap;
    uint32_t* pieces; // by triangle
    float* nearest;   // by vertex: the distance to the nearest landmark so far
    float* distances; // by vertex, for the landmark in hand
} survey;

static void offer(survey* state, wendi_side exit, const wendi_cone* cone) {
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

static void spread_from(survey* state, wendi_side corner) {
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

static uint32_t number_pieces(const wendi_navmesh* mesh, uint32_t* pieces, uint32_t* stack) {
    uint32_t count = 0;
    memset(pieces, 0xFF, mesh->triangle_count * sizeof *pieces);
    for (uint32_t seed = 0; seed < mesh->triangle_count; seed++) {
        if (pieces[seed] != WENDI_NONE) continue;
        pieces[seed] = count++;
        stack[0] = seed;
        for (uint32_t depth = 1; depth > 0;) {
            const wendi_navmesh_triangle* triangle = &mesh->triangles[stack[--depth]];
            for (uint32_t k = 0; k < 3; k++) {
                if (triangle->across[k] == WENDI_NONE ||
                    pieces[triangle->across[k] >> 2] != WENDI_NONE)
                    continue;
                pieces[triangle->across[k] >> 2] = pieces[seed];
                stack[depth++] = triangle->across[k] >> 2;
            }
        }
    }
    return count;
}

// Each piece's next landmark is its vertex farthest from those before.
static void add_landmark(survey* state, wendi_side* picks, uint32_t piece_count) {
    const wendi_navmesh* mesh = state->mesh;
    memset(picks, 0xFF, piece_count * sizeof *picks);
    for (wendi_side side = 0; side < 4 * mesh->triangle_count; side++) {
        wendi_side* pick = &picks[state->pieces[side >> 2]];
        state->arrivals[side] = INFINITY;
        if ((side & 3) < 3 &&
            (*pick == WENDI_NONE || state->nearest[wendi_side_vertex(mesh, side)] >
                                        state->nearest[wendi_side_vertex(mesh, *pick)]))
            *pick = side;
    }
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++)
        state->distances[vertex] = INFINITY;
    for (uint32_t piece = 0; piece < piece_count; piece++) spread_from(state, picks[piece]);
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++)
        state->nearest[vertex] = wendi_min_f32(state->nearest[vertex], state->distances[vertex]);
}

wend_status wendi_add_navmesh_landmarks(const wendi_bake* bake, wendi_built_navmesh* built) {
    wendi_navmesh* mesh = &built->mesh;
    wendi_pool* pool = bake->pool;
    uint32_t sides = 4 * mesh->triangle_count;
    size_t vertices = mesh->vertex_count;
    survey state = {.mesh = mesh,
                    .cones = WENDI_NEW(pool, wendi_cone, sides),
                    .arrivals = WENDI_NEW(pool, float, sides),
                    .heap = {WENDI_NEW(pool, uint64_t, 2 * sides + WENDI_HEAP_SPARE), 0, 2 * sides},
                    .pieces = WENDI_NEW(pool, uint32_t, mesh->triangle_count),
                    .nearest = WENDI_NEW(pool, float, vertices)};
    uint32_t* picks = WENDI_NEW(pool, uint32_t, mesh->triangle_count);
    float* distances = WENDI_NEW(pool, float, vertices* WENDI_NAVMESH_LANDMARKS);
    wendi_navmesh_landmarks* landmarks = WENDI_NEW(pool, wendi_navmesh_landmarks, vertices);
    WENDI_TRY(wendi_report(bake, "ground landmarks", 0));
    uint32_t piece_count = number_pieces(mesh, state.pieces, picks);
    for (size_t vertex = 0; vertex < vertices; vertex++) state.nearest[vertex] = INFINITY;
    for (uint32_t i = 0; i < WENDI_NAVMESH_LANDMARKS; i++) {
        state.distances = distances + i * vertices;
        add_landmark(&state, picks, piece_count);
        WENDI_TRY(wendi_report(bake, "ground landmarks", (float)(i + 1) / WENDI_NAVMESH_LANDMARKS));
    }

    float farthest = 1;
    for (size_t i = 0; i < vertices * WENDI_NAVMESH_LANDMARKS; i++)
        farthest = wendi_max_f32(farthest, distances[i]);
    mesh->landmark_unit = farthest / (UINT16_MAX - 1);
    for (size_t i = 0; i < vertices * WENDI_NAVMESH_LANDMARKS; i++)
        landmarks[i % vertices].distances[i / vertices] =
            (uint16_t)(distances[i] / mesh->landmark_unit);
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++)
        landmarks[mesh->triangles[i / 3].corners[i % 3]].piece = (uint16_t)state.pieces[i / 3];
    mesh->landmarks = landmarks;
    const void* blocks[] = {state.cones,   state.arrivals, state.heap.entries, state.pieces,
                            state.nearest, picks,          distances};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) wendi_release(pool, blocks[i]);
    return WEND_OK;
}
