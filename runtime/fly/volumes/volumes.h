// The overlay's volumes, in voxels, and an index that a move updates in a fixed time. Those of a
// world are kept once, on its whole grid, and put into a tile's voxels as a query there meets them.
#ifndef WENDI_FLY_VOLUMES_VOLUMES_H
#define WENDI_FLY_VOLUMES_VOLUMES_H

#include "platform/handles.h"
#include "runtime/fly/volumes/contact.h"
#include "runtime/format/flight/coordinates.h"
#include "runtime/format/level.h"

#include <wend/overlay.h>

// A volume in floats, with a lane for each of its axes, to judge many cubes quickly.
typedef struct wendi_volume_lanes {
    float centre[4]; // in the level's axes
    float per_x[4], per_y[4], per_z[4];
    float half[4], spread[4];
} wendi_volume_lanes;

// Every shape is a box, which may be flat, a line or a point, grown by a radius.
typedef struct wendi_volume {
    wendi_volume_lanes lanes;
    double radius;
    uint64_t changed_at; // the count of changes, with its last
    float step;          // about how far that moved its surface
    float blur;          // what floats may err by beyond the usual, if it is vast
    float cost;
    uint8_t effect, area;
    uint8_t first_slab[3], end_slab[3];
    wendi_exact centre;
    wendi_exact axes[3];
    wendi_exact half;
    wendi_exact spread; // how far a cube of half side 1 reaches along each of `axes`
} wendi_volume;

enum { WENDI_SLABS = 64, WENDI_GROUP_VOLUMES = 64 };

typedef struct wendi_volumes {
    wendi_handles handles; // the slots after theirs hold the hulls of pieces
    uint32_t slot_end;     // a visit ends here
    wendi_volume* items;
    // Each volume has a bit in its group's word of a row. The level is cut into slabs along each
    // axis, and six rows of these name the volumes whose bounds meet a box.
    uint64_t *has_begun, *has_ended; // by axis and slab
    uint64_t* present;
    uint32_t group_capacity; // the length of a row
    uint32_t group_count;    // up to the last with a volume
    uint32_t costly_count;
    uint64_t changes, keep_in_changed_at;
    uint32_t keep_in_areas; // a bit for each that has a keep-in volume
    uint32_t keep_in_counts[WEND_MAX_AREAS];
    float slabs_per_voxel[4];
    float slab_margin; // that covers the rounding of a place on the grid
    bool has_tiles;
    double corner[3], voxel_size; // of the grid
} wendi_volumes;

// With no block in the arena, this only measures.
wendi_volumes wendi_volumes_lay_out(const wend_level* level, uint32_t capacity, wendi_arena* arena);

wend_status wendi_read_volume(const wend_level* level, const wend_volume_def* given,
                              wendi_volume* volume, wend_error* error);

static inline bool wendi_holds_volume(const wendi_volumes* volumes, uint32_t slot) {
    return volumes->present[slot / WENDI_GROUP_VOLUMES] >> slot % WENDI_GROUP_VOLUMES & 1;
}

// Fills a slot, or with NULL empties it.
void wendi_volumes_set(wendi_volumes* volumes, uint32_t slot, const wendi_volume* volume);

// A visit to the volumes that may meet a box.
typedef struct wendi_nearby {
    const wendi_volumes* volumes;
    const uint64_t *has_begun[3], *has_ended[3];
    uint32_t next_group;
    uint64_t left;
} wendi_nearby;

WENDI_INLINE void wendi_store_slabs(int32_t slabs[4], const wendi_volumes* volumes,
                                    wendi_f4 point) {
    wendi_f4 scaled = wendi_f4_mul(point, wendi_f4_load(volumes->slabs_per_voxel));
    wendi_i4_store(slabs, wendi_f4_truncate(wendi_f4_clamp(scaled, wendi_f4_splat(0),
                                                           wendi_f4_splat(WENDI_SLABS - 1))));
}

WENDI_INLINE size_t wendi_slab_row(const wendi_volumes* volumes, uint32_t axis, uint32_t slab) {
    return (size_t)(axis * WENDI_SLABS + slab) * volumes->group_capacity;
}

wendi_f4 wendi_point_from_tile(const wendi_volumes* volumes, const wendi_flight* tile,
                               wendi_f4 point);

// The box has the corners `a` and `b`, and is grown by `margin`, all in the voxels of `flight`.
WENDI_INLINE wendi_nearby wendi_volumes_near(const wendi_volumes* volumes,
                                             const wendi_flight* flight, wendi_f4 a, wendi_f4 b,
                                             float margin) {
    wendi_nearby nearby = {.volumes = volumes};
    wendi_f4 growth = wendi_f4_splat(margin);
    wendi_f4 low = wendi_f4_sub(wendi_f4_min(a, b), growth);
    wendi_f4 high = wendi_f4_add(wendi_f4_max(a, b), growth);
    if (volumes->has_tiles) {
        low = wendi_point_from_tile(volumes, flight, low);
        high = wendi_point_from_tile(volumes, flight, high);
    }
    int32_t first[4], last[4];
    wendi_store_slabs(first, volumes, low);
    wendi_store_slabs(last, volumes, high);
    for (uint32_t axis = 0; axis < 3; axis++) {
        nearby.has_begun[axis] =
            volumes->has_begun + wendi_slab_row(volumes, axis, (uint32_t)last[axis]);
        nearby.has_ended[axis] =
            volumes->has_ended + wendi_slab_row(volumes, axis, (uint32_t)first[axis]);
    }
    return nearby;
}

// As it is kept; see wendi_volume_for. NULL after the last.
WENDI_INLINE const wendi_volume* wendi_next_volume(wendi_nearby* nearby) {
    while (!nearby->left) {
        if (nearby->next_group == nearby->volumes->group_count) return NULL;
        uint32_t group = nearby->next_group++;
        nearby->left = nearby->volumes->present[group];
        for (uint32_t axis = 0; axis < 3; axis++)
            nearby->left &= nearby->has_begun[axis][group] & ~nearby->has_ended[axis][group];
    }
    uint32_t slot = (nearby->next_group - 1) * WENDI_GROUP_VOLUMES + wendi_lowest_bit(nearby->left);
    nearby->left &= nearby->left - 1;
    return slot < nearby->volumes->slot_end ? &nearby->volumes->items[slot] : NULL;
}

// Fills and returns `copy`.
const wendi_volume* wendi_volume_in_tile(const wendi_volumes* volumes, const wendi_flight* tile,
                                         const wendi_volume* volume, wendi_volume* copy);

static inline wendi_exact wendi_volume_local(const wendi_volume* volume, wendi_exact point) {
    wendi_exact offset = wendi_exact_sub(point, volume->centre);
    return (wendi_exact){{wendi_exact_dot(offset, volume->axes[0]),
                          wendi_exact_dot(offset, volume->axes[1]),
                          wendi_exact_dot(offset, volume->axes[2])}};
}

WENDI_INLINE wendi_f4 wendi_along_lanes(const wendi_volume_lanes* lanes, wendi_f4 offset) {
    return wendi_f4_add(
        wendi_f4_add(wendi_f4_mul(wendi_f4_load(lanes->per_x), wendi_f4_splat_lane(offset, 0)),
                     wendi_f4_mul(wendi_f4_load(lanes->per_y), wendi_f4_splat_lane(offset, 1))),
        wendi_f4_mul(wendi_f4_load(lanes->per_z), wendi_f4_splat_lane(offset, 2)));
}

// The fraction at which a sphere first touches the volume, or infinity.
double wendi_volume_contact(const wendi_volume* volume, wendi_segment way, double radius);

// From the volume's surface to a point outside it; 0 or less for one inside.
double wendi_volume_distance(const wendi_volume* volume, wendi_exact point);

// The unit direction in which `point` leaves the volume soonest.
wendi_exact wendi_volume_outward(const wendi_volume* volume, wendi_exact point);

#endif
