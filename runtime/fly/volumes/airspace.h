// The overlay's volumes as one query sees them, with its radius and its filter.
//
// A voxel is closed by the same rule that keeps baked space safe: the flier fits anywhere in a box
// that spans the centres of open voxels only.
#ifndef WENDI_FLY_VOLUMES_AIRSPACE_H
#define WENDI_FLY_VOLUMES_AIRSPACE_H

#include "runtime/fly/volumes/volumes.h"
#include "runtime/work/budget.h"

typedef struct wendi_airspace {
    const wendi_volumes* volumes; // NULL if there are none, and then the rest is not set
    double radius;
    bool is_solids_only;
    wend_filter filter;
} wendi_airspace;

// The closed volume that the flier, larger by `margin`, meets first before `*fraction`, which it
// lowers. NULL if there is none.
const wendi_volume* wendi_airspace_first(const wendi_airspace* air, wendi_segment way,
                                         double margin, double* fraction);

// Whether the flier comes within the skin of a volume whose cost is more than `most`.
bool wendi_airspace_exceeds(const wendi_airspace* air, wendi_f4 from, wendi_f4 to, float most,
                            wendi_work* work);

// What costly volumes add to a segment's length.
float wendi_airspace_extra_cost(const wendi_airspace* air, wendi_f4 from, wendi_f4 to,
                                wendi_work* work);

// Whether the flier's centre passes into a solid volume from outside it.
bool wendi_airspace_enters_solid(const wendi_airspace* air, wendi_segment way);

typedef enum wendi_cube_state {
    WENDI_CUBE_EVEN,  // open, and of one cost throughout
    WENDI_CUBE_SPLIT, // a volume's surface may pass through it
    WENDI_CUBE_CLOSED
} wendi_cube_state;

// Errs toward WENDI_CUBE_SPLIT.
wendi_cube_state wendi_airspace_cube(const wendi_airspace* air, wendi_voxel corner, int32_t side,
                                     wendi_work* work);

// True of every voxel that wendi_airspace_carve removes.
bool wendi_airspace_closes(const wendi_airspace* air, wendi_voxel voxel);

// Removes the closed voxels from the block at `corner`.
void wendi_airspace_carve(const wendi_airspace* air, wendi_voxel corner, wendi_block* block,
                          wendi_work* work);

// A volume's multiplier: 1 if the query ignores it, and infinity if it is closed.
WENDI_INLINE float wendi_airspace_cost(const wendi_airspace* air, const wendi_volume* volume) {
    if (volume->effect == WEND_VOLUME_SOLID) return INFINITY;
    if (air->is_solids_only) return 1;
    if (volume->effect == WEND_VOLUME_KEEP_OUT || air->filter.closed_areas >> volume->area & 1)
        return INFINITY;
    return air->filter.costs[volume->area] != 0 ? air->filter.costs[volume->area] : volume->cost;
}

// Straight out of the volume, and toward each of a voxel's neighbours.
enum { WENDI_MAX_EXITS = 27 };

// Lists, nearest first, places where the flier is `clearance` from the volumes that it was in.
// There are none if it is in no volume. Walls play no part.
uint32_t wendi_find_exits(const wendi_airspace* air, wendi_exact point, double clearance,
                          wendi_exact exits[WENDI_MAX_EXITS], wendi_work* work);

#endif
