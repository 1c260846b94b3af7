// Merges basins across their saddles, widest first.
//
// Merging a group into a higher one narrows every way through it to that saddle's width. That is
// allowed if the neighbours that it joined more widely have other ways to each other, as wide and
// close by: the witness search of a contraction hierarchy. So a ball of any size can still go
// wherever it could, and a second door is not lost because a first one exists.
#include "bake/clusters/basins.h"

#include <stdlib.h>

// How many basins a witness search may visit.
enum { WITNESS_BASINS = 64 };

// A flier too wide for the saddle has no cluster in the merged basin, and must look for one nearby.
// So a basin may lean on a neighbour that leans on another, but no further, and only if that cuts
// off little of its peak.
enum { LONGEST_LEAN = 2 };
#define MOST_CUT_OFF 0.75F

typedef struct arc {
    uint32_t target;
    wendi_width width;
} arc;

typedef struct mark {
    uint32_t first_arc;
    uint32_t next_member; // in a ring of its group
    uint32_t visit;
    uint32_t lean; // the longest chain of merged groups that rely on this one
} mark;

// A saddle within the cube, or from the group being tried.
typedef struct candidate {
    uint32_t from, to;
    wendi_width width;
} candidate;

typedef WENDI_ARRAY(candidate) candidates;

typedef struct merger {
    wendi_pool* pool;
    wendi_basin* basins;
    mark* marks; // and one more
    arc* arcs;
    uint32_t visit;
    bool minds_ends;
    candidates inner, outer;
} merger;

static int compare_candidates(const void* first, const void* second) {
    const candidate *a = first, *b = second;
    if (a->width != b->width) return b->width - a->width;
    if (a->from != b->from) return a->from < b->from ? -1 : 1;
    return (a->to > b->to) - (a->to < b->to);
}

static void sort_widest_first(candidates* list) {
    if (list->count > 1) qsort(list->items, list->count, sizeof *list->items, compare_candidates);
}

// Visits outward from `start` until it meets a basin that was visited since `joined`.
static bool has_witness(merger* state, uint32_t start, wendi_width width, uint32_t avoided,
                        uint32_t joined) {
    uint32_t queue[WITNESS_BASINS] = {start}, count = 1, own = ++state->visit;
    if (state->marks[start].visit >= joined) return true;
    state->marks[start].visit = own;
    for (uint32_t next = 0; next < count; next++) {
        const mark* from = &state->marks[queue[next]];
        for (const arc* way = &state->arcs[from->first_arc]; way < &state->arcs[from[1].first_arc];
             way++) {
            if (way->width < width) continue;
            const wendi_basin* beyond = &state->basins[way->target];
            uint32_t* visit = &state->marks[way->target].visit;
            if (*visit == own || beyond->link < width || beyond->group == avoided) continue;
            if (*visit >= joined) return true;
            if (count == WITNESS_BASINS) continue;
            *visit = own;
            queue[count++] = way->target;
        }
    }
    return false;
}

// Lists the ways out of a group that are wider than `width`.
static void list_wider(merger* state, uint32_t group, wendi_width width) {
    state->outer.count = 0;
    uint32_t member = group;
    do {
        const mark* from = &state->marks[member];
        wendi_width link = state->basins[member].link;
        for (uint32_t i = from->first_arc; link > width && i < from[1].first_arc; i++) {
            const arc* way = &state->arcs[i];
            const wendi_basin* beyond = &state->basins[way->target];
            uint32_t through = wendi_min_u32(way->width, wendi_min_u32(link, beyond->link));
            if (through > width && beyond->group != group)
                (void)WENDI_PUSH(state->pool, state->outer,
                                 (candidate){member, way->target, (wendi_width)through});
        }
        member = from->next_member;
    } while (member != group);
    sort_widest_first(&state->outer);
}

static bool can_lean(const merger* state, uint32_t group, wendi_width width) {
    const candidates* outer = &state->outer;
    float left = wendi_width_voxels(outer->count > 0 ? outer->items[0].width : width);
    float peak = wendi_width_voxels(state->basins[group].peak);
    uint32_t lean = state->marks[group].lean;
    return peak - left < wendi_max_f32(MOST_CUT_OFF, peak / 8) &&
           (lean < LONGEST_LEAN || wendi_width_voxels(width) == peak);
}

static bool can_merge(merger* state, uint32_t group, wendi_width width) {
    list_wider(state, group, width);
    if (state->minds_ends && !can_lean(state, group, width)) return false;
    const candidates* outer = &state->outer;
    if (outer->count == 0) return true;
    uint32_t joined = state->marks[outer->items[0].to].visit = ++state->visit;
    for (uint32_t i = 1; i < outer->count; i++)
        if (!has_witness(state, outer->items[i].to, outer->items[i].width, group, joined))
            return false;
    mark* support = &state->marks[state->basins[outer->items[0].to].group];
    support->lean = wendi_max_u32(support->lean, state->marks[group].lean + 1);
    return true;
}

static void merge(merger* state, uint32_t group, uint32_t into, wendi_width width) {
    uint32_t member = group;
    do {
        wendi_basin* basin = &state->basins[member];
        basin->group = into;
        basin->link = (wendi_width)wendi_min_u32(basin->link, width);
        member = state->marks[member].next_member;
    } while (member != group);
    uint32_t next = state->marks[into].next_member;
    state->marks[into].next_member = state->marks[group].next_member;
    state->marks[group].next_member = next;
}

static void merge_in_cube(merger* state, uint32_t first, uint32_t end) {
    state->inner.count = 0;
    for (uint32_t from = first; from < end; from++)
        for (uint32_t i = state->marks[from].first_arc; i < state->marks[from + 1].first_arc; i++)
            if (state->arcs[i].target > from && state->arcs[i].target < end)
                (void)WENDI_PUSH(state->pool, state->inner,
                                 (candidate){from, state->arcs[i].target, state->arcs[i].width});
    sort_widest_first(&state->inner);
    for (uint32_t i = 0; i < state->inner.count; i++) {
        candidate saddle = state->inner.items[i];
        uint32_t low = state->basins[saddle.from].group, high = state->basins[saddle.to].group;
        if (low == high || state->basins[low].is_bead || state->basins[high].is_bead) continue;
        if (state->basins[low].peak >= state->basins[high].peak) {
            high = low;
            low = state->basins[saddle.to].group;
        }
        if (can_merge(state, low, saddle.width)) merge(state, low, high, saddle.width);
    }
}

wend_status wendi_merge_basins(const wendi_bake* bake, wendi_basins* basins,
                               const wendi_saddles* saddles, uint32_t shift) {
    uint32_t count = basins->count;
    merger state = {.pool = bake->pool,
                    .basins = basins->items,
                    .marks = WENDI_NEW(bake->pool, mark, count + 1),
                    .arcs = WENDI_NEW(bake->pool, arc, 2 * (size_t)saddles->count),
                    .minds_ends = shift == 0};
    if (!state.marks || !state.arcs) return wendi_out_of_memory(bake);
    for (uint32_t i = 0; i < saddles->count; i++)
        for (uint32_t end = 0; end < 2; end++)
            state.marks[saddles->items[i].basins[end]].first_arc++;
    for (uint32_t index = 0; index < count; index++) {
        state.marks[index + 1].first_arc += state.marks[index].first_arc;
        state.marks[index].next_member = state.basins[index].group = index;
        state.basins[index].link = state.basins[index].peak;
    }
    for (uint32_t i = 0; i < saddles->count; i++) {
        const wendi_saddle* saddle = &saddles->items[i];
        for (uint32_t end = 0; end < 2; end++)
            state.arcs[--state.marks[saddle->basins[end]].first_arc] =
                (arc){saddle->basins[!end], saddle->width};
    }
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && state.basins[end].key >> shift == state.basins[first].key >> shift)
            end++;
        if (end > first + 1) merge_in_cube(&state, first, end);
    }
    WENDI_RELEASE(bake->pool, state.marks, state.arcs, state.inner.items, state.outer.items);
    return wendi_report(bake, shift ? "districts" : "portals", 0);
}
