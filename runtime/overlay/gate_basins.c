// Goes along a baked gate, and ends a basin at each obstacle, border of a region and dip in
// clearance. The neighbour has the same items near the face, and so finds the same basins.
#include "runtime/overlay/gate_bench.h"
#include "runtime/walk/locate/follow_floor.h"

enum { HUB_REFINEMENTS = 10 };

// In walker heights, as the baker has them: the least step, and the dip that parts two basins.
#define LEAST_STEP (1.0 / 16)
#define LEAST_DIP (1.0 / 64)

// In lattice units: how far past a side the next sample lies.
#define PAST 2.0

typedef struct sample {
    wendi_stand stand;
    double at;
    double clearance; // negative under an obstacle
    uint32_t areas;   // a bit for each that is marked there
    uint8_t top_area;
    float rate;
} sample;

// In lattice units.
typedef struct basin_line {
    wendi_gate_bench* bench;
    uint32_t origin;
    uint32_t across; // the lattice's axis that the line is square to
    double line, range[2];
    double height, most_radius;
} basin_line;

static double most_radius_of(const wendi_gate_bench* bench) {
    return bench->tiling->most_radius / bench->query.ground->lattice.unit;
}

static void measure(const wendi_gate_bench* bench, sample* own) {
    const wendi_walk_query* query = &bench->query;
    wendi_probe probe =
        wendi_probe_from(query, &own->stand, own->stand.point, most_radius_of(bench));
    wendi_probe_nearest(&probe);
    own->clearance = probe.radius;
    own->top_area = WEND_MAX_AREAS;
    own->rate = 1;
    const wendi_area_mesh* areas = query->prices.areas;
    if (!areas) return;
    uint32_t marking = areas->mesh.triangles[own->stand.patch].marking;
    if (marking != WENDI_NONE) own->top_area = (uint8_t)areas->markings[marking].area;
    for (; marking != WENDI_NONE; marking = areas->markings[marking].under)
        own->areas |= 1U << areas->markings[marking].area;
    own->rate = wendi_patch_price(areas, &query->filter, own->stand.patch).rate;
}

static uint16_t width_at(const wendi_gate_bench* bench, const sample* own) {
    return wendi_gate_width(bench->tiling, (own->clearance + WENDI_WALK_SLACK) *
                                               bench->query.ground->lattice.unit);
}

static bool find_footing(const wendi_gate_bench* bench, wendi_exact place, wendi_footing* footing) {
    const wendi_ground* ground = bench->query.ground;
    wendi_exact point = wendi_onto_lattice(&ground->lattice, ground->up_axis, place);
    double rise = bench->tiling->height / 2 / ground->lattice.unit;
    return wendi_floor_at(&ground->floor, point, point.at[2] - rise, point.at[2] + rise, footing);
}

bool wendi_stand_near(const wendi_gate_bench* bench, wendi_exact place, wendi_stand* stand) {
    wendi_footing footing;
    return find_footing(bench, place, &footing) && wendi_stand_at(&bench->query, footing, stand);
}

wendi_gate wendi_gate_at_stand(const wendi_gate_bench* bench, const wendi_stand* stand) {
    sample own = {.stand = *stand};
    measure(bench, &own);
    return (wendi_gate){.width = width_at(bench, &own), .rate = own.rate};
}

static sample sample_from(const basin_line* self, wendi_footing near, double at) {
    const wendi_walk_query* query = &self->bench->query;
    wendi_xy point = self->across ? (wendi_xy){at, self->line} : (wendi_xy){self->line, at};
    sample own = {.at = at, .clearance = -1};
    if (wendi_stand_at(query, wendi_follow_floor(query->ground, near, point, NULL, NULL),
                       &own.stand))
        measure(self->bench, &own);
    return own;
}

static bool are_alike(const sample* a, const sample* b) {
    return (a->clearance < 0) == (b->clearance < 0) && a->areas == b->areas &&
           a->top_area == b->top_area && a->rate == b->rate;
}

static double stride_at(const basin_line* self, const sample* own) {
    return wendi_max_f64(own->clearance / 2, wendi_max_f64(self->height * LEAST_STEP, PAST));
}

// Just past where the line leaves a triangle; a stride on if rounding has it miss that.
static double past_triangle(const basin_line* self, const wendi_navmesh* mesh, uint32_t triangle,
                            const sample* own) {
    double exit = -INFINITY;
    for (wendi_side side = 4 * triangle; (side & 3) < 3; side++) {
        wendi_xy a = wendi_side_start(mesh, side), b = wendi_side_end(mesh, side);
        double before = (self->across ? a.y : a.x) - self->line,
               after = (self->across ? b.y : b.x) - self->line;
        if ((before < 0) == (after < 0)) continue;
        wendi_xy crossing = wendi_xy_lerp(a, b, before / (before - after));
        exit = wendi_max_f64(exit, self->across ? crossing.x : crossing.y);
    }
    return exit > own->at - PAST / 2 ? exit + PAST : own->at + stride_at(self, own);
}

// No gap between obstacles, and no region, is so narrow that it lies between two samples.
static double next_place(const basin_line* self, const sample* own) {
    const wendi_walk_query* query = &self->bench->query;
    double next = own->clearance < 0 ? INFINITY : own->at + stride_at(self, own);
    if (own->clearance < stride_at(self, own))
        next = wendi_min_f64(next, past_triangle(self, query->mesh, own->stand.triangle, own));
    if (query->prices.areas && own->clearance >= 0)
        next = wendi_min_f64(
            next, past_triangle(self, &query->prices.areas->mesh, own->stand.patch, own));
    return wendi_min_f64(next, self->range[1]);
}

typedef struct basin {
    double first, plateau_end;
    sample peak, saddle;
} basin;

static sample find_hub(const basin_line* self, const basin* own, double last) {
    sample hub = sample_from(self, own->peak.stand.footing, (own->peak.at + own->plateau_end) / 2);
    if (hub.clearance < own->peak.clearance || !are_alike(&hub, &own->peak)) hub = own->peak;
    double low = wendi_max_f64(hub.at - stride_at(self, &hub), own->first),
           high = wendi_min_f64(hub.at + stride_at(self, &hub), last);
    for (uint32_t i = 0; i < HUB_REFINEMENTS && hub.clearance < self->most_radius; i++) {
        bool is_below = hub.at - low > high - hub.at;
        sample tried = sample_from(self, hub.stand.footing, (hub.at + (is_below ? low : high)) / 2);
        bool is_better = tried.clearance > hub.clearance && are_alike(&tried, &hub);
        *(is_below == is_better ? &high : &low) = is_better ? hub.at : tried.at;
        if (is_better) hub = tried;
    }
    return hub;
}

// It keeps the heights of the baked gate.
static void add_basin(const basin_line* self, const basin* own, double last) {
    if (own->peak.clearance < 0) return;
    wendi_gate_bench* bench = self->bench;
    const wendi_ground* ground = bench->query.ground;
    last = wendi_max_f64(last, own->plateau_end);
    sample hub = find_hub(self, own, last);
    wendi_gate gate = *wendi_gate_at(bench->baked, self->origin);
    wendi_exact place = wendi_exact_sub(
        wendi_off_lattice(&ground->lattice, ground->up_axis, hub.stand.footing.point),
        bench->corner);
    for (uint32_t k = 0; k < 2; k++) {
        uint32_t axis = (gate.face / 2U + 1 + k) % 3;
        gate.hub[k] = (float)place.at[axis];
        if (axis == ground->up_axis) continue;
        double steps = ground->lattice.unit / wendi_gate_scale_along(bench->tiling, axis).step;
        double first = gate.first[k] + ceil((own->first - self->range[0]) * steps);
        first = wendi_min_f64(first, gate.last[k]);
        gate.last[k] =
            (uint16_t)wendi_max_f64(gate.last[k] - ceil((self->range[1] - last) * steps), first);
        gate.first[k] = (uint16_t)first;
    }
    gate.width = width_at(bench, &hub);
    gate.area = hub.top_area;
    gate.rate = hub.rate;
    wendi_bench_add(bench, gate, hub.stand.triangle, self->origin);
}

static void find_basins(const basin_line* self, sample own) {
    double dip = self->height * LEAST_DIP;
    basin open = {own.at, own.at, own, own};
    while (own.at < self->range[1]) {
        own = sample_from(self, own.stand.footing, next_place(self, &own));
        double lowest = open.saddle.clearance;
        if (!are_alike(&own, &open.peak)) {
            add_basin(self, &open, own.at - 2 * PAST);
            open = (basin){own.at, own.at, own, own};
        } else if (own.clearance > lowest + dip && open.peak.clearance > lowest + dip) {
            add_basin(self, &open, open.saddle.at);
            open = (basin){open.saddle.at, own.at, own, own};
        } else if (own.clearance > open.peak.clearance) {
            open = (basin){open.first, own.at, own, own};
        } else if (own.clearance == open.peak.clearance) {
            open.plateau_end = own.at;
        } else if (own.clearance < lowest) {
            open.saddle = own;
        }
    }
    add_basin(self, &open, own.at);
}

void wendi_split_gate(wendi_gate_bench* bench, uint32_t origin) {
    const wendi_ground* ground = bench->query.ground;
    wendi_exact hub = wendi_gate_hub(bench->tiling, bench->corner, bench->baked, origin), ends[2];
    wendi_footing footing;
    if (!find_footing(bench, hub, &footing)) return;
    uint32_t across = (wendi_gate_at(bench->baked, origin)->face / 2U + 2 - ground->up_axis) % 3;
    basin_line self = {.bench = bench,
                       .origin = origin,
                       .across = across,
                       .line =
                           wendi_onto_lattice(&ground->lattice, ground->up_axis, hub).at[across],
                       .height = bench->tiling->height / ground->lattice.unit,
                       .most_radius = most_radius_of(bench)};
    wendi_gate_box(bench->tiling, bench->corner, bench->baked, origin, &ends[0], &ends[1]);
    // The bounds of a gate that a damaged tile names may lie anywhere.
    for (uint32_t i = 0; i < 2; i++) {
        double end = wendi_onto_lattice(&ground->lattice, ground->up_axis, ends[i]).at[!across];
        self.range[i] = wendi_min_f64(wendi_max_f64(end, 0), WENDI_LATTICE_SIDE);
    }
    self.range[1] = wendi_max_f64(self.range[0], self.range[1]);
    find_basins(&self, sample_from(&self, footing, self.range[0]));
}
