// The heights, filters and frames of a crowd's agents. Those with the same share one profile.
#ifndef WENDI_CROWD_PROFILES_H
#define WENDI_CROWD_PROFILES_H

#include "platform/arena.h"
#include "runtime/crowd/voyage.h"
#include "runtime/crowd/walker.h"

typedef struct wendi_profile {
    wendi_scene scene; // of the update in hand
    wendi_traits traits;
    uint32_t users;
} wendi_profile;

// Profile 0 has the default height and the step's filter, and is never given up.
typedef struct wendi_profiles {
    wendi_profile* items;
    uint16_t* of_slot;
    uint32_t capacity;
    uint32_t end;          // past the last in use
    bool differ_in_height; // in the update in hand
    bool has_riders;       // likewise
    float tallest;         // the greatest `storey` of those in use, on the main chart
} wendi_profiles;

// With no block in the arena, this only measures.
wendi_profiles wendi_profiles_lay_out(wendi_arena* arena, uint32_t capacity, uint32_t slot_count);
void wendi_profiles_init(wendi_profiles* profiles, const wendi_land* land);

// The profile with these traits, or else a free one, for an agent that would leave profile
// `present`. WENDI_NONE if there is neither.
uint32_t wendi_find_profile(const wendi_profiles* profiles, const wendi_traits* traits,
                            uint32_t present);

// Gives a slot, which has no profile, the one that was found for it.
void wendi_join_profile(wendi_profiles* profiles, uint32_t slot, uint32_t index,
                        const wendi_traits* traits);
void wendi_leave_profile(wendi_profiles* profiles, uint32_t slot);

// Gives each profile its own view of a step's scene.
void wendi_profiles_enter(wendi_profiles* profiles, const wend_level* level,
                          const wendi_scene* scene);

// Of the neighbours within the tallest walker's height, keeps those that reach this one's body.
void wendi_keep_within_reach(const wendi_profiles* profiles, wendi_stepper* stepper);

bool wendi_is_same_traits(const wendi_traits* a, const wendi_traits* b);
bool wendi_is_same_filter(const wend_filter* a, const wend_filter* b);

WENDI_INLINE const wendi_profile* wendi_profile_of(const wendi_profiles* profiles, uint32_t slot) {
    // A crowd of one profile spares each walker a cache miss.
    return &profiles->items[profiles->end > 1 ? profiles->of_slot[slot] : 0];
}

#endif
