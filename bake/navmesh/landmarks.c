// Measures the taut distance from each vertex to a few landmarks of its own piece of floor.
#include "bake/core/union_find.h"
#include "bake/navmesh/landmark_choice.h"
#include "bake/navmesh/navmesh.h"
#include "runtime/search/heap.h"
#include "runtime/walk/funnel/cone.h"

// A world's gates lead a search to each tile, and within a small one the straight line does nearly
// as well. But the guide needs landmarks to choose among links.
enum { MOST_UNMARKED_TRIANGLES = 2048 };

// A corner that taut strings from the source come to. Each side that the wave crosses adds one.
typedef struct knot {
    float x, y;
    float distance;
    uint32_t parent;
} knot;

enum { MARKS = 3 };

// The strings to the two ends of a side, which part at the apex.
typedef struct front {
    uint32_t ends[2], apex;
    wendi_side exit;
    float arrivals[MARKS]; // at places along the side, in the order of its lower number
} front;

typedef struct wavefront {
    const wendi_navmesh* mesh;
    float (*arrivals)[MARKS]; // the least so far, by the lower number of a side
    front* fronts;
    uint32_t front_count, spare_fronts;
    knot* knots;
    uint32_t knot_count;
    wendi_heap heap;
    wendi_side* corners; // by vertex: the first side that starts there
    uint32_t piece_count;
    float* distances; // by vertex, for the landmark in hand
} wavefront;

static wendi_xy knot_at(const wavefront* state, uint32_t index) {
    return (wendi_xy){state->knots[index].x, state->knots[index].y};
}

// The last knot of the string to a point beyond a front, sought first on that hand.
static uint32_t last_knot(const wavefront* state, const front* from, uint32_t hand, wendi_xy point,
                          uint32_t* found_on) {
    for (uint32_t pass = 0; pass < 2; pass++, hand = !hand)
        for (uint32_t at = from->ends[hand]; at != from->apex; at = state->knots[at].parent)
            if (wendi_is_past(hand, knot_at(state, state->knots[at].parent), knot_at(state, at),
                              point)) {
                *found_on = hand;
                return at;
            }
    *found_on = WENDI_NONE;
    return from->apex;
}

static float distance_by(const wavefront* state, uint32_t last, wendi_xy point) {
    return state->knots[last].distance + (float)wendi_xy_distance(knot_at(state, last), point);
}

// Another way may have come to the vertex sooner, and then any string from there is shorter too.
static uint32_t tie(wavefront* state, uint32_t last, uint32_t vertex) {
    wendi_xy point = wendi_xy_at(state->mesh->vertices[vertex].spot);
    float* known = &state->distances[vertex];
    *known = wendi_min_f32(*known, distance_by(state, last, point));
    state->knots[state->knot_count] = (knot){(float)point.x, (float)point.y, *known, last};
    return state->knot_count++;
}

static float* arrivals_at(const wavefront* state, wendi_side side) {
    return state->arrivals[wendi_min_u32(side, wendi_across(state->mesh, side))];
}

// Waves round different walls may each be first to a part of one side, and then all go on.
static void offer(wavefront* state, front next) {
    static const double shares[MARKS] = {0.125, 0.5, 0.875};
    wendi_side entry = wendi_across(state->mesh, next.exit);
    if (entry == WENDI_NONE) return;
    float *least = arrivals_at(state, entry), soonest = INFINITY;
    bool is_rival = least[0] < INFINITY, flips = entry < next.exit;
    if (is_rival && state->spare_fronts == 0) return;
    for (uint32_t i = 0; i < MARKS; i++) {
        wendi_xy mark = wendi_xy_lerp(knot_at(state, next.ends[flips]),
                                      knot_at(state, next.ends[!flips]), shares[i]);
        next.arrivals[i] =
            distance_by(state, last_knot(state, &next, 0, mark, &(uint32_t){0}), mark);
        if (next.arrivals[i] * 1.0001F >= least[i]) continue;
        least[i] = next.arrivals[i];
        soonest = wendi_min_f32(soonest, least[i]);
    }
    if (soonest == INFINITY) return;
    state->spare_fronts -= is_rival;
    state->fronts[state->front_count] = next;
    wendi_heap_push(&state->heap, soonest, state->front_count++);
}

static void cross_triangle(wavefront* state, front from) {
    wendi_side entry = wendi_across(state->mesh, from.exit), far = wendi_previous_side(entry);
    uint32_t found_on,
        last = last_knot(state, &from, WENDI_RIGHT, wendi_side_start(state->mesh, far), &found_on);
    uint32_t corner = tie(state, last, wendi_side_vertex(state->mesh, far));
    for (uint32_t hand = 0; hand < 2; hand++) {
        front next = from;
        next.ends[hand] = corner;
        if (found_on == !hand) next.apex = last;
        next.exit = hand == WENDI_LEFT ? wendi_next_side(entry) : far;
        offer(state, next);
    }
}

static void spread_from(wavefront* state, wendi_side corner) {
    const wendi_navmesh* mesh = state->mesh;
    wendi_xy source =
        wendi_xy_lerp(wendi_side_start(mesh, corner),
                      wendi_xy_lerp(wendi_side_end(mesh, corner),
                                    wendi_side_start(mesh, wendi_previous_side(corner)), 0.5),
                      0.01);
    state->knots[0] = (knot){(float)source.x, (float)source.y, 0, WENDI_NONE};
    state->knot_count = 1;
    state->front_count = 0;
    for (uint32_t k = 0; k < 3; k++) tie(state, 0, mesh->triangles[corner >> 2].corners[k]);
    for (uint32_t k = 0; k < 3; k++)
        offer(state,
              (front){.ends = {1 + k, 1 + wendi_next_corner(k)}, .exit = (corner & ~3U) + k});
    while (state->heap.count > 0) {
        front from = state->fronts[wendi_heap_pop(&state->heap)];
        const float* least = arrivals_at(state, from.exit);
        bool is_first = false;
        for (uint32_t i = 0; i < MARKS; i++) is_first |= from.arrivals[i] == least[i];
        if (is_first) cross_triangle(state, from);
    }
}

static void measure(void* self, const uint32_t* sources, float* distances) {
    wavefront* state = self;
    state->distances = distances;
    for (wendi_side side = 0; side < 4 * state->mesh->triangle_count; side++)
        for (uint32_t i = 0; i < MARKS; i++) state->arrivals[side][i] = INFINITY;
    // Of four for each triangle, under two go to the first waves at its sides.
    state->spare_fronts = 2 * state->mesh->triangle_count;
    for (uint32_t piece = 0; piece < state->piece_count; piece++)
        spread_from(state, state->corners[sources[piece]]);
}

static wend_status measure_all(const wendi_bake* bake, wavefront* state,
                               const wendi_landmark_picker* picker,
                               wendi_navmesh_landmarks* landmarks, float* unit) {
    size_t count = picker->node_count;
    uint32_t* sizes = WENDI_NEW(bake->pool, uint32_t, picker->piece_count);
    if (!sizes) return wendi_out_of_memory(bake);
    bool chooses = false;
    for (size_t i = 0; i < count; i++)
        chooses |= ++sizes[picker->pieces[i]] >= WENDI_LEAST_CHOOSING_PIECE;
    uint32_t samples = chooses ? WENDI_LANDMARK_SAMPLES : WENDI_NAVMESH_LANDMARKS;
    uint32_t* picks = WENDI_NEW(bake->pool, uint32_t, (size_t)samples * picker->piece_count);
    float* table = wendi_new_distances(bake->pool, samples * count);
    WENDI_TRY(wendi_spread_landmarks(bake, "ground landmarks", *picker, measure, state, samples,
                                     picks, table));
    if (chooses) WENDI_TRY(wendi_choose_landmarks(bake, picker, sizes, table, picks));
    for (size_t i = 0; chooses && i < WENDI_NAVMESH_LANDMARKS; i++) {
        WENDI_TRY(wendi_report(bake, "ground landmarks", 1));
        for (size_t vertex = 0; vertex < count; vertex++) table[i * count + vertex] = INFINITY;
        measure(state, picks + i * picker->piece_count, table + i * count);
    }
    *unit = wendi_round_landmarks(picker, table, landmarks);
    WENDI_RELEASE(bake->pool, sizes, picks, table);
    return WEND_OK;
}

wend_status wendi_add_navmesh_landmarks(const wendi_bake* bake, bool is_tile,
                                        wendi_built_navmesh* built) {
    wendi_navmesh* mesh = &built->mesh;
    mesh->landmark_unit = 1;
    if (is_tile && mesh->triangle_count <= MOST_UNMARKED_TRIANGLES && mesh->link_count == 0)
        return WEND_OK;
    wendi_pool* pool = bake->pool;
    uint32_t sides = 4 * mesh->triangle_count, count = mesh->vertex_count;
    wavefront state = {.mesh = mesh,
                       .arrivals = wendi_allocate(pool, sides, sizeof *state.arrivals),
                       .fronts = WENDI_NEW(pool, front, sides),
                       .knots = WENDI_NEW(pool, knot, sides + 4),
                       .heap = {WENDI_NEW(pool, uint64_t, sides + WENDI_HEAP_SPARE), 0, sides},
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
    WENDI_TRY(measure_all(bake, &state, &picker, landmarks, &mesh->landmark_unit));
    WENDI_RELEASE(pool, state.arrivals, state.fronts, state.knots, state.heap.entries,
                  state.corners, picker.pieces, picker.candidates);
    return WEND_OK;
}
