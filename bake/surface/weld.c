// Takes floors as they are given: only their vertices are rounded and welded.
#include "bake/core/union_find.h"
#include "bake/surface/link.h"
#include "bake/surface/seams.h"
#include "bake/surface/twins.h"

#include <stdlib.h>

#define WELD_METRES 0.001

// Three cell numbers fit one key if cells are at least this many lattice units.
enum { LEAST_CELL = 16, KEY_BITS = 21 };

// Ranks a triangle above its other side, whatever their areas.
enum { FACES_UP = WEND_MAX_AREAS };

// Closing a seam beside slivers can open the next; floors that overlap in a heap might never
// settle.
enum { MOST_ROUNDS = 16 };

typedef struct candidate {
    uint64_t key;
    wendi_floor_vertex vertex;
    uint32_t source; // in the soup
} candidate;

typedef struct welder {
    candidate* candidates;
    uint32_t* leaders; // by candidate: a union-find
    uint32_t count;
    int32_t tolerance;
} welder;

static int32_t compare_places(const candidate* a, const candidate* b) {
    if (a->key != b->key) return a->key < b->key ? -1 : 1;
    if (a->vertex.spot.x != b->vertex.spot.x) return a->vertex.spot.x - b->vertex.spot.x;
    if (a->vertex.spot.y != b->vertex.spot.y) return a->vertex.spot.y - b->vertex.spot.y;
    return a->vertex.height - b->vertex.height;
}

static int compare_candidates(const void* a, const void* b) {
    return compare_places(a, b);
}

static candidate candidate_at(const wendi_surface* surface, wendi_exact place, int32_t cell) {
    wendi_exact point = wendi_onto_lattice(&surface->lattice, surface->up_axis, place);
    int32_t at[3];
    uint64_t key = 0;
    for (uint32_t i = 0; i < 3; i++) {
        at[i] = (int32_t)floor(point.at[i] + 0.5);
        key = key << KEY_BITS | (uint64_t)(at[i] / cell + 1);
    }
    return (candidate){.key = key, .vertex = {{at[0], at[1]}, at[2]}};
}

static bool are_near(wendi_floor_vertex a, wendi_floor_vertex b, double tolerance) {
    double flat = wendi_spot_distance(a.spot, b.spot), rise = a.height - b.height;
    return flat * flat + rise * rise <= tolerance * tolerance;
}

// Each candidate looks back, at three cells in each of five columns. Keys only rise, so each
// column's cursor does too.
static void join_near(const welder* state) {
    const int64_t row = 1LL << 2 * KEY_BITS, column = 1LL << KEY_BITS;
    const int64_t offsets[5] = {0, -column, -row + column, -row, -row - column};
    const candidate* candidates = state->candidates;
    uint32_t cursors[5] = {0};
    wendi_make_sets(state->leaders, state->count);
    for (uint32_t index = 0; index < state->count; index++) {
        if (index > 0 && compare_places(&candidates[index - 1], &candidates[index]) == 0) {
            wendi_unite_sets(state->leaders, index - 1, index);
            continue;
        }
        for (uint32_t i = 0; i < 5; i++) {
            uint64_t key = candidates[index].key + (uint64_t)offsets[i];
            while (candidates[cursors[i]].key + 1 < key) cursors[i]++;
            for (uint32_t other = cursors[i]; other < index && candidates[other].key <= key + 1;
                 other++)
                if (are_near(candidates[other].vertex, candidates[index].vertex, state->tolerance))
                    wendi_unite_sets(state->leaders, other, index);
        }
    }
}

static bool is_inside(const wendi_soup* soup, const wendi_bounds* bounds, uint32_t triangle) {
    wendi_triangle corners = wendi_soup_triangle(soup, triangle);
    wendi_bounds own = wendi_triangle_bounds(&corners);
    return wendi_bounds_hold(bounds, own.low) && wendi_bounds_hold(bounds, own.high);
}

// Sets `names`, by soup vertex, to a vertex of the surface.
static wend_status weld_vertices(const wendi_bake* bake, const wendi_soup* soup, int32_t tolerance,
                                 uint32_t* names, wendi_surface* surface) {
    welder state = {WENDI_NEW(bake->pool, candidate, soup->vertices.count),
                    WENDI_NEW(bake->pool, uint32_t, soup->vertices.count), 0, tolerance};
    if (!state.candidates || !state.leaders) return wendi_out_of_memory(bake);
    for (uint32_t vertex = 0; vertex < soup->vertices.count; vertex++) {
        if (names[vertex] != WENDI_NONE) continue;
        state.candidates[state.count] = candidate_at(
            surface, soup->vertices.items[vertex], tolerance > LEAST_CELL ? tolerance : LEAST_CELL);
        state.candidates[state.count++].source = vertex;
    }
    qsort(state.candidates, state.count, sizeof *state.candidates, compare_candidates);
    join_near(&state);
    for (uint32_t index = 0; index < state.count; index++) {
        uint32_t leader = wendi_find_set(state.leaders, index);
        const candidate* own = &state.candidates[index];
        names[own->source] =
            leader == index ? surface->vertices.count : names[state.candidates[leader].source];
        if (leader == index && !WENDI_PUSH(bake->pool, surface->vertices, own->vertex))
            return wendi_out_of_memory(bake);
    }
    WENDI_RELEASE(bake->pool, state.candidates, state.leaders);
    return WEND_OK;
}

static void note_facing(const wendi_bake* bake, int32_t tolerance, wendi_surface* surface) {
    wendi_floor floor = wendi_floor_of(surface);
    uint32_t upright = 0;
    for (uint32_t i = 0; i < floor.triangle_count; i++) {
        int64_t turn = wendi_surface_turn(surface, i);
        if (turn > 0) surface->triangles.items[i].layer |= FACES_UP;
        if (turn != 0) continue;
        wendi_triangle own;
        for (uint32_t k = 0; k < 3; k++)
            own.corners[k] = wendi_floor_point(&floor, wendi_floor_corner(&floor, i, k));
        upright += wendi_exact_length(wendi_triangle_normal(&own)) >
                   tolerance * wendi_longest_side(wendi_triangle_bounds(&own));
    }
    if (upright > 0)
        WENDI_WARN(
            bake,
            "%u triangles have no area seen from above and are left out, so they join no floors; "
            "stairs with upright risers need their floors found, not taken as given",
            upright);
}

static wend_status mend(const wendi_bake* bake, int32_t tolerance, bool closes_seams,
                        wendi_surface* surface) {
    bool* is_stranded = WENDI_NEW(bake->pool, bool, surface->vertices.count);
    if (!is_stranded) return wendi_out_of_memory(bake);
    if (closes_seams) wendi_find_stranded(surface, tolerance, is_stranded);
    for (uint32_t round = 0, changes = 1; changes > 0 && round < MOST_ROUNDS; round++) {
        changes = 0;
        WENDI_TRY(wendi_pair_sides(bake, surface));
        WENDI_TRY(wendi_drop_twins(bake, surface, &changes));
        if (closes_seams && changes == 0)
            WENDI_TRY(wendi_close_seams(bake, tolerance, is_stranded, surface, &changes));
    }
    wendi_release(bake->pool, is_stranded);
    for (uint32_t i = 0; i < surface->triangles.count; i++)
        surface->triangles.items[i].layer %= FACES_UP;
    return WEND_OK;
}

wend_status wendi_weld_surface(const wendi_bake* bake, const wendi_soup* soup, wendi_bounds bounds,
                               double unit_metres, bool closes_seams, wendi_surface* surface) {
    uint32_t* names = WENDI_NEW(bake->pool, uint32_t, soup->vertices.count);
    if (!names || !WENDI_RESERVE(bake->pool, surface->triangles, soup->triangles.count))
        return wendi_out_of_memory(bake);
    wendi_floor_triangle* triangles = surface->triangles.items;
    for (uint32_t i = 0; i < soup->triangles.count; i++) {
        if (!is_inside(soup, &bounds, i)) continue;
        for (uint32_t k = 0; k < 3; k++) {
            triangles[surface->triangles.count].corners[k] = soup->triangles.items[i].at[k];
            names[soup->triangles.items[i].at[k]] = WENDI_NONE; // in use
        }
        triangles[surface->triangles.count++].layer = soup->areas.items[i];
    }
    if (surface->triangles.count == 0)
        return WENDI_FAIL(
            bake->error, WEND_BAD_INPUT,
            "there is no floor: none of the %u triangles lies wholly within the bounds",
            soup->triangles.count);
    // A tiny level must not be welded away.
    double unit = surface->lattice.unit,
           most = wendi_max_f64(wendi_longest_side(bounds) / 32 / unit, 1024);
    int32_t tolerance = (int32_t)wendi_min_f64(ceil(WELD_METRES / unit_metres / unit), most);
    WENDI_TRY(weld_vertices(bake, soup, tolerance, names, surface));
    for (uint32_t i = 0; i < surface->triangles.count; i++)
        for (uint32_t k = 0; k < 3; k++) triangles[i].corners[k] = names[triangles[i].corners[k]];
    wendi_release(bake->pool, names);
    note_facing(bake, tolerance, surface);
    return mend(bake, tolerance, closes_seams, surface);
}
