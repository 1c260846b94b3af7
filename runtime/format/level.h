// A loaded level.
#ifndef WENDI_LEVEL_H
#define WENDI_LEVEL_H

#include "runtime/format/flight/flight.h"
#include "runtime/format/ground/ground.h"
#include "runtime/format/world/world.h"

struct wend_level {
    uint32_t magic;       // WENDI_MAGIC while loaded
    uint32_t fingerprint; // of the blob and the origin; tells a paused search what it began on
    uint32_t up_axis, format_version;
    double unit_metres;
    uint64_t resident_bytes;
    const void* loader; // the load that is filling it, or NULL
    float bounds_min[3];
    float bounds_max[3];
    wendi_world* world;        // NULL unless it was baked in tiles; then those hold what follows
    const wend_level* tile_of; // the world that it has joined, or NULL
    wendi_flight flight;
    wendi_ground ground;         // of the default height
    wendi_ground* other_grounds; // of the rest, on the same lattice
    uint32_t ground_count;       // of both
};

// In metres, so that the defaults stay within the limits of what they stand for.
#define WENDI_LEAST_UNIT 1e-4
#define WENDI_MOST_UNIT 100.0

static inline bool wendi_is_unit(double metres) {
    return metres >= WENDI_LEAST_UNIT && metres <= WENDI_MOST_UNIT;
}

// A metre in level units.
static inline float wendi_metre_in(double unit_metres) {
    return (float)(1 / unit_metres);
}

static inline const wendi_ground* wendi_ground_at(const wend_level* level, uint32_t index) {
    return index == 0 ? &level->ground : &level->other_grounds[index - 1];
}

// The ground of the least baked height that serves a walker, or NULL. Zero selects the default.
static inline const wendi_ground* wendi_ground_for(const wend_level* level, float height) {
    if (height == 0) return &level->ground;
    const wendi_ground* best = NULL;
    for (uint32_t i = 0; height > 0 && i < level->ground_count; i++) {
        const wendi_ground* ground = wendi_ground_at(level, i);
        float baked = ground->record->agent_height;
        if (wendi_height_serves(baked, height) && (!best || baked < best->record->agent_height))
            best = ground;
    }
    return best;
}

static inline wend_status wendi_level_check(const wend_level* level) {
    if (!level) return WEND_BAD_ARGUMENT;
    return level->magic == WENDI_MAGIC ? WEND_OK : WEND_STALE_LEVEL;
}

static inline bool wendi_serves_walkers(const wend_level* level) {
    return level->world ? level->world->walker_tilings > 0 : level->ground.record != NULL;
}

static inline bool wendi_serves_fliers(const wend_level* level) {
    return level->world ? wendi_flight_tiling(level->world) != NULL
                        : level->flight.radius_count > 0;
}

// The corner, voxel size, counts and largest radius of all of a level that serves fliers. In a
// world, tiles have grids of their own, which are parts of this one or finer.
wendi_flight wendi_whole_grid(const wend_level* level);

// Tells a tile's flight data which cell of a world it serves.
void wendi_seat_flight(wendi_flight* flight, const wendi_world* world, uint32_t cell);

// Kinds of data, as bits.
enum { WENDI_FLIGHT_DATA = 1, WENDI_GROUND_DATA = 2 };

// The same check in words, and that the level has the data `wanted`.
static inline wend_status wendi_require_level(const wend_level* level, uint32_t wanted,
                                              wend_error* error) {
    if (!level) return WENDI_FAIL(error, WEND_BAD_ARGUMENT, "`level` is NULL");
    if (level->magic != WENDI_MAGIC)
        return WENDI_FAIL(error, WEND_STALE_LEVEL, "the level was unloaded");
    if (wanted & WENDI_FLIGHT_DATA && !wendi_serves_fliers(level))
        return WENDI_FAIL(error, WEND_NOT_BAKED, "the level has no flight data");
    if (wanted & WENDI_GROUND_DATA && !wendi_serves_walkers(level))
        return WENDI_FAIL(error, WEND_NOT_BAKED, "the level has no ground data");
    return WEND_OK;
}

// For the failure of a query's set-up, whose only options came from an update's step.
static inline wend_status wendi_explain_step(wend_status status, wend_error* error) {
    if (status == WEND_OK) return WEND_OK;
    return WENDI_FAIL(
        error, status, "%s",
        status == WEND_STALE_LEVEL
            ? "the step's overlay was made for another level"
            : "the step's overlay is not one, or its filter has a bad struct_size or cost");
}

static inline bool wendi_is_finite(wend_vec3 place) {
    return isfinite(place.x) && isfinite(place.y) && isfinite(place.z);
}

#endif
