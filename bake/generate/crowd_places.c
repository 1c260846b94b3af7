#include "bake/generate/crowd_places.h"

#include "platform/error.h"
#include "platform/random.h"

#include <math.h>
#include <stdlib.h>

enum { SAMPLES = 48, SAMPLE_TRIES = 4000, START_TRIES = 30, MARKS_PER_START = 512 };

// A walker's own room, and a little for rounding.
#define ROOM_SHARE 1.05F

static float between(uint64_t* seed, float low, float high) {
    return low + (high - low) * wendi_random_unit(seed);
}

static uint32_t sample_floors(wendi_crowd_places* places, wend_vec3 samples[SAMPLES]) {
    const wendi_baked_level* baked = places->baked;
    wend_vec3 low = baked->info.bounds_min, high = baked->info.bounds_max;
    wend_walk_options options = places->options;
    options.snap = 4 * options.radius;
    uint32_t count = 0;
    for (uint32_t i = 0; i < SAMPLE_TRIES && count < SAMPLES; i++) {
        wend_vec3 at;
        at.x = between(&places->seed, low.x, high.x);
        at.y = between(&places->seed, low.y, high.y);
        at.z = between(&places->seed, low.z, high.z);
        wend_floor_point floor = {.struct_size = sizeof floor};
        if (wend_walk_nearest_floor(baked->level, at, INFINITY, &floor) == WEND_OK &&
            wend_walk_random_point(baked->level, floor.point, INFINITY, &options, &places->seed,
                                   &floor) == WEND_OK)
            samples[count++] = floor.point;
    }
    return count;
}

wend_status wendi_crowd_places_init(wendi_crowd_places* places, const wendi_baked_level* baked,
                                    const wend_walk_options* walker, uint64_t seed,
                                    wend_error* error) {
    *places = (wendi_crowd_places){.baked = baked, .options = *walker, .seed = ~seed};
    places->options.radius *= ROOM_SHARE;
    wend_vec3 samples[SAMPLES];
    uint32_t count = sample_floors(places, samples), most = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t joined = 0;
        for (uint32_t k = 0; k < count; k++) {
            wend_status status =
                wend_walk_reachable(baked->level, NULL, samples[i], samples[k], &places->options);
            joined += status == WEND_OK || status == WEND_OUT_OF_NODES;
        }
        if (joined <= most) continue;
        most = joined;
        places->last = samples[i];
    }
    if (most > 0) return WEND_OK;
    return WENDI_FAIL(error, WEND_BAD_INPUT, "no floor has room for radius %g",
                      (double)walker->radius);
}

wend_vec3 wendi_crowd_place_draw(wendi_crowd_places* places) {
    wend_floor_point floor = {.struct_size = sizeof floor};
    if (wend_walk_random_point(places->baked->level, places->last, INFINITY, &places->options,
                               &places->seed, &floor) == WEND_OK)
        places->last = floor.point;
    return places->last;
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

wend_status wendi_crowd_trips_draw(wendi_crowd_places* places, size_t count, wendi_trips* trips,
                                   wend_error* error) {
    WENDI_TRY(wendi_trips_allocate(count, trips, error));
    float side = 2 * places->options.radius;
    marks taken = {
        calloc(count, MARKS_PER_START / 8), (uint64_t)count * MARKS_PER_START, {side, side, side}};
    if (!taken.bits) return WENDI_FAIL(error, WEND_OUT_OF_MEMORY, "no memory for the starts");
    taken.cell[places->baked->info.up_axis] = 2 * side;
    for (size_t i = 0; i < count; i++) {
        wendi_trip* trip = &trips->items[i];
        for (uint32_t attempt = 0; attempt < START_TRIES; attempt++) {
            trip->start = wendi_crowd_place_draw(places);
            if (claim(&taken, trip->start)) break;
        }
        trip->goal = wendi_crowd_place_draw(places);
    }
    free(taken.bits);
    return WEND_OK;
}
