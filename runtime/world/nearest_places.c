// The public queries for the nearest floor or free place. What a tile offers is sound wherever it
// lies, and the best in its own cell, so the nearest of the tiles' answers is the world's.
#include "platform/sized.h"
#include "runtime/fly/locate/sides.h"
#include "runtime/fly/queries.h"
#include "runtime/walk/query/nearest.h"
#include "runtime/world/queries.h"
#include "runtime/world/rays.h"
#include "runtime/world/vicinity.h"

// A point that cannot see so many tiles' places is shut in.
enum { MOST_HIDDEN_PLACES = 64 };

typedef enum wanted_floor { FLOOR_BELOW, ANY_FLOOR, FREE_FLOOR } wanted_floor;

static double distance_between(wend_vec3 a, wend_vec3 b) {
    return wendi_exact_distance(wendi_exact_at(a), wendi_exact_at(b));
}

static wend_status find_floor(const wend_level* level, wanted_floor wanted, wend_vec3 point,
                              float distance, const wend_walk_options* options,
                              wend_floor_point* floor) {
    wendi_traveller traveller;
    WENDI_TRY(wendi_begin_walking(&traveller, level, options));
    if (!wendi_is_sized(floor) || !(distance >= 0)) return WEND_BAD_ARGUMENT;
    if (!wendi_is_finite(point)) return WEND_BAD_START;
    wendi_vicinity near =
        wendi_vicinity_of(&traveller, point, wanted == FLOOR_BELOW ? 0 : distance);
    wend_floor_point best, found = {.struct_size = sizeof found};
    for (wendi_visit visit; wendi_visit_next(&near, &visit);) {
        if (wanted == FLOOR_BELOW)
            return wendi_walk_floor_below(visit.level, point, distance, floor);
        float reach = (float)near.reach;
        wend_status status =
            wanted == ANY_FLOOR
                ? wendi_walk_nearest_floor(visit.level, point, reach, &found)
                : wendi_walk_nearest_free(visit.level, point, reach, &visit.options.walker, &found);
        if (status == WEND_NOT_FOUND) continue;
        WENDI_TRY(status);
        if (wendi_note_find(&near, distance_between(point, found.point))) best = found;
    }
    if (near.status == WEND_OK) wendi_write_sized(floor, &best, sizeof best);
    return near.status;
}

wend_status wend_walk_floor_below(const wend_level* level, wend_vec3 point, float max_drop,
                                  wend_floor_point* floor) {
    return wendi_is_world(level) ? find_floor(level, FLOOR_BELOW, point, max_drop, NULL, floor)
                                 : wendi_walk_floor_below(level, point, max_drop, floor);
}

wend_status wend_walk_nearest_floor(const wend_level* level, wend_vec3 point, float max_distance,
                                    wend_floor_point* floor) {
    return wendi_is_world(level) ? find_floor(level, ANY_FLOOR, point, max_distance, NULL, floor)
                                 : wendi_walk_nearest_floor(level, point, max_distance, floor);
}

wend_status wendi_level_walk_nearest_free(const wend_level* level, wend_vec3 point,
                                          float max_distance, const wend_walk_options* options,
                                          wend_floor_point* floor) {
    return wendi_is_world(level)
               ? find_floor(level, FREE_FLOOR, point, max_distance, options, floor)
               : wendi_walk_nearest_free(level, point, max_distance, options, floor);
}

// Moves a point that is on a surface just off it. Nothing is solid out of bounds.
static bool is_buried(const wendi_traveller* eye, wend_vec3* point) {
    wendi_visit visit;
    if (wendi_visit_cell(eye, wendi_cell_of(eye, *point), &visit) != WEND_OK ||
        !wendi_is_in_bounds(&visit.level->flight, *point))
        return false;
    const wendi_flight* flight = &visit.level->flight;
    wendi_exact at = wendi_to_voxels(flight, *point);
    wendi_standing standing = wendi_find_standing(flight, &at, &(wendi_work){0});
    if (standing == WENDI_ON_A_SURFACE) *point = wendi_to_level(flight, at);
    return standing == WENDI_BURIED;
}

// Whether the way from a point crosses no surface, but for that of what it is buried in.
static bool is_in_view(const wendi_traveller* eye, wend_vec3 point, wend_vec3 place) {
    bool must_dig = is_buried(eye, &point);
    wend_fly_hit hit = {.struct_size = sizeof hit};
    wend_status status = wendi_cast_through_tiles(eye, place, point, &hit);
    if (status != WEND_BLOCKED || !must_dig) return status == WEND_OK;
    uint32_t steps = (uint32_t)(2 * distance_between(point, hit.point) / eye->grain);
    for (uint32_t i = 1; i < steps; i++) {
        wend_vec3 on_way = wendi_rounded_vec3(
            wendi_exact_lerp(wendi_exact_at(point), wendi_exact_at(hit.point), (double)i / steps));
        if (!is_buried(eye, &on_way)) return false;
    }
    return true;
}

wend_status wendi_level_fly_nearest_free(const wend_level* level, wend_vec3 point,
                                         float max_distance, const wend_fly_options* options,
                                         wend_vec3* nearest) {
    if (!wendi_is_world(level))
        return wendi_fly_nearest_free(level, point, max_distance, options, nearest);
    wendi_traveller traveller, eye;
    WENDI_TRY(wendi_begin_flying(&traveller, level, options));
    if (!nearest || !(max_distance >= 0)) return WEND_BAD_ARGUMENT;
    if (!wendi_is_finite(point)) return WEND_BAD_START;
    WENDI_TRY(wendi_begin_flying(&eye, level, NULL));
    wendi_vicinity near = wendi_vicinity_of(&traveller, point, max_distance);
    wend_vec3 best = point, found;
    uint32_t hidden = 0;
    for (wendi_visit visit; hidden < MOST_HIDDEN_PLACES && wendi_visit_next(&near, &visit);) {
        wend_status status = wendi_fly_nearest_free(visit.level, point, (float)near.reach,
                                                    &visit.options.flier, &found);
        if (status == WEND_NOT_FOUND) continue;
        WENDI_TRY(status);
        // A tile knows nothing of the way to it from outside.
        if (near.rings > 1 && !is_in_view(&eye, point, found))
            hidden++;
        else if (wendi_note_find(&near, distance_between(point, found)))
            best = found;
    }
    if (near.status == WEND_OK) *nearest = best;
    return near.status;
}
