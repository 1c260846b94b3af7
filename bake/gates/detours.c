// A few pivots search for every other gate. Any other way is at least as long as the difference of
// a pivot's ways to its ends.
#include "bake/gates/detours.h"

#include "runtime/fly/context.h"
#include "runtime/format/flight/coordinates.h"
#include "runtime/walk/context.h"

enum { MOST_SEARCHES = 512, LEAST_PIVOTS = 3, MOST_POINTS = 4096 };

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

// Raises each pair's detour to what the costs from one gate show.
static void raise_detours(const wendi_tiling* tiling, wendi_gates* gates, const wendi_exact* hubs,
                          const float* costs) {
    uint8_t* detours = (uint8_t*)wendi_detours_of(gates);
    for (uint32_t a = 1; a < wendi_gate_count(gates); a++)
        for (uint32_t b = 0; b < a && !isnan(costs[a]); b++) {
            double rate = (wendi_gate_at(gates, a)->rate + wendi_gate_at(gates, b)->rate) / 2;
            uint8_t code = code_of(tiling, fabsf(costs[a] - costs[b]) -
                                               rate * wendi_way_between(tiling, hubs[a], hubs[b]));
            uint8_t* known = &detours[wendi_pair_index(a, b)];
            if (code > *known) *known = code;
        }
}

wend_status wendi_measure_detours(const wendi_gate_draft* draft, wendi_gates* gates) {
    uint32_t count = wendi_gate_count(gates);
    if (count < 2) return WEND_OK;
    uint32_t pivots = wendi_min_u32(wendi_max_u32(MOST_SEARCHES / count, LEAST_PIVOTS), count);
    wendi_exact* hubs = WENDI_NEW(draft->bake->pool, wendi_exact, count);
    float* costs = WENDI_NEW(draft->bake->pool, float, (size_t)pivots* count);
    if (!hubs || !costs) return wendi_out_of_memory(draft->bake);
    finder self;
    WENDI_TRY(open_finder(draft, &self));
    for (uint32_t i = 0; i < count; i++)
        hubs[i] = wendi_gate_hub(draft->tiling, (wendi_exact){{0}}, gates, i);
    for (uint32_t i = 0; i < pivots; i++) {
        uint32_t pivot = i * count / pivots;
        float* own = &costs[(size_t)i * count];
        for (uint32_t other = 0; other < count; other++)
            own[other] = other == pivot                     ? 0
                         : pivots == count && other < pivot ? costs[other * count + pivot]
                         : wendi_gate_root(gates, pivot, 1) == wendi_gate_root(gates, other, 1)
                             ? cost_between(&self, hubs[pivot], hubs[other])
                             : NAN;
        raise_detours(draft->tiling, gates, hubs, own);
    }
    return WEND_OK;
}
