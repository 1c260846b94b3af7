// What an agent would like to do in this frame, before its limits and safety have their say.
#ifndef WENDI_STEER_H
#define WENDI_STEER_H

#include "runtime/squad/squad.h"

// One that makes way ranks this much below the one that it makes way for.
#define WENDI_RANK_STEP 0.01F

// Those that are where they want to be rank below all that are not, from here on.
#define WENDI_SETTLED_RANK 8192.0F

typedef struct wendi_flier_steering {
    wendi_f4 direction; // unit, or zero to keep its heading
    float speed;
    float distance; // to the point that it steers for
} wendi_flier_steering;

enum { WENDI_MAX_FLIER_NEIGHBOURS = 512 };

typedef struct wendi_neighbours {
    const wendi_flier_body *self, *bodies;
    uint32_t count;
    uint16_t indices[WENDI_MAX_FLIER_NEIGHBOURS];
} wendi_neighbours;

// An agent as a wing sees it. One that crosses a dock claims all that is left of its way, in both.
wendi_flier_body wendi_body_of(const wendi_wing* wing, uint32_t slot);

void wendi_copy_bodies(wendi_wing* wing);

// The others whose balls are within `margin` of its own.
void wendi_find_neighbours(const wendi_wing* wing, const wendi_flier_body* self, float margin,
                           wendi_neighbours* near);

// Swerves and dodges are weighed about 20 times a second, in turns. Safety is, in every frame.
static inline bool wendi_looks_around(const wendi_pilot* pilot) {
    const wend_squad* squad = pilot->squad;
    uint32_t frames = (uint32_t)wendi_clamp_f32(0.055F / squad->seconds, 1, 64);
    return ((uint32_t)squad->frames + (uint32_t)(pilot->agent - squad->agents)) % frames == 0;
}

// To stop at `point`.
wendi_flier_steering wendi_arrive_at(const wendi_agent* agent, wendi_f4 point);

// Follows the course. Sets `is_lost` if the agent sees none of it.
wendi_flier_steering wendi_follow(wendi_pilot* pilot);

// The desired speed, or less while the agent's heading is not yet the desired one.
float wendi_speed_in_turn(const wendi_agent* agent, wendi_flier_steering steering);

// Steers away from those that it would soon meet, as far as the walls let it.
wendi_flier_steering wendi_avoid(wendi_pilot* pilot, const wendi_neighbours* near,
                                 wendi_flier_steering steering);

// Steers out of the way of pieces that would run into it. The wing has its `movers`.
wendi_flier_steering wendi_evade_pieces(wendi_pilot* pilot, const wendi_flier_body* body,
                                        wendi_flier_steering steering);

// Starts a short move aside if the agent is in the way of another, or is itself held up.
void wendi_consider_dodge(wendi_pilot* pilot, const wendi_neighbours* near);

WENDI_INLINE bool wendi_outranks(const wendi_flier_body* a, const wendi_flier_body* b) {
    return a->rank != b->rank ? a->rank < b->rank : a->slot < b->slot;
}

WENDI_INLINE bool wendi_is_within_reach(const wendi_flier_body* a, const wendi_flier_body* b) {
    float range = a->reach + b->reach;
    return wendi_f4_distance_squared(a->middle, b->middle) <= range * range;
}

// Whether a move along `step` would bring an agent too near another's claim.
WENDI_INLINE bool wendi_meets_claim(const wendi_flier_body* self, wendi_f4 step,
                                    const wendi_flier_body* other, wendi_f4 claim) {
    float least = (self->radius + other->radius) * 1.02F + WENDI_SKIN;
    // Most are parted by the plane between their middles.
    wendi_f4 between = wendi_f4_step(wendi_f4_sub(other->position, self->position),
                                     wendi_f4_sub(claim, step), 0.5F);
    float square = wendi_f4_dot(between, between);
    float spare =
        square - (fabsf(wendi_f4_dot(between, step)) + fabsf(wendi_f4_dot(between, claim))) / 2;
    if (spare * fabsf(spare) > least * least * square ||
        wendi_f4_segment_gap_squared(self->position, step, other->position, claim) >= least * least)
        return false;
    // Two that are too near already may part.
    wendi_f4 offset = wendi_f4_sub(self->position, other->position);
    wendi_f4 away = wendi_f4_step(offset, claim, -wendi_f4_nearest_share(offset, claim));
    return wendi_f4_dot(away, step) < 0;
}

#endif
