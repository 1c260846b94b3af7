#include "runtime/crowd/crowd.h"

// A leader leaves its slowest follower this much in hand, to keep its place with.
#define PACE_SHARE 0.85F
// In radii: a leader begins to slow for a follower this far off, and dawdles at twice that.
#define STRAGGLING 12.0F
#define DAWDLING 0.15F

static void join(wend_crowd* crowd, uint32_t slot, uint32_t leader_slot) {
    wendi_walker *follower = &crowd->walkers[slot], *leader = &crowd->walkers[leader_slot];
    float leader_rank = crowd->bodies[crowd->body_of[leader_slot]].rank;
    bool is_apart = wendi_frame_of(crowd, slot) != wendi_frame_of(crowd, leader_slot);
    if (!(leader->flags & WENDI_LEADS)) {
        wendi_set_flag(leader, WENDI_LEADS, true);
        leader->pace = leader->speed;
        leader->member = 0;
    }
    follower->member = ++leader->member;
    bool is_crossing = leader->activity == WEND_WALKER_ON_LINK;
    wendi_exact place =
        is_crossing ? wendi_exact_of_floats(leader->link_end) : wendi_walker_point(leader);
    if (crowd->riders.pieces) place = wendi_follow_across(crowd, slot, leader_slot, place);
    wendi_set_floats(follower->goal, place);
    follower->lead_rank = leader_rank * (1 + 0x1p-16F) + follower->radius * (float)follower->member;
    if (follower->activity != WEND_WALKER_ON_LINK)
        follower->lead_velocity = is_crossing || is_apart ? (wendi_pair){0, 0} : leader->velocity;
    if (follower->status == WEND_PARTIAL) return; // it cannot come
    float behind = (float)wendi_exact_distance(place, wendi_walker_point(follower)) /
                   (follower->radius * (STRAGGLING + (float)follower->member));
    float share = wendi_min_f32(wendi_max_f32(2 - behind, DAWDLING), 1);
    if (is_apart)
        share *= (float)(wendi_chart_of(crowd, slot)->lattice.unit /
                         wendi_chart_of(crowd, leader_slot)->lattice.unit);
    leader->pace = wendi_min_f32(leader->pace, share * PACE_SHARE * follower->speed);
}

void wendi_gather_groups(wend_crowd* crowd) {
    for (uint32_t slot = 0; crowd->follower_count > 0 && slot < crowd->handles.end; slot++) {
        if (crowd->leaders[slot].generation == 0) continue;
        uint32_t leader = wendi_slot_of(&crowd->handles, crowd->leaders[slot]);
        if (leader != WENDI_NONE && !(crowd->walkers[leader].flags & WENDI_FOLLOWS))
            join(crowd, slot, leader);
        else
            wendi_set_errand(crowd, slot, 0, (wend_handle){0});
    }
}
