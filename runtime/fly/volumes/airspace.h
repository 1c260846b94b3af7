// Where one query may fly, walls aside: the overlay's volumes as its radius and its filter see
// them, and its limits, which are its altitude band and its keep-in volumes.
//
// A voxel is closed by the same rule that keeps baked space safe: the flier can go straight between
// the centres of two open voxels that share a face.
#ifndef WENDI_FLY_VOLUMES_AIRSPACE_H
#define WENDI_FLY_VOLUMES_AIRSPACE_H

#include "runtime/fly/volumes/volumes.h"
#include "runtime/work/budget.h"

typedef enum wendi_band_kind { WENDI_NO_BAND, WENDI_LEVEL_BAND, WENDI_GROUND_BAND } wendi_band_kind;

// The heights that the flier's centre keeps, in voxels above the grid's corner or the ground.
typedef struct wendi_band {
    double low, high;
    wendi_band_kind kind;
} wendi_band;

typedef struct wendi_airspace {
    // NULL if there is no volume and no band.
    const wendi_volumes* volumes;
    double radius;
    bool is_solids_only;
    wend_filter filter;
    const wendi_flight* flight;
    wendi_band band;
    uint32_t keep_in_areas;
    // A volume that has changed since this count of changes is a mover. It may be ignored, or be
    // taken as larger by `lead` of its last steps.
    uint64_t moved_since;
    float lead;
    bool ignores_movers;
} wendi_airspace;

// A volume in the airspace's voxels: itself, or in a tile `*copy`.
WENDI_INLINE const wendi_volume* wendi_volume_for(const wendi_airspace* air,
                                                  const wendi_volume* volume, wendi_volume* copy) {
    return air->volumes->has_tiles ? wendi_volume_in_tile(air->volumes, air->flight, volume, copy)
                                   : volume;
}

WENDI_INLINE uint64_t wendi_visit_cycles(const wendi_volumes* volumes) {
    return (uint64_t)volumes->group_count * WENDI_AIR_GROUP_CYCLES;
}

// The most that a lead adds to a volume, in voxels.
#define WENDI_MOST_LEAD 24.0F

// How far the flier's centre keeps from a volume.
WENDI_INLINE double wendi_berth(const wendi_airspace* air, const wendi_volume* volume) {
    if (air->lead == 0 || volume->changed_at <= air->moved_since) return air->radius;
    return air->radius + wendi_min_f32(air->lead * volume->step, WENDI_MOST_LEAD);
}

WENDI_INLINE float wendi_widest_berth(const wendi_airspace* air) {
    return (float)air->radius + (air->lead > 0 ? WENDI_MOST_LEAD : 0);
}

// Sets `volumes` for the band and for the overlay, which may be NULL, as they now are.
void wendi_airspace_refresh(wendi_airspace* air, const wend_overlay* overlay);

// Stands for all that lies beyond the limits.
extern const wendi_volume wendi_beyond_limits;

WENDI_INLINE bool wendi_has_band(const wendi_airspace* air) {
    return air->band.kind != WENDI_NO_BAND;
}

WENDI_INLINE bool wendi_is_kept_in(const wendi_airspace* air) {
    return air->volumes->keep_in_areas & air->keep_in_areas &&
           !(air->ignores_movers && air->volumes->keep_in_changed_at > air->moved_since);
}

WENDI_INLINE bool wendi_has_limits(const wendi_airspace* air) {
    return air->volumes && (wendi_has_band(air) || wendi_is_kept_in(air));
}

WENDI_INLINE void wendi_lift_limits(wendi_airspace* air) {
    air->band.kind = WENDI_NO_BAND;
    air->keep_in_areas = 0;
}

// Reads a caller's altitudes. Fails if they are no band, or one too thin to hold a way.
wend_status wendi_read_band(const wendi_flight* flight, float min_altitude, float max_altitude,
                            bool is_above_ground, wendi_band* band, wend_error* error);

// The fraction at which the flier's centre first comes within `margin`, which is a few skins at
// most, of leaving the limits. Infinity if it does not.
double wendi_limits_exit(const wendi_airspace* air, wendi_segment way, double margin,
                         wendi_work* work);

// A place near `point` that is about `depth` within the limits, if they have one in common there;
// `point` itself if it is that. Walls play no part.
wendi_exact wendi_nearest_in_limits(const wendi_airspace* air, wendi_exact point, double depth,
                                    wendi_work* work);

// The closed volume that the flier, larger by `margin`, meets first before `*fraction`, which it
// lowers, as it is kept; or `wendi_beyond_limits`. NULL if there is none.
const wendi_volume* wendi_airspace_first(const wendi_airspace* air, wendi_segment way,
                                         double margin, double* fraction);

// The unit direction away from what wendi_airspace_first met, at `fraction` of the way.
wendi_exact wendi_airspace_normal(const wendi_airspace* air, const wendi_volume* volume,
                                  wendi_segment way, double fraction);

// Whether the flier comes within the skin of its limits, or of a volume that costs more than
// `most`.
bool wendi_airspace_exceeds(const wendi_airspace* air, wendi_f4 from, wendi_f4 to, float most,
                            wendi_work* work);

// What costly volumes add to a segment's length.
float wendi_airspace_extra_cost(const wendi_airspace* air, wendi_f4 from, wendi_f4 to,
                                wendi_work* work);

// Whether the flier's centre passes into a solid volume from outside it.
bool wendi_airspace_enters_solid(const wendi_airspace* air, wendi_segment way);

typedef enum wendi_cube_state {
    WENDI_CUBE_EVEN,  // open, and of one cost throughout if it is larger than a block
    WENDI_CUBE_SPLIT, // a volume's surface may pass through it
    WENDI_CUBE_CLOSED
} wendi_cube_state;

// Errs toward WENDI_CUBE_SPLIT. The cube is aligned, and is taken with `rim` more voxels all round.
wendi_cube_state wendi_airspace_cube(const wendi_airspace* air, wendi_voxel corner, int32_t side,
                                     int32_t rim, wendi_work* work);

// True of every voxel that wendi_airspace_carve removes.
bool wendi_airspace_closes(const wendi_airspace* air, wendi_voxel voxel);

// Removes the closed voxels from the block at `corner`.
void wendi_airspace_carve(const wendi_airspace* air, wendi_voxel corner, wendi_block* block,
                          wendi_work* work);

// A volume's multiplier: 1 if the query ignores it, and infinity if it is closed.
WENDI_INLINE float wendi_airspace_cost(const wendi_airspace* air, const wendi_volume* volume) {
    if (air->ignores_movers && volume->changed_at > air->moved_since) return 1;
    if (volume->effect == WEND_VOLUME_SOLID) return INFINITY;
    if (air->is_solids_only || volume->effect == WEND_VOLUME_KEEP_IN) return 1;
    if (volume->effect == WEND_VOLUME_KEEP_OUT || air->filter.closed_areas >> volume->area & 1)
        return INFINITY;
    return air->filter.costs[volume->area] != 0 ? air->filter.costs[volume->area] : volume->cost;
}

// Straight out of the volume, and toward each of a voxel's neighbours.
enum { WENDI_MAX_EXITS = 27 };

// Lists, nearest first, places where the flier is `clearance` from the volumes that it was in,
// and within its limits. There are none if `point` is such a place. Walls play no part.
uint32_t wendi_find_exits(const wendi_airspace* air, wendi_exact point, double clearance,
                          wendi_exact exits[WENDI_MAX_EXITS], wendi_work* work);

#endif
