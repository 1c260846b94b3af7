// The copies of the agents that a frame's moves are judged against, and who is near whom.
#include "runtime/squad/steer.h"

// The nearer its goal, the higher an agent ranks: a file keeps its order, and of two that meet in a
// passage, the one that is pushed back only loses rank by it.
static float rank_of(const wend_squad* squad, const wendi_agent* agent) {
    const wendi_objective* objective = &agent->objective;
    float left = wendi_course_left(&agent->course, agent->position);
    float rank = wendi_min_f32(left + wendi_f4_length(objective->offset), WENDI_SETTLED_RANK - 1);
    if (objective->activity == WEND_FLIER_ARRIVED || left < objective->stand_off + agent->scale)
        rank += WENDI_SETTLED_RANK;
    else if (agent->wing->track.leader != WENDI_NONE && wendi_is_hunter(agent))
        rank = (float)agent->order;
    return agent->dodge_until > squad->now ? wendi_min_f32(rank, agent->dodge_rank) : rank;
}

static wendi_flier_body crossing_body(const wendi_wing* wing, const wendi_agent* agent,
                                      uint32_t slot) {
    wendi_f4 from = wendi_rounded(wendi_between_wings(agent->wing, wing, agent->place));
    wendi_f4 to =
        wendi_rounded(wendi_between_wings(agent->wing, wing, wendi_exact_of(agent->visit.end)));
    wendi_f4 middle = wendi_f4_lerp(from, to, 0.5F), claim = wendi_f4_sub(to, from);
    float radius = (float)(agent->query_radius / wing->chart.frame.voxel_size);
    return (wendi_flier_body){.position = from,
                              .claim = claim,
                              .next_claim = claim,
                              .waypoint = to,
                              .middle = middle,
                              .x = wendi_f4_sum(wendi_f4_mul(middle, wendi_f4_set(1, 0, 0, 0))),
                              .radius = radius,
                              .reach = wendi_f4_length(claim) / 2 + 1.05F * radius + WENDI_SKIN,
                              .rank = -WENDI_SETTLED_RANK,
                              .slot = slot,
                              .blocker = agent->blocker,
                              .held_for = agent->visit.tried_for};
}

wendi_flier_body wendi_body_of(const wendi_wing* wing, uint32_t slot) {
    const wendi_agent* agent = &wing->squad->agents[slot];
    if (wendi_is_crossing(agent)) return crossing_body(wing, agent, slot);
    float fastest = agent->speed + agent->acceleration * wing->squad->seconds;
    float length =
        fastest * wing->squad->seconds + wendi_stopping_distance(agent, fastest) + agent->scale;
    float swing = wendi_min_f32(agent->turn_rate, agent->acceleration / (agent->speed + 1e-9F));
    wendi_f4 middle = wendi_f4_step(agent->position, agent->heading, length / 2);
    return (wendi_flier_body){
        .position = agent->position,
        .velocity = wendi_f4_scale(agent->heading, agent->speed),
        .claim = wendi_f4_scale(agent->heading, wendi_stopping_distance(agent, agent->speed)),
        .waypoint = agent->waypoint,
        .middle = middle,
        .x = wendi_f4_sum(wendi_f4_mul(middle, wendi_f4_set(1, 0, 0, 0))),
        .radius = agent->radius,
        .reach = length * (0.5F + wendi_min_f32(swing * wing->squad->seconds, 1)) +
                 1.05F * agent->radius + WENDI_SKIN,
        .rank = rank_of(wing->squad, agent),
        .slot = slot,
        .blocker = agent->blocker,
        .held_for = agent->held_for};
}

void wendi_copy_bodies(wendi_wing* wing) {
    uint32_t count = wing->body_count;
    // They are nearly in order from the last frame.
    for (uint32_t i = 0; i < count; i++) {
        wendi_flier_body body = wendi_body_of(wing, wing->bodies[i].slot);
        uint32_t at = i;
        for (; at > 0 && wing->bodies[at - 1].x > body.x; at--)
            wing->bodies[at] = wing->bodies[at - 1];
        wing->bodies[at] = body;
    }
    wing->longest_reach = 0;
    for (uint32_t i = 0; i < count; i++) {
        wendi_set_ball(wing->squad->balls, i, wing->bodies[i].middle, wing->bodies[i].reach);
        wing->longest_reach = wendi_max_f32(wing->longest_reach, wing->bodies[i].reach);
    }
    for (; count % 4 != 0; count++) wendi_set_ball(wing->squad->balls, count, wendi_nowhere(), 0);
}

void wendi_find_neighbours(const wendi_wing* wing, const wendi_flier_body* self, float margin,
                           wendi_neighbours* near) {
    // For each set of hits, their places among the four, so that no branch depends on them.
    static const uint16_t places[16][4] = {
        {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
        {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    const wendi_balls* balls = wing->squad->balls;
    uint32_t index = (uint32_t)(self - wing->bodies), group = index / 4, count = 0;
    uint32_t end = (wing->body_count + 3) / 4;
    float range = self->reach + margin + wing->longest_reach;
    float least = self->x - range, most = self->x + range;
    wendi_f4 middle = self->middle, reach = wendi_f4_splat(self->reach + margin);
    while (group > 0 && balls[group - 1].x[3] >= least) group--;
    for (; group < end && balls[group].x[0] <= most && count + 4 <= WENDI_MAX_FLIER_NEIGHBOURS;
         group++) {
        uint32_t own = (uint32_t)(group == index / 4) << index % 4;
        uint32_t hits = wendi_balls_within(&balls[group], middle, reach) & ~own;
        uint64_t four;
        memcpy(&four, places[hits], sizeof four);
        four += group * 0x0004000400040004ULL;
        memcpy(&near->indices[count], &four, sizeof four);
        count += wendi_count_bits(hits);
    }
    near->self = self;
    near->bodies = wing->bodies;
    near->count = count;
}
