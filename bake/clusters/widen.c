// Every space is joined to a wider one across a narrowest saddle: an edge of the spanning forest of
// widest ways. Where that saddle is well below the space's peak it is a passage, and worth
// measuring more finely than a cube's cells can.
#include "bake/clusters/relief.h"
#include "bake/clusters/sleeve.h"
#include "bake/core/union_find.h"
#include "runtime/fly/trace/clearance.h"
#include "runtime/fly/trace/sight.h"

// In voxels: how far below its peak a passage is, and what a thread must add to its width.
#define LEAST_NARROWING 0.5F
#define LEAST_GAIN 0.03F

// A debris field is full of wide gaps between rocks, which are dear to measure and lead only to
// more of the same. So a wide saddle counts only if the space behind it is much wider, or a room.
#define WIDE_GAP 4.0F
#define DEEP_NARROWING 1.5F
#define ROOM_REACH 3.0F
enum { MOST_OPEN_LINES = 8 };

typedef struct twig {
    uint32_t first_saddle; // in `saddles`
    uint32_t up;           // the saddle toward the root, or WENDI_NONE
    uint32_t depth;
    bool is_threaded; // that saddle
} twig;

// Between the peaks of the two spaces that a saddle joins.
typedef struct passage {
    uint32_t saddle, peaks[2];
} passage;

// A stretch of a passage's way that is all too narrow.
typedef struct stretch {
    uint32_t ends[2];      // basins
    uint32_t first, count; // saddles, in `ways`
    float least, most;
    wendi_chain chain;
    wendi_knot knots[2];
    float clearance;
} stretch;

typedef struct widener {
    const wendi_bake* bake;
    wendi_survey* survey;
    twig* twigs; // by basin, and one more
    wendi_indices forest, way, ways;
    WENDI_ARRAY(passage) passages;
    WENDI_ARRAY(stretch) stretches;
} widener;

static uint32_t beyond(const wendi_survey* survey, uint32_t saddle, uint32_t basin) {
    const uint32_t* ends = survey->saddles.items[saddle].basins;
    return ends[0] == basin ? ends[1] : ends[0];
}

// The most voxels to a cell that a saddle of its width can have been measured at.
static int32_t step_at(const wendi_survey* survey, uint32_t index) {
    const wendi_saddle* saddle = &survey->saddles.items[index];
    int32_t step = 1 << wendi_max_u32(survey->basins.items[saddle->basins[0]].level,
                                      survey->basins.items[saddle->basins[1]].level);
    while (step > 1 && (float)(2 * step) > wendi_width_voxels(saddle->width)) step /= 2;
    return step;
}

// Whether most lines from a peak soon meet a wall.
static bool is_enclosed(const wendi_flight* flight, const wendi_basin* peak) {
    wendi_work work = {0};
    wendi_sight sight = wendi_sight_for(flight, 0, &work);
    wendi_f4 from = wendi_voxel_centre(wendi_basin_hub(peak));
    uint32_t open = 0;
    for (uint32_t move = 0; move < WENDI_MOVES && open <= MOST_OPEN_LINES; move++) {
        if (move == WENDI_NO_MOVE) continue;
        wendi_f4 step = wendi_voxel_corner(wendi_moved((wendi_voxel){{0, 0, 0}}, move));
        float length = ROOM_REACH * wendi_width_voxels(peak->peak) / wendi_move_length(move);
        wendi_f4 to = wendi_f4_add(from, wendi_f4_scale(step, length));
        // A ray must end in the bounds.
        float inside =
            (float)wendi_within_box(&(wendi_segment){wendi_exact_of(from), wendi_exact_of(to)},
                                    &(wendi_box){.high = wendi_far_corner(&flight->tree)}, 0)
                .last;
        open += wendi_sees(&sight, from, wendi_f4_lerp(from, to, inside));
    }
    return open <= MOST_OPEN_LINES;
}

static bool is_passage(const wendi_survey* survey, uint32_t saddle, const wendi_basin* peak) {
    float width = wendi_width_voxels(survey->saddles.items[saddle].width);
    // Among voxels, steps from one to the next are all that is promised.
    return (wendi_step_slack(survey->flight) > 0 || step_at(survey, saddle) > 1) &&
           wendi_width_voxels(peak->peak) > width + LEAST_NARROWING &&
           (width < WIDE_GAP || wendi_width_voxels(peak->peak) > DEEP_NARROWING * width ||
            is_enclosed(survey->flight, peak));
}

static bool find_passages(widener* state) {
    wendi_pool* pool = state->bake->pool;
    const wendi_survey* survey = state->survey;
    const wendi_basin* basins = survey->basins.items;
    uint64_t* order = WENDI_NEW(pool, uint64_t, survey->saddles.count);
    uint32_t* sets = WENDI_NEW(pool, uint32_t, survey->basins.count); // whose roots are their peaks
    if (!order || !sets) return false;
    for (uint32_t i = 0; i < survey->saddles.count; i++)
        order[i] = (uint64_t)(UINT16_MAX - survey->saddles.items[i].width) << 48 | i;
    if (!wendi_sort(pool, order, survey->saddles.count, 48)) return false;
    wendi_make_sets(sets, survey->basins.count);
    for (uint32_t i = 0; i < survey->saddles.count; i++) {
        uint32_t saddle = (uint32_t)order[i];
        uint32_t a = wendi_find_set(sets, survey->saddles.items[saddle].basins[0]);
        uint32_t b = wendi_find_set(sets, survey->saddles.items[saddle].basins[1]);
        if (a == b) continue;
        uint32_t high = basins[a].peak >= basins[b].peak ? a : b, low = a + b - high;
        sets[low] = high;
        if (!WENDI_PUSH(pool, state->forest, saddle) ||
            (is_passage(survey, saddle, &basins[low]) &&
             !WENDI_PUSH(pool, state->passages, (passage){saddle, {low, high}})))
            return false;
    }
    WENDI_RELEASE(pool, order, sets);
    return true;
}

static bool root_forest(widener* state) {
    const wendi_survey* survey = state->survey;
    uint32_t count = survey->basins.count;
    twig* twigs = state->twigs = WENDI_NEW(state->bake->pool, twig, count + 1);
    uint32_t* saddles = WENDI_NEW(state->bake->pool, uint32_t, 2 * (size_t)state->forest.count);
    uint32_t* queue = WENDI_NEW(state->bake->pool, uint32_t, count);
    if (!twigs || !saddles || !queue) return false;
    const uint32_t* forest = state->forest.items;
    for (uint32_t i = 0; i < 2 * state->forest.count; i++)
        twigs[survey->saddles.items[forest[i / 2]].basins[i % 2]].first_saddle++;
    for (uint32_t i = 0; i < count; i++) twigs[i + 1].first_saddle += twigs[i].first_saddle;
    for (uint32_t i = 0; i < 2 * state->forest.count; i++)
        saddles[--twigs[survey->saddles.items[forest[i / 2]].basins[i % 2]].first_saddle] =
            forest[i / 2];
    for (uint32_t root = 0, next = 0, end = 0; root < count; root++) {
        if (twigs[root].depth > 0) continue;
        twigs[root].up = WENDI_NONE;
        for (queue[end++] = root; next < end; next++) {
            const twig* own = &twigs[queue[next]];
            for (uint32_t i = own->first_saddle; i < own[1].first_saddle; i++) {
                if (saddles[i] == own->up) continue;
                uint32_t child = queue[end++] = beyond(survey, saddles[i], queue[next]);
                twigs[child].up = saddles[i];
                twigs[child].depth = own->depth + 1;
            }
        }
    }
    WENDI_RELEASE(state->bake->pool, saddles, queue);
    return true;
}

// Lists the saddles from one peak to the other.
static bool list_way(widener* state, const passage* own) {
    uint32_t at[2] = {own->peaks[0], own->peaks[1]}, counts[2] = {0, 0};
    while (at[0] != at[1]) {
        uint32_t end = state->twigs[at[1]].depth > state->twigs[at[0]].depth;
        at[end] = beyond(state->survey, state->twigs[at[end]].up, at[end]);
        counts[end]++;
    }
    state->way.count = 0;
    if (!WENDI_RESERVE(state->bake->pool, state->way, counts[0] + counts[1])) return false;
    state->way.count = counts[0] + counts[1];
    for (uint32_t end = 0; end < 2; end++)
        for (uint32_t i = 0, basin = own->peaks[end]; i < counts[end]; i++) {
            uint32_t saddle = state->twigs[basin].up;
            state->way.items[end ? state->way.count - 1 - i : i] = saddle;
            basin = beyond(state->survey, saddle, basin);
        }
    return true;
}

static twig* twig_of(const widener* state, uint32_t saddle) {
    const uint32_t* ends = state->survey->saddles.items[saddle].basins;
    return &state->twigs[ends[state->twigs[ends[0]].up != saddle]];
}

// Cuts a passage's way at each basin that is wider than the passage could be, and keeps the
// stretches that are narrow somewhere new.
static bool add_stretches(widener* state, const passage* own) {
    const wendi_survey* survey = state->survey;
    float most = wendi_width_voxels(survey->saddles.items[own->saddle].width) + 0.6F +
                 0.9F * (float)step_at(survey, own->saddle);
    most = wendi_min_f32(most, wendi_width_voxels(survey->basins.items[own->peaks[0]].peak));
    stretch next = {.ends = {own->peaks[0], own->peaks[0]}, .least = most, .most = most};
    bool is_new = false;
    for (uint32_t i = 0; i < state->way.count; i++) {
        uint32_t saddle = state->way.items[i];
        float width = wendi_width_voxels(survey->saddles.items[saddle].width);
        next.ends[1] = beyond(survey, saddle, next.ends[1]);
        next.least = wendi_min_f32(next.least, width);
        next.count++;
        if (width < most - LEAST_GAIN) {
            is_new |= !twig_of(state, saddle)->is_threaded;
            twig_of(state, saddle)->is_threaded = true;
        }
        if (wendi_width_voxels(survey->basins.items[next.ends[1]].peak) < most) continue;
        next.first = state->ways.count;
        for (uint32_t k = i + 1 - next.count; is_new && k <= i; k++)
            if (!WENDI_PUSH(state->bake->pool, state->ways, state->way.items[k])) return false;
        if (is_new && !WENDI_PUSH(state->bake->pool, state->stretches, next)) return false;
        next = (stretch){.ends = {next.ends[1], next.ends[1]}, .least = most, .most = most};
        is_new = false;
    }
    return true;
}

// The voxel of a basin that is nearest `near` among those as wide as `most`.
static wendi_voxel find_knot(const wendi_survey* survey, uint32_t index, wendi_voxel near,
                             float most, wendi_knot* knot) {
    const wendi_basin* basin = &survey->basins.items[index];
    wendi_voxel best = wendi_basin_hub(basin);
    *knot = (wendi_knot){index, basin->peak};
    if (basin->is_bead) return best;
    wendi_relief relief;
    wendi_measure_relief(survey->flight, wendi_basin_cube(basin), &relief, NULL);
    uint32_t own = index - wendi_first_basin_at(survey, best);
    float least = INFINITY;
    for (uint32_t cell = 0; cell < WENDI_BLOCK_VOXELS; cell++) {
        if (relief.basins[cell] != own || wendi_width_voxels(relief.widths[cell]) < most) continue;
        wendi_voxel voxel = wendi_cell_voxel(&relief, cell);
        float gap = wendi_f4_distance_squared(wendi_voxel_corner(voxel), wendi_voxel_corner(near));
        if (gap >= least) continue;
        least = gap;
        best = voxel;
        knot->width = relief.widths[cell];
    }
    return best;
}

static void search_stretch(uint32_t item, uint32_t worker, void* task) {
    (void)worker;
    const widener* state = task;
    const wendi_survey* survey = state->survey;
    wendi_pool* pool = state->bake->pool;
    stretch* own = &state->stretches.items[item];
    const uint32_t* saddles = &state->ways.items[own->first];
    if (!WENDI_RESERVE(pool, own->chain, 2 * own->count + 1)) return;
    wendi_voxel* voxels = own->chain.items;
    own->chain.count = 2 * own->count + 1;
    int32_t step = 1;
    for (uint32_t i = 0, basin = own->ends[0]; i < own->count; i++) {
        basin = beyond(survey, saddles[i], basin);
        voxels[2 * i + 1] = wendi_saddle_voxel(survey, saddles[i]);
        voxels[2 * i + 2] = wendi_basin_hub(&survey->basins.items[basin]);
        step = wendi_clamp_i32(step_at(survey, saddles[i]), step, INT32_MAX);
    }
    uint32_t last = 2 * own->count;
    voxels[0] = find_knot(survey, own->ends[0], voxels[1], own->most, &own->knots[0]);
    voxels[last] = find_knot(survey, own->ends[1], voxels[last - 1], own->most, &own->knots[1]);
    own->clearance = wendi_find_widest_chain(pool, survey->flight, &own->chain, 2 * step,
                                             own->least + LEAST_GAIN, own->most);
}

wend_status wendi_widen_passages(const wendi_bake* bake, wendi_survey* survey) {
    widener state = {.bake = bake, .survey = survey};
    if (!find_passages(&state) || !root_forest(&state)) return wendi_out_of_memory(bake);
    for (uint32_t i = 0; i < state.passages.count; i++)
        if (!list_way(&state, &state.passages.items[i]) ||
            !add_stretches(&state, &state.passages.items[i]))
            return wendi_out_of_memory(bake);
    WENDI_TRY(wendi_run(bake, "passages", search_stretch, &state, state.stretches.count));
    for (uint32_t i = 0; i < state.stretches.count; i++) {
        const stretch* own = &state.stretches.items[i];
        if (own->clearance > 0)
            wendi_add_thread(bake->pool, survey, &own->chain, own->clearance * 0.9999F, own->knots);
        wendi_release(bake->pool, own->chain.items);
    }
    WENDI_RELEASE(bake->pool, state.twigs, state.forest.items, state.way.items, state.ways.items,
                  state.passages.items, state.stretches.items);
    return wendi_sort_beads(bake, survey);
}
