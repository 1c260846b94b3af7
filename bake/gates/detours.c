// A few pivots search for every other gate. Any other way is at least as long as the difference of
// a pivot's ways to its ends.
#include "bake/gates/detours.h"

#include "runtime/fly/context.h"
#include "runtime/format/flight/coordinates.h"
#include "runtime/walk/context.h"

// The searches are for each set of joined gates. A flier's cost more, and wind less.
enum { WALKER_SEARCHES = 4096, FLIER_SEARCHES = 512, LEAST_PIVOTS = 3, MOST_POINTS = 4096 };

typedef struct member {
    wendi_exact hub;
    float rate;
    uint32_t gate;
} member;

typedef struct finder {
    const wend_level* level;
    wend_walk_context* walker; // one of the two is NULL
    wend_fly_context* flier;
    wend_vec3* points;
    float snap;
} finder;

static wend_status open_finder(const wendi_gate_draft* draft, finder* self) {
    const wendi_tiling* tiling = draft->tiling;
    bool walks = tiling->height > 0;
    size_t bytes = walks ? wend_walk_context_size(NULL) : wend_fly_context_size(NULL);
    void* block = WENDI_NEW(draft->bake->pool, uint8_t, bytes);
    *self = (finder){.level = draft->level,
                     .points = WENDI_NEW(draft->bake->pool, wend_vec3, MOST_POINTS),
                     .snap = walks ? tiling->height / 32 : tiling->voxel_size / 8};
    if (!block || !self->points) return wendi_out_of_memory(draft->bake);
    return walks ? wend_walk_context_init(NULL, block, bytes, &self->walker, draft->bake->error)
                 : wend_fly_context_init(NULL, block, bytes, &self->flier, draft->bake->error);
}

// A point's, or NAN if none is found.
static float cost_between(const finder* self, wendi_exact start, wendi_exact goal) {
    wend_path path = {
        .struct_size = sizeof path, .point_capacity = MOST_POINTS, .points = self->points};
    wend_vec3 from = wendi_rounded_vec3(start), to = wendi_rounded_vec3(goal);
    wend_walk_options walker = {.struct_size = sizeof walker, .snap = self->snap};
    wend_fly_options flier = {.struct_size = sizeof flier, .snap = self->snap};
    wend_status status =
        self->walker ? wendi_walk_find_path(self->level, self->walker, from, to, &walker, &path)
                     : wendi_fly_find_path(self->level, self->flier, from, to, &flier, &path);
    return status == WEND_OK ? path.cost : NAN;
}

static uint8_t code_of(const wendi_tiling* tiling, double detour) {
    if (!(detour > 0)) return 0;
    return (uint8_t)wendi_min_f64(sqrt(detour / wendi_detour_length(tiling, 1)) + 0.5, UINT8_MAX);
}

// Raises each pair's detour to what the costs from one of the members show.
static void raise_detours(const wendi_tiling* tiling, wendi_gates* gates, const member* members,
                          uint32_t count, const float* costs) {
    uint8_t* detours = (uint8_t*)wendi_detours_of(gates);
    for (uint32_t a = 1; a < count; a++)
        for (uint32_t b = 0; b < a; b++) {
            double excess = fabsf(costs[a] - costs[b]);
            if (!(excess > 0)) continue;
            excess -= (members[a].rate + members[b].rate) / 2 *
                      wendi_way_between(tiling, members[a].hub, members[b].hub);
            uint8_t code = code_of(tiling, excess),
                    *known = &detours[wendi_pair_index(members[a].gate, members[b].gate)];
            if (code > *known) *known = code;
        }
}

static wend_status measure_set(const wendi_gate_draft* draft, const finder* self,
                               wendi_gates* gates, const member* members, uint32_t count) {
    uint32_t searches = self->walker ? WALKER_SEARCHES : FLIER_SEARCHES;
    uint32_t pivots = wendi_min_u32(wendi_max_u32(searches / count, LEAST_PIVOTS), count);
    float* costs = WENDI_NEW(draft->bake->pool, float, (size_t)pivots* count);
    if (!costs) return wendi_out_of_memory(draft->bake);
    for (uint32_t i = 0; i < pivots; i++) {
        uint32_t pivot = i * count / pivots;
        float* own = &costs[(size_t)i * count];
        for (uint32_t other = 0; other < count; other++)
            own[other] = other == pivot ? 0
                         : pivots == count && other < pivot
                             ? costs[other * count + pivot]
                             : cost_between(self, members[pivot].hub, members[other].hub);
        raise_detours(draft->tiling, gates, members, count, own);
    }
    wendi_release(draft->bake->pool, costs);
    return WEND_OK;
}

wend_status wendi_measure_detours(const wendi_gate_draft* draft, wendi_gates* gates) {
    uint32_t total = wendi_gate_count(gates);
    if (total < 2) return WEND_OK;
    member* members = WENDI_NEW(draft->bake->pool, member, total);
    if (!members) return wendi_out_of_memory(draft->bake);
    finder self;
    WENDI_TRY(open_finder(draft, &self));
    for (uint32_t root = 0; root < total; root++) {
        uint32_t count = 0;
        for (uint32_t i = 0; i < total && wendi_gate_at(gates, root)->parent_width == 0; i++)
            if (wendi_gate_root(gates, i, 1) == root)
                members[count++] =
                    (member){wendi_gate_hub(draft->tiling, (wendi_exact){{0}}, gates, i),
                             wendi_gate_at(gates, i)->rate, i};
        if (count > 1) WENDI_TRY(measure_set(draft, &self, gates, members, count));
    }
    return WEND_OK;
}
