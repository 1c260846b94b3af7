#include "runtime/squad/lookout.h"

#include "runtime/fly/locate/ends.h"
#include "runtime/fly/trace/leeway.h"
#include "runtime/world/rays.h"

// A target that hugs a mesh may be this far into its voxels.
#define DEEPEST_TARGET 3.0

static void hold(wendi_air_lookout* look, const wendi_flight* flight) {
    const wendi_flight* frame = &look->chart->frame;
    wendi_flier* flier = &look->flier;
    const wend_fly_options* options = &flier->options;
    look->has_tile = flight != frame;
    look->scale = frame->voxel_size / flight->voxel_size;
    for (uint32_t axis = 0; axis < 3; axis++)
        look->corner.at[axis] = (flight->corner[axis] - frame->corner[axis]) / frame->voxel_size;
    flier->flight = flier->airspace.flight = flight;
    wendi_set_flier_radius(flier, look->radius * look->scale);
    bool follows_ground = options->flags & WEND_FLY_ABOVE_GROUND;
    flier->airspace.band.kind = WENDI_NO_BAND;
    if (look->has_band && (look->has_tile || !follows_ground))
        wendi_read_band(flight, options->min_altitude, options->max_altitude, follows_ground,
                        &flier->airspace.band, NULL);
    float most_cost = look->sight.most_cost;
    look->sight = wendi_flier_sight(flier, look->sight.work);
    look->sight.most_cost = most_cost;
}

static void open_eyes(wendi_air_lookout* look, const wendi_air_chart* chart, wendi_work* work) {
    look->chart = chart;
    look->has_tile = true;
    look->has_missed = false;
    if (!chart->world) {
        look->sight = wendi_flier_sight(&look->flier, work);
        return;
    }
    look->cell = WENDI_NONE;
    look->cell_low = wendi_f4_splat(FLT_MAX);
    look->cell_high = wendi_f4_splat(-FLT_MAX);
    look->sight.work = work;
    look->sight.most_cost = FLT_MAX;
    hold(look, &chart->frame);
}

void wendi_post_lookout(wendi_air_lookout* look, const wendi_air_chart* chart, wendi_work* work) {
    look->radius = look->flier.radius;
    look->has_band = wendi_has_band(&look->flier.airspace);
    open_eyes(look, chart, work);
}

void wendi_fork_lookout(wendi_air_lookout* look, const wendi_air_lookout* other) {
    look->flier = other->flier;
    look->radius = other->radius;
    look->has_band = other->has_band;
    open_eyes(look, other->chart, other->sight.work);
}

void wendi_fork_eye(wendi_air_lookout* look, const wendi_air_lookout* other) {
    look->flier = other->flier;
    look->radius = 0;
    look->has_band = false;
    look->flier.airspace.is_solids_only = true;
    wendi_lift_limits(&look->flier.airspace);
    wendi_set_flier_radius(&look->flier, 0);
    open_eyes(look, other->chart, other->sight.work);
}

void wendi_lookout_lift_limits(wendi_air_lookout* look) {
    wendi_airspace* air = &look->flier.airspace;
    look->has_band = false;
    wendi_lift_limits(air);
    wendi_airspace_refresh(air, look->flier.options.overlay);
    look->sight.air = air->volumes ? air : NULL;
}

float wendi_lookout_depth(const wendi_air_lookout* look) {
    const wend_fly_options* options = &look->flier.options;
    if (!look->has_band || !(options->flags & WEND_FLY_ABOVE_GROUND)) return -1;
    return wendi_max_f32(
        isfinite(options->max_altitude) ? options->max_altitude : options->min_altitude, 0);
}

wendi_tile wendi_lookout_tile(const wendi_air_lookout* look, uint32_t cell) {
    const wendi_world* world = look->chart->world;
    float depth = wendi_lookout_depth(look);
    if (depth < 0) return wendi_tile_of(world, cell);
    wendi_traveller traveller = {world, wendi_flight_tiling(world), .ground_depth = depth,
                                 .flies = true, .follows_ground = true};
    return wendi_tile_for(&traveller, cell, NULL);
}

static bool take_up(wendi_air_lookout* look, wendi_cell at) {
    const wendi_air_chart* chart = look->chart;
    uint32_t cell = wendi_cell_number(&chart->cells, at);
    if (cell != look->cell) {
        wendi_tile tile = wendi_lookout_tile(look, cell);
        wendi_exact low, high;
        wendi_cell_box(&chart->cells, at, 0, &low, &high);
        look->cell = cell;
        look->generation = tile.generation;
        look->cell_low = wendi_rounded(low);
        look->cell_high = wendi_rounded(high);
        look->sight.work->spent += WENDI_TAKE_TILE_CYCLES;
        const wendi_flight* flight = tile.level ? &tile.level->flight : &chart->frame;
        if (tile.level && tile.number != cell) {
            look->moved = *flight;
            wendi_move_blank(chart->world, tile.number, cell, &look->moved);
            flight = &look->moved;
        }
        hold(look, flight);
    }
    look->has_missed |= !look->has_tile;
    return look->has_tile;
}

bool wendi_look_up_tile(wendi_air_lookout* look, wendi_f4 point) {
    return wendi_lookout_holds(look, point, point) ||
           take_up(look, wendi_cell_at(&look->chart->cells, wendi_exact_of(point)));
}

WENDI_INLINE wendi_exact in_tile(const wendi_air_lookout* look, wendi_exact point) {
    if (!look->chart->world) return point;
    for (uint32_t axis = 0; axis < 3; axis++)
        point.at[axis] = (point.at[axis] - look->corner.at[axis]) * look->scale;
    return point;
}

static wendi_f4 in_frame(const wendi_air_lookout* look, wendi_exact point) {
    return wendi_rounded(look->chart->world ? wendi_exact_step(look->corner, point, 1 / look->scale)
                                            : point);
}

WENDI_INLINE double scale_of(const wendi_air_lookout* look) {
    return look->chart->world ? look->scale : 1;
}

// The parts of a way that lie in each cell.
typedef struct pieces {
    wendi_segment whole;
    wendi_segment own; // in the tile's voxels
    wendi_cell_span span;
    bool has_begun, is_one;
} pieces;

WENDI_INLINE void begin_pieces(pieces* self, const wendi_air_lookout* look, wendi_segment way) {
    self->whole = way;
    self->has_begun = false;
    self->is_one = !look->chart->world ||
                   wendi_lookout_holds(look, wendi_rounded(way.from), wendi_rounded(way.to));
    if (!self->is_one) self->span = wendi_first_exact_span(&look->chart->cells, way.from, way.to);
}

WENDI_INLINE bool next_piece(pieces* self, wendi_air_lookout* look) {
    if (self->has_begun && (self->is_one || !wendi_next_span(&self->span))) return false;
    self->has_begun = true;
    wendi_segment way = self->whole;
    if (!self->is_one) {
        take_up(look, self->span.cell);
        way = (wendi_segment){wendi_exact_lerp(way.from, way.to, self->span.first),
                              wendi_exact_lerp(way.from, way.to, self->span.last)};
    }
    self->own = (wendi_segment){in_tile(look, way.from), in_tile(look, way.to)};
    return true;
}

WENDI_INLINE wendi_segment way_between(wendi_f4 from, wendi_f4 to) {
    return (wendi_segment){wendi_exact_of(from), wendi_exact_of(to)};
}

bool wendi_look_through_tiles(wendi_air_lookout* look, wendi_f4 from, wendi_f4 to) {
    pieces part;
    for (begin_pieces(&part, look, way_between(from, to)); next_piece(&part, look);)
        if (!look->has_tile ||
            !wendi_sees(&look->sight, wendi_rounded(part.own.from), wendi_rounded(part.own.to)))
            return false;
    return true;
}

bool wendi_look_wider(wendi_air_lookout* look, wendi_f4 from, wendi_f4 to, float extra) {
    pieces part;
    for (begin_pieces(&part, look, way_between(from, to)); next_piece(&part, look);)
        if (!look->has_tile ||
            !wendi_has_leeway(&look->sight, wendi_rounded(part.own.from),
                              wendi_rounded(part.own.to), extra * (float)scale_of(look)))
            return false;
    return true;
}

float wendi_look_for_gap(wendi_air_lookout* look, wendi_f4 point, float limit) {
    if (!wendi_look_at(look, point)) return 0;
    float scale = (float)scale_of(look);
    wendi_f4 own = wendi_rounded(in_tile(look, wendi_exact_of(point)));
    return wendi_measure_leeway(&look->sight, own, limit * scale).gap / scale;
}

bool wendi_look_for_volumes(wendi_air_lookout* look, wendi_f4 from, wendi_f4 to) {
    if (!look->sight.air) return false;
    pieces part;
    for (begin_pieces(&part, look, way_between(from, to)); next_piece(&part, look);)
        if (wendi_airspace_exceeds(look->sight.air, wendi_rounded(part.own.from),
                                   wendi_rounded(part.own.to), FLT_MAX, look->sight.work))
            return true;
    return false;
}

bool wendi_enters_closed_air(wendi_air_lookout* look, wendi_segment way) {
    if (!look->sight.air) return false;
    wendi_look_at(look, wendi_rounded(way.from));
    double entry = INFINITY;
    way = (wendi_segment){in_tile(look, way.from), in_tile(look, way.to)};
    return wendi_airspace_first(look->sight.air, way, 0, &entry) && entry > 0;
}

bool wendi_look_for_touch(wendi_air_lookout* look, wendi_segment way, wendi_touch kind) {
    pieces part;
    for (begin_pieces(&part, look, way); next_piece(&part, look);) {
        wendi_flier bare;
        bare.flight = look->flier.flight;
        bare.radius = kind == WENDI_CENTRE_IN_WALL ? 0 : look->flier.radius;
        bare.airspace.volumes = NULL;
        if (look->has_tile &&
            wendi_flier_hits(kind == WENDI_TOUCH_ANY ? &look->flier : &bare, 0, false,
                             &(wendi_sweep){.from = part.own.from, .to = part.own.to}))
            return true;
    }
    return false;
}

static bool may_have_limits(const wendi_air_lookout* look) {
    return look->has_band || wendi_has_limits(&look->flier.airspace);
}

bool wendi_is_past_limits(wendi_air_lookout* look, wendi_exact point, double margin) {
    if (!may_have_limits(look)) return false;
    wendi_look_at(look, wendi_rounded(point));
    point = in_tile(look, point);
    return wendi_limits_exit(&look->flier.airspace, (wendi_segment){point, point}, margin,
                             look->sight.work) <= 1;
}

wendi_f4 wendi_look_into_limits(wendi_air_lookout* look, wendi_f4 point, double depth) {
    if (!may_have_limits(look)) return point;
    wendi_look_at(look, point);
    wendi_exact own = in_tile(look, wendi_exact_of(point));
    return in_frame(look, wendi_nearest_in_limits(&look->flier.airspace, own,
                                                  depth * scale_of(look), look->sight.work));
}

static wend_status look_at_place(wendi_air_lookout* look, wend_vec3 place, wendi_perch* perch) {
    if (!look->chart->world) return WEND_OK;
    if (!wendi_is_finite(place)) return WEND_NOT_FOUND;
    wendi_f4 point = wendi_chart_to_voxels(look->chart, place);
    if (wendi_look_up_tile(look, point)) return WEND_OK;
    point = wendi_chart_inside(look->chart, point, 0);
    *perch = (wendi_perch){point, point, place, 0};
    return WEND_NOT_LOADED;
}

static wend_status perch_on(const wendi_air_lookout* look, const wendi_fly_end* end,
                            wendi_perch* perch) {
    wendi_f4 refuge =
        end->was_moved || end->is_offset ? end->point : wendi_voxel_centre(end->voxel);
    *perch = (wendi_perch){in_frame(look, wendi_exact_of(end->point)),
                           in_frame(look, wendi_exact_of(refuge)), end->place,
                           look->chart->world ? 0 : end->component};
    return WEND_OK;
}

wend_status wendi_find_perch(wendi_air_lookout* look, wend_vec3 place, float snap,
                             wendi_perch* perch) {
    WENDI_TRY(look_at_place(look, place, perch));
    wendi_fly_end end;
    if (!wendi_place_end(&look->flier, place, snap, look->sight.work, &end)) return WEND_NOT_FOUND;
    return perch_on(look, &end, perch);
}

wend_status wendi_find_open_perch(wendi_air_lookout* look, wend_vec3 place, wendi_perch* perch) {
    WENDI_TRY(look_at_place(look, place, perch));
    wendi_fly_end end;
    if (!wendi_place_in_the_open(&look->flier, place, look->sight.work, &end))
        return WEND_NOT_FOUND;
    return perch_on(look, &end, perch);
}

wend_status wendi_find_target_perch(wendi_air_lookout* look, wend_vec3 target, double radius,
                                    wendi_perch* perch) {
    WENDI_TRY(look_at_place(look, target, perch));
    wendi_flier flier = {.flight = look->flier.flight};
    wendi_set_flier_radius(&flier, radius * scale_of(look));
    float snap = (float)((DEEPEST_TARGET + 2 * flier.radius) * flier.flight->voxel_size);
    wendi_fly_end end;
    if (!wendi_place_end(&flier, target, snap, look->sight.work, &end)) return WEND_NOT_FOUND;
    return perch_on(look, &end, perch);
}
