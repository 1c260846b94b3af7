// Places from which to engage a target. Everything is in a chart's voxels.
#ifndef WENDI_SQUAD_ENGAGE_H
#define WENDI_SQUAD_ENGAGE_H

#include "runtime/squad/lookout.h"

// Whether a place is far enough from the squad mates', and the caller has nothing else against it.
typedef bool wendi_apart_fn(const void* user, wendi_f4 place);

typedef struct wendi_engagement {
    wendi_f4 from, target;
    wendi_f4 hint; // a place to try first; the target itself for none
    wendi_air_lookout* look;
    const wendi_f4* shunned; // places that are known to be shut off
    uint32_t shunned_count;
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
    wendi_perch perch;
    bool sees_target;
} wendi_post;

// Whether a place sees one that is shut off, and so is too. One that `from` sees never is.
bool wendi_is_shunned(wendi_air_lookout* look, wendi_f4 from, wendi_f4 place,
                      const wendi_f4* shunned, uint32_t count);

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
