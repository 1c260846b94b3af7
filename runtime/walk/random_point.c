// Picks a point that a walker can reach: draws points evenly from the floor in range, until one is.
#include "runtime/walk/random_point.h"

#include "platform/error.h"
#include "platform/random.h"
#include "platform/sized.h"
#include "runtime/walk/reachable.h"

// The range is halved after so many draws, or so many of them on the floor. Little of it can be
// reached then, and that lies round the start.
enum { MOST_DRAWS = 4096, MOST_PLACES = 96, MOST_SEARCHES = 24, MOST_HALVINGS = 16 };

// Where the baked passages cannot tell, a search proves the way. Its memory is on the stack.
enum { PROOF_NODES = 96, PROOF_PAGES = 256, PROOF_FLOOD = 384, PROOF_BYTES = 22016 };

typedef struct proof {
    wendi_walk_search walk;
    wendi_weighted weighted;
    _Alignas(WEND_ALIGNMENT) uint8_t block[PROOF_BYTES];
} proof;

static wendi_weighted* open_proof(proof* memory) {
    wendi_arena arena = wendi_arena_over(memory->block);
    wendi_walk_search* walk = &memory->walk;
    *walk = (wendi_walk_search){.search = wendi_search_lay_out(PROOF_NODES, &arena)};
    walk->limits = wendi_arena_take(&arena, PROOF_NODES, sizeof *walk->limits);
    walk->recycler = wendi_recycler_lay_out(PROOF_NODES, PROOF_PAGES, &arena);
    walk->enclosure.capacity = PROOF_FLOOD;
    walk->enclosure.cells = wendi_arena_take(&arena, PROOF_FLOOD, sizeof *walk->enclosure.cells);
    WENDI_ASSERT(arena.used + WENDI_CACHE_LINE <= PROOF_BYTES);
    wendi_arena_unguard(memory->block, PROOF_BYTES);
    memory->weighted = (wendi_weighted){.walk = walk};
    return &memory->weighted;
}

bool wendi_prove_way(const wendi_walk_query* query, const wendi_stand* start,
                     const wendi_stand* goal) {
    if (!wendi_may_connect(query, start, goal)) return false;
    if (!query->may_have_closed && !query->may_have_opened) return true;
    proof memory;
    return wendi_search_between(open_proof(&memory), query, start, goal) == WEND_OK;
}

typedef struct sampler {
    wendi_walk_query query;
    wendi_stand start;
    uint64_t seed;
    double range;
    uint32_t first[2], last[2]; // cells of the range's box
    uint32_t longest_row;       // of their triangles
} sampler;

static uint32_t start_of(const sampler* state, uint32_t x, uint32_t y) {
    const wendi_floor* floor = &state->query.ground->floor;
    return wendi_cell_start(floor, y * floor->grid.counts[0] + x);
}

static void find_box(sampler* state) {
    const wendi_cell_grid* grid = &state->query.ground->floor.grid;
    for (uint32_t axis = 0; axis < 2; axis++) {
        double middle = state->start.footing.point.at[axis];
        state->first[axis] = wendi_cell_along(grid, axis, middle - state->range);
        state->last[axis] = wendi_cell_along(grid, axis, middle + state->range);
    }
    state->longest_row = 1;
    for (uint32_t y = state->first[1]; y <= state->last[1]; y++)
        state->longest_row =
            wendi_max_u32(state->longest_row, start_of(state, state->last[0] + 1, y) -
                                                  start_of(state, state->first[0], y));
}

// In a stretch of one length for all cells, which holds the cell's part of the box.
static double draw_along(sampler* state, uint32_t axis, uint32_t cell) {
    double side = (double)((uint64_t)1 << state->query.ground->floor.grid.shift);
    double length = wendi_min_f64(side, 2 * state->range);
    double low = wendi_max_f64(cell * side, state->start.footing.point.at[axis] - state->range);
    return wendi_min_f64(low, (cell + 1) * side - length) +
           length * wendi_random_unit(&state->seed);
}

// Draws one of the triangles that a cell lists, and a point of the cell, and returns whether the
// one holds the other. Each part of the floor then has the same chance, however the storeys lie.
static bool draw_footing(sampler* state, wendi_footing* footing) {
    const wendi_floor* floor = &state->query.ground->floor;
    uint32_t y =
        state->first[1] + wendi_random_below(&state->seed, state->last[1] - state->first[1] + 1);
    uint32_t x = state->first[0],
             entry = start_of(state, x, y) + wendi_random_below(&state->seed, state->longest_row);
    if (entry >= start_of(state, state->last[0] + 1, y)) return false;
    for (uint32_t last = state->last[0]; x < last;) {
        uint32_t middle = (x + last + 1) / 2;
        if (start_of(state, middle, y) <= entry)
            x = middle;
        else
            last = middle - 1;
    }
    wendi_xy point = {.x = draw_along(state, 0, x)};
    point.y = draw_along(state, 1, y);
    footing->triangle = wendi_cell_triangle(floor, entry);
    if (!wendi_floor_holds(floor, footing->triangle, point)) return false;
    footing->point = (wendi_exact){
        {point.x, point.y, wendi_floor_height(floor, footing->triangle, point.x, point.y)}};
    return wendi_exact_distance(footing->point, state->start.footing.point) + WENDI_WALK_SKIN <=
           state->range;
}

bool wendi_fits_amply(const wendi_walk_query* query, wendi_footing footing, wendi_stand* stand) {
    if (!wendi_stand_at(query, footing, stand) || wendi_cell_is_closed(query, stand->patch))
        return false;
    wendi_probe probe =
        wendi_probe_from(query, stand, stand->point, query->radius + WENDI_WALK_SKIN);
    return wendi_probe_is_clear(&probe);
}

static bool draw_in_range(sampler* state, wendi_stand* stand) {
    find_box(state);
    for (uint32_t draws = 0, places = 0, searches = 0;
         draws < MOST_DRAWS && places < MOST_PLACES && searches < MOST_SEARCHES; draws++) {
        wendi_footing footing;
        if (!draw_footing(state, &footing)) continue;
        places++;
        if (!wendi_fits_amply(&state->query, footing, stand) ||
            !wendi_may_connect(&state->query, &state->start, stand))
            continue;
        searches++;
        if (wendi_prove_way(&state->query, &state->start, stand)) return true;
    }
    return false;
}

wend_status wendi_walk_random_point(const wend_level* level, wend_vec3 start, float max_distance,
                                    const wend_walk_options* options, uint64_t* seed,
                                    wend_floor_point* point) {
    sampler state = {0};
    wendi_walk_query* query = &state.query;
    WENDI_TRY(wendi_walk_query_init(query, level, options));
    if (!seed || !wendi_is_sized(point) || !(max_distance >= 0)) return WEND_BAD_ARGUMENT;
    if (!wendi_place_walker(query, start, query->radius, &state.start)) return WEND_BAD_START;
    state.seed = *seed;
    state.range = wendi_min_f64(max_distance / query->ground->lattice.unit, 2 * WENDI_LATTICE_SIDE);
    const wendi_cell_grid* grid = &query->ground->floor.grid;
    double extent =
        (double)((uint64_t)wendi_max_u32(grid->counts[0], grid->counts[1]) << grid->shift);
    wendi_stand found;
    for (uint32_t halvings = 0; !draw_in_range(&state, &found); halvings++) {
        found = state.start;
        if (halvings == MOST_HALVINGS) break;
        state.range = wendi_min_f64(state.range / 2, extent);
    }
    *seed = state.seed;
    return wendi_write_floor_point(query->ground, found.footing, point);
}
