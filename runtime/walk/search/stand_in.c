#include "runtime/walk/search/stand_in.h"

#include "runtime/walk/search/drive.h"

// What the search's table holds for a cell, as steps.
enum { SHUT = 3, REACHED = 7 };

// After so many enclosures, a flood from the start is likely to be quicker than more searches.
enum { MOST_ROUNDS = 6, LEAST_ENCLOSURE = 16 };

// The flood gets one cycle for so many of the scan's.
enum { SCAN_SHARE = 2 };

void wendi_stand_in_reset(wendi_stand_in* self) {
    wendi_enclosure* enclosure = &self->walk->enclosure;
    enclosure->cells -= self->shut_count;
    enclosure->capacity += self->shut_count;
    self->rounds = self->shut_count = 0;
    self->must_flood = false;
}

static bool may_reach(void* user, const wendi_stand* stand) {
    const wendi_stand_in* self = user;
    const wendi_walk_search* walk = self->walk;
    uint32_t known = wendi_recorded_step(walk, wendi_stand_cell(stand));
    if (self->flood == WENDI_FLOODED) return known == REACHED;
    return known != SHUT && wendi_may_connect(&walk->query, &walk->start, stand);
}

static void begin_scan(wendi_stand_in* self, const wendi_nearest_bounds* bounds) {
    const wendi_walk_search* walk = self->walk;
    wendi_nearest_begin(&self->nearest, &walk->query, self->target,
                        wendi_exact_distance(walk->start.footing.point, self->target), bounds);
    self->nearest.best = walk->start;
    self->nearest.walker = &walk->start;
    self->nearest.accepts = may_reach;
    self->nearest.user = self;
}

// A cell lies within both its triangle and its patch, so either bounds it.
static void bound_cell(wendi_stand_in* self, wendi_walk_cell cell) {
    const wendi_cell_map* map = &self->walk->cells;
    const wendi_navmesh* mesh = map->areas ? &map->areas->mesh : map->mesh;
    wendi_side side = 4 * (map->areas ? cell.patch : cell.triangle);
    wendi_spot low = wendi_side_spot(mesh, side), high = low;
    wendi_widen_box(&low, &high, wendi_side_spot(mesh, side + 1));
    wendi_widen_box(&low, &high, wendi_side_spot(mesh, side + 2));
    wendi_widen_box(&self->reached.low, &self->reached.high, low);
    wendi_widen_box(&self->reached.low, &self->reached.high, high);
    self->reached.least_square = wendi_min_f64(
        self->reached.least_square, wendi_square_to_box(wendi_xy_of(self->target), low, high));
}

static wendi_walk_cell* advance_in_ring(const wendi_stand_in* self, uint32_t* index) {
    *index = *index + 1 < self->queue_capacity ? *index + 1 : 0;
    return &self->queue[*index];
}

static void reach(wendi_stand_in* self, wendi_walk_cell cell) {
    wendi_walk_search* walk = self->walk;
    if (!wendi_cell_is_closed(&walk->query, cell.patch) && wendi_record_cell(walk, cell, REACHED)) {
        *advance_in_ring(self, &self->queued) = cell;
        if (self->queued == self->taken) self->flood = WENDI_OVERFLOWED;
        bound_cell(self, cell);
    }
    if (walk->recycler.table.is_full) self->flood = WENDI_OVERFLOWED;
}

static void spread(wendi_stand_in* self) {
    wendi_walk_search* walk = self->walk;
    if (self->taken == self->queued) {
        self->flood = WENDI_FLOODED;
        begin_scan(self, &self->reached);
        return;
    }
    wendi_walk_cell from = *advance_in_ring(self, &self->taken);
    wendi_exit exits[WENDI_MAX_CELL_EXITS];
    walk->work.spent += WENDI_ENCLOSURE_CELL_CYCLES;
    for (uint32_t i = 0, count = wendi_cell_exits(&walk->cells, from, exits); i < count; i++) {
        wendi_walk_cell cell = from;
        wendi_step_to_cell(&walk->cells, &cell, exits[i].step);
        reach(self, cell);
    }
    const wendi_navmesh* mesh = walk->query.mesh;
    for (uint32_t i = mesh->triangles[from.triangle].first_link; i != WENDI_NONE;
         i = mesh->links[i].next) {
        walk->work.spent += walk->cells.areas ? WENDI_PATCH_LOCATE_CYCLES : WENDI_TABLE_CYCLES;
        if (wendi_link_cost(&walk->query, &mesh->links[i]) < INFINITY &&
            wendi_link_cell(walk, i, 0).patch == from.patch)
            reach(self, wendi_link_cell(walk, i, 1));
    }
}

bool wendi_stand_in_begin(wendi_stand_in* self, bool has_searched) {
    wendi_walk_search* walk = self->walk;
    wendi_enclosure* enclosure = &walk->enclosure;
    // A flood has either failed or been wrong, as where a gap beside closed floor is too narrow.
    if (self->must_flood || (self->rounds > 0 && self->flood == WENDI_FLOODED)) return false;
    if (self->rounds++ == 0) self->target = walk->goal.footing.point;
    self->must_flood = has_searched && (enclosure->count == 0 || self->rounds > MOST_ROUNDS ||
                                        enclosure->capacity - enclosure->count < LEAST_ENCLOSURE);
    if (has_searched && !self->must_flood) {
        self->shut_count += enclosure->count;
        enclosure->cells += enclosure->count;
        enclosure->capacity -= enclosure->count;
    }
    wendi_reset_pool(&walk->search, &walk->recycler);
    wendi_map_cells(walk);
    self->shut_recorded = self->queued = self->taken = 0;
    self->scan_lead = 0;
    self->flood = WENDI_FLOODING;
    self->reached =
        (wendi_nearest_bounds){{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}, INFINITY};
    reach(self, wendi_stand_cell(&walk->start));
    begin_scan(self, NULL);
    return true;
}

wend_status wendi_find_stand_in(wendi_stand_in* self) {
    wendi_walk_search* walk = self->walk;
    while (!wendi_must_stop(&walk->work)) {
        uint64_t before = walk->work.spent;
        if (self->shut_recorded < self->shut_count) {
            wendi_record_cell(walk, *(walk->enclosure.cells - ++self->shut_recorded), SHUT);
        } else if (self->flood == WENDI_FLOODING && (self->must_flood || self->scan_lead > 0)) {
            spread(self);
            self->scan_lead -= SCAN_SHARE * (int64_t)(walk->work.spent - before);
        } else if (self->flood == WENDI_OVERFLOWED && self->must_flood) {
            return WEND_OUT_OF_NODES;
        } else if (wendi_nearest_step(&self->nearest, &walk->query, &walk->work)) {
            self->scan_lead += (int64_t)(walk->work.spent - before);
        } else {
            walk->goal = self->nearest.best;
            walk->goal.was_moved = false;
            return WEND_OK;
        }
    }
    return WEND_PENDING;
}
