// Places from which to engage a target. Everything is in voxels.
#ifndef WENDI_ENGAGE_H
#define WENDI_ENGAGE_H

#include "runtime/fly/locate/ends.h"

// A target that hugs a mesh may be this far into its voxels.
#define WENDI_DEEPEST_TARGET 3.0F

// The nearest free point to a target, which may stand in any volume.
bool wendi_place_target(const wendi_flight* flight, wend_vec3 target, wendi_work* work,
                        wendi_fly_end* end);

// Whether a place is far enough from the squad mates'.
typedef bool wendi_apart_fn(const void* user, wendi_f4 place);

typedef struct wendi_engagement {
    wendi_f4 from, target;
    wendi_f4 hint; // a place to try first; the target itself for none
    const wendi_flier* flier;
    wendi_work* work;
    uint64_t* seed;
    wendi_apart_fn* is_apart;
    const void* user;
    uint32_t component; // of `from`
    uint32_t sight;
    uint32_t tries;
    float min_range, max_range;
    // A place out of the target's sight may be far by any route, unless `from` sees it.
    bool avoids_detours;
} wendi_engagement;

typedef struct wendi_post {
    wendi_fly_end end;
    bool sees_target;
} wendi_post;

// The best of a few places that fit the flier, in its baked component. False if none qualifies.
bool wendi_find_post(const wendi_engagement* query, wendi_post* post);

WENDI_INLINE bool wendi_is_band(float min_range, float max_range) {
    return min_range >= 0 && max_range > min_range && max_range <= 1e9F;
}

// The range that places are first tried at.
WENDI_INLINE float wendi_preferred_range(float min_range, float max_range) {
    return min_range + 0.4F * (max_range - min_range);
}

#endif
