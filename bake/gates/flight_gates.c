#include "bake/gates/flight_gates.h"

#include "bake/core/union_find.h"
#include "runtime/fly/locate/ends.h"
#include "runtime/fly/solids/surface.h"
#include "runtime/fly/trace/clearance.h"

// Clearances are rounded down to these, so that neighbours nearly always agree on them.
enum { STEPS_PER_VOXEL = 64 };

// Among solids, a peak this little above its saddle is only an effect of where the voxels lie.
enum { LEAST_DIP = 22 };

enum { HUB_MOVES = 24 };

typedef struct basin {
    uint32_t peak;
    int32_t first[2], last[2];
    uint32_t hub;
    double hub_offset; // squared, from the middle
} basin;

// In the tile's voxels. A place is u + v * counts[0].
typedef struct plane {
    wendi_gate_draft* draft;
    const wendi_flight* flight;
    uint32_t face, axes[3]; // u, v and the face's own
    double at, range[2][2];
    wendi_voxel first;
    uint32_t counts[2];
    float reach;
    uint32_t* clearances; // 0 where a point does not fit
    uint32_t* sets;       // a union-find whose roots are peaks; WENDI_NONE until a place is met
    wendi_work work;
} plane;

static wendi_voxel voxel_at(const plane* self, uint32_t place) {
    wendi_voxel voxel = self->first;
    voxel.at[self->axes[0]] += (int32_t)(place % self->counts[0]);
    voxel.at[self->axes[1]] += (int32_t)(place / self->counts[0]);
    return voxel;
}

static void measure_block(plane* self, wendi_voxel corner) {
    float squares[WENDI_BLOCK_VOXELS];
    wendi_measure_clearances(self->flight, corner, 1, self->reach, squares, &self->work);
    for (int32_t i = 0; i < 64; i++) {
        wendi_voxel voxel = self->first;
        voxel.at[self->axes[0]] = corner.at[self->axes[0]] + i % 8;
        voxel.at[self->axes[1]] = corner.at[self->axes[1]] + i / 8;
        uint32_t u = (uint32_t)(voxel.at[self->axes[0]] - self->first.at[self->axes[0]]);
        uint32_t v = (uint32_t)(voxel.at[self->axes[1]] - self->first.at[self->axes[1]]);
        if (u < self->counts[0] && v < self->counts[1])
            self->clearances[u + v * self->counts[0]] =
                (uint32_t)(sqrtf(squares[wendi_block_index(voxel)]) * STEPS_PER_VOXEL + 0.01F);
    }
}

static void measure(plane* self) {
    wendi_voxel first = wendi_block_voxel(self->first, 0), corner = first;
    wendi_voxel last = voxel_at(self, self->counts[0] * self->counts[1] - 1);
    int32_t *u = &corner.at[self->axes[0]], *v = &corner.at[self->axes[1]];
    for (; *v <= last.at[self->axes[1]]; *v += WENDI_BLOCK_SIDE)
        for (*u = first.at[self->axes[0]]; *u <= last.at[self->axes[0]]; *u += WENDI_BLOCK_SIDE)
            measure_block(self, corner);
}

// A triangle may pass between two places that are both clear of it.
static bool are_joined(plane* self, uint32_t place, uint32_t other) {
    if (!self->flight->solids.nodes ||
        self->clearances[place] + self->clearances[other] > STEPS_PER_VOXEL + 2)
        return true;
    wendi_sight sight = wendi_sight_for(self->flight, 0, &self->work);
    return wendi_sees(&sight, wendi_voxel_centre(voxel_at(self, place)),
                      wendi_voxel_centre(voxel_at(self, other)));
}

// A place joins the basin of its widest neighbour, and merges with it those that are hardly peaks.
static void flood(plane* self, uint32_t place) {
    const uint32_t* clearances = self->clearances;
    uint32_t row = self->counts[0], u = place % row, met[4], count = 0;
    const uint32_t near[4] = {u > 0 ? place - 1 : WENDI_NONE, u + 1 < row ? place + 1 : WENDI_NONE,
                              place - row, place + row};
    uint32_t widest = place, dip = self->flight->solids.nodes ? LEAST_DIP : 0;
    for (uint32_t i = 0; i < 4; i++) {
        if (near[i] >= row * self->counts[1] || self->sets[near[i]] == WENDI_NONE ||
            !are_joined(self, place, near[i]))
            continue;
        met[count++] = near[i];
        if (widest == place || clearances[near[i]] > clearances[widest]) widest = near[i];
    }
    self->sets[place] = widest;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t own = wendi_find_set(self->sets, place),
                 other = wendi_find_set(self->sets, met[i]);
        uint32_t lower = clearances[other] <= clearances[own] ? other : own;
        if (clearances[lower] <= clearances[place] + dip) self->sets[lower] = own + other - lower;
    }
}

static double room_at(plane* self, wendi_exact point) {
    return wendi_nearest_solid(&self->flight->solids, point, self->reach, &self->work).distance;
}

// Climbs to the widest place between the voxels' centres, in steps too short to pass a wall.
static double refine_hub(plane* self, const wendi_bounds* bounds, wendi_exact* hub) {
    static const double headings[9] = {1, 0.7, 0, -0.7, -1, -0.7, 0, 0.7, 1};
    double room = room_at(self, *hub), step = 0.25;
    for (uint32_t move = 0; move < HUB_MOVES && step > 0.02 && room < self->reach; move++) {
        wendi_exact from = *hub;
        double length = wendi_min_f64(step, 0.9 * room), before = room;
        for (uint32_t i = 0; i < 8; i++) {
            wendi_exact tried = from;
            tried.at[self->axes[0]] += length * headings[i];
            tried.at[self->axes[1]] += length * headings[(i + 6) % 8];
            double own = wendi_bounds_hold(bounds, tried) ? room_at(self, tried) : 0;
            if (own <= room + 1.0 / 512) continue;
            room = own;
            *hub = tried;
        }
        if (room == before) step /= 2;
    }
    return room;
}

static wendi_exact in_cell(const wendi_flight* flight, wendi_exact point) {
    return wendi_exact_step(
        (wendi_exact){{flight->corner[0], flight->corner[1], flight->corner[2]}}, point,
        flight->voxel_size);
}

// The largest radius, in voxels, for which the tile's own graph takes the hub; negative if none.
static double attach_hub(plane* self, wendi_exact hub, double room, wendi_fly_end* end) {
    const wendi_gate_draft* draft = self->draft;
    wendi_flier flier;
    if (wendi_flier_init(&flier, draft->level, NULL, true) != WEND_OK) return -1;
    double most = draft->tiling->most_radius / self->flight->voxel_size, step = 1.0 / 32;
    double radius = wendi_min_f64(room - WENDI_SKIN, most);
    for (bool is_last = false; !is_last;) {
        is_last = radius <= 0;
        wendi_set_flier_radius(&flier, is_last ? 0 : radius);
        if (wendi_attach_end(&flier, wendi_to_level(self->flight, hub), &self->work, end))
            return flier.radius;
        radius -= step;
        step *= 1.5;
    }
    return -1;
}

static void add_basin(plane* self, const basin* own) {
    const wendi_flight* flight = self->flight;
    wendi_exact hub = wendi_exact_in(voxel_at(self, own->hub), 0.5);
    hub.at[self->axes[2]] = self->at;
    wendi_bounds bounds = {hub, hub};
    for (uint32_t k = 0; k < 2; k++) {
        uint32_t axis = self->axes[k];
        bounds.low.at[axis] = wendi_max_f64(own->first[k], self->range[k][0]);
        bounds.high.at[axis] = wendi_min_f64(own->last[k] + 1, self->range[k][1]);
    }
    hub = wendi_exact_clamp(hub, bounds.low, bounds.high);
    double room = flight->solids.nodes ? refine_hub(self, &bounds, &hub)
                                       : (own->peak + 1.0) / STEPS_PER_VOXEL;
    wendi_fly_end end = {0};
    double radius = attach_hub(self, hub, room, &end);
    if (radius < 0) return;
    // A little more, since only a leg may prove a way shut.
    radius += 1.0 / STEPS_PER_VOXEL;
    wendi_add_gate(self->draft,
                   &(wendi_gate_basin){self->face,
                                       in_cell(flight, hub),
                                       {in_cell(flight, bounds.low), in_cell(flight, bounds.high)},
                                       radius * flight->voxel_size,
                                       WEND_MAX_AREAS,
                                       1,
                                       end.cluster});
    for (uint32_t node = end.cluster;; node = flight->graph.places[node].parent) {
        wendi_tie_gate(self->draft, node, radius * flight->voxel_size);
        wendi_width width = flight->graph.places[node].parent_width;
        if (width == 0) break;
        radius = wendi_min_f64(radius, wendi_width_voxels(width) - WENDI_SKIN);
    }
}

// `order` has the places that a point fits in, widest first. Afterwards `numbers` is by peak.
static void add_basins(plane* self, const uint64_t* order, uint32_t count, uint32_t* numbers) {
    wendi_pool* pool = self->draft->bake->pool;
    WENDI_ARRAY(basin) basins = {0};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t place = (uint32_t)order[i];
        if (self->sets[place] != place) continue;
        numbers[place] = basins.count;
        basin fresh = {self->clearances[place], {INT32_MAX, INT32_MAX}, {0, 0}, place, INFINITY};
        if (!WENDI_PUSH(pool, basins, fresh)) return;
    }
    for (uint32_t i = 0; i < 2 * count && basins.items; i++) {
        uint32_t place = (uint32_t)order[i % count];
        basin* own = &basins.items[numbers[wendi_find_set(self->sets, place)]];
        wendi_voxel voxel = voxel_at(self, place);
        double offset = 0;
        for (uint32_t k = 0; k < 2; k++) {
            int32_t at = voxel.at[self->axes[k]];
            own->first[k] = wendi_min_i32(own->first[k], at);
            own->last[k] = at > own->last[k] ? at : own->last[k];
            double along = 2 * at - own->first[k] - own->last[k];
            offset += along * along;
        }
        // The second pass knows the middle.
        if (i < count || self->clearances[place] < own->peak || offset >= own->hub_offset) continue;
        own->hub = place;
        own->hub_offset = offset;
    }
    for (uint32_t i = 0; i < basins.count; i++) add_basin(self, &basins.items[i]);
    wendi_release(pool, basins.items);
}

static plane plane_of(wendi_gate_draft* draft, uint32_t face) {
    const wendi_flight* flight = &draft->level->flight;
    uint32_t axis = face / 2;
    plane self = {.draft = draft,
                  .flight = flight,
                  .face = face,
                  .axes = {(axis + 1) % 3, (axis + 2) % 3, axis},
                  .at = ((face & 1) * draft->tiling->side - flight->corner[axis]) /
                        flight->voxel_size,
                  .reach = (float)(draft->tiling->most_radius / flight->voxel_size) + 1};
    self.first.at[axis] = (int32_t)(self.at + 0.25);
    for (uint32_t k = 0; k < 2; k++) {
        double* range = self.range[k];
        wendi_cell_range_along(draft, self.axes[k], range);
        for (uint32_t i = 0; i < 2; i++)
            range[i] = (range[i] - flight->corner[self.axes[k]]) / flight->voxel_size;
        range[0] = wendi_max_f64(range[0], 0);
        range[1] = wendi_min_f64(range[1], flight->tree.counts[self.axes[k]]);
        self.first.at[self.axes[k]] = (int32_t)(range[0] + 0.25);
        self.counts[k] = (uint32_t)((int32_t)(range[1] + 0.75) - self.first.at[self.axes[k]]);
    }
    return self;
}

void wendi_find_flight_gates(wendi_gate_draft* draft, uint32_t face) {
    wendi_pool* pool = draft->bake->pool;
    plane self = plane_of(draft, face);
    uint32_t places = self.counts[0] * self.counts[1], count = 0;
    self.clearances = WENDI_NEW(pool, uint32_t, places);
    self.sets = WENDI_NEW(pool, uint32_t, places);
    uint32_t* numbers = WENDI_NEW(pool, uint32_t, places);
    uint64_t* order = WENDI_NEW(pool, uint64_t, places);
    if (!self.clearances || !self.sets || !numbers || !order) return;
    measure(&self);
    for (uint32_t place = 0; place < places; place++) {
        self.sets[place] = WENDI_NONE;
        if (self.clearances[place] > 1)
            order[count++] = (uint64_t)~self.clearances[place] << 32 | place;
    }
    if (!wendi_sort(pool, order, count, 32)) return;
    for (uint32_t i = 0; i < count; i++) flood(&self, (uint32_t)order[i]);
    add_basins(&self, order, count, numbers);
    WENDI_RELEASE(pool, self.clearances, self.sets, numbers, order);
}
