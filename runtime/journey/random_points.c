// Picks a point that a traveller can reach: draws places evenly from the loaded tiles in range,
// until it can prove the way to one.
#include "platform/random.h"
#include "platform/sized.h"
#include "runtime/fly/locate/ends.h"
#include "runtime/fly/queries.h"
#include "runtime/journey/queries.h"
#include "runtime/walk/random_point.h"
#include "runtime/world/rays.h"

// The range is halved after so many draws, or so many of them where the traveller fits. Little of
// it can be reached then, and that lies round the start.
enum { MOST_DRAWS = 16384, MOST_FLIGHT_DRAWS = 1024, MOST_PLACES = 32, MOST_HALVINGS = 24 };

// A draw picks one of so many storeys, whether the place has it or not.
enum { STOREYS = 16 };

enum { HOPS = 24, HOP_HALVINGS = 10 };

typedef struct lottery {
    const wend_level* level;
    wendi_traveller traveller;
    wendi_tile_options options; // the caller's
    wend_vec3 start;
    wendi_exact centre;
    double range;
    uint64_t seed;
    wend_floor_point found; // the start, or the last place that is known to be reachable
    uint32_t hops;
} lottery;

static wend_vec3 draw_place(lottery* self) {
    wendi_exact place;
    for (uint32_t axis = 0; axis < 3; axis++) {
        double centre = self->centre.at[axis];
        double low = wendi_max_f64(centre - self->range, self->traveller.low.at[axis]),
               high = wendi_min_f64(centre + self->range, self->traveller.high.at[axis]);
        place.at[axis] = low + (high - low) * wendi_random_unit(&self->seed);
    }
    return wendi_rounded_vec3(place);
}

static bool is_in_range(const lottery* self, wend_vec3 place) {
    return wendi_exact_distance(wendi_exact_at(place), self->centre) <= self->range;
}

static bool draw_storey(lottery* self, const wendi_floor* floor, wendi_xy point,
                        wendi_footing* footing) {
    uint32_t cell = wendi_grid_cell(&floor->grid, point.x, point.y), count = 0;
    uint32_t wanted = wendi_random_below(&self->seed, STOREYS);
    for (uint32_t i = wendi_cell_start(floor, cell); i < wendi_cell_start(floor, cell + 1); i++) {
        uint32_t triangle = wendi_cell_triangle(floor, i);
        if (!wendi_floor_holds(floor, triangle, point)) continue;
        if (count < STOREYS ? count == wanted : wendi_random_below(&self->seed, count + 1) == 0)
            *footing = (wendi_footing){
                {{point.x, point.y, wendi_floor_height(floor, triangle, point.x, point.y)}},
                triangle};
        count++;
    }
    return count > wanted;
}

// Moves `place->point` up or down to a floor.
static bool walker_fits(lottery* self, wend_floor_point* place) {
    const wendi_traveller* traveller = &self->traveller;
    wendi_visit visit;
    if (wendi_visit_cell(traveller, wendi_cell_of(traveller, place->point), &visit) != WEND_OK)
        return false;
    const wendi_ground* ground = &visit.level->ground;
    wendi_footing footing;
    wendi_walk_query query;
    wendi_stand stand;
    return draw_storey(self, &ground->floor, wendi_xy_of(wendi_to_ground(ground, place->point)),
                       &footing) &&
           wendi_write_floor_point(ground, footing, place) == WEND_OK &&
           is_in_range(self, place->point) &&
           wendi_walk_query_init(&query, visit.level, &visit.options.walker) == WEND_OK &&
           wendi_fits_amply(&query, footing, &stand);
}

static bool flier_fits(const lottery* self, wend_vec3 place) {
    const wendi_traveller* traveller = &self->traveller;
    wendi_visit visit;
    wendi_flier flier;
    wendi_fly_end end;
    return is_in_range(self, place) &&
           wendi_visit_cell(traveller, wendi_cell_of(traveller, place), &visit) == WEND_OK &&
           wendi_flier_init(&flier, visit.level, &visit.options.flier, true) == WEND_OK &&
           wendi_place_in_the_open(&flier, place, &(wendi_work){0}, &end);
}

// Proves a way in each tile, between the places where the straight line crosses the borders.
static bool leads_tile_by_tile(const lottery* self, wend_vec3 goal) {
    const wendi_traveller* traveller = &self->traveller;
    wendi_cell_span span = wendi_first_span(traveller->tiling, self->start, goal);
    wend_vec3 from = self->start, to;
    do {
        wendi_visit visit;
        wendi_walk_query query;
        wendi_stand ends[2];
        to = wendi_rounded_vec3(wendi_exact_step(span.from, span.step, span.last));
        if (wendi_visit_cell(traveller, wendi_cell_number(span.tiling, span.cell), &visit) !=
                WEND_OK ||
            !wendi_drop_in_tile(&visit, -INFINITY, INFINITY, &to) ||
            wendi_walk_query_init(&query, visit.level, &visit.options.walker) != WEND_OK ||
            !wendi_place_walker(&query, from, query.radius, &ends[0]) ||
            !wendi_place_walker(&query, to, query.radius, &ends[1]) ||
            !wendi_prove_way(&query, &ends[0], &ends[1]))
            return false;
        from = to;
    } while (wendi_next_span(&span));
    return true;
}

// A flier goes toward the place by as much of the straight way as is clear.
static void hop(lottery* self, wend_vec3 to) {
    wendi_exact from = wendi_exact_at(self->found.point);
    for (uint32_t i = 0; i < HOP_HALVINGS; i++) {
        if (wendi_cast_through_tiles(&self->traveller, self->found.point, to, NULL) == WEND_OK) {
            if (flier_fits(self, to)) self->found.point = to;
            return;
        }
        to = wendi_rounded_vec3(wendi_exact_lerp(from, wendi_exact_at(to), 0.5));
    }
}

// Where it would take a context to tell, a simpler way has to do.
static bool try_place(lottery* self, wend_floor_point place) {
    bool flies = self->traveller.flies;
    wend_status verdict = flies ? wendi_level_fly_reachable(self->level, NULL, self->start,
                                                            place.point, &self->options.flier)
                                : wendi_level_walk_reachable(self->level, NULL, self->start,
                                                             place.point, &self->options.walker);
    bool is_open = verdict == WEND_OUT_OF_NODES || verdict == WEND_NOT_LOADED;
    if (is_open && flies) {
        hop(self, place.point);
        return ++self->hops == HOPS;
    }
    if (verdict != WEND_OK && !(is_open && leads_tile_by_tile(self, place.point))) return false;
    self->found = place;
    return true;
}

static bool draw_in_range(lottery* self) {
    bool flies = self->traveller.flies;
    uint32_t most_draws = flies ? MOST_FLIGHT_DRAWS : MOST_DRAWS;
    for (uint32_t draws = 0, places = 0; draws < most_draws && places < MOST_PLACES; draws++) {
        wend_floor_point place = {.struct_size = sizeof place, .point = draw_place(self)};
        if (!(flies ? flier_fits(self, place.point) : walker_fits(self, &place))) continue;
        places++;
        if (try_place(self, place)) return true;
    }
    return false;
}

// Apart from the draws, so that its visit is off the stack while they prove a way.
static wend_status place_start(lottery* self, wend_vec3 start) {
    const wendi_traveller* traveller = &self->traveller;
    wendi_terminus end;
    if (!wendi_place_terminus(traveller, start, &end) || !end.fits) return WEND_BAD_START;
    wendi_visit visit;
    WENDI_TRY(wendi_visit_cell(traveller, end.cell, &visit));
    self->found = (wend_floor_point){.struct_size = sizeof self->found};
    if (!traveller->flies)
        wendi_walk_nearest_floor(visit.level, end.place, traveller->grain, &self->found);
    self->start = self->found.point = end.place;
    self->centre = wendi_exact_at(traveller->flies ? start : end.place);
    return WEND_OK;
}

static wend_status run_lottery(lottery* self, wend_vec3 start, float max_distance, uint64_t* seed) {
    const wendi_traveller* traveller = &self->traveller;
    WENDI_TRY(place_start(self, start));
    self->range = max_distance;
    if (!is_in_range(self, self->start)) return WEND_NOT_FOUND;
    self->seed = *seed;
    double extent = wendi_exact_distance(traveller->low, traveller->high);
    for (uint32_t i = 0; i <= MOST_HALVINGS && self->range > 0 && !draw_in_range(self); i++)
        self->range = wendi_min_f64(self->range, extent) / 2;
    *seed = self->seed;
    return WEND_OK;
}

static wend_status pick_floor(const wend_level* level, wend_vec3 start, float max_distance,
                              const wend_walk_options* options, uint64_t* seed,
                              wend_floor_point* point) {
    lottery self = {.level = level};
    WENDI_TRY(wendi_begin_walking(&self.traveller, level, options));
    if (!seed || !wendi_is_sized(point) || !(max_distance >= 0)) return WEND_BAD_ARGUMENT;
    wendi_read_sized(&self.options.walker, sizeof self.options.walker, options);
    self.options.walker.struct_size = sizeof self.options.walker;
    WENDI_TRY(run_lottery(&self, start, max_distance, seed));
    wendi_write_sized(point, &self.found, sizeof self.found);
    return WEND_OK;
}

wend_status wendi_level_walk_random_point(const wend_level* level, wend_vec3 start,
                                          float max_distance, const wend_walk_options* options,
                                          uint64_t* seed, wend_floor_point* point) {
    return wendi_is_world(level)
               ? pick_floor(level, start, max_distance, options, seed, point)
               : wendi_walk_random_point(level, start, max_distance, options, seed, point);
}

wend_status wendi_level_fly_random_point(const wend_level* level, wend_vec3 start,
                                         float max_distance, const wend_fly_options* options,
                                         uint64_t* seed, wend_vec3* point) {
    if (!wendi_is_world(level))
        return wendi_fly_random_point(level, start, max_distance, options, seed, point);
    lottery self = {.level = level};
    WENDI_TRY(wendi_begin_flying(&self.traveller, level, options));
    if (!seed || !point || !(max_distance >= 0)) return WEND_BAD_ARGUMENT;
    wendi_read_sized(&self.options.flier, sizeof self.options.flier, options);
    self.options.flier.struct_size = sizeof self.options.flier;
    WENDI_TRY(run_lottery(&self, start, max_distance, seed));
    *point = self.found.point;
    return WEND_OK;
}
