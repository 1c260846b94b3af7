#include "runtime/world/traveller.h"

#include "runtime/fly/context.h"
#include "runtime/fly/queries.h"
#include "runtime/search/filter.h"
#include "runtime/search/overlay.h"
#include "runtime/walk/reachable.h"
#include "runtime/world/changed_tiles.h"

static wend_status begin(wendi_traveller* self, const wend_level* level, const wendi_tiling* tiling,
                         const wend_overlay* overlay) {
    if (overlay) WENDI_TRY(wendi_overlay_check(level, overlay));
    self->overlay = overlay;
    if (!(self->radius >= 0 && self->radius <= tiling->most_radius)) return WEND_BAD_RADIUS;
    self->world = level->world;
    self->tiling = tiling;
    self->width = wendi_gate_width(tiling, self->radius);
    self->grain = self->flies ? tiling->voxel_size : tiling->height / 4;
    memcpy(self->low.at, tiling->low, sizeof self->low);
    memcpy(self->high.at, tiling->high, sizeof self->high);
    return WEND_OK;
}

// As wendi_ground_for chooses.
static const wendi_tiling* tiling_for(const wendi_world* world, float height) {
    const wendi_tiling* best = height == 0 ? world->tilings : NULL;
    for (uint32_t i = 0; height > 0 && i < world->walker_tilings; i++) {
        const wendi_tiling* own = &world->tilings[i];
        if (wendi_height_serves(own->height, height) && (!best || own->height < best->height))
            best = own;
    }
    return best;
}

wend_status wendi_begin_walking(wendi_traveller* traveller, const wend_level* level,
                                const wend_walk_options* options) {
    if (level->world->walker_tilings == 0) return WEND_NOT_BAKED;
    wend_walk_options known;
    wend_filter filter;
    WENDI_TRY(wendi_read_walk_options(&known, &filter, options));
    const wendi_tiling* tiling = tiling_for(level->world, known.height);
    if (!tiling) return WEND_BAD_HEIGHT;
    *traveller = (wendi_traveller){.options.walker = {.struct_size = sizeof known,
                                                      .method = known.method,
                                                      .radius = known.radius,
                                                      .clearance = known.clearance},
                                   .filter = filter,
                                   .radius = known.radius,
                                   .snap = known.snap,
                                   .work_limit = known.work_limit,
                                   .work_slice = known.work_slice,
                                   .allows_partial = known.flags & WEND_WALK_ALLOW_PARTIAL,
                                   .has_filter = known.filter};
    traveller->filter.struct_size = sizeof filter;
    return begin(traveller, level, tiling, known.overlay);
}

wend_status wendi_begin_flying(wendi_traveller* traveller, const wend_level* level,
                               const wend_fly_options* options) {
    wend_fly_options known;
    wend_filter filter;
    WENDI_TRY(wendi_read_fly_options(&known, options));
    const wendi_tiling* tiling = wendi_flight_tiling(level->world);
    if (!tiling) return WEND_NOT_BAKED;
    if (!wendi_read_filter(&filter, known.filter, 1)) return WEND_BAD_ARGUMENT;
    bool has_band = (known.min_altitude != 0 || known.max_altitude != 0) &&
                    !(known.flags & WEND_FLY_SOLIDS_ONLY);
    bool follows_ground = has_band && known.flags & WEND_FLY_ABOVE_GROUND;
    *traveller = (wendi_traveller){.options.flier = known,
                                   .filter = filter,
                                   .radius = known.radius,
                                   .snap = known.snap,
                                   .work_limit = known.work_limit,
                                   .work_slice = known.work_slice,
                                   .flies = true,
                                   .allows_partial = known.flags & WEND_FLY_ALLOW_PARTIAL,
                                   .has_filter = known.filter,
                                   .is_hindered = has_band};
    wend_fly_options* own = &traveller->options.flier;
    own->struct_size = sizeof *own;
    own->flags &= ~(uint32_t)WEND_FLY_ALLOW_PARTIAL;
    own->snap = 0;
    own->work_limit = own->work_slice = 0;
    traveller->filter.struct_size = sizeof filter;
    WENDI_TRY(begin(traveller, level, tiling, known.overlay));
    traveller->follows_ground = follows_ground;
    if (follows_ground)
        traveller->ground_depth =
            isfinite(known.max_altitude) ? known.max_altitude : known.min_altitude;
    traveller->is_hindered |= known.overlay && known.overlay->volumes->group_count > 0;
    if (has_band && !follows_ground) {
        double *low = &traveller->low.at[tiling->up_axis],
               *high = &traveller->high.at[tiling->up_axis];
        *low = wendi_max_f64(*low, known.min_altitude);
        *high = wendi_min_f64(*high, known.max_altitude);
    }
    return WEND_OK;
}

void wendi_move_blank(const wendi_world* world, uint32_t blank, uint32_t cell,
                      wendi_flight* flight) {
    const wendi_tiling* tiling = wendi_flight_tiling(world);
    wendi_cell from = wendi_numbered_cell(tiling, wendi_record_of(world, blank)->cell),
               to = wendi_numbered_cell(tiling, cell);
    for (uint32_t axis = 0; axis < 3; axis++)
        flight->corner[axis] += ((double)to.at[axis] - from.at[axis]) * tiling->side;
    wendi_seat_flight(flight, world, cell);
}

// A flier that follows the ground waits for the tiles that it may lie in.
static void await_ground(const wendi_traveller* traveller, uint32_t cell, wendi_tile* tile) {
    const wendi_tiling* tiling = traveller->tiling;
    wendi_cell below = wendi_numbered_cell(tiling, cell);
    double left = (double)traveller->ground_depth + tiling->apron + 2 * tiling->voxel_size;
    while (tile->level && left > 0 && wendi_cell_beyond(tiling, 2 * tiling->up_axis, &below)) {
        uint32_t number = wendi_cell_number(tiling, below);
        wendi_tile other = wendi_tile_of(traveller->world, number);
        if (!other.level && other.number == number)
            *tile = (wendi_tile){.gates = tile->gates, .number = number, .version = tile->version};
        left -= tiling->side;
    }
}

wendi_tile wendi_tile_for(const wendi_traveller* traveller, uint32_t cell,
                          const wend_overlay** own) {
    wendi_tile tile = wendi_tile_of(traveller->world, cell);
    const wend_overlay* found = NULL;
    if (traveller->overlay && !traveller->flies)
        found = wendi_apply_changes(traveller->overlay->world, traveller->tiling, &tile);
    if (traveller->follows_ground) await_ground(traveller, cell, &tile);
    if (own) *own = found;
    return tile;
}

wend_status wendi_visit_cell(const wendi_traveller* traveller, uint32_t cell, wendi_visit* visit) {
    visit->traveller = traveller;
    const wend_overlay* own;
    visit->tile = wendi_tile_for(traveller, cell, &own);
    visit->level = visit->tile.level;
    if (!visit->level) return visit->tile.gates ? WEND_NOT_LOADED : WEND_NOT_FOUND;
    if (!traveller->flies && !visit->level->ground.record) return WEND_NOT_FOUND;
    if (visit->tile.number != cell) {
        visit->moved = *visit->level;
        visit->level = &visit->moved;
        wendi_move_blank(traveller->world, visit->tile.number, cell, &visit->moved.flight);
    }
    visit->options = traveller->options;
    if (!traveller->flies) visit->options.walker.overlay = own;
    *(traveller->flies ? &visit->options.flier.filter : &visit->options.walker.filter) =
        traveller->has_filter ? &traveller->filter : NULL;
    return WEND_OK;
}

static bool fit_flier(const wendi_visit* visit, float snap, wend_vec3* place, bool* was_moved) {
    wendi_flier flier;
    wendi_work work = {0};
    wendi_fly_end end;
    if (wendi_flier_init(&flier, visit->level, &visit->options.flier, true) != WEND_OK ||
        !(wendi_place_end(&flier, *place, snap, &work, &end) ||
          wendi_place_in_nook(&flier, *place, &work, &end)))
        return false;
    *place = end.place;
    *was_moved |= end.was_moved;
    return true;
}

bool wendi_fit_in_tile(const wendi_visit* visit, float snap, wend_vec3* place, bool* was_moved) {
    if (visit->traveller->flies) return fit_flier(visit, snap, place, was_moved);
    wendi_walk_query query;
    wendi_stand stand;
    if (wendi_walk_query_init(&query, visit->level, &visit->options.walker) != WEND_OK)
        return false;
    query.options.snap = snap;
    if (!wendi_place_walker(&query, *place, query.radius, &stand)) return false;
    *place = stand.place;
    *was_moved |= stand.was_moved;
    return true;
}

bool wendi_drop_in_tile(const wendi_visit* visit, double lowest, double highest, wend_vec3* place) {
    const wendi_ground* ground = &visit->level->ground;
    double base = ground->lattice.corner[ground->up_axis], unit = ground->lattice.unit;
    wendi_footing footing;
    if (!wendi_floor_at(&ground->floor, wendi_to_ground(ground, *place), (lowest - base) / unit,
                        (highest - base) / unit, &footing))
        return false;
    *place = wendi_from_ground(ground, footing.point);
    return true;
}

wend_vec3 wendi_slide_in_tile(const wendi_visit* visit, wend_vec3 from, wend_vec3 toward) {
    if (!visit->traveller->flies) {
        wend_walk_hit hit = {.struct_size = sizeof hit, .point = from};
        wendi_walk_sweep(visit->level, from, toward, &visit->options.walker, 0, &hit);
        return hit.point;
    }
    wend_fly_options wider = visit->options.flier;
    wider.radius += (float)(visit->level->flight.voxel_size / 8);
    wend_fly_hit hit = {.struct_size = sizeof hit, .point = from};
    wendi_fly_raycast(visit->level, from, toward, 0, 1, &wider, &hit);
    return hit.point;
}

static bool has_floor(const wendi_visit* visit, wend_vec3* place) {
    double height = wendi_exact_at(*place).at[visit->traveller->tiling->up_axis];
    double rise = visit->traveller->tiling->height / 2;
    return wendi_drop_in_tile(visit, height - rise, height + rise, place);
}

// For a place with no floor, whose nearest may lie in another tile.
static void snap_to_neighbours(const wendi_traveller* traveller, wend_vec3 wanted,
                               wendi_visit* visit, wendi_terminus* end) {
    const wendi_tiling* tiling = traveller->tiling;
    wendi_exact point = wendi_exact_at(wanted);
    double reach = end->fits ? wendi_way_for(traveller, wanted, end->place) : traveller->snap;
    wendi_cell_range range = wendi_cells_round(tiling, point, point, reach);
    wendi_cell cell = range.first;
    do {
        wendi_terminus own = {wanted, wendi_cell_number(tiling, cell), true, true, false};
        if (wendi_way_to_cell(tiling, point, cell) >= reach ||
            wendi_visit_cell(traveller, own.cell, visit) != WEND_OK ||
            !wendi_fit_in_tile(visit, (float)reach, &own.place, &own.was_moved))
            continue;
        reach = wendi_way_for(traveller, wanted, own.place);
        *end = own;
    } while (wendi_next_cell(range, &cell));
}

bool wendi_place_terminus(const wendi_traveller* traveller, wend_vec3 wanted, wendi_terminus* end) {
    if (!wendi_is_finite(wanted)) return false;
    *end = (wendi_terminus){.place = wanted, .cell = wendi_cell_of(traveller, wanted)};
    wendi_visit visit;
    wend_status status = wendi_visit_cell(traveller, end->cell, &visit);
    if (status == WEND_NOT_LOADED) return end->fits = true;
    end->is_loaded = true;
    end->fits = status == WEND_OK &&
                wendi_fit_in_tile(&visit, traveller->snap, &end->place, &end->was_moved);
    if (end->fits && !end->was_moved) return true;
    if (!traveller->flies) {
        bool is_on_floor = status == WEND_OK && has_floor(&visit, &wanted);
        if (is_on_floor && !end->fits) return true;
        if (!is_on_floor && traveller->snap > 0) snap_to_neighbours(traveller, wanted, &visit, end);
    }
    if (!end->fits) return false;
    // A snap may have taken it into the apron, where only the tile beyond knows its ways.
    wendi_terminus beyond = *end;
    beyond.cell = wendi_cell_of(traveller, end->place);
    if (beyond.cell != end->cell && wendi_visit_cell(traveller, beyond.cell, &visit) == WEND_OK &&
        wendi_fit_in_tile(&visit, traveller->grain / 8, &beyond.place, &beyond.was_moved))
        *end = beyond;
    return true;
}
