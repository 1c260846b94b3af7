#include "runtime/fly/smooth/bend.h"

enum { SLIDE_TRIES = 5, CUT_TRIES = 3 };

// How much of the way that may be left each try goes. Most corners are nearly tight.
#define AXIS_SHARE 0.6F
#define FIRST_SLIDE_SHARE 0.3F
#define NEXT_SLIDE_SHARE 0.5F
#define CUT_SHARE 0.8F

// What each kind of move must stand to gain, in least gains. One along an axis takes two rays, and
// a cut's is short.
#define AXIS_PRICE 3.0F
#define SLIDE_PRICE 0.7F
#define CUT_PRICE 0.5F

// Voxel edges run along the axes, so a corner that is caught on one can often still move along it.
static void slide_along_axes(wendi_fly_bend* bend, float least_gain, wendi_sight* sight) {
    static const float axes[3][4] = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}};
    for (uint32_t left = 7; left;) {
        // An axis to a lane.
        wendi_f4 along[2], across[2], legs[2];
        for (uint32_t i = 0; i < 2; i++) {
            along[i] = wendi_f4_sub(bend->ends[i], bend->corner);
            wendi_f4 next = wendi_f4_yzx(wendi_f4_mul(along[i], along[i]));
            across[i] = wendi_f4_add(next, wendi_f4_yzx(next));
        }
        wendi_f4 gap = wendi_f4_sqrt(across[0]);
        wendi_f4 share = wendi_f4_div(
            gap, wendi_f4_add(wendi_f4_add(gap, wendi_f4_sqrt(across[1])), wendi_f4_splat(1e-6F)));
        wendi_f4 moves = wendi_f4_scale(
            wendi_f4_add(along[0], wendi_f4_mul(wendi_f4_sub(along[1], along[0]), share)),
            AXIS_SHARE);
        for (uint32_t i = 0; i < 2; i++) {
            wendi_f4 rest = wendi_f4_sub(along[i], moves);
            legs[i] = wendi_f4_sqrt(wendi_f4_add(across[i], wendi_f4_mul(rest, rest)));
        }
        sight->work->spent += WENDI_TIGHTEN_AXES_CYCLES;
        uint32_t worthwhile =
            left & wendi_f4_at_most(wendi_f4_add(legs[0], legs[1]),
                                    wendi_f4_splat(bend->legs[0] + bend->legs[1] - least_gain));
        // The shorter leg turns more, so it is the likelier to fail as well as the cheaper.
        uint32_t first = bend->legs[1] < bend->legs[0], axis;
        wendi_f4 moved;
        do {
            if (!worthwhile) return;
            axis = wendi_lowest_bit(worthwhile);
            worthwhile &= worthwhile - 1;
            moved = wendi_f4_add(bend->corner, wendi_f4_mul(moves, wendi_f4_load(axes[axis])));
        } while (!wendi_sees(sight, bend->ends[first], moved) ||
                 !wendi_sees(sight, bend->ends[!first], moved));
        bend->corner = moved;
        for (uint32_t i = 0; i < 2; i++) bend->legs[i] = wendi_f4_distance(bend->ends[i], moved);
        left = 6 << axis & 7;
    }
}

// Moves the corner along one leg, as far as the other leg's end, the eye, still sees it. A ray that
// fails leaves its obstacle in `contact`. Returns whether the eye sees all the way.
static bool slide(wendi_fly_bend* bend, uint32_t eye, float least_gain, bool* may_drop,
                  wendi_sight* sight, wendi_f4* contact) {
    wendi_f4 blocked = bend->ends[!eye];
    float blocked_leg = bend->chord, share = FIRST_SLIDE_SHARE;
    for (uint32_t i = 0; i < SLIDE_TRIES; i++) {
        sight->work->spent += WENDI_TIGHTEN_TRY_CYCLES;
        // Between a share of the way and a share of the angle at the eye.
        float near = share * sqrtf(bend->legs[eye]), far = (1 - share) * sqrtf(blocked_leg);
        wendi_f4 moved = wendi_f4_lerp(bend->corner, blocked, near / (near + far + 1e-9F));
        float leg = wendi_f4_distance(bend->ends[eye], moved);
        float other_leg = wendi_f4_distance(bend->ends[!eye], moved);
        if (bend->legs[0] + bend->legs[1] - leg - other_leg < least_gain) break;
        bool tries_chord = *may_drop;
        *may_drop = false;
        if (!wendi_sees(sight, bend->ends[eye], moved)) {
            blocked = moved;
            blocked_leg = leg;
            *contact = sight->obstacle;
            continue;
        }
        if (tries_chord && wendi_sees(sight, bend->ends[0], bend->ends[1])) return true;
        bend->corner = moved;
        bend->legs[eye] = leg;
        bend->legs[!eye] = other_leg;
        share = NEXT_SLIDE_SHARE;
    }
    return false;
}

// Looks for two points on the legs that can stand in for the corner, between it and the contacts.
static bool find_cut(const wendi_fly_bend* bend, const wendi_f4 contacts[2], float least_gain,
                     wendi_sight* sight, wendi_f4 points[2]) {
    wendi_f4 steps[2];
    float depths = 0;
    for (uint32_t i = 0; i < 2; i++) {
        wendi_f4 leg = wendi_f4_sub(bend->ends[i], bend->corner);
        float length = wendi_max_f32(bend->legs[i], 1e-9F);
        float depth = wendi_f4_dot(wendi_f4_sub(contacts[i], bend->corner), leg) / length;
        depth = CUT_SHARE * wendi_min_f32(wendi_max_f32(depth, 1), length);
        steps[i] = wendi_f4_scale(leg, depth / length);
        depths += depth;
    }
    float gain = depths - wendi_f4_distance(steps[0], steps[1]), share = 1;
    for (uint32_t tries = 0; tries < CUT_TRIES && gain * share >= least_gain; tries++) {
        for (uint32_t i = 0; i < 2; i++)
            points[i] = wendi_f4_add(bend->corner, wendi_f4_scale(steps[i], share));
        if (wendi_sees(sight, points[0], points[1])) return true;
        share /= 2;
    }
    return false;
}

uint32_t wendi_pull_bend(wendi_fly_bend* bend, float least_gain, bool may_drop, bool may_cut,
                         wendi_sight* sight, wendi_f4 points[2]) {
    sight->work->spent += WENDI_TIGHTEN_PULL_CYCLES;
    wendi_f4 contacts[2] = {bend->corner, bend->corner};
    slide_along_axes(bend, AXIS_PRICE * least_gain, sight);
    uint32_t nearer = bend->legs[1] < bend->legs[0];
    for (uint32_t i = 0; i < 2; i++)
        if (slide(bend, i ^ nearer, SLIDE_PRICE * least_gain, &may_drop, sight,
                  &contacts[i ^ nearer]))
            return 0;
    if (may_cut && find_cut(bend, contacts, CUT_PRICE * least_gain, sight, points)) return 2;
    points[0] = bend->corner;
    return 1;
}
