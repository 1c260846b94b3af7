#include "bake/gates/ground_gates.h"

#include "runtime/walk/query/link.h"

// A face has this many gates even in the open, so that the ways between them tell of its halves.
enum { FACE_PARTS = 2, HUB_REFINEMENTS = 12 };

// In walker heights: the least step between samples, the most where the area may change, and the
// dip in clearance that parts two basins.
#define LEAST_STEP (1.0 / 16)
#define AREA_STEP (1.0 / 4)
#define LEAST_DIP (1.0 / 64)

// The part of the line that lies in one floor triangle.
typedef struct piece {
    uint32_t triangle;
    double end;
} piece;

typedef struct sample {
    wendi_stand stand;
    double at, clearance;
    uint32_t area;
    float rate;
} sample;

// In lattice units. The line passes through no vertex.
typedef struct border {
    wendi_gate_draft* draft;
    const wendi_ground* ground;
    uint32_t face, across; // the lattice's axis that the line is square to
    double line, zero;     // where it lies, and where along it the cell's corner does
    double range[2];
    double height, most_radius;
    WENDI_ARRAY(piece) chain; // from wall to wall
    WENDI_ARRAY(sample) samples;
} border;

static sample sample_footing(const wendi_gate_draft* draft, wendi_footing footing) {
    const wendi_ground* ground = &draft->level->ground;
    wendi_walk_query query = {.ground = ground, .mesh = &ground->mesh};
    sample found = {.area = WEND_MAX_AREAS, .rate = 1};
    wendi_stand_at(&query, footing, &found.stand);
    wendi_probe probe = wendi_probe_from(&query, &found.stand, found.stand.point,
                                         draft->tiling->most_radius / ground->lattice.unit);
    wendi_probe_nearest(&probe);
    found.clearance = probe.radius;
    const wendi_area_mesh* areas = &ground->areas;
    if (areas->marking_count == 0) return found;
    uint32_t patch = wendi_patch_at(areas, found.stand.baked_triangle, found.stand.point);
    uint32_t marking = areas->mesh.triangles[patch].marking;
    if (marking != WENDI_NONE) found.area = areas->markings[marking].area;
    found.rate = wendi_patch_price(areas, &query.filter, patch).rate;
    return found;
}

static sample sample_at(const border* self, double at) {
    uint32_t first = 0;
    for (uint32_t last = self->chain.count - 1; first < last;) {
        uint32_t middle = (first + last) / 2;
        if (self->chain.items[middle].end < at)
            first = middle + 1;
        else
            last = middle;
    }
    wendi_footing footing = {.triangle = self->chain.items[first].triangle};
    double* point = footing.point.at;
    point[self->across] = self->line;
    point[!self->across] = at;
    point[2] = wendi_floor_height(&self->ground->floor, footing.triangle, point[0], point[1]);
    sample found = sample_footing(self->draft, footing);
    found.at = at;
    return found;
}

static wendi_exact place_of(const wendi_ground* ground, const sample* own) {
    return wendi_off_lattice(&ground->lattice, ground->up_axis, own->stand.footing.point);
}

static void add_gate(wendi_gate_draft* draft, wendi_gate_basin basin, const sample* hub) {
    const wendi_ground* ground = &draft->level->ground;
    double radius = hub->clearance + WENDI_WALK_SLACK;
    basin.hub = place_of(ground, hub);
    basin.radius = radius * ground->lattice.unit;
    basin.rate = hub->rate;
    basin.node = hub->stand.baked_triangle;
    wendi_add_gate(draft, &basin);
    for (uint32_t node = hub->stand.baked_triangle; node != WENDI_NONE;
         node = ground->passages[node].parent) {
        wendi_tie_gate(draft, node, radius * ground->lattice.unit);
        radius = wendi_min_f64(radius, (ground->passages[node].width + WENDI_WALK_SLACK) / 2);
    }
}

// The widest of the samples from `first` to `last`, or of several the nearest to their middle.
static sample find_hub(const border* self, uint32_t first, uint32_t last) {
    const sample *samples = self->samples.items, *best = &samples[first];
    double middle = (samples[first].at + samples[last].at) / 2, peak = 0;
    for (uint32_t i = first; i <= last; i++) peak = wendi_max_f64(peak, samples[i].clearance);
    for (const sample* own = best; own <= &samples[last]; own++)
        if (own->clearance == peak &&
            (best->clearance < peak || fabs(own->at - middle) < fabs(best->at - middle)))
            best = own;
    sample hub = *best;
    double low = best[best > &samples[first] ? -1 : 0].at, high = best[best < &samples[last]].at;
    for (uint32_t i = 0; i < HUB_REFINEMENTS && hub.clearance < self->most_radius; i++) {
        bool is_below = hub.at - low > high - hub.at;
        sample tried = sample_at(self, (hub.at + (is_below ? low : high)) / 2);
        bool is_better = tried.clearance > hub.clearance && tried.area == hub.area;
        *(is_below == is_better ? &high : &low) = is_better ? hub.at : tried.at;
        if (is_better) hub = tried;
    }
    return hub;
}

static void add_basin(const border* self, uint32_t first, uint32_t last) {
    wendi_gate_basin basin = {
        .face = self->face, .bounds = wendi_no_bounds(), .area = self->samples.items[first].area};
    for (uint32_t i = first; i <= last; i++)
        wendi_bounds_add(&basin.bounds, place_of(self->ground, &self->samples.items[i]));
    basin.bounds.low.at[self->ground->up_axis] -= self->draft->tiling->height / 4;
    basin.bounds.high.at[self->ground->up_axis] += self->draft->tiling->height / 4;
    sample hub = find_hub(self, first, last);
    add_gate(self->draft, basin, &hub);
}

static void split_samples(const border* self) {
    const sample* samples = self->samples.items;
    double dip = self->height * LEAST_DIP;
    uint32_t first = 0, peak = 0, saddle = 0;
    for (uint32_t i = 1; i < self->samples.count; i++) {
        double lowest = samples[saddle].clearance;
        if (samples[i].area != samples[i - 1].area || samples[i].rate != samples[i - 1].rate) {
            add_basin(self, first, i - 1);
            first = peak = saddle = i;
        } else if (samples[i].clearance > lowest + dip && samples[peak].clearance > lowest + dip) {
            add_basin(self, first, saddle);
            first = saddle;
            peak = saddle = i;
        } else if (samples[i].clearance > samples[peak].clearance) {
            peak = saddle = i;
        } else if (samples[i].clearance < lowest) {
            saddle = i;
        }
    }
    add_basin(self, first, self->samples.count - 1);
}

// Samples lie at whole steps from the cell's corner, so that neighbours mostly take the same.
static void add_stretch(border* self, double start, double end) {
    double step = self->height * LEAST_STEP;
    double most = self->ground->areas.marking_count ? self->height * AREA_STEP : INFINITY;
    self->samples.count = 0;
    for (double at = start;;) {
        sample own = sample_at(self, at);
        if (!WENDI_PUSH(self->draft->bake->pool, self->samples, own)) return;
        if (at == end) break;
        double stride = step;
        while (2 * stride <= wendi_min_f64(own.clearance / 3, most)) stride *= 2;
        at = wendi_min_f64(self->zero + (floor((at - self->zero) / stride + 1e-6) + 1) * stride,
                           end);
    }
    split_samples(self);
}

// Where a side crosses the line, or NAN.
static double crossing_of(const border* self, uint32_t triangle, uint32_t side) {
    const wendi_floor* floor = &self->ground->floor;
    wendi_exact from = wendi_floor_point(floor, wendi_floor_corner(floor, triangle, side));
    wendi_exact to =
        wendi_floor_point(floor, wendi_floor_corner(floor, triangle, wendi_next_corner(side)));
    double before = from.at[self->across] - self->line, after = to.at[self->across] - self->line;
    if ((before < 0) == (after < 0)) return NAN;
    return wendi_exact_lerp(from, to, before / (before - after)).at[!self->across];
}

// The side by which the line enters a triangle, or leaves it; 3 if it does not.
static uint32_t side_crossed(const border* self, uint32_t triangle, bool leaves) {
    const wendi_floor* floor = &self->ground->floor;
    for (uint32_t side = 0; side < 3; side++) {
        bool is_from_below =
            wendi_floor_point(floor, wendi_floor_corner(floor, triangle, side)).at[self->across] <
            self->line;
        if (!isnan(crossing_of(self, triangle, side)) && (is_from_below == self->across) == leaves)
            return side;
    }
    return 3;
}

static void follow_chain(border* self, uint32_t triangle, double start) {
    self->chain.count = 0;
    double end = start;
    while (triangle != WENDI_NONE) {
        uint32_t exit = side_crossed(self, triangle, true);
        end = crossing_of(self, triangle, exit);
        if (!WENDI_PUSH(self->draft->bake->pool, self->chain, (piece){triangle, end})) return;
        triangle = wendi_floor_neighbour(&self->ground->floor, triangle, exit);
    }
    double part = self->draft->tiling->side / self->ground->lattice.unit / FACE_PARTS;
    for (uint32_t i = 0; i < FACE_PARTS; i++) {
        double low = wendi_max_f64(start, i == 0 ? self->range[0] : self->zero + i * part);
        double high =
            wendi_min_f64(end, i + 1 == FACE_PARTS ? self->range[1] : self->zero + (i + 1) * part);
        if (low < high) add_stretch(self, low, high);
    }
}

void wendi_find_ground_gates(wendi_gate_draft* draft, uint32_t face) {
    const wendi_ground* ground = &draft->level->ground;
    double unit = ground->lattice.unit;
    wendi_exact corner = wendi_onto_lattice(&ground->lattice, ground->up_axis, (wendi_exact){{0}});
    uint32_t across = (face / 2 + 2 - ground->up_axis) % 3;
    border self = {.draft = draft,
                   .ground = ground,
                   .face = face,
                   .across = across,
                   .line = corner.at[across] + (face & 1) * draft->tiling->side / unit,
                   .zero = corner.at[!across],
                   .height = draft->tiling->height / unit,
                   .most_radius = draft->tiling->most_radius / unit};
    wendi_cell_range_along(draft, 3 - ground->up_axis - face / 2, self.range);
    for (uint32_t i = 0; i < 2; i++) self.range[i] = self.zero + self.range[i] / unit;
    for (uint32_t i = 0; i < ground->floor.triangle_count; i++) {
        wendi_floor_triangle triangle = wendi_floor_triangle_at(&ground->floor, i);
        const uint32_t* neighbours = triangle.neighbours;
        if (neighbours[0] != WENDI_NONE && neighbours[1] != WENDI_NONE &&
            neighbours[2] != WENDI_NONE)
            continue;
        uint32_t entry = side_crossed(&self, i, false);
        if (entry < 3 && neighbours[entry] == WENDI_NONE)
            follow_chain(&self, i, crossing_of(&self, i, entry));
    }
    WENDI_RELEASE(draft->bake->pool, self.chain.items, self.samples.items);
}

bool wendi_find_link_gate(wendi_gate_draft* draft, const wend_link_def* link) {
    const wendi_tiling* tiling = draft->tiling;
    const wendi_ground* ground = &draft->level->ground;
    wendi_exact corner = wendi_cell_corner_of(tiling, draft->cell), ends[2];
    memcpy(ends[0].at, link->from, sizeof link->from);
    memcpy(ends[1].at, link->to, sizeof link->to);
    bool is_here[2];
    wendi_footing footings[2];
    for (uint32_t end = 0; end < 2; end++) {
        is_here[end] = wendi_cell_number(tiling, wendi_cell_at(tiling, ends[end])) ==
                       wendi_cell_number(tiling, draft->cell);
        ends[end] = wendi_exact_sub(ends[end], corner);
        if (!is_here[end]) continue;
        if (!ground->record) return false;
        wendi_exact point = wendi_onto_lattice(&ground->lattice, ground->up_axis, ends[end]);
        double rise = tiling->height / 2 / ground->lattice.unit;
        if (!wendi_floor_at(&ground->floor, point, point.at[2] - rise, point.at[2] + rise,
                            &footings[end]))
            return false;
    }
    if (is_here[0] == is_here[1]) return true;
    uint32_t own = is_here[1];
    sample hub = sample_footing(draft, footings[own]);
    wendi_gate_link gate = {.cost = link->cost > 0 ? link->cost
                                                   : (float)wendi_exact_distance(ends[0], ends[1]),
                            .id = link->id,
                            .directions = !link->is_one_way ? WENDI_LEADS_OUT | WENDI_LEADS_IN
                                          : own             ? WENDI_LEADS_IN
                                                            : WENDI_LEADS_OUT};
    for (uint32_t axis = 0; axis < 3; axis++) {
        gate.here[axis] = (float)place_of(ground, &hub).at[axis];
        gate.there[axis] = (float)ends[!own].at[axis];
    }
    add_gate(draft, (wendi_gate_basin){.face = WENDI_LINK_FACE, .area = link->area}, &hub);
    (void)WENDI_PUSH(draft->bake->pool, draft->links, gate);
    return true;
}
