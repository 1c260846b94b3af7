#include "bake/generate/crowd_places.h"

#include "bake/import/tile_file.h"
#include "platform/error.h"
#include "platform/random.h"
#include "runtime/world/traveller.h"

#include <math.h>
#include <stdlib.h>

enum { SAMPLES = 48, SAMPLE_TRIES = 4000, START_TRIES = 30, MARKS_PER_START = 512 };

// A walker's own room, and a little for rounding.
#define ROOM_SHARE 1.05F

static float between(uint64_t* seed, float low, float high) {
    return low + (high - low) * wendi_random_unit(seed);
}

static wend_vec3 draw_in_bounds(wendi_crowd_places* places) {
    wend_vec3 low = places->baked->info.bounds_min, high = places->baked->info.bounds_max, at;
    at.x = between(&places->seed, low.x, high.x);
    at.y = between(&places->seed, low.y, high.y);
    at.z = between(&places->seed, low.z, high.z);
    return at;
}

static wend_status load_ends(const wendi_crowd_places* places, wend_vec3 start, wend_vec3 goal,
                             wend_error* error) {
    const wend_vec3 ends[2] = {start, goal};
    wend_residency_def def = {sizeof def, 2, ends, .reach = 4 * places->options.radius};
    return wendi_tile_file_load(places->baked, &def, &(uint32_t){0}, error);
}

// A way that only a search could rule out counts.
static wend_status join(const wendi_crowd_places* places, wend_vec3 start, wend_vec3 goal,
                        bool* is_joined, wend_error* error) {
    WENDI_TRY(load_ends(places, start, goal, error));
    wend_status status =
        wend_walk_reachable(places->baked->level, NULL, start, goal, &places->options);
    *is_joined = status == WEND_OK || status == WEND_OUT_OF_NODES || status == WEND_NOT_LOADED;
    return WEND_OK;
}

// A world's random points come from the loaded tiles, so there a place is dropped from above.
static wend_status draw_floor(wendi_crowd_places* places, wend_floor_point* floor, bool* is_found,
                              wend_error* error) {
    const wendi_baked_level* baked = places->baked;
    wend_walk_options options = places->options;
    options.snap = 4 * options.radius;
    wend_vec3 at = draw_in_bounds(places);
    *floor = (wend_floor_point){.struct_size = sizeof *floor};
    if (!wendi_is_world(baked->level)) {
        *is_found = wend_walk_nearest_floor(baked->level, at, INFINITY, floor) == WEND_OK &&
                    wend_walk_random_point(baked->level, floor->point, INFINITY, &options,
                                           &places->seed, floor) == WEND_OK;
        return WEND_OK;
    }
    *(baked->info.up_axis == 2 ? &at.z : &at.y) += baked->info.agent_height;
    WENDI_TRY(load_ends(places, at, at, error));
    *is_found = wend_walk_floor_below(baked->level, at, INFINITY, floor) == WEND_OK &&
                wend_walk_nearest_free(baked->level, floor->point, options.radius, &options,
                                       floor) == WEND_OK;
    return WEND_OK;
}

wend_status wendi_crowd_places_init(wendi_crowd_places* places, const wendi_baked_level* baked,
                                    const wend_walk_options* walker, uint64_t seed,
                                    wend_error* error) {
    *places = (wendi_crowd_places){.baked = baked, .options = *walker, .seed = ~seed};
    places->options.radius *= ROOM_SHARE;
    wend_vec3 samples[SAMPLES];
    uint32_t count = 0, most = 0;
    for (uint32_t i = 0; i < SAMPLE_TRIES && count < SAMPLES; i++) {
        wend_floor_point floor;
        bool is_found;
        WENDI_TRY(draw_floor(places, &floor, &is_found, error));
        if (is_found) samples[count++] = floor.point;
    }
    for (uint32_t i = 0; i < count && most <= count / 2; i++) {
        uint32_t joined = 0;
        for (uint32_t k = 0; k < count; k++) {
            bool is_joined;
            WENDI_TRY(join(places, samples[i], samples[k], &is_joined, error));
            joined += is_joined;
        }
        if (joined <= most) continue;
        most = joined;
        places->last = samples[i];
    }
    if (most > 0) return WEND_OK;
    return WENDI_FAIL(error, WEND_BAD_INPUT, "no floor has room for radius %g%s",
                      (double)walker->radius,
                      baked->scratch ? ", or --resident is too small for a tile" : "");
}

wend_status wendi_crowd_place_draw(wendi_crowd_places* places, wend_vec3* place,
                                   wend_error* error) {
    const wend_level* level = places->baked->level;
    wend_floor_point floor = {.struct_size = sizeof floor};
    bool is_found = !wendi_is_world(level) &&
                    wend_walk_random_point(level, places->last, INFINITY, &places->options,
                                           &places->seed, &floor) == WEND_OK;
    for (uint32_t i = 0; wendi_is_world(level) && !is_found && i < SAMPLE_TRIES; i++) {
        WENDI_TRY(draw_floor(places, &floor, &is_found, error));
        if (is_found) WENDI_TRY(join(places, places->last, floor.point, &is_found, error));
    }
    if (is_found) places->last = floor.point;
    *place = places->last;
    return WEND_OK;
}

// A bit for each cell, by hash. A clash only costs another try.
typedef struct marks {
    uint8_t* bits;
    uint64_t count;
    float cell[3];
} marks;

static uint64_t mark_at(const marks* taken, wend_vec3 at, int32_t neighbour) {
    uint64_t key =
        (uint64_t)((int64_t)floorf(at.x / taken->cell[0]) + neighbour % 3) * 0x100000001B3 +
        (uint64_t)((int64_t)floorf(at.y / taken->cell[1]) + neighbour / 3 % 3) * 0x3D4D51 +
        (uint64_t)((int64_t)floorf(at.z / taken->cell[2]) + neighbour / 9);
    return wendi_random(&key) % taken->count;
}

static bool claim(const marks* taken, wend_vec3 at) {
    enum { NEIGHBOURS = 27, OWN = 13 };
    for (int32_t i = 0; i < NEIGHBOURS; i++) {
        uint64_t mark = mark_at(taken, at, i);
        if (taken->bits[mark / 8] >> mark % 8 & 1) return false;
    }
    uint64_t mark = mark_at(taken, at, OWN);
    taken->bits[mark / 8] |= (uint8_t)(1U << mark % 8);
    return true;
}

static wend_status draw_trip(wendi_crowd_places* places, const marks* taken, wendi_trip* trip,
                             wend_error* error) {
    for (uint32_t attempt = 0; attempt < START_TRIES; attempt++) {
        WENDI_TRY(wendi_crowd_place_draw(places, &trip->start, error));
        if (claim(taken, trip->start)) break;
    }
    return wendi_crowd_place_draw(places, &trip->goal, error);
}

wend_status wendi_crowd_trips_draw(wendi_crowd_places* places, size_t count, wendi_trips* trips,
                                   wend_error* error) {
    WENDI_TRY(wendi_trips_allocate(count, trips, error));
    float side = 2 * places->options.radius;
    marks taken = {
        calloc(count, MARKS_PER_START / 8), (uint64_t)count * MARKS_PER_START, {side, side, side}};
    if (!taken.bits) return WENDI_FAIL(error, WEND_OUT_OF_MEMORY, "no memory for the starts");
    taken.cell[places->baked->info.up_axis] = 2 * side;
    wend_status status = WEND_OK;
    for (size_t i = 0; i < count && status == WEND_OK; i++)
        status = draw_trip(places, &taken, &trips->items[i], error);
    free(taken.bits);
    return status;
}
