// Walkers wait for docks, and cross them one at a time. One that crosses is at once in the far
// frame, on a link, so it lands on a floor whatever the piece then does.
#include "runtime/crowd/crowd.h"

// In radii: how far short of a dock walkers wait their turn, how near its start the next one must
// come, and how far its landing may be moved to fit.
#define QUEUE_REACH 8.0
#define DOCK_REACH 0.75
#define LANDING_SNAP 0.25

static wendi_exact start_of(const wend_crowd* crowd, uint32_t slot, uint32_t way) {
    return wendi_onto_chart(wendi_chart_of(crowd, slot),
                            wendi_way_start(crowd->riders.pieces, way).point);
}

static double way_to_dock(const wend_crowd* crowd, uint32_t slot, uint32_t way) {
    return wendi_xy_distance(wendi_xy_of(start_of(crowd, slot, way)),
                             crowd->walkers[slot].position);
}

static bool is_queueing(const wend_crowd* crowd, uint32_t slot) {
    const wendi_walker* walker = &crowd->walkers[slot];
    if (!wendi_slot_is_used(&crowd->handles, slot) || walker->status != WEND_PENDING ||
        crowd->riders.voyages[slot].next_way == WENDI_NONE || walker->flags & WENDI_UNFOOTED)
        return false;
    double stop = (double)walker->speed * walker->speed / (2 * walker->acceleration);
    return walker->activity == WEND_WALKER_WAITING ||
           (walker->activity == WEND_WALKER_TRAVELLING && !(walker->flags & WENDI_TRAPPED) &&
            walker->beyond + wendi_xy_distance(wendi_widen(walker->target), walker->position) <
                QUEUE_REACH * walker->radius + stop);
}

// Those who leave a piece go first, or a full one would never empty; then the nearest.
static void join_queue(wend_crowd* crowd, uint32_t slot) {
    wendi_riders* riders = &crowd->riders;
    const wendi_voyage* voyage = &riders->voyages[slot];
    if (!wendi_slot_is_used(&crowd->handles, slot)) return;
    if (voyage->crossed_way != WENDI_NONE) {
        if (crowd->walkers[slot].activity == WEND_WALKER_ON_LINK)
            riders->queues[voyage->crossed_way / 2].crosser = slot;
        else
            riders->voyages[slot].crossed_way = WENDI_NONE;
    }
    if (!is_queueing(crowd, slot)) return;
    const wendi_dock* dock = &riders->pieces->docks[voyage->next_way / 2];
    wendi_dock_queue* queue = &riders->queues[voyage->next_way / 2];
    bool leaves = (voyage->next_way & 1) == (dock->ends[1].frame != WENDI_MAIN_FRAME);
    double rank = way_to_dock(crowd, slot, voyage->next_way) + (leaves ? 0 : 2 * WENDI_FARTHEST);
    if (!dock->is_docked || rank >= queue->rank) return;
    queue->next = slot;
    queue->rank = rank;
}

// Whether none in the far frame is, or could stop, in the way.
static bool has_room(const wend_crowd* crowd, uint32_t frame, const wendi_walker* walker,
                     wendi_exact from) {
    for (uint32_t i = 0; i < crowd->info.agent_count; i++) {
        const wendi_body* body = &crowd->bodies[i];
        if (wendi_frame_of(crowd, body->slot) != frame ||
            fabsf(body->height - walker->height) > wendi_scene_of(crowd, body->slot)->storey)
            continue;
        wendi_xy at = wendi_widen(body->position);
        wendi_xy stop = wendi_xy_step(at, wendi_widen(body->velocity), body->stop_seconds);
        for (uint32_t k = 0; k < 2; k++, at = stop)
            if (wendi_xy_distance(wendi_xy_nearest(wendi_xy_of(from), walker->position, at), at) <
                walker->radius + body->radius)
                return false;
    }
    return true;
}

static bool cross(wend_crowd* crowd, uint32_t slot, uint32_t way) {
    const wendi_pieces* pieces = crowd->riders.pieces;
    wendi_locus landing = wendi_way_start(pieces, way ^ 1);
    wendi_chart outer = wendi_outer_chart(crowd, slot);
    wendi_transfer to;
    if (!wendi_plan_transfer(crowd, slot, landing.frame, &to)) return false;
    wendi_walker* walker = &to.walker;
    wendi_chart chart = to.traits.land.chart;
    if (!wendi_drop_walker(&to.traits.land, walker, &to.lodging, landing.point,
                           walker->radius + WENDI_WALKER_SKIN,
                           (float)(LANDING_SNAP * walker->radius * chart.lattice.unit)) ||
        to.lodging.status != WEND_OK)
        return false;
    chart.rigid = wendi_rigid_of(pieces, landing.frame);
    const wendi_walker* old = &crowd->walkers[slot];
    wendi_exact from = wendi_near_chart(&chart, wendi_walker_position(&outer, old));
    if (!has_room(crowd, landing.frame, walker, from)) return false;
    wendi_exact velocity = wendi_velocity_on_chart(&chart, wendi_walker_velocity(&outer, old));
    wendi_set_floats(walker->link_end, wendi_walker_point(walker));
    walker->landing = walker->floor_triangle;
    walker->position = wendi_xy_of(from);
    walker->height = (float)from.at[2];
    walker->velocity = wendi_narrow(wendi_xy_of(velocity));
    walker->climb = (float)velocity.at[2];
    walker->link = pieces->docks[way / 2].id;
    walker->activity = WEND_WALKER_ON_LINK;
    wendi_make_transfer(crowd, slot, &to);
    crowd->riders.voyages[slot].crossed_way = way;
    return true;
}

// Returns whether it has changed its frame.
static bool take_turn(wend_crowd* crowd, wendi_dock_queue* queue) {
    uint32_t slot = queue->next, way = crowd->riders.voyages[slot].next_way;
    wendi_walker* walker = &crowd->walkers[slot];
    if (way_to_dock(crowd, slot, way) > DOCK_REACH * walker->radius) {
        if (walker->activity == WEND_WALKER_WAITING && wendi_lane_of(crowd, slot)->slot != slot)
            crowd->needs[slot] = WENDI_FIRST_PLAN;
        return false;
    }
    if (queue->crosser != WENDI_NONE) return false;
    queue->is_at_dock = !cross(crowd, slot, way);
    if (!queue->is_at_dock) queue->crosser = slot;
    return !queue->is_at_dock;
}

void wendi_serve_docks(wend_crowd* crowd) {
    wendi_riders* riders = &crowd->riders;
    uint32_t dock_count = riders->pieces ? riders->pieces->dock_handles.end : 0;
    if (dock_count == 0) return;
    for (uint32_t i = 0; i < dock_count; i++)
        riders->queues[i] = (wendi_dock_queue){WENDI_NONE, WENDI_NONE, INFINITY, false};
    for (uint32_t slot = 0; slot < crowd->handles.end; slot++) join_queue(crowd, slot);
    for (uint32_t slot = 0; slot < crowd->handles.end; slot++)
        if (is_queueing(crowd, slot) &&
            riders->queues[riders->voyages[slot].next_way / 2].next != slot)
            crowd->walkers[slot].activity = WEND_WALKER_WAITING;
    for (uint32_t i = 0; i < dock_count; i++)
        if (riders->queues[i].next != WENDI_NONE && take_turn(crowd, &riders->queues[i]))
            wendi_profiles_enter(&crowd->profiles, crowd->level, &crowd->scene);
}

// It stands at `at`, has the right of way, and pushes those who are in front of it.
static void cast_ghost(const wend_crowd* crowd, uint32_t slot, uint32_t way, wendi_locus at,
                       wendi_ghosts* ghosts) {
    const wendi_pieces* pieces = crowd->riders.pieces;
    const wendi_walker* walker = &crowd->walkers[slot];
    wendi_land land;
    if (wendi_land_for(wendi_frame_level(crowd, at.frame), 0, &land) != WEND_OK) return;
    wendi_exact point = wendi_near_chart(&land.chart, at.point);
    wendi_xy ends[2];
    for (uint32_t i = 0; i < 2; i++)
        ends[i] = wendi_xy_of(wendi_near_chart(
            &land.chart, wendi_locus_in(pieces, wendi_way_start(pieces, way ^ i), at.frame)));
    double scale = wendi_chart_of(crowd, slot)->lattice.unit / land.chart.lattice.unit;
    wendi_xy intent = wendi_xy_capped(wendi_xy_sub(ends[1], ends[0]), walker->speed * scale);
    ghosts->frames[ghosts->count] = at.frame;
    ghosts->bodies[ghosts->count++] = (wendi_body){.position = wendi_narrow(wendi_xy_of(point)),
                                                   .intent = wendi_narrow(intent),
                                                   .height = (float)point.at[2],
                                                   .radius = (float)(walker->radius * scale),
                                                   .slot = (slot | WENDI_GHOST) & 0x1FFFFF,
                                                   .pushes = 1};
}

void wendi_cast_ghosts(const wend_crowd* crowd, wendi_ghosts* ghosts) {
    const wendi_riders* riders = &crowd->riders;
    const wendi_pieces* pieces = riders->pieces;
    for (uint32_t i = 0; i < pieces->dock_handles.end; i++) {
        const wendi_dock_queue* queue = &riders->queues[i];
        uint32_t slot = queue->is_at_dock ? queue->next : queue->crosser;
        if (slot == WENDI_NONE) continue;
        const wendi_voyage* voyage = &riders->voyages[slot];
        uint32_t way = queue->is_at_dock ? voyage->next_way : voyage->crossed_way;
        cast_ghost(crowd, slot, way, wendi_way_start(pieces, way ^ 1), ghosts);
        // And it is seen from the frame that it is not in.
        wendi_locus own = {
            wendi_frame_of(crowd, slot),
            wendi_walker_position(wendi_chart_of(crowd, slot), &crowd->walkers[slot])};
        uint32_t other = wendi_way_start(pieces, way ^ queue->is_at_dock).frame;
        cast_ghost(crowd, slot, way, (wendi_locus){other, wendi_locus_in(pieces, own, other)},
                   ghosts);
    }
}
