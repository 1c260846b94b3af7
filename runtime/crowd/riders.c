// Takes walkers from one frame to another.
#include "runtime/crowd/crowd.h"

wendi_locus wendi_crowd_locus(const wend_crowd* crowd, wend_vec3 point, float snap) {
    return wendi_has_pieces(crowd->riders.overlay)
               ? wendi_walker_locus(crowd->level, crowd->riders.pieces, point, snap)
               : (wendi_locus){WENDI_MAIN_FRAME, point};
}

static bool is_gone(const wendi_riders* riders, uint32_t frame) {
    return frame != WENDI_MAIN_FRAME &&
           wendi_slot_of(&riders->pieces->handles, riders->carriers[frame].handle) == WENDI_NONE;
}

wendi_chart wendi_outer_chart(const wend_crowd* crowd, uint32_t slot) {
    const wendi_riders* riders = &crowd->riders;
    wendi_chart chart = *wendi_chart_of(crowd, slot);
    uint32_t frame = wendi_frame_of(crowd, slot);
    chart.rigid = is_gone(riders, frame) ? &riders->carriers[frame].rigid
                                         : wendi_rigid_of(riders->pieces, frame);
    return chart;
}

wendi_exact wendi_near_chart(const wendi_chart* chart, wend_vec3 place) {
    const double far = WENDI_FARTHEST / 2;
    return wendi_exact_clamp(wendi_onto_chart(chart, place), (wendi_exact){{-far, -far, -far}},
                             (wendi_exact){{far, far, far}});
}

void wendi_rescale_walker(wendi_walker* walker, const wendi_chart* from, const wendi_chart* to) {
    float* lengths[] = {&walker->radius,    &walker->speed, &walker->acceleration,
                        &walker->clearance, &walker->side,  &walker->goal_radius};
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++)
        *lengths[i] = (float)(*lengths[i] * from->lattice.unit / to->lattice.unit);
}

bool wendi_plan_transfer(const wend_crowd* crowd, uint32_t slot, uint32_t frame,
                         wendi_transfer* transfer) {
    wendi_traits* traits = &transfer->traits;
    *traits = wendi_profile_of(&crowd->profiles, slot)->traits;
    traits->frame = frame;
    if (wendi_land_for(wendi_frame_level(crowd, frame), crowd->riders.voyages[slot].height,
                       &traits->land) != WEND_OK)
        return false;
    transfer->walker = crowd->walkers[slot];
    transfer->walker.velocity = (wendi_pair){0, 0};
    transfer->walker.activity = WEND_WALKER_WAITING;
    transfer->lodging = (wendi_lodging){.awaited = WENDI_NONE};
    wendi_rescale_walker(&transfer->walker, wendi_chart_of(crowd, slot), &traits->land.chart);
    transfer->profile = wendi_find_profile(&crowd->profiles, traits, crowd->profiles.of_slot[slot]);
    return transfer->profile != WENDI_NONE;
}

void wendi_make_transfer(wend_crowd* crowd, uint32_t slot, const wendi_transfer* transfer) {
    wendi_walker* walker = &crowd->walkers[slot];
    *walker = transfer->walker;
    wendi_set_floats(walker->goal, wendi_walker_point(walker));
    crowd->lodgings[slot] = transfer->lodging;
    wendi_leave_profile(&crowd->profiles, slot);
    wendi_join_profile(&crowd->profiles, slot, transfer->profile, &transfer->traits);
    wendi_set_errand(crowd, slot, walker->flags & WENDI_ERRANDS, crowd->leaders[slot]);
    wendi_show_walker(walker, &crowd->bodies[crowd->body_of[slot]]);
}

// It stays where it was. With no floor there, it stands until it is placed.
static void put_ashore(wend_crowd* crowd, uint32_t slot) {
    wendi_chart outer = wendi_outer_chart(crowd, slot);
    wend_vec3 place = wendi_walker_position(&outer, &crowd->walkers[slot]);
    wendi_transfer to;
    if (!wendi_plan_transfer(crowd, slot, WENDI_MAIN_FRAME, &to)) {
        // The main level lacks its height.
        crowd->riders.voyages[slot].height = 0;
        if (!wendi_plan_transfer(crowd, slot, WENDI_MAIN_FRAME, &to)) {
            to.profile = 0;
            to.traits = crowd->profiles.items[0].traits;
        }
    }
    if (!wendi_drop_walker(&to.traits.land, &to.walker, &to.lodging, place,
                           to.walker.radius + WENDI_WALKER_SKIN,
                           wendi_walker_snap(&crowd->chart, &to.walker, crowd->tactics.snap))) {
        wendi_exact point = wendi_near_chart(&crowd->chart, place);
        to.walker.position = wendi_xy_of(point);
        to.walker.height = (float)point.at[2];
        to.lodging.status = WEND_BAD_START;
        wendi_set_flag(&to.walker, WENDI_UNFOOTED, true);
    }
    wendi_make_transfer(crowd, slot, &to);
}

// A slot of a piece or a dock may now be another's.
static void heed_roster(wend_crowd* crowd, uint32_t slot) {
    wendi_riders* riders = &crowd->riders;
    wendi_voyage* voyage = &riders->voyages[slot];
    wendi_crowd_lane* lane = wendi_lane_of(crowd, slot);
    bool needs_plan = voyage->next_way != WENDI_NONE || lane->slot == slot;
    if (is_gone(riders, voyage->goal.frame)) {
        const wendi_rigid* last = &riders->carriers[voyage->goal.frame].rigid;
        voyage->goal = (wendi_locus){WENDI_MAIN_FRAME, wendi_point_out(last, voyage->goal.point)};
    }
    if (voyage->crossed_way != WENDI_NONE &&
        !wendi_slot_is_used(&riders->pieces->dock_handles, voyage->crossed_way / 2))
        voyage->crossed_way = WENDI_NONE;
    if (is_gone(riders, wendi_frame_of(crowd, slot)))
        put_ashore(crowd, slot);
    else if (needs_plan)
        wendi_set_errand(crowd, slot, crowd->walkers[slot].flags & WENDI_ERRANDS,
                         crowd->leaders[slot]);
}

void wendi_heed_pieces(wend_crowd* crowd) {
    wendi_riders* riders = &crowd->riders;
    const wendi_pieces* pieces = riders->pieces;
    if (!pieces) return;
    for (uint32_t slot = 0; riders->roster != pieces->roster && slot < crowd->handles.end; slot++)
        if (wendi_slot_is_used(&crowd->handles, slot)) heed_roster(crowd, slot);
    riders->roster = pieces->roster;
    for (uint32_t slot = 0; slot < pieces->handles.end; slot++)
        if (wendi_piece_at(pieces, slot))
            riders->carriers[slot] =
                (wendi_carrier){wendi_handle_at(&pieces->handles, slot), pieces->items[slot].rigid};
}

wendi_exact wendi_follow_across(wend_crowd* crowd, uint32_t slot, uint32_t leader,
                                wendi_exact place) {
    wendi_locus goal = {wendi_frame_of(crowd, leader),
                        wendi_off_chart(wendi_chart_of(crowd, leader), place)};
    crowd->riders.voyages[slot].goal = goal;
    uint32_t frame = wendi_frame_of(crowd, slot);
    return frame == goal.frame
               ? place
               : wendi_near_chart(wendi_chart_of(crowd, slot),
                                  wendi_locus_in(crowd->riders.pieces, goal, frame));
}
