// Keeps agents out of where moving pieces will be. Plans and claims see only where they are.
#include "runtime/squad/steer.h"

// In seconds.
#define LONGEST_FORESIGHT 8.0
#define BERTH_SECONDS 0.25
// As much danger as being well within a hull for half of the foresight.
#define CROWDED_COST 40
// As much as setting off at a right angle to its course. A piece that turns on the spot never
// passes, so waiting must not beat going round it.
#define HALTING_COST 0.625

enum { MOST_SAMPLES = 48, MOST_THREATS = 4, DIRECTIONS = 27 };

// Lengths are in level units.
typedef struct forecast {
    const wendi_agent* agent;
    const wendi_flight* frame;
    wendi_exact place, velocity;
    double top_speed, lag; // about how long it takes to change its velocity
    const wendi_moving_piece* threats[MOST_THREATS];
    uint32_t threat_count;
} forecast;

// The fastest that any of its hull moves.
static double sweep_speed(const wendi_moving_piece* piece) {
    double arm = wendi_exact_length(wendi_exact_lerp(piece->low, piece->high, 0.5)) +
                 wendi_exact_distance(piece->low, piece->high) / 2;
    return wendi_exact_length(piece->velocity) + wendi_exact_length(piece->spin) * arm;
}

// Long enough to get round it from the middle of a side.
static double foresight(const forecast* self, const wendi_moving_piece* piece) {
    double size = wendi_exact_distance(piece->low, piece->high);
    return wendi_min_f64(2 * self->lag + size / self->top_speed, LONGEST_FORESIGHT);
}

// From the hull as it will be; negative within it.
static double gap_at(const wendi_moving_piece* piece, wendi_exact point, double seconds) {
    wendi_rigid turn = {.origin = wendi_exact_step(piece->rigid.origin, piece->velocity, seconds)};
    // An eighth of the turn, whose tangent is near enough to its angle, and then three doublings.
    double half = seconds / 16, w = 1;
    for (uint32_t i = 0; i < 3; i++) {
        double next = w * w - half * half * wendi_exact_dot(piece->spin, piece->spin);
        half *= 2 * w;
        w = next;
    }
    const double* spin = piece->spin.at;
    wendi_turn_axes(turn.axes, spin[0] * half, spin[1] * half, spin[2] * half, w);
    wendi_exact own = wendi_turn_in(&piece->rigid, wendi_carry_in(&turn, point));
    double depth = INFINITY;
    for (uint32_t axis = 0; axis < 3; axis++)
        depth = wendi_min_f64(depth, wendi_min_f64(own.at[axis] - piece->low.at[axis],
                                                   piece->high.at[axis] - own.at[axis]));
    return depth > 0 ? -depth : wendi_way_to_hull(piece, own);
}

// One that follows its course turns with it, and stops at its end.
static wendi_exact place_at(const forecast* self, wendi_flier_steering steering, bool follows,
                            double seconds) {
    const wendi_agent* agent = self->agent;
    double lag = self->lag;
    if (!follows) {
        wendi_f4 change = wendi_f4_step(wendi_f4_scale(steering.direction, steering.speed),
                                        agent->heading, -agent->speed);
        lag = wendi_f4_length(change) / (2 * agent->acceleration) + 1e-3;
        if (steering.speed > 0)
            lag += 1.5 * wendi_f4_distance(agent->heading, steering.direction) / agent->turn_rate;
    }
    double carried = lag * seconds / (lag + seconds);
    float way = steering.speed * (float)(seconds - carried);
    wendi_f4 point = wendi_f4_step(agent->position, steering.direction, way);
    if (follows) {
        way += agent->speed * (float)carried;
        point = way < steering.distance
                    ? wendi_f4_step(agent->position, steering.direction, way)
                    : wendi_course_at(&agent->course,
                                      agent->course.lookahead + way - steering.distance);
        carried = 0;
    }
    wendi_exact moved = wendi_exact_of(wendi_f4_sub(point, agent->position));
    return wendi_exact_step(wendi_exact_step(self->place, moved, self->frame->voxel_size),
                            self->velocity, carried);
}

// How deep it will be within a berth of the hulls, summed over time, with the sooner worth more.
static double danger_of(const forecast* self, wendi_flier_steering steering, bool follows) {
    double danger = 0, scale = self->agent->scale * self->frame->voxel_size;
    for (uint32_t i = 0; i < self->threat_count; i++) {
        const wendi_moving_piece* piece = self->threats[i];
        double end = foresight(self, piece), sweep = sweep_speed(piece), least = end / MOST_SAMPLES,
               seconds = least;
        while (seconds < end) {
            double berth = self->agent->query_radius +
                           wendi_min_f64(BERTH_SECONDS * sweep * seconds, 2 * scale);
            double spare =
                gap_at(piece, place_at(self, steering, follows, seconds), seconds) - berth;
            if (spare < 0) danger += (scale - spare) / scale * (end - seconds) / end;
            seconds += wendi_max_f64(spare / (sweep + self->top_speed), least);
        }
    }
    return danger;
}

static void find_threats(forecast* self, const wendi_pieces* pieces) {
    double times[MOST_THREATS];
    for (uint32_t slot = 0; slot < pieces->handles.end; slot++) {
        const wendi_moving_piece* piece = wendi_piece_at(pieces, slot);
        if (!piece || sweep_speed(piece) == 0) continue;
        double time = (gap_at(piece, self->place, 0) - self->agent->query_radius) /
                      (sweep_speed(piece) + self->top_speed);
        if (time > foresight(self, piece)) continue;
        uint32_t at = self->threat_count;
        if (at < MOST_THREATS) {
            self->threat_count++;
        } else {
            at = 0;
            for (uint32_t i = 1; i < MOST_THREATS; i++)
                if (times[i] > times[at]) at = i;
            if (times[at] <= time) continue;
        }
        self->threats[at] = piece;
        times[at] = time;
    }
}

// Along the first threat's axes and diagonals, which lead out of its way soonest. The middle one is
// zero.
static wendi_f4 direction_to_try(const forecast* self, uint32_t index) {
    const uint32_t parts[3] = {index % 3, index / 3 % 3, index / 9};
    wendi_exact own = {{parts[0] - 1.0, parts[1] - 1.0, parts[2] - 1.0}};
    return wendi_f4_unit(wendi_rounded(wendi_turn_out(&self->threats[0]->rigid, own)));
}

// It would have to brake for another agent.
static bool is_crowded(const wendi_neighbours* near, wendi_f4 step) {
    for (uint32_t i = 0; i < near->count; i++) {
        const wendi_flier_body* other = &near->bodies[near->indices[i]];
        if (wendi_meets_claim(near->self, step, other, other->claim)) return true;
    }
    return false;
}

wendi_flier_steering wendi_evade_pieces(wendi_pilot* pilot, const wendi_flier_body* body,
                                        wendi_flier_steering steering) {
    wendi_agent* agent = pilot->agent;
    const wendi_flight* frame = &pilot->wing->chart.frame;
    wendi_f4 velocity = wendi_f4_scale(agent->heading, agent->speed);
    forecast self = {agent,
                     frame,
                     wendi_exact_at(wendi_to_level(frame, agent->place)),
                     wendi_exact_of(wendi_f4_scale(velocity, (float)frame->voxel_size)),
                     agent->max_speed * frame->voxel_size,
                     .lag = agent->max_speed / (2 * agent->acceleration) + 1.6 / agent->turn_rate};
    find_threats(&self, pilot->wing->movers);
    if (self.threat_count == 0) return steering;
    double least = danger_of(&self, steering, steering.speed > 0);
    if (least == 0) return steering;
    wendi_f4 wanted = wendi_f4_scale(steering.direction, steering.speed);
    wendi_flier_steering best = steering;
    float reach = wendi_stopping_distance(agent, agent->max_speed) + 2 * agent->scale;
    wendi_neighbours near;
    wendi_find_neighbours(pilot->wing, body, reach, &near);
    least = INFINITY;
    for (uint32_t i = 0; i < DIRECTIONS; i++) {
        wendi_flier_steering trial = {direction_to_try(&self, i),
                                      i == DIRECTIONS / 2 ? 0 : agent->max_speed, 4 * reach};
        wendi_f4 taken = wendi_f4_scale(trial.direction, trial.speed);
        // Keeping near its heading stops it dithering between two sides.
        double cost = (wendi_f4_distance(taken, wanted) + wendi_f4_distance(taken, velocity)) /
                      (4 * agent->max_speed);
        if (trial.speed == 0 && steering.speed > 0) cost = HALTING_COST;
        if (is_crowded(&near, wendi_f4_scale(trial.direction, reach))) cost += CROWDED_COST;
        if (cost < least) cost += danger_of(&self, trial, false);
        if (cost >= least ||
            !wendi_look_along(
                &pilot->look, agent->position,
                wendi_chart_inside(&pilot->wing->chart,
                                   wendi_f4_step(agent->position, trial.direction, reach), 0.5F)))
            continue;
        least = cost;
        best = trial;
    }
    return best;
}
