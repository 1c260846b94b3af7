// Formations. Slots hang from the leader's track and not from the leader, so that followers turn
// where it turned, and can fall into its track where their slots are blocked.
#include "runtime/squad/squad.h"

// The leader leaves the others some speed to catch up with.
#define LEADER_PACE 0.9F
// In seconds.
#define TRADE_WAIT 0.03F

static bool hunts_in(const wendi_wing* wing, const wendi_agent* agent) {
    return wendi_is_hunter(agent) && agent->wing == wing;
}

static void extend_trail(wendi_leader_track* track, float step) {
    wendi_f4 last = track->trail[(track->trail_count - 1) % WENDI_TRAIL_POINTS];
    if (track->trail_count == 0 || wendi_f4_distance(last, track->position) >= step)
        track->trail[track->trail_count++ % WENDI_TRAIL_POINTS] = track->position;
    track->trail_length = (float)(track->trail_count - 1) * step;
}

// The nearest the target leads, and the others take their slots by their distance from it.
static void form_up(wendi_wing* wing, uint32_t leader) {
    if (wing->track.leader == WENDI_NONE) wing->track.trail_count = 0;
    wing->track.leader = leader;
    uint32_t count = 0;
    for (uint32_t i = 0; i < wing->body_count; i++) {
        uint32_t slot = wing->bodies[i].slot;
        if (!hunts_in(wing, &wing->squad->agents[slot])) continue;
        float gap = wendi_f4_distance(wing->squad->agents[slot].position,
                                      wing->squad->agents[leader].position);
        uint64_t entry = slot == leader ? slot : ((uint64_t)(gap * 16) + 1) << 32 | slot;
        uint32_t at = count++;
        for (; at > 0 && wing->squad->queue[at - 1] > entry; at--)
            wing->squad->queue[at] = wing->squad->queue[at - 1];
        wing->squad->queue[at] = entry;
    }
    for (uint32_t order = 0; order < count; order++)
        wing->squad->agents[(uint32_t)wing->squad->queue[order]].order = order;
}

// In a passage nobody can overtake, so one that is in the way takes the slot further forward.
static void trade_slots(wendi_wing* wing, wendi_agent* agent) {
    if (!hunts_in(wing, agent) || agent->blocker == WENDI_NONE ||
        !wendi_slot_is_used(&wing->squad->handles, agent->blocker))
        return;
    wendi_agent* blocker = &wing->squad->agents[agent->blocker];
    uint32_t order = agent->order;
    if (!hunts_in(wing, blocker) || blocker->order < order || agent->held_for < TRADE_WAIT ||
        agent->dodge_until > wing->squad->now || agent->replan_at <= wing->squad->now)
        return;
    if (order == 0) wing->track.leader = agent->blocker;
    agent->order = blocker->order;
    blocker->order = order;
    agent->held_for = blocker->held_for = 0;
    agent->replan_at = blocker->replan_at = wing->squad->now;
    blocker->dodge_until = 0;
}

void wendi_keep_formation(wendi_wing* wing) {
    float least_gap = FLT_MAX, slowest = FLT_MAX, widest = 0.5F;
    uint32_t nearest = WENDI_NONE;
    bool needs_dock = false;
    wing->hunter_count = 0;
    for (uint32_t i = 0; i < wing->body_count; i++) {
        const wendi_agent* agent = &wing->squad->agents[wing->bodies[i].slot];
        if (!hunts_in(wing, agent)) continue;
        wing->hunter_count++;
        needs_dock |= agent->visit.way != WENDI_NONE;
        slowest = wendi_min_f32(slowest, agent->max_speed);
        widest = wendi_max_f32(widest, agent->radius);
        float gap = wendi_f4_distance_squared(agent->position, wing->target.position);
        if (gap < least_gap) nearest = wing->bodies[i].slot;
        least_gap = wendi_min_f32(least_gap, gap);
    }
    const wend_squad_tactics* tactics = &wing->squad->tactics;
    float voxel = (float)wing->chart.frame.voxel_size;
    float limit = tactics->engage_range / voxel * (wing->is_engaged ? 2.0F : 1.0F);
    wing->spacing = tactics->spacing > 0 ? tactics->spacing / voxel : 4 * widest;
    wing->is_engaged = tactics->formation == WEND_FORMATION_NONE || needs_dock ||
                       (wing->target.is_known && sqrtf(least_gap) <= limit);
    wendi_leader_track* track = &wing->track;
    if (wing->is_engaged || nearest == WENDI_NONE) {
        track->leader = WENDI_NONE;
        return;
    }
    if (track->leader == WENDI_NONE || wing->has_new_roster) form_up(wing, nearest);
    wing->has_new_roster = false;
    for (uint32_t i = 0; i < wing->body_count; i++)
        trade_slots(wing, &wing->squad->agents[wing->bodies[i].slot]);
    const wendi_agent* leader = &wing->squad->agents[track->leader];
    track->position = leader->position;
    track->heading = leader->heading;
    track->ahead = leader->course;
    track->speed = wing->hunter_count > 1 ? LEADER_PACE * slowest : slowest;
    track->lead =
        wendi_min_f32(leader->speed + leader->acceleration * wing->squad->period / 4, track->speed);
    // Nearer than this, one would be inside the claim of the next behind it.
    track->spacing =
        wendi_max_f32(wing->spacing, wendi_stopping_distance(leader, track->speed) + 4 * widest);
    float file_length = (float)wing->hunter_count * track->spacing;
    extend_trail(track, wendi_max_f32(wing->spacing / 2, file_length / WENDI_TRAIL_POINTS));
}

// The point of the track that is `distance` ahead of the leader, or behind it if that is negative.
static wendi_f4 track_at(const wendi_leader_track* track, float distance) {
    wendi_f4 from = track->position;
    if (distance >= 0) {
        wendi_f4 lookahead = wendi_course_at(&track->ahead, track->ahead.lookahead);
        float gap = wendi_f4_distance(from, lookahead);
        return distance < gap
                   ? wendi_f4_lerp(from, lookahead, distance / gap)
                   : wendi_course_at(&track->ahead, track->ahead.lookahead + distance - gap);
    }
    for (uint32_t i = 1; i <= wendi_min_u32(track->trail_count, WENDI_TRAIL_POINTS); i++) {
        wendi_f4 to = track->trail[(track->trail_count - i) % WENDI_TRAIL_POINTS];
        float step = wendi_f4_distance(from, to);
        if (step > -distance) return wendi_f4_lerp(from, to, -distance / step);
        distance += step;
        from = to;
    }
    return from;
}

typedef struct station {
    float right, up, back;
} station;

static station station_of(const wendi_wing* wing, uint32_t order) {
    uint32_t row = (order + 1) / 2;
    float depth = (float)row * wing->spacing, side = order & 1 ? depth : -depth;
    if (wing->squad->tactics.formation == WEND_FORMATION_WEDGE) return (station){side, 0, depth};
    if (wing->squad->tactics.formation == WEND_FORMATION_LINE) return (station){side, 0, 0};
    if (wing->squad->tactics.formation == WEND_FORMATION_COLUMN ||
        order > wing->squad->tactics.slot_count)
        return (station){0, 0, (float)order * wing->track.spacing};
    wendi_exact slot = wendi_exact_of(wendi_wing_scaled(wing, wing->squad->slots[order - 1]));
    return (station){(float)slot.at[0], (float)slot.at[1], (float)slot.at[2]};
}

// Where a station is once the leader has flown `distance`, and its point on the track.
static wendi_f4 station_at(const wendi_wing* wing, station post, float distance, wendi_f4* root) {
    const wendi_leader_track* track = &wing->track;
    float along = distance - post.back, span = 2 * wing->spacing;
    *root = track_at(track, along);
    wendi_f4 forward =
        wendi_f4_toward(track_at(track, along - span), track_at(track, along + span));
    if (wendi_f4_dot(forward, forward) == 0) forward = track->heading;
    float axis[4] = {0};
    axis[wing->chart.frame.up_axis] = 1;
    wendi_f4 right = wendi_f4_cross(forward, wendi_f4_load(axis));
    right = wendi_f4_dot(right, right) > 1e-4F ? wendi_f4_unit(right) : wendi_f4_any_side(forward);
    return wendi_f4_step(wendi_f4_step(*root, right, post.right), wendi_f4_cross(right, forward),
                         post.up);
}

uint32_t wendi_find_slot(wendi_pilot* pilot, float seconds, wendi_f4* place) {
    station post = station_of(pilot->wing, pilot->agent->order);
    float distance = pilot->wing->track.lead * seconds, margin = 0.8F * pilot->agent->margin;
    wendi_f4 root, unused;
    *place = station_at(pilot->wing, post, distance, &root);
    // It looks as far again ahead, so as to be in file before the gap.
    if (wendi_f4_distance_squared(*place, wendi_chart_inside(&pilot->wing->chart, *place, 0)) ==
            0 &&
        (margin == 0 || wendi_look_wider(&pilot->look, *place, *place, margin)) &&
        wendi_look_along(&pilot->look, root, *place) &&
        wendi_look_along(&pilot->look, station_at(pilot->wing, post, 0, &unused), *place) &&
        wendi_look_along(&pilot->look, *place,
                         station_at(pilot->wing, post, 2 * distance, &unused)))
        return WEND_FLIER_IN_FORMATION;
    // A file that is setting out closes up, or its tail would wait on the track's first point.
    float spacing =
        wendi_min_f32(pilot->wing->track.spacing, (pilot->wing->track.trail_length + distance) /
                                                      (float)pilot->wing->hunter_count);
    *place = track_at(&pilot->wing->track, distance - (float)pilot->agent->order * spacing);
    return WEND_FLIER_IN_FILE;
}
